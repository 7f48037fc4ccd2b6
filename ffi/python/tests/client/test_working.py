"""Agreements, negotiations and tasks."""

import asyncio
from datetime import UTC, datetime

import handfast
import pytest
from handfast.client import ACCEPT, CLOSE, Answer
from world import Person, cancel_when, eventually, refused


async def test_an_agreement_gives_both_a_record_that_verifies(world):
    alice, bob, to_bob, _ = await world.pair()
    agreement = await alice.agree({"meet": "Friday 12:00"}, [to_bob])
    theirs = await bob.agreements()[0].wait()
    await alice.close()
    expected = handfast.ExpectedConsent(
        roots=[alice.root, bob.root], context=agreement.context, root_required=False
    )
    for record in agreement.record, theirs.record:
        consent = handfast.verify_consent(record, expected=expected)
        assert consent.content == '{"meet":"Friday 12:00"}'
        assert [it.signed_by for it in consent.approvers] == ["root", "root"]
    assert theirs.content.value == {"meet": "Friday 12:00"}


async def test_an_agreement_outlives_its_await_and_a_restart(world):
    alice, bob, to_bob, _ = await world.pair()
    await bob.close()
    await cancel_when(alice.agreements, alice.agree([1, 2], [to_bob]))
    (agreement,) = (await world.restart(alice)).agreements()
    with refused("not_agreed"):
        assert agreement.record
    await world.open("Bob")
    assert (await agreement.wait()).state == "agreed"


async def test_a_call_that_the_person_declines_is_an_error(world):
    person = Person()
    alice, _, to_bob, _ = await world.pair(await world.open("Alice", approver=person))
    await alice.agree("tea", [to_bob])
    person.answer_with = Answer.DECLINE
    with refused("declined"):
        await to_bob.rename("Mum")
    with refused("declined"):
        await alice.delete_history()
    assert (to_bob.given_name, len(alice.agreements())) == (None, 1)


async def test_a_declined_or_unwritable_agreement_is_an_error(world):
    person = Person()
    alice, _, to_bob, _ = await world.pair(bob=await world.open("Bob", approver=person))
    with pytest.raises(TypeError, match="set is not a JSON value"):
        await alice.agree({"days": {1}}, [to_bob])
    with refused("inexact_number"):
        await alice.agree(2**60 + 1, [to_bob])
    assert alice.agreements() == []
    person.answer_with = Answer.DECLINE
    with refused("withdrawn"):
        await alice.agree("tea", [to_bob])


async def test_a_negotiation_asks_once_for_each_move(world):
    alice, bob, to_bob, _ = await world.pair()
    seen = []

    def buy(negotiation):
        seen.append((negotiation.proposal and negotiation.proposal.value, negotiation.turns_left))
        return ACCEPT if negotiation.proposal else {"price": 10}

    async def sell(negotiation):
        assert (negotiation.goal, negotiation.peer.root) == ("a price", alice.root)
        return {"price": negotiation.proposal.value["price"] + 5}

    bob.on_negotiation(sell)
    alice.on_negotiation(lambda _: CLOSE)
    agreement = await alice.negotiate(to_bob, "a price", buy, turns=4)
    assert seen == [(None, 4), ({"price": 15}, 2)]
    assert agreement.content.value == {"price": 15} and agreement.record
    assert (await bob.negotiations()[0].wait()).context == agreement.context


@pytest.mark.parametrize("decide", [lambda _: CLOSE, lambda _: 1 / 0, lambda _: None])
async def test_a_negotiation_closes_if_a_side_will_not_or_cannot_move(world, decide):
    alice, bob, to_bob, _ = await world.pair()
    bob.on_negotiation(decide)
    with refused("negotiation_closed"):
        await alice.negotiate(to_bob, "a price", lambda _: 10)


async def test_a_negotiation_outlives_its_await_and_a_restart_in_mid_move(world):
    alice, bob, to_bob, _ = await world.pair()
    asked = []

    async def ponder(negotiation):
        asked.append(negotiation)
        await asyncio.Event().wait()

    bob.on_negotiation(lambda _: ACCEPT)
    await cancel_when(lambda: asked, alice.negotiate(to_bob, "a price", ponder))
    alice = await world.restart(alice)
    alice.on_negotiation(lambda _: 12)
    assert (await alice.negotiations()[0].wait()).content.value == 12


async def test_a_task_gives_a_value_files_and_a_receipt(world):
    alice, bob, to_bob, to_alice = await world.pair()

    async def count(job):
        assert job.requester == to_alice
        with pytest.raises(handfast.HandfastError, match="^unsafe_path"):
            await job.attach(b"refused here, and not in the receipt", "10:30.txt")
        await job.attach(b"one two", "out/words.txt")
        return {"words": len(job.input.value["text"].split())}

    bob.offer("count", count)
    await bob.offer("double", lambda job: 2 * job.input.value)
    result = await to_bob.delegate("count", {"text": "one two"})
    assert result.value == {"words": 2}
    assert [(it.name, await it.read()) for it in result.files] == [("out/words.txt", b"one two")]
    receipt = handfast.verify_receipt(result.receipt, result.contract, alice.root, bob.root, [])
    assert receipt.result.outcome == "succeeded"
    await asyncio.gather(alice.renew(), bob.renew())
    await to_alice.send("after the proofs")
    await anext(alice.messages())
    task = await alice.tasks()[0].wait()
    later = datetime(2099, 1, 1, tzinfo=UTC)
    handfast.verify_receipt(task.receipt, task.contract, alice.root, bob.root, [], now=later)
    assert (await to_bob.delegate("double", 21)).value == 42


