"""Take apart and build sums and products as they are written, without working anything out."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from quorum.core.expressions.schoolwork import is_operand, value_of
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    call,
    is_call,
    joined,
    names,
    number,
    operands,
    rewrite,
    unknowns,
)

ZERO, ONE, TWO = number(0), number(1), number(2)
LOGARITHMS = {"ln": Name("e"), "log": number(10), "log10": number(10), "log2": TWO}


def times(*parts: Node) -> Node:
    """Factors side by side, as in 3xy."""
    product = parts[0] if parts else ONE
    for part in parts[1:]:
        product = Call("*", (product, part), "implicit")
    return product


def dotted(*parts: Node) -> Node:
    """Factors with a sign between them, as in 3·5x: a product that is still to be worked out."""
    return joined("*", parts)


def over(top: Node, bottom: Node) -> Node:
    """A fraction with a bar, as against a division."""
    return top if bottom == ONE else Call("/", (top, bottom), "bracketed")


def raised(base: Node, exponent: Fraction | int) -> Node:
    return base if exponent == 1 else call("^", base, number(exponent))


def root_of(radicand: Node, index: int) -> Node:
    return call("sqrt", radicand) if index == 2 else call("root", radicand, number(index))


def bracketed(node: Node) -> Node:
    return replace(node, style="bracketed") if isinstance(node, Call) else node


def is_sum(node: Node) -> bool:
    return is_call(node, "+", "-")


def without_minus(node: Node) -> Node | None:
    """What follows the minus sign, if the node is written with one in front."""
    if is_call(node, "neg"):
        return node.args[0]
    if is_call(node, "*", "/") and (rest := without_minus(node.args[0])) is not None:
        return replace(node, args=(rest, node.args[1]))
    return None


def minus(node: Node) -> Node:
    """The node with a minus sign in front, even if it has one already."""
    if is_call(node, "*") and without_minus(node) is None and not is_sum(factors(node)[0]):
        return replace(node, args=(minus(node.args[0]), node.args[1]))
    return call("neg", node)


def opposite(node: Node) -> Node:
    rest = without_minus(node)
    return minus(node) if rest is None else rest


def summands(node: Node) -> list[Node]:
    """What a sum adds up, each with its sign. A sum in brackets is one summand."""
    if not is_call(node, "+", "-"):
        return [node]
    left, right = node.args
    earlier = [left] if isinstance(left, Call) and left.style == "bracketed" else summands(left)
    return [*earlier, right if node.head == "+" else minus(right)]


def added(parts: Iterable[Node]) -> Node:
    """A sum, with `a - b` where it would have `a + -b`."""
    first, *others = list(parts) or [ZERO]
    total = bracketed(first) if others and is_sum(first) else first
    for part in others:
        rest = without_minus(part)
        total = call("+", total, part) if rest is None else call("-", total, rest)
    return total


def factors(node: Node) -> list[Node]:
    return operands(node, "*")


def top_and_bottom(node: Node) -> tuple[Node, Node]:
    """The sign of a fraction goes with its top."""
    if is_call(node, "neg") and is_call(node.args[0], "/"):
        return minus(node.args[0].args[0]), node.args[0].args[1]
    if isinstance(node, Number) and node.form in ("fraction", "mixed"):
        return number(node.value.numerator), number(node.value.denominator)
    return (node.args[0], node.args[1]) if is_call(node, "/") else (node, ONE)


def as_printed(node: Node) -> Node:
    """Typed mathematics in the shape of print: 2*x is 2x, exp(x) is a power, and 1/2*3/4 is two fractions."""
    return rewrite(node, _printed)


def _printed(node: Node) -> Node:
    if is_call(node, "exp"):
        return call("^", Name("e"), node.args[0])
    if is_call(node, "*") and unknowns(node):
        return replace(node, style="implicit")
    if is_call(node, "/") and not node.style and not unknowns(node):
        top, bottom = node.args
        if is_call(top, "*") and not top.style and is_call(top.args[0], "/") and is_operand(top.args[0]):
            return call("*", top.args[0], call("/", top.args[1], bottom))
    return node


def as_imaginary(node: Node) -> Node:
    """√(-4) is √4 i."""
    if is_call(node, "sqrt") and not names(node) and (value_of(node.args[0]) or 0) < 0:
        return call("*", call("sqrt", call("neg", node.args[0])), Name("i"))
    return node


def base_of_logarithm(node: Node) -> Node | None:
    return (node.args[1] if node.args[1:] else LOGARITHMS[node.head]) if is_call(node, *LOGARITHMS) else None
