"""Putting questions and renewals to the approver, one at a time, while mail flows."""

import asyncio
import secrets
from functools import partial
from pathlib import Path

from .. import Agent, Prompt, RootProof, chain_name, public_key
from ._approver import Answer, Approver, LeafRequest, Question, relay_of
from ._errors import log
from ._loop import Loop
from ._racing import unless


class Asking:
    def __init__(self, loop: Loop, approver: Approver, home: Path) -> None:
        self._loop, self._approver, self._home = loop, approver, home
        self._attention = asyncio.Lock()

    def start(self) -> None:
        self._loop.spawn(self._serve_questions())
        self._loop.spawn(self._serve_renewals())

    async def _serve_questions(self) -> None:
        while True:
            prompt = await self._loop.until(lambda _: self._loop.driver.next_prompt())
            try:
                async with self._attention:
                    await self._ask(prompt)
            except Exception as error:
                log.warning("a question was not answered; me.ask_again() repeats it: %s", error)

    async def _ask(self, prompt: Prompt) -> None:
        def has_ended(agent: Agent) -> bool | None:
            return all(waiting.item != prompt.item for waiting in agent.pending_items()) or None

        loop = self._loop
        if has_ended(loop.agent):
            return
        question = Question(self._home, loop.agent.root(), prompt)
        answer = await unless(loop.until(has_ended), self._approver.answer(question))
        if answer is Answer.DECLINE:
            await loop.run(lambda agent: agent.decline(prompt.item))
        elif answer is not Answer.LATER and answer is not None:
            proof = RootProof(signature=answer)
            await loop.run(lambda agent: agent.approve(prompt.item, proof))

    async def _serve_renewals(self) -> None:
        while True:
            asker = await self._loop.renewals.get()
            try:
                async with self._attention:
                    await self._renew()
            except Exception as error:
                if asker and not asker.done():
                    asker.set_exception(error)
                else:
                    log.warning("the agent's certificate was not renewed: %s", error)
            else:
                if asker and not asker.done():
                    asker.set_result(None)

    async def _renew(self) -> None:
        # A leaf takes its dates from this machine's clock.
        await self._loop.until(lambda _: self._loop.driver.check_clock() or None)
        key, previous = secrets.token_bytes(32), self._loop.agent.chain()
        name, relay = chain_name(previous).as_str(), relay_of(previous)
        chain = await self._approver.issue(
            LeafRequest(self._home, name, relay, public_key(key), previous)
        )
        await self._loop.run(lambda agent: agent.renew(chain, key))
        try:
            await self._confirm()
        except Exception as error:
            log.warning("what the old key signed is not confirmed: %s", error)

    async def _confirm(self) -> None:
        while prompt := self._loop.agent.confirmation_prompt():
            question = Question(self._home, self._loop.agent.root(), prompt)
            if isinstance(answer := await self._approver.answer(question), Answer):
                return
            await self._loop.run(
                partial(Agent.add_confirmation, request=prompt.request, signature=answer)
            )
