"""The tests that the core puts a plan's working to, with no model."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import names
from quorum.core.plans.balance import dimension_in
from quorum.core.plans.cases import limiting_cases
from quorum.core.plans.compute import holds, read_relation, takes_numbers, tree_of, work_out
from quorum.core.plans.copying import miscopies, unsatisfied
from quorum.core.plans.faults import unit_faults
from quorum.core.plans.notation import read_step
from quorum.core.plans.operations import Tested
from quorum.core.plans.order import needed_for
from quorum.core.units import DIMENSIONLESS, read_unit
from quorum.nodes.quantities import all_held
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Check
from quorum.schemas.values import Variable

COPYING = "copying"

Tests = Mapping[str, Sequence[Tested]]
"""Those made while each step was worked out, by its output."""


def check_dimensions(plan: Plan, problem: str) -> list[Check]:
    """For a plan that has been worked through."""
    if faults := [each.message for each in unit_faults(plan, problem) if each.kind != "unreadable"]:
        return [Check(name="dimension", passed=False, detail=" ".join(faults))]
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


def check_copying(plan: Plan, variables: Sequence[Variable], problem: str) -> list[Check]:
    """Hold the plan and its answers against the mathematics that the problem writes."""
    if plan.decided:
        return []
    values = all_held(variables)
    failed = unsatisfied({each.name: values[each.name] for each in plan.unknowns}, problem)
    if failed:
        detail = f"The answer does not satisfy the problem's own {' or '.join(map(pretty, failed))}."
        detail += " If it is another quantity, it needs another name."
        return [Check(name=COPYING, passed=False, detail=detail)]
    if failed is not None:
        return [Check(name=COPYING, passed=True, detail="The answer satisfies the problem's own equations.")]
    detail = " ".join(dict.fromkeys(miscopies(plan, problem)))
    return [Check(name=COPYING, passed=False, detail=detail)] if detail else []


def check_expressions(plan: Plan, variables: Sequence[Variable]) -> list[Check]:
    """Each expression that is still in the plan's names must have the dimension that its step declares."""
    dimensions = {step.output: read_unit(step.unit).dimension for step in plan.steps}
    with_numbers = set()
    for step in plan.steps:
        with suppress(CoreError):
            if step.formula and takes_numbers(tree_of(read_relation(step.formula, step.output))):
                with_numbers.add(step.output)
    derived = {step.output for step in plan.steps if step.kind == "derive"}
    tested = [
        each
        for each in variables
        if each.name in derived
        and each.exact.kind == "expression"
        and not needed_for([each.name], plan.steps) & with_numbers
    ]
    wrong = []
    for each in tested:
        try:
            node, wanted = read_step(each.exact.text), dimensions[each.name]
            if names(node) and dimension_in(node, dimensions, each.name) not in (None, wanted):
                wrong.append(f"{each.text} is not {wanted.describe()}.")
        except CoreError as error:
            wrong.append(f"{each.text}: {error}")
    detail = " ".join(wrong) or "Every derived expression has the dimension of its step."
    return [Check(name="derivation", passed=not wrong, detail=detail)] if tested else []


def tests_of(plan: Plan, variables: Sequence[Variable]) -> Tests:
    """For a plan that was voted on. Agents who work from the problem settle which root is meant."""
    values, tests = all_held(variables), {}
    seconded = {each.name for each in variables if any(v.agrees and v.voter != "formula" for v in each.votes)}
    for step in plan.steps:
        before = {name: value for name, value in values.items() if name != step.output}
        with suppress(CoreError):  # the vote reports it
            found = work_out(plan, step, before).tests
            tests[step.output] = [
                each for each in found if each.name != "root" or step.output not in seconded
            ]
    return tests


def check_results(plan: Plan, tests: Tests) -> list[Check]:
    """The tests of what SymPy proposed, each choice of a root, and the limiting cases."""
    every = list(dict.fromkeys(each for found in tests.values() for each in found))
    checks = []
    for passed, lead in ((True, "The core tested"), (None, "The core could not settle its test of")):
        if done := [each.detail for each in every if each.name == "independent" and each.passed is passed]:
            checks.append(Check(name="independent", passed=passed, detail=f"{lead} {'; '.join(done)}."))
    others = [each for each in every if each.name != "independent"]
    checks += [Check(**vars(each)) for each in (*others, *limiting_cases(plan, plan.cases))]
    return checks
