//! Gathering consent over pairwise bonds: who has approved which version, and who has withdrawn.

mod comparing;
mod context;
mod copies;
mod ending;
mod exchange;
mod history;
mod message;
mod own;
mod proofs;
mod remembered;
mod standing;
mod strangers;
mod unreached;
mod upkeep;
mod votes;

pub(crate) use context::{bound_context, context_salt};
use message::Message;
use remembered::Remembered;
use votes::Votes;

use crate::consent::{RecentChains, Strength, Terms};
use crate::crypto::Digest;
use crate::document::{Json, plain_pointer};
use crate::engine::Engine;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::RootId;
use crate::policy::Bucket;
use crate::sorted::SortedMap;
use crate::status::AgreementStatus;
use crate::store::{Kind, RecordKey};
use crate::text::{Untrusted, UntrustedText};
use crate::wire::{Codec, codec};

/// Starts the context of every agreement that is not part of a negotiation or a task.
const PREFIX: &str = "agreement/";
/// How many earlier versions are kept, to say what changed since each.
const HISTORY: usize = 4;

/// The options of `propose`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgreementOptions {
    /// What sort of thing the content is. The default is `plan`.
    pub kind: String,
    /// Whether everyone must sign with the root key itself, so that no approver can. The default is no.
    pub root_required: bool,
    /// The least strength that counts. The default is `person`: everyone signs with their root key or
    /// an approver, so the record verifies for ever and only a person can undo it. With `host`, a
    /// typed code also approves.
    pub least: Strength,
}

#[derive(Default)]
pub(crate) struct Agreements {
    /// Sorted by context.
    all: Vec<Agreement>,
    remembered: Vec<Remembered>,
    /// Why this agent may take no part in consent, if it may not.
    bar: Option<ErrorCode>,
    chains: RecentChains,
    /// How often each peer has had everything said again. It is not stored.
    catch_ups: SortedMap<RootId, Bucket>,
}

/// Separate records, so that an approval does not write the content again.
pub(crate) struct Agreement {
    draft: Draft,
    /// Kept, since a peer can ask for a page of digests at any time.
    content_hash: Digest,
    votes: Votes,
    /// Each party that a proposal did not reach, with its version.
    unreached: Vec<(RootId, u64)>,
}

struct Draft {
    terms: Terms,
    content: Json,
    /// Who sent it. Only they may revise it.
    upstream: Option<RootId>,
    /// Whom it was sent to.
    downstream: Vec<RootId>,
    /// Whether this version may be put to the person.
    askable: bool,
    /// Whether it has been.
    asked: bool,
    /// Whether an approval of theirs may exist that is not held: a restore forgot it, or its leaf
    /// has ended.
    may_be_approved: bool,
    /// The earlier versions that a prompt compares with: the last that they approved, or else the
    /// first that they were asked about, and then the last that they were asked about.
    seen: Vec<(u64, Json)>,
    history: Vec<(u64, Json)>,
    /// The record of each version that everyone approved.
    records: Vec<(u64, String)>,
    /// The root certificate of each party who has sent one for strangers, in the order of the roots.
    names: Vec<(RootId, Vec<u8>)>,
}

codec!(Draft {
    terms,
    content,
    upstream,
    downstream,
    askable,
    asked,
    may_be_approved,
    seen,
    history,
    records
} trailing { names: Vec<(RootId, Vec<u8>)> });

impl Agreements {
    pub fn get(&self, context: &str) -> Result<&Agreement> {
        Ok(self
            .index(context)
            .ok()
            .and_then(|index| self.all.get(index))
            .ok_or(ErrorCode::UNKNOWN_AGREEMENT)?)
    }

    pub fn get_mut(&mut self, context: &str) -> Result<&mut Agreement> {
        let index = self.index(context).ok();
        Ok(index.and_then(|index| self.all.get_mut(index)).ok_or(ErrorCode::UNKNOWN_AGREEMENT)?)
    }

    /// To anyone outside its terms, an agreement looks like none.
    fn among(&mut self, peer: RootId, context: &str) -> Result<&mut Agreement> {
        let agreement = self.get_mut(context)?;
        ensure(agreement.draft.terms.roots.contains(&peer), ErrorCode::UNKNOWN_AGREEMENT)?;
        Ok(agreement)
    }

    pub fn statuses(&self) -> Vec<AgreementStatus> {
        self.all.iter().filter(|agreement| agreement.is_general()).map(Agreement::status).collect()
    }

    /// Keeps this agent out of all consent, for this reason, or lets it in again.
    pub fn set_bar(&mut self, reason: Option<ErrorCode>) {
        self.bar = reason;
    }

    pub fn check_may_consent(&self) -> Result<()> {
        self.bar.map_or(Ok(()), |code| Err(code.into()))
    }

    /// Drops an agreement that this person never signed anything for, and says whether it is gone.
    pub fn forget_unsigned(&mut self, engine: &mut Engine, context: &str) -> bool {
        let Ok(index) = self.index(context) else { return true };
        let is_unsigned =
            self.all.get(index).is_some_and(|agreement| !agreement.is_signed_by(engine.root()));
        if is_unsigned {
            let mut agreement = self.all.remove(index);
            agreement.stop_asking(engine);
            if !agreement.unreached.is_empty() {
                engine.delete(engine.blind(Kind::Unreached, context.as_bytes()));
            }
            for kind in [Kind::Agreement, Kind::Votes] {
                engine.delete(engine.blind(kind, context.as_bytes()));
            }
        }
        is_unsigned
    }

