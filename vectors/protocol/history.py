"""history.md: what has finished, taking it out of the tables, and deleting it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from .agreement import Agreement
from .host import Fields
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
    def context(self) -> str:
        return self.consent.terms.context

    @property
    def names(self) -> list[object]:
        """What calls know it by."""
        match self.consent.owner:
            case Task() as task:
                return [self.context, (task.requester, task.terms.id)]
            case Negotiation() as negotiation:
                return [self.context, negotiation.id]
            case _:
                return [self.context]

    @property
    def unasked_by(self) -> Root | None:
        """The contact who began it, if it owes nothing to this person."""
        if self.consent.gave or self.consent.records:
            return None
        match self.consent.owner:
            case Task() as task:
                return task.peer if task.working and not task.may_have_run else None
            case Negotiation() as negotiation:
                return None if negotiation.opener or negotiation.is_joined else negotiation.peer
            case _:
                return self.consent.upstream

    def status(self) -> Fields:
        owner = self.consent.owner
        return (owner if isinstance(owner, Task | Negotiation) else self.consent).status()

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
        self.closed: set[Thing] = set()

    def things(self) -> Iterator[Thing]:
        yield from (Thing(one) for one in self.book.all.values() if not one.owner)
        yield from (Thing(one.consent) for one in self.negotiations.all.values())
        yield from (Thing(one.consent) for one in self.tasks.all.values())

    def ask_to_delete(self, peer: Root | None) -> bytes | None:
        roots = {peer, *self.gate.host.lineage.former(peer)} if peer else set()
        selected = {
            thing: thing.progress
            for thing in [*self.things(), *self.closed]
            if thing.is_finished and (not peer or not roots.isdisjoint(thing.consent.terms.roots))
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
        for thing in [thing for thing in [*self.things(), *self.closed] if thing in selected]:
            if thing.is_finished and thing.progress == selected[thing]:
                self._erase(thing)

    def close(self, thing: Thing, key: str) -> None:
        """Takes it out of every table. `key` is its body's."""
        self.closed.add(thing)
        self.book.all.pop(thing.context, None)
        self.book.archived.update(dict.fromkeys(thing.names, key))
        match thing.consent.owner:
            case Task() as task:
                self.tasks.used[task.requester, task.terms.id] = task.may_have_run
                self.shares.noted.update(task.signed())
                self.tasks.all.pop((task.requester, task.terms.id), None)
            case Negotiation() as negotiation:
                self.negotiations.used.add(negotiation.id)
                self.negotiations.all.pop(negotiation.id, None)

    def reopen(self, thing: Thing) -> None:
        self.forget(thing)
        if thing.consent.contents:
            self.book.all[thing.context] = thing.consent
        match thing.consent.owner:
            case Task() as task:
                self.tasks.all[task.requester, task.terms.id] = task
            case Negotiation() as negotiation:
                self.negotiations.all[negotiation.id] = negotiation

    def forget(self, thing: Thing) -> None:
        """Leaves no trace of one that was closed."""
        self._unlink(thing)
        match thing.consent.owner:
            case Task() as task:
                self.tasks.used.pop((task.requester, task.terms.id), None)
            case Negotiation() as negotiation:
                self.negotiations.used.discard(negotiation.id)

    def _unlink(self, thing: Thing) -> None:
        self.closed.discard(thing)
        for name in thing.names:
            self.book.archived.pop(name, None)

    def _erase(self, thing: Thing) -> None:
        self.close(thing, "")
        self._unlink(thing)
        self.book.deleted.add(thing.context)
        consent = thing.consent
        items = consent.owner.items if isinstance(consent.owner, Negotiation) else []
        for item in consent.item, *consent.withdrawal_items.values(), *items:
            self.gate.withdraw(item)
