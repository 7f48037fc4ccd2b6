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
    /// the bytes do not follow the format; drop them, or get a fresh copy
    HANDFAST_ERROR_MALFORMED = 1,
    /// this release cannot read that version of the format; the side with the older release must upgrade
    HANDFAST_ERROR_UNSUPPORTED_VERSION = 2,
    /// the input is over a size limit; make it smaller
    HANDFAST_ERROR_TOO_LARGE = 3,
    /// an argument is not valid
    HANDFAST_ERROR_INVALID_ARGUMENT = 4,
    /// a signature does not verify; the data was altered or another key signed it, so get a fresh copy
    HANDFAST_ERROR_BAD_SIGNATURE = 5,
    /// the sealed bytes were altered, or are meant for someone else; drop them
    HANDFAST_ERROR_BAD_TAG = 6,
    /// too many of these are open at once; finish or cancel one, then try again
    HANDFAST_ERROR_TABLE_FULL = 7,
    /// this object was closed or has finished; make a new one
    HANDFAST_ERROR_CLOSED = 8,
    /// the library failed; load the agent again from its store
    HANDFAST_ERROR_INTERNAL = 9,
    /// a certificate chain must be exactly two certificates; give the leaf and then the root
    HANDFAST_ERROR_CHAIN_LENGTH = 100,
    /// a certificate is not in the form that Handfast issues; use one that a Handfast wallet made
    HANDFAST_ERROR_CERTIFICATE_PROFILE = 101,
    /// the root certificate is not signed by its own key; get a fresh copy
    HANDFAST_ERROR_ROOT_NOT_SELF_SIGNED = 102,
    /// this belongs to another person's root key than the one expected; check whose it is
    HANDFAST_ERROR_WRONG_ROOT = 103,
    /// the leaf certificate was not issued by this root; give the two certificates of one chain
    HANDFAST_ERROR_WRONG_ISSUER = 104,
    /// this key is already the root's or an earlier leaf's; make a fresh key for each leaf certificate
    HANDFAST_ERROR_KEY_REUSED = 105,
    /// a leaf certificate must end within 398 days after it starts; issue one with a shorter life
    HANDFAST_ERROR_LEAF_LIFETIME = 106,
    /// the leaf certificate has not started yet; check both clocks, then try again
    HANDFAST_ERROR_LEAF_NOT_YET_VALID = 107,
    /// the leaf certificate has expired; its owner must issue a new one with their root key
    HANDFAST_ERROR_LEAF_EXPIRED = 108,
    /// the leaf certificate is for another address; use the one that was issued for this address
    HANDFAST_ERROR_WRONG_ADDRESS = 109,
    /// a newer leaf certificate has replaced this one; use the newer one
    HANDFAST_ERROR_LEAF_SUPERSEDED = 110,
    /// two leaf certificates of this root start at the same time; their owner must issue a newer one
    HANDFAST_ERROR_LEAF_CONFLICT = 111,
    /// this is not a sound Ed25519 public key; make a new key
    HANDFAST_ERROR_WEAK_KEY = 112,
    /// this is not a certificate in DER or PEM
    HANDFAST_ERROR_CERTIFICATE_FILE = 113,
    /// this is not a valid address; write an https URL with a path, and no query or final slash
    HANDFAST_ERROR_ADDRESS_FORMAT = 120,
    /// the address is on this machine or a private network, which is only for development; use a public one
    HANDFAST_ERROR_ADDRESS_NOT_PUBLIC = 121,
    /// a recovery phrase has 24 words; check that none is missing or written twice
    HANDFAST_ERROR_PHRASE_LENGTH = 130,
    /// this word is not one that a recovery phrase can have; check its spelling
    HANDFAST_ERROR_PHRASE_WORD = 131,
    /// the recovery phrase fails its checksum, so a word is wrong or out of place; compare each with your copy
    HANDFAST_ERROR_PHRASE_CHECKSUM = 132,
    /// this root key is retired, because its person has recovered under a new one; use their new identity
    HANDFAST_ERROR_ROOT_RETIRED = 133,
    /// a chunk of the artifact is altered, out of place or from another artifact; download it again
    HANDFAST_ERROR_ARTIFACT_CHUNK = 180,
    /// the artifact ends too soon; download it again
    HANDFAST_ERROR_ARTIFACT_TRUNCATED = 181,
    /// the artifact goes on past its end; download it again
    HANDFAST_ERROR_ARTIFACT_TOO_LONG = 182,
    /// the artifact does not match its hash; check the hash, and transfer it again
    HANDFAST_ERROR_ARTIFACT_HASH = 183,
    /// the artifact is still being written; finish it first
    HANDFAST_ERROR_ARTIFACT_UNFINISHED = 184,
    /// this file has expired, was refused, or its bond has ended; have it sent again
    HANDFAST_ERROR_UNKNOWN_FILE = 185,
    /// the text is not JSON
    HANDFAST_ERROR_JSON_SYNTAX = 200,
    /// a JSON object has the same key twice; remove one
    HANDFAST_ERROR_DUPLICATE_KEY = 201,
    /// a JSON string holds half of a surrogate pair; write the whole character
    HANDFAST_ERROR_LONE_SURROGATE = 202,
    /// canonical JSON would change this number; write it as a string
    HANDFAST_ERROR_INEXACT_NUMBER = 203,
    /// the JSON is nested too deeply; flatten it
    HANDFAST_ERROR_TOO_DEEP = 204,
    /// the JSON is not in the canonical form that is signed; use the original bytes, not a reformatted copy
    HANDFAST_ERROR_NOT_CANONICAL = 205,
    /// the document has a member that its format does not define; use the original, or upgrade if it is newer
    HANDFAST_ERROR_UNKNOWN_MEMBER = 206,
    /// this is another kind of signed document than the one expected; check which was passed
    HANDFAST_ERROR_WRONG_DOCUMENT_TYPE = 207,
    /// these are not valid terms of consent
    HANDFAST_ERROR_INVALID_TERMS = 220,
    /// the record is between other people than those expected; check the expected root ids
    HANDFAST_ERROR_UNEXPECTED_ROOTS = 221,
    /// the consent is for another agreement; check the expected context
    HANDFAST_ERROR_WRONG_CONTEXT = 222,
    /// the consent is for another kind of content; check the expected kind
    HANDFAST_ERROR_WRONG_KIND = 223,
    /// the consent is for another version; check the expected version
    HANDFAST_ERROR_WRONG_VERSION = 224,
    /// the approval was given for another set of people; get one for these terms
    HANDFAST_ERROR_WRONG_PEOPLE = 225,
    /// the approval and the terms differ on whether the root key must sign; get an approval of these terms
    HANDFAST_ERROR_WRONG_ROOT_DEMAND = 226,
    /// the consent is for other content; check that the content is exactly what was approved
    HANDFAST_ERROR_WRONG_CONTENT = 227,
    /// the signer is not one of the people in the terms; leave their statement out
    HANDFAST_ERROR_NOT_A_PARTY = 228,
    /// an agent signed this approval, but the person's own signature is required; ask them to sign it
    HANDFAST_ERROR_HOST_ASSERTED = 229,
    /// one person's approval appears twice; give one for each person
    HANDFAST_ERROR_DUPLICATE_APPROVAL = 230,
    /// one person's approval is missing; wait until everyone has approved
    HANDFAST_ERROR_MISSING_APPROVAL = 231,
    /// someone declined this version, or withdrew their approval; propose a new version
    HANDFAST_ERROR_WITHDRAWN = 232,
    /// an approval lasts 90 days from its date, and those have passed; reissue an old prompt, or else have the proposer revise
    HANDFAST_ERROR_APPROVAL_ENDED = 233,
    /// a name in the record is not one that a person in it signed; get the record again from one of them
    HANDFAST_ERROR_WRONG_NAME = 283,
    /// the brief in the record is not the one that its people approved; get the record again from one of them
    HANDFAST_ERROR_WRONG_BRIEF = 284,
    /// this is well signed, but by a key that has ended, and the signer's root has not confirmed it; get their confirmation, or verify as of a time at which you already held it
    HANDFAST_ERROR_UNCONFIRMED = 285,
    /// the confirmation does not cover this document; give the documents that it was asked for
    HANDFAST_ERROR_WRONG_CONFIRMATION = 286,
    /// no host of this person signed anything here that is not yet confirmed; check the root and the documents
    HANDFAST_ERROR_NOTHING_TO_CONFIRM = 287,
    /// this is not a pairing code; type a channel number and four words
    HANDFAST_ERROR_CODE_FORMAT = 300,
    /// a word of the pairing code is misspelt or out of place; check it with the person who made the code
    HANDFAST_ERROR_CODE_WORD = 301,
    /// this pairing code was already tried, and each works only once; make a new one
    HANDFAST_ERROR_CODE_SPENT = 302,
    /// this pairing code is over 15 minutes old; make a new one
    HANDFAST_ERROR_CODE_EXPIRED = 303,
    /// this agent offered no pairing code on this channel; drop the packet
    HANDFAST_ERROR_UNKNOWN_CHANNEL = 304,
    /// a pairing code is already offered on this channel; take another channel
    HANDFAST_ERROR_CHANNEL_IN_USE = 305,
    /// the key exchange holds an invalid curve point; start again with a new pairing code
    HANDFAST_ERROR_BAD_POINT = 306,
    /// the code was wrong, or the handshake was altered on the way; start again with a new code or link
    HANDFAST_ERROR_HANDSHAKE_FAILED = 307,
    /// the packet belongs to no handshake in progress, and may be a late copy; drop it
    HANDFAST_ERROR_UNKNOWN_HANDSHAKE = 308,
    /// the other side is this same person; give the code or link to someone else
    HANDFAST_ERROR_OWN_ROOT = 309,
    /// the two sides did not see the same handshake, so someone may have interfered; pair again
    HANDFAST_ERROR_FINGERPRINT_MISMATCH = 310,
    /// the two agents do not both support the profile that this needs; pair again with it on both sides
    HANDFAST_ERROR_NO_COMMON_PROFILE = 311,
    /// no invite, card or bond of this agent admits the sender; they need a new invite
    HANDFAST_ERROR_NOT_ADMITTED = 312,
    /// this is not a whole Handfast invite or card; copy all of it again
    HANDFAST_ERROR_LINK_FORMAT = 313,
    /// the invite has expired; ask for a new one
    HANDFAST_ERROR_INVITE_EXPIRED = 314,
    /// no open invite has this id; list the invites to see which are open
    HANDFAST_ERROR_UNKNOWN_INVITE = 315,
    /// this is not a whole and sound contact book, handover or request for one; make it again
    HANDFAST_ERROR_BOOK_FORMAT = 316,
    /// you declined this pairing; start again with a new code or link
    HANDFAST_ERROR_DECLINED = 317,
    /// the other person declined, or did not answer in time; start again with a new code or link
    HANDFAST_ERROR_DECLINED_BY_PEER = 318,
    /// nobody completed this pairing in time; start again with a new code or link
    HANDFAST_ERROR_PAIRING_EXPIRED = 319,
    /// this pairing was cancelled, or replaced by a later one; start again with a new code or link
    HANDFAST_ERROR_PAIRING_CANCELLED = 320,
    /// several contacts fit this name; add # and the last eight characters of the identity
    HANDFAST_ERROR_AMBIGUOUS_CONTACT = 321,
    /// nothing with this id waits for approval; list the pending items to see what does
    HANDFAST_ERROR_UNKNOWN_ITEM = 340,
    /// that approval code or signature is wrong
    HANDFAST_ERROR_WRONG_PROOF = 341,
    /// five wrong approval codes were given, so no code works now; approve with the root key's signature
    HANDFAST_ERROR_TOO_MANY_TRIES = 342,
    /// what this prompt asked about has run out of time; start that again to get a new one
    HANDFAST_ERROR_PROMPT_EXPIRED = 343,
    /// this item was already decided, or no longer applies; list the pending items to see what still waits
    HANDFAST_ERROR_ITEM_CLOSED = 344,
    /// a stronger key must sign this; use an approver in place of a code, or the root key in place of an approver
    HANDFAST_ERROR_ROOT_REQUIRED = 345,
    /// the passkey signed something else, such as another question; answer this question as it now stands
    HANDFAST_ERROR_WRONG_CHALLENGE = 346,
    /// the passkey was used at another site than the one that it was linked from, or inside a frame; open the wallet page at its own address
    HANDFAST_ERROR_WRONG_ORIGIN = 347,
    /// the passkey did not check who was using it; unlock it with a fingerprint, a face or a PIN
    HANDFAST_ERROR_USER_NOT_VERIFIED = 348,
    /// this approver was removed, or waits for the root to keep it after a restore or a move; answer with another approver or the root key
    HANDFAST_ERROR_APPROVER_REMOVED = 349,
    /// one side is linking a device, and the other is pairing with a contact; make a new code of the right kind
    HANDFAST_ERROR_NOT_A_LINK = 350,
    /// this agent has no key for the packet, which may be late or for someone else; drop it
    HANDFAST_ERROR_UNKNOWN_EPOCH = 360,
    /// this was already received; drop the copy
    HANDFAST_ERROR_REPLAYED = 361,
    /// too many packets before this one are missing; drop it, and the sender will repeat its message
    HANDFAST_ERROR_TOO_FAR_AHEAD = 362,
    /// this person is not a contact; check the id, or pair with them first
    HANDFAST_ERROR_UNKNOWN_PEER = 363,
    /// the bond with this person has ended; pair with them again
    HANDFAST_ERROR_BOND_ENDED = 364,
    /// too many messages are waiting for this contact to acknowledge them; send again once some are delivered
    HANDFAST_ERROR_OUTBOX_FULL = 365,
    /// too many events are not yet marked as handled; mark them, then try again
    HANDFAST_ERROR_INBOX_FULL = 366,
    /// the sender is over its rate limit; wait, then try again
    HANDFAST_ERROR_RATE_LIMITED = 367,
    /// this id is taken, by other content or by a task that has ended; use a new one only for something new
    HANDFAST_ERROR_ID_REUSED = 368,
    /// this thread is closed; send in another thread
    HANDFAST_ERROR_THREAD_CLOSED = 369,
    /// the permissions set for this contact do not allow it; the person who set them can change them
    HANDFAST_ERROR_NOT_PERMITTED = 370,
    /// this person is blocked; unblock them first
    HANDFAST_ERROR_BLOCKED = 371,
    /// this contact has no new address waiting for approval, so there is nothing to review
    HANDFAST_ERROR_NO_MOVE = 372,
    /// the store key is wrong, or the store's head record is damaged; check the key, or restore a backup
    HANDFAST_ERROR_STORE_KEY = 400,
    /// a stored record is altered, missing, stale or from another store; restore a backup
    HANDFAST_ERROR_STORE_DAMAGED = 401,
    /// the store needs a later release, or a feature that this build lacks
    HANDFAST_ERROR_STORE_TOO_NEW = 402,
    /// the store holds no agent; check where it is, or create an agent first
    HANDFAST_ERROR_STORE_EMPTY = 403,
    /// this is not the revision of the batch that waits; confirm the revision that `prepare` gave
    HANDFAST_ERROR_WRONG_REVISION = 404,
    /// this agent has a store, so its changes must be written first; commit instead of flushing
    HANDFAST_ERROR_STORE_REQUIRED = 405,
    /// this agent has no store to write to; flush instead of committing
    HANDFAST_ERROR_NO_STORE = 406,
    /// another process wrote to the store first; load the agent again, and repeat the call
    HANDFAST_ERROR_STORE_CONFLICT = 407,
    /// the agent has changes that are not stored yet; commit them first
    HANDFAST_ERROR_UNCOMMITTED = 408,
    /// this has finished and is in the archive; pass the store's record with the error's `key` to `open_archive`, and call again
    HANDFAST_ERROR_ARCHIVED = 409,
    /// there is no agreement with this context; list the agreements to find it
    HANDFAST_ERROR_UNKNOWN_AGREEMENT = 420,
    /// a newer version has replaced this one; read the current version, and answer that
    HANDFAST_ERROR_STALE_VERSION = 421,
    /// not everyone has approved this version; wait until it is agreed
    HANDFAST_ERROR_NOT_AGREED = 422,
    /// only the agent that proposed an agreement can revise it; ask them to, or propose a new one
    HANDFAST_ERROR_NOT_THE_PROPOSER = 423,
    /// there is no negotiation with this id; list the negotiations to find it
    HANDFAST_ERROR_UNKNOWN_NEGOTIATION = 424,
    /// the negotiation is already agreed or closed; open a new one
    HANDFAST_ERROR_NEGOTIATION_OVER = 425,
    /// this move is not allowed now; read the negotiation's status to see whose turn it is
    HANDFAST_ERROR_OUT_OF_TURN = 426,
    /// the negotiation has no turns left; accept the last proposal, close it, or ask to raise the budget
    HANDFAST_ERROR_NO_TURNS_LEFT = 427,
    /// the negotiation's budget is not valid; give 1 to 1,000 turns and a deadline within 90 days, and never lower either
    HANDFAST_ERROR_INVALID_BUDGET = 428,
    /// a contact's agent refused the proposal, since it does not permit them or has too many unanswered; talk to them, then propose again
    HANDFAST_ERROR_PROPOSAL_UNDELIVERED = 429,
    /// the negotiation closed with no agreement
    HANDFAST_ERROR_NEGOTIATION_CLOSED = 430,
    /// an entry of the audit log is missing, repeated or out of order; export the log again
    HANDFAST_ERROR_AUDIT_OUT_OF_ORDER = 550,
    /// an entry of the audit log was altered, or belongs to another log; export the log again
    HANDFAST_ERROR_AUDIT_ALTERED = 551,
    /// the audit log up to this entry is not the one that the checkpoint signed; do not rely on it
    HANDFAST_ERROR_AUDIT_REWRITTEN = 552,
    /// the audit log ends before the checkpoint; get the rest of it
    HANDFAST_ERROR_AUDIT_TRUNCATED = 553,
    /// the audit log holds two different agreements for one context and version; do not rely on it
    HANDFAST_ERROR_AUDIT_CONTRADICTS = 554,
    /// no checkpoint signs this part of the audit log, so anyone could have written it; ask for a checkpoint that covers it
    HANDFAST_ERROR_AUDIT_UNSIGNED = 555,
    /// the scope is not valid; give at most 32 capabilities and 32 resources, with plain names
    HANDFAST_ERROR_INVALID_SCOPE = 600,
    /// the grant was passed on further than it allows; ask its issuer for one that has more `passes`
    HANDFAST_ERROR_GRANT_TOO_DEEP = 601,
    /// the grant is not signed by a key that its issuer published; fetch their latest key set
    HANDFAST_ERROR_UNKNOWN_KEY = 602,
    /// this is in the name of another person than the one expected; check who issued it
    HANDFAST_ERROR_WRONG_PRINCIPAL = 603,
    /// a link of the grant belongs to another grant; get the whole grant again
    HANDFAST_ERROR_WRONG_PARENT = 604,
    /// a grant or a revocation list must last from a second to an hour; issue it again within that
    HANDFAST_ERROR_GRANT_LIFETIME = 605,
    /// a link of the grant allows more than the one before it; a grant can only be narrowed
    HANDFAST_ERROR_GRANT_WIDENED = 606,
    /// the grant has not started yet; check both clocks, then try again
    HANDFAST_ERROR_GRANT_NOT_YET_VALID = 607,
    /// the grant has expired; refresh it, or ask for a new one
    HANDFAST_ERROR_GRANT_EXPIRED = 608,
    /// the grant was revoked or replaced; ask for a new one
    HANDFAST_ERROR_GRANT_REVOKED = 609,
    /// the key that signed the grant is retired; refresh the grant
    HANDFAST_ERROR_KEY_RETIRED = 610,
    /// the revocation list belongs to another key set; fetch both again
    HANDFAST_ERROR_WRONG_KEY_SET = 611,
    /// the revocation list is not current; fetch the latest
    HANDFAST_ERROR_REVOCATIONS_STALE = 612,
    /// the grant was issued to another key; sign the request with its holder's key
    HANDFAST_ERROR_WRONG_HOLDER = 613,
    /// this is outside what was granted; ask for a grant that covers it
    HANDFAST_ERROR_NOT_GRANTED = 614,
    /// the grant has no uses left; ask for a new one
    HANDFAST_ERROR_GRANT_USED_UP = 615,
    /// the grant limits its uses, which only the issuing agent can count; have that agent admit the request
    HANDFAST_ERROR_USES_NOT_COUNTED = 616,
    /// this agent neither issued nor holds such a grant; list the grants to find it
    HANDFAST_ERROR_UNKNOWN_GRANT = 617,
    /// a refresh has replaced this grant; use the current one
    HANDFAST_ERROR_GRANT_REPLACED = 618,
    /// the request lacks its proof; send one DPoP header, and any grant under the DPoP scheme
    HANDFAST_ERROR_PROOF_REQUIRED = 630,
    /// the request proof was made for another request; make a new proof for each request
    HANDFAST_ERROR_PROOF_MISMATCH = 631,
    /// the request proof is not from this minute; check both clocks, and make a new one
    HANDFAST_ERROR_PROOF_EXPIRED = 632,
    /// a header or the proof names the caller, who is known only from the proof's key; remove that name
    HANDFAST_ERROR_IDENTITY_ASSERTED = 633,
    /// these are not valid terms for a task
    HANDFAST_ERROR_INVALID_CONTRACT = 640,
    /// the task is between other people; check its requester and its worker
    HANDFAST_ERROR_WRONG_PARTY = 641,
    /// this belongs to another contract; check which contract was passed
    HANDFAST_ERROR_WRONG_CONTRACT = 642,
    /// the isolation is below what the contract requires; use a stronger sandbox
    HANDFAST_ERROR_ISOLATION_DOWNGRADE = 643,
    /// the receipt leaves out an amount that the contract limits; report that amount
    HANDFAST_ERROR_USAGE_UNKNOWN = 644,
    /// this is more than the budget allows; stay within it, or ask for more
    HANDFAST_ERROR_OVER_BUDGET = 645,
    /// the reported time or an amount went down; report the totals since the task began
    HANDFAST_ERROR_USAGE_DECREASED = 646,
    /// the task's deadline has passed; request a new task
    HANDFAST_ERROR_TASK_EXPIRED = 647,
    /// the task has not started, or has ended; read its status
    HANDFAST_ERROR_TASK_NOT_RUNNING = 648,
    /// there is no task with this id; list the tasks to find it
    HANDFAST_ERROR_UNKNOWN_TASK = 649,
    /// the task was already confirmed or has ended; read its outcome
    HANDFAST_ERROR_TASK_SETTLED = 650,
    /// this is not the task's current revision; read its status, and use the revision there
    HANDFAST_ERROR_STALE_REVISION = 651,
    /// both people must approve this revision of the task before it starts; wait for them
    HANDFAST_ERROR_CONSENT_REQUIRED = 652,
    /// the worker does not offer this capability; check its name, or ask them to offer it
    HANDFAST_ERROR_NOT_OFFERED = 653,
    /// the worker's person declined to grant this; talk to them, and wait a minute before asking again
    HANDFAST_ERROR_GRANT_DECLINED = 654,
    /// the request for a grant had no answer by the task's deadline; delegate again with a later one
    HANDFAST_ERROR_GRANT_UNANSWERED = 655,
    /// the worker's agent refused a message about this task; ask its person to upgrade Handfast
    HANDFAST_ERROR_TASK_NOT_TAKEN = 656,
    /// the task was called off; delegate a new one if it is still wanted
    HANDFAST_ERROR_TASK_CANCELLED = 657,
    /// the worker ran the task and it failed; read its value, where the worker may say why
    HANDFAST_ERROR_TASK_FAILED = 658,
    /// the task's value is missing, or is not the one that its receipt names; ask the worker
    HANDFAST_ERROR_WRONG_VALUE = 659,
    /// this agent was restored from a backup before the task started; delegate it again
    HANDFAST_ERROR_TASK_INTERRUPTED = 660,
    /// the contact has not said what became of the task or request, so it may have run; ask them before you repeat it
    HANDFAST_ERROR_OUTCOME_UNKNOWN = 661,
    /// this is not a plain relative path
    HANDFAST_ERROR_UNSAFE_PATH = 670,
    /// this is not a plain https URL
    HANDFAST_ERROR_UNSAFE_URL = 671,
    /// this is not one of the task's credential handles; use one that was issued for this task
    HANDFAST_ERROR_UNKNOWN_HANDLE = 672,
    /// the credential handle has expired; issue a new one
    HANDFAST_ERROR_HANDLE_EXPIRED = 673,
    /// the credential handle is for another upstream service; issue one for this URL
    HANDFAST_ERROR_WRONG_UPSTREAM = 674,
    /// nothing may run without a sandbox; set one up, and give its isolation
    HANDFAST_ERROR_NO_SANDBOX = 675,
    /// the program is a shell, or is not on the sandbox's list; give the absolute path of a listed program
    HANDFAST_ERROR_PROGRAM_NOT_ALLOWED = 676,
    /// the relay has no such route; check its URL
    HANDFAST_ERROR_UNKNOWN_ROUTE = 700,
    /// the relay has no open mailbox for this, as when a contact or an approver has been away for months; it can go once they have connected
    HANDFAST_ERROR_MAILBOX_CLOSED = 701,
    /// the mailbox is full; try again once its owner has read it
    HANDFAST_ERROR_MAILBOX_FULL = 702,
    /// the relay has no more room; try again later, or use another relay
    HANDFAST_ERROR_RELAY_FULL = 703,
    /// no pairing code is offered on this channel at this relay; check the code's number and the relay
    HANDFAST_ERROR_CHANNEL_CLOSED = 704,
    /// the relay does not hold this artifact, which may have expired; ask its sender to upload it again
    HANDFAST_ERROR_UNKNOWN_ARTIFACT = 705,
    /// the relay is failing, or none is at this URL; if it ever worked, try later
    HANDFAST_ERROR_RELAY_FAILED = 706,
    /// the relay cannot be reached; check the network and its URL, or try again later
    HANDFAST_ERROR_RELAY_UNREACHABLE = 707,
    /// the identity has its mailbox at another relay; name that one, or none
    HANDFAST_ERROR_WRONG_RELAY = 708,
    /// the two clocks disagree; set the one that is wrong
    HANDFAST_ERROR_CLOCK_SKEW = 709,
    /// your room for files at the relay is full; wait until contacts fetch what you sent, or delete some of it
    HANDFAST_ERROR_ARTIFACTS_FULL = 710,
    /// this agent was handed over to another host; use that one, or recover this one to take its place again
    HANDFAST_ERROR_HANDED_OVER = 730,
    /// the contact does not share this service, method or path with you; list what they share, or ask them
    HANDFAST_ERROR_NOT_SHARED = 800,
    /// the contact's agent did not answer in time, and their service never saw the request; try again when they are online
    HANDFAST_ERROR_PEER_ABSENT = 801,
    /// the contact's service is not running or is too busy, and never saw the request; try again later
    HANDFAST_ERROR_SERVICE_DOWN = 802,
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

/// Text that a peer may have chosen, such as a path or an address. Like `Untrusted`, it is shown
/// only through `for_person` or `for_model`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUntrustedText {
    pub text: HandfastString,
}

lifts! { handfast::UntrustedText, HandfastUntrustedText, |name, value| <&str>::lift(name, &value.text)?.into(); }
lowers! { handfast::UntrustedText, HandfastUntrustedText, |value, arena| HandfastUntrustedText { text: arena.text(&value.as_str()) }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUntrustedTextList {
    pub items: *const HandfastUntrustedText,
    pub len: usize,
}

lifts! { Vec<handfast::UntrustedText>, HandfastUntrustedTextList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::UntrustedText>, HandfastUntrustedTextList, |list, arena| { let (items, len) = arena.list(list); HandfastUntrustedTextList { items, len } }; }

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
    /// JSON Pointers to what changed. Each stops before a key that is not a short, plain name.
    pub paths: HandfastUntrustedTextList,
    /// The key of the store's record that the call needs.
    pub key: *const HandfastString,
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
            key: self.key.lower(_arena),
        }
    }
}

/// One person's agent on one host.
///
/// It does no I/O. After every call, failed ones too, `commit` (or, with no store,
/// `flush`) and carry out the `Output`.
pub struct HandfastAgent;

/// The randomness that an agent or an artifact starts from.
///
/// Make it with `Seed::live`. A seed made from 32 bytes gives the same values every time, which
/// suits tests; two copies of a process would share all of them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSeed {
    pub bytes: [u8; 32],
}

lifts! { handfast::Seed, HandfastSeed, |_, key| key.bytes.into(); }

/// Two certificates: a person's root, and the leaf by which that root lets one host's key act for
/// them at one address. Its text form is PEM, leaf first.
///
/// A `Chain` has already passed every check that needs no clock. Before trusting it, check the
/// time and that the root is the person you mean.
pub type HandfastChain = HandfastString;
lifts! { handfast::Chain, HandfastChain, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::Chain, HandfastChain, |text, arena| arena.text(&text); }

/// An Ed25519 private key, made from 32 random bytes. It is wiped on drop.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSigningKey {
    pub bytes: [u8; 32],
}

lifts! { handfast::SigningKey, HandfastSigningKey, |_, key| key.bytes.into(); }

/// 32 random bytes that encrypt everything in the store. Keep them outside the store.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStoreKey {
    pub bytes: [u8; 32],
}

lifts! { handfast::StoreKey, HandfastStoreKey, |_, key| key.bytes.into(); }

/// A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
/// once and one more each minute. It has nothing to do with what a task may spend, which is
/// `Amounts`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBudget {
    /// How many actions are allowed at once: at least one.
    pub burst: u32,
    /// How long it takes to earn one more action: from a millisecond to a day.
    pub refill: HandfastDuration,
}

impl Lift<HandfastBudget> for handfast::Budget {
    unsafe fn lift(_name: &'static str, value: &HandfastBudget) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                burst: Lift::lift("burst", &value.burst)?,
                refill: Lift::lift("refill", &value.refill)?,
            })
        }
    }
}

impl Lower<HandfastBudget> for handfast::Budget {
    fn lower(self, _arena: &output::Arena) -> HandfastBudget {
        HandfastBudget { burst: self.burst.lower(_arena), refill: self.refill.lower(_arena) }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_budget_default() -> HandfastBudget {
    static DEFAULT: Constant<HandfastBudget> = Constant::new();
    DEFAULT.default_of::<handfast::Budget>()
}

/// The settings that apply to all of an agent's contacts and guests. A stricter setting takes
/// effect at once. A looser one waits for the person's approval.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPolicy {
    /// The person must approve everything with a signature, by their root key or an approver.
    /// Prompts then have no approval code. Only the root key can lift this.
    pub root_only: MaybeUninit<bool>,
    /// A contact's new address is accepted and reported, with no prompt.
    pub auto_accept_moves: MaybeUninit<bool>,
    /// Strangers who have this agent's card may ask for contact.
    pub accept_requests: MaybeUninit<bool>,
    /// The rate limit on guests who start pairing. Invites and the card each have a limit of this
    /// size.
    pub guest_budget: HandfastBudget,
}

impl Lift<HandfastPolicy> for handfast::Policy {
    unsafe fn lift(_name: &'static str, value: &HandfastPolicy) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                root_only: Lift::lift("root_only", &value.root_only)?,
                auto_accept_moves: Lift::lift("auto_accept_moves", &value.auto_accept_moves)?,
                accept_requests: Lift::lift("accept_requests", &value.accept_requests)?,
                guest_budget: Lift::lift("guest_budget", &value.guest_budget)?,
            })
        }
    }
}

impl Lower<HandfastPolicy> for handfast::Policy {
    fn lower(self, _arena: &output::Arena) -> HandfastPolicy {
        HandfastPolicy {
            root_only: self.root_only.lower(_arena),
            auto_accept_moves: self.auto_accept_moves.lower(_arena),
            accept_requests: self.accept_requests.lower(_arena),
            guest_budget: self.guest_budget.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_policy_default() -> HandfastPolicy {
    static DEFAULT: Constant<HandfastPolicy> = Constant::new();
    DEFAULT.default_of::<handfast::Policy>()
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStringList {
    pub items: *const HandfastString,
    pub len: usize,
}

lifts! { Vec<String>, HandfastStringList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<String>, HandfastStringList, |list, arena| { let (items, len) = arena.list(list); HandfastStringList { items, len } }; }

/// How a new agent is set up. All of it is stored with the agent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOptions {
    /// The key that encrypts the store. Without one, the agent lives only in memory, and you call
    /// `flush` instead of committing.
    pub store_key: *const HandfastStoreKey,
    /// The parts of the protocol that it supports. The default is everything: `core/1`, `http/1`,
    /// `nego/1` and `task/1`.
    pub profiles: HandfastStringList,
    /// Whether it and its peers may have loopback and private addresses, for development.
    pub allow_local_addresses: MaybeUninit<bool>,
    /// Whether its relay, and so its peers' mailboxes at that relay, may have a loopback or private
    /// address. Clients set this, since their host has chosen the relay.
    pub trust_own_relay: MaybeUninit<bool>,
    /// Its first policy.
    pub policy: HandfastPolicy,
}

impl Lift<HandfastOptions> for handfast::Options {
    unsafe fn lift(_name: &'static str, value: &HandfastOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                store_key: Lift::lift("store_key", &value.store_key)?,
                profiles: Lift::lift("profiles", &value.profiles)?,
                allow_local_addresses: Lift::lift(
                    "allow_local_addresses",
                    &value.allow_local_addresses,
                )?,
                trust_own_relay: Lift::lift("trust_own_relay", &value.trust_own_relay)?,
                policy: Lift::lift("policy", &value.policy)?,
            })
        }
    }
}

impl Lower<HandfastOptions> for handfast::Options {
    fn lower(self, _arena: &output::Arena) -> HandfastOptions {
        HandfastOptions {
            store_key: std::ptr::null(),
            profiles: self.profiles.lower(_arena),
            allow_local_addresses: self.allow_local_addresses.lower(_arena),
            trust_own_relay: self.trust_own_relay.lower(_arena),
            policy: self.policy.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_options_default() -> HandfastOptions {
    static DEFAULT: Constant<HandfastOptions> = Constant::new();
    DEFAULT.default_of::<handfast::Options>()
}

/// A key and its value, as the store holds them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRecord {
    /// The key of a `Change`.
    pub key: HandfastString,
    /// Its sealed value.
    pub value: HandfastBytes,
}

impl Lift<HandfastRecord> for handfast::Record {
    unsafe fn lift(_name: &'static str, value: &HandfastRecord) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                key: Lift::lift("key", &value.key)?,
                value: Lift::lift("value", &value.value)?,
            })
        }
    }
}

/// A person's name: their root public key, written as a `did:key`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRootId {
    pub bytes: [u8; 32],
}

lifts! { handfast::RootId, HandfastRootId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::RootId, HandfastRootId, |id, _| HandfastRootId { bytes: *id.as_bytes() }; }

/// A normalised `https` URL with a path, such as `https://relay.example/inbox`.
///
/// Parsing forgives space around it, the case of the scheme and host, and `:443`.
pub type HandfastAddress = HandfastString;
lifts! { handfast::Address, HandfastAddress, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::Address, HandfastAddress, |text, arena| arena.text(&text); }

