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
    /// a chunk is altered, out of place or from another artifact
    HANDFAST_ERROR_ARTIFACT_CHUNK = 180,
    /// the artifact ends too soon
    HANDFAST_ERROR_ARTIFACT_TRUNCATED = 181,
    /// the artifact goes on past its end
    HANDFAST_ERROR_ARTIFACT_TOO_LONG = 182,
    /// the artifact is not the one that its hash names
    HANDFAST_ERROR_ARTIFACT_HASH = 183,
    /// the artifact is still being written; finish it first
    HANDFAST_ERROR_ARTIFACT_UNFINISHED = 184,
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
    /// a scope has at most 32 capabilities and 32 resources, with plain names
    HANDFAST_ERROR_INVALID_SCOPE = 600,
    /// the grant has too many links
    HANDFAST_ERROR_GRANT_TOO_DEEP = 601,
    /// the grant is not signed by a key of the principal's key set
    HANDFAST_ERROR_UNKNOWN_KEY = 602,
    /// this is in the name of another person
    HANDFAST_ERROR_WRONG_PRINCIPAL = 603,
    /// the link belongs to another grant
    HANDFAST_ERROR_WRONG_PARENT = 604,
    /// a grant or a revocation list lasts from a second to an hour
    HANDFAST_ERROR_GRANT_LIFETIME = 605,
    /// the link allows more than the one before it
    HANDFAST_ERROR_GRANT_WIDENED = 606,
    /// the grant has not started yet; a clock may be wrong
    HANDFAST_ERROR_GRANT_NOT_YET_VALID = 607,
    /// the grant has expired; refresh it
    HANDFAST_ERROR_GRANT_EXPIRED = 608,
    /// the grant was revoked or replaced
    HANDFAST_ERROR_GRANT_REVOKED = 609,
    /// the key that signed the grant is retired; refresh the grant
    HANDFAST_ERROR_KEY_RETIRED = 610,
    /// the revocation list belongs to another key set
    HANDFAST_ERROR_WRONG_KEY_SET = 611,
    /// the revocation list is not current; fetch the latest
    HANDFAST_ERROR_REVOCATIONS_STALE = 612,
    /// the grant is bound to another key
    HANDFAST_ERROR_WRONG_HOLDER = 613,
    /// this is outside what was granted
    HANDFAST_ERROR_NOT_GRANTED = 614,
    /// the grant has no uses left
    HANDFAST_ERROR_GRANT_USED_UP = 615,
    /// only the issuing agent can count a grant's uses
    HANDFAST_ERROR_USES_NOT_COUNTED = 616,
    /// this agent neither issued nor holds such a grant
    HANDFAST_ERROR_UNKNOWN_GRANT = 617,
    /// a refresh has replaced this grant; use the current one
    HANDFAST_ERROR_GRANT_REPLACED = 618,
    /// a request needs one DPoP header, and a grant under the DPoP scheme
    HANDFAST_ERROR_PROOF_REQUIRED = 630,
    /// the proof is for another request
    HANDFAST_ERROR_PROOF_MISMATCH = 631,
    /// the proof is not from this minute; a clock may be wrong
    HANDFAST_ERROR_PROOF_EXPIRED = 632,
    /// a request must not name its caller, who is known from the proof
    HANDFAST_ERROR_IDENTITY_ASSERTED = 633,
    /// these are not valid terms for a task
    HANDFAST_ERROR_INVALID_CONTRACT = 640,
    /// the task is between other people
    HANDFAST_ERROR_WRONG_PARTY = 641,
    /// this belongs to another contract
    HANDFAST_ERROR_WRONG_CONTRACT = 642,
    /// the isolation is below what the contract requires
    HANDFAST_ERROR_ISOLATION_DOWNGRADE = 643,
    /// the receipt leaves out an amount that the contract limits
    HANDFAST_ERROR_USAGE_UNKNOWN = 644,
    /// this is more than the budget allows
    HANDFAST_ERROR_OVER_BUDGET = 645,
    /// usage is cumulative, so neither its time nor an amount goes down
    HANDFAST_ERROR_USAGE_DECREASED = 646,
    /// the task's deadline has passed
    HANDFAST_ERROR_TASK_EXPIRED = 647,
    /// the task has not started, or has ended
    HANDFAST_ERROR_TASK_NOT_RUNNING = 648,
    /// there is no such task
    HANDFAST_ERROR_UNKNOWN_TASK = 649,
    /// the task was already confirmed or has ended; read its outcome
    HANDFAST_ERROR_TASK_SETTLED = 650,
    /// this is not the task's current revision
    HANDFAST_ERROR_STALE_REVISION = 651,
    /// both people must approve this revision before it starts
    HANDFAST_ERROR_CONSENT_REQUIRED = 652,
    /// this is not a plain relative path
    HANDFAST_ERROR_UNSAFE_PATH = 670,
    /// this is not a plain https URL
    HANDFAST_ERROR_UNSAFE_URL = 671,
    /// this is not one of the task's credential handles
    HANDFAST_ERROR_UNKNOWN_HANDLE = 672,
    /// the credential handle has expired
    HANDFAST_ERROR_HANDLE_EXPIRED = 673,
    /// the credential handle is for another upstream
    HANDFAST_ERROR_WRONG_UPSTREAM = 674,
    /// with no sandbox there is no permit
    HANDFAST_ERROR_NO_SANDBOX = 675,
    /// the program is a shell, or is not on the sandbox's list
    HANDFAST_ERROR_PROGRAM_NOT_ALLOWED = 676,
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

/// Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB.
pub struct HandfastArtifactWriter;

/// 32 bytes from the system's secure generator. Never use one twice.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSeed {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::Seed, HandfastSeed, |_, key| key.bytes.into(); }

/// Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
///
/// What it gives is provisional until `finish` succeeds. After an error, discard
/// the content: every later call fails in the same way.
pub struct HandfastArtifactReader;

/// How much of an artifact's content has been opened.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastArtifactProgress {
    /// The bytes given out so far.
    pub done: u64,
    /// The size that the sender stated.
    pub total: u64,
}

impl Lower<HandfastArtifactProgress> for handfast::artifact::ArtifactProgress {
    fn lower(self, _arena: &output::Arena) -> HandfastArtifactProgress {
        HandfastArtifactProgress { done: self.done.lower(_arena), total: self.total.lower(_arena) }
    }
}

/// A budget, in which a missing amount has no limit, or usage, in which it is unknown.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAmounts {
    /// A model's tokens.
    pub tokens: *const u64,
    /// Money, in the smallest unit of the principal's account.
    pub cost: *const u64,
    /// Running time in milliseconds.
    pub duration_ms: *const u64,
}

