"""gate.md, "Wallet requests"."""

from collections.abc import Mapping

from . import approver_keys, confirming, consent, suite
from .address import WHITE_SPACE, parse_address
from .approver_keys import ApproverCertificate
from .canonical import Value, canonical, read_saved
from .certificate import Certificate
from .codec import DAY
from .commitment import Commitment, commitment_to_sign, make_commitment
from .documents import (
    Form,
    anything,
    array,
    boolean,
    hexadecimal,
    integer,
    members,
    root_id,
    string,
)
from .errors import require
from .identity import (
    LIFETIME,
    Chain,
    Root,
    complete,
    draft_leaf,
    draft_root,
    pem,
    read_certificates,
    read_issuer,
    start_of,
)


def _address(value: Value) -> str:
    return parse_address(string(value))


_ITEM: dict[str, Form] = {"leaf_key": hexadecimal(32), "nonce": hexadecimal(16)}
_STATEMENT: dict[str, Form] = {
    **_ITEM,
    "issued_at": integer,
    "terms": consent.Terms.read,
    "content": anything,
}
_NEGOTIATION: dict[str, Form] = {
    **dict.fromkeys(["peer", "name", "negotiation"], string),
    "turns": integer,
    "deadline": integer,
}
_PERMISSION: dict[str, Form] = {
    **dict.fromkeys(["peer", "budget", "isolation"], string),
    **dict.fromkeys(["capabilities", "resources", "upstreams"], array(string)),
    "until": integer,
}
REQUESTS: dict[str, dict[str, Form]] = {
    "root": {"name": string, "not_before": integer},
    "leaf": {
        "root_certificate": string,
        "leaf_key": hexadecimal(32),
        "address": _address,
        "not_before": integer,
        "not_after": integer,
        "outranks?": string,
    },
    "consent": {**_STATEMENT, "amends?": integer},
    "withdrawal": _STATEMENT,
    "confirmation": confirming.REQUEST,
    **approver_keys.REQUESTS,
    "action": {**_ITEM, "action": string, "details": anything},
}
_PAIR: dict[str, Form] = {
    "single_negotiation": boolean,
    "profiles": array(string),
    **dict.fromkeys(["peer", "name", "address", "by", "known", "scope", "note"], string),
    "fingerprint": string,
}
_SETTLE: dict[str, Form] = {**_PAIR, "since": integer, "other_since": integer}
ACTIONS: dict[str, dict[str, Form]] = {
    "pair": _PAIR,
    "settle": _SETTLE,
    **dict.fromkeys(["succeed", "claim"], _SETTLE | {"former": string, "blocked": boolean}),
    "share": {
        **dict.fromkeys(["peer", "service", "address"], string),
        **dict.fromkeys(["methods", "paths"], array(string)),
    },
    "delete_history": {"peer": string, "tasks": integer, "agreements": integer},
    "delete_all_history": {"tasks": integer, "agreements": integer},
    "move": dict.fromkeys(["peer", "name", "from", "to"], string),
    "negotiate": {
        **_NEGOTIATION,
        **dict.fromkeys(["goal", "criteria", "discretion"], string),
        "root_required": boolean,
        "least?": string,
    },
    "raise": _NEGOTIATION,
    "grant": {
        **dict.fromkeys(["holder", "budget", "uses"], string),
        **dict.fromkeys(["capabilities", "resources"], array(string)),
        "until": integer,
        "passes?": integer,
    },
    "leave_grant": {"grant": string},
    "standing_permission": _PERMISSION,
    "requester_permission": _PERMISSION,
    "unblock": {"peer": string},
    "name": {"peer": string, "name": string},
    "import": {
        **dict.fromkeys(["from", "policy", "holds", "fingerprint"], string),
        **dict.fromkeys(["contacts", "blocked", "queued"], array(string)),
    },
    "policy": {
        **dict.fromkeys(["root_only", "auto_accept_moves", "accept_requests"], boolean),
        **dict.fromkeys(["guest_burst", "guest_refill_ms"], integer),
    },
    "permissions": {
        "peer": string,
        **dict.fromkeys(["messages", "artifacts", "agreements", "tasks"], boolean),
        **dict.fromkeys(["burst", "refill_ms"], integer),
    },
}


def root_request(now: int, root: Root, name: str) -> str:
    fields = {"name": name.strip(WHITE_SPACE), "not_before": start_of(now)}
    return _checked(now, root, {"type": "root", **fields})


