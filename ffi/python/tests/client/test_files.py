import asyncio
import hashlib
import os
import random
import resource
import shutil
from datetime import UTC, datetime, timedelta

import handfast
import pytest
from handfast.client._link import loop_of
from world import cancel_when, eventually, refused, take

CONTENT = random.Random(1).randbytes(2_500_000)


def parts(world):
    return list((world.folder / "Alice/parts").glob("*"))


async def test_a_file_is_saved_under_a_safe_name_and_overwrites_nothing(world):
    _, bob, to_bob, _ = await world.pair()
    inbox, steps = world.folder / "inbox", []
    sent = await to_bob.send_file(CONTENT, name="../../plan.txt")
    await to_bob.send_file(b"")
    file, empty = [it.file for it in await take(bob, 2)]
    assert (file.size, file.hash) == (len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
    paths = [await file.save(f"{inbox}/", lambda *step: steps.append(step)), await file.save(inbox)]
    assert paths == [inbox / "plan.txt", inbox / "plan (2).txt"]
    assert [it.read_bytes() for it in inbox.iterdir()] == [CONTENT] * 2
    assert steps == [(done, len(CONTENT)) for done in (983_040, 1_966_080, len(CONTENT))]
    await sent.delivered(lambda *step: steps.append(step))
    assert (steps[-1], await empty.read()) == ((len(CONTENT),) * 2, b"")


async def test_a_file_that_is_saved_or_read_frees_its_senders_copy(world):
    alice, bob, to_bob, _ = await world.pair()
    for content in b"saved", b"read":
        await to_bob.send_file(content)
    await to_bob.send("both are handled")
    saved, read, _ = await take(bob, 3)
    await saved.file.save(world.folder / "copy")
    await read.file.read()
    soon = datetime.now(UTC) + timedelta(days=2)
    await loop_of(alice._link).until(
        lambda agent: [it.expires_at < soon for it in agent.files()] == [True, True] or None
    )


async def test_a_file_outlives_restarts_and_a_cancelled_save_leaves_nothing(world):
    alice, bob, to_bob, _ = await world.pair()
    (world.folder / "plan.txt").write_bytes(CONTENT)
    await to_bob.send_file(world.folder / "plan.txt")
    await world.restart(alice)
    (message,) = await take(bob, 1)
    inbox = world.folder / "inbox"
    saving = asyncio.create_task(message.file.save(inbox / "a", lambda *_: saving.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await saving
    assert list(inbox.iterdir()) == []
    (file,) = (await world.restart(bob)).files()
    assert (file.name, await file.read()) == ("plan.txt", CONTENT)


async def test_a_deleted_file_leaves_no_parts(world):
    _, _, to_bob, _ = await world.pair()
    sent = await to_bob.send_file(CONTENT)
    await sent.delete()
    await eventually(lambda: parts(world) == [])
    with refused("unknown_file"):
        await sent.delivered()


async def test_a_file_that_is_not_sent_leaves_no_parts(world):
    alice, _, to_bob, _ = await world.pair()
    sealing = asyncio.create_task(to_bob.send_file(CONTENT, progress=lambda *_: sealing.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await sealing
    with (world.folder / "huge").open("wb") as huge:
        huge.truncate(17 << 30)
    with refused("too_large"):
        await to_bob.send_file(huge.name)
    await to_bob.revoke()
    with refused("bond_ended"):
        await to_bob.send_file(CONTENT)
    await alice.close()
    assert parts(world) == []


async def test_old_strays_are_swept_and_parts_in_use_are_not(world):
    alice, _, to_bob, _ = await world.pair()
    sent = await to_bob.send_file(b"kept")
    await cancel_when(lambda: True, sent.delivered())
    for name in "old", "young":
        (world.folder / "Alice/parts" / name).mkdir()
    for name in "old", sent.id:
        os.utime(world.folder / "Alice/parts" / name, (0, 0))
    await (await world.restart(alice)).close()
    assert {it.name for it in parts(world)} == {"young", sent.id}


async def test_a_file_whose_parts_are_gone_fails_aloud(world, caplog):
    _, _, to_bob, _ = await world.pair()
    sent = await to_bob.send_file(
        CONTENT, progress=lambda *_: [shutil.rmtree(it) for it in parts(world)]
    )
    with refused("unknown_file"):
        await sent.delivered()
    await eventually(lambda: "its parts are gone" in caplog.text)


async def test_an_artifact_from_a_host_with_no_driver_comes_as_a_file(world):
    alice, bob, *_ = await world.pair()
    host, writer = loop_of(alice._link), handfast.ArtifactWriter()
    upload = handfast.UploadErrand(sealed=writer.push(b"a picture") + writer.finish())
    http = await host.run(lambda agent: agent.relay_request(upload))
    stall = timedelta(seconds=30)
    request = handfast.RelayRequest(
        id=0, http=http, must_be_public=False, stall=stall, max_response=100
    )
    assert (await host.http.exchange(request, http.body)).status == 200
    await host.run(lambda agent: agent.send_artifact(bob.root, writer))
    (message,) = await take(bob, 1)
    assert await message.file.read() == b"a picture"


@pytest.mark.slow
async def test_a_gibibyte_passes_in_bounded_memory(world):
    _, bob, to_bob, _ = await world.pair()
    with (world.folder / "large").open("wb") as large:
        large.write(CONTENT)
        large.truncate(1 << 30)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    sent = await to_bob.send_file(large.name)
    (message,) = await take(bob, 1)
    saved = await message.file.save(world.folder / "copy")
    await sent.delivered()
    grown_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"peak memory grew by {grown_kib >> 10} MiB")
    with saved.open("rb") as copy:
        assert hashlib.file_digest(copy, "sha256").hexdigest() == sent.hash
    assert grown_kib < 128 << 10 and saved.stat().st_size == 1 << 30
    await bob.close()
    await world.clients["Alice"].close()
    shutil.rmtree(world.folder)
