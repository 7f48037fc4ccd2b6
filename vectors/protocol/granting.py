"""grants.md, "In the agent": the grants that an agent issued, and those that it holds."""

from dataclasses import dataclass, field
from functools import partial

from .agreement import Agreements
from .bond import Bond
from .codec import DAY, HOUR, SECOND, Reader, text, u64
from .documents import Document, thumbprint
from .errors import require
from .frames import Content
from .grants import AMOUNTS, Amounts, GrantLink, Scope, check_links, read_grant, sign_grant, summary
from .host import Fields
from .identity import Root
from .proofs import Request, check_request
from .publications import PublishedKey
from .suite import sha256


def delegation(kind: int, fields: bytes) -> bytes:
    return bytes([Content.DELEGATION, kind]) + fields


def grant_id(principal: Root, nonce: bytes) -> bytes:
    return sha256(b"handfast/1 grant" + principal.key + nonce)[:16]


def shown_budget(budget: Amounts) -> str:
    tokens, cost, duration = (_limit(budget.get(name)) for name in AMOUNTS)
    return f"tokens {tokens}, cost {cost}, milliseconds {duration}"


def _limit(amount: int | None) -> str:
    return "unlimited" if amount is None else str(amount)


@dataclass(frozen=True)
class GrantOffer:
    holder: Fields
    scope: Scope
    lifetime: int = HOUR
    refreshable_for: int = DAY


@dataclass
class Grant:
    principal: Root
    nonce: bytes
    offer: GrantOffer
    ends_at: int
    state: str = "awaiting_approval"
    text: str = ""

    @property
    def peer(self) -> Root | None:
        peer = self.offer.holder.get("peer")
        return peer if isinstance(peer, Root) else None

    def status(self) -> Fields:
        live = self.text if self.state == "live" else None
        known = {"principal": self.principal, "scope": self.offer.scope, "ends_at": self.ends_at}
        return {"state": self.state, "grant": live, **known}

    def message(self) -> bytes:
        return delegation(0, self.nonce + u64(self.ends_at) + text(self.text))


@dataclass
class Tally:
    uses: int = 0
    spent: Amounts = field(default_factory=dict)


