"""The caller's stored runs."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import Annotated, cast

from fastapi import APIRouter, Header, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from quorum.errors import InputError, RunConflict, UnknownRun
from quorum.exports import plots, stored
from quorum.exports.classwork.files import Classwork
from quorum.runs.runner import ends_the_run
from quorum.runs.submissions import ToFork, ToResume
from quorum.schemas.api import Accepted, ForkRequest, ResumeRequest, RunList
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.runs import Format, RunRecord, RunReport, StoredKind, Transcript
from quorum.schemas.solution import Solution
from quorum.tools.models.prompt import digest
from quorum.web.service import KEY_REUSED, Caller, Calling, IdempotencyKey, OwnRun

router = APIRouter(prefix="/v1/runs", tags=["runs"])

_KEEP_ALIVE = 15.0
_FILES = {
    "markdown": ("text/markdown", "md"),
    "html": ("text/html", "html"),
    "python": ("text/x-python", "py"),
    "csv": ("text/csv", "csv"),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx"),
    "key": ("text/csv", "key.csv"),
    "pages": ("application/zip", "zip"),
}


@router.get("")
async def list_runs(
    caller: Calling,
    limit: Annotated[int | None, Query(ge=0, le=10**6)] = None,
    kind: StoredKind | None = None,
    search: Annotated[str, Query(max_length=500)] = "",
    offset: Annotated[int, Query(ge=0)] = 0,
) -> RunList:
    """Newest first, and only those with every word of `search`. Conversations need `kind=tutor`."""
    if kind == "tutor" and not caller.user:
        raise HTTPException(
            403, "Without QUORUM_TOKENS a visitor may be anyone, so conversations are not shown."
        )
    return await caller.runner.summaries(kind, limit, caller.user, search=search, offset=offset)


@router.get("/{run_id}")
async def show(record: OwnRun, caller: Calling) -> RunReport | Gradebook | Transcript:
    """A solution with all that is known of its run, a batch's gradebook, or a conversation."""
    return await caller.runner.report(record)


