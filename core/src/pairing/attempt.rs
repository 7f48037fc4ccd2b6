//! One first contact, and the states that it passes through.

use std::time::Duration;

use super::InviteId;
use crate::bond::Newcomer;
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::envelope::Mask;
use crate::event::{Event, PairingFailure};
use crate::gate::{GatedOperation, Item, Topic};
use crate::handshake::{Initiator, Proposal, Responder, Source, Verdict, VerdictKeys};
use crate::identity::{Address, RootId};
use crate::packet::Destination;
use crate::store::{Kind, RecordKey};
use crate::stream::Backoff;
use crate::time::{DAY, MINUTE, Timestamp};
use crate::wire::codec;

pub(super) const CODE_LIFETIME: Duration = MINUTE.saturating_mul(15);
/// How long to wait for someone who may be offline.
const PATIENCE: Duration = DAY.saturating_mul(7);

pub(super) struct Attempt {
    /// The hash of the hello.
    pub id: Digest,
    pub origin: Origin,
    pub stage: Stage,
    pub expires_at: Timestamp,
    pub timer: Option<Backoff>,
}

codec!(Attempt { id, origin, stage, expires_at, timer });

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
    2 => Deciding(deciding),
});

pub(super) struct Deciding {
    pub newcomer: Newcomer,
    pub keys: VerdictKeys,
    /// The initiator's finish, until a verdict shows that it arrived.
    pub finish: Option<Vec<u8>>,
    pub own: OwnAnswer,
    /// What the peer's `bond_ok` held.
    pub peer_mask: Option<Mask>,
}

codec!(Deciding { newcomer, keys, finish, own, peer_mask });

pub(super) enum OwnAnswer {
    Asked,
    /// Someone blocked, or a guest who was declined, keeps their place and so learns nothing.
    Ignored,
    Approved {
        verdict: Vec<u8>,
    },
}

codec!(enum OwnAnswer { 0 => Asked, 1 => Ignored, 2 => Approved { verdict } });

impl Attempt {
    /// A new attempt, whose hello or reply goes out now.
    pub fn begin(engine: &mut Engine, hello: Digest, origin: Origin, stage: Stage) -> Self {
        let timer = matches!(stage, Stage::Calling { .. }).then(|| Backoff::start(engine.now));
        let mut attempt = Self { id: hello, origin, stage, expires_at: engine.now, timer };
        attempt.restart_clock(engine.now);
        attempt.repeat(engine);
        attempt
    }

    pub fn key(&self) -> RecordKey {
        Kind::Attempt.key(self.id.half())
    }

    pub fn operation(&self) -> GatedOperation {
        GatedOperation::new(Topic::Pairing, self.peer(), &self.id)
    }

    pub fn deciding(&self) -> Option<&Deciding> {
        if let Stage::Deciding(deciding) = &self.stage { Some(deciding) } else { None }
    }

    pub fn peer(&self) -> Option<RootId> {
        self.deciding().map(|deciding| deciding.newcomer.peer.pin.root)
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
        self.expires_at = now + self.lifetime();
    }

    pub fn rewind(&mut self, engine: &mut Engine) {
        let latest = engine.now + self.lifetime();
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
                if let OwnAnswer::Approved { verdict } = &deciding.own {
                    engine.mail(&deciding.newcomer.peer.pin.address, verdict.clone());
                }
            }
        }
    }

    /// Ends an attempt that is out of the table, and tells whoever should know.
    pub fn fail(self, engine: &mut Engine, reason: PairingFailure) {
        let operation = self.operation();
        engine.cancel(&|other| *other == operation);
        let is_guest = self.origin.is_guest();
        let unapproved = self.deciding().filter(|_| !self.is_approved());
        if let Some(deciding) = unapproved
            && !is_guest
            && matches!(reason, PairingFailure::Declined | PairingFailure::Expired)
        {
            let verdict = deciding.keys.seal(&mut engine.random, &Verdict::Fail);
            engine.mail(&deciding.newcomer.peer.pin.address, verdict);
        }
        let guest_withdrew = unapproved.is_some() && reason == PairingFailure::DeclinedByPeer;
        if !self.is_ignored() && (!is_guest || self.is_approved() || guest_withdrew) {
            engine.emit(Event::PairingFailed { peer: self.peer(), reason });
        }
    }

    fn lifetime(&self) -> Duration {
        match (&self.stage, &self.origin) {
            (Stage::Deciding(_), _) if self.is_approved() => PATIENCE,
            (Stage::Deciding(_), _) => Item::LIFETIME,
            (_, Origin::MadeCode { .. } | Origin::TypedCode { .. }) => CODE_LIFETIME,
            (_, Origin::Guest { invite: None, .. }) => DAY,
            (_, Origin::Guest { .. } | Origin::Visit { .. }) => PATIENCE,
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

    pub fn began_here(&self) -> bool {
        matches!(self, Self::TypedCode { .. } | Self::Visit { .. })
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
