# Generated from the core's source by `make generate`. Do not edit.
# fmt: off
# ruff: noqa: F401

import builtins
from collections.abc import Sequence
from dataclasses import field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NewType, Self, TypeAlias

from . import _native, _time
from ._support import Bytes, Handle, Untrusted, choice, record

__all__ = [
    "Address",
    "Amounts",
    "Approver",
    "ArtifactProgress",
    "ArtifactReader",
    "ArtifactWriter",
    "Attachment",
    "AuditHead",
    "AuditOptions",
    "AuditSummary",
    "AuditVerifier",
    "Caller",
    "Chain",
    "Consent",
    "ConsentRef",
    "Contract",
    "CredentialTable",
    "Details",
    "Digest",
    "ErrorCode",
    "ExpectedConsent",
    "Gauge",
    "Grant",
    "GrantScope",
    "GrantVerifier",
    "HttpHeader",
    "HttpRequest",
    "Isolation",
    "Json",
    "Listing",
    "LoggedConsent",
    "Narrowing",
    "OutboundUrl",
    "Pin",
    "ProofId",
    "PublicKey",
    "Publication",
    "PublishedKey",
    "Receipt",
    "ReconcileVerdict",
    "Reconciled",
    "Remedy",
    "RequestProof",
    "RootCertificate",
    "RootId",
    "RunCommand",
    "RunPermit",
    "Runway",
    "Sandbox",
    "Seed",
    "SignedBy",
    "SigningKey",
    "Standing",
    "Subject",
    "Succession",
    "TaskArtifact",
    "TaskId",
    "TaskOutcome",
    "TaskResult",
    "TaskTerms",
    "Terms",
    "UsageReport",
    "Variable",
    "Withdrawal",
    "attenuate_grant",
    "canonical_json",
    "chain_leaf_der",
    "chain_name",
    "chain_pin",
    "chain_root_certificate",
    "chain_root_der",
    "check_artifact_path",
    "check_outbound_url",
    "check_resolved",
    "compare_pins",
    "consent_record",
    "consent_standing",
    "consent_subject",
    "digest",
    "issue_grant",
    "json_changed_paths",
    "json_changes_for_person",
    "json_digest",
    "json_for_model",
    "json_for_person",
    "parse_address",
    "passkey_salt",
    "prove_request",
    "public_key",
    "read_certificates",
    "read_contract",
    "reconcile_audits",
    "require_public_address",
    "root_public_key",
    "run_permit",
    "runway",
    "sign_approval",
    "sign_contract",
    "sign_publication",
    "sign_receipt",
    "sign_withdrawal",
    "strict_json",
    "subject_id",
    "untrusted_for_model",
    "untrusted_for_person",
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
    """the bytes do not follow the format"""
    UNSUPPORTED_VERSION = "unsupported_version"
    """the format version is not one that this release reads"""
    TOO_LARGE = "too_large"
    """the input is over a size limit"""
    INVALID_ARGUMENT = "invalid_argument"
    """an argument is not valid"""
    BAD_SIGNATURE = "bad_signature"
    """a signature does not verify"""
    BAD_TAG = "bad_tag"
    """the sealed bytes were altered, or are meant for someone else"""
    TABLE_FULL = "table_full"
    """too many of these are open"""
    CLOSED = "closed"
    """the object is closed or finished"""
    INTERNAL = "internal"
    """the library failed; load the agent again from its store"""
    CHAIN_LENGTH = "chain_length"
    """a chain is exactly two certificates, the leaf and then the root"""
    CERTIFICATE_PROFILE = "certificate_profile"
    """a certificate does not fit the profile"""
    ROOT_NOT_SELF_SIGNED = "root_not_self_signed"
    """the root certificate is not issued by its own key"""
    WRONG_ROOT = "wrong_root"
    """the root is not the one expected"""
    WRONG_ISSUER = "wrong_issuer"
    """the leaf is not issued by this root"""
    KEY_REUSED = "key_reused"
    """every leaf needs a fresh key, which is never the root's"""
    LEAF_LIFETIME = "leaf_lifetime"
    """a leaf must end within 398 days after it starts"""
    LEAF_NOT_YET_VALID = "leaf_not_yet_valid"
    """the leaf has not started yet; a clock may be wrong"""
    LEAF_EXPIRED = "leaf_expired"
    """the leaf has expired, and its root must issue a new one"""
    WRONG_ADDRESS = "wrong_address"
    """the leaf is for another address"""
    LEAF_SUPERSEDED = "leaf_superseded"
    """a newer leaf has replaced this one"""
    LEAF_CONFLICT = "leaf_conflict"
    """another leaf of this root starts at the same time"""
    WEAK_KEY = "weak_key"
    """this is not a sound Ed25519 public key"""
    CERTIFICATE_FILE = "certificate_file"
    """this is not a certificate in DER or PEM"""
    ADDRESS_FORMAT = "address_format"
    """an address is an https URL such as https://relay.example/inbox"""
    ADDRESS_NOT_PUBLIC = "address_not_public"
    """the address is local, which is allowed only for development"""
    ARTIFACT_CHUNK = "artifact_chunk"
    """a chunk is altered, out of place or from another artifact"""
    ARTIFACT_TRUNCATED = "artifact_truncated"
    """the artifact ends too soon"""
    ARTIFACT_TOO_LONG = "artifact_too_long"
    """the artifact goes on past its end"""
    ARTIFACT_HASH = "artifact_hash"
    """the artifact is not the one that its hash names"""
    ARTIFACT_UNFINISHED = "artifact_unfinished"
    """the artifact is still being written; finish it first"""
    JSON_SYNTAX = "json_syntax"
    """the text is not JSON"""
    DUPLICATE_KEY = "duplicate_key"
    """a JSON object has the same key twice"""
    LONE_SURROGATE = "lone_surrogate"
    """a JSON string holds half of a surrogate pair"""
    INEXACT_NUMBER = "inexact_number"
    """canonical JSON would change this number; write it as a string"""
    TOO_DEEP = "too_deep"
    """the JSON is nested too deeply"""
    NOT_CANONICAL = "not_canonical"
    """the JSON is not in its canonical form"""
    UNKNOWN_MEMBER = "unknown_member"
    """the document has a member that its format does not define"""
    WRONG_DOCUMENT_TYPE = "wrong_document_type"
    """this is another kind of signed document"""
    INVALID_TERMS = "invalid_terms"
    """these are not valid terms of consent"""
    UNEXPECTED_ROOTS = "unexpected_roots"
    """the record is between other people than those expected"""
    WRONG_CONTEXT = "wrong_context"
    """the consent is for another context"""
    WRONG_KIND = "wrong_kind"
    """the consent is for another kind of content"""
    WRONG_VERSION = "wrong_version"
    """the consent is for another version"""
    WRONG_PEOPLE = "wrong_people"
    """the approval is for another set of people"""
    WRONG_ROOT_DEMAND = "wrong_root_demand"
    """the approval and the terms differ on whether the root must sign"""
    WRONG_CONTENT = "wrong_content"
    """the consent is for other content"""
    NOT_A_PARTY = "not_a_party"
    """the signer is not one of the people in the terms"""
    HOST_ASSERTED = "host_asserted"
    """the root must sign this approval, not a host"""
    DUPLICATE_APPROVAL = "duplicate_approval"
    """one person's approval appears twice"""
    MISSING_APPROVAL = "missing_approval"
    """one person's approval is missing"""
    WITHDRAWN = "withdrawn"
    """an approval of this context and version was withdrawn"""
    CODE_FORMAT = "code_format"
    """a pairing code is a channel number and four words"""
    CODE_WORD = "code_word"
    """a word of the pairing code is misspelt or out of place"""
    CODE_SPENT = "code_spent"
    """this pairing code has had its one try; make a new one"""
    CODE_EXPIRED = "code_expired"
    """this pairing code is over 15 minutes old; make a new one"""
    UNKNOWN_CHANNEL = "unknown_channel"
    """no code was offered on this channel"""
    CHANNEL_IN_USE = "channel_in_use"
    """a code is already offered on this channel"""
    BAD_POINT = "bad_point"
    """the key exchange holds a point outside the prime-order group"""
    HANDSHAKE_FAILED = "handshake_failed"
    """the code was wrong, or the handshake was altered on the way"""
    UNKNOWN_HANDSHAKE = "unknown_handshake"
    """the packet belongs to no handshake in progress"""
    OWN_ROOT = "own_root"
    """the other side is this same person"""
    FINGERPRINT_MISMATCH = "fingerprint_mismatch"
    """the two sides did not see the same handshake"""
    NO_COMMON_PROFILE = "no_common_profile"
    """the two sides lack a profile that this needs"""
    NOT_ADMITTED = "not_admitted"
    """no invite, card or bond admits this handshake"""
    LINK_FORMAT = "link_format"
    """this is not a whole Handfast invite or card"""
    INVITE_EXPIRED = "invite_expired"
    """the invite has expired; ask for a new one"""
    UNKNOWN_INVITE = "unknown_invite"
    """there is no such invite"""
    BOOK_FORMAT = "book_format"
    """this is not a whole contact book"""
    UNKNOWN_ITEM = "unknown_item"
    """nothing with this id waits for approval"""
    WRONG_PROOF = "wrong_proof"
    """this is not the proof for this item"""
    TOO_MANY_TRIES = "too_many_tries"
    """five wrong codes have closed this item"""
    PROMPT_EXPIRED = "prompt_expired"
    """the prompt is over 60 minutes old"""
    ITEM_CLOSED = "item_closed"
    """this item was already decided, or no longer applies"""
    ROOT_REQUIRED = "root_required"
    """only the root's signature can approve this item"""
    UNKNOWN_EPOCH = "unknown_epoch"
    """the envelope belongs to no bond of this agent"""
    REPLAYED = "replayed"
    """this packet was already received"""
    TOO_FAR_AHEAD = "too_far_ahead"
    """the envelope is further ahead than the ratchet may skip"""
    UNKNOWN_PEER = "unknown_peer"
    """there is no bond with this person"""
    BOND_ENDED = "bond_ended"
    """the bond with this person has ended"""
    OUTBOX_FULL = "outbox_full"
    """too much is waiting for this peer's acknowledgement"""
    INBOX_FULL = "inbox_full"
    """too many events are not yet marked as handled"""
    RATE_LIMITED = "rate_limited"
    """the sender is over its budget"""
    ID_REUSED = "id_reused"
    """this message id was already used for other content"""
    THREAD_CLOSED = "thread_closed"
    """this thread is closed"""
    NOT_PERMITTED = "not_permitted"
    """this contact's permissions do not allow it"""
    BLOCKED = "blocked"
    """this person is blocked"""
    NO_MOVE = "no_move"
    """this contact has no move waiting for a decision"""
    STORE_KEY = "store_key"
    """the store key is wrong, or the head record is damaged"""
    STORE_DAMAGED = "store_damaged"
    """a record is altered, missing, stale or from another store"""
    STORE_TOO_NEW = "store_too_new"
    """the store was written by a later release"""
    STORE_EMPTY = "store_empty"
    """the store holds no agent"""
    WRONG_REVISION = "wrong_revision"
    """this is not the revision of the batch that waits"""
    STORE_REQUIRED = "store_required"
    """this agent has a store, so it must commit, not flush"""
    NO_STORE = "no_store"
    """this agent has no store, so it must flush, not commit"""
    STORE_CONFLICT = "store_conflict"
    """another process wrote this revision first; load the agent again"""
    AUDIT_OUT_OF_ORDER = "audit_out_of_order"
    """an entry of the log is missing, repeated or out of order"""
    AUDIT_ALTERED = "audit_altered"
    """an entry was altered, or belongs to another log"""
    AUDIT_REWRITTEN = "audit_rewritten"
    """the log up to this entry is not the one that the checkpoint signed"""
    AUDIT_TRUNCATED = "audit_truncated"
    """the log ends before the checkpoint"""
    AUDIT_CONTRADICTS = "audit_contradicts"
    """the log holds two agreements on one context and version"""
    INVALID_SCOPE = "invalid_scope"
    """a scope has at most 32 capabilities and 32 resources, with plain names"""
    GRANT_TOO_DEEP = "grant_too_deep"
    """the grant has too many links"""
    UNKNOWN_KEY = "unknown_key"
    """the grant is not signed by a key of the principal's key set"""
    WRONG_PRINCIPAL = "wrong_principal"
    """this is in the name of another person"""
    WRONG_PARENT = "wrong_parent"
    """the link belongs to another grant"""
    GRANT_LIFETIME = "grant_lifetime"
    """a grant or a revocation list lasts from a second to an hour"""
    GRANT_WIDENED = "grant_widened"
    """the link allows more than the one before it"""
    GRANT_NOT_YET_VALID = "grant_not_yet_valid"
    """the grant has not started yet; a clock may be wrong"""
    GRANT_EXPIRED = "grant_expired"
    """the grant has expired; refresh it"""
    GRANT_REVOKED = "grant_revoked"
    """the grant was revoked or replaced"""
    KEY_RETIRED = "key_retired"
    """the key that signed the grant is retired; refresh the grant"""
    WRONG_KEY_SET = "wrong_key_set"
    """the revocation list belongs to another key set"""
    REVOCATIONS_STALE = "revocations_stale"
    """the revocation list is not current; fetch the latest"""
    WRONG_HOLDER = "wrong_holder"
    """the grant is bound to another key"""
    NOT_GRANTED = "not_granted"
    """this is outside what was granted"""
    GRANT_USED_UP = "grant_used_up"
    """the grant has no uses left"""
    USES_NOT_COUNTED = "uses_not_counted"
    """only the issuing agent can count a grant's uses"""
    UNKNOWN_GRANT = "unknown_grant"
    """this agent neither issued nor holds such a grant"""
    GRANT_REPLACED = "grant_replaced"
    """a refresh has replaced this grant; use the current one"""
    PROOF_REQUIRED = "proof_required"
    """a request needs one DPoP header, and a grant under the DPoP scheme"""
    PROOF_MISMATCH = "proof_mismatch"
    """the proof is for another request"""
    PROOF_EXPIRED = "proof_expired"
    """the proof is not from this minute; a clock may be wrong"""
    IDENTITY_ASSERTED = "identity_asserted"
    """a request must not name its caller, who is known from the proof"""
    INVALID_CONTRACT = "invalid_contract"
    """these are not valid terms for a task"""
    WRONG_PARTY = "wrong_party"
    """the task is between other people"""
    WRONG_CONTRACT = "wrong_contract"
    """this belongs to another contract"""
    ISOLATION_DOWNGRADE = "isolation_downgrade"
    """the isolation is below what the contract requires"""
    USAGE_UNKNOWN = "usage_unknown"
    """the receipt leaves out an amount that the contract limits"""
    OVER_BUDGET = "over_budget"
    """this is more than the budget allows"""
    USAGE_DECREASED = "usage_decreased"
    """usage is cumulative, so neither its time nor an amount goes down"""
    TASK_EXPIRED = "task_expired"
    """the task's deadline has passed"""
    TASK_NOT_RUNNING = "task_not_running"
    """the task has not started, or has ended"""
    UNKNOWN_TASK = "unknown_task"
    """there is no such task"""
    TASK_SETTLED = "task_settled"
    """the task was already confirmed or has ended; read its outcome"""
    STALE_REVISION = "stale_revision"
    """this is not the task's current revision"""
    CONSENT_REQUIRED = "consent_required"
    """both people must approve this revision before it starts"""
    UNSAFE_PATH = "unsafe_path"
    """this is not a plain relative path"""
    UNSAFE_URL = "unsafe_url"
    """this is not a plain https URL"""
    UNKNOWN_HANDLE = "unknown_handle"
    """this is not one of the task's credential handles"""
    HANDLE_EXPIRED = "handle_expired"
    """the credential handle has expired"""
    WRONG_UPSTREAM = "wrong_upstream"
    """the credential handle is for another upstream"""
    NO_SANDBOX = "no_sandbox"
    """with no sandbox there is no permit"""
    PROGRAM_NOT_ALLOWED = "program_not_allowed"
    """the program is a shell, or is not on the sandbox's list"""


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
    paths: tuple[str, ...]
    """JSON Pointers to what changed."""


SigningKey: TypeAlias = Bytes
"""An Ed25519 private key, made from 32 random bytes. It is wiped on drop."""


PublicKey = NewType("PublicKey", str)
"""An Ed25519 public key."""


Digest = NewType("Digest", str)
"""A SHA-256 hash."""


Json: TypeAlias = str
"""A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.

It may be a peer's, so show it with `Json::for_person` or `Json::for_model`. `Display`
gives the canonical text, for files and parsers.
"""


RootId = NewType("RootId", str)
"""A person's permanent name: their root public key, written as a `did:key`."""


Address: TypeAlias = str
"""A normalised `https` URL with a path, such as `https://relay.example/inbox`.

Parsing forgives space around it, the case of the scheme and host, and `:443`.
"""


Chain: TypeAlias = str
"""Proof that a root certified a leaf key for an address. Its text form is PEM, leaf first.

One exists only after every check that needs no clock has passed. Before trusting it, check
the time and that the root is the person you mean.
"""


@record
class Pin:
    """The facts of a validated chain, which load without checking a signature."""

    root: RootId
    """The person."""
    leaf_key: PublicKey
    """The key that speaks for them."""
    leaf_hash: Digest
    """The hash of the leaf certificate's DER."""
    address: Address
    """Where their agent receives."""
    not_before: datetime
    """The leaf's first valid moment."""
    not_after: datetime
    """The leaf's last valid moment."""


RootCertificate: TypeAlias = str
"""A root certificate that fits the profile and is signed by its own key. Its text form is PEM."""


@choice
class Succession(StrEnum):
    """How an acceptable leaf relates to the pinned one."""

    SAME = "same"
    """It is the pinned leaf."""
    RENEWED = "renewed"
    """It is newer, at the same address. The pinned leaf is dead."""
    MOVED = "moved"
    """It is newer, at another address. The pinned leaf is dead."""


@record
class Terms:
    """What an approval binds besides the content. A peer may have chosen the context and the kind."""

    context: str = field(default=_native.default("Terms", "context"), repr=False)
    """Names one matter and is never used for another: 1 to 256 bytes."""
    kind: str = field(default=_native.default("Terms", "kind"), repr=False)
    """What sort of thing the content is, such as `plan`: 1 to 64 bytes."""
    version: int = _native.default("Terms", "version")
    """The revision of the content within the context."""
    roots: Sequence[RootId] = _native.default("Terms", "roots")
    """The 2 to 64 people who must approve, in any order."""
    root_required: bool = _native.default("Terms", "root_required")
    """Whether only approvals signed by roots count. Those outlive every host."""


@record
class Subject:
    """Terms and a content as an approval carries them, at one size for any number of people."""

    context: str = field(repr=False)
    """The terms' context."""
    kind: str = field(repr=False)
    """The terms' kind."""
    version: int
    """The terms' version."""
    roots: Digest
    """The hash of the terms' roots."""
    root_required: bool
    """Whether the terms demand the root."""
    content: Digest
    """The hash of the content."""


@record
class ExpectedConsent:
    """What a verifier knows from elsewhere. The roots and the context are required, since anyone can
    make a good record among keys of their own.
    """

    roots: Sequence[RootId] = _native.default("ExpectedConsent", "roots")
    """Exactly who must have approved, in any order."""
    context: str = _native.default("ExpectedConsent", "context")
    """The matter that they must have approved."""
    kind: str | None = _native.default("ExpectedConsent", "kind")
    """The kind, if it is known."""
    version: int | None = _native.default("ExpectedConsent", "version")
    """The version, if it is known."""
    content: Json | None = _native.default("ExpectedConsent", "content")
    """The content, if it is known."""
    chains: Sequence[Chain] = _native.default("ExpectedConsent", "chains")
    """The newest chains known for these people. An approval by an older leaf is refused."""
    root_required: bool = _native.default("ExpectedConsent", "root_required")
    """Whether to refuse host-asserted approvals even where the terms allow them."""


@choice
class SignedBy(StrEnum):
    """Whose key signed an approval."""

    ROOT = "root"
    """Root-signed: the person's own key, so it stands alone."""
    HOST = "host"
    """Host-asserted: the host's word that the person approved."""


@record
class Approver:
    """How one person approved."""

    root: RootId
    """The person."""
    signed_by: SignedBy
    """Whether the approval is root-signed or host-asserted."""
    at: datetime
    """When the signer says it was. Nothing vouches for this."""


@record
class Consent:
    """Consent that was given. `consent_standing` says whether it still stands."""

    terms: Terms
    """The terms that everyone approved."""
    content: Json
    """The content that everyone approved."""
    approvers: Sequence[Approver]
    """Each person, in the order of the terms' roots."""


@record
class Withdrawal:
    """One person's withdrawal. It counts whatever has become of its leaf."""

    root: RootId
    """Who withdraws."""
    context: str = field(repr=False)
    """In which context. It is the signer's text."""
    version: int
    """From which version."""
    at: datetime
    """When the signer says it was. Nothing vouches for this."""
    chain: Chain
    """The chain of the host that signed, which may be a former one."""


@record
class Standing:
    """What the known withdrawals mean for one consent."""

    stands: bool
    """Whether none of them voids it. Others may exist that the verifier has not seen."""
    withdrawals: tuple[Withdrawal, ...]
    """Those that void it."""


@record
class AuditOptions:
    """What a verifier knows besides whose log it is."""

    checkpoint: str | None = _native.default("AuditOptions", "checkpoint")
    """A checkpoint that the log must reach and match. Without one, anyone could have written it."""
    chains: Sequence[Chain] = _native.default("AuditOptions", "chains")
    """The newest chains known for the owner. A checkpoint by an older leaf is refused."""
    shared_with: RootId | None = _native.default("AuditOptions", "shared_with")
    """Collects the consents shared with this person, for `reconcile_audits`."""


@record
class AuditHead:
    """How many entries a log has, and the hash that covers them all."""

    count: int
    """The number of entries."""
    hash: Digest
    """The last entry's hash."""


@record
class ConsentRef:
    """Names a consent without its text."""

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
    """Where it ends."""
    signed_entries: int
    """How many entries the checkpoint covers. Nothing vouches for the rest."""
    shared_with: RootId | None = None
    """The person for whom `consents` were collected."""
    consents: Sequence[LoggedConsent]
    """The agreements with that person."""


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


Seed: TypeAlias = Bytes
"""32 bytes from the system's secure generator. Never use one twice."""


@record
class ArtifactProgress:
    """How much of an artifact's content has been opened."""

    done: int
    """The bytes given out so far."""
    total: int
    """The size that the sender stated."""


@record
class Amounts:
    """A budget, in which a missing amount has no limit, or usage, in which it is unknown."""

    tokens: int | None = _native.default("Amounts", "tokens")
    """A model's tokens."""
    cost: int | None = _native.default("Amounts", "cost")
    """Money, in the smallest unit of the principal's account."""
    duration_ms: int | None = _native.default("Amounts", "duration_ms")
    """Running time in milliseconds."""


@record
class GrantScope:
    """What may be done, to what, and how much of it."""

    capabilities: Sequence[str] = _native.default("GrantScope", "capabilities")
    """Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`."""
    resources: Sequence[str] = _native.default("GrantScope", "resources")
    """Relative paths. Each covers itself and what lies under it, by whole segments."""
    budget: Amounts = _native.default("GrantScope", "budget")
    """What all tasks under the grant may spend together."""
    uses: int | None = _native.default("GrantScope", "uses")
    """How many requests and tasks it admits. Only the issuing agent can count them."""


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
class Publication:
    """Three texts for a host to serve. None is secret."""

    jwks: str
    """The keys as a plain JWK Set, for stock JOSE libraries."""
    key_set: str
    """The keys, signed by the leaf."""
    revocations: str
    """The revoked links, signed by the leaf."""


@record
class HttpHeader:
    """One header of a request."""

    name: str = field(default=_native.default("HttpHeader", "name"), repr=False)
    """Its name, in any case."""
    value: str = field(default=_native.default("HttpHeader", "value"), repr=False)
    """Its value."""


@record
class HttpRequest:
    """An HTTP request, as it is sent or as it arrived."""

    method: str = field(default=_native.default("HttpRequest", "method"), repr=False)
    """The method, in capitals."""
    url: str = field(default=_native.default("HttpRequest", "url"), repr=False)
    """The whole URL. A server builds it from its own origin and the target, never from `Host`."""
    headers: Sequence[HttpHeader] = _native.default("HttpRequest", "headers")
    """Every header, with a repeated one given each time."""
    body: bytes = field(default=_native.default("HttpRequest", "body"), repr=False)
    """The body's exact bytes."""


ProofId = NewType("ProofId", str)
"""Names one proof, among those of every key."""


@record
class RequestProof:
    """A request that a key signed within the last minute. Nothing yet says that it is the first copy."""

    key: PublicKey
    """Who sent it."""
    id: ProofId
    """Refuse a second request with this id."""
    remember_until: datetime
    """How long the id must be remembered."""
    grant: str | None = None
    """The grant that came with it, which is not yet verified."""


@record
class Grant:
    """What a verified grant allows. It says nothing of who presents it: that takes a proof."""

    principal: RootId
    """The person whose authority it carries."""
    holder: PublicKey
    """The only key that can use it."""
    scope: GrantScope
    """What its last link allows, with all that this inherits."""
    expires_at: datetime
    """The first moment at which it is dead."""
    links: tuple[Digest, ...]
    """The names of its links, first to last. Revoking one kills every grant that holds it."""


@record
class Caller:
    """Who made an authorised request. Take the identity from here, never from the request."""

    proof: ProofId
    """The proof, which is now spent."""
    grant: Grant
    """The caller is this grant's holder, acting for its principal."""


TaskId = NewType("TaskId", str)
"""The requester's name for one piece of work. Using it again never runs the work again."""


@choice
class Isolation(StrEnum):
    """How well work is kept from its host, lowest first."""

    UNCONFINED = "unconfined"
    """An ordinary process of the host."""
    SANDBOX = "sandbox"
    """Confined by the host's kernel: its own view of files and processes, and no network."""
    VM = "vm"
    """A virtual machine with a kernel of its own."""


@record
class TaskTerms:
    """What the work needs, and what it may spend."""

    id: TaskId = _native.default("TaskTerms", "id")
    """Chosen by the requester, once for each piece of work."""
    revision: int = _native.default("TaskTerms", "revision")
    """From 1. A later revision replaces the earlier, and needs consent of its own."""
    capabilities: Sequence[str] = _native.default("TaskTerms", "capabilities")
    """The capabilities that the work needs."""
    resources: Sequence[str] = _native.default("TaskTerms", "resources")
    """The resources that it needs."""
    upstreams: Sequence[str] = _native.default("TaskTerms", "upstreams")
    """Where it may use the worker's credentials, such as `https://api.example.com/v1`."""
    budget: Amounts = _native.default("TaskTerms", "budget")
    """The most that it may spend."""
    isolation: Isolation = _native.default("TaskTerms", "isolation")
    """The least isolation that it must run under."""
    deadline: datetime = _native.default("TaskTerms", "deadline")
    """When it must have ended: at most 30 days ahead."""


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

    path: str
    """Where it goes, under a directory of the receiver's choice."""
    hash: Digest
    """The SHA-256 of its bytes."""
    size: int
    """Its length in bytes."""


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
class Receipt:
    """A receipt that keeps to its contract. It is the worker's signed claim, not an attestation."""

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
class Gauge:
    """How one amount stands. None means unknown, never zero."""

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
    """How a task's budget stands."""

    tokens: Gauge
    """The tokens."""
    cost: Gauge
    """The money."""
    duration_ms: Gauge
    """The running time."""
    lasts: bool | None = None
    """Whether all three last to the deadline, if that is known."""


@record
class OutboundUrl:
    """A public `https` URL on which every parser agrees."""

    url: str
    """The URL to request."""
    host: str
    """The name to resolve, or an IP address with no brackets."""
    port: int
    """The port to dial."""


@record
class Sandbox:
    """What the host can confine work with, and what it lets in. The default permits nothing."""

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

    name: str = field(default=_native.default("Variable", "name"), repr=False)
    """Its name."""
    value: str = field(default=_native.default("Variable", "value"), repr=False)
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
    """Leave to run one command, as described and in no other way."""

    arguments: tuple[str, ...]
    """The argument vector. Pass it to the system as it is, and never to a shell."""
    environment: tuple[Variable, ...]
    """The whole environment. Inherit nothing."""
    directory: str
    """The only directory that the work may write, relative to the host's workspace."""
    network: bool
    """Whether the work may have a network, which it never may."""
    isolation: Isolation
    """The isolation to use, and to put in the receipt."""
    time_limit: timedelta
    """Kill the work after this long."""
    memory_bytes: int
    """The most memory."""
    output_bytes: int
    """The most that it may write to one file or stream."""


@record
class Attachment:
    """Leave to attach one upstream's secret to one request. Do not follow a redirect with it."""

    upstream: str
    """Whose secret to attach."""
    target: OutboundUrl
    """Where to send the request."""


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

    def push_line(self, line: str) -> None:
        """Reads one whole line, as `AuditHead::append` returned it."""
        _native.audit_verifier_push_line(self._handle, line)

    def finish(self) -> AuditSummary:
        """Ends the export. The log is not verified until this succeeds."""
        _result: AuditSummary = _native.audit_verifier_finish(self._handle)
        return _result


class ArtifactWriter(Handle):
    """Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB."""

    __slots__ = ()

    def __init__(self, *, seed: Seed | None = None) -> None:
        """Starts an artifact with a key of its own. Two artifacts from one seed reveal each other."""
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
        key_set: str,
        revocations: str,
        *,
        now: datetime | None = None,
    ) -> None:
        """Trusts `principal`, and through them the publication that their leaf signed."""
        self._handle = _native.grant_verifier_new(now, principal, key_set, revocations)

    def update(self, key_set: str, revocations: str, *, now: datetime | None = None) -> None:
        """Takes a later publication. An earlier one, or one from a superseded leaf, is refused."""
        _native.grant_verifier_update(self._handle, now, key_set, revocations)

    def verify(self, grant: str, *, now: datetime | None = None) -> Grant:
        """Checks every link of a grant. An error's `position` names the link at fault.

        Anyone can copy a grant, so to decide a request use `authorize`.
        """
        _result: Grant = _native.grant_verifier_verify(self._handle, now, grant)
        return _result

    def authorize(
        self,
        capability: str,
        resource: str,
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
        upstream: str,
        lifetime: timedelta,
        *,
        now: datetime | None = None,
        seed: Seed | None = None,
    ) -> str:
        """A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most."""
        _result: str = _native.credential_table_issue(self._handle, now, seed, upstream, lifetime)
        return _result

    def check(self, handle: str, url: str, *, now: datetime | None = None) -> Attachment:
        """Says which secret, if any, to attach to the work's request for `url`.

        Choose the table by the channel on which the request came, never by what the request says.
        """
        _result: Attachment = _native.credential_table_check(self._handle, now, handle, url)
        return _result

    def end(self) -> None:
        """Kills every handle, for good. Call it when the task ends."""
        _native.credential_table_end(self._handle)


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
    """The text as a JSON string between tags that it cannot close."""
    _result: str = _native.untrusted_for_model(untrusted)
    return _result


