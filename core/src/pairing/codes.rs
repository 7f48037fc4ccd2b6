//! Making and typing spoken codes. Each gets one guess at each side.

use super::attempt::{Attempt, CODE_LIFETIME, Origin, Stage};
use super::{PairingId, Pairings};
use crate::crypto::{Digest, Purpose};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::{CodeHello, Initiator, PairingCode, Proposal};
use crate::store::{Kind, RecordKey};
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

const MAX_OFFERS: usize = 256;
const MAX_SPENT: usize = 1024;
const RANDOM_CHANNELS: u32 = 999;

/// A channel on which this side made a code.
pub(super) struct Offer {
    channel: u32,
    expires_at: Timestamp,
    state: OfferState,
}

codec!(Offer { channel, expires_at, state });

enum OfferState {
    Open { code: PairingCode },
    Spent { hello: Digest },
    Expired,
}

codec!(enum OfferState { 0 => Open { code }, 1 => Spent { hello }, 2 => Expired });

/// Words that this side typed, and that a reply has used up.
pub(super) struct SpentCode {
    /// Their keyed hash, which is also the record's id.
    id: [u8; 16],
    at: Timestamp,
}

codec!(SpentCode { id, at });

impl Pairings {
    pub fn offer(&mut self, engine: &mut Engine, channel: Option<u32>) -> Result<PairingCode> {
        self.check_room()?;
        if let Some(channel) = channel {
            PairingCode::new(channel, [0; 4])?;
            ensure(!self.is_busy(channel), ErrorCode::CHANNEL_IN_USE)?;
        }
        let finished = self.offers.iter().filter(|offer| !self.is_busy(offer.channel));
        let oldest = finished.min_by_key(|offer| offer.expires_at).map(|offer| offer.channel);
        let displaced = (self.offers.len() >= MAX_OFFERS).then_some(oldest);
        let displaced = displaced
            .map(|oldest| oldest.ok_or(ErrorCode::TABLE_FULL.over(MAX_OFFERS)))
            .transpose()?;

        let words = engine.random.draw(Purpose::Code);
        let channel = channel.unwrap_or_else(|| {
            loop {
                let channel =
                    u32::from_be_bytes(engine.random.draw(Purpose::Code)) % RANDOM_CHANNELS + 1;
                if !self.is_busy(channel) {
                    break channel;
                }
            }
        });
        let code = PairingCode::new(channel, words)?;
        self.offers.retain(|offer| offer.channel != channel && Some(offer.channel) != displaced);
        displaced.into_iter().for_each(|channel| engine.delete(Offer::key(channel)));
        let state = OfferState::Open { code: code.clone() };
        let offer = Offer { channel, expires_at: engine.now + CODE_LIFETIME, state };
        offer.save(engine);
        self.forget_ending(engine, offer.pairing_id());
        self.offers.push(offer);
        self.arm(engine);
        Ok(code)
    }

    pub fn enter(
        &mut self,
        engine: &mut Engine,
        code: &PairingCode,
        proposal: Proposal,
    ) -> Result<PairingId> {
        proposal.check()?;
        let words = spent_key(engine, code);
        ensure(self.spent.iter().all(|spent| spent.id != words.id), ErrorCode::CODE_SPENT)?;
        let origin = Origin::TypedCode { channel: code.channel() };
        let earlier = self
            .find(&|attempt| attempt.typed().is_some_and(|code| spent_key(engine, code) == words));
        if let Some(earlier) =
            earlier.filter(|earlier| earlier.origin == origin && earlier.proposes(&proposal))
        {
            earlier.repeat(engine);
            return Ok(earlier.pairing_id());
        }
        let earlier = earlier.map(|earlier| earlier.id);
        self.check_room()?;
        self.make_room_to_spend(engine)?;
        // Two hellos with the same words would be two guesses.
        self.take(engine, &|attempt| Some(attempt.id) == earlier);
        let (initiator, hello) = Initiator::by_code(&mut engine.random, code);
        let attempt = Attempt::begin(
            engine,
            (Digest::of(&hello), self.next_number()),
            origin,
            Stage::Calling { initiator, hello, proposal },
            None,
        );
        let id = attempt.pairing_id();
        self.put(engine, attempt);
        Ok(id)
    }

