"""consent.md: terms, statements and records."""

import re
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from .approver_keys import ApproverCertificate, ApproverList
from .canonical import Value, canonical, parse, read_saved, read_wire
from .certificate import Certificate
from .codec import Reader
from .confirmation import (
    APPROVAL,
    APPROVER_APPROVAL,
    APPROVER_WITHDRAWAL,
    WITHDRAWN,
    check_proof,
    hash_of,
    unproved,
)
from .documents import (
    Document,
    Form,
    anything,
    array,
    boolean,
    hexadecimal,
    integer,
    members,
    one_of,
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
from .retirements import Retirements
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
    "least?": one_of("person"),
}
_SUBJECT: dict[str, Form] = {**_TERMS, "roots": _HASH, "content": _HASH}
_ITEM: dict[str, Form] = {"leaf": hexadecimal(32), "nonce": hexadecimal(16)}
_FIRM: dict[str, Form] = {**_SUBJECT, **_ITEM, "amends?": integer}
_TAKEN_BACK: dict[str, Form] = {"context": string, "version": integer, "consent": _HASH, **_ITEM}
APPROVALS: dict[str, dict[str, Form]] = {
    FIRM_APPROVAL: _FIRM,
    APPROVER_APPROVAL: {**_FIRM, "approver": ApproverCertificate.open},
    ROOT_APPROVAL: {**_SUBJECT, **_ITEM},
    HOST_APPROVAL: {**_SUBJECT, "chain": x5c},
}
WITHDRAWALS: dict[str, dict[str, Form]] = {
    ROOT_WITHDRAWAL: _TAKEN_BACK,
    APPROVER_WITHDRAWAL: {**_TAKEN_BACK, "approver": ApproverCertificate.open},
    WITHDRAWAL: {"context": string, "version": integer, "chain": x5c},
}
_NAME: dict[str, Form] = {"certificate": string, "name": string}
_BRIEF: dict[str, Form] = {
    **dict.fromkeys(["goal", "criteria", "discretion"], string),
    **dict.fromkeys(["turns", "deadline"], integer),
    "root_required": boolean,
    "least?": one_of("person"),
}
_MISMATCHES = {
    "context": "wrong_context",
    "kind": "wrong_kind",
    "version": "wrong_version",
    "roots": "wrong_people",
    "root_required": "wrong_root_demand",
    "least": "wrong_root_demand",
    "content": "wrong_content",
}


def digest(value: Value) -> bytes:
    return sha256(canonical(value))


DEMANDS: list[tuple[bool, str | None]] = [(False, None), (True, None), (False, "person")]
"""`root_required` and `least`, by the byte `demand`."""


def demand_of(root_required: bool, least: str | None) -> int:
    """From what a caller gave."""
    require(root_required or least != "confirmed", "invalid_terms")
    return 1 if root_required else 2 if least == "person" else 0


def read_demand(reader: Reader) -> tuple[bool, str | None]:
    require((demand := reader.u8()) < len(DEMANDS), "malformed")
    return DEMANDS[demand]


def with_demand(fields: dict[str, Value]) -> dict[str, Value]:
    """Terms or a brief as JSON, which has `least` only where that adds something."""
    has_least = demand_of(fields["root_required"], fields["least"]) == 2
    return {name: value for name, value in fields.items() if name != "least" or has_least}


