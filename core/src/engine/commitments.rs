//! The recovery phrase that each contact has committed to, and the roots that they have left.

use super::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::{Commitment, RootId};
use crate::sorted::{SortedMap, SortedSet};
use crate::store::{Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

#[derive(Default)]
pub(crate) struct Commitments {
    /// The agent's own root is among them.
    pins: SortedMap<RootId, Pinned>,
    /// Those that have a successor.
    retired: SortedSet<RootId>,
}

#[derive(Clone)]
pub(crate) struct Pinned {
    pub trusted: Dated,
    /// The first to another phrase since then. Either may be a thief's.
    pub rival: Option<Dated>,
    /// The earliest that was trusted and is no longer, in case the person was deceived.
    set_aside: Option<Dated>,
    /// The root that the person accepted in this one's place.
    successor: Option<RootId>,
}

codec!(Pinned { trusted, rival, set_aside, successor });

#[derive(Clone)]
pub(crate) struct Dated {
    pub commitment: Commitment,
    /// When this agent first saw its phrase.
    pub since: Timestamp,
}

codec!(Dated { commitment, since });

impl Pinned {
    /// Of the trusted one and its rival, the first that is not to the phrase of `shown`.
    pub fn other_than(&self, shown: &Commitment) -> Option<&Dated> {
        let mut both = std::iter::once(&self.trusted).chain(&self.rival);
        both.find(|it| !it.commitment.has_phrase_of(shown))
    }

    pub fn all(&self) -> impl Iterator<Item = &Dated> {
        std::iter::once(&self.trusted).chain(&self.rival).chain(&self.set_aside)
    }
}

impl Commitments {
    pub fn get(&self, root: RootId) -> Option<&Pinned> {
        self.pins.get(&root)
    }

    pub fn successor(&self, root: RootId) -> Option<RootId> {
        self.get(root)?.successor
    }

    pub fn is_retired(&self, root: RootId) -> bool {
        self.retired.contains(&root)
    }

    pub fn check_not_retired(&self, root: RootId) -> Result<()> {
        ensure(!self.is_retired(root), ErrorCode::ROOT_RETIRED)
    }

    pub fn retired(&self) -> impl Iterator<Item = RootId> {
        self.retired.iter().copied()
    }

    /// The root that its person has now.
    pub fn latest(&self, root: RootId) -> RootId {
        // An old host could have written a ring.
        let line = std::iter::successors(Some(root), |it| self.successor(*it));
        line.take(self.pins.len() + 1).last().unwrap_or(root)
    }

    /// The retired roots that led to this one.
    pub fn former(&self, root: RootId) -> Vec<RootId> {
        let leads_here = |start: &RootId| {
            let line = std::iter::successors(self.successor(*start), |it| self.successor(*it));
            line.take(self.pins.len()).any(|it| it == root)
        };
        self.retired().filter(leads_here).collect()
    }

    /// The commitments of other roots to the same phrase.
    pub fn kin(&self, shown: &Commitment) -> Vec<&Dated> {
        self.pins
            .values()
            .flat_map(Pinned::all)
            .filter(|it| it.commitment.is_kin_of(shown))
            .collect()
    }

    /// Checks what another host wrote.
    pub fn check_arrivals(&self) -> Result<()> {
        for (root, pinned) in self.pins.iter() {
            for Dated { commitment, .. } in pinned.all() {
                ensure(commitment.root() == *root, ErrorCode::WRONG_ROOT)?;
                commitment.verify()?;
            }
        }
        Ok(())
    }
}

impl Engine {
    /// Takes what a contact showed in a handshake that no person judged.
    pub fn see_commitment(&mut self, shown: Option<&Commitment>) {
        let Some(shown) = shown else { return };
        let (peer, dated) = (shown.root(), Dated { commitment: shown.clone(), since: self.now });
        let pinned = self.commitments.get(peer).cloned();
        let is_news = pinned.as_ref().is_none_or(|pinned| {
            pinned.rival.is_none() && !pinned.trusted.commitment.has_phrase_of(shown)
        });
        // Only a person joins two roots, and a pin that is dated ahead would bar later ones.
        if !is_news || shown.is_ahead_of(self.now) || !self.commitments.kin(shown).is_empty() {
            return;
        }
        let Some(pinned) = pinned else { return self.trust_commitment(dated) };
        self.emit(Event::CommitmentConflict { peer });
        self.save_commitment(Pinned { rival: Some(dated), ..pinned });
    }

    /// Makes it the pin of its root, with no rival.
    pub fn trust_commitment(&mut self, trusted: Dated) {
        let earlier = self.commitments.get(trusted.commitment.root());
        let successor = earlier.and_then(|it| it.successor);
        let losers =
            earlier.map(|it| [it.set_aside.as_ref(), Some(&it.trusted)]).unwrap_or_default();
        let is_other = |it: &&Dated| !it.commitment.has_phrase_of(&trusted.commitment);
        let set_aside = losers.into_iter().flatten().find(is_other).cloned();
        self.save_commitment(Pinned { trusted, rival: None, set_aside, successor });
    }

    pub fn retire_root(&mut self, former: RootId, successor: RootId) {
        if let Some(pinned) = self.commitments.get(former).cloned() {
            self.save_commitment(Pinned { rival: None, successor: Some(successor), ..pinned });
        }
    }

    pub(super) fn load_commitment(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let pinned = Pinned::from_wire(plain)?;
        let root = pinned.trusted.commitment.root();
        self.check_name(key, root.as_bytes()).map(|()| self.hold_commitment(root, pinned))
    }

    fn save_commitment(&mut self, pinned: Pinned) {
        let root = pinned.trusted.commitment.root();
        self.save(self.blind(Kind::Commitment, root.as_bytes()), &pinned);
        self.hold_commitment(root, pinned);
    }

    fn hold_commitment(&mut self, root: RootId, pinned: Pinned) {
        if root == self.root() {
            self.own.host.commitment = Some(pinned.trusted.commitment.clone());
        }
        if pinned.successor.is_some() {
            self.commitments.retired.insert(root);
        }
        self.commitments.pins.insert(root, pinned);
    }
}
