"""Negotiations, and asking the program for each of its moves."""

import enum
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Self, TypeAlias

from .. import (
    AcceptNegotiationMove,
    Agent,
    Brief,
    CloseNegotiationMove,
    NegotiationId,
    NegotiationMove,
    NegotiationState,
    NegotiationStatus,
    ProposeNegotiationMove,
    RootId,
    Untrusted,
)
from ._agreements import Agreement
from ._contacts import Contact
from ._errors import log
from ._link import Link, Linked, loop_of
from ._values import JsonValue, UntrustedJson, resolved, to_json


class Move(enum.Enum):
    """A move that is not a proposal."""

    ACCEPT = enum.auto()
    """Stand behind the peer's proposal, so that both people are asked to approve it."""
    CLOSE = enum.auto()
    """End with no agreement."""


ACCEPT, CLOSE = Move.ACCEPT, Move.CLOSE


@dataclass(slots=True, eq=False)
class Negotiation(Linked):
    """A negotiation, as it stood when it was listed or when it became this side's move."""

    id: NegotiationId
    peer: Contact
    state: NegotiationState
    goal: Untrusted
    criteria: Untrusted
    discretion: Untrusted
    proposal: UntrustedJson | None
    """The latest one. There is none before the first move."""
    turns_left: int
    deadline: datetime

    async def wait(self) -> Agreement:
        """Waits until both people have approved a proposal. If it closes, the error says why."""
        context = await loop_of(self._link).until(lambda it: it.negotiation_outcome(self.id))
        return Agreement(self._link, context)

    async def close(self) -> None:
        await loop_of(self._link).run(lambda agent: agent.close_negotiation(self.id))

    @classmethod
    def _of(cls, link: Link, status: NegotiationStatus) -> Self:
        return cls(
            link,
            id=status.id,
            peer=Contact._of(link, status.peer),
            state=status.state,
            goal=status.goal,
            criteria=status.criteria,
            discretion=status.discretion,
            proposal=UntrustedJson(status.proposal.as_bytes()) if status.proposal else None,
            turns_left=status.turns_left,
            deadline=status.deadline,
        )


Decision: TypeAlias = JsonValue | UntrustedJson | Move
Decide: TypeAlias = Callable[[Negotiation], Decision | Awaitable[Decision]]
"""Gives a JSON value to propose, `ACCEPT` or `CLOSE`."""


class Negotiator:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._for_one: dict[NegotiationId, Decide] = {}
        self._for_the_rest: Decide | None = None
        self._is_serving = False

    async def open(self, peer: RootId, brief: Brief, decide: Decide) -> Negotiation:
        def open_it(agent: Agent) -> NegotiationStatus:
            # Here, so that it goes on even if nobody awaits the result.
            id = agent.open_negotiation(peer, brief)
            self._for_one[id] = decide
            return agent.negotiation(id)

        self._start()
        return Negotiation._of(self._link, await loop_of(self._link).run(open_it))

    def decide_the_rest(self, decide: Decide) -> None:
        self._for_the_rest = decide
        self._start()

    def _start(self) -> None:
        loop = loop_of(self._link)
        loop.check_running()
        loop.wake()
        if not self._is_serving:
            self._is_serving = True
            loop.spawn(self._serve())

    async def _serve(self) -> None:
        loop = loop_of(self._link)
        while True:
            loop.spawn(self._move(*await loop.until(lambda _: self._next_move())))

    def _next_move(self) -> tuple[NegotiationStatus, Decide] | None:
        driver = loop_of(self._link).driver
        for id, decide in self._for_one.items():
            if status := driver.next_move((), negotiation=id):
                return status, decide
        if self._for_the_rest and (status := driver.next_move(list(self._for_one))):
            return status, self._for_the_rest
        return None

    async def _move(self, status: NegotiationStatus, decide: Decide) -> None:
        async def make(move: NegotiationMove) -> None:
            await loop_of(self._link).run(lambda it: it.make_move(status.id, status.version, move))

        try:
            await make(_as_move(await resolved(decide(Negotiation._of(self._link, status)))))
        except Exception:
            log.exception("a negotiation is closed, since its next move could not be made")
            await make(CloseNegotiationMove())


def _as_move(decision: Decision) -> NegotiationMove:
    if isinstance(decision, Move):
        return AcceptNegotiationMove() if decision is ACCEPT else CloseNegotiationMove()
    if decision is None:
        raise TypeError("decide returned None; return a proposal, ACCEPT or CLOSE")
    return ProposeNegotiationMove(content=to_json(decision))
