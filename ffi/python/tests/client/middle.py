"""What may stand between a client and its relay. All of it listens on loopback."""

import asyncio
from contextlib import suppress


class Middle:
    """Carries connections to `port`: as a TLS front, a proxy, a slow link or a faulty gateway."""

    def __init__(self, port=None, *, tls=None, is_proxy=False):
        self.target, self._tls, self._is_proxy = port, tls, is_proxy
        self.connections, self.tunnels, self.requests = 0, [], []
        self.answers = []
        """Each takes the place of the next request's answer. An empty one is silence."""
        self.bytes_a_second = None
        self._serving = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=self._tls)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    async def _serve(self, reader, writer):
        self.connections += 1
        self._serving.add(asyncio.current_task())
        with suppress(OSError, EOFError, asyncio.CancelledError):
            if self._is_proxy:
                self.tunnels.append((await reader.readuntil(b"\r\n\r\n")).decode())
                writer.write(self.answers.pop(0) if self.answers else b"HTTP/1.1 200 OK\r\n\r\n")
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            back = asyncio.create_task(self._copy(far_reader, writer))
            try:
                await (self._copy if self._is_proxy else self._pass_requests)(
                    reader, far_writer, writer
                )
            finally:
                back.cancel()
                far_writer.close()
        writer.close()

    async def _pass_requests(self, reader, far_writer, writer):
        while head := await reader.readuntil(b"\r\n\r\n"):
            self.requests.append(head.decode())
            length = int((head.lower().partition(b"content-length:")[2] or b"0").split()[0])
            if self.answers:
                await reader.readexactly(length)
                writer.write(self.answers.pop(0))
                continue
            far_writer.write(head)
            while length:
                piece = await reader.readexactly(min(length, 8192))
                length -= len(piece)
                await self._write(far_writer, piece)

    async def _copy(self, reader, writer, _=None):
        with suppress(OSError):
            while piece := await reader.read(8192):
                await self._write(writer, piece)
        writer.close()

    async def _write(self, writer, piece):
        writer.write(piece)
        await writer.drain()
        if self.bytes_a_second:
            await asyncio.sleep(len(piece) / self.bytes_a_second)


def answer(status, *headers):
    return "\r\n".join([f"HTTP/1.1 {status} X", "Content-Length: 0", *headers, "", ""]).encode()
