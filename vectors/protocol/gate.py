"""gate.md: the items that wait for a person, and the two proofs."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .canonical import Value, canonical
from .codec import HOUR
from .errors import require
from .host import Fields, Host
from .suite import verifies
from .wallet import bytes_to_sign

CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


@dataclass
class Item:
    request: str
    expires_at: int
    approved: Callable[[], None]
    refused: Callable[[str], None] | None
    code: str | None = None
    wrong: int = 0
    closed: bool = False


class Gate:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.items: dict[bytes, Item] = {}

    def ask(
        self,
        action: str,
        details: dict[str, Value],
        approved: Callable[[], None],
        refused: Callable[[str], None] | None = None,
    ) -> bytes:
        host = self.host
        require(sum(not item.closed for item in self.items.values()) < 1024, "table_full")
        nonce = host.random.draw("gate", 16)
        request = {
            "type": "action",
            "root": str(host.chain.root),
            "leaf_key": host.chain.leaf.key.hex(),
            "nonce": nonce.hex(),
            "action": action,
            "details": details,
        }
        self.items[nonce] = Item(canonical(request).decode(), host.now + HOUR, approved, refused)
        host.report("approval_needed", item=nonce)
        self.prompt(nonce)
        return nonce

    def prompt(self, nonce: bytes) -> None:
        item, host = self._waiting(nonce), self.host
        item.code = None if host.policy.root_only else show_code(host.random.draw("gate", 5))
        host.output.prompts.append(
            {
                "item": nonce,
                "code": item.code,
                "request": item.request,
                "expires_at": item.expires_at,
            }
        )

    def approve(self, nonce: bytes, proof: Fields) -> None:
        item, root = self._waiting(nonce), self.host.chain.root
        if isinstance(signature := proof.get("signature"), bytes):
            message = bytes_to_sign(self.host.now, root, item.request)
            require(verifies(root.key, message, signature), "wrong_proof")
        else:
            require(item.code and not self.host.policy.root_only, "root_required")
            require(item.wrong < 5, "too_many_tries")
            right = read_code(str(proof["code"])) == read_code(str(item.code))
            item.wrong += not right
            require(right, "wrong_proof")
        self.withdraw(nonce)
        item.approved()

    def decline(self, nonce: bytes) -> None:
        self._waiting(nonce)
        self._refuse(nonce, "declined")

    def withdraw(self, nonce: bytes | None) -> None:
        if nonce in self.items and not self.items[nonce].closed:
            self.items[nonce] = self.items.pop(nonce)
            self.items[nonce].closed = True
        for forgotten in [key for key, item in self.items.items() if item.closed][:-256]:
            del self.items[forgotten]

    def expire(self) -> None:
        for nonce, item in list(self.items.items()):
            if self.host.now >= item.expires_at:
                item.expires_at = 0  # A clock that steps back revives nothing.
                if not item.closed:
                    self._refuse(nonce, "expired")

    def _waiting(self, nonce: bytes) -> Item:
        require(nonce in self.items, "unknown_item")
        item = self.items[nonce]
        require(self.host.now < item.expires_at, "prompt_expired")
        require(not item.closed, "item_closed")
        return item

    def _refuse(self, nonce: bytes, reason: str) -> None:
        refused = self.items[nonce].refused
        self.withdraw(nonce)
        if refused:
            refused(reason)


def show_code(secret: bytes) -> str:
    code = "".join(CROCKFORD[int.from_bytes(secret) >> shift & 31] for shift in range(35, -1, -5))
    return f"{code[:4]}-{code[4:]}"


def read_code(typed: str) -> str:
    return re.sub("[^0-9A-Za-z]", "", typed).upper().translate(str.maketrans("OIL", "011"))
