"""stream.md: the outbox, acknowledgements, probes and reports of one bond."""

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
    def report(self, event: str, **fields: object) -> None: ...


class Stream:
    def __init__(self, host: Host, carrier: Carrier) -> None:
        self.host = host
        self.carrier = carrier
        self.base = Position()
        self.outbox: list[Message] = []
        self.probing = False
        self.fruitless = 0
        self.repairs = Bucket()
        self.backoff: Backoff | None = None
        self.received = Position()
        self.refused = 0
        self.held: dict[int, Message] = {}
        self.unacknowledged: list[int] = []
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
        return self.outbox[-1]

    def emit(self, rest: Rest) -> bool:
        if sent := self.carrier.transmit(Frame(self.received, self.refused, rest)):
            self.unacknowledged, self.last_frame, self.stepped_back = [], self.host.now, False
        return sent

    def probe(self) -> bool:
        self.probing = True
        self.backoff = self.backoff or Backoff(self.host.now)
        return self.emit(Probe(self.base, self.end.count))

    def receive(self, frame: Frame) -> bool:
        """Whether a message took its turn and left nothing missing."""
        refused = self._acknowledged(frame.received, frame.refused)
        before = self.received
        match frame.rest:
            case Message() as message:
                self._message(message)
            case Probe(base, sent):
                self._probed(base, sent)
            case Report(sent, held) if self.probing:
                self._reported(frame.received.count, sent, held)
        if self.received == before:
            self._acknowledge(frame)
        for message in refused:
            if handler := self.host.on_refused.get(int.from_bytes(message.content[:1])):
                handler(self.carrier, message.content)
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
        if self.last_frame and self.last_frame > now:
            self.last_frame, self.stepped_back = now, True
        if self.backoff:
            self.backoff.cut(now)

    def abandon(self) -> None:
        self._report("undelivered", self.outbox, reason="bond_ended")
        self.base, self.outbox, self.probing, self.backoff = self.end, [], False, None

    def _size_with(self, content: bytes) -> int:
        return len(content) + sum(len(message.content) for message in self.outbox)

    def _acknowledge(self, frame: Frame) -> None:
        if self.carrier.is_spent and not isinstance(frame.rest, Message):
            return
        if (
            (self.unacknowledged and self._quiet())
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
            self._report("delivered", [message for message in done if message not in marked])
            self._report("undelivered", marked, reason="refused")
            self.base, self.fruitless = position, 0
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
            if not self.carrier.accept(next_.content):
                self.refused |= 1

    def _probed(self, base: Position, sent: int) -> None:
        if (missing := ahead(base.count, self.received.count)) > 0:
            self.carrier.report("gap", count=missing)
            self.received, self.refused, self.held = base, 0, {}
            self.carrier.rekey()
        marked = {ahead(number, self.received.count) for number in self.held}
        if budget := self.carrier.budget:
            expected = range(min(ahead(sent, self.received.count), WINDOW))
            marked.update([offset for offset in expected if offset not in marked][budget.burst :])
        self.emit(Report(sent, sum(1 << offset for offset in marked)))

    def _reported(self, received: int, sent: int, held: int) -> None:
        self.probing = False
        self.carrier.probe_answered()
        missing = []
        for message in self.outbox[: max(0, ahead(sent, self.base.count))]:
            offset = ahead(message.after.count, received)
            if not (offset >= 0 and held >> offset & 1):
                missing.append(message)
        if missing and not self._may_repair():
            missing = []
        self.fruitless += bool(missing)
        self._restart()
        for message in missing:
            self.emit(message)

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

    def _report(self, event: str, messages: list[Message], **fields: object) -> None:
        if ids := [m.content[1:17] for m in messages if m.content[:1] in (b"\0", b"\1", b"\x08")]:
            self.carrier.report(event, ids=ids, **fields)
