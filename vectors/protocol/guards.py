"""guards.md: paths and outbound URLs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from .address import is_public, is_public_ip, parse_address
from .errors import Refused, at_position, require

_SEGMENT = re.compile(
    "(?! )[-A-Za-z0-9 ._@+=,()\xa1-\u1fff\u2c00-\ufdff\U00010000-\U0010ffff]+(?<![ .])"
)
_BLANK = re.compile(
    "[ \u3000]{9}|[\xad\u034f\u061c\u115f\u1160\u1680\u17b4\u17b5\u180b-\u180f\u3164"
    "\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Url:
    url: str
    host: str
    port: int


def check_path(path: str) -> None:
    require(len(path.encode()) <= 255 and not _BLANK.search(path), "unsafe_path")
    require(all(map(_SEGMENT.fullmatch, path.split("/"))), "unsafe_path")


def check_artifact_path(path: str) -> None:
    check_path(path)
    for segment in path.split("/"):
        require(segment[0] not in ".-" and not _DEVICE.fullmatch(segment), "unsafe_path")


def covered(path: str, resources: Sequence[str]) -> bool:
    return any(f"{path}/".startswith(f"{resource}/") for resource in resources)


def check_url(url: str) -> Url:
    parts = re.fullmatch(r"(.*?://[^/?]*)([^?]*)(.*)", url)
    if not parts or not re.fullmatch("[!-~]{1,8192}", url) or re.search(r"[\\#]", url):
        raise Refused("unsafe_url")
    origin, path, query = parts.groups()
    try:
        address = parse_address(origin + "/x")
    except Refused:
        raise Refused("unsafe_url") from None
    require(is_public(address), "address_not_public")
    require(not re.search(r"%(00|25|2e|2f|5c)|/\.\.?([;/]|$)", path.lower()), "unsafe_url")
    split = urlsplit(address)
    return Url(
        address.removesuffix("/x") + (path or "/") + query, str(split.hostname), split.port or 443
    )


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
