"""Solve the problem again in a different way, beside the agent or the swarm.

Agreement between like attempts is weak evidence, because they share their mistakes.
"""

import asyncio
from typing import TypedDict

from quorum.nodes.solve.agent import role_for
from quorum.nodes.solve.attempts import filed, summary
from quorum.nodes.solve.compact.quantities import sheet_for
from quorum.nodes.solve.reading import Reading, read
from quorum.nodes.solve.routes.formulas import by_formulas
from quorum.nodes.solve.routes.laws import by_laws
from quorum.nodes.solve.routes.narration import by_narration
from quorum.nodes.solve.routes.program import try_program
from quorum.nodes.stage import limited_stage
from quorum.schemas.solve import Attempt, Route, SolveState, Try
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.session import Session


class Update(TypedDict):
    attempts: dict[str, Attempt]
    outage: str


@limited_stage
async def second_route(state: SolveState, session: Session) -> Update:
    """Reach the answer by a route that shares no working with the first."""
    session.working("Solving it another way")
    reading = await read(state.problem)
    role = role_for(state.tier)
    small = session.profile(role).compact
    made = [attempt.route for attempt in state.attempts.values()]
    found, outage = [], ""
    if small and "laws" not in made and (chained := await asyncio.to_thread(by_laws, reading)):
        found.append(chained)
    route: Route = "program" if state.tier == "hard" else "formulas"
    try:
        if small and state.third_route and sheet_for(reading) is None:
            route = "narration"
            found.append(await by_narration(reading, session, role, form=made.count(route)))
        elif state.tier == "hard":
            if not (small and "program" in made):  # a small model would only repeat itself
                found.append(await _by_program(reading, session, state.round))
        elif not small or (not found and sheet_for(reading)):  # after doubt, the laws have been tried
            found.append(await by_formulas(reading, session, role, state.round))
    except CallFailed as error:  # even an outage here leaves the first route's answer standing
        found.append(Attempt(route=route, error=str(error)))
        outage = str(error) if isinstance(error, Unreachable) else ""
    if found:
        session.finished("; ".join(map(summary, found)))
    attempts = {key: each for attempt in found for key, each in filed(attempt, state.round).items()}
    return {"attempts": attempts, "outage": outage}


async def _by_program(reading: Reading, session: Session, round_: int) -> Attempt:
    tries: list[Try] = []
    while isinstance(outcome := await try_program(reading, session, "solver", tries, round_), Try):
        tries.append(outcome)
    return outcome
