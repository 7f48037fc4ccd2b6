# Generated from the core's source by `make generate`. Do not edit.
# fmt: off
# ruff: noqa: F401

import builtins
from collections.abc import Sequence
from dataclasses import field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NewType, Self, TypeAlias

from . import _native, _time
from ._records import WITHHELD, WRAPPED, record
from ._support import Bytes, Handle, choice
from ._untrusted import Text, Untrusted

__all__ = [
    "AcceptNegotiationMove",
    "Address",
    "Agenda",
    "Agent",
    "AgreedEvent",
    "AgreementChangedEvent",
    "AgreementOptions",
    "AgreementState",
    "AgreementStatus",
    "AgreementUndeliveredEvent",
    "Amounts",
    "Approval",
    "ApprovalCode",
    "ApprovalLapsedEvent",
    "ApprovalNeededEvent",
    "ApprovalsChangedEvent",
    "Approver",
    "ApproverCertificate",
    "ApproverKey",
    "ApproverLink",
    "ApproverProof",
    "ApproverQuestion",
    "ApproverStatus",
    "ArchiveNeededEvent",
    "ArchivePage",
    "Artifact",
    "ArtifactEvent",
    "ArtifactProgress",
    "ArtifactReader",
    "ArtifactWriter",
    "Attachment",
    "AuditHead",
    "AuditOptions",
    "AuditSummary",
    "AuditVerifier",
    "Awaited",
    "Batch",
    "BodyChunk",
    "BondConfirmedEvent",
    "BondEndedEvent",
    "BondState",
    "BondedEvent",
    "Brief",
    "Budget",
    "Caller",
    "Chain",
    "Change",
    "CloseNegotiationMove",
    "CloseReason",
    "CodeMakerDestination",
    "CodeProof",
    "CodeUserDestination",
    "Commitment",
    "CommitmentConflictEvent",
    "Consent",
    "ConsentRef",
    "Contact",
    "ContactGrantHolder",
    "Contract",
    "CredentialTable",
    "DeleteArtifactErrand",
    "DeliveredEvent",
    "DeliveryFailure",
    "Departure",
    "DepositErrand",
    "DepositToken",
    "Destination",
    "Details",
    "Digest",
    "DownloadErrand",
    "Driver",
    "DriverOptions",
    "Errand",
    "ErrorCode",
    "Event",
    "EventWarning",
    "EvidenceFile",
    "ExpectedConsent",
    "FileChunk",
    "FileEvent",
    "FileOptions",
    "FilePart",
    "FileReader",
    "FileState",
    "FileStatus",
    "FileWriter",
    "ForkedEvent",
    "GapEvent",
    "Gauge",
    "Grant",
    "GrantChangedEvent",
    "GrantHolder",
    "GrantId",
    "GrantOffer",
    "GrantScope",
    "GrantState",
    "GrantStatus",
    "GrantVerifier",
    "HttpHeader",
    "HttpRequest",
    "Invite",
    "InviteId",
    "InviteOptions",
    "InviteStatus",
    "Isolation",
    "ItemId",
    "Json",
    "KeyGrantHolder",
    "LeafExpiringEvent",
    "LeafNotStartedEvent",
    "LinkInfo",
    "Listing",
    "LoggedConsent",
    "Luggage",
    "MailboxChangedEvent",
    "MailboxDestination",
    "MessageEvent",
    "MessageId",
    "Narrowing",
    "NegotiationChangedEvent",
    "NegotiationId",
    "NegotiationMove",
    "NegotiationState",
    "NegotiationStatus",
    "Notice",
    "OfferedCode",
    "OpenQuestion",
    "Options",
    "OutboundUrl",
    "OutboxOverflowedEvent",
    "Output",
    "Packet",
    "PairingCode",
    "PairingFailedEvent",
    "PairingFailure",
    "PairingId",
    "PairingState",
    "PairingStatus",
    "PeerMovedEvent",
    "PeerOutdatedEvent",
    "PeerRenewedEvent",
    "PendingItem",
    "Permissions",
    "Pin",
    "Policy",
    "PollErrand",
    "Prompt",
    "Proof",
    "ProofId",
    "Proposal",
    "ProposeNegotiationMove",
    "PublicKey",
    "Publication",
    "PublishedKey",
    "ReachedEvent",
    "Receipt",
    "ReconcileVerdict",
    "Reconciled",
    "Record",
    "RecoveredEvent",
    "RecoveryPhrase",
    "RecoveryStatus",
    "RefusedEvent",
    "RelayAnswer",
    "RelayRequest",
    "Remedy",
    "ReplacedEvent",
    "RequestAdmittedEvent",
    "RequestProof",
    "RestoredEvent",
    "Review",
    "RootCertificate",
    "RootId",
    "RootProof",
    "RunCommand",
    "RunPermit",
    "Runway",
    "Sandbox",
    "Seed",
    "SendOptions",
    "ServedRequest",
    "ServiceRequest",
    "ServiceResponse",
    "Share",
    "ShareOptions",
    "SharedService",
    "SignedBy",
    "SigningKey",
    "SilentEvent",
    "Standing",
    "StandingPermission",
    "StoreKey",
    "Strength",
    "Subject",
    "Succession",
    "TakeChannelErrand",
    "TaskArtifact",
    "TaskChangedEvent",
    "TaskCompletion",
    "TaskId",
    "TaskName",
    "TaskOffer",
    "TaskOptions",
    "TaskOutcome",
    "TaskOutput",
    "TaskResult",
    "TaskStartedEvent",
    "TaskState",
    "TaskStatus",
    "TaskTerms",
    "Terms",
    "ThisAgentGrantHolder",
    "ThreadClosedEvent",
    "ThreadId",
    "Topic",
    "Trouble",
    "Turn",
    "UndeliveredEvent",
    "UntrustedText",
    "UploadErrand",
    "UsageReport",
    "Variable",
    "Wallet",
    "Withdrawal",
    "Work",
    "approver_fingerprint",
    "approver_key",
    "attach_confirmation",
    "attenuate_grant",
    "brief_for_goal",
    "canonical_json",
    "certificate_name",
    "certificate_root",
    "chain_from_der",
    "chain_leaf_der",
    "chain_name",
    "chain_pin",
    "chain_root",
    "chain_root_certificate",
    "chain_root_der",
    "check_artifact_path",
    "check_chain_time",
    "check_file_size",
    "check_outbound_url",
    "check_resolved",
    "check_retirements",
    "commitment_root",
    "commitment_to_sign",
    "compare_pins",
    "confirmation_request",
    "consent_record",
    "consent_standing",
    "consent_subject",
    "digest",
    "export_handover",
    "hand_over_store",
    "handover_luggage",
    "handover_prompt",
    "handover_request",
    "handover_summary",
    "heir",
    "issue_grant",
    "json_changed_paths",
    "json_changes_for_person",
    "json_digest",
    "json_for_model",
    "json_for_person",
    "leaf_chain",
    "leaf_question",
    "leaf_request",
    "mailbox_address",
    "make_commitment",
    "message_id",
    "normalise_terms",
    "open_approval",
    "open_withdrawal",
    "pairing_code_channel",
    "parse_address",
    "parse_pairing_code",
    "parse_recovery_phrase",
    "passkey_salt",
    "passkey_signature",
    "phrase_for_person",
    "phrase_question",
    "prove_request",
    "public_key",
    "read_certificates",
    "read_contract",
    "read_link",
    "read_relay_answer",
    "reconcile_audits",
    "recover_store",
    "recovery_phrase",
    "recovery_question",
    "require_public_address",
    "restore_store",
    "review_request",
    "root_certificate",
    "root_id",
    "root_public_key",
    "root_request",
    "run_permit",
    "runway",
    "safe_file_name",
    "safety_number",
    "sign_approval",
    "sign_contract",
    "sign_publication",
    "sign_receipt",
    "sign_request",
    "sign_withdrawal",
    "strict_json",
    "subject_id",
    "text_for_model",
    "text_for_person",
    "text_to_sign",
    "thread_id",
    "untrusted_for_model",
    "untrusted_for_person",
    "verify_assertion",
    "verify_chain",
    "verify_consent",
    "verify_receipt",
    "verify_request",
    "verify_signature",
]


@choice
class ErrorCode(StrEnum):
    """The stable name of an error."""

    MALFORMED = "malformed"
    """the bytes do not follow the format; drop them, or get a fresh copy"""
    UNSUPPORTED_VERSION = "unsupported_version"
    """this release cannot read that version of the format; the side with the older release must upgrade"""
    TOO_LARGE = "too_large"
    """the input is over a size limit; make it smaller"""
    INVALID_ARGUMENT = "invalid_argument"
    """an argument is not valid"""
    BAD_SIGNATURE = "bad_signature"
    """a signature does not verify; the data was altered or another key signed it, so get a fresh copy"""
    BAD_TAG = "bad_tag"
    """the sealed bytes were altered, or are meant for someone else; drop them"""
    TABLE_FULL = "table_full"
    """too many of these are open at once; finish or cancel one, then try again"""
    CLOSED = "closed"
    """this object was closed or has finished; make a new one"""
    INTERNAL = "internal"
    """the library failed; load the agent again from its store"""
    CHAIN_LENGTH = "chain_length"
    """a certificate chain must be exactly two certificates; give the leaf and then the root"""
    CERTIFICATE_PROFILE = "certificate_profile"
    """a certificate is not in the form that Handfast issues; use one that a Handfast wallet made"""
    ROOT_NOT_SELF_SIGNED = "root_not_self_signed"
    """the root certificate is not signed by its own key; get a fresh copy"""
    WRONG_ROOT = "wrong_root"
    """this belongs to another person's root key than the one expected; check whose it is"""
    WRONG_ISSUER = "wrong_issuer"
    """the leaf certificate was not issued by this root; give the two certificates of one chain"""
    KEY_REUSED = "key_reused"
    """this key is already the root's or an earlier leaf's; make a fresh key for each leaf certificate"""
    LEAF_LIFETIME = "leaf_lifetime"
    """a leaf certificate must end within 398 days after it starts; issue one with a shorter life"""
    LEAF_NOT_YET_VALID = "leaf_not_yet_valid"
    """the leaf certificate has not started yet; check both clocks, then try again"""
    LEAF_EXPIRED = "leaf_expired"
    """the leaf certificate has expired; its owner must issue a new one with their root key"""
    WRONG_ADDRESS = "wrong_address"
    """the leaf certificate is for another address; use the one that was issued for this address"""
    LEAF_SUPERSEDED = "leaf_superseded"
    """a newer leaf certificate has replaced this one; use the newer one"""
    LEAF_CONFLICT = "leaf_conflict"
    """two leaf certificates of this root start at the same time; their owner must issue a newer one"""
    WEAK_KEY = "weak_key"
    """this is not a sound Ed25519 public key; make a new key"""
    CERTIFICATE_FILE = "certificate_file"
    """this is not a certificate in DER or PEM"""
    ADDRESS_FORMAT = "address_format"
    """this is not a valid address; write an https URL with a path, and no query or final slash"""
    ADDRESS_NOT_PUBLIC = "address_not_public"
    """the address is on this machine or a private network, which is only for development; use a public one"""
    PHRASE_LENGTH = "phrase_length"
    """a recovery phrase has 24 words; check that none is missing or written twice"""
    PHRASE_WORD = "phrase_word"
    """this word is not one that a recovery phrase can have; check its spelling"""
    PHRASE_CHECKSUM = "phrase_checksum"
    """the recovery phrase fails its checksum, so a word is wrong or out of place; compare each with your copy"""
    ROOT_RETIRED = "root_retired"
    """this root key is retired, because its person has recovered under a new one; use their new identity"""
    ARTIFACT_CHUNK = "artifact_chunk"
    """a chunk of the artifact is altered, out of place or from another artifact; download it again"""
    ARTIFACT_TRUNCATED = "artifact_truncated"
    """the artifact ends too soon; download it again"""
    ARTIFACT_TOO_LONG = "artifact_too_long"
    """the artifact goes on past its end; download it again"""
    ARTIFACT_HASH = "artifact_hash"
    """the artifact does not match its hash; check the hash, and transfer it again"""
    ARTIFACT_UNFINISHED = "artifact_unfinished"
    """the artifact is still being written; finish it first"""
    UNKNOWN_FILE = "unknown_file"
    """this file has expired, was refused, or its bond has ended; have it sent again"""
    JSON_SYNTAX = "json_syntax"
    """the text is not JSON"""
    DUPLICATE_KEY = "duplicate_key"
    """a JSON object has the same key twice; remove one"""
    LONE_SURROGATE = "lone_surrogate"
    """a JSON string holds half of a surrogate pair; write the whole character"""
    INEXACT_NUMBER = "inexact_number"
    """canonical JSON would change this number; write it as a string"""
    TOO_DEEP = "too_deep"
    """the JSON is nested too deeply; flatten it"""
    NOT_CANONICAL = "not_canonical"
    """the JSON is not in the canonical form that is signed; use the original bytes, not a reformatted copy"""
    UNKNOWN_MEMBER = "unknown_member"
    """the document has a member that its format does not define; use the original, or upgrade if it is newer"""
    WRONG_DOCUMENT_TYPE = "wrong_document_type"
    """this is another kind of signed document than the one expected; check which was passed"""
    INVALID_TERMS = "invalid_terms"
    """these are not valid terms of consent"""
    UNEXPECTED_ROOTS = "unexpected_roots"
    """the record is between other people than those expected; check the expected root ids"""
    WRONG_CONTEXT = "wrong_context"
    """the consent is for another agreement; check the expected context"""
    WRONG_KIND = "wrong_kind"
    """the consent is for another kind of content; check the expected kind"""
    WRONG_VERSION = "wrong_version"
    """the consent is for another version; check the expected version"""
    WRONG_PEOPLE = "wrong_people"
    """the approval was given for another set of people; get one for these terms"""
    WRONG_ROOT_DEMAND = "wrong_root_demand"
    """the approval and the terms differ on whether the root key must sign; get an approval of these terms"""
    WRONG_CONTENT = "wrong_content"
    """the consent is for other content; check that the content is exactly what was approved"""
    NOT_A_PARTY = "not_a_party"
    """the signer is not one of the people in the terms; leave their statement out"""
    HOST_ASSERTED = "host_asserted"
    """an agent signed this approval, but the person's own signature is required; ask them to sign it"""
    DUPLICATE_APPROVAL = "duplicate_approval"
    """one person's approval appears twice; give one for each person"""
    MISSING_APPROVAL = "missing_approval"
    """one person's approval is missing; wait until everyone has approved"""
    WITHDRAWN = "withdrawn"
    """someone declined this version, or withdrew their approval; propose a new version"""
    APPROVAL_ENDED = "approval_ended"
    """an approval lasts 90 days from its date, and those have passed; reissue an old prompt, or else have the proposer revise"""
    WRONG_NAME = "wrong_name"
    """a name in the record is not one that a person in it signed; get the record again from one of them"""
    WRONG_BRIEF = "wrong_brief"
    """the brief in the record is not the one that its people approved; get the record again from one of them"""
    UNCONFIRMED = "unconfirmed"
    """this is well signed, but by a key that has ended, and the signer's root has not confirmed it; get their confirmation, or verify as of a time at which you already held it"""
    WRONG_CONFIRMATION = "wrong_confirmation"
    """the confirmation does not cover this document; give the documents that it was asked for"""
    NOTHING_TO_CONFIRM = "nothing_to_confirm"
    """no host of this person signed anything here that is not yet confirmed; check the root and the documents"""
    CODE_FORMAT = "code_format"
    """this is not a pairing code; type a channel number and four words"""
    CODE_WORD = "code_word"
    """a word of the pairing code is misspelt or out of place; check it with the person who made the code"""
    CODE_SPENT = "code_spent"
    """this pairing code was already tried, and each works only once; make a new one"""
    CODE_EXPIRED = "code_expired"
    """this pairing code is over 15 minutes old; make a new one"""
    UNKNOWN_CHANNEL = "unknown_channel"
    """this agent offered no pairing code on this channel; drop the packet"""
    CHANNEL_IN_USE = "channel_in_use"
    """a pairing code is already offered on this channel; take another channel"""
    BAD_POINT = "bad_point"
    """the key exchange holds an invalid curve point; start again with a new pairing code"""
    HANDSHAKE_FAILED = "handshake_failed"
    """the code was wrong, or the handshake was altered on the way; start again with a new code or link"""
    UNKNOWN_HANDSHAKE = "unknown_handshake"
    """the packet belongs to no handshake in progress, and may be a late copy; drop it"""
    OWN_ROOT = "own_root"
    """the other side is this same person; give the code or link to someone else"""
    FINGERPRINT_MISMATCH = "fingerprint_mismatch"
    """the two sides did not see the same handshake, so someone may have interfered; pair again"""
    NO_COMMON_PROFILE = "no_common_profile"
    """the two agents do not both support the profile that this needs; pair again with it on both sides"""
    NOT_ADMITTED = "not_admitted"
    """no invite, card or bond of this agent admits the sender; they need a new invite"""
    LINK_FORMAT = "link_format"
    """this is not a whole Handfast invite or card; copy all of it again"""
    INVITE_EXPIRED = "invite_expired"
    """the invite has expired; ask for a new one"""
    UNKNOWN_INVITE = "unknown_invite"
    """no open invite has this id; list the invites to see which are open"""
    BOOK_FORMAT = "book_format"
    """this is not a whole and sound contact book, handover or request for one; make it again"""
    DECLINED = "declined"
    """you declined this pairing; start again with a new code or link"""
    DECLINED_BY_PEER = "declined_by_peer"
    """the other person declined, or did not answer in time; start again with a new code or link"""
    PAIRING_EXPIRED = "pairing_expired"
    """nobody completed this pairing in time; start again with a new code or link"""
    PAIRING_CANCELLED = "pairing_cancelled"
    """this pairing was cancelled, or replaced by a later one; start again with a new code or link"""
    AMBIGUOUS_CONTACT = "ambiguous_contact"
    """several contacts fit this name; add # and the last eight characters of the identity"""
    UNKNOWN_ITEM = "unknown_item"
    """nothing with this id waits for approval; list the pending items to see what does"""
    WRONG_PROOF = "wrong_proof"
    """that approval code or signature is wrong"""
    TOO_MANY_TRIES = "too_many_tries"
    """five wrong approval codes were given, so no code works now; approve with the root key's signature"""
    PROMPT_EXPIRED = "prompt_expired"
    """what this prompt asked about has run out of time; start that again to get a new one"""
    ITEM_CLOSED = "item_closed"
    """this item was already decided, or no longer applies; list the pending items to see what still waits"""
    ROOT_REQUIRED = "root_required"
    """a stronger key must sign this; use an approver in place of a code, or the root key in place of an approver"""
    WRONG_CHALLENGE = "wrong_challenge"
    """the passkey signed something else, such as another question; answer this question as it now stands"""
    WRONG_ORIGIN = "wrong_origin"
    """the passkey was used at another site than the one that it was linked from, or inside a frame; open the wallet page at its own address"""
    USER_NOT_VERIFIED = "user_not_verified"
    """the passkey did not check who was using it; unlock it with a fingerprint, a face or a PIN"""
    APPROVER_REMOVED = "approver_removed"
    """this approver was removed, or waits for the root to keep it after a restore or a move; answer with another approver or the root key"""
    NOT_A_LINK = "not_a_link"
    """one side is linking a device, and the other is pairing with a contact; make a new code of the right kind"""
    UNKNOWN_EPOCH = "unknown_epoch"
    """this agent has no key for the packet, which may be late or for someone else; drop it"""
    REPLAYED = "replayed"
    """this was already received; drop the copy"""
    TOO_FAR_AHEAD = "too_far_ahead"
    """too many packets before this one are missing; drop it, and the sender will repeat its message"""
    UNKNOWN_PEER = "unknown_peer"
    """this person is not a contact; check the id, or pair with them first"""
    BOND_ENDED = "bond_ended"
    """the bond with this person has ended; pair with them again"""
    OUTBOX_FULL = "outbox_full"
    """too many messages are waiting for this contact to acknowledge them; send again once some are delivered"""
    INBOX_FULL = "inbox_full"
    """too many events are not yet marked as handled; mark them, then try again"""
    RATE_LIMITED = "rate_limited"
    """the sender is over its rate limit; wait, then try again"""
    ID_REUSED = "id_reused"
    """this id is taken, by other content or by a task that has ended; use a new one only for something new"""
    THREAD_CLOSED = "thread_closed"
    """this thread is closed; send in another thread"""
    NOT_PERMITTED = "not_permitted"
    """the permissions set for this contact do not allow it; the person who set them can change them"""
    BLOCKED = "blocked"
    """this person is blocked; unblock them first"""
    NO_MOVE = "no_move"
    """this contact has no new address waiting for approval, so there is nothing to review"""
    STORE_KEY = "store_key"
    """the store key is wrong, or the store's head record is damaged; check the key, or restore a backup"""
    STORE_DAMAGED = "store_damaged"
    """a stored record is altered, missing, stale or from another store; restore a backup"""
    STORE_TOO_NEW = "store_too_new"
    """the store needs a later release, or a feature that this build lacks"""
    STORE_EMPTY = "store_empty"
    """the store holds no agent; check where it is, or create an agent first"""
    WRONG_REVISION = "wrong_revision"
    """this is not the revision of the batch that waits; confirm the revision that `prepare` gave"""
    STORE_REQUIRED = "store_required"
    """this agent has a store, so its changes must be written first; commit instead of flushing"""
    NO_STORE = "no_store"
    """this agent has no store to write to; flush instead of committing"""
    STORE_CONFLICT = "store_conflict"
    """another process wrote to the store first; load the agent again, and repeat the call"""
    UNCOMMITTED = "uncommitted"
    """the agent has changes that are not stored yet; commit them first"""
    ARCHIVED = "archived"
    """this has finished and is in the archive; pass the store's record with the error's `key` to `open_archive`, and call again"""
    UNKNOWN_AGREEMENT = "unknown_agreement"
    """there is no agreement with this context; list the agreements to find it"""
    STALE_VERSION = "stale_version"
    """a newer version has replaced this one; read the current version, and answer that"""
    NOT_AGREED = "not_agreed"
    """not everyone has approved this version; wait until it is agreed"""
    NOT_THE_PROPOSER = "not_the_proposer"
    """only the agent that proposed an agreement can revise it; ask them to, or propose a new one"""
    UNKNOWN_NEGOTIATION = "unknown_negotiation"
    """there is no negotiation with this id; list the negotiations to find it"""
    NEGOTIATION_OVER = "negotiation_over"
    """the negotiation is already agreed or closed; open a new one"""
    OUT_OF_TURN = "out_of_turn"
    """this move is not allowed now; read the negotiation's status to see whose turn it is"""
    NO_TURNS_LEFT = "no_turns_left"
    """the negotiation has no turns left; accept the last proposal, close it, or ask to raise the budget"""
    INVALID_BUDGET = "invalid_budget"
    """the negotiation's budget is not valid; give 1 to 1,000 turns and a deadline within 90 days, and never lower either"""
    PROPOSAL_UNDELIVERED = "proposal_undelivered"
    """a contact's agent refused the proposal, since it does not permit them or has too many unanswered; talk to them, then propose again"""
    NEGOTIATION_CLOSED = "negotiation_closed"
    """the negotiation closed with no agreement"""
    AUDIT_OUT_OF_ORDER = "audit_out_of_order"
    """an entry of the audit log is missing, repeated or out of order; export the log again"""
    AUDIT_ALTERED = "audit_altered"
    """an entry of the audit log was altered, or belongs to another log; export the log again"""
    AUDIT_REWRITTEN = "audit_rewritten"
    """the audit log up to this entry is not the one that the checkpoint signed; do not rely on it"""
    AUDIT_TRUNCATED = "audit_truncated"
    """the audit log ends before the checkpoint; get the rest of it"""
    AUDIT_CONTRADICTS = "audit_contradicts"
    """the audit log holds two different agreements for one context and version; do not rely on it"""
    AUDIT_UNSIGNED = "audit_unsigned"
    """no checkpoint signs this part of the audit log, so anyone could have written it; ask for a checkpoint that covers it"""
    INVALID_SCOPE = "invalid_scope"
    """the scope is not valid; give at most 32 capabilities and 32 resources, with plain names"""
    GRANT_TOO_DEEP = "grant_too_deep"
    """the grant was passed on further than it allows; ask its issuer for one that has more `passes`"""
    UNKNOWN_KEY = "unknown_key"
    """the grant is not signed by a key that its issuer published; fetch their latest key set"""
    WRONG_PRINCIPAL = "wrong_principal"
    """this is in the name of another person than the one expected; check who issued it"""
    WRONG_PARENT = "wrong_parent"
    """a link of the grant belongs to another grant; get the whole grant again"""
    GRANT_LIFETIME = "grant_lifetime"
    """a grant or a revocation list must last from a second to an hour; issue it again within that"""
    GRANT_WIDENED = "grant_widened"
    """a link of the grant allows more than the one before it; a grant can only be narrowed"""
    GRANT_NOT_YET_VALID = "grant_not_yet_valid"
    """the grant has not started yet; check both clocks, then try again"""
    GRANT_EXPIRED = "grant_expired"
    """the grant has expired; refresh it, or ask for a new one"""
    GRANT_REVOKED = "grant_revoked"
    """the grant was revoked or replaced; ask for a new one"""
    KEY_RETIRED = "key_retired"
    """the key that signed the grant is retired; refresh the grant"""
    WRONG_KEY_SET = "wrong_key_set"
    """the revocation list belongs to another key set; fetch both again"""
    REVOCATIONS_STALE = "revocations_stale"
    """the revocation list is not current; fetch the latest"""
    WRONG_HOLDER = "wrong_holder"
    """the grant was issued to another key; sign the request with its holder's key"""
    NOT_GRANTED = "not_granted"
    """this is outside what was granted; ask for a grant that covers it"""
    GRANT_USED_UP = "grant_used_up"
    """the grant has no uses left; ask for a new one"""
    USES_NOT_COUNTED = "uses_not_counted"
    """the grant limits its uses, which only the issuing agent can count; have that agent admit the request"""
    UNKNOWN_GRANT = "unknown_grant"
    """this agent neither issued nor holds such a grant; list the grants to find it"""
    GRANT_REPLACED = "grant_replaced"
    """a refresh has replaced this grant; use the current one"""
    PROOF_REQUIRED = "proof_required"
    """the request lacks its proof; send one DPoP header, and any grant under the DPoP scheme"""
    PROOF_MISMATCH = "proof_mismatch"
    """the request proof was made for another request; make a new proof for each request"""
    PROOF_EXPIRED = "proof_expired"
    """the request proof is not from this minute; check both clocks, and make a new one"""
    IDENTITY_ASSERTED = "identity_asserted"
    """a header or the proof names the caller, who is known only from the proof's key; remove that name"""
    INVALID_CONTRACT = "invalid_contract"
    """these are not valid terms for a task"""
    WRONG_PARTY = "wrong_party"
    """the task is between other people; check its requester and its worker"""
    WRONG_CONTRACT = "wrong_contract"
    """this belongs to another contract; check which contract was passed"""
    ISOLATION_DOWNGRADE = "isolation_downgrade"
    """the isolation is below what the contract requires; use a stronger sandbox"""
    USAGE_UNKNOWN = "usage_unknown"
    """the receipt leaves out an amount that the contract limits; report that amount"""
    OVER_BUDGET = "over_budget"
    """this is more than the budget allows; stay within it, or ask for more"""
    USAGE_DECREASED = "usage_decreased"
    """the reported time or an amount went down; report the totals since the task began"""
    TASK_EXPIRED = "task_expired"
    """the task's deadline has passed; request a new task"""
    TASK_NOT_RUNNING = "task_not_running"
    """the task has not started, or has ended; read its status"""
    UNKNOWN_TASK = "unknown_task"
    """there is no task with this id; list the tasks to find it"""
    TASK_SETTLED = "task_settled"
    """the task was already confirmed or has ended; read its outcome"""
    STALE_REVISION = "stale_revision"
    """this is not the task's current revision; read its status, and use the revision there"""
    CONSENT_REQUIRED = "consent_required"
    """both people must approve this revision of the task before it starts; wait for them"""
    NOT_OFFERED = "not_offered"
    """the worker does not offer this capability; check its name, or ask them to offer it"""
    GRANT_DECLINED = "grant_declined"
    """the worker's person declined to grant this; talk to them, and wait a minute before asking again"""
    GRANT_UNANSWERED = "grant_unanswered"
    """the request for a grant had no answer by the task's deadline; delegate again with a later one"""
    TASK_NOT_TAKEN = "task_not_taken"
    """the worker's agent refused a message about this task; ask its person to upgrade Handfast"""
    TASK_CANCELLED = "task_cancelled"
    """the task was called off; delegate a new one if it is still wanted"""
    TASK_FAILED = "task_failed"
    """the worker ran the task and it failed; read its value, where the worker may say why"""
    WRONG_VALUE = "wrong_value"
    """the task's value is missing, or is not the one that its receipt names; ask the worker"""
    TASK_INTERRUPTED = "task_interrupted"
    """this agent was restored from a backup before the task started; delegate it again"""
    OUTCOME_UNKNOWN = "outcome_unknown"
    """the contact has not said what became of the task or request, so it may have run; ask them before you repeat it"""
    UNSAFE_PATH = "unsafe_path"
    """this is not a plain relative path"""
    UNSAFE_URL = "unsafe_url"
    """this is not a plain https URL"""
    UNKNOWN_HANDLE = "unknown_handle"
    """this is not one of the task's credential handles; use one that was issued for this task"""
    HANDLE_EXPIRED = "handle_expired"
    """the credential handle has expired; issue a new one"""
    WRONG_UPSTREAM = "wrong_upstream"
    """the credential handle is for another upstream service; issue one for this URL"""
    NO_SANDBOX = "no_sandbox"
    """nothing may run without a sandbox; set one up, and give its isolation"""
    PROGRAM_NOT_ALLOWED = "program_not_allowed"
    """the program is a shell, or is not on the sandbox's list; give the absolute path of a listed program"""
    UNKNOWN_ROUTE = "unknown_route"
    """the relay has no such route; check its URL"""
    MAILBOX_CLOSED = "mailbox_closed"
    """the relay has no open mailbox for this, as when a contact or an approver has been away for months; it can go once they have connected"""
    MAILBOX_FULL = "mailbox_full"
    """the mailbox is full; try again once its owner has read it"""
    RELAY_FULL = "relay_full"
    """the relay has no more room; try again later, or use another relay"""
    CHANNEL_CLOSED = "channel_closed"
    """no pairing code is offered on this channel at this relay; check the code's number and the relay"""
    UNKNOWN_ARTIFACT = "unknown_artifact"
    """the relay does not hold this artifact, which may have expired; ask its sender to upload it again"""
    RELAY_FAILED = "relay_failed"
    """the relay is failing, or none is at this URL; if it ever worked, try later"""
    RELAY_UNREACHABLE = "relay_unreachable"
    """the relay cannot be reached; check the network and its URL, or try again later"""
    WRONG_RELAY = "wrong_relay"
    """the identity has its mailbox at another relay; name that one, or none"""
    CLOCK_SKEW = "clock_skew"
    """the two clocks disagree; set the one that is wrong"""
    ARTIFACTS_FULL = "artifacts_full"
    """your room for files at the relay is full; wait until contacts fetch what you sent, or delete some of it"""
    HANDED_OVER = "handed_over"
    """this agent was handed over to another host; use that one, or recover this one to take its place again"""
    NOT_SHARED = "not_shared"
    """the contact does not share this service, method or path with you; list what they share, or ask them"""
    PEER_ABSENT = "peer_absent"
    """the contact's agent did not answer in time, and their service never saw the request; try again when they are online"""
    SERVICE_DOWN = "service_down"
    """the contact's service is not running or is too busy, and never saw the request; try again later"""


