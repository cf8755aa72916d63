"""Simplify radicals of single terms, with absolute values wherever a letter's sign would matter."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, product

from quorum.core.bounds.errors import Undefined
from quorum.core.exact.answers import NotUnderstood
from quorum.core.exact.sums import Terms, conjugate, terms_of, times, written
from quorum.core.expressions.arithmetic import SAMPLE_ERROR, agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.schoolwork import whole
from quorum.core.expressions.tree import Node, call, contains, is_call, names, unknowns, walk

_MOST_LETTERS = 4


def has_radicals(node: Node) -> bool:
    fractional = any(is_call(part, "^") and whole(part.args[1]) is None for part in walk(node))
    return fractional or contains(node, "sqrt", "root")


def with_signs_kept(node: Node, terms: Terms, positive: frozenset[str], *, radicals: bool) -> Node:
    """`terms`, which is `node` for positive letters, written so that it is `node` wherever that is real."""
    signed = sorted(unknowns(node) - positive)
    if len(signed) > _MOST_LETTERS:
        raise NotUnderstood
    for count in range(len(signed) + 1):
        for absolute in combinations(signed, count):
            result = written(terms, radicals=radicals, absolute=absolute)
            if _holds_for_each_sign(node, result, positive):
                return result
    raise NotUnderstood


def rationalised(node: Node, positive: frozenset[str]) -> Node:
    """A fraction whose denominator is two terms with letters, multiplied through by the conjugate."""
    if not is_call(node, "/") or not has_radicals(node.args[1]) or len(unknowns(node)) > _MOST_LETTERS:
        raise NotUnderstood
    above, below = map(terms_of, node.args)
    other = conjugate(below)
    cleared = written(times(below, other))
    result = call("/", written(times(above, other)), cleared)
    if has_radicals(cleared) or not _holds_for_each_sign(node, result, positive):
        raise NotUnderstood
    return result


def _holds_for_each_sign(node: Node, result: Node, positive: frozenset[str]) -> bool:
    """A radical of one term changes its formula only where a letter changes sign."""
    return set(_agreements(node, result, positive)) == {True}


def _agreements(node: Node, result: Node, positive: frozenset[str]) -> Iterator[bool]:
    real = "i" not in names(node)
    for point in _points(unknowns(node), positive):
        try:
            value = evaluate(node, point, real=real)
        except Undefined:
            continue
        try:
            yield agree(value, evaluate(result, point, real=real), SAMPLE_ERROR)
        except Undefined:
            yield False


def _points(letters: frozenset[str], positive: frozenset[str]) -> Iterator[Mapping[str, Fraction]]:
    ordered = sorted(letters)
    for signs in product(*((1,) if letter in positive else (1, -1) for letter in ordered)):
        for size in (Fraction(37, 101), Fraction(211, 97)):
            yield {letter: signs[at] * (size + Fraction(at * 29, 103)) for at, letter in enumerate(ordered)}
