"""confirmation.md, "The request"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from . import consent, tasks
from .audit import CHECKPOINT as CHECKPOINT_TYPE
from .audit import CHECKPOINT_FORMS
from .canonical import Value, canonical, read_saved
from .commitment import PREFIX, Commitment, heir_of, read_member
from .confirmation import (
    APPROVAL,
    CHECKPOINT,
    CONFIRMATION,
    CONTRACT,
    RECEIPT,
    WITHDRAWN,
    check_proof,
    climb,
    entry,
    hash_of,
    unproved,
)
from .consent import APPROVALS, Statement, Terms
from .documents import (
    Document,
    Form,
    anything,
    array,
    attach,
    base64url,
    hexadecimal,
    integer,
    members,
    root_id,
    signing_input,
    trimmed,
)
from .errors import at_position, require
from .identity import Root
from .retirements import Retirements
from .suite import sha256, verifies

LISTS = "approvals", "contracts", "receipts", "checkpoints", "withdrawals"
"""By the kind of their entries."""
_HASH = hexadecimal(32)


def _approval(value: Value) -> dict[str, Value]:
    return members(value, {"terms": Terms.read, "content": anything, "hash": _HASH})


def _of_peer(value: Value) -> dict[str, Value]:
    return members(value, {"peer": root_id, "hash": _HASH})


ITEMS: list[Form] = [_approval, _of_peer, _of_peer, _HASH, _approval]
REQUEST: dict[str, Form] = {
    "issued_at": integer,
    "commitments?": read_member,
    **dict(zip([*LISTS[:-1], "withdrawals?"], map(array, ITEMS), strict=True)),
}


def entry_of(signers: Sequence[Root], kind: int, item: Value) -> tuple[bytes, list[Root]]:
    """With the roots in whose groups it is. `signers` are a root, and then its former roots."""
    if kind == CHECKPOINT:
        return entry(kind, signers[0].key, item), [signers[0]]
    if kind in (CONTRACT, RECEIPT):
        return entry(kind, item["peer"].key, item["hash"]), [item["peer"]]
    terms = item["terms"]
    others = [root for root in terms.roots if root not in signers]
    require(len(others) < len(terms.roots), "not_a_party")
    return entry(kind, consent.digest(terms.subject(item["content"])), item["hash"]), others


def former_roots(root: Root, commitments: Sequence[Commitment]) -> list[Root]:
    return [one.root for one in commitments if heir_of(one.root, commitments) == root]


class Tree:
    """Of a request whose members have been read."""

    def __init__(self, request: dict[str, Value]) -> None:
        self.root: Root = request["root"]
        commitments = request["commitments"] or []
        self.former = former_roots(self.root, commitments)
        self.approvals: list[dict[str, Value]] = request["approvals"]
        self.groups: dict[bytes, set[bytes]] = {}
        count = sum(len(request[name] or ()) for name in LISTS)
        require(count, "nothing_to_confirm")
        require(count <= 4096, "too_large")
        for kind, name in enumerate(LISTS):
            for item in request[name] or ():
                one, roots = entry_of([self.root, *self.former], kind, item)
                for root in roots:
                    self.groups.setdefault(root.key, set()).add(one)
        self.tops = [climb(group)[0] for group in self.groups.values()]
        claims = {
            "iss": str(self.root),
            "at": request["issued_at"],
            "tree": climb(self.tops)[0].hex(),
            **({"commitments": list(map(str, commitments))} if commitments else {}),
        }
        self.to_sign = signing_input(CONFIRMATION, claims)

    def path(self, one: bytes) -> bytes | None:
        for _, group in sorted(self.groups.items()):
            if one in group:
                top, path = climb(group, one)
                return path + climb(self.tops, top)[1]
        return None


@dataclass(frozen=True)
class Found:
    """A signed text among the documents, with any proof that it has."""

    text: str
    signer: Root
    kind: int
    about: dict[str, Value]
    """Its item in a request, but for the hash."""
    confirmer: Root | None
    position: int = 0
    by_root: bool = False

    @property
    def item(self) -> Value:
        name = hash_of(unproved(self.text)).hex()
        return self.about | {"hash": name} if self.about else name

    @property
    def entry(self) -> bytes:
        return entry_of([self.signer], self.kind, ITEMS[self.kind](self.item))[0]

    def needs_proof_by(self, root: Root, former: Sequence[Root] = ()) -> bool:
        if self.signer in former:
            return self.kind != CHECKPOINT and self.confirmer != root
        return self.signer == root and not (self.confirmer or self.by_root)


def confirmation_request(now: int, root: Root, documents: Sequence[str]) -> str:
    found, given = read_documents(documents), _commitments(documents)
    former = former_roots(root, given)
    once = {one.entry: (one.kind, one.item) for one in found if one.needs_proof_by(root, former)}
    line = [str(one) for one in dict.fromkeys(given) if one.root in (root, *former)]
    return request_for(now, root, once.values(), **({"commitments": line} if line else {}))


def request_for(now: int, root: Root, listed: Iterable[tuple[int, Value]], **more: Value) -> str:
    request: dict[str, Value] = {name: [] for name in LISTS[:-1]}
    for kind, item in listed:
        request.setdefault(LISTS[kind], []).append(item)
    request |= {"type": "confirmation", "root": str(root), "issued_at": now, **more}
    read_tree(text := canonical(request).decode())
    return text


def attach_confirmation(request: str, signature: bytes, documents: Sequence[str]) -> list[str]:
    tree, proved = read_tree(request), {}
    require(verifies(tree.root.key, tree.to_sign, signature), "bad_signature")
    for one in read_documents(documents):
        if (
            one.needs_proof_by(tree.root, tree.former)
            and (path := tree.path(one.entry)) is not None
        ):
            parts = unproved(one.text), attach(tree.to_sign, signature), base64url(path)
            proved[one.text] = "~".join(parts)
    require(proved, "wrong_confirmation")
    return substituted(documents, proved)


def check_retirements(documents: Sequence[str], retirements: Sequence[str]) -> None:
    retired = Retirements.open(retirements)
    for one in read_documents(documents):
        is_unconfirmed = one.kind != WITHDRAWN and retired.is_unconfirmed(one.signer, one.confirmer)
        require(not is_unconfirmed, "unconfirmed", position=one.position)


def substituted(documents: Sequence[str], proved: dict[str, str]) -> list[str]:
    def with_proofs(text: str) -> str:
        if not text.startswith("{"):
            return proved.get(text, text)
        record = read_saved(text.encode(), wrapper=True)
        for name in record.keys() & {"approvals", "withdrawals"}:
            record[name] = [proved.get(statement, statement) for statement in record[name]]
        return canonical(record).decode()

    return [with_proofs(trimmed(text)) for text in documents]


def read_tree(request: str) -> Tree:
    value = read_saved(request.encode(), wrapper=True)
    require(isinstance(value, dict) and value.get("type") == "confirmation", "malformed")
    return Tree(members(value, {"type": anything, "root": root_id, **REQUEST}))


def entries(documents: Sequence[str]) -> Iterator[tuple[str, Root, bytes]]:
    """Each text that lacks its own root's proof, with that root and its entry."""
    for one in read_documents(documents):
        if one.needs_proof_by(one.signer):
            yield one.text, one.signer, one.entry
    for record in filter(lambda text: text.startswith("{"), map(trimmed, documents)):
        yield from bearing_entries(consent.read_record(record.encode())["withdrawals"] or [])


