"""identity.md: signatures, the certificate profile, chain validation and the newest-leaf rule."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spake2.ed25519_basic import bytes_to_clamped_scalar

from vectors.protocol import suite
from vectors.protocol.certificate import (
    ALGORITHM,
    FOREVER,
    VERSION,
    Certificate,
    element,
    extension,
    key_id,
    leaf_extensions,
    root_extensions,
    sequence,
    time,
    wrap,
)
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.identity import LIFETIME, pem

from .people import (
    ALICE,
    BOB,
    NEUTRAL,
    OFF_CURVE,
    ORDER,
    SMALL_ORDER,
    UNREDUCED,
    resign,
    unreduced,
)
from .script import START, File, Script, flip

LEAF, ROOT = ALICE.chain.leaf, ALICE.chain.issuer
IPV4, IPV6 = "https://8.8.4.4/a", "https://[2606:4700::1]:8443/a"
FOUR, SIXTEEN = bytes([8, 8, 4, 4]), bytes.fromhex("26064700" + "00" * 11 + "01")
YEAR_2050 = 2524608000 * SECOND


def files() -> Iterator[File[Script]]:
    file = File("chains", "Chain validation: the profile, then each rule in order.", Script())
    accepted(file)
    profile(file)
    rules(file)
    yield file
    yield signatures()
    yield certificate_files()
    yield pins()


def changed(certificate: Certificate, **fields: Any) -> bytes:
    """A certificate with other fields, which Alice's root has signed all the same."""
    return resign(replace(certificate, **fields), ALICE.root_key).der()


def edited(certificate: Certificate, old: bytes, new: bytes) -> bytes:
    content = VERSION + element(0x02, certificate.serial) + certificate.body()
    assert old in content
    tbs = sequence(content.replace(old, new, 1))
    return wrap(tbs, suite.sign(ALICE.root_key, tbs))


def leaf_for(
    key: bytes = LEAF.key,
    address: str = LEAF.address,
    host: str | bytes | None = "relay.example",
    authority: bytes = LEAF.authority,
) -> bytes:
    return changed(LEAF, key=key, extensions=leaf_extensions(key, address, host, authority))


def accepted(file: File[Script]) -> None:
    s = file.case("as issued")
    pair = [LEAF.der(), ROOT.der()]
    s.call("verify_chain", certificates=pair, root=ALICE.root, address=LEAF.address)
    s.call("chain_pin", chain=ALICE.chain)
    s.derived = {"leaf_tbs": LEAF.tbs(), "root_tbs": ROOT.tbs(), "root_key_id": key_id(ROOT.key)}
    for name, leaf in {
        "extensions in another order": changed(LEAF, extensions=LEAF.extensions[::-1]),
        "no DNS name": leaf_for(host=None),
        "a local address": leaf_for(address="https://127.0.0.1/a", host=None),
        "an IPv4 name": leaf_for(address=IPV4, host=FOUR),
        "an IPv6 name": leaf_for(address=IPV6, host=SIXTEEN),
        "an IPv6 host with no name": leaf_for(address=IPV6, host=None),
        "a serial of 8 bytes": changed(LEAF, serial=b"\x01" * 8),
        "a serial of 20 bytes": changed(LEAF, serial=b"\0" + b"\x80" * 19),
        "a name of 64 scalar values": changed(LEAF, subject="\U0001f91d" * 64),
        "valid for one instant": changed(LEAF, not_before=START, not_after=START),
    }.items():
        file.case(name).call("verify_chain", certificates=[leaf, ROOT.der()])
    late = changed(ROOT, not_before=START + DAY)
    file.case("a root that starts later").call("verify_chain", certificates=[LEAF.der(), late])
    leaf = changed(LEAF, not_before=YEAR_2050 - SECOND, not_after=YEAR_2050)
    file.case("both forms of time").call(
        "verify_chain", now=YEAR_2050, certificates=[leaf, ROOT.der()]
    )


