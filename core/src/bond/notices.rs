//! Telling a peer that the bond was revoked until it has heard, and reading such notices.

use super::routes::{self, Route};
use super::{Arrival, Bond, Bonds, Relation};
use crate::engine::Engine;
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::handshake::notice::{self, BondNotice};
use crate::identity::{Address, Succession};
use crate::packet::PacketKind;
use crate::store::Kind;
use crate::stream::Backoff;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

/// About three months. After that it is repeated only when the peer calls.
const REPEATS: u8 = 100;

/// What outlives a revoked bond's secret. The packet never changes, so a relay keeps one copy.
pub(super) struct Farewell {
    packet: Vec<u8>,
    receipt: Vec<u8>,
    selector: Route,
    /// When the current wait began.
    since: Timestamp,
    repeats: u8,
    /// A hello has come since then, so the peer is there and has not heard.
    is_called_for: bool,
}

codec!(Farewell { packet, receipt, selector, since, repeats, is_called_for });

impl Farewell {
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        PacketKind::Envelope.handle(&self.receipt).into_iter().chain([self.selector])
    }

    pub fn due(&self) -> Option<Timestamp> {
        let timed =
            (self.repeats < REPEATS).then(|| Backoff::resume(self.since, self.repeats).due());
        timed.into_iter().chain(self.is_called_for.then(|| self.since + MINUTE)).min()
    }
}

impl Relation {
    fn accepted_address(&self) -> &Address {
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
        withdrawals: &[String],
    ) -> Option<Box<Farewell>> {
        let keys = self.keys().ok().filter(|_| self.is_open())?;
        let (random, host) = (&mut engine.random, &engine.own.host);
        // The peer may change host, and so its mask, before it hears.
        let mask = Mask::for_guests(self.root());
        let (packet, receipt) = notice::farewell(random, host, (&keys.secret, &mask), withdrawals);
        // Otherwise a closing frame has gone, which also acknowledges, and so must come first.
        if self.traffic.epochs.is_empty() {
            engine.mail(self.relation.accepted_address(), packet.clone());
        }
        let (selector, since) = (keys.secret.selector(), engine.now);
        Some(Box::new(Farewell {
            packet,
            receipt,
            selector,
            since,
            repeats: 0,
            is_called_for: false,
        }))
    }

    pub(super) fn set_farewell(&mut self, engine: &mut Engine, farewell: Option<Box<Farewell>>) {
        if let Some(earlier) = std::mem::replace(&mut self.farewell, farewell) {
            earlier.routes().for_each(|route| routes::close(engine, route));
            engine.delete(Kind::Farewell.numbered(self.number, 0));
        }
        for route in self.farewell.iter().flat_map(|farewell| farewell.routes()) {
            routes::open(engine, route, self.number);
        }
        self.save_farewell(engine);
    }

    pub(super) fn repeat_farewell(&mut self, engine: &mut Engine) {
        if let Some(farewell) = &mut self.farewell
            && farewell.due().is_some_and(|due| due <= engine.now)
        {
            engine.mail(self.relation.accepted_address(), farewell.packet.clone());
            farewell.repeats = farewell.repeats.saturating_add(1);
            (farewell.since, farewell.is_called_for) = (engine.now, false);
            self.save_farewell(engine);
        }
    }

    pub(super) fn hasten_farewell(&mut self, engine: &mut Engine) {
        if let Some(farewell) = self.farewell.as_mut().filter(|it| !it.is_called_for) {
            farewell.is_called_for = true;
            self.save_farewell(engine);
        }
    }

    pub(super) fn rewind_farewell(&mut self, engine: &mut Engine) {
        if let Some(farewell) = self.farewell.as_mut().filter(|it| it.since > engine.now) {
            farewell.since = engine.now;
            self.save_farewell(engine);
        }
    }

    fn on_notice(&mut self, engine: &mut Engine, header: Route, packet: &[u8]) -> Result<Arrival> {
        if self.farewell.as_ref().is_some_and(|it| it.receipt == packet || it.selector == header) {
            self.set_farewell(engine, None);
            return Ok(Arrival::Nothing);
        }
        let keys = self.relation.keys.as_ref().filter(|keys| keys.secret.selector() == header);
        let secret = &keys.ok_or(ErrorCode::UNKNOWN_EPOCH)?.secret;
        match BondNotice::open(&engine.own.host, secret, &self.relation.peer, packet)? {
            BondNotice::Superseded { reply_handle } => {
                ensure(self.rekey.has_hello(reply_handle), ErrorCode::UNKNOWN_HANDSHAKE)?;
                if !std::mem::replace(&mut self.traffic.is_replaced, true) {
                    engine.emit(Event::Replaced { peer: self.root() });
                }
                Ok(Arrival::Nothing)
            }
            BondNotice::Farewell { peer, receipt, withdrawals } => {
                let succession = self.pin().compare(&peer.pin)?;
                engine.admit(self.number)?;
                // Or a hello that this leaf sent before it revoked would reopen the bond.
                if succession != Succession::Same && peer.pin.check_time(engine.now).is_ok() {
                    self.adopt(engine, *peer, succession);
                    self.relation.moved_from = None;
                    self.save_relation(engine);
                }
                engine.mail(&self.pin().address, receipt);
                Ok(if self.is_open() { Arrival::Close { withdrawals } } else { Arrival::Nothing })
            }
        }
    }

    fn save_farewell(&self, engine: &mut Engine) {
        if let Some(farewell) = &self.farewell {
            engine.save(Kind::Farewell.numbered(self.number, 0), farewell);
        }
        self.arm(engine);
    }
}
