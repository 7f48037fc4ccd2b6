"""approvers.md, for agents: Alice links her phone, answers on it, and removes it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vectors.protocol import wallet
from vectors.protocol.agent import AgreementOptions, InviteOptions
from vectors.protocol.agreement_messages import statement
from vectors.protocol.approver_keys import SCOPE, ApproverCertificate
from vectors.protocol.approvers import list_message
from vectors.protocol.canonical import canonical
from vectors.protocol.codec import SECOND, text
from vectors.protocol.consent import ExpectedConsent
from vectors.protocol.frames import Content, content
from vectors.protocol.handshake import Proposal
from vectors.protocol.host import Policy
from vectors.protocol.questions import Asked, Say, answer

from .agreement import state
from .consent import CONTENT, ROOTS, by_root
from .gate import signed_by
from .keys import P256, PHONE, PLAIN, Authenticator, listing
from .people import ALICE, BOB, CAROL, MALLORY
from .scene import Actor, Scene
from .script import START, Args, File


class Linking(Scene):
    """Alice and Bob are bonded, and she has made an invite for her phone."""

    def __init__(self) -> None:
        super().__init__()
        self.bonded()
        self.phone, self.signer = Actor(self, "phone", PHONE), P256
        self.alice.do("create_invite", options=InviteOptions())
        self.invite = self.alice.result

    @property
    def certificate(self) -> ApproverCertificate:
        return self.alice.agent.linked.all[-1].certificate

    def call_from(self, device: Actor, method: str, **args: object) -> list[bytes]:
        """Up to the finish, which Alice has not seen."""
        (hello,) = device.do(method, "hello", text=self.invite["link"], **args)
        return device.receive(
            *self.alice.receive(hello, then="reply"), then="finish approval_needed"
        )

    def asked(self, signer: Authenticator) -> "Linking":
        self.signer = signer
        self.alice.do("expect_approver", pairings=[self.invite["id"]])
        finish = self.call_from(self.phone, "link_as_approver", key=signer.key)
        self.alice.receive(*finish, then="approval_needed")
        self.alice.receive(*self.phone.approve("verdict"))
        return self

    def linked(self, signer: Authenticator = P256) -> "Linking":
        self.asked(signer)
        self.spread(self.by_root("verdict envelope envelope"))
        return self

    def by_root(self, then: str | None) -> list[bytes]:
        return self.alice.do("approve", then, **signed_by(self.alice, ALICE.root_key))

    def spread(self, packets: list[bytes]) -> None:
        self.deliver([self.alice, self.bob, self.phone], packets)

    def act(self, actor: Actor, method: str, /, **args: object) -> Any:
        """A call, and all that follows from it."""
        packets, result = actor.do(method, None, **args), actor.result
        self.spread(packets)
        return result

    def questions(self, count: int) -> Any:
        self.phone.do("approver_questions")
        assert len(self.phone.result) == count
        return self.phone.result

    def answer(self) -> None:
        (question,) = self.questions(1)
        named = {"person": ALICE.root, "item": question["item"]}
        self.act(
            self.phone, "answer_question", **named, signature=self.signer.sign(question["to_sign"])
        )

    def proof(self, signer: Authenticator | None = None, **client: Any) -> Args:
        """Of Alice's last prompt, with no link between."""
        prompt, certificate = self.alice.prompt, self.certificate
        message = wallet.bytes_to_sign(self.now, ALICE.root, prompt["request"], certificate)
        signature = (signer or self.signer).sign(message, **client)
        proof = {"type": "approver", "approver": certificate.id, "signature": signature}
        return {"item": prompt["item"], "proof": proof}

    def proposed(self, **options: Any) -> str:
        args = {"content": CONTENT, "options": AgreementOptions(**options)}
        return str(self.act(self.bob, "propose", peers=[ALICE.root], **args))

    def forge(self, sender: Actor, receiver: Actor, message: bytes, then: str) -> None:
        """The sender lies, so none of its later calls can be in the case."""
        sender.on_stage, bond = False, sender.agent.known[receiver.person.root].bond
        assert bond
        bond.queue(message)
        self.now += SECOND
        receiver.receive(sender.agent.flush().packets[0].bytes, then=then)

    def is_refused(self, sender: Actor, receiver: Actor, message: bytes) -> None:
        """On a link only the acknowledgement shows it."""
        self.forge(sender, receiver, message, "envelope")
        bond = receiver.agent.known[sender.person.root].bond
        assert bond and bond.stream.refused & 1


