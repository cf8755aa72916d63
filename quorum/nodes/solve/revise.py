"""Revise a plan in answer to the findings against it."""

from typing import TypedDict

from quorum.nodes.solve.attempts import filed
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.feedback import keeping_their_word, with_feedback
from quorum.nodes.solve.laws import laws_for
from quorum.nodes.solve.revision import revision_of
from quorum.nodes.solve.speech import Refusal
from quorum.nodes.solve.strategy import task_for
from quorum.nodes.stage import limited_stage
from quorum.schemas.plan import Plan, Revision
from quorum.schemas.solve import Attempt, SolveState
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.session import Session


class Update(TypedDict, total=False):
    plan: Plan | None
    revisions: list[Revision]
    revisions_left: int
    attempts: dict[str, Attempt]


@limited_stage
async def revise(state: SolveState, session: Session) -> Update:
    """Mend the flagged steps."""
    assert state.plan is not None
    session.working("Revising the plan")
    facts, sample = with_feedback(await facts_of(state.problem), state), len(state.revisions) + 1
    task = task_for(facts, session, "planner", sample=sample, laws=laws_for(state.laws))
    try:
        plan = await task.speech.revise(task, state.plan, state.findings)
    except Unreachable:
        raise
    except CallFailed as error:
        return _unchanged(state, session, str(error))
    if isinstance(plan, Refusal) and _has_feedback(state):
        return _unchanged(state, session, plan.reason)
    if isinstance(plan, Refusal):
        session.finished(plan.reason)
        return {"plan": None, "attempts": filed(Attempt(route="swarm", refusal=plan.reason), state.round)}
    if (kept := keeping_their_word(state, plan)) is None:
        return _unchanged(state, session, "The new plan would have dropped your changes.")
    revision = revision_of(state.plan, kept, state.findings)
    session.finished(f"changed {', '.join(revision.changed) or 'nothing'}")
    return {
        "plan": kept,
        "revisions": [*state.revisions, revision],
        "revisions_left": max(0, state.revisions_left - 1),
    }


def _has_feedback(state: SolveState) -> bool:
    return any(finding.by == "reviewer" for finding in state.findings)


def _unchanged(state: SolveState, session: Session, error: str) -> Update:
    """A person whose feedback could not be acted on is told so at once."""
    session.finished("changed nothing")
    return {
        "revisions": [*state.revisions, Revision(findings=state.findings, error=error)],
        "revisions_left": 0 if _has_feedback(state) else max(0, state.revisions_left - 1),
    }
