"""gate.md: the two proofs, and what a wallet signs. identity.md: issuing."""

import json
from collections.abc import Iterator
from typing import Any

from vectors.protocol import suite, wallet
from vectors.protocol.canonical import canonical
from vectors.protocol.codec import DAY, MINUTE, SECOND
from vectors.protocol.identity import LIFETIME, pem
from vectors.protocol.verdict import PATIENCE

from .chains import YEAR_2050
from .consent import TERMS, VALUE
from .forged import without_none
from .people import ALICE, BOB, CAROL, SMALL_ORDER, secret, unreduced
from .scene import Actor, Scene
from .script import START, Args, File, Rows, Script, flip

ROOT_CERTIFICATE = pem(ALICE.chain.issuer.der())
NEW_KEY = suite.public_key(secret("a new leaf"))
LEAF: Args = {
    "root_certificate": ROOT_CERTIFICATE,
    "leaf_key": NEW_KEY,
    "address": ALICE.chain.address,
}


def files() -> Iterator[File[Script] | File[Scene]]:
    yield names()
    file = File("gate", "A pairing waits for Alice.", Scene("alice").deciding())
    codes(file)
    signatures(file)
    yield file
    file = File(
        "gate-root-only",
        "Alice's policy demands the root.",
        Scene("alice", root_only=True).deciding(),
    )
    s = file.case("only a signature opens the gate")
    s.alice.cannot("root_required", "approve", **s.alice.typed("0000-0000"))
    s.alice.do("approve", "verdict", **signed_by(s.alice, ALICE.root_key))
    yield file
    yield issuing()
    yield requests()


def proof(actor: Actor, signature: bytes) -> Args:
    return {"item": actor.prompt["item"], "proof": {"type": "root", "signature": signature}}


def signed_by(actor: Actor, key: bytes, **changes: Any) -> Args:
    request = json.dumps(json.loads(actor.prompt["request"]) | changes)
    return proof(actor, suite.sign(key, wallet.bytes_to_sign(START, actor.person.root, request)))


def codes(file: File[Scene]) -> None:
    alice = file.setup.alice
    code, item = alice.prompt["code"], alice.prompt["item"]
    right, wrong = alice.typed(code), alice.typed("0000-0000")
    s = file.case("a code typed loosely")
    for _ in range(20):
        s.alice.do("reissue_prompt", item=item)
        if {"0", "1"} <= set(fresh := s.alice.prompt["code"]):
            break
    loose = fresh.replace("0", "O").replace("1", "L").replace("-", " \u2013 ").lower()
    s.alice.do("approve", "verdict", **alice.typed(f'"{loose}".\n'))
    s = file.case("an unknown item")
    s.alice.cannot("unknown_item", "approve", **right | {"item": flip(item)})
    s.alice.cannot("unknown_item", "decline", item=flip(item))
    s = file.case("four wrong codes, then the right one")
    for typed in "", code[:-1], code + "0", file.setup.bob.prompt["code"]:
        s.alice.cannot("wrong_proof", "approve", **alice.typed(typed))
    s.alice.approve("verdict")
    s.alice.do("approve", **alice.typed(code.lower()))
    s.alice.cannot("item_closed", "approve", **wrong)
    s.alice.cannot("item_closed", "approve", **signed_by(alice, ALICE.root_key))
    s.alice.cannot("item_closed", "decline", item=item)
    s = file.case("five wrong codes leave only the root")
    for _ in range(5):
        s.alice.cannot("wrong_proof", "approve", **wrong)
    s.alice.cannot("too_many_tries", "approve", **right)
    s.alice.do("reissue_prompt", item=item)
    assert s.alice.prompt["code"] is None
    s.alice.do("approve", "verdict", **signed_by(alice, ALICE.root_key))
    s = file.case("a new prompt voids the old code, and restores no tries")
    for _ in range(4):
        s.alice.cannot("wrong_proof", "approve", **wrong)
    s.now += MINUTE
    s.alice.do("reissue_prompt", item=item)
    s.alice.cannot("wrong_proof", "approve", **right)
    s.alice.cannot("too_many_tries", "approve", **alice.typed(s.alice.prompt["code"]))
    s = file.case("the last millisecond")
    s.now += PATIENCE - 1
    s.alice.approve("verdict")
    s = file.case("an expired prompt stays expired")
    s.alice.cannot(
        "prompt_expired",
        "approve",
        "verdict approval_lapsed pairing_failed",
        now=START + PATIENCE,
        **right,
    )
    s.alice.cannot("prompt_expired", "approve", **right)
    s.alice.cannot("prompt_expired", "reissue_prompt", item=item)
    s = file.case("declined")
    s.alice.do("decline", "verdict pairing_failed", item=item)
    s.alice.do("decline", item=item)
    s.alice.cannot("item_closed", "approve", **right)
    s.alice.cannot("item_closed", "reissue_prompt", item=item)


