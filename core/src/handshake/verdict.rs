//! `bond_ok`, `bond_held` and `bond_fail`.

use zeroize::Zeroizing;

use crate::crypto::{Digest, Purpose, Random, Secret, aead};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::packet::PacketKind;
use crate::wire::{Codec, Reader, codec};

/// Every verdict has this much inside, so a relay cannot tell them apart.
const BODY: usize = 97;
/// A bond that was unconfirmed at the upgrade repeats a `bond_ok` that it can no longer seal anew.
const STORED_BODY: usize = 65;

/// Shared by the pairings with one peer that a side approved together.
pub type Round = [u8; 16];
/// Names a bond by its secret, and reveals nothing of it.
pub type BondTag = [u8; 16];

/// What a side says about a first contact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its person approved.
    Ok(Claim),
    /// Another pairing has given it a bond, so it needs none from this one.
    Held(Claim),
    /// Its person did not approve.
    Fail,
}

codec!(enum Verdict { 0 => Fail, 1 => Ok(claim), 2 => Held(claim) });

/// What a side tells a peer whom its person has approved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Its header mask.
    pub mask: Mask,
    /// None if this pairing was never approved.
    pub round: Option<Round>,
    /// The bond that it holds with the peer.
    pub held: Option<BondTag>,
}

impl Claim {
    /// The claim of a side with no bond and no other pairing.
    pub fn new(mask: Mask) -> Self {
        Self { mask, round: None, held: None }
    }
}

/// Zeros stand for none, which keeps the length fixed.
impl Codec for Claim {
    fn put(&self, out: &mut Vec<u8>) {
        self.mask.put(out);
        (self.round.unwrap_or_default(), self.held.unwrap_or_default()).put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let some = |bytes: [u8; 16]| (bytes != [0; 16]).then_some(bytes);
        Ok(Self { mask: reader.get()?, round: some(reader.get()?), held: some(reader.get()?) })
    }
}

/// Seals this side's verdict and opens the peer's.
pub struct VerdictKeys {
    own_key: Secret,
    peer_key: Secret,
    own_handle: [u8; 16],
    peer_handle: [u8; 16],
    fingerprint: Digest,
}

codec!(VerdictKeys { own_key, peer_key, own_handle, peer_handle, fingerprint });

impl VerdictKeys {
    pub(super) fn new(keys: [Secret; 2], handles: [[u8; 16]; 2], fingerprint: Digest) -> Self {
        let ([own_key, peer_key], [own_handle, peer_handle]) = (keys, handles);
        Self { own_key, peer_key, own_handle, peer_handle, fingerprint }
    }

    /// What the peer's verdict will start with.
    pub fn peer_handle(&self) -> [u8; 16] {
        self.peer_handle
    }

    /// The packet that says this.
    pub fn seal(&self, random: &mut Random, verdict: &Verdict) -> Vec<u8> {
        let nonce = random.draw(Purpose::Nonce);
        let mut packet = PacketKind::Verdict.begin(160);
        (self.own_handle, nonce).put(&mut packet);
        let start = packet.len();
        if let Verdict::Ok(claim) | Verdict::Held(claim) = verdict {
            packet.push(if matches!(verdict, Verdict::Ok(_)) { 1 } else { 2 });
            self.fingerprint.put(&mut packet);
            claim.put(&mut packet);
        }
        packet.resize(start + BODY, 0);
        aead::seal(self.own_key.bytes(), &nonce, &[], &mut packet, start);
        packet
    }

    /// What the peer's packet says.
    pub fn open(&self, packet: &[u8]) -> Result<Verdict> {
        let mut reader = PacketKind::Verdict.read(packet)?;
        ensure(reader.get::<[u8; 16]>()? == self.peer_handle, ErrorCode::UNKNOWN_HANDSHAKE)?;
        let nonce = reader.get()?;
        let length = reader.remaining().saturating_sub(aead::TAG);
        ensure(length == BODY || length == STORED_BODY, ErrorCode::MALFORMED)?;
        let opened = Zeroizing::new(aead::open(self.peer_key.bytes(), &nonce, &[], reader.rest())?);
        let body = Zeroizing::new([&opened, [0; BODY].split_at(length).1].concat());
        if *body == [0; BODY] {
            return Ok(Verdict::Fail);
        }
        let mut reader = Reader::new(&body);
        let verdict = match reader.get::<u8>()? {
            1 => Verdict::Ok,
            2 => Verdict::Held,
            _ => return Err(ErrorCode::MALFORMED.into()),
        };
        ensure(reader.get::<Digest>()? == self.fingerprint, ErrorCode::FINGERPRINT_MISMATCH)?;
        reader.get().map(verdict)
    }
}
