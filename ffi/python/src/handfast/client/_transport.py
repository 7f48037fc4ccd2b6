"""Reaching a contact's service through httpx.

Nothing here imports it. Each request says which package it is from, so httpx2 works too.
"""

import asyncio
import math
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from functools import cache
from typing import Any, Self, TypeVar

from .. import Driver, ErrorCode, HandfastError, RootId, ServiceRequest, ServiceResponse
from ._exchange import Exchange, from_bytes, to_bytes
from ._link import Link, loop_of

_T = TypeVar("_T")

SERVICE_URL = "http://handfast.invalid"
"""What a contact's service is called through its transport, which reaches nothing else."""


class Transport:
    def __init__(self, link: Link, peer: RootId, service: str, timeout: float) -> None:
        self._link, self._peer, self._service, self._timeout = link, peer, service, timeout

    async def handle_async_request(self, request: Any) -> Any:
        httpx, loop = _package_of(request), loop_of(self._link)
        head = ServiceRequest(
            method=request.method,
            url=str(request.url),
            headers=from_bytes(request.headers.raw),
            has_body=any(it in request.headers for it in ["content-length", "transfer-encoding"]),
        )
        try:
            loop.check_running()
            timeout = timedelta(seconds=self._timeout)
            ticket = loop.driver.start_request(
                self._peer, self._service, SERVICE_URL, head, timeout=timeout
            )
        except HandfastError as error:
            raise httpx.ConnectError(str(error), request=request) from error
        call = _stream_type(httpx.AsyncByteStream)(Exchange(self._link, ticket), request)
        try:
            response = await call.response(self._timeout)
        except BaseException:
            await call.aclose()
            raise
        return httpx.Response(response.status, headers=to_bytes(response.headers), stream=call)

    def handle_request(self, request: Any) -> Any:
        raise TypeError("this transport is asynchronous, so give it to httpx.AsyncClient")

    async def aclose(self) -> None:
        """It holds no connection."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()


class _Call:
    """Sends a request's body, while its response is read."""

    def __init__(self, exchange: Exchange, request: Any) -> None:
        self._exchange, self._request = exchange, request
        self._sending = asyncio.create_task(self._send())
        self._failure: Exception | None = None
        self._sent_at = math.inf

    async def response(self, patience: float) -> ServiceResponse:
        """Waits `patience` longer than httpx would, so that an absent contact is named as such."""
        return await self._read(lambda: self._exchange.until(Driver.take_response), patience)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while True:
            chunk = await self._read(self._exchange.read, 0)
            yield chunk.bytes
            if chunk.is_last:
                return

    async def aclose(self) -> None:
        self._sending.cancel()
        self._exchange.close()

    async def _send(self) -> None:
        try:
            async for data in self._request.stream:
                await self._exchange.write(data, is_last=False)
            await self._exchange.write(b"", is_last=True)
        except HandfastError:
            # Whoever reads the response hears why the exchange is over.
            return
        except Exception as error:
            self._failure = error
            self._exchange.close()
        finally:
            self._sent_at = time.monotonic()

    async def _read(self, read: Callable[[], Awaitable[_T]], patience: float) -> _T:
        limit = self._request.extensions.get("timeout", {}).get("read")
        while True:
            began = time.monotonic()
            try:
                async with asyncio.timeout(None if limit is None else limit + patience):
                    return await read()
            except TimeoutError:
                # As in httpx, the time for reading starts once the request's body has left.
                if self._sent_at <= began + patience:
                    httpx = _package_of(self._request)
                    raise httpx.ReadTimeout(
                        "the service is silent", request=self._request
                    ) from None
            except HandfastError as error:
                raise self._failure or _as_httpx_error(error, self._request) from error


@cache
def _stream_type(base: type) -> type[_Call]:
    return type("Call", (_Call, base), {})


def _as_httpx_error(error: HandfastError, request: Any) -> Exception:
    """A `ConnectError` means that the service never saw the request, so it is safe to repeat."""
    httpx = _package_of(request)
    may_have_run = error.code in (ErrorCode.OUTCOME_UNKNOWN, ErrorCode.CLOSED)
    kind: Callable[..., Exception] = httpx.ReadError if may_have_run else httpx.ConnectError
    return kind(str(error), request=request)


def _package_of(request: object) -> Any:
    return sys.modules[type(request).__module__.partition(".")[0]]
