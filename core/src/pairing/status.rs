//! What a host sees of pairings: those that wait, and how the last ones ended.

use super::attempt::{Attempt, Origin, Stage};
use super::{InviteId, Pairings};
use crate::bond::Bonds;
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{Error, ErrorCode, Result};
use crate::event::PairingFailure;
use crate::handshake::{PairingCode, PreSharedKey, Proposal};
use crate::id::id;
use crate::identity::RootId;
use crate::store::Kind;
use crate::text::Untrusted;
use crate::time::Timestamp;
use crate::wire::codec;

const ENDINGS_KEPT: usize = 64;
/// No code is this long, and no link this short.
const LONGEST_CODE: usize = 100;

id! {
    /// Names a pairing. An invite's id, with the same digits, names the pairings of its guests.
    PairingId, 16
}

/// A pairing that has not yet ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairingStatus {
    /// What to pass to `pairing_outcome` and `cancel_pairing`.
    pub id: PairingId,
    /// What it waits for.
    pub state: PairingState,
    /// With whom, once the handshake has shown that.
    pub peer: Option<RootId>,
    /// What they call themselves.
    pub name: Option<Untrusted>,
    /// When it gives up.
    pub expires_at: Timestamp,
}

/// What a pairing waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairingState {
    /// For someone to type this side's code.
    CodeOffered,
    /// For someone to follow this side's invite.
    InviteOffered,
    /// For the agent whose code or link this side used.
    Calling,
    /// For the agent that used this side's code. If it stays silent, the code was mistyped.
    CodeUsed,
    /// For this person to approve.
    WaitingForYou,
    /// For the other person to approve.
    WaitingForPeer,
}

/// What is kept beside the attempts, in one record.
#[derive(Default)]
pub(super) struct PairingNotes {
    /// The oldest first.
    endings: Vec<Ending>,
    /// Where a typed code was made, if not at this side's relay.
    relays: Vec<(PairingId, String)>,
}

codec!(PairingNotes { endings, relays });

struct Ending {
    id: PairingId,
    peer: Option<RootId>,
    /// None for a bond.
    fault: Option<ErrorCode>,
}

codec!(Ending { id, peer, fault });

/// Where a handshake packet of this side's belongs.
pub(crate) struct PacketOrigin<'a> {
    pub pairing: PairingId,
    pub code_relay: Option<&'a str>,
    /// Where this side's verdict will go.
    pub peer_address: Option<&'a crate::identity::Address>,
}

impl PairingId {
    pub(crate) fn of_channel(channel: u32) -> Self {
        Self(Digest::of_parts(&[b"channel", &channel.to_be_bytes()]).half())
    }

    pub(super) fn of_link(secret: &PreSharedKey) -> Self {
        Self(Digest::of_parts(&[b"link", &secret.selector()]).half())
    }
}

impl From<InviteId> for PairingId {
    fn from(invite: InviteId) -> Self {
        Self(*invite.as_bytes())
    }
}

impl Pairings {
    /// Starts pairing by whatever a person typed or pasted.
    pub fn join(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        text: &str,
        relay: Option<String>,
        proposal: Proposal,
    ) -> Result<PairingId> {
        let is_link = text.len() > LONGEST_CODE || text.to_ascii_lowercase().contains("handfast:");
        let code = match text.parse::<PairingCode>() {
            Ok(code) => code,
            Err(_) if is_link => return self.visit(engine, bonds, text, proposal),
            Err(error) => return Err(error),
        };
        let id = self.enter(engine, &code, proposal)?;
        self.notes.relays.retain(|(other, _)| *other != id);
        self.notes.relays.extend(relay.map(|relay| (id, relay)));
        self.save_notes(engine);
        Ok(id)
    }

    pub fn statuses(&self) -> Vec<PairingStatus> {
        let unnamed =
            |id, state, expires_at| PairingStatus { id, state, peer: None, name: None, expires_at };
        let codes = self.offers.iter().filter_map(|offer| {
            Some(unnamed(offer.pairing_id(), PairingState::CodeOffered, offer.open_until()?))
        });
        let invites = self.invites().into_iter();
        let invites =
            invites.map(|it| unnamed(it.id.into(), PairingState::InviteOffered, it.expires_at));
        self.attempts.iter().filter_map(Attempt::status).chain(codes).chain(invites).collect()
    }

    pub fn outcome(&self, id: PairingId) -> Result<Option<RootId>> {
        match self.notes.endings.iter().find(|ending| ending.id == id) {
            Some(Ending { peer, fault: None, .. }) => Ok(*peer),
            _ if self.statuses().iter().any(|status| status.id == id) => Ok(None),
            ending => {
                Err(ending.and_then(|it| it.fault).unwrap_or(ErrorCode::PAIRING_EXPIRED).into())
            }
        }
    }

    pub(super) fn has_ended(&self, id: PairingId) -> bool {
        self.notes.endings.iter().any(|ending| ending.id == id)
    }

    pub fn cancel(&mut self, engine: &mut Engine, id: PairingId) {
        self.end_with(engine, id, &ErrorCode::PAIRING_CANCELLED.into());
    }

