"""Files that survive a power cut whole, or do not appear."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO


def read_or_create(path: Path, content: bytes) -> bytes:
    """Makes a private file unless it exists, and gives what it holds. The first writer wins."""
    if not path.exists():
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
            draft.write(content)
            sync_file(draft)
            with suppress(FileExistsError):
                os.link(draft.name, path)
        sync_folder(path.parent)
    return path.read_bytes()


def sync_file(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def set_aside(path: Path) -> None:
    """Moves any file at `path` to a name that ends in `.old`."""
    if path.exists():
        path.rename(f"{path}.{secrets.token_hex(4)}.old")
