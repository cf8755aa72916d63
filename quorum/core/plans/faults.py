"""What code can find wrong with a plan before any model audits it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from quorum.core.algebra.formula import Equation
from quorum.core.bounds.errors import CoreError, DimensionMismatch
from quorum.core.plans.compute import read_relation
from quorum.core.plans.givens import complaint
from quorum.core.plans.order import in_order
from quorum.core.plans.shapes import PlanLike, StepLike
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import Dimension, read_unit

MOST_STEPS = 200


@dataclass(frozen=True)
class Fault:
    step: str | None
    kind: str
    message: str


def find_faults(plan: PlanLike, problem: str) -> list[Fault]:
    if len(plan.steps) > MOST_STEPS:
        return [Fault(None, "size", f"The plan has {len(plan.steps)} steps; the limit is {MOST_STEPS}.")]
    faults = [*_names(plan), *given_faults(plan, problem), *_symbols(plan)]
    dimensions = {}
    for step in plan.steps:
        try:
            dimensions[step.output] = read_unit(step.unit).dimension
        except CoreError as error:
            faults.append(Fault(step.output, "unreadable", f"The unit of {step.output}: {error}"))
    for step in plan.steps:
        if {step.output, *step.inputs} <= dimensions.keys():
            faults += _formula(step, dimensions)
    return list(dict.fromkeys(faults))


def given_faults(plan: PlanLike, problem: str) -> Iterator[Fault]:
    mentions = find_quantities(problem)
    for known in plan.knowns:
        if known.value is None:
            continue
        try:
            if fault := complaint(known, mentions, plan.knowns):
                yield Fault(known.name, *fault)
        except CoreError as error:
            yield Fault(known.name, "unreadable", f"The value of {known.name}: {error}")


def _names(plan: PlanLike) -> Iterator[Fault]:
    made = Counter(step.output for step in plan.steps)
    for name, times in made.items():
        if not name.isidentifier():
            yield Fault(name, "unreadable", f"{name!r} is not a name. Use letters, digits and underscores.")
        if times > 1:
            yield Fault(name, "duplicate_name", f"{name} is defined {times} times.")
    for step in plan.steps:
        if missing := [name for name in step.inputs if name not in made]:
            message = f"{step.output} uses {', '.join(missing)}, which no known or step defines."
            yield Fault(step.output, "undefined_name", message)
    if not plan.unknowns:
        yield Fault(None, "undefined_name", "The plan names nothing to find.")
    for unknown in plan.unknowns:
        if unknown.name not in made:
            yield Fault(unknown.name, "undefined_name", f"No step makes the unknown {unknown.name}.")
    for step in in_order(plan.steps)[1]:
        yield Fault(step.output, "cycle", f"{step.output} depends on a cycle of steps.")


def _symbols(plan: PlanLike) -> Iterator[Fault]:
    symbols = {known.name for known in plan.knowns if known.value is None}
    for step in plan.steps:
        if step.kind in ("calculate", "convert") and (bare := sorted(symbols.intersection(step.inputs))):
            message = f"{step.output} needs a number, but {', '.join(bare)} has no value. Derive it instead."
            yield Fault(step.output, "undefined_name", message)


def _formula(step: StepLike, dimensions: Mapping[str, Dimension]) -> Iterator[Fault]:
    wanted = dimensions[step.output]
    try:
        if step.kind == "convert":
            if len(step.inputs) != 1:
                yield Fault(step.output, "undefined_name", f"Converting to {step.output} takes one input.")
                return
            found = dimensions[step.inputs[0]]
        elif not step.formula:
            return
        elif isinstance(relation := read_relation(step.formula, step.output), Equation):
            if step.output not in relation.names:
                yield Fault(step.output, "undefined_name", f"{step.formula} does not hold {step.output}.")
            relation.check_dimensions(dimensions)
            return
        else:
            found = relation.dimension(dimensions) if relation.names else wanted
    except DimensionMismatch as error:
        yield Fault(step.output, "dimensions", f"{step.formula} does not balance: {error}")
    except CoreError as error:
        yield Fault(step.output, "unreadable", f"The formula for {step.output}: {error}")
    else:
        if found != wanted:
            made = step.formula or step.inputs[0]
            message = f"{made} gives {found.describe()}, but {step.output} is {wanted.describe()}."
            yield Fault(step.output, "dimensions", message)
