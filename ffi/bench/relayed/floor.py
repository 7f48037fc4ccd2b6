"""The least that a round trip can cost: the same hops and disk syncs, with no protocol.

Each party syncs a message before it leaves and when it comes. The relay only passes it on, since
ours does not wait for its disk. With no arguments, this is that relay.
"""

import os
import socket
import sys
from pathlib import Path

from . import rounds

JOURNAL_BYTES = 1 << 20


class Journal:
    """Written in place, like a write-ahead log that has reached its size."""

    def __init__(self, folder: str) -> None:
        Path(folder).mkdir(exist_ok=True)
        self._file = os.open(Path(folder, "journal"), os.O_CREAT | os.O_WRONLY)
        self.sync(bytes(JOURNAL_BYTES))

    def sync(self, body: bytes) -> bytes:
        os.pwrite(self._file, body, 0)
        os.fdatasync(self._file)
        return body


def without_delay(link: socket.socket) -> socket.socket:
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return link


def serve() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        print(server.getsockname()[1], flush=True)
        source, sink = (without_delay(server.accept()[0]) for _ in range(2))
        while body := source.recv(JOURNAL_BYTES):
            sink.sendall(body)
            source, sink = sink, source


def play(journal: Journal, port: int, is_sender: bool) -> None:
    link = without_delay(socket.create_connection(("127.0.0.1", port)))
    if is_sender:
        print("no invite is needed", flush=True)
    for round in rounds():
        for number, body in enumerate(round.bodies()):
            if is_sender:
                link.sendall(journal.sync(body))
            round.check(number, journal.sync(link.recv(round.size, socket.MSG_WAITALL)))
            if not is_sender:
                link.sendall(journal.sync(body))


match sys.argv[1:]:
    case []:
        serve()
    case [folder, port, *invite]:
        play(Journal(folder), int(port), is_sender=not invite)
