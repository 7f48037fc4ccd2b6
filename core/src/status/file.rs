//! The status of a file.

use crate::crypto::Digest;
use crate::identity::RootId;
use crate::message::{MessageId, ThreadId};
use crate::text::UntrustedText;
use crate::time::Timestamp;
use crate::wire::codec;

/// A file that this agent sent or was sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileStatus {
    /// The other side.
    pub peer: RootId,
    /// The sender's id for it, which `Delivered` and `Undelivered` use too.
    pub id: MessageId,
    /// Whether this agent sent it.
    pub outgoing: bool,
    /// The thread that it is in.
    pub thread: Option<ThreadId>,
    /// What the sender calls it. Do not use it as a path: see `safe_file_name`.
    pub name: UntrustedText,
    /// Its length in bytes.
    pub size: u64,
    /// The SHA-256 of its content, as `sha256sum` and a task's receipt give it.
    pub hash: Digest,
    /// What has become of it.
    pub state: FileState,
    /// How many bytes the receiver last said that it had.
    pub transferred: u64,
    /// When it can no longer be fetched: 30 days after it was delivered, or a day after it was stored.
    pub expires_at: Timestamp,
}

codec!(FileStatus { peer, id, outgoing, thread, name, size, hash, state, transferred, expires_at });

/// What has become of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileState {
    /// The receiver has not yet fetched all of it.
    Offered,
    /// The receiver has fetched all of it.
    Fetched,
    /// The receiver refused it, the sender no longer has it, or the bond ended.
    Failed,
}

codec!(enum FileState { 0 => Offered, 1 => Fetched, 2 => Failed });
