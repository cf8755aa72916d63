"""The time that a run has spent working. Time spent paused, or between processes, does not count."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from quorum.schemas.usage import Span

_HANDOVER_SECONDS = 1.0
"""A gap this short between stages is the graph's own work, not a pause."""


class Clock:
    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.allowed: float | None = None
        self._used = self._since = 0.0
        self._open: list[float] = []

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        self._open.append(started := time.time())
        try:
            yield
        finally:
            self._open.remove(started)
            self.spans.append(Span(stage=stage, started=started, seconds=round(time.time() - started, 4)))

    def start(self, allowed: float, used: float = 0.0) -> None:
        self.allowed, self._used, self._since = allowed, used, time.time()

    @property
    def left(self) -> float:
        return (self.allowed or 0.0) - self._used - self.seconds(self._since)

    def seconds(self, since: float = 0.0) -> float:
        now = time.time()
        periods = [(span.started, span.started + span.seconds) for span in self.spans]
        periods += [(started, now) for started in self._open]
        return _covered((max(start, since), end) for start, end in periods if end > since)


def _covered(periods: Iterable[tuple[float, float]]) -> float:
    total = reached = 0.0
    for start, end in sorted(periods):
        total += max(0.0, end - (reached if start - reached < _HANDOVER_SECONDS else start))
        reached = max(reached, end)
    return total
