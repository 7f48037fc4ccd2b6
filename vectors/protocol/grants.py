"""grants.md: scopes and links."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from .canonical import Value
from .codec import HOUR, SECOND
from .documents import (
    Document,
    Form,
    array,
    hexadecimal,
    integer,
    jwk,
    members,
    read_jwk,
    root_id,
    sign_document,
    string,
    thumbprint,
    trimmed,
)
from .errors import at_position, require
from .guards import check_path, covered
from .identity import Root
from .publications import Publication, PublishedKey, check_lifetime, dates, is_early, is_over
from .store import Random
from .suite import public_key

GRANT = "handfast-grant+jws"
SUBGRANT = "handfast-subgrant+jws"
AMOUNTS = "tokens", "cost", "duration_ms"

Amounts = dict[str, int]


def amounts(value: Value) -> Amounts:
    members(value, {f"{name}?": integer for name in AMOUNTS})
    return dict(value)


def _holder(value: Value) -> Value:
    return members(value, {"jwk": read_jwk})["jwk"]


_COMMON: dict[str, Form] = {
    "sub": root_id,
    "cnf": _holder,
    "iat": integer,
    "exp": integer,
    "jti": hexadecimal(16),
    "budget?": amounts,
    "uses?": integer,
}
_FIRST = _COMMON | {"capabilities": array(string), "resources": array(string), "passes?": integer}
_LATER = _COMMON | {
    "capabilities?": array(string),
    "resources?": array(string),
    "parent": hexadecimal(32),
}


@dataclass(frozen=True)
class Scope:
    capabilities: Sequence[str] = ()
    resources: Sequence[str] = ()
    budget: Amounts = field(default_factory=dict)
    uses: int | None = None

    def check(self) -> None:
        require(len(self.capabilities) <= 32 and len(self.resources) <= 32, "invalid_scope")
        for capability in self.capabilities:
            require(re.fullmatch("[a-z0-9._:-]{1,64}", capability), "invalid_scope")
        for resource in self.resources:
            check_path(resource)

    def narrowed(self, claims: dict[str, Value]) -> "Scope":
        given = {name: claims[name] for name in vars(self) if name in claims}
        return Scope(**vars(self) | given | {"budget": self.budget | claims.get("budget", {})})

    def within(self, other: "Scope") -> bool:
        """For a scope that has inherited from `other`, and so limits all that it limits."""
        return (
            set(self.capabilities) <= set(other.capabilities)
            and all(covered(resource, other.resources) for resource in self.resources)
            and all(self.budget[name] <= limit for name, limit in other.budget.items())
            and (other.uses is None or (self.uses or 0) <= other.uses)
        )


@dataclass(frozen=True)
class Narrowing:
    capabilities: Sequence[str] | None = None
    resources: Sequence[str] | None = None
    budget: Amounts = field(default_factory=dict)
    uses: int | None = None
    lifetime: int | None = None


@dataclass(frozen=True)
class GrantLink:
    name: bytes
    claims: dict[str, Value]
    scope: Scope


def issue_grant(
    now: int, seed: bytes, key: bytes, principal: Root, holder: bytes, scope: Scope, lifetime: int
) -> str:
    return sign_grant(
        now, Random(seed).draw("document", 16), key, principal, holder, scope, lifetime
    )


def sign_grant(
    now: int,
    jti: bytes,
    key: bytes,
    principal: Root,
    holder: bytes,
    scope: Scope,
    lifetime: int,
    **more: int,
) -> str:
    claims = _claims(jti, principal, holder, scope) | dates(now, lifetime) | more
    grant = sign_document(key, GRANT, claims, kid=thumbprint(public_key(key)))
    read_grant(grant)
    return grant


def attenuate_grant(
    now: int, seed: bytes, key: bytes, grant: str, holder: bytes, narrowing: Narrowing
) -> str:
    return attenuate(now, Random(seed).draw("document", 16), key, grant, holder, narrowing)


def attenuate(
    now: int, jti: bytes, key: bytes, grant: str, holder: bytes, narrowing: Narrowing
) -> str:
    links = read_grant(trimmed(grant))
    parent = links[-1].claims
    require(not is_over(now, parent), "grant_expired", position=len(links))
    require(public_key(key) == parent["cnf"], "wrong_holder")
    claims = _claims(jti, parent["sub"], holder, narrowing) | {"parent": links[-1].name.hex()}
    claims |= dates(now, HOUR if narrowing.lifetime is None else narrowing.lifetime)
    if narrowing.lifetime is None:
        claims["exp"] = min(claims["exp"], parent["exp"])
    longer = f"{trimmed(grant)}~{sign_document(key, SUBGRANT, claims)}"
    read_grant(longer)
    return longer


def read_grant(
    grant: str, principal: Root | None = None, keys: dict[str, PublishedKey] | None = None
) -> list[GrantLink]:
    require(len(grant.encode()) <= 16384, "too_large")
    require(grant.count("~") < 8, "grant_too_deep")
    links: list[GrantLink] = []
    for position, text in enumerate(grant.split("~"), 1):
        with at_position(position):
            parent = links[-1] if links else None
            document = Document.read(text, SUBGRANT if parent else GRANT)
            claims = _later(document, parent) if parent else _first(document, keys)
            principal = principal or claims["sub"]
            require(claims["sub"] == principal, "wrong_principal")
            require(not parent or claims["parent"] == parent.name, "wrong_parent")
            passes = links[0].claims["passes"] if links else None
            require(passes is None or len(links) <= passes, "grant_too_deep")
            scope = (parent.scope if parent else Scope()).narrowed(document.claims)
            scope.check()
            check_lifetime(claims)
            if parent:
                sooner = claims["exp"] <= parent.claims["exp"]
                require(scope.within(parent.scope) and sooner, "grant_widened")
            links.append(GrantLink(document.digest(), claims, scope))
    return links


def verify_grant(now: int, publication: Publication, grant: str) -> list[GrantLink]:
    publication.check_fresh(now)
    links = read_grant(trimmed(grant), publication.chain.root, publication.keys)
    retires_at = publication.keys[links[0].claims["kid"]].retires_at
    require(retires_at is None or now < retires_at, "key_retired", position=1)
    check_links(now, links, publication.listed["revoked"])
    return links


def check_links(now: int, links: list[GrantLink], revoked: Container[bytes]) -> None:
    for position, link in enumerate(links, 1):
        with at_position(position):
            require(link.name not in revoked, "grant_revoked")
            require(not is_early(now, link.claims), "grant_not_yet_valid")
            require(not is_over(now, link.claims), "grant_expired")


def summary(links: list[GrantLink]) -> dict[str, object]:
    last = links[-1]
    return {
        "principal": last.claims["sub"],
        "holder": last.claims["cnf"],
        "scope": last.scope,
        "expires_at": last.claims["exp"] * SECOND,
        "links": [link.name for link in links],
    }


def _claims(
    jti: bytes, principal: Root, holder: bytes, limits: Scope | Narrowing
) -> dict[str, Value]:
    given = {name: getattr(limits, name) for name in vars(Scope())}
    return {
        "sub": str(principal),
        "cnf": {"jwk": jwk(holder)},
        "jti": jti.hex(),
        **{name: value for name, value in given.items() if value not in (None, {})},
    }


def _first(document: Document, keys: dict[str, PublishedKey] | None) -> dict[str, Value]:
    def known_key(found: dict[str, Value]) -> None:
        require(keys is None or found["kid"] in keys, "unknown_key")

    claims = document.members(_FIRST, known_key, kid=string)
    if keys:
        document.verify(keys[claims["kid"]].key)
    return claims


def _later(document: Document, parent: GrantLink) -> dict[str, Value]:
    claims = document.members(_LATER)
    document.verify(parent.claims["cnf"])
    return claims
