"""Find the changes of temperature that a model's plan would shift by the zero of the scale."""

import re
from collections.abc import Iterator
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, is_call, walk
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.givens import quantity_of
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import read_unit
from quorum.nodes.solve.edit_temperatures import resting_on_the_zero
from quorum.nodes.solve.temperatures import (
    LEVEL,
    coefficient_power,
    comes_of_a_coefficient,
    kind_of,
    kinds_in,
    temperature_unit,
)
from quorum.schemas.plan import Finding, Plan

_A_SCALE_WITH_ITS_OWN_ZERO = re.compile(r"[°º] ?[CF]|deg ?[CF]|℃|℉|(?i:celsius|centigrade|fahrenheit)")
_GIVES_A_CHANGE = (
    "{name} is called a temperature, but its formula gives a change of one. If it is a change, give it the "
    "name dT. If not, add the temperature that it starts from, or call it an absolute "
    "temperature if it starts from 0 K."
)
_TAKES_A_CHANGE = (
    "{name} would be counted from absolute zero. If it is a change, give it the unit {unit}. If not, "
    "subtract the temperature that it starts from, or give it in K if it starts from 0 K."
)


def shifted_changes(plan: Plan, problem: str) -> list[Finding]:
    found = dict([*_multiplied(plan), *_computed(plan, problem), *_stated(plan, problem)])
    return [
        Finding(step=name, kind="conversion", message=message)
        for name, message in found.items()
        if name not in plan.decided
    ]


def _stated(plan: Plan, problem: str) -> Iterator[tuple[str, str]]:
    """The givens that the problem states as a change, and that the plan leaves in °C or °F, unnamed."""
    stated = [each.quantity for each in find_quantities(problem)]
    for known in plan.knowns:
        unit = temperature_unit(known.unit) if known.source != "person" else None
        if unit and unit.offset and kind_of(known.name, known.meaning, read_unit("K")) is None:
            with suppress(CoreError):
                value = quantity_of(known)
                if value not in stated and Quantity(value.magnitude, unit.difference) in stated:
                    yield (
                        known.name,
                        f"{known.name} is a change of temperature, so its unit is {unit.difference.text}.",
                    )


def _computed(plan: Plan, problem: str) -> Iterator[tuple[str, str]]:
    """The steps that are called a temperature, are worked out as a change, and may be shown in °C or °F."""
    kinds = kinds_in(plan)
    for step in plan.steps:
        name, unit = step.output, temperature_unit(step.unit)
        if (
            unit
            and (unit.offset or _A_SCALE_WITH_ITS_OWN_ZERO.search(problem))
            and kinds[name] == LEVEL
            and comes_of_a_coefficient(step, plan, kinds)
            and "absolute" not in step.goal.lower()
        ):
            yield name, _GIVES_A_CHANGE.format(name=name, unit=unit.difference.text)


def _multiplied(plan: Plan) -> Iterator[tuple[str, str]]:
    """The values in °C or °F that a coefficient per degree multiplies, as in `m*c*T`.

    A balance of heats may do that on both sides, so the answer must also depend on the scale's zero.
    """
    scales = {s.output: unit for s in plan.steps if (unit := temperature_unit(s.unit)) and unit.offset}
    kinds = kinds_in(plan)
    for step in plan.steps if scales else ():
        # An equation may be solved for a temperature in K, though its writer thought in °C.
        levels = {*scales, step.output} if kinds.get(step.output) == LEVEL else {*scales}
        with suppress(CoreError):  # it is reported with the other faults
            for product in walk(tree_of(read_relation(step.formula or "0", step.output))):
                powers = dict(_factors(product, 1))
                degrees = sum(power * coefficient_power(name, plan, kinds) for name, power in powers.items())
                for name in sorted(levels & powers.keys()):
                    if degrees == -powers[name] and name in resting_on_the_zero(plan):
                        unit = scales.get(name) or next(iter(scales.values()))
                        yield name, _TAKES_A_CHANGE.format(name=name, unit=unit.difference.text)


def _factors(node: Node, power: int) -> Iterator[tuple[str, int]]:
    """The names in a product, each with 1 if it multiplies and -1 if it divides."""
    if isinstance(node, Name):
        yield node.name, power
    elif is_call(node, "*", "/", "neg"):
        for at, each in enumerate(node.args):
            yield from _factors(each, -power if node.head == "/" and at else power)
