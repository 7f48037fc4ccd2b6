"""Where a request is dialled: through which proxy, and for a peer's URL at which address."""

import asyncio
import socket
import time
import urllib.request
from dataclasses import dataclass
from functools import lru_cache

from yarl import URL

from .. import check_resolved

_RESOLVE_AGAIN_AFTER_SECONDS = 30


@dataclass
class _Host:
    addresses: list[str]
    resolved_at: float
    failures: int


class Routes:
    def __init__(self) -> None:
        self._hosts: dict[str, _Host] = {}
        self.proxy_for = lru_cache(_proxy_for)

    async def public_address(self, name: str) -> str:
        """One of the name's addresses, provided that all of them are public."""
        host = self._hosts.get(name)
        if not host or time.monotonic() - host.resolved_at > _RESOLVE_AGAIN_AFTER_SECONDS:
            loop = asyncio.get_running_loop()
            found = await loop.getaddrinfo(name, None, type=socket.SOCK_STREAM)
            addresses = [str(address[0]) for *_, address in found]
            check_resolved(addresses)
            failures = host.failures if host else 0
            host = self._hosts[name] = _Host(addresses, time.monotonic(), failures)
        return host.addresses[host.failures % len(host.addresses)]

    def try_next(self, name: str, failed: str) -> None:
        """Has the driver's next try go to the name's next address."""
        host = self._hosts[name]
        if host.addresses[host.failures % len(host.addresses)] == failed:
            host.failures += 1


def _proxy_for(origin: URL) -> str | None:
    # Only a relay on loopback has a plain http URL.
    proxy = urllib.request.getproxies().get("https") if origin.scheme == "https" else None
    if not proxy or urllib.request.proxy_bypass(f"{origin.raw_host}:{origin.port}"):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
