"""Turn a plan and the values of its steps into an attempt."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.algebra.formula import read_formula
from quorum.core.algebra.symbolic import derive
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity
from quorum.core.plans.compute import Held, in_unit
from quorum.core.plans.givens import origin
from quorum.core.plans.sources import stating
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import read_unit
from quorum.nodes.quantities import all_held, by_core, stored, variable
from quorum.nodes.solve.checks import (
    check_answers,
    check_dimensions,
    check_expressions,
    check_givens,
    check_working,
)
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import with_laws
from quorum.nodes.solve.shown_steps import working
from quorum.schemas.plan import Plan, Unknown
from quorum.schemas.solve import Attempt, Route
from quorum.schemas.values import Value, Variable


def evaluate_plan(route: Route, plan: Plan, facts: Facts) -> Attempt:
    """Work through a plan by its formulas alone."""
    variables: list[Variable] = []
    for step in plan.steps:
        try:
            variables.append(variable(plan, step, by_core(plan, step, all_held(variables))))
        except CoreError as error:
            return unfinished(route, plan, variables, f"The step for {step.output} failed: {error}")
    return worked(route, plan, variables, facts)


def unfinished(route: Route, plan: Plan, variables: Sequence[Variable], error: str) -> Attempt:
    steps = working(plan, variables)
    return Attempt(route=route, error=error, plan=plan, variables=list(variables), steps=steps)


def worked(route: Route, plan: Plan, variables: Sequence[Variable], facts: Facts) -> Attempt:
    values = all_held(variables)
    if missing := [unknown.name for unknown in plan.unknowns if unknown.name not in values]:
        return unfinished(route, plan, variables, f"The plan did not reach {', '.join(missing)}.")
    plan, lawful = with_laws(plan, variables)
    answers = [_answer(unknown, values, plan) for unknown in plan.unknowns] + plan.worded_answers
    return Attempt(
        route=route,
        answers=answers,
        checks=[
            *check_givens(plan, facts),
            *check_dimensions(plan),
            *lawful,
            *check_answers(answers, {each.name: each.meaning for each in plan.unknowns}),
            *check_working(plan, variables),
            *check_expressions(plan, variables),
        ],
        # An answer that uses none of the problem's numbers is likely to be about something else.
        can_confirm=not facts.mentions or _uses_the_problem(plan, facts),
        steps=working(plan, variables),
        plan=plan,
        variables=list(variables),
    )


def _uses_the_problem(plan: Plan, facts: Facts) -> bool:
    if any(known.value is None or origin(known, facts.mentions) == "stated" for known in plan.knowns):
        return True
    written = (each for step in plan.steps for each in find_quantities(step.formula or ""))
    return any(stating(abs(each.quantity.si), facts.mentions) for each in written)


def _answer(unknown: Unknown, values: dict[str, Held], plan: Plan) -> Value:
    value = values[unknown.name]
    with suppress(CoreError):  # the value stands as its step made it
        if isinstance(value, str):
            value = _with_numbers(value, values)
        if isinstance(value, Quantity) and unknown.unit:
            unit = read_unit(unknown.unit)
            value = Quantity(value.magnitude, unit) if plan.is_bare else in_unit(value, unit)
    return stored(unknown.name, value)


def _with_numbers(expression: str, values: dict[str, Held]) -> Held:
    """Put the known numbers, in SI, into a derived expression."""
    formula = read_formula(expression)
    numbers = {name: value for name in formula.names if isinstance(value := values.get(name), Quantity)}
    if formula.names <= numbers.keys():
        return formula.evaluate(numbers).quantity
    if not numbers:
        return expression
    return derive(expression, "result", {name: f"{value.si:.12g}" for name, value in numbers.items()})[0]
