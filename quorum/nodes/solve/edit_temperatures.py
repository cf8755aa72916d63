"""Refuse an edit in which a value in °C or °F may be a temperature or a change of one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import same_computed
from quorum.core.plans.compute import Held
from quorum.core.plans.order import needed_for
from quorum.core.units import Unit, read_unit
from quorum.nodes.quantities import WORKING_FIGURES, by_core
from quorum.nodes.solve.edit_faults import fault_at
from quorum.nodes.solve.temperatures import LEVEL, kind_by_formula, kinds_in, temperature_unit
from quorum.schemas.decision import EditFault
from quorum.schemas.plan import Plan

_SHIFT = 1
"""Degrees by which every temperature is raised, to see what follows it."""


def temperature_faults(changed: Sequence[str], plan: Plan, shown: Plan, sent: Plan) -> Iterator[EditFault]:
    """What the plan that was shown already took for a temperature on the absolute scale stays one."""
    units = [(each.name, each.unit) for each in plan.unknowns] + [(s.output, s.unit) for s in plan.steps]
    scales = {name: unit for name, text in units if (unit := temperature_unit(text)) and unit.offset}
    if not (scales and changed):
        return
    kinds, values, raised = kinds_in(plan), _values(plan), _values(plan, _SHIFT)
    levels = {name for name, kind in kinds_in(shown).items() if kind == LEVEL}
    for step in plan.steps:
        name = step.output
        if (
            step.kind == "extract"
            or name not in changed
            or name not in scales.keys() & values.keys() - levels
        ):
            continue
        follows = name in raised and not same_computed(values[name].si, raised[name].si)
        if not follows and kind_by_formula(step, kinds) != LEVEL:
            yield fault_at(sent, name, "unit", _question(name, scales[name]))
    absolute = resting_on_the_zero(plan) - (resting_on_the_zero(shown) & levels)
    for name in (each.name for each in plan.knowns if each.name in scales.keys() & absolute):
        users = (step.output for step in plan.steps if name in needed_for([step.output], plan.steps))
        culprit = next((each for each in users if each in changed and each in absolute), name)
        kelvins = format_quantity(values[name].to(read_unit("K")), WORKING_FIGURES)
        if culprit == name:
            yield fault_at(sent, name, "unit", _question(name, scales[name]))
        else:
            message = f"{culprit} would use {name} as {kelvins}. If that is meant, give {name} in K."
            yield fault_at(
                sent, culprit, "formula", f"{message} If not, subtract another temperature from it."
            )


def _question(name: str, unit: Unit) -> str:
    return (
        f"Is {name} a temperature or a change of one? "
        f"Give it the unit K for a temperature, or {unit.difference.text} for a change."
    )


def resting_on_the_zero(plan: Plan) -> set[str]:
    """All that goes into the answers which would be different if the scale began elsewhere."""
    values, raised, kinds = _values(plan), _values(plan, _SHIFT), kinds_in(plan)

    def is_steady(name: str) -> bool:
        moves = (0, _SHIFT) if name in kinds else (0,)
        return any(same_computed(values[name].si + each, raised[name].si) for each in moves)

    answers = [each.name for each in plan.unknowns if each.name in values.keys() & raised.keys()]
    return set(needed_for([name for name in answers if not is_steady(name)], plan.steps))


def _values(plan: Plan, shift: int = 0) -> dict[str, Quantity]:
    """The numbers that its formulas reach, with each given temperature raised by `shift` kelvins."""
    kinds, held = kinds_in(plan), dict[str, Held]()
    for step in plan.steps:
        with suppress(CoreError):
            value = by_core(plan, step, held)
            if step.kind == "extract" and kinds.get(step.output) == LEVEL and isinstance(value, Quantity):
                value = Quantity(value.magnitude + shift / value.unit.factor, value.unit)
            held[step.output] = value
    return {name: value for name, value in held.items() if isinstance(value, Quantity)}
