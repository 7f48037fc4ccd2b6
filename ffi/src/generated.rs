// Generated from the core's source by `make generate`. Do not edit.

#![allow(non_camel_case_types, unreachable_patterns, unused_imports, clippy::all)]

use std::mem::MaybeUninit;

use crate::error::{Fault, HandfastError, guard};
use crate::handle;
use crate::input::{self, Lift, lifts};
use crate::output::{self, Constant, Lower, lowers};
use crate::values::*;

/// The stable number of an error.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastErrorCode {
    /// the bytes do not follow the format
    HANDFAST_ERROR_MALFORMED = 1,
    /// the format version is not one that this release reads
    HANDFAST_ERROR_UNSUPPORTED_VERSION = 2,
    /// the input is over a size limit
    HANDFAST_ERROR_TOO_LARGE = 3,
    /// an argument is not valid
    HANDFAST_ERROR_INVALID_ARGUMENT = 4,
    /// a signature does not verify
    HANDFAST_ERROR_BAD_SIGNATURE = 5,
    /// the sealed bytes were altered, or are meant for someone else
    HANDFAST_ERROR_BAD_TAG = 6,
    /// too many of these are open
    HANDFAST_ERROR_TABLE_FULL = 7,
    /// the object is closed or finished
    HANDFAST_ERROR_CLOSED = 8,
    /// the library failed; load the agent again from its store
    HANDFAST_ERROR_INTERNAL = 9,
    /// a chain is exactly two certificates, the leaf and then the root
    HANDFAST_ERROR_CHAIN_LENGTH = 100,
    /// a certificate does not fit the profile
    HANDFAST_ERROR_CERTIFICATE_PROFILE = 101,
    /// the root certificate is not issued by its own key
    HANDFAST_ERROR_ROOT_NOT_SELF_SIGNED = 102,
    /// the root is not the one expected
    HANDFAST_ERROR_WRONG_ROOT = 103,
    /// the leaf is not issued by this root
    HANDFAST_ERROR_WRONG_ISSUER = 104,
    /// every leaf needs a fresh key, which is never the root's
    HANDFAST_ERROR_KEY_REUSED = 105,
    /// a leaf must end within 398 days after it starts
    HANDFAST_ERROR_LEAF_LIFETIME = 106,
    /// the leaf has not started yet; a clock may be wrong
    HANDFAST_ERROR_LEAF_NOT_YET_VALID = 107,
    /// the leaf has expired, and its root must issue a new one
    HANDFAST_ERROR_LEAF_EXPIRED = 108,
    /// the leaf is for another address
    HANDFAST_ERROR_WRONG_ADDRESS = 109,
    /// a newer leaf has replaced this one
    HANDFAST_ERROR_LEAF_SUPERSEDED = 110,
    /// another leaf of this root starts at the same time
    HANDFAST_ERROR_LEAF_CONFLICT = 111,
    /// this is not a sound Ed25519 public key
    HANDFAST_ERROR_WEAK_KEY = 112,
    /// this is not a certificate in DER or PEM
    HANDFAST_ERROR_CERTIFICATE_FILE = 113,
    /// an address is an https URL such as https://relay.example/inbox
    HANDFAST_ERROR_ADDRESS_FORMAT = 120,
    /// the address is local, which is allowed only for development
    HANDFAST_ERROR_ADDRESS_NOT_PUBLIC = 121,
    /// the text is not JSON
    HANDFAST_ERROR_JSON_SYNTAX = 200,
    /// a JSON object has the same key twice
    HANDFAST_ERROR_DUPLICATE_KEY = 201,
    /// a JSON string holds half of a surrogate pair
    HANDFAST_ERROR_LONE_SURROGATE = 202,
    /// canonical JSON would change this number; write it as a string
    HANDFAST_ERROR_INEXACT_NUMBER = 203,
    /// the JSON is nested too deeply
    HANDFAST_ERROR_TOO_DEEP = 204,
    /// the JSON is not in its canonical form
    HANDFAST_ERROR_NOT_CANONICAL = 205,
    /// the document has a member that its format does not define
    HANDFAST_ERROR_UNKNOWN_MEMBER = 206,
    /// this is another kind of signed document
    HANDFAST_ERROR_WRONG_DOCUMENT_TYPE = 207,
    /// these are not valid terms of consent
    HANDFAST_ERROR_INVALID_TERMS = 220,
    /// the record is between other people than those expected
    HANDFAST_ERROR_UNEXPECTED_ROOTS = 221,
    /// the consent is for another context
    HANDFAST_ERROR_WRONG_CONTEXT = 222,
    /// the consent is for another kind of content
    HANDFAST_ERROR_WRONG_KIND = 223,
    /// the consent is for another version
    HANDFAST_ERROR_WRONG_VERSION = 224,
    /// the approval is for another set of people
    HANDFAST_ERROR_WRONG_PEOPLE = 225,
    /// the approval and the terms differ on whether the root must sign
    HANDFAST_ERROR_WRONG_ROOT_DEMAND = 226,
    /// the consent is for other content
    HANDFAST_ERROR_WRONG_CONTENT = 227,
    /// the signer is not one of the people in the terms
    HANDFAST_ERROR_NOT_A_PARTY = 228,
    /// the root must sign this approval, not a host
    HANDFAST_ERROR_HOST_ASSERTED = 229,
    /// one person's approval appears twice
    HANDFAST_ERROR_DUPLICATE_APPROVAL = 230,
    /// one person's approval is missing
    HANDFAST_ERROR_MISSING_APPROVAL = 231,
    /// an approval of this context and version was withdrawn
    HANDFAST_ERROR_WITHDRAWN = 232,
    /// a pairing code is a channel number and four words
    HANDFAST_ERROR_CODE_FORMAT = 300,
    /// a word of the pairing code is misspelt or out of place
    HANDFAST_ERROR_CODE_WORD = 301,
    /// this pairing code has had its one try; make a new one
    HANDFAST_ERROR_CODE_SPENT = 302,
    /// this pairing code is over 15 minutes old; make a new one
    HANDFAST_ERROR_CODE_EXPIRED = 303,
    /// no code was offered on this channel
    HANDFAST_ERROR_UNKNOWN_CHANNEL = 304,
    /// a code is already offered on this channel
    HANDFAST_ERROR_CHANNEL_IN_USE = 305,
    /// the key exchange holds a point outside the prime-order group
    HANDFAST_ERROR_BAD_POINT = 306,
    /// the code was wrong, or the handshake was altered on the way
    HANDFAST_ERROR_HANDSHAKE_FAILED = 307,
    /// the packet belongs to no handshake in progress
    HANDFAST_ERROR_UNKNOWN_HANDSHAKE = 308,
    /// the other side is this same person
    HANDFAST_ERROR_OWN_ROOT = 309,
    /// the two sides did not see the same handshake
    HANDFAST_ERROR_FINGERPRINT_MISMATCH = 310,
    /// the two sides lack a profile that this needs
    HANDFAST_ERROR_NO_COMMON_PROFILE = 311,
    /// no invite, card or bond admits this handshake
    HANDFAST_ERROR_NOT_ADMITTED = 312,
    /// this is not a whole Handfast invite or card
    HANDFAST_ERROR_LINK_FORMAT = 313,
    /// the invite has expired; ask for a new one
    HANDFAST_ERROR_INVITE_EXPIRED = 314,
    /// there is no such invite
    HANDFAST_ERROR_UNKNOWN_INVITE = 315,
    /// this is not a whole contact book
    HANDFAST_ERROR_BOOK_FORMAT = 316,
    /// nothing with this id waits for approval
    HANDFAST_ERROR_UNKNOWN_ITEM = 340,
    /// this is not the proof for this item
    HANDFAST_ERROR_WRONG_PROOF = 341,
    /// five wrong codes have closed this item
    HANDFAST_ERROR_TOO_MANY_TRIES = 342,
    /// the prompt is over 60 minutes old
    HANDFAST_ERROR_PROMPT_EXPIRED = 343,
    /// this item was already decided, or no longer applies
    HANDFAST_ERROR_ITEM_CLOSED = 344,
    /// only the root's signature can approve this item
    HANDFAST_ERROR_ROOT_REQUIRED = 345,
    /// the envelope belongs to no bond of this agent
    HANDFAST_ERROR_UNKNOWN_EPOCH = 360,
    /// this packet was already received
    HANDFAST_ERROR_REPLAYED = 361,
    /// the envelope is further ahead than the ratchet may skip
    HANDFAST_ERROR_TOO_FAR_AHEAD = 362,
    /// there is no bond with this person
    HANDFAST_ERROR_UNKNOWN_PEER = 363,
    /// the bond with this person has ended
    HANDFAST_ERROR_BOND_ENDED = 364,
    /// too much is waiting for this peer's acknowledgement
    HANDFAST_ERROR_OUTBOX_FULL = 365,
    /// too many events are not yet marked as handled
    HANDFAST_ERROR_INBOX_FULL = 366,
    /// the sender is over its budget
    HANDFAST_ERROR_RATE_LIMITED = 367,
    /// this message id was already used for other content
    HANDFAST_ERROR_ID_REUSED = 368,
    /// this thread is closed
    HANDFAST_ERROR_THREAD_CLOSED = 369,
    /// this contact's permissions do not allow it
    HANDFAST_ERROR_NOT_PERMITTED = 370,
    /// this person is blocked
    HANDFAST_ERROR_BLOCKED = 371,
    /// this contact has no move waiting for a decision
    HANDFAST_ERROR_NO_MOVE = 372,
    /// the store key is wrong, or the head record is damaged
    HANDFAST_ERROR_STORE_KEY = 400,
    /// a record is altered, missing, stale or from another store
    HANDFAST_ERROR_STORE_DAMAGED = 401,
    /// the store was written by a later release
    HANDFAST_ERROR_STORE_TOO_NEW = 402,
    /// the store holds no agent
    HANDFAST_ERROR_STORE_EMPTY = 403,
    /// this is not the revision of the batch that waits
    HANDFAST_ERROR_WRONG_REVISION = 404,
    /// this agent has a store, so it must commit, not flush
    HANDFAST_ERROR_STORE_REQUIRED = 405,
    /// this agent has no store, so it must flush, not commit
    HANDFAST_ERROR_NO_STORE = 406,
    /// another process wrote this revision first; load the agent again
    HANDFAST_ERROR_STORE_CONFLICT = 407,
    /// an entry of the log is missing, repeated or out of order
    HANDFAST_ERROR_AUDIT_OUT_OF_ORDER = 550,
    /// an entry was altered, or belongs to another log
    HANDFAST_ERROR_AUDIT_ALTERED = 551,
    /// the log up to this entry is not the one that the checkpoint signed
    HANDFAST_ERROR_AUDIT_REWRITTEN = 552,
    /// the log ends before the checkpoint
    HANDFAST_ERROR_AUDIT_TRUNCATED = 553,
    /// the log holds two agreements on one context and version
    HANDFAST_ERROR_AUDIT_CONTRADICTS = 554,
}

