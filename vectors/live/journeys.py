"""What two people do together. Each journey runs with either implementation in either role."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from vectors.generate.script import flip
from vectors.protocol.codec import DAY, HOUR, MIB, MINUTE, SECOND
from vectors.protocol.errors import Refused
from vectors.protocol.files import PART
from vectors.protocol.steps import Step

from .world import Person, World, as_json

Journey = Callable[[World, Person, Person], None]
JOURNEYS: list[Journey] = []

HELLO = 2
SCOPE = {"capabilities": ["run"], "resources": ["src"], "budget": {"tokens": 150}, "uses": 9}
REQUEST = {"method": "POST", "url": "https://api.example.com/run?a=1", "body": "7b7d"}
ACCESS = {"capability": "run", "resource": "src/a"}


def journey(function: Journey) -> Journey:
    JOURNEYS.append(function)
    return function


@journey
def pair_by_code(world: World, alice: Person, bob: Person) -> None:
    code = alice.offer_code()
    bob.do("enter_code", code=code.upper().replace("-", " "), proposal={"note": "Grüße"})
    both_approve(world, alice, bob)
    numbers = {p.call("safety_number", one=alice.root, other=bob.root) for p in (alice, bob)}
    assert len(numbers) == 1
    talk(world, alice, bob)


@journey
def pair_by_invite(world: World, alice: Person, bob: Person) -> None:
    world.fault_rate = 0.15
    bond(world, alice, bob)
    assert alice.ask("invites") == []
    talk(world, alice, bob)


@journey
def pair_by_card(world: World, alice: Person, bob: Person) -> None:
    bob.do("follow_link", link=alice.ask("card"))
    world.deliver()
    assert not bob.prompts, "a card is closed by default"
    alice.do("set_policy", policy={"accept_requests": True})
    alice.approve(with_root=True)
    both_approve(world, alice, bob, with_root=True)
    talk(world, alice, bob)


@journey
def decline_a_pairing(world: World, alice: Person, bob: Person) -> None:
    bob.do("enter_code", code=alice.offer_code())
    world.deliver()
    bob.approve()
    alice.do("decline", item=alice.prompts[-1]["item"])
    world.run()
    assert [event["reason"] for event in bob.heard("pairing_failed")] == ["declined_by_peer"]
    assert alice.ask("contacts") == bob.ask("contacts") == []


@journey
def talk_through_a_bad_relay(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    world.fault_rate = 0.2
    for _ in range(3):
        talk(world, alice, bob, [world.random.randrange(200) for _ in range(8)])
        world.now += 10 * MINUTE
    talk(world, alice, bob, [MIB, 0])


@journey
def cross_rollovers(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    hellos = alice.sent[HELLO] + bob.sent[HELLO]
    for _ in range(2):
        alice.do("send", peer=bob.root, body="00")
        _, early = world.mail[-1]
        world.run()
        world.now += 10 * MINUTE
        talk(world, alice, bob)
        talk(world, alice, bob)
        with refused("unknown_epoch"):
            bob.do("receive", packet=early)
    assert alice.sent[HELLO] + bob.sent[HELLO] == hellos


@journey
def cross_invites(world: World, alice: Person, bob: Person) -> None:
    world.fault_rate = 0.15
    for guest, host in (alice, bob), (bob, alice):
        guest.do("follow_link", link=host.do("create_invite")["link"])
    both_approve(world, alice, bob)
    talk(world, alice, bob)
    assert len(alice.heard("bonded")) == len(bob.heard("bonded")) == 1


@journey
def both_change_host(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    for person in alice, bob:
        person.do("open_mailbox")
        person.move_host(person.address)
    talk(world, alice, bob)


@journey
def lose_a_close(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    alice.do("revoke", peer=bob.root)
    world.mail.clear()
    world.run(lambda: bob.heard("bond_ended"))
    sent = alice.sent.total()
    world.wait(DAY)
    assert alice.sent.total() == sent, "the receipt did not end the farewell"


@journey
def renew_and_move(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    world.fault_rate = 0.1
    alice.renew()
    talk(world, alice, bob)
    assert len(bob.heard("peer_renewed")) == len(alice.heard("reached")) == 1
    alice.move_host("https://elsewhere.example/alice")
    while not bob.prompts:
        world.wait(5 * SECOND)
        world.deliver()
    assert bob.ask("contact", peer=alice.root)["state"] == "moving"
    bob.approve()
    talk(world, alice, bob)
    assert bob.ask("pin", peer=alice.root) == alice.call("chain_pin", chain=alice.chain)


@journey
def hand_over(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    name, _ = give(world, alice, bob, SCOPE)
    context = alice.do("propose", peers=[bob.root], content="1", options={"least": "host"})
    in_turn(world, alice)
    queued = alice.do("send", peer=bob.root, body="00")
    world.mail.clear()
    alice.hand_over(alice.address)
    assert not world.mail, "it sends nothing before its first tick"
    world.run()
    assert [event["id"] for event in bob.heard("message")] == [queued]
    assert bob.ask("grant", id=name)["state"] == "revoked"
    in_turn(world, alice, bob)
    verify_records(alice, bob, context, 1)
    verify_log(bob, alice, bob)


@journey
def hand_over_a_policy(world: World, alice: Person, bob: Person) -> None:
    alice.do("set_policy", policy={"accept_requests": True})
    alice.approve()
    for chosen, accepts in ({"root_only": True}, True), ({"auto_accept_moves": True}, False):
        alice.options = alice.options | {"policy": chosen}
        alice.hand_over(alice.address)
        policy = alice.ask("policy")
        assert policy["root_only"] and not policy["auto_accept_moves"]
        assert policy["accept_requests"] == accepts


@journey
def refuse_false_handovers(world: World, alice: Person, bob: Person) -> None:
    older, current = alice.leaf(), alice.leaf()
    alice.do("renew", **current)
    old = {"store_key": alice.options["store_key"], "records": alice.back_up()}

    def export(request: str) -> str:
        return str(alice.call("export_handover", seed=world.secret(), request=request, **old))

    with refused("wrong_root"):
        export(bob.call("handover_request", **bob.leaf()))
    for leaf in older, current:
        with refused("leaf_superseded"):
            export(bob.call("handover_request", **leaf))
    new = alice.leaf()
    request = bob.call("handover_request", **new)  # Only the state is private.
    handover = export(request)
    for _ in range(8):
        with refused("book_format"):
            export(changed(world, request))
        with refused("book_format"):
            alice.call("handover_summary", **new, handover=changed(world, handover))
    with refused("book_format"):
        alice.call("handover_summary", **alice.leaf(), handover=handover)
    summary = alice.call("handover_summary", **new, handover=export(request))
    assert bob.call("review_request", root=alice.root, request=summary)["to_sign"]
    signature = alice.call("wallet.sign", alice.wallet, request=summary)
    with refused("wrong_proof"):
        starting = {"seed": world.secret(), "handover": handover, "signature": signature}
        alice.call("agent.from_handover", **new, **starting, options=alice.options)


@journey
def recover_from_a_theft(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    bob.do("open_mailbox")
    card, before_the_theft = alice.ask("card"), bob.back_up()
    alice.recover()
    talk(world, alice, bob)
    assert alice.ask("card") != card
    world.wait(DAY)
    assert len(bob.heard("mailbox_changed")) == 1
    alice.renew()  # She calls with the secret that he issued.
    talk(world, alice, bob)
    bob.load(before_the_theft, "agent.restore")  # He calls with the first.
    talk(world, alice, bob)
    bob.renew()
    talk(world, alice, bob)
    verify_log(bob, alice, bob)


@journey
def restore_a_backup(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    for call in "agent.restore", "agent.load":
        backup = alice.back_up()
        talk(world, alice, bob, [1, 2, 3])
        alice.events.clear()
        bob.events.clear()
        alice.load(backup, call)
        talk(world, alice, bob)
        assert [event["count"] for event in alice.heard("gap")] == [3]
        assert [event["here"] for event in bob.heard("forked")] == [False]
        assert bool(alice.heard("restored")) == (call == "agent.restore")


@journey
def catch_up_after_a_restore(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    backup = alice.back_up()
    context = alice.do("propose", peers=[bob.root], content="1")
    in_turn(world, alice, bob)
    alice.load(backup, "agent.restore")
    talk(world, alice, bob)
    verify_records(alice, bob, context, 1)
    alice.do("revise", context=context, content="2")
    in_turn(world, alice, bob)
    verify_records(alice, bob, context, 2)


@journey
def ask_anew_after_a_restore(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    context = bob.do("propose", peers=[alice.root], content="1", options={"least": "host"})
    world.run()
    world.wait(7 * DAY)
    alice.load(alice.back_up(), "agent.restore")
    with refused("item_closed"):
        alice.approve(index=-2)
    in_turn(world, alice, bob)
    verify_records(alice, bob, context, 1)


@journey
def keep_a_long_silence(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    bob.online = False
    waiting = alice.do("send", peer=bob.root, body="00")
    for _ in range(40):
        world.deliver()
        world.wait(DAY)
    world.deliver()
    assert alice.sent[HELLO] > 30
    assert [event["awaited"] for event in alice.heard("silent")] == ["delivery"]
    bob.online = True
    bob.load(bob.back_up())
    world.run()
    assert [event["id"] for event in bob.heard("message")] == [waiting]
    talk(world, alice, bob)


@journey
def co_sign(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    world.fault_rate = 0.1
    for by_root in False, True:
        options = {"root_required": by_root, "least": "host"}
        context = alice.do("propose", peers=[bob.root], content='{"days": 2}', options=options)
        world.run()
        stale = bob.prompts[-1]
        alice.do("revise", context=context, content='{"days": 3.0, "city": "Zürich"}')
        world.run()
        with refused("stale_version"):
            bob.do("approve", item=stale["item"], proof={"type": "code", "code": "0"})
        alice.approve()
        bob.approve()
        world.run()
        consents = verify_records(alice, bob, context, {"days": 3, "city": "Zürich"})
        assert {a["signed_by"] for a in consents[0]["approvers"]} == {"root" if by_root else "host"}
        bob.do("withdraw", context=context)
        world.run()
        state = alice.ask("agreement", context=context)["state"]
        assert state == ("contested" if by_root else "agreed")
        in_turn(world, bob)
        for verifier, other, consent in zip((alice, bob), (bob, alice), consents, strict=True):
            withdrawals = other.ask("export_withdrawals", context=context)
            standing = verifier.call("consent_standing", consent=consent, withdrawals=withdrawals)
            assert not standing["stands"] and len(standing["withdrawals"]) == 1
    for verifier in alice, bob:
        first, second = verify_log(verifier, alice, bob), verify_log(verifier, bob, alice)
        verdicts = verifier.call("reconcile_audits", first=first, second=second)
        assert [found["verdict"] for found in verdicts] == ["withdrawn"] * 2


@journey
def confirm_after_a_renewal(world: World, alice: Person, bob: Person) -> None:
    """Bob's record has the approval that Alice's renewal replaced."""
    bond(world, alice, bob)
    context = alice.do("propose", peers=[bob.root], content="1", options={"least": "host"})
    in_turn(world, alice)
    checkpoint = alice.do("audit_checkpoint")
    bob.approve()
    alice.renew()
    alice.load(alice.back_up())
    world.run()
    assert alice.ask("confirmation_due")
    alice.confirm()
    world.run()
    assert not alice.ask("confirmation_due")
    assert alice.ask("with_proofs", documents=[checkpoint])[0].startswith(checkpoint + "~")
    for person in alice, bob:
        expected = {"roots": [alice.root, bob.root], "context": context}
        record = person.ask("export_record", context=context)
        approvers = alice.call("verify_consent", record=record, expected=expected)["approvers"]
        assert {one["name"]: one["strength"] for one in approvers} == {
            "alice": "confirmed",
            "bob": "host",
        }


@journey
def negotiate(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    words = {"goal": "a date", "criteria": "a weekday", "discretion": "the hour"}
    brief = words | {"turns": 1, "deadline": world.now + DAY, "root_required": False}
    brief["least"] = "host"
    named = {"negotiation": alice.do("open_negotiation", peer=bob.root, brief=brief)}
    in_turn(world, alice, bob)
    alice.do("make_proposal", **named, content='"Monday"')
    bob.do("make_proposal", **named, content='"crosses, and is dropped"')
    world.run()
    with refused("no_turns_left"):
        bob.do("make_proposal", **named, content='"Friday"')
    bob.do("raise_budget", **named, turns=2, deadline=brief["deadline"])
    in_turn(world, bob, alice)
    bob.do("make_proposal", **named, content='"Friday"')
    world.run()
    alice.do("accept_proposal", **named, version=2)
    in_turn(world, alice, bob)
    assert [person.ask("negotiation", **named)["state"] for person in (alice, bob)] == [
        "agreed"
    ] * 2
    verify_records(alice, bob, bob.ask("negotiation", **named)["context"], "Friday")


@journey
def use_a_grant(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    name, grant = give(world, alice, bob, SCOPE | {"uses": None})
    request = bob.do("prove_request", grant=grant, request=REQUEST)
    alice.do("admit_request", request=request, **ACCESS)
    with refused("replayed"):
        alice.do("admit_request", request=request, **ACCESS)
    verifier = bob.make("verifier", "grant_verifier.new", principal=alice.root, **published(alice))
    assert bob.call("grant_verifier.authorize", verifier, request=request, **ACCESS)["proof"]

    tool = world.secret()
    narrow = {"holder": bob.call("public_key", signing_key=tool), "narrowing": {"uses": 1}}
    passed_on = bob.do("attenuate_grant", grant=grant, **narrow)
    proving = {"key": tool, "grant": passed_on, "request": REQUEST}
    first, second = (bob.call("prove_request", seed=world.secret(), **proving) for _ in range(2))
    alice.do("admit_request", request=first, **ACCESS)
    with refused("grant_used_up"):
        alice.do("admit_request", request=second, **ACCESS)

    alice.do("rotate_grant_key", overlap=MINUTE)
    bob.call("grant_verifier.update", verifier, **published(alice))
    bob.call("grant_verifier.verify", verifier, grant=grant)
    world.now += MINUTE
    with refused("key_retired"):
        bob.call("grant_verifier.verify", verifier, grant=grant)
    bob.do("refresh_grant", id=name, current=grant)
    world.run()
    grant = bob.ask("grant", id=name)["grant"]
    bob.call("grant_verifier.verify", verifier, grant=grant)
    bob.do("revoke_grant", id=name)
    world.run()
    bob.call("grant_verifier.update", verifier, **published(alice))
    with refused("grant_revoked"):
        bob.call("grant_verifier.verify", verifier, grant=grant)


@journey
def delegate_a_task(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    _, grant = give(world, alice, bob, SCOPE)
    terms = task_terms(world)
    task = {"requester": bob.root, "id": terms["id"]}
    bob.do("request_task", worker=alice.root, grant=grant, terms=terms, input='{"test":"all"}')
    in_turn(world, alice, bob)
    for _ in range(2):
        bob.do("confirm_task", id=terms["id"], revision=1, grant=grant)
    world.run()
    assert [event["work"]["input"] for event in alice.heard("task_started")] == ['{"test":"all"}']
    alice.do("report_usage", **task, usage={"tokens": 40})
    made = [{"path": "out/report.txt", "hash": world.secret(), "size": 3}]
    result = {"outcome": "succeeded", "artifacts": made, "isolation": "vm"}
    alice.do("finish_task", **task, result=result | {"usage": {"tokens": 70}})
    world.run()
    asked, done = bob.ask("task", **task), alice.ask("task", **task)
    assert (asked["state"], asked["fault"], asked["receipt"]) == ("finished", None, done["receipt"])
    parties = {"requester": bob.root, "worker": alice.root, "known": []}
    documents = {"receipt": done["receipt"], "contract": asked["contract"]}
    for verifier in alice, bob:
        assert (
            verifier.call("verify_receipt", **parties, **documents)["result"]["artifacts"] == made
        )
    verify_log(alice, bob, alice)
    verify_log(bob, alice, bob)


@journey
def send_an_artifact(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    content = world.secret(MIB + 65536 * world.random.randrange(2) + world.random.randrange(2))
    writer = alice.make("writer", "artifact_writer.new", seed=world.secret())
    sealed = alice.call("artifact_writer.push", writer, content=content)
    sealed += alice.call("artifact_writer.finish", writer)
    alice.do("send_artifact", peer=bob.root, writer=writer)
    world.run()
    (event,) = bob.heard("artifact")
    reader = bob.make("reader", "agent.open_artifact", bob.name, artifact=event["artifact"])
    cut = 2 * world.random.randrange(len(sealed) // 2)
    pieces = [
        bob.call("artifact_reader.push", reader, sealed=s) for s in (sealed[:cut], sealed[cut:])
    ]
    assert "".join(pieces) + bob.call("artifact_reader.finish", reader) == content


@journey
def send_a_file(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    content = world.secret(PART + world.random.randrange(2))
    writer = alice.make("writer", "file_writer.new", seed=world.secret())
    parts = alice.call("file_writer.push", writer, content=content)
    parts += alice.call("file_writer.finish", writer)
    name = alice.do("send_file", peer=bob.root, writer=writer, name="notes.txt")
    world.run()
    assert [event["file"]["id"] for event in bob.heard("file")] == [name]
    reader = bob.make("reader", "agent.open_file", bob.name, peer=alice.root, id=name)
    assert "".join(bob.call("file_reader.push", reader, sealed=part) for part in parts) == content
    bob.do("want_file", peer=alice.root, id=name, next=len(parts))
    world.run()
    assert alice.ask("sent_file", peer=bob.root, id=name)["state"] == "fetched"


@journey
def delegate_for_a_value(world: World, alice: Person, bob: Person) -> None:
    """The second task finds the first one's grant, whose text has expired."""
    bond(world, alice, bob)
    for number in range(2):
        name = bob.do("delegate", worker=alice.root, capability="sum", input=as_json([number, 2]))
        named = {"requester": bob.root, "id": name}
        if not number:
            world.run()
            assert bob.ask("task", **named)["fault"] == "not_offered"
            alice.do("offer_tasks", offer={"capability": "sum"})
            in_turn(world, alice)
        in_turn(world, alice, bob)
        assert len(alice.heard("task_started")) == number + 1
        alice.do("complete_task", **named, completion={"value": as_json(number + 2)})
        world.run()
        assert bytes.fromhex(bob.ask("task_output", **named)["value"]) == b"%d" % (number + 2)
        world.wait(2 * HOUR)


