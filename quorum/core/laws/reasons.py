"""Whether a step has a reason to depart from a law: two springs, half a distance, a force that opposes.

These words only ever hold a finding back. A departure that they excuse is not vouched for: it stands as the
model's own equation, and is pointed out to the model that reads the laws' conditions.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from quorum.core.judging.standards import is_copy
from quorum.core.laws.comparing import Deviation
from quorum.core.laws.labels import Labelled
from quorum.core.laws.retrieval import words_of
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import DIMENSIONLESS, read_unit


def _any_of(beginnings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{beginnings})", re.IGNORECASE)


_DOUBLED = (
    "twice|doubl|halv|half(?![- ]li)|pair|identical|round.trip|echo|and back|mid(?:p|w|dle)|rebound|reflect"
)
_TWO_IN_A_PROBLEM = _any_of(f"{_DOUBLED}|bounc|alpha particle|helium nucle|annihilat")
_TWO_IN_A_STEP = _any_of(rf"{_DOUBLED}|both|each|either|per \w+|two|revers|symmetr|cent(?:er|re) of (?:m|g)")
_WHOLE_JOURNEY = _any_of("total|whole|flight|return|in the air")
_ANY_FACTOR = _any_of(
    r"(?:second|third|fourth|fifth|\dnd|\drd|\dth)[- ](?:order|harmonic|overtone|m..imum|dark|bright|excited)"
    "|overtone|uncertaint|derivative"
)
_HALF_LIFE = _any_of("half[- ]li")
_MULTIPLES = {"tripl": 3, "thrice": 3, "quadrupl": 4, "quarter": 4, "third of": 3}
_OPPOSED = (
    "decel|slow|brak|retard|oppos|against|head.on|each other|rebound|bounc|recoil|revers|backward|westward"
    "|southward|to the left|leftward|upward|straight up|virtual|diverg|convex mirror|concave lens"
    "|to rest|stop"
)
_SIGN_IN_A_PROBLEM = _any_of(_OPPOSED)
_SIGN_IN_A_STEP = _any_of(f"{_OPPOSED}|magnitude|size|negative|positive|sign(?:ed|s)?\\b|on the gas")
_DIRECTED = _any_of(
    "friction|drag|resist(?:ing|ive|s)|air resist|restor|component|direct|down|below|left|west|south|loss"
    "|change|given|gives|induc|attract|electron|done (?:by|on)|reaction|third law|cool|freez|condens|decreas"
    "|removed|lost|released"
)


def explains_factor(
    found: Sequence[Deviation], said: str, problem: str, variables: Mapping[str, Labelled]
) -> bool:
    """`said` is all that the author says of the step and its variables."""
    sizes = [size for each in found for size in (abs(each.factor), 1 / abs(each.factor))]
    stated = list(_multiples(said, problem, variables))
    return bool(_ANY_FACTOR.search(f"{said} {problem}")) or any(
        is_copy(size, each) for size in sizes for each in stated
    )


def explains_sign(found: Sequence[Deviation], said: str, problem: str) -> bool:
    """The sign of a whole result is often only a choice of direction. That of one term is seldom so."""
    if found[0].is_whole_side and _DIRECTED.search(said):
        return True
    return bool(_SIGN_IN_A_STEP.search(said) or _SIGN_IN_A_PROBLEM.search(problem))


def _multiples(said: str, problem: str, variables: Mapping[str, Labelled]) -> Iterator[float]:
    if _TWO_IN_A_STEP.search(said) or _TWO_IN_A_PROBLEM.search(problem):
        yield 2
    times = (each for each in variables.values() if each.value.dimension == read_unit("s").dimension)
    if any(_WHOLE_JOURNEY.search(each.meaning) and each.meaning in said for each in times):
        yield 2
    if re.search(r"peak|rms|amplitude of the (?:volt|curr)", said, re.IGNORECASE):
        yield 2**0.5
    if re.search("percent", said, re.IGNORECASE):
        yield 100
    yield from (size for word, size in _MULTIPLES.items() if word in f"{said} {problem}".lower())
    yield from (
        each.quantity.si for each in find_quantities(_HALF_LIFE.sub("", said)) if each.text[0].isalpha()
    )
    held = [each.value.si for each in variables.values() if each.value.dimension == DIMENSIONLESS]
    problem = _HALF_LIFE.sub("", problem)
    for each in find_quantities(problem):
        size = abs(each.quantity.si)
        is_free = each.quantity.dimension == DIMENSIONLESS and not any(is_copy(size, one) for one in held)
        if is_free and not _are_told_apart(size, problem[each.end :], variables):
            yield from (size, 1 - size, 1 + size) if size < 1 else (size,)


def _are_told_apart(count: float, following: str, variables: Mapping[str, Labelled]) -> bool:
    """ "Two blocks" explain no factor if each block has a mass of its own."""
    things = words_of(" ".join(following.split()[:3]))
    alike = Counter(each.value.dimension for each in variables.values() if things & words_of(each.meaning))
    return count > 1 and max(alike.values(), default=0) >= count
