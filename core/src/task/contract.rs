//! The requester's signed description of one piece of work.

use std::time::Duration;

use crate::consent::confirmed::{About, Evidence};
use crate::consent::{RecentChains, host};
use crate::crypto::{Digest, SigningKey};
use crate::document::jws::Unverified;
use crate::document::{Json, Object, record_field, text_field, word_field};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::grant::{Amounts, GrantScope};
use crate::id::id;
use crate::identity::{Chain, RootId};
use crate::locator::check_upstream;
use crate::text::{UntrustedText, trimmed};
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

pub(crate) const CONTRACT: &str = "handfast-contract+jws";
const MAX_INPUT: usize = 256 << 10;
const MAX_UPSTREAMS: usize = 8;
const MAX_UPSTREAM_BYTES: usize = 255;
pub(crate) const MAX_TERM: Duration = DAY.saturating_mul(30);
/// Stands for an id that the agent is to choose.
const NO_ID: TaskId = TaskId([0; 16]);

id! {
    /// The id that the requester gives one piece of work. Using the same id again never runs the
    /// work twice.
    TaskId, 16
}

text_field!(TaskId);

/// What the work needs, and what it may spend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskTerms {
    /// Chosen by the requester, once for each piece of work. If it is left out, the agent chooses.
    pub id: TaskId,
    /// From 1. A later revision replaces the earlier, and needs consent of its own.
    pub revision: u64,
    /// The capabilities that the work needs.
    pub capabilities: Vec<UntrustedText>,
    /// The resources that it needs.
    pub resources: Vec<UntrustedText>,
    /// Where it may use the worker's credentials, such as `https://api.example.com/v1`.
    pub upstreams: Vec<UntrustedText>,
    /// The most that it may spend.
    pub budget: Amounts,
    /// The least isolation that it must run under.
    pub isolation: Isolation,
    /// When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day.
    pub deadline: Timestamp,
}

codec!(TaskTerms { id, revision, capabilities, resources, upstreams, budget, isolation, deadline });
record_field!(TaskTerms {
    id,
    revision,
    capabilities,
    resources,
    upstreams,
    budget,
    isolation,
    deadline
});

/// How strongly a task's work is isolated from the machine that runs it, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    /// An ordinary process of the host.
    Unconfined,
    /// Confined by the host's kernel: its own view of files and processes, and no network.
    Sandbox,
    /// A virtual machine with a kernel of its own.
    Vm,
}

codec!(enum Isolation { 0 => Unconfined, 1 => Sandbox, 2 => Vm });
word_field!(Isolation { Unconfined => "unconfined", Sandbox => "sandbox", Vm => "vm" });

/// A contract whose signature is good. Whether its signer is who you expect is yet to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contract {
    /// The hash of its text, which a receipt names.
    pub hash: Digest,
    /// The requester's chain, whose leaf signed it.
    pub requester: Chain,
    /// Who is to do the work.
    pub worker: RootId,
    /// The hash of the input.
    pub input: Digest,
    /// The terms.
    pub terms: TaskTerms,
}

/// Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf.
pub fn sign_contract(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    worker: RootId,
    terms: &TaskTerms,
    input: &Json,
) -> Result<String> {
    let recent = &mut RecentChains::default();
    Contract::sign(now, chain, key, worker, terms, input, recent).map(|(text, _)| text)
}

/// Checks a contract's signature, the form of its terms and any proof that follows it.
pub fn read_contract(contract: &str) -> Result<Contract> {
    let evidence = Evidence::split(trimmed(contract));
    let contract = Contract::open(evidence.document, &mut RecentChains::default())?;
    let about = About::Contract { worker: contract.worker };
    evidence.check_proof(contract.requester.root(), about).map(|_| contract)
}

impl Contract {
    /// Gives the text and what it says. Reading it back is what checks the form of the terms.
    pub(crate) fn sign(
        now: Timestamp,
        chain: &Chain,
        key: &SigningKey,
        worker: RootId,
        terms: &TaskTerms,
        input: &Json,
        recent: &mut RecentChains,
    ) -> Result<(String, Self)> {
        terms.check_request(now, Duration::ZERO, input)?;
        rule(terms.id != NO_ID, "give the task an id that is not all zeros")?;
        chain.check_time(now)?;
        let claims = Object::new()
            .with("worker", &worker)
            .with("input", &input.digest())
            .with("terms", terms);
        let text = host::sign(now, chain, key, CONTRACT, claims)?;
        Self::open(&text, recent).map(|contract| (text, contract))
    }

    pub(crate) fn open(contract: &str, recent: &mut RecentChains) -> Result<Self> {
        let text = trimmed(contract);
        let mut jws = Unverified::parse(text, &[CONTRACT])?;
        let (worker, input) = (jws.claims.get("worker")?, jws.claims.get("input")?);
        let terms: TaskTerms = jws.claims.get("terms")?;
        let (requester, _) = host::verify(jws, recent)?;

        terms.scope().check_form()?;
        rule(terms.revision > 0, "revisions count from 1")?;
        rule(
            !terms.capabilities.is_empty() && !terms.resources.is_empty(),
            "name at least one capability and one resource",
        )?;
        rule(terms.upstreams.len() <= MAX_UPSTREAMS, "there must be at most 8 upstreams")?;
        let is_short = |upstream: &UntrustedText| upstream.as_str().len() <= MAX_UPSTREAM_BYTES;
        rule(terms.upstreams.iter().all(is_short), "an upstream must be at most 255 bytes")?;
        rule(worker != requester.root(), "the worker must not be the requester")?;
        terms.upstreams.iter().try_for_each(|upstream| check_upstream(upstream.as_str()))?;
        Ok(Self { hash: Digest::of(text.as_bytes()), requester, worker, input, terms })
    }
}

impl TaskTerms {
    /// The part of a grant that the work takes: one use.
    pub(crate) fn scope(&self) -> GrantScope {
        let (capabilities, resources) = (self.capabilities.clone(), self.resources.clone());
        GrantScope { capabilities, resources, budget: self.budget, uses: Some(1) }
    }

    /// Replaces the defaults' placeholders. A task that is `known` keeps its deadline, so that the
    /// same call again is the same task.
    pub(crate) fn completed(
        &self,
        now: Timestamp,
        fresh_id: impl FnOnce() -> TaskId,
        known: Option<&Self>,
    ) -> Self {
        let mut terms = self.clone();
        if terms.id == NO_ID {
            terms.id = fresh_id();
        }
        if terms.deadline == Timestamp::default() {
            terms.deadline = known.map_or(now + DAY, |known| known.deadline);
        }
        terms
    }

    pub(crate) fn check_request(
        &self,
        now: Timestamp,
        slack: Duration,
        input: &Json,
    ) -> Result<()> {
        within(input.as_str().len(), MAX_INPUT)?;
        ensure(now < self.deadline, ErrorCode::TASK_EXPIRED)?;
        rule(self.deadline <= now + MAX_TERM + slack, "the deadline must be at most 30 days ahead")
    }
}

/// The first revision, in a sandbox. An agent fills in a fresh id and a deadline in a day, which
/// `sign_contract` cannot.
impl Default for TaskTerms {
    fn default() -> Self {
        Self {
            id: NO_ID,
            revision: 1,
            capabilities: Vec::new(),
            resources: Vec::new(),
            upstreams: Vec::new(),
            budget: Amounts::default(),
            isolation: Isolation::Sandbox,
            deadline: Timestamp::default(),
        }
    }
}

fn rule(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::INVALID_CONTRACT.because(rule)) }
}