@journey
def revoke_a_bond(world: World, alice: Person, bob: Person) -> None:
    bond(world, alice, bob)
    name, _ = give(world, alice, bob, SCOPE)
    context = alice.do("propose", peers=[bob.root], content="1", options={"least": "host"})
    in_turn(world, alice, bob)
    alice.do("revoke", peer=bob.root)
    world.run()
    assert bob.ask("contact", peer=alice.root)["state"] == "closed"
    assert bob.ask("agreement", context=context)["state"] == "agreed"
    assert bob.ask("grant", id=name)["state"] == "revoked"


def bond(world: World, host: Person, guest: Person, **proposal: object) -> None:
    guest.do("follow_link", link=host.do("create_invite")["link"], proposal=proposal)
    both_approve(world, host, guest)


def both_approve(world: World, one: Person, other: Person, with_root: bool = False) -> None:
    def approving() -> bool:
        for person, peer in world.random.sample([(one, other), (other, one)], 2):
            if person.prompts:
                assert peer.root in person.prompts[-1]["request"]
                person.approve(with_root)
        return all(a.heard("bond_confirmed")[b:] for a, b in zip((one, other), before, strict=True))

    before = [len(person.heard("bond_confirmed")) for person in (one, other)]
    world.run(approving)


def in_turn(world: World, *people: Person) -> None:
    for person in people:
        world.run(lambda: person.prompts)  # noqa: B023
        person.approve()
    world.run()


