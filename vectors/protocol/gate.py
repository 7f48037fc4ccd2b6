"""gate.md: the items that wait for a person, and the two proofs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from .approver_keys import ApproverCertificate
from .canonical import Value, canonical
from .codec import DAY
from .documents import attach
from .errors import Refused, require
from .host import Expiry, Fields, Host
from .identity import Root
from .suite import sha256, verifies
from .wallet import bytes_to_sign

CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
NEVER = 253_370_764_800_000
APPROVAL_TERM = 90 * DAY
BOUNDED = "consent", "withdrawal", "negotiation", "budget", "delegation", "unblock", "share"
TOPICS = {
    **dict.fromkeys(["pair", "settle", "succeed", "claim"], "pairing"),
    "negotiate": "negotiation",
    "raise": "budget",
    "delete_history": "history",
    "delete_all_history": "history",
    "grant": "delegation",
    "standing_permission": "delegation",
    "requester_permission": "delegation",
    "leave_grant": "delegation",
}


def never() -> int:
    return NEVER


@dataclass(eq=False)
class Item:
    """One question. A restore gives it a new id."""

    about: Fields
    fields: dict[str, Value]
    approved: Callable[[], None]
    refused: Callable[[str], None] | None = None
    ends: Callable[[], int] = never
    check: Callable[[], None] | None = None
    is_firm: bool = False
    earlier: Sequence[tuple[int, Value]] = ()
    """The versions that its prompt compares with."""
    id: bytes = b""
    code: str | None = None
    wrong: int = 0
    closed: bool = False
    expired: bool = False
    answer: object = None
    """The code as it is read, who signed with the signature, or `declined`."""
    document: str = ""
    """What the signature completed, if it was approved by one."""

    @property
    def peer(self) -> Root | None:
        return peer if isinstance(peer := self.about["peer"], Root) else None

    @property
    def is_about_approvers(self) -> bool:
        return self.fields["type"] in ("approver", "approvers")

    @property
    def share(self) -> object:
        """Whose room at the gate it takes."""
        return None if self.about["topic"] == "unblock" else self.about["peer"]

    @property
    def needs_signature(self) -> bool:
        terms = self.fields.get("terms", {})
        demanded = terms.get("root_required") or terms.get("least")
        return bool(demanded) or self.is_firm or self.is_about_approvers

    def age(self, now: int) -> int:
        """Of a request for an approval. No other gets old."""
        return int(now - self.fields["issued_at"]) if self.fields["type"] == "consent" else 0


class Gate:
    approver: Callable[[bytes], ApproverCertificate]

    def __init__(self, host: Host) -> None:
        self.host = host
        self.items: dict[bytes, Item] = {}

    def ask(
        self,
        action: str,
        details: dict[str, Value],
        approved: Callable[[], None],
        refused: Callable[[str], None] | None = None,
        ends: Callable[[], int] = never,
        about: Root | None = None,
    ) -> Item:
        peer = Root.parse(details["peer"]) if "peer" in details else about
        topic: Fields = {"topic": TOPICS.get(action, action), "peer": peer}
        fields = {"type": "action", "action": action, "details": details}
        return self.add(Item(topic, fields, approved, refused, ends))

    def add(self, item: Item) -> Item:
        if item.about["topic"] in BOUNDED:
            self.check_room(item.share)
        item.id = self.host.random.draw("gate", 16)
        self.items[item.id] = item
        self.host.report("approval_needed", item=item.id, **item.about)
        self.prompt(item.id)
        return item

    def check_room(self, peer: object) -> None:
        bounded = (item for item in self.waiting() if item.about["topic"] in BOUNDED)
        require(sum(item.share == peer for item in bounded) < 1024, "table_full")

    def waiting(self) -> list[Item]:
        return [item for item in self.items.values() if not item.closed]

    def pending(self) -> list[Fields]:
        return [{"item": i.id, "expires_at": i.ends(), **i.about} for i in self.waiting()]

    def is_waiting(self, item: Item | None) -> bool:
        return bool(item and not item.closed)

    def request(self, item: Item) -> str:
        chain = self.host.chain
        bound = {"leaf_key": chain.leaf.key.hex(), "nonce": item.id.hex()}
        fields = item.fields if item.is_about_approvers else bound | item.fields
        return canonical({"root": str(chain.root), **fields}).decode()

    def needs_root(self, item: Item) -> bool:
        loosens = item.fields.get("action") == "policy" and not item.fields["details"]["root_only"]
        demanded = item.fields.get("terms", {}).get("root_required")
        return bool(demanded or item.is_about_approvers or (loosens and self.host.policy.root_only))

    def prompt(self, nonce: bytes) -> None:
        item, host = self._waiting(nonce), self.host
        if item.age(host.now) >= 30 * DAY:
            item.fields = item.fields | {"issued_at": host.now}
        coded = not (item.needs_signature or host.policy.root_only) and item.wrong < 5
        item.code = show_code(host.random.draw("gate", 5)) if coded else None
        shown: Fields = {"code": item.code, "request": self.request(item)}
        host.output.prompts.append({"item": nonce, **shown})

    def approve(self, nonce: bytes, proof: Fields) -> None:
        signature, signer = proof.get("signature"), proof.get("approver")
        is_signed = isinstance(signature, bytes)
        answer = (signer, signature) if is_signed else read_code(str(proof["code"]))
        if (item := self._known(nonce)).answer == answer:
            return
        if item.check:
            item.check()
        require(not is_signed or item.age(self.host.now) < APPROVAL_TERM, "approval_ended")
        self._waiting(nonce)
        if isinstance(signature, bytes):
            approver = self.approver(signer) if isinstance(signer, bytes) else None
            item.document = self._verified(item, approver, signature)
        else:
            require(not (item.needs_signature or self.host.policy.root_only), "root_required")
            require(item.wrong < 5, "too_many_tries")
            right = bool(item.code) and answer == read_code(str(item.code))
            item.wrong += not right
            require(right, "wrong_proof")
        self._decide(item, answer, "approver" if signer else "root" if is_signed else "code")
        item.approved()

    def decline(self, nonce: bytes) -> None:
        if self._known(nonce).answer != "declined":
            self._decide(item := self._waiting(nonce), "declined", "declined")
            if item.refused:
                item.refused("declined")

    def withdraw(self, item: Item | None) -> None:
        if item and not item.closed:
            self._close(item)
            if item.id in self.items:  # A new host has never shown its old host's items.
                self.host.report("approval_lapsed", item=item.id)

    def withdraw_action(self, action: str, peer: Root | None = None) -> None:
        for item in self.waiting():
            if (item.fields.get("action"), item.about["peer"]) == (action, peer):
                self.withdraw(item)

    def ask_anew(self) -> None:
        for item in self.waiting():
            old = self.items[item.id] = replace(item)
            self.withdraw(old)
            item.wrong = 0
            self.add(item)

    def expiries(self) -> Iterator[Expiry]:
        for item in self.waiting():
            yield item.ends(), partial(self._expire, item)

    def _verified(self, item: Item, approver: ApproverCertificate | None, signature: bytes) -> str:
        root = self.host.chain.root
        require(not (approver and self.needs_root(item)), "root_required")
        message = bytes_to_sign(self.host.now, root, self.request(item), approver)
        try:
            if approver:
                approver.key.verify(message, signature)
            else:
                require(verifies(root.key, message, signature), "bad_signature")
        except Refused as refusal:
            require(refusal.code != "bad_signature", "wrong_proof")
            raise
        return "" if item.fields["type"] == "action" else attach(message, signature)

    def _known(self, nonce: bytes) -> Item:
        require(nonce in self.items, "unknown_item")
        return self.items[nonce]

    def _waiting(self, nonce: bytes) -> Item:
        item = self._known(nonce)
        require(not item.expired, "prompt_expired")
        require(not item.closed, "item_closed")
        return item

    def _expire(self, item: Item) -> None:
        item.expired = True
        self.withdraw(item)
        if item.refused:
            item.refused("expired")

    def _decide(self, item: Item, answer: object, decision: str) -> None:
        self.host.log("decision", subject=sha256(self.request(item).encode()), decision=decision)
        item.answer = answer
        self._close(item)

    def _close(self, item: Item) -> None:
        for forgotten in [key for key, other in self.items.items() if other.closed][:-255]:
            del self.items[forgotten]
        item.closed = True


def show_code(secret: bytes) -> str:
    code = "".join(CROCKFORD[int.from_bytes(secret) >> shift & 31] for shift in range(35, -1, -5))
    return f"{code[:4]}-{code[4:]}"


def read_code(typed: str) -> str:
    return re.sub("[^0-9A-Za-z]", "", typed).upper().translate(str.maketrans("OIL", "011"))
