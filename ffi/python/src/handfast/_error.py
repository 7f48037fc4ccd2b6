"""The one exception."""

from . import _native
from ._generated import Details, ErrorCode, Remedy


class HandfastError(Exception):
    """Why a call was refused. It holds no secret, and its message no peer's text."""

    def __init__(self, message: str, code: ErrorCode, remedy: Remedy, details: Details) -> None:
        super().__init__(message, code, remedy, details)
        self.code = code
        """Which error this is."""
        self.remedy = remedy
        """What the host should do next."""
        self.details = details
        """What else is known."""

    def __str__(self) -> str:
        return str(self.args[0])


def _invalid(reason: str) -> HandfastError:
    """For a value of the right Python type that C cannot hold, such as a key that is too short."""
    code = ErrorCode.INVALID_ARGUMENT
    details = Details(reason=reason, paths=())
    return HandfastError(f"{code}: {reason}", code, Remedy.FIX_CALL, details)


_native.register_errors(HandfastError, _invalid)
