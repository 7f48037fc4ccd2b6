//! Proposals and statements, as they spread from one bond to the next.

use super::message::Message;
use super::{
    Agreement, AgreementOptions, Agreements, Draft, HISTORY, PREFIX, bound_context, context_salt,
};
use crate::archive::{Matter, context_name};
use crate::audit::{AuditAct, ConsentRef};
use crate::bond::Bonds;
use crate::confirmations::Confirmations;
use crate::consent::{Statement, Terms};
use crate::crypto::Purpose;
use crate::document::Json;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::Topic;
use crate::identity::RootId;
use crate::wire::Codec;

/// How many proposals from one contact may wait at the gate, or be kept unanswered.
const MAX_UNANSWERED: usize = 16;
/// Another party, with other pins or another clock, may not find these.
const LEAF_FAULTS: [ErrorCode; 3] =
    [ErrorCode::LEAF_SUPERSEDED, ErrorCode::LEAF_EXPIRED, ErrorCode::LEAF_NOT_YET_VALID];

impl Agreements {
    pub fn propose(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peers: &[RootId],
        content: &Json,
        AgreementOptions { kind, root_required, least }: AgreementOptions,
    ) -> Result<String> {
        let roots = [peers, &[engine.root()]].concat();
        let terms = Terms {
            context: PREFIX.into(),
            kind,
            version: 1,
            roots,
            root_required,
            least: Some(least),
        }
        .normalised()?;
        // Anyone without a bond here must be within reach of someone who has one.
        let reachable = peers.iter().find(|peer| bonds.is_open(**peer)).or(peers.first());
        bonds.open(*reachable.ok_or(ErrorCode::INVALID_TERMS)?)?;
        self.check_may_consent()?;
        check_can_send(engine, bonds, &terms, content)?;
        let context = bound_context(PREFIX, &engine.random.draw(Purpose::Document), &terms.roots);
        self.take_proposal(
            engine,
            bonds,
            None,
            Terms { context: context.clone(), ..terms },
            content,
            0,
        )?;
        Ok(context)
    }

    pub fn revise(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        context: &str,
        content: &Json,
    ) -> Result<u64> {
        let agreement = self.get(context)?;
        ensure(
            agreement.is_general() && agreement.draft.upstream.is_none(),
            ErrorCode::NOT_THE_PROPOSER,
        )?;
        let terms = Terms { version: agreement.version() + 1, ..agreement.draft.terms.clone() };
        let version = terms.version;
        self.check_may_consent()?;
        check_can_send(engine, bonds, &terms, content)?;
        self.take_proposal(engine, bonds, None, terms, content, 0).map(|()| version)
    }

    pub fn on_content(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        confirmations: &mut Confirmations,
        peer: RootId,
        body: &[u8],
    ) -> Result<()> {
        match Message::from_wire(body)? {
            Message::Statement { statement } => self.on_statement(engine, bonds, peer, &statement),
            Message::Proposal { terms, content, told } => {
                let name = context_name(&terms.context);
                if !engine.hold_for_archive(name, peer, Matter::Agreement, body)?
                    && self.admit(engine, bonds, peer, &terms, &content, told)?
                {
                    self.take_proposal(engine, bonds, Some(peer), terms, &content, told)?;
                }
                Ok(())
            }
            Message::Compare(page) => self.answer_page(engine, bonds, confirmations, peer, page),
            Message::More { after } => {
                self.send_page(engine, bonds, peer, false, after);
                Ok(())
            }
            Message::Copy(copy) => self.on_copy(engine, bonds, peer, &copy, body),
            Message::Lacks { context, version } => {
                self.on_lacks(engine, bonds, peer, &context, version)
            }
            Message::Proof(proof) => self.on_proof(engine, bonds, confirmations, peer, proof, body),
            Message::Name { context, certificate } => {
                self.on_name(engine, bonds, peer, (&context, &certificate), body)
            }
        }
    }

    pub fn on_statement(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        text: &str,
    ) -> Result<()> {
        let statement = Statement::open_with(text, &mut self.chains)?;
        if let Statement::Withdrawal { withdrawal } = &statement
            && withdrawal.root == peer
        {
            self.remember(engine, withdrawal, text);
        }
        let (context, _) = statement.about();
        let message = Message::Statement { statement: text.into() }.to_wire();
        if engine.hold_for_archive(context_name(context), peer, Matter::Agreement, &message)? {
            return Ok(());
        }
        let agreement = self.among(peer, context)?;
        match &statement {
            Statement::Approval { approval } => {
                // Not `check_version`: nobody would see what changed, and finding it is slow.
                ensure(approval.subject.version == agreement.version(), ErrorCode::STALE_VERSION)?;
                // This person's approval comes from the gate, never from a former host's keys.
                let is_own = approval.root == engine.root();
                ensure(!is_own || agreement.has_approved(approval.root), ErrorCode::OWN_ROOT)?;
                agreement.count_approval(engine, bonds, peer, approval, text).inspect_err(|error| {
                    if approval.root != peer && LEAF_FAULTS.contains(&error.code()) {
                        agreement.catch_up_with_all(engine, bonds);
                    }
                })
            }
            Statement::Withdrawal { withdrawal } => {
                agreement.count_withdrawal(engine, bonds, peer, withdrawal, text)
            }
        }
    }

