"""Compares two answers to one step, and counts what it has compared."""

from vectors.protocol.steps import Step


class Disagreement(Exception):
    def __init__(self, message: str, *answers: Step) -> None:
        super().__init__(message)
        self.answers = answers


class Judge:
    def __init__(self) -> None:
        self.answers = 0
        self.calls: set[str] = set()
        self.codes: set[str] = set()

    def compare(self, call: str, ours: Step, theirs: Step) -> None:
        one, other = (answer.get("error", {}).get("code", "success") for answer in (ours, theirs))
        if one != other:
            raise Disagreement(f"{call}: the Python gives {one}, and the host {other}")
        if found := _difference(ours, theirs):
            raise Disagreement(f"{call}: {found}", ours, theirs)
        self.answers += 1
        self.calls.add(call)
        if "error" in ours:
            self.codes.add(one)
        elif call == "agent.flush":
            events = (notice["event"] for notice in ours["returns"]["events"])
            self.codes.update(event["error"] for event in events if event["type"] == "refused")


def _difference(ours: object, theirs: object, path: str = "") -> str:
    """As in a vector: each member that the Python gives, and each element of a list."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        pairs = [(key, value, theirs.get(key)) for key, value in ours.items()]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        pairs = [(index, value, theirs[index]) for index, value in enumerate(ours)]
    elif ours == theirs:
        return ""
    else:
        return f"at {path}, the Python gives {ours!r:.300}, and the host {theirs!r:.300}"
    return next(filter(None, (_difference(a, b, f"{path}/{key}") for key, a, b in pairs)), "")
