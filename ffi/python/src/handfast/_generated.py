# Generated from the core's source by `make generate`. Do not edit.
# fmt: off
# ruff: noqa: F401

import builtins
from collections.abc import Sequence
from dataclasses import field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NewType, Self, TypeAlias

from . import _native
from ._support import Bytes, Handle, Untrusted, choice, record

__all__ = [
    "Address",
    "Approver",
    "AuditHead",
    "AuditOptions",
    "AuditSummary",
    "AuditVerifier",
    "Chain",
    "Consent",
    "ConsentRef",
    "Details",
    "Digest",
    "ErrorCode",
    "ExpectedConsent",
    "Json",
    "LoggedConsent",
    "Pin",
    "PublicKey",
    "ReconcileVerdict",
    "Reconciled",
    "Remedy",
    "RootCertificate",
    "RootId",
    "SignedBy",
    "SigningKey",
    "Standing",
    "Subject",
    "Succession",
    "Terms",
    "Withdrawal",
    "canonical_json",
    "chain_leaf_der",
    "chain_name",
    "chain_pin",
    "chain_root_certificate",
    "chain_root_der",
    "compare_pins",
    "consent_record",
    "consent_standing",
    "consent_subject",
    "digest",
    "json_changed_paths",
    "json_changes_for_person",
    "json_digest",
    "json_for_model",
    "json_for_person",
    "parse_address",
    "passkey_salt",
    "public_key",
    "read_certificates",
    "reconcile_audits",
    "require_public_address",
    "root_public_key",
    "sign_approval",
    "sign_withdrawal",
    "strict_json",
    "subject_id",
    "untrusted_for_model",
    "untrusted_for_person",
    "verify_chain",
    "verify_consent",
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
        result: AuditSummary = _native.audit_verifier_finish(self._handle)
        return result


def public_key(signing_key: SigningKey) -> PublicKey:
    """The public half."""
    result: PublicKey = _native.public_key(signing_key)
    return result


def verify_signature(public_key: PublicKey, message: Bytes, signature: Bytes) -> None:
    """Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`."""
    _native.verify_signature(public_key, message, signature)


def digest(bytes: Bytes) -> Digest:
    """The hash of `bytes`."""
    result: Digest = _native.digest(bytes)
    return result


def untrusted_for_model(untrusted: Untrusted) -> str:
    """The text as a JSON string between tags that it cannot close."""
    result: str = _native.untrusted_for_model(untrusted)
    return result


def untrusted_for_person(untrusted: Untrusted) -> str:
    """The text on one line, with invisible characters and invalid UTF-8 written as escapes."""
    result: str = _native.untrusted_for_person(untrusted)
    return result


def canonical_json(bytes: Bytes) -> Json:
    """Reads JSON as a person may have saved it, refusing whatever two parsers could read
    differently: a repeated key, a lone surrogate, an integer that a double would change.
    """
    result: Json = _native.canonical_json(bytes)
    return result


def strict_json(bytes: Bytes) -> Json:
    """Reads JSON that must be canonical already, as it is on the wire."""
    result: Json = _native.strict_json(bytes)
    return result


def json_digest(json: Json) -> Digest:
    """The hash of the canonical text."""
    result: Digest = _native.json_digest(json)
    return result


def json_for_model(json: Json) -> str:
    """The value between tags that it cannot close."""
    result: str = _native.json_for_model(json)
    return result


def json_for_person(json: Json) -> str:
    """The value indented, with invisible characters written as escapes."""
    result: str = _native.json_for_person(json)
    return result


def json_changed_paths(json: Json, other: Json) -> tuple[str, ...]:
    """JSON Pointers to what differs in `other`: at most 256, since a container with more changes
    is named as a whole. They hold keys from both values, so they are as untrusted as those.
    """
    result: tuple[str, ...] = _native.json_changed_paths(json, other)
    return result


def json_changes_for_person(json: Json, newer: Json) -> str:
    """What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does."""
    result: str = _native.json_changes_for_person(json, newer)
    return result


def root_public_key(root_id: RootId) -> PublicKey:
    """The key that verifies what this person signed."""
    result: PublicKey = _native.root_public_key(root_id)
    return result


def parse_address(text: str) -> Address:
    """Checks the text of `Address` and gives its normal form."""
    result: Address = _native.parse_address(text)
    return result


def require_public_address(address: Address) -> None:
    """Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.

    This resolves no name. Whoever dials must also check the result with `is_public_ip`.
    """
    _native.require_public_address(address)


def passkey_salt() -> bytes:
    """The input to give WebAuthn's `prf` extension, as `eval.first`."""
    result: bytes = _native.passkey_salt()
    return result


def read_certificates(file: Bytes) -> tuple[bytes, ...]:
    """The certificates in a file, not yet validated: one in DER, or any number of PEM blocks."""
    result: tuple[bytes, ...] = _native.read_certificates(file)
    return result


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
    result: Chain = _native.verify_chain(now, certificates, root, address)
    return result


def chain_pin(chain: Chain) -> Pin:
    """What to remember of this leaf."""
    result: Pin = _native.chain_pin(chain)
    return result


def chain_name(chain: Chain) -> str:
    """The name in the root certificate. Its holder chose it, so treat it as untrusted text."""
    result: str = _native.chain_name(chain)
    return result


def chain_leaf_der(chain: Chain) -> bytes:
    """The leaf certificate's bytes."""
    result: bytes = _native.chain_leaf_der(chain)
    return result


def chain_root_der(chain: Chain) -> bytes:
    """The root certificate's bytes."""
    result: bytes = _native.chain_root_der(chain)
    return result


def chain_root_certificate(chain: Chain) -> RootCertificate:
    """The root certificate, under which the next leaf is issued."""
    result: RootCertificate = _native.chain_root_certificate(chain)
    return result


def compare_pins(pin: Pin, presented: Pin) -> Succession:
    """Ranks a presented leaf against this one, or refuses it with `wrong_root`,
    `leaf_superseded` or `leaf_conflict`.
    """
    result: Succession = _native.compare_pins(pin, presented)
    return result


def consent_subject(content: Json, *, terms: Terms | None = None) -> Subject:
    """What each person signs to approve `content` under these terms."""
    result: Subject = _native.consent_subject(terms, content)
    return result


def subject_id(subject: Subject) -> Digest:
    """The consent id: one hash of the terms and the content."""
    result: Digest = _native.subject_id(subject)
    return result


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
    result: str = _native.sign_approval(now, chain, key, terms, content)
    return result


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
    result: str = _native.sign_withdrawal(now, chain, key, context, version)
    return result


def consent_record(
    content: Json,
    approvals: Sequence[str],
    *,
    now: datetime | None = None,
    terms: Terms | None = None,
) -> str:
    """Gathers everyone's approvals, in any order, into a record that verifies at `now`."""
    result: str = _native.consent_record(now, terms, content, approvals)
    return result


def verify_consent(
    record: str,
    *,
    now: datetime | None = None,
    expected: ExpectedConsent | None = None,
) -> Consent:
    """Verifies a record offline. Host-asserted approvals are judged at `now`."""
    result: Consent = _native.verify_consent(now, record, expected)
    return result


def consent_standing(consent: Consent, withdrawals: Sequence[str]) -> Standing:
    """Weighs withdrawals against a verified consent. One about something else has no effect, and one
    that does not verify is an error. Each may be as it was saved, with white space around it.
    """
    result: Standing = _native.consent_standing(consent, withdrawals)
    return result


def reconcile_audits(first: AuditSummary, second: AuditSummary) -> tuple[Reconciled, ...]:
    """Compares two logs, each of which was verified with `shared_with` set to the other's owner."""
    result: tuple[Reconciled, ...] = _native.reconcile_audits(first, second)
    return result
