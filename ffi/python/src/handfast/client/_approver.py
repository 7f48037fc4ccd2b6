"""The person's side of a client."""

import enum
from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from .. import (
    Chain,
    Commitment,
    ErrorCode,
    Prompt,
    PublicKey,
    RecoveryPhrase,
    RootId,
    Wallet,
    chain_name,
    chain_pin,
    chain_root,
    chain_root_certificate,
    leaf_chain,
    leaf_question,
    leaf_request,
    mailbox_address,
    phrase_question,
    public_key,
    recovery_question,
    sign_request,
    text_to_sign,
)
from ._errors import refusal


@dataclass(frozen=True, slots=True)
class LeafRequest:
    """Asks for a certificate that lets `leaf_key` act for the person, with a mailbox at `relay`."""

    home: Path
    name: str
    relay: str
    leaf_key: PublicKey
    previous: Chain | None
    """The certificates to replace, or None for a new host."""
    is_move: bool = False
    """Whether it takes over from another host, so that the root must be the one the person has."""
    is_recovery: bool = False
    """Whether it ends the agent in a stolen copy of the home."""

    @classmethod
    def after(cls, home: Path, previous: Chain, relay: str, key: bytes) -> Self:
        return cls(home, chain_name(previous).as_str(), relay, public_key(key), previous)

    @property
    def may_make_root(self) -> bool:
        """Whether a root may be made for it, if the person has none."""
        return self.previous is None and not self.is_move

    @property
    def question(self) -> str:
        """What to ask the person, unless their root is new."""
        if self.is_recovery:
            return recovery_question(self.relay)
        return leaf_question(self.relay, previous=self.previous)

    def renewal(self) -> str | None:
        """What the root must sign if this is a renewal, for `review_request`."""
        if self.previous is None:
            return None
        address = mailbox_address(self.relay, chain_root(self.previous))
        certificate = chain_root_certificate(self.previous)
        return leaf_request(certificate, self.leaf_key, address, previous=self.previous)

    def sign(self, root_key: bytes) -> Chain:
        """Grants it."""
        if renewal := self.renewal():
            return leaf_chain(renewal, sign_request(root_key, renewal))
        with Wallet(root_key, self.name) as wallet:
            return wallet.issue(self.leaf_key, mailbox_address(self.relay, wallet.root()))

    def recover(self, fresh_key: bytes, phrase: RecoveryPhrase) -> tuple[Chain, Commitment]:
        """Grants it under a fresh root, which takes the place of the earlier roots of `phrase`."""
        with Wallet(fresh_key, self.name) as wallet:
            return self.sign(fresh_key), wallet.commitment(phrase, recovered_at=datetime.now(UTC))


@dataclass(frozen=True, slots=True)
class PhraseRequest:
    """Asks for a recovery phrase for the person who is `root`."""

    home: Path
    name: str
    root: RootId
    is_new: bool
    """Whether the agent has just been made. Otherwise the program has asked, so ask the person."""
    replaces: bool
    """Whether it takes the place of a phrase that they have."""

    @property
    def question(self) -> str:
        """What to ask the person first, unless the agent is new."""
        return phrase_question(self.replaces)

    def commit(self, root_key: bytes, phrase: RecoveryPhrase) -> Commitment:
        """Commits the person's root key to `phrase`."""
        with Wallet(root_key, self.name) as wallet:
            return wallet.commitment(phrase)


@dataclass(frozen=True, slots=True)
class Question:
    """Something that waits for the person who is `root`. Never show it to a model."""

    home: Path
    root: RootId
    prompt: Prompt

    @property
    def text(self) -> str:
        """What a signature of the prompt's request would approve, in words for the person."""
        return text_to_sign(self.root, self.prompt.text, self.prompt.request)


class Answer(enum.Enum):
    """An answer that is not a signature."""

    DECLINE = enum.auto()
    LATER = enum.auto()


class Approver(ABC):
    """Holds the person's root key, shows them each question, and signs. It gets one at a time."""

    @abstractmethod
    async def issue(self, request: LeafRequest) -> Chain:
        """Certifies the agent's key: at the first `connect`, and about once a year."""

    @abstractmethod
    async def answer(self, question: Question) -> bytes | Answer:
        """Gives the root's signature of `question.prompt.request`, or another answer.

        Show `question.text` first. This is cancelled if the question ends.
        """

    async def new_phrase(self, request: PhraseRequest) -> Commitment | None:
        """Shows the person a new recovery phrase, and commits their root to it.

        It gives None if nobody is there to write one down. The phrase never leaves the approver.
        """
        return None

    async def recover(self, request: LeafRequest) -> tuple[Chain, Commitment]:
        """Asks the person for their recovery phrase, and gives `request.recover` of a fresh key.

        That key is the person's root from then on, so keep it.
        """
        raise refusal(ErrorCode.INVALID_ARGUMENT, "this approver cannot take a recovery phrase")

    def check_relay(self, relay: str) -> None:  # noqa: B027
        """Is called at each `connect`, before any request. Raise to refuse the relay."""

    def check_root(self, home: Path, root: RootId) -> None:  # noqa: B027
        """Is called at each `connect`. Raise if this does not hold the key of `root`.

        If the key is merely elsewhere, raise `root_required` here and in `answer`. An agent that has
        linked approvers then goes on without it.
        """


def relay_of(chain: Chain) -> str:
    return chain_pin(chain).address.rpartition("/m/")[0]
