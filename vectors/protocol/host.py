"""What the parts of one agent share: its identity, its clock and its output."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from .address import is_public, relay_of
from .audit import Head
from .codec import DAY, MIB, MINUTE, SECOND, Reader
from .errors import require
from .handshake import Party
from .identity import Chain, Root
from .lineage import Lineage
from .store import Random

if TYPE_CHECKING:
    from .approvers import Approvers

Fields = dict[str, object]
"""A record or an enum variant of calls.md."""
Expiry = tuple[int, Callable[[], None]]
"""When something ends, and what then happens."""


@dataclass(frozen=True)
class Budget:
    burst: int = 16
    refill: int = MINUTE

    @property
    def is_sound(self) -> bool:
        return self.burst > 0 and 0 < self.refill <= DAY

    def narrowed(self, wanted: "Budget") -> "Budget":
        return Budget(min(self.burst, wanted.burst), max(self.refill, wanted.refill))


@dataclass(frozen=True)
class Policy:
    root_only: bool = False
    auto_accept_moves: bool = False
    accept_requests: bool = False
    guest_budget: Budget = Budget()

    def inherited(self, chosen: "Policy") -> "Policy":
        """At a new host, whose own choice can only narrow it."""
        if replace(chosen, root_only=False) != Policy():
            return self.narrowed(chosen)
        return replace(self, root_only=self.root_only or chosen.root_only)

    def tightened_by(self, book: "Policy") -> "Policy":
        if self == Policy():
            return self.narrowed(book)
        return replace(self, root_only=self.root_only or book.root_only)

    def with_root_only(self) -> "Policy":
        return replace(self, root_only=True)

    def narrowed(self, wanted: "Policy") -> "Policy":
        return Policy(
            self.root_only or wanted.root_only,
            self.auto_accept_moves and wanted.auto_accept_moves,
            self.accept_requests and wanted.accept_requests,
            self.guest_budget.narrowed(wanted.guest_budget),
        )


@dataclass(frozen=True)
class Options:
    profiles: tuple[str, ...] = ("core/1", "http/1", "nego/1", "task/1")
    allow_local_addresses: bool = False
    policy: Policy = Policy()
    store_key: bytes | None = None
    trust_own_relay: bool = False


@dataclass(frozen=True)
class Packet:
    to: Fields
    bytes: bytes


@dataclass
class Output:
    packets: list[Packet] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    prompts: list[Fields] = field(default_factory=list)


def mailbox(address: str, token: bytes | None = None) -> Fields:
    return {"type": "mailbox", "address": address, "token": token}


class Host:
    on_opened: Callable[[Any], None]
    on_ended: Callable[[Any], None]
    on_succeeded: Callable[[Any, Any, bool], None]
    linked: "Approvers"
    on_tasks_off: Callable[[Root], None]

    def __init__(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        self.start(now, seed, chain, key, options)
        self.policy = options.policy
        self.lineage = Lineage(chain.root)
        self.token: bytes | None = None
        self.token_due: int | None = None  # When the token is next replaced.
        self.has_just_moved = False  # Until then, a bond's hellos carry it.
        self.output = Output()
        self.readers: dict[int, Callable[[Any, Reader], None]] = {}
        self.on_delivered: dict[int, Callable[[Any, bytes], None]] = {}
        self.on_refused: dict[int, Callable[[Any, bytes], None]] = {}
        self.manifests: dict[bytes, bytes] = {}
        self.new_leaves: list[Root] = []
        self.links: set[Root] = set()  # Those bonded as a device or its person, and no contacts.
        self.tied = False  # Set where the spec allows another outcome too.
        self.adrift = False  # The same, where that may show only much later.
        self.has_lost_records = False
        self.events = 0
        self.unhandled: dict[int, Fields] = {}
        self.head = Head.first(chain.root)
        self.lines: list[tuple[int, str]] = []

    def start(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        """What every new agent has of its own, even one that takes over another's state."""
        self.now = now
        self.random = Random(seed)
        self.chain = chain
        self.key = key
        self.options = options
        self.mask, _, self.card_token = (self.random.draw("key", 32) for _ in range(3))

    @property
    def party(self) -> Party:
        return Party(self.chain, tuple(sorted(self.options.profiles)))

    @property
    def is_valid(self) -> bool:
        return self.chain.leaf.not_before <= self.now <= self.chain.leaf.not_after

    def moved(self) -> None:
        self.token_due, self.has_just_moved = self.now + DAY, True

    def send(self, to: Fields, packet: bytes) -> None:
        self.output.packets.append(Packet(to, packet))

    def report(self, event: str, **fields: object) -> None:
        if event != "approval_needed" and fields.get("peer") in self.links:
            return
        self.events += 1
        self.unhandled[self.events] = {"type": event, **fields}
        named = {"id": self.events} if self.options.store_key else {}
        self.output.events.append({"event": self.unhandled[self.events], **named})

    def check_inbox(self, peer: Root) -> None:
        bodies = [e.get("body") for e in self.unhandled.values() if e.get("peer") == peer]
        size = sum(len(body) for body in bodies if isinstance(body, bytes))
        require(len(bodies) < 4096 and size < 64 * MIB, "inbox_full")

    def log(self, act: str, **members: object) -> None:
        written = {
            name: v.hex() if isinstance(v, bytes) else str(v) if isinstance(v, Root) else v
            for name, v in members.items()
        }
        self.head, line = self.head.append(self.now, {"type": act, **written})
        self.lines.append((self.head.count, line))

    def log_leaf(self, change: str, chain: Chain) -> None:
        self.log("move" if change == "moved" else "renewal", root=chain.root, leaf=chain.leaf.key)

    def check_address(self, address: str) -> None:
        own = relay_of(self.chain.address) if self.options.trust_own_relay else None
        trusted = self.options.allow_local_addresses or (own and relay_of(address) == own)
        require(trusted or is_public(address), "address_not_public")

    def check_peer(self, chain: Chain, expected: Root | None) -> None:
        """handshake.md, peer checks 2 to 5."""
        chain.pin.check_dates(self.now)
        self.check_identity(chain, expected)

    def check_identity(self, chain: Chain, expected: Root | None) -> None:
        """Peer checks 3 to 5."""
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

    @property
    def due(self) -> int:
        return self.since + min(5 * SECOND << 2 * self.repeats, DAY)

    def fires(self, now: int) -> bool:
        if due := now >= self.due:
            self.since, self.repeats = now, self.repeats + 1
        return due

    def cut(self, now: int) -> None:
        self.since = min(self.since, now)


@dataclass
class Bucket:
    """A token bucket that starts full, kept as the time at which it is full again."""

    full_at: int = 0

    def wait(self, budget: Budget, now: int) -> int:
        return min(self.full_at - now - (budget.burst - 1) * budget.refill, budget.refill)

    def cut(self, budget: Budget | None, now: int) -> None:
        if budget:
            self.full_at = min(self.full_at, now + budget.burst * budget.refill)

    def check(self, budget: Budget, now: int) -> None:
        wait = self.wait(budget, now)
        require(wait <= 0, "rate_limited", retry_after_ms=wait)

    def spend(self, budget: Budget, now: int) -> None:
        self.full_at = max(self.full_at, now) + budget.refill
