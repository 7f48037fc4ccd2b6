"""What a verifier knows to be retired: approvers by their root's lists, and roots by commitments."""

from collections.abc import Sequence
from dataclasses import dataclass

from .approver_keys import ApproverList
from .commitment import PREFIX, Commitment, heir_of
from .documents import trimmed
from .errors import at_position
from .identity import Root


@dataclass(frozen=True)
class Retirements:
    lists: list[ApproverList]
    commitments: list[Commitment]

    @staticmethod
    def open(texts: Sequence[str]) -> "Retirements":
        known = Retirements([], [])
        for position, text in enumerate(map(trimmed, texts), 1):
            with at_position(position):
                if text.startswith(PREFIX):
                    known.commitments.append(Commitment.parse(text))
                else:
                    known.lists.append(ApproverList.open(text))
        return known

    def heir(self, root: Root) -> Root | None:
        return heir_of(root, self.commitments)

    def is_unconfirmed(self, signer: Root, confirmer: Root | None) -> bool:
        """Whether the signer's root is retired, and its heir has not confirmed the document."""
        return self.heir(signer) not in (None, confirmer)
