//! The invites and the card that this side has given out.

use std::fmt;
use std::time::Duration;

use super::Pairings;
use super::attempt::{Attempt, LONGEST_INVITE, Origin};
use super::link::Link;
use crate::crypto::{Digest, Purpose, Random};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::PairingFailure;
use crate::handshake::{PreSharedKey, Source};
use crate::id::id;
use crate::policy::Bucket;
use crate::store::{Kind, RecordKey};
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

const MAX_USES: u32 = 1000;
const MAX_INVITES: usize = 1024;

id! {
    /// The id by which an invite's maker lists and revokes it. It does not appear in the link.
    InviteId, 16
}

/// How long an invite lasts, and how many people can use it. The default is 14 days and one use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InviteOptions {
    /// At most 90 days.
    pub lifetime: Duration,
    /// How many guests it admits: at most 1,000.
    pub uses: u32,
}

/// A new invite.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invite {
    /// What to pass to `revoke_invite`.
    pub id: InviteId,
    /// The secret to hand over, as text or as a QR code.
    pub link: String,
    /// When it stops admitting anyone.
    pub expires_at: Timestamp,
}

/// An invite that still admits someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InviteStatus {
    /// The invite's id.
    pub id: InviteId,
    /// When it expires.
    pub expires_at: Timestamp,
    /// How many more people can be approved by it.
    pub uses_left: u32,
}

codec!(InviteStatus { id, expires_at, uses_left });

pub(super) struct IssuedInvite {
    pub status: InviteStatus,
    pub secret: PreSharedKey,
    pub selector: [u8; 16],
    lifetime: Duration,
}

codec!(IssuedInvite { status, secret, selector, lifetime });

pub(super) struct GuestAccess {
    pub card: PreSharedKey,
    pub card_bucket: Bucket,
    pub invite_bucket: Bucket,
}

codec!(GuestAccess { card, card_bucket, invite_bucket });

impl GuestAccess {
    pub fn new(random: &mut Random) -> Self {
        let card = PreSharedKey(random.secret(Purpose::Key));
        Self { card, card_bucket: Bucket::default(), invite_bucket: Bucket::default() }
    }
}

