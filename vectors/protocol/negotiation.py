"""negotiation.md: the profile `nego/1`."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from .agreement import Agreement, bound
from .agreements import Agreements
from .bond import Bond
from .canonical import Value, canonical, plain_changes, read_wire
from .codec import DAY, Reader, blob, text, u8, u32, u64
from .consent import DEMANDS, Terms, demand_of, digest, read_demand, with_demand
from .errors import Refused, require
from .frames import Content
from .host import Expiry, Fields
from .identity import Root

REASONS = "abandoned", "declined", "expired", "withdrawn", "refused"
TEXTS = "goal", "criteria", "discretion"


class Move(IntEnum):
    OPEN_UNBOUND = 0
    JOIN = 1
    PROPOSE = 2
    ACCEPT = 3
    DONE = 4
    RAISE = 5
    CLOSE = 6
    OPEN = 7
    ASK = 8

    def encode(self, negotiation: bytes, fields: bytes = b"") -> bytes:
        return u8(Content.NEGOTIATION) + negotiation + u8(self) + fields


@dataclass(frozen=True)
class Allowance:
    turns: int
    deadline: int

    def check(self, now: int, slack: int = 0) -> None:
        latest = now + 90 * DAY + slack
        require(1 <= self.turns <= 1000 and now < self.deadline <= latest, "invalid_budget")

    def widened(self, other: "Allowance") -> "Allowance":
        return Allowance(max(self.turns, other.turns), max(self.deadline, other.deadline))

    def check_raise(self, raised: "Allowance") -> None:
        require(self != raised == self.widened(raised), "invalid_budget")

    def encode(self) -> bytes:
        return u32(self.turns) + u64(self.deadline)


@dataclass(frozen=True)
class Brief:
    goal: str
    criteria: str
    discretion: str
    turns: int
    deadline: int
    root_required: bool = False
    least: str | None = None

    @property
    def demand(self) -> int:
        return demand_of(self.root_required, self.least or "person")

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.goal, self.criteria, self.discretion

    @property
    def allowance(self) -> Allowance:
        return Allowance(self.turns, self.deadline)

    def json(self) -> dict[str, Value]:
        return with_demand(vars(self) | {"least": self.least or "person"})

    def encode(self) -> bytes:
        return b"".join(map(text, self.texts)) + self.allowance.encode() + u8(self.demand)


class Negotiation:
    def __init__(
        self, book: Agreements, bond: Bond, name: bytes, brief: Brief, opener: bool, binds: bool
    ) -> None:
        self.book, self.gate, self.host, self.bond = book, book.gate, bond.host, bond
        self.id, self.brief, self.opener = name, brief, opener
        self.peer = bond.contact.pin.root
        self.own = self.theirs = brief.allowance
        self.state, self.turn = "asking here", "nobody"
        self.close_reason: str | None = None
        self.proposals: list[Value] = []
        self.may_cross = self.gave_way = self.is_joined = False
        self.done: set[Root] = set()
        roots = sorted([self.peer, self.host.chain.root])
        written = brief.json()
        context = f"negotiation/{bound(name, roots)}" + f"/{digest(written).hex()}" * binds
        terms = Terms(context, "negotiation", 0, roots, *DEMANDS[brief.demand])
        self.consent = Agreement(book, terms, self.peer)
        self.consent.owner, self.consent.brief = self, written if binds else None
        self.ends = partial(getattr, self, "deadline")
        details = self._details(written)
        self.items = [self.gate.ask("negotiate", details, self._approved, self.close, self.ends)]
        self._changed()

    @property
    def version(self) -> int:
        return len(self.proposals)

    @property
    def turns_left(self) -> int:
        return min(self.own.turns, self.theirs.turns) - self.version

    @property
    def deadline(self) -> int:
        return min(self.own.deadline, self.theirs.deadline)

    @property
    def is_over(self) -> bool:
        return self.state in ("agreed", "closed")

    @property
    def is_under_way(self) -> bool:
        return self.state != "agreed"

    def status(self) -> Fields:
        return {
            "id": self.id,
            "peer": self.peer,
            "state": "opening" if self.state.startswith("asking") else self.state,
            "close_reason": self.close_reason,
            "turns_left": self.turns_left,
            "deadline": self.deadline,
            "version": self.version,
            "proposal": canonical(self.proposals[-1]) if self.proposals else None,
            "waiting_here": sorted(
                item.id
                for item in [*self.items, self.consent.item]
                if item and self.gate.is_waiting(item)
            ),
            "context": self.consent.terms.context,
            **{name: getattr(self.brief, name).encode() for name in TEXTS},
            **({"turn": self.turn} if self.state == "open" else {}),
        }

    def propose(self, content: Value) -> int:
        self._check_running()
        require(self.turn != "theirs" and self.consent.me not in self.done, "out_of_turn")
        require(self.turns_left > 0, "no_turns_left")
        follows, may_cross = self.version, self.turn == "either"
        self._count(content, "theirs")
        self._send(Move.PROPOSE, u32(follows) + blob(canonical(content)))
        self.may_cross = may_cross
        return self.version

    def accept(self, version: int) -> None:
        self._check_running()
        require(self.proposals, "out_of_turn")
        if version != self.version:
            paths = (
                plain_changes(self.proposals[version - 1], self.proposals[-1])
                if 0 < version < self.version
                else [""]
            )
            raise Refused("stale_version", version=self.version, paths=paths)
        require(self.turn == "mine", "out_of_turn")
        self.book.confinement.check_consent()
        self._send(Move.ACCEPT, u32(version) + digest(self.proposals[-1]))
        self._ratify()

    def raise_budget(self, wanted: Allowance) -> None:
        self._check_running()
        wanted.check(self.host.now)
        self.own.check_raise(wanted)
        self._ask_raise(wanted)

    def close(self, reason: str, tell: bool = True) -> None:
        for item in self.items:
            self.gate.withdraw(item)
        if not (self.consent.has_record and self.consent.withdrawn):
            self.consent.void()
        self.gave_way |= self.opener and self.state == "asking here"
        if tell and not self.gave_way:
            self._send(Move.CLOSE, u8(REASONS.index(reason)))
        self.close_reason = reason
        self._finish("closed")
        self._changed()

    def expiries(self) -> Iterator[Expiry]:
        if not self.is_over and self.consent.me not in self.done:
            yield self.deadline, partial(self.close, "expired")

    def receive(self, move: int, fields: tuple[Value, Value]) -> None:
        if move == Move.ASK:
            return self._answer()
        if self.state == "closed" or (move != Move.CLOSE and self.state == "agreed"):
            return
        if move == Move.CLOSE:
            require(self.state != "agreed", "negotiation_over")
            return self.close(REASONS[fields[0]], tell=False)
        if move == Move.JOIN:
            require(self.state == "asking there", "out_of_turn")
            self.state, self.turn = "open", "either"
        else:
            self._check_running()
            handlers = {
                Move.PROPOSE: self._proposed,
                Move.ACCEPT: self._accepted,
                Move.DONE: self._done,
            }
            handlers.get(Move(move), self._raised)(*fields)
        self._changed()

    def all_approved(self) -> None:
        self._send(Move.DONE, u32(self.version))
        self._note_done(self.consent.me)

    def follow_record(self) -> None:
        """A copy has given the current version its record."""
        consent, behind = self.consent, self.consent.terms.version != self.version
        self.proposals += [None] * (consent.terms.version - self.version)
        self.proposals[-1] = consent.content
        if consent.state == "agreed":
            for item in self.items:
                self.gate.withdraw(item)
            self._send(Move.DONE, u32(self.version))
            self.done, self.close_reason = set(consent.terms.roots), None
            self._conclude()
        elif behind:
            self.close("withdrawn")

    def ask(self) -> None:
        if not self.is_over and not (self.opener and self.state == "asking here"):
            self._send(Move.ASK)

    def _answer(self) -> None:
        if self.state == "closed":
            reason = REASONS.index(self.close_reason) if self.close_reason in REASONS else 0
            self._send(Move.CLOSE, u8(reason))
        elif self.consent.me in self.done:
            self._send(Move.DONE, u32(self.version))

    def withdrawn_by(self, root: Root) -> None:
        if self.state != "closed" and root in self.done:
            self.close("withdrawn", tell=root != self.peer)
        elif self.state == "ratifying":
            self.state, self.turn, self.done = "open", "either", set()
            if self.host.now >= self.deadline:
                self.close("expired")

    def _proposed(self, follows: int, content: Value) -> None:
        if self.may_cross and follows == self.version - 1:
            if not self.opener:
                self.proposals[-1], self.turn = content, "mine"
                self.consent.move_to(self.version, content, self.peer)
        else:
            require(follows == self.version, "wrong_version")
            require(self.turn != "mine" and self.peer not in self.done, "out_of_turn")
            require(self.turns_left > 0, "no_turns_left")
            self._count(content, "mine")
        self.may_cross = False

    def _accepted(self, version: int, content: bytes) -> None:
        require(self.turn == "theirs", "out_of_turn")
        require(version == self.version, "wrong_version")
        require(content == digest(self.proposals[-1]), "wrong_content")
        self._ratify()

    def _done(self, version: int, _: None) -> None:
        require(version <= self.version, "wrong_version")
        if version == self.version and self.state == "ratifying":
            self._note_done(self.peer)

    def _raised(self, turns: int, deadline: int) -> None:
        raised = Allowance(turns, deadline)
        self.theirs.check_raise(raised)
        if (wanted := self.own.widened(raised)) != self.own:
            wanted.check(self.host.now, slack=DAY)
            self._ask_raise(wanted)
        self.theirs = raised

    def _ask_raise(self, wanted: Allowance) -> None:
        self.gate.withdraw(self.items[-1])
        details = self._details(vars(wanted))
        self.items.append(
            self.gate.ask("raise", details, partial(self._widen, wanted), ends=self.ends)
        )
        self._changed()

    def _widen(self, wanted: Allowance) -> None:
        self.own = self.own.widened(wanted)
        self._send(Move.RAISE, self.own.encode())

    def _approved(self) -> None:
        if self.opener:
            self.state = "asking there"
            self._send(Move.OPEN, self.brief.encode())
        else:
            self.state, self.turn = "open", "either"
            self.is_joined = True
            self._send(Move.JOIN)

    def _count(self, content: Value, turn: str) -> None:
        self.consent.void()
        self.book.all[self.consent.terms.context] = self.consent
        self.proposals.append(content)
        undone = self.consent.has_record and self.consent.withdrawn
        self.consent.move_to(
            self.version, content, self.peer if turn == "mine" else self.consent.me
        )
        if undone:
            self.consent.send_copies(self.consent.terms.roots)
        self.state, self.turn, self.done = "open", turn, set()

    def _ratify(self) -> None:
        self.state = "open" if self.consent.withdrawn else "ratifying"
        self.turn, self.may_cross = "either", False
        self.consent.offer()
        self._changed()

    def _note_done(self, root: Root) -> None:
        self.done.add(root)
        if len(self.done) == 2:
            self._conclude()

    def end_bond(self) -> None:
        if self.consent.me in self.done and self.consent.state == "agreed":
            self._conclude()
        else:
            self.close("bond_ended", tell=False)

    def _conclude(self) -> None:
        self._finish("agreed")
        self._changed()
        self.host.report("agreed", context=self.consent.terms.context, version=self.version)

    def _finish(self, state: str) -> None:
        self.state = state
        if self.bond.proposal.single_negotiation and not self.gave_way:
            self.bond.finished_at = self.bond.finished_at or self.host.now

    def _check_running(self) -> None:
        require(not self.is_over, "negotiation_over")
        require(self.state in ("open", "ratifying"), "out_of_turn")

    def _details(self, fields: dict[str, Value]) -> dict[str, Value]:
        name = self.bond.contact.name
        return {"peer": str(self.peer), "name": name, "negotiation": self.id.hex(), **fields}

    def _send(self, move: Move, fields: bytes = b"") -> None:
        if bond := self.book.bond(self.peer):
            bond.queue(move.encode(self.id, fields))
        self._changed()

    def _changed(self) -> None:
        self.host.report("negotiation_changed")


class Negotiations:
    def __init__(self, book: Agreements) -> None:
        self.book = book
        self.all: dict[bytes, Negotiation] = {}
        self.used: set[bytes] = set()  # The ids of those that are archived or deleted.
        book.unproposed = self._consent

    def _consent(self, context: str) -> Agreement | None:
        return next(
            (n.consent for n in self.all.values() if n.consent.terms.context == context), None
        )

    def ask(self, bond: Bond) -> None:
        bond.host.tied |= sum(not one.is_over for one in self.on(bond)) > 1
        for negotiation in sorted(self.on(bond), key=lambda one: one.id):
            negotiation.ask()

    def on(self, bond: Bond) -> list[Negotiation]:
        return [negotiation for negotiation in self.all.values() if negotiation.bond is bond]

    def find(self, name: bytes) -> Negotiation:
        self.book.check_open(name)
        require(name in self.all, "unknown_negotiation")
        return self.all[name]

    def open(
        self, bond: Bond, brief: Brief, name: bytes | None = None, binds: bool = True
    ) -> bytes:
        self._check(bond, brief, DAY if name else 0)
        running = [other for other in self.on(bond) if not other.is_over]
        require(len(running) < 16, "table_full")
        held = any(not other.gave_way for other in self.on(bond))
        require(not (bond.proposal.single_negotiation and held), "table_full")
        bond.contact.gate.check_room(bond.contact.pin.root)
        over = sorted(n.id for n in self.on(bond) if n.is_over and not n.consent.is_signed)
        for forgotten in over[:-16]:
            self.book.all.pop(self.all.pop(forgotten).consent.terms.context, None)
        opener, name = not name, name or bond.host.random.draw("document", 16)
        self.all[name] = Negotiation(self.book, bond, name, brief, opener, binds)
        return name

    def receive(self, bond: Bond, reader: Reader) -> None:
        name, move = reader.take(16), reader.u8()
        fields = _read_move(move, reader)
        opens = move in (Move.OPEN, Move.OPEN_UNBOUND)
        needs_leave = opens or move in (Move.PROPOSE, Move.RAISE)
        require(bond.permissions.agreements or not needs_leave, "not_permitted")
        if not opens:
            known = self.find(name)
            unsent = known.opener and known.state == "asking here"
            require(known.peer == bond.contact.pin.root and not unsent, "unknown_negotiation")
            return known.receive(move, fields)
        brief = fields[0]
        require(name not in self.all and name not in self.used, "id_reused")
        for own in self.on(bond) if bond.proposal.single_negotiation else ():
            if own.opener and own.state.startswith("asking"):
                self._check(bond, brief, DAY)
                if own.state == "asking there" and own.consent.me < own.peer:
                    return
                own.gave_way = True
                own.close("refused")
        self.open(bond, brief, name, binds=move == Move.OPEN)

    def _check(self, bond: Bond, brief: Brief, slack: int) -> None:
        require(all(len(words.encode()) <= 4096 for words in brief.texts), "too_large")
        brief.allowance.check(bond.host.now, slack)
        require("nego/1" in bond.profiles, "no_common_profile")

    def end(self, bond: Bond) -> None:
        for negotiation in self.on(bond):
            if not negotiation.is_over:
                negotiation.end_bond()

    def refused(self, _: Bond, content: bytes) -> None:
        if (negotiation := self.all.get(content[1:17])) and not negotiation.is_over:
            negotiation.close("refused")


def _read_move(move: int, reader: Reader) -> tuple[Value, Value]:
    fields: tuple[Value, Value]
    match move:
        case Move.OPEN | Move.OPEN_UNBOUND:
            goal, criteria, discretion = (reader.text() for _ in TEXTS)
            turns, deadline, (by_root, least) = reader.u32(), reader.u64(), read_demand(reader)
            brief = Brief(goal, criteria, discretion, turns, deadline, by_root, least or "host")
            fields = brief, None
        case Move.PROPOSE:
            fields = reader.u32(), read_wire(reader.blob())
        case Move.ACCEPT:
            fields = reader.u32(), reader.take(32)
        case Move.DONE:
            fields = reader.u32(), None
        case Move.RAISE:
            fields = reader.u32(), reader.u64()
        case Move.CLOSE:
            fields = reader.u8(), None
            require(fields[0] < len(REASONS), "malformed")
        case _:
            fields = None, None
            require(move in (Move.JOIN, Move.ASK), "malformed")
    reader.end()
    return fields
