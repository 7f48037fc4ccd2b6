import asyncio
import socket
import ssl
import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
import trustme
from handfast import HandfastError, HttpRequest, RelayRequest
from handfast.client import _http
from handfast.stores import SqliteStore
from middle import Middle, answer
from relays import Relay
from world import Person, cancel_when, eventually, refused, take, texts

PRIVATE_NAME, PUBLIC_NAME, PUBLIC_ADDRESS = "relay.corp.internal", "relay.bobs.org", "1.2.3.4"


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for DNS, and keeps every connection on loopback."""
    table, resolve, dial = {"127.0.0.1": "127.0.0.1"}, socket.getaddrinfo, socket.socket.connect

    def look_up(name, *rest, **named):
        if name not in table:
            raise socket.gaierror(socket.EAI_NONAME, "no such name")
        return resolve(table[name], *rest, **named)

    def connect(self, address):
        assert address[0] == "127.0.0.1"
        dial(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", connect)
    return table


@pytest.fixture
def authority(tmp_path, monkeypatch):
    made = trustme.CA()
    made.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return made


async def fronted_relay(world, name=None, authority=None):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH) if authority else None
    if authority:
        authority.issue_cert(name).configure_cert(tls)
    front = await world.stack.enter_async_context(Middle(tls=tls))
    front.url = f"https://{name}:{front.port}" if name else front.url
    front.target = world.stack.enter_context(Relay(world.folder, url=front.url)).port
    return front


async def use_proxy(world, monkeypatch, front):
    proxy = await world.stack.enter_async_context(Middle(front.port, is_proxy=True))
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:secret@127.0.0.1:{proxy.port}")
    return proxy


async def talk_through(world, relay):
    clients = [await world.open(it, relay=relay, approver=Person()) for it in ("Alice", "Bob")]
    _, bob, to_bob, _ = await world.pair(*clients)
    await to_bob.send("hello")
    assert await texts(bob, 1) == ["hello"]


async def test_a_relay_on_a_private_name_with_a_private_ca(world, names, authority):
    names[PRIVATE_NAME] = "127.0.0.1"
    await talk_through(world, (await fronted_relay(world, PRIVATE_NAME, authority)).url)


async def test_an_unknown_ca_is_refused_by_name(world, names):
    names[PRIVATE_NAME] = "127.0.0.1"
    front = await fronted_relay(world, PRIVATE_NAME, trustme.CA())
    with refused("relay_unreachable") as caught:
        await world.open("Alice", relay=front.url, approver=Person())
    assert "certificate verify failed" in str(caught.value) and front.requests == []


async def test_a_proxy_reaches_a_relay_that_only_it_can_resolve(world, authority, monkeypatch):
    front = await fronted_relay(world, PRIVATE_NAME, authority)
    proxy = await use_proxy(world, monkeypatch, front)
    proxy.answers = [answer(502)]
    await talk_through(world, front.url)
    assert {it.split()[1] for it in proxy.tunnels} == {f"{PRIVATE_NAME}:{front.port}"}
    assert all("Proxy-Authorization: Basic bWU6c2VjcmV0" in it for it in proxy.tunnels)
    assert not any("bWU6c2VjcmV0" in it for it in front.requests)


async def test_no_proxy_and_loopback_pass_the_proxy_by(world, names, authority, monkeypatch):
    names[PRIVATE_NAME] = "127.0.0.1"
    front = await fronted_relay(world, PRIVATE_NAME, authority)
    proxy = await use_proxy(world, monkeypatch, front)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", "other.internal, .corp.internal")
    await talk_through(world, front.url)
    await world.open("Carol")
    assert proxy.connections == 0


@pytest.mark.parametrize("has_proxy", [False, True])
async def test_a_peers_name_that_resolves_to_loopback_is_not_dialled(
    world, names, authority, monkeypatch, has_proxy
):
    names[PUBLIC_NAME] = "127.0.0.1"
    front = await fronted_relay(world, PUBLIC_NAME, authority)
    async with await world.open("Bob", relay=front.url, approver=Person()) as bob:
        link = (await bob.invite()).link
    proxy = await use_proxy(world, monkeypatch, front) if has_proxy else None
    troubles, before = [], front.connections
    alice = await world.open("Alice", on_trouble=troubles.append)
    await cancel_when(lambda: troubles, alice.join(link))
    assert "address_not_public" in troubles[0].message.as_str()
    assert front.connections == before and not (proxy and proxy.connections)


async def test_a_proxy_is_asked_for_the_address_that_was_checked(
    world, names, authority, monkeypatch
):
    names[PUBLIC_NAME] = PUBLIC_ADDRESS
    front = await fronted_relay(world, PUBLIC_NAME, authority)
    proxy = await use_proxy(world, monkeypatch, front)
    errand = RelayRequest(
        id=1,
        http=HttpRequest(method="POST", url=f"{front.url}/nowhere"),
        must_be_public=True,
        stall=timedelta(seconds=30),
        max_response=1000,
    )
    http = _http.Http()
    world.stack.push_async_callback(http.close)
    assert (await http.exchange(errand, b"")).status == 404
    assert [it.split()[1] for it in proxy.tunnels] == [f"{PUBLIC_ADDRESS}:{front.port}"]
    (request,) = front.requests
    assert f"Host: {PUBLIC_NAME}:{front.port}" in request
    assert "over 1 bytes" in (await http.exchange(replace(errand, max_response=1), b"")).reason


async def test_always_approves_refuses_a_relay_off_loopback_now_and_later(world, names, authority):
    names[PRIVATE_NAME] = "127.0.0.1"
    front = await fronted_relay(world, PRIVATE_NAME, authority)
    with refused("not_permitted"):
        await world.open("Alice", relay=front.url)
    assert front.connections == 0
    await (await world.open("Alice", relay=front.url, approver=Person())).close()
    with refused("not_permitted"):
        await world.open("Alice", relay=None)


async def behind_a_gateway(world):
    front, troubles = await fronted_relay(world), []
    alice = await world.open("Alice", relay=front.url, on_trouble=troubles.append)
    _, bob, to_bob, _ = await world.pair(alice, await world.open("Bob", relay=front.url))
    await to_bob.send("ready")
    await take(bob, 1)
    await bob.close()
    await settled(front)
    return front, troubles, to_bob


async def settled(front):
    count = None
    while count != (count := len(front.requests)):
        await asyncio.sleep(1.5)


@pytest.mark.parametrize("status", [502, 307])
async def test_what_a_gateway_answers_is_shown_and_the_request_is_repeated(world, status):
    front, troubles, to_bob = await behind_a_gateway(world)
    elsewhere = await world.stack.enter_async_context(Middle())
    front.answers = [answer(status, f"Location: {elsewhere.url}/", "Set-Cookie: seen=1")] * 2
    await to_bob.send("hello")
    await eventually(lambda: not front.answers)
    assert await texts(await world.open("Bob", relay=front.url), 2) == ["ready", "hello"]
    assert [(it.error, it.status) for it in troubles] == [("relay_failed", status)]
    assert elsewhere.connections == 0 and not any("Cookie" in it for it in front.requests)


async def test_retry_after_holds_the_next_request_back(world):
    front, troubles, to_bob = await behind_a_gateway(world)
    before, front.answers = len(front.requests), [answer(503, "Retry-After: 3600")]
    await to_bob.send("hello")
    await eventually(lambda: troubles)
    await settled(front)
    assert sum("/m/" in it for it in front.requests[before:]) == 1


async def test_a_stall_fails_a_request_which_is_then_repeated(world, monkeypatch):
    exchange = _http.Http.exchange

    def impatiently(self, request, body):
        is_deposit = request.stall == timedelta(seconds=30)
        stall = timedelta(seconds=2) if is_deposit else request.stall
        return exchange(self, replace(request, stall=stall), body)

    front, troubles, to_bob = await behind_a_gateway(world)
    monkeypatch.setattr(_http.Http, "exchange", impatiently)
    front.answers = [b""]
    await to_bob.send("hello")
    await eventually(lambda: troubles)
    assert "no byte moved for 2 seconds" in troubles[0].message.as_str()
    bob = await world.open("Bob", relay=front.url)
    assert await texts(bob, 2) == ["ready", "hello"]


async def test_an_idle_client_only_polls(world, monkeypatch):
    front, troubles, _ = await behind_a_gateway(world)
    bob = await world.open("Bob", relay=front.url)
    waiting = asyncio.create_task(take(bob, 2))
    await settled(front)
    reads, revision = [], SqliteStore.revision
    monkeypatch.setattr(SqliteStore, "revision", lambda it: reads.append(it) or revision(it))
    before, cpu = len(front.requests), time.process_time()
    await asyncio.sleep(3)
    # Each turn reads the revision once, and only a poll's end may bring one.
    assert len(reads) <= len(front.requests) - before <= 2
    assert all("/poll " in it for it in front.requests[before:])
    assert time.process_time() - cpu < 0.05 and not troubles and not waiting.done()


@pytest.mark.slow
async def test_a_5_mb_backlog_crosses_1_mbit_a_second_both_ways(world):
    front, troubles, to_bob = await behind_a_gateway(world)
    front.bytes_a_second = 125_000
    bodies = [bytes([number]) * 500_000 for number in range(10)]
    await asyncio.gather(*map(to_bob.send, bodies))
    await world.clients["Alice"].close()
    bob = await world.open("Bob", relay=front.url, on_trouble=troubles.append)
    assert [it.bytes for it in await take(bob, 11)] == [b"ready", *bodies]
    assert troubles == []


async def test_calls_are_refused_while_the_relay_tells_another_year(world):
    front = await fronted_relay(world)
    await (await world.open("Alice", relay=front.url)).close()
    front.answers = [answer(200, "Date: Wed, 01 Jan 2020 00:00:00 GMT")] * 1000
    troubles = []
    alice = await world.open("Alice", relay=front.url, on_trouble=troubles.append)
    with refused("clock_skew") as caught:
        await alice.invite()
    assert "days ahead of" in str(caught.value) and alice.pairings() == []
    assert [it.error for it in troubles] == ["clock_skew"]
    front.answers.clear()
    for _ in range(100):
        with suppress(HandfastError):
            await alice.invite()
            break
        await asyncio.sleep(0.1)
    assert len(alice.pairings()) == 1
