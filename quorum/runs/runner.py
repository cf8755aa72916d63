"""One life cycle for solving, checking, marking and tutoring.

`submit` makes a run and `decide` answers one that has stopped. Either leaves it ready for `advance`, which
carries it to its next pause or its end. The client advances at once, and the service queues. Whoever calls
these three or `cancel` holds the run's claim, which `run` and `resume` do for their caller.
"""

import pkgutil
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast, get_args

from langgraph.checkpoint.base import BaseCheckpointSaver

from quorum.errors import InputError, RunConflict, StorageError
from quorum.nodes.solve.critique import Critic
from quorum.runs import history
from quorum.runs.adapters import NOTHING_TO_DO, Adapter, Resumable
from quorum.runs.catalogue import Catalogue, is_conversation
from quorum.runs.errands import Errands
from quorum.runs.followups import FollowUps
from quorum.runs.report import report_on
from quorum.runs.submissions import Submission, ToResume
from quorum.schemas.api import RunList
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.runs import RunRecord, RunReport, RunSummary, StoredKind, Transcript
from quorum.schemas.solution import Solution
from quorum.settings import checked_options
from quorum.tools.models.choice import ROLES, lasting_name
from quorum.tools.resources import Resources
from quorum.tools.storage import Storage, enter_storage

if TYPE_CHECKING:
    from quorum.runs.adapters.tutor import Tutoring
    from quorum.runs.safeguarding import Safeguarding

_ADAPTERS = {"solve": "Solving", "check": "Checking", "grade": "Grading", "tutor": "Tutoring"}


