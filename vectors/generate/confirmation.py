"""confirmation.md: both people confirm what their hosts signed, and it verifies ten years on."""

import json
from collections.abc import Iterator
from dataclasses import replace

from vectors.protocol.audit import Options
from vectors.protocol.codec import DAY

from .audit import ACTS, checkpoint, log
from .consent import EXPECTED, by_host, by_root, record
from .people import ALICE, BOB, CAROL
from .script import START, Args, File, Script, flip
from .tasks import CONTRACT, RECEIPT

LATER = START + 3650 * DAY
PARTIES: Args = {"requester": ALICE.root, "worker": BOB.root, "known": []}


def files() -> Iterator[File[Script]]:
    setup = Script()
    plain = documents = [
        record(by_host(ALICE), by_host(BOB)),
        f" {CONTRACT}\n",
        RECEIPT,
        checkpoint(log(ACTS)[0]),
    ]
    for person in ALICE, BOB:
        request = setup.call("confirmation_request", root=person.root, documents=documents)
        signature = setup.call("sign_request", key=person.root_key, request=request)
        signed: Args = {"request": request, "signature": signature}
        documents = setup.call("attach_confirmation", **signed, documents=documents)
    saved, contract, receipt, signed_head = documents
    file = File("confirmations", "Alice and Bob have each confirmed their documents.", setup)

    s = file.case("ten years on")
    s.call("verify_consent", now=LATER, record=saved, expected=EXPECTED)
    s.call("verify_receipt", now=LATER, receipt=receipt, contract=contract, **PARTIES)
    s.make("log", "audit_verifier.new", now=LATER, root=ALICE.root, options=Options(signed_head))
    s.refuse(
        "unconfirmed", "verify_receipt", now=LATER, receipt=RECEIPT, contract=contract, **PARTIES
    )

    s = file.case("a confirmed approval is not the person's own")
    for least in "host", "confirmed":
        s.call("verify_consent", record=saved, expected=replace(EXPECTED, least=least))
    s.refuse(
        "host_asserted", "verify_consent", record=saved, expected=replace(EXPECTED, least="person")
    )

    (hers, proof), his = json.loads(saved)["approvals"][0].split("~", 1), by_host(BOB)
    for name, code, approval in [
        ("another document's proof", "wrong_confirmation", f"{hers}~{contract.partition('~')[2]}"),
        ("another person's proof", "wrong_root", f"{hers}~{receipt.partition('~')[2]}"),
        ("a proof with no path", "malformed", f"{hers}~{proof.partition('~')[0]}"),
        ("a path with part of a hash", "malformed", f"{hers}~{proof.partition('~')[0]}~AAAA"),
        ("a proof on a root's approval", "malformed", f"{by_root(ALICE)}~{proof}"),
    ]:
        s = file.case(name)
        s.refuse(code, "verify_consent", record=record(approval, his), expected=EXPECTED)
        s.detailed(position=1)

    s = file.case("nothing to confirm")
    s.refuse("nothing_to_confirm", "confirmation_request", root=ALICE.root, documents=documents)
    s.refuse("nothing_to_confirm", "confirmation_request", root=CAROL.root, documents=plain)
    s = file.case("a receipt without its contract")
    s.refuse("wrong_contract", "confirmation_request", root=BOB.root, documents=[saved, RECEIPT])
    s.detailed(position=2)
    s = file.case("attaching another signature, or to other documents")
    s.refuse(
        "bad_signature",
        "attach_confirmation",
        request=request,
        signature=flip(signature, 0),
        documents=plain,
    )
    s.refuse("wrong_confirmation", "attach_confirmation", **signed, documents=[CONTRACT])
    yield file
