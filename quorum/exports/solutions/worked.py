"""What every export is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from quorum.core.text.readable import readable
from quorum.exports.layout import Layout, layout_of
from quorum.runs.runner import Runner
from quorum.schemas.plan import Plan
from quorum.schemas.runs import RunReport
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Variable
from quorum.tools.models.ledger import Ledger


@dataclass(frozen=True)
class Worked:
    report: Solution
    plan: Plan | None
    """The plan behind the answer, or the one that is waiting to be carried out."""
    program: str
    """The agent's program, if that and not a plan gave the answer."""
    pictures: Sequence[tuple[str, str]] = ()
    """The caption and data URL of the run's picture, and of each that was made from it."""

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
        )

    @classmethod
    def alone(cls, solution: Solution) -> Self:
        """Without the store, and so without the run's program and pictures."""
        by_program = bool(solution.answers) and not solution.variables
        return cls(solution, None if by_program or solution.tier == "exact" else solution.plan, "")

    @property
    def problem(self) -> str:
        return readable(self.report.problem)

    @property
    def variables(self) -> dict[str, Variable]:
        return {each.name: each for each in self.report.variables}

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.report, self.program)
