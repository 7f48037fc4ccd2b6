"""Linking a device that answers for the person, so that their root can stay offline."""

from collections.abc import Callable
from datetime import timedelta

from .. import Agent, ApproverStatus, Invite, InviteOptions, PairingId
from ._loop import Loop
from ._pairings import offer_code
from ._values import resolved

# Long enough to find the phone, and to fetch the root.
_LINK_LASTS = timedelta(hours=1)


async def link_approver(loop: Loop, show: Callable[[str, str], object]) -> ApproverStatus:
    def expect(agent: Agent) -> Invite:
        invite = agent.create_invite(options=InviteOptions(lifetime=_LINK_LASTS))
        agent.expect_approver([offered.pairing, PairingId(invite.id)])
        return invite

    def withdraw(agent: Agent) -> None:
        for pairing in pairings:
            agent.cancel_pairing(pairing)

    # If there is no room for another approver, no code or invite is left behind.
    await loop.run(lambda agent: agent.expect_approver([]))
    offered = await offer_code(loop)
    invite = await loop.run(expect)
    pairings = [offered.pairing, PairingId(invite.id)]
    try:
        await resolved(show(offered.code, invite.link))
        return await loop.until(lambda agent: loop.driver.approver_outcome(agent, pairings))
    finally:
        if not loop.is_closing and not loop.failure:
            await loop.run(withdraw)


def print_both(code: str, link: str) -> None:
    print(f"code: {code}\nlink: {link}", flush=True)
