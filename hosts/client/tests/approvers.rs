//! An agent whose root is elsewhere, and the device that answers for its person.

use handfast::approver::approver_key;
use handfast::{ErrorCode, SigningKey};
use handfast_client::{Device, Options, TerminalApprover, connect, json};

use crate::world::{World, refusal, soon};

#[tokio::test]
async fn a_device_approves_and_declines_while_no_root_is_at_hand() {
    let (world, key) = (World::new(), SigningKey::from([7; 32]));
    let ((alice, _), (bob, to_alice)) = world.couple().await;
    let device =
        Device::open(world.path("laptop"), Options::new("Laptop", &world.url)).await.unwrap();
    let public = approver_key("Laptop", key.public_key().as_bytes(), None, None).unwrap();
    let (shown, code) = tokio::sync::oneshot::channel();
    let linking = alice.link_approver(|linking| shown.send(linking.code.clone()).unwrap());
    let joining = async { device.link(&code.await.unwrap(), None, public).await };
    let (approver, link) = soon(async { tokio::try_join!(linking, joining) }).await.unwrap();
    assert_eq!((approver.certificate, link.person), (link.certificate.clone(), alice.root()));
    assert_eq!(alice.pairings().await.unwrap().len(), 0);

    alice.close().await.unwrap();
    std::fs::remove_file(world.path("Alice").join("root.key")).unwrap();
    let alice =
        connect(world.path("Alice"), Options::default(), TerminalApprover::new()).await.unwrap();
    let answer = async |is_yes: bool| {
        let mut questions = Vec::new();
        while questions.iter().all(|it: &handfast::ApproverQuestion| it.is_answered) {
            questions = device.changed(questions).await?;
        }
        let question = questions.last().unwrap();
        let signature = key.sign(&question.to_sign);
        device.answer(question, is_yes.then_some(&signature[..])).await
    };
    let (plan, with) = (json!({"day": "Friday"}), [&to_alice]);
    soon(async { tokio::try_join!(bob.agree(plan, &with), answer(true)) }).await.unwrap();
    let (deleted, declined) =
        soon(async { tokio::join!(alice.delete_history(None), answer(false)) }).await;
    assert_eq!((refusal(deleted), declined.is_ok()), (ErrorCode::DECLINED, true));

    alice.remove_approver(link.certificate.id).await.unwrap();
    assert!(alice.approvers().await.unwrap()[0].is_removed);
    let mut questions = Ok(Vec::new());
    while let Ok(known) = questions {
        questions = soon(device.changed(known)).await;
    }
    assert_eq!(refusal(questions), ErrorCode::APPROVER_REMOVED);
}
