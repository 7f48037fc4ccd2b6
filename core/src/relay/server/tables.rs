//! What a relay stores, as ordered keys and values.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::Quota;
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result};
use crate::grant::ProofId;
use crate::identity::Pin;
use crate::policy::Bucket;
use crate::relay::MailboxName;
use crate::text::Untrusted;
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

/// A view of a relay's records, in the order of their keys' bytes. Report a failure as `internal`.
pub trait RelayStore {
    /// The value under `key`.
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>>;

    /// The first key and value strictly between the two keys.
    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>>;
}

/// To write all or none of: each key with its new value, or with none to delete it.
pub type RelayChanges = BTreeMap<Vec<u8>, Option<Vec<u8>>>;

impl RelayStore for BTreeMap<Vec<u8>, Vec<u8>> {
    fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(Self::get(self, key).cloned())
    }

    fn first_between(&self, low: &[u8], high: &[u8]) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        let next = self.range::<[u8], _>((Bound::Excluded(low), Bound::Unbounded)).next();
        Ok(next.filter(|it| it.0.as_slice() < high).map(|it| (it.0.clone(), it.1.clone())))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    Totals,
    Mailbox {
        name: MailboxName,
    },
    Packet {
        name: MailboxName,
        number: u64,
    },
    /// Says that a packet with this hash waits.
    Waiting {
        name: MailboxName,
        hash: Digest,
    },
    Channel {
        number: u32,
    },
    Artifact {
        name: MailboxName,
        hash: Digest,
    },
    Due {
        at: Timestamp,
        cleanup: Cleanup,
    },
    /// What the last channel's number was drawn from.
    Dice,
    /// An artifact's [`Kept`]. Those that 0.1.0 stored have none.
    ArtifactKept {
        name: MailboxName,
        hash: Digest,
    },
}

codec!(enum Key {
    0 => Totals,
    1 => Mailbox { name },
    2 => Packet { name, number },
    3 => Waiting { name, hash },
    4 => Channel { number },
    5 => Artifact { name, hash },
    6 => Due { at, cleanup },
    20 => Dice,
    21 => ArtifactKept { name, hash },
});

impl Key {
    /// In one allocation, since each packet takes several keys.
    fn encode(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        self.put(&mut bytes);
        bytes
    }
}

/// All that it takes to drop an artifact without reading it.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    /// When its cleanup is due.
    pub until: Timestamp,
    pub size: u32,
}

codec!(Kept { until, size });

#[derive(Clone, Copy)]
pub(super) enum Cleanup {
    /// Until it is done, this is also the memory of the proof.
    ForgetProof {
        id: ProofId,
    },
    TidyMailbox {
        name: MailboxName,
    },
    CloseChannel {
        number: u32,
    },
    DropArtifact {
        name: MailboxName,
        hash: Digest,
    },
}

codec!(enum Cleanup {
    0 => ForgetProof { id },
    1 => TidyMailbox { name },
    2 => CloseChannel { number },
    3 => DropArtifact { name, hash },
});

/// The one record that is about the whole relay. Most requests change it, so nodes that share a
/// store should add up their changes to it, and lock it only near a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RelayTotals {
    /// How many mailboxes there are.
    pub mailboxes: u32,
    /// The size of all that they hold.
    pub bytes: u64,
    /// A proof that ends no later than this may have been forgotten.
    pub floor: Timestamp,
}

codec!(RelayTotals { mailboxes, bytes, floor });

impl RelayTotals {
    /// The record's key.
    pub const KEY: &[u8] = &[0];

    /// Reads the record.
    pub fn read(store: &dyn RelayStore) -> Result<Self> {
        Tables::new(store).totals()
    }

    /// The record's value.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_wire()
    }
}

/// What a node that shares its store must lock before it reads `key`, and hold until it has written:
/// in most cases, the key's mailbox. The totals and the schedule need no lock for a `get`.
pub fn relay_lock_for(key: &[u8]) -> Option<&[u8]> {
    match key {
        [] | [0 | DUE, ..] => None,
        [_, rest @ ..] => Some(rest.get(..16).unwrap_or(rest)),
    }
}

pub(super) struct Mailbox {
    pub pin: Pin,
    pub token_hash: Digest,
    pub polled_at: Timestamp,
    pub used: Usage,
}

