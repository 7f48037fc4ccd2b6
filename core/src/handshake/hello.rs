//! Reading a hello, and answering it.

use zeroize::Zeroizing;

use super::notice::NoticeKey;
use super::party::{CONCLUSION, Claimed};
use super::schedule::{self, NONCE, Schedule};
use super::{Host, PairingCode, Peer, PreSharedKey, Responder, Source};
use crate::crypto::{Digest, Purpose, Random, aead, kdf, kem, pake};
use crate::envelope::{Mask, padding};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::Address;
use crate::packet::{DepositToken, PacketKind};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader};

const PADDED_ADDRESS: usize = 255;

/// A hello from someone who claims to know a code.
pub struct CodeHello<'a> {
    /// Says which code.
    pub channel: u32,
    point: &'a pake::Point,
    question: HelloParts<'a>,
}

impl<'a> CodeHello<'a> {
    /// Parses the packet.
    pub fn read(packet: &'a [u8]) -> Result<Self> {
        let mut reader = PacketKind::CodeHello.read(packet)?;
        let (channel, reply_handle) = reader.get()?;
        let (kem_key, point) = (reader.array()?, reader.array()?);
        reader.finish()?;
        let transcript = schedule::after_hello(Source::Code, &[0; 16], packet);
        Ok(Self { channel, point, question: HelloParts { reply_handle, kem_key, transcript } })
    }

    /// Gives the reply, which lets the sender test one guess: answer one hello for each code.
    pub fn answer(
        self,
        random: &mut Random,
        host: &Host,
        code: &PairingCode,
    ) -> Result<(Responder, Vec<u8>)> {
        let kem_entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        let entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        let exchange = pake::Exchange::responder(code.password().as_bytes(), &entropy);
        let point = exchange.point;
        let psk = PreSharedKey(exchange.finish(self.point)?);
        self.question.answer(host, &kem_entropy, &psk, &point, None)
    }
}

/// A hello from someone who claims to hold an invite, a card or a bond.
pub struct KeyedHello<'a> {
    packet: &'a [u8],
    nonce: aead::Nonce,
    masked: [u8; 16],
    kem_key: &'a kem::PublicKey,
    sealed: &'a [u8],
}

impl<'a> KeyedHello<'a> {
    /// Parses what is not sealed.
    pub fn read(packet: &'a [u8]) -> Result<Self> {
        let mut reader = PacketKind::KeyedHello.read(packet)?;
        let ((nonce, masked), kem_key) = (reader.get()?, reader.array()?);
        ensure(reader.remaining() >= aead::TAG, ErrorCode::MALFORMED)?;
        Ok(Self { packet, nonce, masked, kem_key, sealed: reader.rest() })
    }

    /// The [`PreSharedKey::selector`] that it names, if it was masked with `mask`.
    pub fn selector(&self, mask: &Mask) -> [u8; 16] {
        mask.apply(PacketKind::KeyedHello, &self.nonce, self.masked)
    }

    /// Opens a hello by invite or card.
    pub fn open_guest(
        &self,
        host: &Host,
        source: Source,
        psk: &PreSharedKey,
    ) -> Result<GuestHello<'a>> {
        let body = self.open(psk)?;
        let mut reader = Reader::new(&body);
        let question = self.question(source, psk, reader.get()?);
        let address = read_padded(reader)?;
        host.check_address(&address)?;
        Ok(GuestHello { address, psk: psk.clone(), question })
    }

    /// Opens a hello in the bond with `known`, and checks who signed it.
    pub fn open_bond(
        &self,
        now: Timestamp,
        host: &Host,
        psk: &PreSharedKey,
        known: &Peer,
    ) -> Result<BondHello<'a>> {
        let mut body = self.open(psk)?;
        padding::unpad(&mut body, self.packet.len())?;
        let mut reader = Reader::new(&body);
        let question = self.question(Source::Bond, psk, reader.get()?);
        let ((sent_at, generation), token) = reader.get()?;
        let peer = Claimed::read(&mut reader, Some(known))?
            .prove("hello", self.prefix(), &body, reader)?
            .admit(now, host, Some(known.pin.root))?;
        Ok(BondHello { peer, sent_at, generation, token, psk: psk.clone(), question })
    }

    fn open(&self, psk: &PreSharedKey) -> Result<Zeroizing<Vec<u8>>> {
        let key = kdf(&self.nonce, psk.0.bytes(), "hello");
        aead::open(key.bytes(), NONCE, self.prefix(), self.sealed).map(Zeroizing::new)
    }

    fn prefix(&self) -> &[u8] {
        self.packet.strip_suffix(self.sealed).unwrap_or_default()
    }

    fn question(
        &self,
        source: Source,
        psk: &PreSharedKey,
        reply_handle: [u8; 16],
    ) -> HelloParts<'a> {
        let transcript = schedule::after_hello(source, &psk.selector(), self.packet);
        HelloParts { reply_handle, kem_key: self.kem_key, transcript }
    }
}

