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
use crate::archive::{Body, Finished, Matter, negotiation_name};
use crate::consent::NEGOTIATION;
use crate::document::Json;
use crate::engine::{Approved, Engine, Signal, Timer};
use crate::error::Result;
use crate::gate::Topic;
use crate::identity::RootId;
use crate::profile::{LowerLayers, Profile};
use crate::status::{CloseReason, NegotiationId, NegotiationStatus};
use crate::store::RecordKey;
use crate::wire::Codec;

pub(crate) struct Negotiations(Table);

impl Negotiations {
    pub fn new(engine: &mut Engine) -> Self {
        Self(Table::new(&mut engine.random))
    }

    pub fn status(
        &self,
        engine: &Engine,
        agreements: &Agreements,
        id: NegotiationId,
    ) -> Result<NegotiationStatus> {
        Ok(self.0.get(id)?.status(engine, agreements))
    }

    pub fn was_opened_here(&self, id: NegotiationId) -> bool {
        self.0.get(id).is_ok_and(|negotiation| negotiation.opened_here)
    }

    /// In the order of their ids.
    pub fn ids(&self) -> Vec<NegotiationId> {
        let mut ids: Vec<_> = self.0.all().map(|negotiation| negotiation.id).collect();
        ids.sort_unstable();
        ids
    }

    /// Closes the one in this place if its deadline has passed, and keeps its timer in step.
    fn settle(&mut self, lower: &mut LowerLayers<'_>, place: u32) {
        let Ok(negotiation) = self.0.at(place) else { return };
        if negotiation.expiry().is_some_and(|deadline| deadline <= lower.engine.now) {
            negotiation.close(lower, CloseReason::Expired, true);
        }
        lower.engine.timers.set(Timer::Negotiation(place), negotiation.expiry());
    }

    fn add(&mut self, engine: &mut Engine, new: Negotiation) {
        let expiry = new.expiry();
        engine.timers.set(Timer::Negotiation(self.0.add(new)), expiry);
    }

    /// A step that cannot fail, if there is such a negotiation.
    fn follow(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: Option<NegotiationId>,
        step: &dyn Fn(&mut Negotiation, &mut LowerLayers<'_>),
    ) {
        let Some(id) = id else { return };
        let _ = self.step(lower, id, |negotiation, lower| {
            step(negotiation, lower);
            Ok(())
        });
    }

    /// Runs one step of a negotiation. Reopening can bring back a deadline that has passed.
    fn step<T>(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: NegotiationId,
        step: impl FnOnce(&mut Negotiation, &mut LowerLayers<'_>) -> Result<T>,
    ) -> Result<T> {
        let place = self.0.place(id)?;
        let result = step(self.0.at(place)?, lower);
        self.settle(lower, place);
        result
    }
}

impl Profile for Negotiations {
    fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        let negotiation = Negotiation::from_wire(plain)?;
        engine.check_name(key, negotiation.id.as_bytes())?;
        self.add(engine, negotiation);
        Ok(())
    }

    fn finished(&self, _: &Engine, _: &Agreements) -> Vec<Finished> {
        let finished = |it: &Negotiation| Finished {
            people: vec![it.peer],
            unasked_by: (!it.opened_here).then_some(it.peer),
            size: it.brief.goal.len() + it.brief.criteria.len() + it.brief.discretion.len(),
            ..Finished::new(Matter::Negotiation, negotiation_name(it.id), &it.context)
        };
        self.0.all().filter(|it| it.is_over()).map(finished).collect()
    }

    fn take_out(&mut self, engine: &Engine, thing: &Finished, body: &mut Body) {
        if let Some(negotiation) = id_in(&thing.context).and_then(|id| self.0.remove(id)) {
            body.add(negotiation.key(engine), &negotiation);
        }
    }

    fn brief(&self, context: &str) -> Option<Json> {
        self.0.get(id_in(context)?).ok()?.bound_brief()
    }

    fn on_arrived(&mut self, lower: &mut LowerLayers<'_>) {
        for id in self.ids() {
            self.follow(lower, Some(id), &|it, lower| {
                let raise = (it.check_under_way().is_ok() && !it.own.covers(it.theirs))
                    .then(|| it.own.widened(it.theirs));
                if (it.phase == Phase::AskingHere || raise.is_some())
                    && it.ask(lower, raise).is_err()
                {
                    it.close(lower, CloseReason::Refused, true);
                }
                it.limit_questions(lower);
            });
        }
    }

    fn is_unsettled(&self, context: &str) -> bool {
        id_in(context)
            .is_some_and(|id| self.0.get(id).is_ok_and(|negotiation| !negotiation.is_over()))
    }

    fn on_timer(&mut self, lower: &mut LowerLayers<'_>, timer: Timer) {
        if let Timer::Negotiation(place) = timer {
            self.settle(lower, place);
        }
    }

    fn on_signal(&mut self, lower: &mut LowerLayers<'_>, signal: &Signal) {
        match signal {
            Signal::BondEnded { peer } => {
                let unfinished = self.0.with(*peer).filter(|other| !other.is_over());
                for id in unfinished.map(|other| other.id).collect::<Vec<_>>() {
                    self.follow(lower, Some(id), &|negotiation, lower| {
                        negotiation.on_bond_ended(lower);
                    });
                }
            }
            Signal::OutOfStep { peer, .. } => {
                let unfinished = self.0.with(*peer).filter(|it| !it.is_over());
                unfinished
                    .filter(|it| it.is_known_there())
                    .for_each(|it| it.tell(lower, Move::Ask));
            }
            Signal::RecordCopied { context } => {
                self.follow(lower, id_in(context), &Negotiation::follow_record);
            }
            Signal::Refused { peer, content, .. } => {
                self.follow(lower, Move::id_in(content), &|negotiation, lower| {
                    if negotiation.peer == *peer && !negotiation.is_over() {
                        negotiation.close(lower, CloseReason::Refused, true);
                    }
                });
            }
            Signal::NotApproved { operation, declined }
                if operation.topic == Topic::Negotiation =>
            {
                let reason = if *declined { CloseReason::Declined } else { CloseReason::Expired };
                self.follow(lower, operation.data().ok(), &|it, lower| {
                    it.close(lower, reason, true)
                });
            }
            Signal::Agreed { context, version } | Signal::Withdrawn { context, version, .. } => {
                self.follow(lower, id_in(context), &|negotiation, lower| match signal {
                    _ if u64::from(negotiation.version) != *version => {}
                    Signal::Withdrawn { by, .. } => negotiation.on_withdrawn(lower, *by),
                    _ => negotiation.on_ratified(lower),
                });
            }
            _ => {}
        }
    }

    fn on_approved(&mut self, lower: &mut LowerLayers<'_>, approved: &Approved) -> Result<()> {
        self.carry_out(lower, &approved.operation)
    }

    fn on_content(&mut self, lower: &mut LowerLayers<'_>, peer: RootId, body: &[u8]) -> Result<()> {
        self.receive_move(lower, peer, body)
    }
}

fn id_in(context: &str) -> Option<NegotiationId> {
    context_salt(NEGOTIATION, context).map(NegotiationId::from_bytes)
}

impl Negotiation {
    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Agreed | Phase::Closed(_))
    }
}
