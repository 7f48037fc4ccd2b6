//! Telling a peer that the bond was revoked until it has heard, and reading such notices.

use super::routes::{self, Route};
use super::{Arrival, Bond, Bonds, Relation};
use crate::crypto::{Digest, Purpose};
use crate::engine::Engine;
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::handshake::notice::{BondNotice, NoticeKey, Receipt, as_packet, count_carried};
use crate::handshake::{Peer, PreSharedKey};
use crate::identity::{Address, RootId, Succession};
use crate::packet::PacketKind;
use crate::store::{Kind, MAX_FAREWELLS};
use crate::stream::Backoff;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

/// About three months. After that it is repeated only when the peer calls.
const REPEATS: u8 = 100;

/// What outlives a revoked bond's secret. The packet changes only with the leaf, so a relay keeps
/// one copy.
pub(super) struct Farewell {
    packet: Vec<u8>,
    /// The hash of the leaf that signed it.
    leaf: Digest,
    key: NoticeKey,
    receipt: Receipt,
    /// Those in the packet, and then those for which it has no room.
    withdrawals: Vec<String>,
    /// Those of all the bond's secrets.
    selectors: Vec<Route>,
    /// When the current wait began.
    since: Timestamp,
    repeats: u8,
    /// The peer knows. It is kept all the same, for a peer that goes back to a backup.
    is_heard: bool,
    /// A hello has come since the wait began, so the peer is there and does not know.
    is_called_for: bool,
}

codec!(Farewell {
    packet,
    leaf,
    key,
    receipt,
    withdrawals,
    selectors,
    since,
    repeats,
    is_heard,
    is_called_for,
});

impl Farewell {
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        self.receipt.first_chunk().into_iter().chain(&self.selectors).copied()
    }

    pub fn due(&self) -> Option<Timestamp> {
        let timed = (!self.is_heard && self.repeats < REPEATS)
            .then(|| Backoff::resume(self.since, self.repeats).due());
        timed.into_iter().chain(self.is_called_for.then(|| self.since + MINUTE)).min()
    }

    /// By its receipt, or by a signed notice. A shorter one only says that this host was replaced.
    fn is_answered_by(&self, header: Route, packet: &[u8]) -> bool {
        let receipt = as_packet(&self.receipt);
        receipt == packet || self.selectors.contains(&header) && packet.len() > receipt.len()
    }

    /// The peer may know the present leaf, and would then take an earlier one for a former host's.
    fn sign(&mut self, engine: &mut Engine, to: RootId) {
        let (random, host) = (&mut engine.random, &engine.own.host);
        self.leaf = host.chain.pin().leaf_hash;
        self.packet = self.key.farewell(random, host, to, &self.receipt, &self.withdrawals);
    }
}

/// A farewell that has come, and is yet to be answered.
pub(crate) struct Parting {
    pub withdrawals: Vec<String>,
    key: NoticeKey,
    receipt: Box<Receipt>,
}

impl Relation {
    pub(super) fn accepted_address(&self) -> &Address {
        self.moved_from.as_ref().unwrap_or(&self.peer.pin.address)
    }
}

impl Bonds {
    /// Reads a packet that looks like an envelope and names no epoch.
    pub(super) fn receive_notice(
        &mut self,
        engine: &mut Engine,
        packet: &[u8],
    ) -> Result<(&mut Bond, Arrival)> {
        let header = engine.own.host.mask.header(PacketKind::Envelope, packet)?;
        // Whoever has not yet learnt this host's mask uses the door mask.
        let header = match self.routes.contains_key(&header) {
            true => header,
            false => Mask::for_guests(engine.root()).header(PacketKind::Envelope, packet)?,
        };
        let routes = [header, PacketKind::Envelope.handle(packet)?];
        let route = routes.into_iter().find(|route| self.routes.contains_key(route));
        let bond = route.and_then(|route| self.routed(&route)).ok_or(ErrorCode::UNKNOWN_EPOCH)?;
        let arrival = bond.on_notice(engine, header, packet)?;
        Ok((bond, arrival))
    }
}

