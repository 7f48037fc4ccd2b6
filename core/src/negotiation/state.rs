//! One negotiation, and the steps that are the same whichever side takes them.

use std::time::Duration;

use super::{Brief, Move};
use crate::agreement::{Agreement, Agreements, bound_context};
use crate::bond::Layer;
use crate::consent::{NEGOTIATION, Terms, binds_brief, with_brief};
use crate::document::{Json, Object};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::event::Event;
use crate::gate::{GatedOperation, Topic};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::status::{
    AgreementState, CloseReason, NegotiationId, NegotiationState, NegotiationStatus, Turn,
};
use crate::store::{Kind, RecordKey};
use crate::text::Untrusted;
use crate::time::{CLOCK_SLACK, DAY, Timestamp};
use crate::wallet::Question;
use crate::wire::{Codec, codec};

const MAX_TEXT: usize = 4096;
const MAX_TURNS: u32 = 1000;
const MAX_TIME: Duration = DAY.saturating_mul(90);

pub(super) struct Negotiation {
    pub id: NegotiationId,
    pub context: String,
    pub peer: RootId,
    pub opened_here: bool,
    pub brief: Brief,
    /// What each person allows. Each only grows, and the lesser holds.
    pub own: Allowance,
    pub theirs: Allowance,
    pub phase: Phase,
    /// How many proposals this side has counted.
    pub version: u32,
    pub turn: Turn,
    /// This side proposed when either could, and the peer may have done so too.
    pub may_cross: bool,
    /// Each side says when it holds both approvals, and proposes no more.
    pub done_here: bool,
    pub done_there: bool,
}

