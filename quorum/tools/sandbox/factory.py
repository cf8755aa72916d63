"""Choose a sandbox."""

from quorum.tools.sandbox.local import open_local
from quorum.tools.sandbox.managed import ManagedSandbox
from quorum.tools.sandbox.protocol import Sandbox, SandboxOptions


def make_sandbox(options: SandboxOptions) -> Sandbox:
    """Build the sandbox that the options ask for. Nothing starts until it is used."""
    return ManagedSandbox(options, open_local)
