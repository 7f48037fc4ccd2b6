//! Which roots have taken the place of which, by the commitments that someone holds.

use super::{Commitment, RootId};

#[derive(Clone, Default)]
pub(crate) struct Lineage(pub Vec<Commitment>);

impl Lineage {
    /// Far more recoveries than a person makes, so that a proof stays small.
    pub const MAX_IN_A_PROOF: usize = 64;

    pub fn add(&mut self, commitment: Commitment) {
        if !self.0.contains(&commitment) {
            self.0.push(commitment);
        }
    }

    /// The root that the owner of `root` has now, if that is another.
    pub fn latest(&self, root: RootId) -> Option<RootId> {
        let (mut latest, mut at) = (root, None);
        loop {
            let own = self.0.iter().filter(|it| it.root() == latest);
            let later = own.flat_map(|own| self.0.iter().filter(|it| it.follows(own)));
            // A thief could have signed a ring, so each step is dated later than the one before.
            match later.map(|it| (it.recovered_at(), it.root())).max().filter(|it| it.0 > at) {
                Some(next) => (at, latest) = next,
                None => return (latest != root).then_some(latest),
            }
        }
    }

    /// Whether `root` is `person`, or a root that they have left for it.
    pub fn is_of(&self, root: RootId, person: RootId) -> bool {
        root == person || self.latest(root) == Some(person)
    }

    /// The commitments that lead to `person`.
    pub fn of(&self, person: RootId) -> Self {
        Self(self.0.iter().filter(|it| self.is_of(it.root(), person)).cloned().collect())
    }
}
