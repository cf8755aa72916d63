"""Plots for a worked plan: motion, an area, a root, a function, or a given that is varied."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.formula import Equation, Formula, read_formula
from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import Name, Node, bound_name, equation, is_call, names, number, substitute
from quorum.core.judging.standards import routes_agree, same_float
from quorum.core.plans.compute import read_relation
from quorum.core.plans.order import needed_for
from quorum.core.plans.working_units import coherent
from quorum.core.text.readable import readable
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.errors import InputError
from quorum.exports.plots.curves import Curve, Mark, Plot, Span, around, axis_label, curve_of, function_of
from quorum.exports.plots.exact import area_under
from quorum.nodes.quantities import all_held, by_core
from quorum.nodes.solve.shown_steps import symbols_of, used_formula
from quorum.nodes.solve.shown_values import numbers_of, tree_in
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Solution

_MOST_PANELS = 2
_SECONDS = 2.0
"""For working a plan out again and again. A slow plan gets fewer points."""
_FEWEST_POINTS, _MOST_POINTS = 7, 81
_AT_THE_START = re.compile(r"^(?:u|v_?[0io])\b|initial|launch|start", re.IGNORECASE)
_NOT_AT_THE_START = re.compile(r"^v_?f\b|final|average|mean", re.IGNORECASE)
_A_PERIOD = re.compile(r"^T\b|[Pp]eriod")


class WorkedPlan:
    def __init__(self, solution: Solution, plan: Plan) -> None:
        self.solution, self.plan, self.symbols = solution, plan, symbols_of(plan)
        self.made = {each.name: each for each in solution.variables}
        self.numbers = numbers_of(solution.variables)
        self.scalars = {name: value.scalar for name, value in self.numbers.items()}
        self.meanings = {each.name: readable(each.meaning) for each in plan.knowns}
        self.meanings |= {each.name: readable(each.meaning) for each in plan.unknowns}
        self.sides: dict[str, tuple[Node, Node]] = {}
        """The equation of each step whose value came from its formula."""
        for step in plan.steps:
            made = self.made.get(step.output)
            if step.formula and made and (used_formula(made) or step.output in plan.decided):
                with suppress(CoreError):
                    found = read_relation(step.formula, step.output)
                    is_equation = isinstance(found, Equation)
                    self.sides[step.output] = (
                        (found.left.tree, found.right.tree)
                        if is_equation
                        else (Name(step.output), found.tree)
                    )

    def plots(self, *, is_asked_for: bool) -> list[Plot]:
        """The first kind that there is. To vary a pure number, such as an entry of a matrix, seldom helps."""
        for kind in (self._motions, self._areas, self._roots, self._functions):
            with suppress(CoreError):
                if found := [plot for plot in kind() if plot.is_drawable]:
                    return found[:_MOST_PANELS]
        givens = [name for name in self.givens() if is_asked_for or self.numbers[name].unit.parts]
        return next(filter(None, map(self._varied, givens[:3])), [])

    def givens(self) -> list[str]:
        """Those that an answer depends on. The problem's own come first, and zeros last."""
        knowns = [each for each in self.plan.knowns if each.name in self.numbers and self._answers(each.name)]
        knowns.sort(key=lambda known: not known.unit)
        knowns.sort(key=lambda k: (k.source not in ("person", "problem"), not self.numbers[k.name].magnitude))
        knowns.sort(key=lambda known: known.name not in self.plan.decided)
        return [each.name for each in knowns]

    def against(self, typed: str) -> list[Plot]:
        name, givens = self.symbols.name_of(typed.strip()), self.givens()
        if name not in givens and givens:
            choices = ", ".join(self.symbols[each].text for each in givens)
            raise InputError(
                f"{typed[:40]!r} is not a given that the answer depends on. Choose from {choices}."
            )
        return self._varied(name) if name in givens else []

    def _label(self, name: str, unit: Unit) -> str:
        meaning = self.meanings.get(name, "")
        return axis_label(self.symbols[name].text, unit, "" if meaning == name else meaning)

    def _stated(self, name: str, value: Quantity) -> str:
        return f"{self.symbols[name].text} = {format_quantity(value)}"

    def _of_kind(self, tree: Node, unit: str) -> list[str]:
        dimension = read_unit(unit).dimension
        return [
            name
            for name, value in self.numbers.items()
            if name in names(tree) and value.dimension == dimension
        ]

    def _is(self, name: str, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(f"{name} {self.meanings.get(name, '')}"))

    def _motions(self) -> Iterator[Plot]:
        """A distance or a speed from the start to the time in the problem, by a step that relates them."""
        for left, right in self.sides.values():
            whole = equation(left, right)
            times = self._of_kind(whole, "s")
            if len(times) != 1 or self._is(times[0], _A_PERIOD) or has_calculus(whole):
                continue
            moving = self._of_kind(whole, "m") or self._of_kind(whole, "m/s")
            moving = [name for name in moving if not self._is(name, _AT_THE_START)]
            name = left.name if isinstance(left, Name) and left.name in moving else "".join(moving[:1])
            branches = inversions(left, right, name) if left != Name(name) else [right]
            if name and branches and self._is_motion(name, branches[0], times[0]):
                yield self._over_time(name, branches[0], times[0])

    def _is_motion(self, name: str, formula: Node, clock: str) -> bool:
        """`(u + v)·t/2` gives the distance at the end, but not on the way. Its rates show that."""
        speeds, end = self._of_kind(formula, "m/s"), self.numbers[clock].si
        if end <= 0 or len(speeds) > 1 or any(self._is(each, _NOT_AT_THE_START) for each in speeds):
            return False
        start, middle, last = map(function_of(formula, clock, self.scalars), (0, end / 2, end))
        rate = (last - start) / end
        accelerations = [abs(self.numbers[each].si) for each in self._of_kind(formula, "m/s^2")]
        if self.numbers[name].dimension == read_unit("m/s").dimension:
            return any(routes_agree(abs(rate), each) for each in accelerations)
        if accelerations:
            return any(
                routes_agree(abs(start - 2 * middle + last) * 4 / end**2, each) for each in accelerations
            )
        is_steady = not any(
            value.dimension == read_unit("m/s^2").dimension for value in self.numbers.values()
        )
        return is_steady and any(routes_agree(abs(rate), abs(self.numbers[each].si)) for each in speeds)

    def _over_time(self, name: str, formula: Node, clock: str) -> Plot:
        unit, result = self._reported(self.numbers[name])
        end, value = self.numbers[clock], self.numbers[name].to(unit)
        in_si = function_of(formula, clock, self.scalars)
        span = (0.0, float(end.magnitude))
        curve = curve_of("", lambda t: in_si(t * float(end.unit.factor)) / float(value.unit.factor), span)
        mark = Mark(
            span[1], float(value.magnitude), f"{self.symbols[name].text} = {result} at {format_quantity(end)}"
        )
        title = f"{self.symbols[name].text} = {self.symbols.text(formula)}, against time"
        x_label = axis_label(self.symbols[clock].text, end.unit, "time")
        return Plot(title, x_label, axis_label(self.symbols[name].text, value.unit), [curve], [mark])

    def _expanded(self, tree: Node) -> Node:
        """With the expressions that earlier steps derived in place of their names."""
        for name, made in reversed(self.made.items()):
            if made.exact.kind == "expression" and (derived := tree_in(made.exact.text)) is not None:
                tree = substitute(tree, {name: derived}, capture=True)
        return tree

    def _areas(self) -> Iterator[Plot]:
        for output, (left, right) in self.sides.items():
            name = bound_name(right)
            if name and is_call(right, "integrate") and left == Name(output) and output in self.numbers:
                body = self._expanded(right.args[0])
                low, high = (Formula(end).evaluate(self.numbers).quantity for end in right.args[2:])
                across, total = (high if high.unit.parts else low).unit, self.numbers[output]
                yield area_under(
                    function_of(body, name, self.scalars),
                    self.symbols.text(body),
                    self._label(name, across),
                    (low.si, high.si),
                    self._stated(output, total),
                    axis_label("integrand", coherent(total.unit) / across),
                )

    def _roots(self) -> Iterator[Plot]:
        """An equation that could not be rearranged."""
        for name, (left, right) in self.sides.items():
            if (
                name in self.numbers
                and name in names(equation(left, right))
                and not inversions(left, right, name)
            ):
                root = self.numbers[name].to(coherent(self.numbers[name].unit))
                sides = [side for side in (left, right) if side != number(0)]
                span = around([root.si]) if not root.unit.parts else around([0, root.si])
                curves = [
                    curve_of(self.symbols.text(s), function_of(s, name, self.scalars), span) for s in sides
                ]
                height = Formula(sides[0]).evaluate(self.numbers).quantity
                mark = Mark(
                    root.si, function_of(right, name, self.scalars)(root.si), self._stated(name, root)
                )
                title = f"Where {self.symbols.text(equation(left, right))}"
                yield Plot(
                    title, self._label(name, root.unit), axis_label("each side", height.unit), curves, [mark]
                )

    def _functions(self) -> Iterator[Plot]:
        """An answer that is an expression in one symbol."""
        units = {step.output: coherent(read_unit(step.unit)) for step in self.plan.steps}
        for unknown in self.plan.unknowns:
            body = self._expanded(Name(unknown.name))
            free = sorted(Formula(body).names - self.numbers.keys())
            if len(free) == 1 and not isinstance(body, Name):
                unit = units.get(free[0], NO_UNIT)
                curve = curve_of(
                    "", function_of(body, free[0], self.scalars), (0, 10) if unit.parts else (-2, 2)
                )
                title = f"{self.symbols[unknown.name].text} = {self.symbols.text(body)}"
                yield Plot(
                    title, self._label(free[0], unit), self._label(unknown.name, units[unknown.name]), [curve]
                )

    def _answers(self, given: str) -> list[str]:
        """The unknowns that depend on a given, through steps that the core can work out again."""
        usable = {*self.sides, *(s.output for s in self.plan.steps if s.kind in ("extract", "convert"))}
        found = []
        for unknown in self.plan.unknowns:
            needed = needed_for([unknown.name], self.plan.steps)
            if unknown.name in self.numbers and given in needed - {unknown.name} and needed <= usable:
                found.append(unknown.name)
        return found

    def _varied(self, given: str) -> list[Plot]:
        plots = (self._answer_against(name, given) for name in self._answers(given)[:_MOST_PANELS])
        return [plot for plot in plots if plot and plot.is_drawable]

    def _answer_against(self, name: str, given: str) -> Plot | None:
        stated, made = self.numbers[given], self.numbers[name]
        unit, result = self._reported(made)
        needed, held = needed_for([name], self.plan.steps), all_held(self.made.values())
        steps = [
            s
            for s in self.plan.steps
            if s.output in needed and given in needed_for(s.inputs, self.plan.steps)
        ]

        def answer(x: float) -> float:
            values = held | {given: Quantity(Fraction(x), stated.unit)}
            with suppress(CoreError):
                for step in steps:
                    values[step.output] = by_core(self.plan, step, values)
                value = values[name]
                if isinstance(value, str):
                    numbers = {n: each for n, each in values.items() if isinstance(each, Quantity)}
                    value = read_formula(value).evaluate(numbers).quantity
                return float(value.to(unit).magnitude)
            return math.nan

        x, started = float(stated.magnitude), time.monotonic()
        y, span = answer(x), _span_about(stated)
        points = int(min(max(_SECONDS / (time.monotonic() - started + 1e-6), _FEWEST_POINTS), _MOST_POINTS))
        if not routes_agree(y, float(made.to(unit).magnitude)):
            return None
        if not stated.unit.parts and x.is_integer() and 1 < x <= 40 and not self.plan.is_bare:
            counts = range(max(1, min(int(span[0]), int(x) - 3)), max(int(span[1]), int(x) + 3) + 1)
            curve = Curve("", [(count, answer(count)) for count in counts], is_dotted=True)
        else:
            curve = curve_of("", answer, span, points)
        plot = Plot("", self._label(given, stated.unit), self._label(name, unit), [curve])
        if self.plan.is_bare:  # its names are made up, and only its unknown has a unit
            unit = read_unit(next(each.unit for each in self.plan.unknowns if each.name == name))
            changed = self.meanings[given] or "one given"
            plot = Plot(f"The answer if the {changed} changes", changed, axis_label("answer", unit), [curve])
            return replace(plot, marks=[Mark(x, y, format_quantity(Quantity(y, unit)))])
        title = f"{self.symbols[name].text} if {self.symbols[given].text} changes and the same formulas hold"
        mark = Mark(x, y, f"{self.symbols[name].text} = {result} at {self._stated(given, stated)}")
        return replace(plot, title=title, marks=[mark])

    def _reported(self, value: Quantity) -> tuple[Unit, str]:
        """Its unit and its text, as the answer has them."""
        for answer in self.solution.answers:
            given = Quantity(answer.value or 0.0, read_unit(answer.unit or ""))
            is_alike = given.dimension == value.dimension and bool(given.unit.parts) == bool(value.unit.parts)
            if answer.value is not None and is_alike and same_float(given.si, value.si):
                return given.unit, answer.text
        return value.unit, format_quantity(value)


def _span_about(value: Quantity) -> Span:
    """From half of it to half as much again, but an acute angle stays acute and a fraction stays under 1."""
    x = float(value.magnitude)
    if value.unit.is_angle and 0 <= value.si <= math.pi / 2:
        return 0.0, math.pi / 2 / float(value.unit.factor)
    reach = max(abs(x) / 2, 10.0 if value.unit.offset else 0.0) or 5.0
    is_a_share = value.dimension == NO_UNIT.dimension and 0 < value.si < 1
    return x - reach, min(x + reach, 1 / float(value.unit.factor)) if is_a_share else x + reach
