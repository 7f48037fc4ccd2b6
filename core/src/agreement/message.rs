//! What agreements put on a stream.

use crate::bond::{Bond, Bonds, Content, Layer};
use crate::consent::Terms;
use crate::document::Json;
use crate::engine::{Engine, Signal};
use crate::event::DeliveryFailure;
use crate::identity::RootId;
use crate::wire::{Codec, codec};

/// A quarter of an outbox, so that one contact's proposals cannot hold up this side's own mail.
const FORWARD_BELOW_MESSAGES: usize = 256;
const FORWARD_BELOW_BYTES: usize = 4 << 20;

pub(super) enum Message {
    /// Bit i of `told` is set if root i of the terms was sent this, or is sending it.
    Proposal {
        terms: Terms,
        content: Json,
        told: u64,
    },
    Statement {
        statement: String,
    },
}

codec!(enum Message { 0 => Proposal { terms, content, told }, 1 => Statement { statement } });

impl Message {
    /// The message in a stream's content, if it holds one.
    pub fn in_stream(content: &[u8]) -> Option<Self> {
        let Ok((Content::Agreement, body)) = Content::split(content) else { return None };
        Self::from_wire(body).ok()
    }

    /// What came `from` someone else stays out of the outbox's reserve, or one contact could crowd
    /// out this person's withdrawals to another.
    pub fn send(&self, engine: &mut Engine, bonds: &mut Bonds, from: RootId, to: &[RootId]) {
        // Statements get twice the share, so that a proposal that went on can still be completed.
        let shares = if matches!(self, Self::Statement { .. }) { 2 } else { 1 };
        let is_full = |bond: &Bond| {
            let sizes = bond.unacknowledged().map(<[u8]>::len);
            let (count, bytes) =
                sizes.fold((0, 0), |(count, bytes), size| (count + 1, bytes + size));
            count >= shares * FORWARD_BELOW_MESSAGES || bytes >= shares * FORWARD_BELOW_BYTES
        };
        for &peer in to {
            if from != engine.root() && bonds.open(peer).is_ok_and(|bond| is_full(bond)) {
                let content = Content::Agreement.with(&self.to_wire());
                engine.signal(Signal::Refused {
                    peer,
                    content,
                    reason: DeliveryFailure::OutboxFull,
                });
            } else {
                bonds.tell(engine, peer, Layer::Agreement, self);
            }
        }
    }
}
