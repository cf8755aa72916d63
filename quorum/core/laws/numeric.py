"""Solve a law in floating point. The search tries thousands of bindings, too many for exact arithmetic."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from quorum.core.arithmetic import as_float
from quorum.core.errors import CoreError
from quorum.core.formula import read_equation
from quorum.core.roots import as_ratio, inversions, real_roots
from quorum.core.tree import PI, Call, Name, Node, Number, call, names

Values = Mapping[str, float]

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow,
    "neg": operator.neg, "abs": abs, "sqrt": math.sqrt, "exp": math.exp, "ln": math.log, "log10": math.log10,
    "sin": math.sin, "cos": math.cos, "tan": math.tan,
    "asin": math.asin, "acos": math.acos, "atan": math.atan,
}  # fmt: skip


def _compile(node: Node) -> Callable[[Values], float]:
    if isinstance(node, Number) or node == PI:
        constant = float(node.value) if isinstance(node, Number) else math.pi
        return lambda _: constant
    if isinstance(node, Name):
        return operator.itemgetter(node.name)
    assert isinstance(node, Call), "A law holds no units and no second equals sign."
    function, arguments = _FUNCTIONS[node.head], [_compile(argument) for argument in node.args]
    return lambda values: function(*[argument(values) for argument in arguments])


@cache
def _branches(equation: str, name: str) -> tuple[Callable[[Values], float], ...]:
    sides = read_equation(equation)
    return tuple(_compile(branch) for branch in inversions(sides.left.tree, sides.right.tree, name)[:1])


def is_explicit(equation: str, name: str) -> bool:
    """Whether the symbol can be isolated, which makes solving for it cheap."""
    return bool(_branches(equation, name))


@cache
def can_solve(equation: str, name: str) -> bool:
    """False where only a slow numerical search could find the symbol."""
    if is_explicit(equation, name):
        return True
    sides = read_equation(equation)
    difference = call("-", sides.left.tree, sides.right.tree)
    trial = {other: Fraction(1, at + 2) for at, other in enumerate(sorted(names(difference) - {name}))}
    try:
        return as_ratio(difference, name, trial) is not None
    except CoreError:
        return False


def roots(equation: str, name: str, values: Values) -> list[float]:
    """The principal value of an isolated symbol, or else every real root, ascending."""
    try:
        if branches := _branches(equation, name):
            found = [branch(values) for branch in branches]
        else:
            sides = read_equation(equation)
            exact = {other: Fraction(value) for other, value in values.items()}
            found = [as_float(root) for root in real_roots(sides.left.tree, sides.right.tree, name, exact)]
    except (ArithmeticError, ValueError):
        return []
    return [root for root in found if math.isfinite(root)]
