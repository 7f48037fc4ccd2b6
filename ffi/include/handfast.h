// Handfast: two people's agents pair, talk and agree through a relay that neither trusts.
//
// Errors. A function that can fail returns NULL on success, or an error that you free. Its output
// is the last parameter, and is not touched on failure. A NULL where a value is required, an
// impossible length, text that is not UTF-8 and an unknown enum value give `invalid_argument`.
// If the library itself fails, the call gives `internal`, and so does every later call on that
// handle.
//
// Ownership. Arguments are borrowed until the call returns. Errors, and whatever arrives through a
// `T **out`, are yours: one handfast_free() frees and wipes each, with all that it points to. Do
// not free their parts. What arrives through a `T *out` is a plain value. Results never point into
// a handle, so they can be freed in any order.
//
// Absent values. A `const T *` field is NULL when it has no value. A parameter can be NULL only
// where its function says so. A pointer beside a `len` of 0 is never read.
//
// Time and randomness. Pass HANDFAST_NOW as `now` and NULL as `seed` to use the system's.
//
// Threads. Any function can be called from any thread, and calls on one handle take turns. Do not
// free anything while another thread uses it.

#ifndef HANDFAST_H
#define HANDFAST_H

// Generated from the core's source by `make generate`. Do not edit.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Pass this as `now` to use the system's clock.
#define HANDFAST_NOW 18446744073709551615ull

// The stable number of an error.
typedef enum {
    // the bytes do not follow the format; drop them, or get a fresh copy
    HANDFAST_ERROR_MALFORMED = 1,
    // this release cannot read that version of the format; the side with the older release must upgrade
    HANDFAST_ERROR_UNSUPPORTED_VERSION = 2,
    // the input is over a size limit; make it smaller
    HANDFAST_ERROR_TOO_LARGE = 3,
    // an argument is not valid
    HANDFAST_ERROR_INVALID_ARGUMENT = 4,
    // a signature does not verify; the data was altered or another key signed it, so get a fresh copy
    HANDFAST_ERROR_BAD_SIGNATURE = 5,
    // the sealed bytes were altered, or are meant for someone else; drop them
    HANDFAST_ERROR_BAD_TAG = 6,
    // too many of these are open at once; finish or cancel one, then try again
    HANDFAST_ERROR_TABLE_FULL = 7,
    // this object was closed or has finished; make a new one
    HANDFAST_ERROR_CLOSED = 8,
    // the library failed; load the agent again from its store
    HANDFAST_ERROR_INTERNAL = 9,
    // a certificate chain must be exactly two certificates; give the leaf and then the root
    HANDFAST_ERROR_CHAIN_LENGTH = 100,
    // a certificate is not in the form that Handfast issues; use one that a Handfast wallet made
    HANDFAST_ERROR_CERTIFICATE_PROFILE = 101,
    // the root certificate is not signed by its own key; get a fresh copy
    HANDFAST_ERROR_ROOT_NOT_SELF_SIGNED = 102,
    // this belongs to another person's root key than the one expected; check whose it is
    HANDFAST_ERROR_WRONG_ROOT = 103,
    // the leaf certificate was not issued by this root; give the two certificates of one chain
    HANDFAST_ERROR_WRONG_ISSUER = 104,
    // this key is already the root's or an earlier leaf's; make a fresh key for each leaf certificate
    HANDFAST_ERROR_KEY_REUSED = 105,
    // a leaf certificate must end within 398 days after it starts; issue one with a shorter life
    HANDFAST_ERROR_LEAF_LIFETIME = 106,
    // the leaf certificate has not started yet; check both clocks, then try again
    HANDFAST_ERROR_LEAF_NOT_YET_VALID = 107,
    // the leaf certificate has expired; its owner must issue a new one with their root key
    HANDFAST_ERROR_LEAF_EXPIRED = 108,
    // the leaf certificate is for another address; use the one that was issued for this address
    HANDFAST_ERROR_WRONG_ADDRESS = 109,
    // a newer leaf certificate has replaced this one; use the newer one
    HANDFAST_ERROR_LEAF_SUPERSEDED = 110,
    // two leaf certificates of this root start at the same time; their owner must issue a newer one
    HANDFAST_ERROR_LEAF_CONFLICT = 111,
    // this is not a sound Ed25519 public key; make a new key
    HANDFAST_ERROR_WEAK_KEY = 112,
    // this is not a certificate in DER or PEM
    HANDFAST_ERROR_CERTIFICATE_FILE = 113,
    // this is not a valid address; write an https URL with a path, and no query or final slash
    HANDFAST_ERROR_ADDRESS_FORMAT = 120,
    // the address is on this machine or a private network, which is only for development; use a public one
    HANDFAST_ERROR_ADDRESS_NOT_PUBLIC = 121,
    // a recovery phrase has 24 words; check that none is missing or written twice
    HANDFAST_ERROR_PHRASE_LENGTH = 130,
    // this word is not one that a recovery phrase can have; check its spelling
    HANDFAST_ERROR_PHRASE_WORD = 131,
    // the recovery phrase fails its checksum, so a word is wrong or out of place; compare each with your copy
    HANDFAST_ERROR_PHRASE_CHECKSUM = 132,
    // this root key is retired, because its person has recovered under a new one; use their new identity
    HANDFAST_ERROR_ROOT_RETIRED = 133,
    // a chunk of the artifact is altered, out of place or from another artifact; download it again
    HANDFAST_ERROR_ARTIFACT_CHUNK = 180,
    // the artifact ends too soon; download it again
    HANDFAST_ERROR_ARTIFACT_TRUNCATED = 181,
    // the artifact goes on past its end; download it again
    HANDFAST_ERROR_ARTIFACT_TOO_LONG = 182,
    // the artifact does not match its hash; check the hash, and transfer it again
    HANDFAST_ERROR_ARTIFACT_HASH = 183,
    // the artifact is still being written; finish it first
    HANDFAST_ERROR_ARTIFACT_UNFINISHED = 184,
    // this file has expired, was refused, or its bond has ended; have it sent again
    HANDFAST_ERROR_UNKNOWN_FILE = 185,
    // the text is not JSON
    HANDFAST_ERROR_JSON_SYNTAX = 200,
    // a JSON object has the same key twice; remove one
    HANDFAST_ERROR_DUPLICATE_KEY = 201,
    // a JSON string holds half of a surrogate pair; write the whole character
    HANDFAST_ERROR_LONE_SURROGATE = 202,
    // canonical JSON would change this number; write it as a string
    HANDFAST_ERROR_INEXACT_NUMBER = 203,
    // the JSON is nested too deeply; flatten it
    HANDFAST_ERROR_TOO_DEEP = 204,
    // the JSON is not in the canonical form that is signed; use the original bytes, not a reformatted copy
    HANDFAST_ERROR_NOT_CANONICAL = 205,
    // the document has a member that its format does not define; use the original, or upgrade if it is newer
    HANDFAST_ERROR_UNKNOWN_MEMBER = 206,
    // this is another kind of signed document than the one expected; check which was passed
    HANDFAST_ERROR_WRONG_DOCUMENT_TYPE = 207,
    // these are not valid terms of consent
    HANDFAST_ERROR_INVALID_TERMS = 220,
    // the record is between other people than those expected; check the expected root ids
    HANDFAST_ERROR_UNEXPECTED_ROOTS = 221,
    // the consent is for another agreement; check the expected context
    HANDFAST_ERROR_WRONG_CONTEXT = 222,
    // the consent is for another kind of content; check the expected kind
    HANDFAST_ERROR_WRONG_KIND = 223,
    // the consent is for another version; check the expected version
    HANDFAST_ERROR_WRONG_VERSION = 224,
    // the approval was given for another set of people; get one for these terms
    HANDFAST_ERROR_WRONG_PEOPLE = 225,
    // the approval and the terms differ on whether the root key must sign; get an approval of these terms
    HANDFAST_ERROR_WRONG_ROOT_DEMAND = 226,
    // the consent is for other content; check that the content is exactly what was approved
    HANDFAST_ERROR_WRONG_CONTENT = 227,
    // the signer is not one of the people in the terms; leave their statement out
    HANDFAST_ERROR_NOT_A_PARTY = 228,
    // an agent signed this approval, but the person's own signature is required; ask them to sign it
    HANDFAST_ERROR_HOST_ASSERTED = 229,
    // one person's approval appears twice; give one for each person
    HANDFAST_ERROR_DUPLICATE_APPROVAL = 230,
    // one person's approval is missing; wait until everyone has approved
    HANDFAST_ERROR_MISSING_APPROVAL = 231,
    // someone declined this version, or withdrew their approval; propose a new version
    HANDFAST_ERROR_WITHDRAWN = 232,
    // an approval lasts 90 days from its date, and those have passed; reissue an old prompt, or else have the proposer revise
    HANDFAST_ERROR_APPROVAL_ENDED = 233,
    // a name in the record is not one that a person in it signed; get the record again from one of them
    HANDFAST_ERROR_WRONG_NAME = 283,
    // the brief in the record is not the one that its people approved; get the record again from one of them
    HANDFAST_ERROR_WRONG_BRIEF = 284,
    // this is well signed, but by a key that has ended, and the signer's root has not confirmed it; get their confirmation, or verify as of a time at which you already held it
    HANDFAST_ERROR_UNCONFIRMED = 285,
    // the confirmation does not cover this document; give the documents that it was asked for
    HANDFAST_ERROR_WRONG_CONFIRMATION = 286,
    // no host of this person signed anything here that is not yet confirmed; check the root and the documents
    HANDFAST_ERROR_NOTHING_TO_CONFIRM = 287,
    // this is not a pairing code; type a channel number and four words
    HANDFAST_ERROR_CODE_FORMAT = 300,
    // a word of the pairing code is misspelt or out of place; check it with the person who made the code
    HANDFAST_ERROR_CODE_WORD = 301,
    // this pairing code was already tried, and each works only once; make a new one
    HANDFAST_ERROR_CODE_SPENT = 302,
    // this pairing code is over 15 minutes old; make a new one
    HANDFAST_ERROR_CODE_EXPIRED = 303,
    // this agent offered no pairing code on this channel; drop the packet
    HANDFAST_ERROR_UNKNOWN_CHANNEL = 304,
    // a pairing code is already offered on this channel; take another channel
    HANDFAST_ERROR_CHANNEL_IN_USE = 305,
    // the key exchange holds an invalid curve point; start again with a new pairing code
    HANDFAST_ERROR_BAD_POINT = 306,
    // the code was wrong, or the handshake was altered on the way; start again with a new code or link
    HANDFAST_ERROR_HANDSHAKE_FAILED = 307,
    // the packet belongs to no handshake in progress, and may be a late copy; drop it
    HANDFAST_ERROR_UNKNOWN_HANDSHAKE = 308,
    // the other side is this same person; give the code or link to someone else
    HANDFAST_ERROR_OWN_ROOT = 309,
    // the two sides did not see the same handshake, so someone may have interfered; pair again
    HANDFAST_ERROR_FINGERPRINT_MISMATCH = 310,
    // the two agents do not both support the profile that this needs; pair again with it on both sides
    HANDFAST_ERROR_NO_COMMON_PROFILE = 311,
    // no invite, card or bond of this agent admits the sender; they need a new invite
    HANDFAST_ERROR_NOT_ADMITTED = 312,
    // this is not a whole Handfast invite or card; copy all of it again
    HANDFAST_ERROR_LINK_FORMAT = 313,
    // the invite has expired; ask for a new one
    HANDFAST_ERROR_INVITE_EXPIRED = 314,
    // no open invite has this id; list the invites to see which are open
    HANDFAST_ERROR_UNKNOWN_INVITE = 315,
    // this is not a whole and sound contact book, handover or request for one; make it again
    HANDFAST_ERROR_BOOK_FORMAT = 316,
    // you declined this pairing; start again with a new code or link
    HANDFAST_ERROR_DECLINED = 317,
    // the other person declined, or did not answer in time; start again with a new code or link
    HANDFAST_ERROR_DECLINED_BY_PEER = 318,
    // nobody completed this pairing in time; start again with a new code or link
    HANDFAST_ERROR_PAIRING_EXPIRED = 319,
    // this pairing was cancelled, or replaced by a later one; start again with a new code or link
    HANDFAST_ERROR_PAIRING_CANCELLED = 320,
    // several contacts fit this name; add # and the last eight characters of the identity
    HANDFAST_ERROR_AMBIGUOUS_CONTACT = 321,
    // nothing with this id waits for approval; list the pending items to see what does
    HANDFAST_ERROR_UNKNOWN_ITEM = 340,
    // that approval code or signature is wrong
    HANDFAST_ERROR_WRONG_PROOF = 341,
    // five wrong approval codes were given, so no code works now; approve with the root key's signature
    HANDFAST_ERROR_TOO_MANY_TRIES = 342,
    // what this prompt asked about has run out of time; start that again to get a new one
    HANDFAST_ERROR_PROMPT_EXPIRED = 343,
    // this item was already decided, or no longer applies; list the pending items to see what still waits
    HANDFAST_ERROR_ITEM_CLOSED = 344,
    // a stronger key must sign this; use an approver in place of a code, or the root key in place of an approver
    HANDFAST_ERROR_ROOT_REQUIRED = 345,
    // the passkey signed something else, such as another question; answer this question as it now stands
    HANDFAST_ERROR_WRONG_CHALLENGE = 346,
    // the passkey was used at another site than the one that it was linked from, or inside a frame; open the wallet page at its own address
    HANDFAST_ERROR_WRONG_ORIGIN = 347,
    // the passkey did not check who was using it; unlock it with a fingerprint, a face or a PIN
    HANDFAST_ERROR_USER_NOT_VERIFIED = 348,
    // this approver was removed, or waits for the root to keep it after a restore or a move; answer with another approver or the root key
    HANDFAST_ERROR_APPROVER_REMOVED = 349,
    // one side is linking a device, and the other is pairing with a contact; make a new code of the right kind
    HANDFAST_ERROR_NOT_A_LINK = 350,
    // this agent has no key for the packet, which may be late or for someone else; drop it
    HANDFAST_ERROR_UNKNOWN_EPOCH = 360,
    // this was already received; drop the copy
    HANDFAST_ERROR_REPLAYED = 361,
    // too many packets before this one are missing; drop it, and the sender will repeat its message
    HANDFAST_ERROR_TOO_FAR_AHEAD = 362,
    // this person is not a contact; check the id, or pair with them first
    HANDFAST_ERROR_UNKNOWN_PEER = 363,
    // the bond with this person has ended; pair with them again
    HANDFAST_ERROR_BOND_ENDED = 364,
    // too many messages are waiting for this contact to acknowledge them; send again once some are delivered
    HANDFAST_ERROR_OUTBOX_FULL = 365,
    // too many events are not yet marked as handled; mark them, then try again
    HANDFAST_ERROR_INBOX_FULL = 366,
    // the sender is over its rate limit; wait, then try again
    HANDFAST_ERROR_RATE_LIMITED = 367,
    // this id is taken, by other content or by a task that has ended; use a new one only for something new
    HANDFAST_ERROR_ID_REUSED = 368,
    // this thread is closed; send in another thread
    HANDFAST_ERROR_THREAD_CLOSED = 369,
    // the permissions set for this contact do not allow it; the person who set them can change them
    HANDFAST_ERROR_NOT_PERMITTED = 370,
    // this person is blocked; unblock them first
    HANDFAST_ERROR_BLOCKED = 371,
    // this contact has no new address waiting for approval, so there is nothing to review
    HANDFAST_ERROR_NO_MOVE = 372,
    // the store key is wrong, or the store's head record is damaged; check the key, or restore a backup
    HANDFAST_ERROR_STORE_KEY = 400,
    // a stored record is altered, missing, stale or from another store; restore a backup
    HANDFAST_ERROR_STORE_DAMAGED = 401,
    // the store needs a later release, or a feature that this build lacks
    HANDFAST_ERROR_STORE_TOO_NEW = 402,
    // the store holds no agent; check where it is, or create an agent first
    HANDFAST_ERROR_STORE_EMPTY = 403,
    // this is not the revision of the batch that waits; confirm the revision that `prepare` gave
    HANDFAST_ERROR_WRONG_REVISION = 404,
    // this agent has a store, so its changes must be written first; commit instead of flushing
    HANDFAST_ERROR_STORE_REQUIRED = 405,
    // this agent has no store to write to; flush instead of committing
    HANDFAST_ERROR_NO_STORE = 406,
    // another process wrote to the store first; load the agent again, and repeat the call
    HANDFAST_ERROR_STORE_CONFLICT = 407,
    // the agent has changes that are not stored yet; commit them first
    HANDFAST_ERROR_UNCOMMITTED = 408,
    // this has finished and is in the archive; pass the store's record with the error's `key` to `open_archive`, and call again
    HANDFAST_ERROR_ARCHIVED = 409,
    // there is no agreement with this context; list the agreements to find it
    HANDFAST_ERROR_UNKNOWN_AGREEMENT = 420,
    // a newer version has replaced this one; read the current version, and answer that
    HANDFAST_ERROR_STALE_VERSION = 421,
    // not everyone has approved this version; wait until it is agreed
    HANDFAST_ERROR_NOT_AGREED = 422,
    // only the agent that proposed an agreement can revise it; ask them to, or propose a new one
    HANDFAST_ERROR_NOT_THE_PROPOSER = 423,
    // there is no negotiation with this id; list the negotiations to find it
    HANDFAST_ERROR_UNKNOWN_NEGOTIATION = 424,
    // the negotiation is already agreed or closed; open a new one
    HANDFAST_ERROR_NEGOTIATION_OVER = 425,
    // this move is not allowed now; read the negotiation's status to see whose turn it is
    HANDFAST_ERROR_OUT_OF_TURN = 426,
    // the negotiation has no turns left; accept the last proposal, close it, or ask to raise the budget
    HANDFAST_ERROR_NO_TURNS_LEFT = 427,
    // the negotiation's budget is not valid; give 1 to 1,000 turns and a deadline within 90 days, and never lower either
    HANDFAST_ERROR_INVALID_BUDGET = 428,
    // a contact's agent refused the proposal, since it does not permit them or has too many unanswered; talk to them, then propose again
    HANDFAST_ERROR_PROPOSAL_UNDELIVERED = 429,
    // the negotiation closed with no agreement
    HANDFAST_ERROR_NEGOTIATION_CLOSED = 430,
    // an entry of the audit log is missing, repeated or out of order; export the log again
    HANDFAST_ERROR_AUDIT_OUT_OF_ORDER = 550,
    // an entry of the audit log was altered, or belongs to another log; export the log again
    HANDFAST_ERROR_AUDIT_ALTERED = 551,
    // the audit log up to this entry is not the one that the checkpoint signed; do not rely on it
    HANDFAST_ERROR_AUDIT_REWRITTEN = 552,
    // the audit log ends before the checkpoint; get the rest of it
    HANDFAST_ERROR_AUDIT_TRUNCATED = 553,
    // the audit log holds two different agreements for one context and version; do not rely on it
    HANDFAST_ERROR_AUDIT_CONTRADICTS = 554,
    // no checkpoint signs this part of the audit log, so anyone could have written it; ask for a checkpoint that covers it
    HANDFAST_ERROR_AUDIT_UNSIGNED = 555,
    // the scope is not valid; give at most 32 capabilities and 32 resources, with plain names
    HANDFAST_ERROR_INVALID_SCOPE = 600,
    // the grant was passed on further than it allows; ask its issuer for one that has more `passes`
    HANDFAST_ERROR_GRANT_TOO_DEEP = 601,
    // the grant is not signed by a key that its issuer published; fetch their latest key set
    HANDFAST_ERROR_UNKNOWN_KEY = 602,
    // this is in the name of another person than the one expected; check who issued it
    HANDFAST_ERROR_WRONG_PRINCIPAL = 603,
    // a link of the grant belongs to another grant; get the whole grant again
    HANDFAST_ERROR_WRONG_PARENT = 604,
    // a grant or a revocation list must last from a second to an hour; issue it again within that
    HANDFAST_ERROR_GRANT_LIFETIME = 605,
    // a link of the grant allows more than the one before it; a grant can only be narrowed
    HANDFAST_ERROR_GRANT_WIDENED = 606,
    // the grant has not started yet; check both clocks, then try again
    HANDFAST_ERROR_GRANT_NOT_YET_VALID = 607,
    // the grant has expired; refresh it, or ask for a new one
    HANDFAST_ERROR_GRANT_EXPIRED = 608,
    // the grant was revoked or replaced; ask for a new one
    HANDFAST_ERROR_GRANT_REVOKED = 609,
    // the key that signed the grant is retired; refresh the grant
    HANDFAST_ERROR_KEY_RETIRED = 610,
    // the revocation list belongs to another key set; fetch both again
    HANDFAST_ERROR_WRONG_KEY_SET = 611,
    // the revocation list is not current; fetch the latest
    HANDFAST_ERROR_REVOCATIONS_STALE = 612,
    // the grant was issued to another key; sign the request with its holder's key
    HANDFAST_ERROR_WRONG_HOLDER = 613,
    // this is outside what was granted; ask for a grant that covers it
    HANDFAST_ERROR_NOT_GRANTED = 614,
    // the grant has no uses left; ask for a new one
    HANDFAST_ERROR_GRANT_USED_UP = 615,
    // the grant limits its uses, which only the issuing agent can count; have that agent admit the request
    HANDFAST_ERROR_USES_NOT_COUNTED = 616,
    // this agent neither issued nor holds such a grant; list the grants to find it
    HANDFAST_ERROR_UNKNOWN_GRANT = 617,
    // a refresh has replaced this grant; use the current one
    HANDFAST_ERROR_GRANT_REPLACED = 618,
    // the request lacks its proof; send one DPoP header, and any grant under the DPoP scheme
    HANDFAST_ERROR_PROOF_REQUIRED = 630,
    // the request proof was made for another request; make a new proof for each request
    HANDFAST_ERROR_PROOF_MISMATCH = 631,
    // the request proof is not from this minute; check both clocks, and make a new one
    HANDFAST_ERROR_PROOF_EXPIRED = 632,
    // a header or the proof names the caller, who is known only from the proof's key; remove that name
    HANDFAST_ERROR_IDENTITY_ASSERTED = 633,
    // these are not valid terms for a task
    HANDFAST_ERROR_INVALID_CONTRACT = 640,
    // the task is between other people; check its requester and its worker
    HANDFAST_ERROR_WRONG_PARTY = 641,
    // this belongs to another contract; check which contract was passed
    HANDFAST_ERROR_WRONG_CONTRACT = 642,
    // the isolation is below what the contract requires; use a stronger sandbox
    HANDFAST_ERROR_ISOLATION_DOWNGRADE = 643,
    // the receipt leaves out an amount that the contract limits; report that amount
    HANDFAST_ERROR_USAGE_UNKNOWN = 644,
    // this is more than the budget allows; stay within it, or ask for more
    HANDFAST_ERROR_OVER_BUDGET = 645,
    // the reported time or an amount went down; report the totals since the task began
    HANDFAST_ERROR_USAGE_DECREASED = 646,
    // the task's deadline has passed; request a new task
    HANDFAST_ERROR_TASK_EXPIRED = 647,
    // the task has not started, or has ended; read its status
    HANDFAST_ERROR_TASK_NOT_RUNNING = 648,
    // there is no task with this id; list the tasks to find it
    HANDFAST_ERROR_UNKNOWN_TASK = 649,
    // the task was already confirmed or has ended; read its outcome
    HANDFAST_ERROR_TASK_SETTLED = 650,
    // this is not the task's current revision; read its status, and use the revision there
    HANDFAST_ERROR_STALE_REVISION = 651,
    // both people must approve this revision of the task before it starts; wait for them
    HANDFAST_ERROR_CONSENT_REQUIRED = 652,
    // the worker does not offer this capability; check its name, or ask them to offer it
    HANDFAST_ERROR_NOT_OFFERED = 653,
    // the worker's person declined to grant this; talk to them, and wait a minute before asking again
    HANDFAST_ERROR_GRANT_DECLINED = 654,
    // the request for a grant had no answer by the task's deadline; delegate again with a later one
    HANDFAST_ERROR_GRANT_UNANSWERED = 655,
    // the worker's agent refused a message about this task; ask its person to upgrade Handfast
    HANDFAST_ERROR_TASK_NOT_TAKEN = 656,
    // the task was called off; delegate a new one if it is still wanted
    HANDFAST_ERROR_TASK_CANCELLED = 657,
    // the worker ran the task and it failed; read its value, where the worker may say why
    HANDFAST_ERROR_TASK_FAILED = 658,
    // the task's value is missing, or is not the one that its receipt names; ask the worker
    HANDFAST_ERROR_WRONG_VALUE = 659,
    // this agent was restored from a backup before the task started; delegate it again
    HANDFAST_ERROR_TASK_INTERRUPTED = 660,
    // the contact has not said what became of the task or request, so it may have run; ask them before you repeat it
    HANDFAST_ERROR_OUTCOME_UNKNOWN = 661,
    // this is not a plain relative path
    HANDFAST_ERROR_UNSAFE_PATH = 670,
    // this is not a plain https URL
    HANDFAST_ERROR_UNSAFE_URL = 671,
    // this is not one of the task's credential handles; use one that was issued for this task
    HANDFAST_ERROR_UNKNOWN_HANDLE = 672,
    // the credential handle has expired; issue a new one
    HANDFAST_ERROR_HANDLE_EXPIRED = 673,
    // the credential handle is for another upstream service; issue one for this URL
    HANDFAST_ERROR_WRONG_UPSTREAM = 674,
    // nothing may run without a sandbox; set one up, and give its isolation
    HANDFAST_ERROR_NO_SANDBOX = 675,
    // the program is a shell, or is not on the sandbox's list; give the absolute path of a listed program
    HANDFAST_ERROR_PROGRAM_NOT_ALLOWED = 676,
    // the relay has no such route; check its URL
    HANDFAST_ERROR_UNKNOWN_ROUTE = 700,
    // the relay has no open mailbox for this, as when a contact or an approver has been away for months; it can go once they have connected
    HANDFAST_ERROR_MAILBOX_CLOSED = 701,
    // the mailbox is full; try again once its owner has read it
    HANDFAST_ERROR_MAILBOX_FULL = 702,
    // the relay has no more room; try again later, or use another relay
    HANDFAST_ERROR_RELAY_FULL = 703,
    // no pairing code is offered on this channel at this relay; check the code's number and the relay
    HANDFAST_ERROR_CHANNEL_CLOSED = 704,
    // the relay does not hold this artifact, which may have expired; ask its sender to upload it again
    HANDFAST_ERROR_UNKNOWN_ARTIFACT = 705,
    // the relay is failing, or none is at this URL; if it ever worked, try later
    HANDFAST_ERROR_RELAY_FAILED = 706,
    // the relay cannot be reached; check the network and its URL, or try again later
    HANDFAST_ERROR_RELAY_UNREACHABLE = 707,
    // the identity has its mailbox at another relay; name that one, or none
    HANDFAST_ERROR_WRONG_RELAY = 708,
    // the two clocks disagree; set the one that is wrong
    HANDFAST_ERROR_CLOCK_SKEW = 709,
    // your room for files at the relay is full; wait until contacts fetch what you sent, or delete some of it
    HANDFAST_ERROR_ARTIFACTS_FULL = 710,
    // this agent was handed over to another host; use that one, or recover this one to take its place again
    HANDFAST_ERROR_HANDED_OVER = 730,
    // the contact does not share this service, method or path with you; list what they share, or ask them
    HANDFAST_ERROR_NOT_SHARED = 800,
    // the contact's agent did not answer in time, and their service never saw the request; try again when they are online
    HANDFAST_ERROR_PEER_ABSENT = 801,
    // the contact's service is not running or is too busy, and never saw the request; try again later
    HANDFAST_ERROR_SERVICE_DOWN = 802,
} HandfastErrorCode;