def untrusted_for_person(untrusted: Untrusted) -> str:
    """The text on one line, with invisible characters and invalid UTF-8 written as escapes."""
    _result: str = _native.untrusted_for_person(untrusted)
    return _result


def canonical_json(bytes: Bytes) -> Json:
    """Reads JSON as a person may have saved it, refusing whatever two parsers could read
    differently: a repeated key, a lone surrogate, an integer that a double would change.
    """
    _result: Json = _native.canonical_json(bytes)
    return _result


def strict_json(bytes: Bytes) -> Json:
    """Reads JSON that must be canonical already, as it is on the wire."""
    _result: Json = _native.strict_json(bytes)
    return _result


def json_digest(json: Json) -> Digest:
    """The hash of the canonical text."""
    _result: Digest = _native.json_digest(json)
    return _result


def json_for_model(json: Json) -> str:
    """The value between tags that it cannot close."""
    _result: str = _native.json_for_model(json)
    return _result


def json_for_person(json: Json) -> str:
    """The value indented, with invisible characters written as escapes."""
    _result: str = _native.json_for_person(json)
    return _result


def json_changed_paths(json: Json, other: Json) -> tuple[str, ...]:
    """JSON Pointers to what differs in `other`: at most 256, since a container with more changes
    is named as a whole. They hold keys from both values, so they are as untrusted as those.
    """
    _result: tuple[str, ...] = _native.json_changed_paths(json, other)
    return _result


