"""Decide what the attempts add up to, and keep in view how the problem was read."""

import asyncio
from typing import TypedDict

from quorum.nodes.solve.escalate import next_move
from quorum.nodes.solve.facts import Facts, facts_of
from quorum.nodes.solve.laws import laws_in_view
from quorum.nodes.solve.strategy import Strategy, strategy_at
from quorum.nodes.solve.verdict import judge
from quorum.nodes.stage import stage
from quorum.schemas.plan import Known, Plan, Unknown
from quorum.schemas.solve import Attempt, SolveState, Verdict
from quorum.tools.session import Session


class Update(TypedDict, total=False):
    verdict: Verdict
    givens: list[Known]
    asked: list[Unknown]
    laws: list[str]
    given_up: bool
    attempts: dict[str, Attempt]


@stage
async def verify(state: SolveState, session: Session) -> Update:
    """Check the answer, and compare it with the other routes'."""
    facts = await facts_of(state.problem)
    strategy = strategy_at(state.tier or "medium", session, facts)
    if swarm := state.attempts.get(key := f"{state.round}:swarm"):
        planned = swarm.model_copy(update={"model": session.author("planner", "plan", "revise")})
        state = state.model_copy(update={"attempts": state.attempts | {key: planned}})
    update = await asyncio.to_thread(_verified, state, facts, strategy)
    verdict = update["verdict"]
    session.finished(" ".join([verdict.status + ".", *verdict.doubts[:1]]).removesuffix("."))
    state = state.model_copy(update={"verdict": verdict})
    update["given_up"] = not verdict.final and next_move(state, session, facts) is None
    update["attempts"] = {key: state.attempts[key]} if swarm else {}
    return update


def _verified(state: SolveState, facts: Facts, strategy: Strategy) -> Update:
    verdict = judge(state, facts, strategy)
    shown = state.attempts.get(verdict.attempt or "")
    plan = shown.plan if shown and shown.plan else Plan()
    plans = [each.plan for each in state.attempts.values() if each.plan]
    laws = state.laws if verdict.final else laws_in_view(plans)
    used = [step.law for step in plan.steps if step.law]
    return {
        "verdict": verdict,
        "givens": plan.knowns,
        "asked": plan.unknowns,
        "laws": list(dict.fromkeys(used + laws)),
    }
