//! A bond: the pin, the keys and the stream that two agents share, through the years.

mod arriving;
mod backlog;
mod book;
mod content;
mod epochs;
mod forming;
mod lifecycle;
mod names;
mod notices;
mod receive;
mod recent;
mod records;
mod rekey;
mod repair;
mod rollover;
mod routes;
mod secrets;
mod silence;
mod table;
mod transmit;
mod unsent;
mod upgrade;

pub(crate) use backlog::HttpBacklog;
pub(crate) use book::Book;
pub(crate) use content::{Content, Layer, open_ticket};
use epochs::Epochs;
pub(crate) use forming::{Newcomer, PATIENCE};
pub(crate) use lifecycle::Ending;
use notices::Farewell;
pub(crate) use receive::{Arrival, Plaintext};
use recent::Recent;
use rekey::Rekey;
use repair::Repairs;
use rollover::Rollover;
use silence::Watches;
pub(crate) use table::Bonds;
use upgrade::Upgrade;

use crate::crypto::Digest;
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result};
use crate::handshake::{Peer, PreSharedKey, Profiles};
use crate::identity::{Address, Pin, RootCertificate, RootId};
use crate::packet::DepositToken;
use crate::policy::{Bucket, Permissions};
use crate::stream::{Backoff, Inbound, Outbox};
use crate::text::{Untrusted, UntrustedText};
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

/// Someone that this agent is, or was, paired with. The lasting connection that pairing makes is
/// called a bond.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// Who.
    pub peer: RootId,
    /// What they call themselves.
    pub name: Untrusted,
    /// Where their agent receives packets, from their newest leaf certificate.
    pub address: UntrustedText,
    /// When that certificate expires.
    pub leaf_expires_at: Timestamp,
    /// Where the bond stands.
    pub state: BondState,
    /// The parts of the protocol that both agents support, such as `core/1`.
    pub profiles: Vec<String>,
    /// What the bond was proposed for.
    pub scope: Untrusted,
    /// Whether it ends with its first negotiation.
    pub single_negotiation: bool,
    /// What they may send.
    pub permissions: Permissions,
    /// Whether they know this host's current leaf certificate. After a move, wait until every
    /// contact does before you tell the old host.
    pub reached: bool,
    /// How many messages they have not yet acknowledged.
    pub unacknowledged: u32,
    /// When this agent last read anything from them on a bond.
    pub last_heard: Option<Timestamp>,
}

/// Where a bond stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BondState {
    /// Both people approved, but nothing has arrived yet to show that the peer has the bond too.
    Unconfirmed,
    /// In use.
    Active,
    /// The peer has a new address, which the person has yet to approve. Messages are queued until
    /// then.
    Moving,
    /// The peer ended it.
    Closed,
    /// This side ended it.
    Revoked,
    /// This side ended it, and ignores the person.
    Blocked,
}

/// Sixty digits for two people to compare, in person or by voice. Both see the same ones unless
/// someone stands between them, and no renewal or move changes them.
pub fn safety_number(one: RootId, other: RootId) -> String {
    let hashes = [one.min(other), one.max(other)]
        .map(|root| Digest::of_parts(&[b"handfast/1 safety", root.as_bytes()]));
    let chunks = hashes.iter().flat_map(|hash| hash.as_bytes().chunks_exact(5));
    let numbers =
        chunks.map(|chunk| chunk.iter().fold(0, |number, byte| number << 8 | u64::from(*byte)));
    numbers.map(|number| format!("{:05}", number % 100_000)).collect::<Vec<_>>().join(" ")
}

/// Each part is a record of its own, so that a message rewrites only the traffic.
pub(crate) struct Bond {
    number: u32,
    relation: Relation,
    traffic: Traffic,
    rekey: Rekey,
    rollover: Option<Box<Rollover>>,
    /// The oldest first.
    farewells: Vec<Farewell>,
    upgrade: Option<Box<Upgrade>>,
    chosen_ids: Recent,
    closed_threads: Recent,
    /// Set within the call that revokes it.
    is_ending: bool,
    /// It joins an agent and its approver's device, and is no contact. The engine stores that.
    pub is_link: bool,
}

/// What seldom changes.
struct Relation {
    peer: Peer,
    /// None once it is revoked.
    keys: Option<Keys>,
    /// The peer ended it, so only a newer leaf can reopen it.
    closed: bool,
    /// The last address that the person accepted, while a new one waits.
    moved_from: Option<Address>,
    /// This side's `bond_ok`, until an envelope shows that it arrived.
    unconfirmed: Option<Vec<u8>>,
    reached: bool,
    deposit_token: Option<DepositToken>,
    /// Its one negotiation is over, so it ends once the outbox is empty, or else at this time.
    finishing: Option<Timestamp>,
}

codec!(Relation { peer, keys, closed, moved_from, unconfirmed, reached, deposit_token, finishing });

