"""agreement.md and catching-up.md: the kinds of agreement message, and their encoders."""

from collections.abc import Sequence
from enum import IntEnum

from .certificate import Certificate
from .codec import blob, listed, text, u8, u64
from .consent import Terms
from .frames import Content


class Kind(IntEnum):
    PROPOSAL = 0
    STATEMENT = 1
    PAGE = 2
    MORE = 3
    COPY = 4
    LACKS = 5
    PROOF = 6
    NAME = 7

    def encode(self, fields: bytes = b"") -> bytes:
        return bytes([Content.AGREEMENT, self]) + fields


def proposal(terms: Terms, content: bytes, told: int) -> bytes:
    return Kind.PROPOSAL.encode(_subject(terms, content) + u64(told))


def statement(document: str) -> bytes:
    return Kind.STATEMENT.encode(text(document))


def copy(terms: Terms, content: bytes, returned: bool, documents: Sequence[str]) -> bytes:
    return Kind.COPY.encode(
        _subject(terms, content) + u8(returned) + listed([*map(text, documents)])
    )


def lacks(context: str, version: int) -> bytes:
    return Kind.LACKS.encode(text(context) + u64(version))


def name_message(context: str, certificate: Certificate) -> bytes:
    return Kind.NAME.encode(text(context) + blob(certificate.der()))


def _subject(terms: Terms, content: bytes) -> bytes:
    roots = listed([root.key for root in terms.roots])
    fields = text(terms.context) + text(terms.kind) + u64(terms.version) + roots
    return fields + u8(terms.demand) + blob(content)
