"""Compare expressions by their values.

Two analytic functions that agree at arbitrary points are the same. So one point where they differ refutes,
and agreement is accepted only once there have been points on every piece where both are analytic.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quorum.core.algebra.breaks import COUNTERS, is_branched, stepped
from quorum.core.algebra.covering import Cover, Point
from quorum.core.algebra.formal import is_formally_zero
from quorum.core.algebra.precise import extreme_places, told_apart
from quorum.core.bounds.clock import worked
from quorum.core.bounds.errors import CoreError, TooLarge, Undefined
from quorum.core.bounds.limits import EVALUATION_SECONDS
from quorum.core.expressions.arithmetic import NOISE, SAMPLE_ERROR, VISIBLE, Scalar, agree, inexact, subtract
from quorum.core.expressions.evaluation import evaluate, largest_term
from quorum.core.expressions.tree import Name, Node, call, contains, is_call, names, substitute, walk

__all__ = ["Point", "Sampled", "is_smooth", "points", "sample", "values_at"]

_ENOUGH = 3
_AS_VARIABLES = {"e": "e (a variable)", "i": "i (a variable)"}


@dataclass(frozen=True)
class Sampled:
    """`same` is None when the points could not cover the domain. `witness` is a point where they differ."""

    same: bool | None
    points: int = 0
    witness: Point = field(default_factory=dict)
    gaps: tuple[tuple[Point, int], ...] = ()
    """Points inside pieces where only one side has a value, each with that side: 0 or 1."""
    whole: frozenset[str] = frozenset()
    """Letters that had to be taken as whole numbers, by custom, for the sides to agree."""


def is_smooth(node: Node) -> bool:
    """Whether one formula holds everywhere, so that a few points speak for all."""
    return not any(map(is_branched, walk(node)))


def points(node: Node, variables: frozenset[str], *, positive: bool = False) -> Iterator[Point]:
    """The same points every time: mixed signs, and every piece of the domain that can be found."""
    with suppress(Undefined):
        yield from Cover(node, variables, positive=positive).points()


def values_at(
    nodes: tuple[Node, ...], variables: frozenset[str], *, positive: bool = False
) -> Iterator[tuple[Point, list[Scalar]]]:
    """The values at each point where all the trees have one."""
    together = call("list", *nodes)
    real = "i" in variables or "i" not in names(together)
    for point in _in_time(points(together, variables, positive=positive)):
        try:
            yield point, [evaluate(node, point, real=real) for node in nodes]
        except CoreError:
            continue


def _in_time(tried: Iterator[Point]) -> Iterator[Point]:
    deadline = worked() + EVALUATION_SECONDS
    for point in tried:
        if worked() > deadline:
            raise TooLarge("The expressions take too long to evaluate.")
        yield point


def sample(a: Node, b: Node, variables: frozenset[str], *, positive: bool = False) -> Sampled:
    """Compare two expressions wherever both are real."""
    if taken := variables.intersection(_AS_VARIABLES):
        renamed = {name: Name(_AS_VARIABLES[name]) for name in taken}
        a, b = substitute(a, renamed), substitute(b, renamed)
        variables = frozenset(_AS_VARIABLES.get(name, name) for name in variables)
    difference = call("-", a, b)
    found = _compared(a, b, Cover(difference, variables, positive=positive))
    if found.same is False and (counters := COUNTERS & variables):
        inners = [inner for part in walk(difference) if (inner := stepped(part)) and names(inner) & counters]
        counters &= frozenset().union(*map(names, inners))
        if counters:
            on_wholes = _compared(a, b, Cover(difference, variables, positive=positive, whole=counters))
            # Nobody writes ⌊n⌋ of a whole number, so there n may well be any number.
            if on_wholes.same and not all(contains(inner, "/", "sqrt", "log", "log2") for inner in inners):
                return Sampled(None)
            return replace(on_wholes, whole=counters)
    return found


def _compared(a: Node, b: Node, cover: Cover) -> Sampled:
    count, gaps, real = 0, [], "i" not in names(cover.node)
    sums = [part for part in walk(cover.node) if is_call(part, "sum", "product")] if cover.whole else []
    try:
        for point in _in_time(cover.points()):
            if any(_runs_backwards(each.args[2], each.args[3], point) for each in sums):
                continue
            try:
                first, second = _value(a, point, real), _value(b, point, real)
            except TooLarge:
                continue
            if first is None or second is None:
                if first is not second and cover.branched and not cover.whole and point not in cover.on_marks:
                    gaps.append((point, int(first is None)))
            elif _differ(a, b, point, first, second):
                return Sampled(False, count, _plainer(a, b, point))
            elif (count := count + 1) > _ENOUGH and cover.is_one_piece:
                break
    except Undefined:
        if not is_formally_zero(cover.node):
            return Sampled(None, count)
    return Sampled(True if count >= (_ENOUGH if cover.variables else 1) else None, count, gaps=tuple(gaps))


def _value(node: Node, point: Point, real: bool) -> Scalar | None:
    try:
        return evaluate(node, point, real=real)
    except TooLarge:
        raise
    except CoreError:
        return None


def _runs_backwards(first: Node, last: Node, point: Point) -> bool:
    """A formula for a sum from 5 to n says nothing about n = 2."""
    span = _value(call("-", last, first), point, True)
    return span is not None and span < -1


def _differ(a: Node, b: Node, point: Point, first: Scalar, second: Scalar) -> bool:
    """Where 60 digits leave a doubt, more are used."""
    difference = call("-", a, b)
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        if first == second:
            return not first and _is_rounded(difference, point) and _hides_more(a, b, point)
    elif agree(first, second, SAMPLE_ERROR):
        return _hides_more(a, b, point)
    if not _is_rounded(difference, point):
        return True
    apart = told_apart(a, b, point)
    return not _lost_in_cancellation(difference, point, subtract(first, second)) if apart is None else apart


def _hides_more(a: Node, b: Node, point: Point) -> bool:
    return bool(extreme_places(call("-", a, b), point) and told_apart(a, b, point))


def _is_rounded(node: Node, point: Point) -> bool:
    """Whether any part of the value is irrational."""
    parts = (part for part in walk(node) if not is_call(part, "+", "-", "*", "/", "neg"))
    return any(not isinstance(_value(part, point, True), Fraction | None) for part in parts)


def _plainer(a: Node, b: Node, witness: Point) -> Point:
    """Nearby whole numbers or halves, if they show the difference too, because a reader can check those."""
    for parts in (1, 2):
        nearby = {name: Fraction(round(value * parts) or 1, parts) for name, value in witness.items()}
        with suppress(CoreError):
            if not agree(evaluate(a, nearby), evaluate(b, nearby), VISIBLE):
                return nearby
    return witness


def _lost_in_cancellation(difference: Node, point: Point, value: Scalar) -> bool:
    """cosh²x - sinh²x is not 1 at x = 100 in any fixed precision, so such a point proves nothing."""
    try:
        return bool(abs(inexact(value)) < inexact(NOISE * largest_term(difference, point)))
    except CoreError:
        return False
