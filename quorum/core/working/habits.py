"""Ways in which working is commonly meant, though it does not say so.

A line is right if it follows under any one of them, applied alike to the line and to what it follows from.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import overload

from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.schoolwork import whole
from quorum.core.expressions.tree import (
    PI,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    is_call,
    natural_logs,
    number,
    rewrite,
    substitute,
    units_in,
    walk,
    without_units,
)

_DEGREE = call("/", PI, number(180))
_PAST_273 = Fraction("0.15")


@dataclass(frozen=True)
class Habit:
    changes: tuple[Callable[[Node], Node], ...] = ()

    @overload
    def __call__(self, node: Relation) -> Relation: ...
    @overload
    def __call__(self, node: Node) -> Node: ...
    def __call__(self, node: Node) -> Node:
        for change in self.changes:
            node = change(node)
        return node

    @property
    def note(self) -> str:
        """Words for the end of an explanation."""
        return "".join(f" Reading: {_NOTES[change]}." for change in self.changes if change in _NOTES)

    @property
    def in_degrees(self) -> bool:
        return _in_degrees in self.changes

    @property
    def ignores_units(self) -> bool:
        return _as_written in self.changes

    def ignoring_units(self) -> "Habit":
        return Habit((_as_written, *self.changes))


def habits_for(nodes: Sequence[Node]) -> Iterator[Habit]:
    """Those that would change any of the trees, and their pairs, after the one that changes nothing."""
    possible = [change for change in _CHANGES if any(change(node) != node for node in nodes)]
    numbers = [part.value for node in nodes for part in walk(node) if isinstance(part, Number)]
    if _SEVENTHS in possible and not any(each and each.numerator % 7 == 0 for each in numbers):
        possible.remove(_SEVENTHS)  # Nobody takes π as 22/7 unless the 7 cancels.
    for size in range(3):
        yield from map(Habit, combinations(possible, size))


def readings_of(node: Node) -> list[Node]:
    """What it may mean, if it is typed without brackets as a/bc and e^2x are."""
    return list(dict.fromkeys([node, _whole_divisor(node), _whole_exponent(node)]))


def _in_degrees(node: Node) -> Node:
    def rule(part: Node) -> Node:
        if isinstance(part, Measure) and part.unit.text == "deg":
            return part.value
        if is_call(part, *TRIGONOMETRIC) and PI not in walk(part):
            return call(part.head, call("*", part.args[0], _DEGREE))
        return call("/", part, _DEGREE) if is_call(part, "asin", "acos", "atan") else part

    return rewrite(node, rule)


def _as_written(node: Node) -> Node:
    """120 km in 2 h is put into a formula as 120/2."""
    if not units_in(node):
        return node
    return without_units(node, lambda unit: not unit.is_percent and unit.text != "deg")


def _freezing_at_273(node: Node) -> Node:
    """27 °C is put into a formula as 300, and not as 300.15."""

    def rule(part: Node) -> Node:
        if isinstance(part, Measure) and part.unit.text == "K" and isinstance(part.value, Number):
            kelvins = part.value.value - _PAST_273
            if (10 * kelvins).denominator == 1 and kelvins > 0:
                return Measure(Number(kelvins, form="decimal"), part.unit)
        return part

    return rewrite(node, rule)


def _percent_as_written(node: Node) -> Node:
    return without_units(node, lambda unit: unit.is_percent)


def _whole_divisor(node: Node) -> Node:
    def rule(part: Node) -> Node:
        if is_call(part, "*") and part.style == "implicit":
            left = part.args[0]
            if is_call(left, "/") and left.style != "bracketed":
                return Call("/", (left.args[0], call("*", left.args[1], part.args[1])))
        return part

    return rewrite(node, rule)


def _whole_exponent(node: Node) -> Node:
    """e^2x and x^1/2, typed without brackets."""

    def rule(part: Node) -> Node:
        if is_call(part, "*", "/") and is_call(power := part.args[0], "^") and not power.style:
            (base, exponent), rest = power.args, part.args[1]
            top, bottom = whole(exponent), whole(rest)
            is_root = part.head == "/" and top is not None and bottom is not None and top < bottom
            if is_root or (part.style == "implicit" and base == Name("e") and top is not None):
                return call("^", base, call(part.head, exponent, rest))
        return part

    return rewrite(node, rule)


def _pi_as(value: Fraction) -> Callable[[Node], Node]:
    return lambda node: substitute(node, {"pi": number(value)})


_SEVENTHS = _pi_as(Fraction(22, 7))
_SCHOOL_PI = {_pi_as(Fraction(each)): f"π is {each}" for each in ("3.14", "3.142")} | {_SEVENTHS: "π is 22/7"}
_CHANGES = (
    _freezing_at_273,
    _as_written,
    *_SCHOOL_PI,
    _in_degrees,
    _whole_divisor,
    _whole_exponent,
    natural_logs,
    _percent_as_written,
)
_NOTES: dict[Callable[[Node], Node], str] = {
    **_SCHOOL_PI,
    _freezing_at_273: "0 °C is 273 K",
    _in_degrees: "angles are in degrees",
    _whole_divisor: "a/bc is a/(bc)",
    _whole_exponent: "the exponent takes what follows it",
    natural_logs: "log is the natural logarithm",
}