@choice
class Remedy(StrEnum):
    """What a host should do after an error."""

    DISCARD = "discard"
    """The input is forged, stale or broken. Drop it and carry on."""
    FIX_CALL = "fix_call"
    """The call or its arguments are wrong. Correct them."""
    ASK_PERSON = "ask_person"
    """Show the message to the person, who can put it right."""
    RETRY_LATER = "retry_later"
    """Nothing is wrong, but a limit is reached. Try the same call later."""
    CHECK_STORE = "check_store"
    """The store is not what this agent needs. Reload it, or restore a backup."""


UntrustedText = NewType("UntrustedText", Untrusted)
"""Text that a peer may have chosen, such as a path or an address. Like `Untrusted`, it is shown
only through `for_person` or `for_model`.
"""


@record
class Details:
    """What is known of an error beyond its code. Every binding shows the same fields."""

    reason: str | None = None
    """The field or rule at fault, or what to do about it."""
    position: int | None = None
    """Which word, byte, link, statement or entry is at fault, counted from 1."""
    suggestion: str | None = None
    """What the person probably meant to type."""
    limit: int | None = None
    """The limit that was exceeded."""
    retry_after_ms: int | None = None
    """How many milliseconds to wait before trying again."""
    version: int | None = None
    """The version that is current."""
    paths: tuple[UntrustedText, ...] = field(metadata=WRAPPED)
    """JSON Pointers to what changed. Each stops before a key that is not a short, plain name."""
    key: str | None = None
    """The key of the store's record that the call needs."""


Seed: TypeAlias = Bytes
"""The randomness that an agent or an artifact starts from.

Make it with `Seed::live`. A seed made from 32 bytes gives the same values every time, which
suits tests; two copies of a process would share all of them.
"""


Chain: TypeAlias = str
"""Two certificates: a person's root, and the leaf by which that root lets one host's key act for
them at one address. Its text form is PEM, leaf first.

A `Chain` has already passed every check that needs no clock. Before trusting it, check the
time and that the root is the person you mean.
"""


SigningKey: TypeAlias = Bytes
"""An Ed25519 private key, made from 32 random bytes. It is wiped on drop."""


StoreKey: TypeAlias = Bytes
"""32 random bytes that encrypt everything in the store. Keep them outside the store."""


@record
class Budget:
    """A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
    once and one more each minute. It has nothing to do with what a task may spend, which is
    `Amounts`.
    """

    burst: int = _native.default("Budget", "burst")
    """How many actions are allowed at once: at least one."""
    refill: timedelta = _native.default("Budget", "refill")
    """How long it takes to earn one more action: from a millisecond to a day."""


@record
class Policy:
    """The settings that apply to all of an agent's contacts and guests. A stricter setting takes
    effect at once. A looser one waits for the person's approval.
    """

    root_only: bool = _native.default("Policy", "root_only")
    """The person must approve everything with a signature, by their root key or an approver.
    Prompts then have no approval code. Only the root key can lift this.
    """
    auto_accept_moves: bool = _native.default("Policy", "auto_accept_moves")
    """A contact's new address is accepted and reported, with no prompt."""
    accept_requests: bool = _native.default("Policy", "accept_requests")
    """Strangers who have this agent's card may ask for contact."""
    guest_budget: Budget = _native.default("Policy", "guest_budget")
    """The rate limit on guests who start pairing. Invites and the card each have a limit of this
    size.
    """


@record
class Options:
    """How a new agent is set up. All of it is stored with the agent."""

    store_key: StoreKey | None = field(default=_native.default("Options", "store_key"), repr=False, metadata=WITHHELD)
    """The key that encrypts the store. Without one, the agent lives only in memory, and you call
    `flush` instead of committing.
    """
    profiles: Sequence[str] = _native.default("Options", "profiles")
    """The parts of the protocol that it supports. The default is everything: `core/1`, `http/1`,
    `nego/1` and `task/1`.
    """
    allow_local_addresses: bool = _native.default("Options", "allow_local_addresses")
    """Whether it and its peers may have loopback and private addresses, for development."""
    trust_own_relay: bool = _native.default("Options", "trust_own_relay")
    """Whether its relay, and so its peers' mailboxes at that relay, may have a loopback or private
    address. Clients set this, since their host has chosen the relay.
    """
    policy: Policy = _native.default("Options", "policy")
    """Its first policy."""


@record
class Record:
    """A key and its value, as the store holds them."""

    key: str
    """The key of a `Change`."""
    value: Bytes = field(repr=False)
    """Its sealed value."""


RootId = NewType("RootId", str)
"""A person's name: their root public key, written as a `did:key`."""


Address: TypeAlias = str
"""A normalised `https` URL with a path, such as `https://relay.example/inbox`.

Parsing forgives space around it, the case of the scheme and host, and `:443`.
"""


DepositToken: TypeAlias = str
"""The token that a contact shows to leave packets in a mailbox. All of the owner's contacts have
the same one, so it does not tell the relay who is sending. `Display` gives it in hex and
`Debug` hides it.
"""


@record
class MailboxDestination:
    """An agent's address."""

    type: Literal["mailbox"] = field(default="mailbox", repr=False)
    address: Address = field(repr=False)
    """The address in its leaf."""
    token: DepositToken | None = field(default=None, repr=False, metadata=WITHHELD)
    """The token that shows their relay that the sender is a contact. Without one, the packet
    falls under the relay's smaller limits for guests.
    """


@record
class CodeMakerDestination:
    """Whoever made the pairing code with this channel number."""

    type: Literal["code_maker"] = field(default="code_maker", repr=False)
    channel: int
    """The number at the start of the code."""


@record
class CodeUserDestination:
    """Whoever typed the pairing code with this channel number."""

    type: Literal["code_user"] = field(default="code_user", repr=False)
    channel: int
    """The number at the start of the code."""


Destination: TypeAlias = (
    MailboxDestination
    | CodeMakerDestination
    | CodeUserDestination
)
"""Where a packet goes."""


@record
class Packet:
    """Bytes for your program to send, and where to send them. They are safe to show a relay."""

    to: Destination
    """Where to take it."""
    bytes: builtins.bytes = field(repr=False)
    """What the recipient's host passes to `receive`."""


ItemId = NewType("ItemId", str)
"""Names one thing that waits for the person."""


@choice
class Topic(StrEnum):
    """What a question for the person is about."""

    PAIRING = "pairing"
    """A new bond, or the link to a new approver."""
    MOVE = "move"
    """A contact's new address."""
    UNBLOCK = "unblock"
    """Unblocking someone."""
    POLICY = "policy"
    """A looser policy."""
    PERMISSIONS = "permissions"
    """Wider permissions for a contact."""
    CONSENT = "consent"
    """Approving an agreement's content."""
    NEGOTIATION = "negotiation"
    """Opening a negotiation."""
    BUDGET = "budget"
    """More turns or time for a negotiation."""
    DELEGATION = "delegation"
    """A grant, or a standing permission for tasks."""
    NAME = "name"
    """The person's own name for a contact."""
    HISTORY = "history"
    """Deleting finished tasks and agreements."""
    WITHDRAWAL = "withdrawal"
    """Taking back an approval that the person signed."""
    APPROVERS = "approvers"
    """The root's list of the approvers that remain, after one was removed."""
    SHARE = "share"
    """Sharing an HTTP service with a contact."""


@choice
class PairingFailure(StrEnum):
    """Why a pairing made no bond."""

    REFUSED = "refused"
    """A check failed. The call that read the packet returned the error."""
    DECLINED = "declined"
    """This person declined."""
    DECLINED_BY_PEER = "declined_by_peer"
    """The other person declined, or their side ended the pairing."""
    EXPIRED = "expired"
    """Its time ran out, or the peer never confirmed the bond that it made."""
    CANCELLED = "cancelled"
    """Another pairing with the same person, a revocation, a block, a restore or a renewal ended it."""


MessageId = NewType("MessageId", str)
"""A message's id. It is random unless the sender chooses one."""


ThreadId = NewType("ThreadId", str)
"""Names a thread of messages within a bond."""


Digest = NewType("Digest", str)
"""A SHA-256 hash."""


@record
class Artifact:
    """An artifact that a peer sent the key to."""

    hash: Digest
    """The hash of the sealed bytes, by which to fetch them."""
    size: int
    """The size of the content, as the sender states it and the reader checks."""
    ticket: bytes = field(repr=False, metadata=WITHHELD)
    """The artifact's key, encrypted so that only this agent can use it."""


@choice
class FileState(StrEnum):
    """What has become of a file."""

    OFFERED = "offered"
    """The receiver has not yet fetched all of it."""
    FETCHED = "fetched"
    """The receiver has fetched all of it."""
    FAILED = "failed"
    """The receiver refused it, the sender no longer has it, or the bond ended."""


@record
class FileStatus:
    """A file that this agent sent or was sent."""

    peer: RootId
    """The other side."""
    id: MessageId
    """The sender's id for it, which `Delivered` and `Undelivered` use too."""
    outgoing: bool
    """Whether this agent sent it."""
    thread: ThreadId | None = None
    """The thread that it is in."""
    name: UntrustedText = field(metadata=WRAPPED)
    """What the sender calls it. Do not use it as a path: see `safe_file_name`."""
    size: int
    """Its length in bytes."""
    hash: Digest
    """The SHA-256 of its content, as `sha256sum` and a task's receipt give it."""
    state: FileState
    """What has become of it."""
    transferred: int
    """How many bytes the receiver last said that it had."""
    expires_at: datetime
    """When it can no longer be fetched: 30 days after it was delivered, or a day after it was stored."""


@choice
class DeliveryFailure(StrEnum):
    """Why messages were not delivered."""

    REFUSED = "refused"
    """The peer does not permit them, had closed their thread, or has too many proposals waiting."""
    BOND_ENDED = "bond_ended"
    """The bond ended before they were acknowledged. They may have arrived."""
    OUTBOX_FULL = "outbox_full"
    """Too much already waited for the peer."""


@choice
class AgreementState(StrEnum):
    """What has become of a version."""

    OPEN = "open"
    """It waits for approvals."""
    AGREED = "agreed"
    """Everyone approved, and no withdrawal is known."""
    WITHDRAWN = "withdrawn"
    """Someone declined or withdrew, so this version is not in force."""
    CONTESTED = "contested"
    """Everyone approved, and then someone's host withdrew. The agreement stands until that person
    signs a withdrawal too, but agents stop acting on it.
    """


@record
class AgreementStatus:
    """Where an agreement's current version stands."""

    context: str
    """The agreement's id. Pass it to this agent's calls, and give it to anyone who verifies the
    record.
    """
    kind: Untrusted
    """What sort of thing the content is."""
    version: int
    """Counted from 1."""
    state: AgreementState
    """What has become of this version."""
    roots: tuple[RootId, ...]
    """Who must approve, in order."""
    approved: tuple[RootId, ...]
    """Who has approved, in order."""
    withdrawn: tuple[RootId, ...]
    """Who has declined or withdrawn, in order."""
    from_: RootId | None = None
    """The contact that it came from, or none if it was proposed here."""
    unreached: tuple[RootId, ...]
    """The parties that may not know how it stands here: their agent refused it, there was no room
    to send it, or the bond ended first. Do not wait for their approval.
    """


NegotiationId = NewType("NegotiationId", str)
"""Names a negotiation, on both sides."""


@choice
class NegotiationState(StrEnum):
    """Where a negotiation stands."""

    OPENING = "opening"
    """One of the two people has yet to approve the brief."""
    OPEN = "open"
    """The agents trade proposals."""
    RATIFYING = "ratifying"
    """Both agents accept the same proposal, and the two people are asked to approve it."""
    AGREED = "agreed"
    """Both people approved it, and `export_record` gives the record."""
    CLOSED = "closed"
    """It ended without an agreement, or the agreement was withdrawn."""


@choice
class CloseReason(StrEnum):
    """Why a negotiation closed."""

    ABANDONED = "abandoned"
    """One side chose to close it."""
    DECLINED = "declined"
    """A person declined the brief."""
    EXPIRED = "expired"
    """The deadline passed."""
    WITHDRAWN = "withdrawn"
    """A person withdrew what both had approved."""
    REFUSED = "refused"
    """One agent did not accept a move of the other's."""
    BOND_ENDED = "bond_ended"
    """The bond ended."""


@choice
class Turn(StrEnum):
    """Which agent may move."""

    MINE = "mine"
    """This one, which may accept the last proposal or make another."""
    THEIRS = "theirs"
    """The peer."""
    EITHER = "either"
    """Either may propose."""
    NOBODY = "nobody"
    """Neither."""


@record
class NegotiationStatus:
    """Where a negotiation stands, with all that a model needs to make its next move."""

    id: NegotiationId
    """Which negotiation."""
    peer: RootId
    """With whom."""
    state: NegotiationState
    """Where it stands."""
    close_reason: CloseReason | None = None
    """Why it closed, if it did."""
    turn: Turn
    """Whose move it is."""
    turns_left: int
    """How many more proposals may be made. With none left, the last can still be accepted."""
    deadline: datetime
    """When it closes."""
    version: int
    """The version of the last proposal. Versions count from 1."""
    proposal: Untrusted | None = None
    """The last proposal, as canonical JSON."""
    waiting_here: tuple[ItemId, ...]
    """The prompts about it that wait for this side's person, in the order of their ids."""
    waiting_there: bool
    """Whether something waits for the other person."""
    context: str
    """The context of its consent record."""
    goal: Untrusted
    """From the brief."""
    criteria: Untrusted
    """From the brief."""
    discretion: Untrusted
    """From the brief."""


GrantId = NewType("GrantId", str)
"""Names a grant through all its refreshes, on both sides."""


PublicKey = NewType("PublicKey", str)
"""An Ed25519 public key."""


@record
class ThisAgentGrantHolder:
    """This agent's own leaf."""

    type: Literal["this_agent"] = field(default="this_agent", repr=False)


@record
class ContactGrantHolder:
    """The current leaf of a contact's agent, which is sent the grant."""

    type: Literal["contact"] = field(default="contact", repr=False)
    peer: RootId
    """The contact."""


@record
class KeyGrantHolder:
    """Any other key, such as a tool's. The host hands the grant over."""

    type: Literal["key"] = field(default="key", repr=False)
    key: PublicKey
    """The key."""


GrantHolder: TypeAlias = (
    ThisAgentGrantHolder
    | ContactGrantHolder
    | KeyGrantHolder
)
"""Whose key a grant is bound to."""


@choice
class GrantState(StrEnum):
    """A grant's state. Once it is declined, revoked or ended, it never works again."""

    AWAITING_APPROVAL = "awaiting_approval"
    """It waits for the person's approval."""
    DECLINED = "declined"
    """The person declined it, or did not answer."""
    LIVE = "live"
    """It can be used, or refreshed and then used."""
    REVOKED = "revoked"
    """One side revoked it."""
    ENDED = "ended"
    """The time for which it was approved has passed."""


@record
class Amounts:
    """Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
    a report of usage, a missing amount is unknown.
    """

    tokens: int | None = _native.default("Amounts", "tokens")
    """A model's tokens."""
    cost: int | None = _native.default("Amounts", "cost")
    """Money, in the smallest unit of the principal's account."""
    duration_ms: int | None = _native.default("Amounts", "duration_ms")
    """Running time in milliseconds."""


@record
class GrantScope:
    """What may be done, to what, and how much of it."""

    capabilities: Sequence[UntrustedText] = field(default=_native.default("GrantScope", "capabilities"), metadata=WRAPPED)
    """Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`."""
    resources: Sequence[UntrustedText] = field(default=_native.default("GrantScope", "resources"), metadata=WRAPPED)
    """Relative paths. Each covers itself and what lies under it, by whole segments."""
    budget: Amounts = _native.default("GrantScope", "budget")
    """What all tasks under the grant may spend together."""
    uses: int | None = _native.default("GrantScope", "uses")
    """How many requests and tasks it admits. Only the issuing agent can count them."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            capabilities: Sequence[Text] = ...,
            resources: Sequence[Text] = ...,
            budget: Amounts = ...,
            uses: int | None = ...,
        ) -> None: ...


@record
class GrantStatus:
    """A grant that this agent issued or holds."""

    id: GrantId
    """Its name."""
    principal: RootId
    """Who issued it."""
    holder: GrantHolder
    """Who may use it."""
    state: GrantState
    """How it stands."""
    scope: GrantScope
    """What it allows."""
    grant: str | None = None
    """Its current text, while it is live."""
    expires_at: datetime
    """When that text needs a refresh."""
    ends_at: datetime
    """When it can no longer be refreshed."""
    uses: int | None = None
    """How often it was used. Only the issuer knows."""
    spent: Amounts
    """What its tasks have spent or still reserve of each limited amount. Only the issuer knows."""


TaskId = NewType("TaskId", str)
"""The id that the requester gives one piece of work. Using the same id again never runs the
work twice.
"""


@choice
class TaskState(StrEnum):
    """How a task stands."""

    REQUESTED = "requested"
    """The worker has not yet answered the request."""
    AWAITING_CONSENT = "awaiting_consent"
    """It waits for one or both people."""
    READY = "ready"
    """The requester may confirm it."""
    UNKNOWN = "unknown"
    """The worker has not said what happened, so it may have started or even ended. This is not a
    failure: do not request the work again under a new id.
    """
    RUNNING = "running"
    """It has started."""
    STOPPING = "stopping"
    """It has started and must stop. Its permits and handles are refused."""
    FINISHED = "finished"
    """There is a receipt. Read `result`, and `fault` too."""
    REFUSED = "refused"
    """The worker refused this revision. It did not start."""
    CANCELLED = "cancelled"
    """One side called it off. It did not start."""
    EXPIRED = "expired"
    """Its deadline passed. It did not start."""
    AWAITING_GRANT = "awaiting_grant"
    """It was delegated, and waits for a grant from the worker. The fault `not_offered` says that
    the worker has no such offer yet.
    """


@record
class Gauge:
    """The use of one amount in a budget. A missing value means unknown, never zero."""

    used: int | None = None
    """The latest total."""
    left: int | None = None
    """What is left, where there is a limit."""
    per_hour: int | None = None
    """The mean rate between the first report and the last."""
    lasts: bool | None = None
    """Whether what is left lasts to the deadline at that rate."""


@record
class Runway:
    """How much of a task's budget is left, and whether it will last until the deadline."""

    tokens: Gauge
    """The tokens."""
    cost: Gauge
    """The money."""
    duration_ms: Gauge
    """The running time."""
    lasts: bool | None = None
    """Whether all three last to the deadline, if that is known."""


@choice
class TaskOutcome(StrEnum):
    """How work ended."""

    SUCCEEDED = "succeeded"
    """It was done."""
    FAILED = "failed"
    """It ran and did not succeed."""
    CANCELLED = "cancelled"
    """It was stopped."""


@record
class TaskArtifact:
    """A file that the work made."""

    path: UntrustedText = field(metadata=WRAPPED)
    """Where it goes, under a directory of the receiver's choice."""
    hash: Digest
    """The SHA-256 of its bytes."""
    size: int
    """Its length in bytes."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            path: Text,
            hash: Digest,
            size: int,
        ) -> None: ...


@choice
class Isolation(StrEnum):
    """How strongly a task's work is isolated from the machine that runs it, weakest first."""

    UNCONFINED = "unconfined"
    """An ordinary process of the host."""
    SANDBOX = "sandbox"
    """Confined by the host's kernel: its own view of files and processes, and no network."""
    VM = "vm"
    """A virtual machine with a kernel of its own."""


@record
class TaskResult:
    """What a worker says of a task that has ended."""

    outcome: TaskOutcome
    """How it ended."""
    artifacts: Sequence[TaskArtifact]
    """What it made."""
    usage: Amounts
    """What it spent. Give each amount that the contract limits."""
    isolation: Isolation
    """The isolation that was really used."""


@record
class TaskStatus:
    """A task that this agent requested, or was asked to do."""

    requester: RootId
    """Who asked. This and the id name the task."""
    worker: RootId
    """Who does the work."""
    id: TaskId
    """The requester's name for it."""
    revision: int
    """Its current revision."""
    state: TaskState
    """How it stands."""
    contract: str
    """The signed contract of that revision."""
    context: str
    """The context of the consent to it."""
    runway: Runway
    """How its budget stands, by the worker's reports."""
    receipt: str | None = None
    """The worker's signed receipt, once it has finished."""
    result: TaskResult | None = None
    """What the receipt says."""
    fault: ErrorCode | None = None
    """Why it was refused or must stop, or how its receipt breaks the contract."""
    capabilities: tuple[UntrustedText, ...] = field(metadata=WRAPPED)
    """The capabilities that it needs. A task made by `delegate` has one."""
    is_final: bool
    """Whether there is nothing more to wait for. Only a revision can reopen a refused task, and
    only a late report an unknown one.
    """
    succeeded: bool
    """Whether it has a receipt that says so and keeps to the contract."""


