//! Opening, taking turns, ratifying and raising the budget.

use handfast::NegotiationState::*;
use handfast::*;
use testkit::table::*;
use testkit::*;

#[test]
fn both_people_approve_the_brief_before_any_move() {
    let mut table = Table::asking(bonded(), brief(4));
    let Table { alice, bob, id, .. } = &mut table;
    assert_eq!(alice.packets, [], "nothing leaves before the opener's person approves");
    assert_eq!(alice.status(*id).waiting_here, [alice.prompts[0].item]);
    alice.approve();
    talk(alice, bob);
    for words in ["Fix the meeting", "A weekday", "The room", "4", "16 January 2027, 08:00 UTC"] {
        assert!(bob.prompts[0].text.contains(words), "{}", bob.prompts[0].text);
    }
    for person in [alice, bob] {
        person.refuses(ErrorCode::OUT_OF_TURN, |agent, now| agent.make_proposal(now, *id, &day(1)));
    }
    let waits = table.both(|it| (it.state, it.turn, it.waiting_here.len(), it.waiting_there));
    assert_eq!(waits, [(Opening, Turn::Nobody, 0, true), (Opening, Turn::Nobody, 1, false)]);

    table.bob.approve_with_root();
    table.talk();
    assert_eq!(table.both(|it| (it.state, it.turn, it.turns_left)), [(Open, Turn::Either, 4); 2]);
    let status = table.alice.status(table.id);
    assert_eq!(table.alice.events.last(), Some(&Event::NegotiationChanged { status }));
}

#[test]
fn a_brief_must_be_sound_and_the_bond_must_speak_the_profile() {
    let (mut alice, bob) = bonded();
    for (code, brief) in [
        (ErrorCode::INVALID_BUDGET, brief(0)),
        (ErrorCode::INVALID_BUDGET, brief(1001)),
        (ErrorCode::INVALID_BUDGET, Brief { deadline: now(), ..brief(1) }),
        (ErrorCode::INVALID_BUDGET, Brief { deadline: now() + 90 * DAY + SECOND, ..brief(1) }),
        (ErrorCode::TOO_LARGE, Brief { discretion: "x".repeat(4097), ..brief(1) }),
    ] {
        alice.refuses(code, |agent, now| agent.open_negotiation(now, bob.root(), brief));
    }
    let mut carol =
        Person::with("Carol", Options { profiles: vec!["core/1".into()], ..Default::default() });
    let open = |peer| move |agent: &mut Agent, now| agent.open_negotiation(now, peer, brief(1));
    alice.refuses(ErrorCode::UNKNOWN_PEER, open(carol.root()));
    bond(&mut alice, &mut carol);
    alice.refuses(ErrorCode::NO_COMMON_PROFILE, open(carol.root()));
}

#[test]
fn agents_alternate_and_the_last_proposal_can_still_be_accepted() {
    let Table { mut alice, mut bob, id, .. } = Table::open(2);
    let propose = |agent: &mut Agent, now| agent.make_proposal(now, id, &day(9));
    let accept = |version| move |agent: &mut Agent, now| agent.accept_proposal(now, id, version);
    bob.refuses(ErrorCode::OUT_OF_TURN, accept(0));
    assert_eq!(bob.offers(id, &day(1)), 1);
    bob.refuses(ErrorCode::OUT_OF_TURN, propose);
    bob.refuses(ErrorCode::OUT_OF_TURN, accept(1));
    talk(&mut alice, &mut bob);
    assert_eq!(alice.offers(id, &day(2)), 2);
    talk(&mut alice, &mut bob);

    let status = bob.status(id);
    assert_eq!((status.turn, status.turns_left, status.version), (Turn::Mine, 0, 2));
    assert_eq!(status.proposal.unwrap().as_bytes(), day(2).as_str().as_bytes());
    bob.refuses(ErrorCode::NO_TURNS_LEFT, propose);
    let stale = bob.refuses(ErrorCode::STALE_VERSION, accept(1));
    assert_eq!((stale.details().version, &*stale.details().paths), (Some(2), &["/day".into()][..]));
    assert_eq!((alice.prompts.len(), bob.prompts.len()), (0, 0));
    bob.does(accept(2));
    assert_eq!(bob.status(id).state, Ratifying);
}

#[test]
fn both_people_ratify_and_the_result_is_a_consent_record() {
    let mut table = Table::open(4).ratifying();
    assert!(table.bob.prompts[0].text.contains(&day(1).for_person()));
    table.alice.approve();
    table.talk();
    let waits = table.both(|it| (it.state, it.waiting_here.len(), it.waiting_there));
    assert_eq!(waits, [(Ratifying, 0, true), (Ratifying, 1, false)]);
    assert_eq!(code_of(table.bob.agent.export_record(&table.context, None)), ErrorCode::NOT_AGREED);

    table.bob.approve_with_root();
    table.talk();
    table.live(2 * DAY);
    assert_eq!(table.both(|it| (it.state, it.turn)), [(Agreed, Turn::Nobody); 2]);
    let Table { mut alice, bob, id, context } = table;
    assert_eq!([&alice, &bob].map(|it| it.standing(&context, 1)), [Some(true); 2]);
    alice.refuses(ErrorCode::NEGOTIATION_OVER, |agent, now| agent.make_proposal(now, id, &day(2)));
    alice.refuses(ErrorCode::NEGOTIATION_OVER, |agent, now| agent.close_negotiation(now, id));
}

#[test]
fn a_brief_can_demand_the_root() {
    let brief = Brief { root_required: true, ..brief(1) };
    let Table { mut bob, .. } = Table::asking(bonded(), brief).joined().ratifying();
    let item = bob.prompt().item;
    bob.refuses(ErrorCode::ROOT_REQUIRED, |agent, now| agent.approve(now, item, Proof::code("")));
}

