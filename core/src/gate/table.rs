//! Every item that waits for the person, and the latest that no longer do.

use super::{Item, ItemId};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::time::Timestamp;

/// For each contact, so that none can fill the gate for another.
const MAX_WAITING: usize = 1024;
/// Closed items stay known for a while, so that a late approval gets its real reason.
const MAX_CLOSED: usize = 256;

/// In the order in which they were asked.
#[derive(Default)]
pub(crate) struct ItemTable(Vec<Item>);

impl ItemTable {
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        self.0.iter().find(|item| item.id == id)
    }

    pub fn get_mut(&mut self, id: ItemId) -> Result<&mut Item> {
        Ok(self.0.iter_mut().find(|item| item.id == id).ok_or(ErrorCode::UNKNOWN_ITEM)?)
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Item> {
        self.0.iter().filter(|item| item.is_waiting())
    }

    pub fn next_expiry(&self) -> Option<Timestamp> {
        self.waiting().map(|item| item.expires_at).filter(|end| *end < Timestamp::NEVER).min()
    }

    pub fn check_room(&self, peer: Option<RootId>) -> Result<()> {
        let is_full =
            self.waiting().filter(|it| it.operation.share() == Some(peer)).count() >= MAX_WAITING;
        if is_full { Err(ErrorCode::TABLE_FULL.over(MAX_WAITING)) } else { Ok(()) }
    }

    pub fn next_number(&self) -> u64 {
        self.0.last().map_or(0, |item| item.number) + 1
    }

    pub fn add(&mut self, item: Item) {
        self.0.insert(self.0.partition_point(|other| other.number <= item.number), item);
    }

    /// Forgets the oldest closed item if there are too many, and says which. It is never `kept`.
    pub fn trim_closed(&mut self, kept: ItemId) -> Option<ItemId> {
        let mut others = self.0.iter().filter(|item| !item.is_waiting() && item.id != kept);
        if others.clone().count() < MAX_CLOSED {
            return None;
        }
        let oldest = others.next()?.id;
        self.0.retain(|item| item.id != oldest);
        Some(oldest)
    }
}
