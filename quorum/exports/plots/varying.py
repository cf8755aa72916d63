"""A plan's answer against one of its givens, by working the plan out again and again."""

import math
import time
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.formula import read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import routes_agree
from quorum.core.plans.order import needed_for
from quorum.core.units import NO_UNIT, read_unit
from quorum.errors import InputError
from quorum.exports.plots.curves import Curve, Function, Mark, Plot, Span, axis_label, curve_of
from quorum.exports.plots.plans import WorkedPlan
from quorum.nodes.quantities import all_held, by_core

MOST_PANELS = 2
_SECONDS = 5.0
"""For working a plan out again and again. A slow plan gets fewer points."""
_MOST_POINTS = 81


def givens_of(worked: WorkedPlan) -> list[str]:
    """Those that an answer depends on. The problem's own come first, and zeros last."""
    knowns = [
        each for each in worked.plan.knowns if each.name in worked.numbers and _answers(worked, each.name)
    ]
    knowns.sort(key=lambda known: not known.unit)
    knowns.sort(key=lambda k: (k.source not in ("person", "problem"), not worked.numbers[k.name].magnitude))
    knowns.sort(key=lambda known: known.name not in worked.plan.decided)
    return [each.name for each in knowns]


def against(worked: WorkedPlan, typed: str) -> list[Plot]:
    name, givens = worked.symbols.name_of(typed.strip()), givens_of(worked)
    if name not in givens and givens:
        choices = ", ".join(worked.symbols[each].text for each in givens)
        raise InputError(f"{typed[:40]!r} is not a given that the answer depends on. Choose from {choices}.")
    return varied(worked, name) if name in givens else []


def _answers(worked: WorkedPlan, given: str) -> list[str]:
    """The unknowns that depend on a given, through steps that the core can work out again."""
    usable = {*worked.sides, *(s.output for s in worked.plan.steps if s.kind in ("extract", "convert"))}
    found = []
    for unknown in worked.plan.unknowns:
        needed = needed_for([unknown.name], worked.plan.steps)
        if unknown.name in worked.numbers and given in needed - {unknown.name} and needed <= usable:
            found.append(unknown.name)
    return found


def varied(worked: WorkedPlan, given: str) -> list[Plot]:
    plots = (_answer_against(worked, name, given) for name in _answers(worked, given)[:MOST_PANELS])
    return [plot for plot in plots if plot and plot.is_drawable]


def _answer_against(worked: WorkedPlan, name: str, given: str) -> Plot | None:
    stated, made = worked.numbers[given], worked.numbers[name]
    unit, result = worked.reported(made)
    needed, held = needed_for([name], worked.plan.steps), all_held(worked.made.values())
    steps = [
        s
        for s in worked.plan.steps
        if s.output in needed and given in needed_for(s.inputs, worked.plan.steps)
    ]

    x = float(stated.magnitude)
    is_a_count = not stated.unit.parts and x.is_integer() and 1 < x <= 40 and not worked.plan.is_bare

    def answer(x: float) -> float:
        values = held | {given: Quantity(Fraction(x) if is_a_count else x, stated.unit)}
        with suppress(CoreError):
            for step in steps:
                values[step.output] = by_core(worked.plan, step, values)
            value = values[name]
            if isinstance(value, str):
                numbers = {n: each for n, each in values.items() if isinstance(each, Quantity)}
                value = read_formula(value).evaluate(numbers).quantity
            return float(value.to(unit).magnitude)
        return math.nan

    y, span = answer(x), _span_about(stated)
    if not routes_agree(y, float(made.to(unit).magnitude)):
        return None
    if is_a_count:
        counts = range(max(1, min(int(span[0]), int(x) - 3)), max(int(span[1]), int(x) + 3) + 1)
        curve = Curve("", [(count, answer(count)) for count in counts], is_dotted=True)
    else:
        curve = _in_time(answer, span)
    plot = Plot("", worked.label(given, stated.unit), worked.label(name, unit), [curve])
    if worked.plan.is_bare:  # its names are made up, and only its unknown has a unit
        unit = read_unit(next(each.unit for each in worked.plan.unknowns if each.name == name))
        changed = worked.meanings[given] or "one given"
        plot = Plot(f"The answer if the {changed} changes", changed, axis_label("answer", unit), [curve])
        return replace(plot, marks=[Mark(x, y, format_quantity(Quantity(y, unit)))])
    title = f"{worked.symbols[name].text} if {worked.symbols[given].text} changes and the same formulas hold"
    mark = Mark(x, y, f"{worked.symbols[name].text} = {result} at {worked.stated(given, stated)}")
    return replace(plot, title=title, marks=[mark])


def _in_time(function: Function, span: Span) -> Curve:
    """A few points show what more would cost. If they are all that there is time for, they are not joined."""
    started = time.monotonic()
    few = [(x, function(x)) for x in (span[0] + (span[1] - span[0]) * at / 4 for at in range(5))]
    if (time.monotonic() - started) / len(few) * _MOST_POINTS > _SECONDS:
        return Curve("", few, is_dotted=True)
    return curve_of("", function, span, _MOST_POINTS)


def _span_about(value: Quantity) -> Span:
    """From half of it to half as much again, but an acute angle stays acute and a fraction stays under 1."""
    x = float(value.magnitude)
    if value.unit.is_angle and 0 <= value.si <= math.pi / 2:
        return 0.0, math.pi / 2 / float(value.unit.factor)
    reach = max(abs(x) / 2, 10.0 if value.unit.offset else 0.0) or 5.0
    is_a_share = value.dimension == NO_UNIT.dimension and 0 < value.si < 1
    return x - reach, min(x + reach, 1 / float(value.unit.factor)) if is_a_share else x + reach
