"""The terminal itself. What comes down a pipe is a program's, and is never taken for an answer."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol
from weakref import WeakKeyDictionary

from .. import ErrorCode, HandfastError, Remedy
from ._errors import refusal

if sys.platform == "win32":
    import msvcrt
else:
    import termios

_LOCAL_MODES = 3
# Clients in one program share its terminal.
_locks: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


class Keyboard(Protocol):
    def say(self, text: str) -> None: ...

    async def ask(self, question: str, *, hidden: bool = False, goes_on: bool = False) -> str:
        """One line. What was typed before the question is dropped, unless the answer `goes_on`."""


if sys.platform == "win32":

    class _Console:
        """`msvcrt` reads the console itself. It cannot wait for a key, so this looks for one."""

        def say(self, text: str) -> None:
            for character in text.replace("\n", "\r\n"):
                msvcrt.putwch(character)

        async def ask(self, question: str, *, hidden: bool = False, goes_on: bool = False) -> str:
            while not goes_on and msvcrt.kbhit():
                msvcrt.getwch()
            self.say(question)
            line = ""
            while True:
                while not msvcrt.kbhit():
                    await asyncio.sleep(0.02)
                if (key := msvcrt.getwch()) == "\r":
                    self.say("\n")
                    return line
                if not hidden and (line or key != "\b"):
                    self.say("\b \b" if key == "\b" else key)
                line = line[:-1] if key == "\b" else line + key


class _Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def say(self, text: str) -> None:
        with open(self._descriptor, "w", errors="backslashreplace", closefd=False) as screen:
            screen.write(text)

    async def ask(self, question: str, *, hidden: bool = False, goes_on: bool = False) -> str:
        before, modes = termios.tcgetattr(self._descriptor), termios.tcgetattr(self._descriptor)
        if hidden:
            modes[_LOCAL_MODES] = modes[_LOCAL_MODES] & ~termios.ECHO | termios.ECHONL
        when = termios.TCSANOW if goes_on else termios.TCSAFLUSH
        termios.tcsetattr(self._descriptor, when, modes)
        try:
            self.say(question)
            return await self._read_line()
        except asyncio.CancelledError:
            self.say("\nNo answer is needed now.\n")
            # Or the next program to read the terminal would get half a passphrase.
            termios.tcflush(self._descriptor, termios.TCIFLUSH)
            raise
        finally:
            termios.tcsetattr(self._descriptor, termios.TCSANOW, before)

    async def _read_line(self) -> str:
        loop, is_ready = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._descriptor, is_ready.set)
        try:
            await is_ready.wait()
        finally:
            loop.remove_reader(self._descriptor)
        if not (line := os.read(self._descriptor, 4096)):
            raise refusal(ErrorCode.NOT_PERMITTED, "the terminal's input ended", Remedy.ASK_PERSON)
        return line.decode(errors="replace").rstrip("\r\n")


@asynccontextmanager
async def keyboard() -> AsyncIterator[Keyboard]:
    async with _locks.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        if sys.platform == "win32":
            if not os.isatty(0):
                raise _no_terminal()
            yield _Console()
            return
        try:
            descriptor = os.open(
                os.ttyname(0) if os.isatty(0) else "/dev/tty", os.O_RDWR | os.O_NOCTTY
            )
        except OSError:
            raise _no_terminal() from None
        try:
            yield _Terminal(descriptor)
        finally:
            os.close(descriptor)


def _no_terminal() -> HandfastError:
    reason = "only a person can answer, and there is no terminal; run this in one"
    return refusal(
        ErrorCode.NOT_PERMITTED, f"{reason}, or give another approver", Remedy.ASK_PERSON
    )