/// What a host should do after an error.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastRemedy {
    /// The input is forged, stale or broken. Drop it and carry on.
    HANDFAST_REMEDY_DISCARD = 1,
    /// The call or its arguments are wrong. Correct them.
    HANDFAST_REMEDY_FIX_CALL = 2,
    /// Show the message to the person, who can put it right.
    HANDFAST_REMEDY_ASK_PERSON = 3,
    /// Nothing is wrong, but a limit is reached. Try the same call later.
    HANDFAST_REMEDY_RETRY_LATER = 4,
    /// The store is not what this agent needs. Reload it, or restore a backup.
    HANDFAST_REMEDY_CHECK_STORE = 5,
}

impl Lower<MaybeUninit<HandfastRemedy>> for handfast::Remedy {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastRemedy> {
        match self {
            handfast::Remedy::Discard {} => output::choice(1),
            handfast::Remedy::FixCall {} => output::choice(2),
            handfast::Remedy::AskPerson {} => output::choice(3),
            handfast::Remedy::RetryLater {} => output::choice(4),
            handfast::Remedy::CheckStore {} => output::choice(5),
            _ => unreachable!("the glue is stale"),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStringList {
    pub items: *const HandfastString,
    pub len: usize,
}

lifts! { Vec<String>, HandfastStringList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<String>, HandfastStringList, |list, arena| { let (items, len) = arena.list(list); HandfastStringList { items, len } }; }

/// What is known of an error beyond its code. Every binding shows the same fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDetails {
    /// The field or rule at fault, or what to do about it.
    pub reason: *const HandfastString,
    /// Which word, byte, link, statement or entry is at fault, counted from 1.
    pub position: *const u64,
    /// What the person probably meant to type.
    pub suggestion: *const HandfastString,
    /// The limit that was exceeded.
    pub limit: *const u64,
    /// How many milliseconds to wait before trying again.
    pub retry_after_ms: *const u64,
    /// The version that is current.
    pub version: *const u64,
    /// JSON Pointers to what changed.
    pub paths: HandfastStringList,
}

impl Lower<HandfastDetails> for handfast::Details {
    fn lower(self, _arena: &output::Arena) -> HandfastDetails {
        HandfastDetails {
            reason: self.reason.lower(_arena),
            position: self.position.lower(_arena),
            suggestion: self.suggestion.lower(_arena),
            limit: self.limit.lower(_arena),
            retry_after_ms: self.retry_after_ms.lower(_arena),
            version: self.version.lower(_arena),
            paths: self.paths.lower(_arena),
        }
    }
}

/// An Ed25519 private key, made from 32 random bytes. It is wiped on drop.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSigningKey {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::SigningKey, HandfastSigningKey, |_, key| key.bytes.into(); }

/// An Ed25519 public key.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPublicKey {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::PublicKey, HandfastPublicKey, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::crypto::PublicKey, HandfastPublicKey, |id, _| HandfastPublicKey { bytes: *id.as_bytes() }; }

/// A SHA-256 hash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDigest {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::Digest, HandfastDigest, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::crypto::Digest, HandfastDigest, |id, _| HandfastDigest { bytes: *id.as_bytes() }; }

/// Bytes that a peer chose. It has no `Display`: say who will read it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUntrusted {
    pub bytes: HandfastBytes,
}

lifts! { handfast::text::Untrusted, HandfastUntrusted, |name, value| Self::new(Lift::lift(name, &value.bytes)?); }

/// A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
///
/// It may be a peer's, so show it with `Json::for_person` or `Json::for_model`. `Display`
/// gives the canonical text, for files and parsers.
pub type HandfastJson = HandfastString;
lifts! { handfast::document::Json, HandfastJson, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::document::Json, HandfastJson, |text, arena| arena.text(&text); }

/// A person's permanent name: their root public key, written as a `did:key`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRootId {
    pub bytes: [u8; 32],
}

