//! Sealed packets: a key for each from a hash ratchet, a random nonce, and a masked header.

mod mask;
pub(crate) mod padding;
mod ratchet;

pub use mask::Mask;
use ratchet::{ChainKey, MessageKey};

use crate::crypto::{Purpose, Random, Secret, aead};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::Address;
use crate::packet::PacketKind;
use crate::wire::{Codec, Reader, codec};

/// Bounds the work that an unauthenticated header can cause.
const MAX_SKIP: u32 = 2048;
const MAX_SKIPPED_KEYS: usize = 256;

/// The version and kind, the nonce and the masked header.
pub(crate) const PREFIX: usize = 30;

/// Names one direction of an epoch.
pub type Handle = [u8; 12];

/// The sending half of an epoch. Never seal from two copies of one.
#[derive(Debug)]
pub struct Sealer {
    handle: Handle,
    chain: ChainKey,
    next: u32,
}

codec!(Sealer { handle, chain, next });

impl Sealer {
    pub(crate) fn new(handle: Handle, chain: Secret) -> Self {
        Self { handle, chain: ChainKey::new(chain), next: 0 }
    }

    /// What its envelopes carry, masked.
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// How many envelopes it has sealed.
    pub fn sealed(&self) -> u32 {
        self.next
    }

    /// Seals `parts`, joined, for the holder of `mask` at `address`. `None` once the epoch is
    /// used up.
    pub fn seal(
        &mut self,
        random: &mut Random,
        mask: &Mask,
        address: &Address,
        parts: &[&[u8]],
    ) -> Option<Vec<u8>> {
        let number = self.next;
        self.next = number.checked_add(1)?;
        let nonce: aead::Nonce = random.draw(Purpose::Nonce);
        let mut header = [0; 16];
        header[..12].copy_from_slice(&self.handle);
        header[12..].copy_from_slice(&number.to_be_bytes());

        let size = PREFIX + parts.iter().map(|part| part.len()).sum::<usize>() + aead::TAG;
        let mut packet = PacketKind::Envelope.begin(size + padding::zeros(size) + padding::COUNT);
        nonce.put(&mut packet);
        mask.apply(PacketKind::Envelope, &nonce, header).put(&mut packet);
        parts.iter().for_each(|part| packet.extend_from_slice(part));
        padding::pad(&mut packet, aead::TAG);
        aead::seal(&self.chain.step(), &nonce, address.as_str().as_bytes(), &mut packet, PREFIX);
        Some(packet)
    }
}

/// A received envelope with its header unmasked. Nothing in it is authentic yet.
pub struct Envelope<'a> {
    handle: Handle,
    number: u32,
    nonce: aead::Nonce,
    sealed: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// Unmasks the header with the recipient's own mask.
    pub fn read(mask: &Mask, packet: &'a [u8]) -> Result<Self> {
        let mut reader = PacketKind::Envelope.read(packet)?;
        let nonce = reader.get()?;
        let header = mask.apply(PacketKind::Envelope, &nonce, reader.get()?);
        ensure(reader.remaining() >= aead::TAG, ErrorCode::MALFORMED)?;
        let (handle, number) = Reader::new(&header).get()?;
        Ok(Self { handle, number, nonce, sealed: reader.rest() })
    }

    /// Says which [`Opener`] to use.
    pub fn handle(&self) -> Handle {
        self.handle
    }
}

/// The receiving half of an epoch.
#[derive(Debug)]
pub struct Opener {
    handle: Handle,
    chain: ChainKey,
    next: u32,
    skipped: Vec<(u32, Secret)>,
}

codec!(Opener { handle, chain, next, skipped });

/// Proof that an envelope opened, which [`Opener::accept`] needs to move on.
pub struct Opened {
    number: u32,
    following: Option<MessageKey>,
}

impl Opened {
    /// Whether no later envelope of its epoch came before it.
    pub fn is_newest(&self) -> bool {
        self.following.is_some()
    }
}

impl Opener {
    pub(crate) fn new(handle: Handle, chain: Secret) -> Self {
        Self { handle, chain: ChainKey::new(chain), next: 0, skipped: Vec::new() }
    }

    /// What its envelopes carry, masked.
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// Whether any envelope was accepted.
    pub fn is_used(&self) -> bool {
        self.next > 0
    }

    /// Decrypts an envelope sent to `address`. It changes nothing, so the caller can still refuse
    /// what is inside.
    pub fn open(&self, address: &Address, envelope: &Envelope<'_>) -> Result<(Vec<u8>, Opened)> {
        let &Envelope { number, ref nonce, sealed, .. } = envelope;
        let open = |key: &[u8; 32]| {
            let mut plain = aead::open(key, nonce, address.as_str().as_bytes(), sealed)?;
            padding::unpad(&mut plain, PREFIX + sealed.len()).map(|()| plain)
        };
        let Some(distance) = number.checked_sub(self.next) else {
            let (_, key) =
                self.skipped.iter().find(|(n, _)| *n == number).ok_or(ErrorCode::REPLAYED)?;
            return Ok((open(key.bytes())?, Opened { number, following: None }));
        };
        ensure(distance <= MAX_SKIP && number < u32::MAX, ErrorCode::TOO_FAR_AHEAD)?;
        let (key, following) = self.chain.peek(distance);
        Ok((open(&key)?, Opened { number, following: Some(following) }))
    }

    /// Erases the key of the envelope that was just opened, so that it never opens again.
    pub fn accept(&mut self, opened: Opened) {
        let Opened { number, following } = opened;
        let Some(following) = following else {
            return self.skipped.retain(|(n, _)| *n != number);
        };
        if number > self.next {
            let keys = (self.next..number).map(|n| (n, Secret::new(*self.chain.step())));
            self.skipped.extend(keys);
            self.skipped.drain(..self.skipped.len().saturating_sub(MAX_SKIPPED_KEYS));
        }
        self.chain.replace(&following);
        self.next = number + 1;
    }

    /// Erases the keys of envelopes that never came.
    pub fn forget_skipped(&mut self) {
        self.skipped = Vec::new();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_ends_before_its_last_number() {
        let (mask, mut random) = (Mask::from([1; 32]), Random::new([2; 32].into(), &[]));
        let address = "https://relay.example/bob".parse().unwrap();
        let mut sealer = Sealer::new([3; 12], Secret::new([4; 32]));
        sealer.next = u32::MAX - 1;
        let last = sealer.seal(&mut random, &mask, &address, &[]).unwrap();
        assert_eq!(Envelope::read(&mask, &last).unwrap().number, u32::MAX - 1);
        for _ in 0..2 {
            assert_eq!(sealer.seal(&mut random, &mask, &address, &[]), None);
        }
    }
}
