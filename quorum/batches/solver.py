"""Put problems to a backend side by side, so that none is paid for twice."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from quorum.backends import Runs
from quorum.batches.journal import Journal
from quorum.batches.purse import Purse
from quorum.errors import RunConflict, TooBusy, UnknownRun
from quorum.runs.submissions import ToResume, ToSolve
from quorum.schemas.options import RunOptions
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.solution import Solution

_T = TypeVar("_T")

HOSTED_AT_ONCE = 4
_NO_CAP = 1e9
"""A run keeps its cap unless it is given another, so this is how one is lifted."""
_CAP_REACHED = re.compile(r"The spending cap of \$\S+ was reached\.")
_PATIENCE = 1800.0
"""Seconds for which a busy service may turn a problem away while no other ends."""


async def in_parallel(work: Callable[[_T], Awaitable[None]], items: Iterable[_T], at_once: int) -> None:
    """Start them in order. The first error stops them all."""
    waiting = iter(items)

    async def worker() -> None:
        for item in waiting:
            await work(item)

    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(at_once):
                workers.create_task(worker())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


def is_unfinished(solution: Solution | None) -> bool:
    return solution is None or (solution.resumable and solution.status != "paused")


class Solver:
    """A problem's `key` names it in the journal. With a `purse`, the budget in `options` is not used."""

    def __init__(
        self,
        runs: Runs,
        journal: Journal,
        options: RunOptions,
        purse: Purse | None = None,
        on_progress: OnProgress = None,
    ) -> None:
        self._runs, self._journal, self._options, self._purse = runs, journal, options, purse
        self._show = on_progress or (lambda _: None)
        self._ended, self._last_ended = asyncio.Condition(), time.monotonic()

    async def earlier(self, key: str) -> Solution | None:
        """What an earlier try made of it. On a service, that run may have gone on, and is waited for."""
        if run_id := self._journal.latest(key, "run_id"):
            with suppress(UnknownRun):
                solution = await self._patiently(lambda: self._runs.outcome(run_id))
                await self._count(key, solution)
                return solution
        return None

    async def solve(self, key: str, problem: str, earlier: Solution | None) -> Solution:
        """Start it, or continue the `earlier` run if that was stopped."""
        if earlier and not is_unfinished(earlier):
            return earlier
        if not self._purse:
            return await self._advance(key, problem, earlier, self._options.budget_usd)
        while True:
            async with self._purse.cap_for(key) as cap:
                earlier = solution = await self._advance(key, problem, earlier, cap)
                more = await self._count(key, solution)
            if not (is_unfinished(solution) and _CAP_REACHED.search(solution.error or "")):
                return solution
            if not more:  # it was its last share, or else the service has a lower cap of its own
                return self._out_of_money(solution) if self._purse.is_spent else solution

    async def _advance(self, key: str, problem: str, earlier: Solution | None, cap: float | None) -> Solution:
        sent, limits = (
            self._journal.latest(key, "sent"),
            {"timeout": self._options.timeout, "budget_usd": cap},
        )
        ticket = sent["ticket"] if sent else secrets.token_hex(16)

        def note(event: Progress) -> None:
            self._journal.note(key, "run_id", event.run_id)
            self._show(event)

        async def send(limits: dict[str, Any]) -> Solution:
            self._journal.note(key, "sent", {"ticket": ticket, "limits": limits})
            work: ToSolve | ToResume
            if earlier:
                work = ToResume(earlier.run_id, None, limits)
            else:
                work = ToSolve(problem, None, None, self._options.model_copy(update=limits), ticket)
            solution: Solution = await self._patiently(lambda: self._runs.run(work, note))
            return solution

        if earlier and cap is None and sent and sent["limits"]["budget_usd"] is not None:
            limits["budget_usd"] = _NO_CAP
        try:
            return await send(limits)
        except RunConflict:
            if earlier or not sent:
                raise
            # The service took this ticket just before a kill. Only the same request learns which run it is.
            return await send(sent["limits"])

    async def _patiently(self, ask: Callable[[], Awaitable[Solution]]) -> Solution:
        """Wait for as long as a busy service asks, or until another problem ends and leaves a place."""
        while True:
            try:
                solution = await ask()
            except TooBusy as refusal:
                if time.monotonic() - self._last_ended > _PATIENCE:
                    raise
                with suppress(TimeoutError):
                    async with asyncio.timeout(refusal.retry_after), self._ended:
                        await self._ended.wait()
            else:
                self._last_ended = time.monotonic()
                async with self._ended:
                    self._ended.notify()
                return solution

    async def _count(self, key: str, solution: Solution) -> float:
        if not self._purse:
            return 0.0
        if (usd := solution.usage.cost_usd) is None:  # a call that was cut short counts at its worst
            report: Any = await self._patiently(lambda: self._runs.show(solution.run_id))
            usd = sum(call.counted_usd for call in report.calls)
        return self._purse.count(key, usd)

    def _out_of_money(self, solution: Solution) -> Solution:
        assert self._purse is not None
        reached = f"The batch's budget of ${self._purse.budget:g} was reached."
        doubts = [_CAP_REACHED.sub(reached, each) for each in solution.doubts]
        return solution.model_copy(
            update={"error": _CAP_REACHED.sub(reached, solution.error or ""), "doubts": doubts}
        )
