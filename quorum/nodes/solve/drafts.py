"""The JSON in which a large model writes a plan, and its assembly into the stored type.

The field descriptions are part of the prompt. No field has a default, because strict schemas allow none.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field

from quorum.core.errors import CoreError
from quorum.core.plans.compute import read_relation
from quorum.core.plans.faults import MOST_STEPS
from quorum.core.plans.order import in_order, needed_for
from quorum.core.readable import readable
from quorum.schemas.plan import Known, Plan, Source, Step, Unknown
from quorum.schemas.values import Value

_UNIT = 'Plain text, such as "m/s^2", "deg", "%" or "delta_degC" for a change. "" for none.'


class KnownDraft(BaseModel):
    name: str = Field(description="A Python identifier.")
    meaning: str
    value: str | None = Field(description="The number as stated, without its unit. null for a symbol.")
    unit: str = Field(description=_UNIT)
    source: Source = Field(
        description="problem: stated in it. implied: follows from its words, as 0 does from 'at rest'. "
        "constant: a physical constant. reference: a standard table value, such as a molar mass."
    )

    def known(self) -> Known:
        return Known(**self.model_dump())


class UnknownDraft(BaseModel):
    name: str = Field(description="The output of the step that makes it.")
    meaning: str
    unit: str = Field(description="The unit asked for, or else the usual one.")


class StepDraft(BaseModel):
    kind: Literal["calculate", "convert", "derive"] = Field(
        description="calculate yields a number, convert changes a unit, derive yields an expression."
    )
    goal: str = Field(description="What the step finds, in words, without the formula.")
    inputs: list[str]
    output: str
    unit: str = Field(description=_UNIT)
    formula: str | None = Field(
        description="An expression in the inputs, or one equation to solve for the output. null if none fits."
    )
    law: str | None = Field(description="The id of the listed law that it applies, if any.")
    is_count: bool = Field(description="True if the output counts things and must be exactly right.")

    def step(self) -> Step:
        return Step(**self.model_dump())


class WordedDraft(BaseModel):
    name: str
    text: str


class Outcome(BaseModel):
    """The fields that begin every reply to a whole problem."""

    solvable: Literal["yes", "lacks_data", "not_a_problem"] = Field(
        description="not_a_problem: the text asks nothing about physics, physical chemistry or mathematics."
    )
    reason: str = Field(description='What is missing or wrong, if it is not solvable. Otherwise "".')

    def refusal(self) -> str | None:
        if self.solvable == "yes":
            return None
        lead = "The problem lacks data" if self.solvable == "lacks_data" else "This is not a problem to solve"
        return f"{lead}: {readable(self.reason)}" if self.reason else f"{lead}."


class PlanDraft(Outcome):
    assumptions: list[str]
    knowns: list[KnownDraft]
    unknowns: list[UnknownDraft] = Field(description="Each number or expression asked for, in order.")
    steps: list[StepDraft]
    worded_answers: list[WordedDraft] = Field(description="Only for parts that ask for words or a proof.")

    def plan(self) -> Plan:
        return assemble(
            Plan(
                assumptions=self.assumptions,
                knowns=[known.known() for known in self.knowns],
                unknowns=[Unknown(**unknown.model_dump()) for unknown in self.unknowns],
                steps=[step.step() for step in self.steps],
                worded_answers=worded(self.worded_answers),
            )
        )


def worded(drafts: Sequence[WordedDraft]) -> list[Value]:
    return [Value(name=draft.name, kind="words", text=draft.text) for draft in drafts if draft.text.strip()]


def assemble(plan: Plan) -> Plan:
    """Give each known its extract step, put the steps in order, and drop what no unknown needs."""
    knowns = plan.knowns
    extracts = [Step(kind="extract", goal=each.meaning, output=each.name, unit=each.unit) for each in knowns]
    every = extracts + [_with_inputs(step) for step in plan.steps if step.kind != "extract"]
    if len(every) <= MOST_STEPS:
        needed = needed_for((unknown.name for unknown in plan.unknowns), every)
        if needed and needed <= {step.output for step in every}:  # else a misspelt name would cost a step
            every = [step for step in every if step.output in needed]
            knowns = [known for known in knowns if known.name in needed]
        ordered, waiting = in_order(every)
        every = ordered + waiting
    return plan.model_copy(update={"knowns": knowns, "steps": every})


def _with_inputs(step: Step) -> Step:
    """A formula shows what it uses, whatever the model listed."""
    names = list(step.inputs)
    formula = (step.formula or "").strip() if step.kind != "convert" else ""
    if formula:
        with suppress(CoreError):  # critique reports it
            names += sorted(read_relation(formula, step.output).names)
    inputs = [name for name in dict.fromkeys(names) if name != step.output]
    return step.model_copy(update={"inputs": inputs, "formula": formula or None})
