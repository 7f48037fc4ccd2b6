"""`handfast share` and `handfast reach`: large bodies, many requests, crashes and the guards."""

import asyncio
import signal
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from plain_service import digest, mebibytes
from world import eventually, free_port, mebibytes_of


@pytest.fixture
def address(world):
    world.pair()
    return world.serve_asgi("plain_service")


def count(address, name):
    return httpx.get(f"{address}/counts").json().get(name, 0)


async def until(address, name, number):
    await asyncio.to_thread(eventually, lambda: count(address, name) == number)


def client(url):
    return httpx.AsyncClient(base_url=url, timeout=120, limits=httpx.Limits(max_connections=None))


def refusal(response):
    return response.status_code, response.headers.get("handfast-error")


@pytest.mark.parametrize("way", ["download", "upload"])
async def test_a_gibibyte_passes_in_bounded_memory_and_leaves_nothing(world, address, way):
    sharing, (reaching, url) = world.share(address), world.reach()
    if way == "upload":
        got = (await client(url).post("upload", content=mebibytes(1024))).text
    else:
        async with client(url).stream("GET", "download/1024") as response:
            got = await digest(response.aiter_raw())
    assert got == await digest(mebibytes(1024))
    for program in [sharing, reaching]:
        assert mebibytes_of(program.process.pid, "VmHWM") < 128
        program.process.send_signal(signal.SIGINT)
        program.finish()
    # SQLite keeps the pages that it has freed.
    for home in ["Alice", "Bob"]:
        assert sum(file.stat().st_size for file in (world.folder / home).rglob("*")) < 32 << 20


async def test_a_hundred_run_at_once_beside_a_stalled_one_and_messages(world, address):
    world.share(address)
    http = client(world.reach()[1])
    async with http.stream("GET", "download/1024"):
        calls = [http.post("gather", content=str(number)) for number in range(100)]
        assert [int(it.text) for it in await asyncio.gather(*calls)] == list(range(100))
        assert "Delivered" in world.command("Alice", "send", "Bob", "hi", "--wait", 60).finish()
    assert ": hi" in world.command("Bob", "inbox").finish()


async def test_both_work_beside_other_commands_on_their_homes(world, address):
    world.share(address)
    http = client(world.reach()[1])
    world.command("Alice", "watch")
    watching = world.command("Bob", "watch")
    async with http.stream("GET", "download/16") as response:
        world.command("Alice", "send", "Bob", "meanwhile")
        assert await digest(response.aiter_raw()) == await digest(mebibytes(16))
    assert (await http.post("upload", content=mebibytes(4))).text == await digest(mebibytes(4))
    for number in range(20):
        assert (await http.post("echo", content=str(number))).text == str(number)
    watching.read("meanwhile")


async def test_hanging_up_cancels_the_work(world, address):
    world.share(address)
    http = client(world.reach()[1])
    async with http.stream("GET", "events") as response:
        assert await anext(response.aiter_lines()) == "data: first"
    await until(address, "streams", 0)
    call = asyncio.create_task(http.post("work"))
    await until(address, "begun", 1)
    call.cancel()
    await until(address, "cancelled", 1)


@pytest.mark.parametrize(
    ("command", "code"), [(["unshare", "service"], "not_shared"), (["revoke", "Bob"], "bond_ended")]
)
async def test_taking_it_back_cuts_open_streams(world, address, command, code):
    world.share(address)
    http = client(world.reach("--timeout", 3600)[1])
    async with http.stream("GET", "events") as response:
        lines = response.aiter_raw()
        await anext(lines)
        world.command("Alice", *command).finish()
        with pytest.raises(httpx.RemoteProtocolError):
            await anext(lines)
    await until(address, "streams", 0)
    assert refusal(await http.get("events")) == (403, code)
    log = world.command("Alice", "export", "audit").finish()
    assert [log.count(f'"type":"{act}"') for act in ["share", "request", "unshare"]] == [1, 1, 1]


