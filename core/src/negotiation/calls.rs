//! The moves that this side makes.

use super::state::Allowance;
use super::{Brief, Move, Negotiation, Negotiations, Phase};
use crate::archive::negotiation_name;
use crate::consent::{Demand, Strength};
use crate::crypto::Purpose;
use crate::document::Json;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, Topic};
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::status::{CloseReason, NegotiationId, Turn};
use crate::time::Timestamp;

/// How many may be unfinished on one bond, and how many closed ones with no signature are kept.
const PER_BOND: usize = 16;

impl Negotiations {
    pub fn open(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        brief: Brief,
    ) -> Result<NegotiationId> {
        lower.bonds.open(peer)?.check_room(0)?;
        let id = NegotiationId::from_bytes(lower.engine.random.draw(Purpose::Document));
        let least = Demand(brief.root_required, brief.least.or(Some(Strength::Person))).least()?;
        let brief = Brief { least, ..brief };
        let negotiation = self.create(lower.engine, id, peer, true, brief)?.bound_to_brief()?;
        self.begin(lower, negotiation).map(|()| id)
    }

    pub fn propose(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: NegotiationId,
        content: &Json,
    ) -> Result<u64> {
        self.step(lower, id, |negotiation, lower| {
            negotiation.check_under_way()?;
            ensure(
                negotiation.turn != Turn::Theirs && !negotiation.done_here,
                ErrorCode::OUT_OF_TURN,
            )?;
            ensure(negotiation.turns_left() > 0, ErrorCode::NO_TURNS_LEFT)?;
            lower.bonds.open(negotiation.peer)?.check_room(content.as_str().len())?;
            let follows = negotiation.version;
            negotiation.take_proposal(lower, lower.engine.root(), follows + 1, content)?;
            negotiation.tell(lower, Move::Propose { follows, content: content.clone() });
            negotiation.changed(lower);
            Ok(negotiation.version.into())
        })
    }

    pub fn accept(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: NegotiationId,
        version: u64,
    ) -> Result<()> {
        self.step(lower, id, |negotiation, lower| {
            negotiation.check_under_way()?;
            let agreement =
                lower.agreements.get(&negotiation.context).map_err(|_| ErrorCode::OUT_OF_TURN)?;
            agreement.check_version(version)?;
            ensure(negotiation.turn == Turn::Mine, ErrorCode::OUT_OF_TURN)?;
            lower.agreements.check_may_consent()?;
            lower.bonds.open(negotiation.peer)?.check_room(0)?;
            let content = agreement.content().digest();
            negotiation.tell(lower, Move::Accept { version: negotiation.version, content });
            negotiation.ratify(lower)
        })
    }

    pub fn raise(
        &mut self,
        lower: &mut LowerLayers<'_>,
        id: NegotiationId,
        turns: u32,
        deadline: Timestamp,
    ) -> Result<()> {
        self.step(lower, id, |negotiation, lower| {
            negotiation.check_under_way()?;
            let raise = Allowance { turns, deadline };
            raise.check(lower.engine.now, true)?;
            let is_more = raise.covers(negotiation.own) && raise != negotiation.own;
            ensure(is_more, ErrorCode::INVALID_BUDGET)?;
            negotiation.ask(lower, Some(raise))?;
            negotiation.changed(lower);
            Ok(())
        })
    }

    pub fn close(&mut self, lower: &mut LowerLayers<'_>, id: NegotiationId) -> Result<()> {
        self.step(lower, id, |negotiation, lower| {
            ensure(!negotiation.is_over(), ErrorCode::NEGOTIATION_OVER)?;
            negotiation.close(lower, CloseReason::Abandoned, true);
            Ok(())
        })
    }

    /// The person approved a brief or a larger allowance.
    pub(super) fn carry_out(
        &mut self,
        lower: &mut LowerLayers<'_>,
        operation: &GatedOperation,
    ) -> Result<()> {
        if operation.topic == Topic::Budget {
            let (id, raise) = operation.data()?;
            return self.step(lower, id, |negotiation, lower| {
                negotiation.own = negotiation.own.widened(raise);
                negotiation.tell(lower, Move::Raise { allowance: negotiation.own });
                negotiation.changed(lower);
                Ok(())
            });
        }
        self.step(lower, operation.data()?, |negotiation, lower| {
            if negotiation.opened_here {
                negotiation.phase = Phase::AskingThere;
                let brief = negotiation.brief.clone();
                let open = match negotiation.bound_brief() {
                    Some(_) => Move::Open { brief },
                    None => Move::OpenUnbound { brief },
                };
                negotiation.tell(lower, open);
            } else {
                negotiation.phase = Phase::Open;
                negotiation.tell(lower, Move::Join);
            }
            negotiation.changed(lower);
            Ok(())
        })
    }

    /// This side's own id is checked too: if the host repeats a seed, a peer can take it first.
    pub(super) fn create(
        &self,
        engine: &Engine,
        id: NegotiationId,
        peer: RootId,
        opened_here: bool,
        brief: Brief,
    ) -> Result<Negotiation> {
        let is_used = self.0.place(id).is_ok() || engine.has_indexed(&negotiation_name(id));
        ensure(!is_used, ErrorCode::ID_REUSED)?;
        Negotiation::new(engine, id, peer, opened_here, brief)
    }

    /// Adds a negotiation that either side opened, and asks this side's person about it.
    pub(super) fn begin(
        &mut self,
        lower: &mut LowerLayers<'_>,
        negotiation: Negotiation,
    ) -> Result<()> {
        let (peer, bond) = (negotiation.peer, lower.bonds.get(negotiation.peer)?);
        ensure(bond.speaks(Profiles::NEGOTIATION), ErrorCode::NO_COMMON_PROFILE)?;
        let places = if bond.is_finishing() {
            0
        } else if bond.is_for_one_negotiation() {
            1
        } else {
            PER_BOND
        };
        if self.0.with(peer).filter(|other| !other.is_over()).count() >= places {
            return Err(ErrorCode::TABLE_FULL.over(places));
        }
        negotiation.ask(lower, None)?;
        negotiation.changed(lower);
        if let Some(forgotten) = self.forget_closed(lower, peer) {
            self.0.remove(forgotten);
        }
        self.add(lower.engine, negotiation);
        Ok(())
    }

    /// Keeps a peer from filling the store with negotiations that left no evidence.
    fn forget_closed(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
    ) -> Option<NegotiationId> {
        let own = lower.engine.root();
        self.0.shelve(peer, &|other| {
            let agreement = lower.agreements.get(&other.context);
            other.is_over() && agreement.is_ok_and(|agreement| agreement.is_signed_by(own))
        });
        let bare: Vec<_> = self.0.with(peer).filter(|other| other.is_over()).collect();
        let oldest = bare.iter().min_by_key(|other| (other.brief.deadline, other.id));
        let oldest = oldest.filter(|_| bare.len() >= PER_BOND)?;
        lower.agreements.forget_unsigned(lower.engine, &oldest.context);
        lower.engine.delete(oldest.key(lower.engine));
        Some(oldest.id)
    }
}