lifts! { handfast::identity::RootId, HandfastRootId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::identity::RootId, HandfastRootId, |id, _| HandfastRootId { bytes: *id.as_bytes() }; }

/// A normalised `https` URL with a path, such as `https://relay.example/inbox`.
///
/// Parsing forgives space around it, the case of the scheme and host, and `:443`.
pub type HandfastAddress = HandfastString;
lifts! { handfast::identity::Address, HandfastAddress, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::identity::Address, HandfastAddress, |text, arena| arena.text(&text); }

/// Proof that a root certified a leaf key for an address. Its text form is PEM, leaf first.
///
/// One exists only after every check that needs no clock has passed. Before trusting it, check
/// the time and that the root is the person you mean.
pub type HandfastChain = HandfastString;
lifts! { handfast::identity::Chain, HandfastChain, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::identity::Chain, HandfastChain, |text, arena| arena.text(&text); }

/// The facts of a validated chain, which load without checking a signature.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPin {
    /// The person.
    pub root: HandfastRootId,
    /// The key that speaks for them.
    pub leaf_key: HandfastPublicKey,
    /// The hash of the leaf certificate's DER.
    pub leaf_hash: HandfastDigest,
    /// Where their agent receives.
    pub address: HandfastAddress,
    /// The leaf's first valid moment.
    pub not_before: HandfastTimestamp,
    /// The leaf's last valid moment.
    pub not_after: HandfastTimestamp,
}

impl Lift<HandfastPin> for handfast::identity::Pin {
    unsafe fn lift(_name: &'static str, value: &HandfastPin) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                root: Lift::lift("root", &value.root)?,
                leaf_key: Lift::lift("leaf_key", &value.leaf_key)?,
                leaf_hash: Lift::lift("leaf_hash", &value.leaf_hash)?,
                address: Lift::lift("address", &value.address)?,
                not_before: Lift::lift("not_before", &value.not_before)?,
                not_after: Lift::lift("not_after", &value.not_after)?,
            })
        }
    }
}

impl Lower<HandfastPin> for handfast::identity::Pin {
    fn lower(self, _arena: &output::Arena) -> HandfastPin {
        HandfastPin {
            root: self.root.lower(_arena),
            leaf_key: self.leaf_key.lower(_arena),
            leaf_hash: self.leaf_hash.lower(_arena),
            address: self.address.lower(_arena),
            not_before: self.not_before.lower(_arena),
            not_after: self.not_after.lower(_arena),
        }
    }
}

/// A root certificate that fits the profile and is signed by its own key. Its text form is PEM.
pub type HandfastRootCertificate = HandfastString;
lowers! { handfast::identity::RootCertificate, HandfastRootCertificate, |text, arena| arena.text(&text); }

/// How an acceptable leaf relates to the pinned one.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastSuccession {
    /// It is the pinned leaf.
    HANDFAST_SUCCESSION_SAME = 1,
    /// It is newer, at the same address. The pinned leaf is dead.
    HANDFAST_SUCCESSION_RENEWED = 2,
    /// It is newer, at another address. The pinned leaf is dead.
    HANDFAST_SUCCESSION_MOVED = 3,
}

