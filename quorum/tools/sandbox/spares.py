"""Prepare single-use things ahead of need."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Spares(Generic[T]):
    """Keeps `count` things warming in the background, to hide the seconds that imports take."""

    def __init__(
        self,
        make: Callable[[], Coroutine[Any, Any, T]],
        discard: Callable[[T], Awaitable[object]],
        count: int,
    ) -> None:
        self._make = make
        self._discard = discard
        self._count = count
        self._waiting: deque[asyncio.Task[T]] = deque()

    async def fill(self) -> None:
        """Wait for the first spare, so that a failure to start shows now, and begin the others."""
        self._waiting.append(asyncio.create_task(self._make()))
        await self._waiting[0]
        self._waiting.extend(asyncio.create_task(self._make()) for _ in range(self._count - 1))

    async def take(self) -> T:
        """Give the oldest spare, which the caller must dispose of, and begin its replacement."""
        if len(self._waiting) <= self._count:
            self._waiting.append(asyncio.create_task(self._make()))
        spare = self._waiting.popleft()
        try:
            return await asyncio.shield(spare)
        except asyncio.CancelledError:
            self._waiting.appendleft(spare)
            raise

    async def aclose(self) -> None:
        waiting, self._waiting = self._waiting, deque()
        for task in waiting:
            task.cancel()
        for spare in await asyncio.gather(*waiting, return_exceptions=True):
            if not isinstance(spare, BaseException):
                await self._discard(spare)
