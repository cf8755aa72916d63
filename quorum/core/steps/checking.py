"""Test each line against the one before it. The code that wrote a line has no part in testing it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.algebra.calculus import derivative, infinite_sign
from quorum.core.algebra.sampling import sample
from quorum.core.algebra.simultaneous import Row, linear_rows, row_reduced
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import FOUND_ERROR, agree
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    contains,
    is_call,
    joined,
    names,
    number,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
    with_children,
)
from quorum.core.judging.identities import is_antiderivative
from quorum.core.judging.intervals import intervals_of
from quorum.core.judging.structures import prepared
from quorum.core.steps.shapes import as_imaginary
from quorum.core.steps.solutions import alternatives, any_of, satisfies
from quorum.core.steps.step import NO_SOLUTION, SIDE, Step

_POINTS = (Fraction(173, 16), Fraction(37, 64), Fraction(1291, 8), Fraction(-45, 32))
"""Tried in turn for one at which two equations both have a value."""


def same_value(a: Node, b: Node, *, positive: bool = False) -> bool:
    if units_in(a) and units_in(b) and dimension_of(a, {}) != dimension_of(b, {}):
        return False
    a, b = _carried_out(a), _carried_out(b)
    return sample(a, b, unknowns(a) | unknowns(b), positive=positive).same is True


def _carried_out(node: Node) -> Node:
    """Without derivatives, limits of integration, or the square root of a negative number."""

    def carry_out(part: Node) -> Node:
        if is_call(part, "diff") and isinstance(x := part.args[1], Name):
            return derivative(part.args[0], x.name)
        if is_call(part, "between") and isinstance(x := part.args[1], Name):
            return call("-", *(substitute(part.args[0], {x.name: end}) for end in part.args[:1:-1]))
        return as_imaginary(part)

    return rewrite(node, carry_out)


def values_follow(start: Node, steps: Sequence[Step], *, positive: bool = False) -> bool:
    for step in steps:
        before = substitute(_carried_out(start), step.letting)
        if not same_value(before, step.line, positive=positive):
            return False
        start = step.line
    return True


def antiderivatives_follow(start: Node, steps: Sequence[Step], x: Name) -> bool:
    """Each line has the same derivative as the one before."""
    letting: dict[str, Node] = {}
    before = slope(start, x.name, letting)
    for step in steps:
        letting |= {name: substitute(inner, letting) for name, inner in step.letting.items()}
        after = slope(step.line, x.name, letting)
        if not same_value(before, after):
            return False
        before = after
    return True


def solutions_follow(original: Node, steps: Sequence[Step], name: str) -> bool:
    before = original
    for step in steps:
        if step.applied:
            follows = _done_to_both_sides(before, step.line, step.applied)
        elif step.sifts:
            kept = [each for each in alternatives(before) if satisfies(each, original)]
            follows = kept == alternatives(step.line)
        else:
            follows = same_solutions(before, step.line, name)
        if not follows:
            return False
        before = step.line
    return True


def _done_to_both_sides(before: Node, after: Node, applied: Node) -> bool:
    """Then no solution is lost. That none is gained is settled by the last line."""
    if not (
        isinstance(before, Relation) and isinstance(after, Relation) and before.signs == after.signs == ("=",)
    ):
        return False
    sides = zip(before.args, after.args, strict=True)
    return all(same_value(substitute(applied, {SIDE.name: old}), new) for old, new in sides)


def same_solutions(a: Node, b: Node, name: str) -> bool:
    """For one unknown. Any other letters are given arbitrary positive values."""
    others = sorted((unknowns(a) | unknowns(b)) - {name})
    for seed in (3, 11) if others else (3,):
        values = {
            other: number(Fraction(seed * (index + 2) ** 2 + 16, 7 + index))
            for index, other in enumerate(others)
        }
        first, second = substitute(a, values), substitute(b, values)
        if not (_is_multiple(first, second, name) or _same_real_solutions(first, second)):
            return False
    return True


def _vanishing(line: Node) -> Node | None:
    """What is 0 exactly when one of the line's equations holds."""
    relations = [part for part in walk(line) if isinstance(part, Relation)]
    if not relations or any(each.signs != ("=",) for each in relations) or contains(line, "and", "list"):
        return None
    if isinstance(line, Relation) and all(is_call(side, "abs") for side in line.args):
        return call("-", *(call("^", side, number(2)) for side in line.args))
    return _carried_out(joined("*", [call("-", *each.args) for each in alternatives(line)]))


