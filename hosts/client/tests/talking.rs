//! Messages and files.

use std::fs;

use handfast::crypto::Digest;
use handfast::{ErrorCode, MAX_MESSAGE};
use handfast_client::Upload;

use crate::world::{World, next_text, refusal, soon, until};

#[tokio::test]
async fn sends_that_nobody_awaits_keep_their_order_past_a_full_outbox() {
    let world = World::new();
    let ((_alice, to_bob), (bob, _)) = world.couple().await;
    let huge = to_bob.send(vec![0; MAX_MESSAGE + 1]);
    (0..1500).for_each(|number| drop(to_bob.send(number.to_string())));
    for number in 0..1500 {
        assert_eq!(next_text(&bob).await, number.to_string());
    }
    assert_eq!(refusal(huge.await), ErrorCode::TOO_LARGE);
}

#[tokio::test]
async fn a_message_comes_again_until_the_next_is_asked_for() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    to_bob.send("one");
    let id = to_bob.send("two \x1b[2J").await.unwrap();
    assert_eq!(next_text(&bob).await, "one");
    assert_eq!(next_text(&bob).await, "two \x1b[2J");
    bob.close().await.unwrap();

    let bob = world.person("Bob").await;
    let again = soon(bob.next_message()).await.unwrap().unwrap();
    assert_eq!((again.id, again.sender.root()), (id, alice.root()));
    assert!(!format!("{again:?}{}", again.for_person()).contains('\x1b'));
    again.reply("three");
    bob.close().await.unwrap();
    assert_eq!(next_text(&alice).await, "three");
}

#[tokio::test]
async fn a_file_is_saved_under_a_safe_free_name_and_its_parts_go_with_the_bond() {
    let world = World::new();
    let ((_alice, to_bob), (bob, _)) = world.couple().await;
    let content = Vec::from_iter((0..2_500_000).map(|place| (place % 251) as u8));
    fs::write(world.path("source"), &content).unwrap();
    let sent = to_bob.send_file(Upload::path(world.path("source")).named("../plan.txt"));
    let sent = sent.await.unwrap();
    assert_eq!(sent.hash(), Digest::of(&content));

    let file = soon(bob.next_message()).await.unwrap().unwrap().file.unwrap();
    fs::create_dir(world.path("in")).unwrap();
    fs::write(world.path("in/plan.txt"), "mine").unwrap();
    let mut progress = Vec::new();
    let saving = file.save_with(world.path("in"), |done, total| progress.push((done, total)));
    assert_eq!(soon(saving).await.unwrap(), world.path("in/plan (2).txt"));
    assert!(fs::read(world.path("in/plan (2).txt")).unwrap() == content);
    assert_eq!(fs::read(world.path("in/plan.txt")).unwrap(), b"mine");
    assert_eq!((progress.len(), progress[2]), (3, (2_500_000, 2_500_000)));
    soon(sent.delivered()).await.unwrap();
    to_bob.revoke().await.unwrap();
    until(async || fs::read_dir(world.path("Alice/parts")).unwrap().next().is_none()).await;
}

#[tokio::test]
async fn a_deleted_file_leaves_no_parts() {
    let world = World::new();
    let ((_alice, to_bob), _bob) = world.couple().await;
    let sent = to_bob.send_file(Upload::bytes("a", "b")).await.unwrap();
    sent.delete().await.unwrap();
    until(async || fs::read_dir(world.path("Alice/parts")).unwrap().next().is_none()).await;
    assert_eq!(refusal(sent.delivered().await), ErrorCode::UNKNOWN_FILE);
}

#[tokio::test]
async fn a_file_that_is_too_large_or_refused_leaves_no_parts() {
    let world = World::new();
    let ((_alice, to_bob), _bob) = world.couple().await;
    fs::File::create(world.path("sparse")).unwrap().set_len(17 << 30).unwrap();
    assert_eq!(refusal(to_bob.send_file(world.path("sparse")).await), ErrorCode::TOO_LARGE);
    to_bob.revoke().await.unwrap();
    assert_eq!(refusal(to_bob.send_file(Upload::bytes("a", "b")).await), ErrorCode::BOND_ENDED);
    assert!(fs::read_dir(world.path("Alice/parts")).unwrap().next().is_none());
}

#[tokio::test]
#[ignore = "it moves 1 GiB; `make test-hosts` runs it"]
async fn a_gibibyte_arrives_whole() {
    let world = World::new();
    let ((_alice, to_bob), (bob, _)) = world.couple().await;
    fs::File::create(world.path("large")).unwrap().set_len(1 << 30).unwrap();
    to_bob.send_file(world.path("large")).await.unwrap();
    let file = bob.next_message().await.unwrap().unwrap().file.unwrap();
    let (mut download, mut size) = (file.download().await.unwrap(), 0);
    while let Some(bytes) = soon(download.next_chunk()).await.unwrap() {
        assert!(bytes == vec![0; bytes.len()]);
        size += bytes.len();
    }
    assert_eq!(size, 1 << 30);
}

#[tokio::test]
async fn a_file_that_is_saved_or_read_frees_its_senders_copy() {
    let world = World::new();
    let ((_alice, to_bob), (bob, _)) = world.couple().await;
    for name in ["saved", "read"] {
        soon(to_bob.send_file(Upload::bytes(name, "Soup"))).await.unwrap();
    }
    to_bob.send("both are handled");
    while next_text(&bob).await != "both are handled" {}
    let files = bob.files().await.unwrap();
    soon(files[0].save(world.path("copy"))).await.unwrap();
    soon(files[1].read()).await.unwrap();

    let home = handfast_client::Home::at(world.path("Alice")).unwrap();
    until(async || {
        let (now, key) = (std::time::SystemTime::now(), home.store_key().unwrap());
        let records = handfast_store::Store::records(&mut home.store().unwrap()).unwrap();
        let alice = handfast::Agent::load(now.into(), handfast_store::seed(), key, records);
        let soon = handfast::Timestamp::from(now + std::time::Duration::from_secs(2 * 86_400));
        alice.unwrap().files().iter().filter(|file| file.expires_at < soon).count() == 2
    })
    .await;
}
