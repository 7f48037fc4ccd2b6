"""All that a program can do with its agent."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self, TypedDict, Unpack

from .. import (
    AgreementOptions,
    ApproverStatus,
    Digest,
    FileState,
    InviteOptions,
    OpenQuestion,
    RootId,
    Share,
    TaskOffer,
    brief_for_goal,
    chain_name,
)
from ._agreements import Agreement
from ._approvers import link_approver, print_both
from ._contacts import Contact, Contacts, root_of
from ._evidence import export_evidence
from ._files import File
from ._history import ArchivedTask, read_archive
from ._link import Link, loop_of
from ._loop import Errand
from ._messages import Message, Messages
from ._negotiations import Decide, Negotiation, Negotiator
from ._news import News
from ._offers import Handler, OfferOptions, Worker
from ._pairings import Invite, Pairing, offer_code, paired
from ._racing import unless
from ._tasks import Task
from ._values import JsonValue, UntrustedJson, resolved, to_json


class InviteTerms(TypedDict, total=False):
    """The fields of `InviteOptions`."""

    lifetime: timedelta
    uses: int


class BriefTerms(TypedDict, total=False):
    """The fields of `Brief` that have defaults."""

    criteria: str
    discretion: str
    turns: int
    deadline: datetime


class Client:
    """One person's agent, connected to its relay. Use it from the event loop that made it.

    Cancelling an await abandons nothing: the matter goes on, and can be listed and awaited again.
    """

    __slots__ = ("_left", "_link", "_negotiator", "_worker", "contacts", "name", "root")

    def __init__(self, link: Link) -> None:
        agent = loop_of(link).agent
        self.root: RootId = agent.root()
        """The person's identity."""
        self.name: str = chain_name(agent.chain()).as_str()
        self.contacts = Contacts(link)
        self._link, self._negotiator, self._worker = link, Negotiator(link), Worker(link)
        self._left: list[int] = []

    # Meeting

    async def pair(self, show: Callable[[str], object] = print) -> Contact:
        """Makes a code for the person to read out, and waits until both people have approved."""
        offered = await offer_code(loop_of(self._link))
        await resolved(show(offered.code))
        if show is print and sys.stdout:
            sys.stdout.flush()
        return await paired(self._link, offered.pairing)

    async def invite(self, **terms: Unpack[InviteTerms]) -> Invite:
        """Makes a secret link, by default for one person within 14 days."""
        options = InviteOptions(**terms)
        made = await loop_of(self._link).run(lambda agent: agent.create_invite(options=options))
        return Invite._of(self._link, made)

    async def join(self, text: str, relay: str | None = None) -> Contact:
        """Pairs by a code or a link. Give the `relay` at which a code was made, if it is another."""
        pairing = await loop_of(self._link).run(lambda agent: agent.join(text, relay=relay))
        return await paired(self._link, pairing)

    def pairings(self) -> list[Pairing]:
        """The codes, invites and meetings that wait for someone."""
        statuses = loop_of(self._link).agent.pairings()
        return [Pairing(self._link, it.id, it.state, it.name, it.expires_at) for it in statuses]

    # Receiving

    def messages(self) -> AsyncIterator[Message]:
        """Messages and files, each contact's in order, until the client closes.

        One counts as handled when you ask for the next. Until then, a restart brings it again.
        """
        return Messages(self._link, self._left)

    def files(self) -> list[File]:
        """The files that contacts sent, and that can still be fetched."""
        received = (it for it in loop_of(self._link).agent.files() if not it.outgoing)
        return [File._of(self._link, it) for it in received if it.state != FileState.FAILED]

    def events(self) -> AsyncIterator[News]:
        """Every other event and each `Trouble`, from now until the client closes."""
        return loop_of(self._link).news.reader()

    # Agreeing

    async def agree(
        self,
        content: JsonValue | UntrustedJson,
        contacts: Iterable[Contact],
        *,
        kind: str | None = None,
    ) -> Agreement:
        """Asks this person and `contacts` to approve `content`, and waits until all have."""
        peers, text = [root_of(contact) for contact in contacts], to_json(content)
        options = None if kind is None else AgreementOptions(kind=kind)
        context = await loop_of(self._link).run(lambda it: it.propose(peers, text, options=options))
        return await Agreement(self._link, context).wait()

    def agreements(self) -> list[Agreement]:
        """Those that this agent or a contact proposed. A negotiation's `wait` gives its own."""
        return [Agreement(self._link, it.context) for it in loop_of(self._link).agent.agreements()]

    async def negotiate(
        self, contact: Contact, goal: str, decide: Decide, **terms: Unpack[BriefTerms]
    ) -> Agreement:
        """Calls `decide` for each of this side's moves, until both people approve a proposal."""
        brief = replace(brief_for_goal(goal), **terms)
        return await (await self._negotiator.open(root_of(contact), brief, decide)).wait()

    def on_negotiation(self, decide: Decide) -> None:
        """Has `decide` move in negotiations that contacts open, or that a restart left open."""
        self._negotiator.decide_the_rest(decide)

    def negotiations(self) -> list[Negotiation]:
        agent = loop_of(self._link).agent
        return [Negotiation._of(self._link, agent.negotiation(id)) for id in agent.negotiations()]

    # Tasks

    def offer(
        self, capability: str, handler: Handler, **options: Unpack[OfferOptions]
    ) -> asyncio.Future[None]:
        """Has `handler` do each task of this kind that the person approves. Awaiting is optional.

        Any such task that an earlier run left unfinished fails.
        """
        return self._worker.offer(TaskOffer(capability=capability, **options), handler)

    def tasks(self) -> list[Task]:
        """Those that this agent delegated, and those that it was asked to do."""
        statuses = loop_of(self._link).agent.tasks()
        return [Task(self._link, it.requester, it.worker, it.id) for it in statuses]

    def archived_tasks(self) -> AsyncIterator[ArchivedTask]:
        """The finished tasks that `tasks` no longer lists, in no order."""
        return read_archive(loop_of(self._link))

    # The person

    async def delete_history(self, peer: RootId | None = None) -> None:
        """Asks the person to delete every finished task and agreement, and waits for the answer.

        With `peer`, only those with that contact. A no raises `declined`.
        """
        await loop_of(self._link).ask_person(lambda agent: agent.delete_history(peer=peer))

    def shares(self) -> list[Share]:
        """The HTTP services that the person shares, by contact and then by name."""
        return list(loop_of(self._link).agent.shares())

    def questions(self) -> list[OpenQuestion]:
        """What waits for the person. Each `text` may quote a peer, and no serialiser shows it."""
        return list(loop_of(self._link).agent.questions())

    async def ask_again(self) -> None:
        """Has the approver ask what the person left for later, and about any declined move."""
        loop = loop_of(self._link)
        await loop.run(loop.driver.review)

    async def link_approver(
        self, show: Callable[[str, str], object] = print_both
    ) -> ApproverStatus:
        """Gives `show` a code and a link for the person's phone or other machine, and waits until
        that has used one and the root has certified it. Every question then goes there too.
        """
        return await link_approver(loop_of(self._link), show)

    def approvers(self) -> list[ApproverStatus]:
        """The devices that answer for the person, in the order linked."""
        return list(loop_of(self._link).agent.approvers())

    async def remove_approver(self, id: Digest) -> None:
        """Refuses an approver from now on. Contacts do too once the root has signed that, which the
        person is asked whenever their root is at hand.
        """
        await loop_of(self._link).run(lambda agent: agent.remove_approver(id))

    async def renew(self) -> None:
        """Has the approver certify a fresh key now. The client does so itself when it is due."""
        await self._send_on(Errand("renew"))

    async def change_relay(self, relay: str) -> None:
        """Moves the mailbox to another relay, if the person approves, and tells every contact."""
        await self._send_on(Errand("renew", relay=relay))

    async def confirm(self) -> bool:
        """Asks the person to confirm what the agent signed, so that it verifies for ever.

        Says whether they did. The client asks by itself at each renewal, move and export.
        """
        return await self._send_on(Errand("confirm"))

    @property
    def has_recovery_phrase(self) -> bool:
        """Whether the person could come back with a recovery phrase."""
        return loop_of(self._link).agent.recovery(self.root) is not None

    async def add_recovery_phrase(self) -> bool:
        """Has the approver show the person a recovery phrase, in place of any that they have.

        Says whether they took it. A new identity is given one unasked.
        """
        return await self._send_on(Errand("phrase"))

    async def export_evidence(self, folder: str | os.PathLike[str]) -> bool:
        """Saves every record, contract and receipt, and the audit log, in a new folder.

        It first asks the person to confirm what the agent signed, and says whether they did.
        """
        return await export_evidence(loop_of(self._link), Path(folder).expanduser(), self.confirm)

    async def _send_on(self, errand: Errand) -> bool:
        async def finished() -> bool:
            return await done

        loop = loop_of(self._link)
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        errand.done = done
        loop.errands.put_nowait(errand)
        outcome = await unless(loop.until(lambda _: None), finished())
        loop.check_running()
        return bool(outcome)

    # Closing

    async def close(self) -> None:
        """Sends what is queued, and stops. What cannot leave now leaves after the next `connect`."""
        await loop_of(self._link).close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"Client({self.root})"
