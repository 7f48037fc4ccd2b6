"""bond.md: a contact, its pin and its bond."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from .artifacts import read_manifest
from .codec import DAY, MIB, Reader, u8
from .commitment import Commitment
from .envelope import Epoch
from .errors import Refused, require
from .frames import Close, Content, Frame, Message, Rest, ahead, content
from .gate import Gate, Item
from .handshake import Proposal
from .host import Backoff, Bucket, Budget, Fields, Host, mailbox
from .identity import Chain, Pin, Root
from .notices import ANSWER, SUPERSEDED, Farewell, Parting, Watch, open_notice, read_answer
from .rekey import Epochs
from .secrets import Cause, Secrets
from .stream import Stream
from .suite import check_kem_key, kdf, sha256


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
        self.given_name: str | None = None
        self.chain: Chain | None = None  # With none, the pin is unproven.
        self.bond: Bond | None = None
        self.move_item: Item | None = None
        self.farewells: list[Farewell] = []  # The oldest first.
        self.last_heard: int | None = None
        self.round: bytes | None = None

    @property
    def held(self) -> "Bond | None":
        """pairing.md, "Verdicts": the bond that this side holds."""
        bond = self.bond
        return bond if bond and not bond.closed and bond.finished_at is None else None

    def would_replace(self, chain: Chain) -> bool:
        """The newest-leaf rule at a first contact, which an unproven pin does not refuse."""
        try:
            self.pin.compare(chain.pin)
        except Refused:
            if self.chain:
                raise
            return True
        return False

    def repin(self, chain: Chain, ask: bool = True) -> None:
        """The newest-leaf rule, and what a newer leaf does to the bond."""
        old, change = self.pin, self.pin.compare(chain.pin)
        self.pin, self.chain, self.name, bond = chain.pin, chain, chain.issuer.subject, self.bond
        if change == "same":
            return
        self.gate.host.report("peer_renewed", peer=chain.root, leaf=self.pin.leaf_hash)
        self.gate.host.log_leaf(change, chain)
        for farewell in self.farewells:
            farewell.accepted = None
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
        return self.move_item.id

    def tick(self) -> None:
        for farewell in self.farewells:
            farewell.tick()

    def cut_timers(self) -> None:
        now = self.gate.host.now
        self.last_heard = self.last_heard and min(self.last_heard, now)
        for farewell in self.farewells:
            farewell.backoff.cut(now)
        if self.bond:
            self.bond.cut_timers()

    def end_bond(self, parting: str, withdrawals: Sequence[str] = ()) -> None:
        """`parting` is what the peer is sent: nothing, a close, or also a farewell."""
        if bond := self.bond:
            unheard = [farewell for farewell in self.farewells if not farewell.heard]
            self.farewells = []
            told = parting != "nothing" and bond.stream.emit(Close(withdrawals[:128]))
            if parting == "farewell":
                self.farewells = [*unheard[:3], Farewell(bond, withdrawals)]
                if not (told or bond.closed):
                    self.farewells[-1].send()
            bond.stream.abandon()
            if not bond.closed:
                bond.report("bond_ended", by_peer=False)
            bond.host.log("revocation", peer=self.pin.root)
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
        self.secrets = Secrets(secret)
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
        self.made_by = 0  # The place of its pairing in the order in which they began.
        self.replaced = False
        self.watch = Watch()
        self.chosen: list[tuple[bytes, bytes]] = []
        self.closed_threads: list[bytes] = []
        self.stream = Stream(self.host, self)
        self.epochs = Epochs(self)

    @property
    def standing(self) -> str:
        if self.closed:
            return "closed"
        return "moving" if self.moved_from else "unconfirmed" if self.verdict else "active"

    @property
    def is_reached(self) -> bool:
        return self.reached and not self.verdict

    @property
    def is_link(self) -> bool:
        return self.contact.pin.root in self.host.links

    @property
    def secret(self) -> bytes:
        return self.secrets.first

    @property
    def is_hopeless(self) -> bool:
        """pairing.md, "The lost last message": it is to be given up."""
        backoff, since = self.stream.backoff, self.watch.since
        if self.standing != "unconfirmed" or not backoff or since is None:
            return False
        return backoff.repeats >= 14 and since + 61 * DAY <= backoff.due <= self.host.now

    @property
    def tag(self) -> bytes:
        return tag_of(self.secret)

    @property
    def is_spent(self) -> bool:
        """Its one negotiation is over, and all is acknowledged."""
        return self.finished_at is not None and not (self.closed or self.stream.outbox)

    @property
    def budget(self) -> Budget | None:
        return self.permissions.budget

    def send(self, kind: Content, body: bytes, chosen: bytes | None, thread: bytes | None) -> bytes:
        require(len(body) <= MIB, "too_large")
        draft = content(kind, chosen or bytes(16), thread, body)
        if chosen and (known := dict(self.chosen).get(chosen)):
            require(known == sha256(draft)[:16], "id_reused")
            return chosen
        require(self.finished_at is None, "bond_ended")
        require(thread not in self.closed_threads, "thread_closed")
        self.stream.check_room(draft)
        if chosen:
            self.chosen = [*self.chosen[-1023:], (chosen, sha256(draft)[:16])]
        message_id = chosen or self.host.random.draw("message", 16)
        self.queue(content(kind, message_id, thread, body))
        return message_id

    def acknowledged_ids(self) -> list[bytes]:
        """Each chosen id whose message has arrived, with the hash of its content."""
        waiting = {message.content[1:17] for message in self.stream.outbox}
        return [name + digest for name, digest in self.chosen if digest and name not in waiting]

    def forget_ids(self, ids: list[bytes]) -> None:
        self.chosen = [(name, b"" if name in ids else digest) for name, digest in self.chosen]

    def close_thread(self, thread: bytes) -> None:
        if thread not in self.closed_threads:
            self.stream.check_room(thread)
            self.closed_threads = [*self.closed_threads[-1023:], thread]
            self.queue(u8(Content.CLOSE_THREAD) + thread)

    def receive(self, epoch: Epoch, number: int, packet: bytes) -> Rest:
        skipped = number < epoch.expected
        frame = epoch.open(number, self.host.chain.address, packet, partial(self._admit, epoch))
        self.contact.last_heard = self.host.now
        if not skipped and frame.token != self.token:
            self.token, self.stream.fruitless = frame.token, 0
        self.epochs.heard_on(epoch)
        if self.verdict:
            self.report("bond_confirmed")
            self.contact.farewells = []
        elif not self.reached:
            self.report("reached")
        self.verdict, self.reached = None, True
        if self.stream.receive(frame, partial(self.epochs.take_rider, epoch, frame.rider)):
            epoch.skipped.clear()
        if isinstance(frame.rest, Close):
            self.close()
        return frame.rest

    def receive_notice(self, secret: bytes, packet: bytes) -> Parting | None:
        """Gives a farewell or a closed notice that has passed its checks."""
        reader = Reader(open_notice(secret, packet))
        if (kind := reader.take(1)) == ANSWER:
            read_answer(reader)
            raise Refused("unknown_epoch")
        if kind == SUPERSEDED:
            handle = reader.take(16)
            reader.end()
            self._check_waiting(handle)
            if not self.replaced:
                self.replaced = True
                self.report("replaced")
            return None
        parting = Parting.read(self.host, self.contact.pin.root, secret, kind, reader)
        if parting.handle:
            self._check_waiting(parting.handle)
        self.contact.pin.compare((chain := parting.chain).pin)
        self.check_inbox()
        if chain.leaf.not_before <= self.host.now <= chain.leaf.not_after:
            self.contact.repin(chain, ask=False)
        return parting

    def _check_waiting(self, handle: bytes) -> None:
        require(any(h.reply_handle == handle for h, _ in self.epochs.hellos), "unknown_handshake")

    def see(self, shown: Commitment | None) -> None:
        if shown and not self.is_link and self.host.lineage.see(shown, self.host.now):
            self.report("commitment_conflict")

    def issue_secret(self, cause: Cause) -> None:
        self.secrets.issue(drawn := self.host.random.draw("key", 32))
        if self.stream.has_reserve(cause.message(drawn)):
            self.stream.emit(self.stream.push(cause.message(drawn)))

    def called_with(self, secret: bytes) -> None:
        """A peer that calls with anything but the latest secret has forgotten that."""
        reminders = Cause.FORGOTTEN.message(), Cause.THEFT.message()
        waiting = any(message.content.startswith(reminders) for message in self.stream.outbox)
        if self.secrets.issued and secret != self.secrets.issued[-1] and not waiting:
            self.issue_secret(Cause.FORGOTTEN)

    def tick(self) -> None:
        if not self.closed and not self.moved_from:
            self.stream.tick()
            self.epochs.tick()
        self.follow_watches()
        keys = "keys" if self.is_reached else "confirmation"
        for awaited, watch in ("delivery", self.stream.watch), (keys, self.watch):
            if watch.fires(self.host.now):
                self.report("silent", awaited=awaited, since=watch.since)

    def follow_watches(self) -> None:
        epochs = self.epochs
        keying = epochs.unconfirmed or epochs.due or (epochs.backoff and not epochs.for_silence)
        self.stream.watch.follow(self.stream.outbox and not self.closed, self.host.now)
        self.watch.follow((keying or not self.is_reached) and not self.closed, self.host.now)

    def announce(self) -> None:
        """This side has a new leaf, or a new host."""
        self.reached = self.replaced = False
        self.stream.backoff = self.stream.backoff or Backoff(self.host.now)
        if not self.closed and not self.moved_from and self.stream.backoff.fires(self.host.now):
            self.before_probe()
        self.rekey()

    def cut_timers(self) -> None:
        now = self.host.now
        self.bucket.cut(self.budget, now)
        self.stream.cut_timers()
        self.watch.cut(now)
        self.epochs.due = self.epochs.due and min(self.epochs.due, Backoff(now).due)
        if self.finished_at and self.finished_at > now + DAY:
            self.finished_at = now
        if self.epochs.backoff:
            self.epochs.backoff.cut(now)
        for epoch in self.epochs.live:
            if epoch.began > now:
                epoch.began, epoch.stepped_back = now, True

    def is_due(self, now: int) -> bool:
        timers = self.stream.backoff, self.epochs.backoff
        return bool(self.stream.unacknowledged or self.epochs.due) or any(
            t and now >= t.due for t in timers
        )

    def set_permissions(self, wanted: Permissions) -> bytes | None:
        self.contact.gate.withdraw_action("permissions", self.contact.pin.root)
        self.permit(self.permissions.narrowed(wanted))
        if self.permissions == wanted:
            return None
        budget = wanted.budget or Budget(0, 0)
        details = {
            "peer": str(self.contact.pin.root),
            "burst": budget.burst,
            "refill_ms": budget.refill,
        }
        widen = partial(self.permit, wanted)
        return self.contact.gate.ask("permissions", details | wanted.flags(), widen).id

    def add_profiles(self, shared: tuple[str, ...]) -> None:
        self.profiles = tuple(sorted({*self.profiles, *shared}))

    def check_inbox(self) -> None:
        self.host.check_inbox(self.contact.pin.root)

    def accept_move(self) -> None:
        self.moved_from = None
        self.stream.backoff = self.stream.backoff and Backoff(self.host.now)
        self.report("peer_moved", address=self.contact.pin.address)
        self.rekey()

    def post(self, packet: bytes) -> None:
        self.host.send(mailbox(self.contact.pin.address, self.token), packet)

    def transmit(self, frame: Frame) -> bool:
        if epoch := self.epochs.sending:
            self.post(self.seal(replace(frame, token=self.host.token, rider=epoch.rider).encode()))
        return bool(epoch)

    def seal(self, frame: bytes) -> bytes:
        assert self.epochs.sending
        nonce = self.host.random.draw("nonce", 12)
        return self.epochs.sending.seal(self.mask, nonce, self.contact.pin.address, frame)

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
        message = self.stream.push(content)
        self.epochs.offer_if_worn()
        if not self.stream.emit(message):
            self.rekey()

    def _take_secret(self, reader: Reader) -> None:
        cause, drawn = reader.u8(), reader.take(32)
        reader.end()
        require(cause <= Cause.THEFT, "malformed")
        self.secrets.receive(drawn)
        if cause == Cause.THEFT:
            self.host.token_due = self.host.token_due or self.host.now + DAY
        if cause != Cause.ANSWER or not self.secrets.issued:
            self.issue_secret(Cause.ANSWER)

    def close(self) -> None:
        self.closed, self.token, self.contact.farewells = True, None, []
        self.epochs.stop()
        self.stream.abandon()
        self.report("bond_ended", by_peer=True)
        self.host.log("revocation", peer=self.contact.pin.root)

    def permit(self, permissions: Permissions) -> None:
        before, self.permissions = self.permissions, permissions
        self.bucket.cut(permissions.budget, self.host.now)
        if before.tasks and not permissions.tasks:
            self.host.on_tasks_off(self.contact.pin.root)

    def _admit(self, epoch: Epoch, plain: bytes) -> Frame:
        """stream.md, "Receiving", checks 1 to 4."""
        frame = Frame.parse(plain)
        self.check_inbox()
        rest, expected = frame.rest, self.stream.received.count
        charged = isinstance(rest, Message) and ahead(rest.after.count, expected) >= 0
        if budget := self.budget if charged else None:
            self.bucket.check(budget, self.host.now)
        if self.epochs.would_answer(epoch, frame.rider):
            try:
                check_kem_key(frame.rider[1:])
            except Refused:
                self.host.random.draw("handshake", 64)
                raise
        if budget:
            self.bucket.spend(budget, self.host.now)
        return frame

    def _deliver(self, reader: Reader) -> None:
        kind = reader.u8()
        if kind not in (Content.FORKED, Content.SECRET):
            require((kind == Content.LINK) == self.is_link, "not_permitted")
        if kind in self.host.readers:
            self.host.readers[kind](self, reader)
        elif kind == Content.DEPOSIT_TOKEN:
            require(reader.left() == 16, "malformed")
        elif kind == Content.SECRET:
            self._take_secret(reader)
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


def tag_of(secret: bytes) -> bytes:
    return kdf(b"", secret, "held")[:16]


def deposit_hash(token: bytes) -> bytes:
    return sha256(b"handfast/1 deposit" + token)


def safety_number(one: Root, other: Root) -> str:
    digests = [sha256(b"handfast/1 safety" + root.key) for root in sorted([one, other])]
    groups = [digest[start : start + 5] for digest in digests for start in range(0, 30, 5)]
    return " ".join(f"{int.from_bytes(group) % 100_000:05}" for group in groups)