impl Lower<MaybeUninit<HandfastSuccession>> for handfast::identity::Succession {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastSuccession> {
        match self {
            handfast::identity::Succession::Same {} => output::choice(1),
            handfast::identity::Succession::Renewed {} => output::choice(2),
            handfast::identity::Succession::Moved {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRootIdList {
    pub items: *const HandfastRootId,
    pub len: usize,
}

lifts! { Vec<handfast::identity::RootId>, HandfastRootIdList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::identity::RootId>, HandfastRootIdList, |list, arena| { let (items, len) = arena.list(list); HandfastRootIdList { items, len } }; }

/// What an approval binds besides the content. A peer may have chosen the context and the kind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTerms {
    /// Names one matter and is never used for another: 1 to 256 bytes.
    pub context: HandfastString,
    /// What sort of thing the content is, such as `plan`: 1 to 64 bytes.
    pub kind: HandfastString,
    /// The revision of the content within the context.
    pub version: u64,
    /// The 2 to 64 people who must approve, in any order.
    pub roots: HandfastRootIdList,
    /// Whether only approvals signed by roots count. Those outlive every host.
    pub root_required: MaybeUninit<bool>,
}

impl Lift<HandfastTerms> for handfast::consent::Terms {
    unsafe fn lift(_name: &'static str, value: &HandfastTerms) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                context: Lift::lift("context", &value.context)?,
                kind: Lift::lift("kind", &value.kind)?,
                version: Lift::lift("version", &value.version)?,
                roots: Lift::lift("roots", &value.roots)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
            })
        }
    }
}

impl Lower<HandfastTerms> for handfast::consent::Terms {
    fn lower(self, _arena: &output::Arena) -> HandfastTerms {
        HandfastTerms {
            context: self.context.lower(_arena),
            kind: self.kind.lower(_arena),
            version: self.version.lower(_arena),
            roots: self.roots.lower(_arena),
            root_required: self.root_required.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_terms_default() -> HandfastTerms {
    static DEFAULT: Constant<HandfastTerms> = Constant::new();
    DEFAULT.default_of::<handfast::consent::Terms>()
}

/// Terms and a content as an approval carries them, at one size for any number of people.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSubject {
    /// The terms' context.
    pub context: HandfastString,
    /// The terms' kind.
    pub kind: HandfastString,
    /// The terms' version.
    pub version: u64,
    /// The hash of the terms' roots.
    pub roots: HandfastDigest,
    /// Whether the terms demand the root.
    pub root_required: MaybeUninit<bool>,
    /// The hash of the content.
    pub content: HandfastDigest,
}

impl Lift<HandfastSubject> for handfast::consent::Subject {
    unsafe fn lift(_name: &'static str, value: &HandfastSubject) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                context: Lift::lift("context", &value.context)?,
                kind: Lift::lift("kind", &value.kind)?,
                version: Lift::lift("version", &value.version)?,
                roots: Lift::lift("roots", &value.roots)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
                content: Lift::lift("content", &value.content)?,
            })
        }
    }
}

impl Lower<HandfastSubject> for handfast::consent::Subject {
    fn lower(self, _arena: &output::Arena) -> HandfastSubject {
        HandfastSubject {
            context: self.context.lower(_arena),
            kind: self.kind.lower(_arena),
            version: self.version.lower(_arena),
            roots: self.roots.lower(_arena),
            root_required: self.root_required.lower(_arena),
            content: self.content.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastChainList {
    pub items: *const HandfastChain,
    pub len: usize,
}

lifts! { Vec<handfast::identity::Chain>, HandfastChainList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::identity::Chain>, HandfastChainList, |list, arena| { let (items, len) = arena.list(list); HandfastChainList { items, len } }; }

/// What a verifier knows from elsewhere. The roots and the context are required, since anyone can
/// make a good record among keys of their own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastExpectedConsent {
    /// Exactly who must have approved, in any order.
    pub roots: HandfastRootIdList,
    /// The matter that they must have approved.
    pub context: HandfastString,
    /// The kind, if it is known.
    pub kind: *const HandfastString,
    /// The version, if it is known.
    pub version: *const u64,
    /// The content, if it is known.
    pub content: *const HandfastJson,
    /// The newest chains known for these people. An approval by an older leaf is refused.
    pub chains: HandfastChainList,
    /// Whether to refuse host-asserted approvals even where the terms allow them.
    pub root_required: MaybeUninit<bool>,
}

impl Lift<HandfastExpectedConsent> for handfast::consent::ExpectedConsent {
    unsafe fn lift(_name: &'static str, value: &HandfastExpectedConsent) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                roots: Lift::lift("roots", &value.roots)?,
                context: Lift::lift("context", &value.context)?,
                kind: Lift::lift("kind", &value.kind)?,
                version: Lift::lift("version", &value.version)?,
                content: Lift::lift("content", &value.content)?,
                chains: Lift::lift("chains", &value.chains)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
            })
        }
    }
}

