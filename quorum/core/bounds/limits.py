"""The bounds that keep every input quick to answer or to refuse."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from quorum.core.bounds.clock import worked
from quorum.core.bounds.errors import TooLarge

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

MAX_COLUMNS = 600
"""Columns read from a workbook, or made from the names in a JSON table."""

CHILD_MEMORY = 2**30
"""Bytes for a child process, with its libraries."""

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


def too_many_cells(most: int) -> TooLarge:
    return TooLarge(f"It has more than {most:,} cells, counting the empty ones to the left of a value.")


@dataclass(frozen=True, slots=True)
class _Deadline:
    processor: float
    earliest: float
    """When it could first be reached, by the wall clock, which is far cheaper to read."""


_DEADLINE: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def budget(seconds: float = JUDGING_BUDGET) -> Iterator[None]:
    """Bound the work inside, with no signal or second thread: evaluation looks at the clock as it goes."""
    if outermost := _DEADLINE.get() is None:
        _DEADLINE.set(_Deadline(worked() + seconds, time.monotonic() + seconds))
    try:
        yield
        check_budget()  # Work that skips what it cannot evaluate may have skipped for lack of time.
    finally:
        if outermost:
            _DEADLINE.set(None)


def check_budget() -> None:
    deadline = _DEADLINE.get()
    if deadline and time.monotonic() > deadline.earliest and worked() > deadline.processor:
        raise TooLarge("It takes too long to work out.")
