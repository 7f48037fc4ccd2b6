//! What a root is asked to confirm. A host and a wallet each build the same bytes from it.

use super::confirmed::{About, CONFIRMATION, Share};
use super::tree::Tree;
use super::{Terms, host};
use crate::crypto::{Digest, Signature};
use crate::document::jws::Unsigned;
use crate::document::{Fields, Json, Object, record_field};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::{Lineage, RootId};
use crate::sorted::{SortedMap, SortedSet};
use crate::time::Timestamp;

pub(crate) const MAX_CONFIRMED: usize = 4096;

pub(crate) struct ConfirmationDraft {
    pub root: RootId,
    pub issued_at: Timestamp,
    pub approvals: Vec<ListedApproval>,
    pub withdrawals: Vec<ListedApproval>,
    pub contracts: Vec<ListedTask>,
    pub receipts: Vec<ListedTask>,
    pub checkpoints: Vec<Digest>,
    /// What leads to `root` from the earlier roots whose documents it confirms.
    pub lineage: Lineage,
}

/// An approval, or the withdrawal of one.
#[derive(Clone)]
pub(crate) struct ListedApproval {
    pub terms: Terms,
    pub content: Json,
    pub hash: Digest,
}

record_field!(ListedApproval { terms, content, hash });

/// A contract or a receipt, with the other party to its task.
pub(crate) struct ListedTask {
    pub peer: RootId,
    pub hash: Digest,
}

record_field!(ListedTask { peer, hash });

impl ConfirmationDraft {
    pub fn new(issued_at: Timestamp, root: RootId) -> Self {
        let (contracts, receipts) = (Vec::new(), Vec::new());
        Self {
            root,
            issued_at,
            approvals: Vec::new(),
            withdrawals: Vec::new(),
            contracts,
            receipts,
            checkpoints: Vec::new(),
            lineage: Lineage::default(),
        }
    }

    pub fn take(root: RootId, fields: &mut Fields) -> Result<Self> {
        Ok(Self {
            root,
            issued_at: fields.get("issued_at")?,
            approvals: fields.get("approvals")?,
            withdrawals: fields.optional("withdrawals")?.unwrap_or_default(),
            contracts: fields.get("contracts")?,
            receipts: fields.get("receipts")?,
            checkpoints: fields.get("checkpoints")?,
            lineage: host::take_lineage(fields)?,
        })
    }

    pub fn members(&self, object: Object) -> Object {
        self.with_lineage(object)
            .with("issued_at", &self.issued_at)
            .with("approvals", &self.approvals)
            .optional("withdrawals", Some(&self.withdrawals).filter(|it| !it.is_empty()))
            .with("contracts", &self.contracts)
            .with("receipts", &self.receipts)
            .with("checkpoints", &self.checkpoints)
    }

    /// Lists a document, unless it is a statement: that needs its terms and content.
    pub fn list(&mut self, about: About, hash: Digest) {
        match about {
            About::Approval { .. } | About::Withdrawal { .. } => {}
            About::Contract { worker: peer } => self.contracts.push(ListedTask { peer, hash }),
            About::Receipt { requester: peer } => self.receipts.push(ListedTask { peer, hash }),
            About::Checkpoint { .. } => self.checkpoints.push(hash),
        }
    }

    pub fn list_statement(&mut self, about: About, listed: ListedApproval) {
        match about {
            About::Withdrawal { .. } => self.withdrawals.push(listed),
            _ => self.approvals.push(listed),
        }
    }

    pub fn count(&self) -> usize {
        self.approvals.len()
            + self.withdrawals.len()
            + self.contracts.len()
            + self.receipts.len()
            + self.checkpoints.len()
    }

    pub fn to_sign(&self) -> Result<Vec<u8>> {
        Ok(self.unsigned(&self.groups()?)?.1.to_sign().to_vec())
    }

    /// Each person's share, or `bad_signature` if this is not the root's signature.
    pub fn attach(&self, signature: &Signature) -> Result<Vec<(RootId, Share)>> {
        let groups = self.groups()?;
        let (tree, unsigned) = self.unsigned(&groups)?;
        self.root.public_key().verify(unsigned.to_sign(), signature)?;
        let share = |(person, entries): (RootId, Tree)| {
            let path = tree.path(entries.top()?)?;
            Some((person, Share { confirmation: unsigned.attach(signature), entries, path }))
        };
        Ok(groups.into_iter().filter_map(share).collect())
    }

    /// Its root, and the earlier ones of that person's for which it confirms.
    pub fn own_roots(&self) -> SortedSet<RootId> {
        self.lineage.of(self.root).0.iter().map(|it| it.root()).chain([self.root]).collect()
    }

    fn with_lineage(&self, object: Object) -> Object {
        object.optional("commitments", Some(&self.lineage.0).filter(|it| !it.is_empty()))
    }

    fn unsigned(&self, groups: &[(RootId, Tree)]) -> Result<(Tree, Unsigned)> {
        let tree = Tree::new(groups.iter().filter_map(|(_, entries)| entries.top()).collect());
        let top = tree.top().ok_or(ErrorCode::NOTHING_TO_CONFIRM)?;
        let claims = Object::new().with("iss", &self.root).with("at", &self.issued_at);
        Ok((tree, Unsigned::new(CONFIRMATION, &self.with_lineage(claims).with("tree", &top))?))
    }

    /// The entries that concern each person, in the order of their roots.
    fn groups(&self) -> Result<Vec<(RootId, Tree)>> {
        within(self.count(), MAX_CONFIRMED)?;
        let own = self.own_roots();
        let mut groups = SortedMap::<RootId, Vec<Digest>>::new();
        let mut add =
            |person, about: About, hash| groups.entry(person).or_default().push(about.entry(hash));
        let statements = self.approvals.iter().chain(&self.withdrawals);
        for (place, ListedApproval { terms, content, hash }) in statements.enumerate() {
            ensure(terms.roots.iter().any(|it| own.contains(it)), ErrorCode::NOT_A_PARTY)?;
            let consent = terms.subject(content)?.id()?;
            let about = match place < self.approvals.len() {
                true => About::Approval { consent },
                false => About::Withdrawal { consent },
            };
            let others = terms.roots.iter().filter(|other| !own.contains(other));
            others.for_each(|other| add(*other, about, *hash));
        }
        for &ListedTask { peer, hash } in &self.contracts {
            add(peer, About::Contract { worker: peer }, hash);
        }
        for &ListedTask { peer, hash } in &self.receipts {
            add(peer, About::Receipt { requester: peer }, hash);
        }
        for &hash in &self.checkpoints {
            add(self.root, About::Checkpoint { signer: self.root }, hash);
        }
        Ok(groups.into_iter().map(|(person, entries)| (person, Tree::new(entries))).collect())
    }
}