impl Lift<HandfastAmounts> for handfast::grant::Amounts {
    unsafe fn lift(_name: &'static str, value: &HandfastAmounts) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                tokens: Lift::lift("tokens", &value.tokens)?,
                cost: Lift::lift("cost", &value.cost)?,
                duration_ms: Lift::lift("duration_ms", &value.duration_ms)?,
            })
        }
    }
}

impl Lower<HandfastAmounts> for handfast::grant::Amounts {
    fn lower(self, _arena: &output::Arena) -> HandfastAmounts {
        HandfastAmounts {
            tokens: self.tokens.lower(_arena),
            cost: self.cost.lower(_arena),
            duration_ms: self.duration_ms.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_amounts_default() -> HandfastAmounts {
    static DEFAULT: Constant<HandfastAmounts> = Constant::new();
    DEFAULT.default_of::<handfast::grant::Amounts>()
}

/// What may be done, to what, and how much of it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantScope {
    /// Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`.
    pub capabilities: HandfastStringList,
    /// Relative paths. Each covers itself and what lies under it, by whole segments.
    pub resources: HandfastStringList,
    /// What all tasks under the grant may spend together.
    pub budget: HandfastAmounts,
    /// How many requests and tasks it admits. Only the issuing agent can count them.
    pub uses: *const u64,
}

impl Lift<HandfastGrantScope> for handfast::grant::GrantScope {
    unsafe fn lift(_name: &'static str, value: &HandfastGrantScope) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                capabilities: Lift::lift("capabilities", &value.capabilities)?,
                resources: Lift::lift("resources", &value.resources)?,
                budget: Lift::lift("budget", &value.budget)?,
                uses: Lift::lift("uses", &value.uses)?,
            })
        }
    }
}

impl Lower<HandfastGrantScope> for handfast::grant::GrantScope {
    fn lower(self, _arena: &output::Arena) -> HandfastGrantScope {
        HandfastGrantScope {
            capabilities: self.capabilities.lower(_arena),
            resources: self.resources.lower(_arena),
            budget: self.budget.lower(_arena),
            uses: self.uses.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_grant_scope_default() -> HandfastGrantScope {
    static DEFAULT: Constant<HandfastGrantScope> = Constant::new();
    DEFAULT.default_of::<handfast::grant::GrantScope>()
}

/// The limits of a new link. Whatever is left out is inherited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNarrowing {
    /// Some of the parent's capabilities.
    pub capabilities: *const HandfastStringList,
    /// Paths that the parent's resources cover.
    pub resources: *const HandfastStringList,
    /// Lower limits on spending.
    pub budget: HandfastAmounts,
    /// A lower count of uses.
    pub uses: *const u64,
    /// How long it lasts from now, which must end no later than the parent.
    pub lifetime: *const HandfastDuration,
}

impl Lift<HandfastNarrowing> for handfast::grant::Narrowing {
    unsafe fn lift(_name: &'static str, value: &HandfastNarrowing) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                capabilities: Lift::lift("capabilities", &value.capabilities)?,
                resources: Lift::lift("resources", &value.resources)?,
                budget: Lift::lift("budget", &value.budget)?,
                uses: Lift::lift("uses", &value.uses)?,
                lifetime: Lift::lift("lifetime", &value.lifetime)?,
            })
        }
    }
}

impl Lower<HandfastNarrowing> for handfast::grant::Narrowing {
    fn lower(self, _arena: &output::Arena) -> HandfastNarrowing {
        HandfastNarrowing {
            capabilities: self.capabilities.lower(_arena),
            resources: self.resources.lower(_arena),
            budget: self.budget.lower(_arena),
            uses: self.uses.lower(_arena),
            lifetime: self.lifetime.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_narrowing_default() -> HandfastNarrowing {
    static DEFAULT: Constant<HandfastNarrowing> = Constant::new();
    DEFAULT.default_of::<handfast::grant::Narrowing>()
}

/// A key that signs grants.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPublishedKey {
    /// The key.
    pub key: HandfastPublicKey,
    /// When its grants stop verifying, if it has been rotated out.
    pub retires_at: *const HandfastTimestamp,
}

impl Lift<HandfastPublishedKey> for handfast::grant::PublishedKey {
    unsafe fn lift(_name: &'static str, value: &HandfastPublishedKey) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                key: Lift::lift("key", &value.key)?,
                retires_at: Lift::lift("retires_at", &value.retires_at)?,
            })
        }
    }
}

impl Lower<HandfastPublishedKey> for handfast::grant::PublishedKey {
    fn lower(self, _arena: &output::Arena) -> HandfastPublishedKey {
        HandfastPublishedKey {
            key: self.key.lower(_arena),
            retires_at: self.retires_at.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPublishedKeyList {
    pub items: *const HandfastPublishedKey,
    pub len: usize,
}

lifts! { Vec<handfast::grant::PublishedKey>, HandfastPublishedKeyList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::grant::PublishedKey>, HandfastPublishedKeyList, |list, arena| { let (items, len) = arena.list(list); HandfastPublishedKeyList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDigestList {
    pub items: *const HandfastDigest,
    pub len: usize,
}

lifts! { Vec<handfast::crypto::Digest>, HandfastDigestList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::crypto::Digest>, HandfastDigestList, |list, arena| { let (items, len) = arena.list(list); HandfastDigestList { items, len } }; }

/// What to publish.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastListing {
    /// The 1 to 8 keys that sign grants. Usually the first is the leaf's.
    pub keys: HandfastPublishedKeyList,
    /// The names of the links that are revoked and have not yet expired.
    pub revoked: HandfastDigestList,
    /// Higher than that of the last publication under this leaf.
    pub sequence: u64,
    /// How long a verifier may rely on it: five minutes by default, an hour at most.
    pub max_age: HandfastDuration,
}

impl Lift<HandfastListing> for handfast::grant::Listing {
    unsafe fn lift(_name: &'static str, value: &HandfastListing) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                keys: Lift::lift("keys", &value.keys)?,
                revoked: Lift::lift("revoked", &value.revoked)?,
                sequence: Lift::lift("sequence", &value.sequence)?,
                max_age: Lift::lift("max_age", &value.max_age)?,
            })
        }
    }
}

impl Lower<HandfastListing> for handfast::grant::Listing {
    fn lower(self, _arena: &output::Arena) -> HandfastListing {
        HandfastListing {
            keys: self.keys.lower(_arena),
            revoked: self.revoked.lower(_arena),
            sequence: self.sequence.lower(_arena),
            max_age: self.max_age.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_listing_default() -> HandfastListing {
    static DEFAULT: Constant<HandfastListing> = Constant::new();
    DEFAULT.default_of::<handfast::grant::Listing>()
}

/// Three texts for a host to serve. None is secret.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPublication {
    /// The keys as a plain JWK Set, for stock JOSE libraries.
    pub jwks: HandfastString,
    /// The keys, signed by the leaf.
    pub key_set: HandfastString,
    /// The revoked links, signed by the leaf.
    pub revocations: HandfastString,
}

impl Lower<HandfastPublication> for handfast::grant::Publication {
    fn lower(self, _arena: &output::Arena) -> HandfastPublication {
        HandfastPublication {
            jwks: self.jwks.lower(_arena),
            key_set: self.key_set.lower(_arena),
            revocations: self.revocations.lower(_arena),
        }
    }
}

/// One header of a request.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastHttpHeader {
    /// Its name, in any case.
    pub name: HandfastString,
    /// Its value.
    pub value: HandfastString,
}

impl Lift<HandfastHttpHeader> for handfast::grant::HttpHeader {
    unsafe fn lift(_name: &'static str, value: &HandfastHttpHeader) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                name: Lift::lift("name", &value.name)?,
                value: Lift::lift("value", &value.value)?,
            })
        }
    }
}

