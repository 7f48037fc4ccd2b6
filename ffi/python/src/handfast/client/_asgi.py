"""Serving an ASGI application to a contact."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import unquote, urlsplit
from weakref import WeakKeyDictionary

from .. import HandfastError, RootId, ServiceRequest, ServiceResponse
from ._errors import log
from ._exchange import Exchange, from_bytes, to_bytes
from ._link import Link, loop_of
from ._racing import unless

AsgiApp: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]
_Event: TypeAlias = MutableMapping[str, Any]
_State: TypeAlias = dict[str, Any]

# How many seconds an application has to shut down when the client closes.
_SHUTDOWN = 5

# Each application starts once, however many contacts it is shared with.
_started: WeakKeyDictionary[Link, dict[int, asyncio.Future[_State]]] = WeakKeyDictionary()


async def start(link: Link, app: AsgiApp) -> _State:
    """Runs the application's lifespan until the client closes, and gives its state."""
    started = _started.setdefault(link, {})
    if id(app) not in started:
        started[id(app)] = asyncio.get_running_loop().create_future()
        loop_of(link).spawn(_live(app, started[id(app)]))
    try:
        return await asyncio.shield(started[id(app)])
    except RuntimeError:
        started.pop(id(app), None)
        raise


def serve(link: Link, peer: RootId, service: str, app: AsgiApp, state: _State) -> None:
    loop = loop_of(link)
    ticket = loop.driver.serve(peer, service)

    async def take_requests() -> None:
        # A later `share` of the same name ends it.
        with suppress(HandfastError):
            while True:
                served = await loop.until(lambda _: loop.driver.next_request(ticket))
                loop.spawn(_Call(Exchange(link, served.ticket)).run(app, served.request, state))

    loop.spawn(take_requests())
    loop.wake()


async def _live(app: AsgiApp, started: asyncio.Future[_State]) -> None:
    state: _State = {}
    events = asyncio.Queue[_Event]()
    events.put_nowait({"type": "lifespan.startup"})

    async def send(event: _Event) -> None:
        if event["type"] == "lifespan.startup.complete":
            started.set_result(state)
        elif event["type"] == "lifespan.startup.failed":
            started.set_exception(RuntimeError(f"it did not start: {event.get('message', '')}"))

    async def run() -> None:
        # By raising, an application says that it has no lifespan.
        with suppress(Exception):
            await app(_scope("lifespan", state), events.get, send)
        if not started.done():
            started.set_result(state)

    running = asyncio.create_task(run())
    try:
        await asyncio.Event().wait()
    finally:
        events.put_nowait({"type": "lifespan.shutdown"})
        await asyncio.wait([running], timeout=_SHUTDOWN)
        running.cancel()
        started.cancel()


class _Call:
    """One request, as the application sees it."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange, self._over = exchange, asyncio.Event()
        self._is_read = self._is_answered = False

    async def run(self, app: AsgiApp, request: ServiceRequest, state: _State) -> None:
        url = urlsplit(request.url)
        scope = _scope("http", dict(state)) | {
            "http_version": "1.1",
            "method": request.method,
            "scheme": url.scheme,
            "path": unquote(url.path),
            "raw_path": url.path.encode(),
            "query_string": url.query.encode(),
            "root_path": "",
            "headers": [(b"host", url.netloc.encode()), *to_bytes(request.headers)],
            "client": None,
            "server": (url.hostname, url.port),
        }
        try:
            await unless(self._broken(), self._answer(app, scope))
        finally:
            self._exchange.close()

    async def _broken(self) -> None:
        with suppress(HandfastError):
            await self._exchange.until(lambda driver, ticket: driver.body_room(ticket) < 0 or None)

    async def _answer(self, app: AsgiApp, scope: _State) -> None:
        try:
            await app(scope, self._receive, self._send)
        except Exception:
            if not self._over.is_set():
                log.exception("a shared application has failed")
        if not self._is_answered:
            with suppress(ConnectionError):
                await self._send({"type": "http.response.start", "status": 500})
                await self._send({"type": "http.response.body"})

    async def _receive(self) -> _Event:
        if not self._is_read:
            try:
                chunk = await self._exchange.read()
            except HandfastError:
                self._over.set()
            else:
                self._is_read = chunk.is_last
                return {"type": "http.request", "body": chunk.bytes, "more_body": not chunk.is_last}
        await self._over.wait()
        return {"type": "http.disconnect"}

    async def _send(self, event: _Event) -> None:
        try:
            if event["type"] == "http.response.start":
                head = ServiceResponse(
                    status=event["status"], headers=from_bytes(event.get("headers", ()))
                )
                self._exchange.tell(lambda driver, ticket: driver.answer_request(ticket, head))
                self._is_answered = True
            elif event["type"] == "http.response.body":
                is_last = not event.get("more_body")
                await self._exchange.write(event.get("body", b""), is_last=is_last)
                if is_last:
                    self._over.set()
        except HandfastError as error:
            if error.code != "closed":
                raise
            self._over.set()
            raise ConnectionError(str(error)) from error


def _scope(kind: str, state: _State) -> _State:
    return {"type": kind, "asgi": {"version": "3.0", "spec_version": "2.3"}, "state": state}
