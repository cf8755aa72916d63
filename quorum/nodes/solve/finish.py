"""Put the result together."""

from typing import TypedDict

from quorum.nodes.solve.strategy import strategy_at
from quorum.nodes.stage import stage
from quorum.schemas.solution import Solution, Status
from quorum.schemas.solve import SolveState
from quorum.schemas.usage import Usage, notices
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
    note = strategy_at(state.tier, session).note if state.tier and state.tier != "exact" else ""
    result = {
        "answers": verdict.answers,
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
    await session.ledger.flush()
    session.resources.release(state.run.id)
    return {"solution": solution_so_far(state, session.ledger, status).model_copy(update=result)}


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
