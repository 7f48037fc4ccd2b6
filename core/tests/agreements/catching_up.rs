//! The parties come to the same state after a restore, a book or an ended bond, or say that they may not.

use handfast::*;
use testkit::table::Table;
use testkit::*;

use super::undoing::{assert_both, both_sign, proposed, signed};

/// A store that does not know that it is a backup finds out from the next mail.
fn go_back(person: &mut Person, other: &mut Person, backup: &Store, is_announced: bool) {
    person.go_back_to(backup, is_announced);
    other.send(person, "hello");
    live(&mut [person, other], HOUR);
}

fn unreached(person: &Person, context: &str) -> Vec<RootId> {
    person.agent.agreement(context).unwrap().unreached
}

/// A copy starts as a proposal does, and a statement's text follows its two tags.
pub fn copy(terms: &consent::Terms, statements: &[&[u8]]) -> Vec<u8> {
    let proposal = liar::proposal(terms, &day(1), 0);
    let count = (statements.len() as u32).to_be_bytes();
    let head: [&[u8]; 4] = [&[4, 4], &proposal[2..proposal.len() - 8], &[0], &count];
    head.into_iter().chain(statements.iter().map(|it| &it[2..])).collect::<Vec<_>>().concat()
}

#[test]
fn a_backup_gets_back_what_it_forgot_whether_or_not_its_host_knows() {
    for (is_announced, is_proposer) in [(true, true), (true, false), (false, true), (false, false)]
    {
        let (mut alice, mut bob, withdrawn) = signed();
        let amended = proposed(&mut alice, &mut bob);
        let backups = [bob.store.clone(), alice.store.clone()];
        both_sign(&mut alice, &mut bob);
        alice.revises(&amended, &day(2));
        talk(&mut alice, &mut bob);
        both_sign(&mut alice, &mut bob);
        let new = proposed(&mut alice, &mut bob);
        both_sign(&mut alice, &mut bob);
        bob.withdraws(&withdrawn);
        bob.approve_with_root();
        talk(&mut alice, &mut bob);

        let (restored, other) =
            if is_proposer { (&mut alice, &mut bob) } else { (&mut bob, &mut alice) };
        go_back(restored, other, &backups[usize::from(is_proposer)], is_announced);
        assert_eq!(restored.agent.pending_items(), []);
        assert_both([&alice, &bob], &withdrawn, AgreementState::Withdrawn, None);
        assert_both([&alice, &bob], &amended, AgreementState::Agreed, Some(2));
        assert_both([&alice, &bob], &new, AgreementState::Agreed, Some(1));
        let [ours, theirs] = [&alice, &bob].map(|it| it.agent.export_record(&amended, Some(1)));
        assert_eq!(ours.unwrap(), theirs.unwrap());
        alice.revises(&new, &day(3));
        talk(&mut alice, &mut bob);
        assert_both([&alice, &bob], &new, AgreementState::Open, Some(1));
    }
}

#[test]
fn an_open_proposal_is_made_again_or_ends_if_its_proposer_forgot_it() {
    let (mut alice, mut bob) = bonded();
    let backups = [alice.store.clone(), bob.store.clone()];
    let context = proposed(&mut alice, &mut bob);
    go_back(&mut bob, &mut alice, &backups[1], true);
    assert_both([&alice, &bob], &context, AgreementState::Open, None);
    assert_eq!(bob.agent.pending_items().len(), 1);
    go_back(&mut alice, &mut bob, &backups[0], true);
    assert_eq!(bob.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
}

#[test]
fn more_come_back_than_a_page_or_a_closing_frame_holds() {
    let (mut alice, mut bob) = bonded();
    (alice.reloads, bob.reloads) = (false, false);
    let contexts = [(); 260].map(|()| {
        let context = proposed(&mut alice, &mut bob);
        both_sign(&mut alice, &mut bob);
        context
    });
    for context in &contexts {
        alice.withdraws(context);
        alice.decline();
    }
    alice.take_packets();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    live(&mut [&mut alice, &mut bob], MINUTE);
    for context in &contexts {
        assert_both([&alice, &bob], context, AgreementState::Contested, Some(1));
        assert_eq!(unreached(&alice, context), [bob.root()]);
    }
    bond(&mut alice, &mut bob);
    live(&mut [&mut alice, &mut bob], MINUTE);
    for context in &contexts {
        assert_both([&alice, &bob], context, AgreementState::Contested, Some(1));
        assert_eq!(unreached(&alice, context), []);
    }
}

#[test]
fn an_approval_that_crosses_a_revocation_comes_back_with_the_answer_to_the_farewell() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    bob.approve_with_root();
    alice.does(|agent, now| agent.revoke(now, bob.root()));
    bob.packets.clear();
    // The first answer is lost.
    alice.stay_alone(MINUTE);
    bob.read_all(&alice.take_packets());
    bob.packets.clear();
    live(&mut [&mut alice, &mut bob], HOUR);
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));
    assert_eq!(unreached(&bob, &context), [alice.root()]);

    bond(&mut alice, &mut bob);
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));
    assert_eq!([&alice, &bob].map(|it| unreached(it, &context)), [[], []]);
}

