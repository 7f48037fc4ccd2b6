//! What a prompt calls people.

use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::text::visible_string;

pub(super) const UNNAMED: &str = "the person whose identity is below";
pub(super) const CLAIMED: &str = "the contact who calls themselves ";

/// The names that an agent knows. A wallet, which keeps no state, knows none.
#[derive(Default)]
pub(crate) struct Names {
    /// What this person chose to call each contact.
    pub given: SortedMap<RootId, String>,
    /// What each contact calls themselves.
    pub claimed: SortedMap<RootId, String>,
}

impl Names {
    pub fn knows(&self, root: RootId) -> bool {
        self.given.contains_key(&root) || self.claimed.contains_key(&root)
    }

    /// Someone in a sentence. Only a name that this person gave stands unmarked.
    pub fn of(&self, root: RootId) -> String {
        match (self.given.get(&root), self.claimed.get(&root)) {
            (Some(given), _) => visible_string(given),
            (None, Some(claimed)) => format!("{CLAIMED}{}", visible_string(claimed)),
            (None, None) => UNNAMED.into(),
        }
    }
}
