"""Recognise a step of a pupil's own way through a calculation, such as counting up or finding 10% first.

Each way rests on an identity, and is listed here as the small calculations that it is made of.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import ceil, floor, lcm

from quorum.core.expressions.schoolwork import fraction_of, is_percent, places_of, terms
from quorum.core.expressions.tree import Call, Node, Relation, is_call
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.columns import adds_a_column, is_a_column
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.naming import is_a_story
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.route import Route

Sizes = set[Fraction]
Steps = Iterator[tuple[Fraction, str, Fraction]]

_ONE, _TWO, _TEN = map(Fraction, (1, 2, 10))
_PLACES = [_TEN**place for place in range(-4, 8)]
_LARGEST_DIVISOR = 25


def is_own_step(route: Route, lesson: Lesson, step: Node) -> bool:
    if not is_call(step, "+", "-", "*", "/") or route.is_physics:
        return False
    if isinstance(route.posed, Relation) and step.head in "+-":  # For 4x = 20, 20 - 4 is no chunking.
        return False
    if any((size_of(each) or 0) <= 0 for each in (step, *step.args)):
        return False  # These methods work on sizes.
    if any(len(terms(each)) > 1 for each in step.args):
        return adds_a_column(route, step)
    (x, y), head = map(_size, step.args), step.head
    orders = {(x, head, y), (y, head, x)} if head in "+*" else {(x, head, y)}
    orders |= {(a, "/", 1 / b) for a, sign, b in orders if sign == "*" and b.numerator == 1}  # "half of 8"
    earlier = {size for said in lesson.credited for size in numerals_in(said)}
    steps = {each for whole in route.long_operations for each in _steps_of(whole, earlier)}
    own = {*map(abs, route.task.numbers)}
    if head == "/" and (x, y) in product(own, numerals_in(route.task.problem)) and y not in (10, 100):
        return is_a_column(route, step)  # 60 ÷ 20 is 5% of 60, but more often a wrong way to find 20%.
    is_asked = lesson.following or (lesson.step and lesson.step.calculation)
    if is_a_story(route.task) and ({x, y} & own or not lesson.credited) and not is_asked:
        # Halving the 56 sweets is a piece of 56 ÷ 8, but more often a wrong idea of the story.
        return bool(orders & {*_of_shares(route)})
    if {x, y} <= own or not (x and y) or (head in "*/" and y == 1):
        steps = set()  # It takes the problem's own numbers in another way, or changes nothing.
    steps |= {*_of_shares(route)}
    return bool(orders & steps) or is_a_column(route, step)


def _of_shares(route: Route) -> Steps:
    for rate, amount in route.shares:
        yield from _of_a_share(rate, _size(amount))
        yield from [(100 * _size(rate), "*", _size(amount))] if is_percent(rate) else []


def _size(node: Node) -> Fraction:
    return abs(size_of(node) or Fraction(0))


def _steps_of(whole: Call, earlier: Sizes) -> Steps:
    first, second = (size_of(arg) or Fraction(0) for arg in whole.args)
    head, a, b = whole.head, abs(first), abs(second)
    if not (a and b) or any(map(is_percent, whole.args)):
        return
    if head in "+-":  # Numbers of unlike signs make a difference.
        head, a, b = "+" if (first * second > 0) == (head == "+") else "-", max(a, b), min(a, b)
    if any(map(fraction_of, whole.args)):
        yield from _of_fractions(head, a, b, earlier) if head in "+-" else ()
        return
    if (scale := _TEN ** max(places_of(a) or 0, places_of(b) or 0)) > 1:  # Decimals as whole numbers.
        yield from ((a, "*", scale), (b, "*", scale), (a * scale, head, b * scale))
    for size in (a, b):  # Either is split, as 24 is into 20 + 4 and 25 - 1.
        yield from (_move(each, size) for each in _pieces(size) | _rounds(size))
    if head == "*":
        yield from (*_of_a_product(a, b), *_of_a_product(b, a))
    elif head == "/":
        yield from _of_a_quotient(a, b)
    else:
        yield from (
            *_of_a_sum(head, a, b),
            *(_of_a_sum(head, b, a) if head == "+" else _between(b, a, earlier)),
        )


def _pieces(size: Fraction) -> Sizes:
    """By place value: 278 has 200, 70 and 8, and 270 and 78."""
    found = {size}
    for place in _PLACES:
        found |= {size % place, size - size % place, size % (10 * place) - size % place}
    return found - {Fraction(0)}


def _rounds(size: Fraction) -> Sizes:
    """Itself, and the round numbers beside it: 278 has 270, 280 and 300."""
    found = {way(size / place) * place for place in _PLACES for way in (floor, ceil)}
    found |= {size + 1} if size % 25 == 24 else set()
    return {size, *(each for each in found if abs(each - size) <= size / 4)}


def _divisors(size: Fraction) -> Sizes:
    small = {Fraction(each) for each in range(2, _LARGEST_DIVISOR + 1) if size % each == 0 and each < size}
    return small | {size / each for each in small}


def _move(start: Fraction, end: Fraction) -> tuple[Fraction, str, Fraction]:
    return start, "+" if end > start else "-", abs(end - start)


def _of_a_sum(head: str, a: Fraction, b: Fraction) -> Steps:
    """Take b on or off in pieces, or round either number and make up for it."""
    sign = 1 if head == "+" else -1
    for first, second in product(_rounds(a), _pieces(b) | _rounds(b)):
        yield first, head, second
    for done, piece in product(_pieces(b), repeat=2):
        if done + piece in _pieces(b):
            yield a + sign * done, head, piece
    for rounded in _rounds(b):
        yield from (_move(b, rounded), _move(a, a - sign * (rounded - b)))


def _between(low: Fraction, high: Fraction, earlier: Sizes) -> Steps:
    """Count up or back, by way of round numbers and those already reached, and add up the jumps."""
    stops = {
        *_rounds(low),
        *_rounds(high),
        *earlier,
        *(low + each for each in _pieces(high - low) if each >= 10),
    }
    stops = {each for each in stops if low <= each <= high}
    for start, end in combinations(sorted(stops), 2):
        if start == low or end == high or {start, end} <= _rounds(low) | _rounds(high) | earlier:
            yield from (_move(start, end), (end, "-", start))
    yield from (_move(high, each) for each in _rounds(high) & stops)
    for start, middle, end in combinations(sorted(stops & {low, high, *earlier}), 3):
        yield middle - start, "+", end - middle


def _of_a_product(one: Fraction, other: Fraction) -> Steps:
    """Split or round one number, use its factors in turn, or halve it and double the other."""
    yield from _in_proportion(_pieces(one) | _rounds(one) | _divisors(one), other)
    if one % 2 == 0 and other % 10 == 5:
        yield from ((one, "/", _TWO), (other, "*", _TWO), (2 * other, "*", one))


def _in_proportion(parts: Sizes, amount: Fraction) -> Steps:
    """Find some parts' worth of an amount, each from the amount itself or from others."""
    yield from ((part, "*", amount) for part in parts)
    for small, large in combinations(sorted(parts | {_ONE}), 2):
        if (times := large / small).denominator == 1:
            yield from [(small * amount, "*", times)] if large != 1 else []
            yield from [(large * amount, "/", times)] if small != 1 and (large == 1 or times == 2) else []
        if small + large in parts:
            yield small * amount, "+", large * amount
    yield from ((part * amount, "+", part * amount) for part in parts if 2 * part in parts)


