"""Stale approval: approval of revision 1 never performs revision 2."""

from kit.delegation import Grant, ready_task
from kit.forgery import plain, rewritten
from kit.world import BRIEF, BY_CODE, World, signed
from person import both_approve, relay, typed

CHEAP, DEAR = '{"price":100}', '{"price":900}'


def test_an_answer_to_the_old_prompt_does_not_approve_the_revision(world: World) -> None:
    alice, bob = world.bonded()
    context = alice.agent.propose(peers=[bob.root], content=CHEAP, options=BY_CODE)
    relay(alice, bob)
    old = bob.prompts.pop()
    code, signature = typed(old["code"]), signed(bob, old)

    alice.agent.revise(context=context, content=DEAR)  # while Bob reads
    alice.approve()
    relay(alice, bob)
    new = bob.prompts[-1]
    for proof in code, signature:
        with world.refuses("stale_version") as error:
            bob.agent.approve(item=old["item"], proof=proof)
        assert (error["version"], error["paths"]) == (2, ["/price"])
        with world.refuses("wrong_proof", spent=proof is code):
            bob.agent.approve(item=new["item"], proof=proof)
    assert bob.agent.agreement(context=context)["approved"] == [alice.root]

    bob.approve()
    assert [event["version"] for event in bob.seen("agreed")] == [2]


def test_an_approval_that_crosses_the_revision_does_not_count(world: World) -> None:
    alice, bob = world.bonded()
    context = alice.agent.propose(peers=[bob.root], content=CHEAP)
    relay(alice, bob)
    bob.approve()
    alice.agent.revise(context=context, content=DEAR)  # while his approval is on its way
    alice.approve()
    relay(alice, bob)

    assert [event["error"] for event in alice.seen("refused")] == ["stale_version"]
    for person in alice, bob:
        assert person.agent.agreement(context=context)["approved"] == [alice.root]
        with world.refuses("not_agreed"):
            person.agent.export_record(context=context)

    bob.approve()
    relay(alice, bob)
    assert [event["version"] for event in alice.seen("agreed")] == [2]


def test_a_record_of_revision_1_proves_nothing_of_revision_2(world: World) -> None:
    alice, bob = world.bonded()
    context = alice.agent.propose(peers=[bob.root], content=CHEAP)
    both_approve(alice, bob)
    record = alice.agent.export_record(context=context)
    alice.agent.revise(context=context, content=DEAR)
    relay(alice, bob)
    assert bob.agent.agreement(context=context)["approved"] == []

    library, expected = world.library, {"roots": [alice.root, bob.root], "context": context}
    with world.refuses("wrong_version"):
        library.verify_consent(record=record, expected=expected | {"version": 2})
    with world.refuses("wrong_version"):
        library.verify_consent(
            record=record.replace('"version":1', '"version":2'), expected=expected
        )
    with world.refuses("wrong_content"):
        library.verify_consent(record=record.replace(CHEAP, DEAR), expected=expected)

    # It still shows what was once approved, and once the revision is agreed that this is over.
    both_approve(alice, bob)
    consent = library.verify_consent(record=record, expected=expected | {"version": 1})
    withdrawals = bob.agent.export_withdrawals(context=context)
    assert not library.consent_standing(consent=consent, withdrawals=withdrawals)["stands"]


def test_consent_to_a_task_does_not_start_its_revision(world: World) -> None:
    alice, bob = world.bonded()
    task = ready_task(Grant(bob, alice))
    assert task.states() == ("ready", "ready")
    task.request(revision=2, tokens=900)
    relay(alice, bob)
    assert task.states() == ("awaiting_consent", "awaiting_consent")

    with world.refuses("stale_revision"):
        task.confirm(revision=1)
    alice.approve()
    relay(alice, bob)
    with world.refuses("consent_required"):
        task.confirm(revision=2)
    assert task.starts() == []

    bob.approve()
    relay(alice, bob)
    task.confirm(revision=2)
    relay(alice, bob)
    assert [(terms["revision"], terms["budget"]["tokens"]) for terms in task.starts()] == [(2, 900)]


def test_the_worker_refuses_a_requester_who_skips_its_own_checks(world: World) -> None:
    alice, bob = world.bonded()
    task = ready_task(Grant(bob, alice))
    task.request(revision=2, tokens=900)
    relay(alice, bob)
    alice.approve()

    # Alice edits her own store, so that her agent takes revision 2 for ready.
    (name,) = (name for name in alice.store.values if name.startswith("task/"))
    revision_2 = bytes.fromhex(task.name["id"]) + (2).to_bytes(8)
    ready = plain(alice.store, name).replace(revision_2 + b"\1", revision_2 + b"\2")
    alice.store = rewritten(alice.store, name, ready)
    alice.restart()
    task.confirm(revision=2)
    relay(alice, bob)
    assert (task.at(bob)["state"], task.at(bob)["fault"]) == (
        "awaiting_consent",
        "consent_required",
    )
    assert task.starts() == []

    bob.approve()
    relay(alice, bob)
    task.confirm(revision=2)
    relay(alice, bob)
    assert [terms["revision"] for terms in task.starts()] == [2]


def test_accepting_one_proposal_does_not_accept_the_next(world: World) -> None:
    alice, bob = world.bonded()
    talks = {"negotiation": alice.agent.open_negotiation(peer=bob.root, brief=BRIEF)}
    for person in alice, bob:
        person.approve()
        relay(alice, bob)

    alice.agent.make_proposal(**talks, content=CHEAP)
    relay(alice, bob)
    bob.agent.accept_proposal(**talks, version=1)
    bob.approve()
    relay(alice, bob)
    alice.agent.make_proposal(**talks, content=DEAR)
    relay(alice, bob)

    with world.refuses("stale_version"):
        bob.agent.accept_proposal(**talks, version=1)
    bob.agent.accept_proposal(**talks, version=2)
    relay(alice, bob)
    alice.approve()
    relay(alice, bob)
    for person in alice, bob:
        assert person.agent.negotiation(**talks)["state"] == "ratifying"

    bob.approve()
    relay(alice, bob)
    status = alice.agent.negotiation(**talks)
    assert (status["state"], status["version"]) == ("agreed", 2)
