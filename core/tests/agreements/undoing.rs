//! Only a person undoes an agreement, and an approval does not wait for ever.

use handfast::consent::{ExpectedConsent, Standing, consent_standing, verify_consent};
use handfast::grant::{GrantOffer, GrantScope};
use handfast::*;
use testkit::*;

pub fn proposed(alice: &mut Person, bob: &mut Person) -> String {
    let options = AgreementOptions::default();
    let context = alice.does(|agent, now| agent.propose(now, &[bob.root()], &day(1), options));
    talk(alice, bob);
    context
}

pub fn both_sign(alice: &mut Person, bob: &mut Person) {
    alice.approve_with_root();
    bob.approve_with_root();
    talk(alice, bob);
}

pub fn signed() -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    both_sign(&mut alice, &mut bob);
    (alice, bob, context)
}

/// What a stranger makes of the exported file alone, ten years on.
fn judged(holder: &Person, context: &str, version: u64) -> Standing {
    let file = holder.agent.export_record(context, Some(version)).unwrap();
    let roots = holder.agent.agreement(context).unwrap().roots;
    let expected = ExpectedConsent { roots, context: context.into(), ..Default::default() };
    consent_standing(&verify_consent(now() + 3650 * DAY, &file, &expected).unwrap(), &[]).unwrap()
}

#[track_caller]
pub fn assert_both(
    people: [&Person; 2],
    context: &str,
    state: AgreementState,
    agreed: Option<u64>,
) {
    for person in people {
        assert_eq!(person.agent.agreement(context).unwrap().state, state);
        assert_eq!(person.agent.agreed_version(context), Ok(agreed));
    }
}

#[test]
fn revoking_and_blocking_leave_it_standing() {
    for end in [Agent::revoke, Agent::block] {
        let (mut alice, mut bob, context) = signed();
        alice.does(|agent, now| end(agent, now, bob.root()));
        talk(&mut alice, &mut bob);
        assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(1));
        assert_eq!(alice.agent.export_withdrawals(&context), Ok(vec![]));
    }
}

#[test]
fn a_restore_ends_the_grant_and_not_what_was_agreed_under_it() {
    let (mut alice, mut bob) = bonded();
    let (capabilities, resources) = (vec!["approve".into()], vec!["consent".into()]);
    let scope = GrantScope { capabilities, resources, ..GrantScope::default() };
    let offer = GrantOffer { scope, ..GrantOffer::default() };
    let grant = alice.does(|agent, now| agent.issue_grant(now, &offer));
    alice.approve();
    alice.does(|agent, now| agent.act_under_grant(now, grant));
    let context = proposed(&mut alice, &mut bob);
    both_sign(&mut alice, &mut bob);
    alice.restore_from(alice.store.clone());
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(1));
}

#[test]
fn the_closing_frame_carries_a_last_approval() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    alice.approve_with_root();
    alice.take_packets();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(1));
}

#[test]
fn a_withdrawal_that_the_closing_frame_has_no_room_for_is_not_missed() {
    let (mut alice, mut bob) = bonded();
    (alice.reloads, bob.reloads) = (false, false);
    let contexts = [(); 130].map(|()| {
        let context = alice.proposes(&[bob.root()], &day(1));
        alice.approve();
        talk(&mut alice, &mut bob);
        context
    });
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    assert_eq!(bob.agent.agreements().len(), 16);
    for status in bob.agent.agreements() {
        assert!(contexts.contains(&status.context));
        assert_both([&alice, &bob], &status.context, AgreementState::Withdrawn, None);
    }
}

#[test]
fn a_host_contests_and_only_the_person_voids() {
    let (mut alice, mut bob, context) = signed();
    bob.does(|agent, now| agent.withdraw(now, &context));
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));
    let record = alice.agent.export_record(&context, None).unwrap();
    assert_eq!(alice.agent.agreement_outcome(&context), Ok(Some(record)));
    let standing = judged(&alice, &context, 1);
    assert_eq!((standing.stands, standing.contested_by), (true, vec![bob.root()]));

    let Prompt { item, code, text, .. } = bob.prompt();
    assert!(code.is_none() && text.starts_with("Withdraw for good"), "{text}");
    bob.refuses(ErrorCode::ROOT_REQUIRED, |agent, now| agent.approve(now, item, Proof::code("")));
    bob.does(|agent, now| agent.decline(now, item));
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));

    (0..2).for_each(|_| bob.does(|agent, now| agent.withdraw(now, &context)));
    assert_eq!(bob.agent.pending_items().len(), 1);
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
    let standing = judged(&alice, &context, 1);
    assert_eq!((standing.stands, &standing.withdrawals[0].chain), (false, &None));
    assert_eq!(alice.agent.export_record(&context, None), bob.agent.export_record(&context, None));
    assert_eq!(code_of(alice.agent.agreement_outcome(&context)), ErrorCode::WITHDRAWN);
}

