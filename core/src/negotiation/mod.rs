//! The profile `nego/1`: two agents trade proposals under a budget, and two people ratify one.

mod brief;
mod calls;
mod messages;
mod state;
mod table;

pub use brief::Brief;
use messages::Move;
use state::{Negotiation, Phase};
use table::Table;

use crate::agreement::{Agreements, context_salt};
use crate::bond::Bonds;
use crate::crypto::Random;
use crate::engine::{Engine, Signal, Timer};
use crate::error::Result;
use crate::gate::Topic;
use crate::status::{CloseReason, NegotiationId, NegotiationStatus};
use crate::wire::Codec;

pub(crate) const PROFILE: &str = "nego/1";

pub(crate) struct Negotiations(Table);

/// The layers that a negotiation works through.
pub(crate) struct Below<'a> {
    pub engine: &'a mut Engine,
    pub bonds: &'a mut Bonds,
    pub agreements: &'a mut Agreements,
}

impl Negotiations {
    pub fn new(random: &mut Random) -> Self {
        Self(Table::new(random))
    }

    pub fn status(
        &self,
        engine: &Engine,
        agreements: &Agreements,
        id: NegotiationId,
    ) -> Result<NegotiationStatus> {
        Ok(self.0.get(id)?.status(engine, agreements))
    }

    /// In the order of their ids.
    pub fn ids(&self) -> Vec<NegotiationId> {
        let mut ids: Vec<_> = self.0.ids().collect();
        ids.sort_unstable();
        ids
    }

    pub fn load(&mut self, engine: &mut Engine, plain: &[u8]) -> Result<()> {
        Negotiation::from_wire(plain).map(|negotiation| self.add(engine, negotiation, None))
    }

    /// Closes the one in this place if its deadline has passed, and keeps its timer in step.
    pub fn settle(&mut self, below: &mut Below<'_>, place: u32) {
        let Ok(negotiation) = self.0.at(place) else { return };
        if negotiation.expiry().is_some_and(|deadline| deadline <= below.engine.now) {
            negotiation.close(below, CloseReason::Expired, true);
        }
        below.engine.timers.set(Timer::Negotiation(place), negotiation.expiry());
    }

    /// Follows what happened to a bond, a prompt or the consent under a negotiation.
    pub fn on_signal(&mut self, below: &mut Below<'_>, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => {
                let unfinished = self.0.with(*peer).filter(|other| !other.is_over());
                for id in unfinished.map(|other| other.id).collect::<Vec<_>>() {
                    self.follow(below, Some(id), &|negotiation, below| {
                        negotiation.close(below, CloseReason::BondEnded, false);
                    });
                }
            }
            Signal::Refused { peer, content } => {
                self.follow(below, Move::id_in(content), &|negotiation, below| {
                    if negotiation.peer == *peer && !negotiation.is_over() {
                        negotiation.close(below, CloseReason::Refused, true);
                    }
                });
            }
            Signal::NotApproved { operation, declined }
                if operation.topic == Topic::Negotiation =>
            {
                let reason = if *declined { CloseReason::Declined } else { CloseReason::Expired };
                self.follow(below, operation.data().ok(), &|it, below| {
                    it.close(below, reason, true)
                });
            }
            Signal::Agreed { context, version } | Signal::Withdrawn { context, version, .. } => {
                let id = context_salt(state::PREFIX, context).map(NegotiationId::from_bytes);
                self.follow(below, id, &|negotiation, below| match signal {
                    _ if u64::from(negotiation.version) != *version => {}
                    Signal::Withdrawn { by, .. } => negotiation.on_withdrawn(below, *by),
                    _ => negotiation.on_ratified(below),
                });
            }
            _ => {}
        }
    }

    fn add(&mut self, engine: &mut Engine, new: Negotiation, replaced: Option<NegotiationId>) {
        let expiry = new.expiry();
        engine.timers.set(Timer::Negotiation(self.0.add(new, replaced)), expiry);
    }

    /// A step that cannot fail, if there is such a negotiation.
    fn follow(
        &mut self,
        below: &mut Below<'_>,
        id: Option<NegotiationId>,
        step: &dyn Fn(&mut Negotiation, &mut Below<'_>),
    ) {
        let Some(id) = id else { return };
        let _ = self.step(below, id, |negotiation, below| {
            step(negotiation, below);
            Ok(())
        });
    }

    /// Runs one step of a negotiation. Reopening can bring back a deadline that has passed.
    fn step<T>(
        &mut self,
        below: &mut Below<'_>,
        id: NegotiationId,
        step: impl FnOnce(&mut Negotiation, &mut Below<'_>) -> Result<T>,
    ) -> Result<T> {
        let place = self.0.place(id)?;
        let result = step(self.0.at(place)?, below);
        self.settle(below, place);
        result
    }
}

impl Negotiation {
    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Agreed | Phase::Closed(_))
    }
}
