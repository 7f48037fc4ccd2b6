//! What an agent asks of a relay.

use std::time::Duration;

use crate::crypto::Digest;
use crate::identity::{Chain, RootId};
use crate::packet::Packet;
use crate::wire::codec;

/// One thing to ask of a relay. `relay_request` turns it into an HTTP request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
    /// anything else, and again at once after `MailboxChanged`.
    Poll {
        /// The last answer's cursor, once its packets are committed. At the start, 0.
        cursor: u64,
        /// How long the relay may wait for mail, up to 30 seconds.
        wait: Duration,
    },
    /// Reserves a channel number at this agent's relay, to pass to `offer_code`.
    TakeChannel,
    /// Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`.
    Deposit {
        /// From the agent's output.
        packet: Packet,
        /// The relay of whoever made the code that was typed, if it is not this agent's.
        code_relay: Option<String>,
    },
    /// Leaves a sealed artifact at this agent's relay.
    Upload {
        /// All the bytes that its `ArtifactWriter` returned.
        sealed: Vec<u8>,
    },
    /// Fetches a sealed artifact from a contact's relay.
    Download {
        /// Who sent it.
        peer: RootId,
        /// The artifact's hash.
        hash: Digest,
    },
    /// Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
    /// has stored it.
    DeleteArtifact {
        /// The artifact's hash.
        hash: Digest,
    },
}

pub(crate) struct PollBody {
    pub chain: Chain,
    pub token_hash: Digest,
    pub cursor: u64,
    pub wait: Duration,
}

codec!(PollBody { chain, token_hash, cursor, wait });
