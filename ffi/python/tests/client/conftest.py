import asyncio
import inspect
import os

import pytest
from relays import Relay
from world import World


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs under `make test-hosts`")


@pytest.fixture
def relay(tmp_path_factory):
    """One for each test, since a relay rations the guests from one address."""
    with Relay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture
def world(tmp_path, relay, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return World(tmp_path, relay)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an async test, and closes what its `world` opened."""
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None

    async def run():
        patience = 1800 if pyfuncitem.get_closest_marker("slow") else 90
        async with given["world"].stack, asyncio.timeout(patience):
            await test(**{name: given[name] for name in inspect.signature(test).parameters})

    asyncio.run(run())
    return True