// What a host should do after an error.
typedef enum {
    // The input is forged, stale or broken. Drop it and carry on.
    HANDFAST_REMEDY_DISCARD = 1,
    // The call or its arguments are wrong. Correct them.
    HANDFAST_REMEDY_FIX_CALL = 2,
    // Show the message to the person, who can put it right.
    HANDFAST_REMEDY_ASK_PERSON = 3,
    // Nothing is wrong, but a limit is reached. Try the same call later.
    HANDFAST_REMEDY_RETRY_LATER = 4,
    // The store is not what this agent needs. Reload it, or restore a backup.
    HANDFAST_REMEDY_CHECK_STORE = 5,
} HandfastRemedy;

// How strongly a task's work is isolated from the machine that runs it, weakest first.
typedef enum {
    // An ordinary process of the host.
    HANDFAST_ISOLATION_UNCONFINED = 1,
    // Confined by the host's kernel: its own view of files and processes, and no network.
    HANDFAST_ISOLATION_SANDBOX = 2,
    // A virtual machine with a kernel of its own.
    HANDFAST_ISOLATION_VM = 3,
} HandfastIsolation;

// How much an approval shows. Each is stronger than the one before.
typedef enum {
    // The person's present host says that they approved. This verifies only while its leaf lasts.
    HANDFAST_STRENGTH_HOST = 1,
    // A host said so, and the person's root has since confirmed that. It verifies for ever.
    HANDFAST_STRENGTH_CONFIRMED = 2,
    // The person signed it with their root key or an approver. It verifies for ever.
    HANDFAST_STRENGTH_PERSON = 3,
} HandfastStrength;

typedef enum {
    // This agent's own leaf.
    HANDFAST_GRANT_HOLDER_THIS_AGENT = 1,
    // The current leaf of a contact's agent, which is sent the grant.
    HANDFAST_GRANT_HOLDER_CONTACT = 2,
    // Any other key, such as a tool's. The host hands the grant over.
    HANDFAST_GRANT_HOLDER_KEY = 3,
} HandfastGrantHolderTag;

// How work ended.
typedef enum {
    // It was done.
    HANDFAST_TASK_OUTCOME_SUCCEEDED = 1,
    // It ran and did not succeed.
    HANDFAST_TASK_OUTCOME_FAILED = 2,
    // It was stopped.
    HANDFAST_TASK_OUTCOME_CANCELLED = 3,
} HandfastTaskOutcome;

typedef enum {
    // An agent's address.
    HANDFAST_DESTINATION_MAILBOX = 1,
    // Whoever made the pairing code with this channel number.
    HANDFAST_DESTINATION_CODE_MAKER = 2,
    // Whoever typed the pairing code with this channel number.
    HANDFAST_DESTINATION_CODE_USER = 3,
} HandfastDestinationTag;

typedef enum {
    // A prompt went to the person.
    HANDFAST_EVENT_APPROVAL_NEEDED = 1,
    // A prompt no longer applies, or the thing that it asked about has ended.
    HANDFAST_EVENT_APPROVAL_LAPSED = 2,
    // Both people approved. The bond is ready to send on.
    HANDFAST_EVENT_BONDED = 3,
    // The first packet arrived on a new bond, which shows that the peer has the bond too. This
    // event comes before any other from that packet.
    HANDFAST_EVENT_BOND_CONFIRMED = 4,
    // A pairing ended without a bond. If the other side is a guest (someone who followed your
    // invite or card), this event is raised only if you had approved the pairing, or the guest
    // declined. Other failures are silent, so strangers cannot flood you with events.
    HANDFAST_EVENT_PAIRING_FAILED = 5,
    // A message from a contact. Each contact's messages arrive in the order sent.
    HANDFAST_EVENT_MESSAGE = 6,
    // A contact sent an artifact, which is content too large for a message. This event holds its
    // key, and arrives in order with that contact's messages. Fetch the encrypted bytes
    // separately.
    HANDFAST_EVENT_ARTIFACT = 7,
    // A file, in its turn among messages. Its content is fetched apart.
    HANDFAST_EVENT_FILE = 8,
    // The peer's agent has received these messages. If the packet that says so also holds a
    // message, this event comes first.
    HANDFAST_EVENT_DELIVERED = 9,
    // The agent has given up on these messages, and will not send them again.
    HANDFAST_EVENT_UNDELIVERED = 10,
    // This agent did not accept something that the peer sent, and has told it so.
    HANDFAST_EVENT_REFUSED = 11,
    // The peer closed a thread.
    HANDFAST_EVENT_THREAD_CLOSED = 12,
    // Some messages from the peer are lost. This agent received and acknowledged them, but its
    // store has since forgotten them, as happens when a backup is restored.
    HANDFAST_EVENT_GAP = 13,
    // One side's store forgot messages that it had sent, as happens when a backup is restored. The
    // bond recovers by itself, but the next messages may repeat ones that arrived before.
    HANDFAST_EVENT_FORKED = 14,
    // A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`.
    HANDFAST_EVENT_BOND_ENDED = 15,
    // A contact renewed their leaf certificate. The older one is no longer accepted.
    HANDFAST_EVENT_PEER_RENEWED = 16,
    // A contact's new address was accepted, by the person or by the policy.
    HANDFAST_EVENT_PEER_MOVED = 17,
    // After a renewal or a move, this contact has answered for the first time, so they know this
    // host's new leaf certificate.
    HANDFAST_EVENT_REACHED = 18,
    // This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
    // `renew`.
    HANDFAST_EVENT_LEAF_EXPIRING = 19,
    // This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
    // clock is right, the certificate was issued under a wrong one: issue a new one, with this one
    // as `previous`, and pass it to `renew`.
    HANDFAST_EVENT_LEAF_NOT_STARTED = 20,
    // The agent was restored from a backup. Whatever happened after the backup is forgotten.
    HANDFAST_EVENT_RESTORED = 21,
    // An agreement was proposed or revised, or someone approved or withdrew.
    HANDFAST_EVENT_AGREEMENT_CHANGED = 22,
    // Everyone has approved an agreement or the result of a negotiation, and `export_record`
    // gives the record.
    HANDFAST_EVENT_AGREED = 23,
    // A negotiation has changed.
    HANDFAST_EVENT_NEGOTIATION_CHANGED = 24,
    // The token that admits contacts' packets to this agent's mailbox has changed, after a
    // revocation or a move. Poll the relay, which tells it the new token, before you send anything
    // more.
    HANDFAST_EVENT_MAILBOX_CHANGED = 25,
    // A grant was issued, received, refreshed or ended.
    HANDFAST_EVENT_GRANT_CHANGED = 26,
    // A task has changed.
    HANDFAST_EVENT_TASK_CHANGED = 27,
    // Start this task's work now. The event is never repeated, even after a restart, so the work
    // starts at most once.
    HANDFAST_EVENT_TASK_STARTED = 28,
    // Serve this request now. The event is never repeated, even after a restart, so the request is
    // served at most once.
    HANDFAST_EVENT_REQUEST_ADMITTED = 29,
    // A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
    // the cause is put right, the proposer can `revise`.
    HANDFAST_EVENT_AGREEMENT_UNDELIVERED = 30,
    // A step of a negotiation or a task was dropped, because too much already waits for this
    // contact. The negotiation closes; the task's requester can `read_back_task`.
    HANDFAST_EVENT_OUTBOX_OVERFLOWED = 31,
    // Something has waited a day for this contact, who may only be away. The agent keeps trying,
    // and raises this once for each wait.
    HANDFAST_EVENT_SILENT = 32,
    // This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
    // Messages wait on both sides until they do.
    HANDFAST_EVENT_PEER_OUTDATED = 33,
    // This contact refuses this host, because they know a newer leaf certificate of its person. If
    // the person has moved to another host, shut this one down. Otherwise, renew.
    HANDFAST_EVENT_REPLACED = 34,
    // A contact has sent something about an agreement or a negotiation that is in the archive, such
    // as a withdrawal. It waits until you pass this record of the store to `open_archive`.
    HANDFAST_EVENT_ARCHIVE_NEEDED = 35,
    // A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
    // and then the former root's bond ends.
    HANDFAST_EVENT_RECOVERED = 36,
    // This contact's root has committed to a second recovery phrase. Either they have replaced
    // theirs, or someone else has their key. The first stays until the two people pair again.
    HANDFAST_EVENT_COMMITMENT_CONFLICT = 37,
    // On an approver's device: `approver_questions` or `approver_links` may have changed. It is
    // not stored.
    HANDFAST_EVENT_APPROVALS_CHANGED = 38,
} HandfastEventTag;

// What a question for the person is about.
typedef enum {
    // A new bond, or the link to a new approver.
    HANDFAST_TOPIC_PAIRING = 1,
    // A contact's new address.
    HANDFAST_TOPIC_MOVE = 2,
    // Unblocking someone.
    HANDFAST_TOPIC_UNBLOCK = 3,
    // A looser policy.
    HANDFAST_TOPIC_POLICY = 4,
    // Wider permissions for a contact.
    HANDFAST_TOPIC_PERMISSIONS = 5,
    // Approving an agreement's content.
    HANDFAST_TOPIC_CONSENT = 6,
    // Opening a negotiation.
    HANDFAST_TOPIC_NEGOTIATION = 7,
    // More turns or time for a negotiation.
    HANDFAST_TOPIC_BUDGET = 8,
    // A grant, or a standing permission for tasks.
    HANDFAST_TOPIC_DELEGATION = 9,
    // The person's own name for a contact.
    HANDFAST_TOPIC_NAME = 10,
    // Deleting finished tasks and agreements.
    HANDFAST_TOPIC_HISTORY = 11,
    // Taking back an approval that the person signed.
    HANDFAST_TOPIC_WITHDRAWAL = 12,
    // The root's list of the approvers that remain, after one was removed.
    HANDFAST_TOPIC_APPROVERS = 13,
    // Sharing an HTTP service with a contact.
    HANDFAST_TOPIC_SHARE = 14,
} HandfastTopic;

// Why a pairing made no bond.
typedef enum {
    // A check failed. The call that read the packet returned the error.
    HANDFAST_PAIRING_FAILURE_REFUSED = 1,
    // This person declined.
    HANDFAST_PAIRING_FAILURE_DECLINED = 2,
    // The other person declined, or their side ended the pairing.
    HANDFAST_PAIRING_FAILURE_DECLINED_BY_PEER = 3,
    // Its time ran out, or the peer never confirmed the bond that it made.
    HANDFAST_PAIRING_FAILURE_EXPIRED = 4,
    // Another pairing with the same person, a revocation, a block, a restore or a renewal ended it.
    HANDFAST_PAIRING_FAILURE_CANCELLED = 5,
} HandfastPairingFailure;

// What has become of a file.
typedef enum {
    // The receiver has not yet fetched all of it.
    HANDFAST_FILE_STATE_OFFERED = 1,
    // The receiver has fetched all of it.
    HANDFAST_FILE_STATE_FETCHED = 2,
    // The receiver refused it, the sender no longer has it, or the bond ended.
    HANDFAST_FILE_STATE_FAILED = 3,
} HandfastFileState;

// Why messages were not delivered.
typedef enum {
    // The peer does not permit them, had closed their thread, or has too many proposals waiting.
    HANDFAST_DELIVERY_FAILURE_REFUSED = 1,
    // The bond ended before they were acknowledged. They may have arrived.
    HANDFAST_DELIVERY_FAILURE_BOND_ENDED = 2,
    // Too much already waited for the peer.
    HANDFAST_DELIVERY_FAILURE_OUTBOX_FULL = 3,
} HandfastDeliveryFailure;

// What has become of a version.
typedef enum {
    // It waits for approvals.
    HANDFAST_AGREEMENT_STATE_OPEN = 1,
    // Everyone approved, and no withdrawal is known.
    HANDFAST_AGREEMENT_STATE_AGREED = 2,
    // Someone declined or withdrew, so this version is not in force.
    HANDFAST_AGREEMENT_STATE_WITHDRAWN = 3,
    // Everyone approved, and then someone's host withdrew. The agreement stands until that person
    // signs a withdrawal too, but agents stop acting on it.
    HANDFAST_AGREEMENT_STATE_CONTESTED = 4,
} HandfastAgreementState;

// Where a negotiation stands.
typedef enum {
    // One of the two people has yet to approve the brief.
    HANDFAST_NEGOTIATION_STATE_OPENING = 1,
    // The agents trade proposals.
    HANDFAST_NEGOTIATION_STATE_OPEN = 2,
    // Both agents accept the same proposal, and the two people are asked to approve it.
    HANDFAST_NEGOTIATION_STATE_RATIFYING = 3,
    // Both people approved it, and `export_record` gives the record.
    HANDFAST_NEGOTIATION_STATE_AGREED = 4,
    // It ended without an agreement, or the agreement was withdrawn.
    HANDFAST_NEGOTIATION_STATE_CLOSED = 5,
} HandfastNegotiationState;

// Why a negotiation closed.
typedef enum {
    // One side chose to close it.
    HANDFAST_CLOSE_REASON_ABANDONED = 1,
    // A person declined the brief.
    HANDFAST_CLOSE_REASON_DECLINED = 2,
    // The deadline passed.
    HANDFAST_CLOSE_REASON_EXPIRED = 3,
    // A person withdrew what both had approved.
    HANDFAST_CLOSE_REASON_WITHDRAWN = 4,
    // One agent did not accept a move of the other's.
    HANDFAST_CLOSE_REASON_REFUSED = 5,
    // The bond ended.
    HANDFAST_CLOSE_REASON_BOND_ENDED = 6,
} HandfastCloseReason;

// Which agent may move.
typedef enum {
    // This one, which may accept the last proposal or make another.
    HANDFAST_TURN_MINE = 1,
    // The peer.
    HANDFAST_TURN_THEIRS = 2,
    // Either may propose.
    HANDFAST_TURN_EITHER = 3,
    // Neither.
    HANDFAST_TURN_NOBODY = 4,
} HandfastTurn;

// A grant's state. Once it is declined, revoked or ended, it never works again.
typedef enum {
    // It waits for the person's approval.
    HANDFAST_GRANT_STATE_AWAITING_APPROVAL = 1,
    // The person declined it, or did not answer.
    HANDFAST_GRANT_STATE_DECLINED = 2,
    // It can be used, or refreshed and then used.
    HANDFAST_GRANT_STATE_LIVE = 3,
    // One side revoked it.
    HANDFAST_GRANT_STATE_REVOKED = 4,
    // The time for which it was approved has passed.
    HANDFAST_GRANT_STATE_ENDED = 5,
} HandfastGrantState;

// How a task stands.
typedef enum {
    // The worker has not yet answered the request.
    HANDFAST_TASK_STATE_REQUESTED = 1,
    // It waits for one or both people.
    HANDFAST_TASK_STATE_AWAITING_CONSENT = 2,
    // The requester may confirm it.
    HANDFAST_TASK_STATE_READY = 3,
    // The worker has not said what happened, so it may have started or even ended. This is not a
    // failure: do not request the work again under a new id.
    HANDFAST_TASK_STATE_UNKNOWN = 4,
    // It has started.
    HANDFAST_TASK_STATE_RUNNING = 5,
    // It has started and must stop. Its permits and handles are refused.
    HANDFAST_TASK_STATE_STOPPING = 6,
    // There is a receipt. Read `result`, and `fault` too.
    HANDFAST_TASK_STATE_FINISHED = 7,
    // The worker refused this revision. It did not start.
    HANDFAST_TASK_STATE_REFUSED = 8,
    // One side called it off. It did not start.
    HANDFAST_TASK_STATE_CANCELLED = 9,
    // Its deadline passed. It did not start.
    HANDFAST_TASK_STATE_EXPIRED = 10,
    // It was delegated, and waits for a grant from the worker. The fault `not_offered` says that
    // the worker has no such offer yet.
    HANDFAST_TASK_STATE_AWAITING_GRANT = 11,
} HandfastTaskState;

// What a silent contact has not sent.
typedef enum {
    // An acknowledgement of what was sent to them.
    HANDFAST_AWAITED_DELIVERY = 1,
    // A first answer since the pairing, or since this host's renewal or move.
    HANDFAST_AWAITED_CONFIRMATION = 2,
    // Their part in agreeing new keys.
    HANDFAST_AWAITED_KEYS = 3,
    // A first answer since this agent was upgraded to version 2 of the protocol. They may need to
    // upgrade too.
    HANDFAST_AWAITED_UPGRADE = 4,
} HandfastAwaited;

// What a pairing waits for.
typedef enum {
    // For someone to type this side's code.
    HANDFAST_PAIRING_STATE_CODE_OFFERED = 1,
    // For someone to follow this side's invite.
    HANDFAST_PAIRING_STATE_INVITE_OFFERED = 2,
    // For the agent whose code or link this side used.
    HANDFAST_PAIRING_STATE_CALLING = 3,
    // For the agent that used this side's code. If it stays silent, the code was mistyped.
    HANDFAST_PAIRING_STATE_CODE_USED = 4,
    // For this person to approve.
    HANDFAST_PAIRING_STATE_WAITING_FOR_YOU = 5,
    // For the other person to approve.
    HANDFAST_PAIRING_STATE_WAITING_FOR_PEER = 6,
} HandfastPairingState;

typedef enum {
    // The prompt's code.
    HANDFAST_PROOF_CODE = 1,
    // The root's signature.
    HANDFAST_PROOF_ROOT = 2,
    // An approver's signature. One that is linked sends this by itself.
    HANDFAST_PROOF_APPROVER = 3,
} HandfastProofTag;

// Where a bond stands.
typedef enum {
    // Both people approved, but nothing has arrived yet to show that the peer has the bond too.
    HANDFAST_BOND_STATE_UNCONFIRMED = 1,
    // In use.
    HANDFAST_BOND_STATE_ACTIVE = 2,
    // The peer has a new address, which the person has yet to approve. Messages are queued until
    // then.
    HANDFAST_BOND_STATE_MOVING = 3,
    // The peer ended it.
    HANDFAST_BOND_STATE_CLOSED = 4,
    // This side ended it.
    HANDFAST_BOND_STATE_REVOKED = 5,
    // This side ended it, and ignores the person.
    HANDFAST_BOND_STATE_BLOCKED = 6,
} HandfastBondState;

typedef enum {
    // Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
    // anything else, and again at once after `MailboxChanged`.
    HANDFAST_ERRAND_POLL = 1,
    // Reserves a channel number at this agent's relay, to pass to `offer_code`.
    HANDFAST_ERRAND_TAKE_CHANNEL = 2,
    // Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`.
    HANDFAST_ERRAND_DEPOSIT = 3,
    // Leaves a sealed artifact at this agent's relay.
    HANDFAST_ERRAND_UPLOAD = 4,
    // Fetches a sealed artifact from a contact's relay.
    HANDFAST_ERRAND_DOWNLOAD = 5,
    // Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
    // has stored it.
    HANDFAST_ERRAND_DELETE_ARTIFACT = 6,
} HandfastErrandTag;

typedef enum {
    // Propose this. With no turn left, the negotiation closes instead.
    HANDFAST_NEGOTIATION_MOVE_PROPOSE = 1,
    // Stand behind the peer's proposal. If a person has declined it, the negotiation closes instead.
    HANDFAST_NEGOTIATION_MOVE_ACCEPT = 2,
    // End it with no agreement.
    HANDFAST_NEGOTIATION_MOVE_CLOSE = 3,
} HandfastNegotiationMoveTag;

// How an acceptable leaf relates to the pinned one.
typedef enum {
    // It is the pinned leaf.
    HANDFAST_SUCCESSION_SAME = 1,
    // It is newer, at the same address. Stop accepting the pinned leaf.
    HANDFAST_SUCCESSION_RENEWED = 2,
    // It is newer, at another address. Stop accepting the pinned leaf.
    HANDFAST_SUCCESSION_MOVED = 3,
} HandfastSuccession;

// Whose key signed an approval.
typedef enum {
    // The person's own root key signed it, so it does not depend on any host.
    HANDFAST_SIGNED_BY_ROOT = 1,
    // The person's host signed it, so it is only the host's word that they approved. This is
    // called host-asserted.
    HANDFAST_SIGNED_BY_HOST = 2,
    // A key that the root certified for answering questions signed it, such as a passkey.
    HANDFAST_SIGNED_BY_APPROVER = 3,
} HandfastSignedBy;

// How two logs compare on one consent.
typedef enum {
    // Both have the same agreement, and no withdrawal.
    HANDFAST_RECONCILE_VERDICT_AGREED = 1,
    // Both have the same agreement, and a withdrawal.
    HANDFAST_RECONCILE_VERDICT_WITHDRAWN = 2,
    // Both have the same agreement, and only one has a withdrawal.
    HANDFAST_RECONCILE_VERDICT_WITHDRAWN_IN_ONE = 3,
    // They have agreements on different terms or content.
    HANDFAST_RECONCILE_VERDICT_CONFLICT = 4,
    // Only the first log has an agreement.
    HANDFAST_RECONCILE_VERDICT_ONLY_FIRST = 5,
    // Only the second log has an agreement.
    HANDFAST_RECONCILE_VERDICT_ONLY_SECOND = 6,
} HandfastReconcileVerdict;

// One person's agent on one host.
//
// It does no I/O. After every call, failed ones too, `commit` (or, with no store,
// `flush`) and carry out the `Output`.
typedef struct HandfastAgent HandfastAgent;

// Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
//
// What it gives is provisional until `finish` succeeds. After an error, discard
// the content: every later call fails in the same way.
typedef struct HandfastArtifactReader HandfastArtifactReader;

// Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB.
typedef struct HandfastArtifactWriter HandfastArtifactWriter;

// Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
//
// An error's position is the number of the first bad entry, and every later call repeats it.
typedef struct HandfastAuditVerifier HandfastAuditVerifier;

// One task's credential handles, for a host with no agent. The host's proxy keeps the secrets.
typedef struct HandfastCredentialTable HandfastCredentialTable;

// The decisions of one agent's relay client. It outlives each load of the agent.
typedef struct HandfastDriver HandfastDriver;

// Opens a file's parts in order. What it gives is provisional until it has opened the last.
typedef struct HandfastFileReader HandfastFileReader;

// Seals a file of up to 16 GiB into parts of under 1 MiB, and holds back less than one part.
//
// Keep each part under the writer's `id` and the part's number, counted from 0, until the driver
// says to discard them.
typedef struct HandfastFileWriter HandfastFileWriter;

// Checks one principal's grants with no network and no store.
//
// It refuses everything once its revocation list is past its age limit, so
// update it before then. It remembers proofs in memory only: each copy of a
// verifier accepts a proof once. Replicas that need more share an agent's store.
typedef struct HandfastGrantVerifier HandfastGrantVerifier;

// A root key and its certificate. Whoever loses the key needs a recovery phrase to come back.
typedef struct HandfastWallet HandfastWallet;

// UTF-8 text. In a result, a NUL follows it, which `len` does not count.
typedef struct {
    const char *data;
    size_t len;
} HandfastString;

// Text that a peer may have chosen, such as a path or an address. Like `Untrusted`, it is shown
// only through `for_person` or `for_model`.
typedef struct {
    HandfastString text;
} HandfastUntrustedText;

typedef struct {
    const HandfastUntrustedText *items;
    size_t len;
} HandfastUntrustedTextList;

// What is known of an error beyond its code. Every binding shows the same fields.
typedef struct {
    // The field or rule at fault, or what to do about it.
    const HandfastString *reason;
    // Which word, byte, link, statement or entry is at fault, counted from 1.
    const uint64_t *position;
    // What the person probably meant to type.
    const HandfastString *suggestion;
    // The limit that was exceeded.
    const uint64_t *limit;
    // How many milliseconds to wait before trying again.
    const uint64_t *retry_after_ms;
    // The version that is current.
    const uint64_t *version;
    // JSON Pointers to what changed. Each stops before a key that is not a short, plain name.
    HandfastUntrustedTextList paths;
    // The key of the store's record that the call needs.
    const HandfastString *key;
} HandfastDetails;

// Why a call was refused. It never holds a secret or a peer's text.
typedef struct {
    // Which error this is.
    HandfastErrorCode code;
    // What the host should do next.
    HandfastRemedy remedy;
    // The code's name in the spec and in other languages, such as `bad_signature`.
    HandfastString name;
    // One line for a log or a person, with the name and the details in it.
    HandfastString message;
    // What else is known.
    HandfastDetails details;
} HandfastError;

