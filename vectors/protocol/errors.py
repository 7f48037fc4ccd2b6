"""errors.md: every refusal has a name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SPEC = Path(__file__).parents[2] / "spec"
_ROWS = re.findall(r"^\| (\d+) \| `(\w+)` \| (\w+)", (SPEC / "errors.md").read_text(), re.MULTILINE)
NUMBERS = {name: int(number) for number, name, _ in _ROWS}
REMEDIES = {name: remedy for _, name, remedy in _ROWS}


class Refused(Exception):
    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


def require(condition: object, code: str, **details: object) -> None:
    if not condition:
        raise Refused(code, **details)


@contextmanager
def at_position(position: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.code, position=position) from None
