"""grants.md, "In the agent": the life of the grants that an agent issued, or holds."""

from collections.abc import Callable, Iterator
from functools import partial

from .agreement import Agreement
from .agreements import Agreements
from .bond import Bond
from .codec import DAY, HOUR, MINUTE, SECOND, Reader, text
from .documents import trimmed
from .errors import Refused, require
from .grants import AMOUNTS, Amounts, GrantLink, read_grant, sign_grant
from .guards import covered
from .host import Expiry
from .identity import Root
from .issuer import Grant, GrantOffer, Issuer, Tally, delegation
from .suite import sha256


def shown_budget(budget: Amounts) -> str:
    tokens, cost, duration = (_limit(budget.get(name)) for name in AMOUNTS)
    return f"tokens {tokens}, cost {cost}, milliseconds {duration}"


def _limit(amount: int | None) -> str:
    return "unlimited" if amount is None else str(amount)


class Grants:
    stop_tasks: Callable[[Grant, bytes | None, str], None]
    in_use: Callable[[bytes], Grant | None]

    def __init__(self, agreements: Agreements) -> None:
        self.agreements, self.gate, self.host = agreements, agreements.gate, agreements.gate.host
        self.all: dict[bytes, Grant] = {}
        self.issuer = Issuer(self.host, self.all)
        self.acting: bytes | None = None
        agreements.confinement = self

    def find(self, name: bytes) -> Grant:
        require(name in self.all, "unknown_grant")
        return self.all[name]

    def issue(self, offer: GrantOffer) -> bytes:
        host, scope = self.host, offer.scope
        scope.check()
        require(SECOND <= offer.lifetime <= HOUR, "grant_lifetime")
        require(
            SECOND <= offer.refreshable_for <= 90 * DAY and offer.passes <= 7, "invalid_argument"
        )
        grant = Grant(host.chain.root, b"", offer, host.now + offer.refreshable_for, Tally())
        if grant.peer:
            bond = self.agreements.live(grant.peer)
            require("task/1" in bond.profiles, "no_common_profile")
            require(bond.permissions.tasks, "not_permitted")
        self._check_room(grant.principal, 2048)
        grant.nonce = host.random.draw("document", 16)
        self._ask(grant)
        self.all[grant.id] = grant
        self._changed()
        return grant.id

    def _ask(self, grant: Grant) -> None:
        offer, scope = grant.offer, grant.offer.scope
        holders = {"contact": str(grant.peer), "key": f"key {self._holder(grant).hex()}"}
        details = {
            "holder": holders.get(str(offer.holder["type"]), "this agent"),
            "capabilities": list(scope.capabilities),
            "resources": list(scope.resources),
            "budget": shown_budget(scope.budget),
            "uses": _limit(scope.uses),
            "until": grant.ends_at,
            **({"passes": offer.passes} if offer.passes else {}),
        }
        approved, declined = partial(self._approved, grant), partial(self._declined, grant)
        ends = partial(int, grant.ends_at)
        grant.item = self.gate.ask("grant", details, approved, declined, ends, grant.peer)

    def refresh(self, name: bytes, current: str) -> None:
        grant = self._live(name)
        require(trimmed(current) == grant.text, "grant_replaced")
        if grant.tally:
            self._refresh(grant)
        else:
            self.send(grant.peer, delegation(1, name + grant.name))

    def text_for(self, holder: Root, name: bytes) -> str:
        """delegating.md: the text that an order means by a grant's id."""
        require(self.find(name).tally and self.all[name].peer == holder, "unknown_grant")
        grant = self._live(name)
        try:
            self.issuer.verify(grant.text)
        except Refused:
            self._refresh(grant)
        return grant.text

    def revoke(self, grant: Grant, tell: bool = True) -> None:
        if grant.state == "live" and tell:
            self.send(grant.peer, delegation(2, grant.id))
        if grant.state not in ("revoked", "declined"):
            self._log("revocation", grant)
            self._revoke_link(grant, grant.name, grant.expires_at)
            self._end(grant, "revoked")
            self.stop_tasks(grant, None, "grant_revoked")
        for context, version in sorted(grant.approvals):
            if agreement := self.agreements.all.get(context):
                agreement.take_back(version)
        grant.approvals = []

    def revoke_attenuated(self, attenuated: str) -> None:
        links = read_grant(trimmed(attenuated))
        principal = links[0].claims["sub"]
        if principal == self.host.chain.root:
            if issued := self.issuer.current(self.issuer.read(attenuated)) or self.in_use(
                links[0].name
            ):
                self._revoke_subtree(issued, links)
        else:
            self.agreements.live(principal).queue(delegation(3, text(trimmed(attenuated))))

    def act_under(self, name: bytes) -> None:
        grant = self._live(name)
        require(grant.tally, "wrong_principal")
        require(grant.offer.holder["type"] == "this_agent", "wrong_holder")
        require(self.acting in (None, name), "not_granted")
        self.acting = name

    def leave(self) -> bytes:
        require(self.acting, "unknown_grant")
        details = {"grant": (self.acting or b"").hex()}
        return self.gate.ask("leave_grant", details, partial(self._leave, self.acting)).id

    def check_consent(self) -> None:
        if self.acting:
            require(self.acting in self.all, "grant_expired")
            grant = self._live(self.acting)
            scope, tally = grant.offer.scope, grant.tally or Tally()
            allowed = "approve" in scope.capabilities and covered("consent", scope.resources)
            require(allowed, "not_granted")
            require(scope.uses is None or tally.uses < scope.uses, "grant_used_up")

    def take_use(self) -> None:
        if self.acting and (tally := self.all[self.acting].tally):
            tally.uses += 1

    def count_approval(self, agreement: Agreement) -> None:
        self.take_use()
        if self.acting:
            self.all[self.acting].approvals += [(agreement.terms.context, agreement.terms.version)]

    def expiries(self) -> Iterator[Expiry]:
        for grant in self.all.values():
            if grant.state == "live":
                yield grant.ends_at, partial(self._ended, grant)

    def end_bond(self, peer: Root) -> None:
        for _, grant in sorted(self.all.items()):
            if grant.peer == peer and grant.state != "ended":
                self.revoke(grant, tell=False)

    def turn_off(self, peer: Root) -> None:
        for _, grant in sorted(self.all.items()):
            if grant.peer == peer and grant.state in ("awaiting_approval", "live"):
                self.revoke(grant)

    def not_taken(self, content: bytes) -> None:
        for grant in self.all.values():
            if grant.tally and grant.state == "live" and grant.message() == content:
                self.revoke(grant, tell=False)

    def new_leaf(self, peer: Root | None) -> None:
        """This agent's leaf has changed, or that of a contact."""
        if not peer:
            self.issuer.start_keys()
            self.issuer.drop_wrong_floor()
        for _, grant in sorted(self.all.items()):
            if grant.tally and grant.state == "live" and peer in (None, grant.peer):
                self._sign_again(grant)

    def cut_timers(self) -> None:
        """proofs.md: the floor keeps no wrong time. Nor does a grant's end, by catching-up.md."""
        for name, grant in sorted(self.all.items()):
            if grant.is_end_untold and grant.ends_at > self.host.now + DAY:
                grant.is_end_untold = False
                self.send(grant.peer, delegation(2, name))
        if not self.host.is_valid:
            return
        wrong = self.issuer.drop_wrong_floor()
        for _, grant in sorted(self.all.items()):
            early = grant.expires_at > self.host.now + grant.offer.lifetime + MINUTE
            if grant.tally and grant.state == "live" and (wrong or early):
                self._sign_again(grant)

    def _sign_again(self, grant: Grant) -> None:
        try:
            self._sign(grant)
        except Refused:
            self.revoke(grant)

    def say_again(self, peer: Root) -> None:
        for name, grant in sorted(self.all.items()):
            if grant.peer != peer or not grant.text or self.host.now >= grant.ends_at:
                continue
            if grant.state != "live":
                self.send(peer, delegation(2, name))
            else:
                self.send(
                    peer, grant.message() if grant.tally else delegation(1, name + sha256(b""))
                )

    def restored(self) -> None:
        for _, grant in sorted(self.all.items()):
            if grant.tally and grant.state != "ended":
                self.revoke(grant)
        self.issuer.rotate(0)

    def receive(self, bond: Bond, kind: int, reader: Reader) -> None:
        sender = bond.contact.pin.root
        if kind == 0:
            nonce, ends_at, grant = reader.take(16), reader.u64(), reader.text()
            reader.end()
            require(bond.permissions.tasks, "not_permitted")
            return self._hold(sender, nonce, ends_at, grant)
        if kind == 3:
            grant = reader.text()
            reader.end()
            links = self.issuer.read(grant)
            if issued := self.issuer.current(links) or self.in_use(links[0].name):
                require(issued.peer == sender, "unknown_grant")
                self._revoke_subtree(issued, links)
            return
        name, link = reader.take(16), reader.take(32 if kind == 1 else 0)
        reader.end()
        known = self.all.get(name)
        if kind == 2:
            require(self.find(name).peer == sender, "unknown_grant")
            if self.all[name].state != "ended" and self.host.now < self.all[name].ends_at:
                self.revoke(self.all[name], tell=False)
        elif not (known and known.tally and known.state == "live" and known.peer == sender):
            self.send(sender, delegation(2, name))
        elif link == known.name:
            self._refresh(known)
        else:
            self.send(sender, known.message())

    def send(self, peer: Root | None, content: bytes) -> None:
        if bond := peer and self.agreements.bond(peer):
            bond.queue(content)

    def _live(self, name: bytes) -> Grant:
        grant = self.find(name)
        require(grant.state != "ended", "grant_expired")
        require(grant.state != "revoked", "grant_revoked")
        require(grant.state == "live", "not_granted")
        return grant

    def _leave(self, name: bytes | None) -> None:
        require(self.acting == name, "item_closed")
        self.acting = None

    def _hold(self, sender: Root, nonce: bytes, ends_at: int, signed: str) -> None:
        link, *more = read_grant(signed)
        require(not more, "grant_too_deep")
        require(link.claims["sub"] == sender, "wrong_principal")
        require(link.claims["cnf"] == self.host.chain.leaf.key, "wrong_holder")
        offer = GrantOffer({"type": "this_agent"}, link.scope)
        grant = Grant(sender, nonce, offer, ends_at, None, "live", signed)
        grant.expires_at = link.claims["exp"] * SECOND
        known = self.all.get(grant.id)
        if known and (known.state != "live" or known.text == signed):
            return
        if not known:
            self._check_room(sender, 64)
        self.all[grant.id] = grant
        self._log("grant", grant)
        self._changed()

    def _check_room(self, principal: Root, limit: int) -> None:
        ends = [
            grant.over_at or grant.ends_at
            for grant in self.all.values()
            if grant.principal == principal
        ]
        require(sum(self.host.now < end + DAY for end in ends) < limit, "table_full")

    def _holder(self, grant: Grant) -> bytes:
        if grant.peer:
            return self.agreements.contacts[grant.peer].pin.leaf_key
        key = grant.offer.holder.get("key")
        return key if isinstance(key, bytes) else self.host.chain.leaf.key

    def _approved(self, grant: Grant) -> None:
        try:
            self._sign(grant)
        except Refused:
            self._end(grant, "declined")
            raise

    def _refresh(self, grant: Grant) -> None:
        everyones = sum(len(other.revoked) for other in self.all.values())
        require(len(grant.revoked) < 16 and everyones < 6144, "rate_limited")
        self._sign(grant)

    def _sign(self, grant: Grant) -> None:
        host, offer = self.host, grant.offer
        host.chain.pin.check_dates(host.now)
        lifetime = min(offer.lifetime, max(0, grant.ends_at - host.now))
        jti, key, holder = host.random.draw("document", 16), self.issuer.key, self._holder(grant)
        signed = sign_grant(
            host.now, jti, key, grant.principal, holder, offer.scope, lifetime, passes=offer.passes
        )
        self._revoke_link(grant, grant.name, grant.expires_at)
        grant.state, grant.text, grant.later, grant.judged_at = "live", signed, {}, 0
        grant.expires_at = (host.now // SECOND + lifetime // SECOND) * SECOND
        self._log("grant", grant)
        self.send(grant.peer, grant.message())
        self._changed()

    def _revoke_link(self, grant: Grant, name: bytes, expires_at: int) -> None:
        if grant.tally and self.host.now < expires_at:
            grant.revoked[name] = expires_at

    def _revoke_subtree(self, grant: Grant, links: list[GrantLink]) -> None:
        last = links[-1]
        if last.name in grant.revoked:
            return
        if len(links) == 1 or len(grant.revoked) >= 16:
            return self.revoke(grant)
        self._revoke_link(grant, last.name, last.claims["exp"] * SECOND)
        self._log("revocation", grant, last.name)
        self.stop_tasks(grant, last.name, "grant_revoked")

    def _ended(self, grant: Grant) -> None:
        grant.is_end_untold = True
        self._end(grant, "ended")
        self.stop_tasks(grant, None, "grant_expired")

    def _declined(self, grant: Grant, _: str) -> None:
        self._end(grant, "declined")

    def _end(self, grant: Grant, state: str) -> None:
        grant.state, grant.over_at = state, min(self.host.now, grant.ends_at)
        self.gate.withdraw(grant.item)
        self._changed()

    def _log(self, act: str, grant: Grant, link: bytes | None = None) -> None:
        name = link or (grant.name if grant.state == "live" else sha256(grant.id))
        self.host.log(act, grant=name, **({"peer": grant.peer} if grant.peer else {}))

    def _changed(self) -> None:
        self.host.report("grant_changed")
