//! The profile `nego/1`: two agents trade proposals under a budget, and two people ratify one.

mod calls;
mod messages;
mod state;
mod status;

use messages::Move;
use state::{Negotiation, Phase};
pub use status::{Brief, CloseReason, NegotiationId, NegotiationState, NegotiationStatus, Turn};

use crate::agreement::{Agreements, context_salt};
use crate::bond::Bonds;
use crate::engine::{Engine, Signal, Timer};
use crate::error::{ErrorCode, Result};
use crate::gate::Topic;
use crate::order;
use crate::wire::Codec;

pub(crate) const PROFILE: &str = "nego/1";

#[derive(Default)]
pub(crate) struct Negotiations(Vec<Negotiation>);

/// The layers that a negotiation works through.
pub(crate) struct Below<'a> {
    pub engine: &'a mut Engine,
    pub bonds: &'a mut Bonds,
    pub agreements: &'a mut Agreements,
}

impl Negotiations {
    pub fn status(
        &self,
        engine: &Engine,
        agreements: &Agreements,
        id: NegotiationId,
    ) -> Result<NegotiationStatus> {
        let negotiation = self.0.iter().find(|negotiation| negotiation.id == id);
        Ok(negotiation.ok_or(ErrorCode::UNKNOWN_NEGOTIATION)?.status(engine, agreements))
    }

    /// In the order of their ids.
    pub fn ids(&self) -> Vec<NegotiationId> {
        let mut ids: Vec<_> = self.0.iter().map(|negotiation| negotiation.id).collect();
        order::sort(&mut ids);
        ids
    }

    pub fn load(&mut self, engine: &mut Engine, plain: &[u8]) -> Result<()> {
        let negotiation = Negotiation::from_wire(plain)?;
        engine.timers.bring_forward(Timer::Negotiations, negotiation.expiry());
        self.0.push(negotiation);
        Ok(())
    }

    pub fn expire(&mut self, below: &mut Below<'_>) {
        for negotiation in &mut self.0 {
            if negotiation.expiry().is_some_and(|deadline| deadline <= below.engine.now) {
                negotiation.close(below, CloseReason::Expired, true);
            }
        }
        self.arm(below.engine);
    }

    /// Follows what happened to a bond, a prompt or the consent under a negotiation.
    pub fn on_signal(&mut self, below: &mut Below<'_>, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => {
                let unfinished =
                    self.0.iter_mut().filter(|other| other.peer == *peer && !other.is_over());
                unfinished.for_each(|negotiation| {
                    negotiation.close(below, CloseReason::BondEnded, false)
                });
            }
            Signal::Refused { peer, content } => {
                let refused = Move::id_in(content).and_then(|id| self.get_mut(id).ok());
                if let Some(negotiation) =
                    refused.filter(|other| other.peer == *peer && !other.is_over())
                {
                    negotiation.close(below, CloseReason::Refused, true);
                }
            }
            Signal::NotApproved { matter, declined } if matter.topic == Topic::Negotiation => {
                if let Ok(negotiation) = matter.data().and_then(|id| self.get_mut(id)) {
                    let reason =
                        if *declined { CloseReason::Declined } else { CloseReason::Expired };
                    negotiation.close(below, reason, true);
                }
            }
            Signal::Agreed { context, version } | Signal::Withdrawn { context, version, .. } => {
                let id = context_salt(state::PREFIX, context).map(NegotiationId::from_bytes);
                let current = id
                    .and_then(|id| self.get_mut(id).ok())
                    .filter(|other| u64::from(other.version) == *version);
                match (current, signal) {
                    (Some(negotiation), Signal::Withdrawn { by, .. }) => {
                        negotiation.on_withdrawn(below, *by)
                    }
                    (Some(negotiation), _) => negotiation.on_ratified(below),
                    (None, _) => {}
                }
            }
            _ => return,
        }
        // Reopening brings back a deadline that may have passed.
        self.expire(below);
    }

    fn get_mut(&mut self, id: NegotiationId) -> Result<&mut Negotiation> {
        Ok(self
            .0
            .iter_mut()
            .find(|negotiation| negotiation.id == id)
            .ok_or(ErrorCode::UNKNOWN_NEGOTIATION)?)
    }

    /// Runs one step of a negotiation, and keeps the timer in step.
    fn step<T>(
        &mut self,
        below: &mut Below<'_>,
        id: NegotiationId,
        step: impl FnOnce(&mut Negotiation, &mut Below<'_>) -> Result<T>,
    ) -> Result<T> {
        let result = step(self.get_mut(id)?, below);
        self.expire(below);
        result
    }

    fn arm(&self, engine: &mut Engine) {
        engine.timers.set(Timer::Negotiations, self.0.iter().filter_map(Negotiation::expiry).min());
    }
}

impl Negotiation {
    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Agreed | Phase::Closed(_))
    }
}
