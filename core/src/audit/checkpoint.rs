//! A head, signed by the host.

use super::AuditHead;
use crate::consent::{RecentChains, host};
use crate::crypto::SigningKey;
use crate::document::Object;
use crate::document::jws::Unverified;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::text::trimmed;
use crate::time::Timestamp;

const CHECKPOINT: &str = "handfast-checkpoint+jws";

impl AuditHead {
    /// Signs this head with the `key` of `chain`'s leaf. Whoever holds the checkpoint can tell if
    /// the log up to here is later changed or cut short.
    pub fn checkpoint(&self, now: Timestamp, chain: &Chain, key: &SigningKey) -> Result<String> {
        chain.check_time(now)?;
        let claims = Object::new().with("count", &self.count).with("hash", &self.hash);
        host::sign(now, chain, key, CHECKPOINT, claims)
    }

    /// The head that `root`'s current host signed.
    pub(super) fn from_checkpoint(
        now: Timestamp,
        root: RootId,
        checkpoint: &str,
        known: &[Chain],
    ) -> Result<Self> {
        let mut jws = Unverified::parse(trimmed(checkpoint), &[CHECKPOINT])?;
        let head = Self { count: jws.claims.get("count")?, hash: jws.claims.get("hash")? };
        let (chain, _) = host::verify(jws, &mut RecentChains::default())?;
        ensure(chain.root() == root, ErrorCode::WRONG_ROOT)?;
        host::check_current(now, &chain, &host::pins(known)).map(|()| head)
    }
}