async def test_a_killed_server_repeats_nothing_and_starts_nothing_late(world, address):
    sharing, http = world.share(address), client(world.reach("--timeout", 3)[1])
    call = asyncio.create_task(http.post("work"))
    await until(address, "begun", 1)
    sharing.kill()
    assert refusal(await call) == (502, "outcome_unknown")
    assert refusal(await http.post("work")) == (504, "peer_absent")
    world.command("Alice", "share").read("Sharing service")
    assert (await http.post("echo", content="back")).text == "back"
    assert count(address, "begun") == 1


async def test_a_killed_caller_repeats_nothing_and_its_work_ends(world, address):
    world.share(address)
    reaching, url = world.reach("--timeout", 3)
    call = asyncio.create_task(client(url).post("work"))
    await until(address, "begun", 1)
    reaching.kill()
    with pytest.raises(httpx.TransportError):
        await call
    assert world.reach()[1] == url
    await until(address, "cancelled", 1)
    assert (await client(url).post("echo", content="back")).text == "back"
    assert count(address, "begun") == 1


def test_a_service_that_is_not_running_is_said_to_be_down(world):
    world.pair()
    world.share(f"http://127.0.0.1:{free_port()}")
    assert refusal(httpx.get(world.reach()[1], timeout=60)) == (503, "service_down")


def raw_status(url, target):
    """httpx would tidy the target."""
    local = urlsplit(url)
    with socket.create_connection((local.hostname, local.port)) as connection:
        connection.sendall(f"GET {target} HTTP/1.1\r\nHost: {local.netloc}\r\n\r\n".encode())
        return int(connection.recv(100).split()[1])


def test_a_contact_stays_within_the_share_and_cannot_say_who_it_is(world, address):
    world.share(f"{address}/root", "--method", "GET", "--path", "/public")
    assert world.command("Bob", "reach", "Alice").finish() == "service, only GET, under /public\n"
    url = world.reach()[1]
    assert world.command("Alice", "reach", "Bob").finish() == ""
    http, secret = httpx.Client(base_url=url, timeout=60), urlsplit(url).path
    for method, path in [("POST", "public"), ("GET", "private"), ("GET", "publicity")]:
        assert refusal(http.request(method, path)) == (403, "not_shared")
    for path in ["public/../private", "public/%2e%2e/private", "public/..%2f..%2fcounts"]:
        assert raw_status(url, secret + path) == 400
    assert count(address, "described") == 0

    forged = dict.fromkeys(["Handfast-Caller", "handfast_caller", "X-Forwarded-For"], "forged")
    seen = http.get("public/a", headers=forged).json()
    bob = world.command("Bob", "status").read("identity: ")
    assert seen["path"] == "/root/public/a" and ["handfast-caller", bob] in seen["headers"]
    assert "forged" not in str(seen) and secret not in str(seen)


def test_a_no_for_one_contact_leaves_the_next_to_be_served_until_a_signal(world, address):
    world.pair("Carol")
    sharing = world.command("Alice", "share", "service", address, "--with=Carol", "--with=Bob")
    sharing.type("no")
    assert sharing.read("You declined, so what you share with ").startswith("Carol")
    sharing.type("yes")
    assert " with Bob" in sharing.read("Sharing service")
    assert world.command("Carol", "reach", "Alice").finish() == ""
    assert httpx.get(world.reach()[1], timeout=60).status_code == 200
    sharing.process.terminate()
    assert sharing.process.wait(30) == 0


def test_a_web_page_cannot_use_the_local_url(world, address):
    world.share(address)
    url = world.reach()[1]
    for headers in [
        {"Origin": "https://page.example"},
        {"Origin": "null"},
        {"Host": f"page.example:{urlsplit(url).port}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "none"},
    ]:
        assert refusal(httpx.get(url, headers=headers)) == (403, "not_permitted")
    for target in ["/", f"/{'0' * 32}/", urlsplit(url).path[:-2]]:
        assert raw_status(url, target) == 400
    assert count(address, "described") == 0
    assert httpx.get(url, timeout=60).status_code == 200
