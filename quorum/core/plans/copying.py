"""Hold a plan against the mathematics that its problem writes out, as its numbers are held to the givens."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from quorum.core.algebra.formula import Equation, Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    BINDERS,
    COLLECTIONS,
    Name,
    Node,
    Relation,
    call,
    children,
    contains,
    equation,
    has_more_nodes,
    is_call,
    links,
    names,
    number,
    substitute,
    unknowns,
    walk,
)
from quorum.core.judging.standards import ROUTES_TOLERANCE, same_float
from quorum.core.laws.comparing import Point, deviations, value_at
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.held import Held, leaves
from quorum.core.plans.notation import read_step
from quorum.core.plans.shapes import PlanLike
from quorum.core.plans.signatures import items_of
from quorum.core.prose.written import mathematics_in

_FEWEST_NODES, _MOST_NODES = 5, 120
"""Anything shorter than `2x + 1` is nearly the same as too many other things."""
_POINTS, _DRAWS = 4, 60
_STATED = "(stated)"


def miscopies(plan: PlanLike, problem: str) -> Iterator[str]:
    """Where it has one of the problem's expressions with one factor or sign changed, and never as written."""
    written = [part for each in mathematics_in(problem) for part in _statements(each)]
    if not written:
        return
    parts = list(dict.fromkeys(part for tree in _trees(plan) for part in walk(tree)))
    relations = [each for part in parts for each in _relations(part)]
    every = [*parts, *map(_gap, relations)]
    for stated in written:
        if is_call(stated, "matrix"):
            misses = _matrix_misses(stated, parts)
        elif any(_is_multiple(_gap(stated), each) for each in every):
            continue
        elif isinstance(stated := _defined(stated), Relation):
            misses = [each for each in relations if _is_near(stated, each)]
        elif any(_is_multiple(stated, each) for each in every):
            continue
        else:
            misses = [each for each in parts if not isinstance(each, Relation) and _is_near(stated, each)]
        # One that the problem also writes is a copy of that.
        for miss in (e for e in misses if not any(_is_copy(_defined(other), e) for other in written)):
            yield (
                f"The problem has {pretty(stated)}, but the plan has {pretty(miss)} in its place. "
                "Start from it as it is written."
            )
            break


def unsatisfied(answers: Mapping[str, Held], problem: str) -> list[Relation] | None:
    """The problem's own equations in these unknowns that the answers fail. None if it has too few to tell."""
    values = {
        name: value for name, value in answers.items() if isinstance(value, Quantity) and not value.unit.text
    }
    held = {}
    for stated in (part for each in mathematics_in(problem) for part in _statements(each)):
        letters = unknowns(stated)
        if not (isinstance(stated, Relation) and stated.signs == ("=",) and letters and _is_plain(stated)):
            continue
        if letters <= values.keys() and unknowns(_defined(stated)):  # `x = 2` may be a place to start from
            with suppress(CoreError):
                held[stated] = Equation(*map(Formula, stated.args)).holds(values, ROUTES_TOLERANCE)
    needed = len(frozenset().union(*map(unknowns, held)))
    if not held or len(held) < needed:
        return None
    # Any further equations may belong to another part of the problem.
    return [] if sum(held.values()) >= needed else [each for each, holds in held.items() if not holds]


def is_same_formula(first: str, second: str, output: str) -> bool:
    """Whether two formulas for a step are seen to be one, however they are arranged."""
    try:
        a, b = (tree_of(read_relation(each, output)) for each in (first, second))
    except CoreError:
        return False
    a, b = (each if isinstance(each, Relation) else equation(Name(output), each) for each in (a, b))
    return a == b or _is_multiple(_gap(a), _gap(b))


def _statements(node: Node) -> Iterator[Node]:
    """Single relations, matrices and expressions. Of an integral or a limit, what it is taken of."""
    if isinstance(node, Relation):
        yield from (Relation((sign,), (left, right)) for left, sign, right in links(node))
    if is_call(node, "matrix") or not (contains(node, *BINDERS, *COLLECTIONS) or isinstance(node, Relation)):
        yield node
    elif contains(node, *BINDERS, *COLLECTIONS):
        for each in children(node)[:1] if is_call(node, *BINDERS) else children(node):
            yield from _statements(each)


