"""bond.md: a contact, its pin and its bond."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial

from .artifacts import read_manifest
from .codec import MIB, MINUTE, Reader, u8
from .envelope import Epoch
from .errors import Refused, require
from .frames import Close, Content, Frame, Message, Rest, ahead, content
from .gate import Gate
from .handshake import Proposal
from .host import Backoff, Bucket, Budget, Fields, Host, mailbox
from .identity import Chain, Pin, Root
from .rekey import Epochs
from .stream import Stream
from .suite import sha256


@dataclass(frozen=True)
class Permissions:
    messages: bool = True
    artifacts: bool = True
    agreements: bool = True
    tasks: bool = True
    budget: Budget | None = None

    def flags(self) -> dict[str, bool]:
        return {name: on for name, on in asdict(self).items() if name != "budget"}

    def narrowed(self, wanted: "Permissions") -> "Permissions":
        flags = {name: on and wanted.flags()[name] for name, on in self.flags().items()}
        both = self.budget and wanted.budget and self.budget.narrowed(wanted.budget)
        return Permissions(**flags, budget=both or self.budget or wanted.budget)


class Contact:
    def __init__(self, gate: Gate, pin: Pin, name: str) -> None:
        self.gate = gate
        self.pin = pin
        self.name = name
        self.bond: Bond | None = None
        self.move_item: bytes | None = None

    def repin(self, chain: Chain, ask: bool = True) -> None:
        """The newest-leaf rule, and what a newer leaf does to the bond."""
        old, change = self.pin, self.pin.compare(chain.pin)
        self.pin, bond = chain.pin, self.bond
        if change == "same":
            return
        self.gate.host.report("peer_renewed", peer=chain.root, leaf=self.pin.leaf_hash)
        self.gate.host.log_leaf(change, chain)
        if not bond:
            return
        bond.epochs.stop()
        bond.stream.held.clear()
        accepted = bond.moved_from or old.address
        self.gate.withdraw(self.move_item)
        bond.moved_from = None
        if chain.address != accepted:
            self._moved(bond, accepted, ask)
        bond.host.new_leaves.append(chain.root)

    def _moved(self, bond: "Bond", accepted: str, ask: bool) -> None:
        bond.token = None
        if bond.host.policy.auto_accept_moves:
            bond.report("peer_moved", address=self.pin.address)
        else:
            bond.moved_from = accepted
            if ask:
                self.ask_move()

    def ask_move(self) -> bytes:
        assert self.bond
        details = {"peer": str(self.pin.root), "name": self.name, "to": self.pin.address}
        self.gate.withdraw(self.move_item)
        self.move_item = self.gate.ask(
            "move", {**details, "from": self.bond.moved_from}, self.bond.accept_move
        )
        return self.move_item

    def end_bond(self, notify: bool, withdrawals: Sequence[str] = ()) -> None:
        if self.bond:
            if notify:
                self.bond.stream.emit(Close(withdrawals[:128]))
            self.bond.stream.abandon()
            if not self.bond.closed:
                self.bond.report("bond_ended", by_peer=False)
            self.bond.host.log("revocation", peer=self.pin.root)
        self.bond = None


class Bond:
    def __init__(
        self,
        contact: Contact,
        secret: bytes,
        mask: bytes,
        profiles: tuple[str, ...],
        proposal: Proposal,
    ) -> None:
        self.contact = contact
        self.host: Host = contact.gate.host
        self.secret = secret
        self.mask = mask
        self.profiles = profiles
        self.proposal = proposal
        self.permissions = Permissions()
        self.bucket = Bucket()
        self.closed = False
        self.finished_at: int | None = None
        self.reached = True
        self.token: bytes | None = None
        self.moved_from: str | None = None
        self.verdict: bytes | None = None
        self.chosen: dict[bytes, bytes] = {}
        self.closed_threads: list[bytes] = []
        self.stream = Stream(self.host, self)
        self.epochs = Epochs(self)

    @property
    def standing(self) -> str:
        if self.closed:
            return "closed"
        return "moving" if self.moved_from else "unconfirmed" if self.verdict else "active"

    @property
    def is_spent(self) -> bool:
        """Its one negotiation is over, and all is acknowledged."""
        return self.finished_at is not None and not (self.closed or self.stream.outbox)

    @property
    def budget(self) -> Budget | None:
        return self.permissions.budget

    def send(self, kind: Content, body: bytes, chosen: bytes | None, thread: bytes | None) -> bytes:
        require(self.finished_at is None, "bond_ended")
        require(len(body) <= MIB, "too_large")
        draft = content(kind, chosen or bytes(16), thread, body)
        if chosen in self.chosen:
            require(self.chosen[chosen] == sha256(draft), "id_reused")
            return chosen
        require(thread not in self.closed_threads, "thread_closed")
        self.stream.check_room(draft)
        if chosen:
            self.chosen = dict([*self.chosen.items(), (chosen, sha256(draft))][-1024:])
        message_id = chosen or self.host.random.draw("message", 16)
        self.queue(content(kind, message_id, thread, body))
        return message_id

    def close_thread(self, thread: bytes) -> None:
        if thread not in self.closed_threads:
            self.stream.check_room(thread)
            self.closed_threads = [*self.closed_threads[-1023:], thread]
            self.queue(u8(Content.CLOSE_THREAD) + thread)

    def receive(self, epoch: Epoch, number: int, packet: bytes) -> Rest:
        frame = epoch.open(number, self.host.chain.address, packet, self._admit)
        self.epochs.heard_on(epoch)
        if self.verdict:
            self.report("bond_confirmed")
        elif not self.reached:
            self.report("reached")
        self.verdict, self.reached = None, True
        if self.stream.receive(frame):
            epoch.skipped.clear()
        if isinstance(frame.rest, Close):
            self.closed = True
            self.epochs.stop()
            self.stream.abandon()
            self.report("bond_ended", by_peer=True)
            self.host.log("revocation", peer=self.contact.pin.root)
        return frame.rest

    def tick(self) -> None:
        if not self.closed and not self.moved_from:
            self.stream.tick()
            self.epochs.tick()

    def cut_timers(self) -> None:
        now = self.host.now
        self.bucket.cut(self.budget, now)
        self.stream.cut_timers()
        self.finished_at = self.finished_at and min(self.finished_at, now)
        if self.epochs.backoff:
            self.epochs.backoff.cut(now)
        for epoch in self.epochs.live:
            if epoch.began > now:
                epoch.began, epoch.stepped_back = now, True

    def is_due(self, now: int) -> bool:
        timers = self.stream.backoff, self.epochs.backoff
        return bool(self.stream.unacknowledged) or any(t and now >= t.due for t in timers)

    def set_permissions(self, wanted: Permissions) -> bytes | None:
        self.contact.gate.withdraw_action("permissions", self.contact.pin.root)
        self._permit(self.permissions.narrowed(wanted))
        if self.permissions == wanted:
            return None
        budget = wanted.budget or Budget(0, 0)
        details = {
            "peer": str(self.contact.pin.root),
            "burst": budget.burst,
            "refill_ms": budget.refill,
        }
        widen = partial(self._permit, wanted)
        return self.contact.gate.ask("permissions", details | wanted.flags(), widen)

    def check_inbox(self) -> None:
        self.host.check_inbox(self.contact.pin.root)

    def greet(self) -> None:
        """What follows each new epoch."""
        self.stream.backoff = None
        self.stream.probe()
        self.send_token()

    def send_token(self) -> None:
        if self.host.token and not self.closed:
            self.queue(u8(Content.DEPOSIT_TOKEN) + self.host.token)

    def accept_move(self) -> None:
        self.moved_from = None
        self.stream.backoff = self.stream.backoff and Backoff(self.host.now)
        self.report("peer_moved", address=self.contact.pin.address)
        self.rekey()

    def post(self, packet: bytes) -> None:
        self.host.send(mailbox(self.contact.pin.address, self.token), packet)

    def transmit(self, frame: Frame) -> bool:
        if self.epochs.live:
            self.post(self.seal(frame.encode()))
        return bool(self.epochs.live)

    def seal(self, frame: bytes) -> bytes:
        nonce = self.host.random.draw("nonce", 12)
        return self.epochs.live[-1].seal(self.mask, nonce, self.contact.pin.address, frame)

    def rekey(self, for_silence: bool = False) -> None:
        if not self.closed and not self.moved_from:
            self.epochs.start(for_silence)

    def probe_answered(self) -> None:
        self.epochs.probe_answered()

    def before_probe(self) -> None:
        if self.verdict:
            self.post(self.verdict)
        if self.epochs.unconfirmed:
            self.post(self.epochs.unconfirmed[1])

    def accept(self, content: bytes) -> bool:
        try:
            self._deliver(Reader(content))
        except Refused as refusal:
            self.report("refused", error=refusal.code)
            return False
        return True

    def report(self, event: str, **fields: object) -> None:
        self.host.report(event, peer=self.contact.pin.root, **fields)

    def queue(self, content: bytes) -> None:
        if not self.stream.has_reserve(content):
            return self.report("outbox_overflowed")
        if self.stream.emit(self.stream.push(content)):
            epoch = self.epochs.live[-1]
            self.host.tied |= epoch.stepped_back
            worn = self.host.now - epoch.began >= 10 * MINUTE or epoch.sent >= 65536
            if not worn or self.epochs.unconfirmed:
                return
        self.rekey()

    def _permit(self, permissions: Permissions) -> None:
        self.permissions = permissions
        self.bucket.cut(permissions.budget, self.host.now)

    def _admit(self, plain: bytes) -> Frame:
        """stream.md, "Receiving", checks 1 to 3."""
        frame, budget = Frame.parse(plain), self.budget
        self.check_inbox()
        rest, expected = frame.rest, self.stream.received.count
        if budget and isinstance(rest, Message) and ahead(rest.after.count, expected) >= 0:
            self.bucket.check(budget, self.host.now)
            self.bucket.spend(budget, self.host.now)
        return frame

    def _deliver(self, reader: Reader) -> None:
        kind = reader.u8()
        if kind in self.host.readers:
            self.host.readers[kind](self, reader)
        elif kind == Content.DEPOSIT_TOKEN:
            require(reader.left() == 16, "malformed")
            self.token = reader.rest()
        elif kind == Content.FORKED:
            reader.end()
            self.report("forked", here=False)
        elif kind == Content.CLOSE_THREAD:
            closed = reader.take(16)
            reader.end()
            if closed not in self.closed_threads:
                self.closed_threads = [*self.closed_threads[-1023:], closed]
                self.report("thread_closed", thread=closed)
        else:
            require(kind <= Content.ARTIFACT, "malformed")
            message_id, thread = reader.take(16), reader.option(lambda r: r.take(16))
            require(reader.left() <= MIB, "too_large")
            name, allowed = "message", self.permissions.messages
            carried: Fields = {"body": (body := reader.rest())}
            if kind == Content.ARTIFACT:
                _, digest, size = read_manifest(body)
                name, allowed = "artifact", self.permissions.artifacts
                carried = {"artifact": {"hash": digest, "size": size}}
                self.host.manifests[digest] = body
            require(self.finished_at is None, "bond_ended")
            require(allowed, "not_permitted")
            require(thread not in self.closed_threads, "thread_closed")
            self.report(name, id=message_id, thread=thread, **carried)


def deposit_hash(token: bytes) -> bytes:
    return sha256(b"handfast/1 deposit" + token)


def safety_number(one: Root, other: Root) -> str:
    digests = [sha256(b"handfast/1 safety" + root.key) for root in sorted([one, other])]
    groups = [digest[start : start + 5] for digest in digests for start in range(0, 30, 5)]
    return " ".join(f"{int.from_bytes(group) % 100_000:05}" for group in groups)
