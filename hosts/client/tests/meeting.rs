//! Pairing, and the person's part in it.

use handfast::{BondState, ErrorCode, PairingState, Topic};
use handfast_client::json;

use crate::world::{Mood, World, bond, moody, next_text, refusal, soon, until};

#[tokio::test]
async fn a_code_makes_a_contact_that_is_found_as_typed_and_can_be_revoked() {
    let world = World::new();
    let (alice, bob) = (world.person("Alice").await, world.person("Bob").await);
    let (show, shown) = tokio::sync::oneshot::channel();
    let pairing = alice.pair(|code| show.send(code.to_uppercase()).unwrap());
    let joining = async { bob.join(&shown.await.unwrap()).await };
    let (to_bob, to_alice) = soon(async { tokio::try_join!(pairing, joining) }).await.unwrap();
    assert_eq!(to_bob.safety_number(), to_alice.safety_number());
    assert_eq!(alice.contact(" bOb ").await.unwrap().unwrap().root(), bob.root());
    assert!(alice.contact("Carol").await.unwrap().is_none());

    to_bob.revoke().await.unwrap();
    until(async || to_alice.state().await.unwrap() == BondState::Closed).await;
    assert_eq!(refusal(to_alice.send("hello").await), ErrorCode::BOND_ENDED);
}

#[tokio::test]
async fn a_question_left_for_later_outlasts_a_cancelled_await_and_a_restart() {
    let (world, (_mood, later)) = (World::new(), moody(Mood::Later));
    let (alice, bob) = (world.person_with("Alice", later).await, world.person("Bob").await);
    let invite = alice.invite().await.unwrap();
    tokio::select! {
        joined = bob.join(invite.link()) => panic!("nobody approved {joined:?}"),
        () = until(async || !alice.questions().await.unwrap().is_empty()) => {}
    }
    assert_eq!(alice.questions().await.unwrap()[0].topic, Topic::Pairing);
    let pairings = alice.pairings().await.unwrap();
    assert!(pairings.iter().any(|it| it.state() == PairingState::WaitingForYou));
    alice.close().await.unwrap();

    let waiting = bob.pairings().await.unwrap().remove(0);
    let alice = world.person("Alice").await;
    assert_eq!(soon(waiting.wait()).await.unwrap().root(), alice.root());
}

#[tokio::test]
async fn mail_flows_while_the_person_thinks_and_a_stale_question_is_dropped() {
    let (world, (mood, approver)) = (World::new(), moody(Mood::Approves));
    let (alice, bob) = (world.person("Alice").await, world.person_with("Bob", approver).await);
    let (to_bob, _) = bond(&alice, &bob).await;
    mood.send_replace(Mood::Thinks);
    let with = [&to_bob];
    let (agreed, ()) = tokio::join!(alice.agree(json!({ "day": "Friday" }), &with), async {
        until(async || !bob.questions().await.unwrap().is_empty()).await;
        to_bob.send("well?");
        assert_eq!(next_text(&bob).await, "well?");
        alice.agreements().await.unwrap()[0].withdraw().await.unwrap();
    });
    assert_eq!(refusal(agreed), ErrorCode::WITHDRAWN);
    // The approver is free again, though it never answered.
    soon(bob.renew()).await.unwrap();
}

#[tokio::test]
async fn a_declined_pairing_is_an_error_on_both_sides() {
    let (world, (_mood, declines)) = (World::new(), moody(Mood::Declines));
    let (alice, bob) = (world.person_with("Alice", declines).await, world.person("Bob").await);
    let (show, shown) = tokio::sync::oneshot::channel();
    let pairing = alice.pair(|code| show.send(code.to_owned()).unwrap());
    let joining = async { bob.join(&shown.await.unwrap()).await };
    let (paired, joined) = soon(async { tokio::join!(pairing, joining) }).await;
    assert_eq!(
        [refusal(paired), refusal(joined)],
        [ErrorCode::DECLINED, ErrorCode::DECLINED_BY_PEER]
    );
    assert!(alice.contacts().await.unwrap().is_empty() && bob.contacts().await.unwrap().is_empty());
}
