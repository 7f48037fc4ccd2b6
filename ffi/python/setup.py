"""Builds the C ABI with cargo and links it into one extension for Python 3.11 and later."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
# An sdist carries its own copy of the Rust.
CHECKOUT = HERE / "checkout" if (HERE / "checkout").is_dir() else HERE.parents[1]
FFI = CHECKOUT / "ffi"
WORKSPACE = tomllib.loads((CHECKOUT / "Cargo.toml").read_text())["workspace"]
# Cargo holds to its lock only if it finds every crate of the workspace.
RUST_SOURCES = ["*Cargo.toml", "Cargo.lock", "*.rs", "core/src", "core/README.md", ":!fuzz"]
OTHER_SOURCES = ["ffi/include", "ffi/table", "ffi/packaging/notices.py"]
# For another machine: the C ABI that is built for it, and Rust's name for it.
ARCHIVE, TARGET = os.environ.get("HANDFAST_ARCHIVE"), os.environ.get("CARGO_BUILD_TARGET", "")

# The extension exports its entry point and nothing of Rust's.
LINKER_FLAGS = {
    "linux": ["-Wl,--version-script=native/exports.map", "-Wl,--gc-sections", "-s"],
    "darwin": ["-Wl,-exported_symbol,_PyInit__native", "-Wl,-dead_strip"],
    "win32": ["bcrypt.lib", "advapi32.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib"],
}


def build_library() -> str:
    command = ["cargo", "rustc", "--locked", "--lib", "--crate-type", "staticlib"]
    command += ["--profile", os.environ.get("HANDFAST_PROFILE", "release")]
    command += ["--message-format", "json-render-diagnostics"]
    report = subprocess.run(command, cwd=FFI, stdout=subprocess.PIPE, check=True).stdout
    artifacts = [line for line in map(json.loads, report.splitlines()) if "filenames" in line]
    return str(artifacts[-1]["filenames"][0])


class BuildWithCargo(build_ext):
    def build_extension(self, ext: Extension) -> None:
        ext.extra_objects = [ARCHIVE or build_library()]
        self.force = True
        super().build_extension(ext)


class SdistWithRust(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, [*files, "native/native.h", "native/exports.map"])
        listing = ["git", "ls-files", "--", *RUST_SOURCES, *OTHER_SOURCES]
        for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines():
            copy = Path(base_dir, "checkout", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy)


if not shutil.which("cargo"):
    sys.exit("Building handfast from source needs Rust's cargo. The wheel does not.")

# They must exist before setuptools looks for `license-files`.
subprocess.run(
    [sys.executable, FFI / "packaging/notices.py", "handfast-ffi", ".", TARGET], check=True
)

setup(
    version=WORKSPACE["package"]["version"],
    ext_modules=[
        Extension(
            "handfast._native",
            sources=sorted(str(source) for source in Path("native").glob("*.c")),
            include_dirs=[str(FFI / "include"), str(FFI / "table")],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            extra_compile_args=[] if sys.platform == "win32" else ["-fvisibility=hidden"],
            extra_link_args=LINKER_FLAGS.get(sys.platform, []),
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildWithCargo, "sdist": SdistWithRust},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
