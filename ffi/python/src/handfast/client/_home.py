"""A home's files, and making its identity."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path

from .. import (
    Agent,
    Chain,
    Driver,
    ErrorCode,
    HandfastError,
    Options,
    Policy,
    Remedy,
    mailbox_address,
    public_key,
    root_id,
    root_request,
)
from ..stores import SqliteStore, Store
from ._approver import Approver, LeafRequest
from ._disk import read_or_create
from ._errors import refusal
from ._http import Http
from ._storage import Storage


def folder_of(home: str | os.PathLike[str]) -> Path:
    return Path(os.path.abspath(Path(home).expanduser()))


def open_storage(home: Path, store: Store | None, *, may_create: bool) -> Storage:
    key_file, database = home / "store.key", home / "agent.db"
    if not store and not database.exists() and (home / "store").exists():
        reason = f"{home} keeps its store in files; open it from JavaScript"
        raise refusal(ErrorCode.INVALID_ARGUMENT, reason)
    if not may_create and not key_file.exists() and not database.exists():
        raise no_identity(home)
    home.mkdir(0o700, parents=True, exist_ok=True)
    opened = store or SqliteStore(database)
    try:
        if opened.revision() and not key_file.exists():
            reason = f"{key_file} is missing, and the store cannot be read without it; put it back"
            raise refusal(ErrorCode.STORE_KEY, reason, Remedy.CHECK_STORE)
        if len(key := read_or_create(key_file, secrets.token_bytes(32))) != 32:
            reason = f"{key_file} is not a key of 32 bytes; put back your copy"
            raise refusal(ErrorCode.STORE_KEY, reason, Remedy.CHECK_STORE)
    except BaseException:
        if not store:
            opened.close()
        raise
    return Storage(opened, key_file, key, is_own=not store)


def has_history(home: Path) -> bool:
    """Whether the `handfast` command has sealed its history here, under the store key."""
    if not (home / "agent.db").exists():
        return False
    with closing(sqlite3.connect(home / "agent.db")) as database:
        return bool(database.execute("PRAGMA table_info(sealed_history)").fetchall())


def no_identity(home: Path) -> HandfastError:
    reason = f"{home} holds no identity yet; give a name and a relay to make one"
    return refusal(ErrorCode.STORE_EMPTY, reason)


async def make_identity(
    home: Path,
    storage: Storage,
    approver: Approver,
    name: str,
    relay: str,
    allow_local_addresses: bool,
) -> None:
    """Stores nothing until the relay has opened the mailbox, so it can always be tried again."""
    options = new_options(allow_local_addresses)

    async def open_mailbox() -> tuple[Chain, bytes]:
        key = secrets.token_bytes(32)
        chain = await approver.issue(LeafRequest(home, name, relay, public_key(key), None))
        await admit(chain, key)
        return chain, key

    check_newcomer(approver, name, relay)
    # The relay keeps to the later of two leaves, which might not be the one that is stored.
    async with _locked(home / "connect.lock"):
        if await storage.revision():
            return
        try:
            chain, key = await open_mailbox()
        except HandfastError as error:
            if error.code != ErrorCode.LEAF_CONFLICT:
                raise
            # A try that crashed has left the relay a leaf from this same second.
            await asyncio.sleep(1)
            chain, key = await open_mailbox()
        await storage.create(lambda it: Agent(chain, key, options=replace(options, store_key=it)))


def new_options(allow_local_addresses: bool) -> Options:
    return Options(
        allow_local_addresses=allow_local_addresses,
        trust_own_relay=True,
        policy=Policy(root_only=True),
    )


def check_newcomer(approver: Approver, name: str, relay: str) -> None:
    """Finds a mistake in these before the person is asked for anything."""
    anyone = root_id(public_key(secrets.token_bytes(32)))
    root_request(anyone, name)
    approver.check_relay(mailbox_address(relay, anyone).rpartition("/m/")[0])


async def admit(chain: Chain, key: bytes) -> None:
    """Opens this leaf's mailbox, before anyone is told of it."""
    http = Http()
    try:
        with Agent(chain, key, options=Options(trust_own_relay=True)) as trial:
            await _poll_once(trial, http)
    finally:
        await http.close()


async def _poll_once(agent: Agent, http: Http) -> None:
    with Driver(agent) as driver:
        while True:
            driver.prepare(agent)
            agenda = driver.confirm(agent)
            if driver.try_mailbox():
                return
            for request in agenda.requests:
                (await http.exchange(request, request.http.body)).tell(driver, request.id)
            if not agenda.requests:
                await asyncio.sleep(agenda.wait.total_seconds())


@asynccontextmanager
async def _locked(path: Path) -> AsyncIterator[None]:
    """SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        while True:
            try:
                lock.execute("BEGIN IMMEDIATE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            await asyncio.sleep(0.05)
        yield
