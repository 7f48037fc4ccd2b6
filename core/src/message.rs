//! The names and options of messages.

use crate::crypto::Digest;
use crate::id::id;
use crate::wire::codec;

/// The most bytes in a message. Send anything larger as an artifact.
pub const MAX_MESSAGE: usize = 1 << 20;

id! {
    /// A message's id. It is random unless the sender chooses one.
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
    /// The message's id. Choose one to make retries safe: sending again under the same id sends
    /// nothing more.
    pub id: Option<MessageId>,
    /// The thread to put it in.
    pub thread: Option<ThreadId>,
}

/// An artifact that a peer sent the key to.
#[derive(Clone, PartialEq, Eq)]
pub struct Artifact {
    /// The hash of the sealed bytes, by which to fetch them.
    pub hash: Digest,
    /// The size of the content, as the sender states it and the reader checks.
    pub size: u64,
    /// The artifact's key, encrypted so that only this agent can use it.
    pub ticket: Vec<u8>,
}

codec!(Artifact { hash, size, ticket });

impl std::fmt::Debug for Artifact {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Artifact({}, {} bytes)", self.hash, self.size)
    }
}

fn named(name: &str) -> [u8; 16] {
    Digest::of_parts(&[b"handfast/1 name", name.as_bytes()]).half()
}
