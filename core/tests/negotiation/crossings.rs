//! Honest agents end alike, however their moves cross.

use fastrand::Rng;
use handfast::NegotiationState::*;
use handfast::*;
use testkit::table::*;
use testkit::*;

#[derive(Clone, Copy, Debug)]
enum Move {
    Propose,
    Accept,
    Approve,
    Decline,
    Withdraw,
    Raise,
    Close,
}

const MOVES: [Move; 7] = [
    Move::Propose,
    Move::Accept,
    Move::Approve,
    Move::Decline,
    Move::Withdraw,
    Move::Raise,
    Move::Close,
];

/// Makes the move if the agent allows it now. Each side's proposals and raises differ.
fn play(table: &mut Table, by_alice: bool, step: Move) -> bool {
    let (id, side) = (table.id, u32::from(by_alice));
    let person = if by_alice { &mut table.alice } else { &mut table.bob };
    let status = person.status(id);
    let waiting = person.prompts.iter().rfind(|prompt| status.waiting_here.contains(&prompt.item));
    let result = match (step, waiting.cloned()) {
        (Move::Propose, _) => {
            let content = day(2 * status.version + u64::from(side));
            person.call(|agent, now| agent.make_proposal(now, id, &content).map(drop))
        }
        (Move::Accept, _) => {
            person.call(|agent, now| agent.accept_proposal(now, id, status.version))
        }
        (Move::Approve, Some(Prompt { item, code, .. })) => {
            person.call(|agent, now| agent.approve(now, item, Proof::code(code.unwrap())))
        }
        (Move::Decline, Some(prompt)) => person.call(|agent, now| agent.decline(now, prompt.item)),
        (Move::Approve | Move::Decline, None) => return false,
        (Move::Withdraw, _) => person.call(|agent, now| agent.withdraw(now, &status.context)),
        (Move::Raise, _) => {
            let turns = status.version as u32 + status.turns_left + 1 + side;
            let deadline = status.deadline + HOUR * (2 - side);
            let asked = person.call(|agent, now| agent.raise_budget(now, id, turns, deadline));
            asked.map(|()| person.approve())
        }
        (Move::Close, _) => person.call(|agent, now| agent.close_negotiation(now, id)),
    };
    result.is_ok()
}

/// Gives the state that both are in.
fn assert_alike(table: &mut Table, case: &str) -> NegotiationState {
    let [here, there] = table.both(|status| status);
    assert_eq!(here.state, there.state, "{case}");
    if here.state != Closed {
        assert_eq!((here.version, &here.proposal), (there.version, &there.proposal), "{case}");
        let mirrored = match there.turn {
            Turn::Mine => Turn::Theirs,
            Turn::Theirs => Turn::Mine,
            same => same,
        };
        assert_eq!(here.turn, mirrored, "{case}");
    }
    if matches!(here.state, Open | Ratifying) {
        assert_eq!((here.turns_left, here.deadline), (there.turns_left, there.deadline), "{case}");
    }
    for person in [&mut table.alice, &mut table.bob] {
        for version in 1..=here.version.max(there.version) {
            let is_agreed = here.state == Agreed && version == here.version;
            assert_eq!(person.standing(&table.context, version) == Some(true), is_agreed, "{case}");
        }
        // A statement can be overtaken by a proposal or a close. No honest move is refused.
        let overtaken = match here.state {
            Closed => &["stale_version", "wrong_version", "unknown_agreement"][..],
            _ => &["stale_version"],
        };
        assert!(person.refusals().iter().all(|error| overtaken.contains(&&**error)), "{case}");
    }
    assert_ne!(here.close_reason, Some(CloseReason::Refused), "{case}");
    assert_ne!(there.close_reason, Some(CloseReason::Refused), "{case}");
    here.state
}

