"""bond.md, "Rekeying" and "Rollovers": a bond's exchanges, and the epochs that they make."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import suite
from .codec import DAY, MINUTE, Reader, option, u64
from .commitment import read_shown
from .envelope import Epoch
from .errors import Refused, require
from .frames import ANSWER, NO_RIDER, OFFER
from .handshake import (
    HELLO_PREFIX,
    Exchange,
    Hello,
    Keys,
    Party,
    Session,
    Source,
    check_signed,
    door_mask,
    open_hello,
    rekey_field,
    selector,
    signed,
)
from .host import Backoff, mailbox
from .identity import Chain
from .notices import SUPERSEDED, closed_fields, seal_notice
from .padding import unpad

if TYPE_CHECKING:
    from .bond import Bond

LAST_GENERATION = 2**63


@dataclass(frozen=True)
class Answer:
    exchange: Exchange
    body: bytes
    sent_at: int
    generation: int


def read_hello(secret: bytes, packet: bytes) -> tuple[bytes, int, int, bytes | None, Chain]:
    """Its reply handle, `sent_at`, generation, token and chain."""
    reader = Reader(unpad(open_hello(secret, packet), HELLO_PREFIX))
    fields = reader.take(16), reader.u64(), reader.u64(), reader.option(lambda r: r.take(16))
    check_signed(chain := Chain.read(reader), "hello", packet[:HELLO_PREFIX], reader)
    return *fields, chain


class Epochs:
    def __init__(self, bond: "Bond") -> None:
        self.bond = bond
        self.host = bond.host
        self.live: list[Epoch] = []
        self.hellos: list[tuple[Hello, int]] = []
        self.called = 0  # The hellos of the latest handshake.
        self.backoff: Backoff | None = None
        self.due: int | None = None
        self.for_silence = False
        self.answers: list[Answer] = []
        self.answered: list[bytes] = []
        self.unconfirmed: tuple[Epoch, bytes] | None = None

    @property
    def generation(self) -> int:
        return self.live[-1].rank[0] if self.live else 0

    @property
    def sending(self) -> Epoch | None:
        return next((epoch for epoch in reversed(self.live) if epoch.may_send), None)

    def start(self, for_silence: bool) -> None:
        if self.due or not self.host.is_valid:
            return
        self.for_silence = for_silence and (self.for_silence or not self.backoff)
        if not self.backoff:
            self.hellos, self.backoff = [], Backoff(self.host.now)
            self._hello()

    def make_due(self) -> None:
        """The next tick starts a handshake, or repeats the hello of the one in progress."""
        self.due, self.for_silence = self.host.now, False

    def probe_answered(self) -> None:
        if self.backoff and self.for_silence:
            self.hellos, self.backoff = [], None

    def tick(self) -> None:
        if self.due and self.host.now >= self.due and self.host.is_valid:
            self.due = None
            self.hellos = self.hellos if self.backoff else []
            self.backoff = Backoff(self.host.now)
            self._hello()
        elif self.backoff and self.backoff.fires(self.host.now) and self.host.is_valid:
            self._hello()

    def end(self) -> None:
        self.live, self.answers, self.unconfirmed = [], [], None
        stream = self.bond.stream
        stream.probing = False
        if self.bond.is_reached and not stream.outbox:
            stream.backoff = None

    def stop(self) -> None:
        self.end()
        self.hellos, self.backoff, self.due = [], None, None

    def begin(self, session: Session, generation: int) -> Epoch:
        """Takes a handshake's epoch, and sends what follows one."""
        stream = self.bond.stream
        waiting = [] if self.live else stream.outbox
        lower_began = session.initiator == (self.host.chain.root < self.bond.contact.pin.root)
        self.bond.replaced, self.due = False, None
        rank = generation, lower_began, session.key("epoch i")[:12], 0
        epoch = self._keep(Epoch(session, rank, self.host.now))
        for message in waiting:
            stream.emit(message)
        stream.backoff = None
        stream.probe()
        return epoch

    def offer_if_worn(self) -> None:
        if (epoch := self.sending) and epoch.rider == NO_RIDER:
            self.host.tied |= epoch.stepped_back
            if self.host.now - epoch.began >= 10 * MINUTE or epoch.sent >= 65536:
                epoch.offer_seed = self.host.random.draw("handshake", 32)
                epoch.rider = OFFER + suite.kem_key(epoch.offer_seed)

    def would_answer(self, epoch: Epoch, rider: bytes) -> bool:
        """Whether this is an offer to answer, once its envelope has arrived on `epoch`."""
        sends = not self.sending or epoch.rank >= self.sending.rank
        yields = epoch.offer_seed and self.host.chain.root > self.bond.contact.pin.root
        return rider[:1] == OFFER and sends and (epoch.rider == NO_RIDER or bool(yields))

    def take_rider(self, epoch: Epoch, rider: bytes) -> bool:
        """Whether it gave a new epoch."""
        if answers := self.would_answer(epoch, rider):
            entropy = self.host.random.draw("handshake", 64)
            secret, ciphertext = suite.encapsulate(rider[1:], entropy)
            epoch.rider = ANSWER + ciphertext
        elif rider[:1] == ANSWER and epoch is self.sending and epoch.offer_seed:
            secret, epoch.rider = suite.decapsulate(epoch.offer_seed, rider[1:]), NO_RIDER
        else:
            return False
        keys, epoch.offer_seed = Keys(epoch.session.key("rollover"), secret, not answers), b""
        child = self._keep(Epoch(keys, (*epoch.rank[:3], epoch.rank[3] + 1), self.host.now))
        child.may_send = not answers
        return True

    def heard_on(self, epoch: Epoch) -> None:
        epoch.may_send = True
        self.live = self.live[self.live.index(epoch) :]
        self.answers = [answer for answer in self.answers if answer.generation >= epoch.rank[0]]
        if self.unconfirmed and self.unconfirmed[0].rank <= epoch.rank:
            self.unconfirmed = None

    def receive_hello(self, secret: bytes, packet: bytes) -> None:
        bond, host = self.bond, self.host
        handle, sent_at, generation, token, chain = read_hello(secret, packet)
        host.check_peer(chain, bond.contact.pin.root)
        try:
            newer = bond.contact.pin.compare(chain.pin) != "same"
        except Refused as refusal:
            if refusal.code == "leaf_superseded" and not (bond.closed or bond.moved_from):
                self._notify(chain.address, secret, SUPERSEDED + handle)
            raise
        if bond.closed and not newer:
            require(packet not in self.answered, "bond_ended")
            self.answered = [*self.answered[-15:], packet]
            fields = closed_fields(handle, host.chain.encode())
            body = signed(host.key, "farewell", selector(secret), fields)
            self._notify(bond.moved_from or chain.address, secret, body)
            raise Refused("bond_ended")
        require(packet not in self.answered, "replayed")
        require(generation < LAST_GENERATION, "malformed")
        if newer:
            bond.check_inbox()
        exchange = Exchange.keyed(host.random, Source.BOND, secret, packet)
        reopened, bond.closed = bond.closed, False
        bond.contact.repin(chain)
        if newer:
            bond.mask, bond.token = door_mask(chain.root), token or bond.token
        if reopened:
            host.on_opened(bond)
        if not bond.moved_from:
            self._answer(exchange, sent_at, max(generation, self._floor()))
        bond.called_with(secret)

    def _notify(self, address: str, secret: bytes, body: bytes) -> None:
        mask, nonce = door_mask(self.bond.contact.pin.root), self.host.random.draw("nonce", 12)
        self.host.send(mailbox(address), seal_notice(secret, mask, nonce, body))

    def _answer(self, exchange: Exchange, sent_at: int, generation: int) -> None:
        bond, host = self.bond, self.host
        fields = host.party.encode() + rekey_field(generation + 1, host.mask) + host.lineage.shown
        body = signed(host.key, "responder", exchange.h2, fields)
        if len(self.answers) == 8:
            self.answers.remove(min(self.answers, key=lambda answer: answer.sent_at))
        self.answers.append(Answer(exchange, body, min(sent_at, host.now), generation + 1))
        self.answered = [*self.answered[-15:], exchange.hello]
        bond.post(exchange.reply(body))

    def receive_reply(self, hello: Hello, floor: int, packet: bytes) -> None:
        bond, host = self.bond, self.host
        exchange, padded = hello.open_reply(packet)
        reader = Reader(reply := exchange.reply_body(padded))
        peer, generation, mask = Party.read(reader), reader.u64(), reader.take(32)
        shown = read_shown(reader, peer.chain)
        check_signed(peer.chain, "responder", exchange.h2, reader)
        host.check_peer(peer.chain, bond.contact.pin.root)
        profiles = host.common_profiles(peer)
        require(floor < generation <= LAST_GENERATION, "malformed")
        if bond.contact.pin.compare(peer.chain.pin) != "same":
            bond.check_inbox()
        bond.mask, self.hellos, self.backoff = mask, [], None
        bond.contact.repin(peer.chain)
        bond.see(shown)
        if bond.moved_from:
            return
        fields = host.party.encode() + host.mask + exchange.fingerprint(host.party, peer)
        body = signed(host.key, "initiator", exchange.h3(reply), fields + host.lineage.shown)
        bond.post(exchange.finish(body))
        bond.add_profiles(profiles)
        epoch = self.begin(exchange.session(True, reply, body), generation)
        self.unconfirmed = epoch, exchange.finish(body)

    def receive_finish(self, answer: Answer, packet: bytes) -> None:
        bond, host, exchange = self.bond, self.host, answer.exchange
        body = exchange.finish_body(packet)
        reader = Reader(body)
        peer, mask, fingerprint = Party.read(reader), reader.take(32), reader.take(32)
        shown = read_shown(reader, peer.chain)
        check_signed(peer.chain, "initiator", exchange.h3(answer.body), reader)
        host.check_peer(peer.chain, bond.contact.pin.root)
        profiles = host.common_profiles(peer)
        require(fingerprint == exchange.fingerprint(peer, host.party), "fingerprint_mismatch")
        require(bond.contact.pin.compare(peer.chain.pin) == "same", "malformed")
        bond.see(shown)
        if not self.backoff:  # An earlier finish had overtaken them.
            self.hellos = []
        bond.mask, self.backoff = mask, None
        bond.add_profiles(profiles)
        self.answers = [other for other in self.answers if other.sent_at > answer.sent_at]
        self.begin(exchange.session(False, answer.body, body), answer.generation)

    def _floor(self) -> int:
        if self.generation >= LAST_GENERATION:
            self.end()
        return self.generation

    def _hello(self) -> None:
        host, bond = self.host, self.bond
        self.called = self.called + 1 if self.hellos else 1
        watches = bond.watch.since, bond.stream.watch.since
        is_long = any(since is not None and host.now >= since + 3 * DAY for since in watches)
        for_a_backup = self.called >= (3 if is_long else 11) and self.called % 2
        at_the_door = for_a_backup or (self.hellos and not self.live)
        token = host.token if host.has_just_moved else None
        fields = u64(host.now) + u64(self._floor()) + option(token) + host.chain.encode()
        hello = Hello.keyed(
            host.random,
            Source.BOND,
            bond.secret if for_a_backup else bond.secrets.calling,
            door_mask(bond.contact.pin.root) if at_the_door else bond.mask,
            lambda before: signed(host.key, "hello", before, fields),
        )
        self.hellos = [*self.hellos[-3:], (hello, self.generation)]
        bond.post(hello.packet)

    def _keep(self, epoch: Epoch) -> Epoch:
        if len(self.live) == 4:
            self.live.remove(min(self.live, key=lambda other: (other.expected > 0, other.rank)))
        self.live = sorted([*self.live, epoch], key=lambda other: other.rank)
        return epoch
