"""Do the steps that need no model, and open a vote on each other step whose inputs are ready."""

import asyncio
from typing import Literal, TypedDict

from langgraph.types import Send

from quorum.core.bounds.errors import CoreError
from quorum.core.plans.compute import may_give_structure
from quorum.nodes.quantities import all_held, by_core, variable
from quorum.nodes.solve.feedback import overruled
from quorum.nodes.solve.layout import layout_of
from quorum.nodes.stage import stage
from quorum.schemas.plan import Step
from quorum.schemas.solve import Assignment, SwarmState
from quorum.schemas.values import Variable
from quorum.tools.session import Session


class Update(TypedDict, total=False):
    variables: dict[str, Variable]
    wanted: dict[str, list[int]]
    failure: str


@stage
async def dispatch(state: SwarmState, session: Session) -> Update:
    """Extract and convert in the core. Steps that do not depend on each other are voted on together."""
    if state.failure:
        return {"wanted": {}}
    update = await asyncio.to_thread(_advance, state)
    if not state.halt and update["wanted"]:
        session.working(f"Voting on {', '.join(update['wanted'])}")
    return update


def _advance(state: SwarmState) -> Update:
    assert state.plan is not None
    variables, wanted = dict(state.variables), dict(state.wanted)
    for step in state.plan.steps:
        if step.output in variables or step.output in wanted or not variables.keys() >= set(step.inputs):
            continue
        if step.kind in ("calculate", "derive"):
            width = state.run.options.swarm_width
            agents = width - 1 if step.formula else width  # the formula is a voter too
            wanted[step.output] = list(range(1, agents + 1))
            continue
        try:
            values = all_held(variables[name] for name in step.inputs)
            variables[step.output] = variable(state.plan, step, by_core(state.plan, step, values))
        except CoreError as error:
            failure = f"The step for {step.output} failed: {error}"
            return {"variables": variables, "wanted": {}, "failure": failure}
    return {"variables": variables, "wanted": wanted}


def fan_out(state: SwarmState) -> list[Send] | Literal["tally", "conclude"]:
    if state.halt or not state.wanted:
        return "conclude"
    assert state.plan is not None
    steps = {step.output: step for step in state.plan.steps}
    sends = [
        Send("voter", _assignment(state, steps[name], number))
        for name, numbers in state.wanted.items()
        for number in numbers
    ]
    return sends or "tally"


def _assignment(state: SwarmState, step: Step, number: int) -> Assignment:
    assert state.plan is not None
    names = list(step.inputs)
    has_text = any(state.variables[name].exact.kind != "number" for name in names)
    # The result may then be a vector, a set or the like, for which agents are asked as for an expression.
    kind = "derive" if has_text or may_give_structure(step) else step.kind
    if has_text:
        # A derived input is written in the knowns, so the agent needs those too.
        names += [known.name for known in state.plan.knowns if known.name not in names]
    return Assignment(
        run=state.run,
        problem=overruled(layout_of(state.problem).stem, state.plan.feedback),
        assumptions=state.plan.assumptions,
        step=step.model_copy(update={"kind": kind, "formula": None, "law": None}),
        inputs=[state.variables[name].exact for name in names],
        meanings={other.output: other.goal for other in state.plan.steps if other.output in names},
        number=number,
    )
