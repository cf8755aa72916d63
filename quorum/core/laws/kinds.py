"""Kinds of quantity: finer than dimensions, so that a radius is not taken for a wavelength."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from quorum.core.laws.loading import one_copy
from quorum.core.laws.phrases import Phrases, vocabulary
from quorum.core.units import Dimension, Unit, read_unit
from quorum.core.units.vocabulary import ANGLES

# What it costs to read a quantity as a kind other than its own.
WIDEN = 0.15
NARROW = 0.4
BECOME = 0.9
STRAIN = 1.2
GUESS = 1.6
CONTRADICT = 1.1  # for each point of wording that is overruled
_TOO_DEAR = 3.6

_WORDING = ("names", "cues", "asks", "maybe", "hints", "absent", "setting")


def _is_turning(unit: Unit) -> bool:
    return bool(unit.symbols & {*ANGLES, "rpm"})


@dataclass(frozen=True, eq=False)
class Kind:
    """One entry of kinds.toml. Its fields are described in docs/laws.md."""

    id: str
    unit: str
    dimension: Dimension = field(repr=False)
    ancestors: tuple["Kind", ...] = field(repr=False)
    meaning: str = field(repr=False)
    variable: str = field(repr=False)
    constant: str | None = field(repr=False)
    precedes: str | None = field(repr=False)
    becomes: tuple[str, ...] = field(repr=False)
    least: float = field(repr=False)
    most: float = field(repr=False)
    usual: bool = field(repr=False)
    strict: bool = field(repr=False)
    distinct: bool = field(repr=False)
    signed: bool = field(repr=False)
    magnitude: bool = field(repr=False)
    turning: bool = field(repr=False)
    difference: bool = field(repr=False)
    units: tuple[Unit, ...] = field(repr=False)
    names: Phrases = field(repr=False)
    cues: Phrases = field(repr=False)
    asks: Phrases = field(repr=False)
    maybe: Phrases = field(repr=False)
    hints: Phrases = field(repr=False)
    absent: Phrases = field(repr=False)
    setting: Phrases = field(repr=False)

    def is_a(self, other: "Kind") -> bool:
        return other is self or other in self.ancestors

    def admits(self, unit: Unit) -> bool:
        """Degrees and rpm measure turning, and hertz and bare numbers do not; 1/s could be either."""
        return self.turning == _is_turning(unit) or (set(unit.symbols) == {"s"} and unit.text != "s")

    def related(self, other: "Kind") -> bool:
        return self.is_a(other) or other.is_a(self)


Evidence = Mapping[Kind, float]
"""How strongly the wording marks one quantity as each kind."""


def split(text: str) -> list[str]:
    """The items of a comma-separated list in the data."""
    return [part.strip() for part in text.split(",") if part.strip()]


def _kind(name: str, entry: Mapping[str, Any], known: Mapping[str, Kind]) -> Kind:
    parent = known[entry["is"]] if "is" in entry else None
    unit = parent.unit if parent else entry["unit"]

    def inherited(flag: str) -> bool:
        return bool(entry.get(flag, parent is not None and getattr(parent, flag)))

    return Kind(
        id=name,
        unit=unit,
        dimension=read_unit(unit).dimension,
        ancestors=(parent, *parent.ancestors) if parent else (),
        meaning=entry.get("meaning", name.replace("_", " ")),
        variable=entry.get("variable", name),
        constant=entry.get("constant"),
        precedes=entry.get("precedes"),
        becomes=tuple(split(entry.get("becomes", ""))),
        least=entry.get("least", 0.0),
        most=entry.get("most", parent.most if parent else math.inf),
        usual=entry.get("usual", False),
        strict=entry.get("strict", "constant" in entry),
        distinct=entry.get("distinct", False),
        signed=inherited("signed"),
        magnitude=inherited("magnitude"),
        turning=inherited("turning"),
        difference=inherited("difference"),
        units=tuple(read_unit(text) for text in split(entry.get("units", ""))),
        **{key: Phrases(entry.get(key, "")) for key in _WORDING},
    )


@one_copy
def kinds() -> Mapping[str, Kind]:
    """Every kind by its id. A kind is listed after the one that it refines."""
    known: dict[str, Kind] = {}
    for name, entry in vocabulary("kinds").items():
        known[name] = _kind(name, entry, known)
    return known


@cache
def kinds_of(dimension: Dimension) -> tuple[Kind, ...]:
    return tuple(kind for kind in kinds().values() if kind.dimension == dimension)


def unit_evidence(unit: Unit) -> dict[Kind, float]:
    """What a unit alone says: rpm and hertz share a dimension but not a kind."""
    if unit.currency or unit.labels:
        return {}
    turning = _is_turning(unit)
    alike = kinds_of(unit.dimension)
    usual = [kind for kind in alike if kind.usual and kind.turning == turning]
    evidence = dict.fromkeys(usual or [kind for kind in alike if kind.usual], 0.0)
    if unit.text.startswith("delta_"):
        evidence = {kind: 1.0 for kind in alike if kind.difference} or evidence
    return evidence | {kind: 0.6 for kind in alike if unit in kind.units and kind not in evidence}


def combined(own: Evidence) -> dict[Kind, float]:
    """Add to each kind what was said of the kinds it refines: "speed" also supports "initial speed"."""
    return {
        kind: score + max((own.get(parent, 0.0) for parent in kind.ancestors), default=0.0)
        for kind, score in own.items()
    }


def likeliest(evidence: Evidence) -> Kind | None:
    return max(evidence, key=evidence.__getitem__, default=None)


def passing_cost(have: Kind, want: Kind, *, answering: bool = False) -> float | None:
    """The cost of using a quantity of one kind where another is wanted; None if it will not do."""
    if have is want:
        return 0.0
    if have.is_a(want):
        return STRAIN if have.distinct and not answering else WIDEN
    if want.is_a(have) and not want.constant:
        return STRAIN if want.strict else NARROW
    return BECOME if want.id in have.becomes else None


def reading_cost(evidence: Evidence, want: Kind, *, asked: bool = False) -> float | None:
    """The cost of reading a quantity of the problem as this kind, given its wording.

    A given flows into a symbol, but a symbol flows into what is asked, so they widen in opposite directions.
    """
    best = likeliest(evidence)
    if best is None or best.dimension != want.dimension:
        return None
    top = evidence[best]
    costs = [
        cost + CONTRADICT * (top - score)
        for kind, score in evidence.items()
        if (cost := passing_cost(want, kind, answering=True) if asked else passing_cost(kind, want))
        is not None
    ]
    if not want.strict and not best.constant and best.turning == want.turning:
        costs.append(GUESS + CONTRADICT * top)
    cheapest = min(costs, default=_TOO_DEAR)
    return cheapest if cheapest < _TOO_DEAR else None
