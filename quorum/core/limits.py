"""The bounds that keep every input quick to answer or to refuse."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from quorum.core.errors import TooLarge

MAX_TEXT = 100_000
"""Characters of prose searched for an answer."""

MAX_LENGTH = 4_000
"""Characters in one expression."""

MAX_NESTING = 50
"""Brackets open at once."""

MAX_DEPTH = 150
"""Levels in a tree, so that recursion over it is safe."""

MAX_DIGITS = 4_000
"""Digits in a value. Python refuses to print much longer integers."""

MAX_BITS = int(MAX_DIGITS * 3.3219)

MAX_TERMS = 10_000
"""Terms of sums and products that one evaluation adds up one by one."""

EVALUATION_SECONDS = 0.5
"""Time for the terms of one evaluation."""

SYMBOLIC_SECONDS = 10.0
"""Time for one request to SymPy, not counting its start."""

JUDGING_SECONDS = 3.0
"""The same, when checking or comparing."""

SOLVING_BUDGET = 3.0
"""Processor time in the caller's thread to solve one equation, or answer one question."""

JUDGING_BUDGET = 0.7
"""Processor time in the caller's thread for one check or comparison."""

_DEADLINE: ContextVar[float] = ContextVar("deadline", default=math.inf)


@contextmanager
def budget(seconds: float = JUDGING_BUDGET) -> Iterator[None]:
    """Bound the work inside, with no signal or second thread: evaluation looks at the clock as it goes."""
    outermost = _DEADLINE.get() == math.inf
    if outermost:
        _DEADLINE.set(time.thread_time() + seconds)
    try:
        yield
        check_budget()  # Work that skips what it cannot evaluate may have skipped for lack of time.
    finally:
        if outermost:
            _DEADLINE.set(math.inf)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Loading a library once is not the input's fault."""
    started = time.thread_time()
    try:
        yield
    finally:
        _DEADLINE.set(_DEADLINE.get() + time.thread_time() - started)


def check_budget() -> None:
    if time.thread_time() > _DEADLINE.get():
        raise TooLarge("It takes too long to work out.")
