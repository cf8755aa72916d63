"""`quorum.solve`, and what goes on from it: the client for code that is not async.

The work runs on an event loop in a background thread, so a call also works where a loop is already running,
as in a notebook. The client stays open between calls, which keeps the sandbox and the embedded model warm.
"""

import asyncio
import atexit
import os
import threading
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from quorum.client import Quorum
from quorum.schemas.decision import Decision
from quorum.schemas.followup import Exchange
from quorum.schemas.options import Tier
from quorum.schemas.progress import OnProgress
from quorum.schemas.solution import Solution
from quorum.tools.files.text import Source

if TYPE_CHECKING:
    from quorum.batches.tables import Problems
    from quorum.schemas.batch import RowSolution

_Result = TypeVar("_Result")


class _Background:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._current: Quorum | None = None
        self._busy: Counter[Quorum] = Counter()
        threading.Thread(target=self.loop.run_forever, name="quorum", daemon=True).start()
        atexit.register(self._close, os.getpid())

    async def call(self, fresh: Quorum, work: Callable[[Quorum], Awaitable[_Result]]) -> _Result:
        """Use the open client if it has the settings of `fresh`, and otherwise replace it."""
        previous = self._current
        client = self._current = previous if previous and previous._identity == fresh._identity else fresh
        self._busy[client] += 1
        try:
            await self._retire(previous)
            return await work(client)
        finally:
            self._busy[client] -= 1
            await self._retire(client)

    async def _retire(self, client: Quorum | None) -> None:
        if client and client is not self._current and not self._busy[client]:
            del self._busy[client]
            await client.aclose()

    def _close(self, owner: int) -> None:
        if self._current and os.getpid() == owner:
            asyncio.run_coroutine_threadsafe(self._current.aclose(), self.loop).result(timeout=10)


_starting = threading.Lock()
_backgrounds: dict[int, _Background] = {}
"""By process id, because a forked child inherits no thread."""


def solve(
    problem: str = "",
    *,
    image: Source | None = None,
    page: int | None = None,
    tier: Tier | None = None,
    approve: bool | None = None,
    timeout: float | None = None,
    budget_usd: float | None = None,
    on_progress: OnProgress = None,
    **settings: Any,
) -> Solution:
    """Solve a problem and wait for the result. See `Quorum` and `Quorum.solve` for the arguments."""
    options: dict[str, Any] = {"tier": tier, "approve": approve, "timeout": timeout, "budget_usd": budget_usd}
    return _wait(
        lambda q: q.solve(problem, image=image, page=page, on_progress=on_progress, **options), settings
    )


def solve_many(
    problems: "Problems",
    *,
    tier: Tier | None = None,
    timeout: float | None = None,
    budget_usd: float | None = None,
    concurrency: int | None = None,
    name: str = "",
    fresh: bool = False,
    on_progress: OnProgress = None,
    **settings: Any,
) -> list["RowSolution"]:
    """Solve a list of problems or the rows of a file, and wait for them all. See `Quorum.solve_many`."""
    options: dict[str, Any] = {"tier": tier, "timeout": timeout, "budget_usd": budget_usd}
    options |= {"concurrency": concurrency, "name": name, "fresh": fresh, "on_progress": on_progress}
    return _wait(lambda q: q.solve_many(problems, **options), settings)


def resume(
    run_id: str,
    decision: Decision | dict[str, Any] | str | None = None,
    *,
    timeout: float | None = None,
    budget_usd: float | None = None,
    on_progress: OnProgress = None,
    **settings: Any,
) -> Any:
    """Decide on a paused run, correct its reading, or continue it. See `Quorum.resume`."""
    options: dict[str, Any] = {"timeout": timeout, "budget_usd": budget_usd, "on_progress": on_progress}
    if isinstance(settings.get("model"), str):  # a run keeps its models unless `resume` itself names another
        options["model"] = settings["model"]
    return _wait(lambda q: q.resume(run_id, decision, **options), settings)


def ask(
    run_id: str,
    question: str,
    *,
    timeout: float | None = None,
    budget_usd: float | None = None,
    **settings: Any,
) -> Exchange:
    """Answer a question from a solution's working. See `Quorum.ask`."""
    return _wait(lambda q: q.ask(run_id, question, timeout=timeout, budget_usd=budget_usd), settings)


def rework(run_id: str, givens: Mapping[str, str | float], **settings: Any) -> Solution:
    """Work a solution's plan out again with other givens. See `Quorum.rework`."""
    return _wait(lambda q: q.rework(run_id, givens), settings)


def check_mine(run_id: str, text: str | float, **settings: Any) -> Exchange:
    """Say where one's own answer or working parts from a solution. See `Quorum.check_mine`."""
    return _wait(lambda q: q.check_mine(run_id, text), settings)


def start(work: Callable[[Quorum], Awaitable[_Result]], settings: dict[str, Any]) -> Future[_Result]:
    """Begin work on the open client that has these settings. Cancelling the future stops it."""
    fresh = Quorum(**settings)
    with _starting:
        if os.getpid() not in _backgrounds:
            _backgrounds[os.getpid()] = _Background()
    background = _backgrounds[os.getpid()]
    return asyncio.run_coroutine_threadsafe(background.call(fresh, work), background.loop)


def _wait(work: Callable[[Quorum], Awaitable[_Result]], settings: dict[str, Any]) -> _Result:
    future = start(work, settings)
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C, stop spending
