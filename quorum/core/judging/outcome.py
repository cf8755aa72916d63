"""What each rule returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Method = Literal[
    "exact", "numeric", "rounding", "tolerance", "units", "sampling", "symbolic", "structure", "text", "none"
]

_WEAKEST_LAST: tuple[Method, ...] = (
    "text",
    "structure",
    "exact",
    "units",
    "numeric",
    "symbolic",
    "sampling",
    "rounding",
    "tolerance",
    "none",
)


@dataclass(frozen=True)
class Outcome:
    """`holds` is None when the rule could not tell."""

    holds: bool | None
    method: Method
    explanation: str
    value: str | None = None
    correction: str | None = None


def unsure(explanation: str) -> Outcome:
    return Outcome(None, "none", explanation)


def all_of(outcomes: Iterable[Outcome], success: str) -> Outcome:
    """The first failure, or else the first doubt, or else success by the weakest method that was needed."""
    seen = []
    for outcome in outcomes:
        if outcome.holds is False:
            return outcome
        seen.append(outcome)
    if doubt := next((outcome for outcome in seen if outcome.holds is None), None):
        return doubt
    if len(seen) == 1:
        return seen[0]
    method: Method = max((outcome.method for outcome in seen), key=_WEAKEST_LAST.index, default="structure")
    return Outcome(True, method, success, seen[0].value if seen else None)
