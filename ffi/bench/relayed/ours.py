"""Handfast's party in Python, with the default settings and store."""

import asyncio
import sys

from handfast.client import connect
from handfast.testing import always_approves

from . import rounds


async def main(home: str, relay: str, link: str | None = None) -> None:
    async with connect(home, name="Party", relay=relay, approver=always_approves()) as me:
        if link:
            other = await me.join(link)
        else:
            invite = await me.invite()
            print(invite.link, flush=True)
            other = await invite.joined()
        inbox, coming = me.messages(), rounds()
        while round := await asyncio.to_thread(next, coming, None):
            if link:
                for number in range(round.messages):
                    message = await anext(inbox)
                    round.check(number, message.bytes)
                    if round.is_echo:
                        message.reply(message.bytes)
            elif round.is_echo:
                for number, body in enumerate(round.bodies()):
                    other.send(body)
                    round.check(number, (await anext(inbox)).bytes)
            else:
                for sending in [other.send(body) for body in round.bodies()]:
                    await sending


asyncio.run(main(*sys.argv[1:]))
