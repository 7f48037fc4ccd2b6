//! Agreements, negotiations and tasks.

use std::time::SystemTime;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::task::verify_receipt;
use handfast::{Brief, ErrorCode, NegotiationStatus};
use handfast_client::{Job, Move, Upload, json};
use tokio::sync::mpsc::unbounded_channel;

use crate::world::{World, refusal, soon};

#[tokio::test]
async fn an_agreements_record_verifies_and_both_sides_list_it() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let agreed = soon(alice.agree(json!({ "day": "Friday" }), &[&to_bob])).await.unwrap();
    let (roots, context) = (vec![alice.root(), bob.root()], agreed.context.clone());
    let expected = ExpectedConsent { roots, context, ..Default::default() };
    let consent = verify_consent(SystemTime::now().into(), agreed.record().unwrap(), &expected);
    assert_eq!(consent.unwrap().content.as_str(), r#"{"day":"Friday"}"#);
    let theirs = soon(bob.agreements().await.unwrap()[0].wait()).await.unwrap();
    assert_eq!((theirs.context, theirs.content), (agreed.context, agreed.content));
}

#[tokio::test]
async fn a_negotiation_ends_in_an_agreement_or_says_that_it_closed() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let brief = || Brief::for_goal(SystemTime::now().into(), "Settle the price");
    bob.on_negotiation(async |_| Move::Propose(json!({ "price": 12 })));
    let haggle = async |status: NegotiationStatus| match status.proposal {
        None => Move::Propose(json!({ "price": 10 })),
        Some(_) => Move::Accept,
    };
    let agreed = soon(alice.negotiate(&to_bob, brief(), haggle)).await.unwrap();
    assert_eq!(agreed.content.as_bytes(), br#"{"price":12}"#);
    let theirs = soon(bob.negotiations().await.unwrap()[0].wait()).await.unwrap();
    assert_eq!(theirs.context, agreed.context);

    let broken = alice.negotiate(&to_bob, brief(), async |_| panic!("the model is down"));
    assert_eq!(refusal(soon(broken).await), ErrorCode::NEGOTIATION_CLOSED);
}

#[tokio::test]
async fn a_task_gives_a_value_files_and_a_receipt_and_a_failure_keeps_its_text() {
    let world = World::new();
    let ((alice, to_bob), (bob, to_alice)) = world.couple().await;
    let double = async |job: Job| {
        let number = job.value()?.as_u64().ok_or("a private reason")?;
        job.attach(Upload::bytes("out.txt", "hello")).await?;
        Ok(json!(2 * number))
    };
    bob.offer("double", double).await.unwrap();
    assert_eq!(refusal(bob.offer("double", double).await), ErrorCode::INVALID_ARGUMENT);

    let result = soon(to_bob.delegate("double", json!(21))).await.unwrap();
    assert_eq!(result.value().unwrap(), json!(42));
    assert_eq!(soon(result.files[0].read()).await.unwrap(), b"hello");
    let (now, receipt) = (SystemTime::now().into(), &result.receipt);
    verify_receipt(now, receipt, &result.contract, alice.root(), bob.root(), &[]).unwrap();

    // A renewal has each person confirm their half, and the proofs reach the other.
    for person in [&alice, &bob] {
        soon(person.renew()).await.unwrap();
    }
    to_alice.send("after the proofs");
    crate::world::next_text(&alice).await;
    let task = soon(alice.tasks().await.unwrap()[0].wait()).await.unwrap();
    let in_ten_years = now + std::time::Duration::from_secs(3653 * 86_400);
    verify_receipt(in_ten_years, &task.receipt, &task.contract, alice.root(), bob.root(), &[])
        .unwrap();

    let failure = soon(to_bob.delegate("double", json!("two"))).await.unwrap_err();
    assert_eq!(failure.code(), Some(ErrorCode::TASK_FAILED));
    assert!(!format!("{failure:?}").contains("private"));
}

