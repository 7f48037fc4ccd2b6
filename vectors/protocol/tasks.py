"""tasks.md: contracts, receipts and runway."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import confirmation
from .canonical import Value, canonical
from .codec import DAY, HOUR
from .confirmation import unproved
from .consent import Statement, digest, host_document
from .documents import (
    Form,
    array,
    hexadecimal,
    integer,
    members,
    one_of,
    root_id,
    string,
    trimmed,
    x5c,
)
from .errors import at_position, require
from .grants import AMOUNTS, Amounts, Scope, amounts
from .guards import check_artifact_path, check_url, covered
from .identity import Chain, Root
from .suite import sha256

CONTRACT = "handfast-contract+jws"
RECEIPT = "handfast-receipt+jws"
ISOLATION = "unconfined", "sandbox", "vm"


@dataclass(frozen=True)
class TaskTerms:
    id: bytes
    revision: int
    capabilities: Sequence[str]
    resources: Sequence[str]
    upstreams: Sequence[str]
    budget: Amounts
    isolation: str
    deadline: int

    def json(self) -> dict[str, Value]:
        return vars(self) | {"id": self.id.hex()}

    @staticmethod
    def read(value: Value) -> "TaskTerms":
        forms: dict[str, Form] = {
            "id": hexadecimal(16),
            "budget": amounts,
            "isolation": one_of(*ISOLATION),
            **dict.fromkeys(["revision", "deadline"], integer),
            **dict.fromkeys(["capabilities", "resources", "upstreams"], array(string)),
        }
        return TaskTerms(**members(value, forms))


@dataclass(frozen=True)
class Contract:
    hash: bytes
    requester: Chain
    worker: Root
    input: bytes
    terms: TaskTerms


@dataclass(frozen=True)
class Report:
    at: int
    usage: Amounts


def sign_contract(
    now: int, chain: Chain, key: bytes, worker: Root, terms: TaskTerms, value: Value
) -> str:
    check_work(now, terms, value)
    require(any(terms.id), "invalid_contract")
    claims = {"worker": str(worker), "input": digest(value).hex(), "terms": terms.json()}
    contract = host_document(now, chain, key, CONTRACT, claims)
    read_contract(contract)
    return contract


def check_work(now: int, terms: TaskTerms, value: Value, slack: int = 0) -> None:
    require(len(canonical(value)) <= 262144, "too_large")
    require(now < terms.deadline, "task_expired")
    require(terms.deadline <= now + 30 * DAY + slack, "invalid_contract")


def within(terms: TaskTerms, scope: Scope) -> bool:
    limited = scope.budget.keys() <= terms.budget.keys()
    return limited and Scope(terms.capabilities, terms.resources, terms.budget).within(scope)


def read_contract(contract: str) -> Contract:
    return open_contract(unproved(contract))


def open_contract(contract: str) -> Contract:
    """As an agent reads one from a peer, with no proof."""
    forms: dict[str, Form] = {"worker": root_id, "input": hexadecimal(32), "terms": TaskTerms.read}
    statement = Statement.open(trimmed(contract), {CONTRACT: {"chain": x5c, **forms}})
    worker, input_hash, terms = (form(statement.claims[name]) for name, form in forms.items())
    assert statement.chain
    Scope(terms.capabilities, terms.resources).check()
    require(terms.revision and terms.capabilities and terms.resources, "invalid_contract")
    require(len(terms.upstreams) <= 8 and worker != statement.root, "invalid_contract")
    require(all(len(url.encode()) <= 255 for url in terms.upstreams), "invalid_contract")
    for upstream in terms.upstreams:
        require(check_url(upstream).url == upstream and "?" not in upstream, "unsafe_url")
    return Contract(sha256(trimmed(contract).encode()), statement.chain, worker, input_hash, terms)


def sign_receipt(now: int, chain: Chain, key: bytes, contract: str, result: Value) -> str:
    asked = read_contract(contract)
    require(chain.root == asked.worker, "wrong_party")
    _check_artifacts(result)
    return host_document(now, chain, key, RECEIPT, {"contract": asked.hash.hex(), "result": result})


def verify_receipt(
    now: int, receipt: str, contract: str, requester: Root, worker: Root, known: Sequence[Chain]
) -> dict[str, object]:
    asked = read_contract(contract)
    require((asked.requester.root, asked.worker) == (requester, worker), "wrong_party")
    statement = open_receipt(unproved(receipt), worker)
    Statement(requester, asked.requester, {}).check_lasting(
        now, known, contract, confirmation.CONTRACT, worker.key
    )
    statement.check_lasting(now, known, receipt, confirmation.RECEIPT, requester.key)
    require(statement.claims["contract"] == asked.hash.hex(), "wrong_contract")
    check_result(asked.terms, statement.claims["result"])
    return {"contract": asked, "result": statement.claims["result"], "at": statement.claims["at"]}


def open_receipt(receipt: str, worker: Root) -> Statement:
    statement = Statement.open(trimmed(receipt), RECEIPT_FORMS)
    require(statement.root == worker, "wrong_party")
    return statement


def check_result(terms: TaskTerms, result: Value) -> None:
    _check_artifacts(result)
    level = ISOLATION.index
    require(level(result["isolation"]) >= level(terms.isolation), "isolation_downgrade")
    for name in AMOUNTS:
        if name in terms.budget:
            require(name in result["usage"], "usage_unknown")
            require(result["usage"][name] <= terms.budget[name], "over_budget")


def runway(budget: Amounts, deadline: int, reports: Sequence[Report]) -> dict[str, object]:
    latest: Amounts = {}
    for position, report in enumerate(reports, 1):
        given = {"at": report.at, **report.usage}
        rising = all(number >= latest.get(name, 0) for name, number in given.items())
        require(rising, "usage_decreased", position=position)
        latest |= given
    gauges = {
        name: _gauge(
            budget.get(name), deadline, [(r.at, r.usage[name]) for r in reports if name in r.usage]
        )
        for name in AMOUNTS
    }
    verdicts = [gauge["lasts"] for gauge in gauges.values()]
    return {**gauges, "lasts": False if False in verdicts else None if None in verdicts else True}


def _gauge(
    limit: int | None, deadline: int, points: list[tuple[int, int]]
) -> dict[str, int | None]:
    if not points:
        return {
            "used": None,
            "left": None,
            "per_hour": None,
            "lasts": True if limit is None else None,
        }
    (t0, u0), (t1, u1) = points[0], points[-1]
    lasts: bool | None
    if limit is None:
        lasts = True
    elif u1 > limit or t1 >= deadline:
        lasts = u1 <= limit
    else:
        lasts = (u1 - u0) * (deadline - t1) <= (limit - u1) * (t1 - t0) if t1 > t0 else None
    return {
        "used": u1,
        "left": None if limit is None else max(0, limit - u1),
        "per_hour": min(-((u0 - u1) * HOUR // (t1 - t0)), 2**53 - 1) if t1 > t0 else None,
        "lasts": lasts,
    }


def _result(value: Value) -> dict[str, Value]:
    artifact: dict[str, Form] = {"hash": hexadecimal(32), "path": string, "size": integer}
    forms: dict[str, Form] = {
        "outcome": one_of("succeeded", "failed", "cancelled"),
        "artifacts": array(lambda item: members(item, artifact)),
        "usage": amounts,
        "isolation": one_of(*ISOLATION),
    }
    return members(value, forms)


RECEIPT_FORMS: dict[str, dict[str, Form]] = {
    RECEIPT: {"chain": x5c, "contract": hexadecimal(32), "result": _result}
}


def _check_artifacts(result: Value) -> None:
    require(len(result["artifacts"]) <= 256, "too_large")
    earlier: list[str] = []
    for position, artifact in enumerate(result["artifacts"], 1):
        with at_position(position):
            check_artifact_path(artifact["path"])
            path = artifact["path"].encode().lower().decode()
            clash = covered(path, earlier) or any(covered(other, [path]) for other in earlier)
            require(not clash, "unsafe_path")
            earlier.append(path)
