"""stream.md: the outbox, acknowledgements, probes and reports of one bond."""

from typing import Protocol

from .codec import MIB, u8
from .errors import require
from .frames import Ack, Content, Frame, Message, Position, Probe, Report, Rest, ahead, behind
from .host import Backoff, Budget, Host

WINDOW = 1536
FORKED = u8(Content.FORKED)


class Carrier(Protocol):
    """What a stream needs of its bond."""

    reached: bool

    @property
    def budget(self) -> Budget | None: ...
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
        self.backoff: Backoff | None = None
        self.received = Position()
        self.refused = 0
        self.held: dict[int, Message] = {}
        self.unacknowledged: list[int] = []
        self.last_frame: int | None = None

    @property
    def end(self) -> Position:
        return self.outbox[-1].end if self.outbox else self.base

    def check_room(self, content: bytes, own: bool = False) -> None:
        size = len(content) + sum(len(message.content) for message in self.outbox)
        count, limit = (WINDOW, 32 * MIB) if own else (1024, 16 * MIB)
        require(len(self.outbox) < count and size <= limit, "outbox_full")

    def push(self, content: bytes) -> Message:
        self.outbox.append(Message(self.end, self.host.random.draw("message", 8), content))
        self.backoff = self.backoff or Backoff(self.host.now)
        return self.outbox[-1]

    def emit(self, rest: Rest) -> bool:
        if sent := self.carrier.transmit(Frame(self.received, self.refused, rest)):
            self.unacknowledged, self.last_frame = [], self.host.now
        return sent

    def probe(self) -> bool:
        self.probing = True
        self.backoff = self.backoff or Backoff(self.host.now)
        return self.emit(Probe(self.base, self.end.count))

    def receive(self, frame: Frame) -> bool:
        """Whether a message took its turn and left nothing missing."""
        self._acknowledged(frame.received, frame.refused)
        match frame.rest:
            case Message() as message:
                return self._message(message)
            case Probe(base, sent):
                self._probed(base, sent)
            case Report(sent, held) if self.probing:
                self.probing = False
                self.carrier.probe_answered()
                self._restart()
                for message in self.outbox:
                    offset = ahead(message.after.count, frame.received.count)
                    is_held = offset >= 0 and held >> offset & 1
                    if behind(message.after.count, sent) and not is_held:
                        self.emit(message)
        return False

    def tick(self) -> None:
        if self.backoff and self.backoff.fires(self.host.now):
            self.carrier.before_probe()
            if not self.probe() or self.backoff.repeats >= 3:
                self.carrier.rekey(for_silence=True)
        if self.unacknowledged and self._quiet():
            self.emit(Ack())

    def abandon(self) -> None:
        self._report("undelivered", self.outbox, reason="bond_ended")
        self.base, self.outbox, self.probing, self.backoff = self.end, [], False, None

    def _acknowledged(self, position: Position, refused: int) -> None:
        count = ahead(position.count, self.base.count)
        if behind(position.count, self.base.count) or position == self.base:
            return
        if 0 < count <= len(self.outbox) and self.outbox[count - 1].end == position:
            done, self.outbox = self.outbox[:count], self.outbox[count:]
            marked = [m for i, m in enumerate(done) if refused >> (count - 1 - i) & 1]
            self._report("delivered", [message for message in done if message not in marked])
            self._report("undelivered", marked, reason="refused")
            self.base = position
            self._restart()
            for message in marked:
                if handler := self.host.on_refused.get(message.content[0]):
                    handler(self.carrier, message.content)
        else:
            self._fork(position)

    def _fork(self, position: Position) -> None:
        contents = [message.content for message in self.outbox]
        if contents[:1] != [FORKED]:
            contents.insert(0, FORKED)
            self.carrier.report("forked", here=True)
        self.base, self.outbox = position, []
        for content in contents:
            self.push(content)
        self.carrier.rekey()

    def _message(self, message: Message) -> bool:
        before = self.received
        distance = ahead(message.after.count, before.count)
        others = (m for number, m in self.held.items() if number != message.after.count)
        size = len(message.content) + sum(len(m.content) for m in others)
        if message.after == before or (0 < distance < WINDOW and size <= 32 * MIB):
            self.held[message.after.count] = message
        self.unacknowledged.append(len(message.content))
        self._take_turns()
        if (
            (self.unacknowledged and self._quiet())
            or len(self.unacknowledged) >= 32
            or sum(self.unacknowledged) >= MIB
        ):
            self.emit(Ack())
        return self.received != before and not self.held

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

    def _quiet(self) -> bool:
        return self.last_frame is None or not 0 <= self.host.now - self.last_frame < 200

    def _restart(self) -> None:
        waiting = self.outbox or self.probing or not self.carrier.reached
        self.backoff = Backoff(self.host.now) if waiting else None

    def _report(self, event: str, messages: list[Message], **fields: object) -> None:
        if ids := [m.content[1:17] for m in messages if m.content[0] <= Content.ARTIFACT]:
            self.carrier.report(event, ids=ids, **fields)