class Runner:
    def __init__(self, resources: Resources, storage: Storage, critics: Sequence[Critic]) -> None:
        self.resources, self.storage, self.critics = resources, storage, critics
        self.catalogue = Catalogue(storage)
        self.followups = FollowUps(self)
        self.errands = Errands(self.catalogue)
        self._adapters: dict[str, Adapter] = {}

    async def submit(
        self, work: Submission, run_id: str, owner: str = "", on_progress: OnProgress = None
    ) -> RunRecord:
        """Take in the work and its files. Raises `InputError` if they cannot be used."""
        blank = RunRecord(run_id=run_id, kind=work.kind, problem="", created=datetime.now(UTC), owner=owner)
        return await self.adapter(work.kind).take_in(blank, work, on_progress)

    async def decide(self, asked: ToResume) -> RunRecord:
        """Store a decision, with any new limits and model. Raises if the run cannot take it.

        With no decision, one that was stored and never reached the graph still stands.
        """
        record = await self.catalogue.get(asked.run_id)
        adapter = self._resumable(record)
        now = await adapter.result(record, running=False)
        given = asked.decision and adapter.completed(asked.decision, now)
        starts_again = record.kind == "solve" and given and given.action == "correct"
        if now.status == "cancelled" and record.kind == "grade" and given and given.action == "undo":
            given = None  # it is the cancelling that is undone
        elif now.status == "cancelled" and not starts_again:
            raise RunConflict(f"Run {record.run_id} was cancelled.")
        await adapter.check_decision(given, now)
        snapshot = await adapter.snapshot(record.run_id)
        pending = adapter.pending(record, snapshot)
        decision = given or pending
        if pending and decision != pending and await self.catalogue.is_queued(record.run_id):
            raise RunConflict(
                f"Run {record.run_id} has a decision that a service accepted and has not carried out. "
                "Let it continue first."
            )
        changed = {name: value for name, value in asked.limits.items() if value is not None}
        options = checked_options(dict(record.options) | changed)
        models = record.models
        if asked.model:
            chosen = self.resources.gateway.named(lasting_name(asked.model))
            models = dict.fromkeys(ROLES, adapter.choice_of(chosen))
        await self.catalogue.unqueue(record.run_id)  # a service that was stopped may have left it queued
        return await self.catalogue.put(
            record,
            status="running",
            resumable=False,
            error=None,
            options=options,
            models=models,
            decision=decision,
            decided_at=history.checkpoint_id(snapshot),
        )

    async def advance(self, record: RunRecord, on_progress: OnProgress = None) -> Any:
        """Run the graph until it pauses or ends, and give the result."""
        adapter = self.adapter(record.kind)
        state: dict[str, Any] = {}
        given = await adapter.next_input(record, on_progress)
        if given is NOTHING_TO_DO:
            return await adapter.conclude(record, state)
        context, resumable = adapter.context(record), isinstance(adapter, Resumable)
        ledger = await self.resources.ledger(context.run_id, self.storage.store if resumable else None)
        events: Any = adapter.graph.astream(
            given,
            history.thread(record.run_id),
            context=context,
            stream_mode=["custom", "values"],
            **adapter.streaming_for(record),
        )
        try:
            if resumable and on_progress:  # so that the caller knows which run to resume
                on_progress(Progress(run_id=record.run_id, stage="intake", message="Starting"))
            async with aclosing(events):
                async for *_, mode, event in events:
                    if mode == "values":
                        state = event
                    elif on_progress and isinstance(event, Progress):
                        on_progress(event)
        finally:
            self.resources.release(context.run_id)
            await ledger.flush()
        return await adapter.conclude(record, state)

    async def cancel(self, run_id: str) -> Solution | Gradebook:
        """End a run that is paused or stopped. One that is cancelled already stays so."""
        record = await self.catalogue.get(run_id)
        adapter = self._resumable(record)
        now = await adapter.result(record, running=False)
        if not now.resumable and now.status != "cancelled":
            raise RunConflict(f"Run {run_id} has finished ({now.status}).")
        await self.catalogue.put(record, status="cancelled")
        await self.catalogue.unqueue(run_id)
        cancelled: Solution | Gradebook = await adapter.conclude(record, {})
        return cancelled

    async def result(self, record: RunRecord) -> Solution | Gradebook | Transcript:
        """What a stored run amounts to now."""
        is_busy = self.catalogue.is_running if record.status == "running" else self.catalogue.is_queued
        running = await is_busy(record.run_id)
        if not running and record.status == "running":  # it may have ended since its record was read
            record = await self.catalogue.get(record.run_id)
        return await self.adapter(record.kind).result(record, running=running)  # type: ignore[no-any-return]

    async def run(self, work: Submission, on_progress: OnProgress = None, owner: str = "") -> Any:
        """Claim, submit and advance."""
        adapter = self.adapter(work.kind)
        try:
            async with AsyncExitStack() as held:
                try:
                    run_id = adapter.run_id(work, owner)
                    await held.enter_async_context(adapter.claim(run_id))
                    record = await self.submit(work, run_id, owner, on_progress)
                except InputError as refusal:
                    return await adapter.refuse(work, refusal, on_progress)
                return await self.advance(record, on_progress)
        except StorageError as fault:
            return await adapter.refuse(work, fault, on_progress)

    async def resume(self, asked: ToResume, on_progress: OnProgress = None) -> Any:
        """Claim, decide and advance."""
        record = await self.catalogue.get(asked.run_id)
        patience = self.patience(record, asked.decision)
        async with (
            self.catalogue.turn(record.run_id, patience),
            self.catalogue.claim(record.run_id, patience=patience),
        ):
            if ends_the_run(asked.decision, record) and record.status != "cancelled":
                return await self.cancel(record.run_id)
            return await self.advance(await self.decide(asked), on_progress)

    def patience(self, record: RunRecord, decision: Decision | None) -> float:
        """How long a decision may wait for its turn. Any other call on a busy run is refused at once."""
        return self.adapter(record.kind).patience if decision and not ends_the_run(decision, record) else 0.0

    async def report(self, record: RunRecord) -> RunReport | Gradebook | Transcript:
        """The result, and for a solve all that is known of how it was reached."""
        result = await self.result(record)
        if not isinstance(result, Solution):
            return result
        snapshots = await history.checkpoints(self.adapter(record.kind).graph, record.run_id)
        ledger, exchanges = (
            await self.catalogue.ledger(record.run_id),
            self.followups.exchanges(result),
        )
        return await report_on(result, record, snapshots, ledger, await exchanges)

    async def summaries(
        self,
        kind: StoredKind | None,
        limit: int | None,
        owner: str | None = None,
        *,
        search: str = "",
        offset: int = 0,
    ) -> RunList:
        """Newest first, and everyone's if no owner is named. Conversations must be asked for by `kind`."""
        if kind not in (None, *get_args(StoredKind)):
            raise InputError(f"There is no kind {kind!r}. Choose from {', '.join(get_args(StoredKind))}.")
        if limit is not None and limit < 1:
            raise InputError("The limit must be 1 or more.")
        if offset < 0:
            raise InputError("The offset must be 0 or more.")
        if kind == "tutor" and owner is None:
            await self.tutoring.enter_unlisted()
        summaries, found = [], [each for each in await self.catalogue.all(kind, owner) if _fits(each, search)]
        for record in found[offset:][:limit]:
            if record.status == "running":  # or else its process died
                now = await self.result(record)
                record = record.model_copy(update=self.adapter(record.kind).summary(now))
            summaries.append(RunSummary(**dict(record)))
        return RunList(runs=summaries, total=len(found))

    async def delete(self, run_id: str) -> None:
        """Raises `RunConflict` if it is under way. A conversation waits for its turn, and its flags stay."""
        await self.errands.stop_lesson(run_id)
        claim = self.tutoring.claim if is_conversation(run_id) else self.catalogue.claim
        async with claim(run_id), self.catalogue.claim_questions(run_id):
            await self.catalogue.erase(run_id)
        await self.storage.compact()

    def adapter(self, kind: str) -> Adapter:
        """Each is loaded on first use with its graph, so that a command does not wait for all four."""
        if kind not in self._adapters:
            self._adapters[kind] = pkgutil.resolve_name(f"quorum.runs.adapters.{kind}:{_ADAPTERS[kind]}")(
                self
            )
        return self._adapters[kind]

    @property
    def tutoring(self) -> "Tutoring":
        return cast("Tutoring", self.adapter("tutor"))

    @cached_property
    def safeguarding(self) -> "Safeguarding":
        from quorum.runs.safeguarding import Safeguarding

        return Safeguarding(self.resources, self.storage)

    def _resumable(self, record: RunRecord) -> Resumable[Any]:
        adapter = self.adapter(record.kind)
        if not isinstance(adapter, Resumable):
            raise InputError("That is a conversation. It goes on with a message to the tutor.")
        return adapter


def _fits(record: RunRecord, search: str) -> bool:
    """Whether it has every word of the search."""
    text = " ".join([record.problem, record.answer, record.status, record.run_id, record.conversation_id])
    return all(word in text.casefold() for word in search.casefold().split())


def ends_the_run(decision: Decision | None, record: RunRecord) -> bool:
    """Whether it is for `cancel`. One that names a plan's review goes to the graph, which checks that."""
    if decision is None or decision.action != "cancel":
        return False
    return decision.review is None or record.kind != "solve"


@asynccontextmanager
async def open_runner(
    resources: Resources, checkpointer: BaseCheckpointSaver[Any] | None = None, critics: Sequence[Critic] = ()
) -> AsyncIterator[Runner]:
    """As it closes, it closes the resources too."""
    home, postgres = resources.settings.home, resources.credentials.postgres_address
    # `asyncio.run` closes this generator as it ends, so a client that is never closed leaves no thread.
    # It closes every open generator at once, so no other may be open inside this one.
    async with AsyncExitStack() as stack:
        storage = await enter_storage(stack, home, postgres, checkpointer)
        stack.push_async_callback(resources.aclose)
        runner = Runner(resources, storage, critics)
        stack.push_async_callback(runner.errands.aclose)
        yield runner
