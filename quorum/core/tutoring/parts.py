"""The parts of a calculation, and the values that are reached by working only some of it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import gcd, lcm

from quorum.core.expressions.schoolwork import (
    fraction_of,
    fraction_pair,
    is_operand,
    is_percent,
    terms,
    total,
    value_of,
)
from quorum.core.expressions.tree import (
    Call,
    Node,
    call,
    children,
    is_call,
    joined,
    number,
    unknowns,
    without_units,
)

MOST_COMBINED, _LARGEST_FACTOR = 5, 1000


def size_of(node: Node) -> Fraction | None:
    """Its number without its units. A percentage counts as a fraction."""
    return None if unknowns(node) else value_of(without_units(node, lambda unit: not unit.is_percent))


def factors(node: Node) -> list[Node]:
    """What a product multiplies. A divisor comes back as its reciprocal."""
    if is_call(node, "*"):
        return factors(node.args[0]) + factors(node.args[1])
    if is_call(node, "/"):
        return factors(node.args[0]) + [call("/", number(1), each) for each in factors(node.args[1])]
    return [node]


def common_factors(node: Node) -> list[int]:
    """Of a fraction's top and bottom."""
    shared = gcd(*parts) if (parts := fraction_of(node)) else 1
    return [size for size in range(2, min(shared, _LARGEST_FACTOR) + 1) if shared % size == 0]


def reached_in(part: Node, in_any_order: bool) -> Iterator[Node]:
    """The part itself if it has to be worked out, and what working only some of it gives."""
    if not isinstance(part, Call):
        return
    if not is_operand(part):
        yield part
    for size in common_factors(part):
        yield from (number(size), *(call("/", each, number(size)) for each in part.args))
    for pieces, head in ((terms(part), "+"), (factors(part) if in_any_order else [], "*")):
        for count in range(2, len(pieces) if len(pieces) <= MOST_COMBINED else 3):
            yield from (joined(head, each) for each in combinations(pieces[: 2 * MOST_COMBINED], count))
    if part.head == "*":
        # In a story, only the plain numbers of a plain sum mean something when each is multiplied.
        is_plain = all(
            is_operand(term) and not is_call(term, "neg") for arg in part.args for term in terms(arg)
        )
        if in_any_order or is_plain:
            yield from (call("*", *pair) for pair in product(*map(terms, part.args)))
        for rate, amount in (part.args, part.args[::-1]):
            if is_percent(rate):
                yield from (call("/", amount, number(size)) for size in (10, 100))
    if part.head == "-" and is_call(taken := part.args[1], "*"):  # The sign may go with the first factor.
        yield call("*", call("neg", taken.args[0]), taken.args[1])
    if part.head in ("*", "/") and all(is_call(arg, "^") for arg in part.args):  # the laws of indices
        (base, power), (other_base, other_power) = map(children, part.args)
        if base == other_base:
            yield call("+" if part.head == "*" else "-", power, other_power)
    if part.head == "^":
        base, power = part.args
        yield from (call("*", each.args[1], power) for each in factors(base) if is_call(each, "^"))
        if len(terms(base)) > 1 and size_of(power) == 2:
            yield from (call("*", *pair) for pair in product(terms(base), repeat=2))
    if pair := fraction_pair(part):
        a, b, c, d = pair
        across = {"*": [(a, c), (b, d)], "/": [(a, d), (b, c)]}.get(part.head, [(a, d), (b, c), (b, d)])
        products = [call("*", number(first), number(second)) for first, second in across]
        yield from products
        if part.head in "+-":  # the top of the result, over either common denominator
            least = lcm(b, d)
            yield from (call("/", number(least), number(bottom)) for bottom in (b, d))
            yield call(part.head, number(a * least // b), number(c * least // d))
            yield from (number(least), call(part.head, *products[:2]))
    if len(terms(part)) > 2:
        yield total([term for term in terms(part) if not is_call(term, "neg")] or [part])
