"""`Quorum.runs`: list, show, export, fork and delete stored runs."""

import asyncio
import builtins
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from langgraph.types import StateSnapshot

from quorum.errors import InputError, RunConflict
from quorum.nodes.solve.approve import read_decision
from quorum.runs import history
from quorum.runs.engine import Engine, Events
from quorum.runs.report import report_on
from quorum.schemas.plan import Plan
from quorum.schemas.progress import Progress
from quorum.schemas.runs import RunRecord, RunReport, RunSummary
from quorum.schemas.solution import Solution

OnProgress = Callable[[Progress], object] | None
Format = Literal["markdown", "html", "python"]


async def outcome(events: Events, on_progress: OnProgress) -> Solution:
    async with aclosing(events):
        async for event in events:
            if isinstance(event, Solution):
                solution = event
            elif on_progress:
                on_progress(event)
    return solution


class Runs:
    """Each method raises `InputError` for a run that is not stored."""

    def __init__(self, engine: Callable[[], Awaitable[Engine]]) -> None:
        self._engine = engine

    async def list(self, *, limit: int | None = None) -> list[RunSummary]:
        """Newest first."""
        engine = await self._engine()
        summaries = []
        for record in (await engine.catalogue.all())[:limit]:
            fields = {name: getattr(record, name) for name in RunSummary.model_fields}
            if record.status == "running":  # or else its process died
                now = (await _solution(engine, record)).model_dump()
                fields |= {"status": now["status"], "resumable": now["resumable"]}
                fields["cost_usd"] = now["usage"]["cost_usd"]
            summaries.append(RunSummary(**fields))
        return summaries

    async def show(self, run_id: str) -> RunReport:
        """The run's solution so far, with its checkpoints, stages, votes, programs, errors and calls."""
        engine = await self._engine()
        record = await engine.catalogue.get(run_id)
        solution = await _solution(engine, record)
        snapshots = await history.checkpoints(engine.graph, record.run_id)
        return await report_on(solution, record, snapshots, await engine.catalogue.ledger(record.run_id))

    async def export(self, run_id: str, format: Format) -> str:
        """A worked solution as Markdown, as one HTML page, or as a Python script that needs no Quorum."""
        from quorum.runs.exports import WRITERS, Worked

        if format not in WRITERS:
            raise InputError(f"There is no format {format!r}. Choose from {', '.join(WRITERS)}.")
        engine, report = await self._engine(), await self.show(run_id)
        snapshot = await engine.graph.aget_state(history.thread(report.run_id))
        worked = await Worked.of(report, snapshot.values, await engine.catalogue.ledger(report.run_id))
        return await asyncio.to_thread(WRITERS[format], worked)

    async def fork(
        self,
        run_id: str,
        *,
        checkpoint: int | str | None = None,
        plan: Plan | dict[str, Any] | None = None,
        on_progress: OnProgress = None,
    ) -> Solution:
        """Run again from a checkpoint, given by number or id, as a new run. The old one is left as it is.

        The default checkpoint is the one before the last plan was carried out, or else the first.
        With `plan`, that plan is carried out, once it has passed the core's checks.
        """
        engine = await self._engine()
        record = await engine.catalogue.get(run_id)
        edited = None if plan is None else read_decision({"action": "edit", "plan": plan}).plan
        source = _chosen(await history.checkpoints(engine.graph, record.run_id), checkpoint)
        if not source.next and not edited:
            raise InputError("Nothing follows that checkpoint. Choose an earlier one, or give a plan.")
        return await outcome(engine.fork(record, source, edited), on_progress)

    async def delete(
        self, run_id: str | None = None, *, older_than: timedelta | None = None
    ) -> builtins.list[str]:
        """Delete one run, or all that began more than `older_than` ago and are idle. Gives their ids."""
        if (run_id is None) == (older_than is None):
            raise InputError("Give either a run's id or an age.")
        if older_than is not None and not (isinstance(older_than, timedelta) and older_than >= timedelta()):
            raise InputError("The age must be a timedelta, and not negative.")
        engine = await self._engine()
        catalogue, now, deleted = engine.catalogue, datetime.now(UTC), []
        for record in [await catalogue.get(run_id)] if run_id is not None else await catalogue.all():
            if older_than is None or now - record.created > older_than:
                with suppress(*([] if older_than is None else [RunConflict])):
                    async with catalogue.claim(record.run_id):
                        await catalogue.erase(record.run_id)
                    deleted.append(record.run_id)
        await engine.storage.compact()
        return deleted


async def _solution(engine: Engine, record: RunRecord) -> Solution:
    running = record.status == "running" and await engine.catalogue.is_running(record.run_id)
    snapshot = await engine.graph.aget_state(history.thread(record.run_id))
    return history.solution_at(
        snapshot, record, await engine.catalogue.ledger(record.run_id), running=running
    )


def _chosen(snapshots: Sequence[StateSnapshot], checkpoint: int | str | None) -> StateSnapshot:
    if not snapshots:
        raise InputError("That run has no checkpoint yet. Resume it.")
    if checkpoint is None:
        planned = [each for each in snapshots if {"approve", "swarm"} & set(each.next)]
        return planned[-1] if planned else snapshots[0]
    for number, each in enumerate(snapshots, 1):
        if str(checkpoint) in (str(number), each.config["configurable"]["checkpoint_id"]):
            return each
    raise InputError(f"There is no checkpoint {checkpoint!r}. This run has 1 to {len(snapshots)}.")
