"""pairing.md: first contact, up to the state *deciding*."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from .approver_keys import SCOPE, ApproverKey
from .bond import Contact
from .canonical import read_wire
from .codec import DAY, HOUR, Reader
from .codes import CHANNELS, Code, Link
from .commitment import Commitment, read_shown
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
from .host import Backoff, Bucket, Expiry, Fields, Packet, Policy, mailbox
from .identity import Chain, Root
from .rekey import read_hello
from .verdict import CODE_LIFE, Deciding, Pairing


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


@dataclass(eq=False)
class Calling(Pairing):
    hello: Hello
    to: Fields
    proposal: Proposal
    backoff: Backoff
    is_second: bool = False
    """Its first reply came under a leaf that was superseded."""


@dataclass(eq=False)
class Answered(Pairing):
    exchange: Exchange
    body: bytes
    to: Fields
    own: Chain | None
    """The leaf that signed its reply, while an epoch may follow from that."""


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
        self.begun = 0
        self.unlisted: list[Root] = []  # Whose pairings failed or were declined in this call.
        self.ended_invites: dict[bytes, Link] = {}
        self.outcomes: dict[bytes, Root] = {}  # The contact that a link last gave, by its psk.

    def offer_code(self, channel: int | None) -> Code:
        busy = {number for number, offer in self.offers.items() if self._is_busy(offer)}
        require(channel is None or channel in CHANNELS, "code_format")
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
            if (calling.hello.secret, calling.to, calling.proposal) == (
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
        self._call(Hello.by_code(self.host.random, code.channel, password), to, proposal, None)

    def invite(self, lifetime: int, uses: int) -> tuple[bytes, Link]:
        require(0 < lifetime <= 90 * DAY and 0 < uses <= 1000, "invalid_argument")
        require(len(self.invites) < 1024, "table_full")
        secret, invite_id = self.host.random.draw("key", 32), self.host.random.draw("key", 16)
        link = self._link(Source.INVITE, secret, self.host.now + lifetime)
        self.invites[invite_id] = Invite(link, uses, lifetime)
        return invite_id, link

    def revoke_invite(self, name: bytes) -> None:
        require(name in self.invites or name in self.ended_invites, "unknown_invite")
        if name in self.invites:
            self._end_invite(name, "cancelled")

    def cancel(self, name: bytes) -> None:
        """Ends an invite's pairings, and unlike a revocation those that were approved too."""
        self.revoke_invite(name)
        for guest in [d for d in self.deciding if d.guest and d.is_by(self.ended_invites[name])]:
            if guest.approved and not guest.is_settled:
                guest.fail("cancelled")

    def spend(self, link: Link | None) -> None:
        if invite := self._invite(link):
            invite.uses = max(0, invite.uses - 1)

    def end_used_invites(self) -> None:
        for name in [name for name, invite in self.invites.items() if not invite.uses]:
            self._end_invite(name, "cancelled")

    def replace_card(self) -> None:
        card, self.host.card_token = self.card(), self.host.random.draw("key", 32)
        self.answered = [answered for answered in self.answered if not answered.is_by(card)]
        for guest in self._undecided(card):
            guest.fail("cancelled")

    def set_policy(self, policy: Policy) -> None:
        self.host.policy = policy
        self._cut_buckets()

    def card(self) -> Link:
        return self._link(Source.CARD, self.host.card_token, 0)

    def follow(self, link: Link, proposal: Proposal) -> None:
        host = self.host
        require(link.source == Source.CARD or host.now < link.expires, "invite_expired")
        require(link.root != host.chain.root, "own_root")
        require(not host.lineage.is_retired(link.root), "root_retired")
        require(link.root not in self.blocked, "blocked")
        host.check_address(link.address)
        contact = self.contacts.get(link.root)
        bonded = contact and contact.bond and not contact.bond.closed
        if link.source == Source.INVITE and link.psk in self.outcomes and bonded:
            return None
        for calling in self.calling:
            if calling.is_by(link) and calling.proposal == proposal and not calling.overtaken:
                return host.send(calling.to, calling.hello.packet)
        self._check_call(proposal)
        self.calling = [calling for calling in self.calling if not calling.is_by(link)]
        self._call(self._hello(link), mailbox(link.address), proposal, link)

    def _hello(self, link: Link) -> Hello:
        rest, mask = padded_address(self.host.chain.address), door_mask(link.root)
        return Hello.keyed(self.host.random, link.source, link.psk, mask, lambda _: rest)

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
        self._answer(
            exchange, {"type": "code_user", "channel": channel}, None
        ).expires = offer.expires

    def takes_newer_leaf(self, selectors: list[bytes], packet: bytes) -> bool:
        """Whether this is a hello in the bond that the peer has made from an approved pairing."""
        for deciding in self.deciding:
            if deciding.approved and selector(secret := deciding.session.key("bond")) in selectors:
                try:
                    chain = read_hello(secret, packet)[-1]
                    self.host.check_peer(chain, deciding.chain.root)
                    require(deciding.chain.pin.compare(chain.pin) == "renewed", "not_admitted")
                except Refused:
                    return False
                deciding.chain, deciding.is_outdated = chain, True
                deciding.weigh()
                return True
        return False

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
        self.buckets[link.source].check(host.policy.guest_budget, host.now)
        exchange = Exchange.keyed(host.random, link.source, link.psk, packet)
        self.buckets[link.source].spend(host.policy.guest_budget, host.now)
        rivals = [answered for answered in self.answered if answered.is_by(link)]
        if len(rivals) >= self._places(link):
            self.answered.remove(rivals[0])
        self._answer(exchange, mailbox(address), link)

    def receive_reply(self, calling: Calling, packet: bytes) -> None:
        host, by_code, opened = self.host, calling.hello.source == Source.CODE, False
        if by_code:
            self.spent[calling.hello.secret] = host.now
        try:
            exchange, padded = calling.hello.open_reply(packet)
            opened = True
            reader = Reader(reply := exchange.reply_body(padded))
            peer = Party.read(reader)
            shown = read_shown(reader, peer.chain)
            check_signed(peer.chain, "responder", exchange.h2, reader)
            host.check_peer(peer.chain, calling.link.root if calling.link else None)
            profiles = host.common_profiles(peer)
            shown = None if calling.proposal.scope == SCOPE else shown
            require(not (bar := self._bar(peer.chain.root, shown)), bar)
            self._check_pin(peer)
            require(self._is_of_its_kind(peer.chain.root, calling.proposal), "not_a_link")
        except Refused as refusal:
            if calling.link and refusal.code == "leaf_superseded" and not calling.is_second:
                calling.hello, calling.is_second = self._hello(calling.link), True
                calling.backoff = Backoff(host.now)
                host.send(calling.to, calling.hello.packet)
            elif by_code or opened:
                self._drop(calling, "refused")
            raise
        self.calling.remove(calling)
        fingerprint = exchange.fingerprint(host.party, peer)
        fields = host.party.encode() + calling.proposal.encode() + fingerprint + host.lineage.shown
        body = signed(host.key, "initiator", exchange.h3(reply), fields)
        session = exchange.session(True, reply, body)
        later = Deciding(
            self, calling, session, peer.chain, profiles, calling.proposal, fingerprint
        )
        later.shown, later.is_outdated = shown, calling.is_second
        later.finish = Packet(calling.to, exchange.finish(body))
        later.confirmed_at_finish = later.held if later.held and not later.held.verdict else None
        self._decide(later)

    def receive_finish(self, answered: Answered, packet: bytes) -> None:
        host, exchange = self.host, answered.exchange
        body = exchange.finish_body(packet)
        reader = Reader(body)
        peer, proposal, fingerprint = Party.read(reader), Proposal.read(reader), reader.take(32)
        shown = read_shown(reader, peer.chain)
        check_signed(peer.chain, "initiator", exchange.h3(answered.body), reader)
        host.check_peer(peer.chain, None)
        profiles = host.common_profiles(peer)
        require(fingerprint == exchange.fingerprint(peer, host.party), "fingerprint_mismatch")
        shown = None if proposal.scope == SCOPE else shown
        bar = self._bar(peer.chain.root, shown, by_card=exchange.source == Source.CARD)
        if exchange.source != Source.CODE:
            require(answered.to == mailbox(peer.chain.address), "wrong_address")
            self._admitted(selector(exchange.psk))
        if not bar:
            self._check_pin(peer)
        self.answered.remove(answered)
        session = exchange.session(False, answered.body, body)
        later = Deciding(self, answered, session, peer.chain, profiles, proposal, fingerprint)
        later.own, later.ignored, later.shown = answered.own, bool(bar), shown
        if not bar and not self._is_expected(later):
            self.deciding.append(later)
            return later.fail("refused")
        self._decide(later)
        if bar and exchange.source == Source.CODE:
            host.report("pairing_failed", reason="refused")
            raise Refused(bar)

    def expiries(self) -> Iterator[Expiry]:
        for offer in self.offers.values():
            if not (offer.expired or offer.hello):
                yield offer.expires, partial(setattr, offer, "expired", True)
        for name, invite in self.invites.items():
            yield invite.link.expires, partial(self._end_invite, name, "expired")
        for early in self._early():
            yield early.expires, partial(self._drop, early, "expired")
        for deciding in self.deciding:
            yield deciding.expires, deciding.expire

    def cut_timers(self) -> None:
        now = self.host.now
        self._cut_buckets()
        if now < self.host.chain.leaf.not_before:
            return  # The clock may have been reset.
        for offer in self.offers.values():
            offer.expires = min(offer.expires, now + CODE_LIFE)
        for invite in self.invites.values():
            end = min(invite.link.expires, now + invite.lifetime)
            invite.link = replace(invite.link, expires=end)
        for pairing in [*self._early(), *self.deciding]:
            pairing.link_end = min(pairing.link_end, now + 90 * DAY)
            pairing.expires = min(pairing.expires, pairing.end(now))
        for backoff in [c.backoff for c in self.calling] + [d.backoff for d in self.deciding]:
            if backoff:
                backoff.cut(now)

    def tick(self) -> None:
        for calling in self.calling:
            if calling.backoff.fires(self.host.now):
                self.host.send(calling.to, calling.hello.packet)
        for deciding in self.deciding:
            deciding.tick()

    def end_codes(self) -> None:
        for offer in self.offers.values():
            offer.expired = True

    def outdate(self) -> None:
        """Their replies and finishes lack this side's new commitment."""
        for answered in self.answered:
            answered.own = None
        for deciding in self.deciding:
            deciding.own = None

    def bar_retired(self) -> None:
        for deciding in [deciding for deciding in self.deciding if not deciding.ignored]:
            if self.host.lineage.is_outlived(deciding.chain.root, deciding.shown):
                deciding.block()

    def end_all(self) -> None:
        self.host.tied |= len(self.deciding) > 1
        for early in self._early():
            self._drop(early, "cancelled")
        for deciding in list(self.deciding):
            deciding.fail("cancelled")

    def restored(self) -> None:
        self.end_codes()
        self.end_all()
        for name in list(self.invites):
            self._end_invite(name, "cancelled")
        for contact in self.contacts.values():
            contact.round = None

    def revoked(self, root: Root) -> None:
        for deciding in self.with_root(root):
            if deciding.approved:
                deciding.fail("cancelled")

    def block(self, root: Root) -> None:
        for deciding in self.with_root(root):
            deciding.block()

    def with_root(self, root: Root) -> list[Deciding]:
        """Those in *deciding* that are not ignored, in the order in which they began."""
        return [d for d in self.deciding if d.chain.root == root and not d.ignored]

    def overtake_others(self, winner: Deciding) -> None:
        invite = winner.link if winner.source == Source.INVITE else None
        self.calling = [calling for calling in self.calling if not calling.is_by(invite)]
        chain = winner.chain
        others: list[Pairing] = [*self.with_root(chain.root)]
        others += [c for c in self.calling if c.link and c.link.root == chain.root]
        others += [a for a in self.answered if a.to == mailbox(chain.address)]
        for pairing in sorted(others, key=lambda other: other.began):
            pairing.overtake(self.host.now)
            if isinstance(pairing, Calling):
                self.gave_contact(pairing, chain.root)
        self.end_used_invites()

    def set_end(self, pairing: Pairing) -> None:
        if invite := self._invite(pairing.link):
            pairing.link_end = invite.link.expires
        pairing.expires = pairing.end(self.host.now)

    def gave_contact(self, pairing: Pairing, root: Root) -> None:
        if pairing.link:
            self.outcomes[pairing.link.psk] = root

    def ask_about_moves(self) -> None:
        """bond.md: a move that only a pairing's prompt showed gets a prompt of its own."""
        while self.unlisted:
            contact = self.contacts.get(self.unlisted.pop(0))
            bond = contact and contact.bond
            if (
                bond
                and bond.standing == "moving"
                and not self.gate.is_waiting(bond.contact.move_item)
            ):
                bond.contact.ask_move()

    def forget_settled(self) -> None:
        self.deciding = [deciding for deciding in self.deciding if not deciding.is_settled]

    def _cut_buckets(self) -> None:
        for bucket in self.buckets.values():
            bucket.cut(self.host.policy.guest_budget, self.host.now)

    def _early(self) -> list[Calling | Answered]:
        return [*self.calling, *self.answered]

    def _drop(self, early: Calling | Answered, reason: str) -> None:
        self.calling = [calling for calling in self.calling if calling is not early]
        self.answered = [answered for answered in self.answered if answered is not early]
        if not early.overtaken and (isinstance(early, Calling) or not early.link):
            self.host.report("pairing_failed", reason=reason)
            self.unlisted += [early.link.root] if early.link else []

    def _invite(self, link: Link | None) -> Invite | None:
        return next((i for i in self.invites.values() if link and i.link.psk == link.psk), None)

    def _end_invite(self, name: bytes, reason: str) -> None:
        link = self.ended_invites[name] = self.invites.pop(name).link
        for guest in self._undecided(link):
            guest.fail(reason)

    def _undecided(self, link: Link) -> list[Deciding]:
        return [d for d in self.deciding if d.guest and d.is_by(link) and d.is_undecided]

    def _places(self, link: Link) -> int:
        return max(8, invite.uses) if (invite := self._invite(link)) else 64

    def _is_busy(self, offer: Offer) -> bool:
        waiting = any(answered.exchange.hello == offer.hello for answered in self.answered)
        return waiting or not (offer.hello or offer.expired)

    def _link(self, source: Source, psk: bytes, expires: int) -> Link:
        return Link(source, self.host.chain.root, psk, expires, self.host.chain.address)

    def _admitted(self, wanted: bytes) -> Link:
        links = [invite.link for invite in self.invites.values()]
        links += [self.card()] if self.host.policy.accept_requests else []
        for link in links:
            if selector(link.psk) == wanted:
                return link
        raise Refused("not_admitted")

    def _check_call(self, proposal: Proposal) -> None:
        Proposal.read(Reader(proposal.encode()))
        begun = len(self.calling) + sum(not deciding.guest for deciding in self.deciding)
        require(begun < 256, "table_full")

    def _bar(self, root: Root, shown: Commitment | None, by_card: bool = False) -> str:
        """recovery.md, "Pairing": the error with which the peer is barred, if it is."""
        lineage = self.host.lineage
        bars = {
            "root_retired": lineage.is_outlived(root, shown),
            "blocked": root in self.blocked,
            "own_root": shown and lineage.own and shown.follows(lineage.own),
            "leaf_not_yet_valid": shown and shown.recovered_at > self.host.now + HOUR,
        }
        is_shunned = by_card and shown and lineage.former_root(shown) in self.blocked
        return next((code for code in bars if bars[code]), "blocked" if is_shunned else "")

    def _is_of_its_kind(self, root: Root, proposal: Proposal) -> bool:
        """No root is both a contact's and a link's."""
        return root not in self.contacts or (root in self.host.links) == (proposal.scope == SCOPE)

    def _is_expected(self, later: Deciding) -> bool:
        """At the side that made the code or invite: a device comes only by one that was named."""
        invites = (self.invites.get(name) for name in self.host.linked.expected)
        is_named = any(invite and later.is_by(invite.link) for invite in invites)
        if is_named != later.is_link or not self._is_of_its_kind(later.chain.root, later.proposal):
            return False
        with suppress(Refused):
            later.key = (
                ApproverKey.read(read_wire(later.proposal.note.encode())) if is_named else None
            )
        return is_named == bool(later.key)

    def _check_pin(self, peer: Party) -> None:
        if contact := self.contacts.get(peer.chain.root):
            contact.would_replace(peer.chain)

    def _call(self, hello: Hello, to: Fields, proposal: Proposal, link: Link | None) -> None:
        calling = Calling(link, hello, to, proposal, Backoff(self.host.now))
        self.calling.append(calling)
        self._start(calling)
        self.host.send(to, hello.packet)

    def _answer(self, exchange: Exchange, to: Fields, link: Link | None) -> Answered:
        body = signed(
            self.host.key,
            "responder",
            exchange.h2,
            self.host.party.encode() + self.host.lineage.shown,
        )
        answered = Answered(link, exchange, body, to, self.host.chain)
        self.answered.append(answered)
        self._start(answered)
        self.host.send(to, exchange.reply(body))
        return answered

    def _start(self, pairing: Pairing) -> None:
        self.begun, now = self.begun + 1, self.host.now
        pairing.began = self.begun
        pairing.link_end = min(pairing.link.expires, now + 90 * DAY) if pairing.link else 0
        pairing.expires = pairing.end(now)

    def _answer_again(self, hello: bytes) -> bool:
        for answered in self.answered:
            if answered.exchange.hello == hello:
                self.host.send(answered.to, answered.exchange.reply(answered.body))
                return True
        return False

    def _decide(self, later: Deciding) -> None:
        contact = self.contacts.get(later.chain.root)
        overtaken = later.overtaken and contact and contact.held and contact.pin == later.chain.pin
        later.overtaken = False
        self.set_end(later)
        known = "" if later.ignored else later.repin()
        link = later.link if later.guest and not overtaken else None
        if link and len(guests := self._undecided(link)) >= self._places(link):
            guests[0].fail("cancelled")
        if len(rivals := [d for d in self.deciding if d.chain.root == later.chain.root]) >= 8:
            rivals[0].fail("cancelled")
        self.deciding = sorted([*self.deciding, later], key=lambda deciding: deciding.began)
        if later.finish:
            later.backoff = Backoff(self.host.now)
            self.host.send(later.finish.to, later.finish.bytes)
        if overtaken:
            later.overtake(self.host.now)
        elif not later.ignored:
            later.ask(known)
        self.end_used_invites()
