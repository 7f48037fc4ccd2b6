"""confirmation.md, "The request"."""

from collections.abc import Iterable, Iterator, Sequence

from . import consent, tasks
from .audit import CHECKPOINT as CHECKPOINT_TYPE
from .audit import CHECKPOINT_FORMS
from .canonical import Value, canonical, read_saved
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
    **dict(zip([*LISTS[:-1], "withdrawals?"], map(array, ITEMS), strict=True)),
}


def entry_of(signer: Root, kind: int, item: Value) -> tuple[bytes, list[Root]]:
    """With the roots in whose groups it is."""
    if kind == CHECKPOINT:
        return entry(kind, signer.key, item), [signer]
    if kind in (CONTRACT, RECEIPT):
        return entry(kind, item["peer"].key, item["hash"]), [item["peer"]]
    terms = item["terms"]
    require(signer in terms.roots, "not_a_party")
    others = [root for root in terms.roots if root != signer]
    return entry(kind, consent.digest(terms.subject(item["content"])), item["hash"]), others


class Tree:
    """Of a request whose members have been read."""

    def __init__(self, request: dict[str, Value]) -> None:
        self.root: Root = request["root"]
        self.approvals: list[dict[str, Value]] = request["approvals"]
        self.groups: dict[bytes, set[bytes]] = {}
        count = sum(len(request[name] or ()) for name in LISTS)
        require(count, "nothing_to_confirm")
        require(count <= 4096, "too_large")
        for kind, name in enumerate(LISTS):
            for item in request[name] or ():
                one, roots = entry_of(self.root, kind, item)
                for root in roots:
                    self.groups.setdefault(root.key, set()).add(one)
        self.tops = [climb(group)[0] for group in self.groups.values()]
        claims = {
            "iss": str(self.root),
            "at": request["issued_at"],
            "tree": climb(self.tops)[0].hex(),
        }
        self.to_sign = signing_input(CONFIRMATION, claims)

    def path(self, one: bytes) -> bytes | None:
        for _, group in sorted(self.groups.items()):
            if one in group:
                top, path = climb(group, one)
                return path + climb(self.tops, top)[1]
        return None


def confirmation_request(now: int, root: Root, documents: Sequence[str]) -> str:
    found = _unconfirmed(documents)
    once = {hash_of(text): (kind, item) for text, by, kind, item in found if by == root}
    return request_for(now, root, once.values())


def request_for(now: int, root: Root, listed: Iterable[tuple[int, Value]]) -> str:
    request: dict[str, Value] = {name: [] for name in LISTS[:-1]}
    for kind, item in listed:
        request.setdefault(LISTS[kind], []).append(item)
    request |= {"type": "confirmation", "root": str(root), "issued_at": now}
    read_tree(text := canonical(request).decode())
    return text


def attach_confirmation(request: str, signature: bytes, documents: Sequence[str]) -> list[str]:
    tree, proved = read_tree(request), {}
    require(verifies(tree.root.key, tree.to_sign, signature), "bad_signature")
    for text, signer, one in entries(documents):
        if signer == tree.root and (path := tree.path(one)) is not None:
            proved[text] = "~".join([text, attach(tree.to_sign, signature), base64url(path)])
    require(proved, "wrong_confirmation")
    return substituted(documents, proved)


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
    """Each text that could take a proof, with its signer and its entry."""
    for text, signer, kind, item in _unconfirmed(documents):
        yield text, signer, entry_of(signer, kind, ITEMS[kind](item))[0]
    for record in filter(lambda text: text.startswith("{"), map(trimmed, documents)):
        yield from bearing_entries(consent.read_record(record.encode())["withdrawals"] or [])


def bearing_entries(statements: Sequence[str]) -> Iterator[tuple[str, Root, bytes]]:
    for one, text in consent.open_bearing(statements):
        if one.certificate and "~" not in text:
            yield text, one.root, entry(*one.entry, hash_of(text))


def _unconfirmed(documents: Sequence[str]) -> Iterator[tuple[str, Root, int, Value]]:
    """What leaves and approvers signed and has no proof, with its kind and the request's item."""
    texts = [trimmed(text) for text in documents]
    by_hash = {sha256(unproved(text).encode()).hex(): text for text in texts}
    for position, given in enumerate(texts, 1):
        with at_position(position):
            found = list(_approvals(given)) if given.startswith("{") else [_single(given, by_hash)]
            for text, signer, kind, item in found:
                if "~" in text and kind not in (APPROVAL, WITHDRAWN):
                    check_proof(
                        text, signer, kind, (Root.parse(item["peer"]) if item else signer).key
                    )
        for text, signer, kind, item in found:
            if "~" not in text:
                name = hash_of(text).hex()
                yield text, signer, kind, item | {"hash": name} if item else name


def _approvals(record: str) -> Iterator[tuple[str, Root, int, Value]]:
    found = consent.read_record(record.encode())
    terms, content = found["terms"], found["content"]
    item = {"terms": terms.json(), "content": content}
    for text in found["approvals"]:
        approval = Statement.open(unproved(text), APPROVALS)
        approval.check_subject(terms, content)
        if "~" in text:
            require(approval.signed_by != "root", "malformed")
            check_proof(text, approval.root, APPROVAL, consent.digest(terms.subject(content)))
        if approval.signed_by != "root":
            yield text, approval.root, APPROVAL, item
    for one, text in consent.open_bearing(found["withdrawals"] or []):
        if one.certificate and one.entry == (WITHDRAWN, consent.digest(terms.subject(content))):
            yield text, one.root, WITHDRAWN, item


def _single(text: str, by_hash: dict[str, str]) -> tuple[str, Root, int, Value]:
    document = Document.read(unproved(text), tasks.CONTRACT, tasks.RECEIPT, CHECKPOINT_TYPE)
    if document.header["typ"] == tasks.CONTRACT:
        contract = tasks.read_contract(text)
        return text, contract.requester.root, CONTRACT, {"peer": str(contract.worker)}
    if document.header["typ"] == CHECKPOINT_TYPE:
        return text, Statement.open(document.text, CHECKPOINT_FORMS).root, CHECKPOINT, None
    receipt = Statement.open(document.text, tasks.RECEIPT_FORMS)
    require(receipt.claims["contract"] in by_hash, "wrong_contract")
    contract = tasks.read_contract(by_hash[receipt.claims["contract"]])
    return text, receipt.root, RECEIPT, {"peer": str(contract.requester.root)}
