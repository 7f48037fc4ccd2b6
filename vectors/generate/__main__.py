"""Writes the case files: `python -m vectors.generate DIRECTORY`."""

import sys
from importlib import import_module
from pathlib import Path

MODULES = [
    "untrusted",
    "text",
    "addresses",
    "chains",
    "consent",
    "audit",
    "artifacts",
    "grants",
    "proofs",
    "tasks",
    "confirmation",
    "guards",
    "pairing",
    "handshake",
    "gate",
    "stream",
    "rekey",
    "losses",
    "rollovers",
    "notices",
    "links",
    "crossings",
    "moving",
    "handover",
    "ranks",
    "bonds",
    "remains",
    "clock",
    "agreement",
    "undoing",
    "negotiation",
    "delegation",
    "authority",
    "offers",
    "lifetimes",
    "catching_up",
    "history",
    "shares",
    "files",
    "relay",
    "approvers",
    "linking",
    "recovery",
    "heirs",
    "services",
    "partings",
    "ended",
]


def main(directory: Path) -> None:
    files = [file for name in MODULES for file in import_module(f"{__package__}.{name}").files()]
    directory.mkdir(parents=True, exist_ok=True)
    for stale in directory.glob("*.json"):
        stale.unlink()
    cases = refusals = 0
    for file in files:
        (directory / f"{file.name}.json").write_text(file.render())
        cases += len(file.cases)
        refusals += sum(script.has_refusal() for script in file.cases.values())
    print(f"{cases} cases, of which {refusals} hold a refusal")


main(Path(sys.argv[1]))
