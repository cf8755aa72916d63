"""The units in which a step's numbers can be put in, so that the arithmetic on the page gives its result."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.algebra.calculus import has_calculus
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import as_float
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, is_call, walk
from quorum.core.judging.standards import same_float
from quorum.core.units import NO_UNIT, Unit, read_unit, si_unit

_Values = Mapping[str, Quantity]


def worked_in(formula: Node, values: _Values, result: Quantity) -> tuple[dict[str, Quantity], Quantity]:
    """The values that must be converted first, and the result in the unit that the arithmetic then gives.

    120 km in 2 h needs no conversion, and 60 km/h for 30 min needs only 0.5 h. The last resort is SI.
    """
    in_si = {
        name: value.to(unit)
        for name, value in values.items()
        if (unit := coherent(value.unit)) != value.unit and not _is_only_an_angle(name, formula, value)
    }
    raw = result if result.unit.is_angle else result.to(coherent(result.unit))
    if not has_calculus(formula):
        for converted in _choices(values, in_si, result.unit):
            for outcome in (result, raw):
                if _gives(formula, {**values, **converted}, outcome):
                    return converted, outcome
    return in_si, raw


def coherent(unit: Unit) -> Unit:
    """Each part in SI, so that kN·m becomes N·m and not J. Money and counted things stay."""
    whole = NO_UNIT
    for symbol, power in unit.parts:
        part = Unit(((symbol, 1),))
        if symbol == "rpm":
            part = read_unit("rad/s")
        elif part.is_angle:
            part = read_unit("rad")
        elif part.factor != 1 or part.offset:
            part = si_unit(part.dimension)
        whole *= part**power
    return whole


def _choices(values: _Values, in_si: _Values, wanted: Unit) -> Iterator[dict[str, Quantity]]:
    """The fewest conversions first. A temperature stays in °C if only its differences matter."""
    yield {}
    in_play = (wanted, *(value.unit for value in values.values()))
    parts = dict.fromkeys(Unit(((symbol, 1),)) for unit in in_play for symbol, _ in unit.parts)
    for part in sorted(parts, key=lambda each: abs(math.log(each.factor))):
        if part.dimension != NO_UNIT.dimension and not part.symbols & {"delta_degC", "delta_degF"}:
            alike = {n: v for n, v in values.items() if v.dimension == part.dimension and v.unit != part}
            yield {name: value.to(part) for name, value in alike.items()}
    yield {name: value for name, value in in_si.items() if not values[name].unit.offset}
    yield dict(in_si)


def _gives(formula: Node, values: _Values, result: Quantity) -> bool:
    """Whether the bare numbers give the result's. A calculator takes the sine of an angle in any unit."""
    numbers = {
        name: value.scalar if _is_only_an_angle(name, formula, value) else Fraction(value.magnitude)
        for name, value in values.items()
    }
    with suppress(CoreError):
        found = as_float(evaluate(formula, numbers))
        by_inverse = any(is_call(part, "asin", "acos", "atan", "atan2") for part in walk(formula))
        return same_float(
            found, result.si if result.unit.is_angle and by_inverse else float(result.magnitude)
        )
    return False


def _is_only_an_angle(name: str, formula: Node, value: Quantity) -> bool:
    """Whether it is an angle that is only used inside sines, cosines and tangents."""
    functions = (part for part in walk(formula) if is_call(part, "sin", "cos", "tan", "sec", "csc", "cot"))
    inside = sum(part == Name(name) for function in functions for part in walk(function))
    return value.unit.is_angle and 0 < sum(part == Name(name) for part in walk(formula)) <= inside
