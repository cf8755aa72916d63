"""The caller's stored runs."""

import json
import time
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.responses import StreamingResponse

from quorum.errors import RunConflict, UnknownRun
from quorum.nodes.grade.intake import key_entries
from quorum.nodes.grade.review import amendments
from quorum.runs.catalogue import TICKETS
from quorum.runs.manager import Format, classwork_of, fork_of, summary_of
from quorum.schemas.api import Accepted, ForkRequest, ResumeRequest, RunList
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.runs import RunRecord, RunReport
from quorum.schemas.solution import Solution
from quorum.tools.models.prompt import digest
from quorum.web.service import Calling, Key

router = APIRouter(prefix="/v1/runs", tags=["runs"])

_KEEP_ALIVE = 15.0
_FILES = {
    "markdown": ("text/markdown", "md"),
    "html": ("text/html", "html"),
    "python": ("text/x-python", "py"),
    "csv": ("text/csv", "csv"),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx"),
    "pages": ("application/zip", "zip"),
}


async def _own(run_id: str, caller: Calling) -> RunRecord:
    return await caller.record(run_id)


Own = Annotated[RunRecord, Depends(_own)]


@router.get("")
async def list_runs(caller: Calling, limit: Annotated[int | None, Query(ge=0, le=10**6)] = None) -> RunList:
    """Newest first."""
    workshop = caller.service.workshop
    records = (await workshop.catalogue.all(owner=caller.user))[:limit]
    return RunList(runs=[await summary_of(each, workshop) for each in records])


@router.get("/{run_id}")
async def show(record: Own, caller: Calling) -> RunReport | Gradebook:
    """A solution with all that is known of its run, or a batch's gradebook."""
    found: RunReport | Gradebook = await caller.service.runs.show(record.run_id)
    return found


@router.get(
    "/{run_id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(
    record: Own, caller: Calling, seen: Annotated[int, Header(alias="Last-Event-ID")] = 0
) -> StreamingResponse:
    """Server-sent events: each `progress`, and then one `result` when the run pauses or ends."""

    async def lines() -> AsyncIterator[str]:
        written = time.monotonic()
        async for event in caller.service.jobs.progress(record.run_id, seen):
            if event or time.monotonic() - written > _KEEP_ALIVE:
                written = time.monotonic()
                yield (
                    f"id: {event[0]}\nevent: progress\ndata: {json.dumps(event[1])}\n\n"
                    if event
                    else ": \n\n"
                )
        if latest := await caller.service.workshop.catalogue.find(record.run_id):
            result = await caller.service.workshop.result(latest)
            yield f"event: result\ndata: {json.dumps(result.model_dump(mode='json'))}\n\n"

    return StreamingResponse(lines(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@router.post("/{run_id}/decide", status_code=202)
async def decide(record: Own, request: ResumeRequest, caller: Calling, key: Key = None) -> Accepted:
    """Decide on a plan or on marks, give a batch a new key, or continue a run that was stopped."""
    service, run_id, decision = caller.service, record.run_id, request.decision
    workshop, store = service.workshop, service.workshop.storage.store
    if decision and decision.action == "cancel":
        return await cancel(record, caller)
    keys, asked = ("quorum", run_id, "keys"), digest(request.model_dump_json())

    async def was_made() -> bool:
        item = await store.aget(keys, digest(key)) if key else None
        if item and item.value["asked"] != asked:
            raise RunConflict("That idempotency key was used for a different request.")
        return bool(item)

    async def is_settled() -> bool:
        return await was_made() or bool(await store.aget(TICKETS, run_id))

    if not await is_settled():
        async with (
            service.jobs.place(),
            workshop.catalogue.claim(run_id, patience=2, unless=is_settled) as claimed,
        ):
            if claimed and not await is_settled():
                record = workshop.changed(await caller.record(run_id), caller.limits(request), None)
                await _check(decision, await workshop.keeper(record).result(record, running=False))
                await service.jobs.enrol(record, decision)
                await store.aput(keys, digest(key or run_id), {"asked": asked}, index=False)
                decision = None
    if decision and not await was_made():
        raise RunConflict(f"Run {run_id} is running, and is not waiting for a decision.")
    await service.jobs.queue.submit(run_id)
    return Accepted(run_id=run_id, status=(await caller.record(run_id)).status)


async def _check(decision: Decision | None, now: Solution | Gradebook) -> None:
    """Refuse here what the run would refuse later, when nobody is listening."""
    if now.status == "cancelled":
        raise RunConflict(f"Run {now.run_id} was cancelled.")
    if isinstance(now, Solution):
        if not now.resumable:
            raise RunConflict(f"Run {now.run_id} has finished ({now.status}).")
        if decision and not now.review and decision.action != "approve":
            raise RunConflict(f"Run {now.run_id} is not waiting for a decision. Resume it with none.")
    elif decision:
        if now.status == "failed":
            raise RunConflict(f"Run {now.run_id} has not been marked. Resume it with no decision.")
        amendments(decision, now)
        await key_entries(decision.text if decision.action == "remark" else "")


@router.post("/{run_id}/cancel")
async def cancel(record: Own, caller: Calling) -> Accepted:
    """Stop a run that is queued, running or paused."""
    await caller.service.jobs.cancel(record.run_id)
    return Accepted(run_id=record.run_id, status="cancelled")


@router.post("/{run_id}/fork", status_code=202)
async def fork(record: Own, request: ForkRequest, caller: Calling, key: Key = None) -> Accepted:
    """Run again from a checkpoint, as a new run."""
    engine = caller.service.workshop.engine

    async def make(fields: dict[str, str]) -> RunRecord:
        return await engine.branch(
            record, *await fork_of(engine, record, request.checkpoint, request.plan), fields["run_id"]
        )

    return await caller.start(request, key and f"{record.run_id} {key}", make)


@router.delete("/{run_id}", status_code=204)
async def delete(record: Own, caller: Calling) -> None:
    """With its pictures. Cancel a run that is under way first."""
    await caller.service.runs.delete(record.run_id)


@router.get(
    "/{run_id}/export/{format}",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind, _ in _FILES.values()}}},
)
async def export(record: Own, format: Format, caller: Calling) -> Response:
    """A worked solution, or a batch's gradebook, report or marked pages."""
    chosen: Any = format
    kind, ending = _FILES[format]
    headers = {"Content-Disposition": f'attachment; filename="quorum-{record.run_id}.{ending}"'}
    return Response(await caller.service.runs.export(record.run_id, chosen), media_type=kind, headers=headers)


@router.get("/{run_id}/crop", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
async def crop(record: Own, mark: str, caller: Calling) -> Response:
    """The part of a page that one mark is for."""
    workshop = caller.service.workshop
    book = await workshop.result(record)
    async with workshop.resources.processor_slots:
        picture = (
            await (await classwork_of(book, workshop)).crop(mark) if isinstance(book, Gradebook) else None
        )
    if not picture:
        raise UnknownRun("That run has no picture of that mark.")
    return Response(picture, media_type="image/jpeg")