impl Lower<HandfastHttpHeader> for handfast::grant::HttpHeader {
    fn lower(self, _arena: &output::Arena) -> HandfastHttpHeader {
        HandfastHttpHeader { name: self.name.lower(_arena), value: self.value.lower(_arena) }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_http_header_default() -> HandfastHttpHeader {
    static DEFAULT: Constant<HandfastHttpHeader> = Constant::new();
    DEFAULT.default_of::<handfast::grant::HttpHeader>()
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastHttpHeaderList {
    pub items: *const HandfastHttpHeader,
    pub len: usize,
}

lifts! { Vec<handfast::grant::HttpHeader>, HandfastHttpHeaderList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::grant::HttpHeader>, HandfastHttpHeaderList, |list, arena| { let (items, len) = arena.list(list); HandfastHttpHeaderList { items, len } }; }

/// An HTTP request, as it is sent or as it arrived.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastHttpRequest {
    /// The method, in capitals.
    pub method: HandfastString,
    /// The whole URL. A server builds it from its own origin and the target, never from `Host`.
    pub url: HandfastString,
    /// Every header, with a repeated one given each time.
    pub headers: HandfastHttpHeaderList,
    /// The body's exact bytes.
    pub body: HandfastBytes,
}

impl Lift<HandfastHttpRequest> for handfast::grant::HttpRequest {
    unsafe fn lift(_name: &'static str, value: &HandfastHttpRequest) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                method: Lift::lift("method", &value.method)?,
                url: Lift::lift("url", &value.url)?,
                headers: Lift::lift("headers", &value.headers)?,
                body: Lift::lift("body", &value.body)?,
            })
        }
    }
}

impl Lower<HandfastHttpRequest> for handfast::grant::HttpRequest {
    fn lower(self, _arena: &output::Arena) -> HandfastHttpRequest {
        HandfastHttpRequest {
            method: self.method.lower(_arena),
            url: self.url.lower(_arena),
            headers: self.headers.lower(_arena),
            body: self.body.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_http_request_default() -> HandfastHttpRequest {
    static DEFAULT: Constant<HandfastHttpRequest> = Constant::new();
    DEFAULT.default_of::<handfast::grant::HttpRequest>()
}

/// Names one proof, among those of every key.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastProofId {
    pub bytes: [u8; 16],
}

lifts! { handfast::grant::ProofId, HandfastProofId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::grant::ProofId, HandfastProofId, |id, _| HandfastProofId { bytes: *id.as_bytes() }; }

/// A request that a key signed within the last minute. Nothing yet says that it is the first copy.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRequestProof {
    /// Who sent it.
    pub key: HandfastPublicKey,
    /// Refuse a second request with this id.
    pub id: HandfastProofId,
    /// How long the id must be remembered.
    pub remember_until: HandfastTimestamp,
    /// The grant that came with it, which is not yet verified.
    pub grant: *const HandfastString,
}

impl Lower<HandfastRequestProof> for handfast::grant::RequestProof {
    fn lower(self, _arena: &output::Arena) -> HandfastRequestProof {
        HandfastRequestProof {
            key: self.key.lower(_arena),
            id: self.id.lower(_arena),
            remember_until: self.remember_until.lower(_arena),
            grant: self.grant.lower(_arena),
        }
    }
}

/// Checks one principal's grants with no network and no store.
///
/// It refuses everything once its revocation list is past its age limit, so
/// update it before then. It remembers proofs in memory only: each copy of a
/// verifier accepts a proof once. Replicas that need more share an agent's store.
pub struct HandfastGrantVerifier;

/// What a verified grant allows. It says nothing of who presents it: that takes a proof.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrant {
    /// The person whose authority it carries.
    pub principal: HandfastRootId,
    /// The only key that can use it.
    pub holder: HandfastPublicKey,
    /// What its last link allows, with all that this inherits.
    pub scope: HandfastGrantScope,
    /// The first moment at which it is dead.
    pub expires_at: HandfastTimestamp,
    /// The names of its links, first to last. Revoking one kills every grant that holds it.
    pub links: HandfastDigestList,
}

impl Lower<HandfastGrant> for handfast::grant::Grant {
    fn lower(self, _arena: &output::Arena) -> HandfastGrant {
        HandfastGrant {
            principal: self.principal.lower(_arena),
            holder: self.holder.lower(_arena),
            scope: self.scope.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
            links: self.links.lower(_arena),
        }
    }
}

/// Who made an authorised request. Take the identity from here, never from the request.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCaller {
    /// The proof, which is now spent.
    pub proof: HandfastProofId,
    /// The caller is this grant's holder, acting for its principal.
    pub grant: HandfastGrant,
}

impl Lower<HandfastCaller> for handfast::grant::Caller {
    fn lower(self, _arena: &output::Arena) -> HandfastCaller {
        HandfastCaller { proof: self.proof.lower(_arena), grant: self.grant.lower(_arena) }
    }
}

/// The requester's name for one piece of work. Using it again never runs the work again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskId {
    pub bytes: [u8; 16],
}

lifts! { handfast::task::TaskId, HandfastTaskId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::task::TaskId, HandfastTaskId, |id, _| HandfastTaskId { bytes: *id.as_bytes() }; }

/// How well work is kept from its host, lowest first.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastIsolation {
    /// An ordinary process of the host.
    HANDFAST_ISOLATION_UNCONFINED = 1,
    /// Confined by the host's kernel: its own view of files and processes, and no network.
    HANDFAST_ISOLATION_SANDBOX = 2,
    /// A virtual machine with a kernel of its own.
    HANDFAST_ISOLATION_VM = 3,
}