    /// Starts an agreement with one peer, or moves it to another version, and sends no proposal:
    /// both sides do this from a message of their own. `by` is who put the content forward.
    pub fn set(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        by: RootId,
        terms: &Terms,
        content: &Json,
    ) -> Result<&mut Agreement> {
        let terms = terms.normalised()?;
        let peer = terms.roots.iter().copied().find(|root| *root != engine.root());
        let agreement = self.put(engine, bonds, by, peer, terms, content)?;
        if !agreement.is_for_a_task() {
            agreement.tell_of_crossing(engine, bonds);
        }
        Ok(agreement)
    }

    /// Checks that a peer's terms are sound, and those of any agreement that has their context.
    pub(super) fn check_terms(
        &self,
        engine: &Engine,
        peer: RootId,
        prefix: &str,
        terms: &Terms,
    ) -> Result<()> {
        ensure(terms.normalised()? == *terms, ErrorCode::INVALID_TERMS)?;
        let salt = context_salt(prefix, &terms.context).ok_or(ErrorCode::WRONG_CONTEXT)?;
        let rest = terms.context.strip_prefix(&bound_context(prefix, &salt, &terms.roots));
        let is_bound =
            rest.is_some_and(|it| it.is_empty() || prefix != PREFIX && it.starts_with('/'));
        ensure(is_bound, ErrorCode::WRONG_CONTEXT)?;
        ensure(
            terms.roots.contains(&peer) && terms.roots.contains(&engine.root()),
            ErrorCode::NOT_A_PARTY,
        )?;
        let Ok(known) = self.get(&terms.context) else { return Ok(()) };
        let same = Terms { version: terms.version, ..known.draft.terms.clone() };
        ensure(same == *terms, ErrorCode::WRONG_CONTEXT)
    }

    /// Checks a peer's proposal, and says whether it is news.
    fn admit(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        peer: RootId,
        terms: &Terms,
        content: &Json,
        told: u64,
    ) -> Result<bool> {
        self.check_terms(engine, peer, PREFIX, terms)?;
        ensure(told.checked_shr(terms.roots.len() as u32).unwrap_or(0) == 0, ErrorCode::MALFORMED)?;
        let Ok(known) = self.get(&terms.context) else {
            ensure(bonds.get(peer)?.permissions()?.agreements, ErrorCode::NOT_PERMITTED)?;
            // If a deleted one could be proposed again, declining would withdraw from what was agreed.
            ensure(!engine.has_indexed(&context_name(&terms.context)), ErrorCode::ID_REUSED)?;
            ensure(terms.version >= 1, ErrorCode::WRONG_VERSION)?;
            self.check_may_consent()?;
            engine.check_gate_room(Some(peer))?;
            return self.make_room(engine, peer).map(|()| true);
        };
        if terms.version == known.version() {
            return ensure(content == known.content(), ErrorCode::WRONG_CONTENT).map(|()| false);
        }
        ensure(terms.version > known.version(), ErrorCode::WRONG_VERSION)?;
        ensure(known.draft.upstream == Some(peer), ErrorCode::NOT_THE_PROPOSER)?;
        ensure(bonds.get(peer)?.permissions()?.agreements, ErrorCode::NOT_PERMITTED).map(|()| true)
    }

    fn make_room(&mut self, engine: &mut Engine, peer: RootId) -> Result<()> {
        if !has_gate_share(engine, peer) {
            return Err(ErrorCode::TABLE_FULL.over(MAX_UNANSWERED));
        }
        let own = engine.root();
        let unanswered = self.all.iter().filter(|other| {
            other.is_general() && other.draft.upstream == Some(peer) && !other.is_signed_by(own)
        });
        if unanswered.clone().count() >= MAX_UNANSWERED
            && let Some(unasked) =
                unanswered.into_iter().find(|it| it.waiting_item(engine).is_none())
        {
            let context = unasked.context().to_owned();
            self.forget_unsigned(engine, &context);
        }
        Ok(())
    }

    /// Takes on a version, sends it to whoever has not been told, and asks the person.
    fn take_proposal(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: Option<RootId>,
        terms: Terms,
        content: &Json,
        told: u64,
    ) -> Result<()> {
        let (own, is_new) = (engine.root(), self.get(&terms.context).is_err());
        let by = from.unwrap_or(own);
        let agreement = self.put(engine, bonds, by, from, terms.clone(), content)?;
        for (index, root) in terms.roots.iter().enumerate() {
            if is_new && told >> index & 1 == 0 && Some(*root) != from && bonds.is_open(*root) {
                agreement.draft.downstream.push(*root);
            }
        }
        let context = terms.context;
        agreement.proposal(own, told).send(engine, bonds, by, &agreement.draft.downstream);
        agreement.tell_of_crossing(engine, bonds);
        agreement.report(engine);
        self.recall(engine, bonds, &context)?;
        if from.is_none_or(|peer| has_gate_share(engine, peer)) {
            return self.offer(engine, &context);
        }
        let agreement = self.get_mut(&context)?;
        agreement.draft.askable = true;
        agreement.save_draft(engine);
        Ok(())
    }

