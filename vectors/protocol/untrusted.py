"""documents.md, "Untrusted text"."""

import re

import rfc8785

HIDDEN = [
    "0000-001F",
    "007F-009F",
    "00AD",
    "034F",
    "061C",
    "115F-1160",
    "1680",
    "17B4-17B5",
    "180B-180F",
    "2000-200F",
    "2028-202F",
    "205F-206F",
    "2800",
    "3164",
    "FE00-FE0F",
    "FEFF",
    "FFA0",
    "FFF0-FFFC",
    "13430-1343F",
    "1BCA0-1BCA3",
    "1D173-1D17A",
    "E0000-E0FFF",
]

_RANGES = "".join("-".join(rf"\U{end:0>8}" for end in span.split("-")) for span in HIDDEN)
_SPACE = "[ \xa0\u3000]"
_HIDDEN = re.compile(f"[{_RANGES}]|(?<={_SPACE}{{8}}){_SPACE}")


def for_person(data: bytes) -> str:
    string = escape_hidden(data.decode(errors="surrogateescape").replace("\\", "\\\\"))
    return re.sub("[\udc80-\udcff]", lambda byte: rf"\x{ord(byte[0]) & 0xFF:02x}", string)


def for_model(data: bytes) -> str:
    return quote(rfc8785.dumps(data.decode(errors="replace")).decode())


def quote(json: str) -> str:
    return f"<untrusted-data>{re.sub('[<>`]', _escape, escape_hidden(json))}</untrusted-data>"


def escape_hidden(string: str) -> str:
    return _HIDDEN.sub(_escape, string)


def _escape(found: re.Match[str]) -> str:
    units = found[0].encode("utf-16-be").hex(" ", 2).split()
    short = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
    return short.get(found[0]) or "".join(rf"\u{unit}" for unit in units)
