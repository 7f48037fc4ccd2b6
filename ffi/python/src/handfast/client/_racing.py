"""Work that is dropped once it is no longer wanted."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

_T = TypeVar("_T")


async def unless(ended: Coroutine[Any, Any, object], work: Coroutine[Any, Any, _T]) -> _T | None:
    """The result of `work`, or None if `ended` returns first. Both are over when this is."""
    watching, working = asyncio.create_task(ended), asyncio.create_task(work)
    try:
        await asyncio.wait([watching, working], return_when=asyncio.FIRST_COMPLETED)
    finally:
        watching.cancel()
        working.cancel()
        await asyncio.gather(watching, working, return_exceptions=True)
    return None if working.cancelled() else working.result()
