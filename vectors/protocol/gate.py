"""gate.md: the items that wait for a person, and the two proofs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .canonical import Value, canonical
from .codec import HOUR
from .errors import require
from .host import Expiry, Fields, Host
from .identity import Root
from .suite import sha256, verifies
from .wallet import bytes_to_sign

CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
TOPICS = {
    "pair": "pairing",
    "negotiate": "negotiation",
    "raise": "budget",
    "grant": "delegation",
    "standing_permission": "delegation",
    "leave_grant": "delegation",
}


@dataclass
class Item:
    request: str
    expires_at: int
    approved: Callable[[], None]
    refused: Callable[[str], None] | None
    root_only: bool
    about: Fields
    action: str | None
    check: Callable[[], None] | None = None
    code: str | None = None
    signature: bytes | None = None
    wrong: int = 0
    closed: bool = False
    expired: bool = False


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
        about: Root | None = None,
    ) -> bytes:
        fields = {"action": action, "details": details}
        topic: Fields = {"topic": TOPICS.get(action, action), "peer": details.get("peer", about)}
        return self.add("action", topic, fields, approved, refused)

    def add(
        self,
        kind: str,
        about: Fields,
        fields: dict[str, Value],
        approved: Callable[[], None],
        refused: Callable[[str], None] | None,
    ) -> bytes:
        host = self.host
        self.check_room()
        nonce, chain = host.random.draw("gate", 16), host.chain
        bound = {"root": str(chain.root), "leaf_key": chain.leaf.key.hex(), "nonce": nonce.hex()}
        request = canonical({"type": kind, **bound, **fields}).decode()
        root_only = kind == "consent" and fields["terms"]["root_required"]
        self.items[nonce] = Item(
            request, host.now + HOUR, approved, refused, root_only, about, fields.get("action")
        )
        host.report("approval_needed", item=nonce, **about)
        self.prompt(nonce)
        return nonce

    def check_room(self) -> None:
        require(sum(not item.closed for item in self.items.values()) < 1024, "table_full")

    def pending(self) -> list[Fields]:
        waiting = sorted((i.expires_at, nonce) for nonce, i in self.items.items() if not i.closed)
        return [{"item": n, "expires_at": end, **self.items[n].about} for end, n in waiting]

    def is_waiting(self, nonce: bytes | None) -> bool:
        return nonce in self.items and not self.items[nonce].closed

    def prompt(self, nonce: bytes) -> None:
        item, host = self._waiting(nonce), self.host
        coded = not (item.root_only or host.policy.root_only) and item.wrong < 5
        item.code = show_code(host.random.draw("gate", 5)) if coded else None
        host.output.prompts.append(
            {
                "item": nonce,
                "code": item.code,
                "request": item.request,
                "expires_at": item.expires_at,
            }
        )

    def approve(self, nonce: bytes, proof: Fields) -> None:
        if nonce in self.items and (check := self.items[nonce].check):
            check()
        item, root = self._waiting(nonce), self.host.chain.root
        if isinstance(signature := proof.get("signature"), bytes):
            message = bytes_to_sign(self.host.now, root, item.request)
            require(verifies(root.key, message, signature), "wrong_proof")
            item.signature = signature
        else:
            require(not (item.root_only or self.host.policy.root_only), "root_required")
            require(item.wrong < 5, "too_many_tries")
            right = bool(item.code) and read_code(str(proof["code"])) == read_code(str(item.code))
            item.wrong += not right
            require(right, "wrong_proof")
        self._decide(nonce, "root" if item.signature else "code")
        item.approved()

    def decline(self, nonce: bytes) -> None:
        item = self._waiting(nonce)
        self._decide(nonce, "declined")
        if item.refused:
            item.refused("declined")

    def withdraw(self, nonce: bytes | None) -> None:
        if nonce and self.is_waiting(nonce):
            self._close(nonce)
            self.host.report("approval_lapsed", item=nonce)

    def withdraw_action(self, action: str, peer: Root | None = None) -> None:
        for nonce, item in list(self.items.items()):
            if item.action == action and item.about["peer"] == (peer and str(peer)):
                self.withdraw(nonce)

    def expiries(self) -> Iterator[Expiry]:
        for nonce, item in self.items.items():
            if not item.closed:
                yield item.expires_at, partial(self._expire, nonce)

    def cut_timers(self) -> None:
        for item in self.items.values():
            item.expires_at = min(item.expires_at, self.host.now + HOUR)

    def lapse(self, nonce: bytes) -> None:
        if self.is_waiting(nonce):
            refused = self.items[nonce].refused
            self.withdraw(nonce)
            if refused:
                refused("expired")

    def _waiting(self, nonce: bytes) -> Item:
        require(nonce in self.items, "unknown_item")
        item = self.items[nonce]
        require(not item.expired, "prompt_expired")
        require(not item.closed, "item_closed")
        return item

    def _expire(self, nonce: bytes) -> None:
        self.items[nonce].expired = True
        self.lapse(nonce)

    def _decide(self, nonce: bytes, decision: str) -> None:
        subject = sha256(self.items[nonce].request.encode())
        self.host.log("decision", subject=subject, decision=decision)
        self._close(nonce)

    def _close(self, nonce: bytes) -> None:
        for forgotten in [key for key, item in self.items.items() if item.closed][:-255]:
            del self.items[forgotten]
        self.items[nonce].closed = True


def show_code(secret: bytes) -> str:
    code = "".join(CROCKFORD[int.from_bytes(secret) >> shift & 31] for shift in range(35, -1, -5))
    return f"{code[:4]}-{code[4:]}"


def read_code(typed: str) -> str:
    return re.sub("[^0-9A-Za-z]", "", typed).upper().translate(str.maketrans("OIL", "011"))
