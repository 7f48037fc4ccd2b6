//! Packets coming into a mailbox, and leaving it.

use std::net::IpAddr;
use std::time::Duration;

use super::sources::AnonymousUse;
use super::tables::{Cleanup, Key, Mailbox, StoredPacket, Tables, Usage};
use super::{BYTES_PER_SWEEP, Quota, Room, Transaction, Wait, WakeKey};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Remedy, Result, ensure, within};
use crate::grant::HttpRequest;
use crate::packet::{DepositToken, MAX_OTHER, PacketKind};
use crate::relay::answer::PACKETS_PER_REQUEST;
use crate::relay::{MailboxName, RelayAnswer};
use crate::text::Untrusted;
use crate::time::DAY;
use crate::wire::Reader;

const BYTES_PER_POLL: usize = 4 << 20;
/// What a poll's answer has besides its packets, and before each of them.
const ANSWER_FRAME: usize = 16;
const PACKET_FRAME: usize = 4;
/// No leaf lasts longer, so after this no older one can take the mailbox back.
const PIN_LIFETIME: Duration = DAY.saturating_mul(398);

impl Transaction<'_> {
    pub fn poll(
        &mut self,
        source: IpAddr,
        name: MailboxName,
        room: &mut Room<'_>,
    ) -> Result<RelayAnswer> {
        let (mut mailbox, body) = self.claim(source, name)?;
        // A cursor from beyond the end is from before this relay lost its data.
        let cursor = if body.cursor <= mailbox.used.last_number { body.cursor } else { 0 };
        self.drop_packets(name, &mut mailbox.used, cursor, usize::MAX)?;
        self.tables.put(Key::Mailbox { name }, &mailbox);

        let asker = mailbox.pin.leaf_hash;
        let answer = self.tables.mail_for(name, asker, cursor, room)?;
        if answer.packets.is_empty() && !body.wait.is_zero() {
            let at_most = body.wait.min(self.limits.poll_wait);
            self.wait = Some(Wait { key: WakeKey::Mailbox(name), at_most, asker, cursor });
        }
        Ok(answer)
    }

    /// Takes packets in order until one is refused, which is the result only if it is the first.
    pub fn deposit_many(
        &mut self,
        source: IpAddr,
        name: MailboxName,
        request: &HttpRequest,
    ) -> Result<u32> {
        let mut reader = Reader::new(&request.body);
        let count: u32 = reader.get()?;
        ensure((1..=PACKETS_PER_REQUEST).contains(&(count as usize)), ErrorCode::MALFORMED)?;
        let packets = (0..count).map(|_| reader.bytes()).collect::<Result<Vec<_>>>()?;
        reader.finish()?;
        self.deposit(source, name, token_hash(request), &packets)
    }

    /// How many of the packets were taken.
    pub fn deposit(
        &mut self,
        source: IpAddr,
        name: MailboxName,
        token: Option<Digest>,
        packets: &[&[u8]],
    ) -> Result<u32> {
        packets.first().copied().map_or(Ok(()), check_kind)?;
        let mut mailbox = self.open(name)?.ok_or(ErrorCode::MAILBOX_CLOSED)?;
        let (guest, mut taken) = ((token != Some(mailbox.token_hash)).then_some(source), 0);
        for packet in packets {
            match self.take_packet(name, mailbox.used, guest, packet) {
                Err(error) if taken == 0 || error.code().remedy() == Remedy::CheckStore => {
                    return Err(error);
                }
                Err(_) => break,
                Ok(used) => (mailbox.used, taken) = (used, taken + 1),
            }
        }
        if self.wakes.is_some() {
            self.tables.put(Key::Mailbox { name }, &mailbox);
        }
        Ok(taken)
    }

    /// What the mailbox then uses. `guest` is the source of a sender who has no token.
    fn take_packet(
        &mut self,
        name: MailboxName,
        mut used: Usage,
        guest: Option<IpAddr>,
        packet: &[u8],
    ) -> Result<Usage> {
        check_kind(packet)?;
        let mark = waiting(name, packet);
        if self.tables.has(mark)? {
            return Ok(used);
        }
        if let Some(source) = guest {
            within(packet.len(), MAX_OTHER)?;
            self.charge(source, AnonymousUse::Visit)?;
            used.guest_bucket = used.guest_bucket.take(self.now, self.limits.guest_budget)?;
        }
        let held =
            StoredPacket { is_guest: guest.is_some(), packet: Untrusted::new(packet.into()) };
        self.store_packet(name, used, mark, &held)
    }

    pub fn is_waiting(&self, name: MailboxName, packet: &[u8]) -> Result<bool> {
        self.tables.has(waiting(name, packet))
    }

    /// Adds a packet to the mailbox, and stores both.
    pub fn hold(&mut self, name: MailboxName, mailbox: Mailbox, held: StoredPacket) -> Result<()> {
        let mark = waiting(name, held.packet.as_bytes());
        let used = self.store_packet(name, mailbox.used, mark, &held)?;
        self.tables.put(Key::Mailbox { name }, &Mailbox { used, ..mailbox });
        Ok(())
    }

    fn store_packet(
        &mut self,
        name: MailboxName,
        mut used: Usage,
        mark: Key,
        held: &StoredPacket,
    ) -> Result<Usage> {
        let size = held.packet.as_bytes().len();
        let limit = if held.is_guest { self.limits.guests } else { self.limits.contacts };
        used.room_of(held).add(size, limit, ErrorCode::MAILBOX_FULL)?;
        let Quota { count, bytes } = self.limits.relay;
        let share = (bytes / 4).checked_div(count.into()).unwrap_or_default();
        self.take_space(size, used.contacts.bytes + used.guests.bytes <= share)?;
        used.last_number = self.now.as_millis().max(used.last_number.saturating_add(1));
        self.tables.mark(mark);
        self.tables.put(Key::Packet { name, number: used.last_number }, held);
        self.wakes = Some(WakeKey::Mailbox(name));
        Ok(used)
    }

    /// Drops old mail, and at last the mailbox itself.
    pub fn tidy(&mut self, name: MailboxName) -> Result<()> {
        let key = Key::Mailbox { name };
        let Some(mut mailbox) = self.tables.get::<Mailbox>(key)? else { return Ok(()) };
        if self.open(name)?.is_some() {
            self.rewind_mailbox(name, &mut mailbox)?;
        }
        let kept = u64::try_from(self.limits.retention.as_millis()).unwrap_or(u64::MAX);
        let last = self.now.as_millis().saturating_sub(kept);
        let is_done = self.drop_packets(name, &mut mailbox.used, last, BYTES_PER_SWEEP)?;
        let Usage { contacts, guests, artifacts, .. } = mailbox.used;
        let is_empty = [contacts, guests, artifacts] == [Quota::default(); 3];
        if is_empty && self.now > mailbox.pin.ranked_at() + PIN_LIFETIME {
            self.tables.delete(key);
            return self.tables.change_totals(|totals| {
                totals.mailboxes = totals.mailboxes.saturating_sub(1);
                Ok(())
            });
        }
        self.tables.put(key, &mailbox);
        self.schedule(if is_done { DAY } else { Duration::ZERO }, Cleanup::TidyMailbox { name });
        Ok(())
    }

    /// The last quarter is a reserve, so that a few full mailboxes cannot stop everyone's mail.
    pub fn take_space(&mut self, size: usize, may_use_reserve: bool) -> Result<()> {
        let all = self.limits.relay.bytes;
        let limit = if may_use_reserve { all } else { all - all / 4 };
        self.tables.change_totals(|totals| {
            totals.bytes = totals.bytes.saturating_add(size as u64);
            ensure(totals.bytes <= limit, ErrorCode::RELAY_FULL)
        })
    }

    pub fn free_space(&mut self, size: usize) -> Result<()> {
        self.shifted += size;
        self.tables.change_totals(|totals| {
            totals.bytes = totals.bytes.saturating_sub(size as u64);
            Ok(())
        })
    }

    /// Drops those up to `last`. False if it stopped at `enough` bytes.
    fn drop_packets(
        &mut self,
        name: MailboxName,
        used: &mut Usage,
        last: u64,
        enough: usize,
    ) -> Result<bool> {
        let (mut previous, mut size) = (0, 0);
        while previous < last
            && size < enough
            && let Some((number, held)) =
                self.tables.packet_between(name, previous, last.saturating_add(1))?
        {
            let packet = held.packet.as_bytes();
            used.room_of(&held).remove(packet.len());
            size += packet.len();
            self.tables.delete(waiting(name, packet));
            self.tables.delete(Key::Packet { name, number });
            previous = number;
        }
        if size > 0 {
            self.free_space(size)?;
        }
        Ok(size < enough)
    }
}

