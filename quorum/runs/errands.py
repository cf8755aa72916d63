"""Work that outlives its request: a reply, or the preparing of a lesson.

It is stored with its progress while it goes on, so any process can report on it, and one that a stopped
service left is found and begun again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar

from quorum.errors import RunConflict
from quorum.runs.catalogue import Catalogue
from quorum.schemas.classes import Errand
from quorum.schemas.progress import OnProgress, Progress

Kind = Literal["reply", "lesson"]
_Result = TypeVar("_Result")
_TICK = 0.25


class Errands:
    """Each is for a conversation or an assignment, under whose id it is stored."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._store = catalogue, catalogue.storage.store
        self._tasks: dict[tuple[str, str], asyncio.Future[Any]] = {}

    async def find(self, for_id: str, kind: Kind) -> Errand | None:
        item = await self._store.aget(_at(for_id), kind)
        return Errand(**item.value) if item else None

    async def put(self, for_id: str, kind: Kind, errand: Errand) -> None:
        await self._store.aput(_at(for_id), kind, errand.model_dump(), index=False)

    async def drop(self, for_id: str, kind: Kind) -> None:
        await self._store.adelete(_at(for_id), kind)

    async def attend(
        self,
        for_id: str,
        kind: Kind,
        errand: Errand,
        work: Callable[[OnProgress], Awaitable[_Result]],
        on_progress: OnProgress = None,
    ) -> _Result:
        """Store the errand and do its work, keeping its progress up to date."""
        latest = errand.progress

        def note(event: Progress) -> None:
            nonlocal latest
            latest = event.message + ("" if event.fraction is None else f" ({event.fraction:.0%})")
            if on_progress:
                on_progress(event)

        await self.put(for_id, kind, errand)
        running = asyncio.ensure_future(work(note))
        try:
            while not (await asyncio.wait([running], timeout=_TICK))[0]:
                if latest != errand.progress:
                    await self.put(for_id, kind, errand := errand.model_copy(update={"progress": latest}))
        finally:
            running.cancel()
            await asyncio.wait([running])
        return running.result()

    def start(self, for_id: str, name: str, work: Callable[[], Awaitable[_Result]]) -> Awaitable[_Result]:
        """In the background, unless this process is at it already. It goes on if the caller stops waiting."""
        key = (for_id, name)
        if key not in self._tasks:
            self._tasks[key] = asyncio.ensure_future(work())
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        waiting = asyncio.shield(self._tasks[key])
        # A failure is stored with its errand, so nobody need wait to hear of it.
        waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
        return waiting

    def start_lesson(self, for_id: str, work: Callable[[], Awaitable[None]]) -> Awaitable[None]:
        """Unless any process is at it. It has a lock of its own, so that no message waits behind it."""

        async def alone() -> None:
            with suppress(RunConflict):
                async with self._catalogue.claim(f"{for_id}-lesson"):
                    await work()

        return self.start(for_id, "lesson", alone)

    async def stop_lesson(self, for_id: str) -> None:
        if task := self._tasks.get((for_id, "lesson")):
            await _stop(task)

    async def aclose(self) -> None:
        await _stop(*self._tasks.values())


async def _stop(*tasks: asyncio.Future[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _at(for_id: str) -> tuple[str, ...]:
    return ("quorum", for_id, "errands")
