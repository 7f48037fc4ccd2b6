//! Finding where two parties differ, after something between them may have been lost.
//!
//! Each side asks for what it lacks, a page at a time, so no number of agreements fills an outbox.

use super::message::Message;
use super::{Agreement, Agreements};
use crate::bond::{Bonds, Layer};
use crate::confirmations::Confirmations;
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{Result, within};
use crate::identity::RootId;
use crate::policy::Budget;
use crate::wire::{Codec, codec};

const DIGESTS_PER_PAGE: usize = 256;
/// An answer ends with the agreement that takes it to this size.
const BYTES_PER_ANSWER: usize = 128 << 10;

/// What one side holds in the contexts after `after`, up to and with `last`.
pub(super) struct Page {
    /// Whether the receiver is to catch up too.
    opens: bool,
    after: String,
    last: Option<String>,
    digests: Vec<[u8; 16]>,
}

codec!(Page { opens, after, last, digests });

impl Agreements {
    pub(super) fn start_comparing(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        opens: bool,
    ) {
        if bonds.is_open(peer) {
            self.send_page(engine, bonds, peer, opens, String::new());
        }
    }

    pub(super) fn send_page(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        opens: bool,
        after: String,
    ) {
        let page: Vec<_> = self.shared_with(peer, &after).take(DIGESTS_PER_PAGE).collect();
        let last = page.get(DIGESTS_PER_PAGE - 1).map(|it| it.context().to_owned());
        let digests = page.into_iter().map(Agreement::digest).collect();
        let page = Page { opens, after, last, digests };
        bonds.tell(engine, peer, Layer::Agreement, &Message::Compare(page));
    }

    pub(super) fn answer_page(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        confirmations: &Confirmations,
        peer: RootId,
        Page { opens, after, mut last, digests }: Page,
    ) -> Result<()> {
        within(digests.len(), DIGESTS_PER_PAGE)?;
        if opens {
            let bucket = self.catch_ups.get(&peer).copied().unwrap_or_default();
            self.catch_ups.insert(peer, bucket.take(engine.now, Budget::default())?);
        }
        let mut sent = 0;
        let start = self.all.partition_point(|it| it.context() <= after.as_str());
        for agreement in self.all.iter_mut().skip(start).filter(|it| it.is_shared_with(peer)) {
            if last.as_deref().is_some_and(|last| last < agreement.context()) {
                break;
            }
            agreement.note_in_touch(engine, peer);
            if !digests.contains(&agreement.digest()) {
                sent += agreement.send_copies(engine, bonds, peer, true);
            }
            sent += agreement.repeat_for_strangers(engine, bonds, confirmations, peer);
            if sent >= BYTES_PER_ANSWER {
                last = Some(agreement.context().into());
            }
        }
        if let Some(after) = last {
            bonds.tell(engine, peer, Layer::Agreement, &Message::More { after });
        }
        if opens {
            engine.signal(Signal::OutOfStep { peer, is_found_here: false });
        }
        Ok(())
    }

    /// In the order of their contexts.
    pub(super) fn shared_with(
        &self,
        peer: RootId,
        after: &str,
    ) -> impl Iterator<Item = &Agreement> {
        let start = self.all.partition_point(|it| it.context() <= after);
        let rest = self.all.iter().skip(start);
        rest.filter(move |it| it.is_shared_with(peer))
    }
}

impl Agreement {
    /// A task's consent follows its task instead.
    pub(super) fn is_shared_with(&self, peer: RootId) -> bool {
        self.draft.terms.roots.contains(&peer) && !self.is_for_a_task()
    }

    /// An approval does not count here for its leaf, and another party may make a record with it.
    pub(super) fn catch_up_with_all(&self, engine: &mut Engine, bonds: &Bonds) {
        for &peer in &self.draft.terms.roots {
            if bonds.is_open(peer) && self.is_shared_with(peer) {
                engine.signal(Signal::OutOfStep { peer, is_found_here: true });
            }
        }
    }

    /// The same at two parties if neither has anything to tell the other.
    fn digest(&self) -> [u8; 16] {
        let mut held = (self.context().to_owned(), self.content_hash).to_wire();
        (self.version(), self.votes.is_flooded).put(&mut held);
        for version in self.versions() {
            (version, self.record(version).is_ok()).put(&mut held);
            let approvals = self.approvals(version);
            for &root in &self.draft.terms.roots {
                let own = self.votes.against(version).filter(|it| it.root == root);
                let withdrawal = own.map(|it| if it.is_by_person() { 4 } else { 2 }).max();
                let approval = approvals.iter().find(|it| it.root == root);
                let approval = approval.map(|it| if it.is_firm() { 9 } else { 1 });
                held.push(withdrawal.unwrap_or(0) | approval.unwrap_or(0));
            }
        }
        Digest::of(&held).half()
    }
}
