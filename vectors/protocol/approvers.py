"""approvers.md: the person's agent, which links approvers, asks them and removes them."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .approver_keys import ApproverCertificate, ApproverKey, ApproverList
from .bond import Bond
from .canonical import Value, canonical
from .codec import MIB, Reader, text, u8
from .errors import NUMBERS, Refused, require
from .frames import Content
from .gate import Item
from .host import Fields
from .identity import Root
from .questions import Asked, Say

if TYPE_CHECKING:
    from .engine import Engine


@dataclass
class Linked:
    certificate: ApproverCertificate
    is_removed: bool = False
    is_suspended: bool = False
    is_welcomed: bool = False
    sent: dict[bytes, object] = field(default_factory=dict)
    """By item: what must change for it to be sent again."""


class Approvers:
    def __init__(self, agent: "Engine") -> None:
        self.agent, self.gate, self.host, self.book = agent, agent.gate, agent.host, agent.agreeing
        self.all: list[Linked] = []
        self.expected: list[bytes] = []
        self.item: Item | None = None

    def expect(self, pairings: list[bytes]) -> None:
        require(len(self._kept()) < 16, "table_full")
        self.expected = [name for name in self.expected if name not in pairings]
        self.cancel_expected()
        self.expected = pairings

    def cancel_expected(self) -> None:
        for name in self.expected:
            with suppress(Refused):
                self.agent.pairings.cancel(name)

    def can_answer(self, item: Item) -> bool:
        ready = any(not one.is_suspended and self._link(one) for one in self._kept())
        return ready and not self.gate.needs_root(item)

    def statuses(self) -> list[Fields]:
        return [
            {
                "certificate": one.certificate,
                "is_removed": one.is_removed,
                "is_suspended": one.is_suspended,
                "is_linked": bool(self._link(one)) and not one.is_removed,
            }
            for one in self.all
        ]

    def certificate(self, name: bytes) -> ApproverCertificate:
        """Of an approver that may open the gate."""
        for one in self._kept():
            if one.certificate.id == name and not one.is_suspended:
                return one.certificate
        raise Refused("approver_removed")

    def request(self, key: ApproverKey, device: Root) -> dict[str, Value]:
        return self._request("approver", approver=key.json(), device=str(device))

    def add(self, signed: str) -> None:
        certificate = ApproverCertificate.open(signed)
        for one in self.all:
            one.is_removed |= one.certificate.device == certificate.device
        self.all.append(Linked(certificate))
        self.host.policy = self.host.policy.with_root_only()
        if self.gate.is_waiting(self.item) or self._needs_list():
            self._ask_for_list()

    def remove(self, name: bytes) -> bytes:
        found = [one for one in self.all if one.certificate.id == name]
        require(found, "approver_removed")
        found[0].is_removed = True
        self._revoke_link(found[0])
        return self._ask_for_list()

    def suspend(self) -> None:
        for one in self.all:
            one.is_suspended = True
        if self.all:
            self._ask_for_list()

    def start_again(self, device: Root) -> None:
        for one in self.all:
            one.is_welcomed &= one.certificate.device != device

    def send_lists(self, bond: Bond) -> None:
        for root in self.host.chain.root, bond.contact.pin.root:
            for one in self.book.lists.get(root, ()):
                bond.queue(list_message(one.text))

    def receive_list(self, bond: Bond, reader: Reader) -> None:
        signed = reader.text()
        reader.end()
        new = ApproverList.open(signed)
        require(new.root in (self.host.chain.root, bond.contact.pin.root), "wrong_root")
        self._adopt(new)

    def receive(self, bond: Bond, kind: int, reader: Reader) -> None:
        """An *answer* or *again*."""
        item = reader.take(16 * (kind == Say.ANSWER))
        signature = reader.option(Reader.blob) if item else None
        reader.end()
        found = [one for one in self._kept() if one.certificate.device == bond.contact.pin.root]
        require(found, "not_permitted")
        if kind == Say.AGAIN:
            return self.start_again(bond.contact.pin.root)
        try:
            self._answer(found[0], item, signature)
        except Refused as refusal:
            if refusal.code == "approval_ended":
                with suppress(Refused):
                    self.gate.prompt(item)
            _say(bond, Say.REFUSED.encode(item + NUMBERS[refusal.code].to_bytes(2)))

    def keep_in_step(self) -> None:
        """Sends each device what it lacks."""
        for one in self._kept():
            if not one.is_suspended and (link := self._link(one)):
                self._update(one, link)

    def _update(self, one: Linked, link: Bond) -> None:
        if not one.is_welcomed:
            if not _say(link, Say.WELCOME.encode(text(one.certificate.text))):
                return
            one.is_welcomed, one.sent = True, {}
        waiting = {item.id: item for item in self.gate.waiting()}
        for name in [name for name in one.sent if name not in waiting]:
            if _say(link, Say.CLOSED.encode(name)):
                del one.sent[name]
        for item in list(waiting.values())[:1024]:
            if item.is_about_approvers:
                continue
            asked, contact = self._asked(item), self.agent.known.get(item.peer or Root(b""))
            mark = asked.request, asked.expires, contact and contact.given_name
            if one.sent.get(item.id) != mark and _say(link, asked.encode()):
                one.sent[item.id] = mark

    def _asked(self, item: Item) -> Asked:
        terms, names = item.fields.get("terms"), []
        for root in map(Root.parse, terms["roots"]) if terms else [item.peer]:
            if root and (contact := self.agent.known.get(root)):
                names.append((root, contact.given_name, contact.name))
        earlier = [(version, canonical(content).decode()) for version, content in item.earlier]
        needs_root, request = self.gate.needs_root(item), self.gate.request(item)
        return Asked(item.id, item.peer, item.ends(), needs_root, request, names, earlier)

    def _answer(self, one: Linked, item: bytes, signature: bytes | None) -> None:
        require(not one.is_suspended, "approver_removed")
        if signature is None:
            return self.gate.decline(item)
        return self.gate.approve(item, {"approver": one.certificate.id, "signature": signature})

    def _ask_for_list(self) -> bytes:
        self.gate.withdraw(self.item)
        fields = self._request("approvers", keep=[one.certificate.text for one in self._kept()])
        self.item = self.gate.add(Item({"topic": "approvers", "peer": None}, fields, self._listed))
        return self.item.id

    def _listed(self) -> None:
        assert self.item
        for one in self.all:
            one.is_suspended = False
        self._adopt(ApproverList.open(self.item.document))

    def _adopt(self, new: ApproverList) -> None:
        held = self.book.lists.get(new.root, [])
        if any(one.covers(new) for one in held):
            return
        kept = [*(one for one in held if not new.covers(one)), new]
        if new not in (kept := sorted(kept, key=lambda one: one.number)[-64:]):
            return
        self.book.lists[new.root], is_own = kept, new.root == self.host.chain.root
        if is_own:
            self._follow(new)
        self.book.drop_retired()
        if is_own:
            self.agent.look_for_unconfirmed()

    def _follow(self, own: ApproverList) -> None:
        retired = [one for one in self.all if own.retires(one.certificate)]
        self.all = [one for one in self.all if one not in retired]
        for one in retired:
            self._revoke_link(one)
        for name in self.expected:
            # An invite that has ended has no guest left who waits for the person.
            if name in self.agent.pairings.invites:
                self.agent.pairings.cancel(name)
        self.gate.withdraw(self.item)
        if self._needs_list():
            self._ask_for_list()
        for bond in filter(None, map(self.book.bond, self.agent.known)):
            bond.queue(list_message(own.text))

    def _request(self, kind: str, **members: Value) -> dict[str, Value]:
        lists = self.book.lists.get(self.host.chain.root, [])
        numbered = [(one.number, one.text) for one in lists]
        numbered += [(one.certificate.number, one.certificate.text) for one in self.all]
        highest, signed = max(numbered, default=(0, ""))
        follows = {"follows": signed} if highest >= self.host.now else {}
        return {"type": kind, "issued_at": self.host.now, **follows, **members}

    def _revoke_link(self, one: Linked) -> None:
        device = one.certificate.device
        if all(other.certificate.device != device for other in self._kept()):
            self.agent.revoke_contact(device)

    def _link(self, one: Linked) -> Bond | None:
        contact = self.agent.known.get(one.certificate.device)
        return contact.held if contact else None

    def _kept(self) -> list[Linked]:
        return [one for one in self.all if not one.is_removed]

    def _needs_list(self) -> bool:
        return any(one.is_removed or one.is_suspended for one in self.all)


def list_message(signed: str) -> bytes:
    return u8(Content.APPROVERS) + text(signed)


def _say(link: Bond, content: bytes) -> bool:
    waiting = [len(message.content) for message in link.stream.outbox]
    if has_room := len(waiting) < 64 and sum(waiting) < 4 * MIB:
        link.queue(content)
    return has_room
