"""Read `1 + 2 + … + n` as the sum that it stands for, and refuse an ellipsis whose pattern is not certain."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from quorum.core.expressions.grammar.errors import Ambiguous
from quorum.core.expressions.schoolwork import shifted, value_of
from quorum.core.expressions.tree import (
    BRACKETS,
    ELLIPSIS,
    INFINITY,
    Call,
    Name,
    Node,
    Number,
    call,
    is_call,
    joined,
    names,
    number,
    substitute,
    unknowns,
    walk,
    with_children,
)

_SERIES = {"+": "sum", "*": "product"}
_LISTS = (*BRACKETS, "list", "set", "and", "or")
_MOST_TERMS = 1000
_SAMPLE = Fraction(17, 7)


def expanded(node: Node) -> Node:
    """An ellipsis that is an item of a list stays there."""
    if node == ELLIPSIS:
        raise Ambiguous("I cannot be sure what the ellipsis stands for.")
    if is_call(node, *_LISTS):
        return with_children(node, lambda item: item if item == ELLIPSIS else expanded(item))
    if is_call(node, *_SERIES) and (parts := _parts(node, node.head)).count(ELLIPSIS) == 1:
        gap = parts.index(ELLIPSIS)
        first, last = parts[:gap], parts[gap + 1 :]
        if len(first) > 1 and (series := _series(_SERIES[node.head], first, last)):
            return series
    return with_children(node, expanded)


def _parts(node: Node, head: str) -> list[Node]:
    if is_call(node, head) and node.style != "bracketed":
        return [*_parts(node.args[0], head), node.args[1]]
    return [node]


def _series(head: str, first: list[Node], last: list[Node]) -> Node | None:
    used = frozenset[str]().union(*map(names, first + last))
    index = next((Name(letter) for letter in "kjmpq" if letter not in used), None)
    if index is None or ELLIPSIS.name in used:
        return None
    if not last:
        return _endless(first, index) if head == "sum" else None
    running = unknowns(last[-1]) - frozenset[str]().union(*map(unknowns, first))
    if len(running) == 1:
        return _by_general_term(head, first, last, Name(min(running)), index)
    if used - {"e"}:
        return None
    return _by_counting(head, first, last, index) or _by_ratio(head, first, last, index)


def _same(a: Node, b: Node) -> bool:
    values = {name: _SAMPLE + place for place, name in enumerate(sorted(unknowns(a) | unknowns(b)))}
    value = value_of(a, values)
    return value is not None and value == value_of(b, values)


def _by_general_term(head: str, first: list[Node], last: list[Node], count: Name, index: Name) -> Node | None:
    """The last term is the rule, if it gives the first ones: 1 + 3 + 5 + … + (2n - 1)."""

    def term(place: Node) -> Node:
        return substitute(last[-1], {count.name: place})

    before = [term(call("-", count, number(back))) for back in reversed(range(len(last)))]
    ends_alike = all(
        _same(substitute(a, {count.name: number(9)}), substitute(b, {count.name: number(9)}))
        for a, b in zip(last, before, strict=True)
    )
    for start in range(-2, 12) if ends_alike else ():
        if all(_same(each, term(number(start + place))) for place, each in enumerate(first)):
            return call(head, term(index), index, number(start), count)
    return None


def _by_counting(head: str, first: list[Node], last: list[Node], index: Name) -> Node | None:
    """The terms have one shape, and each number in it goes up in even steps: 1·2 + 2·3 + … + 9·10."""
    terms = first + last
    if len({_shape(term) for term in terms}) > 1:
        return None
    columns = list(zip(*map(_numbers, terms), strict=True))
    steps = [column[1] - column[0] for column in columns]
    moving = next((place for place, step in enumerate(steps) if step), None)
    if moving is None:
        return None
    # Two terms show a step of one, as in 1 + 2 + … + 100. They do not tell 2 + 4 + 6 from 2 + 4 + 8.
    if len(terms) < 4 and (abs(steps[moving]) != 1 or _by_ratio(head, first, last, index, least=2)):
        return None
    final = (columns[moving][-1] - columns[moving][0]) / steps[moving]
    if final.denominator != 1 or final < len(terms) - 1:
        return None
    places = [*range(len(first)), *range(int(final) - len(last) + 1, int(final) + 1)]
    for column, step in zip(columns, steps, strict=True):
        if list(column) != [column[0] + step * place for place in places]:
            return None
    if all(step in (0, 1) for step in steps):  # The index is then the first number that moves.
        start = columns[moving][0]
        rules = [shifted(index, column[0] - start) for column in columns]
    else:
        start = Fraction(0)
        rules = [
            shifted(call("*", number(step), index), c[0]) for c, step in zip(columns, steps, strict=True)
        ]
    filled = [rule if step else number(c[0]) for rule, c, step in zip(rules, columns, steps, strict=True)]
    if start.denominator != 1:
        return None
    return call(head, _filled(first[0], filled), index, number(start), number(start + final))


def _shape(term: Node) -> tuple[object, ...]:
    return tuple(part.head if isinstance(part, Call) else type(part) for part in walk(term))


def _numbers(term: Node) -> list[Fraction]:
    return [part.value for part in walk(term) if isinstance(part, Number)]


def _filled(term: Node, parts: list[Node]) -> Node:
    """The term with `parts` in place of its numbers. It uses them up."""
    return (
        parts.pop(0) if isinstance(term, Number) else with_children(term, lambda part: _filled(part, parts))
    )


def _ratio(terms: Sequence[Node]) -> tuple[Fraction, Fraction] | None:
    """The first value and the common ratio, if there is one."""
    values = [value for term in terms if (value := value_of(term))]
    ratios = {after / before for before, after in pairwise(values)}
    return (values[0], ratios.pop()) if len(values) == len(terms) and len(ratios) == 1 else None


def _geometric(head: str, start: Fraction, ratio: Fraction, index: Name, final: Node) -> Node:
    factors = [] if start == 1 else [number(start)]
    return call(head, joined("*", [*factors, call("^", number(ratio), index)]), index, number(0), final)


def _by_ratio(head: str, first: list[Node], last: list[Node], index: Name, least: int = 3) -> Node | None:
    found, end = _ratio(first), value_of(last[-1])
    if not found or not end or len(first) < least or found[1] == 1:
        return None
    start, ratio = found
    if len(last) > 1 and (_ratio(last) or (0, 0))[1] != ratio:
        return None
    value = start
    for final in range(1, _MOST_TERMS):
        value *= ratio
        if value == end and final >= len(first) + len(last) - 1:
            return _geometric(head, start, ratio, index, number(final))
        if (abs(value) > abs(end)) == (abs(ratio) > 1) and value != end:
            break
    return None


def _endless(first: list[Node], index: Name) -> Node | None:
    found = _ratio(first)
    if not found or len(first) < 3 or abs(found[1]) >= 1:
        return None
    return _geometric("sum", *found, index, INFINITY)
