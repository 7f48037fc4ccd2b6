"""consent.md: terms, statements and records."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from .canonical import Value, canonical, parse, read_saved, read_wire
from .confirmation import APPROVAL, check_proof, unproved
from .documents import (
    Document,
    Form,
    anything,
    array,
    boolean,
    hexadecimal,
    integer,
    members,
    read_base64,
    root_id,
    sign_document,
    signing_input,
    string,
    to_x5c,
    trimmed,
    x5c,
)
from .errors import Refused, at_position, require
from .identity import Chain, Root, read_issuer
from .suite import public_key, sha256

FORMAT = "handfast-consent/1"
ROOT_APPROVAL = "handfast-root-approval+jws"
FIRM_APPROVAL = "handfast-root-approval-2+jws"
HOST_APPROVAL = "handfast-host-approval+jws"
ROOT_WITHDRAWAL = "handfast-root-withdrawal+jws"
WITHDRAWAL = "handfast-withdrawal+jws"

_HASH = hexadecimal(32)
_TERMS: dict[str, Form] = {
    "context": string,
    "kind": string,
    "version": integer,
    "roots": array(root_id),
    "root_required": boolean,
}
_SUBJECT: dict[str, Form] = {**_TERMS, "roots": _HASH, "content": _HASH}
_ITEM: dict[str, Form] = {"leaf": hexadecimal(32), "nonce": hexadecimal(16)}
APPROVALS: dict[str, dict[str, Form]] = {
    FIRM_APPROVAL: {**_SUBJECT, **_ITEM, "amends?": integer},
    ROOT_APPROVAL: {**_SUBJECT, **_ITEM},
    HOST_APPROVAL: {**_SUBJECT, "chain": x5c},
}
WITHDRAWALS: dict[str, dict[str, Form]] = {
    ROOT_WITHDRAWAL: {"context": string, "version": integer, "consent": _HASH, **_ITEM},
    WITHDRAWAL: {"context": string, "version": integer, "chain": x5c},
}
_NAME: dict[str, Form] = {"certificate": string, "name": string}
_BRIEF: dict[str, Form] = {
    **dict.fromkeys(["goal", "criteria", "discretion"], string),
    **dict.fromkeys(["turns", "deadline"], integer),
    "root_required": boolean,
}
_MISMATCHES = {
    "context": "wrong_context",
    "kind": "wrong_kind",
    "version": "wrong_version",
    "roots": "wrong_people",
    "root_required": "wrong_root_demand",
    "content": "wrong_content",
}


def digest(value: Value) -> bytes:
    return sha256(canonical(value))


@dataclass(frozen=True)
class Terms:
    context: str
    kind: str
    version: int
    roots: Sequence[Root]
    root_required: bool = False

    @property
    def is_plain(self) -> bool:
        """An agent's own agreement, and no negotiation's or task's."""
        return self.context.startswith("agreement/")

    def json(self) -> dict[str, Value]:
        context, kind, roots = self.context.encode(), self.kind.encode(), self.roots
        require(1 <= len(context) <= 256 and 1 <= len(kind) <= 64, "invalid_terms")
        require(2 <= len(set(roots)) == len(roots) <= 64 and self.version < 2**53, "invalid_terms")
        return vars(self) | {"roots": sorted(map(str, roots))}

    def subject(self, content: Value) -> dict[str, Value]:
        terms = self.json()
        return terms | {"roots": digest(terms["roots"]).hex(), "content": digest(content).hex()}

    @staticmethod
    def read(value: Value) -> "Terms":
        terms = Terms(**members(value, _TERMS))
        require(terms.json() == value, "invalid_terms")
        return terms


def _check_amends(claims: dict[str, Value]) -> None:
    require(claims.get("amends") is None or claims["amends"] < claims["version"], "malformed")


