//! What one seed puts the agents through: they pair, suffer, and must then settle by themselves.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use handfast::*;
use testkit::{START, Store};

use super::host::Host;
use super::ledger::{Ledger, Memory};
use super::network::{Faults, Network, chance};
use super::world::{Crashes, Tally, World};

pub const SECOND: u64 = 1000;
pub const MINUTE: u64 = 60 * SECOND;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

const STEPS: usize = 40;
/// A bond that has not settled after this many rounds of two days is wedged.
const PATIENCE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backups {
    Never,
    Restored,
}

/// A store, and what its application knew then.
type Backup = (Store, BTreeSet<u64>, Vec<Memory>);

struct Story {
    world: World,
    backups: Backups,
    saved: Vec<Option<Backup>>,
    /// No two hosts are online together, even at the end.
    is_apart: bool,
}

/// What a run of many seeds must have met, or it shows less than it claims.
pub fn hardships(backups: Backups) -> Vec<&'static str> {
    let mut all = vec!["a crash before a write", "a crash after a write", "a renewal"];
    all.extend(["a crash after a release", "a clock step", "an absence", "a budget"]);
    all.extend(match backups {
        Backups::Never => ["a move", "a refusal", "a message"],
        Backups::Restored => ["a restore", "a gap", "a fork"],
    });
    all
}

pub fn run(seed: u64, backups: Backups, is_traced: bool) -> Tally {
    let mut story = Story::new(Rng::with_seed(seed), backups, is_traced);
    story.pair();
    (0..STEPS).for_each(|_| story.step());
    story.calm_down();
    story.settle();
    // Whatever is still wrong shows once there is something to carry.
    story.pairs().into_iter().for_each(|(from, to)| story.send(from, to, None));
    story.settle();
    story.pairs().into_iter().for_each(|(from, to)| story.world.ledger.close(from, to));
    story.world.tally
}

impl Story {
    fn new(mut random: Rng, backups: Backups, is_traced: bool) -> Self {
        let count = random.choice([2, 2, 2, 3, 3, 4]).unwrap();
        let hosts = (0..count).map(|index| {
            let policy = Policy { auto_accept_moves: random.bool(), ..Policy::default() };
            Host::new(&mut random, START, &format!("h{index}"), policy)
        });
        let world = World {
            hosts: hosts.collect(),
            time: START.as_millis(),
            network: Network::default(),
            crashes: Crashes {
                chance: random.choice([0, 2, 15]).unwrap(),
                at_every_commit: chance(&mut random, 8),
            },
            ledger: Ledger::new(count),
            tally: Tally::new(),
            is_traced,
            random,
        };
        let mut story = Self { world, backups, saved: vec![None; count], is_apart: false };
        story.is_apart = chance(&mut story.world.random, 30);
        story
    }

    /// The first host is bonded with each other one.
    fn pairs(&self) -> Vec<(usize, usize)> {
        (1..self.world.hosts.len()).flat_map(|other| [(0, other), (other, 0)]).collect()
    }

    fn pair(&mut self) {
        self.change_faults();
        let world = &mut self.world;
        for guest in 1..world.hosts.len() {
            let invite = world.call(0, |agent, now| agent.create_invite(now, Default::default()));
            let link = invite.unwrap().link;
            world
                .call(guest, |agent, now| agent.follow_link(now, &link, Default::default()))
                .unwrap();
        }
        for host in 0..world.hosts.len() {
            if chance(&mut world.random, 30) {
                world.call(host, Agent::open_mailbox).unwrap();
            }
        }
        for round in 0.. {
            assert!(round < 400, "a pairing is wedged");
            if self.pairs().into_iter().all(|(host, other)| self.contact(host, other).is_ok()) {
                break;
            }
            if round == 6 {
                self.world.network.faults = Faults::default();
            }
            self.world.pass(if round < 3 { SECOND } else { 25 * MINUTE });
            (0..self.world.hosts.len()).for_each(|host| self.approve_all(host));
        }
        self.change_faults();
    }