def files() -> Iterator[File[Linking]]:
    file = File("linking", "Alice is bonded with Bob, and invites her phone.", Linking())
    linking(file)
    yield file
    file = File(
        "questions", "Alice has linked her phone, which holds a passkey.", Linking().linked()
    )
    for cases in answering, at_the_gate, on_the_link, removing:
        cases(file)
    yield file


def linking(file: File[Linking]) -> None:
    s = file.case("only the root links a device")
    s.asked(P256)
    assert (
        not s.alice.prompt["code"] and json.loads(s.alice.prompt["request"])["type"] == "approver"
    )
    s.alice.cannot("root_required", "approve", **s.alice.typed("0000-0000"))
    s.alice.cannot("wrong_proof", "approve", **signed_by(s.alice, ALICE.key))
    s.alice.do("approvers")

    s = file.case("declining a device ends its invite").asked(P256)
    s.alice.do("decline", "verdict", item=s.alice.prompt["item"])
    s.alice.gives([], "invites")

    s = file.case("naming other pairings cancels those named before")
    s.alice.do("create_invite", options=InviteOptions())
    first, second = s.invite["id"], s.alice.result["id"]
    for named, left in ([first], 2), ([first, second], 2), ([second], 1), ([], 0):
        s.alice.do("expect_approver", pairings=named)
        s.alice.do("invites")
        assert len(s.alice.result) == left

    s = file.case("that cancels a pairing that the root has approved, too")
    s.alice.do("expect_approver", pairings=[s.invite["id"]])
    finish = s.call_from(s.phone, "link_as_approver", key=P256.key)
    s.alice.receive(*finish, then="approval_needed")
    s.by_root("verdict")
    s.alice.do("expect_approver", "verdict pairing_failed", pairings=[])

    s = file.case("a link is no contact, and ends the use of codes").linked()
    for actor, method, count in [
        (s.alice, "approvers", 1),
        (s.phone, "approver_links", 1),
        (s.alice, "contacts", 1),
        (s.phone, "contacts", 0),
    ]:
        actor.do(method)
        assert len(actor.result) == count
    s.alice.gives(Policy(root_only=True), "policy")
    s.alice.cannot("unknown_peer", "send", peer=PHONE.root, body=b"")
    s.alice.cannot("unknown_peer", "contact", peer=PHONE.root)
    s.phone.cannot("unknown_peer", "send", peer=ALICE.root, body=b"")
    s.alice.do("export_book")

    s = file.case("a plain key answers").linked(PLAIN)
    s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    s.answer()
    s.alice.gives("Robert", "given_name", peer=BOB.root)

    key = canonical(P256.key.json()).decode()
    for name, is_named, proposal in [
        ("a device by an invite that was not named", False, Proposal(SCOPE, note=key)),
        ("a contact by the invite for a device", True, Proposal(note=key)),
        ("a device whose note is no key", True, Proposal(SCOPE, note="{}")),
    ]:
        s = file.case(name)
        s.alice.do("expect_approver", pairings=[s.invite["id"]] * is_named)
        (hello,) = s.phone.do("follow_link", "hello", link=s.invite["link"], proposal=proposal)
        finish = s.phone.receive(
            *s.alice.receive(hello, then="reply"), then="finish approval_needed"
        )
        s.phone.receive(
            *s.alice.receive(*finish, then="verdict"), then="approval_lapsed pairing_failed"
        )
        s.in_any_order()
        s.alice.gives([], "pending_items")
    s = file.case("a contact as a device")
    s.alice.do("expect_approver", pairings=[s.invite["id"]])
    (hello,) = s.bob.do("link_as_approver", "hello", text=s.invite["link"], key=P256.key)
    s.bob.refuse("not_a_link", *s.alice.receive(hello, then="reply"), then="pairing_failed")


