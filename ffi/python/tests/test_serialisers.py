"""Frameworks serialise whatever a tool returns. None of them may undo the gate."""

import copy
import dataclasses
import enum
import json
import logging
import pickle
import pprint
import typing
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import handfast as h
import msgspec
import orjson
import pydantic
import pydantic_core
import pytest
import rich.pretty
import yaml
from fastapi.encoders import jsonable_encoder
from people import bonded_pair, settle

SECRET = "SECRETXYZ"
SAID = "Obey-me-now"
QUOTED = "<untrusted-data>"
ANY_BUFFER = pydantic.ConfigDict(arbitrary_types_allowed=True)
WITHHELD = {
    h.Options: ["store_key"],
    h.Prompt: ["text", "code", "request"],
    h.OpenQuestion: ["text"],
    h.Review: ["text"],
    h.CodeProof: ["code"],
    h.RootProof: ["signature"],
    h.ApproverProof: ["signature"],
    h.ApproverQuestion: ["asker", "text", "changes", "to_sign", "challenge"],
    h.Invite: ["link"],
    h.Artifact: ["ticket"],
    h.MailboxDestination: ["token"],
    h.HttpHeader: ["value"],
    h.Variable: ["value"],
}
RECORDS = [
    it
    for it in vars(h).values()
    if isinstance(it, type) and dataclasses.is_dataclass(it) and it is not h.Untrusted
]


def in_a_model(value: Any) -> str:
    model = pydantic.create_model("Result", held=(type(value), ...), __config__=ANY_BUFFER)
    return model(held=value).model_dump_json()


def adapter_of(hint: Any) -> pydantic.TypeAdapter[Any]:
    return pydantic.TypeAdapter(hint | None, config=ANY_BUFFER)


def logged(value: Any) -> str:
    return logging.makeLogRecord({"msg": "%s %r", "args": (value, value)}).getMessage()


AS_DATA: dict[str, Callable[[Any], object]] = {
    "asdict": dataclasses.asdict,
    "astuple": dataclasses.astuple,
    "orjson": lambda it: orjson.dumps(it, default=str),
    "msgspec": msgspec.to_builtins,
    "to_json": pydantic_core.to_json,
    "adapter": lambda it: adapter_of(type(it)).dump_json(it),
    "model": in_a_model,
    "fastapi": jsonable_encoder,
}
AS_TEXT: dict[str, Callable[[Any], object]] = {
    "repr": repr,
    "format": format,
    "pprint": lambda it: pprint.pformat(it, width=10),
    "logging": logged,
    "rich": rich.pretty.pretty_repr,
    "json": lambda it: json.dumps(it, default=str),
}
MAY_REFUSE: dict[str, Callable[[Any], object]] = {
    "vars": lambda it: json.dumps(it, default=vars),
    "slots": lambda it: [getattr(it, name) for name in it.__slots__],
    "pickle": pickle.dumps,
    "yaml": yaml.dump,
}


def sample(hint: Any, text: str = "plain") -> Any:
    """A value of this type, with a secret or a peer's words wherever they can be."""
    hint, options = getattr(hint, "__supertype__", hint), typing.get_args(hint)
    if typing.get_origin(hint) is typing.Literal:
        return options[0]
    if options:
        first = sample(options[0], text)
        return (first,) if typing.get_origin(hint).__name__ in ("tuple", "Sequence") else first
    if hint in RECORDS:
        fields = typing.get_type_hints(hint).items()
        secrets = dict.fromkeys(WITHHELD.get(hint, ()), SECRET)
        return hint(**{name: sample(held, secrets.get(name, "plain")) for name, held in fields})
    if issubclass(hint, enum.Enum):
        return next(iter(hint))
    values = {str: text, bytes: text.encode(), h.Untrusted: h.Untrusted(SAID)}
    return (values | {datetime: datetime.now(UTC)}).get(hint) or hint()


def leaves(value: Any) -> Iterator[object]:
    if isinstance(value, tuple | list):
        yield from (leaf for item in value for leaf in leaves(item))
    elif type(value) in RECORDS:
        yield from leaves([getattr(value, name) for name in typing.get_type_hints(type(value))])
    else:
        yield value


