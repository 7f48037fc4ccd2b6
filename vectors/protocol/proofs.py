"""proofs.md: request proofs, and a verifier with no store."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import quote, unquote

from .canonical import Value, read_saved
from .codec import SECOND
from .documents import (
    Document,
    Form,
    base64url,
    integer,
    jwk,
    read_jwk,
    sign_document,
    string,
    trimmed,
)
from .errors import Refused, require
from .grants import GrantLink, summary, verify_grant
from .guards import check_path, covered
from .identity import Root
from .publications import Publication
from .store import Random
from .suite import public_key, sha256

PROOF = "dpop+jwt"
IDENTITIES = [
    "actas",
    "actor",
    "agentid",
    "caller",
    "callerid",
    "forwardeduser",
    "onbehalfof",
    "principal",
    "principalid",
    "remoteuser",
    "sub",
    "userid",
]

_BOUND = "htm", "htu", "qh", "bh", "ath"
_KEY_EXTRAS = "alg", "ext", "key_ops", "kid", "use"
_CLAIMS: dict[str, Form] = {
    "iat": integer,
    **dict.fromkeys(["jti", "htm", "htu", "bh?", "qh?", "ath?"], string),
}


@dataclass(frozen=True)
class Header:
    name: str
    value: str


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    headers: Sequence[Header] = ()
    body: bytes = b""

    def values(self, name: str) -> list[str]:
        return [header.value for header in self.headers if header.name.lower() == name]

    def checked(self) -> "Request":
        """Checks 1 and 2. The result has the URL as it is sent."""
        require(re.fullmatch("[A-Z]{1,32}", self.method), "invalid_argument")
        url = as_sent(self.url)
        for header in self.headers:
            plain = re.sub("[^A-Za-z0-9]", "", header.name).lower().removeprefix("x")
            require(plain not in IDENTITIES, "identity_asserted")
        return replace(self, url=url)

    def bound(self, grant: str | None) -> dict[str, str]:
        url, mark, query = self.url.partition("?")
        hashed = {"bh": self.body}
        hashed |= {"qh": query.encode()} if mark else {}
        hashed |= {"ath": grant.encode()} if grant is not None else {}
        return {"htm": self.method, "htu": url} | {
            k: base64url(sha256(v)) for k, v in hashed.items()
        }


@dataclass(frozen=True)
class RequestProof:
    key: bytes
    id: bytes
    remember_until: int
    grant: str | None


def as_sent(url: str) -> str:
    unsafe = re.search(r"[\\\0-\x1f\x7f-\x9f]", url)
    parts = re.match(r"(?ai:(https?))://([^/?#]*)([^?#]*)\??([^#]*)", url)
    if unsafe or not parts or len(url.encode()) > 8192:
        raise Refused("invalid_argument")
    scheme, path, query = parts[1].lower(), _respelt(parts[3], "'"), _respelt(parts[4], "?")
    host = parts[2].removesuffix(":443" if scheme == "https" else ":80")
    require(re.fullmatch(r"[-A-Za-z0-9._:\[\]]+", host), "invalid_argument")
    require(not {".", ".."} & set(path.split("/")), "invalid_argument")
    return f"{scheme}://{host.lower()}{path or '/'}{query and '?'}{query}"


def prove_request(
    now: int, seed: bytes, key: bytes, grant: str | None, request: Request
) -> Request:
    return prove(now, Random(seed).draw("document", 16), key, grant, request)


def prove(now: int, jti: bytes, key: bytes, grant: str | None, request: Request) -> Request:
    request = request.checked()
    require(not request.values("dpop") and not request.values("authorization"), "invalid_argument")
    headers = list(request.headers)
    if grant is not None:
        grant = trimmed(grant)
        require(re.fullmatch("[!-~]{1,16384}", grant), "invalid_argument")
        headers.append(Header("Authorization", f"DPoP {grant}"))
    claims = {"jti": jti.hex(), "iat": now // SECOND}
    proof = sign_document(key, PROOF, claims | request.bound(grant), jwk=jwk(public_key(key)))
    return replace(request, headers=[*headers, Header("DPoP", proof)])


def verify_request(now: int, request: Request) -> RequestProof:
    request = request.checked()
    proofs, grants = request.values("dpop"), request.values("authorization")
    require(len(proofs) == 1 and len(grants) <= 1, "proof_required")
    require(all(value[:5].lower() == "dpop " for value in grants), "proof_required")
    grant = grants[0][5:] if grants else None
    require(len(proofs[0].encode()) <= 16384, "too_large")
    document = Document.read(proofs[0], PROOF, reader=read_saved)

    def anonymous(found: dict[str, Value]) -> None:
        require(16 <= len(found["jti"].encode()) <= 64, "malformed")
        require(not document.claims.keys() & {"sub", "iss"}, "identity_asserted")

    claims = document.members(_CLAIMS, anonymous, jwk=_stock_key, **{"kid?": string})
    document.verify(claims["jwk"])
    bound = request.bound(grant)
    try:
        claims["htu"] = as_sent(claims["htu"])
    except Refused:
        raise Refused("proof_mismatch") from None
    if claims["bh"] is None and not request.body:
        claims |= {name: bound.get(name) for name in ("bh", "qh") if claims[name] is None}
    require(all(claims[name] == bound.get(name) for name in _BOUND), "proof_mismatch")
    require(abs(claims["iat"] - now // SECOND) <= 60, "proof_expired")
    proof_id = sha256(claims["jwk"] + claims["jti"].encode())[:16]
    return RequestProof(claims["jwk"], proof_id, (claims["iat"] + 61) * SECOND, grant)


def check_request(
    now: int,
    request: Request,
    capability: str,
    resource: str,
    verify: Callable[[str], list[GrantLink]],
) -> tuple[RequestProof, list[GrantLink]]:
    """Checks 1 to 5 of authorising."""
    check_path(resource)
    proof = verify_request(now, request)
    require(proof.grant is not None, "proof_required")
    links = verify(str(proof.grant))
    scope = links[-1].scope
    require(proof.key == links[-1].claims["cnf"], "wrong_holder")
    require(capability in scope.capabilities and covered(resource, scope.resources), "not_granted")
    return proof, links


class GrantVerifier:
    """It forgets no id, so its floor never rises."""

    def __init__(self, now: int, principal: Root, key_set: str, revocations: str) -> None:
        self.publication = Publication.accept(now, principal, key_set, revocations)
        self.floor = now // SECOND
        self.seen: set[bytes] = set()

    def update(self, now: int, key_set: str, revocations: str) -> None:
        later = Publication.accept(now, self.publication.chain.root, key_set, revocations)
        self.publication.check_successor(later)
        self.publication = later

    def verify(self, now: int, grant: str) -> dict[str, object]:
        return summary(verify_grant(now, self.publication, grant))

    def authorize(
        self, now: int, request: Request, capability: str, resource: str
    ) -> dict[str, object]:
        if self.floor + 60 > now // SECOND + 180:
            self.floor = now // SECOND
        verify = partial(verify_grant, now, self.publication)
        proof, links = check_request(now, request, capability, resource, verify)
        require(proof.id not in self.seen, "replayed")
        require(proof.remember_until // SECOND - 61 >= self.floor, "proof_expired")
        require(links[-1].scope.uses is None, "uses_not_counted")
        self.seen.add(proof.id)
        return {"proof": proof.id, "grant": summary(links)}


def _stock_key(value: Value) -> bytes:
    require(isinstance(value, dict), "malformed")
    return read_jwk({name: part for name, part in value.items() if name not in _KEY_EXTRAS})


def _respelt(part: str, either_way: str) -> str:
    def spell(found: re.Match[str]) -> str:
        if not found[1]:
            return quote(found[0], safe="!$&()*+,;=:@/" + either_way)
        return quote(unquote(found[0], "latin-1"), safe="", encoding="latin-1")

    return re.sub("(%[0-9A-Fa-f]{2})|.", spell, part)