/// The token that a contact shows to leave packets in a mailbox. All of the owner's contacts have
/// the same one, so it does not tell the relay who is sending. `Display` gives it in hex and
/// `Debug` hides it.
pub type HandfastDepositToken = HandfastString;
lifts! { handfast::DepositToken, HandfastDepositToken, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::DepositToken, HandfastDepositToken, |text, arena| arena.text(&text); }

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastDestinationTag {
    /// An agent's address.
    HANDFAST_DESTINATION_MAILBOX = 1,
    /// Whoever made the pairing code with this channel number.
    HANDFAST_DESTINATION_CODE_MAKER = 2,
    /// Whoever typed the pairing code with this channel number.
    HANDFAST_DESTINATION_CODE_USER = 3,
}

/// An agent's address.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastMailboxDestination {
    /// The address in its leaf.
    pub address: HandfastAddress,
    /// The token that shows their relay that the sender is a contact. Without one, the packet
    /// falls under the relay's smaller limits for guests.
    pub token: *const HandfastDepositToken,
}

/// Whoever made the pairing code with this channel number.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCodeMakerDestination {
    /// The number at the start of the code.
    pub channel: u32,
}

/// Whoever typed the pairing code with this channel number.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCodeUserDestination {
    /// The number at the start of the code.
    pub channel: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastDestinationBody {
    pub mailbox: HandfastMailboxDestination,
    pub code_maker: HandfastCodeMakerDestination,
    pub code_user: HandfastCodeUserDestination,
}

/// Where a packet goes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDestination {
    pub tag: MaybeUninit<HandfastDestinationTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastDestinationBody,
}

impl Lift<HandfastDestination> for handfast::Destination {
    unsafe fn lift(_name: &'static str, value: &HandfastDestination) -> Result<Self, Fault> {
        unsafe {
            match input::number(&value.tag) {
                1 => Ok(handfast::Destination::Mailbox {
                    address: Lift::lift("address", &value.body.mailbox.address)?,
                    token: Lift::lift("token", &value.body.mailbox.token)?,
                }),
                2 => Ok(handfast::Destination::CodeMaker {
                    channel: Lift::lift("channel", &value.body.code_maker.channel)?,
                }),
                3 => Ok(handfast::Destination::CodeUser {
                    channel: Lift::lift("channel", &value.body.code_user.channel)?,
                }),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<HandfastDestination> for handfast::Destination {
    fn lower(self, _arena: &output::Arena) -> HandfastDestination {
        match self {
            handfast::Destination::Mailbox { address: field_address, token: field_token } => {
                HandfastDestination {
                    tag: output::choice(1),
                    body: HandfastDestinationBody {
                        mailbox: HandfastMailboxDestination {
                            address: field_address.lower(_arena),
                            token: field_token.lower(_arena),
                        },
                    },
                }
            }
            handfast::Destination::CodeMaker { channel: field_channel } => HandfastDestination {
                tag: output::choice(2),
                body: HandfastDestinationBody {
                    code_maker: HandfastCodeMakerDestination {
                        channel: field_channel.lower(_arena),
                    },
                },
            },
            handfast::Destination::CodeUser { channel: field_channel } => HandfastDestination {
                tag: output::choice(3),
                body: HandfastDestinationBody {
                    code_user: HandfastCodeUserDestination { channel: field_channel.lower(_arena) },
                },
            },
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// Bytes for your program to send, and where to send them. They are safe to show a relay.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPacket {
    /// Where to take it.
    pub to: HandfastDestination,
    /// What the recipient's host passes to `receive`.
    pub bytes: HandfastBytes,
}

impl Lift<HandfastPacket> for handfast::Packet {
    unsafe fn lift(_name: &'static str, value: &HandfastPacket) -> Result<Self, Fault> {
        unsafe {
            Ok(Self { to: Lift::lift("to", &value.to)?, bytes: Lift::lift("bytes", &value.bytes)? })
        }
    }
}

impl Lower<HandfastPacket> for handfast::Packet {
    fn lower(self, _arena: &output::Arena) -> HandfastPacket {
        HandfastPacket { to: self.to.lower(_arena), bytes: self.bytes.lower(_arena) }
    }
}

/// Names one thing that waits for the person.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastItemId {
    pub bytes: [u8; 16],
}

lifts! { handfast::ItemId, HandfastItemId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::ItemId, HandfastItemId, |id, _| HandfastItemId { bytes: *id.as_bytes() }; }

/// What a question for the person is about.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastTopic {
    /// A new bond, or the link to a new approver.
    HANDFAST_TOPIC_PAIRING = 1,
    /// A contact's new address.
    HANDFAST_TOPIC_MOVE = 2,
    /// Unblocking someone.
    HANDFAST_TOPIC_UNBLOCK = 3,
    /// A looser policy.
    HANDFAST_TOPIC_POLICY = 4,
    /// Wider permissions for a contact.
    HANDFAST_TOPIC_PERMISSIONS = 5,
    /// Approving an agreement's content.
    HANDFAST_TOPIC_CONSENT = 6,
    /// Opening a negotiation.
    HANDFAST_TOPIC_NEGOTIATION = 7,
    /// More turns or time for a negotiation.
    HANDFAST_TOPIC_BUDGET = 8,
    /// A grant, or a standing permission for tasks.
    HANDFAST_TOPIC_DELEGATION = 9,
    /// The person's own name for a contact.
    HANDFAST_TOPIC_NAME = 10,
    /// Deleting finished tasks and agreements.
    HANDFAST_TOPIC_HISTORY = 11,
    /// Taking back an approval that the person signed.
    HANDFAST_TOPIC_WITHDRAWAL = 12,
    /// The root's list of the approvers that remain, after one was removed.
    HANDFAST_TOPIC_APPROVERS = 13,
    /// Sharing an HTTP service with a contact.
    HANDFAST_TOPIC_SHARE = 14,
}

impl Lower<MaybeUninit<HandfastTopic>> for handfast::Topic {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastTopic> {
        match self {
            handfast::Topic::Pairing {} => output::choice(1),
            handfast::Topic::Move {} => output::choice(2),
            handfast::Topic::Unblock {} => output::choice(3),
            handfast::Topic::Policy {} => output::choice(4),
            handfast::Topic::Permissions {} => output::choice(5),
            handfast::Topic::Consent {} => output::choice(6),
            handfast::Topic::Negotiation {} => output::choice(7),
            handfast::Topic::Budget {} => output::choice(8),
            handfast::Topic::Delegation {} => output::choice(9),
            handfast::Topic::Name {} => output::choice(10),
            handfast::Topic::History {} => output::choice(11),
            handfast::Topic::Withdrawal {} => output::choice(12),
            handfast::Topic::Approvers {} => output::choice(13),
            handfast::Topic::Share {} => output::choice(14),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// Why a pairing made no bond.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastPairingFailure {
    /// A check failed. The call that read the packet returned the error.
    HANDFAST_PAIRING_FAILURE_REFUSED = 1,
    /// This person declined.
    HANDFAST_PAIRING_FAILURE_DECLINED = 2,
    /// The other person declined, or their side ended the pairing.
    HANDFAST_PAIRING_FAILURE_DECLINED_BY_PEER = 3,
    /// Its time ran out, or the peer never confirmed the bond that it made.
    HANDFAST_PAIRING_FAILURE_EXPIRED = 4,
    /// Another pairing with the same person, a revocation, a block, a restore or a renewal ended it.
    HANDFAST_PAIRING_FAILURE_CANCELLED = 5,
}

impl Lower<MaybeUninit<HandfastPairingFailure>> for handfast::PairingFailure {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastPairingFailure> {
        match self {
            handfast::PairingFailure::Refused {} => output::choice(1),
            handfast::PairingFailure::Declined {} => output::choice(2),
            handfast::PairingFailure::DeclinedByPeer {} => output::choice(3),
            handfast::PairingFailure::Expired {} => output::choice(4),
            handfast::PairingFailure::Cancelled {} => output::choice(5),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// A message's id. It is random unless the sender chooses one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastMessageId {
    pub bytes: [u8; 16],
}

lifts! { handfast::MessageId, HandfastMessageId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::MessageId, HandfastMessageId, |id, _| HandfastMessageId { bytes: *id.as_bytes() }; }

/// Names a thread of messages within a bond.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastThreadId {
    pub bytes: [u8; 16],
}

lifts! { handfast::ThreadId, HandfastThreadId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::ThreadId, HandfastThreadId, |id, _| HandfastThreadId { bytes: *id.as_bytes() }; }

/// Bytes that a peer chose, which may be meant to mislead a person or a model. It has no `Display`,
/// so that nothing shows it by accident: call `for_person` or `for_model`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUntrusted {
    pub bytes: HandfastBytes,
}

lifts! { handfast::Untrusted, HandfastUntrusted, |name, value| Self::new(Lift::lift(name, &value.bytes)?); }
lowers! { handfast::Untrusted, HandfastUntrusted, |value, arena| HandfastUntrusted { bytes: arena.adopt(value.into_bytes()) }; }

/// A SHA-256 hash.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDigest {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::Digest, HandfastDigest, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::crypto::Digest, HandfastDigest, |id, _| HandfastDigest { bytes: *id.as_bytes() }; }

/// An artifact that a peer sent the key to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastArtifact {
    /// The hash of the sealed bytes, by which to fetch them.
    pub hash: HandfastDigest,
    /// The size of the content, as the sender states it and the reader checks.
    pub size: u64,
    /// The artifact's key, encrypted so that only this agent can use it.
    pub ticket: HandfastBytes,
}

impl Lift<HandfastArtifact> for handfast::Artifact {
    unsafe fn lift(_name: &'static str, value: &HandfastArtifact) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                hash: Lift::lift("hash", &value.hash)?,
                size: Lift::lift("size", &value.size)?,
                ticket: Lift::lift("ticket", &value.ticket)?,
            })
        }
    }
}

impl Lower<HandfastArtifact> for handfast::Artifact {
    fn lower(self, _arena: &output::Arena) -> HandfastArtifact {
        HandfastArtifact {
            hash: self.hash.lower(_arena),
            size: self.size.lower(_arena),
            ticket: self.ticket.lower(_arena),
        }
    }
}

/// What has become of a file.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastFileState {
    /// The receiver has not yet fetched all of it.
    HANDFAST_FILE_STATE_OFFERED = 1,
    /// The receiver has fetched all of it.
    HANDFAST_FILE_STATE_FETCHED = 2,
    /// The receiver refused it, the sender no longer has it, or the bond ended.
    HANDFAST_FILE_STATE_FAILED = 3,
}

impl Lower<MaybeUninit<HandfastFileState>> for handfast::FileState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastFileState> {
        match self {
            handfast::FileState::Offered {} => output::choice(1),
            handfast::FileState::Fetched {} => output::choice(2),
            handfast::FileState::Failed {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// A file that this agent sent or was sent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFileStatus {
    /// The other side.
    pub peer: HandfastRootId,
    /// The sender's id for it, which `Delivered` and `Undelivered` use too.
    pub id: HandfastMessageId,
    /// Whether this agent sent it.
    pub outgoing: MaybeUninit<bool>,
    /// The thread that it is in.
    pub thread: *const HandfastThreadId,
    /// What the sender calls it. Do not use it as a path: see `safe_file_name`.
    pub name: HandfastUntrustedText,
    /// Its length in bytes.
    pub size: u64,
    /// The SHA-256 of its content, as `sha256sum` and a task's receipt give it.
    pub hash: HandfastDigest,
    /// What has become of it.
    pub state: MaybeUninit<HandfastFileState>,
    /// How many bytes the receiver last said that it had.
    pub transferred: u64,
    /// When it can no longer be fetched: 30 days after it was delivered, or a day after it was stored.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastFileStatus> for handfast::FileStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastFileStatus {
        HandfastFileStatus {
            peer: self.peer.lower(_arena),
            id: self.id.lower(_arena),
            outgoing: self.outgoing.lower(_arena),
            thread: self.thread.lower(_arena),
            name: self.name.lower(_arena),
            size: self.size.lower(_arena),
            hash: self.hash.lower(_arena),
            state: self.state.lower(_arena),
            transferred: self.transferred.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

/// Why messages were not delivered.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastDeliveryFailure {
    /// The peer does not permit them, had closed their thread, or has too many proposals waiting.
    HANDFAST_DELIVERY_FAILURE_REFUSED = 1,
    /// The bond ended before they were acknowledged. They may have arrived.
    HANDFAST_DELIVERY_FAILURE_BOND_ENDED = 2,
    /// Too much already waited for the peer.
    HANDFAST_DELIVERY_FAILURE_OUTBOX_FULL = 3,
}

impl Lower<MaybeUninit<HandfastDeliveryFailure>> for handfast::DeliveryFailure {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastDeliveryFailure> {
        match self {
            handfast::DeliveryFailure::Refused {} => output::choice(1),
            handfast::DeliveryFailure::BondEnded {} => output::choice(2),
            handfast::DeliveryFailure::OutboxFull {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// What has become of a version.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastAgreementState {
    /// It waits for approvals.
    HANDFAST_AGREEMENT_STATE_OPEN = 1,
    /// Everyone approved, and no withdrawal is known.
    HANDFAST_AGREEMENT_STATE_AGREED = 2,
    /// Someone declined or withdrew, so this version is not in force.
    HANDFAST_AGREEMENT_STATE_WITHDRAWN = 3,
    /// Everyone approved, and then someone's host withdrew. The agreement stands until that person
    /// signs a withdrawal too, but agents stop acting on it.
    HANDFAST_AGREEMENT_STATE_CONTESTED = 4,
}

impl Lower<MaybeUninit<HandfastAgreementState>> for handfast::AgreementState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastAgreementState> {
        match self {
            handfast::AgreementState::Open {} => output::choice(1),
            handfast::AgreementState::Agreed {} => output::choice(2),
            handfast::AgreementState::Withdrawn {} => output::choice(3),
            handfast::AgreementState::Contested {} => output::choice(4),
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

lifts! { Vec<handfast::RootId>, HandfastRootIdList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::RootId>, HandfastRootIdList, |list, arena| { let (items, len) = arena.list(list); HandfastRootIdList { items, len } }; }

/// Where an agreement's current version stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreementStatus {
    /// The agreement's id. Pass it to this agent's calls, and give it to anyone who verifies the
    /// record.
    pub context: HandfastString,
    /// What sort of thing the content is.
    pub kind: HandfastUntrusted,
    /// Counted from 1.
    pub version: u64,
    /// What has become of this version.
    pub state: MaybeUninit<HandfastAgreementState>,
    /// Who must approve, in order.
    pub roots: HandfastRootIdList,
    /// Who has approved, in order.
    pub approved: HandfastRootIdList,
    /// Who has declined or withdrawn, in order.
    pub withdrawn: HandfastRootIdList,
    /// The contact that it came from, or none if it was proposed here.
    pub from: *const HandfastRootId,
    /// The parties that may not know how it stands here: their agent refused it, there was no room
    /// to send it, or the bond ended first. Do not wait for their approval.
    pub unreached: HandfastRootIdList,
}

impl Lower<HandfastAgreementStatus> for handfast::AgreementStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastAgreementStatus {
        HandfastAgreementStatus {
            context: self.context.lower(_arena),
            kind: self.kind.lower(_arena),
            version: self.version.lower(_arena),
            state: self.state.lower(_arena),
            roots: self.roots.lower(_arena),
            approved: self.approved.lower(_arena),
            withdrawn: self.withdrawn.lower(_arena),
            from: self.from.lower(_arena),
            unreached: self.unreached.lower(_arena),
        }
    }
}

/// Names a negotiation, on both sides.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationId {
    pub bytes: [u8; 16],
}

lifts! { handfast::NegotiationId, HandfastNegotiationId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::NegotiationId, HandfastNegotiationId, |id, _| HandfastNegotiationId { bytes: *id.as_bytes() }; }

/// Where a negotiation stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastNegotiationState {
    /// One of the two people has yet to approve the brief.
    HANDFAST_NEGOTIATION_STATE_OPENING = 1,
    /// The agents trade proposals.
    HANDFAST_NEGOTIATION_STATE_OPEN = 2,
    /// Both agents accept the same proposal, and the two people are asked to approve it.
    HANDFAST_NEGOTIATION_STATE_RATIFYING = 3,
    /// Both people approved it, and `export_record` gives the record.
    HANDFAST_NEGOTIATION_STATE_AGREED = 4,
    /// It ended without an agreement, or the agreement was withdrawn.
    HANDFAST_NEGOTIATION_STATE_CLOSED = 5,
}

impl Lower<MaybeUninit<HandfastNegotiationState>> for handfast::NegotiationState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastNegotiationState> {
        match self {
            handfast::NegotiationState::Opening {} => output::choice(1),
            handfast::NegotiationState::Open {} => output::choice(2),
            handfast::NegotiationState::Ratifying {} => output::choice(3),
            handfast::NegotiationState::Agreed {} => output::choice(4),
            handfast::NegotiationState::Closed {} => output::choice(5),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// Why a negotiation closed.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastCloseReason {
    /// One side chose to close it.
    HANDFAST_CLOSE_REASON_ABANDONED = 1,
    /// A person declined the brief.
    HANDFAST_CLOSE_REASON_DECLINED = 2,
    /// The deadline passed.
    HANDFAST_CLOSE_REASON_EXPIRED = 3,
    /// A person withdrew what both had approved.
    HANDFAST_CLOSE_REASON_WITHDRAWN = 4,
    /// One agent did not accept a move of the other's.
    HANDFAST_CLOSE_REASON_REFUSED = 5,
    /// The bond ended.
    HANDFAST_CLOSE_REASON_BOND_ENDED = 6,
}

impl Lower<MaybeUninit<HandfastCloseReason>> for handfast::CloseReason {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastCloseReason> {
        match self {
            handfast::CloseReason::Abandoned {} => output::choice(1),
            handfast::CloseReason::Declined {} => output::choice(2),
            handfast::CloseReason::Expired {} => output::choice(3),
            handfast::CloseReason::Withdrawn {} => output::choice(4),
            handfast::CloseReason::Refused {} => output::choice(5),
            handfast::CloseReason::BondEnded {} => output::choice(6),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// Which agent may move.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastTurn {
    /// This one, which may accept the last proposal or make another.
    HANDFAST_TURN_MINE = 1,
    /// The peer.
    HANDFAST_TURN_THEIRS = 2,
    /// Either may propose.
    HANDFAST_TURN_EITHER = 3,
    /// Neither.
    HANDFAST_TURN_NOBODY = 4,
}

impl Lower<MaybeUninit<HandfastTurn>> for handfast::Turn {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastTurn> {
        match self {
            handfast::Turn::Mine {} => output::choice(1),
            handfast::Turn::Theirs {} => output::choice(2),
            handfast::Turn::Either {} => output::choice(3),
            handfast::Turn::Nobody {} => output::choice(4),
            _ => unreachable!("the glue is stale"),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastItemIdList {
    pub items: *const HandfastItemId,
    pub len: usize,
}

lowers! { Vec<handfast::ItemId>, HandfastItemIdList, |list, arena| { let (items, len) = arena.list(list); HandfastItemIdList { items, len } }; }

/// Where a negotiation stands, with all that a model needs to make its next move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationStatus {
    /// Which negotiation.
    pub id: HandfastNegotiationId,
    /// With whom.
    pub peer: HandfastRootId,
    /// Where it stands.
    pub state: MaybeUninit<HandfastNegotiationState>,
    /// Why it closed, if it did.
    pub close_reason: *const MaybeUninit<HandfastCloseReason>,
    /// Whose move it is.
    pub turn: MaybeUninit<HandfastTurn>,
    /// How many more proposals may be made. With none left, the last can still be accepted.
    pub turns_left: u32,
    /// When it closes.
    pub deadline: HandfastTimestamp,
    /// The version of the last proposal. Versions count from 1.
    pub version: u64,
    /// The last proposal, as canonical JSON.
    pub proposal: *const HandfastUntrusted,
    /// The prompts about it that wait for this side's person, in the order of their ids.
    pub waiting_here: HandfastItemIdList,
    /// Whether something waits for the other person.
    pub waiting_there: MaybeUninit<bool>,
    /// The context of its consent record.
    pub context: HandfastString,
    /// From the brief.
    pub goal: HandfastUntrusted,
    /// From the brief.
    pub criteria: HandfastUntrusted,
    /// From the brief.
    pub discretion: HandfastUntrusted,
}

impl Lower<HandfastNegotiationStatus> for handfast::NegotiationStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastNegotiationStatus {
        HandfastNegotiationStatus {
            id: self.id.lower(_arena),
            peer: self.peer.lower(_arena),
            state: self.state.lower(_arena),
            close_reason: self.close_reason.lower(_arena),
            turn: self.turn.lower(_arena),
            turns_left: self.turns_left.lower(_arena),
            deadline: self.deadline.lower(_arena),
            version: self.version.lower(_arena),
            proposal: self.proposal.lower(_arena),
            waiting_here: self.waiting_here.lower(_arena),
            waiting_there: self.waiting_there.lower(_arena),
            context: self.context.lower(_arena),
            goal: self.goal.lower(_arena),
            criteria: self.criteria.lower(_arena),
            discretion: self.discretion.lower(_arena),
        }
    }
}

/// Names a grant through all its refreshes, on both sides.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantId {
    pub bytes: [u8; 16],
}

lifts! { handfast::grant::GrantId, HandfastGrantId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::grant::GrantId, HandfastGrantId, |id, _| HandfastGrantId { bytes: *id.as_bytes() }; }

/// An Ed25519 public key.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPublicKey {
    pub bytes: [u8; 32],
}

lifts! { handfast::crypto::PublicKey, HandfastPublicKey, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::crypto::PublicKey, HandfastPublicKey, |id, _| HandfastPublicKey { bytes: *id.as_bytes() }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastGrantHolderTag {
    /// This agent's own leaf.
    HANDFAST_GRANT_HOLDER_THIS_AGENT = 1,
    /// The current leaf of a contact's agent, which is sent the grant.
    HANDFAST_GRANT_HOLDER_CONTACT = 2,
    /// Any other key, such as a tool's. The host hands the grant over.
    HANDFAST_GRANT_HOLDER_KEY = 3,
}

/// The current leaf of a contact's agent, which is sent the grant.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastContactGrantHolder {
    /// The contact.
    pub peer: HandfastRootId,
}

/// Any other key, such as a tool's. The host hands the grant over.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastKeyGrantHolder {
    /// The key.
    pub key: HandfastPublicKey,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastGrantHolderBody {
    pub contact: HandfastContactGrantHolder,
    pub key: HandfastKeyGrantHolder,
}

/// Whose key a grant is bound to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantHolder {
    pub tag: MaybeUninit<HandfastGrantHolderTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastGrantHolderBody,
}

impl Lift<HandfastGrantHolder> for handfast::grant::GrantHolder {
    unsafe fn lift(_name: &'static str, value: &HandfastGrantHolder) -> Result<Self, Fault> {
        unsafe {
            match input::number(&value.tag) {
                1 => Ok(handfast::grant::GrantHolder::ThisAgent {}),
                2 => Ok(handfast::grant::GrantHolder::Contact {
                    peer: Lift::lift("peer", &value.body.contact.peer)?,
                }),
                3 => Ok(handfast::grant::GrantHolder::Key {
                    key: Lift::lift("key", &value.body.key.key)?,
                }),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<HandfastGrantHolder> for handfast::grant::GrantHolder {
    fn lower(self, _arena: &output::Arena) -> HandfastGrantHolder {
        match self {
            handfast::grant::GrantHolder::ThisAgent {} => {
                HandfastGrantHolder { tag: output::choice(1), body: unsafe { std::mem::zeroed() } }
            }
            handfast::grant::GrantHolder::Contact { peer: field_peer } => HandfastGrantHolder {
                tag: output::choice(2),
                body: HandfastGrantHolderBody {
                    contact: HandfastContactGrantHolder { peer: field_peer.lower(_arena) },
                },
            },
            handfast::grant::GrantHolder::Key { key: field_key } => HandfastGrantHolder {
                tag: output::choice(3),
                body: HandfastGrantHolderBody {
                    key: HandfastKeyGrantHolder { key: field_key.lower(_arena) },
                },
            },
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// A grant's state. Once it is declined, revoked or ended, it never works again.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastGrantState {
    /// It waits for the person's approval.
    HANDFAST_GRANT_STATE_AWAITING_APPROVAL = 1,
    /// The person declined it, or did not answer.
    HANDFAST_GRANT_STATE_DECLINED = 2,
    /// It can be used, or refreshed and then used.
    HANDFAST_GRANT_STATE_LIVE = 3,
    /// One side revoked it.
    HANDFAST_GRANT_STATE_REVOKED = 4,
    /// The time for which it was approved has passed.
    HANDFAST_GRANT_STATE_ENDED = 5,
}

impl Lower<MaybeUninit<HandfastGrantState>> for handfast::grant::GrantState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastGrantState> {
        match self {
            handfast::grant::GrantState::AwaitingApproval {} => output::choice(1),
            handfast::grant::GrantState::Declined {} => output::choice(2),
            handfast::grant::GrantState::Live {} => output::choice(3),
            handfast::grant::GrantState::Revoked {} => output::choice(4),
            handfast::grant::GrantState::Ended {} => output::choice(5),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
/// a report of usage, a missing amount is unknown.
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
    pub capabilities: HandfastUntrustedTextList,
    /// Relative paths. Each covers itself and what lies under it, by whole segments.
    pub resources: HandfastUntrustedTextList,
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

/// A grant that this agent issued or holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantStatus {
    /// Its name.
    pub id: HandfastGrantId,
    /// Who issued it.
    pub principal: HandfastRootId,
    /// Who may use it.
    pub holder: HandfastGrantHolder,
    /// How it stands.
    pub state: MaybeUninit<HandfastGrantState>,
    /// What it allows.
    pub scope: HandfastGrantScope,
    /// Its current text, while it is live.
    pub grant: *const HandfastString,
    /// When that text needs a refresh.
    pub expires_at: HandfastTimestamp,
    /// When it can no longer be refreshed.
    pub ends_at: HandfastTimestamp,
    /// How often it was used. Only the issuer knows.
    pub uses: *const u64,
    /// What its tasks have spent or still reserve of each limited amount. Only the issuer knows.
    pub spent: HandfastAmounts,
}

impl Lower<HandfastGrantStatus> for handfast::grant::GrantStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastGrantStatus {
        HandfastGrantStatus {
            id: self.id.lower(_arena),
            principal: self.principal.lower(_arena),
            holder: self.holder.lower(_arena),
            state: self.state.lower(_arena),
            scope: self.scope.lower(_arena),
            grant: self.grant.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
            ends_at: self.ends_at.lower(_arena),
            uses: self.uses.lower(_arena),
            spent: self.spent.lower(_arena),
        }
    }
}

/// The id that the requester gives one piece of work. Using the same id again never runs the
/// work twice.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskId {
    pub bytes: [u8; 16],
}

lifts! { handfast::task::TaskId, HandfastTaskId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::task::TaskId, HandfastTaskId, |id, _| HandfastTaskId { bytes: *id.as_bytes() }; }

/// How a task stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastTaskState {
    /// The worker has not yet answered the request.
    HANDFAST_TASK_STATE_REQUESTED = 1,
    /// It waits for one or both people.
    HANDFAST_TASK_STATE_AWAITING_CONSENT = 2,
    /// The requester may confirm it.
    HANDFAST_TASK_STATE_READY = 3,
    /// The worker has not said what happened, so it may have started or even ended. This is not a
    /// failure: do not request the work again under a new id.
    HANDFAST_TASK_STATE_UNKNOWN = 4,
    /// It has started.
    HANDFAST_TASK_STATE_RUNNING = 5,
    /// It has started and must stop. Its permits and handles are refused.
    HANDFAST_TASK_STATE_STOPPING = 6,
    /// There is a receipt. Read `result`, and `fault` too.
    HANDFAST_TASK_STATE_FINISHED = 7,
    /// The worker refused this revision. It did not start.
    HANDFAST_TASK_STATE_REFUSED = 8,
    /// One side called it off. It did not start.
    HANDFAST_TASK_STATE_CANCELLED = 9,
    /// Its deadline passed. It did not start.
    HANDFAST_TASK_STATE_EXPIRED = 10,
    /// It was delegated, and waits for a grant from the worker. The fault `not_offered` says that
    /// the worker has no such offer yet.
    HANDFAST_TASK_STATE_AWAITING_GRANT = 11,
}

impl Lower<MaybeUninit<HandfastTaskState>> for handfast::task::TaskState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastTaskState> {
        match self {
            handfast::task::TaskState::Requested {} => output::choice(1),
            handfast::task::TaskState::AwaitingConsent {} => output::choice(2),
            handfast::task::TaskState::Ready {} => output::choice(3),
            handfast::task::TaskState::Unknown {} => output::choice(4),
            handfast::task::TaskState::Running {} => output::choice(5),
            handfast::task::TaskState::Stopping {} => output::choice(6),
            handfast::task::TaskState::Finished {} => output::choice(7),
            handfast::task::TaskState::Refused {} => output::choice(8),
            handfast::task::TaskState::Cancelled {} => output::choice(9),
            handfast::task::TaskState::Expired {} => output::choice(10),
            handfast::task::TaskState::AwaitingGrant {} => output::choice(11),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// The use of one amount in a budget. A missing value means unknown, never zero.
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

/// How much of a task's budget is left, and whether it will last until the deadline.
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
    pub path: HandfastUntrustedText,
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

/// How strongly a task's work is isolated from the machine that runs it, weakest first.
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

/// A task that this agent requested, or was asked to do.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskStatus {
    /// Who asked. This and the id name the task.
    pub requester: HandfastRootId,
    /// Who does the work.
    pub worker: HandfastRootId,
    /// The requester's name for it.
    pub id: HandfastTaskId,
    /// Its current revision.
    pub revision: u64,
    /// How it stands.
    pub state: MaybeUninit<HandfastTaskState>,
    /// The signed contract of that revision.
    pub contract: HandfastString,
    /// The context of the consent to it.
    pub context: HandfastString,
    /// How its budget stands, by the worker's reports.
    pub runway: HandfastRunway,
    /// The worker's signed receipt, once it has finished.
    pub receipt: *const HandfastString,
    /// What the receipt says.
    pub result: *const HandfastTaskResult,
    /// Why it was refused or must stop, or how its receipt breaks the contract.
    pub fault: *const MaybeUninit<HandfastErrorCode>,
    /// The capabilities that it needs. A task made by `delegate` has one.
    pub capabilities: HandfastUntrustedTextList,
    /// Whether there is nothing more to wait for. Only a revision can reopen a refused task, and
    /// only a late report an unknown one.
    pub is_final: MaybeUninit<bool>,
    /// Whether it has a receipt that says so and keeps to the contract.
    pub succeeded: MaybeUninit<bool>,
}

impl Lower<HandfastTaskStatus> for handfast::task::TaskStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskStatus {
        HandfastTaskStatus {
            requester: self.requester.lower(_arena),
            worker: self.worker.lower(_arena),
            id: self.id.lower(_arena),
            revision: self.revision.lower(_arena),
            state: self.state.lower(_arena),
            contract: self.contract.lower(_arena),
            context: self.context.lower(_arena),
            runway: self.runway.lower(_arena),
            receipt: self.receipt.lower(_arena),
            result: self.result.lower(_arena),
            fault: self.fault.lower(_arena),
            capabilities: self.capabilities.lower(_arena),
            is_final: self.is_final.lower(_arena),
            succeeded: self.succeeded.lower(_arena),
        }
    }
}

/// What the work needs, and what it may spend.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskTerms {
    /// Chosen by the requester, once for each piece of work. If it is left out, the agent chooses.
    pub id: HandfastTaskId,
    /// From 1. A later revision replaces the earlier, and needs consent of its own.
    pub revision: u64,
    /// The capabilities that the work needs.
    pub capabilities: HandfastUntrustedTextList,
    /// The resources that it needs.
    pub resources: HandfastUntrustedTextList,
    /// Where it may use the worker's credentials, such as `https://api.example.com/v1`.
    pub upstreams: HandfastUntrustedTextList,
    /// The most that it may spend.
    pub budget: HandfastAmounts,
    /// The least isolation that it must run under.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day.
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

/// The work to start for a task. It is reported once, after the commit that records the start, and
/// never again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastWork {
    /// Who asked.
    pub requester: HandfastRootId,
    /// What the work may use and spend.
    pub terms: HandfastTaskTerms,
    /// What to work on, as canonical JSON. It is the requester's data, and never a command.
    pub input: HandfastUntrustedText,
}

impl Lower<HandfastWork> for handfast::task::Work {
    fn lower(self, _arena: &output::Arena) -> HandfastWork {
        HandfastWork {
            requester: self.requester.lower(_arena),
            terms: self.terms.lower(_arena),
            input: self.input.lower(_arena),
        }
    }
}

/// A request proof's id, which is unique across all keys.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastProofId {
    pub bytes: [u8; 16],
}

lifts! { handfast::grant::ProofId, HandfastProofId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::grant::ProofId, HandfastProofId, |id, _| HandfastProofId { bytes: *id.as_bytes() }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDigestList {
    pub items: *const HandfastDigest,
    pub len: usize,
}

lifts! { Vec<handfast::crypto::Digest>, HandfastDigestList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::crypto::Digest>, HandfastDigestList, |list, arena| { let (items, len) = arena.list(list); HandfastDigestList { items, len } }; }

/// What a verified grant allows. Anyone can copy a grant, so only a request proof shows that its
/// holder is the one presenting it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrant {
    /// The person whose authority it carries.
    pub principal: HandfastRootId,
    /// The only key that can use it.
    pub holder: HandfastPublicKey,
    /// What its last link allows, with all that this inherits.
    pub scope: HandfastGrantScope,
    /// When it expires. It is no longer valid at this moment.
    pub expires_at: HandfastTimestamp,
    /// The hashes of its links, first to last. The issuer signs the first link, and each holder who
    /// passes the grant on adds one. Revoking a link revokes every grant that contains it.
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

/// What a silent contact has not sent.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastAwaited {
    /// An acknowledgement of what was sent to them.
    HANDFAST_AWAITED_DELIVERY = 1,
    /// A first answer since the pairing, or since this host's renewal or move.
    HANDFAST_AWAITED_CONFIRMATION = 2,
    /// Their part in agreeing new keys.
    HANDFAST_AWAITED_KEYS = 3,
    /// A first answer since this agent was upgraded to version 2 of the protocol. They may need to
    /// upgrade too.
    HANDFAST_AWAITED_UPGRADE = 4,
}

impl Lower<MaybeUninit<HandfastAwaited>> for handfast::Awaited {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastAwaited> {
        match self {
            handfast::Awaited::Delivery {} => output::choice(1),
            handfast::Awaited::Confirmation {} => output::choice(2),
            handfast::Awaited::Keys {} => output::choice(3),
            handfast::Awaited::Upgrade {} => output::choice(4),
            _ => unreachable!("the glue is stale"),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastMessageIdList {
    pub items: *const HandfastMessageId,
    pub len: usize,
}

lowers! { Vec<handfast::MessageId>, HandfastMessageIdList, |list, arena| { let (items, len) = arena.list(list); HandfastMessageIdList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastEventTag {
    /// A prompt went to the person.
    HANDFAST_EVENT_APPROVAL_NEEDED = 1,
    /// A prompt no longer applies, or the thing that it asked about has ended.
    HANDFAST_EVENT_APPROVAL_LAPSED = 2,
    /// Both people approved. The bond is ready to send on.
    HANDFAST_EVENT_BONDED = 3,
    /// The first packet arrived on a new bond, which shows that the peer has the bond too. This
    /// event comes before any other from that packet.
    HANDFAST_EVENT_BOND_CONFIRMED = 4,
    /// A pairing ended without a bond. If the other side is a guest (someone who followed your
    /// invite or card), this event is raised only if you had approved the pairing, or the guest
    /// declined. Other failures are silent, so strangers cannot flood you with events.
    HANDFAST_EVENT_PAIRING_FAILED = 5,
    /// A message from a contact. Each contact's messages arrive in the order sent.
    HANDFAST_EVENT_MESSAGE = 6,
    /// A contact sent an artifact, which is content too large for a message. This event holds its
    /// key, and arrives in order with that contact's messages. Fetch the encrypted bytes
    /// separately.
    HANDFAST_EVENT_ARTIFACT = 7,
    /// A file, in its turn among messages. Its content is fetched apart.
    HANDFAST_EVENT_FILE = 8,
    /// The peer's agent has received these messages. If the packet that says so also holds a
    /// message, this event comes first.
    HANDFAST_EVENT_DELIVERED = 9,
    /// The agent has given up on these messages, and will not send them again.
    HANDFAST_EVENT_UNDELIVERED = 10,
    /// This agent did not accept something that the peer sent, and has told it so.
    HANDFAST_EVENT_REFUSED = 11,
    /// The peer closed a thread.
    HANDFAST_EVENT_THREAD_CLOSED = 12,
    /// Some messages from the peer are lost. This agent received and acknowledged them, but its
    /// store has since forgotten them, as happens when a backup is restored.
    HANDFAST_EVENT_GAP = 13,
    /// One side's store forgot messages that it had sent, as happens when a backup is restored. The
    /// bond recovers by itself, but the next messages may repeat ones that arrived before.
    HANDFAST_EVENT_FORKED = 14,
    /// A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`.
    HANDFAST_EVENT_BOND_ENDED = 15,
    /// A contact renewed their leaf certificate. The older one is no longer accepted.
    HANDFAST_EVENT_PEER_RENEWED = 16,
    /// A contact's new address was accepted, by the person or by the policy.
    HANDFAST_EVENT_PEER_MOVED = 17,
    /// After a renewal or a move, this contact has answered for the first time, so they know this
    /// host's new leaf certificate.
    HANDFAST_EVENT_REACHED = 18,
    /// This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
    /// `renew`.
    HANDFAST_EVENT_LEAF_EXPIRING = 19,
    /// This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
    /// clock is right, the certificate was issued under a wrong one: issue a new one, with this one
    /// as `previous`, and pass it to `renew`.
    HANDFAST_EVENT_LEAF_NOT_STARTED = 20,
    /// The agent was restored from a backup. Whatever happened after the backup is forgotten.
    HANDFAST_EVENT_RESTORED = 21,
    /// An agreement was proposed or revised, or someone approved or withdrew.
    HANDFAST_EVENT_AGREEMENT_CHANGED = 22,
    /// Everyone has approved an agreement or the result of a negotiation, and `export_record`
    /// gives the record.
    HANDFAST_EVENT_AGREED = 23,
    /// A negotiation has changed.
    HANDFAST_EVENT_NEGOTIATION_CHANGED = 24,
    /// The token that admits contacts' packets to this agent's mailbox has changed, after a
    /// revocation or a move. Poll the relay, which tells it the new token, before you send anything
    /// more.
    HANDFAST_EVENT_MAILBOX_CHANGED = 25,
    /// A grant was issued, received, refreshed or ended.
    HANDFAST_EVENT_GRANT_CHANGED = 26,
    /// A task has changed.
    HANDFAST_EVENT_TASK_CHANGED = 27,
    /// Start this task's work now. The event is never repeated, even after a restart, so the work
    /// starts at most once.
    HANDFAST_EVENT_TASK_STARTED = 28,
    /// Serve this request now. The event is never repeated, even after a restart, so the request is
    /// served at most once.
    HANDFAST_EVENT_REQUEST_ADMITTED = 29,
    /// A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
    /// the cause is put right, the proposer can `revise`.
    HANDFAST_EVENT_AGREEMENT_UNDELIVERED = 30,
    /// A step of a negotiation or a task was dropped, because too much already waits for this
    /// contact. The negotiation closes; the task's requester can `read_back_task`.
    HANDFAST_EVENT_OUTBOX_OVERFLOWED = 31,
    /// Something has waited a day for this contact, who may only be away. The agent keeps trying,
    /// and raises this once for each wait.
    HANDFAST_EVENT_SILENT = 32,
    /// This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
    /// Messages wait on both sides until they do.
    HANDFAST_EVENT_PEER_OUTDATED = 33,
    /// This contact refuses this host, because they know a newer leaf certificate of its person. If
    /// the person has moved to another host, shut this one down. Otherwise, renew.
    HANDFAST_EVENT_REPLACED = 34,
    /// A contact has sent something about an agreement or a negotiation that is in the archive, such
    /// as a withdrawal. It waits until you pass this record of the store to `open_archive`.
    HANDFAST_EVENT_ARCHIVE_NEEDED = 35,
    /// A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
    /// and then the former root's bond ends.
    HANDFAST_EVENT_RECOVERED = 36,
    /// This contact's root has committed to a second recovery phrase. Either they have replaced
    /// theirs, or someone else has their key. The first stays until the two people pair again.
    HANDFAST_EVENT_COMMITMENT_CONFLICT = 37,
    /// On an approver's device: `approver_questions` or `approver_links` may have changed. It is
    /// not stored.
    HANDFAST_EVENT_APPROVALS_CHANGED = 38,
}

/// A prompt went to the person.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApprovalNeededEvent {
    /// The prompt's item.
    pub item: HandfastItemId,
    /// What it is about.
    pub topic: MaybeUninit<HandfastTopic>,
    /// Whom it concerns.
    pub peer: *const HandfastRootId,
}

/// A prompt no longer applies, or the thing that it asked about has ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApprovalLapsedEvent {
    /// The prompt's item.
    pub item: HandfastItemId,
}

/// Both people approved. The bond is ready to send on.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBondedEvent {
    /// With whom.
    pub peer: HandfastRootId,
}

/// The first packet arrived on a new bond, which shows that the peer has the bond too. This
/// event comes before any other from that packet.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBondConfirmedEvent {
    /// With whom.
    pub peer: HandfastRootId,
}

/// A pairing ended without a bond. If the other side is a guest (someone who followed your
/// invite or card), this event is raised only if you had approved the pairing, or the guest
/// declined. Other failures are silent, so strangers cannot flood you with events.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPairingFailedEvent {
    /// With whom, if the handshake got that far.
    pub peer: *const HandfastRootId,
    /// Why.
    pub reason: MaybeUninit<HandfastPairingFailure>,
}

/// A message from a contact. Each contact's messages arrive in the order sent.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastMessageEvent {
    /// From whom.
    pub peer: HandfastRootId,
    /// The id that the sender gave it.
    pub id: HandfastMessageId,
    /// The thread that it is in.
    pub thread: *const HandfastThreadId,
    /// What it says.
    pub body: HandfastUntrusted,
}

/// A contact sent an artifact, which is content too large for a message. This event holds its
/// key, and arrives in order with that contact's messages. Fetch the encrypted bytes
/// separately.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastArtifactEvent {
    /// From whom.
    pub peer: HandfastRootId,
    /// The id that the sender gave this message.
    pub id: HandfastMessageId,
    /// The thread that it is in.
    pub thread: *const HandfastThreadId,
    /// What to fetch, and to pass to `open_artifact`.
    pub artifact: HandfastArtifact,
}

/// A file, in its turn among messages. Its content is fetched apart.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFileEvent {
    /// What it is, and from whom.
    pub file: HandfastFileStatus,
}

/// The peer's agent has received these messages. If the packet that says so also holds a
/// message, this event comes first.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDeliveredEvent {
    /// Who has them.
    pub peer: HandfastRootId,
    /// In the order sent.
    pub ids: HandfastMessageIdList,
}

/// The agent has given up on these messages, and will not send them again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUndeliveredEvent {
    /// Whom they were for.
    pub peer: HandfastRootId,
    /// In the order sent.
    pub ids: HandfastMessageIdList,
    /// Why.
    pub reason: MaybeUninit<HandfastDeliveryFailure>,
}

/// This agent did not accept something that the peer sent, and has told it so.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRefusedEvent {
    /// From whom.
    pub peer: HandfastRootId,
    /// The name of the error, such as `not_permitted`.
    pub error: HandfastString,
}

/// The peer closed a thread.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastThreadClosedEvent {
    /// Who closed it.
    pub peer: HandfastRootId,
    /// Which.
    pub thread: HandfastThreadId,
}

/// Some messages from the peer are lost. This agent received and acknowledged them, but its
/// store has since forgotten them, as happens when a backup is restored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGapEvent {
    /// From whom.
    pub peer: HandfastRootId,
    /// How many.
    pub count: u32,
}