def talk(world: World, one: Person, other: Person, sizes: list[int] | None = None) -> None:
    """Both send at once, and each message arrives exactly once and in order."""
    expected: dict[Person, list[tuple[str, str]]] = {one: [], other: []}
    before = {person: len(person.heard("message")) for person in expected}
    for size in sizes or [64]:
        for sender, receiver in (one, other), (other, one):
            body = world.secret(size)
            expected[receiver].append((sender.do("send", peer=receiver.root, body=body), body))
    world.run()
    for person, messages in expected.items():
        arrived = person.heard("message")[before[person] :]
        assert [(event["id"], event["body"]) for event in arrived] == messages


def give(world: World, issuer: Person, holder: Person, scope: Step) -> tuple[str, str]:
    offer = {"holder": {"type": "contact", "peer": holder.root}, "scope": scope, "passes": 1}
    name = issuer.do("issue_grant", offer=offer)
    in_turn(world, issuer)
    return name, holder.ask("grant", id=name)["grant"]


def task_terms(world: World) -> Step:
    needs = {"capabilities": ["run"], "resources": ["src/a"], "budget": {"tokens": 100}}
    limits = {"isolation": "sandbox", "deadline": world.now + HOUR, "upstreams": []}
    return {"id": world.secret(16), "revision": 1, **needs, **limits}