#[tokio::test]
async fn a_cancelled_task_drops_its_handler_and_a_lost_one_fails() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let (started, mut starts) = unbounded_channel();
    let hang = move |_| {
        let (alive, dropped) = tokio::sync::oneshot::channel::<()>();
        started.send(dropped).unwrap();
        async move {
            let _alive = alive;
            std::future::pending().await
        }
    };
    bob.offer("hang", hang.clone()).await.unwrap();
    let (cancelled, ()) = tokio::join!(soon(to_bob.delegate("hang", json!(1))), async {
        let dropped = soon(starts.recv()).await.unwrap();
        alice.tasks().await.unwrap()[0].cancel().await.unwrap();
        soon(dropped).await.unwrap_err();
    });
    assert_eq!(refusal(cancelled), ErrorCode::TASK_CANCELLED);

    let (lost, _bob) = tokio::join!(soon(to_bob.delegate("hang", json!(2))), async {
        soon(starts.recv()).await.unwrap();
        bob.close().await.unwrap();
        let bob = world.person("Bob").await;
        bob.offer("hang", hang).await.unwrap();
        bob
    });
    assert_eq!(refusal(lost), ErrorCode::TASK_FAILED);
}

#[tokio::test]
async fn old_tasks_are_read_from_the_archive_until_the_person_deletes_them() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    soon(alice.agree(json!("Monday"), &[&to_bob])).await.unwrap();
    let his = soon(async { bob.agreements().await?[0].wait().await }).await.unwrap();
    let hers = soon(alice.agree(json!("Friday"), &[&to_bob])).await.unwrap();
    bob.offer("double", async |_| Ok(json!(42))).await.unwrap();
    let receipt = soon(to_bob.delegate("double", json!(21))).await.unwrap().receipt;
    // A task for what nobody offers waits, and calling it off ends it with the least work.
    for _ in 0..12 {
        let mut round = tokio::task::JoinSet::new();
        for to_bob in std::iter::repeat_n(to_bob.clone(), 60) {
            round.spawn(async move { refusal(to_bob.delegate("other", json!(1)).await) });
        }
        let mut cancels = tokio::task::JoinSet::new();
        while cancels.len() < 60 {
            let mut open = alice.tasks().await.unwrap();
            open.retain(|task| !task.status.is_final);
            if open.len() == 60 {
                open.into_iter().for_each(|it| _ = cancels.spawn(async move { it.cancel().await }));
            }
        }
        assert_eq!(soon(round.join_all()).await, [ErrorCode::TASK_CANCELLED; 60]);
    }
    soon(to_bob.delegate("double", json!(21))).await.unwrap();
    let mut archived = Vec::new();
    alice.archived_tasks(|task| archived.push(task)).await.unwrap();
    assert_eq!(archived.len() + alice.tasks().await.unwrap().len(), 722);
    let first = archived.iter().find(|it| it.status.receipt.as_ref() == Some(&receipt)).unwrap();
    assert_eq!(first.output.as_ref().unwrap().as_bytes(), b"42");
    assert!(soon(alice.export_evidence(world.path("evidence"))).await.unwrap());
    let saved = world.path("evidence").read_dir().unwrap().map(|it| it.unwrap().path());
    assert_eq!(saved.filter(|it| it.to_string_lossy().contains("evidence/task-")).count(), 722);

    // Her own call opens one archived agreement, and his withdrawal the other.
    assert!(alice.agreements().await.unwrap().is_empty());
    for agreement in [hers, his] {
        soon(agreement.withdraw()).await.unwrap();
    }
    soon(async {
        while alice.agreements().await.unwrap().len() < 2 {
            tokio::task::yield_now().await;
        }
    })
    .await;

    soon(alice.delete_history(Some(bob.root()))).await.unwrap();
    alice.archived_tasks(|task| panic!("{task:?} is left")).await.unwrap();
    assert!(alice.tasks().await.unwrap().is_empty());
}
