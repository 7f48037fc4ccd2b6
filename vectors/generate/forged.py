"""Signed documents that break the rules of documents.md, whatever their type."""

from collections.abc import Iterator

from vectors.protocol.canonical import Value, canonical
from vectors.protocol.documents import Document, attach, base64url, sign_document
from vectors.protocol.suite import sign

from .people import MALLORY, unreduced

Faults = Iterator[tuple[str, str, str]]
"""A case's name, its error and its document."""


def altered(text: str, key: bytes, /, **claims: Value) -> str:
    """The document with other claims, signed again. None leaves a claim out."""
    document = Document.read(text)
    header = document.header.copy()
    return sign_document(key, header.pop("typ"), without_none(document.claims | claims), **header)


def reheaded(text: str, key: bytes, /, **members: Value) -> str:
    """The document with another header, signed again."""
    document = Document.read(text)
    return _signed(
        key, canonical(without_none(document.header | members)), canonical(document.claims)
    )


def without_none(members: dict[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in members.items() if value is not None}


def format_faults(text: str, key: bytes) -> Faults:
    document = Document.read(text)
    header, claims = canonical(document.header), canonical(document.claims)
    signed = text.rpartition(".")[0]

    yield "two parts", "malformed", signed
    yield "four parts", "malformed", text + ".AA"
    yield "base64 padding", "malformed", text + "=="
    yield "stray low bits", "malformed", text[:-1] + chr(ord(text[-1]) + 1)
    yield "no signature", "malformed", signed + "."
    yield "a space in the header", "not_canonical", _signed(key, header + b" ", claims)
    yield "the algorithm none", "malformed", reheaded(text, key, alg="none")
    yield "no type", "wrong_document_type", reheaded(text, key, typ=None)
    yield "another type", "wrong_document_type", reheaded(text, key, typ="JWT")
    yield "a space in the claims", "not_canonical", _signed(key, header, b" " + claims)
    yield "a repeated claim", "duplicate_key", _signed(key, header, claims[:-1] + b"," + claims[1:])
    yield "claims that are an array", "malformed", _signed(key, header, b"[]")
    yield "no claims", "malformed", _signed(key, header, b"{}")
    yield "an unknown header member", "unknown_member", reheaded(text, key, crit=["b64"])
    yield "an unknown claim", "unknown_member", altered(text, key, unless="it rains")
    yield "another key's signature", "bad_signature", altered(text, MALLORY.key)
    malleated = attach(signed.encode(), unreduced(document.signature))
    yield "an unreduced scalar", "bad_signature", malleated


def _signed(key: bytes, header: bytes, claims: bytes) -> str:
    data = f"{base64url(header)}.{base64url(claims)}".encode()
    return attach(data, sign(key, data))
