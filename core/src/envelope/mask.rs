//! Hiding a header from the relay.

use crate::crypto::{aead, kdf, prf, secret};
use crate::error::Result;
use crate::identity::RootId;
use crate::packet::PacketKind;
use crate::wire::Reader;

secret! {
    /// A recipient's key for hiding headers. All its contacts share it, so it opens nothing.
    #[derive(Clone)]
    pub Mask
}

impl Mask {
    /// The mask for guests, who know only the root.
    /// The door mask of `spec/handshake.md`, which hides a guest's selector.
    pub fn for_guests(root: RootId) -> Self {
        Self(kdf(&[], root.as_bytes(), "door"))
    }

    /// The header of a keyed hello, an envelope or a notice, in either version.
    pub(crate) fn header(&self, kind: PacketKind, packet: &[u8]) -> Result<[u8; 16]> {
        let (_, (nonce, masked)): ([u8; 2], _) = Reader::new(packet).get()?;
        Ok(self.apply(kind, &nonce, masked))
    }

    /// Masks or unmasks.
    pub(crate) fn apply(
        &self,
        kind: PacketKind,
        nonce: &aead::Nonce,
        header: [u8; 16],
    ) -> [u8; 16] {
        let mut input = [0; 16];
        input[..12].copy_from_slice(nonce);
        input[15] = kind as u8;
        let pad = prf(self.0.bytes(), &input);
        let pad = u128::from_ne_bytes(*pad.first_chunk().unwrap_or(&[0; 16]));
        (u128::from_ne_bytes(header) ^ pad).to_ne_bytes()
    }
}
