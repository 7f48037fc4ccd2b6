"""http.md: an agent's shares, and the requests that it admits. No driver here takes one."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from .agreements import Agreements
from .bond import Bond
from .codec import MIB, MINUTE, SECOND, Reader, u8
from .errors import require
from .exchanges import Cause, Frame, Kind, Request, content, read_frames, services
from .frames import Content
from .gate import Item
from .host import Expiry, Fields
from .identity import Root
from .services import ShareOptions, path_of, service_name
from .suite import sha256

PROFILE = "http/1"
Name = tuple[Root, str]


@dataclass
class Waiting:
    peer: Root
    frame: Frame
    ends: int


class Sharing:
    def __init__(self, book: Agreements) -> None:
        self.book, self.gate, self.host = book, book.gate, book.gate.host
        self.all: dict[Name, ShareOptions] = {}
        self.asked: dict[Name, tuple[Item, ShareOptions]] = {}
        self.waiting: list[Waiting] = []

    def share(self, peer: Root, service: str, options: ShareOptions) -> bytes | None:
        name, wanted = (peer, service_name(service)), options.read()
        self.book.live(peer)
        self.asked = {n: one for n, one in self.asked.items() if self.gate.is_waiting(one[0])}
        taken = [other for other in [*self.all, *self.asked] if other[0] == peer]
        require(name in taken or len(taken) < 64, "table_full")
        shared, (item, asked) = self.all.get(name), self.asked.get(name, (None, None))
        if shared and shared.covers(wanted):
            self.gate.withdraw(item)
            if shared != wanted:
                self._make(name, wanted)
            return None
        if item and asked == wanted:
            return item.id
        self.gate.check_room(peer)
        self.gate.withdraw(item)
        details = {"peer": str(peer), "service": name[1], **asdict(wanted)}
        details["address"] = wanted.address or ""
        item = self.gate.ask("share", details, partial(self._make, name, wanted))
        self.asked[name] = item, wanted
        return item.id

    def unshare(self, peer: Root, service: str) -> None:
        name = peer, service_name(service)
        if name in self.asked:
            self.gate.withdraw(self.asked[name][0])
        if name in self.all:
            self._end(name)

    def statuses(self) -> list[Fields]:
        return [
            {"peer": peer, "service": service, **asdict(share)}
            for (peer, service), share in sorted(self.all.items())
        ]

    def end_bond(self, peer: Root) -> None:
        for item in self.gate.waiting():
            if item.about == {"topic": "share", "peer": peer}:
                self.gate.withdraw(item)
        for service in sorted(self._with(peer)):
            self._end((peer, service))
        self.waiting = [one for one in self.waiting if one.peer != peer]

    def restored(self) -> None:
        for name in sorted(self.all):
            self._end(name)
        self.waiting = []

    def cut_timers(self) -> None:
        for one in self.waiting:
            if one.ends > self.host.now + MINUTE:
                one.ends = self.host.now

    def expiries(self) -> Iterator[Expiry]:
        for peer in dict.fromkeys(one.peer for one in self.waiting):
            first = min(one.ends for one in self.waiting if one.peer == peer)
            yield first, partial(self._expire, peer)

    def receive(self, bond: Bond, reader: Reader) -> None:
        require(PROFILE in bond.profiles, "no_common_profile")
        peer, answers, refused = bond.contact.pin.root, [], set()
        for frame in read_frames(reader):
            if frame.id in refused:
                continue
            if frame.kind == Kind.ASK:
                answers.append(services(frame.id, self.host.now, self._with(peer)))
            elif (cause := self._keep(peer, frame)) is not None:
                answers.append(cause.reset(frame.id))
                refused.add(frame.id)
        self._answer(bond, answers)

    def _keep(self, peer: Root, frame: Frame) -> Cause | None:
        """Lets it wait, or gives the cause with which a request is reset."""
        now, request = self.host.now, frame.request
        if request and (cause := self._objection(peer, request)) is not None:
            return cause
        frames = [frame, *(one.frame for one in self.waiting if one.peer == peer)]
        if sum(one.size + 512 for one in frames) > 32 * MIB:
            return Cause.NOT_TAKEN if request else None
        wait = min(5 * SECOND, (request.until - now) // 2) if request else MINUTE
        self.waiting.append(Waiting(peer, frame, now + wait))
        return None

    def _objection(self, peer: Root, request: Request) -> Cause | None:
        if not request.is_sound:
            return Cause.MALFORMED
        share = self.all.get((peer, request.service))
        if not (share and share.admits(request.method, path_of(request.target))):
            return Cause.NOT_SHARED
        return Cause.LATE if self.host.now >= request.until else None

    def _expire(self, peer: Root) -> None:
        ended = [one for one in self.waiting if one.peer == peer and one.ends <= self.host.now]
        self.waiting = [one for one in self.waiting if one not in ended]
        resets = [Cause.NOT_TAKEN.reset(one.frame.id) for one in ended if one.frame.request]
        for start in range(0, len(resets), 1024):
            self._answer(self.book.live(peer), resets[start : start + 1024])

    def _answer(self, bond: Bond, frames: Sequence[bytes]) -> None:
        queued = [m.content for m in bond.stream.outbox if m.content[:1] == u8(Content.HTTP)]
        if frames and len(queued) < 128 and sum(map(len, queued)) < 12 * MIB:
            bond.queue(content(frames))

    def _with(self, peer: Root) -> dict[str, ShareOptions]:
        return {service: share for (root, service), share in self.all.items() if root == peer}

    def _make(self, name: Name, share: ShareOptions) -> None:
        self.all[name] = share
        self._log("share", name)

    def _end(self, name: Name) -> None:
        del self.all[name]
        self._log("unshare", name)

    def _log(self, act: str, name: Name) -> None:
        self.host.log(act, peer=name[0], service=sha256(name[1].encode()))