// A length of time in milliseconds.
typedef uint64_t HandfastDuration;

// A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
// once and one more each minute. It has nothing to do with what a task may spend, which is
// `Amounts`.
typedef struct {
    // How many actions are allowed at once: at least one.
    uint32_t burst;
    // How long it takes to earn one more action: from a millisecond to a day.
    HandfastDuration refill;
} HandfastBudget;

// The settings that apply to all of an agent's contacts and guests. A stricter setting takes
// effect at once. A looser one waits for the person's approval.
typedef struct {
    // The person must approve everything with a signature, by their root key or an approver.
    // Prompts then have no approval code. Only the root key can lift this.
    bool root_only;
    // A contact's new address is accepted and reported, with no prompt.
    bool auto_accept_moves;
    // Strangers who have this agent's card may ask for contact.
    bool accept_requests;
    // The rate limit on guests who start pairing. Invites and the card each have a limit of this
    // size.
    HandfastBudget guest_budget;
} HandfastPolicy;

// 32 random bytes that encrypt everything in the store. Keep them outside the store.
typedef struct {
    uint8_t bytes[32];
} HandfastStoreKey;

typedef struct {
    const HandfastString *items;
    size_t len;
} HandfastStringList;

// How a new agent is set up. All of it is stored with the agent.
typedef struct {
    // The key that encrypts the store. Without one, the agent lives only in memory, and you call
    // `flush` instead of committing.
    const HandfastStoreKey *store_key;
    // The parts of the protocol that it supports. The default is everything: `core/1`, `http/1`,
    // `nego/1` and `task/1`.
    HandfastStringList profiles;
    // Whether it and its peers may have loopback and private addresses, for development.
    bool allow_local_addresses;
    // Whether its relay, and so its peers' mailboxes at that relay, may have a loopback or private
    // address. Clients set this, since their host has chosen the relay.
    bool trust_own_relay;
    // Its first policy.
    HandfastPolicy policy;
} HandfastOptions;

// Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
// a report of usage, a missing amount is unknown.
typedef struct {
    // A model's tokens.
    const uint64_t *tokens;
    // Money, in the smallest unit of the principal's account.
    const uint64_t *cost;
    // Running time in milliseconds.
    const uint64_t *duration_ms;
} HandfastAmounts;

// What may be done, to what, and how much of it.
typedef struct {
    // Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`.
    HandfastUntrustedTextList capabilities;
    // Relative paths. Each covers itself and what lies under it, by whole segments.
    HandfastUntrustedTextList resources;
    // What all tasks under the grant may spend together.
    HandfastAmounts budget;
    // How many requests and tasks it admits. Only the issuing agent can count them.
    const uint64_t *uses;
} HandfastGrantScope;

// The id that the requester gives one piece of work. Using the same id again never runs the
// work twice.
typedef struct {
    uint8_t bytes[16];
} HandfastTaskId;

// Milliseconds since 1970 UTC.
typedef uint64_t HandfastTimestamp;

// What the work needs, and what it may spend.
typedef struct {
    // Chosen by the requester, once for each piece of work. If it is left out, the agent chooses.
    HandfastTaskId id;
    // From 1. A later revision replaces the earlier, and needs consent of its own.
    uint64_t revision;
    // The capabilities that the work needs.
    HandfastUntrustedTextList capabilities;
    // The resources that it needs.
    HandfastUntrustedTextList resources;
    // Where it may use the worker's credentials, such as `https://api.example.com/v1`.
    HandfastUntrustedTextList upstreams;
    // The most that it may spend.
    HandfastAmounts budget;
    // The least isolation that it must run under.
    HandfastIsolation isolation;
    // When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day.
    HandfastTimestamp deadline;
} HandfastTaskTerms;

// What the side that starts a pairing says about it. Both people see this before they approve.
typedef struct {
    // What the bond is for, in at most 1,024 bytes.
    HandfastString scope;
    // Whether the bond ends with its first negotiation. By default it lasts.
    bool single_negotiation;
    // A word of introduction, in at most 1,024 bytes.
    HandfastString note;
} HandfastProposal;

// How long an invite lasts, and how many people can use it. The default is 14 days and one use.
typedef struct {
    // At most 90 days.
    HandfastDuration lifetime;
    // How many guests it admits: at most 1,000.
    uint32_t uses;
} HandfastInviteOptions;

// A message's id. It is random unless the sender chooses one.
typedef struct {
    uint8_t bytes[16];
} HandfastMessageId;

// Names a thread of messages within a bond.
typedef struct {
    uint8_t bytes[16];
} HandfastThreadId;

// How to send a message.
typedef struct {
    // The message's id. Choose one to make retries safe: sending again under the same id sends
    // nothing more.
    const HandfastMessageId *id;
    // The thread to put it in.
    const HandfastThreadId *thread;
} HandfastSendOptions;

// What one contact may send. By default, everything.
typedef struct {
    // Messages.
    bool messages;
    // Artifacts.
    bool artifacts;
    // Proposals to agree or to negotiate.
    bool agreements;
    // Grants and tasks.
    bool tasks;
    // The rate limit on what they send. Messages over it are delayed, not lost.
    const HandfastBudget *budget;
} HandfastPermissions;

// One header of a request.
typedef struct {
    // Its name, in any case.
    HandfastString name;
    // Its value.
    HandfastString value;
} HandfastHttpHeader;

typedef struct {
    const HandfastHttpHeader *items;
    size_t len;
} HandfastHttpHeaderList;

// Any bytes.
typedef struct {
    const uint8_t *data;
    size_t len;
} HandfastBytes;

// An HTTP request, as it is sent or as it arrived.
typedef struct {
    // The method, in capitals.
    HandfastString method;
    // The whole URL. A server builds it from its own origin and the target, never from `Host`.
    HandfastString url;
    // Every header, with a repeated one given each time.
    HandfastHttpHeaderList headers;
    // The body's exact bytes.
    HandfastBytes body;
} HandfastHttpRequest;

// How a driver is set up.
typedef struct {
    // The relay that the host expects the agent to be at. Another is refused.
    const HandfastString *relay;
    // Gives every event through `next_notice`, to stay stored until it is marked as handled. By
    // default only messages and files come that way, and the rest in the agenda.
    bool keep_events;
    // Gives no prompts, because another process asks the person.
    bool leave_prompts;
    // Takes a turn every second, to notice what other processes wrote to the store.
    bool shared_store;
} HandfastDriverOptions;

// How to send a file.
typedef struct {
    // The thread to put it in.
    const HandfastThreadId *thread;
    // Raises no event at the peer, because something else names it, such as a task's receipt.
    bool attachment;
} HandfastFileOptions;

// The options of `propose`.
typedef struct {
    // What sort of thing the content is. The default is `plan`.
    HandfastString kind;
    // Whether everyone must sign with the root key itself, so that no approver can. The default is no.
    bool root_required;
    // The least strength that counts. The default is `person`: everyone signs with their root key or
    // an approver, so the record verifies for ever and only a person can undo it. With `host`, a
    // typed code also approves.
    HandfastStrength least;
} HandfastAgreementOptions;

// A person's name: their root public key, written as a `did:key`.
typedef struct {
    uint8_t bytes[32];
} HandfastRootId;

typedef struct {
    const HandfastRootId *items;
    size_t len;
} HandfastRootIdList;

// What people approve along with the content: which agreement and version it is, and who must
// approve. A peer may have chosen the context and the kind.
typedef struct {
    // The agreement's id, 1 to 256 bytes. Never use it for another agreement.
    HandfastString context;
    // What sort of thing the content is, such as `plan`: 1 to 64 bytes.
    HandfastString kind;
    // The revision of the content within the context.
    uint64_t version;
    // The 2 to 64 people who must approve, in any order.
    HandfastRootIdList roots;
    // Whether only approvals signed with root keys count.
    bool root_required;
    // With `person`, only approvals signed with root keys or by approvers count. Those still verify
    // after the hosts' certificates have expired. With none, a host's word counts too.
    const HandfastStrength *least;
} HandfastTerms;

// A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
//
// It may be a peer's, so show it with `Json::for_person` or `Json::for_model`. `Display`
// gives the canonical text, for files and parsers.
typedef HandfastString HandfastJson;

// Two certificates: a person's root, and the leaf by which that root lets one host's key act for
// them at one address. Its text form is PEM, leaf first.
//
// A `Chain` has already passed every check that needs no clock. Before trusting it, check the
// time and that the root is the person you mean.
typedef HandfastString HandfastChain;

typedef struct {
    const HandfastChain *items;
    size_t len;
} HandfastChainList;

// What you expect a consent record to say. The people and the context are required, because anyone
// can make a valid record using keys of their own.
typedef struct {
    // Exactly who must have approved, in any order.
    HandfastRootIdList roots;
    // The id of the agreement that they must have approved.
    HandfastString context;
    // The kind, if it is known.
    const HandfastString *kind;
    // The version, if it is known.
    const uint64_t *version;
    // The content, if it is known.
    const HandfastJson *content;
    // The newest chains known for these people. An approval by an older leaf is refused.
    HandfastChainList chains;
    // The signed lists of approvers, and the commitments, that you know of. What a removed approver
    // or a retired root signed is refused, unless the person's present root has confirmed it.
    HandfastStringList retirements;
    // Whether to refuse every approval that the root itself did not sign, even where the terms
    // allow it.
    bool root_required;
    // The least strength to accept, if that is more than the terms demand.
    const HandfastStrength *least;
} HandfastExpectedConsent;

// What else to check an audit log against.
typedef struct {
    // The checkpoint that signs the log, which must end where it does.
    const HandfastString *checkpoint;
    // The newest chains known for the owner. A checkpoint by an older leaf is refused.
    HandfastChainList chains;
    // Collects the consents shared with this person, for `reconcile_audits`.
    const HandfastRootId *shared_with;
    // Accepts a log with no checkpoint, or with entries after it. Anyone could have written those,
    // so they are only counted.
    bool allow_unsigned;
} HandfastAuditOptions;

// The current leaf of a contact's agent, which is sent the grant.
typedef struct {
    // The contact.
    HandfastRootId peer;
} HandfastContactGrantHolder;

// An Ed25519 public key.
typedef struct {
    uint8_t bytes[32];
} HandfastPublicKey;

// Any other key, such as a tool's. The host hands the grant over.
typedef struct {
    // The key.
    HandfastPublicKey key;
} HandfastKeyGrantHolder;

typedef union {
    HandfastContactGrantHolder contact;
    HandfastKeyGrantHolder key;
} HandfastGrantHolderBody;

// Whose key a grant is bound to.
typedef struct {
    HandfastGrantHolderTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastGrantHolderBody body;
} HandfastGrantHolder;

// A grant for the person to approve.
typedef struct {
    // Who may use it.
    HandfastGrantHolder holder;
    // What it allows. Its budget and its uses run on through refreshes.
    HandfastGrantScope scope;
    // How long it lasts before it must be refreshed: an hour by default and at most.
    HandfastDuration lifetime;
    // How long it can be refreshed with no new approval: a day by default, 90 days at most.
    HandfastDuration refreshable_for;
    // How many times in a row it may be passed on to another key: never by default, 7 at most.
    uint64_t passes;
} HandfastGrantOffer;

// The limits of a new link. Whatever is left out is inherited.
typedef struct {
    // Some of the parent's capabilities.
    const HandfastStringList *capabilities;
    // Paths that the parent's resources cover.
    const HandfastStringList *resources;
    // Lower limits on spending.
    HandfastAmounts budget;
    // A lower count of uses.
    const uint64_t *uses;
    // How long it lasts from now, which must end no later than the parent.
    const HandfastDuration *lifetime;
} HandfastNarrowing;

// A key that signs grants.
typedef struct {
    // The key.
    HandfastPublicKey key;
    // When its grants stop verifying, if it has been rotated out.
    const HandfastTimestamp *retires_at;
} HandfastPublishedKey;

typedef struct {
    const HandfastPublishedKey *items;
    size_t len;
} HandfastPublishedKeyList;

// A SHA-256 hash.
typedef struct {
    uint8_t bytes[32];
} HandfastDigest;

typedef struct {
    const HandfastDigest *items;
    size_t len;
} HandfastDigestList;

// What to publish.
typedef struct {
    // The 1 to 8 keys that sign grants. Usually the first is the leaf's.
    HandfastPublishedKeyList keys;
    // The names of the links that are revoked and have not yet expired.
    HandfastDigestList revoked;
    // Higher than that of the last publication under this leaf.
    uint64_t sequence;
    // How long a verifier may rely on it: five minutes by default, an hour at most.
    HandfastDuration max_age;
} HandfastListing;

// A kind of work that contacts may ask a grant for. It allows nothing by itself.
typedef struct {
    // Its name: 1 to 64 of `a-z 0-9 . _ : -`.
    HandfastString capability;
    // The isolation that this host gives the work: unconfined by default.
    HandfastIsolation isolation;
    // What all tasks under one grant may spend together. Each must then name a budget of its own.
    HandfastAmounts budget;
    // How many tasks one grant admits: any number by default.
    const uint64_t *uses;
    // How long a grant lasts once it is asked for: 30 days by default, 90 at most.
    HandfastDuration refreshable_for;
} HandfastTaskOffer;

// How to delegate one piece of work.
typedef struct {
    // Its name: a fresh one by default. The same call with the same id is the same task.
    const HandfastTaskId *id;
    // The resources that it needs: by default the one resource `task`.
    HandfastStringList resources;
    // Where it may use the worker's credentials: nowhere by default.
    HandfastStringList upstreams;
    // The most that it may spend: no limit by default.
    HandfastAmounts budget;
    // The least isolation that it must run under: unconfined by default.
    HandfastIsolation isolation;
    // When it must have ended: in a day by default, and in 30 days at most.
    const HandfastTimestamp *deadline;
} HandfastTaskOptions;

// A file that the work made.
typedef struct {
    // Where it goes, under a directory of the receiver's choice.
    HandfastUntrustedText path;
    // The SHA-256 of its bytes.
    HandfastDigest hash;
    // Its length in bytes.
    uint64_t size;
} HandfastTaskArtifact;

typedef struct {
    const HandfastTaskArtifact *items;
    size_t len;
} HandfastTaskArtifactList;

// What came of a task. The default is a success with no value and no files.
typedef struct {
    // How it ended.
    HandfastTaskOutcome outcome;
    // The answer, or why there is none: at most 256 KiB. The receipt binds it.
    const HandfastJson *value;
    // The files that it made. The path `handfast-value.json` is reserved.
    HandfastTaskArtifactList artifacts;
    // What it spent. The running time is measured if you leave it out. Any other missing amount is
    // the last that you reported, or else all that the contract allows.
    HandfastAmounts usage;
    // The isolation that was really used: by default that of the offer, or else unconfined.
    const HandfastIsolation *isolation;
} HandfastTaskCompletion;

// What a task had used, from its start until some moment.
typedef struct {
    // The moment.
    HandfastTimestamp at;
    // The totals. Leave out what you do not know.
    HandfastAmounts usage;
} HandfastUsageReport;

// The sandbox that this host runs tasks in, and what it allows. The default permits nothing.
typedef struct {
    // The isolation that the host has found to work on this machine.
    HandfastIsolation isolation;
    // The absolute paths of the programs that may run.
    HandfastStringList programs;
    // The names of the variables that the work may see.
    HandfastStringList variables;
    // The longest that one run may take: a minute by default.
    HandfastDuration time_limit;
    // The most memory: 512 MiB by default.
    uint64_t memory_bytes;
    // The most that a run may write to one file or stream: 16 MiB by default.
    uint64_t output_bytes;
} HandfastSandbox;

// An environment variable.
typedef struct {
    // Its name.
    HandfastString name;
    // Its value, which `Debug` leaves out.
    HandfastString value;
} HandfastVariable;

typedef struct {
    const HandfastVariable *items;
    size_t len;
} HandfastVariableList;

// What the host would like to run.
typedef struct {
    // The program, then its arguments. Put `--` before those that come from the task's input.
    HandfastStringList arguments;
    // One of the task's resources, or a path under one.
    HandfastString directory;
    // The variables on offer. Only those on the sandbox's list reach the work.
    HandfastVariableList environment;
} HandfastRunCommand;

// Where a shared service is, and how much of it a contact may use.
typedef struct {
    // The URL at which the host dials it. With none, the host's own program answers.
    const HandfastString *address;
    // The methods that are allowed, or none for all.
    HandfastStringList methods;
    // The paths that are allowed, each with all that lies under it, or none for all.
    HandfastStringList paths;
} HandfastShareOptions;

// The randomness that an agent or an artifact starts from.
//
// Make it with `Seed::live`. A seed made from 32 bytes gives the same values every time, which
// suits tests; two copies of a process would share all of them.
typedef struct {
    uint8_t bytes[32];
} HandfastSeed;

// An Ed25519 private key, made from 32 random bytes. It is wiped on drop.
typedef struct {
    uint8_t bytes[32];
} HandfastSigningKey;

// An Ed25519 signature.
typedef struct {
    uint8_t bytes[64];
} HandfastSignature;

// A key and its value, as the store holds them.
typedef struct {
    // The key of a `Change`.
    HandfastString key;
    // Its sealed value.
    HandfastBytes value;
} HandfastRecord;

typedef struct {
    const HandfastRecord *items;
    size_t len;
} HandfastRecordList;

// A normalised `https` URL with a path, such as `https://relay.example/inbox`.
//
// Parsing forgives space around it, the case of the scheme and host, and `:443`.
typedef HandfastString HandfastAddress;

// The token that a contact shows to leave packets in a mailbox. All of the owner's contacts have
// the same one, so it does not tell the relay who is sending. `Display` gives it in hex and
// `Debug` hides it.
typedef HandfastString HandfastDepositToken;

// An agent's address.
typedef struct {
    // The address in its leaf.
    HandfastAddress address;
    // The token that shows their relay that the sender is a contact. Without one, the packet
    // falls under the relay's smaller limits for guests.
    const HandfastDepositToken *token;
} HandfastMailboxDestination;

// Whoever made the pairing code with this channel number.
typedef struct {
    // The number at the start of the code.
    uint32_t channel;
} HandfastCodeMakerDestination;

// Whoever typed the pairing code with this channel number.
typedef struct {
    // The number at the start of the code.
    uint32_t channel;
} HandfastCodeUserDestination;

typedef union {
    HandfastMailboxDestination mailbox;
    HandfastCodeMakerDestination code_maker;
    HandfastCodeUserDestination code_user;
} HandfastDestinationBody;

// Where a packet goes.
typedef struct {
    HandfastDestinationTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastDestinationBody body;
} HandfastDestination;

// Bytes for your program to send, and where to send them. They are safe to show a relay.
typedef struct {
    // Where to take it.
    HandfastDestination to;
    // What the recipient's host passes to `receive`.
    HandfastBytes bytes;
} HandfastPacket;

typedef struct {
    const HandfastPacket *items;
    size_t len;
} HandfastPacketList;

// Names one thing that waits for the person.
typedef struct {
    uint8_t bytes[16];
} HandfastItemId;

// A prompt went to the person.
typedef struct {
    // The prompt's item.
    HandfastItemId item;
    // What it is about.
    HandfastTopic topic;
    // Whom it concerns.
    const HandfastRootId *peer;
} HandfastApprovalNeededEvent;

// A prompt no longer applies, or the thing that it asked about has ended.
typedef struct {
    // The prompt's item.
    HandfastItemId item;
} HandfastApprovalLapsedEvent;

// Both people approved. The bond is ready to send on.
typedef struct {
    // With whom.
    HandfastRootId peer;
} HandfastBondedEvent;

// The first packet arrived on a new bond, which shows that the peer has the bond too. This
// event comes before any other from that packet.
typedef struct {
    // With whom.
    HandfastRootId peer;
} HandfastBondConfirmedEvent;

// A pairing ended without a bond. If the other side is a guest (someone who followed your
// invite or card), this event is raised only if you had approved the pairing, or the guest
// declined. Other failures are silent, so strangers cannot flood you with events.
typedef struct {
    // With whom, if the handshake got that far.
    const HandfastRootId *peer;
    // Why.
    HandfastPairingFailure reason;
} HandfastPairingFailedEvent;

// Bytes that a peer chose, which may be meant to mislead a person or a model. It has no `Display`,
// so that nothing shows it by accident: call `for_person` or `for_model`.
typedef struct {
    HandfastBytes bytes;
} HandfastUntrusted;

// A message from a contact. Each contact's messages arrive in the order sent.
typedef struct {
    // From whom.
    HandfastRootId peer;
    // The id that the sender gave it.
    HandfastMessageId id;
    // The thread that it is in.
    const HandfastThreadId *thread;
    // What it says.
    HandfastUntrusted body;
} HandfastMessageEvent;

// An artifact that a peer sent the key to.
typedef struct {
    // The hash of the sealed bytes, by which to fetch them.
    HandfastDigest hash;
    // The size of the content, as the sender states it and the reader checks.
    uint64_t size;
    // The artifact's key, encrypted so that only this agent can use it.
    HandfastBytes ticket;
} HandfastArtifact;

// A contact sent an artifact, which is content too large for a message. This event holds its
// key, and arrives in order with that contact's messages. Fetch the encrypted bytes
// separately.
typedef struct {
    // From whom.
    HandfastRootId peer;
    // The id that the sender gave this message.
    HandfastMessageId id;
    // The thread that it is in.
    const HandfastThreadId *thread;
    // What to fetch, and to pass to `open_artifact`.
    HandfastArtifact artifact;
} HandfastArtifactEvent;

// A file that this agent sent or was sent.
typedef struct {
    // The other side.
    HandfastRootId peer;
    // The sender's id for it, which `Delivered` and `Undelivered` use too.
    HandfastMessageId id;
    // Whether this agent sent it.
    bool outgoing;
    // The thread that it is in.
    const HandfastThreadId *thread;
    // What the sender calls it. Do not use it as a path: see `safe_file_name`.
    HandfastUntrustedText name;
    // Its length in bytes.
    uint64_t size;
    // The SHA-256 of its content, as `sha256sum` and a task's receipt give it.
    HandfastDigest hash;
    // What has become of it.
    HandfastFileState state;
    // How many bytes the receiver last said that it had.
    uint64_t transferred;
    // When it can no longer be fetched: 30 days after it was delivered, or a day after it was stored.
    HandfastTimestamp expires_at;
} HandfastFileStatus;

// A file, in its turn among messages. Its content is fetched apart.
typedef struct {
    // What it is, and from whom.
    HandfastFileStatus file;
} HandfastFileEvent;

typedef struct {
    const HandfastMessageId *items;
    size_t len;
} HandfastMessageIdList;

// The peer's agent has received these messages. If the packet that says so also holds a
// message, this event comes first.
typedef struct {
    // Who has them.
    HandfastRootId peer;
    // In the order sent.
    HandfastMessageIdList ids;
} HandfastDeliveredEvent;

// The agent has given up on these messages, and will not send them again.
typedef struct {
    // Whom they were for.
    HandfastRootId peer;
    // In the order sent.
    HandfastMessageIdList ids;
    // Why.
    HandfastDeliveryFailure reason;
} HandfastUndeliveredEvent;

// This agent did not accept something that the peer sent, and has told it so.
typedef struct {
    // From whom.
    HandfastRootId peer;
    // The name of the error, such as `not_permitted`.
    HandfastString error;
} HandfastRefusedEvent;

// The peer closed a thread.
typedef struct {
    // Who closed it.
    HandfastRootId peer;
    // Which.
    HandfastThreadId thread;
} HandfastThreadClosedEvent;

// Some messages from the peer are lost. This agent received and acknowledged them, but its
// store has since forgotten them, as happens when a backup is restored.
typedef struct {
    // From whom.
    HandfastRootId peer;
    // How many.
    uint32_t count;
} HandfastGapEvent;

// One side's store forgot messages that it had sent, as happens when a backup is restored. The
// bond recovers by itself, but the next messages may repeat ones that arrived before.
typedef struct {
    // The other side.
    HandfastRootId peer;
    // Whether it was this side's store.
    bool here;
} HandfastForkedEvent;

// A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`.
typedef struct {
    // With whom.
    HandfastRootId peer;
    // Whether the peer ended it.
    bool by_peer;
} HandfastBondEndedEvent;

// A contact renewed their leaf certificate. The older one is no longer accepted.
typedef struct {
    // Who.
    HandfastRootId peer;
    // The hash of the new leaf.
    HandfastDigest leaf;
} HandfastPeerRenewedEvent;

// A contact's new address was accepted, by the person or by the policy.
typedef struct {
    // Who.
    HandfastRootId peer;
    // Where to.
    HandfastUntrustedText address;
} HandfastPeerMovedEvent;

// After a renewal or a move, this contact has answered for the first time, so they know this
// host's new leaf certificate.
typedef struct {
    // Who.
    HandfastRootId peer;
} HandfastReachedEvent;

// This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
// `renew`.
typedef struct {
    // When it ends.
    HandfastTimestamp at;
} HandfastLeafExpiringEvent;

// This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
// clock is right, the certificate was issued under a wrong one: issue a new one, with this one
// as `previous`, and pass it to `renew`.
typedef struct {
    // When it starts.
    HandfastTimestamp at;
} HandfastLeafNotStartedEvent;

// Where an agreement's current version stands.
typedef struct {
    // The agreement's id. Pass it to this agent's calls, and give it to anyone who verifies the
    // record.
    HandfastString context;
    // What sort of thing the content is.
    HandfastUntrusted kind;
    // Counted from 1.
    uint64_t version;
    // What has become of this version.
    HandfastAgreementState state;
    // Who must approve, in order.
    HandfastRootIdList roots;
    // Who has approved, in order.
    HandfastRootIdList approved;
    // Who has declined or withdrawn, in order.
    HandfastRootIdList withdrawn;
    // The contact that it came from, or none if it was proposed here.
    const HandfastRootId *from;
    // The parties that may not know how it stands here: their agent refused it, there was no room
    // to send it, or the bond ended first. Do not wait for their approval.
    HandfastRootIdList unreached;
} HandfastAgreementStatus;

// An agreement was proposed or revised, or someone approved or withdrew.
typedef struct {
    // Where it stands now.
    HandfastAgreementStatus status;
} HandfastAgreementChangedEvent;

