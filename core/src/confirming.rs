//! An agent's calls for having its person confirm what it signed.

use crate::agent::Agent;
use crate::archive::{Entry, Name};
use crate::consent::Kept;
use crate::consent::confirmation::{ConfirmationDraft, ListedApproval, MAX_CONFIRMED};
use crate::consent::confirmed::About;
use crate::crypto::{Digest, Signature};
use crate::error::{ErrorCode, Result, ensure};
use crate::evidence;
use crate::gate::Prompt;
use crate::profile::Profile;
use crate::sorted::SortedMap;
#[cfg(feature = "delegation")]
use crate::task::TaskStatus;
use crate::time::Timestamp;
use crate::wallet::Request;

/// What the approvals of one request may take. The rest of it is then sure to fit.
const MAX_APPROVAL_BYTES: usize = 1280 << 10;
/// More than the terms and the hash of a listed approval take, apart from their roots.
const LISTING_BYTES: usize = 2048;
const ROOT_BYTES: usize = 64;

impl Agent {
    /// Whether to ask the person for a confirmation: a leaf has been replaced, and since then their
    /// root has not confirmed all that their hosts signed. Check it after each renewal or move, and
    /// at each start, since the person may have been away.
    pub fn confirmation_due(&self) -> bool {
        self.confirmations.is_due()
    }

    /// Makes a confirmation due although no leaf has been replaced, if anything is unconfirmed. Call
    /// it when the person asks to confirm, so that `awaited_archive` names what the request needs.
    pub fn begin_confirmation(&mut self, now: Timestamp) -> Result<()> {
        self.call(now, |agent| {
            agent.review_confirmations(true);
            Ok(())
        })
    }

