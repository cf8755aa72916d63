"""Trace the bare numbers in working or in a program to the problem, or to what everyone knows."""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from quorum.core.expressions.constants import CONSTANTS
from quorum.core.judging.standards import is_copy, is_recalled, same_digits, same_float
from quorum.core.prose.mentions import Mention
from quorum.core.units import read_unit

_SMALL_WHOLE = 12
_FACTORS = (0.25, 1 / 3, 0.5, 2 / 3, 0.75, 1.22, 1.5, 13.6, 24, 30, 52, 90, 180, 273, 360, 365, 931.5)
_UNITS = "min h day week year in ft mi lb lbf hp cal kcal kWh ly km/h"
_USUAL_VALUES = (math.pi, math.pi**2, math.log(2), math.sqrt(2))


@dataclass(frozen=True)
class Operand:
    """A number that an answer is worked out from, without its sign."""

    number: float
    unit: str = ""
    name: str = ""
    """The name that it is given, if it has one to itself."""
    needs_source: bool = True
    """False for a starting guess, a tolerance, a bound or an exponent, which its author is free to choose."""


def stating(number: float, mentions: Sequence[Mention]) -> Mention | None:
    """Where the problem states this number, as written or in SI units."""
    as_written = (each for each in mentions if same_float(abs(float(each.value)), number))
    in_si = (each for each in mentions if is_copy(number, abs(each.quantity.si)))
    return next(as_written, None) or next(in_si, None)


def has_source(number: float, mentions: Sequence[Mention]) -> bool:
    """Whether it is stated, a constant, or a plain factor such as 2, 60 or 1000."""
    if (number <= _SMALL_WHOLE and number == int(number)) or same_digits(number, 1):
        return True
    if any(is_recalled(number, each) for each in (*_constants(), *_FACTORS)):
        return True
    return any(same_digits(number, form) for each in mentions for form in forms_of(each))


def is_given(number: float, mentions: Sequence[Mention]) -> bool:
    """Whether it is zero, a constant or a stated value. Having the same digits as one is not enough."""
    stated = (is_copy(number, form) for each in mentions for form in forms_of(each))
    return number == 0 or any(is_recalled(number, each) for each in _constants()) or any(stated)


def forms_of(mention: Mention) -> list[float]:
    """A stated value as written and in SI units, a diameter as a radius, and a percentage as a factor."""
    forms: list[float] = []
    for value in mention.readings:
        sizes = [abs(float(value.magnitude)), abs(value.si)]
        forms += sizes
        if value.unit.is_percent:
            forms += [1 + sizes[1], abs(1 - sizes[1])]
        elif value.dimension == read_unit("m").dimension:
            forms += [each / 2 for each in sizes]
    return forms


def unsourced_in_program(source: str, mentions: Sequence[Mention]) -> list[float]:
    """For a program that has run, and so can be parsed."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return []
    exponents = {
        part
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow)
        for part in ast.walk(node.right)
    }
    # A plain factor goes without saying in a formula, but `h = 10` is a value that the problem must state.
    assigned = {node.value for node in ast.walk(tree) if isinstance(node, ast.Assign)}
    unsourced = (
        float(node.value)
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node not in exponents and isinstance(node.value, int | float)
        if node.value < 1e300 and not (is_given if node in assigned else has_source)(node.value, mentions)
    )
    return list(dict.fromkeys(unsourced))


def only_states(source: str) -> bool:
    """Whether the `result` of a program that has run is a value written out, as 7 and sqrt(3)/2 are."""
    tree = ast.parse(source)
    assigned = {
        target.id: node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    stored = [
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    ]
    result = assigned.get("result")
    if isinstance(result, ast.Name) and stored.count(result.id) == 1:
        result = assigned.get(result.id)
    parts = list(ast.walk(result)) if result else []
    uses_its_work = any(isinstance(part, ast.Name) and part.id in stored for part in parts)
    return bool(parts) and not uses_its_work and sum(isinstance(part, ast.Constant) for part in parts) <= 2


@cache
def _constants() -> tuple[float, ...]:
    """In SI units. Those of quantum physics are also used in electronvolts."""
    values = {name: each.quantity.si for name, each in CONSTANTS.items()}
    planck, charge = values["planck"], values["elementary_charge"]
    in_electronvolts = (planck / charge, planck * values["speed_of_light"] / charge * 1e9)
    conversions = (float(read_unit(unit).factor) for unit in _UNITS.split())
    return (*values.values(), *in_electronvolts, *conversions, 3.6, *_USUAL_VALUES)
