"""The real relay, on loopback, for the tests and samples of the clients."""

import os
import subprocess
from pathlib import Path
from typing import Self


class Relay:
    def __init__(self, folder: Path, *, url: str | None = None, profile: str = "debug") -> None:
        """`url` is what its users call it, if something stands before it."""
        program = Path(os.environ["HANDFAST_TARGET"], profile, "handfast-relay")
        self._command = [str(program), "--database", str(folder / "relay.db"), "--openings=10000"]
        self._command += ["--url", url] if url else []
        self.port = 0
        self.start()
        self.url = url or f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """After `kill`, it has the same port and the same mail."""
        command = [*self._command, "--listen", f"127.0.0.1:{self.port}"]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        with self._process.stdout as output:
            self.port = int(output.readline().rpartition(":")[2])

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()