    fn step(&mut self) {
        let pairs = self.pairs();
        let (host, other) = self.world.random.choice(pairs).unwrap();
        let has_backups = self.backups == Backups::Restored;
        self.come_online(host);
        match self.world.random.u8(..100) {
            0..45 => self.send_some(host, other),
            45..55 => self.go_away(host),
            55..63 => self.step_clock(host),
            63..70 => self.renew(host, false),
            70..75 => self.change_faults(),
            75..77 => self.set_budget(host, other),
            77..80 => self.accept_moves(host),
            80..88 if has_backups => self.back_up(host),
            88..96 if has_backups => self.restore(host),
            // Two who both move before either hears of the other need a new code.
            80..85 if host == 0 => self.renew(host, true),
            85..90 => self.close_thread(host, other),
            _ => self.send_some(other, host),
        }
        let random = &mut self.world.random;
        let longest = random.choice([1, 50, SECOND, SECOND, 20 * SECOND, 3 * MINUTE, HOUR]);
        let span = random.u64(..longest.unwrap());
        self.world.pass(span);
    }

    fn come_online(&mut self, host: usize) {
        for (index, other) in self.world.hosts.iter_mut().enumerate() {
            other.is_online = index == host || (other.is_online && !self.is_apart);
        }
    }

    fn go_away(&mut self, host: usize) {
        self.world.note(host, "an absence");
        self.world.hosts[host].is_online = false;
        let longest = self.world.random.choice([HOUR, HOUR, DAY, DAY, 21 * DAY]).unwrap();
        let span = self.world.random.u64(..longest);
        self.world.pass(span);
    }

    fn send_some(&mut self, from: usize, to: usize) {
        let thread = chance(&mut self.world.random, 30).then(|| thread_id("topic"));
        (0..self.world.random.u8(1..6)).for_each(|_| self.send(from, to, thread));
    }

    fn send(&mut self, from: usize, to: usize, thread: Option<ThreadId>) {
        let world = &mut self.world;
        let (peer, serial) = (world.root(to), world.ledger.next_serial());
        let id = chance(&mut world.random, 20).then(|| message_id(&serial.to_string()));
        let send = |agent: &mut Agent, now| {
            agent.send_with(now, peer, &serial.to_be_bytes(), SendOptions { id, thread })
        };
        match world.write(from, send) {
            Ok(id) => world.ledger.note_sent(from, to, id, thread.is_some()),
            Err(error) => assert_eq!(error.code(), ErrorCode::THREAD_CLOSED),
        }
        world.release(from);
        if id.is_some() && thread.is_none() {
            assert_eq!(world.call(from, send).ok(), id, "a retry is the same message");
        }
    }

    fn close_thread(&mut self, host: usize, other: usize) {
        let (peer, thread) = (self.world.root(other), thread_id("topic"));
        self.world.call(host, |agent, now| agent.close_thread(now, peer, thread)).unwrap();
    }

    fn set_budget(&mut self, host: usize, other: usize) {
        self.world.note(host, "a budget");
        let budget = Some(Budget { burst: 12, refill: Duration::from_secs(10) });
        let (peer, permissions) =
            (self.world.root(other), Permissions { budget, ..Permissions::default() });
        self.world.call(host, |agent, now| agent.set_permissions(now, peer, permissions)).unwrap();
    }

    fn change_faults(&mut self) {
        let mut rate = || self.world.random.choice([0, 5, 20, 50]).unwrap();
        self.world.network.faults = Faults { loss: rate(), duplication: rate(), delay: rate() };
    }

    fn step_clock(&mut self, host: usize) {
        self.world.note(host, "a clock step");
        let random = &mut self.world.random;
        let most =
            random.choice([1, 1, MINUTE, HOUR, 3 * DAY, 300 * DAY, 900 * DAY]).unwrap() as i64;
        self.world.hosts[host].skew = random.i64(-most..most);
        self.world.call(host, Agent::tick).unwrap();
    }

