//! The parties that may not know how an agreement stands here.

use super::{Agreement, Agreements};
use crate::engine::Engine;
use crate::identity::RootId;
use crate::store::Kind;

/// Stands in place of a version for a party that may lack more than a proposal.
const OUT_OF_TOUCH: u64 = 0;

impl Agreements {
    /// The bond with `peer` has ended with `content` in its outbox.
    pub(super) fn note_unheard(&mut self, engine: &mut Engine, peer: RootId, content: &[u8]) {
        if let Some(message) = super::Message::in_stream(content)
            && let Some((context, _)) = message.about(&mut self.chains)
            && let Ok(agreement) = self.get_mut(&context)
        {
            agreement.note_out_of_touch(engine, peer);
        }
    }
}

impl Agreement {
    pub(super) fn is_unreached(&self, root: RootId) -> bool {
        self.unreached.contains(&(root, OUT_OF_TOUCH))
            || self.unreached.contains(&(root, self.version())) && !self.has_approved(root)
    }

    /// The proposal of the current version did not reach `peer`.
    pub(super) fn note_unreached(&mut self, engine: &mut Engine, peer: RootId) {
        self.add_unreached(engine, (peer, self.version()));
    }

    pub(super) fn note_out_of_touch(&mut self, engine: &mut Engine, peer: RootId) {
        self.add_unreached(engine, (peer, OUT_OF_TOUCH));
    }

    pub(super) fn note_in_touch(&mut self, engine: &mut Engine, peer: RootId) {
        if let Some(index) = self.unreached.iter().position(|it| *it == (peer, OUT_OF_TOUCH)) {
            self.unreached.remove(index);
            self.save_unreached(engine);
        }
    }

    fn add_unreached(&mut self, engine: &mut Engine, entry: (RootId, u64)) {
        if !self.unreached.contains(&entry) {
            let current = self.version();
            self.unreached.retain(|(_, version)| [current, OUT_OF_TOUCH].contains(version));
            self.unreached.push(entry);
            self.save_unreached(engine);
        }
    }

    fn save_unreached(&self, engine: &mut Engine) {
        let key = engine.blind(Kind::Unreached, self.context().as_bytes());
        match self.unreached.is_empty() {
            true => engine.delete(key),
            false => engine.save(key, &(self.context().to_owned(), self.unreached.clone())),
        }
        self.report(engine);
    }
}