def json_changes_for_person(json: Json, newer: Json) -> str:
    """What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does."""
    _result: str = _native.json_changes_for_person(json, newer)
    return _result


def root_public_key(root_id: RootId) -> PublicKey:
    """The key that verifies what this person signed."""
    _result: PublicKey = _native.root_public_key(root_id)
    return _result


def parse_address(text: str) -> Address:
    """Checks the text of `Address` and gives its normal form."""
    _result: Address = _native.parse_address(text)
    return _result


def require_public_address(address: Address) -> None:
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


def chain_pin(chain: Chain) -> Pin:
    """What to remember of this leaf."""
    _result: Pin = _native.chain_pin(chain)
    return _result


def chain_name(chain: Chain) -> str:
    """The name in the root certificate. Its holder chose it, so treat it as untrusted text."""
    _result: str = _native.chain_name(chain)
    return _result


def chain_leaf_der(chain: Chain) -> bytes:
    """The leaf certificate's bytes."""
    _result: bytes = _native.chain_leaf_der(chain)
    return _result


def chain_root_der(chain: Chain) -> bytes:
    """The root certificate's bytes."""
    _result: bytes = _native.chain_root_der(chain)
    return _result


def chain_root_certificate(chain: Chain) -> RootCertificate:
    """The root certificate, under which the next leaf is issued."""
    _result: RootCertificate = _native.chain_root_certificate(chain)
    return _result


