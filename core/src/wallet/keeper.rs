//! A root in memory.

use crate::crypto::{PublicKey, Signature, SigningKey};
use crate::error::Result;
use crate::identity::{
    Address, Chain, Commitment, LeafDraft, RecoveryPhrase, RootCertificate, RootDraft, RootId,
    passkey_root,
};
use crate::time::Timestamp;

/// A root key and its certificate. Whoever loses the key needs a recovery phrase to come back.
#[derive(Debug)]
pub struct Wallet {
    key: SigningKey,
    certificate: RootCertificate,
}

impl Wallet {
    /// The wallet of the person with this root key. The same key is the same person.
    pub fn new(now: Timestamp, key: SigningKey, name: &str) -> Result<Self> {
        let draft = RootDraft::new(now, key.public_key().into(), name)?;
        Ok(Self { certificate: draft.attach(&key.sign(&draft.to_sign()?))?, key })
    }

    /// The wallet whose root comes from a passkey's PRF output for [`passkey_salt`]. Each `label`
    /// gives another identity.
    ///
    /// [`passkey_salt`]: crate::identity::passkey_salt
    pub fn from_passkey(now: Timestamp, prf: &[u8], label: &str, name: &str) -> Result<Self> {
        Self::new(now, passkey_root(prf, label)?, name)
    }

    /// Who this is.
    pub fn root(&self) -> RootId {
        self.certificate.root()
    }

    /// Issues a leaf certificate, which lets the host with `leaf_key` act for this person at
    /// `address`. Give the `previous` chain, if there is one, so that the new certificate replaces
    /// it.
    pub fn issue(
        &self,
        now: Timestamp,
        leaf_key: PublicKey,
        address: &Address,
        previous: Option<Chain>,
    ) -> Result<Chain> {
        let (root, address) = (self.certificate.clone(), address.clone());
        let draft = LeafDraft::new(now, root, leaf_key, address, previous.as_ref())?;
        super::check_start(now, &draft)?;
        draft.attach(&self.key.sign(&draft.to_sign()?))
    }

    /// Commits this root to `phrase`. To recover, make a wallet with a fresh key, and give the
    /// present time as `recovered_at`.
    pub fn commitment(
        &self,
        phrase: &RecoveryPhrase,
        recovered_at: Option<Timestamp>,
    ) -> Result<Commitment> {
        let signature = self.key.sign(&Commitment::to_sign(phrase, self.root(), recovered_at));
        Commitment::new(phrase, self.root(), recovered_at, &signature)
    }

    /// Signs a request whose [`super::review`] the person has agreed to.
    pub fn sign(&self, now: Timestamp, request: &str) -> Result<Signature> {
        super::sign(now, &self.key, request)
    }
}
