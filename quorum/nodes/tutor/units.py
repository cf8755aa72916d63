"""Make a plan in quantities from a program or from bare working, so that its laws can be named."""

from collections.abc import Mapping
from contextlib import suppress

from quorum.core.algebra.formula import Formula, read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS, Constant
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import coefficients
from quorum.core.expressions.tree import Name, Node, Number, is_call, replaced, rewrite, substitute, walk
from quorum.core.judging.standards import is_copy, routes_agree, same_float
from quorum.core.plans.givens import quantity_of
from quorum.core.plans.sources import stating
from quorum.core.plans.working_units import coherent
from quorum.core.tutoring.amounts import kind_of, sought_by
from quorum.core.units import DIMENSIONLESS, Unit, read_unit
from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.presentation import present
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.shown_working import plan_in
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.schemas.solve import Attempt


def as_plan(attempt: Attempt, facts: Facts) -> Attempt:
    """A program's attempt with its assignments as a plan, if the core gets the same answer from them."""
    worked = plan_in(attempt.program or "", [present(each, facts) for each in attempt.answers])
    if worked is None:
        return attempt
    plan = worked[0]
    units = {step.output: step.unit for step in plan.steps}
    names = [each.name for each in plan.unknowns if each.name in units]
    unknowns = [
        Unknown(name=name, unit=each.unit) for name, each in zip(names, attempt.answers, strict=False)
    ]
    plan = plan.model_copy(update={"unknowns": unknowns})
    if not any(each.unit for each in plan.knowns):
        steps = [step.model_copy(update={"unit": ""}) for step in plan.steps]
        plan = plan.model_copy(update={"steps": steps, "bare_numbers": True})
    again = evaluate_plan(attempt.route, plan, facts)
    return again if again.answers and same_answers(attempt.answers, again.answers, facts) else attempt


def with_units(attempt: Attempt, facts: Facts) -> Attempt | None:
    """The same calculations on quantities, if they give the same answer in a unit of the right kind."""
    plan = attempt.plan
    if plan is None or not plan.is_bare or not all(each.unit for each in plan.unknowns):
        return None
    with suppress(CoreError):
        measured = _measured(plan, {each.name: each.value or 0.0 for each in attempt.variables}, facts)
        kinds = {read_unit(each.unit).dimension for each in measured.steps} - {DIMENSIONLESS}
        again = evaluate_plan(attempt.route, measured, facts)
        if len(kinds) > 1 and again.answers and same_answers(attempt.answers, again.answers, facts):
            return again
    return None


def _measured(plan: Plan, sizes: Mapping[str, float], facts: Facts) -> Plan:
    knowns = {each.name: _known(each, sizes[each.name], facts) for each in plan.knowns}

    def named(node: Node) -> Node:
        if not isinstance(node, Number) or not (constant := _constant(float(node.value))):
            return node
        name = (
            constant.symbol if constant.symbol.isalpha() and constant.symbol not in sizes else constant.name
        )
        value, unit = Formula(node).text, constant.quantity.unit.text
        knowns[name] = Known(
            name=name, meaning=constant.aliases[0], value=value, unit=unit, source="constant"
        )
        return Name(name)

    asked = {each.name: read_unit(each.unit) for each in plan.unknowns}
    units = [*asked.values(), *(each.quantity.unit for each in facts.mentions)]
    values: dict[str, Quantity] = {}
    steps = []
    inlined: dict[str, Node] = {}
    for step in (each for each in plan.steps if each.kind != "extract"):
        tree = substitute(rewrite(read_formula(step.formula or "").tree, named), inlined)
        values |= {name: quantity_of(each) for name, each in knowns.items()}
        formula, size = Formula(_with_angles(tree, values)), sizes[step.output]
        source = values[min(formula.names)] if _is_a_scaling(formula) else None
        if source and (changed := _in_size(source, size, units)) and changed.unit != source.unit:
            values[step.output] = changed
            steps.append(
                Step(kind="convert", inputs=[*formula.names], output=step.output, unit=changed.unit.text)
            )
            continue
        value = formula.evaluate(values).quantity
        is_a_piece = step.output.startswith("step_") and step.output not in asked and not sought_by(step.goal)
        if is_a_piece and not value.unit.parts and routes_agree(value.si, size):  # as tan(θ) is of a law
            inlined[step.output] = formula.tree
            continue
        values[step.output] = _in_size(value, size, units) or value
        unit = values[step.output].unit
        goal = step.goal if sought_by(step.goal) or not kind_of(unit) else f"Find the {kind_of(unit)}"
        parts = {"formula": formula.text, "inputs": sorted(formula.names), "unit": unit.text, "goal": goal}
        steps.append(step.model_copy(update=parts))
    unknowns = [each.model_copy(update={"meaning": kind_of(asked[each.name])}) for each in plan.unknowns]
    return assemble(Plan(knowns=[*knowns.values()], unknowns=unknowns, steps=steps))


def _is_a_scaling(formula: Formula) -> bool:
    """Whether it could be a change of unit. The tangent of a small angle is not, though it is as near."""
    return len(formula.names) == 1 and coefficients(formula.tree, min(formula.names), 1) is not None


def _with_angles(tree: Node, values: Mapping[str, Quantity]) -> Node:
    """Without the π/180 that an angle needs only while it is a bare number."""
    for name in (name for name, each in values.items() if each.unit.text == "deg"):
        inside = read_formula(f"{name}*pi/180").tree
        tree = replaced(tree, inside, Name(name)) if tree != inside else tree
    for inverse in [each for each in walk(tree) if is_call(each, "asin", "acos", "atan")]:
        tree = replaced(tree, read_formula(f"{plain(inverse)}*180/pi").tree, inverse)
    return tree


def _constant(size: float) -> Constant | None:
    """The one that a number stands for. A small whole number is never taken for one."""
    if size == int(size) and size < 10**6:
        return None
    return next(
        (each for each in CONSTANTS.values() if each.fundamental and is_copy(size, each.quantity.si)), None
    )


def _known(known: Known, size: float, facts: Facts) -> Known:
    """In the problem's unit, or in SI if the working had converted it."""
    if (mention := stating(abs(size), facts.mentions)) is None:
        constant = _constant(size)
        return (
            known.model_copy(update={"unit": constant.quantity.unit.text, "meaning": constant.aliases[0]})
            if constant
            else known
        )
    unit = mention.quantity.unit
    unit = unit if same_float(abs(float(mention.value)), abs(size)) else coherent(unit)
    return known.model_copy(update={"unit": unit.text, "meaning": kind_of(unit)})


def _in_size(value: Quantity, size: float, units: list[Unit]) -> Quantity | None:
    """In whichever of the units, or SI, gives the number that the working had."""
    alike = (value.to(unit) for unit in (*units, coherent(value.unit)) if unit.dimension == value.dimension)
    return next((each for each in alike if routes_agree(float(each.magnitude), size)), None)
