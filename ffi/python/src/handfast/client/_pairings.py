"""Pairings that wait for someone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from .. import Invite as CoreInvite
from .. import InviteId, OfferedCode, PairingId, PairingState, Untrusted
from ._contacts import Contact
from ._link import Link, Linked, loop_of
from ._loop import Loop


@dataclass(slots=True, eq=False)
class Pairing(Linked):
    """A code, an invite or a meeting, as it stood when it was listed."""

    id: PairingId
    state: PairingState
    name: Untrusted | None
    """What the other person calls themselves, once that is known."""
    expires_at: datetime

    async def wait(self) -> Contact:
        """Waits until both people have approved. If it fails, the error says why."""
        return await paired(self._link, self.id)

    async def cancel(self) -> None:
        await loop_of(self._link).run(lambda agent: agent.cancel_pairing(self.id))


class _HasInvite(Linked):
    __slots__ = ("_invite",)
    _invite: CoreInvite


@dataclass(slots=True, eq=False)
class Invite(_HasInvite):
    """A link by which someone can ask to pair."""

    id: InviteId
    expires_at: datetime

    @property
    def link(self) -> str:
        """A secret, for the one who is invited. No serialiser or logger shows it."""
        return self._invite.link

    async def joined(self) -> Contact:
        """Waits until someone has followed it and both people have approved."""
        return await paired(self._link, PairingId(self.id))

    async def revoke(self) -> None:
        await loop_of(self._link).run(lambda agent: agent.cancel_pairing(PairingId(self.id)))

    @classmethod
    def _of(cls, link: Link, made: CoreInvite) -> Self:
        invite = cls(link, made.id, made.expires_at)
        invite._invite = made  # type: ignore[misc]  # as in Linked
        return invite


async def offer_code(loop: Loop) -> OfferedCode:
    ticket = loop.driver.ask_for_code()
    try:
        loop.wake()
        return await loop.until(lambda _: loop.driver.take_code(ticket))
    finally:
        loop.driver.cancel(ticket)


async def paired(link: Link, pairing: PairingId) -> Contact:
    loop = loop_of(link)
    root = await loop.until(lambda agent: loop.driver.pairing_outcome(agent, pairing))
    return Contact._of(link, root)