@dataclass(frozen=True)
class Statement:
    root: Root
    chain: Chain | None
    claims: dict[str, Value]
    firm: bool = False

    @staticmethod
    def open(text: str, kinds: dict[str, dict[str, Form]]) -> "Statement":
        document = Document.read(text, *kinds)
        kind = document.header["typ"]
        found = document.members({"iss": root_id, "at": integer, **kinds[kind]}, _check_amends)
        root, chain = found["iss"], found.get("chain")
        document.verify(chain.leaf.key if chain else root.key)
        require(not chain or chain.root == root, "wrong_root")
        return Statement(root, chain, document.claims, kind == FIRM_APPROVAL)

    @property
    def approves(self) -> bool:
        return "content" in self.claims

    def follows(self, terms: Terms) -> bool:
        """Whether this is a later approval."""
        same = "context", "kind", "root_required"
        return (
            self.approves
            and self.claims["version"] > terms.version
            and self.claims["roots"] == digest(terms.json()["roots"]).hex()
            and all(self.claims[name] == getattr(terms, name) for name in same)
        )

    def takes_back(self, terms: Terms) -> bool:
        return self.firm and self.follows(terms) and self.claims.get("amends", -1) < terms.version

    def check_approval(
        self, now: int, terms: Terms, content: Value, known: Sequence[Chain]
    ) -> None:
        self.check_subject(terms, content)
        self.check_current(now, known)

    def check_subject(self, terms: Terms, content: Value) -> None:
        subject = terms.subject(content)
        for name, code in _MISMATCHES.items():
            require(self.claims[name] == subject[name], code)
        require(self.root in terms.roots, "not_a_party")
        require(not (self.chain and terms.root_required), "host_asserted")

    def check_lasting(
        self, now: int, known: Sequence[Chain], text: str, kind: int, about: bytes
    ) -> None:
        """For a verifier, which takes a proof in `text` in place of a current leaf."""
        if "~" in text:
            require(self.chain, "malformed")
            return check_proof(trimmed(text), self.root, kind, about)
        try:
            return self.check_current(now, known)
        except Refused as refusal:
            require(refusal.code not in ("leaf_expired", "leaf_superseded"), "unconfirmed")
            raise

    def check_current(self, now: int, known: Sequence[Chain]) -> None:
        if self.chain:
            self.chain.pin.check_dates(now)
            rivals = [chain.pin for chain in known if chain.root == self.root]
            for pin in sorted(rivals, key=lambda pin: -pin.order):
                pin.compare(self.chain.pin)


@dataclass(frozen=True)
class ExpectedConsent:
    roots: Sequence[Root]
    context: str
    kind: str | None = None
    version: int | None = None
    content: str | None = None
    chains: Sequence[Chain] = ()
    root_required: bool = False
    least: str | None = None


@dataclass(frozen=True)
class Approver:
    root: Root
    signed_by: str
    at: int
    firm: bool = False
    strength: str = "host"
    name: str | None = None


@dataclass(frozen=True)
class Consent:
    terms: Terms
    content: str
    approvers: list[Approver]
    withdrawals: Sequence[str] = field(default_factory=list)
    brief: str | None = None

    def standing(self, known: Sequence[str]) -> dict[str, Value]:
        terms, firm = self.terms, {one.root for one in self.approvers if one.firm}
        name = digest(terms.subject(parse(self.content))).hex()
        voiding: list[Statement] = []
        contesting: set[Root] = set()
        later: dict[tuple[int, str], list[Statement]] = {}
        for one in (_open_all(self.withdrawals) | _open_all(known)).values():
            version = one.claims["version"]
            if one.claims["context"] != terms.context or one.root not in terms.roots:
                continue
            if one.follows(terms):
                later.setdefault((version, one.claims["content"]), []).append(one)
                voiding += [one] * one.takes_back(terms)
            elif not one.approves and version == terms.version:
                if one.chain and one.root in firm:
                    contesting.add(one.root)
                elif one.claims.get("consent", name) == name:
                    voiding.append(one)
        replacing = []
        for (version, _), approvals in later.items():
            if {one.root for one in approvals} == set(terms.roots):
                weaker = firm - {one.root for one in approvals if one.firm}
                contesting |= weaker
                replacing += [] if weaker else [version]
        return {
            "stands": not voiding and not replacing,
            "withdrawals": [self._as_withdrawal(one) for one in voiding],
            "replaced_by": min(replacing, default=None),
            "contested_by": sorted(contesting),
        }

    def _as_withdrawal(self, one: Statement) -> dict[str, Value]:
        return {
            "root": one.root,
            "context": self.terms.context,
            "version": self.terms.version,
            "at": one.claims["at"],
            "chain": one.chain,
            "consent": one.claims.get("consent"),
        }


def _open_all(texts: Sequence[str]) -> dict[str, Statement]:
    opened = {}
    for position, text in enumerate(map(trimmed, texts), 1):
        with at_position(position):
            opened[text] = Statement.open(text, APPROVALS | WITHDRAWALS)
    return opened


def root_approval(
    at: int,
    root: Root,
    terms: Terms,
    content: Value,
    leaf: bytes,
    nonce: bytes,
    amends: int | None = None,
) -> bytes:
    """The bytes that the root signs."""
    claims = terms.subject(content) | ({} if amends is None else {"amends": amends})
    require(root in terms.roots, "not_a_party")
    _check_amends(claims)
    return signing_input(FIRM_APPROVAL, _at_gate(at, root, leaf, nonce) | claims)


def root_withdrawal(
    at: int, root: Root, terms: Terms, content: Value, leaf: bytes, nonce: bytes
) -> bytes:
    name = digest(terms.subject(content)).hex()
    require(root in terms.roots, "not_a_party")
    claims = {"context": terms.context, "version": terms.version, "consent": name}
    return signing_input(ROOT_WITHDRAWAL, _at_gate(at, root, leaf, nonce) | claims)


