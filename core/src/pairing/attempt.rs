//! One first contact, and the states that it passes through.

use std::time::Duration;

use super::succession::Shown;
use super::{InviteId, PairingId, upgrade};
use crate::bond::{Newcomer, PATIENCE};
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::event::{Event, PairingFailure};
use crate::gate::{GatedOperation, Topic};
use crate::handshake::{
    BondTag, Claim, Initiator, Proposal, Responder, Round, Source, Verdict, VerdictKeys,
};
use crate::identity::{Address, RootId};
use crate::packet::Destination;
use crate::store::{Kind, RecordKey};
use crate::stream::Backoff;
use crate::time::{DAY, MINUTE, Timestamp};
use crate::wire::codec;

pub(super) const CODE_LIFETIME: Duration = MINUTE.saturating_mul(15);
pub(super) const LONGEST_INVITE: Duration = DAY.saturating_mul(90);

pub(super) struct Attempt {
    /// The hash of the hello.
    pub id: Digest,
    pub origin: Origin,
    pub stage: Stage,
    pub expires_at: Timestamp,
    pub timer: Option<Backoff>,
    /// Its place in the order in which pairings began, from 1.
    pub number: u64,
    pub invite_ends_at: Option<Timestamp>,
    /// The link that this side followed, and its owner.
    pub visited: Option<(PairingId, RootId)>,
    /// Another pairing has made the bond with this person.
    pub is_overtaken: bool,
    /// A side has renewed since its part of the handshake, whose epoch must not be used.
    pub predates_leaf: bool,
    pub shown: Shown,
}

codec!(Attempt { id, origin, stage, expires_at, timer } added {
    number,
    invite_ends_at,
    visited,
    is_overtaken,
    predates_leaf,
    shown,
});

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    MadeCode {
        channel: u32,
    },
    TypedCode {
        channel: u32,
    },
    /// Someone came by this side's invite, or with none by its card.
    Guest {
        invite: Option<InviteId>,
        address: Address,
    },
    /// This side followed someone's link.
    Visit {
        source: Source,
        address: Address,
    },
}

codec!(enum Origin {
    0 => MadeCode { channel },
    1 => TypedCode { channel },
    2 => Guest { invite, address },
    3 => Visit { source, address },
});

pub(super) enum Stage {
    Calling { initiator: Initiator, hello: Vec<u8>, proposal: Proposal },
    Answered { responder: Responder, reply: Vec<u8> },
    Deciding(Box<Deciding>),
}

codec!(enum Stage {
    0 => Calling { initiator, hello, proposal },
    1 => Answered { responder, reply },
    3 => Deciding(deciding),
} retired { 2 => upgrade::read_deciding });

pub(super) struct Deciding {
    pub newcomer: Newcomer,
    pub keys: VerdictKeys,
    /// The initiator's finish, until a verdict shows that it arrived.
    pub finish: Option<Vec<u8>>,
    /// The id of the pairing that raised its prompt, which others may share.
    pub question: Digest,
    pub own: OwnAnswer,
    /// This side's latest verdict.
    pub sent: Option<Vec<u8>>,
    /// The peer's.
    pub heard: Option<Verdict>,
    /// Its finish left after a bond was confirmed, so no verdict can be older than that bond.
    pub follows_bond: bool,
    /// This side's latest verdict said that it holds a bond.
    pub names_bond: bool,
}

codec!(Deciding { newcomer, keys, finish, question, own, sent, heard, follows_bond, names_bond });

#[derive(Clone, Copy)]
pub(super) enum OwnAnswer {
    Asked,
    /// Someone blocked, or a guest who was declined, keeps their place and so learns nothing.
    Ignored,
    Approved {
        round: Round,
    },
}

codec!(enum OwnAnswer { 0 => Asked, 1 => Ignored, 2 => Approved { round } });

impl Deciding {
    pub fn round(&self) -> Option<Round> {
        if let OwnAnswer::Approved { round } = self.own { Some(round) } else { None }
    }

