//! Every item that waits for the person, and the latest that no longer do.

use super::{Item, ItemId};
use crate::error::{ErrorCode, Result};
use crate::time::Timestamp;

const MAX_WAITING: usize = 1024;
/// Closed items stay known for a while, so that a late approval gets its real reason.
const MAX_CLOSED: usize = 256;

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
        self.waiting().map(|item| item.expires_at).min()
    }

    pub fn check_room(&self) -> Result<()> {
        let is_full = self.waiting().count() >= MAX_WAITING;
        if is_full { Err(ErrorCode::TABLE_FULL.over(MAX_WAITING)) } else { Ok(()) }
    }

    pub fn add(&mut self, item: Item) {
        self.0.push(item);
    }

    /// Makes every waiting item expire by `latest`, and gives those that this changed.
    pub fn shorten(&mut self, latest: Timestamp) -> Vec<ItemId> {
        let mut changed = Vec::new();
        for item in self.0.iter_mut().filter(|item| item.is_waiting() && item.expires_at > latest) {
            item.expires_at = latest;
            changed.push(item.id);
        }
        changed
    }

    /// Forgets the oldest closed item if there are too many, and says which. It is never `kept`.
    pub fn trim_closed(&mut self, kept: ItemId) -> Option<ItemId> {
        let others = self.0.iter().filter(|item| !item.is_waiting() && item.id != kept);
        if others.clone().count() < MAX_CLOSED {
            return None;
        }
        let oldest = others.min_by_key(|item| item.expires_at)?.id;
        self.0.retain(|item| item.id != oldest);
        Some(oldest)
    }
}
