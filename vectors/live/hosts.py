"""Step hosts: a process, one with its stores, and two that must answer alike."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from vectors.protocol.documents import Document
from vectors.protocol.errors import Refused
from vectors.protocol.handover import open_state
from vectors.protocol.identity import Chain
from vectors.protocol.steps import Step, StepHost

from .judge import Disagreement, Judge

Host = Callable[[Step], Step]
"""Takes a step, and gives `{"returns": ...}` or `{"error": ...}`."""

SUMMARIES = "agreement_changed", "negotiation_changed", "grant_changed", "task_changed"
NAMING = "id", "requester", "peer", "outgoing"
UNORDERED = "approval_needed", "approval_lapsed", "pairing_failed", "restored"
ON_A_LINK = ("unknown_peer", "no_common_profile"), ("unknown_peer", "bond_ended")
"""The Python's refusal and another, where approvers.md allows either."""


@contextmanager
def started(command: Sequence[str]) -> Iterator[Host]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def host(step: Step) -> Step:
            assert process.stdin and process.stdout
            print(json.dumps(step), file=process.stdin, flush=True)
            if not (answer := process.stdout.readline()):
                raise Disagreement(f"the host ended at {step['call']}")
            return dict(json.loads(answer))

        yield host


class Stored:
    """Keeps each agent's records, so that they never reach another implementation.

    `agent.flush` commits, and adds the new acts of the log. `store.copy` names a backup, or
    those of its records whose `keys` match a pattern, and
    `records` is the name of one, or of an agent. `store.hand_over` takes all four steps of a
    handover, whose state is as private as the records.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.stores: dict[str, dict[str, str]] = {}

    def __call__(self, step: Step) -> Step:
        args = step.get("args", {})
        if step["call"] == "agent.flush":
            return {"returns": self._commit(step["on"])}
        if step["call"] == "store.copy":
            self._commit(step["on"])
            keys = re.compile(args.get("keys", ""))
            self.stores[step["as"]] = {
                k: v for k, v in self.stores[step["on"]].items() if keys.match(k)
            }
            return {"returns": None}
        if step["call"] == "store.hand_over":
            return self._hand_over(step["as"], **args)
        store = self.stores[args["records"]] if "records" in args else {}
        if "records" in args:
            step = step | {"args": args | {"records": _records(store)}}
        answer = self.host(step)
        if "as" in step and "error" not in answer:
            self.stores[step["as"]] = {} if step["call"] == "agent.recover" else dict(store)
        return answer

    def _hand_over(self, name: str, wallet: str, store_key: str, records: str, **new: Any) -> Step:
        leaf, now = {"chain": new["chain"], "key": new["key"]}, {"now": new["now"]}
        old = {"seed": new["seed"], "store_key": store_key, "records": records}

        def returned(call: str, args: Step, **more: str) -> Any:
            answer = self({"call": call, "args": args, **more})
            if "error" in answer:
                raise Refused(answer["error"]["code"])
            return answer["returns"]

        try:
            request = {"request": returned("handover_request", leaf)}
            handover = {"handover": returned("export_handover", now | old | request)}
            # Whoever made it, the Python must be able to open its seal.
            sealed, key = bytes.fromhex(handover["handover"]), bytes.fromhex(new["key"])
            open_state(Chain.parse(new["chain"]), key, sealed)
            summary = {"request": returned("handover_summary", now | leaf | handover)}
            signature = {"signature": returned("wallet.sign", now | summary, on=wallet)}
        except Refused as refusal:
            return {"error": {"code": refusal.code}}
        return self({"call": "agent.from_handover", "as": name, "args": new | handover | signature})

    def _commit(self, agent: str) -> Step:
        if not (batch := self._ask(agent, "prepare")):
            return {"packets": [], "events": [], "prompts": [], "acts": []}
        changes = {change["key"]: change["value"] for change in batch["changes"]}
        self.stores[agent] = {k: v for k, v in (self.stores[agent] | changes).items() if v}
        output: Step = self._ask(agent, "confirm", revision=batch["revision"])
        for notice in output["events"]:
            self._ask(agent, "mark_handled", id=notice.pop("id"))
        log = {key: value for key, value in changes.items() if value and key.startswith("log/")}
        lines = self._ask(agent, "export_audit", records=_records(log)) if log else ""
        return output | {"acts": [json.loads(line)["act"] for line in lines.splitlines()]}

    def _ask(self, agent: str, method: str, **args: object) -> Any:
        return self.host({"call": f"agent.{method}", "on": agent, "args": args})["returns"]


class Twins:
    """Gives each step to the Python and to another host, and compares all that the spec fixes."""

    def __init__(self, other: Host, judge: Judge) -> None:
        self.python = StepHost()
        self.ours, self.theirs = Stored(self.python), Stored(other)
        self.judge = judge
        self.last = ""

    def __call__(self, step: Step) -> Step:
        if step["call"] in ("agent.load", "agent.restore"):
            # The head salts a loaded agent's generator.
            name = step["args"]["records"]
            self.ours.stores[name]["head"] = self.theirs.stores[name]["head"]
        ours, theirs = self.ours(step), self.theirs(step)
        if step["call"] == "agent.flush":
            for answer in ours, theirs:
                _keep_fixed(answer["returns"], self.last)
        if step["call"] in ("agent.grants", "agent.tasks", "agent.files"):
            for answer in ours, theirs:
                answer["returns"].sort(key=lambda status: [status.get(key) for key in NAMING])
        if step["call"] == "agent.link_as_approver" and "returns" in theirs:
            theirs["returns"] = None  # A pairing's id is left open.
        codes = tuple(answer.get("error", {}).get("code") for answer in (ours, theirs))
        if codes in ON_A_LINK and self._is_on_a_link(step):
            theirs = ours
        if step["call"] == "agent.publish_grants" and "returns" in ours and "returns" in theirs:
            self.judge.compare(step["call"], *_align_lists(ours["returns"], theirs["returns"]))
            return ours
        self.last = step["call"]
        self.judge.compare(step["call"], ours, theirs)
        return ours

    def _is_on_a_link(self, step: Step) -> bool:
        links = self.python.objects[step["on"]].host.links
        return any(str(root) in json.dumps(step["args"]) for root in links)


def _align_lists(ours: Step, theirs: Step) -> tuple[Step, Step]:
    """A revocation list's order is open, and it may still name links that have expired."""
    one, other = (Document.read(side["revocations"]).claims for side in (ours, theirs))
    other["revoked"] = sorted(set(one["revoked"]) & set(other["revoked"]))
    return {"returns": ours | {"revocations": one}}, {"returns": theirs | {"revocations": other}}


def _keep_fixed(output: Step, call: str) -> None:
    output["events"] = [n for n in output["events"] if n["event"]["type"] not in SUMMARIES]
    output["events"].sort(key=_unordered)
    for act in output["acts"]:
        act.pop("subject", None)
    output["acts"].sort(key=lambda act: json.dumps(act, sort_keys=True))
    if call in ("agent.tick", "agent.renew", "agent.restore"):
        # Bonds and pairings may come in any order. The sort keeps the order within a bond.
        output["packets"].sort(key=_repeat)


def _unordered(notice: Step) -> str:
    event = notice["event"]
    fields = [event["type"], event.get("item"), event.get("reason"), event.get("peer")]
    return str(fields) if event["type"] in UNORDERED else ""


def _repeat(packet: Step) -> str:
    data: str = packet["bytes"]
    return "" if data.startswith("0206") else data


def _records(store: dict[str, str]) -> list[Step]:
    return [{"key": key, "value": value} for key, value in store.items()]
