"""Checks that each row of limits.md names tests that exist, with a dagger on the ignored ones."""

import re
import sys
from collections.abc import Iterator

from check_requirements import ROOT, SPEC, exists, read

TEST = re.compile(r"`([^`]+)::([^`]+)`( †)?")
SLOW = re.compile(r'#\[test\]\s*#\[ignore = "slow: make (?:limits|moves)"\]\s*fn (\w+)')


def faults() -> Iterator[str]:
    has_tests = False
    for number, line in enumerate(read(SPEC / "limits.md").splitlines(), 1):
        has_tests = line.startswith("|") and (has_tests or line.endswith("| Test |"))
        if has_tests and not line.endswith(("| Test |", "---|")):
            for item in line.split("|")[-2].strip().split("<br>"):
                if not is_test(item):
                    yield f"limits.md:{number}: there is no test {item}"


def is_test(item: str) -> bool:
    if not (match := TEST.fullmatch(item)):
        return False
    file, name, is_slow = match.groups()
    if file.endswith(".rs"):
        file = f"core/tests/{file}"
    if is_slow:
        return (ROOT / file).is_file() and name in SLOW.findall(read(ROOT / file))
    return exists(f"{file}::{name}")


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
