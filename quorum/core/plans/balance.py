"""The dimensions of a step's formula, and the conversions that it should have left to the core."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.algebra.systems import dimension_for
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    contains,
    equation,
    is_call,
    links,
    names,
    number,
    rewrite,
    walk,
    with_children,
)
from quorum.core.plans.held import GROUPS, constants_besides
from quorum.core.plans.signatures import ARGUMENTS, items_of
from quorum.core.units import DIMENSIONLESS, Dimension, Unit

_Known = Mapping[str, Dimension]

_ANY = number(0)
"""Zero fits every dimension."""
_AS_THEIR_ARGUMENT = (
    "norm", "transpose", "trace", "eigenvalues", "total", "expand", "factor", "apart", "series", "conjugate",
)  # fmt: skip
_PURE = (
    "normalized",
    "rank",
    "rref",
    "nullspace",
    "eigenvector",
    "eye",
    "len",
    "arg",
    "powmod",
    "mod_inverse",
)


def dimension_in(node: Node, known: _Known, output: str, mixed: Collection[str] = ()) -> Dimension | None:
    """None if any would fit. Raises `DimensionMismatch` if a sum or an equation in it does not balance.

    The entries of the lists named in `mixed` may be of any kind.
    """
    node = rewrite(
        node, lambda part: _ANY if is_call(part, "item") and part.args[0] in {*map(Name, mixed)} else part
    )
    known = {**dict.fromkeys(constants_besides(known), DIMENSIONLESS), **known}
    node = _stand_in(node, known, output)
    if isinstance(node, Relation):
        Equation(*map(Formula, node.args)).check_dimensions(known)
        return None
    return dimension_of(node, known)


def _stand_in(node: Node, known: _Known, output: str) -> Node:
    """A tree of single numbers that has the same dimension."""
    if is_call(node, "solve", "roots", "dsolve"):
        return _unknown_of(node, known, output)
    if is_call(node, "whether"):
        for each in (part for part in walk(node) if isinstance(part, Relation)):
            dimension_of(call("mean", *(_stand_in(side, known, output) for side in each.args)), known)
        return number(1)
    if is_call(node, "item"):
        return _ANY if is_call(node.args[0], "solve", "dsolve") else _stand_in(node.args[0], known, output)
    node = with_children(node, lambda each: _stand_in(each, known, output))
    if not isinstance(node, Call) or not node.args:
        return node
    first, last = node.args[0], node.args[-1]
    if node.head in GROUPS:
        return call("mean", *node.args)
    if node.head == "apply":
        return (
            call("*", first, last)
            if is_call(last, "+", "-")
            else first
            if names(first) <= known.keys()
            else _ANY
        )
    if node.head in _AS_THEIR_ARGUMENT:
        return first
    if node.head in _PURE:
        return number(1)
    if node.head == "det":  # its dimension turns on its size
        return first if dimension_of(first, known) == DIMENSIONLESS else _ANY
    if node.head == "at":
        point = _ANY if not names(last) and node.args[1] in {*map(Name, known)} else last
        return call("limit", first, node.args[1], point)
    by_head = {
        "dot": call("*", first, last),
        "cross": call("*", first, last),
        "inverse": call("/", number(1), first),
        "linsolve": call("/", last, first),
    }
    return by_head.get(node.head, call("/", first, last) if node.head in ARGUMENTS else node)


def _unknown_of(node: Call, known: _Known, output: str) -> Node:
    """Check each equation. An unknown that has no unit of its own takes the one that balances."""
    sought = [each.name for each in items_of(node.args[1]) if isinstance(each, Name)]
    known = {**known, sought[0]: known[output]} if sought[0] not in known and not sought[1:] else dict(known)
    relations = [
        each if isinstance(each, Relation) else equation(each, _ANY) for each in items_of(node.args[0])
    ]
    conditions = [each for each in walk(call("list", *node.args[3:])) if isinstance(each, Relation)]
    pairs = [(a, b) for each in relations + conditions for a, _, b in links(each)]
    waiting = [Equation(*(Formula(_stand_in(side, known, output)) for side in pair)) for pair in pairs]
    for _ in sought:
        for each in waiting:
            if len(open_names := each.names - known.keys()) == 1 and not contains(
                each.difference, "diff", "limit"
            ):
                with suppress(CoreError, IndexError):
                    if found := dimension_for(each, min(open_names), known):
                        known[min(open_names)] = found
    for each in waiting:
        if each.names <= known.keys():
            each.check_dimensions(known)
    return _ANY


def conversions_in(node: Node, units: Mapping[str, Unit], output: str) -> Iterator[Fraction]:
    """The factors by which a formula converts between the units of its inputs and its output."""
    made = units[output]
    sizes = {units[name].factor for name in names(node) if name in units} | {made.factor, Fraction(1)}
    factors = {a / b for a in sizes for b in sizes if max(a / b, b / a) > 3}
    for part in walk(node):
        if is_call(part, "*", "/"):
            yield from (
                each.value for each in part.args if isinstance(each, Number) and each.value in factors
            )
        if is_call(part, "+", "-"):
            offsets = (each.value for each in part.args if isinstance(each, Number))
            yield from (
                each for each in offsets if round(each) == 273 and any(u.offset for u in units.values())
            )


def converts_angles(node: Node, units: Mapping[str, Unit], output: str) -> bool:
    """Whether it turns degrees to radians or back, although the core does so too."""
    in_degrees = {name for name in (*names(node), output) if name in units and units[name].text == "deg"}
    for part in walk(node):
        is_by_hand = is_call(part, "*", "/") and {Name("pi"), number(180)} <= set(_factors(part))
        if (is_call(part, "radians") or is_by_hand) and names(part) & in_degrees:
            return True
        if output in in_degrees and (
            is_call(part, "degrees") or (is_by_hand and part == node and children(node)[-1] != number(180))
        ):
            return True
    return False


def _factors(node: Node) -> list[Node]:
    return [each for arg in node.args for each in _factors(arg)] if is_call(node, "*", "/") else [node]
