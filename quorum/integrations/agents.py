"""The four tools that an assistant or an agent is given. Their docstrings are written for its model."""

from dataclasses import asdict
from typing import Annotated, Self

from pydantic import Field

from quorum import offline
from quorum.core.judging.compare import Comparison
from quorum.errors import InputError
from quorum.schemas.api import DocumentResult
from quorum.schemas.check import CheckResult
from quorum.schemas.followup import LONGEST_WORKING
from quorum.schemas.record import Record
from quorum.schemas.solution import Answer, Solution, Status

Text = Annotated[str, Field(coerce_numbers_to_str=True)]
"""Models often send 4 for "4"."""

SOLVE = (
    "Solve a physics or mathematics problem, and check the answer. Give the whole problem in words, with "
    "every value and unit. It may take minutes. The answer has been checked only if the status is `exact` or "
    "`confirmed`. If it is `unconfirmed`, tell the user that it may be wrong, and why."
)


class Solved(Record):
    """What a model needs of a `Solution`."""

    status: Status
    checked: bool
    """Whether the answers were established. If not, they must not be presented as checked."""
    trust: str
    """Why the answers can or cannot be trusted."""
    answers: list[Answer]
    reading: str
    """How the question was taken, if it can be read in more than one way."""
    assumptions: list[str]
    steps: list[str]
    doubts: list[str]
    notes: list[str]
    error: str | None
    run_id: str

    @classmethod
    def of(cls, solution: Solution) -> Self:
        return cls(
            checked=solution.status in ("exact", "confirmed"),
            trust=solution.trust,
            assumptions=solution.plan.assumptions if solution.plan else [],
            **{name: value for name, value in solution if name in cls.model_fields},
        )


def check(statement: Text) -> CheckResult:
    """Say at once whether a mathematical statement is true, such as `17 * 23 = 391`, `72 km/h = 20 m/s` or
    `d/dx sin(x^2) = 2x cos(x^2)`. It takes plain text or LaTeX. `cannot_verify` means neither true nor false.
    """
    return CheckResult(**asdict(offline.check(statement)))


def check_working(text: Text) -> DocumentResult:
    """Check working or a document line by line, at once, and find the first false line. Put each step on a
    line of its own. The lines in `unchecked_lines` were not checked, and may be wrong.
    """
    if not text.strip():
        raise InputError("The text is empty.")
    if len(text) > LONGEST_WORKING:
        raise InputError(f"The text has {len(text):,} characters; the limit is {LONGEST_WORKING:,}.")
    return DocumentResult(**offline.summary_of(*offline.findings_in(text, None, {})))


def compare(expected: Text, given: Text) -> Comparison:
    """Say at once whether a given answer is the expected one, whatever their forms and units: `1/2` and
    `0.5`, `1 m` and `100 cm`, `(x+1)^2` and `x^2+2x+1`. `cannot_verify` means that it could not be told.
    """
    return offline.compare(expected, given)
