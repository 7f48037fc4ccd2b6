"""Checks that the script in consent.md agrees with the vectors, and refuses doctored records."""

import io
import json
import re
import runpy
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from jwt.utils import base64url_decode

SPEC = Path(__file__).resolve().parent
PAGE = (SPEC / "consent.md").read_text(encoding="utf-8")
SCRIPT = PAGE.split("```python\n")[1].split("```")[0]

# Refusals that rest on something which the verifier expects, and the script is not told.
NOT_TOLD = {
    "wrong_kind": ["kind"],
    "wrong_version": ["version"],
    "wrong_content": ["content"],
    "host_asserted": ["root_required", "least"],
    "root_required": ["root_required"],
    "unconfirmed": ["chains", "least", "retirements"],
    "leaf_conflict": ["chains"],
    "bad_signature": ["retirements"],
    "wrong_document_type": ["retirements"],
    "too_large": ["retirements"],
}
HOW = {"person": "root-signed", "confirmed": "host-asserted, confirmed", "host": "host-asserted"}

# Edits that need no key: the text to find, what replaces it, and the script's complaint.
DOCTORINGS = [
    ('{"approvals":', '{"content":{"price":1},"approvals":', "a repeated key"),
    ('{"approvals":', '{"\\u0063ontent":{"price":1},"approvals":', "a repeated key"),
    ('{"approvals":', '{"Content":{"price":1},"approvals":', "other members"),
    ('"days":2', '"days":9,"days":2', "a repeated key"),
    ('"days":2', '"days":2.0000000000000001', "a number that a double would change"),
    ('"days":2', '"days":NaN', "FloatDomainError"),
    ('"terms":{', '"terms":{"content":{"price":1},', "other members"),
    ('"kind":"plan",', "", "other members"),
    ('"root_required":false', '"root_required":0', "other subject"),
    ("handfast-consent/1", "handfast-consent/0", "another format"),
]


def faults() -> Iterator[str]:
    steps = dict(verifications())
    for name, step in steps.items():
        arguments, code = step["args"], step.get("error", {}).get("code")
        is_told = not any(map(arguments["expected"].get, NOT_TOLD.get(code, [])))
        is_explained = not {"names", "brief"}.isdisjoint(re.findall(r"\w+", arguments["record"]))
        if not is_told or code and is_explained:  # the script reads no name and no brief
            continue
        said = run(arguments["record"], arguments)
        if code or step["returns"]["withdrawals"] or has_an_heir(arguments["record"]):
            agrees = said.startswith("refused: ")
        else:
            approvers = step["returns"]["approvers"]
            agrees = said == "".join(f"{it['root']} {how(it)}\n" for it in approvers)
        if not agrees:
            yield f"{name}: the vector has {code or 'success'}, and the script said: {said}"

    good = steps["consent-records.json: all that a verifier can expect: 1"]["args"]
    for old, new, complaint in DOCTORINGS:
        if complaint not in (said := run(good["record"].replace(old, new), good)):
            yield f"with {new or 'no ' + old}, expected '{complaint}', and the script said: {said}"


def has_an_heir(record: str) -> bool:
    """Whether an approval's confirmation is by another root than its own."""
    for approval in json.loads(record.removeprefix("\ufeff"))["approvals"]:
        payloads = (base64url_decode(text.split(".")[1]) for text in approval.split("~")[:2])
        if len({json.loads(payload)["iss"] for payload in payloads}) > 1:
            return True
    return False


def how(approver: dict[str, Any]) -> str:
    return "approver-signed" if approver["signed_by"] == "approver" else HOW[approver["strength"]]


def verifications() -> Iterator[tuple[str, Any]]:
    for file in sorted(SPEC.parent.glob("vectors/cases/*.json")):
        for case in json.loads(file.read_bytes())["cases"]:
            for number, step in enumerate(case["steps"], 1):
                if step["call"] == "verify_consent":
                    yield f"{file.name}: {case['name']}: {number}", step


def run(record: str, arguments: Any) -> str:
    """What the script prints, or its complaint, at the step's time."""
    with TemporaryDirectory() as folder:
        (script := Path(folder, "check.py")).write_bytes(SCRIPT.encode())
        (path := Path(folder, "record.json")).write_bytes(record.encode())
        expected = arguments["expected"]
        with (
            patch("sys.argv", ["check.py", str(path), expected["context"], *expected["roots"]]),
            patch("time.time", return_value=arguments["now"] / 1000),
            redirect_stdout(io.StringIO()) as printed,
        ):
            try:
                runpy.run_path(str(script))
            except SystemExit as refusal:
                return str(refusal.code)
    return printed.getvalue()


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
