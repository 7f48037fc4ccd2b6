"""tasks.md: contracts, receipts and runway. Alice asks, and Bob works."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol.codec import DAY, HOUR, MINUTE
from vectors.protocol.documents import Document
from vectors.protocol.tasks import Report, TaskTerms, sign_contract, sign_receipt

from .forged import altered
from .people import ALICE, BOB, CAROL, MALLORY, secret
from .script import START, Args, File, Rows, Script

HOSTILE = '{"__proto__":{"admin":true},"constructor":"__proto__","file":"../../a; $(id) `id`"}'
UPSTREAM = "https://api.example.com/v1"
TERMS = TaskTerms(
    secret("task")[:16],
    1,
    ["run"],
    ["src"],
    [UPSTREAM],
    {"tokens": 100, "cost": 5},
    "sandbox",
    START + HOUR,
)
ASK: Args = {"chain": ALICE.chain, "key": ALICE.key, "worker": BOB.root, "terms": TERMS}
CONTRACT = sign_contract(START, value={"goal": "test"}, **ASK)


def result(*paths: str, **changes: Any) -> Args:
    artifacts = [{"path": path, "hash": secret(path).hex(), "size": 3} for path in paths]
    usage = {"tokens": 100, "cost": 0}
    return {
        "outcome": "failed",
        "artifacts": artifacts,
        "usage": usage,
        "isolation": "vm",
    } | changes


ANSWER: Args = {
    "chain": BOB.chain,
    "key": BOB.key,
    "contract": CONTRACT,
    "result": result(),
}
RECEIPT = sign_receipt(START, **ANSWER)
VERIFY: Args = {
    "receipt": RECEIPT,
    "contract": CONTRACT,
    "requester": ALICE.root,
    "worker": BOB.root,
    "known": [],
}


def files() -> Iterator[File[Script]]:
    file = File("tasks", "Contracts and receipts.", Script())
    s = file.case("asked, done and verified")
    contract = s.call("sign_contract", input='{"goal":"test"}', **ASK)
    s.call("read_contract", contract=f"\ufeff{contract}\r\n")
    receipt = s.call(
        "sign_receipt", **ANSWER | {"result": result("out/a", "out/ab", outcome="succeeded")}
    )
    s.call("verify_receipt", **VERIFY | {"receipt": receipt + "\n"})
    s.derived = {"contract": Document.read(contract).claims["terms"]}
    s = file.case("hostile input stays data")
    s.call("read_contract", contract=s.call("sign_contract", input=HOSTILE, **ASK))
    s.gives(HOSTILE, "strict_json", bytes=HOSTILE.encode())
    contracts(file)
    receipts(file)
    yield file
    yield runways()


def contracts(file: File[Script]) -> None:
    def terms(**changes: Any) -> Args:
        return {"terms": replace(TERMS, **changes)}

    for name, code, changes in [
        ("a deadline of now", "task_expired", terms(deadline=START)),
        ("a deadline past 30 days", "invalid_contract", terms(deadline=START + 30 * DAY + 1)),
        ("a deadline of 0 and an id of zeros", "task_expired", terms(id=bytes(16), deadline=0)),
        ("an id of zeros", "invalid_contract", terms(id=bytes(16))),
        ("an expired leaf", "leaf_expired", {"chain": ALICE.expired().chain}),
        ("another key", "invalid_argument", {"key": BOB.key}),
        ("oneself as the worker", "invalid_contract", {"worker": ALICE.root}),
    ]:
        file.case(f"asking: {name}").refuse(code, "sign_contract", input="null", **ASK | changes)
    faults: Rows = [
        ("an unknown isolation", "malformed", {"isolation": "container"}),
        ("an unknown term", "unknown_member", {"network": True}),
        ("a bad capability", "invalid_scope", {"capabilities": ["run all"], "revision": 0}),
        ("a bad resource", "unsafe_path", {"resources": ["src/"], "revision": 0}),
        ("revision 0", "invalid_contract", {"revision": 0}),
        ("no capability", "invalid_contract", {"capabilities": []}),
        ("no resource", "invalid_contract", {"resources": []}),
        ("nine upstreams", "invalid_contract", {"upstreams": list("abcdefghi")}),
        ("an upstream of 256 bytes", "invalid_contract", {"upstreams": [UPSTREAM.ljust(256, "a")]}),
        ("a local upstream", "address_not_public", {"upstreams": ["https://10.0.0.1/"]}),
        ("an upstream with a query", "unsafe_url", {"upstreams": [UPSTREAM + "?a"]}),
        (
            "an upstream not in normal form",
            "unsafe_url",
            {"upstreams": ["https://api.example.com"]},
        ),
    ]
    for name, code, changes in faults:
        contract = altered(CONTRACT, ALICE.key, terms=TERMS.json() | changes)
        file.case(f"contract: {name}").refuse(code, "read_contract", contract=contract)
    file.case("an upstream of 255 bytes").call(
        "sign_contract", input="null", **ASK | terms(upstreams=[UPSTREAM.ljust(255, "a")])
    )
    file.case("contract: forged").refuse(
        "bad_signature", "read_contract", contract=altered(CONTRACT, BOB.key)
    )
    file.case("contract: a receipt").refuse(
        "wrong_document_type", "read_contract", contract=RECEIPT
    )


def receipts(file: File[Script]) -> None:
    def claiming(*paths: str, **changes: Any) -> Args:
        return {"receipt": altered(RECEIPT, BOB.key, result=result(*paths, **changes))}

    stranger = {"chain": MALLORY.chain, "key": MALLORY.key}
    file.case("a stranger signs").refuse("wrong_party", "sign_receipt", **ANSWER | stranger)
    file.case("a worker admits an overspend").call(
        "sign_receipt", **ANSWER | {"result": result(usage={"cost": 9})}
    )
    by_alice = altered(
        RECEIPT, ALICE.key, **{k: Document.read(CONTRACT).claims[k] for k in ("iss", "chain")}
    )
    rows: Rows = [
        ("another requester", "wrong_party", {"requester": CAROL.root}),
        ("another worker", "wrong_party", {"worker": CAROL.root}),
        ("by the requester", "wrong_party", {"receipt": by_alice}),
        ("an unknown outcome", "malformed", claiming(outcome="done")),
        ("the requester's former host", "unconfirmed", {"known": [ALICE.renewed().chain]}),
        ("the worker's former host", "unconfirmed", {"known": [BOB.renewed().chain]}),
        ("verified too late", "unconfirmed", {"now": START + 400 * DAY}),
        (
            "another contract",
            "wrong_contract",
            {"receipt": altered(RECEIPT, BOB.key, contract="00" * 32)},
        ),
        ("a hidden file", "unsafe_path", claiming("out", ".ssh/config")),
        ("a file under another", "unsafe_path", claiming("Out", "out/a")),
        ("a file above another", "unsafe_path", claiming("out/a", "out")),
        ("less isolation", "isolation_downgrade", claiming(isolation="unconfined", usage={})),
        ("tokens not given", "usage_unknown", claiming(usage={"cost": 6})),
        ("too many tokens", "over_budget", claiming(usage={"tokens": 101})),
    ]
    for name, code, changes in rows:
        file.case(f"receipt: {name}").refuse(code, "verify_receipt", **VERIFY | changes)


def runways() -> File[Script]:
    file = File("runway", "Whether a budget lasts to its deadline.", Script())

    def tokens(*points: tuple[int, int]) -> list[Report]:
        return [Report(START + minutes * MINUTE, {"tokens": used}) for minutes, used in points]

    args = {"budget": {"tokens": 120}, "deadline": START + HOUR}
    for name, lasts, reports in [
        ("no report", None, []),
        ("one report", None, tokens((0, 5))),
        ("exactly enough", True, tokens((0, 0), (1, 19), (10, 20))),
        ("a little too fast", False, tokens((0, 0), (7, 15))),
        ("over the limit", False, tokens((60, 121))),
        ("at the deadline", True, tokens((60, 120))),
        (
            "a rate past 2^53",
            None,
            [Report(START, {"cost": 0}), Report(START + 1, {"cost": 2**52})],
        ),
    ]:
        assert file.case(name).call("runway", reports=reports, **args)["lasts"] is lasts
    for name, reports in {
        "time goes back": tokens((0, 0), (2, 1), (1, 2)),
        "usage goes back over a silent report": [
            *tokens((0, 5)),
            Report(START, {}),
            *tokens((1, 4)),
        ],
    }.items():
        s = file.case(name)
        s.refuse("usage_decreased", "runway", reports=reports, **args)
        s.detailed(position=3)
    return file
