//! The handshakes of a bond, which run in the background and never time out.

use std::time::Duration;

use super::Bond;
use super::epochs::Rank;
use super::routes::{self, Route};
use super::secrets::LaterSecrets;
use super::transmit::Transmission;
use crate::engine::{Engine, Timer};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::{Epoch, Initiator, KeyedHello, PreSharedKey, Proposal, Responder};
use crate::identity::Succession;
use crate::store::Kind;
use crate::stream::Backoff;
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

const MAX_HELLOS: usize = 4;
const SILENCE_BEFORE_DOUBT: Duration = DAY.saturating_mul(3);
/// They take that long, for an agent that is always online.
const HELLOS_BEFORE_DOUBT: u8 = 10;
const MAX_ANSWERS: usize = 8;
const REMEMBERED_HELLOS: usize = 16;
/// Only a lying peer gets this far. Counting then starts again, so it cannot stop rekeying.
const LAST_GENERATION: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Rekey {
    /// Runs while this side wants a handshake.
    pub timer: Option<Backoff>,
    /// Only unanswered probes call for it, so an answer calls it off.
    is_for_silence: bool,
    hellos: Vec<Initiator>,
    answers: Vec<Answer>,
    answered: Vec<[u8; 16]>,
    /// The last finish that this side sent, until the peer uses its epoch or a higher one.
    finish: Option<(Rank, Vec<u8>)>,
    pub secrets: Option<Box<LaterSecrets>>,
}

codec!(Rekey { timer, is_for_silence, hellos, answers, answered, finish }
    trailing { secrets: Option<Box<LaterSecrets>> });

struct Answer {
    responder: Responder,
    sent_at: Timestamp,
    generation: u64,
}

codec!(Answer { responder, sent_at, generation });

impl Rekey {
    pub fn unconfirmed_finish(&self) -> Option<&Vec<u8>> {
        self.finish.as_ref().map(|(_, packet)| packet)
    }

    /// Whether the peer owes a part in a handshake that more than its silence calls for.
    pub fn is_awaited(&self) -> bool {
        self.finish.is_some() || (self.timer.is_some() && !self.is_for_silence)
    }

    pub fn has_hello(&self, reply_handle: [u8; 16]) -> bool {
        self.hellos.iter().any(|hello| hello.reply_handle() == reply_handle)
    }

    pub fn routes(&self) -> impl Iterator<Item = [u8; 16]> {
        let finishes = self.answers.iter().map(|answer| answer.responder.finish_handle());
        let selectors = self.later_secrets().map(PreSharedKey::selector);
        self.hellos.iter().map(Initiator::reply_handle).chain(finishes).chain(selectors)
    }
}

impl Bond {
    /// Has the next tick send a hello. An agent with many bonds thus spreads the work.
    pub fn schedule_handshake(&mut self, engine: &mut Engine) {
        if self.can_call() {
            let timer = Backoff::immediate(engine.now);
            self.change_rekey(engine, |rekey| {
                if rekey.timer.replace(timer).is_none() {
                    rekey.hellos = Vec::new();
                }
                rekey.is_for_silence = false;
            });
        }
        self.settle(engine);
    }

