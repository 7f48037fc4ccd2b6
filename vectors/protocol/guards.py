"""guards.md: paths and outbound URLs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import quote, unquote_to_bytes, urlsplit

from .address import is_public, is_public_ip, parse_address
from .errors import Refused, at_position, require

_SEGMENT = re.compile(r'(?! )[^\0-\x1f\x7f-\xa0\\:*?"<>|;`]+(?<![ .…])')
_BLANK = (
    "[\xad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u2028-\u202e"
    "\u205f-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\uffff"
    "\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_LOOK_ALIKE = (
    "[\u2024\u2025\u2044\u2100\u2101\u2105\u2106\u2215\u2216\u2236\u2488-\u249b\u2571\u2572"
    "\u27cb\u27cd\u29f5\u29f8\u29f9\u2a74\ufe10-\ufe6f\uff02\uff0e\uff0f\uff3c]"
)
_NEEDED = re.compile(
    f"(?<=[\xa1-\U0010ffff])((?<![\u200c\u200d])[\u200c\u200d]|(?<!{_BLANK})\ufe0f)"
)
_UNSAFE = re.compile(rf"{_BLANK}|{_LOOK_ALIKE}|[ \u202f\u3000]{{9}}|^~|\$[({{]")
_RUNS_COMMANDS = re.compile(
    r"\.(bash_(login|logout|profile)|bashrc|bzr|git|gitconfig|gnupg|hg|jj|profile|ssh|svn"
    r"|z(login|logout|profile|shenv|shrc))"
)
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Url:
    url: str
    host: str
    port: int


def check_path(path: str) -> None:
    require(len(path.encode()) <= 255 and not climbs(path), "unsafe_path")
    require(not _UNSAFE.search(_NEEDED.sub("a", path)), "unsafe_path")
    require(all(map(_SEGMENT.fullmatch, path.split("/"))), "unsafe_path")


def check_artifact_path(path: str) -> None:
    check_path(path)
    segments = path.split("/")
    require("-" not in (segments[0][0], segments[-1][0]), "unsafe_path")
    for segment in segments:
        stem = segment.partition(".")[0]
        require(not _RUNS_COMMANDS.fullmatch(segment.upper().lower()), "unsafe_path")
        require(len(stem.encode()) > 8 or not re.search("~[0-9]+$", stem), "unsafe_path")
        require(not _DEVICE.fullmatch(segment), "unsafe_path")


def climbs(path: str) -> bool:
    plain = unquote_to_bytes(unquote_to_bytes(unquote_to_bytes(path)))
    names = {re.split(b"[;?#]", part)[0].strip(b"\t\n\f\r ") for part in plain.split(b"/")}
    return bool(re.search(rb"%[0-9A-Fa-f]{2}|[\\\0]", plain) or names & {b".", b".."})


def covered(path: str, resources: Sequence[str]) -> bool:
    return any(f"{path}/".startswith(f"{resource}/") for resource in resources)


def check_url(url: str) -> Url:
    parts = re.match("(.*?://[^/?]*)([^#]*)", url)
    if not parts or len(url.encode()) > 8192 or re.search(r"[\\\0-\x1f\x7f-\x9f]| $", url):
        raise Refused("unsafe_url")
    origin, rest = parts.groups()
    require(re.fullmatch("[!-~]+", origin) and "#" not in origin, "unsafe_url")
    try:
        address = parse_address(origin + "/x")
    except Refused:
        raise Refused("unsafe_url") from None
    require(is_public(address), "address_not_public")
    path, mark, query = re.sub("[^!-~]+", lambda found: quote(found[0]), rest).partition("?")
    require(not climbs(path), "unsafe_url")
    result, split = address.removesuffix("/x") + (path or "/") + mark + query, urlsplit(address)
    require(len(result) <= 8192, "unsafe_url")
    return Url(result, str(split.hostname), split.port or 443)


def check_resolved(addresses: Sequence[str]) -> None:
    require(addresses, "invalid_argument")
    for position, written in enumerate(addresses, 1):
        with at_position(position):
            require("%" not in written, "invalid_argument")
            try:
                ip = ip_address(written)
            except ValueError:
                raise Refused("invalid_argument") from None
            mapped = ip.ipv4_mapped if isinstance(ip, IPv6Address) else None
            require(is_public_ip(mapped or ip), "address_not_public")