    pub fn seal(
        &self,
        engine: &mut Engine,
        kind: fn(Claim) -> Verdict,
        held: Option<BondTag>,
    ) -> Vec<u8> {
        let claim = Claim { mask: engine.own.host.mask.clone(), round: self.round(), held };
        self.keys.seal(&mut engine.random, &kind(claim))
    }
}

impl Attempt {
    /// A new attempt, whose hello or reply goes out now.
    pub fn begin(
        engine: &mut Engine,
        (id, number): (Digest, u64),
        origin: Origin,
        stage: Stage,
        invite_ends_at: Option<Timestamp>,
    ) -> Self {
        let mut attempt = Self {
            id,
            origin,
            timer: matches!(stage, Stage::Calling { .. }).then(|| Backoff::start(engine.now)),
            stage,
            expires_at: engine.now,
            number,
            invite_ends_at: invite_ends_at.map(|end| end.min(engine.now + LONGEST_INVITE)),
            visited: None,
            is_overtaken: false,
            predates_leaf: false,
            shown: Shown::default(),
        };
        attempt.restart_clock(engine.now);
        attempt.repeat(engine);
        attempt
    }

    /// Sends a new verdict, and repeats it for as long as the peer's is needed.
    pub fn answer(
        &mut self,
        engine: &mut Engine,
        kind: fn(Claim) -> Verdict,
        held: Option<BondTag>,
    ) {
        if let Stage::Deciding(deciding) = &mut self.stage {
            let verdict = deciding.seal(engine, kind, held);
            engine.mail(&deciding.newcomer.peer.pin.address, verdict.clone());
            (deciding.sent, deciding.names_bond) = (Some(verdict), held.is_some());
            let is_settled = self.is_overtaken && deciding.heard.is_some();
            self.timer = (!is_settled).then(|| Backoff::start(engine.now));
            self.restart_clock(engine.now);
        }
    }

    /// Calls a link's owner with a new hello, once, since it has renewed after answering the last.
    pub fn call_again(&mut self, engine: &mut Engine) -> Option<()> {
        let (Stage::Calling { initiator, hello, .. }, &Origin::Visit { source, .. }, false) =
            (&mut self.stage, &self.origin, self.predates_leaf)
        else {
            return None;
        };
        (*initiator, *hello) = initiator.again(&mut engine.random, &engine.own.host, source)?;
        (self.id, self.predates_leaf) = (Digest::of(hello), true);
        self.timer = Some(Backoff::start(engine.now));
        self.repeat(engine);
        Some(())
    }

    pub fn key(&self) -> RecordKey {
        Kind::Attempt.key(self.id.half())
    }

    pub fn operation(&self) -> GatedOperation {
        let question = self.deciding().map_or(self.id, |deciding| deciding.question);
        GatedOperation::new(Topic::Pairing, self.peer(), &question)
    }

    pub fn deciding(&self) -> Option<&Deciding> {
        if let Stage::Deciding(deciding) = &self.stage { Some(deciding) } else { None }
    }

    pub fn peer(&self) -> Option<RootId> {
        self.deciding().map(|deciding| deciding.newcomer.peer.pin.root)
    }

    pub fn heard(&self) -> Option<&Verdict> {
        self.deciding()?.heard.as_ref()
    }

    pub fn is_calling(&self) -> bool {
        matches!(self.stage, Stage::Calling { .. })
    }

    /// Whether it waits for this person's answer, or only seems to.
    pub fn is_undecided(&self) -> bool {
        self.deciding().is_some() && !self.is_approved() && !self.is_overtaken
    }

    pub fn is_approved(&self) -> bool {
        self.deciding().is_some_and(|deciding| matches!(deciding.own, OwnAnswer::Approved { .. }))
    }

    pub fn is_ignored(&self) -> bool {
        self.deciding().is_some_and(|deciding| matches!(deciding.own, OwnAnswer::Ignored))
    }

    /// The handle of the packet that it waits for.
    pub fn awaited_handle(&self) -> [u8; 16] {
        match &self.stage {
            Stage::Calling { initiator, .. } => initiator.reply_handle(),
            Stage::Answered { responder, .. } => responder.finish_handle(),
            Stage::Deciding(deciding) => deciding.keys.peer_handle(),
        }
    }