def misfits(c: Certificate) -> dict[str, bytes]:
    """Departures from the profile that apply to either certificate."""
    start, der = time(c.not_before), c.der()
    return {
        "a byte after it": der + b"\0",
        "cut short": der[:-1],
        "a long form of a short length": edited(c, VERSION, bytes.fromhex("a08103020102")),
        "version 2": edited(c, VERSION, bytes.fromhex("a003020101")),
        "algorithm parameters": edited(c, ALGORITHM, sequence(ALGORITHM[2:], b"\5\0")),
        "Ed448 as the outer algorithm": der[:-68] + b"\x71" + der[-67:],
        "a signature of 63 bytes": wrap(c.tbs(), c.signature[1:]),
        "a serial of 7 bytes": changed(c, serial=b"\1" * 7),
        "a serial of 21 bytes": changed(c, serial=b"\1" * 21),
        "a negative serial": changed(c, serial=b"\x80" * 16),
        "a padded serial": changed(c, serial=b"\0" + b"\1" * 15),
        "an empty name": changed(c, subject=""),
        "a name of 65 characters": changed(c, subject="a" * 65),
        "a name that is not UTF-8": edited(c, b"Alice", b"Alic\xff"),
        "a printable string as a name": edited(c, b"\x0c\x05Alice", b"\x13\x05Alice"),
        "30 February": edited(c, start, element(0x17, b"260230000000Z")),
        "a leap second": edited(c, start, element(0x17, b"161231235960Z")),
        "1969": edited(c, start, element(0x17, b"691231235959Z")),
        "the long form of a time before 2050": edited(
            c,
            sequence(start, time(c.not_after)),
            sequence(element(0x18, b"20" + start[2:]), time(c.not_after)),
        ),
        "a missing extension": changed(c, extensions=c.extensions[1:]),
        "a repeated extension": changed(c, extensions=c.extensions + c.extensions[:1]),
        "an unknown extension": changed(c, extensions=(*c.extensions, extension(0x20, b"\x30\0"))),
        "an explicit false": edited(c, b"\x01\x01\xff", b"\x01\x01\x00"),
        "another key's identifier": edited(c, key_id(c.key), key_id(BOB.root.key)),
    }


def profile(file: File[Script]) -> None:
    leaves = misfits(LEAF) | {
        "a root in its place": ROOT.der(),
        "the constraints of a root": changed(
            LEAF, extensions=ROOT.extensions[:1] + LEAF.extensions[1:]
        ),
        "a key of small order": leaf_for(key=SMALL_ORDER),
        "a key off the curve": leaf_for(key=OFF_CURVE),
        "a key that is not reduced": leaf_for(key=UNREDUCED),
        "an address not in normal form": leaf_for(address="https://relay.example:443/alice"),
        "another DNS name": leaf_for(host="other.example"),
        "a DNS name for an IP address": leaf_for(address="https://8.8.8.8/a", host="8.8.8.8"),
        "another IPv4 name": leaf_for(address=IPV4, host=FOUR[::-1]),
        "another IPv6 name": leaf_for(address=IPV6, host=flip(SIXTEEN)),
        "an IP name of five bytes": leaf_for(address=IPV4, host=FOUR + b"\0"),
        "an IPv4 name mapped to IPv6": leaf_for(address=IPV4, host=bytes(10) + b"\xff\xff" + FOUR),
        "an IPv6 name cut to four bytes": leaf_for(address=IPV6, host=SIXTEEN[:4]),
        "an IP name for a named host": leaf_for(host=FOUR),
        "a short authority key identifier": leaf_for(authority=bytes(20)),
    }
    roots = misfits(ROOT) | {
        "a leaf in its place": LEAF.der(),
        "an end": changed(ROOT, not_after=FOREVER - SECOND),
        "a longer path": edited(ROOT, b"\xff\x02\x01\x00", b"\xff\x02\x01\x01"),
        "the neutral point": changed(ROOT, key=NEUTRAL, extensions=root_extensions(NEUTRAL)),
    }
    for position, role, certificates in (1, "leaf", leaves), (2, "root", roots):
        for name, der in certificates.items():
            s, pair = file.case(f"{role}: {name}"), [LEAF.der(), ROOT.der()]
            pair[position - 1] = der
            s.refuse("certificate_profile", "verify_chain", certificates=pair)
            s.detailed(position=position)


