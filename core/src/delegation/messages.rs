//! Delegation's content on the stream, as `spec/tasks.md` lists it.

use super::records::{Name, task_name};
use crate::bond::{Content, Layer};
use crate::crypto::Digest;
use crate::document::Json;
use crate::error::{ErrorCode, Remedy, Result, ensure};
use crate::grant::{GrantId, GrantScope};
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::profile::LowerLayers;
use crate::task::{Isolation, TaskId, TaskState, UsageReport};
use crate::text::trimmed;
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

pub(super) enum Message {
    Grant { nonce: Name, ends_at: Timestamp, grant: String },
    Refresh { id: GrantId, link: Digest },
    Revoke { id: GrantId },
    RevokeLink { grant: String },
    Order { id: TaskId, turn: [u8; 8], order: Order },
    Report(Report),
    Usage { id: TaskId, report: UsageReport },
    GrantRequest(GrantRequest),
    GrantAnswer { id: TaskId, answer: GrantAnswer },
    Value { id: TaskId, value: Json },
}

codec!(enum Message {
    0 => Grant { nonce, ends_at, grant },
    1 => Refresh { id, link },
    2 => Revoke { id },
    3 => RevokeLink { grant },
    4 => Order { id, turn, order },
    5 => Report(report),
    6 => Usage { id, report },
    7 => GrantRequest(request),
    8 => GrantAnswer { id, answer },
    9 => Value { id, value },
});

impl Message {
    /// The message in a stream's content, if it holds one.
    pub fn in_stream(content: &[u8]) -> Option<Self> {
        let Ok((Content::Delegation, body)) = Content::split(content) else { return None };
        Self::from_wire(body).ok()
    }

    /// The task that this message from `peer` is about.
    pub fn task(&self, own: RootId, peer: RootId) -> Option<Name> {
        match *self {
            Self::Order { id, .. } => Some(task_name(peer, id)),
            Self::Report(Report { id, .. }) | Self::Usage { id, .. } | Self::Value { id, .. } => {
                Some(task_name(own, id))
            }
            _ => None,
        }
    }
}

/// A requester's wish for a grant that covers one task.
#[derive(Clone)]
pub(super) struct GrantRequest {
    pub id: TaskId,
    pub scope: GrantScope,
    pub isolation: Isolation,
    pub deadline: Timestamp,
}

codec!(GrantRequest { id, scope, isolation, deadline });

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GrantAnswer {
    /// A grant that covers the task was sent before this.
    Granted,
    /// The request waits for an offer.
    NotOffered,
    /// The request waits for the person.
    Asking,
    Refused {
        fault: ErrorCode,
    },
}

codec!(enum GrantAnswer { 0 => Granted, 1 => NotOffered, 2 => Asking, 3 => Refused { fault } });

/// What a requester tells a worker.
pub(super) enum Order {
    Request {
        contract: String,
        input: Json,
        grant: String,
    },
    Confirm {
        contract: Digest,
        grant: String,
    },
    Cancel,
    ReadBack,
    /// How the task has ended here, for a worker that may not know.
    Ended {
        state: TaskState,
        receipt: Option<String>,
    },
}

codec!(enum Order {
    0 => Request { contract, input, grant },
    1 => Confirm { contract, grant },
    2 => Cancel,
    3 => ReadBack,
    4 => Ended { state, receipt },
});

/// How a task stands at the worker.
pub(super) struct Report {
    pub id: TaskId,
    /// That of the last order read, which shows what the worker knew.
    pub turn: [u8; 8],
    pub state: TaskState,
    pub fault: Option<ErrorCode>,
    /// Empty if the worker has no such task.
    pub contract: String,
    pub receipt: Option<String>,
}

codec!(Report { id, turn, state, fault, contract, receipt });

impl Report {
    pub fn is_well_formed(&self) -> bool {
        // The readers of documents forgive white space, which would change their hashes.
        let is_bare = |document: &String| trimmed(document) == document;
        !matches!(self.state, TaskState::Requested | TaskState::AwaitingGrant)
            && self.receipt.is_some() == (self.state == TaskState::Finished)
            && self.receipt.iter().chain([&self.contract]).all(is_bare)
            && self.fault.is_none_or(peer_may_report)
    }
}

/// A fault becomes the error of a call here, and must not send the host to its backups.
pub(super) fn peer_may_report(fault: ErrorCode) -> bool {
    fault.remedy() != Remedy::CheckStore
}

pub(super) fn check_speaks(lower: &mut LowerLayers<'_>, peer: RootId) -> Result<()> {
    ensure(lower.bonds.open(peer)?.speaks(Profiles::DELEGATION), ErrorCode::NO_COMMON_PROFILE)
}

pub(super) fn check_permitted(lower: &LowerLayers<'_>, peer: RootId) -> Result<()> {
    ensure(lower.bonds.get(peer)?.permissions()?.tasks, ErrorCode::NOT_PERMITTED)
}

/// Refuses a call that would send `size` bytes to a peer that cannot take them.
pub(super) fn check_can_post(lower: &mut LowerLayers<'_>, peer: RootId, size: usize) -> Result<()> {
    check_speaks(lower, peer)?;
    lower.bonds.get(peer)?.check_room(size)
}

pub(super) fn post(lower: &mut LowerLayers<'_>, peer: RootId, message: &Message) {
    lower.bonds.tell(lower.engine, peer, Layer::Delegation, message);
}
