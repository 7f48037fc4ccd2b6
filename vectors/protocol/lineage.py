"""recovery.md, "Pins" to "Succeeding": what an agent knows of people's phrases and roots."""

from dataclasses import dataclass

from .commitment import Commitment
from .identity import Root


@dataclass(frozen=True)
class Pinned:
    commitment: Commitment
    since: int


class Lineage:
    def __init__(self, me: Root) -> None:
        self.me = me
        self.pins: dict[Root, list[Pinned]] = {}  # The pin, and then any rival.
        self.successions: dict[Root, tuple[Commitment, Commitment]] = {}
        """By retired root: its commitment that was followed, and its successor's."""

    @property
    def own(self) -> Commitment | None:
        return self.pins[self.me][0].commitment if self.me in self.pins else None

    @property
    def shown(self) -> bytes:
        return self.own.encode() if self.own else b""

    def take_own(self, commitment: Commitment, now: int) -> None:
        self.pins[self.me] = [Pinned(commitment, now)]

    def is_retired(self, root: Root) -> bool:
        return root in self.successions

    def is_outlived(self, root: Root, shown: Commitment | None) -> bool:
        """The first bar."""
        known = (one.commitment for held in self.pins.values() for one in held)
        return self.is_retired(root) or bool(
            shown and any(shown.is_sibling(one) and not shown.follows(one) for one in known)
        )

    def see(self, shown: Commitment, now: int) -> bool:
        """Whether its root has got its first rival."""
        held = self.pins.setdefault(shown.root, [])
        if _with_key(held, shown):
            return False
        had, held[1:] = len(held), []
        held.append(Pinned(shown, now))
        return had == 1

    def former_root(self, shown: Commitment) -> Root | None:
        followed = [
            (-one.commitment.recovered_at, root)
            for root, held in self.pins.items()
            for one in held
            if shown.follows(one.commitment) and root != self.me and not self.is_retired(root)
        ]
        return min(followed)[1] if followed else None

    def question(self, shown: Commitment | None, now: int) -> tuple[str, dict[str, object]]:
        """The action, and its members beyond those of `pair`."""
        if not shown:
            return "pair", {}
        former = self.former_root(shown)
        held = self.pins.get(former or shown.root, [])
        others = [one for one in held if one is not _with_key(held, shown)]
        if not former and not others:
            return "pair", {}
        other_since = min(others[0].since, now) if others else 0
        dates = {"since": _since(held, shown, now), "other_since": other_since}
        return ("succeed", {"former": former, **dates}) if former else ("settle", {**dates})

    def accept(self, shown: Commitment, now: int, may_succeed: bool) -> Root | None:
        """The person has approved it. Gives the root that it retires."""
        former = self.former_root(shown)
        held = self.pins.get(former or shown.root, [])
        self.pins[shown.root] = [Pinned(shown, _since(held, shown, now))]
        if not (former and may_succeed and (followed := _with_key(held, shown))):
            return None
        self.successions[former] = followed.commitment, shown
        return former

    def former(self, root: Root) -> list[Root]:
        before = [old for old, (_, new) in self.successions.items() if new.root == root]
        return sorted([*before, *(older for old in before for older in self.former(old))])

    def status(self, root: Root) -> dict[str, object] | None:
        if root not in self.pins:
            return None
        (pin, *rivals), former = self.pins[root], self.former(root)
        shown = [one for old in former for one in self.successions[old]]
        return {
            "since": pin.since,
            "contested_since": rivals[0].since if rivals else None,
            "former": former,
            "successor": self.successions[root][1].root if self.is_retired(root) else None,
            "commitments": list(dict.fromkeys([*shown, pin.commitment])),
        }


def _with_key(held: list[Pinned], shown: Commitment) -> Pinned | None:
    return next((one for one in held if one.commitment.recovery_key == shown.recovery_key), None)


def _since(held: list[Pinned], shown: Commitment, now: int) -> int:
    return min(same.since, now) if (same := _with_key(held, shown)) else now
