//! What an agent releases after a commit.

use crate::crypto::Digest;
use crate::gate::{ItemId, Prompt, Topic};
use crate::grant::{Caller, GrantStatus};
use crate::identity::{Address, RootId};
use crate::message::{Artifact, MessageId, ThreadId};
use crate::packet::Packet;
use crate::status::{AgreementStatus, NegotiationStatus};
use crate::task::{TaskStatus, Work};
use crate::text::Untrusted;
use crate::time::Timestamp;
use crate::wire::codec;

/// Everything that the calls since the last commit have led to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "packets, events and prompts are released once"]
pub struct Output {
    /// To send, in this order.
    pub packets: Vec<Packet>,
    /// For the application. They hold no code or key, so a model may see them. A peer's prose is
    /// `Untrusted`; quote the resources, upstreams and artifact paths in grants and tasks too.
    pub events: Vec<Notice>,
    /// For the person only.
    pub prompts: Vec<Prompt>,
    /// When to call `tick`.
    pub deadline: Option<Timestamp>,
}

/// An event under its id. If it is stored, every load releases it again until it is marked handled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// What to pass to `mark_handled`.
    pub id: u64,
    /// Whether the store holds it. If not, nothing will release it again.
    pub stored: bool,
    /// What happened.
    pub event: Event,
}

/// Something that happened. No event holds a code or a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A prompt went to the person.
    ApprovalNeeded {
        /// The prompt's item.
        item: ItemId,
        /// What it is about.
        topic: Topic,
        /// Whom it concerns.
        peer: Option<RootId>,
    },
    /// A prompt expired, or no longer applies.
    ApprovalLapsed {
        /// The prompt's item.
        item: ItemId,
    },
    /// Both people approved. The bond is ready to send on.
    Bonded {
        /// With whom.
        peer: RootId,
    },
    /// The first envelope came on a new bond, so the peer has it too. It comes before that
    /// envelope's other events.
    BondConfirmed {
        /// With whom.
        peer: RootId,
    },
    /// A pairing ended with no bond. A guest's is reported only if the person approved it, or it
    /// was the guest who declined.
    PairingFailed {
        /// With whom, if the handshake got that far.
        peer: Option<RootId>,
        /// Why.
        reason: PairingFailure,
    },
    /// A message, in its turn.
    Message {
        /// From whom.
        peer: RootId,
        /// The sender's name for it.
        id: MessageId,
        /// The thread that it is in.
        thread: Option<ThreadId>,
        /// What it says.
        body: Untrusted,
    },
    /// The key to an artifact, in its turn. The sealed bytes travel apart.
    Artifact {
        /// From whom.
        peer: RootId,
        /// The sender's name for this message.
        id: MessageId,
        /// The thread that it is in.
        thread: Option<ThreadId>,
        /// What to fetch, and to pass to `open_artifact`.
        artifact: Artifact,
    },
    /// The peer's agent has these messages. It comes before the acknowledging frame's own events.
    Delivered {
        /// Who has them.
        peer: RootId,
        /// In the order sent.
        ids: Vec<MessageId>,
    },
    /// These messages will not be sent again.
    Undelivered {
        /// Whom they were for.
        peer: RootId,
        /// In the order sent.
        ids: Vec<MessageId>,
        /// Why.
        reason: DeliveryFailure,
    },
    /// This agent did not accept something that the peer sent, and has told it so.
    Refused {
        /// From whom.
        peer: RootId,
        /// The name of the error, such as `not_permitted`.
        error: String,
    },
    /// The peer closed a thread.
    ThreadClosed {
        /// Who closed it.
        peer: RootId,
        /// Which.
        thread: ThreadId,
    },
    /// This side acknowledged messages that its store has since forgotten.
    Gap {
        /// From whom.
        peer: RootId,
        /// How many.
        count: u32,
    },
    /// One side's store forgot messages that it had sent. The bond heals by itself, but the next
    /// messages may repeat ones that arrived before.
    Forked {
        /// The other side.
        peer: RootId,
        /// Whether it was this side's store.
        here: bool,
    },
    /// A bond was revoked, blocked, closed or replaced. It comes after any `Undelivered`.
    BondEnded {
        /// With whom.
        peer: RootId,
        /// Whether the peer ended it.
        by_peer: bool,
    },
    /// A contact has a newer leaf, and the older one is dead.
    PeerRenewed {
        /// Who.
        peer: RootId,
        /// The hash of the new leaf.
        leaf: Digest,
    },
    /// A contact's new address was accepted, by the person or by the policy.
    PeerMoved {
        /// Who.
        peer: RootId,
        /// Where to.
        address: Address,
    },
    /// The first envelope came from a contact under this host's new leaf.
    Reached {
        /// Who.
        peer: RootId,
    },
    /// This host's leaf ends within 30 days. Renew it.
    LeafExpiring {
        /// When it ends.
        at: Timestamp,
    },
    /// The agent was restored from a backup. Whatever happened after the backup is forgotten.
    Restored,
    /// An agreement was proposed or revised, or someone approved or withdrew.
    AgreementChanged {
        /// Where it stands now.
        status: AgreementStatus,
    },
    /// Everyone has approved, and `export_record` gives the record.
    Agreed {
        /// Which agreement.
        context: String,
        /// Which version.
        version: u64,
    },
    /// A negotiation has changed.
    NegotiationChanged {
        /// Where it stands now.
        status: NegotiationStatus,
    },
    /// The mailbox has a new token, after a revocation or a move. Tell the relay before sending more.
    MailboxChanged {
        /// The new token's hash.
        token_hash: Digest,
    },
    /// A grant was issued, received, refreshed or ended.
    GrantChanged {
        /// Where it stands now.
        status: GrantStatus,
    },
    /// A task has changed.
    TaskChanged {
        /// Where it stands now.
        status: TaskStatus,
    },
    /// Start this work. No load releases this event again, so the work starts at most once.
    TaskStarted {
        /// What to do, and within what.
        work: Work,
    },
    /// Serve this request. No load releases this event again, so it is served at most once.
    RequestAdmitted {
        /// Who made it.
        caller: Caller,
    },
}

