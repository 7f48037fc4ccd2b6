//! Carrying packets: one queue for each destination, so that none waits for another's relay.

use std::collections::VecDeque;
use std::time::Duration;

use super::Answer;
use super::chores::{Chore, Chores};
use super::network::{Failure, Network, Purpose, parsed};
use super::retry::{Retry, Wake};
use crate::agent::Agent;
use crate::error::{ErrorCode, Result};
use crate::identity::Address;
use crate::packet::{DepositToken, Destination, Packet, PacketKind};
use crate::pairing::PairingId;
use crate::relay::{
    PACKETS_PER_REQUEST, RelayUrl, Route, WAIT_FOR_REPLY, read_relay_answer, read_taken, with_token,
};
use crate::sorted::{SortedMap, SortedSet};
use crate::time::{DAY, Timestamp};
use crate::wire::{Codec, put_bytes};

/// Under the 1 MiB to which proxies often limit a body.
const BATCH_BYTES: usize = 960 << 10;
/// A browser opens six connections to a host, and the poll needs one.
const REQUESTS_PER_RELAY: usize = 4;
/// Twice a full outbox. What finds no room is left to the agent's timers.
const MAX_QUEUED: (usize, usize) = (4096, 64 << 20);
const GIVE_UP_AFTER: Duration = DAY;

/// A destination.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lane {
    Mailbox(String),
    /// The maker of a typed code, at this relay or else at this agent's.
    Call {
        channel: u32,
        relay: Option<String>,
    },
    /// Whoever typed this agent's code.
    Reply {
        channel: u32,
    },
}

#[derive(Default)]
pub(super) struct Deposits {
    queues: SortedMap<Lane, Queue>,
}

struct Queue {
    packets: VecDeque<Queued>,
    bytes: usize,
    address: Option<Address>,
    /// That of the newest packet that had one.
    token: Option<DepositToken>,
    /// Too large for a guest. They go again with the next token.
    awaiting_token: Vec<Queued>,
    /// How many are in the request that is under way, and the token that it shows.
    in_flight: Option<(usize, Option<DepositToken>)>,
    batch_bytes: usize,
    retry: Retry,
}

struct Queued {
    bytes: Vec<u8>,
    /// For a hello by code, what a refusal ends.
    pairing: Option<PairingId>,
    /// For a finish, the other destination to which the verdict will go.
    precedes: Option<Lane>,
}

impl Deposits {
    pub fn add(&mut self, agent: &Agent, packets: Vec<Packet>) {
        for Packet { to, bytes } in packets {
            let kind = PacketKind::of(&bytes).ok();
            let is_handshake = kind != Some(PacketKind::Envelope);
            let origin = is_handshake.then(|| agent.pairings.origin_of(&bytes)).flatten();
            let (lane, address, token) = match to {
                Destination::Mailbox { address, token } => {
                    (Lane::Mailbox(address.to_string()), Some(address), token)
                }
                Destination::CodeMaker { channel } => {
                    // A pairing that has ended since has no relay to call.
                    let Some(origin) = &origin else { continue };
                    (Lane::Call { channel, relay: origin.code_relay.map(Into::into) }, None, None)
                }
                Destination::CodeUser { channel } => (Lane::Reply { channel }, None, None),
            };
            let pairing = origin.as_ref().map(|it| it.pairing);
            let pairing = pairing.filter(|_| kind == Some(PacketKind::CodeHello));
            let precedes = origin.and_then(|it| Some(Lane::Mailbox(it.peer_address?.to_string())));
            let precedes = precedes.filter(|other| *other != lane);
            let queue = self.queues.entry(lane).or_insert_with(|| Queue::new(address));
            // A pairing's packets and notices have no token, though a bond at the same address may.
            if token.is_some() {
                queue.set_token(token);
            }
            if !is_handshake || queue.packets.iter().all(|other| other.bytes != bytes) {
                queue.push(Queued { bytes, pairing, precedes });
            }
        }
    }

    pub fn has_packets_for(&self, address: &Address) -> bool {
        self.queues.contains_key(&Lane::Mailbox(address.to_string()))
    }

