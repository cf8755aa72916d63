"""Choose the laws worth showing to a model that is about to solve a problem."""

from collections.abc import Sequence
from functools import cache

from quorum.core.laws.asked import Asked, read_asked
from quorum.core.laws.chaining import answer_cost
from quorum.core.laws.givens import Given, read_givens
from quorum.core.laws.kinds import BECOME, reading_cost
from quorum.core.laws.library import Law, Symbol, all_laws
from quorum.core.laws.passage import read_passage
from quorum.core.laws.phrases import Phrases
from quorum.core.laws.ranking import search

_LEAST_SCORE = 2.0
_MOST_GIVENS = 20
_NAMED = 5.0
_IN_BEST_CHAIN = 6.0
_IN_OTHER_CHAIN = 1.0


def _fit(cost: float | None) -> float:
    return 0.0 if cost is None else 1.0 if cost < BECOME else 0.4


@cache
def _title(law: Law) -> Phrases:
    """The law's name as a problem would use it, as in "state Hooke's law". One word does not count."""
    name = read_passage(law.name).words
    return Phrases(" ".join(name) if len(name) > 1 else "")


def _score(law: Law, words: Sequence[str], givens: Sequence[Given], asked: Sequence[Asked]) -> float:
    """Each symbol that a given or the answer could fill counts for the law, and each other against it."""
    variables: list[Symbol] = [symbol for symbol in law.symbols if not symbol.constant]
    free, score, filled = list(givens), 0.0, 0
    for each in asked:
        fits = {symbol: _fit(answer_cost(symbol.kinds, each)) for symbol in variables}
        if fits and fits[symbol := max(fits, key=fits.__getitem__)]:
            variables.remove(symbol)
            score += 1.5 * fits[symbol]
    for symbol in variables:
        offers = [max(_fit(reading_cost(given.evidence, kind)) for kind in symbol.kinds) for given in free]
        if any(offers):
            score += max(offers)
            filled += bool(free.pop(offers.index(max(offers))).quantity.unit.parts) or max(offers) == 1
        else:
            score -= 0.5
    wording = 0.6 * len(law.needs) + 0.4 * law.signals.occur(words)
    return score + wording if filled else 0.0


def retrieve(problem: str, limit: int = 6) -> list[Law]:
    """The laws that fit the problem's quantities and wording, best first; none if no law touches it."""
    passage = read_passage(problem)
    givens = read_givens(passage)
    asked = read_asked(passage, givens)
    words, givens = passage.words, givens[:_MOST_GIVENS]
    scores = {law: _score(law, words, givens, asked) if law.applies(passage) else 0.0 for law in all_laws()}
    for law in scores:
        scores[law] += _NAMED * _title(law).occur(words)
    for rank, derivation in enumerate(each for each in search(problem)[:3] if each.is_credible):
        for law in {step.law for step in derivation.steps}:
            scores[law] += _IN_OTHER_CHAIN if rank else _IN_BEST_CHAIN
    ranked = sorted((law for law in scores if scores[law] >= _LEAST_SCORE), key=lambda law: -scores[law])
    return ranked[: max(limit, 0)]