def compare_pins(pin: Pin, presented: Pin) -> Succession:
    """Ranks a presented leaf against this one, or refuses it with `wrong_root`,
    `leaf_superseded` or `leaf_conflict`.
    """
    _result: Succession = _native.compare_pins(pin, presented)
    return _result


def consent_subject(content: Json, *, terms: Terms | None = None) -> Subject:
    """What each person signs to approve `content` under these terms."""
    _result: Subject = _native.consent_subject(terms, content)
    return _result


def subject_id(subject: Subject) -> Digest:
    """The consent id: one hash of the terms and the content."""
    _result: Digest = _native.subject_id(subject)
    return _result


def sign_approval(
    chain: Chain,
    key: SigningKey,
    content: Json,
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
    chain: Chain,
    key: SigningKey,
    context: str,
    version: int,
    *,
    now: datetime | None = None,
) -> str:
    """Withdraws for good this person's approval of one version in one context. A leaf that has
    expired can still do this.
    """
    _result: str = _native.sign_withdrawal(now, chain, key, context, version)
    return _result


def consent_record(
    content: Json,
    approvals: Sequence[str],
    *,
    now: datetime | None = None,
    terms: Terms | None = None,
) -> str:
    """Gathers everyone's approvals, in any order, into a record that verifies at `now`."""
    _result: str = _native.consent_record(now, terms, content, approvals)
    return _result