    pub fn on_hello(
        &mut self,
        engine: &mut Engine,
        selector: Route,
        hello: &KeyedHello<'_>,
    ) -> Result<()> {
        self.hasten_farewells(engine);
        let secret = self.secret_named(selector).ok_or(ErrorCode::NOT_ADMITTED)?;
        let hello = hello.open_bond(engine.now, &engine.own.host, secret, &self.relation.peer)?;
        let succession = self.pin().compare(&hello.peer.pin).inspect_err(|error| {
            if error.code() == ErrorCode::LEAF_SUPERSEDED && self.can_call() {
                let notice = hello.refuse_as_superseded(&mut engine.random);
                engine.mail(&hello.peer.pin.address, notice);
            }
        })?;
        let is_same_leaf = succession == Succession::Same;
        let is_replayed = self.rekey.answered.contains(&hello.id());
        if self.relation.closed && is_same_leaf {
            if !is_replayed {
                // The peer's store has forgotten that it ended the bond.
                let notice = hello.refuse_as_closed(&mut engine.random, &engine.own.host);
                engine.mail(self.relation.accepted_address(), notice);
                self.change_rekey(engine, |rekey| {
                    push_within(&mut rekey.answered, hello.id(), REMEMBERED_HELLOS)
                });
            }
            return Err(ErrorCode::BOND_ENDED.into());
        }
        ensure(!is_replayed, ErrorCode::REPLAYED)?;
        ensure(hello.generation < LAST_GENERATION, ErrorCode::MALFORMED)?;
        self.admit_news(engine, succession)?;
        let own = Some(self.traffic.epochs.generation())
            .filter(|own| is_same_leaf && *own < LAST_GENERATION);
        let generation = hello.generation.max(own.unwrap_or(0)) + 1;
        let (responder, reply) = hello.answer(&mut engine.random, &engine.own.host, generation)?;

        // A former host can open a hello, so only the finish has the new mask.
        let mask = (!is_same_leaf).then(|| Mask::for_guests(self.root()));
        self.meet(engine, hello.peer.clone(), mask, succession);
        if !is_same_leaf && hello.token.is_some() {
            self.relation.deposit_token = hello.token;
            self.save_relation(engine);
        }
        self.wrap_generation(engine);
        if self.can_call() {
            self.mail(engine, reply);
            // Hellos from a clock that was ahead would otherwise crowd out all later ones.
            let answer = Answer { responder, sent_at: hello.sent_at.min(engine.now), generation };
            self.change_rekey(engine, |rekey| {
                let answers = &mut rekey.answers;
                if answers.len() == MAX_ANSWERS {
                    answers.remove(0);
                }
                answers.insert(
                    answers.partition_point(|other| other.sent_at <= answer.sent_at),
                    answer,
                );
                push_within(&mut rekey.answered, hello.id(), REMEMBERED_HELLOS);
            });
        }
        self.catch_up_on_secrets(engine, selector);
        self.settle(engine);
        Ok(())
    }

    pub fn on_reply(&mut self, engine: &mut Engine, handle: [u8; 16], packet: &[u8]) -> Result<()> {
        let hello = self.rekey.hellos.iter().find(|hello| hello.reply_handle() == handle);
        let opened = hello.ok_or(ErrorCode::UNKNOWN_HANDSHAKE)?.open(packet)?;
        let reply = opened.verify(engine.now, &engine.own.host, Some(&self.relation.peer))?;
        let (generation, mask) = reply.rekey.clone().ok_or(ErrorCode::INTERNAL)?;
        ensure(generation <= LAST_GENERATION, ErrorCode::MALFORMED)?;
        let succession = self.pin().compare(&reply.peer.pin)?;
        self.admit_news(engine, succession)?;

        self.meet(engine, reply.peer.clone(), Some(mask), succession);
        engine.see_commitment(reply.commitment.as_ref());
        if self.can_call() {
            let (session, finish) = reply.finish(&engine.own.host, Proposal::default());
            self.mail(engine, finish.clone());
            self.gain_profiles(engine, &session.profiles);
            let rank = self.start_epoch(engine, session.epoch(), generation);
            self.change_rekey(engine, |rekey| {
                (rekey.timer, rekey.hellos, rekey.finish) =
                    (None, Vec::new(), Some((rank, finish)));
            });
        }
        self.settle(engine);
        Ok(())
    }

    pub fn on_finish(
        &mut self,
        engine: &mut Engine,
        handle: [u8; 16],
        packet: &[u8],
    ) -> Result<()> {
        let answer =
            self.rekey.answers.iter().find(|answer| answer.responder.finish_handle() == handle);
        let &Answer { ref responder, sent_at, generation } =
            answer.ok_or(ErrorCode::UNKNOWN_HANDSHAKE)?;
        let session =
            responder.finish(engine.now, &engine.own.host, Some(&self.relation.peer), packet)?;
        ensure(self.pin().compare(&session.peer.pin)? == Succession::Same, ErrorCode::MALFORMED)?;

        self.meet(engine, session.peer.clone(), session.mask.clone(), Succession::Same);
        engine.see_commitment(session.commitment.as_ref());
        self.gain_profiles(engine, &session.profiles);
        self.start_epoch(engine, session.epoch(), generation);
        self.change_rekey(engine, |rekey| {
            // Hellos that crossed this handshake may still finish. Older ones only keep old keys.
            if rekey.timer.take().is_none() {
                rekey.hellos = Vec::new();
            }
            rekey.answers.retain(|answer| answer.sent_at > sent_at);
            rekey.answers.shrink_to_fit();
        });
        self.settle(engine);
        Ok(())
    }