impl Lift<MaybeUninit<HandfastIsolation>> for handfast::task::Isolation {
    unsafe fn lift(
        _name: &'static str,
        value: &MaybeUninit<HandfastIsolation>,
    ) -> Result<Self, Fault> {
        unsafe {
            match input::number(value) {
                1 => Ok(handfast::task::Isolation::Unconfined {}),
                2 => Ok(handfast::task::Isolation::Sandbox {}),
                3 => Ok(handfast::task::Isolation::Vm {}),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<MaybeUninit<HandfastIsolation>> for handfast::task::Isolation {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastIsolation> {
        match self {
            handfast::task::Isolation::Unconfined {} => output::choice(1),
            handfast::task::Isolation::Sandbox {} => output::choice(2),
            handfast::task::Isolation::Vm {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// What the work needs, and what it may spend.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskTerms {
    /// Chosen by the requester, once for each piece of work.
    pub id: HandfastTaskId,
    /// From 1. A later revision replaces the earlier, and needs consent of its own.
    pub revision: u64,
    /// The capabilities that the work needs.
    pub capabilities: HandfastStringList,
    /// The resources that it needs.
    pub resources: HandfastStringList,
    /// Where it may use the worker's credentials, such as `https://api.example.com/v1`.
    pub upstreams: HandfastStringList,
    /// The most that it may spend.
    pub budget: HandfastAmounts,
    /// The least isolation that it must run under.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// When it must have ended: at most 30 days ahead.
    pub deadline: HandfastTimestamp,
}

impl Lift<HandfastTaskTerms> for handfast::task::TaskTerms {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskTerms) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                id: Lift::lift("id", &value.id)?,
                revision: Lift::lift("revision", &value.revision)?,
                capabilities: Lift::lift("capabilities", &value.capabilities)?,
                resources: Lift::lift("resources", &value.resources)?,
                upstreams: Lift::lift("upstreams", &value.upstreams)?,
                budget: Lift::lift("budget", &value.budget)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
                deadline: Lift::lift("deadline", &value.deadline)?,
            })
        }
    }
}

impl Lower<HandfastTaskTerms> for handfast::task::TaskTerms {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskTerms {
        HandfastTaskTerms {
            id: self.id.lower(_arena),
            revision: self.revision.lower(_arena),
            capabilities: self.capabilities.lower(_arena),
            resources: self.resources.lower(_arena),
            upstreams: self.upstreams.lower(_arena),
            budget: self.budget.lower(_arena),
            isolation: self.isolation.lower(_arena),
            deadline: self.deadline.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_task_terms_default() -> HandfastTaskTerms {
    static DEFAULT: Constant<HandfastTaskTerms> = Constant::new();
    DEFAULT.default_of::<handfast::task::TaskTerms>()
}

/// A contract whose signature is good. Whether its signer is who you expect is yet to be checked.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastContract {
    /// The hash of its text, which a receipt names.
    pub hash: HandfastDigest,
    /// The requester's chain, whose leaf signed it.
    pub requester: HandfastChain,
    /// Who is to do the work.
    pub worker: HandfastRootId,
    /// The hash of the input.
    pub input: HandfastDigest,
    /// The terms.
    pub terms: HandfastTaskTerms,
}

impl Lower<HandfastContract> for handfast::task::Contract {
    fn lower(self, _arena: &output::Arena) -> HandfastContract {
        HandfastContract {
            hash: self.hash.lower(_arena),
            requester: self.requester.lower(_arena),
            worker: self.worker.lower(_arena),
            input: self.input.lower(_arena),
            terms: self.terms.lower(_arena),
        }
    }
}

/// How work ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastTaskOutcome {
    /// It was done.
    HANDFAST_TASK_OUTCOME_SUCCEEDED = 1,
    /// It ran and did not succeed.
    HANDFAST_TASK_OUTCOME_FAILED = 2,
    /// It was stopped.
    HANDFAST_TASK_OUTCOME_CANCELLED = 3,
}

impl Lift<MaybeUninit<HandfastTaskOutcome>> for handfast::task::TaskOutcome {
    unsafe fn lift(
        _name: &'static str,
        value: &MaybeUninit<HandfastTaskOutcome>,
    ) -> Result<Self, Fault> {
        unsafe {
            match input::number(value) {
                1 => Ok(handfast::task::TaskOutcome::Succeeded {}),
                2 => Ok(handfast::task::TaskOutcome::Failed {}),
                3 => Ok(handfast::task::TaskOutcome::Cancelled {}),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<MaybeUninit<HandfastTaskOutcome>> for handfast::task::TaskOutcome {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastTaskOutcome> {
        match self {
            handfast::task::TaskOutcome::Succeeded {} => output::choice(1),
            handfast::task::TaskOutcome::Failed {} => output::choice(2),
            handfast::task::TaskOutcome::Cancelled {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// A file that the work made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskArtifact {
    /// Where it goes, under a directory of the receiver's choice.
    pub path: HandfastString,
    /// The SHA-256 of its bytes.
    pub hash: HandfastDigest,
    /// Its length in bytes.
    pub size: u64,
}

impl Lift<HandfastTaskArtifact> for handfast::task::TaskArtifact {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskArtifact) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                path: Lift::lift("path", &value.path)?,
                hash: Lift::lift("hash", &value.hash)?,
                size: Lift::lift("size", &value.size)?,
            })
        }
    }
}

impl Lower<HandfastTaskArtifact> for handfast::task::TaskArtifact {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskArtifact {
        HandfastTaskArtifact {
            path: self.path.lower(_arena),
            hash: self.hash.lower(_arena),
            size: self.size.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskArtifactList {
    pub items: *const HandfastTaskArtifact,
    pub len: usize,
}

lifts! { Vec<handfast::task::TaskArtifact>, HandfastTaskArtifactList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::task::TaskArtifact>, HandfastTaskArtifactList, |list, arena| { let (items, len) = arena.list(list); HandfastTaskArtifactList { items, len } }; }

/// What a worker says of a task that has ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskResult {
    /// How it ended.
    pub outcome: MaybeUninit<HandfastTaskOutcome>,
    /// What it made.
    pub artifacts: HandfastTaskArtifactList,
    /// What it spent. Give each amount that the contract limits.
    pub usage: HandfastAmounts,
    /// The isolation that was really used.
    pub isolation: MaybeUninit<HandfastIsolation>,
}

impl Lift<HandfastTaskResult> for handfast::task::TaskResult {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskResult) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                outcome: Lift::lift("outcome", &value.outcome)?,
                artifacts: Lift::lift("artifacts", &value.artifacts)?,
                usage: Lift::lift("usage", &value.usage)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
            })
        }
    }
}

impl Lower<HandfastTaskResult> for handfast::task::TaskResult {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskResult {
        HandfastTaskResult {
            outcome: self.outcome.lower(_arena),
            artifacts: self.artifacts.lower(_arena),
            usage: self.usage.lower(_arena),
            isolation: self.isolation.lower(_arena),
        }
    }
}

/// A receipt that keeps to its contract. It is the worker's signed claim, not an attestation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReceipt {
    /// What was asked.
    pub contract: HandfastContract,
    /// What the worker says came of it, which may be a failure.
    pub result: HandfastTaskResult,
    /// When the worker says that it ended.
    pub at: HandfastTimestamp,
}

impl Lower<HandfastReceipt> for handfast::task::Receipt {
    fn lower(self, _arena: &output::Arena) -> HandfastReceipt {
        HandfastReceipt {
            contract: self.contract.lower(_arena),
            result: self.result.lower(_arena),
            at: self.at.lower(_arena),
        }
    }
}

/// What a task had used, from its start until some moment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUsageReport {
    /// The moment.
    pub at: HandfastTimestamp,
    /// The totals. Leave out what you do not know.
    pub usage: HandfastAmounts,
}

