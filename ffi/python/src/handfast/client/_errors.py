"""Errors that the client raises itself, and the log for those that nobody awaits."""

import logging

from .. import Details, ErrorCode, HandfastError, Remedy

log = logging.getLogger("handfast")


def refusal(code: ErrorCode, reason: str, remedy: Remedy = Remedy.FIX_CALL) -> HandfastError:
    return HandfastError(f"{code}: {reason}", code, remedy, Details(reason=reason, paths=()))


def closed() -> HandfastError:
    return refusal(ErrorCode.CLOSED, "the client is closed; connect again")


def declined() -> HandfastError:
    return refusal(ErrorCode.DECLINED, "the person did not approve", Remedy.ASK_PERSON)
