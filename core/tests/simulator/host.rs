//! One person's process: an agent and a driver over a store, which may crash around any commit.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use handfast::driver::{Driver, DriverOptions, RelayRequest};
use handfast::relay::mailbox_address;
use handfast::*;
use testkit::{Store, now};

use super::ledger::Memory;
use super::relays::Exchange;
use super::world::{World, chance};

pub struct Host {
    pub disk: Disk,
    pub backup: Option<Disk>,
    pub agent: Agent,
    pub process: Process,
    pub wallet: Wallet,
    /// The last that the wallet issued, which a backup may not hold.
    pub newest_chain: Chain,
    /// How far its clock is ahead, in milliseconds.
    pub skew: i64,
    pub is_online: bool,
    pub is_attentive: bool,
    pub last_online: Timestamp,
}

/// All that a backup holds.
#[derive(Clone)]
pub struct Disk {
    pub store: Store,
    pub store_key: StoreKey,
    pub parts: BTreeMap<(MessageId, u32), Vec<u8>>,
    /// The application's own record of the events that it has acted on.
    pub handled: BTreeSet<u64>,
    /// What it remembers of each other person.
    pub memories: Vec<Memory>,
    /// The files that it has been offered, and has not yet fetched.
    pub unfetched: BTreeSet<(usize, MessageId)>,
}

/// All that a crash takes, besides the agent's memory.
pub struct Process {
    pub driver: Driver,
    pub unstarted: Vec<RelayRequest>,
    pub under_way: Vec<(u64, Exchange)>,
    pub sent: BTreeMap<u64, Result<MessageId>>,
    pub prompts: Vec<Prompt>,
    /// Each download's ticket, and its bytes so far.
    pub downloads: BTreeMap<(usize, MessageId), (u64, Vec<u8>)>,
    pub is_renewal_due: bool,
    /// The tasks that it is running, each with its requester.
    pub work: Vec<(RootId, task::TaskId)>,
    pub wake_at: Timestamp,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Crashes {
    /// In hundredths: of one before a write, of one just after it, and of one after the release.
    pub chance: u8,
    /// Each call's first run dies before its write, and the agent is loaded anew after the second.
    pub at_every_commit: bool,
}

impl Host {
    pub fn new(random: &mut Rng, name: &str, relay: &str, people: usize) -> Self {
        let wallet = Wallet::new(now(), secret(random), name).unwrap();
        let (key, store_key): (SigningKey, StoreKey) = (secret(random), secret(random));
        let address = mailbox_address(relay, wallet.root()).unwrap();
        let chain = wallet.issue(now(), key.public_key(), &address, None).unwrap();
        let policy =
            Policy { auto_accept_moves: random.bool(), accept_requests: true, ..Policy::default() };
        let options = Options { store_key: Some(store_key.clone()), policy, ..Options::default() };
        let mut agent = Agent::new(now(), secret(random), chain.clone(), key, options).unwrap();
        let (mut store, parts, handled, unfetched): (Store, _, _, _) = Default::default();
        let _ = agent.commit(|batch| store.write(batch)).unwrap();
        let memories = vec![Memory::default(); people];
        Self {
            disk: Disk { store, store_key, parts, handled, memories, unfetched },
            backup: None,
            process: Process::new(&agent),
            agent,
            wallet,
            newest_chain: chain,
            skew: 0,
            is_online: false,
            is_attentive: false,
            last_online: now(),
        }
    }

    pub fn clock(&self) -> Timestamp {
        skewed(self.skew)
    }

    /// Starts a new process on the store, and says whether that is known to be a backup.
    pub fn restart(&mut self, random: &mut Rng, is_backup: bool) {
        self.agent = self.load(random, is_backup);
        self.process = Process::new(&self.agent);
    }

    pub fn load(&self, random: &mut Rng, is_backup: bool) -> Agent {
        let start = if is_backup { Agent::restore } else { Agent::load };
        let Disk { store, store_key, .. } = &self.disk;
        start(self.clock(), secret(random), store_key.clone(), store.records()).unwrap()
    }

    /// The wallet shares the host's clock.
    pub fn next_leaf(&mut self, random: &mut Rng, at: &Address) -> Result<(Chain, SigningKey)> {
        let (key, previous): (SigningKey, _) = (secret(random), Some(self.newest_chain.clone()));
        Ok((self.wallet.issue(self.clock(), key.public_key(), at, previous)?, key))
    }

    /// The agent of a new host, by a handover or as after a theft.
    pub fn successor(
        &mut self,
        random: &mut Rng,
        at: &Address,
        store_key: StoreKey,
        is_stolen: bool,
    ) -> Result<Agent> {
        let ((chain, key), now) = (self.next_leaf(random, at)?, self.clock());
        let (old_key, records) = (self.disk.store_key.clone(), self.disk.store.records());
        if is_stolen {
            return Agent::recover(now, secret(random), old_key, records, chain, key, store_key);
        }
        let request = handover_request(&chain, &key)?;
        let handover = export_handover(now, secret(random), old_key, records, &request)?;
        let summary = handover_summary(now, chain.clone(), key.clone(), &handover)?;
        let signature = self.wallet.sign(now, &summary)?;
        let options = Options { store_key: Some(store_key), ..Options::default() };
        Agent::from_handover(now, secret(random), chain, key, options, &handover, &signature)
    }

