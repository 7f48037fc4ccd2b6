"""A caller who gives no seed gets a fresh one each time, from the C library."""

import secrets

import handfast
from people import make_agent


def test_no_two_artifacts_share_a_key() -> None:
    assert handfast.ArtifactWriter().finish() != handfast.ArtifactWriter().finish()


def test_no_two_loads_share_a_seed() -> None:
    key = secrets.token_bytes(32)
    batch = make_agent("alice", handfast.Options(store_key=key)).prepare()
    assert batch
    records = [handfast.Record(key=it.key, value=it.value) for it in batch.changes if it.value]
    for start in handfast.Agent.load, handfast.Agent.restore:
        assert start(key, records).create_invite().id != start(key, records).create_invite().id