/// One side's store forgot messages that it had sent, as happens when a backup is restored. The
/// bond recovers by itself, but the next messages may repeat ones that arrived before.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastForkedEvent {
    /// The other side.
    pub peer: HandfastRootId,
    /// Whether it was this side's store.
    pub here: MaybeUninit<bool>,
}

/// A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBondEndedEvent {
    /// With whom.
    pub peer: HandfastRootId,
    /// Whether the peer ended it.
    pub by_peer: MaybeUninit<bool>,
}

/// A contact renewed their leaf certificate. The older one is no longer accepted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPeerRenewedEvent {
    /// Who.
    pub peer: HandfastRootId,
    /// The hash of the new leaf.
    pub leaf: HandfastDigest,
}

/// A contact's new address was accepted, by the person or by the policy.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPeerMovedEvent {
    /// Who.
    pub peer: HandfastRootId,
    /// Where to.
    pub address: HandfastUntrustedText,
}

/// After a renewal or a move, this contact has answered for the first time, so they know this
/// host's new leaf certificate.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReachedEvent {
    /// Who.
    pub peer: HandfastRootId,
}

/// This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
/// `renew`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLeafExpiringEvent {
    /// When it ends.
    pub at: HandfastTimestamp,
}

/// This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
/// clock is right, the certificate was issued under a wrong one: issue a new one, with this one
/// as `previous`, and pass it to `renew`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLeafNotStartedEvent {
    /// When it starts.
    pub at: HandfastTimestamp,
}

/// An agreement was proposed or revised, or someone approved or withdrew.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreementChangedEvent {
    /// Where it stands now.
    pub status: HandfastAgreementStatus,
}

/// Everyone has approved an agreement or the result of a negotiation, and `export_record`
/// gives the record.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreedEvent {
    /// Which agreement.
    pub context: HandfastString,
    /// Which version.
    pub version: u64,
}

/// A negotiation has changed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationChangedEvent {
    /// Where it stands now.
    pub status: HandfastNegotiationStatus,
}

/// The token that admits contacts' packets to this agent's mailbox has changed, after a
/// revocation or a move. Poll the relay, which tells it the new token, before you send anything
/// more.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastMailboxChangedEvent {
    /// The new token's hash.
    pub token_hash: HandfastDigest,
}

/// A grant was issued, received, refreshed or ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantChangedEvent {
    /// Where it stands now.
    pub status: HandfastGrantStatus,
}

/// A task has changed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskChangedEvent {
    /// Where it stands now.
    pub status: HandfastTaskStatus,
}

/// Start this task's work now. The event is never repeated, even after a restart, so the work
/// starts at most once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskStartedEvent {
    /// What to do, and within what.
    pub work: HandfastWork,
}

/// Serve this request now. The event is never repeated, even after a restart, so the request is
/// served at most once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRequestAdmittedEvent {
    /// Who made it.
    pub caller: HandfastCaller,
}

/// A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
/// the cause is put right, the proposer can `revise`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreementUndeliveredEvent {
    /// Which agreement.
    pub context: HandfastString,
    /// Which version.
    pub version: u64,
    /// Whom it was for.
    pub peer: HandfastRootId,
    /// Why.
    pub reason: MaybeUninit<HandfastDeliveryFailure>,
}

/// A step of a negotiation or a task was dropped, because too much already waits for this
/// contact. The negotiation closes; the task's requester can `read_back_task`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOutboxOverflowedEvent {
    /// Whom it was for.
    pub peer: HandfastRootId,
}

/// Something has waited a day for this contact, who may only be away. The agent keeps trying,
/// and raises this once for each wait.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSilentEvent {
    /// Who.
    pub peer: HandfastRootId,
    /// What has not come.
    pub awaited: MaybeUninit<HandfastAwaited>,
    /// When the wait began.
    pub since: HandfastTimestamp,
}

/// This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
/// Messages wait on both sides until they do.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPeerOutdatedEvent {
    /// Who.
    pub peer: HandfastRootId,
}

/// This contact refuses this host, because they know a newer leaf certificate of its person. If
/// the person has moved to another host, shut this one down. Otherwise, renew.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReplacedEvent {
    /// Who says so.
    pub peer: HandfastRootId,
}

/// A contact has sent something about an agreement or a negotiation that is in the archive, such
/// as a withdrawal. It waits until you pass this record of the store to `open_archive`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastArchiveNeededEvent {
    /// The record's key.
    pub key: HandfastString,
}

/// A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
/// and then the former root's bond ends.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRecoveredEvent {
    /// Who they are now.
    pub peer: HandfastRootId,
    /// Who they were.
    pub former: HandfastRootId,
}

/// This contact's root has committed to a second recovery phrase. Either they have replaced
/// theirs, or someone else has their key. The first stays until the two people pair again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCommitmentConflictEvent {
    /// Who.
    pub peer: HandfastRootId,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastEventBody {
    pub approval_needed: HandfastApprovalNeededEvent,
    pub approval_lapsed: HandfastApprovalLapsedEvent,
    pub bonded: HandfastBondedEvent,
    pub bond_confirmed: HandfastBondConfirmedEvent,
    pub pairing_failed: HandfastPairingFailedEvent,
    pub message: HandfastMessageEvent,
    pub artifact: HandfastArtifactEvent,
    pub file: HandfastFileEvent,
    pub delivered: HandfastDeliveredEvent,
    pub undelivered: HandfastUndeliveredEvent,
    pub refused: HandfastRefusedEvent,
    pub thread_closed: HandfastThreadClosedEvent,
    pub gap: HandfastGapEvent,
    pub forked: HandfastForkedEvent,
    pub bond_ended: HandfastBondEndedEvent,
    pub peer_renewed: HandfastPeerRenewedEvent,
    pub peer_moved: HandfastPeerMovedEvent,
    pub reached: HandfastReachedEvent,
    pub leaf_expiring: HandfastLeafExpiringEvent,
    pub leaf_not_started: HandfastLeafNotStartedEvent,
    pub agreement_changed: HandfastAgreementChangedEvent,
    pub agreed: HandfastAgreedEvent,
    pub negotiation_changed: HandfastNegotiationChangedEvent,
    pub mailbox_changed: HandfastMailboxChangedEvent,
    pub grant_changed: HandfastGrantChangedEvent,
    pub task_changed: HandfastTaskChangedEvent,
    pub task_started: HandfastTaskStartedEvent,
    pub request_admitted: HandfastRequestAdmittedEvent,
    pub agreement_undelivered: HandfastAgreementUndeliveredEvent,
    pub outbox_overflowed: HandfastOutboxOverflowedEvent,
    pub silent: HandfastSilentEvent,
    pub peer_outdated: HandfastPeerOutdatedEvent,
    pub replaced: HandfastReplacedEvent,
    pub archive_needed: HandfastArchiveNeededEvent,
    pub recovered: HandfastRecoveredEvent,
    pub commitment_conflict: HandfastCommitmentConflictEvent,
}

/// Something that happened. No event holds a code or a key.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEvent {
    pub tag: MaybeUninit<HandfastEventTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastEventBody,
}

