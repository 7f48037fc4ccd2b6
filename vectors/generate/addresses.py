"""identity.md: addresses and root ids."""

from collections.abc import Iterator
from ipaddress import ip_network

from vectors.protocol.address import LOCAL_NAMES, LOCAL_NETWORKS, is_public
from vectors.protocol.identity import Root, did_key

from .people import ALICE
from .script import File, Script

NORMAL = [
    "https://relay.example/inbox",
    "https://relay.example:8443/a/B/~c",
    "https://a-1.b2.xn--p1ai/!$&'()*+,;=:@/%2F%C3%A9/...",
    "https://8.8.8.8:65535/a",
    "https://[2606:4700::1]:1/a",
    "https://[2606:0:1:1:1:1:1:1]/a",
    f"https://{'a' * 63}.example/".ljust(255, "b"),
]
TYPED = {
    "\ufeff HTTPS://Relay.EXAMPLE:443/Inbox\r\n": "https://relay.example/Inbox",
    "https://[2606:4700:0:0:0:0:0:00AB]/a": "https://[2606:4700::ab]/a",
    "https://[2606:0:0:1:1::1]/a": "https://[2606::1:1:0:0:1]/a",
}
BAD_HOSTS = [
    "user@a.example",
    "a.example.",
    ".example",
    "a..example",
    "-a.example",
    "a-.example",
    "a_b.example",
    "é.example",
    "a.1",
    "a.0x7f",
    "2130706433",
    "127.1",
    "1.2.3.256",
    "1.2.3.04",
    "1.2.3.4.5",
    "[::ffff:8.8.8.8]",
    "[::ffff:808:808]",
    "[fe80::1%25eth0]",
    "[2606::1",
    "2606::1",
    "[1.2.3.4]",
    "a.example:",
    "a.example:0",
    "a.example:080",
    "a.example:65536",
    "a.example:+1",
]
BAD_PATHS = [
    r"/",
    r"/a/",
    r"//a",
    r"/a//b",
    r"/.",
    r"/a/../b",
    r"/a?b",
    r"/a#b",
    r"/%2f",
    r"/%41",
    r"/%2E",
    r"/%2",
    r"/%GG",
    r"/a\b",
    r"/é",
    r"/[a]",
    r"/<a>",
]
BAD = [
    *("", "relay.example/a", "http://relay.example/a", "https:///a", "https://relay.example"),
    *("https://relay.example/a b", "https://relay.example/a\nb", f"https://{'b' * 64}.example/a"),
    "https://long.example/".ljust(256, "a"),
    *(f"https://{host}/a" for host in BAD_HOSTS),
    *(f"https://relay.example{path}" for path in BAD_PATHS),
]


def files() -> Iterator[File[Script]]:
    file = File("addresses", "Addresses as people type them, and which are public.", Script())
    for typed, normal in ({address: address for address in NORMAL} | TYPED).items():
        file.case(ascii(typed[:60])).gives(normal, "parse_address", text=typed)
    for typed in BAD:
        file.case(ascii(typed[:60])).refuse("address_format", "parse_address", text=typed)
    for name in ["example", *(f"relay.{label}" for label in LOCAL_NAMES)]:
        s = file.case(f"local: {name}")
        s.refuse("address_not_public", "require_public_address", address=f"https://{name}/a")
        s.call("require_public_address", address=f"https://{name}.example/a")
    for network in map(ip_network, LOCAL_NETWORKS):
        s = file.case(f"local: {network}, and its public neighbours")
        first, last = int(network[0]), int(network[-1])
        for number in first - 1, first, last, last + 1:
            if 0 <= number < 2**network.max_prefixlen:
                ip = type(network[0])(number)
                address = f"https://{ip}/a" if ip.version == 4 else f"https://[{ip}]/a"
                if ip in network:
                    s.refuse("address_not_public", "require_public_address", address=address)
                elif is_public(address):
                    s.call("require_public_address", address=address)
    yield file
    yield root_ids()


def root_ids() -> File[Script]:
    file = File("root-ids", "Root ids as did:key text.", Script())
    key, text = ALICE.root.key, str(ALICE.root)
    for name, value in {"a key": key, "all zero": bytes(32), "all one": b"\xff" * 32}.items():
        file.case(name).gives(value, "root_public_key", root_id=str(Root(value)))
    file.case("white space around it").gives(key, "root_public_key", root_id=f" {text}\r\n")
    for name, bad in {
        "hex": key.hex(),
        "capitals": text.replace("did:key", "DID:KEY"),
        "a fragment": f"{text}#{text[8:]}",
        "a leading zero digit": text.replace(":z", ":z1"),
        "a character outside base 58": text[:-1] + "0",
        "an X25519 key": did_key(b"\xec\x01" + key),
        "31 bytes": did_key(b"\xed\x01" + key[1:]),
        "33 bytes": did_key(b"\xed\x01" + key + b"\0"),
    }.items():
        file.case(name).refuse("invalid_argument", "root_public_key", root_id=bad)
    return file
