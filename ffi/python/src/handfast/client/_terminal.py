"""An approver that asks the person at the terminal."""

import asyncio
import os
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

from .. import (
    Chain,
    Commitment,
    ErrorCode,
    Remedy,
    RootId,
    chain_root,
    sign_request,
)
from ._approver import Answer, Approver, LeafRequest, PhraseRequest, Question
from ._disk import read_or_create, set_aside
from ._errors import declined, refusal
from ._keyboard import Keyboard, keyboard
from ._phrase import ask_phrase, show_new_phrase
from ._root_file import (
    WrongPassphrase,
    check_root,
    identity_of,
    is_bare,
    of_another,
    read_root,
    seal,
    unseal,
)
from ._values import resolved

_SHORTEST_PASSPHRASE = 12
_TOO_SHORT = f"a passphrase needs at least {_SHORTEST_PASSPHRASE} characters"
_TRIES = 3
_ANSWERS = {
    "yes": None,
    "y": None,
    "no": Answer.DECLINE,
    "n": Answer.DECLINE,
    "later": Answer.LATER,
}


class TerminalApprover(Approver):
    """Shows each question at the terminal, and opens the root key only to sign it.

    The key is in `key_file`, by default `<home>.root.key` beside the home. Give `passphrase` to
    fetch that from a keychain, in place of typing it.
    """

    def __init__(
        self,
        *,
        key_file: str | os.PathLike[str] | None = None,
        passphrase: Callable[[], str | Awaitable[str]] | None = None,
    ) -> None:
        self._key_file = None if key_file is None else Path(key_file).expanduser().absolute()
        self._passphrase = passphrase
        # The roots that it has just made, until each has its recovery phrase.
        self._new_roots: dict[Path, bytes] = {}

    async def issue(self, request: LeafRequest) -> Chain:
        path = self._path(request.home)
        if request.may_make_root and not path.exists():
            key = await self._create(path)
            # With a keychain, nobody need be there to write a phrase down.
            if not self._passphrase:
                self._new_roots[path] = key
            return request.sign(key)
        read_root(path)
        root = chain_root(request.previous) if request.previous else None
        async with keyboard() as keys:
            if await _ask_approval(keys, request.question):
                raise declined()
            return request.sign(await self._open(keys, path, root))

    async def answer(self, question: Question) -> bytes | Answer:
        self.check_root(question.home, question.root)
        async with keyboard() as keys:
            if answer := await _ask_approval(keys, question.text):
                return answer
            key = await self._open(keys, self._path(question.home), question.root)
        return sign_request(key, question.prompt.request)

    async def new_phrase(self, request: PhraseRequest) -> Commitment | None:
        path = self._path(request.home)
        if not (key := self._new_roots.pop(path, None)) and request.is_new:
            reason = "call add_recovery_phrase while the person is there"
            raise refusal(ErrorCode.ROOT_REQUIRED, reason, Remedy.ASK_PERSON)
        async with keyboard() as keys:
            if not key and await _ask_approval(keys, request.question):
                return None
            key = key or await self._open(keys, path, request.root)
            return request.commit(key, await show_new_phrase(keys))

    async def recover(self, request: LeafRequest) -> tuple[Chain, Commitment]:
        async with keyboard() as keys:
            phrase = await ask_phrase(keys)
        set_aside(path := self._path(request.home))
        return request.recover(await self._create(path), phrase)

    def check_root(self, home: Path, root: RootId) -> None:
        check_root(self._path(home), root)

    def _path(self, home: Path) -> Path:
        return self._key_file or home.with_name(f"{home.name}.root.key")

    async def _create(self, path: Path) -> bytes:
        if not self._passphrase:
            async with keyboard() as keys:
                passphrase = await _choose_passphrase(keys, path)
        elif len(passphrase := await resolved(self._passphrase())) < _SHORTEST_PASSPHRASE:
            raise refusal(ErrorCode.INVALID_ARGUMENT, _TOO_SHORT)
        key = secrets.token_bytes(32)
        file = await asyncio.to_thread(seal, key, passphrase)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if await asyncio.to_thread(read_or_create, path, file) != file:
            raise refusal(ErrorCode.INVALID_ARGUMENT, f"{path} was made meanwhile; try again")
        return key

    async def _open(self, keys: Keyboard, path: Path, root: RootId | None) -> bytes:
        file = read_root(path)
        try:
            key = file if is_bare(file) else await self._unseal(keys, file)
        except ValueError as error:
            raise refusal(ErrorCode.ROOT_REQUIRED, f"{path}: {error}", Remedy.ASK_PERSON) from None
        if root and identity_of(key) != root:
            raise of_another(path)
        return key

    async def _unseal(self, keys: Keyboard, file: bytes) -> bytes:
        if self._passphrase:
            return await asyncio.to_thread(unseal, file, await resolved(self._passphrase()))
        tries_left = _TRIES
        while True:
            passphrase = await keys.ask("Passphrase: ", hidden=True)
            try:
                return await asyncio.to_thread(unseal, file, passphrase)
            except WrongPassphrase:
                if not (tries_left := tries_left - 1):
                    raise
                keys.say("That passphrase is wrong.\n")


async def _ask_approval(keys: Keyboard, text: str) -> Answer | None:
    """None is a yes."""
    keys.say(f"\n{text}\n\n")
    while True:
        typed = (await keys.ask("Approve? Type yes, no or later: ")).strip().casefold()
        if typed in _ANSWERS:
            return _ANSWERS[typed]


async def _choose_passphrase(keys: Keyboard, path: Path) -> str:
    keys.say(f"Your root key will be kept in {path}. Nobody can reset its passphrase.\n")
    while True:
        passphrase = await keys.ask("Choose a passphrase: ", hidden=True)
        if len(passphrase) < _SHORTEST_PASSPHRASE:
            keys.say(f"{_TOO_SHORT.capitalize()}.\n")
        elif passphrase == await keys.ask("Repeat the passphrase: ", hidden=True):
            return passphrase
        else:
            keys.say("The two differ.\n")
