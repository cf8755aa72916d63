"""The list of stored runs, and who is working on each."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from quorum.errors import RunConflict, UnknownRun
from quorum.nodes.solve.saved_draft import save_draft, saved_draft
from quorum.schemas.plan import Plan
from quorum.schemas.runs import RunRecord
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.uploads import forget_readings
from quorum.tools.storage import Storage

TICKETS = ("quorum", "tickets")
"""The runs that a service has accepted, and not yet brought to a pause or an end."""
SPARES = ("quorum", "conversations")
"""A copy of each conversation whose checkpoints are being trimmed."""
CONVERSATION_PREFIX = "tutor-"
_RUN_ID = re.compile(f"(?:{CONVERSATION_PREFIX})?[0-9a-f]+")
_RECORDS, _CONVERSATION_RECORDS = ("quorum", "runs"), ("quorum", "tutored")
_MOST_RUNS = 10_000_000
_CLAIM_TRIES, _CLAIM_PAUSE = 5, 0.02
"""A listing takes a run's lock for a moment, to see whether anyone has it."""
_SECONDS_IN_A_QUEUE = 2.0
"""A ticket that is older may be one that a stopped service left."""


def no_such_run(run_id: str) -> UnknownRun:
    return UnknownRun(f"There is no run {str(run_id)[:40]!r}. It may have been deleted.")


def is_conversation(run_id: str) -> bool:
    return run_id.startswith(CONVERSATION_PREFIX)


def _namespace(run_id: str) -> tuple[str, ...]:
    return _CONVERSATION_RECORDS if is_conversation(run_id) else _RECORDS


class Catalogue:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def find(self, run_id: str) -> RunRecord | None:
        wanted = str(run_id).strip().lower()
        if not _RUN_ID.fullmatch(wanted):
            return None
        item = await self.storage.store.aget(_namespace(wanted), wanted)
        return RunRecord(**item.value) if item else None

    async def get(self, run_id: str) -> RunRecord:
        if record := await self.find(run_id):
            return record
        raise no_such_run(run_id)

    async def put(self, record: RunRecord, **changes: object) -> RunRecord:
        record, run_id = record.model_copy(update=changes), record.run_id
        await self.storage.store.aput(_namespace(run_id), run_id, record.model_dump(mode="json"), index=False)
        return record

    async def all(self, kind: str | None = None, owner: str | None = None) -> list[RunRecord]:
        """Newest first. With no `kind`, every kind but conversations."""
        namespace = _CONVERSATION_RECORDS if kind == "tutor" else _RECORDS
        narrowed = {"owner": owner} if owner else None  # the oldest records have no such field to match
        items = await self.storage.store.asearch(namespace, filter=narrowed, limit=_MOST_RUNS)
        records = (RunRecord(**item.value) for item in items)
        wanted = [each for each in records if kind in (None, each.kind) and owner in (None, each.owner)]
        return sorted(wanted, key=lambda record: record.created, reverse=True)

    async def ledger(self, run_id: str) -> Ledger:
        """As it is stored now."""
        ledger = Ledger(run_id, self.storage.store)
        await ledger.load()
        return ledger

    async def draft(self, run_id: str, review: int) -> Plan | None:
        """The edit that was saved for this review of a paused run."""
        return await saved_draft(self.storage.store, run_id, review)

    async def keep_draft(self, run_id: str, review: int, plan: Plan | None) -> None:
        """With no plan, the saved one is forgotten."""
        await save_draft(self.storage.store, run_id, review, plan)

    async def erase(self, run_id: str) -> None:
        """The record goes last, so that a deletion that is cut short can be repeated."""
        await self.unqueue(run_id)
        await self.storage.store.adelete(SPARES, run_id)
        await self.storage.checkpointer.adelete_thread(run_id)
        await Ledger(run_id, self.storage.store).erase()
        await forget_readings(self.storage.store, run_id)
        await self.storage.store.adelete(_namespace(run_id), run_id)

    @asynccontextmanager
    async def claim(
        self, run_id: str, *, patience: float = 0.0, unless: Callable[[], Awaitable[object]] | None = None
    ) -> AsyncIterator[bool]:
        """LangGraph lets two processes run one thread, so whoever changes a run holds its lock.

        It waits `patience` seconds for that, and yields False if `unless` comes true meanwhile.
        """
        deadline, tries = time.monotonic() + patience, 0
        while not await self.storage.locks.acquire(run_id):
            if unless and await unless():
                yield False
                return
            if (tries := tries + 1) >= _CLAIM_TRIES and time.monotonic() > deadline:
                raise RunConflict(f"Run {run_id} is already running, in another process or task.")
            await asyncio.sleep(_CLAIM_PAUSE)
        try:
            yield True
        finally:
            await asyncio.shield(self.storage.locks.release(run_id))

    @asynccontextmanager
    async def claim_questions(self, run_id: str, patience: float = 0.0) -> AsyncIterator[None]:
        """Questions about a run take turns. They have a lock of their own, as the run is not under way."""
        async with AsyncExitStack() as held:
            try:
                await held.enter_async_context(self.claim(f"{run_id}-questions", patience=patience))
            except RunConflict:
                raise RunConflict("A question about this solution is still being answered.") from None
            yield

    @asynccontextmanager
    async def turn(self, run_id: str, patience: float) -> AsyncIterator[None]:
        """Wait in order behind this process's other callers, and for a service to take up its ticket."""
        async with self._turns.setdefault(run_id, asyncio.Lock()) if patience else nullcontext():
            await self.idle(run_id, min(patience, _SECONDS_IN_A_QUEUE))
            yield

    async def idle(self, run_id: str, patience: float) -> None:
        """Wait until nobody is working on it, or for `patience` seconds."""
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and await self.is_running(run_id):  # noqa: ASYNC110  (any process)
            await asyncio.sleep(_CLAIM_PAUSE)

    async def unqueue(self, run_id: str) -> None:
        await self.storage.store.adelete(TICKETS, run_id)

    async def is_queued(self, run_id: str) -> bool:
        return bool(await self.storage.store.aget(TICKETS, run_id))

    async def is_running(self, run_id: str) -> bool:
        # A caller who hangs up between taking the lock and releasing it must not leave the run claimed.
        return await self.is_queued(run_id) or await asyncio.shield(self._is_claimed(run_id))

    async def _is_claimed(self, run_id: str) -> bool:
        if free := await self.storage.locks.acquire(run_id):
            await self.storage.locks.release(run_id)
        return not free
