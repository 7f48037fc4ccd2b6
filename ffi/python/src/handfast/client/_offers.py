"""Doing the work that this agent offers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeAlias, TypedDict

from .. import (
    Agent,
    Amounts,
    ErrorCode,
    FileOptions,
    HandfastError,
    Isolation,
    TaskArtifact,
    TaskCompletion,
    TaskName,
    TaskOffer,
    TaskOutcome,
    TaskState,
    TaskTerms,
    UntrustedText,
    Work,
)
from ._contacts import Contact
from ._errors import log
from ._files import Source, send_file
from ._link import Link, Linked, loop_of
from ._racing import unless
from ._values import JsonValue, UntrustedJson, resolved, to_json


class OfferOptions(TypedDict, total=False):
    """The fields of `TaskOffer`."""

    isolation: Isolation
    budget: Amounts
    uses: int
    refreshable_for: timedelta


@dataclass(slots=True, eq=False)
class Job(Linked):
    """A task, as its handler gets it."""

    requester: Contact
    input: UntrustedJson
    terms: TaskTerms
    attached: list[TaskArtifact] = field(default_factory=list)

    async def attach(self, source: Source, name: str | None = None) -> None:
        """Sends a file or bytes with the result. The receipt lists it."""
        options = FileOptions(attachment=True)
        file = await send_file(self._link, self.requester.root, source, name, None, options)
        path = UntrustedText(file.name)
        self.attached.append(TaskArtifact(path=path, hash=file.hash, size=file.size))


Made: TypeAlias = JsonValue | UntrustedJson
Handler: TypeAlias = Callable[[Job], Made | Awaitable[Made]]
"""Does the work, and gives its value."""

_FAILED = TaskCompletion(outcome=TaskOutcome.FAILED)
_CANCELLED = TaskCompletion(outcome=TaskOutcome.CANCELLED)


class Worker:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._handlers: dict[str, Handler] = {}
        self._running: set[TaskName] = set()

    def offer(self, offer: TaskOffer, handler: Handler) -> asyncio.Future[None]:
        def make_offer(agent: Agent) -> None:
            agent.offer_tasks(offer=offer)
            if not self._handlers:
                loop.spawn(self._serve())
            self._handlers[offer.capability] = handler
            # A task that started just now, under the last run's offer, is not lost.
            self._start_work()
            agent.fail_lost_tasks(offer.capability, list(self._running))

        loop = loop_of(self._link)
        return loop.run(make_offer)

    async def _serve(self) -> None:
        while True:
            self._start_work()
            await loop_of(self._link).next_turn()

    def _start_work(self) -> None:
        loop = loop_of(self._link)
        for capability, handler in self._handlers.items():
            while work := loop.driver.next_work(capability):
                name = TaskName(requester=work.requester, id=work.terms.id)
                self._running.add(name)
                loop.spawn(self._work(name, work, handler))

    async def _work(self, name: TaskName, work: Work, handler: Handler) -> None:
        async def handle() -> TaskCompletion:
            requester = Contact._of(self._link, work.requester)
            job = Job(self._link, requester, UntrustedJson(work.input.as_bytes()), work.terms)
            value = to_json(await resolved(handler(job)))
            return TaskCompletion(value=value, artifacts=job.attached)

        def must_stop(agent: Agent) -> bool | None:
            return agent.task(name.requester, name.id).state != TaskState.RUNNING or None

        loop = loop_of(self._link)
        try:
            await self._complete(name, await unless(loop.until(must_stop), handle()) or _CANCELLED)
        except asyncio.CancelledError:
            # The client is closing. If this is not stored, the next offer fails the task.
            with suppress(Exception):
                await self._complete(name, _FAILED, patiently=False)
            raise
        except Exception:
            log.exception("a task has failed; its requester is not told why")
            await self._complete(name, _FAILED)
        finally:
            self._running.discard(name)

    async def _complete(
        self, name: TaskName, completion: TaskCompletion, *, patiently: bool = True
    ) -> None:
        def complete(agent: Agent) -> None:
            agent.complete_task(name.requester, name.id, completion=completion)

        loop = loop_of(self._link)
        while True:
            try:
                return await loop.run(complete)
            except HandfastError as error:
                if error.code != ErrorCode.OUTBOX_FULL or not patiently:
                    raise
            await loop.next_turn()
