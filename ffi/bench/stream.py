"""Prints rows of bench.tsv: one message through both ends, beside vodozemac's Python package."""

import secrets
import time
from collections.abc import Callable

import handfast
import vodozemac
from people import bonded_pair, forward

ROUNDS = 9
ROUND_NANOSECONDS = 100_000_000

Carry = Callable[[bytes], bytes]


def ours() -> Carry:
    alice, bob = bonded_pair()
    peer = bob.root()

    def carry(body: bytes) -> bytes:
        alice.send(peer, body)
        forward(alice, bob)
        (notice,) = forward(bob, alice).events
        assert isinstance(notice.event, handfast.MessageEvent)
        return notice.event.body.as_bytes()

    return carry


def theirs() -> Carry:
    alice, bob = vodozemac.Account(), vodozemac.Account()
    bob.generate_one_time_keys(1)
    (one_time_key,) = bob.one_time_keys.values()
    sender = alice.create_outbound_session(bob.curve25519_key, one_time_key)
    first = sender.encrypt(b"").to_pre_key()
    assert first
    receiver, _ = bob.create_inbound_session(alice.curve25519_key, first)
    sender.decrypt(receiver.encrypt(b""))

    def carry(body: bytes) -> bytes:
        kind, packet = sender.encrypt(body).to_parts()
        return receiver.decrypt(vodozemac.AnyOlmMessage.from_parts(kind, packet))

    return carry


def nanoseconds_each(carry: Carry, body: bytes) -> int:
    start, count = time.perf_counter_ns(), 0
    while time.perf_counter_ns() - start < ROUND_NANOSECONDS:
        for _ in range(64):
            assert carry(body) == body
        count += 64
    return (time.perf_counter_ns() - start) // count


if __name__ == "__main__":
    both = ours(), theirs()
    for size in 64, 1024, 16384, 61440:
        content = secrets.token_bytes(size)
        rounds = [[nanoseconds_each(carry, content) for carry in both] for _ in range(ROUNDS)]
        our_least, their_least = map(min, zip(*rounds, strict=True))
        print("stream", "python", size, our_least, "vodozemac", their_least, sep="\t")