impl Lift<HandfastUsageReport> for handfast::task::UsageReport {
    unsafe fn lift(_name: &'static str, value: &HandfastUsageReport) -> Result<Self, Fault> {
        unsafe {
            Ok(Self { at: Lift::lift("at", &value.at)?, usage: Lift::lift("usage", &value.usage)? })
        }
    }
}

impl Lower<HandfastUsageReport> for handfast::task::UsageReport {
    fn lower(self, _arena: &output::Arena) -> HandfastUsageReport {
        HandfastUsageReport { at: self.at.lower(_arena), usage: self.usage.lower(_arena) }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_usage_report_default() -> HandfastUsageReport {
    static DEFAULT: Constant<HandfastUsageReport> = Constant::new();
    DEFAULT.default_of::<handfast::task::UsageReport>()
}

/// How one amount stands. None means unknown, never zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGauge {
    /// The latest total.
    pub used: *const u64,
    /// What is left, where there is a limit.
    pub left: *const u64,
    /// The mean rate between the first report and the last.
    pub per_hour: *const u64,
    /// Whether what is left lasts to the deadline at that rate.
    pub lasts: *const MaybeUninit<bool>,
}

impl Lower<HandfastGauge> for handfast::task::Gauge {
    fn lower(self, _arena: &output::Arena) -> HandfastGauge {
        HandfastGauge {
            used: self.used.lower(_arena),
            left: self.left.lower(_arena),
            per_hour: self.per_hour.lower(_arena),
            lasts: self.lasts.lower(_arena),
        }
    }
}

/// How a task's budget stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRunway {
    /// The tokens.
    pub tokens: HandfastGauge,
    /// The money.
    pub cost: HandfastGauge,
    /// The running time.
    pub duration_ms: HandfastGauge,
    /// Whether all three last to the deadline, if that is known.
    pub lasts: *const MaybeUninit<bool>,
}

impl Lower<HandfastRunway> for handfast::task::Runway {
    fn lower(self, _arena: &output::Arena) -> HandfastRunway {
        HandfastRunway {
            tokens: self.tokens.lower(_arena),
            cost: self.cost.lower(_arena),
            duration_ms: self.duration_ms.lower(_arena),
            lasts: self.lasts.lower(_arena),
        }
    }
}

/// A public `https` URL on which every parser agrees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOutboundUrl {
    /// The URL to request.
    pub url: HandfastString,
    /// The name to resolve, or an IP address with no brackets.
    pub host: HandfastString,
    /// The port to dial.
    pub port: u32,
}

impl Lower<HandfastOutboundUrl> for handfast::guard::OutboundUrl {
    fn lower(self, _arena: &output::Arena) -> HandfastOutboundUrl {
        HandfastOutboundUrl {
            url: self.url.lower(_arena),
            host: self.host.lower(_arena),
            port: self.port.lower(_arena),
        }
    }
}

/// What the host can confine work with, and what it lets in. The default permits nothing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSandbox {
    /// The isolation that the host has found to work on this machine.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// The absolute paths of the programs that may run.
    pub programs: HandfastStringList,
    /// The names of the variables that the work may see.
    pub variables: HandfastStringList,
    /// The longest that one run may take: a minute by default.
    pub time_limit: HandfastDuration,
    /// The most memory: 512 MiB by default.
    pub memory_bytes: u64,
    /// The most that a run may write to one file or stream: 16 MiB by default.
    pub output_bytes: u64,
}

impl Lift<HandfastSandbox> for handfast::guard::Sandbox {
    unsafe fn lift(_name: &'static str, value: &HandfastSandbox) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                isolation: Lift::lift("isolation", &value.isolation)?,
                programs: Lift::lift("programs", &value.programs)?,
                variables: Lift::lift("variables", &value.variables)?,
                time_limit: Lift::lift("time_limit", &value.time_limit)?,
                memory_bytes: Lift::lift("memory_bytes", &value.memory_bytes)?,
                output_bytes: Lift::lift("output_bytes", &value.output_bytes)?,
            })
        }
    }
}

impl Lower<HandfastSandbox> for handfast::guard::Sandbox {
    fn lower(self, _arena: &output::Arena) -> HandfastSandbox {
        HandfastSandbox {
            isolation: self.isolation.lower(_arena),
            programs: self.programs.lower(_arena),
            variables: self.variables.lower(_arena),
            time_limit: self.time_limit.lower(_arena),
            memory_bytes: self.memory_bytes.lower(_arena),
            output_bytes: self.output_bytes.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_sandbox_default() -> HandfastSandbox {
    static DEFAULT: Constant<HandfastSandbox> = Constant::new();
    DEFAULT.default_of::<handfast::guard::Sandbox>()
}

/// An environment variable.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastVariable {
    /// Its name.
    pub name: HandfastString,
    /// Its value, which `Debug` leaves out.
    pub value: HandfastString,
}

impl Lift<HandfastVariable> for handfast::guard::Variable {
    unsafe fn lift(_name: &'static str, value: &HandfastVariable) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                name: Lift::lift("name", &value.name)?,
                value: Lift::lift("value", &value.value)?,
            })
        }
    }
}

