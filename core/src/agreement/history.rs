//! Agreements that leave memory, alone or with the negotiation or task that they belong to.

use super::{Agreement, Agreements};
use crate::archive::{Body, Finished, Matter, context_name};
use crate::bond::Bonds;
use crate::engine::Engine;
use crate::gate::{GatedOperation, Topic};
use crate::identity::RootId;
use crate::status::AgreementState;
use crate::store::Kind;

impl Agreements {
    /// The general agreements that are not open.
    pub fn finished(&self) -> Vec<Finished> {
        let finished = |it: &Agreement| Finished {
            unasked_by: it.draft.upstream,
            ..Finished::new(Matter::Agreement, context_name(it.context()), it.context())
        };
        let general = self.all.iter().filter(|it| it.is_general());
        general.filter(|it| it.state() != AgreementState::Open).map(finished).collect()
    }

    pub fn contexts(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(Agreement::context)
    }

    /// Adds to `thing` what the agreement in its context says, if there is one.
    pub fn describe(&self, engine: &Engine, bonds: &Bonds, thing: &mut Finished) {
        let (own, Ok(agreement)) = (engine.root(), self.get(&thing.context)) else { return };
        let Agreement { draft, votes, .. } = agreement;
        let has_approved = agreement.may_have_approved(own) || !draft.records.is_empty();
        thing.people = draft.terms.roots.iter().copied().filter(|root| *root != own).collect();
        thing.unasked_by = thing.unasked_by.filter(|_| !has_approved);
        thing.entry.stamp = (agreement.version() as u16)
            .wrapping_mul(257)
            .wrapping_add(votes.withdrawals.len() as u16);
        let contents = draft.seen.iter().chain(&draft.history).map(|(_, content)| content);
        let texts = contents.chain([&draft.content]).map(|content| content.as_str().len());
        thing.size += texts.chain(draft.records.iter().map(|it| it.1.len())).sum::<usize>();

        // The person is being asked to sign it, or the next bond with a party has to repeat it.
        let has_left = |root: &RootId| bonds.get(*root).is_ok_and(|bond| !bond.is_open());
        let has_withdrawn = has_approved && votes.withdrawals.iter().any(|it| it.root == own);
        let mut asked = engine.waiting().filter(|it| it.operation.topic == Topic::Withdrawal);
        thing.is_needed = has_withdrawn && thing.people.iter().any(has_left)
            || asked.any(|it| agreement.withdrawal_operations(own).contains(&it.operation));
    }

    /// Closes every question about the agreement in this context, which is about to leave.
    pub fn stop_all_asking(&mut self, engine: &mut Engine, context: &str) {
        let Ok(agreement) = self.get_mut(context) else { return };
        agreement.stop_asking(engine);
        let operations = agreement.withdrawal_operations(engine.root());
        engine.cancel(&|operation| operations.contains(operation));
    }

    /// Takes the agreements of these things out of memory, and gives each thing's body so far.
    pub fn take_out(&mut self, engine: &Engine, things: &[Finished]) -> Vec<Body> {
        let mut stays = vec![true; self.all.len()];
        let pack = |thing: &Finished| {
            let index = self.index(&thing.context).ok()?;
            *stays.get_mut(index)? = false;
            self.all.get(index).map(|agreement| agreement.pack(engine))
        };
        let bodies = things.iter().map(pack).map(Option::unwrap_or_default).collect();
        let mut stays = stays.into_iter();
        self.all.retain(|_| stays.next().unwrap_or(true));
        self.all.shrink_to(2 * self.all.len());
        bodies
    }
}

impl Agreement {
    fn withdrawal_operations(&self, own: RootId) -> Vec<GatedOperation> {
        self.versions().map(|version| self.withdrawal_operation(own, version)).collect()
    }

    fn pack(&self, engine: &Engine) -> Body {
        let (context, mut body) = (self.context().to_owned(), Body::default());
        let key = |kind| engine.blind(kind, context.as_bytes());
        body.add(key(Kind::Agreement), &self.draft);
        body.add(key(Kind::Votes), &(context.clone(), self.votes.clone()));
        body.add(key(Kind::Unreached), &(context.clone(), self.unreached.clone()));
        body
    }
}