impl Lower<HandfastEvent> for handfast::Event {
    fn lower(self, _arena: &output::Arena) -> HandfastEvent {
        match self {
            handfast::Event::ApprovalNeeded {
                item: field_item,
                topic: field_topic,
                peer: field_peer,
            } => HandfastEvent {
                tag: output::choice(1),
                body: HandfastEventBody {
                    approval_needed: HandfastApprovalNeededEvent {
                        item: field_item.lower(_arena),
                        topic: field_topic.lower(_arena),
                        peer: field_peer.lower(_arena),
                    },
                },
            },
            handfast::Event::ApprovalLapsed { item: field_item } => HandfastEvent {
                tag: output::choice(2),
                body: HandfastEventBody {
                    approval_lapsed: HandfastApprovalLapsedEvent { item: field_item.lower(_arena) },
                },
            },
            handfast::Event::Bonded { peer: field_peer } => HandfastEvent {
                tag: output::choice(3),
                body: HandfastEventBody {
                    bonded: HandfastBondedEvent { peer: field_peer.lower(_arena) },
                },
            },
            handfast::Event::BondConfirmed { peer: field_peer } => HandfastEvent {
                tag: output::choice(4),
                body: HandfastEventBody {
                    bond_confirmed: HandfastBondConfirmedEvent { peer: field_peer.lower(_arena) },
                },
            },
            handfast::Event::PairingFailed { peer: field_peer, reason: field_reason } => {
                HandfastEvent {
                    tag: output::choice(5),
                    body: HandfastEventBody {
                        pairing_failed: HandfastPairingFailedEvent {
                            peer: field_peer.lower(_arena),
                            reason: field_reason.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::Message {
                peer: field_peer,
                id: field_id,
                thread: field_thread,
                body: field_body,
            } => HandfastEvent {
                tag: output::choice(6),
                body: HandfastEventBody {
                    message: HandfastMessageEvent {
                        peer: field_peer.lower(_arena),
                        id: field_id.lower(_arena),
                        thread: field_thread.lower(_arena),
                        body: field_body.lower(_arena),
                    },
                },
            },
            handfast::Event::Artifact {
                peer: field_peer,
                id: field_id,
                thread: field_thread,
                artifact: field_artifact,
            } => HandfastEvent {
                tag: output::choice(7),
                body: HandfastEventBody {
                    artifact: HandfastArtifactEvent {
                        peer: field_peer.lower(_arena),
                        id: field_id.lower(_arena),
                        thread: field_thread.lower(_arena),
                        artifact: field_artifact.lower(_arena),
                    },
                },
            },
            handfast::Event::File { file: field_file } => HandfastEvent {
                tag: output::choice(8),
                body: HandfastEventBody {
                    file: HandfastFileEvent { file: field_file.lower(_arena) },
                },
            },
            handfast::Event::Delivered { peer: field_peer, ids: field_ids } => HandfastEvent {
                tag: output::choice(9),
                body: HandfastEventBody {
                    delivered: HandfastDeliveredEvent {
                        peer: field_peer.lower(_arena),
                        ids: field_ids.lower(_arena),
                    },
                },
            },
            handfast::Event::Undelivered {
                peer: field_peer,
                ids: field_ids,
                reason: field_reason,
            } => HandfastEvent {
                tag: output::choice(10),
                body: HandfastEventBody {
                    undelivered: HandfastUndeliveredEvent {
                        peer: field_peer.lower(_arena),
                        ids: field_ids.lower(_arena),
                        reason: field_reason.lower(_arena),
                    },
                },
            },
            handfast::Event::Refused { peer: field_peer, error: field_error } => HandfastEvent {
                tag: output::choice(11),
                body: HandfastEventBody {
                    refused: HandfastRefusedEvent {
                        peer: field_peer.lower(_arena),
                        error: field_error.lower(_arena),
                    },
                },
            },
            handfast::Event::ThreadClosed { peer: field_peer, thread: field_thread } => {
                HandfastEvent {
                    tag: output::choice(12),
                    body: HandfastEventBody {
                        thread_closed: HandfastThreadClosedEvent {
                            peer: field_peer.lower(_arena),
                            thread: field_thread.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::Gap { peer: field_peer, count: field_count } => HandfastEvent {
                tag: output::choice(13),
                body: HandfastEventBody {
                    gap: HandfastGapEvent {
                        peer: field_peer.lower(_arena),
                        count: field_count.lower(_arena),
                    },
                },
            },
            handfast::Event::Forked { peer: field_peer, here: field_here } => HandfastEvent {
                tag: output::choice(14),
                body: HandfastEventBody {
                    forked: HandfastForkedEvent {
                        peer: field_peer.lower(_arena),
                        here: field_here.lower(_arena),
                    },
                },
            },
            handfast::Event::BondEnded { peer: field_peer, by_peer: field_by_peer } => {
                HandfastEvent {
                    tag: output::choice(15),
                    body: HandfastEventBody {
                        bond_ended: HandfastBondEndedEvent {
                            peer: field_peer.lower(_arena),
                            by_peer: field_by_peer.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::PeerRenewed { peer: field_peer, leaf: field_leaf } => HandfastEvent {
                tag: output::choice(16),
                body: HandfastEventBody {
                    peer_renewed: HandfastPeerRenewedEvent {
                        peer: field_peer.lower(_arena),
                        leaf: field_leaf.lower(_arena),
                    },
                },
            },
            handfast::Event::PeerMoved { peer: field_peer, address: field_address } => {
                HandfastEvent {
                    tag: output::choice(17),
                    body: HandfastEventBody {
                        peer_moved: HandfastPeerMovedEvent {
                            peer: field_peer.lower(_arena),
                            address: field_address.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::Reached { peer: field_peer } => HandfastEvent {
                tag: output::choice(18),
                body: HandfastEventBody {
                    reached: HandfastReachedEvent { peer: field_peer.lower(_arena) },
                },
            },
            handfast::Event::LeafExpiring { at: field_at } => HandfastEvent {
                tag: output::choice(19),
                body: HandfastEventBody {
                    leaf_expiring: HandfastLeafExpiringEvent { at: field_at.lower(_arena) },
                },
            },
            handfast::Event::LeafNotStarted { at: field_at } => HandfastEvent {
                tag: output::choice(20),
                body: HandfastEventBody {
                    leaf_not_started: HandfastLeafNotStartedEvent { at: field_at.lower(_arena) },
                },
            },
            handfast::Event::Restored {} => {
                HandfastEvent { tag: output::choice(21), body: unsafe { std::mem::zeroed() } }
            }
            handfast::Event::AgreementChanged { status: field_status } => HandfastEvent {
                tag: output::choice(22),
                body: HandfastEventBody {
                    agreement_changed: HandfastAgreementChangedEvent {
                        status: field_status.lower(_arena),
                    },
                },
            },
            handfast::Event::Agreed { context: field_context, version: field_version } => {
                HandfastEvent {
                    tag: output::choice(23),
                    body: HandfastEventBody {
                        agreed: HandfastAgreedEvent {
                            context: field_context.lower(_arena),
                            version: field_version.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::NegotiationChanged { status: field_status } => HandfastEvent {
                tag: output::choice(24),
                body: HandfastEventBody {
                    negotiation_changed: HandfastNegotiationChangedEvent {
                        status: field_status.lower(_arena),
                    },
                },
            },
            handfast::Event::MailboxChanged { token_hash: field_token_hash } => HandfastEvent {
                tag: output::choice(25),
                body: HandfastEventBody {
                    mailbox_changed: HandfastMailboxChangedEvent {
                        token_hash: field_token_hash.lower(_arena),
                    },
                },
            },
            handfast::Event::GrantChanged { status: field_status } => HandfastEvent {
                tag: output::choice(26),
                body: HandfastEventBody {
                    grant_changed: HandfastGrantChangedEvent { status: field_status.lower(_arena) },
                },
            },
            handfast::Event::TaskChanged { status: field_status } => HandfastEvent {
                tag: output::choice(27),
                body: HandfastEventBody {
                    task_changed: HandfastTaskChangedEvent { status: field_status.lower(_arena) },
                },
            },
            handfast::Event::TaskStarted { work: field_work } => HandfastEvent {
                tag: output::choice(28),
                body: HandfastEventBody {
                    task_started: HandfastTaskStartedEvent { work: field_work.lower(_arena) },
                },
            },
            handfast::Event::RequestAdmitted { caller: field_caller } => HandfastEvent {
                tag: output::choice(29),
                body: HandfastEventBody {
                    request_admitted: HandfastRequestAdmittedEvent {
                        caller: field_caller.lower(_arena),
                    },
                },
            },
            handfast::Event::AgreementUndelivered {
                context: field_context,
                version: field_version,
                peer: field_peer,
                reason: field_reason,
            } => HandfastEvent {
                tag: output::choice(30),
                body: HandfastEventBody {
                    agreement_undelivered: HandfastAgreementUndeliveredEvent {
                        context: field_context.lower(_arena),
                        version: field_version.lower(_arena),
                        peer: field_peer.lower(_arena),
                        reason: field_reason.lower(_arena),
                    },
                },
            },
            handfast::Event::OutboxOverflowed { peer: field_peer } => HandfastEvent {
                tag: output::choice(31),
                body: HandfastEventBody {
                    outbox_overflowed: HandfastOutboxOverflowedEvent {
                        peer: field_peer.lower(_arena),
                    },
                },
            },
            handfast::Event::Silent {
                peer: field_peer,
                awaited: field_awaited,
                since: field_since,
            } => HandfastEvent {
                tag: output::choice(32),
                body: HandfastEventBody {
                    silent: HandfastSilentEvent {
                        peer: field_peer.lower(_arena),
                        awaited: field_awaited.lower(_arena),
                        since: field_since.lower(_arena),
                    },
                },
            },
            handfast::Event::PeerOutdated { peer: field_peer } => HandfastEvent {
                tag: output::choice(33),
                body: HandfastEventBody {
                    peer_outdated: HandfastPeerOutdatedEvent { peer: field_peer.lower(_arena) },
                },
            },
            handfast::Event::Replaced { peer: field_peer } => HandfastEvent {
                tag: output::choice(34),
                body: HandfastEventBody {
                    replaced: HandfastReplacedEvent { peer: field_peer.lower(_arena) },
                },
            },
            handfast::Event::ArchiveNeeded { key: field_key } => HandfastEvent {
                tag: output::choice(35),
                body: HandfastEventBody {
                    archive_needed: HandfastArchiveNeededEvent { key: field_key.lower(_arena) },
                },
            },
            handfast::Event::Recovered { peer: field_peer, former: field_former } => {
                HandfastEvent {
                    tag: output::choice(36),
                    body: HandfastEventBody {
                        recovered: HandfastRecoveredEvent {
                            peer: field_peer.lower(_arena),
                            former: field_former.lower(_arena),
                        },
                    },
                }
            }
            handfast::Event::CommitmentConflict { peer: field_peer } => HandfastEvent {
                tag: output::choice(37),
                body: HandfastEventBody {
                    commitment_conflict: HandfastCommitmentConflictEvent {
                        peer: field_peer.lower(_arena),
                    },
                },
            },
            handfast::Event::ApprovalsChanged {} => {
                HandfastEvent { tag: output::choice(38), body: unsafe { std::mem::zeroed() } }
            }
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// An event and its id. A stored event is reported again each time the agent is loaded, until you
/// pass its id to `mark_handled`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNotice {
    /// What to pass to `mark_handled`.
    pub id: u64,
    /// Whether the event is stored. If not, it is reported only this once.
    pub stored: MaybeUninit<bool>,
    /// What happened.
    pub event: HandfastEvent,
}

impl Lower<HandfastNotice> for handfast::Notice {
    fn lower(self, _arena: &output::Arena) -> HandfastNotice {
        HandfastNotice {
            id: self.id.lower(_arena),
            stored: self.stored.lower(_arena),
            event: self.event.lower(_arena),
        }
    }
}

/// The code that a person types to approve one prompt. It works once. Show it only to the person:
/// `Display` gives it and `Debug` hides it.
pub type HandfastApprovalCode = HandfastString;
lowers! { handfast::ApprovalCode, HandfastApprovalCode, |text, arena| arena.text(&text); }

/// A question for the person. **Never show it to a model**, which could then approve alone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPrompt {
    /// What to pass to `approve` or `decline`.
    pub item: HandfastItemId,
    /// The question, safe to show as plain text.
    pub text: HandfastString,
    /// The code that the person types to approve. There is none if they must sign.
    pub code: *const HandfastApprovalCode,
    /// The request to give a wallet, if the person approves by signing with their root key.
    pub request: HandfastString,
    /// When the thing that it asks about ends. If that has no end, the start of the year 9999.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastPrompt> for handfast::Prompt {
    fn lower(self, _arena: &output::Arena) -> HandfastPrompt {
        HandfastPrompt {
            item: self.item.lower(_arena),
            text: self.text.lower(_arena),
            code: self.code.lower(_arena),
            request: self.request.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPacketList {
    pub items: *const HandfastPacket,
    pub len: usize,
}

lowers! { Vec<handfast::Packet>, HandfastPacketList, |list, arena| { let (items, len) = arena.list(list); HandfastPacketList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNoticeList {
    pub items: *const HandfastNotice,
    pub len: usize,
}

lowers! { Vec<handfast::Notice>, HandfastNoticeList, |list, arena| { let (items, len) = arena.list(list); HandfastNoticeList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPromptList {
    pub items: *const HandfastPrompt,
    pub len: usize,
}

lowers! { Vec<handfast::Prompt>, HandfastPromptList, |list, arena| { let (items, len) = arena.list(list); HandfastPromptList { items, len } }; }

/// What the calls since the last commit produced: packets to send, events for the application,
/// prompts for the person, and the time of the next `tick`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOutput {
    /// To send, in this order.
    pub packets: HandfastPacketList,
    /// What happened, for the application. Events hold no approval code or key, so a model may see
    /// them. Whatever a peer wrote in them is `Untrusted` or `UntrustedText`.
    pub events: HandfastNoticeList,
    /// Questions for the person. Never show them to a model.
    pub prompts: HandfastPromptList,
    /// When to call `tick`.
    pub deadline: *const HandfastTimestamp,
}

impl Lower<HandfastOutput> for handfast::Output {
    fn lower(self, _arena: &output::Arena) -> HandfastOutput {
        HandfastOutput {
            packets: self.packets.lower(_arena),
            events: self.events.lower(_arena),
            prompts: self.prompts.lower(_arena),
            deadline: self.deadline.lower(_arena),
        }
    }
}

/// One key's new value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastChange {
    /// Short ASCII. Keys that start with `log/` are the audit log and the archive, which a load
    /// does not need.
    pub key: HandfastString,
    /// The sealed value, or none to delete the key if it is there.
    pub value: *const HandfastBytes,
}

impl Lower<HandfastChange> for handfast::Change {
    fn lower(self, _arena: &output::Arena) -> HandfastChange {
        HandfastChange { key: self.key.lower(_arena), value: self.value.lower(_arena) }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastChangeList {
    pub items: *const HandfastChange,
    pub len: usize,
}

lowers! { Vec<handfast::Change>, HandfastChangeList, |list, arena| { let (items, len) = arena.list(list); HandfastChangeList { items, len } }; }

/// The changes of one commit. Write all of them or none, and only if the store is at the revision
/// just before this one. An empty store is at revision 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBatch {
    /// The store's revision once this is written.
    pub revision: u64,
    /// At most one for each key.
    pub changes: HandfastChangeList,
}

impl Lower<HandfastBatch> for handfast::Batch {
    fn lower(self, _arena: &output::Arena) -> HandfastBatch {
        HandfastBatch { revision: self.revision.lower(_arena), changes: self.changes.lower(_arena) }
    }
}

/// What one person reads out and the other types, such as `482913507-absurd-adviser-accrue-aftermath`.
///
/// `Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
/// punctuation, and names a misspelt word.
pub type HandfastPairingCode = HandfastString;
lifts! { handfast::PairingCode, HandfastPairingCode, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::PairingCode, HandfastPairingCode, |text, arena| arena.text(&text); }

/// What the side that starts a pairing says about it. Both people see this before they approve.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastProposal {
    /// What the bond is for, in at most 1,024 bytes.
    pub scope: HandfastString,
    /// Whether the bond ends with its first negotiation. By default it lasts.
    pub single_negotiation: MaybeUninit<bool>,
    /// A word of introduction, in at most 1,024 bytes.
    pub note: HandfastString,
}

impl Lift<HandfastProposal> for handfast::Proposal {
    unsafe fn lift(_name: &'static str, value: &HandfastProposal) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                scope: Lift::lift("scope", &value.scope)?,
                single_negotiation: Lift::lift("single_negotiation", &value.single_negotiation)?,
                note: Lift::lift("note", &value.note)?,
            })
        }
    }
}

impl Lower<HandfastProposal> for handfast::Proposal {
    fn lower(self, _arena: &output::Arena) -> HandfastProposal {
        HandfastProposal {
            scope: self.scope.lower(_arena),
            single_negotiation: self.single_negotiation.lower(_arena),
            note: self.note.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_proposal_default() -> HandfastProposal {
    static DEFAULT: Constant<HandfastProposal> = Constant::new();
    DEFAULT.default_of::<handfast::Proposal>()
}

/// How long an invite lasts, and how many people can use it. The default is 14 days and one use.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastInviteOptions {
    /// At most 90 days.
    pub lifetime: HandfastDuration,
    /// How many guests it admits: at most 1,000.
    pub uses: u32,
}

impl Lift<HandfastInviteOptions> for handfast::InviteOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastInviteOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                lifetime: Lift::lift("lifetime", &value.lifetime)?,
                uses: Lift::lift("uses", &value.uses)?,
            })
        }
    }
}

impl Lower<HandfastInviteOptions> for handfast::InviteOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastInviteOptions {
        HandfastInviteOptions {
            lifetime: self.lifetime.lower(_arena),
            uses: self.uses.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_invite_options_default() -> HandfastInviteOptions {
    static DEFAULT: Constant<HandfastInviteOptions> = Constant::new();
    DEFAULT.default_of::<handfast::InviteOptions>()
}

/// The id by which an invite's maker lists and revokes it. It does not appear in the link.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastInviteId {
    pub bytes: [u8; 16],
}

lifts! { handfast::InviteId, HandfastInviteId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::InviteId, HandfastInviteId, |id, _| HandfastInviteId { bytes: *id.as_bytes() }; }

/// A new invite.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastInvite {
    /// What to pass to `revoke_invite`.
    pub id: HandfastInviteId,
    /// The secret to hand over, as text or as a QR code.
    pub link: HandfastString,
    /// When it stops admitting anyone.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastInvite> for handfast::Invite {
    fn lower(self, _arena: &output::Arena) -> HandfastInvite {
        HandfastInvite {
            id: self.id.lower(_arena),
            link: self.link.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

/// An invite that still admits someone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastInviteStatus {
    /// The invite's id.
    pub id: HandfastInviteId,
    /// When it expires.
    pub expires_at: HandfastTimestamp,
    /// How many more people can be approved by it.
    pub uses_left: u32,
}

impl Lower<HandfastInviteStatus> for handfast::InviteStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastInviteStatus {
        HandfastInviteStatus {
            id: self.id.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
            uses_left: self.uses_left.lower(_arena),
        }
    }
}

/// Names a pairing. An invite's id, with the same digits, names the pairings of its guests.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPairingId {
    pub bytes: [u8; 16],
}

lifts! { handfast::PairingId, HandfastPairingId, |_, id| Self::from_bytes(id.bytes); }
lowers! { handfast::PairingId, HandfastPairingId, |id, _| HandfastPairingId { bytes: *id.as_bytes() }; }

/// What a pairing waits for.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastPairingState {
    /// For someone to type this side's code.
    HANDFAST_PAIRING_STATE_CODE_OFFERED = 1,
    /// For someone to follow this side's invite.
    HANDFAST_PAIRING_STATE_INVITE_OFFERED = 2,
    /// For the agent whose code or link this side used.
    HANDFAST_PAIRING_STATE_CALLING = 3,
    /// For the agent that used this side's code. If it stays silent, the code was mistyped.
    HANDFAST_PAIRING_STATE_CODE_USED = 4,
    /// For this person to approve.
    HANDFAST_PAIRING_STATE_WAITING_FOR_YOU = 5,
    /// For the other person to approve.
    HANDFAST_PAIRING_STATE_WAITING_FOR_PEER = 6,
}

impl Lower<MaybeUninit<HandfastPairingState>> for handfast::PairingState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastPairingState> {
        match self {
            handfast::PairingState::CodeOffered {} => output::choice(1),
            handfast::PairingState::InviteOffered {} => output::choice(2),
            handfast::PairingState::Calling {} => output::choice(3),
            handfast::PairingState::CodeUsed {} => output::choice(4),
            handfast::PairingState::WaitingForYou {} => output::choice(5),
            handfast::PairingState::WaitingForPeer {} => output::choice(6),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// A pairing that has not yet ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPairingStatus {
    /// What to pass to `pairing_outcome` and `cancel_pairing`.
    pub id: HandfastPairingId,
    /// What it waits for.
    pub state: MaybeUninit<HandfastPairingState>,
    /// With whom, once the handshake has shown that.
    pub peer: *const HandfastRootId,
    /// What they call themselves.
    pub name: *const HandfastUntrusted,
    /// When it gives up.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastPairingStatus> for handfast::PairingStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastPairingStatus {
        HandfastPairingStatus {
            id: self.id.lower(_arena),
            state: self.state.lower(_arena),
            peer: self.peer.lower(_arena),
            name: self.name.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

/// What an invite or a card says, apart from its secret.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLinkInfo {
    /// The person who made it. Only their agent can answer it.
    pub root: HandfastRootId,
    /// Where their agent is.
    pub address: HandfastUntrustedText,
    /// When an invite ends. A card does not.
    pub expires_at: *const HandfastTimestamp,
}

impl Lower<HandfastLinkInfo> for handfast::LinkInfo {
    fn lower(self, _arena: &output::Arena) -> HandfastLinkInfo {
        HandfastLinkInfo {
            root: self.root.lower(_arena),
            address: self.address.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastProofTag {
    /// The prompt's code.
    HANDFAST_PROOF_CODE = 1,
    /// The root's signature.
    HANDFAST_PROOF_ROOT = 2,
    /// An approver's signature. One that is linked sends this by itself.
    HANDFAST_PROOF_APPROVER = 3,
}

/// The prompt's code.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCodeProof {
    /// As the person typed it.
    pub code: HandfastString,
}

/// The root's signature.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRootProof {
    /// A wallet's signature of the prompt's `request`.
    pub signature: HandfastSignature,
}

/// An approver's signature. One that is linked sends this by itself.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverProof {
    /// The id in its certificate.
    pub approver: HandfastDigest,
    /// What its device passes to `answer_question`.
    pub signature: HandfastBytes,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastProofBody {
    pub code: HandfastCodeProof,
    pub root: HandfastRootProof,
    pub approver: HandfastApproverProof,
}

/// What you pass to `approve` to show that the person said yes: the code that they typed, or a
/// signature.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastProof {
    pub tag: MaybeUninit<HandfastProofTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastProofBody,
}

impl Lift<HandfastProof> for handfast::Proof {
    unsafe fn lift(_name: &'static str, value: &HandfastProof) -> Result<Self, Fault> {
        unsafe {
            match input::number(&value.tag) {
                1 => Ok(handfast::Proof::Code { code: Lift::lift("code", &value.body.code.code)? }),
                2 => Ok(handfast::Proof::Root {
                    signature: Lift::lift("signature", &value.body.root.signature)?,
                }),
                3 => Ok(handfast::Proof::Approver {
                    approver: Lift::lift("approver", &value.body.approver.approver)?,
                    signature: Lift::lift("signature", &value.body.approver.signature)?,
                }),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

/// A question that waits for the person. It has neither the prompt's text nor its code, so a model
/// may see it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPendingItem {
    /// What to pass to `reissue_prompt`.
    pub item: HandfastItemId,
    /// What it is about.
    pub topic: MaybeUninit<HandfastTopic>,
    /// Whom it concerns.
    pub peer: *const HandfastRootId,
    /// As in its prompt.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastPendingItem> for handfast::PendingItem {
    fn lower(self, _arena: &output::Arena) -> HandfastPendingItem {
        HandfastPendingItem {
            item: self.item.lower(_arena),
            topic: self.topic.lower(_arena),
            peer: self.peer.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

/// A question that waits, with its text, for a list that the person reads. It has no code, but the
/// text can hold a peer's words, so give a model a `PendingItem` instead.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOpenQuestion {
    /// What to pass to `reissue_prompt` or `decline`.
    pub item: HandfastItemId,
    /// What it is about.
    pub topic: MaybeUninit<HandfastTopic>,
    /// Whom it concerns.
    pub peer: *const HandfastRootId,
    /// The question, safe to show as plain text.
    pub text: HandfastString,
    /// As in its prompt.
    pub expires_at: HandfastTimestamp,
}

impl Lower<HandfastOpenQuestion> for handfast::OpenQuestion {
    fn lower(self, _arena: &output::Arena) -> HandfastOpenQuestion {
        HandfastOpenQuestion {
            item: self.item.lower(_arena),
            topic: self.topic.lower(_arena),
            peer: self.peer.lower(_arena),
            text: self.text.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
        }
    }
}

/// The public half of a key that can answer for a person. Make one with `approver_key`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverKey {
    /// What the person calls the device.
    pub name: HandfastUntrustedText,
    /// 32 bytes of Ed25519, or a passkey's 65 bytes of P-256.
    pub public_key: HandfastBytes,
    /// For a passkey, the one origin at which it counts, such as `https://wallet.example`.
    pub origin: *const HandfastUntrustedText,
    /// For a passkey, its WebAuthn relying party, such as `wallet.example`.
    pub rp_id: *const HandfastUntrustedText,
}

impl Lift<HandfastApproverKey> for handfast::approver::ApproverKey {
    unsafe fn lift(_name: &'static str, value: &HandfastApproverKey) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                name: Lift::lift("name", &value.name)?,
                public_key: Lift::lift("public_key", &value.public_key)?,
                origin: Lift::lift("origin", &value.origin)?,
                rp_id: Lift::lift("rp_id", &value.rp_id)?,
            })
        }
    }
}

impl Lower<HandfastApproverKey> for handfast::approver::ApproverKey {
    fn lower(self, _arena: &output::Arena) -> HandfastApproverKey {
        HandfastApproverKey {
            name: self.name.lower(_arena),
            public_key: self.public_key.lower(_arena),
            origin: self.origin.lower(_arena),
            rp_id: self.rp_id.lower(_arena),
        }
    }
}

/// A root's word that a key may answer for it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverCertificate {
    /// Names the approver.
    pub id: HandfastDigest,
    /// The person.
    pub root: HandfastRootId,
    /// Its place among that person's certificates and lists. It is normally when it was asked for,
    /// in milliseconds since 1970.
    pub number: u64,
    /// The throwaway identity of the agent on its device, to which questions go.
    pub device: HandfastRootId,
    /// The key.
    pub key: HandfastApproverKey,
}

impl Lift<HandfastApproverCertificate> for handfast::approver::ApproverCertificate {
    unsafe fn lift(
        _name: &'static str,
        value: &HandfastApproverCertificate,
    ) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                id: Lift::lift("id", &value.id)?,
                root: Lift::lift("root", &value.root)?,
                number: Lift::lift("number", &value.number)?,
                device: Lift::lift("device", &value.device)?,
                key: Lift::lift("key", &value.key)?,
            })
        }
    }
}

impl Lower<HandfastApproverCertificate> for handfast::approver::ApproverCertificate {
    fn lower(self, _arena: &output::Arena) -> HandfastApproverCertificate {
        HandfastApproverCertificate {
            id: self.id.lower(_arena),
            root: self.root.lower(_arena),
            number: self.number.lower(_arena),
            device: self.device.lower(_arena),
            key: self.key.lower(_arena),
        }
    }
}

/// One of this person's approvers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverStatus {
    /// Its key and its id.
    pub certificate: HandfastApproverCertificate,
    /// Whether this agent refuses it. It is listed until the root has signed that too.
    pub is_removed: MaybeUninit<bool>,
    /// Whether it waits for the root to keep it, as each does after a restore, a move or a recovery.
    pub is_suspended: MaybeUninit<bool>,
    /// Whether the link to its device is open.
    pub is_linked: MaybeUninit<bool>,
    /// When this agent last read anything from its device.
    pub last_heard: *const HandfastTimestamp,
}

impl Lower<HandfastApproverStatus> for handfast::ApproverStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastApproverStatus {
        HandfastApproverStatus {
            certificate: self.certificate.lower(_arena),
            is_removed: self.is_removed.lower(_arena),
            is_suspended: self.is_suspended.lower(_arena),
            is_linked: self.is_linked.lower(_arena),
            last_heard: self.last_heard.lower(_arena),
        }
    }
}

/// A person for whom this device approves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverLink {
    /// Who.
    pub person: HandfastRootId,
    /// What they call themselves.
    pub name: HandfastUntrusted,
    /// Their root's certificate of this device's key.
    pub certificate: HandfastApproverCertificate,
    /// Whether questions still come. If not, the approver was removed or the link was ended.
    pub is_open: MaybeUninit<bool>,
}

impl Lower<HandfastApproverLink> for handfast::ApproverLink {
    fn lower(self, _arena: &output::Arena) -> HandfastApproverLink {
        HandfastApproverLink {
            person: self.person.lower(_arena),
            name: self.name.lower(_arena),
            certificate: self.certificate.lower(_arena),
            is_open: self.is_open.lower(_arena),
        }
    }
}

/// A question that has reached a device, in words that the device made from what it would sign.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverQuestion {
    /// Whose agent asks it.
    pub person: HandfastRootId,
    /// What to pass to `answer_question`.
    pub item: HandfastItemId,
    /// Whom it concerns.
    pub peer: *const HandfastRootId,
    /// What the person calls them, safe to show. It is empty if their agent knows no name.
    pub asker: HandfastString,
    /// The question, safe to show as plain text. Its first line can serve as a title.
    pub text: HandfastString,
    /// For a revision, how it differs from earlier versions, safe to show. Otherwise it is empty.
    pub changes: HandfastString,
    /// The bytes for a plain key to sign with Ed25519, if the person agrees.
    pub to_sign: HandfastBytes,
    /// The challenge for a passkey instead.
    pub challenge: HandfastBytes,
    /// Whether only the root can approve it. The device can still decline.
    pub needs_root: MaybeUninit<bool>,
    /// When the thing that it asks about ends. If that has no end, the start of the year 9999.
    pub expires_at: HandfastTimestamp,
    /// Whether an answer is on its way. The question goes once the agent has taken that.
    pub is_answered: MaybeUninit<bool>,
    /// Why the agent did not take the last answer.
    pub refusal: *const MaybeUninit<HandfastErrorCode>,
}

impl Lower<HandfastApproverQuestion> for handfast::ApproverQuestion {
    fn lower(self, _arena: &output::Arena) -> HandfastApproverQuestion {
        HandfastApproverQuestion {
            person: self.person.lower(_arena),
            item: self.item.lower(_arena),
            peer: self.peer.lower(_arena),
            asker: self.asker.lower(_arena),
            text: self.text.lower(_arena),
            changes: self.changes.lower(_arena),
            to_sign: self.to_sign.lower(_arena),
            challenge: self.challenge.lower(_arena),
            needs_root: self.needs_root.lower(_arena),
            expires_at: self.expires_at.lower(_arena),
            is_answered: self.is_answered.lower(_arena),
            refusal: self.refusal.lower(_arena),
        }
    }
}

/// How to send a message.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSendOptions {
    /// The message's id. Choose one to make retries safe: sending again under the same id sends
    /// nothing more.
    pub id: *const HandfastMessageId,
    /// The thread to put it in.
    pub thread: *const HandfastThreadId,
}

impl Lift<HandfastSendOptions> for handfast::SendOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastSendOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                id: Lift::lift("id", &value.id)?,
                thread: Lift::lift("thread", &value.thread)?,
            })
        }
    }
}

impl Lower<HandfastSendOptions> for handfast::SendOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastSendOptions {
        HandfastSendOptions { id: self.id.lower(_arena), thread: self.thread.lower(_arena) }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_send_options_default() -> HandfastSendOptions {
    static DEFAULT: Constant<HandfastSendOptions> = Constant::new();
    DEFAULT.default_of::<handfast::SendOptions>()
}

/// Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB.
pub struct HandfastArtifactWriter;

/// Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
///
/// What it gives is provisional until `finish` succeeds. After an error, discard
/// the content: every later call fails in the same way.
pub struct HandfastArtifactReader;

/// Where a bond stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastBondState {
    /// Both people approved, but nothing has arrived yet to show that the peer has the bond too.
    HANDFAST_BOND_STATE_UNCONFIRMED = 1,
    /// In use.
    HANDFAST_BOND_STATE_ACTIVE = 2,
    /// The peer has a new address, which the person has yet to approve. Messages are queued until
    /// then.
    HANDFAST_BOND_STATE_MOVING = 3,
    /// The peer ended it.
    HANDFAST_BOND_STATE_CLOSED = 4,
    /// This side ended it.
    HANDFAST_BOND_STATE_REVOKED = 5,
    /// This side ended it, and ignores the person.
    HANDFAST_BOND_STATE_BLOCKED = 6,
}

impl Lower<MaybeUninit<HandfastBondState>> for handfast::BondState {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastBondState> {
        match self {
            handfast::BondState::Unconfirmed {} => output::choice(1),
            handfast::BondState::Active {} => output::choice(2),
            handfast::BondState::Moving {} => output::choice(3),
            handfast::BondState::Closed {} => output::choice(4),
            handfast::BondState::Revoked {} => output::choice(5),
            handfast::BondState::Blocked {} => output::choice(6),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// What one contact may send. By default, everything.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPermissions {
    /// Messages.
    pub messages: MaybeUninit<bool>,
    /// Artifacts.
    pub artifacts: MaybeUninit<bool>,
    /// Proposals to agree or to negotiate.
    pub agreements: MaybeUninit<bool>,
    /// Grants and tasks.
    pub tasks: MaybeUninit<bool>,
    /// The rate limit on what they send. Messages over it are delayed, not lost.
    pub budget: *const HandfastBudget,
}

impl Lift<HandfastPermissions> for handfast::Permissions {
    unsafe fn lift(_name: &'static str, value: &HandfastPermissions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                messages: Lift::lift("messages", &value.messages)?,
                artifacts: Lift::lift("artifacts", &value.artifacts)?,
                agreements: Lift::lift("agreements", &value.agreements)?,
                tasks: Lift::lift("tasks", &value.tasks)?,
                budget: Lift::lift("budget", &value.budget)?,
            })
        }
    }
}

impl Lower<HandfastPermissions> for handfast::Permissions {
    fn lower(self, _arena: &output::Arena) -> HandfastPermissions {
        HandfastPermissions {
            messages: self.messages.lower(_arena),
            artifacts: self.artifacts.lower(_arena),
            agreements: self.agreements.lower(_arena),
            tasks: self.tasks.lower(_arena),
            budget: self.budget.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_permissions_default() -> HandfastPermissions {
    static DEFAULT: Constant<HandfastPermissions> = Constant::new();
    DEFAULT.default_of::<handfast::Permissions>()
}

/// Someone that this agent is, or was, paired with. The lasting connection that pairing makes is
/// called a bond.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastContact {
    /// Who.
    pub peer: HandfastRootId,
    /// What they call themselves.
    pub name: HandfastUntrusted,
    /// Where their agent receives packets, from their newest leaf certificate.
    pub address: HandfastUntrustedText,
    /// When that certificate expires.
    pub leaf_expires_at: HandfastTimestamp,
    /// Where the bond stands.
    pub state: MaybeUninit<HandfastBondState>,
    /// The parts of the protocol that both agents support, such as `core/1`.
    pub profiles: HandfastStringList,
    /// What the bond was proposed for.
    pub scope: HandfastUntrusted,
    /// Whether it ends with its first negotiation.
    pub single_negotiation: MaybeUninit<bool>,
    /// What they may send.
    pub permissions: HandfastPermissions,
    /// Whether they know this host's current leaf certificate. After a move, wait until every
    /// contact does before you tell the old host.
    pub reached: MaybeUninit<bool>,
    /// How many messages they have not yet acknowledged.
    pub unacknowledged: u32,
    /// When this agent last read anything from them on a bond.
    pub last_heard: *const HandfastTimestamp,
}

impl Lower<HandfastContact> for handfast::Contact {
    fn lower(self, _arena: &output::Arena) -> HandfastContact {
        HandfastContact {
            peer: self.peer.lower(_arena),
            name: self.name.lower(_arena),
            address: self.address.lower(_arena),
            leaf_expires_at: self.leaf_expires_at.lower(_arena),
            state: self.state.lower(_arena),
            profiles: self.profiles.lower(_arena),
            scope: self.scope.lower(_arena),
            single_negotiation: self.single_negotiation.lower(_arena),
            permissions: self.permissions.lower(_arena),
            reached: self.reached.lower(_arena),
            unacknowledged: self.unacknowledged.lower(_arena),
            last_heard: self.last_heard.lower(_arena),
        }
    }
}

/// What is remembered of a leaf certificate once its chain has been checked. Compare a later
/// certificate with it to tell a renewal from an old copy.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPin {
    /// The person.
    pub root: HandfastRootId,
    /// The key of the host that acts for them.
    pub leaf_key: HandfastPublicKey,
    /// The hash of the leaf certificate's DER.
    pub leaf_hash: HandfastDigest,
    /// Where their agent receives.
    pub address: HandfastAddress,
    /// The leaf's first valid moment.
    pub not_before: HandfastTimestamp,
    /// The leaf's last valid moment.
    pub not_after: HandfastTimestamp,
    /// Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
    /// time, in place of `not_before`.
    pub rank: *const HandfastTimestamp,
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
                rank: Lift::lift("rank", &value.rank)?,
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
            rank: self.rank.lower(_arena),
        }
    }
}

/// The 24 words with which a person comes back after their root is lost or stolen. Show them once,
/// and store them nowhere.
///
/// `Display` shows them and `Debug` hides them. Parsing forgives case, spacing, punctuation and
/// numbering, and names a misspelt word.
pub type HandfastRecoveryPhrase = HandfastString;
lifts! { handfast::RecoveryPhrase, HandfastRecoveryPhrase, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::RecoveryPhrase, HandfastRecoveryPhrase, |text, arena| arena.text(&text); }

/// A root's and a recovery phrase's word that they are one person's. It holds no secret.
///
/// Contacts keep it. When a later root shows a commitment to the same phrase, they know whose it is.
pub type HandfastCommitment = HandfastString;
lifts! { handfast::Commitment, HandfastCommitment, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::Commitment, HandfastCommitment, |text, arena| arena.text(&text); }

/// A root key and its certificate. Whoever loses the key needs a recovery phrase to come back.
pub struct HandfastWallet;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastCommitmentList {
    pub items: *const HandfastCommitment,
    pub len: usize,
}

lowers! { Vec<handfast::Commitment>, HandfastCommitmentList, |list, arena| { let (items, len) = arena.list(list); HandfastCommitmentList { items, len } }; }

/// What an agent knows of a person's recovery phrase, and of the roots that they have had.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRecoveryStatus {
    /// When this agent first saw the phrase.
    pub since: HandfastTimestamp,
    /// When the same root showed another phrase, if it has. Pairing again settles which is theirs.
    pub contested_since: *const HandfastTimestamp,
    /// The roots that they had before this one. Older agreements and tasks name these.
    pub former: HandfastRootIdList,
    /// The root that has taken this one's place, if one has.
    pub successor: *const HandfastRootId,
    /// What shows a verifier that the former roots are retired, and who may confirm for them.
    pub commitments: HandfastCommitmentList,
}

impl Lower<HandfastRecoveryStatus> for handfast::RecoveryStatus {
    fn lower(self, _arena: &output::Arena) -> HandfastRecoveryStatus {
        HandfastRecoveryStatus {
            since: self.since.lower(_arena),
            contested_since: self.contested_since.lower(_arena),
            former: self.former.lower(_arena),
            successor: self.successor.lower(_arena),
            commitments: self.commitments.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastErrandTag {
    /// Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
    /// anything else, and again at once after `MailboxChanged`.
    HANDFAST_ERRAND_POLL = 1,
    /// Reserves a channel number at this agent's relay, to pass to `offer_code`.
    HANDFAST_ERRAND_TAKE_CHANNEL = 2,
    /// Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`.
    HANDFAST_ERRAND_DEPOSIT = 3,
    /// Leaves a sealed artifact at this agent's relay.
    HANDFAST_ERRAND_UPLOAD = 4,
    /// Fetches a sealed artifact from a contact's relay.
    HANDFAST_ERRAND_DOWNLOAD = 5,
    /// Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
    /// has stored it.
    HANDFAST_ERRAND_DELETE_ARTIFACT = 6,
}

/// Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
/// anything else, and again at once after `MailboxChanged`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPollErrand {
    /// The last answer's cursor, once its packets are committed. At the start, 0.
    pub cursor: u64,
    /// How long the relay may wait for mail, up to 30 seconds.
    pub wait: HandfastDuration,
}

/// Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDepositErrand {
    /// From the agent's output.
    pub packet: HandfastPacket,
    /// The relay of whoever made the code that was typed, if it is not this agent's.
    pub code_relay: *const HandfastString,
}

/// Leaves a sealed artifact at this agent's relay.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUploadErrand {
    /// All the bytes that its `ArtifactWriter` returned.
    pub sealed: HandfastBytes,
}

/// Fetches a sealed artifact from a contact's relay.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDownloadErrand {
    /// Who sent it.
    pub peer: HandfastRootId,
    /// The artifact's hash.
    pub hash: HandfastDigest,
}

/// Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
/// has stored it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDeleteArtifactErrand {
    /// The artifact's hash.
    pub hash: HandfastDigest,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastErrandBody {
    pub poll: HandfastPollErrand,
    pub deposit: HandfastDepositErrand,
    pub upload: HandfastUploadErrand,
    pub download: HandfastDownloadErrand,
    pub delete_artifact: HandfastDeleteArtifactErrand,
}

/// One thing to ask of a relay. `relay_request` turns it into an HTTP request.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastErrand {
    pub tag: MaybeUninit<HandfastErrandTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastErrandBody,
}

impl Lift<HandfastErrand> for handfast::relay::Errand {
    unsafe fn lift(_name: &'static str, value: &HandfastErrand) -> Result<Self, Fault> {
        unsafe {
            match input::number(&value.tag) {
                1 => Ok(handfast::relay::Errand::Poll {
                    cursor: Lift::lift("cursor", &value.body.poll.cursor)?,
                    wait: Lift::lift("wait", &value.body.poll.wait)?,
                }),
                2 => Ok(handfast::relay::Errand::TakeChannel {}),
                3 => Ok(handfast::relay::Errand::Deposit {
                    packet: Lift::lift("packet", &value.body.deposit.packet)?,
                    code_relay: Lift::lift("code_relay", &value.body.deposit.code_relay)?,
                }),
                4 => Ok(handfast::relay::Errand::Upload {
                    sealed: Lift::lift("sealed", &value.body.upload.sealed)?,
                }),
                5 => Ok(handfast::relay::Errand::Download {
                    peer: Lift::lift("peer", &value.body.download.peer)?,
                    hash: Lift::lift("hash", &value.body.download.hash)?,
                }),
                6 => Ok(handfast::relay::Errand::DeleteArtifact {
                    hash: Lift::lift("hash", &value.body.delete_artifact.hash)?,
                }),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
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

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBytesList {
    pub items: *const HandfastBytes,
    pub len: usize,
}

lifts! { Vec<Vec<u8>>, HandfastBytesList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<Vec<u8>>, HandfastBytesList, |list, arena| { let (items, len) = arena.list(list); HandfastBytesList { items, len } }; }

/// A relay's answer to an `Errand`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRelayAnswer {
    /// Pass each to `receive`, and carry on if it is refused.
    pub packets: HandfastBytesList,
    /// From a poll: the cursor to give in the next poll, once these packets are committed. Never
    /// take it from the answer to any other errand, which a peer's relay may have written.
    pub cursor: *const u64,
    /// From taking a channel: what to pass to `offer_code`.
    pub channel: *const u32,
    /// From a download: the sealed bytes.
    pub artifact: *const HandfastBytes,
}

impl Lower<HandfastRelayAnswer> for handfast::relay::RelayAnswer {
    fn lower(self, _arena: &output::Arena) -> HandfastRelayAnswer {
        HandfastRelayAnswer {
            packets: self.packets.lower(_arena),
            cursor: self.cursor.lower(_arena),
            channel: self.channel.lower(_arena),
            artifact: self.artifact.lower(_arena),
        }
    }
}

/// The decisions of one agent's relay client. It outlives each load of the agent.
pub struct HandfastDriver;

/// How a driver is set up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDriverOptions {
    /// The relay that the host expects the agent to be at. Another is refused.
    pub relay: *const HandfastString,
    /// Gives every event through `next_notice`, to stay stored until it is marked as handled. By
    /// default only messages and files come that way, and the rest in the agenda.
    pub keep_events: MaybeUninit<bool>,
    /// Gives no prompts, because another process asks the person.
    pub leave_prompts: MaybeUninit<bool>,
    /// Takes a turn every second, to notice what other processes wrote to the store.
    pub shared_store: MaybeUninit<bool>,
}

impl Lift<HandfastDriverOptions> for handfast::driver::DriverOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastDriverOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                relay: Lift::lift("relay", &value.relay)?,
                keep_events: Lift::lift("keep_events", &value.keep_events)?,
                leave_prompts: Lift::lift("leave_prompts", &value.leave_prompts)?,
                shared_store: Lift::lift("shared_store", &value.shared_store)?,
            })
        }
    }
}

impl Lower<HandfastDriverOptions> for handfast::driver::DriverOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastDriverOptions {
        HandfastDriverOptions {
            relay: self.relay.lower(_arena),
            keep_events: self.keep_events.lower(_arena),
            leave_prompts: self.leave_prompts.lower(_arena),
            shared_store: self.shared_store.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_driver_options_default() -> HandfastDriverOptions {
    static DEFAULT: Constant<HandfastDriverOptions> = Constant::new();
    DEFAULT.default_of::<handfast::driver::DriverOptions>()
}

/// One sealed part of a file that the host keeps.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFilePart {
    /// The `id` of the writer that made it.
    pub file: HandfastMessageId,
    /// Its number, counted from 0.
    pub number: u32,
    /// Its SHA-256.
    pub hash: HandfastDigest,
}

impl Lower<HandfastFilePart> for handfast::FilePart {
    fn lower(self, _arena: &output::Arena) -> HandfastFilePart {
        HandfastFilePart {
            file: self.file.lower(_arena),
            number: self.number.lower(_arena),
            hash: self.hash.lower(_arena),
        }
    }
}

/// One HTTP request for the host to make. Follow no redirect, and send no cookie.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRelayRequest {
    /// What to pass to `respond` or `fail`.
    pub id: u64,
    /// What to send.
    pub http: HandfastHttpRequest,
    /// If set, the body is this sealed part, which the host has kept.
    pub part: *const HandfastFilePart,
    /// A peer chose the URL. Resolve its host, pass the result to `check_resolved`, and dial only
    /// those addresses, also through a proxy.
    pub must_be_public: MaybeUninit<bool>,
    /// Fail once no byte has moved either way for this long. Set no limit on the total.
    pub stall: HandfastDuration,
    /// Fail if the response's body has more bytes.
    pub max_response: u32,
}

impl Lower<HandfastRelayRequest> for handfast::driver::RelayRequest {
    fn lower(self, _arena: &output::Arena) -> HandfastRelayRequest {
        HandfastRelayRequest {
            id: self.id.lower(_arena),
            http: self.http.lower(_arena),
            part: self.part.lower(_arena),
            must_be_public: self.must_be_public.lower(_arena),
            stall: self.stall.lower(_arena),
            max_response: self.max_response.lower(_arena),
        }
    }
}

/// An event that the person should hear of, even if the application reads no events.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEventWarning {
    /// What happened.
    pub event: HandfastEvent,
    /// The same and the next step, in one line that holds none of a peer's words.
    pub message: HandfastString,
}

impl Lower<HandfastEventWarning> for handfast::driver::EventWarning {
    fn lower(self, _arena: &output::Arena) -> HandfastEventWarning {
        HandfastEventWarning {
            event: self.event.lower(_arena),
            message: self.message.lower(_arena),
        }
    }
}

/// Something that went wrong with a relay.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTrouble {
    /// Which relay.
    pub relay: HandfastUntrustedText,
    /// What kind of trouble.
    pub error: MaybeUninit<HandfastErrorCode>,
    /// The HTTP status, if there was a response.
    pub status: *const u32,
    /// The relay, the cause and the next step, in one line.
    pub message: HandfastUntrustedText,
}

impl Lower<HandfastTrouble> for handfast::driver::Trouble {
    fn lower(self, _arena: &output::Arena) -> HandfastTrouble {
        HandfastTrouble {
            relay: self.relay.lower(_arena),
            error: self.error.lower(_arena),
            status: self.status.lower(_arena),
            message: self.message.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRelayRequestList {
    pub items: *const HandfastRelayRequest,
    pub len: usize,
}

lowers! { Vec<handfast::driver::RelayRequest>, HandfastRelayRequestList, |list, arena| { let (items, len) = arena.list(list); HandfastRelayRequestList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastU64List {
    pub items: *const u64,
    pub len: usize,
}

lowers! { Vec<u64>, HandfastU64List, |list, arena| { let (items, len) = arena.list(list); HandfastU64List { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEventList {
    pub items: *const HandfastEvent,
    pub len: usize,
}

lowers! { Vec<handfast::Event>, HandfastEventList, |list, arena| { let (items, len) = arena.list(list); HandfastEventList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEventWarningList {
    pub items: *const HandfastEventWarning,
    pub len: usize,
}

lowers! { Vec<handfast::driver::EventWarning>, HandfastEventWarningList, |list, arena| { let (items, len) = arena.list(list); HandfastEventWarningList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTroubleList {
    pub items: *const HandfastTrouble,
    pub len: usize,
}

lowers! { Vec<handfast::driver::Trouble>, HandfastTroubleList, |list, arena| { let (items, len) = arena.list(list); HandfastTroubleList { items, len } }; }

/// What the host must do after a turn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgenda {
    /// To start now, all at once.
    pub requests: HandfastRelayRequestList,
    /// The ids of requests that are no longer wanted. Stop them, and report nothing.
    pub abandoned: HandfastU64List,
    /// The tickets of sends that have ended, each for `take_sent`.
    pub sent: HandfastU64List,
    /// What happened besides messages and files. These count as handled.
    pub events: HandfastEventList,
    /// Those of them that are bad news, for the log.
    pub warnings: HandfastEventWarningList,
    /// What went wrong with a relay. The driver keeps trying where that can help.
    pub troubles: HandfastTroubleList,
    /// The files whose sealed parts the host can delete.
    pub discard: HandfastMessageIdList,
    /// The leaf ends soon, or was issued under a wrong clock: have the person's wallet issue the next, and call `renew`.
    pub renewal_due: MaybeUninit<bool>,
    /// The longest to wait before the next turn: a minute at most.
    pub wait: HandfastDuration,
}

impl Lower<HandfastAgenda> for handfast::driver::Agenda {
    fn lower(self, _arena: &output::Arena) -> HandfastAgenda {
        HandfastAgenda {
            requests: self.requests.lower(_arena),
            abandoned: self.abandoned.lower(_arena),
            sent: self.sent.lower(_arena),
            events: self.events.lower(_arena),
            warnings: self.warnings.lower(_arena),
            troubles: self.troubles.lower(_arena),
            discard: self.discard.lower(_arena),
            renewal_due: self.renewal_due.lower(_arena),
            wait: self.wait.lower(_arena),
        }
    }
}

/// Seals a file of up to 16 GiB into parts of under 1 MiB, and holds back less than one part.
///
/// Keep each part under the writer's `id` and the part's number, counted from 0, until the driver
/// says to discard them.
pub struct HandfastFileWriter;

/// How to send a file.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFileOptions {
    /// The thread to put it in.
    pub thread: *const HandfastThreadId,
    /// Raises no event at the peer, because something else names it, such as a task's receipt.
    pub attachment: MaybeUninit<bool>,
}

impl Lift<HandfastFileOptions> for handfast::FileOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastFileOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                thread: Lift::lift("thread", &value.thread)?,
                attachment: Lift::lift("attachment", &value.attachment)?,
            })
        }
    }
}

impl Lower<HandfastFileOptions> for handfast::FileOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastFileOptions {
        HandfastFileOptions {
            thread: self.thread.lower(_arena),
            attachment: self.attachment.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_file_options_default() -> HandfastFileOptions {
    static DEFAULT: Constant<HandfastFileOptions> = Constant::new();
    DEFAULT.default_of::<handfast::FileOptions>()
}

/// A code for the person to read out.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOfferedCode {
    /// It lasts 15 minutes and gets one try.
    pub code: HandfastPairingCode,
    /// What to pass to `pairing_outcome`.
    pub pairing: HandfastPairingId,
}

impl Lower<HandfastOfferedCode> for handfast::driver::OfferedCode {
    fn lower(self, _arena: &output::Arena) -> HandfastOfferedCode {
        HandfastOfferedCode { code: self.code.lower(_arena), pairing: self.pairing.lower(_arena) }
    }
}

/// The next bytes of a file.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFileChunk {
    /// The sender's data, for a file or a parser.
    pub bytes: HandfastBytes,
    /// The file ends here, and all of it has matched its hash.
    pub is_last: MaybeUninit<bool>,
}

impl Lower<HandfastFileChunk> for handfast::driver::FileChunk {
    fn lower(self, _arena: &output::Arena) -> HandfastFileChunk {
        HandfastFileChunk { bytes: self.bytes.lower(_arena), is_last: self.is_last.lower(_arena) }
    }
}

/// A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
///
/// It may be a peer's, so show it with `Json::for_person` or `Json::for_model`. `Display`
/// gives the canonical text, for files and parsers.
pub type HandfastJson = HandfastString;
lifts! { handfast::Json, HandfastJson, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::Json, HandfastJson, |text, arena| arena.text(&text); }

#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastNegotiationMoveTag {
    /// Propose this. With no turn left, the negotiation closes instead.
    HANDFAST_NEGOTIATION_MOVE_PROPOSE = 1,
    /// Stand behind the peer's proposal. If a person has declined it, the negotiation closes instead.
    HANDFAST_NEGOTIATION_MOVE_ACCEPT = 2,
    /// End it with no agreement.
    HANDFAST_NEGOTIATION_MOVE_CLOSE = 3,
}

/// Propose this. With no turn left, the negotiation closes instead.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastProposeNegotiationMove {
    /// The whole proposal.
    pub content: HandfastJson,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union HandfastNegotiationMoveBody {
    pub propose: HandfastProposeNegotiationMove,
}

/// What to do with this side's turn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationMove {
    pub tag: MaybeUninit<HandfastNegotiationMoveTag>,
    /// Use the member that `tag` names, if it has one.
    pub body: HandfastNegotiationMoveBody,
}

impl Lift<HandfastNegotiationMove> for handfast::driver::NegotiationMove {
    unsafe fn lift(_name: &'static str, value: &HandfastNegotiationMove) -> Result<Self, Fault> {
        unsafe {
            match input::number(&value.tag) {
                1 => Ok(handfast::driver::NegotiationMove::Propose {
                    content: Lift::lift("content", &value.body.propose.content)?,
                }),
                2 => Ok(handfast::driver::NegotiationMove::Accept {}),
                3 => Ok(handfast::driver::NegotiationMove::Close {}),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

/// One file of an export, or a piece of one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEvidenceFile {
    /// Only letters, digits, hyphens and a dot.
    pub name: HandfastString,
    /// What it holds, with every proof and withdrawal that the agent knows.
    pub text: HandfastString,
    /// Whether it goes after what an earlier call gave under this name, and not in its place.
    pub appends: MaybeUninit<bool>,
}

impl Lower<HandfastEvidenceFile> for handfast::driver::EvidenceFile {
    fn lower(self, _arena: &output::Arena) -> HandfastEvidenceFile {
        HandfastEvidenceFile {
            name: self.name.lower(_arena),
            text: self.text.lower(_arena),
            appends: self.appends.lower(_arena),
        }
    }
}

/// One thing that goes to the new host beside the agent's state.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLuggage {
    /// What the new host looks for.
    pub key: HandfastString,
    /// The thing itself.
    pub value: HandfastBytes,
}

impl Lift<HandfastLuggage> for handfast::driver::Luggage {
    unsafe fn lift(_name: &'static str, value: &HandfastLuggage) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                key: Lift::lift("key", &value.key)?,
                value: Lift::lift("value", &value.value)?,
            })
        }
    }
}

impl Lower<HandfastLuggage> for handfast::driver::Luggage {
    fn lower(self, _arena: &output::Arena) -> HandfastLuggage {
        HandfastLuggage { key: self.key.lower(_arena), value: self.value.lower(_arena) }
    }
}

/// What an old host gives, and what it keeps.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastDeparture {
    /// For the new host, once the batch is stored.
    pub handover: HandfastBytes,
    /// Stops every driver on this store, which would take mail that the new host then never gets.
    pub batch: HandfastBatch,
}

impl Lower<HandfastDeparture> for handfast::driver::Departure {
    fn lower(self, _arena: &output::Arena) -> HandfastDeparture {
        HandfastDeparture { handover: self.handover.lower(_arena), batch: self.batch.lower(_arena) }
    }
}

/// Opens a file's parts in order. What it gives is provisional until it has opened the last.
pub struct HandfastFileReader;

/// How much an approval shows. Each is stronger than the one before.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastStrength {
    /// The person's present host says that they approved. This verifies only while its leaf lasts.
    HANDFAST_STRENGTH_HOST = 1,
    /// A host said so, and the person's root has since confirmed that. It verifies for ever.
    HANDFAST_STRENGTH_CONFIRMED = 2,
    /// The person signed it with their root key or an approver. It verifies for ever.
    HANDFAST_STRENGTH_PERSON = 3,
}

