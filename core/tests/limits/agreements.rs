//! Agreements and negotiations.

use handfast::consent::Terms;
use handfast::*;
use testkit::liar::{Liar, proposal, terms};
use testkit::table::brief;
use testkit::*;

use crate::kit::*;

#[test]
fn briefs() {
    let _cap = capped(2);
    let (mut alice, bob) = bonded();
    let open = |agent: &mut Agent, brief| agent.open_negotiation(now(), bob.root(), brief);
    let (size, budget) = (ErrorCode::TOO_LARGE, ErrorCode::INVALID_BUDGET);
    alice.edge(4096, size, |agent, n| open(agent, Brief { goal: text(n), ..brief(1) }));
    alice.edge(4096, size, |agent, n| open(agent, Brief { criteria: text(n), ..brief(1) }));
    alice.edge(4096, size, |agent, n| open(agent, Brief { discretion: text(n), ..brief(1) }));
    alice.edge(1000, budget, |agent, turns| open(agent, brief(turns as u32)));
    alice.edge(90 * DAYS, budget, |agent, span| {
        open(agent, Brief { deadline: now() + millis(span), ..brief(1) })
    });
}

#[test]
fn earlier_versions() {
    let _cap = capped(2);
    let (mut alice, bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    (2..=6).for_each(|number| alice.revises(&context, &day(number)));
    let paths = [0, 1].map(|index| {
        let item = alice.prompts[index].item;
        let approve = |agent: &mut Agent, now| agent.approve(now, item, Proof::code(""));
        alice.refuses(ErrorCode::STALE_VERSION, approve).details().paths.clone()
    });
    assert_eq!(paths, [[""], ["/day"]]);
}

#[test]
fn only_a_context_that_could_come_is_remembered() {
    let _cap = capped(2);
    let (mut alice, mut liar) = with_liar();
    let mut is_remembered = |context: String| {
        liar.fails(&mut alice, ErrorCode::UNKNOWN_AGREEMENT, &liar.withdrawal(&context, 1));
        alice.store.values.keys().any(|key| key.starts_with("withdrawals/"))
    };
    assert_eq!([73, 75, 256].map(|size| is_remembered(padded("agreement/", size))), [false; 3]);
    assert!(!is_remembered(padded("negotiation/", 74)));
    assert!(is_remembered(padded("agreement/", 74)));
}

#[test]
fn bytes_that_are_forwarded() {
    let _cap = capped(64);
    let (mut alice, bob) = steady_pair();
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let terms = terms(0, &[alice.root(), bob.root(), liar.root()]);
    let waiting = [1, 2, 3, 4, 5].map(|version| {
        let terms = Terms { version, ..terms.clone() };
        liar.says(&mut alice, &proposal(&terms, &json_of(MIB), 0));
        alice.forget_output();
        alice.agent.contact(bob.root()).unwrap().unacknowledged
    });
    assert_eq!(waiting, [1, 2, 3, 4, 4]);
}

#[test]
fn a_stale_approval_is_refused_without_comparing_the_versions() {
    let _cap = capped(16);
    let (mut alice, mut liar) = with_liar();
    let first = terms(0, &[alice.root(), liar.root()]);
    let content = |version| json(&format!("[{}{version}]", "0,".repeat(20_000)));
    for version in [1, 2] {
        liar.says(&mut alice, &proposal(&Terms { version, ..first.clone() }, &content(version), 0));
    }
    let (stale, before) = (liar.approval(&first, &content(1)), HEAP.total_allocated());
    assert_eq!(liar.tries(&mut alice, &stale), Some("stale_version".into()));
    let allocated = HEAP.total_allocated() - before;
    assert!(allocated < 256 * KIB, "{allocated} bytes");
}

#[test]
#[ignore = "slow: make limits"]
fn a_contact_adds_at_most_1024_entries_that_the_person_never_approved() {
    let _cap = capped(128);
    let (mut alice, mut bob) = steady_pair();
    for _ in 0..1700 {
        bob.proposes(&[alice.root()], &day(1));
        talk(&mut alice, &mut bob);
        alice.decline();
        talk(&mut alice, &mut bob);
        alice.forget_output();
        bob.forget_output();
    }
    assert_eq!(alice.archive().len(), 1024);
    assert!(alice.agent.agreements().len() < 512 + 128);
    assert_eq!(bob.archive().len() + bob.agent.agreements().len(), 1700);
}
