"""moving.md, "Later secrets": all the secrets that one bond has."""

from dataclasses import dataclass, field
from enum import IntEnum

from .frames import Content
from .handshake import selector
from .suite import kdf


class Cause(IntEnum):
    ANSWER = 0
    FORGOTTEN = 1
    THEFT = 2

    def message(self, drawn: bytes = b"") -> bytes:
        return bytes([Content.SECRET, self]) + drawn


@dataclass
class Secrets:
    first: bytes
    issued: list[bytes] = field(default_factory=list)
    received: bytes | None = None

    @property
    def calling(self) -> bytes:
        return self.received or self.first

    def by_selector(self) -> dict[bytes, bytes]:
        return {selector(secret): secret for secret in [self.first, *self.issued, self.calling]}

    def named(self, selectors: list[bytes]) -> bytes | None:
        return next(filter(None, map(self.by_selector().get, selectors)), None)

    def issue(self, drawn: bytes) -> None:
        self.issued = [*self.issued[-7:], self._later(drawn)]

    def receive(self, drawn: bytes) -> None:
        self.received = self._later(drawn)

    def _later(self, drawn: bytes) -> bytes:
        return kdf(self.first, drawn, "later secret")
