//! Agreements and negotiations in the archive: they export, and still change as any other does.

use handfast::consent::{ExpectedConsent, Strength, verify_consent};
use handfast::*;
use testkit::table::Table;
use testkit::*;

use super::undoing::{both_sign, proposed, signed};

/// Fills this person's memory with finished agreements, so that the earlier ones are archived. The
/// agent is then one that was loaded without the archive.
pub fn crowd_out(person: &mut Person) {
    let mut other = Person::steady("Other");
    person.reloads = false;
    bond(person, &mut other);
    let (large, small) = (json(&format!("\"{}\"", "x".repeat(1_000_000))), json("1"));
    for content in [[&small; 100].as_slice(), &[&large; 9], &[&small; 60]].concat() {
        let context = person.proposes(&[other.root()], content);
        person.does(|agent, now| agent.withdraw(now, &context));
        talk(person, &mut other);
    }
    person.forget_output();
    load_lean(person);
}

fn load_lean(person: &mut Person) {
    let mut records = person.store.records();
    records.retain(|record| !record.key.starts_with("log/"));
    person.agent = Agent::load(now(), fresh(), person.store_key.clone(), records).unwrap();
}

fn open_all(person: &mut Person) -> ArchivePage {
    let records = person.archive();
    person.does(|agent, now| agent.open_archive(now, &records))
}

/// Alice and Bob have negotiated one thing and agreed two others, and Alice has archived all three.
fn archived() -> (Table, [String; 2]) {
    let mut table = Table::open(2).agreed();
    let contexts = [1, 2].map(|number| {
        let context = table.alice.proposes(&[table.bob.root()], &day(number));
        table.talk();
        table.alice.approve();
        table.bob.approve();
        table.talk();
        context
    });
    crowd_out(&mut table.alice);
    table.bob.forget_output();
    for context in contexts.iter().chain([&table.context]) {
        assert_eq!(code_of(table.alice.agent.agreement(context)), ErrorCode::ARCHIVED);
    }
    (table, contexts)
}

#[test]
fn what_is_archived_exports_as_before_is_confirmed_and_moves() {
    let (Table { mut alice, mut bob, id, context }, [agreed, _]) = archived();
    assert_eq!(code_of(alice.agent.negotiation(id)), ErrorCode::ARCHIVED);
    let page = open_all(&mut alice);
    assert_eq!(page.negotiations, [alice.status(id)]);
    assert!(page.agreements.contains(&alice.agent.agreement(&agreed).unwrap()));
    let before = alice.store.clone();
    for context in [&context, &agreed] {
        assert_eq!(
            alice.agent.export_record(context, None),
            bob.agent.export_record(context, None)
        );
    }
    alice.does(|agent, now| agent.open_archive(now, &[]));
    assert!(alice.agent.negotiations().is_empty() && alice.store == before);

    let (mut alice, summary) = alice.handed_over(alice.agent.chain().address().as_str());
    assert!(summary.contains(&format!("in the archive {}", alice.archive().len())), "{summary}");
    alice.reloads = false;
    load_lean(&mut alice);
    assert!(alice.agent.confirmation_due());
    alice.confirms_all();
    bob.confirms_all();
    settle(&mut alice, &mut bob);
    assert_eq!(alice.agent.awaited_archive(), [""; 0]);
    for person in [&alice, &bob] {
        let (roots, context) = (vec![alice.root(), bob.root()], agreed.clone());
        let least = Some(Strength::Confirmed);
        let expected = ExpectedConsent { roots, context, least, ..Default::default() };
        let record = person.load().unwrap().export_record(&agreed, None).unwrap();
        verify_consent(now() + 3653 * DAY, &record, &expected).unwrap();
    }
}

