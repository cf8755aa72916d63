"""Turn a plan and the values of its steps into an attempt."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.errors import CoreError
from quorum.core.formula import read_formula
from quorum.core.plans.compute import Held, in_unit
from quorum.core.quantity import Quantity
from quorum.core.symbolic import derive
from quorum.core.units import read_unit
from quorum.nodes.solve.checks import check_answers, check_expressions, check_givens, check_working
from quorum.nodes.solve.presentation import working
from quorum.nodes.solve.reading import Reading
from quorum.nodes.values import all_held, by_core, stored, variable
from quorum.schemas.plan import Plan, Unknown
from quorum.schemas.solve import Attempt, Route
from quorum.schemas.values import Value, Variable


def evaluate_plan(route: Route, plan: Plan, reading: Reading) -> Attempt:
    """Work through a plan by its formulas alone."""
    variables: list[Variable] = []
    for step in plan.steps:
        try:
            variables.append(variable(plan, step, by_core(plan, step, all_held(variables))))
        except CoreError as error:
            return unfinished(route, plan, variables, f"The step for {step.output} failed: {error}")
    return worked(route, plan, variables, reading)


def unfinished(route: Route, plan: Plan, variables: Sequence[Variable], error: str) -> Attempt:
    steps = working(plan, variables)
    return Attempt(route=route, error=error, plan=plan, variables=list(variables), steps=steps)


def worked(route: Route, plan: Plan, variables: Sequence[Variable], reading: Reading) -> Attempt:
    values = all_held(variables)
    if missing := [unknown.name for unknown in plan.unknowns if unknown.name not in values]:
        return unfinished(route, plan, variables, f"The plan did not reach {', '.join(missing)}.")
    answers = [_answer(unknown, values) for unknown in plan.unknowns] + plan.worded_answers
    return Attempt(
        route=route,
        answers=answers,
        checks=[
            *check_givens(plan, reading),
            *check_answers(answers, reading),
            *check_working(plan, variables),
            *check_expressions(plan, variables),
        ],
        steps=working(plan, variables),
        plan=plan,
        variables=list(variables),
    )


def _answer(unknown: Unknown, values: dict[str, Held]) -> Value:
    value = values[unknown.name]
    with suppress(CoreError):  # the value stands as its step made it
        if isinstance(value, str):
            value = _with_numbers(value, values)
        if isinstance(value, Quantity) and unknown.unit:
            value = in_unit(value, read_unit(unknown.unit))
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
