//! What a negotiation is given.

use crate::consent::{Demand, Strength};
use crate::document::{Json, Object};
use crate::error::Result;
use crate::time::{DAY, Timestamp};
use crate::wire::{Codec, Reader};

/// What two people let their agents negotiate. Each text has at most 4,096 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brief {
    /// What is to be settled.
    pub goal: String,
    /// What makes an outcome acceptable.
    pub criteria: String,
    /// What the agents may decide alone.
    pub discretion: String,
    /// How many proposals both may make in all: 1 to 1,000.
    pub turns: u32,
    /// When it closes, at most 90 days ahead. Each side goes by its own clock.
    pub deadline: Timestamp,
    /// Whether both people must approve the result with their root keys.
    pub root_required: bool,
    /// With `person` or none, they must approve it with their root keys or approvers, so that the
    /// record lasts. With `host`, a typed code also approves.
    pub least: Option<Strength>,
}

impl Codec for Brief {
    fn put(&self, out: &mut Vec<u8>) {
        [&self.goal, &self.criteria, &self.discretion].iter().for_each(|text| text.put(out));
        ((self.turns, self.deadline), Demand(self.root_required, self.least)).put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (goal, criteria, discretion) = (reader.get()?, reader.get()?, reader.get()?);
        let ((turns, deadline), Demand(root_required, least)) = reader.get()?;
        Ok(Self { goal, criteria, discretion, turns, deadline, root_required, least })
    }
}

impl Brief {
    /// A brief that has only a goal: 20 proposals in all, within a week of `now`, and both people
    /// sign the result with their root keys or approvers.
    pub fn for_goal(now: Timestamp, goal: &str) -> Self {
        Self {
            goal: goal.into(),
            criteria: String::new(),
            discretion: String::new(),
            turns: 20,
            deadline: now + DAY.saturating_mul(7),
            root_required: false,
            least: Some(Strength::Person),
        }
    }

    pub(super) fn to_json(&self) -> Result<Json> {
        let members = Object::new()
            .with("goal", &self.goal)
            .with("criteria", &self.criteria)
            .with("discretion", &self.discretion)
            .with("turns", &self.turns)
            .with("deadline", &self.deadline)
            .with("root_required", &self.root_required)
            .optional("least", self.least.as_ref());
        members.finish()?.parse()
    }
}
