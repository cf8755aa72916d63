"""Break calculations into pairs of numbers that are added or multiplied, so that two can be compared.

With small numbers, many sums have the same value by chance. Only the same pair shows the same step.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import prod

from quorum.core.expressions.schoolwork import is_percent, terms
from quorum.core.expressions.tree import Call, Node, is_call
from quorum.core.tutoring.parts import MOST_COMBINED, factors, size_of

OPERATIONS = ("+", "-", "*", "/", "^")

Pair = tuple[str, Fraction, Fraction]
"""A sum, product or power. What is subtracted is negative, and a divisor is its reciprocal."""


def pieces_of(step: Call) -> list[Node]:
    """Its terms, its factors, or its base and exponent."""
    return terms(step) if step.head in "+-" else factors(step) if step.head in "*/" else list(step.args)


def splits(step: Call, *, in_any_order: bool = True) -> Iterator[Pair]:
    """Each last operation by which it could be worked out. A sum may always be taken in any order."""
    first, second = (size_of(each) for each in step.args)
    if first is None or not second:
        return
    head = {"-": "+", "/": "*"}.get(step.head, step.head)
    second = {"-": -second, "/": 1 / second}.get(step.head, second)
    yield ("^", first, second) if head == "^" else _pair(head, first, second)
    sizes = [size_of(each) or Fraction(0) for each in pieces_of(step)]
    if len(sizes) > MOST_COMBINED or head == "^" or (head == "*" and not in_any_order):
        return
    combine = sum if head == "+" else prod
    for count in range(1, len(sizes)):
        for chosen in combinations(range(len(sizes)), count):
            rest = [size for at, size in enumerate(sizes) if at not in chosen]
            yield _pair(head, Fraction(combine(sizes[at] for at in chosen)), Fraction(combine(rest)))


def pairs_in(node: Node, *, in_any_order: bool) -> Iterator[Pair]:
    """Its splits, and the other forms in which a pupil may work them."""
    if not is_call(node, *OPERATIONS):
        return
    for head, first, second in splits(node, in_any_order=in_any_order):
        yield from _ways((head, first, second))
        if head == "^" and second == 2:
            yield from _ways(_pair("*", first, first))
        if head == "*" and any(map(is_percent, node.args)):  # 15% of 60 is 15 × 60 ÷ 100
            yield from (_pair("*", 100 * first, second), _pair("*", first, 100 * second))


def _pair(head: str, first: Fraction, second: Fraction) -> Pair:
    return head, min(first, second), max(first, second)


def _ways(pair: Pair) -> Iterator[Pair]:
    """Sizes may be worked before signs, divisors multiplied, and a quotient found by a product."""
    head, first, second = pair
    yield pair
    if head == "+" and first + second < 0:
        yield _pair("+", -first, -second)
    if head == "*" and first:
        first, second = abs(first), abs(second)
        yield _pair("*", first, second)
        divisors = [1 / each for each in (first, second) if each.numerator == 1 != each.denominator]
        if len(divisors) == 2:
            yield _pair("*", *divisors)
        elif divisors and (first * second).denominator == 1 and first * second > 1:
            yield _pair("*", divisors[0], first * second)