    /// Takes one record. Drafts come before votes.
    pub fn load(&mut self, engine: &Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key.kind == Kind::Agreement {
            let agreement = Agreement::new(Codec::from_wire(plain)?);
            engine.check_name(key, agreement.context().as_bytes())?;
            self.all.push(agreement);
            return Ok(());
        }
        if key.kind == Kind::Withdrawals {
            self.remembered.push(Codec::from_wire(plain)?);
            return Ok(());
        }
        if key.kind == Kind::Unreached {
            let (context, unreached): (String, _) = Codec::from_wire(plain)?;
            return self.get_mut(&context).map(|agreement| agreement.unreached = unreached);
        }
        let (context, votes): (String, Votes) = Codec::from_wire(plain)?;
        engine.check_name(key, context.as_bytes())?;
        self.get_mut(&context).map(|agreement| agreement.votes = votes)
    }

    pub fn sort(&mut self) {
        self.all.sort_unstable_by(|a, b| a.context().cmp(b.context()));
    }

    fn index(&self, context: &str) -> std::result::Result<usize, usize> {
        self.all.binary_search_by(|agreement| agreement.context().cmp(context))
    }
}

impl Agreement {
    fn new(draft: Draft) -> Self {
        Self {
            content_hash: draft.content.digest(),
            draft,
            votes: Votes::default(),
            unreached: Vec::new(),
        }
    }

    pub fn context(&self) -> &str {
        &self.draft.terms.context
    }

    pub fn version(&self) -> u64 {
        self.draft.terms.version
    }

    pub fn content(&self) -> &Json {
        &self.draft.content
    }

    pub fn status(&self) -> AgreementStatus {
        self.status_of(self.version())
    }

    /// Of the current version, or of one that everyone approved.
    fn status_of(&self, version: u64) -> AgreementStatus {
        let Terms { context, kind, roots, .. } = self.draft.terms.clone();
        let among = |has: &dyn Fn(RootId) -> bool| {
            roots.iter().copied().filter(|root| has(*root)).collect()
        };
        AgreementStatus {
            approved: among(&|root| version != self.version() || self.has_approved(root)),
            withdrawn: among(&|root| self.votes.withdrawn(version).any(|other| other == root)),
            unreached: among(&|root| self.is_unreached(root)),
            context,
            kind: Untrusted::new(kind.into()),
            version,
            state: self.state_of(version),
            roots,
            from: self.draft.upstream,
        }
    }

    /// Of the last version with a record, if that is not the current one.
    pub fn earlier_status(&self) -> Option<AgreementStatus> {
        self.recorded().last().filter(|it| *it != self.version()).map(|it| self.status_of(it))
    }

    /// The record of a version that everyone approved, withdrawn since or not.
    pub fn record(&self, version: u64) -> Result<&str> {
        let record = self.draft.records.iter().find(|(agreed, _)| *agreed == version);
        Ok(&record.ok_or(ErrorCode::NOT_AGREED)?.1)
    }

    pub fn has_approved(&self, root: RootId) -> bool {
        self.votes.approvals.iter().any(|approval| approval.root == root)
    }

    /// Refuses any version but the current, and says what has changed since.
    pub fn check_version(&self, version: u64) -> Result<()> {
        if version == self.version() {
            return Ok(());
        }
        let earlier = self.draft.history.iter().find(|(earlier, _)| *earlier == version);
        // The empty pointer names the whole content.
        let paths = earlier.map_or(vec![UntrustedText::default()], |(_, earlier)| {
            earlier.changed_paths(self.content())
        });
        let paths = plain_pointers(&paths);
        Err(Error::from(ErrorCode::STALE_VERSION).with(|details| {
            (details.version, details.paths) = (Some(self.version()), paths);
        }))
    }

    fn is_general(&self) -> bool {
        self.context().starts_with(PREFIX)
    }

    fn is_for_a_task(&self) -> bool {
        self.context().starts_with("task/")
    }

    pub fn is_signed_by(&self, own: RootId) -> bool {
        self.may_have_approved(own)
            || self.votes.withdrawals.iter().any(|withdrawal| withdrawal.root == own)
    }

    fn may_have_approved(&self, own: RootId) -> bool {
        self.has_approved(own) || self.draft.may_be_approved
    }

    fn check_open(&self) -> Result<()> {
        ensure(!self.is_stopped(), ErrorCode::WITHDRAWN)
    }

    fn report(&self, engine: &mut Engine) {
        if self.is_general() {
            engine.emit(Event::AgreementChanged { status: self.status() });
        }
    }

    fn save_draft(&self, engine: &mut Engine) {
        engine.save(engine.blind(Kind::Agreement, self.context().as_bytes()), &self.draft);
    }

    fn save_votes(&self, engine: &mut Engine) {
        let key = engine.blind(Kind::Votes, self.context().as_bytes());
        engine.save(key, &(self.context().to_owned(), self.votes.clone()));
    }
}

impl Default for AgreementOptions {
    fn default() -> Self {
        Self { kind: "plan".into(), root_required: false, least: Strength::Person }
    }
}

fn plain_pointers(pointers: &[UntrustedText]) -> Vec<UntrustedText> {
    let mut plain = Vec::new();
    for pointer in pointers {
        let pointer = plain_pointer(pointer.as_str().split('/').skip(1)).into();
        if !plain.contains(&pointer) {
            plain.push(pointer);
        }
    }
    plain
}
