"""What a remote Jupyter kernel is asked to do: warm up, then run one program."""

import sys

from . import limits
from .harness import READY, Harness


class Kernel:
    """Built by a context's first cell, so that imports do not count against the program's time."""

    def __init__(self) -> None:
        self._harness = Harness()
        self._harness.exercise()
        print(READY, flush=True)

    def run(self, code: str, timeout: float, memory_mb: int, max_output: int) -> None:
        limits.apply(timeout, memory_mb)
        self._harness.run(code, max_output, sys.stdout)
