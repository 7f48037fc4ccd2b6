"""grants.md, "In the agent": signing keys, and verifying against the agent's own state."""

from dataclasses import dataclass, field

from .codec import DAY, HOUR, MINUTE, SECOND, text, u64
from .documents import thumbprint, trimmed
from .errors import Refused, at_position, require
from .frames import Content
from .gate import Item
from .grants import Amounts, GrantLink, Scope, check_links, read_grant, summary
from .host import Fields, Host
from .identity import Root
from .proofs import Request, check_request
from .publications import Listing, PublishedKey, is_over, sign_publication
from .suite import public_key, sha256


def delegation(kind: int, fields: bytes) -> bytes:
    return bytes([Content.DELEGATION, kind]) + fields


@dataclass(frozen=True)
class GrantOffer:
    holder: Fields
    scope: Scope
    lifetime: int = HOUR
    refreshable_for: int = DAY
    passes: int = 0


@dataclass
class Tally:
    uses: int = 0
    spent: Amounts = field(default_factory=dict)


@dataclass(eq=False)
class Grant:
    principal: Root
    nonce: bytes
    offer: GrantOffer
    ends_at: int
    tally: Tally | None
    """Only the issuer counts."""
    state: str = "awaiting_approval"
    text: str = ""
    expires_at: int = 0
    item: Item | None = None
    over_at: int = 0
    is_end_untold: bool = False
    """This side's clock ended it, and the contact's may not have."""
    judged_at: int = 0
    later: dict[bytes, Tally] = field(default_factory=dict)
    revoked: dict[bytes, int] = field(default_factory=dict)
    """The names of its revoked links, and when each expires."""
    approvals: list[tuple[str, int]] = field(default_factory=list)

    @property
    def id(self) -> bytes:
        return sha256(b"handfast/1 grant" + self.principal.key + self.nonce)[:16]

    @property
    def name(self) -> bytes:
        return sha256(self.text.encode())

    @property
    def peer(self) -> Root | None:
        """The other side, if it is a contact."""
        peer = self.offer.holder.get("peer") if self.tally else self.principal
        return peer if isinstance(peer, Root) else None

    def status(self) -> Fields:
        tally, limited = self.tally, self.offer.scope.budget
        return {
            "id": self.id,
            "principal": self.principal,
            "holder": self.offer.holder,
            "state": self.state,
            "scope": self.offer.scope,
            "grant": self.text if self.state == "live" else None,
            **({"expires_at": self.expires_at} if self.state == "live" else {}),
            "ends_at": self.ends_at,
            "uses": tally.uses if tally else None,
            "spent": {n: used for n, used in tally.spent.items() if n in limited} if tally else {},
        }

    def message(self) -> bytes:
        return delegation(0, self.nonce + u64(self.ends_at) + text(self.text))


