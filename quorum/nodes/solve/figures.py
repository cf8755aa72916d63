"""How finely a number is shown, and whether another route reached it that finely."""

import math
from collections.abc import Sequence
from fractions import Fraction

from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.printing import terminating_figures
from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import (
    FAIR_FIGURES,
    PENNY,
    STATED_FIGURES,
    agree_at,
    could_be_count,
    is_recalled,
    is_residue,
    near_on_both_scales,
    routes_agree,
    same_computed,
    same_float,
    to_step,
)
from quorum.core.plans.turns import differ_by_a_turn, rate_for
from quorum.core.prose.precision import Precision
from quorum.core.units import DIMENSIONLESS, Unit, read_unit
from quorum.core.units.vocabulary import TURNS
from quorum.nodes.quantities import as_number, quantity
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.values import Value

_MOST_FIGURES = 6
_LARGEST_DENOMINATOR = 10**9
_MOST_STEPS = 10**15


def size_of(value: Quantity) -> Fraction:
    """Without the last digits of a float, which are noise."""
    size = value.magnitude
    return Fraction(f"{size:.14e}") if isinstance(size, float) else size


def numbers_agree(ours: Value, theirs: Value, wanted: Wanted, largest_term: float = 0.0) -> bool:
    if not ours.unit and theirs.unit:
        ours, theirs = theirs, ours
    if not near_on_both_scales(quantity(ours), quantity(theirs)):
        return False
    return any(_agree(ours, theirs, other, wanted, largest_term) for other in seen_as(ours, theirs))


def seen_as(ours: Value, theirs: Value) -> list[Quantity]:
    """Their number in our unit. A bare number is in the other's unit, or in SI."""
    a, b = quantity(ours), quantity(theirs)
    if differ_by_a_turn(a.unit, b.unit):
        # 60 rpm is 1 Hz. But a frequency is not an angular frequency, whatever their numbers.
        return [rate_for(b, a.unit).to(a.unit)] if TURNS & (a.unit.symbols | b.unit.symbols) else []
    if ours.unit and theirs.unit:
        return [b.to(a.unit)] if a.dimension == b.dimension else []
    if all(unit.factor == 1 and not unit.offset for unit in (a.unit, b.unit)):
        return [Quantity(b.magnitude, a.unit)]
    if theirs.unit:
        return [Quantity(b.magnitude), Quantity(b.si)]
    in_si = (size_of(b) - a.unit.offset) / a.unit.factor
    return [Quantity(b.magnitude, a.unit), Quantity(float(in_si), a.unit)]


def _agree(ours: Value, theirs: Value, other: Quantity, wanted: Wanted, largest_term: float) -> bool:
    own = quantity(ours)
    a, b = as_number(own), as_number(other)
    if is_residue(a, largest_term) and is_residue(b, largest_term):
        return True
    are_exact = own.is_exact and other.is_exact
    if own.magnitude == other.magnitude or (routes_agree(a, b, exactly=True) and not are_exact):
        return True
    if not theirs.unit and _is_whole(own) and _is_whole(other) and not asked_step(own, wanted):
        # They may be counts, unless they are as large as a number of atoms that was worked from constants.
        return not wanted.is_pure and not could_be_count(a) and _agree_as_shown(own, other, wanted)
    if not ours.unit and (is_rounded_count(a, b, wanted) or is_rounded_count(b, a, wanted)):
        return True
    if asked := asked_step(own, wanted):
        step, precision = asked
        return agree_at(size_of(own), size_of(other), step, precision.direction)
    if shows_exactly(ours, wanted) or shows_exactly(theirs, wanted):
        is_short = _is_rounding(own, other) or _is_rounding(other, own)
        return same_computed(a, b) or (is_short and not wanted.exact)
    return _agree_as_shown(own, other, wanted)


def _agree_as_shown(own: Quantity, other: Quantity, wanted: Wanted) -> bool:
    return routes_agree(as_number(own), as_number(other)) and all(
        shown_step(first, [second], wanted) for first, second in ((own, other), (other, own))
    )


def _is_whole(value: Quantity) -> bool:
    size = value.magnitude
    return could_be_count(size) if isinstance(size, float) else size.denominator == 1


def _is_rounding(short: Quantity, full: Quantity) -> bool:
    size = size_of(short)
    figures = terminating_figures(size) or 0
    is_decimal = figures >= FAIR_FIGURES and size.denominator != 1
    return is_decimal and size == to_step(size_of(full), _step_of(size, figures))


def is_rounded_count(whole: float, unrounded: float, wanted: Wanted) -> bool:
    """Whether it is the five buses that are needed, where 4.3 would hold everyone."""
    if not wanted.rounds or could_be_count(unrounded):
        return False
    return whole == (math.ceil(unrounded) if wanted.rounds == "up" else math.floor(unrounded))


