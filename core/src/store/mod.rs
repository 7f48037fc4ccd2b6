//! Sealed records, and the batches that carry them to the host's store.

mod journal;
mod key;
mod vault;

use std::fmt;

pub(crate) use journal::{Journal, Loaded, OpenedRecord};
pub(crate) use key::{Kind, MAX_FAREWELLS, RecordKey};

use crate::crypto::secret;

/// No real store counts this far, and from below it no revision or event id can overflow.
pub(crate) const COUNT_LIMIT: u64 = 1 << 53;

secret! {
    /// 32 random bytes that encrypt everything in the store. Keep them outside the store.
    #[derive(Clone)]
    pub StoreKey
}

/// The changes of one commit. Write all of them or none, and only if the store is at the revision
/// just before this one. An empty store is at revision 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The store's revision once this is written.
    pub revision: u64,
    /// At most one for each key.
    pub changes: Vec<Change>,
}

/// One key's new value.
#[derive(Clone, PartialEq, Eq)]
pub struct Change {
    /// Short ASCII. Keys that start with `log/` are the audit log and the archive, which a load
    /// does not need.
    pub key: String,
    /// The sealed value, or none to delete the key if it is there.
    pub value: Option<Vec<u8>>,
}

/// A key and its value, as the store holds them.
#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    /// The key of a [`Change`].
    pub key: String,
    /// Its sealed value.
    pub value: Vec<u8>,
}

impl fmt::Debug for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Change({}, {:?} bytes)", self.key, self.value.as_ref().map(Vec::len))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record({}, {} bytes)", self.key, self.value.len())
    }
}
