"""Apply one law to one choice of facts, and price how well the wording supports that choice."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import combinations, pairwise

from quorum.core.laws.facts import Fact, Option
from quorum.core.laws.kinds import BECOME
from quorum.core.laws.library import Law, Symbol
from quorum.core.laws.numeric import roots
from quorum.core.laws.passage import Passage

_OUT_OF_ORDER = 1.0
_MISPAIRED = 1.4
_REPEATED_LAW = 0.9
_REUSED = 0.3
_USED_TWICE = 0.8

Binding = Mapping[str, Option]


def law_cost(law: Law, words: tuple[str, ...]) -> float:
    """A law that the wording calls for is cheaper than one that merely fits the dimensions."""
    if law.definition:
        return 0.3
    signals = len({match.start for match in law.signals.find(words)})
    return (0.75 if law.needs else 1.0) - 0.15 * min(signals, 2)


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


def _apart(passage: Passage, bodies: Mapping[str, Fact]) -> tuple[int, int]:
    """How badly the values given to each body go together: first by the words they share, then by distance."""
    pairs = [(bodies[a], bodies[b]) for a, b in combinations(bodies, 2) if a[-1] == b[-1]]
    distances = [
        passage.distance(int(a.position), int(b.position))
        for a, b in pairs
        if a.position is not None and b.position is not None
    ]
    return -sum(len(a.about & b.about) for a, b in pairs), sum(distances)


def _pairing_cost(passage: Passage, law: Law, facts: Mapping[str, Fact]) -> float:
    """Charge for a pairing that a swap would improve, and less if the improvement is slight."""
    twins = _twins(law)
    bodies = {name: facts[name] for pair in twins for name in pair}
    (unshared, spread), cost = _apart(passage, bodies), 0.0
    for first, second in twins:
        if not (bodies[first].kinds and bodies[second].kinds):
            continue  # Swapping a known value with the unknown is the same as swapping the other pairs.
        swapped = _apart(passage, {**bodies, first: bodies[second], second: bodies[first]})
        if swapped[0] < unshared:
            return _MISPAIRED
        if swapped[0] == unshared and swapped[1] < spread:
            cost = max(cost, _MISPAIRED * min(1.0, 2 * (spread - swapped[1]) / spread))
    return cost


def _order_cost(law: Law, binding: Binding) -> float:
    """With no wording to say otherwise, the earlier value is the initial one, and the final one is asked."""
    cost = 0.0
    for first, second in _sequences(law):
        known = [binding[name] for name in (first, second) if name in binding]
        places = [binding[name].fact.position if name in binding else math.inf for name in (first, second)]
        worded = any(each.fact.kinds[0] is each.kind and each.kind.ancestors for each in known)
        if not worded and places[0] is not None and places[1] is not None and places[0] > places[1]:
            cost = _OUT_OF_ORDER
    return cost


def _in_range(value: float, symbol: Symbol) -> bool:
    kind = symbol.kinds[0]
    return value != 0 and (value > 0 or kind.signed) and abs(value) <= kind.most


def _goes_in_a_circle(value: float, output: Symbol, steps: tuple[Fact, ...]) -> bool:
    """Whether the result only recovers something that went into an earlier step."""
    return any(
        math.isclose(abs(value), abs(fact.value), rel_tol=1e-9)
        and any(kind.related(other) for kind in fact.kinds for other in output.kinds)
        for step in steps
        for fact in step.inputs.values()
    )


def _repetition_cost(law: Law, facts: list[Fact], earlier: tuple[Fact, ...]) -> float | None:
    """Sound chains mostly bring in new data at each step; nonsense recycles the same values."""
    again = sum(step.law is law for step in earlier)
    seen = {fact for step in earlier for fact in step.inputs.values()}
    reused = [fact for fact in facts if fact in seen and not fact.kinds[0].constant]
    if again and all(fact.law or fact in seen for fact in facts) and len(earlier) <= again + 1:
        return None
    return _REPEATED_LAW * again + _REUSED * len(reused) + _USED_TWICE * (len(facts) - len(set(facts)))


def apply(
    passage: Passage, law: Law, output: Symbol, binding: Binding, base_cost: float, about: frozenset[str]
) -> Fact | None:
    """The fact that this step yields, or None if it is impossible or inconsistent.

    `about` holds the words of the question, if the output could be what it asks for.
    """
    inputs = {name: each.fact for name, each in binding.items()}
    facts = list(inputs.values())
    roles = frozenset().union(*(fact.roles for fact in facts)) | {
        (each.fact.used, each.kind)
        for each in binding.values()
        if each.fact.given and not each.fact.kinds[0].is_a(each.kind)
    }
    if any(a[0] == b[0] and not a[1].related(b[1]) for a, b in combinations(roles, 2)):
        return None
    if law.about and not ((subject := binding[law.about].fact.given) and subject.restated):
        return None
    values = {
        name: abs(each.fact.value) if each.kind.magnitude else each.fact.value
        for name, each in binding.items()
    }
    found = [root for root in roots(law.equation, output.name, values) if _in_range(root, output)]
    earlier = tuple(dict.fromkeys(step for fact in facts for step in fact.steps))
    if not found or _goes_in_a_circle(found[0], output, earlier):
        return None
    values[output.name] = found[0]
    if any(values[low] > values[high] for low, high in pairwise(law.ascending)):
        return None
    doubt = _order_cost(law, binding) + _pairing_cost(
        passage, law, {**inputs, output.name: Fact(0, (), about=about)}
    )
    repeats = _repetition_cost(law, facts, earlier)
    if repeats is None:
        return None
    places = [fact.position for fact in facts if fact.position is not None]
    used = 0
    for fact in facts:
        used |= fact.used
    return Fact(
        value=found[0],
        kinds=output.kinds,
        position=sum(places) / len(places) if places else None,
        about=frozenset().union(*(fact.about for fact in facts if not fact.constant)),
        used=used,
        law=law,
        output=output,
        inputs=inputs,
        earlier=earlier,
        roles=roles,
        own_cost=base_cost + doubt + repeats + sum(each.cost for each in binding.values()),
        supported=not doubt and len(found) == 1 and all(each.cost < BECOME for each in binding.values()),
    )
