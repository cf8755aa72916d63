"""What the search holds: values from the problem, the constants and the laws applied so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from quorum.core.errors import CoreError
from quorum.core.laws.givens import Given, about_equal, constant_value
from quorum.core.laws.kinds import Kind, kinds, passing_cost, reading_cost
from quorum.core.laws.library import Law, Symbol
from quorum.core.laws.passage import Passage, Places
from quorum.core.laws.phrases import Phrases, stem, vocabulary

_SECOND_KIND = 0.05
_REFERENCE = 0.3


@dataclass(frozen=True, eq=False)
class Fact:
    """A value in SI. It is a given, a named constant, or the `output` of a law applied to `inputs`."""

    value: float
    kinds: tuple[Kind, ...]
    position: float | None = None
    about: Places = frozenset()
    used: int = 0
    """A bit for each given that it rests on."""
    given: Given | None = None
    constant: str | None = None
    law: Law | None = None
    output: Symbol | None = None
    inputs: Mapping[str, "Fact"] = field(default_factory=dict)
    earlier: tuple["Fact", ...] = ()
    """The steps that it rests on, each after those that it needs."""
    roles: frozenset[tuple[int, Kind]] = frozenset()
    """How each loosely worded given has been read on the way."""
    own_cost: float = 0.0
    supported: bool = True

    @cached_property
    def steps(self) -> tuple["Fact", ...]:
        return (*self.earlier, self) if self.law else ()

    @cached_property
    def cost(self) -> float:
        return sum(step.own_cost for step in self.steps)


@dataclass(frozen=True)
class Option:
    """A fact offered for a symbol, at a cost, as one of the symbol's kinds."""

    fact: Fact
    cost: float
    kind: Kind


def option(fact: Fact, wanted: Sequence[Kind]) -> Option | None:
    """The cheapest way to use a fact as any of these kinds."""
    costs: list[tuple[float | None, float, Kind]] = []
    for rank, want in enumerate(wanted):
        if (fact.value < 0 and not (want.signed or want.magnitude)) or abs(fact.value) < want.least:
            continue
        if not fact.value and want is not fact.kinds[0] and fact.given and fact.given.implied:
            continue  # "At rest" is an initial speed, and no other.
        extra = _SECOND_KIND * bool(rank)
        if fact.given:
            costs.append((reading_cost(fact.given.evidence, want), extra, want))
        elif fact.constant and fact.kinds[0].constant:  # A constant of nature serves only as itself.
            costs.append((0.0 if want is fact.kinds[0] else None, extra, want))
        else:
            extra += _REFERENCE * bool(fact.constant)
            costs += [
                (passing_cost(have, want), extra + _SECOND_KIND * bool(at), want)
                for at, have in enumerate(fact.kinds)
            ]
    found = [Option(fact, cost + extra, kind) for cost, extra, kind in costs if cost is not None]
    return min(found, key=lambda each: each.cost, default=None)


@cache
def _references() -> tuple[tuple[Kind, str, Phrases, Phrases], ...]:
    return tuple(
        (kinds()[entry["kind"]], entry["constant"], Phrases(entry["when"]), Phrases(entry.get("unless", "")))
        for entry in vocabulary("wording")["references"]
    )


def _constants(passage: Passage, givens: Sequence[Given]) -> Iterator[tuple[Kind, str]]:
    """The library's values, except where the problem states its own."""
    words = passage.words
    for kind in kinds().values():
        if (
            kind.constant
            and kind not in passage.out_of_place
            and not kind.absent.occur(words)
            and all(given.kind is not kind for given in givens)
        ):
            yield kind, kind.constant
    for kind, name, when, unless in _references():
        stated = any(
            about_equal(given.quantity, constant_value(name)) or (kind.constant and given.kind is kind)
            for given in givens
        )
        if not stated and when.occur(words) and not unless.occur(words):
            yield kind, name


def starting_facts(passage: Passage, givens: Sequence[Given]) -> list[Fact]:
    facts = [
        Fact(
            constant_value(name).si, (kind,), about=frozenset({(stem(name.split("_")[0]), -1)}), constant=name
        )
        for kind, name in _constants(passage, givens)
    ]
    for index, given in enumerate(givens):
        try:
            if given.kind and not (given.incidental and given.quantity.magnitude == 1 and not given.implied):
                about = passage.about(given.position)
                facts.append(Fact(given.quantity.si, (given.kind,), given.position, about, 1 << index, given))
        except CoreError:  # Too large for a float, so it stays unused and no answer is sure.
            continue
    return facts
