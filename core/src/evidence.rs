//! Making what a host signed last after its leaf has ended.
//!
//! Anyone who holds consent records, contracts, receipts or checkpoints makes a
//! [`confirmation_request`] of the person whose host signed them. That person's wallet shows and
//! signs it, and [`attach_confirmation`] gives the documents back with proofs. Every verifier takes
//! them in that form, at any time.

use crate::audit::{AuditHead, CHECKPOINT};
use crate::consent::confirmation::{ConfirmationDraft, ListedApproval};
use crate::consent::confirmed::{About, Evidence, Share};
use crate::consent::{Approval, RecentChains, RecordFile, Retirements, SignedBy, Statement};
use crate::crypto::{Digest, Signature};
use crate::document::jws::Unverified;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::{Commitment, Lineage, RootId};
use crate::sorted::{SortedMap, SortedSet};
use crate::task::{CONTRACT, Contract, RECEIPT, SignedReceipt};
use crate::text::trimmed;
use crate::time::Timestamp;
use crate::wallet::Request;

/// The wallet request by which `root` confirms whatever its hosts and approvers signed among
/// `documents`. Those are consent records, contracts, receipts with their contracts, and checkpoints.
/// With commitments among them, it also confirms for the roots that it has taken the place of.
pub fn confirmation_request(now: Timestamp, root: RootId, documents: &[String]) -> Result<String> {
    let (mut draft, mut listed) = (ConfirmationDraft::new(now, root), SortedSet::new());
    let (documents, mut lineage) = (read(documents)?, Lineage::default());
    documents.iter().filter_map(|it| it.commitment.clone()).for_each(|it| lineage.add(it));
    draft.lineage = lineage.of(root);
    let own = draft.own_roots();
    for document in &documents {
        for signed in document.signed.iter().filter(|it| own.contains(&it.signer)) {
            if signed.wants_proof_by(root) && listed.insert(signed.hash) {
                document.list(signed, &mut draft);
            }
        }
    }
    let request = Request::Confirmation(draft).text()?;
    // What a wallet would refuse is refused here.
    Request::parse(&request)?.to_sign().map(|_| request)
}

/// The `documents`, in order, with a proof added to each that the signed request confirms. Keep
/// these in place of the old ones.
pub fn attach_confirmation(
    request: &str,
    signature: &Signature,
    documents: &[String],
) -> Result<Vec<String>> {
    let draft = read_request(request)?;
    let (shares, mut is_used) = (draft.attach(signature)?, false);
    let mut prove = |signed: &Signed| {
        let proved = shares.iter().find_map(|(_, share)| signed.proved_by(share));
        let proved = proved.filter(|_| signed.wants_proof_by(draft.root));
        is_used |= proved.is_some();
        proved
    };
    let documents = read(documents)?.into_iter().map(|it| it.with_proofs(&mut prove));
    let documents = documents.collect::<Result<_>>()?;
    ensure(is_used, ErrorCode::WRONG_CONFIRMATION).map(|()| documents)
}

/// Refuses with `unconfirmed` if any of `documents` was signed under a root that the `retirements`
/// show to be retired, and the person's present root has not confirmed it. Use it after verifying a
/// receipt or a checkpoint; `verify_consent` takes the retirements itself.
pub fn check_retirements(documents: &[String], retirements: &[String]) -> Result<()> {
    let retirements = Retirements::open(retirements)?;
    for (document, position) in read(documents)?.iter().zip(1..) {
        let mut signed =
            document.signed.iter().filter(|it| !matches!(it.about, About::Withdrawal { .. }));
        signed
            .try_for_each(|it| retirements.check(it.signer, None, it.confirmer))
            .map_err(|error| error.at(position))?;
    }
    Ok(())
}

/// The root under which the owner of `root` has recovered, if the `retirements` show one.
pub fn heir(root: RootId, retirements: &[String]) -> Result<Option<RootId>> {
    Retirements::open(retirements).map(|known| known.lineage.latest(root))
}

pub(crate) fn read_request(request: &str) -> Result<ConfirmationDraft> {
    match Request::parse(request)? {
        Request::Confirmation(draft) => Ok(draft),
        _ => Err(ErrorCode::INVALID_ARGUMENT.because("this is not a request for a confirmation")),
    }
}

/// A document whose signatures are good.
pub(crate) struct Document<'a> {
    text: &'a str,
    record: Option<RecordFile>,
    commitment: Option<Commitment>,
    /// What is signed in it, and could have a proof.
    signed: Vec<Signed>,
}

pub(crate) struct Signed {
    pub signer: RootId,
    pub about: About,
    hash: Digest,
    pub text: String,
    is_by_root: bool,
    confirmer: Option<RootId>,
}

impl Signed {
    /// Whether a proof by `root`, which is the signer or their successor, would add anything.
    pub fn wants_proof_by(&self, root: RootId) -> bool {
        if root == self.signer {
            return self.confirmer.is_none() && !self.is_by_root;
        }
        self.confirmer != Some(root) && !matches!(self.about, About::Checkpoint { .. })
    }

