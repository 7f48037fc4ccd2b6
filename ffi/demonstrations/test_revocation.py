"""Revocation: everything derived fails at once, not at expiry.

Unless a test waits, its clock stands still, so nothing here can have expired.
"""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from kit.delegation import (
    UPSTREAM,
    Grant,
    admit,
    proven,
    publication,
    ready_task,
    running_task,
    verifier_for,
)
from kit.world import BRIEF, MINUTE, World, bond, heard, say, signed
from library import Value
from person import Person, both_approve, new_key, relay

RUN = {
    "sandbox": {"isolation": "sandbox", "programs": ["/usr/bin/wc"]},
    "command": {"arguments": ["/usr/bin/wc"], "directory": "docs"},
}


def pass_on(world: World, grant: str, key: str) -> tuple[str, str]:
    """A grant attenuated offline, and the key of its new holder."""
    next_key = new_key()
    holder = world.library.public_key(signing_key=next_key)
    return world.library.attenuate_grant(key=key, grant=grant, holder=holder), next_key


def stands(world: World, holder: Person, peer: Person, context: str) -> bool:
    """What a third party makes of the record and the withdrawals that `holder` has."""
    expected = {"roots": [holder.root, peer.root], "context": context}
    record = holder.agent.export_record(context=context)
    consent = world.library.verify_consent(record=record, expected=expected)
    withdrawals = holder.agent.export_withdrawals(context=context)
    return bool(world.library.consent_standing(consent=consent, withdrawals=withdrawals)["stands"])


def test_revoking_a_link_kills_all_below_it_and_nothing_else(world: World) -> None:
    alice, bob = world.bonded()
    grant, verifier = Grant(bob, alice), verifier_for(bob)
    parent = grant.text, alice.leaf_key
    child, sibling = pass_on(world, *parent), pass_on(world, *parent)
    grandchild = pass_on(world, *child)

    def check(live: list[tuple[str, str]], dead: list[tuple[str, str]], position: int = 0) -> None:
        verifier.update(**publication(bob))
        for text, key in live:
            admit(bob, proven(alice, text, key))
            verifier.verify(grant=text)
        for text, key in dead:
            with world.refuses("grant_revoked") as here:
                admit(bob, proven(alice, text, key))
            with world.refuses("grant_revoked") as elsewhere:
                verifier.verify(grant=text)
            assert here["position"] == elsewhere["position"] == position

    check(live=[parent, child, sibling, grandchild], dead=[])
    bob.agent.revoke_attenuated(attenuated=child[0])
    check(live=[parent, sibling], dead=[child, grandchild], position=2)
    bob.agent.revoke_grant(id=grant.id)
    check(live=[], dead=[parent, child, sibling, grandchild], position=1)
    with world.refuses("grant_revoked"):
        bob.agent.refresh_grant(id=grant.id, current=grant.text)


def test_a_verifier_that_is_kept_from_the_news_fails_closed(world: World) -> None:
    alice, bob = world.bonded()
    grant, verifier = Grant(bob, alice), verifier_for(bob, max_age=MINUTE)
    bob.agent.revoke_grant(id=grant.id)

    world.wait(MINUTE - 1)
    assert verifier.verify(grant=grant.text)["expires_at"] > world.now + 50 * MINUTE
    world.wait(1)
    with world.refuses("revocations_stale"):
        verifier.verify(grant=grant.text)


def test_revoking_a_grant_stops_its_tasks_permits_and_credentials(world: World) -> None:
    alice, bob = world.bonded()
    grant = Grant(bob, alice)
    running, ready = running_task(grant), ready_task(grant)
    unrelated = running_task(Grant(bob, alice))
    lease = {"upstream": UPSTREAM, "lifetime": MINUTE}
    handle = bob.agent.issue_handle(**running.name, **lease)
    bob.agent.check_handle(**running.name, handle=handle, url=UPSTREAM)
    bob.agent.permit_run(**running.name, **RUN)

    ready.confirm()  # it is on its way
    bob.agent.revoke_grant(id=grant.id)
    with world.refuses("task_not_running"):
        bob.agent.check_handle(**running.name, handle=handle, url=UPSTREAM)
    with world.refuses("task_not_running"):
        bob.agent.issue_handle(**running.name, **lease)
    with world.refuses("task_not_running"):
        bob.agent.permit_run(**running.name, **RUN)

    relay(alice, bob)
    assert running.states() == ("stopping", "stopping")
    assert running.at(alice)["fault"] == ready.at(alice)["fault"] == "grant_revoked"
    assert ready.starts() == []
    bob.agent.permit_run(**unrelated.name, **RUN)


