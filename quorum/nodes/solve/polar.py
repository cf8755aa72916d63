"""Write a complex number in the form that its problem asks for."""

import cmath
import math
import re
from fractions import Fraction
from functools import partial, reduce

from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import PI, Measure, Name, Node, Number, call, number
from quorum.core.judging.standards import is_residue, is_written_as
from quorum.core.units import read_unit
from quorum.nodes.kinds import rounded
from quorum.nodes.quantities import WORKING_FIGURES
from quorum.nodes.solve.wanted import Wanted

_I = Name("i")
_FULL_TURN = re.compile(r"(?:0°? ?(?:≤|<=?|\\leq?) ?\S+ ?(?:≤|<=?|\\leq?)|\[0,) ?(?:2 ?(?:π|\\?pi)|360)")
_LARGEST_DENOMINATOR = 100
_LARGEST_SQUARE = 10**6


def in_polar_form(node: Node, wanted: Wanted) -> Node:
    """With its principal argument, unless the problem wants one from 0 to 2π."""
    modulus, angle = cmath.polar(complex(evaluate(node, real=False)))
    if not modulus:
        return number(0)
    if is_residue(angle, math.pi):
        angle = 0.0
    elif angle < 0 and (_FULL_TURN.search(wanted.text) or is_residue(angle + math.pi, math.pi)):
        angle += math.tau
    size, is_negative = real_form(modulus, wanted), angle < 0
    if wanted.polar == "exponential":
        share = _fraction(abs(angle) / math.pi, wanted)
        power = _times(share, PI, _I) if share else call("*", _decimal(abs(angle), wanted), _I)
        turn = call("exp", _signed(power, is_negative))
    else:
        in_degrees = Measure(_decimal(math.degrees(abs(angle)), wanted), read_unit("deg"))
        is_in_degrees = re.search("°|degree", wanted.text)
        argument = _signed(in_degrees if is_in_degrees else _radians(abs(angle), wanted), is_negative)
        turn = call("+", call("cos", argument), call("*", _I, call("sin", argument)))
    return turn if size == number(1) else call("*", size, turn)


def real_form(value: float, wanted: Wanted) -> Node:
    """As a fraction or a multiple of one square root, if it is that to the last figure."""
    square = _fraction(value**2, wanted) if value**2 < _LARGEST_SQUARE else None
    if not square:
        return _signed(_decimal(abs(value), wanted), value < 0)
    under = square.numerator * square.denominator
    outside = max(each for each in range(1, math.isqrt(under) + 1) if under % each**2 == 0)
    share, left = Fraction(outside, square.denominator), under // outside**2
    return _signed(number(share) if left == 1 else _times(share, call("sqrt", number(left))), value < 0)


def _radians(angle: float, wanted: Wanted) -> Node:
    share = _fraction(angle / math.pi, wanted)
    return _times(share, PI) if share else _decimal(angle, wanted)


def _fraction(value: float, wanted: Wanted) -> Fraction | None:
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return near if is_written_as(value, near) and not wanted.decimal else None


def _times(share: Fraction, *factors: Node) -> Node:
    every = factors if share.numerator == 1 else (number(share.numerator), *factors)
    above = reduce(partial(call, "*"), every)
    return above if share.denominator == 1 else call("/", above, number(share.denominator))


def _decimal(value: float, wanted: Wanted) -> Node:
    last = wanted.precisions[-1] if wanted.precisions else None
    if last and last.step:
        return Number(round(Fraction(value) / last.step) * last.step, form="decimal")
    return rounded(Number(Fraction(value), form="decimal"), (last and last.figures) or WORKING_FIGURES)


def _signed(node: Node, is_negative: bool) -> Node:
    return call("neg", node) if is_negative else node
