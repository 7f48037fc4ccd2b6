"""Agreements."""

from dataclasses import dataclass
from typing import Self, cast

from .. import AgreementState
from ._link import Archivable, Link, loop_of
from ._values import JsonValue, UntrustedJson, to_json


@dataclass(slots=True)
class Agreement(Archivable):
    """A JSON value that people are asked to approve."""

    context: str
    """Its id, which a verifier asks for."""

    def __post_init__(self, link_: Link) -> None:
        context = self.context
        self._remember(
            link_,
            context,
            state=lambda agent: agent.agreement(context).state,
            content=lambda agent: agent.agreement_content(context).as_bytes(),
            record=lambda agent: agent.export_record(context),
        )

    @property
    def state(self) -> AgreementState:
        return cast(AgreementState, self._read("state"))

    @property
    def content(self) -> UntrustedJson:
        return UntrustedJson(self._read("content"))

    @property
    def record(self) -> str:
        """The proof that everyone approved. Until they have, this raises `not_agreed`."""
        return cast(str, self._read("record"))

    async def wait(self) -> Self:
        """Waits until everyone has approved. If they never will, the error says why.

        One that is contested stands, and is given with that `state`.
        """
        await loop_of(self._link).until(lambda agent: agent.agreement_outcome(self.context))
        return self

    async def revise(self, content: JsonValue | UntrustedJson) -> Self:
        """Proposes a new version, and waits until all approve. What was agreed stands till then."""
        text = to_json(content)
        await loop_of(self._link).run(lambda agent: agent.revise(self.context, text))
        return await self.wait()

    async def withdraw(self) -> None:
        """Stops every agent at once. What was agreed is contested until the person signs too."""
        await loop_of(self._link).run(lambda agent: agent.leave_agreement(self.context))