def rules(file: File[Script]) -> None:
    def refuse(name: str, code: str, *certificates: bytes, **args: object) -> None:
        file.case(name).refuse(code, "verify_chain", certificates=certificates, **args)

    leaf, root, other = LEAF.der(), ROOT.der(), BOB.chain.address
    refuse("no certificate", "chain_length")
    refuse("one certificate", "chain_length", leaf)
    refuse("three certificates", "chain_length", leaf, root, root)
    refuse("a root with another issuer", "root_not_self_signed", leaf, changed(ROOT, issuer="Bob"))
    refuse(
        "a root with a bad signature", "root_not_self_signed", leaf, flip(root, -40), root=BOB.root
    )
    refuse("another root than expected", "wrong_root", flip(leaf, -40), root, root=BOB.root)
    refuse("another root's leaf", "wrong_issuer", BOB.chain.leaf.der(), root)
    refuse("another issuer's name", "wrong_issuer", changed(LEAF, issuer="alice"), root)
    refuse("another authority", "wrong_issuer", leaf_for(authority=bytes(32)), root)
    refuse("a leaf that signs itself", "wrong_issuer", resign(LEAF, ALICE.key).der(), root)
    refuse("an unreduced scalar", "wrong_issuer", wrap(LEAF.tbs(), unreduced(LEAF.signature)), root)
    refuse("the root's key as the leaf's", "key_reused", leaf_for(key=ROOT.key), root)
    too_long = changed(LEAF, not_after=LEAF.not_before + LIFETIME + SECOND)
    refuse("398 days and a second", "leaf_lifetime", too_long, root, now=0)
    backwards = changed(LEAF, not_after=LEAF.not_before - SECOND)
    refuse("an end before the start", "leaf_lifetime", backwards, root)
    refuse("a millisecond early", "leaf_not_yet_valid", leaf, root, now=LEAF.not_before - 1)
    refuse("a millisecond late", "leaf_expired", leaf, root, now=LEAF.not_after + 1, address=other)
    refuse("another address", "wrong_address", leaf, root, address=other)
    spelling = LEAF.address.replace("relay", "RELAY")
    refuse("another spelling of the address", "wrong_address", leaf, root, address=spelling)


def signatures() -> File[Script]:
    file = File("signatures", "Strict Ed25519.", Script())
    key, message = LEAF.key, b"a message"
    good = suite.sign(ALICE.key, message)
    s = file.case("a valid signature")
    s.gives(key, "public_key", signing_key=ALICE.key)
    s.call("verify_signature", public_key=key, message=message, signature=good)
    # Both signatures of small order satisfy the equation, so only the order check refuses them.
    challenge = int.from_bytes(hashlib.sha512(NEUTRAL + key + message).digest(), "little")
    for name, (signer, signature) in {
        "another key": (BOB.root.key, good),
        "a changed bit": (key, flip(good, 40)),
        "an unreduced scalar": (key, unreduced(good)),
        "a key of small order": (NEUTRAL, ROOT.key + _times_secret(1, ALICE.root_key)),
        "a commitment of small order": (key, NEUTRAL + _times_secret(challenge, ALICE.key)),
        "a key off the curve": (OFF_CURVE, good),
    }.items():
        file.case(name).refuse(
            "bad_signature",
            "verify_signature",
            public_key=signer,
            message=message,
            signature=signature,
        )
    return file


def _times_secret(factor: int, key: bytes) -> bytes:
    scalar: int = bytes_to_clamped_scalar(hashlib.sha512(key).digest()[:32])
    return (factor * scalar % ORDER).to_bytes(32, "little")


def certificate_files() -> File[Script]:
    file = File("certificate-files", "Certificates as people save them.", Script())
    text, both = str(ALICE.chain), [LEAF.der(), ROOT.der()]
    file.case("DER").gives(both[:1], "read_certificates", file=both[0])
    for name, saved in {
        "PEM": text,
        "a byte-order mark, CRLF and text around": f"\ufeffHere:\n{text}Bye".replace("\n", "\r\n"),
        "one line": text.replace("\n", " "),
    }.items():
        file.case(name).gives(both, "read_certificates", file=saved.encode())
    for name, saved in {
        "empty": "",
        "another kind of block": pem(b"key").replace("CERTIFICATE", "PRIVATE KEY"),
        "an unfinished block": text[:-10],
        "a vertical tab in a block": text.replace("MII", "\vMII"),
        "bad base64": text.replace("MII", "M*I"),
    }.items():
        file.case(name).refuse("certificate_file", "read_certificates", file=saved.encode())
    file.case("a chain of one").refuse("chain_length", "chain_pin", chain=pem(both[0]))
    mixed = pem(both[0]) + pem(BOB.chain.issuer.der())
    file.case("a chain of two people").refuse("wrong_issuer", "chain_pin", chain=mixed)
    return file


def pins() -> File[Script]:
    file = File("newest-leaf", "A presented leaf, ranked against the pinned one.", Script())
    pin = ALICE.chain.pin
    moved = ALICE.renewed("https://other.example/alice")
    for result, person in {"same": ALICE, "renewed": ALICE.renewed(), "moved": moved}.items():
        file.case(result).gives(result, "compare_pins", pin=pin, presented=person.chain.pin)
    for code, person in {
        "wrong_root": BOB.older(),
        "leaf_superseded": ALICE.older(),
        "leaf_conflict": ALICE.twin(),
    }.items():
        file.case(code).refuse(code, "compare_pins", pin=pin, presented=person.chain.pin)
    return file
