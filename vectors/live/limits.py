"""Limits that take too many bytes for a vector. Alice is both implementations, in step."""

from collections.abc import Callable

from vectors.protocol.codec import DAY, HOUR, MIB, MINUTE
from vectors.protocol.frames import Content, content
from vectors.protocol.task import READ_BACK, order, value_message

from .journeys import ACCESS, REQUEST, SCOPE, bond, give, refused, task_terms
from .liar import Liar
from .world import Person, World

Limit = Callable[[World, Person, Liar], None]
LIMITS: list[Limit] = []

EMPTY = content(Content.MESSAGE, bytes(16), None, b"")
OWN_GRANT = {"holder": {"type": "this_agent"}, "scope": SCOPE | {"uses": None}}


def limit(function: Limit) -> Limit:
    LIMITS.append(function)
    return function


def fill(person: Person, room: int, code: str, call: Callable[[int], object]) -> None:
    """The call succeeds `room` times, with no commit between, and is then refused."""
    for number in range(room):
        call(number)
    with refused(code):
        call(room)
    person.commit()


def sealed(bob: Liar, contents: list[bytes]) -> list[str]:
    """Bob ignores the limit of his own outbox."""
    (bond,) = bob.agent.bonds
    for item in contents:
        bond.queue(item)
        del bond.stream.outbox[:-1]
    packets, bob.agent.host.output.packets = bob.agent.host.output.packets, []
    return [packet.bytes.hex() for packet in packets]


@limit
def outbox_by_count(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    fill(alice, 1024, "outbox_full", lambda _: alice.ask("send", peer=bob.root, body=""))
    with refused("outbox_full"):
        alice.do("close_thread", peer=bob.root, thread="00" * 16)


@limit
def outbox_by_size(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    fill(alice, 15, "outbox_full", lambda _: alice.ask("send", peer=bob.root, body="00" * MIB))


@limit
def outbox_reserve(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    for packet in sealed(bob, [order(bytes(16), bytes(8), READ_BACK)] * 1537):
        alice.ask("receive", packet=packet)
    alice.commit()
    assert len(alice.heard("outbox_overflowed")) == 1


@limit
def value_of_a_task(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    name = bytes.fromhex(alice.do("delegate", worker=bob.root, capability="run", input="1"))
    values = [b'"%s"' % (b"a" * (size - 2)) for size in (262_144, 262_145)]
    for packet in sealed(bob, [value_message(name, value) for value in values]):
        alice.do("receive", packet=packet)
    assert [event["error"] for event in alice.heard("refused")] == ["task_not_running", "too_large"]


@limit
def inbox_by_count(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    packets = sealed(bob, [EMPTY] * 4097)
    fill(alice, 4096, "inbox_full", lambda n: alice.ask("receive", packet=packets[n]))
    alice.do("receive", packet=packets[-1])


@limit
def messages_out_of_order(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    first, *later = sealed(bob, [EMPTY] * 1538)
    for packet in later:
        alice.ask("receive", packet=packet)
    alice.do("receive", packet=first)
    assert len(alice.heard("message")) == 1536


@limit
def chosen_ids(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)

    def send(number: int, body: str) -> None:
        alice.ask("send_with", peer=bob.root, body=body, options={"id": f"{number:032x}"})

    for number in range(1025):
        send(number, "")
        if number % 512 == 511:
            alice.commit()
            for _, packet in world.mail:
                bob.ask("receive", packet=packet)
            world.mail.clear()
            bob.commit()
            world.deliver()
    with refused("id_reused"):
        send(1, "00")
    send(0, "00")
    alice.commit()


@limit
def gate_items(world: World, alice: Person, bob: Liar) -> None:
    fill(alice, 1024, "table_full", lambda _: alice.ask("issue_grant", offer=OWN_GRANT))
    items = [prompt["item"] for prompt in alice.prompts]
    for item in items[:257]:
        alice.ask("decline", item=item)
    for item, code in (items[0], "unknown_item"), (items[1], "item_closed"):
        with refused(code):
            alice.do("reissue_prompt", item=item)


@limit
def grants_issued(world: World, alice: Person, bob: Liar) -> None:
    def issue(_: int) -> None:
        alice.ask("revoke_grant", id=alice.ask("issue_grant", offer=OWN_GRANT))

    fill(alice, 2048, "table_full", issue)
    world.now += DAY - 1
    with refused("table_full"):
        issue(0)
    world.now += 1
    alice.load(alice.back_up())
    issue(0)


@limit
def grants_held(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    for _ in range(65):
        bob.do(
            "issue_grant", offer={"holder": {"type": "contact", "peer": alice.root}, "scope": SCOPE}
        )
        bob.approve()
    world.deliver()
    assert [event["error"] for event in alice.heard("refused")] == ["table_full"]


@limit
def links_with_limits(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    _, grant = give(world, alice, bob, SCOPE | {"uses": None})
    key = bob.call("chain_pin", chain=bob.chain)["leaf_key"]

    def admit(_: int) -> None:
        limited = bob.ask("attenuate_grant", grant=grant, holder=key, narrowing={"uses": 1})
        request = bob.ask("prove_request", grant=limited, request=REQUEST)
        alice.ask("admit_request", request=request, **ACCESS)

    fill(alice, 256, "table_full", admit)


@limit
def open_tasks(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    _, grant = give(world, alice, bob, SCOPE)
    for _ in range(65):
        terms = task_terms(world)
        bob.ask("request_task", worker=alice.root, grant=grant, terms=terms, input="1")
    bob.commit()
    world.deliver()
    assert bob.ask("task", requester=bob.root, id=terms["id"])["fault"] == "table_full"


@limit
def unsigned_agreements(world: World, alice: Person, bob: Liar) -> None:
    bond(world, alice, bob)
    for count in 17, 3:
        for _ in range(count):
            world.now += 1
            bob.do("propose", peers=[alice.root], content="1", options={"least": "host"})
            world.deliver()
        assert len(alice.ask("agreements")) == 16
        world.now += HOUR


@limit
def codes(world: World, alice: Person, bob: Liar) -> None:
    fill(alice, 256, "table_full", lambda _: alice.ask("offer_code"))
    world.now += 15 * MINUTE
    alice.do("offer_code")


@limit
def invites(world: World, alice: Person, bob: Liar) -> None:
    fill(alice, 1024, "table_full", lambda _: alice.ask("create_invite"))


@limit
def pairings_begun(world: World, alice: Person, bob: Liar) -> None:
    fill(alice, 256, "table_full", lambda _: alice.ask("follow_link", link=bob.ask("replace_card")))


@limit
def guests_on_a_card(world: World, alice: Person, bob: Liar) -> None:
    alice.do("set_policy", policy={"accept_requests": True})
    alice.approve()

    finishes = []
    for _ in range(65):
        world.now += MINUTE
        bob.do("follow_link", link=alice.ask("card"))
        alice.do("receive", packet=world.mail.pop()[1])
        bob.do("receive", packet=world.mail.pop()[1])
        finishes += [packet for _, packet in world.mail if packet.startswith("0204")]
        world.mail.clear()
    with refused("unknown_handshake"):
        alice.do("receive", packet=finishes[0])
    alice.do("receive", packet=finishes[1])