#[test]
fn approving_a_revision_settles_what_was_contested() {
    let (mut alice, mut bob, context) = signed();
    bob.does(|agent, now| agent.withdraw(now, &context));
    let item = bob.prompt().item;
    bob.does(|agent, now| agent.decline(now, item));
    talk(&mut alice, &mut bob);
    let same = alice.agent.agreement_content(&context).unwrap();
    let same = handfast::Json::from_canonical(same.as_bytes()).unwrap();
    alice.does(|agent, now| agent.revise(now, &context, &same));
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(2));
}

#[test]
fn a_late_prompt_gives_the_day_on_which_the_approval_really_ends() {
    let (mut alice, mut bob) = bonded();
    proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    wait(29 * DAY);
    let item = bob.prompt().item;
    bob.does(|agent, now| agent.reissue_prompt(now, item));
    let text = bob.prompt().text;
    assert!(text.contains("your approval ends on 15 April 2027"), "{text}");
}

#[test]
fn what_was_agreed_by_code_stands_until_the_person_approves_the_withdrawal() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    alice.approve();
    bob.approve();
    talk(&mut alice, &mut bob);
    for is_approved in [false, true] {
        bob.does(|agent, now| agent.withdraw(now, &context));
        talk(&mut alice, &mut bob);
        assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(1));
        assert_eq!(bob.agent.export_withdrawals(&context), Ok(vec![]));
        if is_approved { bob.approve() } else { bob.decline() }
    }
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
}

#[test]
fn a_withdrawal_that_crosses_the_last_approval_contests_on_both_sides() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    alice.does(|agent, now| agent.withdraw(now, &context));
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));
    assert!(!alice.events.iter().any(|event| matches!(event, Event::Agreed { .. })));
}

#[test]
fn a_revision_replaces_it_only_once_everyone_has_approved() {
    let (mut alice, mut bob, context) = signed();
    alice.revises(&context, &day(2));
    talk(&mut alice, &mut bob);
    assert!(bob.prompts.last().unwrap().text.contains("replaces version 1"));
    alice.approve_with_root();
    bob.decline();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, Some(1));
    let standing = judged(&bob, &context, 1);
    assert_eq!((standing.stands, standing.contested_by), (true, vec![]));

    alice.revises(&context, &day(3));
    talk(&mut alice, &mut bob);
    both_sign(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(3));
    let standing = judged(&bob, &context, 1);
    assert_eq!((standing.stands, standing.replaced_by), (false, Some(3)));
    assert_eq!([1, 3].map(|version| bob.standing(&context, version)), [Some(false), Some(true)]);
}

#[test]
fn the_person_can_withdraw_from_it_while_a_revision_waits() {
    let (mut alice, mut bob, context) = signed();
    alice.revises(&context, &day(2));
    talk(&mut alice, &mut bob);
    bob.refuses(ErrorCode::NOT_AGREED, |agent, now| agent.withdraw_version(now, &context, 3));
    bob.does(|agent, now| agent.withdraw_version(now, &context, 1));
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Open, None);
    assert!(!judged(&alice, &context, 1).stands);
}

#[test]
fn leaving_ends_what_was_agreed_and_the_revision_whether_or_not_that_was_declined() {
    for declines in [false, true] {
        let (mut alice, mut bob, context) = signed();
        alice.revises(&context, &day(2));
        talk(&mut alice, &mut bob);
        if declines {
            let item = bob.prompt().item;
            bob.does(|agent, now| agent.decline(now, item));
        }
        bob.does(|agent, now| agent.leave_agreement(now, &context));
        assert!(judged(&bob, &context, 1).stands);
        bob.approve_with_root();
        talk(&mut alice, &mut bob);
        assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
        assert!(!judged(&alice, &context, 1).stands);
    }
}

#[test]
fn approving_a_revision_takes_back_an_approval_that_a_peer_completed() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    alice.revises(&context, &day(2));
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_eq!(judged(&bob, &context, 1).contested_by, [alice.root()]);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Open, None);
    assert_eq!(judged(&bob, &context, 1).withdrawals[0].root, alice.root());
}

#[test]
fn an_approval_ends_after_ninety_days() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    let Prompt { item, request, text, .. } = bob.prompt();
    assert!(text.contains("your approval ends on 15 April 2027"), "{text}");
    assert_eq!(bob.agent.pending_items()[0].expires_at, now() + 90 * DAY);
    wait(90 * DAY);
    bob.tick();
    let proof = Proof::Root { signature: bob.wallet.sign(now(), &request).unwrap() };
    bob.refuses(ErrorCode::APPROVAL_ENDED, |agent, now| agent.approve(now, item, proof));
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
}

