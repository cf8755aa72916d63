"""Carry out the derivatives, integrals, limits and infinite series in a tree. Each result is checked."""

from dataclasses import replace

from quorum.core.algebra.child import ask
from quorum.core.algebra.derivatives import derivative
from quorum.core.algebra.integrals import antiderivative_of, integral_of, numerical_value
from quorum.core.algebra.limits import limit_of, series_of
from quorum.core.algebra.sampling import sample
from quorum.core.algebra.trials import (
    Established,
    NeedsSign,
    NoValue,
    Signs,
    Unconfirmed,
    Values,
    infinite_sign,
)
from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import MAX_TERMS, SYMBOLIC_SECONDS
from quorum.core.expressions.arithmetic import Scalar, leading_place, rational, round_to_figures
from quorum.core.expressions.tree import (
    CALCULUS,
    Call,
    Name,
    Node,
    Number,
    call,
    has_more_nodes,
    is_call,
    names,
    rewrite,
    unknowns,
    walk,
    with_children,
)

__all__ = ["approximately", "derivative", "established", "has_calculus", "infinite_sign", "without_calculus"]


def approximately(value: Scalar, figures: int) -> Node:
    """A computed real value as a long decimal, which marks it as inexact."""
    rounded = round_to_figures(rational(value), figures)
    literal = Number(abs(rounded), figures - 1 - leading_place(rounded), "decimal")
    return call("neg", literal) if rounded < 0 else literal


def has_calculus(node: Node) -> bool:
    return any(is_call(part, *CALCULUS) or _is_infinite_series(part) for part in walk(node))


def _is_infinite_series(node: Node) -> bool:
    return is_call(node, "sum", "product") and any(map(infinite_sign, node.args[2:]))


def _needs_sympy(node: Node) -> bool:
    return is_call(node, "integrate", "limit") or _is_infinite_series(node)


def established(
    node: Call, signs: Signs, values: Values | None = None, seconds: float = SYMBOLIC_SECONDS
) -> Established:
    """One integral, limit or infinite series. It is checked at `values`, if they cover all its letters."""
    body, variable, *ends = node.args
    assert isinstance(variable, Name)
    inner = {name: sign for name, sign in signs.items() if name != variable.name} if ends else signs
    body = _carried_out(body, inner, None, seconds, for_any_sign=True)
    if node.head == "limit":
        body = rewrite(body, lambda part: _summed(part, seconds))
    node = replace(
        node, args=(body, variable, *(without_calculus(end, signs, values, seconds) for end in ends))
    )
    if node.head == "integrate" and not ends:
        return antiderivative_of(body, variable, signs, seconds)
    work = {"integrate": integral_of, "limit": limit_of}.get(node.head, series_of)
    return work(node, signs, values, seconds)


def _summed(node: Node, seconds: float) -> Node:
    """A sum of n terms in closed form, so that n can be made huge."""
    if not is_call(node, "sum", "product"):
        return node
    closed: Node | None = ask("tidy", node, seconds=seconds)
    if closed is None or not sample(node, closed, unknowns(node)).same:
        raise Unconfirmed(node.head)
    return closed


def without_calculus(
    node: Node,
    signs: Signs,
    values: Values | None = None,
    seconds: float = SYMBOLIC_SECONDS,
    *,
    for_any_sign: bool = False,
) -> Node:
    """With `values`, a definite integral that has no closed form is found by quadrature."""
    return _carried_out(node, signs, values, seconds, for_any_sign=for_any_sign)


def _carried_out(
    node: Node, signs: Signs, values: Values | None, seconds: float, *, for_any_sign: bool
) -> Node:
    if isinstance(node, Call) and _needs_sympy(node):
        try:
            found = established(node, signs, values, seconds)
        except (Unconfirmed, TooLarge):
            is_definite = node.head == "integrate" and len(node.args) == 4 and not has_calculus(node.args[0])
            if values is None or not is_definite or names(node) - {*values, "e"}:
                raise
            return approximately(numerical_value(node, values), 20)
        if found.result is None:
            raise NoValue("The limit does not exist." if node.head == "limit" else "It does not converge.")
        if found.needs_positive and for_any_sign:
            raise NeedsSign("The result depends on the sign of a letter.")
        return found.result
    node = with_children(
        node, lambda each: _carried_out(each, signs, values, seconds, for_any_sign=for_any_sign)
    )
    if is_call(node, "diff") and isinstance(variable := node.args[1], Name):
        result = derivative(node.args[0], variable.name)
        if has_more_nodes(result, MAX_TERMS):
            raise TooLarge("The derivative is too long.")
        return result
    return node
