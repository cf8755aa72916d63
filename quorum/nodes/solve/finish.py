"""Put the result together."""

import time
from typing import TypedDict

from quorum.nodes.stage import stage
from quorum.schemas.solution import Solution
from quorum.schemas.solve import SolveState
from quorum.schemas.usage import Usage
from quorum.tools.session import Session

SMALL_MODEL_NOTE = (
    "This ran on a small model, which suits school-level problems. For harder ones, set GOOGLE_API_KEY, "
    "OPENAI_API_KEY or OPENROUTER_API_KEY."
)


class Update(TypedDict):
    solution: Solution


@stage
async def finish(state: SolveState, session: Session) -> Update:
    """Report the verdict with its working and its cost."""
    verdict = state.verdict
    assert verdict is not None
    shown = state.attempts.get(verdict.attempt or "")
    small = state.tier != "exact" and session.profile("solver").compact
    solution = Solution(
        run_id=state.run.id,
        problem=state.problem,
        status=verdict.status,
        tier=state.tier,
        answers=verdict.answers,
        steps=verdict.steps,
        checks=verdict.checks,
        doubts=verdict.doubts + ([state.halt] if state.halt and verdict.status == "unconfirmed" else []),
        routing=state.routing,
        plan=(shown and shown.plan) or state.plan,
        findings=state.findings,
        revisions=state.revisions,
        variables=shown.variables if shown else [],
        usage=Usage.of(session.ledger.calls),
        seconds=round(time.time() - state.run.started, 3),
        notes=[SMALL_MODEL_NOTE] * small,
        error=state.halt or verdict.error,
    )
    session.resources.release(state.run.id)
    return {"solution": solution}
