//! What a bond says with no epoch, under its secret alone. To a relay it looks like an envelope.

use super::party::Claimed;
use super::schedule::NONCE;
use super::{Host, Peer, PreSharedKey};
use crate::crypto::{Purpose, Random, Signature, aead, kdf};
use crate::envelope::{Mask, PREFIX, padding};
use crate::error::{ErrorCode, Result, ensure};
use crate::packet::{MAX_OTHER, PacketKind};
use crate::wire::{Codec, Reader};

const FAREWELL: u8 = 0;
const SUPERSEDED: u8 = 1;
/// This many withdrawals fit in a closing frame, whatever their certificates.
pub(crate) const MAX_WITHDRAWALS: usize = 128;

/// Random bytes that a farewell's receiver sends back, as a packet the size of an acknowledgement.
type Receipt = [u8; 190];

pub(crate) enum BondNotice {
    /// `peer` revoked the bond, and repeats this until it gets the packet `receipt`.
    Farewell { peer: Box<Peer>, receipt: Vec<u8>, withdrawals: Vec<String> },
    /// The hello with this handle was refused, for a newer leaf.
    Superseded { reply_handle: [u8; 16] },
}

impl BondNotice {
    /// Opens a notice in the bond with `known`, and checks who signed a farewell.
    pub fn open(host: &Host, psk: &PreSharedKey, known: &Peer, packet: &[u8]) -> Result<Self> {
        let nonce: aead::Nonce = PacketKind::Envelope.read(packet)?.get()?;
        let (prefix, sealed) = packet.split_at_checked(PREFIX).ok_or(ErrorCode::MALFORMED)?;
        let key = kdf(&nonce, psk.0.bytes(), "notice");
        let mut body = aead::open(key.bytes(), NONCE, prefix, sealed)?;
        padding::unpad(&mut body, packet.len())?;
        let mut reader = Reader::new(&body);
        match reader.get()? {
            FAREWELL => {
                let (receipt, withdrawals): (Receipt, Vec<String>) = reader.get()?;
                let claimed = Claimed::read(&mut reader, Some(known))?;
                ensure(withdrawals.len() <= MAX_WITHDRAWALS, ErrorCode::MALFORMED)?;
                let proven = claimed.prove("farewell", &psk.selector(), &body, reader)?;
                let peer = Box::new(proven.admit_at_any_time(host, Some(known.pin.root))?);
                Ok(Self::Farewell { peer, receipt: as_packet(&receipt), withdrawals })
            }
            SUPERSEDED => Ok(Self::Superseded { reply_handle: Codec::from_wire(reader.rest())? }),
            _ => Err(ErrorCode::MALFORMED.into()),
        }
    }
}

/// A farewell, and the packet that will acknowledge it.
pub(crate) fn farewell(
    random: &mut Random,
    host: &Host,
    keys: (&PreSharedKey, &Mask),
    withdrawals: &[String],
) -> (Vec<u8>, Vec<u8>) {
    let (receipt, chain): (Receipt, _) = (random.draw(Purpose::Nonce), host.chain.to_wire());
    let mut body = (FAREWELL, receipt).to_wire();
    // It must be small enough for a guest, since the bond will learn no new token.
    let tail = chain.len() + size_of::<Signature>() + padding::COUNT + aead::TAG;
    let mut size = PREFIX + body.len() + size_of::<u32>() + tail;
    let fitting = withdrawals.iter().take_while(|withdrawal| {
        size += size_of::<u32>() + withdrawal.len();
        size <= MAX_OTHER
    });
    fitting.cloned().collect::<Vec<_>>().put(&mut body);
    body.extend(chain);
    host.sign("farewell", &keys.0.selector(), &mut body);
    (seal(random, keys, body), as_packet(&receipt))
}

pub(super) fn superseded(
    random: &mut Random,
    keys: (&PreSharedKey, &Mask),
    reply_handle: [u8; 16],
) -> Vec<u8> {
    seal(random, keys, (SUPERSEDED, reply_handle).to_wire())
}

fn seal(random: &mut Random, (psk, mask): (&PreSharedKey, &Mask), mut body: Vec<u8>) -> Vec<u8> {
    let nonce = random.draw(Purpose::Nonce);
    let header = mask.apply(PacketKind::Envelope, &nonce, psk.selector());
    let prefix = as_packet(&(nonce, header).to_wire());
    padding::pad(&mut body, PREFIX + aead::TAG);
    aead::seal(kdf(&nonce, psk.0.bytes(), "notice").bytes(), NONCE, &prefix, &mut body, 0);
    [prefix, body].concat()
}

fn as_packet(bytes: &[u8]) -> Vec<u8> {
    [&PacketKind::Envelope.begin(0), bytes].concat()
}
