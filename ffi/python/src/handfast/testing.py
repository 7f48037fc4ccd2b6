"""For tests of programs that use `handfast.client`."""

import ipaddress
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from . import Chain, Commitment, ErrorCode, RecoveryPhrase, RootId, sign_request
from .client import Approver, LeafRequest, PhraseRequest, Question
from .client._disk import read_or_create, set_aside
from .client._errors import refusal
from .client._root_file import check_root, read_root

__all__ = ["always_approves"]


def always_approves(*, phrase: RecoveryPhrase | None = None) -> Approver:
    """An approver that signs everything, with a bare key in the home.

    It refuses any relay that is not on loopback, so it cannot end up in real use. With a
    `phrase`, a new identity commits to that, and `recover_identity` comes back with it.
    """
    return _AlwaysApproves(phrase)


class _AlwaysApproves(Approver):
    def __init__(self, phrase: RecoveryPhrase | None) -> None:
        self._phrase = phrase

    async def issue(self, request: LeafRequest) -> Chain:
        if request.may_make_root:
            read_or_create(_key_file(request.home), secrets.token_bytes(32))
        return request.sign(read_root(_key_file(request.home)))

    async def answer(self, question: Question) -> bytes:
        return sign_request(read_root(_key_file(question.home)), question.prompt.request)

    async def new_phrase(self, request: PhraseRequest) -> Commitment | None:
        if self._phrase is None:
            return None
        return request.commit(read_root(_key_file(request.home)), self._phrase)

    async def recover(self, request: LeafRequest) -> tuple[Chain, Commitment]:
        if self._phrase is None:
            return await super().recover(request)
        recovered = request.recover(key := secrets.token_bytes(32), self._phrase)
        set_aside(_key_file(request.home))
        read_or_create(_key_file(request.home), key)
        return recovered

    def check_root(self, home: Path, root: RootId) -> None:
        check_root(_key_file(home), root)

    def check_relay(self, relay: str) -> None:
        if not _is_loopback(urlsplit(relay.strip()).hostname or ""):
            reason = "always_approves is for tests, with a relay on loopback; use TerminalApprover"
            raise refusal(ErrorCode.NOT_PERMITTED, reason)


def _key_file(home: Path) -> Path:
    return home / "root.key"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
