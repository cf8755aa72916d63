"""Values to any number of digits, and of any size, for what 60 digits cannot tell.

Unlike `evaluate`, nothing here takes a small value for rounding error and drops it.
"""

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError, TooLarge, Undefined
from quorum.core.bounds.limits import check_budget
from quorum.core.expressions.arithmetic import (
    DIGITS,
    Scalar,
    agree,
    context,
    inexact,
    leading_place,
    rational,
)
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    WAVES,
    Call,
    Measure,
    Name,
    Node,
    Number,
    contains,
    is_call,
    names,
    walk,
)

GROWING = ("exp", "sinh", "cosh", "tanh", "coth", "sech", "csch", "erf")
"""Functions that soon become huge or tiny, or come within a tiny distance of 1."""
_JUMPING = ("floor", "ceil", "sign", "atan2", "acot")
_MOST_DIGITS = 1500
_LARGEST_ARGUMENT = 4000
"""Bits in the argument of a function such as exp or sin, whose cost grows with them."""
_ORDINARY_PLACES = 9
_RIDDERS_STEPS = 400

_OPERATORS: dict[str, Callable[..., Scalar]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "neg": operator.neg,
    "abs": abs, "min": min, "max": max,
}  # fmt: skip
_COSTLY = {"exp", "gamma", "factorial", "erf", *WAVES, *(f"{name}h" for name in WAVES)}
_CHEAP = {"sqrt", "ln", "log10", "floor", "ceil", "sign", "atan2", "radians", "degrees", "binomial"}
_CHEAP |= {"lambertw", *(f"a{name}{suffix}" for name in WAVES for suffix in ("", "h"))}


def precisely(node: Node, values: Mapping[str, Scalar], digits: int) -> Scalar:
    """The real value of a tree, worked with this many digits. Undefined where it has none."""
    check_budget()
    with context().workdps(digits):
        try:
            return _value(node, values)
        except CoreError:
            raise
        except (ZeroDivisionError, ValueError, OverflowError):
            raise Undefined("It has no value there.") from None


def _value(node: Node, values: Mapping[str, Scalar]) -> Scalar:
    mp = context()
    if isinstance(node, Number):
        return inexact(node.value)
    if isinstance(node, Name):
        return inexact(values[node.name] if node.name in values else evaluate(node))
    if isinstance(node, Measure) and node.unit.text == "deg":
        return mp.radians(_value(node.value, values))
    if isinstance(node, Measure) and node.unit.is_percent:
        return _value(node.value, values) / 100
    if not isinstance(node, Call):
        raise Undefined("That is not a plain number.")
    if node.head in _OPERATORS:
        return _OPERATORS[node.head](*(_value(arg, values) for arg in node.args))
    result = _function(node, values)
    if not isinstance(result, mp.mpf) or not mp.isfinite(result):
        raise Undefined("It has no real value there.")
    return result


def _function(node: Call, values: Mapping[str, Scalar]) -> Scalar:
    mp = context()
    if node.head not in {"^", "root", "log", "log2", *_COSTLY, *_CHEAP}:
        raise TooLarge(f"I cannot work out {node.head} to more digits.")
    args = [_value(arg, values) for arg in node.args]
    if node.head in ("^", "root"):
        return _power(args[0], args[1] if node.head == "^" else 1 / args[1])
    if node.head in ("log", "log2"):
        return mp.log(args[0], args[1] if args[1:] else 2 if node.head == "log2" else 10)
    if node.head in _COSTLY and mp.mag(args[0]) > _LARGEST_ARGUMENT:
        raise TooLarge("A value is too large.")
    return getattr(mp, node.head)(*args)


def _power(base: Scalar, exponent: Scalar) -> Scalar:
    """An odd root of a negative number is the real one."""
    mp = context()
    if exponent and mp.mag(exponent) > _LARGEST_ARGUMENT:
        raise TooLarge("A value is too large.")
    if base >= 0 or mp.isint(exponent):
        return mp.power(base, exponent)
    ratio = rational(exponent).limit_denominator(999) if abs(mp.mag(exponent)) < 64 else Fraction(1, 2)
    if ratio.denominator % 2 == 0 or not agree(ratio, exponent):
        raise Undefined("The power has no real value there.")
    return (-1) ** (ratio.numerator % 2) * mp.power(-base, exponent)


def extreme_places(node: Node, values: Mapping[str, Scalar]) -> int:
    """How many digits the most extreme part of a tree spans: 60 for 2^200. Zero if all are ordinary."""
    places = max(_places(part, values) for part in walk(node))
    return places if places > _ORDINARY_PLACES else 0


def _places(node: Node, values: Mapping[str, Scalar]) -> int:
    if isinstance(node, Number):
        return leading_place(Fraction(max(node.value.numerator, node.value.denominator)))
    if not is_call(node, "^", *GROWING) and not (is_call(node, "factorial") and not names(node)):
        return 0
    with suppress(CoreError):
        if node.head in ("tanh", "coth", "erf"):  # These come very near to 1.
            size = abs(rational(evaluate(node.args[0], values)))
            return int(size**2 if node.head == "erf" else size)
        return abs(leading_place(rational(evaluate(node, values))))
    return 0


def told_apart(a: Node, b: Node, values: Mapping[str, Scalar] | None = None) -> bool | None:
    """Whether two values differ, perhaps far beyond 60 digits, as √(2²⁰⁰ + 1) and 2¹⁰⁰ do.

    A real difference stays the same when more digits are used, and rounding error does not. None if the
    values cannot be worked out in this way.
    """
    difference, values = Call("-", (a, b)), values or {}
    if contains(difference, *_JUMPING):  # These can turn rounding error into a steady difference.
        return None
    digits = min(2 * DIGITS + 3 * extreme_places(difference, values), _MOST_DIGITS)
    try:
        first = precisely(difference, values, digits)
        return bool(first and abs(precisely(difference, values, digits + 40) - first) < abs(first) / 1000)
    except CoreError:
        return None


def crossing(height: Callable[[Scalar], Scalar], low: Scalar, high: Scalar) -> Scalar:
    """Where a continuous function changes sign between two points, to `DIGITS`, by Ridders' method."""
    mp = context()
    with mp.workdps(DIGITS + 30):
        tiny = mp.mpf(10) ** -(DIGITS + 2)
        (a, at_a), (b, at_b) = ((x, height(x)) for x in sorted((inexact(low), inexact(high))))

        def narrow(x: Scalar) -> None:
            nonlocal a, at_a, b, at_b
            if not a < x < b:
                return
            at_x = height(x)
            if not at_x:
                a, b = x, x
            elif (at_x > 0) == (at_a > 0):
                a, at_a = x, at_x
            else:
                b, at_b = x, at_x

        for _ in range(_RIDDERS_STEPS):
            check_budget()
            if b - a <= tiny * abs(a):
                return a
            if a < 0 < b:
                narrow(mp.zero)
            elif not (a and b):
                narrow((a + b) * min(abs(a + b), mp.mpf(1) / 16))
            elif not 1 / 4 < a / b < 4:
                narrow(mp.sign(a) * mp.sqrt(a * b))
            else:
                middle = (a + b) / 2
                at_middle = height(middle)
                guess = middle + (middle - a) * mp.sign(at_a) * at_middle / mp.sqrt(
                    at_middle**2 - at_a * at_b
                )
                for x in (guess * (1 - tiny / 4), guess * (1 + tiny / 4), middle):
                    narrow(x)
    raise Undefined("The search for a root did not settle.")
