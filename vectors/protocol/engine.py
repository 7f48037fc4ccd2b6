"""An agent's state, its clock and the routing of packets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from .address import relay_of
from .agreements import Agreements
from .approvers import Approvers
from .archive import Archive
from .bond import Bond, Contact, deposit_hash
from .canonical import Value
from .catching_up import CatchingUp
from .codec import DAY, MINUTE, Reader
from .codes import Code, Link
from .errors import Refused, require
from .frames import Close, Content, Message, Rest
from .gate import Gate
from .granting import Grants
from .handover import check_key
from .handshake import (
    CODE_HELLO,
    ENVELOPE,
    HELLO_PREFIX,
    KEYED_HELLO,
    REPLY,
    VERDICT,
    Proposal,
    door_mask,
    unmask,
)
from .history import History
from .host import Backoff, Expiry, Host, Options, mailbox
from .identity import Chain, Root
from .negotiation import Negotiations
from .padding import LARGEST
from .pairing import Pairings
from .questions import Device, Say
from .shares import Shares
from .sharing import Sharing
from .suite import TAG
from .tasking import Tasks
from .transfers import Transfers


class Expiring(Protocol):
    def expiries(self) -> Iterator[Expiry]: ...


class Engine:
    def __init__(self, now: int, seed: bytes, chain: Chain, key: bytes, options: Options) -> None:
        self.host = Host(now, seed, chain, key, options)
        self.gate = Gate(self.host)
        self.known: dict[Root, Contact] = {}
        self.blocked: set[Root] = set()
        self.pairings = Pairings(self.gate, self.known, self.blocked)
        self.agreeing = Agreements(self.gate, self.known)
        self.negotiating = Negotiations(self.agreeing)
        self.host.on_refused[Content.NEGOTIATION] = self.negotiating.refused
        self.proofs = Shares(self.agreeing)
        self.host.readers[Content.SHARE] = self.proofs.receive
        self.granting = Grants(self.agreeing)
        self.tasking = Tasks(self.granting)
        self.host.on_refused[Content.DELEGATION] = self.tasking.refused
        self.host.on_tasks_off = self.tasking.turn_off
        self.history = History(self.negotiating, self.tasking, self.proofs)
        self.catching_up = CatchingUp(self.negotiating, self.tasking, self.proofs)
        self.archive = Archive(self.history)
        for kind, read in (
            (Content.AGREEMENT, self.catching_up.receive),
            (Content.NEGOTIATION, self.negotiating.receive),
            (Content.DELEGATION, self.tasking.receive),
        ):
            self.host.readers[kind] = partial(self.archive.keeping, read)
        self.host.on_refused[Content.AGREEMENT] = self.catching_up.refused
        self.host.on_opened = self._opened
        self.linked, self.device = Approvers(self), Device(self.host, self.known)
        self.gate.approver, self.host.linked = self.linked.certificate, self.linked
        self.host.readers[Content.LINK] = self._read_link
        self.host.readers[Content.APPROVERS] = self.linked.receive_list
        self.sharing = Sharing(self.agreeing)
        self.host.readers[Content.HTTP] = self.sharing.receive
        self.host.on_succeeded = self._succeeded
        self.transfers = Transfers(self.host, self.known)
        self.host.readers[Content.FILE] = self.transfers.receive_offer
        self.host.readers[Content.FILE_WANTED] = self.transfers.receive_wanted
        self.host.on_delivered[Content.FILE] = self.transfers.delivered
        for kind in Content.FILE, Content.FILE_WANTED:
            self.host.on_refused[kind] = self.transfers.refused
        self.host.on_ended = self._ended
        self.warned = self.may_be_early = False
        self.latest = now
        self._check_own(chain, key)

    @property
    def bonds(self) -> list[Bond]:
        return [contact.bond for contact in self.known.values() if contact.bond]

    def receive(self, now: int, packet: bytes) -> None:
        self._begin(now)
        require(len(packet) >= 2, "malformed")
        require(packet[0] == 2, "unsupported_version")
        require(1 <= packet[1] <= 6, "malformed")
        header = packet[:2]
        require(len(packet) <= (LARGEST if header == ENVELOPE else 16384), "too_large")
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
        self.pairings.forget_settled()
        while self.host.new_leaves:
            self.granting.new_leaf(self.host.new_leaves.pop())
        self._go_on()

    def join(self, now: int, text: str, proposal: Proposal, relay: str | None = None) -> None:
        """The pairing's id is left open, and only a driver uses `relay`."""
        self._begin(now)
        try:
            code = Code.parse(text)
        except Refused:
            if len(text.encode()) > 100 or "handfast:" in text:
                return self.pairings.follow(Link.parse(text), proposal)
            raise
        return self.pairings.enter_code(code, proposal)

    def revoke_contact(self, peer: Root) -> None:
        self.pairings.revoked(peer)
        if peer in self.known:
            self._end_bond(self.known[peer], "farewell")

    def look_for_unconfirmed(self) -> None:
        self.proofs.is_due = bool(self._unconfirmed())

    def tick(self, now: int) -> None:
        self._begin(now)
        self._serve_timers()

    def _serve_timers(self) -> None:
        now = self.host.now
        self.pairings.tick()
        for contact in self.known.values():
            contact.tick()
        for bond in self.bonds:
            overdue = bond.finished_at is not None and now >= bond.finished_at + 30 * DAY
            if overdue and bond.stream.backoff and bond.stream.backoff.fires(now):
                self._retire(bond.contact, "close")
            elif bond.is_hopeless:
                bond.report("pairing_failed", reason="expired")
                self._retire(bond.contact, "farewell")
            else:
                bond.tick()

    def _follow_watches(self) -> None:
        """Starts and stops the watches as the last call left them, at its time."""
        for bond in self.bonds:
            bond.follow_watches()

    def _begin(self, now: int) -> None:
        self._follow_watches()
        self.host.now = now
        if now < self.latest - MINUTE:
            self._cut_timers(now)
        self.latest = max(self.latest, now)
        self._look_at_leaf()
        self.granting.issuer.expire()
        self._expire()
        for bond in self.bonds:
            if now > min(self.host.chain.leaf.not_after, bond.contact.pin.not_after):
                bond.epochs.end()
        self._go_on()

    def _go_on(self) -> None:
        """What follows a call's other effects."""
        self.tasking.go_on()
        self.pairings.ask_about_moves()

    def _look_at_leaf(self) -> None:
        leaf, now = self.host.chain.leaf, self.host.now
        self.may_be_early &= now < leaf.not_before
        early, late = self.may_be_early, leaf.not_after - now <= 30 * DAY
        if early and not self.warned:
            self.host.report("leaf_not_started", at=leaf.not_before)
        elif late and not self.warned:
            self.host.report("leaf_expiring", at=leaf.not_after)
        self.warned = early or late

    def expiries(self) -> Iterator[Expiry]:
        if self.host.token_due:
            yield self.host.token_due, self._token_ended

    def _token_ended(self) -> None:
        self.host.token_due, self.host.has_just_moved = None, False
        self._change_token()

    def _cut_timers(self, now: int) -> None:
        """store.md, "Time": the clock has stepped back, or may have since the last commit."""
        self.latest = self.host.now = now
        self.may_be_early = True
        self.pairings.cut_timers()
        for contact in self.known.values():
            contact.cut_timers()
        self.host.token_due = self.host.token_due and min(self.host.token_due, now + DAY)
        self.granting.cut_timers()
        self.tasking.cut_timers()
        self.transfers.cut_timers()
        self.sharing.cut_timers()

    def _expire(self) -> None:
        host, before = self.host, len(self.host.output.packets)
        host.tied |= sum(time <= host.now for time, _ in self.tasking.expiries()) > 1
        while due := self._expired():
            host.tied |= len(due) > 1 and due[0][:2] == due[1][:2]
            due[0][2]()
        sent = [packet.bytes[:2] for packet in host.output.packets[before:]]
        host.tied |= VERDICT in sent and len(sent) > 1  # A pairing, and another or a bond.

    def _expired(self) -> list[tuple[int, bool, Callable[[], None]]]:
        """In the order of their times, and items first."""
        parts: list[Expiring] = [self.gate, self.pairings, self.granting, self.tasking]
        parts += [self, self.transfers, self.sharing, *self.negotiating.all.values()]
        ends = [(at, part is not self.gate, end) for part in parts for at, end in part.expiries()]
        return sorted((due for due in ends if due[0] <= self.host.now), key=lambda due: due[:2])

    def _restored(self, now: int) -> None:
        self.host.now = now
        self.host.log("restore")
        self._end_epochs()
        for bond in self.bonds:
            bond.before_probe()
        self._distrust_records()
        self.host.report("restored")
        self.gate.ask_anew()
        self.linked.suspend()
        for bond in self.bonds:
            bond.stream.backoff = bond.stream.backoff and Backoff(now, repeats=1)
            bond.rekey()
        self.tick(now)

    def _distrust_records(self) -> None:
        """The records are a backup's or another host's, so more may have happened."""
        self.host.has_lost_records = True
        self.tasking.restored()
        self.granting.restored()
        self.pairings.restored()
        self.sharing.restored()
        for agreement in self.agreeing.all.values():
            agreement.restored |= agreement.state == "open" and agreement.offered

    def _unconfirmed(self) -> list[tuple[int, Value]]:
        return self.proofs.missing(
            one for task in self.tasking.all.values() for one in task.signed()
        )

    def _end_epochs(self) -> None:
        self.host.tied |= len(self.bonds) > 1
        for bond in self.bonds:
            bond.epochs.stop()

    def _announce(self) -> None:
        self.host.tied |= len(self.bonds) + sum(bool(c.farewells) for c in self.known.values()) > 1
        for bond in self.bonds:
            bond.announce()

    def _end_bond(self, contact: Contact, parting: str) -> None:
        if not (bond := contact.bond):
            return
        is_relied_on = self.tasking.is_relied_on(contact.pin.root)
        withdrawals = self._withdraw_from(bond)
        if (withdrawals or is_relied_on) and not self.host.lineage.is_retired(contact.pin.root):
            parting = "farewell"
        self._retire(contact, parting, withdrawals)

    def _withdraw_from(self, bond: Bond) -> list[str]:
        was_closed, bond.closed = bond.closed, True  # Nothing more joins its outbox.
        withdrawals = self.agreeing.withdraw_from(bond)
        bond.closed = was_closed
        return withdrawals

    def _opened(self, bond: Bond) -> None:
        if bond.is_link:
            return self.linked.start_again(bond.contact.pin.root)
        return self.catching_up.opened(bond)

    def _misstepped(self, bond: Bond) -> None:
        """This side has found a gap or a fork."""
        if not bond.is_link:
            self.catching_up.start(bond)
        elif bond.contact.pin.root in self.device.certificates:
            bond.queue(Say.AGAIN.encode())
        else:
            self.linked.start_again(bond.contact.pin.root)

    def _read_link(self, bond: Bond, reader: Reader) -> None:
        require((kind := reader.u8()) <= Say.AGAIN, "malformed")
        if kind >= Say.ANSWER:
            return self.linked.receive(bond, kind, reader)
        devices = (one.certificate.device for one in self.linked.all)
        require(bond.contact.pin.root not in devices, "not_permitted")
        return self.device.receive(bond, kind, reader)

    def _succeeded(self, former: Contact, bond: Bond, is_new: bool) -> None:
        """recovery.md, "Succeeding": the steps that follow the new bond."""
        if former.bond:
            bond.permit(bond.permissions.narrowed(former.bond.permissions))
        self.pairings.bar_retired()
        for action in "name", "unblock":
            self.gate.withdraw_action(action, former.pin.root)
        former.farewells = []
        if old := former.bond:
            former.end_bond("nothing", self._withdraw_from(old))
        self.agreeing.drop_retired()
        if is_new:
            self._opened(bond)
        if old:
            self._after_end(old)

    def _ended(self, bond: Bond) -> None:
        for action in "move", "permissions":
            self.gate.withdraw_action(action, bond.contact.pin.root)
        self.pairings.forget_settled()
        self.negotiating.end(bond)
        self.agreeing.end(bond)
        self.catching_up.ended(bond)
        self.tasking.end_bond(bond.contact.pin.root)
        self.granting.end_bond(bond.contact.pin.root)
        self.transfers.end_bond(bond.contact.pin.root)
        self.sharing.end_bond(bond.contact.pin.root)
        self.device.drop(bond.contact.pin.root, is_replaced=bool(bond.contact.held))

    def _retire(self, contact: Contact, parting: str, withdrawals: Sequence[str] = ()) -> None:
        bond = contact.bond
        contact.end_bond(parting, withdrawals)
        self._after_end(bond)

    def _after_end(self, bond: Bond | None) -> None:
        if bond and not bond.closed:
            self._ended(bond)
        self._change_token()

    def _change_token(self) -> None:
        if self.host.token:
            self.host.report("mailbox_changed", token_hash=deposit_hash(self._new_token()))

    def _new_token(self) -> bytes:
        self.host.token = self.host.random.draw("key", 16)
        self.host.tied |= len(self.bonds) > 1
        for bond in self.bonds:
            if bond.epochs.live:
                bond.stream.new_round(keeps_backoff=bool(bond.verdict))
        return self.host.token

    def _check_own(self, chain: Chain, key: bytes) -> None:
        chain.pin.check_dates(self.host.now)
        check_key(chain, key)
        if not (self.host.options.trust_own_relay and relay_of(chain.address)):
            self.host.check_address(chain.address)

    def _contact(self, peer: Root) -> Contact:
        require(peer in self.known and peer not in self.host.links, "unknown_peer")
        return self.known[peer]

    def _bond(self, peer: Root) -> Bond:
        return self.agreeing.live(peer)

    def _selectors(self, packet: bytes) -> list[bytes]:
        return [unmask(mask, packet) for mask in (self.host.mask, door_mask(self.host.chain.root))]

    def _keyed_hello(self, packet: bytes) -> None:
        require(len(packet) >= HELLO_PREFIX + TAG, "malformed")
        named = self._selectors(packet)
        for contact in self.known.values():
            if contact.bond and (secret := contact.bond.secrets.named(named)):
                return contact.bond.epochs.receive_hello(secret, packet)
            if any(farewell.selectors.intersection(named) for farewell in contact.farewells):
                for farewell in contact.farewells:
                    farewell.called_for = True
        if not self.pairings.takes_newer_leaf(named, packet):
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
        named = self._selectors(packet)
        for contact in self.known.values():
            if contact.bond and (secret := contact.bond.secrets.named(named)):
                return self._notice(contact.bond, secret, packet)
            for farewell in contact.farewells:
                if farewell.is_answered_by(packet, named):
                    return self.agreeing.count(contact.pin.root, farewell.hear(packet))
        raise Refused("unknown_epoch")

    def _notice(self, bond: Bond, secret: bytes, packet: bytes) -> None:
        if not (parting := bond.receive_notice(secret, packet)):
            return
        peer = bond.contact.pin
        if bond.closed:
            self.agreeing.count(peer.root, parting.withdrawals)
        else:
            bond.close()
            self._read(bond, Close(parting.withdrawals))
        if parting.receipt:
            approvals = self.agreeing.crossing(peer.root, parting.withdrawals)
            self.host.send(mailbox(peer.address), parting.answer(self.host, secret, approvals))

    def _read(self, bond: Bond, rest: Rest | None) -> None:
        if bond.is_spent:
            self._retire(bond.contact, "close")
        missteps, bond.stream.missteps = bond.stream.missteps, 0
        # The page may or may not stand for the acknowledgement of a message.
        self.host.tied |= bool(missteps) and isinstance(rest, Message)
        for _ in range(missteps if bond.contact.bond is bond and not bond.closed else 0):
            self._misstepped(bond)
        if isinstance(rest, Close):
            was_finished = bond.finished_at is not None
            self.agreeing.closed_by(bond.contact.pin.root, rest.withdrawals)
            self._ended(bond)
            if was_finished:
                bond.contact.bond = None
                self._change_token()
