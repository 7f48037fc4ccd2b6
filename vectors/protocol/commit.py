"""store.md: the commit. A record's plain form is private, so here one holds the whole agent."""

import pickle
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .archive import BODIES, as_page
from .codec import u64
from .confirmation import CHECKPOINT
from .engine import Engine
from .errors import require
from .host import Fields, Output
from .store import Random
from .suite import seal, sha256, unseal

UNSTORED = "task_started", "request_admitted", "approvals_changed"
STATE = "state/" + "0" * 32


@dataclass(frozen=True)
class Record:
    key: str
    value: bytes


@dataclass(frozen=True)
class Batch:
    revision: int
    changes: list[Record]


class Committing(Engine):
    confirmed = 0
    waiting: tuple[Batch, Output] | None = None

    @classmethod
    def load(cls, now: int, seed: bytes, store_key: bytes, records: Sequence[Record]) -> Self:
        agent = cls._open(seed, store_key, records)
        agent._cut_timers(now)
        agent._begin(now)
        return agent

    @classmethod
    def restore(cls, now: int, seed: bytes, store_key: bytes, records: Sequence[Record]) -> Self:
        agent = cls._open(seed, store_key, records)
        agent._cut_timers(now)
        agent._restored(now)
        return agent

    def flush(self) -> Output:
        require(not self.host.options.store_key, "store_required")
        self.host.lines.clear()
        self.host.unhandled.clear()
        return self._take()

    def prepare(self) -> Batch | None:
        host = self.host
        require(host.options.store_key, "no_store")
        if not self.waiting:
            output, lines, host.lines = self._take(), host.lines, []
            self.confirmed += 1
            plain = self.archive.look()
            plain |= {"head": u64(self.confirmed), STATE: pickle.dumps(self)}
            plain |= {f"log/{number:032x}": line.encode() for number, line in lines}
            self.waiting = Batch(self.confirmed, [*map(self._seal, plain.items())]), output
        return self.waiting[0]

    def confirm(self, revision: int) -> Output:
        require(self.host.options.store_key, "no_store")
        require(self.waiting and self.waiting[0].revision == revision, "wrong_revision")
        assert self.waiting
        output, self.waiting = self.waiting[1], None
        for notice in output.events:
            notice["stored"] = notice["event"]["type"] not in UNSTORED
        return output

    def mark_handled(self, id: int) -> None:
        self.host.unhandled.pop(id, None)

    def export_audit(self, records: Sequence[Record]) -> str:
        key = self.host.options.store_key or b""
        log = sorted(
            (r for r in records if re.fullmatch("log/[0-9a-f]+", r.key)), key=lambda r: r.key
        )
        return "".join(_unseal(key, record, "store_damaged").decode() + "\n" for record in log)

    def open_archive(self, now: int, records: Sequence[Record]) -> dict[str, list[object]]:
        self._begin(now)
        return as_page(self.archive.open(self._bodies(records)))

    def awaited_archive(self) -> list[str]:
        return self.archive.awaited()

    def audit_checkpoint(self, now: int) -> str:
        self._begin(now)
        require(self.host.options.store_key, "no_store")
        require(not self.host.lines and not self.waiting, "uncommitted")
        self.host.chain.pin.check_dates(now)
        checkpoint = self.host.head.checkpoint(now, self.host.chain, self.host.key)
        self.proofs.noted.add((checkpoint, CHECKPOINT, self.host.chain.root))
        return checkpoint

    @classmethod
    def _open(cls, seed: bytes, store_key: bytes, records: Sequence[Record]) -> Self:
        stored = {record.key: record for record in records}
        require("head" in stored, "store_empty")
        agent: Self = pickle.loads(_unseal(store_key, stored[STATE], "store_key"))
        host = agent.host
        agent._follow_watches()
        agent.catching_up.buckets.clear()
        require(max(agent.confirmed, host.events + 1) < 2**53, "store_damaged")
        host.random = Random(seed, sha256(stored["head"].value))
        host.random.draw("key", 32)
        host.output.events = [
            {"id": number, "event": event}
            for number, event in host.unhandled.items()
            if event["type"] not in UNSTORED
        ]
        agent.archive.open(agent._bodies(records))
        return agent

    def _bodies(self, records: Sequence[Record]) -> dict[str, bytes]:
        key = self.host.options.store_key or b""
        return {
            r.key: _unseal(key, r, "store_damaged") for r in records if r.key.startswith(BODIES)
        }

    def _take(self) -> Output:
        self.linked.keep_in_step()  # It is last in each call, and every call is committed.
        output, self.host.output = self.host.output, Output()
        prompts: list[Fields] = output.prompts
        ends = {item["item"]: item["expires_at"] for item in self.gate.pending()}
        output.prompts = [p | {"expires_at": ends[p["item"]]} for p in prompts if p["item"] in ends]
        return output

    def _seal(self, change: tuple[str, bytes]) -> Record:
        (key, plain), nonce = change, self.host.random.draw("store", 12)
        store_key = self.host.options.store_key or b""
        return Record(key, nonce + seal(store_key, nonce, key.encode(), plain))


def _unseal(store_key: bytes, record: Record, code: str) -> bytes:
    return unseal(store_key, record.value[:12], record.key.encode(), record.value[12:], code)
