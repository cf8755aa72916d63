"""Carry out the operations in a formula, each with a test of its result that does not rest on SymPy."""

from collections.abc import Callable
from functools import partial

from quorum.core.algebra.calculus import infinite_sign
from quorum.core.algebra.child import ask
from quorum.core.bounds.errors import DimensionMismatch, TooLarge, Undefined
from quorum.core.bounds.limits import MAX_TERMS
from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import (
    BINDERS,
    Call,
    Name,
    Node,
    call,
    children,
    has_more_nodes,
    is_call,
    joined,
    names,
    number,
    substitute,
    with_children,
)
from quorum.core.plans.held import GROUPS, leaves
from quorum.core.plans.operations import differential, equations, matrices
from quorum.core.plans.operations.work import Tested, Work
from quorum.core.plans.signatures import items_of

__all__ = ["Tested", "Work", "carried_out", "entrywise"]

_TAKES_VECTORS_APART = (*BINDERS, "at", "series", "expand", "factor", "apart", "re", "im", "conjugate")


def carried_out(work: Work, node: Node) -> Node:
    """The tree with only arithmetic and calculus left, in each of its entries."""
    if is_call(node, "dsolve"):
        return differential.dsolve(work, node)
    node = with_children(node, partial(carried_out, work))
    if has_more_nodes(node, MAX_TERMS):
        raise TooLarge("The formula grows too long.")
    return _applied(work, node) if isinstance(node, Call) and node.head not in GROUPS else node


def entrywise(node: Node, change: Callable[[Node], Node]) -> Node:
    if is_call(node, *GROUPS, "(]", "[)", "union"):
        return with_children(node, lambda each: entrywise(each, change))
    return change(node)


def _applied(work: Work, node: Call) -> Node:
    head, (first, *rest) = node.head, node.args
    if head in _TAKES_VECTORS_APART and is_call(first, *GROUPS):
        return entrywise(first, lambda each: _applied(work, call(head, each, *rest)))
    if head == "diff" and not names(first) & names(rest[0]) and names(rest[0]) <= work.numbers.keys():
        raise Undefined(f"{plain(rest[0])} has a value. Make it a symbol, differentiate, and then use subs.")
    if head in _OPERATIONS:
        is_lazy = head in ("solve", "roots", "at", "series")
        args = node.args if is_lazy else [entrywise(each, work.calculated) for each in node.args]
        return _OPERATIONS[head](work, *args)
    if not any(is_call(each, *GROUPS, "(]", "[)", "union") for each in node.args):
        return node
    if head in ("min", "max", "mean", "gcd", "lcm") and not rest and not work.is_interval:
        return _extreme(head, leaves(first))
    if head == "abs" and not is_call(first, "matrix", "set"):
        return matrices.norm(work, first)
    if head in ("+", "-", "*", "/", "^", "neg"):
        return matrices.arithmetic(work, node)
    if is_call(first, "[]", "set") and not rest:
        return entrywise(first, partial(call, head))
    raise Undefined(f"{head} needs single numbers.")


def _extreme(head: str, items: list[Node]) -> Node:
    """The least or the greatest keeps its exact form."""
    if head in ("min", "max") and not any(map(names, items)):
        return (min if head == "min" else max)(items, key=lambda each: rational(evaluate(each)))
    return call(head, *items)


def _at(work: Work, body: Node, variable: Name, point: Node) -> Node:
    if is_call(point, *GROUPS):
        return entrywise(point, partial(_at, work, body, variable))
    if infinite_sign(point):
        return call("limit", body, variable, point)
    return substitute(work.calculated(body), {variable.name: point})


def _item(work: Work, whole: Node, *places: Node) -> Node:
    """Counted from 0. One solution of an equation is also the first."""
    for place in places:
        items = children(whole) if is_call(whole, *GROUPS) else (whole,)
        if evaluate(place) not in range(-len(items), len(items)):
            raise Undefined(f"It has no entry {plain(place)}.")
        if is_call(whole, "set") and any(names(each) for each in items):
            raise Undefined("These solutions have no order. Choose one with a condition.")
        if is_call(whole, "matrix") and len(places) == 1:
            raise Undefined("An entry of a matrix needs its row and its column.")
        whole = items[int(evaluate(place))]
    return whole


def _rewritten(operation: str, work: Work, body: Node, *variable: Node) -> Node:
    form: Node = ask(operation, body, *variable)
    work.record("the new form, by its values", work.same(body, form))
    return form


def _jacobian(work: Work, field: Node, variables: Node) -> Node:
    return matrices.array([[call("diff", each, by) for by in items_of(variables)] for each in leaves(field)])


def _divergence(work: Work, field: Node, variables: Node) -> Node:
    if len(leaves(field)) != len(items_of(variables)):
        raise DimensionMismatch("The field needs one component for each variable.")
    return joined("+", map(partial(call, "diff"), leaves(field), items_of(variables)))


def _modular_power(work: Work, *args: Node) -> Node:
    base, exponent, modulus = values = [rational(evaluate(each)) for each in args]
    if any(each.denominator != 1 for each in values):
        raise Undefined("A remainder needs whole numbers.")
    try:
        return number(pow(int(base), int(exponent), int(modulus)))
    except ValueError:
        raise Undefined(f"{base} has no inverse modulo {modulus}.") from None


_OPERATIONS: dict[str, Callable[..., Node]] = {
    "dot": matrices.dot,
    "cross": matrices.cross,
    "norm": matrices.norm,
    "normalized": matrices.normalized,
    "det": matrices.det,
    "inverse": matrices.inverse,
    "transpose": matrices.transpose,
    "trace": matrices.trace,
    "rank": matrices.rank,
    "rref": matrices.rref,
    "nullspace": matrices.nullspace,
    "eigenvalues": matrices.eigenvalues,
    "eigenvector": matrices.eigenvector,
    "eye": matrices.eye,
    "linsolve": matrices.linsolve,
    "solve": equations.solve,
    "roots": equations.roots,
    "series": differential.series,
    "at": _at,
    "item": _item,
    "len": lambda work, node: number(len(items_of(node))),
    "total": lambda work, node: joined("+", leaves(node)),
    "arg": lambda work, z: call("atan2", work.simplified(call("im", z)), work.simplified(call("re", z))),
    "expand": partial(_rewritten, "expand"),
    "factor": partial(_rewritten, "factor"),
    "apart": partial(_rewritten, "partial_fractions"),
    "grad": lambda work, body, variables: call("()", *leaves(_jacobian(work, body, variables))),
    "jacobian": _jacobian,
    "div": _divergence,
    "curl": lambda work, field, variables: matrices.cross(work, variables, field, product="diff"),
    "powmod": _modular_power,
    "mod_inverse": lambda work, value, modulus: _modular_power(work, value, number(-1), modulus),
}
