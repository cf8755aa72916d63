"""Equations, systems and inequalities. Every solution is put back in, and a condition chooses among them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import approximately, derivative
from quorum.core.algebra.child import ask
from quorum.core.algebra.recognition import closed_forms
from quorum.core.algebra.roots import as_ratio, inversions, real_roots
from quorum.core.algebra.simultaneous import InfinitelyMany, solve_together
from quorum.core.algebra.trials import Values, trials
from quorum.core.bounds.errors import CoreError, DimensionMismatch, Undefined
from quorum.core.bounds.limits import SOLVING_BUDGET, budget
from quorum.core.expressions.arithmetic import Scalar, inexact, rational, round_to_figures
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    children,
    equation,
    is_call,
    joined,
    names,
    number,
    rewrite,
    substitute,
    walk,
    with_children,
)
from quorum.core.judging.intervals import intervals_of, is_computed
from quorum.core.judging.relations import differences_of, holds
from quorum.core.plans.held import FIGURES, GROUPS, is_rounded, leaves
from quorum.core.plans.notation import is_condition
from quorum.core.plans.operations.work import Tested, Work
from quorum.core.plans.signatures import items_of

Solution = dict[str, Node]
_X = Name("x")


def solve(work: Work, relations: Node, unknowns: Node) -> Node:
    """The real solutions: one value, a set of them, or an interval.

    Of several unknowns it gives the one that the step is named after, or else all of them in order.
    """
    sought = [each.name for each in items_of(unknowns) if isinstance(each, Name)]
    every = [each for item in items_of(relations) for each in _by_component(work, item)]
    equations = [each for each in every if isinstance(each, Relation) and each.signs == ("=",)]
    limits = [each for each in every if each not in equations]
    if work.condition:
        condition = substitute(work.condition, {work.output: Name(sought[0])} if not sought[1:] else {})
        if names(condition) & set(sought) and work.output not in names(condition) - set(sought):
            limits.append(condition)
            work.condition = None
    if not equations:
        return _region(work, call("and", *limits), sought)
    found = solutions(work, equations, sought, limits)
    shown = [work.output] if work.output in sought else sought
    values = [call("()", *map(each.__getitem__, shown)) if shown[1:] else each[shown[0]] for each in found]
    return one_or_set(values)


def one_or_set(values: Sequence[Node]) -> Node:
    distinct = list(dict.fromkeys(values))
    if not distinct:
        raise Undefined("It has no real solution that meets its conditions.")
    return call("set", *distinct) if distinct[1:] else distinct[0]


def _by_component(work: Work, node: Node) -> list[Node]:
    """An expression is to be zero, and an equation between vectors is one for each component."""
    if is_call(node, "and"):
        return [each for part in node.args for each in _by_component(work, part)]
    if not is_condition(node):
        return [equation(work.calculated(each), number(0)) for each in leaves(node)]
    if not any(is_call(side, *GROUPS) for side in children(node)):
        return [with_children(node, work.calculated)]
    left, right = leaves(children(node)[0]), leaves(children(node)[-1])
    right = right * len(left) if right == [number(0)] else right
    if len(left) != len(right) or node != equation(*children(node)[:2]):
        raise DimensionMismatch("The two sides must be equal, and have the same number of components.")
    return [equation(work.calculated(a), work.calculated(b)) for a, b in zip(left, right, strict=True)]


def solutions(
    work: Work, equations: Sequence[Relation], sought: Sequence[str], limits: Sequence[Node]
) -> list[Solution]:
    together = call("and", *equations)
    if missing := set(sought) - names(together):
        raise Undefined(f"'{min(missing)}' does not occur in the equations.")
    found = None
    if names(together) == set(sought):
        found = _numerically(work, equations, sought, limits)
    if found is None:
        found = _symbolically(work, equations, sought)
    return [each for each in found if all(meets(work, limit, each) is not False for limit in limits)]


def _numerically(
    work: Work, equations: Sequence[Relation], sought: Sequence[str], limits: Sequence[Node]
) -> list[Solution] | None:
    """The core finds these itself. None for a system that it cannot solve."""
    differences = differences_of(call("and", *equations))
    if len(sought) == len(equations) == 1:
        name = sought[0]
        values = _roots(equations[0], name, [each for each in limits if names(each) == {name}], work)
        return [{name: each} for each in _written(work, values, differences, name)]
    try:
        with budget(SOLVING_BUDGET):
            found = solve_together(differences, sought)
    except InfinitelyMany:
        raise
    except CoreError:
        return None
    work.record("the solution, by putting it back into every equation", True)
    return [{name: _written(work, [each[name]], [], name)[0] for name in sought} for each in found]


def _roots(relation: Relation, name: str, limits: Sequence[Node], work: Work) -> list[Scalar]:
    left, right = relation.args
    difference = call("-", left, right)
    is_ratio = as_ratio(difference, name, {}) is not None
    if not is_ratio and (limits or not inversions(left, right, name)):
        with suppress(CoreError), budget(SOLVING_BUDGET):
            bounds = limits or _reach(difference, name)
            pieces = intervals_of(substitute(call("and", relation, *bounds), {name: _X}))
            if all(each.args[0] == each.args[1] for each in pieces):
                return [_value(each.args[0]) for each in pieces]
        if limits or name in work.variables:
            work.record("that the equation has no other roots", None)
    elif not is_ratio and name in work.variables and is_periodic(difference, name):
        raise Undefined("It has endlessly many roots. Bound them with a condition.")
    with budget(SOLVING_BUDGET):
        return real_roots(left, right, name, {})


def _reach(difference: Node, name: str) -> list[Node]:
    """Bounds on the roots of an equation such as cos x = x/3, which follow from a wave's lying within ±1."""
    waves = [each for each in walk(difference) if is_call(each, "sin", "cos") and name in names(each)]
    if len(waves) != 1:
        return []
    wave = Name("(wave)")
    form = rewrite(difference, lambda each: wave if each == waves[0] else each)
    if wave.name in names(derivative(form, wave.name)):
        return []
    extremes = call("*", *(substitute(form, {wave.name: number(each), name: _X}) for each in (-1, 1)))
    pieces = intervals_of(Relation(("≤",), (extremes, number(0)))) if names(extremes) else []
    return [Relation(("≤", "≤"), (pieces[0].args[0], Name(name), pieces[-1].args[1]))] if pieces else []


