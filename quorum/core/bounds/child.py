"""The parent's side of a reused child process. It limits time and memory, and is no sandbox."""

import atexit
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.failures import CannotStart, OutOfMemory, OutOfTime
from quorum.core.bounds.limits import CHILD_MEMORY

_START_SECONDS = 60.0
_WATCH_SECONDS = 0.1
_INHERITED = ("SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1", "MALLOC_ARENA_MAX": "1"}
"""Each thread reserves address space, so on many cores the libraries alone would pass the memory limit."""


class Child:
    """Runs the functions of one module. It starts on first use, and again after it has been stopped."""

    _process: "_Process | None"

    def __init__(self, module: str) -> None:
        self._module = module
        self._forget()
        atexit.register(self._stop)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)

    def call(
        self, function: str, *arguments: object, seconds: float, processor_seconds: float = math.inf
    ) -> Any:
        """Callers take turns, and the clocks start with the turn.

        Raises one of `failures`, or else the `CoreError` or `QuorumError` that the function raised.
        """
        with self._turn:
            try:
                if not (self._process and self._process.alive):
                    self._stop()
                    self._process = _Process(self._module)
                    self._process.wait_until_ready()
                self._process.send((function, arguments, seconds))
                reply = self._process.receive(seconds, processor_seconds)
            except BaseException:  # After an interrupt too, or its reply would answer the next request.
                self._stop()
                raise
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _forget(self) -> None:
        """A fork must not share its parent's child, nor inherit a lock that is held."""
        self._turn = threading.Lock()
        self._process = None

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()


class _Process:
    """Both ends of the pipe are this package, so they exchange pickled values, never text."""

    def __init__(self, module: str) -> None:
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            self._popen = subprocess.Popen(
                [sys.executable, "-P", "-m", "quorum.core.bounds.worker", module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=sys.prefix,
                env=_environment(),
            )
        except OSError as error:
            raise CannotStart(str(error)) from error
        threading.Thread(target=self._listen, name=module, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._popen.poll() is None

    def wait_until_ready(self) -> None:
        try:
            pid = self._replies.get(timeout=_START_SECONDS)
        except queue.Empty:
            raise CannotStart(f"it was not ready after {_START_SECONDS:g} s") from None
        if isinstance(pid, Exception):
            raise CannotStart("it ended at once")
        self._pid: int = pid

    def send(self, request: object) -> None:
        assert self._popen.stdin
        with suppress(OSError):  # It has died, which `receive` reports.
            pickle.dump(request, self._popen.stdin)
            self._popen.stdin.flush()

    def receive(self, seconds: float, processor_seconds: float) -> Any:
        """Memory is watched from here too, since macOS and Windows do not let the child limit its own."""
        deadline, used_at_first_look = time.monotonic() + seconds, math.inf
        while (left := deadline - time.monotonic()) > 0:
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=min(left, _WATCH_SECONDS))
                if isinstance(reply, OutOfMemory):
                    raise reply
                return reply
            memory, used = self._usage()
            used_at_first_look = min(used_at_first_look, used)
            if memory > CHILD_MEMORY:
                raise OutOfMemory
            if used - used_at_first_look > processor_seconds:
                break
        raise OutOfTime

    def kill(self) -> None:
        assert self._popen.stdin
        self._popen.kill()
        self._popen.wait()
        with suppress(OSError):
            self._popen.stdin.close()

    def _usage(self) -> tuple[int, float]:
        """Its bytes in memory and its processor time so far, or zeros if the system does not tell."""
        with off_the_clock():
            import psutil

            try:
                process = psutil.Process(self._pid)
                times = process.cpu_times()
                return process.memory_info().rss, times.user + times.system
            except (psutil.Error, OSError):
                return 0, 0.0

    def _listen(self) -> None:
        assert self._popen.stdout
        with self._popen.stdout as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(OutOfMemory())


def _environment() -> dict[str, str]:
    """No secrets, and the parent's import path without the current directory. Our own package comes last."""
    here = Path.cwd()
    paths = [entry for entry in sys.path if entry and Path(entry).is_absolute() and Path(entry) != here]
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    search = os.pathsep.join([*paths, str(Path(__file__).resolve().parents[3])])
    return {**inherited, **_ONE_THREAD, "PYTHONPATH": search, "PYTHONHASHSEED": "0"}
