"""The three standards of equality. No code outside this module says how near is near enough.

1. Routes agree (`routes_agree`): two solutions that did not see each other's work reached one answer.
2. A pupil is right (`pupil_is_right`): an answer is the expected one, exactly or fairly rounded.
3. A benchmark's key is met (`key_tolerance`): an answer is as near to a published key as its authors ask.

None has an absolute tolerance, since 1.6×10⁻¹⁹ and 3.2×10⁻¹⁹ are different answers. How many digits the
core's own numerical methods get right is another matter, and is in `expressions.arithmetic`.
"""

import math
from fractions import Fraction

from quorum.core.algebra.precise import extreme_places, told_apart
from quorum.core.expressions.arithmetic import (
    agree,
    is_real,
    leading_place,
    rational,
    round_to,
    round_to_figures,
    subtract,
)
from quorum.core.expressions.functions import EVALUATORS
from quorum.core.expressions.printing import terminating_figures
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Number, call, walk
from quorum.core.judging.amounts import Amount, exactness, is_converted
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Method

# 1. Routes agree

ROUTES_TOLERANCE = 0.01
"""Sound routes differ by the constants that they recall (9.8 or 9.81) and by rounding on the way. A wrong
method is nearly always further out than this. Final answers must also agree as shown: see `agree_at`."""

RATIO_ERROR = Fraction(1, 10**11)
"""How far the ratio of two formulas may vary from point to point when their coefficients were floats."""

_COUNT_ERROR = 1e-13
_LARGEST_COUNT = 1e12
_RESIDUE = 1e-12
_METHOD_ERROR = 1e-7
_BOUNDARY = Fraction(1, 4)
_HALF_DEGREE = 0.65
"""With the 0.15 K that is lost by adding 273."""


def routes_agree(a: float, b: float, *, exactly: bool = False, largest_term: float = 0.0) -> bool:
    """Whether two values in the same unit are one answer. Counts must agree `exactly`: 1000 is not 1001."""
    if is_residue(a, largest_term) and is_residue(b, largest_term):
        return True
    return math.isclose(a, b, rel_tol=_COUNT_ERROR if exactly else ROUTES_TOLERANCE)


def agree_at(a: Fraction, b: Fraction, step: Fraction, direction: str | None = None) -> bool:
    """Whether two values are shown alike in multiples of `step`, or only lie either side of a boundary."""
    if to_step(a, step, direction) == to_step(b, step, direction):
        return True
    return not direction and abs(a - b) <= _BOUNDARY * step and is_recalled(float(a), float(b))


def near_on_both_scales(a: Quantity, b: Quantity) -> bool:
    """What two temperatures need besides any agreement in figures or in percent, which depends on the zero.

    280 K is 283 K to two figures, but 7 °C is not 10 °C. Any other two values pass.
    """
    if a.dimension != b.dimension or not (a.unit.offset or b.unit.offset) or abs(a.si - b.si) <= _HALF_DEGREE:
        return True
    pairs = [[Fraction(each.to(unit).magnitude) for each in (a, b)] for unit in (a.unit, b.unit)]
    return all(
        routes_agree(float(x), float(y))
        or round_to_figures(x, STATED_FIGURES) == round_to_figures(y, STATED_FIGURES)
        for x, y in pairs
    )


def to_step(value: Fraction, step: Fraction, direction: str | None = None) -> Fraction:
    """The nearest multiple of `step`, or the next one "up" or "down"."""
    if direction:
        return step * (math.ceil(value / step) if direction == "up" else math.floor(value / step))
    return step * round_to(value / step, 0)


def same_computed(a: float, b: float) -> bool:
    """Whether a numerical method's result stands for an exact value."""
    return math.isclose(a, b, rel_tol=_METHOD_ERROR)


def is_residue(value: float, largest_term: float) -> bool:
    """Whether a float is only what rounding left when larger terms cancelled, and so stands for zero."""
    return abs(value) < _RESIDUE * largest_term


