"""The one task that owns the agent, the driver and the store, and takes spec/driver.md's turns."""

import asyncio
import os
import random
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from .. import Agenda, Agent, Driver, HandfastError, ItemId, MessageId, Record, RelayRequest
from ..stores import store_conflict
from ._errors import closed, declined, log
from ._http import Http, NoResponse
from ._news import Newsroom
from ._parts import Parts
from ._remembered import Reads, Remembered
from ._storage import Storage

_T = TypeVar("_T")

# How often one turn may lose a race for the store.
_ATTEMPTS = 64
# A record under this changes whenever something enters or leaves the archive.
_INDEX = "index/"


@dataclass(slots=True)
class _Call:
    make: Callable[[Agent], object]
    future: asyncio.Future[Any]
    result: object = None


@dataclass(slots=True)
class Errand:
    """For the approver: a renewal, perhaps at another relay, a confirmation, or a recovery phrase."""

    kind: Literal["renew", "confirm", "phrase"]
    relay: str | None = None
    done: asyncio.Future[bool] | None = None


class Loop:
    def __init__(
        self,
        agent: Agent,
        driver: Driver,
        storage: Storage,
        http: Http,
        parts: Parts,
        news: Newsroom,
    ) -> None:
        self.agent, self.driver = agent, driver
        self.http, self.parts, self.news = http, parts, news
        self.errands: asyncio.Queue[Errand] = asyncio.Queue()
        self.process = os.getpid()
        self.is_closing = False
        self.failure: Exception | None = None
        """What ended the client, if it was not `close`."""
        self._storage = storage
        self._event_loop = asyncio.get_running_loop()
        self._has_ended = False
        # While true, the agent holds changes that the store may never have.
        self._is_uncommitted = False
        self._has_archive_changed = False
        self._calls: list[_Call] = []
        self._held: WeakValueDictionary[object, Remembered] = WeakValueDictionary()
        self._sends: dict[int, asyncio.Future[MessageId]] = {}
        self._answers: list[Callable[[], None]] = []
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._services: set[asyncio.Task[Any]] = set()
        self._woken, self._turned = asyncio.Event(), asyncio.Event()
        self._turning = asyncio.create_task(self._turn_until_stopped(), name="handfast")

    def run(self, call: Callable[[Agent], _T]) -> asyncio.Future[_T]:
        """Queues a call for the next turn, and gives its result after the commit.

        The call is made again if another process wrote first, and even if the future is cancelled.
        """
        self.check_running()
        self._calls.append(_Call(call, self._event_loop.create_future()))
        self.wake()
        return self._calls[-1].future

    def sent(self, ticket: int) -> asyncio.Future[MessageId]:
        """The outcome of a send that the driver has just queued."""
        self.check_running()
        future = self._sends[ticket] = self._event_loop.create_future()
        self.wake()
        return future

    async def until(self, ask: Callable[[Agent], _T | None]) -> _T:
        """Asks now and after each turn, until there is an answer. It sees only what is stored."""
        while True:
            try:
                answer = None if self._is_uncommitted else ask(self.agent)
            except HandfastError as error:
                if not error.details.key:
                    raise
                answer = await self.run(ask)
            if answer is not None:
                return answer
            await self.next_turn()

    async def ask_person(self, call: Callable[[Agent], ItemId | None]) -> None:
        """Makes a call that may ask the person something, and waits for their answer. A no raises."""

        def has_ended(agent: Agent) -> bool | None:
            if agent.was_declined(asked):
                raise declined()
            return all(waiting.item != asked for waiting in agent.pending_items()) or None

        if item := await self.run(call):
            asked = item
            await self.until(has_ended)

    def remember(self, name: object, reads: Reads) -> Remembered:
        """Keeps these reads answerable for as long as the result is held."""
        return self._held.get(name) or self._held.setdefault(name, Remembered(reads, self.agent))

    async def next_turn(self) -> None:
        self.check_running()
        await self._turned.wait()

    async def log_page(self, after: str, limit: int) -> Sequence[Record]:
        self.check_running()
        return await self._storage.log_page(after, limit)

    def wake(self) -> None:
        self._woken.set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Runs something beside the loop, until the client closes."""
        task = asyncio.create_task(work)
        self._services.add(task)
        task.add_done_callback(self._on_service_ended)
        if self.is_closing:
            task.cancel()

    def check_running(self) -> None:
        if self._has_ended:
            raise self.failure or closed()

    async def close(self) -> None:
        if not self.is_closing:
            self.is_closing, obstacle = True, None
            try:
                await self._finish()
            except Exception as error:
                obstacle = error
                if not self.failure:
                    log.warning("not all has left; what is stored leaves next time: %s", error)
            finally:
                self._end(obstacle or closed())
        await asyncio.wait([self._turning])

    async def _finish(self) -> None:
        if services := self._services - {asyncio.current_task()}:
            for service in services:
                service.cancel()
            await asyncio.wait(services)
        await self.run(lambda _: self.driver.finish())
        await self.until(lambda agent: not self._calls and self.driver.has_finished(agent) or None)

    def _end(self, error: Exception) -> None:
        if self._has_ended:
            return
        self._has_ended = self.is_closing = True
        for future in [call.future for call in self._calls] + list(self._sends.values()):
            _settle(future, error)
        self._calls, self._sends = [], {}
        for task in {self._turning, *self._services, *self._requests.values()}:
            if task is not asyncio.current_task():
                task.cancel()
        self.news.end()
        self._turned.set()

    async def _turn_until_stopped(self) -> None:
        try:
            while True:
                wait = self._carry_out(await self._commit())
                # Whoever waits runs before the next turn has heard from the store.
                self._turned.set()
                self._turned.clear()
                timer = self._event_loop.call_later(wait, self.wake)
                await self._woken.wait()
                timer.cancel()
        except Exception as error:
            log.error("the client has stopped: %s", error)
            self.failure = error
        finally:
            self._end(self.failure or closed())
            await asyncio.gather(self._storage.close(), self.http.close(), self.parts.flush())

    async def _commit(self) -> Agenda:
        for attempt in range(_ATTEMPTS):
            if self._is_uncommitted or await self._storage.revision() != self.agent.revision():
                self.agent, self._has_archive_changed = await self._storage.load(), True
            self._woken.clear()
            self._is_uncommitted = True
            answers, self._answers = self._answers, []
            for tell in answers:
                tell()
            may_call = _outcome(self.driver.begin, self.agent)
            calls = self._calls.copy() if may_call else []
            if may_call is True:
                await self._make_calls(calls)
            else:
                for call in calls:
                    call.result = may_call
            batch = self.driver.prepare(self.agent)
            if batch is None or await self._storage.write(batch):
                agenda = self.driver.confirm(self.agent)
                if batch and any(it.key.startswith(_INDEX) for it in batch.changes):
                    await self._follow_into_archive()
                self._is_uncommitted = False
                del self._calls[: len(calls)]
                for call in calls:
                    _settle(call.future, call.result)
                return agenda
            await asyncio.sleep(random.uniform(0, 0.0005 * 2 ** min(attempt, 8)))
        raise store_conflict()

    async def _make_calls(self, calls: Sequence[_Call]) -> None:
        if self._has_archive_changed:
            await self._follow_into_archive()
        if awaited := self.agent.awaited_archive():
            await self._open_archived(awaited)
        for call in calls:
            call.result = _outcome(call.make, self.agent)
            if isinstance(call.result, HandfastError) and (key := call.result.details.key):
                await self._open_archived([key])
                call.result = _outcome(call.make, self.agent)

    async def _follow_into_archive(self) -> None:
        """Reads, as it was archived, each thing that the program holds and that has just left."""
        self._has_archive_changed = False
        left = {
            it: key for it in list(self._held.values()) if (key := it.newly_archived(self.agent))
        }
        if left:
            await self._open_archived(list(left.values()))
            for remembered in left:
                remembered.refresh(self.agent)
            self.agent.open_archive([])

    async def _open_archived(self, keys: Sequence[str]) -> None:
        # All of a key but its last character sorts just before it.
        pages = [await self._storage.log_page(key[:-1], 1) for key in keys]
        self.agent.open_archive([record for page in pages for record in page])

    def _carry_out(self, agenda: Agenda) -> float:
        for request in agenda.requests:
            self._requests[request.id] = asyncio.create_task(self._make(request))
        for id in agenda.abandoned:
            if abandoned := self._requests.pop(id, None):
                abandoned.cancel()
        for ticket in agenda.sent:
            _settle(self._sends.pop(ticket), _outcome(self.driver.take_sent, ticket))
        for file in agenda.discard:
            self.parts.discard(file)
        for news in agenda.events + agenda.troubles:
            self.news.publish(news)
        for warning in agenda.warnings:
            self.news.warn(warning.event, warning.message)
        for trouble in agenda.troubles:
            self.news.warn(trouble, trouble.message.for_person())
        if agenda.renewal_due and self.errands.empty():
            self.errands.put_nowait(Errand("renew"))
        return agenda.wait.total_seconds()

    async def _make(self, request: RelayRequest) -> None:
        try:
            body = await self.parts.read(request.part) if request.part else request.http.body
            answer = await self.http.exchange(request, body)
            tell = partial(answer.tell, self.driver, request.id)
        except FileNotFoundError:
            log.warning("a file cannot be sent, since its parts are gone from the home")
            tell = partial(self.driver.lose_part, request.id)
        except Exception as error:
            # The driver must hear of every request, or it would wait for ever.
            tell = partial(NoResponse(repr(error)).tell, self.driver, request.id)
        self._requests.pop(request.id, None)
        self._answers.append(tell)
        self.wake()

    def _on_service_ended(self, task: asyncio.Task[Any]) -> None:
        self._services.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self._has_ended:
            log.error("part of the client has failed", exc_info=error)


def _outcome(call: Callable[[_T], object], argument: _T) -> object:
    try:
        return call(argument)
    except (HandfastError, TypeError, ValueError) as error:
        return error


def _settle(future: asyncio.Future[Any], result: object) -> None:
    """asyncio logs an error that nobody awaits, unless its future was cancelled."""
    if not isinstance(result, Exception):
        if not future.done():
            future.set_result(result)
    elif future.done():
        log.warning("a call that was no longer awaited has failed: %s", result)
    else:
        future.set_exception(result)