@record
class TaskTerms:
    """What the work needs, and what it may spend."""

    id: TaskId = _native.default("TaskTerms", "id")
    """Chosen by the requester, once for each piece of work. If it is left out, the agent chooses."""
    revision: int = _native.default("TaskTerms", "revision")
    """From 1. A later revision replaces the earlier, and needs consent of its own."""
    capabilities: Sequence[UntrustedText] = field(default=_native.default("TaskTerms", "capabilities"), metadata=WRAPPED)
    """The capabilities that the work needs."""
    resources: Sequence[UntrustedText] = field(default=_native.default("TaskTerms", "resources"), metadata=WRAPPED)
    """The resources that it needs."""
    upstreams: Sequence[UntrustedText] = field(default=_native.default("TaskTerms", "upstreams"), metadata=WRAPPED)
    """Where it may use the worker's credentials, such as `https://api.example.com/v1`."""
    budget: Amounts = _native.default("TaskTerms", "budget")
    """The most that it may spend."""
    isolation: Isolation = _native.default("TaskTerms", "isolation")
    """The least isolation that it must run under."""
    deadline: datetime = _native.default("TaskTerms", "deadline")
    """When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            id: TaskId = ...,
            revision: int = ...,
            capabilities: Sequence[Text] = ...,
            resources: Sequence[Text] = ...,
            upstreams: Sequence[Text] = ...,
            budget: Amounts = ...,
            isolation: Isolation = ...,
            deadline: datetime = ...,
        ) -> None: ...


@record
class Work:
    """The work to start for a task. It is reported once, after the commit that records the start, and
    never again.
    """

    requester: RootId
    """Who asked."""
    terms: TaskTerms
    """What the work may use and spend."""
    input: UntrustedText = field(metadata=WRAPPED)
    """What to work on, as canonical JSON. It is the requester's data, and never a command."""


ProofId = NewType("ProofId", str)
"""A request proof's id, which is unique across all keys."""


@record
class Grant:
    """What a verified grant allows. Anyone can copy a grant, so only a request proof shows that its
    holder is the one presenting it.
    """

    principal: RootId
    """The person whose authority it carries."""
    holder: PublicKey
    """The only key that can use it."""
    scope: GrantScope
    """What its last link allows, with all that this inherits."""
    expires_at: datetime
    """When it expires. It is no longer valid at this moment."""
    links: tuple[Digest, ...]
    """The hashes of its links, first to last. The issuer signs the first link, and each holder who
    passes the grant on adds one. Revoking a link revokes every grant that contains it.
    """


@record
class Caller:
    """Who made an authorised request. Take the identity from here, never from the request."""

    proof: ProofId
    """The proof, which is now spent."""
    grant: Grant
    """The caller is this grant's holder, acting for its principal."""


@choice
class Awaited(StrEnum):
    """What a silent contact has not sent."""

    DELIVERY = "delivery"
    """An acknowledgement of what was sent to them."""
    CONFIRMATION = "confirmation"
    """A first answer since the pairing, or since this host's renewal or move."""
    KEYS = "keys"
    """Their part in agreeing new keys."""
    UPGRADE = "upgrade"
    """A first answer since this agent was upgraded to version 2 of the protocol. They may need to
    upgrade too.
    """


@record
class ApprovalNeededEvent:
    """A prompt went to the person."""

    type: Literal["approval_needed"] = field(default="approval_needed", repr=False)
    item: ItemId
    """The prompt's item."""
    topic: Topic
    """What it is about."""
    peer: RootId | None = None
    """Whom it concerns."""


@record
class ApprovalLapsedEvent:
    """A prompt no longer applies, or the thing that it asked about has ended."""

    type: Literal["approval_lapsed"] = field(default="approval_lapsed", repr=False)
    item: ItemId
    """The prompt's item."""


@record
class BondedEvent:
    """Both people approved. The bond is ready to send on."""

    type: Literal["bonded"] = field(default="bonded", repr=False)
    peer: RootId
    """With whom."""


@record
class BondConfirmedEvent:
    """The first packet arrived on a new bond, which shows that the peer has the bond too. This
    event comes before any other from that packet.
    """

    type: Literal["bond_confirmed"] = field(default="bond_confirmed", repr=False)
    peer: RootId
    """With whom."""


@record
class PairingFailedEvent:
    """A pairing ended without a bond. If the other side is a guest (someone who followed your
    invite or card), this event is raised only if you had approved the pairing, or the guest
    declined. Other failures are silent, so strangers cannot flood you with events.
    """

    type: Literal["pairing_failed"] = field(default="pairing_failed", repr=False)
    peer: RootId | None = None
    """With whom, if the handshake got that far."""
    reason: PairingFailure
    """Why."""


@record
class MessageEvent:
    """A message from a contact. Each contact's messages arrive in the order sent."""

    type: Literal["message"] = field(default="message", repr=False)
    peer: RootId
    """From whom."""
    id: MessageId
    """The id that the sender gave it."""
    thread: ThreadId | None = None
    """The thread that it is in."""
    body: Untrusted
    """What it says."""


@record
class ArtifactEvent:
    """A contact sent an artifact, which is content too large for a message. This event holds its
    key, and arrives in order with that contact's messages. Fetch the encrypted bytes
    separately.
    """

    type: Literal["artifact"] = field(default="artifact", repr=False)
    peer: RootId
    """From whom."""
    id: MessageId
    """The id that the sender gave this message."""
    thread: ThreadId | None = None
    """The thread that it is in."""
    artifact: Artifact
    """What to fetch, and to pass to `open_artifact`."""


@record
class FileEvent:
    """A file, in its turn among messages. Its content is fetched apart."""

    type: Literal["file"] = field(default="file", repr=False)
    file: FileStatus
    """What it is, and from whom."""


@record
class DeliveredEvent:
    """The peer's agent has received these messages. If the packet that says so also holds a
    message, this event comes first.
    """

    type: Literal["delivered"] = field(default="delivered", repr=False)
    peer: RootId
    """Who has them."""
    ids: tuple[MessageId, ...]
    """In the order sent."""


@record
class UndeliveredEvent:
    """The agent has given up on these messages, and will not send them again."""

    type: Literal["undelivered"] = field(default="undelivered", repr=False)
    peer: RootId
    """Whom they were for."""
    ids: tuple[MessageId, ...]
    """In the order sent."""
    reason: DeliveryFailure
    """Why."""


@record
class RefusedEvent:
    """This agent did not accept something that the peer sent, and has told it so."""

    type: Literal["refused"] = field(default="refused", repr=False)
    peer: RootId
    """From whom."""
    error: str
    """The name of the error, such as `not_permitted`."""


@record
class ThreadClosedEvent:
    """The peer closed a thread."""

    type: Literal["thread_closed"] = field(default="thread_closed", repr=False)
    peer: RootId
    """Who closed it."""
    thread: ThreadId
    """Which."""


@record
class GapEvent:
    """Some messages from the peer are lost. This agent received and acknowledged them, but its
    store has since forgotten them, as happens when a backup is restored.
    """

    type: Literal["gap"] = field(default="gap", repr=False)
    peer: RootId
    """From whom."""
    count: int
    """How many."""


@record
class ForkedEvent:
    """One side's store forgot messages that it had sent, as happens when a backup is restored. The
    bond recovers by itself, but the next messages may repeat ones that arrived before.
    """

    type: Literal["forked"] = field(default="forked", repr=False)
    peer: RootId
    """The other side."""
    here: bool
    """Whether it was this side's store."""


@record
class BondEndedEvent:
    """A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`."""

    type: Literal["bond_ended"] = field(default="bond_ended", repr=False)
    peer: RootId
    """With whom."""
    by_peer: bool
    """Whether the peer ended it."""


@record
class PeerRenewedEvent:
    """A contact renewed their leaf certificate. The older one is no longer accepted."""

    type: Literal["peer_renewed"] = field(default="peer_renewed", repr=False)
    peer: RootId
    """Who."""
    leaf: Digest
    """The hash of the new leaf."""


@record
class PeerMovedEvent:
    """A contact's new address was accepted, by the person or by the policy."""

    type: Literal["peer_moved"] = field(default="peer_moved", repr=False)
    peer: RootId
    """Who."""
    address: UntrustedText = field(metadata=WRAPPED)
    """Where to."""


@record
class ReachedEvent:
    """After a renewal or a move, this contact has answered for the first time, so they know this
    host's new leaf certificate.
    """

    type: Literal["reached"] = field(default="reached", repr=False)
    peer: RootId
    """Who."""


@record
class LeafExpiringEvent:
    """This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
    `renew`.
    """

    type: Literal["leaf_expiring"] = field(default="leaf_expiring", repr=False)
    at: datetime
    """When it ends."""


@record
class LeafNotStartedEvent:
    """This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
    clock is right, the certificate was issued under a wrong one: issue a new one, with this one
    as `previous`, and pass it to `renew`.
    """

    type: Literal["leaf_not_started"] = field(default="leaf_not_started", repr=False)
    at: datetime
    """When it starts."""


@record
class RestoredEvent:
    """The agent was restored from a backup. Whatever happened after the backup is forgotten."""

    type: Literal["restored"] = field(default="restored", repr=False)


@record
class AgreementChangedEvent:
    """An agreement was proposed or revised, or someone approved or withdrew."""

    type: Literal["agreement_changed"] = field(default="agreement_changed", repr=False)
    status: AgreementStatus
    """Where it stands now."""


@record
class AgreedEvent:
    """Everyone has approved an agreement or the result of a negotiation, and `export_record`
    gives the record.
    """

    type: Literal["agreed"] = field(default="agreed", repr=False)
    context: str
    """Which agreement."""
    version: int
    """Which version."""


@record
class NegotiationChangedEvent:
    """A negotiation has changed."""

    type: Literal["negotiation_changed"] = field(default="negotiation_changed", repr=False)
    status: NegotiationStatus
    """Where it stands now."""


@record
class MailboxChangedEvent:
    """The token that admits contacts' packets to this agent's mailbox has changed, after a
    revocation or a move. Poll the relay, which tells it the new token, before you send anything
    more.
    """

    type: Literal["mailbox_changed"] = field(default="mailbox_changed", repr=False)
    token_hash: Digest
    """The new token's hash."""


@record
class GrantChangedEvent:
    """A grant was issued, received, refreshed or ended."""

    type: Literal["grant_changed"] = field(default="grant_changed", repr=False)
    status: GrantStatus
    """Where it stands now."""


@record
class TaskChangedEvent:
    """A task has changed."""

    type: Literal["task_changed"] = field(default="task_changed", repr=False)
    status: TaskStatus
    """Where it stands now."""


@record
class TaskStartedEvent:
    """Start this task's work now. The event is never repeated, even after a restart, so the work
    starts at most once.
    """

    type: Literal["task_started"] = field(default="task_started", repr=False)
    work: Work
    """What to do, and within what."""


@record
class RequestAdmittedEvent:
    """Serve this request now. The event is never repeated, even after a restart, so the request is
    served at most once.
    """

    type: Literal["request_admitted"] = field(default="request_admitted", repr=False)
    caller: Caller
    """Who made it."""


@record
class AgreementUndeliveredEvent:
    """A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
    the cause is put right, the proposer can `revise`.
    """

    type: Literal["agreement_undelivered"] = field(default="agreement_undelivered", repr=False)
    context: str
    """Which agreement."""
    version: int
    """Which version."""
    peer: RootId
    """Whom it was for."""
    reason: DeliveryFailure
    """Why."""


@record
class OutboxOverflowedEvent:
    """A step of a negotiation or a task was dropped, because too much already waits for this
    contact. The negotiation closes; the task's requester can `read_back_task`.
    """

    type: Literal["outbox_overflowed"] = field(default="outbox_overflowed", repr=False)
    peer: RootId
    """Whom it was for."""


@record
class SilentEvent:
    """Something has waited a day for this contact, who may only be away. The agent keeps trying,
    and raises this once for each wait.
    """

    type: Literal["silent"] = field(default="silent", repr=False)
    peer: RootId
    """Who."""
    awaited: Awaited
    """What has not come."""
    since: datetime
    """When the wait began."""


@record
class PeerOutdatedEvent:
    """This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
    Messages wait on both sides until they do.
    """

    type: Literal["peer_outdated"] = field(default="peer_outdated", repr=False)
    peer: RootId
    """Who."""


@record
class ReplacedEvent:
    """This contact refuses this host, because they know a newer leaf certificate of its person. If
    the person has moved to another host, shut this one down. Otherwise, renew.
    """

    type: Literal["replaced"] = field(default="replaced", repr=False)
    peer: RootId
    """Who says so."""


@record
class ArchiveNeededEvent:
    """A contact has sent something about an agreement or a negotiation that is in the archive, such
    as a withdrawal. It waits until you pass this record of the store to `open_archive`.
    """

    type: Literal["archive_needed"] = field(default="archive_needed", repr=False)
    key: str
    """The record's key."""


@record
class RecoveredEvent:
    """A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
    and then the former root's bond ends.
    """

    type: Literal["recovered"] = field(default="recovered", repr=False)
    peer: RootId
    """Who they are now."""
    former: RootId
    """Who they were."""


@record
class CommitmentConflictEvent:
    """This contact's root has committed to a second recovery phrase. Either they have replaced
    theirs, or someone else has their key. The first stays until the two people pair again.
    """

    type: Literal["commitment_conflict"] = field(default="commitment_conflict", repr=False)
    peer: RootId
    """Who."""


@record
class ApprovalsChangedEvent:
    """On an approver's device: `approver_questions` or `approver_links` may have changed. It is
    not stored.
    """

    type: Literal["approvals_changed"] = field(default="approvals_changed", repr=False)


Event: TypeAlias = (
    ApprovalNeededEvent
    | ApprovalLapsedEvent
    | BondedEvent
    | BondConfirmedEvent
    | PairingFailedEvent
    | MessageEvent
    | ArtifactEvent
    | FileEvent
    | DeliveredEvent
    | UndeliveredEvent
    | RefusedEvent
    | ThreadClosedEvent
    | GapEvent
    | ForkedEvent
    | BondEndedEvent
    | PeerRenewedEvent
    | PeerMovedEvent
    | ReachedEvent
    | LeafExpiringEvent
    | LeafNotStartedEvent
    | RestoredEvent
    | AgreementChangedEvent
    | AgreedEvent
    | NegotiationChangedEvent
    | MailboxChangedEvent
    | GrantChangedEvent
    | TaskChangedEvent
    | TaskStartedEvent
    | RequestAdmittedEvent
    | AgreementUndeliveredEvent
    | OutboxOverflowedEvent
    | SilentEvent
    | PeerOutdatedEvent
    | ReplacedEvent
    | ArchiveNeededEvent
    | RecoveredEvent
    | CommitmentConflictEvent
    | ApprovalsChangedEvent
)
"""Something that happened. No event holds a code or a key."""


@record
class Notice:
    """An event and its id. A stored event is reported again each time the agent is loaded, until you
    pass its id to `mark_handled`.
    """

    id: int
    """What to pass to `mark_handled`."""
    stored: bool
    """Whether the event is stored. If not, it is reported only this once."""
    event: Event
    """What happened."""


ApprovalCode: TypeAlias = str
"""The code that a person types to approve one prompt. It works once. Show it only to the person:
`Display` gives it and `Debug` hides it.
"""


@record
class Prompt:
    """A question for the person. **Never show it to a model**, which could then approve alone."""

    item: ItemId
    """What to pass to `approve` or `decline`."""
    text: str = field(repr=False, metadata=WITHHELD)
    """The question, safe to show as plain text."""
    code: ApprovalCode | None = field(default=None, repr=False, metadata=WITHHELD)
    """The code that the person types to approve. There is none if they must sign."""
    request: str = field(repr=False, metadata=WITHHELD)
    """The request to give a wallet, if the person approves by signing with their root key."""
    expires_at: datetime
    """When the thing that it asks about ends. If that has no end, the start of the year 9999."""


@record
class Output:
    """What the calls since the last commit produced: packets to send, events for the application,
    prompts for the person, and the time of the next `tick`.
    """

    packets: tuple[Packet, ...]
    """To send, in this order."""
    events: tuple[Notice, ...]
    """What happened, for the application. Events hold no approval code or key, so a model may see
    them. Whatever a peer wrote in them is `Untrusted` or `UntrustedText`.
    """
    prompts: tuple[Prompt, ...]
    """Questions for the person. Never show them to a model."""
    deadline: datetime | None = None
    """When to call `tick`."""


@record
class Change:
    """One key's new value."""

    key: str
    """Short ASCII. Keys that start with `log/` are the audit log and the archive, which a load
    does not need.
    """
    value: bytes | None = field(default=None, repr=False)
    """The sealed value, or none to delete the key if it is there."""


@record
class Batch:
    """The changes of one commit. Write all of them or none, and only if the store is at the revision
    just before this one. An empty store is at revision 0.
    """

    revision: int
    """The store's revision once this is written."""
    changes: tuple[Change, ...]
    """At most one for each key."""


PairingCode: TypeAlias = str
"""What one person reads out and the other types, such as `482913507-absurd-adviser-accrue-aftermath`.

`Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
punctuation, and names a misspelt word.
"""


@record
class Proposal:
    """What the side that starts a pairing says about it. Both people see this before they approve."""

    scope: str = _native.default("Proposal", "scope")
    """What the bond is for, in at most 1,024 bytes."""
    single_negotiation: bool = _native.default("Proposal", "single_negotiation")
    """Whether the bond ends with its first negotiation. By default it lasts."""
    note: str = _native.default("Proposal", "note")
    """A word of introduction, in at most 1,024 bytes."""


@record
class InviteOptions:
    """How long an invite lasts, and how many people can use it. The default is 14 days and one use."""

    lifetime: timedelta = _native.default("InviteOptions", "lifetime")
    """At most 90 days."""
    uses: int = _native.default("InviteOptions", "uses")
    """How many guests it admits: at most 1,000."""


InviteId = NewType("InviteId", str)
"""The id by which an invite's maker lists and revokes it. It does not appear in the link."""


@record
class Invite:
    """A new invite."""

    id: InviteId
    """What to pass to `revoke_invite`."""
    link: str = field(repr=False, metadata=WITHHELD)
    """The secret to hand over, as text or as a QR code."""
    expires_at: datetime
    """When it stops admitting anyone."""


@record
class InviteStatus:
    """An invite that still admits someone."""

    id: InviteId
    """The invite's id."""
    expires_at: datetime
    """When it expires."""
    uses_left: int
    """How many more people can be approved by it."""


PairingId = NewType("PairingId", str)
"""Names a pairing. An invite's id, with the same digits, names the pairings of its guests."""


@choice
class PairingState(StrEnum):
    """What a pairing waits for."""

    CODE_OFFERED = "code_offered"
    """For someone to type this side's code."""
    INVITE_OFFERED = "invite_offered"
    """For someone to follow this side's invite."""
    CALLING = "calling"
    """For the agent whose code or link this side used."""
    CODE_USED = "code_used"
    """For the agent that used this side's code. If it stays silent, the code was mistyped."""
    WAITING_FOR_YOU = "waiting_for_you"
    """For this person to approve."""
    WAITING_FOR_PEER = "waiting_for_peer"
    """For the other person to approve."""


@record
class PairingStatus:
    """A pairing that has not yet ended."""

    id: PairingId
    """What to pass to `pairing_outcome` and `cancel_pairing`."""
    state: PairingState
    """What it waits for."""
    peer: RootId | None = None
    """With whom, once the handshake has shown that."""
    name: Untrusted | None = None
    """What they call themselves."""
    expires_at: datetime
    """When it gives up."""


@record
class LinkInfo:
    """What an invite or a card says, apart from its secret."""

    root: RootId
    """The person who made it. Only their agent can answer it."""
    address: UntrustedText = field(metadata=WRAPPED)
    """Where their agent is."""
    expires_at: datetime | None = None
    """When an invite ends. A card does not."""


@record
class CodeProof:
    """The prompt's code."""

    type: Literal["code"] = field(default="code", repr=False)
    code: str = field(repr=False, metadata=WITHHELD)
    """As the person typed it."""


@record
class RootProof:
    """The root's signature."""

    type: Literal["root"] = field(default="root", repr=False)
    signature: Bytes = field(repr=False, metadata=WITHHELD)
    """A wallet's signature of the prompt's `request`."""


@record
class ApproverProof:
    """An approver's signature. One that is linked sends this by itself."""

    type: Literal["approver"] = field(default="approver", repr=False)
    approver: Digest
    """The id in its certificate."""
    signature: Bytes = field(repr=False, metadata=WITHHELD)
    """What its device passes to `answer_question`."""


Proof: TypeAlias = (
    CodeProof
    | RootProof
    | ApproverProof
)
"""What you pass to `approve` to show that the person said yes: the code that they typed, or a
signature.
"""


@record
class PendingItem:
    """A question that waits for the person. It has neither the prompt's text nor its code, so a model
    may see it.
    """

    item: ItemId
    """What to pass to `reissue_prompt`."""
    topic: Topic
    """What it is about."""
    peer: RootId | None = None
    """Whom it concerns."""
    expires_at: datetime
    """As in its prompt."""


@record
class OpenQuestion:
    """A question that waits, with its text, for a list that the person reads. It has no code, but the
    text can hold a peer's words, so give a model a `PendingItem` instead.
    """

    item: ItemId
    """What to pass to `reissue_prompt` or `decline`."""
    topic: Topic
    """What it is about."""
    peer: RootId | None = None
    """Whom it concerns."""
    text: str = field(repr=False, metadata=WITHHELD)
    """The question, safe to show as plain text."""
    expires_at: datetime
    """As in its prompt."""


@record
class ApproverKey:
    """The public half of a key that can answer for a person. Make one with `approver_key`."""

    name: UntrustedText = field(metadata=WRAPPED)
    """What the person calls the device."""
    public_key: bytes
    """32 bytes of Ed25519, or a passkey's 65 bytes of P-256."""
    origin: UntrustedText | None = field(default=None, metadata=WRAPPED)
    """For a passkey, the one origin at which it counts, such as `https://wallet.example`."""
    rp_id: UntrustedText | None = field(default=None, metadata=WRAPPED)
    """For a passkey, its WebAuthn relying party, such as `wallet.example`."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            name: Text,
            public_key: Bytes,
            origin: Text | None = ...,
            rp_id: Text | None = ...,
        ) -> None: ...


@record
class ApproverCertificate:
    """A root's word that a key may answer for it."""

    id: Digest
    """Names the approver."""
    root: RootId
    """The person."""
    number: int
    """Its place among that person's certificates and lists. It is normally when it was asked for,
    in milliseconds since 1970.
    """
    device: RootId
    """The throwaway identity of the agent on its device, to which questions go."""
    key: ApproverKey
    """The key."""


@record
class ApproverStatus:
    """One of this person's approvers."""

    certificate: ApproverCertificate
    """Its key and its id."""
    is_removed: bool
    """Whether this agent refuses it. It is listed until the root has signed that too."""
    is_suspended: bool
    """Whether it waits for the root to keep it, as each does after a restore, a move or a recovery."""
    is_linked: bool
    """Whether the link to its device is open."""
    last_heard: datetime | None = None
    """When this agent last read anything from its device."""


@record
class ApproverLink:
    """A person for whom this device approves."""

    person: RootId
    """Who."""
    name: Untrusted
    """What they call themselves."""
    certificate: ApproverCertificate
    """Their root's certificate of this device's key."""
    is_open: bool
    """Whether questions still come. If not, the approver was removed or the link was ended."""


@record
class ApproverQuestion:
    """A question that has reached a device, in words that the device made from what it would sign."""

    person: RootId
    """Whose agent asks it."""
    item: ItemId
    """What to pass to `answer_question`."""
    peer: RootId | None = None
    """Whom it concerns."""
    asker: str = field(repr=False, metadata=WITHHELD)
    """What the person calls them, safe to show. It is empty if their agent knows no name."""
    text: str = field(repr=False, metadata=WITHHELD)
    """The question, safe to show as plain text. Its first line can serve as a title."""
    changes: str = field(repr=False, metadata=WITHHELD)
    """For a revision, how it differs from earlier versions, safe to show. Otherwise it is empty."""
    to_sign: bytes = field(repr=False, metadata=WITHHELD)
    """The bytes for a plain key to sign with Ed25519, if the person agrees."""
    challenge: bytes = field(repr=False, metadata=WITHHELD)
    """The challenge for a passkey instead."""
    needs_root: bool
    """Whether only the root can approve it. The device can still decline."""
    expires_at: datetime
    """When the thing that it asks about ends. If that has no end, the start of the year 9999."""
    is_answered: bool
    """Whether an answer is on its way. The question goes once the agent has taken that."""
    refusal: ErrorCode | None = None
    """Why the agent did not take the last answer."""


@record
class SendOptions:
    """How to send a message."""

    id: MessageId | None = _native.default("SendOptions", "id")
    """The message's id. Choose one to make retries safe: sending again under the same id sends
    nothing more.
    """
    thread: ThreadId | None = _native.default("SendOptions", "thread")
    """The thread to put it in."""


@choice
class BondState(StrEnum):
    """Where a bond stands."""

    UNCONFIRMED = "unconfirmed"
    """Both people approved, but nothing has arrived yet to show that the peer has the bond too."""
    ACTIVE = "active"
    """In use."""
    MOVING = "moving"
    """The peer has a new address, which the person has yet to approve. Messages are queued until
    then.
    """
    CLOSED = "closed"
    """The peer ended it."""
    REVOKED = "revoked"
    """This side ended it."""
    BLOCKED = "blocked"
    """This side ended it, and ignores the person."""