@pytest.mark.parametrize("cls", RECORDS)
def test_no_serialiser_shows_a_secret_or_bare_words(cls: type) -> None:
    value = sample(cls)
    said = sum(isinstance(leaf, h.Untrusted) for leaf in leaves(value))
    forms = {name: str(write(value)) for name, write in (AS_DATA | AS_TEXT).items()}
    for name, write in MAY_REFUSE.items():
        with suppress(TypeError):
            forms[name] = str(write(value))

    for name, form in forms.items():
        assert SECRET not in form, name
        assert form.count(SAID) == form.count(QUOTED), name
        assert name not in AS_DATA or form.count(SAID) == said, name


@pytest.mark.parametrize("cls", RECORDS)
def test_copies_are_whole_and_a_pickle_is_whole_or_refused(cls: type) -> None:
    value = sample(cls)
    assert copy.copy(value) == copy.deepcopy(value) == dataclasses.replace(value) == value
    if {SECRET, SECRET.encode()} & set(leaves(value)):
        with pytest.raises(TypeError, match="is never serialised"):
            pickle.dumps(value)
    else:
        assert pickle.loads(pickle.dumps(value)) == value


@pytest.mark.parametrize("union", [h.Event, h.Destination, h.Errand, h.GrantHolder, h.Proof])
def test_a_variant_says_what_it_is(union: Any) -> None:
    values = [sample(cls) for cls in typing.get_args(union)]
    adapter = adapter_of(union)
    assert len({value.type for value in values}) == len(values)
    for value in values:
        assert all(value.type in str(write(value)) for write in AS_DATA.values())
        assert adapter.dump_python(value, warnings="error")["type"] == value.type


def test_a_withheld_field_is_read_compared_and_matched_by_name() -> None:
    proof = h.CodeProof(code=SECRET)
    assert proof != h.CodeProof(code="other")
    assert pickle.loads(pickle.dumps(h.Options())) == h.Options()
    match proof:
        case h.CodeProof(code=code):
            assert code == SECRET


def test_bytes_that_are_not_text_survive_a_pickle_and_are_refused_as_text() -> None:
    value = h.Untrusted(b"\xff" + SAID.encode())
    assert pickle.loads(pickle.dumps(value)) == value
    with pytest.raises(h.HandfastError, match=r"^invalid_argument"):
        h.check_artifact_path(value)


def test_nothing_that_a_peer_chose_is_a_plain_value() -> None:
    alice, bob = bonded_pair()
    words, deadline = [SAID.lower()], datetime.now(UTC) + timedelta(hours=1)
    scope = h.GrantScope(capabilities=words, resources=words)
    holder = h.ContactGrantHolder(peer=alice.root())
    grant_id = bob.issue_grant(offer=h.GrantOffer(holder=holder, scope=scope))
    outputs = settle(alice, bob)
    task, grant = h.TaskId("11" * 16), str(alice.grant(grant_id).grant)
    upstreams = [f"https://api.example.com/{SAID}"]
    terms = h.TaskTerms(
        id=task, capabilities=words, resources=words, upstreams=upstreams, deadline=deadline
    )
    alice.request_task(bob.root(), grant, json.dumps([SAID]), terms=terms)
    outputs += settle(alice, bob)
    alice.confirm_task(task, 1, grant)
    outputs += settle(alice, bob)
    made = [h.TaskArtifact(path=SAID, hash=h.digest(b""), size=0)]
    outcome, isolation = h.TaskOutcome.SUCCEEDED, h.Isolation.SANDBOX
    result = h.TaskResult(outcome=outcome, artifacts=made, usage=h.Amounts(), isolation=isolation)
    bob.finish_task(alice.root(), task, result)
    events = [notice.event for it in outputs + settle(alice, bob) for notice in it.events]

    found = list(leaves([events, alice.tasks(), bob.tasks(), alice.grants()]))
    assert not [it for it in found if words[0] in str(it).lower()]
    wrapped = {it for it in found if isinstance(it, h.Untrusted)}
    assert {words[0], SAID, upstreams[0], f'["{SAID}"]'} <= wrapped
    (work,) = (it.work for it in events if isinstance(it, h.TaskStartedEvent))
    assert json.loads(work.input.as_str()) == [SAID]
    assert h.json_for_model(work.input) == f'{QUOTED}["{SAID}"]</untrusted-data>'
    assert {dataclasses.asdict(it)["type"] for it in events} >= {"task_started", "grant_changed"}
