"""A step host for this implementation. It reads each argument by its type in calls.md."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any

from . import agent, audit, consent, grants, host, permits, proofs, publications, tasks
from .address import parse_address
from .approver_keys import ApproverCertificate, ApproverKey
from .bond import Permissions
from .calls import CALLS
from .canonical import Value, canonical, parse
from .codes import Code, Link
from .commit import Record
from .commitment import Commitment
from .delegated import TaskOptions
from .errors import SPEC, Refused
from .handshake import Proposal
from .identity import Chain, Pin, Root
from .issuer import GrantOffer
from .negotiation import Brief
from .offers import TaskOffer
from .phrase import parse_phrase
from .services import ShareOptions
from .standing import StandingPermission
from .transfers import FileOptions

Step = dict[str, Any]

_PAGE = (SPEC / "calls.md").read_text()
_TYPED = r"(\w+): ([\w?\[\]]+)"
_OBJECTS = "|".join(re.findall(r"^## (\w+)", _PAGE, re.MULTILINE))
PARAMETERS: dict[str, dict[str, str]] = {
    call: dict(re.findall(_TYPED, listed))
    for call, listed in re.findall(r"^- `([\w.]+)\((.*?)\)", _PAGE, re.MULTILINE)
}
MAKERS = re.findall(rf"^- `([\w.]+)\(.*?\) -> (?:{_OBJECTS})`", _PAGE, re.MULTILINE)
FIELDS: dict[str, dict[str, str]] = {
    name: dict(re.findall(f"- `{_TYPED}`", lines))
    for name, lines in re.findall(
        r"^- \*\*(\w+)\*\* \((?:record|union).*((?:\n .*)*)", _PAGE, re.MULTILINE
    )
}
BYTES = {"bytes", "signature", "Untrusted", "DepositToken"}.union(
    re.findall(r"\*\*(\w+)\*\* \((?:id of|secret)", _PAGE)
) - {"RootId"}

_TEXTS: dict[str, Callable[[str], object]] = {
    "RootId": Root.parse,
    "Chain": Chain.parse,
    "Commitment": Commitment.parse,
    "RecoveryPhrase": parse_phrase,
    "Address": parse_address,
    "Json": lambda text: canonical(parse(text)).decode(),
}
_RECORDS: dict[str, Callable[..., object]] = {
    "AgreementOptions": agent.AgreementOptions,
    "Approver": consent.Approver,
    "ApproverCertificate": ApproverCertificate,
    "ApproverKey": ApproverKey,
    "AuditHead": audit.Head,
    "AuditOptions": audit.Options,
    "AuditSummary": audit.Summary,
    "Brief": Brief,
    "Budget": host.Budget,
    "Consent": consent.Consent,
    "ExpectedConsent": consent.ExpectedConsent,
    "FileOptions": FileOptions,
    "GrantOffer": GrantOffer,
    "GrantScope": grants.Scope,
    "HttpHeader": proofs.Header,
    "HttpRequest": proofs.Request,
    "InviteOptions": agent.InviteOptions,
    "Listing": publications.Listing,
    "LoggedConsent": audit.Logged,
    "Narrowing": grants.Narrowing,
    "Options": host.Options,
    "Packet": host.Packet,
    "Permissions": Permissions,
    "Pin": Pin,
    "Policy": host.Policy,
    "Proposal": Proposal,
    "PublishedKey": publications.PublishedKey,
    "Record": Record,
    "RunCommand": permits.Command,
    "Sandbox": permits.Sandbox,
    "SendOptions": agent.SendOptions,
    "ShareOptions": ShareOptions,
    "StandingPermission": StandingPermission,
    "TaskOffer": TaskOffer,
    "TaskOptions": TaskOptions,
    "TaskTerms": tasks.TaskTerms,
    "Terms": consent.Terms,
    "UsageReport": tasks.Report,
    "Variable": permits.Variable,
}
_SIGNED_AS_WRITTEN = "Subject", "TaskArtifact"


class StepHost:
    def __init__(self) -> None:
        self.objects: dict[str, Any] = {}

    def __call__(self, step: Step) -> Step:
        call, given = step["call"], step.get("args", {})
        method = call.partition(".")[2]
        function = getattr(self.objects[step["on"]], method) if "on" in step else CALLS[call]
        try:
            args = {name: self._read(t, given.get(name)) for name, t in PARAMETERS[call].items()}
            result = function(**args)
        except Refused as refusal:
            return {"error": {"code": refusal.code, **refusal.details}}
        if "as" in step:
            self.objects[step["as"]] = result
        return {"returns": None if call in MAKERS else encode(result)}

    def _read(self, kind: str, value: Value) -> object:
        if kind.endswith("?"):
            return None if value is None else self._read(kind[:-1], value)
        if kind.startswith("["):
            return [self._read(kind[1:-1], item) for item in value]
        if kind in FIELDS and kind not in _SIGNED_AS_WRITTEN:
            given = {name: item for name, item in (value or {}).items() if item is not None}
            fields = {n: self._read(FIELDS[kind].get(n, ""), item) for n, item in given.items()}
            return _RECORDS.get(kind, dict)(**fields)
        if kind in ("ArtifactWriter", "FileWriter"):
            return self.objects[value]
        return bytes.fromhex(value) if kind in BYTES else _TEXTS.get(kind, lambda _: value)(value)


def encode(value: object) -> object:
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, Root | Chain | Code | Link | Commitment):
        return str(value)
    if dataclasses.is_dataclass(value):
        shown = (field.name for field in dataclasses.fields(value) if field.repr)
        return {name: encode(getattr(value, name)) for name in shown}
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    return value


if __name__ == "__main__":
    run = StepHost()
    for line in sys.stdin:
        print(json.dumps(run(json.loads(line))), flush=True)
