//! The recovery phrase that each contact has committed to, and the roots that they have left.

use super::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::{Commitment, RootId};
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

/// By root. The agent's own is among them.
#[derive(Default)]
pub(crate) struct Commitments(SortedMap<RootId, Pinned>);

#[derive(Clone)]
pub(crate) struct Pinned {
    pub first: Dated,
    /// The latest to another phrase. Either may be a thief's.
    pub rival: Option<Dated>,
    /// That of the root that the person accepted in this one's place.
    pub successor: Option<Commitment>,
}

codec!(Pinned { first, rival, successor });

#[derive(Clone)]
pub(crate) struct Dated {
    pub commitment: Commitment,
    /// When this agent first saw its phrase.
    pub since: Timestamp,
}

codec!(Dated { commitment, since });

impl Pinned {
    pub fn new(first: Dated, successor: Option<Commitment>) -> Self {
        Self { first, rival: None, successor }
    }

    /// The first that is to the phrase of `shown`, or the first that is not.
    pub fn find(&self, shown: &Commitment, is_same: bool) -> Option<&Dated> {
        self.both().find(|it| it.commitment.has_phrase_of(shown) == is_same)
    }

    fn both(&self) -> impl Iterator<Item = &Dated> {
        std::iter::once(&self.first).chain(&self.rival)
    }
}

impl Commitments {
    pub fn get(&self, root: RootId) -> Option<&Pinned> {
        self.0.get(&root)
    }

    pub fn successor(&self, root: RootId) -> Option<RootId> {
        self.get(root)?.successor.as_ref().map(Commitment::root)
    }

    pub fn is_retired(&self, root: RootId) -> bool {
        self.successor(root).is_some()
    }

    pub fn check_not_retired(&self, root: RootId) -> Result<()> {
        ensure(!self.is_retired(root), ErrorCode::ROOT_RETIRED)
    }

    pub fn retired(&self) -> impl Iterator<Item = RootId> {
        self.0.iter().filter(|(_, pinned)| pinned.successor.is_some()).map(|(root, _)| *root)
    }

    /// The root that its person has now.
    pub fn latest(&self, root: RootId) -> RootId {
        // An old host could have written a ring.
        let line = std::iter::successors(Some(root), |it| self.successor(*it));
        line.take(self.0.len() + 1).last().unwrap_or(root)
    }

    /// The retired roots that led to this one.
    pub fn former(&self, root: RootId) -> Vec<RootId> {
        let leads_here = |start: &RootId| {
            let line = std::iter::successors(self.successor(*start), |it| self.successor(*it));
            line.take(self.0.len()).any(|it| it == root)
        };
        self.retired().filter(leads_here).collect()
    }

    /// The commitments of other roots to the same phrase.
    pub fn kin(&self, shown: &Commitment) -> Vec<&Commitment> {
        let all = self.0.values().flat_map(Pinned::both).map(|it| &it.commitment);
        all.filter(|it| it.is_kin_of(shown)).collect()
    }

    /// Checks what another host wrote.
    pub fn check_arrivals(&self) -> Result<()> {
        for (root, pinned) in self.0.iter() {
            for Dated { commitment, .. } in pinned.both() {
                ensure(commitment.root() == *root, ErrorCode::WRONG_ROOT)?;
                commitment.verify()?;
            }
            if let Some(successor) = &pinned.successor {
                ensure(successor.follows(&pinned.first.commitment), ErrorCode::WRONG_ROOT)?;
                successor.verify()?;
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
        match self.commitments.get(peer).cloned() {
            None => self.pin_commitment(Pinned::new(dated, None)),
            Some(pinned) if pinned.find(shown, true).is_none() => {
                if pinned.rival.is_none() {
                    self.emit(Event::CommitmentConflict { peer });
                }
                self.pin_commitment(Pinned { rival: Some(dated), ..pinned });
            }
            Some(_) => {}
        }
    }

    pub fn pin_commitment(&mut self, pinned: Pinned) {
        let root = pinned.first.commitment.root();
        self.save(self.blind(Kind::Commitment, root.as_bytes()), &pinned);
        self.hold_commitment(root, pinned);
    }

    pub(super) fn load_commitment(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let pinned = Pinned::from_wire(plain)?;
        let root = pinned.first.commitment.root();
        self.check_name(key, root.as_bytes()).map(|()| self.hold_commitment(root, pinned))
    }

    fn hold_commitment(&mut self, root: RootId, pinned: Pinned) {
        if root == self.root() {
            self.own.host.commitment = Some(pinned.first.commitment.clone());
        }
        self.commitments.0.insert(root, pinned);
    }
}
