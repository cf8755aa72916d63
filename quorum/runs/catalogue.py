"""The list of stored runs, and who is working on each."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from quorum.errors import RunConflict, UnknownRun
from quorum.schemas.runs import RunRecord
from quorum.tools.models.ledger import Ledger
from quorum.tools.storage import Storage
from quorum.tools.uploads import forget_readings

_RECORDS = ("quorum", "runs")
_MOST_RUNS = 10_000_000
_CLAIM_TRIES, _CLAIM_PAUSE = 5, 0.02
"""A listing takes a run's lock for a moment, to see whether anyone has it."""


class Catalogue:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    async def get(self, run_id: str) -> RunRecord:
        wanted = str(run_id).strip().lower()
        item = await self.storage.store.aget(_RECORDS, wanted) if re.fullmatch("[0-9a-f]+", wanted) else None
        if item is None:
            raise UnknownRun(f"There is no run {str(run_id)[:40]!r}. `quorum runs list` shows those stored.")
        return RunRecord(**item.value)

    async def put(self, record: RunRecord) -> None:
        await self.storage.store.aput(_RECORDS, record.run_id, record.model_dump(mode="json"), index=False)

    async def all(self) -> list[RunRecord]:
        """Newest first."""
        items = await self.storage.store.asearch(_RECORDS, limit=_MOST_RUNS)
        return sorted((RunRecord(**item.value) for item in items), key=lambda run: run.created, reverse=True)

    async def ledger(self, run_id: str) -> Ledger:
        """As it is stored now."""
        ledger = Ledger(run_id, self.storage.store)
        await ledger.load()
        return ledger

    async def erase(self, run_id: str) -> None:
        """The record goes last, so that a deletion that is cut short can be repeated."""
        await self.storage.checkpointer.adelete_thread(run_id)
        await Ledger(run_id, self.storage.store).erase()
        await forget_readings(self.storage.store, run_id)
        await self.storage.store.adelete(_RECORDS, run_id)

    @asynccontextmanager
    async def claim(self, run_id: str) -> AsyncIterator[None]:
        """LangGraph lets two processes run one thread, so whoever changes a run holds its lock."""
        for _ in range(_CLAIM_TRIES):
            if await self.storage.locks.acquire(run_id):
                break
            await asyncio.sleep(_CLAIM_PAUSE)
        else:
            raise RunConflict(f"Run {run_id} is already running, in another process or task.")
        try:
            yield
        finally:
            await self.storage.locks.release(run_id)

    async def is_running(self, run_id: str) -> bool:
        if free := await self.storage.locks.acquire(run_id):
            await self.storage.locks.release(run_id)
        return not free
