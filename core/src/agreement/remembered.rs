//! Withdrawals that contacts sent of their own, kept apart from any agreement.
//!
//! A forwarder could otherwise defeat one by holding the proposal back until it was refused as
//! unknown, or by crowding the agreement out and proposing it again.

use super::{Agreements, PREFIX};
use crate::bond::Bonds;
use crate::consent::Withdrawal;
use crate::engine::Engine;
use crate::error::Result;
use crate::identity::RootId;
use crate::store::Kind;
use crate::wire::codec;

const PER_CONTACT: usize = 64;

/// One contact's latest withdrawals, oldest first.
pub(super) struct Remembered {
    peer: RootId,
    entries: Vec<Entry>,
}

codec!(Remembered { peer, entries });

struct Entry {
    context: String,
    version: u64,
    statement: String,
}

codec!(Entry { context, version, statement });

impl Agreements {
    pub(super) fn remember(&mut self, engine: &mut Engine, withdrawal: &Withdrawal, text: &str) {
        let &Withdrawal { root: peer, ref context, version, .. } = withdrawal;
        let context = context.as_str();
        if !context.starts_with(PREFIX) || context.len() != PREFIX.len() + 64 {
            return;
        }
        let earlier = self.remembered.iter().position(|theirs| theirs.peer == peer);
        let earlier = earlier.map(|index| self.remembered.swap_remove(index).entries);
        let mut entries = earlier.unwrap_or_default();
        entries.retain(|entry| (entry.context.as_str(), entry.version) != (context, version));
        entries.drain(..entries.len().saturating_sub(PER_CONTACT - 1));
        entries.push(Entry { context: context.into(), version, statement: text.into() });
        let theirs = Remembered { peer, entries };
        engine.save(engine.blind(Kind::Withdrawals, peer.as_bytes()), &theirs);
        self.remembered.push(theirs);
    }

    /// Counts those that apply to the version just taken on.
    pub(super) fn recall(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        context: &str,
    ) -> Result<()> {
        let terms = self.get(context)?.draft.terms.clone();
        let parties = self.remembered.iter().filter(|theirs| terms.roots.contains(&theirs.peer));
        let entries = parties.flat_map(|theirs| &theirs.entries);
        let matching =
            entries.filter(|entry| entry.context == context && entry.version == terms.version);
        for statement in matching.map(|entry| entry.statement.clone()).collect::<Vec<_>>() {
            let withdrawal = Withdrawal::open(&statement)?;
            // One that names another content was never about this proposal.
            let _ = self.get_mut(context)?.count_withdrawal(
                engine,
                bonds,
                withdrawal.root,
                &withdrawal,
                &statement,
            );
        }
        Ok(())
    }
}