async def test_a_task_that_is_not_offered_says_so_and_waits(world, caplog):
    _, bob, to_bob, _ = await world.pair()
    delegating = asyncio.create_task(to_bob.delegate("triple", 2))
    await eventually(lambda: "does not offer that capability" in caplog.text)
    bob.offer("triple", lambda job: 3 * job.input.value)
    assert (await delegating).value == 6


@pytest.mark.parametrize("handler", [lambda _: {}["a secret"], lambda _: "x" * (2 << 20)])
async def test_a_failed_task_keeps_its_reason_at_the_worker(world, caplog, handler):
    _, bob, to_bob, _ = await world.pair()
    await bob.offer("work", handler)
    with refused("task_failed") as caught:
        await to_bob.delegate("work", None)
    assert "a task has failed" in caplog.text and "secret" not in str(caught.value)


@pytest.mark.slow
async def test_old_tasks_are_read_from_the_archive_until_the_person_deletes_them(world):
    alice, bob, to_bob, _ = await world.pair()
    await alice.agree("Monday", [to_bob])
    his, hers = bob.agreements()[0], await alice.agree("Friday", [to_bob])
    await bob.offer("double", lambda _: 42)
    first = await to_bob.delegate("double", 21)
    receipt = first.receipt

    def all_waiting():
        waiting = [it for it in alice.tasks() if it.state == "awaiting_grant"]
        return len(waiting) == 60 and waiting

    # A task for what nobody offers waits, and calling it off ends it with the least work.
    for _ in range(12):
        delegated = (to_bob.delegate("other", 1) for _ in range(60))
        ends = asyncio.gather(*delegated, return_exceptions=True)
        await asyncio.gather(*(it.cancel() for it in await eventually(all_waiting)))
        assert {it.code for it in await ends} == {"task_cancelled"}
    await to_bob.delegate("double", 21)
    archived = [it async for it in alice.archived_tasks()]
    assert len(archived) + len(alice.tasks()) == 722
    assert [it.output.value for it in archived if it.status.receipt == receipt] == [42]

    # What she still holds reads as it was archived, though she last saw it unfinished.
    assert (first.task.state, first.files) == ("finished", [])
    assert (hers.state, hers.content.value) == ("agreed", "Friday") and "Friday" in hers.record

    # Her own call opens one archived agreement, and his withdrawal the other.
    assert not alice.agreements()
    await asyncio.gather(hers.withdraw(), his.withdraw())
    await eventually(lambda: [it.state for it in alice.agreements()] == ["withdrawn"] * 2)

    await alice.delete_history(bob.root)
    assert ([it async for it in alice.archived_tasks()], alice.tasks()) == ([], [])


class Endless:
    started = stopped = 0

    async def __call__(self, job):
        self.started += 1
        try:
            await asyncio.Event().wait()
        finally:
            self.stopped += 1


async def test_cancelling_a_task_stops_its_handler_and_cancelling_its_await_does_not(world):
    (alice, bob, to_bob, _), handler = await world.pair(), Endless()
    await bob.offer("work", handler)
    await cancel_when(lambda: handler.started, to_bob.delegate("work", None))
    await bob.offer("work", handler)
    (task,) = (await world.restart(alice)).tasks()
    assert (bob.tasks()[0].state, handler.stopped) == ("running", 0)
    await task.cancel()
    with refused("task_cancelled"):
        await task.wait()
    await eventually(lambda: handler.stopped)


async def test_a_worker_that_closes_fails_its_task_and_never_repeats_it(world):
    (_, bob, to_bob, _), handler = await world.pair(), Endless()
    await bob.offer("work", handler)
    delegating = asyncio.create_task(to_bob.delegate("work", None))
    await eventually(lambda: handler.started)
    await bob.close()
    with refused("task_failed"):
        await delegating
    await (await world.open("Bob")).offer("work", handler)
    assert (handler.started, handler.stopped) == (1, 1)


async def test_a_task_waits_for_a_worker_who_is_away(world):
    alice, bob, to_bob, _ = await world.pair()
    await bob.offer("double", print)
    await bob.close()
    await cancel_when(alice.tasks, to_bob.delegate("double", 4))
    (task,) = (await world.restart(alice)).tasks()
    (await world.open("Bob")).offer("double", lambda job: 2 * job.input.value)
    assert (await task.wait()).value == 8


async def test_a_name_is_not_a_contact(world):
    alice = await world.open("Alice")
    with pytest.raises(TypeError, match="one from me.contacts, not str"):
        await alice.agree({}, ["Bob"])
    assert alice.agreements() == []
