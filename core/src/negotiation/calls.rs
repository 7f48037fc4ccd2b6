//! The moves that this side makes.

use super::state::Allowance;
use super::{Below, Brief, Move, Negotiation, Negotiations, PROFILE, Phase};
use crate::crypto::Purpose;
use crate::document::Json;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, Topic};
use crate::identity::RootId;
use crate::status::{CloseReason, NegotiationId, Turn};
use crate::time::Timestamp;

/// How many may be unfinished on one bond, and how many closed ones with no signature are kept.
const PER_BOND: usize = 16;

impl Negotiations {
    pub fn open(
        &mut self,
        below: &mut Below<'_>,
        peer: RootId,
        brief: Brief,
    ) -> Result<NegotiationId> {
        below.bonds.open(peer)?.check_room(0)?;
        let id = NegotiationId::from_bytes(below.engine.random.draw(Purpose::Document));
        self.begin(below, self.create(below.engine, id, peer, true, brief)?).map(|()| id)
    }

    pub fn propose(
        &mut self,
        below: &mut Below<'_>,
        id: NegotiationId,
        content: &Json,
    ) -> Result<u64> {
        self.step(below, id, |negotiation, below| {
            negotiation.check_under_way()?;
            ensure(
                negotiation.turn != Turn::Theirs && !negotiation.done_here,
                ErrorCode::OUT_OF_TURN,
            )?;
            ensure(negotiation.turns_left() > 0, ErrorCode::NO_TURNS_LEFT)?;
            below.bonds.open(negotiation.peer)?.check_room(content.as_str().len())?;
            let follows = negotiation.version;
            negotiation.take_proposal(below, below.engine.root(), follows + 1, content)?;
            negotiation.tell(below, Move::Propose { follows, content: content.clone() });
            negotiation.changed(below);
            Ok(negotiation.version.into())
        })
    }

    pub fn accept(&mut self, below: &mut Below<'_>, id: NegotiationId, version: u64) -> Result<()> {
        self.step(below, id, |negotiation, below| {
            negotiation.check_under_way()?;
            let agreement =
                below.agreements.get(&negotiation.context).map_err(|_| ErrorCode::OUT_OF_TURN)?;
            agreement.check_version(version)?;
            ensure(negotiation.turn == Turn::Mine, ErrorCode::OUT_OF_TURN)?;
            below.agreements.check_may_consent()?;
            below.bonds.open(negotiation.peer)?.check_room(0)?;
            let content = agreement.content().digest();
            negotiation.tell(below, Move::Accept { version: negotiation.version, content });
            negotiation.ratify(below)
        })
    }

    pub fn raise(
        &mut self,
        below: &mut Below<'_>,
        id: NegotiationId,
        turns: u32,
        deadline: Timestamp,
    ) -> Result<()> {
        self.step(below, id, |negotiation, below| {
            negotiation.check_under_way()?;
            let raise = Allowance { turns, deadline };
            raise.check(below.engine.now)?;
            let is_more = raise.covers(negotiation.own) && raise != negotiation.own;
            ensure(is_more, ErrorCode::INVALID_BUDGET)?;
            negotiation.ask(below, Some(raise))?;
            negotiation.changed(below);
            Ok(())
        })
    }

    pub fn close(&mut self, below: &mut Below<'_>, id: NegotiationId) -> Result<()> {
        self.step(below, id, |negotiation, below| {
            ensure(!negotiation.is_over(), ErrorCode::NEGOTIATION_OVER)?;
            negotiation.close(below, CloseReason::Abandoned, true);
            Ok(())
        })
    }

    /// The person approved a brief or a larger allowance.
    pub fn on_approved(&mut self, below: &mut Below<'_>, operation: &GatedOperation) -> Result<()> {
        if operation.topic == Topic::Budget {
            let (id, raise) = operation.data()?;
            return self.step(below, id, |negotiation, below| {
                negotiation.own = negotiation.own.widened(raise);
                negotiation.tell(below, Move::Raise { allowance: negotiation.own });
                negotiation.changed(below);
                Ok(())
            });
        }
        self.step(below, operation.data()?, |negotiation, below| {
            if negotiation.opened_here {
                negotiation.phase = Phase::AskingThere;
                negotiation.tell(below, Move::Open { brief: negotiation.brief.clone() });
            } else {
                negotiation.phase = Phase::Open;
                negotiation.tell(below, Move::Join);
            }
            negotiation.changed(below);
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
        ensure(self.0.place(id).is_err(), ErrorCode::ID_REUSED)?;
        Negotiation::new(engine, id, peer, opened_here, brief)
    }

    /// Adds a negotiation that either side opened, and asks this side's person about it.
    pub(super) fn begin(&mut self, below: &mut Below<'_>, negotiation: Negotiation) -> Result<()> {
        let (peer, bond) = (negotiation.peer, below.bonds.get(negotiation.peer)?);
        ensure(bond.speaks(PROFILE), ErrorCode::NO_COMMON_PROFILE)?;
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
        negotiation.ask(below, None)?;
        negotiation.changed(below);
        let forgotten = self.forget_closed(below, peer);
        self.add(below.engine, negotiation, forgotten);
        Ok(())
    }

    /// Keeps a peer from filling the store with negotiations that left no evidence.
    fn forget_closed(&mut self, below: &mut Below<'_>, peer: RootId) -> Option<NegotiationId> {
        let own = below.engine.root();
        self.0.shelve(peer, &|other| {
            let agreement = below.agreements.get(&other.context);
            other.is_over() && agreement.is_ok_and(|agreement| agreement.is_signed_by(own))
        });
        let bare: Vec<_> = self.0.with(peer).filter(|other| other.is_over()).collect();
        let oldest = bare.iter().min_by_key(|other| (other.brief.deadline, other.id));
        let oldest = oldest.filter(|_| bare.len() >= PER_BOND)?;
        below.agreements.forget_unsigned(below.engine, &oldest.context);
        below.engine.delete(oldest.key(below.engine));
        Some(oldest.id)
    }
}
