"""The library counts in whole milliseconds, and further than Python does."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from . import _native

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_LAST = (datetime.max.replace(tzinfo=UTC) - _EPOCH) // _MILLISECOND
_LONGEST = timedelta.max // _MILLISECOND


# Every output carries a deadline, which is mostly the one before.
@lru_cache(maxsize=64)
def _to_datetime(millis: int) -> datetime:
    return _EPOCH + _MILLISECOND * min(millis, _LAST)


def _to_timedelta(millis: int) -> timedelta:
    return _MILLISECOND * min(millis, _LONGEST)


def _from_datetime(name: str, moment: object) -> int:
    if not isinstance(moment, datetime) or moment.utcoffset() is None:
        raise TypeError(f"`{name}` must be a datetime with a time zone")
    return (moment - _EPOCH) // _MILLISECOND


def _from_timedelta(name: str, span: object) -> int:
    if not isinstance(span, timedelta):
        raise TypeError(f"`{name}` must be a timedelta")
    return span // _MILLISECOND


_native.register("Timestamp", datetime, (_to_datetime, _from_datetime))
_native.register("Duration", timedelta, (_to_timedelta, _from_timedelta))
