"""An agent whose root is elsewhere, and the device that answers for its person."""

import asyncio
import logging

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from handfast import ExpectedConsent, approver_key, verify_consent
from handfast.client import TerminalApprover
from handfast.client._link import loop_of
from world import eventually, refused


class Device:
    def __init__(self, client):
        self.loop, self.key = loop_of(client._link), Ed25519PrivateKey.generate()

    async def link(self, code, link):
        key = approver_key("Laptop", self.key.public_key().public_bytes_raw())
        await self.loop.run(lambda agent: agent.link_as_approver(link, key))

    async def answer(self, is_yes):
        def unanswered(agent):
            return next((it for it in agent.approver_questions() if not it.is_answered), None)

        it = await self.loop.until(unanswered)
        signed = self.key.sign(it.to_sign) if is_yes else None
        await self.loop.run(
            lambda agent: agent.answer_question(it.person, it.item, signature=signed)
        )


async def test_a_device_approves_and_declines_while_no_root_is_at_hand(world, caplog):
    alice, bob, _, to_alice = await world.pair()
    device = Device(await world.open("Laptop"))
    approver = await alice.link_approver(device.link)
    assert (alice.pairings(), len(list(alice.contacts))) == ([], 1)

    root = (world.folder / "Alice/root.key").rename(world.folder / "offline.key")
    alice = await world.restart(alice, approver=TerminalApprover())
    with caplog.at_level(logging.WARNING):
        agreement, _ = await asyncio.gather(bob.agree({"day": 1}, [to_alice]), device.answer(True))
    assert not caplog.records
    expected = ExpectedConsent(roots=[alice.root, bob.root], context=agreement.context)
    consent = verify_consent(agreement.record, expected=expected)
    signers = {it.root: it.signed_by for it in consent.approvers}
    assert signers == {alice.root: "approver", bob.root: "root"}
    with refused("declined"):
        await asyncio.gather(alice.delete_history(), device.answer(False))

    await alice.remove_approver(approver.certificate.id)
    assert [it.is_removed for it in alice.approvers()] == [True]
    await eventually(lambda: "root key is not at" in caplog.text)
    root.rename(world.folder / "Alice/root.key")
    alice = await world.restart(alice)
    await eventually(lambda: not alice.approvers())
    await alice.close()
    with refused("root_required"):
        await world.open("Alice", approver=TerminalApprover())
