"""The checks that one route's answers must pass on their own."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from quorum.core.algebra.formula import read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import format_number, format_quantity
from quorum.core.plans.compute import holds
from quorum.core.plans.faults import find_faults, given_faults
from quorum.core.plans.givens import origin, quantity_of
from quorum.core.plans.plausibility import impossibility
from quorum.core.units import DIMENSIONLESS, read_unit
from quorum.nodes.quantities import all_held, quantity, show
from quorum.nodes.solve.facts import Facts
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solution import Check
from quorum.schemas.values import Value, Variable

_TRACED = "Every starting value is in the problem or is a known constant."


async def core_findings(plan: Plan, problem: str) -> list[Finding]:
    if plan.worded_answers and not plan.unknowns:
        return []
    faults = await asyncio.to_thread(find_faults, plan, problem)
    return [Finding(step=fault.step, kind=fault.kind, message=fault.message) for fault in faults]


def check_answers(answers: Sequence[Value], meanings: Mapping[str, str]) -> list[Check]:
    """`meanings` has what the model says that each answer is, by name."""
    numbers = [answer for answer in answers if answer.kind == "number"]
    impossible = [
        f"{show(answer)} is not possible: {reason}."
        for answer in numbers
        if (reason := impossibility(quantity(answer), f"{answer.name} {meanings.get(answer.name, '')}"))
    ]
    detail = " ".join(impossible) or "Every value is finite and physically possible."
    return [Check(name="possible", passed=not impossible, detail=detail)] if numbers else []


def check_dimensions(plan: Plan) -> list[Check]:
    """For a plan that has been worked through, which fails at the first step that does not balance."""
    made = {step.output: read_unit(step.unit).dimension for step in plan.steps}
    for unknown in () if plan.is_bare else plan.unknowns:
        with suppress(CoreError):  # a unit that cannot be read is not converted to
            wanted, found = read_unit(unknown.unit).dimension, made[unknown.name]
            if unknown.unit and wanted != found:
                detail = f"{unknown.name} should be {wanted.describe()}, but it is {found.describe()}."
                return [Check(name="dimension", passed=False, detail=detail)]
    if all(dimension == DIMENSIONLESS for dimension in made.values()):
        return []
    return [Check(name="dimension", passed=True, detail="The units balance in every step.")]


def check_numbers(unsourced: Sequence[float]) -> Check:
    """For working or a program, which has bare numbers in place of a list of givens."""
    if not unsourced:
        return Check(name="givens", passed=True, detail=_TRACED)
    values = ", ".join(format_number(each, 6) for each in unsourced)
    return Check(
        name="givens", passed=None, detail=f"The model brought in {values}, which the problem does not state."
    )


def check_givens(plan: Plan, facts: Facts) -> list[Check]:
    if faults := list(given_faults(plan, facts.problem)):
        return [Check(name="givens", passed=False, detail=" ".join(fault.message for fault in faults))]
    valued = [known for known in plan.knowns if known.value is not None]
    recalled = [
        known for known in valued if known.source != "person" and origin(known, facts.mentions) == "recalled"
    ]
    said = []
    if edited := [f"{k.name} = {k.value} {k.unit}".strip() for k in valued if k.source == "person"]:
        said.append(f"You set {', '.join(edited)}.")
    if recalled:
        values = ", ".join(f"{k.meaning or k.name} = {format_quantity(quantity_of(k), 6)}" for k in recalled)
        said.append(f"A model recalled {values}; Quorum's tables lack it, so it is an assumption.")
    else:
        said.append(_TRACED.replace("Every", "Every other") if edited else _TRACED)
    return [Check(name="givens", passed=None if recalled else True, detail=" ".join(said))] if valued else []


def check_working(plan: Plan, variables: Sequence[Variable]) -> list[Check]:
    """Put the values that were carried forward back into the plan's equations."""
    values = all_held(variables)
    results = {step.output: held for step in plan.steps if (held := holds(step, values)) is not None}
    if broken := [name for name, held in results.items() if not held]:
        detail = f"The value of {', '.join(broken)} does not satisfy its equation."
        return [Check(name="substitution", passed=False, detail=detail)]
    equations = {1: "the equation", 2: "both equations"}.get(len(results), f"all {len(results)} equations")
    detail = f"Put back in, the values satisfy {equations}."
    return [Check(name="substitution", passed=True, detail=detail)] if results else []


def check_expressions(plan: Plan, variables: Sequence[Variable]) -> list[Check]:
    """Each derived expression must have the dimension that its step declares."""
    derived = {step.output for step in plan.steps if step.kind == "derive"}
    wrong = []
    for each in variables:
        if each.name in derived and each.exact.kind == "expression":
            try:
                dimensions = {step.output: read_unit(step.unit).dimension for step in plan.steps}
                formula = read_formula(each.exact.text)
                if formula.names and formula.dimension(dimensions) != dimensions[each.name]:
                    wrong.append(f"{each.text} is not {dimensions[each.name].describe()}.")
            except CoreError as error:
                wrong.append(f"{each.text}: {error}")
    detail = " ".join(wrong) or "Every derived expression has the dimension of its step."
    return [Check(name="derivation", passed=not wrong, detail=detail)] if derived else []
