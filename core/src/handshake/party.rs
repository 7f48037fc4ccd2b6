//! The two ends of a handshake, and how each proves itself.

use super::{Profiles, Reach};
use crate::crypto::{Digest, Signature, SigningKey, statement};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Address, Chain, Commitment, Pin, RootId};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader, put_bytes};

/// In place of the hash of a chain that this host has not seen.
const UNSEEN: Digest = Digest::from_bytes([0; 32]);
/// In place of the length of a stored name, if the chain is stored too.
const WITH_CHAIN: u32 = u32::MAX;

/// The most that [`Host::conclude`] adds.
pub(super) const CONCLUSION: usize = Commitment::LENGTH + size_of::<Signature>();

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
    /// Its root's commitment to a recovery phrase, if it has one.
    pub commitment: Option<Commitment>,
}

/// The commitment is stored apart, since it goes with its person to a new host.
impl Codec for Host {
    fn put(&self, out: &mut Vec<u8>) {
        self.chain.put(out);
        self.key.put(out);
        self.profiles.put(out);
        self.mask.put(out);
        self.reach.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (chain, key, profiles) = (reader.get()?, reader.get()?, reader.get()?);
        let (mask, reach) = (reader.get()?, reader.get()?);
        Ok(Self { chain, key, profiles, mask, reach, commitment: None })
    }
}

impl Host {
    pub(crate) fn check_address(&self, address: &Address) -> Result<()> {
        self.reach.check(self.chain.address(), address)
    }

    /// Refuses a leaf that this host could not use as its own now.
    pub(crate) fn check_leaf(&self, now: Timestamp, chain: &Chain, key: &SigningKey) -> Result<()> {
        chain.check_key(key)?;
        chain.check_time(now)?;
        self.reach.check(chain.address(), chain.address())
    }

    /// Ends the body of a reply or a finish, with any commitment and then the signature.
    pub(super) fn conclude(&self, label: &str, transcript: &[u8], body: &mut Vec<u8>) {
        self.commitment.iter().for_each(|commitment| commitment.put(body));
        self.sign(label, transcript, body);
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
    chain_hash: Digest,
    /// In its wire form, to prove the pin to a new host. Early stores kept none.
    pub(crate) chain: Option<Vec<u8>>,
}

impl Peer {
    /// A contact as an old host describes it, which only a chain can prove.
    pub(crate) fn reported(pin: Pin, name: String, chain: Option<&Chain>) -> Result<Self> {
        let Some(proven) = chain.map(Self::of) else {
            return Ok(Self { pin, name, chain_hash: UNSEEN, chain: None });
        };
        ensure(proven.pin == pin && proven.name == name, ErrorCode::MALFORMED).map(|()| proven)
    }

    /// Whether this host has seen the chain behind the pin.
    pub(crate) fn is_proven(&self) -> bool {
        self.chain_hash != UNSEEN
    }

    fn of(chain: &Chain) -> Self {
        let (pin, name) = (chain.pin(), chain.name().into_string());
        let chain_hash = chain_hash(chain.leaf_der(), chain.root_der());
        let mut bytes = chain.to_wire();
        bytes.shrink_to_fit();
        Self { pin, name, chain_hash, chain: Some(bytes) }
    }
}

impl Codec for Peer {
    fn put(&self, out: &mut Vec<u8>) {
        self.pin.put(out);
        if let Some(chain) = &self.chain {
            WITH_CHAIN.put(out);
            put_bytes(chain, out);
        }
        self.name.put(out);
        self.chain_hash.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (pin, length): (_, u32) = reader.get()?;
        let (chain, name) = match length {
            WITH_CHAIN => (Some(reader.bytes()?.to_vec()), reader.bytes()?),
            length => (None, reader.take(length as usize)?),
        };
        let name = str::from_utf8(name).map_err(|_| ErrorCode::MALFORMED)?.into();
        Ok(Self { pin, name, chain_hash: reader.get()?, chain })
    }
}

fn chain_hash(leaf: &[u8], root: &[u8]) -> Digest {
    Digest::of_parts(&[Digest::of(leaf).as_bytes(), root])
}

/// A chain that was read from a message whose signature is not yet checked.
pub(super) struct Claimed(Peer);

impl Claimed {
    pub fn read(reader: &mut Reader<'_>, known: Option<&Peer>) -> Result<Self> {
        let (leaf, root) = (reader.bytes()?, reader.bytes()?);
        match known.filter(|it| it.chain.is_some() && it.chain_hash == chain_hash(leaf, root)) {
            Some(known) => Ok(Self(known.clone())),
            None => Ok(Self(Peer::of(&Chain::from_der(leaf, root)?))),
        }
    }

    /// Reads the commitment that may stand before the signature of a reply or a finish.
    pub fn commitment(&self, reader: &mut Reader<'_>) -> Result<Option<Commitment>> {
        if reader.remaining() <= size_of::<Signature>() {
            return Ok(None);
        }
        let commitment: Commitment = reader.get()?;
        commitment.verify()?;
        ensure(commitment.root() == self.0.pin.root, ErrorCode::WRONG_ROOT)?;
        Ok(Some(commitment))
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
        self.0.pin.check_time(now)?;
        self.admit_at_any_time(host, expected)
    }

    /// For what only ends a bond, and is repeated for longer than a leaf may last.
    pub fn admit_at_any_time(self, host: &Host, expected: Option<RootId>) -> Result<Peer> {
        let pin = &self.0.pin;
        ensure(pin.root != host.chain.root(), ErrorCode::OWN_ROOT)?;
        ensure(expected.is_none_or(|root| root == pin.root), ErrorCode::WRONG_ROOT)?;
        host.check_address(&pin.address)?;
        Ok(self.0)
    }
}
