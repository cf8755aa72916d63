"""Going on from one of the caller's solves: a draft of its plan, its picture, questions and other givens."""

from fastapi import APIRouter, Response

from quorum.runs.submissions import ToRework
from quorum.schemas.api import Accepted, AskRequest, DraftRequest, MineRequest, ReworkRequest
from quorum.schemas.followup import DraftCheck, Exchange
from quorum.web.limits import lowered
from quorum.web.service import Calling, IdempotencyKey, OwnRun

router = APIRouter(prefix="/v1/runs/{run_id}", tags=["runs"])


@router.put("/draft")
async def save_draft(record: OwnRun, request: DraftRequest, caller: Calling) -> DraftCheck:
    """Check an edit of the plan that is waiting, with no model, and keep it until the next decision."""
    return await caller.runner.followups.check_draft(record, request.plan, request.review, save=True)


@router.post("/draft/check")
async def check_draft(record: OwnRun, request: DraftRequest, caller: Calling) -> DraftCheck:
    """Check an edit, and keep nothing."""
    return await caller.runner.followups.check_draft(record, request.plan, request.review, save=False)


@router.delete("/draft", status_code=204)
async def discard_draft(record: OwnRun, caller: Calling) -> None:
    """Forget the edit that was saved."""
    await caller.runner.catalogue.keep_draft(record.run_id, 0, None)


@router.get(
    "/image", response_class=Response, responses={200: {"content": {"image/png": {}, "image/jpeg": {}}}}
)
async def image(record: OwnRun, caller: Calling) -> Response:
    """The picture that the problem was read from."""
    picture, kind = await caller.runner.followups.image(record)
    return Response(picture, media_type=kind)


@router.post("/ask")
async def ask(record: OwnRun, request: AskRequest, caller: Calling, key: IdempotencyKey = None) -> Exchange:
    """Answer a question from the solution's working. The core checks each calculation in the reply."""
    asked = {name: value for name, value in request.limits.items() if value is not None}
    options = lowered(dict(record.options) | asked, "solve", caller.runner.resources)
    limits = {name: options.get(name) for name in (*request.limits, "max_calls")}
    return await caller.runner.followups.ask(record, request.question, limits, key=key)


@router.post("/mine")
async def mine(record: OwnRun, request: MineRequest, caller: Calling, key: IdempotencyKey = None) -> Exchange:
    """Say where the caller's own answer or working parts from the solution, with no model."""
    return await caller.runner.followups.check_mine(record, request.text, key)


@router.post("/rework", status_code=202)
async def rework(
    record: OwnRun, request: ReworkRequest, caller: Calling, key: IdempotencyKey = None
) -> Accepted:
    """Work the same plan out again with other givens and no model, as a new run."""
    work = ToRework(record.run_id, {name: str(value) for name, value in request.givens.items()})
    return await caller.start(work, request, f"{record.run_id} {key}" if key else None)
