"""What a peer chose."""

import dataclasses
import json
from typing import TypeAlias

from . import _native
from ._support import serialise_as


@dataclasses.dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Untrusted:
    """Bytes or text that a peer chose. Say who will read it.

    Formatting it shows only its length, and serialising it gives `quoted`. It equals the `str`
    with the same text, and any call that takes text takes it.
    """

    _bytes: bytes

    def __init__(self, value: bytes | str) -> None:
        # A lone surrogate is kept, for the call that is given it to refuse.
        exact = value.encode(errors="surrogatepass") if isinstance(value, str) else value
        object.__setattr__(self, "_bytes", exact)

    def as_bytes(self) -> bytes:
        """The exact bytes, for a parser. They are not safe to show."""
        return self._bytes

    def as_str(self) -> str:
        """The exact text, for a parser or a lookup. It is not safe to show.

        Raises `UnicodeDecodeError` if the bytes are not UTF-8, which an `UntrustedText` always is.
        """
        return self._bytes.decode()

    def for_model(self) -> str:
        """The text as a JSON string between tags that it cannot close."""
        return str(_native.untrusted_for_model(self))

    def for_person(self) -> str:
        """The text on one line, with invisible characters and invalid UTF-8 written as escapes."""
        return str(_native.untrusted_for_person(self))

    @property
    def quoted(self) -> str:
        """The same as `for_model()`, and all that a serialiser sees."""
        return self.for_model()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            other = Untrusted(other)
        return self._bytes == other._bytes if isinstance(other, Untrusted) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._bytes.decode(errors="replace"))

    def __repr__(self) -> str:
        return f"Untrusted({len(self._bytes)} bytes)"

    def __reduce__(self) -> tuple[object, ...]:
        """YAML shows this form too, so it is quoted. Quoting loses bytes that are not UTF-8."""
        is_text = self._bytes.decode(errors="replace").encode() == self._bytes
        return _unquote, (self.quoted, None if is_text else self._bytes.hex())


def _unquote(quoted: str, exact: str | None) -> Untrusted:
    string = quoted[quoted.index(">") + 1 : quoted.rindex("<")]
    return Untrusted(json.loads(string) if exact is None else bytes.fromhex(exact))


Text: TypeAlias = str | Untrusted

serialise_as(Untrusted, [("quoted", str, dataclasses.field())])
for _name in ("Untrusted", "UntrustedText"):
    _native.register(_name, Untrusted, ("_bytes",))
