"""calls.md: the implementation under the names and parameters that the cases use."""

from collections.abc import Callable, Sequence
from typing import Any

from . import (
    approver_keys,
    artifacts,
    audit,
    canonical,
    commitment,
    confirming,
    consent,
    files,
    grants,
    guards,
    identity,
    permits,
    phrase,
    proofs,
    publications,
    relay,
    suite,
    tasks,
    untrusted,
    wallet,
)
from .address import is_public, parse_address
from .agent import Agent
from .bond import safety_number
from .canonical import Value, parse
from .codes import Code, Link
from .commitment import Commitment
from .consent import ExpectedConsent, Terms
from .errors import require
from .frames import named
from .handover import handover_request
from .identity import Chain, Root
from .retirements import Retirements


def _text(value: Value) -> str:
    return canonical.canonical(value).decode()


def _subject(terms: Terms, content: str) -> dict[str, Value]:
    return terms.subject(parse(content))


def _record(now: int, terms: Terms, content: str, approvals: Sequence[str]) -> str:
    given = consent.unsorted_record(terms, parse(content), approvals)
    consent.verify(now, given.encode(), ExpectedConsent(terms.roots, terms.context))
    return consent.record(terms, parse(content), approvals)


def _read_link(text: str) -> dict[str, object]:
    link = Link.parse(text)
    return {"root": link.root, "address": link.address, "expires_at": link.expires or None}


_for_model, _for_person = untrusted.for_model, untrusted.for_person

CALLS: dict[str, Callable[..., Any]] = {
    "public_key": lambda signing_key: suite.public_key(signing_key),
    "digest": lambda bytes: suite.sha256(bytes),
    "verify_signature": lambda public_key, message, signature: require(
        suite.verifies(public_key, message, signature), "bad_signature"
    ),
    "untrusted_for_model": lambda untrusted: _for_model(untrusted),
    "untrusted_for_person": lambda untrusted: _for_person(untrusted),
    "text_for_model": lambda untrusted_text: _for_model(untrusted_text.encode()),
    "text_for_person": lambda untrusted_text: _for_person(untrusted_text.encode()),
    "canonical_json": lambda bytes: _text(canonical.read_saved(bytes)),
    "strict_json": lambda bytes: _text(canonical.read_wire(bytes)),
    "json_digest": lambda json: consent.digest(parse(json)),
    "json_for_model": lambda json: untrusted.quote(_text(parse(json))),
    "json_for_person": lambda json: canonical.indented(parse(json)),
    "json_changed_paths": lambda json, other: canonical.changes(parse(json), parse(other)),
    "json_changes_for_person": lambda json, newer: canonical.changes_for_person(
        parse(json), parse(newer)
    ),
    "root_public_key": lambda root_id: Root.parse(str(root_id)).key,
    "parse_address": lambda text: parse_address(text),
    "require_public_address": lambda address: require(is_public(address), "address_not_public"),
    "passkey_salt": lambda: identity.PASSKEY_INPUT,
    "read_certificates": identity.read_certificates,
    "verify_chain": identity.validate,
    "chain_pin": lambda chain: Chain.parse(str(chain)).pin,
    "compare_pins": lambda pin, presented: pin.compare(presented),
    "consent_subject": _subject,
    "subject_id": lambda subject: consent.digest(subject),
    "sign_approval": lambda now, chain, key, terms, content: consent.host_approval(
        now, chain, key, terms, parse(content)
    ),
    "sign_withdrawal": consent.withdrawal,
    "consent_record": _record,
    "verify_consent": lambda now, record, expected: consent.verify(now, record.encode(), expected),
    "consent_standing": lambda consent, withdrawals: consent.standing(withdrawals),
    "confirmation_request": confirming.confirmation_request,
    "attach_confirmation": confirming.attach_confirmation,
    "approver_key": approver_keys.approver_key,
    "approver_fingerprint": lambda key: key.fingerprint(),
    "passkey_signature": approver_keys.passkey_signature,
    "verify_assertion": lambda key, challenge, signature: key.verify_assertion(
        challenge, signature
    ),
    "recovery_phrase": lambda seed: phrase.recovery_phrase(seed),
    "parse_recovery_phrase": phrase.parse_phrase,
    "commitment_to_sign": commitment.commitment_to_sign,
    "make_commitment": commitment.make_commitment,
    "commitment_root": lambda commitment: Commitment.parse(str(commitment)).root,
    "check_retirements": confirming.check_retirements,
    "heir": lambda root, retirements: Retirements.open(retirements).heir(root),
    "audit_verifier.new": audit.Verifier,
    "reconcile_audits": audit.reconcile,
    "parse_pairing_code": lambda text: Code.parse(text),
    "read_link": _read_link,
    "message_id": named,
    "thread_id": named,
    "safety_number": safety_number,
    "mailbox_address": relay.mailbox_address,
    "read_relay_answer": relay.read_answer,
    "agent.new": Agent,
    "agent.from_book": Agent.from_book,
    "handover_request": handover_request,
    "export_handover": Agent.export_handover,
    "handover_summary": Agent.handover_summary,
    "agent.from_handover": Agent.from_handover,
    "agent.recover": Agent.recover,
    "agent.load": Agent.load,
    "agent.restore": Agent.restore,
    "wallet.new": wallet.Wallet,
    "wallet.from_passkey": lambda now, prf, label, name: wallet.Wallet(
        now, identity.passkey_seed(prf, label), name
    ),
    "root_request": wallet.root_request,
    "leaf_request": wallet.leaf_request,
    "review_request": lambda now, root, request: {
        "to_sign": wallet.bytes_to_sign(now, root, request)
    },
    "sign_request": wallet.sign,
    "root_certificate": wallet.root_certificate,
    "leaf_chain": wallet.chain,
    "artifact_writer.new": artifacts.Writer,
    "file_writer.new": files.FileWriter,
    "check_file_size": files.check_size,
    "safe_file_name": files.safe_name,
    "issue_grant": grants.issue_grant,
    "attenuate_grant": grants.attenuate_grant,
    "sign_publication": publications.sign_publication,
    "prove_request": proofs.prove_request,
    "verify_request": proofs.verify_request,
    "grant_verifier.new": proofs.GrantVerifier,
    "sign_contract": lambda now, chain, key, worker, terms, input: tasks.sign_contract(
        now, chain, key, worker, terms, parse(input)
    ),
    "read_contract": tasks.read_contract,
    "sign_receipt": tasks.sign_receipt,
    "verify_receipt": tasks.verify_receipt,
    "runway": tasks.runway,
    "check_artifact_path": guards.check_artifact_path,
    "check_outbound_url": guards.check_url,
    "check_resolved": guards.check_resolved,
    "credential_table.new": permits.CredentialTable,
    "run_permit": permits.run_permit,
}
"""Functions and constructors. Any other call is the method of that name on its handle."""
