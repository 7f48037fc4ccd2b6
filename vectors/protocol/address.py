"""identity.md, "Addresses"."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from .errors import require

WHITE_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
AROUND = WHITE_SPACE + "\ufeff"
_PARTS = re.compile(r"(?i:https)://(\[[0-9a-fA-F:.]+\]|[^/:\[\]]+)(?::([0-9]+))?(/.*)", re.ASCII)
_LABEL = re.compile(r"(?!-)[a-z0-9-]{1,63}(?<!-)")
_SEGMENT = re.compile(r"(?:[A-Za-z0-9._~!$&'()*+,;=:@-]|%[0-9A-F]{2})+")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")

LOCAL_NAMES = [
    "arpa",
    "corp",
    "home",
    "internal",
    "intranet",
    "lan",
    "local",
    "localdomain",
    "localdomain4",
    "localdomain6",
    "localhost",
    "private",
]
NAT64 = ip_network("64:ff9b::/96")
LOCAL_NETWORKS = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.88.99.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/3",
    "::/3",
    "4000::/2",
    "8000::/1",
    "2001::/23",
    "2001:db8::/32",
    "2002::/16",
    "3fff::/20",
]


def parse_address(typed: str) -> str:
    address = _normalize(typed.strip(AROUND))
    require(is_address(address), "address_format")
    return address


def read_address(data: bytes) -> str:
    address = data.decode("latin-1")
    require(is_address(address), "malformed")
    return address


def is_address(address: str) -> bool:
    parts = _PARTS.fullmatch(address)
    if not parts or len(address) > 255 or _normalize(address) != address:
        return False
    host, port, path = parts.groups()
    return (
        _is_host(host)
        and (port is None or (port[0] != "0" and int(port) < 65536))
        and all(map(_is_segment, path[1:].split("/")))
    )


def is_public(address: str) -> bool:
    host = _host(address)
    if ip := _ip(host):
        return is_public_ip(ip)
    return "." in host and host.rpartition(".")[2] not in LOCAL_NAMES


def is_public_ip(ip: IPv4Address | IPv6Address) -> bool:
    if ip in NAT64:
        ip = IPv4Address(ip.packed[-4:])
    return not any(ip in ip_network(network) for network in LOCAL_NETWORKS)


def relay_of(address: str) -> str | None:
    """The relay, if the address has the form of a mailbox."""
    found = re.fullmatch("(.*)/m/[0-9a-fA-F]{32}", address)
    return found[1] if found else None


def host_of(address: str) -> str | bytes:
    """A name, or the bytes of an IP address."""
    host = _host(address)
    return ip.packed if (ip := _ip(host)) else host


def _normalize(address: str) -> str:
    parts = _PARTS.fullmatch(address)
    if not parts or not address.isascii():
        return address
    host, port, path = parts.groups()
    if isinstance(ip := _ip(host), IPv6Address):
        host = f"[{ip}]"
    return f"https://{host.lower()}{'' if port in (None, '443') else ':' + port}{path}"


def _host(address: str) -> str:
    parts = _PARTS.fullmatch(address)
    assert parts
    return parts[1]


def _ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(host.strip("[]"))
    except ValueError:
        return None
    return ip if (ip.version == 6) == host.startswith("[") else None


def _is_host(host: str) -> bool:
    if ip := _ip(host):
        return ip not in ip_network("::ffff:0:0/96")
    labels = host.split(".")
    return all(map(_LABEL.fullmatch, labels)) and labels[-1][0].isalpha()


def _is_segment(segment: str) -> bool:
    if segment in (".", "..") or not _SEGMENT.fullmatch(segment):
        return False
    escaped = (chr(int(digits, 16)) for digits in re.findall("%(..)", segment))
    return not any(map(_UNRESERVED.match, escaped))
