"""moving.md: a new agent from the whole state of an old one, after a move or a theft."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from .canonical import canonical
from .commit import Committing, Record
from .errors import Refused, require
from .handover import check_key, check_newer, open_state, read_request, seal_state
from .host import Options
from .identity import Chain
from .pairing import Pairings
from .secrets import Cause
from .store import Random
from .suite import check_kem_key, sha256, verifies
from .wallet import bytes_to_sign

STATE = b"a pickled agent"
ASKED_AGAIN = "move", "consent", "withdrawal", "negotiation", "budget"


class Moving(Committing):
    @classmethod
    def export_handover(
        cls, now: int, seed: bytes, store_key: bytes, records: Sequence[Record], request: bytes
    ) -> bytes:
        old = cls._open(seed, store_key, records)
        chain, key = old.host.chain, old.host.key
        new, kem_key = read_request(request)
        check_newer(chain, new)
        new.pin.check_dates(now)
        check_kem_key(kem_key)
        old._pack(records)
        entropy = Random(seed).draw("handshake", 64)
        return seal_state(chain, key, kem_key, entropy, STATE + pickle.dumps(old))

    @classmethod
    def handover_summary(cls, now: int, chain: Chain, key: bytes, handover: bytes) -> str:
        return cls._unpack(now, chain, key, handover)._summary(chain, handover)

    @classmethod
    def from_handover(
        cls,
        now: int,
        seed: bytes,
        chain: Chain,
        key: bytes,
        options: Options,
        handover: bytes,
        signature: bytes,
    ) -> Self:
        agent = cls._unpack(now, chain, key, handover)
        message = bytes_to_sign(now, chain.root, agent._summary(chain, handover))
        require(verifies(chain.root.key, message, signature), "wrong_proof")
        agent.host.policy = agent.host.policy.inherited(options.policy)
        agent._arrive(now, seed, chain, key, options)
        agent.host.moved()
        return agent

    @classmethod
    def recover(
        cls,
        now: int,
        seed: bytes,
        store_key: bytes,
        records: Sequence[Record],
        chain: Chain,
        key: bytes,
        new_store_key: bytes,
    ) -> Self:
        agent = cls._open(seed, store_key, records)
        require(new_store_key != store_key, "invalid_argument")
        check_newer(agent.host.chain, chain)
        require(chain.leaf.key != agent.host.chain.leaf.key, "key_reused")
        agent._pack(records)
        agent._arrive(now, seed, chain, key, replace(agent.host.options, store_key=new_store_key))
        for bond in agent.bonds:
            if not bond.closed:
                bond.secrets.received = None
                bond.issue_secret(Cause.THEFT)
        return agent

    @classmethod
    def _unpack(cls, now: int, chain: Chain, key: bytes, handover: bytes) -> Self:
        chain.pin.check_dates(now)
        check_key(chain, key)
        state = open_state(chain, key, handover)
        require(state.startswith(STATE), "book_format")
        agent: Self = pickle.loads(state.removeprefix(STATE))
        return agent

    def _pack(self, records: Sequence[Record]) -> None:
        """Takes the log in, and leaves out every key, link, pairing and code."""
        host = self.host
        self.archive.pack(self._bodies(records))
        host.lines = list(enumerate(self.export_audit(records).splitlines(), 1))
        require(len(host.lines) == host.head.count, "invalid_argument")
        host.key = host.mask = host.card_token = self.granting.issuer.key = b""
        host.token, host.token_due, host.has_just_moved = host.token and b"\0", None, False
        host.options, host.random = replace(host.options, store_key=None), Random(b"")
        self.pairings = Pairings(self.gate, self.known, self.blocked)
        self._end_epochs()
        for item in self.gate.items.values():
            item.code = item.answer = None
            item.closed |= item.about["topic"] not in ASKED_AGAIN
        self.gate.items = {item.id: item for item in self.gate.waiting()}

    def _summary(self, chain: Chain, handover: bytes) -> str:
        """The spec fixes the members of `details`, and not their words."""
        known, digest = sorted(self.known.items()), sha256(handover)
        queues = {root: len(one.bond.stream.outbox) for root, one in known if one.bond}
        details = {
            "from": self.host.chain.address,
            "contacts": [f"{root} {one.given_name or one.name}" for root, one in known],
            "blocked": list(map(str, sorted(self.blocked))),
            "queued": [f"{count} for {root}" for root, count in queues.items() if count],
            "policy": str(self.host.policy),
            "holds": f"{len(self.agreeing.all)} agreements, {len(self.tasking.all)} tasks",
            "fingerprint": digest.hex(),
        }
        bound = {"leaf_key": chain.leaf.key.hex(), "nonce": digest[:16].hex()}
        action = {"type": "action", "action": "import", "details": details}
        return canonical({"root": str(chain.root), **bound, **action}).decode()

    def _arrive(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        host, change = self.host, self.host.chain.pin.compare(chain.pin)
        host.start(now, seed, chain, key, options)
        self._check_own(chain, key)
        self.confirmed, self.warned = 0, False
        self.granting.issuer.start_keys()
        self.granting.issuer.sequence = 0
        if host.token:
            self._new_token()
        for bond in self.bonds:
            bond.reached = bond.replaced = False
            if not (bond.closed or bond.moved_from):
                bond.epochs.make_due()
        host.log_leaf(change, chain)
        items, self.gate.items = self.gate.waiting(), {}
        self._distrust_records()
        self._cut_timers(now)
        for item in [item for item in items if not item.closed]:
            item.wrong = 0
            item.fields |= {"issued_at": now} if "issued_at" in item.fields else {}
            with suppress(Refused):
                if item.about["topic"] == "consent":
                    self.granting.check_consent()
                self.gate.add(item)
            item.closed = item.id not in self.gate.items
        for agreement in [one for _, one in sorted(self.agreeing.all.items()) if one.handed_over()]:
            self.agreeing.on_doubt(agreement)
        self.pairings.unlisted = list(self.known)
        self.pairings.ask_about_moves()
        self.linked.suspend()
        self.look_for_unconfirmed()
        host.tied |= len(self.gate.waiting()) > 1
