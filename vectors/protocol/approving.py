"""An agent's calls for approvers, on both ends of a link, as calls.md names them."""

from .approver_keys import SCOPE, ApproverKey
from .canonical import canonical
from .engine import Engine
from .handshake import Proposal
from .host import Fields
from .identity import Root


class Approving(Engine):
    def expect_approver(self, now: int, pairings: list[bytes]) -> None:
        """Only an invite's id is fixed by the spec, so no code can be named here."""
        self._begin(now)
        self.linked.expect(pairings)

    def approvers(self) -> list[Fields]:
        return self.linked.statuses()

    def remove_approver(self, now: int, id: bytes) -> bytes:
        self._begin(now)
        return self.linked.remove(id)

    def retirements(self) -> list[str]:
        lists = [one.text for _, held in sorted(self.agreeing.lists.items()) for one in held]
        return lists + self.host.lineage.evidence()

    def awaits_approver(self, item: bytes) -> bool:
        found = self.gate.items.get(item)
        return bool(found and not found.closed and self.linked.can_answer(found))

    def was_declined(self, item: bytes) -> bool:
        return item in self.gate.items and self.gate.items[item].answer == "declined"

    def link_as_approver(
        self, now: int, text: str, key: ApproverKey, relay: str | None = None
    ) -> None:
        self.join(now, text, Proposal(SCOPE, note=canonical(key.json()).decode()), relay)

    def approver_links(self) -> list[Fields]:
        return self.device.links()

    def approver_questions(self) -> list[Fields]:
        return self.device.questions()

    def answer_question(
        self, now: int, person: Root, item: bytes, signature: bytes | None = None
    ) -> None:
        self._begin(now)
        self.device.answer(person, item, signature)