    pub fn start(
        &mut self,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
        chores: &mut Chores,
    ) {
        let now = wake.now;
        self.queues
            .retain(|_, it| it.in_flight.is_some() || it.retry.failing_for(now) < GIVE_UP_AFTER);
        // A verdict that came before its finish would be dropped as unknown.
        let firsts = self.queues.values().filter_map(|queue| queue.packets.front());
        let held: SortedSet<Lane> = firsts.filter_map(|it| it.precedes.clone()).collect();
        self.queues.retain(|lane, queue| {
            let is_ready = queue.in_flight.is_none() && !queue.packets.is_empty();
            let is_held = held.contains(lane) && queue.holds_verdict();
            if !is_ready || is_held || !queue.retry.is_due(wake) {
                return true;
            }
            let Err(error) = queue.start(now, network, agent, lane) else { return true };
            let name = if let Lane::Mailbox(address) = lane { address } else { "a pairing code" };
            network.add_trouble(name, &error, None);
            let pairings = queue.packets.iter().filter_map(|packet| packet.pairing);
            pairings.for_each(|pairing| {
                chores.add(Chore::EndPairing { pairing, error: error.clone() })
            });
            false
        });
    }

    pub fn on_answer(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        chores: &mut Chores,
        lane: &Lane,
        answer: Answer<'_>,
    ) {
        let Some(queue) = self.queues.get_mut(lane) else { return };
        let Some((count, token)) = queue.in_flight.take() else { return };
        let taken = parsed(answer, |body| match lane {
            Lane::Mailbox(_) => read_taken(body).filter(|taken| (1..=count).contains(taken)),
            _ => {
                // Only the answer to a hello may hold a packet, and only the one reply.
                let mut packets = read_relay_answer(200, body).ok()?.packets.into_iter();
                let is_hello = queue.packets.front().is_some_and(|it| it.pairing.is_some());
                let reply =
                    packets.next().filter(|it| is_hello && PacketKind::Reply.read(it).is_ok());
                reply.into_iter().for_each(|packet| chores.add(Chore::Receive { packet }));
                Some(1)
            }
        });
        match taken {
            Ok(taken) => {
                queue.retry.clear();
                (0..taken).for_each(|_| drop(queue.pop()));
            }
            Err(failure) => queue.on_failure(now, network, chores, (count, token), failure),
        }
        if queue.packets.is_empty()
            && queue.awaiting_token.is_empty()
            && let Some(address) = self.queues.remove(lane).and_then(|queue| queue.address)
        {
            chores.add_unhurried(now, Chore::NoteDeposited { address });
        }
    }

    /// A hello by code is left out: a relay may hold its answer, and it is repeated anyway.
    pub fn has_finished(&self, now: Timestamp) -> Result<bool> {
        let waiting = || self.queues.iter().filter(|(_, queue)| queue.is_waiting());
        let stuck = || waiting().filter(|(_, queue)| queue.retry.check(now).is_err());
        // What waits for a finish that cannot leave is as stuck as that is.
        let held: Vec<_> =
            stuck().filter_map(|it| it.1.packets.front()?.precedes.as_ref()).collect();
        if waiting().any(|(lane, queue)| queue.retry.check(now).is_ok() && !held.contains(&lane)) {
            return Ok(false);
        }
        stuck().try_for_each(|(_, queue)| queue.retry.check(now)).map(|()| true)
    }
}

impl Queue {
    fn new(address: Option<Address>) -> Self {
        let (packets, bytes, token, awaiting_token, in_flight, retry) = Default::default();
        let batch_bytes = BATCH_BYTES;
        Self { packets, bytes, address, token, awaiting_token, in_flight, batch_bytes, retry }
    }

    fn is_waiting(&self) -> bool {
        self.packets.front().is_some_and(|first| first.pairing.is_none())
    }

    fn holds_verdict(&self) -> bool {
        self.packets.iter().any(|it| PacketKind::of(&it.bytes) == Ok(PacketKind::Verdict))
    }