def answering(file: File[Linking]) -> None:
    s = file.case("an agreement, approved on the phone")
    context = s.proposed()
    assert not s.alice.prompt["code"]
    s.answer()
    s.questions(0)
    s.act(s.bob, "approve", **signed_by(s.bob, BOB.root_key))
    s.bob.do("export_record", context=context)
    given = s.call("verify_consent", record=s.bob.result, expected=ExpectedConsent(ROOTS, context))
    assert {one.signed_by for one in given.approvers} == {"root", "approver"}
    s.act(s.alice, "withdraw", context=context)
    state(s.bob, context, "contested")
    s.answer()
    state(s.bob, context, "withdrawn")

    s = file.case("a revision takes the question's place, with what it changes")
    context = s.proposed()
    s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    s.spread(s.by_root(None))
    for days in 3, 4:
        s.act(s.bob, "revise", context=context, content=f'{{"days":{days}}}')
    s.questions(1)

    s = file.case("declining on the phone")
    item = s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    s.alice.gives(True, "awaits_approver", item=item)
    s.alice.gives(False, "was_declined", item=item)
    s.act(s.phone, "answer_question", person=ALICE.root, item=item)
    s.alice.gives(True, "was_declined", item=item)
    s.phone.cannot("unknown_item", "answer_question", person=ALICE.root, item=item)

    s = file.case("the phone checks an answer before it sends it")
    item = s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    message, named = s.questions(1)[0]["to_sign"], {"person": ALICE.root, "item": item}
    for code, signature in [
        ("wrong_challenge", P256.sign(b"another question")),
        ("wrong_origin", P256.sign(message, origin="https://evil.example")),
        ("user_not_verified", replace(P256, flags=1).sign(message)),
        ("bad_signature", replace(P256, name="another").sign(message)),
    ]:
        s.phone.cannot(code, "answer_question", **named, signature=signature)

    s = file.case("an answer that crosses the question's end")
    item = s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    signature = P256.sign(s.questions(1)[0]["to_sign"])
    closed = s.alice.do("decline", "envelope", item=item)
    late = s.phone.do("answer_question", None, person=ALICE.root, item=item, signature=signature)
    s.spread(late + closed)
    s.questions(0)
    s.alice.gives(None, "given_name", peer=BOB.root)

    s = file.case("a question stays answered when another's approval shortens its end")
    context = s.proposed()
    (first,) = s.questions(1)
    named = {"person": ALICE.root, "item": first["item"]}
    late = s.phone.do(
        "answer_question",
        "envelope approvals_changed",
        **named,
        signature=P256.sign(first["to_sign"]),
    )
    s.act(s.bob, "approve", **signed_by(s.bob, BOB.root_key))
    (second,) = s.questions(1)
    assert second["expires_at"] < first["expires_at"] and second["to_sign"] == first["to_sign"]
    assert second["is_answered"]
    s.spread(late)
    s.questions(0)
    state(s.bob, context, "agreed")


def at_the_gate(file: File[Linking]) -> None:
    s = file.case("each assertion that the gate refuses")
    s.act(s.alice, "name_contact", peer=BOB.root, name="Bobby")
    earlier = s.proof()["proof"]
    s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    good, request = s.proof(), s.alice.prompt["request"]
    as_a_root = P256.sign(wallet.bytes_to_sign(s.now, ALICE.root, request))
    for code, proof in [
        ("wrong_challenge", earlier),
        ("wrong_challenge", good["proof"] | {"signature": as_a_root}),
        ("wrong_origin", s.proof(origin="https://evil.example")["proof"]),
        ("user_not_verified", s.proof(replace(P256, flags=1))["proof"]),
        ("wrong_proof", s.proof(replace(P256, name="another"))["proof"]),
        ("malformed", good["proof"] | {"signature": b""}),
        ("approver_removed", good["proof"] | {"approver": PLAIN.certificate(ALICE).id}),
    ]:
        s.alice.cannot(code, "approve", item=good["item"], proof=proof)
    s.alice.do("approve", "envelope", **good)
    s.alice.do("approve", **good)
    s.alice.cannot("item_closed", "approve", **s.proof(P256.twin))

    lifting = file.case("an approver cannot lift root_only")
    lifting.act(lifting.alice, "set_policy", policy=Policy())
    consenting = file.case("an approver cannot approve what needs the root")
    consenting.proposed(root_required=True)
    for s in lifting, consenting:
        (question,), proof = s.questions(1), s.proof()
        assert question["needs_root"]
        s.alice.gives(False, "awaits_approver", item=question["item"])
        s.alice.cannot("root_required", "approve", **proof)
        named = {
            "person": ALICE.root,
            "item": proof["item"],
            "signature": proof["proof"]["signature"],
        }
        s.phone.cannot("root_required", "answer_question", **named)
        s.forge(s.phone, s.alice, answer(proof["item"], proof["proof"]["signature"]), "envelope")
        s.alice.do("pending_items")
        assert len(s.alice.result) == 1

    s = file.case("an approver cannot link another")
    s.alice.do("create_invite", options=InviteOptions())
    s.invite = s.alice.result
    s.alice.do("expect_approver", pairings=[s.invite["id"]])
    finish = s.call_from(Actor(s, "tablet", CAROL, False), "link_as_approver", key=PLAIN.key)
    s.alice.receive(*finish, then="approval_needed")
    s.alice.cannot("root_required", "approve", **s.proof())

    s = file.case("an approver loosens a policy that keeps root_only")
    wanted = Policy(root_only=True, accept_requests=True)
    s.act(s.alice, "set_policy", policy=wanted)
    s.answer()
    s.alice.gives(wanted, "policy")