#[test]
fn news_waits_for_the_body_and_then_counts_as_any_other() {
    let (Table { mut alice, mut bob, id, context }, [theirs, own]) = archived();
    for context in [&theirs, &context] {
        bob.withdraws(context);
    }
    talk(&mut alice, &mut bob);
    let key = alice.agent.agreement(&theirs).unwrap_err().details().key.clone().unwrap();
    assert!(alice.events.contains(&Event::ArchiveNeeded { key: key.clone() }));
    load_lean(&mut alice);
    assert!(alice.agent.awaited_archive().contains(&key));
    alice.opens_awaited();
    talk(&mut alice, &mut bob);

    let peer = bob.root();
    alice.refuses(ErrorCode::ARCHIVED, |agent, now| agent.withdraw(now, &own));
    alice.refuses(ErrorCode::ARCHIVED, |agent, now| agent.revise(now, &own, &day(3)));
    open_all(&mut alice);
    alice.does(|agent, now| agent.revise(now, &own, &day(3)));
    load_lean(&mut alice);
    talk(&mut alice, &mut bob);
    assert_eq!((alice.refusals(), bob.refusals()), (vec![], vec![]));
    assert_eq!(alice.agent.agreement(&theirs).unwrap().withdrawn, [peer]);
    assert_eq!(alice.agent.agreed_version(&own), Ok(Some(1)));
    assert_eq!(alice.status(id).state, bob.status(id).state);
    for context in [&theirs, &own, &context] {
        let read = |it: &Person| {
            (it.agent.agreement(context).unwrap().state, it.agent.export_record(context, Some(1)))
        };
        assert_eq!(read(&alice), read(&bob));
    }
}

#[test]
fn deleting_spares_what_has_news_and_no_id_comes_back() {
    let (Table { mut alice, mut bob, id, .. }, [withdrawn, deleted]) = archived();
    let (peer, count) = (bob.root(), alice.archive().len());
    alice.does(|agent, now| agent.delete_history(now, Some(peer)));
    bob.withdraws(&withdrawn);
    talk(&mut alice, &mut bob);
    alice.approve();
    assert_eq!(alice.archive().len(), count - 2);
    alice.opens_awaited();
    assert_eq!(alice.agent.agreement(&withdrawn).unwrap().state, AgreementState::Withdrawn);
    assert_eq!(code_of(alice.agent.agreement(&deleted)), ErrorCode::UNKNOWN_AGREEMENT);
    assert_eq!(code_of(alice.agent.negotiation(id)), ErrorCode::UNKNOWN_NEGOTIATION);

    let mut liar = liar::Liar::bonded_to(&mut alice, Proposal::default());
    liar.fails(&mut alice, ErrorCode::ID_REUSED, &liar::Moves(id).open(&table::brief(2)));
}

#[test]
fn only_a_party_leaves_letters_and_at_most_1024() {
    let mut alice = Person::steady("Alice");
    let mut liar = liar::Liar::bonded_to(&mut alice, Proposal::default());
    let moves = liar::Moves(NegotiationId::from_bytes([7; 16]));
    liar.says(&mut alice, &moves.open(&table::brief(2)));
    alice.decline();
    crowd_out(&mut alice);
    let mut stranger = liar::Liar::bonded_to(&mut alice, Proposal::default());
    stranger.fails(&mut alice, ErrorCode::UNKNOWN_NEGOTIATION, &moves.done(0));
    let large = format!("\"{}\"", "x".repeat(1_000_000));
    (0..4).for_each(|follows| liar.says(&mut alice, &moves.propose(follows, &large)));
    liar.fails(&mut alice, ErrorCode::TABLE_FULL, &moves.propose(4, &large));
    (4..1024).chain([4]).for_each(|version| liar.says(&mut alice, &moves.done(version)));
    liar.fails(&mut alice, ErrorCode::TABLE_FULL, &moves.done(1024));
    alice.opens_awaited();
    assert!(!alice.store.values.keys().any(|key| key.starts_with("letter/")));
}

#[test]
fn a_backup_learns_of_a_withdrawal_and_an_amendment_that_the_other_side_has_archived() {
    let (mut alice, mut bob, withdrawn) = signed();
    let amended = proposed(&mut alice, &mut bob);
    let backup = bob.store.clone();
    both_sign(&mut alice, &mut bob);
    alice.revises(&amended, &day(2));
    talk(&mut alice, &mut bob);
    both_sign(&mut alice, &mut bob);
    alice.withdraws(&withdrawn);
    alice.approve_with_root();
    live(&mut [&mut alice, &mut bob], MINUTE);
    crowd_out(&mut alice);
    assert_eq!(code_of(alice.agent.agreement(&withdrawn)), ErrorCode::ARCHIVED);

    bob.go_back_to(&backup, true);
    for _ in 0..4 {
        live(&mut [&mut alice, &mut bob], MINUTE);
        alice.opens_awaited();
    }
    assert_eq!(bob.agent.agreement(&withdrawn).unwrap().state, AgreementState::Withdrawn);
    assert_eq!(bob.agent.agreed_version(&amended), Ok(Some(2)));
}
