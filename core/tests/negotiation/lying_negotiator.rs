//! A negotiator that lies about every count, version, hash and time.

use fastrand::Rng;
use handfast::NegotiationState::*;
use handfast::consent::Terms;
use handfast::*;
use testkit::liar::*;
use testkit::table::brief;
use testkit::*;

const ID: NegotiationId = NegotiationId::from_bytes([7; 16]);
const MOVES: Moves = Moves(ID);

fn bonded_liar(single_negotiation: bool) -> (Person, Liar) {
    let mut alice = Person::new("Alice");
    let liar = Liar::bonded_to(&mut alice, Proposal { single_negotiation, ..Proposal::default() });
    (alice, liar)
}

fn opened_by_liar(turns: u32) -> (Person, Liar) {
    let (mut alice, mut liar) = bonded_liar(false);
    liar.says(&mut alice, &MOVES.open(&brief(turns)));
    alice.approve();
    (alice, liar)
}

fn terms_of(status: &NegotiationStatus, alice: &Person, version: u64) -> Terms {
    let (context, roots) = (status.context.clone(), vec![alice.root(), status.peer]);
    Terms { context, kind: "negotiation".into(), version, roots, root_required: false, least: None }
}

/// Alice holds both approvals of version 1, and has said done.
fn ratified() -> (Person, Liar) {
    let (mut alice, mut liar) = opened_by_liar(4);
    liar.says(&mut alice, &MOVES.propose(0, day(1).as_str()));
    alice.does(|agent, now| agent.accept_proposal(now, ID, 1));
    alice.approve();
    let approval = liar.approval(&terms_of(&alice.status(ID), &alice, 1), &day(1));
    liar.says(&mut alice, &approval);
    assert_eq!(liar.heard.last(), Some(&MOVES.done(1)));
    (alice, liar)
}

#[test]
fn an_opening_is_checked_and_opens_nothing_until_the_person_approves() {
    let (mut alice, mut liar) = bonded_liar(false);
    for (code, brief) in [
        (ErrorCode::INVALID_BUDGET, brief(0)),
        (ErrorCode::INVALID_BUDGET, brief(u32::MAX)),
        (ErrorCode::INVALID_BUDGET, Brief { deadline: START, ..brief(1) }),
        (ErrorCode::INVALID_BUDGET, Brief { deadline: now() + 91 * DAY + SECOND, ..brief(1) }),
        (ErrorCode::TOO_LARGE, Brief { goal: "x".repeat(4097), ..brief(1) }),
    ] {
        liar.fails(&mut alice, code, &MOVES.open(&brief));
    }
    liar.fails(&mut alice, ErrorCode::UNKNOWN_NEGOTIATION, &MOVES.join());
    liar.says(&mut alice, &MOVES.open(&Brief { deadline: now() + 91 * DAY, ..brief(1) }));
    assert_eq!(alice.prompts[0].expires_at, now() + 91 * DAY);
    liar.fails(&mut alice, ErrorCode::ID_REUSED, &MOVES.open(&brief(9)));
    for step in [MOVES.join(), MOVES.propose(0, "1"), MOVES.done(0), MOVES.raise(9, now() + DAY)] {
        liar.fails(&mut alice, ErrorCode::OUT_OF_TURN, &step);
    }
}

#[test]
fn each_false_move_has_its_error() {
    let (mut alice, mut liar) = opened_by_liar(2);
    let deadline = alice.status(ID).deadline;
    liar.fails(&mut alice, ErrorCode::OUT_OF_TURN, &MOVES.accept(0, &day(1)));
    liar.fails(&mut alice, ErrorCode::WRONG_VERSION, &MOVES.propose(1, "1"));
    liar.fails(&mut alice, ErrorCode::NOT_CANONICAL, &MOVES.propose(0, "[ 1 ]"));
    liar.says(&mut alice, &MOVES.propose(0, "1"));
    liar.fails(&mut alice, ErrorCode::OUT_OF_TURN, &MOVES.propose(1, "2"));
    liar.fails(&mut alice, ErrorCode::OUT_OF_TURN, &MOVES.accept(1, &json("1")));
    alice.offers(ID, &day(2));
    for (code, step) in [
        (ErrorCode::WRONG_VERSION, MOVES.propose(1, "3")),
        (ErrorCode::NO_TURNS_LEFT, MOVES.propose(2, "3")),
        (ErrorCode::WRONG_VERSION, MOVES.accept(1, &day(2))),
        (ErrorCode::WRONG_CONTENT, MOVES.accept(2, &day(3))),
        (ErrorCode::WRONG_VERSION, MOVES.done(3)),
        (ErrorCode::INVALID_BUDGET, MOVES.raise(2, deadline)),
        (ErrorCode::INVALID_BUDGET, MOVES.raise(1, deadline + DAY)),
        (ErrorCode::INVALID_BUDGET, MOVES.raise(9, now() + HOUR)),
        (ErrorCode::INVALID_BUDGET, MOVES.raise(1001, deadline)),
        (ErrorCode::MALFORMED, MOVES.close(6)),
        (ErrorCode::MALFORMED, [MOVES.done(2), vec![0]].concat()),
    ] {
        liar.fails(&mut alice, code, &step);
    }
}

