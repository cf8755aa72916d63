"""The laws, read from the TOML files in topics/, with their other names and their traps."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from quorum.core.expressions.constants import CONSTANTS
from quorum.core.units import Dimension, read_unit


@dataclass(frozen=True)
class Symbol:
    """One letter of an equation."""

    name: str
    meaning: str
    unit: str
    """Its SI unit; empty for a pure number."""
    constant: str | None = None
    """The name of the constant that it stands for, if it is one."""

    @cached_property
    def dimension(self) -> Dimension:
        return read_unit(self.unit).dimension


@dataclass(frozen=True)
class Trap:
    """A situation in which a law does not hold as it stands. traps.toml describes the fields."""

    question: str
    safe: tuple[str, ...]
    sprung: tuple[str, ...]
    reason: str
    if_problem_has: str = ""
    unless_plan_has: str = ""


@dataclass(frozen=True, eq=False)
class Law:
    """An equation, what its symbols mean, and when it holds."""

    id: str
    name: str
    topic: str
    equation: str
    conditions: str
    symbols: tuple[Symbol, ...]
    other_names: tuple[str, ...] = ()
    traps: tuple[tuple[str, Trap], ...] = ()
    """Each with the symbol whose stated value it concerns, or with "" if it concerns the whole law."""


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / name).read_text("utf-8"))


def read_symbol(name: str, text: str) -> Symbol:
    """From `meaning [unit]`, or `=name` of a constant."""
    if text.startswith("="):
        constant = CONSTANTS[text[1:]]
        return Symbol(name, constant.aliases[0], constant.quantity.unit.text, constant.name)
    meaning, _, unit = text.partition(" [")
    return Symbol(name, meaning, unit.removesuffix("]"))


def _traps() -> dict[str, list[tuple[str, Trap]]]:
    by_law: dict[str, list[tuple[str, Trap]]] = {}
    for entry in read_table("traps.toml").values():
        places = entry.pop("laws").split()
        trap = Trap(**entry | {"safe": tuple(entry["safe"]), "sprung": tuple(entry["sprung"])})
        for law, _, symbol in (place.partition(".") for place in places):
            by_law.setdefault(law, []).append((symbol, trap))
    return by_law


@cache
def all_laws() -> tuple[Law, ...]:
    """Every law, by topic and then in the order of its file."""
    paths = sorted(path.name for path in (files(__package__) / "topics").iterdir())
    traps = _traps()
    named = [(names.split("; "), ids.split()) for names, ids in read_table("names.toml").items()]
    return tuple(
        Law(
            id=key,
            name=entry["name"],
            topic=path.removesuffix(".toml"),
            equation=entry["equation"],
            conditions=entry["conditions"],
            symbols=tuple(read_symbol(*item) for item in entry["symbols"].items()),
            other_names=tuple(name for names, ids in named if key in ids for name in names),
            traps=tuple(traps.get(key, ())),
        )
        for path in paths
        if path.endswith(".toml")
        for key, entry in read_table(f"topics/{path}").items()
    )
