//! Where the two ends of a spoken code meet.

use std::net::IpAddr;
use std::time::Duration;

use super::sources::AnonymousUse;
use super::tables::{Cleanup, Key, StoredPacket, Tables};
use super::{Transaction, Wait, WakeKey};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::HttpRequest;
use crate::packet::PacketKind;
use crate::relay::{MailboxName, RelayAnswer, WAIT_FOR_REPLY};
use crate::text::Untrusted;
use crate::time::{MINUTE, Timestamp};
use crate::wire::{Codec, Reader, codec};

/// A minute more than the code, which is made after it.
const LIFETIME: Duration = MINUTE.saturating_mul(16);
const MAX_CARRIED: u8 = 16;
/// A short number is easier to read out, so longer ones are tried only after these are found taken.
const RANGES: [u32; 8] = [999, 999, 999, 999, 9999, 99_999, 999_999, 999_999];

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
        let kind = PacketKind::of(packet)?;
        let hello = (kind == PacketKind::CodeHello).then(|| Digest::of(packet));
        ensure(hello.is_some() || kind == PacketKind::Finish, ErrorCode::MALFORMED)?;
        let mut channel = self.channel(number)?;
        let mailbox = self.open(channel.maker)?.ok_or(ErrorCode::CHANNEL_CLOSED)?;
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
        let channel = self.channel(number)?;
        ensure(channel.maker == maker, ErrorCode::CHANNEL_CLOSED)?;
        PacketKind::Reply.read(&request.body)?;
        let reply = Some(Untrusted::new(request.body.clone()));
        self.tables.put(Key::Channel { number }, &Channel { reply, ..channel });
        self.wakes = Some(WakeKey::Channel(number));
        Ok(())
    }

    fn channel(&self, number: u32) -> Result<Channel> {
        let channel = self.tables.get::<Channel>(Key::Channel { number })?;
        let is_open =
            |it: &Channel| self.now < it.expires_at && !is_too_late(it.expires_at, self.now);
        Ok(channel.filter(is_open).ok_or(ErrorCode::CHANNEL_CLOSED)?)
    }

    /// The request's proof holds a random id, which serves as the dice.
    fn free_number(&self, request: &HttpRequest) -> Result<u32> {
        let headers: Vec<_> = request.headers.iter().map(|it| it.value.as_bytes()).collect();
        let dice = Digest::of_parts(&headers);
        let mut dice = Reader::new(dice.as_bytes());
        for range in RANGES {
            let number = u32::get(&mut dice)? % range + 1;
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
