//! From the two people's verdicts to one bond, however many handshakes they started.
//!
//! Each side makes its bond from the first pairing that both have approved, and says so. If they
//! chose differently, neither bond is ever confirmed, and the higher root changes to the lower's.

use super::Pairings;
use super::attempt::{Attempt, Deciding, Origin, Stage};
use crate::bond::Bonds;
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{Error, ErrorCode, Result};
use crate::event::{Event, PairingFailure};
use crate::handshake::{Claim, KeyedHello, Peer, Round, Verdict};
use crate::identity::{Pin, RootId};
use crate::store::{Kind, RecordKey};
use crate::wire::codec;

/// What is remembered of the pairing that made a bond.
#[derive(Clone, Copy)]
pub(super) struct Made {
    /// The peer's, in its verdict.
    round: Option<Round>,
    number: u64,
}

codec!(Made { round, number });

impl Pairings {
    pub fn on_signal(&mut self, engine: &mut Engine, bonds: &Bonds, signal: &Signal) {
        match *signal {
            Signal::WireUpgraded => self.upgrade(engine, bonds),
            Signal::BondConfirmed { peer } => self.forget_settled(engine, bonds, peer),
            Signal::BondEnded { peer } if !bonds.is_open(peer) => {
                let is_moot = |it: &Attempt| it.is_overtaken && it.peer() == Some(peer);
                self.fail_all(engine, &is_moot, PairingFailure::Cancelled);
            }
            _ => {}
        }
    }

    /// Acts on the peer's verdict, if the pairing has one.
    pub(super) fn weigh(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        id: Digest,
    ) -> Result<()> {
        let attempt = self.get(id).filter(|attempt| !attempt.is_ignored());
        let Some((peer, verdict)) = attempt.and_then(|it| it.peer().zip(it.heard().cloned()))
        else {
            return Ok(());
        };
        let (Verdict::Ok(claim) | Verdict::Held(claim)) = &verdict else { return Ok(()) };
        if let Some(chosen) = self.chosen_by_peer(engine, bonds, peer, claim) {
            // The peer may have renewed since the pairing that it chose.
            if let Some(lender) =
                self.get(id).filter(|it| it.is_approved()).and_then(Attempt::deciding)
            {
                self.lend_leaf(engine, chosen, lender.newcomer.peer.clone());
            }
            self.make(engine, bonds, chosen, claim)?;
        }
        if self.get(id).is_some_and(|attempt| self.is_fresh_start(bonds, attempt)) {
            self.make(engine, bonds, id, claim)?;
        }
        if let Some(attempt) = self.get(id).filter(|attempt| !attempt.is_overtaken) {
            let (is_ok, held) = (matches!(verdict, Verdict::Ok(_)), bonds.held(peer));
            // If the bond has reopened since this side approved, the peer goes by what it was told.
            let has_denied =
                attempt.is_approved() && attempt.deciding().is_some_and(|it| !it.names_bond);
            let is_same_bond = held.is_some() && claim.held == held && !(is_ok && has_denied);
            if is_ok && is_same_bond {
                if attempt.is_approved() {
                    self.keep(engine, bonds, id, claim)?;
                }
            } else if is_same_bond || held.is_some() && self.is_remembered(peer, claim) {
                self.overtake(engine, bonds, id, peer);
            } else if is_ok && attempt.is_approved() {
                self.make(engine, bonds, id, claim)?;
            }
        }
        self.forget_settled(engine, bonds, peer);
        Ok(())
    }

    /// Settles a pairing by the bond that this side holds, and tells the peer's end of it.
    pub(super) fn overtake(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        id: Digest,
        peer: RootId,
    ) {
        self.spend_invite(engine, id);
        let Some(mut attempt) = self.take(engine, &|attempt| attempt.id == id) else { return };
        attempt.is_overtaken = true;
        if attempt.deciding().is_some() {
            attempt.answer(engine, Verdict::Held, bonds.held(peer));
            engine.signal(Signal::PairingEnded { peer });
        }
        // A guest who has shown no name may yet turn out to be someone else.
        if !matches!(attempt.stage, Stage::Answered { .. }) {
            self.note_ending(engine, attempt.pairing_id(), Some(peer), None);
        }
        let operation = attempt.operation();
        self.put(engine, attempt);
        self.update_question(engine, &operation);
        self.drop_used_up_invites(engine);
    }

