"""guards.md: credential handles and run permits."""

from collections.abc import Sequence
from dataclasses import dataclass

from .codec import MIB, MINUTE
from .errors import require
from .guards import check_path, check_url, covered
from .store import Random
from .tasks import ISOLATION, TaskTerms

SHELLS = [
    "sh",
    "ash",
    "bash",
    "busybox",
    "csh",
    "dash",
    "env",
    "fish",
    "ksh",
    "pwsh",
    "tcsh",
    "zsh",
]


class CredentialTable:
    def __init__(self, terms: TaskTerms) -> None:
        self.terms = terms
        self.handles: dict[str, tuple[str, int]] = {}
        self.running = True

    def issue(self, now: int, seed: bytes, upstream: str, lifetime: int) -> str:
        return self.add(now, Random(seed), upstream, lifetime)

    def add(self, now: int, random: Random, upstream: str, lifetime: int) -> str:
        require(self.running, "task_not_running")
        require(now < self.terms.deadline, "task_expired")
        require(upstream in self.terms.upstreams, "not_granted")
        require(1 <= lifetime <= 15 * MINUTE, "invalid_argument")
        live = {handle: entry for handle, entry in self.handles.items() if now < entry[1]}
        require(len(live) < 64, "table_full")
        handle = "hfh_" + random.draw("document", 32).hex()
        self.handles = live | {handle: (upstream, min(now + lifetime, self.terms.deadline))}
        return handle

    def check(self, now: int, handle: str, url: str) -> dict[str, object]:
        require(self.running, "task_not_running")
        require(handle in self.handles, "unknown_handle")
        upstream, end = self.handles[handle]
        if now >= end:
            self.handles[handle] = upstream, 0
        require(now < end, "handle_expired")
        target = check_url(url)
        require(
            covered(target.url.partition("?")[0], [upstream.removesuffix("/")]), "wrong_upstream"
        )
        return {"upstream": upstream, "target": target}

    def end(self) -> None:
        self.running = False


@dataclass(frozen=True)
class Variable:
    name: str
    value: str


@dataclass(frozen=True)
class Sandbox:
    isolation: str
    programs: Sequence[str]
    variables: Sequence[str]
    time_limit: int = MINUTE
    memory_bytes: int = 512 * MIB
    output_bytes: int = 16 * MIB


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    directory: str
    environment: Sequence[Variable] = ()


def run_permit(now: int, terms: TaskTerms, sandbox: Sandbox, command: Command) -> dict[str, object]:
    require("run" in terms.capabilities, "not_granted")
    require(now < terms.deadline, "task_expired")
    require(sandbox.isolation != "unconfined", "no_sandbox")
    level = ISOLATION.index
    require(level(sandbox.isolation) >= level(terms.isolation), "isolation_downgrade")
    arguments, joined = command.arguments, "".join(command.arguments).encode()
    require(1 <= len(arguments) <= 1024 and len(joined) <= 131072, "invalid_argument")
    require(0 not in joined, "invalid_argument")
    program = arguments[0]
    require(program.startswith("/") and program in sandbox.programs, "program_not_allowed")
    require(program.rpartition("/")[2] not in SHELLS, "program_not_allowed")
    check_path(command.directory)
    require(covered(command.directory, terms.resources), "not_granted")
    environment = [offer for offer in command.environment if offer.name in sandbox.variables]
    names = [offer.name for offer in environment]
    for offer in environment:
        require(offer.name and names.count(offer.name) == 1, "invalid_argument")
        require("=" not in offer.name and "\0" not in offer.name + offer.value, "invalid_argument")
    budget = terms.budget.get("duration_ms", sandbox.time_limit)
    return {
        "arguments": arguments,
        "environment": environment,
        "directory": command.directory,
        "network": False,
        "isolation": sandbox.isolation,
        "time_limit": min(sandbox.time_limit, budget, terms.deadline - now),
        "memory_bytes": sandbox.memory_bytes,
        "output_bytes": sandbox.output_bytes,
    }
