"""Writes the licence notices of all that is linked into a binary package.

Usage: notices.py CRATE[,CRATE...] FOLDER [TARGET]
"""

import html
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice|authors", re.IGNORECASE)
SOURCE_SUFFIXES = {".rs", ".c", ".h", ".inl", ".S", ".asm", ".pl"}
# Some crates, as ring does, name their copyright holders only at the top of each source file.
COPYRIGHT_LINE = re.compile(r"^\W*(Copyright (?:\([cC]\) |© )?\d{4}.*?)[ */]*$", re.MULTILINE)
RULE = "=" * 80


def write_notices(roots: str, folder: str, target: str | None = None) -> None:
    crates = linked_crates(
        roots.split(","), target or run("rustc", "--print", "host-tuple").strip()
    )
    # Most texts are shared by many crates, and are written once.
    sources: dict[str, list[str]] = {}
    for crate in crates:
        for source, text in notices_of(crate):
            sources.setdefault(text, []).append(f"{crate['name']} {crate['version']}: {source}")

    lines = ["This package holds code from these Rust crates, under the notices that follow.", ""]
    lines += [f"{crate['name']} {crate['version']} ({crate['license']})" for crate in crates]
    for text, names in sources.items():
        lines += ["", RULE, *names, RULE, "", text]
    Path(folder, "NOTICES-CRATES.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    write_standard_library(Path(folder, "NOTICES-RUST.html"))


def linked_crates(roots: list[str], target: str) -> list[Any]:
    """Other people's crates under `roots`, without those that run only while it is built."""
    tree = ["cargo", "tree", "--locked", "--target", target, "--prefix", "none"]
    tree += [f"--package={root}" for root in roots]
    lines = run(*tree, "--edges", "normal,no-proc-macro").splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    metadata = run(
        "cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target
    )
    crates = json.loads(metadata)["packages"]
    return [it for it in crates if it["source"] and (it["name"], f"v{it['version']}") in linked]


def notices_of(crate: Any) -> Iterator[tuple[str, str]]:
    folder = Path(crate["manifest_path"]).parent
    files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    code = [file for file in files if file.suffix in SOURCE_SUFFIXES]
    notices = [file for file in files if NOTICE_FILE.match(file.name) and file not in code]
    if not notices:
        sys.exit(f"{crate['name']} has no licence file, so its notice cannot be shipped")
    for file in notices:
        yield file.relative_to(folder).as_posix(), read(file).strip("\n")
    if holders := {line for file in code for line in COPYRIGHT_LINE.findall(read(file)[:2000])}:
        yield "its source files", "\n".join(sorted(holders))


def write_standard_library(path: Path) -> None:
    """Rust's own list of notices, and the texts of the licences that it only names."""
    docs = Path(run("rustc", "--print", "sysroot").strip(), "share/doc/rust")
    if not (listing := docs / "COPYRIGHT-library.html").exists():
        path.unlink(missing_ok=True)
        print(f"warning: no {listing}; to distribute, build with rustup's Rust", file=sys.stderr)
        return
    page = read(listing)
    named = " ".join(re.findall(r"<b>License:</b>(.*)", page))
    texts = [file for file in sorted(docs.glob("licenses/*.txt")) if file.stem in named]
    appendix = "".join(f"<h2>{it.stem}</h2>\n<pre>{html.escape(read(it))}</pre>\n" for it in texts)
    path.write_text(page.replace("</body>", f"{appendix}</body>"), encoding="utf-8")


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def run(*command: str) -> str:
    return subprocess.check_output(command, cwd=CHECKOUT, encoding="utf-8")


if __name__ == "__main__":
    write_notices(*sys.argv[1:])
