"""audit.md."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import confirmation
from .canonical import Value, canonical, read_saved
from .consent import Statement, by_leaf
from .documents import (
    Form,
    array,
    hexadecimal,
    integer,
    members,
    one_of,
    root_id,
    string,
    trimmed,
    x5c,
)
from .errors import Refused, at_position, require
from .identity import Chain, Root
from .suite import sha256

CHECKPOINT = "handfast-checkpoint+jws"

_HASH = hexadecimal(32)
CHECKPOINT_FORMS: dict[str, dict[str, Form]] = {
    CHECKPOINT: {"chain": x5c, "count": integer, "hash": _HASH}
}


def _consent(value: Value) -> dict[str, Value]:
    return members(value, {"context": _HASH, "version": integer, "id": _HASH})


ACTS: dict[str, dict[str, Form]] = {
    "pairing": {"peer": root_id},
    "decision": {"subject": _HASH, "decision": one_of("code", "root", "approver", "declined")},
    "proposal": {"by": root_id, "consent": _consent},
    "approval": {
        "by": root_id,
        "consent": _consent,
        "signed_by": one_of("root", "approver", "host"),
    },
    "withdrawal": {"by": root_id, "context": _HASH, "version": integer},
    "agreement": {"consent": _consent, "roots": array(root_id)},
    "grant": {"grant": _HASH, "peer?": root_id},
    "passing": dict.fromkeys(["grant", "link", "holder"], _HASH),
    "admission": dict.fromkeys(["grant", "link", "capability", "resource", "holder"], _HASH),
    "task": {"peer": root_id, "document": _HASH},
    "revocation": {"peer?": root_id, "grant?": _HASH},
    "renewal": {"root": root_id, "leaf": _HASH},
    "move": {"root": root_id, "leaf": _HASH},
    "succession": {"root": root_id, "former": root_id},
    "share": {"peer": root_id, "service": _HASH},
    "unshare": {"peer": root_id, "service": _HASH},
    "request": {"peer": root_id, "service": _HASH, "line": _HASH},
    "restore": {},
}


@dataclass(frozen=True)
class Head:
    count: int
    hash: bytes

    @staticmethod
    def first(root: Root) -> "Head":
        return Head(0, sha256(b"handfast/1 audit" + root.key))

    def append(self, at: int, act: Value) -> tuple["Head", str]:
        """The next head, and the entry's line."""
        body = {"act": act, "at": at, "seq": self.count + 1}
        digest = sha256(self.hash + canonical(body))
        return Head(self.count + 1, digest), canonical(body | {"hash": digest.hex()}).decode()

    def checkpoint(self, now: int, chain: Chain, key: bytes) -> str:
        return by_leaf(now, chain, key, CHECKPOINT, {"count": self.count, "hash": self.hash.hex()})


@dataclass(frozen=True)
class Options:
    checkpoint: str | None = None
    chains: Sequence[Chain] = ()
    shared_with: Root | None = None
    allow_unsigned: bool = False


@dataclass
class Logged:
    consent: dict[str, Value]
    withdrawn: bool = False


@dataclass
class Summary:
    root: Root
    head: Head
    signed_entries: int
    consents: list[Logged]
    shared_with: Root | None = None


class Verifier:
    def __init__(self, now: int, root: Root, options: Options) -> None:
        self.root = root
        self.other = options.shared_with
        self.head = self.signed = Head.first(root)
        self.shared: dict[tuple[bytes, int], Logged] = {}
        self.line = b""
        self.error: Refused | None = None
        self.allow_unsigned = options.allow_unsigned
        require(options.checkpoint is not None or self.allow_unsigned, "audit_unsigned")
        if options.checkpoint is not None:
            text = trimmed(options.checkpoint)
            statement = Statement.open(confirmation.unproved(text), CHECKPOINT_FORMS)
            require(statement.root == root, "wrong_root")
            statement.check_lasting(now, options.chains, text, confirmation.CHECKPOINT, root.key)
            self.signed = Head(statement.claims["count"], bytes.fromhex(statement.claims["hash"]))
            self._check_signed(self.head)

    def push(self, bytes: bytes) -> None:
        if self.error:
            raise self.error
        *lines, self.line = (self.line + bytes).replace(b"\r", b"\n").split(b"\n")
        try:
            for line in lines:
                with at_position(self.head.count + 1):
                    self._entry(line)
            require(len(self.line) <= 16384, "too_large", position=self.head.count + 1)
        except Refused as refusal:
            self.error = refusal
            raise

    def finish(self) -> Summary:
        self.push(b"\n")
        require(
            self.head.count >= self.signed.count, "audit_truncated", position=self.head.count + 1
        )
        consents = [self.shared[matter] for matter in sorted(self.shared)]
        return Summary(self.root, self.head, self.signed.count, consents, self.other)

    def _entry(self, line: bytes) -> None:
        require(len(line) <= 16384, "too_large")
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            return
        value = read_saved(line)
        entry = members(value, {"act": _act, "at": integer, "seq": integer, "hash": _HASH})
        head, _ = self.head.append(entry["at"], value["act"])
        require(entry["seq"] == head.count, "audit_out_of_order")
        require(entry["hash"] == head.hash, "audit_altered")
        self._check_signed(head)
        if head.count <= self.signed.count:
            self._collect(entry["act"])
        else:
            require(self.allow_unsigned, "audit_unsigned")
        self.head = head

    def _check_signed(self, head: Head) -> None:
        require(head.count != self.signed.count or head == self.signed, "audit_rewritten")

    def _collect(self, act: dict[str, Value]) -> None:
        if act["type"] == "agreement" and self.other in act["roots"]:
            logged = self.shared.setdefault(_matter(act["consent"]), Logged(act["consent"]))
            require(logged.consent == act["consent"], "audit_contradicts")
        elif act["type"] == "withdrawal" and _matter(act) in self.shared:
            self.shared[_matter(act)].withdrawn = True


def reconcile(first: Summary, second: Summary) -> list[dict[str, object]]:
    owners = second.root, first.root
    require((first.shared_with, second.shared_with) == owners, "invalid_argument")
    for log in first, second:
        require(log.signed_entries or not log.head.count, "audit_unsigned")
    one, other = ({_matter(item.consent): item for item in log.consents} for log in (first, second))
    return [
        {"context": key[0], "version": key[1], "verdict": _verdict(one.get(key), other.get(key))}
        for key in sorted(one | other)
    ]


def _verdict(one: Logged | None, other: Logged | None) -> str:
    if not one or not other:
        return "only_first" if one else "only_second"
    if one.consent != other.consent:
        return "conflict"
    return ("agreed", "withdrawn_in_one", "withdrawn")[one.withdrawn + other.withdrawn]


def _matter(fields: dict[str, Value]) -> tuple[bytes, int]:
    return fields["context"], fields["version"]


def _act(value: Value) -> dict[str, Value]:
    require(isinstance(value, dict) and value.get("type") in list(ACTS), "malformed")
    return members(value, {"type": string, **ACTS[value["type"]]})