def shows_exactly(value: Value, wanted: Wanted) -> bool:
    """Whether it has a fraction or a closed form that the problem would want to see."""
    size = quantity(value).magnitude
    has_form = size.denominator < _LARGEST_DENOMINATOR if isinstance(size, Fraction) else bool(value.form)
    is_bare = not value.unit or read_unit(value.unit).is_angle
    return has_form and (wanted.exact or (wanted.is_pure and is_bare and not wanted.decimal))


def asked_step(value: Quantity, wanted: Wanted) -> tuple[Fraction, Precision] | None:
    """The last precision asked for that suits this value, as a step in its unit."""
    size = size_of(value)
    for precision in reversed(wanted.precisions):
        step = _step_of(size, precision.figures) if precision.figures else _step_in(value, precision)
        # Decimal places are not meant for a value such as 1.6×10⁻¹⁹ or 6.0×10²⁴.
        if step and abs(size) < step * _MOST_STEPS and (to_step(size, step, precision.direction) or not size):
            return step, precision
    return None


def _step_in(value: Quantity, precision: Precision) -> Fraction | None:
    unit, own = precision.unit, value.unit
    if not unit or not unit.text or not precision.step:
        return precision.step
    if not own.text:
        return None if unit.is_percent and abs(size_of(value)) <= 1 else precision.step
    if (unit.dimension, unit.is_angle, unit.is_percent) != (own.dimension, own.is_angle, own.is_percent):
        return None
    step = precision.step * unit.factor / own.factor
    return step if terminating_figures(step) == 1 else None


def shown_step(value: Quantity, others: Sequence[Quantity], wanted: Wanted) -> Fraction | None:
    """The finest step worth showing at which the others agree, if there is one that keeps the meaning."""
    size = size_of(value)
    steps = _steps(value, wanted)
    # Only a difference that a rounded constant could make is worth giving up a figure for.
    if not all(is_recalled(as_number(value), as_number(each)) for each in others):
        steps = steps[:1]
    agreed = (step for step in steps if all(agree_at(size, size_of(each), step) for each in others))
    return next(agreed, None)


def _steps(value: Quantity, wanted: Wanted) -> list[Fraction]:
    """Counts and money in full, and the rest as precise as the givens. Then coarser, down to the floor."""
    size, is_bare = size_of(value), not value.unit.text
    if not size or (
        is_bare and _is_whole(value) and (wanted.is_pure or (wanted.count and could_be_count(float(size))))
    ):
        return [Fraction(1)]
    if is_bare and wanted.has_money and (abs(size) >= 10 or (wanted.currency and abs(size) >= PENNY * 10)):
        return [PENNY]
    fewest = min((mention.figures for mention in wanted.facts.mentions), default=0)
    usual = _MOST_FIGURES if is_bare and wanted.is_pure else min(max(fewest, FAIR_FIGURES), _MOST_FIGURES)
    is_short = could_be_count(float(size) * 100) if is_bare else _is_whole(value) and abs(size) < 10**6
    if is_short:
        usual = max(usual, terminating_figures(size) or 0)
    elif is_bare and abs(size) < 10**_MOST_FIGURES:
        usual = max(usual, leading_place(size) + 1)
    steps = [_step_of(size, figures) for figures in range(usual, STATED_FIGURES - 1, -1)]
    near = [mark for mark in _landmarks(value.unit, wanted) if not same_float(float(mark), float(size))]
    if not near:
        return steps
    # 1.0003 is not "1.00": its distance from 1 is the point of it.
    mark = min(near, key=lambda each: abs(each - size))
    telling = [step for step in steps if to_step(size, step) != to_step(mark, step)]
    return telling or [_step_of(size - mark, 2), _step_of(size - mark, 1)]


def _landmarks(unit: Unit, wanted: Wanted) -> list[Fraction]:
    """Values from which a small difference matters: the whole, the speed of light, and the givens."""
    givens = [each.quantity for each in wanted.facts.mentions]
    if not unit.text:
        return [Fraction(1), *map(size_of, givens)]
    marks = [Quantity(Fraction(1), read_unit("speed_of_light")), *(each for each in givens if each.unit.text)]
    if unit.dimension == DIMENSIONLESS and not unit.is_angle:
        marks.append(Quantity(Fraction(1)))
    return [size_of(mark.to(unit)) for mark in marks if mark.dimension == unit.dimension]


def _step_of(size: Fraction, figures: int) -> Fraction:
    return Fraction(10) ** ((leading_place(size) if size else 0) + 1 - figures)