impl Pairings {
    pub fn invite(
        &mut self,
        engine: &mut Engine,
        InviteOptions { lifetime, uses }: InviteOptions,
    ) -> Result<Invite> {
        if lifetime.is_zero() || lifetime > LONGEST_INVITE || !(1..=MAX_USES).contains(&uses) {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("an invite must last at most 90 days and have 1 to 1,000 uses"));
        }
        if self.invites.len() >= MAX_INVITES {
            return Err(ErrorCode::TABLE_FULL.over(MAX_INVITES));
        }
        let secret = PreSharedKey(engine.random.secret(Purpose::Key));
        let (id, expires_at) = (InviteId(engine.random.draw(Purpose::Key)), engine.now + lifetime);
        let link = Link::own(engine, Source::Invite, &secret, expires_at).text();
        let status = InviteStatus { id, expires_at, uses_left: uses };
        let issued = IssuedInvite { status, selector: secret.selector(), secret, lifetime };
        engine.save(issued.key(), &issued);
        self.invites.push(issued);
        self.arm(engine);
        Ok(Invite { id, link, expires_at })
    }

    /// The live invites, the first to expire first.
    pub fn invites(&self) -> Vec<InviteStatus> {
        let mut invites: Vec<_> = self.invites.iter().map(|invite| invite.status).collect();
        invites.sort_unstable_by_key(|invite| (invite.expires_at, invite.id));
        invites
    }

    pub fn revoke_invite(&mut self, engine: &mut Engine, id: InviteId) -> Result<()> {
        if self.issued(id).is_none() {
            return ensure(self.has_ended(id.into()), ErrorCode::UNKNOWN_INVITE);
        }
        self.drop_invites(engine, &|invite| invite.status.id == id, PairingFailure::Cancelled);
        self.note_ending(engine, id.into(), None, Some(ErrorCode::PAIRING_CANCELLED));
        Ok(())
    }

    pub fn card(&self, engine: &Engine) -> String {
        Link::own(engine, Source::Card, &self.guest_access.card, Timestamp::default()).text()
    }

    /// Voids the card, and frees its places.
    pub fn replace_card(&mut self, engine: &mut Engine) {
        self.guest_access = GuestAccess {
            invite_bucket: self.guest_access.invite_bucket,
            ..GuestAccess::new(&mut engine.random)
        };
        self.save_guest_access(engine);
        let has_place = |it: &Attempt| {
            it.origin.is_guest_of(None) && (it.peer().is_none() || it.is_undecided())
        };
        self.fail_all(engine, &has_place, PairingFailure::Cancelled);
    }

    pub fn cut_buckets(&mut self, engine: &mut Engine) {
        let (now, budget) = (engine.now, engine.own.policy.guest_budget);
        if self.guest_access.card_bucket.cut(now, budget)
            | self.guest_access.invite_bucket.cut(now, budget)
        {
            self.save_guest_access(engine);
        }
    }

    pub fn save_guest_access(&self, engine: &mut Engine) {
        engine.save(Kind::GuestAccess.only(), &self.guest_access);
    }

    /// Whether this invite, or with none the card, still admits a guest.
    pub(super) fn check_admits(&self, engine: &Engine, invite: Option<InviteId>) -> Result<()> {
        let is_open =
            invite.map_or(engine.own.policy.accept_requests, |id| self.issued(id).is_some());
        ensure(is_open, ErrorCode::NOT_ADMITTED)
    }

    /// Takes a use for a guest that is about to be let in, once for each person.
    pub(super) fn spend_invite(&mut self, engine: &mut Engine, id: Digest) {
        let Some(guest) = self.get(id).filter(|attempt| attempt.is_undecided()) else { return };
        let Origin::Guest { invite: Some(invite), .. } = guest.origin else { return };
        let has_paid = |other: &Attempt| {
            other.origin.is_guest_of(Some(invite))
                && other.peer() == guest.peer()
                && !other.is_undecided()
        };
        if self.find(&has_paid).is_none() && self.outcome(invite.into()) != Ok(guest.peer()) {
            self.change_uses(engine, invite, -1);
        }
    }

    pub(super) fn refund_invite(&mut self, engine: &mut Engine, id: InviteId) {
        self.change_uses(engine, id, 1);
    }

    pub(super) fn drop_used_up_invites(&mut self, engine: &mut Engine) {
        self.drop_invites(engine, &|it| it.status.uses_left == 0, PairingFailure::Cancelled);
    }

    /// Ends these invites, and tells their guests who still wait to be let in.
    pub(super) fn drop_invites(
        &mut self,
        engine: &mut Engine,
        matches: &dyn Fn(&IssuedInvite) -> bool,
        reason: PairingFailure,
    ) {
        for invite in self.invites.extract_if(.., |invite| matches(invite)).collect::<Vec<_>>() {
            engine.delete(invite.key());
            let id = Some(invite.status.id);
            self.fail_all(engine, &|it| it.origin.is_guest_of(id) && it.is_undecided(), reason);
        }
    }

    fn change_uses(&mut self, engine: &mut Engine, id: InviteId, change: i32) {
        if let Some(invite) = self.invites.iter_mut().find(|invite| invite.status.id == id) {
            invite.status.uses_left = invite.status.uses_left.saturating_add_signed(change);
            engine.save(invite.key(), invite);
        }
    }

    pub(super) fn issued(&self, id: InviteId) -> Option<&IssuedInvite> {
        self.invites.iter().find(|invite| invite.status.id == id)
    }
}

impl IssuedInvite {
    pub fn rewind(&mut self, engine: &mut Engine) {
        if self.status.expires_at > engine.now + self.lifetime {
            self.status.expires_at = engine.now + self.lifetime;
            engine.save(self.key(), self);
        }
    }

    fn key(&self) -> RecordKey {
        Kind::Invite.key(self.status.id.0)
    }
}

impl Default for InviteOptions {
    fn default() -> Self {
        Self { lifetime: DAY.saturating_mul(14), uses: 1 }
    }
}

impl fmt::Debug for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Invite({})", self.id)
    }
}