@dataclass(frozen=True)
class Terms:
    context: str
    kind: str
    version: int
    roots: Sequence[Root]
    root_required: bool = False
    least: str | None = None

    @property
    def demand(self) -> int:
        return demand_of(self.root_required, self.least)

    @property
    def is_plain(self) -> bool:
        """An agent's own agreement, and no negotiation's or task's."""
        return self.context.startswith("agreement/")

    @property
    def is_task(self) -> bool:
        return self.context.startswith("task/")

    def json(self) -> dict[str, Value]:
        context, kind, roots = self.context.encode(), self.kind.encode(), self.roots
        require(1 <= len(context) <= 256 and 1 <= len(kind) <= 64, "invalid_terms")
        require(2 <= len(set(roots)) == len(roots) <= 64 and self.version < 2**53, "invalid_terms")
        return with_demand(vars(self)) | {"roots": sorted(map(str, roots))}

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
    certificate: ApproverCertificate | None = None

    @staticmethod
    def open(text: str, kinds: dict[str, dict[str, Form]]) -> "Statement":
        document = Document.read(text, *kinds)
        kind = document.header["typ"]
        found = document.members({"iss": root_id, "at": integer, **kinds[kind]}, _check_amends)
        root, chain = found["iss"], found.get("chain")
        if certificate := found.get("approver"):
            is_assertion = document.header["alg"] == "WebAuthn"
            require(is_assertion == bool(certificate.key.origin), "malformed")
            certificate.key.verify(document.signed, document.signature)
            require(certificate.root == root, "wrong_root")
            require(not found.get("root_required"), "root_required")
        else:
            document.verify(chain.leaf.key if chain else root.key)
            require(not chain or chain.root == root, "wrong_root")
        firm = kind in (FIRM_APPROVAL, APPROVER_APPROVAL)
        return Statement(root, chain, document.claims, firm, certificate)

    @property
    def signed_by(self) -> str:
        return "host" if self.chain else "approver" if self.certificate else "root"

    @property
    def entry(self) -> tuple[int, bytes]:
        """Its `kind`, and the consent id that it is about. A host's withdrawal has neither."""
        if not self.approves:
            return WITHDRAWN, bytes.fromhex(self.claims["consent"])
        return APPROVAL, digest({name: v for name, v in self.claims.items() if name in _MISMATCHES})

    def is_of(self, terms: Terms, content: Value) -> bool:
        return self.approves and self.entry[1] == digest(terms.subject(content))

    def is_retired(self, lists: Sequence[ApproverList]) -> bool:
        return bool(self.certificate and any(one.retires(self.certificate) for one in lists))

    @property
    def approves(self) -> bool:
        return "content" in self.claims

    def is_unconfirmed(self, retired: Retirements, confirmer: Root | None) -> bool:
        """Whether its key or its root is retired, and no proof makes up for that."""
        is_removed = self.is_retired(retired.lists) and not confirmer
        return is_removed or retired.is_unconfirmed(self.root, confirmer)

    def follows(self, terms: Terms) -> bool:
        """Whether this is a later approval."""
        same = "context", "kind", "root_required", "least"
        return (
            self.approves
            and self.claims["version"] > terms.version
            and self.claims["roots"] == digest(terms.json()["roots"]).hex()
            and all(self.claims.get(name) == terms.json().get(name) for name in same)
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
            require(self.claims.get(name) == subject.get(name), code)
        require(self.root in terms.roots, "not_a_party")
        require(not (self.chain and terms.demand), "host_asserted")

    def check_lasting(
        self, now: int, known: Sequence[Chain], text: str, kind: int, about: bytes
    ) -> Root | None:
        """For a verifier, which takes a proof in `text` in place of a current leaf."""
        if "~" in text:
            return self.confirmer(trimmed(text), kind, about)
        try:
            self.check_current(now, known)
        except Refused as refusal:
            require(refusal.code not in ("leaf_expired", "leaf_superseded"), "unconfirmed")
            raise
        return None

    def confirmer(self, text: str, kind: int, about: bytes) -> Root | None:
        """Checks the proof in `text`, if it has one."""
        if "~" not in text:
            return None
        if self.signed_by != "root":
            return check_proof(text, self.root, kind, about)
        with suppress(Refused):
            if (heir := check_proof(text, self.root, kind, about)) != self.root:
                return heir
        raise Refused("malformed")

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
    retirements: Sequence[str] = ()


@dataclass(frozen=True)
class Approver:
    root: Root
    signed_by: str
    at: int
    firm: bool = False
    strength: str = "host"
    name: str | None = None
    certificate: ApproverCertificate | None = None


@dataclass(frozen=True)
class Consent:
    terms: Terms
    content: str
    approvers: list[Approver]
    withdrawals: Sequence[str] = field(default_factory=list)
    brief: str | None = None
    retirements: Sequence[str] = ()

    def standing(self, known: Sequence[str]) -> dict[str, Value]:
        terms, firm = self.terms, {one.root for one in self.approvers if one.firm}
        name = digest(terms.subject(parse(self.content))).hex()
        retired = Retirements.open(self.retirements)
        voiding: dict[bytes, Statement] = {}
        contesting: set[Root] = set()
        later: dict[tuple[int, str], list[Statement]] = {}
        for one, text, confirmer in open_bearing(self.withdrawals) + open_bearing(known):
            version, is_retired = one.claims["version"], one.is_unconfirmed(retired, confirmer)
            if one.claims["context"] != terms.context or one.root not in terms.roots:
                continue
            if one.follows(terms):
                counted = replace(one, firm=one.firm and not is_retired)
                later.setdefault((version, one.claims["content"]), []).append(counted)
            leaves = not one.approves and version == terms.version
            if one.takes_back(terms) or (leaves and one.claims.get("consent", name) == name):
                as_a_host = one.chain or is_retired or (one.certificate and terms.root_required)
                if as_a_host and one.root in firm:
                    contesting.add(one.root)
                else:
                    voiding.setdefault(hash_of(unproved(text)), one)
        replacing = []
        for (version, _), approvals in later.items():
            if {one.root for one in approvals} == set(terms.roots):
                weaker = firm - {one.root for one in approvals if one.firm}
                contesting |= weaker
                replacing += [] if weaker else [version]
        return {
            "stands": not voiding and not replacing,
            "withdrawals": [self._as_withdrawal(one) for one in voiding.values()],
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
            "certificate": one.certificate,
            "consent": one.claims.get("consent"),
        }


def open_bearing(texts: Sequence[str]) -> list[tuple[Statement, str, Root | None]]:
    """The statements that bear on standing, each with its text and whoever confirmed it."""
    opened = []
    for position, text in enumerate(map(trimmed, texts), 1):
        with at_position(position):
            one = Statement.open(unproved(text), APPROVALS | WITHDRAWALS)
            require(one.certificate or "~" not in text, "malformed")
            opened.append((one, text, one.confirmer(text, *one.entry) if "~" in text else None))
    return opened


def root_approval(
    at: int,
    root: Root,
    terms: Terms,
    content: Value,
    leaf: bytes,
    nonce: bytes,
    amends: int | None = None,
    approver: ApproverCertificate | None = None,
) -> bytes:
    """The bytes that the root signs, or else the approver."""
    claims = terms.subject(content) | ({} if amends is None else {"amends": amends})
    require(root in terms.roots, "not_a_party")
    _check_amends(claims)
    kind = APPROVER_APPROVAL if approver else FIRM_APPROVAL
    return _by_person(kind, _at_gate(at, root, leaf, nonce) | claims, approver)


def root_withdrawal(
    at: int,
    root: Root,
    terms: Terms,
    content: Value,
    leaf: bytes,
    nonce: bytes,
    approver: ApproverCertificate | None = None,
) -> bytes:
    name = digest(terms.subject(content)).hex()
    require(root in terms.roots, "not_a_party")
    claims = {"context": terms.context, "version": terms.version, "consent": name}
    kind = APPROVER_WITHDRAWAL if approver else ROOT_WITHDRAWAL
    return _by_person(kind, _at_gate(at, root, leaf, nonce) | claims, approver)


def _by_person(kind: str, claims: dict[str, Value], approver: ApproverCertificate | None) -> bytes:
    if not approver:
        return signing_input(kind, claims)
    return signing_input(kind, claims | {"approver": approver.text}, alg=approver.key.alg)


def _at_gate(at: int, root: Root, leaf: bytes, nonce: bytes) -> dict[str, Value]:
    return {"iss": str(root), "at": at, "leaf": leaf.hex(), "nonce": nonce.hex()}


def host_approval(now: int, chain: Chain, key: bytes, terms: Terms, content: Value) -> str:
    subject = terms.subject(content)
    require(chain.root in terms.roots, "not_a_party")
    require(not terms.demand, "host_asserted")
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


def name_entry(certificate: Certificate) -> dict[str, str]:
    return {"certificate": b64encode(certificate.der()).decode(), "name": certificate.subject}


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
    retired = Retirements.open(expected.retirements)
    approvers: dict[Root, Approver] = {}
    for position, text in enumerate(found["approvals"], 1):
        with at_position(position):
            approval = Statement.open(unproved(text), APPROVALS)
            approval.check_subject(terms, content)
            confirmer = approval.check_lasting(
                now, expected.chains, text, APPROVAL, digest(terms.subject(content))
            )
            require(not approval.is_unconfirmed(retired, confirmer), "unconfirmed")
            strength = "person" if not approval.chain else "confirmed" if "~" in text else "host"
            least = "person" if expected.root_required else expected.least
            require(least != "person" or strength == "person", "host_asserted")
            require(not (expected.root_required and approval.certificate), "root_required")
            require(least != "confirmed" or strength != "host", "unconfirmed")
            require(approval.root not in approvers, "duplicate_approval")
        how = approval.signed_by, approval.claims["at"], approval.firm, strength
        approvers[approval.root] = Approver(approval.root, *how, certificate=approval.certificate)
    for position, root in enumerate(terms.roots, 1):
        require(root in approvers, "missing_approval", position=position)
    open_bearing(withdrawals := found["withdrawals"] or [])
    names, brief = _read_names(terms, found["names"] or []), found["brief"]
    brief = brief and {name: value for name, value in brief.items() if value is not None}
    bound = f"negotiation/(.*/)?{digest(brief).hex()}"
    require(brief is None or re.fullmatch(bound, terms.context, re.DOTALL), "wrong_brief")
    ordered = [replace(approvers[root], name=names.get(root)) for root in terms.roots]
    shown = canonical(brief).decode() if brief else None
    return Consent(
        terms, canonical(content).decode(), ordered, withdrawals, shown, expected.retirements
    )


def _read_names(terms: Terms, entries: list[dict[str, str]]) -> dict[Root, str]:
    names: dict[Root, str] = {}
    for entry in entries:
        certificate = read_issuer(read_base64(entry["certificate"]))
        root = Root(certificate.key)
        require(root in terms.roots and all(root > before for before in names), "wrong_name")
        require(entry["name"] == certificate.subject, "wrong_name")
        names[root] = certificate.subject
    return names