impl Tables<'_> {
    /// The packets after `cursor`, if the leaf with this hash still owns the mailbox.
    pub fn mail_for(
        &self,
        name: MailboxName,
        leaf: Digest,
        mut cursor: u64,
        room: &mut Room<'_>,
    ) -> Result<RelayAnswer> {
        let owner = self.get(Key::Mailbox { name })?.map(|mailbox: Mailbox| mailbox.pin.leaf_hash);
        ensure(owner == Some(leaf), ErrorCode::LEAF_SUPERSEDED)?;
        let (mut packets, mut size) = (Vec::new(), 0);
        while packets.len() < PACKETS_PER_REQUEST
            && size < BYTES_PER_POLL
            && let Some((number, StoredPacket { packet, .. })) = self.packet_after(name, cursor)?
        {
            size += packet.as_bytes().len();
            if !room(ANSWER_FRAME + PACKET_FRAME * (packets.len() + 1) + size) {
                ensure(!packets.is_empty(), ErrorCode::RELAY_FULL)?;
                break;
            }
            cursor = number;
            packets.push(packet.into_bytes());
        }
        Ok(RelayAnswer { packets, cursor: Some(cursor), ..RelayAnswer::default() })
    }
}

impl Usage {
    fn room_of(&mut self, held: &StoredPacket) -> &mut Quota {
        if held.is_guest { &mut self.guests } else { &mut self.contacts }
    }
}

fn check_kind(packet: &[u8]) -> Result<()> {
    // Here a hello by code would be a guess at a channel that costs no miss.
    let is_deposit = PacketKind::of_outdated(packet).is_some()
        || PacketKind::of(packet)? != PacketKind::CodeHello;
    ensure(is_deposit, ErrorCode::MALFORMED)
}

fn waiting(name: MailboxName, packet: &[u8]) -> Key {
    Key::Waiting { name, hash: Digest::of(packet) }
}

/// The hash of the token that a request shows.
pub(super) fn token_hash(request: &HttpRequest) -> Option<Digest> {
    let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case("Authorization"))?;
    let (scheme, token) = header.value.split_once(' ')?;
    let token: DepositToken = token.parse().ok()?;
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.digest())
}
