"""The one resolver through which nodes get models, the sandbox and storage."""

import asyncio
import contextvars
import os
import secrets
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.store.base import BaseStore

from quorum.errors import QuorumError
from quorum.schemas.grade import GradeOptions
from quorum.schemas.options import RunOptions
from quorum.schemas.record import Record
from quorum.schemas.runs import ModelChoice
from quorum.settings import Credentials, Settings, load_credentials, load_settings
from quorum.tools.models.gateway import Gateway
from quorum.tools.models.ledger import Ledger
from quorum.tools.sandbox import make_sandbox

_OPEN_LEDGERS = 2048
_MOST_PAGES_DECODED = 4


class Resources:
    """The live objects that runs on one event loop share."""

    def __init__(
        self, settings: Settings, credentials: Credentials, chats: Mapping[str, BaseChatModel] | None = None
    ) -> None:
        self.settings = settings
        self.credentials = credentials
        self.gateway = Gateway(settings, credentials, chats or {})
        self.sandbox = make_sandbox(settings, credentials)
        self.page_slots = asyncio.Semaphore(settings.max_concurrent_calls)
        self.processor_slots = asyncio.Semaphore(min(os.cpu_count() or 1, _MOST_PAGES_DECODED))
        self._ledgers: OrderedDict[str, Ledger] = OrderedDict()
        self._background: dict[str, asyncio.Task[None]] = {}

    async def ledger(self, run_id: str, store: BaseStore | None) -> Ledger:
        if run_id not in self._ledgers:
            ledger = Ledger(run_id, store)
            await ledger.load()
            self._ledgers.setdefault(run_id, ledger)
            if len(self._ledgers) > _OPEN_LEDGERS:  # runs that a host graph abandoned
                self._ledgers.popitem(last=False)
        self._ledgers.move_to_end(run_id)
        return self._ledgers[run_id]

    def release(self, run_id: str) -> None:
        self._ledgers.pop(run_id, None)

    def in_background(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Start it outside any run's context, unless the work of that name is still going on."""
        self._background = {each: task for each, task in self._background.items() if not task.done()}
        if name not in self._background:
            self._background[name] = asyncio.create_task(work(), context=contextvars.Context())

    def warm_sandbox(self) -> None:
        """Start the sandbox while the first model call is in flight."""

        async def start() -> None:
            with suppress(QuorumError):  # the first program meets the same error, and reports it
                await self.sandbox.start()

        self.in_background("sandbox", start)

    async def rest_sandbox(self) -> None:
        """Stop the sandbox, unless a run is under way. Its next use starts it again."""
        if self._ledgers:
            return
        await self._stop("sandbox")
        if not self._ledgers:  # no run began meanwhile
            await self.sandbox.aclose()

    async def aclose(self) -> None:
        self._ledgers.clear()
        try:
            await self._stop(*self._background)
            await self.rest_sandbox()
        finally:
            await self.gateway.aclose()

    async def _stop(self, *names: str) -> None:
        for name in names:
            if task := self._background.get(name):
                task.cancel()
                await asyncio.wait([task])


@dataclass(frozen=True)
class Supplied:
    """The context that the client gives a graph."""

    resources: Resources
    options: Record
    """An instance of the graph's context schema."""
    run_id: str
    models: Mapping[str, ModelChoice] = field(default_factory=dict)
    """Those that the run began with."""
    for_pupils: bool = False
    """A pupil may have written the problem."""


_defaults: dict[asyncio.AbstractEventLoop, tuple[Resources, asyncio.Task[None]]] = {}


async def resolve(context: object) -> Resources:
    """What the client supplied, or else this event loop's own set, made from the environment.

    The context is missing under a server, and is the host's own when the graph is a subgraph.
    """
    if isinstance(context, Supplied):
        return context.resources
    loop = asyncio.get_running_loop()
    if loop not in _defaults:
        loaded = await asyncio.to_thread(lambda: (load_settings(), load_credentials()))
        if loop not in _defaults:
            resources = Resources(*loaded)
            keeper = loop.create_task(_close_with_loop(resources), context=contextvars.Context())
            _defaults[loop] = resources, keeper
            with suppress(QuorumError):  # choosing may ask Ollama, and a server forbids that on its loop
                await asyncio.to_thread(lambda: resources.gateway.models)
    return _defaults[loop][0]


def new_run_id(context: object = None) -> str:
    return context.run_id if isinstance(context, Supplied) else secrets.token_hex(6)


def run_options(context: object, settings: Settings) -> RunOptions:
    if isinstance(context, Supplied) and isinstance(context.options, RunOptions):
        return context.options
    given = context.model_dump(exclude_unset=True) if isinstance(context, RunOptions | GradeOptions) else {}
    return settings.run_options(given)


async def _close_with_loop(resources: Resources) -> None:
    """Nobody owns the default set, but `asyncio.run` cancels this task as it ends."""
    loop = asyncio.get_running_loop()
    try:
        await loop.create_future()
    except asyncio.CancelledError:
        del _defaults[loop]
        await resources.aclose()
        raise