impl Bond {
    /// Makes the farewell, while there is still a secret to seal it with.
    pub(super) fn write_farewell(
        &mut self,
        engine: &mut Engine,
        withdrawals: Vec<String>,
    ) -> Option<Farewell> {
        let mut farewell = Farewell {
            packet: Vec::new(),
            leaf: Digest::from_bytes([0; 32]),
            key: NoticeKey::of(&self.relation.keys.as_ref()?.secret),
            receipt: engine.random.draw(Purpose::Nonce),
            withdrawals,
            selectors: self.secrets().map(PreSharedKey::selector).collect(),
            since: engine.now,
            repeats: 0,
            is_heard: self.relation.closed,
            is_called_for: false,
        };
        farewell.sign(engine, self.root());
        // Otherwise a closing frame has gone, which also acknowledges, and so must come first.
        if self.traffic.epochs.is_empty() && !farewell.is_heard {
            engine.mail(self.relation.accepted_address(), farewell.packet.clone());
        }
        Some(farewell)
    }

    /// Takes those that the peer may still need when this bond ends: it may never have made this one.
    pub(super) fn unheard_farewells(&mut self, engine: &mut Engine) -> Vec<Farewell> {
        let mut kept = self.set_farewells(engine, Vec::new());
        kept.retain(|farewell| !farewell.is_heard);
        kept.truncate(MAX_FAREWELLS - 1);
        kept
    }

    /// Gives those that they replace.
    pub(super) fn set_farewells(
        &mut self,
        engine: &mut Engine,
        farewells: Vec<Farewell>,
    ) -> Vec<Farewell> {
        let earlier = std::mem::replace(&mut self.farewells, farewells);
        for (farewell, place) in earlier.iter().zip(0..) {
            farewell.routes().for_each(|route| routes::close(engine, route));
            engine.delete(Kind::Farewell.numbered(self.number, place));
        }
        for route in self.farewells.iter().flat_map(Farewell::routes) {
            routes::open(engine, route, self.number);
        }
        self.save_farewells(engine);
        earlier
    }

    pub(super) fn repeat_farewells(&mut self, engine: &mut Engine) {
        let (now, peer) = (engine.now, self.root());
        let is_due = |farewell: &Farewell| farewell.due().is_some_and(|due| due <= now);
        if !self.farewells.iter().any(is_due) {
            return;
        }
        for farewell in self.farewells.iter_mut().filter(|it| is_due(it)) {
            if farewell.leaf != engine.own.host.chain.pin().leaf_hash {
                farewell.sign(engine, peer);
            }
            engine.mail(self.relation.accepted_address(), farewell.packet.clone());
            farewell.repeats = farewell.repeats.saturating_add(1);
            (farewell.since, farewell.is_called_for) = (now, false);
        }
        self.save_farewells(engine);
    }

    pub(super) fn hasten_farewells(&mut self, engine: &mut Engine) {
        if self.farewells.iter().any(|it| !it.is_called_for) {
            self.farewells.iter_mut().for_each(|it| it.is_called_for = true);
            self.save_farewells(engine);
        }
    }

    pub(super) fn rewind_farewells(&mut self, engine: &mut Engine) {
        if self.farewells.iter().any(|it| it.since > engine.now) {
            self.farewells.iter_mut().for_each(|it| it.since = it.since.min(engine.now));
            self.save_farewells(engine);
        }
    }

