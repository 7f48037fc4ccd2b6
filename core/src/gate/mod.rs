//! The human gate: what waits for a person, and the proofs that they approved it.

mod code;
mod item;
mod table;

use std::fmt;

pub use code::ApprovalCode;
pub(crate) use item::{Answer, GatedOperation, Item, ItemState};
pub(crate) use table::ItemTable;

use crate::crypto::{Digest, Signature};
use crate::id::id;
use crate::identity::{Chain, RootId};
use crate::time::Timestamp;
use crate::wallet::Names;
use crate::wire::codec;

id! {
    /// Names one thing that waits for the person.
    ItemId, 16
}

/// A question for the person. **Never show it to a model**, which could then approve alone.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// What to pass to `approve` or `decline`.
    pub item: ItemId,
    /// The question, safe to show as plain text.
    pub text: String,
    /// The code that the person types to approve. There is none if they must sign.
    pub code: Option<ApprovalCode>,
    /// The request to give a wallet, if the person approves by signing with their root key.
    pub request: String,
    /// When the thing that it asks about ends. If that has no end, the start of the year 9999.
    pub expires_at: Timestamp,
}

impl Prompt {
    /// One that waits at no gate, so its item is zeros.
    pub(crate) fn apart(text: String, request: String) -> Self {
        let (item, expires_at) = (ItemId::from_bytes([0; 16]), Timestamp::NEVER);
        Self { item, text, code: None, request, expires_at }
    }
}

/// A question that waits for the person. It has neither the prompt's text nor its code, so a model
/// may see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PendingItem {
    /// What to pass to `reissue_prompt`.
    pub item: ItemId,
    /// What it is about.
    pub topic: Topic,
    /// Whom it concerns.
    pub peer: Option<RootId>,
    /// As in its prompt.
    pub expires_at: Timestamp,
}

impl PendingItem {
    pub(crate) fn of(item: &Item) -> Self {
        let GatedOperation { topic, peer, .. } = item.operation;
        Self { item: item.id, topic, peer, expires_at: item.expires_at }
    }
}

/// A question that waits, with its text, for a list that the person reads. It has no code, but the
/// text can hold a peer's words, so give a model a [`PendingItem`] instead.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenQuestion {
    /// What to pass to `reissue_prompt` or `decline`.
    pub item: ItemId,
    /// What it is about.
    pub topic: Topic,
    /// Whom it concerns.
    pub peer: Option<RootId>,
    /// The question, safe to show as plain text.
    pub text: String,
    /// As in its prompt.
    pub expires_at: Timestamp,
}

impl OpenQuestion {
    pub(crate) fn of(item: &Item, chain: &Chain, names: &Names) -> Option<Self> {
        let (text, PendingItem { item, topic, peer, expires_at }) =
            (item.text(chain, names)?, PendingItem::of(item));
        Some(Self { item, topic, peer, text, expires_at })
    }
}

/// What you pass to `approve` to show that the person said yes: the code that they typed, or a
/// signature.
#[derive(Clone, PartialEq, Eq)]
pub enum Proof {
    /// The prompt's code.
    Code {
        /// As the person typed it.
        code: String,
    },
    /// The root's signature.
    Root {
        /// A wallet's signature of the prompt's `request`.
        signature: Signature,
    },
    /// An approver's signature. One that is linked sends this by itself.
    Approver {
        /// The id in its certificate.
        approver: Digest,
        /// What its device passes to `answer_question`.
        signature: Vec<u8>,
    },
}

impl Proof {
    /// The proof made of what the person typed.
    pub fn code(typed: impl fmt::Display) -> Self {
        // A string that grew would leave the code's first half in freed memory.
        let mut code = String::with_capacity(64);
        let _ = fmt::write(&mut code, format_args!("{typed}"));
        Self::Code { code }
    }
}

/// What a question for the person is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// A new bond, or the link to a new approver.
    Pairing,
    /// A contact's new address.
    Move,
    /// Unblocking someone.
    Unblock,
    /// A looser policy.
    Policy,
    /// Wider permissions for a contact.
    Permissions,
    /// Approving an agreement's content.
    Consent,
    /// Opening a negotiation.
    Negotiation,
    /// More turns or time for a negotiation.
    Budget,
    /// A grant, or a standing permission for tasks.
    Delegation,
    /// The person's own name for a contact.
    Name,
    /// Deleting finished tasks and agreements.
    History,
    /// Taking back an approval that the person signed.
    Withdrawal,
    /// The root's list of the approvers that remain, after one was removed.
    Approvers,
    /// Sharing an HTTP service with a contact.
    Share,
}

codec!(enum Topic {
    0 => Pairing,
    1 => Move,
    2 => Unblock,
    3 => Policy,
    4 => Permissions,
    5 => Consent,
    6 => Negotiation,
    7 => Budget,
    8 => Delegation,
    20 => Name,
    60 => Share,
    95 => History,
    80 => Withdrawal,
    90 => Approvers,
});

impl fmt::Debug for OpenQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OpenQuestion({})", self.item)
    }
}

impl fmt::Debug for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prompt({})", self.item)
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Code { .. } => "Proof::Code",
            Self::Root { .. } => "Proof::Root",
            Self::Approver { .. } => "Proof::Approver",
        })
    }
}
