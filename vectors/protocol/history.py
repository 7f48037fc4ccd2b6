"""history.md, "Deleting"."""

from functools import partial

from .agreement import Agreement
from .identity import Root
from .shares import Shares
from .task import State, Task
from .tasking import Tasks


def ask_to_delete(table: Tasks, shares: Shares, peer: Root | None) -> bytes | None:
    gate = table.grants.gate
    tasks = [task for task in table.all.values() if _has_ended(task) and peer in (None, task.peer)]
    agreements = [
        (one, _progress(one))
        for one in table.grants.agreements.all.values()
        if not one.owner and one.state != "open" and peer in (None, *one.terms.roots)
    ]
    if not tasks and not agreements:
        return None
    for item in gate.waiting():
        if item.about["topic"] == "history":
            gate.withdraw(item)
    counts = {"tasks": len(tasks), "agreements": len(agreements)}
    delete = partial(_delete, table, shares, tasks, agreements)
    if peer:
        return gate.ask("delete_history", {"peer": str(peer), **counts}, delete).id
    return gate.ask("delete_all_history", counts, delete).id


def _delete(
    table: Tasks,
    shares: Shares,
    tasks: list[Task],
    agreements: list[tuple[Agreement, tuple[int, int]]],
) -> None:
    book = table.grants.agreements
    for task in filter(_has_ended, tasks):
        name = task.requester, task.terms.id
        table.deleted[name] = task.state in (State.finished, State.unknown)
        shares.noted.update(task.signed())
        del table.all[name]
        book.all.pop(task.consent.terms.context, None)
        _close_items(task.consent)
    for agreement, progress in agreements:
        if _progress(agreement) == progress and agreement.terms.context in book.all:
            del book.all[agreement.terms.context]
            book.deleted.add(agreement.terms.context)
            _close_items(agreement)


def _close_items(agreement: Agreement) -> None:
    for item in agreement.item, *agreement.withdrawal_items.values():
        agreement.gate.withdraw(item)


def _has_ended(task: Task) -> bool:
    return task.is_final and task.state != State.refused


def _progress(agreement: Agreement) -> tuple[int, int]:
    return agreement.terms.version, len(agreement.withdrawals)