def _of_a_share(rate: Node, amount: Fraction) -> Steps:
    """Of the percentages, only 1% and 10% are multiplied up, unless by two or to the share itself."""
    starts = {amount / 100, amount / 10, *shares_of(rate)}
    for x, head, y in _in_proportion(shares_of(rate), amount):
        if head != "*" or not is_percent(rate) or x in starts or y == 2 or x * y == _size(rate) * amount:
            yield x, head, y


def _of_a_quotient(a: Fraction, b: Fraction) -> Steps:
    """Take away multiples of the divisor, or divide by one of its factors at a time."""
    counts = _pieces(Fraction(a // b)) | {each for each in _rounds(a / b) if each.denominator == 1}
    counts |= {_TEN} if a > 10 * b else set()
    yield from _in_proportion(counts, b)
    for count in counts:
        yield from ((count * b, "/", b), (a, "-", count * b), (a - count * b, "/", b))
    yield from ((size, "/", factor) for size in (a, b) for factor in _divisors(b))


def _of_fractions(head: str, a: Fraction, b: Fraction, earlier: Sizes) -> Steps:
    """Take wholes and parts apart, or work over any common denominator that the pupil has chosen."""
    yield from product((a, Fraction(floor(a)), a % 1), head, (b, Fraction(floor(b)), b % 1))
    least = lcm(a.denominator, b.denominator)
    for bottom in {Fraction(least), *(each for each in earlier if each and each % least == 0)}:
        yield a * bottom, head, b * bottom
        for size in (a, b):
            top, own = map(Fraction, size.as_integer_ratio())
            yield from ((top, "*", bottom / own), (own, "*", bottom / own), (size * bottom, "/", bottom))


def shares_of(rate: Node) -> Sizes:
    """The easier shares from which a percentage or a fraction of an amount can be built."""
    size = _size(rate)
    if not is_percent(rate):
        bottom = Fraction(size.denominator)
        return {size, *(1 / each for each in (bottom, *_divisors(bottom)))}
    percent = 100 * size
    easy = {Fraction(each) for each in (5, 20, 25, 50) if each <= percent or each == 2 * percent}
    return {each / 100 for each in (_ONE, _TEN, *easy, *_pieces(percent), *_rounds(percent))}