def verify_consent(
    record: str,
    *,
    now: datetime | None = None,
    expected: ExpectedConsent | None = None,
) -> Consent:
    """Verifies a record offline. Host-asserted approvals are judged at `now`."""
    _result: Consent = _native.verify_consent(now, record, expected)
    return _result


def consent_standing(consent: Consent, withdrawals: Sequence[str]) -> Standing:
    """Weighs withdrawals against a verified consent. One about something else has no effect, and one
    that does not verify is an error. Each may be as it was saved, with white space around it.
    """
    _result: Standing = _native.consent_standing(consent, withdrawals)
    return _result


def reconcile_audits(first: AuditSummary, second: AuditSummary) -> tuple[Reconciled, ...]:
    """Compares two logs, each of which was verified with `shared_with` set to the other's owner."""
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

    `key` is the host's leaf key, or another key of its publication.
    """
    _result: str = _native.issue_grant(now, seed, key, principal, holder, scope, lifetime)
    return _result


def attenuate_grant(
    key: SigningKey,
    grant: str,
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
    chain: Chain,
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
    chain: Chain,
    key: SigningKey,
    worker: RootId,
    input: Json,
    *,
    now: datetime | None = None,
    terms: TaskTerms | None = None,
) -> str:
    """Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf."""
    _result: str = _native.sign_contract(now, chain, key, worker, terms, input)
    return _result


def read_contract(contract: str) -> Contract:
    """Checks a contract's signature and the form of its terms."""
    _result: Contract = _native.read_contract(contract)
    return _result


