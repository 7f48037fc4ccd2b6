import asyncio
import inspect
import os

import pytest
from world import World


@pytest.fixture
def world(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with World(tmp_path) as world:
        yield world


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None
    running = test(**{name: given[name] for name in inspect.signature(test).parameters})
    asyncio.run(asyncio.wait_for(running, 1800))
    return True
