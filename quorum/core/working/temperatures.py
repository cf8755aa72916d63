"""Tell what a value in °C or °F stands for: a change, or a temperature counted from absolute zero."""

import re
from collections.abc import Sequence
from typing import Literal

from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty_name
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    Relation,
    contains,
    is_call,
    number,
    operands,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.temperatures import as_change
from quorum.core.units import Unit

Role = Literal["change", "absolute", "unclear"]

KELVIN = Unit((("K", 1),))
UNCLEAR = "I cannot tell whether the temperature is a change, or is to be counted from absolute zero."

_CHANGE = re.compile(r"^(?:[Δ∆δ]|delta|d[Tθ]$)|rise|change|increase|decrease|drop|fall|diff", re.IGNORECASE)
_TEMPERATURE = re.compile(r"T(?:_?\w)?|T_\w+|θ(?:_?\w+)?")
_PER_DEGREE = re.compile(r"[cC](?:_\w+)?|[αβ]")
"""Heat capacities and coefficients of expansion."""
_ABSOLUTE_LAWS = [
    set(letters.split())
    for letters in ("n R", "p V", "P V", "R M", "k_B", "k E", "k KE", "k E_k", "k N", "k v", "σ", "λ")
]
"""Letters that mark a law of gases or of radiation."""


def is_named_as_change(name: str) -> bool:
    return bool(_CHANGE.search(pretty_name(name)))


def roles_in(relations: Sequence[Relation]) -> dict[str, Role]:
    """What the formulas make of each temperature. One that is only added or subtracted has no role."""
    measured = {name for each in relations if (name := _given_in_degrees(each))}
    roles: dict[str, Role] = {}
    for formula in relations:
        letters = {each for each in unknowns(formula) if not is_named_as_change(each)}
        named = {each for each in letters if _TEMPERATURE.fullmatch(pretty_name(each))}
        temperatures = named | (letters & measured)
        if temperatures and len(unknowns(formula)) > 1 and (role := _role(formula, temperatures)):
            for name in temperatures:
                roles[name] = role if roles.get(name, role) == role else "unclear"
    return roles


def unclear_in(relations: Sequence[Relation]) -> set[str]:
    """The letters that have a value in °C or °F which a formula may mean in either way."""
    measured = {name for each in relations if (name := _given_in_degrees(each))}
    return {name for name, role in roles_in(relations).items() if role == "unclear" and name in measured}


def with_changes(chain: Relation, head: Node, relations: Sequence[Relation]) -> Relation:
    """The chain with each side in °C or °F as a difference, if its head is a change."""
    if not isinstance(head, Name) or not any(unit.offset for unit in units_in(chain)):
        return chain
    if is_named_as_change(head.name) or roles_in(relations).get(head.name) == "change":
        return Relation(chain.signs, tuple(map(as_change, chain.args)))
    return chain


def as_meant(value: Relation, roles: dict[str, Role]) -> Relation:
    """A line such as T = 27 °C, as a difference or in kelvin if its role calls for that."""
    name = _given_in_degrees(value)
    role = roles.get(name) if name else None
    if role == "change":
        return Relation(value.signs, (value.args[0], as_change(value.args[1])))
    if role == "absolute":
        kelvins = Measure(Number(rational(evaluate(value.args[1])), form="decimal"), KELVIN)
        return Relation(value.signs, (value.args[0], kelvins))
    return value


def _given_in_degrees(relation: Relation) -> str | None:
    left, right = relation.args[:2]
    is_reading = isinstance(right, Measure) and bool(right.unit.offset) and not unknowns(right)
    return left.name if isinstance(left, Name) and is_reading else None


def _role(formula: Relation, temperatures: set[str]) -> Role | None:
    letters = set(map(pretty_name, unknowns(formula) - temperatures)) | unknowns(formula)
    is_product = not contains(formula, "+", "-") and contains(formula, "*", "/", "^", "sqrt")
    if any(map(_PER_DEGREE.fullmatch, letters - temperatures)):
        if not is_product:
            return None
        is_lone = len(temperatures) == 1 and not any(map(is_named_as_change, letters))
        return "change" if is_lone and "R" not in letters else "unclear"
    for part in walk(formula):
        if is_call(part, "^") and part.args[1] == number(4) and _factors(part.args[0]) & temperatures:
            return "absolute"
        is_divisor = is_call(part, "/") and bool(_factors(part.args[1]) & temperatures)
        if is_divisor and len(temperatures) > 1:
            return "absolute"
    products = (_factors(part) for part in walk(formula) if is_call(part, "*", "/"))
    if any(each & temperatures for each in products) and any(law <= letters for law in _ABSOLUTE_LAWS):
        return "absolute" if is_product or {"n", "R"} <= letters else "unclear"
    if is_product:
        return "absolute" if len(temperatures) > 1 and len(unknowns(formula)) > 3 else "unclear"
    return None


def _factors(node: Node) -> set[str]:
    """The letters that multiply or divide the whole of it."""
    return {part.name for part in operands(node, "*", "/", "neg") if isinstance(part, Name)}
