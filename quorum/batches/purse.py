"""One budget for many runs. Each gets a share as its own cap, which holds on any machine of a cluster."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

_LEAST_SHARE = 0.05
"""Dollars. When money is short, it should finish a few problems, and not start many."""


class Purse:
    def __init__(self, budget: float, at_once: int) -> None:
        self.budget, self._at_once = budget, at_once
        self._spent: dict[str, float] = {}
        self._total = self._dearest = 0.0
        self._lent: dict[str, float] = {}
        self._queue, self._returned = asyncio.Lock(), asyncio.Event()

    def count(self, problem: str, usd: float) -> float:
        """Take in what a problem has cost in all. Gives how much of that is new."""
        more = usd - self._spent.get(problem, 0.0)
        self._spent[problem], self._total, self._dearest = usd, self._total + more, max(self._dearest, usd)
        return more

    @asynccontextmanager
    async def cap_for(self, problem: str) -> AsyncIterator[float]:
        """What the problem has cost, and a share of what is left. With nothing left, free work still runs."""
        async with (
            nullcontext() if self._spent.get(problem) else self._queue
        ):  # one that has begun goes first
            while self._lent and self._free < min(self._least, self.budget):
                self._returned.clear()
                await self._returned.wait()
        even = self._free / max(self._at_once - len(self._lent), 1)
        if share := min(self._free, max(even, self._least)):
            self._lent[problem] = share
        try:
            yield round(self._spent.get(problem, 0.0) + share, 10)
        finally:
            self._lent.pop(problem, None)
            self._returned.set()

    @property
    def is_spent(self) -> bool:
        return round(self.budget - self._total, 10) <= 0

    @property
    def _least(self) -> float:
        return max(self._dearest, _LEAST_SHARE)

    @property
    def _free(self) -> float:
        return max(round(self.budget - self._total - sum(self._lent.values()), 10), 0.0)