    fn on_notice(&mut self, engine: &mut Engine, header: Route, packet: &[u8]) -> Result<Arrival> {
        if let Some(place) = self.farewells.iter().position(|it| it.is_answered_by(header, packet))
        {
            let statements = self.on_heard(engine, place, packet)?;
            self.save_farewells(engine);
            return Ok(Arrival::LastWords { statements });
        }
        let key = NoticeKey::of(self.secret_named(header).ok_or(ErrorCode::UNKNOWN_EPOCH)?);
        match key.open(&engine.own.host, &self.relation.peer, packet)? {
            BondNotice::Superseded { reply_handle } => {
                ensure(self.rekey.has_hello(reply_handle), ErrorCode::UNKNOWN_HANDSHAKE)?;
                if !std::mem::replace(&mut self.traffic.is_replaced, true) {
                    engine.emit(Event::Replaced { peer: self.root() });
                }
                Ok(Arrival::Nothing)
            }
            BondNotice::Farewell { peer, receipt, withdrawals } => {
                self.admit_parting(engine, *peer)?;
                Ok(Arrival::Farewell(Parting { withdrawals, key, receipt }))
            }
            BondNotice::Answer { .. } => Err(ErrorCode::UNKNOWN_EPOCH.into()),
            BondNotice::Closed { peer, reply_handle } => {
                ensure(self.rekey.has_hello(reply_handle), ErrorCode::UNKNOWN_HANDSHAKE)?;
                self.admit_parting(engine, *peer)?;
                Ok(Arrival::Close { withdrawals: Vec::new() })
            }
        }
    }

    pub fn answer_farewell(&self, engine: &mut Engine, parting: &Parting, approvals: &[String]) {
        let Parting { key, receipt, .. } = parting;
        let packet = key.answer(&mut engine.random, self.root(), receipt, approvals);
        engine.mail(&self.pin().address, packet);
    }

    /// Takes a packet that answers one of this side's farewells, and gives the statements in it.
    fn on_heard(
        &mut self,
        engine: &mut Engine,
        place: usize,
        packet: &[u8],
    ) -> Result<Vec<String>> {
        let farewell = self.farewells.get_mut(place).ok_or(ErrorCode::INTERNAL)?;
        if farewell.is_heard {
            farewell.is_called_for = false;
            return Ok(Vec::new());
        }
        let host = &engine.own.host;
        let (statements, peer_reads_on) = match farewell.key.open(host, &self.relation.peer, packet)
        {
            Ok(BondNotice::Answer { receipt, approvals }) => {
                ensure(*receipt == farewell.receipt, ErrorCode::UNKNOWN_EPOCH)?;
                (approvals, true)
            }
            Ok(BondNotice::Farewell { withdrawals, .. }) => (withdrawals, false),
            _ => (Vec::new(), packet == as_packet(&farewell.receipt)),
        };
        let carried = count_carried(host, &farewell.withdrawals).max(1);
        if !peer_reads_on || carried >= farewell.withdrawals.len() {
            (farewell.is_heard, farewell.is_called_for) = (true, false);
            return Ok(statements);
        }
        // Under another leaf, the packet may have had room for fewer.
        if farewell.leaf == host.chain.pin().leaf_hash {
            farewell.withdrawals.drain(..carried);
        }
        farewell.routes().for_each(|route| routes::close(engine, route));
        farewell.receipt = engine.random.draw(Purpose::Nonce);
        farewell.routes().for_each(|route| routes::open(engine, route, self.number));
        (farewell.since, farewell.repeats, farewell.is_called_for) = (engine.now, 0, false);
        farewell.sign(engine, self.relation.peer.pin.root);
        engine.mail(self.relation.accepted_address(), farewell.packet.clone());
        Ok(statements)
    }

    fn admit_parting(&mut self, engine: &mut Engine, peer: Peer) -> Result<()> {
        let succession = self.pin().compare(&peer.pin)?;
        engine.admit(self.number)?;
        // Or a hello that this leaf sent before it revoked would reopen the bond.
        if succession != Succession::Same && peer.pin.check_time(engine.now).is_ok() {
            self.adopt(engine, peer, succession);
        }
        Ok(())
    }

    fn save_farewells(&self, engine: &mut Engine) {
        for (farewell, place) in self.farewells.iter().zip(0..) {
            engine.save(Kind::Farewell.numbered(self.number, place), farewell);
        }
        self.arm(engine);
    }
}
