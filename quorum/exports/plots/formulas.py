"""The area of a plan's integral, the root of its equation, or the function that it derives."""

from collections.abc import Iterator

from quorum.core.algebra.formula import Formula
from quorum.core.algebra.roots import inversions
from quorum.core.expressions.tree import Name, Node, bound_name, equation, is_call, names, number, substitute
from quorum.core.plans.working_units import coherent
from quorum.core.units import NO_UNIT, read_unit
from quorum.exports.plots.curves import Mark, Plot, around, axis_label, curve_of, function_of
from quorum.exports.plots.exact import area_under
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
            low, high = (Formula(end).evaluate(worked.numbers).quantity for end in right.args[2:])
            across, total = (high if high.unit.parts else low).unit, worked.numbers[output]
            yield area_under(
                function_of(body, name, worked.scalars),
                worked.symbols.text(body),
                worked.label(name, across),
                (low.si, high.si),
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
    """An answer that is an expression in one symbol."""
    units = {step.output: coherent(read_unit(step.unit)) for step in worked.plan.steps}
    for unknown in worked.plan.unknowns:
        body = _expanded(worked, Name(unknown.name))
        free = sorted(Formula(body).names - worked.numbers.keys())
        if len(free) == 1 and not isinstance(body, Name):
            unit = units.get(free[0], NO_UNIT)
            curve = curve_of(
                "", function_of(body, free[0], worked.scalars), (0, 10) if unit.parts else (-2, 2)
            )
            title = f"{worked.symbols[unknown.name].text} = {worked.symbols.text(body)}"
            yield Plot(
                title, worked.label(free[0], unit), worked.label(unknown.name, units[unknown.name]), [curve]
            )
