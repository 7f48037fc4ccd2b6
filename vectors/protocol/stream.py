"""stream.md: the outbox, acknowledgements, probes and repairs of one bond."""

from collections.abc import Callable
from typing import Protocol

from .codec import MIB, SECOND, u8
from .errors import require
from .frames import (
    Ack,
    Close,
    Content,
    Frame,
    Message,
    Position,
    Probe,
    Report,
    Rest,
    ahead,
    behind,
)
from .host import Backoff, Bucket, Budget, Host
from .notices import Watch

WINDOW = 1536
REPAIRS = Budget(16, 5 * SECOND)
FORKED = u8(Content.FORKED)


class Carrier(Protocol):
    """What a stream needs of its bond."""

    reached: bool

    @property
    def budget(self) -> Budget | None: ...
    @property
    def is_spent(self) -> bool: ...
    def transmit(self, frame: Frame) -> bool: ...
    def rekey(self, for_silence: bool = False) -> None: ...
    def probe_answered(self) -> None: ...
    def before_probe(self) -> None: ...
    def accept(self, content: bytes) -> bool: ...
    def forget_ids(self, ids: list[bytes]) -> None: ...
    def report(self, event: str, **fields: object) -> None: ...


class Stream:
    def __init__(self, host: Host, carrier: Carrier) -> None:
        self.host = host
        self.carrier = carrier
        self.base = Position()
        self.outbox: list[Message] = []
        self.abandoned: list[bytes] = []
        self.missteps = 0  # The gaps and forks that it has reported, and has yet to catch up on.
        self.probing = False
        self.round = 0
        self.fruitless = 0  # Repairs since `base` advanced or the peer's token changed.
        self.unrepaired = 0  # Messages put in the outbox since the last repair.
        self.credit = 0
        self.watch = Watch()
        self.repairs = Bucket()
        self.backoff: Backoff | None = None
        self.received = Position()
        self.refused = 0
        self.held: dict[int, Message] = {}
        self.unacknowledged: list[int] = []
        self.urgent = False
        self.last_frame: int | None = None
        self.stepped_back = False

    @property
    def end(self) -> Position:
        return self.outbox[-1].end if self.outbox else self.base

    def check_room(self, content: bytes) -> None:
        require(len(self.outbox) < 1024 and self._size_with(content) <= 16 * MIB, "outbox_full")

    def has_reserve(self, content: bytes) -> bool:
        return len(self.outbox) < WINDOW and self._size_with(content) <= 32 * MIB

    def push(self, content: bytes) -> Message:
        self.outbox.append(Message(self.end, self.host.random.draw("message", 8), content))
        self.backoff = self.backoff or Backoff(self.host.now)
        self.unrepaired += 1
        return self.outbox[-1]

    def emit(self, rest: Rest) -> bool:
        if sent := self.carrier.transmit(
            Frame(self.received, self.refused, rest, self._held(rest))
        ):
            self.unacknowledged, self.urgent = [], False
            self.last_frame, self.stepped_back = self.host.now, False
        return sent

    def probe(self) -> bool:
        self.probing = True
        self.backoff = self.backoff or Backoff(self.host.now)
        return self.emit(Probe(self.base, self.end.count, self.round))

    def new_round(self, keeps_backoff: bool) -> None:
        self.round, self.backoff = (self.round + 1) % 256, self.backoff if keeps_backoff else None
        self.probe()

    def _is_stale(self) -> bool:
        """Whether hearing the peer now would end the back-off."""
        if not self.backoff or (self.fruitless >= 9 and not self.probing):
            return False
        return self.backoff.repeats > 0 or self.backoff.due - self.host.now <= 4 * SECOND

    def receive(self, frame: Frame, take_rider: Callable[[], bool]) -> bool:
        """Whether a message took its turn and left nothing missing."""
        stale = self._is_stale()
        refused = self._acknowledged(frame.received, frame.refused)
        self.urgent |= take_rider()
        exempt = self._find_losses(frame) or isinstance(frame.rest, Close)
        if stale and not exempt and (self.outbox or self.probing):
            self.carrier.before_probe()
            self.probe()
            self._restart()
        before = self.received
        match frame.rest:
            case Message() as message:
                self._message(message)
            case Probe() as probe:
                self._probed(probe)
        if self.received == before:
            self._acknowledge(frame)
        self._hand(self.host.on_refused, refused)
        self._acknowledge(frame)
        return isinstance(frame.rest, Message) and self.received != before and not self.held

    def tick(self) -> None:
        if self.backoff and self.backoff.fires(self.host.now):
            self.carrier.before_probe()
            if not self.probe() or self.backoff.repeats >= 3:
                self.carrier.rekey(for_silence=True)
        if self.unacknowledged and self._quiet():
            self.emit(Ack())

    def cut_timers(self) -> None:
        now = self.host.now
        self.host.adrift |= self.repairs.full_at > now + REPAIRS.burst * REPAIRS.refill
        self.repairs.cut(REPAIRS, now)
        self.watch.cut(now)
        if self.last_frame and self.last_frame > now:
            self.last_frame, self.stepped_back = now, True
        if self.backoff:
            self.backoff.cut(now)

    def abandon(self) -> None:
        self.abandoned = [message.content for message in self.outbox]
        self._report("undelivered", self.outbox, reason="bond_ended")
        self.base, self.outbox, self.probing, self.backoff = self.end, [], False, None

    def _size_with(self, content: bytes) -> int:
        return len(content) + sum(len(message.content) for message in self.outbox)

    def _acknowledge(self, frame: Frame) -> None:
        if self.carrier.is_spent and not isinstance(frame.rest, Message):
            return
        if (
            self.urgent
            or (self.unacknowledged and self._quiet())
            or len(self.unacknowledged) >= 32
            or sum(self.unacknowledged) >= MIB
        ) and not isinstance(frame.rest, Close):
            self.emit(Ack())

    def _acknowledged(self, position: Position, refused: int) -> list[Message]:
        """Gives the messages that the peer refused."""
        count = ahead(position.count, self.base.count)
        if behind(position.count, self.base.count) or position == self.base:
            return []
        if 0 < count <= len(self.outbox) and self.outbox[count - 1].end == position:
            done, self.outbox = self.outbox[:count], self.outbox[count:]
            marked = [m for i, m in enumerate(done) if refused >> (count - 1 - i) & 1]
            delivered = [message for message in done if message not in marked]
            self._report("delivered", delivered)
            self._hand(self.host.on_delivered, delivered)
            self._report("undelivered", marked, reason="refused")
            self.base, self.fruitless, self.watch = position, 0, Watch()
            self.credit = min(self.credit + _weight(done), 32 * MIB)
            self._restart()
            return marked
        if self._may_repair():
            self._fork(position)
        return []

    def _fork(self, position: Position) -> None:
        contents = [message.content for message in self.outbox]
        if contents[:1] != [FORKED]:
            contents.insert(0, FORKED)
            self.carrier.report("forked", here=True)
            self.missteps += 1
        self.base, self.outbox = position, []
        for content in contents:
            self.push(content)
        self.carrier.rekey()

    def _message(self, message: Message) -> None:
        before = self.received
        distance = ahead(message.after.count, before.count)
        others = (m for number, m in self.held.items() if number != message.after.count)
        size = len(message.content) + sum(len(m.content) for m in others)
        if message.after == before or (0 < distance < WINDOW and size <= 32 * MIB):
            self.held[message.after.count] = message
            self.urgent |= distance > 0 and (message.after.count - 1) % 2**32 not in self.held
        self.unacknowledged.append(len(message.content))
        self._take_turns()

    def _take_turns(self) -> None:
        costly = 0
        while next_ := self.held.pop(self.received.count, None):
            if next_.after != self.received:
                self.held.clear()
                break
            costly += next_.content[:1] in (b"\4", b"\5", b"\6")
            if costly > 64:
                break
            self.received, self.refused = next_.end, (self.refused << 1) % 2**WINDOW
            self.urgent |= next_.content[:1] == u8(Content.HTTP) and len(next_.content) >= 16384
            if not self.carrier.accept(next_.content):
                self.refused |= 1

    def _probed(self, probe: Probe) -> None:
        if (missing := ahead(probe.base.count, self.received.count)) > 0:
            self.carrier.report("gap", count=missing)
            self.missteps += 1
            self.received, self.refused, self.held = probe.base, 0, {}
            self.carrier.rekey()
        self.emit(Report(probe.sent, probe.round))

    def _held(self, rest: Rest) -> int:
        marked = {ahead(number, self.received.count) for number in self.held} - {0}
        if budget := self.carrier.budget:
            end = max(marked, default=0)
            if isinstance(rest, Report):
                end = min(ahead(rest.sent, self.received.count), WINDOW)
            marked.update([offset for offset in range(end) if offset not in marked][budget.burst :])
        return sum(1 << offset for offset in marked)

    def _find_losses(self, frame: Frame) -> bool:
        """Whether the frame was a report that counts, or led to a repair."""
        if isinstance(report := frame.rest, Report):
            if counts := self.probing and report.round == self.round:
                self.probing = False
                self.carrier.probe_answered()
                self._restart()
                self._repair(frame, max(0, ahead(report.sent, self.base.count)))
            return counts
        if isinstance(frame.rest, Close) or frame.received != self.base:
            return False
        highest, count = frame.held.bit_length() - 1, len(self.outbox)
        return max(0, count - self.unrepaired) <= highest < count and self._repair(frame, highest)

    def _repair(self, frame: Frame, among: int) -> bool:
        """Sends again those of the outbox's first messages that the frame does not hold."""
        offsets = {m: ahead(m.after.count, frame.received.count) for m in self.outbox[:among]}
        lost = [m for m, offset in offsets.items() if offset < 0 or not frame.held >> offset & 1]
        lost = lost[:1] if self.fruitless >= 8 else lost
        if lost and _weight(lost) <= self.credit:
            self.credit -= _weight(lost)
        elif not (lost and self._may_repair()):
            return False
        self.round, self.fruitless = (self.round + 1) % 256, self.fruitless + 1
        self.probing, self.unrepaired = False, 0
        self._restart()
        for message in lost:
            self.emit(message)
        if self.fruitless <= 3:
            self.probe()
        return True

    def _may_repair(self) -> bool:
        if allowed := self.repairs.wait(REPAIRS, self.host.now) <= 0:
            self.repairs.spend(REPAIRS, self.host.now)
        return allowed

    def _quiet(self) -> bool:
        self.host.tied |= self.stepped_back
        return self.last_frame is None or self.host.now - self.last_frame >= 200

    def _restart(self) -> None:
        waiting = self.outbox or self.probing or not self.carrier.reached
        self.backoff = Backoff(self.host.now, max(0, self.fruitless - 8)) if waiting else None

    def _hand(
        self, handlers: dict[int, Callable[[Carrier, bytes], None]], messages: list[Message]
    ) -> None:
        for message in messages:
            if handler := handlers.get(int.from_bytes(message.content[:1])):
                handler(self.carrier, message.content)

    def _report(self, event: str, messages: list[Message], **fields: object) -> None:
        if ids := [m.content[1:17] for m in messages if m.content[:1] in (b"\0", b"\1", b"\x08")]:
            self.carrier.report(event, ids=ids, **fields)
            if event == "undelivered":
                self.carrier.forget_ids(ids)


def _weight(messages: list[Message]) -> int:
    return sum(len(message.content) + 256 for message in messages)