impl Lower<HandfastVariable> for handfast::guard::Variable {
    fn lower(self, _arena: &output::Arena) -> HandfastVariable {
        HandfastVariable { name: self.name.lower(_arena), value: self.value.lower(_arena) }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_variable_default() -> HandfastVariable {
    static DEFAULT: Constant<HandfastVariable> = Constant::new();
    DEFAULT.default_of::<handfast::guard::Variable>()
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastVariableList {
    pub items: *const HandfastVariable,
    pub len: usize,
}

lifts! { Vec<handfast::guard::Variable>, HandfastVariableList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::guard::Variable>, HandfastVariableList, |list, arena| { let (items, len) = arena.list(list); HandfastVariableList { items, len } }; }

/// What the host would like to run.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRunCommand {
    /// The program, then its arguments. Put `--` before those that come from the task's input.
    pub arguments: HandfastStringList,
    /// One of the task's resources, or a path under one.
    pub directory: HandfastString,
    /// The variables on offer. Only those on the sandbox's list reach the work.
    pub environment: HandfastVariableList,
}

impl Lift<HandfastRunCommand> for handfast::guard::RunCommand {
    unsafe fn lift(_name: &'static str, value: &HandfastRunCommand) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                arguments: Lift::lift("arguments", &value.arguments)?,
                directory: Lift::lift("directory", &value.directory)?,
                environment: Lift::lift("environment", &value.environment)?,
            })
        }
    }
}

