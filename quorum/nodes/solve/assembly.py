"""Make a plan ready to run, whoever wrote it."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.tree import Name, Node, is_call, names, number, walk
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.faults import MOST_STEPS
from quorum.core.plans.held import constants_besides
from quorum.core.plans.notation import read_condition
from quorum.core.plans.order import in_order, needed_for
from quorum.core.plans.signatures import free_names, variables_in
from quorum.nodes.solve.temperatures import with_changes
from quorum.schemas.plan import Known, Plan, Step


def assemble(plan: Plan) -> Plan:
    """Give each known its extract step, put the steps in order, and drop what no unknown needs."""
    steps = [step for step in plan.steps if step.kind != "extract"]
    knowns = _with_variables(plan.knowns, steps)
    defined = {known.name for known in knowns} | {step.output for step in steps}
    extracts = [Step(kind="extract", goal=each.meaning, output=each.name, unit=each.unit) for each in knowns]
    every = extracts + [_with_inputs(step, knowns, defined) for step in steps]
    if len(every) <= MOST_STEPS:
        needed = needed_for((unknown.name for unknown in plan.unknowns), every)
        if needed and needed <= {step.output for step in every}:  # else a misspelt name would cost a step
            every = [step for step in every if step.output in needed]
            knowns = [known for known in knowns if known.name in needed]
        if any(unknown.part for unknown in plan.unknowns):
            every = _part_by_part(every, plan)
        ordered, waiting = in_order(every)
        every = ordered + waiting
    return with_changes(plan.model_copy(update={"knowns": knowns, "steps": every}))


def _part_by_part(steps: Sequence[Step], plan: Plan) -> list[Step]:
    """Each step goes with the first part that needs it. The givens come before them all."""
    parts = dict.fromkeys(unknown.part for unknown in plan.unknowns)
    needs = [needed_for((each.name for each in plan.unknowns if each.part == part), steps) for part in parts]
    first = {name: at for at, needed in reversed(list(enumerate(needs))) for name in needed}
    return sorted(
        steps, key=lambda step: -1 if step.kind == "extract" else first.get(step.output, len(needs))
    )


def _tree(step: Step) -> Node:
    with suppress(CoreError):  # critique reports it
        if step.kind != "convert" and (step.formula or "").strip():
            return tree_of(read_relation((step.formula or "").strip(), step.output))
    return number(0)


def _with_variables(knowns: Sequence[Known], steps: Sequence[Step]) -> list[Known]:
    """A variable of calculus is a symbol, listed or not. An unknown that is listed as a symbol is not one."""
    made = {step.output for step in steps}
    own, used = set(), set[str]()
    for step in steps:
        node = _tree(step)
        if step.output in (variables_in(node) | names(node)) - used:
            own.add(step.output)
        used |= free_names(node)
    kept = [each for each in knowns if each.value is not None or each.name not in own]
    variables = frozenset().union(*(variables_in(_tree(step)) for step in steps))
    unlisted = (variables & used) - made - {each.name for each in knowns}
    return kept + [Known(name=name) for name in sorted(unlisted)]


def _with_inputs(step: Step, knowns: Sequence[Known], defined: set[str]) -> Step:
    """A formula shows what it uses, whatever the model listed."""
    node = _tree(step)
    used, symbols = set(free_names(node)), {each.name for each in knowns if each.value is None}
    bound = variables_in(node) - used
    with suppress(CoreError):
        used |= names(read_condition(step.condition)) - bound if step.condition else set()
    # Where there are units, an `e` or `E` that is not a base is more likely a value that was left out.
    is_physical = any(each.unit not in ("", "deg", "rad") for each in knowns)
    bases = {part.args[0] for part in walk(node) if is_call(part, "^") and names(part.args[1])}
    constants = {
        name for name in constants_besides(defined) if name in "Ii" or not is_physical or Name(name) in bases
    }
    listed = dict.fromkeys([*step.inputs, *sorted(used | (bound & symbols))])
    inputs = [name for name in listed if name not in {step.output, *constants, *(bound - symbols)}]
    formula = (step.formula or "").strip() if step.kind != "convert" else ""
    return step.model_copy(update={"inputs": inputs, "formula": formula or None})