class Issuer:
    def __init__(self, host: Host, grants: dict[bytes, Grant]) -> None:
        self.host, self.grants = host, grants
        self.sequence = self.floor = 0
        self.seen: dict[bytes, int] = {}
        self.start_keys()

    def start_keys(self) -> None:
        self.key = self.host.key
        self.retiring: list[PublishedKey] = []

    @property
    def keys(self) -> list[PublishedKey]:
        return [PublishedKey(public_key(self.key)), *self.retiring]

    def rotate(self, overlap: int) -> None:
        require(overlap <= HOUR, "invalid_argument")
        now = self.host.now
        end = now + overlap - (now + overlap) % SECOND
        retiring = [PublishedKey(k.key, min(k.retires_at or end, end)) for k in self.keys]
        retiring = [key for key in retiring if now < (key.retires_at or 0)]
        require(len(retiring) < 8, "table_full")
        self.key, self.retiring = self.host.random.draw("key", 32), retiring

    def expire(self) -> None:
        now = self.host.now
        self.retiring = [key for key in self.retiring if now < (key.retires_at or 0)]
        for grant in self.grants.values():
            grant.revoked = {name: end for name, end in grant.revoked.items() if now < end}

    def drop_wrong_floor(self) -> bool:
        if wrong := self.floor > self.host.now + 3 * MINUTE:
            self.floor = 0
        return wrong

    def _forget_proofs(self) -> None:
        for proof, until in list(self.seen.items()):
            if self.host.now >= until:
                self.floor = max(self.floor, until)
                del self.seen[proof]

    def publish(self, max_age: int) -> dict[str, str]:
        host, sequence = self.host, max(self.host.now, self.sequence + 1)
        revoked = sorted(name for grant in self.grants.values() for name in grant.revoked)
        listing = Listing(self.keys, revoked, sequence, max_age)
        publication = sign_publication(host.now, host.chain, host.key, listing)
        self.sequence = sequence
        return publication

    def read(self, grant: str) -> list[GrantLink]:
        keys = {thumbprint(published.key): published for published in self.keys}
        return read_grant(trimmed(grant), self.host.chain.root, keys)

    def verify(self, grant: str) -> list[GrantLink]:
        self.host.chain.pin.check_dates(self.host.now)
        links = self.read(grant)
        issued = self.issued(links)
        now = max(self.host.now, issued.judged_at)
        if any(is_over(now, link.claims) for link in links):
            issued.judged_at = now
        check_links(now, links, issued.revoked)
        return links

    def current(self, links: list[GrantLink]) -> Grant | None:
        """The live grant whose text is the first link."""
        live = (grant for grant in self.grants.values() if grant.tally and grant.state == "live")
        return next((grant for grant in live if grant.name == links[0].name), None)

    def issued(self, links: list[GrantLink]) -> Grant:
        if not (grant := self.current(links)):
            raise Refused("grant_revoked", position=1)
        return grant

    def check_room(self, links: list[GrantLink], budget: Amounts | None) -> None:
        grant, counted = self.issued(links), self._counted(links)
        for position, (link, tally) in counted.items():
            with at_position(position):
                uses, limits = link.claims["uses"], link.claims["budget"] or {}
                require(uses is None or tally.uses < uses, "grant_used_up")
                for name, limit in limits.items() if budget is not None else ():
                    wanted = tally.spent.get(name, 0) + (budget or {}).get(name, 0)
                    require(wanted <= limit, "over_budget")
        later = {link.name for position, (link, _) in counted.items() if position > 1}
        require(len(grant.later.keys() | later) <= 256, "table_full")

    def use(self, links: list[GrantLink]) -> list[Tally]:
        counted = self._counted(links)
        for position, (link, tally) in counted.items():
            tally.uses += 1
            if position > 1:
                self.issued(links).later[link.name] = tally
        return [tally for _, tally in counted.values()]

    def admit(self, request: Request, capability: str, resource: str) -> bytes:
        proof, links = check_request(self.host.now, request, capability, resource, self.verify)
        require(proof.id not in self.seen, "replayed")
        require(proof.remember_until > self.floor, "proof_expired")
        self.check_room(links, None)
        self.use(links)
        self._forget_proofs()
        self.seen[proof.id] = proof.remember_until
        asked = {"capability": sha256(capability.encode()), "resource": sha256(resource.encode())}
        self.log_links("admission", links, **asked)
        self.host.report("request_admitted", caller={"proof": proof.id, "grant": summary(links)})
        return proof.id

    def log_links(self, act: str, links: list[GrantLink], **more: bytes) -> None:
        last = links[-1]
        self.host.log(act, grant=links[0].name, link=last.name, holder=last.claims["cnf"], **more)

    def _counted(self, links: list[GrantLink]) -> dict[int, tuple[GrantLink, Tally]]:
        """By position: the first link, and each that has limits of its own."""
        grant = self.issued(links)
        assert grant.tally
        return {1: (links[0], grant.tally)} | {
            position: (link, grant.later.get(link.name, Tally()))
            for position, link in enumerate(links[1:], 2)
            if link.claims["uses"] is not None or link.claims["budget"]
        }
