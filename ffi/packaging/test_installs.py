"""Installs each package in an empty folder, as a user would, and runs its README's quickstart."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["HANDFAST_TARGET"])

# Dependencies are built once for all these tests, and unoptimised to save time.
ENVIRONMENT = os.environ | {
    "CARGO_TARGET_DIR": str(TARGET / "installs"),
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "PYTHONPATH": "",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def test_the_wheel_needs_no_compiler() -> None:
    shell(f"{sys.executable} -m venv env")
    shell(f"PATH= env/bin/pip install --only-binary :all: {TARGET}/python/*.whl")
    run_python_quickstart()


def test_pip_installs_from_git() -> None:
    shell(f"{sys.executable} -m venv env")
    shell(f"env/bin/pip install 'git+{CHECKOUT.as_uri()}#subdirectory=ffi/python'")
    run_python_quickstart()


def test_the_c_archive_works_with_pkg_config() -> None:
    shell(f"tar -xf {artifact('handfast-c-*.tar.gz')} --strip-components=1")
    readme = Path("share/doc/handfast/README.md")
    check_notices(readme.parent)
    Path("quickstart.c").write_text(first_block(readme, "c"))
    shell(
        "export PKG_CONFIG_PATH=lib/pkgconfig;"
        "cc -std=c99 -pedantic -Wall -Wextra -Werror quickstart.c"
        " $(pkg-config --cflags --libs handfast)"
    )
    assert shell("LD_LIBRARY_PATH=lib ./a.out") == first_block(readme, "text")


@pytest.mark.parametrize("library", ["handfast::handfast", "handfast::static"])
def test_make_install_works_with_cmake(library: str) -> None:
    shell(f"make -C {CHECKOUT} install PREFIX=$PWD/prefix", environment=dict(os.environ))
    readme = Path("prefix/share/doc/handfast/README.md")
    check_notices(readme.parent)
    Path("quickstart.c").write_text(first_block(readme, "c"))
    project = first_block(readme, "cmake").replace("handfast::handfast", library)
    Path("CMakeLists.txt").write_text(project)
    shell("cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build")
    assert shell("build/quickstart") == first_block(readme, "text")


def test_the_packaged_crate_builds_alone() -> None:
    for name, pattern in {"crate": "handfast-[0-9]*", "cipher": "handfast-cipher-*"}.items():
        packed = artifact(f"{pattern}.crate")
        shell(f"mkdir {name} && tar -xmf {packed} --strip-components=1 -C {name}")
    # This stands in for the registry.
    Path(".cargo").mkdir()
    Path(".cargo/config.toml").write_text('patch.crates-io.handfast-cipher.path = "cipher"\n')
    run_rust_quickstart(Path("crate/README.md"), "--path ../crate")


def test_cargo_adds_it_from_git() -> None:
    run_rust_quickstart(CHECKOUT / "core/README.md", f"--git {CHECKOUT.as_uri()}")


def run_python_quickstart() -> None:
    (readme,) = Path("env").glob("lib/*/site-packages/handfast-*/METADATA")
    check_notices(readme.parent / "licenses")
    Path("quickstart.py").write_text(first_block(readme, "python"))
    assert shell("env/bin/python quickstart.py") == first_block(readme, "text")


def run_rust_quickstart(readme: Path, source: str) -> None:
    shell(f"cargo new --vcs none user && cd user && cargo add handfast {source}")
    shell("cd user && cargo add getrandom")
    # The lock file keeps a new release of some dependency from deciding the outcome.
    shutil.copy(CHECKOUT / "Cargo.lock", "user")
    Path("user/src/main.rs").write_text(first_block(readme, "rust"))
    assert shell("cd user && cargo run --quiet --release") == "hello\n"


def check_notices(folder: Path) -> None:
    crates = (folder / "NOTICES-CRATES.txt").read_text()
    for notice in [
        r"^curve25519-dalek \S+: LICENSE$",
        r"^subtle \S+: LICENSE$",
        r"^Copyright .* isis agora lovecruft",
        r"^Redistribution and use in source and binary forms",
        r"^ring \S+: LICENSE-BoringSSL$",
        r"^ring \S+: LICENSE-other-bits$",
        r"^ring \S+: third_party/fiat/LICENSE$",
        r"^Copyright .* CloudFlare",
    ]:
        assert re.search(notice, crates, re.MULTILINE), notice
    assert "wasm-bindgen" not in crates
    rust = (folder / "NOTICES-RUST.html").read_text()
    assert "The Rust Project Developers" in rust and "<h2>Unicode-3.0</h2>" in rust


def artifact(pattern: str) -> Path:
    (found,) = (TARGET / "dist").glob(pattern)
    return found


def first_block(readme: Path, language: str) -> str:
    return readme.read_text().split(f"```{language}\n")[1].split("```")[0]


def shell(command: str, environment: dict[str, str] = ENVIRONMENT) -> str:
    return subprocess.check_output(command, shell=True, env=environment, text=True)
