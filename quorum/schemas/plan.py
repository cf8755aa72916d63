"""A plan: a typed graph of atomic steps, each named by the variable that it makes."""

from typing import Literal

from pydantic import Field

from quorum.schemas.record import Record
from quorum.schemas.values import Value

Source = Literal["problem", "implied", "constant", "reference"]
AuditKind = Literal[
    "reference_frame",
    "variable_mass",
    "conservation",
    "approximation",
    "units",
    "physical_constraint",
    "dependency",
    "laws",
]


class Known(Record):
    name: str
    meaning: str = ""
    value: str | None = Field(default=None, coerce_numbers_to_str=True)
    """A number in `unit`, or None for a symbol."""
    unit: str = ""
    source: Source | Literal["person"] = "problem"


class Unknown(Record):
    name: str
    meaning: str = ""
    unit: str = ""
    part: str = ""
    """The label of the part of the problem that asks for it, such as `a`."""


class Step(Record):
    kind: Literal["extract", "calculate", "convert", "derive"]
    goal: str = ""
    inputs: list[str] = []
    output: str
    unit: str = ""
    formula: str | None = None
    """An expression for the output, or an equation to solve for it."""
    law: str | None = None
    """The id of the library's law that the step applies."""
    principle: str = ""
    """The law or idea that its author says it applies."""
    is_count: bool = False
    condition: str = ""
    """A test, such as `t > 0`, that chooses among the roots."""
    reason: str = ""
    """Why the condition holds, in words."""


class LimitingCase(Record):
    """What a step's output must tend to as one known tends to a value."""

    known: str
    tends_to: str
    output: str
    expected: str


class Plan(Record):
    principle: str = ""
    """The laws or the idea that its author says it rests on."""
    reading: str = ""
    """How the question was taken, if it can be read in more than one way."""
    assumptions: list[str] = []
    knowns: list[Known] = []
    unknowns: list[Unknown] = []
    steps: list[Step] = []
    cases: list[LimitingCase] = []
    worded_answers: list[Value] = []
    """For parts that ask for words or a proof, which no step can make."""
    decided: list[str] = []
    """The knowns and steps that a person wrote, changed or deleted. Nothing outvotes them."""
    decided_units: list[str] = []
    """The unknowns whose unit a person chose. It stands, whichever the problem asks for."""
    only_renamed: list[str] = []
    """Those of `decided` that a person gave a new name and changed in no other way."""
    feedback: list[str] = []
    """What a person said in words that changed it. No other route has seen that."""
    bare_numbers: bool = False
    """It does its own converting, so an unknown's unit only labels the number that its step makes."""

    @property
    def edited_steps(self) -> list[str]:
        """The outputs of the steps that a person wrote or changed."""
        theirs = set(self.decided) - set(self.only_renamed)
        return [step.output for step in self.steps if step.kind != "extract" and step.output in theirs]

    @property
    def is_bare(self) -> bool:
        """An edit that gives a step a unit hands the converting to the core."""
        return self.bare_numbers and not any(step.unit for step in self.steps)


class Finding(Record):
    """Something wrong with a plan."""

    step: str | None = None
    """The output of the step at fault, or None for the plan as a whole."""
    kind: str = "other"
    message: str
    by: Literal["core", "audit", "critic", "verify", "reviewer"] = "core"


class Revision(Record):
    findings: list[Finding] = []
    changed: list[str] = []
    """The outputs of the steps that were replaced, inserted or dropped."""
    was: dict[str, str] = {}
    """The formula or value that each replaced or dropped one had."""
    error: str | None = None
    """Why no revision could be made."""
