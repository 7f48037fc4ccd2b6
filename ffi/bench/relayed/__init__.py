"""Messages from a sender to a receiver through a relay, as three processes on loopback.

A **party** is a program that takes `HOME RELAY` to send, or `HOME RELAY INVITE` to receive. The
sender first prints its invite. Each prints a line once the two are connected, and then one for
each **round** that it has played. A round is a line of input: `flow COUNT SIZE` for messages that
do not wait for each other, or `echo COUNT SIZE` for ones that each come back before the next
leaves. A message starts with its number, which the receiver checks, as it does the length.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple


class Round(NamedTuple):
    is_echo: bool
    messages: int
    size: int

    @classmethod
    def read(cls, line: str) -> "Round":
        way, messages, size = line.split()
        return cls(way == "echo", int(messages), int(size))

    def bodies(self) -> Iterator[bytes]:
        rest = bytes(self.size - 4)
        return (number.to_bytes(4) + rest for number in range(self.messages))

    def check(self, number: int, body: bytes) -> None:
        assert (int.from_bytes(body[:4]), len(body)) == (number, self.size)


def rounds() -> Iterator[Round]:
    print("connected", flush=True)
    for line in sys.stdin:
        yield Round.read(line)
        print("played", flush=True)