codec!(Mailbox { pin, token_hash, polled_at, used });

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub last_number: u64,
    pub contacts: Quota,
    pub guests: Quota,
    pub artifacts: Quota,
    pub owner_bucket: Bucket,
    pub guest_bucket: Bucket,
}

codec!(Usage { last_number, contacts, guests, artifacts, owner_bucket, guest_bucket });

pub(super) struct StoredPacket {
    pub is_guest: bool,
    pub packet: Untrusted,
}

codec!(StoredPacket { is_guest, packet });

/// The store, under the changes of one decision.
pub(super) struct Tables<'a> {
    store: &'a dyn RelayStore,
    pub changes: RelayChanges,
}

impl<'a> Tables<'a> {
    pub fn new(store: &'a dyn RelayStore) -> Self {
        Self { store, changes: RelayChanges::new() }
    }

    pub fn get<T: Codec>(&self, key: Key) -> Result<Option<T>> {
        self.bytes(key)?.as_deref().map(decode).transpose()
    }

    pub fn has(&self, key: Key) -> Result<bool> {
        Ok(self.bytes(key)?.is_some())
    }

    pub fn put(&mut self, key: Key, value: &impl Codec) {
        self.changes.insert(key.encode(), Some(value.to_wire()));
    }

    /// Stores a key that says all by itself.
    pub fn mark(&mut self, key: Key) {
        self.put(key, &true);
    }

    pub fn delete(&mut self, key: Key) {
        self.changes.insert(key.encode(), None);
    }

    pub fn totals(&self) -> Result<RelayTotals> {
        Ok(self.get(Key::Totals)?.unwrap_or_default())
    }

    /// Fails, and changes nothing, if `change` does.
    pub fn change_totals(
        &mut self,
        change: impl FnOnce(&mut RelayTotals) -> Result<()>,
    ) -> Result<()> {
        let mut totals = self.totals()?;
        change(&mut totals).map(|()| self.put(Key::Totals, &totals))
    }

    /// The first packet after `number`, as it was before this decision.
    pub fn packet_after(
        &self,
        name: MailboxName,
        number: u64,
    ) -> Result<Option<(u64, StoredPacket)>> {
        self.packet_between(name, number, u64::MAX)
    }

    /// The first packet strictly between two numbers, as it was before this decision.
    pub fn packet_between(
        &self,
        name: MailboxName,
        low: u64,
        high: u64,
    ) -> Result<Option<(u64, StoredPacket)>> {
        let [low, high] = [low, high].map(|number| Key::Packet { name, number }.encode());
        let Some((key, value)) = self.store.first_between(&low, &high)? else { return Ok(None) };
        let Key::Packet { number, .. } = decode(&key)? else { return Ok(None) };
        Ok(Some((number, decode(&value)?)))
    }

    /// The first cleanup after the key `previous`, or else after `now`, as before this decision.
    pub fn later_cleanup(&self, previous: Option<Key>, now: Timestamp) -> Result<Option<Key>> {
        let low =
            previous.map_or((DUE, now.as_millis().saturating_add(1)).to_wire(), |key| key.encode());
        self.store.first_between(&low, &[DUE + 1])?.map(|(key, _)| decode(&key)).transpose()
    }

    /// The first cleanup after the key `previous` that is due by `now`, as before this decision.
    pub fn cleanup_after(&self, previous: Option<Key>, now: Timestamp) -> Result<Option<Key>> {
        let end = now.as_millis().saturating_add(1);
        let [first, high] = [0, end].map(|millis| (DUE, millis).to_wire());
        let low = previous.map_or(first, |key| key.encode());
        self.store.first_between(&low, &high)?.map(|(key, _)| decode(&key)).transpose()
    }

    fn bytes(&self, key: Key) -> Result<Option<Vec<u8>>> {
        let key = key.encode();
        self.changes.get(&key).map_or_else(|| self.store.get(&key), |value| Ok(value.clone()))
    }
}

/// The tag of `Key::Due`.
const DUE: u8 = 6;

fn decode<T: Codec>(bytes: &[u8]) -> Result<T> {
    Ok(T::from_wire(bytes).map_err(|_| ErrorCode::STORE_DAMAGED)?)
}
