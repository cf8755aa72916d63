"""Where the solve graph goes next. Each return type lists every exit, which is what Studio draws."""

from typing import Literal

from quorum.nodes.solve.critique import NOT_AUDITED
from quorum.schemas.solve import SolveState


def after_intake(state: SolveState) -> Literal["vision", "exact", "prepare"]:
    return "vision" if state.image else _first_tier(state)


def after_compose(state: SolveState) -> Literal["exact", "prepare", "finish"]:
    return "finish" if state.verdict else _first_tier(state)


def _first_tier(state: SolveState) -> Literal["exact", "prepare"]:
    return "exact" if state.run.options.tier in (None, "exact") else "prepare"


def after_exact(state: SolveState) -> Literal["approve", "finish", "prepare"]:
    if state.plan:
        return "approve"
    return "finish" if state.verdict else "prepare"


def by_tier(state: SolveState) -> list[str]:
    if state.halt:
        return ["verify"]
    return ["plan"] if state.tier == "hard" else ["agent", "second_route"]


def after_agent(state: SolveState) -> Literal["agent", "verify"]:
    return "agent" if state.tries and not state.halt else "verify"


def after_plan(state: SolveState) -> Literal["plan", "critique", "second_route", "verify"]:
    if state.halt:
        return "verify"
    if state.tries:
        return "plan"
    if state.plan:
        return "critique"
    unplanned = state.attempts[f"{state.round}:swarm"].error
    return "second_route" if unplanned and not state.run.options.approve else "verify"


def after_critique(state: SolveState) -> list[str]:
    if state.halt:
        return ["verify"]
    if state.revisions_left and any(finding.kind != NOT_AUDITED for finding in state.findings):
        return ["revise"]
    return ["approve"] if state.run.options.approve else ["swarm", "second_route"]


def after_approve(state: SolveState) -> list[str]:
    if state.review_error:
        return ["approve"]
    if not state.approved:
        return ["revise" if state.plan else "compose"]
    settled = state.tier == "exact" or (state.verdict and state.verdict.status == "cancelled")
    return ["finish"] if settled else ["swarm", "second_route"]


def after_revise(state: SolveState) -> Literal["critique", "verify"]:
    return "critique" if state.plan and not state.halt else "verify"


def after_verify(state: SolveState) -> Literal["escalate", "finish"]:
    """Doubt that an outage caused is for `resume` to settle, not for more spending."""
    return "finish" if state.halt or state.outage or (state.verdict and state.verdict.final) else "escalate"


def after_escalate(state: SolveState) -> list[str]:
    if state.given_up:
        return ["finish"]
    if state.third_route:
        return ["second_route"]
    return ["revise"] if state.sent_back else by_tier(state)
