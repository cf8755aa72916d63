"""The only place where model-written programs run."""

from quorum.tools.sandbox.factory import make_sandbox
from quorum.tools.sandbox.protocol import (
    Execution,
    Guard,
    Output,
    Sandbox,
    SandboxOptions,
    SandboxReport,
    SandboxUnavailable,
)

__all__ = [
    "Execution",
    "Guard",
    "Output",
    "Sandbox",
    "SandboxOptions",
    "SandboxReport",
    "SandboxUnavailable",
    "make_sandbox",
]
