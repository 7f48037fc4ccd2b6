"""http.md, "Shares": what a share is, and the form of a request."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .address import WHITE_SPACE
from .errors import require
from .guards import climbs, covered
from .proofs import as_sent

Headers = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class ShareOptions:
    address: str | None = None
    methods: Sequence[str] = ()
    paths: Sequence[str] = ()

    def read(self) -> "ShareOptions":
        """From what a person typed."""
        address = None if self.address is None else as_sent(self.address.strip(WHITE_SPACE))
        require("?" not in (address or ""), "invalid_argument")
        require(len(self.methods) <= 16 and len(self.paths) <= 16, "invalid_argument")
        methods = {method.strip(WHITE_SPACE).encode().upper().decode() for method in self.methods}
        require(all(map(is_method, methods)), "invalid_argument")
        typed = [_escaped(path.strip(WHITE_SPACE)) for path in self.paths]
        require(
            all(len(p) <= 255 and "?" not in p and is_target(p) for p in typed), "invalid_argument"
        )
        paths = {path.rstrip("/") for path in typed}
        return ShareOptions(address, sorted(methods), [] if "" in paths else sorted(paths))

    def admits(self, method: str, path: str) -> bool:
        return self._has_method(method) and self._has_path(path)

    def covers(self, other: "ShareOptions") -> bool:
        methods = not self.methods or (other.methods and all(map(self._has_method, other.methods)))
        paths = not self.paths or (other.paths and all(map(self._has_path, other.paths)))
        return bool(self.address == other.address and methods and paths)

    def _has_method(self, method: str) -> bool:
        return not self.methods or method in self.methods

    def _has_path(self, path: str) -> bool:
        return not self.paths or covered(path, self.paths)


def _escaped(path: str) -> str:
    return "".join(chr(byte) if 0x20 < byte < 0x7F else f"%{byte:02X}" for byte in path.encode())


def service_name(typed: str) -> str:
    name = typed.strip(WHITE_SPACE).encode().lower().decode()
    require(re.fullmatch("[a-z0-9._-]{1,64}", name), "invalid_argument")
    return name


def is_method(method: str) -> bool:
    return bool(re.fullmatch("[A-Z-]{1,32}", method)) and method != "CONNECT"


def is_target(target: str) -> bool:
    return bool(re.fullmatch('/(?!/)[!"$-~]{0,8191}', target)) and not climbs(path_of(target))


def path_of(target: str) -> str:
    return target.partition("?")[0]


def are_headers(headers: Headers) -> bool:
    if len(headers) > 256 or sum(len((n + v).encode()) for n, v in headers) > 65536:
        return False
    return all(
        re.fullmatch("[-!#$%&'*+.^_`|~0-9a-z]+", name) and re.fullmatch("[\t -~\x80-\xff]*", value)
        for name, value in headers
    )
