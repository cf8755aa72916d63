"""Turn a plan and the values of its steps into an attempt."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import names
from quorum.core.plans.compute import PlainStep, in_unit, work_out
from quorum.core.plans.givens import origin
from quorum.core.plans.held import as_tree, entries, scaled
from quorum.core.plans.sources import stating
from quorum.core.plans.turns import rate_for
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import Unit, read_unit
from quorum.nodes.kinds import tree_of
from quorum.nodes.quantities import all_held, made_by, quantity, stored, variable
from quorum.nodes.solve.checks import (
    check_givens,
    check_possible,
)
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import with_laws
from quorum.nodes.solve.plan_checks import (
    Tests,
    check_copying,
    check_dimensions,
    check_expressions,
    check_results,
    check_working,
    tests_of,
)
from quorum.nodes.solve.shown_steps import working
from quorum.nodes.solve.symbol_units import in_named_units
from quorum.schemas.plan import Plan, Unknown
from quorum.schemas.solve import Attempt, Route
from quorum.schemas.values import Value, Variable


def evaluate_plan(route: Route, plan: Plan, facts: Facts) -> Attempt:
    """Work through a plan by its formulas alone."""
    variables: list[Variable] = []
    tests = {}
    for step in plan.steps:
        try:
            computed = work_out(plan, step, all_held(variables))
            value = made_by(plan, step, computed.values[0], computed.kind)
            variables.append(variable(plan, step, value))
            tests[step.output] = computed.tests
        except CoreError as error:
            return unfinished(route, plan, variables, f"The step for {step.output} failed: {error}")
    return worked(route, plan, variables, facts, tests)


def unfinished(route: Route, plan: Plan, variables: Sequence[Variable], error: str) -> Attempt:
    steps = working(plan, variables)
    return Attempt(route=route, error=error, plan=plan, variables=list(variables), steps=steps)


def worked(
    route: Route, plan: Plan, variables: Sequence[Variable], facts: Facts, tests: Tests | None = None
) -> Attempt:
    values = all_held(variables)
    if missing := [unknown.name for unknown in plan.unknowns if unknown.name not in values]:
        return unfinished(route, plan, variables, f"The plan did not reach {', '.join(missing)}.")
    plan, lawful = with_laws(plan, variables, facts.problem)
    answers = [_answer(unknown, variables, plan, facts) for unknown in plan.unknowns] + plan.worded_answers
    return Attempt(
        route=route,
        answers=answers,
        checks=[
            *check_givens(plan, facts),
            *check_copying(plan, variables, facts.problem),
            *check_dimensions(plan, facts.problem),
            *lawful,
            *check_possible(answers, plan),
            *check_working(plan, variables),
            *check_expressions(plan, variables),
            *check_results(plan, tests_of(plan, variables) if tests is None else tests),
        ],
        # An answer that uses none of the problem's numbers is likely to be about something else.
        can_confirm=not facts.mentions or _uses_the_problem(plan, facts),
        steps=working(plan, variables),
        plan=plan,
        variables=list(variables),
    )


def _uses_the_problem(plan: Plan, facts: Facts) -> bool:
    knowns = [each for known in plan.knowns for each in entries(known)]
    if any(known.value is None or origin(known, facts.mentions) == "stated" for known in knowns):
        return True
    written = (each for step in plan.steps for each in find_quantities(step.formula or ""))
    return any(stating(abs(each.quantity.si), facts.mentions) for each in written)


def _answer(unknown: Unknown, variables: Sequence[Variable], plan: Plan, facts: Facts) -> Value:
    """With the known numbers put in, and in the unit asked for."""
    values = all_held(variables)
    value = next(each.exact for each in variables if each.name == unknown.name)
    if value.kind == "choice":
        return value.model_copy(update={"part": unknown.part})
    step = next(each for each in plan.steps if each.output == unknown.name)
    with suppress(CoreError):  # the value stands as its step made it
        if value.kind != "number" and any(values.get(name, name) != name for name in names(tree_of(value))):
            filled = work_out(plan, PlainStep("(answer)", unknown.name, step.unit), values)
            value = made_by(plan, step, filled.values[0])
        if unknown.unit:
            value = _in_asked_unit(value, read_unit(unknown.unit), is_label=plan.is_bare)
        value = in_named_units(value, unknown, plan, values, facts)
    return value.model_copy(update={"part": unknown.part})


def _in_asked_unit(value: Value, unit: Unit, *, is_label: bool) -> Value:
    if value.kind == "number":
        size = quantity(value)
        converted = stored(
            value.name, Quantity(size.magnitude, unit) if is_label else in_unit(rate_for(size, unit), unit)
        )
        return (
            converted.model_copy(update={"form": value.form}) if converted.text == value.text else converted
        )
    node = tree_of(value)
    if value.kind == "expression" or names(node) - {"i"} or unit.offset:
        return value
    if not is_label:
        size = in_unit(Quantity(Fraction(1), read_unit(value.unit)), unit)
        node = scaled(node, as_tree(Quantity(size.magnitude)))
    return value.model_copy(update={"text": plain(node), "unit": unit.text})