def could_be_count(value: float) -> bool:
    """Whole, and small enough for that to mean something: every large float is whole."""
    return abs(value) < _LARGEST_COUNT and routes_agree(value, round(value), exactly=True)


# Agreement counts only if each route started from the problem's values, so the numbers that a model wrote
# are traced to their sources. The tests for that follow, strictest first.

PENNY = Fraction(1, 100)
"""Money is shown, and agreed on, to this."""
_FLOAT_ERROR = 1e-9
ROUGH_TOLERANCE = 0.021
"""Just wide enough for g = 10 m/s²."""


def same_float(a: float, b: float) -> bool:
    """Whether they are one value that floating point reached in two ways."""
    return math.isclose(a, b, rel_tol=_FLOAT_ERROR)


def is_written_as(value: float, fraction: Fraction) -> bool:
    """Whether a float is this fraction but for its last digits. Many fractions are merely near it."""
    return abs(fraction - Fraction(value)) < abs(value) * 1e-14


def same_digits(a: float, b: float) -> bool:
    """Whether two positive values differ only by a power of ten, as one does in another metric unit."""
    return bool(a and b) and abs(math.remainder(math.log10(a) - math.log10(b), 1)) < 1e-4


def is_copy(written: float, source: float) -> bool:
    """For a stated value or a result, which may be rounded when it is converted: 60 km/h is 16.7 m/s."""
    return math.isclose(written, source, rel_tol=0.002)


def is_recalled(written: float, constant: float) -> bool:
    """For a constant or a conversion factor that is given from memory, to three figures."""
    return math.isclose(written, constant, rel_tol=0.005)


def is_roughly(written: float, constant: float) -> bool:
    """For a value that is known to be meant as this constant, which a textbook may round coarsely."""
    return math.isclose(written, constant, rel_tol=ROUGH_TOLERANCE)


# 2. A pupil is right

FAIR_FIGURES = 3
"""A rounded answer needs this many significant figures. With fewer, wrong answers round to it by chance."""
STATED_FIGURES = 2
"""In a statement, `=` allows rounding to this many figures. Coarser needs ≈ or a stated precision."""
APPROXIMATELY = Fraction(1, 100)
"""What ≈ allows, where no written decimal shows the precision that is meant."""
FAR_APART = Fraction(1, 10)
"""Beyond this, ≈ is false. Between the two, it cannot be told."""
CALENDAR_SPREAD = Fraction(9, 100)
"""A month has from 28 to 31 days, so a claim about months that is this near may be right."""
WORKING_TOLERANCE = 0.05
"""How far the steps shown in an answer, as in `x = 10/3 = 3.3`, may be from its end."""

_FLOAT_FIGURES = 15


def pupil_is_right(expected: Amount, given: Amount, options: Options) -> Method | None:
    """The method that shows a value to be the expected one, or None if it is not.

    The two must be equal, or one must be the other fairly rounded. Two typed decimals must be equal, since
    nothing says that either was rounded. A precision that the caller sets takes the place of rounding.
    """
    if method := equal(expected, given):
        return method
    if options.sets_precision:
        return "tolerance" if within(expected, given, options) else None
    converted = is_converted(expected, given)
    # 25 °C is 298 K to three figures, but between centimetres and metres nothing needs rounding.
    awkward = converted and (
        expected.unit.offset != given.unit.offset
        or terminating_figures(expected.unit.factor / given.unit.factor) != 1
    )
    is_inexact = options.computed or _is_endless_measure(expected)
    for exact, claim, inexact in ((expected, given, is_inexact), (given, expected, False)):
        may_be_rounded = claim.is_decimal or (claim.is_plain and (awkward or inexact))
        needs_rounding = not exact.is_plain or converted or inexact
        if may_be_rounded and needs_rounding and is_fair_rounding(exact, claim):
            return "rounding"
    return None


def _is_endless_measure(key: Amount) -> bool:
    """Whether it has a unit and digits that never end. With no unit, 333 for 1000/3 is a lost remainder."""
    if key.is_plain or not key.unit.parts or not is_real(key.value):
        return False
    return terminating_figures(rational(key.value)) is None


