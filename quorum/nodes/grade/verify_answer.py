"""Check an answer that came from a model. If one method cannot tell, the next is tried."""

import asyncio
from typing import Literal

from pydantic import BaseModel, Field

from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.judging.standards import ROUTES_TOLERANCE
from quorum.core.marking.posing import core_answer, difficulty_of, only_mathematics, sameness
from quorum.core.working import check_solution
from quorum.errors import QuorumError
from quorum.nodes.grade.find_answer import Update
from quorum.nodes.grade.read_page import HOSTED_SECONDS
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.nodes.stage import stage
from quorum.schemas.grade import AnswerTask, Solved
from quorum.schemas.gradebook import Verification
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session
from quorum.tools.wolfram import WolframFailed, link_to, wolfram_agrees

_STEPS = (
    f"Solve the problem step by step. Write each step as one calculation, with its result.\n\n{DATA_RULE}"
)
_MATHEMATICS = f"""\
Write the problem as one expression, or one equation in x, whose value or solution is its answer. Use only \
numbers and mathematical signs: no words and no units. Do not work anything out.

{DATA_RULE}"""


class Steps(BaseModel):
    steps: list[str]
    final_answer: str


class Mathematics(BaseModel):
    mathematics: str | None = Field(description="null if no one expression or equation gives the answer.")


@stage
async def verify_answer(task: AnswerTask, session: Session) -> Update:
    """A moderate problem is solved again in steps. A complex one goes to Wolfram|Alpha or SymPy."""
    solved, methods = task.solved, [_sympy]
    if await asyncio.to_thread(difficulty_of, solved.problem) != "complex":
        methods.insert(0, _steps)
    elif session.resources.credentials.wolfram_app_id:
        methods.insert(0, _wolfram)
    found = Verification(method="second route", result="agreed" if solved.confirmed else "unverified")
    notes = []
    for method in methods:
        try:
            async with asyncio.timeout(session.run.options.timeout or HOSTED_SECONDS):
                found = await method(solved, session)
                break
        except (TimeoutError, CallFailed, LimitReached, WolframFailed, QuorumError) as error:
            why = str(error).rstrip(".") or "it took too long"
            notes.append(f"Not checked by {method.__name__[1:]}: {why}.")
    if solved.disputed:
        found, notes = found.model_copy(update={"result": "conflict"}), [solved.disputed, *notes]
    found = found.model_copy(update={"detail": " ".join([found.detail, *notes]).strip()})
    return {"solved": {sameness(solved.problem): solved.model_copy(update={"verification": found})}}


async def _steps(solved: Solved, session: Session) -> Verification:
    reply = await session.ask_for(Steps, "critic", _prompt(_STEPS, solved, session))
    if (await asyncio.to_thread(check_solution, "\n".join(reply.steps[:50]))).false:
        raise CallFailed("one of its steps was false")
    return await _compared(solved, "steps", "A separate solution", reply.final_answer)


async def _sympy(solved: Solved, session: Session) -> Verification:
    query = await _mathematics(solved, session)
    return await _compared(solved, "sympy", query, await asyncio.to_thread(core_answer, query))


async def _wolfram(solved: Solved, session: Session) -> Verification:
    def agrees(texts: list[str]) -> bool | None:
        return _agrees(solved, " or ".join(each.split("≈")[-1].strip().removesuffix("...") for each in texts))

    query, answer = await _mathematics(solved, session), solved.computed or solved.answer
    same = await wolfram_agrees(query, answer, agrees, session.resources.credentials, session.ledger.store)
    detail = f"Wolfram|Alpha {'agrees' if same else 'gives another answer'}."
    link = link_to(query)
    return Verification(method="wolfram", result="agreed" if same else "conflict", detail=detail, link=link)


def _prompt(system: str, solved: Solved, session: Session) -> Prompt:
    if session.profile("critic").compact:
        raise CallFailed("a small model is no independent check")
    return Prompt(system, tagged(problem=solved.problem))


async def _mathematics(solved: Solved, session: Session) -> str:
    """Written out again from the core's parse, so that no word of the worksheet is in it."""
    own = await asyncio.to_thread(only_mathematics, solved.problem)
    if not own:
        reply = await session.ask_for(Mathematics, "critic", _prompt(_MATHEMATICS, solved, session))
        own = await asyncio.to_thread(only_mathematics, reply.mathematics or "")
    if not own:
        raise CallFailed("the problem could not be put as mathematics alone")
    return own


async def _compared(solved: Solved, method: Literal["steps", "sympy"], by: str, answer: str) -> Verification:
    if (same := await asyncio.to_thread(_agrees, solved, answer)) is None:
        raise CallFailed("it reached no answer that could be compared")
    detail = f"{by} gives {answer[:200]}."
    return Verification(method=method, result="agreed" if same else "conflict", detail=detail)


def _agrees(solved: Solved, other: str) -> bool | None:
    """Constants such as g differ a little between solvers. Counts do not."""
    is_count = solved.computed.removeprefix("-").isdecimal()
    options = Options(problem=solved.problem, tolerance=None if is_count else ROUTES_TOLERANCE)
    status = compare(solved.computed or solved.answer, other, options=options).status
    return None if status == "cannot_verify" else status != "different"  # Its form does not matter here.