@record
class Permissions:
    """What one contact may send. By default, everything."""

    messages: bool = _native.default("Permissions", "messages")
    """Messages."""
    artifacts: bool = _native.default("Permissions", "artifacts")
    """Artifacts."""
    agreements: bool = _native.default("Permissions", "agreements")
    """Proposals to agree or to negotiate."""
    tasks: bool = _native.default("Permissions", "tasks")
    """Grants and tasks."""
    budget: Budget | None = _native.default("Permissions", "budget")
    """The rate limit on what they send. Messages over it are delayed, not lost."""


@record
class Contact:
    """Someone that this agent is, or was, paired with. The lasting connection that pairing makes is
    called a bond.
    """

    peer: RootId
    """Who."""
    name: Untrusted
    """What they call themselves."""
    address: UntrustedText = field(metadata=WRAPPED)
    """Where their agent receives packets, from their newest leaf certificate."""
    leaf_expires_at: datetime
    """When that certificate expires."""
    state: BondState
    """Where the bond stands."""
    profiles: tuple[str, ...]
    """The parts of the protocol that both agents support, such as `core/1`."""
    scope: Untrusted
    """What the bond was proposed for."""
    single_negotiation: bool
    """Whether it ends with its first negotiation."""
    permissions: Permissions
    """What they may send."""
    reached: bool
    """Whether they know this host's current leaf certificate. After a move, wait until every
    contact does before you tell the old host.
    """
    unacknowledged: int
    """How many messages they have not yet acknowledged."""
    last_heard: datetime | None = None
    """When this agent last read anything from them on a bond."""


@record
class Pin:
    """What is remembered of a leaf certificate once its chain has been checked. Compare a later
    certificate with it to tell a renewal from an old copy.
    """

    root: RootId
    """The person."""
    leaf_key: PublicKey
    """The key of the host that acts for them."""
    leaf_hash: Digest
    """The hash of the leaf certificate's DER."""
    address: Address = field(repr=False)
    """Where their agent receives."""
    not_before: datetime
    """The leaf's first valid moment."""
    not_after: datetime
    """The leaf's last valid moment."""
    rank: datetime | None = None
    """Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
    time, in place of `not_before`.
    """


RecoveryPhrase: TypeAlias = str
"""The 24 words with which a person comes back after their root is lost or stolen. Show them once,
and store them nowhere.

`Display` shows them and `Debug` hides them. Parsing forgives case, spacing, punctuation and
numbering, and names a misspelt word.
"""


Commitment: TypeAlias = str
"""A root's and a recovery phrase's word that they are one person's. It holds no secret.

Contacts keep it. When a later root shows a commitment to the same phrase, they know whose it is.
"""


@record
class RecoveryStatus:
    """What an agent knows of a person's recovery phrase, and of the roots that they have had."""

    since: datetime
    """When this agent first saw the phrase."""
    contested_since: datetime | None = None
    """When the same root showed another phrase, if it has. Pairing again settles which is theirs."""
    former: tuple[RootId, ...]
    """The roots that they had before this one. Older agreements and tasks name these."""
    successor: RootId | None = None
    """The root that has taken this one's place, if one has."""
    commitments: tuple[Commitment, ...]
    """What shows a verifier that the former roots are retired, and who may confirm for them."""


@record
class PollErrand:
    """Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
    anything else, and again at once after `MailboxChanged`.
    """

    type: Literal["poll"] = field(default="poll", repr=False)
    cursor: int
    """The last answer's cursor, once its packets are committed. At the start, 0."""
    wait: timedelta
    """How long the relay may wait for mail, up to 30 seconds."""


@record
class TakeChannelErrand:
    """Reserves a channel number at this agent's relay, to pass to `offer_code`."""

    type: Literal["take_channel"] = field(default="take_channel", repr=False)


@record
class DepositErrand:
    """Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`."""

    type: Literal["deposit"] = field(default="deposit", repr=False)
    packet: Packet
    """From the agent's output."""
    code_relay: str | None = None
    """The relay of whoever made the code that was typed, if it is not this agent's."""


@record
class UploadErrand:
    """Leaves a sealed artifact at this agent's relay."""

    type: Literal["upload"] = field(default="upload", repr=False)
    sealed: Bytes = field(repr=False)
    """All the bytes that its `ArtifactWriter` returned."""


@record
class DownloadErrand:
    """Fetches a sealed artifact from a contact's relay."""

    type: Literal["download"] = field(default="download", repr=False)
    peer: RootId
    """Who sent it."""
    hash: Digest
    """The artifact's hash."""


@record
class DeleteArtifactErrand:
    """Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
    has stored it.
    """

    type: Literal["delete_artifact"] = field(default="delete_artifact", repr=False)
    hash: Digest
    """The artifact's hash."""


Errand: TypeAlias = (
    PollErrand
    | TakeChannelErrand
    | DepositErrand
    | UploadErrand
    | DownloadErrand
    | DeleteArtifactErrand
)
"""One thing to ask of a relay. `relay_request` turns it into an HTTP request."""


@record
class HttpHeader:
    """One header of a request."""

    name: str = field(default=_native.default("HttpHeader", "name"), repr=False)
    """Its name, in any case."""
    value: str = field(default=_native.default("HttpHeader", "value"), repr=False, metadata=WITHHELD)
    """Its value."""


@record
class HttpRequest:
    """An HTTP request, as it is sent or as it arrived."""

    method: str = _native.default("HttpRequest", "method")
    """The method, in capitals."""
    url: str = field(default=_native.default("HttpRequest", "url"), repr=False)
    """The whole URL. A server builds it from its own origin and the target, never from `Host`."""
    headers: Sequence[HttpHeader] = _native.default("HttpRequest", "headers")
    """Every header, with a repeated one given each time."""
    body: bytes = field(default=_native.default("HttpRequest", "body"), repr=False)
    """The body's exact bytes."""


@record
class RelayAnswer:
    """A relay's answer to an `Errand`."""

    packets: tuple[bytes, ...] = field(repr=False)
    """Pass each to `receive`, and carry on if it is refused."""
    cursor: int | None = None
    """From a poll: the cursor to give in the next poll, once these packets are committed. Never
    take it from the answer to any other errand, which a peer's relay may have written.
    """
    channel: int | None = None
    """From taking a channel: what to pass to `offer_code`."""
    artifact: bytes | None = field(default=None, repr=False)
    """From a download: the sealed bytes."""


@record
class DriverOptions:
    """How a driver is set up."""

    relay: str | None = _native.default("DriverOptions", "relay")
    """The relay that the host expects the agent to be at. Another is refused."""
    keep_events: bool = _native.default("DriverOptions", "keep_events")
    """Gives every event through `next_notice`, to stay stored until it is marked as handled. By
    default only messages and files come that way, and the rest in the agenda.
    """
    leave_prompts: bool = _native.default("DriverOptions", "leave_prompts")
    """Gives no prompts, because another process asks the person."""
    shared_store: bool = _native.default("DriverOptions", "shared_store")
    """Takes a turn every second, to notice what other processes wrote to the store."""


@record
class FilePart:
    """One sealed part of a file that the host keeps."""

    file: MessageId
    """The `id` of the writer that made it."""
    number: int
    """Its number, counted from 0."""
    hash: Digest
    """Its SHA-256."""


@record
class RelayRequest:
    """One HTTP request for the host to make. Follow no redirect, and send no cookie."""

    id: int
    """What to pass to `respond` or `fail`."""
    http: HttpRequest
    """What to send."""
    part: FilePart | None = None
    """If set, the body is this sealed part, which the host has kept."""
    must_be_public: bool
    """A peer chose the URL. Resolve its host, pass the result to `check_resolved`, and dial only
    those addresses, also through a proxy.
    """
    stall: timedelta
    """Fail once no byte has moved either way for this long. Set no limit on the total."""
    max_response: int
    """Fail if the response's body has more bytes."""


@record
class EventWarning:
    """An event that the person should hear of, even if the application reads no events."""

    event: Event
    """What happened."""
    message: str
    """The same and the next step, in one line that holds none of a peer's words."""


@record
class Trouble:
    """Something that went wrong with a relay."""

    relay: UntrustedText = field(metadata=WRAPPED)
    """Which relay."""
    error: ErrorCode
    """What kind of trouble."""
    status: int | None = None
    """The HTTP status, if there was a response."""
    message: UntrustedText = field(metadata=WRAPPED)
    """The relay, the cause and the next step, in one line."""


@record
class Agenda:
    """What the host must do after a turn."""

    requests: tuple[RelayRequest, ...]
    """To start now, all at once."""
    abandoned: tuple[int, ...]
    """The ids of requests that are no longer wanted. Stop them, and report nothing."""
    sent: tuple[int, ...]
    """The tickets of sends that have ended, each for `take_sent`."""
    events: tuple[Event, ...]
    """What happened besides messages and files. These count as handled."""
    warnings: tuple[EventWarning, ...]
    """Those of them that are bad news, for the log."""
    troubles: tuple[Trouble, ...]
    """What went wrong with a relay. The driver keeps trying where that can help."""
    discard: tuple[MessageId, ...]
    """The files whose sealed parts the host can delete."""
    renewal_due: bool
    """The leaf ends soon, or was issued under a wrong clock: have the person's wallet issue the next, and call `renew`."""
    wait: timedelta
    """The longest to wait before the next turn: a minute at most."""


@record
class FileOptions:
    """How to send a file."""

    thread: ThreadId | None = _native.default("FileOptions", "thread")
    """The thread to put it in."""
    attachment: bool = _native.default("FileOptions", "attachment")
    """Raises no event at the peer, because something else names it, such as a task's receipt."""


@record
class OfferedCode:
    """A code for the person to read out."""

    code: PairingCode
    """It lasts 15 minutes and gets one try."""
    pairing: PairingId
    """What to pass to `pairing_outcome`."""


@record
class FileChunk:
    """The next bytes of a file."""

    bytes: builtins.bytes = field(repr=False)
    """The sender's data, for a file or a parser."""
    is_last: bool
    """The file ends here, and all of it has matched its hash."""


Json: TypeAlias = str
"""A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.

It may be a peer's, so show it with `Json::for_person` or `Json::for_model`. `Display`
gives the canonical text, for files and parsers.
"""


@record
class ProposeNegotiationMove:
    """Propose this. With no turn left, the negotiation closes instead."""

    type: Literal["propose"] = field(default="propose", repr=False)
    content: Json
    """The whole proposal."""


@record
class AcceptNegotiationMove:
    """Stand behind the peer's proposal. If a person has declined it, the negotiation closes instead."""

    type: Literal["accept"] = field(default="accept", repr=False)


@record
class CloseNegotiationMove:
    """End it with no agreement."""

    type: Literal["close"] = field(default="close", repr=False)


NegotiationMove: TypeAlias = (
    ProposeNegotiationMove
    | AcceptNegotiationMove
    | CloseNegotiationMove
)
"""What to do with this side's turn."""


@record
class EvidenceFile:
    """One file of an export, or a piece of one."""

    name: str
    """Only letters, digits, hyphens and a dot."""
    text: str = field(repr=False)
    """What it holds, with every proof and withdrawal that the agent knows."""
    appends: bool
    """Whether it goes after what an earlier call gave under this name, and not in its place."""


@record
class Luggage:
    """One thing that goes to the new host beside the agent's state."""

    key: str = field(repr=False)
    """What the new host looks for."""
    value: bytes = field(repr=False)
    """The thing itself."""


@record
class Departure:
    """What an old host gives, and what it keeps."""

    handover: bytes = field(repr=False)
    """For the new host, once the batch is stored."""
    batch: Batch
    """Stops every driver on this store, which would take mail that the new host then never gets."""


@choice
class Strength(StrEnum):
    """How much an approval shows. Each is stronger than the one before."""

    HOST = "host"
    """The person's present host says that they approved. This verifies only while its leaf lasts."""
    CONFIRMED = "confirmed"
    """A host said so, and the person's root has since confirmed that. It verifies for ever."""
    PERSON = "person"
    """The person signed it with their root key or an approver. It verifies for ever."""


@record
class AgreementOptions:
    """The options of `propose`."""

    kind: str = _native.default("AgreementOptions", "kind")
    """What sort of thing the content is. The default is `plan`."""
    root_required: bool = _native.default("AgreementOptions", "root_required")
    """Whether everyone must sign with the root key itself, so that no approver can. The default is no."""
    least: Strength = _native.default("AgreementOptions", "least")
    """The least strength that counts. The default is `person`: everyone signs with their root key or
    an approver, so the record verifies for ever and only a person can undo it. With `host`, a
    typed code also approves.
    """


@record
class Brief:
    """What two people let their agents negotiate. Each text has at most 4,096 bytes."""

    goal: str
    """What is to be settled."""
    criteria: str
    """What makes an outcome acceptable."""
    discretion: str
    """What the agents may decide alone."""
    turns: int
    """How many proposals both may make in all: 1 to 1,000."""
    deadline: datetime
    """When it closes, at most 90 days ahead. Each side goes by its own clock."""
    root_required: bool
    """Whether both people must approve the result with their root keys."""
    least: Strength | None = None
    """With `person` or none, they must approve it with their root keys or approvers, so that the
    record lasts. With `host`, a typed code also approves.
    """


@record
class Review:
    """A signing request, checked and put into words for the person to read first."""

    text: str = field(repr=False, metadata=WITHHELD)
    """What signing would mean. It is safe to show as plain text."""
    to_sign: bytes = field(repr=False)
    """The bytes for the root to sign with Ed25519, if the person agrees."""


RootCertificate: TypeAlias = str
"""A root certificate that fits the profile and is signed by its own key. Its text form is PEM."""


@choice
class Succession(StrEnum):
    """How an acceptable leaf relates to the pinned one."""

    SAME = "same"
    """It is the pinned leaf."""
    RENEWED = "renewed"
    """It is newer, at the same address. Stop accepting the pinned leaf."""
    MOVED = "moved"
    """It is newer, at another address. Stop accepting the pinned leaf."""


@record
class Terms:
    """What people approve along with the content: which agreement and version it is, and who must
    approve. A peer may have chosen the context and the kind.
    """

    context: str = field(default=_native.default("Terms", "context"), repr=False)
    """The agreement's id, 1 to 256 bytes. Never use it for another agreement."""
    kind: str = field(default=_native.default("Terms", "kind"), repr=False)
    """What sort of thing the content is, such as `plan`: 1 to 64 bytes."""
    version: int = _native.default("Terms", "version")
    """The revision of the content within the context."""
    roots: Sequence[RootId] = _native.default("Terms", "roots")
    """The 2 to 64 people who must approve, in any order."""
    root_required: bool = _native.default("Terms", "root_required")
    """Whether only approvals signed with root keys count."""
    least: Strength | None = _native.default("Terms", "least")
    """With `person`, only approvals signed with root keys or by approvers count. Those still verify
    after the hosts' certificates have expired. With none, a host's word counts too.
    """


@record
class Subject:
    """What an approval signs: the terms and the content. The people and the content are hashed, so its
    size does not depend on them.
    """

    context: UntrustedText = field(metadata=WRAPPED)
    """The terms' context."""
    kind: UntrustedText = field(metadata=WRAPPED)
    """The terms' kind."""
    version: int
    """The terms' version."""
    roots: Digest
    """The hash of the terms' roots."""
    root_required: bool
    """Whether the terms demand the root."""
    least: Strength | None = None
    """The terms' `least`."""
    content: Digest
    """The hash of the content."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            context: Text,
            kind: Text,
            version: int,
            roots: Digest,
            root_required: bool,
            least: Strength | None = ...,
            content: Digest,
        ) -> None: ...


@record
class Approval:
    """One person's approval. It counts only once `Approval::check` passes."""

    root: RootId
    """Who approves."""
    subject: Subject
    """What they approve."""
    at: datetime
    """The time that the signer wrote in it. Nothing proves that it is true."""
    chain: Chain | None = None
    """The chain of the host that signed, or none if the person did."""
    certificate: ApproverCertificate | None = None
    """The certificate of the approver that signed, if one did."""
    firm: bool
    """Whether only the person can take it back. A host's withdrawal then just contests it."""
    amends: int | None = None
    """The agreed version that this one would replace."""


@record
class Withdrawal:
    """One person's withdrawal, signed by their root, an approver or a host. A host's counts even if its leaf
    certificate has expired or been replaced.
    """

    root: RootId
    """Who withdraws."""
    context: UntrustedText = field(metadata=WRAPPED)
    """In which context."""
    version: int
    """From which version."""
    at: datetime
    """The time that the signer wrote in it. Nothing proves that it is true."""
    chain: Chain | None = None
    """The chain of the host that signed, which may be a former one, or none if the person did."""
    certificate: ApproverCertificate | None = None
    """The certificate of the approver that signed, if one did."""
    consent: Digest | None = None
    """The consent id of what the person withdrew from. A host's withdrawal has none."""


@record
class ExpectedConsent:
    """What you expect a consent record to say. The people and the context are required, because anyone
    can make a valid record using keys of their own.
    """

    roots: Sequence[RootId] = _native.default("ExpectedConsent", "roots")
    """Exactly who must have approved, in any order."""
    context: str = _native.default("ExpectedConsent", "context")
    """The id of the agreement that they must have approved."""
    kind: str | None = _native.default("ExpectedConsent", "kind")
    """The kind, if it is known."""
    version: int | None = _native.default("ExpectedConsent", "version")
    """The version, if it is known."""
    content: Json | None = _native.default("ExpectedConsent", "content")
    """The content, if it is known."""
    chains: Sequence[Chain] = _native.default("ExpectedConsent", "chains")
    """The newest chains known for these people. An approval by an older leaf is refused."""
    retirements: Sequence[str] = _native.default("ExpectedConsent", "retirements")
    """The signed lists of approvers, and the commitments, that you know of. What a removed approver
    or a retired root signed is refused, unless the person's present root has confirmed it.
    """
    root_required: bool = _native.default("ExpectedConsent", "root_required")
    """Whether to refuse every approval that the root itself did not sign, even where the terms
    allow it.
    """
    least: Strength | None = _native.default("ExpectedConsent", "least")
    """The least strength to accept, if that is more than the terms demand."""


@choice
class SignedBy(StrEnum):
    """Whose key signed an approval."""

    ROOT = "root"
    """The person's own root key signed it, so it does not depend on any host."""
    HOST = "host"
    """The person's host signed it, so it is only the host's word that they approved. This is
    called host-asserted.
    """
    APPROVER = "approver"
    """A key that the root certified for answering questions signed it, such as a passkey."""


@record
class Approver:
    """How one person approved."""

    root: RootId
    """The person."""
    signed_by: SignedBy
    """Whose key signed the approval."""
    certificate: ApproverCertificate | None = None
    """The certificate of the approver that signed, if one did."""
    at: datetime
    """When the signer says it was. Nothing vouches for this."""
    firm: bool
    """Whether only the person can take the approval back."""
    strength: Strength
    """How much it shows."""
    name: UntrustedText | None = field(default=None, metadata=WRAPPED)
    """What the person calls themselves, if the record says. Nothing shows that it is true."""

    if TYPE_CHECKING:
        def __init__(
            self,
            *,
            root: RootId,
            signed_by: SignedBy,
            certificate: ApproverCertificate | None = ...,
            at: datetime,
            firm: bool,
            strength: Strength,
            name: Text | None = ...,
        ) -> None: ...


@record
class Consent:
    """Consent that was given. `consent_standing` says whether it still stands."""

    terms: Terms
    """The terms that everyone approved."""
    content: Json = field(repr=False)
    """The content that everyone approved."""
    approvers: Sequence[Approver]
    """Each person, in the order of the terms' roots."""
    withdrawals: Sequence[str]
    """The signed statements in the record that take back or replace an approval."""
    brief: Json | None = field(default=None, repr=False)
    """The brief that both people approved, if the content came from a negotiation."""
    retirements: Sequence[str]
    """Those that it was verified with, which also bear on whether it stands."""


@record
class Standing:
    """Whether a consent still holds, given the withdrawals that you know of."""

    stands: bool
    """Whether nothing voids or replaces it. More may exist that the verifier has not seen."""
    withdrawals: tuple[Withdrawal, ...]
    """Those that void it."""
    replaced_by: int | None = None
    """The later version that everyone approved in its place."""
    contested_by: tuple[RootId, ...]
    """The people whose host has said stop. That alone does not undo what a person signed."""


@record
class AuditOptions:
    """What else to check an audit log against."""

    checkpoint: str | None = _native.default("AuditOptions", "checkpoint")
    """The checkpoint that signs the log, which must end where it does."""
    chains: Sequence[Chain] = _native.default("AuditOptions", "chains")
    """The newest chains known for the owner. A checkpoint by an older leaf is refused."""
    shared_with: RootId | None = _native.default("AuditOptions", "shared_with")
    """Collects the consents shared with this person, for `reconcile_audits`."""
    allow_unsigned: bool = _native.default("AuditOptions", "allow_unsigned")
    """Accepts a log with no checkpoint, or with entries after it. Anyone could have written those,
    so they are only counted.
    """


@record
class AuditHead:
    """How many entries a log has, and the hash that covers them all."""

    count: int
    """The number of entries."""
    hash: Digest
    """The last entry's hash."""


@record
class ConsentRef:
    """Identifies a consent by hashes, so that the log does not hold its text."""

    context: Digest
    """The hash of the context."""
    version: int
    """The version."""
    id: Digest
    """The consent id, which binds all the terms and the content."""


@record
class LoggedConsent:
    """An agreement as one log has it."""

    consent: ConsentRef
    """Which."""
    withdrawn: bool
    """Whether the log has a later withdrawal from it."""


@record
class AuditSummary:
    """What a verified log holds."""

    root: RootId
    """Whose log it is."""
    head: AuditHead
    """Where it ends, with any unsigned entries that were allowed."""
    signed_entries: int
    """How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set."""
    shared_with: RootId | None = None
    """The person for whom `consents` were collected."""
    consents: Sequence[LoggedConsent]
    """The agreements with that person, as the signed entries have them."""


@choice
class ReconcileVerdict(StrEnum):
    """How two logs compare on one consent."""

    AGREED = "agreed"
    """Both have the same agreement, and no withdrawal."""
    WITHDRAWN = "withdrawn"
    """Both have the same agreement, and a withdrawal."""
    WITHDRAWN_IN_ONE = "withdrawn_in_one"
    """Both have the same agreement, and only one has a withdrawal."""
    CONFLICT = "conflict"
    """They have agreements on different terms or content."""
    ONLY_FIRST = "only_first"
    """Only the first log has an agreement."""
    ONLY_SECOND = "only_second"
    """Only the second log has an agreement."""


@record
class Reconciled:
    """What two logs say of one context and version."""

    context: Digest
    """The hash of the context."""
    version: int
    """The version."""
    verdict: ReconcileVerdict
    """How the logs compare."""


@record
class ArtifactProgress:
    """How much of an artifact's content has been opened."""

    done: int
    """The bytes given out so far."""
    total: int
    """The size that the sender stated."""


@record
class GrantOffer:
    """A grant for the person to approve."""

    holder: GrantHolder = _native.default("GrantOffer", "holder")
    """Who may use it."""
    scope: GrantScope = _native.default("GrantOffer", "scope")
    """What it allows. Its budget and its uses run on through refreshes."""
    lifetime: timedelta = _native.default("GrantOffer", "lifetime")
    """How long it lasts before it must be refreshed: an hour by default and at most."""
    refreshable_for: timedelta = _native.default("GrantOffer", "refreshable_for")
    """How long it can be refreshed with no new approval: a day by default, 90 days at most."""
    passes: int = _native.default("GrantOffer", "passes")
    """How many times in a row it may be passed on to another key: never by default, 7 at most."""


@record
class Narrowing:
    """The limits of a new link. Whatever is left out is inherited."""

    capabilities: Sequence[str] | None = _native.default("Narrowing", "capabilities")
    """Some of the parent's capabilities."""
    resources: Sequence[str] | None = _native.default("Narrowing", "resources")
    """Paths that the parent's resources cover."""
    budget: Amounts = _native.default("Narrowing", "budget")
    """Lower limits on spending."""
    uses: int | None = _native.default("Narrowing", "uses")
    """A lower count of uses."""
    lifetime: timedelta | None = _native.default("Narrowing", "lifetime")
    """How long it lasts from now, which must end no later than the parent."""


@record
class Publication:
    """Three texts for a host to serve. None is secret."""

    jwks: str
    """The keys as a plain JWK Set, for stock JOSE libraries."""
    key_set: str
    """The keys, signed by the leaf."""
    revocations: str
    """The revoked links, signed by the leaf."""


@record
class PublishedKey:
    """A key that signs grants."""

    key: PublicKey
    """The key."""
    retires_at: datetime | None = None
    """When its grants stop verifying, if it has been rotated out."""


@record
class Listing:
    """What to publish."""

    keys: Sequence[PublishedKey] = _native.default("Listing", "keys")
    """The 1 to 8 keys that sign grants. Usually the first is the leaf's."""
    revoked: Sequence[Digest] = _native.default("Listing", "revoked")
    """The names of the links that are revoked and have not yet expired."""
    sequence: int = _native.default("Listing", "sequence")
    """Higher than that of the last publication under this leaf."""
    max_age: timedelta = _native.default("Listing", "max_age")
    """How long a verifier may rely on it: five minutes by default, an hour at most."""


@record
class RequestProof:
    """Shows that a key signed an HTTP request within the last minute. The request may still be a
    replay, so check `id`.
    """

    key: PublicKey
    """Who sent it."""
    id: ProofId
    """Refuse a second request with this id."""
    remember_until: datetime
    """How long the id must be remembered."""
    grant: UntrustedText | None = field(default=None, metadata=WRAPPED)
    """The grant that came with it, which is not yet verified."""


@record
class TaskOffer:
    """A kind of work that contacts may ask a grant for. It allows nothing by itself."""

    capability: str = _native.default("TaskOffer", "capability")
    """Its name: 1 to 64 of `a-z 0-9 . _ : -`."""
    isolation: Isolation = _native.default("TaskOffer", "isolation")
    """The isolation that this host gives the work: unconfined by default."""
    budget: Amounts = _native.default("TaskOffer", "budget")
    """What all tasks under one grant may spend together. Each must then name a budget of its own."""
    uses: int | None = _native.default("TaskOffer", "uses")
    """How many tasks one grant admits: any number by default."""
    refreshable_for: timedelta = _native.default("TaskOffer", "refreshable_for")
    """How long a grant lasts once it is asked for: 30 days by default, 90 at most."""


