"""One agent of the swarm: it works a step out for itself, without the plan's formula."""

import asyncio
from typing import TypedDict

from pydantic import BaseModel

from quorum.core.errors import CoreError, Undefined
from quorum.core.formula import read_formula
from quorum.core.plans.compute import in_unit
from quorum.core.units import read_unit, si_unit
from quorum.nodes.prompting import DATA_RULE, SANDBOX_RULES, tagged
from quorum.nodes.solve.compact.lines import as_program, read_lines
from quorum.nodes.solve.compact.quantities import Sheet, known
from quorum.nodes.stage import limited_stage
from quorum.nodes.values import from_output, quantity, stored
from quorum.schemas.plan import Step, Unknown
from quorum.schemas.solve import Assignment
from quorum.schemas.values import Value, Vote
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.prompt import Prompt
from quorum.tools.sandbox import Execution
from quorum.tools.session import Session

_SYSTEM = f"""\
Carry out one step in the solution of a physics or mathematics problem, by writing a Python program. Do that \
step only, and leave all arithmetic to the program.

{SANDBOX_RULES}
- Define the inputs in the program, with the values and names given.
- Set `result` to the step's one output.

{DATA_RULE}"""

# Some models ignore temperature, so agents are told apart by what they are asked to do.
_APPROACHES = (
    "Recall the law or definition that applies, and evaluate it with Pint quantities.",
    "Write the governing equation with SymPy symbols, solve it, and put the values in last.",
    "Start from first principles, such as a conservation law or a definition, not from a finished formula.",
    "Work numerically where you can, with SciPy's root finders or integrators.",
    "First name the likeliest mistake in this step in a comment, then avoid it.",
)


class StepProgram(BaseModel):
    program: str


class Update(TypedDict):
    votes: dict[str, Vote]


@limited_stage
async def voter(state: Assignment, session: Session) -> Update:
    """Write a program for one step, run it and vote for its value. A bad one is discarded, not repaired."""
    step = state.step
    vote = Vote(step=step.output, voter=f"agent {state.number}")
    try:
        program = await (_compact if session.profile("coder").compact else _free)(state, session)
        vote = vote.model_copy(update={"program": await session.ledger.keep(program)})
        value = await asyncio.to_thread(_value, await session.execute(program), step, session)
        vote = vote.model_copy(update={"value": value})
    except (CallFailed, CoreError) as error:
        vote = vote.model_copy(
            update={"discarded": str(error), "unreachable": isinstance(error, Unreachable)}
        )
    return {"votes": {f"{step.output}:{state.number:02}": vote}}


async def _free(task: Assignment, session: Session) -> str:
    step = task.step
    if step.kind == "derive":
        wanted = "a SymPy expression. Keep the inputs as symbols of the same names"
    else:
        wanted = f"a quantity in {step.unit}" if step.unit else "a plain number"
    question = tagged(
        problem=task.problem,
        assumptions="\n".join(task.assumptions),
        step=f"{step.goal}\nIts output, {step.output}, is {wanted}.",
        inputs="\n".join(_describe(value, task.meanings.get(value.name, "")) for value in task.inputs),
    )
    approach = _APPROACHES[(task.number - 1) % len(_APPROACHES)]
    prompt = Prompt(_SYSTEM, f"{question}\n\n{approach}", sample=task.number)
    return (await session.ask_for(StepProgram, "coder", prompt)).program


async def _compact(task: Assignment, session: Session) -> str:
    step = task.step
    if step.kind == "derive" or any(value.kind != "number" for value in task.inputs):
        raise CallFailed("A small model is not trusted with symbolic steps.")
    unit = read_unit(step.unit)
    target = Unknown(name=step.output, unit="rad" if unit.is_angle else si_unit(unit.dimension).text)
    sheet = Sheet(
        task.problem, [known(each.name, quantity(each), "problem") for each in task.inputs], [target]
    )
    reply = await session.ask("coder", sheet.prompt(sample=task.number - 1))
    return as_program(sheet.knowns, read_lines(reply, sheet.targets), sheet.targets)


def _describe(value: Value, meaning: str) -> str:
    if value.text == value.name:
        return f"{value.name}, a symbol: {meaning}"
    text = (
        repr(float(quantity(value).magnitude)) if value.kind == "number" and "/" in value.text else value.text
    )
    return f"{value.name} = {text} {value.unit}".rstrip() + f": {meaning}"


def _value(execution: Execution, step: Step, session: Session) -> Value:
    if execution.error:
        raise CallFailed(execution.error)
    if len(execution.outputs) != 1:
        raise Undefined(f"The program gave {len(execution.outputs)} results, not one.")
    value = from_output(execution.outputs[0])
    if step.kind == "derive" and value.kind != "words":
        return stored(step.output, read_formula(value.text).text)
    if value.kind != "number":
        raise Undefined("The program's result is not a real number.")
    unit = read_unit(step.unit)
    if unit.is_angle and not value.unit and not session.profile("coder").compact:
        raise Undefined("The program's angle has no unit.")
    return stored(step.output, in_unit(quantity(value), unit))
