//! What agreements put on a stream.

use super::comparing::Page;
use super::copies::VersionCopy;
use super::proofs::Proof;
use crate::bond::{Bond, Bonds, Content, Layer};
use crate::consent::{RecentChains, Statement, Terms};
use crate::document::Json;
use crate::engine::{Engine, Signal};
use crate::event::DeliveryFailure;
use crate::identity::RootId;
use crate::message::MAX_MESSAGE;
use crate::wire::{Codec, codec};

/// A quarter of an outbox, so that one contact's proposals cannot hold up this side's own mail.
const FORWARD_BELOW_MESSAGES: usize = 256;
const FORWARD_BELOW_BYTES: usize = 4 << 20;
/// What surely fits in an envelope. Only a copy can be larger.
const MAX_SIZE: usize = MAX_MESSAGE + (32 << 10);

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
    Compare(Page),
    /// The answer to a page went up to and with this context, so the next may be sent.
    More {
        after: String,
    },
    Copy(VersionCopy),
    /// The answer to a copy that could not be taken.
    Lacks {
        context: String,
        version: u64,
    },
    Proof(Proof),
    /// A party's root certificate, for those who have no bond with them.
    Name {
        context: String,
        certificate: Vec<u8>,
    },
}

codec!(enum Message {
    0 => Proposal { terms, content, told },
    1 => Statement { statement },
    2 => Compare(page),
    3 => More { after },
    4 => Copy(copy),
    5 => Lacks { context, version },
    6 => Proof(proof),
    7 => Name { context, certificate },
});

impl Message {
    /// The message in a stream's content, if it holds one.
    pub fn in_stream(content: &[u8]) -> Option<Self> {
        let Ok((Content::Agreement, body)) = Content::split(content) else { return None };
        Self::from_wire(body).ok()
    }

    /// The context and version that it carries news of.
    pub fn about(&self, chains: &mut RecentChains) -> Option<(String, u64)> {
        match self {
            Self::Proposal { terms, .. } | Self::Copy(VersionCopy { terms, .. }) => {
                Some((terms.context.clone(), terms.version))
            }
            Self::Statement { statement } => {
                let statement = Statement::open_with(statement, chains).ok()?;
                Some((statement.about().0.into(), statement.about().1))
            }
            _ => None,
        }
    }

    /// What came `from` someone else stays out of the outbox's reserve, or one contact could crowd
    /// out this person's withdrawals to another. Gives its size.
    pub fn send(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: RootId,
        to: &[RootId],
    ) -> usize {
        // The rest get twice the share, so that a proposal that went on can still be completed.
        let shares = if matches!(self, Self::Proposal { .. }) { 1 } else { 2 };
        let body = self.to_wire();
        let is_full = |bond: &Bond| {
            let sizes = bond.unacknowledged().map(<[u8]>::len);
            let (count, bytes) =
                sizes.fold((0, 0), |(count, bytes), size| (count + 1, bytes + size));
            body.len() > MAX_SIZE
                || count >= shares * FORWARD_BELOW_MESSAGES
                || bytes >= shares * FORWARD_BELOW_BYTES
        };
        for &peer in to {
            if from != engine.root() && bonds.open(peer).is_ok_and(|bond| is_full(bond)) {
                let content = Content::Agreement.with(&body);
                engine.signal(Signal::Refused {
                    peer,
                    content,
                    reason: DeliveryFailure::OutboxFull,
                });
            } else {
                bonds.tell(engine, peer, Layer::Agreement, self);
            }
        }
        body.len()
    }
}