def _defined(node: Node) -> Node:
    """The right side of `y = ...` or `f(x) = ...`. Anything else is itself."""
    if isinstance(node, Relation) and node.signs == ("=",):
        left, right = node.args
        if is_call(left, "apply") or (isinstance(left, Name) and left.name not in names(right)):
            return right
    return node


def _trees(plan: PlanLike) -> Iterator[Node]:
    """Each known and formula: as written, with earlier formulas put in, and with the knowns' numbers too."""
    numbers: dict[str, Node] = {}
    formulas: dict[str, Node] = {}
    for known in plan.knowns:
        with suppress(CoreError):
            numbers |= {known.name: read_step(known.value)} if known.value else {}
    yield from numbers.values()
    for step in (each for each in plan.steps if each.formula):
        with suppress(CoreError):
            tree = tree_of(read_relation(step.formula or "", step.output))
            whole = substitute(tree, formulas, capture=True)
            whole = tree if has_more_nodes(whole, _MOST_NODES) else whole
            yield from (tree, substitute(tree, numbers), whole, substitute(whole, numbers))
            if _is_plain(whole) and not isinstance(whole, Relation):
                formulas[step.output] = whole
            if condition := getattr(step, "condition", ""):
                yield substitute(read_step(condition), numbers)


def _relations(node: Node) -> list[Node]:
    if isinstance(node, Relation):
        return [Relation((sign,), (left, right)) for left, sign, right in links(node)]
    solved = items_of(node.args[0]) if is_call(node, "solve", "roots") else ()
    return [equation(each, number(0)) for each in solved if not isinstance(each, Relation)]


def _gap(node: Node) -> Node:
    return call("-", *node.args[:2]) if isinstance(node, Relation) else node


def _is_plain(node: Node) -> bool:
    """Arithmetic and functions, but for `log`, whose base is in doubt."""
    return not contains(node, *BINDERS, *COLLECTIONS, "apply", "log")


def _points(stated: Node, other: Node) -> list[Point]:
    """Some at which both have values. There are none unless they are in the same letters."""
    letters = sorted(unknowns(stated))
    if not letters or unknowns(other) != set(letters) or has_more_nodes(other, _MOST_NODES):
        return []
    draw, points = random.Random(0), list[Point]()
    for at in range(_DRAWS):
        point = {name: draw.uniform(0.3, 0.9) * (1 + at // _POINTS) for name in letters}
        values = value_at(stated, point), value_at(other, point)
        if all(math.isfinite(each) and each for each in values):
            points.append(point | {_STATED: values[0]})
        if len(points) == _POINTS:
            return points
    return []


def _is_multiple(stated: Node, other: Node) -> bool:
    """A factor of the whole may stand outside it, and changes no equation."""
    ratios = [value_at(other, point) / point[_STATED] for point in _points(stated, other)]
    return bool(ratios) and all(same_float(ratios[0], each) for each in ratios)


def _is_copy(stated: Node, other: Node) -> bool:
    return stated == other or _is_multiple(_gap(stated), _gap(other))


def _is_near(stated: Node, other: Node) -> bool:
    """Whether they become the same when one part of either is multiplied by one number."""
    stated, other = _gap(stated), _gap(other)
    if not _is_plain(stated) or contains(stated, "abs") or not has_more_nodes(stated, _FEWEST_NODES - 1):
        return False
    pairs = ((stated, other), (other, stated))
    return any(
        points and deviations(Equation(Formula(Name(_STATED)), Formula(changed)), points)
        for kept, changed in pairs
        if has_more_nodes(other, _FEWEST_NODES - 3)
        for points in [_points(kept, changed)]
    )


def _matrix_misses(stated: Node, parts: Sequence[Node]) -> list[Node]:
    """Those of its size that differ from it in one entry, unless one differs in none."""
    entries = [value_at(each, {}) for each in leaves(stated)]
    if len(entries) < 3 or not all(map(math.isfinite, entries)):
        return []
    wrong = {
        part: sum(not same_float(a, value_at(b, {})) for a, b in zip(entries, leaves(part), strict=True))
        for part in parts
        if is_call(part, "matrix", "[]", "()") and len(leaves(part)) == len(entries)
        if all(math.isfinite(value_at(each, {})) for each in leaves(part))
    }
    return [] if 0 in wrong.values() else [part for part, count in wrong.items() if count == 1]
