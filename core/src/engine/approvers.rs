//! This person's approvers, the bonds that are links, and everyone's lists of who remains.

use super::Engine;
use crate::approver::{ApproverCertificate, ApproverDraft, ApproverList, Certified, Decree};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::ItemId;
use crate::identity::RootId;
use crate::store::{Kind, RecordKey};
use crate::wallet::Question;
use crate::wire::{Codec, codec};

/// Of one root. A list goes once a later one covers it, so few ever have more than two or three.
const MAX_LISTS: usize = 64;

#[derive(Default)]
pub(crate) struct Approvers {
    /// In the order linked. One that is removed stays until a list retires it.
    pub own: Vec<OwnApprover>,
    /// The other side of each link, whichever side this is. None ever becomes a contact.
    pub links: Vec<RootId>,
    /// The ids of the pairings by which a device may come.
    pub expected: Vec<[u8; 16]>,
}

codec!(Approvers { own, links, expected });

pub(crate) struct OwnApprover {
    pub certified: Certified,
    pub is_removed: bool,
    /// A backup or an old host may have left out its removal, so it waits for the root's next list.
    pub is_suspended: bool,
    /// The questions that the device has, each with a hash of what can change. None before the welcome.
    pub sent: Option<Vec<(ItemId, Digest)>>,
}

codec!(OwnApprover { certified, is_removed, is_suspended, sent });

impl OwnApprover {
    pub fn device(&self) -> RootId {
        self.certified.certificate.device
    }

    pub fn may_answer(&self) -> bool {
        !self.is_removed && !self.is_suspended
    }
}

impl Approvers {
    /// Those that are not removed.
    pub fn live(&self) -> impl Iterator<Item = &OwnApprover> {
        self.own.iter().filter(|approver| !approver.is_removed)
    }

    pub fn certified(&self, id: Digest) -> Option<&Certified> {
        let able = self.own.iter().filter(|approver| approver.may_answer());
        able.map(|it| &it.certified).find(|it| it.certificate.id == id)
    }
}

impl Engine {
    pub fn is_link(&self, peer: RootId) -> bool {
        self.approvers.links.contains(&peer)
    }

    pub fn is_retired(&self, approver: &ApproverCertificate) -> bool {
        self.lists(approver.root).iter().any(|list| list.retires(approver))
    }

    /// In the order of their numbers.
    pub fn lists(&self, root: RootId) -> &[ApproverList] {
        self.retired.get(&root).map_or(&[], Vec::as_slice)
    }

    pub fn save_approvers(&mut self) {
        self.are_devices_behind = true;
        if let Some(journal) = &mut self.journal {
            journal.put(&mut self.random, Kind::Approvers.only(), &|out| self.approvers.put(out));
        }
    }

    /// Keeps a list unless it is no news, and says whether it did. An older one stays, or a host
    /// that forgot it could have the root undo it unawares.
    pub fn keep_list(&mut self, list: &ApproverList) -> bool {
        let mut lists = self.lists(list.root).to_vec();
        if lists.iter().any(|held| held.covers(list)) {
            return false;
        }
        lists.retain(|held| !list.covers(held));
        let place = lists.partition_point(|held| held.number <= list.number);
        lists.insert(place, list.clone());
        if lists.len() > MAX_LISTS {
            if place == 0 {
                return false;
            }
            lists.remove(0);
        }
        self.save(self.blind(Kind::Retired, list.root.as_bytes()), &lists);
        self.retired.insert(list.root, lists);
        true
    }

    /// The question for the root, numbered after all that it is known to have signed.
    pub fn ask_root_to(&self, decree: Decree) -> Question {
        let (root, issued_at) = (self.root(), self.now);
        let own = self.approvers.own.iter().map(|it| &it.certified);
        let signed = own.map(|it| (it.certificate.number, &it.text));
        let last = signed.chain(self.lists(root).last().map(|it| (it.number, &it.text))).max();
        let follows = last.filter(|it| it.0 >= issued_at.as_millis()).map(|it| it.1.clone());
        Question::Approver(ApproverDraft { root, issued_at, follows, decree })
    }

    pub(super) fn load_approvers(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key.kind == Kind::Retired {
            let lists = Vec::<ApproverList>::from_wire(plain)?;
            let root = lists.first().ok_or(ErrorCode::STORE_DAMAGED)?.root;
            self.check_name(key, root.as_bytes())?;
            self.retired.insert(root, lists);
            return Ok(());
        }
        self.approvers = Codec::from_wire(plain)?;
        // An old host could have written this, and only the root may add an approver.
        let is_sound = self.approvers.own.iter().all(|approver| {
            let certificate = &approver.certified.certificate;
            certificate.root == self.root() && !self.is_retired(certificate)
        });
        ensure(is_sound, ErrorCode::STORE_DAMAGED)
    }
}