impl Lower<HandfastExpectedConsent> for handfast::consent::ExpectedConsent {
    fn lower(self, _arena: &output::Arena) -> HandfastExpectedConsent {
        HandfastExpectedConsent {
            roots: self.roots.lower(_arena),
            context: self.context.lower(_arena),
            kind: self.kind.lower(_arena),
            version: self.version.lower(_arena),
            content: self.content.lower(_arena),
            chains: self.chains.lower(_arena),
            root_required: self.root_required.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_expected_consent_default() -> HandfastExpectedConsent {
    static DEFAULT: Constant<HandfastExpectedConsent> = Constant::new();
    DEFAULT.default_of::<handfast::consent::ExpectedConsent>()
}

/// Whose key signed an approval.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastSignedBy {
    /// Root-signed: the person's own key, so it stands alone.
    HANDFAST_SIGNED_BY_ROOT = 1,
    /// Host-asserted: the host's word that the person approved.
    HANDFAST_SIGNED_BY_HOST = 2,
}

impl Lift<MaybeUninit<HandfastSignedBy>> for handfast::consent::SignedBy {
    unsafe fn lift(
        _name: &'static str,
        value: &MaybeUninit<HandfastSignedBy>,
    ) -> Result<Self, Fault> {
        unsafe {
            match input::number(value) {
                1 => Ok(handfast::consent::SignedBy::Root {}),
                2 => Ok(handfast::consent::SignedBy::Host {}),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<MaybeUninit<HandfastSignedBy>> for handfast::consent::SignedBy {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastSignedBy> {
        match self {
            handfast::consent::SignedBy::Root {} => output::choice(1),
            handfast::consent::SignedBy::Host {} => output::choice(2),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// How one person approved.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApprover {
    /// The person.
    pub root: HandfastRootId,
    /// Whether the approval is root-signed or host-asserted.
    pub signed_by: MaybeUninit<HandfastSignedBy>,
    /// When the signer says it was. Nothing vouches for this.
    pub at: HandfastTimestamp,
}

impl Lift<HandfastApprover> for handfast::consent::Approver {
    unsafe fn lift(_name: &'static str, value: &HandfastApprover) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                root: Lift::lift("root", &value.root)?,
                signed_by: Lift::lift("signed_by", &value.signed_by)?,
                at: Lift::lift("at", &value.at)?,
            })
        }
    }
}

impl Lower<HandfastApprover> for handfast::consent::Approver {
    fn lower(self, _arena: &output::Arena) -> HandfastApprover {
        HandfastApprover {
            root: self.root.lower(_arena),
            signed_by: self.signed_by.lower(_arena),
            at: self.at.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverList {
    pub items: *const HandfastApprover,
    pub len: usize,
}

lifts! { Vec<handfast::consent::Approver>, HandfastApproverList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::consent::Approver>, HandfastApproverList, |list, arena| { let (items, len) = arena.list(list); HandfastApproverList { items, len } }; }

/// Consent that was given. `consent_standing` says whether it still stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastConsent {
    /// The terms that everyone approved.
    pub terms: HandfastTerms,
    /// The content that everyone approved.
    pub content: HandfastJson,
    /// Each person, in the order of the terms' roots.
    pub approvers: HandfastApproverList,
}

impl Lift<HandfastConsent> for handfast::consent::Consent {
    unsafe fn lift(_name: &'static str, value: &HandfastConsent) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                terms: Lift::lift("terms", &value.terms)?,
                content: Lift::lift("content", &value.content)?,
                approvers: Lift::lift("approvers", &value.approvers)?,
            })
        }
    }
}

impl Lower<HandfastConsent> for handfast::consent::Consent {
    fn lower(self, _arena: &output::Arena) -> HandfastConsent {
        HandfastConsent {
            terms: self.terms.lower(_arena),
            content: self.content.lower(_arena),
            approvers: self.approvers.lower(_arena),
        }
    }
}

/// One person's withdrawal. It counts whatever has become of its leaf.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastWithdrawal {
    /// Who withdraws.
    pub root: HandfastRootId,
    /// In which context. It is the signer's text.
    pub context: HandfastString,
    /// From which version.
    pub version: u64,
    /// When the signer says it was. Nothing vouches for this.
    pub at: HandfastTimestamp,
    /// The chain of the host that signed, which may be a former one.
    pub chain: HandfastChain,
}

impl Lower<HandfastWithdrawal> for handfast::consent::Withdrawal {
    fn lower(self, _arena: &output::Arena) -> HandfastWithdrawal {
        HandfastWithdrawal {
            root: self.root.lower(_arena),
            context: self.context.lower(_arena),
            version: self.version.lower(_arena),
            at: self.at.lower(_arena),
            chain: self.chain.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastWithdrawalList {
    pub items: *const HandfastWithdrawal,
    pub len: usize,
}

lowers! { Vec<handfast::consent::Withdrawal>, HandfastWithdrawalList, |list, arena| { let (items, len) = arena.list(list); HandfastWithdrawalList { items, len } }; }

/// What the known withdrawals mean for one consent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStanding {
    /// Whether none of them voids it. Others may exist that the verifier has not seen.
    pub stands: MaybeUninit<bool>,
    /// Those that void it.
    pub withdrawals: HandfastWithdrawalList,
}

impl Lower<HandfastStanding> for handfast::consent::Standing {
    fn lower(self, _arena: &output::Arena) -> HandfastStanding {
        HandfastStanding {
            stands: self.stands.lower(_arena),
            withdrawals: self.withdrawals.lower(_arena),
        }
    }
}

/// Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
///
/// An error's position is the number of the first bad entry, and every later call repeats it.
pub struct HandfastAuditVerifier;

/// What a verifier knows besides whose log it is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAuditOptions {
    /// A checkpoint that the log must reach and match. Without one, anyone could have written it.
    pub checkpoint: *const HandfastString,
    /// The newest chains known for the owner. A checkpoint by an older leaf is refused.
    pub chains: HandfastChainList,
    /// Collects the consents shared with this person, for `reconcile_audits`.
    pub shared_with: *const HandfastRootId,
}

impl Lift<HandfastAuditOptions> for handfast::audit::AuditOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastAuditOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                checkpoint: Lift::lift("checkpoint", &value.checkpoint)?,
                chains: Lift::lift("chains", &value.chains)?,
                shared_with: Lift::lift("shared_with", &value.shared_with)?,
            })
        }
    }
}

impl Lower<HandfastAuditOptions> for handfast::audit::AuditOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastAuditOptions {
        HandfastAuditOptions {
            checkpoint: self.checkpoint.lower(_arena),
            chains: self.chains.lower(_arena),
            shared_with: self.shared_with.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_audit_options_default() -> HandfastAuditOptions {
    static DEFAULT: Constant<HandfastAuditOptions> = Constant::new();
    DEFAULT.default_of::<handfast::audit::AuditOptions>()
}

/// How many entries a log has, and the hash that covers them all.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAuditHead {
    /// The number of entries.
    pub count: u64,
    /// The last entry's hash.
    pub hash: HandfastDigest,
}

impl Lift<HandfastAuditHead> for handfast::audit::AuditHead {
    unsafe fn lift(_name: &'static str, value: &HandfastAuditHead) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                count: Lift::lift("count", &value.count)?,
                hash: Lift::lift("hash", &value.hash)?,
            })
        }
    }
}

impl Lower<HandfastAuditHead> for handfast::audit::AuditHead {
    fn lower(self, _arena: &output::Arena) -> HandfastAuditHead {
        HandfastAuditHead { count: self.count.lower(_arena), hash: self.hash.lower(_arena) }
    }
}

/// Names a consent without its text.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastConsentRef {
    /// The hash of the context.
    pub context: HandfastDigest,
    /// The version.
    pub version: u64,
    /// The consent id, which binds all the terms and the content.
    pub id: HandfastDigest,
}

impl Lift<HandfastConsentRef> for handfast::audit::ConsentRef {
    unsafe fn lift(_name: &'static str, value: &HandfastConsentRef) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                context: Lift::lift("context", &value.context)?,
                version: Lift::lift("version", &value.version)?,
                id: Lift::lift("id", &value.id)?,
            })
        }
    }
}

