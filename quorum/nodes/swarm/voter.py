"""One agent of the swarm: it works a step out for itself, without the plan's formula."""

import asyncio
from typing import TypedDict

from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.plans.compute import in_unit
from quorum.core.plans.turns import differ_by_a_turn
from quorum.core.units import read_unit
from quorum.nodes.quantities import from_output, quantity, stored
from quorum.nodes.solve.strategy import speech_of
from quorum.nodes.stage import limited_stage
from quorum.schemas.plan import Step
from quorum.schemas.solve import Assignment
from quorum.schemas.values import Value, Vote
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.sandbox import Execution
from quorum.tools.session import Session


class Update(TypedDict):
    votes: dict[str, Vote]


@limited_stage
async def voter(state: Assignment, session: Session) -> Update:
    """Write a program for one step, run it and vote for its value. A bad one is discarded, not repaired."""
    step, options = state.step, session.run.options
    share = max(options.swarm_width, options.swarm_lead) + 1
    session.ledger.cap.allow(share, once_for=f"{session.run.id}:{step.output}")
    vote = Vote(step=step.output, voter=f"agent {state.number}")
    try:
        program = await speech_of(session, "coder").step_program(state, session)
        vote = vote.model_copy(update={"program": await session.ledger.keep(program)})
        value = await asyncio.to_thread(_value, await session.execute(program), step)
        vote = vote.model_copy(update={"value": value})
    except (CallFailed, CoreError) as error:
        vote = vote.model_copy(
            update={"discarded": str(error), "unreachable": isinstance(error, Unreachable)}
        )
    return {"votes": {f"{step.output}:{state.number:02}": vote}}


def _value(execution: Execution, step: Step) -> Value:
    if execution.error:
        raise CallFailed(execution.error)
    if len(execution.outputs) != 1:
        raise Undefined(f"The program gave {len(execution.outputs)} results, not one.")
    value = from_output(execution.outputs[0])
    if step.kind == "derive" and value.kind != "words":
        if value.kind != "number" and read_unit(value.unit).factor != 1:
            raise Undefined("The program's result is not in SI units.")
        return value.model_copy(update={"name": step.output, "part": ""})
    if value.kind != "number":
        raise Undefined("The program's result is not a real number.")
    unit = read_unit(step.unit)
    if unit.is_angle and not value.unit:
        raise Undefined("The program's angle has no unit.")
    if differ_by_a_turn(read_unit(value.unit), unit):
        raise Undefined(f"The program's result is in {value.unit}, which is not {step.unit}.")
    return stored(step.output, in_unit(quantity(value), unit))
