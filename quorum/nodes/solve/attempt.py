"""One round of routes. They run side by side, and none sees another's work."""

import asyncio
from dataclasses import replace
from typing import TypedDict

from quorum.nodes.solve.attempts import announce, filed, summary
from quorum.nodes.solve.facts import Facts, facts_of
from quorum.nodes.solve.laws import laws_for
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.strategy import ROUTES, Round, role_at, strategy_at, task_for
from quorum.nodes.stage import limited_stage, stage
from quorum.schemas.plan import Plan
from quorum.schemas.solve import Attempt, SolveState, Worker
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.session import Session


class Begun(TypedDict):
    workers: list[Worker]


class Update(TypedDict, total=False):
    attempts: dict[str, Attempt]
    outage: str


@stage
async def attempt(state: SolveState, session: Session) -> Begun:
    """Look up this round's routes in the strategy table."""
    if state.halt or state.given_up:
        return {"workers": []}
    # A person's edit clears the attempts, and then every route is needed again.
    spared = state.verdict.spared if state.verdict and state.attempts else []
    routes = _round(state, session, await facts_of(state.problem))
    workers = [worker for worker, route in routes.items() if route not in spared]
    if "swarm" in workers and state.plan is None:
        # The planner gave words, a refusal or nothing. Only then is there work for another route.
        planned = state.attempts.get(f"{state.round}:swarm")
        settled = state.run.options.approve or (planned is not None and not planned.error)
        workers = [] if settled else [each for each in workers if each != "swarm"]
    return {"workers": workers}


@limited_stage
async def agent(state: SolveState, session: Session) -> Update:
    """Solve the whole problem by the round's first route."""
    return await _carry_out("agent", state, session)


@limited_stage
async def second_route(state: SolveState, session: Session) -> Update:
    """Reach the answer by a route that shares no working with the first."""
    return await _carry_out("second_route", state, session)


def _round(state: SolveState, session: Session, facts: Facts) -> Round:
    """A run that is resumed on another model may have had more rounds than that model's table has."""
    assert state.tier is not None
    rounds = strategy_at(state.tier, session, facts).rounds
    routes = rounds[min(state.turn, len(rounds) - 1)]
    if _is_decided(state.plan) and "swarm" in routes:
        return {"agent": "formulas", "second_route": routes["second_route"]}
    return routes


def _is_decided(plan: Plan | None) -> bool:
    """Whether a person edited it, and left no step to be voted on."""
    if plan is None or not plan.decided:
        return False
    return all(step.formula or step.kind in ("extract", "convert") for step in plan.steps)


async def _carry_out(worker: Worker, state: SolveState, session: Session) -> Update:
    assert state.tier is not None
    facts = await facts_of(state.problem)
    route = _round(state, session, facts).get(worker)
    if route is None:
        return {}
    if route == "formulas" and state.plan and state.plan.decided:
        made = await asyncio.to_thread(evaluate_plan, route, state.plan, facts)
        session.finished(summary(made))
        return {"attempts": filed(made, state.round)}
    task = task_for(
        facts,
        replace(session, second_opinion=route == "program"),
        role_at(state.tier),
        sample=sum(each.route == route for each in state.attempts.values()),
        tries=strategy_at(state.tier, session, facts).tries,
        laws=laws_for(state.laws) if route == "formulas" else (),
    )
    outage = ""
    try:
        made = await ROUTES[route](task)
    except CallFailed as error:  # even an outage here leaves the other route's answer standing
        made = Attempt(route=route, error=str(error))
        outage = str(error) if isinstance(error, Unreachable) else ""
    session.finished(summary(made))
    if not (state.plan and state.plan.decided):  # or the first answer shown would not be the person's
        announce(made, facts, session)
    made = made.model_copy(update={"model": session.author(role_at(state.tier), session.stage)})
    return {"attempts": filed(made, state.round), "outage": outage}
