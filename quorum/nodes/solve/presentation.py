"""Answers as a person reads them."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

from quorum.core.expressions.printing import with_unit
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import could_be_count
from quorum.core.text.readable import readable
from quorum.core.units import Unit, read_unit
from quorum.nodes.quantities import as_number, quantity, show, stored
from quorum.nodes.solve.facts import Facts
from quorum.schemas.solution import Answer
from quorum.schemas.values import Value

_FEWEST_FIGURES, _MOST_FIGURES = 3, 6
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_PRECISION = re.compile(
    rf"\b(\d|{'|'.join(_NUMBER_WORDS)})[ -]*(?:(?P<places>decimal|d\.?p\b)|significant|sig\b|s\.?f\b)",
    re.IGNORECASE,
)


def in_asked_units(answers: Sequence[Value], facts: Facts) -> list[Value]:
    """Each number in the unit that was asked for. Angles are in degrees unless asked otherwise."""
    return [
        stored(answer.name, _converted(quantity(answer), facts.units)) if answer.kind == "number" else answer
        for answer in answers
    ]


def present(answer: Value, facts: Facts) -> Answer:
    name = readable(answer.name)
    if answer.kind != "number":
        return Answer(name=name, text=show(answer))
    value = quantity(answer)
    return Answer(name=name, text=_rounded(value, facts), value=as_number(value), unit=answer.unit or None)


def _converted(value: Quantity, asked: Sequence[Unit]) -> Quantity:
    """A bare number stays bare: it may be in the unit asked for already."""
    fitting = [u for u in asked if u.dimension == value.dimension and u.is_angle == value.unit.is_angle]
    if value.unit.text and fitting and value.unit not in fitting:
        return value.to(fitting[-1])
    return value.to(read_unit("deg")) if value.unit.is_angle and not fitting else value


def _rounded(value: Quantity, facts: Facts) -> str:
    """To the precision asked for. Else counts and money in full, and the rest as precise as the givens."""
    number = as_number(value)
    if asked := _PRECISION.search(facts.problem):
        count = int(asked[1]) if asked[1].isdigit() else _NUMBER_WORDS.index(asked[1].lower()) + 1
        if not asked["places"]:
            return format_quantity(value, count)
        places = Decimal(repr(number)).quantize(Decimal(10) ** -count, ROUND_HALF_UP, Context(prec=400))
        return with_unit(f"{places:f}", value.unit)
    if not value.unit.text and could_be_count(number * 100) and round(number * 100):
        return f"{number:.2f}".rstrip("0").rstrip(".")
    if could_be_count(number) and abs(number) < 10**_MOST_FIGURES:
        return format_quantity(value, _MOST_FIGURES)
    fewest = min((mention.figures for mention in facts.mentions), default=0)
    return format_quantity(value, min(max(fewest, _FEWEST_FIGURES), _MOST_FIGURES))
