"""audit.md: verifying and reconciling exported logs."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from vectors.protocol.audit import Head, Options
from vectors.protocol.canonical import Value

from .consent import withdrawal
from .forged import altered
from .people import ALICE, BOB, CAROL, MALLORY, Person, secret
from .script import START, File, Script

HASH, PEER = secret("a hash").hex(), str(BOB.root)


def reference(version: int, content: str = "") -> Value:
    return {"context": HASH, "version": version, "id": secret(f"{version}{content}").hex()}


def agreed(version: int, content: str = "", other: Person = BOB) -> Value:
    roots = sorted(map(str, [ALICE.root, other.root]))
    return {"type": "agreement", "consent": reference(version, content), "roots": roots}


def withdrawn(version: int) -> Value:
    return {"type": "withdrawal", "by": PEER, "context": HASH, "version": version}


ACTS: list[Value] = [
    {"type": "pairing", "peer": PEER},
    {"type": "decision", "subject": HASH, "decision": "code"},
    {"type": "proposal", "by": PEER, "consent": reference(1)},
    {"type": "approval", "by": PEER, "consent": reference(1), "signed_by": "host"},
    agreed(1),
    withdrawn(1),
    {"type": "grant", "grant": HASH},
    {"type": "task", "peer": PEER, "document": HASH},
    {"type": "revocation", "peer": PEER, "grant": HASH},
    {"type": "renewal", "root": PEER, "leaf": BOB.chain.leaf.key.hex()},
    {"type": "move", "root": PEER, "leaf": BOB.chain.leaf.key.hex()},
    {"type": "restore"},
]


def log(acts: Sequence[Value], owner: Person = ALICE) -> tuple[Head, list[str]]:
    head, lines = Head.first(owner.root), []
    for act in acts:
        head, line = head.append(START + head.count, act)
        lines.append(line + "\n")
    return head, lines


def checkpoint(head: Head, person: Person = ALICE) -> str:
    return head.checkpoint(START, person.chain, person.key)


def verify(s: Script, pieces: Sequence[str], owner: Person = ALICE, **options: Any) -> Any:
    name = owner.chain.issuer.subject.lower()
    s.make(name, "audit_verifier.new", root=owner.root, options=Options(**options))
    for piece in pieces:
        s.call("audit_verifier.push", name, bytes=piece.encode())
    return s.call("audit_verifier.finish", name)


def files() -> Iterator[File[Script]]:
    file = File("audit", "Exported logs, their checkpoints, and two logs compared.", Script())
    head, lines = log(ACTS)
    s = file.case("every act, under a checkpoint")
    verify(s, ["".join(lines)], checkpoint=checkpoint(head), shared_with=BOB.root)
    s.derived = {"hash_0": Head.first(ALICE.root).hash}
    verify(file.case("an empty log"), [], checkpoint=checkpoint(Head.first(ALICE.root)))
    saved = "\ufeff" + json.dumps(json.loads(lines[0])) + "\r\n \r\n" + lines[1].strip()
    verify(
        file.case("saved by an editor, in two pieces"),
        [saved[:50], saved[50:]],
        checkpoint=checkpoint(log(ACTS[:2])[0]),
    )
    unsigned(file)
    bad_checkpoints(file)
    bad_entries(file)
    reconciling(file.case("every verdict of two logs"))
    yield file


def unsigned(file: File[Script]) -> None:
    s = file.case("no checkpoint")
    s.refuse("audit_unsigned", "audit_verifier.new", root=ALICE.root, options=Options())
    acts = [agreed(1), agreed(2), withdrawn(1), agreed(1, "other content")]
    signed, lines = checkpoint(log(acts[:1])[0]), log(acts)[1]
    for name, code, tail in [
        ("an entry after the checkpoint", "audit_unsigned", lines[1]),
        (
            "an edited entry after the checkpoint",
            "audit_altered",
            lines[1].replace('"at":1', '"at":2'),
        ),
    ]:
        s = file.case(name)
        s.make("log", "audit_verifier.new", root=ALICE.root, options=Options(signed))
        s.refuse(code, "audit_verifier.push", "log", bytes=(lines[0] + tail).encode())
        s.detailed(position=2)
        s.refuse(code, "audit_verifier.finish", "log")
    s = file.case("nothing is collected from an allowed tail")
    hers = verify(s, lines, checkpoint=signed, shared_with=BOB.root, allow_unsigned=True)
    assert (hers.signed_entries, [one.withdrawn for one in hers.consents]) == (1, [False])
    s = file.case("a log with nothing signed is not reconciled")
    his = verify(s, log(acts, BOB)[1], BOB, shared_with=ALICE.root, allow_unsigned=True)
    assert not his.consents
    s.refuse("audit_unsigned", "reconcile_audits", first=hers, second=his)
    s.refuse("audit_unsigned", "reconcile_audits", first=his, second=hers)
    s.refuse("invalid_argument", "reconcile_audits", first=his, second=his)
    s = file.case("an empty log needs no checkpoint to be reconciled")
    his = verify(s, [], BOB, shared_with=ALICE.root, allow_unsigned=True)
    s.call("reconcile_audits", first=hers, second=his)


def bad_checkpoints(file: File[Script]) -> None:
    head, _ = log(ACTS[:2])
    good = checkpoint(head)
    for name, code, options in [
        ("another type", "wrong_document_type", Options(withdrawal(ALICE))),
        ("no count", "malformed", Options(altered(good, ALICE.key, count=None))),
        ("forged", "bad_signature", Options(altered(good, MALLORY.key))),
        ("another person's", "wrong_root", Options(checkpoint(head, BOB))),
        ("an expired leaf", "unconfirmed", Options(checkpoint(head, ALICE.expired()))),
        ("a former host", "unconfirmed", Options(good, [ALICE.renewed().chain])),
        ("another start", "audit_rewritten", Options(checkpoint(Head.first(BOB.root)))),
    ]:
        s = file.case(f"checkpoint: {name}")
        s.refuse(code, "audit_verifier.new", root=ALICE.root, options=options)
    s = file.case("the end is cut off")
    s.make("log", "audit_verifier.new", root=ALICE.root, options=Options(good))
    s.call("audit_verifier.push", "log", bytes=log(ACTS[:1])[1][0].encode())
    s.refuse("audit_truncated", "audit_verifier.finish", "log")
    s.detailed(position=2)


def bad_entries(file: File[Script]) -> None:
    head, (one, two, three) = log(ACTS[:3])
    options = Options(checkpoint(head), shared_with=BOB.root)
    for name, code, position, lines in [
        ("a line of 16,385 bytes", "too_large", 2, [one, two.strip().ljust(16385), "\n"]),
        ("not JSON", "json_syntax", 2, [one, "\n", two[1:]]),
        ("an unknown act", "malformed", 1, log([{"type": "note"}])[1]),
        ("an unknown decision", "malformed", 1, log([ACTS[1] | {"decision": "model"}])[1]),
        ("a null member", "malformed", 1, log([ACTS[6] | {"peer": None}])[1]),
        ("text in an act", "unknown_member", 1, log([ACTS[0] | {"name": "Bob"}])[1]),
        ("a missing entry", "audit_out_of_order", 2, [one, three]),
        ("a repeated entry", "audit_out_of_order", 2, [one, one]),
        ("an edited entry", "audit_altered", 2, [one, two.replace('"code"', '"root"')]),
        ("another person's log", "audit_altered", 1, log(ACTS[:1], BOB)[1]),
        ("an edit with new hashes", "audit_rewritten", 3, log([ACTS[-1], *ACTS[1:3]])[1]),
        (
            "two agreements on one version",
            "audit_contradicts",
            2,
            log([agreed(1), agreed(1, "b")])[1],
        ),
    ]:
        s = file.case(name)
        s.make("log", "audit_verifier.new", root=ALICE.root, options=options)
        s.refuse(code, "audit_verifier.push", "log", bytes="".join(lines).encode())
        s.detailed(position=position)
        s.refuse(code, "audit_verifier.finish", "log")


def reconciling(s: Script) -> None:
    both = [agreed(1), agreed(2), withdrawn(2), agreed(3)]
    her_head, hers = log([*both, withdrawn(3), agreed(4), agreed(5), agreed(7, other=CAROL)])
    his_head, his = log([agreed(6), *both, agreed(4, "other content")], BOB)
    first = verify(s, ["".join(hers)], checkpoint=checkpoint(her_head), shared_with=BOB.root)
    signed = checkpoint(his_head, BOB)
    second = verify(s, ["".join(his)], BOB, checkpoint=signed, shared_with=ALICE.root)
    verdicts = [row["verdict"] for row in s.call("reconcile_audits", first=first, second=second)]
    assert verdicts == [
        "agreed",
        "withdrawn",
        "withdrawn_in_one",
        "conflict",
        "only_first",
        "only_second",
    ]
