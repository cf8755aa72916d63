"""Find the values through which two laws of the library lead from a problem's quantities to its key.

One law gives such a value from what is stated, and another gives the same from the key. They are known
even where the solver found no method, or took another.
"""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product

from quorum.core.algebra.formula import read_equation
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.expressions.tree import Node
from quorum.core.judging.standards import is_roughly
from quorum.core.laws import Law, Symbol, all_laws
from quorum.core.laws.comparing import value_at
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import DIMENSIONLESS, Dimension, read_unit

_HEIGHT = read_unit("m").dimension
_MOST_SYMBOLS, _MOST_BINDINGS = 4, 24


@dataclass(frozen=True)
class Value:
    """In SI."""

    size: Fraction
    dimension: Dimension
    is_sought: bool = False
    """It is the answer, or on the way to it."""

    @staticmethod
    def of(quantity: Quantity, *, is_sought: bool = False) -> "Value":
        return Value(Fraction(quantity.si), quantity.dimension, is_sought)


GRAVITY = Value.of(CONSTANTS["standard_gravity"].quantity)


def is_same(first: Value, second: Value | None) -> bool:
    return bool(
        second and first.dimension == second.dimension and is_roughly(float(first.size), float(second.size))
    )


def stated_in(problem: str) -> list[Value]:
    """With the one second of "each second"."""
    found = [Value.of(each.quantity) for each in find_quantities(problem)]
    periods = re.findall(r"\b(?:each|every|an?|one) (second|minute|hour|day)\b", problem)
    return [*found, *(Value.of(read_quantity(f"1 {each}")) for each in periods)]


@lru_cache(maxsize=128)
def links(problem: str, key: str) -> tuple[Value, ...]:
    """The values in between, and the constants that their laws need."""
    try:
        answer = Value.of(read_quantity(key), is_sought=True)
    except CoreError:
        return ()
    stated = list(dict.fromkeys(stated_in(problem)))
    if answer.dimension == DIMENSIONLESS:
        return ()
    # Some laws take a constant as a plain quantity, as W = q·V takes the charge of an ion.
    if re.search(r"\b(?:electron|proton|ion)s?\b", problem):
        stated.append(Value.of(CONSTANTS["elementary_charge"].quantity))
    kinds = {each.dimension for each in (*stated, answer)}
    if GRAVITY.dimension not in kinds and (_HEIGHT in kinds or "weigh" in problem):
        stated.append(GRAVITY)
    found = list(_by_one_law([*stated, answer]))
    forward = [(value, used) for value, used in found if answer not in used]
    given = {*stated_in(problem), answer}
    kept = [each for value, used in forward if is_same(value, answer) for each in used if each not in given]
    for (value, used), (other, rest) in product(forward, (each for each in found if answer in each[1])):
        is_new = not any(each.dimension == value.dimension and each.size == value.size for each in stated)
        if is_same(value, other) and is_new and value.dimension not in (answer.dimension, DIMENSIONLESS):
            kept += [value, *({*used, *rest} - given)]
    return tuple(dict.fromkeys(kept))


def _by_one_law(known: list[Value]) -> Iterator[tuple[Value, tuple[Value, ...]]]:
    """Each value that a short law gives from these, with those that it uses."""
    for law in all_laws():
        for sought in law.symbols if len(law.symbols) <= _MOST_SYMBOLS else ():
            others = [each for each in law.symbols if each != sought]
            choices = [_fitting(each, known) for each in others]
            if sought.constant or not all(choices) or not (formula := _formula(law, sought.name)):
                continue
            for chosen in islice(product(*choices), _MOST_BINDINGS):
                size = value_at(formula, {s.name: float(v.size) for s, v in zip(others, chosen, strict=True)})
                if math.isfinite(size) and size > 0 and len(set(chosen)) == len(chosen):
                    yield Value(Fraction(size), sought.dimension, is_sought=True), chosen


def _fitting(symbol: Symbol, known: list[Value]) -> list[Value]:
    if symbol.constant:
        return [Value.of(CONSTANTS[symbol.constant].quantity)]
    return [each for each in known if each.dimension == symbol.dimension]


@cache
def _formula(law: Law, name: str) -> Node | None:
    with suppress(CoreError):
        formula = read_equation(law.equation).isolate(name)
        return formula.tree if formula else None
    return None