def on_the_link(file: File[Linking]) -> None:
    def asking(**fields: Any) -> bytes:
        request = canonical({"root": str(ALICE.root), **fields}).decode()
        return Asked(bytes(16), None, START, False, request).encode()

    def action(name: str, **details: Any) -> Args:
        bound = {"leaf_key": ALICE.chain.leaf.key.hex(), "nonce": "00" * 16}
        return {"type": "action", "action": name, "details": details, **bound}

    message = content(Content.MESSAGE, bytes(16), None, b"hello")
    words = dict.fromkeys(["from", "policy", "holds", "fingerprint"], "")
    for name, forged in {
        "a message": message,
        "a list": list_message(listing(ALICE, START)),
        "an answer": answer(bytes(16), None),
        "another person's certificate": Say.WELCOME.encode(text(P256.certificate(MALLORY).text)),
        "another device's certificate": Say.WELCOME.encode(
            text(P256.certificate(ALICE, device=CAROL).text)
        ),
        "a question for another root": asking(**action("unblock", peer="a"), root=str(BOB.root)),
        "an action that no wallet knows": asking(**action("pay")),
        "an import": asking(**action("import", contacts=[], blocked=[], queued=[], **words)),
        "a list to sign": asking(type="approvers", issued_at=START, keep=[]),
    }.items():
        s = file.case(f"the phone refuses {name}")
        s.is_refused(s.alice, s.phone, forged)
        s.questions(0)
    for name, forged in {
        "a message": message,
        "a question": asking(**action("unblock", peer="a")),
        "a seventh kind": Say.AGAIN.encode()[:1] + b"\6",
    }.items():
        s = file.case(f"Alice refuses from her phone {name}")
        s.is_refused(s.phone, s.alice, forged)
    s = file.case("a contact cannot answer")
    item = s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    s.forge(s.bob, s.alice, answer(item, None), "envelope refused")
    assert s.alice.heard[0]["error"] == "not_permitted"
    s = file.case("the phone asks for everything again")
    s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    s.forge(s.phone, s.alice, Say.AGAIN.encode(), "envelope envelope envelope")


