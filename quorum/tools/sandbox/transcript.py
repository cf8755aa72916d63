"""Read what a program sends back. The program controls every byte, so all of it is bounded and checked."""

import json
import re
import signal

from quorum.tools.sandbox.backend import Limits
from quorum.tools.sandbox.guest.harness import MARKER
from quorum.tools.sandbox.protocol import Execution, Output

_MAX_ERROR = 600
_MIN_REPLY = 8192  # Room for an error message, however small the output cap is.
_NUMBER = re.compile(r"nan|-?(inf|\d+/[1-9]\d*|\d+(\.\d*)?(e[-+]?\d{1,4})?)", re.ASCII)
_MAX_NUMBER = 4300  # The most digits that Python turns into an integer.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Stopped(Exception):
    """The program went over a limit. The message is meant for its author."""


def out_of_time(limits: Limits) -> str:
    return f"TimeoutError: the program ran for more than {limits.timeout:g} s"


def out_of_memory(limits: Limits) -> str:
    return f"MemoryError: the program needed more than {limits.memory_mb} MB"


class Transcript:
    """A program's stream: what it printed, then the marker, then the harness's reply as JSON."""

    def __init__(self, limits: Limits) -> None:
        self._cap = limits.max_output
        self._data = bytearray()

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

    def execution(
        self, seconds: float, *, stopped: str | None = None, status: int | None = None
    ) -> Execution:
        """Interpret the stream, given why the program was stopped or its exit status."""
        printed, marker, reply = self._data.partition(MARKER.encode())
        stdout = _clean(printed[: self._cap].decode(errors="ignore"))
        if stopped or not marker:
            return Execution((), stdout, stopped or _crash(status), seconds)
        try:
            outputs, error = _read_reply(bytes(reply))
        except (ValueError, RecursionError):
            outputs, error = (), "OutputError: the program's result could not be read"
        return Execution(outputs, stdout, error, seconds)


def _read_reply(reply: bytes) -> tuple[tuple[Output, ...], str | None]:
    match json.loads(reply):
        case {"error": str(error)} if error:
            return (), _clean(error)[:_MAX_ERROR]
        case {"outputs": list(outputs)}:
            return tuple(_read_output(output) for output in outputs), None
    raise ValueError("not a reply")


def _read_output(output: object) -> Output:
    match output:
        case [str(name), str(kind), str(text), str() | None as unit]:
            name, text, unit = _clean(name), _clean(text), _clean(unit) if unit else None
            if kind == "number" and len(text) <= _MAX_NUMBER and _NUMBER.fullmatch(text):
                return Output(name, "number", text, unit)
            return Output(name, "expression" if kind == "expression" else "text", text, unit)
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
