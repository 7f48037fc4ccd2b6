"""Putting questions and renewals to the approver, one at a time, while mail flows."""

import asyncio
import secrets
from functools import partial
from pathlib import Path

from .. import (
    Agent,
    ErrorCode,
    HandfastError,
    Prompt,
    RootProof,
    chain_name,
    chain_pin,
    chain_root,
    mailbox_address,
)
from ._approver import Answer, Approver, LeafRequest, PhraseRequest, Question, relay_of
from ._errors import log
from ._home import admit
from ._loop import Errand, Loop
from ._racing import unless

_FAILURES = {
    "renew": "the agent's certificate was not renewed",
    "confirm": "what the agent signed is not confirmed",
    "phrase": "this identity has no recovery phrase",
}


class Asking:
    def __init__(self, loop: Loop, approver: Approver, home: Path) -> None:
        self._loop, self._approver, self._home = loop, approver, home
        self._attention = asyncio.Lock()

    def start(self) -> None:
        self._loop.spawn(self._serve_questions())
        self._loop.spawn(self._serve_errands())
        # The person may have slept through the question, or left it for later.
        if self._loop.agent.confirmation_due():
            self._loop.errands.put_nowait(Errand("confirm"))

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
        try:
            answer = await unless(loop.until(has_ended), self._approver.answer(question))
        except HandfastError as error:
            if error.code == ErrorCode.ROOT_REQUIRED and loop.agent.awaits_approver(prompt.item):
                return
            raise
        if answer is Answer.DECLINE:
            await loop.run(lambda agent: agent.decline(prompt.item))
        elif answer is not Answer.LATER and answer is not None:
            proof = RootProof(signature=answer)
            await loop.run(lambda agent: agent.approve(prompt.item, proof))

    async def _serve_errands(self) -> None:
        while True:
            errand = await self._loop.errands.get()
            try:
                async with self._attention:
                    is_done = await self._carry_out(errand)
            except Exception as error:
                if errand.done and not errand.done.done():
                    errand.done.set_exception(error)
                else:
                    log.warning("%s: %s", _FAILURES[errand.kind], error)
            else:
                if errand.done and not errand.done.done():
                    errand.done.set_result(is_done)
            self._loop.errands.task_done()

    async def _carry_out(self, errand: Errand) -> bool:
        if errand.kind == "renew":
            await self._renew(errand.relay)
            return True
        return await (self._confirm() if errand.kind == "confirm" else self._add_phrase(False))

    async def welcome(self) -> None:
        """Gives an identity that has just been made its recovery phrase."""
        try:
            async with self._attention:
                await self._add_phrase(True)
        except Exception as error:
            log.warning("%s: %s", _FAILURES["phrase"], error)

    async def _add_phrase(self, is_new: bool) -> bool:
        agent = self._loop.agent
        root, name = agent.root(), chain_name(agent.chain()).as_str()
        request = PhraseRequest(self._home, name, root, is_new, agent.recovery(root) is not None)
        if commitment := await self._approver.new_phrase(request):
            await self._loop.run(partial(Agent.add_commitment, commitment=commitment))
        return commitment is not None

    async def _renew(self, relay: str | None) -> None:
        # A leaf takes its dates from this machine's clock.
        await self._loop.until(lambda _: self._loop.driver.check_clock() or None)
        key, old = secrets.token_bytes(32), self._loop.agent.chain()
        relay = relay_of(old) if relay is None else relay
        is_change = mailbox_address(relay, chain_root(old)) != chain_pin(old).address
        self._approver.check_relay(relay)
        chain = await self._approver.issue(LeafRequest.after(self._home, old, relay, key))
        if is_change:
            await admit(chain, key)
        await self._loop.run(lambda agent: agent.renew(chain, key))
        try:
            await self._confirm()
        except Exception as error:
            log.warning("%s: %s", _FAILURES["confirm"], error)

    async def _confirm(self) -> bool:
        await self._loop.run(Agent.begin_confirmation)
        while prompt := await self._loop.run(Agent.confirmation_prompt):
            question = Question(self._home, self._loop.agent.root(), prompt)
            if isinstance(answer := await self._approver.answer(question), Answer):
                return False
            await self._loop.run(
                partial(Agent.add_confirmation, request=prompt.request, signature=answer)
            )
        return True
