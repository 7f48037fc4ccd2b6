"""Workers that are forked from one agent share no secret, nonce or id."""

import multiprocessing
import secrets
from collections.abc import Callable
from pathlib import Path

import handfast
import pytest
from handfast.stores import SqliteStore, StoredAgent
from people import bonded_pair, make_agent


def in_two_forks(work: Callable[[int], object]) -> list[object]:
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    for number in 0, 1:
        child = context.Process(target=lambda n=number: results.put(work(n)))
        child.start()
        child.join()
        assert child.exitcode == 0
    return [results.get(), results.get()]


def sent(agent: handfast.Agent, peer: handfast.Agent, body: bytes) -> bytes:
    agent.send(peer.root(), body)
    return agent.flush().packets[0].bytes


def approval_code(agent: handfast.Agent, peer: handfast.Agent) -> str:
    agent.propose(
        [peer.root()], "{}", options=handfast.AgreementOptions(least=handfast.Strength.HOST)
    )
    return str(agent.flush().prompts[0].code)


@pytest.mark.parametrize(
    "draw",
    [
        lambda agent, _: str(agent.offer_code(channel=1)),
        lambda agent, _: agent.create_invite().id,
        lambda agent, peer: agent.send(peer.root(), b""),
        lambda agent, peer: sent(agent, peer, b"")[2:14],
        lambda agent, peer: agent.propose([peer.root()], "{}"),
        lambda agent, _: agent.open_mailbox(),
        approval_code,
    ],
)
def test_forks_draw_different_values(
    draw: Callable[[handfast.Agent, handfast.Agent], object],
) -> None:
    alice, bob = bonded_pair()
    one, other = in_two_forks(lambda _: draw(alice, bob))
    assert one != other


def test_forks_seal_records_under_different_salts() -> None:
    agent = make_agent("alice", handfast.Options(store_key=secrets.token_bytes(32)))

    def salt_of_the_head(_: int) -> bytes:
        batch = agent.prepare()
        assert batch
        return next(it.value for it in batch.changes if it.key == "head" and it.value)[1:17]

    one, other = in_two_forks(salt_of_the_head)
    assert one != other


def test_forks_of_a_stored_agent_draw_different_values(tmp_path: Path) -> None:
    key, request = (
        secrets.token_bytes(32),
        handfast.HttpRequest(method="GET", url="https://a.test/"),
    )
    agent = make_agent("alice", handfast.Options(store_key=key))
    stored = StoredAgent.create(SqliteStore(tmp_path / "alice.db"), key, agent)
    one, other = in_two_forks(
        lambda _: (
            handfast.verify_request(
                request=stored.run(lambda it: it.prove_request(request=request))
            ).id
        )
    )
    assert one != other


def test_forks_of_an_unused_writer_have_different_keys() -> None:
    writer = handfast.ArtifactWriter()
    one, other = in_two_forks(lambda _: writer.finish())
    assert one != other


def test_a_copy_does_not_take_anothers_acknowledgement_for_its_own() -> None:
    alice, bob = bonded_pair()
    elsewhere = in_two_forks(lambda _: sent(alice, bob, b"from the copy"))[0]
    assert isinstance(elsewhere, bytes)
    bob.receive(elsewhere)
    alice.send(bob.root(), b"from the original")
    alice.flush()

    bob.send(alice.root(), b"this acknowledges the copy's message")
    alice.receive(bob.flush().packets[-1].bytes)
    kinds = [type(notice.event) for notice in alice.flush().events]
    assert handfast.ForkedEvent in kinds
    assert handfast.DeliveredEvent not in kinds
