"""Scripts with agents. An agent that is off stage makes packets, but its calls are not recorded."""

import copy
from collections.abc import Sequence
from typing import Any

from vectors.protocol.agent import Agent
from vectors.protocol.bond import Bond
from vectors.protocol.handshake import Keys, Proposal, Session, selector
from vectors.protocol.host import Options, Output, Policy

from .people import ALICE, BOB, Person, secret
from .script import Script

PROFILES = "core/1", "http/1", "nego/1", "task/1"
SUMMARIES = {"agreement_changed", "negotiation_changed", "grant_changed", "task_changed"}
PROPOSAL = Proposal("plan the offsite", False, "Bob from the Zürich office")
KINDS = [None, "hello", "hello", "reply", "finish", "verdict", "envelope"]


class Actor:
    """Each call is followed by a flush. `then` states the packets and events that it must give."""

    def __init__(
        self,
        scene: "Scene",
        name: str,
        person: Person,
        on_stage: bool = True,
        profiles: tuple[str, ...] = PROFILES,
        book: bytes | None = None,
        then: str = "",
        **policy: Any,
    ) -> None:
        self.scene, self.name, self.person, self.on_stage = scene, name, person, on_stage
        self.result: Any = None
        self.prompt: dict[str, Any] = {}
        self.heard: list[dict[str, Any]] = []  # The last events that there were.
        before, options = len(scene.steps), Options(profiles, False, Policy(**policy))
        args = {"seed": secret(name), "chain": person.chain, "key": person.key, "options": options}
        call, args = ("agent.from_book", args | {"book": book}) if book else ("agent.new", args)
        self.agent: Agent = scene.make(name, call, **args)
        self.first = self._flush(then, before)

    @property
    def bond(self) -> Bond:
        """The first that it made."""
        return self.agent.bonds[0]

    def stolen(self) -> Bond:
        """The bond to forge with. On stage it is a copy, since a runner sees none of its draws."""
        return copy.deepcopy(self.bond) if self.on_stage else self.bond

    def do(self, method: str, then: str | None = "", /, **args: object) -> list[bytes]:
        before = len(self.scene.steps)
        self.result = self.scene.call(f"agent.{method}", self.name, **args)
        return self._flush(then, before)

    def gives(self, expected: object, method: str, /, **args: object) -> None:
        before = len(self.scene.steps)
        self.scene.gives(expected, f"agent.{method}", self.name, **args)
        self._flush("", before)

    def cannot(self, code: str, method: str, then: str = "", /, **args: object) -> list[bytes]:
        before = len(self.scene.steps)
        self.scene.refuse(code, f"agent.{method}", self.name, **args)
        return self._flush(then, before)

    def receive(self, packet: bytes, *, then: str = "") -> list[bytes]:
        return self.do("receive", then, packet=packet)

    def hear(self, packet: bytes, then: str) -> list[bytes]:
        """As `receive`, but a probe that ends a back-off may come first. The relay loses that one.

        If the probe puts off an acknowledgement, this waits for it.
        """
        before = len(self.scene.steps)
        self.scene.call("agent.receive", self.name, packet=packet)
        stated = sum(word in KINDS for word in then.split())
        probing = [bond.stream for bond in self.agent.bonds if bond.stream.probing]
        if probing and len(self.agent.host.output.packets) > stated > 0:
            return self._flush("envelope " + then, before)[1:]
        packets = self._flush(then, before)
        put_off = packets and any(stream.unacknowledged for stream in probing)
        return self.wait(200, "envelope") if put_off else packets

    def refuse(self, code: str, packet: bytes, *, then: str = "") -> None:
        self.cannot(code, "receive", then, packet=packet)

    def approve(self, then: str = "") -> list[bytes]:
        return self.do("approve", then, **self.typed(self.prompt["code"]))

    def typed(self, code: str) -> dict[str, Any]:
        return {"item": self.prompt["item"], "proof": {"type": "code", "code": code}}

    def send(self, body: bytes, then: str = "envelope") -> list[bytes]:
        return self.do("send", then, peer=self.bond.contact.pin.root, body=body)

    def wait(self, duration: int, then: str = "") -> list[bytes]:
        self.scene.now += duration
        return self.do("tick", then)

    def _flush(self, then: str | None, before: int) -> list[bytes]:
        output: Output = self.scene.call("agent.flush", self.name)
        packets = [packet.bytes for packet in output.packets]
        self.heard = [notice["event"] for notice in output.events] or self.heard
        events = [notice["event"]["type"] for notice in output.events]
        returns: Any = self.scene.steps[-1]["returns"]
        if SUMMARIES & set(events):
            # The spec does not fix their number or order, so a case asks for the status instead.
            del returns["events"]
            events = ["prompt"] * len(output.prompts)
        happened = [*(KINDS[packet[1]] for packet in packets), *events]
        assert then is None or happened == then.split(), (
            f"{self.name}: expected {then!r}, got {happened}"
        )
        self.scene.addressed |= {p.bytes: p.to.get("address") for p in output.packets}
        self.prompt = output.prompts[-1] if output.prompts else self.prompt
        if not self.on_stage:
            del self.scene.steps[before:]
        return packets


