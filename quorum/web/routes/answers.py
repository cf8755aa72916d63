"""What is answered at once: checks, comparisons and a tutor's replies."""

import asyncio
from dataclasses import asdict

from fastapi import APIRouter

from quorum import offline
from quorum.core.judging.compare import Comparison
from quorum.runs.adapters.tutor import run_id_of
from quorum.runs.posing import Posing
from quorum.runs.submissions import ToCheck, ToTutor
from quorum.schemas.api import (
    CheckRequest,
    CompareRequest,
    DocumentRequest,
    DocumentResult,
    PoseRequest,
    SimilarRequest,
    TutorRequest,
)
from quorum.schemas.check import CheckOptions, CheckResult
from quorum.schemas.classes import Posed
from quorum.schemas.tutor import TutorTurn
from quorum.web.service import Calling, IdempotencyKey

router = APIRouter(prefix="/v1", tags=["answers"])


@router.post("/check")
async def check(request: CheckRequest, caller: Calling) -> CheckResult:
    """Say whether a statement is true."""
    options = request.model_dump(exclude={"statement", "use_model"})
    if request.use_model:
        offline.read_options(**options)  # refuses those that do not go together
        result: CheckResult = await caller.runner.run(ToCheck(request.statement, CheckOptions(**options)))
        return result
    return CheckResult(**asdict(await asyncio.to_thread(offline.check, request.statement, **options)))


@router.post("/check/document")
async def check_document(request: DocumentRequest, caller: Calling) -> DocumentResult:
    """Find the false lines in a list of statements, a document or a worked solution."""
    options = request.model_dump(exclude={"text", "layout"})
    async with caller.runner.resources.processor_slots:
        layout, findings = await asyncio.to_thread(offline.findings_in, request.text, request.layout, options)
    return DocumentResult(**offline.summary_of(layout, findings))


@router.post("/compare")
async def compare(request: CompareRequest, caller: Calling) -> Comparison:
    """Say whether a given answer is the expected one."""
    return await asyncio.to_thread(offline.compare, **request.model_dump())


@router.post("/tutor")
async def tutor(request: TutorRequest, caller: Calling, key: IdempotencyKey = None) -> TutorTurn:
    """Reply to a pupil's message. Show the pupil only `reply`."""
    work = ToTutor(**request.model_dump(exclude={"message_id"}), message_id=request.message_id or key)
    turn: TutorTurn = await caller.runner.run(work, owner=caller.user)
    return turn


@router.post("/pose")
async def pose(request: PoseRequest, caller: Calling) -> Posed:
    """Put a conversation on a problem, and prepare its lesson."""
    return await Posing(caller.runner).pose(
        request.conversation_id, caller.user, request.problem, request.answer
    )


@router.post("/similar")
async def similar(request: SimilarRequest, caller: Calling) -> Posed:
    """Put a conversation on a problem like its last, whose answer is checked."""
    return await Posing(caller.runner).similar(request.conversation_id, caller.user)


@router.delete("/tutor/{conversation_id:path}", status_code=204)
async def forget(conversation_id: str, caller: Calling) -> None:
    """Delete a conversation. Its flags stay."""
    await caller.runner.delete(run_id_of(conversation_id, caller.user))
