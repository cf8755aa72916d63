"""Tell a change of temperature from a temperature. Only the second is shifted by the zero of its scale."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.tree import Name, Node, Number, is_call
from quorum.core.plans.compute import read_relation, tree_of
from quorum.core.plans.order import needed_for
from quorum.core.units import Unit, read_unit
from quorum.core.units.dimension import BASE_UNITS
from quorum.schemas.plan import Plan, Step

CHANGE, LEVEL = Fraction(0), Fraction(1)
"""How far a value moves when the zero of the scale moves by one degree."""

_MOVE = r"(?:change|difference|rise|drop|fall|increase|decrease|gain)"
_NAMED_AS_CHANGE = re.compile(rf"^(?:(?i:delta)|Δ|[dD]_?(?:T|theta))|(?:^|_){_MOVE}$")
_SAID_TO_CHANGE = re.compile(
    rf"^(?:(?!temperature|after|before)\S+ ){{0,3}}(?:temperature {_MOVE}|{_MOVE}(?: in | between |$))"
    rf"|^(?:the )?{_MOVE} of temperature"
)
_NAMED_AS_LEVEL = re.compile(r"T(?:$|[_\d]|[a-z]$)")
_UNITS_OF_ENTROPY = ("J/K", "J/(kg*K)", "J/(mol*K)")
"""A heat capacity has these too, so only the words tell it from an entropy or a gas constant."""
_NAMED_AS_ABSOLUTE = re.compile(r"(?:Δ|d|[dD]elta_?)?S(?:[_\d]\w*)?|[Rk]\w*")
_SAID_TO_BE_ABSOLUTE = re.compile("entropy|gas.?constant|boltzmann", re.IGNORECASE)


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
    """For each value in degrees. A formula that adds and subtracts them decides, and else the words do.

    Where the words say nothing, heat over a heat capacity and the like are changes, even in °C.
    """
    kinds: dict[str, Fraction | None] = {}
    for step in plan.steps:
        if (unit := temperature_unit(step.unit)) is None:
            continue
        kinds |= dict.fromkeys(_added_on(step, plan, kinds), CHANGE)
        kind, by_words = kind_by_formula(step, kinds), _by_words(step, plan, unit)
        is_scaled = _takes_only_changes(step, kinds) and any(name in kinds for name in step.inputs)
        if kind is None and (is_scaled or comes_of_a_coefficient(step, plan, kinds)):
            is_named = _by_words(step, plan, read_unit("K")) == LEVEL
            if not is_named or (not is_scaled and _is_a_term(step.output, plan)):
                kind = CHANGE
        kinds[step.output] = by_words if kind is None else kind
    return kinds


def _by_words(step: Step, plan: Plan, unit: Unit) -> Fraction | None:
    meanings = (each.meaning for each in plan.unknowns if each.name == step.output)
    said = {kind_of(step.output, words, unit) for words in (step.goal, *meanings)}
    return CHANGE if CHANGE in said else LEVEL if LEVEL in said else None


def _takes_only_changes(step: Step, kinds: Mapping[str, Fraction | None]) -> bool:
    return all(kinds[name] == CHANGE for name in step.inputs if name in kinds)


def comes_of_a_coefficient(step: Step, plan: Plan, kinds: Mapping[str, Fraction | None]) -> bool:
    """Whether its degrees come from something per degree, as in `Q/(m*c)`, and from no temperature."""
    return _takes_only_changes(step, kinds) and any(
        coefficient_power(name, plan, kinds) for name in step.inputs
    )


def _is_a_term(name: str, plan: Plan) -> bool:
    """Whether it is no answer, and is only ever added to another value in degrees or taken from one."""
    in_degrees = {step.output for step in plan.steps if temperature_unit(step.unit)}
    users = [step for step in plan.steps if name in step.inputs]
    as_a_change = dict.fromkeys(in_degrees, LEVEL) | {name: CHANGE}
    is_answer = any(each.name == name for each in plan.unknowns)
    return not is_answer and {kind_by_formula(step, as_a_change) for step in users} == {LEVEL}


def coefficient_power(name: str, plan: Plan, kinds: Mapping[str, Fraction | None]) -> int:
    """-1 for a coefficient per degree, such as a specific heat, 1 for degrees per something, and else 0.

    These relate changes of temperature. Entropy and the constants of gases and radiation do not.
    """
    steps = {step.output: step for step in plan.steps}
    power = _power_of_degrees(steps[name].unit) if name in steps else 0
    if power not in (-1, 1) or temperature_unit(steps[name].unit):
        return 0
    sources = (steps[each] for each in needed_for([name], plan.steps) if each in steps)
    return 0 if any(_is_on_the_absolute_scale(each, kinds) for each in sources) else int(power)


def _power_of_degrees(unit: str) -> Fraction | int:
    with suppress(CoreError):
        return dict(zip(BASE_UNITS, read_unit(unit).dimension.powers, strict=True))["K"]
    return 0


def _is_on_the_absolute_scale(step: Step, kinds: Mapping[str, Fraction | None]) -> bool:
    if not _power_of_degrees(step.unit) or temperature_unit(step.unit):
        return False
    if sum(kinds[name] != CHANGE for name in step.inputs if name in kinds) == 1:  # as `P/T` is
        return True
    dimension = read_unit(step.unit).dimension
    is_like_entropy = any(dimension == read_unit(each).dimension for each in _UNITS_OF_ENTROPY)
    is_named = _NAMED_AS_ABSOLUTE.fullmatch(step.output) or _SAID_TO_BE_ABSOLUTE.search(
        f"{step.output} {step.goal}"
    )
    return dimension == read_unit("m*K").dimension or bool(is_like_entropy and is_named)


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
