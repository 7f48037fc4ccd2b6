//! `bond_ok` and `bond_fail`.

use zeroize::Zeroizing;

use crate::crypto::{Digest, Purpose, Random, Secret, aead};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::packet::PacketKind;
use crate::wire::{Codec, Reader, codec};

/// Both verdicts have this much inside, so a relay cannot tell them apart.
const BODY: usize = 65;

/// What a person decided about a first contact.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They approved, and so reveal their mask.
    Ok(Mask),
    /// They did not.
    Fail,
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
        let mut packet = PacketKind::Verdict.begin(128);
        (self.own_handle, nonce).put(&mut packet);
        let start = packet.len();
        if let Verdict::Ok(mask) = verdict {
            (true, self.fingerprint).put(&mut packet);
            mask.put(&mut packet);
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
        ensure(reader.remaining() == BODY + aead::TAG, ErrorCode::MALFORMED)?;
        let body = Zeroizing::new(aead::open(self.peer_key.bytes(), &nonce, &[], reader.rest())?);
        if *body == [0; BODY] {
            return Ok(Verdict::Fail);
        }
        let mut reader = Reader::new(&body);
        ensure(reader.get()?, ErrorCode::MALFORMED)?;
        ensure(reader.get::<Digest>()? == self.fingerprint, ErrorCode::FINGERPRINT_MISMATCH)?;
        reader.get().map(Verdict::Ok)
    }
}
