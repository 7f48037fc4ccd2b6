//! Runs the hosts and the network in virtual time, and crashes hosts around their commits.

use std::collections::BTreeMap;

use fastrand::Rng;
use handfast::*;

use super::host::Host;
use super::ledger::Ledger;
use super::network::{Network, chance};

/// How often each thing happened.
pub type Tally = BTreeMap<&'static str, u64>;

/// All that a packet can meet when nobody forges one.
const ROUTINE: [ErrorCode; 10] = [
    ErrorCode::REPLAYED,
    ErrorCode::UNKNOWN_EPOCH,
    ErrorCode::UNKNOWN_HANDSHAKE,
    ErrorCode::NOT_ADMITTED,
    ErrorCode::RATE_LIMITED,
    ErrorCode::LEAF_SUPERSEDED,
    ErrorCode::LEAF_EXPIRED,
    ErrorCode::LEAF_NOT_YET_VALID,
    ErrorCode::TOO_FAR_AHEAD,
    ErrorCode::INBOX_FULL,
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Crashes {
    /// The chance, in hundredths, of one before a commit's write, and of one just after it.
    pub chance: u8,
    /// Each call's first run dies before its write, and the process dies again after the second.
    pub at_every_commit: bool,
}

pub struct World {
    pub random: Rng,
    /// The true time, in milliseconds.
    pub time: u64,
    pub hosts: Vec<Host>,
    pub network: Network,
    pub crashes: Crashes,
    pub ledger: Ledger,
    pub tally: Tally,
    pub is_traced: bool,
}

impl World {
    /// Carries packets and serves timers for `span` milliseconds.
    pub fn pass(&mut self, span: u64) {
        let end = self.time + span;
        for _ in 0..100_000 {
            while let Some(Packet { to, bytes }) = self.network.arrived(self.time) {
                let Destination::Mailbox { address, .. } = to else { panic!("no code is used") };
                if let Some(host) = self.hosts.iter_mut().find(|host| host.address == address) {
                    host.mailbox.push_back(bytes);
                }
            }
            (0..self.hosts.len()).for_each(|host| self.serve(host));
            let alarms = self.hosts.iter().filter_map(Host::alarm);
            match alarms.chain(self.network.next_arrival()).min().filter(|next| *next <= end) {
                Some(next) => self.time = self.time.max(next),
                None => return self.time = end,
            }
        }
        panic!("the agents never fall quiet");
    }

    /// Makes a call and commits it. After a crash before the write, the host makes it again.
    pub fn call<T>(
        &mut self,
        host: usize,
        call: impl Fn(&mut Agent, Timestamp) -> Result<T>,
    ) -> Result<T> {
        let result = self.write(host, call);
        self.release(host);
        result
    }

    /// The first half of [`Self::call`]: its effects are in the store, and nothing is released.
    pub fn write<T>(
        &mut self,
        host: usize,
        call: impl Fn(&mut Agent, Timestamp) -> Result<T>,
    ) -> Result<T> {
        let now = self.hosts[host].clock(self.time);
        if self.crashes.at_every_commit || chance(&mut self.random, self.crashes.chance) {
            let _ = call(&mut self.hosts[host].agent, now);
            self.hosts[host].agent.prepare().unwrap();
            self.crash(host, "a crash before a write");
        }
        let Host { agent, store, .. } = &mut self.hosts[host];
        let result = call(agent, now);
        agent.prepare().unwrap().into_iter().for_each(|batch| store.write(&batch).unwrap());
        result
    }

    /// The second half. A crash here loses packets and prompts, but no event.
    pub fn release(&mut self, host: usize) {
        if chance(&mut self.random, self.crashes.chance) {
            self.crash(host, "a crash after a write");
        }
        self.carry_out(host);
        if self.crashes.at_every_commit {
            self.crash(host, "a crash after a release");
            self.carry_out(host);
        }
    }

    pub fn note(&mut self, host: usize, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
        self.trace(host, format_args!("{what}"));
    }

    pub fn root(&self, host: usize) -> RootId {
        self.hosts[host].agent.root()
    }

    fn serve(&mut self, host: usize) {
        while self.hosts[host].is_online
            && let Some(packet) = self.hosts[host].mailbox.pop_front()
        {
            let result = self.write(host, |agent, now| agent.receive(now, &packet));
            let (kind, code) = (packet[1], result.err().map(|error| error.code()));
            self.trace(host, format_args!("reads kind {kind}, {} bytes: {code:?}", packet.len()));
            assert!(code.is_none_or(|code| ROUTINE.contains(&code)), "a packet met {code:?}");
            self.release(host);
        }
        if self.hosts[host].alarm().is_some_and(|alarm| alarm <= self.time) {
            self.call(host, Agent::tick).unwrap();
        }
    }

    fn crash(&mut self, host: usize, what: &'static str) {
        self.note(host, what);
        self.hosts[host].restart(&mut self.random, self.time, false);
    }

    fn carry_out(&mut self, host: usize) {
        let Host { agent, store, prompts, .. } = &mut self.hosts[host];
        let is_written = |batch: &Batch| batch.revision == store.revision;
        let output = match agent.prepare().unwrap() {
            Some(batch) if is_written(&batch) => agent.confirm(batch.revision),
            _ => agent.commit(|batch| store.write(batch)),
        };
        let output = output.unwrap();
        prompts.extend(output.prompts);
        for packet in output.packets {
            let (kind, size) = (packet.bytes[1], packet.bytes.len());
            self.trace(host, format_args!("sends kind {kind}, {size} bytes"));
            *self.tally.entry("a packet").or_default() += 1;
            self.network.post(&mut self.random, self.time, packet);
        }
        for Notice { id, event, .. } in output.events {
            if self.hosts[host].handled.insert(id) {
                self.observe(host, &event);
            }
            self.hosts[host].agent.mark_handled(id).unwrap();
        }
    }

    fn observe(&mut self, host: usize, event: &Event) {
        self.trace(host, format_args!("{event:?}"));
        let (peer, what) = match event {
            Event::Message { peer, .. } => (peer, "a message"),
            Event::Delivered { peer, .. } => (peer, "a receipt"),
            Event::Undelivered { peer, .. } => (peer, "a refusal"),
            Event::Gap { peer, .. } => (peer, "a gap"),
            Event::Forked { peer, .. } => (peer, "a fork"),
            Event::BondEnded { .. } | Event::PairingFailed { .. } => panic!("{event:?}"),
            _ => return,
        };
        *self.tally.entry(what).or_default() += 1;
        let other = (0..self.hosts.len()).find(|other| self.root(*other) == *peer).unwrap();
        self.ledger.observe(host, other, event);
    }

    fn trace(&self, host: usize, line: std::fmt::Arguments<'_>) {
        if self.is_traced {
            println!("{} host {host}: {line}", self.time);
        }
    }
}
