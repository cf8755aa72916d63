"""`Quorum`: owns the models, the sandbox and the store, and runs the graphs."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Collection
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langgraph.graph.state import CompiledStateGraph

from quorum.errors import ConfigurationError
from quorum.graphs import check, solve
from quorum.judging import as_text, read_options
from quorum.nodes.solve.intake import clean_problem
from quorum.schemas.check import CheckOptions, CheckResult
from quorum.schemas.options import RunOptions, Tier
from quorum.schemas.progress import Progress
from quorum.schemas.solution import Solution
from quorum.settings import Settings, load_credentials, load_settings
from quorum.tools.resources import Resources, Supplied, new_run_id
from quorum.tools.storage import open_storage

Graph = CompiledStateGraph[Any, Any, Any, Any]


@dataclass(frozen=True)
class _Open:
    resources: Resources
    solve: Graph
    check: Graph


class Quorum:
    """Make one for a service. It is safe for concurrent calls on one event loop.

    Keyword arguments are the settings of `docs/settings.md`, and win over the environment. `model` and each
    role's `*_model` also take any LangChain chat model.
    """

    def __init__(self, **settings: Any) -> None:
        self._chats = {
            name: value
            for name, value in settings.items()
            if isinstance(value, BaseChatModel) and name in Settings.model_fields and name.endswith("model")
        }
        self._settings = load_settings(**{name: settings[name] for name in settings.keys() - self._chats})
        self._credentials = load_credentials()
        self._cleanup = AsyncExitStack()
        self._opening = asyncio.Lock()
        self._opened: _Open | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def solve(
        self,
        problem: str,
        *,
        tier: Tier | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Solution:
        """Solve a problem. One that cannot be solved gives the status `failed`, not an exception.

        Raises `InputError` for an empty or oversized problem, and `ConfigurationError` for a setting, key,
        model or sandbox that cannot be used.
        """
        async with aclosing(
            self.stream(problem, tier=tier, timeout=timeout, budget_usd=budget_usd)
        ) as events:
            async for event in events:
                if isinstance(event, Solution):
                    solution = event
                elif on_progress:
                    on_progress(event)
        return solution

    async def stream(
        self,
        problem: str,
        *,
        tier: Tier | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
    ) -> AsyncGenerator[Progress | Solution]:
        """As `solve`, but yield each `Progress` as it happens, and the `Solution` last."""
        problem = clean_problem(problem)
        options = self._settings.run_options({"tier": tier, "timeout": timeout, "budget_usd": budget_usd})
        opened = await self._open()
        async with aclosing(self._run(opened.solve, {"problem": problem}, options)) as events:
            async for event in events:
                yield event if isinstance(event, Progress) else event["solution"]

    async def check(
        self,
        statement: str,
        *,
        tolerance: float | None = None,
        figures: int | None = None,
        places: int | None = None,
        locale: str = "en",
        variables: Collection[str] = (),
        on_progress: Callable[[Progress], object] | None = None,
    ) -> CheckResult:
        """As `quorum.check`, but a model translates what the core cannot read. The core still decides."""
        given: dict[str, Any] = {"tolerance": tolerance, "figures": figures, "places": places}
        given |= {"locale": locale, "variables": variables}
        options = CheckOptions(**given | {"variables": list(read_options(**given).variables)})
        opened = await self._open()
        async with aclosing(self._run(opened.check, {"statement": as_text(statement)}, options)) as events:
            async for event in events:
                if not isinstance(event, Progress):
                    result: CheckResult = event["result"]
                elif on_progress:
                    on_progress(event)
        return result

    async def aclose(self) -> None:
        """Stop the sandbox and the embedded model, and close the store."""
        self._opened = self._loop = None
        self._opening = asyncio.Lock()
        await self._cleanup.aclose()

    async def __aenter__(self) -> Self:
        await self._open()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await self.aclose()

    def _same_as(self, other: "Quorum") -> bool:
        def identity(client: Quorum) -> object:
            chats = {name: id(chat) for name, chat in client._chats.items()}
            return client._settings, client._credentials, chats

        return identity(self) == identity(other)

    async def _run(
        self, graph: Graph, given: dict[str, str], options: RunOptions | CheckOptions
    ) -> AsyncGenerator[Progress | dict[str, Any]]:
        """A run's progress, and then its final state."""
        resources, run_id = (await self._open()).resources, new_run_id()
        events: Any = graph.astream(
            given,
            {"configurable": {"thread_id": run_id}},
            context=Supplied(resources, options, run_id),
            stream_mode=["custom", "values"],
            subgraphs=True,
        )
        try:
            async with aclosing(events):
                async for subgraph, mode, event in events:
                    if mode == "custom":
                        yield event
                    elif not subgraph:
                        state = event
        finally:
            resources.release(run_id)
        yield state

    async def _open(self) -> _Open:
        if self._loop not in (None, asyncio.get_running_loop()):
            raise ConfigurationError(
                "This Quorum is open on another event loop. Use it in `async with`, or make one a loop."
            )
        async with self._opening:
            if self._opened is None:
                storage = await self._cleanup.enter_async_context(open_storage(self._settings.home))
                resources = Resources(self._settings, self._credentials, self._chats)
                self._cleanup.push_async_callback(resources.aclose)
                # A check is over in a minute at most and has nothing to resume, so it is not stored.
                self._opened = _Open(
                    resources, solve.build(storage.checkpointer, storage.store), check.build()
                )
                self._loop = asyncio.get_running_loop()
            return self._opened
