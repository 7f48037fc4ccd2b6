//! What the agent asks of each optional profile, and what it lends one to work through.

#[cfg(not(all(feature = "negotiation", feature = "delegation", feature = "bridge")))]
pub(crate) mod absent;

use crate::agreement::Agreements;
use crate::archive::{Body, Finished, Name};
use crate::bond::Bonds;
use crate::consent::confirmed::About;
use crate::document::Json;
use crate::engine::{Approved, Engine, Signal, Timer};
use crate::error::Result;
use crate::identity::RootId;
use crate::store::RecordKey;

/// The layers that a profile works through.
pub(crate) struct LowerLayers<'a> {
    pub engine: &'a mut Engine,
    pub bonds: &'a mut Bonds,
    pub agreements: &'a mut Agreements,
}

/// The state machine of a part of the protocol that a side need not speak.
pub(crate) trait Profile {
    /// Takes one of its records. They come in the order of their keys.
    fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()>;

    /// What it has in memory that has finished. The agreements add what the consent to each says.
    fn finished(&self, _: &Engine, _: &Agreements) -> Vec<Finished> {
        Vec::new()
    }

    /// Takes a finished thing out of memory if it is its own, and adds its records to the body.
    fn take_out(&mut self, _: &Engine, _: &Finished, _: &mut Body) {}

    /// The brief that a context binds.
    fn brief(&self, _context: &str) -> Option<Json> {
        None
    }

    /// Visits what this person's hosts signed in its things, or only in the one with this name.
    fn own_documents(&self, _own: RootId, _: Option<&Name>, _: &mut dyn FnMut(About, &str)) {}

    /// Every record of the store has been loaded.
    fn on_loaded(&mut self, _: &mut LowerLayers<'_>) -> Result<()> {
        Ok(())
    }

    /// The clock may have stepped back, as after any load.
    fn on_rewound(&mut self, _: &mut LowerLayers<'_>) {}

    /// The store was a backup.
    fn on_restored(&mut self, _: &mut LowerLayers<'_>) {}

    /// Its records are about to go to another host, and must hold no key.
    fn on_leaving(&mut self, _: &mut LowerLayers<'_>) {}

    /// Its records came from another host, with no prompts, and have been read as a backup. From
    /// a contact book, none came.
    fn on_arrived(&mut self, _: &mut LowerLayers<'_>) {}

    /// This host has a newer leaf.
    fn on_renewed(&mut self, _: &mut LowerLayers<'_>) {}

    /// One of its own timers is due.
    fn on_timer(&mut self, _: &mut LowerLayers<'_>, _: Timer) {}

    /// Follows what happened to a bond, a prompt or an agreement.
    fn on_signal(&mut self, _: &mut LowerLayers<'_>, _: &Signal) {}

    /// Takes the steps that the last call, signal or timer has made possible.
    fn follow_up(&mut self, _: &mut LowerLayers<'_>) {}

    /// Whether it may still drop what everyone has approved in this context.
    fn is_unsettled(&self, _context: &str) -> bool {
        false
    }

    /// Whether `peer` holds a live grant from `own`, or has a started task with them.
    fn is_relied_on(&self, _own: RootId, _peer: RootId) -> bool {
        false
    }

    /// The person approved something that it asked.
    fn on_approved(&mut self, lower: &mut LowerLayers<'_>, approved: &Approved) -> Result<()>;

    /// Takes a peer's content for it. It must refuse before it sends anything.
    fn on_content(&mut self, lower: &mut LowerLayers<'_>, peer: RootId, body: &[u8]) -> Result<()>;
}
