import asyncio
from contextlib import asynccontextmanager

import httpx
import pytest
from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from handfast.client import SERVICE_URL, Answer
from world import Person, eventually, refused


def application(seen):
    @asynccontextmanager
    async def lifespan(_):
        seen.append("started")
        yield {"greeting": "hello"}
        seen.append("stopped")

    app = FastAPI(lifespan=lifespan)

    @app.post("/a/echo")
    async def echo(request: Request):
        headers = {"seen": f"{request.state.greeting} {request.headers['handfast-caller']}"}
        return Response(await request.body(), headers=headers)

    @app.get("/a/events")
    async def events():
        async def stream():
            try:
                yield b"first"
                await asyncio.Event().wait()
            finally:
                seen.append("cancelled")

        return StreamingResponse(stream())

    return app


def client_of(contact, **options):
    transport = contact.transport("service", **options)
    return httpx.AsyncClient(transport=transport, base_url=SERVICE_URL, timeout=None)


async def test_an_application_gets_whole_requests_within_its_share(world):
    seen, person = [], Person()
    alice, bob, to_bob, to_alice = await world.pair(await world.open("Alice", approver=person))
    app, person.answer_with = application(seen), Answer.DECLINE
    with refused("declined"):
        await to_bob.share("service", app)
    assert await to_alice.services() == []
    person.answer_with, person.questions = None, []
    for _ in range(2):
        await to_bob.share("service", app, paths=["/a"])
    assert (len(person.questions), list(alice.shares()[0].paths)) == (1, ["/a"])

    http, body = client_of(to_alice), bytes(range(251)) * 20_000
    response = await http.post("/a/echo", content=body, headers={"handfast-caller": "forged"})
    assert response.headers["seen"] == f"hello {bob.root}" and response.content == body
    for url, code in [("/b", "not_shared"), ("https://example.invalid/a", "invalid_argument")]:
        with pytest.raises(httpx.ConnectError) as caught:
            await http.get(url)
        assert caught.value.__cause__.code == code

    await alice.close()
    assert seen == ["started", "stopped"]
    for error, code in [(httpx.ReadError, "outcome_unknown"), (httpx.ConnectError, "peer_absent")]:
        with pytest.raises(error, match=code):
            await client_of(to_alice, timeout=0.1).get("/a/events")


async def test_a_stream_ends_on_both_sides_when_either_one_stops_it(world):
    seen = []
    _, _, to_bob, to_alice = await world.pair()
    await to_bob.share("service", application(seen))
    http = client_of(to_alice)
    async with http.stream("GET", "/a/events") as response:
        assert await anext(response.aiter_bytes()) == b"first"
    await eventually(lambda: seen.count("cancelled") == 1)

    with pytest.raises(httpx.ReadTimeout):
        await http.get("/a/events", timeout=0.1)
    await eventually(lambda: seen.count("cancelled") == 2)

    async with http.stream("GET", "/a/events") as response:
        chunks = response.aiter_bytes()
        await anext(chunks)
        await to_bob.unshare("service")
        with pytest.raises(httpx.ReadError, match="no longer shared"):
            await anext(chunks)
    await eventually(lambda: seen.count("cancelled") == 3)
