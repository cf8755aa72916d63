"""The area of a plan's integral, the root of its equation, or the function that it derives."""

from collections.abc import Iterator

from quorum.core.algebra.formula import Formula
from quorum.core.algebra.roots import inversions
from quorum.core.expressions.tree import (
    INFINITY,
    Name,
    Node,
    bound_name,
    equation,
    is_call,
    names,
    number,
    substitute,
    unsigned,
)
from quorum.core.plans.working_units import coherent
from quorum.core.units import Unit, read_unit
from quorum.exports.plots.curves import Mark, Plot, around, axis_label, curve_of, function_of
from quorum.exports.plots.exact import area_under, as_place
from quorum.exports.plots.plans import WorkedPlan
from quorum.nodes.solve.shown_values import tree_in


def _expanded(worked: WorkedPlan, tree: Node) -> Node:
    """With the expressions that earlier steps derived in place of their names."""
    for name, made in reversed(worked.made.items()):
        if made.exact.kind == "expression" and (derived := tree_in(made.exact.text)) is not None:
            tree = substitute(tree, {name: derived}, capture=True)
    return tree


def areas(worked: WorkedPlan) -> Iterator[Plot]:
    for output, (left, right) in worked.sides.items():
        name = bound_name(right)
        if name and is_call(right, "integrate") and left == Name(output) and output in worked.numbers:
            body = _expanded(worked, right.args[0])
            finite = [end for end in right.args[2:] if unsigned(end) != INFINITY]
            ends = {end: Formula(end).evaluate(worked.numbers).quantity for end in finite}
            low, high = (ends[end].si if end in ends else as_place(end) for end in right.args[2:])
            units = [each.unit for each in ends.values() if each.unit.parts]
            across, total = units[0] if units else _unit_of(worked, name), worked.numbers[output]
            yield area_under(
                function_of(body, name, worked.scalars),
                worked.symbols.text(body),
                worked.label(name, across),
                (low, high),
                worked.stated(output, total),
                axis_label("integrand", coherent(total.unit) / across),
            )


def roots(worked: WorkedPlan) -> Iterator[Plot]:
    """An equation that could not be rearranged."""
    for name, (left, right) in worked.sides.items():
        if (
            name in worked.numbers
            and name in names(equation(left, right))
            and not inversions(left, right, name)
        ):
            root = worked.numbers[name].to(coherent(worked.numbers[name].unit))
            sides = [side for side in (left, right) if side != number(0)]
            span = around([root.si]) if not root.unit.parts else around([0, root.si])
            curves = [
                curve_of(worked.symbols.text(s), function_of(s, name, worked.scalars), span) for s in sides
            ]
            height = Formula(sides[0]).evaluate(worked.numbers).quantity
            mark = Mark(root.si, function_of(right, name, worked.scalars)(root.si), worked.stated(name, root))
            title = f"Where {worked.symbols.text(equation(left, right))}"
            yield Plot(
                title, worked.label(name, root.unit), axis_label("each side", height.unit), curves, [mark]
            )


def functions(worked: WorkedPlan) -> Iterator[Plot]:
    """An answer that is an expression in one symbol, or the value of such an expression at a point."""
    for unknown in worked.plan.unknowns:
        name, marks = unknown.name, []
        _, right = worked.sides.get(name, (None, Name(name)))
        if is_call(right, "at") and isinstance(right.args[0], Name) and name in worked.numbers:
            place, value = Formula(right.args[2]).evaluate(worked.numbers).quantity, worked.numbers[name]
            name, marks = right.args[0].name, [Mark(place.si, value.si, worked.stated(name, value))]
        body = _expanded(worked, Name(name))
        free = sorted(Formula(body).names - worked.numbers.keys())
        if len(free) == 1 and not isinstance(body, Name):
            unit = _unit_of(worked, free[0])
            span = (0.0, 10.0) if unit.parts else (-2.0, 2.0)
            if marks:
                span = (0.0, 1.5 * marks[0].x) if unit.parts and marks[0].x > 0 else around([marks[0].x])
            curve = curve_of("", function_of(body, free[0], worked.scalars), span)
            title = f"{worked.symbols[name].text} = {worked.symbols.text(body)}"
            y_label = worked.label(name, _unit_of(worked, name))
            yield Plot(title, worked.label(free[0], unit), y_label, [curve], marks)


def _unit_of(worked: WorkedPlan, name: str) -> Unit:
    """In SI, in which a derived expression is evaluated."""
    return coherent(read_unit(next((step.unit for step in worked.plan.steps if step.output == name), "")))
