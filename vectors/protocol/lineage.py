"""recovery.md, "Pins" to "Succeeding": what an agent knows of people's phrases and roots."""

from collections.abc import Iterable
from dataclasses import dataclass

from .codec import HOUR
from .commitment import Commitment
from .identity import Root


@dataclass(frozen=True)
class Dated:
    commitment: Commitment
    since: int

    def is_like(self, other: Commitment) -> bool:
        return self.commitment.recovery_key == other.recovery_key


@dataclass
class Held:
    """For one root."""

    pin: Dated
    rival: Dated | None = None
    aside: Dated | None = None

    @property
    def all(self) -> list[Dated]:
        return [one for one in (self.pin, self.rival, self.aside) if one]


class Lineage:
    def __init__(self, me: Root) -> None:
        self.me = me
        self.held: dict[Root, Held] = {}
        self.successors: dict[Root, Root] = {}

    @property
    def own(self) -> Commitment | None:
        return self.held[self.me].pin.commitment if self.me in self.held else None

    @property
    def shown(self) -> bytes:
        return self.own.encode() if self.own else b""

    def is_retired(self, root: Root) -> bool:
        return root in self.successors

    def is_outlived(self, root: Root, shown: Commitment | None) -> bool:
        """The first bar."""
        return self.is_retired(root) or bool(
            shown and not all(shown.follows(one.commitment) for one in self._siblings(shown))
        )

    def see(self, shown: Commitment, now: int) -> bool:
        """Whether it became a rival."""
        if shown.recovered_at > now + HOUR or self._siblings(shown):
            return False
        held = self.held.setdefault(shown.root, Held(Dated(shown, now)))
        if is_rival := not held.rival and not held.pin.is_like(shown):
            held.rival = Dated(shown, now)
        return is_rival

    def trust(self, new: Dated) -> None:
        old = self.held.get(new.commitment.root)
        candidates = filter(None, (old.aside, old.pin) if old else ())
        self.held[new.commitment.root] = Held(new, aside=_unlike(candidates, new.commitment))

    def former_root(self, shown: Commitment) -> Root | None:
        if not (followed := self._followed(shown)):
            return None
        root = followed.commitment.root
        while root in self.successors:
            root = self.successors[root]
        return None if root in (shown.root, self.me) else root

    def question(self, shown: Commitment | None, now: int) -> tuple[str, dict[str, object]]:
        """The action, and its members beyond those of `pair`."""
        former = shown and self.former_root(shown)
        if not shown or not (held := self.held.get(former or shown.root)):
            return "pair", {}
        other = _unlike(filter(None, (held.pin, held.rival)), shown)
        since, other_since = self._since(shown, now), other.since if other else 0
        dates: dict[str, object] = {"since": min(since, now), "other_since": min(other_since, now)}
        if former:
            return "succeed" if held.pin.is_like(shown) else "claim", {"former": former, **dates}
        return ("settle", dates) if other else ("pair", {})

    def accept(self, shown: Commitment, now: int, may_succeed: bool) -> Root | None:
        """The person has approved it. Gives the root that it retires."""
        former, followed = self.former_root(shown), self._followed(shown)
        if not (may_succeed and former and followed):
            self.trust(Dated(shown, min(self._first_seen(shown, now), now)))
            return None
        self.trust(Dated(shown, min(followed.since, now)))
        self.trust(followed)
        self.successors[former], self.held[former].rival = shown.root, None
        return former

    def former(self, root: Root) -> list[Root]:
        before = [old for old, new in self.successors.items() if new == root]
        return sorted([*before, *(older for old in before for older in self.former(old))])

    def status(self, root: Root) -> dict[str, object] | None:
        if not (held := self.held.get(root)):
            return None
        return {
            "since": held.pin.since,
            "contested_since": held.rival.since if held.rival else None,
            "former": self.former(root),
            "successor": self.successors.get(root),
            "commitments": self._line(root),
        }

    def evidence(self) -> list[str]:
        heirs = sorted(set(self.successors.values()) - self.successors.keys())
        return [str(one) for heir in heirs for one in self._line(heir)]

    def _line(self, root: Root) -> list[Commitment]:
        listed = [self.held[root].pin.commitment]
        pool = [one.commitment for old in (*self.former(root), root) for one in self.held[old].all]
        for item in listed:
            for one in pool:
                adds = item.follows(one) or (one.root == item.root and one.recovered_at)
                listed += [one] if adds and one not in listed else []
        return listed

    def _siblings(self, shown: Commitment) -> list[Dated]:
        every = (one for held in self.held.values() for one in held.all)
        return [one for one in every if shown.is_sibling(one.commitment)]

    def _followed(self, shown: Commitment) -> Dated | None:
        earlier = [one for one in self._siblings(shown) if shown.follows(one.commitment)]
        earlier.sort(key=lambda one: (-one.commitment.recovered_at, one.commitment.root))
        return earlier[0] if earlier else None

    def _since(self, shown: Commitment, now: int) -> int:
        followed = self.former_root(shown) and self._followed(shown)
        return followed.since if followed else self._first_seen(shown, now)

    def _first_seen(self, shown: Commitment, now: int) -> int:
        held = self.held[shown.root].all if shown.root in self.held else []
        return next((one.since for one in held if one.is_like(shown)), now)


def _unlike(candidates: Iterable[Dated], commitment: Commitment) -> Dated | None:
    return next((one for one in candidates if not one.is_like(commitment)), None)
