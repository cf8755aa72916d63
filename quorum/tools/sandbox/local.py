"""The sandbox on this machine. It fails closed: confinement counts only once its canaries have held."""

import asyncio
from collections.abc import Sequence

from quorum.errors import ConfigurationError
from quorum.tools.sandbox import canaries
from quorum.tools.sandbox.backend import Backend, BackendLost, Limits
from quorum.tools.sandbox.forks import ForkServer
from quorum.tools.sandbox.launch import Launch, launches
from quorum.tools.sandbox.processes import StartFailed
from quorum.tools.sandbox.protocol import Execution, SandboxOptions, SandboxReport
from quorum.tools.sandbox.workers import WorkerPool

_ADVICE = (
    "Set E2B_API_KEY to run them remotely, or use Linux 5.13 or later with Landlock on (WSL2 on Windows), "
    "or install bubblewrap. To run them with your own rights instead, set QUORUM_ALLOW_UNCONFINED=1."
)


class LocalBackend:
    """Warm interpreters under one kind of confinement."""

    def __init__(self, name: str, runner: ForkServer | WorkerPool) -> None:
        self._name = name
        self._runner = runner

    async def run(self, code: str, limits: Limits) -> Execution:
        return await self._runner.run(code, limits)

    async def report(self, limits: Limits) -> SandboxReport:
        guards = await canaries.try_access(self.run) + await canaries.try_limits(self.run, limits)
        return SandboxReport(f"local ({self._name})", guards)

    async def aclose(self) -> None:
        await self._runner.aclose()


async def open_local(options: SandboxOptions, candidates: Sequence[Launch] | None = None) -> Backend:
    """Start the first candidate that works; by default, those of this platform."""
    reasons = []
    for launch in candidates or await asyncio.to_thread(launches):
        if launch.confined or options.allow_unconfined:
            try:
                return await _open(launch, options)
            except (StartFailed, BackendLost) as error:
                reasons.append(f"{launch.name}: {error}")
    why = "; ".join(reasons) or "this platform offers no confinement"
    raise ConfigurationError(f"There is no safe place here to run a model's programs ({why}). {_ADVICE}")


async def _open(launch: Launch, options: SandboxOptions) -> Backend:
    if launch.forks:
        backend = LocalBackend(launch.name, await ForkServer.start(launch.command))
    else:
        backend = LocalBackend(launch.name, await WorkerPool.start(launch.command, options.max_parallel))
    try:
        if launch.confined:
            for guard in await canaries.try_access(backend.run):
                if not guard.active:
                    raise StartFailed(guard.detail)
    except BaseException:
        await backend.aclose()
        raise
    return backend
