"""Finished tasks that have left memory."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import partial

from .. import Agent, Record, TaskStatus
from ._loop import Loop
from ._values import UntrustedJson

# Every key of the archive starts with this.
_ARCHIVE = "log/.archive/"
_PAGE = 256


@dataclass(frozen=True, slots=True)
class ArchivedTask:
    """A finished task that has left memory."""

    status: TaskStatus
    """How it ended, with its contract and receipt."""
    output: UntrustedJson
    """The worker's value, with `for_model()` and `for_person()`."""


async def read_archive(loop: Loop) -> AsyncIterator[ArchivedTask]:
    after = _ARCHIVE
    while page := [it for it in await loop.log_page(after, _PAGE) if it.key.startswith(_ARCHIVE)]:
        after = page[-1].key
        for task in await loop.run(partial(_read_page, page)):
            yield task


def _read_page(page: Sequence[Record], agent: Agent) -> list[ArchivedTask]:
    tasks = []
    for status in agent.open_archive(page).tasks:
        value = agent.task_value(status.requester, status.id)
        tasks.append(ArchivedTask(status, UntrustedJson(value.as_bytes() if value else "null")))
    agent.open_archive([])
    return tasks
