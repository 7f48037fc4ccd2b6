"""Installs what `make dist` builds for people with no Rust, and runs it outside the checkout."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from test_installs import (
    ENVIRONMENT,
    artifact,
    check_notices,
    first_block,
    in_an_empty_folder,  # noqa: F401
    run_python_quickstart,
    shell,
)

MACHINES = os.environ["HANDFAST_MACHINES"].split()
OLD_LINUX = os.environ["HANDFAST_OLD_LINUX"]


@pytest.mark.parametrize("machine", MACHINES)
def test_the_library_runs_on_glibc_2_28(machine: str) -> None:
    readme = install("handfast", machine) / "METADATA"
    python = f"PYTHONPATH=site {on_old_linux(machine)} {OLD_LINUX}-{machine}/bin/python3"
    version = shell(f"""{python} -c 'import os; print(os.confstr("CS_GNU_LIBC_VERSION"))'""")
    assert version == "glibc 2.28\n"
    Path("quickstart.py").write_text(first_block(readme, "python"))
    assert shell(f"{python} quickstart.py") == first_block(readme, "text")


@pytest.mark.parametrize("machine", MACHINES)
def test_the_programs_run_on_glibc_2_28(machine: str) -> None:
    crates = (install("handfast_cli", machine) / "licenses/NOTICES-CRATES.txt").read_text()
    # One crate that only the relay links, and one that only the terminal agent does.
    assert all(re.search(f"^{name} ", crates, re.MULTILINE) for name in ["rlimit", "qrcode"])
    programs = f"{on_old_linux(machine)} site/bin"
    with relay(f"{programs}/handfast-relay") as url:
        shell(f"{programs}/handfast --home alice init Alice --relay {url} --dev")
        assert "did:key:" in shell(f"{programs}/handfast --home alice status")


def test_the_mcp_server_makes_a_code_at_a_relay_from_pip() -> None:
    wheel = artifact(f"handfast_cli-*_{os.uname().machine}.whl")
    shell(f"{sys.executable} -m venv env && PATH= env/bin/pip install --no-index {wheel}")
    shell(f"npm install --global --prefix . --no-audit --no-fund {artifact('handfast-mcp-*.tgz')}")
    package = Path("lib/node_modules/handfast-mcp")
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {file.name for file in package.iterdir()}
    assert "curve25519" in (package / "node_modules/handfast/dist/NOTICES-CRATES.txt").read_text()

    with relay("env/bin/handfast-relay") as url:
        printed = shell(f"bin/handfast-mcp init --home alice --name Alice --relay {url} --dev")
        entry = json.loads(printed)["mcpServers"]["handfast"]
        with running([entry["command"], *entry["args"]]) as server:
            client = {"name": "test", "version": "1"}
            ask(
                server,
                "initialize",
                protocolVersion="2025-06-18",
                capabilities={},
                clientInfo=client,
            )
            answer = ask(server, "tools/call", name="pair", arguments={})
            assert re.search(r"\d{9}(-[a-z]+){4}", answer), answer


def test_the_sdist_builds_alone() -> None:
    shell(f"{sys.executable} -m venv env")
    shell(f"env/bin/pip install --no-cache-dir {artifact('handfast-[0-9]*.tar.gz')}")
    run_python_quickstart()


def install(name: str, machine: str) -> Path:
    """Unpacks a wheel into `site` as pip would on that machine, and gives its metadata's folder."""
    wheel, platform = artifact(f"{name}-*_{machine}.whl"), f"manylinux_2_28_{machine}"
    shell(f"{sys.executable} -m pip install --no-deps --platform {platform} --target site {wheel}")
    (folder,) = Path("site").glob("*.dist-info")
    check_notices(folder / "licenses")
    return folder


def on_old_linux(machine: str) -> str:
    """What to put before a program, so that it runs on that machine with glibc 2.28."""
    root = f"{OLD_LINUX}-{machine}/{machine}-conda-linux-gnu/sysroot"
    return f"qemu-{machine} -L {root} -E LD_LIBRARY_PATH={root}/lib64"


@contextmanager
def relay(program: str) -> Iterator[str]:
    with running([*program.split(), "--listen", "127.0.0.1:0"]) as process:
        assert process.stdout
        yield process.stdout.readline().split()[-1]


@contextmanager
def running(command: list[str]) -> Iterator[subprocess.Popen[str]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=ENVIRONMENT, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def ask(server: subprocess.Popen[str], method: str, **params: object) -> str:
    assert server.stdin and server.stdout
    request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
    print(json.dumps(request), file=server.stdin, flush=True)
    return next(line for line in server.stdout if json.loads(line).get("id") == method)
