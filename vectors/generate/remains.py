"""bond.md: what a revocation, a newer leaf, a move and a book must not leave behind."""

from collections.abc import Iterator

from vectors.protocol.codec import MINUTE
from vectors.protocol.verdict import PATIENCE

from .agreement import carry
from .bonds import NEW_ADDRESS, book
from .people import ALICE, BOB
from .scene import Actor, Scene
from .script import File


def files() -> Iterator[File[Scene]]:
    file = File(
        "remains", "Nothing outlives the bond or the leaf that it came of.", Scene().bonded()
    )
    for cases in revocation, newer_leaf, books:
        cases(file)
    yield file


def revocation(file: File[Scene]) -> None:
    s = file.case("revoking cancels a pairing that the person had approved")
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.approve("verdict")
    s.alice.do("revoke", "verdict envelope pairing_failed bond_ended", peer=BOB.root)
    s.alice.refuse("unknown_handshake", *s.bob.approve("verdict"))
    s.alice.do("revoke", peer=BOB.root)
    s = file.case("blocking forgets a pairing that the person had approved, and sends nothing")
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.approve("verdict")
    s.alice.do("block", "pairing_failed bond_ended", peer=BOB.root)
    s.alice.refuse("unknown_handshake", *s.bob.approve("verdict"))
    s = file.case("blocking ignores a pairing that the person had not answered")
    s.alice.receive(s.finish_by_code(s.alice, s.bob), then="approval_needed")
    s.alice.do("block", "pairing_failed approval_lapsed bond_ended", peer=BOB.root)
    s.in_any_order()
    s.alice.receive(*s.bob.approve("verdict"))
    s.alice.wait(PATIENCE, "verdict")
    s = file.case("blocking again closes the prompt to unblock")
    s.alice.do("block", "bond_ended", peer=BOB.root)
    s.alice.do("unblock", "approval_needed", peer=BOB.root)
    s.alice.do("block", "approval_lapsed", peer=BOB.root)
    s.alice.cannot("item_closed", "approve", **s.alice.typed(s.alice.prompt["code"]))


def newer_leaf(file: File[Scene]) -> None:
    s, renewed = file.case("a newer leaf drops what the older sent early"), BOB.renewed()
    s.bob.send(b"lost")
    carry(s, s.bob.send(b"early"), s.alice)
    (hello,) = s.bob.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    reply = s.alice.receive(hello, then="reply peer_renewed")
    finish, first, second, _ = s.bob.receive(*reply, then="finish envelope envelope envelope")
    s.alice.receive(finish, then="envelope")
    for packet in first, second:
        carry(s, [packet], s.alice, "envelope message")
    s = file.case("a newer leaf leaves no probe unanswered")
    s.alice.do("open_mailbox", "envelope")
    (hello,) = s.bob.do("renew", "hello", chain=renewed.chain, key=renewed.key)
    s.alice.receive(hello, then="reply peer_renewed")
    s.alice.wait(MINUTE)
    s = file.case("a move changes the deposit token")
    carry(s, s.alice.do("open_mailbox", "envelope"), s.bob)
    moved = ALICE.renewed(NEW_ADDRESS)
    (hello,) = s.alice.do("renew", "hello mailbox_changed", chain=moved.chain, key=moved.key)
    s.bob.receive(hello, then="peer_renewed approval_needed")
    s.bob.approve("hello peer_moved")


def books(file: File[Scene]) -> None:
    s = file.case("a pin from the book refuses an older leaf")
    new = Actor(s, "importer", BOB.renewed(), book=book(s), then="hello")
    former = Actor(s, "former", ALICE.older(), on_stage=False)
    new.refuse("leaf_superseded", s.finish_by_code(new, former))
