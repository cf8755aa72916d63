"""Where there are roots without end, as of a sine, a value can only be put back in."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import tau
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import Scalar, add, rational, subtract
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Relation,
    call,
    contains,
    equation,
    is_call,
    number,
    unknowns,
    walk,
)
from quorum.core.judging.relations import holds
from quorum.core.working.habits import habits_for
from quorum.core.working.known import subject_of
from quorum.core.working.points import solutions_of
from quorum.core.working.values import literal_of

Match = Literal["root", "chance"]

_FINE = tau / 150
"""The most that rounding may move an angle, in radians, for it to pick out one root among many."""


def put_back(
    line: Relation, name: str, equations: Sequence[Relation], written: Sequence[Relation]
) -> Match | None:
    """It is "chance" if it is only a far-off root coarsely rounded: one whole number in three is that."""
    if any(unknowns(each) != {name} for each in equations):
        return None
    gives_angle = subject_of(line) or (len(written) > 1 and not contains(line, *TRIGONOMETRIC))
    literal = literal_of(line.args[1]) if gives_angle else None
    half: Node = number(Fraction(10) ** -(literal.places or 0) / 2) if literal else number(0)
    if isinstance(line.args[1], Measure):
        half = Measure(half, line.args[1].unit)
    best: Match | None = None
    for habit in habits_for([*equations, *written]):
        with suppress(CoreError):
            gap = habit(call("-", *equations[0].args))
            moved = equation(line.args[0], call("+", line.args[1], half)) if literal else line
            values, ends = (solutions_of((habit(each),)).values(name) for each in (line, moved))
            margins = zip(values, ends, strict=False)
            matches = {_match(gap, name, value, subtract(end, value)) for value, end in margins}
            if matches == {"root"}:
                return "root"
            if matches and None not in matches:
                best = "chance"
    return best


def _match(gap: Node, name: str, value: Scalar, margin: Scalar) -> Match | None:
    if holds(equation(gap, number(0)), {name: value}):
        return "root"
    ends = [{name: add(value, step)} for step in (-margin, margin)]
    if not evaluate(gap, ends[0]) * evaluate(gap, ends[1]) < 0:
        return None
    for angle in (part.args[0] for part in walk(gap) if is_call(part, *TRIGONOMETRIC)):
        low, high = (rational(evaluate(angle, end)) for end in ends)
        is_in_first_turn = min(abs(low), abs(high), abs(rational(value))) <= tau
        if not is_in_first_turn and abs(high - low) / 2 > _FINE:
            return "chance"
    return "root"
