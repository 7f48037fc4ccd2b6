"""catching-up.md: two agents compare what they share, and exchange what differs."""

from .agreement import Agreement
from .agreement_messages import Kind, name_message
from .bond import Bond
from .codec import MINUTE, Reader, listed, option, text, u8
from .copies import Copy
from .errors import require
from .host import Bucket, Budget
from .identity import Root
from .negotiation import Negotiations
from .shares import Shares
from .tasking import Tasks

PAGE, ANSWER = 256, 128 * 1024
OPENINGS = Budget(16, MINUTE)


def page(opens: bool, after: str, last: str | None, digests: list[bytes]) -> bytes:
    return Kind.PAGE.encode(
        u8(opens) + text(after) + option(text(last) if last else None) + listed(digests)
    )


def more(after: str) -> bytes:
    return Kind.MORE.encode(text(after))


class CatchingUp:
    def __init__(self, negotiations: Negotiations, tasks: Tasks, shares: Shares) -> None:
        self.book = negotiations.book
        self.negotiations, self.tasks, self.shares = negotiations, tasks, shares
        self.buckets: dict[Root, Bucket] = {}
        self.book.on_doubt = self._with_every_party

    def start(self, bond: Bond, opens: bool = True) -> None:
        bond.host.linked.send_lists(bond)
        self._page(bond, opens)
        self.shares.send_again(bond)
        self.negotiations.ask(bond)
        self.tasks.say_again(bond.contact.pin.root)

    def opened(self, bond: Bond) -> None:
        """A bond is new, or open again."""
        bond.host.linked.send_lists(bond)
        if self._shared(bond.contact.pin.root):
            self._page(bond, opens=True)
        self.shares.send_again(bond)
        self.tasks.say_again(bond.contact.pin.root)

    def ended(self, bond: Bond) -> None:
        """News of an agreement may have come by this bond, so it now goes every way."""
        peer = bond.contact.pin.root
        cut = [one for one in self._shared(peer) if peer in one.route and len(one.terms.roots) > 2]
        for agreement in cut:
            agreement.flood()
        others = dict.fromkeys(root for one in cut for root in one.terms.roots if root != peer)
        for other in filter(None, map(self.book.bond, others)):
            self._page(other, opens=True)

    def refused(self, bond: Bond, content: bytes) -> None:
        peer = bond.contact.pin.root
        for agreement in self._shared(peer) if content.startswith(Kind.PAGE.encode()) else ():
            agreement.lose_touch(peer)
        self.book.refused(bond, content)

    def receive(self, bond: Bond, reader: Reader) -> None:
        """Any content of type `04`."""
        match kind := reader.u8():
            case Kind.PAGE:
                self._answer(bond, reader)
            case Kind.MORE:
                after = reader.text()
                reader.end()
                self._page(bond, False, after)
            case Kind.COPY:
                Copy.receive(self.book, bond, reader)
            case Kind.LACKS:
                self._lacks(bond.contact.pin.root, reader)
            case Kind.PROOF:
                self.shares.receive_proof(bond.contact.pin.root, reader)
            case _:
                self.book.receive(bond, kind, reader)

    def _with_every_party(self, agreement: Agreement) -> None:
        if not agreement.terms.is_task:
            for bond in filter(None, map(self.book.bond, agreement.terms.roots)):
                self.start(bond)

    def _shared(self, peer: Root, after: str = "") -> list[Agreement]:
        return [
            agreement
            for context, agreement in sorted(self.book.all.items())
            if context > after and peer in agreement.terms.roots and not agreement.terms.is_task
        ]

    def _page(self, bond: Bond, opens: bool, after: str = "") -> None:
        shared = self._shared(bond.contact.pin.root, after)
        last = shared[PAGE - 1].terms.context if len(shared) >= PAGE else None
        bond.queue(page(opens, after, last, [one.digest() for one in shared[:PAGE]]))

    def _answer(self, bond: Bond, reader: Reader) -> None:
        opens, after, last = reader.flag(), reader.text(), reader.option(Reader.text)
        digests, peer, size = reader.listed(lambda r: r.take(16)), bond.contact.pin.root, 0
        reader.end()
        require(len(digests) <= PAGE, "too_large")
        if opens:
            bucket, now = self.buckets.setdefault(peer, Bucket()), bond.host.now
            bucket.check(OPENINGS, now)
            bucket.spend(OPENINGS, now)
        for agreement in self._shared(peer, after):
            if last is not None and agreement.terms.context > last:
                break
            agreement.regain_touch(peer)
            if agreement.digest() not in digests:
                size += agreement.send_copies([peer], in_answer=True)
            for root in sorted(agreement.names.keys() - {peer}):
                name = name_message(agreement.terms.context, agreement.names[root])
                for message in name, *self.shares.proofs_by(root, agreement):
                    size += agreement.tell(peer, message)
            if size >= ANSWER:
                last = agreement.terms.context
                break
        if last is not None:
            bond.queue(more(last))
        if opens:
            self.start(bond, opens=False)

    def _lacks(self, sender: Root, reader: Reader) -> None:
        context, version = reader.text(), reader.u64()
        reader.end()
        agreement = self.book.find(context)
        require(sender in agreement.terms.roots, "unknown_agreement")
        under_way = version == agreement.terms.version and agreement.terms.is_plain
        is_lost = sender == agreement.upstream and not agreement.is_pledged
        if version in agreement.records or (under_way and not is_lost):
            agreement.lose_touch(sender)
        elif under_way:
            agreement.withdraw()
        was_flooded = agreement.flooded
        agreement.flood()
        if agreement.flooded != was_flooded:
            agreement.send_copies(agreement.terms.roots)
