//! First contact: from a code, an invite or a card to a bond that both people approved.

mod attempt;
mod codes;
mod deciding;
mod guests;
mod invites;
mod link;
mod status;

use attempt::Attempt;
use codes::{Offer, SpentCode};
use invites::{GuestAccess, IssuedInvite};
pub use invites::{Invite, InviteId, InviteOptions, InviteStatus};
pub use link::{LinkInfo, read_link};
use status::PairingNotes;
pub use status::{PairingId, PairingState, PairingStatus};

use crate::engine::{Engine, Timer};
use crate::error::{ErrorCode, Result};
use crate::event::PairingFailure;
use crate::store::{Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::Codec;

/// The most pairings that this side may have begun.
const MAX_OWN_ATTEMPTS: usize = 256;

pub(crate) struct Pairings {
    attempts: Vec<Attempt>,
    offers: Vec<Offer>,
    spent: Vec<SpentCode>,
    guest_access: GuestAccess,
    invites: Vec<IssuedInvite>,
    notes: PairingNotes,
}

impl Pairings {
    pub fn new(engine: &mut Engine) -> Self {
        let guest_access = GuestAccess::new(&mut engine.random);
        Self {
            attempts: Vec::new(),
            offers: Vec::new(),
            spent: Vec::new(),
            guest_access,
            invites: Vec::new(),
            notes: PairingNotes::default(),
        }
    }

    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Attempt => self.attempts.push(Codec::from_wire(plain)?),
            Kind::Offer => self.offers.push(Codec::from_wire(plain)?),
            Kind::SpentCode => self.spent.push(Codec::from_wire(plain)?),
            Kind::Invite => self.invites.push(Codec::from_wire(plain)?),
            Kind::GuestAccess => self.guest_access = Codec::from_wire(plain)?,
            Kind::PairingNotes => self.notes = Codec::from_wire(plain)?,
            _ => return Err(ErrorCode::STORE_DAMAGED.into()),
        }
        Ok(())
    }

    pub fn expire(&mut self, engine: &mut Engine, due: Timestamp) {
        self.close_offers(engine, &|offer| offer.open_until() <= Some(due));
        self.drop_invites(engine, &|invite| invite.status.expires_at <= due);
        self.fail_all(engine, &|attempt| attempt.expires_at <= due, PairingFailure::Expired);
    }

    pub fn resend(&mut self, engine: &mut Engine) {
        self.attempts.iter_mut().for_each(|attempt| attempt.resend(engine));
        self.arm(engine);
    }

    /// Cuts every timer to its full length, after a load or a step back of the clock.
    pub fn rewind(&mut self, engine: &mut Engine) {
        self.offers.iter_mut().for_each(|offer| offer.rewind(engine));
        self.attempts.iter_mut().for_each(|attempt| attempt.rewind(engine));
        self.invites.iter_mut().for_each(|invite| invite.rewind(engine));
        self.cut_buckets(engine);
        self.arm(engine);
    }

    /// Ends every pairing under way, and every code. A restore ends the invites too.
    pub fn cancel_all(&mut self, engine: &mut Engine, invites_too: bool) {
        self.close_offers(engine, &|_| true);
        self.drop_invites(engine, &|_| invites_too);
        self.fail_all(engine, &|_| true, PairingFailure::Cancelled);
    }

    /// Whether a code is open or a handshake is under way.
    pub fn is_pairing(&self) -> bool {
        !self.attempts.is_empty() || self.offers.iter().any(|offer| offer.open_until().is_some())
    }

    fn check_room(&self) -> Result<()> {
        let own = self.attempts.iter().filter(|attempt| !attempt.origin.is_guest());
        if own.count() < MAX_OWN_ATTEMPTS {
            Ok(())
        } else {
            Err(ErrorCode::TABLE_FULL.over(MAX_OWN_ATTEMPTS))
        }
    }

    fn find(&self, matches: &dyn Fn(&Attempt) -> bool) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| matches(attempt))
    }

    /// Takes an attempt out of the table, to [`Self::put`] it back changed or to end it.
    fn take(&mut self, engine: &mut Engine, matches: &dyn Fn(&Attempt) -> bool) -> Option<Attempt> {
        let attempt = self.attempts.remove(self.attempts.iter().position(matches)?);
        engine.delete(attempt.key());
        self.arm(engine);
        Some(attempt)
    }

    fn put(&mut self, engine: &mut Engine, attempt: Attempt) {
        engine.save(attempt.key(), &attempt);
        self.attempts.push(attempt);
        self.arm(engine);
    }

    fn fail_all(
        &mut self,
        engine: &mut Engine,
        matches: &dyn Fn(&Attempt) -> bool,
        reason: PairingFailure,
    ) {
        while let Some(attempt) = self.take(engine, matches) {
            self.fail(engine, attempt, reason);
        }
        self.arm(engine);
    }

    fn arm(&self, engine: &mut Engine) {
        let attempts = self.attempts.iter().map(|attempt| attempt.expires_at);
        let invites = self.invites.iter().map(|invite| invite.status.expires_at);
        let offers = self.offers.iter().filter_map(Offer::open_until);
        engine.timers.set(Timer::Pairings, attempts.chain(invites).chain(offers).min());
        let resends = self.attempts.iter().filter_map(|attempt| attempt.timer);
        engine.timers.set(Timer::PairingResends, resends.map(|timer| timer.due()).min());
    }
}
