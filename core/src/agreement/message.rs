//! What agreements put on a stream.

use crate::bond::{Bonds, Channel, Content};
use crate::consent::Terms;
use crate::document::Json;
use crate::engine::Engine;
use crate::event::{DeliveryFailure, Event};
use crate::identity::RootId;
use crate::wire::{Codec, codec};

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
        let size = match self {
            Self::Proposal { content, .. } => content.as_str().len(),
            Self::Statement { statement } => statement.len(),
        };
        for &peer in to {
            let is_full = bonds.open(peer).is_ok_and(|bond| bond.check_room(size).is_err());
            if is_full && from != engine.root() {
                let (ids, reason) = (Vec::new(), DeliveryFailure::OutboxFull);
                engine.emit(Event::Undelivered { peer, ids, reason });
            } else {
                bonds.tell(engine, peer, Channel::Agreement, self);
            }
        }
    }
}
