"""Values with no names come in the order that the problem asks, unless that is known not to matter."""

import re
from collections.abc import Callable, Sequence

from quorum.core.expressions.tree import Node, contains, is_call, units_in
from quorum.core.judging.asked import asked_in
from quorum.core.judging.items import items_of
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.parts import is_symbol
from quorum.core.prose.things import stem, stems_in

_STANDS_FOR = {"m": "gradient slope", "c": "intercept", "I": "current", "v": "speed", "λ": "wavelength"}
_LISTED = re.compile(r"(?<![^ ])(?:[^\W\d], )*[^\W\d],? and [^\W\d](?=[.?,:]|$| [a-z]{2})")
_SMALL_WORDS = stems_in("a an and are as at calculate determine find for how in is its of out the what work")
_FOR_A_SET = re.compile(
    r"\b(?:factors|factori[sz]\w+|divisors|multiples|primes?|set|elements|outcomes|modes|asymptotes|points"
    r"|possible|all|which|values? of \w|(?:numbers|integers) (?:whose|that|with|between)|any order)\b",
    re.IGNORECASE,
)
_TELLS_APART = re.compile(
    r"\b(?:each|simultaneous\w*|system|then|first|ratio)\b|\(b\)|=.*=|\?.*\?"
    r"|\band (?!(?:hence|give|leave|check|show|whose)\b)\$?[^\W\d]",
    re.IGNORECASE | re.DOTALL,
)
"""With one of these, even roots and factors may each have a place."""


def may_be_swapped(expected: Node, given: Node, problem: str) -> bool:
    """Whether two lists may need the same order. With no problem, numbers and angles are taken for roots."""
    if not is_call(expected, "list", "and") or contains(expected, "±", "∓", "set"):
        return False
    items = items_of(expected)
    kinds = {tuple((unit.dimension, unit.labels) for unit in units_in(item)) for item in items}
    if len(kinds) == len(items) and all(kinds) and all(map(units_in, items_of(given))):
        return False  # The units say which is which.
    if not problem:
        return not all(unit.is_angle for unit in units_in(expected))
    asked = asked_in(problem)
    is_bare_equation = "=" in problem and not re.search(r"[A-Za-z]{4}", problem)
    is_set = asked.is_for_roots or is_bare_equation or _FOR_A_SET.search(asked.question)
    return not is_set or bool(_TELLS_APART.search(asked.question))


def in_asked_order(
    labels: Sequence[str], problem: str, judge: Callable[[list[int]], Outcome], *, units_differ: bool
) -> Outcome:
    """`judge` compares the bare values with the named ones, taken in the order that it is given."""
    written = list(range(len(labels)))
    outcome, question = judge(written), asked_in(problem).question
    if not problem or (outcome.holds and units_differ):
        return outcome
    places = _places(labels, question)
    if len(set(places) - {-1}) == len(labels):
        order = sorted(written, key=lambda at: places[at])
        asked = outcome if order == written else judge(order)
        if asked.holds or not outcome.holds:
            return asked
    elif not outcome.holds or (all(map(is_symbol, labels)) and list(labels) == sorted(labels)):
        return outcome
    return unsure("The values are the same, but I cannot tell which is meant for which name.")


def asks_out_of_order(letters: Sequence[str], problem: str) -> bool:
    """Whether it lists the letters against the alphabet, as "Find y and x" does."""
    places = _places(sorted(letters), asked_in(problem).question)
    return -1 not in places and places != sorted(places)


def _places(labels: Sequence[str], question: str) -> list[int]:
    """Where the question first names each label, or -1."""
    for listed in _LISTED.findall(question):
        letters = re.findall(r"\b\w\b", listed)
        if set(labels) <= set(letters):
            return [letters.index(label) for label in labels]
    asking = re.split(r"(?i)\b(?:find|calculate|determine|work out|state|what|how)\b", question, maxsplit=1)
    words = [stem(word) for word in re.findall(r"[^\W\d_]{2,}", asking[-1])]
    words = [word for word in words if word not in _SMALL_WORDS]
    names = [_names(label, words) for label in labels]
    own = [{word for word in each if sum(word in other for other in names) == 1} for each in names]
    return [next((at for at, word in enumerate(words) if word in each), -1) for each in own]


def _names(label: str, words: list[str]) -> set[str]:
    """A letter stands for the one word that begins with it."""
    if not is_symbol(label):
        return stems_in(label)
    initials = {word for word in words if word[0] == label.lower()}
    return stems_in(_STANDS_FOR.get(label, "")) & set(words) or (initials if len(initials) == 1 else set())
