"""moving.md, "The handover". Its state is private, so only the live peer completes one."""

from collections.abc import Iterator

from vectors.protocol.handover import handover_request, read_request, seal_state

from .people import BOB, Person, secret
from .script import File, Script

NEW = BOB.renewed("https://elsewhere.example/bob")
HOST = {"chain": NEW.chain, "key": NEW.key}


def files() -> Iterator[File[Script]]:
    file = File("handovers", "Bob's new host asks for his state, and reads the answer.", Script())
    request = file.case("a request").call("handover_request", **HOST)
    s = file.case("a request with another leaf's key")
    s.refuse("invalid_argument", "handover_request", chain=NEW.chain, key=BOB.key)
    store = {"seed": secret("seed"), "store_key": secret("store"), "records": []}
    file.case("no store").refuse("store_empty", "export_handover", **store, request=request)
    for name, handover in {
        "empty": b"",
        "a request": request,
        "sealed to another host": sealed(BOB.early()),
        "a state that is no records": sealed(NEW),
    }.items():
        s = file.case(f"a handover: {name}")
        s.refuse("book_format", "handover_summary", **HOST, handover=handover)
    yield file


def sealed(to: Person) -> bytes:
    _, kem_key = read_request(handover_request(to.chain, to.key))
    return seal_state(BOB.chain, BOB.key, kem_key, secret("entropy") * 2, b"\xff" * 8)