    fn renew(&mut self, host: usize, moves: bool) {
        let World { hosts, random, time, .. } = &mut self.world;
        let elsewhere = || format!("https://relay.example/{}", random.u64(..)).parse().unwrap();
        let address = moves.then(elsewhere).unwrap_or(hosts[host].address.clone());
        let (chain, key) = hosts[host].next_leaf(random, *time, &address);
        match self.world.call(host, |agent, now| agent.renew(now, chain.clone(), key.clone())) {
            Ok(()) => {
                self.world.note(host, if moves { "a move" } else { "a renewal" });
                self.world.hosts[host].address = address;
            }
            Err(_) => {
                assert!(chain.check_time(self.world.hosts[host].clock(self.world.time)).is_err())
            }
        }
    }

    fn accept_moves(&mut self, host: usize) {
        for Contact { peer, state, .. } in self.world.hosts[host].agent.contacts() {
            if state == BondState::Moving {
                self.world.call(host, |agent, now| agent.review_move(now, peer)).unwrap();
            }
        }
        self.approve_all(host);
    }

    /// A prompt that a crash swallowed is issued again.
    fn approve_all(&mut self, host: usize) {
        while let Some(&PendingItem { item, .. }) =
            self.world.hosts[host].agent.pending_items().first()
        {
            self.world.hosts[host].prompts.clear();
            let _ = self.world.call(host, |agent, now| agent.reissue_prompt(now, item));
            if let Some(code) = self.world.hosts[host].prompts.pop().and_then(|prompt| prompt.code)
            {
                let proof = Proof::code(code);
                self.world
                    .call(host, |agent, now| agent.approve(now, item, proof.clone()))
                    .unwrap();
            }
        }
    }

    fn back_up(&mut self, host: usize) {
        let Host { store, handled, .. } = &self.world.hosts[host];
        let memories = self.world.ledger.memories[host].clone();
        self.saved[host] = Some((store.clone(), handled.clone(), memories));
    }

    fn restore(&mut self, host: usize) {
        let Some((store, handled, memories)) = self.saved[host].clone() else {
            return self.back_up(host);
        };
        self.world.note(host, "a restore");
        let World { hosts, random, time, ledger, .. } = &mut self.world;
        (hosts[host].store, hosts[host].handled) = (store, handled);
        (ledger.memories[host], ledger.was_restored[host]) = (memories, true);
        let is_announced = random.bool();
        hosts[host].restart(random, *time, is_announced);
        self.world.release(host);
    }

    /// The faults stop and the clocks are put right. A host whose leaf is not its newest renews.
    fn calm_down(&mut self) {
        (self.world.network.faults, self.world.crashes.chance) = (Faults::default(), 0);
        for host in 0..self.world.hosts.len() {
            self.world.hosts[host].skew = 0;
            self.world.call(host, Agent::tick).unwrap();
            if !self.world.hosts[host].has_newest_leaf() {
                self.renew(host, false);
            }
        }
    }

    /// Nobody does anything but come online and accept moves, until no agent has more to do.
    fn settle(&mut self) {
        for _ in 0..PATIENCE {
            let count = self.world.hosts.len();
            for host in 0..count {
                self.come_online(host);
                self.world.pass(5 * MINUTE);
                self.accept_moves(host);
                self.world.pass(5 * MINUTE);
                self.world.hosts[host].is_online = !self.is_apart;
                self.world.pass(2 * DAY / count as u64);
            }
            if self.is_quiet() {
                return;
            }
        }
        panic!("a bond is wedged: {:#?}", self.world.hosts[0].agent.contacts());
    }

    fn is_quiet(&self) -> bool {
        let is_settled = |(host, other)| {
            let Contact { state, reached, unacknowledged, .. } = self.contact(host, other).unwrap();
            (state, reached, unacknowledged) == (BondState::Active, true, 0)
        };
        let soon = Timestamp::from_millis(self.world.time + 2 * DAY);
        let is_idle = |host: &Host| {
            host.mailbox.is_empty() && host.agent.deadline().is_none_or(|deadline| deadline > soon)
        };
        self.pairs().into_iter().all(is_settled)
            && self.world.hosts.iter().all(is_idle)
            && self.world.network.next_arrival().is_none()
    }

    fn contact(&self, host: usize, other: usize) -> Result<Contact> {
        self.world.hosts[host].agent.contact(self.world.root(other))
    }
}
