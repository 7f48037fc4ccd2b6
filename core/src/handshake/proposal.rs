//! What the initiator of a first contact asks for.

use crate::error::{Result, within};
use crate::wire::codec;

const MAX_TEXT: usize = 1024;

/// What the side that starts a pairing says about it. Both people see this before they approve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proposal {
    /// What the bond is for, in at most 1,024 bytes.
    pub scope: String,
    /// Whether the bond ends with its first negotiation. By default it lasts.
    pub single_negotiation: bool,
    /// A word of introduction, in at most 1,024 bytes.
    pub note: String,
}

codec!(Proposal { scope, single_negotiation, note });

impl Proposal {
    pub(crate) fn check(&self) -> Result<()> {
        within(self.scope.len().max(self.note.len()), MAX_TEXT)
    }
}