    pub fn has_good_leaf(&self) -> bool {
        let chain = self.agent.chain();
        chain.leaf_key() == self.newest_chain.leaf_key() && chain.check_time(self.clock()).is_ok()
    }
}

impl Process {
    pub fn new(agent: &Agent) -> Self {
        let options = DriverOptions { keep_events: true, ..DriverOptions::default() };
        let (unstarted, under_way, sent, prompts, downloads, is_renewal_due, work) =
            Default::default();
        let (driver, wake_at) = (Driver::new(agent, options).unwrap(), now());
        Self {
            driver,
            unstarted,
            under_way,
            sent,
            prompts,
            downloads,
            is_renewal_due,
            work,
            wake_at,
        }
    }
}

impl World {
    /// Makes a call and takes a turn. After a crash before the write, the host makes it again.
    pub fn call<T>(&mut self, who: usize, call: impl Fn(&mut Agent, Timestamp) -> T) -> T {
        let Crashes { chance: rate, at_every_commit } = self.crashes;
        let time = self.hosts[who].clock();
        let prepare = |host: &mut Host| {
            let result = call(&mut host.agent, time);
            (result, host.process.driver.prepare(time, &mut host.agent).unwrap())
        };
        let (mut result, mut batch) = prepare(&mut self.hosts[who]);
        if batch.is_some() && at_every_commit {
            self.hosts[who].agent = self.hosts[who].load(&mut self.random, false);
            (result, batch) = prepare(&mut self.hosts[who]);
        } else if batch.is_some() && chance(&mut self.random, rate) {
            self.crash(who, "a crash before a write");
            (result, batch) = prepare(&mut self.hosts[who]);
        }
        let Some(batch) = batch else {
            self.release(who);
            return result;
        };
        self.hosts[who].disk.store.write(&batch).unwrap();
        if chance(&mut self.random, rate) {
            self.crash(who, "a crash after a write");
            self.turn(who);
            return result;
        }
        self.release(who);
        if at_every_commit {
            self.hosts[who].agent = self.hosts[who].load(&mut self.random, false);
        } else if chance(&mut self.random, rate) {
            self.crash(who, "a crash after a release");
        }
        result
    }

    pub fn turn(&mut self, who: usize) {
        fn nothing(_: &mut Agent, _: Timestamp) {}
        self.call(who, nothing);
    }

    /// Stores an agent that has just been restored or imported, before anything can crash it.
    pub fn start_with(&mut self, who: usize, agent: Agent) {
        let host = &mut self.hosts[who];
        (host.process, host.agent) = (Process::new(&agent), agent);
        let crashes = std::mem::take(&mut self.crashes);
        self.call(who, Agent::tick).unwrap();
        self.crashes = crashes;
    }

    fn crash(&mut self, who: usize, what: &'static str) {
        self.note(who, what);
        self.hosts[who].restart(&mut self.random, false);
    }

    fn release(&mut self, who: usize) {
        let time = self.hosts[who].clock();
        let Host { agent, process, disk, .. } = &mut self.hosts[who];
        let agenda = process.driver.confirm(time, agent).unwrap();
        process.wake_at = now() + agenda.wait;
        process.unstarted.retain(|request| !agenda.abandoned.contains(&request.id));
        process.under_way.retain(|(id, _)| !agenda.abandoned.contains(id));
        process.unstarted.extend(agenda.requests);
        process.sent.extend(agenda.sent.iter().map(|it| (*it, process.driver.take_sent(*it))));
        process.is_renewal_due |= agenda.renewal_due;
        disk.parts.retain(|(file, _), _| !agenda.discard.contains(file));
        while let Some(prompt) = process.driver.next_prompt() {
            process.prompts.retain(|earlier| earlier.item != prompt.item);
            process.prompts.push(prompt);
        }
        let mut events = Vec::new();
        while let Some(Notice { id, event, .. }) = process.driver.next_notice() {
            events.extend(disk.handled.insert(id).then_some(event));
            process.driver.mark_handled(id);
            process.wake_at = now();
        }
        agenda
            .troubles
            .iter()
            .for_each(|it| self.trace(who, format_args!("{}", it.message.for_person())));
        events.iter().for_each(|event| self.observe(who, event));
        self.start_work(who);
    }
}

pub fn skewed(skew: i64) -> Timestamp {
    Timestamp::from_millis(now().as_millis().saturating_add_signed(skew))
}

pub fn secret<T: From<[u8; 32]>>(random: &mut Rng) -> T {
    std::array::from_fn(|_| random.u8(..)).into()
}
