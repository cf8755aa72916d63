"""The core works in SI, but the t of "after t minutes" stands for a number of minutes."""

import re
from collections.abc import Iterator, Mapping

from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import Name, Node, call, names, number, substitute
from quorum.core.plans.compute import Held, PlainStep, work_out
from quorum.core.plans.order import needed_for
from quorum.core.units import DIMENSIONLESS, Dimension, Unit, read_unit, si_unit
from quorum.core.units.parsing import scan_unit
from quorum.nodes.kinds import tree_of
from quorum.nodes.quantities import stored
from quorum.nodes.solve.facts import Facts
from quorum.schemas.plan import Plan, Unknown
from quorum.schemas.values import Value

_RESULT = "the result"


def in_named_units(
    formula: Value, unknown: Unknown, plan: Plan, values: Mapping[str, Held], facts: Facts
) -> Value:
    """Raises `CoreError` if it cannot be rewritten."""
    units = _units_of(formula, unknown, plan, facts)
    if all(map(_is_si, units.values())):
        return formula
    own = units.pop(_RESULT, read_unit(""))
    in_si: dict[str, Node] = {
        name: call("*", number(each.factor), Name(name)) for name, each in units.items()
    }
    tree = call("/", call("-", substitute(tree_of(formula), in_si), number(own.offset)), number(own.factor))
    rewritten = work_out(plan, PlainStep("(answer)", plain(tree), kind="derive"), values).values[0]
    return stored(formula.name, rewritten, part=formula.part, symbols=values.keys())


def units_said(answers: list[Value], plan: Plan, facts: Facts) -> Iterator[str]:
    """For each formula, unless everything is in SI."""
    for formula, unknown in zip(answers, plan.unknowns, strict=False):
        units = _units_of(formula, unknown, plan, facts)
        if units and not all(_is_si(each) for each in (*units.values(), *_put_in(unknown, plan))):
            said = " and ".join(f"{name} is in {unit.pretty}" for name, unit in units.items())
            yield f"In the answer{f' to ({unknown.part})' if unknown.part else ''}, {said}. The steps use SI."


def _units_of(formula: Value, unknown: Unknown, plan: Plan, facts: Facts) -> dict[str, Unit]:
    """Those of its symbols and of its result. A formula that has no measurement in it holds in any units."""
    if formula.kind != "expression" or not (measured := _put_in(unknown, plan)):
        return {}
    units = {}
    for known in plan.knowns:
        if known.value is None and known.name in names(tree_of(formula)):
            dimension = read_unit(known.unit).dimension
            # Beside bare numbers alone, as in exp(-t/50), a symbol was never taken to be in SI.
            if any(_bases(dimension) & _bases(each.dimension) for each in measured):
                named = (each for each in _named(known.name, facts.problem) if each.dimension == dimension)
                units[known.name] = next(named, si_unit(dimension))
    own = read_unit(unknown.unit)
    if units and own.dimension != DIMENSIONLESS:
        is_wanted = own in facts.units or _is_si(own) or not all(map(_is_si, units.values()))
        units[_RESULT] = own if is_wanted else si_unit(own.dimension)
    return units


def _put_in(unknown: Unknown, plan: Plan) -> list[Unit]:
    """The units of the measurements that it depends on."""
    needed = needed_for([unknown.name], plan.steps)
    units = (read_unit(each.unit) for each in plan.knowns if each.name in needed and each.value is not None)
    return [each for each in units if each.dimension != DIMENSIONLESS]


def _named(symbol: str, problem: str) -> Iterator[Unit]:
    """From "t minutes", "t (min)" and "t is the time in minutes"."""
    lead = rf"(?<![\w'’]){re.escape(symbol)}\$? (?:\(?(?:is (?:\w+ ){{0,3}}?|measured )?in |\()?"
    for found in re.finditer(lead, problem):
        if (unit := scan_unit(problem, found.end())) and not unit[0].offset:
            yield unit[0]


def _bases(dimension: Dimension) -> set[int]:
    return {at for at, power in enumerate(dimension.powers) if power}


def _is_si(unit: Unit) -> bool:
    return unit.factor == 1 and not unit.offset
