"""Tasks, as either side follows them."""

from dataclasses import dataclass, field
from typing import Any, cast

from .. import RootId, TaskId, TaskState
from ._files import File
from ._link import Archivable, Link, Linked, loop_of
from ._values import UntrustedJson


@dataclass(slots=True)
class Task(Archivable):
    """Work that this agent delegated, or was asked to do."""

    requester: RootId
    worker: RootId
    id: TaskId

    def __post_init__(self, link_: Link) -> None:
        requester, id = self.requester, self.id
        self._remember(
            link_,
            (requester, id),
            state=lambda agent: agent.task(requester, id).state,
            files=lambda agent: agent.task_files(id) if requester == agent.root() else (),
        )

    @property
    def state(self) -> TaskState:
        return cast(TaskState, self._read("state"))

    async def wait(self) -> "TaskResult":
        """Waits until it has succeeded. If it never will, the error says why."""
        loop = loop_of(self._link)
        made = await loop.until(lambda agent: agent.task_output(self.requester, self.id))
        output = UntrustedJson(made.value.as_bytes() if made.value else "null")
        return TaskResult(self._link, self, output, made.contract, made.receipt)

    async def cancel(self) -> None:
        await loop_of(self._link).run(lambda agent: agent.cancel_task(self.requester, self.id))


@dataclass(slots=True, eq=False)
class TaskResult(Linked):
    """What a task has made."""

    task: Task
    output: UntrustedJson
    """The worker's value, with `for_model()` and `for_person()`."""
    contract: str = field(repr=False)
    """What the requester signed."""
    receipt: str = field(repr=False)
    """What the worker signed. It binds the value and the files."""

    @property
    def value(self) -> Any:
        """The worker's value, parsed. It is not safe to show."""
        return self.output.value

    @property
    def files(self) -> list[File]:
        """The files that came with it. The worker itself has none to fetch."""
        return [File._of(self._link, status) for status in self.task._read("files")]
