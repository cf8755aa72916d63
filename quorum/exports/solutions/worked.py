"""What every export is made from."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from quorum.core.algebra.formula import Equation, read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Dialect, read
from quorum.core.expressions.latex import as_text, latex
from quorum.core.expressions.tree import Name, Relation
from quorum.core.plans.compute import read_relation
from quorum.core.text.readable import readable
from quorum.nodes.solve.shown_steps import title_of
from quorum.runs.runner import Runner
from quorum.schemas.plan import Plan, Step
from quorum.schemas.runs import RunReport
from quorum.schemas.solution import ExplainedStep
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Variable
from quorum.tools.models.ledger import Ledger


@dataclass(frozen=True)
class Line:
    words: str = ""
    latex: str = ""
    votes: str = ""


@dataclass(frozen=True)
class Worked:
    report: RunReport
    plan: Plan | None
    """The plan behind the answer, or the one that is waiting to be carried out."""
    program: str
    """The agent's program, if that and not a plan gave the answer."""
    pictures: Sequence[tuple[str, str]] = ()
    """The caption and data URL of the run's picture, and of each that was made from it."""
    explanation: Sequence[ExplainedStep] = ()

    @classmethod
    async def of(cls, runner: Runner, report: RunReport) -> Self:
        state = (await runner.adapter("solve").snapshot(report.run_id)).values
        ledger, verdict = Ledger(report.run_id, runner.storage.store), state.get("verdict")
        shown: Attempt | None = state.get("attempts", {}).get(verdict.attempt) if verdict else None
        by_program = shown is not None and not shown.variables
        pictures = report.transcription.pictures if report.transcription else []
        return cls(
            report,
            None if by_program or report.tier == "exact" else report.plan,
            await ledger.text(shown.program) if shown and by_program else "",
            [(f"{each.name}: {each.made_by}", await ledger.text(each.stored)) for each in pictures],
            verdict.explanation if verdict else (),
        )

    @property
    def problem(self) -> str:
        return readable(self.report.problem)

    @property
    def variables(self) -> dict[str, Variable]:
        return {each.name: each for each in self.report.variables}

    def lines(self) -> Iterator[Line]:
        if self.explanation:
            yield from (Line(step.reason, step.latex) for step in self.explanation)
            return
        if self.plan is None or not self.plan.steps:
            yield from map(_typeset, self.report.steps)
            return
        yield from (Line(f"Assume: {readable(each)}") for each in self.plan.assumptions)
        made = self.variables
        stated = {
            each.name: f"{each.value} {each.unit}" for each in self.plan.knowns if each.value is not None
        }
        givens = [
            f"{latex(Name(name))} = {as_text(made[name].text if name in made else text)}"
            for name, text in stated.items()
        ]
        yield from (Line("Given", r",\quad ".join(givens[at : at + 3])) for at in range(0, len(givens), 3))
        for step in self.plan.steps:
            if step.kind != "extract":
                result = made.get(step.output)
                title = title_of(step) or step.output.replace("_", " ")
                yield Line(title, _equation(step, result), tally(result))


def used_formula(variable: Variable) -> bool:
    return not variable.votes or any(vote.voter == "formula" and vote.agrees for vote in variable.votes)


def tally(variable: Variable | None) -> str:
    votes = variable.votes if variable else []
    return f"{sum(vote.agrees for vote in votes)} of {len(votes)} votes" if votes else ""


def _equation(step: Step, result: Variable | None) -> str:
    name, chain = latex(Name(step.output)), []
    lead = ""
    with suppress(CoreError):
        if step.kind == "convert":
            chain = [latex(Name(each)) for each in step.inputs]
        elif step.formula and (result is None or used_formula(result)):
            relation = read_relation(step.formula, step.output)
            if isinstance(relation, Equation):
                lead = f"{latex(relation.left.tree)} = {latex(relation.right.tree)}"
            else:
                chain = [latex(relation.tree)]
    if result:
        symbolic = result.exact.kind == "expression"
        chain.append(latex(read_formula(result.exact.text).tree) if symbolic else as_text(result.text))
    solved = " = ".join(dict.fromkeys([name, *chain]))
    if lead and chain:
        return rf"{lead}\quad\Rightarrow\quad {solved}"
    return lead or solved


def _typeset(step: str) -> Line:
    """A step that ends in mathematics has that part typeset. Any other stays as it is written."""
    words = lead[0] if (lead := re.match(r"Solve |[A-Za-z ]+: ", step)) else ""
    maths = step.removeprefix(words)
    with suppress(CoreError):
        if isinstance(tree := read(maths, Dialect()).tree, Relation) and not re.search(r"\bis\b", maths):
            return Line(words.rstrip(": "), latex(tree))
    return Line(step)
