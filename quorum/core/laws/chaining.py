"""Grow chains of laws from the givens, shortest first, keeping those that can still reach an answer."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from quorum.core.laws.asked import Asked
from quorum.core.laws.binding import Binding, Use, apply
from quorum.core.laws.facts import Fact, Option, option
from quorum.core.laws.kinds import Kind, likeliest, passing_cost, reading_cost
from quorum.core.laws.library import Law, Symbol, all_laws
from quorum.core.laws.numeric import can_solve, is_explicit
from quorum.core.laws.passage import Passage
from quorum.core.laws.phrases import asking

MOST_STEPS = 5
MOST_LAWS = 4
"""Definitions, such as a diameter being twice a radius, are steps but do not count as laws."""

# Work is counted in bindings tried, so that a result never depends on the machine's load.
_BUDGET = 300_000
_APPLYING = 12
_ROOT_FINDING = 250

_MOST_COST = 9.0
_WORTH_OF_GIVEN = 2.0
_VALUES_KEPT = 3
_OPTIONS_KEPT = 24
_MOST_LOOSE_STEPS = 3
_RESTATING = 1.0
_REARRANGED = 0.05
_PART_FROM_WHOLE = 0.6
_UNSIGNALLED = 1.5

Kinds = tuple[Kind, ...]


def answer_cost(kinds: Kinds, asked: Asked) -> float | None:
    """The cost of taking a result of these kinds as the thing asked."""
    costs = [reading_cost(asked.evidence, kind, asked=True) for kind in kinds]
    return min((cost + 0.05 * bool(at) for at, cost in enumerate(costs) if cost is not None), default=None)


def _law_cost(law: Law, words: Sequence[str]) -> float:
    """A law that the wording calls for is cheaper than one that merely fits the dimensions."""
    if law.definition:
        return 0.3
    signals = len({match.start for match in law.signals.find(words)})
    return (0.75 if law.needs else 1.0) - 0.15 * min(signals, 2)


def _promise(fact: Fact) -> float:
    return fact.cost - _WORTH_OF_GIVEN * fact.used.bit_count()


class Chains:
    """One bounded search. It holds every chain of up to `finished` steps, and some longer ones.

    A `loose` search also tries, at a price, laws whose wording is missing but not contradicted.
    """

    def __init__(
        self, passage: Passage, start: Sequence[Fact], asked: Sequence[Asked], *, loose: bool
    ) -> None:
        self.passage, self.start, self.asked = passage, start, asked
        words = passage.words
        self.signalled = {law for law in all_laws() if law.applies(passage)}
        self.costs = {
            law: _law_cost(law, words) + _UNSIGNALLED * (law not in self.signalled)
            for law in all_laws()
            if law in self.signalled or (loose and not law.definition and not law.unless.occur(words))
        }
        self.twins_allowed = asking("twins").occur(words)
        self.most_steps = _MOST_LOOSE_STEPS if loose else MOST_STEPS
        self.facts: list[Fact] = []
        self.finished = 0
        self._work_left = _BUDGET // 3 if loose else _BUDGET
        self._options: dict[Kinds, list[Option]] = {}

    def grow(self) -> list[Fact]:
        uses = [(self._use(law, output), remaining) for law, output, remaining in self._uses()]
        for size in range(1, self.most_steps + 1):
            self._options.clear()
            wanted = [use for use, remaining in uses if size + remaining <= self.most_steps]
            self.facts = self._pruned(
                [*self.facts, *(fact for use in wanted for fact in self._results(use, size))]
            )
            if self._work_left < 0:
                break
            self.finished = size
        return self.facts

    def _use(self, law: Law, output: Symbol) -> Use:
        kind = output.kinds[0]
        alike = any(symbol is not output and symbol.kinds[0].related(kind) for symbol in law.symbols)
        stated = any(fact.given and fact.kinds[0] is kind for fact in self.start)
        restates = stated and (kind.strict or not alike)
        subject = law.symbols[0].kinds[0]
        rearranged = _PART_FROM_WHOLE if subject.strict and subject.is_a(kind) else _REARRANGED
        cost = self.costs[law] + _RESTATING * restates + rearranged * (output is not law.symbols[0])
        fitting = [each.about for each in self.asked if answer_cost(output.kinds, each) is not None]
        anchors = tuple(match.start for group in law.needs for match in group.find(self.passage.words))
        return Use(law, output, cost, law in self.signalled, fitting[0] if fitting else frozenset(), anchors)

    def _uses(self) -> list[tuple[Law, Symbol, int]]:
        """Each law and symbol worth solving for, with the fewest further steps from it to an answer."""
        sought = {likeliest(asked.evidence) for asked in self.asked}
        supplied = {fact.kinds[0] for fact in self.start}
        waiting = [
            (law, symbol)
            for law in self.costs
            for symbol in law.symbols
            if symbol.name in law.solves
            and (not symbol.constant or symbol.kinds[0] in sought or symbol.kinds[0] not in supplied)
        ]
        waiting = self._reachable(waiting)
        uses: list[tuple[Law, Symbol, int]] = []
        wanted: set[Kind] = set()
        for remaining in range(MOST_STEPS):
            near = [
                (law, symbol)
                for law, symbol in waiting
                if any(passing_cost(have, want) is not None for have in symbol.kinds for want in wanted)
                or any(answer_cost(symbol.kinds, asked) is not None for asked in self.asked)
            ]
            waiting = [use for use in waiting if use not in near]
            near = [(law, symbol) for law, symbol in near if can_solve(law.equation, symbol.name)]
            uses += [(law, symbol, remaining) for law, symbol in near]
            wanted = {
                kind
                for law, out in near
                for symbol in law.symbols
                if symbol is not out
                for kind in symbol.kinds
            }
        return uses

    def _reachable(self, uses: list[tuple[Law, Symbol]]) -> list[tuple[Law, Symbol]]:
        """Those uses whose inputs could be had at all, going by dimensions alone."""
        have = {fact.kinds[0].dimension for fact in self.start if not fact.kinds[0].constant or fact.given}
        ready: list[tuple[Law, Symbol]] = []
        for _ in range(MOST_STEPS):
            ready = [
                (law, out)
                for law, out in uses
                if all(symbol is out or symbol.constant or symbol.dimension in have for symbol in law.symbols)
            ]
            have |= {out.dimension for _, out in ready}
        return ready

    def _offered(self, kinds: Kinds) -> list[Option]:
        if kinds not in self._options:
            dimension = kinds[0].dimension
            stated, derived = (
                [
                    each
                    for fact in facts
                    if fact.kinds[0].dimension == dimension and (each := option(fact, kinds))
                ]
                for facts in (self.start, self.facts)
            )
            derived.sort(key=lambda each: each.cost + _promise(each.fact))
            self._options[kinds] = [*stated, *derived[:_OPTIONS_KEPT]]
        return self._options[kinds]

    def _bindings(
        self,
        symbols: Sequence[Symbol],
        size: int,
        chosen: dict[str, Option],
        steps: frozenset[Fact],
        cost: float,
    ) -> Iterator[Binding]:
        """Every way to fill the symbols from facts that together took `size` steps."""
        if len(chosen) == len(symbols):
            if len(steps) == size:
                yield chosen
            return
        symbol = symbols[len(chosen)]
        for each in self._offered(symbol.kinds):
            self._work_left -= 1
            if self._work_left < 0:
                return
            joined = steps.union(each.fact.steps)
            total = cost + each.cost + sum(step.own_cost for step in joined - steps)
            repeated = any(
                each.fact is other.fact and not self._may_repeat(each, other) for other in chosen.values()
            )
            if len(joined) <= size and total < _MOST_COST and not repeated:
                yield from self._bindings(symbols, size, {**chosen, symbol.name: each}, joined, total)

    def _may_repeat(self, each: Option, other: Option) -> bool:
        """ "Two 5 kg masses" states one value for two symbols."""
        dimension = each.kind.dimension
        alike = sum(fact.kinds[0].dimension == dimension for fact in self.start if not fact.kinds[0].constant)
        return self.twins_allowed and each.kind is other.kind and not each.fact.law and alike <= 1

    def _results(self, use: Use, size: int) -> Iterator[Fact]:
        symbols = [symbol for symbol in use.law.symbols if symbol is not use.output]
        symbols.sort(key=lambda symbol: len(self._offered(symbol.kinds)))
        for binding in self._bindings(symbols, size - 1, {}, frozenset(), use.cost):
            self._work_left -= _APPLYING if is_explicit(use.law.equation, use.output.name) else _ROOT_FINDING
            fact = apply(use, binding, self.passage, self.start)
            laws = [step.law for step in fact.steps if step.law] if fact else []
            short = sum(not law.definition for law in laws) <= MOST_LAWS
            if fact and short and sum(law not in self.signalled for law in laws) <= 1:
                yield fact

    @staticmethod
    def _pruned(facts: Sequence[Fact]) -> list[Fact]:
        """The few cheapest values for each meaning and set of givens."""
        groups: dict[tuple[Kinds, int], list[Fact]] = defaultdict(list)
        for fact in sorted(facts, key=lambda fact: fact.cost):
            group = groups[fact.kinds, fact.used]
            same = [other for other in group if math.isclose(other.value, fact.value, rel_tol=1e-9)]
            if (
                len(group) < _VALUES_KEPT + 1
                and all(other.law is not fact.law for other in same)
                and len(same) < 2
            ):
                group.append(fact)
        return [fact for group in groups.values() for fact in group]