@record
class TaskOptions:
    """How to delegate one piece of work."""

    id: TaskId | None = _native.default("TaskOptions", "id")
    """Its name: a fresh one by default. The same call with the same id is the same task."""
    resources: Sequence[str] = _native.default("TaskOptions", "resources")
    """The resources that it needs: by default the one resource `task`."""
    upstreams: Sequence[str] = _native.default("TaskOptions", "upstreams")
    """Where it may use the worker's credentials: nowhere by default."""
    budget: Amounts = _native.default("TaskOptions", "budget")
    """The most that it may spend: no limit by default."""
    isolation: Isolation = _native.default("TaskOptions", "isolation")
    """The least isolation that it must run under: unconfined by default."""
    deadline: datetime | None = _native.default("TaskOptions", "deadline")
    """When it must have ended: in a day by default, and in 30 days at most."""


@record
class TaskCompletion:
    """What came of a task. The default is a success with no value and no files."""

    outcome: TaskOutcome = _native.default("TaskCompletion", "outcome")
    """How it ended."""
    value: Json | None = _native.default("TaskCompletion", "value")
    """The answer, or why there is none: at most 256 KiB. The receipt binds it."""
    artifacts: Sequence[TaskArtifact] = _native.default("TaskCompletion", "artifacts")
    """The files that it made. The path `handfast-value.json` is reserved."""
    usage: Amounts = _native.default("TaskCompletion", "usage")
    """What it spent. The running time is measured if you leave it out. Any other missing amount is
    the last that you reported, or else all that the contract allows.
    """
    isolation: Isolation | None = _native.default("TaskCompletion", "isolation")
    """The isolation that was really used: by default that of the offer, or else unconfined."""


@record
class TaskName:
    """Names a task among those of all requesters."""

    requester: RootId
    """Who asked."""
    id: TaskId
    """Their id for it."""


@record
class TaskOutput:
    """What a task that succeeded has made."""

    value: Untrusted | None = None
    """The worker's answer as canonical JSON, if it gave one."""
    files: tuple[TaskArtifact, ...]
    """The files that the receipt lists."""
    contract: str
    """The signed contract."""
    receipt: str
    """The worker's signed receipt for that contract."""


@record
class ArchivePage:
    """What some records of the archive hold."""

    agreements: tuple[AgreementStatus, ...]
    """The agreements that began with `propose`."""
    negotiations: tuple[NegotiationStatus, ...]
    """The negotiations."""
    tasks: tuple[TaskStatus, ...]
    """The tasks."""


@record
class StandingPermission:
    """The tasks with one contact that a person allows in advance, as their worker or as their
    requester. Each still needs a live grant, and the other person's leave.
    """

    peer: RootId
    """The other party to the tasks."""
    capabilities: Sequence[str]
    """The capabilities that they may use."""
    resources: Sequence[str]
    """The resources that they may use."""
    upstreams: Sequence[str]
    """Where they may use the worker's credentials."""
    budget: Amounts
    """The most that each may spend. The grant limits the total."""
    isolation: Isolation
    """The least isolation that they must ask for."""
    until: datetime
    """When they must have ended: at most 90 days ahead."""


@record
class Contract:
    """A contract whose signature is good. Whether its signer is who you expect is yet to be checked."""

    hash: Digest
    """The hash of its text, which a receipt names."""
    requester: Chain
    """The requester's chain, whose leaf signed it."""
    worker: RootId
    """Who is to do the work."""
    input: Digest
    """The hash of the input."""
    terms: TaskTerms
    """The terms."""


@record
class Receipt:
    """A verified receipt, whose usage and isolation are within its contract. It shows what the worker
    claims, and does not prove that the work was done.
    """

    contract: Contract
    """What was asked."""
    result: TaskResult
    """What the worker says came of it, which may be a failure."""
    at: datetime
    """When the worker says that it ended."""


@record
class UsageReport:
    """What a task had used, from its start until some moment."""

    at: datetime = _native.default("UsageReport", "at")
    """The moment."""
    usage: Amounts = _native.default("UsageReport", "usage")
    """The totals. Leave out what you do not know."""


@record
class Sandbox:
    """The sandbox that this host runs tasks in, and what it allows. The default permits nothing."""

    isolation: Isolation = _native.default("Sandbox", "isolation")
    """The isolation that the host has found to work on this machine."""
    programs: Sequence[str] = _native.default("Sandbox", "programs")
    """The absolute paths of the programs that may run."""
    variables: Sequence[str] = _native.default("Sandbox", "variables")
    """The names of the variables that the work may see."""
    time_limit: timedelta = _native.default("Sandbox", "time_limit")
    """The longest that one run may take: a minute by default."""
    memory_bytes: int = _native.default("Sandbox", "memory_bytes")
    """The most memory: 512 MiB by default."""
    output_bytes: int = _native.default("Sandbox", "output_bytes")
    """The most that a run may write to one file or stream: 16 MiB by default."""


@record
class Variable:
    """An environment variable."""

    name: str = _native.default("Variable", "name")
    """Its name."""
    value: str = field(default=_native.default("Variable", "value"), repr=False, metadata=WITHHELD)
    """Its value, which `Debug` leaves out."""


@record
class RunCommand:
    """What the host would like to run."""

    arguments: Sequence[str] = _native.default("RunCommand", "arguments")
    """The program, then its arguments. Put `--` before those that come from the task's input."""
    directory: str = _native.default("RunCommand", "directory")
    """One of the task's resources, or a path under one."""
    environment: Sequence[Variable] = _native.default("RunCommand", "environment")
    """The variables on offer. Only those on the sandbox's list reach the work."""


@record
class RunPermit:
    """Permission to run one command, exactly as described here."""

    arguments: tuple[str, ...]
    """The argument vector. Pass it to the system as it is, and never to a shell."""
    environment: tuple[Variable, ...]
    """The whole environment. Inherit nothing."""
    directory: str
    """The only directory that the work may write, relative to the host's workspace."""
    network: bool
    """Whether the work may use the network. It is always false."""
    isolation: Isolation
    """The isolation to use, and to put in the receipt."""
    time_limit: timedelta
    """Kill the work after this long."""
    memory_bytes: int
    """The most memory."""
    output_bytes: int
    """The most that it may write to one file or stream."""


@record
class OutboundUrl:
    """A public `https` URL on which every parser agrees."""

    url: str = field(repr=False)
    """The URL to request, in ASCII and with no fragment."""
    host: str = field(repr=False)
    """The name to resolve, or an IP address with no brackets."""
    port: int
    """The port to dial."""


@record
class Attachment:
    """Permission to attach one upstream service's secret to one request. Do not follow a redirect with
    it.
    """

    upstream: str = field(repr=False)
    """Whose secret to attach."""
    target: OutboundUrl
    """Where to send the request."""


@record
class ShareOptions:
    """Where a shared service is, and how much of it a contact may use."""

    address: str | None = _native.default("ShareOptions", "address")
    """The URL at which the host dials it. With none, the host's own program answers."""
    methods: Sequence[str] = _native.default("ShareOptions", "methods")
    """The methods that are allowed, or none for all."""
    paths: Sequence[str] = _native.default("ShareOptions", "paths")
    """The paths that are allowed, each with all that lies under it, or none for all."""


@record
class Share:
    """An HTTP service that the person shares with a contact."""

    peer: RootId
    """With whom."""
    service: str
    """The name by which they ask for it."""
    address: str | None = None
    """The URL at which the host dials it, unless the host's own program answers."""
    methods: tuple[str, ...]
    """The methods that are allowed, or none for all."""
    paths: tuple[str, ...]
    """The paths that are allowed, each with all that lies under it, or none for all."""


@record
class ServiceRequest:
    """All of a request that comes before its body."""

    method: str = field(repr=False)
    """Such as `GET`."""
    url: str = field(repr=False)
    """The whole URL."""
    headers: Sequence[HttpHeader]
    """Each character of a value stands for one byte."""
    has_body: bool
    """Whether a body follows."""


@record
class ServedRequest:
    """A contact's request for a service that this process serves. It is given at most once."""

    ticket: int
    """Names the exchange in later calls."""
    request: ServiceRequest
    """What to ask of the service, just as it is. Follow no redirect, and use no proxy. Its header
    `handfast-caller` is the contact's identity.
    """


@record
class ServiceResponse:
    """All of a response that comes before its body."""

    status: int
    """From 200 to 599."""
    headers: Sequence[HttpHeader]
    """Each character of a value stands for one byte."""


@record
class BodyChunk:
    """The next bytes of a request's or a response's body."""

    bytes: builtins.bytes = field(repr=False)
    """The contact's data, for a socket or a parser."""
    is_last: bool
    """The body ends here."""


@record
class SharedService:
    """A service that a contact shares with this person, in the contact's words."""

    name: UntrustedText = field(metadata=WRAPPED)
    """What to ask for."""
    methods: tuple[UntrustedText, ...] = field(metadata=WRAPPED)
    """The methods that it takes, or none for all."""
    paths: tuple[UntrustedText, ...] = field(metadata=WRAPPED)
    """The paths under which it takes requests, or none for all."""