def removing(file: File[Linking]) -> None:
    s = file.case("removing takes effect at once, and the root then tells contacts")
    s.act(s.alice, "name_contact", peer=BOB.root, name="Robert")
    proof, name = s.proof(), s.certificate.id
    s.alice.cannot("approver_removed", "remove_approver", id=bytes(32))
    s.act(s.alice, "remove_approver", id=name)
    s.alice.cannot("approver_removed", "approve", **proof)
    s.questions(0)
    s.phone.do("approver_links")
    assert not s.phone.result[0]["is_open"]
    s.alice.do("approvers")
    s.alice.cannot("root_required", "approve", **s.alice.typed("0000-0000"))
    s.spread(s.by_root("envelope"))
    s.alice.gives([], "approvers")
    s.bob.gives(s.alice.agent.retirements(), "retirements")

    s = file.case("an approval of what is still open is dropped, and refused if it comes again")
    context = s.proposed()
    s.answer()
    document = s.bob.agent.agreeing.find(context).approvals[ALICE.root][1]
    remove(s)
    for actor in s.alice, s.bob:
        actor.do("agreement", context=context)
        assert not actor.result["approved"]
    s.alice.do("pending_items")
    assert [item["topic"] for item in s.alice.result] == ["consent"]
    s.forge(s.alice, s.bob, statement(document), "envelope refused")
    assert s.bob.heard[0]["error"] == "approver_removed"

    for effect, uses, is_approved in [
        ("cancels a pairing that waits for the person", 1, False),
        ("spares a pairing that waits only for the device", 1, True),
        ("cancels an invite with a use left, and its approved guest", 2, True),
    ]:
        s = file.case(f"signing a list {effect}")
        tablet = Actor(s, "tablet", CAROL)
        s.act(s.alice, "remove_approver", id=s.certificate.id)
        s.alice.do("create_invite", options=InviteOptions(uses=uses))
        s.invite, for_list = s.alice.result, s.alice.prompt
        s.alice.do("expect_approver", pairings=[s.invite["id"]])
        finish = s.call_from(tablet, "link_as_approver", key=PLAIN.key)
        s.alice.receive(*finish, then="approval_needed")
        if is_approved:
            verdict = s.by_root(None)  # It asks anew for the list.
            if uses == 1:
                s.by_root("envelope")
                s.deliver([s.alice, tablet], verdict + tablet.approve("verdict"))
            else:
                s.by_root("verdict envelope pairing_failed")
        else:
            s.alice.prompt = for_list
            s.by_root(None)
        s.alice.gives([], "invites")
        s.alice.gives([], "pending_items")
        s.alice.do("approvers")
        assert [one["is_linked"] for one in s.alice.result] == [uses == 1] * is_approved

    s = file.case("what was agreed verifies once the root has confirmed it")
    context = s.proposed()
    s.answer()
    s.act(s.bob, "approve", **signed_by(s.bob, BOB.root_key))
    s.alice.gives(False, "confirmation_due")
    remove(s)
    s.alice.gives(True, "confirmation_due")
    expected = ExpectedConsent(ROOTS, context, retirements=s.bob.agent.retirements())
    s.bob.do("export_record", context=context)
    s.refuse("unconfirmed", "verify_consent", record=s.bob.result, expected=expected)
    s.alice.do("confirmation_request")
    request = s.alice.result
    signature = wallet.sign(s.now, ALICE.root_key, request)
    s.act(s.alice, "add_confirmation", request=request, signature=signature)
    s.bob.do("export_record", context=context)
    s.call("verify_consent", record=s.bob.result, expected=expected)

    s = file.case("the root's approval replaces a removed approver's in a record")
    context = s.proposed()
    s.answer()
    s.act(s.bob, "approve", **signed_by(s.bob, BOB.root_key))
    remove(s)
    again = by_root(ALICE, s.bob.agent.agreeing.find(context).terms)
    s.forge(s.alice, s.bob, statement(again), "envelope")
    s.bob.do("export_record", context=context)
    assert again in s.bob.result

    s = file.case("a contact keeps each list that no other covers")
    one = P256.certificate(BOB)
    lists = [listing(BOB, START, one), listing(BOB, START + 1), listing(BOB, START + 2, one)]
    for signed, kept in zip([*lists, lists[0]], ([0], [1], [1, 2], [1, 2]), strict=True):
        s.forge(s.bob, s.alice, list_message(signed), "envelope")
        s.alice.gives([lists[index] for index in kept], "retirements")
    s.forge(s.bob, s.alice, list_message(listing(CAROL, START)), "envelope refused")
    assert s.alice.heard[0]["error"] == "wrong_root"

    s = file.case("a contact brings a list that Alice's agent does not know")
    s.forge(s.bob, s.alice, list_message(listing(ALICE, s.now)), "envelope envelope")
    s.alice.gives([], "approvers")


def remove(s: Linking) -> None:
    s.act(s.alice, "remove_approver", id=s.certificate.id)
    s.spread(s.by_root(None))