def _is_multiple(a: Node, b: Node, name: str) -> bool:
    first, second = _vanishing(a), _vanishing(b)
    if first is None or second is None:
        return False
    real = "i" not in names(first) | names(second)
    for point in _POINTS:
        there = [substitute(each, {name: number(point)}) for each in (first, second)]
        with suppress(Undefined):
            if all(evaluate(each, real=real) for each in there):
                return same_value(call("*", first, there[1]), call("*", second, there[0]))
    return False


def _same_real_solutions(a: Node, b: Node) -> bool:
    if "i" in names(a) | names(b):
        return False
    first, second = (intervals_of(_real_part(each)) for each in (a, b))
    if [each.head for each in first] != [each.head for each in second]:
        return False
    ends = (
        pair
        for one, other in zip(first, second, strict=True)
        for pair in zip(one.args, other.args, strict=True)
    )
    return all(
        p == q if infinite_sign(p) or infinite_sign(q) else agree(evaluate(p), evaluate(q), FOUND_ERROR)
        for p, q in ends
    )


def _real_part(line: Node) -> Node:
    """Each ± written out, and without the alternatives that need the root of a negative number."""
    if not contains(line, "±"):
        return line
    return any_of([each for each in alternatives(line) if "i" not in names(_carried_out(each))])


def system_follows(equations: Sequence[Relation], steps: Sequence[Step]) -> bool:
    """Each line is a combination of the equations, and the last is equivalent to them."""
    letters = sorted(unknowns(call("list", *equations)))
    system = row_reduced(_rows(call("list", *equations), letters))
    for step in steps:
        rows = _rows(step.line, letters)
        if row_reduced([*system.values(), *rows]) != system:
            return False
    return steps[-1].line == NO_SOLUTION or row_reduced(_rows(steps[-1].line, letters)) == system


def _rows(line: Node, letters: list[str]) -> list[Row]:
    if line == NO_SOLUTION:
        return [[*(Fraction(0) for _ in letters), Fraction(1)]]
    rows = linear_rows([call("-", *each.args) for each in walk(line) if isinstance(each, Relation)], letters)
    if rows is None:
        raise Undefined("The equation is not linear.")
    return rows


def has_antiderivative(node: Node) -> bool:
    return any(map(is_antiderivative, walk(node)))


def slope(node: Node, name: str, definitions: Mapping[str, Node]) -> Node:
    """The derivative of a sum of multiples of indefinite integrals, over `name` or over a formula in it."""
    if not has_antiderivative(node):
        return derivative(prepared(substitute(node, definitions)), name)
    if is_antiderivative(node):
        body, variable = (prepared(substitute(each, definitions)) for each in node.args)
        if name not in unknowns(variable):
            raise Undefined(f"I cannot tell how {pretty(variable)} depends on {name}.")
        return call("*", body, derivative(variable, name))
    if is_call(node, "+", "-", "neg"):
        return with_children(node, lambda part: slope(part, name, definitions))
    if is_call(node, "*", "/"):
        for at, factor in enumerate(node.args):
            is_constant = name not in unknowns(substitute(factor, definitions))
            if is_constant and not has_antiderivative(factor) and (at or node.head == "*"):
                return call(node.head, slope(node.args[1 - at], name, definitions), factor)
    raise Undefined("I follow indefinite integrals only in sums and multiples.")
