//! Storing and loading bonds.

use super::{Bond, Bonds, Recent, Rekey, Relation, Traffic};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::store::{Kind, RecordKey};
use crate::wire::{Codec, Reader};

impl Bonds {
    /// Takes one record. They must come in the order of their keys.
    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key.kind == Kind::Blocked {
            self.blocked.push(Codec::from_wire(plain)?);
            return Ok(());
        }
        if key.kind == Kind::Unsent {
            self.unsent.insert(Codec::from_wire(plain)?);
            return Ok(());
        }
        if key.kind == Kind::Contact {
            ensure(key.owner() == self.next_number(), ErrorCode::STORE_DAMAGED)?;
            self.push(Bond::new(key.owner(), Codec::from_wire(plain)?));
            return Ok(());
        }
        let bond = self.numbered(key.owner()).ok_or(ErrorCode::STORE_DAMAGED)?;
        let Traffic { outbox, inbound, .. } = &mut bond.traffic;
        let fits = match key.kind {
            Kind::Outgoing => outbox.reload(key.number() as u32, Codec::from_wire(plain)?),
            Kind::Held => inbound.hold(Codec::from_wire(plain)?),
            Kind::Traffic => read_traffic(plain).ok().map(|traffic| bond.traffic = traffic),
            Kind::Rekey => Codec::from_wire(plain).ok().map(|rekey| bond.rekey = rekey),
            Kind::Rollover => Codec::from_wire(plain).ok().map(|it| bond.rollover = Some(it)),
            Kind::Farewell => Codec::from_wire(plain).ok().map(|it| bond.farewells.push(it)),
            Kind::Upgrade => Codec::from_wire(plain).ok().map(|it| bond.upgrade = Some(it)),
            Kind::ChosenId => Codec::from_wire(plain)
                .ok()
                .map(|entry| bond.chosen_ids.reload(key.number(), entry)),
            Kind::ClosedThread => Codec::from_wire(plain)
                .ok()
                .map(|entry| bond.closed_threads.reload(key.number(), entry)),
            _ => None,
        };
        Ok(fits.ok_or(ErrorCode::STORE_DAMAGED)?)
    }

    /// Rebuilds what is derived from the records.
    pub fn finish_loading(&mut self, engine: &mut Engine) {
        self.blocked.sort_unstable();
        self.all.shrink_to_fit();
        for bond in &mut self.all {
            bond.is_link = engine.is_link(bond.root());
            let selector = bond.relation.keys.as_ref().map(|keys| keys.secret.selector());
            let live = bond.traffic.epochs.routes().chain(bond.rekey.routes()).chain(selector);
            let farewell = bond.farewells.iter().flat_map(|farewell| farewell.routes());
            for route in live.chain(farewell).chain(bond.upgrade.iter().flat_map(|it| it.routes()))
            {
                self.routes.insert(route, bond.number);
            }
            bond.arm_epochs(engine);
            bond.note_name(engine);
        }
    }
}

impl Bond {
    pub(super) fn new(number: u32, relation: Relation) -> Self {
        Self {
            number,
            relation,
            traffic: Traffic::default(),
            rekey: Rekey::default(),
            rollover: None,
            farewells: Vec::new(),
            upgrade: None,
            chosen_ids: Recent::default(),
            closed_threads: Recent::default(),
            is_ending: false,
            is_link: false,
        }
    }

    pub(super) fn save_relation(&self, engine: &mut Engine) {
        engine.save(Kind::Contact.numbered(self.number, 0), &self.relation);
        self.note_name(engine);
    }

    fn note_name(&self, engine: &mut Engine) {
        engine.names.claimed.insert(self.root(), self.name().into());
    }
}

/// A record from wire version 1 ends before the added fields.
fn read_traffic(plain: &[u8]) -> Result<Traffic> {
    Traffic::from_wire(plain).or_else(|_| {
        let mut reader = Reader::new(plain);
        let traffic = Traffic::get_original(&mut reader)?;
        reader.finish().map(|()| traffic)
    })
}