/// What the two people agreed to, and what admits a handshake.
#[derive(Clone)]
struct Keys {
    secret: PreSharedKey,
    mask: Mask,
    profiles: Profiles,
    scope: String,
    single_negotiation: bool,
    permissions: Permissions,
}

codec!(Keys { secret, mask, profiles, scope, single_negotiation, permissions });

/// What changes with every envelope.
#[derive(Default)]
struct Traffic {
    epochs: Epochs,
    outbox: Outbox,
    inbound: Inbound,
    /// A probe has had no report yet.
    probing: bool,
    probe_timer: Option<Backoff>,
    acks: Acks,
    bucket: Bucket,
    /// How many repairs there have been since anything was acknowledged.
    resends: u8,
    /// Spent by each fork, and each repair that has no credit.
    repair_tokens: Bucket,
    last_heard: Option<Timestamp>,
    repairs: Repairs,
    watches: Watches,
    /// The peer's word that this host was replaced has been reported.
    is_replaced: bool,
}

codec!(Traffic { epochs, outbox, inbound, probing, probe_timer, acks, bucket, resends, repair_tokens }
    added { last_heard, repairs, watches, is_replaced });

/// What has come since this side last sent a frame.
#[derive(Default)]
struct Acks {
    last_sent: Timestamp,
    messages: u32,
    bytes: u32,
}

codec!(Acks { last_sent, messages, bytes });

impl Bond {
    pub fn root(&self) -> RootId {
        self.pin().root
    }

    pub fn pin(&self) -> &Pin {
        &self.relation.peer.pin
    }

    /// None if the contact's chain has not been seen since release 0.1.0.
    pub fn root_certificate(&self) -> Option<RootCertificate> {
        let (_, root): (Vec<u8>, Vec<u8>) =
            Codec::from_wire(self.relation.peer.chain.as_ref()?).ok()?;
        RootCertificate::from_der(&root).ok()
    }

    pub fn deposit_token(&self) -> Option<DepositToken> {
        self.relation.deposit_token
    }

    pub fn last_heard(&self) -> Option<Timestamp> {
        self.traffic.last_heard
    }

    pub fn name(&self) -> &str {
        &self.relation.peer.name
    }

    /// Whether content can be sent or queued.
    pub fn is_open(&self) -> bool {
        self.keys().is_ok()
    }

    /// Whether there is anything left to revoke.
    pub fn has_keys(&self) -> bool {
        self.relation.keys.is_some()
    }

    pub fn speaks(&self, profile: &str) -> bool {
        !self.is_link && self.keys().is_ok_and(|keys| keys.profiles.has(profile))
    }

    pub fn awaits_handshake(&self) -> bool {
        self.rekey.is_awaited()
    }

    pub fn is_for_one_negotiation(&self) -> bool {
        self.keys().is_ok_and(|keys| keys.single_negotiation)
    }

    pub fn is_finishing(&self) -> bool {
        self.relation.finishing.is_some()
    }

    pub fn permissions(&self) -> Result<Permissions> {
        self.keys().map(|keys| keys.permissions)
    }

    /// Those that it has, or had when the peer closed it.
    pub fn last_permissions(&self) -> Option<Permissions> {
        self.relation.keys.as_ref().map(|keys| keys.permissions)
    }

    fn contact(&self, is_blocked: bool) -> Contact {
        let Relation { peer, keys, closed, moved_from, unconfirmed, reached, .. } = &self.relation;
        let state = match keys {
            None if is_blocked => BondState::Blocked,
            None => BondState::Revoked,
            Some(_) if *closed => BondState::Closed,
            Some(_) if moved_from.is_some() => BondState::Moving,
            Some(_) if unconfirmed.is_some() => BondState::Unconfirmed,
            Some(_) => BondState::Active,
        };
        let keys = keys.as_ref();
        Contact {
            peer: peer.pin.root,
            name: Untrusted::new(peer.name.clone().into()),
            address: peer.pin.address.as_str().into(),
            leaf_expires_at: peer.pin.not_after,
            state,
            profiles: keys.map(|keys| keys.profiles.built().names().to_vec()).unwrap_or_default(),
            scope: Untrusted::new(keys.map(|keys| keys.scope.clone().into()).unwrap_or_default()),
            single_negotiation: keys.is_some_and(|keys| keys.single_negotiation),
            permissions: keys.map(|keys| keys.permissions).unwrap_or_default(),
            reached: *reached,
            unacknowledged: self.traffic.outbox.len() as u32,
            last_heard: self.traffic.last_heard,
        }
    }

    fn keys(&self) -> Result<&Keys> {
        let keys = self.relation.keys.as_ref().filter(|_| !self.relation.closed);
        Ok(keys.ok_or(ErrorCode::BOND_ENDED)?)
    }
}