class Grants:
    def __init__(self, agreements: Agreements) -> None:
        self.agreements, self.gate, self.host = agreements, agreements.gate, agreements.gate.host
        self.all: dict[bytes, Grant] = {}
        self.revoked: set[bytes] = set()
        self.seen: set[bytes] = set()
        self.tallies: dict[bytes, Tally] = {}

    def find(self, name: bytes) -> Grant:
        require(name in self.all, "unknown_grant")
        return self.all[name]

    def issue(self, offer: GrantOffer) -> bytes:
        host, scope = self.host, offer.scope
        scope.check()
        require(SECOND <= offer.lifetime <= HOUR, "grant_lifetime")
        require(offer.refreshable_for <= 90 * DAY, "invalid_argument")
        nonce = host.random.draw("document", 16)
        grant = Grant(host.chain.root, nonce, offer, host.now + offer.refreshable_for)
        details = {"budget": shown_budget(scope.budget), "uses": _limit(scope.uses)}
        lists = {"capabilities": list(scope.capabilities), "resources": list(scope.resources)}
        key = f"key {self._holder(grant).hex()}"
        holder = {"contact": str(grant.peer), "key": key}.get(
            str(offer.holder["type"]), "this agent"
        )
        shown = {"holder": holder, "until": grant.ends_at, **details, **lists}
        self.gate.ask("grant", shown, partial(self._sign, grant), partial(self._declined, grant))
        self.all[grant_id(grant.principal, nonce)] = grant
        self._changed()
        return grant_id(grant.principal, nonce)

    def refresh(self, name: bytes, current: str) -> None:
        grant = self.find(name)
        require(grant.state == "live", "grant_revoked")
        require(current == grant.text, "grant_replaced")
        if grant.principal == self.host.chain.root:
            self._sign(grant)
        else:
            self.send(grant.principal, delegation(1, name + Document.read(current).digest()))

    def revoke(self, name: bytes) -> None:
        grant = self.find(name)
        self._end(grant)
        own = grant.principal == self.host.chain.root
        self.send(grant.peer if own else grant.principal, delegation(2, name))

    def verify(self, grant: str) -> list[GrantLink]:
        root, key = self.host.chain.root, self.host.chain.leaf.key
        links = read_grant(grant, root, {thumbprint(key): PublishedKey(key)})
        require(self.named(links), "grant_revoked", position=1)
        check_links(self.host.now, links, self.revoked)
        return links

    def named(self, links: list[GrantLink]) -> bytes:
        """The id of the live grant whose text is the first link, or nothing."""
        live = {sha256(g.text.encode()): name for name, g in self.all.items() if g.state == "live"}
        return live.get(links[0].name, b"")

    def tallies_of(self, links: list[GrantLink]) -> list[Tally]:
        names = [self.named(links), *(link.name for link in links[1:])]
        return [self.tallies.setdefault(name, Tally()) for name in names]

    def check_room(self, links: list[GrantLink], budget: Amounts | None) -> None:
        for position, (link, tally) in enumerate(
            zip(links, self.tallies_of(links), strict=True), 1
        ):
            uses, limits = link.claims["uses"], link.claims["budget"] or {}
            require(uses is None or tally.uses < uses, "grant_used_up", position=position)
            for name, limit in limits.items() if budget is not None else ():
                wanted = tally.spent.get(name, 0) + (budget or {}).get(name, 0)
                require(wanted <= limit, "over_budget", position=position)

    def use(self, links: list[GrantLink]) -> list[Tally]:
        tallies = self.tallies_of(links)
        for tally in tallies:
            tally.uses += 1
        return tallies

    def admit(self, request: Request, capability: str, resource: str) -> bytes:
        proof, links = check_request(self.host.now, request, capability, resource, self.verify)
        require(proof.id not in self.seen, "replayed")
        self.check_room(links, None)
        self.use(links)
        self.seen.add(proof.id)
        self.host.report("request_admitted", caller={"proof": proof.id, "grant": summary(links)})
        return proof.id

    def receive(self, bond: Bond, kind: int, reader: Reader) -> None:
        sender = bond.contact.pin.root
        if kind == 0:
            nonce, ends_at, grant = reader.take(16), reader.u64(), reader.text()
            reader.end()
            require(bond.permissions.tasks, "not_permitted")
            return self._hold(sender, nonce, ends_at, grant)
        if kind == 3:
            links = self.verify(reader.text())
            require(self.all[self.named(links)].peer == sender, "wrong_holder")
            return self.revoked.add(links[-1].name)
        name, link = reader.take(16), reader.take(32 if kind == 1 else 0)
        reader.end()
        known = self.all.get(name)
        if not known or known.state != "live" or sender not in (known.peer, known.principal):
            return self.send(sender if kind == 1 else None, delegation(2, name))
        if kind == 2:
            self._end(known)
        elif link == sha256(known.text.encode()):
            self._sign(known)
        else:
            self.send(sender, known.message())

    def _hold(self, sender: Root, nonce: bytes, ends_at: int, grant: str) -> None:
        link, *more = read_grant(grant)
        require(not more, "grant_too_deep")
        require(link.claims["sub"] == sender, "wrong_principal")
        require(link.claims["cnf"] == self.host.chain.leaf.key, "wrong_holder")
        offer = GrantOffer({"type": "this_agent"}, link.scope)
        self.all[grant_id(sender, nonce)] = Grant(sender, nonce, offer, ends_at, "live", grant)
        self._changed()

    def _holder(self, grant: Grant) -> bytes:
        if grant.peer:
            require(grant.peer in self.agreements.contacts, "unknown_peer")
            return self.agreements.contacts[grant.peer].pin.leaf_key
        key = grant.offer.holder.get("key")
        return key if isinstance(key, bytes) else self.host.chain.leaf.key

    def _sign(self, grant: Grant) -> None:
        host, offer = self.host, grant.offer
        lifetime, jti = (
            min(offer.lifetime, grant.ends_at - host.now),
            host.random.draw("document", 16),
        )
        grant.text = sign_grant(
            host.now, jti, host.key, grant.principal, self._holder(grant), offer.scope, lifetime
        )
        grant.state = "live"
        self.send(grant.peer, grant.message())
        self._changed()

    def _declined(self, grant: Grant, _: str) -> None:
        grant.state = "declined"
        self._changed()

    def _end(self, grant: Grant) -> None:
        grant.state = "revoked"
        self._changed()

    def send(self, peer: Root | None, content: bytes) -> None:
        if bond := peer and self.agreements.bond(peer):
            bond.queue(content)

    def _changed(self) -> None:
        self.host.report("grant_changed")
