//! An agent's calls for having its person confirm what it signed.

use crate::agent::Agent;
use crate::consent::confirmation::{ConfirmationDraft, MAX_CONFIRMED};
use crate::consent::confirmed::About;
use crate::crypto::Signature;
use crate::error::{ErrorCode, Result, ensure};
use crate::evidence;
use crate::gate::{ItemId, Prompt};
use crate::identity::RootId;
use crate::task::{TaskId, TaskOutput, TaskStatus};
use crate::time::Timestamp;
use crate::wallet::{Request, review};

/// The records whose approvals one request may list. The rest of it is then sure to fit.
const MAX_RECORD_BYTES: usize = 1280 << 10;

impl Agent {
    /// The wallet request that confirms this person's host-asserted approvals, contracts and
    /// receipts, so that they verify after the leaf that signed them has ended. It is none if all
    /// are confirmed. Ask after each renewal or move, and again after each `add_confirmation`,
    /// since one request lists only so many.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, wallet, now);
    /// while let Some(request) = alice.confirmation_request(now)? {
    ///     alice.add_confirmation(now, &request, &wallet.sign(now, &request)?)?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn confirmation_request(&self, now: Timestamp) -> Result<Option<String>> {
        let (own, mut room) = (self.root(), MAX_RECORD_BYTES);
        let mut draft = ConfirmationDraft::new(now, own);
        let records = self.agreements.records().map(|record| vec![record.to_owned()]);
        for texts in records.chain(self.task_documents()) {
            for (document, text) in evidence::read(&texts)?.iter().zip(&texts) {
                for signed in document.unconfirmed.iter().filter(|it| it.signer == own) {
                    let is_approval = matches!(signed.about, About::Approval { .. });
                    let size = if is_approval { text.len() } else { 0 };
                    let fits = size <= room && draft.count() < MAX_CONFIRMED;
                    if fits && self.confirmations.prove(own, signed.about, &signed.text).is_none() {
                        room -= size;
                        document.list(signed, &mut draft);
                    }
                }
            }
        }
        (draft.count() > 0).then(|| Request::Confirmation(draft).text()).transpose()
    }

    /// The same request as a prompt, for a host that puts every question to its person in one way.
    /// It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
    pub fn confirmation_prompt(&self, now: Timestamp) -> Result<Option<Prompt>> {
        let Some(request) = self.confirmation_request(now)? else { return Ok(None) };
        let (item, text) = (ItemId::from_bytes([0; 16]), review(now, self.root(), &request)?.text);
        Ok(Some(Prompt { item, text, code: None, request, expires_at: Timestamp::NEVER }))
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
        self.call(now, |Self { engine, bonds, confirmations, .. }| {
            let (root, shares) = evidence::shares(request, signature)?;
            ensure(root == engine.root(), ErrorCode::WRONG_ROOT)?;
            for (person, share) in shares {
                confirmations.add_own(engine, bonds, person, share);
            }
            Ok(())
        })
    }

    /// Adds the proofs that this agent holds to documents that were saved earlier: consent records,
    /// contracts, receipts with their contracts, and checkpoints.
    pub fn with_proofs(&self, documents: &[String]) -> Result<Vec<String>> {
        let prove = |it: &evidence::Signed| self.confirmations.prove(it.signer, it.about, &it.text);
        evidence::read(documents)?.into_iter().map(|it| it.with_proofs(prove)).collect()
    }

    pub(crate) fn record_with_proofs(&self, record: String) -> Result<String> {
        if self.confirmations.is_empty() {
            return Ok(record);
        }
        self.with_proofs(&[record]).map(|records| records.concat())
    }

    #[cfg(feature = "delegation")]
    pub(crate) fn task_with_proofs(&self, mut task: TaskStatus) -> TaskStatus {
        let (requester, worker) = (task.requester, task.worker);
        let prove = |signer, about, text: String| {
            self.confirmations.prove(signer, about, &text).unwrap_or(text)
        };
        task.contract = prove(requester, About::Contract { worker }, task.contract);
        task.receipt = task.receipt.map(|it| prove(worker, About::Receipt { requester }, it));
        task
    }

    #[cfg(feature = "delegation")]
    pub(crate) fn output_with_proofs(
        &self,
        requester: RootId,
        id: TaskId,
        output: TaskOutput,
    ) -> Result<TaskOutput> {
        let TaskStatus { contract, receipt, .. } = self.task(requester, id)?;
        Ok(TaskOutput { contract, receipt: receipt.unwrap_or(output.receipt), ..output })
    }

    /// Each task's contract, with its receipt if it has one.
    fn task_documents(&self) -> impl Iterator<Item = Vec<String>> {
        #[cfg(feature = "delegation")]
        let tasks = self.tasks();
        #[cfg(not(feature = "delegation"))]
        let tasks = Vec::<TaskStatus>::new();
        tasks.into_iter().map(|task| [task.contract].into_iter().chain(task.receipt).collect())
    }
}
