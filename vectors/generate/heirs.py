"""recovery.md, "Evidence": what a verifier makes of a retired root, and what its heir confirms."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol import wallet
from vectors.protocol.canonical import canonical

from .approvers import stands
from .consent import EXPECTED, TERMS, by_host, by_root, record, root_withdrawal
from .people import ALICE, BOB, MALLORY, Person
from .recovery import NEW, NEWER, STOLEN, THIEF, committed
from .script import START, File, Script
from .tasks import CONTRACT, RECEIPT

LINE = [str(committed(ALICE)), str(committed(NEW, at=START))]
FURTHER = str(committed(NEWER, at=START + 1))
FALSE_LINE = [str(committed(ALICE, STOLEN)), str(committed(THIEF, STOLEN, START))]
SAVED = record(by_root(ALICE), by_root(BOB))
KNOWING = replace(EXPECTED, retirements=LINE)


def files() -> Iterator[File[Script]]:
    file = File("heirs", "Alice has recovered, after she signed with Bob.", Script())
    for cases in finding, confirming, requests:
        cases(file)
    yield file


def confirmed(s: Script, heir: Person, documents: list[str]) -> Any:
    request = s.call("confirmation_request", root=heir.root, documents=documents)
    signed = {"request": request, "signature": wallet.sign(START, heir.root_key, request)}
    return s.call("attach_confirmation", **signed, documents=documents)


def finding(file: File[Script]) -> None:
    changed = [str(committed(NEW, STOLEN)), str(committed(NEWER, STOLEN, START + 1))]
    back_in_time = [changed[0], str(committed(NEWER, STOLEN, START))]
    for name, heir, retirements in [
        ("one recovery", NEW.root, [f" {text}\n" for text in LINE]),
        ("the latest of two", NEWER.root, [FURTHER, *LINE]),
        ("across a change of phrase", NEWER.root, LINE + changed),
        ("no step goes back in time", NEW.root, LINE + back_in_time),
        ("a successor without the root's own commitment", None, LINE[1:]),
        ("another phrase's successor", None, [LINE[0], FALSE_LINE[1]]),
        ("two roots that took up one phrase", None, [LINE[0], str(committed(NEW))]),
    ]:
        file.case(f"the heir: {name}").gives(heir, "heir", root=ALICE.root, retirements=retirements)
    s = file.case("a commitment that was changed")
    s.refuse(
        "bad_signature",
        "heir",
        root=ALICE.root,
        retirements=[LINE[0], LINE[1][:-128] + LINE[0][-128:]],
    )
    s.detailed(position=2)


def confirming(file: File[Script]) -> None:
    for name, approval in ("root", by_root(ALICE)), ("host", by_host(ALICE)):
        s, saved = (
            file.case(f"the heir confirms what her {name} approved"),
            record(approval, by_root(BOB)),
        )
        s.call("verify_consent", record=saved, expected=EXPECTED)
        s.refuse("unconfirmed", "verify_consent", record=saved, expected=KNOWING)
        s.detailed(position=1)
        proved, *line = confirmed(s, NEW, [saved, *LINE, *FALSE_LINE])
        assert line == LINE + FALSE_LINE
        for expected in EXPECTED, KNOWING:
            s.call("verify_consent", record=proved, expected=expected)
        further = replace(EXPECTED, retirements=[*LINE, FURTHER])
        s.refuse("unconfirmed", "verify_consent", record=proved, expected=further)
        s.refuse(
            "nothing_to_confirm", "confirmation_request", root=NEW.root, documents=[proved, *LINE]
        )

    s = file.case("a thief's confirmation does not count, and the heir's takes its place")
    stolen = confirmed(s, THIEF, [SAVED, *FALSE_LINE])[0]
    s.refuse("unconfirmed", "verify_consent", record=stolen, expected=KNOWING)
    s.call("verify_consent", record=confirmed(s, NEW, [stolen, *LINE])[0], expected=KNOWING)

    s = file.case("a stranger confirms nothing")
    s.refuse(
        "nothing_to_confirm", "confirmation_request", root=MALLORY.root, documents=[SAVED, *LINE]
    )

    s = file.case("a thief's withdrawal or revision only contests")
    proved = confirmed(s, NEW, [SAVED, *LINE])[0]
    for expected, outcome in (EXPECTED, "withdrawals"), (KNOWING, "stands contested_by"):
        given = s.call("verify_consent", record=proved, expected=expected)
        stands(s, given, [root_withdrawal(ALICE)], outcome)
        stands(s, given, [by_root(ALICE, replace(TERMS, version=4))], outcome)

    s = file.case("a contract")
    s.call("check_retirements", documents=[RECEIPT, CONTRACT], retirements=LINE[:1])
    for documents in [RECEIPT, CONTRACT], [RECEIPT, confirmed(s, ALICE, [CONTRACT])[0]]:
        s.refuse("unconfirmed", "check_retirements", documents=documents, retirements=LINE)
        s.detailed(position=2)
    contract = confirmed(s, NEW, [CONTRACT, *LINE])[0]
    s.call("check_retirements", documents=[RECEIPT, contract], retirements=LINE)
    parties = {"requester": ALICE.root, "worker": BOB.root, "known": []}
    s.call("verify_receipt", receipt=RECEIPT, contract=contract, **parties)


def requests(file: File[Script]) -> None:
    good = json.loads(
        Script().call("confirmation_request", root=NEW.root, documents=[SAVED, *LINE])
    )
    for name, code, commitments in [
        ("64 commitments", "", LINE * 32),
        ("65 commitments", "too_large", [*LINE * 32, LINE[0]]),
        ("no commitments", "malformed", []),
        ("a commitment with a space", "malformed", [LINE[0], f"{LINE[1]} "]),
        ("a commitment that was changed", "malformed", [LINE[0], LINE[1][:-128] + LINE[0][-128:]]),
        ("a line that ends elsewhere", "not_a_party", [*LINE, FURTHER]),
    ]:
        request = canonical(good | {"commitments": commitments}).decode()
        file.case(f"a request with {name}").check(
            code, "review_request", root=NEW.root, request=request
        )
