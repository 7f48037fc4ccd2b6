"""bond.md, "Rollovers"."""

from collections.abc import Iterator

from vectors.protocol.codec import MINUTE, SECOND
from vectors.protocol.frames import ANSWER, NO_RIDER, OFFER, Ack
from vectors.protocol.suite import KEM_CIPHERTEXT, kem_key

from .agreement import carry
from .handshake import bad_kem_key
from .people import secret
from .rekey import forged_finish, forged_hello
from .scene import Actor, Scene
from .script import File
from .stream import from_bob

AN_OFFER = OFFER + kem_key(secret("an offer"))


def files() -> Iterator[File[Scene]]:
    file = File("rollovers", "Alice and Bob renew their epoch inside the stream.", Scene().bonded())
    transcripts(file)
    yield file
    file = File("riders", "Bob puts what he likes in his frames.", Scene("alice").bonded())
    riders(file)
    yield file


def rider(actor: Actor) -> bytes:
    epoch = actor.bond.epochs.sending
    assert epoch
    return epoch.rider[:1]


def transcripts(file: File[Scene]) -> None:
    s = file.case("after ten minutes")
    s.now += 10 * MINUTE - SECOND - 1
    ack = s.bob.receive(*s.alice.send(b"not yet"), then="envelope message")
    s.alice.receive(*ack, then="delivered")
    assert rider(s.alice) == NO_RIDER
    s.now += 1
    old = from_bob(s, Ack())
    answer = s.bob.receive(*s.alice.send(b"with an offer"), then="envelope message")
    s.bob.receive(*s.alice.receive(*answer, then="envelope delivered"))
    keys = s.alice.bond.epochs.live[-1].session
    s.derived = {"parent's rollover": keys.salt, "kem_secret": keys.secret}
    labels = "chain i", "chain r", "epoch i", "epoch r", "rollover"
    s.derived |= {label: keys.key(label) for label in labels}
    carry(s, s.bob.send(b"on the new epoch"), s.alice, "envelope message")
    s.alice.refuse("unknown_epoch", old)

    s = file.case("two offers cross, and the lower root's wins")
    s.now += 10 * MINUTE
    lower, higher = sorted((s.alice, s.bob), key=lambda actor: actor.person.root)
    wins, loses = lower.send(b"one"), higher.send(b"other")
    lower.receive(*loses, then="message")
    answer = higher.receive(*wins, then="envelope message")
    assert (rider(lower), rider(higher)) == (OFFER, ANSWER)
    higher.receive(*lower.receive(*answer, then="envelope delivered"), then="delivered")

    s = file.case("the answer rides until the new epoch is heard")
    s.now += 10 * MINUTE
    first, second = s.alice.send(b"offers"), s.alice.send(b"offers again")
    s.bob.receive(*first, then="envelope message")
    s.bob.receive(*second, then="message")
    s.alice.receive(*s.bob.send(b"answers again"), then="envelope delivered message")
    carry(s, s.bob.send(b"and again"), s.alice, "envelope message")
    s.bob.receive(*s.alice.send(b"on the new epoch"), then="envelope delivered message")
    assert rider(s.bob) == NO_RIDER
    s.bob.send(b"on it too")


def riders(file: File[Scene]) -> None:
    s = file.case("an offer is answered once")
    s.alice.receive(from_bob(s, Ack(), rider=AN_OFFER), then="envelope")
    s.alice.receive(from_bob(s, Ack(), rider=OFFER + kem_key(secret("another"))))
    s.alice.receive(from_bob(s, Ack(), rider=bad_kem_key(AN_OFFER, 1)))
    s.now += 10 * MINUTE
    s.alice.send(b"with the first answer, and no offer")
    s = file.case("an offer that is not reduced")
    packet = from_bob(s, Ack(), rider=bad_kem_key(AN_OFFER, 1))
    for _ in range(2):
        s.alice.refuse("malformed", packet)
    s.alice.send(b"with no rider")
    s = file.case("an answer to no offer")
    s.alice.receive(from_bob(s, Ack(), rider=ANSWER + b"\x09" * KEM_CIPHERTEXT))
    s.alice.send(b"on the same epoch")
    s = file.case("a handshake cancels an offer")
    s.now += 10 * MINUTE
    offer, hello = s.alice.send(b"with an offer"), forged_hello(s)
    finish = forged_finish(hello, *s.alice.receive(hello.packet, then="reply"))
    s.alice.receive(finish, then="envelope")
    s.alice.receive(*s.bob.receive(*offer, then="envelope message"), then="delivered")
    s.alice.receive(from_bob(s, Ack(), rider=AN_OFFER))
    s.alice.send(b"with no rider")
    assert rider(s.alice) == NO_RIDER