// Everyone has approved an agreement or the result of a negotiation, and `export_record`
// gives the record.
typedef struct {
    // Which agreement.
    HandfastString context;
    // Which version.
    uint64_t version;
} HandfastAgreedEvent;

// Names a negotiation, on both sides.
typedef struct {
    uint8_t bytes[16];
} HandfastNegotiationId;

typedef struct {
    const HandfastItemId *items;
    size_t len;
} HandfastItemIdList;

// Where a negotiation stands, with all that a model needs to make its next move.
typedef struct {
    // Which negotiation.
    HandfastNegotiationId id;
    // With whom.
    HandfastRootId peer;
    // Where it stands.
    HandfastNegotiationState state;
    // Why it closed, if it did.
    const HandfastCloseReason *close_reason;
    // Whose move it is.
    HandfastTurn turn;
    // How many more proposals may be made. With none left, the last can still be accepted.
    uint32_t turns_left;
    // When it closes.
    HandfastTimestamp deadline;
    // The version of the last proposal. Versions count from 1.
    uint64_t version;
    // The last proposal, as canonical JSON.
    const HandfastUntrusted *proposal;
    // The prompts about it that wait for this side's person, in the order of their ids.
    HandfastItemIdList waiting_here;
    // Whether something waits for the other person.
    bool waiting_there;
    // The context of its consent record.
    HandfastString context;
    // From the brief.
    HandfastUntrusted goal;
    // From the brief.
    HandfastUntrusted criteria;
    // From the brief.
    HandfastUntrusted discretion;
} HandfastNegotiationStatus;

// A negotiation has changed.
typedef struct {
    // Where it stands now.
    HandfastNegotiationStatus status;
} HandfastNegotiationChangedEvent;

// The token that admits contacts' packets to this agent's mailbox has changed, after a
// revocation or a move. Poll the relay, which tells it the new token, before you send anything
// more.
typedef struct {
    // The new token's hash.
    HandfastDigest token_hash;
} HandfastMailboxChangedEvent;

// Names a grant through all its refreshes, on both sides.
typedef struct {
    uint8_t bytes[16];
} HandfastGrantId;

// A grant that this agent issued or holds.
typedef struct {
    // Its name.
    HandfastGrantId id;
    // Who issued it.
    HandfastRootId principal;
    // Who may use it.
    HandfastGrantHolder holder;
    // How it stands.
    HandfastGrantState state;
    // What it allows.
    HandfastGrantScope scope;
    // Its current text, while it is live.
    const HandfastString *grant;
    // When that text needs a refresh.
    HandfastTimestamp expires_at;
    // When it can no longer be refreshed.
    HandfastTimestamp ends_at;
    // How often it was used. Only the issuer knows.
    const uint64_t *uses;
    // What its tasks have spent or still reserve of each limited amount. Only the issuer knows.
    HandfastAmounts spent;
} HandfastGrantStatus;

// A grant was issued, received, refreshed or ended.
typedef struct {
    // Where it stands now.
    HandfastGrantStatus status;
} HandfastGrantChangedEvent;

// The use of one amount in a budget. A missing value means unknown, never zero.
typedef struct {
    // The latest total.
    const uint64_t *used;
    // What is left, where there is a limit.
    const uint64_t *left;
    // The mean rate between the first report and the last.
    const uint64_t *per_hour;
    // Whether what is left lasts to the deadline at that rate.
    const bool *lasts;
} HandfastGauge;

// How much of a task's budget is left, and whether it will last until the deadline.
typedef struct {
    // The tokens.
    HandfastGauge tokens;
    // The money.
    HandfastGauge cost;
    // The running time.
    HandfastGauge duration_ms;
    // Whether all three last to the deadline, if that is known.
    const bool *lasts;
} HandfastRunway;

// What a worker says of a task that has ended.
typedef struct {
    // How it ended.
    HandfastTaskOutcome outcome;
    // What it made.
    HandfastTaskArtifactList artifacts;
    // What it spent. Give each amount that the contract limits.
    HandfastAmounts usage;
    // The isolation that was really used.
    HandfastIsolation isolation;
} HandfastTaskResult;

// A task that this agent requested, or was asked to do.
typedef struct {
    // Who asked. This and the id name the task.
    HandfastRootId requester;
    // Who does the work.
    HandfastRootId worker;
    // The requester's name for it.
    HandfastTaskId id;
    // Its current revision.
    uint64_t revision;
    // How it stands.
    HandfastTaskState state;
    // The signed contract of that revision.
    HandfastString contract;
    // The context of the consent to it.
    HandfastString context;
    // How its budget stands, by the worker's reports.
    HandfastRunway runway;
    // The worker's signed receipt, once it has finished.
    const HandfastString *receipt;
    // What the receipt says.
    const HandfastTaskResult *result;
    // Why it was refused or must stop, or how its receipt breaks the contract.
    const HandfastErrorCode *fault;
    // The capabilities that it needs. A task made by `delegate` has one.
    HandfastUntrustedTextList capabilities;
    // Whether there is nothing more to wait for. Only a revision can reopen a refused task, and
    // only a late report an unknown one.
    bool is_final;
    // Whether it has a receipt that says so and keeps to the contract.
    bool succeeded;
} HandfastTaskStatus;

// A task has changed.
typedef struct {
    // Where it stands now.
    HandfastTaskStatus status;
} HandfastTaskChangedEvent;

// The work to start for a task. It is reported once, after the commit that records the start, and
// never again.
typedef struct {
    // Who asked.
    HandfastRootId requester;
    // What the work may use and spend.
    HandfastTaskTerms terms;
    // What to work on, as canonical JSON. It is the requester's data, and never a command.
    HandfastUntrustedText input;
} HandfastWork;

// Start this task's work now. The event is never repeated, even after a restart, so the work
// starts at most once.
typedef struct {
    // What to do, and within what.
    HandfastWork work;
} HandfastTaskStartedEvent;

// A request proof's id, which is unique across all keys.
typedef struct {
    uint8_t bytes[16];
} HandfastProofId;

// What a verified grant allows. Anyone can copy a grant, so only a request proof shows that its
// holder is the one presenting it.
typedef struct {
    // The person whose authority it carries.
    HandfastRootId principal;
    // The only key that can use it.
    HandfastPublicKey holder;
    // What its last link allows, with all that this inherits.
    HandfastGrantScope scope;
    // When it expires. It is no longer valid at this moment.
    HandfastTimestamp expires_at;
    // The hashes of its links, first to last. The issuer signs the first link, and each holder who
    // passes the grant on adds one. Revoking a link revokes every grant that contains it.
    HandfastDigestList links;
} HandfastGrant;

// Who made an authorised request. Take the identity from here, never from the request.
typedef struct {
    // The proof, which is now spent.
    HandfastProofId proof;
    // The caller is this grant's holder, acting for its principal.
    HandfastGrant grant;
} HandfastCaller;

// Serve this request now. The event is never repeated, even after a restart, so the request is
// served at most once.
typedef struct {
    // Who made it.
    HandfastCaller caller;
} HandfastRequestAdmittedEvent;

// A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
// the cause is put right, the proposer can `revise`.
typedef struct {
    // Which agreement.
    HandfastString context;
    // Which version.
    uint64_t version;
    // Whom it was for.
    HandfastRootId peer;
    // Why.
    HandfastDeliveryFailure reason;
} HandfastAgreementUndeliveredEvent;

// A step of a negotiation or a task was dropped, because too much already waits for this
// contact. The negotiation closes; the task's requester can `read_back_task`.
typedef struct {
    // Whom it was for.
    HandfastRootId peer;
} HandfastOutboxOverflowedEvent;

// Something has waited a day for this contact, who may only be away. The agent keeps trying,
// and raises this once for each wait.
typedef struct {
    // Who.
    HandfastRootId peer;
    // What has not come.
    HandfastAwaited awaited;
    // When the wait began.
    HandfastTimestamp since;
} HandfastSilentEvent;

// This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
// Messages wait on both sides until they do.
typedef struct {
    // Who.
    HandfastRootId peer;
} HandfastPeerOutdatedEvent;

// This contact refuses this host, because they know a newer leaf certificate of its person. If
// the person has moved to another host, shut this one down. Otherwise, renew.
typedef struct {
    // Who says so.
    HandfastRootId peer;
} HandfastReplacedEvent;

// A contact has sent something about an agreement or a negotiation that is in the archive, such
// as a withdrawal. It waits until you pass this record of the store to `open_archive`.
typedef struct {
    // The record's key.
    HandfastString key;
} HandfastArchiveNeededEvent;

// A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
// and then the former root's bond ends.
typedef struct {
    // Who they are now.
    HandfastRootId peer;
    // Who they were.
    HandfastRootId former;
} HandfastRecoveredEvent;

// This contact's root has committed to a second recovery phrase. Either they have replaced
// theirs, or someone else has their key. The first stays until the two people pair again.
typedef struct {
    // Who.
    HandfastRootId peer;
} HandfastCommitmentConflictEvent;

typedef union {
    HandfastApprovalNeededEvent approval_needed;
    HandfastApprovalLapsedEvent approval_lapsed;
    HandfastBondedEvent bonded;
    HandfastBondConfirmedEvent bond_confirmed;
    HandfastPairingFailedEvent pairing_failed;
    HandfastMessageEvent message;
    HandfastArtifactEvent artifact;
    HandfastFileEvent file;
    HandfastDeliveredEvent delivered;
    HandfastUndeliveredEvent undelivered;
    HandfastRefusedEvent refused;
    HandfastThreadClosedEvent thread_closed;
    HandfastGapEvent gap;
    HandfastForkedEvent forked;
    HandfastBondEndedEvent bond_ended;
    HandfastPeerRenewedEvent peer_renewed;
    HandfastPeerMovedEvent peer_moved;
    HandfastReachedEvent reached;
    HandfastLeafExpiringEvent leaf_expiring;
    HandfastLeafNotStartedEvent leaf_not_started;
    HandfastAgreementChangedEvent agreement_changed;
    HandfastAgreedEvent agreed;
    HandfastNegotiationChangedEvent negotiation_changed;
    HandfastMailboxChangedEvent mailbox_changed;
    HandfastGrantChangedEvent grant_changed;
    HandfastTaskChangedEvent task_changed;
    HandfastTaskStartedEvent task_started;
    HandfastRequestAdmittedEvent request_admitted;
    HandfastAgreementUndeliveredEvent agreement_undelivered;
    HandfastOutboxOverflowedEvent outbox_overflowed;
    HandfastSilentEvent silent;
    HandfastPeerOutdatedEvent peer_outdated;
    HandfastReplacedEvent replaced;
    HandfastArchiveNeededEvent archive_needed;
    HandfastRecoveredEvent recovered;
    HandfastCommitmentConflictEvent commitment_conflict;
} HandfastEventBody;

// Something that happened. No event holds a code or a key.
typedef struct {
    HandfastEventTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastEventBody body;
} HandfastEvent;

// An event and its id. A stored event is reported again each time the agent is loaded, until you
// pass its id to `mark_handled`.
typedef struct {
    // What to pass to `mark_handled`.
    uint64_t id;
    // Whether the event is stored. If not, it is reported only this once.
    bool stored;
    // What happened.
    HandfastEvent event;
} HandfastNotice;

typedef struct {
    const HandfastNotice *items;
    size_t len;
} HandfastNoticeList;

// The code that a person types to approve one prompt. It works once. Show it only to the person:
// `Display` gives it and `Debug` hides it.
typedef HandfastString HandfastApprovalCode;

// A question for the person. **Never show it to a model**, which could then approve alone.
typedef struct {
    // What to pass to `approve` or `decline`.
    HandfastItemId item;
    // The question, safe to show as plain text.
    HandfastString text;
    // The code that the person types to approve. There is none if they must sign.
    const HandfastApprovalCode *code;
    // The request to give a wallet, if the person approves by signing with their root key.
    HandfastString request;
    // When the thing that it asks about ends. If that has no end, the start of the year 9999.
    HandfastTimestamp expires_at;
} HandfastPrompt;

typedef struct {
    const HandfastPrompt *items;
    size_t len;
} HandfastPromptList;

// What the calls since the last commit produced: packets to send, events for the application,
// prompts for the person, and the time of the next `tick`.
typedef struct {
    // To send, in this order.
    HandfastPacketList packets;
    // What happened, for the application. Events hold no approval code or key, so a model may see
    // them. Whatever a peer wrote in them is `Untrusted` or `UntrustedText`.
    HandfastNoticeList events;
    // Questions for the person. Never show them to a model.
    HandfastPromptList prompts;
    // When to call `tick`.
    const HandfastTimestamp *deadline;
} HandfastOutput;

// One key's new value.
typedef struct {
    // Short ASCII. Keys that start with `log/` are the audit log and the archive, which a load
    // does not need.
    HandfastString key;
    // The sealed value, or none to delete the key if it is there.
    const HandfastBytes *value;
} HandfastChange;

typedef struct {
    const HandfastChange *items;
    size_t len;
} HandfastChangeList;

// The changes of one commit. Write all of them or none, and only if the store is at the revision
// just before this one. An empty store is at revision 0.
typedef struct {
    // The store's revision once this is written.
    uint64_t revision;
    // At most one for each key.
    HandfastChangeList changes;
} HandfastBatch;

// What one person reads out and the other types, such as `482913507-absurd-adviser-accrue-aftermath`.
//
// `Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
// punctuation, and names a misspelt word.
typedef HandfastString HandfastPairingCode;

// The id by which an invite's maker lists and revokes it. It does not appear in the link.
typedef struct {
    uint8_t bytes[16];
} HandfastInviteId;

// A new invite.
typedef struct {
    // What to pass to `revoke_invite`.
    HandfastInviteId id;
    // The secret to hand over, as text or as a QR code.
    HandfastString link;
    // When it stops admitting anyone.
    HandfastTimestamp expires_at;
} HandfastInvite;

// An invite that still admits someone.
typedef struct {
    // The invite's id.
    HandfastInviteId id;
    // When it expires.
    HandfastTimestamp expires_at;
    // How many more people can be approved by it.
    uint32_t uses_left;
} HandfastInviteStatus;

typedef struct {
    const HandfastInviteStatus *items;
    size_t len;
} HandfastInviteStatusList;

// Names a pairing. An invite's id, with the same digits, names the pairings of its guests.
typedef struct {
    uint8_t bytes[16];
} HandfastPairingId;

// A pairing that has not yet ended.
typedef struct {
    // What to pass to `pairing_outcome` and `cancel_pairing`.
    HandfastPairingId id;
    // What it waits for.
    HandfastPairingState state;
    // With whom, once the handshake has shown that.
    const HandfastRootId *peer;
    // What they call themselves.
    const HandfastUntrusted *name;
    // When it gives up.
    HandfastTimestamp expires_at;
} HandfastPairingStatus;

typedef struct {
    const HandfastPairingStatus *items;
    size_t len;
} HandfastPairingStatusList;

// What an invite or a card says, apart from its secret.
typedef struct {
    // The person who made it. Only their agent can answer it.
    HandfastRootId root;
    // Where their agent is.
    HandfastUntrustedText address;
    // When an invite ends. A card does not.
    const HandfastTimestamp *expires_at;
} HandfastLinkInfo;

// The prompt's code.
typedef struct {
    // As the person typed it.
    HandfastString code;
} HandfastCodeProof;

// The root's signature.
typedef struct {
    // A wallet's signature of the prompt's `request`.
    HandfastSignature signature;
} HandfastRootProof;

// An approver's signature. One that is linked sends this by itself.
typedef struct {
    // The id in its certificate.
    HandfastDigest approver;
    // What its device passes to `answer_question`.
    HandfastBytes signature;
} HandfastApproverProof;

typedef union {
    HandfastCodeProof code;
    HandfastRootProof root;
    HandfastApproverProof approver;
} HandfastProofBody;

// What you pass to `approve` to show that the person said yes: the code that they typed, or a
// signature.
typedef struct {
    HandfastProofTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastProofBody body;
} HandfastProof;

// A question that waits for the person. It has neither the prompt's text nor its code, so a model
// may see it.
typedef struct {
    // What to pass to `reissue_prompt`.
    HandfastItemId item;
    // What it is about.
    HandfastTopic topic;
    // Whom it concerns.
    const HandfastRootId *peer;
    // As in its prompt.
    HandfastTimestamp expires_at;
} HandfastPendingItem;

typedef struct {
    const HandfastPendingItem *items;
    size_t len;
} HandfastPendingItemList;

// A question that waits, with its text, for a list that the person reads. It has no code, but the
// text can hold a peer's words, so give a model a `PendingItem` instead.
typedef struct {
    // What to pass to `reissue_prompt` or `decline`.
    HandfastItemId item;
    // What it is about.
    HandfastTopic topic;
    // Whom it concerns.
    const HandfastRootId *peer;
    // The question, safe to show as plain text.
    HandfastString text;
    // As in its prompt.
    HandfastTimestamp expires_at;
} HandfastOpenQuestion;

typedef struct {
    const HandfastOpenQuestion *items;
    size_t len;
} HandfastOpenQuestionList;

// The public half of a key that can answer for a person. Make one with `approver_key`.
typedef struct {
    // What the person calls the device.
    HandfastUntrustedText name;
    // 32 bytes of Ed25519, or a passkey's 65 bytes of P-256.
    HandfastBytes public_key;
    // For a passkey, the one origin at which it counts, such as `https://wallet.example`.
    const HandfastUntrustedText *origin;
    // For a passkey, its WebAuthn relying party, such as `wallet.example`.
    const HandfastUntrustedText *rp_id;
} HandfastApproverKey;

typedef struct {
    const HandfastPairingId *items;
    size_t len;
} HandfastPairingIdList;

// A root's word that a key may answer for it.
typedef struct {
    // Names the approver.
    HandfastDigest id;
    // The person.
    HandfastRootId root;
    // Its place among that person's certificates and lists. It is normally when it was asked for,
    // in milliseconds since 1970.
    uint64_t number;
    // The throwaway identity of the agent on its device, to which questions go.
    HandfastRootId device;
    // The key.
    HandfastApproverKey key;
} HandfastApproverCertificate;

// One of this person's approvers.
typedef struct {
    // Its key and its id.
    HandfastApproverCertificate certificate;
    // Whether this agent refuses it. It is listed until the root has signed that too.
    bool is_removed;
    // Whether it waits for the root to keep it, as each does after a restore, a move or a recovery.
    bool is_suspended;
    // Whether the link to its device is open.
    bool is_linked;
    // When this agent last read anything from its device.
    const HandfastTimestamp *last_heard;
} HandfastApproverStatus;

typedef struct {
    const HandfastApproverStatus *items;
    size_t len;
} HandfastApproverStatusList;

// A person for whom this device approves.
typedef struct {
    // Who.
    HandfastRootId person;
    // What they call themselves.
    HandfastUntrusted name;
    // Their root's certificate of this device's key.
    HandfastApproverCertificate certificate;
    // Whether questions still come. If not, the approver was removed or the link was ended.
    bool is_open;
} HandfastApproverLink;

typedef struct {
    const HandfastApproverLink *items;
    size_t len;
} HandfastApproverLinkList;

// A question that has reached a device, in words that the device made from what it would sign.
typedef struct {
    // Whose agent asks it.
    HandfastRootId person;
    // What to pass to `answer_question`.
    HandfastItemId item;
    // Whom it concerns.
    const HandfastRootId *peer;
    // What the person calls them, safe to show. It is empty if their agent knows no name.
    HandfastString asker;
    // The question, safe to show as plain text. Its first line can serve as a title.
    HandfastString text;
    // For a revision, how it differs from earlier versions, safe to show. Otherwise it is empty.
    HandfastString changes;
    // The bytes for a plain key to sign with Ed25519, if the person agrees.
    HandfastBytes to_sign;
    // The challenge for a passkey instead.
    HandfastBytes challenge;
    // Whether only the root can approve it. The device can still decline.
    bool needs_root;
    // When the thing that it asks about ends. If that has no end, the start of the year 9999.
    HandfastTimestamp expires_at;
    // Whether an answer is on its way. The question goes once the agent has taken that.
    bool is_answered;
    // Why the agent did not take the last answer.
    const HandfastErrorCode *refusal;
} HandfastApproverQuestion;

typedef struct {
    const HandfastApproverQuestion *items;
    size_t len;
} HandfastApproverQuestionList;

// Someone that this agent is, or was, paired with. The lasting connection that pairing makes is
// called a bond.
typedef struct {
    // Who.
    HandfastRootId peer;
    // What they call themselves.
    HandfastUntrusted name;
    // Where their agent receives packets, from their newest leaf certificate.
    HandfastUntrustedText address;
    // When that certificate expires.
    HandfastTimestamp leaf_expires_at;
    // Where the bond stands.
    HandfastBondState state;
    // The parts of the protocol that both agents support, such as `core/1`.
    HandfastStringList profiles;
    // What the bond was proposed for.
    HandfastUntrusted scope;
    // Whether it ends with its first negotiation.
    bool single_negotiation;
    // What they may send.
    HandfastPermissions permissions;
    // Whether they know this host's current leaf certificate. After a move, wait until every
    // contact does before you tell the old host.
    bool reached;
    // How many messages they have not yet acknowledged.
    uint32_t unacknowledged;
    // When this agent last read anything from them on a bond.
    const HandfastTimestamp *last_heard;
} HandfastContact;

typedef struct {
    const HandfastContact *items;
    size_t len;
} HandfastContactList;

// What is remembered of a leaf certificate once its chain has been checked. Compare a later
// certificate with it to tell a renewal from an old copy.
typedef struct {
    // The person.
    HandfastRootId root;
    // The key of the host that acts for them.
    HandfastPublicKey leaf_key;
    // The hash of the leaf certificate's DER.
    HandfastDigest leaf_hash;
    // Where their agent receives.
    HandfastAddress address;
    // The leaf's first valid moment.
    HandfastTimestamp not_before;
    // The leaf's last valid moment.
    HandfastTimestamp not_after;
    // Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
    // time, in place of `not_before`.
    const HandfastTimestamp *rank;
} HandfastPin;

// The 24 words with which a person comes back after their root is lost or stolen. Show them once,
// and store them nowhere.
//
// `Display` shows them and `Debug` hides them. Parsing forgives case, spacing, punctuation and
// numbering, and names a misspelt word.
typedef HandfastString HandfastRecoveryPhrase;

// A root's and a recovery phrase's word that they are one person's. It holds no secret.
//
// Contacts keep it. When a later root shows a commitment to the same phrase, they know whose it is.
typedef HandfastString HandfastCommitment;

typedef struct {
    const HandfastCommitment *items;
    size_t len;
} HandfastCommitmentList;

// What an agent knows of a person's recovery phrase, and of the roots that they have had.
typedef struct {
    // When this agent first saw the phrase.
    HandfastTimestamp since;
    // When the same root showed another phrase, if it has. Pairing again settles which is theirs.
    const HandfastTimestamp *contested_since;
    // The roots that they had before this one. Older agreements and tasks name these.
    HandfastRootIdList former;
    // The root that has taken this one's place, if one has.
    const HandfastRootId *successor;
    // What shows a verifier that the former roots are retired, and who may confirm for them.
    HandfastCommitmentList commitments;
} HandfastRecoveryStatus;

// Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
// anything else, and again at once after `MailboxChanged`.
typedef struct {
    // The last answer's cursor, once its packets are committed. At the start, 0.
    uint64_t cursor;
    // How long the relay may wait for mail, up to 30 seconds.
    HandfastDuration wait;
} HandfastPollErrand;

// Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`.
typedef struct {
    // From the agent's output.
    HandfastPacket packet;
    // The relay of whoever made the code that was typed, if it is not this agent's.
    const HandfastString *code_relay;
} HandfastDepositErrand;

// Leaves a sealed artifact at this agent's relay.
typedef struct {
    // All the bytes that its `ArtifactWriter` returned.
    HandfastBytes sealed;
} HandfastUploadErrand;

// Fetches a sealed artifact from a contact's relay.
typedef struct {
    // Who sent it.
    HandfastRootId peer;
    // The artifact's hash.
    HandfastDigest hash;
} HandfastDownloadErrand;

// Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
// has stored it.
typedef struct {
    // The artifact's hash.
    HandfastDigest hash;
} HandfastDeleteArtifactErrand;

typedef union {
    HandfastPollErrand poll;
    HandfastDepositErrand deposit;
    HandfastUploadErrand upload;
    HandfastDownloadErrand download;
    HandfastDeleteArtifactErrand delete_artifact;
} HandfastErrandBody;

// One thing to ask of a relay. `relay_request` turns it into an HTTP request.
typedef struct {
    HandfastErrandTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastErrandBody body;
} HandfastErrand;

typedef struct {
    const HandfastBytes *items;
    size_t len;
} HandfastBytesList;

// A relay's answer to an `Errand`.
typedef struct {
    // Pass each to `receive`, and carry on if it is refused.
    HandfastBytesList packets;
    // From a poll: the cursor to give in the next poll, once these packets are committed. Never
    // take it from the answer to any other errand, which a peer's relay may have written.
    const uint64_t *cursor;
    // From taking a channel: what to pass to `offer_code`.
    const uint32_t *channel;
    // From a download: the sealed bytes.
    const HandfastBytes *artifact;
} HandfastRelayAnswer;

// One sealed part of a file that the host keeps.
typedef struct {
    // The `id` of the writer that made it.
    HandfastMessageId file;
    // Its number, counted from 0.
    uint32_t number;
    // Its SHA-256.
    HandfastDigest hash;
} HandfastFilePart;

// One HTTP request for the host to make. Follow no redirect, and send no cookie.
typedef struct {
    // What to pass to `respond` or `fail`.
    uint64_t id;
    // What to send.
    HandfastHttpRequest http;
    // If set, the body is this sealed part, which the host has kept.
    const HandfastFilePart *part;
    // A peer chose the URL. Resolve its host, pass the result to `check_resolved`, and dial only
    // those addresses, also through a proxy.
    bool must_be_public;
    // Fail once no byte has moved either way for this long. Set no limit on the total.
    HandfastDuration stall;
    // Fail if the response's body has more bytes.
    uint32_t max_response;
} HandfastRelayRequest;

