"""Hold an equation against points at which a law is true.

The equation is the law, in whatever arrangement, if it is true at those points too. It misquotes the law if
it becomes true at all of them when one of its parts is multiplied by one number.
"""

import math
import operator
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from quorum.core.algebra.formula import Equation
from quorum.core.algebra.roots import inversions
from quorum.core.expressions.tree import Call, Name, Node, Number, call, is_call, walk
from quorum.core.judging.standards import is_residue, same_float

Point = Mapping[str, float]

_FACTOR = "?"
_MOST_PARTS, _DRAWS = 60, 30
_PLAIN = "sqrt exp sin cos tan asin acos atan log10 log2 hypot radians degrees"
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in _PLAIN.split()},
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "neg": operator.neg,
    "^": math.pow, "abs": abs, "ln": math.log, "log": lambda value, base=10: math.log(value, base),
}  # fmt: skip
_CONSTANTS = {"pi": math.pi, "e": math.e}


@dataclass(frozen=True)
class Deviation:
    """`part` is `factor` times what the law has in its place."""

    part: Node
    factor: float
    is_whole_side: bool


def value_at(node: Node, point: Point) -> float:
    """NaN where it has no value. Floats are used because one match can take thousands of evaluations."""
    if isinstance(node, Name):
        return point.get(node.name, _CONSTANTS.get(node.name, math.nan))
    try:
        if isinstance(node, Number):
            return float(node.value)
        if isinstance(node, Call) and node.head in _FUNCTIONS:
            return _FUNCTIONS[node.head](*[value_at(arg, point) for arg in node.args])
    except (ArithmeticError, ValueError, TypeError):
        return math.nan
    return math.nan


def is_true_at(equation: Equation, point: Point) -> bool:
    left, right = _sides(equation)
    return same_float(value_at(left, point), value_at(right, point))


def points_on(equation: Equation, names: Sequence[str], may_be_negative: Sequence[str]) -> list[Point]:
    """Three points at which the equation is true, with every value positive if that can be. Else none."""
    draw = random.Random(0)
    for sign, solved_for in (1, names), (-1, may_be_negative):
        for name in solved_for:
            for solution in inversions(equation.left.tree, equation.right.tree, name)[:1] * _DRAWS:
                # Below π/4, sines can be inverted. Points near each other share a branch of any root.
                centre = {each: draw.uniform(0.2, 0.72) for each in names}
                near = [{each: centre[each] * draw.uniform(0.95, 1.05) for each in names} for _ in range(3)]
                points: list[Point] = [each | {name: value_at(solution, each)} for each in near]
                if all(sign * each[name] > 0 and is_true_at(equation, each) for each in points):
                    return points
    return []


def deviations(equation: Equation, points: Sequence[Point]) -> list[Deviation]:
    """Each part that is out by the same factor at every point, the largest part first."""
    found = []
    sides = _sides(equation)
    for part, correction in _corrections(equation):
        first = value_at(correction, points[0])
        is_factor = math.isfinite(first) and not is_residue(first, 1)
        if is_factor and all(same_float(first, value_at(correction, each)) for each in points[1:]):
            found.append(Deviation(part, 1 / first, part in sides))
    return found


def cancelling(equation: Equation) -> frozenset[str]:
    """The names that divide out, as the mass does from m g h = m v²/2."""
    left, right = _sides(equation)
    ratio = call("/", left, right)
    point = {name: (8 + at) / 27 for at, name in enumerate(sorted(equation.names))}
    return frozenset(
        name
        for name in point
        if same_float(value_at(ratio, point), value_at(ratio, point | {name: point[name] * 1.1}))
        and sum(node == Name(name) for node in walk(ratio)) > 1
    )


def _sides(equation: Equation) -> tuple[Node, Node]:
    """Nothing is relatively close to zero, so `a - b = 0` is taken as `a = b`."""
    left, right = equation.left.tree, equation.right.tree
    for zero, other in (left, right), (right, left):
        if isinstance(zero, Number) and not zero.value and is_call(other, "+", "-"):
            first, second = other.args
            return first, second if other.head == "-" else call("neg", second)
    return left, right


@lru_cache(maxsize=256)
def _corrections(equation: Equation) -> list[tuple[Node, Node]]:
    """Each part, with the formula for the number that it must be multiplied by to make the equation true."""
    left, right = _sides(equation)
    return [
        (part, correction)
        for side, other in ((right, left), (left, right))
        for part, scaled in list(_with_one_part_scaled(side))[:_MOST_PARTS]
        for correction in inversions(scaled, other, _FACTOR)[:1]
    ]


def _with_one_part_scaled(node: Node) -> Iterator[tuple[Node, Node]]:
    yield node, call("*", Name(_FACTOR), node)
    if isinstance(node, Call):
        for at, arg in enumerate(node.args):
            for part, scaled in _with_one_part_scaled(arg):
                yield part, replace(node, args=(*node.args[:at], scaled, *node.args[at + 1 :]))
