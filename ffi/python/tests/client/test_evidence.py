"""What is exported today verifies in ten years, from the files and the roots alone."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

from handfast import AuditOptions, AuditVerifier, ExpectedConsent, verify_consent, verify_receipt
from handfast.client import Answer
from world import Person, eventually

LATER = datetime.now(UTC) + timedelta(days=3653)


async def test_an_export_verifies_in_ten_years(world):
    person = Person()
    alice, bob, to_bob, _ = await world.pair(bob=await world.open("Bob", approver=person))
    agreement = await alice.agree("tea", [to_bob])
    expected = ExpectedConsent(roots=[alice.root, bob.root], context=agreement.context)
    verify_consent(agreement.record, now=LATER, expected=expected)
    await bob.offer("count", lambda _: 3)
    await to_bob.delegate("count", None)

    person.answer_with = Answer.LATER
    await bob.renew()
    assert 'the contact who calls themselves "Alice"' in person.questions[-1].text
    person.answer_with, person.questions = None, []
    bob = await world.restart(bob, approver=person)
    await eventually(lambda: person.questions)
    while "~" not in (await alice.tasks()[0].wait()).receipt:
        await asyncio.sleep(0.01)

    folder = world.folder / "evidence"
    assert await alice.export_evidence(folder)

    def read(pattern):
        (path,) = folder.glob(pattern)
        return path.read_text()

    verify_consent(read("agreement-*-v1.json"), now=LATER, expected=expected)
    task = json.loads(read("task-*"))
    verify_receipt(task["receipt"], task["contract"], alice.root, bob.root, [], now=LATER)
    options = AuditOptions(checkpoint=read("audit.checkpoint"))
    verifier = AuditVerifier(alice.root, options=options, now=LATER)
    verifier.push(read("audit.jsonl").encode())
    assert verifier.finish().signed_entries > 2