    fn proved_by(&self, share: &Share) -> Option<String> {
        share.prove(&self.text, self.about.entry(self.hash))
    }
}

impl Document<'_> {
    fn list(&self, &Signed { about, hash, .. }: &Signed, draft: &mut ConfirmationDraft) {
        draft.list(about, hash);
        if let Some(RecordFile { terms, content, .. }) = &self.record {
            let (terms, content) = (terms.clone(), content.clone());
            draft.list_statement(about, ListedApproval { terms, content, hash });
        }
    }

    pub fn with_proofs(self, mut prove: impl FnMut(&Signed) -> Option<String>) -> Result<String> {
        let mut proved = |text: &str| {
            let signed = self.signed.iter().find(|it| it.text == Evidence::split(text).document);
            signed.and_then(&mut prove).unwrap_or_else(|| text.into())
        };
        let Some(mut record) = self.record else { return Ok(proved(self.text)) };
        record.approvals.iter_mut().chain(&mut record.withdrawals).for_each(|it| *it = proved(it));
        record.write()
    }
}

pub(crate) fn read(documents: &[String]) -> Result<Vec<Document<'_>>> {
    let mut reader = Reader::default();
    let texts = documents.iter().map(|text| trimmed(text));
    for text in texts.clone() {
        // A receipt may come before its contract. One that is at fault is reported in its turn.
        if let Ok(contract) = Contract::open(Evidence::split(text).document, &mut reader.recent) {
            reader.contracts.insert(contract.hash, (contract.requester.root(), contract.worker));
        }
    }
    texts.zip(1..).map(|(text, position)| reader.read(text).map_err(|it| it.at(position))).collect()
}

#[derive(Default)]
struct Reader {
    recent: RecentChains,
    /// The requester and the worker of each contract.
    contracts: SortedMap<Digest, (RootId, RootId)>,
}

impl Reader {
    fn read<'a>(&mut self, text: &'a str) -> Result<Document<'a>> {
        let record = text.starts_with('{').then(|| RecordFile::read(text)).transpose()?;
        let commitment = Commitment::is_text_of_one(text).then(|| text.parse()).transpose()?;
        let mut signed = Vec::new();
        let mut note = |evidence: Evidence<'_>, (signer, about): (RootId, About), is_by_root| {
            let (hash, text) = (about.hash(evidence.document), evidence.document.into());
            let confirmer = match is_by_root {
                true => evidence.check_roots_proof(signer, about)?,
                false => evidence.check_proof(signer, about)?,
            };
            signed.push(Signed { signer, about, hash, text, is_by_root, confirmer });
            Ok::<_, Error>(())
        };
        if let Some(RecordFile { terms, content, approvals, withdrawals, .. }) = &record {
            let subject = terms.subject(content)?;
            let consent = subject.id()?;
            for evidence in approvals.iter().map(|approval| Evidence::split(approval)) {
                let approval = Approval::open_with(evidence.document, &mut self.recent)?;
                approval.check_terms(&subject, &terms.roots)?;
                let is_by_root = approval.signed_by() == SignedBy::Root;
                note(evidence, (approval.root, About::Approval { consent }), is_by_root)?;
            }
            for evidence in withdrawals.iter().map(|statement| Evidence::split(statement)) {
                let statement = Statement::open_with(evidence.document, &mut self.recent)?;
                if let Some((approver, about)) = statement.by_approver()
                    && about == (About::Withdrawal { consent })
                {
                    note(evidence, (approver.root, about), false)?;
                }
            }
        } else if commitment.is_none() {
            let evidence = Evidence::split(text);
            note(evidence, self.open(evidence.document)?, false)?;
        }
        Ok(Document { text, record, commitment, signed })
    }

    /// Who signed a contract, a receipt or a checkpoint, and what it is about.
    fn open(&mut self, document: &str) -> Result<(RootId, About)> {
        Ok(match Unverified::parse(document, &[CONTRACT, RECEIPT, CHECKPOINT])?.typ {
            CONTRACT => {
                let Contract { requester, worker, .. } =
                    Contract::open(document, &mut self.recent)?;
                (requester.root(), About::Contract { worker })
            }
            RECEIPT => {
                let receipt = SignedReceipt::read(document, &mut self.recent)?;
                let missing = || ErrorCode::WRONG_CONTRACT.because("give its contract too");
                let &(requester, worker) =
                    self.contracts.get(&receipt.contract).ok_or_else(missing)?;
                ensure(receipt.chain.root() == worker, ErrorCode::WRONG_PARTY)?;
                (worker, About::Receipt { requester })
            }
            _ => {
                let signer = AuditHead::open_checkpoint(document)?.1.root();
                (signer, About::Checkpoint { signer })
            }
        })
    }
}
