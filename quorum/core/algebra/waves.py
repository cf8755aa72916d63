"""Sines and cosines of multiples of one angle, turned into a polynomial."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from quorum.core.algebra import terms
from quorum.core.algebra.terms import Terms, multiplied_out
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import Scalar, agree, context, divide, multiply, rational
from quorum.core.expressions.functions import EVALUATORS
from quorum.core.expressions.tree import WAVES, Name, Node, children, is_call, names, walk

_LARGEST_MULTIPLE = 24
_HALF_TANGENT = Name("tangent of half the angle")


def straight_line(node: Node, name: str, values: Mapping[str, Scalar]) -> tuple[Scalar, Scalar]:
    """The a and b of a tree that is ax + b. Undefined for any other."""
    above, below = multiplied_out(node, values)
    if terms.kernels_of(above) == {Name(name)} and not terms.kernels_of(below):
        intercept, slope, *higher = terms.coefficients_of(above, Name(name))
        if not higher:
            return divide(slope, below[frozenset()]), divide(intercept, below[frozenset()])
    raise Undefined(f"An angle is not a multiple of {name}.")


def common_rate(rates: Iterable[Scalar]) -> Scalar:
    """The largest number of which all are small whole multiples."""
    first, *rest = map(abs, rates)
    shares = [rational(divide(rate, first)).limit_denominator(_LARGEST_MULTIPLE) for rate in rest]
    if not all(agree(multiply(share, first), rate) for share, rate in zip(shares, rest, strict=True)):
        raise Undefined("The angles have no common period.")
    return divide(first, Fraction(math.lcm(*(share.denominator for share in shares))))


def period_of(node: Node, name: str) -> Scalar:
    """A period of a tree in which the name occurs only in the angles of waves. Undefined otherwise."""

    def only_in_angles(part: Node) -> bool:
        return is_call(part, *WAVES) or (part != Name(name) and all(map(only_in_angles, children(part))))

    angles = [part.args[0] for part in walk(node) if is_call(part, *WAVES) and name in names(part)]
    if not angles or not only_in_angles(node):
        raise Undefined("It does not repeat.")
    return divide(2 * context().pi, common_rate(straight_line(angle, name, {})[0] for angle in angles))


def in_half_tangent(waves: Terms, name: str, values: Mapping[str, Scalar]) -> tuple[list[Scalar], Scalar]:
    """Terms in sines and cosines as a polynomial in tan(rate·x/2) with the same zeros, and that rate."""
    lines = {kernel: straight_line(children(kernel)[0], name, values) for kernel in terms.kernels_of(waves)}
    rate = common_rate(slope for slope, _ in lines.values())
    multiples = {kernel: round(rational(divide(slope, rate))) for kernel, (slope, _) in lines.items()}
    degrees = {each: sum(abs(multiples[kernel]) * power for kernel, power in each) for each in waves}
    highest = max(degrees.values())
    if highest > _LARGEST_MULTIPLE:
        raise Undefined("The angles have no short common period.")
    below = terms.total(terms.constant(Fraction(1)), terms.power_of(_HALF_TANGENT, 2))
    result: Terms = {}
    for monomial, size in waves.items():
        term = terms.product(terms.constant(size), terms.raised(below, highest - degrees[monomial]))
        for kernel, power in monomial:
            above = _numerator(is_call(kernel, "sin"), multiples[kernel], lines[kernel][1])
            term = terms.product(term, terms.raised(above, power))
        result = terms.total(result, term)
    return terms.coefficients_of(result, _HALF_TANGENT), rate


def _numerator(is_sine: bool, multiple: int, phase: Scalar) -> Terms:
    """With t = tan(θ/2), cos kθ + i sin kθ is (1 + it)²ᵏ over (1 + t²)ᵏ. The phase turns that."""
    sine, cosine = (EVALUATORS[head](phase) if phase else Fraction(head == "cos") for head in ("sin", "cos"))
    # The imaginary or the real part of iⁿ(cos + i sin), for n from 0 to 3.
    turned = [sine, cosine, -sine, -cosine] if is_sine else [cosine, -sine, -cosine, sine]
    way, top = (1 if multiple > 0 else -1), 2 * abs(multiple)
    sizes = [multiply(Fraction(math.comb(top, n)), turned[way * n % 4]) for n in range(top + 1)]
    powers = (terms.power_of(_HALF_TANGENT, n) for n in range(top + 1))
    return terms.total(*map(terms.product, map(terms.constant, sizes), powers))
