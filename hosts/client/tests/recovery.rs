//! Coming back with a recovery phrase.

use handfast::{ErrorCode, RecoveryPhrase};
use handfast_client::testing::{always_approves, always_approves_with};
use handfast_client::{Options, recover_identity};

use crate::world::{World, bond, next_text, refusal};

#[tokio::test]
async fn a_person_comes_back_on_a_new_machine_as_the_same_contact() {
    let (world, phrase) = (World::new(), RecoveryPhrase::new([7; 32].into()));
    let stolen = world.person_with("Alice", always_approves_with(phrase.clone())).await;
    let bob = world.person("Bob").await;
    bond(&stolen, &bob).await;
    assert!(stolen.has_recovery_phrase().await.unwrap());
    assert!(!bob.add_recovery_phrase().await.unwrap() && !bob.has_recovery_phrase().await.unwrap());

    let options = || Options::new("Alice", &world.url);
    let occupied =
        recover_identity(world.path("Bob"), options(), always_approves_with(phrase.clone()));
    assert_eq!(refusal(occupied.await), ErrorCode::INVALID_ARGUMENT);
    let no_phrase = recover_identity(world.path("new"), options(), always_approves());
    assert_eq!(refusal(no_phrase.await), ErrorCode::INVALID_ARGUMENT);
    let alice = recover_identity(world.path("new"), options(), always_approves_with(phrase));
    let alice = alice.await.unwrap();
    let (to_alice, _) = bond(&bob, &alice).await;

    assert_eq!(
        Vec::from_iter(bob.contacts().await.unwrap().iter().map(|it| it.root())),
        [alice.root()]
    );
    assert_eq!(to_alice.former_roots().await.unwrap(), [stolen.root()]);
    to_alice.send("welcome back").await.unwrap();
    assert_eq!(next_text(&alice).await, "welcome back");
    assert_eq!(
        refusal(bob.join(stolen.invite().await.unwrap().link()).await),
        ErrorCode::ROOT_RETIRED
    );
}