#[test]
fn a_brief_that_says_nothing_makes_a_record_that_lasts() {
    let mut table = Table::asking(bonded(), Brief { least: None, ..brief(1) }).joined().ratifying();
    for person in [&mut table.alice, &mut table.bob] {
        let item = person.prompts.last().unwrap().item;
        person.refuses(ErrorCode::ROOT_REQUIRED, |it, now| it.approve(now, item, Proof::code("")));
        person.approve_with_root();
    }
    table.talk();
    let Table { alice, bob, context, .. } = table;
    let (record, roots) = (bob.agent.export_record(&context, None), vec![alice.root(), bob.root()]);
    let expected = consent::ExpectedConsent { roots, context, ..Default::default() };
    consent::verify_consent(now() + 3653 * DAY, &record.unwrap(), &expected).unwrap();
}

#[test]
fn a_new_proposal_voids_every_approval_and_every_prompt() {
    let mut table = Table::open(4).ratifying();
    table.alice.approve();
    table.talk();
    let Table { alice, bob, id, context } = &mut table;
    let Prompt { item, code, .. } = bob.prompt();
    alice.offers(*id, &day(2));
    talk(alice, bob);
    let proof = Proof::code(code.unwrap());
    let stale = bob.refuses(ErrorCode::STALE_VERSION, |agent, now| agent.approve(now, item, proof));
    assert_eq!((stale.details().version, &*stale.details().paths), (Some(2), &["/day".into()][..]));
    bob.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.review_agreement(now, context));
    assert_eq!(bob.agent.agreement(context).unwrap().approved, []);
    assert_eq!(table.both(|it| (it.state, it.turn)), [(Open, Turn::Theirs), (Open, Turn::Mine)]);
}

#[test]
fn version_one_completed_late_is_not_agreed() {
    let mut table = Table::open(4).ratifying();
    table.alice.approve();
    table.talk();
    table.alice.offers(table.id, &day(2));
    table.bob.approve();
    assert_eq!(table.bob.status(table.id).state, Ratifying, "both approvals are not yet enough");
    table.talk();
    assert_eq!(table.alice.refusals(), ["stale_version"]);
    assert_eq!(table.both(|it| (it.state, it.version)), [(Open, 2); 2]);
    let standing = [&table.alice, &table.bob].map(|it| it.standing(&table.context, 1));
    assert_eq!(standing, [Some(false); 2]);
}

#[test]
fn a_person_who_declines_sends_the_agents_back_to_work() {
    let mut table = Table::open(4).ratifying();
    table.bob.decline();
    table.talk();
    let both = table.both(|it| (it.state, it.turn, it.turns_left, it.waiting_here.len()));
    assert_eq!(both, [(Open, Turn::Either, 3, 0); 2]);
    let table = table.agreed();
    assert_eq!(table.both(|it| (it.state, it.version)), [(Agreed, 2); 2]);
}

#[test]
fn raising_the_budget_needs_both_people() {
    let mut table = Table::open(1);
    let (id, first, later) = (table.id, now() + DAY, now() + 3 * DAY);
    let raise = |turns, end| move |agent: &mut Agent, now| agent.raise_budget(now, id, turns, end);
    for (turns, end) in [(1, first), (5, now() + HOUR), (1001, later)] {
        table.bob.refuses(ErrorCode::INVALID_BUDGET, raise(turns, end));
    }
    let budgets = |table: &Table| table.both(|it| (it.turns_left, it.deadline));
    table.bob.does(raise(5, later));
    table.talk();
    assert_eq!(table.alice.prompts, []);
    table.bob.approve();
    table.talk();
    assert_eq!(budgets(&table), [(1, first); 2]);
    assert!(table.bob.status(id).waiting_there);

    let mut declined = table.copy();
    declined.alice.decline();
    declined.talk();
    assert_eq!(budgets(&declined), [(1, first); 2]);

    table.alice.approve();
    table.live(2 * DAY);
    assert_eq!(budgets(&table), [(5, later); 2]);
    assert_eq!(table.both(|it| (it.state, it.waiting_there)), [(Open, false); 2]);
}

#[test]
fn a_contact_who_loses_the_permission_can_propose_no_more() {
    let mut table = Table::open(4);
    let (alice, none) =
        (table.alice.root(), Permissions { agreements: false, ..Default::default() });
    table.bob.does(|agent, now| agent.set_permissions(now, alice, none));
    table.alice.offers(table.id, &day(1));
    table.live(MINUTE);
    assert_eq!(table.bob.refusals(), ["not_permitted"]);
    table.assert_closed(CloseReason::Refused);
}

#[test]
fn the_largest_content_is_agreed() {
    let mut table = Table::open(1).copy();
    table.alice.offers(table.id, &json(&format!("\"{}\"", "x".repeat((1 << 20) - 2))));
    table.talk();
    table.bob.does(|agent, now| agent.accept_proposal(now, table.id, 1));
    table.talk();
    table.alice.approve();
    table.bob.approve();
    table.talk();
    assert_eq!(table.alice.standing(&table.context, 1), Some(true));
}

#[test]
fn a_reload_keeps_the_order_of_what_waits() {
    let Table { mut alice, id, .. } = Table::open(1).ratifying().copy();
    // Each raise asks under a new id, which falls before or after that of the ratification.
    for turns in 2..10 {
        alice.does(|agent, now| agent.raise_budget(now, id, turns, now + 2 * DAY));
        assert_eq!(alice.status(id).waiting_here.len(), 2);
        assert_eq!(alice.load().unwrap().negotiation(id), Ok(alice.status(id)));
    }
}
