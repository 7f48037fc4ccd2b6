"""An agent's state, its clock and the routing of packets. It has no store."""

from collections.abc import Sequence
from contextlib import suppress

from .agreement import Agreements
from .bond import Bond, Contact, deposit_hash
from .codec import DAY
from .errors import Refused, require
from .frames import Close, Content, Rest
from .gate import Gate
from .granting import Grants
from .handshake import (
    CODE_HELLO,
    ENVELOPE,
    HELLO_PREFIX,
    KEYED_HELLO,
    REPLY,
    VERDICT,
    selector,
    unmask,
)
from .host import Backoff, Host, Options, Output
from .identity import Chain, Root
from .negotiation import Negotiations
from .pairing import Pairings
from .suite import TAG, public_key
from .tasking import Tasks


class Engine:
    def __init__(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        self.host = Host(now, seed, chain, key, options)
        self.gate = Gate(self.host)
        self.known: dict[Root, Contact] = {}
        self.blocked: set[Root] = set()
        self.pairings = Pairings(self.gate, self.known, self.blocked)
        self.agreements = Agreements(self.gate, self.known)
        self.negotiations = Negotiations(self.agreements)
        self.host.readers[Content.AGREEMENT] = self.agreements.receive
        self.host.readers[Content.NEGOTIATION] = self.negotiations.receive
        self.host.on_refused[Content.AGREEMENT] = self.agreements.refused
        self.host.on_refused[Content.NEGOTIATION] = self.negotiations.refused
        self.host.on_opened = self.agreements.opened
        self.grants = Grants(self.agreements)
        self.tasks = Tasks(self.grants)
        self.host.readers[Content.DELEGATION] = self.tasks.receive
        self.warned = False
        self._check_own(chain, key)

    @property
    def bonds(self) -> list[Bond]:
        return [contact.bond for contact in self.known.values() if contact.bond]

    def flush(self) -> Output:
        waiting = set(filter(self.gate.is_waiting, self.gate.items))
        output, self.host.output = self.host.output, Output()
        output.prompts = [p for p in output.prompts if p["item"] in waiting]
        for bond in self.bonds:
            bond.unhandled.clear()
        return output

    def receive(self, now: int, packet: bytes) -> None:
        self._begin(now)
        require(len(packet) >= 2, "malformed")
        require(packet[0] == 1, "unsupported_version")
        require(1 <= packet[1] <= 6, "malformed")
        header = packet[:2]
        require(len(packet) <= (1_114_112 if header == ENVELOPE else 16384), "too_large")
        if header == CODE_HELLO:
            self.pairings.receive_code_hello(packet)
        elif header == KEYED_HELLO:
            self._keyed_hello(packet)
        elif header == ENVELOPE:
            self._envelope(packet)
        else:
            require(len(packet) >= 18, "malformed")
            handler = {REPLY: self._reply, VERDICT: self._verdict}.get(header, self._finish)
            handler(packet[2:18], packet)

    def tick(self, now: int) -> None:
        self._begin(now)
        self.pairings.tick()
        for bond in self.bonds:
            overdue = bond.finished_at is not None and now >= bond.finished_at + 30 * DAY
            if overdue and bond.stream.backoff and bond.stream.backoff.fires(now):
                self._retire(bond.contact, notify=True)
            else:
                bond.tick()

    def _begin(self, now: int) -> None:
        self.host.now = now
        if not self.warned and self.host.chain.leaf.not_after - now <= 30 * DAY:
            self.warned = True
            self.host.report("leaf_expiring", at=self.host.chain.leaf.not_after)
        self.gate.expire()
        self.pairings.expire()
        for negotiation in self.negotiations.all.values():
            negotiation.expire()
        for bond in self.bonds:
            if now > min(self.host.chain.leaf.not_after, bond.contact.pin.not_after):
                bond.epochs.end()

    def _announce(self) -> None:
        for bond in self.bonds:
            bond.reached = False
            bond.stream.backoff = bond.stream.backoff or Backoff(self.host.now)
            bond.epochs.stop()
            bond.rekey()

    def _end_bond(self, contact: Contact, notify: bool) -> None:
        if not (bond := contact.bond):
            return
        was_closed, bond.closed = bond.closed, True  # Nothing more joins its outbox.
        withdrawals = self.agreements.withdraw_from(bond)
        self.negotiations.end(bond)
        bond.closed = was_closed
        self._retire(contact, notify, withdrawals)

    def _retire(self, contact: Contact, notify: bool, withdrawals: Sequence[str] = ()) -> None:
        contact.end_bond(notify, withdrawals)
        if self.host.token:
            self.host.report("mailbox_changed", token_hash=deposit_hash(self._new_token()))

    def _new_token(self) -> bytes:
        self.host.token = self.host.random.draw("key", 16)
        for bond in self.bonds:
            bond.send_token()
        return self.host.token

    def _check_own(self, chain: Chain, key: bytes) -> None:
        chain.pin.check_dates(self.host.now)
        require(public_key(key) == chain.leaf.key, "invalid_argument")
        self.host.check_address(chain.address)

    def _contact(self, peer: Root) -> Contact:
        require(peer in self.known, "unknown_peer")
        return self.known[peer]

    def _bond(self, peer: Root) -> Bond:
        bond = self._contact(peer).bond
        if not bond or bond.closed:
            raise Refused("bond_ended")
        return bond

    def _keyed_hello(self, packet: bytes) -> None:
        require(len(packet) >= HELLO_PREFIX + TAG, "malformed")
        for bond in self.bonds:
            if selector(bond.secret) == unmask(self.host.mask, packet):
                return bond.epochs.receive_hello(packet)
        self.pairings.receive_guest_hello(packet)

    def _reply(self, handle: bytes, packet: bytes) -> None:
        for calling in self.pairings.calling:
            if calling.hello.reply_handle == handle:
                return self.pairings.receive_reply(calling, packet)
        for bond in self.bonds:
            for hello, generation in bond.epochs.hellos:
                if hello.reply_handle == handle:
                    return bond.epochs.receive_reply(hello, generation, packet)
        raise Refused("unknown_handshake")

    def _finish(self, handle: bytes, packet: bytes) -> None:
        for answered in self.pairings.answered:
            if answered.exchange.finish_handle == handle:
                return self.pairings.receive_finish(answered, packet)
        for bond in self.bonds:
            for answer in bond.epochs.answers:
                if answer.exchange.finish_handle == handle:
                    return bond.epochs.receive_finish(answer, packet)
        raise Refused("unknown_handshake")

    def _verdict(self, handle: bytes, packet: bytes) -> None:
        for deciding in self.pairings.deciding:
            if deciding.handle == handle:
                return deciding.receive(packet)
        raise Refused("unknown_handshake")

    def _envelope(self, packet: bytes) -> None:
        require(len(packet) >= 46, "malformed")
        header = unmask(self.host.mask, packet)
        for bond in self.bonds:
            for epoch in bond.epochs.live:
                if epoch.handle == header[:12]:
                    return self._read(
                        bond, bond.receive(epoch, int.from_bytes(header[12:]), packet)
                    )
        raise Refused("unknown_epoch")

    def _read(self, bond: Bond, rest: Rest) -> None:
        if bond.finished_at is not None and not (bond.closed or bond.stream.outbox):
            self._retire(bond.contact, notify=True)
        if isinstance(rest, Close):
            for withdrawal in rest.withdrawals:
                with suppress(Refused):
                    self.agreements.receive_statement(bond.contact.pin.root, withdrawal)
            self.negotiations.end(bond)