    fn push(&mut self, packet: Queued) {
        if self.packets.len() + self.awaiting_token.len() < MAX_QUEUED.0
            && self.bytes < MAX_QUEUED.1
        {
            self.bytes += packet.bytes.len();
            self.packets.push_back(packet);
        }
    }

    fn pop(&mut self) -> Option<Queued> {
        self.packets.pop_front().inspect(|packet| self.bytes -= packet.bytes.len())
    }

    fn set_token(&mut self, token: Option<DepositToken>) {
        if std::mem::replace(&mut self.token, token) != token {
            self.packets.extend(self.awaiting_token.drain(..));
            // A guest's wait for its budget is not a contact's.
            self.retry.clear();
        }
    }

    fn start(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        agent: &mut Agent,
        lane: &Lane,
    ) -> Result<()> {
        let purpose = Purpose::Deposit(lane.clone());
        let first = || self.packets.front().map(|it| it.bytes.clone()).unwrap_or_default();
        let mut count = 1;
        match (lane, &self.address) {
            (_, Some(address)) => {
                agent.engine.own.host.check_address(address)?;
                let (relay, name) = RelayUrl::of(address)?;
                if network.deposits_at(&relay.url()) >= REQUESTS_PER_RELAY {
                    return Ok(());
                }
                let body;
                (count, body) = self.batch();
                let http = with_token(relay.request(Route::DepositMany(name), body), self.token);
                network.start(agent, purpose, &relay, http, Duration::ZERO);
            }
            (Lane::Call { channel, relay }, _) => {
                let relay = agent.relay_of_code(relay.as_deref())?;
                let http = relay.request(Route::Call(*channel), first());
                network.start(agent, purpose, &relay, http, WAIT_FOR_REPLY);
            }
            (Lane::Reply { channel }, _) => {
                let route = |name| Route::Reply(name, *channel);
                network.start_as_owner(now, agent, purpose, route, first(), Duration::ZERO)?;
            }
            (Lane::Mailbox(_), None) => return Err(ErrorCode::INTERNAL.into()),
        }
        self.in_flight = Some((count, self.token));
        Ok(())
    }

    /// The first packet, and as many more as fit.
    fn batch(&self) -> (usize, Vec<u8>) {
        let sizes = self.packets.iter().take(PACKETS_PER_REQUEST).scan(4, |total, packet| {
            *total += 4 + packet.bytes.len();
            Some(*total)
        });
        let fitting =
            (1..).zip(sizes).take_while(|&(count, size)| count == 1 || size <= self.batch_bytes);
        let (count, size) = fitting.last().unwrap_or_default();
        let mut body = Vec::with_capacity(size);
        (count as u32).put(&mut body);
        self.packets.iter().take(count).for_each(|packet| put_bytes(&packet.bytes, &mut body));
        (count, body)
    }

    fn on_failure(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        chores: &mut Chores,
        (count, token): (usize, Option<DepositToken>),
        failure: Failure,
    ) {
        let is_too_large_for_a_guest = failure.error.code() == ErrorCode::TOO_LARGE;
        if self.address.is_some() && is_too_large_for_a_guest {
            // They must leave room for the small frames by which tokens are exchanged.
            let is_crowded =
                self.bytes > MAX_QUEUED.1 / 2 || self.awaiting_token.len() > MAX_QUEUED.0 / 2;
            if token == self.token && is_crowded {
                self.pop();
            } else if token == self.token {
                self.awaiting_token.extend(self.packets.pop_front());
            }
        } else if failure.status == Some(413) && count > 1 {
            // A proxy takes less than the relay does.
            let sent: usize = self.packets.iter().take(count).map(|it| it.bytes.len()).sum();
            self.batch_bytes = sent / 2;
        } else if failure.may_pass() && failure.status != Some(413) {
            self.retry.note(now, network, failure);
        } else {
            match self.pop().and_then(|packet| packet.pairing) {
                Some(pairing) => chores.add(Chore::EndPairing { pairing, error: failure.error }),
                // A channel closes before a person has to answer, while the finish is still repeated.
                None if failure.error.code() == ErrorCode::CHANNEL_CLOSED => {}
                None => self.retry.note(now, network, failure),
            }
        }
    }
}