#[test]
fn every_pair_of_moves_crosses_from_every_state() {
    use Move::*;
    let (alice, bob) = (true, false);
    let ratifying = [(alice, Propose), (bob, Accept)];
    let paths: [&[&[(bool, Move)]]; 9] = [
        &[],
        &[&[(alice, Propose)]],
        &[&[(bob, Propose)]],
        &[&ratifying],
        &[&ratifying, &[(alice, Approve)]],
        &[&ratifying, &[(bob, Approve)]],
        &[&ratifying, &[(bob, Decline)]],
        &[&ratifying, &[(alice, Raise)]],
        &[&ratifying, &[(alice, Approve), (bob, Approve)]],
    ];
    // With two turns, the proposals that cross while ratifying are the last.
    let (open, mut crossed) = (Table::open(2), 0);
    for path in paths {
        let mut start = open.copy();
        for (by_alice, step) in path.concat() {
            assert!(play(&mut start, by_alice, step));
            start.talk();
        }
        for (one, other) in MOVES.into_iter().flat_map(|one| MOVES.map(|other| (one, other))) {
            let mut table = start.copy();
            if play(&mut table, alice, one) && play(&mut table, bob, other) {
                table.talk();
                assert_alike(&mut table, &format!("{path:?}, then {one:?} across {other:?}"));
                crossed += 1;
            }
        }
    }
    assert!(crossed > 150, "only {crossed} pairs were possible");
}

#[test]
fn the_openers_proposal_wins_a_crossing_and_one_turn_is_spent() {
    let mut table = Table::open(1);
    assert_eq!(
        [table.alice.offers(table.id, &day(1)), table.bob.offers(table.id, &day(2))],
        [1, 1]
    );
    table.talk();
    assert_eq!(table.both(|it| (it.turn, it.turns_left)), [(Turn::Theirs, 0), (Turn::Mine, 0)]);
    table.bob.does(|agent, now| agent.accept_proposal(now, table.id, 1));
    let text = table.bob.prompt().text;
    assert!(text.contains(&day(1).for_person()), "{text}");
}

#[test]
fn a_withdrawal_that_crosses_done_reopens_it_for_both() {
    let mut table = Table::open(2).ratifying();
    table.alice.approve();
    table.talk();
    table.bob.approve();
    assert_eq!(table.bob.status(table.id).turn, Turn::Nobody, "Bob has said done");
    table.alice.does(|agent, now| agent.withdraw(now, &table.context));
    table.talk();
    assert_eq!(assert_alike(&mut table, "withdrawal across done"), Open);
}

#[test]
fn random_moves_decisions_and_delays_end_alike() {
    use Move::*;
    let (open, start, mut ends) = (Table::open(6), now(), Vec::new());
    let common = [Propose, Propose, Accept, Accept, Accept, Approve, Approve, Approve, Approve];
    for seed in 0..seeds(200) {
        set_clock(start);
        let (mut table, mut random) = (open.copy(), Rng::with_seed(seed));
        for _ in 0..random.u32(10..90) {
            let by_alice = random.bool();
            match random.u32(..100) {
                0..45 => drop(play(&mut table, by_alice, random.choice(common).unwrap())),
                45..52 => drop(play(
                    &mut table,
                    by_alice,
                    random.choice([Decline, Withdraw, Raise]).unwrap(),
                )),
                52 if random.bool() => drop(play(&mut table, by_alice, Close)),
                53 => wait(random.choice([MINUTE, HOUR, DAY]).unwrap()),
                _ => carry_some(&mut table, by_alice, &mut random),
            }
        }
        table.live(10 * MINUTE);
        ends.push(assert_alike(&mut table, &format!("seed {seed}")));
    }
    for state in [Open, Ratifying, Agreed, Closed] {
        assert!(ends.contains(&state), "no run ended {state:?}");
    }
}

/// Delivers some of one side's packets, now and then out of order, to an agent just reloaded.
fn carry_some(Table { alice, bob, .. }: &mut Table, from_alice: bool, random: &mut Rng) {
    let (from, to) = if from_alice { (alice, bob) } else { (bob, alice) };
    if random.u8(..8) == 0 {
        random.shuffle(&mut from.packets);
        to.agent = to.load().unwrap();
    }
    let count = from.packets.len().min(random.usize(1..4));
    // A packet that comes after its epoch has ended is refused, and its content is sent again.
    from.packets.drain(..count).for_each(|packet| drop(to.receive(&packet.bytes)));
}
