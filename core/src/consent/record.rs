//! The one file that shows that consent was given.

use super::confirmed::{Evidence, unconfirmed};
use super::explanation::{SignedName, check_brief, give_names};
use super::retired::Retirements;
use super::standing::open_all;
use super::terms::{check_context, sorted_roots};
use super::{Approval, SignedBy, Terms, host};
use crate::approver::ApproverCertificate;
use crate::document::{Fields, Json, Object};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::text::UntrustedText;
use crate::time::Timestamp;

const FORMAT: &str = "handfast-consent/1";

/// What you expect a consent record to say. The people and the context are required, because anyone
/// can make a valid record using keys of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExpectedConsent {
    /// Exactly who must have approved, in any order.
    pub roots: Vec<RootId>,
    /// The id of the agreement that they must have approved.
    pub context: String,
    /// The kind, if it is known.
    pub kind: Option<String>,
    /// The version, if it is known.
    pub version: Option<u64>,
    /// The content, if it is known.
    pub content: Option<Json>,
    /// The newest chains known for these people. An approval by an older leaf is refused.
    pub chains: Vec<Chain>,
    /// The signed lists of approvers, and the commitments, that you know of. What a removed approver
    /// or a retired root signed is refused, unless the person's present root has confirmed it.
    pub retirements: Vec<String>,
    /// Whether to refuse every approval that the root itself did not sign, even where the terms
    /// allow it.
    pub root_required: bool,
    /// The least strength to accept, if that is more than the terms demand.
    pub least: Option<Strength>,
}

/// How much an approval shows. Each is stronger than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// The person's present host says that they approved. This verifies only while its leaf lasts.
    Host,
    /// A host said so, and the person's root has since confirmed that. It verifies for ever.
    Confirmed,
    /// The person signed it with their root key or an approver. It verifies for ever.
    Person,
}

/// Consent that was given. [`super::consent_standing`] says whether it still stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consent {
    /// The terms that everyone approved.
    pub terms: Terms,
    /// The content that everyone approved.
    pub content: Json,
    /// Each person, in the order of the terms' roots.
    pub approvers: Vec<Approver>,
    /// The signed statements in the record that take back or replace an approval.
    pub withdrawals: Vec<String>,
    /// The brief that both people approved, if the content came from a negotiation.
    pub brief: Option<Json>,
    /// Those that it was verified with, which also bear on whether it stands.
    pub retirements: Vec<String>,
}

/// How one person approved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approver {
    /// The person.
    pub root: RootId,
    /// Whose key signed the approval.
    pub signed_by: SignedBy,
    /// The certificate of the approver that signed, if one did.
    pub certificate: Option<ApproverCertificate>,
    /// When the signer says it was. Nothing vouches for this.
    pub at: Timestamp,
    /// Whether only the person can take the approval back.
    pub firm: bool,
    /// How much it shows.
    pub strength: Strength,
    /// What the person calls themselves, if the record says. Nothing shows that it is true.
    pub name: Option<UntrustedText>,
}

/// The members of a record, of which only the form has been checked.
pub(crate) struct RecordFile {
    pub terms: Terms,
    pub content: Json,
    pub approvals: Vec<String>,
    pub withdrawals: Vec<String>,
    pub names: Vec<SignedName>,
    pub brief: Option<Json>,
}

impl RecordFile {
    pub fn read(record: &str) -> Result<Self> {
        let mut fields = Fields::from_saved(record.as_bytes())?;
        ensure(fields.get::<String>("format")? == FORMAT, ErrorCode::UNSUPPORTED_VERSION)?;
        let file = Self {
            terms: fields.get("terms")?,
            content: fields.get("content")?,
            approvals: fields.get("approvals")?,
            withdrawals: fields.optional("withdrawals")?.unwrap_or_default(),
            names: fields.optional("names")?.unwrap_or_default(),
            brief: fields.optional("brief")?,
        };
        fields.finish().map(|()| file)
    }

    pub fn write(mut self) -> Result<String> {
        self.withdrawals.sort_unstable();
        let withdrawals = self.withdrawals.as_slice();
        let approvals: Vec<&str> = self.approvals.iter().map(String::as_str).collect();
        members(&self.terms, &self.content, &approvals)
            .optional("withdrawals", (!withdrawals.is_empty()).then_some(&withdrawals))
            .optional("names", (!self.names.is_empty()).then_some(&self.names))
            .optional("brief", self.brief.as_ref())
            .finish()
    }
}