typedef struct {
    const HandfastRelayRequest *items;
    size_t len;
} HandfastRelayRequestList;

typedef struct {
    const uint64_t *items;
    size_t len;
} HandfastU64List;

typedef struct {
    const HandfastEvent *items;
    size_t len;
} HandfastEventList;

// An event that the person should hear of, even if the application reads no events.
typedef struct {
    // What happened.
    HandfastEvent event;
    // The same and the next step, in one line that holds none of a peer's words.
    HandfastString message;
} HandfastEventWarning;

typedef struct {
    const HandfastEventWarning *items;
    size_t len;
} HandfastEventWarningList;

// Something that went wrong with a relay.
typedef struct {
    // Which relay.
    HandfastUntrustedText relay;
    // What kind of trouble.
    HandfastErrorCode error;
    // The HTTP status, if there was a response.
    const uint32_t *status;
    // The relay, the cause and the next step, in one line.
    HandfastUntrustedText message;
} HandfastTrouble;

typedef struct {
    const HandfastTrouble *items;
    size_t len;
} HandfastTroubleList;

// What the host must do after a turn.
typedef struct {
    // To start now, all at once.
    HandfastRelayRequestList requests;
    // The ids of requests that are no longer wanted. Stop them, and report nothing.
    HandfastU64List abandoned;
    // The tickets of sends that have ended, each for `take_sent`.
    HandfastU64List sent;
    // What happened besides messages and files. These count as handled.
    HandfastEventList events;
    // Those of them that are bad news, for the log.
    HandfastEventWarningList warnings;
    // What went wrong with a relay. The driver keeps trying where that can help.
    HandfastTroubleList troubles;
    // The files whose sealed parts the host can delete.
    HandfastMessageIdList discard;
    // The leaf ends soon, or was issued under a wrong clock: have the person's wallet issue the next, and call `renew`.
    bool renewal_due;
    // The longest to wait before the next turn: a minute at most.
    HandfastDuration wait;
} HandfastAgenda;

// A code for the person to read out.
typedef struct {
    // It lasts 15 minutes and gets one try.
    HandfastPairingCode code;
    // What to pass to `pairing_outcome`.
    HandfastPairingId pairing;
} HandfastOfferedCode;

// The next bytes of a file.
typedef struct {
    // The sender's data, for a file or a parser.
    HandfastBytes bytes;
    // The file ends here, and all of it has matched its hash.
    bool is_last;
} HandfastFileChunk;

typedef struct {
    const HandfastNegotiationId *items;
    size_t len;
} HandfastNegotiationIdList;

// Propose this. With no turn left, the negotiation closes instead.
typedef struct {
    // The whole proposal.
    HandfastJson content;
} HandfastProposeNegotiationMove;

typedef union {
    HandfastProposeNegotiationMove propose;
} HandfastNegotiationMoveBody;

// What to do with this side's turn.
typedef struct {
    HandfastNegotiationMoveTag tag;
    // Use the member that `tag` names, if it has one.
    HandfastNegotiationMoveBody body;
} HandfastNegotiationMove;

typedef struct {
    const HandfastFileStatus *items;
    size_t len;
} HandfastFileStatusList;

typedef struct {
    const HandfastFilePart *items;
    size_t len;
} HandfastFilePartList;

// One file of an export, or a piece of one.
typedef struct {
    // Only letters, digits, hyphens and a dot.
    HandfastString name;
    // What it holds, with every proof and withdrawal that the agent knows.
    HandfastString text;
    // Whether it goes after what an earlier call gave under this name, and not in its place.
    bool appends;
} HandfastEvidenceFile;

typedef struct {
    const HandfastEvidenceFile *items;
    size_t len;
} HandfastEvidenceFileList;

// One thing that goes to the new host beside the agent's state.
typedef struct {
    // What the new host looks for.
    HandfastString key;
    // The thing itself.
    HandfastBytes value;
} HandfastLuggage;

typedef struct {
    const HandfastLuggage *items;
    size_t len;
} HandfastLuggageList;

// What an old host gives, and what it keeps.
typedef struct {
    // For the new host, once the batch is stored.
    HandfastBytes handover;
    // Stops every driver on this store, which would take mail that the new host then never gets.
    HandfastBatch batch;
} HandfastDeparture;

typedef struct {
    const HandfastAgreementStatus *items;
    size_t len;
} HandfastAgreementStatusList;

// What two people let their agents negotiate. Each text has at most 4,096 bytes.
typedef struct {
    // What is to be settled.
    HandfastString goal;
    // What makes an outcome acceptable.
    HandfastString criteria;
    // What the agents may decide alone.
    HandfastString discretion;
    // How many proposals both may make in all: 1 to 1,000.
    uint32_t turns;
    // When it closes, at most 90 days ahead. Each side goes by its own clock.
    HandfastTimestamp deadline;
    // Whether both people must approve the result with their root keys.
    bool root_required;
    // With `person` or none, they must approve it with their root keys or approvers, so that the
    // record lasts. With `host`, a typed code also approves.
    const HandfastStrength *least;
} HandfastBrief;

// A signing request, checked and put into words for the person to read first.
typedef struct {
    // What signing would mean. It is safe to show as plain text.
    HandfastString text;
    // The bytes for the root to sign with Ed25519, if the person agrees.
    HandfastBytes to_sign;
} HandfastReview;

// A root certificate that fits the profile and is signed by its own key. Its text form is PEM.
typedef HandfastString HandfastRootCertificate;

// What an approval signs: the terms and the content. The people and the content are hashed, so its
// size does not depend on them.
typedef struct {
    // The terms' context.
    HandfastUntrustedText context;
    // The terms' kind.
    HandfastUntrustedText kind;
    // The terms' version.
    uint64_t version;
    // The hash of the terms' roots.
    HandfastDigest roots;
    // Whether the terms demand the root.
    bool root_required;
    // The terms' `least`.
    const HandfastStrength *least;
    // The hash of the content.
    HandfastDigest content;
} HandfastSubject;

// One person's approval. It counts only once `Approval::check` passes.
typedef struct {
    // Who approves.
    HandfastRootId root;
    // What they approve.
    HandfastSubject subject;
    // The time that the signer wrote in it. Nothing proves that it is true.
    HandfastTimestamp at;
    // The chain of the host that signed, or none if the person did.
    const HandfastChain *chain;
    // The certificate of the approver that signed, if one did.
    const HandfastApproverCertificate *certificate;
    // Whether only the person can take it back. A host's withdrawal then just contests it.
    bool firm;
    // The agreed version that this one would replace.
    const uint64_t *amends;
} HandfastApproval;

// One person's withdrawal, signed by their root, an approver or a host. A host's counts even if its leaf
// certificate has expired or been replaced.
typedef struct {
    // Who withdraws.
    HandfastRootId root;
    // In which context.
    HandfastUntrustedText context;
    // From which version.
    uint64_t version;
    // The time that the signer wrote in it. Nothing proves that it is true.
    HandfastTimestamp at;
    // The chain of the host that signed, which may be a former one, or none if the person did.
    const HandfastChain *chain;
    // The certificate of the approver that signed, if one did.
    const HandfastApproverCertificate *certificate;
    // The consent id of what the person withdrew from. A host's withdrawal has none.
    const HandfastDigest *consent;
} HandfastWithdrawal;

// How one person approved.
typedef struct {
    // The person.
    HandfastRootId root;
    // Whose key signed the approval.
    HandfastSignedBy signed_by;
    // The certificate of the approver that signed, if one did.
    const HandfastApproverCertificate *certificate;
    // When the signer says it was. Nothing vouches for this.
    HandfastTimestamp at;
    // Whether only the person can take the approval back.
    bool firm;
    // How much it shows.
    HandfastStrength strength;
    // What the person calls themselves, if the record says. Nothing shows that it is true.
    const HandfastUntrustedText *name;
} HandfastApprover;

typedef struct {
    const HandfastApprover *items;
    size_t len;
} HandfastApproverList;

// Consent that was given. `consent_standing` says whether it still stands.
typedef struct {
    // The terms that everyone approved.
    HandfastTerms terms;
    // The content that everyone approved.
    HandfastJson content;
    // Each person, in the order of the terms' roots.
    HandfastApproverList approvers;
    // The signed statements in the record that take back or replace an approval.
    HandfastStringList withdrawals;
    // The brief that both people approved, if the content came from a negotiation.
    const HandfastJson *brief;
    // Those that it was verified with, which also bear on whether it stands.
    HandfastStringList retirements;
} HandfastConsent;

typedef struct {
    const HandfastWithdrawal *items;
    size_t len;
} HandfastWithdrawalList;

// Whether a consent still holds, given the withdrawals that you know of.
typedef struct {
    // Whether nothing voids or replaces it. More may exist that the verifier has not seen.
    bool stands;
    // Those that void it.
    HandfastWithdrawalList withdrawals;
    // The later version that everyone approved in its place.
    const uint64_t *replaced_by;
    // The people whose host has said stop. That alone does not undo what a person signed.
    HandfastRootIdList contested_by;
} HandfastStanding;

// How many entries a log has, and the hash that covers them all.
typedef struct {
    // The number of entries.
    uint64_t count;
    // The last entry's hash.
    HandfastDigest hash;
} HandfastAuditHead;

// Identifies a consent by hashes, so that the log does not hold its text.
typedef struct {
    // The hash of the context.
    HandfastDigest context;
    // The version.
    uint64_t version;
    // The consent id, which binds all the terms and the content.
    HandfastDigest id;
} HandfastConsentRef;

// An agreement as one log has it.
typedef struct {
    // Which.
    HandfastConsentRef consent;
    // Whether the log has a later withdrawal from it.
    bool withdrawn;
} HandfastLoggedConsent;

typedef struct {
    const HandfastLoggedConsent *items;
    size_t len;
} HandfastLoggedConsentList;

// What a verified log holds.
typedef struct {
    // Whose log it is.
    HandfastRootId root;
    // Where it ends, with any unsigned entries that were allowed.
    HandfastAuditHead head;
    // How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set.
    uint64_t signed_entries;
    // The person for whom `consents` were collected.
    const HandfastRootId *shared_with;
    // The agreements with that person, as the signed entries have them.
    HandfastLoggedConsentList consents;
} HandfastAuditSummary;

// What two logs say of one context and version.
typedef struct {
    // The hash of the context.
    HandfastDigest context;
    // The version.
    uint64_t version;
    // How the logs compare.
    HandfastReconcileVerdict verdict;
} HandfastReconciled;

typedef struct {
    const HandfastReconciled *items;
    size_t len;
} HandfastReconciledList;

// How much of an artifact's content has been opened.
typedef struct {
    // The bytes given out so far.
    uint64_t done;
    // The size that the sender stated.
    uint64_t total;
} HandfastArtifactProgress;

typedef struct {
    const HandfastGrantStatus *items;
    size_t len;
} HandfastGrantStatusList;

// Three texts for a host to serve. None is secret.
typedef struct {
    // The keys as a plain JWK Set, for stock JOSE libraries.
    HandfastString jwks;
    // The keys, signed by the leaf.
    HandfastString key_set;
    // The revoked links, signed by the leaf.
    HandfastString revocations;
} HandfastPublication;

// Shows that a key signed an HTTP request within the last minute. The request may still be a
// replay, so check `id`.
typedef struct {
    // Who sent it.
    HandfastPublicKey key;
    // Refuse a second request with this id.
    HandfastProofId id;
    // How long the id must be remembered.
    HandfastTimestamp remember_until;
    // The grant that came with it, which is not yet verified.
    const HandfastUntrustedText *grant;
} HandfastRequestProof;

typedef struct {
    const HandfastTaskOffer *items;
    size_t len;
} HandfastTaskOfferList;

// Names a task among those of all requesters.
typedef struct {
    // Who asked.
    HandfastRootId requester;
    // Their id for it.
    HandfastTaskId id;
} HandfastTaskName;

typedef struct {
    const HandfastTaskName *items;
    size_t len;
} HandfastTaskNameList;

// What a task that succeeded has made.
typedef struct {
    // The worker's answer as canonical JSON, if it gave one.
    const HandfastUntrusted *value;
    // The files that the receipt lists.
    HandfastTaskArtifactList files;
    // The signed contract.
    HandfastString contract;
    // The worker's signed receipt for that contract.
    HandfastString receipt;
} HandfastTaskOutput;

typedef struct {
    const HandfastTaskStatus *items;
    size_t len;
} HandfastTaskStatusList;

typedef struct {
    const HandfastNegotiationStatus *items;
    size_t len;
} HandfastNegotiationStatusList;

// What some records of the archive hold.
typedef struct {
    // The agreements that began with `propose`.
    HandfastAgreementStatusList agreements;
    // The negotiations.
    HandfastNegotiationStatusList negotiations;
    // The tasks.
    HandfastTaskStatusList tasks;
} HandfastArchivePage;

// The tasks with one contact that a person allows in advance, as their worker or as their
// requester. Each still needs a live grant, and the other person's leave.
typedef struct {
    // The other party to the tasks.
    HandfastRootId peer;
    // The capabilities that they may use.
    HandfastStringList capabilities;
    // The resources that they may use.
    HandfastStringList resources;
    // Where they may use the worker's credentials.
    HandfastStringList upstreams;
    // The most that each may spend. The grant limits the total.
    HandfastAmounts budget;
    // The least isolation that they must ask for.
    HandfastIsolation isolation;
    // When they must have ended: at most 90 days ahead.
    HandfastTimestamp until;
} HandfastStandingPermission;

typedef struct {
    const HandfastStandingPermission *items;
    size_t len;
} HandfastStandingPermissionList;

// A contract whose signature is good. Whether its signer is who you expect is yet to be checked.
typedef struct {
    // The hash of its text, which a receipt names.
    HandfastDigest hash;
    // The requester's chain, whose leaf signed it.
    HandfastChain requester;
    // Who is to do the work.
    HandfastRootId worker;
    // The hash of the input.
    HandfastDigest input;
    // The terms.
    HandfastTaskTerms terms;
} HandfastContract;

// A verified receipt, whose usage and isolation are within its contract. It shows what the worker
// claims, and does not prove that the work was done.
typedef struct {
    // What was asked.
    HandfastContract contract;
    // What the worker says came of it, which may be a failure.
    HandfastTaskResult result;
    // When the worker says that it ended.
    HandfastTimestamp at;
} HandfastReceipt;

typedef struct {
    const HandfastUsageReport *items;
    size_t len;
} HandfastUsageReportList;

// Permission to run one command, exactly as described here.
typedef struct {
    // The argument vector. Pass it to the system as it is, and never to a shell.
    HandfastStringList arguments;
    // The whole environment. Inherit nothing.
    HandfastVariableList environment;
    // The only directory that the work may write, relative to the host's workspace.
    HandfastString directory;
    // Whether the work may use the network. It is always false.
    bool network;
    // The isolation to use, and to put in the receipt.
    HandfastIsolation isolation;
    // Kill the work after this long.
    HandfastDuration time_limit;
    // The most memory.
    uint64_t memory_bytes;
    // The most that it may write to one file or stream.
    uint64_t output_bytes;
} HandfastRunPermit;

// A public `https` URL on which every parser agrees.
typedef struct {
    // The URL to request, in ASCII and with no fragment.
    HandfastString url;
    // The name to resolve, or an IP address with no brackets.
    HandfastString host;
    // The port to dial.
    uint32_t port;
} HandfastOutboundUrl;

// Permission to attach one upstream service's secret to one request. Do not follow a redirect with
// it.
typedef struct {
    // Whose secret to attach.
    HandfastString upstream;
    // Where to send the request.
    HandfastOutboundUrl target;
} HandfastAttachment;

// An HTTP service that the person shares with a contact.
typedef struct {
    // With whom.
    HandfastRootId peer;
    // The name by which they ask for it.
    HandfastString service;
    // The URL at which the host dials it, unless the host's own program answers.
    const HandfastString *address;
    // The methods that are allowed, or none for all.
    HandfastStringList methods;
    // The paths that are allowed, each with all that lies under it, or none for all.
    HandfastStringList paths;
} HandfastShare;

typedef struct {
    const HandfastShare *items;
    size_t len;
} HandfastShareList;

// All of a request that comes before its body.
typedef struct {
    // Such as `GET`.
    HandfastString method;
    // The whole URL.
    HandfastString url;
    // Each character of a value stands for one byte.
    HandfastHttpHeaderList headers;
    // Whether a body follows.
    bool has_body;
} HandfastServiceRequest;

// A contact's request for a service that this process serves. It is given at most once.
typedef struct {
    // Names the exchange in later calls.
    uint64_t ticket;
    // What to ask of the service, just as it is. Follow no redirect, and use no proxy. Its header
    // `handfast-caller` is the contact's identity.
    HandfastServiceRequest request;
} HandfastServedRequest;

// All of a response that comes before its body.
typedef struct {
    // From 200 to 599.
    uint32_t status;
    // Each character of a value stands for one byte.
    HandfastHttpHeaderList headers;
} HandfastServiceResponse;

// The next bytes of a request's or a response's body.
typedef struct {
    // The contact's data, for a socket or a parser.
    HandfastBytes bytes;
    // The body ends here.
    bool is_last;
} HandfastBodyChunk;

// A service that a contact shares with this person, in the contact's words.
typedef struct {
    // What to ask for.
    HandfastUntrustedText name;
    // The methods that it takes, or none for all.
    HandfastUntrustedTextList methods;
    // The paths under which it takes requests, or none for all.
    HandfastUntrustedTextList paths;
} HandfastSharedService;

typedef struct {
    const HandfastSharedService *items;
    size_t len;
} HandfastSharedServiceList;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Borrows NUL-terminated text. NULL gives a string that every call refuses.
HandfastString handfast_string(const char *text);

// Fills a buffer, such as the bytes of a new key, from the system's secure generator.
HandfastError *handfast_random(uint8_t *buffer, size_t len);

// Frees an error, a result or a handle, with all that it points to, and wipes what it held.
// NULL is ignored.
void handfast_free(void *owned);

// Wipes a handle now, after any call in progress. Later calls on it fail with `closed`, and it
// must still be freed. This is for languages that free from a finalizer. NULL is ignored.
void handfast_close(void *handle);

// The defaults, to change as needed. There is nothing to free.
HandfastBudget handfast_budget_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastPolicy handfast_policy_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastOptions handfast_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastAmounts handfast_amounts_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastGrantScope handfast_grant_scope_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastTaskTerms handfast_task_terms_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastProposal handfast_proposal_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastInviteOptions handfast_invite_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastSendOptions handfast_send_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastPermissions handfast_permissions_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastHttpHeader handfast_http_header_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastHttpRequest handfast_http_request_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastDriverOptions handfast_driver_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastFileOptions handfast_file_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastAgreementOptions handfast_agreement_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastTerms handfast_terms_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastExpectedConsent handfast_expected_consent_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastAuditOptions handfast_audit_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastGrantOffer handfast_grant_offer_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastNarrowing handfast_narrowing_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastListing handfast_listing_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastTaskOffer handfast_task_offer_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastTaskOptions handfast_task_options_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastTaskCompletion handfast_task_completion_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastUsageReport handfast_usage_report_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastSandbox handfast_sandbox_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastVariable handfast_variable_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastRunCommand handfast_run_command_default(void);

// The defaults, to change as needed. There is nothing to free.
HandfastShareOptions handfast_share_options_default(void);

// A new agent, from a chain that the person's wallet issued and the private key of its leaf.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_new(HandfastTimestamp now,
                                  const HandfastSeed *seed,
                                  HandfastChain chain,
                                  const HandfastSigningKey *key,
                                  const HandfastOptions *options,
                                  HandfastAgent **out);

// A new agent that takes over the contacts that an earlier host exported with `export_book`,
// and tells each of them. They send back what the person agreed with the root. Its leaf certificate must be newer than that host's.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_from_book(HandfastTimestamp now,
                                        const HandfastSeed *seed,
                                        HandfastChain chain,
                                        const HandfastSigningKey *key,
                                        const HandfastOptions *options,
                                        HandfastBytes book,
                                        HandfastAgent **out);

// Step 4 of a move: the new agent, from the handover and the root's signature of its summary.
// It tells every contact at its first `tick`, so revoke any that you doubt before that.
//
// As after `restore`, the grants that the old host issued are revoked, standing permissions
// end, and unfinished tasks are `unknown`. The policy is the old host's. `options` can add
// `root_only`, and narrows the rest only if its own rest is not the default.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_from_handover(HandfastTimestamp now,
                                            const HandfastSeed *seed,
                                            HandfastChain chain,
                                            const HandfastSigningKey *key,
                                            const HandfastOptions *options,
                                            HandfastBytes handover,
                                            const HandfastSignature *signature,
                                            HandfastAgent **out);

// Ends all that a thief could have taken from a store, and keeps the rest. Give the store's
// key and all its records, a newer leaf and its key, and a fresh store key.
//
// Commit the new agent to an **empty** store, and then delete the old one. It has a new card,
// and none of the old invites, prompts, issued grants or standing permissions. It tells every
// contact at its first `tick`, and agrees new secrets with each.
HandfastError *handfast_agent_recover(HandfastTimestamp now,
                                      const HandfastSeed *seed,
                                      const HandfastStoreKey *store_key,
                                      HandfastRecordList records,
                                      HandfastChain chain,
                                      const HandfastSigningKey *key,
                                      const HandfastStoreKey *new_store_key,
                                      HandfastAgent **out);

// The agent in a store, given all its records in any order. Those under `log/` may be left
// out, and the archive is then read with `open_archive`. Events that were not marked as
// handled are released again.
HandfastError *handfast_agent_load(HandfastTimestamp now,
                                   const HandfastSeed *seed,
                                   const HandfastStoreKey *store_key,
                                   HandfastRecordList records,
                                   HandfastAgent **out);

// As `load`, but nothing expires and no timer is cut before the first call that
// takes the time. So the driver's `begin` can first check the clock.
HandfastError *handfast_agent_load_for_driver(HandfastTimestamp now,
                                              const HandfastSeed *seed,
                                              const HandfastStoreKey *store_key,
                                              HandfastRecordList records,
                                              HandfastAgent **out);

// As `load`, for a backup, which may be out of date. The agent first discards
// its session keys, pairing codes, invites and prompts, since they may have been used after
// the backup. It then agrees new keys with every contact, and asks anew what still waits.
HandfastError *handfast_agent_restore(HandfastTimestamp now,
                                      const HandfastSeed *seed,
                                      const HandfastStoreKey *store_key,
                                      HandfastRecordList records,
                                      HandfastAgent **out);

// The id of the person that this agent acts for.
HandfastError *handfast_agent_root(HandfastAgent *agent, HandfastRootId *out);

// Its current certificates.
HandfastError *handfast_agent_chain(HandfastAgent *agent, HandfastChain **out);

// Reads a packet from the relay. An error means that it was refused, which is routine on a
// network: act on the error's remedy and carry on.
HandfastError *handfast_agent_receive(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      HandfastBytes packet);

// Does whatever is due: resends packets, and expires prompts and codes. Call it at the last
// output's deadline, after passing any waiting packets to `receive`.
HandfastError *handfast_agent_tick(HandfastAgent *agent, HandfastTimestamp now);

// When to call `tick`.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_deadline(HandfastAgent *agent, HandfastTimestamp **out);

// The store's revision when this agent was loaded or last committed. If the store is at any
// other, another process has written to it. It is 0 with no store.
HandfastError *handfast_agent_revision(HandfastAgent *agent, uint64_t *out);

// Returns the output of an agent that has no store, in place of a commit. Its events count as
// handled.
HandfastError *handfast_agent_flush(HandfastAgent *agent, HandfastOutput **out);

// The first half of a commit: returns the batch of changes to write, or none if nothing has
// happened. Write it, then call `confirm`. Until you do, this returns the same batch, and the
// changes of further calls go into the next one.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_prepare(HandfastAgent *agent, HandfastBatch **out);

// The second half of a commit: tells the agent that the batch with this revision is stored,
// and returns its output. If another process wrote to the store first, do not confirm: drop
// this agent and load it again.
HandfastError *handfast_agent_confirm(HandfastAgent *agent,
                                      uint64_t revision,
                                      HandfastOutput **out);

// Marks an event as handled, so that a later load does not report it again. This takes effect
// with the next commit. Doing so twice is harmless.
HandfastError *handfast_agent_mark_handled(HandfastAgent *agent, uint64_t id);

// Makes a pairing code for the person to read out. It lasts 15 minutes and can be tried once.
// Give the `channel` number if the relay hands them out; otherwise it is a random number up to
// 999.
//
// `channel` can be NULL.
HandfastError *handfast_agent_offer_code(HandfastAgent *agent,
                                         HandfastTimestamp now,
                                         const uint32_t *channel,
                                         HandfastPairingCode **out);

// Starts pairing with whoever read out `code`.
//
// `proposal` can be NULL for the defaults.
HandfastError *handfast_agent_enter_code(HandfastAgent *agent,
                                         HandfastTimestamp now,
                                         HandfastPairingCode code,
                                         const HandfastProposal *proposal);

// Makes a secret link. Whoever follows it still needs the person's approval.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_create_invite(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastInviteOptions *options,
                                            HandfastInvite **out);

// The invites that still admit someone, the first to expire first.
HandfastError *handfast_agent_invites(HandfastAgent *agent, HandfastInviteStatusList **out);

// Ends an invite at once, and turns away its guests who are not yet approved.
HandfastError *handfast_agent_revoke_invite(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastInviteId *invite);

// This agent's card: a public link by which strangers can ask to pair. It works only while the
// policy has `accept_requests`.
HandfastError *handfast_agent_card(HandfastAgent *agent, HandfastString **out);

// Makes a new card. The old one stops working, and its guests who are not yet approved are
// turned away.
HandfastError *handfast_agent_replace_card(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           HandfastString **out);

// Starts pairing with the owner of the invite or card that is somewhere in `link`.
//
// `proposal` can be NULL for the defaults.
HandfastError *handfast_agent_follow_link(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          HandfastString link,
                                          const HandfastProposal *proposal);

