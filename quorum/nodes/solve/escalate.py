"""Act on doubt: go up a tier, try a third route, or send the plan back for revision once."""

from itertools import combinations
from typing import TypedDict

from quorum.nodes.solve.agent import role_for
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.compact.narration import FORMS
from quorum.nodes.solve.compact.quantities import sheet_for
from quorum.nodes.solve.reading import Reading, read
from quorum.nodes.stage import stage
from quorum.schemas.options import Tier
from quorum.schemas.plan import Finding
from quorum.schemas.solve import SolveState
from quorum.tools.session import Session


class Update(TypedDict, total=False):
    round: int
    tier: Tier
    findings: list[Finding]
    sent_back: bool
    third_route: bool
    given_up: bool


@stage
async def escalate(state: SolveState, session: Session) -> Update:
    """Choose what to try next, if the model's profile says that anything pays."""
    assert state.tier is not None and state.verdict is not None
    profile = session.profile(role_for(state.tier))
    if profile.compact and session.profile("planner").compact:
        update = _for_small_model(state, await read(state.problem))
        if update.get("third_route"):
            session.finished("in doubt, so trying another route")
        return update
    if higher := profile.climbs.get(state.tier):
        session.finished(f"in doubt, so going up to {higher}")
        return {"round": state.round + 1, "tier": higher}
    if state.plan is None or state.sent_back or state.findings or not profile.judges:
        return {"given_up": True}
    session.finished("in doubt, so revising the plan")
    return {"round": state.round + 1, "sent_back": True, "findings": _findings(state)}


def _for_small_model(state: SolveState, reading: Reading) -> Update:
    """Quantities get one try with the laws in view. A word problem is narrated until two attempts agree."""
    attempts = list(state.attempts.values())
    if sheet_for(reading):
        shown_laws = any(attempt.route in ("formulas", "swarm") for attempt in attempts)
        return {"given_up": True} if state.third_route or shown_laws else {"third_route": True}
    told = sum(attempt.route == "narration" for attempt in attempts)
    calculates = reading.mentions and not any(each.refusal for each in attempts)
    agreed = told and any(same_answers(a.answers, b.answers) for a, b in combinations(attempts, 2))
    if not calculates or agreed or told == len(FORMS):
        return {"given_up": True}
    return {"third_route": True, "round": state.round + bool(told)}


def _findings(state: SolveState) -> list[Finding]:
    """The steps whose votes were in doubt, or else the whole plan."""
    assert state.verdict is not None
    swarm = state.attempts.get(f"{state.round}:swarm")
    doubted = [(each.name, each.doubt) for each in (swarm.variables if swarm else []) if each.doubt]
    reasons = state.verdict.doubts or [state.verdict.error or ""]
    general: list[tuple[str | None, str]] = [(None, reason) for reason in reasons]
    return [
        Finding(step=step, kind="doubt", message=message, by="verify") for step, message in doubted or general
    ]
