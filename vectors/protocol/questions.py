"""approvers.md, "Questions and answers": the messages of a link, and the device's end of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from .approver_keys import ApproverCertificate
from .bond import Bond, Contact
from .canonical import parse
from .codec import MIB, Reader, blob, listed, option, text, u8, u64
from .errors import NUMBERS, require
from .frames import Content
from .host import Fields, Host
from .identity import Root
from .suite import sha256
from .wallet import bytes_to_sign, read_request


class Say(IntEnum):
    WELCOME = 0
    ASKED = 1
    CLOSED = 2
    REFUSED = 3
    ANSWER = 4
    AGAIN = 5

    def encode(self, fields: bytes = b"") -> bytes:
        return bytes([Content.LINK, self]) + fields


@dataclass(frozen=True)
class Asked:
    item: bytes
    peer: Root | None
    expires: int
    needs_root: bool
    request: str
    names: Sequence[tuple[Root, str | None, str | None]] = ()
    earlier: Sequence[tuple[int, str]] = ()

    def encode(self) -> bytes:
        head = self.item + option(self.peer.key if self.peer else None) + u64(self.expires)
        names = [root.key + _name(given) + _name(claimed) for root, given, claimed in self.names]
        earlier = [u64(version) + text(content) for version, content in self.earlier]
        rest = u8(self.needs_root) + text(self.request) + listed(names) + listed(earlier)
        message = Say.ASKED.encode(head + rest)
        return replace(self, earlier=()).encode() if earlier and len(message) > MIB else message

    @staticmethod
    def read(reader: Reader) -> "Asked":
        head = reader.take(16), reader.option(_root), reader.u64(), reader.flag(), reader.text()
        names = reader.listed(lambda r: (_root(r), r.option(Reader.text), r.option(Reader.text)))
        earlier = reader.listed(lambda r: (r.u64(), r.text()))
        for _, content in earlier:
            parse(content)
        return Asked(*head, names, earlier)


@dataclass
class Question:
    asked: Asked
    to_sign: bytes
    is_answered: bool = False
    refusal: str | None = None


def answer(item: bytes, signature: bytes | None) -> bytes:
    return Say.ANSWER.encode(item + option(None if signature is None else blob(signature)))


class Device:
    def __init__(self, host: Host, contacts: dict[Root, Contact]) -> None:
        self.host, self.contacts = host, contacts
        self.certificates: dict[Root, ApproverCertificate] = {}
        self.held: dict[tuple[Root, bytes], Question] = {}

    def links(self) -> list[Fields]:
        return [
            {
                "person": person,
                "name": self.contacts[person].name.encode(),
                "certificate": certificate,
                "is_open": bool(self.contacts[person].held),
            }
            for person, certificate in self.certificates.items()
        ]

    def questions(self) -> list[Fields]:
        """Their words are left open."""
        return [
            {
                "person": person,
                "item": item,
                "peer": one.asked.peer,
                "to_sign": one.to_sign,
                "challenge": sha256(one.to_sign),
                "needs_root": one.asked.needs_root,
                "expires_at": one.asked.expires,
                "is_answered": one.is_answered,
                "refusal": one.refusal,
            }
            for (person, item), one in self.held.items()
        ]

    def answer(self, person: Root, item: bytes, signature: bytes | None) -> None:
        require((person, item) in self.held, "unknown_item")
        question, link = self.held[person, item], self.contacts[person].bond
        if signature is not None:
            require(not question.asked.needs_root, "root_required")
            self.certificates[person].key.verify(question.to_sign, signature)
        assert link
        link.queue(answer(item, signature))
        question.is_answered, question.refusal = True, None
        self.host.report("approvals_changed")

    def receive(self, bond: Bond, kind: int, reader: Reader) -> None:
        """Any of the first four messages."""
        person = bond.contact.pin.root
        if kind == Say.WELCOME:
            signed = reader.text()
            reader.end()
            certificate = ApproverCertificate.open(signed)
            ends = certificate.root, certificate.device
            require(ends == (person, self.host.chain.root), "wrong_root")
            self.certificates[person] = certificate
            return self.drop(person)
        asked = Asked.read(reader) if kind == Say.ASKED else None
        name = person, asked.item if asked else reader.take(16)
        number = int.from_bytes(reader.take(2 * (kind == Say.REFUSED)))
        reader.end()
        require(kind != Say.REFUSED or number in NUMBERS.values(), "malformed")
        require(person in self.certificates, "not_permitted")
        if asked:
            self._hold(person, asked)
        elif kind == Say.CLOSED:
            self.held.pop(name, None)
        elif question := self.held.get(name):
            question.is_answered = False
            question.refusal = next(code for code in NUMBERS if NUMBERS[code] == number)
        return self.host.report("approvals_changed")

    def drop(self, person: Root, is_replaced: bool = False) -> None:
        is_change = not is_replaced or any(root == person for root, _ in self.held)
        if person in self.certificates and is_change:
            self.held = {name: one for name, one in self.held.items() if name[0] != person}
            self.host.report("approvals_changed")

    def _hold(self, person: Root, asked: Asked) -> None:
        to_sign = bytes_to_sign(self.host.now, person, asked.request, self.certificates[person])
        fields = read_request(asked.request)
        is_a_question = fields["type"] in ("action", "consent", "withdrawal")
        require(is_a_question and fields.get("action") != "import", "root_required")
        others = sum(root == person and item != asked.item for root, item in self.held)
        require(others < 1024, "table_full")
        old = self.held.get((person, asked.item))
        is_answered = old is not None and old.is_answered and old.asked.request == asked.request
        self.held[person, asked.item] = Question(asked, to_sign, is_answered)


def _name(name: str | None) -> bytes:
    return option(None if name is None else text(name))


def _root(reader: Reader) -> Root:
    return Root(reader.take(32))
