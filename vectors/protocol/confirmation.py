"""confirmation.md: entries, the tree, and the proof beside a document."""

from collections.abc import Iterable
from functools import reduce

from .commitment import heir_of, read_member
from .documents import Document, hexadecimal, integer, read_base64url, root_id
from .errors import require
from .identity import Root
from .suite import sha256

CONFIRMATION = "handfast-confirmation+jws"
APPROVAL, CONTRACT, RECEIPT, CHECKPOINT, WITHDRAWN = range(5)
APPROVER_APPROVAL = "handfast-approver-approval+jws"
APPROVER_WITHDRAWAL = "handfast-approver-withdrawal+jws"


def hash_of(text: str) -> bytes:
    """An approver's signature may have a twin, so no hash covers it."""
    document = Document.read(text)
    by_approver = document.header.get("typ") in (APPROVER_APPROVAL, APPROVER_WITHDRAWAL)
    return sha256(document.signed) if by_approver else document.digest()


def entry(kind: int, about: bytes, document_hash: bytes) -> bytes:
    return sha256(bytes([0, kind]) + about + document_hash)


def node(one: bytes, other: bytes) -> bytes:
    return sha256(b"\1" + min(one, other) + max(one, other))


def climb(hashes: Iterable[bytes], start: bytes = b"") -> tuple[bytes, bytes]:
    """The top of a list, and the path of `start`."""
    level, path = sorted(set(hashes)), b""
    while len(level) > 1:
        pairs = [level[index : index + 2] for index in range(0, len(level), 2)]
        for pair in pairs:
            if start in pair:
                path += b"".join(other for other in pair if other != start)
                start = reduce(node, pair)
        level = [reduce(node, pair) for pair in pairs]
    return level[0], path


def unproved(text: str) -> str:
    return text.partition("~")[0]


def check_proof(text: str, signer: Root, kind: int, about: bytes) -> Root:
    """Gives the root that confirmed."""
    document, *parts = text.split("~")
    require(len(parts) == 2, "malformed")
    path = read_base64url(parts[1])
    require(len(path) % 32 == 0 and len(path) <= 32 * 32, "malformed")
    return check_top(parts[0], signer, entry(kind, about, hash_of(document)), path)


def check_top(text: str, signer: Root, start: bytes, path: bytes) -> Root:
    confirmation = Document.read(text, CONFIRMATION)
    claims = confirmation.members(
        {"iss": root_id, "at": integer, "commitments?": read_member, "tree": hexadecimal(32)}
    )
    confirmer: Root = claims["iss"]
    confirmation.verify(confirmer.key)
    require(confirmer in (signer, heir_of(signer, claims["commitments"] or [])), "wrong_root")
    require(reduce(node, split(path), start) == claims["tree"], "wrong_confirmation")
    return confirmer


def split(path: bytes) -> list[bytes]:
    return [path[index : index + 32] for index in range(0, len(path), 32)]
