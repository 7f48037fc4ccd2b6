"""Gives each demonstration a new world, once in each language."""

from collections.abc import Iterator

import pytest
from hosts import COMMANDS, Host, start

pytest.register_assert_rewrite("kit")

from kit.world import World


@pytest.fixture(scope="session", params=COMMANDS)
def host(request: pytest.FixtureRequest) -> Iterator[Host]:
    with start(request.param) as host:
        yield host


@pytest.fixture
def world(host: Host) -> World:
    return World(host)
