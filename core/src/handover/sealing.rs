//! The bytes of a handover, and of the request for one.

use zeroize::Zeroizing;

use super::Luggage;
use crate::crypto::{
    Digest, Purpose, Random, Secret, Signature, SigningKey, aead, kdf, kem, statement,
};
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Host;
use crate::identity::Chain;
use crate::policy::Policy;
use crate::store::{OpenedRecord, RecordKey};
use crate::wire::{Codec, Reader, put_bytes};

/// What starts each form, and the label of the signature that ends it.
type Form = (&'static [u8], &'static str);

const REQUEST: Form = (b"handfast request\x01", "handover request");
const HANDOVER: Form = (b"handfast handover\x01", "handover");
/// More than a record's name and lengths take, or all that is not a record.
const RECORD_ROOM: usize = 64;
const OTHER_ROOM: usize = 8 << 10;
/// Before the key of a piece of luggage. No record's name starts so.
const LUGGAGE: &str = "luggage/";

/// All that an agent passes to its next host.
pub(super) struct State {
    pub chain: Chain,
    pub policy: Policy,
    pub has_token: bool,
    pub next_event: u64,
    /// The contexts and versions that the person is being asked to withdraw from.
    pub withdrawing: Vec<(String, u64)>,
    pub records: Vec<OpenedRecord>,
    pub luggage: Vec<Luggage>,
}

/// A request that its leaf has signed.
pub(super) struct Request {
    pub chain: Chain,
    kem_key: kem::PublicKey,
}

impl Request {
    pub fn write(chain: &Chain, key: &SigningKey) -> Vec<u8> {
        let mut request = begin(REQUEST, chain, OTHER_ROOM);
        kem_key(key).public_key().put(&mut request);
        sign(REQUEST, key, request)
    }

    pub fn open(bytes: &[u8]) -> Result<Self> {
        let (chain, _, rest) = verify(REQUEST, bytes)?;
        Ok(Self { chain, kem_key: Codec::from_wire(rest)? })
    }
}

impl State {
    pub fn seal(&self, random: &mut Random, host: &Host, to: &Request) -> Result<Vec<u8>> {
        let entropy = Zeroizing::new(random.draw(Purpose::Handshake));
        let (ciphertext, secret) = kem::encapsulate(&to.kem_key, &entropy)?;
        // It is sealed in place, and growing before that would leave secrets in freed memory.
        let size: usize = self.records.iter().map(|(_, plain)| RECORD_ROOM + plain.len()).sum();
        let luggage = self.luggage.iter().map(|it| RECORD_ROOM + it.key.len() + it.value.len());
        let withdrawing = self.withdrawing.to_wire();
        let room = OTHER_ROOM + withdrawing.len() + size + luggage.sum::<usize>();
        let mut bytes = begin(HANDOVER, &self.chain, room);
        ciphertext.put(&mut bytes);
        let prefix = bytes.clone();
        ((self.policy, self.has_token), self.next_event).put(&mut bytes);
        bytes.extend(withdrawing);
        for (key, plain) in &self.records {
            key.text().put(&mut bytes);
            put_bytes(plain, &mut bytes);
        }
        for Luggage { key, value } in &self.luggage {
            format!("{LUGGAGE}{key}").put(&mut bytes);
            put_bytes(value, &mut bytes);
        }
        aead::seal(sealing_key(&secret).bytes(), &[0; 12], &prefix, &mut bytes, prefix.len());
        Ok(sign(HANDOVER, &host.key, bytes))
    }

    pub fn open(key: &SigningKey, bytes: &[u8]) -> Result<Self> {
        let (chain, signed, rest) = verify(HANDOVER, bytes)?;
        let (ciphertext, sealed) = rest.split_first_chunk().ok_or(ErrorCode::MALFORMED)?;
        let prefix = signed.strip_suffix(sealed).unwrap_or_default();
        let key = sealing_key(&kem_key(key).decapsulate(ciphertext));
        let plain = aead::open(key.bytes(), &[0; 12], prefix, sealed)
            .map_err(|_| ErrorCode::BOOK_FORMAT.because("it answers the request of another leaf"));
        let plain = Zeroizing::new(plain?);
        let mut reader = Reader::new(&plain);
        let ((policy, has_token), next_event): ((Policy, _), _) = reader.get()?;
        let withdrawing = reader.get()?;
        ensure(policy.guest_budget.check().is_ok(), ErrorCode::MALFORMED)?;
        let (mut records, mut luggage) = (Vec::new(), Vec::new());
        while reader.remaining() > 0 {
            let (name, value) = (reader.get::<String>()?, reader.bytes()?);
            match name.strip_prefix(LUGGAGE) {
                Some(key) => luggage.push(Luggage { key: key.into(), value: value.into() }),
                None => records.push((RecordKey::parse(&name)?, Zeroizing::new(value.into()))),
            }
        }
        Ok(Self { chain, policy, has_token, next_event, withdrawing, records, luggage })
    }
}

fn kem_key(leaf: &SigningKey) -> kem::PrivateKey {
    kem::PrivateKey::new(leaf.derive("handover"))
}

fn sealing_key(kem_secret: &Secret) -> Secret {
    kdf(&[], kem_secret.bytes(), "handover")
}

fn begin((magic, _): Form, chain: &Chain, room: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(room);
    bytes.extend_from_slice(magic);
    chain.put(&mut bytes);
    bytes
}

fn sign((_, label): Form, key: &SigningKey, mut bytes: Vec<u8>) -> Vec<u8> {
    key.sign(&statement(label, Digest::of(&bytes))).put(&mut bytes);
    bytes
}

/// The signer, all that it signed, and the part of that after its chain.
fn verify((magic, label): Form, bytes: &[u8]) -> Result<(Chain, &[u8], &[u8])> {
    let (signed, signature): (_, &Signature) =
        bytes.split_last_chunk().ok_or(ErrorCode::MALFORMED)?;
    let mut reader = Reader::new(signed.strip_prefix(magic).ok_or(ErrorCode::MALFORMED)?);
    let chain: Chain = reader.get()?;
    chain.leaf_key().verify(&statement(label, Digest::of(signed)), signature)?;
    Ok((chain, signed, reader.rest()))
}