    /// Ends a pairing for a reason that its own packets did not give, such as a relay's refusal.
    pub fn end_with(&mut self, engine: &mut Engine, id: PairingId, error: &Error) {
        if self.statuses().iter().any(|status| status.id == id) {
            self.close_offers(engine, &|offer| offer.pairing_id() == id);
            let reason = PairingFailure::Cancelled;
            self.drop_invites(engine, &|invite| PairingId::from(invite.status.id) == id, reason);
            self.fail_all(engine, &|it| it.pairing_id() == id && !it.is_overtaken, reason);
            self.note_ending(engine, id, None, Some(error.code()));
        }
    }

    pub fn origin_of(&self, packet: &[u8]) -> Option<PacketOrigin<'_>> {
        let attempt = self.find(&|attempt| match &attempt.stage {
            Stage::Calling { hello, .. } => hello == packet,
            Stage::Answered { .. } => false,
            Stage::Deciding(deciding) => deciding.finish.as_deref() == Some(packet),
        })?;
        let pairing = attempt.pairing_id();
        let code_relay = self.notes.relays.iter().find(|it| it.0 == pairing).map(|it| &*it.1);
        let peer_address = attempt.deciding().map(|it| &it.newcomer.peer.pin.address);
        Some(PacketOrigin { pairing, code_relay, peer_address })
    }

    /// Sends again whatever a peer may lack. A relay keeps one copy of each.
    pub fn repeat_all(&self, engine: &mut Engine) {
        let live = self.attempts.iter().filter(|it| it.status().is_some() || it.timer.is_some());
        live.for_each(|attempt| attempt.repeat(engine));
    }

    /// Ends an attempt that is out of the table.
    pub(super) fn fail(&mut self, engine: &mut Engine, attempt: Attempt, reason: PairingFailure) {
        self.note_failure(engine, &attempt, reason);
        self.update_question(engine, &attempt.operation());
        attempt.fail(engine, reason);
    }

    pub(super) fn note_failure(
        &mut self,
        engine: &mut Engine,
        attempt: &Attempt,
        reason: PairingFailure,
    ) {
        let fault = match reason {
            PairingFailure::Refused => ErrorCode::HANDSHAKE_FAILED,
            PairingFailure::Declined => ErrorCode::DECLINED,
            PairingFailure::DeclinedByPeer => ErrorCode::DECLINED_BY_PEER,
            PairingFailure::Expired => ErrorCode::PAIRING_EXPIRED,
            PairingFailure::Cancelled => ErrorCode::PAIRING_CANCELLED,
        };
        if attempt.status().is_some() {
            self.note_ending(engine, attempt.pairing_id(), attempt.peer(), Some(fault));
            attempt
                .peer()
                .into_iter()
                .for_each(|peer| engine.signal(Signal::PairingEnded { peer }));
        }
    }

    pub(super) fn note_ending(
        &mut self,
        engine: &mut Engine,
        id: PairingId,
        peer: Option<RootId>,
        fault: Option<ErrorCode>,
    ) {
        let endings = &mut self.notes.endings;
        // An invite for several guests stays a success once one has bonded.
        if fault.is_none() || !endings.iter().any(|it| it.id == id && it.fault.is_none()) {
            endings.retain(|ending| ending.id != id);
            endings.push(Ending { id, peer, fault });
            endings.drain(..endings.len().saturating_sub(ENDINGS_KEPT));
            self.save_notes(engine);
        }
    }

    /// A channel's number or a card is used again, and its last pairing must not pass for the new one.
    pub(super) fn forget_ending(&mut self, engine: &mut Engine, id: PairingId) {
        if self.notes.endings.extract_if(.., |ending| ending.id == id).count() > 0 {
            self.save_notes(engine);
        }
    }

    fn save_notes(&mut self, engine: &mut Engine) {
        let attempts = &self.attempts;
        self.notes.relays.retain(|(id, _)| attempts.iter().any(|it| it.pairing_id() == *id));
        engine.save(Kind::PairingNotes.only(), &self.notes);
    }
}

impl Attempt {
    pub(super) fn pairing_id(&self) -> PairingId {
        match self.origin {
            Origin::MadeCode { channel } => PairingId::of_channel(channel),
            Origin::Guest { invite: Some(invite), .. } => invite.into(),
            _ => self.visited.map_or(PairingId(self.id.half()), |(link, _)| link),
        }
    }

    /// None for a stranger who has shown no name, who is being ignored, or who is a contact by now.
    fn status(&self) -> Option<PairingStatus> {
        let state = match &self.stage {
            _ if self.is_overtaken => return None,
            Stage::Calling { .. } => PairingState::Calling,
            Stage::Answered { .. } if self.origin.is_guest() => return None,
            Stage::Answered { .. } => PairingState::CodeUsed,
            Stage::Deciding(_) if self.is_ignored() => return None,
            Stage::Deciding(_) if self.is_approved() => PairingState::WaitingForPeer,
            Stage::Deciding(_) => PairingState::WaitingForYou,
        };
        let name = self.deciding().map(|it| Untrusted::new(it.newcomer.peer.name.clone().into()));
        let (id, peer, expires_at) = (self.pairing_id(), self.peer(), self.expires_at);
        Some(PairingStatus { id, state, peer, name, expires_at })
    }
}
