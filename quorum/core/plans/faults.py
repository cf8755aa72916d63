"""What code can find wrong with a plan before any model audits it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from quorum.core.bounds.errors import CoreError, DimensionMismatch
from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import Name, Node, Number, Relation, is_call, unsigned
from quorum.core.plans.balance import conversions_in, converts_angles, dimension_in
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.givens import complaint, origin
from quorum.core.plans.held import Entry, entries
from quorum.core.plans.notation import read_condition
from quorum.core.plans.order import in_order
from quorum.core.plans.shapes import PlanLike, StepLike
from quorum.core.plans.signatures import free_names, items_of
from quorum.core.plans.turns import miscounts_turns
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import DIMENSIONLESS, Dimension, Unit, read_unit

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
    return list(dict.fromkeys([*faults, *unit_faults(plan, problem)]))


def unit_faults(plan: PlanLike, problem: str) -> Iterator[Fault]:
    units = {}
    for step in plan.steps:
        try:
            units[step.output] = read_unit(step.unit)
        except CoreError as error:
            yield Fault(step.output, "unreadable", f"The unit of {step.output}: {error}")
    solved = dict(_solutions(plan))
    for step in plan.steps:
        if {step.output, *step.inputs} <= units.keys():
            faults = list(_formula(step, units, solved))
            faults = faults or list(_hidden_numbers(step, units, problem) if step.formula else ())
            yield from faults or _turns(step, units)


def _solutions(plan: PlanLike) -> Iterator[tuple[str, Node]]:
    """The steps whose own unit does not tell what their entries are, with their formulas."""
    for step in (each for each in plan.steps if "solve(" in (each.formula or "")):
        with suppress(CoreError):
            node = tree_of(read_relation(step.formula or "", step.output))
            if not step.unit or (is_call(node, "solve") and items_of(node.args[1])[1:]):
                yield step.output, node


def given_faults(plan: PlanLike, problem: str) -> Iterator[Fault]:
    mentions = find_quantities(problem)
    knowns = [each for whole in plan.knowns for each in entries(whole)]
    for known in knowns:
        if known.value is None:
            continue
        try:
            if fault := complaint(known, mentions, knowns):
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
        used = set(step.inputs)
        with suppress(CoreError):
            if step.formula:
                used = set(free_names(tree_of(read_relation(step.formula, step.output))))
        if step.kind in ("calculate", "convert") and (bare := sorted(symbols & used)):
            message = f"{step.output} needs a number, but {', '.join(bare)} has no value. Derive it instead."
            yield Fault(step.output, "undefined_name", message)


def _formula(step: StepLike, units: Mapping[str, Unit], solved: Mapping[str, Node]) -> Iterator[Fault]:
    dimensions = {name: unit.dimension for name, unit in units.items()}
    wanted = dimensions[step.output]
    found: Dimension | None
    try:
        if condition := getattr(step, "condition", ""):
            read_condition(condition)
        if step.kind == "convert":
            if len(step.inputs) != 1:
                yield Fault(step.output, "undefined_name", f"Converting to {step.output} takes one input.")
                return
            found = dimensions[step.inputs[0]]
        elif not step.formula:
            return
        else:
            node = tree_of(read_relation(step.formula, step.output))
            if isinstance(node, Relation) and step.output not in free_names(node):
                yield Fault(step.output, "undefined_name", f"{step.formula} does not hold {step.output}.")
            found = dimension_in(node, dimensions, step.output, solved) if free_names(node) else None
            if not step.unit and (step.output in solved or _takes_from(node, solved)):
                found = None  # it may be a whole solution, whose unknowns are of several kinds
    except DimensionMismatch as error:
        yield Fault(step.output, "dimensions", f"{step.formula} does not balance: {error}")
    except CoreError as error:
        yield Fault(step.output, "unreadable", f"The formula for {step.output}: {error}")
    else:
        if found not in (None, wanted):
            made = step.formula or step.inputs[0]
            message = (
                f"{made} gives {(found or wanted).describe()}, but {step.output} is {wanted.describe()}."
            )
            yield Fault(step.output, "dimensions", message)


def _takes_from(node: Node, solved: Mapping[str, Node]) -> bool:
    return is_call(node, "item") and node.args[0] in {*map(Name, solved)}


def _turns(step: StepLike, units: Mapping[str, Unit]) -> Iterator[Fault]:
    if step.kind == "convert":
        node: Node = Name(step.inputs[0])
    elif step.formula:
        node = tree_of(read_relation(step.formula, step.output))
    else:
        return
    if miscounts_turns(node, units, step.output):
        message = (
            f"The step for {step.output} is out by 2π. Code works rpm and rev in radians, so such a rate is "
            "an angular speed w already: a period is 2*pi/w, a frequency in Hz is w/(2*pi), and an angle w*t "
            "takes the unit rad or rev."
        )
        yield Fault(step.output, "conversion", message)


def _hidden_numbers(step: StepLike, units: Mapping[str, Unit], problem: str) -> Iterator[Fault]:
    """A given that is written as a step, or a conversion that the core would make a second time."""
    node, unit = tree_of(read_relation(step.formula or "", step.output)), units[step.output]
    mentions = find_quantities(problem)
    if isinstance(size := unsigned(node), Number) and unit.dimension != DIMENSIONLESS:
        known = Entry(step.output, "", plain(size), step.unit, "problem")
        if origin(known, mentions) == "invented":
            message = f"{step.output} = {step.formula} {step.unit} is not worked out. Make it a known."
            yield Fault(step.output, "hidden_number", message)
    stated = {mention.quantity.magnitude for mention in mentions if not mention.quantity.unit.text}
    if set(conversions_in(node, units, step.output)) - stated or converts_angles(node, units, step.output):
        message = f"{step.formula} converts units, which code does already. Leave the conversion out."
        yield Fault(step.output, "conversion", message)
