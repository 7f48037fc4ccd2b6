//! What joins a root to a recovery phrase, and so one root to the next.

use std::fmt;
use std::str::FromStr;

use super::{RecoveryPhrase, RootId};
use crate::crypto::{Digest, PublicKey, Signature, statement};
use crate::error::{Error, ErrorCode, Result};
use crate::id::write_hex;
use crate::text::trimmed;
use crate::time::{MINUTE, Timestamp};
use crate::wire::{Codec, codec};

const PREFIX: &str = "handfast:commitment:";
const BY_PHRASE: &str = "succession";
const BY_ROOT: &str = "commitment";

/// A root's and a recovery phrase's word that they are one person's. It holds no secret.
///
/// Contacts keep it. When a later root shows a commitment to the same phrase, they know whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commitment(Box<Signed>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Signed {
    root: RootId,
    key: PublicKey,
    /// Zero for the root that took up the phrase.
    recovered_at: Timestamp,
    by_phrase: Signature,
    by_root: Signature,
}

// Reading checks no signature, so that a load is quick. Call `verify` on all that comes from outside.
codec!(Commitment(_));
codec!(Signed { root, key, recovered_at, by_phrase, by_root });

impl Commitment {
    pub(crate) const LENGTH: usize = 200;

    /// The bytes that `root` signs to commit to `phrase`. Give `recovered_at`, the present time, if
    /// the root is a fresh one that takes the place of the phrase's earlier roots.
    pub fn to_sign(
        phrase: &RecoveryPhrase,
        root: RootId,
        recovered_at: Option<Timestamp>,
    ) -> Vec<u8> {
        let digest = digest(root, phrase.key().public_key(), recovered_at.unwrap_or_default());
        statement(BY_ROOT, digest)
    }

    /// The commitment, from the same three values and the root's signature of those bytes.
    pub fn new(
        phrase: &RecoveryPhrase,
        root: RootId,
        recovered_at: Option<Timestamp>,
        signature: &Signature,
    ) -> Result<Self> {
        let (secret, recovered_at) = (phrase.key(), recovered_at.unwrap_or_default());
        let key = secret.public_key();
        let by_phrase = secret.sign(&statement(BY_PHRASE, digest(root, key, recovered_at)));
        let made = Self(Signed { root, key, recovered_at, by_phrase, by_root: *signature }.into());
        made.verify().map(|()| made)
    }

    /// Whose it is.
    pub fn root(&self) -> RootId {
        self.0.root
    }

    /// When its root took the place of the phrase's earlier ones, if it did.
    pub fn recovered_at(&self) -> Option<Timestamp> {
        Some(self.0.recovered_at).filter(|at| *at != Timestamp::default())
    }

    /// Whether `text` is meant as a commitment, and not as another document.
    pub(crate) fn is_text_of_one(text: &str) -> bool {
        text.starts_with(PREFIX)
    }

    pub(crate) fn verify(&self) -> Result<()> {
        let Signed { root, key, recovered_at, by_phrase, by_root } = &*self.0;
        let digest = digest(*root, *key, *recovered_at);
        key.verify(&statement(BY_PHRASE, digest), by_phrase)?;
        root.public_key().verify(&statement(BY_ROOT, digest), by_root)
    }

    /// Whether it is dated later than a new leaf's start lets a clock be.
    pub(crate) fn is_ahead_of(&self, now: Timestamp) -> bool {
        self.0.recovered_at > now + 60 * MINUTE
    }

    pub(crate) fn has_phrase_of(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }

    /// Whether the two are different roots of one series.
    pub(crate) fn is_kin_of(&self, other: &Self) -> bool {
        self.has_phrase_of(other) && self.root() != other.root()
    }

    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        self.is_kin_of(earlier) && self.0.recovered_at > earlier.0.recovered_at
    }
}

impl FromStr for Commitment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut bytes, digits) = ([0; Commitment::LENGTH], trimmed(text).strip_prefix(PREFIX));
        hex::decode_to_slice(digits.unwrap_or_default(), &mut bytes).map_err(|_| {
            ErrorCode::MALFORMED
                .because("a commitment is `handfast:commitment:` and 400 hex digits")
        })?;
        let read = Self::from_wire(&bytes)?;
        read.verify().map(|()| read)
    }
}

impl fmt::Display for Commitment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PREFIX)?;
        write_hex(&self.to_wire(), &mut [0; 2 * Commitment::LENGTH], f)
    }
}

fn digest(root: RootId, key: PublicKey, recovered_at: Timestamp) -> Digest {
    Digest::of(&((root, key), recovered_at).to_wire())
}
