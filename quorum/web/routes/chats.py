"""What a pupil's screen calls: for a chat of one's own, or below an assignment's link.

Each answers with a `Chat`, which holds nothing that a pupil may not see.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from quorum.core.tutoring.distress import in_distress
from quorum.errors import UnknownRun
from quorum.runs.assignments import Assignments
from quorum.runs.chats import Chats
from quorum.runs.runner import Runner
from quorum.schemas.api import ChatRequest, JoinRequest, MessageRequest, VersionRequest
from quorum.schemas.classes import AssignmentRecord, Chat, Invitation
from quorum.schemas.runs import RunRecord
from quorum.web.links import act_for
from quorum.web.routes.page import Texts, typeset_all
from quorum.web.service import Calling, IdempotencyKey

_NO_CHAT = "There is no such chat. It may have been deleted."


async def _runner(request: Request) -> Runner:
    act_for(request)
    runner: Runner = request.app.state.service.runner
    return runner


async def _assignment(link: str, request: Request) -> AssignmentRecord:
    """The guard has looked the link up already."""
    assignment: AssignmentRecord | None = request.state.visit.assignment
    if not assignment:
        raise UnknownRun("This link does not work. Check it, or ask your teacher for a new one.")
    return assignment


Running = Annotated[Runner, Depends(_runner)]
Linked = Annotated[AssignmentRecord, Depends(_assignment)]


async def _chat(chat_id: str, request: Request, runner: Running) -> RunRecord:
    visit = request.state.visit
    record = visit.pupil if visit else await Chats(runner).find(request.state.user, chat_id)
    if not record:
        raise UnknownRun(_NO_CHAT)
    return record


Opened = Annotated[RunRecord, Depends(_chat)]
_either = APIRouter(prefix="/chats/{chat_id}")
own = APIRouter(prefix="/v1", tags=["chats"])
linked = APIRouter(prefix="/v1/join/{link}", tags=["chats"], dependencies=[Depends(_assignment)])


@_either.get("")
async def show(record: Opened, runner: Running) -> Chat:
    """The whole chat. Ask again while it is `busy` or has `progress`."""
    return await Chats(runner).show(record)


@_either.post("/messages")
async def say(record: Opened, request: MessageRequest, runner: Running, key: IdempotencyKey = None) -> Chat:
    """Reply to a message. The turn finishes even if the request is dropped."""
    return await Chats(runner).say(record, request.message, request.message_id or key, request.version)


@_either.post("/similar")
async def go_on(record: Opened, request: VersionRequest, runner: Running) -> Chat:
    """Go on to a similar problem."""
    return await Chats(runner).go_on(record, request.version)


@own.post("/chats", status_code=201)
async def start(request: ChatRequest, caller: Calling) -> Chat:
    """Start a chat of one's own. Keep its `chat_id`."""
    caller.runner.safeguarding.warm_in_background()
    return await Chats(caller.runner).start(caller.user, request.problem, request.answer)


@own.delete("/chats/{chat_id}", status_code=204)
async def delete(record: Opened, caller: Calling) -> None:
    """Its flags stay."""
    await caller.runner.delete(record.run_id)


@linked.get("")
async def invitation(assignment: Linked, runner: Running) -> Invitation:
    """The problem, and who can read the chat."""
    runner.safeguarding.warm_in_background()
    notice = Chats(runner).notice(is_in_a_class=True)
    return Invitation(title=assignment.title, problem=assignment.problem, notice=notice)


@linked.post("/chats", status_code=201)
async def join(assignment: Linked, request: JoinRequest, runner: Running) -> Chat:
    """Join as a new pupil. Keep the `chat_id`, which is that pupil's code."""
    if in_distress(request.name):  # the teacher would read it
        turn = await runner.safeguarding.screen({"message": request.name})
        if turn.flagged:
            return Chat(support=turn.reply)
    code, pupil = await Assignments(runner).join(assignment, request.name)
    return (await Chats(runner).show(pupil)).model_copy(update={"chat_id": code})


@linked.post("/typeset", include_in_schema=False)
async def typeset(request: Texts) -> list[dict[str, str]]:
    return await typeset_all(request.texts[:20])


own.include_router(_either)
linked.include_router(_either)