    /// Gives the present state its full time.
    pub fn restart_clock(&mut self, now: Timestamp) {
        self.expires_at = self.end_from(now);
    }

    pub fn rewind(&mut self, engine: &mut Engine) {
        let latest = self.end_from(engine.now);
        let is_cut = self.timer.as_mut().is_some_and(|timer| timer.rewind(engine.now));
        if is_cut || self.expires_at > latest {
            self.expires_at = self.expires_at.min(latest);
            engine.save(self.key(), self);
        }
    }

    pub fn resend(&mut self, engine: &mut Engine) {
        if self.timer.as_mut().is_some_and(|timer| timer.fire(engine.now)) {
            self.repeat(engine);
            engine.save(self.key(), self);
        }
    }

    /// Sends whatever the peer may not have.
    pub fn repeat(&self, engine: &mut Engine) {
        match &self.stage {
            Stage::Calling { hello: packet, .. } | Stage::Answered { reply: packet, .. } => {
                engine.send(self.origin.destination(), packet.clone());
            }
            Stage::Deciding(deciding) => {
                if let Some(finish) = &deciding.finish {
                    engine.send(self.origin.destination(), finish.clone());
                }
                if let Some(verdict) = &deciding.sent {
                    engine.mail(&deciding.newcomer.peer.pin.address, verdict.clone());
                }
            }
        }
    }

    /// Ends an attempt that is out of the table, and tells whoever should know.
    pub fn fail(self, engine: &mut Engine, reason: PairingFailure) {
        let is_awaited = !self.is_overtaken && reason != PairingFailure::DeclinedByPeer;
        if let Some(deciding) = self.deciding().filter(|_| is_awaited) {
            let verdict = deciding.keys.seal(&mut engine.random, &Verdict::Fail);
            engine.mail(&deciding.newcomer.peer.pin.address, verdict);
        }
        self.report(engine, reason);
    }

    /// Tells this side's host of a failure, unless strangers could flood it so.
    pub fn report(&self, engine: &mut Engine, reason: PairingFailure) {
        let is_by_peer = reason == PairingFailure::DeclinedByPeer;
        let is_news = !self.origin.is_guest() || self.is_approved() || is_by_peer;
        if is_news && !self.is_ignored() && !self.is_overtaken {
            engine.emit(Event::PairingFailed { peer: self.peer(), reason });
        }
    }

    /// When the present state would end if it began now.
    fn end_from(&self, now: Timestamp) -> Timestamp {
        let is_by_code = matches!(self.origin, Origin::MadeCode { .. } | Origin::TypedCode { .. });
        let is_in_handshake = self.deciding().is_none();
        // The other person may approve at the last moment, while this one is away.
        let patience = if self.is_approved() { 2 * PATIENCE } else { PATIENCE };
        match self.invite_ends_at.map(|end| end.min(now + LONGEST_INVITE)) {
            None if is_by_code && is_in_handshake => now + CODE_LIFETIME,
            None => now + patience,
            Some(end) if is_in_handshake || self.origin.is_guest() && self.is_undecided() => end,
            Some(end) => end.max(now) + patience,
        }
    }
}

impl Origin {
    pub fn is_guest(&self) -> bool {
        matches!(self, Self::Guest { .. })
    }

    pub fn is_guest_of(&self, admitted_by: Option<InviteId>) -> bool {
        matches!(self, Self::Guest { invite, .. } if *invite == admitted_by)
    }

    pub fn source_name(&self) -> &'static str {
        match self {
            Self::MadeCode { .. } | Self::TypedCode { .. } => "code",
            Self::Guest { invite: Some(_), .. } | Self::Visit { source: Source::Invite, .. } => {
                "invite"
            }
            Self::Guest { .. } | Self::Visit { .. } => "card",
        }
    }

    /// Where this side's handshake messages go.
    fn destination(&self) -> Destination {
        match self.clone() {
            Self::MadeCode { channel } => Destination::CodeUser { channel },
            Self::TypedCode { channel } => Destination::CodeMaker { channel },
            Self::Guest { address, .. } | Self::Visit { address, .. } => {
                Destination::Mailbox { address, token: None }
            }
        }
    }
}
