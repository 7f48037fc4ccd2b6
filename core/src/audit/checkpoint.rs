//! A head, signed by the host.

use super::AuditHead;
use crate::consent::confirmed::{About, Evidence};
use crate::consent::{RecentChains, host};
use crate::crypto::SigningKey;
use crate::document::Object;
use crate::document::jws::Unverified;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::text::trimmed;
use crate::time::Timestamp;

pub(crate) const CHECKPOINT: &str = "handfast-checkpoint+jws";

impl AuditHead {
    /// Signs this head with the `key` of `chain`'s leaf. Whoever holds the checkpoint can tell if
    /// the log up to here is later changed or cut short.
    pub fn checkpoint(&self, now: Timestamp, chain: &Chain, key: &SigningKey) -> Result<String> {
        chain.check_time(now)?;
        let claims = Object::new().with("count", &self.count).with("hash", &self.hash);
        host::sign(now, chain, key, CHECKPOINT, claims)
    }

    /// The head that `root`'s current host signed, or that `root` has confirmed.
    pub(super) fn from_checkpoint(
        now: Timestamp,
        root: RootId,
        checkpoint: &str,
        known: &[Chain],
    ) -> Result<Self> {
        let evidence = Evidence::split(trimmed(checkpoint));
        let (head, chain) = Self::open_checkpoint(evidence.document)?;
        ensure(chain.root() == root, ErrorCode::WRONG_ROOT)?;
        let about = About::Checkpoint { signer: root };
        evidence.check(now, &chain, about, &host::pins(known)).map(|_| head)
    }

    /// Checks only the signature.
    pub(crate) fn open_checkpoint(checkpoint: &str) -> Result<(Self, Chain)> {
        let mut jws = Unverified::parse(checkpoint, &[CHECKPOINT])?;
        let head = Self { count: jws.claims.get("count")?, hash: jws.claims.get("hash")? };
        host::verify(jws, &mut RecentChains::default()).map(|(chain, _)| (head, chain))
    }
}
