"""Runs that the service has promised to carry out.

Each has a ticket in the store from when it is accepted until it pauses or ends, so it outlives any process.
Its progress and a request to cancel it go through the store too, so any process can answer for any run.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from quorum.errors import QuorumError, RunConflict, TooBusy, UnknownRun
from quorum.runs.catalogue import TICKETS
from quorum.runs.runner import Runner
from quorum.schemas.decision import Decision
from quorum.schemas.runs import RunRecord
from quorum.settings import checked_options
from quorum.tools.models.allowance import Accounts, payer
from quorum.web.kept_events import Events, keep
from quorum.web.limits import lowered
from quorum.web.logs import OWN_FAULT, log, log_failure

_MOST_STARTS = 5
_TICK, _SLOWEST_TICK = 0.05, 0.4
_SECONDS_TO_STOP = 20.0
_SECONDS_TO_LET_GO = 2.0
"""How long to wait for a process that holds a run's claim outside the queue, and so cannot be asked."""

Queue = Callable[[str], Awaitable[None]]
"""Has some process call `Jobs.work` with this run's id. A run that is queued twice is carried out once."""


class Jobs:
    queue: Queue

    def __init__(self, runner: Runner, accounts: Accounts) -> None:
        self._runner, self._catalogue, self._store = runner, runner.catalogue, runner.storage.store
        self._accounts = accounts
        self._admitting, self._arriving = asyncio.Lock(), 0

    async def waiting(self) -> list[str]:
        """Oldest first."""
        tickets = await self._store.asearch(TICKETS, limit=1_000_000)
        return [each.key for each in sorted(tickets, key=lambda ticket: ticket.value["time"])]

    @asynccontextmanager
    async def admission(
        self, run_id: str, patience: float, *, unless: Callable[[], Awaitable[bool]]
    ) -> AsyncIterator[bool]:
        """Hold a place in the queue and the run's claim, while the caller readies the run and enrols it.

        It yields False if `unless` finds that an earlier try has done that. The run is queued either way.
        """
        if await unless():
            yield False
        else:
            async with (
                self._place(),
                self._catalogue.claim(run_id, patience=patience, unless=unless) as claimed,
            ):
                yield claimed and not await unless()
        await self.queue(run_id)

    async def enrol(self, record: RunRecord) -> None:
        """Hold its limits to the service's, and give it a ticket."""
        await self._store.adelete(_notes(record.run_id), "progress")
        options = checked_options(lowered(dict(record.options), record.kind, self._runner.resources))
        await self._catalogue.put(record, options=options)
        await self._store.aput(TICKETS, record.run_id, {"time": time.time()}, index=False)

    async def work(self, run_id: str) -> None:
        """Whoever gets the run's claim works on it. Another waits, in case that one is being stopped."""
        while await self._catalogue.is_queued(run_id):
            try:
                async with self._catalogue.claim(run_id):
                    if ticket := await self._store.aget(TICKETS, run_id):
                        await self._carry_out(await self._catalogue.get(run_id), ticket.value)
                        await self._catalogue.unqueue(run_id)
                return
            except UnknownRun:
                await self._catalogue.unqueue(run_id)
            except RunConflict:
                await asyncio.sleep(_SLOWEST_TICK)

    async def cancel(self, run_id: str) -> None:
        """Ask whichever process is working on it to stop, and cancel it once that has let go.

        The request names a ticket. A run that stops and is continued meanwhile has another, and goes on.
        """
        started, asked = time.monotonic(), set[float]()

        async def has_stopped() -> bool:
            note = await self._store.aget(_notes(run_id), "stopped")
            return note is not None and note.value["ticket"] in asked

        async def ask_to_stop() -> bool:
            ticket = await self._store.aget(TICKETS, run_id)
            if await has_stopped():
                return ticket is not None and ticket.value["time"] not in asked
            if ticket:
                asked.add(ticket.value["time"])
                await self._store.aput(
                    _notes(run_id), "cancel", {"ticket": ticket.value["time"]}, index=False
                )
                await asyncio.sleep(_TICK)
            elif time.monotonic() - started > _SECONDS_TO_LET_GO:
                raise RunConflict(f"Run {run_id} is running outside the service, and must be stopped there.")
            return False

        async with self._catalogue.claim(run_id, patience=_SECONDS_TO_STOP, unless=ask_to_stop) as claimed:
            if claimed and (
                not await has_stopped() or (await self._catalogue.get(run_id)).status == "cancelled"
            ):
                await self._runner.cancel(run_id)

    async def progress(self, run_id: str, seen: int) -> AsyncIterator[tuple[int, dict[str, Any]] | None]:
        """Each event after the first `seen`, with its number, until the run is idle. None is a quiet tick."""
        tick = _TICK
        while True:
            running = await self._catalogue.is_running(run_id)
            for number, event in await self._events(run_id):
                if number > seen:
                    yield (seen := number), event
            if not running:
                return
            yield None
            await asyncio.sleep(tick := min(tick * 1.3, _SLOWEST_TICK))

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        async with self._admitting:
            # Read first, or one that is enrolled meanwhile would be in neither count.
            arriving = self._arriving
            if len(await self.waiting()) + arriving >= self._runner.resources.settings.queue_size:
                raise TooBusy("The queue is full. Try again shortly.")
            self._arriving += 1
        try:
            yield
        finally:
            self._arriving -= 1

    async def _carry_out(self, record: RunRecord, ticket: dict[str, Any]) -> None:
        run_id, started, starts = record.run_id, time.monotonic(), ticket.get("starts", 0) + 1
        if record.status != "running":  # it had paused or ended, and only its ticket was left
            return
        if ticket.get("decision"):  # an earlier release kept it here
            record = await self._catalogue.put(
                record, decision=Decision(**ticket["decision"]), decided_at=ticket["at"]
            )
        await self._store.aput(TICKETS, run_id, ticket | {"starts": starts}, index=False)
        payer.set((self._accounts, record.owner))
        try:
            if starts > _MOST_STARTS:
                raise QuorumError("The service stopped too often while working on it.")
            await self._attend(record, ticket["time"])
        except QuorumError as error:
            await self._set(run_id, status="failed", resumable=True, error=str(error))
        except Exception as error:
            log_failure(error, run_id=run_id)
            await self._set(run_id, status="failed", resumable=True, error=OWN_FAULT)
        status, seconds = (await self._catalogue.get(run_id)).status, round(time.monotonic() - started, 3)
        log("run", run_id=run_id, kind=record.kind, user=record.owner, status=status, seconds=seconds)

    async def _attend(self, record: RunRecord, ticket: float) -> None:
        """Advance the run, publish its progress, and stop it if that is asked for."""
        run_id, events = record.run_id, await self._events(record.run_id)
        running = asyncio.create_task(self._runner.advance(record, partial(keep, events)))
        published = events[-1:]
        try:
            while not running.done():
                await asyncio.wait([running], timeout=_SLOWEST_TICK / 2)
                if events[-1:] != published:
                    published = events[-1:]
                    await self._store.aput(_notes(run_id), "progress", {"events": list(events)}, index=False)
                stop = None if running.done() else await self._store.aget(_notes(run_id), "cancel")
                if stop and stop.value.get("ticket") == ticket:
                    break
        finally:
            running.cancel()
            await asyncio.wait([running])
        if running.cancelled():
            await self._store.aput(_notes(run_id), "stopped", {"ticket": ticket}, index=False)
            await self._set(run_id, status="cancelled", resumable=False)
        else:
            running.result()

    async def _events(self, run_id: str) -> Events:
        item = await self._store.aget(_notes(run_id), "progress")
        return item.value["events"] if item else []

    async def _set(self, run_id: str, **changes: object) -> None:
        await self._catalogue.put(await self._catalogue.get(run_id), **changes)


def _notes(run_id: str) -> tuple[str, ...]:
    return ("quorum", run_id, "job")