def sign_receipt(
    chain: Chain,
    key: SigningKey,
    contract: str,
    result: TaskResult,
    *,
    now: datetime | None = None,
) -> str:
    """Signs what came of `contract`, with the `key` of `chain`'s leaf. It signs an overspend or a
    downgrade too, since a worker must be able to admit one.
    """
    _result: str = _native.sign_receipt(now, chain, key, contract, result)
    return _result


def verify_receipt(
    receipt: str,
    contract: str,
    requester: RootId,
    worker: RootId,
    known: Sequence[Chain],
    *,
    now: datetime | None = None,
) -> Receipt:
    """Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
    downgrade. Both leaves must be current at `now`, given any newer `known` chains.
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


def check_artifact_path(path: str) -> None:
    """Checks that a host may create `path` under a directory of its own.

    This reads only the text. Do not follow symbolic links that the work may have left there.
    """
    _native.check_artifact_path(path)


def check_outbound_url(url: str) -> OutboundUrl:
    """Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
    `check_resolved` and dial one of those addresses. Start again for each redirect.
    """
    _result: OutboundUrl = _native.check_outbound_url(url)
    return _result


def check_resolved(addresses: Sequence[str]) -> None:
    """Checks the IP addresses that a name resolved to. One that is not public spoils them all, and
    the error's `position` says which.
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