// Starts pairing by whatever the person typed or pasted: a code, an invite or a card. Give the
// `relay` at which a code was made, if it is not this agent's. A driver then calls it there.
//
// `relay` can be NULL.
// `proposal` can be NULL for the defaults.
HandfastError *handfast_agent_join(HandfastAgent *agent,
                                   HandfastTimestamp now,
                                   HandfastString text,
                                   const HandfastString *relay,
                                   const HandfastProposal *proposal,
                                   HandfastPairingId *out);

// The codes, invites and pairings that wait for someone.
HandfastError *handfast_agent_pairings(HandfastAgent *agent, HandfastPairingStatusList **out);

// The new contact, or none while the pairing waits. One that failed refuses with the reason.
// The last 64 outcomes are kept.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_pairing_outcome(HandfastAgent *agent,
                                              const HandfastPairingId *pairing,
                                              HandfastRootId **out);

// Ends a pairing, with its code or invite. One that has ended is left as it is.
HandfastError *handfast_agent_cancel_pairing(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             const HandfastPairingId *pairing);

// Finds the invite or card in `text`, however it was wrapped, quoted or padded.
HandfastError *handfast_read_link(HandfastString text, HandfastLinkInfo **out);

// Checks the text of `PairingCode` and gives its normal form.
HandfastError *handfast_parse_pairing_code(HandfastString text, HandfastPairingCode **out);

// The public number, which tells a relay where the two sides meet.
HandfastError *handfast_pairing_code_channel(HandfastPairingCode pairing_code, uint32_t *out);

// Approves a prompt, with the code that the person typed or their signature. A
// wrong code uses up one of five tries, so commit after a failure too. If the prompt was for a
// version that has since been revised, the error is `stale_version`, and it says what changed.
// Approving again with the same proof succeeds and changes nothing.
HandfastError *handfast_agent_approve(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      const HandfastItemId *item,
                                      const HandfastProof *proof);

// Declines a prompt. It needs no code or signature, because declining can only remove
// authority. Declining again succeeds and changes nothing.
HandfastError *handfast_agent_decline(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      const HandfastItemId *item);

// Gives a fresh prompt for anything that waits, with a new code that replaces the old one. Use
// it after a restart, or a renewal if the person signs. The count of wrong tries stays.
HandfastError *handfast_agent_reissue_prompt(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             const HandfastItemId *item);

// What waits for the person, in the order asked. A model may see this list.
HandfastError *handfast_agent_pending_items(HandfastAgent *agent, HandfastPendingItemList **out);

// What waits for the person, in the order asked, each with its text. It issues no code.
HandfastError *handfast_agent_questions(HandfastAgent *agent, HandfastOpenQuestionList **out);

// The policy in force.
HandfastError *handfast_agent_policy(HandfastAgent *agent, HandfastPolicy **out);

// Sets the policy. Anything that `policy` makes stricter takes effect at once. If it also
// loosens something, the person is asked to approve the whole policy, and this returns that
// prompt's item.
//
// `policy` can be NULL for the defaults.
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_set_policy(HandfastAgent *agent,
                                         HandfastTimestamp now,
                                         const HandfastPolicy *policy,
                                         HandfastItemId **out);

// Describes a device's key. `public_key` is the raw key, or what a browser's `getPublicKey` gives.
// A passkey has an `origin` and an `rp_id`, and a plain Ed25519 key has neither.
//
// `origin` can be NULL.
// `rp_id` can be NULL.
HandfastError *handfast_approver_key(HandfastString name,
                                     HandfastBytes public_key,
                                     const HandfastString *origin,
                                     const HandfastString *rp_id,
                                     HandfastApproverKey **out);

// Twenty digits that the device and the root's wallet both show, for the person to compare.
HandfastError *handfast_approver_fingerprint(const HandfastApproverKey *key, HandfastString **out);

// Joins the three parts of what a browser's `navigator.credentials.get` gives into one signature.
HandfastError *handfast_passkey_signature(HandfastBytes authenticator_data,
                                          HandfastBytes client_data_json,
                                          HandfastBytes signature,
                                          HandfastBytes **out);

// Checks that the passkey `key` signed `challenge` at its own origin, once it had verified its user.
HandfastError *handfast_verify_assertion(const HandfastApproverKey *key,
                                         HandfastBytes challenge,
                                         HandfastBytes signature);

// Says that these codes and invites are for a device of this person's, and cancels any others
// named before. Whoever uses one is put to the person as an approver, which only the root can accept.
// From then on the agent sends that device each question and takes its answers, and its policy
// has `root_only`, so that nothing on this machine can approve.
HandfastError *handfast_agent_expect_approver(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              HandfastPairingIdList pairings);

// This person's approvers, in the order linked.
HandfastError *handfast_agent_approvers(HandfastAgent *agent, HandfastApproverStatusList **out);

// Refuses an approver from now on, and ends its link. Returns the item that asks the root to
// sign that, after which contacts refuse it too.
HandfastError *handfast_agent_remove_approver(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              const HandfastDigest *id,
                                              HandfastItemId *out);

// What shows the keys that this agent knows to be retired: its person's and its contacts' signed
// lists of approvers, and then the commitments of contacts who have recovered. Give them to a
// verifier, which then refuses what such a key signed, until it is confirmed.
HandfastError *handfast_agent_retirements(HandfastAgent *agent, HandfastStringList **out);

// Whether the person declined an item that has lately closed, here or on a device.
HandfastError *handfast_agent_was_declined(HandfastAgent *agent,
                                           const HandfastItemId *item,
                                           bool *out);

// Whether an item waits, and a linked approver can approve it, so that the root is not needed.
HandfastError *handfast_agent_awaits_approver(HandfastAgent *agent,
                                              const HandfastItemId *item,
                                              bool *out);

// On a device: asks to become an approver with `key`, by the code or invite that the person's
// agent made for that. It is otherwise as `join`. Approve this side's prompt with the device's
// own throwaway root.
//
// `relay` can be NULL.
HandfastError *handfast_agent_link_as_approver(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastString text,
                                               const HandfastString *relay,
                                               const HandfastApproverKey *key,
                                               HandfastPairingId *out);

// On a device: the people for whom it approves, or did.
HandfastError *handfast_agent_approver_links(HandfastAgent *agent, HandfastApproverLinkList **out);

// On a device: what waits for an answer, in the order asked. Never show it to a model.
HandfastError *handfast_agent_approver_questions(HandfastAgent *agent,
                                                 HandfastApproverQuestionList **out);

// On a device: approves a question with the approver's `signature`, or with none declines it.
//
// `signature` can be NULL.
HandfastError *handfast_agent_answer_question(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              const HandfastRootId *person,
                                              const HandfastItemId *item,
                                              const HandfastBytes *signature);

// Sends up to 1 MiB. It arrives exactly once and in order, or is reported as undelivered.
// With 1,024 messages or 16 MiB unacknowledged, this refuses with `outbox_full`.
HandfastError *handfast_agent_send(HandfastAgent *agent,
                                   HandfastTimestamp now,
                                   const HandfastRootId *peer,
                                   HandfastBytes body,
                                   HandfastMessageId *out);

// As `send`, with a chosen id or in a thread.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_send_with(HandfastAgent *agent,
                                        HandfastTimestamp now,
                                        const HandfastRootId *peer,
                                        HandfastBytes body,
                                        const HandfastSendOptions *options,
                                        HandfastMessageId *out);

// Sends a contact the key to a finished artifact. Your program transfers the encrypted bytes
// separately, such as through the relay.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_send_artifact(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastRootId *peer,
                                            HandfastArtifactWriter *writer,
                                            const HandfastSendOptions *options,
                                            HandfastMessageId *out);

// A reader for the sealed bytes of an artifact that this agent was sent.
HandfastError *handfast_agent_open_artifact(HandfastAgent *agent,
                                            const HandfastArtifact *artifact,
                                            HandfastArtifactReader **out);

// Closes a thread for both sides. Closing it again does nothing.
HandfastError *handfast_agent_close_thread(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *peer,
                                           const HandfastThreadId *thread);

// The id for a message that the application knows by `name`, such as an order number.
HandfastError *handfast_message_id(HandfastString name, HandfastMessageId *out);

// The id of the thread that both sides know by `name`.
HandfastError *handfast_thread_id(HandfastString name, HandfastThreadId *out);

// Everyone that this agent is, or was, paired with, in the order first met. Someone who
// has recovered is listed under their latest root alone.
HandfastError *handfast_agent_contacts(HandfastAgent *agent, HandfastContactList **out);

// One of its contacts.
HandfastError *handfast_agent_contact(HandfastAgent *agent,
                                      const HandfastRootId *peer,
                                      HandfastContact **out);

// The contact with a live bond whom a person means by `typed`: a name in any case or spacing,
// an identity, or its last eight characters as in `Bob#Xw3kP9qa`. Anyone can choose any name,
// so two that fit are `ambiguous_contact`.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_find_contact(HandfastAgent *agent,
                                           HandfastString typed,
                                           HandfastContact **out);

// Asks the person whether to call a contact `name`, of 1 to 64 characters. Prompts then use it
// in place of the name that the contact claims, and `find_contact` prefers it.
HandfastError *handfast_agent_name_contact(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *peer,
                                           HandfastString name,
                                           HandfastItemId *out);

// The name that the person gave a contact, if they did.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_given_name(HandfastAgent *agent,
                                         const HandfastRootId *peer,
                                         HandfastString **out);

// The newest leaf certificate known for a contact. Check the chain that they present over TLS
// against it.
HandfastError *handfast_agent_pin(HandfastAgent *agent,
                                  const HandfastRootId *peer,
                                  HandfastPin **out);

// Ends a bond at once and for good: erases its keys, revokes the grants given in it, and
// withdraws from what is not yet agreed. Agreements stand, and signed evidence and the pin are
// kept. Revoking again does no harm.
HandfastError *handfast_agent_revoke(HandfastAgent *agent,
                                     HandfastTimestamp now,
                                     const HandfastRootId *peer);

// Revokes any bond with `peer`, and ignores them from now on. They are not told, unless their
// agent would go on relying on an approval, a grant or a task that this ends.
HandfastError *handfast_agent_block(HandfastAgent *agent,
                                    HandfastTimestamp now,
                                    const HandfastRootId *peer);

// Asks the person whether to unblock `peer`. Unblocking does not restore the bond, so pair
// again afterwards.
HandfastError *handfast_agent_unblock(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      const HandfastRootId *peer,
                                      HandfastItemId *out);

// Everyone who is blocked, in the order of their ids.
HandfastError *handfast_agent_blocked(HandfastAgent *agent, HandfastRootIdList **out);

// Sets what a contact may send. Anything that `permissions` takes away is taken away at once.
// If it also allows something new, the person is asked to approve the whole setting, and this
// returns that prompt's item. Taking `tasks` away ends every grant and task with that contact.
//
// `permissions` can be NULL for the defaults.
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_set_permissions(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              const HandfastRootId *peer,
                                              const HandfastPermissions *permissions,
                                              HandfastItemId **out);

// Asks the person again about a contact's new address, as after they declined it.
HandfastError *handfast_agent_review_move(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          const HandfastRootId *peer,
                                          HandfastItemId *out);

// Switches to a newer leaf certificate and its fresh key, at the same address or another, and
// tells every contact. Questions go on waiting, and so do pairings unless the address is new.
HandfastError *handfast_agent_renew(HandfastAgent *agent,
                                    HandfastTimestamp now,
                                    HandfastChain chain,
                                    const HandfastSigningKey *key);

// Exports only the contacts, blocks and policy, to pass to `from_book` on a new host. An agent that
// has a store moves with `export_handover`, which leaves nothing behind. The book holds no key
// that signs or reads a message, but it names every contact, so keep it private.
HandfastError *handfast_agent_export_book(HandfastAgent *agent, HandfastBytes **out);

// Step 1 of a move, on the new host: the request to take to the old one. `chain` and `key` are the
// new host's. Only that key can open the answer.
HandfastError *handfast_handover_request(HandfastChain chain,
                                         const HandfastSigningKey *key,
                                         HandfastBytes **out);

// Step 2 of a move, on the old host: the person's whole state, sealed to the host that made
// `request`. Stop the agent first, and give all the records of its store, those under `log/` too.
// It refuses a request that is not from a newer leaf of the same person.
HandfastError *handfast_export_handover(HandfastTimestamp now,
                                        const HandfastSeed *seed,
                                        const HandfastStoreKey *store_key,
                                        HandfastRecordList records,
                                        HandfastBytes request,
                                        HandfastBytes **out);

// Step 3 of a move, on the new host: a request for the person's wallet, which lists what the old
// host says that they have. The person reads it, and signs it if it is true.
HandfastError *handfast_handover_summary(HandfastTimestamp now,
                                         HandfastChain chain,
                                         const HandfastSigningKey *key,
                                         HandfastBytes handover,
                                         HandfastString **out);

// Makes the token that admits contacts' packets to this agent's mailbox, and starts sending it
// to them. Returns its hash, for the relay. Calling this again returns the current token's
// hash. A poll calls it for you.
HandfastError *handfast_agent_open_mailbox(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           HandfastDigest *out);

// Sixty digits for two people to compare, in person or by voice. Both see the same ones unless
// someone stands between them, and no renewal or move changes them.
HandfastError *handfast_safety_number(const HandfastRootId *one,
                                      const HandfastRootId *other,
                                      HandfastString **out);

// A new phrase.
HandfastError *handfast_recovery_phrase(const HandfastSeed *seed, HandfastRecoveryPhrase **out);

// Checks the text of `RecoveryPhrase` and gives its normal form.
HandfastError *handfast_parse_recovery_phrase(HandfastString text, HandfastRecoveryPhrase **out);

// The numbered words, with what the person has to know of them.
HandfastError *handfast_phrase_for_person(HandfastRecoveryPhrase recovery_phrase,
                                          HandfastString **out);

// What to ask the person before they are shown a recovery phrase, which `replaces` one or not.
HandfastError *handfast_phrase_question(bool replaces, HandfastString **out);

// The bytes that `root` signs to commit to `phrase`. Give `recovered_at`, the present time, if
// the root is a fresh one that takes the place of the phrase's earlier roots.
//
// `recovered_at` can be NULL.
HandfastError *handfast_commitment_to_sign(HandfastRecoveryPhrase phrase,
                                           const HandfastRootId *root,
                                           const HandfastTimestamp *recovered_at,
                                           HandfastBytes **out);

// The commitment, from the same three values and the root's signature of those bytes.
//
// `recovered_at` can be NULL.
HandfastError *handfast_make_commitment(HandfastRecoveryPhrase phrase,
                                        const HandfastRootId *root,
                                        const HandfastTimestamp *recovered_at,
                                        const HandfastSignature *signature,
                                        HandfastCommitment **out);

// Whose it is.
HandfastError *handfast_commitment_root(HandfastCommitment commitment, HandfastRootId *out);

// Commits this root to `phrase`. To recover, make a wallet with a fresh key, and give the
// present time as `recovered_at`.
//
// `recovered_at` can be NULL.
HandfastError *handfast_wallet_commitment(HandfastWallet *wallet,
                                          HandfastRecoveryPhrase phrase,
                                          const HandfastTimestamp *recovered_at,
                                          HandfastCommitment **out);

// Gives the agent its root's commitment to a recovery phrase, in place of any other. It shows
// that to every contact, at its next `tick` and in each later pairing.
HandfastError *handfast_agent_add_commitment(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             HandfastCommitment commitment);

// What is known of the recovery phrase of a contact, or of this agent's own person. It is none
// if they have shown none.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_recovery(HandfastAgent *agent,
                                       const HandfastRootId *root,
                                       HandfastRecoveryStatus **out);

// The address of `root`'s mailbox at `relay`, such as `https://relay.example`, for its leaf.
//
// A relay for development is `http://127.0.0.1:PORT`, and needs `allow_local_addresses`.
HandfastError *handfast_mailbox_address(HandfastString relay,
                                        const HandfastRootId *root,
                                        HandfastAddress **out);

// The HTTP request for an errand. Commit, send it once, and pass the response to
// `read_relay_answer`.
//
// A peer chooses where its packets go, so follow no redirect, and dial only public addresses.
HandfastError *handfast_agent_relay_request(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastErrand *errand,
                                            HandfastHttpRequest **out);

// Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.
//
// A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
HandfastError *handfast_read_relay_answer(uint32_t status,
                                          HandfastBytes body,
                                          HandfastRelayAnswer **out);

// A driver for an agent whose address is a mailbox at a relay.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_driver_new(HandfastAgent *agent,
                                   const HandfastDriverOptions *options,
                                   HandfastDriver **out);

// Starts a turn, and says whether to make the application's calls in it. After a start, or a
// jump of the clock by over a day, it gives false until the relay has told the time or has had
// five seconds to. It refuses with `clock_skew` while the two clocks are over a day apart: fail
// the calls with that, and go on with the turn.
HandfastError *handfast_driver_begin(HandfastDriver *driver,
                                     HandfastTimestamp now,
                                     HandfastAgent *agent,
                                     bool *out);

// Gives the agent all that has come since the last turn, and gives the batch to write, if any.
//
// If the write fails, load the agent again before you repeat this. Nothing is lost.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_prepare(HandfastDriver *driver,
                                       HandfastTimestamp now,
                                       HandfastAgent *agent,
                                       HandfastBatch **out);

// Says that the batch is stored, or that there was none, and gives what to do.
HandfastError *handfast_driver_confirm(HandfastDriver *driver,
                                       HandfastTimestamp now,
                                       HandfastAgent *agent,
                                       HandfastAgenda **out);

// Takes the response to a request, with its `Retry-After` and `Date` headers if it had them.
// Then take a turn.
//
// `retry_after` can be NULL.
// `date` can be NULL.
HandfastError *handfast_driver_respond(HandfastDriver *driver,
                                       HandfastTimestamp now,
                                       uint64_t id,
                                       uint32_t status,
                                       HandfastBytes body,
                                       const HandfastString *retry_after,
                                       const HandfastString *date);

// Says that a request got no whole response, and why, in words for a person. Then take a turn.
HandfastError *handfast_driver_fail(HandfastDriver *driver,
                                    HandfastTimestamp now,
                                    uint64_t id,
                                    HandfastString reason);

// Says that the part which a request was to carry is gone. Its file then fails.
HandfastError *handfast_driver_lose_part(HandfastDriver *driver, uint64_t id);

// Starts to wind down: reads no more mail than queued sends need, and sends what is left.
HandfastError *handfast_driver_finish(HandfastDriver *driver);

// After `finish` and a turn, whether all is stored and at its relay. It refuses with the
// obstacle if the rest cannot leave now. What was stored then leaves with the next process.
HandfastError *handfast_driver_has_finished(HandfastDriver *driver,
                                            HandfastTimestamp now,
                                            HandfastAgent *agent,
                                            bool *out);

// Ask this before a renewal that is not due, since a leaf takes its dates from this machine's
// clock. It gives false until the relay has answered, or has had two seconds to. It refuses
// with `clock_skew` if the relay's clock differs.
HandfastError *handfast_driver_check_clock(HandfastDriver *driver,
                                           HandfastTimestamp now,
                                           bool *out);

// Queues a message behind the earlier ones to `peer`. It waits there while the outbox is full.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_driver_send(HandfastDriver *driver,
                                    const HandfastRootId *peer,
                                    HandfastBytes body,
                                    const HandfastSendOptions *options,
                                    uint64_t *out);

// As `send`, for a finished file whose parts the host has stored. If it is
// refused, delete them.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_driver_send_file(HandfastDriver *driver,
                                         const HandfastRootId *peer,
                                         HandfastFileWriter *writer,
                                         HandfastString name,
                                         const HandfastFileOptions *options,
                                         uint64_t *out);

// The id of a message or file that is stored, or why it was refused. Ask once for each ticket
// in the agenda's `sent`.
HandfastError *handfast_driver_take_sent(HandfastDriver *driver,
                                         uint64_t ticket,
                                         HandfastMessageId *out);

// The next message or file, in order. After a crash it comes again unless it was marked.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_next_notice(HandfastDriver *driver, HandfastNotice **out);

// Lets the next turn drop a notice from the store. If it is of a file that has been fetched,
// the file counts as stored.
HandfastError *handfast_driver_mark_handled(HandfastDriver *driver, uint64_t id);

// The next question for the person. Each comes once, also if it waited before this process
// began. Answer with the agent's `approve` or `decline`, or leave it for later.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_next_prompt(HandfastDriver *driver, HandfastPrompt **out);

// Lets a question that was left for later come again.
HandfastError *handfast_driver_ask_again(HandfastDriver *driver, const HandfastItemId *item);

// Lets all come again that the person could still answer: what they left for later, a contact's
// new address or a list of approvers that they declined, and a proposal for which there was no room at the gate.
HandfastError *handfast_driver_review(HandfastDriver *driver,
                                      HandfastTimestamp now,
                                      HandfastAgent *agent);

// The next task to start that needs this capability. Each comes once, in one process.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_next_work(HandfastDriver *driver,
                                         HandfastString capability,
                                         HandfastWork **out);

// Takes a channel at the relay, and makes a pairing code on it.
HandfastError *handfast_driver_ask_for_code(HandfastDriver *driver, uint64_t *out);

// The code, once it is stored. It refuses if the relay has been out of reach for five seconds.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_take_code(HandfastDriver *driver,
                                         HandfastTimestamp now,
                                         uint64_t ticket,
                                         HandfastOfferedCode **out);

// As the agent's `pairing_outcome`. It also refuses with `code_spent` once a code was used by
// someone who then fell silent, as happens when they mistype it.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_pairing_outcome(HandfastDriver *driver,
                                               HandfastTimestamp now,
                                               HandfastAgent *agent,
                                               const HandfastPairingId *pairing,
                                               HandfastRootId **out);

// The approver that one of these pairings has linked, or none while a device may still come. If
// one has failed or all have run out, and no device is on its way, it refuses with the reason.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_approver_outcome(HandfastDriver *driver,
                                                HandfastTimestamp now,
                                                HandfastAgent *agent,
                                                HandfastPairingIdList pairings,
                                                HandfastApproverStatus **out);

// Starts to download a file that `peer` sent. It waits for a sender who is away.
HandfastError *handfast_driver_fetch_file(HandfastDriver *driver,
                                          HandfastAgent *agent,
                                          const HandfastRootId *peer,
                                          const HandfastMessageId *id,
                                          uint64_t *out);

// The file's next bytes, if they have come. Take a turn after each, to fetch more. Discard
// them all if a later call refuses.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_take_chunk(HandfastDriver *driver,
                                          uint64_t ticket,
                                          HandfastFileChunk **out);

// Says that a fetched file is safely stored, so that its sender can drop its copy. If the file's
// notice is not yet handled, that waits for `mark_handled`.
HandfastError *handfast_driver_mark_stored(HandfastDriver *driver,
                                           const HandfastRootId *peer,
                                           const HandfastMessageId *id);

// Stops a download, the asking for a code, or the serving of a share. For an exchange with a
// service it hangs up, unless the response is whole. A ticket that has ended is ignored.
HandfastError *handfast_driver_cancel(HandfastDriver *driver, uint64_t ticket);

// Reads the mailbox to its end now, as the first turns do by themselves.
HandfastError *handfast_driver_catch_up(HandfastDriver *driver);

// Whether the mailbox has been read to its end since the start or `catch_up`. It refuses if the
// relay has been out of reach for five seconds, or will not open the mailbox.
HandfastError *handfast_driver_has_caught_up(HandfastDriver *driver,
                                             HandfastTimestamp now,
                                             bool *out);

// For an agent that is never stored: polls only until the relay has opened the mailbox, so that
// no mail is deleted. Ask after each turn. It refuses as `has_caught_up` does.
HandfastError *handfast_driver_try_mailbox(HandfastDriver *driver,
                                           HandfastTimestamp now,
                                           bool *out);

// The next negotiation in which it is this side's move: `negotiation` if that is given, and
// otherwise any but `except`. Each version comes once. Answer with the agent's `make_move`.
//
// `negotiation` can be NULL.
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_next_move(HandfastDriver *driver,
                                         const HandfastNegotiationId *negotiation,
                                         HandfastNegotiationIdList except,
                                         HandfastNegotiationStatus **out);

// Answers `version` of a negotiation. It does nothing if the negotiation has moved on since.
HandfastError *handfast_agent_make_move(HandfastAgent *agent,
                                        HandfastTimestamp now,
                                        const HandfastNegotiationId *negotiation,
                                        uint64_t version,
                                        const HandfastNegotiationMove *answer);

// The record once everyone has approved, or nothing while they still may. If they never will,
// the error says why. A contested agreement stands, so it gives its record too.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_agreement_outcome(HandfastAgent *agent,
                                                HandfastString context,
                                                HandfastString **out);

// The context of its agreement once both people have approved, or nothing while it goes on. If
// it closed, the error says why.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_negotiation_outcome(HandfastAgent *agent,
                                                  const HandfastNegotiationId *negotiation,
                                                  HandfastString **out);

// The files that the receipt of a task of this agent's lists, as its worker sent them. One that
// was not sent, or has expired, is `unknown_file`.
HandfastError *handfast_agent_task_files(HandfastAgent *agent,
                                         const HandfastTaskId *id,
                                         HandfastFileStatusList **out);

// Takes up a part of the protocol that its `Options` left out, such as `task/1`. Each bond gains
// it at the handshake that this starts, if the contact has it too.
HandfastError *handfast_agent_add_profile(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          HandfastString profile);

// The parts that a move carries: those of the files that are being sent, up to 500 MB of whole
// files. In a handover's luggage, each has its hash in hex as its key.
HandfastError *handfast_agent_parts_to_carry(HandfastAgent *agent, HandfastFilePartList **out);

// Refuses a take-over into the home that holds this agent, with the advice that fits it.
HandfastError *handfast_agent_refuse_take_over(HandfastAgent *agent);

// The records, contracts, receipts and audit log, for anyone to verify. Take an
// `audit_checkpoint`, and have the person confirm it. Then call this with no records, and again
// with each page of the store under `log/`. The log ends at that checkpoint.
HandfastError *handfast_agent_export_evidence(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              HandfastString checkpoint,
                                              HandfastRecordList page,
                                              HandfastEvidenceFileList **out);

