"""Saving all that a third party needs."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from .. import Agent, EvidenceFile, Record
from ._errors import log
from ._loop import Loop

_PAGE = 256


async def export_evidence(loop: Loop, folder: Path, confirm: Callable[[], Awaitable[bool]]) -> bool:
    folder.mkdir(0o700)
    checkpoint = await loop.run(Agent.audit_checkpoint)
    try:
        is_confirmed = await confirm()
    except Exception as error:
        log.warning("what the agent signed is not confirmed: %s", error)
        is_confirmed = False
    page: Sequence[Record] = []
    while True:
        files = await loop.run(partial(Agent.export_evidence, checkpoint=checkpoint, page=page))
        await asyncio.to_thread(_save, folder, files)
        if not (page := await loop.log_page(page[-1].key if page else "", _PAGE)):
            return is_confirmed


def _save(folder: Path, files: Sequence[EvidenceFile]) -> None:
    for file in files:
        with (folder / file.name).open("ab" if file.appends else "wb") as saved:
            saved.write(file.text.encode())