codec!(enum Event {
    0 => ApprovalNeeded { item, topic, peer },
    1 => ApprovalLapsed { item },
    2 => Bonded { peer },
    3 => BondConfirmed { peer },
    4 => PairingFailed { peer, reason },
    5 => Message { peer, id, thread, body },
    6 => Artifact { peer, id, thread, artifact },
    7 => Delivered { peer, ids },
    8 => Undelivered { peer, ids, reason },
    9 => Refused { peer, error },
    10 => ThreadClosed { peer, thread },
    11 => Gap { peer, count },
    12 => Forked { peer, here },
    13 => BondEnded { peer, by_peer },
    14 => PeerRenewed { peer, leaf },
    15 => PeerMoved { peer, address },
    16 => Reached { peer },
    17 => LeafExpiring { at },
    18 => Restored,
    19 => AgreementChanged { status },
    20 => Agreed { context, version },
    21 => NegotiationChanged { status },
    22 => GrantChanged { status },
    23 => TaskChanged { status },
    24 => TaskStarted { work },
    25 => RequestAdmitted { caller },
    26 => MailboxChanged { token_hash },
});

/// Why a pairing made no bond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairingFailure {
    /// A check failed. The call that read the packet returned the error.
    Refused,
    /// This person declined.
    Declined,
    /// The other person declined, or let their prompt expire.
    DeclinedByPeer,
    /// Its time ran out.
    Expired,
    /// Another pairing with the same person, a revocation, a block, a restore or a renewal ended it.
    Cancelled,
}

codec!(enum PairingFailure {
    0 => Refused,
    1 => Declined,
    2 => DeclinedByPeer,
    3 => Expired,
    4 => Cancelled,
});

/// Why messages were not delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeliveryFailure {
    /// The peer does not permit them, or had closed their thread.
    Refused,
    /// The bond ended before they were acknowledged. They may have arrived.
    BondEnded,
    /// Even the outbox's reserve had no room for a statement or move, which has no id.
    OutboxFull,
}

codec!(enum DeliveryFailure { 0 => Refused, 1 => BondEnded, 2 => OutboxFull });