    /// A peer that has made its bond and renewed calls under the pairing's secret. That shows its
    /// newer leaf to the pairing, whose own may be superseded by now.
    pub(super) fn renewed_by(
        &mut self,
        engine: &mut Engine,
        hello: &KeyedHello<'_>,
    ) -> Option<Digest> {
        let (id, caller) = self.attempts.iter().filter(|it| it.is_approved()).find_map(|it| {
            let newcomer = &it.deciding()?.newcomer;
            let caller = newcomer.caller(engine, hello)?;
            // The person approved no other address.
            (caller.pin.address == newcomer.peer.pin.address).then_some((it.id, caller))
        })?;
        self.lend_leaf(engine, id, caller).then_some(id)
    }

    /// A peer that named this side's bond, and now names `attempt`, has left that bond. Its round is
    /// forgotten, so this side follows whichever root is the higher.
    pub(super) fn note_change_of_bond(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        attempt: &Attempt,
        verdict: &Verdict,
    ) {
        if let Some(Deciding { newcomer, heard: Some(Verdict::Ok(earlier)), .. }) =
            attempt.deciding()
            && let (peer, Verdict::Ok(claim)) = (newcomer.peer.pin.root, verdict)
            && claim.held == Some(newcomer.tag())
            && earlier.held.is_some_and(|it| bonds.held(peer) == Some(it))
        {
            self.rounds.remove(&peer);
            engine.delete(round_key(engine, peer));
        }
    }

    /// After a restore, a peer's old round could pass for its present one.
    pub(super) fn forget_rounds(&mut self, engine: &mut Engine) {
        for peer in std::mem::take(&mut self.rounds).into_keys() {
            engine.delete(round_key(engine, peer));
        }
    }

    /// The pairing from which the peer has made its bond, if this side should follow.
    fn chosen_by_peer(
        &self,
        engine: &Engine,
        bonds: &Bonds,
        peer: RootId,
        claim: &Claim,
    ) -> Option<Digest> {
        let is_named = |it: &Attempt| it.deciding().map(|it| it.newcomer.tag()) == claim.held;
        let chosen =
            self.find(&|it| it.peer() == Some(peer) && it.is_approved() && is_named(it))?;
        // In another round, the peer no longer has the pairing that this side chose.
        let is_another_round = claim.round.is_some() && !self.is_remembered(peer, claim);
        let gives_way = bonds.is_unconfirmed(peer) && (engine.root() > peer || is_another_round);
        (!chosen.is_overtaken || gives_way).then_some(chosen.id)
    }

    /// Whether the peer has dropped the pairing that overtook this one, and started again.
    fn is_fresh_start(&self, bonds: &Bonds, attempt: &Attempt) -> bool {
        let Some(Deciding { newcomer, heard: Some(Verdict::Ok(claim)), follows_bond, .. }) =
            attempt.deciding()
        else {
            return false;
        };
        let peer = newcomer.peer.pin.root;
        let is_later = |made: &Made| made.number < attempt.number && made.round != claim.round;
        attempt.is_overtaken
            && claim.held.is_none()
            && claim.round.is_some()
            && self.rounds.get(&peer).is_some_and(is_later)
            && (*follows_bond || bonds.is_unconfirmed(peer))
            && (attempt.is_approved() || bonds.has_terms_of(newcomer))
    }

    /// Gives a pairing the peer's newer leaf, if it is that, and says so.
    fn lend_leaf(&mut self, engine: &mut Engine, to: Digest, newer: Peer) -> bool {
        if let Some(attempt) = self.attempts.iter_mut().find(|attempt| attempt.id == to)
            && let Stage::Deciding(deciding) = &mut attempt.stage
            && deciding.newcomer.peer.pin.ranked_at() < newer.pin.ranked_at()
        {
            (deciding.newcomer.peer, attempt.predates_leaf) = (newer, true);
            engine.save(attempt.key(), attempt);
            return true;
        }
        false
    }

