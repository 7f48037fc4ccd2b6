//! Moving, changing relay, recovering and restoring.

use std::fs;
use std::path::Path;
use std::time::Duration;

use handfast::{BondState, ErrorCode, Topic};
use handfast_client::testing::always_approves;
use handfast_client::{
    Client, Home, Options, Report, Upload, connect, hand_over, json, recover, restore, take_over,
};

use crate::world::{Mood, World, bond, moody, next_text, refusal, soon, until};

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in from.read_dir().unwrap().flatten().filter(|it| it.path().is_file()) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

async fn talk(alice: &Client, bob: &Client) {
    alice.contact("Bob").await.unwrap().unwrap().send("there");
    assert_eq!(next_text(bob).await, "there");
    bob.contact("Alice").await.unwrap().unwrap().send("back");
    assert_eq!(next_text(alice).await, "back");
}

#[tokio::test]
async fn a_move_carries_everything_and_stops_the_old_host() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let agreed = soon(alice.agree(json!("tea"), &[&to_bob])).await.unwrap();
    soon(to_bob.rename("My plumber")).await.unwrap();
    soon(to_bob.send_file(Upload::bytes("menu", "Soup"))).await.unwrap();
    let file = soon(bob.next_message()).await.unwrap().unwrap().file.unwrap();
    let (old, new) = (world.path("Alice"), world.path("new"));
    fs::create_dir(&new).unwrap();
    fs::copy(old.join("root.key"), new.join("root.key")).unwrap();
    let hand_over = async |options, request: Vec<u8>| hand_over(&old, options, &request).await;
    let fetch = async |request| hand_over(Options::default(), request).await;
    let options = || Options::new("Alice", &world.url);
    // A leaf must start in a later second than the one that it replaces.
    tokio::time::sleep(Duration::from_secs(1)).await;

    // The old client still runs, and may write first.
    let leaving = async |request: Vec<u8>| loop {
        match hand_over(Options::default(), request.clone()).await {
            Err(error) if error.code() == Some(ErrorCode::STORE_CONFLICT) => {}
            outcome => return outcome,
        }
    };
    let declined = take_over(&new, options(), moody(Mood::Declines).1, leaving).await;
    assert!(declined.unwrap_err().to_string().contains("did not sign the summary"));
    assert!(!new.join("agent.db").exists());
    assert_eq!(refusal(alice.contacts().await), ErrorCode::HANDED_OVER);
    let reopened = connect(&old, Options::default(), always_approves()).await;
    assert_eq!(refusal(reopened), ErrorCode::HANDED_OVER);

    soon(bob.contact("Alice").await.unwrap().unwrap().send("waiting")).await.unwrap();
    let moved = soon(take_over(&new, options(), always_approves(), fetch)).await.unwrap();
    assert_eq!(next_text(&moved).await, "waiting");
    assert_eq!(soon(file.read()).await.unwrap(), b"Soup");
    let part = Path::new("parts").join(file.id().to_string()).join("0");
    assert_eq!(fs::read(new.join(&part)).unwrap(), fs::read(old.join(&part)).unwrap());
    for (home, advice) in [(&new, "reached this home"), (&old, "into a new one")] {
        let again = take_over(home, options(), always_approves(), fetch).await;
        assert!(again.unwrap_err().to_string().contains(advice));
    }
    let carried = moved.agreements().await.unwrap().remove(0);
    assert!(carried.context == agreed.context && carried.record().is_some());
    let plumber = moved.contact("my plumber").await.unwrap().unwrap();
    assert_eq!(plumber.given_name().await.unwrap().unwrap(), "My plumber");
    talk(&moved, &bob).await;
    assert!(plumber.last_heard().await.unwrap().is_some());
}

#[tokio::test]
async fn a_change_of_relay_that_was_declined_is_asked_about_again() {
    let (world, other) = (World::new(), World::new());
    let options = |name| Options::new(name, &world.url).allow_local_addresses(true);
    let alice = connect(world.path("Alice"), options("Alice"), always_approves()).await.unwrap();
    let (mood, person) = moody(Mood::Approves);
    let bob = connect(world.path("Bob"), options("Bob"), person).await.unwrap();
    let (_, to_alice) = bond(&alice, &bob).await;
    let mistyped = alice.change_relay(&format!("{}/typo", other.url)).await;
    assert_eq!(refusal(mistyped), ErrorCode::UNKNOWN_ROUTE);

    mood.send_replace(Mood::Thinks);
    soon(alice.change_relay(&other.url)).await.unwrap();
    until(async || !bob.questions().await.unwrap().is_empty()).await;
    let question = bob.questions().await.unwrap().remove(0);
    assert!(question.topic == Topic::Move && question.text.contains(&other.url["http".len()..]));
    mood.send_replace(Mood::Declines);
    until(async || bob.questions().await.unwrap().is_empty()).await;
    assert_eq!(to_alice.state().await.unwrap(), BondState::Moving);

    mood.send_replace(Mood::Approves);
    bob.ask_again().await.unwrap();
    talk(&alice, &bob).await;
}