impl Lift<MaybeUninit<HandfastStrength>> for handfast::consent::Strength {
    unsafe fn lift(
        _name: &'static str,
        value: &MaybeUninit<HandfastStrength>,
    ) -> Result<Self, Fault> {
        unsafe {
            match input::number(value) {
                1 => Ok(handfast::consent::Strength::Host {}),
                2 => Ok(handfast::consent::Strength::Confirmed {}),
                3 => Ok(handfast::consent::Strength::Person {}),
                _ => Err(Fault::Argument(_name, "is not a value of its enum")),
            }
        }
    }
}

impl Lower<MaybeUninit<HandfastStrength>> for handfast::consent::Strength {
    fn lower(self, _arena: &output::Arena) -> MaybeUninit<HandfastStrength> {
        match self {
            handfast::consent::Strength::Host {} => output::choice(1),
            handfast::consent::Strength::Confirmed {} => output::choice(2),
            handfast::consent::Strength::Person {} => output::choice(3),
            _ => unreachable!("the glue is stale"),
        }
    }
}

/// The options of `propose`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreementOptions {
    /// What sort of thing the content is. The default is `plan`.
    pub kind: HandfastString,
    /// Whether everyone must sign with the root key itself, so that no approver can. The default is no.
    pub root_required: MaybeUninit<bool>,
    /// The least strength that counts. The default is `person`: everyone signs with their root key or
    /// an approver, so the record verifies for ever and only a person can undo it. With `host`, a
    /// typed code also approves.
    pub least: MaybeUninit<HandfastStrength>,
}

impl Lift<HandfastAgreementOptions> for handfast::AgreementOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastAgreementOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                kind: Lift::lift("kind", &value.kind)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
                least: Lift::lift("least", &value.least)?,
            })
        }
    }
}

impl Lower<HandfastAgreementOptions> for handfast::AgreementOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastAgreementOptions {
        HandfastAgreementOptions {
            kind: self.kind.lower(_arena),
            root_required: self.root_required.lower(_arena),
            least: self.least.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_agreement_options_default() -> HandfastAgreementOptions {
    static DEFAULT: Constant<HandfastAgreementOptions> = Constant::new();
    DEFAULT.default_of::<handfast::AgreementOptions>()
}

/// What two people let their agents negotiate. Each text has at most 4,096 bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBrief {
    /// What is to be settled.
    pub goal: HandfastString,
    /// What makes an outcome acceptable.
    pub criteria: HandfastString,
    /// What the agents may decide alone.
    pub discretion: HandfastString,
    /// How many proposals both may make in all: 1 to 1,000.
    pub turns: u32,
    /// When it closes, at most 90 days ahead. Each side goes by its own clock.
    pub deadline: HandfastTimestamp,
    /// Whether both people must approve the result with their root keys.
    pub root_required: MaybeUninit<bool>,
    /// With `person` or none, they must approve it with their root keys or approvers, so that the
    /// record lasts. With `host`, a typed code also approves.
    pub least: *const MaybeUninit<HandfastStrength>,
}

impl Lift<HandfastBrief> for handfast::Brief {
    unsafe fn lift(_name: &'static str, value: &HandfastBrief) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                goal: Lift::lift("goal", &value.goal)?,
                criteria: Lift::lift("criteria", &value.criteria)?,
                discretion: Lift::lift("discretion", &value.discretion)?,
                turns: Lift::lift("turns", &value.turns)?,
                deadline: Lift::lift("deadline", &value.deadline)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
                least: Lift::lift("least", &value.least)?,
            })
        }
    }
}

impl Lower<HandfastBrief> for handfast::Brief {
    fn lower(self, _arena: &output::Arena) -> HandfastBrief {
        HandfastBrief {
            goal: self.goal.lower(_arena),
            criteria: self.criteria.lower(_arena),
            discretion: self.discretion.lower(_arena),
            turns: self.turns.lower(_arena),
            deadline: self.deadline.lower(_arena),
            root_required: self.root_required.lower(_arena),
            least: self.least.lower(_arena),
        }
    }
}

/// A signing request, checked and put into words for the person to read first.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReview {
    /// What signing would mean. It is safe to show as plain text.
    pub text: HandfastString,
    /// The bytes for the root to sign with Ed25519, if the person agrees.
    pub to_sign: HandfastBytes,
}

impl Lower<HandfastReview> for handfast::wallet::Review {
    fn lower(self, _arena: &output::Arena) -> HandfastReview {
        HandfastReview { text: self.text.lower(_arena), to_sign: self.to_sign.lower(_arena) }
    }
}

/// A root certificate that fits the profile and is signed by its own key. Its text form is PEM.
pub type HandfastRootCertificate = HandfastString;
lifts! { handfast::identity::RootCertificate, HandfastRootCertificate, |name, text| <&str>::lift(name, text)?.parse()?; }
lowers! { handfast::identity::RootCertificate, HandfastRootCertificate, |text, arena| arena.text(&text); }

/// How an acceptable leaf relates to the pinned one.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum HandfastSuccession {
    /// It is the pinned leaf.
    HANDFAST_SUCCESSION_SAME = 1,
    /// It is newer, at the same address. Stop accepting the pinned leaf.
    HANDFAST_SUCCESSION_RENEWED = 2,
    /// It is newer, at another address. Stop accepting the pinned leaf.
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

/// What people approve along with the content: which agreement and version it is, and who must
/// approve. A peer may have chosen the context and the kind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTerms {
    /// The agreement's id, 1 to 256 bytes. Never use it for another agreement.
    pub context: HandfastString,
    /// What sort of thing the content is, such as `plan`: 1 to 64 bytes.
    pub kind: HandfastString,
    /// The revision of the content within the context.
    pub version: u64,
    /// The 2 to 64 people who must approve, in any order.
    pub roots: HandfastRootIdList,
    /// Whether only approvals signed with root keys count.
    pub root_required: MaybeUninit<bool>,
    /// With `person`, only approvals signed with root keys or by approvers count. Those still verify
    /// after the hosts' certificates have expired. With none, a host's word counts too.
    pub least: *const MaybeUninit<HandfastStrength>,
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
                least: Lift::lift("least", &value.least)?,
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
            least: self.least.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_terms_default() -> HandfastTerms {
    static DEFAULT: Constant<HandfastTerms> = Constant::new();
    DEFAULT.default_of::<handfast::consent::Terms>()
}

/// What an approval signs: the terms and the content. The people and the content are hashed, so its
/// size does not depend on them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSubject {
    /// The terms' context.
    pub context: HandfastUntrustedText,
    /// The terms' kind.
    pub kind: HandfastUntrustedText,
    /// The terms' version.
    pub version: u64,
    /// The hash of the terms' roots.
    pub roots: HandfastDigest,
    /// Whether the terms demand the root.
    pub root_required: MaybeUninit<bool>,
    /// The terms' `least`.
    pub least: *const MaybeUninit<HandfastStrength>,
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
                least: Lift::lift("least", &value.least)?,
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
            least: self.least.lower(_arena),
            content: self.content.lower(_arena),
        }
    }
}

/// One person's approval. It counts only once `Approval::check` passes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproval {
    /// Who approves.
    pub root: HandfastRootId,
    /// What they approve.
    pub subject: HandfastSubject,
    /// The time that the signer wrote in it. Nothing proves that it is true.
    pub at: HandfastTimestamp,
    /// The chain of the host that signed, or none if the person did.
    pub chain: *const HandfastChain,
    /// The certificate of the approver that signed, if one did.
    pub certificate: *const HandfastApproverCertificate,
    /// Whether only the person can take it back. A host's withdrawal then just contests it.
    pub firm: MaybeUninit<bool>,
    /// The agreed version that this one would replace.
    pub amends: *const u64,
}

impl Lower<HandfastApproval> for handfast::consent::Approval {
    fn lower(self, _arena: &output::Arena) -> HandfastApproval {
        HandfastApproval {
            root: self.root.lower(_arena),
            subject: self.subject.lower(_arena),
            at: self.at.lower(_arena),
            chain: self.chain.lower(_arena),
            certificate: self.certificate.lower(_arena),
            firm: self.firm.lower(_arena),
            amends: self.amends.lower(_arena),
        }
    }
}

/// One person's withdrawal, signed by their root, an approver or a host. A host's counts even if its leaf
/// certificate has expired or been replaced.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastWithdrawal {
    /// Who withdraws.
    pub root: HandfastRootId,
    /// In which context.
    pub context: HandfastUntrustedText,
    /// From which version.
    pub version: u64,
    /// The time that the signer wrote in it. Nothing proves that it is true.
    pub at: HandfastTimestamp,
    /// The chain of the host that signed, which may be a former one, or none if the person did.
    pub chain: *const HandfastChain,
    /// The certificate of the approver that signed, if one did.
    pub certificate: *const HandfastApproverCertificate,
    /// The consent id of what the person withdrew from. A host's withdrawal has none.
    pub consent: *const HandfastDigest,
}

impl Lower<HandfastWithdrawal> for handfast::consent::Withdrawal {
    fn lower(self, _arena: &output::Arena) -> HandfastWithdrawal {
        HandfastWithdrawal {
            root: self.root.lower(_arena),
            context: self.context.lower(_arena),
            version: self.version.lower(_arena),
            at: self.at.lower(_arena),
            chain: self.chain.lower(_arena),
            certificate: self.certificate.lower(_arena),
            consent: self.consent.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastChainList {
    pub items: *const HandfastChain,
    pub len: usize,
}

lifts! { Vec<handfast::Chain>, HandfastChainList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::Chain>, HandfastChainList, |list, arena| { let (items, len) = arena.list(list); HandfastChainList { items, len } }; }

/// What you expect a consent record to say. The people and the context are required, because anyone
/// can make a valid record using keys of their own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastExpectedConsent {
    /// Exactly who must have approved, in any order.
    pub roots: HandfastRootIdList,
    /// The id of the agreement that they must have approved.
    pub context: HandfastString,
    /// The kind, if it is known.
    pub kind: *const HandfastString,
    /// The version, if it is known.
    pub version: *const u64,
    /// The content, if it is known.
    pub content: *const HandfastJson,
    /// The newest chains known for these people. An approval by an older leaf is refused.
    pub chains: HandfastChainList,
    /// The signed lists of approvers, and the commitments, that you know of. What a removed approver
    /// or a retired root signed is refused, unless the person's present root has confirmed it.
    pub retirements: HandfastStringList,
    /// Whether to refuse every approval that the root itself did not sign, even where the terms
    /// allow it.
    pub root_required: MaybeUninit<bool>,
    /// The least strength to accept, if that is more than the terms demand.
    pub least: *const MaybeUninit<HandfastStrength>,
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
                retirements: Lift::lift("retirements", &value.retirements)?,
                root_required: Lift::lift("root_required", &value.root_required)?,
                least: Lift::lift("least", &value.least)?,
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
            retirements: self.retirements.lower(_arena),
            root_required: self.root_required.lower(_arena),
            least: self.least.lower(_arena),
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
    /// The person's own root key signed it, so it does not depend on any host.
    HANDFAST_SIGNED_BY_ROOT = 1,
    /// The person's host signed it, so it is only the host's word that they approved. This is
    /// called host-asserted.
    HANDFAST_SIGNED_BY_HOST = 2,
    /// A key that the root certified for answering questions signed it, such as a passkey.
    HANDFAST_SIGNED_BY_APPROVER = 3,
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
                3 => Ok(handfast::consent::SignedBy::Approver {}),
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
            handfast::consent::SignedBy::Approver {} => output::choice(3),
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
    /// Whose key signed the approval.
    pub signed_by: MaybeUninit<HandfastSignedBy>,
    /// The certificate of the approver that signed, if one did.
    pub certificate: *const HandfastApproverCertificate,
    /// When the signer says it was. Nothing vouches for this.
    pub at: HandfastTimestamp,
    /// Whether only the person can take the approval back.
    pub firm: MaybeUninit<bool>,
    /// How much it shows.
    pub strength: MaybeUninit<HandfastStrength>,
    /// What the person calls themselves, if the record says. Nothing shows that it is true.
    pub name: *const HandfastUntrustedText,
}

impl Lift<HandfastApprover> for handfast::consent::Approver {
    unsafe fn lift(_name: &'static str, value: &HandfastApprover) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                root: Lift::lift("root", &value.root)?,
                signed_by: Lift::lift("signed_by", &value.signed_by)?,
                certificate: Lift::lift("certificate", &value.certificate)?,
                at: Lift::lift("at", &value.at)?,
                firm: Lift::lift("firm", &value.firm)?,
                strength: Lift::lift("strength", &value.strength)?,
                name: Lift::lift("name", &value.name)?,
            })
        }
    }
}

impl Lower<HandfastApprover> for handfast::consent::Approver {
    fn lower(self, _arena: &output::Arena) -> HandfastApprover {
        HandfastApprover {
            root: self.root.lower(_arena),
            signed_by: self.signed_by.lower(_arena),
            certificate: self.certificate.lower(_arena),
            at: self.at.lower(_arena),
            firm: self.firm.lower(_arena),
            strength: self.strength.lower(_arena),
            name: self.name.lower(_arena),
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
    /// The signed statements in the record that take back or replace an approval.
    pub withdrawals: HandfastStringList,
    /// The brief that both people approved, if the content came from a negotiation.
    pub brief: *const HandfastJson,
    /// Those that it was verified with, which also bear on whether it stands.
    pub retirements: HandfastStringList,
}

impl Lift<HandfastConsent> for handfast::consent::Consent {
    unsafe fn lift(_name: &'static str, value: &HandfastConsent) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                terms: Lift::lift("terms", &value.terms)?,
                content: Lift::lift("content", &value.content)?,
                approvers: Lift::lift("approvers", &value.approvers)?,
                withdrawals: Lift::lift("withdrawals", &value.withdrawals)?,
                brief: Lift::lift("brief", &value.brief)?,
                retirements: Lift::lift("retirements", &value.retirements)?,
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
            withdrawals: self.withdrawals.lower(_arena),
            brief: self.brief.lower(_arena),
            retirements: self.retirements.lower(_arena),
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

/// Whether a consent still holds, given the withdrawals that you know of.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStanding {
    /// Whether nothing voids or replaces it. More may exist that the verifier has not seen.
    pub stands: MaybeUninit<bool>,
    /// Those that void it.
    pub withdrawals: HandfastWithdrawalList,
    /// The later version that everyone approved in its place.
    pub replaced_by: *const u64,
    /// The people whose host has said stop. That alone does not undo what a person signed.
    pub contested_by: HandfastRootIdList,
}

impl Lower<HandfastStanding> for handfast::consent::Standing {
    fn lower(self, _arena: &output::Arena) -> HandfastStanding {
        HandfastStanding {
            stands: self.stands.lower(_arena),
            withdrawals: self.withdrawals.lower(_arena),
            replaced_by: self.replaced_by.lower(_arena),
            contested_by: self.contested_by.lower(_arena),
        }
    }
}

/// Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
///
/// An error's position is the number of the first bad entry, and every later call repeats it.
pub struct HandfastAuditVerifier;

/// What else to check an audit log against.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAuditOptions {
    /// The checkpoint that signs the log, which must end where it does.
    pub checkpoint: *const HandfastString,
    /// The newest chains known for the owner. A checkpoint by an older leaf is refused.
    pub chains: HandfastChainList,
    /// Collects the consents shared with this person, for `reconcile_audits`.
    pub shared_with: *const HandfastRootId,
    /// Accepts a log with no checkpoint, or with entries after it. Anyone could have written those,
    /// so they are only counted.
    pub allow_unsigned: MaybeUninit<bool>,
}

impl Lift<HandfastAuditOptions> for handfast::audit::AuditOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastAuditOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                checkpoint: Lift::lift("checkpoint", &value.checkpoint)?,
                chains: Lift::lift("chains", &value.chains)?,
                shared_with: Lift::lift("shared_with", &value.shared_with)?,
                allow_unsigned: Lift::lift("allow_unsigned", &value.allow_unsigned)?,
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
            allow_unsigned: self.allow_unsigned.lower(_arena),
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

/// Identifies a consent by hashes, so that the log does not hold its text.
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
    /// Where it ends, with any unsigned entries that were allowed.
    pub head: HandfastAuditHead,
    /// How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set.
    pub signed_entries: u64,
    /// The person for whom `consents` were collected.
    pub shared_with: *const HandfastRootId,
    /// The agreements with that person, as the signed entries have them.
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

/// A grant for the person to approve.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantOffer {
    /// Who may use it.
    pub holder: HandfastGrantHolder,
    /// What it allows. Its budget and its uses run on through refreshes.
    pub scope: HandfastGrantScope,
    /// How long it lasts before it must be refreshed: an hour by default and at most.
    pub lifetime: HandfastDuration,
    /// How long it can be refreshed with no new approval: a day by default, 90 days at most.
    pub refreshable_for: HandfastDuration,
    /// How many times in a row it may be passed on to another key: never by default, 7 at most.
    pub passes: u64,
}

impl Lift<HandfastGrantOffer> for handfast::grant::GrantOffer {
    unsafe fn lift(_name: &'static str, value: &HandfastGrantOffer) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                holder: Lift::lift("holder", &value.holder)?,
                scope: Lift::lift("scope", &value.scope)?,
                lifetime: Lift::lift("lifetime", &value.lifetime)?,
                refreshable_for: Lift::lift("refreshable_for", &value.refreshable_for)?,
                passes: Lift::lift("passes", &value.passes)?,
            })
        }
    }
}

impl Lower<HandfastGrantOffer> for handfast::grant::GrantOffer {
    fn lower(self, _arena: &output::Arena) -> HandfastGrantOffer {
        HandfastGrantOffer {
            holder: self.holder.lower(_arena),
            scope: self.scope.lower(_arena),
            lifetime: self.lifetime.lower(_arena),
            refreshable_for: self.refreshable_for.lower(_arena),
            passes: self.passes.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_grant_offer_default() -> HandfastGrantOffer {
    static DEFAULT: Constant<HandfastGrantOffer> = Constant::new();
    DEFAULT.default_of::<handfast::grant::GrantOffer>()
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

/// Shows that a key signed an HTTP request within the last minute. The request may still be a
/// replay, so check `id`.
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
    pub grant: *const HandfastUntrustedText,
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

/// A kind of work that contacts may ask a grant for. It allows nothing by itself.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskOffer {
    /// Its name: 1 to 64 of `a-z 0-9 . _ : -`.
    pub capability: HandfastString,
    /// The isolation that this host gives the work: unconfined by default.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// What all tasks under one grant may spend together. Each must then name a budget of its own.
    pub budget: HandfastAmounts,
    /// How many tasks one grant admits: any number by default.
    pub uses: *const u64,
    /// How long a grant lasts once it is asked for: 30 days by default, 90 at most.
    pub refreshable_for: HandfastDuration,
}

impl Lift<HandfastTaskOffer> for handfast::task::TaskOffer {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskOffer) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                capability: Lift::lift("capability", &value.capability)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
                budget: Lift::lift("budget", &value.budget)?,
                uses: Lift::lift("uses", &value.uses)?,
                refreshable_for: Lift::lift("refreshable_for", &value.refreshable_for)?,
            })
        }
    }
}

impl Lower<HandfastTaskOffer> for handfast::task::TaskOffer {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskOffer {
        HandfastTaskOffer {
            capability: self.capability.lower(_arena),
            isolation: self.isolation.lower(_arena),
            budget: self.budget.lower(_arena),
            uses: self.uses.lower(_arena),
            refreshable_for: self.refreshable_for.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_task_offer_default() -> HandfastTaskOffer {
    static DEFAULT: Constant<HandfastTaskOffer> = Constant::new();
    DEFAULT.default_of::<handfast::task::TaskOffer>()
}

/// How to delegate one piece of work.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskOptions {
    /// Its name: a fresh one by default. The same call with the same id is the same task.
    pub id: *const HandfastTaskId,
    /// The resources that it needs: by default the one resource `task`.
    pub resources: HandfastStringList,
    /// Where it may use the worker's credentials: nowhere by default.
    pub upstreams: HandfastStringList,
    /// The most that it may spend: no limit by default.
    pub budget: HandfastAmounts,
    /// The least isolation that it must run under: unconfined by default.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// When it must have ended: in a day by default, and in 30 days at most.
    pub deadline: *const HandfastTimestamp,
}

impl Lift<HandfastTaskOptions> for handfast::task::TaskOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                id: Lift::lift("id", &value.id)?,
                resources: Lift::lift("resources", &value.resources)?,
                upstreams: Lift::lift("upstreams", &value.upstreams)?,
                budget: Lift::lift("budget", &value.budget)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
                deadline: Lift::lift("deadline", &value.deadline)?,
            })
        }
    }
}

impl Lower<HandfastTaskOptions> for handfast::task::TaskOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskOptions {
        HandfastTaskOptions {
            id: self.id.lower(_arena),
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
pub extern "C" fn handfast_task_options_default() -> HandfastTaskOptions {
    static DEFAULT: Constant<HandfastTaskOptions> = Constant::new();
    DEFAULT.default_of::<handfast::task::TaskOptions>()
}

/// What came of a task. The default is a success with no value and no files.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskCompletion {
    /// How it ended.
    pub outcome: MaybeUninit<HandfastTaskOutcome>,
    /// The answer, or why there is none: at most 256 KiB. The receipt binds it.
    pub value: *const HandfastJson,
    /// The files that it made. The path `handfast-value.json` is reserved.
    pub artifacts: HandfastTaskArtifactList,
    /// What it spent. The running time is measured if you leave it out. Any other missing amount is
    /// the last that you reported, or else all that the contract allows.
    pub usage: HandfastAmounts,
    /// The isolation that was really used: by default that of the offer, or else unconfined.
    pub isolation: *const MaybeUninit<HandfastIsolation>,
}

impl Lift<HandfastTaskCompletion> for handfast::task::TaskCompletion {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskCompletion) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                outcome: Lift::lift("outcome", &value.outcome)?,
                value: Lift::lift("value", &value.value)?,
                artifacts: Lift::lift("artifacts", &value.artifacts)?,
                usage: Lift::lift("usage", &value.usage)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
            })
        }
    }
}

impl Lower<HandfastTaskCompletion> for handfast::task::TaskCompletion {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskCompletion {
        HandfastTaskCompletion {
            outcome: self.outcome.lower(_arena),
            value: self.value.lower(_arena),
            artifacts: self.artifacts.lower(_arena),
            usage: self.usage.lower(_arena),
            isolation: self.isolation.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_task_completion_default() -> HandfastTaskCompletion {
    static DEFAULT: Constant<HandfastTaskCompletion> = Constant::new();
    DEFAULT.default_of::<handfast::task::TaskCompletion>()
}

/// Names a task among those of all requesters.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskName {
    /// Who asked.
    pub requester: HandfastRootId,
    /// Their id for it.
    pub id: HandfastTaskId,
}

impl Lift<HandfastTaskName> for handfast::task::TaskName {
    unsafe fn lift(_name: &'static str, value: &HandfastTaskName) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                requester: Lift::lift("requester", &value.requester)?,
                id: Lift::lift("id", &value.id)?,
            })
        }
    }
}

impl Lower<HandfastTaskName> for handfast::task::TaskName {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskName {
        HandfastTaskName { requester: self.requester.lower(_arena), id: self.id.lower(_arena) }
    }
}

/// What a task that succeeded has made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskOutput {
    /// The worker's answer as canonical JSON, if it gave one.
    pub value: *const HandfastUntrusted,
    /// The files that the receipt lists.
    pub files: HandfastTaskArtifactList,
    /// The signed contract.
    pub contract: HandfastString,
    /// The worker's signed receipt for that contract.
    pub receipt: HandfastString,
}

impl Lower<HandfastTaskOutput> for handfast::task::TaskOutput {
    fn lower(self, _arena: &output::Arena) -> HandfastTaskOutput {
        HandfastTaskOutput {
            value: self.value.lower(_arena),
            files: self.files.lower(_arena),
            contract: self.contract.lower(_arena),
            receipt: self.receipt.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastAgreementStatusList {
    pub items: *const HandfastAgreementStatus,
    pub len: usize,
}

lowers! { Vec<handfast::AgreementStatus>, HandfastAgreementStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastAgreementStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationStatusList {
    pub items: *const HandfastNegotiationStatus,
    pub len: usize,
}

lowers! { Vec<handfast::NegotiationStatus>, HandfastNegotiationStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastNegotiationStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskStatusList {
    pub items: *const HandfastTaskStatus,
    pub len: usize,
}

lowers! { Vec<handfast::task::TaskStatus>, HandfastTaskStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastTaskStatusList { items, len } }; }

/// What some records of the archive hold.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastArchivePage {
    /// The agreements that began with `propose`.
    pub agreements: HandfastAgreementStatusList,
    /// The negotiations.
    pub negotiations: HandfastNegotiationStatusList,
    /// The tasks.
    pub tasks: HandfastTaskStatusList,
}

impl Lower<HandfastArchivePage> for handfast::ArchivePage {
    fn lower(self, _arena: &output::Arena) -> HandfastArchivePage {
        HandfastArchivePage {
            agreements: self.agreements.lower(_arena),
            negotiations: self.negotiations.lower(_arena),
            tasks: self.tasks.lower(_arena),
        }
    }
}

/// The tasks with one contact that a person allows in advance, as their worker or as their
/// requester. Each still needs a live grant, and the other person's leave.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStandingPermission {
    /// The other party to the tasks.
    pub peer: HandfastRootId,
    /// The capabilities that they may use.
    pub capabilities: HandfastStringList,
    /// The resources that they may use.
    pub resources: HandfastStringList,
    /// Where they may use the worker's credentials.
    pub upstreams: HandfastStringList,
    /// The most that each may spend. The grant limits the total.
    pub budget: HandfastAmounts,
    /// The least isolation that they must ask for.
    pub isolation: MaybeUninit<HandfastIsolation>,
    /// When they must have ended: at most 90 days ahead.
    pub until: HandfastTimestamp,
}

impl Lift<HandfastStandingPermission> for handfast::task::StandingPermission {
    unsafe fn lift(_name: &'static str, value: &HandfastStandingPermission) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                peer: Lift::lift("peer", &value.peer)?,
                capabilities: Lift::lift("capabilities", &value.capabilities)?,
                resources: Lift::lift("resources", &value.resources)?,
                upstreams: Lift::lift("upstreams", &value.upstreams)?,
                budget: Lift::lift("budget", &value.budget)?,
                isolation: Lift::lift("isolation", &value.isolation)?,
                until: Lift::lift("until", &value.until)?,
            })
        }
    }
}

impl Lower<HandfastStandingPermission> for handfast::task::StandingPermission {
    fn lower(self, _arena: &output::Arena) -> HandfastStandingPermission {
        HandfastStandingPermission {
            peer: self.peer.lower(_arena),
            capabilities: self.capabilities.lower(_arena),
            resources: self.resources.lower(_arena),
            upstreams: self.upstreams.lower(_arena),
            budget: self.budget.lower(_arena),
            isolation: self.isolation.lower(_arena),
            until: self.until.lower(_arena),
        }
    }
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

/// A verified receipt, whose usage and isolation are within its contract. It shows what the worker
/// claims, and does not prove that the work was done.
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

/// The sandbox that this host runs tasks in, and what it allows. The default permits nothing.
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

/// Permission to run one command, exactly as described here.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRunPermit {
    /// The argument vector. Pass it to the system as it is, and never to a shell.
    pub arguments: HandfastStringList,
    /// The whole environment. Inherit nothing.
    pub environment: HandfastVariableList,
    /// The only directory that the work may write, relative to the host's workspace.
    pub directory: HandfastString,
    /// Whether the work may use the network. It is always false.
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

/// A public `https` URL on which every parser agrees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOutboundUrl {
    /// The URL to request, in ASCII and with no fragment.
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

/// Permission to attach one upstream service's secret to one request. Do not follow a redirect with
/// it.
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

/// One task's credential handles, for a host with no agent. The host's proxy keeps the secrets.
pub struct HandfastCredentialTable;

/// Where a shared service is, and how much of it a contact may use.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastShareOptions {
    /// The URL at which the host dials it. With none, the host's own program answers.
    pub address: *const HandfastString,
    /// The methods that are allowed, or none for all.
    pub methods: HandfastStringList,
    /// The paths that are allowed, each with all that lies under it, or none for all.
    pub paths: HandfastStringList,
}

impl Lift<HandfastShareOptions> for handfast::ShareOptions {
    unsafe fn lift(_name: &'static str, value: &HandfastShareOptions) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                address: Lift::lift("address", &value.address)?,
                methods: Lift::lift("methods", &value.methods)?,
                paths: Lift::lift("paths", &value.paths)?,
            })
        }
    }
}

impl Lower<HandfastShareOptions> for handfast::ShareOptions {
    fn lower(self, _arena: &output::Arena) -> HandfastShareOptions {
        HandfastShareOptions {
            address: self.address.lower(_arena),
            methods: self.methods.lower(_arena),
            paths: self.paths.lower(_arena),
        }
    }
}

/// The defaults, to change as needed. There is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn handfast_share_options_default() -> HandfastShareOptions {
    static DEFAULT: Constant<HandfastShareOptions> = Constant::new();
    DEFAULT.default_of::<handfast::ShareOptions>()
}

/// An HTTP service that the person shares with a contact.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastShare {
    /// With whom.
    pub peer: HandfastRootId,
    /// The name by which they ask for it.
    pub service: HandfastString,
    /// The URL at which the host dials it, unless the host's own program answers.
    pub address: *const HandfastString,
    /// The methods that are allowed, or none for all.
    pub methods: HandfastStringList,
    /// The paths that are allowed, each with all that lies under it, or none for all.
    pub paths: HandfastStringList,
}

impl Lower<HandfastShare> for handfast::Share {
    fn lower(self, _arena: &output::Arena) -> HandfastShare {
        HandfastShare {
            peer: self.peer.lower(_arena),
            service: self.service.lower(_arena),
            address: self.address.lower(_arena),
            methods: self.methods.lower(_arena),
            paths: self.paths.lower(_arena),
        }
    }
}

/// All of a request that comes before its body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastServiceRequest {
    /// Such as `GET`.
    pub method: HandfastString,
    /// The whole URL.
    pub url: HandfastString,
    /// Each character of a value stands for one byte.
    pub headers: HandfastHttpHeaderList,
    /// Whether a body follows.
    pub has_body: MaybeUninit<bool>,
}

impl Lift<HandfastServiceRequest> for handfast::driver::ServiceRequest {
    unsafe fn lift(_name: &'static str, value: &HandfastServiceRequest) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                method: Lift::lift("method", &value.method)?,
                url: Lift::lift("url", &value.url)?,
                headers: Lift::lift("headers", &value.headers)?,
                has_body: Lift::lift("has_body", &value.has_body)?,
            })
        }
    }
}

impl Lower<HandfastServiceRequest> for handfast::driver::ServiceRequest {
    fn lower(self, _arena: &output::Arena) -> HandfastServiceRequest {
        HandfastServiceRequest {
            method: self.method.lower(_arena),
            url: self.url.lower(_arena),
            headers: self.headers.lower(_arena),
            has_body: self.has_body.lower(_arena),
        }
    }
}

/// A contact's request for a service that this process serves. It is given at most once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastServedRequest {
    /// Names the exchange in later calls.
    pub ticket: u64,
    /// What to ask of the service, just as it is. Follow no redirect, and use no proxy. Its header
    /// `handfast-caller` is the contact's identity.
    pub request: HandfastServiceRequest,
}

impl Lower<HandfastServedRequest> for handfast::driver::ServedRequest {
    fn lower(self, _arena: &output::Arena) -> HandfastServedRequest {
        HandfastServedRequest {
            ticket: self.ticket.lower(_arena),
            request: self.request.lower(_arena),
        }
    }
}

/// All of a response that comes before its body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastServiceResponse {
    /// From 200 to 599.
    pub status: u32,
    /// Each character of a value stands for one byte.
    pub headers: HandfastHttpHeaderList,
}

impl Lift<HandfastServiceResponse> for handfast::ServiceResponse {
    unsafe fn lift(_name: &'static str, value: &HandfastServiceResponse) -> Result<Self, Fault> {
        unsafe {
            Ok(Self {
                status: Lift::lift("status", &value.status)?,
                headers: Lift::lift("headers", &value.headers)?,
            })
        }
    }
}

