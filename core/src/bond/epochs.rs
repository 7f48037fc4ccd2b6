//! The few epochs that a bond holds at once, and which of them sends.

use super::routes;
use crate::engine::Engine;
use crate::envelope::Handle;
use crate::handshake::Epoch;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

const MAX_EPOCHS: usize = 4;
const MAX_AGE: std::time::Duration = MINUTE.saturating_mul(10);
const MAX_ENVELOPES: u32 = 65_536;

/// Lowest rank first.
#[derive(Default)]
pub(super) struct Epochs(Vec<Ranked>);

codec!(Epochs(_));

pub(super) struct Ranked {
    pub rank: Rank,
    pub keys: Epoch,
    started: Timestamp,
}

codec!(Ranked { rank, keys, started });

/// Both sides work out the same order, so handshakes that cross settle on one epoch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub generation: u64,
    begun_by_lower_root: bool,
    initiator_handle: Handle,
}

codec!(Rank { generation, begun_by_lower_root, initiator_handle });

/// A rank, which an epoch's descendants share, and then the number of rollovers.
pub(super) type Place = (Rank, u64);

impl Epochs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn generation(&self) -> u64 {
        self.0.last().map_or(0, |epoch| epoch.rank.generation)
    }

    pub fn sending(&mut self) -> Option<&mut Epoch> {
        self.0.iter_mut().rfind(|epoch| epoch.can_send()).map(|epoch| &mut epoch.keys)
    }

    /// The epoch with this handle, if it is the one that sends once an envelope has arrived on it.
    pub fn sending_if_heard(&self, handle: Handle) -> Option<&Ranked> {
        let epoch = self.0.iter().rfind(|epoch| epoch.can_send() || epoch.handle() == handle);
        epoch.filter(|epoch| epoch.handle() == handle)
    }

    pub fn receiving(&mut self, handle: Handle) -> Option<&mut Ranked> {
        self.0.iter_mut().find(|epoch| epoch.handle() == handle)
    }

    /// The handle of the sending epoch, if traffic now should roll it over.
    pub fn worn(&self, now: Timestamp) -> Option<Handle> {
        let epoch = self.0.iter().rfind(|epoch| epoch.can_send())?;
        let is_worn = now >= epoch.started + MAX_AGE || epoch.keys.sealer.sealed() >= MAX_ENVELOPES;
        is_worn.then(|| epoch.handle())
    }

    /// Adds a handshake's epoch.
    pub fn add(
        &mut self,
        engine: &mut Engine,
        bond: u32,
        keys: Epoch,
        generation: u64,
        is_lower_root: bool,
    ) -> Rank {
        let rank = Rank {
            generation,
            begun_by_lower_root: keys.began_here == is_lower_root,
            initiator_handle: if keys.began_here {
                keys.sealer.handle()
            } else {
                keys.opener.handle()
            },
        };
        self.insert(engine, bond, rank, keys);
        rank
    }

    pub fn insert(&mut self, engine: &mut Engine, bond: u32, rank: Rank, keys: Epoch) {
        if self.0.len() >= MAX_EPOCHS {
            let unused = self.0.iter().position(|epoch| !epoch.keys.opener.is_used());
            routes::close(engine, self.0.remove(unused.unwrap_or(0)).route());
        }
        let epoch = Ranked { rank, keys, started: engine.now };
        routes::open(engine, epoch.route(), bond);
        self.0.reserve_exact(1);
        self.0.insert(self.0.partition_point(|other| other.place() < epoch.place()), epoch);
    }

    /// Erases the epochs below that place, or all of them.
    pub fn erase(&mut self, engine: &mut Engine, below: Option<Place>) {
        let count = self.0.partition_point(|epoch| below.is_none_or(|place| epoch.place() < place));
        if count > 0 {
            for epoch in self.0.drain(..count) {
                routes::close(engine, epoch.route());
            }
        }
    }

    pub fn forget_skipped(&mut self) {
        self.0.iter_mut().for_each(|epoch| epoch.keys.opener.forget_skipped());
    }

    pub fn rewind(&mut self, now: Timestamp) {
        self.0.iter_mut().for_each(|epoch| epoch.started = epoch.started.min(now));
    }

    pub fn routes(&self) -> impl Iterator<Item = [u8; 16]> {
        self.0.iter().map(Ranked::route)
    }
}

impl Ranked {
    pub fn place(&self) -> Place {
        (self.rank, self.keys.rollovers)
    }

    /// The side that answers an offer cannot know that the peer has the new epoch until it is used.
    fn can_send(&self) -> bool {
        self.keys.rollovers == 0 || self.keys.began_here || self.keys.opener.is_used()
    }

    fn handle(&self) -> Handle {
        self.keys.opener.handle()
    }

    fn route(&self) -> [u8; 16] {
        route(self.handle())
    }
}

/// An epoch's handle, as a key of the one routing table.
pub(super) fn route(handle: Handle) -> [u8; 16] {
    let mut route = [0; 16];
    route[..12].copy_from_slice(&handle);
    route
}
