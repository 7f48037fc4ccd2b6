"""pairing.md: first contact, up to the state *deciding*."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from .bond import Contact
from .codec import DAY, HOUR, MINUTE, Reader
from .codes import Code, Link
from .errors import Refused, require
from .gate import Gate
from .handshake import (
    Exchange,
    Hello,
    Party,
    Proposal,
    Source,
    check_signed,
    door_mask,
    open_hello,
    padded_address,
    read_padded_address,
    selector,
    signed,
    unmask,
)
from .host import Backoff, Bucket, Expiry, Fields, Policy, mailbox
from .identity import Root
from .verdict import Deciding, Repeat

CODE_LIFE = 15 * MINUTE
CALLING_LIFE = {Source.CODE: CODE_LIFE, Source.INVITE: 7 * DAY, Source.CARD: 7 * DAY}
ANSWERED_LIFE = CALLING_LIFE | {Source.CARD: DAY}


@dataclass
class Offer:
    code: Code
    expires: int
    expired: bool = False
    hello: bytes | None = None


@dataclass
class Invite:
    link: Link
    uses: int
    lifetime: int


@dataclass
class Calling:
    hello: Hello
    repeat: Repeat
    proposal: Proposal
    expires: int
    root: Root | None = None


@dataclass
class Answered:
    exchange: Exchange
    body: bytes
    to: Fields
    expires: int


class Pairings:
    def __init__(self, gate: Gate, contacts: dict[Root, Contact], blocked: set[Root]) -> None:
        self.gate = gate
        self.host = gate.host
        self.contacts = contacts
        self.blocked = blocked
        self.offers: dict[int, Offer] = {}
        self.spent: dict[bytes, int] = {}
        self.invites: dict[bytes, Invite] = {}
        self.buckets = {Source.INVITE: Bucket(), Source.CARD: Bucket()}
        self.calling: list[Calling] = []
        self.answered: list[Answered] = []
        self.deciding: list[Deciding] = []

    def offer_code(self, channel: int | None) -> Code:
        busy = {number for number, offer in self.offers.items() if self._is_busy(offer)}
        require(channel is None or 1 <= channel <= 999_999, "code_format")
        require(channel not in busy, "channel_in_use")
        require(len(busy) < 256, "table_full")
        secret = self.host.random.draw("code", 4)
        while channel is None or channel in busy:
            channel = int.from_bytes(self.host.random.draw("code", 4)) % 999 + 1
        if channel not in self.offers and len(self.offers) == 256:
            del self.offers[next(number for number in self.offers if number not in busy)]
        self.offers[channel] = Offer(Code.of(channel, secret), self.host.now + CODE_LIFE)
        return self.offers[channel].code

    def enter_code(self, code: Code, proposal: Proposal) -> None:
        password, to = code.words.encode(), {"type": "code_maker", "channel": code.channel}
        require(password not in self.spent, "code_spent")
        for calling in self.calling:
            if (calling.hello.secret, calling.repeat.to, calling.proposal) == (
                password,
                to,
                proposal,
            ):
                return self.host.send(to, calling.hello.packet)
        self._check_call(proposal)
        if len(self.spent) >= 1024:
            oldest = next(iter(self.spent))
            require(self.host.now - self.spent[oldest] > DAY, "table_full")
            del self.spent[oldest]
        self.calling = [calling for calling in self.calling if calling.hello.secret != password]
        self._call(Hello.by_code(self.host.random, code.channel, password), to, proposal)

    def invite(self, lifetime: int, uses: int) -> tuple[bytes, Link]:
        require(0 < lifetime <= 90 * DAY and 0 < uses <= 1000, "invalid_argument")
        require(sum(invite.uses > 0 for invite in self.invites.values()) < 1024, "table_full")
        secret, invite_id = self.host.random.draw("key", 32), self.host.random.draw("key", 16)
        link = self._link(Source.INVITE, secret, self.host.now + lifetime)
        self.invites[invite_id] = Invite(link, uses, lifetime)
        return invite_id, link

    def set_policy(self, policy: Policy) -> None:
        self.host.policy = policy
        self._cut_buckets()

    def card(self) -> Link:
        return self._link(Source.CARD, self.host.card_token, 0)

    def follow(self, link: Link, proposal: Proposal) -> None:
        host = self.host
        require(link.source == Source.CARD or host.now < link.expires, "invite_expired")
        require(link.root != host.chain.root, "own_root")
        require(link.root not in self.blocked, "blocked")
        host.check_address(link.address)
        self._check_call(proposal)
        rest = padded_address(host.chain.address)
        hello = Hello.keyed(
            host.random, link.source, link.psk, door_mask(link.root), lambda _: rest
        )
        self._call(hello, mailbox(link.address), proposal).root = link.root

    def receive_code_hello(self, packet: bytes) -> None:
        require(len(packet) == 1270, "malformed")
        channel = int.from_bytes(packet[2:6])
        require(channel in self.offers, "unknown_channel")
        offer = self.offers[channel]
        if offer.hello:
            require(packet == offer.hello, "code_spent")
            return require(self._answer_again(packet), "replayed")
        require(not offer.expired, "code_expired")
        exchange = Exchange.by_code(self.host.random, offer.code.words.encode(), packet)
        offer.hello = packet
        self._answer(exchange, {"type": "code_user", "channel": channel}, offer.expires)

    def receive_guest_hello(self, packet: bytes) -> None:
        host = self.host
        link = self._admitted(unmask(door_mask(host.chain.root), packet))
        address = read_padded_address(open_hello(link.psk, packet)[16:])
        host.check_address(address)
        if self._answer_again(packet):
            return
        guests = [answered.exchange for answered in self.answered]
        guests += [deciding.session.exchange for deciding in self.deciding if deciding.guest]
        require(all(guest.hello != packet for guest in guests), "replayed")
        places = 8 if link.source == Source.INVITE else 64
        require(sum(guest.psk == link.psk for guest in guests) < places, "table_full")
        self.buckets[link.source].check(host.policy.guest_budget, host.now)
        exchange = Exchange.keyed(host.random, link.source, link.psk, packet)
        self.buckets[link.source].spend(host.policy.guest_budget, host.now)
        self._answer(exchange, mailbox(address), host.now + ANSWERED_LIFE[link.source])

    def receive_reply(self, calling: Calling, packet: bytes) -> None:
        host, by_code, opened = self.host, calling.hello.source == Source.CODE, False
        if by_code:
            self.spent[calling.hello.secret] = host.now
        try:
            exchange, reply = calling.hello.open_reply(packet)
            opened, reader = True, Reader(reply)
            peer = Party.read(reader)
            check_signed(peer.chain, "responder", exchange.h2, reader)
            host.check_peer(peer.chain, calling.root)
            profiles = host.common_profiles(peer)
            require(peer.chain.root not in self.blocked, "blocked")
            self._check_pin(peer)
        except Refused:
            if by_code or opened:
                self.calling.remove(calling)
                host.report("pairing_failed", reason="refused")
            raise
        self.calling.remove(calling)
        fingerprint = exchange.fingerprint(host.party, peer)
        fields = host.party.encode() + calling.proposal.encode() + fingerprint
        body = signed(host.key, "initiator", exchange.h3(reply), fields)
        finish = Repeat(calling.repeat.to, exchange.finish(body), Backoff(host.now))
        session = exchange.session(True, reply, body)
        later = Deciding(self, session, peer.chain, profiles, calling.proposal, fingerprint, finish)
        self._decide(later)

    def receive_finish(self, answered: Answered, packet: bytes) -> None:
        host, exchange = self.host, answered.exchange
        body = exchange.open("finish", packet[18:])
        reader = Reader(body)
        peer, proposal, fingerprint = Party.read(reader), Proposal.read(reader), reader.take(32)
        check_signed(peer.chain, "initiator", exchange.h3(answered.body), reader)
        host.check_peer(peer.chain, None)
        profiles = host.common_profiles(peer)
        require(fingerprint == exchange.fingerprint(peer, host.party), "fingerprint_mismatch")
        blocked = peer.chain.root in self.blocked
        if exchange.source != Source.CODE:
            require(answered.to == mailbox(peer.chain.address), "wrong_address")
            self._admitted(selector(exchange.psk))
        if not blocked:
            self._check_pin(peer)
        for invite in self.invites.values():
            invite.uses -= invite.link.psk == exchange.psk
        self.answered.remove(answered)
        session = exchange.session(False, answered.body, body)
        self._decide(
            Deciding(self, session, peer.chain, profiles, proposal, fingerprint, silent=blocked)
        )
        if blocked and exchange.source == Source.CODE:
            host.report("pairing_failed", reason="refused")
            raise Refused("blocked")

    def expiries(self) -> Iterator[Expiry]:
        for offer in self.offers.values():
            if not (offer.expired or offer.hello):
                yield offer.expires, partial(setattr, offer, "expired", True)
        for name, invite in self.invites.items():
            yield invite.link.expires, partial(self.invites.__delitem__, name)
        for expires in {*(c.expires for c in self.calling), *(a.expires for a in self.answered)}:
            yield expires, partial(self._drop, expires, "expired")
        for deciding in self.deciding:
            if not self.gate.is_waiting(deciding.item):
                yield deciding.expires, deciding.expire

    def cut_timers(self) -> None:
        now = self.host.now
        self._cut_buckets()
        for offer in self.offers.values():
            offer.expires = min(offer.expires, now + CODE_LIFE)
        for invite in self.invites.values():
            end = min(invite.link.expires, now + invite.lifetime)
            invite.link = replace(invite.link, expires=end)
        for calling in self.calling:
            calling.expires = min(calling.expires, now + CALLING_LIFE[calling.hello.source])
        for answered in self.answered:
            answered.expires = min(answered.expires, now + ANSWERED_LIFE[answered.exchange.source])
        for deciding in self.deciding:
            deciding.expires = min(deciding.expires, now + (7 * DAY if deciding.verdict else HOUR))
        for repeat in self._repeats():
            repeat.backoff.cut(now)

    def tick(self) -> None:
        for repeat in self._repeats():
            if repeat.backoff.fires(self.host.now):
                self.host.send(repeat.to, repeat.packet)

    def end(self) -> None:
        for offer in self.offers.values():
            offer.expired = True
        self._drop(math.inf, "cancelled")
        self.cancel(None)

    def cancel(self, root: Root | None) -> None:
        for deciding in [d for d in self.deciding if root in (None, d.chain.root)]:
            deciding.lose() if root else deciding.fail("cancelled")

    def _cut_buckets(self) -> None:
        for bucket in self.buckets.values():
            bucket.cut(self.host.policy.guest_budget, self.host.now)

    def _repeats(self) -> list[Repeat]:
        repeats = [calling.repeat for calling in self.calling]
        return repeats + [r for d in self.deciding for r in (d.finish, d.verdict) if r]

    def _drop(self, until: float, reason: str) -> None:
        ended = [calling.expires for calling in self.calling]
        ended += [a.expires for a in self.answered if a.exchange.source == Source.CODE]
        for _ in (expires for expires in ended if expires <= until):
            self.host.report("pairing_failed", reason=reason)
        self.calling = [calling for calling in self.calling if calling.expires > until]
        self.answered = [answered for answered in self.answered if answered.expires > until]

    def _is_busy(self, offer: Offer) -> bool:
        waiting = any(answered.exchange.hello == offer.hello for answered in self.answered)
        return waiting or not (offer.hello or offer.expired)

    def _link(self, source: Source, psk: bytes, expires: int) -> Link:
        return Link(source, self.host.chain.root, psk, expires, self.host.chain.address)

    def _admitted(self, wanted: bytes) -> Link:
        links = [invite.link for invite in self.invites.values() if invite.uses]
        links += [self.card()] if self.host.policy.accept_requests else []
        for link in links:
            if selector(link.psk) == wanted:
                return link
        raise Refused("not_admitted")

    def _check_call(self, proposal: Proposal) -> None:
        Proposal.read(Reader(proposal.encode()))
        begun = len(self.calling) + sum(not deciding.guest for deciding in self.deciding)
        require(begun < 256, "table_full")

    def _check_pin(self, peer: Party) -> None:
        if contact := self.contacts.get(peer.chain.root):
            contact.pin.compare(peer.chain.pin)

    def _call(self, hello: Hello, to: Fields, proposal: Proposal) -> Calling:
        repeat = Repeat(to, hello.packet, Backoff(self.host.now))
        self.calling.append(
            Calling(hello, repeat, proposal, self.host.now + CALLING_LIFE[hello.source])
        )
        self.host.send(to, hello.packet)
        return self.calling[-1]

    def _answer(self, exchange: Exchange, to: Fields, expires: int) -> None:
        body = signed(self.host.key, "responder", exchange.h2, self.host.party.encode())
        self.answered.append(Answered(exchange, body, to, expires))
        self.host.send(to, exchange.reply(body))

    def _answer_again(self, hello: bytes) -> bool:
        for answered in self.answered:
            if answered.exchange.hello == hello:
                self.host.send(answered.to, answered.exchange.reply(answered.body))
                return True
        return False

    def _decide(self, later: Deciding) -> None:
        root = later.chain.root
        rivals = [d for d in self.deciding if d.chain.root == root and not d.silent]
        self.deciding.append(later)
        blocked = later.silent
        for earlier in rivals:
            crossed = earlier.session.initiator != later.session.initiator and not earlier.verdict
            stays = crossed and earlier.session.initiator == (self.host.chain.root < root)
            (later if stays else earlier).lose()
        if not later.silent:
            if later.finish:
                self.host.send(later.finish.to, later.finish.packet)
            later.prompt()
        elif not blocked:
            later.repin()
