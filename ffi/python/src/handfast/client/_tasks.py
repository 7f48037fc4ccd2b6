"""Tasks, as either side follows them."""

from dataclasses import dataclass, field
from typing import Any

from .. import RootId, TaskId, TaskState
from ._files import File
from ._link import Linked, loop_of
from ._values import UntrustedJson


@dataclass(slots=True)
class Task(Linked):
    """Work that this agent delegated, or was asked to do."""

    requester: RootId
    worker: RootId
    id: TaskId

    @property
    def state(self) -> TaskState:
        return loop_of(self._link).agent.task(self.requester, self.id).state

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
        agent = loop_of(self._link).agent
        statuses = agent.task_files(self.task.id) if self.task.requester == agent.root() else ()
        return [File._of(self._link, status) for status in statuses]
