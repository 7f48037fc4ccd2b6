"""confirmation.md, "Agents": the proofs that an agent holds, and passes on."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .agreement import Agreement
from .agreement_messages import Kind
from .agreements import Agreements
from .bond import Bond
from .canonical import Value
from .codec import Reader, listed, text, u8, u64
from .confirmation import APPROVAL, CHECKPOINT, WITHDRAWN, check_top, climb, entry, hash_of, split
from .confirming import ITEMS, bearing_entries, entries, entry_of, read_tree, substituted
from .consent import Terms
from .documents import attach, base64url
from .errors import require
from .frames import Content
from .identity import Root
from .suite import verifies

Signed = tuple[str, int, Root]
"""A contract, a receipt or a checkpoint, with the kind and the root of its entry."""


@dataclass(frozen=True)
class Share:
    confirmation: str
    entries: Sequence[bytes]
    path: bytes

    def message(self) -> bytes:
        hashes = listed(self.entries) + listed(split(self.path))
        return u8(Content.SHARE) + text(self.confirmation) + hashes

    def proof(self, terms: Terms, signer: Root, approval: bytes) -> bytes:
        """For a share of one approval, which is named by its hash."""
        named = text(terms.context) + u64(terms.version) + signer.key + approval
        return Kind.PROOF.encode(named + text(self.confirmation) + listed(split(self.path)))

    def check(self, signer: Root) -> None:
        entries = list(self.entries)
        require(entries and entries == sorted(set(entries)), "malformed")
        require((len(entries) - 1).bit_length() + len(self.path) // 32 <= 32, "malformed")
        check_top(self.confirmation, signer, climb(entries)[0], self.path)


class Shares:
    def __init__(self, book: Agreements) -> None:
        self.book, self.host = book, book.gate.host
        self.me = self.host.chain.root
        self.held: dict[tuple[Root, Root], list[Share]] = {}  # By signer, and whose group it is.
        self.noted: set[Signed] = set()
        self.is_due = False

    def missing(self, tasks: Iterable[Signed]) -> list[tuple[int, Value]]:
        """What this person has yet to confirm, as the kinds and items of a request."""
        items: dict[str, tuple[int, Value]] = {}
        for _, agreement in sorted(self.book.all.items()):
            for version, record in sorted(agreement.records.items()):
                terms, content = agreement.terms_of(version).json(), agreement.contents[version]
                own, document = record[self.me]
                texts = [document] if own.chain or self.book.is_retired(own) else []
                for name in map(_name, texts + [t for v, t in agreement.noted if v == version]):
                    items[name] = APPROVAL, {"terms": terms, "content": content, "hash": name}
                for one, document in agreement.withdrawals_from(version):
                    if one.root == self.me and self.book.is_retired(one) and not one.approves:
                        name = _name(document)
                        items[name] = WITHDRAWN, {"terms": terms, "content": content, "hash": name}
        for name, kind, peer in sorted((_name(t), k, p) for t, k, p in [*self.noted, *tasks]):
            items[name] = kind, name if kind == CHECKPOINT else {"peer": str(peer), "hash": name}
        return [
            (kind, item)
            for kind, item in items.values()
            if not self._proof(self.me, entry_of([self.me], kind, ITEMS[kind](item))[0])
        ]

    def add(self, request: str, signature: bytes) -> None:
        tree = read_tree(request)
        require(verifies(tree.root.key, tree.to_sign, signature), "bad_signature")
        require(tree.root == self.me, "wrong_root")
        confirmation = attach(tree.to_sign, signature)
        for item in tree.approvals:
            one = entry_of([self.me, *tree.former], APPROVAL, item)[0]
            agreement = self.book.all.get(item["terms"].context)
            if agreement and agreement.has_strangers:
                share = Share(confirmation, [one], tree.path(one) or b"")
                agreement.forward(self.me, share.proof(item["terms"], self.me, item["hash"]))
        for key, group in sorted(tree.groups.items()):
            path = climb(tree.tops, climb(group)[0])[1]
            share = Share(confirmation, sorted(group), path)
            if self._keep(self.me, Root(key), share) and (bond := self.book.bond(Root(key))):
                bond.queue(share.message())

    def send_again(self, bond: Bond) -> None:
        for share in self.held.get((self.me, bond.contact.pin.root), []):
            bond.queue(share.message())

    def receive(self, bond: Bond, reader: Reader) -> None:
        sender, confirmation = bond.contact.pin.root, reader.text()
        entries, path = (reader.listed(lambda r: r.take(32)) for _ in range(2))
        reader.end()
        share = Share(confirmation, list(entries), b"".join(path))
        share.check(sender)
        self._keep(sender, self.me, share)

    def receive_proof(self, sender: Root, reader: Reader) -> None:
        context, version, signer = reader.text(), reader.u64(), Root(reader.take(32))
        approval, confirmation = reader.take(32), reader.text()
        path = b"".join(reader.listed(lambda r: r.take(32)))
        reader.end()
        agreement = self.book.find(context)
        require(sender in agreement.terms.roots, "unknown_agreement")
        require(signer in agreement.terms.roots, "not_a_party")
        require(version in agreement.versions, "not_agreed")
        terms = agreement.terms_of(version)
        item = {"terms": terms, "content": agreement.contents[version], "hash": approval}
        share = Share(confirmation, [entry_of([signer], APPROVAL, item)[0]], path)
        share.check(signer)
        if signer != self.me and self._keep(signer, signer, share):
            agreement.forward(sender, share.proof(terms, signer, approval))

    def with_proofs(self, documents: Sequence[str]) -> list[str]:
        return substituted(documents, self._proved(entries(documents)))

    def bearing_with_proofs(self, statements: Sequence[str]) -> list[str]:
        return substituted(statements, self._proved(bearing_entries(statements)))

    def _proved(self, found: Iterable[tuple[str, Root, bytes]]) -> dict[str, str]:
        return {document: document + self._proof(signer, one) for document, signer, one in found}

    def proofs_by(self, signer: Root, agreement: Agreement) -> Iterator[bytes]:
        """A *proof* for each record in which that person's approval has one here."""
        for version, record in sorted(agreement.records.items()):
            approval, name = record[signer][0], hash_of(record[signer][1])
            if share := self._single(signer, entry(*approval.entry, name)):
                yield share.proof(agreement.terms_of(version), signer, name)

    def _proof(self, signer: Root, one: bytes) -> str:
        share = self._single(signer, one)
        return f"~{share.confirmation}~{base64url(share.path)}" if share else ""

    def _single(self, signer: Root, one: bytes) -> Share | None:
        """A share of this entry alone."""
        shares = (s for (by, _), held in sorted(self.held.items()) if by == signer for s in held)
        if not (share := next((share for share in shares if one in share.entries), None)):
            return None
        return Share(share.confirmation, [one], climb(share.entries, one)[1] + share.path)

    def _keep(self, signer: Root, group: Root, share: Share) -> bool:
        held = self.held.setdefault((signer, group), [])
        if is_new := all(other.entries != share.entries for other in held):
            insort(held, share, key=lambda other: climb(other.entries)[0])
        return is_new


def _name(document: str) -> str:
    return hash_of(document).hex()
