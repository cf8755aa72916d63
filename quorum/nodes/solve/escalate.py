"""Act on doubt, as the strategy table says: another round, a higher tier, or one revision of the plan."""

from typing import Literal, TypedDict

from quorum.nodes.solve.attempts import objections
from quorum.nodes.solve.facts import Facts, facts_of
from quorum.nodes.solve.strategy import strategy_at
from quorum.nodes.stage import stage
from quorum.schemas.options import Tier
from quorum.schemas.plan import Finding
from quorum.schemas.solve import SolveState
from quorum.tools.session import Session

# It does not say what the other answer is: a plan that was steered to it would confirm nothing.
ADVICE = " Check each step against the problem, and change nothing if the plan is sound."
_DIFFERS = f"An independent solution did not reach this plan's answer. Either may be wrong.{ADVICE}"


class Update(TypedDict, total=False):
    round: int
    turn: int
    tier: Tier
    findings: list[Finding]
    sent_back: bool
    given_up: bool


def next_move(
    state: SolveState, session: Session, facts: Facts
) -> Literal["round", "revision"] | Tier | None:
    """What the table has left to try, if there is doubt after this round."""
    strategy = strategy_at(state.tier or "medium", session, facts)
    if state.turn + 1 < len(strategy.rounds):
        return "round"
    if strategy.climbs_to in ("hard", None) and state.verdict and "swarm" in state.verdict.spared:
        # The plan is sound, so another would settle nothing. The other route has one more round.
        return "round" if state.turn < len(strategy.rounds) else None
    if strategy.climbs_to and strategy_at(strategy.climbs_to, session, facts).worth_climbing_to:
        return strategy.climbs_to
    if strategy.revises and state.plan and not state.sent_back and not state.findings:
        return "revision"
    return None


@stage
async def escalate(state: SolveState, session: Session) -> Update:
    """Start the next thing that the table has to try."""
    match next_move(state, session, await facts_of(state.problem)):
        case None:  # a caller's own `verify` need not know that the table is used up
            return {"given_up": True}
        case "round":
            session.finished(f"in doubt, so starting round {state.turn + 2}")
            return {"round": state.round + 1, "turn": state.turn + 1}
        case "revision":
            session.finished("in doubt, so revising the plan")
            return {"round": state.round + 1, "turn": 0, "sent_back": True, "findings": _findings(state)}
        case higher:
            session.finished(f"in doubt, so going up to {higher}")
            return {"round": state.round + 1, "turn": 0, "tier": higher}


def _findings(state: SolveState) -> list[Finding]:
    """What was found against the plan itself: the steps whose votes were in doubt, or else its checks."""
    assert state.verdict is not None
    swarm = next((each for each in reversed(state.attempts.values()) if each.route == "swarm"), None)
    doubted = [(each.name, each.doubt) for each in (swarm.variables if swarm else []) if each.doubt]
    reasons = ([swarm.error] if swarm.error else objections(swarm)) if swarm else []
    reasons += [
        each.detail
        for each in state.verdict.checks
        if each.name in ("parts", "unused") and each.passed is False
    ]
    general: list[tuple[str | None, str]] = [(None, each) for each in dict.fromkeys(reasons or [_DIFFERS])]
    return [
        Finding(step=step, kind="doubt", message=message, by="verify") for step, message in doubted or general
    ]