def signatures(file: File[Scene]) -> None:
    alice = file.setup.alice
    request = alice.prompt["request"]
    s = file.case("the root's signature")
    s.call("review_request", root=ALICE.root, request=request)
    signature = s.call("sign_request", key=ALICE.root_key, request=request)
    s.alice.do("approve", "verdict", **proof(alice, signature))
    s.alice.do("approve", **proof(alice, signature))
    s.alice.cannot("item_closed", "approve", **alice.typed(alice.prompt["code"]))
    s, renewed = (
        file.case("a renewal keeps the code and the tries, but not the request"),
        ALICE.renewed(),
    )
    for _ in range(4):
        s.alice.cannot("wrong_proof", "approve", **alice.typed("0000-0000"))
    s.now += 7 * DAY
    s.alice.do("renew", chain=renewed.chain, key=renewed.key)
    s.alice.cannot("wrong_proof", "approve", **proof(alice, signature))
    s.alice.do("questions")
    s.alice.approve("verdict")
    s.alice.receive(*s.bob.approve("verdict"), then="bonded")
    s.alice.wait(0, "hello")
    s.alice.wait(5 * SECOND, "verdict hello")
    s = file.case("a signature after a renewal")
    s.alice.do("renew", chain=renewed.chain, key=renewed.key)
    s.alice.do("reissue_prompt", item=alice.prompt["item"])
    s.alice.do("approve", "verdict", **signed_by(s.alice, ALICE.root_key))
    details = json.loads(request)["details"]
    wrong = {
        "by the leaf": signed_by(alice, ALICE.key),
        "by the peer's root": signed_by(alice, BOB.root_key),
        "for another host": signed_by(alice, ALICE.root_key, leaf_key=NEW_KEY.hex()),
        "for another item": signed_by(alice, ALICE.root_key, nonce="00" * 16),
        "for another peer": signed_by(
            alice, ALICE.root_key, details=details | {"peer": str(CAROL.root)}
        ),
        "with an unreduced scalar": proof(alice, unreduced(signature)),
    }
    for name, args in wrong.items():
        file.case(f"a signature {name}").alice.cannot("wrong_proof", "approve", **args)
    s = file.case("wrong signatures spend no tries")
    for args in wrong.values():
        s.alice.cannot("wrong_proof", "approve", **args)
    s.alice.approve("verdict")


def passkeys(file: File[Script]) -> None:
    file.case("the input of a passkey's PRF").call("passkey_salt")
    passkey: Args = {"prf": bytes(range(32)), "name": "Alice"}
    roots = []
    for label in "my work", " My\t\u00a0WORK\r\n", "home", "~" * 64 + " ":
        s = file.case(f"a passkey with the label {label[:16]!a}")
        s.make("wallet", "wallet.from_passkey", **passkey, label=label)
        roots.append(s.call("wallet.root", "wallet"))
        s.call("wallet.issue", "wallet", leaf_key=NEW_KEY, address=ALICE.chain.address)
    assert roots[0] == roots[1] and len(set(roots)) == 3
    faults: dict[str, Args] = {
        "31 bytes": {"prf": bytes(31)},
        "33 bytes": {"prf": bytes(33)},
        "a blank label": {"label": " \n"},
        "a label of 65 characters": {"label": "a" * 65},
        "a label outside ASCII": {"label": "Zoë"},
        "a control character in its label": {"label": "a\x7f"},
    }
    for name, changes in faults.items():
        file.case(f"a passkey with {name}").refuse(
            "invalid_argument", "wallet.from_passkey", **passkey | {"label": "home"} | changes
        )