impl Lower<HandfastConsentRef> for handfast::audit::ConsentRef {
    fn lower(self, _arena: &output::Arena) -> HandfastConsentRef {
        HandfastConsentRef {
            context: self.context.lower(_arena),
            version: self.version.lower(_arena),
            id: self.id.lower(_arena),
        }
    }
}

/// An agreement as one log has it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLoggedConsent {
    /// Which.
    pub consent: HandfastConsentRef,
    /// Whether the log has a later withdrawal from it.
    pub withdrawn: MaybeUninit<bool>,
}

impl Lift<HandfastLoggedConsent> for handfast::audit::LoggedConsent {
    unsafe fn lift(_name: &'static str, value: &HandfastLoggedConsent) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                consent: Lift::lift("consent", &value.consent)?,
                withdrawn: Lift::lift("withdrawn", &value.withdrawn)?,
            })
        }
    }
}

impl Lower<HandfastLoggedConsent> for handfast::audit::LoggedConsent {
    fn lower(self, _arena: &output::Arena) -> HandfastLoggedConsent {
        HandfastLoggedConsent {
            consent: self.consent.lower(_arena),
            withdrawn: self.withdrawn.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLoggedConsentList {
    pub items: *const HandfastLoggedConsent,
    pub len: usize,
}

lifts! { Vec<handfast::audit::LoggedConsent>, HandfastLoggedConsentList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::audit::LoggedConsent>, HandfastLoggedConsentList, |list, arena| { let (items, len) = arena.list(list); HandfastLoggedConsentList { items, len } }; }

/// What a verified log holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAuditSummary {
    /// Whose log it is.
    pub root: HandfastRootId,
    /// Where it ends.
    pub head: HandfastAuditHead,
    /// How many entries the checkpoint covers. Nothing vouches for the rest.
    pub signed_entries: u64,
    /// The person for whom `consents` were collected.
    pub shared_with: *const HandfastRootId,
    /// The agreements with that person.
    pub consents: HandfastLoggedConsentList,
}

impl Lift<HandfastAuditSummary> for handfast::audit::AuditSummary {
    unsafe fn lift(_name: &'static str, value: &HandfastAuditSummary) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                root: Lift::lift("root", &value.root)?,
                head: Lift::lift("head", &value.head)?,
                signed_entries: Lift::lift("signed_entries", &value.signed_entries)?,
                shared_with: Lift::lift("shared_with", &value.shared_with)?,
                consents: Lift::lift("consents", &value.consents)?,
            })
        }
    }
}

impl Lower<HandfastAuditSummary> for handfast::audit::AuditSummary {
    fn lower(self, _arena: &output::Arena) -> HandfastAuditSummary {
        HandfastAuditSummary {
            root: self.root.lower(_arena),
            head: self.head.lower(_arena),
            signed_entries: self.signed_entries.lower(_arena),
            shared_with: self.shared_with.lower(_arena),
            consents: self.consents.lower(_arena),
        }
    }
}

/// How two logs compare on one consent.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastReconcileVerdict {
    /// Both have the same agreement, and no withdrawal.
    HANDFAST_RECONCILE_VERDICT_AGREED = 1,
    /// Both have the same agreement, and a withdrawal.
    HANDFAST_RECONCILE_VERDICT_WITHDRAWN = 2,
    /// Both have the same agreement, and only one has a withdrawal.
    HANDFAST_RECONCILE_VERDICT_WITHDRAWN_IN_ONE = 3,
    /// They have agreements on different terms or content.
    HANDFAST_RECONCILE_VERDICT_CONFLICT = 4,
    /// Only the first log has an agreement.
    HANDFAST_RECONCILE_VERDICT_ONLY_FIRST = 5,
    /// Only the second log has an agreement.
    HANDFAST_RECONCILE_VERDICT_ONLY_SECOND = 6,
}

