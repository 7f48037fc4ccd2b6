"""The official SDKs, unmodified: each language's client against the other's server."""

import asyncio
import json
import os
import subprocess

import a2a_agent
import httpx
import httpx2
import mcp_tools
import pytest
from handfast.client import SERVICE_URL
from world import HERE

# The Python side, the HTTP package that its SDK uses, and the path of the service.
KINDS = {"a2a": (a2a_agent, httpx, "/"), "mcp": (mcp_tools, httpx2, "/mcp")}
each_kind = pytest.mark.parametrize("kind", KINDS)


@each_kind
def test_node_uses_a_python_server_through_the_commands(world, kind):
    module, _, path = KINDS[kind]
    world.node(kind, "use", world.bridge(world.serve_asgi(module.__name__) + path)).finish()


@each_kind
async def test_python_uses_a_node_server_through_the_commands(world, kind):
    module, http, path = KINDS[kind]
    url = world.bridge(world.node(kind, "listen").read() + path)
    await module.use(url, http.AsyncClient(timeout=60))


@each_kind
async def test_node_fetches_from_an_asgi_application(world, kind):
    async with world.client("Python") as me:
        node, contact = await world.meet_node(me, kind, "reach", KINDS[kind][2])
        await contact.share("service", KINDS[kind][0].new_app())
        await contact.send("shared")
        await asyncio.to_thread(node.finish)


@each_kind
async def test_httpx_calls_a_fetch_handler(world, kind):
    module, http, path = KINDS[kind]
    async with world.client("Python") as me:
        _, contact = await world.meet_node(me, kind, "share")
        await anext(me.messages())
        transport = contact.transport("service")
        await module.use(SERVICE_URL + path, http.AsyncClient(transport=transport, timeout=60))


def conformance(url, folder):
    """The checks that each scenario passes, and the scenarios that fail one."""
    suite = HERE / "node_modules/@modelcontextprotocol/conformance/dist/index.js"
    options = ["server", "--url", url, "--suite", "all", "--output-dir", folder]
    subprocess.run(
        [os.environ["NEW_NODE"], suite, *options], stdout=subprocess.DEVNULL, check=False
    )
    passed, failed = {}, set()
    for file in folder.glob("*/checks.json"):
        # The folder's name ends in the date.
        scenario, checks = file.parent.name.rsplit("-", 6)[0], json.loads(file.read_text())
        passed[scenario] = {check["id"] for check in checks if check["status"] == "SUCCESS"}
        failed |= {scenario for check in checks if check["status"] == "FAILURE"}
    return passed, failed


def test_mcp_conformance_is_the_same_through_a_bond(world):
    address = world.node("mcp", "listen").read() + "/mcp"
    passed, failed = conformance(address, world.folder / "direct")
    assert (len(passed), failed) == (32, set())
    assert conformance(world.bridge(address), world.folder / "bridged") == (passed, failed)
