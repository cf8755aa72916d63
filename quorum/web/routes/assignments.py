"""A teacher's assignments. With no tokens, an assignment's id is the secret that opens it."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException

from quorum.runs.assignments import Assignments
from quorum.schemas.api import AssignmentRequest
from quorum.schemas.classes import Assignment, AssignmentList, AssignmentRecord
from quorum.schemas.runs import Transcript
from quorum.web.service import Calling

router = APIRouter(prefix="/v1/assignments", tags=["assignments"])


async def _own(assignment_id: str, caller: Calling) -> AssignmentRecord:
    return await Assignments(caller.runner).get(assignment_id, caller.user)


Own = Annotated[AssignmentRecord, Depends(_own)]


@router.post("", status_code=201)
async def create(request: AssignmentRequest, caller: Calling) -> Assignment:
    """Set a problem. The reply has the lesson's steps, any warnings, and the link for pupils."""
    assignments = Assignments(caller.runner)
    record = await assignments.create(caller.user, request.problem, request.answer, request.title)
    if request.wait:
        await assignments.prepare(record.assignment_id)
    return await assignments.show(await assignments.get(record.assignment_id, caller.user))


@router.get("")
async def list_assignments(caller: Calling) -> AssignmentList:
    """Newest first."""
    if not caller.user:
        raise HTTPException(
            403, "Without QUORUM_TOKENS a visitor may be anyone, so assignments are not listed."
        )
    return AssignmentList(assignments=await Assignments(caller.runner).summaries(caller.user))


@router.get("/{assignment_id}")
async def show(record: Own, caller: Calling) -> Assignment:
    """The lesson, and how each pupil is getting on."""
    return await Assignments(caller.runner).show(record)


@router.get("/{assignment_id}/pupils/{pupil_id}")
async def transcript(record: Own, pupil_id: str, caller: Calling) -> Transcript:
    """One pupil's work. It holds nothing that was flagged or off the topic."""
    return await Assignments(caller.runner).transcript(record, pupil_id)


@router.delete("/{assignment_id}", status_code=204)
async def delete(record: Own, caller: Calling) -> None:
    """With its link and its pupils' conversations. Their flags stay."""
    await Assignments(caller.runner).delete(record)