codec!(Negotiation {
    id,
    context,
    peer,
    opened_here,
    brief,
    own,
    theirs,
    phase,
    version,
    turn,
    may_cross,
    done_here,
    done_there
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Allowance {
    pub turns: u32,
    pub deadline: Timestamp,
}

codec!(Allowance { turns, deadline });

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    AskingHere,
    AskingThere,
    Open,
    Ratifying,
    Agreed,
    Closed(CloseReason),
}

codec!(enum Phase { 0 => AskingHere, 1 => AskingThere, 2 => Open, 3 => Ratifying, 4 => Agreed, 5 => Closed(reason) });

impl Allowance {
    pub fn check(self, now: Timestamp, chosen_here: bool) -> Result<()> {
        let slack = if chosen_here { Duration::ZERO } else { CLOCK_SLACK };
        let is_sound = (1..=MAX_TURNS).contains(&self.turns)
            && now < self.deadline
            && self.deadline <= now + MAX_TIME + slack;
        ensure(is_sound, ErrorCode::INVALID_BUDGET)
    }

    pub fn covers(self, other: Self) -> bool {
        self.turns >= other.turns && self.deadline >= other.deadline
    }

    pub fn widened(self, other: Self) -> Self {
        Self { turns: self.turns.max(other.turns), deadline: self.deadline.max(other.deadline) }
    }
}

impl Negotiation {
    pub fn new(
        engine: &Engine,
        id: NegotiationId,
        peer: RootId,
        opened_here: bool,
        brief: Brief,
    ) -> Result<Self> {
        within(brief.goal.len().max(brief.criteria.len()).max(brief.discretion.len()), MAX_TEXT)?;
        let own = Allowance { turns: brief.turns, deadline: brief.deadline };
        own.check(engine.now, opened_here)?;
        let roots = [peer.min(engine.root()), peer.max(engine.root())];
        Ok(Self {
            id,
            context: bound_context(NEGOTIATION, id.as_bytes(), &roots),
            peer,
            opened_here,
            brief,
            own,
            theirs: own,
            phase: Phase::AskingHere,
            version: 0,
            turn: Turn::Either,
            may_cross: false,
            done_here: false,
            done_there: false,
        })
    }

    /// Has every approval in it sign the brief too.
    pub fn bound_to_brief(self) -> Result<Self> {
        Ok(Self { context: with_brief(&self.context, &self.brief.to_json()?), ..self })
    }

    pub fn bound_brief(&self) -> Option<Json> {
        self.brief.to_json().ok().filter(|brief| binds_brief(&self.context, brief))
    }

    pub fn key(&self, engine: &Engine) -> RecordKey {
        engine.blind(Kind::Negotiation, self.id.as_bytes())
    }

    /// The deadline, unless both approvals came in time and only the peer's word is awaited.
    pub fn expiry(&self) -> Option<Timestamp> {
        (!self.is_over() && !self.done_here).then(|| self.own.deadline.min(self.theirs.deadline))
    }

    pub fn turns_left(&self) -> u32 {
        self.own.turns.min(self.theirs.turns).saturating_sub(self.version)
    }

    pub fn check_under_way(&self) -> Result<()> {
        ensure(!self.is_over(), ErrorCode::NEGOTIATION_OVER)?;
        ensure(matches!(self.phase, Phase::Open | Phase::Ratifying), ErrorCode::OUT_OF_TURN)
    }

    /// Makes `content` the proposal with this version, which voids every approval.
    pub fn take_proposal(
        &mut self,
        lower: &mut LowerLayers<'_>,
        by: RootId,
        version: u32,
        content: &Json,
    ) -> Result<()> {
        let terms = Terms {
            context: self.context.clone(),
            kind: "negotiation".into(),
            version: version.into(),
            roots: vec![self.peer, lower.engine.root()],
            root_required: self.brief.root_required,
            least: self.brief.least,
        };
        lower.agreements.set(lower.engine, lower.bonds, by, &terms, content)?;
        let is_own = by != self.peer;
        self.may_cross = is_own && self.turn == Turn::Either;
        self.turn = if is_own { Turn::Theirs } else { Turn::Mine };
        self.version = version;
        self.reopen();
        Ok(())
    }

    /// Both agents stand behind the last proposal, so it goes to the person.
    pub fn ratify(&mut self, lower: &mut LowerLayers<'_>) -> Result<()> {
        let agreement = lower.agreements.get(&self.context)?;
        (self.turn, self.may_cross) = (Turn::Either, false);
        if !agreement.is_stopped() {
            self.phase = Phase::Ratifying;
            lower.agreements.offer(lower.engine, &self.context)?;
        }
        self.changed(lower);
        Ok(())
    }

    /// This side holds both approvals.
    pub fn on_ratified(&mut self, lower: &mut LowerLayers<'_>) {
        if self.phase == Phase::Ratifying {
            self.done_here = true;
            self.tell(lower, Move::Done { version: self.version });
            self.conclude(lower);
        }
    }

    /// The peer held both approvals of a version, so it has said *done*, or has withdrawn.
    pub fn follow_record(&mut self, lower: &mut LowerLayers<'_>) {
        let Ok(agreement) = lower.agreements.get(&self.context) else { return };
        let version = u32::try_from(agreement.version()).ok();
        match version.filter(|_| agreement.state() == AgreementState::Agreed) {
            Some(version) => {
                (self.version, self.done_here, self.done_there) = (version, true, true);
                self.tell(lower, Move::Done { version });
                self.conclude(lower);
            }
            None if version == Some(self.version) => {}
            None => self.close(lower, CloseReason::Withdrawn, true),
        }
    }

    fn agree_if_done(&mut self, lower: &mut LowerLayers<'_>) {
        let is_news = self.done_here && self.done_there && self.phase != Phase::Agreed;
        if is_news {
            self.end(lower, Phase::Agreed);
        }
        self.changed(lower);
        if is_news {
            let (context, version) = (self.context.clone(), self.version.into());
            lower.engine.emit(Event::Agreed { context, version });
        }
    }

    /// The same, and then ends a bond that was made for this alone.
    pub fn conclude(&mut self, lower: &mut LowerLayers<'_>) {
        self.agree_if_done(lower);
        if self.is_over() {
            self.finish_bond(lower);
        }
    }

    pub fn on_withdrawn(&mut self, lower: &mut LowerLayers<'_>, by: RootId) {
        // Whoever has said that it is done may have let the other conclude, so cannot just reopen.
        let was_done = if by == self.peer { self.done_there } else { self.done_here };
        if was_done {
            self.close(lower, CloseReason::Withdrawn, by != self.peer);
        } else if self.phase == Phase::Ratifying {
            self.reopen();
            self.changed(lower);
        }
    }

    /// A peer that had not concluded would have withdrawn as it left, so only its *done* is missing.
    pub fn on_bond_ended(&mut self, lower: &mut LowerLayers<'_>) {
        let agreement = lower.agreements.get(&self.context);
        if self.done_here && agreement.is_ok_and(|it| it.state() == AgreementState::Agreed) {
            self.done_there = true;
            self.agree_if_done(lower);
        } else {
            self.close(lower, CloseReason::BondEnded, false);
        }
    }

    pub fn close(&mut self, lower: &mut LowerLayers<'_>, reason: CloseReason, tell_peer: bool) {
        if matches!(self.phase, Phase::Closed(_)) {
            return;
        }
        // An agreed one has had its bond, and a bond that has ended may already have a successor.
        let holds_bond =
            self.is_known_there() && !self.is_over() && reason != CloseReason::BondEnded;
        let tell_peer = tell_peer && self.is_known_there();
        self.end(lower, Phase::Closed(reason));
        // After a withdrawal from a record, this host's own would only void what stands.
        if let Ok(agreement) = lower.agreements.get_mut(&self.context)
            && !(agreement.is_complete() && agreement.is_stopped())
        {
            // Signing a withdrawal fails only for a context that this one cannot be.
            let _ = agreement.abandon(lower.engine, lower.bonds);
        }
        if tell_peer {
            self.tell(lower, Move::Close { reason });
        }
        self.changed(lower);
        if holds_bond {
            self.finish_bond(lower);
        }
    }

    /// Gives up an opening that the peer's has beaten to a bond for one negotiation.
    pub fn give_way(&mut self, lower: &mut LowerLayers<'_>) {
        self.end(lower, Phase::Closed(CloseReason::Refused));
        self.changed(lower);
    }

    pub fn is_known_there(&self) -> bool {
        !(self.opened_here && self.phase == Phase::AskingHere)
    }

    /// Asks the person about the brief, or about a larger allowance.
    pub fn ask(&self, lower: &mut LowerLayers<'_>, raise: Option<Allowance>) -> Result<()> {
        let Allowance { turns, deadline } = raise.unwrap_or(self.own);
        let details = Object::new()
            .with("peer", &self.peer)
            .with("name", &lower.bonds.get(self.peer)?.name())
            .with("negotiation", &self.id.to_string())
            .with("turns", &turns)
            .with("deadline", &deadline);
        let (operation, question) = if let Some(raise) = raise {
            lower
                .engine
                .cancel(&|operation| operation.topic == Topic::Budget && self.is_about(operation));
            (
                GatedOperation::new(Topic::Budget, Some(self.peer), &(self.id, raise)),
                Question::action("raise", &details)?,
            )
        } else {
            let details = details
                .with("goal", &self.brief.goal)
                .with("criteria", &self.brief.criteria)
                .with("discretion", &self.brief.discretion)
                .with("root_required", &self.brief.root_required)
                .optional("least", self.brief.least.as_ref());
            (
                GatedOperation::new(Topic::Negotiation, Some(self.peer), &self.id),
                Question::action("negotiate", &details)?,
            )
        };
        lower.engine.ask(operation, question, String::new()).map(drop)
    }

    pub fn tell(&self, lower: &mut LowerLayers<'_>, step: Move) {
        lower.bonds.tell(lower.engine, self.peer, Layer::Negotiation, &(self.id, step));
    }

    /// Has whatever waits for the person end at the deadline.
    pub fn limit_questions(&self, lower: &mut LowerLayers<'_>) {
        let consent = lower.agreements.get(&self.context).ok().map(Agreement::operation);
        let is_here = |it: &GatedOperation| self.is_about(it) || consent.as_ref() == Some(it);
        lower.engine.ask_until(&is_here, self.own.deadline.min(self.theirs.deadline));
    }

    /// Ends every step that changed something.
    pub fn changed(&self, lower: &mut LowerLayers<'_>) {
        self.limit_questions(lower);
        lower.engine.save(self.key(lower.engine), self);
        let status = self.status(lower.engine, lower.agreements);
        lower.engine.emit(Event::NegotiationChanged { status });
    }

    pub fn status(&self, engine: &Engine, agreements: &Agreements) -> NegotiationStatus {
        let context = self.context.clone();
        let agreement = agreements.get(&context).ok();
        let (state, close_reason) = match self.phase {
            Phase::AskingHere | Phase::AskingThere => (NegotiationState::Opening, None),
            Phase::Open => (NegotiationState::Open, None),
            Phase::Ratifying => (NegotiationState::Ratifying, None),
            Phase::Agreed => (NegotiationState::Agreed, None),
            Phase::Closed(reason) => (NegotiationState::Closed, Some(reason)),
        };
        let is_under_way = self.check_under_way().is_ok();
        let peer_must_ratify = self.phase == Phase::Ratifying
            && agreement.is_some_and(|agreement| !agreement.has_approved(self.peer));
        let consent = agreement.map(Agreement::operation);
        let is_here = |operation: &GatedOperation| {
            self.is_about(operation) || consent.as_ref() == Some(operation)
        };
        let mut waiting_here: Vec<_> =
            engine.waiting().filter(|item| is_here(&item.operation)).map(|item| item.id).collect();
        waiting_here.sort_unstable();
        let text = |text: &str| Untrusted::new(text.into());
        NegotiationStatus {
            id: self.id,
            peer: self.peer,
            state,
            close_reason,
            turn: if is_under_way && !self.done_here { self.turn } else { Turn::Nobody },
            turns_left: self.turns_left(),
            deadline: self.own.deadline.min(self.theirs.deadline),
            version: self.version.into(),
            proposal: agreement.map(|agreement| text(agreement.content().as_str())),
            waiting_here,
            waiting_there: self.phase == Phase::AskingThere
                || peer_must_ratify
                || is_under_way && !self.theirs.covers(self.own),
            context,
            goal: text(&self.brief.goal),
            criteria: text(&self.brief.criteria),
            discretion: text(&self.brief.discretion),
        }
    }

    fn reopen(&mut self) {
        (self.phase, self.done_here, self.done_there) = (Phase::Open, false, false);
    }

    fn end(&mut self, lower: &mut LowerLayers<'_>, phase: Phase) {
        self.phase = phase;
        lower.engine.cancel(&|operation| self.is_about(operation));
    }

    fn finish_bond(&self, lower: &mut LowerLayers<'_>) {
        let bond = lower.bonds.open(self.peer).ok();
        if let Some(bond) = bond.filter(|bond| bond.is_for_one_negotiation()) {
            bond.finish_when_delivered(lower.engine);
        }
    }

    fn is_about(&self, operation: &GatedOperation) -> bool {
        matches!(operation.topic, Topic::Negotiation | Topic::Budget)
            && operation.data.starts_with(&self.id.to_wire())
    }
}