def equal(a: Amount, b: Amount) -> Method | None:
    """How the values are equal, if they are. A decimal of 15 digits is taken to come from floating point."""
    if agree(a.value, b.value) and not _differ_further_on(a, b):
        return exactness(a, b)
    if not (is_real(a.value) and is_real(b.value)):
        return None
    literals = (part for side in (a, b) for part in walk(side.node) if isinstance(part, Number))
    if any(part.places is not None and _figures(part) >= _FLOAT_FIGURES for part in literals):
        x, y = rational(a.value), rational(b.value)
        if x and y and abs(x - y) < Fraction(10) ** (leading_place(min(x, y, key=abs)) + 1 - _FLOAT_FIGURES):
            return "numeric"
    return None


def _differ_further_on(a: Amount, b: Amount) -> bool:
    """√(2²⁰⁰ + 1) and 2¹⁰⁰ agree in every digit that is usually worked out."""
    if (a.literal and b.literal) or not extreme_places(difference := call("-", a.node, b.node), {}):
        return False
    # A very long number may be a value that the core found and wrote out, which is right only that far.
    numbers = (part.value for part in walk(difference) if isinstance(part, Number))
    is_written_out = any((terminating_figures(value) or math.inf) > 2 * _FLOAT_FIGURES for value in numbers)
    return not is_written_out and bool(told_apart(a.node, b.node))


def rounds_to(exact: Amount, claim: Amount, places: int) -> bool:
    """Whether the claim is the exact value rounded at `places`, with a significant digit left."""
    value = exact.seen_in(claim.unit)
    if not (is_real(value) and is_real(claim.value)):
        return False
    written = rational(claim.magnitude)
    return bool(written) and round_to(rational(value), places) == written


def is_fair_rounding(exact: Amount, claim: Amount) -> bool:
    """Whether the claim is a typed number with enough figures, and the exact value rounds to it."""
    literal = claim.literal
    return literal is not None and has_fair_figures(literal) and rounds_to(exact, claim, literal.places or 0)


def has_fair_figures(literal: Number) -> bool:
    return _figures(literal) >= FAIR_FIGURES


def has_stated_figures(literal: Number) -> bool:
    return _figures(literal) >= STATED_FIGURES


def _figures(literal: Number) -> int:
    return leading_place(literal.value) + (literal.places or 0) + 1 if literal.value else 0


def within(reference: Amount, other: Amount, options: Options) -> bool:
    """Agreement at the precision that the caller set, in the unit of the reference."""
    x, y = reference.magnitude, other.seen_in(reference.unit)
    if options.tolerance is not None:
        return rational(abs(subtract(x, y))) <= Fraction(str(options.tolerance)) * rational(abs(x))
    pairs = [(rational(EVALUATORS[part](x)), rational(EVALUATORS[part](y))) for part in ("re", "im")]
    if figures := options.figures:
        if reference.unit.offset != other.unit.offset and not near_on_both_scales(
            *(Quantity.from_scalar(each.magnitude, each.unit) for each in (reference, other))
        ):
            return False
        return all(round_to_figures(p, figures) == round_to_figures(q, figures) for p, q in pairs)
    return all(round_to(p, options.places or 0) == round_to(q, options.places or 0) for p, q in pairs)


def teachers_tolerance(share: float) -> float:
    """A teacher's margin, widened by a float's error so that an answer at its very edge is inside it."""
    return share * (1 + _FLOAT_ERROR)


# 3. A benchmark's key is met


def key_tolerance(chosen: float | None, *, is_count: bool, is_scibench: bool) -> float:
    """The share of a key by which an answer may miss it. `chosen` is the user's setting, if there is one.

    A count must be met exactly. SciBench's authors score at 5%. Other keys are printed to about three
    figures and were worked with rounded constants, so they get 1%.
    """
    if is_count:
        return _FLOAT_ERROR
    if chosen is not None:
        return max(chosen, _FLOAT_ERROR)
    return 0.05 if is_scibench else 0.01
