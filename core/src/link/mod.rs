//! What travels between a person's agent and the device of one of their approvers.

mod device;

pub(crate) use device::Device;
pub use device::{ApproverLink, ApproverQuestion};

use crate::approver::Certified;
use crate::document::Json;
use crate::error::ErrorCode;
use crate::gate::ItemId;
use crate::identity::RootId;
use crate::time::Timestamp;
use crate::wire::codec;

/// How many questions a device holds for one person.
pub(crate) const MAX_QUESTIONS: usize = 1024;

pub(crate) enum LinkMessage {
    /// The device has this certificate, and no questions.
    Welcome(Certified),
    Asked(Asked),
    Closed {
        item: ItemId,
    },
    Refused {
        item: ItemId,
        error: ErrorCode,
    },
    /// With no signature, the person declines.
    Answer {
        item: ItemId,
        signature: Option<Vec<u8>>,
    },
    /// The device may have lost something.
    Again,
}

codec!(enum LinkMessage {
    0 => Welcome(certified),
    1 => Asked(asked),
    2 => Closed { item },
    3 => Refused { item, error },
    4 => Answer { item, signature },
    5 => Again,
});

/// A question as data, from which the device makes the words.
pub(crate) struct Asked {
    pub item: ItemId,
    pub peer: Option<RootId>,
    pub expires_at: Timestamp,
    pub needs_root: bool,
    pub request: String,
    pub names: Vec<Named>,
    /// The earlier versions to compare the content with.
    pub seen: Vec<(u64, Json)>,
}

codec!(Asked { item, peer, expires_at, needs_root, request, names, seen });

pub(crate) struct Named {
    pub root: RootId,
    pub given: Option<String>,
    pub claimed: Option<String>,
}

codec!(Named { root, given, claimed });
