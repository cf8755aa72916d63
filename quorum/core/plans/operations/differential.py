"""Differential equations and Taylor series. SymPy proposes, and the core's derivatives test the result."""

from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import infinite_sign, without_calculus
from quorum.core.algebra.child import ask
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    call,
    children,
    equation,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    walk,
)
from quorum.core.plans.operations.equations import one_or_set
from quorum.core.plans.operations.work import Work
from quorum.core.plans.signatures import items_of


def dsolve(work: Work, node: Call) -> Node:
    """The solution that meets the conditions. Without enough of them it keeps constants C1, C2, …"""
    equations, unknowns, variable = items_of(node.args[0]), items_of(node.args[1]), node.args[2]
    conditions = items_of(node.args[3]) if node.args[3:] else ()
    functions = [each.name for each in unknowns if isinstance(each, Name)]
    signs = work.signs(node, positive=True)
    proposed: list[list[Node]] = ask("differential", equations, functions, variable, conditions, signs)
    found = []
    for values in proposed:
        solution = dict(zip(functions, values, strict=True))
        fits, where = _satisfies(work, [*equations, *conditions], solution), ""
        if fits is False and conditions:  # a tank's level follows its parabola only until it is empty
            sides = [side for each in equations for side in children(each)]
            nearby = [call("at", side, variable, x) for x in _just_after(conditions[0]) for side in sides]
            local = map(equation, nearby[::2], nearby[1::2])
            fits, where = _satisfies(work, [*local, *conditions], solution), " near its start"
        if fits is not False:
            constants = names(call("list", *values)) - names(node) - {"i"}
            is_general = len(constants) >= sum(_order(node.args[0], each) for each in unknowns) - len(
                conditions
            )
            what = f"the solution{where}, by putting it into the differential equation"
            work.record(what + (" and its conditions" if conditions else ""), fits if is_general else None)
            is_one = work.output in functions or not functions[1:]
            found.append(solution.get(work.output, values[0]) if is_one else call("()", *values))
    if not found:
        raise Undefined("I could not find a solution that satisfies the equation and its conditions.")
    return one_or_set(found)


def _just_after(condition: Node) -> list[Node]:
    start = next((part.args[2] for part in walk(condition) if is_call(part, "at")), number(0))
    return [call("+", start, number(Fraction(step, 997))) for step in (1, 3, 7)]


def _order(equations: Node, function: Node) -> int:
    def times(node: Node) -> int:
        return 1 + times(node.args[0]) if is_call(node, "diff") and function in walk(node) else 0

    return max(map(times, walk(equations)))


def _satisfies(work: Work, relations: list[Node], solution: dict[str, Node]) -> bool | None:
    work = replace(work, is_physical=True)  # the letters of an equation are taken to be positive

    def evaluated(node: Node) -> Node:
        if is_call(node, "diff"):
            return work.simplified(without_calculus(node, {}))
        if not is_call(node, "at"):
            return node
        body, variable, point = node.args
        assert isinstance(variable, Name)
        if infinite_sign(point):
            return work.calculated(call("limit", body, variable, point))
        return substitute(body, {variable.name: point})

    try:
        sides = [children(rewrite(substitute(each, solution), evaluated)) for each in relations]
    except CoreError:
        return None
    return work.all_same((left, right) for left, right in sides)


def series(work: Work, body: Node, variable: Node, point: Node, order: Node) -> Node:
    """The terms below a power. What they leave out must vanish faster than the last of them."""
    body = work.calculated(body)
    terms: Node = ask("taylor", body, variable, point, order, work.signs(body))
    distance = call("/", number(1), variable) if infinite_sign(point) else call("-", variable, point)
    rest = call("/", call("-", body, terms), call("^", distance, call("-", order, number(1))))
    try:
        passed = work.same(
            without_calculus(call("limit", rest, variable, point), work.signs(rest)), number(0)
        )
    except CoreError:
        passed = None
    work.record("a series, by how fast its remainder vanishes", passed)
    return terms
