"""Have a small model write the lines for a problem, in whichever form suits it."""

from collections.abc import Sequence
from dataclasses import dataclass

from quorum.nodes.solve.compact import arithmetic, words
from quorum.nodes.solve.compact.lines import Line, as_plan, as_program, read_lines
from quorum.nodes.solve.compact.quantities import sheet_for
from quorum.nodes.solve.reading import Reading
from quorum.schemas.plan import Known, Plan, Unknown
from quorum.schemas.values import Value
from quorum.tools.models.choice import Role
from quorum.tools.session import Session


@dataclass(frozen=True)
class Written:
    """Lines to work through, or else words, or else a refusal."""

    knowns: Sequence[Known] = ()
    lines: Sequence[Line] = ()
    unknowns: Sequence[Unknown] = ()
    words: str | None = None
    refusal: str | None = None

    def plan(self) -> Plan:
        if self.words:
            return Plan(worded_answers=[Value(name="answer", kind="words", text=self.words)])
        return as_plan(self.knowns, self.lines, self.unknowns)

    def program(self) -> str:
        return as_program(self.knowns, self.lines, [unknown.name for unknown in self.unknowns])


async def write(
    reading: Reading, session: Session, role: Role, *, with_laws: bool, mistake: str, sample: int
) -> Written:
    if sheet := sheet_for(reading):
        prompt = sheet.prompt(laws=reading.laws if with_laws else (), mistake=mistake, sample=sample)
        return Written(
            sheet.knowns, read_lines(await session.ask(role, prompt), sheet.targets), sheet.unknowns
        )
    sort = await words.sort_of(reading, session, role)
    if sort == "unrelated":
        return Written(
            refusal="This is not a problem to solve: it asks nothing about physics or mathematics."
        )
    if sort == "explanation":
        return Written(words=await words.explain(reading, session, role, sample))
    if not reading.mentions:
        return Written(refusal="The problem lacks data: it states no value to calculate from.")
    reply = await session.ask(role, arithmetic.prompt(reading.problem, mistake=mistake, sample=sample))
    lines = read_lines(reply, [arithmetic.TARGET])
    return Written((), lines, [Unknown(name=arithmetic.TARGET)])
