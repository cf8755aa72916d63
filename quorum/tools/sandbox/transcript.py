"""Read what a program sends back. The program controls every byte, so all of it is bounded and checked."""

import asyncio
import json
import re
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import get_args

from quorum.schemas.values import Kind
from quorum.tools.sandbox.guest.harness import MARKER
from quorum.tools.sandbox.protocol import Execution, Limits, Output

_MAX_ERROR = 600
_MIN_REPLY = 8192  # Room for an error message, however small the output cap is.
_NUMBER = re.compile(r"nan|-?(inf|\d+/[1-9]\d*|\d+(\.\d*)?(e[-+]?\d{1,4})?)", re.ASCII)
_MAX_NUMBER = 4300  # The most digits that Python turns into an integer.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Stopped(Exception):
    """The program went over a limit. The message is meant for its author."""


class Transcript:
    """A program's stream: what it printed, then the marker, then the harness's reply as JSON."""

    def __init__(self, limits: Limits) -> None:
        self._cap = limits.max_output
        self._timeout = limits.timeout
        self._data = bytearray()
        self._seconds = 0.0
        self.stopped: str | None = None
        """The limit that the program broke, if it broke one."""

    @asynccontextmanager
    async def within_limits(self) -> AsyncIterator[None]:
        """Time the block that reads the stream, and end it if the program breaks a limit."""
        began, clock = time.monotonic(), asyncio.timeout(self._timeout)
        try:
            async with clock:
                yield
        except TimeoutError:
            if not clock.expired():
                raise
            self.stopped = f"TimeoutError: the program ran for more than {self._timeout:g} s"
        except Stopped as error:
            self.stopped = str(error)
        finally:
            self._seconds = time.monotonic() - began

    @property
    def replied(self) -> bool:
        return MARKER.encode() in self._data

    def add(self, chunk: bytes) -> None:
        """Take more of the stream, raising `Stopped` once it is too long."""
        self._data += chunk
        printed, marker, reply = self._data.partition(MARKER.encode())
        if not marker:  # A chunk may end partway through the marker.
            start, lead, rest = printed.rpartition(MARKER[0].encode())
            if lead and MARKER.encode().startswith(lead + rest):
                printed = start
        if len(printed) > self._cap:
            raise Stopped(f"OutputError: the program printed more than {self._cap} bytes")
        if len(reply) > max(self._cap, _MIN_REPLY):
            raise Stopped(f"OutputError: the result is longer than {self._cap} bytes")

    def execution(self, status: int | None = None) -> Execution:
        """Interpret the stream, given the program's exit status if that is known."""
        printed, marker, reply = self._data.partition(MARKER.encode())
        stdout = _clean(printed[: self._cap].decode(errors="ignore"))
        if self.stopped or not marker:
            return Execution((), stdout, self.stopped or _crash(status), self._seconds)
        try:
            outputs, error = _read_reply(bytes(reply))
        except (ValueError, RecursionError):
            outputs, error = (), "OutputError: the program's result could not be read"
        return Execution(outputs, stdout, error, self._seconds)


def _read_reply(reply: bytes) -> tuple[tuple[Output, ...], str | None]:
    match json.loads(reply):
        case {"error": str(error)} if error:
            return (), _clean(error)[:_MAX_ERROR]
        case {"outputs": list(outputs)}:
            return tuple(_read_output(output) for output in outputs), None
    raise ValueError("not a reply")


def _read_output(output: object) -> Output:
    match output:
        case [str(name), str(claimed), str(text), str() | None as unit, str(form)]:
            name, text, unit = _clean(name), _clean(text), _clean(unit) if unit else None
            kind: Kind = next((each for each in get_args(Kind) if each == claimed), "words")
            if kind == "number" and not (len(text) <= _MAX_NUMBER and _NUMBER.fullmatch(text)):
                kind = "words"
            return Output(name, kind, text, unit, _clean(form))
    raise ValueError("not an output")


def _clean(text: str) -> str:
    """Drop terminal escapes, and characters that databases or UTF-8 refuse."""
    return _UNPRINTABLE.sub("", text)


def _crash(status: int | None) -> str:
    if status is None:
        return "Crash: the program ended before giving a result"
    names = {-member.value: member.name for member in signal.Signals}
    if names.get(status) == "SIGXCPU":
        return "TimeoutError: the program used up its processor time"
    cause = names.get(status, f"exit status {status}")
    return f"Crash: the program ended before giving a result ({cause})"
