"""Solve a problem with no model: rank the chains that reach what is asked, and say when the best is sure."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import product

from quorum.core.laws.asked import Asked, read_asked
from quorum.core.laws.chaining import MOST_STEPS, Chains, answer_cost
from quorum.core.laws.derivation import Derivation, write_out
from quorum.core.laws.facts import Fact, starting_facts
from quorum.core.laws.givens import Given, read_givens
from quorum.core.laws.kinds import BECOME
from quorum.core.laws.library import Law
from quorum.core.laws.passage import Passage, read_passage
from quorum.core.laws.phrases import Phrases, asking, vocabulary

_MOST_WORDS = 400
_MOST_GIVENS = 14
_MOST_PARTS = 4
_MOST_RETURNED = 5
_COMBINATIONS = 600

_UNUSED = 1.9
_UNUSED_CONSTANT = 1.2
_UNUSED_IMPLIED = 0.6
_IGNORED = 0.2
_UNEXPLAINED = 0.8
_CLEAR_LEAD = 0.7
_PLAIN_WORDS = 85
_SURE_COST = 3.0
_STRAINED_STEP = 3.8
_MOST_COST_PER_PART = 10.0


@dataclass(frozen=True)
class _Candidate:
    results: tuple[Fact, ...]
    cost: float
    doubts: tuple[str, ...]
    thorough: bool
    """Every stated value is used, and read as its wording allows."""

    def rivals(self, other: "_Candidate") -> bool:
        """A chain with doubts of its own must come closer to count."""
        return self.cost < other.cost + _CLEAR_LEAD / (2 if self.doubts else 1)

    def agrees(self, other: "_Candidate") -> bool:
        pairs = zip(self.results, other.results, strict=True)
        return all(math.isclose(a.value, b.value, rel_tol=2e-3) for a, b in pairs)


@cache
def _complications() -> Phrases:
    return Phrases(vocabulary("wording")["complications"])


class _Judge:
    """Prices a whole solution by what it leaves out of the problem."""

    def __init__(self, passage: Passage, givens: Sequence[Given], asked: Sequence[Asked]) -> None:
        self.passage, self.givens, self.asked = passage, givens, asked
        self.complications = {
            frozenset(passage.words[at] for at in match.positions): passage.source(match.start, match.end)
            for match in _complications().find(passage.words)
        }
        self.stated = sum(
            1 << at for at, given in enumerate(givens) if not given.implied and not given.incidental
        )
        self.has_notation = any(
            "\\" in passage.before(at) for at, token in enumerate(passage.tokens) if not token.mention
        )
        self._explained: dict[Law, set[str]] = {}

    def _explains(self, law: Law) -> set[str]:
        if law not in self._explained:
            self._explained[law] = law.accounts_for(self.passage.words)
        return self._explained[law]

    def _only_counts_the_others(self, given: Given, *, twinned: bool) -> bool:
        """The "two" of "two masses, 3 kg and 5 kg" adds nothing; that of "two 3 kg masses" does."""
        count = given.quantity.magnitude
        alike = Counter(other.quantity.dimension for other in self.givens if not other.incidental)
        return count == 1 or count in alike.values() or (count == 2 and (twinned or not given.cues))

    def _left_over(self, used: int, steps: Sequence[Fact]) -> Iterator[tuple[float, str | None]]:
        laws = [step.law for step in steps if step.law]
        twinned = any(len(set(step.inputs.values())) < len(step.inputs) for step in steps)
        explained = {word for law in laws for word in self._explains(law)}
        explained |= asking("twins").cover(self.passage.words) if twinned else set()
        explained.update(*(asked.cues for asked in self.asked))
        for index, given in enumerate(self.givens):
            kind = given.kind
            if used >> index & 1:
                explained |= given.cues
                if given.relative:
                    yield 0.0, f"{given.text} is a margin over another value"
            elif given.incidental:
                if not self._only_counts_the_others(given, twinned=twinned):
                    yield _UNUSED_CONSTANT, f'"{given.text}" is not used'
            elif kind and any(kind.is_a(idle) for law in laws for idle in law.ignores):
                yield _IGNORED, None
            elif given.implied:
                yield _UNUSED_IMPLIED, None
            else:
                yield _UNUSED_CONSTANT if kind and kind.constant else _UNUSED, f"{given.text} is not used"
        for words, text in self.complications.items():
            if words.isdisjoint(explained):
                yield _UNEXPLAINED, f'"{text}" is not accounted for'

    def _off_the_subject(self, results: Sequence[Fact]) -> Iterator[tuple[float, str]]:
        """A question about the 4 Ω resistor of several is answered by a step that takes that very value."""
        last_inputs = [fact.given for result in results for fact in result.inputs.values()]
        for given in self.givens:
            one_of_several = any(other is not given and other.kind is given.kind for other in self.givens)
            if given.restated and one_of_several and not any(each is given for each in last_inputs):
                yield _UNUSED_CONSTANT, f"the answer may not be about {given.text}"

    def price(self, results: tuple[Fact, ...], fits: Sequence[float]) -> _Candidate:
        steps = list(dict.fromkeys(step for result in results for step in result.steps))
        used = 0
        for result in results:
            used |= result.used
        left_over = [*self._left_over(used, steps), *self._off_the_subject(results)]
        doubts = [doubt for _, doubt in left_over if doubt]
        doubts += [
            f"the wording does not settle how to apply {step.law.name}"
            for step in steps
            if step.law and not step.supported
        ]
        if len(self.passage.words) > _PLAIN_WORDS or self.has_notation:
            doubts.append("the problem says more than the chain accounts for")
        if sum(step.own_cost for step in steps) + sum(fits) > _SURE_COST * len(results):
            doubts.append("the chain rests on too many loose readings")
        if max(fits) >= BECOME or not all(asked.understood for asked in self.asked):
            doubts.append("the result may not be the thing asked")
        cost = sum(step.own_cost for step in steps) + sum(fits) + sum(cost for cost, _ in left_over)
        plausible = all(step.own_cost < _STRAINED_STEP for step in steps)
        return _Candidate(results, cost, tuple(doubts), plausible and not self.stated & ~used)


def _candidates(judge: _Judge, facts: Sequence[Fact]) -> list[_Candidate]:
    grounded = [fact for fact in facts if fact.used & judge.stated or not judge.stated]
    per_part = []
    for asked in judge.asked:
        fitting = [(fact, fit) for fact in grounded if (fit := answer_cost(fact.kinds, asked)) is not None]
        if len(judge.asked) > 1:  # Each part may use only some of the givens, so they count for less here.
            fitting.sort(key=lambda pair: pair[0].cost + pair[1] - pair[0].used.bit_count())
            fitting = fitting[: round(_COMBINATIONS ** (1 / len(judge.asked)))]
        per_part.append(fitting)
    priced = [
        judge.price(results, [fit for _, fit in choice])
        for choice in product(*per_part)
        if len(set(results := tuple(fact for fact, _ in choice))) == len(choice)
    ]
    return [each for each in priced if each.cost < _MOST_COST_PER_PART * len(judge.asked)]


def _distinct(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """One candidate for each value: the cheapest, unless one nearly as cheap is free of doubt."""
    kept: list[_Candidate] = []
    for candidate in candidates:
        same = next((at for at, other in enumerate(kept) if other.agrees(candidate)), None)
        if same is None:
            kept += [candidate][: _MOST_RETURNED - len(kept)]
        elif kept[same].doubts and not candidate.doubts and candidate.cost < kept[same].cost + _CLEAR_LEAD:
            kept[same] = replace(candidate, cost=kept[same].cost)
    return kept


@lru_cache(maxsize=32)
def _search(problem: str) -> tuple[Derivation, ...]:
    passage = read_passage(problem)
    if len(passage.words) > _MOST_WORDS:
        return ()
    givens = read_givens(passage)
    asked = read_asked(passage, givens)
    if (
        len(givens) > _MOST_GIVENS
        or not 0 < len(asked) <= _MOST_PARTS
        or not all(each.evidence for each in asked)
    ):
        return ()
    judge, start = _Judge(passage, givens, asked), starting_facts(passage, givens)
    chains = Chains(passage, start, asked, loose=False)
    candidates = _candidates(judge, chains.grow())
    if judge.stated.bit_count() > 1 and not any(each.thorough for each in candidates):
        loose = _candidates(judge, Chains(passage, start, asked, loose=True).grow())
        candidates += [each for each in loose if each.thorough]
    ranked = _distinct(sorted(candidates, key=lambda each: each.cost))
    derivations = []
    for candidate in ranked:
        doubts = list(candidate.doubts)
        if any(other is not candidate and other.rivals(candidate) for other in ranked):
            doubts.append("another chain fits about as well, and gives another value")
        if chains.finished < min(max(len(result.steps) for result in candidate.results) + 1, MOST_STEPS):
            doubts.append("the search was cut short")
        names = [given.name for given in givens]
        derivations.append(write_out(candidate.results, asked, names, round(-candidate.cost, 2), doubts))
    return tuple(derivations)


def search(problem: str) -> list[Derivation]:
    """Ways to reach everything asked from the problem's own values, best first and distinct in value."""
    return list(_search(problem))
