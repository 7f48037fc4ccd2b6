//! Signing with a person's root key. The key is kept apart from the agent's host, and signs only
//! what can be shown to the person in full.
//!
//! A host makes a request, which is JSON with typed content. [`review`] checks it, renders it for
//! the person and rebuilds the bytes to sign, with no state. The key may be anywhere: have a token
//! or WebCrypto sign [`Review::to_sign`], or give the key to [`sign`] or a [`Wallet`].

mod action;
mod approval;
mod approvers;
mod asking;
mod confirmation;
mod keeper;
mod member;
mod names;
mod request;
pub(crate) mod words;

pub(crate) use approval::changes_since;
pub use asking::text_to_sign;
pub use keeper::Wallet;
pub(crate) use names::Names;
pub(crate) use request::{Question, Request};

use crate::crypto::{PublicKey, Signature, SigningKey};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Address, Chain, LeafDraft, RootDraft, RootId};
use crate::time::{DAY, Timestamp};

/// A signing request, checked and put into words for the person to read first.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// What signing would mean. It is safe to show as plain text.
    pub text: String,
    /// The bytes for the root to sign with Ed25519, if the person agrees.
    pub to_sign: Vec<u8>,
}

impl std::fmt::Debug for Review {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Review({} bytes to sign)", self.to_sign.len())
    }
}

/// The request for a new root's own certificate, which carries the person's name.
pub fn root_request(now: Timestamp, root: RootId, name: &str) -> Result<String> {
    Request::Root(RootDraft::new(now, root, name)?).text()
}

/// The request to let the host with `leaf_key` act at `address`. Give the `previous` chain, if
/// there is one, so that the new leaf is sure to supersede it.
pub fn leaf_request(
    now: Timestamp,
    root_certificate: &str,
    leaf_key: PublicKey,
    address: &Address,
    previous: Option<Chain>,
) -> Result<String> {
    let root = root_certificate.parse()?;
    Request::Leaf(LeafDraft::new(now, root, leaf_key, address.clone(), previous.as_ref())?).text()
}

/// Checks a request made of `root`, and says what it means and what to sign.
pub fn review(now: Timestamp, root: RootId, request: &str) -> Result<Review> {
    let request = Request::parse(request)?;
    ensure(request.root() == root, ErrorCode::WRONG_ROOT)?;
    match &request {
        Request::Leaf(leaf) => check_start(now, leaf)?,
        // No later list could retire a certificate from the far future.
        Request::Approver(draft) if draft.issued_at > now + DAY => {
            let reason = "the request is dated over a day ahead; check both machines' clocks";
            return Err(ErrorCode::INVALID_ARGUMENT.because(reason));
        }
        _ => {}
    }
    Ok(Review { to_sign: request.to_sign()?, text: request.render(&Names::default())? })
}

/// Signs a request whose [`review`] the person has agreed to.
pub fn sign(now: Timestamp, key: &SigningKey, request: &str) -> Result<Signature> {
    Ok(key.sign(&review(now, key.public_key().into(), request)?.to_sign))
}

/// The root's certificate in PEM, from a [`root_request`] and its signature.
pub fn root_certificate(request: &str, signature: &Signature) -> Result<String> {
    match Request::parse(request)? {
        Request::Root(draft) => Ok(draft.attach(signature)?.to_string()),
        _ => Err(ErrorCode::INVALID_ARGUMENT.because("this is not a request for a root")),
    }
}

/// The host's chain, from a [`leaf_request`] and its signature.
pub fn chain(request: &str, signature: &Signature) -> Result<Chain> {
    match Request::parse(request)? {
        Request::Leaf(draft) => draft.attach(signature),
        _ => Err(ErrorCode::INVALID_ARGUMENT.because("this is not a request for a leaf")),
    }
}

/// A leaf from the far future would end the one in use, and serve nobody until it started.
fn check_start(now: Timestamp, leaf: &LeafDraft) -> Result<()> {
    ensure(leaf.not_before <= now + DAY, ErrorCode::LEAF_NOT_YET_VALID)
}