impl Lower<HandfastServiceResponse> for handfast::ServiceResponse {
    fn lower(self, _arena: &output::Arena) -> HandfastServiceResponse {
        HandfastServiceResponse {
            status: self.status.lower(_arena),
            headers: self.headers.lower(_arena),
        }
    }
}

/// The next bytes of a request's or a response's body.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBodyChunk {
    /// The contact's data, for a socket or a parser.
    pub bytes: HandfastBytes,
    /// The body ends here.
    pub is_last: MaybeUninit<bool>,
}

impl Lower<HandfastBodyChunk> for handfast::driver::BodyChunk {
    fn lower(self, _arena: &output::Arena) -> HandfastBodyChunk {
        HandfastBodyChunk { bytes: self.bytes.lower(_arena), is_last: self.is_last.lower(_arena) }
    }
}

/// A service that a contact shares with this person, in the contact's words.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSharedService {
    /// What to ask for.
    pub name: HandfastUntrustedText,
    /// The methods that it takes, or none for all.
    pub methods: HandfastUntrustedTextList,
    /// The paths under which it takes requests, or none for all.
    pub paths: HandfastUntrustedTextList,
}

impl Lower<HandfastSharedService> for handfast::SharedService {
    fn lower(self, _arena: &output::Arena) -> HandfastSharedService {
        HandfastSharedService {
            name: self.name.lower(_arena),
            methods: self.methods.lower(_arena),
            paths: self.paths.lower(_arena),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastRecordList {
    pub items: *const HandfastRecord,
    pub len: usize,
}

lifts! { Vec<handfast::Record>, HandfastRecordList, |name, list| input::list(name, list.items, list.len)?; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastInviteStatusList {
    pub items: *const HandfastInviteStatus,
    pub len: usize,
}

lowers! { Vec<handfast::InviteStatus>, HandfastInviteStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastInviteStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPairingStatusList {
    pub items: *const HandfastPairingStatus,
    pub len: usize,
}

lowers! { Vec<handfast::PairingStatus>, HandfastPairingStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastPairingStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPendingItemList {
    pub items: *const HandfastPendingItem,
    pub len: usize,
}

lowers! { Vec<handfast::PendingItem>, HandfastPendingItemList, |list, arena| { let (items, len) = arena.list(list); HandfastPendingItemList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastOpenQuestionList {
    pub items: *const HandfastOpenQuestion,
    pub len: usize,
}

lowers! { Vec<handfast::OpenQuestion>, HandfastOpenQuestionList, |list, arena| { let (items, len) = arena.list(list); HandfastOpenQuestionList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastPairingIdList {
    pub items: *const HandfastPairingId,
    pub len: usize,
}

lifts! { Vec<handfast::PairingId>, HandfastPairingIdList, |name, list| input::list(name, list.items, list.len)?; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverStatusList {
    pub items: *const HandfastApproverStatus,
    pub len: usize,
}

lowers! { Vec<handfast::ApproverStatus>, HandfastApproverStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastApproverStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverLinkList {
    pub items: *const HandfastApproverLink,
    pub len: usize,
}

lowers! { Vec<handfast::ApproverLink>, HandfastApproverLinkList, |list, arena| { let (items, len) = arena.list(list); HandfastApproverLinkList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastApproverQuestionList {
    pub items: *const HandfastApproverQuestion,
    pub len: usize,
}

lowers! { Vec<handfast::ApproverQuestion>, HandfastApproverQuestionList, |list, arena| { let (items, len) = arena.list(list); HandfastApproverQuestionList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastContactList {
    pub items: *const HandfastContact,
    pub len: usize,
}

lowers! { Vec<handfast::Contact>, HandfastContactList, |list, arena| { let (items, len) = arena.list(list); HandfastContactList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastNegotiationIdList {
    pub items: *const HandfastNegotiationId,
    pub len: usize,
}

lifts! { Vec<handfast::NegotiationId>, HandfastNegotiationIdList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::NegotiationId>, HandfastNegotiationIdList, |list, arena| { let (items, len) = arena.list(list); HandfastNegotiationIdList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFileStatusList {
    pub items: *const HandfastFileStatus,
    pub len: usize,
}

lowers! { Vec<handfast::FileStatus>, HandfastFileStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastFileStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastFilePartList {
    pub items: *const HandfastFilePart,
    pub len: usize,
}

lowers! { Vec<handfast::FilePart>, HandfastFilePartList, |list, arena| { let (items, len) = arena.list(list); HandfastFilePartList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastEvidenceFileList {
    pub items: *const HandfastEvidenceFile,
    pub len: usize,
}

lowers! { Vec<handfast::driver::EvidenceFile>, HandfastEvidenceFileList, |list, arena| { let (items, len) = arena.list(list); HandfastEvidenceFileList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastLuggageList {
    pub items: *const HandfastLuggage,
    pub len: usize,
}

lifts! { Vec<handfast::driver::Luggage>, HandfastLuggageList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::driver::Luggage>, HandfastLuggageList, |list, arena| { let (items, len) = arena.list(list); HandfastLuggageList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastReconciledList {
    pub items: *const HandfastReconciled,
    pub len: usize,
}

lowers! { Vec<handfast::audit::Reconciled>, HandfastReconciledList, |list, arena| { let (items, len) = arena.list(list); HandfastReconciledList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastGrantStatusList {
    pub items: *const HandfastGrantStatus,
    pub len: usize,
}

lowers! { Vec<handfast::grant::GrantStatus>, HandfastGrantStatusList, |list, arena| { let (items, len) = arena.list(list); HandfastGrantStatusList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskOfferList {
    pub items: *const HandfastTaskOffer,
    pub len: usize,
}

lowers! { Vec<handfast::task::TaskOffer>, HandfastTaskOfferList, |list, arena| { let (items, len) = arena.list(list); HandfastTaskOfferList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastTaskNameList {
    pub items: *const HandfastTaskName,
    pub len: usize,
}

lifts! { Vec<handfast::task::TaskName>, HandfastTaskNameList, |name, list| input::list(name, list.items, list.len)?; }
lowers! { Vec<handfast::task::TaskName>, HandfastTaskNameList, |list, arena| { let (items, len) = arena.list(list); HandfastTaskNameList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastStandingPermissionList {
    pub items: *const HandfastStandingPermission,
    pub len: usize,
}

lowers! { Vec<handfast::task::StandingPermission>, HandfastStandingPermissionList, |list, arena| { let (items, len) = arena.list(list); HandfastStandingPermissionList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastUsageReportList {
    pub items: *const HandfastUsageReport,
    pub len: usize,
}

lifts! { Vec<handfast::task::UsageReport>, HandfastUsageReportList, |name, list| input::list(name, list.items, list.len)?; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastShareList {
    pub items: *const HandfastShare,
    pub len: usize,
}

lowers! { Vec<handfast::Share>, HandfastShareList, |list, arena| { let (items, len) = arena.list(list); HandfastShareList { items, len } }; }

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSharedServiceList {
    pub items: *const HandfastSharedService,
    pub len: usize,
}

lowers! { Vec<handfast::SharedService>, HandfastSharedServiceList, |list, arena| { let (items, len) = arena.list(list); HandfastSharedServiceList { items, len } }; }

/// A new agent, from a chain that the person's wallet issued and the private key of its leaf.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_new(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    options: *const HandfastOptions,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let options = Option::<handfast::Options>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::new(now, seed, chain, key, options)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// A new agent that takes over the contacts that an earlier host exported with `export_book`,
/// and tells each of them. They send back what the person agreed with the root. Its leaf certificate must be newer than that host's.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_from_book(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    options: *const HandfastOptions,
    book: HandfastBytes,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let options = Option::<handfast::Options>::lift("options", &options)?.unwrap_or_default();
        let book = <&[u8]>::lift("book", &book)?;
        input::check("out", out)?;
        let result = handfast::Agent::from_book(now, seed, chain, key, options, &book)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Step 4 of a move: the new agent, from the handover and the root's signature of its summary.
/// It tells every contact at its first `tick`, so revoke any that you doubt before that.
///
/// As after `restore`, the grants that the old host issued are revoked, standing permissions
/// end, and unfinished tasks are `unknown`. The policy is the old host's. `options` can add
/// `root_only`, and narrows the rest only if its own rest is not the default.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_from_handover(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    options: *const HandfastOptions,
    handover: HandfastBytes,
    signature: *const HandfastSignature,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let options = Option::<handfast::Options>::lift("options", &options)?.unwrap_or_default();
        let handover = <&[u8]>::lift("handover", &handover)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::from_handover(now, seed, chain, key, options, &handover, &signature)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Ends all that a thief could have taken from a store, and keeps the rest. Give the store's
/// key and all its records, a newer leaf and its key, and a fresh store key.
///
/// Commit the new agent to an **empty** store, and then delete the old one. It has a new card,
/// and none of the old invites, prompts, issued grants or standing permissions. It tells every
/// contact at its first `tick`, and agrees new secrets with each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_recover(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    new_store_key: *const HandfastStoreKey,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let new_store_key =
            input::required::<_, handfast::StoreKey>("new_store_key", new_store_key)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::recover(now, seed, store_key, records, chain, key, new_store_key)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// The agent in a store, given all its records in any order. Those under `log/` may be left
/// out, and the archive is then read with `open_archive`. Events that were not marked as
/// handled are released again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_load(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::Agent::load(now, seed, store_key, records)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// As `load`, but nothing expires and no timer is cut before the first call that
/// takes the time. So the driver's `begin` can first check the clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_load_for_driver(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::Agent::load_for_driver(now, seed, store_key, records)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// As `load`, for a backup, which may be out of date. The agent first discards
/// its session keys, pairing codes, invites and prompts, since they may have been used after
/// the backup. It then agrees new keys with every contact, and asks anew what still waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_restore(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    out: *mut *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::Agent::restore(now, seed, store_key, records)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// The id of the person that this agent acts for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_root(
    agent: *mut HandfastAgent,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::root(agent.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Its current certificates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_chain(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastChain,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::chain(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads a packet from the relay. An error means that it was refused, which is routine on a
/// network: act on the error's remedy and carry on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_receive(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    packet: HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let packet = <&[u8]>::lift("packet", &packet)?;
        handfast::Agent::receive(agent.get()?, now, &packet)?;
        Ok(())
    })
}

/// Does whatever is due: resends packets, and expires prompts and codes. Call it at the last
/// output's deadline, after passing any waiting packets to `receive`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_tick(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        handfast::Agent::tick(agent.get()?, now)?;
        Ok(())
    })
}

/// When to call `tick`.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_deadline(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastTimestamp,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::deadline(agent.get()?);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The store's revision when this agent was loaded or last committed. If the store is at any
/// other, another process has written to it. It is 0 with no store.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revision(
    agent: *mut HandfastAgent,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::revision(agent.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Returns the output of an agent that has no store, in place of a commit. Its events count as
/// handled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_flush(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastOutput,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::flush(agent.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The first half of a commit: returns the batch of changes to write, or none if nothing has
/// happened. Write it, then call `confirm`. Until you do, this returns the same batch, and the
/// changes of further calls go into the next one.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_prepare(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastBatch,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::prepare(agent.get()?)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The second half of a commit: tells the agent that the batch with this revision is stored,
/// and returns its output. If another process wrote to the store first, do not confirm: drop
/// this agent and load it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_confirm(
    agent: *mut HandfastAgent,
    revision: u64,
    out: *mut *mut HandfastOutput,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let revision = <u64>::lift("revision", &revision)?;
        input::check("out", out)?;
        let result = handfast::Agent::confirm(agent.get()?, revision)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Marks an event as handled, so that a later load does not report it again. This takes effect
/// with the next commit. Doing so twice is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_mark_handled(
    agent: *mut HandfastAgent,
    id: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let id = <u64>::lift("id", &id)?;
        handfast::Agent::mark_handled(agent.get()?, id)?;
        Ok(())
    })
}

/// Makes a pairing code for the person to read out. It lasts 15 minutes and can be tried once.
/// Give the `channel` number if the relay hands them out; otherwise it is a random number up to
/// 999.
///
/// `channel` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_offer_code(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    channel: *const u32,
    out: *mut *mut HandfastPairingCode,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let channel = <Option<u32>>::lift("channel", &channel)?;
        input::check("out", out)?;
        let result = handfast::Agent::offer_code(agent.get()?, now, channel)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Starts pairing with whoever read out `code`.
///
/// `proposal` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_enter_code(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    code: HandfastPairingCode,
    proposal: *const HandfastProposal,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let code = <handfast::PairingCode>::lift("code", &code)?;
        let proposal =
            Option::<handfast::Proposal>::lift("proposal", &proposal)?.unwrap_or_default();
        handfast::Agent::enter_code(agent.get()?, now, &code, proposal)?;
        Ok(())
    })
}

/// Makes a secret link. Whoever follows it still needs the person's approval.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_create_invite(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    options: *const HandfastInviteOptions,
    out: *mut *mut HandfastInvite,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let options =
            Option::<handfast::InviteOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::create_invite(agent.get()?, now, options)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The invites that still admit someone, the first to expire first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_invites(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastInviteStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::invites(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Ends an invite at once, and turns away its guests who are not yet approved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke_invite(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    invite: *const HandfastInviteId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let invite = input::required::<_, handfast::InviteId>("invite", invite)?;
        handfast::Agent::revoke_invite(agent.get()?, now, invite)?;
        Ok(())
    })
}

/// This agent's card: a public link by which strangers can ask to pair. It works only while the
/// policy has `accept_requests`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_card(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::card(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Makes a new card. The old one stops working, and its guests who are not yet approved are
/// turned away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_replace_card(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::replace_card(agent.get()?, now)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Starts pairing with the owner of the invite or card that is somewhere in `link`.
///
/// `proposal` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_follow_link(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    link: HandfastString,
    proposal: *const HandfastProposal,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let link = <&str>::lift("link", &link)?;
        let proposal =
            Option::<handfast::Proposal>::lift("proposal", &proposal)?.unwrap_or_default();
        handfast::Agent::follow_link(agent.get()?, now, &link, proposal)?;
        Ok(())
    })
}

/// Starts pairing by whatever the person typed or pasted: a code, an invite or a card. Give the
/// `relay` at which a code was made, if it is not this agent's. A driver then calls it there.
///
/// `relay` can be NULL.
/// `proposal` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_join(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    text: HandfastString,
    relay: *const HandfastString,
    proposal: *const HandfastProposal,
    out: *mut HandfastPairingId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let text = <&str>::lift("text", &text)?;
        let relay = <Option<String>>::lift("relay", &relay)?;
        let proposal =
            Option::<handfast::Proposal>::lift("proposal", &proposal)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::join(agent.get()?, now, &text, relay.as_deref(), proposal)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The codes, invites and pairings that wait for someone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_pairings(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastPairingStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::pairings(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// The new contact, or none while the pairing waits. One that failed refuses with the reason.
/// The last 64 outcomes are kept.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_pairing_outcome(
    agent: *mut HandfastAgent,
    pairing: *const HandfastPairingId,
    out: *mut *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let pairing = input::required::<_, handfast::PairingId>("pairing", pairing)?;
        input::check("out", out)?;
        let result = handfast::Agent::pairing_outcome(agent.get()?, pairing)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Ends a pairing, with its code or invite. One that has ended is left as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_cancel_pairing(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    pairing: *const HandfastPairingId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let pairing = input::required::<_, handfast::PairingId>("pairing", pairing)?;
        handfast::Agent::cancel_pairing(agent.get()?, now, pairing)?;
        Ok(())
    })
}

/// Finds the invite or card in `text`, however it was wrapped, quoted or padded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_read_link(
    text: HandfastString,
    out: *mut *mut HandfastLinkInfo,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = handfast::read_link(&text)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the text of `PairingCode` and gives its normal form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_parse_pairing_code(
    text: HandfastString,
    out: *mut *mut HandfastPairingCode,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::PairingCode>(&text)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The public number, which tells a relay where the two sides meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_pairing_code_channel(
    pairing_code: HandfastPairingCode,
    out: *mut u32,
) -> *mut HandfastError {
    guard(|| unsafe {
        let pairing_code = <handfast::PairingCode>::lift("pairing_code", &pairing_code)?;
        input::check("out", out)?;
        let result = handfast::PairingCode::channel(&pairing_code);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Approves a prompt, with the code that the person typed or their signature. A
/// wrong code uses up one of five tries, so commit after a failure too. If the prompt was for a
/// version that has since been revised, the error is `stale_version`, and it says what changed.
/// Approving again with the same proof succeeds and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_approve(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    item: *const HandfastItemId,
    proof: *const HandfastProof,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        let proof = input::required::<_, handfast::Proof>("proof", proof)?;
        handfast::Agent::approve(agent.get()?, now, item, proof)?;
        Ok(())
    })
}

/// Declines a prompt. It needs no code or signature, because declining can only remove
/// authority. Declining again succeeds and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_decline(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    item: *const HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        handfast::Agent::decline(agent.get()?, now, item)?;
        Ok(())
    })
}

/// Gives a fresh prompt for anything that waits, with a new code that replaces the old one. Use
/// it after a restart, or a renewal if the person signs. The count of wrong tries stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_reissue_prompt(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    item: *const HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        handfast::Agent::reissue_prompt(agent.get()?, now, item)?;
        Ok(())
    })
}

/// What waits for the person, in the order asked. A model may see this list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_pending_items(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastPendingItemList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::pending_items(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// What waits for the person, in the order asked, each with its text. It issues no code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_questions(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastOpenQuestionList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::questions(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// The policy in force.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_policy(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastPolicy,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::policy(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Sets the policy. Anything that `policy` makes stricter takes effect at once. If it also
/// loosens something, the person is asked to approve the whole policy, and this returns that
/// prompt's item.
///
/// `policy` can be NULL for the defaults.
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_set_policy(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    policy: *const HandfastPolicy,
    out: *mut *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let policy = Option::<handfast::Policy>::lift("policy", &policy)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::set_policy(agent.get()?, now, policy)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Describes a device's key. `public_key` is the raw key, or what a browser's `getPublicKey` gives.
/// A passkey has an `origin` and an `rp_id`, and a plain Ed25519 key has neither.
///
/// `origin` can be NULL.
/// `rp_id` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_approver_key(
    name: HandfastString,
    public_key: HandfastBytes,
    origin: *const HandfastString,
    rp_id: *const HandfastString,
    out: *mut *mut HandfastApproverKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let name = <&str>::lift("name", &name)?;
        let public_key = <&[u8]>::lift("public_key", &public_key)?;
        let origin = <Option<String>>::lift("origin", &origin)?;
        let rp_id = <Option<String>>::lift("rp_id", &rp_id)?;
        input::check("out", out)?;
        let result = handfast::approver::approver_key(
            &name,
            &public_key,
            origin.as_deref(),
            rp_id.as_deref(),
        )?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Twenty digits that the device and the root's wallet both show, for the person to compare.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_approver_fingerprint(
    key: *const HandfastApproverKey,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let key = input::required::<_, handfast::approver::ApproverKey>("key", key)?;
        input::check("out", out)?;
        let result = handfast::approver::approver_fingerprint(&key);
        out.write(output::result(result));
        Ok(())
    })
}

/// Joins the three parts of what a browser's `navigator.credentials.get` gives into one signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_passkey_signature(
    authenticator_data: HandfastBytes,
    client_data_json: HandfastBytes,
    signature: HandfastBytes,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let authenticator_data = <&[u8]>::lift("authenticator_data", &authenticator_data)?;
        let client_data_json = <&[u8]>::lift("client_data_json", &client_data_json)?;
        let signature = <&[u8]>::lift("signature", &signature)?;
        input::check("out", out)?;
        let result = handfast::approver::passkey_signature(
            &authenticator_data,
            &client_data_json,
            &signature,
        );
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks that the passkey `key` signed `challenge` at its own origin, once it had verified its user.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_verify_assertion(
    key: *const HandfastApproverKey,
    challenge: HandfastBytes,
    signature: HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let key = input::required::<_, handfast::approver::ApproverKey>("key", key)?;
        let challenge = <&[u8]>::lift("challenge", &challenge)?;
        let signature = <&[u8]>::lift("signature", &signature)?;
        handfast::approver::verify_assertion(&key, &challenge, &signature)?;
        Ok(())
    })
}

/// Says that these codes and invites are for a device of this person's, and cancels any others
/// named before. Whoever uses one is put to the person as an approver, which only the root can accept.
/// From then on the agent sends that device each question and takes its answers, and its policy
/// has `root_only`, so that nothing on this machine can approve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_expect_approver(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    pairings: HandfastPairingIdList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let pairings = <Vec<handfast::PairingId>>::lift("pairings", &pairings)?;
        handfast::Agent::expect_approver(agent.get()?, now, &pairings)?;
        Ok(())
    })
}

/// This person's approvers, in the order linked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_approvers(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastApproverStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::approvers(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Refuses an approver from now on, and ends its link. Returns the item that asks the root to
/// sign that, after which contacts refuse it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_remove_approver(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastDigest,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::crypto::Digest>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::remove_approver(agent.get()?, now, id)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// What shows the keys that this agent knows to be retired: its person's and its contacts' signed
/// lists of approvers, and then the commitments of contacts who have recovered. Give them to a
/// verifier, which then refuses what such a key signed, until it is confirmed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_retirements(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::retirements(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Whether the person declined an item that has lately closed, here or on a device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_was_declined(
    agent: *mut HandfastAgent,
    item: *const HandfastItemId,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        input::check("out", out)?;
        let result = handfast::Agent::was_declined(agent.get()?, item);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Whether an item waits, and a linked approver can approve it, so that the root is not needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_awaits_approver(
    agent: *mut HandfastAgent,
    item: *const HandfastItemId,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        input::check("out", out)?;
        let result = handfast::Agent::awaits_approver(agent.get()?, item);
        out.write(output::plain(result));
        Ok(())
    })
}

/// On a device: asks to become an approver with `key`, by the code or invite that the person's
/// agent made for that. It is otherwise as `join`. Approve this side's prompt with the device's
/// own throwaway root.
///
/// `relay` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_link_as_approver(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    text: HandfastString,
    relay: *const HandfastString,
    key: *const HandfastApproverKey,
    out: *mut HandfastPairingId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let text = <&str>::lift("text", &text)?;
        let relay = <Option<String>>::lift("relay", &relay)?;
        let key = input::required::<_, handfast::approver::ApproverKey>("key", key)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::link_as_approver(agent.get()?, now, &text, relay.as_deref(), &key)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// On a device: the people for whom it approves, or did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_approver_links(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastApproverLinkList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::approver_links(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// On a device: what waits for an answer, in the order asked. Never show it to a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_approver_questions(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastApproverQuestionList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::approver_questions(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// On a device: approves a question with the approver's `signature`, or with none declines it.
///
/// `signature` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_answer_question(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    person: *const HandfastRootId,
    item: *const HandfastItemId,
    signature: *const HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let person = input::required::<_, handfast::RootId>("person", person)?;
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        let signature = <Option<Vec<u8>>>::lift("signature", &signature)?;
        handfast::Agent::answer_question(agent.get()?, now, person, item, signature.as_deref())?;
        Ok(())
    })
}

/// Sends up to 1 MiB. It arrives exactly once and in order, or is reported as undelivered.
/// With 1,024 messages or 16 MiB unacknowledged, this refuses with `outbox_full`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_send(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    body: HandfastBytes,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let body = <&[u8]>::lift("body", &body)?;
        input::check("out", out)?;
        let result = handfast::Agent::send(agent.get()?, now, peer, &body)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// As `send`, with a chosen id or in a thread.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_send_with(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    body: HandfastBytes,
    options: *const HandfastSendOptions,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let body = <&[u8]>::lift("body", &body)?;
        let options =
            Option::<handfast::SendOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::send_with(agent.get()?, now, peer, &body, options)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Sends a contact the key to a finished artifact. Your program transfers the encrypted bytes
/// separately, such as through the relay.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_send_artifact(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    writer: *mut HandfastArtifactWriter,
    options: *const HandfastSendOptions,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let mut writer =
            handle::hold::<handfast::artifact::ArtifactWriter>("writer", writer.cast())?;
        let options =
            Option::<handfast::SendOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result =
            handfast::Agent::send_artifact(agent.get()?, now, peer, writer.get()?, options)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// A reader for the sealed bytes of an artifact that this agent was sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_open_artifact(
    agent: *mut HandfastAgent,
    artifact: *const HandfastArtifact,
    out: *mut *mut HandfastArtifactReader,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let artifact = input::required::<_, handfast::Artifact>("artifact", artifact)?;
        input::check("out", out)?;
        let result = handfast::Agent::open_artifact(agent.get()?, &artifact)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Closes a thread for both sides. Closing it again does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_close_thread(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    thread: *const HandfastThreadId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let thread = input::required::<_, handfast::ThreadId>("thread", thread)?;
        handfast::Agent::close_thread(agent.get()?, now, peer, thread)?;
        Ok(())
    })
}

/// The id for a message that the application knows by `name`, such as an order number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_message_id(
    name: HandfastString,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::message_id(&name);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id of the thread that both sides know by `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_thread_id(
    name: HandfastString,
    out: *mut HandfastThreadId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::thread_id(&name);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Everyone that this agent is, or was, paired with, in the order first met. Someone who
/// has recovered is listed under their latest root alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_contacts(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastContactList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::contacts(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// One of its contacts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_contact(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    out: *mut *mut HandfastContact,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::contact(agent.get()?, peer)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The contact with a live bond whom a person means by `typed`: a name in any case or spacing,
/// an identity, or its last eight characters as in `Bob#Xw3kP9qa`. Anyone can choose any name,
/// so two that fit are `ambiguous_contact`.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_find_contact(
    agent: *mut HandfastAgent,
    typed: HandfastString,
    out: *mut *mut HandfastContact,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let typed = <&str>::lift("typed", &typed)?;
        input::check("out", out)?;
        let result = handfast::Agent::find_contact(agent.get()?, &typed)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks the person whether to call a contact `name`, of 1 to 64 characters. Prompts then use it
/// in place of the name that the contact claims, and `find_contact` prefers it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_name_contact(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    name: HandfastString,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::Agent::name_contact(agent.get()?, now, peer, &name)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The name that the person gave a contact, if they did.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_given_name(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::given_name(agent.get()?, peer);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The newest leaf certificate known for a contact. Check the chain that they present over TLS
/// against it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_pin(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    out: *mut *mut HandfastPin,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::pin(agent.get()?, peer)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Ends a bond at once and for good: erases its keys, revokes the grants given in it, and
/// withdraws from what is not yet agreed. Agreements stand, and signed evidence and the pin are
/// kept. Revoking again does no harm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        handfast::Agent::revoke(agent.get()?, now, peer)?;
        Ok(())
    })
}

/// Revokes any bond with `peer`, and ignores them from now on. They are not told, unless their
/// agent would go on relying on an approval, a grant or a task that this ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_block(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        handfast::Agent::block(agent.get()?, now, peer)?;
        Ok(())
    })
}

/// Asks the person whether to unblock `peer`. Unblocking does not restore the bond, so pair
/// again afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_unblock(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::unblock(agent.get()?, now, peer)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Everyone who is blocked, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_blocked(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastRootIdList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::blocked(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Sets what a contact may send. Anything that `permissions` takes away is taken away at once.
/// If it also allows something new, the person is asked to approve the whole setting, and this
/// returns that prompt's item. Taking `tasks` away ends every grant and task with that contact.
///
/// `permissions` can be NULL for the defaults.
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_set_permissions(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    permissions: *const HandfastPermissions,
    out: *mut *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let permissions =
            Option::<handfast::Permissions>::lift("permissions", &permissions)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::set_permissions(agent.get()?, now, peer, permissions)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks the person again about a contact's new address, as after they declined it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_review_move(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::review_move(agent.get()?, now, peer)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Switches to a newer leaf certificate and its fresh key, at the same address or another, and
/// tells every contact. Questions go on waiting, and so do pairings unless the address is new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_renew(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        handfast::Agent::renew(agent.get()?, now, chain, key)?;
        Ok(())
    })
}

/// Exports only the contacts, blocks and policy, to pass to `from_book` on a new host. An agent that
/// has a store moves with `export_handover`, which leaves nothing behind. The book holds no key
/// that signs or reads a message, but it names every contact, so keep it private.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_export_book(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::export_book(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Step 1 of a move, on the new host: the request to take to the old one. `chain` and `key` are the
/// new host's. Only that key can open the answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_handover_request(
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        input::check("out", out)?;
        let result = handfast::handover_request(&chain, &key)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Step 2 of a move, on the old host: the person's whole state, sealed to the host that made
/// `request`. Stop the agent first, and give all the records of its store, those under `log/` too.
/// It refuses a request that is not from a newer leaf of the same person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_export_handover(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    request: HandfastBytes,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        let request = <&[u8]>::lift("request", &request)?;
        input::check("out", out)?;
        let result = handfast::export_handover(now, seed, store_key, records, &request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Step 3 of a move, on the new host: a request for the person's wallet, which lists what the old
/// host says that they have. The person reads it, and signs it if it is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_handover_summary(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    handover: HandfastBytes,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let handover = <&[u8]>::lift("handover", &handover)?;
        input::check("out", out)?;
        let result = handfast::handover_summary(now, chain, key, &handover)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Makes the token that admits contacts' packets to this agent's mailbox, and starts sending it
/// to them. Returns its hash, for the relay. Calling this again returns the current token's
/// hash. A poll calls it for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_open_mailbox(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::open_mailbox(agent.get()?, now)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Sixty digits for two people to compare, in person or by voice. Both see the same ones unless
/// someone stands between them, and no renewal or move changes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_safety_number(
    one: *const HandfastRootId,
    other: *const HandfastRootId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let one = input::required::<_, handfast::RootId>("one", one)?;
        let other = input::required::<_, handfast::RootId>("other", other)?;
        input::check("out", out)?;
        let result = handfast::safety_number(one, other);
        out.write(output::result(result));
        Ok(())
    })
}

/// A new phrase.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_recovery_phrase(
    seed: *const HandfastSeed,
    out: *mut *mut HandfastRecoveryPhrase,
) -> *mut HandfastError {
    guard(|| unsafe {
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        input::check("out", out)?;
        let result = handfast::RecoveryPhrase::new(seed);
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the text of `RecoveryPhrase` and gives its normal form.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_parse_recovery_phrase(
    text: HandfastString,
    out: *mut *mut HandfastRecoveryPhrase,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::RecoveryPhrase>(&text)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The numbered words, with what the person has to know of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_phrase_for_person(
    recovery_phrase: HandfastRecoveryPhrase,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let recovery_phrase =
            <handfast::RecoveryPhrase>::lift("recovery_phrase", &recovery_phrase)?;
        input::check("out", out)?;
        let result = handfast::RecoveryPhrase::for_person(&recovery_phrase);
        out.write(output::result(result));
        Ok(())
    })
}

/// What to ask the person before they are shown a recovery phrase, which `replaces` one or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_phrase_question(
    replaces: MaybeUninit<bool>,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let replaces = <bool>::lift("replaces", &replaces)?;
        input::check("out", out)?;
        let result = handfast::driver::phrase_question(replaces);
        out.write(output::result(result));
        Ok(())
    })
}

/// The bytes that `root` signs to commit to `phrase`. Give `recovered_at`, the present time, if
/// the root is a fresh one that takes the place of the phrase's earlier roots.
///
/// `recovered_at` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_commitment_to_sign(
    phrase: HandfastRecoveryPhrase,
    root: *const HandfastRootId,
    recovered_at: *const HandfastTimestamp,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let phrase = <handfast::RecoveryPhrase>::lift("phrase", &phrase)?;
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let recovered_at = <Option<handfast::Timestamp>>::lift("recovered_at", &recovered_at)?;
        input::check("out", out)?;
        let result = handfast::Commitment::to_sign(&phrase, root, recovered_at);
        out.write(output::result(result));
        Ok(())
    })
}

/// The commitment, from the same three values and the root's signature of those bytes.
///
/// `recovered_at` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_make_commitment(
    phrase: HandfastRecoveryPhrase,
    root: *const HandfastRootId,
    recovered_at: *const HandfastTimestamp,
    signature: *const HandfastSignature,
    out: *mut *mut HandfastCommitment,
) -> *mut HandfastError {
    guard(|| unsafe {
        let phrase = <handfast::RecoveryPhrase>::lift("phrase", &phrase)?;
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let recovered_at = <Option<handfast::Timestamp>>::lift("recovered_at", &recovered_at)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        input::check("out", out)?;
        let result = handfast::Commitment::new(&phrase, root, recovered_at, &signature)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Whose it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_commitment_root(
    commitment: HandfastCommitment,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let commitment = <handfast::Commitment>::lift("commitment", &commitment)?;
        input::check("out", out)?;
        let result = handfast::Commitment::root(&commitment);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Commits this root to `phrase`. To recover, make a wallet with a fresh key, and give the
/// present time as `recovered_at`.
///
/// `recovered_at` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_commitment(
    wallet: *mut HandfastWallet,
    phrase: HandfastRecoveryPhrase,
    recovered_at: *const HandfastTimestamp,
    out: *mut *mut HandfastCommitment,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut wallet = handle::hold::<handfast::Wallet>("wallet", wallet.cast())?;
        let phrase = <handfast::RecoveryPhrase>::lift("phrase", &phrase)?;
        let recovered_at = <Option<handfast::Timestamp>>::lift("recovered_at", &recovered_at)?;
        input::check("out", out)?;
        let result = handfast::Wallet::commitment(wallet.get()?, &phrase, recovered_at)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Gives the agent its root's commitment to a recovery phrase, in place of any other. It shows
/// that to every contact, at its next `tick` and in each later pairing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_add_commitment(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    commitment: HandfastCommitment,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let commitment = <handfast::Commitment>::lift("commitment", &commitment)?;
        handfast::Agent::add_commitment(agent.get()?, now, commitment)?;
        Ok(())
    })
}

/// What is known of the recovery phrase of a contact, or of this agent's own person. It is none
/// if they have shown none.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_recovery(
    agent: *mut HandfastAgent,
    root: *const HandfastRootId,
    out: *mut *mut HandfastRecoveryStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let root = input::required::<_, handfast::RootId>("root", root)?;
        input::check("out", out)?;
        let result = handfast::Agent::recovery(agent.get()?, root);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The address of `root`'s mailbox at `relay`, such as `https://relay.example`, for its leaf.
///
/// A relay for development is `http://127.0.0.1:PORT`, and needs `allow_local_addresses`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_mailbox_address(
    relay: HandfastString,
    root: *const HandfastRootId,
    out: *mut *mut HandfastAddress,
) -> *mut HandfastError {
    guard(|| unsafe {
        let relay = <&str>::lift("relay", &relay)?;
        let root = input::required::<_, handfast::RootId>("root", root)?;
        input::check("out", out)?;
        let result = handfast::relay::mailbox_address(&relay, root)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The HTTP request for an errand. Commit, send it once, and pass the response to
/// `read_relay_answer`.
///
/// A peer chooses where its packets go, so follow no redirect, and dial only public addresses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_relay_request(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    errand: *const HandfastErrand,
    out: *mut *mut HandfastHttpRequest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let errand = input::required::<_, handfast::relay::Errand>("errand", errand)?;
        input::check("out", out)?;
        let result = handfast::Agent::relay_request(agent.get()?, now, errand)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.
///
/// A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_read_relay_answer(
    status: u32,
    body: HandfastBytes,
    out: *mut *mut HandfastRelayAnswer,
) -> *mut HandfastError {
    guard(|| unsafe {
        let status = <u32>::lift("status", &status)?;
        let body = <&[u8]>::lift("body", &body)?;
        input::check("out", out)?;
        let result = handfast::relay::read_relay_answer(status, &body)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// A driver for an agent whose address is a mailbox at a relay.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_new(
    agent: *mut HandfastAgent,
    options: *const HandfastDriverOptions,
    out: *mut *mut HandfastDriver,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let options = Option::<handfast::driver::DriverOptions>::lift("options", &options)?
            .unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::driver::Driver::new(agent.get()?, options)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Starts a turn, and says whether to make the application's calls in it. After a start, or a
/// jump of the clock by over a day, it gives false until the relay has told the time or has had
/// five seconds to. It refuses with `clock_skew` while the two clocks are over a day apart: fail
/// the calls with that, and go on with the turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_begin(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::begin(driver.get()?, now, agent.get()?)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Gives the agent all that has come since the last turn, and gives the batch to write, if any.
///
/// If the write fails, load the agent again before you repeat this. Nothing is lost.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_prepare(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastBatch,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::prepare(driver.get()?, now, agent.get()?)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Says that the batch is stored, or that there was none, and gives what to do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_confirm(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastAgenda,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::confirm(driver.get()?, now, agent.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Takes the response to a request, with its `Retry-After` and `Date` headers if it had them.
/// Then take a turn.
///
/// `retry_after` can be NULL.
/// `date` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_respond(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    id: u64,
    status: u32,
    body: HandfastBytes,
    retry_after: *const HandfastString,
    date: *const HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let id = <u64>::lift("id", &id)?;
        let status = <u32>::lift("status", &status)?;
        let body = <&[u8]>::lift("body", &body)?;
        let retry_after = <Option<String>>::lift("retry_after", &retry_after)?;
        let date = <Option<String>>::lift("date", &date)?;
        handfast::driver::Driver::respond(
            driver.get()?,
            now,
            id,
            status,
            &body,
            retry_after.as_deref(),
            date.as_deref(),
        );
        Ok(())
    })
}

/// Says that a request got no whole response, and why, in words for a person. Then take a turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_fail(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    id: u64,
    reason: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let id = <u64>::lift("id", &id)?;
        let reason = <&str>::lift("reason", &reason)?;
        handfast::driver::Driver::fail(driver.get()?, now, id, &reason);
        Ok(())
    })
}

