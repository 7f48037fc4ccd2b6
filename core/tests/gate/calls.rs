//! The host's own arguments, its policy and its prompts.

use std::time::Duration;

use handfast::relay::{Relay, RelayLimits};
use handfast::*;
use testkit::*;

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
        let mut alice = with_policy("Alice", strict);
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
fn approval_codes_are_equal_only_if_their_digits_are() {
    let code = |text: &str| text.parse::<ApprovalCode>().unwrap();
    assert_eq!(code("ABCD-1230"), code("abcd i23o"));
    assert_ne!(code("ABCD-1230"), code("ABCD-1231"));
}
