"""Checked answers in physics and mathematics. The public names load on first use."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quorum.blocking import solve
    from quorum.client import Quorum
    from quorum.errors import ConfigurationError, InputError, QuorumError
    from quorum.schemas.progress import Progress
    from quorum.schemas.solution import Solution

__all__ = ["ConfigurationError", "InputError", "Progress", "Quorum", "QuorumError", "Solution", "solve"]

_HOMES = {
    "ConfigurationError": "errors",
    "InputError": "errors",
    "Progress": "schemas.progress",
    "Quorum": "client",
    "QuorumError": "errors",
    "Solution": "schemas.solution",
    "solve": "blocking",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'quorum' has no attribute {name!r}")
    return getattr(importlib.import_module(f"quorum.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
