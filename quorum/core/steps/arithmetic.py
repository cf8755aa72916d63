"""Numbers alone: the order of operations, and fractions."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, lcm

from quorum.core.expressions.schoolwork import (
    fraction_of,
    has_decimals,
    is_operand,
    is_percent,
    literal,
    places_in,
    places_of,
    put,
    value_of,
    whole,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    Number,
    call,
    is_call,
    number,
    rewrite,
    unsigned,
    walk,
)
from quorum.core.steps.factoring import prime_powers
from quorum.core.steps.place_value import in_parts
from quorum.core.steps.shapes import dotted, is_sum, opposite, over, raised, root_of, without_minus
from quorum.core.steps.step import MOST_STEPS, NoSteps, Step

_Line = tuple[str, Node]

_DOING = {
    "abs": (0, "Take the absolute value"), "sqrt": (0, "Take the root"), "root": (0, "Take the root"),
    "^": (0, "Work out the power"), "neg": (0, "Two minus signs make a plus"),
    "factorial": (0, "Work out the factorial"),
    "*": (1, "Multiply"), "/": (1, "Divide"), "+": (2, "Add"), "-": (2, "Subtract"),
}  # fmt: skip
"""The rank of each operation, lowest first, and its name."""


def is_arithmetic(node: Node) -> bool:
    """Whether every part of it is a rational number."""
    parts = list(walk(node))
    if not all(
        isinstance(each, Number) or is_percent(each) or is_call(each, *_DOING, "gcd", "lcm") for each in parts
    ):
        return False
    values = [value_of(each) for each in parts if is_call(each, "sqrt", "root", "^")]
    return all(value is not None and value.denominator < 10**30 for value in values)


def arithmetic_steps(node: Node) -> list[Step]:
    if is_call(node, "gcd", "lcm"):
        return list(_by_primes(node))
    decimals = has_decimals(node) or any(map(is_percent, walk(node)))
    steps = []
    for reason, change in (
        ("Write each percentage as a decimal", _as_decimal),
        ("Write each mixed number as an improper fraction", _improper),
    ):
        if any(change(each) is not each for each in walk(node)):
            node = rewrite(node, change)
            steps.append(Step(reason, node))
    is_alone = not steps
    while not is_operand(node):
        steps += _next_operation(node, decimals, is_alone and not steps)
        node = steps[-1].line
        if len(steps) > MOST_STEPS:
            raise NoSteps
    if pair := fraction_of(node):
        steps += [Step(*line) for line in _reduced(*pair)]
    return steps


def _value(node: Node) -> Fraction:
    if (value := value_of(node)) is None:
        raise NoSteps
    return value


def _as_decimal(node: Node) -> Node:
    return literal(_value(node)) if isinstance(node, Measure) else node


def _improper(node: Node) -> Node:
    is_mixed = isinstance(node, Number) and node.form == "mixed"
    return _fraction(*_value(node).as_integer_ratio()) if is_mixed else node


def _fraction(top: int, bottom: int) -> Node:
    """As it stands, and not in lowest terms."""
    size = over(number(abs(top)), number(bottom))
    return call("neg", size) if top < 0 else size


def _depth(node: Node, path: tuple[int, ...]) -> int:
    """How many brackets, bars and root signs are around the part."""
    count = 0
    for index in path:
        assert isinstance(node, Call)
        child = node.args[index]
        assert isinstance(child, Call)
        outer, inner = (_DOING.get(each.head, (0, ""))[0] for each in (node, child))
        count += inner > outer or (inner == outer and index > 0 and inner > 0)
        node = child
    return count


def operations_due(node: Node) -> list[tuple[tuple[int, int], tuple[int, ...], Call]]:
    """Those on plain numbers, each with its rank and its path, in the order of operations."""
    due = []
    for path, part in places_in(node):
        if is_call(part, *_DOING) and all(map(is_operand, part.args)):
            due.append(((-_depth(node, path), _DOING[part.head][0]), path, part))
    return sorted(due, key=lambda each: each[0])


def _next_operation(node: Node, decimals: bool, is_first: bool) -> list[Step]:
    """What is due next, together with any like it that are due at the same time."""
    if not (due := operations_due(node)):
        raise NoSteps
    rank, path, part = due[0]
    lines = _operation(part, decimals, is_alone=is_first and not path)
    if len(lines) > 1:
        return [Step(reason, put(node, path, line)) for reason, line in lines]
    reason = lines[0][0]
    for other_rank, path, part in due:
        if other_rank == rank and len(alike := _operation(part, decimals)) == 1 and alike[0][0] == reason:
            node = put(node, path, alike[0][1])
    is_in_brackets = rank[0] < 0 and rank[1] > 0 and not (is_call(node, "/") and node.style == "bracketed")
    return [Step(f"{reason} inside the brackets" if is_in_brackets else reason, node)]


def _operation(node: Call, decimals: bool, *, is_alone: bool = False) -> list[_Line]:
    """One operation on numbers. One that is the whole question is taken apart further."""
    value = _value(node)
    result = (
        literal(value) if decimals and places_of(value) is not None else _fraction(*value.as_integer_ratio())
    )
    pairs = [
        fraction_of(each) or (count, 1)
        for each in node.args
        if (count := whole(each)) is not None or fraction_of(each)
    ]
    if is_sum(node) and without_minus(node.args[1]) is not None:
        sign, reason = (
            ("+", "Subtracting a negative is adding")
            if node.head == "-"
            else ("-", "Adding a negative is subtracting")
        )
        plainer = call(sign, node.args[0], opposite(node.args[1]))
        return [(reason, plainer), *_operation(plainer, decimals)]
    if node.head in "+-*/" and len(pairs) == 2 and any(map(fraction_of, node.args)) and not decimals:
        (a, b), (c, d) = ((top or 0, bottom) for top, bottom in pairs)
        return _of_fractions(node.head, a, b, c, d)
    if node.head == "^" and (exponent := whole(node.args[1])) is not None and exponent < 0:
        below = over(number(1), raised(node.args[0], -exponent))
        return [("A negative exponent means a reciprocal", below), ("Work out the power", result)]
    if node.head == "^" and (pair := fraction_of(node.args[1])) and pair[0] > 1:
        root = root_of(node.args[0], pair[1])
        return [
            ("The bottom of the exponent is a root", raised(root, pair[0])),
            ("Take the root", raised(number(_value(root)), pair[0])),
            ("Work out the power", result),
        ]
    working = in_parts(node) if is_alone else []
    last = unsigned(working[-1][1]) if working else node
    return [*working, (_DOING[last.head if is_call(last, *_DOING) else node.head][1], result)]


def _of_fractions(head: str, a: int, b: int, c: int, d: int) -> list[_Line]:
    """a/b and c/d."""
    lines: list[_Line] = []
    if head == "/":
        c, d = (d, c) if c > 0 else (-d, -c)
        lines.append(("To divide, multiply by the reciprocal", dotted(_fraction(a, b), _fraction(c, d))))
    if head in "*/":
        top, bottom = a * c, b * d
        return [
            *lines,
            ("Multiply the tops, and multiply the bottoms", _fraction(top, bottom)),
            *_reduced(top, bottom),
        ]
    bottom = lcm(b, d)
    a, c = a * bottom // b, c * bottom // d
    if b != d:
        reason = f"Write both over the lowest common denominator, {bottom}"
        lines.append((reason, call(head, _fraction(a, bottom), _fraction(c, bottom))))
    top = a + c if head == "+" else a - c
    return [*lines, (f"{_DOING[head][1]} the tops", _fraction(top, bottom)), *_reduced(top, bottom)]


def _reduced(top: int, bottom: int) -> list[_Line]:
    if (shared := gcd(top, bottom)) == 1:
        return []
    reason = "Divide" if shared == bottom else f"Divide top and bottom by {shared}"
    return [(reason, _fraction(top // shared, bottom // shared))]


def _by_primes(node: Call) -> Iterator[Step]:
    counts = [whole(each) or 0 for each in node.args]
    if min(counts) < 2:
        raise NoSteps
    result = int(_value(node))
    yield Step("Write each number as a product of primes", call(node.head, *map(prime_powers, counts)))
    if node.head == "lcm":
        yield Step("Take the highest power of each prime", prime_powers(result))
    else:
        yield Step("Take the lowest power of each prime that they all share", prime_powers(result))
    yield Step("Multiply", number(result))
