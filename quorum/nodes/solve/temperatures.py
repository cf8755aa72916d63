"""Tell a change of temperature from a temperature. Only the second is shifted by the zero of its scale."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, Number, is_call
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.givens import quantity_of
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import Unit, read_unit
from quorum.schemas.plan import Finding, Plan, Step

CHANGE, LEVEL = Fraction(0), Fraction(1)
"""How far a value moves when the zero of the scale moves by one degree."""

_MOVE = r"(?:change|difference|rise|drop|fall|increase|decrease|gain)"
_NAMED_AS_CHANGE = re.compile(rf"^(?:(?i:delta)|Δ|[dD]_?(?:T|theta))|(?:^|_){_MOVE}$")
_SAID_TO_CHANGE = re.compile(
    rf"^(?:(?!temperature|after|before)\S+ ){{0,3}}(?:temperature {_MOVE}|{_MOVE}(?: in | between |$))"
    rf"|^(?:the )?{_MOVE} of temperature"
)
_NAMED_AS_LEVEL = re.compile(r"T(?:$|[_\d]|[a-z]$)")


def kind_of(name: str, words: str, unit: Unit) -> Fraction | None:
    """What its unit, its name or its description says that it is, if any does."""
    words = words.lower().strip(" .")
    if unit.text.startswith("delta") or _NAMED_AS_CHANGE.search(name) or _SAID_TO_CHANGE.search(words):
        return CHANGE
    return LEVEL if unit.offset or _NAMED_AS_LEVEL.match(name) or "temperature" in words else None


def temperature_unit(text: str) -> Unit | None:
    with suppress(CoreError):  # critique reports it
        if (unit := read_unit(text)).dimension == read_unit("K").dimension:
            return unit
    return None


def kinds_in(plan: Plan) -> dict[str, Fraction | None]:
    """For each value in degrees. A formula that adds and subtracts them decides, and else the words do."""
    kinds: dict[str, Fraction | None] = {}
    meanings = {each.name: each.meaning for each in plan.unknowns}
    for step in plan.steps:
        if (unit := temperature_unit(step.unit)) is None:
            continue
        kinds |= dict.fromkeys(_added_on(step, plan, kinds), CHANGE)
        kind = kind_by_formula(step, kinds)
        said = {kind_of(step.output, words, unit) for words in (step.goal, meanings.get(step.output, ""))}
        by_words = CHANGE if CHANGE in said else LEVEL if LEVEL in said else None
        kinds[step.output] = by_words if kind is None else kind
    return kinds


def _added_on(step: Step, plan: Plan, kinds: Mapping[str, Fraction | None]) -> list[str]:
    """Two temperatures do not add up to one, so the term that is not called a temperature is a change."""
    terms = [each.strip() for each in (step.formula or "").split("+")]
    if len(terms) != 2 or not all(each in kinds for each in terms):
        return []
    goals = {each.output: each.goal for each in plan.steps}
    others = [each for each in terms if kind_of(each, goals[each], read_unit("K")) != LEVEL]
    return others if len(others) == 1 else []


def kind_by_formula(step: Step, kinds: Mapping[str, Fraction | None]) -> Fraction | None:
    with suppress(CoreError):
        if formula := step.inputs[0] if step.kind == "convert" and step.inputs else step.formula:
            moved = _moved(tree_of(read_relation(formula, step.output)), kinds)
            return moved if moved in (CHANGE, LEVEL) else None
    return None


def _moved(node: Node, kinds: Mapping[str, Fraction | None]) -> Fraction | None:
    if isinstance(node, Name):
        return kinds.get(node.name)
    if not is_call(node, "+", "-", "neg", "abs", "*", "/"):
        return None
    factors = [each.value for each in node.args if isinstance(each, Number)]
    terms = [_moved(each, kinds) for each in node.args if not isinstance(each, Number)]
    moves = [each for each in terms if each is not None]
    if not moves or len(moves) < len(terms):
        return None
    if node.head in ("*", "/"):
        is_scaled = len(factors) == len(moves) == 1 and factors[0]
        if not is_scaled or (node.head == "/" and isinstance(node.args[0], Number)):
            return None
        return moves[0] * factors[0] if node.head == "*" else moves[0] / factors[0]
    if factors:
        return None
    if node.head == "-":
        return moves[0] - sum(moves[1:])
    return -moves[0] if node.head == "neg" else sum(moves, Fraction(0))


def shifted_changes(plan: Plan, problem: str) -> list[Finding]:
    """The givens that the problem states as a change, and that the plan leaves in °C or °F, unnamed."""
    stated = [each.quantity for each in find_quantities(problem)]
    findings = []
    for known in plan.knowns:
        unit = temperature_unit(known.unit) if known.source != "person" else None
        if unit and unit.offset and kind_of(known.name, known.meaning, read_unit("K")) is None:
            with suppress(CoreError):
                value = quantity_of(known)
                if value not in stated and Quantity(value.magnitude, unit.difference) in stated:
                    message = (
                        f"{known.name} is a change of temperature, so its unit is {unit.difference.text}."
                    )
                    findings.append(Finding(step=known.name, kind="conversion", message=message))
    return findings


def with_changes(plan: Plan) -> Plan:
    """Each change that is given in °C or °F, in the unit of a difference. The steps must be in order."""
    changes = {name for name, kind in kinds_in(plan).items() if kind == CHANGE}

    def unit_for(name: str, text: str) -> dict[str, str]:
        unit = temperature_unit(text) if name in changes else None
        return {"unit": unit.difference.text} if unit and unit.offset else {}

    return plan.model_copy(
        update={
            "knowns": [each.model_copy(update=unit_for(each.name, each.unit)) for each in plan.knowns],
            "steps": [each.model_copy(update=unit_for(each.output, each.unit)) for each in plan.steps],
            "unknowns": [each.model_copy(update=unit_for(each.name, each.unit)) for each in plan.unknowns],
        }
    )