    pub fn on_code_hello(&mut self, engine: &mut Engine, packet: &[u8]) -> Result<()> {
        let (hello, id) = (CodeHello::read(packet)?, Digest::of(packet));
        let channel = hello.channel;
        let offer = self.offers.iter_mut().find(|offer| offer.channel == channel);
        let offer = offer.ok_or(ErrorCode::UNKNOWN_CHANNEL)?;
        let (responder, reply) = match &offer.state {
            OfferState::Open { code } => {
                hello.answer(&mut engine.random, &engine.own.host, code)?
            }
            OfferState::Spent { hello } if *hello == id => return self.answer_again(engine, id),
            OfferState::Spent { .. } => return Err(ErrorCode::CODE_SPENT.into()),
            OfferState::Expired => return Err(ErrorCode::CODE_EXPIRED.into()),
        };
        offer.state = OfferState::Spent { hello: id };
        offer.save(engine);
        let expires_at = offer.expires_at;
        // The hello may be this agent's own, so the two ends need different names.
        let (origin, stage) = (Origin::MadeCode { channel }, Stage::Answered { responder, reply });
        let attempt = Attempt {
            expires_at,
            ..Attempt::begin(engine, (answering(id), self.next_number()), origin, stage, None)
        };
        self.put(engine, attempt);
        Ok(())
    }

    /// Gives a hello that was already answered the same reply, while its finish is awaited.
    pub(super) fn answer_again(&self, engine: &mut Engine, hello: Digest) -> Result<()> {
        let waiting =
            self.find(&|attempt| attempt.id == answering(hello) && attempt.deciding().is_none());
        waiting.ok_or(ErrorCode::REPLAYED)?.repeat(engine);
        Ok(())
    }

    pub(super) fn spend(&mut self, engine: &mut Engine, code: &PairingCode) {
        let key = spent_key(engine, code);
        let spent = SpentCode { id: key.id, at: engine.now };
        engine.save(key, &spent);
        self.spent.push(spent);
    }

    pub(super) fn close_offers(&mut self, engine: &mut Engine, applies: &dyn Fn(&Offer) -> bool) {
        for offer in self.offers.iter_mut().filter(|it| it.open_until().is_some() && applies(it)) {
            offer.state = OfferState::Expired;
            offer.save(engine);
        }
    }

    fn is_busy(&self, channel: u32) -> bool {
        let origin = Origin::MadeCode { channel };
        self.offers.iter().any(|offer| offer.channel == channel && offer.open_until().is_some())
            || self
                .find(&|attempt| attempt.origin == origin && attempt.deciding().is_none())
                .is_some()
    }

    /// Spending cannot be refused, so its place is kept from the moment the code is typed.
    fn make_room_to_spend(&mut self, engine: &mut Engine) -> Result<()> {
        let waiting = self.attempts.iter().filter_map(Attempt::typed).count();
        if self.spent.len() + waiting >= MAX_SPENT {
            let stale = self.spent.iter().position(|spent| engine.now >= spent.at + DAY);
            let stale = self.spent.swap_remove(stale.ok_or(ErrorCode::TABLE_FULL.over(MAX_SPENT))?);
            engine.delete(Kind::SpentCode.key(stale.id));
        }
        Ok(())
    }
}

impl Attempt {
    /// The code that it waits for a reply to.
    pub(super) fn typed(&self) -> Option<&PairingCode> {
        if let Stage::Calling { initiator, .. } = &self.stage { initiator.code() } else { None }
    }

    pub(super) fn proposes(&self, other: &Proposal) -> bool {
        matches!(&self.stage, Stage::Calling { proposal, .. } if proposal == other)
    }
}

impl Offer {
    pub fn pairing_id(&self) -> PairingId {
        PairingId::of_channel(self.channel)
    }

    pub fn open_until(&self) -> Option<Timestamp> {
        matches!(self.state, OfferState::Open { .. }).then_some(self.expires_at)
    }

    pub fn rewind(&mut self, engine: &mut Engine) {
        if self.open_until() > Some(engine.now + CODE_LIFETIME) {
            self.expires_at = engine.now + CODE_LIFETIME;
            self.save(engine);
        }
    }

    fn key(channel: u32) -> RecordKey {
        Kind::Offer.numbered(channel, 0)
    }

    fn save(&self, engine: &mut Engine) {
        engine.save(Self::key(self.channel), self);
    }
}

/// The id of the attempt that answers a hello.
pub(super) fn answering(hello: Digest) -> Digest {
    Digest::of(hello.as_bytes())
}

fn spent_key(engine: &Engine, code: &PairingCode) -> RecordKey {
    engine.blind(Kind::SpentCode, code.password().as_bytes())
}
