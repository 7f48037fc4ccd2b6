//! The names that the person gives contacts.

use super::Engine;
use crate::document::Object;
use crate::error::Result;
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::identity::{RootId, check_name};
use crate::store::{Kind, RecordKey};
use crate::text::lowercase;
use crate::wallet::Question;
use crate::wire::Codec;

impl Engine {
    /// Prompts vouch for the name, so a model must not be able to choose it alone.
    pub fn ask_to_name(&mut self, peer: RootId, typed: &str) -> Result<ItemId> {
        let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        check_name(&name)?;
        let details = Object::new().with("peer", &peer).with("name", &name);
        let question = Question::action("name", &details)?;
        self.cancel_topic(Topic::Name, Some(peer));
        self.ask(GatedOperation::new(Topic::Name, Some(peer), &name), question, String::new())
    }

    /// A name stands for one contact, so whoever had it before loses it.
    pub fn give_name(&mut self, peer: RootId, name: String) {
        let folded = lowercase(&name);
        let earlier = self.names.given.iter().find(|(_, given)| lowercase(given) == folded);
        if let Some(earlier) = earlier.map(|(root, _)| *root) {
            self.names.given.remove(&earlier);
            self.delete(self.blind(Kind::Name, earlier.as_bytes()));
        }
        self.save(self.blind(Kind::Name, peer.as_bytes()), &(peer, name.clone()));
        self.names.given.insert(peer, name);
        self.are_devices_behind = true;
    }

    pub(super) fn load_name(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let (peer, name) = <(RootId, String)>::from_wire(plain)?;
        self.check_name(key, peer.as_bytes())?;
        self.names.given.insert(peer, name);
        Ok(())
    }
}