def issuing() -> File[Script]:
    file = File("issuing", "Certificates, byte for byte.", Script())
    passkeys(file)
    s = file.case("a root and a leaf, through requests")
    s.now += 999
    request = s.call("root_request", root=ALICE.root, name=" Zoë 日本\n")
    s.call("review_request", root=ALICE.root, request=request)
    signature = s.call("sign_request", key=ALICE.root_key, request=request)
    certificate = s.call("root_certificate", request=request, signature=signature)
    s.refuse("bad_signature", "root_certificate", request=request, signature=flip(signature, 40))
    request = s.call("leaf_request", **LEAF | {"root_certificate": certificate})
    s.call("review_request", root=ALICE.root, request=request)
    signature = s.call("sign_request", key=ALICE.root_key, request=request)
    s.call("leaf_chain", request=request, signature=signature)
    s.refuse("bad_signature", "leaf_chain", request=request, signature=flip(signature, 40))
    for name, now, address, previous in [
        ("an IPv4 host is an IP name", START, "https://8.8.8.8:8443/a", None),
        ("so is an IPv6 host", START, "https://[2606:4700::1]/a", None),
        ("the first hour of 1970", 5 * SECOND, ALICE.chain.address, None),
        ("an end after 2049", YEAR_2050 - DAY, ALICE.chain.address, None),
        ("a second after the previous leaf", START, ALICE.chain.address, ALICE.host(START).chain),
    ]:
        s = file.case(name)
        s.make("wallet", "wallet.new", now=now, key=ALICE.root_key, name="Alice")
        s.gives(ALICE.root, "wallet.root", "wallet")
        s.call(
            "wallet.issue", "wallet", now=now, leaf_key=NEW_KEY, address=address, previous=previous
        )
    rows: Rows = [
        (
            "another root's previous leaf",
            "wrong_root",
            {"previous": BOB.chain, "leaf_key": BOB.chain.leaf.key},
        ),
        (
            "the previous leaf's key",
            "key_reused",
            {"previous": ALICE.chain, "leaf_key": ALICE.chain.leaf.key},
        ),
        ("the root's key", "key_reused", {"leaf_key": ALICE.root.key}),
        ("a weak key", "weak_key", {"leaf_key": SMALL_ORDER}),
    ]
    for name, code, changes in rows:
        file.case(name).refuse(code, "leaf_request", **LEAF | changes)
    for name in " ", "a" * 65, "a\nb", "a\x85b":
        s = file.case(f"the name {name[:5]!a}")
        s.refuse("invalid_argument", "root_request", root=ALICE.root, name=name)
    return file