#[test]
fn a_block_tells_only_a_peer_that_would_rely_on_something() {
    let (mut alice, mut bob, _) = signed();
    live(&mut [&mut alice, &mut bob], MINUTE);
    proposed(&mut bob, &mut alice);
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    alice.does(|agent, now| agent.block(now, bob.root()));
    assert_eq!(alice.take_packets().len(), 0);

    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    alice.does(|agent, now| agent.block(now, bob.root()));
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_both([&alice, &bob], &context, AgreementState::Withdrawn, None);
}

#[test]
fn news_goes_round_a_bond_that_has_ended() {
    let ((mut alice, mut bob), mut carol) = (bonded(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    bond(&mut bob, &mut carol);
    let (peers, options) = ([bob.root(), carol.root()], AgreementOptions::default());
    let context = alice.does(|agent, now| agent.propose(now, &peers, &day(1), options));
    live(&mut [&mut alice, &mut bob, &mut carol], MINUTE);
    bob.approve_with_root();
    live(&mut [&mut alice, &mut bob, &mut carol], MINUTE);
    alice.does(|agent, now| agent.block(now, bob.root()));
    alice.approve_with_root();
    carol.approve_with_root();
    live(&mut [&mut alice, &mut bob, &mut carol], MINUTE);
    assert_both([&bob, &carol], &context, AgreementState::Agreed, Some(1));
}

#[test]
fn a_book_keeps_the_policy_and_its_agreements_come_back() {
    let (mut alice, mut bob, agreed) = signed();
    let open = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    alice.does(|agent, now| agent.set_policy(now, Policy { root_only: true, ..agent.policy() }));
    live(&mut [&mut alice, &mut bob], MINUTE);
    let (address, book) = (alice.agent.chain().address().clone(), alice.agent.export_book());
    let mut moved = alice.moved_to(address.as_str(), Some(&book));
    live(&mut [&mut moved, &mut bob], MINUTE);
    assert_eq!(moved.agent.policy(), alice.agent.policy());
    assert_both([&moved, &bob], &agreed, AgreementState::Agreed, Some(1));
    moved.withdraws(&open);
    talk(&mut moved, &mut bob);
    assert_both([&moved, &bob], &open, AgreementState::Withdrawn, None);
}

#[test]
fn a_negotiation_that_was_agreed_after_the_backup_is_agreed_again() {
    for is_ratifying in [false, true] {
        let mut table = Table::open(4);
        let early = table.bob.store.clone();
        table = table.ratifying();
        let backup = if is_ratifying { table.bob.store.clone() } else { early };
        both_sign(&mut table.alice, &mut table.bob);
        go_back(&mut table.bob, &mut table.alice, &backup, true);
        assert_eq!(table.both(|it| (it.state, it.version)), [(NegotiationState::Agreed, 1); 2]);
    }
}

#[test]
fn a_copy_adds_nothing_that_its_signatures_do_not_prove() {
    let mut alice = Person::new("Alice");
    let mut liar = liar::Liar::bonded_to(&mut alice, Proposal::default());
    let terms = liar::terms(1, &[alice.root(), liar.root()]);
    let (own, other) = (liar.approval(&terms, &day(1)), liar.withdrawal("agreement/other", 1));
    let strangers = liar::terms(1, &[Person::new("Carol").root(), liar.root()]);
    let unbound = consent::Terms { context: strangers.context.clone(), ..terms.clone() };
    liar.fails(&mut alice, ErrorCode::WRONG_CONTEXT, &copy(&unbound, &[]));
    liar.fails(&mut alice, ErrorCode::NOT_A_PARTY, &copy(&strangers, &[]));
    liar.fails(&mut alice, ErrorCode::TOO_LARGE, &copy(&terms, &[&own[..]; 257]));
    liar.fails(&mut alice, ErrorCode::WRONG_CONTEXT, &copy(&terms, &[&other]));
    for repeated in [&own, &liar.withdrawal(&terms.context, 1)] {
        liar.fails(&mut alice, ErrorCode::MALFORMED, &copy(&terms, &[repeated, repeated]));
    }
    liar.says(&mut alice, &copy(&terms, &[&own]));
    assert_eq!((alice.agent.agreements(), alice.agent.pending_items()), (vec![], vec![]));
}

#[test]
fn a_copy_completes_nothing_with_the_approval_of_a_superseded_leaf() {
    let (mut alice, mut carol) = bonded();
    let mut liar = liar::Liar::bonded_to(&mut alice, Proposal::default());
    let terms = liar::terms(1, &[alice.root(), carol.root(), liar.root()]);
    liar.says(&mut alice, &liar::proposal(&terms, &day(1), 0));
    talk(&mut alice, &mut carol);
    alice.approve();
    liar.listen(&mut alice);
    carol.approve();
    alice.read_all(&carol.take_packets());
    liar.listen(&mut alice);
    assert_eq!(alice.agent.agreement(&terms.context).unwrap().approved.len(), 2);
    let mut carol = carol.recovered();
    live(&mut [&mut alice, &mut carol], MINUTE);

    let (mut heard, own) = (std::mem::take(&mut liar.heard), liar.approval(&terms, &day(1)));
    heard.retain(|message| liar::is_statement(message));
    let [.., alices, carols] = &heard[..] else { panic!("both approvals were passed on") };
    liar.says(&mut alice, &copy(&terms, &[alices, carols, &own]));
    assert_eq!(alice.agent.agreed_version(&terms.context), Ok(None));
}

#[test]
fn a_peer_cannot_have_everything_said_again_without_end() {
    let mut alice = Person::steady("Alice");
    let mut liar = liar::Liar::bonded_to(&mut alice, Proposal::default());
    let empty_first_page = [&[4, 2, 1][..], &[0; 9]].concat();
    (0..16).for_each(|_| liar.says(&mut alice, &empty_first_page));
    liar.fails(&mut alice, ErrorCode::RATE_LIMITED, &empty_first_page);
    wait(MINUTE);
    liar.says(&mut alice, &empty_first_page);
}

/// Alice's host has approved for her and Bob holds that, but it is still open for both.
fn approved_by_code() -> (Person, Person, String) {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    talk(&mut alice, &mut bob);
    (alice, bob, context)
}

#[test]
fn whoever_drops_an_approval_that_made_a_record_elsewhere_is_shown_as_unreached() {
    let (mut alice, mut bob, context) = approved_by_code();
    bob.approve();
    let mut moved = alice.recovered();
    drop((alice.take_packets(), bob.take_packets()));
    live(&mut [&mut moved, &mut bob], HOUR);
    assert_eq!(moved.agent.agreement(&context).unwrap().state, AgreementState::Open);
    assert_eq!(unreached(&bob, &context), [alice.root()]);
}

#[test]
fn a_record_with_an_approval_that_another_party_knows_to_be_superseded_shows_them_as_unreached() {
    let ((mut alice, mut bob), mut carol) = (bonded(), Person::new("Carol"));
    bond(&mut alice, &mut carol);
    let context = alice.proposes(&[bob.root(), carol.root()], &day(1));
    relay(&mut [&mut alice, &mut bob, &mut carol]);
    bob.approve();
    carol.approve();
    relay(&mut [&mut alice, &mut bob, &mut carol]);
    // Only Alice sees Carol's next leaf, in a pairing that nobody approves.
    meet(&mut alice, &mut carol.moved_to(NEW_ADDRESS, None), Proposal::default());
    alice.does(|agent, now| agent.review_agreement(now, &context));
    alice.approve();
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!([&alice, &bob].map(|it| it.agent.agreed_version(&context)), [Ok(None), Ok(Some(1))]);
    assert_eq!(unreached(&bob, &context), [alice.root()]);
}

#[test]
fn a_model_cannot_undo_what_its_person_approved_by_code_and_again_with_the_root() {
    let (alice, mut bob, context) = approved_by_code();
    bob.approve_with_root();
    let mut moved = alice.recovered();
    live(&mut [&mut moved, &mut bob], HOUR);
    moved.approve_with_root();
    talk(&mut moved, &mut bob);
    moved.does(|agent, now| agent.withdraw(now, &context));
    talk(&mut moved, &mut bob);
    assert_both([&moved, &bob], &context, AgreementState::Contested, Some(1));
}

#[test]
fn an_approval_from_before_a_handover_is_confirmed_once_the_person_has_given_it_again() {
    let (alice, mut bob, context) = approved_by_code();
    bob.approve_with_root();
    let mut moved = alice.recovered();
    live(&mut [&mut moved, &mut bob], HOUR);
    assert_eq!(moved.agent.confirmation_request(now()), Ok(None));
    moved.approve();
    moved.renew();
    moved.confirms_all();
    live(&mut [&mut moved, &mut bob], HOUR);
    assert_eq!(bob.standing(&context, 1), Some(true));
}

#[test]
fn a_record_from_before_a_handover_lasts_though_the_person_approves_again_with_the_root() {
    let (alice, mut bob, context) = approved_by_code();
    bob.approve_with_root();
    let mut moved = alice.recovered();
    live(&mut [&mut moved, &mut bob], HOUR);
    let first = bob.agent.export_record(&context, None).unwrap();
    moved.approve_with_root();
    let request = moved.agent.confirmation_request(now()).unwrap().unwrap();
    let signature = moved.wallet.sign(now(), &request).unwrap();
    let confirmed = evidence::attach_confirmation(&request, &signature, &[first]).unwrap();
    let roots = bob.agent.agreement(&context).unwrap().roots;
    let expected = consent::ExpectedConsent { roots, context, ..Default::default() };
    consent::verify_consent(now() + 3650 * DAY, &confirmed[0], &expected).unwrap();
}

#[test]
fn a_bond_that_carries_nothing_leaves_a_party_shown_as_unreached() {
    for withdraws_first in [true, false] {
        let (mut alice, mut bob, context) = signed();
        alice.does(|agent, now| agent.revoke(now, bob.root()));
        settle(&mut alice, &mut bob);
        withdraws_first.then(|| alice.withdraws(&context));
        meet(&mut alice, &mut bob, Proposal::default());
        bob.approve();
        talk(&mut alice, &mut bob);
        alice.approve();
        (!withdraws_first).then(|| alice.withdraws(&context));
        alice.stay_alone(62 * DAY);
        assert_eq!(alice.state_with(&bob), Ok(BondState::Revoked));
        assert_eq!(unreached(&alice, &context), [bob.root()]);
    }
}

#[test]
fn a_slow_clock_refuses_no_approval_by_the_pinned_leaf() {
    let (mut alice, mut bob) = bonded();
    let early = now();
    wait(10 * DAY);
    alice.renew();
    settle(&mut alice, &mut bob);
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    for packet in alice.take_packets() {
        bob.does(|agent, _| agent.receive(early, &packet));
    }
    bob.approve();
    settle(&mut alice, &mut bob);
    assert_both([&alice, &bob], &context, AgreementState::Agreed, Some(1));
}

#[test]
fn a_record_that_crosses_a_negotiations_next_proposal_reaches_both() {
    let mut table = Table::open(4).ratifying();
    table.alice.approve_with_root();
    table.bob.approve_with_root();
    table.bob.offers(table.id, &day(2));
    table.live(HOUR);
    let both = [&table.alice, &table.bob];
    assert_eq!(both.map(|it| it.agent.agreed_version(&table.context)), [Ok(Some(1)), Ok(Some(1))]);
}

#[test]
fn a_record_with_a_hosts_approval_gains_the_roots_as_they_catch_up() {
    let (alice, mut bob, context) = approved_by_code();
    bob.approve_with_root();
    let mut moved = alice.recovered();
    live(&mut [&mut moved, &mut bob], HOUR);
    let backup = bob.store.clone();
    moved.approve_with_root();
    talk(&mut moved, &mut bob);
    go_back(&mut bob, &mut moved, &backup, true);
    moved.does(|agent, now| agent.withdraw(now, &context));
    talk(&mut moved, &mut bob);
    assert_both([&moved, &bob], &context, AgreementState::Contested, Some(1));
}

#[test]
fn a_record_gains_the_roots_approval_though_its_version_has_been_revised() {
    for is_forgotten in [false, true] {
        let (mut alice, mut bob) = bonded();
        let context = bob.proposes(&[alice.root()], &day(1));
        talk(&mut alice, &mut bob);
        alice.approve();
        talk(&mut alice, &mut bob);
        bob.approve_with_root();
        let mut moved = alice.recovered();
        live(&mut [&mut moved, &mut bob], HOUR);
        bob.revises(&context, &day(2));
        let backup = bob.store.clone();
        moved.approve_with_root();
        talk(&mut moved, &mut bob);
        is_forgotten.then(|| go_back(&mut bob, &mut moved, &backup, true));
        moved.does(|agent, now| agent.withdraw_version(now, &context, 1));
        talk(&mut moved, &mut bob);
        assert_both([&moved, &bob], &context, AgreementState::Open, Some(1));
    }
}

#[test]
fn a_record_gains_the_roots_approval_from_a_bond_that_is_made_later() {
    let (alice, mut bob, context) = approved_by_code();
    bob.approve_with_root();
    let mut moved = alice.recovered();
    live(&mut [&mut moved, &mut bob], HOUR);
    moved.approve_with_root();
    moved.does(|agent, now| agent.withdraw(now, &context));
    bob.does(|agent, now| agent.revoke(now, moved.root()));
    moved.packets.clear();
    live(&mut [&mut moved, &mut bob], HOUR);
    bond(&mut moved, &mut bob);
    live(&mut [&mut moved, &mut bob], HOUR);
    assert_both([&moved, &bob], &context, AgreementState::Contested, Some(1));
}

#[test]
fn news_goes_round_a_party_that_has_lost_the_agreement() {
    let (mut alice, mut bob) = bonded();
    let mut carol = Person::new("Carol");
    bond(&mut alice, &mut carol);
    bond(&mut bob, &mut carol);
    let backup = alice.store.clone();
    let context = alice.proposes(&[bob.root(), carol.root()], &day(1));
    alice.approve();
    relay(&mut [&mut alice, &mut bob, &mut carol]);
    carol.approve_with_root();
    relay(&mut [&mut alice, &mut bob, &mut carol]);
    bob.approve_with_root();
    // The new leaf ends her approval, so no copy gives it back to her.
    alice.restore_from(backup);
    alice.renew();
    live(&mut [&mut alice, &mut bob], HOUR);
    live(&mut [&mut bob, &mut carol], DAY);
    assert_both([&bob, &carol], &context, AgreementState::Agreed, Some(1));
}

#[test]
fn two_who_revoke_at_once_read_each_others_farewell() {
    let (mut alice, mut bob) = bonded();
    let context = proposed(&mut alice, &mut bob);
    alice.approve_with_root();
    talk(&mut alice, &mut bob);
    bob.approve_with_root();
    let roots = [alice.root(), bob.root()];
    alice.does(|agent, now| agent.revoke(now, roots[1]));
    bob.does(|agent, now| agent.revoke(now, roots[0]));
    for person in [&mut alice, &mut bob] {
        person.packets.clear();
        person.stay_alone(MINUTE);
    }
    relay(&mut [&mut alice, &mut bob]);
    assert_both([&alice, &bob], &context, AgreementState::Contested, Some(1));
}
