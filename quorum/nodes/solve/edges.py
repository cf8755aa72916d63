"""Where the solve graph goes next. Each return type lists every exit, which is what Studio draws."""

from typing import Literal

from quorum.nodes.solve.critique import NOT_AUDITED
from quorum.schemas.solve import SolveState


def after_intake(state: SolveState) -> Literal["vision", "exact"]:
    return "vision" if state.image else "exact"


def after_exact(state: SolveState) -> Literal["approve", "finish", "prepare"]:
    if state.plan:
        return "approve"
    return "finish" if state.verdict else "prepare"


def after_route(state: SolveState) -> Literal["plan", "attempt"]:
    return "plan" if state.tier == "hard" and not state.halt else "attempt"


def after_critique(state: SolveState) -> Literal["revise", "approve", "attempt"]:
    if state.halt or state.plan is None:
        return "attempt"
    faulted = any(finding.kind != NOT_AUDITED for finding in state.findings)
    if faulted and state.revisions_left and not state.plan.decided:
        return "revise"
    return "approve" if state.run.options.approve else "attempt"


def after_approve(state: SolveState) -> Literal["approve", "revise", "compose", "attempt", "finish"]:
    if state.review_error:
        return "approve"
    if not state.approved:
        return "revise" if state.plan else "compose"
    settled = state.tier == "exact" or (state.verdict and state.verdict.status == "cancelled")
    return "finish" if settled else "attempt"


def after_attempt(state: SolveState) -> list[Literal["agent", "swarm", "second_route", "verify"]]:
    """The only fan-out. A round that was stopped has no workers."""
    return [*state.workers] or ["verify"]


def after_verify(state: SolveState) -> Literal["escalate", "finish"]:
    """Doubt that an outage caused is for `resume` to settle. Doubt about a person's edit is only shown."""
    settled = (state.verdict and state.verdict.final) or (state.plan and state.plan.decided)
    return "finish" if settled or state.given_up or state.halt or state.outage else "escalate"


def after_escalate(state: SolveState) -> Literal["attempt", "plan", "revise"]:
    if state.given_up or state.turn or state.tier != "hard":
        return "attempt"
    return "revise" if state.sent_back else "plan"
