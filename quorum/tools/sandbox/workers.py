"""Run each program in its own pre-started interpreter, where forking is unsafe or impossible."""

import asyncio
import subprocess
import sys
from asyncio.subprocess import Process
from collections.abc import Sequence
from typing import Self

from quorum.tools.sandbox.backend import BackendLost, Limits
from quorum.tools.sandbox.processes import StartFailed, converse, kill, spawn
from quorum.tools.sandbox.protocol import Execution
from quorum.tools.sandbox.spares import Spares
from quorum.tools.sandbox.transcript import out_of_memory

_WATCH_SECONDS = 0.1


class WorkerPool:
    """Single-use workers. macOS ignores address-space limits, so there memory is watched from outside."""

    def __init__(self, spares: Spares[Process], watch_memory: bool) -> None:
        self._spares = spares
        self._watch_memory = watch_memory

    @classmethod
    async def start(
        cls, command: Sequence[str], parallel: int, *, watch_memory: bool = sys.platform == "darwin"
    ) -> Self:
        spares = Spares(lambda: spawn(command, subprocess.PIPE), kill, parallel)
        await spares.fill()
        return cls(spares, watch_memory)

    async def run(self, code: str, limits: Limits) -> Execution:
        try:
            worker = await self._spares.take()
        except StartFailed as error:
            raise BackendLost(str(error)) from error
        assert worker.stdout is not None and worker.stdin is not None
        finished, watch = asyncio.Event(), None
        try:
            if worker.returncode is not None:
                raise BackendLost("a waiting worker had ended")
            if self._watch_memory:
                ceiling = await _resident_mb(worker) + limits.memory_mb
                watch = asyncio.create_task(_outgrows(worker, ceiling, finished))
            transcript, seconds, stopped = await converse(worker.stdout, worker.stdin, code, limits)
        finally:
            finished.set()
            status, outgrew = await asyncio.gather(kill(worker), watch or asyncio.sleep(0, False))
        return transcript.execution(
            seconds, stopped=out_of_memory(limits) if outgrew else stopped, status=status
        )

    async def aclose(self) -> None:
        await self._spares.aclose()


async def _outgrows(worker: Process, ceiling_mb: float, finished: asyncio.Event) -> bool:
    """Kill the worker if it passes the ceiling before it finishes, and say whether it did."""
    while True:
        try:
            await asyncio.wait_for(finished.wait(), _WATCH_SECONDS)
            return False
        except TimeoutError:
            if await _resident_mb(worker) > ceiling_mb and worker.returncode is None:
                worker.kill()
                return True


async def _resident_mb(worker: Process) -> float:
    ps = await asyncio.create_subprocess_exec(
        "/bin/ps", "-o", "rss=", "-p", str(worker.pid), stdout=subprocess.PIPE, env={}, start_new_session=True
    )
    kilobytes, _ = await ps.communicate()
    return int(kilobytes.strip() or 0) / 1024
