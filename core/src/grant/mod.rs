//! Grants, which are signed permissions to act in a person's name. A grant works only with its
//! holder's key, which signs a proof for each request. It can be passed on, but only narrowed.
//!
//! A principal's host [issues](issue_grant) a grant and [publishes](sign_publication) its keys and
//! revocations. A holder may [attenuate](attenuate_grant) the grant for another key, and
//! [proves](prove_request) each request. A [`GrantVerifier`] checks all of it offline. The bytes and
//! rules are in `spec/grants.md` and `spec/proofs.md`.

mod asserted;
mod issuer;
mod ledger;
mod links;
mod publication;
mod replay;
mod request;
mod scope;
mod sign;
mod status;
mod verifier;

pub(crate) use issuer::Issuer;
pub(crate) use ledger::Ledger;
pub use links::Grant;
pub(crate) use links::{CheckedGrant, MAX_PASSES, SKEW, check_lifetime};
pub(crate) use publication::MAX_KEYS;
pub use publication::{Listing, Publication, PublishedKey, sign_publication};
pub(crate) use replay::{ReplayCache, is_floor_wrong};
pub use request::{HttpHeader, HttpRequest, ProofId, RequestProof, prove_request, verify_request};
pub(crate) use scope::scope_names;
pub use scope::{Amounts, GrantScope};
pub use sign::{Narrowing, attenuate_grant, issue_grant};
pub(crate) use sign::{first_link, later_link};
pub use status::{GrantHolder, GrantId, GrantOffer, GrantState, GrantStatus};
pub use verifier::{Caller, GrantVerifier};
pub(crate) use verifier::{KnownGrants, presented};
