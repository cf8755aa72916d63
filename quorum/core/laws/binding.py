"""Apply one law to one choice of facts, and price how well the wording supports that choice."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise
from operator import or_

from quorum.core.laws.facts import Fact, Option
from quorum.core.laws.kinds import BECOME, Kind
from quorum.core.laws.library import Law, Symbol
from quorum.core.laws.numeric import roots
from quorum.core.laws.passage import Passage, Places
from quorum.core.laws.placement import order_cost, pairing_cost, remoteness_cost

_REPEATED_LAW = 0.9
_REUSED = 0.3
_USED_TWICE = 0.8

Binding = Mapping[str, Option]


@dataclass(frozen=True)
class Use:
    """A law solved for one symbol. `about` holds the words of the question, if the output could answer it."""

    law: Law
    output: Symbol
    cost: float
    signalled: bool
    about: Places
    anchors: tuple[int, ...]
    """Where the wording that calls for the law stands."""


def _in_range(value: float, symbol: Symbol) -> bool:
    kind = symbol.kinds[0]
    return value != 0 and (value > 0 or kind.signed) and kind.least <= abs(value) <= kind.most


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


def _roles(binding: Binding) -> frozenset[tuple[int, Kind]] | None:
    """None if one given would be, say, the initial speed in one step and the final speed in another."""
    roles = frozenset().union(*(each.fact.roles for each in binding.values())) | {
        (each.fact.used, each.kind)
        for each in binding.values()
        if each.fact.given and not each.fact.kinds[0].is_a(each.kind)
    }
    return None if any(a[0] == b[0] and not a[1].related(b[1]) for a, b in combinations(roles, 2)) else roles


def _results(use: Use, binding: Binding) -> list[float]:
    """The roots that are possible for the output, and that keep the order which the law requires."""
    law, name = use.law, use.output.name
    if law.about and not ((subject := binding[law.about].fact.given) and subject.restated):
        return []
    values = {
        key: abs(each.fact.value) if each.kind.magnitude else each.fact.value for key, each in binding.items()
    }
    return [
        root
        for root in roots(law.equation, name, values)
        if _in_range(root, use.output)
        and all(low <= high for low, high in pairwise(values.get(key, root) for key in law.ascending))
    ]


def apply(use: Use, binding: Binding, passage: Passage, start: Sequence[Fact]) -> Fact | None:
    """The fact that this step yields, or None if it is impossible or inconsistent."""
    inputs = {name: each.fact for name, each in binding.items()}
    facts = list(inputs.values())
    earlier = tuple(dict.fromkeys(step for fact in facts for step in fact.steps))
    fitting = all(each.cost < BECOME for each in binding.values())
    if not use.signalled and (not fitting or any(fact.constant for fact in facts)):
        return None  # With no wording for the law, everything else has to be in the problem.
    roles, repeats = _roles(binding), _repetition_cost(use.law, facts, earlier)
    if roles is None or repeats is None:
        return None
    found = _results(use, binding)
    # With a fresh given in the step, an equal value is a coincidence, and round numbers make those common.
    fresh = any(fact.given and not any(fact.used & step.used for step in earlier) for fact in facts)
    if not found or (not fresh and _goes_in_a_circle(found[0], use.output, earlier)):
        return None
    unknown = {use.output.name: Fact(0, (), about=use.about)}
    doubt = order_cost(use.law, binding) + pairing_cost(passage, use.law, inputs | unknown)
    cost = use.cost + doubt + repeats + remoteness_cost(passage, facts, start, use.anchors)
    places = [fact.position for fact in facts if fact.position is not None]
    return Fact(
        value=found[0],
        kinds=use.output.kinds,
        position=sum(places) / len(places) if places else None,
        about=frozenset().union(*(fact.about for fact in facts if not fact.constant)),
        used=reduce(or_, (fact.used for fact in facts)),
        law=use.law,
        output=use.output,
        inputs=inputs,
        earlier=earlier,
        roles=roles,
        own_cost=cost + sum(each.cost for each in binding.values()),
        supported=use.signalled and fitting and not doubt and len(found) == 1,
    )