#[test]
fn another_contact_cannot_move_in_it() {
    let (mut alice, _) = opened_by_liar(2);
    alice.packets.clear();
    let mut other = Liar::bonded_to(&mut alice, Proposal::default());
    other.fails(&mut alice, ErrorCode::UNKNOWN_NEGOTIATION, &MOVES.close(0));
}

#[test]
fn a_crossing_can_be_claimed_once() {
    let (mut alice, mut liar) = opened_by_liar(3);
    alice.offers(ID, &day(1));
    liar.says(&mut alice, &MOVES.propose(0, "1"));
    liar.fails(&mut alice, ErrorCode::WRONG_VERSION, &MOVES.propose(0, "2"));
}

#[test]
fn only_a_signed_withdrawal_undoes_an_agreement() {
    let (mut alice, mut liar) = ratified();
    liar.says(&mut alice, &MOVES.done(1));
    liar.fails(&mut alice, ErrorCode::NEGOTIATION_OVER, &MOVES.close(3));
    liar.says(&mut alice, &MOVES.propose(1, "2"));
    assert_eq!(alice.status(ID).version, 1);
    assert_eq!(alice.standing(&alice.status(ID).context, 1), Some(true));
}

#[test]
fn holding_back_done_buys_no_time() {
    let (mut alice, mut liar) = ratified();
    alice.reloads = false;
    wait(2 * DAY);
    let withdrawal = liar.withdrawal(&alice.status(ID).context, 1);
    liar.says(&mut alice, &withdrawal);
    assert_eq!(alice.status(ID).close_reason, Some(CloseReason::Expired));
}

#[test]
fn no_reason_for_closing_spares_a_bond_for_one_negotiation() {
    let (mut alice, mut liar) = bonded_liar(true);
    liar.says(&mut alice, &MOVES.open(&brief(1)));
    liar.fails(&mut alice, ErrorCode::MALFORMED, &MOVES.close(5));
    liar.says(&mut alice, &MOVES.close(0));
    assert_eq!(alice.agent.contact(liar.root()).unwrap().state, BondState::Revoked);
}

#[test]
fn a_contact_can_fill_neither_the_gate_nor_the_store() {
    let (mut alice, mut liar) = bonded_liar(false);
    alice.reloads = false;
    let numbered = |number| Moves(NegotiationId::from_bytes([number; 16]));
    (0..16).for_each(|number| liar.says(&mut alice, &numbered(number).open(&brief(1))));
    liar.fails(&mut alice, ErrorCode::TABLE_FULL, &numbered(16).open(&brief(1)));
    for number in 16..80 {
        liar.says(&mut alice, &numbered(number - 16).close(0));
        liar.says(&mut alice, &numbered(number).open(&brief(1)));
    }
    let reloaded = alice.load().unwrap();
    assert_eq!(reloaded.pending_items().len(), 16);
    assert!(reloaded.negotiations().len() <= 32);
}

#[test]
fn no_lie_shortens_or_stretches_a_budget_or_grows_a_window() {
    let mut reached = Vec::new();
    for seed in 0..seeds(60) {
        set_clock(START);
        reached.extend(Run::start(seed).play());
    }
    for state in [Open, Ratifying, Agreed, Closed] {
        assert!(reached.contains(&state), "no run was ever {state:?}");
    }
}

/// One negotiation with a liar, beside what the test itself has counted.
struct Run {
    seed: u64,
    random: Rng,
    alice: Person,
    liar: Liar,
    moves: Moves,
    /// The budget in the brief, and the most that Alice's person has approved.
    first: (u64, Timestamp),
    approved: (u64, Timestamp),
    /// Proposals that Alice made, and the liar's that she took as the next.
    counted: u64,
    ratified: Option<u64>,
}

impl Run {
    fn start(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (brief, (mut alice, mut liar)) = (brief(random.u32(1..6)), bonded_liar(false));
        let first = (brief.turns.into(), brief.deadline);
        alice.reloads = false;
        let mut moves = MOVES;
        if random.bool() {
            liar.says(&mut alice, &moves.open(&brief));
            alice.approve();
        } else {
            moves.0 = alice.does(|agent, now| agent.open_negotiation(now, liar.root(), brief));
            alice.approve();
            liar.says(&mut alice, &moves.join());
        }
        Self {
            seed,
            random,
            alice,
            liar,
            moves,
            first,
            approved: first,
            counted: 0,
            ratified: None,
        }
    }

