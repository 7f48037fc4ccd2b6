//! The host's own arguments, its policy, and its store.

use std::collections::BTreeSet;
use std::time::Duration;

use handfast::relay::{Relay, RelayLimits};
use handfast::*;

use crate::common::*;

fn start(now: Timestamp, policy: Policy) -> Result<Agent> {
    let (chain, key) = Person::new("Alice").next_leaf("https://relay.example/alice");
    Agent::new(now, fresh(), chain, key, Options { policy, ..Options::default() })
}

#[test]
fn a_time_in_microseconds_is_refused_before_it_expires_anything() {
    let (mut alice, _) = bonded();
    let far = Timestamp::from_millis(now().as_millis() * 1000);
    let loaded = Agent::load(far, fresh(), alice.store_key.clone(), alice.store.records());

    alice.refuses(ErrorCode::INVALID_ARGUMENT, |agent, _| agent.tick(far));
    assert_eq!(code_of(loaded), ErrorCode::INVALID_ARGUMENT);
    assert_eq!(code_of(start(far, Policy::default())), ErrorCode::INVALID_ARGUMENT);
}

#[test]
fn a_budget_that_limits_nothing_or_admits_nothing_is_refused_everywhere() {
    let (mut alice, bob) = bonded();
    for (burst, refill) in [(0, MINUTE), (1, Duration::ZERO), (1, DAY + SECOND)] {
        let guest_budget = Budget { burst, refill };
        let policy = Policy { guest_budget, ..Policy::default() };
        let permissions = Permissions { budget: Some(guest_budget), ..Permissions::default() };
        let limits = RelayLimits { guest_budget, ..RelayLimits::default() };
        let invalid = ErrorCode::INVALID_ARGUMENT;

        alice.refuses(invalid, |agent, now| agent.set_policy(now, policy));
        alice.refuses(invalid, |agent, now| agent.set_permissions(now, bob.root(), permissions));
        assert_eq!(code_of(start(now(), policy)), invalid);
        assert_eq!(code_of(Relay::new("https://relay.example", limits).map(drop)), invalid);
    }
}

#[test]
fn no_part_of_the_policy_loosens_until_the_person_approves() {
    let guest_budget = Budget { burst: 2, refill: HOUR };
    let strict = Policy { root_only: true, guest_budget, ..Policy::default() };
    for looser in [
        Policy { root_only: false, ..strict },
        Policy { auto_accept_moves: true, ..strict },
        Policy { accept_requests: true, ..strict },
        Policy { guest_budget: Budget { burst: 3, ..guest_budget }, ..strict },
        Policy { guest_budget: Budget { refill: MINUTE, ..guest_budget }, ..strict },
    ] {
        let mut alice = crate::lasting_kit::with_policy("Alice", strict);
        alice.does(|agent, now| agent.set_policy(now, looser));
        assert_eq!(alice.agent.policy(), strict);
        alice.approve_with_root();
        assert_eq!(alice.agent.policy(), looser);
    }
}

#[test]
fn nobody_is_asked_to_unblock_someone_who_is_not_blocked() {
    let (mut alice, bob) = bonded();
    alice.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.unblock(now, bob.root()));
}

#[test]
fn a_prompt_that_is_issued_again_displaces_only_its_own_unreleased_one() {
    let mut alice = Person::new("Alice");
    let (stranger, policy) = (Person::new("Bob").root(), Policy::default());
    let items = alice.does(|agent, now| {
        agent.block(now, stranger)?;
        let first = agent.unblock(now, stranger)?;
        let second = agent.set_policy(now, Policy { accept_requests: true, ..policy })?.unwrap();
        agent.reissue_prompt(now, first).map(|()| [second, first])
    });
    assert_eq!(Vec::from_iter(alice.prompts.iter().map(|prompt| prompt.item)), items);
}

#[test]
fn a_renewal_and_a_restore_void_every_prompt() {
    let restore = |person: &mut Person| person.restore_from(person.store.clone());
    for upheaval in [Person::renew, restore] {
        let (mut alice, policy) = (Person::new("Alice"), Policy::default());
        alice.does(|agent, now| agent.set_policy(now, Policy { accept_requests: true, ..policy }));
        let Prompt { item, code, .. } = alice.prompt();
        upheaval(&mut alice);
        let proof = Proof::code(code.unwrap());
        alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, item, proof));
    }
}

#[test]
fn no_two_records_are_sealed_with_one_salt_and_nonce() {
    let (alice, _) = bonded();
    let prefixes = BTreeSet::from_iter(alice.store.values.values().map(|value| &value[..29]));
    assert_eq!(prefixes.len(), alice.store.values.len());
}

#[test]
fn an_earlier_copy_of_a_record_cannot_ride_in_beside_the_current_one() {
    let mut alice = Person::new("Alice");
    alice.invite(1);
    let earlier = alice.store.records();
    alice.does(Agent::replace_card);
    for extra in earlier.into_iter().filter(|record| record.key != "head") {
        let (key, records) = (extra.key.clone(), [vec![extra], alice.store.records()].concat());
        let loaded = Agent::load(now(), fresh(), alice.store_key.clone(), records);
        assert_eq!(code_of(loaded), ErrorCode::STORE_DAMAGED, "{key}");
    }
}

#[test]
fn a_record_with_a_miswritten_key_is_not_passed_over() {
    let mut alice = Person::new("Alice");
    alice.store.values.insert("log/first".into(), Vec::new());
    assert_eq!(code_of(alice.load()), ErrorCode::STORE_DAMAGED);
}

#[test]
fn every_output_says_when_to_tick() {
    let (chain, key) = Person::new("Alice").next_leaf("https://relay.example/alice");
    let mut storeless = Agent::new(now(), fresh(), chain, key, Options::default()).unwrap();
    let mut stored = Person::new("Bob");
    storeless.offer_code(now(), None).unwrap();
    stored.does(|agent, now| agent.offer_code(now, None));

    let outputs = [storeless.flush(), stored.agent.commit(|_| panic!("nothing is new"))];
    assert_eq!(outputs.map(|output| output.unwrap().deadline), [Some(now() + 15 * MINUTE); 2]);
}

#[test]
fn approval_codes_are_equal_only_if_their_digits_are() {
    let code = |text: &str| text.parse::<ApprovalCode>().unwrap();
    assert_eq!(code("ABCD-1230"), code("abcd i23o"));
    assert_ne!(code("ABCD-1230"), code("ABCD-1231"));
}
