"""A tree as a pupil sees it: 3/4 is one number, 12 ÷ 4 is a calculation, and 2x + 3 has two terms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeGuard

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import fixed, pretty, show
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    Number,
    Relation,
    call,
    is_call,
    joined,
    number,
    unknowns,
    walk,
)

SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}

_MOST_PLACES = 8
_SAMPLES = (Fraction(7, 3), Fraction(11, 2), Fraction(13, 17))


@dataclass(frozen=True)
class Linear:
    """The equation `a·name + b = c·name + d`."""

    name: str
    a: Fraction
    b: Fraction
    c: Fraction
    d: Fraction

    @property
    def solution(self) -> Fraction:
        return (self.d - self.b) / (self.a - self.c)


def value_of(node: Node, values: Mapping[str, Fraction] | None = None) -> Fraction | None:
    """None if it has no single real value."""
    try:
        return rational(evaluate(node, values))
    except (CoreError, ZeroDivisionError):
        return None


def fingerprint(node: Node) -> tuple[Fraction | None, ...]:
    """Values at fixed points, which equal expressions share."""
    letters = sorted(unknowns(node))
    return tuple(
        value_of(node, {name: point + Fraction(sum(name.encode()), 101) for name in letters})
        for point in (_SAMPLES if letters else _SAMPLES[:1])
    )


def whole(node: Node) -> int | None:
    """The value of a whole number written as one, with its sign."""
    if is_call(node, "neg"):
        return None if (size := whole(node.args[0])) is None else -size
    return int(node.value) if isinstance(node, Number) and node.value.denominator == 1 else None


def fraction_of(node: Node) -> tuple[int, int] | None:
    """Top and bottom as written, with a mixed number made improper. 12/4 is a division, not a fraction."""
    if is_call(node, "neg") and (inner := fraction_of(node.args[0])):
        return -inner[0], inner[1]
    if isinstance(node, Number) and node.form in ("fraction", "mixed") and node.value.denominator > 1:
        return node.value.numerator, node.value.denominator
    if is_call(node, "/"):
        top, bottom = map(whole, node.args)
        if top is not None and bottom and bottom > 0 and top % bottom:
            return top, bottom
    return None


def fraction_pair(node: Node) -> tuple[int, int, int, int] | None:
    """a, b, c and d of an operation on a/b and c/d, either of which may be a whole number."""
    if not is_call(node, *SIGNS) or not any(map(fraction_of, node.args)):
        return None
    left, right = (fraction_of(arg) or (whole(arg), 1) for arg in node.args)
    return None if left[0] is None or right[0] is None else (left[0], left[1], right[0], right[1])


def is_operand(node: Node) -> bool:
    """A number with nothing left to work out."""
    if isinstance(node, Measure):
        return is_operand(node.value)
    if is_call(node, "neg"):
        return is_operand(node.args[0]) and not is_call(node.args[0], "neg")
    return isinstance(node, Number) or fraction_of(node) is not None


def is_percent(node: Node) -> bool:
    return isinstance(node, Measure) and node.unit.is_percent


def is_decimal(node: Node) -> TypeGuard[Number]:
    return isinstance(node, Number) and node.form in ("decimal", "scientific")


def has_decimals(node: Node) -> bool:
    return any(map(is_decimal, walk(node)))


def shifted(node: Node, amount: Fraction) -> Node:
    """Plus the amount, or minus its size."""
    return call("+" if amount > 0 else "-", node, number(abs(amount))) if amount else node


def places_of(value: Fraction) -> int | None:
    """The decimal places that write a value exactly, if a few do."""
    return next((count for count in range(_MOST_PLACES + 1) if (value * 10**count).denominator == 1), None)


def numeral(value: Fraction | int, *, as_fraction: bool = False) -> str:
    value = Fraction(value)
    places = places_of(value)
    if places is not None and not as_fraction:
        return fixed(value, places)
    return str(value) if value.denominator < 10**6 else show(value, 4)


def literal(value: Fraction, *, as_fraction: bool = False) -> Node:
    """A computed value as an operand."""
    if value < 0:
        return call("neg", literal(-value, as_fraction=as_fraction))
    places = places_of(value)
    if places == 0:
        return Number(value)
    if as_fraction or places is None:
        return Number(value, form="fraction")
    return Number(value, places, "decimal")


def written(node: Node) -> str:
    """With ×, ÷ and mixed numbers, as on a worksheet."""
    if isinstance(node, Number) and node.form == "mixed":
        return "{} {}".format(*divmod(node.value, 1))
    if isinstance(node, Relation) or unknowns(node):
        text = re.sub(r"(?<=[\w)])·(?=\()|(?<=\))·", "", pretty(node)).replace("·", " × ")
        return re.sub(r"^-\(([\w.²³]+(?:\([^()]*\))?)\)$", r"-\1", text)
    if not is_call(node, *SIGNS) or fraction_of(node):
        return pretty(node)
    left, right = node.args
    if node.head == "*" and is_percent(left) and is_operand(right):
        return f"{written(left)} of {written(right)}"
    first, second = written(left), written(right)
    if node.head in "*/" and is_call(left, "+", "-"):
        first = f"({first})"
    loose = ("+", "-") if node.head != "/" else tuple(SIGNS)
    if second.startswith("-") or (is_call(right, *loose) and not fraction_of(right)):
        second = f"({second})"
    return f"{first} {SIGNS[node.head]} {second}"


def terms(node: Node) -> list[Node]:
    """What a sum adds up. A subtracted term comes back negated."""
    if is_call(node, "+"):
        return terms(node.args[0]) + terms(node.args[1])
    if is_call(node, "-"):
        return [*terms(node.args[0]), call("neg", node.args[1])]
    return [node]


def total(parts: list[Node]) -> Node:
    return joined("+", parts)


def places_in(node: Node) -> Iterator[tuple[tuple[int, ...], Node]]:
    """Each part with its path, outermost first. A fraction inside a calculation is not taken apart."""
    yield (), node
    if isinstance(node, Call | Relation):
        for index, arg in enumerate(node.args):
            if not is_operand(arg):
                yield from (((index, *path), part) for path, part in places_in(arg))


def put(node: Node, path: tuple[int, ...], part: Node) -> Node:
    """The tree with `part` in place of what `path` leads to."""
    if not path or not isinstance(node, Call | Relation):
        return part
    args = list(node.args)
    args[path[0]] = put(args[path[0]], path[1:], part)
    return replace(node, args=tuple(args))


def coefficients(node: Node, name: str, degree: int) -> list[Fraction] | None:
    """From the constant upwards, if the expression is a polynomial of at most this degree, 1 or 2."""
    found = [value_of(node, {name: Fraction(point)}) for point in (0, 1, -1)]
    if None in found:
        return None
    constant, up, down = (value or Fraction(0) for value in found)
    each = [constant, (up - down) / 2, (up + down) / 2 - constant][: degree + 1]
    fits = all(
        value_of(node, {name: point}) == sum(size * point**power for power, size in enumerate(each))
        for point in _SAMPLES
    )
    return each if fits else None


def linear(node: Node) -> Linear | None:
    """An equation of the first degree in one unknown, with more of the unknown on the left."""
    if not (isinstance(node, Relation) and node.signs == ("=",) and len(unknowns(node)) == 1):
        return None
    (name,) = unknowns(node)
    left, right = (coefficients(side, name, 1) for side in node.args)
    if not left or not right or left[1] == right[1]:
        return None
    if not left[1] or (right[1] and right[1] > left[1]):
        left, right = right, left
    return Linear(name, left[1], left[0], right[1], right[0])
