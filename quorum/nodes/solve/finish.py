"""Put the result together."""

import asyncio
import logging
from typing import TypedDict

from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.shown_steps import as_lines
from quorum.nodes.solve.shown_working import working_of
from quorum.nodes.solve.strategy import strategy_at
from quorum.nodes.stage import stage
from quorum.schemas.solution import Solution, Status
from quorum.schemas.solve import SolveState
from quorum.schemas.usage import Usage, notices
from quorum.schemas.working import WorkedStep
from quorum.tools.models.ledger import Ledger
from quorum.tools.session import Session


class Update(TypedDict):
    solution: Solution


@stage
async def finish(state: SolveState, session: Session) -> Update:
    """Report the verdict with its working and its cost."""
    verdict = state.verdict
    assert verdict is not None
    shown = state.attempts.get(verdict.attempt or "")
    misread = state.transcription.doubts if state.transcription and verdict.answers else []
    status = "unconfirmed" if misread else verdict.status
    note = ""
    if state.tier and state.tier != "exact":
        note = strategy_at(state.tier, session, await facts_of(state.problem)).note
    result = {
        "answers": [
            each.model_copy(update={"confirmed": False}) if misread else each for each in verdict.answers
        ],
        "steps": verdict.steps,
        "explanation": verdict.explanation,
        "reading": verdict.reading,
        "others": verdict.others,
        "checks": verdict.checks,
        "doubts": misread + verdict.doubts + ([state.halt] if state.halt and status == "unconfirmed" else []),
        "plan": shown.plan if shown and shown.plan else state.plan,
        "variables": shown.variables if shown else [],
        "notes": notices(session.ledger.calls) + ([note] if note else []),
        "error": state.halt or verdict.error,
        "resumable": bool(state.halt or state.outage) and status in ("unconfirmed", "failed"),
    }
    solution = solution_so_far(state, session.ledger, status).model_copy(update=result)
    program = await session.ledger.text(shown.program) if shown and shown.program else ""
    solution = await asyncio.to_thread(_with_working, solution, program)
    await session.ledger.flush()
    session.resources.release(state.run.id)
    return {"solution": solution}


def _with_working(solution: Solution, program: str) -> Solution:
    """A fault in showing the working must not lose the answer."""
    try:
        working = working_of(solution, program)
    except Exception:
        logging.getLogger(__name__).exception("The working could not be set out.")
        return solution.model_copy(update={"working": [WorkedStep(goal=line) for line in solution.steps]})
    if solution.tier == "exact" or not solution.answers:
        return solution.model_copy(update={"working": working})
    steps = as_lines(solution.plan if solution.variables else None, working)
    return solution.model_copy(update={"working": working, "steps": steps})


def solution_so_far(state: SolveState, ledger: Ledger, status: Status) -> Solution:
    return Solution(
        run_id=state.run.id,
        problem=state.problem,
        status=status,
        tier=state.tier,
        transcription=state.transcription,
        routing=state.routing,
        plan=state.plan,
        findings=state.findings,
        revisions=state.revisions,
        usage=Usage.of(ledger.calls),
        notes=notices(ledger.calls),
        seconds=round(ledger.clock.seconds(), 3),
    )
