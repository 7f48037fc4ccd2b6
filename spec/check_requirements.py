"""Checks that requirements.tsv names a real test for each MUST in the spec.

A row is a page, a quotation from it, and one or more columns of evidence. The quotation holds one
MUST and occurs once on its page, whatever the line breaks. Evidence is one of:

    PATH::NAME        a Rust, Python or JavaScript test that is not ignored
    FILE.json::NAME   a case in vectors/cases
    FILE.json         all its cases, for a list of checks that the file goes through in order
    make TARGET       a program that asserts it
"""

import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SPEC = ROOT / "spec"
MUST = re.compile(r"\bMUST\b(?! and MAY are as in)")
TESTS = {
    ".rs": re.compile(r"(?<!\]\n)^ *#\[(?:tokio::)?test\]\s*(?:async )?fn (\w+)", re.MULTILINE),
    ".py": re.compile(r"^def (test_\w+)", re.MULTILINE),
    ".mjs": re.compile(r'^test\("(.+?)", (?!\{)', re.MULTILINE),
}
MAKE_TARGET = re.compile(r"^([\w-]+):", re.MULTILINE)


def faults() -> Iterator[str]:
    pages = {page.name: " ".join(read(page).split()) for page in sorted(SPEC.glob("*.md"))}
    rowless = {(page, must.start()) for page, text in pages.items() for must in MUST.finditer(text)}
    for number, row in enumerate(read(SPEC / "requirements.tsv").splitlines()[1:], 2):
        where = f"requirements.tsv:{number}"
        if row.count("\t") < 2:
            yield f"{where}: a row is a page, a quotation and evidence, with tabs between"
            continue
        page, quotation, *evidence = row.split("\t")
        text = pages.get(page, "")
        if quotation.count("MUST") != 1 or text.count(quotation) != 1:
            yield f"{where}: the quotation needs one MUST, and to be in {page} exactly once"
        elif (must := (page, text.index(quotation) + quotation.index("MUST"))) in rowless:
            rowless.remove(must)
        else:
            yield f"{where}: an earlier row has this MUST"
        yield from (f"{where}: there is no {item}" for item in evidence if not exists(item))
    for page, offset in sorted(rowless):
        yield f"{page}: no row for: {pages[page][max(offset - 40, 0) : offset + 60]}"


def exists(evidence: str) -> bool:
    if evidence.startswith("make "):
        makefiles = "\n".join(map(read, ROOT.glob("*/*.mk")))
        return evidence.removeprefix("make ") in MAKE_TARGET.findall(makefiles)
    file, _, name = evidence.partition("::")
    return name in names_in(file)


@cache
def names_in(file: str) -> set[str]:
    """The tests or cases in a file. The empty name stands for all the cases."""
    is_vectors = file.endswith(".json")
    path = ROOT / "vectors/cases" / file if is_vectors else ROOT / file
    if not path.is_file():
        return set()
    if is_vectors:
        return {""} | {case["name"] for case in json.loads(read(path))["cases"]}
    return set(TESTS[path.suffix].findall(read(path)))


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