def test_revoking_a_grant_withdraws_what_is_not_yet_agreed_under_it(world: World) -> None:
    alice, bob = world.bonded()
    earlier = alice.agent.propose(peers=[bob.root], content='"before the grant"')
    both_approve(alice, bob)
    scope = {"capabilities": ["approve"], "resources": ["consent"]}
    grant = bob.agent.issue_grant(offer={"holder": {"type": "this_agent"}, "scope": scope})
    bob.approve()
    bob.agent.act_under_grant(id=grant)
    context = alice.agent.propose(peers=[bob.root], content='"under the grant"')
    both_approve(alice, bob)
    assert stands(world, alice, bob, context)
    unfinished = bob.agent.propose(peers=[alice.root], content='"approved by Bob alone"')
    bob.approve()
    alice.agent.propose(peers=[bob.root], content='"not yet approved"')
    relay(alice, bob)

    bob.agent.revoke_grant(id=grant)
    prompt = bob.prompts.pop()
    with world.refuses("grant_revoked"):
        bob.agent.approve(item=prompt["item"], proof=signed(bob, prompt))
    relay(alice, bob)
    assert alice.agent.agreement(context=unfinished)["withdrawn"] == [bob.root]
    assert stands(world, alice, bob, context)
    assert stands(world, alice, bob, earlier)


def test_revoking_a_bond_ends_all_that_came_of_it_before_the_peer_hears(world: World) -> None:
    (alice, bob), carol = world.bonded(), world.person("Carol")
    bond(bob, carol)
    grant, carols = Grant(bob, alice), Grant(bob, carol)
    task = running_task(grant)
    context = alice.agent.propose(peers=[bob.root], content='{"price":100}')
    both_approve(alice, bob)
    assert stands(world, bob, alice, context)
    negotiation = bob.agent.open_negotiation(peer=alice.root, brief=BRIEF)
    bob.approve()
    say(alice, bob, "on its way")

    bob.agent.revoke(peer=alice.root)
    with world.refuses("unknown_epoch"):
        bob.receive(*alice.take_packets())
    with world.refuses("bond_ended"):
        say(bob, alice, "one more thing")
    with world.refuses("grant_revoked"):
        admit(bob, proven(alice, grant.text))
    with world.refuses("task_not_running"):
        bob.agent.permit_run(**task.name, **RUN)
    with world.refuses("negotiation_over"):
        bob.agent.make_proposal(negotiation=negotiation, content="1")
    assert stands(world, bob, alice, context), "only a person undoes an agreement"

    # The bond's secret is gone too, so Alice cannot come back by a handshake.
    alice.renew()
    with world.refuses("not_admitted", spent=True):  # it only brings the next farewell forward
        bob.receive(*alice.take_packets())

    admit(bob, proven(carol, carols.text))
    say(carol, bob, "still here")
    relay(bob, carol)
    assert heard(bob) == ["still here"]


def test_a_removed_approver_approves_nothing_more_and_proves_nothing(world: World) -> None:
    (alice, bob), phone = world.bonded(), world.person("Phone")
    key, code = Ed25519PrivateKey.generate(), alice.agent.offer_code()
    alice.agent.expect_approver(pairings=[alice.agent.pairings()[-1]["id"]])
    public = key.public_key().public_bytes_raw().hex()
    approver = world.library.approver_key(name="Phone", public_key=public)
    phone.agent.link_as_approver(text=code, key=approver)
    both_approve(alice, phone)
    linked = alice.agent.approvers()[0]["certificate"]["id"]

    def asked(content: str) -> tuple[str, Value]:
        context = bob.agent.propose(peers=[alice.root], content=content)
        bob.approve()
        relay(alice, bob)
        relay(alice, phone)
        question = phone.agent.approver_questions()[-1]
        signature = key.sign(bytes.fromhex(question["to_sign"])).hex()
        proof = {"type": "approver", "approver": linked, "signature": signature}
        return context, {"item": question["item"], "proof": proof}

    context, answer = asked('"lunch"')
    alice.agent.approve(**answer)
    relay(alice, bob)
    record = bob.agent.export_record(context=context)
    expected = {"roots": [alice.root, bob.root], "context": context}
    world.library.verify_consent(record=record, expected=expected)

    _, answer = asked('"dinner"')
    alice.agent.remove_approver(id=linked)
    with world.refuses("approver_removed"):
        alice.agent.approve(**answer)
    alice.approve()
    relay(alice, bob)
    expected["retirements"] = bob.agent.retirements()
    with world.refuses("unconfirmed"):
        world.library.verify_consent(record=record, expected=expected)