impl Lower<MaybeUninit<HandfastReconcileVerdict>> for handfast::audit::ReconcileVerdict {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastReconcileVerdict> {
        match self {
            handfast::audit::ReconcileVerdict::Agreed {} => output::choice(1),
            handfast::audit::ReconcileVerdict::Withdrawn {} => output::choice(2),
            handfast::audit::ReconcileVerdict::WithdrawnInOne {} => output::choice(3),
            handfast::audit::ReconcileVerdict::Conflict {} => output::choice(4),
            handfast::audit::ReconcileVerdict::OnlyFirst {} => output::choice(5),
            handfast::audit::ReconcileVerdict::OnlySecond {} => output::choice(6),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// What two logs say of one context and version.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReconciled {
    /// The hash of the context.
    pub context: HandfastDigest,
    /// The version.
    pub version: u64,
    /// How the logs compare.
    pub verdict: MaybeUninit<HandfastReconcileVerdict>,
}

impl Lower<HandfastReconciled> for handfast::audit::Reconciled {
    fn lower(self, _arena: &output::Arena) -> HandfastReconciled {
        HandfastReconciled {
            context: self.context.lower(_arena),
            version: self.version.lower(_arena),
            verdict: self.verdict.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBytesList {
    pub items: *const HandfastBytes,
    pub len: usize,
}

lifts! { Vec<Vec<u8>>, HandfastBytesList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<Vec<u8>>, HandfastBytesList, |list, arena| { let (items, len) = arena.list(list); HandfastBytesList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReconciledList {
    pub items: *const HandfastReconciled,
    pub len: usize,
}

lowers! { Vec<handfast::audit::Reconciled>, HandfastReconciledList, |list, arena| { let (items, len) = arena.list(list); HandfastReconciledList { items, len } }; }

/// The public half.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_public_key(
    signing_key: *const HandfastSigningKey,
    out: *mut HandfastPublicKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let signing_key =
            input::required::<_, handfast::crypto::SigningKey>("signing_key", signing_key)?;
        input::check("out", out)?;
        let result = handfast::crypto::SigningKey::public_key(&signing_key);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_signature(
    public_key: *const HandfastPublicKey,
    message: HandfastBytes,
    signature: *const HandfastSignature,
) -> *mut HandfastError {
    guard(|| unsafe {
        let public_key =
            input::required::<_, handfast::crypto::PublicKey>("public_key", public_key)?;
        let message = <&[u8]>::lift("message", &message)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        handfast::crypto::PublicKey::verify(&public_key, &message, &signature)?;
        Ok(())
    })
}

/// The hash of `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_digest(
    bytes: HandfastBytes,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        input::check("out", out)?;
        let result = handfast::crypto::Digest::of(&bytes);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The text as a JSON string between tags that it cannot close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_untrusted_for_model(
    untrusted: HandfastUntrusted,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let untrusted = <handfast::text::Untrusted>::lift("untrusted", &untrusted)?;
        input::check("out", out)?;
        let result = handfast::text::Untrusted::for_model(&untrusted);
        out.write(output::result(result));
        Ok(())
    })
}

/// The text on one line, with invisible characters and invalid UTF-8 written as escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_untrusted_for_person(
    untrusted: HandfastUntrusted,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let untrusted = <handfast::text::Untrusted>::lift("untrusted", &untrusted)?;
        input::check("out", out)?;
        let result = handfast::text::Untrusted::for_person(&untrusted);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads JSON as a person may have saved it, refusing whatever two parsers could read
/// differently: a repeated key, a lone surrogate, an integer that a double would change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_canonical_json(
    bytes: HandfastBytes,
    out: *mut *mut HandfastJson,
) -> *mut HandfastError {
    guard(|| unsafe {
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        input::check("out", out)?;
        let result = handfast::document::Json::from_slice(&bytes)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads JSON that must be canonical already, as it is on the wire.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_strict_json(
    bytes: HandfastBytes,
    out: *mut *mut HandfastJson,
) -> *mut HandfastError {
    guard(|| unsafe {
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        input::check("out", out)?;
        let result = handfast::document::Json::from_canonical(&bytes)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The hash of the canonical text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_digest(
    json: HandfastJson,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::document::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::document::Json::digest(&json);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The value between tags that it cannot close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_for_model(
    json: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::document::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::document::Json::for_model(&json);
        out.write(output::result(result));
        Ok(())
    })
}

/// The value indented, with invisible characters written as escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_for_person(
    json: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::document::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::document::Json::for_person(&json);
        out.write(output::result(result));
        Ok(())
    })
}

/// JSON Pointers to what differs in `other`: at most 256, since a container with more changes
/// is named as a whole. They hold keys from both values, so they are as untrusted as those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_changed_paths(
    json: HandfastJson,
    other: HandfastJson,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::document::Json>::lift("json", &json)?;
        let other = <handfast::document::Json>::lift("other", &other)?;
        input::check("out", out)?;
        let result = handfast::document::Json::changed_paths(&json, &other);
        out.write(output::result(result));
        Ok(())
    })
}

/// What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_changes_for_person(
    json: HandfastJson,
    newer: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::document::Json>::lift("json", &json)?;
        let newer = <handfast::document::Json>::lift("newer", &newer)?;
        input::check("out", out)?;
        let result = handfast::document::Json::changes_for_person(&json, &newer);
        out.write(output::result(result));
        Ok(())
    })
}

/// The key that verifies what this person signed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_public_key(
    root_id: *const HandfastRootId,
    out: *mut HandfastPublicKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let root_id = input::required::<_, handfast::identity::RootId>("root_id", root_id)?;
        input::check("out", out)?;
        let result = handfast::identity::RootId::public_key(&root_id);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Checks the text of `Address` and gives its normal form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_parse_address(
    text: HandfastString,
    out: *mut *mut HandfastAddress,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::identity::Address>(&text)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.
///
/// This resolves no name. Whoever dials must also check the result with `is_public_ip`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_require_public_address(
    address: HandfastAddress,
) -> *mut HandfastError {
    guard(|| unsafe {
        let address = <handfast::identity::Address>::lift("address", &address)?;
        handfast::identity::Address::require_public(&address)?;
        Ok(())
    })
}

/// The input to give WebAuthn's `prf` extension, as `eval.first`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_passkey_salt(out: *mut *mut HandfastBytes) -> *mut HandfastError {
    guard(|| unsafe {
        input::check("out", out)?;
        let result = handfast::identity::passkey_salt();
        out.write(output::result(result));
        Ok(())
    })
}

/// The certificates in a file, not yet validated: one in DER, or any number of PEM blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_read_certificates(
    file: HandfastBytes,
    out: *mut *mut HandfastBytesList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let file = <&[u8]>::lift("file", &file)?;
        input::check("out", out)?;
        let result = handfast::identity::read_certificates(&file)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.
///
/// `root` and `address` are what the caller expects, if anything. The address is compared byte for
/// byte. Whether it is public is a separate question: see `Address::require_public`.
///
/// `root` can be NULL.
/// `address` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_chain(
    now: HandfastTimestamp,
    certificates: HandfastBytesList,
    root: *const HandfastRootId,
    address: *const HandfastString,
    out: *mut *mut HandfastChain,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let certificates = <Vec<Vec<u8>>>::lift("certificates", &certificates)?;
        let root = <Option<handfast::identity::RootId>>::lift("root", &root)?;
        let address = <Option<String>>::lift("address", &address)?;
        input::check("out", out)?;
        let result =
            handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?;
        out.write(output::result(result));
        Ok(())
    })
}

/// What to remember of this leaf.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_pin(
    chain: HandfastChain,
    out: *mut *mut HandfastPin,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::identity::Chain::pin(&chain);
        out.write(output::result(result));
        Ok(())
    })
}

/// The name in the root certificate. Its holder chose it, so treat it as untrusted text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_name(
    chain: HandfastChain,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::identity::Chain::name(&chain).to_owned();
        out.write(output::result(result));
        Ok(())
    })
}

/// The leaf certificate's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_leaf_der(
    chain: HandfastChain,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::identity::Chain::leaf_der(&chain).to_owned();
        out.write(output::result(result));
        Ok(())
    })
}

/// The root certificate's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_root_der(
    chain: HandfastChain,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::identity::Chain::root_der(&chain).to_owned();
        out.write(output::result(result));
        Ok(())
    })
}

/// The root certificate, under which the next leaf is issued.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_root_certificate(
    chain: HandfastChain,
    out: *mut *mut HandfastRootCertificate,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::identity::Chain::root_certificate(&chain);
        out.write(output::result(result));
        Ok(())
    })
}

