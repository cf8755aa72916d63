"""The JSON in which a large model replies.

The field descriptions are part of the prompt. No field has a default, because strict schemas allow none.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, model_validator

from quorum.core.text.readable import readable
from quorum.nodes.solve.assembly import assemble
from quorum.schemas.plan import AuditKind, Known, LimitingCase, Plan, Source, Step, Unknown
from quorum.schemas.values import Value

_UNIT = 'Plain text, such as "m/s^2", "deg", "%" or "delta_degC" for a change. "" for none.'


class Draft(BaseModel):
    if_absent: ClassVar[dict[str, Any]] = {}
    """What is read for a field that a reply leaves out."""

    @model_validator(mode="before")
    @classmethod
    def _filled_in(cls, reply: Any) -> Any:
        return cls.if_absent | reply if isinstance(reply, dict) else reply


class KnownDraft(BaseModel):
    name: str = Field(description="A Python identifier.")
    meaning: str
    value: str | None = Field(
        description="As stated, without its unit: a number, [1, 2, 3], [[1, 2], [3, 4]] or 3 + 4*I. "
        "null for a symbol."
    )
    unit: str = Field(description=_UNIT)
    source: Source = Field(
        description="problem: stated in it. implied: follows from its words, as 0 does from 'at rest'. "
        "constant: a physical constant. reference: a standard table value, such as a molar mass."
    )

    def known(self) -> Known:
        return Known(**self.model_dump())


class UnknownDraft(Draft):
    if_absent = {"part": ""}

    name: str = Field(description="The output of the step that makes it.")
    meaning: str
    unit: str = Field(description="The unit asked for, or else the usual one.")
    part: str = Field(
        description='The label of the part that asks for it, such as "a". "" if there are none.'
    )


class StepDraft(Draft):
    if_absent = {"condition": "", "reason": ""}

    kind: Literal["calculate", "convert", "derive"] = Field(
        description="calculate yields numbers, convert changes a unit, derive yields an expression."
    )
    goal: str = Field(description="What the step finds, in words, without the formula.")
    inputs: list[str]
    output: str
    unit: str = Field(description=_UNIT)
    formula: str | None = Field(
        description="An expression in the inputs, or one equation to solve for the output. null if none fits."
    )
    condition: str = Field(description='If there may be several roots, a test such as "t > 0". Otherwise "".')
    reason: str = Field(description='Why the condition holds, in words. Otherwise "".')
    law: str | None = Field(description="The name of the law or principle that it applies, if any.")
    is_count: bool = Field(description="True if the output counts things and must be exactly right.")

    def step(self) -> Step:
        return Step(**self.model_dump(exclude={"law"}), principle=self.law or "")


class CaseDraft(BaseModel):
    known: str = Field(description="The name of the known that varies.")
    tends_to: str = Field(description='Such as "0", "oo" or the name of another known.')
    output: str
    expected: str = Field(description="What the output must then tend to, as a formula in the knowns.")

    def case(self) -> LimitingCase:
        return LimitingCase(**self.model_dump())


class WordedDraft(BaseModel):
    name: str
    text: str


class Outcome(Draft):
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
    if_absent = {"reading": "", "cases": []}

    reading: str = Field(
        description="How you took the question, only if it has two readings that give different answers. "
        'Otherwise "".'
    )
    assumptions: list[str]
    knowns: list[KnownDraft]
    unknowns: list[UnknownDraft] = Field(description="Each number or expression asked for, in order.")
    steps: list[StepDraft]
    cases: list[CaseDraft] = Field(description="Limiting cases, or none.")
    worded_answers: list[WordedDraft] = Field(description="Only for parts that ask for words or a proof.")

    def plan(self) -> Plan:
        return assemble(
            Plan(
                principle=principle_of(self.steps),
                reading=readable(self.reading).strip(),
                assumptions=self.assumptions,
                knowns=[known.known() for known in self.knowns],
                unknowns=[Unknown(**unknown.model_dump()) for unknown in self.unknowns],
                steps=[step.step() for step in self.steps],
                cases=[case.case() for case in self.cases],
                worded_answers=worded(self.worded_answers),
            )
        )


def principle_of(steps: Sequence[StepDraft]) -> str:
    return "; ".join(dict.fromkeys(step.law for step in steps if step.law))


def worded(drafts: Sequence[WordedDraft]) -> list[Value]:
    return [Value(name=draft.name, kind="words", text=draft.text) for draft in drafts if draft.text.strip()]


class RevisionDraft(Outcome):
    if_absent = {"cases": []}

    assumptions: list[str] = Field(description="The whole list if it changes, and otherwise empty.")
    knowns: list[KnownDraft]
    steps: list[StepDraft]
    unknowns: list[UnknownDraft] = Field(description="The whole list if it changes, and otherwise empty.")
    cases: list[CaseDraft] = Field(
        description="The whole list if a limiting case was wrong, and otherwise empty."
    )


class RouteReply(BaseModel):
    key_indicators: list[str] = Field(description="The few features of the problem that decide it.")
    reasoning: str = Field(description="One sentence.")
    tier: Literal["easy", "medium", "hard"]
    confidence: float = Field(description="From 0 to 1.")


class AuditFinding(Draft):
    if_absent = {"quote": ""}

    kind: AuditKind
    message: str = Field(description="What is wrong, and how to put it right.")
    step: str | None = Field(description="The output or known at fault. null for the plan as a whole.")
    quote: str = Field(
        description='For the kind `laws`, the words of the problem that show it. Otherwise "".'
    )


class AuditReply(BaseModel):
    findings: list[AuditFinding]
