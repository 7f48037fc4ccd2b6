"""One HTTP exchange with a relay, by the rules of spec/driver.md."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import aiohttp
from aiohttp.abc import AbstractStreamWriter
from yarl import URL

from .. import Driver, HandfastError, RelayRequest
from ._routes import Routes

_PIECE = 64 << 10


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes
    retry_after: str | None
    date: str | None

    def tell(self, driver: Driver, id: int) -> None:
        driver.respond(id, self.status, self.body, retry_after=self.retry_after, date=self.date)


@dataclass(frozen=True, slots=True)
class NoResponse:
    reason: str

    def tell(self, driver: Driver, id: int) -> None:
        driver.fail(id, self.reason)


class Http:
    def __init__(self) -> None:
        self._routes = Routes()
        # Without `trust_env`, which would also send the passwords in ~/.netrc.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, socket_factory=_socket),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            skip_auto_headers=["Accept-Encoding", "User-Agent"],
        )

    async def exchange(self, request: RelayRequest, body: bytes) -> Response | NoResponse:
        loop, stall = asyncio.get_running_loop(), request.stall.total_seconds()

        def moved() -> None:
            # The body may still be leaving when the exchange has ended.
            with suppress(RuntimeError):
                limit.reschedule(loop.time() + stall)

        try:
            async with asyncio.timeout(stall) as limit:
                return await self._dial(request, body, moved)
        except aiohttp.ClientHttpProxyError as refusal:
            retry_after = refusal.headers.get("Retry-After") if refusal.headers else None
            return Response(refusal.status, b"", _printable(retry_after), None)
        except TimeoutError:
            return NoResponse(f"no byte moved for {stall:g} seconds")
        except aiohttp.InvalidURL:
            # Its message would show the proxy's password.
            return NoResponse("its URL, or the one in HTTPS_PROXY, is not valid")
        except (aiohttp.ClientError, OSError, ValueError, HandfastError) as error:
            return NoResponse(_printable(str(error)) or type(error).__name__)

    async def close(self) -> None:
        await self._session.close()

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        # aiohttp's own has read SSL_CERT_FILE when it was imported.
        return ssl.create_default_context()

    async def _dial(
        self, request: RelayRequest, body: bytes, moved: Callable[[], None]
    ) -> Response | NoResponse:
        url = URL(request.http.url, encoded=True)
        headers = {header.name: header.value for header in request.http.headers}
        options: dict[str, Any] = {
            "headers": headers,
            "data": _PacedBody(body, moved) if len(body) > _PIECE else body or None,
            "proxy": self._routes.proxy_for(url.origin()),
            "ssl": self._tls if url.scheme == "https" else True,
        }
        if not request.must_be_public:
            return await self._send(request, url, options, moved)

        # With the checked address in the URL, neither a proxy nor the pool can pick another.
        name = url.raw_host or ""
        address = await self._routes.public_address(name)
        headers["Host"], options["server_hostname"] = url.raw_authority, name
        try:
            return await self._send(request, url.with_host(address), options, moved)
        except BaseException:
            self._routes.try_next(name, address)
            raise

    async def _send(
        self, request: RelayRequest, url: URL, options: dict[str, Any], moved: Callable[[], None]
    ) -> Response | NoResponse:
        sending = self._session.request(request.http.method, url, allow_redirects=False, **options)
        async with sending as response:
            moved()
            body = bytearray()
            async for piece in response.content.iter_any():
                moved()
                body += piece
                if len(body) > request.max_response:
                    return NoResponse(f"its response has over {request.max_response} bytes")
            retry_after, date = map(response.headers.get, ("Retry-After", "Date"))
            return Response(response.status, bytes(body), _printable(retry_after), _printable(date))


class _PacedBody(aiohttp.Payload):
    """A body that reports each piece as it leaves, so that a slow link is not taken for a stall."""

    _autoclose = True

    def __init__(self, body: bytes, moved: Callable[[], None]) -> None:
        super().__init__(memoryview(body))
        self._size, self._moved = len(body), moved

    async def write(self, writer: AbstractStreamWriter) -> None:
        for start in range(0, len(self._value), _PIECE):
            await writer.write(self._value[start : start + _PIECE])
            self._moved()

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return str(self._value, encoding, errors)


def _socket(address: aiohttp.AddrInfoType) -> socket.socket:
    made = socket.socket(*address[:3])
    # Or the kernel would take a whole body at once, and hide how it moves. Not every one has this.
    with suppress(AttributeError, OSError):
        made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _PIECE)
    return made


def _printable(text: str | None) -> str | None:
    """aiohttp keeps bytes that are not UTF-8 as lone surrogates, which the core refuses."""
    return text and text.encode(errors="replace").decode()