    fn make(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        id: Digest,
        claim: &Claim,
    ) -> Result<()> {
        // One whose leaf is superseded stays, since the newer leaf may yet name it.
        let deciding = self.get(id).and_then(Attempt::deciding).ok_or(ErrorCode::INTERNAL)?;
        bonds.recognise_approved(engine, &deciding.newcomer.peer)?;
        let attempt = self.take(engine, &|attempt| attempt.id == id).ok_or(ErrorCode::INTERNAL)?;
        let (pairing, has_epoch) = (attempt.pairing_id(), !attempt.predates_leaf);
        let origin = Made { round: claim.round, number: attempt.number };
        attempt.shown.adopt(engine, attempt.is_approved());
        let Stage::Deciding(deciding) = attempt.stage else {
            return Err(ErrorCode::INTERNAL.into());
        };
        let pin = deciding.newcomer.peer.pin.clone();
        // A peer that has started again may have had the unconfirmed bond, and read its mail.
        let has_crossed = attempt.is_overtaken && claim.held == Some(deciding.newcomer.tag());
        if !(has_crossed || self.is_remembered(pin.root, claim)) {
            bonds.drop_unconfirmed_mail(pin.root);
        }
        let made = deciding.seal(engine, Verdict::Ok, Some(deciding.newcomer.tag()));
        if self.find(&|other| other.peer() == Some(pin.root) && !other.is_ignored()).is_some() {
            // The peer may be about to choose that one.
            engine.mail(&pin.address, made.clone());
        }
        bonds.form(engine, deciding.newcomer, claim.mask.clone(), made, has_epoch)?;
        engine.save(round_key(engine, pin.root), &(pin.root, origin));
        self.rounds.insert(pin.root, origin);
        self.note_ending(engine, pairing, Some(pin.root), None);

        // Nobody answers an invite that is spent.
        let is_repeat = |it: &Attempt| {
            it.pairing_id() == pairing && it.is_calling() && it.invite_ends_at.is_some()
        };
        while self.take(engine, &is_repeat).is_some() {}
        for other in self.ids(&|other| other.may_be_with(&pin)) {
            self.overtake(engine, bonds, other, pin.root);
        }
        Ok(())
    }

    fn keep(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        id: Digest,
        claim: &Claim,
    ) -> Result<()> {
        let attempt = self.take(engine, &|attempt| attempt.id == id).ok_or(ErrorCode::INTERNAL)?;
        let (pairing, operation) = (attempt.pairing_id(), attempt.operation());
        let Stage::Deciding(deciding) = attempt.stage else {
            return Err(ErrorCode::INTERNAL.into());
        };
        let peer = deciding.newcomer.peer.pin.root;
        let admitted = bonds.recognise_approved(engine, &deciding.newcomer.peer);
        self.note_ending(engine, pairing, Some(peer), admitted.as_ref().err().map(Error::code));
        admitted.inspect_err(|_| {
            engine.emit(Event::PairingFailed { peer: Some(peer), reason: PairingFailure::Refused });
        })?;
        attempt.shown.adopt(engine, true);
        bonds.keep(engine, deciding.newcomer, claim.mask.clone())?;
        for twin in self.ids(&|other| !other.is_overtaken && other.operation() == operation) {
            self.overtake(engine, bonds, twin, peer);
        }
        Ok(())
    }

    fn forget_settled(&mut self, engine: &mut Engine, bonds: &Bonds, peer: RootId) {
        let is_settled = |it: &Attempt| {
            it.is_overtaken
                && it.peer() == Some(peer)
                && it.heard().is_some()
                && !it.may_yet_be_chosen(bonds)
        };
        while self.take(engine, &is_settled).is_some() {}
    }

    fn is_remembered(&self, peer: RootId, claim: &Claim) -> bool {
        claim.round.is_some() && self.rounds.get(&peer).is_some_and(|it| it.round == claim.round)
    }
}

impl Attempt {
    /// Whether the peer might turn out to have made its bond from this overtaken pairing.
    pub(super) fn may_yet_be_chosen(&self, bonds: &Bonds) -> bool {
        self.is_overtaken
            && self.is_approved()
            && self.peer().is_some_and(|peer| bonds.is_unconfirmed(peer))
    }

    /// Whether it is with this person, as far as its handshake has shown.
    fn may_be_with(&self, pin: &Pin) -> bool {
        match (&self.stage, &self.origin) {
            (Stage::Deciding(_), _) => self.peer() == Some(pin.root) && !self.is_ignored(),
            (_, Origin::Guest { address, .. }) => *address == pin.address,
            _ => self.visited.is_some_and(|(_, owner)| owner == pin.root),
        }
    }
}

fn round_key(engine: &Engine, peer: RootId) -> RecordKey {
    engine.blind(Kind::Round, peer.as_bytes())
}
