//! Carrying on a bond that was stored under wire version 1, and naming a peer that still speaks it.

use super::routes::{self, Route};
use super::{Bond, Bonds, epochs};
use crate::engine::Engine;
use crate::event::Event;
use crate::packet::{PacketKind, VERSION};
use crate::store::Kind;
use crate::wire::codec;

/// Kept until the peer is heard in version 2.
pub(super) struct Upgrade {
    /// Those of the epochs that the upgrade ended.
    routes: Vec<Route>,
    is_reported: bool,
}

codec!(Upgrade { routes, is_reported });

impl Upgrade {
    pub fn routes(&self) -> impl Iterator<Item = Route> {
        self.routes.iter().copied()
    }
}

impl Bonds {
    /// Says whose packet this is, if it is a contact's in version 1. Only its header is read.
    pub fn report_outdated(&mut self, engine: &mut Engine, packet: &[u8]) -> Option<()> {
        let kind = PacketKind::of_outdated(packet)?;
        let header = engine.own.host.mask.header(kind, packet).ok()?;
        let bond = self.routed(&match kind {
            PacketKind::Envelope => epochs::route(*header.first_chunk()?),
            PacketKind::KeyedHello => header,
            _ => return None,
        })?;
        let upgrade = bond.upgrade.as_mut().filter(|upgrade| !upgrade.is_reported)?;
        upgrade.is_reported = true;
        engine.save(Kind::Upgrade.numbered(bond.number, 0), upgrade);
        engine.emit(Event::PeerOutdated { peer: bond.root() });
        Some(())
    }
}

impl Bond {
    /// Keeps the stream, and agrees new keys for it.
    pub fn upgrade(&mut self, engine: &mut Engine) {
        // A verdict's seal does not cover its version.
        if let Some([version, ..]) = self.relation.unconfirmed.as_deref_mut() {
            *version = VERSION;
            self.save_relation(engine);
        }
        let upgrade =
            Upgrade { routes: self.traffic.epochs.routes().collect(), is_reported: false };
        self.end_epochs(engine);
        if self.is_open() {
            upgrade.routes().for_each(|route| routes::open(engine, route, self.number));
            engine.save(Kind::Upgrade.numbered(self.number, 0), &upgrade);
            self.upgrade = Some(Box::new(upgrade));
        }
        self.schedule_handshake(engine);
    }

    pub(super) fn finish_upgrade(&mut self, engine: &mut Engine) {
        if let Some(upgrade) = self.upgrade.take() {
            upgrade.routes().for_each(|route| routes::close(engine, route));
            engine.delete(Kind::Upgrade.numbered(self.number, 0));
        }
    }
}
