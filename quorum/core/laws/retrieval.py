"""Find the laws that bear on a solution, from the principle that its author names and its dimensions."""

import math
import re
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache

from quorum.core.laws.library import Law, all_laws
from quorum.core.units import DIMENSIONLESS, Dimension

_STEM = 5
_FILLER = frozenset(
    [
        "the",
        "and",
        "for",
        "from",
        "with",
        "its",
        "that",
        "between",
        "law",
        "per",
        "find",
        "calculate",
        "compute",
        "use",
        "using",
    ]
)
_SAME = {
    "velocity": "speed", "velocities": "speed", "disk": "disc", "cylinder": "disc", "center": "centre",
    "total": "combined", "equivalent": "combined", "effective": "combined", "original": "initial",
    "observer": "listener", "maximum": "greatest", "peak": "greatest", "minimum": "least", "slope": "incline",
    "ramp": "incline", "frictionless": "smooth", "uniform": "constant", "stiffness": "spring",
    "starting": "initial",
}  # fmt: skip
_LEAST_FIT = 0.5


@lru_cache(maxsize=8192)
def words_of(text: str) -> frozenset[str]:
    """The words that carry meaning, cut short so that "gravity" and "gravitational" are one."""
    words = (_SAME.get(word, word) for word in re.findall(r"[a-z]{3,}", text.lower()))
    return frozenset(word.removesuffix("s")[:_STEM] for word in words if word not in _FILLER)


@cache
def _rarity() -> dict[str, float]:
    """How well a word tells laws apart: "Doppler" says more than "speed"."""
    uses = Counter(word for law in all_laws() for word in words_of(law.name))
    return {word: math.log(len(all_laws()) / count) for word, count in uses.items()}


def named_share(law: Law, words: Collection[str]) -> float:
    """How much of one of the law's names is among these words, from 0 to 1."""
    return max(sum(share for word, share in name.items() if word in words) for name in _shares(law))


@cache
def _shares(law: Law) -> list[dict[str, float]]:
    """For each of its names, the share that each word has in it. An id counts if it is more than a word."""
    names = [law.name, *law.other_names, *([law.id] if len(words_of(law.id)) > 1 else [])]
    rarest = math.log(len(all_laws()))
    weights = [{word: _rarity().get(word, rarest) for word in words_of(name)} for name in names]
    return [{word: weight / sum(name.values()) for word, weight in name.items()} for name in weights]


def retrieve(principle: str, dimensions: Collection[Dimension], limit: int = 4) -> list[Law]:
    """The laws that the words name and whose quantities are at hand, best first."""
    words, scores = words_of(principle), {}
    for law in all_laws():
        needed = [s.dimension for s in law.symbols if not s.constant and s.dimension != DIMENSIONLESS]
        fit = sum(each in dimensions for each in needed) / len(needed) if needed else _LEAST_FIT
        if (named := named_share(law, words)) and fit >= _LEAST_FIT:
            variety = len(set(needed).intersection(dimensions))
            scores[law] = named * fit**2 * math.sqrt(1 + variety)
    return sorted(scores, key=lambda law: -scores[law])[:limit]
