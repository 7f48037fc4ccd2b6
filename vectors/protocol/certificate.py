"""identity.md, "Certificates". A reader rebuilds what it read, and compares the bytes."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from .address import host_of, read_address
from .codec import SECOND, Reader, u8, utf8
from .errors import Refused, require
from .suite import is_weak, sha256

ALGORITHM = bytes.fromhex("300506032b6570")
VERSION = bytes.fromhex("a003020102")
RANKED = b"handfast"
FOREVER = 253402300799 * SECOND


@dataclass(frozen=True)
class Certificate:
    issuer: str
    subject: str
    not_before: int
    not_after: int
    key: bytes
    extensions: tuple[bytes, ...]
    address: str = ""
    authority: bytes = b""
    serial: bytes = b""
    signature: bytes = b""

    def body(self) -> bytes:
        validity = sequence(time(self.not_before), time(self.not_after))
        return (
            ALGORITHM
            + name(self.issuer)
            + validity
            + name(self.subject)
            + key_info(self.key)
            + element(0xA3, sequence(*self.extensions))
        )

    def numbered(self) -> "Certificate":
        digest = sha256(b"handfast/1 serial" + self.body())
        return replace(self, serial=u8(digest[0] & 0x3F | 0x40) + digest[1:16])

    def outranking(self, rank: int) -> "Certificate":
        return replace(self, serial=RANKED + (rank // SECOND + 1).to_bytes(5) + self.serial[:7])

    @property
    def rank(self) -> int:
        ranked = len(self.serial) == 20 and self.serial.startswith(RANKED)
        return max(self.not_before, int.from_bytes(self.serial[8:13]) * SECOND if ranked else 0)

    def tbs(self) -> bytes:
        return sequence(VERSION, element(0x02, self.serial), self.body())

    def der(self) -> bytes:
        return wrap(self.tbs(), self.signature)


def read_certificate(der: bytes, leaf: bool) -> Certificate:
    try:
        return _read(der, leaf)
    except (Refused, ValueError, IndexError):
        raise Refused("certificate_profile", position=1 if leaf else 2) from None


def root_extensions(key: bytes) -> tuple[bytes, ...]:
    return (
        extension(0x13, bytes.fromhex("30060101ff020100"), critical=True),
        extension(0x0F, bytes.fromhex("03020204"), critical=True),
        extension(0x0E, element(0x04, key_id(key))),
    )


def leaf_extensions(
    key: bytes, address: str, host: str | bytes | None, authority: bytes
) -> tuple[bytes, ...]:
    names = element(0x86, address.encode())
    if host:
        names += element(0x82, host.encode()) if isinstance(host, str) else element(0x87, host)
    return (
        extension(0x13, bytes.fromhex("3000"), critical=True),
        extension(0x0F, bytes.fromhex("03020780"), critical=True),
        extension(0x25, sequence(bytes.fromhex("06082b0601050507030106082b06010505070302"))),
        extension(0x11, sequence(names)),
        extension(0x0E, element(0x04, key_id(key))),
        extension(0x23, sequence(element(0x80, authority))),
    )


def element(tag: int, *parts: bytes) -> bytes:
    content = b"".join(parts)
    length = len(content).to_bytes(max(1, (len(content).bit_length() + 7) // 8))
    return u8(tag) + (u8(0x80 + len(length)) if len(content) > 127 else b"") + length + content


def sequence(*parts: bytes) -> bytes:
    return element(0x30, *parts)


def wrap(tbs: bytes, signature: bytes) -> bytes:
    return sequence(tbs, ALGORITHM, element(0x03, b"\0", signature))


def key_info(key: bytes) -> bytes:
    return sequence(ALGORITHM, element(0x03, b"\0", key))


def key_id(key: bytes) -> bytes:
    return sha256(key_info(key))


def name(string: str) -> bytes:
    common_name = sequence(bytes.fromhex("0603550403"), element(0x0C, string.encode()))
    return sequence(element(0x31, common_name))


def time(milliseconds: int) -> bytes:
    digits = datetime.fromtimestamp(milliseconds // SECOND, UTC).strftime("%Y%m%d%H%M%SZ").encode()
    return element(0x17, digits[2:]) if digits < b"2050" else element(0x18, digits)


def extension(number: int, value: bytes, critical: bool = False) -> bytes:
    flag = b"\x01\x01\xff" if critical else b""
    return sequence(b"\x06\x03\x55\x1d" + u8(number), flag, element(0x04, value))


def _read(der: bytes, leaf: bool) -> Certificate:
    require(len(der) <= 2048, "malformed")
    (whole,) = _contents(der)
    tbs, _, signature = _contents(whole)
    _, serial, _, issuer, validity, subject, info, wrapped = _contents(tbs)
    not_before, not_after = map(_read_time, _contents(validity))
    key = info[-32:]
    extensions = _contents(_contents(wrapped)[0])

    address, authority, allowed = "", b"", root_extensions(key)
    if leaf:
        values = {found[4]: _contents(found)[-1] for found in extensions}
        uri, *hosts = _contents(_contents(values.get(0x11, b""))[0])
        address, authority = read_address(uri), values.get(0x23, b"")[-32:]
        require(len(authority) == 32, "malformed")
        allowed = leaf_extensions(key, address, host_of(address) if hosts else None, authority)

    certificate = Certificate(
        _read_name(issuer),
        _read_name(subject),
        not_before,
        not_after,
        key,
        tuple(map(sequence, extensions)),
        address,
        authority,
        serial,
        signature[-64:],
    )
    shortest_positive = 0 < serial[0] < 0x80 or (serial[0] == 0 and serial[1] >= 0x80)
    require(certificate.der() == der and len(signature) == 65, "malformed")
    require(sorted(certificate.extensions) == sorted(allowed), "malformed")
    require(8 <= len(serial) <= 20 and shortest_positive, "malformed")
    require(not is_weak(key) and (leaf or not_after == FOREVER), "malformed")
    return certificate


def _contents(data: bytes) -> list[bytes]:
    """The content of each element in a row of them."""
    reader, found = Reader(data), []
    while reader.left():
        _, length = reader.take(2)
        found.append(
            reader.take(int.from_bytes(reader.take(length - 128)) if length > 127 else length)
        )
    return found


def _read_name(content: bytes) -> str:
    string = utf8(_contents(_contents(_contents(content)[0])[0])[1])
    require(1 <= len(string) <= 64, "malformed")
    return string


def _read_time(digits: bytes) -> int:
    century = "" if len(digits) == 15 else "20" if digits < b"50" else "19"
    moment = datetime.strptime(century + digits.decode(), "%Y%m%d%H%M%SZ").replace(tzinfo=UTC)
    require(moment.year >= 1970, "malformed")
    return int(moment.timestamp()) * SECOND
