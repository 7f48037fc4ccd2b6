"""Agreements."""

from dataclasses import dataclass
from typing import Self

from .. import AgreementState
from ._link import Linked, loop_of
from ._values import UntrustedJson


@dataclass(slots=True)
class Agreement(Linked):
    """A JSON value that people are asked to approve."""

    context: str
    """Its id, which a verifier asks for."""

    @property
    def state(self) -> AgreementState:
        return loop_of(self._link).agent.agreement(self.context).state

    @property
    def content(self) -> UntrustedJson:
        return UntrustedJson(loop_of(self._link).agent.agreement_content(self.context).as_bytes())

    @property
    def record(self) -> str:
        """The proof that everyone approved. Until they have, this raises `not_agreed`."""
        return loop_of(self._link).agent.export_record(self.context)

    async def wait(self) -> Self:
        """Waits until everyone has approved. If they never will, the error says why."""
        await loop_of(self._link).until(lambda agent: agent.agreement_outcome(self.context))
        return self

    async def withdraw(self) -> None:
        """Stops every agent at once. What was agreed is contested until the person signs too."""
        await loop_of(self._link).run(lambda agent: agent.withdraw(self.context))