// As `export_handover`, and marks the store as handed over. It can be repeated, and
// `recover_store` takes the mark away.
//
// `luggage` is what the host keeps beside its store: each of the agent's `parts_to_carry`, and
// anything of its own. This refuses if contacts have yet to fetch more than those. With
// `leave_files` it goes ahead, and the other files fail unless their parts are copied to the new host.
HandfastError *handfast_hand_over_store(HandfastTimestamp now,
                                        const HandfastSeed *seed,
                                        const HandfastStoreKey *store_key,
                                        HandfastRecordList records,
                                        HandfastBytes request,
                                        HandfastLuggageList luggage,
                                        bool leave_files,
                                        HandfastDeparture **out);

// On the new host: the `luggage` that the old one gave `hand_over_store`. The old host chose its
// keys, so look up those that you expect, and use none as a path.
HandfastError *handfast_handover_luggage(const HandfastSigningKey *key,
                                         HandfastBytes handover,
                                         HandfastLuggageList **out);

// As `handover_summary`, as a prompt for a host that puts every question to its person in one
// way. It waits nowhere: give the signature to `from_handover`.
HandfastError *handfast_handover_prompt(HandfastTimestamp now,
                                        HandfastChain chain,
                                        const HandfastSigningKey *key,
                                        HandfastBytes handover,
                                        HandfastPrompt **out);

// What to ask the person before their root certifies a host whose mailbox is at `relay`.
// `previous` is that host's chain, if it has one.
//
// `previous` can be NULL.
HandfastError *handfast_leaf_question(HandfastString relay,
                                      const HandfastChain *previous,
                                      HandfastString **out);

// As `Agent::recover`, in place: the batch replaces every record. Keep `new_store_key` safe
// beside the old one before you write it, and drop the old one after.
HandfastError *handfast_recover_store(HandfastTimestamp now,
                                      const HandfastSeed *seed,
                                      const HandfastStoreKey *store_key,
                                      HandfastRecordList records,
                                      HandfastChain chain,
                                      const HandfastSigningKey *key,
                                      const HandfastStoreKey *new_store_key,
                                      HandfastBatch **out);

// What to ask in place of `leaf_question`, if the certificate is for a recovery.
HandfastError *handfast_recovery_question(HandfastString relay, HandfastString **out);

// As `Agent::restore`. The next driver on this store sends what that has to say to contacts.
HandfastError *handfast_restore_store(HandfastTimestamp now,
                                      const HandfastSeed *seed,
                                      const HandfastStoreKey *store_key,
                                      HandfastRecordList records,
                                      HandfastBatch **out);

// Offers a finished file under `name`, in its turn among messages. Its parts travel apart.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_send_file(HandfastAgent *agent,
                                        HandfastTimestamp now,
                                        const HandfastRootId *peer,
                                        HandfastFileWriter *writer,
                                        HandfastString name,
                                        const HandfastFileOptions *options,
                                        HandfastMessageId *out);

// The files that it sent or was sent, until they expire.
HandfastError *handfast_agent_files(HandfastAgent *agent, HandfastFileStatusList **out);

// A file that it sent to `peer`.
HandfastError *handfast_agent_sent_file(HandfastAgent *agent,
                                        const HandfastRootId *peer,
                                        const HandfastMessageId *id,
                                        HandfastFileStatus **out);

// A reader for the parts of a file that `peer` sent.
HandfastError *handfast_agent_open_file(HandfastAgent *agent,
                                        const HandfastRootId *peer,
                                        const HandfastMessageId *id,
                                        HandfastFileReader **out);

// Tells the sender of a file that this side has its parts before `next`, and wants the rest.
// A `next` of 2³² − 1 says that the file is stored, so that the sender can drop its copy.
HandfastError *handfast_agent_want_file(HandfastAgent *agent,
                                        HandfastTimestamp now,
                                        const HandfastRootId *peer,
                                        const HandfastMessageId *id,
                                        uint32_t next);

// Drops a file that it sent or was sent, which then cannot be fetched. Twice is harmless.
HandfastError *handfast_agent_forget_file(HandfastAgent *agent,
                                          const HandfastRootId *peer,
                                          const HandfastMessageId *id,
                                          bool outgoing);

// Starts a file with a key and an id of its own.
HandfastError *handfast_file_writer_new(const HandfastSeed *seed, HandfastFileWriter **out);

// The id that the file will be sent under.
HandfastError *handfast_file_writer_id(HandfastFileWriter *file_writer, HandfastMessageId *out);

// Takes more content, of any length, and gives the parts that are now complete.
HandfastError *handfast_file_writer_push(HandfastFileWriter *file_writer,
                                         HandfastBytes content,
                                         HandfastBytesList **out);

// Ends the content, and gives the last part if any content was held back.
HandfastError *handfast_file_writer_finish(HandfastFileWriter *file_writer,
                                           HandfastBytesList **out);

// The hash under which the sender's relay keeps the next part, or none after the last.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_file_reader_next_part(HandfastFileReader *file_reader,
                                              HandfastDigest **out);

// Gives the content of the next part. A refusal changes nothing.
HandfastError *handfast_file_reader_push(HandfastFileReader *file_reader,
                                         HandfastBytes sealed,
                                         HandfastBytes **out);

// Refuses with `too_large` a file of over 16 GiB. Ask before you read one.
HandfastError *handfast_check_file_size(uint64_t size);

// The last segment of a sender's name for a file, made safe to create in a folder of your choice.
//
// It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
HandfastError *handfast_safe_file_name(HandfastUntrustedText name, HandfastUntrustedText **out);

// Asks this person and 1 to 63 `peers` to approve `content`. Returns the agreement's id, which
// is called its context. A peer who is not this agent's contact gets the proposal through
// another peer who is.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_propose(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      HandfastRootIdList peers,
                                      HandfastJson content,
                                      const HandfastAgreementOptions *options,
                                      HandfastString **out);

// Proposes a new version, which everyone must approve anew, and gives its number. A version that
// was agreed stands until they have.
HandfastError *handfast_agent_revise(HandfastAgent *agent,
                                     HandfastTimestamp now,
                                     HandfastString context,
                                     HandfastJson content,
                                     uint64_t *out);

// Withdraws from the current version for good, and every agent stops acting on it. If the person
// signed their approval, they are asked to sign the withdrawal too. Until they do, what
// was agreed is only contested. If they agreed by code, nothing changes until they approve.
HandfastError *handfast_agent_withdraw(HandfastAgent *agent,
                                       HandfastTimestamp now,
                                       HandfastString context);

// Like `withdraw`, for an agreed version that a revision has not yet replaced.
HandfastError *handfast_agent_withdraw_version(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastString context,
                                               uint64_t version);

// Like `withdraw`, but also from an agreed version that a revision has not yet replaced.
HandfastError *handfast_agent_leave_agreement(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              HandfastString context);

// The version that everyone approved and that still stands, contested or not. While a revision
// waits, or if it was declined, this is an earlier one than the current.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_agreed_version(HandfastAgent *agent,
                                             HandfastString context,
                                             uint64_t **out);

// Asks the person again about the current version. A prompt that still waits is issued again.
HandfastError *handfast_agent_review_agreement(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastString context,
                                               HandfastItemId *out);

// Where an agreement stands.
HandfastError *handfast_agent_agreement(HandfastAgent *agent,
                                        HandfastString context,
                                        HandfastAgreementStatus **out);

// Every agreement that began with `propose`, here or at a peer, in the order of the contexts.
// Those in the archive are left out unless they are opened.
HandfastError *handfast_agent_agreements(HandfastAgent *agent, HandfastAgreementStatusList **out);

// The content of the current version, as canonical JSON.
HandfastError *handfast_agent_agreement_content(HandfastAgent *agent,
                                                HandfastString context,
                                                HandfastUntrusted **out);

// The record of a version that everyone approved, by default the current one. It carries the
// people's names, a negotiation's brief and the withdrawals known so far, so the file alone
// shows who agreed to what, and whether it stood when it was exported.
//
// `version` can be NULL.
HandfastError *handfast_agent_export_record(HandfastAgent *agent,
                                            HandfastString context,
                                            const uint64_t *version,
                                            HandfastString **out);

// For `consent_standing`: the signed withdrawals that this agent knows in a context, and the
// approvals that replaced an agreed version.
HandfastError *handfast_agent_export_withdrawals(HandfastAgent *agent,
                                                 HandfastString context,
                                                 HandfastStringList **out);

// A brief that has only a goal: 20 proposals in all, within a week of `now`, and both people
// sign the result with their root keys or approvers.
HandfastError *handfast_brief_for_goal(HandfastTimestamp now,
                                       HandfastString goal,
                                       HandfastBrief **out);

// Asks this person, and then the peer's, to let their agents negotiate within `brief`.
HandfastError *handfast_agent_open_negotiation(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               const HandfastRootId *peer,
                                               const HandfastBrief *brief,
                                               HandfastNegotiationId *out);

// Makes a proposal, and returns its version. It uses one of the negotiation's turns, and voids
// any approval of an earlier proposal.
HandfastError *handfast_agent_make_proposal(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastNegotiationId *negotiation,
                                            HandfastJson content,
                                            uint64_t *out);

// Accepts the peer's proposal, so that both people are asked to approve it. If `version` is
// not the latest, the error is `stale_version`, and it says what changed.
HandfastError *handfast_agent_accept_proposal(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              const HandfastNegotiationId *negotiation,
                                              uint64_t version);

// Asks this person, and then the peer's, for more `turns` in all or a later `deadline`.
HandfastError *handfast_agent_raise_budget(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastNegotiationId *negotiation,
                                           uint32_t turns,
                                           HandfastTimestamp deadline);

// Ends a negotiation with no agreement, and withdraws any approval given in it.
HandfastError *handfast_agent_close_negotiation(HandfastAgent *agent,
                                                HandfastTimestamp now,
                                                const HandfastNegotiationId *negotiation);

// Where a negotiation stands. A deadline that has passed shows only after a call that is given
// the time, such as `tick`.
HandfastError *handfast_agent_negotiation(HandfastAgent *agent,
                                          const HandfastNegotiationId *negotiation,
                                          HandfastNegotiationStatus **out);

// The ids of all negotiations, in order, but those in the archive that are not opened.
HandfastError *handfast_agent_negotiations(HandfastAgent *agent, HandfastNegotiationIdList **out);

// The wallet of the person with this root key. The same key is the same person.
HandfastError *handfast_wallet_new(HandfastTimestamp now,
                                   const HandfastSigningKey *key,
                                   HandfastString name,
                                   HandfastWallet **out);

// The wallet whose root comes from a passkey's PRF output for `passkey_salt`. Each `label`
// gives another identity.
//
// `passkey_salt`: crate::identity::passkey_salt
HandfastError *handfast_wallet_from_passkey(HandfastTimestamp now,
                                            HandfastBytes prf,
                                            HandfastString label,
                                            HandfastString name,
                                            HandfastWallet **out);

// Who this is.
HandfastError *handfast_wallet_root(HandfastWallet *wallet, HandfastRootId *out);

// Issues a leaf certificate, which lets the host with `leaf_key` act for this person at
// `address`. Give the `previous` chain, if there is one, so that the new certificate replaces
// it.
//
// `previous` can be NULL.
HandfastError *handfast_wallet_issue(HandfastWallet *wallet,
                                     HandfastTimestamp now,
                                     const HandfastPublicKey *leaf_key,
                                     HandfastAddress address,
                                     const HandfastChain *previous,
                                     HandfastChain **out);

// Signs a request whose `review` the person has agreed to.
HandfastError *handfast_wallet_sign(HandfastWallet *wallet,
                                    HandfastTimestamp now,
                                    HandfastString request,
                                    HandfastSignature *out);

// The request for a new root's own certificate, which carries the person's name.
HandfastError *handfast_root_request(HandfastTimestamp now,
                                     const HandfastRootId *root,
                                     HandfastString name,
                                     HandfastString **out);

// The request to let the host with `leaf_key` act at `address`. Give the `previous` chain, if
// there is one, so that the new leaf is sure to supersede it.
//
// `previous` can be NULL.
HandfastError *handfast_leaf_request(HandfastTimestamp now,
                                     HandfastString root_certificate,
                                     const HandfastPublicKey *leaf_key,
                                     HandfastAddress address,
                                     const HandfastChain *previous,
                                     HandfastString **out);

// Checks a request made of `root`, and says what it means and what to sign.
HandfastError *handfast_review_request(HandfastTimestamp now,
                                       const HandfastRootId *root,
                                       HandfastString request,
                                       HandfastReview **out);

// Signs a request whose `review` the person has agreed to.
HandfastError *handfast_sign_request(HandfastTimestamp now,
                                     const HandfastSigningKey *key,
                                     HandfastString request,
                                     HandfastSignature *out);

// What a signature of a prompt's `request` would approve, in words for a person.
//
// The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
// `text` adds names and the changes since an earlier version, from a store that others may write.
// Its first line takes the place of the wallet's if the two differ only in quoted names.
HandfastError *handfast_text_to_sign(HandfastTimestamp now,
                                     const HandfastRootId *root,
                                     HandfastString text,
                                     HandfastString request,
                                     HandfastString **out);

// The root's certificate in PEM, from a `root_request` and its signature.
HandfastError *handfast_root_certificate(HandfastString request,
                                         const HandfastSignature *signature,
                                         HandfastString **out);

// The host's chain, from a `leaf_request` and its signature.
HandfastError *handfast_leaf_chain(HandfastString request,
                                   const HandfastSignature *signature,
                                   HandfastChain **out);

// The public half.
HandfastError *handfast_public_key(const HandfastSigningKey *signing_key, HandfastPublicKey *out);

// Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`.
HandfastError *handfast_verify_signature(const HandfastPublicKey *public_key,
                                         HandfastBytes message,
                                         const HandfastSignature *signature);

// The hash of `bytes`.
HandfastError *handfast_digest(HandfastBytes bytes, HandfastDigest *out);

// The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
// text is escaped so that it cannot close the tags.
HandfastError *handfast_untrusted_for_model(HandfastUntrusted untrusted, HandfastString **out);

// The text on one line, with invisible characters and invalid UTF-8 written as escapes.
HandfastError *handfast_untrusted_for_person(HandfastUntrusted untrusted, HandfastString **out);

// The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
// text is escaped so that it cannot close the tags.
HandfastError *handfast_text_for_model(HandfastUntrustedText untrusted_text, HandfastString **out);

// The text on one line, with invisible characters written as escapes.
HandfastError *handfast_text_for_person(HandfastUntrustedText untrusted_text, HandfastString **out);

// Reads JSON as a person may have saved it, refusing whatever two parsers could read
// differently: a repeated key, a lone surrogate, a number that a double would change.
HandfastError *handfast_canonical_json(HandfastBytes bytes, HandfastJson **out);

// Reads JSON that must be canonical already, as it is on the wire.
HandfastError *handfast_strict_json(HandfastBytes bytes, HandfastJson **out);

// The hash of the canonical text.
HandfastError *handfast_json_digest(HandfastJson json, HandfastDigest *out);

// The value inside tags that mark it as untrusted, for a model's prompt. The value is escaped
// so that it cannot close the tags.
HandfastError *handfast_json_for_model(HandfastJson json, HandfastString **out);

// The value indented, with invisible characters written as escapes.
HandfastError *handfast_json_for_person(HandfastJson json, HandfastString **out);

// JSON Pointers to what differs in `other`: at most 256, since a container with more changes
// is named as a whole. They hold keys from both values.
HandfastError *handfast_json_changed_paths(HandfastJson json,
                                           HandfastJson other,
                                           HandfastUntrustedTextList **out);

// What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does.
HandfastError *handfast_json_changes_for_person(HandfastJson json,
                                                HandfastJson newer,
                                                HandfastString **out);

// The `RootId` of this value.
HandfastError *handfast_root_id(const HandfastPublicKey *key, HandfastRootId *out);

// The key that verifies what this person signed.
HandfastError *handfast_root_public_key(const HandfastRootId *root_id, HandfastPublicKey *out);

// Checks the text of `Address` and gives its normal form.
HandfastError *handfast_parse_address(HandfastString text, HandfastAddress **out);

// Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.
//
// This resolves no name. Whoever dials must also check the result with `is_public_ip`.
HandfastError *handfast_require_public_address(HandfastAddress address);

// The input to give WebAuthn's `prf` extension, as `eval.first`.
HandfastError *handfast_passkey_salt(HandfastBytes **out);

// The certificates in a file, not yet validated: one in DER, or any number of PEM blocks.
HandfastError *handfast_read_certificates(HandfastBytes file, HandfastBytesList **out);

// Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.
//
// `root` and `address` are what the caller expects, if anything. The address is compared byte for
// byte. Whether it is public is a separate question: see `Address::require_public`.
//
// `root` can be NULL.
// `address` can be NULL.
HandfastError *handfast_verify_chain(HandfastTimestamp now,
                                     HandfastBytesList certificates,
                                     const HandfastRootId *root,
                                     const HandfastString *address,
                                     HandfastChain **out);

// Checks the form and the signatures of two certificates, and that the leaf lasts at most 398
// days.
HandfastError *handfast_chain_from_der(HandfastBytes leaf, HandfastBytes root, HandfastChain **out);

// The person.
HandfastError *handfast_chain_root(HandfastChain chain, HandfastRootId *out);

// Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates.
HandfastError *handfast_check_chain_time(HandfastChain chain, HandfastTimestamp now);

// The facts of this leaf certificate, to store and compare later ones with.
HandfastError *handfast_chain_pin(HandfastChain chain, HandfastPin **out);

// The name in the root certificate. Its holder chose it, and it proves nothing.
HandfastError *handfast_chain_name(HandfastChain chain, HandfastUntrustedText **out);

// The leaf certificate's bytes.
HandfastError *handfast_chain_leaf_der(HandfastChain chain, HandfastBytes **out);

// The root certificate's bytes.
HandfastError *handfast_chain_root_der(HandfastChain chain, HandfastBytes **out);

// The root certificate, under which the next leaf is issued.
HandfastError *handfast_chain_root_certificate(HandfastChain chain, HandfastRootCertificate **out);

// Whose it is.
HandfastError *handfast_certificate_root(HandfastRootCertificate root_certificate,
                                         HandfastRootId *out);

// The name that its holder chose. It proves nothing.
HandfastError *handfast_certificate_name(HandfastRootCertificate root_certificate,
                                         HandfastUntrustedText **out);

// Ranks a presented leaf against this one, or refuses it with `wrong_root`,
// `leaf_superseded` or `leaf_conflict`.
HandfastError *handfast_compare_pins(const HandfastPin *pin,
                                     const HandfastPin *presented,
                                     HandfastSuccession *out);

// The same terms with the roots sorted, or `invalid_terms`.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_normalise_terms(const HandfastTerms *terms, HandfastTerms **out);

// What each person signs to approve `content` under these terms.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_consent_subject(const HandfastTerms *terms,
                                        HandfastJson content,
                                        HandfastSubject **out);

// The consent id: one hash of the terms and the content.
HandfastError *handfast_subject_id(const HandfastSubject *subject, HandfastDigest *out);

// A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
// that leaf is current.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_sign_approval(HandfastTimestamp now,
                                      HandfastChain chain,
                                      const HandfastSigningKey *key,
                                      const HandfastTerms *terms,
                                      HandfastJson content,
                                      HandfastString **out);

// A host's withdrawal from one version in one context, for good. It contests a firm approval, and
// voids any other. A leaf that has expired can still do this.
HandfastError *handfast_sign_withdrawal(HandfastTimestamp now,
                                        HandfastChain chain,
                                        const HandfastSigningKey *key,
                                        HandfastString context,
                                        uint64_t version,
                                        HandfastString **out);

// Checks the signature of an approval.
HandfastError *handfast_open_approval(HandfastString statement, HandfastApproval **out);

// Checks the signature of a withdrawal.
HandfastError *handfast_open_withdrawal(HandfastString statement, HandfastWithdrawal **out);

// Gathers everyone's approvals, in any order, into a record that verifies at `now`.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_consent_record(HandfastTimestamp now,
                                       const HandfastTerms *terms,
                                       HandfastJson content,
                                       HandfastStringList approvals,
                                       HandfastString **out);

// Verifies a record offline. A host-asserted approval needs its root's confirmation, or else a leaf
// that is current at `now`.
//
// `expected` can be NULL for the defaults.
HandfastError *handfast_verify_consent(HandfastTimestamp now,
                                       HandfastString record,
                                       const HandfastExpectedConsent *expected,
                                       HandfastConsent **out);

// Checks whether a verified consent stands, given what its record carries and any further
// `withdrawals`, among which approvals of later versions count too. A statement about something
// else has no effect, and one that does not verify is an error. White space around each is ignored.
HandfastError *handfast_consent_standing(const HandfastConsent *consent,
                                         HandfastStringList withdrawals,
                                         HandfastStanding **out);

// The wallet request by which `root` confirms whatever its hosts and approvers signed among
// `documents`. Those are consent records, contracts, receipts with their contracts, and checkpoints.
// With commitments among them, it also confirms for the roots that it has taken the place of.
HandfastError *handfast_confirmation_request(HandfastTimestamp now,
                                             const HandfastRootId *root,
                                             HandfastStringList documents,
                                             HandfastString **out);

// The `documents`, in order, with a proof added to each that the signed request confirms. Keep
// these in place of the old ones.
HandfastError *handfast_attach_confirmation(HandfastString request,
                                            const HandfastSignature *signature,
                                            HandfastStringList documents,
                                            HandfastStringList **out);

// Refuses with `unconfirmed` if any of `documents` was signed under a root that the `retirements`
// show to be retired, and the person's present root has not confirmed it. Use it after verifying a
// receipt or a checkpoint; `verify_consent` takes the retirements itself.
HandfastError *handfast_check_retirements(HandfastStringList documents,
                                          HandfastStringList retirements);

// The root under which the owner of `root` has recovered, if the `retirements` show one.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_heir(const HandfastRootId *root,
                             HandfastStringList retirements,
                             HandfastRootId **out);

// Whether to ask the person for a confirmation: a leaf has been replaced, and since then their
// root has not confirmed all that their hosts signed. Check it after each renewal or move, and
// at each start, since the person may have been away.
HandfastError *handfast_agent_confirmation_due(HandfastAgent *agent, bool *out);

// Makes a confirmation due although no leaf has been replaced, if anything is unconfirmed. Call
// it when the person asks to confirm, so that `awaited_archive` names what the request needs.
HandfastError *handfast_agent_begin_confirmation(HandfastAgent *agent, HandfastTimestamp now);

// The wallet request that confirms this person's host-asserted approvals, contracts, receipts
// and checkpoints, so that they verify after the leaf that signed them has ended. It is none
// if all are confirmed. Ask again after each `add_confirmation`, since one request lists only
// so many.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_confirmation_request(HandfastAgent *agent,
                                                   HandfastTimestamp now,
                                                   HandfastString **out);

// The same request as a prompt, for a host that puts every question to its person in one way.
// It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_confirmation_prompt(HandfastAgent *agent,
                                                  HandfastTimestamp now,
                                                  HandfastPrompt **out);

// Takes the root's signature of a request for a confirmation, whoever made the request. Each
// contact is sent the proofs that concern them, and both agents then export them with the
// evidence.
HandfastError *handfast_agent_add_confirmation(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastString request,
                                               const HandfastSignature *signature);

// Adds the proofs that this agent holds to documents that were saved earlier: consent records,
// contracts, receipts with their contracts, and checkpoints.
HandfastError *handfast_agent_with_proofs(HandfastAgent *agent,
                                          HandfastStringList documents,
                                          HandfastStringList **out);

// Decrypts the store's `log/` records, which are the audit log, into JSON Lines. Their keys
// sort in the log's order, so a long log can be exported a page at a time. Other records are
// skipped.
HandfastError *handfast_agent_export_audit(HandfastAgent *agent,
                                           HandfastRecordList records,
                                           HandfastString **out);

// Signs the audit log's length and last hash, without which a verifier refuses the log. The
// next commit notes the checkpoint, so that the person's next confirmation covers it.
HandfastError *handfast_agent_audit_checkpoint(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastString **out);

// Starts on `root`'s log. The checkpoint's leaf is judged at `now`.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_audit_verifier_new(HandfastTimestamp now,
                                           const HandfastRootId *root,
                                           const HandfastAuditOptions *options,
                                           HandfastAuditVerifier **out);

// Reads the next bytes of the export. They may end in the middle of a line.
HandfastError *handfast_audit_verifier_push(HandfastAuditVerifier *audit_verifier,
                                            HandfastBytes bytes);

// Reads one whole line, as `AuditHead::append` returned it.
HandfastError *handfast_audit_verifier_push_line(HandfastAuditVerifier *audit_verifier,
                                                 HandfastString line);

// Ends the export. The log is not verified until this succeeds.
HandfastError *handfast_audit_verifier_finish(HandfastAuditVerifier *audit_verifier,
                                              HandfastAuditSummary **out);

// Compares what is signed in two logs, each verified with `shared_with` set to the other's owner.
HandfastError *handfast_reconcile_audits(const HandfastAuditSummary *first,
                                         const HandfastAuditSummary *second,
                                         HandfastReconciledList **out);

// Starts an artifact, with a key made from `seed`. Use a fresh seed each time: two artifacts
// sealed from one seed reveal each other's content.
HandfastError *handfast_artifact_writer_new(const HandfastSeed *seed, HandfastArtifactWriter **out);

// Takes more content, of any length, and gives the sealed bytes that are ready, if any.
HandfastError *handfast_artifact_writer_push(HandfastArtifactWriter *artifact_writer,
                                             HandfastBytes content,
                                             HandfastBytes **out);

// Ends the content and gives the last sealed bytes.
HandfastError *handfast_artifact_writer_finish(HandfastArtifactWriter *artifact_writer,
                                               HandfastBytes **out);

// How many bytes of content it has taken.
HandfastError *handfast_artifact_writer_progress(HandfastArtifactWriter *artifact_writer,
                                                 uint64_t *out);

// The finished artifact's name: the SHA-256 hash of all its sealed bytes.
HandfastError *handfast_artifact_writer_hash(HandfastArtifactWriter *artifact_writer,
                                             HandfastDigest *out);