/// Gathers everyone's approvals, in any order, into a record that verifies at `now`.
pub fn consent_record(
    now: Timestamp,
    terms: &Terms,
    content: &Json,
    approvals: &[String],
) -> Result<String> {
    let terms = terms.normalised()?;
    let counted = count(now, &terms, content, approvals, &ExpectedConsent::default())?;
    let ordered: Vec<&str> = counted.into_iter().map(|(statement, _)| statement).collect();
    write_record(&terms, content, &ordered)
}

/// Verifies a record offline. A host-asserted approval needs its root's confirmation, or else a leaf
/// that is current at `now`.
pub fn verify_consent(now: Timestamp, record: &str, expected: &ExpectedConsent) -> Result<Consent> {
    check_context(&expected.context)?;
    let roots = sorted_roots(&expected.roots)?;

    let RecordFile { terms, content, approvals, withdrawals, names, brief } =
        RecordFile::read(record)?;
    ensure(terms.roots == roots, ErrorCode::UNEXPECTED_ROOTS)?;
    ensure(terms.context == expected.context, ErrorCode::WRONG_CONTEXT)?;
    ensure(expected.kind.as_ref().is_none_or(|kind| *kind == terms.kind), ErrorCode::WRONG_KIND)?;
    ensure(expected.version.is_none_or(|it| it == terms.version), ErrorCode::WRONG_VERSION)?;
    ensure(expected.content.as_ref().is_none_or(|it| *it == content), ErrorCode::WRONG_CONTENT)?;

    let counted = count(now, &terms, &content, &approvals, expected)?;
    let mut approvers: Vec<_> = counted.into_iter().map(|(_, approver)| approver).collect();
    open_all(&withdrawals, &Retirements::default())?;
    give_names(&mut approvers, &names)?;
    check_brief(&terms.context, brief.as_ref())?;
    let retirements = expected.retirements.clone();
    Ok(Consent { terms, content, approvers, withdrawals, brief, retirements })
}

/// The record of approvals that were checked when they came, given in the order of the roots.
pub(crate) fn write_record(terms: &Terms, content: &Json, approvals: &[&str]) -> Result<String> {
    members(terms, content, approvals).finish()
}

fn members(terms: &Terms, content: &Json, approvals: &[&str]) -> Object {
    Object::new()
        .with("format", &FORMAT)
        .with("terms", terms)
        .with("content", content)
        .with("approvals", &approvals)
}

/// Exactly one good approval for each root, in the order of the roots.
fn count<'a>(
    now: Timestamp,
    terms: &Terms,
    content: &Json,
    approvals: &'a [String],
    expected: &ExpectedConsent,
) -> Result<Vec<(&'a str, Approver)>> {
    let subject = terms.subject(content)?;
    let (known, retirements) =
        (host::pins(&expected.chains), Retirements::open(&expected.retirements)?);
    let least = if expected.root_required { Some(Strength::Person) } else { expected.least };
    let mut seats = vec![None; terms.roots.len()];
    let mut seat = |statement: &'a str| {
        let evidence = Evidence::split(statement);
        let approval = Approval::open(evidence.document)?;
        approval.check_terms(&subject, &terms.roots)?;
        evidence.check_approval(now, &approval, &known, &retirements)?;
        let (root, signed_by) = (approval.root, approval.signed_by());
        let strength = match (signed_by, evidence.proof) {
            (SignedBy::Approver, _) if expected.root_required => {
                return Err(ErrorCode::ROOT_REQUIRED.into());
            }
            (SignedBy::Root | SignedBy::Approver, _) => Strength::Person,
            (SignedBy::Host, Some(_)) => Strength::Confirmed,
            (SignedBy::Host, None) => Strength::Host,
        };
        match least.filter(|least| strength < *least) {
            Some(Strength::Person) => return Err(ErrorCode::HOST_ASSERTED.into()),
            Some(_) => return Err(unconfirmed(root, "is too weak for this verifier")),
            None => {}
        }
        let seat = terms.roots.binary_search(&root).ok().and_then(|index| seats.get_mut(index));
        let Approval { at, firm, certificate, .. } = approval;
        let approver = Approver { root, signed_by, certificate, at, firm, strength, name: None };
        let earlier = seat.ok_or(ErrorCode::NOT_A_PARTY)?.replace((statement, approver));
        ensure(earlier.is_none(), ErrorCode::DUPLICATE_APPROVAL)
    };
    for (statement, position) in approvals.iter().zip(1..) {
        seat(statement).map_err(|error| error.at(position))?;
    }
    let missing = |position| Error::from(ErrorCode::MISSING_APPROVAL).at(position);
    seats.into_iter().zip(1..).map(|(seat, at)| seat.ok_or_else(|| missing(at))).collect()
}
