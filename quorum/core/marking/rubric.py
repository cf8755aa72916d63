"""A question's key with the teacher's rules, and what they make of one answer."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.task import Task, read_task
from quorum.core.judging.options import Form, Options
from quorum.core.judging.standards import teachers_tolerance
from quorum.core.misconceptions import Misconception
from quorum.core.prose.mentions import lone_number

ALTERNATIVES = " | "
"""What separates the answers that a key accepts."""

_PLACES, _FIGURES = r"d\.? ?p\.?|(?:decimal )?places?", r"s\.? ?f\.?|sig\w*\.? fig\w*\.?"
_PRECISION = re.compile(rf"(?:±|\+/?-)? ?(\S+?) ?(?:(%)|({_PLACES})|({_FIGURES}))?", re.I)


@dataclass(frozen=True)
class Judged:
    outcome: Literal["correct", "incorrect", "wrong_form"] | None
    """None if it cannot be told."""
    explanation: str
    misconception: Misconception | None = None
    doubt: str = ""


@dataclass(frozen=True)
class Rubric:
    """A question's key, with the teacher's rules for what counts as right."""

    problem: str
    key: str
    computed: str = ""
    tolerance: str = ""
    form: Form | None = None
    needs_unit: bool = False

    @cached_property
    def task(self) -> Task:
        with suppress(CoreError):
            if not re.fullmatch("[<=>]", self.key):
                return read_task(self.problem, self.key, self.computed)
        return Task(self.problem, self.key)

    @cached_property
    def options(self) -> Options:
        # A new key is refused for a tolerance of 1,500. A stored batch may have one, and took it as 1.5.
        tolerance = self.tolerance.replace(",", ".")
        precision = precision_of(tolerance, float(self.task.size or 1)) if tolerance else {}
        return replace(self.task.options, **precision)  # type: ignore[arg-type]

    @cached_property
    def choices(self) -> list["Rubric"]:
        keys = self.key.split(ALTERNATIVES)
        return [self] if len(keys) == 1 else [replace(self, key=key.strip()) for key in keys]


def precision_of(tolerance: str, size: float = 1.0) -> dict[str, float]:
    """0.1 is that much either way, and 2%, 2 dp and 3 sf are what they say. Raises `ValueError`."""
    found = _PRECISION.fullmatch(tolerance.strip())
    if not found or (amount := lone_number(found[1])) is None:
        raise ValueError(f"Write the tolerance {tolerance[:30]!r} as 0.1, 2%, 2 dp or 3 sf.")
    if found[3] or found[4]:
        chosen: dict[str, float] = {"places" if found[3] else "figures": int(amount)}
        Options(**chosen)  # type: ignore[arg-type]
        return chosen
    return {"tolerance": teachers_tolerance(amount / 100 if found[2] else amount / abs(size))}
