"""Walks in which people's keys change: approvers come and go, and new roots take old ones' places."""

from contextlib import suppress
from dataclasses import replace

from vectors.generate.keys import SIGNERS, Authenticator
from vectors.protocol.codec import HOUR
from vectors.protocol.errors import Refused

from .hosts import Twins
from .liar import Liar
from .walk import Walk
from .world import Person, World


class KeyWalk(Walk):
    def __init__(self, world: World, twins: Twins) -> None:
        super().__init__(world, twins)
        self.moves += [self.agree] * 3 + [self.verify, self.confirm, self.settle]

    def settle(self) -> None:
        self.world.deliver()

    def verify(self) -> None:
        """A record, by all that its holder knows to be retired."""
        me = self.me
        agreement = self.pick(me.ask("agreements"))
        record = me.ask("export_record", context=agreement["context"])
        known = {"roots": agreement["roots"], "retirements": me.ask("retirements")}
        expected = known | {"context": agreement["context"]}
        consent = me.call("verify_consent", record=record, expected=expected)
        withdrawals = me.ask("export_withdrawals", context=agreement["context"])
        me.call("consent_standing", consent=consent, withdrawals=withdrawals)

    def _conclude(self, *people: Person) -> None:
        """Mostly takes a pairing to its end, which chance alone seldom would."""
        for person in self.random.sample(people, len(people)):
            if self.chance(0.9):
                self.world.deliver()
                if person.prompts:
                    person.approve(with_root=True)
        if self.chance(0.7):
            self.world.deliver()


class ApproverWalk(KeyWalk):
    def __init__(self, world: World, twins: Twins) -> None:
        super().__init__(world, twins)
        self.devices: dict[Person, Authenticator] = {}
        self.moves += [self.answer] * 6 + [self.link, self.remove, self.name, self.on_a_device]
        self.moves += [self.mistake] * self.chance(0.5)
        with suppress(Refused):
            self.link()

    def look(self) -> None:
        super().look()
        for item in self.me.ask("pending_items"):
            self.me.ask("awaits_approver", item=item["item"])
        for device in self.devices:
            device.ask("approver_links")
            device.ask("approver_questions")

    def link(self) -> None:
        if self.devices and self.chance(0.6):
            return
        if len(self.devices) < 3 and (not self.devices or self.chance(0.5)):
            name = f"phone{len(self.devices)}"
            lies = self.chance(0.2)
            device = Liar(self.world, name) if lies else Person(self.world, self.twins, name)
            self.devices[device] = self.pick(SIGNERS)
        else:
            device = self.pick(list(self.devices))
        invite, key = self.me.do("create_invite"), self.devices[device].key
        self.me.do("expect_approver", pairings=[invite["id"]] * self.chance(0.95))
        if self.chance(0.05):
            device.do("follow_link", link=invite["link"])
            return
        shown = vars(key) | {"public_key": key.public_key.hex()}
        device.do("link_as_approver", text=invite["link"], key=shown)
        self._conclude(self.me, device)

    def answer(self) -> None:
        device = self.pick(list(self.devices))
        question, signer = self.pick(device.ask("approver_questions")), self.devices[device]
        signer = self.pick([signer] * 6 + [signer.twin, replace(signer, flags=1)])
        signature = signer.sign(bytes.fromhex(question["to_sign"])).hex()
        named = {"person": question["person"], "item": question["item"]}
        if self.chance(0.8):
            given = signature if self.chance(0.9) else None
            device.do("answer_question", **named, signature=given)
            return
        (person,) = [person for person in self.cast if person.root == question["person"]]
        approver = self.pick(device.ask("approver_links"))["certificate"]["id"]
        proof = {"type": "approver", "approver": approver, "signature": signature}
        person.do("approve", item=question["item"], proof=proof)

    def remove(self) -> None:
        if self.chance(0.4):
            self._call(
                "remove_approver", id=self.pick(self.me.ask("approvers"))["certificate"]["id"]
            )

    def mistake(self) -> None:
        """Takes a link for a contact."""
        self.me, self.peer = self.random.sample([self.me, self.pick(list(self.devices))], 2)
        moves = [self.send, self.share, self.transfer, self.negotiate, self.grant, self.name]
        self.pick([*moves, self.task, self.pair, self.end, self.configure])()

    def on_a_device(self) -> None:
        self.me = device = self.pick(list(self.devices))
        if isinstance(device, Liar):
            return device.lie()
        return self.pick([self.wait, self.wait, self.decide, self.restore, device.renew])()


class RecoveryWalk(KeyWalk):
    """A root that is succeeded walks on, as its thief."""

    def __init__(self, world: World, twins: Twins) -> None:
        super().__init__(world, twins)
        self.phrases = [self.me.call("recovery_phrase", seed=digit * 64) for digit in "0123"]
        self.moves += [self.take_up, self.come_back, self.meet, self.meet, self.name]
        self.alice.take_up(self.phrases[0])
        world.run(lambda: self.bob.ask("recovery", root=self.alice.root))

    def look(self) -> None:
        super().look()
        for person in self.cast:
            self.me.ask("recovery", root=person.root)

    def take_up(self) -> None:
        if self.chance(0.5):
            self.me.take_up(self.pick(self.phrases))

    def come_back(self) -> None:
        if len(self.cast) < 5 and self.chance(0.7):
            self.me = Person(self.world, self.twins, f"heir{len(self.cast)}")
            self.cast.append(self.me)
            at = self.world.now + self.pick([0] * 5 + [-HOUR, 2 * HOUR])
            self.me.take_up(self.pick(self.phrases[:1] * 3 + self.phrases), at)
            self.peer = self.pick([self.bob, self.peer])
            self.meet()

    def meet(self) -> None:
        self.pair()
        self._conclude(self.me, self.peer)