    fn play(mut self) -> Vec<NegotiationState> {
        let step = |_| {
            let before = self.alice.status(self.moves.0);
            match self.random.u8(..40) {
                0 => wait(self.random.choice([HOUR, DAY]).unwrap()),
                1..14 => self.act(&before),
                _ => self.lie(&before),
            }
            self.alice.tick();
            self.check(&before)
        };
        (0..80).map(step).collect()
    }

    fn act(&mut self, status: &NegotiationStatus) {
        let (id, alice) = (self.moves.0, &mut self.alice);
        if let Some(prompt) =
            alice.prompts.pop().filter(|it| status.waiting_here.contains(&it.item))
        {
            let request: serde_json::Value = serde_json::from_str(&prompt.request).unwrap();
            alice.does(|agent, now| {
                agent.approve(now, prompt.item, Proof::code(prompt.code.unwrap()))
            });
            let figure = |name| request["details"][name].as_u64();
            match figure("turns").zip(figure("deadline")) {
                Some((turns, end)) => self.approved = (turns, Timestamp::from_millis(end)),
                None => self.ratified = request["terms"]["version"].as_u64(),
            }
        } else if self.random.bool() {
            let made = alice.call(|agent, now| agent.make_proposal(now, id, &day(self.counted)));
            self.counted += u64::from(made.is_ok());
        } else {
            let _ = alice.call(|agent, now| agent.accept_proposal(now, id, status.version));
        }
    }

    /// Each field is true about half the time, so that lies reach every state.
    fn lie(&mut self, status: &NegotiationStatus) {
        let Self { random, moves, liar, alice, .. } = self;
        let mut about = |truth: u32| {
            let lies = [0, truth.wrapping_sub(1), truth + 1, truth + 2, 1000, u32::MAX];
            if random.bool() { truth } else { random.choice(lies).unwrap() }
        };
        let (version, turns) = (about(status.version as u32), about(self.approved.0 as u32));
        let times = [
            START,
            now(),
            status.deadline,
            status.deadline + DAY,
            Timestamp::from_millis(u64::MAX),
        ];
        let time = random.choice(times).unwrap();
        let content = match &status.proposal {
            Some(text) if random.u8(..4) > 0 => Json::from_slice(text.as_bytes()).unwrap(),
            _ => day(random.u64(100..1_000_000)),
        };
        let kind = random.u8(..20);
        let message = match kind {
            0..3 => moves.propose(version, content.as_str()),
            3..6 => moves.accept(version, &content),
            6..9 => moves.done(version),
            9..14 => liar.approval(&terms_of(status, alice, version.into()), &content),
            14 => liar.withdrawal(&status.context, version.into()),
            15 => moves.open(&Brief { deadline: time, ..brief(turns) }),
            16 => moves.join(),
            _ => moves.raise(turns, time),
        };
        let is_taken =
            liar.tries(alice, &message).is_none() && !matches!(status.state, Closed | Agreed);
        // One that claims to have crossed is free, and leaves the count as it was.
        self.counted += u64::from(is_taken && kind < 3 && u64::from(version) == self.counted);
    }

    fn check(&self, before: &NegotiationStatus) -> NegotiationState {
        let (status, seed) = (self.alice.status(self.moves.0), self.seed);
        let budget = |it: &NegotiationStatus| it.version + u64::from(it.turns_left);
        assert_eq!(status.version, self.counted, "seed {seed}");
        assert!(
            (budget(before).max(self.first.0)..=self.approved.0).contains(&budget(&status)),
            "seed {seed}"
        );
        assert!(
            (before.deadline.max(self.first.1)..=self.approved.1).contains(&status.deadline),
            "seed {seed}"
        );
        let items = self.alice.agent.pending_items();
        if now() >= status.deadline {
            // One that both approved in time stays to hear done, and the peer can still ask for more.
            assert_eq!(status.turn, Turn::Nobody, "seed {seed}");
            assert!(items.iter().all(|it| it.topic == Topic::Budget), "seed {seed}");
        } else {
            assert_ne!(status.close_reason, Some(CloseReason::Expired), "seed {seed}");
        }
        assert!(
            items.len() <= 2 && items.iter().all(|it| it.expires_at == status.deadline),
            "seed {seed}"
        );
        if status.state == Agreed {
            assert_eq!(self.ratified, Some(status.version), "seed {seed}");
            assert_eq!(
                self.alice.standing(&status.context, status.version),
                Some(true),
                "seed {seed}"
            );
        }
        status.state
    }
}
