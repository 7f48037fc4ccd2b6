//! The worker's signed claim of what it did and spent.

use super::{Contract, Isolation, read_contract};
use crate::consent::confirmed::{About, Evidence};
use crate::consent::{RecentChains, host};
use crate::crypto::{Digest, SigningKey};
use crate::document::jws::Unverified;
use crate::document::{Object, record_field, word_field};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::grant::Amounts;
use crate::identity::{Chain, RootId};
use crate::locator::{check_artifact_path, covers};
use crate::text::{UntrustedText, trimmed};
use crate::time::Timestamp;
use crate::wire::codec;

pub(crate) const RECEIPT: &str = "handfast-receipt+jws";
const MAX_ARTIFACTS: usize = 256;

/// What a worker says of a task that has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskResult {
    /// How it ended.
    pub outcome: TaskOutcome,
    /// What it made.
    pub artifacts: Vec<TaskArtifact>,
    /// What it spent. Give each amount that the contract limits.
    pub usage: Amounts,
    /// The isolation that was really used.
    pub isolation: Isolation,
}

codec!(TaskResult { outcome, artifacts, usage, isolation });
record_field!(TaskResult { outcome, artifacts, usage, isolation });

/// How work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskOutcome {
    /// It was done.
    Succeeded,
    /// It ran and did not succeed.
    Failed,
    /// It was stopped.
    Cancelled,
}

codec!(enum TaskOutcome { 0 => Succeeded, 1 => Failed, 2 => Cancelled });
word_field!(TaskOutcome { Succeeded => "succeeded", Failed => "failed", Cancelled => "cancelled" });

/// A file that the work made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskArtifact {
    /// Where it goes, under a directory of the receiver's choice.
    pub path: UntrustedText,
    /// The SHA-256 of its bytes.
    pub hash: Digest,
    /// Its length in bytes.
    pub size: u64,
}

codec!(TaskArtifact { path, hash, size });
record_field!(TaskArtifact { path, hash, size });

/// A verified receipt, whose usage and isolation are within its contract. It shows what the worker
/// claims, and does not prove that the work was done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// What was asked.
    pub contract: Contract,
    /// What the worker says came of it, which may be a failure.
    pub result: TaskResult,
    /// When the worker says that it ended.
    pub at: Timestamp,
}

/// Signs the result of `contract`, with the `key` of `chain`'s leaf. It signs even a result that is
/// over budget or less isolated than agreed, since a worker must be able to admit that.
pub fn sign_receipt(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    contract: &str,
    result: &TaskResult,
) -> Result<String> {
    result.sign(now, chain, key, &read_contract(contract)?)
}

/// Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
/// downgrade. Each needs its root's confirmation, or else a leaf that is current at `now`, given
/// any newer `known` chains.
pub fn verify_receipt(
    now: Timestamp,
    receipt: &str,
    contract: &str,
    requester: RootId,
    worker: RootId,
    known: &[Chain],
) -> Result<Receipt> {
    let [asked, answered] = [contract, receipt].map(|text| Evidence::split(trimmed(text)));
    let recent = &mut RecentChains::default();
    let contract = Contract::open(asked.document, recent)?;
    let parties = (contract.requester.root(), contract.worker);
    ensure(parties == (requester, worker), ErrorCode::WRONG_PARTY)?;
    let signed = SignedReceipt::open(answered.document, worker, recent)?;
    let known = host::pins(known);
    asked.check(now, &contract.requester, About::Contract { worker }, &known)?;
    answered.check(now, &signed.chain, About::Receipt { requester }, &known)?;
    signed.check_answers(&contract)?;
    signed.result.check_kept(&contract)?;
    Ok(Receipt { contract, result: signed.result, at: signed.at })
}

/// A receipt with a good signature from the expected worker.
pub(crate) struct SignedReceipt {
    pub chain: Chain,
    pub result: TaskResult,
    pub contract: Digest,
    pub at: Timestamp,
}

impl SignedReceipt {
    pub fn open(receipt: &str, worker: RootId, recent: &mut RecentChains) -> Result<Self> {
        let signed = Self::read(receipt, recent)?;
        ensure(signed.chain.root() == worker, ErrorCode::WRONG_PARTY).map(|()| signed)
    }

    /// The same, whoever signed it.
    pub fn read(receipt: &str, recent: &mut RecentChains) -> Result<Self> {
        let mut jws = Unverified::parse(trimmed(receipt), &[RECEIPT])?;
        let (contract, result) = (jws.claims.get("contract")?, jws.claims.get("result")?);
        let (chain, at) = host::verify(jws, recent)?;
        Ok(Self { chain, result, contract, at })
    }

    pub fn check_answers(&self, contract: &Contract) -> Result<()> {
        ensure(self.contract == contract.hash, ErrorCode::WRONG_CONTRACT)?;
        check_artifacts(&self.result.artifacts)
    }
}

impl TaskResult {
    pub(crate) fn sign(
        &self,
        now: Timestamp,
        chain: &Chain,
        key: &SigningKey,
        contract: &Contract,
    ) -> Result<String> {
        ensure(contract.worker == chain.root(), ErrorCode::WRONG_PARTY)?;
        check_artifacts(&self.artifacts)?;
        chain.check_time(now)?;
        let claims = Object::new().with("contract", &contract.hash).with("result", self);
        host::sign(now, chain, key, RECEIPT, claims)
    }

    /// Refuses a downgrade, an overspend, and silence about an amount that has a limit.
    pub(crate) fn check_kept(&self, Contract { terms, .. }: &Contract) -> Result<()> {
        ensure(self.isolation >= terms.isolation, ErrorCode::ISOLATION_DOWNGRADE)?;
        let amounts = self.usage.each().into_iter().zip(terms.budget.each());
        amounts.zip(Amounts::NAMES).try_for_each(|(amounts, name)| match amounts {
            (None, Some(_)) => Err(ErrorCode::USAGE_UNKNOWN.because(name)),
            (Some(used), Some(limit)) if used > limit => Err(ErrorCode::OVER_BUDGET.because(name)),
            _ => Ok(()),
        })
    }
}

fn check_artifacts(artifacts: &[TaskArtifact]) -> Result<()> {
    within(artifacts.len(), MAX_ARTIFACTS)?;
    let mut earlier: Vec<String> = Vec::new();
    for (artifact, position) in artifacts.iter().zip(1..) {
        check_artifact_path(artifact.path.as_str()).map_err(|error| error.at(position))?;
        let path = artifact.path.as_str().to_ascii_lowercase();
        if earlier.iter().any(|other| covers(other, &path) || covers(&path, other)) {
            return Err(ErrorCode::UNSAFE_PATH
                .because("an earlier artifact has a clashing path")
                .at(position));
        }
        earlier.push(path);
    }
    Ok(())
}
