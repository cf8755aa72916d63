"""A batch of worksheets: it pauses for review, and takes decisions after it has finished too."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from langgraph.types import Command

from quorum.errors import InputError, RunConflict
from quorum.graphs import grade
from quorum.nodes.grade.amendments import amendments
from quorum.nodes.grade.changes import with_steps
from quorum.nodes.grade.overview import questions_of
from quorum.runs import history
from quorum.runs.adapters import NOTHING_TO_DO, Resumable
from quorum.runs.runner import Runner
from quorum.runs.sheets import for_next_class
from quorum.runs.submissions import ToGrade
from quorum.schemas.decision import Decision
from quorum.schemas.grade import GradeState
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.runs import RunRecord
from quorum.schemas.tables import KeyLine
from quorum.schemas.usage import Usage
from quorum.tools.pages.worksheets import Named, keep_pages


def _is_on_marks(decision: Decision | None) -> bool:
    """After such a decision, no page is read and no question is solved."""
    if decision is None:
        return False
    return decision.action in ("override", "remove", "rename") or (
        decision.action == "approve" and bool(decision.marks)
    )


class Grading(Resumable[Gradebook]):
    patience = 120.0

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.graph = grade.build(self.storage.checkpointer, self.storage.store)

    async def take_in(self, record: RunRecord, work: ToGrade, on_progress: OnProgress) -> RunRecord:
        sources, given = await asyncio.to_thread(work.read)
        title = f"Worksheets: {sources[0][0]}"
        if len(sources) > 1:
            title += f" and {len(sources) - 1} more"
        given["name"] = title = " ".join(work.name.split())[:200] or title
        on_disk = all(isinstance(source, Path) for _, source in sources)
        paths = [[name, str(source)] for name, source in sources] if on_disk else []
        record = await self.catalogue.put(
            record, problem=title, options=work.options, models=self.models_now()
        )
        if work.sheet or work.blank_pages:
            try:
                blank = await for_next_class(self.catalogue, record, work.blank_pages, work.sheet)
            except Exception:
                await self.catalogue.erase(record.run_id)
                raise
            given["blank"] = [blank]
        record = await self.catalogue.put(record, given=given, paths=paths)
        return await self._keep_pages(record, sources, on_progress)

    async def check_decision(self, decision: Decision | None, now: Gradebook) -> None:
        if decision is None:
            return
        if now.status == "failed":
            raise RunConflict(f"Run {now.run_id} has not been marked yet. Resume it with no decision.")
        if _is_on_marks(decision):  # loading the state takes longer than marking again
            state = GradeState(gradebook=now)
        else:
            state = GradeState(**(await self.snapshot(now.run_id)).values)
        await amendments(decision, state)

    def streaming_for(self, record: RunRecord) -> dict[str, Any]:
        """A checkpoint holds every mark. A decision is replayed after a crash, so it needs only one."""
        return self.streaming | {"durability": "exit"} if _is_on_marks(record.decision) else self.streaming

    async def next_input(self, record: RunRecord, on_progress: OnProgress) -> Any:
        snapshot = await self.snapshot(record.run_id)
        if pending := self.pending(record, snapshot):
            decision = pending.model_dump(mode="json")
            return Command(resume=decision) if snapshot.interrupts else {"decision": decision}
        if history.has_begun(snapshot):
            return None if snapshot.next and not snapshot.interrupts else NOTHING_TO_DO
        if record.paths:
            sources = [(name, Path(path)) for name, path in record.paths]
            record = await self._keep_pages(record, sources, on_progress)
        if "files" not in record.given:
            raise InputError(f"Run {record.run_id} was stopped before it had its pages. Start it again.")
        return record.given

    async def result(self, record: RunRecord, *, running: bool) -> Gradebook:
        snapshot = await self.snapshot(record.run_id)
        book: Gradebook | None = snapshot.values.get("gradebook")
        if book is None:
            ledger = await self.catalogue.ledger(record.run_id)
            book = Gradebook(run_id=record.run_id, status="failed", usage=Usage.of(ledger.calls))
        book = await asyncio.to_thread(_in_full, book, record, snapshot.values)
        if running or record.status == "cancelled":
            status = "running" if running else "cancelled"
            return book.model_copy(update={"status": status, "resumable": False})
        if not book.pages or (snapshot.next and not snapshot.interrupts):
            error = record.error or history.INTERRUPTED
            return book.model_copy(update={"status": "failed", "error": error, "resumable": True})
        return book

    def summary(self, result: Gradebook) -> dict[str, Any]:
        answer = "1 paper" if len(result.papers) == 1 else f"{len(result.papers)} papers"
        if result.status == "paused":
            answer += f", {len(result.review) + len(result.queries)} to review"
        return super().summary(result) | {"answer": answer, "problem": result.name}

    async def _keep_pages(
        self, record: RunRecord, sources: Sequence[Named], on_progress: OnProgress
    ) -> RunRecord:
        """Until this is done, the record's paths let another process do it."""
        opening = Progress(run_id=record.run_id, stage="intake", message="Opening the files")

        def report(done: int, total: int) -> None:
            if on_progress:
                on_progress(opening.model_copy(update={"fraction": done / total}))

        report(0, len(sources))
        try:
            reference = await keep_pages(sources, await self.catalogue.ledger(record.run_id), report)
        except Exception:
            await self.catalogue.erase(record.run_id)
            raise
        return await self.catalogue.put(record, given=record.given | {"files": [reference]}, paths=[])


def _in_full(book: Gradebook, record: RunRecord, state: Mapping[str, Any]) -> Gradebook:
    """With what follows from the rest and so is not stored, and what an earlier release left out."""
    changes: dict[str, Any] = {
        "name": book.name or record.given.get("name", record.problem),
        "questions": questions_of(book),
        "log": with_steps(book.log),
    }
    if not any(each.basis for each in book.marks) and not book.tables:
        changes["key"] = book.key or [KeyLine(**dict(each)) for each in state.get("entries", [])]
    return book.model_copy(update=changes)
