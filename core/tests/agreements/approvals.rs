//! No approval is made or counted that the person did not give, under a leaf that still holds.

use handfast::grant::GrantOffer;
use handfast::*;
use testkit::liar::{Liar, proposal, statement, terms};
use testkit::*;

/// Alice has proposed to Bob, and both have a prompt.
fn proposed() -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

fn approvers(person: &Person, context: &str) -> Vec<RootId> {
    person.agent.agreement(context).unwrap().approved
}

/// From now on the agent acts under a grant that does not let it consent.
pub fn confine(person: &mut Person) {
    let id = person.does(|agent, now| agent.issue_grant(now, &GrantOffer::default()));
    person.approve();
    person.does(|agent, now| agent.act_under_grant(now, id));
}

#[test]
fn the_prompt_names_the_other_party() {
    let (mut alice, bob, _) = proposed();
    assert!(alice.prompt().text.contains(&format!("identity: {}", bob.root())));
}

#[test]
fn a_contact_who_is_not_a_party_cannot_forward_a_partys_statement() {
    let (mut alice, mut bob, context) = proposed();
    let mut outsider = Liar::bonded_to(&mut alice, Proposal::default());
    bob.decline();
    let withdrawal = statement(&bob.agent.export_withdrawals(&context).unwrap()[0]);
    outsider.fails(&mut alice, ErrorCode::UNKNOWN_AGREEMENT, &withdrawal);
}

#[test]
fn a_renewal_signs_again_only_what_this_person_approved() {
    let (mut alice, mut bob, context) = proposed();
    bob.approve();
    talk(&mut alice, &mut bob);
    alice.renew();
    assert_eq!(approvers(&alice, &context), [bob.root()]);
}

#[test]
fn a_refused_approval_is_not_signed_again_for_a_later_version() {
    for renews in [false, true] {
        let (mut alice, mut bob, context) = proposed();
        bob.approve();
        if renews {
            bob.renew();
        }
        alice.revises(&context, &day(2));
        live(&mut [&mut alice, &mut bob], MINUTE);

        assert!(alice.refusals().contains(&ErrorCode::STALE_VERSION.name()));
        assert_eq!(approvers(&alice, &context), []);
    }
}

#[test]
fn a_refused_approval_is_not_signed_again_after_a_withdrawal() {
    let (mut alice, mut bob, context) = proposed();
    bob.approve();
    bob.packets.clear();
    bob.renew();
    bob.withdraws(&context);
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(alice.refusals(), [ErrorCode::LEAF_SUPERSEDED.name()]);
}

#[test]
fn an_approval_completes_nothing_once_its_leaf_is_superseded_or_expired() {
    for is_superseded in [true, false] {
        let (mut alice, mut bob, context) = proposed();
        bob.approve();
        talk(&mut alice, &mut bob);
        if is_superseded {
            let (address, book) =
                (bob.agent.chain().address().to_string(), bob.agent.export_book());
            talk(&mut bob.moved_to(&address, Some(&book)), &mut alice);
        } else {
            wait(398 * DAY);
            alice.renew();
            alice.refuses(ErrorCode::WITHDRAWN, |agent, now| agent.review_agreement(now, &context));
            continue;
        }
        alice.approve();
        assert_eq!(approvers(&alice, &context), [alice.root()]);
    }
}

#[test]
fn an_expired_leaf_does_not_use_up_the_prompt() {
    let (mut alice, _, context) = proposed();
    set_clock(alice.agent.chain().not_after());
    alice.does(|agent, now| agent.review_agreement(now, &context));
    let Prompt { item, code, .. } = alice.prompt();
    wait(SECOND);
    let proof = Proof::code(code.unwrap());
    alice.refuses(ErrorCode::LEAF_EXPIRED, |agent, now| agent.approve(now, item, proof));
}

#[test]
fn a_confined_agent_takes_no_proposal_revises_none_and_signs_nothing_again() {
    let (mut alice, _, context) = proposed();
    alice.approve();
    alice.packets.clear();
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    confine(&mut alice);

    let new = proposal(&terms(0, &[alice.root(), liar.root()]), &day(1), 3);
    liar.fails(&mut alice, ErrorCode::NOT_GRANTED, &new);
    alice.refuses(ErrorCode::NOT_GRANTED, |agent, now| agent.revise(now, &context, &day(2)));
    alice.renew();
    assert_eq!(alice.log().matches(r#""type":"approval""#).count(), 1);
}

#[test]
fn revising_keeps_the_peers_withdrawal_only_from_what_was_agreed() {
    let (mut alice, mut bob, context) = proposed();
    alice.approve();
    bob.approve();
    for version in [2, 3] {
        talk(&mut alice, &mut bob);
        bob.withdraws(&context);
        talk(&mut alice, &mut bob);
        alice.revises(&context, &day(version));
    }
    let kept = alice.agent.export_withdrawals(&context).unwrap().into_iter().map(|text| {
        let withdrawal = consent::Withdrawal::open(&text).unwrap();
        (withdrawal.root, withdrawal.version)
    });
    assert_eq!(Vec::from_iter(kept), [(bob.root(), 1)]);
}

#[test]
fn a_revocation_stops_asking_about_exactly_what_it_cuts_off() {
    let ((mut alice, mut bob), mut carol) = (bonded(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    let [a, b, c] = [&alice, &bob, &carol].map(Person::root);
    let cut_off = [alice.proposes(&[b], &day(1)), bob.proposes(&[a], &day(1))];
    let within_reach = [
        alice.proposes(&[c], &day(1)),
        alice.proposes(&[b, c], &day(1)),
        carol.proposes(&[a, b], &day(1)),
    ];
    relay(&mut [&mut alice, &mut bob, &mut carol]);
    alice.does(|agent, now| agent.revoke(now, b));

    assert_eq!(alice.agent.pending_items().len(), within_reach.len());
    for context in cut_off {
        alice.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.review_agreement(now, &context));
    }
}

#[test]
fn the_host_hears_of_each_approval_and_of_agreement_only_after_the_last() {
    let (mut alice, mut bob, context) = proposed();
    alice.forget_output();
    bob.approve();
    talk(&mut alice, &mut bob);
    let status = alice.agent.agreement(&context).unwrap();
    assert_eq!(alice.take_events(), [Event::AgreementChanged { status }]);

    alice.does(|agent, now| agent.review_agreement(now, &context));
    alice.approve();
    assert_eq!(
        alice.agent.agreement_content(&context).unwrap().as_bytes(),
        day(1).as_str().as_bytes()
    );
    assert_eq!(alice.events.last(), Some(&Event::Agreed { context, version: 1 }));
}

#[test]
fn one_contacts_proposals_take_nothing_from_anothers_share_of_the_gate() {
    let (mut alice, mut bob) = bonded();
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let roots = [alice.root(), liar.root()];
    for salt in 0..16 {
        liar.says(&mut alice, &proposal(&terms(salt, &roots), &day(1), 3));
    }
    bob.proposes(&[alice.root()], &day(1));
    talk(&mut alice, &mut bob);
    assert_eq!(alice.agent.pending_items().len(), 17);
}
