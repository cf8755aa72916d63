"""The life cycle that all sandboxes share: start once, queue, recover and close.

The work happens on a private event loop. A sandbox can therefore outlive one `asyncio.run` or serve
several loops at once, and a caller's stalled loop cannot hold up a program's time limit.
"""

import asyncio
import concurrent.futures
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from quorum.tools.sandbox.backend import Backend, BackendLost, Limits
from quorum.tools.sandbox.protocol import Execution, SandboxOptions, SandboxReport, SandboxUnavailable

T = TypeVar("T")
Opener = Callable[[SandboxOptions], Coroutine[Any, Any, Backend]]


class ManagedSandbox:
    """A `Sandbox` over whichever backend `opener` starts."""

    def __init__(self, options: SandboxOptions, opener: Opener) -> None:
        self._options = options
        self._opener = opener
        self._limits = Limits.of(options)
        self._lock = threading.Lock()
        self._session: _Session | None = None

    async def start(self) -> None:
        await self._use(lambda _: asyncio.sleep(0))

    async def run(self, code: str) -> Execution:
        return await self._use(lambda backend: backend.run(code, self._limits))

    async def report(self) -> SandboxReport:
        return await self._use(lambda backend: backend.report(self._limits))

    async def aclose(self) -> None:
        with self._lock:
            session, self._session = self._session, None
        if session is not None:
            await asyncio.shield(asyncio.wrap_future(session.close()))

    async def _use(self, action: Callable[[Backend], Awaitable[T]]) -> T:
        with self._lock:
            self._session = self._session or _Session(self._options, self._opener)
            future = self._session.submit(action)
        try:
            return await asyncio.wrap_future(future)
        except asyncio.CancelledError:
            caller = asyncio.current_task()
            if caller is not None and caller.cancelling():
                raise
            raise SandboxUnavailable("The sandbox was closed while it was in use.") from None


class _Session:
    """The thread, loop and backend that exist between first use and `aclose`."""

    def __init__(self, options: SandboxOptions, opener: Opener) -> None:
        self._options = options
        self._opener = opener
        self._opening: asyncio.Task[Backend] | None = None
        self._slots = asyncio.Semaphore(options.max_parallel)
        self._calls: set[asyncio.Task[Any]] = set()
        self._retiring: list[asyncio.Task[None]] = []
        self._closing = asyncio.Event()
        self._closed: concurrent.futures.Future[None] = concurrent.futures.Future()
        if sys.platform == "win32":
            self._loop = asyncio.ProactorEventLoop()  # The only kind there that can start processes.
        else:
            self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._serve, name="quorum-sandbox", daemon=True).start()

    def submit(self, action: Callable[[Backend], Awaitable[T]]) -> concurrent.futures.Future[T]:
        return asyncio.run_coroutine_threadsafe(self._call(action), self._loop)

    def close(self) -> concurrent.futures.Future[None]:
        self._loop.call_soon_threadsafe(self._closing.set)
        return self._closed

    def _serve(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._live())
        except Exception as error:
            self._closed.set_exception(error)
        else:
            self._closed.set_result(None)

    async def _live(self) -> None:
        await self._closing.wait()
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        if self._opening is not None:
            self._opening.cancel()
            await asyncio.wait([self._opening])
            if not _failed(self._opening):
                await self._opening.result().aclose()
        await asyncio.gather(*self._retiring)

    async def _call(self, action: Callable[[Backend], Awaitable[T]]) -> T:
        call = asyncio.current_task()
        assert call is not None
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        async with self._slots:
            try:
                return await self._attempt(action)
            except BackendLost:
                pass  # Programs have no outside effects, so running one again is safe.
            try:
                return await self._attempt(action)
            except BackendLost as error:
                raise SandboxUnavailable(f"The sandbox stopped twice in a row: {error}") from error

    async def _attempt(self, action: Callable[[Backend], Awaitable[T]]) -> T:
        if self._opening is None or _failed(self._opening):
            self._opening = asyncio.create_task(self._opener(self._options))
            self._opening.add_done_callback(_failed)  # Marks the error as seen if every caller has left.
        opening = self._opening
        backend = await asyncio.shield(opening)
        try:
            return await action(backend)
        except BackendLost:
            if self._opening is opening:
                self._opening = None
                self._retiring = [task for task in self._retiring if not task.done()]
                self._retiring.append(asyncio.create_task(backend.aclose()))
            raise


def _failed(task: asyncio.Task[Backend]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
