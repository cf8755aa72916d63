"""Whether two routes' expressions are one answer, though written or rounded differently."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, permutations

from quorum.core.algebra.sampling import is_smooth, values_at
from quorum.core.algebra.symbolic import same_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import SAMPLE_ERROR, as_float, is_real, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import plain, pretty_name
from quorum.core.expressions.schoolwork import is_decimal
from quorum.core.expressions.tree import (
    PI,
    Name,
    Node,
    Number,
    call,
    is_call,
    joined,
    names,
    number,
    rewrite,
    substitute,
    walk,
    with_children,
)
from quorum.core.judging.standards import RATIO_ERROR, is_recalled, same_float

_ARBITRARY = re.compile(r"[Cc]_?\d|C")
_POINTS = 8
_LARGEST_IN_A_FRACTION = 32


def same_expression(a: Node, b: Node, *, positive: bool, measured: bool = False) -> bool:
    """Where the values are `measured`, a coefficient may differ as one value of g does from another."""
    for other in _renamings(b, a):
        if same_formula(plain(a), plain(other), positive=positive):
            return True
        if measured:
            short = with_coefficients(a)
            near = _with_decimals_of(short, with_coefficients(other))
            if (short, near) != (a, other) and same_formula(plain(short), plain(near), positive=positive):
                return True
        if ratio := constant_ratio(a, other, positive=positive):
            has_decimals = any(is_decimal(part) for side in (a, b) for part in walk(side))
            if is_recalled(ratio, 1) if measured else has_decimals and same_float(ratio, 1):
                return True
    return False


def same_antiderivative(a: Node, b: Node, variable: str) -> bool:
    slopes = (plain(call("diff", side, Name(variable))) for side in (a, b))
    return variable in names(a) & names(b) and same_formula(*slopes, positive=False)


def constant_ratio(a: Node, b: Node, *, positive: bool = False) -> float | None:
    """The number that b must be multiplied by to give a, if there is one."""
    if names(a) != names(b) or not ((is_smooth(a) and is_smooth(b)) or positive):
        return None
    ratios = []
    with suppress(CoreError):
        for _, (x, y) in islice(values_at((a, b), names(a), positive=positive), _POINTS):
            if not (is_real(x) and is_real(y)) or bool(x) != bool(y):
                return None
            if y:
                ratios.append(rational(x) / rational(y))
    # A term with a tiny coefficient hardly shows at these points, so the test is that much finer.
    sizes = [part.value for side in (a, b) for part in walk(side) if isinstance(part, Number) and part.value]
    noise = max(RATIO_ERROR * min([Fraction(1), *sizes]) / max([Fraction(1), *sizes]), SAMPLE_ERROR)
    if len(ratios) < 3 or any(abs(ratio / ratios[0] - 1) > noise for ratio in ratios):
        return None
    return float(ratios[0])


def with_coefficients(node: Node) -> Node:
    """With the numbers of each product as one decimal, unless they are a fraction such as a textbook has."""
    if not is_call(node, "*", "/") or not names(node):
        return with_children(node, with_coefficients)
    above, below = _factors(node)
    numbers = [[each for each in side if not names(each) and each != PI] for side in (above, below)]
    literals = [part for each in chain(*numbers) for part in walk(each) if isinstance(part, Number)]
    is_long = any(part.value > _LARGEST_IN_A_FRACTION for part in literals) and len(literals) > 1
    if not is_long and not (len(literals) > 1 and any(map(is_decimal, literals))):
        return with_children(node, with_coefficients)
    top, bottom = (joined("*", [number(1), *side]) for side in numbers)
    try:
        size = Fraction(f"{as_float(evaluate(call('/', top, bottom))):.14e}")
    except CoreError:
        return node
    coefficient: Node = Number(abs(size), form="decimal")
    above, below = (
        [with_coefficients(each) for each in side if each not in taken]
        for side, taken in zip((above, below), numbers, strict=True)
    )
    product = joined("*", [coefficient if size >= 0 else call("neg", coefficient), *above])
    return call("/", product, joined("*", below)) if below else product


def _factors(node: Node) -> tuple[list[Node], list[Node]]:
    """Those above the line, and those below it."""
    if not is_call(node, "*", "/"):
        return [node], []
    (above, below), (up, down) = map(_factors, node.args)
    return (above + up, below + down) if node.head == "*" else (above + down, below + up)


def _renamings(node: Node, like: Node) -> Iterator[Node]:
    """With the other's spelling of each symbol (m1 or m_1), and its arbitrary constants in any order."""
    spelling = {pretty_name(name): name for name in names(like)}
    if len(spelling) == len(names(like)):
        node = substitute(node, {name: Name(spelling.get(pretty_name(name), name)) for name in names(node)})
    yield node
    ours, theirs = (sorted(filter(_ARBITRARY.fullmatch, names(side))) for side in (node, like))
    for order in permutations(theirs) if len(ours) == len(theirs) <= 3 else ():
        if list(order) != ours and _is_general_solution(like, theirs):
            yield substitute(node, {old: Name(new) for old, new in zip(ours, order, strict=True)})


def _is_general_solution(node: Node, constants: list[str]) -> bool:
    """Whether it is a sum of multiples of the constants, and so they are not, say, capacitances."""
    others = names(node) - set(constants)
    return bool(others & {"x", "t"}) and all(
        sum(part == Name(constant) for part in walk(node)) == 1 for constant in constants
    )


def _with_decimals_of(model: Node, node: Node) -> Node:
    decimals = [part for part in walk(model) if isinstance(part, Number) and is_decimal(part)]

    def nearest(part: Node) -> Node:
        if not isinstance(part, Number) or not is_decimal(part):
            return part
        size = part.value
        near = [each for each in decimals if is_recalled(float(each.value), float(size))]
        return min(near, key=lambda each: abs(each.value - size), default=part)

    return rewrite(node, nearest)
