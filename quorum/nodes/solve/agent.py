"""The easy and medium tiers: one agent, which sees its errors and tries again."""

from typing import TypedDict

from quorum.nodes.solve.attempts import filed, summary
from quorum.nodes.solve.reading import read
from quorum.nodes.solve.routes.program import TRIES, try_program
from quorum.nodes.stage import limited_stage
from quorum.schemas.options import Tier
from quorum.schemas.solve import Attempt, SolveState, Try
from quorum.tools.models.choice import Role
from quorum.tools.session import Session


class Update(TypedDict, total=False):
    tries: list[Try]
    attempts: dict[str, Attempt]


def role_for(tier: Tier | None) -> Role:
    return "easy" if tier == "easy" else "solver"


@limited_stage
async def agent(state: SolveState, session: Session) -> Update:
    """Write a program for the whole problem and run it in the sandbox."""
    session.working(f"Try {len(state.tries) + 1} of {TRIES}" if state.tries else "Writing a program")
    outcome = await try_program(
        await read(state.problem), session, role_for(state.tier), state.tries, state.round
    )
    if isinstance(outcome, Try):
        return {"tries": [*state.tries, outcome]}
    session.finished(summary(outcome))
    return {"tries": [], "attempts": filed(outcome, state.round)}
