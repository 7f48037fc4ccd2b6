"""An HTTP service that says what it has seen."""

import asyncio
import hashlib
import random
from collections import Counter
from collections.abc import AsyncIterator

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

MEBIBYTE = random.Random(1).randbytes(1 << 20)
counts = Counter[str]()
gathering = asyncio.Barrier(100)


async def mebibytes(count: int) -> AsyncIterator[bytes]:
    """Each is different, so a hash shows their order."""
    for number in range(count):
        yield number.to_bytes(8) + MEBIBYTE[8:]


async def digest(chunks: AsyncIterator[bytes]) -> str:
    running = hashlib.sha256()
    async for chunk in chunks:
        running.update(chunk)
    return running.hexdigest()


async def download(request: Request) -> Response:
    return StreamingResponse(mebibytes(request.path_params["count"]))


async def upload(request: Request) -> Response:
    return Response(await digest(request.stream()))


async def echo(request: Request) -> Response:
    return Response(await request.body())


async def gather(request: Request) -> Response:
    """Answers only once a hundred are open."""
    await gathering.wait()
    return await echo(request)


async def events(_: Request) -> Response:
    async def stream() -> AsyncIterator[str]:
        counts["streams"] += 1
        try:
            yield "data: first\n\n"
            await asyncio.Event().wait()
        finally:
            counts["streams"] -= 1

    return StreamingResponse(stream(), media_type="text/event-stream")


async def work(request: Request) -> Response:
    """Never answers."""
    counts["begun"] += 1
    while (await request.receive())["type"] != "http.disconnect":
        pass
    counts["cancelled"] += 1
    return Response()


async def report(_: Request) -> Response:
    return JSONResponse(counts)


async def describe(request: Request) -> Response:
    counts["described"] += 1
    return JSONResponse({"path": request.url.path, "headers": request.headers.items()})


app = Starlette(
    routes=[
        Route("/download/{count:int}", download),
        Route("/upload", upload, methods=["POST"]),
        Route("/echo", echo, methods=["POST"]),
        Route("/gather", gather, methods=["POST"]),
        Route("/events", events),
        Route("/work", work, methods=["POST"]),
        Route("/counts", report),
        Route("/{path:path}", describe, methods=["GET", "POST"]),
    ]
)