def _at_gate(at: int, root: Root, leaf: bytes, nonce: bytes) -> dict[str, Value]:
    return {"iss": str(root), "at": at, "leaf": leaf.hex(), "nonce": nonce.hex()}


def host_approval(now: int, chain: Chain, key: bytes, terms: Terms, content: Value) -> str:
    subject = terms.subject(content)
    require(chain.root in terms.roots, "not_a_party")
    require(not terms.root_required, "host_asserted")
    return host_document(now, chain, key, HOST_APPROVAL, subject)


def withdrawal(now: int, chain: Chain, key: bytes, context: str, version: int) -> str:
    return by_leaf(now, chain, key, WITHDRAWAL, {"context": context, "version": version})


def host_document(now: int, chain: Chain, key: bytes, kind: str, claims: dict[str, Value]) -> str:
    chain.pin.check_dates(now)
    require(public_key(key) == chain.leaf.key, "invalid_argument")
    return by_leaf(now, chain, key, kind, claims)


def by_leaf(now: int, chain: Chain, key: bytes, kind: str, claims: dict[str, Value]) -> str:
    common = {"iss": str(chain.root), "at": now, "chain": to_x5c(chain)}
    return sign_document(key, kind, common | claims)


def record(terms: Terms, content: Value, approvals: Sequence[str], **optional: Value) -> str:
    ordered = sorted(
        approvals, key=lambda text: str(Statement.open(unproved(text), APPROVALS).root)
    )
    return unsorted_record(terms, content, ordered, **optional)


def unsorted_record(
    terms: Terms, content: Value, approvals: Sequence[str], **optional: Value
) -> str:
    fields = {"format": FORMAT, "terms": terms.json(), "content": content, "approvals": approvals}
    return canonical(fields | {name: given for name, given in optional.items() if given}).decode()


def name_entry(chain: Chain) -> dict[str, str]:
    return {"certificate": to_x5c(chain)[1], "name": chain.issuer.subject}


def read_record(saved: bytes) -> dict[str, Value]:
    value = read_saved(saved, wrapper=True)
    require(isinstance(value, dict), "malformed")
    require(string(value.get("format")) == FORMAT, "unsupported_version")
    forms: dict[str, Form] = {"format": string, "terms": Terms.read, "content": anything}
    forms |= {"approvals": array(string), "withdrawals?": array(string)}
    forms |= {
        "names?": array(partial(members, forms=_NAME)),
        "brief?": partial(members, forms=_BRIEF),
    }
    found = members(value, forms)
    return found | {"content": read_wire(canonical(found["content"]))}


def verify(now: int, saved: bytes, expected: ExpectedConsent) -> Consent:
    wanted = Terms(expected.context, "any", 0, expected.roots).json()
    found = read_record(saved)
    terms, content = found["terms"], found["content"]
    require(terms.json()["roots"] == wanted["roots"], "unexpected_roots")
    require(terms.context == expected.context, "wrong_context")
    require(expected.kind in (None, terms.kind), "wrong_kind")
    require(expected.version in (None, terms.version), "wrong_version")
    require(expected.content in (None, canonical(content).decode()), "wrong_content")
    approvers: dict[Root, Approver] = {}
    for position, text in enumerate(found["approvals"], 1):
        with at_position(position):
            approval = Statement.open(unproved(text), APPROVALS)
            approval.check_subject(terms, content)
            approval.check_lasting(
                now, expected.chains, text, APPROVAL, digest(terms.subject(content))
            )
            strength = "confirmed" if "~" in text else "host" if approval.chain else "person"
            least = "person" if expected.root_required else expected.least
            require(least != "person" or strength == "person", "host_asserted")
            require(least != "confirmed" or strength != "host", "unconfirmed")
            require(approval.root not in approvers, "duplicate_approval")
        signer = "host" if approval.chain else "root"
        approvers[approval.root] = Approver(
            approval.root, signer, approval.claims["at"], approval.firm, strength
        )
    for position, root in enumerate(terms.roots, 1):
        require(root in approvers, "missing_approval", position=position)
    _open_all(withdrawals := found["withdrawals"] or [])
    names, brief = _read_names(terms, found["names"] or []), found["brief"]
    bound = f"negotiation/(.*/)?{digest(brief).hex()}"
    require(brief is None or re.fullmatch(bound, terms.context, re.DOTALL), "wrong_brief")
    ordered = [replace(approvers[root], name=names.get(root)) for root in terms.roots]
    shown = canonical(brief).decode() if brief else None
    return Consent(terms, canonical(content).decode(), ordered, withdrawals, shown)


def _read_names(terms: Terms, entries: list[dict[str, str]]) -> dict[Root, str]:
    names: dict[Root, str] = {}
    for entry in entries:
        certificate = read_issuer(read_base64(entry["certificate"]))
        root = Root(certificate.key)
        require(root in terms.roots and all(root > before for before in names), "wrong_name")
        require(entry["name"] == certificate.subject, "wrong_name")
        names[root] = certificate.subject
    return names