def requests() -> File[Script]:
    file = File("wallet-requests", "What a wallet builds to sign, and what it refuses.", Script())
    peer, nonce = {"peer": str(BOB.root)}, secret("nonce")[:16].hex()
    item = {"root": str(ALICE.root), "leaf_key": ALICE.chain.leaf.key.hex(), "nonce": nonce}
    leaf: Args = json.loads(wallet.leaf_request(START, **LEAF))
    consent = {
        **item,
        "type": "consent",
        "issued_at": START,
        "terms": TERMS.json(),
        "content": VALUE,
    }

    def action(name: str, /, **details: Any) -> Args:
        return {**item, "type": "action", "action": name, "details": details}

    def starting(start: int, lifetime: int = DAY) -> Args:
        return leaf | {"not_before": start, "not_after": start + lifetime}

    unblock = action("unblock", **peer)
    for name, request in {
        "consent": consent,
        "unblock": unblock,
        "move": action(
            "move", **peer, name="Bob", to="https://b.example/b", **{"from": BOB.chain.address}
        ),
        "policy": action(
            "policy",
            root_only=False,
            auto_accept_moves=True,
            accept_requests=True,
            guest_burst=16,
            guest_refill_ms=MINUTE,
        ),
        "permissions": action(
            "permissions",
            **peer,
            messages=True,
            artifacts=False,
            agreements=True,
            tasks=False,
            burst=0,
            refill_ms=0,
        ),
        "import": action(
            "import",
            contacts=["Bob"],
            blocked=[],
            queued=["1 for Bob"],
            policy="the default",
            holds="nothing",
            fingerprint=nonce,
            **{"from": ALICE.chain.address},
        ),
        "a short leaf that starts in a day": starting(START + DAY),
    }.items():
        s = file.case(name)
        s.call("review_request", root=ALICE.root, request="\ufeff" + json.dumps(request, indent=1))
        s.call("sign_request", key=ALICE.root_key, request=canonical(request).decode())
    rows: Rows = [
        ("an unknown type", "malformed", unblock | {"type": "bytes"}),
        ("an unknown action", "malformed", action("transfer")),
        ("no nonce", "malformed", unblock | {"nonce": None}),
        ("a short nonce", "malformed", unblock | {"nonce": "00"}),
        ("a missing detail", "malformed", action("unblock")),
        ("a mistyped detail", "malformed", action("unblock", peer=1)),
        (
            "a detail that would not be shown",
            "unknown_member",
            action("unblock", **peer, also="all"),
        ),
        ("bytes from the host", "unknown_member", leaf | {"to_sign": "00"}),
        ("another root", "wrong_root", unblock | {"root": str(BOB.root)}),
        (
            "another root's certificate",
            "wrong_root",
            leaf | {"root_certificate": pem(BOB.chain.issuer.der())},
        ),
        ("a leaf for the root's key", "key_reused", leaf | {"leaf_key": ALICE.root.key.hex()}),
        ("a leaf that lasts too long", "leaf_lifetime", starting(START, LIFETIME + SECOND)),
        ("a leaf that starts between seconds", "invalid_argument", starting(START + 1)),
        ("a leaf that starts after a day", "leaf_not_yet_valid", starting(START + DAY + SECOND)),
        (
            "terms with one root",
            "invalid_terms",
            consent | {"terms": TERMS.json() | {"roots": [item["root"]]}},
        ),
        (
            "terms between others",
            "not_a_party",
            consent | {"terms": TERMS.json() | {"roots": sorted(map(str, [BOB.root, CAROL.root]))}},
        ),
    ]
    for name, code, request in rows:
        text = canonical(without_none(request)).decode()
        file.case(name).refuse(code, "sign_request", key=ALICE.root_key, request=text)
    return file


def names() -> File[Scene]:
    file = File("names", "Alice gives Bob a name of her own.", Scene("alice").bonded())
    s = file.case("a second name replaces the question, and needs her approval")
    s.alice.do("name_contact", "approval_needed", peer=BOB.root, name="é" * 64)
    s.alice.do("name_contact", "approval_lapsed approval_needed", peer=BOB.root, name=" Bob \t B\n")
    s.gives(None, "agent.given_name", "alice", peer=BOB.root)
    s.alice.do("approve", **signed_by(s.alice, ALICE.root_key))
    s.gives("Bob B", "agent.given_name", "alice", peer=BOB.root)
    s = file.case("no name, a long one, and a stranger")
    for name in " ", "a" * 65:
        s.alice.cannot("invalid_argument", "name_contact", peer=BOB.root, name=name)
    s.alice.cannot("unknown_peer", "name_contact", peer=ALICE.root, name="me")
    return file