class Scene(Script):
    """Alice makes the code and Bob types it. `stage` names those whose calls are recorded."""

    def __init__(self, stage: str = "alice bob", **alices_policy: Any) -> None:
        super().__init__()
        self.addressed: dict[bytes, object] = {}
        self.alice = Actor(self, "alice", ALICE, "alice" in stage, **alices_policy)
        self.bob = Actor(self, "bob", BOB, "bob" in stage)
        self.code, self.proposal = "", PROPOSAL
        self.hello = self.reply = self.finish = b""

    def offered(self) -> "Scene":
        self.alice.do("offer_code", channel=42)
        self.code = str(self.alice.result)
        return self

    def calling(self) -> "Scene":
        self.offered()
        (self.hello,) = self.bob.do("enter_code", "hello", code=self.code, proposal=self.proposal)
        return self

    def answered(self) -> "Scene":
        self.calling()
        (self.reply,) = self.alice.receive(self.hello, then="reply")
        return self

    def deciding(self) -> "Scene":
        self.answered()
        (self.finish,) = self.bob.receive(self.reply, then="finish approval_needed")
        self.alice.receive(self.finish, then="approval_needed")
        return self

    def bonded(self) -> "Scene":
        self.deciding()
        self.agree(self.bob, self.alice)
        return self

    def finish_by_code(self, maker: Actor, typist: Actor) -> bytes:
        """Another pairing, up to a finish that the maker has not seen."""
        maker.do("offer_code", channel=7)
        (hello,) = typist.do("enter_code", "hello", code=str(maker.result), proposal=PROPOSAL)
        return typist.receive(*maker.receive(hello, then="reply"), then="finish approval_needed")[0]

    def agree(self, first: Actor, last: Actor) -> None:
        """Both approve, and all is delivered."""
        last.receive(*first.approve("verdict"))
        verdict, probe = last.approve("verdict envelope bonded")
        (answer,) = first.receive(verdict, then="envelope bonded")
        self.probes(last, probe, first, answer, here="bond_confirmed", there="bond_confirmed")

    def probes(
        self,
        one: Actor,
        ones: bytes,
        other: Actor,
        others: bytes,
        *,
        here: str = "",
        there: str = "",
    ) -> None:
        """Delivers the probe of each, and the reports. Then a quiet second passes."""
        (report,) = other.receive(ones, then="envelope " + there)
        other.receive(*one.hear(others, "envelope " + here))
        one.receive(report)
        self.now += 1000

    def exchange(self, sender: Actor, receiver: Actor, packets: Sequence[bytes] = ()) -> None:
        """Carries these, and all that follows, until both are quiet. The case states the outcome."""
        mail = [(receiver, packet) for packet in packets]
        for _ in range(2):
            while mail:
                actor, packet = mail.pop(0)
                other = receiver if actor is sender else sender
                mail += [(other, answer) for answer in actor.do("receive", None, packet=packet)]
            self.now += 200
            for actor, other in (sender, receiver), (receiver, sender):
                mail += [(other, ack) for ack in actor.do("tick", None)]
        assert not mail

    def deliver(self, actors: Sequence[Actor], packets: Sequence[bytes]) -> None:
        """As `exchange`, among any number, each packet to its address."""
        mail, by_address = list(packets), {actor.person.chain.address: actor for actor in actors}
        for _ in range(2):
            while mail:
                actor = by_address[str(self.addressed[mail[0]])]
                mail += actor.do("receive", None, packet=mail.pop(0))
            self.now += 200
            for actor in actors:
                mail += actor.do("tick", None)
        assert not mail

    def handshake(self, initiator: Actor, hello: bytes, responder: Actor) -> None:
        """A bond's handshake, from its hello to the last report."""
        finish, probe = initiator.receive(
            *responder.receive(hello, then="reply"), then="finish envelope"
        )
        self.probes(initiator, probe, responder, *responder.receive(finish, then="envelope"))

    def in_any_order(self) -> None:
        """The spec does not fix the order of the last flush's events, so they are left out."""
        returns: Any = self.steps[-1]["returns"]
        del returns["events"]

    def derive(self, session: Keys) -> None:
        assert isinstance(session, Session)
        exchange = session.exchange
        names = "psk", "kem_secret", "h1", "h2", "master"
        self.derived |= {"selector": selector(exchange.psk)} if exchange.source else {}
        self.derived |= {name: getattr(exchange, name) for name in names}
        self.derived |= {
            key: exchange.key(key) for key in ("reply", "finish handle", "finish", "confirm")
        }
        self.derived |= {"h3": session.h3, "h4": session.salt, "bond": session.key("bond")}
        self.derived["rollover"] = session.key("rollover")
        for label in "chain", "epoch", "verdict", "verdict handle":
            self.derived |= {f"{label} {side}": session.key(f"{label} {side}") for side in "ir"}
