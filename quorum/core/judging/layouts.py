"""How a value is written out, apart from the order of its terms and the spelling of its coefficients."""

from collections.abc import Iterator
from math import prod

from quorum.core.expressions.schoolwork import fraction_of, terms
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    is_call,
    number,
    unsigned,
)


def are_written_alike(first: Node, second: Node) -> bool:
    """`x/2 + 1` is written as `1 + 0.5x` is, and `(x + 2)/2` is not. Alone, 1/2, 2/4 and 0.5 all differ."""
    return _spelling(first) == _spelling(second) and layout(first) == layout(second)


def _spelling(node: Node) -> object:
    node = unsigned(node)
    if isinstance(node, Number) and node.form != "fraction":
        return node.form, node.places
    return tuple(map(abs, fraction_of(node) or ()))  # The sign may stand before the fraction or in it.


def layout(node: Node, *, with_numbers: bool = True) -> str:
    """Without its numbers, `3x - 2` has the layout of `2x + 1`, and `1 : 4` that of `1 : 2`."""
    written = []
    for term in terms(node):
        factors = list(factors_of(term))
        sizes = [(each.value, power) for each, power in factors if isinstance(each, Number)]
        others = [
            f"{_part(each, with_numbers)}^{power}" for each, power in factors if not isinstance(each, Number)
        ]
        if any(not size for size, _ in sizes):
            continue
        coefficient = prod(abs(size) ** power for size, power in sizes)
        is_one_number = len({power for _, power in sizes}) == len(sizes)  # and not 2 × 3
        shown = str(coefficient if is_one_number else sorted(sizes)) if with_numbers else "#"
        written.append(" ".join([shown, *sorted(others)]))
    return f"({' + '.join(sorted(written))})"


def factors_of(node: Node, power: int = 1) -> Iterator[tuple[Node, int]]:
    """Each factor of a product in order, with -1 if it is below the line and otherwise 1."""
    if is_call(node, "*", "/", "neg"):
        for place, arg in enumerate(node.args):
            yield from factors_of(arg, -power if place and node.head == "/" else power)
    else:
        yield node, power


def _part(node: Node, with_numbers: bool) -> str:
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Measure):
        return layout(node.value, with_numbers=with_numbers) + node.unit.text
    if is_call(node, "+", "-"):
        return layout(node, with_numbers=with_numbers)
    assert isinstance(node, Call | Relation)
    parts = ["1" if arg == number(1) else layout(arg, with_numbers=with_numbers) for arg in node.args]
    if isinstance(node, Relation):  # Either side may come first.
        return f"={sorted(parts)}"
    return f"{node.head}{parts}"
