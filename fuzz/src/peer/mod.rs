//! A bonded peer that says anything: envelopes, frames, and the content of every layer in them.

mod seeds;

use std::sync::LazyLock;
use std::time::Duration;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::stream::{Frame, Payload};
use handfast::{Event, Proposal, RootId};

use crate::Target;
use crate::kit::actions::{ARTIFACT, act, artifact};
use crate::kit::liar::{Bond, Liar, as_device};
use crate::kit::party::{Party, Saved, agreed};
use crate::kit::people::{ALICE, BOB, CAROL, NOW};
use crate::kit::script::{edited, pick, step, steps};
use crate::kit::template::Filled;
use crate::kit::{accepted, reach};

pub const TARGET: Target = Target {
    name: "peer",
    run,
    seeds: seeds::seeds,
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
        "content 04",
        "content 05",
        "content 06",
        "content 08",
        "content 09",
        "content 0a",
        "content 0c",
        "content 0d",
        "content 10",
    ],
};

/// Alice or Bob as the victim of the other, in a lasting bond, in one for a negotiation, and with
/// Bob as Alice's approver. Each but the first also knows Carol, to whom it may forward.
static STARTS: LazyLock<[(Saved, Bond); 6]> = LazyLock::new(|| {
    [0, 1, 2, 3, 4, 5].map(|start| {
        let people = [&*ALICE, &BOB];
        let mut victim = Party::new(people[start % 2]);
        if start > 0 {
            Bond::new(&CAROL, &mut victim, Proposal::default());
        }
        let proposal = Proposal { single_negotiation: start >= 2, ..Proposal::default() };
        let bond = match start {
            ..4 => Bond::new(people[1 - start % 2], &mut victim, proposal),
            4 => Bond::new(&BOB, &mut victim, as_device()),
            _ => Bond::with_device(&ALICE, &mut victim),
        };
        (victim.saved, bond)
    })
});

struct Line {
    victim: Party,
    liar: Liar,
    peer: RootId,
    /// Whether the victim has taken each of the liar's frames, and no others.
    is_in_step: bool,
    /// Between an agent and its approver's device, which is no contact.
    is_link: bool,
    /// Such a signature rightly counts, as when a contact sends back what a backup has lost.
    has_signed_as_victim: bool,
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
        let (peer, is_link) = (bond.person.root, start >= 4);
        Self {
            victim,
            liar,
            peer,
            is_in_step: true,
            is_link,
            has_signed_as_victim: false,
            started: Vec::new(),
        }
    }

    /// Gives the content that the victim sent in answer.
    fn step(&mut self, verb: u8, mut bytes: &[u8]) -> Vec<Vec<u8>> {
        let filled = Filled::new(bytes);
        self.has_signed_as_victim |= filled.has_signature_of(self.victim.saved.person);
        match verb {
            b'a' => drop(act(&mut self.victim, self.peer, bytes)),
            b'f' => self.frame(&filled.bytes),
            b'e' => self.tampered(bytes),
            b'g' => self.skip(),
            b'r' => self.victim.reload(),
            b'w' => self.victim.wait(Duration::from_millis(50 << pick(&mut bytes, 24))),
            _ => self.content(&filled.bytes),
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
        } else if content.first().is_some_and(|kind| *kind != 0) {
            reach(&format!("content {}", hex::encode(&content[..1])));
        } else if self.is_link {
            assert_eq!(events, &[]);
        } else {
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

    /// Leaves a gap, after which the victim compares all that the two hold.
    fn skip(&mut self) {
        let base = self.liar.sent.then([9; 8]);
        self.liar.sent = base;
        let probe = self.liar.head(&Payload::Probe { base, sent: base.count, round: 0 });
        self.is_in_step &= self.send(&probe);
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
            let is_approved = saved.approved.contains(&(context.clone(), version));
            assert!(is_approved || self.has_signed_as_victim, "nobody was asked");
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
