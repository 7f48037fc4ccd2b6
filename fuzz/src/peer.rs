//! A bonded peer that says anything: envelopes, frames, and the content of every layer in them.

use std::sync::LazyLock;
use std::time::Duration;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::stream::{Frame, Payload, Position};
use handfast::{Event, Proposal, RootId};

use crate::Target;
use crate::kit::actions::{ARTIFACT, JOURNEYS, act, action_step, artifact, journey};
use crate::kit::liar::{Bond, Liar};
use crate::kit::party::{Party, Saved, agreed};
use crate::kit::people::{ALICE, BOB, CAROL, NOW};
use crate::kit::script::{edited, pick, seed, step, steps};
use crate::kit::template::{Filled, template_of};
use crate::kit::{accepted, reach};

pub const TARGET: Target = Target {
    name: "peer",
    run,
    seeds,
    paths: &[
        "message",
        "artifact read",
        "delivered",
        "agreed",
        "negotiated",
        "task started",
        "task finished",
        "frame",
        "gap",
        "forked",
        "ended",
        "content refused",
        "tampered",
        "http",
    ],
};

/// Alice or Bob as the victim of the other, in a lasting bond and then in one for a negotiation.
/// The victim also knows Carol, to whom it may forward.
static STARTS: LazyLock<[(Saved, Bond); 4]> = LazyLock::new(|| {
    [0, 1, 2, 3].map(|start| {
        let people = [&*ALICE, &BOB];
        let mut victim = Party::new(people[start % 2]);
        let proposal = Proposal { single_negotiation: start >= 2, ..Proposal::default() };
        let bond = Bond::new(people[1 - start % 2], &mut victim, proposal);
        Bond::new(&CAROL, &mut victim, Proposal::default());
        (victim.saved, bond)
    })
});

struct Line {
    victim: Party,
    liar: Liar,
    peer: RootId,
    /// Whether the victim has taken each of the liar's frames, and no others.
    is_in_step: bool,
    started: Vec<handfast::task::TaskId>,
}

fn run(mut input: &[u8]) {
    let mut line = Line::new(pick(&mut input, STARTS.len()));
    steps(input).for_each(|(verb, bytes)| drop(line.step(verb, bytes)));
    line.victim.reload();
}

impl Line {
    fn new(start: usize) -> Self {
        let (saved, bond) = &STARTS[start];
        let (victim, liar) = (saved.load(), Liar::new(bond));
        Self { victim, liar, peer: bond.person.root, is_in_step: true, started: Vec::new() }
    }

    /// Gives the content that the victim sent in answer.
    fn step(&mut self, verb: u8, mut bytes: &[u8]) -> Vec<Vec<u8>> {
        match verb {
            b'a' => drop(act(&mut self.victim, self.peer, bytes)),
            b'f' => self.frame(&Filled::new(bytes).bytes),
            b'e' => self.tampered(bytes),
            b'r' => self.victim.reload(),
            b'w' => self.victim.wait(Duration::from_millis(50 << pick(&mut bytes, 24))),
            _ => self.content(&Filled::new(bytes).bytes),
        }
        std::mem::take(&mut self.victim.events).into_iter().for_each(|event| self.check(event));
        self.liar.listen(&mut self.victim)
    }

    /// Refused content changes nothing, and a message that is not refused arrives whole.
    fn content(&mut self, content: &[u8]) {
        let (before, frame) = (self.victim.tables(), self.liar.next_frame(content));
        self.is_in_step &= self.send(&frame);
        let events = &self.victim.events;
        if !self.is_in_step || events.iter().any(|it| matches!(it, Event::BondEnded { .. })) {
            return;
        }
        if events.iter().any(|event| matches!(event, Event::Refused { .. })) {
            assert_eq!(self.victim.tables(), before);
            reach("content refused");
        } else if content[0] == 0x10 {
            reach("http");
        } else if content[0] == 0 {
            let Some(Event::Message { id, thread, body, .. }) = events.last() else {
                panic!("lost")
            };
            let thread = thread.map_or(vec![0], |thread| step(1, thread.as_bytes()));
            assert_eq!([&[0], &id.as_bytes()[..], &thread, body.as_bytes()].concat(), content);
        }
    }

    fn frame(&mut self, plain: &[u8]) {
        self.is_in_step = false;
        let is_accepted = self.send(plain);
        let Some(frame) = accepted("frame", Frame::read(plain)) else {
            return assert!(!is_accepted);
        };
        let mut head = Vec::new();
        Frame::write_head(&frame.acknowledgement, &frame.extras, &frame.payload, &mut head);
        assert_eq!([&head, frame.content].concat(), plain);
    }

    fn tampered(&mut self, edit: &[u8]) {
        let packet = self.sealed(&self.liar.head(&Payload::Ack));
        let changed = edited(&packet, edit);
        if changed != packet && changed.get(1) != Some(&1) {
            assert!(self.victim.receive(&changed).is_err());
            reach("tampered");
        }
    }

    /// Says whether the envelope was accepted. Its copy never is.
    fn send(&mut self, frame: &[u8]) -> bool {
        let packet = self.sealed(frame);
        let is_accepted = self.victim.receive(&packet).is_ok();
        assert!(self.victim.receive(&packet).is_err());
        is_accepted
    }

