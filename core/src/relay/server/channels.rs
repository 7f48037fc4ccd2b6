//! Where the two ends of a spoken code meet.

use std::net::IpAddr;
use std::ops::Range;
use std::time::Duration;

use super::sources::AnonymousUse;
use super::tables::{Cleanup, Key, Mailbox, StoredPacket, Tables};
use super::{Transaction, Wait, WakeKey};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::HttpRequest;
use crate::handshake::CodeHello;
use crate::packet::PacketKind;
use crate::relay::{MailboxName, RelayAnswer, WAIT_FOR_REPLY};
use crate::text::Untrusted;
use crate::time::{MINUTE, Timestamp};
use crate::wire::{Codec, Reader, codec};

/// A minute more than the code, which is made after it.
const LIFETIME: Duration = MINUTE.saturating_mul(16);
const MAX_CARRIED: u8 = 16;
/// So many that a stranger cannot find one that is live.
const NUMBERS: Range<u64> = 100_000_000..1_000_000_000;

struct Channel {
    maker: MailboxName,
    expires_at: Timestamp,
    hello: Option<Digest>,
    reply: Option<Untrusted>,
    carried: u8,
}

codec!(Channel { maker, expires_at, hello, reply, carried });

impl Transaction<'_> {
    pub fn take_channel(
        &mut self,
        source: IpAddr,
        maker: MailboxName,
        request: &HttpRequest,
    ) -> Result<RelayAnswer> {
        self.owned(maker)?;
        ensure(request.body.is_empty(), ErrorCode::MALFORMED)?;
        self.charge(source, AnonymousUse::Opening)?;
        let number = self.free_number(request)?;
        let expires_at = self.now + LIFETIME;
        let channel = Channel { maker, expires_at, hello: None, reply: None, carried: 0 };
        self.tables.put(Key::Channel { number }, &channel);
        self.schedule(LIFETIME, Cleanup::CloseChannel { number });
        Ok(RelayAnswer { channel: Some(number), ..RelayAnswer::default() })
    }

    pub fn call(&mut self, source: IpAddr, number: u32, packet: &[u8]) -> Result<RelayAnswer> {
        // Before the look-up, so that a search for live channels is slow.
        self.charge(source, AnonymousUse::Visit)?;
        let hello = (PacketKind::of(packet)? != PacketKind::Finish).then(|| Digest::of(packet));
        if hello.is_some() {
            ensure(CodeHello::read(packet)?.channel == number, ErrorCode::MALFORMED)?;
            self.afford(source, AnonymousUse::Miss)?;
        }
        let Some((mut channel, mailbox)) = self.channel(number)? else {
            // An honest finish is repeated long after its channel has closed.
            if hello.is_some() {
                self.charge(source, AnonymousUse::Miss)?;
            }
            return Err(ErrorCode::CHANNEL_CLOSED.into());
        };
        match hello {
            Some(it) => ensure(*channel.hello.get_or_insert(it) == it, ErrorCode::CODE_SPENT)?,
            None => ensure(channel.reply.is_some(), ErrorCode::CHANNEL_CLOSED)?,
        }
        if !self.is_waiting(channel.maker, packet)? {
            ensure(channel.carried < MAX_CARRIED, ErrorCode::CHANNEL_CLOSED)?;
            channel.carried += 1;
            let held = StoredPacket { is_guest: false, packet: Untrusted::new(packet.into()) };
            self.hold(channel.maker, mailbox, held)?;
        }
        self.tables.put(Key::Channel { number }, &channel);

        let Some(asker) = hello else { return Ok(RelayAnswer::default()) };
        let wait =
            Wait { key: WakeKey::Channel(number), at_most: WAIT_FOR_REPLY, asker, cursor: 0 };
        self.wait = channel.reply.is_none().then_some(wait);
        self.tables.reply_for(number, asker)
    }

    pub fn reply(&mut self, maker: MailboxName, number: u32, request: &HttpRequest) -> Result<()> {
        self.owned(maker)?;
        let own = self.channel(number)?.filter(|(channel, _)| channel.maker == maker);
        let (channel, _) = own.ok_or(ErrorCode::CHANNEL_CLOSED)?;
        PacketKind::Reply.read(&request.body)?;
        let reply = Some(Untrusted::new(request.body.clone()));
        self.tables.put(Key::Channel { number }, &Channel { reply, ..channel });
        self.wakes = Some(WakeKey::Channel(number));
        Ok(())
    }

    /// The channel and its maker's mailbox, if both are open.
    fn channel(&self, number: u32) -> Result<Option<(Channel, Mailbox)>> {
        let channel = self.tables.get::<Channel>(Key::Channel { number })?;
        let is_open =
            |it: &Channel| self.now < it.expires_at && !is_too_late(it.expires_at, self.now);
        let Some(channel) = channel.filter(is_open) else { return Ok(None) };
        Ok(self.open(channel.maker)?.map(|mailbox| (channel, mailbox)))
    }

    /// The dice are the random ids in the proofs of this request and all like it before. So nobody
    /// can foresee a number once anyone else has taken one.
    fn free_number(&mut self, request: &HttpRequest) -> Result<u32> {
        let headers: Vec<_> = request.headers.iter().map(|it| it.value.as_bytes()).collect();
        let earlier = self.tables.get::<Digest>(Key::Dice)?;
        let dice = Digest::of(&(earlier, Digest::of_parts(&headers)).to_wire());
        self.tables.put(Key::Dice, &dice);
        let mut dice = Reader::new(dice.as_bytes());
        while let Ok(throw) = u64::get(&mut dice) {
            let number = (NUMBERS.start + throw % (NUMBERS.end - NUMBERS.start)) as u32;
            if !self.tables.has(Key::Channel { number })? {
                return Ok(number);
            }
        }
        Err(ErrorCode::RELAY_FULL.into())
    }
}

/// Whether only a fast clock can have given a channel this end.
pub(super) fn is_too_late(expires_at: Timestamp, now: Timestamp) -> bool {
    expires_at > now + LIFETIME * 2
}

impl Tables<'_> {
    /// The maker's reply, if there is one, to the hello with this hash.
    pub fn reply_for(&self, number: u32, hello: Digest) -> Result<RelayAnswer> {
        let channel = self.get::<Channel>(Key::Channel { number })?;
        let reply = channel.filter(|it| it.hello == Some(hello)).and_then(|it| it.reply);
        let packets = reply.into_iter().map(Untrusted::into_bytes).collect();
        Ok(RelayAnswer { packets, ..RelayAnswer::default() })
    }
}
