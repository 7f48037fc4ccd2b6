//! Agreements that leave memory: with their task for the archive, or because the person deletes them.

use super::{Agreement, Agreements};
use crate::archive::{Body, Entry, Index, Selection};
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::status::AgreementState;
use crate::store::Kind;

/// The contexts of deleted agreements. If a peer could propose one again, declining it would
/// withdraw from what was agreed.
pub(super) struct Deleted(pub Index);

impl Agreements {
    /// What names each general agreement that is not open, as it stands now.
    pub fn finished(&self, peer: Option<RootId>) -> Vec<[u8; 16]> {
        let is_theirs =
            |it: &&Agreement| peer.is_none_or(|peer| it.draft.terms.roots.contains(&peer));
        self.all.iter().filter(is_theirs).filter_map(Agreement::finished_as).collect()
    }

    pub fn delete_finished(&mut self, engine: &mut Engine, selection: &Selection) {
        let is_chosen =
            |it: &mut Agreement| it.finished_as().is_some_and(|it| selection.contains(&it));
        for agreement in self.all.extract_if(.., is_chosen) {
            let name = Deleted::name(agreement.context());
            let peer = agreement.draft.upstream.unwrap_or(engine.root());
            let happened = !agreement.draft.records.is_empty();
            let mut body = Body::default();
            agreement.pack(engine, &mut body);
            self.deleted.0.add_deleted(engine, Entry { name, peer, happened, body: None }, &body);
        }
    }
}

#[cfg(feature = "delegation")]
impl Agreements {
    /// Takes an agreement out of memory, if there is one, and adds its records to `body`.
    pub fn take_out(&mut self, engine: &mut Engine, context: &str, body: &mut Body) {
        if let Ok(index) = self.index(context) {
            self.all.remove(index).pack(engine, body);
        }
    }

    /// Lets the agreement that `take_out` made these records of be read, and not changed.
    pub fn open_archived(
        &mut self,
        engine: &Engine,
        records: &[crate::store::OpenedRecord],
    ) -> Result<()> {
        let mut read = Self::default();
        records.iter().try_for_each(|(key, plain)| read.load(engine, *key, plain))?;
        self.opened.extend(read.all.into_iter().map(|it| (it.context().to_owned(), it)));
        Ok(())
    }

    pub fn close_archived(&mut self) {
        self.opened.clear();
    }
}

impl Agreement {
    /// It changes with any news, so that nothing is deleted that the person was not asked about.
    fn finished_as(&self) -> Option<[u8; 16]> {
        let news = [self.version(), self.votes.withdrawals.len() as u64].map(u64::to_be_bytes);
        (self.is_general() && self.state() != AgreementState::Open)
            .then(|| Digest::of_parts(&[self.context().as_bytes(), news.as_flattened()]).half())
    }

    fn pack(mut self, engine: &mut Engine, body: &mut Body) {
        self.stop_asking(engine);
        let versions =
            self.draft.records.iter().map(|(version, _)| *version).chain([self.version()]);
        let withdrawals: Vec<_> = versions.map(|it| self.withdrawal_operation(it)).collect();
        engine.cancel(&|operation| withdrawals.contains(operation));
        let context = self.context().to_owned();
        let key = |kind| engine.blind(kind, context.as_bytes());
        body.add(key(Kind::Agreement), &self.draft);
        body.add(key(Kind::Votes), &(context.clone(), self.votes));
        body.add(key(Kind::Unreached), &(context.clone(), self.unreached));
    }
}

impl Deleted {
    pub fn check_unused(&self, context: &str) -> Result<()> {
        ensure(self.0.get(&Self::name(context)).is_none(), ErrorCode::ID_REUSED)
    }

    fn name(context: &str) -> [u8; 16] {
        Digest::of(context.as_bytes()).half()
    }
}

impl Default for Deleted {
    fn default() -> Self {
        Self(Index::new(Kind::DeletedAgreements))
    }
}
