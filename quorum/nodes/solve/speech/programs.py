"""Ask a large model for a program: for a whole problem, or for one step of a plan."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from quorum.core.text.readable import readable
from quorum.nodes.prompting import DATA_RULE, SANDBOX_RULES, tagged
from quorum.nodes.quantities import quantity
from quorum.nodes.solve.speech import Refusal, Task, Written
from quorum.nodes.solve.speech.drafts import (
    KnownDraft,
    Outcome,
    PlanDraft,
    WordedDraft,
    worded,
)
from quorum.schemas.solve import Assignment, Try
from quorum.schemas.values import Value
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

PROGRAM = f"""\
Solve a physics or mathematics problem by writing a Python program. Leave all arithmetic to the program.

{SANDBOX_RULES}
- Set `result` to a dict with one entry for each thing asked, in order, and nothing else: \
`result = {{"final_speed": speed.to("m/s")}}`. Where the problem has parts, begin each key with its \
label: `"(a) final_speed"`.
- For a yes or no, compute the boolean that answers the question as it is asked, under a key made of that \
question's own words. For a choice such as "odd or even?" compute the word, and among options the letter.
- Use the unit that is asked for. Give angles in degrees unless asked otherwise.
- Never make up a value. If the problem lacks one that is not a standard constant, say so.
- If it asks only for words or a proof, leave the program empty and give a worded answer.

{DATA_RULE}"""

STEP = f"""\
Carry out one step in the solution of a physics or mathematics problem, by writing a Python program. Do that \
step only, and leave all arithmetic to the program.

{SANDBOX_RULES}
- Define the inputs in the program, with the names given: by its value if it has one, or else as a symbol.
- Set `result` to the step's one output.

{DATA_RULE}"""

# Some models ignore temperature, so agents are told apart by what they are asked to do.
APPROACHES = (
    "Recall the law or definition that applies, and evaluate it with Pint quantities.",
    "Write the governing equation with SymPy symbols, solve it, and put the values in last.",
    "Start from first principles, such as a conservation law or a definition, not from a finished formula.",
    "Work numerically where you can, with SciPy's root finders or integrators.",
    "First name the likeliest mistake in this step in a comment, then avoid it.",
)


class ProgramReply(Outcome):
    if_absent: ClassVar[dict[str, Any]] = {"reading": ""}

    reading: str = Field(description=PlanDraft.model_fields["reading"].description)
    knowns: list[KnownDraft] = Field(description="Every value that the program starts from.")
    steps: list[str] = Field(description="The method, one short plain sentence a step, without results.")
    program: str
    worded_answers: list[WordedDraft] = Field(description="Only for parts that ask for words or a proof.")


class StepProgram(BaseModel):
    program: str


async def for_problem(task: Task, failed: Sequence[Try]) -> Written | Refusal:
    question = tagged(problem=task.facts.problem)
    for each in failed:
        earlier = tagged(program=await task.session.ledger.text(each.program), error=each.error)
        question += f"\n\nAn earlier try failed. Put it right.\n{earlier}"
    prompt = Prompt(PROGRAM, question, sample=task.sample)
    reply = await task.session.ask_for(ProgramReply, task.role, prompt)
    if refusal := reply.refusal():
        return Refusal(refusal)
    return Written(
        source=reply.program,
        knowns=[known.known() for known in reply.knowns],
        steps=[readable(step) for step in reply.steps],
        words=worded(reply.worded_answers),
        reading=readable(reply.reading).strip(),
    )


async def for_step(assignment: Assignment, session: Session) -> str:
    step = assignment.step
    if step.kind == "derive":
        wanted = (
            "a SymPy value with no unit, such as an expression, a matrix or a set. "
            "Put in each input that has a value, in SI units, and keep the others as symbols, by name. "
            "A symbol stands for a value in SI units too, whatever unit the problem gives it"
        )
    else:
        wanted = f"a quantity in {step.unit}" if step.unit else "a plain number"
    question = tagged(
        problem=assignment.problem,
        assumptions="\n".join(assignment.assumptions),
        step=f"{step.goal}\nIts output, {step.output}, is {wanted}.",
        inputs="\n".join(_input(each, assignment.meanings.get(each.name, "")) for each in assignment.inputs),
    )
    approach = APPROACHES[(assignment.number - 1) % len(APPROACHES)]
    prompt = Prompt(STEP, f"{question}\n\n{approach}", sample=assignment.number)
    return (await session.ask_for(StepProgram, "coder", prompt)).program


def _input(value: Value, meaning: str) -> str:
    if value.text == value.name:
        return f"{value.name}, a symbol: {meaning}"
    is_fraction = value.kind == "number" and "/" in value.text and not value.form
    text = repr(float(quantity(value).magnitude)) if is_fraction else value.form or value.text
    return f"{value.name} = {text} {value.unit}".rstrip() + f": {meaning}"