    fn sealed(&mut self, frame: &[u8]) -> Vec<u8> {
        self.liar.seal(self.victim.agent.chain().address(), frame)
    }

    fn check(&mut self, event: Event) {
        let Party { agent, saved, .. } = &self.victim;
        if let Some((context, version)) = agreed(&event) {
            assert!(saved.approved.contains(&(context.clone(), version)), "nobody was asked");
            let record = agent.export_record(&context, Some(version)).unwrap();
            let roots =
                agent.agreement(&context).map_or(vec![agent.root(), self.peer], |it| it.roots);
            let expected =
                ExpectedConsent { roots, context, version: Some(version), ..Default::default() };
            verify_consent(NOW, &record, &expected).unwrap();
        }
        match event {
            Event::TaskStarted { work } => {
                let status = agent.task(self.peer, work.terms.id).unwrap();
                let is_approved = saved.approved.contains(&(status.context, status.revision));
                assert!(
                    is_approved || !agent.standing_permissions().is_empty(),
                    "nobody was asked"
                );
                assert!(agent.grants().iter().any(|grant| grant.principal == agent.root()));
                assert!(!self.started.contains(&status.id), "it started twice");
                self.started.push(status.id);
            }
            Event::Artifact { artifact: named, .. } => {
                let mut reader = agent.open_artifact(&named).unwrap();
                let read = reader.push(&artifact().1).and_then(|_| reader.finish());
                if let Some(content) = accepted("artifact read", read) {
                    assert_eq!((&content[..], Ok(named.hash)), (ARTIFACT, artifact().0.hash()));
                }
            }
            _ => {}
        }
    }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let mut seeds = vec![frames(), http()];
    for (name, written) in JOURNEYS {
        let starts = if *name == "negotiation" { &[0, 2][..] } else { &[0] };
        for &start in starts {
            for (steps, start) in bridged(start, written).iter().zip(start..) {
                let (name, input) = seed(&format!("{name}-{start}"), steps);
                seeds.push((name, step(start as u8, input)));
            }
        }
    }
    seeds
}

/// Runs a journey between two victims, whose liars pass on what they hear. Gives what each did and
/// was told.
fn bridged(start: usize, written: &str) -> [Vec<Vec<u8>>; 2] {
    let (mut lines, mut scripts) = ([start, start + 1].map(Line::new), [vec![], vec![]]);
    for (side, action) in journey(written) {
        let mut waiting = std::collections::VecDeque::from([(side, action_step(b'a', action))]);
        while let Some((side, next)) = waiting.pop_front() {
            let heard = lines[side].step(next[0], &next[1..]);
            waiting
                .extend(heard.iter().map(|content| (1 - side, step(b'c', template_of(content)))));
            scripts[side].push(next);
        }
    }
    scripts
}

/// Every kind of frame, to someone who shares the service that the request names.
fn http() -> (String, Vec<u8>) {
    let text = |it: &str| [&(it.len() as u32).to_be_bytes(), it.as_bytes()].concat();
    let (one, number) = (1u32.to_be_bytes().to_vec(), |it: u64| it.to_be_bytes().to_vec());
    let headers = [one.clone(), text("accept"), text("*/*")].concat();
    let times = [NOW.as_millis() + 30_000, 30_000].map(number).concat();
    let parts = [
        vec![],
        [number(0), one.clone(), text("a"), vec![0; 8]].concat(),
        [times, ["a", "GET", "/b%20c?d"].map(text).concat(), headers.clone(), vec![0]].concat(),
        [200u32.to_be_bytes().to_vec(), headers].concat(),
        [number(0), vec![1], text("body")].concat(),
        number(1 << 20),
        vec![4],
    ];
    let mut steps = vec![action_step(b'a', "share:0:a"), action_step(b'a', "approve")];
    steps.extend((0..).zip(parts).map(|(kind, rest)| {
        step(b'c', template_of([vec![0x10], one.clone(), number(7), vec![kind], rest].concat()))
    }));
    steps.extend([step(b'r', []), step(b'w', [12])]);
    let (name, input) = seed("http", &steps);
    (name, step(0, input))
}

fn frames() -> (String, Vec<u8>) {
    let mut line = Line::new(0);
    let send = action_step(b'a', "send:0:hi");
    line.step(send[0], &send[1..]);
    line.liar.received = Position::default();
    let liar = &mut line.liar;
    let [first, second] = [[0; 20], [3; 20]].map(|content| step(b'f', liar.next_frame(&content)));
    let frame = |payload| step(b'f', liar.head(&payload));
    let far = Position { count: 9, link: [9; 8] };
    let withdrawal =
        handfast::consent::sign_withdrawal(NOW, &BOB.leaf.chain, &BOB.leaf.key, "a", 1);
    let close = liar.head(&Payload::Close { withdrawals: vec![withdrawal.unwrap()] });
    let mut steps =
        vec![send, step(b'e', [0, 0, 40, 1, 7]), second, step(b'r', []), first, step(b'w', [8])];
    steps.push(frame(Payload::Report { sent: 1, round: 0 }));
    steps.push(frame(Payload::Probe { base: far, sent: 12, round: 0 }));
    liar.received = far;
    steps.extend([step(b'f', liar.head(&Payload::Ack)), step(b'f', template_of(close))]);
    let (name, input) = seed("frames", &steps);
    (name, step(0, input))
}
