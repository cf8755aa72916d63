"""Loose habits of notation. What is false as written, but true by one of these, cannot be verified."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import gcd

from quorum.core.expressions.arithmetic import agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.schoolwork import is_percent, value_of
from quorum.core.expressions.tree import (
    PI,
    Call,
    Measure,
    Node,
    Number,
    call,
    is_call,
    number,
    rewrite,
    units_in,
    walk,
    without_units,
)
from quorum.core.judging.amounts import bare, outer_units
from quorum.core.judging.layouts import factors_of
from quorum.core.judging.standards import APPROXIMATELY
from quorum.core.judging.temperatures import as_change
from quorum.core.units.unit import DEGREE, PERCENT

_HUNDRED = number(100)
_HALF_A_DAY = 12 * 60
_SCHOOL_PI = ("3.14", "3.142", "22/7")
_TURNS = frozenset({"revolution", "rpm"})
_SMALLER_UNITS = {
    "$": (100,), "lb": (100, 16), "kg": (1000,), "L": (1000,), "km": (1000,), "m": (100, 1000), "ft": (12,),
    "min": (60,), "h": (60,), "day": (24,), "week": (7,), "year": (12,),
}  # fmt: skip
"""How many of the units that people count in make one of each: `30 × 4 = 2 hours` counts minutes."""


def loose_readings(left: Node, right: Node) -> Iterator[tuple[Node, Node, str]]:
    """The two sides as each habit would take them, with the habit in words."""
    for pair in ((left, _without_percent(right)), (_without_percent(left), right)):
        yield *pair, "the percent sign is taken as a mere label, when it means a hundredth"
    yield rewrite(left, _marked_up), right, "adding a percentage means adding that share of the first number"
    is_worked = is_call(left, "+", "-", "*", "/")
    if is_worked and is_call(right, "*") and right.style == "implicit" and _is_bracketed(right.args[1]):
        yield left, right.args[0], "the last brackets are a remark, and do not multiply"
    habit = "angles with no unit are in degrees, not radians"
    in_degrees = partial(_in_degrees, has_pi=PI in walk(call("-", left, right)))
    yield rewrite(left, in_degrees), rewrite(right, in_degrees), habit
    if is_call(right, "mod") and not is_call(left, "mod"):
        yield call("mod", left, right.args[1]), right, "'mod' is about both sides, as in a congruence"
    if is_call(left, "mod") and is_call(right, "mod") and left.args[1] == right.args[1]:
        yield (
            _with_inverse(left),
            _with_inverse(right),
            "a division is by the modular inverse",
        )
    if is_call(left, "+", "-") and is_call(last := left.args[1], "mod"):
        yield (
            call("mod", call(left.head, left.args[0], last.args[0]), last.args[1]),
            right,
            "'mod' is about the whole sum",
        )
    if is_call(right, "factorial"):
        yield left, right.args[0], "the last '!' is no factorial"
    for value in _SCHOOL_PI if PI in walk(left) else ():
        yield _with_pi(left, number(Fraction(value))), right, f"π is taken as {value}"
    yield from _unit_habits(left, right)


def _unit_habits(left: Node, right: Node) -> Iterator[tuple[Node, Node, str]]:
    if any(unit.symbols & _TURNS for unit in units_in(left)):
        yield rewrite(left, _counting_turns), right, "a revolution counts as 1, and not as 2π radians"
    if isinstance(right, Measure) and is_call(left, "+", "-", "*", "/") and not outer_units(left):
        for count in _SMALLER_UNITS.get("$" if right.unit.currency else right.unit.text, ()):
            habit = f"the bare numbers are in a unit that is {count} times smaller"
            yield call("/", left, number(count)), right.value, habit
    if is_call(left, "+", "-") and units_in(left) + units_in(right) and Number in map(type, left.args):
        worked, claimed = _on_a_clock(left), _on_a_clock(right)
        if worked is not None and claimed is not None and (worked - claimed) % _HALF_A_DAY == 0:
            yield number(0), number(0), "the numbers with two decimal places are times of day"
    if _may_be_changes(left, right):
        yield rewrite(left, as_change), rewrite(right, as_change), "both are changes of temperature"
    if isinstance(right, Measure) and {unit.text for unit in [*units_in(left), right.unit]} == {"dB"}:
        for scale, kind in ((10, "powers"), (20, "amplitudes")):
            yield _combined_level(left, scale), right.value, f"the {kind} behind the levels are combined"
    if _converts_by_a_bare_number(left, right):
        yield bare(left), bare(right), "the bare number converts one unit to the other"


def _may_be_changes(left: Node, right: Node) -> bool:
    """`9 °F = 5 °C` and `1 K = 1 °C` give the sizes of degrees. `20 °C = 20 K` is the usual slip."""
    if not (isinstance(left, Measure) and isinstance(right, Measure)):
        return False
    offsets, size = [bool(side.unit.offset) for side in (left, right)], evaluate(left.value, real=False)
    return bool(size) if all(offsets) else any(offsets) and size == 1


def _combined_level(node: Node, scale: int) -> Node:
    """Two sounds of 10 dB make one of 13 dB."""

    def linear(part: Node) -> Node:
        is_level = isinstance(part, Measure)
        return call("^", number(10), call("/", bare(part), number(scale))) if is_level else part

    return call("*", number(scale), call("log10", rewrite(node, linear)))


def makes_percentage(side: Node, other: Node) -> bool:
    """In `18/24 × 100 = 75%`, multiplying by 100 is how the share is turned into a percentage."""
    if not (isinstance(other, Measure) and other.unit == PERCENT) or PERCENT in units_in(side):
        return False
    factors = list(factors_of(side))
    return len(factors) > 1 and (_HUNDRED, 1) in factors


def leaves_a_unit_out(node: Node) -> bool:
    """Whether a product has a bare number that may stand for a quantity, as in `5 kg × 9.8`."""
    factors = [factor for factor, _ in factors_of(node)]
    return len(factors) > 1 and not all(map(outer_units, factors))


def _without_percent(node: Node) -> Node:
    return without_units(node, lambda unit: unit.is_percent)


def _marked_up(node: Node) -> Node:
    if is_call(node, "+", "-") and is_percent(share := node.args[1]):
        return call("*", node.args[0], call(node.head, number(1), share))
    return node


def _in_degrees(node: Node, *, has_pi: bool) -> Node:
    """An angle that is written with π is in radians, and so is an angle found in such a statement."""
    if is_call(node, *TRIGONOMETRIC) and not units_in(node) and PI not in walk(node):
        return Call(node.head, (Measure(node.args[0], DEGREE),))
    return call("degrees", node) if is_call(node, "asin", "acos", "atan") and not has_pi else node


def _on_a_clock(node: Node) -> Fraction | None:
    """The minutes in a sum of durations and of times that are written as 9.45."""
    if is_call(node, "+", "-"):
        first, second = map(_on_a_clock, node.args)
        if first is None or second is None:
            return None
        return first + second if node.head == "+" else first - second
    if isinstance(node, Measure) and node.unit.text in ("h", "min"):
        seconds = value_of(node)
        return None if seconds is None else seconds / 60
    if not isinstance(node, Number) or node.places != 2:
        return None
    hours, minutes = divmod(node.value * 100, 100)
    return hours * 60 + minutes if hours <= 24 and minutes < 60 else None


def _with_inverse(remainder: Call) -> Node:
    """1/3 mod 7 is 5, since 3 × 5 leaves 1."""
    value, modulus = (evaluate(arg, real=False) for arg in remainder.args)
    if not (isinstance(value, Fraction) and isinstance(modulus, Fraction) and modulus.denominator == 1):
        return remainder
    if gcd(value.denominator, int(modulus)) > 1:
        return remainder
    return number(value.numerator * pow(value.denominator, -1, int(modulus)) % int(modulus))


def _with_pi(node: Node, value: Node) -> Node:
    return rewrite(node, lambda part: value if part == PI else part)


def _counting_turns(node: Node) -> Node:
    if not isinstance(node, Measure):
        return node
    turns = sum(power for symbol, power in node.unit.parts if symbol in _TURNS)
    return call("/", node, call("^", call("*", number(2), PI), number(turns)))


def _is_bracketed(factor: Node) -> bool:
    """A number can follow another factor, with no sign between them, only in brackets."""
    return isinstance(factor, Number) or (isinstance(factor, Call | Measure) and factor.style == "bracketed")


def _converts_by_a_bare_number(left: Node, right: Node) -> bool:
    """`120 min / 60 = 2 h`: the calculation changes the unit, and writes the factor without one."""
    old, new = set(outer_units(left)), set(outer_units(right))
    if len(old) != 1 or len(new) != 1 or old == new:
        return False
    before, after = old.pop(), new.pop()
    numbers = [(factor, power) for factor, power in factors_of(left) if not outer_units(factor)]
    if before.dimension != after.dimension or not numbers:
        return False
    if len(numbers) > 1 or not (before.is_exact and after.is_exact):  # 72 km/h × 1000 / 3600, 90° × π/180
        return True
    factor, power = numbers[0]
    needed = (before.factor / after.factor) ** power
    return not isinstance(factor, Number) or agree(factor.value, needed, APPROXIMATELY)
