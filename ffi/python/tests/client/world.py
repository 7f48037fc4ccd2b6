"""What the client's tests share."""

import asyncio
from contextlib import AsyncExitStack, contextmanager

import pytest
from handfast import HandfastError, sign_request
from handfast.client import Answer, Approver, connect
from handfast.testing import always_approves


class World:
    def __init__(self, folder, relay):
        self.folder, self.relay, self.stack = folder, relay, AsyncExitStack()
        self.clients = {}

    async def open(self, name, /, **options):
        options = {"name": name, "relay": self.relay.url, "approver": always_approves()} | options
        connecting = connect(self.folder / name, **options)
        self.clients[name] = await self.stack.enter_async_context(connecting)
        return self.clients[name]

    async def pair(self, alice=None, bob=None):
        """Both clients, and each one's contact for the other."""
        alice, bob = alice or await self.open("Alice"), bob or await self.open("Bob")
        invite = await alice.invite()
        return alice, bob, *await asyncio.gather(invite.joined(), bob.join(invite.link))

    async def restart(self, client, **options):
        await client.close()
        return await self.open(client.name, **options)


class Person(Approver):
    """Answers as the test says. It takes any relay."""

    def __init__(self):
        self.key = always_approves()
        self.questions, self.answer_with, self.dropped = [], None, 0
        self.is_awake = asyncio.Event()
        self.is_awake.set()

    async def issue(self, request):
        self.leaf_question = request.question
        return await self.key.issue(request)

    async def answer(self, question):
        self.questions.append(question)
        try:
            await self.is_awake.wait()
        except asyncio.CancelledError:
            self.dropped += 1
            raise
        if isinstance(self.answer_with, Exception):
            raise self.answer_with
        if isinstance(self.answer_with, Answer):
            return self.answer_with
        return sign_request((question.home / "root.key").read_bytes(), question.prompt.request)


async def eventually(check):
    while not (result := check()):
        await asyncio.sleep(0.01)
    return result


async def take(client, count):
    messages = client.messages()
    return [await anext(messages) for _ in range(count)]


async def texts(client, count):
    return [message.text for message in await take(client, count)]


async def cancel_when(check, work):
    task = asyncio.ensure_future(work)
    await eventually(lambda: task.done() or check())
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task


@contextmanager
def refused(code):
    with pytest.raises(HandfastError) as caught:
        yield caught
    assert caught.value.code == code, caught.value