def is_periodic(node: Node, name: str) -> bool:
    return any(is_call(part, "sin", "cos", "tan") and name in names(part) for part in walk(node))


def _value(end: Node) -> Scalar:
    return inexact(evaluate(end)) if is_rounded(end) else evaluate(end)


def _written(work: Work, values: Sequence[Scalar], sources: Sequence[Node], name: str) -> list[Node]:
    if work.exactly:
        return closed_forms(values, sources, name)
    return [number(each) if isinstance(each, Fraction) else approximately(each, 50) for each in values]


def _symbolically(work: Work, equations: Sequence[Relation], sought: Sequence[str]) -> list[Solution]:
    together = call("and", *equations)
    work = replace(work, variables=work.variables | set(sought))
    signs = work.signs(together)
    proposed = ask("solve_for", differences_of(together), sought, signs, work.is_complex(together))
    found = []
    for values in proposed:
        solution = dict(zip(sought, values, strict=True))
        if any(names(each) & set(sought) for each in values):
            raise InfinitelyMany
        sides = (substitute(each, solution) for each in equations)
        fits = work.all_same((children(each)[0], children(each)[1]) for each in sides)
        # A formula that is a root for only some values of the other letters is neither kept nor dropped.
        work.record("the solution, by putting it back in at other values", fits or None)
        found.append(solution)
    return found


def meets(work: Work, condition: Node, solution: Solution) -> bool | None:
    """Whether a solution meets a condition for all positive values of its symbols. None if that depends."""
    condition = substitute(substitute(condition, solution), work.numbers)
    verdicts = set()
    for values, _ in trials(condition, dict.fromkeys(work.letters(condition), 1), None):
        with suppress(CoreError):
            verdicts.add(holds(_as_real(condition, values), {}))
    return verdicts.pop() if len(verdicts) == 1 else None


def _as_real(node: Node, values: Values) -> Node:
    """Each side as a number, so that `im(z) > 0` can be tested and rounding cannot part equal sides."""

    def side(each: Node) -> Node:
        return number(round_to_figures(rational(evaluate(each, values, real=False)), FIGURES - 2))

    return with_children(node, side if isinstance(node, Relation) else lambda each: _as_real(each, values))


def _region(work: Work, condition: Node, sought: Sequence[str]) -> Node:
    if len(sought) > 1 or names(condition) != set(sought):
        raise Undefined("An inequality may have only one letter that has no value.")
    condition = substitute(condition, {sought[0]: _X})
    with budget(SOLVING_BUDGET):
        pieces = intervals_of(condition)

    def closed(end: Node) -> Node:
        is_found = is_computed(end.args[0] if is_call(end, "neg") else end)
        return _written(work, [_value(end)], differences_of(condition), "x")[0] if is_found else end

    work.tests.append(Tested("independent", True, "the intervals, by trying each piece between their ends"))
    work.is_interval = bool(pieces)
    written = [with_children(each, closed) for each in pieces]
    return call("union", *written) if written[1:] else written[0] if written else call("set")


def roots(work: Work, polynomial: Node, unknown: Node) -> Node:
    """Every complex root. Their product must give the polynomial back, so none can be missing."""
    assert isinstance(unknown, Name)
    polynomial = work.calculated(
        call("-", *polynomial.args) if isinstance(polynomial, Relation) else polynomial
    )
    lead, found = ask("factors_of", polynomial, unknown.name, work.signs(polynomial))
    product = joined("*", [lead, *(call("-", unknown, each) for each in found)])
    work.record("the roots, by multiplying their factors out", work.same(product, polynomial))
    if work.condition:
        condition, work.condition = substitute(work.condition, {work.output: unknown}), None
        found = [each for each in found if meets(work, condition, {unknown.name: each}) is not False]
    return one_or_set(found)