/// Ranks a presented leaf against this one, or refuses it with `wrong_root`,
/// `leaf_superseded` or `leaf_conflict`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_compare_pins(
    pin: *const HandfastPin,
    presented: *const HandfastPin,
    out: *mut MaybeUninit<HandfastSuccession>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let pin = input::required::<_, handfast::identity::Pin>("pin", pin)?;
        let presented = input::required::<_, handfast::identity::Pin>("presented", presented)?;
        input::check("out", out)?;
        let result = handfast::identity::Pin::compare(&pin, &presented)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// What each person signs to approve `content` under these terms.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_consent_subject(
    terms: *const HandfastTerms,
    content: HandfastJson,
    out: *mut *mut HandfastSubject,
) -> *mut HandfastError {
    guard(|| unsafe {
        let terms = Option::<handfast::consent::Terms>::lift("terms", &terms)?.unwrap_or_default();
        let content = <handfast::document::Json>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::consent::Terms::subject(&terms, &content)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The consent id: one hash of the terms and the content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_subject_id(
    subject: *const HandfastSubject,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let subject = input::required::<_, handfast::consent::Subject>("subject", subject)?;
        input::check("out", out)?;
        let result = handfast::consent::Subject::id(&subject)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
/// that leaf is current.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_approval(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    terms: *const HandfastTerms,
    content: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let terms = Option::<handfast::consent::Terms>::lift("terms", &terms)?.unwrap_or_default();
        let content = <handfast::document::Json>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Withdraws for good this person's approval of one version in one context. A leaf that has
/// expired can still do this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_withdrawal(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    context: HandfastString,
    version: u64,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let context = <&str>::lift("context", &context)?;
        let version = <u64>::lift("version", &version)?;
        input::check("out", out)?;
        let result = handfast::consent::sign_withdrawal(now, &chain, &key, &context, version)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Gathers everyone's approvals, in any order, into a record that verifies at `now`.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_consent_record(
    now: HandfastTimestamp,
    terms: *const HandfastTerms,
    content: HandfastJson,
    approvals: HandfastStringList,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let terms = Option::<handfast::consent::Terms>::lift("terms", &terms)?.unwrap_or_default();
        let content = <handfast::document::Json>::lift("content", &content)?;
        let approvals = <Vec<String>>::lift("approvals", &approvals)?;
        input::check("out", out)?;
        let result = handfast::consent::consent_record(now, &terms, &content, &approvals)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Verifies a record offline. Host-asserted approvals are judged at `now`.
///
/// `expected` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_consent(
    now: HandfastTimestamp,
    record: HandfastString,
    expected: *const HandfastExpectedConsent,
    out: *mut *mut HandfastConsent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let record = <&str>::lift("record", &record)?;
        let expected = Option::<handfast::consent::ExpectedConsent>::lift("expected", &expected)?
            .unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::consent::verify_consent(now, &record, &expected)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Weighs withdrawals against a verified consent. One about something else has no effect, and one
/// that does not verify is an error. Each may be as it was saved, with white space around it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_consent_standing(
    consent: *const HandfastConsent,
    withdrawals: HandfastStringList,
    out: *mut *mut HandfastStanding,
) -> *mut HandfastError {
    guard(|| unsafe {
        let consent = input::required::<_, handfast::consent::Consent>("consent", consent)?;
        let withdrawals = <Vec<String>>::lift("withdrawals", &withdrawals)?;
        input::check("out", out)?;
        let result = handfast::consent::consent_standing(&consent, &withdrawals)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Starts on `root`'s log. The checkpoint's leaf is judged at `now`.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_audit_verifier_new(
    now: HandfastTimestamp,
    root: *const HandfastRootId,
    options: *const HandfastAuditOptions,
    out: *mut *mut HandfastAuditVerifier,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root = input::required::<_, handfast::identity::RootId>("root", root)?;
        let options =
            Option::<handfast::audit::AuditOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::audit::AuditVerifier::new(now, root, &options)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Reads the next bytes of the export. They may end in the middle of a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_audit_verifier_push(
    audit_verifier: *mut HandfastAuditVerifier,
    bytes: HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut audit_verifier = handle::hold::<handfast::audit::AuditVerifier>(
            "audit_verifier",
            audit_verifier.cast(),
        )?;
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        handfast::audit::AuditVerifier::push(audit_verifier.get()?, &bytes)?;
        Ok(())
    })
}

/// Reads one whole line, as `AuditHead::append` returned it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_audit_verifier_push_line(
    audit_verifier: *mut HandfastAuditVerifier,
    line: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut audit_verifier = handle::hold::<handfast::audit::AuditVerifier>(
            "audit_verifier",
            audit_verifier.cast(),
        )?;
        let line = <&str>::lift("line", &line)?;
        handfast::audit::AuditVerifier::push_line(audit_verifier.get()?, &line)?;
        Ok(())
    })
}

/// Ends the export. The log is not verified until this succeeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_audit_verifier_finish(
    audit_verifier: *mut HandfastAuditVerifier,
    out: *mut *mut HandfastAuditSummary,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut audit_verifier = handle::hold::<handfast::audit::AuditVerifier>(
            "audit_verifier",
            audit_verifier.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::audit::AuditVerifier::finish(audit_verifier.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Compares two logs, each of which was verified with `shared_with` set to the other's owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_reconcile_audits(
    first: *const HandfastAuditSummary,
    second: *const HandfastAuditSummary,
    out: *mut *mut HandfastReconciledList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let first = input::required::<_, handfast::audit::AuditSummary>("first", first)?;
        let second = input::required::<_, handfast::audit::AuditSummary>("second", second)?;
        input::check("out", out)?;
        let result = handfast::audit::reconcile_audits(&first, &second)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_public_key_parse(
    text: HandfastString,
    out: *mut HandfastPublicKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::crypto::PublicKey>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_public_key_text(
    id: *const HandfastPublicKey,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::crypto::PublicKey>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_digest_parse(
    text: HandfastString,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::crypto::Digest>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_digest_text(
    id: *const HandfastDigest,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::crypto::Digest>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_id_parse(
    text: HandfastString,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::identity::RootId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_id_text(
    id: *const HandfastRootId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::identity::RootId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}
