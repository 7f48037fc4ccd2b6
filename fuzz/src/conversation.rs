//! Two honest agents that do anything, through a relay that drops, repeats, reorders, reflects and
//! damages packets, on hosts that crash and go back to backups.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use handfast::audit::{AuditOptions, AuditVerifier};
use handfast::task::TaskId;
use handfast::{BondState, DeliveryFailure, Event, MessageId};

use crate::Target;
use crate::kit::actions::{JOURNEYS, act, action_step, journey};
use crate::kit::party::{Party, Saved, agreed, bonded, meet, talk};
use crate::kit::people::{ALICE, BOB, HOUR};
use crate::kit::reach;
use crate::kit::script::{edited, pick, seed, step, steps};

pub const TARGET: Target = Target {
    name: "conversation",
    run,
    seeds,
    paths: &[
        "bonded",
        "message",
        "delivered",
        "agreed",
        "negotiated",
        "task finished",
        "renewed",
        "moved",
        "forked",
        "ended",
        "settled",
    ],
};

static BONDED: LazyLock<[Saved; 2]> = LazyLock::new(|| bonded([&ALICE, &BOB]).map(|it| it.saved));

struct World {
    both: [Party; 2],
    backups: [Saved; 2],
    ledgers: [Ledger; 2],
    has_gone_back: bool,
    /// Whether a bond or a leaf was replaced or ended, which no backup from before can follow.
    has_new_keys: bool,
}

/// What became of one side's messages, and which tasks it started.
#[derive(Default)]
struct Ledger {
    sent: Vec<(MessageId, Vec<u8>)>,
    /// How many of `sent` have had their turn at the peer.
    passed: usize,
    arrived: BTreeSet<MessageId>,
    reported: BTreeSet<MessageId>,
    started: BTreeSet<TaskId>,
}

/// A step's verb is a letter, in lower case for Alice and in upper case for Bob.
fn run(input: &[u8]) {
    let mut world = World {
        both: BONDED.each_ref().map(Saved::load),
        backups: BONDED.clone(),
        ledgers: Default::default(),
        has_gone_back: false,
        has_new_keys: false,
    };
    for (verb, bytes) in steps(input) {
        world.step(verb.to_ascii_lowercase(), verb.is_ascii_uppercase().into(), bytes);
        world.check_events();
    }
    world.settle();
    for party in &mut world.both {
        party.reload();
        check_log(party);
    }
}

impl World {
    fn step(&mut self, verb: u8, side: usize, mut bytes: &[u8]) {
        let [me, other] = self.both.get_disjoint_mut([side, 1 - side]).unwrap();
        match verb {
            b's' => {
                let peer = other.agent.root();
                let id = me.call(|agent, now| agent.send(now, peer, bytes));
                self.ledgers[side].sent.extend(id.map(|id| (id, bytes.into())));
            }
            b'a' | b'q' => {
                let name = act(me, other.agent.root(), bytes);
                self.has_new_keys |= matches!(name, Some("renew" | "revoke" | "block"));
                if verb == b'a' {
                    talk(&mut self.both);
                }
            }
            b'p' => self.has_new_keys |= meet(&mut self.both).is_ok(),
            b't' => talk(&mut self.both),
            b'w' => {
                let span = Duration::from_millis(50 << pick(&mut bytes, 22));
                self.both.iter_mut().for_each(|party| party.wait(span));
            }
            b'r' => me.reload(),
            // The host dies after reading a packet, and before storing what it led to.
            b'k' => {
                if let Some(packet) = other.packets.first() {
                    let _ = me.agent.receive(me.saved.now, &packet.bytes);
                }
                me.restart();
            }
            b'b' => self.backups[side] = me.saved.clone(),
            b'g' => {
                let backup = Saved { store: self.backups[side].store.clone(), ..me.saved.clone() };
                *me = backup.start(pick(&mut bytes, 2) == 0).unwrap();
                self.has_gone_back = true;
            }
            _ if me.packets.is_empty() => {}
            verb => {
                let index = pick(&mut bytes, me.packets.len());
                let packet = me.packets[index].bytes.clone();
                let _ = match verb {
                    b'x' => return drop(me.packets.remove(index)),
                    b'c' => other.receive(&packet),
                    b'm' => me.receive(&packet),
                    b'e' => other.receive(&edited(&packet, bytes)),
                    _ => other.receive(&me.packets.remove(index).bytes),
                };
            }
        }
    }

