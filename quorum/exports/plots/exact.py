"""Plots for a question of the exact tier, from the task as the core read it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from quorum.core.algebra.breaks import poles
from quorum.core.algebra.calculus import has_calculus, without_calculus
from quorum.core.algebra.roots import inversions, real_roots
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import SOLVING_BUDGET, budget
from quorum.core.exact import ExactAnswer, ExactValue, answer_exactly
from quorum.core.expressions.arithmetic import as_float
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.quantity import format_number
from quorum.core.expressions.tree import (
    INFINITY,
    Call,
    Name,
    Node,
    Relation,
    call,
    children,
    is_call,
    links,
    number,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.units import read_unit
from quorum.exports.plots.curves import (
    SAMPLES,
    Function,
    Mark,
    Plot,
    Span,
    around,
    axis_label,
    curve_of,
    function_of,
    middle_of,
)

_ZERO = number(0)
_TOWARDS_INFINITY = 10.0
_ON_THE_CURVE = 0.03
"""A rounded root may miss by this much of the curve's height."""


@lru_cache(maxsize=32)
def plots_of_question(question: str) -> tuple[Plot, ...]:
    found = answer_exactly(question)
    plot = _plot(found, found.recipe) if found and isinstance(found.recipe, Call) else None
    return (plot,) if plot and plot.is_drawable else ()


def _plot(found: ExactAnswer, task: Call) -> Plot | None:
    body, first = task.args[0], found.answers[0]
    letters = sorted(unknowns(body))
    if task.head == "solve" and found.kind != "property":
        relations = [part for part in (body, *children(body)) if isinstance(part, Relation)]
        if relations and len(letters) == 1:
            return _solutions(relations, letters[0], found.answers)
        return _crossing(relations, letters, found.answers) if len(relations) == len(letters) == 2 else None
    if len(letters) != 1 or unknowns(task) - {*letters}:
        return None
    name = letters[0]
    if task.head == "integrate" and len(task.args) == 4:
        return area_under(function_of(body, name), pretty(body), pretty_name(name), _ends(task), first.text)
    if task.head == "limit":
        return _limit(body, name, as_place(task.args[2]), first)
    if task.head == "diff":
        return _derivative(body, name)
    if task.head == "at" and is_call(body, "diff") and first.value is not None:
        return _tangent(body.args[0], name, as_place(task.args[2]))
    if task.head in ("factor", "roots", "integrate"):
        return _with_roots(body, name)
    return None


def as_place(node: Node) -> float:
    if unsigned(node) == INFINITY:
        return math.inf if node == INFINITY else -math.inf
    return as_float(evaluate(node))


def _ends(integral: Call) -> Span:
    return as_place(integral.args[2]), as_place(integral.args[3])


def _roots(left: Node, right: Node, name: str) -> list[float]:
    with suppress(CoreError), budget(SOLVING_BUDGET):
        return sorted(map(as_float, real_roots(left, right, name, {})), key=abs)[:6]
    return []


def _with_roots(body: Node, name: str) -> Plot:
    roots, letter = sorted(_roots(body, _ZERO, name)), pretty_name(name)
    curve = curve_of("", function_of(body, name), around(roots))
    marks = [Mark(x, 0, f"{letter} = {format_number(x)}") for x in roots]
    return Plot(f"y = {pretty(body)}" + (", with its roots" if roots else ""), letter, "y", [curve], marks)


def _solutions(relations: Sequence[Relation], name: str, answers: Sequence[ExactValue]) -> Plot | None:
    """The sides of the first relation. Any others limit where its solutions lie."""
    main, letter = relations[0], pretty_name(name)
    unit = read_unit(answers[0].unit or "")
    size = float(unit.factor)
    found = [(each.value, f"{letter} = {each.text}") for each in answers if each.value is not None]
    is_inequality = main.signs != ("=",)
    bounding = relations if is_inequality else relations[1:]
    ends = [x / size for each in bounding for a, _, b in links(each) for x in _roots(a, b, name)]
    divisors = [each for part in walk(main) for each in poles(part)] if is_inequality else []
    ends += [x for each in divisors for x in _roots(each, _ZERO, name)]
    span = around([*(x for x, _ in found), *ends])
    if len(ends) == 2 and not is_inequality:
        span = min(ends), max(ends)

    def side(tree: Node) -> Function:
        function = function_of(tree, name)
        return lambda x: function(x * size)

    curves = [curve_of(f"y = {pretty(each)}", side(each), span) for each in main.args if each != _ZERO]
    left, right = side(main.args[0]), side(main.args[1])
    bottom, top = middle_of([y for curve in curves for _, y in curve.points])
    if not all(abs(left(x) - right(x)) <= _ON_THE_CURVE * (top - bottom) for x, _ in found):
        return None
    marks = [Mark(x, right(x), label) for x, label in found]
    if is_inequality:
        title = f"{pretty(main)} holds in the shaded part: {answers[0].text}"
        return Plot(title, axis_label(letter, unit), "y", curves, bands=_bands(relations, name, span))
    title = f"Solutions of {pretty(main)}" if marks else f"The two sides of {pretty(main)}"
    return Plot(title, axis_label(letter, unit), "y", curves, marks)


