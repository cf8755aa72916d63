"""The nodes of one turn of a chat: read the message, and then solve a problem or explain the last one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph import add_messages
from langgraph.runtime import Runtime
from pydantic import BaseModel

from quorum.errors import InputError
from quorum.graphs.solve import build
from quorum.integrations.chat.approval import approve
from quorum.integrations.chat.following import Purpose, purpose_of
from quorum.integrations.chat.messages import (
    last_said,
    last_solution,
    reply,
    reply_with,
    with_what_was_passed_over,
)
from quorum.nodes.followup import question
from quorum.nodes.followup.own_work import parting_of
from quorum.runs.followups import MEANINGS, warnings_of
from quorum.schemas.followup import Exchange
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Run, SolveInput
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.resources import new_run_id, resolve, run_options
from quorum.tools.session import Session

_SOLVER = build(nodes={"approve": approve})
_UNANSWERED = (InputError, CallFailed, LimitReached, TimeoutError)
"""These end a turn with a reply. Only a fault of the configuration leaves the graph."""


class Chat(BaseModel):
    messages: Annotated[list[AnyMessage], add_messages] = []


class ChatState(Chat):
    purpose: Purpose | None = None
    """None if the turn has had its reply."""
    text: str = ""
    """The last message, or the whole problem that it leads to."""


async def read(state: ChatState, *, runtime: Runtime[Any]) -> dict[str, Any]:
    """Tell a new problem from a message about the last one. A first message or a picture needs no model."""
    try:
        text, picture = last_said(state.messages)
        earlier = last_solution(state.messages)
        if picture or not earlier:
            return {"purpose": "problem", "text": text}
        async with _session("read", runtime) as session:
            purpose, text = await purpose_of(text, earlier, session)
    except _UNANSWERED as error:
        return {"purpose": None} | _unanswered(error)
    return {"purpose": purpose, "text": text}


def after_read(state: ChatState) -> Literal["solve", "explain", "__end__"]:
    if state.purpose is None:
        return "__end__"
    return "solve" if state.purpose == "problem" else "explain"


async def solve(state: ChatState) -> dict[str, Any]:
    """Run the solve graph, and reply with the worked solution."""
    try:
        solved = await _SOLVER.ainvoke(SolveInput(problem=state.text, image=last_said(state.messages)[1]))
    except InputError as error:
        return _unanswered(error)
    return _answered(state, await asyncio.to_thread(reply_with, solved["solution"]))


async def explain(state: ChatState, *, runtime: Runtime[Any]) -> dict[str, Any]:
    """Answer a question from the last solution's working, or check the person's own work against it."""
    solution = last_solution(state.messages)
    assert solution is not None
    if not solution.answers:
        return _answered(state, reply(solution.trust, "So there is no working to go on from."))
    if state.purpose == "mine":
        parting = await asyncio.to_thread(parting_of, state.text, solution)
        said = [parting.reply, MEANINGS["mine", parting.status]]
        return _answered(state, reply(*said, solution.trust if solution.status == "unconfirmed" else ""))
    try:
        async with _session("explain", runtime) as session:
            await session.start_clock([question.ROLE])
            async with asyncio.timeout(session.ledger.clock.left):
                answer = await question.answer(state.text, solution, _exchanges(state, solution), session)
    except _UNANSWERED as error:
        return _unanswered(error)
    asked = {"run_id": solution.run_id, "kind": "question", "text": state.text, "created": datetime.now(UTC)}
    exchange = Exchange.model_validate(asked | {"status": "explained", "reply": answer.text})
    said = [answer.text, *warnings_of(answer, solution), MEANINGS["question", "explained"]]
    return _answered(state, reply(*said, exchange=exchange.model_dump(mode="json")))


def _exchanges(state: ChatState, solution: Solution) -> list[Exchange]:
    kept = (each.response_metadata.get("exchange") for each in state.messages)
    return [Exchange(**each) for each in kept if each and each.get("run_id") == solution.run_id]


def _answered(state: ChatState, answer: AIMessage) -> dict[str, Any]:
    return {"messages": [with_what_was_passed_over(answer, state.messages)]}


def _unanswered(error: Exception) -> dict[str, Any]:
    return {"messages": [reply(str(error) or "The time limit was reached.")]}


@asynccontextmanager
async def _session(name: str, runtime: Runtime[Any]) -> AsyncIterator[Session]:
    """For calls that belong to no solve. They have a run's limits, and are not stored."""
    resources = await resolve(runtime.context)
    run = Run(id=new_run_id(), options=run_options(runtime.context, resources.settings))
    try:
        yield Session(name, run, resources, await resources.ledger(run.id, None), runtime.stream_writer, {})
    finally:
        resources.release(run.id)
