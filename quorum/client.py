"""`Quorum`: owns the models, the sandbox and the store, and runs the graphs."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, aclosing
from types import TracebackType
from typing import Any, Self

from langchain_core.language_models import BaseChatModel
from langgraph.graph.state import CompiledStateGraph

from quorum.errors import ConfigurationError
from quorum.graphs.solve import build
from quorum.nodes.solve.intake import clean_problem
from quorum.schemas.options import Tier
from quorum.schemas.progress import Progress
from quorum.schemas.solution import Solution
from quorum.settings import Settings, load_credentials, load_settings
from quorum.tools.resources import Resources, Supplied
from quorum.tools.storage import open_storage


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
        self._opened: tuple[Resources, CompiledStateGraph[Any, Any, Any, Any]] | None = None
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
        resources, graph = await self._open()
        run_id = secrets.token_hex(6)
        events: Any = graph.astream(
            {"problem": problem},
            {"configurable": {"thread_id": run_id}},
            context=Supplied(resources, options, run_id),
            stream_mode=["custom", "updates"],
            subgraphs=True,
        )
        try:
            async with aclosing(events):
                async for _, mode, event in events:
                    if mode == "custom":
                        yield event
                    elif "finish" in event:
                        solution = event["finish"]["solution"]
        finally:
            resources.release(run_id)
        yield solution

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

    async def _open(self) -> tuple[Resources, CompiledStateGraph[Any, Any, Any, Any]]:
        if self._loop not in (None, asyncio.get_running_loop()):
            raise ConfigurationError(
                "This Quorum is open on another event loop. Use it in `async with`, or make one a loop."
            )
        async with self._opening:
            if self._opened is None:
                storage = await self._cleanup.enter_async_context(open_storage(self._settings.home))
                resources = Resources(self._settings, self._credentials, self._chats)
                self._cleanup.push_async_callback(resources.aclose)
                self._opened = resources, build(storage.checkpointer, storage.store)
                self._loop = asyncio.get_running_loop()
            return self._opened
