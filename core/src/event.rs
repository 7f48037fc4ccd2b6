//! What an agent releases after a commit.

use crate::crypto::Digest;
use crate::gate::{ItemId, Prompt, Topic};
use crate::grant::{Caller, GrantStatus};
use crate::identity::RootId;
use crate::message::{Artifact, MessageId, ThreadId};
use crate::packet::Packet;
use crate::status::{AgreementStatus, NegotiationStatus};
use crate::task::{TaskStatus, Work};
use crate::text::{Untrusted, UntrustedText};
use crate::time::Timestamp;
use crate::wire::codec;

/// What the calls since the last commit produced: packets to send, events for the application,
/// prompts for the person, and the time of the next `tick`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "packets, events and prompts are released once"]
pub struct Output {
    /// To send, in this order.
    pub packets: Vec<Packet>,
    /// What happened, for the application. Events hold no approval code or key, so a model may see
    /// them. Whatever a peer wrote in them is `Untrusted` or `UntrustedText`.
    pub events: Vec<Notice>,
    /// Questions for the person. Never show them to a model.
    pub prompts: Vec<Prompt>,
    /// When to call `tick`.
    pub deadline: Option<Timestamp>,
}

/// An event and its id. A stored event is reported again each time the agent is loaded, until you
/// pass its id to `mark_handled`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// What to pass to `mark_handled`.
    pub id: u64,
    /// Whether the event is stored. If not, it is reported only this once.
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
    /// A prompt no longer applies, or the thing that it asked about has ended.
    ApprovalLapsed {
        /// The prompt's item.
        item: ItemId,
    },
    /// Both people approved. The bond is ready to send on.
    Bonded {
        /// With whom.
        peer: RootId,
    },
    /// The first packet arrived on a new bond, which shows that the peer has the bond too. This
    /// event comes before any other from that packet.
    BondConfirmed {
        /// With whom.
        peer: RootId,
    },
    /// A pairing ended without a bond. If the other side is a guest (someone who followed your
    /// invite or card), this event is raised only if you had approved the pairing, or the guest
    /// declined. Other failures are silent, so strangers cannot flood you with events.
    PairingFailed {
        /// With whom, if the handshake got that far.
        peer: Option<RootId>,
        /// Why.
        reason: PairingFailure,
    },
    /// A message from a contact. Each contact's messages arrive in the order sent.
    Message {
        /// From whom.
        peer: RootId,
        /// The id that the sender gave it.
        id: MessageId,
        /// The thread that it is in.
        thread: Option<ThreadId>,
        /// What it says.
        body: Untrusted,
    },
    /// A contact sent an artifact, which is content too large for a message. This event holds its
    /// key, and arrives in order with that contact's messages. Fetch the encrypted bytes
    /// separately.
    Artifact {
        /// From whom.
        peer: RootId,
        /// The id that the sender gave this message.
        id: MessageId,
        /// The thread that it is in.
        thread: Option<ThreadId>,
        /// What to fetch, and to pass to `open_artifact`.
        artifact: Artifact,
    },
    /// A file, in its turn among messages. Its content is fetched apart.
    File {
        /// What it is, and from whom.
        file: crate::status::FileStatus,
    },
    /// The peer's agent has received these messages. If the packet that says so also holds a
    /// message, this event comes first.
    Delivered {
        /// Who has them.
        peer: RootId,
        /// In the order sent.
        ids: Vec<MessageId>,
    },
    /// The agent has given up on these messages, and will not send them again.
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
    /// Some messages from the peer are lost. This agent received and acknowledged them, but its
    /// store has since forgotten them, as happens when a backup is restored.
    Gap {
        /// From whom.
        peer: RootId,
        /// How many.
        count: u32,
    },
    /// One side's store forgot messages that it had sent, as happens when a backup is restored. The
    /// bond recovers by itself, but the next messages may repeat ones that arrived before.
    Forked {
        /// The other side.
        peer: RootId,
        /// Whether it was this side's store.
        here: bool,
    },
    /// A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`.
    BondEnded {
        /// With whom.
        peer: RootId,
        /// Whether the peer ended it.
        by_peer: bool,
    },
    /// A contact renewed their leaf certificate. The older one is no longer accepted.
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
        address: UntrustedText,
    },
    /// After a renewal or a move, this contact has answered for the first time, so they know this
    /// host's new leaf certificate.
    Reached {
        /// Who.
        peer: RootId,
    },
    /// This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
    /// `renew`.
    LeafExpiring {
        /// When it ends.
        at: Timestamp,
    },
    /// This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
    /// clock is right, the certificate was issued under a wrong one: issue a new one, with this one
    /// as `previous`, and pass it to `renew`.
    LeafNotStarted {
        /// When it starts.
        at: Timestamp,
    },
    /// The agent was restored from a backup. Whatever happened after the backup is forgotten.
    Restored,
    /// An agreement was proposed or revised, or someone approved or withdrew.
    AgreementChanged {
        /// Where it stands now.
        status: AgreementStatus,
    },
    /// Everyone has approved an agreement or the result of a negotiation, and `export_record`
    /// gives the record.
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
    /// The token that admits contacts' packets to this agent's mailbox has changed, after a
    /// revocation or a move. Poll the relay, which tells it the new token, before you send anything
    /// more.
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
    /// Start this task's work now. The event is never repeated, even after a restart, so the work
    /// starts at most once.
    TaskStarted {
        /// What to do, and within what.
        work: Work,
    },
    /// Serve this request now. The event is never repeated, even after a restart, so the request is
    /// served at most once.
    RequestAdmitted {
        /// Who made it.
        caller: Caller,
    },
    /// A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
    /// the cause is put right, the proposer can `revise`.
    AgreementUndelivered {
        /// Which agreement.
        context: String,
        /// Which version.
        version: u64,
        /// Whom it was for.
        peer: RootId,
        /// Why.
        reason: DeliveryFailure,
    },
    /// A step of a negotiation or a task was dropped, because too much already waits for this
    /// contact. The negotiation closes; the task's requester can `read_back_task`.
    OutboxOverflowed {
        /// Whom it was for.
        peer: RootId,
    },
    /// Something has waited a day for this contact, who may only be away. The agent keeps trying,
    /// and raises this once for each wait.
    Silent {
        /// Who.
        peer: RootId,
        /// What has not come.
        awaited: Awaited,
        /// When the wait began.
        since: Timestamp,
    },
    /// This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
    /// Messages wait on both sides until they do.
    PeerOutdated {
        /// Who.
        peer: RootId,
    },
    /// This contact refuses this host, because they know a newer leaf certificate of its person. If
    /// the person has moved to another host, shut this one down. Otherwise, renew.
    Replaced {
        /// Who says so.
        peer: RootId,
    },
    /// A contact has sent something about an agreement or a negotiation that is in the archive, such
    /// as a withdrawal. It waits until you pass this record of the store to `open_archive`.
    ArchiveNeeded {
        /// The record's key.
        key: String,
    },
    /// A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
    /// and then the former root's bond ends.
    Recovered {
        /// Who they are now.
        peer: RootId,
        /// Who they were.
        former: RootId,
    },
    /// This contact's root has committed to a second recovery phrase. Either they have replaced
    /// theirs, or someone else has their key. The first stays until the two people pair again.
    CommitmentConflict {
        /// Who.
        peer: RootId,
    },
    /// On an approver's device: `approver_questions` or `approver_links` may have changed. It is
    /// not stored.
    ApprovalsChanged,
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
    70 => LeafNotStarted { at },
    20 => Agreed { context, version },
    21 => NegotiationChanged { status },
    22 => GrantChanged { status },
    24 => TaskStarted { work },
    25 => RequestAdmitted { caller },
    26 => MailboxChanged { token_hash },
    40 => AgreementChanged { status },
    41 => TaskChanged { status },
    42 => AgreementUndelivered { context, version, peer, reason },
    43 => OutboxOverflowed { peer },
    44 => File { file },
    80 => ArchiveNeeded { key },
    50 => Silent { peer, awaited, since },
    51 => PeerOutdated { peer },
    52 => Replaced { peer },
    95 => Recovered { peer, former },
    96 => CommitmentConflict { peer },
    90 => ApprovalsChanged,
} retired {
    19 => |reader| AgreementStatus::get_original(reader).map(|status| Self::AgreementChanged { status }),
    23 => |reader| TaskStatus::get_from_old_event(reader).map(|status| Self::TaskChanged { status }),
});

