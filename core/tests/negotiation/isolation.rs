//! What is over stays over, and one negotiation does not disturb another.

use handfast::consent::Terms;
use handfast::*;
use testkit::liar::{Liar, Moves};
use testkit::table::*;
use testkit::*;

use crate::agreements::approvals::confine;

const ID: NegotiationId = NegotiationId::from_bytes([0; 16]);
const MOVES: Moves = Moves(ID);

/// It is Alice's turn to answer the liar's proposal.
fn proposed_by_liar() -> (Person, Liar) {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    liar.says(&mut alice, &MOVES.open(&brief(4)));
    alice.approve();
    liar.says(&mut alice, &MOVES.propose(0, day(1).as_str()));
    (alice, liar)
}

fn accept(agent: &mut Agent, now: Timestamp) -> Result<()> {
    agent.accept_proposal(now, ID, 1)
}

fn ratify(alice: &mut Person, liar: &mut Liar) {
    alice.approve();
    let (context, roots) = (alice.status(ID).context, vec![alice.root(), liar.root()]);
    let kind = "negotiation".into();
    let terms = Terms { context, kind, version: 1, roots, root_required: false, least: None };
    liar.says(alice, &liar.approval(&terms, &day(1)));
}

fn raise(person: &mut Person, id: NegotiationId, turns: u32) {
    let deadline = person.status(id).deadline;
    person.does(|agent, now| agent.raise_budget(now, id, turns, deadline));
}

#[test]
fn a_closed_one_is_neither_accepted_nor_raised() {
    let (mut alice, mut liar) = proposed_by_liar();
    liar.says(&mut alice, &MOVES.close(0));
    alice.refuses(ErrorCode::NEGOTIATION_OVER, accept);
    alice.refuses(ErrorCode::NEGOTIATION_OVER, |agent, now| {
        agent.raise_budget(now, ID, 9, now + DAY)
    });
}

#[test]
fn a_confined_agent_accepts_nothing() {
    let (mut alice, _) = proposed_by_liar();
    confine(&mut alice);
    alice.refuses(ErrorCode::NOT_GRANTED, accept);
}

#[test]
fn done_counts_only_for_the_version_that_is_being_ratified() {
    let (mut alice, mut liar) = proposed_by_liar();
    liar.says(&mut alice, &MOVES.done(1));
    alice.does(accept);
    liar.says(&mut alice, &MOVES.done(0));
    ratify(&mut alice, &mut liar);
    assert_eq!(alice.status(ID).state, NegotiationState::Ratifying);

    liar.says(&mut alice, &MOVES.done(1));
    liar.says(&mut alice, &MOVES.raise(9, now() + DAY));
    liar.says(&mut alice, &MOVES.accept(1, &day(1)));
    assert_eq!(alice.status(ID).state, NegotiationState::Agreed);
}

#[test]
fn refusing_a_late_move_does_not_make_the_other_side_withdraw() {
    let Table { mut alice, mut bob, id, context } = Table::open(4).ratifying();
    let none = Permissions { agreements: false, ..Permissions::default() };
    bob.does(|agent, now| agent.set_permissions(now, alice.root(), none));
    alice.approve();
    talk(&mut alice, &mut bob);
    raise(&mut alice, id, 9);
    alice.approve();
    bob.approve();
    alice.read_all(&bob.take_packets());
    live(&mut [&mut alice, &mut bob], MINUTE);

    assert_eq!(bob.refusals(), [ErrorCode::NOT_PERMITTED.name()]);
    assert_eq!(alice.standing(&context, 1), Some(true));
}

#[test]
fn a_contact_that_opens_and_closes_many_displaces_nothing_live_or_signed() {
    let ((mut alice, mut liar), mut bob) = (proposed_by_liar(), Person::new("Bob"));
    alice.does(accept);
    ratify(&mut alice, &mut liar);
    liar.says(&mut alice, &MOVES.done(1));
    bond(&mut alice, &mut bob);
    let with_bob = alice.does(|agent, now| agent.open_negotiation(now, bob.root(), brief(1)));
    wait(SECOND);
    for number in 1..20 {
        let moves = Moves(NegotiationId::from_bytes([number; 16]));
        liar.says(&mut alice, &moves.open(&brief(1)));
        liar.says(&mut alice, &moves.close(0));
    }

    assert!(alice.agent.negotiations().contains(&ID));
    assert_eq!(alice.status(with_bob).state, NegotiationState::Opening);
}

#[test]
fn a_request_to_raise_replaces_only_the_last_in_the_same_negotiation() {
    let first = Table::open(4);
    let Table { mut alice, id, .. } = Table::asking((first.alice, first.bob), brief(4)).joined();
    for (id, turns) in [(first.id, 5), (id, 5), (id, 6)] {
        raise(&mut alice, id, turns);
    }
    assert_eq!([first.id, id].map(|id| alice.status(id).waiting_here.len()), [1, 1]);
}

#[test]
fn its_agreement_cannot_be_revised_out_of_turn() {
    let Table { mut alice, mut bob, context, .. } = Table::open(4).ratifying();
    for person in [&mut alice, &mut bob] {
        person.refuses(ErrorCode::NOT_THE_PROPOSER, |agent, now| {
            agent.revise(now, &context, &day(2))
        });
    }
}

#[test]
fn two_that_cross_on_a_lasting_bond_both_go_ahead() {
    let Table { mut alice, mut bob, .. } = Table::asking(bonded(), brief(4));
    bob.does(|agent, now| agent.open_negotiation(now, alice.root(), brief(4)));
    alice.approve();
    bob.approve();
    talk(&mut alice, &mut bob);
    assert_eq!([alice.prompts.len(), bob.prompts.len()], [1, 1]);
}

#[test]
fn a_peer_who_foresees_an_id_cannot_have_two_share_it() {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let peer = liar.root();
    let open = |agent: &mut Agent, now| agent.open_negotiation(now, peer, brief(4));
    // Only a host that repeats a seed lets anyone foresee one.
    let [mut twin, agent] = [(); 2].map(|()| {
        Agent::load(now(), [1; 32].into(), alice.store_key.clone(), alice.store.records()).unwrap()
    });
    (alice.agent, alice.reloads) = (agent, false);
    let id = open(&mut twin, now()).unwrap();

    liar.says(&mut alice, &Moves(id).open(&brief(2)));
    alice.refuses(ErrorCode::ID_REUSED, open);
    assert_ne!(alice.does(open), id);
    assert_eq!(alice.status(id).turns_left, 2);
}
