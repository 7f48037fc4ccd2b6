//! First contact: from a code, an invite or a card to a bond that both people approved.

mod attempt;
mod codes;
mod deciding;
mod guests;
mod invites;
mod link;
mod linking;
mod making;
mod status;
mod succession;
mod upgrade;

use attempt::Attempt;
use codes::{Offer, SpentCode};
use invites::{GuestAccess, IssuedInvite};
pub use invites::{Invite, InviteId, InviteOptions, InviteStatus};
pub use link::{LinkInfo, read_link};
use making::Made;
use status::PairingNotes;
pub use status::{PairingId, PairingState, PairingStatus};

use crate::bond::Bonds;
use crate::crypto::Digest;
use crate::engine::{Engine, Timer};
use crate::error::{ErrorCode, Result};
use crate::event::PairingFailure;
use crate::gate::GatedOperation;
use crate::identity::{RootId, Succession};
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::{Codec, from_either_form};

/// The most pairings that this side may have begun.
const MAX_OWN_ATTEMPTS: usize = 256;

pub(crate) struct Pairings {
    /// In the order in which they began.
    attempts: Vec<Attempt>,
    rounds: SortedMap<RootId, Made>,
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
            rounds: SortedMap::new(),
            offers: Vec::new(),
            spent: Vec::new(),
            guest_access,
            invites: Vec::new(),
            notes: PairingNotes::default(),
        }
    }

    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Attempt => self.insert(from_either_form(plain, Attempt::get_original)?),
            Kind::Round => {
                let (peer, round) = Codec::from_wire(plain)?;
                self.rounds.insert(peer, round);
            }
            Kind::Offer => self.offers.push(Codec::from_wire(plain)?),
            Kind::SpentCode => self.spent.push(Codec::from_wire(plain)?),
            Kind::Invite => self.invites.push(Codec::from_wire(plain)?),
            Kind::GuestAccess => self.guest_access = Codec::from_wire(plain)?,
            Kind::PairingNotes => self.notes = Codec::from_wire(plain)?,
            _ => return Err(ErrorCode::STORE_DAMAGED.into()),
        }
        Ok(())
    }

    pub fn expire(&mut self, engine: &mut Engine, bonds: &Bonds, due: Timestamp) {
        for attempt in &mut self.attempts {
            if attempt.expires_at <= due && attempt.may_yet_be_chosen(bonds) {
                attempt.restart_clock(engine.now);
                engine.save(attempt.key(), attempt);
            }
        }
        self.close_offers(engine, &|offer| offer.open_until() <= Some(due));
        self.drop_invites(
            engine,
            &|invite| invite.status.expires_at <= due,
            PairingFailure::Expired,
        );
        self.fail_all(engine, &|attempt| attempt.expires_at <= due, PairingFailure::Expired);
    }

    pub fn resend(&mut self, engine: &mut Engine) {
        self.attempts.iter_mut().for_each(|attempt| attempt.resend(engine));
        self.arm(engine);
    }

    /// Cuts every timer to its full length, after a load or a step back of the clock.
    pub fn rewind(&mut self, engine: &mut Engine) {
        // A clock from before the leaf may have been reset, and its ends would pass once it is set.
        if engine.own.host.chain.not_before() <= engine.now {
            self.offers.iter_mut().for_each(|offer| offer.rewind(engine));
            self.attempts.iter_mut().for_each(|attempt| attempt.rewind(engine));
            self.invites.iter_mut().for_each(|invite| invite.rewind(engine));
        }
        self.cut_buckets(engine);
        self.arm(engine);
    }

    /// A backup's pairings, codes and invites may all have been used since.
    pub fn on_restored(&mut self, engine: &mut Engine) {
        self.close_offers(engine, &|_| true);
        self.fail_all(engine, &|_| true, PairingFailure::Cancelled);
        self.drop_invites(engine, &|_| true, PairingFailure::Cancelled);
        self.forget_rounds(engine);
    }

    /// At a new address this side would never hear a peer's answer.
    pub fn on_renewed(&mut self, engine: &mut Engine, succession: Succession) {
        self.close_offers(engine, &|_| true);
        self.fail_all(engine, &|_| succession == Succession::Moved, PairingFailure::Cancelled);
        for attempt in self.attempts.iter_mut().filter(|attempt| !attempt.is_calling()) {
            attempt.predates_leaf = true;
            engine.save(attempt.key(), attempt);
        }
    }

    pub fn has_open_code(&self) -> bool {
        self.offers.iter().any(|offer| offer.open_until().is_some())
    }

    /// Whether a code is open or a handshake is under way.
    pub fn is_pairing(&self) -> bool {
        !self.attempts.is_empty() || self.has_open_code()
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

    fn get(&self, id: Digest) -> Option<&Attempt> {
        self.find(&|attempt| attempt.id == id)
    }

    fn ids(&self, matches: &dyn Fn(&Attempt) -> bool) -> Vec<Digest> {
        self.attempts.iter().filter(|attempt| matches(attempt)).map(|attempt| attempt.id).collect()
    }

    fn next_number(&self) -> u64 {
        self.attempts.last().map_or(0, |attempt| attempt.number) + 1
    }

    /// Ends the oldest of these, so that a newcomer finds one of their `places` free.
    fn displace(&mut self, engine: &mut Engine, places: usize, matches: &dyn Fn(&Attempt) -> bool) {
        let mut oldest = self.ids(matches);
        oldest.truncate((oldest.len() + 1).saturating_sub(places));
        self.fail_all(engine, &|attempt| oldest.contains(&attempt.id), PairingFailure::Cancelled);
    }

    /// A question lasts as long as the pairings that share it.
    fn update_question(&self, engine: &mut Engine, operation: &GatedOperation) {
        let sharing = self.attempts.iter().filter(|it| it.awaits_answer_to(operation));
        match sharing.map(|attempt| attempt.expires_at).max() {
            Some(end) => engine.ask_until(&|other| other == operation, end),
            None => engine.cancel(&|other| other == operation),
        }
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
        self.insert(attempt);
        self.arm(engine);
    }

    fn insert(&mut self, attempt: Attempt) {
        let place = self.attempts.partition_point(|other| other.number <= attempt.number);
        self.attempts.insert(place, attempt);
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