    fn check_events(&mut self) {
        let events = self.both.each_mut().map(|party| std::mem::take(&mut party.events));
        let sided =
            || events.iter().enumerate().flat_map(|(side, it)| it.iter().map(move |it| (side, it)));
        for (side, event) in sided() {
            if let Some(consent) = agreed(event) {
                assert!(self.both.iter().all(|party| party.saved.approved.contains(&consent)));
            }
            match event {
                _ if self.has_gone_back => {}
                Event::Message { id, body, .. } => {
                    self.ledgers[1 - side].arrive(*id, body.as_bytes())
                }
                Event::TaskStarted { work } => {
                    assert!(self.ledgers[side].started.insert(work.terms.id))
                }
                Event::Forked { .. } | Event::Gap { .. } => panic!("no store forgot anything"),
                _ => {}
            }
        }
        for (side, event) in sided().filter(|_| !self.has_gone_back) {
            self.ledgers[side].report(event);
        }
    }

    /// With an honest relay, a bond that both sides hold comes to account for every message.
    fn settle(&mut self) {
        for _ in 0..100 {
            talk(&mut self.both);
            self.check_events();
            let contacts = self.both.each_ref().map(|party| party.agent.contacts().remove(0));
            let is_open = |state| matches!(state, BondState::Active);
            if !contacts.iter().all(|it| is_open(it.state))
                || self.has_gone_back && self.has_new_keys
            {
                return;
            }
            if contacts.iter().all(|contact| contact.unacknowledged == 0) {
                for Ledger { sent, reported, .. } in
                    self.ledgers.iter().filter(|_| !self.has_gone_back)
                {
                    assert!(sent.iter().all(|(id, _)| reported.contains(id)));
                }
                return reach("settled");
            }
            let next = self.both.iter().filter_map(|party| party.agent.deadline()).min().unwrap();
            let span = next.since(self.both[0].saved.now).min(HOUR);
            self.both.iter_mut().for_each(|party| party.wait(span));
        }
        panic!("the bond is wedged");
    }
}

impl Ledger {
    /// Each message arrives whole, once, and after all that were sent before it.
    fn arrive(&mut self, id: MessageId, body: &[u8]) {
        let Some(index) = self.sent.iter().position(|sent| sent.0 == id) else { return };
        assert!(index >= self.passed && self.sent[index].1 == body);
        self.passed = index + 1;
        self.arrived.insert(id);
    }

    /// Its sender is told once, and truly.
    fn report(&mut self, event: &Event) {
        let (ids, has_arrived) = match event {
            Event::Delivered { ids, .. } => (ids, Some(true)),
            Event::Undelivered { ids, reason: DeliveryFailure::Refused, .. } => (ids, Some(false)),
            Event::Undelivered { ids, .. } => (ids, None),
            _ => return,
        };
        for id in ids.iter().filter(|id| self.sent.iter().any(|sent| sent.0 == **id)) {
            assert!(has_arrived.is_none_or(|it| it == self.arrived.contains(id)), "{event:?}");
            assert!(self.reported.insert(*id));
        }
    }
}

fn check_log(Party { agent, saved, .. }: &mut Party) {
    let checkpoint = Some(agent.audit_checkpoint(saved.now).unwrap());
    let options = AuditOptions { checkpoint, ..AuditOptions::default() };
    let mut verifier = AuditVerifier::new(saved.now, agent.root(), &options).unwrap();
    verifier.push(agent.export_audit(&saved.records()).unwrap().as_bytes()).unwrap();
    verifier.finish().unwrap();
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let acting =
        |written| journey(written).map(|(side, it)| action_step(b"aA"[side], it)).collect();
    let letters = |verbs: &str| verbs.bytes().map(|verb| step(verb, [9])).collect();
    let more: [(_, Vec<Vec<_>>); 5] = [
        ("lossy", vec![letters("ssSsxcdmeDwKRwtsSwt")]),
        ("backup", vec![letters("bsStsStgsStBsStGwst")]),
        (
            "renewal",
            vec![acting("renew; >renew"), letters("wtwt"), acting("approve"), letters("sS")],
        ),
        (
            "again",
            vec![acting("block; unblock; approve"), letters("pt"), acting("approve; >approve")],
        ),
        (
            "crossing",
            vec![
                ["propose", "negotiate", "approve"]
                    .iter()
                    .flat_map(|it| b"qQ".map(|verb| action_step(verb, it)))
                    .collect(),
            ],
        ),
    ];
    let journeys = JOURNEYS.iter().map(|(name, written)| (*name, acting(written)));
    let all = journeys.chain(more.map(|(name, parts)| (name, parts.concat())));
    all.map(|(name, steps): (_, Vec<_>)| seed(name, &steps)).collect()
}