/// Says that the part which a request was to carry is gone. Its file then fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_lose_part(
    driver: *mut HandfastDriver,
    id: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let id = <u64>::lift("id", &id)?;
        handfast::driver::Driver::lose_part(driver.get()?, id);
        Ok(())
    })
}

/// Starts to wind down: reads no more mail than queued sends need, and sends what is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_finish(driver: *mut HandfastDriver) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        handfast::driver::Driver::finish(driver.get()?);
        Ok(())
    })
}

/// After `finish` and a turn, whether all is stored and at its relay. It refuses with the
/// obstacle if the rest cannot leave now. What was stored then leaves with the next process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_has_finished(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::has_finished(driver.get()?, now, agent.get()?)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Ask this before a renewal that is not due, since a leaf takes its dates from this machine's
/// clock. It gives false until the relay has answered, or has had two seconds to. It refuses
/// with `clock_skew` if the relay's clock differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_check_clock(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::driver::Driver::check_clock(driver.get()?, now)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Queues a message behind the earlier ones to `peer`. It waits there while the outbox is full.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_send(
    driver: *mut HandfastDriver,
    peer: *const HandfastRootId,
    body: HandfastBytes,
    options: *const HandfastSendOptions,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let body = <&[u8]>::lift("body", &body)?;
        let options =
            Option::<handfast::SendOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::driver::Driver::send(driver.get()?, peer, &body, options)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// As `send`, for a finished file whose parts the host has stored. If it is
/// refused, delete them.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_send_file(
    driver: *mut HandfastDriver,
    peer: *const HandfastRootId,
    writer: *mut HandfastFileWriter,
    name: HandfastString,
    options: *const HandfastFileOptions,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let mut writer = handle::hold::<handfast::FileWriter>("writer", writer.cast())?;
        let name = <&str>::lift("name", &name)?;
        let options =
            Option::<handfast::FileOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::driver::Driver::send_file(
            driver.get()?,
            peer,
            writer.get()?,
            &name,
            options,
        )?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id of a message or file that is stored, or why it was refused. Ask once for each ticket
/// in the agenda's `sent`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_take_sent(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::take_sent(driver.get()?, ticket)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The next message or file, in order. After a crash it comes again unless it was marked.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_next_notice(
    driver: *mut HandfastDriver,
    out: *mut *mut HandfastNotice,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::next_notice(driver.get()?);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Lets the next turn drop a notice from the store. If it is of a file that has been fetched,
/// the file counts as stored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_mark_handled(
    driver: *mut HandfastDriver,
    id: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let id = <u64>::lift("id", &id)?;
        handfast::driver::Driver::mark_handled(driver.get()?, id);
        Ok(())
    })
}

/// The next question for the person. Each comes once, also if it waited before this process
/// began. Answer with the agent's `approve` or `decline`, or leave it for later.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_next_prompt(
    driver: *mut HandfastDriver,
    out: *mut *mut HandfastPrompt,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::next_prompt(driver.get()?);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Lets a question that was left for later come again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_ask_again(
    driver: *mut HandfastDriver,
    item: *const HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let item = input::required::<_, handfast::ItemId>("item", item)?;
        handfast::driver::Driver::ask_again(driver.get()?, item);
        Ok(())
    })
}

/// Lets all come again that the person could still answer: what they left for later, a contact's
/// new address or a list of approvers that they declined, and a proposal for which there was no room at the gate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_review(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        handfast::driver::Driver::review(driver.get()?, now, agent.get()?)?;
        Ok(())
    })
}

/// The next task to start that needs this capability. Each comes once, in one process.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_next_work(
    driver: *mut HandfastDriver,
    capability: HandfastString,
    out: *mut *mut HandfastWork,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let capability = <&str>::lift("capability", &capability)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::next_work(driver.get()?, &capability);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Takes a channel at the relay, and makes a pairing code on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_ask_for_code(
    driver: *mut HandfastDriver,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::ask_for_code(driver.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The code, once it is stored. It refuses if the relay has been out of reach for five seconds.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_take_code(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    ticket: u64,
    out: *mut *mut HandfastOfferedCode,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::take_code(driver.get()?, now, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// As the agent's `pairing_outcome`. It also refuses with `code_spent` once a code was used by
/// someone who then fell silent, as happens when they mistype it.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_pairing_outcome(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    pairing: *const HandfastPairingId,
    out: *mut *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let pairing = input::required::<_, handfast::PairingId>("pairing", pairing)?;
        input::check("out", out)?;
        let result =
            handfast::driver::Driver::pairing_outcome(driver.get()?, now, agent.get()?, pairing)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The approver that one of these pairings has linked, or none while a device may still come. If
/// one has failed or all have run out, and no device is on its way, it refuses with the reason.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_approver_outcome(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    agent: *mut HandfastAgent,
    pairings: HandfastPairingIdList,
    out: *mut *mut HandfastApproverStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let pairings = <Vec<handfast::PairingId>>::lift("pairings", &pairings)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::approver_outcome(
            driver.get()?,
            now,
            agent.get()?,
            &pairings,
        )?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Starts to download a file that `peer` sent. It waits for a sender who is away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_fetch_file(
    driver: *mut HandfastDriver,
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::fetch_file(driver.get()?, agent.get()?, peer, id)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The file's next bytes, if they have come. Take a turn after each, to fetch more. Discard
/// them all if a later call refuses.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_take_chunk(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut *mut HandfastFileChunk,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::take_chunk(driver.get()?, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Says that a fetched file is safely stored, so that its sender can drop its copy. If the file's
/// notice is not yet handled, that waits for `mark_handled`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_mark_stored(
    driver: *mut HandfastDriver,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        handfast::driver::Driver::mark_stored(driver.get()?, peer, id);
        Ok(())
    })
}

/// Stops a download, the asking for a code, or the serving of a share. For an exchange with a
/// service it hangs up, unless the response is whole. A ticket that has ended is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_cancel(
    driver: *mut HandfastDriver,
    ticket: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        handfast::driver::Driver::cancel(driver.get()?, ticket);
        Ok(())
    })
}

/// Reads the mailbox to its end now, as the first turns do by themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_catch_up(
    driver: *mut HandfastDriver,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        handfast::driver::Driver::catch_up(driver.get()?);
        Ok(())
    })
}

/// Whether the mailbox has been read to its end since the start or `catch_up`. It refuses if the
/// relay has been out of reach for five seconds, or will not open the mailbox.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_has_caught_up(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::driver::Driver::has_caught_up(driver.get()?, now)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// For an agent that is never stored: polls only until the relay has opened the mailbox, so that
/// no mail is deleted. Ask after each turn. It refuses as `has_caught_up` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_try_mailbox(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::driver::Driver::try_mailbox(driver.get()?, now)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The next negotiation in which it is this side's move: `negotiation` if that is given, and
/// otherwise any but `except`. Each version comes once. Answer with the agent's `make_move`.
///
/// `negotiation` can be NULL.
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_next_move(
    driver: *mut HandfastDriver,
    negotiation: *const HandfastNegotiationId,
    except: HandfastNegotiationIdList,
    out: *mut *mut HandfastNegotiationStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let negotiation = <Option<handfast::NegotiationId>>::lift("negotiation", &negotiation)?;
        let except = <Vec<handfast::NegotiationId>>::lift("except", &except)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::next_move(driver.get()?, negotiation, &except);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Answers `version` of a negotiation. It does nothing if the negotiation has moved on since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_make_move(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    negotiation: *const HandfastNegotiationId,
    version: u64,
    answer: *const HandfastNegotiationMove,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        let version = <u64>::lift("version", &version)?;
        let answer = input::required::<_, handfast::driver::NegotiationMove>("answer", answer)?;
        handfast::Agent::make_move(agent.get()?, now, negotiation, version, &answer)?;
        Ok(())
    })
}

/// The record once everyone has approved, or nothing while they still may. If they never will,
/// the error says why. A contested agreement stands, so it gives its record too.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_agreement_outcome(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::agreement_outcome(agent.get()?, &context)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The context of its agreement once both people have approved, or nothing while it goes on. If
/// it closed, the error says why.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_negotiation_outcome(
    agent: *mut HandfastAgent,
    negotiation: *const HandfastNegotiationId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        input::check("out", out)?;
        let result = handfast::Agent::negotiation_outcome(agent.get()?, negotiation)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The files that the receipt of a task of this agent's lists, as its worker sent them. One that
/// was not sent, or has expired, is `unknown_file`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_task_files(
    agent: *mut HandfastAgent,
    id: *const HandfastTaskId,
    out: *mut *mut HandfastFileStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::task_files(agent.get()?, id)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Takes up a part of the protocol that its `Options` left out, such as `task/1`. Each bond gains
/// it at the handshake that this starts, if the contact has it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_add_profile(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    profile: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let profile = <&str>::lift("profile", &profile)?;
        handfast::Agent::add_profile(agent.get()?, now, &profile)?;
        Ok(())
    })
}

/// The parts that a move carries: those of the files that are being sent, up to 500 MB of whole
/// files. In a handover's luggage, each has its hash in hex as its key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_parts_to_carry(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastFilePartList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::parts_to_carry(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Refuses a take-over into the home that holds this agent, with the advice that fits it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_refuse_take_over(
    agent: *mut HandfastAgent,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        handfast::Agent::refuse_take_over(agent.get()?)?;
        Ok(())
    })
}

/// The records, contracts, receipts and audit log, for anyone to verify. Take an
/// `audit_checkpoint`, and have the person confirm it. Then call this with no records, and again
/// with each page of the store under `log/`. The log ends at that checkpoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_export_evidence(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    checkpoint: HandfastString,
    page: HandfastRecordList,
    out: *mut *mut HandfastEvidenceFileList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let checkpoint = <&str>::lift("checkpoint", &checkpoint)?;
        let page = <Vec<handfast::Record>>::lift("page", &page)?;
        input::check("out", out)?;
        let result = handfast::Agent::export_evidence(agent.get()?, now, &checkpoint, &page)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// As `export_handover`, and marks the store as handed over. It can be repeated, and
/// `recover_store` takes the mark away.
///
/// `luggage` is what the host keeps beside its store: each of the agent's `parts_to_carry`, and
/// anything of its own. This refuses if contacts have yet to fetch more than those. With
/// `leave_files` it goes ahead, and the other files fail unless their parts are copied to the new host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_hand_over_store(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    request: HandfastBytes,
    luggage: HandfastLuggageList,
    leave_files: MaybeUninit<bool>,
    out: *mut *mut HandfastDeparture,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        let request = <&[u8]>::lift("request", &request)?;
        let luggage = <Vec<handfast::driver::Luggage>>::lift("luggage", &luggage)?;
        let leave_files = <bool>::lift("leave_files", &leave_files)?;
        input::check("out", out)?;
        let result = handfast::driver::hand_over_store(
            now,
            seed,
            store_key,
            records,
            &request,
            luggage,
            leave_files,
        )?;
        out.write(output::result(result));
        Ok(())
    })
}

/// On the new host: the `luggage` that the old one gave `hand_over_store`. The old host chose its
/// keys, so look up those that you expect, and use none as a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_handover_luggage(
    key: *const HandfastSigningKey,
    handover: HandfastBytes,
    out: *mut *mut HandfastLuggageList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let handover = <&[u8]>::lift("handover", &handover)?;
        input::check("out", out)?;
        let result = handfast::driver::handover_luggage(key, &handover)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// As `handover_summary`, as a prompt for a host that puts every question to its person in one
/// way. It waits nowhere: give the signature to `from_handover`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_handover_prompt(
    now: HandfastTimestamp,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    handover: HandfastBytes,
    out: *mut *mut HandfastPrompt,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let handover = <&[u8]>::lift("handover", &handover)?;
        input::check("out", out)?;
        let result = handfast::driver::handover_prompt(now, chain, key, &handover)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// What to ask the person before their root certifies a host whose mailbox is at `relay`.
/// `previous` is that host's chain, if it has one.
///
/// `previous` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_leaf_question(
    relay: HandfastString,
    previous: *const HandfastChain,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let relay = <&str>::lift("relay", &relay)?;
        let previous = <Option<handfast::Chain>>::lift("previous", &previous)?;
        input::check("out", out)?;
        let result = handfast::driver::leaf_question(&relay, previous)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// As `Agent::recover`, in place: the batch replaces every record. Keep `new_store_key` safe
/// beside the old one before you write it, and drop the old one after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_recover_store(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    chain: HandfastChain,
    key: *const HandfastSigningKey,
    new_store_key: *const HandfastStoreKey,
    out: *mut *mut HandfastBatch,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let new_store_key =
            input::required::<_, handfast::StoreKey>("new_store_key", new_store_key)?;
        input::check("out", out)?;
        let result = handfast::driver::recover_store(
            now,
            seed,
            store_key,
            records,
            chain,
            key,
            new_store_key,
        )?;
        out.write(output::result(result));
        Ok(())
    })
}

/// What to ask in place of `leaf_question`, if the certificate is for a recovery.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_recovery_question(
    relay: HandfastString,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let relay = <&str>::lift("relay", &relay)?;
        input::check("out", out)?;
        let result = handfast::driver::recovery_question(&relay)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// As `Agent::restore`. The next driver on this store sends what that has to say to contacts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_restore_store(
    now: HandfastTimestamp,
    seed: *const HandfastSeed,
    store_key: *const HandfastStoreKey,
    records: HandfastRecordList,
    out: *mut *mut HandfastBatch,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let store_key = input::required::<_, handfast::StoreKey>("store_key", store_key)?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::driver::restore_store(now, seed, store_key, records)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Offers a finished file under `name`, in its turn among messages. Its parts travel apart.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_send_file(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    writer: *mut HandfastFileWriter,
    name: HandfastString,
    options: *const HandfastFileOptions,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let mut writer = handle::hold::<handfast::FileWriter>("writer", writer.cast())?;
        let name = <&str>::lift("name", &name)?;
        let options =
            Option::<handfast::FileOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result =
            handfast::Agent::send_file(agent.get()?, now, peer, writer.get()?, &name, options)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The files that it sent or was sent, until they expire.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_files(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastFileStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::files(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// A file that it sent to `peer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_sent_file(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
    out: *mut *mut HandfastFileStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::sent_file(agent.get()?, peer, id)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// A reader for the parts of a file that `peer` sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_open_file(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
    out: *mut *mut HandfastFileReader,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::open_file(agent.get()?, peer, id)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Tells the sender of a file that this side has its parts before `next`, and wants the rest.
/// A `next` of 2³² − 1 says that the file is stored, so that the sender can drop its copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_want_file(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
    next: u32,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        let next = <u32>::lift("next", &next)?;
        handfast::Agent::want_file(agent.get()?, now, peer, id, next)?;
        Ok(())
    })
}

/// Drops a file that it sent or was sent, which then cannot be fetched. Twice is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_forget_file(
    agent: *mut HandfastAgent,
    peer: *const HandfastRootId,
    id: *const HandfastMessageId,
    outgoing: MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        let outgoing = <bool>::lift("outgoing", &outgoing)?;
        handfast::Agent::forget_file(agent.get()?, peer, id, outgoing);
        Ok(())
    })
}

/// Starts a file with a key and an id of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_writer_new(
    seed: *const HandfastSeed,
    out: *mut *mut HandfastFileWriter,
) -> *mut HandfastError {
    guard(|| unsafe {
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        input::check("out", out)?;
        let result = handfast::FileWriter::new(seed);
        out.write(handle::open(result));
        Ok(())
    })
}

/// The id that the file will be sent under.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_writer_id(
    file_writer: *mut HandfastFileWriter,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut file_writer =
            handle::hold::<handfast::FileWriter>("file_writer", file_writer.cast())?;
        input::check("out", out)?;
        let result = handfast::FileWriter::id(file_writer.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Takes more content, of any length, and gives the parts that are now complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_writer_push(
    file_writer: *mut HandfastFileWriter,
    content: HandfastBytes,
    out: *mut *mut HandfastBytesList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut file_writer =
            handle::hold::<handfast::FileWriter>("file_writer", file_writer.cast())?;
        let content = <&[u8]>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::FileWriter::push(file_writer.get()?, &content)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Ends the content, and gives the last part if any content was held back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_writer_finish(
    file_writer: *mut HandfastFileWriter,
    out: *mut *mut HandfastBytesList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut file_writer =
            handle::hold::<handfast::FileWriter>("file_writer", file_writer.cast())?;
        input::check("out", out)?;
        let result = handfast::FileWriter::finish(file_writer.get()?)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The hash under which the sender's relay keeps the next part, or none after the last.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_reader_next_part(
    file_reader: *mut HandfastFileReader,
    out: *mut *mut HandfastDigest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut file_reader =
            handle::hold::<handfast::FileReader>("file_reader", file_reader.cast())?;
        input::check("out", out)?;
        let result = handfast::FileReader::next_part(file_reader.get()?);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Gives the content of the next part. A refusal changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_file_reader_push(
    file_reader: *mut HandfastFileReader,
    sealed: HandfastBytes,
    out: *mut *mut HandfastBytes,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut file_reader =
            handle::hold::<handfast::FileReader>("file_reader", file_reader.cast())?;
        let sealed = <&[u8]>::lift("sealed", &sealed)?;
        input::check("out", out)?;
        let result = handfast::FileReader::push(file_reader.get()?, &sealed)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Refuses with `too_large` a file of over 16 GiB. Ask before you read one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_file_size(size: u64) -> *mut HandfastError {
    guard(|| unsafe {
        let size = <u64>::lift("size", &size)?;
        handfast::check_file_size(size)?;
        Ok(())
    })
}

/// The last segment of a sender's name for a file, made safe to create in a folder of your choice.
///
/// It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_safe_file_name(
    name: HandfastUntrustedText,
    out: *mut *mut HandfastUntrustedText,
) -> *mut HandfastError {
    guard(|| unsafe {
        let name = <handfast::UntrustedText>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::safe_file_name(&name);
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks this person and 1 to 63 `peers` to approve `content`. Returns the agreement's id, which
/// is called its context. A peer who is not this agent's contact gets the proposal through
/// another peer who is.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_propose(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peers: HandfastRootIdList,
    content: HandfastJson,
    options: *const HandfastAgreementOptions,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peers = <Vec<handfast::RootId>>::lift("peers", &peers)?;
        let content = <handfast::Json>::lift("content", &content)?;
        let options =
            Option::<handfast::AgreementOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::propose(agent.get()?, now, &peers, &content, options)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Proposes a new version, which everyone must approve anew, and gives its number. A version that
/// was agreed stands until they have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revise(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    context: HandfastString,
    content: HandfastJson,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let context = <&str>::lift("context", &context)?;
        let content = <handfast::Json>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::Agent::revise(agent.get()?, now, &context, &content)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Withdraws from the current version for good, and every agent stops acting on it. If the person
/// signed their approval, they are asked to sign the withdrawal too. Until they do, what
/// was agreed is only contested. If they agreed by code, nothing changes until they approve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_withdraw(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    context: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let context = <&str>::lift("context", &context)?;
        handfast::Agent::withdraw(agent.get()?, now, &context)?;
        Ok(())
    })
}

/// Like `withdraw`, for an agreed version that a revision has not yet replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_withdraw_version(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    context: HandfastString,
    version: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let context = <&str>::lift("context", &context)?;
        let version = <u64>::lift("version", &version)?;
        handfast::Agent::withdraw_version(agent.get()?, now, &context, version)?;
        Ok(())
    })
}

/// Like `withdraw`, but also from an agreed version that a revision has not yet replaced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_leave_agreement(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    context: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let context = <&str>::lift("context", &context)?;
        handfast::Agent::leave_agreement(agent.get()?, now, &context)?;
        Ok(())
    })
}

/// The version that everyone approved and that still stands, contested or not. While a revision
/// waits, or if it was declined, this is an earlier one than the current.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_agreed_version(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::agreed_version(agent.get()?, &context)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks the person again about the current version. A prompt that still waits is issued again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_review_agreement(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    context: HandfastString,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::review_agreement(agent.get()?, now, &context)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Where an agreement stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_agreement(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut HandfastAgreementStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::agreement(agent.get()?, &context)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Every agreement that began with `propose`, here or at a peer, in the order of the contexts.
/// Those in the archive are left out unless they are opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_agreements(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastAgreementStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::agreements(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// The content of the current version, as canonical JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_agreement_content(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut HandfastUntrusted,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::agreement_content(agent.get()?, &context)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The record of a version that everyone approved, by default the current one. It carries the
/// people's names, a negotiation's brief and the withdrawals known so far, so the file alone
/// shows who agreed to what, and whether it stood when it was exported.
///
/// `version` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_export_record(
    agent: *mut HandfastAgent,
    context: HandfastString,
    version: *const u64,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        let version = <Option<u64>>::lift("version", &version)?;
        input::check("out", out)?;
        let result = handfast::Agent::export_record(agent.get()?, &context, version)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// For `consent_standing`: the signed withdrawals that this agent knows in a context, and the
/// approvals that replaced an agreed version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_export_withdrawals(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::export_withdrawals(agent.get()?, &context)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// A brief that has only a goal: 20 proposals in all, within a week of `now`, and both people
/// sign the result with their root keys or approvers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_brief_for_goal(
    now: HandfastTimestamp,
    goal: HandfastString,
    out: *mut *mut HandfastBrief,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let goal = <&str>::lift("goal", &goal)?;
        input::check("out", out)?;
        let result = handfast::Brief::for_goal(now, &goal);
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks this person, and then the peer's, to let their agents negotiate within `brief`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_open_negotiation(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    brief: *const HandfastBrief,
    out: *mut HandfastNegotiationId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let brief = input::required::<_, handfast::Brief>("brief", brief)?;
        input::check("out", out)?;
        let result = handfast::Agent::open_negotiation(agent.get()?, now, peer, brief)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Makes a proposal, and returns its version. It uses one of the negotiation's turns, and voids
/// any approval of an earlier proposal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_make_proposal(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    negotiation: *const HandfastNegotiationId,
    content: HandfastJson,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        let content = <handfast::Json>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::Agent::make_proposal(agent.get()?, now, negotiation, &content)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Accepts the peer's proposal, so that both people are asked to approve it. If `version` is
/// not the latest, the error is `stale_version`, and it says what changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_accept_proposal(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    negotiation: *const HandfastNegotiationId,
    version: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        let version = <u64>::lift("version", &version)?;
        handfast::Agent::accept_proposal(agent.get()?, now, negotiation, version)?;
        Ok(())
    })
}

/// Asks this person, and then the peer's, for more `turns` in all or a later `deadline`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_raise_budget(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    negotiation: *const HandfastNegotiationId,
    turns: u32,
    deadline: HandfastTimestamp,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        let turns = <u32>::lift("turns", &turns)?;
        let deadline = <handfast::Timestamp>::lift("deadline", &deadline)?;
        handfast::Agent::raise_budget(agent.get()?, now, negotiation, turns, deadline)?;
        Ok(())
    })
}

/// Ends a negotiation with no agreement, and withdraws any approval given in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_close_negotiation(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    negotiation: *const HandfastNegotiationId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        handfast::Agent::close_negotiation(agent.get()?, now, negotiation)?;
        Ok(())
    })
}

/// Where a negotiation stands. A deadline that has passed shows only after a call that is given
/// the time, such as `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_negotiation(
    agent: *mut HandfastAgent,
    negotiation: *const HandfastNegotiationId,
    out: *mut *mut HandfastNegotiationStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let negotiation =
            input::required::<_, handfast::NegotiationId>("negotiation", negotiation)?;
        input::check("out", out)?;
        let result = handfast::Agent::negotiation(agent.get()?, negotiation)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The ids of all negotiations, in order, but those in the archive that are not opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_negotiations(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastNegotiationIdList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::negotiations(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// The wallet of the person with this root key. The same key is the same person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_new(
    now: HandfastTimestamp,
    key: *const HandfastSigningKey,
    name: HandfastString,
    out: *mut *mut HandfastWallet,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::Wallet::new(now, key, &name)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// The wallet whose root comes from a passkey's PRF output for `passkey_salt`. Each `label`
/// gives another identity.
///
/// `passkey_salt`: crate::identity::passkey_salt
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_from_passkey(
    now: HandfastTimestamp,
    prf: HandfastBytes,
    label: HandfastString,
    name: HandfastString,
    out: *mut *mut HandfastWallet,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let prf = <&[u8]>::lift("prf", &prf)?;
        let label = <&str>::lift("label", &label)?;
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::Wallet::from_passkey(now, &prf, &label, &name)?;
        out.write(handle::open(result));
        Ok(())
    })
}

/// Who this is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_root(
    wallet: *mut HandfastWallet,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut wallet = handle::hold::<handfast::Wallet>("wallet", wallet.cast())?;
        input::check("out", out)?;
        let result = handfast::Wallet::root(wallet.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Issues a leaf certificate, which lets the host with `leaf_key` act for this person at
/// `address`. Give the `previous` chain, if there is one, so that the new certificate replaces
/// it.
///
/// `previous` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_issue(
    wallet: *mut HandfastWallet,
    now: HandfastTimestamp,
    leaf_key: *const HandfastPublicKey,
    address: HandfastAddress,
    previous: *const HandfastChain,
    out: *mut *mut HandfastChain,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut wallet = handle::hold::<handfast::Wallet>("wallet", wallet.cast())?;
        let now = input::now_or_clock(now);
        let leaf_key = input::required::<_, handfast::crypto::PublicKey>("leaf_key", leaf_key)?;
        let address = <handfast::Address>::lift("address", &address)?;
        let previous = <Option<handfast::Chain>>::lift("previous", &previous)?;
        input::check("out", out)?;
        let result = handfast::Wallet::issue(wallet.get()?, now, leaf_key, &address, previous)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs a request whose `review` the person has agreed to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_wallet_sign(
    wallet: *mut HandfastWallet,
    now: HandfastTimestamp,
    request: HandfastString,
    out: *mut HandfastSignature,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut wallet = handle::hold::<handfast::Wallet>("wallet", wallet.cast())?;
        let now = input::now_or_clock(now);
        let request = <&str>::lift("request", &request)?;
        input::check("out", out)?;
        let result = handfast::Wallet::sign(wallet.get()?, now, &request)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The request for a new root's own certificate, which carries the person's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_request(
    now: HandfastTimestamp,
    root: *const HandfastRootId,
    name: HandfastString,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let name = <&str>::lift("name", &name)?;
        input::check("out", out)?;
        let result = handfast::wallet::root_request(now, root, &name)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The request to let the host with `leaf_key` act at `address`. Give the `previous` chain, if
/// there is one, so that the new leaf is sure to supersede it.
///
/// `previous` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_leaf_request(
    now: HandfastTimestamp,
    root_certificate: HandfastString,
    leaf_key: *const HandfastPublicKey,
    address: HandfastAddress,
    previous: *const HandfastChain,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root_certificate = <&str>::lift("root_certificate", &root_certificate)?;
        let leaf_key = input::required::<_, handfast::crypto::PublicKey>("leaf_key", leaf_key)?;
        let address = <handfast::Address>::lift("address", &address)?;
        let previous = <Option<handfast::Chain>>::lift("previous", &previous)?;
        input::check("out", out)?;
        let result =
            handfast::wallet::leaf_request(now, &root_certificate, leaf_key, &address, previous)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks a request made of `root`, and says what it means and what to sign.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_review_request(
    now: HandfastTimestamp,
    root: *const HandfastRootId,
    request: HandfastString,
    out: *mut *mut HandfastReview,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let request = <&str>::lift("request", &request)?;
        input::check("out", out)?;
        let result = handfast::wallet::review(now, root, &request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs a request whose `review` the person has agreed to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_sign_request(
    now: HandfastTimestamp,
    key: *const HandfastSigningKey,
    request: HandfastString,
    out: *mut HandfastSignature,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let request = <&str>::lift("request", &request)?;
        input::check("out", out)?;
        let result = handfast::wallet::sign(now, &key, &request)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// What a signature of a prompt's `request` would approve, in words for a person.
///
/// The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
/// `text` adds names and the changes since an earlier version, from a store that others may write.
/// Its first line takes the place of the wallet's if the two differ only in quoted names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_text_to_sign(
    now: HandfastTimestamp,
    root: *const HandfastRootId,
    text: HandfastString,
    request: HandfastString,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let text = <&str>::lift("text", &text)?;
        let request = <&str>::lift("request", &request)?;
        input::check("out", out)?;
        let result = handfast::wallet::text_to_sign(now, root, &text, &request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The root's certificate in PEM, from a `root_request` and its signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_certificate(
    request: HandfastString,
    signature: *const HandfastSignature,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let request = <&str>::lift("request", &request)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        input::check("out", out)?;
        let result = handfast::wallet::root_certificate(&request, &signature)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The host's chain, from a `leaf_request` and its signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_leaf_chain(
    request: HandfastString,
    signature: *const HandfastSignature,
    out: *mut *mut HandfastChain,
) -> *mut HandfastError {
    guard(|| unsafe {
        let request = <&str>::lift("request", &request)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        input::check("out", out)?;
        let result = handfast::wallet::chain(&request, &signature)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The public half.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_public_key(
    signing_key: *const HandfastSigningKey,
    out: *mut HandfastPublicKey,
) -> *mut HandfastError {
    guard(|| unsafe {
        let signing_key = input::required::<_, handfast::SigningKey>("signing_key", signing_key)?;
        input::check("out", out)?;
        let result = handfast::SigningKey::public_key(&signing_key);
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

/// The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
/// text is escaped so that it cannot close the tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_untrusted_for_model(
    untrusted: HandfastUntrusted,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let untrusted = <handfast::Untrusted>::lift("untrusted", &untrusted)?;
        input::check("out", out)?;
        let result = handfast::Untrusted::for_model(&untrusted);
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
        let untrusted = <handfast::Untrusted>::lift("untrusted", &untrusted)?;
        input::check("out", out)?;
        let result = handfast::Untrusted::for_person(&untrusted);
        out.write(output::result(result));
        Ok(())
    })
}

/// The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
/// text is escaped so that it cannot close the tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_text_for_model(
    untrusted_text: HandfastUntrustedText,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let untrusted_text = <handfast::UntrustedText>::lift("untrusted_text", &untrusted_text)?;
        input::check("out", out)?;
        let result = handfast::UntrustedText::for_model(&untrusted_text);
        out.write(output::result(result));
        Ok(())
    })
}

/// The text on one line, with invisible characters written as escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_text_for_person(
    untrusted_text: HandfastUntrustedText,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let untrusted_text = <handfast::UntrustedText>::lift("untrusted_text", &untrusted_text)?;
        input::check("out", out)?;
        let result = handfast::UntrustedText::for_person(&untrusted_text);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads JSON as a person may have saved it, refusing whatever two parsers could read
/// differently: a repeated key, a lone surrogate, a number that a double would change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_canonical_json(
    bytes: HandfastBytes,
    out: *mut *mut HandfastJson,
) -> *mut HandfastError {
    guard(|| unsafe {
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        input::check("out", out)?;
        let result = handfast::Json::from_slice(&bytes)?;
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
        let result = handfast::Json::from_canonical(&bytes)?;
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
        let json = <handfast::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::Json::digest(&json);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The value inside tags that mark it as untrusted, for a model's prompt. The value is escaped
/// so that it cannot close the tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_for_model(
    json: HandfastJson,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::Json::for_model(&json);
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
        let json = <handfast::Json>::lift("json", &json)?;
        input::check("out", out)?;
        let result = handfast::Json::for_person(&json);
        out.write(output::result(result));
        Ok(())
    })
}

/// JSON Pointers to what differs in `other`: at most 256, since a container with more changes
/// is named as a whole. They hold keys from both values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_json_changed_paths(
    json: HandfastJson,
    other: HandfastJson,
    out: *mut *mut HandfastUntrustedTextList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let json = <handfast::Json>::lift("json", &json)?;
        let other = <handfast::Json>::lift("other", &other)?;
        input::check("out", out)?;
        let result = handfast::Json::changed_paths(&json, &other);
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
        let json = <handfast::Json>::lift("json", &json)?;
        let newer = <handfast::Json>::lift("newer", &newer)?;
        input::check("out", out)?;
        let result = handfast::Json::changes_for_person(&json, &newer);
        out.write(output::result(result));
        Ok(())
    })
}

/// The `RootId` of this value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_root_id(
    key: *const HandfastPublicKey,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let key = input::required::<_, handfast::crypto::PublicKey>("key", key)?;
        input::check("out", out)?;
        let result = handfast::RootId::from(key);
        out.write(output::plain(result));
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
        let root_id = input::required::<_, handfast::RootId>("root_id", root_id)?;
        input::check("out", out)?;
        let result = handfast::RootId::public_key(&root_id);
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
        let result = str::parse::<handfast::Address>(&text)?;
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
        let address = <handfast::Address>::lift("address", &address)?;
        handfast::Address::require_public(&address)?;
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
        let root = <Option<handfast::RootId>>::lift("root", &root)?;
        let address = <Option<String>>::lift("address", &address)?;
        input::check("out", out)?;
        let result =
            handfast::identity::verify_chain(now, &certificates, root, address.as_deref())?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the form and the signatures of two certificates, and that the leaf lasts at most 398
/// days.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_from_der(
    leaf: HandfastBytes,
    root: HandfastBytes,
    out: *mut *mut HandfastChain,
) -> *mut HandfastError {
    guard(|| unsafe {
        let leaf = <&[u8]>::lift("leaf", &leaf)?;
        let root = <&[u8]>::lift("root", &root)?;
        input::check("out", out)?;
        let result = handfast::Chain::from_der(&leaf, &root)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_root(
    chain: HandfastChain,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::root(&chain);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_chain_time(
    chain: HandfastChain,
    now: HandfastTimestamp,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let now = input::now_or_clock(now);
        handfast::Chain::check_time(&chain, now)?;
        Ok(())
    })
}

/// The facts of this leaf certificate, to store and compare later ones with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_pin(
    chain: HandfastChain,
    out: *mut *mut HandfastPin,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::pin(&chain);
        out.write(output::result(result));
        Ok(())
    })
}

