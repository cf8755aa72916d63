"""What every sandbox takes and gives."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from quorum.errors import QuorumError
from quorum.schemas.values import Kind


class SandboxUnavailable(QuorumError):
    """The sandbox is set up correctly but cannot be used just now. Trying again may work."""


class BackendLost(Exception):
    """The server died or the remote sandbox expired, so a new one is needed."""


@dataclass(frozen=True)
class Limits:
    """What one program may use. Canaries run under smaller limits than real programs."""

    timeout: float
    memory_mb: int
    max_output: int = 65_536


@dataclass(frozen=True)
class Output:
    """One part of a program's answer. It is the program's own claim, so never evaluate `text`."""

    name: str
    kind: Kind
    text: str
    unit: str | None = None
    form: str = ""
    """The closed form of a number, such as `sqrt(2)/2`."""


@dataclass(frozen=True)
class Execution:
    """How a program ended. `error` is short enough to show to the model that wrote it."""

    outputs: tuple[Output, ...]
    stdout: str
    error: str | None
    seconds: float


@dataclass(frozen=True)
class Guard:
    """One protection, and whether it held when tried."""

    name: str
    active: bool
    detail: str


@dataclass(frozen=True)
class SandboxReport:
    """The sandbox in use and its guards."""

    name: str
    guards: tuple[Guard, ...]


Run = Callable[[str, Limits], Awaitable[Execution]]


@dataclass(frozen=True)
class Backend:
    """A started place where programs run. It is used from one event loop, and closed once."""

    name: str
    run: Run
    try_access: Callable[[], Awaitable[tuple[Guard, ...]]]
    aclose: Callable[[], Coroutine[Any, Any, None]]