    pub(super) fn put(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        by: RootId,
        upstream: Option<RootId>,
        terms: Terms,
        content: &Json,
    ) -> Result<&mut Agreement> {
        let consent = ConsentRef::of(&terms.subject(content)?)?;
        let (context, content) = (terms.context.clone(), content.clone());
        match self.index(&context) {
            Ok(_) => self.get_mut(&context)?.replace(engine, bonds, terms, content)?,
            Err(index) => {
                let (downstream, history, records) = (Vec::new(), Vec::new(), Vec::new());
                let draft = Draft {
                    terms,
                    content,
                    upstream,
                    downstream,
                    askable: false,
                    asked: false,
                    may_be_approved: false,
                    seen: Vec::new(),
                    history,
                    records,
                    names: Vec::new(),
                };
                self.all.insert(index, Agreement::new(draft));
            }
        }
        engine.log(&AuditAct::Proposal { by, consent });
        let agreement = self.get_mut(&context)?;
        agreement.save_draft(engine);
        agreement.save_votes(engine);
        Ok(agreement)
    }
}

impl Agreement {
    /// The current version, for a downstream. Those in `told` already have it.
    pub(super) fn proposal(&self, own: RootId, mut told: u64) -> Message {
        let Draft { terms, content, downstream, .. } = &self.draft;
        for (index, root) in terms.roots.iter().enumerate() {
            told |= u64::from(*root == own || downstream.contains(root)) << index;
        }
        Message::Proposal { terms: terms.clone(), content: content.clone(), told }
    }

    /// A new version may have crossed the last approval, so that whoever withdrew has no record.
    fn tell_of_crossing(&self, engine: &mut Engine, bonds: &mut Bonds) {
        if self.draft.records.last().is_some_and(|&(version, _)| {
            version + 1 == self.version() && self.votes.withdrawn(version).next().is_some()
        }) {
            self.tell_everyone(engine, bonds);
        }
    }

    /// A new version needs new approvals. This person's of an unfinished version is withdrawn, or a
    /// peer could still complete that with it.
    fn replace(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        terms: Terms,
        content: Json,
    ) -> Result<()> {
        let (own, version) = (engine.root(), self.version());
        ensure(
            terms.roots == self.draft.terms.roots && terms.version >= version,
            ErrorCode::WRONG_CONTEXT,
        )?;
        // A store that was restored cannot tell that it was agreed, but an honest proposer
        // withdraws first from what was not.
        let may_stand = self.is_complete()
            || self.is_pledged(own)
            || !(self.has_approved(own) || self.is_stopped() || self.draft.upstream.is_none());
        if self.is_general() && may_stand {
            self.stop_asking(engine);
        } else {
            self.abandon(engine, bonds)?;
        }
        let kept = usize::from(!self.has_approved(own));
        self.content_hash = content.digest();
        let Self { draft, votes, .. } = self;
        let earlier = std::mem::replace(&mut draft.content, content);
        if draft.asked {
            draft.seen.truncate(kept);
            draft.seen.push((version, earlier.clone()));
        }
        (draft.asked, draft.may_be_approved) = (false, false);
        if terms.version > version {
            draft.history.drain(..draft.history.len().saturating_sub(HISTORY - 1));
            draft.history.push((version, earlier));
        }
        draft.terms = terms;
        votes.approvals.clear();
        votes.withdrawals.retain(|withdrawal| {
            let is_evidence = draft.records.iter().any(|(agreed, _)| *agreed == withdrawal.version);
            withdrawal.root == own || is_evidence || withdrawal.version == draft.terms.version
        });
        Ok(())
    }
}

/// Whether one more of this contact's proposals may wait for the person.
fn has_gate_share(engine: &Engine, peer: RootId) -> bool {
    let theirs = engine.waiting().map(|item| &item.operation).filter(|operation| {
        let is_general = |(context, _): (String, u64)| context.starts_with(PREFIX);
        (operation.topic, operation.peer) == (Topic::Consent, Some(peer))
            && operation.data().is_ok_and(is_general)
    });
    theirs.count() < MAX_UNANSWERED
}

fn check_can_send(engine: &Engine, bonds: &Bonds, terms: &Terms, content: &Json) -> Result<()> {
    engine.check_gate_room(None)?;
    let mut open =
        terms.roots.iter().filter_map(|root| bonds.get(*root).ok()).filter(|bond| bond.is_open());
    open.try_for_each(|bond| bond.check_room(content.as_str().len()))
}