#[test]
fn approvals_too_far_apart_complete_nothing_though_neither_side_knew() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    alice.take_packets();
    wait(90 * DAY);
    bob.tick();
    let Prompt { item, request, .. } = bob.prompt();
    let stale = Proof::Root { signature: bob.wallet.sign(now(), &request).unwrap() };
    bob.refuses(ErrorCode::APPROVAL_ENDED, |agent, now| agent.approve(now, item, stale));
    bob.does(|agent, now| agent.reissue_prompt(now, item));
    bob.approve_with_root();
    live(&mut [&mut alice, &mut bob], HOUR);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
    assert_eq!([&alice, &bob].map(|it| it.standing(&context, 1)), [None; 2]);
}

#[test]
fn an_approval_that_is_signed_again_keeps_its_date() {
    let (mut alice, mut bob) = bonded();
    let (context, given) = (alice.proposes(&[bob.root()], &day(1)), now());
    alice.approve();
    talk(&mut alice, &mut bob);
    wait(10 * DAY);
    alice.renew();
    live(&mut [&mut alice, &mut bob], MINUTE);
    bob.approve();
    let record = bob.agent.export_record(&context, None).unwrap();
    let (roots, chains) = (vec![alice.root(), bob.root()], vec![alice.agent.chain()]);
    let expected = ExpectedConsent { roots, context, chains, ..Default::default() };
    let approvers = verify_consent(now(), &record, &expected).unwrap().approvers;
    assert_eq!(approvers.iter().find(|it| it.root == alice.root()).unwrap().at, given);
}

/// Version 1 is agreed by code, and only Alice has yet approved version 2.
fn pledged() -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    alice.approve();
    bob.approve();
    talk(&mut alice, &mut bob);
    alice.revises(&context, &day(2));
    alice.approve();
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

#[test]
fn no_call_that_crosses_the_last_approval_of_an_amendment_leaves_nothing_agreed() {
    let calls: [fn(&mut Person, &str, RootId); 3] = [
        |alice, context, _| alice.does(|agent, now| agent.withdraw(now, context)),
        |alice, context, _| alice.revises(context, &day(3)),
        |alice, _, bob| alice.does(|agent, now| agent.revoke(now, bob)),
    ];
    for call in calls {
        let (mut alice, mut bob, context) = pledged();
        call(&mut alice, &context, bob.root());
        bob.approve();
        live(&mut [&mut alice, &mut bob], MINUTE);
        assert_eq!(
            [&alice, &bob].map(|it| it.agent.agreed_version(&context).unwrap()),
            [Some(2); 2]
        );
    }
}

#[test]
fn an_amendment_approved_by_code_ends_by_the_person_or_with_the_bond() {
    let (mut alice, mut bob, context) = pledged();
    alice.does(|agent, now| agent.withdraw(now, &context));
    alice.approve();
    talk(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, Some(1));

    let (mut alice, mut bob, context) = pledged();
    alice.does(|agent, now| agent.block(now, bob.root()));
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(bob.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
    assert_eq!(alice.agent.agreement(&context).unwrap().unreached, [bob.root()]);
}

#[test]
fn a_proposer_who_has_lost_an_amendment_does_not_withdraw_another_persons_pledge() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    alice.approve();
    bob.approve();
    talk(&mut alice, &mut bob);
    let backup = alice.store.clone();
    alice.revises(&context, &day(2));
    talk(&mut alice, &mut bob);
    bob.approve();
    talk(&mut alice, &mut bob);
    alice.go_back_to(&backup, true);
    bob.send(&alice, "still there?");
    live(&mut [&mut alice, &mut bob], HOUR);
    let status = bob.agent.agreement(&context).unwrap();
    assert_eq!((status.state, status.unreached), (AgreementState::Open, vec![alice.root()]));
    assert_eq!(bob.agent.export_withdrawals(&context), Ok(vec![]));
}

#[test]
fn a_withdrawal_that_waits_for_the_person_is_asked_again_on_a_new_host() {
    let arrivals: [fn(&Person) -> Person; 2] =
        [Person::recovered, |it| it.handed_over(it.agent.chain().address().as_str()).0];
    for arrive in arrivals {
        let (mut alice, mut bob, context) = signed();
        alice.withdraws(&context);
        let mut alice = arrive(&alice);
        let topics = alice.agent.pending_items().into_iter().map(|it| it.topic);
        assert_eq!(Vec::from_iter(topics), [Topic::Withdrawal]);
        alice.approve_with_root();
        live(&mut [&mut alice, &mut bob], MINUTE);
        assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
    }
}
