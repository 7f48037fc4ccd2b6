"""moving.md, "The contact book"."""

from collections.abc import Iterable

from .address import read_address
from .bond import Bond, Contact, Permissions
from .codec import DAY, Reader, listed, option, text, u8, u32, u64
from .errors import Refused, require
from .frames import Position, bitmap, read_bitmap
from .gate import Gate
from .handover import as_book_format, check_newer
from .handshake import Proposal, check_signed, encode_profiles, read_profiles, signed
from .host import Budget, Host, Policy
from .identity import Chain, Pin, Root

MAGIC = b"handfast book"


def write_book(host: Host, blocked: Iterable[Root], contacts: Iterable[Contact]) -> bytes:
    contacts = sorted(contacts, key=lambda contact: contact.pin.root)
    contacts = [contact for contact in contacts if contact.pin.root not in host.links]
    entries = [
        contact.pin.encode()
        + text(contact.name)
        + option(_encode(bond) if (bond := contact.bond) and bond.finished_at is None else None)
        + option(contact.chain.encode() if contact.chain else None)
        + option(bond.token if bond and bond.finished_at is None else None)
        for contact in contacts
    ]
    held = [(contact.pin.root.key, contact.held) for contact in contacts if contact.held]
    sent = b"".join(root + chosen for root, bond in held for chosen in bond.acknowledged_ids())
    roots = [root.key for root in sorted({*blocked, *host.lineage.successors})]
    head = MAGIC + u8(2) + host.chain.encode()
    tail = u8(bool(host.token)) + encode_policy(host.policy) + sent
    return signed(host.key, "book", b"", head + listed(roots) + listed(entries) + tail)


def encode_policy(policy: Policy) -> bytes:
    flags = policy.root_only, policy.auto_accept_moves, policy.accept_requests
    return bytes(flags) + u32(policy.guest_budget.burst) + u64(policy.guest_budget.refill)


def read_book(gate: Gate, book: bytes) -> tuple[list[Root], list[Contact], bool, Policy | None]:
    """The blocked roots, the contacts, whether the old host had a deposit token, and its policy."""
    reader, own = Reader(book), gate.host.chain
    with as_book_format():
        require(
            reader.take(len(MAGIC)) == MAGIC and (version := reader.u8()) in (1, 2), "malformed"
        )
        chain = Chain.read(reader)
        blocked = reader.listed(lambda r: Root(r.take(32)))
        contacts = reader.listed(lambda r: _read_entry(gate, r, version))
        has_token = version == 2 and reader.flag()
        policy = _read_policy(reader) if version == 2 else None
        bonds = {contact.pin.root.key: contact.held for contact in contacts}
        while version == 2 and reader.left() > 64:
            if not (held := bonds.get(reader.take(32))):
                raise Refused("malformed")
            held.chosen = [*held.chosen[-1023:], (reader.take(16), reader.take(16))]
        check_signed(chain, "book", b"", reader)
        for roots in blocked, [contact.pin.root for contact in contacts]:
            require(roots == sorted(set(roots)), "malformed")
    check_newer(chain, own)
    require(not policy or policy.guest_budget.is_sound, "book_format")
    for contact in contacts:
        pin, bond = contact.pin, contact.bond
        require(pin.root != chain.root and not (bond and pin.root in blocked), "book_format")
        require(not (bond and bond.budget) or bond.budget.is_sound, "book_format")
        if proof := contact.chain:
            require((proof.pin, proof.issuer.subject) == (pin, contact.name), "book_format")
        else:
            require(pin.not_before <= gate.host.now + DAY, "leaf_not_yet_valid")
        if bond and not bond.closed:
            gate.host.check_address(pin.address)
    return blocked, contacts, has_token, policy


def _read_policy(reader: Reader) -> Policy:
    return Policy(reader.flag(), reader.flag(), reader.flag(), Budget(reader.u32(), reader.u64()))


def _encode(bond: Bond) -> bytes:
    budget = bond.permissions.budget
    return b"".join(
        [
            bond.secret + bond.mask + encode_profiles(bond.profiles),
            text(bond.proposal.scope) + u8(bond.proposal.single_negotiation),
            bytes(bond.permissions.flags().values()),
            option(u32(budget.burst) + u64(budget.refill) if budget else None),
            u8(bond.closed) + option(text(bond.moved_from) if bond.moved_from else None),
            bond.stream.end.encode() + bond.stream.received.encode() + bitmap(bond.stream.refused),
        ]
    )


def _read_entry(gate: Gate, reader: Reader, version: int) -> Contact:
    contact = Contact(gate, Pin.read(reader), reader.text())
    if reader.flag():
        secret, mask, profiles = reader.take(32), reader.take(32), read_profiles(reader)
        bond = Bond(contact, secret, mask, profiles, Proposal(reader.text(), reader.flag()))
        messages, artifacts, agreements, tasks = (reader.flag() for _ in range(4))
        budget = reader.option(lambda r: Budget(r.u32(), r.u64()))
        bond.permissions = Permissions(messages, artifacts, agreements, tasks, budget)
        bond.closed, bond.moved_from = (
            reader.flag(),
            reader.option(lambda r: read_address(r.blob())),
        )
        bond.stream.base, bond.stream.received = Position.read(reader), Position.read(reader)
        bond.stream.refused = read_bitmap(reader)
        contact.bond = bond
    if version == 2:
        contact.chain, token = reader.option(Chain.read), reader.option(lambda r: r.take(16))
        require(contact.bond or not token, "malformed")
        if contact.bond:
            contact.bond.token = token
    return contact