#[tokio::test]
async fn a_recovery_ends_the_stolen_copy_even_if_it_is_cut_short() {
    let world = World::new();
    let ((alice, _), (bob, _)) = world.couple().await;
    let (home, stolen) = (world.path("Alice"), world.path("stolen"));
    alice.invite().await.unwrap();
    alice.close().await.unwrap();
    copy_files(&home, &stolen);
    let safe = soon(recover(&home, Options::default(), always_approves())).await.unwrap();
    assert!(safe.pairings().await.unwrap().is_empty());
    safe.close().await.unwrap();
    assert_ne!(
        fs::read(home.join("store.key")).unwrap(),
        fs::read(stolen.join("store.key")).unwrap()
    );

    fs::rename(home.join("store.key"), home.join("next-keys/late")).unwrap();
    fs::write(home.join("next-keys/another's"), [7; 32]).unwrap();
    fs::copy(stolen.join("store.key"), home.join("store.key")).unwrap();
    talk(&world.person("Alice").await, &bob).await;
    assert!(!home.join("next-keys/late").exists());

    let thief = connect(&stolen, Options::default(), always_approves()).await.unwrap();
    let mut reports = thief.events();
    let is_replaced = |it| matches!(it, Report::Trouble(it) if it.message.as_str().contains("another host has taken"));
    while !is_replaced(soon(reports.recv()).await.unwrap()) {}
}

#[tokio::test]
async fn recoveries_at_once_leave_a_home_that_opens() {
    let world = World::new();
    let (home, _) = (world.path("Alice"), world.person("Alice").await.close().await);
    let recover = || recover(&home, Options::default(), always_approves());
    let (one, two) = soon(async { tokio::join!(recover(), recover()) }).await;
    assert!(one.is_ok() || two.is_ok());
    world.person("Alice").await;
}

#[tokio::test]
async fn a_home_with_the_terminals_history_is_not_recovered() {
    let world = World::new();
    world.person("Alice").await.close().await.unwrap();
    let home = Home::at(world.path("Alice")).unwrap();
    home.store().unwrap().connection().execute_batch("CREATE TABLE sealed_history (it)").unwrap();
    let key: [u8; 32] = home.store_key().unwrap();
    let refused = recover(home.folder(), Options::default(), always_approves()).await;
    assert!(refused.unwrap_err().to_string().contains("`handfast recover`"));
    assert_eq!(home.store_key::<[u8; 32]>().unwrap(), key);
}

#[tokio::test]
async fn a_restored_backup_goes_on_with_its_contacts() {
    let world = World::new();
    let ((alice, _), (bob, _)) = world.couple().await;
    alice.close().await.unwrap();
    copy_files(&world.path("Alice"), &world.path("backup"));
    let alice = world.person("Alice").await;
    talk(&alice, &bob).await;
    alice.close().await.unwrap();
    let restored = restore(world.path("backup"), Options::default(), always_approves()).await;
    talk(&restored.unwrap(), &bob).await;
}

#[tokio::test]
async fn an_approver_with_another_key_is_refused_at_once() {
    let world = World::new();
    world.person("Alice").await.close().await.unwrap();
    fs::write(world.path("Alice/root.key"), [7; 32]).unwrap();
    let opened = connect(world.path("Alice"), Options::default(), always_approves()).await;
    assert_eq!(refusal(opened), ErrorCode::WRONG_ROOT);
}

#[tokio::test]
async fn only_the_person_undoes_an_agreement() {
    let (world, (mood, person)) = (World::new(), moody(Mood::Approves));
    let (alice, bob) = (world.person_with("Alice", person).await, world.person("Bob").await);
    let (to_bob, _) = bond(&alice, &bob).await;
    let agreed = soon(alice.agree(json!("tea"), &[&to_bob])).await.unwrap();
    mood.send_replace(Mood::Later);
    agreed.withdraw().await.unwrap();
    to_bob.block().await.unwrap();
    let state = async || alice.agreements().await.unwrap()[0].state;
    assert_eq!(soon(agreed.wait()).await.unwrap().state, handfast::AgreementState::Contested);
    mood.send_replace(Mood::Approves);
    alice.ask_again().await.unwrap();
    until(async || state().await == handfast::AgreementState::Withdrawn).await;
}

#[tokio::test]
async fn a_call_that_the_person_declines_is_an_error() {
    let (world, (mood, person)) = (World::new(), moody(Mood::Approves));
    let (alice, bob) = (world.person_with("Alice", person).await, world.person("Bob").await);
    let (to_bob, _) = bond(&alice, &bob).await;
    soon(alice.agree(json!("tea"), &[&to_bob])).await.unwrap();
    mood.send_replace(Mood::Declines);
    assert_eq!(refusal(soon(to_bob.rename("Mum")).await), ErrorCode::DECLINED);
    assert_eq!(refusal(soon(alice.delete_history(None)).await), ErrorCode::DECLINED);
    assert_eq!(to_bob.given_name().await.unwrap(), None);
    assert_eq!(alice.agreements().await.unwrap().len(), 1);
}