class Agent(Handle):
    """One person's agent on one host.

    It does no I/O. After every call, failed ones too, `commit` (or, with no store,
    `flush`) and carry out the `Output`.
    """

    __slots__ = ()

    def __init__(
        self,
        chain: Chain | Untrusted,
        key: SigningKey,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
        options: Options | None = None,
    ) -> None:
        """A new agent, from a chain that the person's wallet issued and the private key of its leaf."""
        self._handle = _native.agent_new(now, seed, chain, key, options)

    @classmethod
    def from_book(
        cls,
        chain: Chain | Untrusted,
        key: SigningKey,
        book: Bytes,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
        options: Options | None = None,
    ) -> Self:
        """A new agent that takes over the contacts that an earlier host exported with `export_book`,
        and tells each of them. They send back what the person agreed with the root. Its leaf certificate must be newer than that host's.
        """
        return cls._holding(_native.agent_from_book(now, seed, chain, key, options, book))

    @classmethod
    def from_handover(
        cls,
        chain: Chain | Untrusted,
        key: SigningKey,
        handover: Bytes,
        signature: Bytes,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
        options: Options | None = None,
    ) -> Self:
        """Step 4 of a move: the new agent, from the handover and the root's signature of its summary.
        It tells every contact at its first `tick`, so revoke any that you doubt before that.

        As after `restore`, the grants that the old host issued are revoked, standing permissions
        end, and unfinished tasks are `unknown`. The policy is the old host's. `options` can add
        `root_only`, and narrows the rest only if its own rest is not the default.
        """
        return cls._holding(_native.agent_from_handover(now, seed, chain, key, options, handover, signature))

    @classmethod
    def recover(
        cls,
        store_key: StoreKey,
        records: Sequence[Record],
        chain: Chain | Untrusted,
        key: SigningKey,
        new_store_key: StoreKey,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> Self:
        """Ends all that a thief could have taken from a store, and keeps the rest. Give the store's
        key and all its records, a newer leaf and its key, and a fresh store key.

        Commit the new agent to an **empty** store, and then delete the old one. It has a new card,
        and none of the old invites, prompts, issued grants or standing permissions. It tells every
        contact at its first `tick`, and agrees new secrets with each.
        """
        return cls._holding(_native.agent_recover(now, seed, store_key, records, chain, key, new_store_key))

    @classmethod
    def load(
        cls,
        store_key: StoreKey,
        records: Sequence[Record],
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> Self:
        """The agent in a store, given all its records in any order. Those under `log/` may be left
        out, and the archive is then read with `open_archive`. Events that were not marked as
        handled are released again.
        """
        return cls._holding(_native.agent_load(now, seed, store_key, records))

    @classmethod
    def load_for_driver(
        cls,
        store_key: StoreKey,
        records: Sequence[Record],
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> Self:
        """As `load`, but nothing expires and no timer is cut before the first call that
        takes the time. So the driver's `begin` can first check the clock.
        """
        return cls._holding(_native.agent_load_for_driver(now, seed, store_key, records))

    @classmethod
    def restore(
        cls,
        store_key: StoreKey,
        records: Sequence[Record],
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> Self:
        """As `load`, for a backup, which may be out of date. The agent first discards
        its session keys, pairing codes, invites and prompts, since they may have been used after
        the backup. It then agrees new keys with every contact, and asks anew what still waits.
        """
        return cls._holding(_native.agent_restore(now, seed, store_key, records))

    def root(self) -> RootId:
        """The id of the person that this agent acts for."""
        _result: RootId = _native.agent_root(self._handle)
        return _result

    def chain(self) -> Chain:
        """Its current certificates."""
        _result: Chain = _native.agent_chain(self._handle)
        return _result

    def receive(self, packet: Bytes, *, now: datetime | None = None) -> None:
        """Reads a packet from the relay. An error means that it was refused, which is routine on a
        network: act on the error's remedy and carry on.
        """
        _native.agent_receive(self._handle, now, packet)

    def tick(self, *, now: datetime | None = None) -> None:
        """Does whatever is due: resends packets, and expires prompts and codes. Call it at the last
        output's deadline, after passing any waiting packets to `receive`.
        """
        _native.agent_tick(self._handle, now)

    def deadline(self) -> datetime | None:
        """When to call `tick`."""
        _result: datetime | None = _native.agent_deadline(self._handle)
        return _result

    def revision(self) -> int:
        """The store's revision when this agent was loaded or last committed. If the store is at any
        other, another process has written to it. It is 0 with no store.
        """
        _result: int = _native.agent_revision(self._handle)
        return _result

    def flush(self) -> Output:
        """Returns the output of an agent that has no store, in place of a commit. Its events count as
        handled.
        """
        _result: Output = _native.agent_flush(self._handle)
        return _result

    def prepare(self) -> Batch | None:
        """The first half of a commit: returns the batch of changes to write, or none if nothing has
        happened. Write it, then call `confirm`. Until you do, this returns the same batch, and the
        changes of further calls go into the next one.
        """
        _result: Batch | None = _native.agent_prepare(self._handle)
        return _result

    def confirm(self, revision: int) -> Output:
        """The second half of a commit: tells the agent that the batch with this revision is stored,
        and returns its output. If another process wrote to the store first, do not confirm: drop
        this agent and load it again.
        """
        _result: Output = _native.agent_confirm(self._handle, revision)
        return _result

    def mark_handled(self, id: int) -> None:
        """Marks an event as handled, so that a later load does not report it again. This takes effect
        with the next commit. Doing so twice is harmless.
        """
        _native.agent_mark_handled(self._handle, id)

    def offer_code(self, *, now: datetime | None = None, channel: int | None = None) -> PairingCode:
        """Makes a pairing code for the person to read out. It lasts 15 minutes and can be tried once.
        Give the `channel` number if the relay hands them out; otherwise it is a random number up to
        999.
        """
        _result: PairingCode = _native.agent_offer_code(self._handle, now, channel)
        return _result

    def enter_code(
        self,
        code: PairingCode | Untrusted,
        *,
        now: datetime | None = None,
        proposal: Proposal | None = None,
    ) -> None:
        """Starts pairing with whoever read out `code`."""
        _native.agent_enter_code(self._handle, now, code, proposal)

    def create_invite(
        self,
        *,
        now: datetime | None = None,
        options: InviteOptions | None = None,
    ) -> Invite:
        """Makes a secret link. Whoever follows it still needs the person's approval."""
        _result: Invite = _native.agent_create_invite(self._handle, now, options)
        return _result

    def invites(self) -> tuple[InviteStatus, ...]:
        """The invites that still admit someone, the first to expire first."""
        _result: tuple[InviteStatus, ...] = _native.agent_invites(self._handle)
        return _result

    def revoke_invite(self, invite: InviteId, *, now: datetime | None = None) -> None:
        """Ends an invite at once, and turns away its guests who are not yet approved."""
        _native.agent_revoke_invite(self._handle, now, invite)

    def card(self) -> str:
        """This agent's card: a public link by which strangers can ask to pair. It works only while the
        policy has `accept_requests`.
        """
        _result: str = _native.agent_card(self._handle)
        return _result

    def replace_card(self, *, now: datetime | None = None) -> str:
        """Makes a new card. The old one stops working, and its guests who are not yet approved are
        turned away.
        """
        _result: str = _native.agent_replace_card(self._handle, now)
        return _result

    def follow_link(
        self,
        link: str | Untrusted,
        *,
        now: datetime | None = None,
        proposal: Proposal | None = None,
    ) -> None:
        """Starts pairing with the owner of the invite or card that is somewhere in `link`."""
        _native.agent_follow_link(self._handle, now, link, proposal)

    def join(
        self,
        text: str | Untrusted,
        *,
        now: datetime | None = None,
        relay: str | None = None,
        proposal: Proposal | None = None,
    ) -> PairingId:
        """Starts pairing by whatever the person typed or pasted: a code, an invite or a card. Give the
        `relay` at which a code was made, if it is not this agent's. A driver then calls it there.
        """
        _result: PairingId = _native.agent_join(self._handle, now, text, relay, proposal)
        return _result

    def pairings(self) -> tuple[PairingStatus, ...]:
        """The codes, invites and pairings that wait for someone."""
        _result: tuple[PairingStatus, ...] = _native.agent_pairings(self._handle)
        return _result

    def pairing_outcome(self, pairing: PairingId) -> RootId | None:
        """The new contact, or none while the pairing waits. One that failed refuses with the reason.
        The last 64 outcomes are kept.
        """
        _result: RootId | None = _native.agent_pairing_outcome(self._handle, pairing)
        return _result

    def cancel_pairing(self, pairing: PairingId, *, now: datetime | None = None) -> None:
        """Ends a pairing, with its code or invite. One that has ended is left as it is."""
        _native.agent_cancel_pairing(self._handle, now, pairing)

    def approve(self, item: ItemId, proof: Proof, *, now: datetime | None = None) -> None:
        """Approves a prompt, with the code that the person typed or their signature. A
        wrong code uses up one of five tries, so commit after a failure too. If the prompt was for a
        version that has since been revised, the error is `stale_version`, and it says what changed.
        Approving again with the same proof succeeds and changes nothing.
        """
        _native.agent_approve(self._handle, now, item, proof)

    def decline(self, item: ItemId, *, now: datetime | None = None) -> None:
        """Declines a prompt. It needs no code or signature, because declining can only remove
        authority. Declining again succeeds and changes nothing.
        """
        _native.agent_decline(self._handle, now, item)

    def reissue_prompt(self, item: ItemId, *, now: datetime | None = None) -> None:
        """Gives a fresh prompt for anything that waits, with a new code that replaces the old one. Use
        it after a restart, or a renewal if the person signs. The count of wrong tries stays.
        """
        _native.agent_reissue_prompt(self._handle, now, item)

    def pending_items(self) -> tuple[PendingItem, ...]:
        """What waits for the person, in the order asked. A model may see this list."""
        _result: tuple[PendingItem, ...] = _native.agent_pending_items(self._handle)
        return _result

    def questions(self) -> tuple[OpenQuestion, ...]:
        """What waits for the person, in the order asked, each with its text. It issues no code."""
        _result: tuple[OpenQuestion, ...] = _native.agent_questions(self._handle)
        return _result

    def policy(self) -> Policy:
        """The policy in force."""
        _result: Policy = _native.agent_policy(self._handle)
        return _result

    def set_policy(
        self,
        *,
        now: datetime | None = None,
        policy: Policy | None = None,
    ) -> ItemId | None:
        """Sets the policy. Anything that `policy` makes stricter takes effect at once. If it also
        loosens something, the person is asked to approve the whole policy, and this returns that
        prompt's item.
        """
        _result: ItemId | None = _native.agent_set_policy(self._handle, now, policy)
        return _result

    def expect_approver(
        self,
        pairings: Sequence[PairingId],
        *,
        now: datetime | None = None,
    ) -> None:
        """Says that these codes and invites are for a device of this person's, and cancels any others
        named before. Whoever uses one is put to the person as an approver, which only the root can accept.
        From then on the agent sends that device each question and takes its answers, and its policy
        has `root_only`, so that nothing on this machine can approve.
        """
        _native.agent_expect_approver(self._handle, now, pairings)

    def approvers(self) -> tuple[ApproverStatus, ...]:
        """This person's approvers, in the order linked."""
        _result: tuple[ApproverStatus, ...] = _native.agent_approvers(self._handle)
        return _result

    def remove_approver(self, id: Digest, *, now: datetime | None = None) -> ItemId:
        """Refuses an approver from now on, and ends its link. Returns the item that asks the root to
        sign that, after which contacts refuse it too.
        """
        _result: ItemId = _native.agent_remove_approver(self._handle, now, id)
        return _result

    def retirements(self) -> tuple[str, ...]:
        """What shows the keys that this agent knows to be retired: its person's and its contacts' signed
        lists of approvers, and then the commitments of contacts who have recovered. Give them to a
        verifier, which then refuses what such a key signed, until it is confirmed.
        """
        _result: tuple[str, ...] = _native.agent_retirements(self._handle)
        return _result

    def was_declined(self, item: ItemId) -> bool:
        """Whether the person declined an item that has lately closed, here or on a device."""
        _result: bool = _native.agent_was_declined(self._handle, item)
        return _result

    def awaits_approver(self, item: ItemId) -> bool:
        """Whether an item waits, and a linked approver can approve it, so that the root is not needed."""
        _result: bool = _native.agent_awaits_approver(self._handle, item)
        return _result

    def link_as_approver(
        self,
        text: str | Untrusted,
        key: ApproverKey,
        *,
        now: datetime | None = None,
        relay: str | None = None,
    ) -> PairingId:
        """On a device: asks to become an approver with `key`, by the code or invite that the person's
        agent made for that. It is otherwise as `join`. Approve this side's prompt with the device's
        own throwaway root.
        """
        _result: PairingId = _native.agent_link_as_approver(self._handle, now, text, relay, key)
        return _result

    def approver_links(self) -> tuple[ApproverLink, ...]:
        """On a device: the people for whom it approves, or did."""
        _result: tuple[ApproverLink, ...] = _native.agent_approver_links(self._handle)
        return _result

    def approver_questions(self) -> tuple[ApproverQuestion, ...]:
        """On a device: what waits for an answer, in the order asked. Never show it to a model."""
        _result: tuple[ApproverQuestion, ...] = _native.agent_approver_questions(self._handle)
        return _result

    def answer_question(
        self,
        person: RootId,
        item: ItemId,
        *,
        now: datetime | None = None,
        signature: Bytes | None = None,
    ) -> None:
        """On a device: approves a question with the approver's `signature`, or with none declines it."""
        _native.agent_answer_question(self._handle, now, person, item, signature)

    def send(self, peer: RootId, body: Bytes, *, now: datetime | None = None) -> MessageId:
        """Sends up to 1 MiB. It arrives exactly once and in order, or is reported as undelivered.
        With 1,024 messages or 16 MiB unacknowledged, this refuses with `outbox_full`.
        """
        _result: MessageId = _native.agent_send(self._handle, now, peer, body)
        return _result

    def send_with(
        self,
        peer: RootId,
        body: Bytes,
        *,
        now: datetime | None = None,
        options: SendOptions | None = None,
    ) -> MessageId:
        """As `send`, with a chosen id or in a thread."""
        _result: MessageId = _native.agent_send_with(self._handle, now, peer, body, options)
        return _result

    def send_artifact(
        self,
        peer: RootId,
        writer: "ArtifactWriter",
        *,
        now: datetime | None = None,
        options: SendOptions | None = None,
    ) -> MessageId:
        """Sends a contact the key to a finished artifact. Your program transfers the encrypted bytes
        separately, such as through the relay.
        """
        _result: MessageId = _native.agent_send_artifact(self._handle, now, peer, writer._handle, options)
        return _result

    def open_artifact(self, artifact: Artifact) -> "ArtifactReader":
        """A reader for the sealed bytes of an artifact that this agent was sent."""
        return ArtifactReader._holding(_native.agent_open_artifact(self._handle, artifact))

    def close_thread(self, peer: RootId, thread: ThreadId, *, now: datetime | None = None) -> None:
        """Closes a thread for both sides. Closing it again does nothing."""
        _native.agent_close_thread(self._handle, now, peer, thread)

    def contacts(self) -> tuple[Contact, ...]:
        """Everyone that this agent is, or was, paired with, in the order first met. Someone who
        has recovered is listed under their latest root alone.
        """
        _result: tuple[Contact, ...] = _native.agent_contacts(self._handle)
        return _result

    def contact(self, peer: RootId) -> Contact:
        """One of its contacts."""
        _result: Contact = _native.agent_contact(self._handle, peer)
        return _result

    def find_contact(self, typed: str | Untrusted) -> Contact | None:
        """The contact with a live bond whom a person means by `typed`: a name in any case or spacing,
        an identity, or its last eight characters as in `Bob#Xw3kP9qa`. Anyone can choose any name,
        so two that fit are `ambiguous_contact`.
        """
        _result: Contact | None = _native.agent_find_contact(self._handle, typed)
        return _result

    def name_contact(
        self,
        peer: RootId,
        name: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> ItemId:
        """Asks the person whether to call a contact `name`, of 1 to 64 characters. Prompts then use it
        in place of the name that the contact claims, and `find_contact` prefers it.
        """
        _result: ItemId = _native.agent_name_contact(self._handle, now, peer, name)
        return _result

    def given_name(self, peer: RootId) -> str | None:
        """The name that the person gave a contact, if they did."""
        _result: str | None = _native.agent_given_name(self._handle, peer)
        return _result

    def pin(self, peer: RootId) -> Pin:
        """The newest leaf certificate known for a contact. Check the chain that they present over TLS
        against it.
        """
        _result: Pin = _native.agent_pin(self._handle, peer)
        return _result

    def revoke(self, peer: RootId, *, now: datetime | None = None) -> None:
        """Ends a bond at once and for good: erases its keys, revokes the grants given in it, and
        withdraws from what is not yet agreed. Agreements stand, and signed evidence and the pin are
        kept. Revoking again does no harm.
        """
        _native.agent_revoke(self._handle, now, peer)

    def block(self, peer: RootId, *, now: datetime | None = None) -> None:
        """Revokes any bond with `peer`, and ignores them from now on. They are not told, unless their
        agent would go on relying on an approval, a grant or a task that this ends.
        """
        _native.agent_block(self._handle, now, peer)

    def unblock(self, peer: RootId, *, now: datetime | None = None) -> ItemId:
        """Asks the person whether to unblock `peer`. Unblocking does not restore the bond, so pair
        again afterwards.
        """
        _result: ItemId = _native.agent_unblock(self._handle, now, peer)
        return _result

    def blocked(self) -> tuple[RootId, ...]:
        """Everyone who is blocked, in the order of their ids."""
        _result: tuple[RootId, ...] = _native.agent_blocked(self._handle)
        return _result

    def set_permissions(
        self,
        peer: RootId,
        *,
        now: datetime | None = None,
        permissions: Permissions | None = None,
    ) -> ItemId | None:
        """Sets what a contact may send. Anything that `permissions` takes away is taken away at once.
        If it also allows something new, the person is asked to approve the whole setting, and this
        returns that prompt's item. Taking `tasks` away ends every grant and task with that contact.
        """
        _result: ItemId | None = _native.agent_set_permissions(self._handle, now, peer, permissions)
        return _result

    def review_move(self, peer: RootId, *, now: datetime | None = None) -> ItemId:
        """Asks the person again about a contact's new address, as after they declined it."""
        _result: ItemId = _native.agent_review_move(self._handle, now, peer)
        return _result

    def renew(
        self,
        chain: Chain | Untrusted,
        key: SigningKey,
        *,
        now: datetime | None = None,
    ) -> None:
        """Switches to a newer leaf certificate and its fresh key, at the same address or another, and
        tells every contact. Questions go on waiting, and so do pairings unless the address is new.
        """
        _native.agent_renew(self._handle, now, chain, key)

    def export_book(self) -> bytes:
        """Exports only the contacts, blocks and policy, to pass to `from_book` on a new host. An agent that
        has a store moves with `export_handover`, which leaves nothing behind. The book holds no key
        that signs or reads a message, but it names every contact, so keep it private.
        """
        _result: bytes = _native.agent_export_book(self._handle)
        return _result

    def open_mailbox(self, *, now: datetime | None = None) -> Digest:
        """Makes the token that admits contacts' packets to this agent's mailbox, and starts sending it
        to them. Returns its hash, for the relay. Calling this again returns the current token's
        hash. A poll calls it for you.
        """
        _result: Digest = _native.agent_open_mailbox(self._handle, now)
        return _result

    def add_commitment(
        self,
        commitment: Commitment | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Gives the agent its root's commitment to a recovery phrase, in place of any other. It shows
        that to every contact, at its next `tick` and in each later pairing.
        """
        _native.agent_add_commitment(self._handle, now, commitment)

    def recovery(self, root: RootId) -> RecoveryStatus | None:
        """What is known of the recovery phrase of a contact, or of this agent's own person. It is none
        if they have shown none.
        """
        _result: RecoveryStatus | None = _native.agent_recovery(self._handle, root)
        return _result

    def relay_request(self, errand: Errand, *, now: datetime | None = None) -> HttpRequest:
        """The HTTP request for an errand. Commit, send it once, and pass the response to
        `read_relay_answer`.

        A peer chooses where its packets go, so follow no redirect, and dial only public addresses.
        """
        _result: HttpRequest = _native.agent_relay_request(self._handle, now, errand)
        return _result

    def make_move(
        self,
        negotiation: NegotiationId,
        version: int,
        answer: NegotiationMove,
        *,
        now: datetime | None = None,
    ) -> None:
        """Answers `version` of a negotiation. It does nothing if the negotiation has moved on since."""
        _native.agent_make_move(self._handle, now, negotiation, version, answer)

    def agreement_outcome(self, context: str | Untrusted) -> str | None:
        """The record once everyone has approved, or nothing while they still may. If they never will,
        the error says why. A contested agreement stands, so it gives its record too.
        """
        _result: str | None = _native.agent_agreement_outcome(self._handle, context)
        return _result

    def negotiation_outcome(self, negotiation: NegotiationId) -> str | None:
        """The context of its agreement once both people have approved, or nothing while it goes on. If
        it closed, the error says why.
        """
        _result: str | None = _native.agent_negotiation_outcome(self._handle, negotiation)
        return _result

    def task_files(self, id: TaskId) -> tuple[FileStatus, ...]:
        """The files that the receipt of a task of this agent's lists, as its worker sent them. One that
        was not sent, or has expired, is `unknown_file`.
        """
        _result: tuple[FileStatus, ...] = _native.agent_task_files(self._handle, id)
        return _result

    def add_profile(self, profile: str | Untrusted, *, now: datetime | None = None) -> None:
        """Takes up a part of the protocol that its `Options` left out, such as `task/1`. Each bond gains
        it at the handshake that this starts, if the contact has it too.
        """
        _native.agent_add_profile(self._handle, now, profile)

    def parts_to_carry(self) -> tuple[FilePart, ...]:
        """The parts that a move carries: those of the files that are being sent, up to 500 MB of whole
        files. In a handover's luggage, each has its hash in hex as its key.
        """
        _result: tuple[FilePart, ...] = _native.agent_parts_to_carry(self._handle)
        return _result

    def refuse_take_over(self) -> None:
        """Refuses a take-over into the home that holds this agent, with the advice that fits it."""
        _native.agent_refuse_take_over(self._handle)

    def export_evidence(
        self,
        checkpoint: str | Untrusted,
        page: Sequence[Record],
        *,
        now: datetime | None = None,
    ) -> tuple[EvidenceFile, ...]:
        """The records, contracts, receipts and audit log, for anyone to verify. Take an
        `audit_checkpoint`, and have the person confirm it. Then call this with no records, and again
        with each page of the store under `log/`. The log ends at that checkpoint.
        """
        _result: tuple[EvidenceFile, ...] = _native.agent_export_evidence(self._handle, now, checkpoint, page)
        return _result

    def send_file(
        self,
        peer: RootId,
        writer: "FileWriter",
        name: str | Untrusted,
        *,
        now: datetime | None = None,
        options: FileOptions | None = None,
    ) -> MessageId:
        """Offers a finished file under `name`, in its turn among messages. Its parts travel apart."""
        _result: MessageId = _native.agent_send_file(self._handle, now, peer, writer._handle, name, options)
        return _result

    def files(self) -> tuple[FileStatus, ...]:
        """The files that it sent or was sent, until they expire."""
        _result: tuple[FileStatus, ...] = _native.agent_files(self._handle)
        return _result

    def sent_file(self, peer: RootId, id: MessageId) -> FileStatus:
        """A file that it sent to `peer`."""
        _result: FileStatus = _native.agent_sent_file(self._handle, peer, id)
        return _result

    def open_file(self, peer: RootId, id: MessageId) -> "FileReader":
        """A reader for the parts of a file that `peer` sent."""
        return FileReader._holding(_native.agent_open_file(self._handle, peer, id))

    def want_file(
        self,
        peer: RootId,
        id: MessageId,
        next: int,
        *,
        now: datetime | None = None,
    ) -> None:
        """Tells the sender of a file that this side has its parts before `next`, and wants the rest.
        A `next` of 2³² − 1 says that the file is stored, so that the sender can drop its copy.
        """
        _native.agent_want_file(self._handle, now, peer, id, next)

    def forget_file(self, peer: RootId, id: MessageId, outgoing: bool) -> None:
        """Drops a file that it sent or was sent, which then cannot be fetched. Twice is harmless."""
        _native.agent_forget_file(self._handle, peer, id, outgoing)

    def propose(
        self,
        peers: Sequence[RootId],
        content: Json | Untrusted,
        *,
        now: datetime | None = None,
        options: AgreementOptions | None = None,
    ) -> str:
        """Asks this person and 1 to 63 `peers` to approve `content`. Returns the agreement's id, which
        is called its context. A peer who is not this agent's contact gets the proposal through
        another peer who is.
        """
        _result: str = _native.agent_propose(self._handle, now, peers, content, options)
        return _result

    def revise(
        self,
        context: str | Untrusted,
        content: Json | Untrusted,
        *,
        now: datetime | None = None,
    ) -> int:
        """Proposes a new version, which everyone must approve anew, and gives its number. A version that
        was agreed stands until they have.
        """
        _result: int = _native.agent_revise(self._handle, now, context, content)
        return _result

    def withdraw(self, context: str | Untrusted, *, now: datetime | None = None) -> None:
        """Withdraws from the current version for good, and every agent stops acting on it. If the person
        signed their approval, they are asked to sign the withdrawal too. Until they do, what
        was agreed is only contested. If they agreed by code, nothing changes until they approve.
        """
        _native.agent_withdraw(self._handle, now, context)

    def withdraw_version(
        self,
        context: str | Untrusted,
        version: int,
        *,
        now: datetime | None = None,
    ) -> None:
        """Like `withdraw`, for an agreed version that a revision has not yet replaced."""
        _native.agent_withdraw_version(self._handle, now, context, version)

    def leave_agreement(self, context: str | Untrusted, *, now: datetime | None = None) -> None:
        """Like `withdraw`, but also from an agreed version that a revision has not yet replaced."""
        _native.agent_leave_agreement(self._handle, now, context)

    def agreed_version(self, context: str | Untrusted) -> int | None:
        """The version that everyone approved and that still stands, contested or not. While a revision
        waits, or if it was declined, this is an earlier one than the current.
        """
        _result: int | None = _native.agent_agreed_version(self._handle, context)
        return _result

    def review_agreement(self, context: str | Untrusted, *, now: datetime | None = None) -> ItemId:
        """Asks the person again about the current version. A prompt that still waits is issued again."""
        _result: ItemId = _native.agent_review_agreement(self._handle, now, context)
        return _result

    def agreement(self, context: str | Untrusted) -> AgreementStatus:
        """Where an agreement stands."""
        _result: AgreementStatus = _native.agent_agreement(self._handle, context)
        return _result

    def agreements(self) -> tuple[AgreementStatus, ...]:
        """Every agreement that began with `propose`, here or at a peer, in the order of the contexts.
        Those in the archive are left out unless they are opened.
        """
        _result: tuple[AgreementStatus, ...] = _native.agent_agreements(self._handle)
        return _result

    def agreement_content(self, context: str | Untrusted) -> Untrusted:
        """The content of the current version, as canonical JSON."""
        _result: Untrusted = _native.agent_agreement_content(self._handle, context)
        return _result

    def export_record(self, context: str | Untrusted, *, version: int | None = None) -> str:
        """The record of a version that everyone approved, by default the current one. It carries the
        people's names, a negotiation's brief and the withdrawals known so far, so the file alone
        shows who agreed to what, and whether it stood when it was exported.
        """
        _result: str = _native.agent_export_record(self._handle, context, version)
        return _result

    def export_withdrawals(self, context: str | Untrusted) -> tuple[str, ...]:
        """For `consent_standing`: the signed withdrawals that this agent knows in a context, and the
        approvals that replaced an agreed version.
        """
        _result: tuple[str, ...] = _native.agent_export_withdrawals(self._handle, context)
        return _result

    def open_negotiation(
        self,
        peer: RootId,
        brief: Brief,
        *,
        now: datetime | None = None,
    ) -> NegotiationId:
        """Asks this person, and then the peer's, to let their agents negotiate within `brief`."""
        _result: NegotiationId = _native.agent_open_negotiation(self._handle, now, peer, brief)
        return _result

    def make_proposal(
        self,
        negotiation: NegotiationId,
        content: Json | Untrusted,
        *,
        now: datetime | None = None,
    ) -> int:
        """Makes a proposal, and returns its version. It uses one of the negotiation's turns, and voids
        any approval of an earlier proposal.
        """
        _result: int = _native.agent_make_proposal(self._handle, now, negotiation, content)
        return _result

    def accept_proposal(
        self,
        negotiation: NegotiationId,
        version: int,
        *,
        now: datetime | None = None,
    ) -> None:
        """Accepts the peer's proposal, so that both people are asked to approve it. If `version` is
        not the latest, the error is `stale_version`, and it says what changed.
        """
        _native.agent_accept_proposal(self._handle, now, negotiation, version)

    def raise_budget(
        self,
        negotiation: NegotiationId,
        turns: int,
        deadline: datetime,
        *,
        now: datetime | None = None,
    ) -> None:
        """Asks this person, and then the peer's, for more `turns` in all or a later `deadline`."""
        _native.agent_raise_budget(self._handle, now, negotiation, turns, deadline)

    def close_negotiation(self, negotiation: NegotiationId, *, now: datetime | None = None) -> None:
        """Ends a negotiation with no agreement, and withdraws any approval given in it."""
        _native.agent_close_negotiation(self._handle, now, negotiation)

    def negotiation(self, negotiation: NegotiationId) -> NegotiationStatus:
        """Where a negotiation stands. A deadline that has passed shows only after a call that is given
        the time, such as `tick`.
        """
        _result: NegotiationStatus = _native.agent_negotiation(self._handle, negotiation)
        return _result

    def negotiations(self) -> tuple[NegotiationId, ...]:
        """The ids of all negotiations, in order, but those in the archive that are not opened."""
        _result: tuple[NegotiationId, ...] = _native.agent_negotiations(self._handle)
        return _result

    def confirmation_due(self) -> bool:
        """Whether to ask the person for a confirmation: a leaf has been replaced, and since then their
        root has not confirmed all that their hosts signed. Check it after each renewal or move, and
        at each start, since the person may have been away.
        """
        _result: bool = _native.agent_confirmation_due(self._handle)
        return _result

    def begin_confirmation(self, *, now: datetime | None = None) -> None:
        """Makes a confirmation due although no leaf has been replaced, if anything is unconfirmed. Call
        it when the person asks to confirm, so that `awaited_archive` names what the request needs.
        """
        _native.agent_begin_confirmation(self._handle, now)

    def confirmation_request(self, *, now: datetime | None = None) -> str | None:
        """The wallet request that confirms this person's host-asserted approvals, contracts, receipts
        and checkpoints, so that they verify after the leaf that signed them has ended. It is none
        if all are confirmed. Ask again after each `add_confirmation`, since one request lists only
        so many.
        """
        _result: str | None = _native.agent_confirmation_request(self._handle, now)
        return _result

    def confirmation_prompt(self, *, now: datetime | None = None) -> Prompt | None:
        """The same request as a prompt, for a host that puts every question to its person in one way.
        It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
        """
        _result: Prompt | None = _native.agent_confirmation_prompt(self._handle, now)
        return _result

    def add_confirmation(
        self,
        request: str | Untrusted,
        signature: Bytes,
        *,
        now: datetime | None = None,
    ) -> None:
        """Takes the root's signature of a request for a confirmation, whoever made the request. Each
        contact is sent the proofs that concern them, and both agents then export them with the
        evidence.
        """
        _native.agent_add_confirmation(self._handle, now, request, signature)

    def with_proofs(self, documents: Sequence[str]) -> tuple[str, ...]:
        """Adds the proofs that this agent holds to documents that were saved earlier: consent records,
        contracts, receipts with their contracts, and checkpoints.
        """
        _result: tuple[str, ...] = _native.agent_with_proofs(self._handle, documents)
        return _result

    def export_audit(self, records: Sequence[Record]) -> str:
        """Decrypts the store's `log/` records, which are the audit log, into JSON Lines. Their keys
        sort in the log's order, so a long log can be exported a page at a time. Other records are
        skipped.
        """
        _result: str = _native.agent_export_audit(self._handle, records)
        return _result

    def audit_checkpoint(self, *, now: datetime | None = None) -> str:
        """Signs the audit log's length and last hash, without which a verifier refuses the log. The
        next commit notes the checkpoint, so that the person's next confirmation covers it.
        """
        _result: str = _native.agent_audit_checkpoint(self._handle, now)
        return _result

    def issue_grant(
        self,
        *,
        now: datetime | None = None,
        offer: GrantOffer | None = None,
    ) -> GrantId:
        """Asks the person to approve a grant, which is a signed permission to act in their name. Once
        they do, `GrantChanged` reports its text. If its holder is a contact, the agent sends it to
        them.
        """
        _result: GrantId = _native.agent_issue_grant(self._handle, now, offer)
        return _result

    def refresh_grant(
        self,
        id: GrantId,
        current: str | Untrusted | None,
        *,
        now: datetime | None = None,
    ) -> None:
        """Replaces `current`, the grant's text, with one that expires later. No approval is needed,
        and the old text stops working.

        If this agent holds the grant, it asks the issuer for the new text. Either way,
        `GrantChanged` reports it. A text can be refreshed once; a second try fails with
        `grant_replaced`. A grant that is over has no text, and the error then says why it ended.
        """
        _native.agent_refresh_grant(self._handle, now, id, "" if current is None else current)

    def attenuate_grant(
        self,
        grant: str | Untrusted,
        holder: PublicKey,
        *,
        now: datetime | None = None,
        narrowing: Narrowing | None = None,
    ) -> str:
        """Passes part of a grant that this agent holds on to another key, and logs that. It is
        `grant_too_deep` unless the grant's `passes` allow it.
        """
        _result: str = _native.agent_attenuate_grant(self._handle, now, grant, holder, narrowing)
        return _result

    def revoke_grant(self, id: GrantId, *, now: datetime | None = None) -> None:
        """Revokes a grant that this agent issued or holds, and every narrower grant that was made from
        it. Its running tasks must stop, and what was approved under it but not yet agreed is withdrawn.
        """
        _native.agent_revoke_grant(self._handle, now, id)

    def revoke_attenuated(
        self,
        attenuated: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Revokes `attenuated`, a narrower grant made from one that this agent issued or holds, and
        any that were made from it in turn. The original keeps working.
        """
        _native.agent_revoke_attenuated(self._handle, now, attenuated)

    def grant(self, id: GrantId) -> GrantStatus:
        """A grant that this agent issued or holds."""
        _result: GrantStatus = _native.agent_grant(self._handle, id)
        return _result

    def grants(self) -> tuple[GrantStatus, ...]:
        """Every grant that this agent issued or holds."""
        _result: tuple[GrantStatus, ...] = _native.agent_grants(self._handle)
        return _result

    def act_under_grant(self, id: GrantId, *, now: datetime | None = None) -> None:
        """Limits this agent to what one grant allows, until the person lifts the limit. The agent must
        have issued that grant to itself.

        It can then take part in consent only while the grant is live and allows `approve` on the
        resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
        """
        _native.agent_act_under_grant(self._handle, now, id)

    def leave_grant(self, *, now: datetime | None = None) -> ItemId:
        """Asks the person to lift the limit that `act_under_grant` set."""
        _result: ItemId = _native.agent_leave_grant(self._handle, now)
        return _result

    def acting_under(self) -> GrantId | None:
        """The grant that this agent acts under, if any."""
        _result: GrantId | None = _native.agent_acting_under(self._handle)
        return _result

    def prove_request(
        self,
        *,
        now: datetime | None = None,
        grant: str | None = None,
        request: HttpRequest | None = None,
    ) -> HttpRequest:
        """Signs an HTTP request with this agent's leaf key, and returns it with that proof in its
        headers, and with `grant` if one is given.
        """
        _result: HttpRequest = _native.agent_prove_request(self._handle, now, grant, request)
        return _result

    def admit_request(
        self,
        capability: str | Untrusted,
        resource: str | Untrusted,
        *,
        now: datetime | None = None,
        request: HttpRequest | None = None,
    ) -> ProofId:
        """Decides whether a request under one of this agent's grants may use `capability` on
        `resource`, spends its proof and counts the use.

        Act only on the event `RequestAdmitted` with this id. It follows the commit, so a request
        is admitted once across restarts and replicas.
        """
        _result: ProofId = _native.agent_admit_request(self._handle, now, request, capability, resource)
        return _result

    def publish_grants(
        self,
        *,
        now: datetime | None = None,
        max_age: timedelta | None = None,
    ) -> Publication:
        """Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
        or for five minutes. Commit before serving them.
        """
        _result: Publication = _native.agent_publish_grants(self._handle, now, max_age)
        return _result

    def rotate_grant_key(self, overlap: timedelta, *, now: datetime | None = None) -> None:
        """Signs grants with a new key from now on. Grants signed with earlier keys still verify for
        `overlap`. With an hour, each lasts until it expires; with zero, none works until it is
        refreshed.
        """
        _native.agent_rotate_grant_key(self._handle, now, overlap)

    def offer_tasks(self, *, now: datetime | None = None, offer: TaskOffer | None = None) -> None:
        """Lets contacts with the `tasks` permission ask the person for a grant for this kind of work.
        It replaces an earlier offer of the capability, and is stored until it is withdrawn.
        """
        _native.agent_offer_tasks(self._handle, now, offer)

    def withdraw_task_offer(
        self,
        capability: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Ends an offer. No task of that capability starts until it is offered again."""
        _native.agent_withdraw_task_offer(self._handle, now, capability)

    def task_offers(self) -> tuple[TaskOffer, ...]:
        """What this agent offers, oldest first."""
        _result: tuple[TaskOffer, ...] = _native.agent_task_offers(self._handle)
        return _result

    def delegate(
        self,
        worker: RootId,
        capability: str | Untrusted,
        input: Json | Untrusted,
        *,
        now: datetime | None = None,
        options: TaskOptions | None = None,
    ) -> TaskId:
        """Asks `worker` to do one piece of work. The agent then goes on by itself, across restarts: it
        gets or refreshes a grant, requests the task, and confirms it once it is approved.

        `task_output` says when it has ended, and how.
        """
        _result: TaskId = _native.agent_delegate(self._handle, now, worker, capability, input, options)
        return _result

    def complete_task(
        self,
        requester: RootId,
        id: TaskId,
        *,
        now: datetime | None = None,
        completion: TaskCompletion | None = None,
    ) -> None:
        """Ends a task that started here, and sends its value and its signed receipt. Unlike
        `finish_task`, it fills in the usage and the isolation that you leave out.
        """
        _native.agent_complete_task(self._handle, now, requester, id, completion)

    def fail_lost_tasks(
        self,
        capability: str | Untrusted,
        still_running: Sequence[TaskName],
        *,
        now: datetime | None = None,
    ) -> tuple[TaskName, ...]:
        """Gives a failed receipt to each task of `capability` that started here and is not
        `still_running`, and names them. Call it when your program starts: a crash loses the work.
        A task from before a restore or a move gets no receipt, and ends as unknown.
        """
        _result: tuple[TaskName, ...] = _native.agent_fail_lost_tasks(self._handle, now, capability, still_running)
        return _result

    def task_output(self, requester: RootId, id: TaskId) -> TaskOutput | None:
        """What a task made, or nothing while it has not ended. If it ended without success, the error
        says why.
        """
        _result: TaskOutput | None = _native.agent_task_output(self._handle, requester, id)
        return _result

    def task_value(self, requester: RootId, id: TaskId) -> Untrusted | None:
        """The value that a task's receipt binds, as canonical JSON. A failed task may have one too."""
        _result: Untrusted | None = _native.agent_task_value(self._handle, requester, id)
        return _result

    def request_task(
        self,
        worker: RootId,
        grant: str | Untrusted,
        input: Json | Untrusted,
        *,
        now: datetime | None = None,
        terms: TaskTerms | None = None,
    ) -> None:
        """Asks `worker` for a task under a `grant` from them, or revises one that is not confirmed.

        Repeating the call does not make a second task. `TaskChanged` reports each step.
        """
        _native.agent_request_task(self._handle, now, worker, grant, terms, input)

    def confirm_task(
        self,
        id: TaskId,
        revision: int,
        grant: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Tells the worker to start `revision` of a ready task, under a `grant` that is live now.

        The task's state is `Unknown` until the worker answers. Confirming twice never starts it
        twice. If only this person's approval is missing, the confirmation waits for it.
        """
        _native.agent_confirm_task(self._handle, now, id, revision, grant)

    def read_back_task(self, id: TaskId, *, now: datetime | None = None) -> None:
        """Asks the worker for a task's current state. `TaskChanged` follows if it has changed."""
        _native.agent_read_back_task(self._handle, now, id)

    def report_usage(
        self,
        requester: RootId,
        id: TaskId,
        *,
        now: datetime | None = None,
        usage: Amounts | None = None,
    ) -> None:
        """Tells the requester what a task has used in all so far. Over its budget, it must stop."""
        _native.agent_report_usage(self._handle, now, requester, id, usage)

    def finish_task(
        self,
        requester: RootId,
        id: TaskId,
        result: TaskResult,
        *,
        now: datetime | None = None,
    ) -> None:
        """Ends a task that started here, signs its receipt and sends it. Its credential handles stop
        working.
        """
        _native.agent_finish_task(self._handle, now, requester, id, result)

    def cancel_task(self, requester: RootId, id: TaskId, *, now: datetime | None = None) -> None:
        """Calls a task off, from either side. One that has started must stop, and still gets a receipt."""
        _native.agent_cancel_task(self._handle, now, requester, id)

    def task(self, requester: RootId, id: TaskId) -> TaskStatus:
        """A task that this agent requested or was asked to do. One that is in the archive is
        `archived` until `open_archive` is given its record. Any other is `unknown_task`.
        """
        _result: TaskStatus = _native.agent_task(self._handle, requester, id)
        return _result

    def tasks(self) -> tuple[TaskStatus, ...]:
        """Every task but those in the archive that are not opened. After a crash, call `finish_task` for each one that is still listed as running
        but whose work was lost.
        """
        _result: tuple[TaskStatus, ...] = _native.agent_tasks(self._handle)
        return _result

    def open_archive(
        self,
        records: Sequence[Record],
        *,
        now: datetime | None = None,
    ) -> ArchivePage:
        """Reads the archive, which holds every finished agreement, negotiation and task but the latest
        512. Give it some of the store's records under `log/.archive/`; others are skipped. Until
        the next call, every other call answers for what they hold, and one that changes such a
        thing takes it out of the archive.
        """
        _result: ArchivePage = _native.agent_open_archive(self._handle, now, records)
        return _result

    def awaited_archive(self) -> tuple[str, ...]:
        """The keys of the archive's records that the agent waits for: those that a contact has written
        about, and those with an approval to confirm. After each commit, pass them to `open_archive`
        if there are any.
        """
        _result: tuple[str, ...] = _native.agent_awaited_archive(self._handle)
        return _result

    def delete_history(
        self,
        *,
        now: datetime | None = None,
        peer: RootId | None = None,
    ) -> ItemId | None:
        """Asks the person to delete, for good, every agreement, negotiation and task that has finished
        by now: those with `peer`, or with everyone. Returns the prompt's item, or none if there is
        nothing to delete. Their ids are never accepted again, and the audit log stays.
        """
        _result: ItemId | None = _native.agent_delete_history(self._handle, now, peer)
        return _result

    def give_standing_permission(
        self,
        permission: StandingPermission,
        *,
        now: datetime | None = None,
    ) -> ItemId:
        """Asks the person to let some of a contact's tasks start here without being asked. Once
        approved, it replaces that contact's earlier permission. It does not speak for the contact's
        person, who approves each task or gives a requester's permission.
        """
        _result: ItemId = _native.agent_give_standing_permission(self._handle, now, permission)
        return _result

    def revoke_standing_permission(self, peer: RootId, *, now: datetime | None = None) -> None:
        """Ends a contact's standing permission. Tasks that have not started then need consent."""
        _native.agent_revoke_standing_permission(self._handle, now, peer)

    def standing_permissions(self) -> tuple[StandingPermission, ...]:
        """The standing permissions that the person gave, one for each contact at most."""
        _result: tuple[StandingPermission, ...] = _native.agent_standing_permissions(self._handle)
        return _result

    def give_requester_permission(
        self,
        permission: StandingPermission,
        *,
        now: datetime | None = None,
    ) -> ItemId:
        """Asks the person to let this agent order some tasks from a contact without being asked. Once
        approved, it replaces the earlier one for that contact.

        It counts where the contact's standing permission covers the task too. If the contact's
        person is asked instead, both people sign.
        """
        _result: ItemId = _native.agent_give_requester_permission(self._handle, now, permission)
        return _result

    def revoke_requester_permission(self, peer: RootId, *, now: datetime | None = None) -> None:
        """Ends the requester's permission for a contact. The person is then asked about each task that
        is not confirmed yet.
        """
        _native.agent_revoke_requester_permission(self._handle, now, peer)

    def requester_permissions(self) -> tuple[StandingPermission, ...]:
        """The requester's permissions that the person gave, one for each contact at most."""
        _result: tuple[StandingPermission, ...] = _native.agent_requester_permissions(self._handle)
        return _result

    def permit_run(
        self,
        requester: RootId,
        id: TaskId,
        *,
        now: datetime | None = None,
        sandbox: Sandbox | None = None,
        command: RunCommand | None = None,
    ) -> RunPermit:
        """Decides whether `command` may run in `sandbox` for a running task."""
        _result: RunPermit = _native.agent_permit_run(self._handle, now, requester, id, sandbox, command)
        return _result

    def issue_handle(
        self,
        requester: RootId,
        id: TaskId,
        upstream: str | Untrusted,
        lifetime: timedelta,
        *,
        now: datetime | None = None,
    ) -> str:
        """Issues a credential handle: a stand-in that the work holds in place of the secret for one of
        its task's upstream services. It lasts 15 minutes at most, and stops working when the task
        ends.
        """
        _result: str = _native.agent_issue_handle(self._handle, now, requester, id, upstream, lifetime)
        return _result

    def check_handle(
        self,
        requester: RootId,
        id: TaskId,
        handle: str | Untrusted,
        url: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> Attachment:
        """Says which secret, if any, the host's proxy may attach to a task's request for `url`.

        Work out which task is asking from the connection on which the request came. Never trust the
        request to say so.
        """
        _result: Attachment = _native.agent_check_handle(self._handle, now, requester, id, handle, url)
        return _result

    def share(
        self,
        peer: RootId,
        service: str | Untrusted,
        *,
        now: datetime | None = None,
        options: ShareOptions | None = None,
    ) -> ItemId | None:
        """Asks the person to let `peer` call an HTTP service by this name, and gives the prompt's item.
        A share that is the same as before, or narrower, takes effect at once and gives none. It lasts
        until `unshare`, the end of the bond, a restore or a move to another host.
        """
        _result: ItemId | None = _native.agent_share(self._handle, now, peer, service, options)
        return _result

    def unshare(
        self,
        peer: RootId,
        service: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Stops sharing a service with `peer`, which cuts their open requests, and closes any prompt
        about it. It needs no person, because it only removes authority. Doing it twice is harmless.
        """
        _native.agent_unshare(self._handle, now, peer, service)

    def shares(self) -> tuple[Share, ...]:
        """What the person shares, by contact and then by name."""
        _result: tuple[Share, ...] = _native.agent_shares(self._handle)
        return _result

    def earlier_agreement(self, context: str | Untrusted) -> AgreementStatus | None:
        """Where the last version that everyone approved stands, until a revision replaces it. There is
        none if that is the current version, or if none was agreed.
        """
        _result: AgreementStatus | None = _native.agent_earlier_agreement(self._handle, context)
        return _result


class ArtifactWriter(Handle):
    """Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB."""

    __slots__ = ()

    def __init__(self, *, seed: Seed | None = None) -> None:
        """Starts an artifact, with a key made from `seed`. Use a fresh seed each time: two artifacts
        sealed from one seed reveal each other's content.
        """
        self._handle = _native.artifact_writer_new(seed)

    def push(self, content: Bytes) -> bytes:
        """Takes more content, of any length, and gives the sealed bytes that are ready, if any."""
        _result: bytes = _native.artifact_writer_push(self._handle, content)
        return _result

    def finish(self) -> bytes:
        """Ends the content and gives the last sealed bytes."""
        _result: bytes = _native.artifact_writer_finish(self._handle)
        return _result

    def progress(self) -> int:
        """How many bytes of content it has taken."""
        _result: int = _native.artifact_writer_progress(self._handle)
        return _result

    def hash(self) -> Digest:
        """The finished artifact's name: the SHA-256 hash of all its sealed bytes."""
        _result: Digest = _native.artifact_writer_hash(self._handle)
        return _result

    def reader(self) -> "ArtifactReader":
        """A reader for the finished artifact."""
        return ArtifactReader._holding(_native.artifact_writer_reader(self._handle))


class ArtifactReader(Handle):
    """Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.

    What it gives is provisional until `finish` succeeds. After an error, discard
    the content: every later call fails in the same way.
    """

    __slots__ = ()

    def push(self, sealed: Bytes) -> bytes:
        """Takes more sealed bytes, of any length, and gives the content that is ready, if any."""
        _result: bytes = _native.artifact_reader_push(self._handle, sealed)
        return _result

    def finish(self) -> bytes:
        """Checks that the artifact is whole and is the one named, and gives the last of its content."""
        _result: bytes = _native.artifact_reader_finish(self._handle)
        return _result

    def progress(self) -> ArtifactProgress:
        """How far it has come."""
        _result: ArtifactProgress = _native.artifact_reader_progress(self._handle)
        return _result

    def hash(self) -> Digest:
        """The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes."""
        _result: Digest = _native.artifact_reader_hash(self._handle)
        return _result


class Wallet(Handle):
    """A root key and its certificate. Whoever loses the key needs a recovery phrase to come back."""

    __slots__ = ()

    def commitment(
        self,
        phrase: RecoveryPhrase | Untrusted,
        *,
        recovered_at: datetime | None = None,
    ) -> Commitment:
        """Commits this root to `phrase`. To recover, make a wallet with a fresh key, and give the
        present time as `recovered_at`.
        """
        _result: Commitment = _native.wallet_commitment(self._handle, phrase, recovered_at)
        return _result

    def __init__(
        self,
        key: SigningKey,
        name: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """The wallet of the person with this root key. The same key is the same person."""
        self._handle = _native.wallet_new(now, key, name)

    @classmethod
    def from_passkey(
        cls,
        prf: Bytes,
        label: str | Untrusted,
        name: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> Self:
        """The wallet whose root comes from a passkey's PRF output for `passkey_salt`. Each `label`
        gives another identity.

        `passkey_salt`: crate::identity::passkey_salt
        """
        return cls._holding(_native.wallet_from_passkey(now, prf, label, name))

    def root(self) -> RootId:
        """Who this is."""
        _result: RootId = _native.wallet_root(self._handle)
        return _result

    def issue(
        self,
        leaf_key: PublicKey,
        address: Address | Untrusted,
        *,
        now: datetime | None = None,
        previous: Chain | None = None,
    ) -> Chain:
        """Issues a leaf certificate, which lets the host with `leaf_key` act for this person at
        `address`. Give the `previous` chain, if there is one, so that the new certificate replaces
        it.
        """
        _result: Chain = _native.wallet_issue(self._handle, now, leaf_key, address, previous)
        return _result

    def sign(self, request: str | Untrusted, *, now: datetime | None = None) -> bytes:
        """Signs a request whose `review` the person has agreed to."""
        _result: bytes = _native.wallet_sign(self._handle, now, request)
        return _result


class Driver(Handle):
    """The decisions of one agent's relay client. It outlives each load of the agent."""

    __slots__ = ()

    def __init__(self, agent: "Agent", *, options: DriverOptions | None = None) -> None:
        """A driver for an agent whose address is a mailbox at a relay."""
        self._handle = _native.driver_new(agent._handle, options)

    def begin(self, agent: "Agent", *, now: datetime | None = None) -> bool:
        """Starts a turn, and says whether to make the application's calls in it. After a start, or a
        jump of the clock by over a day, it gives false until the relay has told the time or has had
        five seconds to. It refuses with `clock_skew` while the two clocks are over a day apart: fail
        the calls with that, and go on with the turn.
        """
        _result: bool = _native.driver_begin(self._handle, now, agent._handle)
        return _result

    def prepare(self, agent: "Agent", *, now: datetime | None = None) -> Batch | None:
        """Gives the agent all that has come since the last turn, and gives the batch to write, if any.

        If the write fails, load the agent again before you repeat this. Nothing is lost.
        """
        _result: Batch | None = _native.driver_prepare(self._handle, now, agent._handle)
        return _result

    def confirm(self, agent: "Agent", *, now: datetime | None = None) -> Agenda:
        """Says that the batch is stored, or that there was none, and gives what to do."""
        _result: Agenda = _native.driver_confirm(self._handle, now, agent._handle)
        return _result

    def respond(
        self,
        id: int,
        status: int,
        body: Bytes,
        *,
        now: datetime | None = None,
        retry_after: str | None = None,
        date: str | None = None,
    ) -> None:
        """Takes the response to a request, with its `Retry-After` and `Date` headers if it had them.
        Then take a turn.
        """
        _native.driver_respond(self._handle, now, id, status, body, retry_after, date)

    def fail(self, id: int, reason: str | Untrusted, *, now: datetime | None = None) -> None:
        """Says that a request got no whole response, and why, in words for a person. Then take a turn."""
        _native.driver_fail(self._handle, now, id, reason)

    def lose_part(self, id: int) -> None:
        """Says that the part which a request was to carry is gone. Its file then fails."""
        _native.driver_lose_part(self._handle, id)

    def finish(self) -> None:
        """Starts to wind down: reads no more mail than queued sends need, and sends what is left."""
        _native.driver_finish(self._handle)

    def has_finished(self, agent: "Agent", *, now: datetime | None = None) -> bool:
        """After `finish` and a turn, whether all is stored and at its relay. It refuses with the
        obstacle if the rest cannot leave now. What was stored then leaves with the next process.
        """
        _result: bool = _native.driver_has_finished(self._handle, now, agent._handle)
        return _result

    def check_clock(self, *, now: datetime | None = None) -> bool:
        """Ask this before a renewal that is not due, since a leaf takes its dates from this machine's
        clock. It gives false until the relay has answered, or has had two seconds to. It refuses
        with `clock_skew` if the relay's clock differs.
        """
        _result: bool = _native.driver_check_clock(self._handle, now)
        return _result

    def send(self, peer: RootId, body: Bytes, *, options: SendOptions | None = None) -> int:
        """Queues a message behind the earlier ones to `peer`. It waits there while the outbox is full."""
        _result: int = _native.driver_send(self._handle, peer, body, options)
        return _result

    def send_file(
        self,
        peer: RootId,
        writer: "FileWriter",
        name: str | Untrusted,
        *,
        options: FileOptions | None = None,
    ) -> int:
        """As `send`, for a finished file whose parts the host has stored. If it is
        refused, delete them.
        """
        _result: int = _native.driver_send_file(self._handle, peer, writer._handle, name, options)
        return _result

    def take_sent(self, ticket: int) -> MessageId:
        """The id of a message or file that is stored, or why it was refused. Ask once for each ticket
        in the agenda's `sent`.
        """
        _result: MessageId = _native.driver_take_sent(self._handle, ticket)
        return _result

    def next_notice(self) -> Notice | None:
        """The next message or file, in order. After a crash it comes again unless it was marked."""
        _result: Notice | None = _native.driver_next_notice(self._handle)
        return _result

    def mark_handled(self, id: int) -> None:
        """Lets the next turn drop a notice from the store. If it is of a file that has been fetched,
        the file counts as stored.
        """
        _native.driver_mark_handled(self._handle, id)

    def next_prompt(self) -> Prompt | None:
        """The next question for the person. Each comes once, also if it waited before this process
        began. Answer with the agent's `approve` or `decline`, or leave it for later.
        """
        _result: Prompt | None = _native.driver_next_prompt(self._handle)
        return _result

    def ask_again(self, item: ItemId) -> None:
        """Lets a question that was left for later come again."""
        _native.driver_ask_again(self._handle, item)

    def review(self, agent: "Agent", *, now: datetime | None = None) -> None:
        """Lets all come again that the person could still answer: what they left for later, a contact's
        new address or a list of approvers that they declined, and a proposal for which there was no room at the gate.
        """
        _native.driver_review(self._handle, now, agent._handle)

    def next_work(self, capability: str | Untrusted) -> Work | None:
        """The next task to start that needs this capability. Each comes once, in one process."""
        _result: Work | None = _native.driver_next_work(self._handle, capability)
        return _result

    def ask_for_code(self) -> int:
        """Takes a channel at the relay, and makes a pairing code on it."""
        _result: int = _native.driver_ask_for_code(self._handle)
        return _result

    def take_code(self, ticket: int, *, now: datetime | None = None) -> OfferedCode | None:
        """The code, once it is stored. It refuses if the relay has been out of reach for five seconds."""
        _result: OfferedCode | None = _native.driver_take_code(self._handle, now, ticket)
        return _result

    def pairing_outcome(
        self,
        agent: "Agent",
        pairing: PairingId,
        *,
        now: datetime | None = None,
    ) -> RootId | None:
        """As the agent's `pairing_outcome`. It also refuses with `code_spent` once a code was used by
        someone who then fell silent, as happens when they mistype it.
        """
        _result: RootId | None = _native.driver_pairing_outcome(self._handle, now, agent._handle, pairing)
        return _result

    def approver_outcome(
        self,
        agent: "Agent",
        pairings: Sequence[PairingId],
        *,
        now: datetime | None = None,
    ) -> ApproverStatus | None:
        """The approver that one of these pairings has linked, or none while a device may still come. If
        one has failed or all have run out, and no device is on its way, it refuses with the reason.
        """
        _result: ApproverStatus | None = _native.driver_approver_outcome(self._handle, now, agent._handle, pairings)
        return _result

    def fetch_file(self, agent: "Agent", peer: RootId, id: MessageId) -> int:
        """Starts to download a file that `peer` sent. It waits for a sender who is away."""
        _result: int = _native.driver_fetch_file(self._handle, agent._handle, peer, id)
        return _result

    def take_chunk(self, ticket: int) -> FileChunk | None:
        """The file's next bytes, if they have come. Take a turn after each, to fetch more. Discard
        them all if a later call refuses.
        """
        _result: FileChunk | None = _native.driver_take_chunk(self._handle, ticket)
        return _result

    def mark_stored(self, peer: RootId, id: MessageId) -> None:
        """Says that a fetched file is safely stored, so that its sender can drop its copy. If the file's
        notice is not yet handled, that waits for `mark_handled`.
        """
        _native.driver_mark_stored(self._handle, peer, id)

    def cancel(self, ticket: int) -> None:
        """Stops a download, the asking for a code, or the serving of a share. For an exchange with a
        service it hangs up, unless the response is whole. A ticket that has ended is ignored.
        """
        _native.driver_cancel(self._handle, ticket)

    def catch_up(self) -> None:
        """Reads the mailbox to its end now, as the first turns do by themselves."""
        _native.driver_catch_up(self._handle)

    def has_caught_up(self, *, now: datetime | None = None) -> bool:
        """Whether the mailbox has been read to its end since the start or `catch_up`. It refuses if the
        relay has been out of reach for five seconds, or will not open the mailbox.
        """
        _result: bool = _native.driver_has_caught_up(self._handle, now)
        return _result

    def try_mailbox(self, *, now: datetime | None = None) -> bool:
        """For an agent that is never stored: polls only until the relay has opened the mailbox, so that
        no mail is deleted. Ask after each turn. It refuses as `has_caught_up` does.
        """
        _result: bool = _native.driver_try_mailbox(self._handle, now)
        return _result

    def next_move(
        self,
        except_: Sequence[NegotiationId],
        *,
        negotiation: NegotiationId | None = None,
    ) -> NegotiationStatus | None:
        """The next negotiation in which it is this side's move: `negotiation` if that is given, and
        otherwise any but `except`. Each version comes once. Answer with the agent's `make_move`.
        """
        _result: NegotiationStatus | None = _native.driver_next_move(self._handle, negotiation, except_)
        return _result

    def serve(self, peer: RootId, service: str | Untrusted, *, address: str | None = None) -> int:
        """Has this process take the requests for a share, in place of any earlier call for it. `address`
        must be the share's. The ticket is for `next_request`, until you `cancel` it.
        """
        _result: int = _native.driver_serve(self._handle, peer, service, address)
        return _result

    def next_request(self, ticket: int) -> ServedRequest | None:
        """The next request for what `serve` gave this ticket. It refuses with `closed` once that has ended."""
        _result: ServedRequest | None = _native.driver_next_request(self._handle, ticket)
        return _result

    def answer_request(
        self,
        ticket: int,
        response: ServiceResponse,
        *,
        now: datetime | None = None,
    ) -> None:
        """Gives the head of the response to a served request. Its body follows by `write_body`."""
        _native.driver_answer_request(self._handle, now, ticket, response)

    def refuse_request(self, ticket: int) -> None:
        """In place of `cancel`, for a served request whose service could not be dialled. The caller is
        told that it is safe to try again.
        """
        _native.driver_refuse_request(self._handle, ticket)

    def start_request(
        self,
        peer: RootId,
        service: str | Untrusted,
        base: str | Untrusted,
        request: ServiceRequest,
        *,
        now: datetime | None = None,
        timeout: timedelta | None = None,
    ) -> int:
        """Starts a request for one of `peer`'s services, which the application knows by the URL `base`.
        It fails once their agent has been silent for `timeout`, by default 30 seconds. After any
        error but `outcome_unknown`, the service has not seen it and never will.
        """
        _result: int = _native.driver_start_request(self._handle, now, peer, service, base, request, timeout)
        return _result

    def take_response(self, ticket: int) -> ServiceResponse | None:
        """The head of the response, once it has come. Its body follows by `read_body`."""
        _result: ServiceResponse | None = _native.driver_take_response(self._handle, ticket)
        return _result

    def body_room(self, ticket: int) -> int:
        """How many bytes `write_body` has room for now. It refuses once the exchange has broken off,
        which on the serving side means that the work should stop.
        """
        _result: int = _native.driver_body_room(self._handle, ticket)
        return _result

    def write_body(self, ticket: int, bytes: Bytes, is_last: bool) -> None:
        """Adds to this side's body, no more than `body_room` allowed."""
        _native.driver_write_body(self._handle, ticket, bytes, is_last)

    def read_body(self, ticket: int) -> BodyChunk | None:
        """What has come of the other side's body. Reading it lets more come."""
        _result: BodyChunk | None = _native.driver_read_body(self._handle, ticket)
        return _result

    def ask_for_services(
        self,
        peer: RootId,
        *,
        now: datetime | None = None,
        timeout: timedelta | None = None,
    ) -> int:
        """Asks `peer` what they share with this person. `timeout` is as for `start_request`."""
        _result: int = _native.driver_ask_for_services(self._handle, now, peer, timeout)
        return _result

    def take_services(self, ticket: int) -> tuple[SharedService, ...] | None:
        """Their answer, once it has come."""
        _result: tuple[SharedService, ...] | None = _native.driver_take_services(self._handle, ticket)
        return _result


class FileWriter(Handle):
    """Seals a file of up to 16 GiB into parts of under 1 MiB, and holds back less than one part.

    Keep each part under the writer's `id` and the part's number, counted from 0, until the driver
    says to discard them.
    """

    __slots__ = ()

    def __init__(self, *, seed: Seed | None = None) -> None:
        """Starts a file with a key and an id of its own."""
        self._handle = _native.file_writer_new(seed)

    def id(self) -> MessageId:
        """The id that the file will be sent under."""
        _result: MessageId = _native.file_writer_id(self._handle)
        return _result

    def push(self, content: Bytes) -> tuple[bytes, ...]:
        """Takes more content, of any length, and gives the parts that are now complete."""
        _result: tuple[bytes, ...] = _native.file_writer_push(self._handle, content)
        return _result

    def finish(self) -> tuple[bytes, ...]:
        """Ends the content, and gives the last part if any content was held back."""
        _result: tuple[bytes, ...] = _native.file_writer_finish(self._handle)
        return _result


class FileReader(Handle):
    """Opens a file's parts in order. What it gives is provisional until it has opened the last."""

    __slots__ = ()

    def next_part(self) -> Digest | None:
        """The hash under which the sender's relay keeps the next part, or none after the last."""
        _result: Digest | None = _native.file_reader_next_part(self._handle)
        return _result

    def push(self, sealed: Bytes) -> bytes:
        """Gives the content of the next part. A refusal changes nothing."""
        _result: bytes = _native.file_reader_push(self._handle, sealed)
        return _result


class AuditVerifier(Handle):
    """Reads an export in pieces of any size. It holds one line, and any consents it was asked for.

    An error's position is the number of the first bad entry, and every later call repeats it.
    """

    __slots__ = ()

    def __init__(
        self,
        root: RootId,
        *,
        now: datetime | None = None,
        options: AuditOptions | None = None,
    ) -> None:
        """Starts on `root`'s log. The checkpoint's leaf is judged at `now`."""
        self._handle = _native.audit_verifier_new(now, root, options)

    def push(self, bytes: Bytes) -> None:
        """Reads the next bytes of the export. They may end in the middle of a line."""
        _native.audit_verifier_push(self._handle, bytes)

    def push_line(self, line: str | Untrusted) -> None:
        """Reads one whole line, as `AuditHead::append` returned it."""
        _native.audit_verifier_push_line(self._handle, line)

    def finish(self) -> AuditSummary:
        """Ends the export. The log is not verified until this succeeds."""
        _result: AuditSummary = _native.audit_verifier_finish(self._handle)
        return _result


class GrantVerifier(Handle):
    """Checks one principal's grants with no network and no store.

    It refuses everything once its revocation list is past its age limit, so
    update it before then. It remembers proofs in memory only: each copy of a
    verifier accepts a proof once. Replicas that need more share an agent's store.
    """

    __slots__ = ()

    def __init__(
        self,
        principal: RootId,
        key_set: str | Untrusted,
        revocations: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """A verifier for the grants of `principal`, given the key set and revocation list that their
        host published.
        """
        self._handle = _native.grant_verifier_new(now, principal, key_set, revocations)

    def update(
        self,
        key_set: str | Untrusted,
        revocations: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> None:
        """Takes a later publication. An earlier one, or one from a superseded leaf, is refused."""
        _native.grant_verifier_update(self._handle, now, key_set, revocations)

    def verify(self, grant: str | Untrusted, *, now: datetime | None = None) -> Grant:
        """Checks every link of a grant. An error's `position` names the link at fault.

        Anyone can copy a grant, so to decide a request use `authorize`.
        """
        _result: Grant = _native.grant_verifier_verify(self._handle, now, grant)
        return _result

    def authorize(
        self,
        capability: str | Untrusted,
        resource: str | Untrusted,
        *,
        now: datetime | None = None,
        request: HttpRequest | None = None,
    ) -> Caller:
        """Decides whether `request` may use `capability` on `resource`, and spends its proof."""
        _result: Caller = _native.grant_verifier_authorize(self._handle, now, request, capability, resource)
        return _result


class CredentialTable(Handle):
    """One task's credential handles, for a host with no agent. The host's proxy keeps the secrets."""

    __slots__ = ()

    def __init__(self, *, terms: TaskTerms | None = None) -> None:
        """An empty table for the task with these terms."""
        self._handle = _native.credential_table_new(terms)

    def issue(
        self,
        upstream: str | Untrusted,
        lifetime: timedelta,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> str:
        """A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most."""
        _result: str = _native.credential_table_issue(self._handle, now, seed, upstream, lifetime)
        return _result

    def check(
        self,
        handle: str | Untrusted,
        url: str | Untrusted,
        *,
        now: datetime | None = None,
    ) -> Attachment:
        """Says which secret, if any, to attach to the work's request for `url`.

        Choose the table by the connection on which the request came. Never trust the request to
        name its task.
        """
        _result: Attachment = _native.credential_table_check(self._handle, now, handle, url)
        return _result

    def end(self) -> None:
        """Makes every handle stop working, permanently. Call it when the task ends."""
        _native.credential_table_end(self._handle)


def read_link(text: str | Untrusted) -> LinkInfo:
    """Finds the invite or card in `text`, however it was wrapped, quoted or padded."""
    _result: LinkInfo = _native.read_link(text)
    return _result


def parse_pairing_code(text: str | Untrusted) -> PairingCode:
    """Checks the text of `PairingCode` and gives its normal form."""
    _result: PairingCode = _native.parse_pairing_code(text)
    return _result


def pairing_code_channel(pairing_code: PairingCode | Untrusted) -> int:
    """The public number, which tells a relay where the two sides meet."""
    _result: int = _native.pairing_code_channel(pairing_code)
    return _result


def approver_key(
    name: str | Untrusted,
    public_key: Bytes,
    *,
    origin: str | None = None,
    rp_id: str | None = None,
) -> ApproverKey:
    """Describes a device's key. `public_key` is the raw key, or what a browser's `getPublicKey` gives.
    A passkey has an `origin` and an `rp_id`, and a plain Ed25519 key has neither.
    """
    _result: ApproverKey = _native.approver_key(name, public_key, origin, rp_id)
    return _result


def approver_fingerprint(key: ApproverKey) -> str:
    """Twenty digits that the device and the root's wallet both show, for the person to compare."""
    _result: str = _native.approver_fingerprint(key)
    return _result


def passkey_signature(
    authenticator_data: Bytes,
    client_data_json: Bytes,
    signature: Bytes,
) -> bytes:
    """Joins the three parts of what a browser's `navigator.credentials.get` gives into one signature."""
    _result: bytes = _native.passkey_signature(authenticator_data, client_data_json, signature)
    return _result


def verify_assertion(key: ApproverKey, challenge: Bytes, signature: Bytes) -> None:
    """Checks that the passkey `key` signed `challenge` at its own origin, once it had verified its user."""
    _native.verify_assertion(key, challenge, signature)


def message_id(name: str | Untrusted) -> MessageId:
    """The id for a message that the application knows by `name`, such as an order number."""
    _result: MessageId = _native.message_id(name)
    return _result


def thread_id(name: str | Untrusted) -> ThreadId:
    """The id of the thread that both sides know by `name`."""
    _result: ThreadId = _native.thread_id(name)
    return _result


def handover_request(chain: Chain | Untrusted, key: SigningKey) -> bytes:
    """Step 1 of a move, on the new host: the request to take to the old one. `chain` and `key` are the
    new host's. Only that key can open the answer.
    """
    _result: bytes = _native.handover_request(chain, key)
    return _result


def export_handover(
    store_key: StoreKey,
    records: Sequence[Record],
    request: Bytes,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
) -> bytes:
    """Step 2 of a move, on the old host: the person's whole state, sealed to the host that made
    `request`. Stop the agent first, and give all the records of its store, those under `log/` too.
    It refuses a request that is not from a newer leaf of the same person.
    """
    _result: bytes = _native.export_handover(now, seed, store_key, records, request)
    return _result


def handover_summary(
    chain: Chain | Untrusted,
    key: SigningKey,
    handover: Bytes,
    *,
    now: datetime | None = None,
) -> str:
    """Step 3 of a move, on the new host: a request for the person's wallet, which lists what the old
    host says that they have. The person reads it, and signs it if it is true.
    """
    _result: str = _native.handover_summary(now, chain, key, handover)
    return _result


def safety_number(one: RootId, other: RootId) -> str:
    """Sixty digits for two people to compare, in person or by voice. Both see the same ones unless
    someone stands between them, and no renewal or move changes them.
    """
    _result: str = _native.safety_number(one, other)
    return _result


def recovery_phrase(*, seed: Seed | None = None) -> RecoveryPhrase:
    """A new phrase."""
    _result: RecoveryPhrase = _native.recovery_phrase(seed)
    return _result


def parse_recovery_phrase(text: str | Untrusted) -> RecoveryPhrase:
    """Checks the text of `RecoveryPhrase` and gives its normal form."""
    _result: RecoveryPhrase = _native.parse_recovery_phrase(text)
    return _result


def phrase_for_person(recovery_phrase: RecoveryPhrase | Untrusted) -> str:
    """The numbered words, with what the person has to know of them."""
    _result: str = _native.phrase_for_person(recovery_phrase)
    return _result


def phrase_question(replaces: bool) -> str:
    """What to ask the person before they are shown a recovery phrase, which `replaces` one or not."""
    _result: str = _native.phrase_question(replaces)
    return _result


def commitment_to_sign(
    phrase: RecoveryPhrase | Untrusted,
    root: RootId,
    *,
    recovered_at: datetime | None = None,
) -> bytes:
    """The bytes that `root` signs to commit to `phrase`. Give `recovered_at`, the present time, if
    the root is a fresh one that takes the place of the phrase's earlier roots.
    """
    _result: bytes = _native.commitment_to_sign(phrase, root, recovered_at)
    return _result


def make_commitment(
    phrase: RecoveryPhrase | Untrusted,
    root: RootId,
    signature: Bytes,
    *,
    recovered_at: datetime | None = None,
) -> Commitment:
    """The commitment, from the same three values and the root's signature of those bytes."""
    _result: Commitment = _native.make_commitment(phrase, root, recovered_at, signature)
    return _result


def commitment_root(commitment: Commitment | Untrusted) -> RootId:
    """Whose it is."""
    _result: RootId = _native.commitment_root(commitment)
    return _result


def mailbox_address(relay: str | Untrusted, root: RootId) -> Address:
    """The address of `root`'s mailbox at `relay`, such as `https://relay.example`, for its leaf.

    A relay for development is `http://127.0.0.1:PORT`, and needs `allow_local_addresses`.
    """
    _result: Address = _native.mailbox_address(relay, root)
    return _result


def read_relay_answer(status: int, body: Bytes) -> RelayAnswer:
    """Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.

    A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
    """
    _result: RelayAnswer = _native.read_relay_answer(status, body)
    return _result


def hand_over_store(
    store_key: StoreKey,
    records: Sequence[Record],
    request: Bytes,
    luggage: Sequence[Luggage],
    leave_files: bool,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
) -> Departure:
    """As `export_handover`, and marks the store as handed over. It can be repeated, and
    `recover_store` takes the mark away.

    `luggage` is what the host keeps beside its store: each of the agent's `parts_to_carry`, and
    anything of its own. This refuses if contacts have yet to fetch more than those. With
    `leave_files` it goes ahead, and the other files fail unless their parts are copied to the new host.
    """
    _result: Departure = _native.hand_over_store(now, seed, store_key, records, request, luggage, leave_files)
    return _result


def handover_luggage(key: SigningKey, handover: Bytes) -> tuple[Luggage, ...]:
    """On the new host: the `luggage` that the old one gave `hand_over_store`. The old host chose its
    keys, so look up those that you expect, and use none as a path.
    """
    _result: tuple[Luggage, ...] = _native.handover_luggage(key, handover)
    return _result


def handover_prompt(
    chain: Chain | Untrusted,
    key: SigningKey,
    handover: Bytes,
    *,
    now: datetime | None = None,
) -> Prompt:
    """As `handover_summary`, as a prompt for a host that puts every question to its person in one
    way. It waits nowhere: give the signature to `from_handover`.
    """
    _result: Prompt = _native.handover_prompt(now, chain, key, handover)
    return _result


def leaf_question(relay: str | Untrusted, *, previous: Chain | None = None) -> str:
    """What to ask the person before their root certifies a host whose mailbox is at `relay`.
    `previous` is that host's chain, if it has one.
    """
    _result: str = _native.leaf_question(relay, previous)
    return _result


def recover_store(
    store_key: StoreKey,
    records: Sequence[Record],
    chain: Chain | Untrusted,
    key: SigningKey,
    new_store_key: StoreKey,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
) -> Batch:
    """As `Agent::recover`, in place: the batch replaces every record. Keep `new_store_key` safe
    beside the old one before you write it, and drop the old one after.
    """
    _result: Batch = _native.recover_store(now, seed, store_key, records, chain, key, new_store_key)
    return _result


def recovery_question(relay: str | Untrusted) -> str:
    """What to ask in place of `leaf_question`, if the certificate is for a recovery."""
    _result: str = _native.recovery_question(relay)
    return _result


def restore_store(
    store_key: StoreKey,
    records: Sequence[Record],
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
) -> Batch:
    """As `Agent::restore`. The next driver on this store sends what that has to say to contacts."""
    _result: Batch = _native.restore_store(now, seed, store_key, records)
    return _result


def check_file_size(size: int) -> None:
    """Refuses with `too_large` a file of over 16 GiB. Ask before you read one."""
    _native.check_file_size(size)


def safe_file_name(name: Text) -> UntrustedText:
    """The last segment of a sender's name for a file, made safe to create in a folder of your choice.

    It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
    """
    _result: UntrustedText = _native.safe_file_name(name)
    return _result


def brief_for_goal(goal: str | Untrusted, *, now: datetime | None = None) -> Brief:
    """A brief that has only a goal: 20 proposals in all, within a week of `now`, and both people
    sign the result with their root keys or approvers.
    """
    _result: Brief = _native.brief_for_goal(now, goal)
    return _result


def root_request(root: RootId, name: str | Untrusted, *, now: datetime | None = None) -> str:
    """The request for a new root's own certificate, which carries the person's name."""
    _result: str = _native.root_request(now, root, name)
    return _result


def leaf_request(
    root_certificate: str | Untrusted,
    leaf_key: PublicKey,
    address: Address | Untrusted,
    *,
    now: datetime | None = None,
    previous: Chain | None = None,
) -> str:
    """The request to let the host with `leaf_key` act at `address`. Give the `previous` chain, if
    there is one, so that the new leaf is sure to supersede it.
    """
    _result: str = _native.leaf_request(now, root_certificate, leaf_key, address, previous)
    return _result


def review_request(
    root: RootId,
    request: str | Untrusted,
    *,
    now: datetime | None = None,
) -> Review:
    """Checks a request made of `root`, and says what it means and what to sign."""
    _result: Review = _native.review_request(now, root, request)
    return _result


def sign_request(
    key: SigningKey,
    request: str | Untrusted,
    *,
    now: datetime | None = None,
) -> bytes:
    """Signs a request whose `review` the person has agreed to."""
    _result: bytes = _native.sign_request(now, key, request)
    return _result


def text_to_sign(
    root: RootId,
    text: str | Untrusted,
    request: str | Untrusted,
    *,
    now: datetime | None = None,
) -> str:
    """What a signature of a prompt's `request` would approve, in words for a person.

    The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
    `text` adds names and the changes since an earlier version, from a store that others may write.
    Its first line takes the place of the wallet's if the two differ only in quoted names.
    """
    _result: str = _native.text_to_sign(now, root, text, request)
    return _result


def root_certificate(request: str | Untrusted, signature: Bytes) -> str:
    """The root's certificate in PEM, from a `root_request` and its signature."""
    _result: str = _native.root_certificate(request, signature)
    return _result


def leaf_chain(request: str | Untrusted, signature: Bytes) -> Chain:
    """The host's chain, from a `leaf_request` and its signature."""
    _result: Chain = _native.leaf_chain(request, signature)
    return _result


def public_key(signing_key: SigningKey) -> PublicKey:
    """The public half."""
    _result: PublicKey = _native.public_key(signing_key)
    return _result


def verify_signature(public_key: PublicKey, message: Bytes, signature: Bytes) -> None:
    """Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`."""
    _native.verify_signature(public_key, message, signature)


def digest(bytes: Bytes) -> Digest:
    """The hash of `bytes`."""
    _result: Digest = _native.digest(bytes)
    return _result


def untrusted_for_model(untrusted: Untrusted) -> str:
    """The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
    text is escaped so that it cannot close the tags.
    """
    _result: str = _native.untrusted_for_model(untrusted)
    return _result


def untrusted_for_person(untrusted: Untrusted) -> str:
    """The text on one line, with invisible characters and invalid UTF-8 written as escapes."""
    _result: str = _native.untrusted_for_person(untrusted)
    return _result


def text_for_model(untrusted_text: Text) -> str:
    """The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
    text is escaped so that it cannot close the tags.
    """
    _result: str = _native.text_for_model(untrusted_text)
    return _result


def text_for_person(untrusted_text: Text) -> str:
    """The text on one line, with invisible characters written as escapes."""
    _result: str = _native.text_for_person(untrusted_text)
    return _result


def canonical_json(bytes: Bytes) -> Json:
    """Reads JSON as a person may have saved it, refusing whatever two parsers could read
    differently: a repeated key, a lone surrogate, a number that a double would change.
    """
    _result: Json = _native.canonical_json(bytes)
    return _result


def strict_json(bytes: Bytes) -> Json:
    """Reads JSON that must be canonical already, as it is on the wire."""
    _result: Json = _native.strict_json(bytes)
    return _result


def json_digest(json: Json | Untrusted) -> Digest:
    """The hash of the canonical text."""
    _result: Digest = _native.json_digest(json)
    return _result


def json_for_model(json: Json | Untrusted) -> str:
    """The value inside tags that mark it as untrusted, for a model's prompt. The value is escaped
    so that it cannot close the tags.
    """
    _result: str = _native.json_for_model(json)
    return _result


def json_for_person(json: Json | Untrusted) -> str:
    """The value indented, with invisible characters written as escapes."""
    _result: str = _native.json_for_person(json)
    return _result


def json_changed_paths(
    json: Json | Untrusted,
    other: Json | Untrusted,
) -> tuple[UntrustedText, ...]:
    """JSON Pointers to what differs in `other`: at most 256, since a container with more changes
    is named as a whole. They hold keys from both values.
    """
    _result: tuple[UntrustedText, ...] = _native.json_changed_paths(json, other)
    return _result


def json_changes_for_person(json: Json | Untrusted, newer: Json | Untrusted) -> str:
    """What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does."""
    _result: str = _native.json_changes_for_person(json, newer)
    return _result


def root_id(key: PublicKey) -> RootId:
    """The `RootId` of this value."""
    _result: RootId = _native.root_id(key)
    return _result


def root_public_key(root_id: RootId) -> PublicKey:
    """The key that verifies what this person signed."""
    _result: PublicKey = _native.root_public_key(root_id)
    return _result


def parse_address(text: str | Untrusted) -> Address:
    """Checks the text of `Address` and gives its normal form."""
    _result: Address = _native.parse_address(text)
    return _result


def require_public_address(address: Address | Untrusted) -> None:
    """Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.

    This resolves no name. Whoever dials must also check the result with `is_public_ip`.
    """
    _native.require_public_address(address)


def passkey_salt() -> bytes:
    """The input to give WebAuthn's `prf` extension, as `eval.first`."""
    _result: bytes = _native.passkey_salt()
    return _result


def read_certificates(file: Bytes) -> tuple[bytes, ...]:
    """The certificates in a file, not yet validated: one in DER, or any number of PEM blocks."""
    _result: tuple[bytes, ...] = _native.read_certificates(file)
    return _result


def verify_chain(
    certificates: Sequence[Bytes],
    *,
    now: datetime | None = None,
    root: RootId | None = None,
    address: str | None = None,
) -> Chain:
    """Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.

    `root` and `address` are what the caller expects, if anything. The address is compared byte for
    byte. Whether it is public is a separate question: see `Address::require_public`.
    """
    _result: Chain = _native.verify_chain(now, certificates, root, address)
    return _result


def chain_from_der(leaf: Bytes, root: Bytes) -> Chain:
    """Checks the form and the signatures of two certificates, and that the leaf lasts at most 398
    days.
    """
    _result: Chain = _native.chain_from_der(leaf, root)
    return _result


def chain_root(chain: Chain | Untrusted) -> RootId:
    """The person."""
    _result: RootId = _native.chain_root(chain)
    return _result


def check_chain_time(chain: Chain | Untrusted, *, now: datetime | None = None) -> None:
    """Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates."""
    _native.check_chain_time(chain, now)


def chain_pin(chain: Chain | Untrusted) -> Pin:
    """The facts of this leaf certificate, to store and compare later ones with."""
    _result: Pin = _native.chain_pin(chain)
    return _result


def chain_name(chain: Chain | Untrusted) -> UntrustedText:
    """The name in the root certificate. Its holder chose it, and it proves nothing."""
    _result: UntrustedText = _native.chain_name(chain)
    return _result


def chain_leaf_der(chain: Chain | Untrusted) -> bytes:
    """The leaf certificate's bytes."""
    _result: bytes = _native.chain_leaf_der(chain)
    return _result


def chain_root_der(chain: Chain | Untrusted) -> bytes:
    """The root certificate's bytes."""
    _result: bytes = _native.chain_root_der(chain)
    return _result


def chain_root_certificate(chain: Chain | Untrusted) -> RootCertificate:
    """The root certificate, under which the next leaf is issued."""
    _result: RootCertificate = _native.chain_root_certificate(chain)
    return _result


def certificate_root(root_certificate: RootCertificate | Untrusted) -> RootId:
    """Whose it is."""
    _result: RootId = _native.certificate_root(root_certificate)
    return _result


def certificate_name(root_certificate: RootCertificate | Untrusted) -> UntrustedText:
    """The name that its holder chose. It proves nothing."""
    _result: UntrustedText = _native.certificate_name(root_certificate)
    return _result


def compare_pins(pin: Pin, presented: Pin) -> Succession:
    """Ranks a presented leaf against this one, or refuses it with `wrong_root`,
    `leaf_superseded` or `leaf_conflict`.
    """
    _result: Succession = _native.compare_pins(pin, presented)
    return _result


def normalise_terms(*, terms: Terms | None = None) -> Terms:
    """The same terms with the roots sorted, or `invalid_terms`."""
    _result: Terms = _native.normalise_terms(terms)
    return _result


def consent_subject(content: Json | Untrusted, *, terms: Terms | None = None) -> Subject:
    """What each person signs to approve `content` under these terms."""
    _result: Subject = _native.consent_subject(terms, content)
    return _result


def subject_id(subject: Subject) -> Digest:
    """The consent id: one hash of the terms and the content."""
    _result: Digest = _native.subject_id(subject)
    return _result


def sign_approval(
    chain: Chain | Untrusted,
    key: SigningKey,
    content: Json | Untrusted,
    *,
    now: datetime | None = None,
    terms: Terms | None = None,
) -> str:
    """A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
    that leaf is current.
    """
    _result: str = _native.sign_approval(now, chain, key, terms, content)
    return _result


def sign_withdrawal(
    chain: Chain | Untrusted,
    key: SigningKey,
    context: str | Untrusted,
    version: int,
    *,
    now: datetime | None = None,
) -> str:
    """A host's withdrawal from one version in one context, for good. It contests a firm approval, and
    voids any other. A leaf that has expired can still do this.
    """
    _result: str = _native.sign_withdrawal(now, chain, key, context, version)
    return _result


def open_approval(statement: str | Untrusted) -> Approval:
    """Checks the signature of an approval."""
    _result: Approval = _native.open_approval(statement)
    return _result


def open_withdrawal(statement: str | Untrusted) -> Withdrawal:
    """Checks the signature of a withdrawal."""
    _result: Withdrawal = _native.open_withdrawal(statement)
    return _result


def consent_record(
    content: Json | Untrusted,
    approvals: Sequence[str],
    *,
    now: datetime | None = None,
    terms: Terms | None = None,
) -> str:
    """Gathers everyone's approvals, in any order, into a record that verifies at `now`."""
    _result: str = _native.consent_record(now, terms, content, approvals)
    return _result


def verify_consent(
    record: str | Untrusted,
    *,
    now: datetime | None = None,
    expected: ExpectedConsent | None = None,
) -> Consent:
    """Verifies a record offline. A host-asserted approval needs its root's confirmation, or else a leaf
    that is current at `now`.
    """
    _result: Consent = _native.verify_consent(now, record, expected)
    return _result


def consent_standing(consent: Consent, withdrawals: Sequence[str]) -> Standing:
    """Checks whether a verified consent stands, given what its record carries and any further
    `withdrawals`, among which approvals of later versions count too. A statement about something
    else has no effect, and one that does not verify is an error. White space around each is ignored.
    """
    _result: Standing = _native.consent_standing(consent, withdrawals)
    return _result


def confirmation_request(
    root: RootId,
    documents: Sequence[str],
    *,
    now: datetime | None = None,
) -> str:
    """The wallet request by which `root` confirms whatever its hosts and approvers signed among
    `documents`. Those are consent records, contracts, receipts with their contracts, and checkpoints.
    With commitments among them, it also confirms for the roots that it has taken the place of.
    """
    _result: str = _native.confirmation_request(now, root, documents)
    return _result


def attach_confirmation(
    request: str | Untrusted,
    signature: Bytes,
    documents: Sequence[str],
) -> tuple[str, ...]:
    """The `documents`, in order, with a proof added to each that the signed request confirms. Keep
    these in place of the old ones.
    """
    _result: tuple[str, ...] = _native.attach_confirmation(request, signature, documents)
    return _result


def check_retirements(documents: Sequence[str], retirements: Sequence[str]) -> None:
    """Refuses with `unconfirmed` if any of `documents` was signed under a root that the `retirements`
    show to be retired, and the person's present root has not confirmed it. Use it after verifying a
    receipt or a checkpoint; `verify_consent` takes the retirements itself.
    """
    _native.check_retirements(documents, retirements)


def heir(root: RootId, retirements: Sequence[str]) -> RootId | None:
    """The root under which the owner of `root` has recovered, if the `retirements` show one."""
    _result: RootId | None = _native.heir(root, retirements)
    return _result


def reconcile_audits(first: AuditSummary, second: AuditSummary) -> tuple[Reconciled, ...]:
    """Compares what is signed in two logs, each verified with `shared_with` set to the other's owner."""
    _result: tuple[Reconciled, ...] = _native.reconcile_audits(first, second)
    return _result


def issue_grant(
    key: SigningKey,
    principal: RootId,
    holder: PublicKey,
    lifetime: timedelta,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
    scope: GrantScope | None = None,
) -> str:
    """Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.

    `key` is the host's leaf key, or another key of its publication. No
    person is asked, and the grant can be passed on seven times.
    """
    _result: str = _native.issue_grant(now, seed, key, principal, holder, scope, lifetime)
    return _result


def attenuate_grant(
    key: SigningKey,
    grant: str | Untrusted,
    holder: PublicKey,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
    narrowing: Narrowing | None = None,
) -> str:
    """Passes part of `grant` on to `holder`, offline. `key` is that of the present holder."""
    _result: str = _native.attenuate_grant(now, seed, key, grant, holder, narrowing)
    return _result


def sign_publication(
    chain: Chain | Untrusted,
    key: SigningKey,
    *,
    now: datetime | None = None,
    listing: Listing | None = None,
) -> Publication:
    """Signs a key set and a revocation list with the `key` of `chain`'s leaf."""
    _result: Publication = _native.sign_publication(now, chain, key, listing)
    return _result


def prove_request(
    key: SigningKey,
    *,
    now: datetime | None = None,
    seed: Seed | None = None,
    grant: str | None = None,
    request: HttpRequest | None = None,
) -> HttpRequest:
    """The same request with a proof by `key` in its headers, and with `grant` if one is given.

    A proof is accepted once, so make a new one for each try.
    """
    _result: HttpRequest = _native.prove_request(now, seed, key, grant, request)
    return _result


def verify_request(
    *,
    now: datetime | None = None,
    request: HttpRequest | None = None,
) -> RequestProof:
    """Checks a request's proof, with no state. The caller must refuse an id that it has seen.

    To check the grant and replays too, use `GrantVerifier::authorize`.
    """
    _result: RequestProof = _native.verify_request(now, request)
    return _result


def sign_contract(
    chain: Chain | Untrusted,
    key: SigningKey,
    worker: RootId,
    input: Json | Untrusted,
    *,
    now: datetime | None = None,
    terms: TaskTerms | None = None,
) -> str:
    """Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf."""
    _result: str = _native.sign_contract(now, chain, key, worker, terms, input)
    return _result


def read_contract(contract: str | Untrusted) -> Contract:
    """Checks a contract's signature, the form of its terms and any proof that follows it."""
    _result: Contract = _native.read_contract(contract)
    return _result


def sign_receipt(
    chain: Chain | Untrusted,
    key: SigningKey,
    contract: str | Untrusted,
    result: TaskResult,
    *,
    now: datetime | None = None,
) -> str:
    """Signs the result of `contract`, with the `key` of `chain`'s leaf. It signs even a result that is
    over budget or less isolated than agreed, since a worker must be able to admit that.
    """
    _result: str = _native.sign_receipt(now, chain, key, contract, result)
    return _result


def verify_receipt(
    receipt: str | Untrusted,
    contract: str | Untrusted,
    requester: RootId,
    worker: RootId,
    known: Sequence[Chain],
    *,
    now: datetime | None = None,
) -> Receipt:
    """Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
    downgrade. Each needs its root's confirmation, or else a leaf that is current at `now`, given
    any newer `known` chains.
    """
    _result: Receipt = _native.verify_receipt(now, receipt, contract, requester, worker, known)
    return _result


def runway(
    deadline: datetime,
    reports: Sequence[UsageReport],
    *,
    budget: Amounts | None = None,
) -> Runway:
    """Works out the runway from cumulative `reports`, oldest first."""
    _result: Runway = _native.runway(budget, deadline, reports)
    return _result


def check_artifact_path(path: str | Untrusted) -> None:
    """Checks that a host may create `path` under a directory of its own.

    This reads only the text. Do not follow symbolic links that the work may have left there.
    """
    _native.check_artifact_path(path)


def check_outbound_url(url: str | Untrusted) -> OutboundUrl:
    """Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
    `check_resolved` and dial one of those addresses. Start again for each redirect.
    """
    _result: OutboundUrl = _native.check_outbound_url(url)
    return _result


def check_resolved(addresses: Sequence[str]) -> None:
    """Checks the IP addresses that a name resolved to. If any is not public, all are refused, and the
    error's `position` says which it was.
    """
    _native.check_resolved(addresses)


def run_permit(
    *,
    now: datetime | None = None,
    terms: TaskTerms | None = None,
    sandbox: Sandbox | None = None,
    command: RunCommand | None = None,
) -> RunPermit:
    """Decides whether `command` may run in `sandbox` for a task that has started under `terms`."""
    _result: RunPermit = _native.run_permit(now, terms, sandbox, command)
    return _result
