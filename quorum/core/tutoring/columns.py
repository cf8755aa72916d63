"""Recognise a piece of a long calculation that is being done by hand."""

import re
from fractions import Fraction

from quorum.core.expressions.schoolwork import fraction_of, is_percent, terms
from quorum.core.expressions.tree import Node, is_call
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.route import Route


def _digits(size: Fraction | None) -> str:
    return re.sub(r"\D", "", f"{float(abs(size or 0)):.6f}").strip("0")


def _columns(size: Fraction) -> dict[int, int]:
    """Each digit, by its place."""
    return {place: int(abs(size) / Fraction(10) ** place) % 10 for place in range(-4, 8)}


def is_a_column(route: Route, part: Node) -> bool:
    """Whether it is a piece of one of the solution's operations, as 8 + 7 and 40 + 30 are of 48 + 37."""
    if not is_call(part, "+", "-", "*", "/"):
        return False
    x, y = (size_of(arg) or Fraction(0) for arg in part.args)
    if len(route.operations) > 1 and {abs(x), abs(y)} <= set(map(abs, route.task.numbers)):
        return False  # The problem's own numbers, taken in the wrong order.
    has_remainder = route.task.answer and is_call(route.task.answer, "remainder")
    divisions = [route.posed] if has_remainder and route.posed and is_call(route.posed, "/") else []
    for whole in (*route.long_operations, *divisions):
        a, b = (abs(size_of(arg) or Fraction(0)) for arg in whole.args)
        is_signed = whole.head in "+-" and min(size_of(arg) or 0 for arg in whole.args) < 0
        if (
            is_signed
            or any(map(is_percent, whole.args))
            or not (x and y and a and b)
            or fraction_of(whole.args[0])
            or fraction_of(whole.args[1])
        ):
            continue
        if whole.head == "/" and part.head == "-" and y % b == 0 and _digits(a).startswith(_digits(x)):
            return True
        if whole.head == "/" and part.head == "*":
            a = a / b
        elif whole.head != part.head:
            continue
        orders = [(x, y), (y, x)] if part.head in "+*" else [(x, y)]
        if any(_is_piece(part.head, p, q, a, b) for p, q in orders):
            return True
    return False


def adds_a_column(route: Route, part: Node) -> bool:
    """Whether it adds the digits in one place of a sum of several numbers, with any carry."""
    sizes = [size_of(each) or Fraction(0) for each in terms(route.posed)] if route.posed else []
    own = sorted(size_of(each) or Fraction(0) for each in terms(part))
    columns = ([_columns(size)[place] for size in sizes] for place in _columns(Fraction(0)))
    carried = ([*digits, carry] for digits in columns for carry in range(len(sizes)))
    ways = (sorted(Fraction(digit) for digit in each if digit) for each in carried)
    return len(sizes) > 1 and min(sizes) > 0 and own in ways


def _subtracted(top: dict[int, int], bottom: dict[int, int]) -> set[tuple[int, int]]:
    """What each column takes from what, once it has lent and borrowed."""
    found, lent = set(), 0
    for place in sorted(top):
        digit = top[place] - lent
        lent = int(digit < bottom[place])
        found.add((digit + 10 * lent, bottom[place]))
    return found


def _is_piece(head: str, x: Fraction, y: Fraction, a: Fraction, b: Fraction) -> bool:
    if head == "*":
        return _digits(x) in _digits(a) and _digits(y) in _digits(b)
    if head == "/":
        return _digits(a).startswith(_digits(x)) and _digits(y) == _digits(b)
    top, bottom = _columns(a), _columns(b)
    steps = _subtracted(top, bottom) if head == "-" else {(top[place], bottom[place]) for place in top}
    in_column = any(x == first and y == second for first, second in steps)
    tops, bottoms = (
        {size, *(digit * Fraction(10) ** place for place, digit in _columns(size).items())} for size in (a, b)
    )
    is_rounded = x == a and y % 10 == 0 and 0 < y - b <= 2
    return in_column or is_rounded or (x in tops and y in bottoms)