def published(issuer: Person) -> Step:
    publication = issuer.do("publish_grants")
    return {name: publication[name] for name in ("key_set", "revocations")}


def verify_records(one: Person, other: Person, context: str, content: object) -> list[Step]:
    """Each verifies the record that the other exports."""
    expected = {"roots": [one.root, other.root], "context": context, "content": as_json(content)}
    records = [person.ask("export_record", context=context) for person in (other, one)]
    assert records[0] == records[1]
    return [p.call("verify_consent", record=records[0], expected=expected) for p in (one, other)]


def verify_log(verifier: Person, owner: Person, peer: Person) -> Step:
    options = {"checkpoint": owner.do("audit_checkpoint"), "shared_with": peer.root}
    log = owner.ask("export_audit", records=owner.name)
    reader = verifier.make("log", "audit_verifier.new", root=owner.root, options=options)
    verifier.call("audit_verifier.push", reader, bytes=log.encode().hex())
    summary: Step = verifier.call("audit_verifier.finish", reader)
    assert summary["signed_entries"] == summary["head"]["count"] > 0
    return summary


def changed(world: World, data: str) -> str:
    return flip(bytes.fromhex(data), world.random.randrange(len(data) // 2)).hex()


@contextmanager
def refused(code: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        assert refusal.code == code, f"expected {code}, got {refusal.code}"
    else:
        raise AssertionError(f"expected {code}, but the call succeeded")
