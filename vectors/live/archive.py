"""history.md: a journey long enough to fill the archive. When a thing moves there is left open."""

from vectors.protocol.archive import BODIES, IN_MEMORY

from .journeys import bond, in_turn, refused, verify_records
from .world import Person, World


def fill_the_archive(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    agreed = [alice.do("propose", peers=[bob.root], content=str(number)) for number in range(2)]
    for _ in agreed:
        in_turn(world, alice, bob)
    alice.do("offer_tasks", offer={"capability": "sum"})
    task = {"worker": alice.root, "capability": "sum", "input": "1"}
    named = {"requester": bob.root, "id": bob.do("delegate", **task)}
    in_turn(world, alice, alice, bob)
    alice.do("complete_task", **named, completion={"value": "2"})
    for _ in range(8):
        for _ in range(100):
            alice.ask("withdraw", context=alice.ask("propose", peers=[bob.root], content="0"))
        alice.commit()
        world.run()
    assert IN_MEMORY - 1 <= len(alice.ask("agreements")) < 800
    for context in agreed:
        with refused("archived"):
            alice.ask("export_record", context=context)
    with refused("archived"):
        alice.ask("task", **named)
    assert alice.ask("awaited_archive") == []

    bob.do("withdraw", context=agreed[0])
    in_turn(world, bob)
    (key,) = {event["key"] for event in alice.heard("archive_needed")}
    alice.load(alice.back_up("restart"))  # What was kept is read here, since the body is given.
    assert alice.ask("agreement", context=agreed[0])["state"] == "withdrawn"
    verify_records(alice, bob, agreed[1], 1)
    assert alice.do("open_archive", records=alice.back_up("page", "none"))["agreements"] == []
    assert alice.ask("agreement", context=agreed[0]), "what has changed has left the archive"

    bob.do("withdraw", context=agreed[1])
    world.run()
    (other,) = alice.ask("awaited_archive")
    assert other != key and other.startswith(BODIES)
    (status,) = alice.do("open_archive", records=alice.back_up("page", other))["agreements"]
    assert (status["context"], status["state"]) == (agreed[1], "contested")
    assert alice.ask("awaited_archive") == []

    old = {
        "store_key": alice.options["store_key"],
        "records": alice.back_up("part", f"(?!{BODIES})"),
    }
    request = alice.call("handover_request", **alice.leaf())
    with refused("invalid_argument"):
        alice.call("export_handover", seed=world.secret(), request=request, **old)
    alice.hand_over(alice.address)
    world.run()
    (found,) = alice.do("open_archive", records=alice.name)["tasks"]
    assert found["succeeded"]

    alice.do("delete_history")
    assert '"details":{"agreements":802,"tasks":1}' in alice.prompts[-1]["request"]
    alice.approve()
    assert alice.ask("agreements") == []
    with refused("unknown_task"):
        alice.ask("task", **named)
