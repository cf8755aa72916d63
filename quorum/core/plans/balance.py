"""The dimensions of a step's formula, and the conversions that it should have left to the core."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.algebra.systems import dimension_for
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    Call,
    Measure,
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
    operands,
    walk,
    with_children,
)
from quorum.core.plans.held import GROUPS, constants_besides
from quorum.core.plans.signatures import ARGUMENTS, items_of
from quorum.core.units import DIMENSIONLESS, Dimension, Unit, si_unit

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


def dimension_in(
    node: Node, known: _Known, output: str, solved: Mapping[str, Node] | None = None
) -> Dimension | None:
    """None if any would fit. Raises `DimensionMismatch` if a sum or an equation in it does not balance.

    `solved` has the formulas of the steps that hold solutions, whose entries need not be of one kind.
    """
    known = {**dict.fromkeys(constants_besides(known), DIMENSIONLESS), **known}
    node = _stand_in(_with_entries(node, known, output, solved or {}), known, output)
    if isinstance(node, Relation):
        Equation(*map(Formula, node.args)).check_dimensions(known)
        return None
    return dimension_of(node, known)


def _with_entries(node: Node, known: _Known, output: str, solved: Mapping[str, Node]) -> Node:
    """With a stand-in for each entry that is taken from a solution: the unknown that is in that place."""
    whole = node
    while is_call(whole, "item"):
        whole = whole.args[0]
    if is_call(node, "item") and isinstance(whole, Name) and whole.name in solved:
        output = whole.name
        whole = solved[output]
    elif not (is_call(node, "item") and is_call(whole, "solve", "dsolve")):
        return with_children(node, lambda each: _with_entries(each, known, output, solved))
    try:
        entries = _unknowns_of(whole, known, output) if is_call(whole, "solve") else [_ANY]
        return entries[int(evaluate(children(node)[-1]))] if entries[1:] else entries[0]
    except (CoreError, IndexError, TypeError):  # working the step out reports it
        return _ANY


def _stand_in(node: Node, known: _Known, output: str) -> Node:
    """A tree of single numbers that has the same dimension."""
    if is_call(node, "solve", "roots", "dsolve"):
        entries = _unknowns_of(node, known, output)
        return _ANY if entries[1:] or node.head == "dsolve" else entries[0]
    if is_call(node, "whether"):
        for each in (part for part in walk(node) if isinstance(part, Relation)):
            dimension_of(call("mean", *(_stand_in(side, known, output) for side in each.args)), known)
        return number(1)
    if is_call(node, "item"):
        return _stand_in(node.args[0], known, output)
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


def _unknowns_of(node: Call, known: _Known, output: str) -> list[Node]:
    """Check each equation, and give a stand-in for each unknown that the solution holds.

    An unknown that has no unit of its own takes the one that balances.
    """
    sought = [each.name for each in items_of(node.args[1]) if isinstance(each, Name)]
    known = {**known, sought[0]: known[output]} if sought[0] not in known and not sought[1:] else dict(known)
    relations = [
        each if isinstance(each, Relation) else equation(each, _ANY) for each in items_of(node.args[0])
    ]
    conditions = [each for each in walk(call("list", *node.args[3:])) if isinstance(each, Relation)]
    pairs = [(a, b) for each in relations + conditions for a, _, b in links(each)]
    waiting = [Equation(*(Formula(_stand_in(side, known, output)) for side in pair)) for pair in pairs]
    for _ in sought:
        for each in (part for whole in waiting for part in _balanced_parts(whole, known)):
            if len(open_names := each.names - known.keys()) == 1 and not contains(
                each.difference, "diff", "limit"
            ):
                with suppress(CoreError, IndexError):
                    if found := dimension_for(each, min(open_names), known):
                        known[min(open_names)] = found
    for each in waiting:
        if each.names <= known.keys():
            each.check_dimensions(known)
    # Equations in bare numbers say nothing of what their unknowns measure.
    has_units = any(
        known.get(name, DIMENSIONLESS) != DIMENSIONLESS for each in waiting for name in each.names
    )
    return [
        Measure(number(1), si_unit(known[name])) if has_units and name in known else _ANY
        for name in ([output] if output in sought else sought)
    ]


def _balanced_parts(whole: Equation, known: _Known) -> list[Equation]:
    """The equation, and each of its terms against one whose dimension is known."""
    terms = [Formula(each) for each in operands(whole.difference, "+", "-", "neg")]
    closed = [each for each in terms if each.names and each.names <= known.keys()]
    return [whole, *(Equation(each, other) for each in terms for other in closed[:1])]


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
        is_by_hand = is_call(part, "*", "/") and {Name("pi"), number(180)} <= set(operands(part, "*", "/"))
        if (is_call(part, "radians") or is_by_hand) and names(part) & in_degrees:
            return True
        if output in in_degrees and (
            is_call(part, "degrees") or (is_by_hand and part == node and children(node)[-1] != number(180))
        ):
            return True
    return False
