//! The moves that the peer makes. No number in them is counted: each is only compared.

use super::state::Allowance;
use super::{Brief, Negotiation, Negotiations, Phase};
use crate::archive::{Matter, negotiation_name};
use crate::bond::Content;
use crate::crypto::Digest;
use crate::document::Json;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::status::{CloseReason, NegotiationId, Turn};
use crate::wire::{Codec, Reader, codec};

pub(super) enum Move {
    Open {
        brief: Brief,
    },
    /// From version 1 of the wire, where the context did not bind the brief.
    OpenUnbound {
        brief: Brief,
    },
    Join,
    Propose {
        follows: u32,
        content: Json,
    },
    Accept {
        version: u32,
        content: Digest,
    },
    Done {
        version: u32,
    },
    Raise {
        allowance: Allowance,
    },
    Close {
        reason: CloseReason,
    },
    Ask,
}

codec!(enum Move {
    0 => OpenUnbound { brief },
    1 => Join,
    2 => Propose { follows, content },
    3 => Accept { version, content },
    4 => Done { version },
    5 => Raise { allowance },
    6 => Close { reason },
    7 => Open { brief },
    8 => Ask,
});

impl Move {
    /// The negotiation that a stream's content belongs to.
    pub fn id_in(content: &[u8]) -> Option<NegotiationId> {
        let Ok((Content::Negotiation, body)) = Content::split(content) else { return None };
        Reader::new(body).get().ok()
    }
}

impl Negotiations {
    pub(super) fn receive_move(
        &mut self,
        lower: &mut LowerLayers<'_>,
        peer: RootId,
        body: &[u8],
    ) -> Result<()> {
        let (id, step) = Codec::from_wire(body)?;
        // No bond is left to say that on, and it would spare a bond for one negotiation.
        ensure(
            !matches!(step, Move::Close { reason: CloseReason::BondEnded }),
            ErrorCode::MALFORMED,
        )?;
        let is_bound = matches!(step, Move::Open { .. });
        if is_bound
            || matches!(step, Move::OpenUnbound { .. } | Move::Propose { .. } | Move::Raise { .. })
        {
            ensure(lower.bonds.get(peer)?.permissions()?.agreements, ErrorCode::NOT_PERMITTED)?;
        }
        if lower.engine.hold_for_archive(negotiation_name(id), peer, Matter::Negotiation, body)? {
            return Ok(());
        }
        let (Move::Open { brief } | Move::OpenUnbound { brief }) = step else {
            return self.step(lower, id, |negotiation, lower| {
                let is_theirs = negotiation.peer == peer && negotiation.is_known_there();
                ensure(is_theirs, ErrorCode::UNKNOWN_NEGOTIATION)?;
                negotiation.on_move(lower, step)
            });
        };
        let negotiation = self.create(lower.engine, id, peer, false, brief)?;
        let negotiation = if is_bound { negotiation.bound_to_brief()? } else { negotiation };
        let is_single = lower.bonds.get(peer)?.is_for_one_negotiation();
        let rival = self.0.with(peer).find(|other| {
            let is_opening = matches!(other.phase, Phase::AskingHere | Phase::AskingThere);
            is_single && other.opened_here && is_opening
        });
        match rival {
            // Both were sent, and the peer gives way when this side's arrives.
            Some(rival) if rival.is_known_there() && lower.engine.root() < peer => return Ok(()),
            Some(rival) => self.follow(lower, Some(rival.id), &Negotiation::give_way),
            None => {}
        }
        self.begin(lower, negotiation)
    }
}

impl Negotiation {
    fn on_move(&mut self, lower: &mut LowerLayers<'_>, step: Move) -> Result<()> {
        match step {
            // Only a signed withdrawal undoes an agreement, or the only one would be this side's.
            Move::Close { .. } if self.phase == Phase::Agreed => {
                return Err(ErrorCode::NEGOTIATION_OVER.into());
            }
            Move::Close { reason } => self.close(lower, reason, false),
            Move::Ask => self.say_again(lower),
            // It crossed with the end, or a backup has sent it again.
            _ if self.is_over() => {}
            Move::Join if self.phase == Phase::AskingThere => {
                self.phase = Phase::Open;
                self.changed(lower);
            }
            Move::Open { .. } | Move::OpenUnbound { .. } | Move::Join => {
                return Err(ErrorCode::OUT_OF_TURN.into());
            }
            Move::Propose { follows, content } => {
                return self.on_proposal(lower, follows, &content);
            }
            Move::Accept { version, content } => {
                self.check_under_way()?;
                ensure(self.turn == Turn::Theirs, ErrorCode::OUT_OF_TURN)?;
                ensure(version == self.version, ErrorCode::WRONG_VERSION)?;
                let proposed = lower.agreements.get(&self.context)?.content().digest();
                ensure(content == proposed, ErrorCode::WRONG_CONTENT)?;
                return self.ratify(lower);
            }
            Move::Done { version } => {
                self.check_under_way()?;
                ensure(version <= self.version, ErrorCode::WRONG_VERSION)?;
                // An earlier version's crossed with a proposal, and one while open with a withdrawal.
                if version == self.version && self.phase == Phase::Ratifying && !self.done_there {
                    self.done_there = true;
                    self.conclude(lower);
                }
            }
            Move::Raise { allowance } => {
                self.check_under_way()?;
                ensure(
                    allowance.covers(self.theirs) && allowance != self.theirs,
                    ErrorCode::INVALID_BUDGET,
                )?;
                if !self.own.covers(allowance) {
                    let raise = self.own.widened(allowance);
                    raise.check(lower.engine.now, false)?;
                    self.ask(lower, Some(raise))?;
                }
                self.theirs = allowance;
                self.changed(lower);
            }
        }
        Ok(())
    }

    /// Tells a peer that may have missed it how this side has ended, or is ready to.
    fn say_again(&self, lower: &mut LowerLayers<'_>) {
        match self.phase {
            Phase::Closed(CloseReason::BondEnded) => {
                self.tell(lower, Move::Close { reason: CloseReason::Abandoned });
            }
            Phase::Closed(reason) => self.tell(lower, Move::Close { reason }),
            _ if self.done_here => self.tell(lower, Move::Done { version: self.version }),
            _ => {}
        }
    }

    fn on_proposal(
        &mut self,
        lower: &mut LowerLayers<'_>,
        follows: u32,
        content: &Json,
    ) -> Result<()> {
        self.check_under_way()?;
        let has_crossed = self.may_cross && follows == self.version - 1;
        if has_crossed && self.opened_here {
            // The opener's proposal stands, and the other costs no turn.
            self.may_cross = false;
            lower.engine.save(self.key(lower.engine), self);
            return Ok(());
        }
        if !has_crossed {
            ensure(follows == self.version, ErrorCode::WRONG_VERSION)?;
            ensure(self.turn != Turn::Mine && !self.done_there, ErrorCode::OUT_OF_TURN)?;
            ensure(self.turns_left() > 0, ErrorCode::NO_TURNS_LEFT)?;
        }
        self.take_proposal(lower, self.peer, follows + 1, content)?;
        self.changed(lower);
        Ok(())
    }
}
