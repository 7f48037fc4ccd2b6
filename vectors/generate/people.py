"""The identities of the cases. Each key is the hash of a phrase, and none is secret."""

from dataclasses import dataclass, replace

from vectors.protocol import suite
from vectors.protocol.certificate import Certificate
from vectors.protocol.codec import DAY, SECOND
from vectors.protocol.identity import LIFETIME, Chain, Root
from vectors.protocol.wallet import Wallet

from .script import START

SMALL_ORDER = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")
NEUTRAL = (1).to_bytes(32, "little")
OFF_CURVE = (2).to_bytes(32, "little")
UNREDUCED = (2**255 - 19 + 3).to_bytes(32, "little")
ORDER = 2**252 + 27742317777372353535851937790883648493


def secret(phrase: str) -> bytes:
    return suite.sha256(phrase.encode())


def resign(certificate: Certificate, key: bytes) -> Certificate:
    return replace(certificate, signature=suite.sign(key, certificate.tbs()))


def unreduced(signature: bytes) -> bytes:
    return signature[:32] + (int.from_bytes(signature[32:], "little") + ORDER).to_bytes(
        32, "little"
    )


@dataclass(frozen=True)
class Person:
    """A root, and one of its hosts."""

    root_key: bytes
    key: bytes
    chain: Chain

    @staticmethod
    def named(name: str) -> "Person":
        root_key, key, issued = secret(f"{name} root"), secret(f"{name} leaf"), START - 10 * DAY
        address = f"https://relay.example/{name.lower()}"
        chain = Wallet(issued, root_key, name).issue(issued, suite.public_key(key), address)
        return Person(root_key, key, chain)

    @property
    def root(self) -> Root:
        return self.chain.root

    def host(self, issued: int, address: str | None = None) -> "Person":
        """Another leaf of the same root, with a key of its own."""
        key, address = suite.sha256(self.key + str(issued).encode()), address or self.chain.address
        wallet = Wallet(START - 10 * DAY, self.root_key, self.chain.issuer.subject)
        return Person(self.root_key, key, wallet.issue(issued, suite.public_key(key), address))

    def renewed(self, address: str | None = None) -> "Person":
        return self.host(START - DAY, address)

    def older(self) -> "Person":
        return self.host(START - 20 * DAY)

    def twin(self) -> "Person":
        """Another leaf that starts at the same time."""
        return self.host(START - 10 * DAY + SECOND // 2)

    def expired(self) -> "Person":
        return self.host(START - LIFETIME - DAY)

    def early(self) -> "Person":
        return self.host(START + DAY)


ALICE, BOB, CAROL, MALLORY = map(Person.named, ["Alice", "Bob", "Carol", "Mallory"])
