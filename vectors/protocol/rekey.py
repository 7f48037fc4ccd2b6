"""bond.md, "Rekeying": a bond's handshakes, and the epochs that they make."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .codec import Reader, u64
from .envelope import Epoch
from .errors import require
from .handshake import (
    HELLO_PREFIX,
    Exchange,
    Hello,
    Party,
    Session,
    Source,
    check_signed,
    open_hello,
    rekey_field,
    signed,
)
from .host import Backoff
from .identity import Chain

if TYPE_CHECKING:
    from .bond import Bond

LAST_GENERATION = 2**63


@dataclass(frozen=True)
class Answer:
    exchange: Exchange
    body: bytes
    sent_at: int
    generation: int


class Epochs:
    def __init__(self, bond: "Bond") -> None:
        self.bond = bond
        self.host = bond.host
        self.live: list[Epoch] = []
        self.hellos: list[tuple[Hello, int]] = []
        self.backoff: Backoff | None = None
        self.for_silence = False
        self.answers: list[Answer] = []
        self.answered: list[bytes] = []
        self.unconfirmed: tuple[Epoch, bytes] | None = None

    @property
    def generation(self) -> int:
        return self.live[-1].generation if self.live else 0

    def start(self, for_silence: bool) -> None:
        if not self.host.is_valid:
            return
        self.for_silence = for_silence and (self.for_silence or not self.backoff)
        if not self.backoff:
            self.hellos, self.backoff = [], Backoff(self.host.now)
            self._hello()

    def probe_answered(self) -> None:
        if self.backoff and self.for_silence:
            self.hellos, self.backoff = [], None

    def tick(self) -> None:
        if self.backoff and self.backoff.fires(self.host.now) and self.host.is_valid:
            self._hello()

    def end(self) -> None:
        self.live, self.answers, self.unconfirmed = [], [], None

    def stop(self) -> None:
        self.end()
        self.hellos, self.backoff = [], None

    def add(self, session: Session, generation: int) -> Epoch:
        lower_began = session.initiator == (self.host.chain.root < self.bond.contact.pin.root)
        epoch = Epoch(session, generation, lower_began, self.host.now)
        if len(self.live) == 4:
            self.live.remove(min(self.live, key=lambda other: (other.expected > 0, other.rank)))
        self.live = sorted([*self.live, epoch], key=lambda other: other.rank)
        return epoch

    def heard_on(self, epoch: Epoch) -> None:
        self.live = self.live[self.live.index(epoch) :]
        self.answers = [answer for answer in self.answers if answer.generation >= epoch.generation]
        if self.unconfirmed and self.unconfirmed[0].rank <= epoch.rank:
            self.unconfirmed = None

    def receive_hello(self, packet: bytes) -> None:
        bond, host = self.bond, self.host
        reader = Reader(open_hello(bond.secret, packet))
        _, sent_at, generation, mask = reader.take(16), reader.u64(), reader.u64(), reader.take(32)
        chain = Chain.read(reader)
        check_signed(chain, "hello", packet[:HELLO_PREFIX], reader)
        host.check_peer(chain, bond.contact.pin.root)
        newer = bond.contact.pin.compare(chain.pin) != "same"
        require(newer or not bond.closed, "bond_ended")
        require(packet not in self.answered, "replayed")
        require(generation < LAST_GENERATION, "malformed")
        if newer:
            bond.check_inbox()
        exchange = Exchange.keyed(host.random, Source.BOND, bond.secret, packet)
        reopened, bond.mask, bond.closed = bond.closed, mask, False
        bond.contact.repin(chain)
        if reopened:
            host.on_opened(bond)
        if bond.moved_from:
            return
        generation = max(generation, self._floor())
        fields = host.party.encode() + rekey_field(generation + 1, host.mask)
        body = signed(host.key, "responder", exchange.h2, fields)
        if len(self.answers) == 8:
            self.answers.remove(min(self.answers, key=lambda answer: answer.sent_at))
        self.answers.append(Answer(exchange, body, min(sent_at, host.now), generation + 1))
        self.answered = [*self.answered[-15:], packet]
        bond.post(exchange.reply(body))

    def receive_reply(self, hello: Hello, floor: int, packet: bytes) -> None:
        bond, host = self.bond, self.host
        exchange, reply = hello.open_reply(packet)
        reader = Reader(reply)
        peer, generation, mask = Party.read(reader), reader.u64(), reader.take(32)
        check_signed(peer.chain, "responder", exchange.h2, reader)
        host.check_peer(peer.chain, bond.contact.pin.root)
        profiles = host.common_profiles(peer)
        require(floor < generation <= LAST_GENERATION, "malformed")
        if bond.contact.pin.compare(peer.chain.pin) != "same":
            bond.check_inbox()
        bond.mask, bond.profiles, self.hellos, self.backoff = mask, profiles, [], None
        bond.contact.repin(peer.chain)
        if bond.moved_from:
            return
        fields = host.party.encode() + exchange.fingerprint(host.party, peer)
        body = signed(host.key, "initiator", exchange.h3(reply), fields)
        bond.post(exchange.finish(body))
        epoch = self._finished(exchange.session(True, reply, body), generation)
        self.unconfirmed = epoch, exchange.finish(body)

    def receive_finish(self, answer: Answer, packet: bytes) -> None:
        bond, host, exchange = self.bond, self.host, answer.exchange
        body = exchange.open("finish", packet[18:])
        reader = Reader(body)
        peer, fingerprint = Party.read(reader), reader.take(32)
        check_signed(peer.chain, "initiator", exchange.h3(answer.body), reader)
        host.check_peer(peer.chain, bond.contact.pin.root)
        profiles = host.common_profiles(peer)
        require(fingerprint == exchange.fingerprint(peer, host.party), "fingerprint_mismatch")
        require(bond.contact.pin.compare(peer.chain.pin) == "same", "malformed")
        if not self.backoff:  # An earlier finish had overtaken them.
            self.hellos = []
        bond.profiles, self.backoff = profiles, None
        self.answers = [other for other in self.answers if other.sent_at > answer.sent_at]
        self._finished(exchange.session(False, answer.body, body), answer.generation)

    def _floor(self) -> int:
        if self.generation >= LAST_GENERATION:
            self.end()
        return self.generation

    def _hello(self) -> None:
        host, bond = self.host, self.bond
        fields = u64(host.now) + rekey_field(self._floor(), host.mask) + host.chain.encode()
        hello = Hello.keyed(
            host.random,
            Source.BOND,
            bond.secret,
            bond.mask,
            lambda before: signed(host.key, "hello", before, fields),
        )
        self.hellos = [*self.hellos[-3:], (hello, self.generation)]
        bond.post(hello.packet)

    def _finished(self, session: Session, generation: int) -> Epoch:
        stream = self.bond.stream
        waiting = [] if self.live else stream.outbox
        epoch = self.add(session, generation)
        for message in waiting:
            stream.emit(message)
        self.bond.greet()
        return epoch
