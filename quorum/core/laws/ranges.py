"""The conditions of laws that numbers alone can test, such as a speed far below light's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from quorum.core.algebra.formula import read_formula
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.quantity import format_number
from quorum.core.judging.standards import is_copy
from quorum.core.laws.comparing import value_at
from quorum.core.laws.labels import Labelled
from quorum.core.laws.library import Symbol, read_symbol, read_table
from quorum.core.laws.matching import Match
from quorum.core.laws.retrieval import words_of


@dataclass(frozen=True)
class Range:
    """ranges.toml describes the fields."""

    law: str
    measure: str
    most: float
    needs: str
    waived_by: str
    others: tuple[Symbol, ...]


@cache
def all_ranges() -> tuple[Range, ...]:
    return tuple(
        Range(
            law,
            measure,
            entry["most"],
            entry["needs"],
            entry.get("waived_by", ""),
            tuple(read_symbol(*item) for item in entry.get("others", {}).items()),
        )
        for entry in read_table("ranges.toml").values()
        for measure, laws in entry["measures"].items()
        for law in laws.split()
    )


def out_of_range(found: Match, variables: Mapping[str, Labelled], asked: str) -> Iterator[str]:
    """What the law needs and these values deny it. `asked` may call for the approximation all the same."""
    bound = {symbol.name: variables.get(name) for symbol, name in found.names.items()}
    inner = {name.removesuffix("_inner"): each for name, each in bound.items() if name.endswith("_inner")}
    for law, held in zip(found.form.laws, (bound, bound | inner), strict=False):
        for limit in (each for each in all_ranges() if each.law == law.id):
            if limit.waived_by and re.search(limit.waived_by, asked, re.IGNORECASE):
                continue
            point = {name: each.value.si for name, each in held.items() if each and not each.is_symbol}
            point |= {each.name: _value_of(each, variables) for each in limit.others}
            size = value_at(read_formula(limit.measure).tree, point)
            # A measure that lacks a value is NaN, which exceeds nothing.
            if size > limit.most and not is_copy(size, limit.most):
                yield f"{law.name} needs {limit.needs.format(format_number(size, 2))}"


def _value_of(symbol: Symbol, variables: Mapping[str, Labelled]) -> float:
    """A constant, or else the least value among the variables that are labelled as this."""
    if symbol.constant:
        return CONSTANTS[symbol.constant].quantity.si
    alike = (
        abs(each.value.si)
        for each in variables.values()
        if each.can_be(symbol) and not each.is_symbol and each.words & words_of(symbol.meaning)
        if each.value.unit.is_angle == (symbol.unit == "rad")
    )
    return min(alike, default=float("nan"))