/// The name in the root certificate. Its holder chose it, and it proves nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_chain_name(
    chain: HandfastChain,
    out: *mut *mut HandfastUntrustedText,
) -> *mut HandfastError {
    guard(|| unsafe {
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::name(&chain);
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::leaf_der(&chain).to_owned();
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::root_der(&chain).to_owned();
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        input::check("out", out)?;
        let result = handfast::Chain::root_certificate(&chain);
        out.write(output::result(result));
        Ok(())
    })
}

/// Whose it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_certificate_root(
    root_certificate: HandfastRootCertificate,
    out: *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let root_certificate =
            <handfast::identity::RootCertificate>::lift("root_certificate", &root_certificate)?;
        input::check("out", out)?;
        let result = handfast::identity::RootCertificate::root(&root_certificate);
        out.write(output::plain(result));
        Ok(())
    })
}

/// The name that its holder chose. It proves nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_certificate_name(
    root_certificate: HandfastRootCertificate,
    out: *mut *mut HandfastUntrustedText,
) -> *mut HandfastError {
    guard(|| unsafe {
        let root_certificate =
            <handfast::identity::RootCertificate>::lift("root_certificate", &root_certificate)?;
        input::check("out", out)?;
        let result = handfast::identity::RootCertificate::name(&root_certificate);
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

/// The same terms with the roots sorted, or `invalid_terms`.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_normalise_terms(
    terms: *const HandfastTerms,
    out: *mut *mut HandfastTerms,
) -> *mut HandfastError {
    guard(|| unsafe {
        let terms = Option::<handfast::consent::Terms>::lift("terms", &terms)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::consent::Terms::normalised(&terms)?;
        out.write(output::result(result));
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
        let content = <handfast::Json>::lift("content", &content)?;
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let terms = Option::<handfast::consent::Terms>::lift("terms", &terms)?.unwrap_or_default();
        let content = <handfast::Json>::lift("content", &content)?;
        input::check("out", out)?;
        let result = handfast::consent::sign_approval(now, &chain, &key, &terms, &content)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// A host's withdrawal from one version in one context, for good. It contests a firm approval, and
/// voids any other. A leaf that has expired can still do this.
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let context = <&str>::lift("context", &context)?;
        let version = <u64>::lift("version", &version)?;
        input::check("out", out)?;
        let result = handfast::consent::sign_withdrawal(now, &chain, &key, &context, version)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the signature of an approval.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_open_approval(
    statement: HandfastString,
    out: *mut *mut HandfastApproval,
) -> *mut HandfastError {
    guard(|| unsafe {
        let statement = <&str>::lift("statement", &statement)?;
        input::check("out", out)?;
        let result = handfast::consent::Approval::open(&statement)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks the signature of a withdrawal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_open_withdrawal(
    statement: HandfastString,
    out: *mut *mut HandfastWithdrawal,
) -> *mut HandfastError {
    guard(|| unsafe {
        let statement = <&str>::lift("statement", &statement)?;
        input::check("out", out)?;
        let result = handfast::consent::Withdrawal::open(&statement)?;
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
        let content = <handfast::Json>::lift("content", &content)?;
        let approvals = <Vec<String>>::lift("approvals", &approvals)?;
        input::check("out", out)?;
        let result = handfast::consent::consent_record(now, &terms, &content, &approvals)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Verifies a record offline. A host-asserted approval needs its root's confirmation, or else a leaf
/// that is current at `now`.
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

/// Checks whether a verified consent stands, given what its record carries and any further
/// `withdrawals`, among which approvals of later versions count too. A statement about something
/// else has no effect, and one that does not verify is an error. White space around each is ignored.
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

/// The wallet request by which `root` confirms whatever its hosts and approvers signed among
/// `documents`. Those are consent records, contracts, receipts with their contracts, and checkpoints.
/// With commitments among them, it also confirms for the roots that it has taken the place of.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_confirmation_request(
    now: HandfastTimestamp,
    root: *const HandfastRootId,
    documents: HandfastStringList,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let now = input::now_or_clock(now);
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let documents = <Vec<String>>::lift("documents", &documents)?;
        input::check("out", out)?;
        let result = handfast::evidence::confirmation_request(now, root, &documents)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The `documents`, in order, with a proof added to each that the signed request confirms. Keep
/// these in place of the old ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_attach_confirmation(
    request: HandfastString,
    signature: *const HandfastSignature,
    documents: HandfastStringList,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let request = <&str>::lift("request", &request)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        let documents = <Vec<String>>::lift("documents", &documents)?;
        input::check("out", out)?;
        let result = handfast::evidence::attach_confirmation(&request, &signature, &documents)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Refuses with `unconfirmed` if any of `documents` was signed under a root that the `retirements`
/// show to be retired, and the person's present root has not confirmed it. Use it after verifying a
/// receipt or a checkpoint; `verify_consent` takes the retirements itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_check_retirements(
    documents: HandfastStringList,
    retirements: HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let documents = <Vec<String>>::lift("documents", &documents)?;
        let retirements = <Vec<String>>::lift("retirements", &retirements)?;
        handfast::evidence::check_retirements(&documents, &retirements)?;
        Ok(())
    })
}

/// The root under which the owner of `root` has recovered, if the `retirements` show one.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_heir(
    root: *const HandfastRootId,
    retirements: HandfastStringList,
    out: *mut *mut HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let root = input::required::<_, handfast::RootId>("root", root)?;
        let retirements = <Vec<String>>::lift("retirements", &retirements)?;
        input::check("out", out)?;
        let result = handfast::evidence::heir(root, &retirements)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Whether to ask the person for a confirmation: a leaf has been replaced, and since then their
/// root has not confirmed all that their hosts signed. Check it after each renewal or move, and
/// at each start, since the person may have been away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_confirmation_due(
    agent: *mut HandfastAgent,
    out: *mut MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::confirmation_due(agent.get()?);
        out.write(output::plain(result));
        Ok(())
    })
}

/// Makes a confirmation due although no leaf has been replaced, if anything is unconfirmed. Call
/// it when the person asks to confirm, so that `awaited_archive` names what the request needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_begin_confirmation(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        handfast::Agent::begin_confirmation(agent.get()?, now)?;
        Ok(())
    })
}

/// The wallet request that confirms this person's host-asserted approvals, contracts, receipts
/// and checkpoints, so that they verify after the leaf that signed them has ended. It is none
/// if all are confirmed. Ask again after each `add_confirmation`, since one request lists only
/// so many.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_confirmation_request(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::confirmation_request(agent.get()?, now)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The same request as a prompt, for a host that puts every question to its person in one way.
/// It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_confirmation_prompt(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut *mut HandfastPrompt,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::confirmation_prompt(agent.get()?, now)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Takes the root's signature of a request for a confirmation, whoever made the request. Each
/// contact is sent the proofs that concern them, and both agents then export them with the
/// evidence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_add_confirmation(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    request: HandfastString,
    signature: *const HandfastSignature,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let request = <&str>::lift("request", &request)?;
        let signature = input::required::<_, [u8; 64]>("signature", signature)?;
        handfast::Agent::add_confirmation(agent.get()?, now, &request, &signature)?;
        Ok(())
    })
}

/// Adds the proofs that this agent holds to documents that were saved earlier: consent records,
/// contracts, receipts with their contracts, and checkpoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_with_proofs(
    agent: *mut HandfastAgent,
    documents: HandfastStringList,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let documents = <Vec<String>>::lift("documents", &documents)?;
        input::check("out", out)?;
        let result = handfast::Agent::with_proofs(agent.get()?, &documents)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Decrypts the store's `log/` records, which are the audit log, into JSON Lines. Their keys
/// sort in the log's order, so a long log can be exported a page at a time. Other records are
/// skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_export_audit(
    agent: *mut HandfastAgent,
    records: HandfastRecordList,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::Agent::export_audit(agent.get()?, &records)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs the audit log's length and last hash, without which a verifier refuses the log. The
/// next commit notes the checkpoint, so that the person's next confirmation covers it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_audit_checkpoint(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::audit_checkpoint(agent.get()?, now)?;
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
        let root = input::required::<_, handfast::RootId>("root", root)?;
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

/// Compares what is signed in two logs, each verified with `shared_with` set to the other's owner.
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

/// Starts an artifact, with a key made from `seed`. Use a fresh seed each time: two artifacts
/// sealed from one seed reveal each other's content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_artifact_writer_new(
    seed: *const HandfastSeed,
    out: *mut *mut HandfastArtifactWriter,
) -> *mut HandfastError {
    guard(|| unsafe {
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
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

/// Asks the person to approve a grant, which is a signed permission to act in their name. Once
/// they do, `GrantChanged` reports its text. If its holder is a contact, the agent sends it to
/// them.
///
/// `offer` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_issue_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    offer: *const HandfastGrantOffer,
    out: *mut HandfastGrantId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let offer =
            Option::<handfast::grant::GrantOffer>::lift("offer", &offer)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::issue_grant(agent.get()?, now, &offer)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Replaces `current`, the grant's text, with one that expires later. No approval is needed,
/// and the old text stops working.
///
/// If this agent holds the grant, it asks the issuer for the new text. Either way,
/// `GrantChanged` reports it. A text can be refreshed once; a second try fails with
/// `grant_replaced`. A grant that is over has no text, and the error then says why it ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_refresh_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastGrantId,
    current: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::grant::GrantId>("id", id)?;
        let current = <&str>::lift("current", &current)?;
        handfast::Agent::refresh_grant(agent.get()?, now, id, &current)?;
        Ok(())
    })
}

/// Passes part of a grant that this agent holds on to another key, and logs that. It is
/// `grant_too_deep` unless the grant's `passes` allow it.
///
/// `narrowing` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_attenuate_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    grant: HandfastString,
    holder: *const HandfastPublicKey,
    narrowing: *const HandfastNarrowing,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let grant = <&str>::lift("grant", &grant)?;
        let holder = input::required::<_, handfast::crypto::PublicKey>("holder", holder)?;
        let narrowing = Option::<handfast::grant::Narrowing>::lift("narrowing", &narrowing)?
            .unwrap_or_default();
        input::check("out", out)?;
        let result =
            handfast::Agent::attenuate_grant(agent.get()?, now, &grant, holder, &narrowing)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Revokes a grant that this agent issued or holds, and every narrower grant that was made from
/// it. Its running tasks must stop, and what was approved under it but not yet agreed is withdrawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastGrantId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::grant::GrantId>("id", id)?;
        handfast::Agent::revoke_grant(agent.get()?, now, id)?;
        Ok(())
    })
}

/// Revokes `attenuated`, a narrower grant made from one that this agent issued or holds, and
/// any that were made from it in turn. The original keeps working.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke_attenuated(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    attenuated: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let attenuated = <&str>::lift("attenuated", &attenuated)?;
        handfast::Agent::revoke_attenuated(agent.get()?, now, &attenuated)?;
        Ok(())
    })
}

/// A grant that this agent issued or holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_grant(
    agent: *mut HandfastAgent,
    id: *const HandfastGrantId,
    out: *mut *mut HandfastGrantStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let id = input::required::<_, handfast::grant::GrantId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::grant(agent.get()?, id)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Every grant that this agent issued or holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_grants(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastGrantStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::grants(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Limits this agent to what one grant allows, until the person lifts the limit. The agent must
/// have issued that grant to itself.
///
/// It can then take part in consent only while the grant is live and allows `approve` on the
/// resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_act_under_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastGrantId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::grant::GrantId>("id", id)?;
        handfast::Agent::act_under_grant(agent.get()?, now, id)?;
        Ok(())
    })
}

/// Asks the person to lift the limit that `act_under_grant` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_leave_grant(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        input::check("out", out)?;
        let result = handfast::Agent::leave_grant(agent.get()?, now)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The grant that this agent acts under, if any.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_acting_under(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastGrantId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::acting_under(agent.get()?);
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Signs an HTTP request with this agent's leaf key, and returns it with that proof in its
/// headers, and with `grant` if one is given.
///
/// `grant` can be NULL.
/// `request` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_prove_request(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    grant: *const HandfastString,
    request: *const HandfastHttpRequest,
    out: *mut *mut HandfastHttpRequest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let grant = <Option<String>>::lift("grant", &grant)?;
        let request =
            Option::<handfast::grant::HttpRequest>::lift("request", &request)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::prove_request(agent.get()?, now, grant.as_deref(), request)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Decides whether a request under one of this agent's grants may use `capability` on
/// `resource`, spends its proof and counts the use.
///
/// Act only on the event `RequestAdmitted` with this id. It follows the commit, so a request
/// is admitted once across restarts and replicas.
///
/// `request` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_admit_request(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    request: *const HandfastHttpRequest,
    capability: HandfastString,
    resource: HandfastString,
    out: *mut HandfastProofId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let request =
            Option::<handfast::grant::HttpRequest>::lift("request", &request)?.unwrap_or_default();
        let capability = <&str>::lift("capability", &capability)?;
        let resource = <&str>::lift("resource", &resource)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::admit_request(agent.get()?, now, &request, &capability, &resource)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
/// or for five minutes. Commit before serving them.
///
/// `max_age` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_publish_grants(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    max_age: *const HandfastDuration,
    out: *mut *mut HandfastPublication,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let max_age = <Option<std::time::Duration>>::lift("max_age", &max_age)?;
        input::check("out", out)?;
        let result = handfast::Agent::publish_grants(agent.get()?, now, max_age)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Signs grants with a new key from now on. Grants signed with earlier keys still verify for
/// `overlap`. With an hour, each lasts until it expires; with zero, none works until it is
/// refreshed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_rotate_grant_key(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    overlap: HandfastDuration,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let overlap = <std::time::Duration>::lift("overlap", &overlap)?;
        handfast::Agent::rotate_grant_key(agent.get()?, now, overlap)?;
        Ok(())
    })
}

/// Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
///
/// `key` is the host's leaf key, or another key of its publication. No
/// person is asked, and the grant can be passed on seven times.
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
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let principal = input::required::<_, handfast::RootId>("principal", principal)?;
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
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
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
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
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

/// A verifier for the grants of `principal`, given the key set and revocation list that their
/// host published.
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
        let principal = input::required::<_, handfast::RootId>("principal", principal)?;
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

/// Lets contacts with the `tasks` permission ask the person for a grant for this kind of work.
/// It replaces an earlier offer of the capability, and is stored until it is withdrawn.
///
/// `offer` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_offer_tasks(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    offer: *const HandfastTaskOffer,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let offer = Option::<handfast::task::TaskOffer>::lift("offer", &offer)?.unwrap_or_default();
        handfast::Agent::offer_tasks(agent.get()?, now, &offer)?;
        Ok(())
    })
}

/// Ends an offer. No task of that capability starts until it is offered again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_withdraw_task_offer(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    capability: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let capability = <&str>::lift("capability", &capability)?;
        handfast::Agent::withdraw_task_offer(agent.get()?, now, &capability)?;
        Ok(())
    })
}

/// What this agent offers, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_task_offers(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastTaskOfferList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::task_offers(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks `worker` to do one piece of work. The agent then goes on by itself, across restarts: it
/// gets or refreshes a grant, requests the task, and confirms it once it is approved.
///
/// `task_output` says when it has ended, and how.
///
/// `options` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_delegate(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    worker: *const HandfastRootId,
    capability: HandfastString,
    input: HandfastJson,
    options: *const HandfastTaskOptions,
    out: *mut HandfastTaskId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let worker = input::required::<_, handfast::RootId>("worker", worker)?;
        let capability = <&str>::lift("capability", &capability)?;
        let input = <handfast::Json>::lift("input", &input)?;
        let options =
            Option::<handfast::task::TaskOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result =
            handfast::Agent::delegate(agent.get()?, now, worker, &capability, &input, &options)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Ends a task that started here, and sends its value and its signed receipt. Unlike
/// `finish_task`, it fills in the usage and the isolation that you leave out.
///
/// `completion` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_complete_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    completion: *const HandfastTaskCompletion,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let completion = Option::<handfast::task::TaskCompletion>::lift("completion", &completion)?
            .unwrap_or_default();
        handfast::Agent::complete_task(agent.get()?, now, requester, id, &completion)?;
        Ok(())
    })
}

/// Gives a failed receipt to each task of `capability` that started here and is not
/// `still_running`, and names them. Call it when your program starts: a crash loses the work.
/// A task from before a restore or a move gets no receipt, and ends as unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_fail_lost_tasks(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    capability: HandfastString,
    still_running: HandfastTaskNameList,
    out: *mut *mut HandfastTaskNameList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let capability = <&str>::lift("capability", &capability)?;
        let still_running = <Vec<handfast::task::TaskName>>::lift("still_running", &still_running)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::fail_lost_tasks(agent.get()?, now, &capability, &still_running)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// What a task made, or nothing while it has not ended. If it ended without success, the error
/// says why.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_task_output(
    agent: *mut HandfastAgent,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    out: *mut *mut HandfastTaskOutput,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::task_output(agent.get()?, requester, id)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// The value that a task's receipt binds, as canonical JSON. A failed task may have one too.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_task_value(
    agent: *mut HandfastAgent,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    out: *mut *mut HandfastUntrusted,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::task_value(agent.get()?, requester, id)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks `worker` for a task under a `grant` from them, or revises one that is not confirmed.
///
/// Repeating the call does not make a second task. `TaskChanged` reports each step.
///
/// `terms` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_request_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    worker: *const HandfastRootId,
    grant: HandfastString,
    terms: *const HandfastTaskTerms,
    input: HandfastJson,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let worker = input::required::<_, handfast::RootId>("worker", worker)?;
        let grant = <&str>::lift("grant", &grant)?;
        let terms = Option::<handfast::task::TaskTerms>::lift("terms", &terms)?.unwrap_or_default();
        let input = <handfast::Json>::lift("input", &input)?;
        handfast::Agent::request_task(agent.get()?, now, worker, &grant, &terms, &input)?;
        Ok(())
    })
}

/// Tells the worker to start `revision` of a ready task, under a `grant` that is live now.
///
/// The task's state is `Unknown` until the worker answers. Confirming twice never starts it
/// twice. If only this person's approval is missing, the confirmation waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_confirm_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastTaskId,
    revision: u64,
    grant: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let revision = <u64>::lift("revision", &revision)?;
        let grant = <&str>::lift("grant", &grant)?;
        handfast::Agent::confirm_task(agent.get()?, now, id, revision, &grant)?;
        Ok(())
    })
}

/// Asks the worker for a task's current state. `TaskChanged` follows if it has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_read_back_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    id: *const HandfastTaskId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        handfast::Agent::read_back_task(agent.get()?, now, id)?;
        Ok(())
    })
}

/// Tells the requester what a task has used in all so far. Over its budget, it must stop.
///
/// `usage` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_report_usage(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    usage: *const HandfastAmounts,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let usage = Option::<handfast::grant::Amounts>::lift("usage", &usage)?.unwrap_or_default();
        handfast::Agent::report_usage(agent.get()?, now, requester, id, &usage)?;
        Ok(())
    })
}

/// Ends a task that started here, signs its receipt and sends it. Its credential handles stop
/// working.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_finish_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    result: *const HandfastTaskResult,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let result = input::required::<_, handfast::task::TaskResult>("result", result)?;
        handfast::Agent::finish_task(agent.get()?, now, requester, id, &result)?;
        Ok(())
    })
}

/// Calls a task off, from either side. One that has started must stop, and still gets a receipt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_cancel_task(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        handfast::Agent::cancel_task(agent.get()?, now, requester, id)?;
        Ok(())
    })
}

/// A task that this agent requested or was asked to do. One that is in the archive is
/// `archived` until `open_archive` is given its record. Any other is `unknown_task`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_task(
    agent: *mut HandfastAgent,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    out: *mut *mut HandfastTaskStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        input::check("out", out)?;
        let result = handfast::Agent::task(agent.get()?, requester, id)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Every task but those in the archive that are not opened. After a crash, call `finish_task` for each one that is still listed as running
/// but whose work was lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_tasks(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastTaskStatusList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::tasks(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the archive, which holds every finished agreement, negotiation and task but the latest
/// 512. Give it some of the store's records under `log/.archive/`; others are skipped. Until
/// the next call, every other call answers for what they hold, and one that changes such a
/// thing takes it out of the archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_open_archive(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    records: HandfastRecordList,
    out: *mut *mut HandfastArchivePage,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let records = <Vec<handfast::Record>>::lift("records", &records)?;
        input::check("out", out)?;
        let result = handfast::Agent::open_archive(agent.get()?, now, &records)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// The keys of the archive's records that the agent waits for: those that a contact has written
/// about, and those with an approval to confirm. After each commit, pass them to `open_archive`
/// if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_awaited_archive(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastStringList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::awaited_archive(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks the person to delete, for good, every agreement, negotiation and task that has finished
/// by now: those with `peer`, or with everyone. Returns the prompt's item, or none if there is
/// nothing to delete. Their ids are never accepted again, and the audit log stays.
///
/// `peer` can be NULL.
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_delete_history(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    out: *mut *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = <Option<handfast::RootId>>::lift("peer", &peer)?;
        input::check("out", out)?;
        let result = handfast::Agent::delete_history(agent.get()?, now, peer)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks the person to let some of a contact's tasks start here without being asked. Once
/// approved, it replaces that contact's earlier permission. It does not speak for the contact's
/// person, who approves each task or gives a requester's permission.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_give_standing_permission(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    permission: *const HandfastStandingPermission,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let permission =
            input::required::<_, handfast::task::StandingPermission>("permission", permission)?;
        input::check("out", out)?;
        let result = handfast::Agent::give_standing_permission(agent.get()?, now, &permission)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Ends a contact's standing permission. Tasks that have not started then need consent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke_standing_permission(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        handfast::Agent::revoke_standing_permission(agent.get()?, now, peer)?;
        Ok(())
    })
}

/// The standing permissions that the person gave, one for each contact at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_standing_permissions(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastStandingPermissionList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::standing_permissions(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Asks the person to let this agent order some tasks from a contact without being asked. Once
/// approved, it replaces the earlier one for that contact.
///
/// It counts where the contact's standing permission covers the task too. If the contact's
/// person is asked instead, both people sign.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_give_requester_permission(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    permission: *const HandfastStandingPermission,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let permission =
            input::required::<_, handfast::task::StandingPermission>("permission", permission)?;
        input::check("out", out)?;
        let result = handfast::Agent::give_requester_permission(agent.get()?, now, &permission)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Ends the requester's permission for a contact. The person is then asked about each task that
/// is not confirmed yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_revoke_requester_permission(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        handfast::Agent::revoke_requester_permission(agent.get()?, now, peer)?;
        Ok(())
    })
}

/// The requester's permissions that the person gave, one for each contact at most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_requester_permissions(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastStandingPermissionList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::requester_permissions(agent.get()?);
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let worker = input::required::<_, handfast::RootId>("worker", worker)?;
        let terms = Option::<handfast::task::TaskTerms>::lift("terms", &terms)?.unwrap_or_default();
        let input = <handfast::Json>::lift("input", &input)?;
        input::check("out", out)?;
        let result = handfast::task::sign_contract(now, &chain, &key, worker, &terms, &input)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks a contract's signature, the form of its terms and any proof that follows it.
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

/// Signs the result of `contract`, with the `key` of `chain`'s leaf. It signs even a result that is
/// over budget or less isolated than agreed, since a worker must be able to admit that.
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
        let chain = <handfast::Chain>::lift("chain", &chain)?;
        let key = input::required::<_, handfast::SigningKey>("key", key)?;
        let contract = <&str>::lift("contract", &contract)?;
        let result = input::required::<_, handfast::task::TaskResult>("result", result)?;
        input::check("out", out)?;
        let result = handfast::task::sign_receipt(now, &chain, &key, &contract, &result)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
/// downgrade. Each needs its root's confirmation, or else a leaf that is current at `now`, given
/// any newer `known` chains.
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
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let worker = input::required::<_, handfast::RootId>("worker", worker)?;
        let known = <Vec<handfast::Chain>>::lift("known", &known)?;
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

/// Decides whether `command` may run in `sandbox` for a running task.
///
/// `sandbox` can be NULL for the defaults.
/// `command` can be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_permit_run(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    sandbox: *const HandfastSandbox,
    command: *const HandfastRunCommand,
    out: *mut *mut HandfastRunPermit,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let sandbox =
            Option::<handfast::guard::Sandbox>::lift("sandbox", &sandbox)?.unwrap_or_default();
        let command =
            Option::<handfast::guard::RunCommand>::lift("command", &command)?.unwrap_or_default();
        input::check("out", out)?;
        let result =
            handfast::Agent::permit_run(agent.get()?, now, requester, id, &sandbox, &command)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Issues a credential handle: a stand-in that the work holds in place of the secret for one of
/// its task's upstream services. It lasts 15 minutes at most, and stops working when the task
/// ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_issue_handle(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    upstream: HandfastString,
    lifetime: HandfastDuration,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let upstream = <&str>::lift("upstream", &upstream)?;
        let lifetime = <std::time::Duration>::lift("lifetime", &lifetime)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::issue_handle(agent.get()?, now, requester, id, &upstream, lifetime)?;
        out.write(output::result(result));
        Ok(())
    })
}

/// Says which secret, if any, the host's proxy may attach to a task's request for `url`.
///
/// Work out which task is asking from the connection on which the request came. Never trust the
/// request to say so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_check_handle(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    requester: *const HandfastRootId,
    id: *const HandfastTaskId,
    handle: HandfastString,
    url: HandfastString,
    out: *mut *mut HandfastAttachment,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let requester = input::required::<_, handfast::RootId>("requester", requester)?;
        let id = input::required::<_, handfast::task::TaskId>("id", id)?;
        let handle = <&str>::lift("handle", &handle)?;
        let url = <&str>::lift("url", &url)?;
        input::check("out", out)?;
        let result =
            handfast::Agent::check_handle(agent.get()?, now, requester, id, &handle, &url)?;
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

/// Checks the IP addresses that a name resolved to. If any is not public, all are refused, and the
/// error's `position` says which it was.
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
        let seed = Option::<handfast::Seed>::lift("seed", &seed)?.unwrap_or_else(input::live_seed);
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
/// Choose the table by the connection on which the request came. Never trust the request to
/// name its task.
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

/// Makes every handle stop working, permanently. Call it when the task ends.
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

/// Asks the person to let `peer` call an HTTP service by this name, and gives the prompt's item.
/// A share that is the same as before, or narrower, takes effect at once and gives none. It lasts
/// until `unshare`, the end of the bond, a restore or a move to another host.
///
/// `options` can be NULL for the defaults.
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_share(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    service: HandfastString,
    options: *const HandfastShareOptions,
    out: *mut *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let service = <&str>::lift("service", &service)?;
        let options =
            Option::<handfast::ShareOptions>::lift("options", &options)?.unwrap_or_default();
        input::check("out", out)?;
        let result = handfast::Agent::share(agent.get()?, now, peer, &service, options)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Stops sharing a service with `peer`, which cuts their open requests, and closes any prompt
/// about it. It needs no person, because it only removes authority. Doing it twice is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_unshare(
    agent: *mut HandfastAgent,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    service: HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let service = <&str>::lift("service", &service)?;
        handfast::Agent::unshare(agent.get()?, now, peer, &service)?;
        Ok(())
    })
}

/// What the person shares, by contact and then by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_shares(
    agent: *mut HandfastAgent,
    out: *mut *mut HandfastShareList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        input::check("out", out)?;
        let result = handfast::Agent::shares(agent.get()?);
        out.write(output::result(result));
        Ok(())
    })
}

/// Has this process take the requests for a share, in place of any earlier call for it. `address`
/// must be the share's. The ticket is for `next_request`, until you `cancel` it.
///
/// `address` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_serve(
    driver: *mut HandfastDriver,
    peer: *const HandfastRootId,
    service: HandfastString,
    address: *const HandfastString,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let service = <&str>::lift("service", &service)?;
        let address = <Option<String>>::lift("address", &address)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::serve(driver.get()?, peer, &service, address)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The next request for what `serve` gave this ticket. It refuses with `closed` once that has ended.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_next_request(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut *mut HandfastServedRequest,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::next_request(driver.get()?, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Gives the head of the response to a served request. Its body follows by `write_body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_answer_request(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    ticket: u64,
    response: *const HandfastServiceResponse,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let ticket = <u64>::lift("ticket", &ticket)?;
        let response = input::required::<_, handfast::ServiceResponse>("response", response)?;
        handfast::driver::Driver::answer_request(driver.get()?, now, ticket, response)?;
        Ok(())
    })
}

/// In place of `cancel`, for a served request whose service could not be dialled. The caller is
/// told that it is safe to try again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_refuse_request(
    driver: *mut HandfastDriver,
    ticket: u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        handfast::driver::Driver::refuse_request(driver.get()?, ticket);
        Ok(())
    })
}

/// Starts a request for one of `peer`'s services, which the application knows by the URL `base`.
/// It fails once their agent has been silent for `timeout`, by default 30 seconds. After any
/// error but `outcome_unknown`, the service has not seen it and never will.
///
/// `timeout` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_start_request(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    service: HandfastString,
    base: HandfastString,
    request: *const HandfastServiceRequest,
    timeout: *const HandfastDuration,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let service = <&str>::lift("service", &service)?;
        let base = <&str>::lift("base", &base)?;
        let request = input::required::<_, handfast::driver::ServiceRequest>("request", request)?;
        let timeout = <Option<std::time::Duration>>::lift("timeout", &timeout)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::start_request(
            driver.get()?,
            now,
            peer,
            &service,
            &base,
            request,
            timeout,
        )?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The head of the response, once it has come. Its body follows by `read_body`.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_take_response(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut *mut HandfastServiceResponse,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::take_response(driver.get()?, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// How many bytes `write_body` has room for now. It refuses once the exchange has broken off,
/// which on the serving side means that the work should stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_body_room(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut u32,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::body_room(driver.get()?, ticket)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Adds to this side's body, no more than `body_room` allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_write_body(
    driver: *mut HandfastDriver,
    ticket: u64,
    bytes: HandfastBytes,
    is_last: MaybeUninit<bool>,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        let bytes = <&[u8]>::lift("bytes", &bytes)?;
        let is_last = <bool>::lift("is_last", &is_last)?;
        handfast::driver::Driver::write_body(driver.get()?, ticket, &bytes, is_last)?;
        Ok(())
    })
}

/// What has come of the other side's body. Reading it lets more come.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_read_body(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut *mut HandfastBodyChunk,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::read_body(driver.get()?, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Asks `peer` what they share with this person. `timeout` is as for `start_request`.
///
/// `timeout` can be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_ask_for_services(
    driver: *mut HandfastDriver,
    now: HandfastTimestamp,
    peer: *const HandfastRootId,
    timeout: *const HandfastDuration,
    out: *mut u64,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let now = input::now_or_clock(now);
        let peer = input::required::<_, handfast::RootId>("peer", peer)?;
        let timeout = <Option<std::time::Duration>>::lift("timeout", &timeout)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::ask_for_services(driver.get()?, now, peer, timeout)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// Their answer, once it has come.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_driver_take_services(
    driver: *mut HandfastDriver,
    ticket: u64,
    out: *mut *mut HandfastSharedServiceList,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut driver = handle::hold::<handfast::driver::Driver>("driver", driver.cast())?;
        let ticket = <u64>::lift("ticket", &ticket)?;
        input::check("out", out)?;
        let result = handfast::driver::Driver::take_services(driver.get()?, ticket)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
        Ok(())
    })
}

/// Where the last version that everyone approved stands, until a revision replaces it. There is
/// none if that is the current version, or if none was agreed.
///
/// `*out` is set to NULL if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_agent_earlier_agreement(
    agent: *mut HandfastAgent,
    context: HandfastString,
    out: *mut *mut HandfastAgreementStatus,
) -> *mut HandfastError {
    guard(|| unsafe {
        let mut agent = handle::hold::<handfast::Agent>("agent", agent.cast())?;
        let context = <&str>::lift("context", &context)?;
        input::check("out", out)?;
        let result = handfast::Agent::earlier_agreement(agent.get()?, &context)?;
        out.write(result.map_or(std::ptr::null_mut(), output::result));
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
        let result = str::parse::<handfast::RootId>(&text)?;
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
        let id = input::required::<_, handfast::RootId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_item_id_parse(
    text: HandfastString,
    out: *mut HandfastItemId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::ItemId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_item_id_text(
    id: *const HandfastItemId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::ItemId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_message_id_parse(
    text: HandfastString,
    out: *mut HandfastMessageId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::MessageId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_message_id_text(
    id: *const HandfastMessageId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::MessageId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_thread_id_parse(
    text: HandfastString,
    out: *mut HandfastThreadId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::ThreadId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_thread_id_text(
    id: *const HandfastThreadId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::ThreadId>("id", id)?;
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
pub unsafe extern "C" fn handfast_negotiation_id_parse(
    text: HandfastString,
    out: *mut HandfastNegotiationId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::NegotiationId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_negotiation_id_text(
    id: *const HandfastNegotiationId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::NegotiationId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_id_parse(
    text: HandfastString,
    out: *mut HandfastGrantId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::grant::GrantId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_grant_id_text(
    id: *const HandfastGrantId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::grant::GrantId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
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
pub unsafe extern "C" fn handfast_invite_id_parse(
    text: HandfastString,
    out: *mut HandfastInviteId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::InviteId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_invite_id_text(
    id: *const HandfastInviteId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::InviteId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}

/// Reads the id from its text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_pairing_id_parse(
    text: HandfastString,
    out: *mut HandfastPairingId,
) -> *mut HandfastError {
    guard(|| unsafe {
        let text = <&str>::lift("text", &text)?;
        input::check("out", out)?;
        let result = str::parse::<handfast::PairingId>(&text)?;
        out.write(output::plain(result));
        Ok(())
    })
}

/// The id as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_pairing_id_text(
    id: *const HandfastPairingId,
    out: *mut *mut HandfastString,
) -> *mut HandfastError {
    guard(|| unsafe {
        let id = input::required::<_, handfast::PairingId>("id", id)?;
        input::check("out", out)?;
        let result = ToString::to_string(&id);
        out.write(output::result(result));
        Ok(())
    })
}
