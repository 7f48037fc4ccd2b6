"""grants.md: issuing, attenuating, publishing and verifying. Alice is the principal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.codec import HOUR, MINUTE, SECOND
from vectors.protocol.documents import Document, jwk, thumbprint
from vectors.protocol.grants import GRANT, SUBGRANT, Narrowing, Scope, attenuate_grant, issue_grant
from vectors.protocol.publications import Listing, PublishedKey, sign_publication
from vectors.protocol.suite import public_key

from .forged import altered, format_faults, reheaded
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .script import START, Args, File, Rows, Script

SEED, NOW = secret("grant"), START // SECOND
RETIRING = secret("a key that is being retired")
SCOPE = Scope(["read", "run"], ["docs/plan", "src"], {"tokens": 1000, "cost": 50})
LISTING = Listing(
    [PublishedKey(ALICE.chain.leaf.key), PublishedKey(public_key(RETIRING), START + MINUTE + 999)],
    sequence=5,
)
ISSUE: Args = {
    "seed": SEED,
    "key": ALICE.key,
    "principal": ALICE.root,
    "holder": BOB.chain.leaf.key,
    "scope": SCOPE,
    "lifetime": 2 * MINUTE,
}
FIRST = issue_grant(START, **ISSUE)
ATTENUATE: Args = {
    "seed": SEED,
    "key": BOB.key,
    "grant": FIRST,
    "holder": CAROL.chain.leaf.key,
}
SECOND_LINK = attenuate_grant(START, narrowing=Narrowing(), **ATTENUATE).partition("~")[2]


def published(person: Person = ALICE, now: int = START, **changes: Any) -> dict[str, str]:
    texts = sign_publication(now, person.chain, person.key, replace(LISTING, **changes))
    return {"key_set": texts["key_set"], "revocations": texts["revocations"]}


def with_verifier() -> Script:
    s = Script()
    s.make("verifier", "grant_verifier.new", principal=ALICE.root, **published())
    return s


def files() -> Iterator[File[Script]]:
    file = File("grants", "Grants that Alice gives to Bob, and he passes on.", with_verifier())
    signing(file)
    reading(file)
    timing(file)
    yield file
    yield publications()


def signing(file: File[Script]) -> None:
    s = file.case("issued, narrowed and verified")
    s.now += 999
    grant = s.call("issue_grant", **ISSUE | {"lifetime": 2 * MINUTE + 999})
    s.call("grant_verifier.verify", "verifier", grant=f"\ufeff{grant}\r\n")
    narrowing = Narrowing(["read"], ["docs/plan/v2"], {"cost": 5, "duration_ms": 9}, 3, MINUTE)
    for limits in narrowing, Narrowing():
        longer = s.call("attenuate_grant", narrowing=limits, **ATTENUATE)
        s.call("grant_verifier.verify", "verifier", grant=longer)
    s.derived = {"kid": thumbprint(ALICE.chain.leaf.key), "claims": Document.read(grant).claims}
    file.case("an empty scope").call("issue_grant", **ISSUE | {"scope": Scope(), "lifetime": HOUR})

    s, grant = file.case("eight links and no more"), FIRST
    to_himself: Args = ATTENUATE | {"holder": BOB.chain.leaf.key, "narrowing": Narrowing()}
    for _ in range(7):
        grant = attenuate_grant(START, **to_himself | Args(grant=grant))
    s.call("grant_verifier.verify", "verifier", grant=grant)
    s.refuse("grant_too_deep", "grant_verifier.verify", "verifier", grant=grant + "~")

    issued: Rows = [
        ("under a second", "grant_lifetime", {"lifetime": 999}),
        ("over an hour", "grant_lifetime", {"lifetime": HOUR + SECOND}),
        ("a wildcard", "invalid_scope", {"scope": Scope(["*"], ["../a"])}),
        ("a parent directory", "unsafe_path", {"scope": Scope(["read"], ["../a"])}),
    ]
    for name, code, changes in issued:
        file.case(f"issuing: {name}").refuse(code, "issue_grant", **ISSUE | changes)
    attenuated: Rows = [
        ("by another key", "wrong_holder", {"key": MALLORY.key}),
        ("after the end", "grant_expired", {"now": START + 2 * MINUTE, "key": MALLORY.key}),
        ("for longer", "grant_widened", {"narrowing": Narrowing(lifetime=3 * MINUTE)}),
        ("to a new capability", "grant_widened", {"narrowing": Narrowing(["write"])}),
    ]
    for name, code, changes in attenuated:
        args = ATTENUATE | {"narrowing": Narrowing()} | changes
        file.case(f"attenuating: {name}").refuse(code, "attenuate_grant", **args)


def reading(file: File[Script]) -> None:
    def first(**claims: Any) -> str:
        return altered(FIRST, ALICE.key, **claims)

    def later(**claims: Any) -> str:
        return altered(SECOND_LINK, BOB.key, **claims)

    stranger = reheaded(first(unless=1), MALLORY.key, kid=thumbprint(MALLORY.chain.leaf.key))
    holder = jwk(BOB.chain.leaf.key)
    firsts = [
        *format_faults(FIRST, ALICE.key),
        ("a later link", "wrong_document_type", reheaded(FIRST, ALICE.key, typ=SUBGRANT)),
        ("no kid", "malformed", reheaded(FIRST, ALICE.key, kid=None)),
        ("no resources", "malformed", first(resources=None)),
        ("a holder on another curve", "malformed", first(cnf={"jwk": holder | {"crv": "X25519"}})),
        ("an unknown amount", "unknown_member", first(budget={"gas": 1})),
        ("a parent", "unknown_member", first(parent="00" * 32)),
        ("a key that is not published", "unknown_key", stranger),
        ("another principal", "wrong_principal", first(sub=str(BOB.root))),
        ("33 capabilities", "invalid_scope", first(capabilities=list(map(str, range(33))))),
        ("a capability in capitals", "invalid_scope", first(capabilities=["Read"])),
        ("an absolute path", "unsafe_path", first(resources=["/etc"])),
        ("no lifetime", "grant_lifetime", first(exp=NOW)),
        ("3,601 seconds", "grant_lifetime", first(exp=NOW + 3601)),
        ("dated 61 seconds ahead", "grant_not_yet_valid", first(iat=NOW + 61)),
    ]
    laters = [
        ("a first link", "wrong_document_type", reheaded(SECOND_LINK, BOB.key, typ=GRANT)),
        ("empty", "malformed", ""),
        ("a kid", "unknown_member", reheaded(SECOND_LINK, BOB.key, kid="a")),
        ("signed by its own holder", "bad_signature", altered(SECOND_LINK, CAROL.key)),
        ("another principal", "wrong_principal", later(sub=str(BOB.root), parent="00" * 32)),
        ("another parent", "wrong_parent", later(parent="00" * 32)),
        ("a path that climbs out", "unsafe_path", later(resources=["docs/plan/../keys"])),
        ("a new capability", "grant_widened", later(capabilities=["read", "approve"])),
        ("a longer name", "grant_widened", later(resources=["docs/plan-private"])),
        ("the directory above", "grant_widened", later(resources=["docs"])),
        ("a higher budget", "grant_widened", later(budget={"tokens": 1001})),
        ("a later end", "grant_widened", later(exp=NOW + 121)),
        ("already over", "grant_expired", later(iat=NOW - 1, exp=NOW)),
    ]
    for position, before, faults in (1, "", firsts), (2, FIRST + "~", laters):
        for name, code, link in faults:
            s = file.case(f"link {position}: {name}")
            s.refuse(code, "grant_verifier.verify", "verifier", grant=before + link)
            s.detailed(position=position)
    counted = first(uses=2)
    more = later(uses=3, parent=Document.read(counted).digest().hex())
    file.case("more uses").refuse(
        "grant_widened", "grant_verifier.verify", "verifier", grant=f"{counted}~{more}"
    )
    file.case("16,385 bytes").refuse(
        "too_large", "grant_verifier.verify", "verifier", grant="~" * 16385
    )


def timing(file: File[Script]) -> None:
    def edge(name: str, code: str, grant: str, end: int) -> None:
        s = file.case(name)
        s.call("grant_verifier.verify", "verifier", now=end - 1, grant=grant)
        s.refuse(code, "grant_verifier.verify", "verifier", now=end, grant=grant)

    edge("the grant ends", "grant_expired", FIRST, START + 2 * MINUTE)
    edge(
        "its key retires",
        "key_retired",
        issue_grant(START, **ISSUE | Args(key=RETIRING)),
        START + MINUTE,
    )
    lasting = altered(FIRST, ALICE.key, exp=NOW + 3600)
    edge("the list grows stale", "revocations_stale", lasting, START + 5 * MINUTE)
    ahead = altered(FIRST, ALICE.key, iat=NOW + 60)
    file.case("dated 60 seconds ahead").call("grant_verifier.verify", "verifier", grant=ahead)
    for position, link in enumerate([FIRST, SECOND_LINK], 1):
        s = file.case(f"link {position} is revoked")
        s.call(
            "grant_verifier.update",
            "verifier",
            **published(sequence=6, revoked=[Document.read(link).digest()]),
        )
        s.refuse(
            "grant_revoked", "grant_verifier.verify", "verifier", grant=f"{FIRST}~{SECOND_LINK}"
        )
        s.detailed(position=position)


def publications() -> File[Script]:
    file = File("publications", "Key sets and revocation lists.", with_verifier())
    good, newer = published(), ALICE.renewed()
    key_set, revocations = good.values()
    s = file.case("signed, and accepted again")
    s.call("sign_publication", chain=ALICE.chain, key=ALICE.key, listing=LISTING)
    s.call(
        "grant_verifier.update", "verifier", key_set=key_set + "\n", revocations=" " + revocations
    )
    s = file.case("a newer leaf replaces all keys")
    s.call(
        "grant_verifier.update",
        "verifier",
        **published(newer, sequence=0, keys=[PublishedKey(newer.chain.leaf.key)]),
    )
    s.refuse("unknown_key", "grant_verifier.verify", "verifier", grant=FIRST)
    for code, key, listing in [
        ("invalid_argument", BOB.key, LISTING),
        ("malformed", ALICE.key, Listing([])),
        ("grant_lifetime", ALICE.key, replace(LISTING, max_age=2 * HOUR)),
    ]:
        file.case(f"signing: {code}").refuse(
            code, "sign_publication", chain=ALICE.chain, key=key, listing=listing
        )

    def keys(*members: Any) -> dict[str, str]:
        return {"key_set": altered(key_set, ALICE.key, keys=members)}

    def listed(key: bytes = ALICE.key, **claims: Any) -> dict[str, str]:
        return {"revocations": altered(revocations, key, **{"sequence": 6} | claims)}

    one = LISTING.keys[0].json()
    for name, code, texts in [
        (
            "the two exchanged",
            "wrong_document_type",
            {"key_set": revocations, "revocations": key_set},
        ),
        ("no keys", "malformed", keys()),
        ("one key twice", "malformed", keys(one, one)),
        (
            "a kid that is not the thumbprint",
            "malformed",
            keys(one | {"kid": thumbprint(bytes(32))}),
        ),
        ("a key for encryption", "malformed", keys(one | {"use": "enc"})),
        ("a private key", "unknown_member", keys(one | {"d": "AA"})),
        ("another principal", "wrong_principal", published(BOB)),
        ("a list by a signing key", "bad_signature", listed(RETIRING)),
        ("a list for another key set", "wrong_key_set", keys(one)),
        ("a list that lasts too long", "grant_lifetime", listed(exp=NOW + 3601)),
        ("a list from the future", "revocations_stale", listed(iat=NOW + 61)),
        ("a list that is over", "revocations_stale", listed(iat=NOW - 1, exp=NOW)),
        ("a lower sequence", "revocations_stale", listed(sequence=4)),
        ("another list of the same sequence", "revocations_stale", listed(sequence=5, exp=NOW + 9)),
        ("a former host", "leaf_superseded", published(ALICE.older(), sequence=9)),
        ("a twin leaf", "leaf_conflict", published(ALICE.twin(), sequence=9)),
    ]:
        file.case(name).refuse(code, "grant_verifier.update", "verifier", **good | texts)
    return file