    /// The wallet request that confirms this person's host-asserted approvals, contracts, receipts
    /// and checkpoints, so that they verify after the leaf that signed them has ended. It is none
    /// if all are confirmed. Ask again after each `add_confirmation`, since one request lists only
    /// so many.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, wallet, now);
    /// while let Some(request) = alice.confirmation_request(now)? {
    ///     alice.add_confirmation(now, &request, &wallet.sign(now, &request)?)?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn confirmation_request(&self, now: Timestamp) -> Result<Option<String>> {
        let (mut draft, mut room) = (ConfirmationDraft::new(now, self.root()), MAX_APPROVAL_BYTES);
        for (about, listed) in
            self.agreements.contexts().flat_map(|it| self.unconfirmed_statements(it))
        {
            let ListedApproval { terms, content, .. } = &listed;
            let size = content.as_str().len() + LISTING_BYTES + terms.roots.len() * ROOT_BYTES;
            if size <= room {
                room -= size;
                draft.list_statement(about, listed);
            }
        }
        let others = self.unconfirmed_others().into_iter().take(MAX_CONFIRMED - draft.count());
        others.for_each(|(hash, about)| draft.list(about, hash));
        (draft.count() > 0).then(|| Request::Confirmation(draft).text()).transpose()
    }

    /// The same request as a prompt, for a host that puts every question to its person in one way.
    /// It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
    pub fn confirmation_prompt(&self, now: Timestamp) -> Result<Option<Prompt>> {
        let Some(request) = self.confirmation_request(now)? else { return Ok(None) };
        Ok(Some(Prompt::apart(Request::parse(&request)?.render(&self.engine.names)?, request)))
    }

    /// Takes the root's signature of a request for a confirmation, whoever made the request. Each
    /// contact is sent the proofs that concern them, and both agents then export them with the
    /// evidence.
    pub fn add_confirmation(
        &mut self,
        now: Timestamp,
        request: &str,
        signature: &Signature,
    ) -> Result<()> {
        self.call(now, |agent| {
            let Self { engine, bonds, agreements, confirmations, .. } = agent;
            let draft = evidence::read_request(request)?;
            let shares = draft.attach(signature)?;
            ensure(draft.root == engine.root(), ErrorCode::WRONG_ROOT)?;
            for approval in &draft.approvals {
                agreements.send_proof(engine, bonds, approval, &shares);
            }
            for (person, share) in shares {
                confirmations.add_own(engine, bonds, person, share);
            }
            agent.review_confirmations(false);
            Ok(())
        })
    }

    /// Adds the proofs that this agent holds to documents that were saved earlier: consent records,
    /// contracts, receipts with their contracts, and checkpoints.
    pub fn with_proofs(&self, documents: &[String]) -> Result<Vec<String>> {
        let prove = |it: &evidence::Signed| {
            let proved = || self.confirmations.with_proof(it.signer, it.about, it.text.clone());
            it.wants_proof_by(it.signer).then(proved)
        };
        evidence::read(documents)?.into_iter().map(|it| it.with_proofs(prove)).collect()
    }

    /// Signs the audit log's length and last hash, without which a verifier refuses the log. The
    /// next commit notes the checkpoint, so that the person's next confirmation covers it.
    pub fn audit_checkpoint(&mut self, now: Timestamp) -> Result<String> {
        let checkpoint = self.engine.sign_checkpoint(now)?;
        let about = About::Checkpoint { signer: self.root() };
        self.confirmations.note(&mut self.engine, about, Digest::of(checkpoint.as_bytes()));
        Ok(checkpoint)
    }

    #[cfg(feature = "delegation")]
    pub(crate) fn task_with_proofs(&self, mut task: TaskStatus) -> TaskStatus {
        let (requester, worker) = (task.requester, task.worker);
        let prove = |signer, about, text| self.confirmations.with_proof(signer, about, text);
        task.contract = prove(requester, About::Contract { worker }, task.contract);
        task.receipt = task.receipt.map(|it| prove(worker, About::Receipt { requester }, it));
        task
    }

    /// Brings up to date which opened bodies are unconfirmed, and whether a confirmation is due.
    pub(crate) fn review_confirmations(&mut self, is_wanted: bool) {
        let archive = &self.engine.archive;
        let was_unconfirmed = |it: &&Entry| it.is_unconfirmed && archive.is_opened(&it.name);
        if archive.index.unconfirmed().any(|name| archive.is_opened(&name)) {
            let confirmed = self.finished().into_iter().filter_map(|thing| {
                let entry = archive.index.get(&thing.entry.name).filter(was_unconfirmed)?;
                (!self.has_unconfirmed(&thing.context)).then_some(*entry)
            });
            for entry in confirmed.collect::<Vec<_>>() {
                self.engine.put_entry(Entry { is_unconfirmed: false, ..entry }, &[]);
            }
            self.engine.save_index();
        }
        let is_due = (is_wanted || self.confirmation_due())
            && (self.engine.archive.index.unconfirmed().next().is_some()
                || self.agreements.contexts().any(|context| self.has_unconfirmed(context))
                || !self.unconfirmed_others().is_empty());
        self.confirmations.set_due(&mut self.engine, is_due);
    }

    /// Notes the contract or receipt of a task that is about to leave memory.
    pub(crate) fn note_unconfirmed(&mut self, name: &Name) {
        let Self { engine, confirmations, delegation, .. } = self;
        delegation.own_documents(engine.root(), Some(name), &mut |about, text| {
            confirmations.note(engine, about, Digest::of(text.as_bytes()));
        });
    }

    pub(crate) fn has_unconfirmed(&self, context: &str) -> bool {
        !self.unconfirmed_statements(context).is_empty()
    }

    /// A statement with its proof, if an approver signed it and one is held.
    pub(crate) fn with_approver_proof(&self, statement: String) -> String {
        match Kept(&statement).by_approver() {
            Some((approver, about)) => {
                self.confirmations.with_proof(approver.root, about, statement)
            }
            None => statement,
        }
    }

    /// What this person's hosts and retired approvers signed about the versions that have a record.
    fn unconfirmed_statements(&self, context: &str) -> Vec<(About, ListedApproval)> {
        let (own, mut listed) = (self.root(), Vec::new());
        let has_retired = self.engine.retired.contains_key(&own);
        let agreement = self.agreements.get(context).ok();
        let agreement = agreement.filter(|it| has_retired || !it.demands_a_person());
        for (file, statements) in agreement.into_iter().flat_map(|it| it.signed_for(own)) {
            let subject = file.terms.subject(&file.content);
            let Ok(consent) = subject.and_then(|subject| subject.id()) else { continue };
            let (approval, withdrawal) =
                (About::Approval { consent }, About::Withdrawal { consent });
            let mut found = Vec::new();
            for (place, text) in statements.iter().enumerate() {
                let about = if place == 0 { approval } else { withdrawal };
                let needs_proof = match Kept(text).by_approver() {
                    Some((approver, signed)) => {
                        signed == about && self.engine.is_retired(&approver)
                    }
                    None => place == 0 && !Kept(text).is_by_person(),
                };
                found.extend(needs_proof.then(|| (about, about.hash(text))));
            }
            for &hash in
                self.confirmations.noted().filter(|it| it.0 == approval).flat_map(|it| it.1)
            {
                if found.first() != Some(&(approval, hash)) {
                    found.push((approval, hash));
                }
            }
            for (about, hash) in found {
                if !self.confirmations.has_proof(own, about, hash) {
                    let (terms, content) = (file.terms.clone(), file.content.clone());
                    listed.push((about, ListedApproval { terms, content, hash }));
                }
            }
        }
        listed
    }

    /// Contracts, receipts and checkpoints, as many as a request lists if there are that many.
    fn unconfirmed_others(&self) -> SortedMap<Digest, About> {
        let (own, mut others) = (self.root(), SortedMap::new());
        self.delegation.own_documents(own, None, &mut |about, text| {
            let hash = Digest::of(text.as_bytes());
            if !self.confirmations.has_proof(own, about, hash) {
                others.insert(hash, about);
            }
        });
        for (about, hashes) in self.confirmations.noted() {
            if others.len() < MAX_CONFIRMED && !matches!(about, About::Approval { .. }) {
                others.extend(hashes.iter().map(|hash| (*hash, about)));
            }
        }
        others
    }
}
