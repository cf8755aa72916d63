"""What keeps a person's edit of a plan from being used, each at the field where it can be put right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import format_quantity
from quorum.core.expressions.tree import Node, Number, is_call, number, walk
from quorum.core.plans.compute import Held
from quorum.core.plans.faults import Fault
from quorum.core.plans.givens import quantity_of
from quorum.core.plans.notation import read_step
from quorum.core.plans.plausibility import impossibility
from quorum.core.units import read_unit
from quorum.nodes.quantities import WORKING_FIGURES, by_core, made_by
from quorum.schemas.decision import EditFault
from quorum.schemas.plan import Plan

_OF_AN_ANGLE = ("sin", "cos", "tan", "sec", "csc", "cot")
_Field = Literal["name", "value", "unit", "formula"]


def name_faults(sent: Plan) -> Iterator[EditFault]:
    named: list[tuple[Literal["known", "step"], int, str]] = []
    named += [("known", index, known.name) for index, known in enumerate(sent.knowns)]
    named += [("step", index, step.output) for index, step in enumerate(sent.steps) if step.kind != "extract"]
    seen = set()
    for part, index, name in named:
        if not name.isidentifier():
            message = f"{name[:40]!r} is not a name." if name else "A name is missing."
            message += " Start with a letter, and use only letters, digits and underscores."
            yield EditFault(part=part, name=name, index=index, field="name", message=message)
        elif name in seen:
            message = f"The name {name} is used twice."
            yield EditFault(part=part, name=name, index=index, field="name", message=message)
        seen.add(name)


def value_faults(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    """A given that no physical situation has, even if it cancels and leaves a possible answer."""
    for known in plan.knowns:
        with suppress(CoreError):  # a symbol, a vector or a matrix
            value = quantity_of(known)
            if known.name in rewritten and (reason := impossibility(value, f"{known.name} {known.meaning}")):
                message = f"{known.name} cannot be {format_quantity(value, WORKING_FIGURES)}: {reason}."
                yield fault_at(sent, known.name, "value", message)


def answer_unit_faults(chosen: Sequence[str], plan: Plan) -> Iterator[EditFault]:
    """An answer can be asked for only in a unit that its step's value converts to."""
    made_in = {step.output: step.unit for step in plan.steps}
    for index, unknown in enumerate(plan.unknowns):
        name, unit = unknown.name, unknown.unit
        if name in chosen and unit and name in made_in:
            try:
                if read_unit(unit).dimension == read_unit(made_in[name] or unit).dimension:
                    continue
                message = f"{name} is worked out in {made_in[name]}, which cannot be converted to {unit}."
            except CoreError as error:
                message = f"The unit of {name}: {error}"
            yield EditFault(part="unknown", name=name, index=index, field="unit", message=message)


def angle_faults(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    """A person who writes sin(30) mostly means degrees, and the core would take radians."""
    for step in plan.steps:
        if step.output in rewritten and step.formula:
            calls = [each for each in walk(read_step(step.formula)) if is_call(each, *_OF_AN_ANGLE)]
            if bare := next((term for each in calls for term in _bare_terms(each.args[0])), None):
                size = plain(bare)
                message = f"Is {size} in degrees or radians? Write {size}° or {size}*pi/180 for degrees."
                message += " For radians, add a given with the unit rad."
                yield fault_at(sent, step.output, "formula", message)
    yield from _unitless_angles(rewritten, plan, sent)


def _unitless_angles(rewritten: Sequence[str], plan: Plan, sent: Plan) -> Iterator[EditFault]:
    formulas = (read_step(step.formula) for step in plan.steps if step.formula)
    angles = {plain(each.args[0]) for tree in formulas for each in walk(tree) if is_call(each, *_OF_AN_ANGLE)}
    for known in plan.knowns:
        is_bare = known.value and not known.unit and "pi" not in known.value
        if is_bare and known.name in rewritten and known.name in angles:
            message = f"Is {known.name} in degrees or radians? Give it the unit deg or rad."
            yield fault_at(sent, known.name, "unit", message)


def _bare_terms(angle: Node) -> Iterator[Node]:
    """The numbers in a sum that have no unit, no π and no name."""
    if is_call(angle, "+", "-", "neg"):
        for each in angle.args:
            yield from _bare_terms(each)
    elif angle != number(0) and all(isinstance(e, Number) or is_call(e, "*", "/") for e in walk(angle)):
        yield angle


def working_faults(plan: Plan, sent: Plan) -> Iterator[EditFault]:
    """Steps with no formula are left to the agents, with all that follows from them."""
    values: dict[str, Held] = {}
    for step in plan.steps:
        if (step.formula or step.kind in ("extract", "convert")) and values.keys() >= set(step.inputs):
            try:
                values[step.output] = by_core(plan, step, values)
                made_by(plan, step, values[step.output])
            except CoreError as error:
                values.pop(step.output, None)
                yield fault_at(sent, step.output, "formula", f"{step.output} cannot be worked out: {error}")


def placed(fault: Fault, sent: Plan) -> EditFault:
    field: _Field = "unit" if fault.message.startswith("The unit of") else "formula"
    return fault_at(sent, fault.step or "", field, fault.message)


def fault_at(sent: Plan, name: str, field: _Field, message: str) -> EditFault:
    """A known's `value` stands for a step's `formula`."""
    for index, known in enumerate(sent.knowns):
        if known.name == name:
            field = "value" if field == "formula" else field
            return EditFault(part="known", name=name, index=index, field=field, message=message)
    for index, step in enumerate(sent.steps):
        if step.output == name and step.kind != "extract":
            return EditFault(part="step", name=name, index=index, field=field, message=message)
    for index, unknown in enumerate(sent.unknowns):
        if unknown.name == name:
            return EditFault(part="unknown", name=name, index=index, field="name", message=message)
    return EditFault(message=message)
