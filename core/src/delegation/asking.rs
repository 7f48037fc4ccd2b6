//! The questions that delegation puts to the person.

use crate::engine::Engine;
use crate::error::Result;
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::grant::GrantId;
use crate::identity::RootId;
use crate::task::{Standing, TaskId};
use crate::time::Timestamp;
use crate::wallet::Question;
use crate::wire::codec;

/// What a gate item is about.
pub(super) enum GatedChange {
    Grant { id: GrantId },
    Permission { standing: Standing },
    Leave { id: GrantId },
    Task { id: TaskId },
}

codec!(enum GatedChange {
    0 => Grant { id }, 1 => Permission { standing }, 2 => Leave { id }, 3 => Task { id },
});

pub(super) fn waiting_for(operation: &GatedOperation) -> Option<GatedChange> {
    (operation.topic == Topic::Delegation).then(|| operation.data().ok())?
}

pub(super) fn ask_about(
    engine: &mut Engine,
    waiting: &GatedChange,
    peer: Option<RootId>,
    question: Question,
    until: Timestamp,
) -> Result<ItemId> {
    let operation = GatedOperation::new(Topic::Delegation, peer, waiting);
    let item = engine.ask(operation.clone(), question, String::new())?;
    engine.ask_until(&|other| *other == operation, until);
    Ok(item)
}

pub(super) fn stop_asking(engine: &mut Engine, applies: &dyn Fn(GatedChange) -> bool) {
    engine.cancel(&|operation| waiting_for(operation).is_some_and(applies));
}
