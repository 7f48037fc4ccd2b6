//! A party to an agreement that sends what no honest agent would.

use handfast::consent::Terms;
use handfast::*;
use testkit::liar::*;
use testkit::*;

fn proposed() -> (Person, Liar, Terms) {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let terms = terms(0, &[alice.root(), liar.root()]);
    liar.says(&mut alice, &proposal(&terms, &day(1), 3));
    (alice, liar, terms)
}

fn at(version: u64, terms: &Terms) -> Terms {
    Terms { version, ..terms.clone() }
}

#[test]
fn each_false_proposal_has_its_error() {
    let (mut alice, mut liar, known) = proposed();
    let (new, stranger) = (terms(1, &known.roots), Person::new("Carol").root());
    let unsorted = Terms { roots: new.roots.iter().rev().copied().collect(), ..new.clone() };
    let negotiation = new.context.replace("agreement", "negotiation");
    for (code, terms, told) in [
        (ErrorCode::INVALID_TERMS, unsorted, 0),
        (ErrorCode::WRONG_CONTEXT, Terms { context: negotiation, ..new.clone() }, 0),
        (ErrorCode::MALFORMED, new.clone(), 4),
        (ErrorCode::NOT_A_PARTY, terms(1, &[alice.root(), stranger]), 0),
        (ErrorCode::NOT_A_PARTY, terms(1, &[liar.root(), stranger]), 0),
        (ErrorCode::WRONG_VERSION, at(0, &new), 0),
        (ErrorCode::WRONG_CONTEXT, Terms { kind: "will".into(), ..at(2, &known) }, 0),
        (ErrorCode::WRONG_CONTEXT, Terms { root_required: true, ..at(2, &known) }, 0),
        (ErrorCode::WRONG_CONTENT, known.clone(), 0),
        (ErrorCode::WRONG_VERSION, at(0, &known), 0),
    ] {
        liar.fails(&mut alice, code, &proposal(&terms, &day(2), told));
    }
    let none = Permissions { agreements: false, ..Permissions::default() };
    alice.does(|agent, now| agent.set_permissions(now, liar.root(), none));
    for terms in [new, at(2, &known)] {
        liar.fails(&mut alice, ErrorCode::NOT_PERMITTED, &proposal(&terms, &day(2), 0));
    }
}

#[test]
fn each_false_statement_has_its_error() {
    let (mut alice, mut liar, known) = proposed();
    let outsider = Liar::bonded_to(&mut Person::new("Carol"), Proposal::default());
    for (code, statement) in [
        (ErrorCode::UNKNOWN_AGREEMENT, liar.approval(&terms(1, &known.roots), &day(1))),
        (ErrorCode::STALE_VERSION, liar.approval(&at(2, &known), &day(1))),
        (ErrorCode::WRONG_CONTENT, liar.approval(&known, &day(2))),
        (ErrorCode::WRONG_VERSION, liar.withdrawal(&known.context, 2)),
        (ErrorCode::NOT_A_PARTY, outsider.withdrawal(&known.context, 1)),
    ] {
        liar.fails(&mut alice, code, &statement);
    }
    let (withdrawal, approval) =
        (liar.withdrawal(&known.context, 1), liar.approval(&known, &day(1)));
    liar.says(&mut alice, &withdrawal);
    liar.fails(&mut alice, ErrorCode::WITHDRAWN, &approval);
}

#[test]
fn a_persons_own_approval_counts_only_from_their_gate() {
    let (mut alice, mut liar, terms) = proposed();
    let (chain, key) = alice.next_leaf("https://elsewhere.example/alice");
    let approval = consent::sign_approval(now(), &chain, &key, &terms, &day(1)).unwrap();
    liar.fails(&mut alice, ErrorCode::OWN_ROOT, &statement(&approval));
}

#[test]
fn the_old_approvals_do_nothing_for_a_new_version() {
    let (mut alice, mut liar, terms) = proposed();
    alice.approve();
    liar.says(&mut alice, &proposal(&at(2, &terms), &day(2), 3));
    for old in [liar.heard[0].clone(), liar.approval(&terms, &day(1))] {
        liar.fails(&mut alice, ErrorCode::STALE_VERSION, &old);
    }
    assert_eq!([1, 2].map(|version| alice.standing(&terms.context, version)), [None, None]);
    let withdrawals = alice.agent.export_withdrawals(&terms.context).unwrap();
    assert_eq!(liar.heard[1], statement(&withdrawals[0]));
}

#[test]
fn a_proposer_cannot_have_the_other_side_be_the_one_to_withdraw() {
    let (mut alice, mut liar, terms) = proposed();
    alice.approve();
    let approval = liar.approval(&terms, &day(1));
    liar.says(&mut alice, &approval);
    liar.says(&mut alice, &proposal(&at(2, &terms), &day(2), 3));
    assert_eq!(alice.agent.export_withdrawals(&terms.context), Ok(vec![]));
    assert_eq!(alice.standing(&terms.context, 1), Some(true));
}

#[test]
fn a_context_that_belongs_to_other_people_is_refused_by_a_host_that_never_knew_it() {
    let (mut alice, mut liar, own) = proposed();
    let context = terms(1, &[alice.root(), Person::new("Carol").root()]).context;
    liar.fails(
        &mut alice,
        ErrorCode::WRONG_CONTEXT,
        &proposal(&Terms { context, ..own }, &day(1), 3),
    );
}

