"""Choose a sandbox."""

from quorum.tools.sandbox.local import open_local
from quorum.tools.sandbox.managed import ManagedSandbox
from quorum.tools.sandbox.protocol import Sandbox, SandboxOptions
from quorum.tools.sandbox.remote import open_remote


def make_sandbox(options: SandboxOptions) -> Sandbox:
    """Build the sandbox that the options ask for. Nothing starts until it is used."""
    remote = options.kind == "e2b" or (options.kind == "auto" and bool(options.e2b_api_key))
    return ManagedSandbox(options, open_remote if remote else open_local)
