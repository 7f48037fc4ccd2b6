//! The status of a negotiation.

use crate::gate::ItemId;
use crate::id::id;
use crate::identity::RootId;
use crate::text::Untrusted;
use crate::time::Timestamp;
use crate::wire::codec;

id! {
    /// Names a negotiation, on both sides.
    NegotiationId, 16
}

/// Where a negotiation stands, with all that a model needs to make its next move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NegotiationStatus {
    /// Which negotiation.
    pub id: NegotiationId,
    /// With whom.
    pub peer: RootId,
    /// Where it stands.
    pub state: NegotiationState,
    /// Why it closed, if it did.
    pub close_reason: Option<CloseReason>,
    /// Whose move it is.
    pub turn: Turn,
    /// How many more proposals may be made. With none left, the last can still be accepted.
    pub turns_left: u32,
    /// When it closes.
    pub deadline: Timestamp,
    /// The version of the last proposal. Versions count from 1.
    pub version: u64,
    /// The last proposal, as canonical JSON.
    pub proposal: Option<Untrusted>,
    /// The prompts about it that wait for this side's person, in the order of their ids.
    pub waiting_here: Vec<ItemId>,
    /// Whether something waits for the other person.
    pub waiting_there: bool,
    /// The context of its consent record.
    pub context: String,
    /// From the brief.
    pub goal: Untrusted,
    /// From the brief.
    pub criteria: Untrusted,
    /// From the brief.
    pub discretion: Untrusted,
}

codec!(NegotiationStatus {
    id,
    peer,
    state,
    close_reason,
    turn,
    turns_left,
    deadline,
    version,
    proposal,
    waiting_here,
    waiting_there,
    context,
    goal,
    criteria,
    discretion,
});

/// Where a negotiation stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NegotiationState {
    /// One of the two people has yet to approve the brief.
    Opening,
    /// The agents trade proposals.
    Open,
    /// Both agents accept the same proposal, and the two people are asked to approve it.
    Ratifying,
    /// Both people approved it, and `export_record` gives the record.
    Agreed,
    /// It ended without an agreement, or the agreement was withdrawn.
    Closed,
}

codec!(enum NegotiationState { 0 => Opening, 1 => Open, 2 => Ratifying, 3 => Agreed, 4 => Closed });

/// Which agent may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This one, which may accept the last proposal or make another.
    Mine,
    /// The peer.
    Theirs,
    /// Either may propose.
    Either,
    /// Neither.
    Nobody,
}

codec!(enum Turn { 0 => Mine, 1 => Theirs, 2 => Either, 3 => Nobody });

/// Why a negotiation closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// One side chose to close it.
    Abandoned,
    /// A person declined the brief.
    Declined,
    /// The deadline passed.
    Expired,
    /// A person withdrew what both had approved.
    Withdrawn,
    /// One agent did not accept a move of the other's.
    Refused,
    /// The bond ended.
    BondEnded,
}

codec!(enum CloseReason {
    0 => Abandoned,
    1 => Declined,
    2 => Expired,
    3 => Withdrawn,
    4 => Refused,
    5 => BondEnded,
});
