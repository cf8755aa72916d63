"""The end of the step that finds an answer: from its result to the answer as it is reported."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import has_few_figures
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.expressions.tree import (
    PI,
    names,
)
from quorum.core.judging.standards import same_float
from quorum.core.units import read_unit
from quorum.nodes.quantities import WORKING_FIGURES
from quorum.nodes.solve.shown_values import (
    amount,
    shown,
    tree_in,
)
from quorum.schemas.solution import Answer
from quorum.schemas.values import Variable
from quorum.schemas.working import Piece


def as_answered(
    line: list[Piece], made: Variable, numbers: Mapping[str, Quantity], answers: Sequence[Answer]
) -> list[Piece]:
    """A number ends in the unit asked for, and rounded. An expression ends with its known numbers put in."""
    for answer in answers if line else ():
        if made.name in numbers and (reported := _reported(answer, numbers[made.name])):
            return _ending_in(line, answer, reported, numbers[made.name])
        letters = names(tree_in(made.exact.text) or PI)
        if answer.name == made.name and answer.value is None and letters & numbers.keys():
            latex = answer.latex and f"= {answer.latex}"
            return [*line, Piece(role="result", text=f"= {answer.text}", latex=latex)]
    return line


def _ending_in(line: list[Piece], answer: Answer, reported: Quantity, value: Quantity) -> list[Piece]:
    """The answer takes the place of the result if it says as much, as 10.0 m/s does of 10 m/s."""
    said = line[-1].text.rpartition("= ")[2]
    is_equal = same_float(reported.si, value.si)
    if said == answer.text or (is_equal and value.unit.parts and not reported.unit.parts):
        return line
    is_as_precise = is_equal or not has_few_figures(Fraction(str(reported.magnitude)), WORKING_FIGURES - 1)
    if len(line) > 1 and reported.unit == value.unit and is_as_precise and not re.match(r"-?\d+/", said):
        line = line[:-1]
    sign, typeset = ("=", "=") if is_equal else ("≈", r"\approx")
    latex = answer.latex or shown(amount(reported))[1]
    return [*line, Piece(role="result", text=f"{sign} {answer.text}", latex=f"{typeset} {latex}")]


def _reported(answer: Answer, value: Quantity) -> Quantity | None:
    """What an answer's text says, if that answer is this value."""
    with suppress(CoreError):
        if answer.value is not None:
            unrounded = Quantity(answer.value, read_unit(answer.unit or ""))
            if unrounded.dimension == value.dimension and same_float(unrounded.si, value.si):
                return read_quantity(answer.text)
    return None
