"""The clock that time limits are measured on: the processor time that this thread spent on our own work."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class _Breaks(threading.local):
    """The time that does not count. One break may begin inside another."""

    total = 0.0
    open = 0
    began = 0.0

    def begin(self) -> None:
        self.open += 1
        if self.open == 1:
            self.began = time.thread_time()

    def end(self) -> None:
        if self.open == 1:
            self.total += time.thread_time() - self.began
        self.open = max(0, self.open - 1)


_BREAKS = _Breaks()


def worked() -> float:
    """Seconds so far. Only the difference between two readings in one thread means anything."""
    return (_BREAKS.began if _BREAKS.open else time.thread_time()) - _BREAKS.total


@contextmanager
def off_the_clock() -> Iterator[None]:
    """The time spent inside, as in loading a library, does not count."""
    _BREAKS.begin()
    try:
        yield
    finally:
        _BREAKS.end()


def _leave_out_collection(phase: str, about: dict[str, int]) -> None:
    """In a program that holds millions of objects, one garbage collection outlasts a whole budget."""
    if about["generation"] == 0:  # These are frequent, and always short.
        return
    if phase == "start":
        _BREAKS.begin()
    else:
        _BREAKS.end()


gc.callbacks.append(_leave_out_collection)