def bearing_entries(statements: Sequence[str]) -> Iterator[tuple[str, Root, bytes]]:
    for one, text, confirmer in consent.open_bearing(statements):
        if one.certificate and not confirmer:
            yield text, one.root, entry(*one.entry, hash_of(text))


def read_documents(documents: Sequence[str]) -> list[Found]:
    texts, found = [trimmed(text) for text in documents], list[Found]()
    by_hash = {sha256(unproved(text).encode()).hex(): text for text in texts}
    for position, given in enumerate(texts, 1):
        with at_position(position):
            if given.startswith(PREFIX):
                Commitment.parse(given)
            elif given.startswith("{"):
                found += _statements(given, position)
            else:
                signer, kind, peer = _single(given, by_hash)
                confirmer = check_proof(given, signer, kind, peer.key) if "~" in given else None
                about = {} if kind == CHECKPOINT else {"peer": str(peer)}
                found.append(Found(given, signer, kind, about, confirmer, position))
    return found


def _commitments(documents: Sequence[str]) -> list[Commitment]:
    return [Commitment.parse(text) for text in map(trimmed, documents) if text.startswith(PREFIX)]


def _statements(record: str, position: int) -> Iterator[Found]:
    found = consent.read_record(record.encode())
    terms, content = found["terms"], found["content"]
    about, name = (
        {"terms": terms.json(), "content": content},
        consent.digest(terms.subject(content)),
    )
    for text in found["approvals"]:
        one = Statement.open(unproved(text), APPROVALS)
        one.check_subject(terms, content)
        confirmer = one.confirmer(text, APPROVAL, name)
        yield Found(text, one.root, APPROVAL, about, confirmer, position, one.signed_by == "root")
    for one, text, confirmer in consent.open_bearing(found["withdrawals"] or []):
        if one.certificate and one.entry == (WITHDRAWN, name):
            yield Found(text, one.root, WITHDRAWN, about, confirmer, position)


def _single(text: str, by_hash: dict[str, str]) -> tuple[Root, int, Root]:
    """Its signer, and the kind and the root of its entry."""
    document = Document.read(unproved(text), tasks.CONTRACT, tasks.RECEIPT, CHECKPOINT_TYPE)
    if document.header["typ"] == tasks.CONTRACT:
        contract = tasks.read_contract(text)
        return contract.requester.root, CONTRACT, contract.worker
    if document.header["typ"] == CHECKPOINT_TYPE:
        signer = Statement.open(document.text, CHECKPOINT_FORMS).root
        return signer, CHECKPOINT, signer
    receipt = Statement.open(document.text, tasks.RECEIPT_FORMS)
    require(receipt.claims["contract"] in by_hash, "wrong_contract")
    contract = tasks.read_contract(by_hash[receipt.claims["contract"]])
    return receipt.root, RECEIPT, contract.requester.root