    /// Erases the epochs, and the handshakes that would start another under the same leaves.
    pub fn end_epochs(&mut self, engine: &mut Engine) {
        self.traffic.epochs.erase(engine, None);
        self.drop_stale_rollover(engine);
        self.traffic.probing = false;
        engine.timers.set(Timer::Epochs(self.number), None);
        self.change_rekey(engine, |rekey| {
            let Rekey { answered, secrets, .. } = std::mem::take(rekey);
            *rekey = Rekey { answered, secrets, ..Rekey::default() };
        });
    }

    /// One of the two leaves has ended.
    pub fn expire_epochs(&mut self, engine: &mut Engine) {
        self.end_epochs(engine);
        self.settle(engine);
    }

    pub(super) fn start_handshake(&mut self, engine: &mut Engine) {
        if self.rekey.timer.is_none() {
            self.begin(engine, false);
        } else if self.rekey.is_for_silence {
            self.change_rekey(engine, |rekey| rekey.is_for_silence = false);
        }
    }

    /// The peer may have lost the epoch, or may only be away.
    pub(super) fn on_silence(&mut self, engine: &mut Engine) {
        if self.rekey.timer.is_none() {
            self.begin(engine, true);
        }
    }

    /// It was only away. Were the handshake to finish, the new epoch's probe would meet the next
    /// absence, and two who are never online together would rekey for ever.
    pub(super) fn on_answer(&mut self, engine: &mut Engine) {
        if self.rekey.timer.is_some() && self.rekey.is_for_silence {
            self.change_rekey(engine, |rekey| (rekey.timer, rekey.hellos) = (None, Vec::new()));
        }
    }

    pub(super) fn rewind_rekey(&mut self, engine: &mut Engine) {
        let (now, rekey) = (engine.now, &mut self.rekey);
        rekey.answers.iter_mut().for_each(|answer| answer.sent_at = answer.sent_at.min(now));
        if rekey.timer.as_mut().is_some_and(|timer| timer.rewind(now)) {
            self.save_rekey(engine);
        }
    }

    pub(super) fn repeat_hello(&mut self, engine: &mut Engine) {
        if self.rekey.timer.as_mut().is_some_and(|timer| timer.fire(engine.now)) {
            self.send_hello(engine);
        }
    }

    /// The peer has used this epoch, so it needs no finish for it, nor any lower one.
    pub(super) fn drop_overtaken(&mut self, engine: &mut Engine, used: Rank) {
        let is_confirmed = |(rank, _): &(Rank, _)| *rank <= used;
        let is_lower = |answer: &Answer| answer.generation < used.generation;
        if self.rekey.finish.iter().any(is_confirmed) || self.rekey.answers.iter().any(is_lower) {
            self.change_rekey(engine, |rekey| {
                rekey.finish.take_if(|finish| is_confirmed(finish));
                rekey.answers.retain(|answer| !is_lower(answer));
                rekey.answers.shrink_to_fit();
            });
        }
    }

    /// Takes on an epoch, and sends what could not be sent without one.
    pub(super) fn start_epoch(
        &mut self,
        engine: &mut Engine,
        keys: Epoch,
        generation: u64,
    ) -> Rank {
        let unsent = if self.traffic.epochs.is_empty() { self.traffic.outbox.len() } else { 0 };
        let is_lower_root = engine.root() < self.root();
        let rank = self.traffic.epochs.add(engine, self.number, keys, generation, is_lower_root);
        self.drop_stale_rollover(engine);
        self.arm_epochs(engine);
        (0..unsent).for_each(|index| self.transmit(engine, Transmission::Message(index)));
        (self.traffic.probe_timer, self.traffic.is_replaced) = (None, false);
        self.probe(engine);
        rank
    }

    pub(super) fn arm_epochs(&self, engine: &mut Engine) {
        let last_moment = self.pin().not_after.min(engine.own.host.chain.not_after());
        let end = (!self.traffic.epochs.is_empty()).then(|| last_moment + Duration::from_millis(1));
        engine.timers.set(Timer::Epochs(self.number), end);
    }

