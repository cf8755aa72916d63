"""Equations and inequalities in one unknown, answered with their whole real solution set."""

from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.breaks import edges, poles
from quorum.core.algebra.calculus import infinite_sign
from quorum.core.algebra.child import ask
from quorum.core.algebra.pieces import in_order
from quorum.core.algebra.precise import told_apart
from quorum.core.algebra.recognition import closed_forms
from quorum.core.algebra.waves import period_of
from quorum.core.algebra.zeros import Endless
from quorum.core.exact.answers import (
    ExactAnswer,
    ExactValue,
    Kind,
    NotUnderstood,
    Presentation,
    numeric,
    symbolic,
)
from quorum.core.expressions.arithmetic import Scalar, add, agree, divide, inexact
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.schoolwork import whole
from quorum.core.expressions.tree import (
    PI,
    WAVES,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.intervals import as_chain, describe, intervals_of, is_computed, shortened
from quorum.core.judging.relations import FLIPPED, differences_of
from quorum.core.units.unit import DEGREE

_Steps = tuple[str, ...]

NO_SOLUTION = "no real solutions"
_EVERY_NUMBER = "every real number"
_EVERY_PIECE = (
    "Every point where a side breaks or the sides meet was found, and each piece between was tried."
)
_MOST_RADIANS = 20
"""A range that ends beyond this, with no π and no degree sign, may well be in degrees."""


def solve_for_one(condition: Node, name: str, wanted: Presentation, steps: _Steps) -> ExactAnswer:
    if any(is_call(part, "^") and all(name in names(arg) for arg in part.args) for part in walk(condition)):
        raise NotUnderstood  # xˣ has values at scattered negative x, which no interval describes.
    has_waves = any(is_call(part, *WAVES) and name in names(part) for part in walk(condition))
    in_degrees = has_waves and DEGREE in units_in(condition)
    if has_waves and not in_degrees and _has_range_in_degrees(condition):
        in_degrees, steps = True, (*steps, "Reading: angles are in degrees, going by the range.")
    if has_waves:
        condition = _in_degrees(condition) if in_degrees else _in_radians(condition)
        steps += () if in_degrees else ("Reading: angles are in radians.",)
    try:
        intervals = intervals_of(condition)
    except Endless:
        return _general_solution(condition, name, wanted, steps, in_degrees)
    intervals = _with_closed_ends(intervals, condition, name)
    is_equation = all(part.signs == ("=",) for part in walk(condition) if isinstance(part, Relation))
    if not intervals:
        kind: Kind = "equation" if is_equation else "inequality"
        return ExactAnswer(kind, (ExactValue(name, NO_SOLUTION),), steps, (_EVERY_PIECE,))
    if all(each.args[0] == each.args[1] for each in intervals):
        roots = [each.args[0] for each in intervals]
        _refuse_near_misses(condition, name, roots)
        return listed_roots(name, roots, wanted, steps, in_degrees=in_degrees)
    if wanted.is_rounded or wanted.unit is not None or in_degrees:
        raise NotUnderstood
    return _region(intervals, name, wanted, steps, is_equation)


def listed_roots(
    name: str, roots: list[Node], wanted: Presentation, steps: _Steps, *, in_degrees: bool = False
) -> ExactAnswer:
    if in_degrees and wanted.unit in (None, DEGREE):
        answers = tuple(_with_degrees(name, root, wanted) for root in roots)
    else:
        answers = tuple(symbolic(name, root, wanted) for root in roots)
    listed = " or ".join(f"{pretty_name(name)} = {answer.text}" for answer in answers)
    check = f"{'Each' if len(roots) > 1 else 'The'} root satisfies the equation when substituted back."
    return ExactAnswer("equation", answers, (*steps, listed), (check,))


def _with_degrees(name: str, root: Node, wanted: Presentation) -> ExactValue:
    return numeric(name, evaluate(root), replace(wanted, unit=None), DEGREE)


def _refuse_near_misses(condition: Node, name: str, roots: list[Node]) -> None:
    """A root such as 1 + e⁻²⁰⁰ is 1 to 60 digits, but 1 is not the answer."""
    for root in roots:
        if isinstance(condition, Relation) and not any(map(is_computed, walk(root))):
            left, right = (substitute(side, {name: root}) for side in (condition.args[0], condition.args[-1]))
            if condition.signs == ("=",) and told_apart(left, right):
                raise NotUnderstood


def _value_of(end: Node) -> Scalar:
    return inexact(evaluate(end)) if any(map(is_computed, walk(end))) else evaluate(end)


def _with_closed_ends(intervals: list[Call], condition: Node, name: str) -> list[Call]:
    ends = list(
        dict.fromkeys(end for each in intervals for end in each.args if any(map(is_computed, walk(end))))
    )
    inners = [inner for part in walk(condition) for inner in (*edges(part), *poles(part)) if unknowns(inner)]
    forms = closed_forms(list(map(_value_of, ends)), [*differences_of(condition), *inners], name)
    closed = dict(zip(ends, forms, strict=True))
    return [Call(each.head, tuple(closed.get(end, end) for end in each.args)) for each in intervals]


def _region(
    intervals: list[Call], name: str, wanted: Presentation, steps: _Steps, is_equation: bool
) -> ExactAnswer:
    if any(is_computed(part) for each in intervals for part in walk(each)):
        steps += ("Reading: an end that has no closed form is rounded.",)
    text = " or ".join(pretty(rewrite(_bounds(interval, name), shortened)) for interval in intervals)
    inner_ends = [end for each in intervals for end in each.args][1:-1]
    is_unbounded = infinite_sign(intervals[0].args[0]) and infinite_sign(intervals[-1].args[1])
    if is_unbounded and not inner_ends:
        text = _EVERY_NUMBER
    elif is_equation and is_unbounded and inner_ends[::2] == inner_ends[1::2]:
        text = f"{_EVERY_NUMBER} except {' and '.join(map(pretty, inner_ends[::2]))}"
    answer = ExactValue(name, describe(intervals) if wanted.form == "intervals" else text)
    steps = (*steps, text, f"As intervals: {describe(intervals)}")
    kind: Kind = "equation" if is_equation and text.startswith(_EVERY_NUMBER) else "inequality"
    return ExactAnswer(kind, (answer,), steps, (_EVERY_PIECE,))


def _bounds(interval: Call, name: str) -> Relation:
    (low, high), x = interval.args, Name(name)
    if low == high or (infinite_sign(low) and infinite_sign(high)):
        return Relation(("=",), (x, low if low == high else x))
    chain = as_chain(interval, x)
    if infinite_sign(low):
        return Relation((chain.signs[1],), (x, high))
    return Relation((FLIPPED[chain.signs[0]],), (x, low)) if infinite_sign(high) else chain


def _ends_of_range(condition: Node) -> list[Node]:
    """Of the relations that only say where the angle lies."""
    ranges = (part for part in walk(condition) if isinstance(part, Relation) and not contains(part, *WAVES))
    return [end for each in ranges for end in each.args if not unknowns(end) and PI not in walk(end)]


def _has_range_in_degrees(condition: Node) -> bool:
    """Whether both its ends are whole numbers of right angles, as in 0 ≤ x < 360."""
    ends = [whole(end) for end in _ends_of_range(condition)]
    equations = (part for part in walk(condition) if isinstance(part, Relation) and contains(part, *WAVES))
    rests = (rewrite(each, lambda part: number(0) if is_call(part, *WAVES) else part) for each in equations)
    is_only_an_angle = not any(map(unknowns, rests))
    return is_only_an_angle and len(ends) == 2 and all(end is not None and end % 90 == 0 for end in ends)


def _in_radians(condition: Node) -> Node:
    """The condition as it is, unless a number in it suggests degrees without saying so."""
    angles = [part.args[0] for part in walk(condition) if is_call(part, *WAVES)]
    sums = [part for angle in angles for part in walk(angle) if is_call(part, "+", "-")]
    shifts = [arg for each in sums for arg in each.args if isinstance(arg, Number) and arg.value > 6]
    ends = _ends_of_range(condition)
    if shifts or any(not infinite_sign(end) and abs(evaluate(end)) > _MOST_RADIANS for end in ends):
        raise NotUnderstood
    return condition


def _in_degrees(condition: Node) -> Node:
    """The condition on the number of degrees in the angle. Every bare number in an angle counts degrees."""
    if PI in walk(condition) or contains(condition, "asin", "acos", "atan"):
        raise NotUnderstood

    def bare(node: Node) -> Node:
        return node.value if isinstance(node, Measure) and node.unit == DEGREE else node

    def turned(node: Node) -> Node:
        return (
            call(node.head, call("/", call("*", node.args[0], PI), number(180)))
            if is_call(node, *WAVES)
            else node
        )

    return rewrite(rewrite(condition, bare), turned)


def _general_solution(
    condition: Node, name: str, wanted: Presentation, steps: _Steps, in_degrees: bool
) -> ExactAnswer:
    """The roots in one period, each with a whole number of periods added."""
    if not isinstance(condition, Relation) or condition.signs != ("=",) or wanted != Presentation():
        raise NotUnderstood
    period = period_of(condition, name)
    (length,) = closed_forms(in_order([period]), [], name)
    one_period = Relation(("≤", "<"), (number(0), Name(name), length))
    intervals = intervals_of(call("and", condition, one_period))
    if not intervals:
        return ExactAnswer("equation", (ExactValue(name, NO_SOLUTION),), steps, (_EVERY_PIECE,))
    if any(each.args[0] != each.args[1] for each in intervals):
        raise NotUnderstood
    values = [_value_of(each.args[0]) for each in intervals]
    repeats = max(count for count in range(1, len(values) + 1) if _repeats(values, count, period))
    *roots, length = closed_forms(
        [*in_order(values[: len(values) // repeats]), *in_order([divide(period, Fraction(repeats))])],
        differences_of(condition),
        name,
    )
    if any(is_computed(part) for each in (*roots, length) for part in walk(each)):
        raise NotUnderstood
    counter = Name("k" if name == "n" else "n")
    forms = [_with_periods(root, length, counter, in_degrees) for root in roots]
    answers = tuple(ExactValue(name, pretty(form)) for form in forms)
    listed = " or ".join(f"{pretty_name(name)} = {answer.text}" for answer in answers)
    steps += (f"Reading: {counter.name} is any whole number.", listed)
    return ExactAnswer(
        "equation", answers, steps, ("These are all the roots in one period, after which it repeats.",)
    )


def _repeats(values: list[Scalar], count: int, period: Scalar) -> bool:
    """Whether the roots in a period are `count` evenly spaced copies of the first few."""
    if len(values) % count:
        return False
    step = divide(period, Fraction(count))
    return all(agree(add(a, step), b) for a, b in zip(values, values[len(values) // count :], strict=False))


def _with_periods(root: Node, length: Node, counter: Name, in_degrees: bool) -> Node:
    if in_degrees:
        periods: Node = call("*", Measure(length, DEGREE), counter)
        return periods if root == number(0) else call("+", Measure(root, DEGREE), periods)
    periods = ask("expand", call("*", length, counter))
    return periods if root == number(0) else call("+", root, periods)
