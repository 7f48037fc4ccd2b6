"""pairing.md, "Verdicts": a pairing in the state *deciding*."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .bond import Bond, Contact, Permissions
from .codec import DAY, HOUR
from .errors import Refused, require
from .handshake import VERDICT, Proposal, Session, Source
from .host import Backoff, Fields, mailbox
from .identity import Chain
from .suite import seal, unseal

if TYPE_CHECKING:
    from .pairing import Pairings

BOND_FAIL = bytes(65)
KNOWN = {"same": "yes", "renewed": "with a new key", "moved": "at a new address"}


def bond_ok(fingerprint: bytes, mask: bytes) -> bytes:
    return b"\1" + fingerprint + mask


def seal_verdict(session: Session, nonce: bytes, body: bytes) -> bytes:
    handle = session.own("verdict handle")[:16]
    return VERDICT + handle + nonce + seal(session.own("verdict"), nonce, b"", body)


@dataclass
class Repeat:
    """A packet that is sent again, with the same bytes, after each back-off."""

    to: Fields
    packet: bytes
    backoff: Backoff


@dataclass(eq=False)
class Deciding:
    pairings: "Pairings"
    session: Session
    chain: Chain
    profiles: tuple[str, ...]
    proposal: Proposal
    fingerprint: bytes
    finish: Repeat | None = None
    verdict: Repeat | None = None
    peer_mask: bytes | None = None
    item: bytes | None = None
    expires: int = 0
    silent: bool = False

    def __post_init__(self) -> None:
        self.host = self.pairings.host
        self.expires = self.host.now + HOUR
        self.handle = self.session.peers("verdict handle")[:16]
        self.source = self.session.exchange.source
        self.guest = self.source != Source.CODE and not self.session.initiator

    def prompt(self) -> None:
        details = {
            "peer": str(self.chain.root),
            "name": self.chain.issuer.subject,
            "address": self.chain.address,
            "by": self.source.name.lower(),
            "known": self.repin(),
            "scope": self.proposal.scope,
            "note": self.proposal.note,
            "single_negotiation": self.proposal.single_negotiation,
            "profiles": list(self.profiles),
            "fingerprint": self.fingerprint.hex(),
        }
        self.item = self.pairings.gate.ask("pair", details, self._approved, self._refused)

    def repin(self) -> str:
        """Takes a newer leaf, and says how the chain compares with any pin."""
        contact = self.pairings.contacts.get(self.chain.root)
        if not contact:
            return "no"
        change = contact.pin.compare(self.chain.pin)
        contact.repin(self.chain, ask=False)
        return KNOWN[change]

    def receive(self, packet: bytes) -> None:
        """Checks 3 to 7."""
        require(len(packet) == 111, "malformed")
        body = unseal(self.session.peers("verdict"), packet[18:30], b"", packet[30:], "bad_tag")
        if body == BOND_FAIL:
            return self.fail("declined_by_peer")
        require(body[0] == 1, "malformed")
        require(body[1:33] == self.fingerprint, "fingerprint_mismatch")
        require(not self.peer_mask, "replayed")
        self.peer_mask, self.finish = body[33:], None
        self._bond_if_agreed()

    def fail(self, reason: str) -> None:
        self.pairings.deciding.remove(self)
        self._end(reason)

    def expire(self) -> None:
        if self.silent and not self.guest:  # A blocked root, by code.
            self._send(BOND_FAIL)
        self.fail("expired")

    def lose(self) -> None:
        """To another pairing with the same root. A guest keeps its place, as when declined."""
        (self._end if self.guest and not self.verdict else self.fail)("cancelled")

    def _end(self, reason: str) -> None:
        self.pairings.gate.withdraw(self.item)
        if not self.silent and (not self.guest or self.verdict or reason == "declined_by_peer"):
            self.host.report("pairing_failed", peer=self.chain.root, reason=reason)
        self.silent = True

    def _approved(self) -> None:
        self.verdict = self._send(bond_ok(self.fingerprint, self.host.mask))
        if self.finish:
            self.finish.backoff = Backoff(self.host.now)
        self.expires = self.host.now + 7 * DAY
        self._bond_if_agreed()

    def _refused(self, reason: str) -> None:
        if not self.guest:
            self._send(BOND_FAIL)
            self.fail(reason)
        else:
            self.silent = True

    def _send(self, body: bytes) -> Repeat:
        packet = seal_verdict(self.session, self.host.random.draw("nonce", 12), body)
        self.host.send(mailbox(self.chain.address), packet)
        return Repeat(mailbox(self.chain.address), packet, Backoff(self.host.now))

    def _bond_if_agreed(self) -> None:
        if not self.verdict or not self.peer_mask:
            return
        pin, contacts = self.chain.pin, self.pairings.contacts
        contact = contacts.get(pin.root) or Contact(self.pairings.gate, pin, "")
        try:
            pin.check_dates(self.host.now)
            contact.pin.compare(pin)
        except Refused:
            self.fail("refused")
            raise
        self.pairings.deciding.remove(self)
        permissions = contact.bond.permissions if contact.bond else Permissions()
        replaced = contact.bond
        contact.end_bond(notify=False)
        bond = Bond(contact, self.session.key("bond"), self.peer_mask, self.profiles, self.proposal)
        contact.pin, contact.name, contact.bond = pin, self.chain.issuer.subject, bond
        contacts[pin.root] = contact
        bond.verdict, bond.permissions = self.verdict.packet, permissions
        bond.epochs.add(self.session, 0)
        bond.report("bonded")
        self.host.log("pairing", peer=pin.root)
        bond.greet()
        if replaced:
            self.host.on_ended(replaced)
        self.host.on_opened(bond)