    /// After days of silence, every other hello is one that the peer's oldest backup could read.
    pub(super) fn is_calling_a_backup(&self, now: Timestamp) -> bool {
        let hellos = self.rekey.timer.map_or(0, Backoff::tries);
        let is_long =
            self.traffic.watches.since().is_some_and(|it| it + SILENCE_BEFORE_DOUBT <= now);
        hellos >= if is_long { 2 } else { HELLOS_BEFORE_DOUBT } && hellos.is_multiple_of(2)
    }

    /// Whether anything may be sent to the peer's address.
    pub(super) fn can_call(&self) -> bool {
        self.is_open() && self.relation.moved_from.is_none()
    }

    /// A bond never loses a profile, since work may be under way in it.
    fn gain_profiles(&mut self, engine: &mut Engine, shared: &crate::handshake::Profiles) {
        let Some(keys) = &mut self.relation.keys else { return };
        if shared.names().iter().filter(|name| keys.profiles.add(name) == Ok(true)).count() > 0 {
            self.save_relation(engine);
        }
    }

    fn begin(&mut self, engine: &mut Engine, is_for_silence: bool) {
        if self.can_call() {
            self.unroute_rekey(engine);
            (self.rekey.timer, self.rekey.hellos) = (Some(Backoff::start(engine.now)), Vec::new());
            self.rekey.is_for_silence = is_for_silence;
            self.send_hello(engine);
        }
    }

    /// A peer can issue itself newer leaves without end, and each one is reported.
    fn admit_news(&self, engine: &mut Engine, succession: Succession) -> Result<()> {
        if succession == Succession::Same { Ok(()) } else { engine.admit(self.number) }
    }

    fn wrap_generation(&mut self, engine: &mut Engine) {
        if self.traffic.epochs.generation() >= LAST_GENERATION {
            self.traffic.epochs.erase(engine, None);
            self.drop_stale_rollover(engine);
            self.rekey.finish = None;
        }
    }

    fn send_hello(&mut self, engine: &mut Engine) {
        self.wrap_generation(engine);
        let (now, host) = (engine.now, &engine.own.host);
        // No peer would answer an expired leaf. The timer runs on, in case the clock is wrong.
        let keys = self.keys().ok().filter(|_| host.chain.check_time(now).is_ok());
        let hello = keys.map(|keys| {
            // The peer may have changed host too, and then knows this bond only by its secret.
            let is_in_doubt = self.traffic.epochs.is_empty() && !self.rekey.hellos.is_empty()
                || self.is_calling_a_backup(now);
            let mask = if is_in_doubt { &Mask::for_guests(self.root()) } else { &keys.mask };
            let token = engine.own.deposit_token.filter(|_| engine.past.shares_token);
            let (keys, generation) =
                ((self.secret_for_hello(now, keys), mask), self.traffic.epochs.generation());
            Initiator::in_bond(now, &mut engine.random, host, keys, self.root(), generation, token)
        });
        let initiator = hello.map(|(initiator, packet)| {
            self.mail(engine, packet);
            initiator
        });
        self.change_rekey(engine, |rekey| {
            initiator
                .into_iter()
                .for_each(|initiator| push_within(&mut rekey.hellos, initiator, MAX_HELLOS));
        });
    }

    /// Keeps the routes and the record in step with a change.
    pub(super) fn change_rekey(&mut self, engine: &mut Engine, change: impl FnOnce(&mut Rekey)) {
        self.unroute_rekey(engine);
        change(&mut self.rekey);
        self.save_rekey(engine);
    }

    fn unroute_rekey(&self, engine: &mut Engine) {
        for route in self.rekey.routes() {
            routes::close(engine, route);
        }
    }

    fn save_rekey(&self, engine: &mut Engine) {
        for route in self.rekey.routes() {
            routes::open(engine, route, self.number);
        }
        engine.save(Kind::Rekey.numbered(self.number, 0), &self.rekey);
    }
}

/// Adds to a list that keeps only its latest items.
pub(super) fn push_within<T>(list: &mut Vec<T>, item: T, limit: usize) {
    if list.len() >= limit {
        list.remove(0);
    }
    list.reserve_exact(1);
    list.push(item);
}
