//! The names and options of messages.

use crate::crypto::Digest;
use crate::id::id;
use crate::wire::codec;

/// The most bytes in a message. Send anything larger as an artifact.
pub const MAX_MESSAGE: usize = 1 << 20;

id! {
    /// Names a message: at random, unless the sender chooses.
    MessageId, 16
}

id! {
    /// Names a thread of messages within a bond.
    ThreadId, 16
}

/// The id for a message that the application knows by `name`, such as an order number.
pub fn message_id(name: &str) -> MessageId {
    MessageId(named(name))
}

/// The id of the thread that both sides know by `name`.
pub fn thread_id(name: &str) -> ThreadId {
    ThreadId(named(name))
}

/// How to send a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SendOptions {
    /// Makes a retry safe: the same id again is the same message, and sends nothing.
    pub id: Option<MessageId>,
    /// The thread to put it in.
    pub thread: Option<ThreadId>,
}

/// An artifact that a peer sent the key to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Artifact {
    /// The hash of the sealed bytes, by which to fetch them.
    pub hash: Digest,
    /// The size of the content, as the sender states it and the reader checks.
    pub size: u64,
    /// The key, sealed so that only this agent can use it.
    pub ticket: Vec<u8>,
}

codec!(Artifact { hash, size, ticket });

fn named(name: &str) -> [u8; 16] {
    Digest::of_parts(&[b"handfast/1 name", name.as_bytes()]).half()
}