/// A hello from someone who holds an invite or card, and is still unnamed.
pub struct GuestHello<'a> {
    /// Where it wants the reply.
    pub address: Address,
    psk: PreSharedKey,
    question: HelloParts<'a>,
}

impl GuestHello<'_> {
    /// Gives the reply.
    pub fn answer(&self, random: &mut Random, host: &Host) -> Result<(Responder, Vec<u8>)> {
        let entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        self.question.answer(host, &entropy, &self.psk, &[], None)
    }
}

/// A hello that a leaf of the bond's root signed. It may be a replay.
pub struct BondHello<'a> {
    /// Who signed it. Compare this with the pin before answering.
    pub peer: Peer,
    /// The sender's clock, which only orders its own hellos.
    pub sent_at: Timestamp,
    /// That of the sender's newest epoch.
    pub generation: u64,
    /// The token of the mailbox that the sender has just moved to.
    pub token: Option<DepositToken>,
    psk: PreSharedKey,
    question: HelloParts<'a>,
}

impl BondHello<'_> {
    /// The same for every copy of this hello.
    pub fn id(&self) -> [u8; 16] {
        self.question.transcript.half()
    }

    /// Gives the notice that tells its sender that a newer leaf is known.
    pub(crate) fn refuse_as_superseded(&self, random: &mut Random) -> Vec<u8> {
        NoticeKey::of(&self.psk).superseded(random, self.peer.pin.root, self.question.reply_handle)
    }

    /// Gives the notice that tells its sender that it has itself ended the bond.
    pub(crate) fn refuse_as_closed(&self, random: &mut Random, host: &Host) -> Vec<u8> {
        NoticeKey::of(&self.psk).closed(
            random,
            host,
            self.peer.pin.root,
            self.question.reply_handle,
        )
    }

    /// Gives the reply, which names the new epoch's generation.
    pub fn answer(
        &self,
        random: &mut Random,
        host: &Host,
        generation: u64,
    ) -> Result<(Responder, Vec<u8>)> {
        let entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        self.question.answer(host, &entropy, &self.psk, &[], Some(generation))
    }
}

/// What a reply needs from a hello of any source.
struct HelloParts<'a> {
    reply_handle: [u8; 16],
    kem_key: &'a kem::PublicKey,
    transcript: Digest,
}

impl HelloParts<'_> {
    fn answer(
        &self,
        host: &Host,
        kem_entropy: &[u8; 64],
        psk: &PreSharedKey,
        point: &[u8],
        generation: Option<u64>,
    ) -> Result<(Responder, Vec<u8>)> {
        let (ciphertext, kem_secret) = kem::encapsulate(self.kem_key, kem_entropy)?;
        let mut reply = PacketKind::Reply.begin(0);
        (self.reply_handle, ciphertext).put(&mut reply);
        reply.extend_from_slice(point);
        let schedule = Schedule::new(self.transcript, &reply, &kem_secret, psk);

        let mut body = Zeroizing::new(host.chain.to_wire());
        host.profiles.built().put(&mut body);
        if let Some(generation) = generation {
            // Growing later would leave the mask in freed memory.
            body.reserve_exact(8 + 32 + CONCLUSION);
            generation.put(&mut body);
            host.mask.put(&mut body);
        }
        host.conclude("responder", schedule.transcript(), &mut body);
        schedule.seal("reply", &body, &mut reply);
        Ok((Responder::new(schedule.after(&body), generation.is_some()), reply))
    }
}

/// Writes an address so that its length does not show.
pub(super) fn put_padded(address: &Address, out: &mut Vec<u8>) {
    let address = address.as_str().as_bytes();
    out.push(address.len() as u8);
    out.extend(address.iter().copied().chain(std::iter::repeat(0)).take(PADDED_ADDRESS));
}

fn read_padded(mut reader: Reader<'_>) -> Result<Address> {
    let length: u8 = reader.get()?;
    let (address, padding) = reader.array::<PADDED_ADDRESS>()?.split_at(length.into());
    reader.finish()?;
    ensure(padding.iter().all(|byte| *byte == 0), ErrorCode::MALFORMED)?;
    Address::from_exact(address)
}
