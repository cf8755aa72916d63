"""A reused child process that runs SymPy, so that work which runs away can be killed."""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from quorum.core.errors import CoreError, TooLarge
from quorum.core.limits import SYMBOLIC_SECONDS

_START_SECONDS = 60.0
_INHERITED = ("SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def _environment() -> dict[str, str]:
    """No secrets, and the parent's import path without the current directory. Our own package comes last."""
    here = Path.cwd()
    paths = [entry for entry in sys.path if entry and Path(entry).is_absolute() and Path(entry) != here]
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    search = os.pathsep.join([*paths, str(Path(__file__).resolve().parents[3])])
    return {**inherited, "PYTHONPATH": search, "PYTHONHASHSEED": "0"}


class Child:
    """One process. Both ends of the pipe are this package, so they exchange pickled trees, never text."""

    def __init__(self) -> None:
        self.owner = os.getpid()
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "quorum.core.algebra.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=sys.prefix,
            env=_environment(),
        )
        self.ready = False
        threading.Thread(target=self._listen, name="quorum-sympy", daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(pipe))
        self.replies.put(TooLarge("The algebra process stopped. It may have run out of memory."))

    @property
    def alive(self) -> bool:
        return self.owner == os.getpid() and self.process.poll() is None

    def ask(self, operation: str, arguments: tuple[object, ...], seconds: float) -> Any:
        assert self.process.stdin
        try:
            if not self.ready and isinstance(failure := self.replies.get(timeout=_START_SECONDS), CoreError):
                raise failure
            self.ready = True
            self.process.stdin.write(pickle.dumps((operation, arguments, seconds)))
            self.process.stdin.flush()
            return self.replies.get(timeout=seconds)
        except BaseException as error:  # After an interrupt too, or its reply would answer the next request.
            self.stop()
            if isinstance(error, queue.Empty | OSError):
                raise TooLarge(f"The algebra did not finish within {seconds:g} s.") from None
            raise

    def stop(self) -> None:
        if self.owner == os.getpid():
            self.process.kill()
            self.process.wait()
            with suppress(OSError):
                assert self.process.stdin
                self.process.stdin.close()


class _Slot:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lock = threading.Lock()
        self.child: Child | None = None

    def stop(self) -> None:
        if self.child:
            self.child.stop()


_SLOT = _Slot()
atexit.register(_SLOT.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_SLOT.reset)


_DECLINED: ContextVar[list[str] | None] = ContextVar("declined", default=None)


@contextmanager
def without_algebra() -> Iterator[list[str]]:
    """Inside, SymPy is not run. The list that this gives fills with the operations that were wanted."""
    declined: list[str] = []
    token = _DECLINED.set(declined)
    try:
        yield declined
    finally:
        _DECLINED.reset(token)


def ask(operation: str, *arguments: object, seconds: float = SYMBOLIC_SECONDS) -> Any:
    """Run a function of `operations` in the child. Callers take turns, and the clock starts with the turn."""
    if (declined := _DECLINED.get()) is not None:
        declined.append(operation)
        raise TooLarge("It needs algebra.")
    with _SLOT.lock:
        if not (_SLOT.child and _SLOT.child.alive):
            try:
                _SLOT.child = Child()
            except OSError as error:
                raise TooLarge(f"The algebra process could not start: {error}.") from error
        reply = _SLOT.child.ask(operation, arguments, seconds)
    if isinstance(reply, CoreError):
        raise reply
    return reply
