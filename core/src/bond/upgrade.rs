//! Carrying on a bond that was stored under wire version 1.

use super::Bond;
use crate::engine::Engine;
use crate::packet::VERSION;

impl Bond {
    /// Keeps the stream, and agrees new keys for it.
    pub fn upgrade(&mut self, engine: &mut Engine) {
        // A verdict's seal does not cover its version.
        if let Some([version, ..]) = self.relation.unconfirmed.as_deref_mut() {
            *version = VERSION;
            self.save_relation(engine);
        }
        self.end_epochs(engine);
        self.schedule_handshake(engine);
    }
}
