//! The two ends of a handshake, and how each proves itself.

use super::{Profiles, Reach};
use crate::crypto::{Digest, Signature, SigningKey, statement};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Address, Chain, Pin, RootId};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader, codec};

/// This side of a handshake.
#[derive(Debug)]
pub struct Host {
    /// Its certificates.
    pub chain: Chain,
    /// The private key of its leaf.
    pub key: SigningKey,
    /// What it speaks. A profile whose Cargo feature is off is not offered.
    pub profiles: Profiles,
    /// What hides the headers of packets sent to it.
    pub mask: Mask,
    /// Which addresses its peers may have.
    pub reach: Reach,
}

codec!(Host { chain, key, profiles, mask, reach });

impl Host {
    pub(crate) fn check_address(&self, address: &Address) -> Result<()> {
        self.reach.check(self.chain.address(), address)
    }

    /// Ends `body` with a signature over all that came before it.
    pub(super) fn sign(&self, label: &str, transcript: &[u8], body: &mut Vec<u8>) {
        self.key.sign(&statement(label, Digest::of_parts(&[transcript, body]))).put(body);
    }
}

/// The other side, as a valid chain describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peer {
    /// Its leaf.
    pub pin: Pin,
    pub(crate) name: String,
    /// Lets the same chain pass again without two more signature checks.
    pub(crate) chain_hash: Digest,
}

codec!(Peer { pin, name, chain_hash });

/// A chain that was read from a message whose signature is not yet checked.
pub(super) struct Claimed(Peer);

impl Claimed {
    pub fn read(reader: &mut Reader<'_>, known: Option<&Peer>) -> Result<Self> {
        let (leaf, root) = (reader.bytes()?, reader.bytes()?);
        let chain_hash = Digest::of_parts(&[Digest::of(leaf).as_bytes(), root]);
        if let Some(known) = known.filter(|known| known.chain_hash == chain_hash) {
            return Ok(Self(known.clone()));
        }
        let chain = Chain::from_der(leaf, root)?;
        Ok(Self(Peer { pin: chain.pin(), name: chain.name().into_string(), chain_hash }))
    }

    /// Checks the signature that ends `body`, which `reader` has read up to there.
    pub fn prove(
        self,
        label: &str,
        transcript: &[u8],
        body: &[u8],
        mut reader: Reader<'_>,
    ) -> Result<Proven> {
        let signature: Signature = reader.get()?;
        reader.finish()?;
        let signed = body.strip_suffix(&signature).unwrap_or_default();
        let digest = Digest::of_parts(&[transcript, signed]);
        self.0.pin.leaf_key.verify(&statement(label, digest), &signature)?;
        Ok(Proven(self.0))
    }
}

/// A peer that holds its leaf's key, and is not yet known to be welcome.
pub(super) struct Proven(Peer);

impl Proven {
    pub fn admit(self, now: Timestamp, host: &Host, expected: Option<RootId>) -> Result<Peer> {
        let pin = &self.0.pin;
        pin.check_time(now)?;
        ensure(pin.root != host.chain.root(), ErrorCode::OWN_ROOT)?;
        ensure(expected.is_none_or(|root| root == pin.root), ErrorCode::WRONG_ROOT)?;
        host.check_address(&pin.address)?;
        Ok(self.0)
    }
}