impl Event {
    /// The peer, if this is news of a bond itself. A link to a device is no contact, and has none.
    pub(crate) fn bond(&self) -> Option<RootId> {
        match *self {
            Self::PairingFailed { peer, .. } => peer,
            Self::Bonded { peer }
            | Self::BondConfirmed { peer }
            | Self::Refused { peer, .. }
            | Self::Gap { peer, .. }
            | Self::Forked { peer, .. }
            | Self::BondEnded { peer, .. }
            | Self::PeerRenewed { peer, .. }
            | Self::PeerMoved { peer, .. }
            | Self::Reached { peer }
            | Self::OutboxOverflowed { peer }
            | Self::Silent { peer, .. }
            | Self::Replaced { peer } => Some(peer),
            _ => None,
        }
    }
}

/// What a silent contact has not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Awaited {
    /// An acknowledgement of what was sent to them.
    Delivery,
    /// A first answer since the pairing, or since this host's renewal or move.
    Confirmation,
    /// Their part in agreeing new keys.
    Keys,
    /// A first answer since this agent was upgraded to version 2 of the protocol. They may need to
    /// upgrade too.
    Upgrade,
}

codec!(enum Awaited { 0 => Delivery, 1 => Confirmation, 2 => Keys, 3 => Upgrade });

/// Why a pairing made no bond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairingFailure {
    /// A check failed. The call that read the packet returned the error.
    Refused,
    /// This person declined.
    Declined,
    /// The other person declined, or their side ended the pairing.
    DeclinedByPeer,
    /// Its time ran out, or the peer never confirmed the bond that it made.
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
    /// The peer does not permit them, had closed their thread, or has too many proposals waiting.
    Refused,
    /// The bond ended before they were acknowledged. They may have arrived.
    BondEnded,
    /// Too much already waited for the peer.
    OutboxFull,
}

codec!(enum DeliveryFailure { 0 => Refused, 1 => BondEnded, 2 => OutboxFull });