// A reader for the finished artifact.
HandfastError *handfast_artifact_writer_reader(HandfastArtifactWriter *artifact_writer,
                                               HandfastArtifactReader **out);

// Takes more sealed bytes, of any length, and gives the content that is ready, if any.
HandfastError *handfast_artifact_reader_push(HandfastArtifactReader *artifact_reader,
                                             HandfastBytes sealed,
                                             HandfastBytes **out);

// Checks that the artifact is whole and is the one named, and gives the last of its content.
HandfastError *handfast_artifact_reader_finish(HandfastArtifactReader *artifact_reader,
                                               HandfastBytes **out);

// How far it has come.
HandfastError *handfast_artifact_reader_progress(HandfastArtifactReader *artifact_reader,
                                                 HandfastArtifactProgress **out);

// The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes.
HandfastError *handfast_artifact_reader_hash(HandfastArtifactReader *artifact_reader,
                                             HandfastDigest *out);

// Asks the person to approve a grant, which is a signed permission to act in their name. Once
// they do, `GrantChanged` reports its text. If its holder is a contact, the agent sends it to
// them.
//
// `offer` can be NULL for the defaults.
HandfastError *handfast_agent_issue_grant(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          const HandfastGrantOffer *offer,
                                          HandfastGrantId *out);

// Replaces `current`, the grant's text, with one that expires later. No approval is needed,
// and the old text stops working.
//
// If this agent holds the grant, it asks the issuer for the new text. Either way,
// `GrantChanged` reports it. A text can be refreshed once; a second try fails with
// `grant_replaced`. A grant that is over has no text, and the error then says why it ended.
HandfastError *handfast_agent_refresh_grant(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastGrantId *id,
                                            HandfastString current);

// Passes part of a grant that this agent holds on to another key, and logs that. It is
// `grant_too_deep` unless the grant's `passes` allow it.
//
// `narrowing` can be NULL for the defaults.
HandfastError *handfast_agent_attenuate_grant(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              HandfastString grant,
                                              const HandfastPublicKey *holder,
                                              const HandfastNarrowing *narrowing,
                                              HandfastString **out);

// Revokes a grant that this agent issued or holds, and every narrower grant that was made from
// it. Its running tasks must stop, and what was approved under it but not yet agreed is withdrawn.
HandfastError *handfast_agent_revoke_grant(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastGrantId *id);

// Revokes `attenuated`, a narrower grant made from one that this agent issued or holds, and
// any that were made from it in turn. The original keeps working.
HandfastError *handfast_agent_revoke_attenuated(HandfastAgent *agent,
                                                HandfastTimestamp now,
                                                HandfastString attenuated);

// A grant that this agent issued or holds.
HandfastError *handfast_agent_grant(HandfastAgent *agent,
                                    const HandfastGrantId *id,
                                    HandfastGrantStatus **out);

// Every grant that this agent issued or holds.
HandfastError *handfast_agent_grants(HandfastAgent *agent, HandfastGrantStatusList **out);

// Limits this agent to what one grant allows, until the person lifts the limit. The agent must
// have issued that grant to itself.
//
// It can then take part in consent only while the grant is live and allows `approve` on the
// resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
HandfastError *handfast_agent_act_under_grant(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              const HandfastGrantId *id);

// Asks the person to lift the limit that `act_under_grant` set.
HandfastError *handfast_agent_leave_grant(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          HandfastItemId *out);

// The grant that this agent acts under, if any.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_acting_under(HandfastAgent *agent, HandfastGrantId **out);

// Signs an HTTP request with this agent's leaf key, and returns it with that proof in its
// headers, and with `grant` if one is given.
//
// `grant` can be NULL.
// `request` can be NULL for the defaults.
HandfastError *handfast_agent_prove_request(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastString *grant,
                                            const HandfastHttpRequest *request,
                                            HandfastHttpRequest **out);

// Decides whether a request under one of this agent's grants may use `capability` on
// `resource`, spends its proof and counts the use.
//
// Act only on the event `RequestAdmitted` with this id. It follows the commit, so a request
// is admitted once across restarts and replicas.
//
// `request` can be NULL for the defaults.
HandfastError *handfast_agent_admit_request(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastHttpRequest *request,
                                            HandfastString capability,
                                            HandfastString resource,
                                            HandfastProofId *out);

// Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
// or for five minutes. Commit before serving them.
//
// `max_age` can be NULL.
HandfastError *handfast_agent_publish_grants(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             const HandfastDuration *max_age,
                                             HandfastPublication **out);

// Signs grants with a new key from now on. Grants signed with earlier keys still verify for
// `overlap`. With an hour, each lasts until it expires; with zero, none works until it is
// refreshed.
HandfastError *handfast_agent_rotate_grant_key(HandfastAgent *agent,
                                               HandfastTimestamp now,
                                               HandfastDuration overlap);

// Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
//
// `key` is the host's leaf key, or another key of its publication. No
// person is asked, and the grant can be passed on seven times.
//
// `scope` can be NULL for the defaults.
HandfastError *handfast_issue_grant(HandfastTimestamp now,
                                    const HandfastSeed *seed,
                                    const HandfastSigningKey *key,
                                    const HandfastRootId *principal,
                                    const HandfastPublicKey *holder,
                                    const HandfastGrantScope *scope,
                                    HandfastDuration lifetime,
                                    HandfastString **out);

// Passes part of `grant` on to `holder`, offline. `key` is that of the present holder.
//
// `narrowing` can be NULL for the defaults.
HandfastError *handfast_attenuate_grant(HandfastTimestamp now,
                                        const HandfastSeed *seed,
                                        const HandfastSigningKey *key,
                                        HandfastString grant,
                                        const HandfastPublicKey *holder,
                                        const HandfastNarrowing *narrowing,
                                        HandfastString **out);

// Signs a key set and a revocation list with the `key` of `chain`'s leaf.
//
// `listing` can be NULL for the defaults.
HandfastError *handfast_sign_publication(HandfastTimestamp now,
                                         HandfastChain chain,
                                         const HandfastSigningKey *key,
                                         const HandfastListing *listing,
                                         HandfastPublication **out);

// The same request with a proof by `key` in its headers, and with `grant` if one is given.
//
// A proof is accepted once, so make a new one for each try.
//
// `grant` can be NULL.
// `request` can be NULL for the defaults.
HandfastError *handfast_prove_request(HandfastTimestamp now,
                                      const HandfastSeed *seed,
                                      const HandfastSigningKey *key,
                                      const HandfastString *grant,
                                      const HandfastHttpRequest *request,
                                      HandfastHttpRequest **out);

// Checks a request's proof, with no state. The caller must refuse an id that it has seen.
//
// To check the grant and replays too, use `GrantVerifier::authorize`.
//
// `request` can be NULL for the defaults.
HandfastError *handfast_verify_request(HandfastTimestamp now,
                                       const HandfastHttpRequest *request,
                                       HandfastRequestProof **out);

// A verifier for the grants of `principal`, given the key set and revocation list that their
// host published.
HandfastError *handfast_grant_verifier_new(HandfastTimestamp now,
                                           const HandfastRootId *principal,
                                           HandfastString key_set,
                                           HandfastString revocations,
                                           HandfastGrantVerifier **out);

// Takes a later publication. An earlier one, or one from a superseded leaf, is refused.
HandfastError *handfast_grant_verifier_update(HandfastGrantVerifier *grant_verifier,
                                              HandfastTimestamp now,
                                              HandfastString key_set,
                                              HandfastString revocations);

// Checks every link of a grant. An error's `position` names the link at fault.
//
// Anyone can copy a grant, so to decide a request use `authorize`.
HandfastError *handfast_grant_verifier_verify(HandfastGrantVerifier *grant_verifier,
                                              HandfastTimestamp now,
                                              HandfastString grant,
                                              HandfastGrant **out);

// Decides whether `request` may use `capability` on `resource`, and spends its proof.
//
// `request` can be NULL for the defaults.
HandfastError *handfast_grant_verifier_authorize(HandfastGrantVerifier *grant_verifier,
                                                 HandfastTimestamp now,
                                                 const HandfastHttpRequest *request,
                                                 HandfastString capability,
                                                 HandfastString resource,
                                                 HandfastCaller **out);

// Lets contacts with the `tasks` permission ask the person for a grant for this kind of work.
// It replaces an earlier offer of the capability, and is stored until it is withdrawn.
//
// `offer` can be NULL for the defaults.
HandfastError *handfast_agent_offer_tasks(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          const HandfastTaskOffer *offer);

// Ends an offer. No task of that capability starts until it is offered again.
HandfastError *handfast_agent_withdraw_task_offer(HandfastAgent *agent,
                                                  HandfastTimestamp now,
                                                  HandfastString capability);

// What this agent offers, oldest first.
HandfastError *handfast_agent_task_offers(HandfastAgent *agent, HandfastTaskOfferList **out);

// Asks `worker` to do one piece of work. The agent then goes on by itself, across restarts: it
// gets or refreshes a grant, requests the task, and confirms it once it is approved.
//
// `task_output` says when it has ended, and how.
//
// `options` can be NULL for the defaults.
HandfastError *handfast_agent_delegate(HandfastAgent *agent,
                                       HandfastTimestamp now,
                                       const HandfastRootId *worker,
                                       HandfastString capability,
                                       HandfastJson input,
                                       const HandfastTaskOptions *options,
                                       HandfastTaskId *out);

// Ends a task that started here, and sends its value and its signed receipt. Unlike
// `finish_task`, it fills in the usage and the isolation that you leave out.
//
// `completion` can be NULL for the defaults.
HandfastError *handfast_agent_complete_task(HandfastAgent *agent,
                                            HandfastTimestamp now,
                                            const HandfastRootId *requester,
                                            const HandfastTaskId *id,
                                            const HandfastTaskCompletion *completion);

// Gives a failed receipt to each task of `capability` that started here and is not
// `still_running`, and names them. Call it when your program starts: a crash loses the work.
// A task from before a restore or a move gets no receipt, and ends as unknown.
HandfastError *handfast_agent_fail_lost_tasks(HandfastAgent *agent,
                                              HandfastTimestamp now,
                                              HandfastString capability,
                                              HandfastTaskNameList still_running,
                                              HandfastTaskNameList **out);

// What a task made, or nothing while it has not ended. If it ended without success, the error
// says why.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_task_output(HandfastAgent *agent,
                                          const HandfastRootId *requester,
                                          const HandfastTaskId *id,
                                          HandfastTaskOutput **out);

// The value that a task's receipt binds, as canonical JSON. A failed task may have one too.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_task_value(HandfastAgent *agent,
                                         const HandfastRootId *requester,
                                         const HandfastTaskId *id,
                                         HandfastUntrusted **out);

// Asks `worker` for a task under a `grant` from them, or revises one that is not confirmed.
//
// Repeating the call does not make a second task. `TaskChanged` reports each step.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_agent_request_task(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *worker,
                                           HandfastString grant,
                                           const HandfastTaskTerms *terms,
                                           HandfastJson input);

// Tells the worker to start `revision` of a ready task, under a `grant` that is live now.
//
// The task's state is `Unknown` until the worker answers. Confirming twice never starts it
// twice. If only this person's approval is missing, the confirmation waits for it.
HandfastError *handfast_agent_confirm_task(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastTaskId *id,
                                           uint64_t revision,
                                           HandfastString grant);

// Asks the worker for a task's current state. `TaskChanged` follows if it has changed.
HandfastError *handfast_agent_read_back_task(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             const HandfastTaskId *id);

// Tells the requester what a task has used in all so far. Over its budget, it must stop.
//
// `usage` can be NULL for the defaults.
HandfastError *handfast_agent_report_usage(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *requester,
                                           const HandfastTaskId *id,
                                           const HandfastAmounts *usage);

// Ends a task that started here, signs its receipt and sends it. Its credential handles stop
// working.
HandfastError *handfast_agent_finish_task(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          const HandfastRootId *requester,
                                          const HandfastTaskId *id,
                                          const HandfastTaskResult *result);

// Calls a task off, from either side. One that has started must stop, and still gets a receipt.
HandfastError *handfast_agent_cancel_task(HandfastAgent *agent,
                                          HandfastTimestamp now,
                                          const HandfastRootId *requester,
                                          const HandfastTaskId *id);

// A task that this agent requested or was asked to do. One that is in the archive is
// `archived` until `open_archive` is given its record. Any other is `unknown_task`.
HandfastError *handfast_agent_task(HandfastAgent *agent,
                                   const HandfastRootId *requester,
                                   const HandfastTaskId *id,
                                   HandfastTaskStatus **out);

// Every task but those in the archive that are not opened. After a crash, call `finish_task` for each one that is still listed as running
// but whose work was lost.
HandfastError *handfast_agent_tasks(HandfastAgent *agent,
                                    HandfastTaskStatusList **out);

// Reads the archive, which holds every finished agreement, negotiation and task but the latest
// 512. Give it some of the store's records under `log/.archive/`; others are skipped. Until
// the next call, every other call answers for what they hold, and one that changes such a
// thing takes it out of the archive.
HandfastError *handfast_agent_open_archive(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           HandfastRecordList records,
                                           HandfastArchivePage **out);

// The keys of the archive's records that the agent waits for: those that a contact has written
// about, and those with an approval to confirm. After each commit, pass them to `open_archive`
// if there are any.
HandfastError *handfast_agent_awaited_archive(HandfastAgent *agent, HandfastStringList **out);

// Asks the person to delete, for good, every agreement, negotiation and task that has finished
// by now: those with `peer`, or with everyone. Returns the prompt's item, or none if there is
// nothing to delete. Their ids are never accepted again, and the audit log stays.
//
// `peer` can be NULL.
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_delete_history(HandfastAgent *agent,
                                             HandfastTimestamp now,
                                             const HandfastRootId *peer,
                                             HandfastItemId **out);

// Asks the person to let some of a contact's tasks start here without being asked. Once
// approved, it replaces that contact's earlier permission. It does not speak for the contact's
// person, who approves each task or gives a requester's permission.
HandfastError *handfast_agent_give_standing_permission(HandfastAgent *agent,
                                                       HandfastTimestamp now,
                                                       const HandfastStandingPermission *permission,
                                                       HandfastItemId *out);

// Ends a contact's standing permission. Tasks that have not started then need consent.
HandfastError *handfast_agent_revoke_standing_permission(HandfastAgent *agent,
                                                         HandfastTimestamp now,
                                                         const HandfastRootId *peer);

// The standing permissions that the person gave, one for each contact at most.
HandfastError *handfast_agent_standing_permissions(HandfastAgent *agent,
                                                   HandfastStandingPermissionList **out);

// Asks the person to let this agent order some tasks from a contact without being asked. Once
// approved, it replaces the earlier one for that contact.
//
// It counts where the contact's standing permission covers the task too. If the contact's
// person is asked instead, both people sign.
HandfastError *handfast_agent_give_requester_permission(HandfastAgent *agent,
                                                        HandfastTimestamp now,
                                                        const HandfastStandingPermission *permission,
                                                        HandfastItemId *out);

// Ends the requester's permission for a contact. The person is then asked about each task that
// is not confirmed yet.
HandfastError *handfast_agent_revoke_requester_permission(HandfastAgent *agent,
                                                          HandfastTimestamp now,
                                                          const HandfastRootId *peer);

// The requester's permissions that the person gave, one for each contact at most.
HandfastError *handfast_agent_requester_permissions(HandfastAgent *agent,
                                                    HandfastStandingPermissionList **out);

// Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_sign_contract(HandfastTimestamp now,
                                      HandfastChain chain,
                                      const HandfastSigningKey *key,
                                      const HandfastRootId *worker,
                                      const HandfastTaskTerms *terms,
                                      HandfastJson input,
                                      HandfastString **out);

// Checks a contract's signature, the form of its terms and any proof that follows it.
HandfastError *handfast_read_contract(HandfastString contract, HandfastContract **out);

// Signs the result of `contract`, with the `key` of `chain`'s leaf. It signs even a result that is
// over budget or less isolated than agreed, since a worker must be able to admit that.
HandfastError *handfast_sign_receipt(HandfastTimestamp now,
                                     HandfastChain chain,
                                     const HandfastSigningKey *key,
                                     HandfastString contract,
                                     const HandfastTaskResult *result,
                                     HandfastString **out);

// Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
// downgrade. Each needs its root's confirmation, or else a leaf that is current at `now`, given
// any newer `known` chains.
HandfastError *handfast_verify_receipt(HandfastTimestamp now,
                                       HandfastString receipt,
                                       HandfastString contract,
                                       const HandfastRootId *requester,
                                       const HandfastRootId *worker,
                                       HandfastChainList known,
                                       HandfastReceipt **out);

// Works out the runway from cumulative `reports`, oldest first.
//
// `budget` can be NULL for the defaults.
HandfastError *handfast_runway(const HandfastAmounts *budget,
                               HandfastTimestamp deadline,
                               HandfastUsageReportList reports,
                               HandfastRunway **out);

// Decides whether `command` may run in `sandbox` for a running task.
//
// `sandbox` can be NULL for the defaults.
// `command` can be NULL for the defaults.
HandfastError *handfast_agent_permit_run(HandfastAgent *agent,
                                         HandfastTimestamp now,
                                         const HandfastRootId *requester,
                                         const HandfastTaskId *id,
                                         const HandfastSandbox *sandbox,
                                         const HandfastRunCommand *command,
                                         HandfastRunPermit **out);

// Issues a credential handle: a stand-in that the work holds in place of the secret for one of
// its task's upstream services. It lasts 15 minutes at most, and stops working when the task
// ends.
HandfastError *handfast_agent_issue_handle(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *requester,
                                           const HandfastTaskId *id,
                                           HandfastString upstream,
                                           HandfastDuration lifetime,
                                           HandfastString **out);

// Says which secret, if any, the host's proxy may attach to a task's request for `url`.
//
// Work out which task is asking from the connection on which the request came. Never trust the
// request to say so.
HandfastError *handfast_agent_check_handle(HandfastAgent *agent,
                                           HandfastTimestamp now,
                                           const HandfastRootId *requester,
                                           const HandfastTaskId *id,
                                           HandfastString handle,
                                           HandfastString url,
                                           HandfastAttachment **out);

// Checks that a host may create `path` under a directory of its own.
//
// This reads only the text. Do not follow symbolic links that the work may have left there.
HandfastError *handfast_check_artifact_path(HandfastString path);

// Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
// `check_resolved` and dial one of those addresses. Start again for each redirect.
HandfastError *handfast_check_outbound_url(HandfastString url, HandfastOutboundUrl **out);

// Checks the IP addresses that a name resolved to. If any is not public, all are refused, and the
// error's `position` says which it was.
HandfastError *handfast_check_resolved(HandfastStringList addresses);

// Decides whether `command` may run in `sandbox` for a task that has started under `terms`.
//
// `terms` can be NULL for the defaults.
// `sandbox` can be NULL for the defaults.
// `command` can be NULL for the defaults.
HandfastError *handfast_run_permit(HandfastTimestamp now,
                                   const HandfastTaskTerms *terms,
                                   const HandfastSandbox *sandbox,
                                   const HandfastRunCommand *command,
                                   HandfastRunPermit **out);

// An empty table for the task with these terms.
//
// `terms` can be NULL for the defaults.
HandfastError *handfast_credential_table_new(const HandfastTaskTerms *terms,
                                             HandfastCredentialTable **out);

// A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most.
HandfastError *handfast_credential_table_issue(HandfastCredentialTable *credential_table,
                                               HandfastTimestamp now,
                                               const HandfastSeed *seed,
                                               HandfastString upstream,
                                               HandfastDuration lifetime,
                                               HandfastString **out);

// Says which secret, if any, to attach to the work's request for `url`.
//
// Choose the table by the connection on which the request came. Never trust the request to
// name its task.
HandfastError *handfast_credential_table_check(HandfastCredentialTable *credential_table,
                                               HandfastTimestamp now,
                                               HandfastString handle,
                                               HandfastString url,
                                               HandfastAttachment **out);

// Makes every handle stop working, permanently. Call it when the task ends.
HandfastError *handfast_credential_table_end(HandfastCredentialTable *credential_table);

// Asks the person to let `peer` call an HTTP service by this name, and gives the prompt's item.
// A share that is the same as before, or narrower, takes effect at once and gives none. It lasts
// until `unshare`, the end of the bond, a restore or a move to another host.
//
// `options` can be NULL for the defaults.
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_share(HandfastAgent *agent,
                                    HandfastTimestamp now,
                                    const HandfastRootId *peer,
                                    HandfastString service,
                                    const HandfastShareOptions *options,
                                    HandfastItemId **out);

// Stops sharing a service with `peer`, which cuts their open requests, and closes any prompt
// about it. It needs no person, because it only removes authority. Doing it twice is harmless.
HandfastError *handfast_agent_unshare(HandfastAgent *agent,
                                      HandfastTimestamp now,
                                      const HandfastRootId *peer,
                                      HandfastString service);

// What the person shares, by contact and then by name.
HandfastError *handfast_agent_shares(HandfastAgent *agent, HandfastShareList **out);

// Has this process take the requests for a share, in place of any earlier call for it. `address`
// must be the share's. The ticket is for `next_request`, until you `cancel` it.
//
// `address` can be NULL.
HandfastError *handfast_driver_serve(HandfastDriver *driver,
                                     const HandfastRootId *peer,
                                     HandfastString service,
                                     const HandfastString *address,
                                     uint64_t *out);

// The next request for what `serve` gave this ticket. It refuses with `closed` once that has ended.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_next_request(HandfastDriver *driver,
                                            uint64_t ticket,
                                            HandfastServedRequest **out);

// Gives the head of the response to a served request. Its body follows by `write_body`.
HandfastError *handfast_driver_answer_request(HandfastDriver *driver,
                                              HandfastTimestamp now,
                                              uint64_t ticket,
                                              const HandfastServiceResponse *response);

// In place of `cancel`, for a served request whose service could not be dialled. The caller is
// told that it is safe to try again.
HandfastError *handfast_driver_refuse_request(HandfastDriver *driver, uint64_t ticket);

// Starts a request for one of `peer`'s services, which the application knows by the URL `base`.
// It fails once their agent has been silent for `timeout`, by default 30 seconds. After any
// error but `outcome_unknown`, the service has not seen it and never will.
//
// `timeout` can be NULL.
HandfastError *handfast_driver_start_request(HandfastDriver *driver,
                                             HandfastTimestamp now,
                                             const HandfastRootId *peer,
                                             HandfastString service,
                                             HandfastString base,
                                             const HandfastServiceRequest *request,
                                             const HandfastDuration *timeout,
                                             uint64_t *out);

// The head of the response, once it has come. Its body follows by `read_body`.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_take_response(HandfastDriver *driver,
                                             uint64_t ticket,
                                             HandfastServiceResponse **out);

// How many bytes `write_body` has room for now. It refuses once the exchange has broken off,
// which on the serving side means that the work should stop.
HandfastError *handfast_driver_body_room(HandfastDriver *driver, uint64_t ticket, uint32_t *out);

// Adds to this side's body, no more than `body_room` allowed.
HandfastError *handfast_driver_write_body(HandfastDriver *driver,
                                          uint64_t ticket,
                                          HandfastBytes bytes,
                                          bool is_last);

// What has come of the other side's body. Reading it lets more come.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_read_body(HandfastDriver *driver,
                                         uint64_t ticket,
                                         HandfastBodyChunk **out);

// Asks `peer` what they share with this person. `timeout` is as for `start_request`.
//
// `timeout` can be NULL.
HandfastError *handfast_driver_ask_for_services(HandfastDriver *driver,
                                                HandfastTimestamp now,
                                                const HandfastRootId *peer,
                                                const HandfastDuration *timeout,
                                                uint64_t *out);

// Their answer, once it has come.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_driver_take_services(HandfastDriver *driver,
                                             uint64_t ticket,
                                             HandfastSharedServiceList **out);

// Where the last version that everyone approved stands, until a revision replaces it. There is
// none if that is the current version, or if none was agreed.
//
// `*out` is set to NULL if there is none.
HandfastError *handfast_agent_earlier_agreement(HandfastAgent *agent,
                                                HandfastString context,
                                                HandfastAgreementStatus **out);

// Reads the id from its text.
HandfastError *handfast_root_id_parse(HandfastString text, HandfastRootId *out);

// The id as text.
HandfastError *handfast_root_id_text(const HandfastRootId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_item_id_parse(HandfastString text, HandfastItemId *out);

// The id as text.
HandfastError *handfast_item_id_text(const HandfastItemId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_message_id_parse(HandfastString text, HandfastMessageId *out);

// The id as text.
HandfastError *handfast_message_id_text(const HandfastMessageId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_thread_id_parse(HandfastString text, HandfastThreadId *out);

// The id as text.
HandfastError *handfast_thread_id_text(const HandfastThreadId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_digest_parse(HandfastString text, HandfastDigest *out);

// The id as text.
HandfastError *handfast_digest_text(const HandfastDigest *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_negotiation_id_parse(HandfastString text, HandfastNegotiationId *out);

// The id as text.
HandfastError *handfast_negotiation_id_text(const HandfastNegotiationId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_grant_id_parse(HandfastString text, HandfastGrantId *out);

// The id as text.
HandfastError *handfast_grant_id_text(const HandfastGrantId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_public_key_parse(HandfastString text, HandfastPublicKey *out);

// The id as text.
HandfastError *handfast_public_key_text(const HandfastPublicKey *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_task_id_parse(HandfastString text, HandfastTaskId *out);

// The id as text.
HandfastError *handfast_task_id_text(const HandfastTaskId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_proof_id_parse(HandfastString text, HandfastProofId *out);

// The id as text.
HandfastError *handfast_proof_id_text(const HandfastProofId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_invite_id_parse(HandfastString text, HandfastInviteId *out);

// The id as text.
HandfastError *handfast_invite_id_text(const HandfastInviteId *id, HandfastString **out);

// Reads the id from its text.
HandfastError *handfast_pairing_id_parse(HandfastString text, HandfastPairingId *out);

// The id as text.
HandfastError *handfast_pairing_id_text(const HandfastPairingId *id, HandfastString **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HANDFAST_H */
