"""history.md: what has finished, and "Deleting"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from .agreement import Agreement
from .identity import Root
from .negotiation import Negotiation, Negotiations
from .shares import Shares
from .task import State, Task
from .tasking import Tasks


@dataclass(frozen=True)
class Thing:
    """An agreement by itself, or a negotiation or a task with the consent to it."""

    consent: Agreement

    @property
    def is_task(self) -> bool:
        return isinstance(self.consent.owner, Task)

    @property
    def is_finished(self) -> bool:
        match self.consent.owner:
            case Task() as task:
                return task.is_final and task.state != State.refused
            case Negotiation() as negotiation:
                return negotiation.is_over
            case _:
                return self.consent.state != "open"

    @property
    def progress(self) -> tuple[int, int] | None:
        """What must not have changed between asking and deleting."""
        return None if self.is_task else (self.consent.terms.version, len(self.consent.withdrawals))


class History:
    def __init__(self, negotiations: Negotiations, tasks: Tasks, shares: Shares) -> None:
        self.book, self.gate = negotiations.book, negotiations.book.gate
        self.negotiations, self.tasks, self.shares = negotiations, tasks, shares

    def things(self) -> Iterator[Thing]:
        yield from (Thing(one) for one in self.book.all.values() if not one.owner)
        yield from (Thing(one.consent) for one in self.negotiations.all.values())
        yield from (Thing(one.consent) for one in self.tasks.all.values())

    def ask_to_delete(self, peer: Root | None) -> bytes | None:
        selected = {
            thing: thing.progress
            for thing in self.things()
            if thing.is_finished and peer in (None, *thing.consent.terms.roots)
        }
        if not selected:
            return None
        for item in self.gate.waiting():
            if item.about["topic"] == "history":
                self.gate.withdraw(item)
        tasks = sum(thing.is_task for thing in selected)
        counts = {"tasks": tasks, "agreements": len(selected) - tasks}
        delete = partial(self._delete, selected)
        if peer:
            return self.gate.ask("delete_history", {"peer": str(peer), **counts}, delete).id
        return self.gate.ask("delete_all_history", counts, delete).id

    def _delete(self, selected: dict[Thing, tuple[int, int] | None]) -> None:
        for thing in [thing for thing in self.things() if thing in selected]:
            if thing.is_finished and thing.progress == selected[thing]:
                self._erase(thing.consent)

    def _erase(self, consent: Agreement) -> None:
        self.book.all.pop(consent.terms.context, None)
        self.book.deleted.add(consent.terms.context)
        for item in consent.item, *consent.withdrawal_items.values():
            self.gate.withdraw(item)
        match consent.owner:
            case Task() as task:
                name = task.requester, task.terms.id
                self.tasks.deleted[name] = task.state in (State.finished, State.unknown)
                self.shares.noted.update(task.signed())
                del self.tasks.all[name]
            case Negotiation() as negotiation:
                self.negotiations.deleted.add(negotiation.id)
                del self.negotiations.all[negotiation.id]
                for item in negotiation.items:
                    self.gate.withdraw(item)