def leaf_request(
    now: int, root_certificate: str, leaf_key: bytes, address: str, previous: Chain | None = None
) -> str:
    issuer = _issuer(root_certificate)
    if previous:
        require(previous.root.key == issuer.key, "wrong_root")
        require(previous.leaf.key != leaf_key, "key_reused")
    start = start_of(now, previous)
    fields = {
        "root_certificate": pem(issuer.der()),
        "leaf_key": leaf_key.hex(),
        "address": address,
        "not_before": start,
        "not_after": start + LIFETIME,
    }
    if previous and start <= previous.leaf.rank:
        fields["outranks"] = str(previous)
    return _checked(now, Root(issuer.key), {"type": "leaf", **fields})


def bytes_to_sign(
    now: int, root: Root, request: str, approver: ApproverCertificate | None = None
) -> bytes:
    """For the root, or for `approver` where one may answer."""
    fields = read_request(request)
    require(fields["root"] == root, "wrong_root")
    if fields["type"] == "confirmation":
        return confirming.Tree(fields).to_sign
    if fields["type"] in approver_keys.REQUESTS:
        return approver_keys.to_sign(now, fields)
    if fields["type"] == "action":
        content = canonical({"action": fields["action"], "details": fields["details"]})
        bound = fields["leaf_key"] + fields["nonce"] + suite.sha256(content)
        return suite.labelled(
            "gate", suite.sha256(bound + b"approve" + (approver.id if approver else b""))
        )
    if fields["type"] in ("consent", "withdrawal"):
        at, terms, content = fields["issued_at"], fields["terms"], fields["content"]
        about = at, root, terms, content, fields["leaf_key"], fields["nonce"]
        if fields["type"] == "withdrawal":
            return consent.root_withdrawal(*about, approver)
        return consent.root_approval(*about, fields["amends"], approver)
    require(fields["type"] == "root" or fields["not_before"] <= now + DAY, "leaf_not_yet_valid")
    return _draft(fields).tbs()


def sign(now: int, key: bytes, request: str) -> bytes:
    return suite.sign(key, bytes_to_sign(now, Root(suite.public_key(key)), request))


def root_certificate(request: str, signature: bytes) -> str:
    fields = read_request(request)
    require(fields["type"] == "root", "malformed")
    return pem(complete(_draft(fields), fields["root"], signature).der())


def chain(request: str, signature: bytes) -> Chain:
    fields = read_request(request)
    require(fields["type"] == "leaf", "malformed")
    leaf = complete(_draft(fields), fields["root"], signature)
    return Chain(leaf, _issuer(fields["root_certificate"]))


class Wallet:
    """A root in memory."""

    def __init__(self, now: int, key: bytes, name: str) -> None:
        self.key = key
        request = root_request(now, self.root(), name)
        self.certificate = root_certificate(request, self.sign(now, request))

    def root(self) -> Root:
        return Root(suite.public_key(self.key))

    def issue(
        self, now: int, leaf_key: bytes, address: str, previous: Chain | None = None
    ) -> Chain:
        request = leaf_request(now, self.certificate, leaf_key, address, previous)
        return chain(request, self.sign(now, request))

    def sign(self, now: int, request: str) -> bytes:
        return sign(now, self.key, request)

    def commitment(self, phrase: str, recovered_at: int | None = None) -> Commitment:
        signature = suite.sign(self.key, commitment_to_sign(phrase, self.root(), recovered_at))
        return make_commitment(phrase, self.root(), signature, recovered_at)


def _checked(now: int, root: Root, fields: Mapping[str, Value]) -> str:
    request = canonical({"root": str(root), **fields}).decode()
    bytes_to_sign(now, root, request)
    return request


def read_request(request: str) -> dict[str, Value]:
    value = read_saved(request.encode(), wrapper=True)
    require(isinstance(value, dict) and value.get("type") in list(REQUESTS), "malformed")
    forms = {"type": string, "root": root_id, **REQUESTS[value["type"]]}
    fields = members(value, forms)
    if fields["type"] == "action":
        require(fields["action"] in ACTIONS, "malformed")
        members(fields["details"], ACTIONS[fields["action"]])
    return fields


def _draft(fields: dict[str, Value]) -> Certificate:
    start = fields["not_before"]
    if fields["type"] == "root":
        return draft_root(fields["root"], fields["name"], start)
    issuer = _issuer(fields["root_certificate"])
    require(issuer.key == fields["root"].key, "wrong_root")
    end = fields["not_after"]
    leaf = draft_leaf(issuer, fields["leaf_key"], fields["address"], start, end)
    if fields["outranks"] is None:
        return leaf
    previous = Chain.parse(fields["outranks"])
    require(previous.root == fields["root"], "wrong_root")
    require(previous.leaf.rank >= start, "invalid_argument")
    return leaf.outranking(previous.leaf.rank)


def _issuer(file: str) -> Certificate:
    certificates = read_certificates(file.encode())
    require(len(certificates) == 1, "chain_length")
    return read_issuer(certificates[0])