#[test]
fn a_change_cannot_be_hidden_in_a_version_that_nobody_read() {
    let (mut alice, mut liar, terms) = proposed();
    alice.approve();
    for (version, text) in
        [(2, r#"{"day":1,"room":"Cellar"}"#), (3, r#"{"day":3,"room":"Cellar"}"#)]
    {
        liar.says(&mut alice, &proposal(&at(version, &terms), &json(text), 3));
    }
    let text = alice.prompt().text;
    let changes = text.split_once("Changed since version 1:").unwrap().1;
    assert!(changes.contains("Orangery") && changes.contains("Cellar"), "{text}");
}

#[test]
fn a_contact_can_fill_neither_the_gate_nor_the_store() {
    let (mut alice, mut liar, first) = proposed();
    alice.reloads = false;
    let numbered = |salt, version| proposal(&at(version, &terms(salt, &first.roots)), &day(1), 3);
    // Declined proposals are kept, and each can be revised.
    for salt in 1..20 {
        alice.decline();
        liar.says(&mut alice, &numbered(salt, 1));
    }
    (0..20).for_each(|salt| liar.says(&mut alice, &numbered(salt, 2)));
    assert_eq!(alice.agent.pending_items().len(), 16);
    liar.fails(&mut alice, ErrorCode::TABLE_FULL, &numbered(20, 1));
    alice.does(|agent, now| agent.review_agreement(now, &terms(18, &first.roots).context));

    wait(100 * DAY);
    liar.fails(&mut alice, ErrorCode::TABLE_FULL, &numbered(20, 1));
    let mut friend = Person::new("Friend");
    bond(&mut alice, &mut friend);
    friend.proposes(&[alice.root()], &day(1));
    relay(&mut [&mut friend, &mut alice]);
    assert_eq!(alice.agent.pending_items().last().unwrap().peer, Some(friend.root()));
    assert_eq!(alice.load().unwrap().agreements().len(), 20 + 1);
}

#[test]
fn what_a_contact_has_forwarded_leaves_room_for_a_withdrawal() {
    let (mut alice, mut bob) = bonded();
    let context = alice.proposes(&[bob.root()], &day(1));
    talk(&mut alice, &mut bob);
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    (alice.reloads, bob.reloads) = (false, false);
    let terms = terms(0, &[alice.root(), bob.root(), liar.root()]);
    for version in 1..=300 {
        liar.says(&mut alice, &proposal(&at(version, &terms), &json("1"), 0));
    }
    let full = Event::AgreementUndelivered {
        context: terms.context.clone(),
        version: 300,
        peer: bob.root(),
        reason: DeliveryFailure::OutboxFull,
    };
    assert!(alice.events.contains(&full));
    alice.does(|agent, now| agent.withdraw(now, &context));
    assert_eq!(alice.agent.contact(bob.root()).unwrap().unacknowledged, 256 + 1);
}

#[test]
fn a_forwarder_that_shows_different_content_to_different_people_completes_nothing() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let mut to_alice = Liar::bonded_to(&mut alice, Proposal::default());
    let mut to_bob = to_alice.also_bonded_to(&mut bob);
    let terms = terms(0, &[alice.root(), bob.root(), to_alice.root()]);
    for (liar, person, content) in
        [(&mut to_alice, &mut alice, day(1)), (&mut to_bob, &mut bob, day(2))]
    {
        liar.says(person, &proposal(&terms, &content, 7));
        person.approve();
        liar.says(person, &liar.approval(&terms, &content));
    }
    let [from_alice, from_bob] = [&to_alice, &to_bob]
        .map(|liar| liar.heard.iter().find(|it| liar::is_statement(it)).unwrap().clone());
    to_alice.fails(&mut alice, ErrorCode::WRONG_CONTENT, &from_bob);
    to_bob.fails(&mut bob, ErrorCode::WRONG_CONTENT, &from_alice);
    assert_eq!([&alice, &bob].map(|it| it.standing(&terms.context, 1)), [None, None]);

    let text = |content: &[u8]| String::from_utf8(content[6..].to_vec()).unwrap();
    let approvals = [from_alice, from_bob, to_alice.approval(&terms, &day(1))].map(|it| text(&it));
    let record = consent::consent_record(now(), &terms, &day(1), &approvals);
    assert_eq!(code_of(record), ErrorCode::WRONG_CONTENT);
}

#[test]
fn a_withdrawal_counts_though_its_proposal_was_held_back() {
    let mut alice = Person::new("Alice");
    let mut mallory = Liar::bonded_to(&mut alice, Proposal::default());
    mallory.listen(&mut alice);
    let mut carol = Liar::bonded_to(&mut alice, Proposal::default());
    let terms = terms(1, &[alice.root(), mallory.root(), carol.root()]);
    let withdrawal = carol.withdrawal(&terms.context, 1);
    assert_eq!(carol.tries(&mut alice, &withdrawal), Some("unknown_agreement".into()));

    mallory.says(&mut alice, &proposal(&terms, &day(1), 0b111));
    mallory.fails(&mut alice, ErrorCode::WITHDRAWN, &carol.approval(&terms, &day(1)));
    assert_eq!(alice.agent.agreement(&terms.context).unwrap().withdrawn, [carol.root()]);
    assert_eq!(alice.agent.pending_items(), []);
}
