"""relay.md: the client's requests, and how it reads an answer. Nothing here is sent."""

import re

from .address import AROUND, parse_address
from .codec import DAY, MIB, Reader, u64
from .errors import NUMBERS, Refused, require
from .host import Fields, Host, Packet
from .identity import Root
from .proofs import Header, Request, prove
from .suite import sha256

CONTENT_TYPE = Header("Content-Type", "application/octet-stream")
STATUSES = {
    401: {"proof_required", "proof_mismatch", "proof_expired", "bad_signature", "replayed"},
    403: {"leaf_expired", "leaf_not_yet_valid", "leaf_superseded", "leaf_conflict"},
    404: {"unknown_route", "mailbox_closed", "channel_closed", "unknown_artifact"},
    409: {"code_spent"},
    413: {"too_large"},
    429: {"rate_limited", "mailbox_full", "artifacts_full", "relay_full"},
}


def mailbox_address(relay: str, root: Root) -> str:
    relay = parse_address(relay.strip(AROUND) + "/m").removesuffix("/m")
    return f"{relay}/m/{sha256(b'handfast/1 mailbox' + root.key + relay.encode())[:16].hex()}"


def as_owner(host: Host, method: str, route: str, body: bytes = b"") -> Request:
    request = Request(method, f"{host.chain.address}/{route}", [CONTENT_TYPE], body)
    return prove(host.now, host.random.draw("document", 16), host.key, None, request)


def poll(host: Host, token_hash: bytes, cursor: int, wait: int) -> Request:
    return as_owner(
        host, "POST", "poll", host.chain.encode() + token_hash + u64(cursor) + u64(wait)
    )


def deposit(host: Host, packet: Packet, code_relay: str | None) -> Request:
    to = packet.to
    if to["type"] == "code_user":
        return as_owner(host, "PUT", f"channels/{to['channel']}", packet.bytes)
    if to["type"] == "code_maker":
        relay = code_relay or host.chain.address.rpartition("/m/")[0]
        return Request("POST", f"{relay}/channels/{to['channel']}", [CONTENT_TYPE], packet.bytes)
    return Request("POST", str(to["address"]), _showing(to["token"]), packet.bytes)


def download(address: str, token: bytes | None, digest: bytes) -> Request:
    return Request("GET", f"{address}/artifacts/{digest.hex()}", _showing(token))


def read_answer(status: int, body: bytes) -> Fields:
    if status != 200:
        raise _refusal(status, body)
    reader = Reader(body)
    try:
        require(reader.u8() == 1, "malformed")
        packets, cursor = reader.listed(Reader.blob), reader.option(Reader.u64)
        channel, artifact = reader.option(Reader.u32), reader.option(Reader.blob)
        reader.end()
        require(len(packets) <= 256 and len(body) <= 17 * MIB, "too_large")
    except Refused:
        raise Refused("relay_failed") from None
    return {"packets": packets, "cursor": cursor, "channel": channel, "artifact": artifact}


def _showing(token: object) -> list[Header]:
    shown = [Header("Authorization", f"Bearer {token.hex()}")] if isinstance(token, bytes) else []
    return [CONTENT_TYPE, *shown]


def _refusal(status: int, body: bytes) -> Refused:
    line = re.fullmatch(rb"([a-z_]+) ([0-9]+)\n" if status == 429 else rb"([a-z_]+)\n", body)
    names = STATUSES | {400: set(NUMBERS).difference(*STATUSES.values())}
    if not line or line[1].decode() not in names.get(status, ()):
        return Refused("relay_failed")
    wait = {"retry_after_ms": min(int(line[2]), DAY)} if status == 429 else {}
    return Refused(line[1].decode(), **wait)
