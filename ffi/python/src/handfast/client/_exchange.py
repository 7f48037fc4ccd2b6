"""One request to a shared service with its response, from either side."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from .. import BodyChunk, Driver, HttpHeader
from ._link import Link, loop_of

_T = TypeVar("_T")


class Exchange:
    def __init__(self, link: Link, ticket: int) -> None:
        self._link, self._ticket = link, ticket
        loop_of(link).wake()

    def tell(self, call: Callable[[Driver, int], object]) -> None:
        loop = loop_of(self._link)
        call(loop.driver, self._ticket)
        loop.wake()

    async def until(self, ask: Callable[[Driver, int], _T | None]) -> _T:
        loop = loop_of(self._link)
        return await loop.until(lambda _: ask(loop.driver, self._ticket))

    async def read(self) -> BodyChunk:
        chunk = await self.until(Driver.read_body)
        if not chunk.is_last:
            # The next turn lets more come.
            loop_of(self._link).wake()
        return chunk

    async def write(self, data: bytes, *, is_last: bool) -> None:
        loop, ticket, rest = loop_of(self._link), self._ticket, memoryview(data)
        while len(rest) > (room := loop.driver.body_room(ticket)):
            if room:
                loop.driver.write_body(ticket, rest[:room], False)
                rest = rest[room:]
                loop.wake()
            await loop.next_turn()
        loop.driver.write_body(ticket, rest, is_last)
        loop.wake()

    def close(self) -> None:
        self.tell(Driver.cancel)


def from_bytes(headers: Iterable[tuple[bytes, bytes]]) -> list[HttpHeader]:
    return [
        HttpHeader(name=name.decode("latin-1"), value=value.decode("latin-1"))
        for name, value in headers
    ]


def to_bytes(headers: Sequence[HttpHeader]) -> list[tuple[bytes, bytes]]:
    return [(it.name.encode("latin-1"), it.value.encode("latin-1")) for it in headers]
