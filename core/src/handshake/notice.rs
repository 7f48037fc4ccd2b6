//! What a bond says with no epoch, under its secret alone. To a relay it looks like an envelope.

use super::party::Claimed;
use super::schedule::NONCE;
use super::{Host, Peer, PreSharedKey};
use crate::crypto::{Purpose, Random, Secret, Signature, aead, kdf};
use crate::envelope::{Mask, PREFIX, padding};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::packet::{MAX_OTHER, PacketKind};
use crate::wire::{Codec, Reader, codec};

const FAREWELL: u8 = 0;
const SUPERSEDED: u8 = 1;
const CLOSED: u8 = 2;
const ANSWER: u8 = 3;
/// This many withdrawals fit in a closing frame, whatever their certificates.
pub(crate) const MAX_WITHDRAWALS: usize = 128;

/// Random bytes that a farewell's receiver sends back, as a packet the size of an acknowledgement.
pub(crate) type Receipt = [u8; 190];

pub(crate) enum BondNotice {
    /// `peer` revoked the bond, and repeats this until it gets `receipt` back.
    Farewell { peer: Box<Peer>, receipt: Box<Receipt>, withdrawals: Vec<String> },
    /// A farewell's receipt, with approvals that may have crossed it.
    Answer { receipt: Box<Receipt>, approvals: Vec<String> },
    /// The hello with this handle was refused, for a newer leaf.
    Superseded { reply_handle: [u8; 16] },
    /// The hello with this handle was refused, since its sender had ended the bond with `peer`.
    Closed { peer: Box<Peer>, reply_handle: [u8; 16] },
}

/// Seals and opens a bond's notices. It admits no handshake, so it can outlive the secret.
pub(crate) struct NoticeKey {
    secret: Secret,
    selector: [u8; 16],
}

codec!(NoticeKey { secret, selector });

impl NoticeKey {
    pub fn of(psk: &PreSharedKey) -> Self {
        Self { secret: kdf(&[], psk.0.bytes(), "notices"), selector: psk.selector() }
    }

    /// Opens a notice in the bond with `known`, and checks who signed it.
    pub fn open(&self, host: &Host, known: &Peer, packet: &[u8]) -> Result<BondNotice> {
        let nonce: aead::Nonce = PacketKind::Envelope.read(packet)?.get()?;
        let (prefix, sealed) = packet.split_at_checked(PREFIX).ok_or(ErrorCode::MALFORMED)?;
        let mut body = aead::open(self.key(&nonce).bytes(), NONCE, prefix, sealed)?;
        padding::unpad(&mut body, packet.len())?;
        let signer = |claimed: Claimed, reader| {
            let proven = claimed.prove("farewell", &self.selector, &body, reader)?;
            proven.admit_at_any_time(host, Some(known.pin.root)).map(Box::new)
        };
        let mut reader = Reader::new(&body);
        match reader.get()? {
            FAREWELL => {
                let (receipt, withdrawals): (Receipt, Vec<String>) = reader.get()?;
                let claimed = Claimed::read(&mut reader, Some(known))?;
                ensure(withdrawals.len() <= MAX_WITHDRAWALS, ErrorCode::MALFORMED)?;
                let peer = signer(claimed, reader)?;
                Ok(BondNotice::Farewell { peer, receipt: receipt.into(), withdrawals })
            }
            ANSWER => {
                let (receipt, approvals): (Receipt, _) = Codec::from_wire(reader.rest())?;
                Ok(BondNotice::Answer { receipt: receipt.into(), approvals })
            }
            SUPERSEDED => {
                Ok(BondNotice::Superseded { reply_handle: Codec::from_wire(reader.rest())? })
            }
            CLOSED => {
                let reply_handle = reader.get()?;
                let claimed = Claimed::read(&mut reader, Some(known))?;
                Ok(BondNotice::Closed { peer: signer(claimed, reader)?, reply_handle })
            }
            _ => Err(ErrorCode::MALFORMED.into()),
        }
    }

    pub fn farewell(
        &self,
        random: &mut Random,
        host: &Host,
        to: RootId,
        receipt: &Receipt,
        withdrawals: &[String],
    ) -> Vec<u8> {
        let mut body = (FAREWELL, *receipt).to_wire();
        fitting(signature_size(host), withdrawals).put(&mut body);
        self.seal(random, to, self.signed(host, body))
    }

    /// The packet that tells the sender of a farewell that it was heard.
    pub fn answer(
        &self,
        random: &mut Random,
        to: RootId,
        receipt: &Receipt,
        approvals: &[String],
    ) -> Vec<u8> {
        if approvals.is_empty() {
            return as_packet(receipt);
        }
        self.seal(random, to, ((ANSWER, *receipt), fitting(0, approvals)).to_wire())
    }

    pub(super) fn superseded(&self, random: &mut Random, to: RootId, hello: [u8; 16]) -> Vec<u8> {
        self.seal(random, to, (SUPERSEDED, hello).to_wire())
    }

    pub(super) fn closed(
        &self,
        random: &mut Random,
        host: &Host,
        to: RootId,
        hello: [u8; 16],
    ) -> Vec<u8> {
        self.seal(random, to, self.signed(host, (CLOSED, hello).to_wire()))
    }

    fn signed(&self, host: &Host, mut body: Vec<u8>) -> Vec<u8> {
        host.chain.put(&mut body);
        host.sign("farewell", &self.selector, &mut body);
        body
    }

    /// Under the door mask, since the recipient may have changed host.
    fn seal(&self, random: &mut Random, to: RootId, mut body: Vec<u8>) -> Vec<u8> {
        let nonce = random.draw(Purpose::Nonce);
        let header = Mask::for_guests(to).apply(PacketKind::Envelope, &nonce, self.selector);
        let prefix = as_packet(&(nonce, header).to_wire());
        padding::pad(&mut body, PREFIX + aead::TAG);
        aead::seal(self.key(&nonce).bytes(), NONCE, &prefix, &mut body, 0);
        [prefix, body].concat()
    }

    fn key(&self, nonce: &aead::Nonce) -> Secret {
        kdf(nonce, self.secret.bytes(), "notice")
    }
}

/// How many of these one farewell carries.
pub(crate) fn count_carried(host: &Host, withdrawals: &[String]) -> usize {
    fitting(signature_size(host), withdrawals).len()
}

fn signature_size(host: &Host) -> usize {
    host.chain.to_wire().len() + size_of::<Signature>()
}

/// The first statements, as many as leave a notice with a receipt and `tail` small enough for a
/// guest, since the bond will learn no new token.
fn fitting(tail: usize, statements: &[String]) -> Vec<String> {
    let head = PREFIX + 1 + size_of::<Receipt>() + size_of::<u32>();
    let mut size = head + tail + padding::COUNT + aead::TAG;
    let fitting = statements.iter().take_while(|statement| {
        size += size_of::<u32>() + statement.len();
        size <= MAX_OTHER
    });
    fitting.cloned().collect()
}

pub(crate) fn as_packet(bytes: &[u8]) -> Vec<u8> {
    [&PacketKind::Envelope.begin(0), bytes].concat()
}