@router.get(
    "/{run_id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(
    record: OwnRun, caller: Calling, seen: Annotated[int, Header(alias="Last-Event-ID")] = 0
) -> StreamingResponse:
    """Server-sent events: each `progress`, and then one `result` when the run pauses or ends."""

    async def lines() -> AsyncIterator[str]:
        kept_alive = time.monotonic()
        async for event in caller.jobs.progress(record.run_id, seen):
            if event:
                yield f"id: {event[0]}\nevent: progress\ndata: {json.dumps(event[1])}\n\n"
            elif time.monotonic() - kept_alive > _KEEP_ALIVE:
                kept_alive = time.monotonic()
                yield ": \n\n"
        if latest := await caller.runner.catalogue.find(record.run_id):
            result = await caller.runner.result(latest)
            yield f"event: result\ndata: {json.dumps(result.model_dump(mode='json'))}\n\n"

    return StreamingResponse(lines(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@router.post("/{run_id}/decide", status_code=202)
async def decide(
    record: OwnRun, request: ResumeRequest, caller: Calling, key: IdempotencyKey = None
) -> Accepted:
    """Decide on a plan or on marks, correct a reading, give a batch a new key, or continue a stopped run."""
    if ends_the_run(request.decision, record):
        return await cancel(record, caller)
    async with caller.runner.catalogue.turn(record.run_id, caller.runner.patience(record, request.decision)):
        await _hand_over(record, request, caller, key)
    return Accepted(run_id=record.run_id, status=(await caller.record(record.run_id)).status)


@router.post("/{run_id}/amend")
async def amend(
    record: OwnRun, request: ResumeRequest, caller: Calling, key: IdempotencyKey = None
) -> Gradebook:
    """As `decide`, for a batch of worksheets. It answers once the batch has been marked again."""
    runner, patience = caller.runner, caller.runner.patience(record, request.decision)
    if not patience:
        raise InputError("This takes a decision on a batch's marks. Use decide or cancel for any other.")
    async with runner.catalogue.turn(record.run_id, patience):
        await _hand_over(record, request, caller, key)
        await runner.catalogue.idle(record.run_id, patience)
        return cast(Gradebook, await runner.result(await caller.record(record.run_id)))


async def _hand_over(record: RunRecord, request: ResumeRequest, caller: Caller, key: str | None) -> None:
    """Store the decision and queue the run. It waits for a decision that another process got in first."""
    run_id, runner, store = record.run_id, caller.runner, caller.runner.storage.store
    keys, asked = ("quorum", run_id, "keys"), digest(request.model_dump_json())

    async def was_made() -> bool:
        item = await store.aget(keys, digest(key)) if key else None
        if item and item.value["asked"] != asked:
            raise RunConflict(KEY_REUSED)
        return bool(item)

    async def is_under_way() -> bool:
        return await was_made() or await runner.catalogue.is_queued(run_id)

    deadline = time.monotonic() + runner.patience(record, request.decision)
    while True:
        patience = max(deadline - time.monotonic(), 2)
        async with caller.jobs.admission(run_id, patience=patience, unless=is_under_way) as admitted:
            if admitted:
                await caller.jobs.enrol(
                    await runner.decide(ToResume(run_id, request.decision, request.limits))
                )
                await store.aput(keys, digest(key or run_id), {"asked": asked}, index=False)
        if admitted or not request.decision or await was_made():
            return
        if time.monotonic() > deadline:
            raise RunConflict(f"Run {run_id} is running, and is not waiting for a decision.")
        await runner.catalogue.idle(run_id, patience)


@router.post("/{run_id}/cancel")
async def cancel(record: OwnRun, caller: Calling) -> Accepted:
    """Stop a run that is queued, running or paused."""
    await caller.jobs.cancel(record.run_id)
    return Accepted(run_id=record.run_id, status="cancelled")


@router.post("/{run_id}/fork", status_code=202)
async def fork(record: OwnRun, request: ForkRequest, caller: Calling, key: IdempotencyKey = None) -> Accepted:
    """Run again from a checkpoint, as a new run."""
    work = ToFork(record.run_id, request.checkpoint, request.plan)
    return await caller.start(work, request, f"{record.run_id} {key}" if key else None)


@router.delete("/{run_id}", status_code=204)
async def delete(record: OwnRun, caller: Calling) -> None:
    """With its pictures. A conversation's flags stay. Cancel a run that is under way first."""
    await caller.runner.delete(record.run_id)


@router.get(
    "/{run_id}/export/{format}",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind, _ in _FILES.values()}}},
)
async def export(record: OwnRun, format: Format, caller: Calling) -> Response:
    """A worked solution, a conversation, or a batch's gradebook, report or marked pages."""
    content = await stored.export(caller.runner, await caller.runner.report(record), format)
    kind, ending = _FILES[format]
    headers = {"Content-Disposition": f'attachment; filename="quorum-{record.run_id}.{ending}"'}
    return Response(content, media_type=kind, headers=headers)


@router.get(
    "/{run_id}/plot",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in plots.MEDIA_TYPES.values()}}},
)
async def plot(
    record: OwnRun, caller: Calling, format: plots.Format = "svg", vary: str | None = None
) -> Response:
    """A solve's function, area or motion, or its answer against the given that `vary` names."""
    result = await caller.runner.result(record)
    if not isinstance(result, Solution):
        raise UnknownRun("That run is not a solve.")
    async with caller.runner.resources.processor_slots:
        picture = await asyncio.to_thread(plots.draw, result, format, vary)
    return Response(picture.data, media_type=plots.MEDIA_TYPES[format])


@router.get("/{run_id}/crop", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
async def crop(record: OwnRun, mark: str, caller: Calling, answer_only: bool = False) -> Response:
    """The part of a page that one mark is for: its question and answer, or the answer alone."""
    book, picture = await caller.runner.result(record), None
    if isinstance(book, Gradebook):
        async with caller.runner.resources.processor_slots:
            picture = await (await Classwork.of(caller.runner, book)).crop(mark, answer_only=answer_only)
    if not picture:
        raise UnknownRun("That run has no picture of that mark.")
    return Response(picture, media_type="image/jpeg")