impl Lower<HandfastRunCommand> for handfast::guard::RunCommand {
    fn lower(self, _arena: &output::Arena) -> HandfastRunCommand {
        HandfastRunCommand {
            arguments: self.arguments.lower(_arena),
            directory: self.directory.lower(_arena),
            environment: self.environment.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_run_command_default() -> HandfastRunCommand {
    static DEFAULT: Constant<HandfastRunCommand> = Constant::new();
    DEFAULT.default_of::<handfast::guard::RunCommand>()
}

/// Leave to run one command, as described and in no other way.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRunPermit {
    /// The argument vector. Pass it to the system as it is, and never to a shell.
    pub arguments: HandfastStringList,
    /// The whole environment. Inherit nothing.
    pub environment: HandfastVariableList,
    /// The only directory that the work may write, relative to the host's workspace.
    pub directory: HandfastString,
    /// Whether the work may have a network, which it never may.
    pub network: MaybeUninit<bool>,
    /// The isolation to use, and to put in the receipt.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// Kill the work after this long.
    pub time_limit: HandfastDuration,
    /// The most memory.
    pub memory_bytes: u64,
    /// The most that it may write to one file or stream.
    pub output_bytes: u64,
}

impl Lower<HandfastRunPermit> for handfast::guard::RunPermit {
    fn lower(self, _arena: &output::Arena) -> HandfastRunPermit {
        HandfastRunPermit {
            arguments: self.arguments.lower(_arena),
            environment: self.environment.lower(_arena),
            directory: self.directory.lower(_arena),
            network: self.network.lower(_arena),
            isolation: self.isolation.lower(_arena),
            time_limit: self.time_limit.lower(_arena),
            memory_bytes: self.memory_bytes.lower(_arena),
            output_bytes: self.output_bytes.lower(_arena),
        }
    }
}

/// One task's credential handles, for a host with no agent. The host's proxy keeps the secrets.
pub struct HandfastCredentialTable;

/// Leave to attach one upstream's secret to one request. Do not follow a redirect with it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAttachment {
    /// Whose secret to attach.
    pub upstream: HandfastString,
    /// Where to send the request.
    pub target: HandfastOutboundUrl,
}

impl Lower<HandfastAttachment> for handfast::guard::Attachment {
    fn lower(self, _arena: &output::Arena) -> HandfastAttachment {
        HandfastAttachment {
            upstream: self.upstream.lower(_arena),
            target: self.target.lower(_arena),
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

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUsageReportList {
    pub items: *const HandfastUsageReport,
    pub len: usize,
}

lifts! { Vec<handfast::task::UsageReport>, HandfastUsageReportList, |name, list| input::list(name, list.items, list.len)?; }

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

/// Starts an artifact with a key of its own. Two artifacts from one seed reveal each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_new(
    seed: *const HandfastSeed,
    out: *mut *mut HandfastArtifactWriter,
) -> *mut HandfastError {
    guard(|| unsafe {
        let seed = Option::<handfast::crypto::Seed>::lift("seed", &seed)?
            .map_or_else(input::fresh_seed, Ok)?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::new(seed);
        out.write(handle::open(result));
        Ok(())
    })
}

/// Takes more content, of any length, and gives the sealed bytes that are ready, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_push(
    artifact_writer: *mut HandfastArtifactWriter,
    content: HandfastBytes,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_writer = handle::hold::<handfast::artifact::ArtifactWriter>(
            "artifact_writer",
            artifact_writer.cast(),
        )?;
        let content = <&[u8]>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::push(artifact_writer.get()?, &content)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Ends the content and gives the last sealed bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_finish(
    artifact_writer: *mut HandfastArtifactWriter,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_writer = handle::hold::<handfast::artifact::ArtifactWriter>(
            "artifact_writer",
            artifact_writer.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::finish(artifact_writer.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// How many bytes of content it has taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_progress(
    artifact_writer: *mut HandfastArtifactWriter,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_writer = handle::hold::<handfast::artifact::ArtifactWriter>(
            "artifact_writer",
            artifact_writer.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::progress(artifact_writer.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The finished artifact's name: the SHA-256 hash of all its sealed bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_hash(
    artifact_writer: *mut HandfastArtifactWriter,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_writer = handle::hold::<handfast::artifact::ArtifactWriter>(
            "artifact_writer",
            artifact_writer.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::hash(artifact_writer.get()?)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// A reader for the finished artifact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_reader(
    artifact_writer: *mut HandfastArtifactWriter,
    out: *mut *mut HandfastArtifactReader,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_writer = handle::hold::<handfast::artifact::ArtifactWriter>(
            "artifact_writer",
            artifact_writer.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactWriter::reader(artifact_writer.get()?)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Takes more sealed bytes, of any length, and gives the content that is ready, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_reader_push(
    artifact_reader: *mut HandfastArtifactReader,
    sealed: HandfastBytes,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_reader = handle::hold::<handfast::artifact::ArtifactReader>(
            "artifact_reader",
            artifact_reader.cast(),
        )?;
        let sealed = <&[u8]>::lift("sealed", &sealed)?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactReader::push(artifact_reader.get()?, &sealed)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks that the artifact is whole and is the one named, and gives the last of its content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_reader_finish(
    artifact_reader: *mut HandfastArtifactReader,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_reader = handle::hold::<handfast::artifact::ArtifactReader>(
            "artifact_reader",
            artifact_reader.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactReader::finish(artifact_reader.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// How far it has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_reader_progress(
    artifact_reader: *mut HandfastArtifactReader,
    out: *mut *mut HandfastArtifactProgress,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_reader = handle::hold::<handfast::artifact::ArtifactReader>(
            "artifact_reader",
            artifact_reader.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactReader::progress(artifact_reader.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_reader_hash(
    artifact_reader: *mut HandfastArtifactReader,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut artifact_reader = handle::hold::<handfast::artifact::ArtifactReader>(
            "artifact_reader",
            artifact_reader.cast(),
        )?;
        input::check("out", out)?;
        let result = handfast::artifact::ArtifactReader::hash(artifact_reader.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
///
/// `key` is the host's leaf key, or another key of its publication.
///
/// `scope` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_issue_grant(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    key: *const HandfastSigningKey,
    principal: *const HandfastRootId,
    holder: *const HandfastPublicKey,
    scope: *const HandfastGrantScope,
    lifetime: HandfastDuration,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::crypto::Seed>::lift("seed", &seed)?
            .map_or_else(input::fresh_seed, Ok)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let principal = input::required::<_, handfast::identity::RootId>("principal", principal)?;
        let holder = input::required::<_, handfast::crypto::PublicKey>("holder", holder)?;
        let scope =
            Option::<handfast::grant::GrantScope>::lift("scope", &scope)?.unwrap_or_default();
        let lifetime = <std::time::Duration>::lift("lifetime", &lifetime)?;
        input::check("out", out)?;
        let result =
            handfast::grant::issue_grant(now, seed, &key, principal, holder, &scope, lifetime)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Passes part of `grant` on to `holder`, offline. `key` is that of the present holder.
///
/// `narrowing` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_attenuate_grant(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    key: *const HandfastSigningKey,
    grant: HandfastString,
    holder: *const HandfastPublicKey,
    narrowing: *const HandfastNarrowing,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::crypto::Seed>::lift("seed", &seed)?
            .map_or_else(input::fresh_seed, Ok)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let grant = <&str>::lift("grant", &grant)?;
        let holder = input::required::<_, handfast::crypto::PublicKey>("holder", holder)?;
        let narrowing = Option::<handfast::grant::Narrowing>::lift("narrowing", &narrowing)?
            .unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::grant::attenuate_grant(now, seed, &key, &grant, holder, &narrowing)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs a key set and a revocation list with the `key` of `chain`'s leaf.
///
/// `listing` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_publication(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    listing: *const HandfastListing,
    out: *mut *mut HandfastPublication,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let listing =
            Option::<handfast::grant::Listing>::lift("listing", &listing)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::grant::sign_publication(now, &chain, &key, &listing)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The same request with a proof by `key` in its headers, and with `grant` if one is given.
///
/// A proof is accepted once, so make a new one for each try.
///
/// `grant` can be NULL.
/// `request` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_prove_request(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    key: *const HandfastSigningKey,
    grant: *const HandfastString,
    request: *const HandfastHttpRequest,
    out: *mut *mut HandfastHttpRequest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::crypto::Seed>::lift("seed", &seed)?
            .map_or_else(input::fresh_seed, Ok)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let grant = <Option<String>>::lift("grant", &grant)?;
        let request =
            Option::<handfast::grant::HttpRequest>::lift("request", &request)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::grant::prove_request(now, seed, &key, grant.as_deref(), request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks a request's proof, with no state. The caller must refuse an id that it has seen.
///
/// To check the grant and replays too, use `GrantVerifier::authorize`.
///
/// `request` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_request(
    now: HandfastTimestamp,
    request: *const HandfastHttpRequest,
    out: *mut *mut HandfastRequestProof,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let request =
            Option::<handfast::grant::HttpRequest>::lift("request", &request)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::grant::verify_request(now, &request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Trusts `principal`, and through them the publication that their leaf signed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_verifier_new(
    now: HandfastTimestamp,
    principal: *const HandfastRootId,
    key_set: HandfastString,
    revocations: HandfastString,
    out: *mut *mut HandfastGrantVerifier,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let principal = input::required::<_, handfast::identity::RootId>("principal", principal)?;
        let key_set = <&str>::lift("key_set", &key_set)?;
        let revocations = <&str>::lift("revocations", &revocations)?;
        input::check("out", out)?;
        let result = handfast::grant::GrantVerifier::new(now, principal, &key_set, &revocations)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Takes a later publication. An earlier one, or one from a superseded leaf, is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_verifier_update(
    grant_verifier: *mut HandfastGrantVerifier,
    now: HandfastTimestamp,
    key_set: HandfastString,
    revocations: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut grant_verifier = handle::hold::<handfast::grant::GrantVerifier>(
            "grant_verifier",
            grant_verifier.cast(),
        )?;
        let now = input::now_or_clock(now);
        let key_set = <&str>::lift("key_set", &key_set)?;
        let revocations = <&str>::lift("revocations", &revocations)?;
        handfast::grant::GrantVerifier::update(grant_verifier.get()?, now, &key_set, &revocations)?;
        Ok(())
    })
}

/// Checks every link of a grant. An error's `position` names the link at fault.
///
/// Anyone can copy a grant, so to decide a request use `authorize`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_verifier_verify(
    grant_verifier: *mut HandfastGrantVerifier,
    now: HandfastTimestamp,
    grant: HandfastString,
    out: *mut *mut HandfastGrant,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut grant_verifier = handle::hold::<handfast::grant::GrantVerifier>(
            "grant_verifier",
            grant_verifier.cast(),
        )?;
        let now = input::now_or_clock(now);
        let grant = <&str>::lift("grant", &grant)?;
        input::check("out", out)?;
        let result = handfast::grant::GrantVerifier::verify(grant_verifier.get()?, now, &grant)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Decides whether `request` may use `capability` on `resource`, and spends its proof.
///
/// `request` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_verifier_authorize(
    grant_verifier: *mut HandfastGrantVerifier,
    now: HandfastTimestamp,
    request: *const HandfastHttpRequest,
    capability: HandfastString,
    resource: HandfastString,
    out: *mut *mut HandfastCaller,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut grant_verifier = handle::hold::<handfast::grant::GrantVerifier>(
            "grant_verifier",
            grant_verifier.cast(),
        )?;
        let now = input::now_or_clock(now);
        let request =
            Option::<handfast::grant::HttpRequest>::lift("request", &request)?.unwrap_or_default();
        let capability = <&str>::lift("capability", &capability)?;
        let resource = <&str>::lift("resource", &resource)?;
        input::check("out", out)?;
        let result = handfast::grant::GrantVerifier::authorize(
            grant_verifier.get()?,
            now,
            &request,
            &capability,
            &resource,
        )?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_contract(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    worker: *const HandfastRootId,
    terms: *const HandfastTaskTerms,
    input: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let worker = input::required::<_, handfast::identity::RootId>("worker", worker)?;
        let terms = Option::<handfast::task::TaskTerms>::lift("terms", &terms)?.unwrap_or_default();
        let input = <handfast::document::Json>::lift("input", &input)?;
        input::check("out", out)?;
        let result = handfast::task::sign_contract(now, &chain, &key, worker, &terms, &input)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks a contract's signature and the form of its terms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_read_contract(
    contract: HandfastString,
    out: *mut *mut HandfastContract,
) -> *mut HandfastError {
    guard(|| unsafe {
        let contract = <&str>::lift("contract", &contract)?;
        input::check("out", out)?;
        let result = handfast::task::read_contract(&contract)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs what came of `contract`, with the `key` of `chain`'s leaf. It signs an overspend or a
/// downgrade too, since a worker must be able to admit one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_receipt(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    contract: HandfastString,
    result: *const HandfastTaskResult,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::identity::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::crypto::SigningKey>("key", key)?;
        let contract = <&str>::lift("contract", &contract)?;
        let result = input::required::<_, handfast::task::TaskResult>("result", result)?;
        input::check("out", out)?;
        let result = handfast::task::sign_receipt(now, &chain, &key, &contract, &result)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
/// downgrade. Both leaves must be current at `now`, given any newer `known` chains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_receipt(
    now: HandfastTimestamp,
    receipt: HandfastString,
    contract: HandfastString,
    requester: *const HandfastRootId,
    worker: *const HandfastRootId,
    known: HandfastChainList,
    out: *mut *mut HandfastReceipt,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let receipt = <&str>::lift("receipt", &receipt)?;
        let contract = <&str>::lift("contract", &contract)?;
        let requester = input::required::<_, handfast::identity::RootId>("requester", requester)?;
        let worker = input::required::<_, handfast::identity::RootId>("worker", worker)?;
        let known = <Vec<handfast::identity::Chain>>::lift("known", &known)?;
        input::check("out", out)?;
        let result =
            handfast::task::verify_receipt(now, &receipt, &contract, requester, worker, &known)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Works out the runway from cumulative `reports`, oldest first.
///
/// `budget` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_runway(
    budget: *const HandfastAmounts,
    deadline: HandfastTimestamp,
    reports: HandfastUsageReportList,
    out: *mut *mut HandfastRunway,
) -> *mut HandfastError {
    guard(|| unsafe {
        let budget =
            Option::<handfast::grant::Amounts>::lift("budget", &budget)?.unwrap_or_default();
        let deadline = <handfast::Timestamp>::lift("deadline", &deadline)?;
        let reports = <Vec<handfast::task::UsageReport>>::lift("reports", &reports)?;
        input::check("out", out)?;
        let result = handfast::task::runway(&budget, deadline, &reports)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks that a host may create `path` under a directory of its own.
///
/// This reads only the text. Do not follow symbolic links that the work may have left there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_artifact_path(path: HandfastString) -> *mut HandfastError {
    guard(|| unsafe {
        let path = <&str>::lift("path", &path)?;
        handfast::guard::check_artifact_path(&path)?;
        Ok(())
    })
}

/// Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
/// `check_resolved` and dial one of those addresses. Start again for each redirect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_outbound_url(
    url: HandfastString,
    out: *mut *mut HandfastOutboundUrl,
) -> *mut HandfastError {
    guard(|| unsafe {
        let url = <&str>::lift("url", &url)?;
        input::check("out", out)?;
        let result = handfast::guard::check_outbound_url(&url)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the IP addresses that a name resolved to. One that is not public spoils them all, and
/// the error's `position` says which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_resolved(
    addresses: HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let addresses = <Vec<String>>::lift("addresses", &addresses)?;
        handfast::guard::check_resolved(&addresses)?;
        Ok(())
    })
}

/// Decides whether `command` may run in `sandbox` for a task that has started under `terms`.
///
/// `terms` can be NULL for the defaults.
/// `sandbox` can be NULL for the defaults.
/// `command` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_run_permit(
    now: HandfastTimestamp,
    terms: *const HandfastTaskTerms,
    sandbox: *const HandfastSandbox,
    command: *const HandfastRunCommand,
    out: *mut *mut HandfastRunPermit,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let terms = Option::<handfast::task::TaskTerms>::lift("terms", &terms)?.unwrap_or_default();
        let sandbox =
            Option::<handfast::guard::Sandbox>::lift("sandbox", &sandbox)?.unwrap_or_default();
        let command =
            Option::<handfast::guard::RunCommand>::lift("command", &command)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::guard::run_permit(now, &terms, &sandbox, &command)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// An empty table for the task with these terms.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_credential_table_new(
    terms: *const HandfastTaskTerms,
    out: *mut *mut HandfastCredentialTable,
) -> *mut HandfastError {
    guard(|| unsafe {
        let terms = Option::<handfast::task::TaskTerms>::lift("terms", &terms)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::guard::CredentialTable::new(&terms);
        out.write(handle::open(result));
        Ok(())
    })
}

/// A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_credential_table_issue(
    credential_table: *mut HandfastCredentialTable,
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    upstream: HandfastString,
    lifetime: HandfastDuration,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut credential_table = handle::hold::<handfast::guard::CredentialTable>(
            "credential_table",
            credential_table.cast(),
        )?;
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::crypto::Seed>::lift("seed", &seed)?
            .map_or_else(input::fresh_seed, Ok)?;
        let upstream = <&str>::lift("upstream", &upstream)?;
        let lifetime = <std::time::Duration>::lift("lifetime", &lifetime)?;
        input::check("out", out)?;
        let result = handfast::guard::CredentialTable::issue(
            credential_table.get()?,
            now,
            seed,
            &upstream,
            lifetime,
        )?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Says which secret, if any, to attach to the work's request for `url`.
///
/// Choose the table by the channel on which the request came, never by what the request says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_credential_table_check(
    credential_table: *mut HandfastCredentialTable,
    now: HandfastTimestamp,
    handle: HandfastString,
    url: HandfastString,
    out: *mut *mut HandfastAttachment,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut credential_table = handle::hold::<handfast::guard::CredentialTable>(
            "credential_table",
            credential_table.cast(),
        )?;
        let now = input::now_or_clock(now);
        let handle = <&str>::lift("handle", &handle)?;
        let url = <&str>::lift("url", &url)?;
        input::check("out", out)?;
        let result =
            handfast::guard::CredentialTable::check(credential_table.get()?, now, &handle, &url)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Kills every handle, for good. Call it when the task ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_credential_table_end(
    credential_table: *mut HandfastCredentialTable,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut credential_table = handle::hold::<handfast::guard::CredentialTable>(
            "credential_table",
            credential_table.cast(),
        )?;
        handfast::guard::CredentialTable::end(credential_table.get()?);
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

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_proof_id_parse(
    text: HandfastString,
    out: *mut HandfastProofId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::grant::ProofId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_proof_id_text(
    id: *const HandfastProofId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::grant::ProofId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_task_id_parse(
    text: HandfastString,
    out: *mut HandfastTaskId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::task::TaskId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_task_id_text(
    id: *const HandfastTaskId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}
