"""The one tree that the grammar builds and everything else reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import islice
from typing import Literal, TypeGuard

from quorum.core.units import Unit

NumberForm = Literal["whole", "decimal", "scientific", "repeating", "mixed", "fraction", "based"]
Style = Literal["", "bracketed", "implicit", "applied", "obelus", "wide", "barred"]
"""How a part was written. A division is `obelus` after ÷, and `wide` if a whole product divides: a ÷ bc.

What stands before an evaluation bar is `barred`.
"""


@dataclass(frozen=True, slots=True)
class Number:
    """A literal. `places` is set when it may be a rounded value: 2 for 3.14, -7 for 3.0e8."""

    value: Fraction
    places: int | None = field(default=None, compare=False)
    form: NumberForm = field(default="whole", compare=False)
    lowest_terms: bool = field(default=True, compare=False)


@dataclass(frozen=True, slots=True)
class Name:
    """A variable, or one of the constants pi, e, i and oo."""

    name: str
    style: Style = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Measure:
    """A value with a unit. Percent, degrees, money and counted things are units too."""

    value: Node
    unit: Unit
    style: Style = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Call:
    """An operator, function or collection.

    Operators are `+ - * / ^ neg ± ∓`. Collections are `list and or set matrix row ratio remainder`,
    set operations, and bracket pairs such as `()` and `[)`. Calculus is `diff(f, x)`,
    `integrate(f, x[, a, b])`, `limit(f, x, a[, side])`, `sum(f, k, a, b)` and `product(f, k, a, b)`.
    `apply(f, x...)` is an unknown function.
    """

    head: str
    args: tuple[Node, ...]
    style: Style = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Relation:
    """A chain such as `a < b ≤ c`, with one sign between each pair of sides."""

    signs: tuple[str, ...]
    args: tuple[Node, ...]


Node = Number | Name | Measure | Call | Relation

_LEAVES, _BRANCHES = (Number, Name), (Call, Relation)

CALCULUS = frozenset({"diff", "integrate", "limit"})
BINDERS = CALCULUS | {"sum", "product"}
WAVES = ("sin", "cos", "tan", "cot", "sec", "csc")
BRACKETS = frozenset({"()", "[]", "(]", "[)"})
SET_OPERATIONS = frozenset({"union", "intersection", "without"})
COLLECTIONS = (
    BRACKETS | SET_OPERATIONS | {"list", "and", "or", "set", "matrix", "row", "ratio", "remainder", "such"}
)

PI, INFINITY, ELLIPSIS = Name("pi"), Name("oo"), Name("…")


def number(value: int | Fraction) -> Node:
    """A computed rational, shaped as the grammar would read it."""
    if value < 0:
        return call("neg", number(-value))
    if value.denominator != 1:
        return call("/", number(value.numerator), number(value.denominator))
    return Number(Fraction(value))


def call(head: str, *args: Node) -> Call:
    return Call(head, args)


def equation(left: Node, right: Node) -> Relation:
    return Relation(("=",), (left, right))


def joined(head: str, parts: Iterable[Node]) -> Node:
    """The parts with one operator between them, from left to right."""
    return reduce(partial(call, head), parts)


def is_call(node: Node, *heads: str) -> TypeGuard[Call]:
    return isinstance(node, Call) and node.head in heads


def unsigned(node: Node) -> Node:
    return node.args[0] if is_call(node, "neg") else node


def links(chain: Relation) -> Iterator[tuple[Node, str, Node]]:
    """Each sign of a chain, between its two sides."""
    return zip(chain.args, chain.signs, chain.args[1:], strict=False)


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, _BRANCHES):
        return node.args
    return (node.value,) if isinstance(node, Measure) else ()


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first and left to right."""
    stack = [node]
    while stack:
        current = stack.pop()
        yield current
        if not isinstance(current, _LEAVES):
            stack += children(current)[::-1]


def operands(node: Node, *heads: str) -> list[Node]:
    """What is left once every call of these heads is opened: with "+", a sum's terms at any depth."""
    return [each for arg in node.args for each in operands(arg, *heads)] if is_call(node, *heads) else [node]


def contains(node: Node, *heads: str) -> bool:
    return any(isinstance(part, Call) and part.head in heads for part in walk(node))


def units_in(node: Node) -> list[Unit]:
    return [part.unit for part in walk(node) if isinstance(part, Measure)]


def has_more_nodes(node: Node, most: int) -> bool:
    return any(islice(walk(node), most, None))


def depth(node: Node) -> int:
    levels, layer = 0, [node]
    while layer:
        levels, layer = levels + 1, [child for parent in layer for child in children(parent)]
    return levels


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    if isinstance(node, Call | Relation):
        return replace(node, args=tuple(change(arg) for arg in node.args))
    return replace(node, value=change(node.value)) if isinstance(node, Measure) else node


def rewrite(node: Node, rule: Callable[[Node], Node]) -> Node:
    """Apply a rule to every node, children first."""
    return rule(with_children(node, lambda child: rewrite(child, rule)))


def replaced(node: Node, old: Node, new: Node) -> Node:
    return rewrite(node, lambda part: new if part == old else part)


def bound_name(node: Node) -> str | None:
    """The variable that a sum, limit or definite integral uses up. A derivative still depends on its own."""
    if is_call(node, *BINDERS) and len(node.args) > 2 and isinstance(node.args[1], Name):
        return node.args[1].name
    return None


def side_of(limit: Call) -> str:
    """The side from which a limit is taken: "+", "-", or "" for both."""
    if len(limit.args) < 4:
        return ""
    return "-" if is_call(limit.args[3], "neg") else "+"


def names(node: Node) -> frozenset[str]:
    """Free names, apart from pi and oo."""
    if isinstance(node, Number):
        return frozenset()
    if isinstance(node, Name):
        return frozenset() if node.name in ("pi", "oo") else frozenset({node.name})
    parts = children(node)
    if bound := bound_name(node):
        return (names(parts[0]) - {bound}).union(*map(names, parts[2:]))
    return frozenset().union(*map(names, parts[1:] if is_call(node, "apply") else parts))


def unknowns(node: Node) -> frozenset[str]:
    """Free names in ordinary notation, where e and i are constants."""
    return names(node) - {"e", "i"}


def substitute(node: Node, values: Mapping[str, Node], *, capture: bool = False) -> Node:
    """Replace free names, all at once. With `capture`, F := k*x inside an integral over x means that x."""
    if isinstance(node, Name):
        return values.get(node.name, node)
    if isinstance(node, Call) and (bound := bound_name(node)):
        body, variable, *ends = node.args
        outer = {name: value for name, value in values.items() if name != bound}
        if not capture and any(bound in names(value) for value in outer.values()):
            variable = outer[bound] = Name(f"{bound}_bound")
        ends = [substitute(end, values, capture=capture) for end in ends]
        return call(node.head, substitute(body, outer, capture=capture), variable, *ends)
    return with_children(node, lambda child: substitute(child, values, capture=capture))


def natural_logs(node: Node) -> Node:
    """Take log with no base as the natural logarithm."""
    return rewrite(
        node, lambda part: Call("ln", part.args) if is_call(part, "log") and len(part.args) == 1 else part
    )


def without_units(node: Node, drop: Callable[[Unit], bool] = lambda unit: True) -> Node:
    return rewrite(node, lambda part: part.value if isinstance(part, Measure) and drop(part.unit) else part)
