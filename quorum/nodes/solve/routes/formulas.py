"""The formula route: a model writes a plan, and the core alone works through it."""

import asyncio

from quorum.nodes.solve.critique import core_findings
from quorum.nodes.solve.plan import Refusal, write_plan
from quorum.nodes.solve.reading import Reading
from quorum.nodes.solve.revise import revise_plan
from quorum.nodes.solve.routes.small import judge_small
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.schemas.solve import Attempt
from quorum.tools.models.choice import Role
from quorum.tools.session import Session


async def by_formulas(reading: Reading, session: Session, role: Role, round_: int) -> Attempt:
    """The model gets one chance to mend what the core finds, which costs less than going up a tier."""
    plan = await write_plan(reading, session, role, sample=round_, agents_help=False)
    if not isinstance(plan, Refusal) and (findings := await core_findings(plan, reading.problem)):
        plan = await revise_plan(plan, findings, reading, session, role, sample=round_ + 1)
    if isinstance(plan, Refusal):
        return Attempt(route="formulas", refusal=plan.reason)
    if findings := await core_findings(plan, reading.problem):
        return Attempt(route="formulas", error=findings[0].message)
    attempt = await asyncio.to_thread(evaluate_plan, "formulas", plan, reading)
    return (
        await asyncio.to_thread(judge_small, attempt, reading) if session.profile(role).compact else attempt
    )
