"""What the order and nearness of values in the text say about which symbol each belongs to."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise

from quorum.core.laws.facts import Fact, Option
from quorum.core.laws.library import Law
from quorum.core.laws.passage import Passage, Places

_OUT_OF_ORDER = 1.0
_MISPAIRED = 1.4
_FAR_FETCHED = 0.45


@cache
def _twins(law: Law) -> tuple[tuple[str, str], ...]:
    """Symbols such as m1 and m2, which belong to two bodies or two states."""
    names = {symbol.name for symbol in law.symbols}
    return tuple(
        (name, f"{name[:-1]}2") for name in sorted(names) if name[-1] == "1" and f"{name[:-1]}2" in names
    )


@cache
def _sequences(law: Law) -> tuple[tuple[str, str], ...]:
    """Pairs of symbols whose values a problem usually states in this order."""
    by_kind = [
        (first.name, second.name)
        for first in law.symbols
        for second in law.symbols
        if first.kinds[0].precedes == second.kinds[0].id
    ]
    return (*by_kind, *pairwise(law.in_order))


def _shared(first: Places, second: Places, common: set[str]) -> int:
    """Words that describe both from different places in the text, as a repeated name does."""
    return len(
        {word for word, at in first for other, there in second if word == other and at != there} - common
    )


def _apart(passage: Passage, bodies: Mapping[str, Fact], common: set[str]) -> tuple[int, int]:
    """How badly the values given to each body go together: by the words they share, then by distance."""
    pairs = [(bodies[a], bodies[b]) for a, b in combinations(bodies, 2) if a[-1] == b[-1]]
    distances = [
        passage.distance(int(a.position), int(b.position))
        for a, b in pairs
        if a.position is not None and b.position is not None
    ]
    return -sum(_shared(a.about, b.about, common) for a, b in pairs), sum(distances)


def pairing_cost(passage: Passage, law: Law, facts: Mapping[str, Fact]) -> float:
    """Charge for a pairing that a swap would improve, and less if the improvement is slight."""
    twins = _twins(law)
    if not twins:
        return 0.0
    bodies = {name: facts[name] for pair in twins for name in pair}
    common = {word for a, b in twins for word in dict(bodies[a].about).keys() & dict(bodies[b].about)}
    (unshared, spread), cost = _apart(passage, bodies, common), 0.0
    for first, second in twins:
        if not (bodies[first].kinds and bodies[second].kinds):
            continue  # Swapping a known value with the unknown is the same as swapping the other pairs.
        swapped = _apart(passage, {**bodies, first: bodies[second], second: bodies[first]}, common)
        if swapped[0] < unshared:
            return _MISPAIRED
        if swapped[0] == unshared and swapped[1] < spread:
            cost = max(cost, _MISPAIRED * min(1.0, 2 * (spread - swapped[1]) / spread))
    return cost


def order_cost(law: Law, binding: Mapping[str, Option]) -> float:
    """With no wording to say otherwise, the earlier value is the initial one, and the final one is asked."""
    cost = 0.0
    for first, second in _sequences(law):
        known = [binding[name] for name in (first, second) if name in binding]
        places = [binding[name].fact.position if name in binding else math.inf for name in (first, second)]
        worded = any(each.fact.kinds[0] is each.kind and each.kind.ancestors for each in known)
        if not worded and places[0] is not None and places[1] is not None and places[0] > places[1]:
            cost = _OUT_OF_ORDER
    return cost


def remoteness_cost(
    passage: Passage, chosen: Sequence[Fact], start: Sequence[Fact], anchors: Sequence[int]
) -> float:
    """Charge for a value taken when another of its kind is nearer to the step's other values and words."""
    stated = [fact for fact in chosen if fact.given and not fact.given.implied and not fact.kinds[0].constant]

    def gap(fact: Fact, without: Fact) -> int:
        others = [int(other.position or 0) for other in stated if other is not without]
        return sum(
            min((passage.distance(int(fact.position or 0), place) for place in places), default=0)
            for places in (others, anchors)
        )

    return _FAR_FETCHED * sum(
        any(
            rival.given
            and rival.kinds == fact.kinds
            and rival not in chosen
            and gap(rival, fact) < gap(fact, fact)
            for rival in start
        )
        for fact in stated
    )
