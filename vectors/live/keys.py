"""Journeys about a person's keys: an approver on a device, and a recovery under a new root."""

from vectors.generate.keys import P256

from .journeys import Journey, bond, both_approve, refused, talk, verify_records
from .world import Person, World


def approve_on_a_phone(world: World, alice: Person, bob: Person) -> None:
    """Alice's phone runs Bob's implementation."""
    bond(world, alice, bob)
    phone, invite = Person(world, bob.host, "phone"), alice.do("create_invite")
    alice.do("expect_approver", pairings=[invite["id"]])
    key = vars(P256.key) | {"public_key": P256.key.public_key.hex()}
    phone.do("link_as_approver", text=invite["link"], key=key)
    world.run(lambda: alice.prompts and phone.prompts)
    phone.approve()
    alice.approve()
    world.run(lambda: phone.ask("approver_links"))

    world.fault_rate, backup = 0.1, alice.back_up()
    context = bob.do("propose", peers=[alice.root], content="1")
    bob.approve()
    answer(world, phone)
    world.run(lambda: bob.ask("agreed_version", context=context))
    for given in verify_records(alice, bob, context, 1):
        assert {one["signed_by"] for one in given["approvers"]} == {"root", "approver"}

    world.fault_rate = 0
    alice.do("remove_approver", id=alice.ask("approvers")[0]["certificate"]["id"])
    alice.approve()
    world.run(lambda: bob.ask("retirements"))
    expected = {"roots": [alice.root, bob.root], "context": context}
    expected["retirements"] = bob.ask("retirements")
    with refused("unconfirmed"):
        bob.call(
            "verify_consent", record=bob.ask("export_record", context=context), expected=expected
        )
    alice.confirm()
    world.run()
    bob.call("verify_consent", record=bob.ask("export_record", context=context), expected=expected)

    alice.load(backup, "agent.restore")
    assert [one["is_suspended"] for one in alice.ask("approvers")] == [True]
    world.run(lambda: not alice.ask("approvers"))
    assert alice.ask("retirements") == expected["retirements"]


def come_back_under_a_new_root(world: World, alice: Person, bob: Person) -> None:
    """The first Alice goes on as the thief."""
    phrase, stolen = (alice.call("recovery_phrase", seed=world.secret()) for _ in range(2))
    alice.take_up(phrase)
    bond(world, alice, bob)
    context = alice.do("propose", peers=[bob.root], content="1")
    alice.approve()
    world.run(lambda: bob.prompts)
    bob.approve()
    alice.take_up(stolen)
    world.run(lambda: bob.heard("commitment_conflict"))

    new = Person(world, alice.host, "new")
    new.take_up(phrase.upper(), world.now)
    new.do("enter_code", code=bob.offer_code())
    both_approve(world, new, bob)
    assert [event["former"] for event in bob.heard("recovered")] == [alice.root]
    assert [contact["peer"] for contact in bob.ask("contacts")] == [new.root]
    talk(world, new, bob)
    alice.do("enter_code", code=bob.offer_code())
    world.deliver()
    assert not bob.ask("pending_items")

    retirements = bob.ask("retirements")
    documents = [bob.ask("export_record", context=context), *retirements]
    request = new.call("confirmation_request", root=new.root, documents=documents)
    signed = {"request": request, "signature": new.call("wallet.sign", new.wallet, request=request)}
    record = new.call("attach_confirmation", **signed, documents=documents)[0]
    expected = {"roots": [alice.root, bob.root], "context": context, "retirements": retirements}
    bob.call("verify_consent", record=record, expected=expected)


def answer(world: World, phone: Person) -> None:
    world.run(lambda: phone.ask("approver_questions"))
    (question,) = phone.ask("approver_questions")
    signature = P256.sign(bytes.fromhex(question["to_sign"])).hex()
    phone.do(
        "answer_question", person=question["person"], item=question["item"], signature=signature
    )


JOURNEYS: list[Journey] = [approve_on_a_phone, come_back_under_a_new_root]
