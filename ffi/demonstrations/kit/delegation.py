"""Grants, requests under them, and tasks."""

import secrets

from library import Object, Value
from person import Person, both_approve, relay

from .world import DAY, START

SCOPE = {"capabilities": ["run"], "resources": ["docs"], "budget": {"tokens": 1000}}
USE = {"capability": "run", "resource": "docs/plan"}
UPSTREAM = "https://api.example.com/v1"


class Grant:
    """A grant to a contact, which the issuer's person has approved."""

    def __init__(self, issuer: Person, holder: Person) -> None:
        self.issuer, self.holder = issuer, holder
        offer = {"holder": {"type": "contact", "peer": holder.root}, "scope": SCOPE, "passes": 2}
        self.id: str = issuer.agent.issue_grant(offer=offer)
        issuer.approve()
        relay(issuer, holder)
        self.text: str = self.at(holder)["grant"]

    def at(self, person: Person) -> Value:
        return Value(person.agent.grant(id=self.id))


class Task:
    """Work that a grant's holder asks of its issuer."""

    def __init__(self, grant: Grant) -> None:
        self.grant, self.requester, self.worker = grant, grant.holder, grant.issuer
        self.name = {"requester": self.requester.root, "id": secrets.token_hex(16)}

    def request(self, revision: int = 1, tokens: int = 100) -> None:
        terms = SCOPE | {
            "id": self.name["id"],
            "revision": revision,
            "upstreams": [UPSTREAM],
            "budget": {"tokens": tokens},
            "deadline": START + 10 * DAY,
        }
        self.requester.agent.request_task(
            worker=self.worker.root, grant=self.grant.text, terms=terms, input='{"file":"plan"}'
        )

    def confirm(self, revision: int = 1) -> None:
        self.requester.agent.confirm_task(
            id=self.name["id"], revision=revision, grant=self.grant.text
        )

    def finish(self) -> None:
        usage = {"tokens": 70}
        result = {"outcome": "succeeded", "artifacts": [], "usage": usage, "isolation": "sandbox"}
        self.worker.agent.finish_task(**self.name, result=result)

    def at(self, person: Person) -> Value:
        return Value(person.agent.task(**self.name))

    def states(self) -> tuple[str, str]:
        """As the requester and the worker see it."""
        return self.at(self.requester)["state"], self.at(self.worker)["state"]

    def starts(self) -> list[Value]:
        """The terms of each go-ahead that the worker's host was given."""
        every = [event["work"]["terms"] for event in self.worker.seen("task_started")]
        return [terms for terms in every if terms["id"] == self.name["id"]]


def ready_task(grant: Grant) -> Task:
    task = Task(grant)
    task.request()
    both_approve(task.requester, task.worker)
    return task


def running_task(grant: Grant) -> Task:
    task = ready_task(grant)
    task.confirm()
    relay(task.requester, task.worker)
    return task


def proven(sender: Person, grant: str, key: str | None = None) -> Value:
    """A new request under `grant`, proven by the sender's leaf or by another key."""
    request = {"method": "POST", "url": "https://tools.example/docs/plan"}
    key = key or sender.leaf_key
    return Value(sender.library.prove_request(key=key, grant=grant, request=request))


def admit(server: Person, request: Value) -> None:
    """Fails unless the server's host is told, once, to serve the request."""
    proof = server.agent.admit_request(request=request, **USE)
    assert [event["caller"]["proof"] for event in server.seen("request_admitted")].count(proof) == 1


def publication(issuer: Person, max_age: int | None = None) -> Value:
    published = issuer.agent.publish_grants(max_age=max_age)
    return {"key_set": published["key_set"], "revocations": published["revocations"]}


def verifier_for(issuer: Person, max_age: int | None = None) -> Object:
    """A third party with no store, which knows the issuer's root and latest publication."""
    published = publication(issuer, max_age)
    return issuer.library.make("grant_verifier.new", principal=issuer.root, **published)