def _bands(relations: Sequence[Relation], name: str, span: Span) -> list[Span]:
    gaps = [(function_of(call("-", a, b), name), sign) for each in relations for a, sign, b in links(each)]

    def holds(x: float) -> bool:
        return all(
            gap(x) <= 0 if sign in "<≤" else gap(x) >= 0 if sign in ">≥" else abs(gap(x)) > 0
            for gap, sign in gaps
        )

    xs = [span[0] + (span[1] - span[0]) * at / (SAMPLES - 1) for at in range(SAMPLES)]
    runs = [list(run) for inside, run in groupby(xs, holds) if inside]
    return [(run[0], run[-1]) for run in runs]


def _crossing(
    relations: Sequence[Relation], letters: list[str], answers: Sequence[ExactValue]
) -> Plot | None:
    across, up = letters
    xs, ys = (
        [a.value for a in answers if a.name.partition("_")[0] == name and a.value is not None]
        for name in letters
    )
    branches = [inversions(each.args[0], each.args[1], up) for each in relations]
    if not all(branches) or len(xs) != len(ys) or any(each.signs != ("=",) for each in relations):
        return None
    curves = [
        curve_of(pretty(relation), function_of(branch, across), around(xs))
        for relation, its_branches in zip(relations, branches, strict=True)
        for branch in its_branches
    ]
    marks = [Mark(x, y, f"({format_number(x)}, {format_number(y)})") for x, y in zip(xs, ys, strict=True)]
    title = "The solution is where the graphs cross" if marks else "The graphs of the two equations"
    return Plot(title, pretty_name(across), pretty_name(up), curves, marks)


def area_under(
    function: Function, body: str, x_label: str, ends: Span, value: str, y_label: str = "y"
) -> Plot:
    low, high = sorted(ends)
    is_endless = math.isinf(high - low)
    if math.isinf(low) and math.isinf(high):
        low, high = -_reach(function, 0, -1), _reach(function, 0, 1)
    elif math.isinf(low):
        low = high - _reach(function, high, -1)
    elif math.isinf(high):
        high = low + _reach(function, low, 1)
    margin = 0 if is_endless else (high - low) * 0.15
    area = curve_of("", function, (low, high))
    title = f"The integral of {body} is the shaded area, {value}"
    if ends[0] > ends[1]:
        title += ", taken from right to left"
    elif any(y < 0 for _, y in area.points[1:-1]):
        title += " (area below the axis counts as negative)"
    if is_endless:
        title += ". It goes on beyond the picture"
    return Plot(title, x_label, y_label, [curve_of("", function, (low - margin, high + margin))], area=area)


def _reach(function: Function, start: float, direction: int) -> float:
    """How far to look towards infinity: some way past where most of the area is, whatever the scale."""
    distances = [2.0**power for power in range(-40, 41)]
    areas = [abs(each * function(start + direction * each)) for each in distances]
    at = max(range(len(areas)), key=lambda each: areas[each] if math.isfinite(areas[each]) else 0)
    return 6 * distances[at] if 0 < at < len(areas) - 4 else _TOWARDS_INFINITY


def _limit(body: Node, name: str, place: float, answer: ExactValue) -> Plot:
    letter, far = pretty_name(name), math.copysign(4 * _TOWARDS_INFINITY, place)
    span = (min(far, 0), max(far, 0)) if math.isinf(place) else (place - 4, place + 4)
    curves, marks = [curve_of(f"y = {pretty(body)}", function_of(body, name), span)], []
    if (value := answer.value) is not None and math.isinf(place):
        curves.append(curve_of(f"y = {answer.text}", lambda x: value, span))
    elif value is not None:
        marks.append(Mark(place, value, f"limit {answer.text}", is_open=True))
    title = f"{pretty(body)} as {letter} → {format_number(place)}"
    return Plot(title, letter, "y", curves, marks)


def _derivative(body: Node, name: str) -> Plot | None:
    if has_calculus(body):  # a higher derivative is drawn beside the one before it
        body = without_calculus(body, {})
    slope, letter = without_calculus(call("diff", body, Name(name)), {}), pretty_name(name)
    span = around([x for x in _roots(slope, _ZERO, name) if abs(x) < 50] + [-2, 2])
    curves = [
        curve_of(f"y = {pretty(body)}", function_of(body, name), span),
        curve_of("its derivative", function_of(slope, name), span),
    ]
    return Plot(f"{pretty(body)} and its derivative", letter, "y", curves)


def _tangent(body: Node, name: str, place: float) -> Plot:
    body, letter, span = without_calculus(body, {}), pretty_name(name), (place - 2, place + 2)
    function = function_of(body, name)
    slope = function_of(without_calculus(call("diff", body, Name(name)), {}), name)(place)
    height = function(place)
    curves = [
        curve_of(f"y = {pretty(body)}", function, span),
        curve_of("tangent", lambda x: height + slope * (x - place), span),
    ]
    title = f"The derivative is the slope of the tangent at {letter} = {format_number(place)}"
    return Plot(title, letter, "y", curves, [Mark(place, height, f"slope {format_number(slope)}")])
