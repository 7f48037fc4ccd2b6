"""The Python client as a peer for the tests across languages: peer.py HOME NAME RELAY

It takes one JSON command a line, and answers each with one line.
"""

import asyncio
import hashlib
import json
import sys
from typing import Any

from handfast import HandfastError
from handfast.client import ACCEPT, Client, Contact, Job, JsonValue, Message, connect
from handfast.testing import always_approves


async def main(home: str, name: str, relay: str) -> None:
    async with connect(home, name=name, relay=relay, approver=always_approves()) as me:
        me.on_negotiation(lambda _: ACCEPT)
        await me.offer("echo", echo)
        peer = Peer(me)
        while line := await asyncio.to_thread(sys.stdin.readline):
            try:
                answer = {"ok": await peer.run(json.loads(line))}
            except HandfastError as error:
                answer = {"error": error.code}
            print(json.dumps(answer), flush=True)


async def echo(job: Job) -> JsonValue:
    await job.attach(b"hello", "out.txt")
    return {"echo": job.input.value}


class Peer:
    def __init__(self, me: Client) -> None:
        self.me, self.inbox = me, me.messages()

    async def run(self, command: dict[str, Any]) -> JsonValue:
        match command:
            case {"do": "invite"}:
                return (await self.me.invite()).link
            case {"do": "code"}:
                codes: asyncio.Queue[str] = asyncio.Queue()
                self.pairing = asyncio.create_task(self.me.pair(show=codes.put))
                return await codes.get()
            case {"do": "join", "text": text}:
                return (await self.me.join(text)).root
            case {"do": "contact", "name": name}:
                return (await self.contact(name)).root
            case {"do": "send", "to": name, "texts": texts}:
                contact, ids = await self.contact(name), command.get("ids", [None] * len(texts))
                sends = [contact.send(text, id=id) for text, id in zip(texts, ids, strict=True)]
                return len(await asyncio.gather(*sends))
            case {"do": "receive", "count": count}:
                return [await describe(await anext(self.inbox)) for _ in range(count)]
            case {"do": "send_file", "to": name, "name": file_name, "size": size}:
                content = (bytes(range(251)) * (size // 251 + 1))[:size]
                return (await (await self.contact(name)).send_file(content, file_name)).hash
            case {"do": "agree", "with": name, "content": value}:
                agreed = await self.me.agree(value, [await self.contact(name)])
                return {"context": agreed.context, "record": agreed.record}
            case {"do": "negotiate", "with": name, "proposal": proposal}:
                contact = await self.contact(name)
                return (await self.me.negotiate(contact, "A plan", lambda _: proposal)).context
            case {"do": "delegate", "to": name, "input": value}:
                result = await (await self.contact(name)).delegate("echo", value)
                files = {it.name.as_str(): (await it.read()).decode() for it in result.files}
                return {"value": result.value, "files": files}
        raise ValueError(f"not a command: {command}")

    async def contact(self, name: str) -> Contact:
        events = self.me.events()
        while not (contact := self.me.contacts.get(name)):
            await anext(events)
        return contact


async def describe(message: Message) -> JsonValue:
    if not message.file:
        return {"id": message.id, "text": message.text}
    content, name = await message.file.read(), message.file.name.as_str()
    digest = hashlib.sha256(content).hexdigest()
    return {"id": message.id, "name": name, "sha256": digest, "size": len(content)}


asyncio.run(main(*sys.argv[1:]))
