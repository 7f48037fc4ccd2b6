"""What the parts of one agent share: its identity, its clock and its output."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .address import is_public
from .codec import DAY, MINUTE, SECOND, Reader
from .errors import require
from .handshake import Party
from .identity import Chain, Root
from .store import Random

Fields = dict[str, object]
"""A record or an enum variant of calls.md."""


@dataclass(frozen=True)
class Budget:
    burst: int = 16
    refill: int = MINUTE

    def narrowed(self, wanted: "Budget") -> "Budget":
        return Budget(min(self.burst, wanted.burst), max(self.refill, wanted.refill))


@dataclass(frozen=True)
class Policy:
    root_only: bool = False
    auto_accept_moves: bool = False
    accept_requests: bool = False
    guest_budget: Budget = Budget()

    def narrowed(self, wanted: "Policy") -> "Policy":
        return Policy(
            self.root_only or wanted.root_only,
            self.auto_accept_moves and wanted.auto_accept_moves,
            self.accept_requests and wanted.accept_requests,
            self.guest_budget.narrowed(wanted.guest_budget),
        )


@dataclass(frozen=True)
class Options:
    profiles: tuple[str, ...]
    allow_local_addresses: bool = False
    policy: Policy = Policy()


@dataclass(frozen=True)
class Packet:
    to: Fields
    bytes: bytes


@dataclass
class Output:
    packets: list[Packet] = field(default_factory=list)
    events: list[dict[str, Fields]] = field(default_factory=list)
    prompts: list[Fields] = field(default_factory=list)


def mailbox(address: str, token: bytes | None = None) -> Fields:
    return {"type": "mailbox", "address": address, "token": token}


class Host:
    def __init__(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        self.now = now
        self.random = Random(seed)
        self.chain = chain
        self.key = key
        self.options = options
        self.policy = options.policy
        self.mask, _, self.card_token = (self.random.draw("key", 32) for _ in range(3))
        self.token: bytes | None = None
        self.output = Output()
        self.readers: dict[int, Callable[[Any, Reader], None]] = {}
        self.on_refused: dict[int, Callable[[Any, bytes], None]] = {}
        self.on_opened: Callable[[Any], None] = lambda bond: None

    @property
    def party(self) -> Party:
        return Party(self.chain, tuple(sorted(self.options.profiles)))

    def send(self, to: Fields, packet: bytes) -> None:
        self.output.packets.append(Packet(to, packet))

    def report(self, event: str, **fields: object) -> None:
        self.output.events.append({"event": {"type": event, **fields}})

    def check_address(self, address: str) -> None:
        require(self.options.allow_local_addresses or is_public(address), "address_not_public")

    def check_peer(self, chain: Chain, expected: Root | None) -> None:
        """handshake.md, peer checks 2 to 5."""
        chain.pin.check_dates(self.now)
        require(chain.root != self.chain.root, "own_root")
        require(expected in (None, chain.root), "wrong_root")
        self.check_address(chain.address)

    def common_profiles(self, peer: Party) -> tuple[str, ...]:
        """Peer check 6."""
        common = tuple(name for name in peer.profiles if name in self.options.profiles)
        require("core/1" in common, "no_common_profile")
        return common


@dataclass
class Backoff:
    """stream.md, "Timers"."""

    since: int
    repeats: int = 0

    def fires(self, now: int) -> bool:
        if now < self.since - MINUTE:
            self.since = now
        if due := now >= self.since + min(5 * SECOND * 4**self.repeats, DAY):
            self.since, self.repeats = now, self.repeats + 1
        return due


@dataclass
class Bucket:
    """A token bucket that starts full, kept as the time at which it is full again."""

    full_at: int = 0

    def check(self, budget: Budget, now: int) -> None:
        wait = self.full_at - now - (budget.burst - 1) * budget.refill
        require(wait <= 0 < budget.burst, "rate_limited", retry_after_ms=wait)

    def spend(self, budget: Budget, now: int) -> None:
        self.full_at = max(self.full_at, now) + budget.refill
