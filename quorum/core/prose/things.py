"""Whether a word after a number names what is counted, as in `2 apples`, or changes it, as in `2 pairs`."""

import re
from difflib import get_close_matches
from functools import lru_cache

from quorum.core.expressions.grammar.numerals import NUMBER_WORDS, PART
from quorum.core.expressions.grammar.vocabulary import NOT_THINGS

GROUP = r"pair|couple|brace|trio|triplet?|twin|double|dozen|score|gross"
"""A pattern for a word, in the singular, that stands for a fixed number of things."""

_SIZES = f"{PART}|hundred|thousand|million|billion|trillion|dozen"
_ARITHMETIC = [
    *(size + ending for size in _SIZES.split("|") for ending in ("", "s")),
    *["squared", "cubed", "percent", "factorial", "negative"],
]
_LOOKALIKES = frozenset({"square", "squares", "cube", "cubes", "element", "elements"})
"""Spelt nearly as "squared", "cubed" and "elevenths" are, but things all the same."""
_LARGE_NUMBER = re.compile(r"(?:[a-z]*illi(?:on|ard)|myriad|googol(?:plex)?|grand|lakh|lac|crore)s?")
_NEAR_SPELLING = 0.8
_PLURAL = re.compile(
    r"[a-z]+[^sui]s|[a-z]*(?:men|people|children|fish|craft)|sheep|deer|cattle|mice|geese|teeth|dice|oxen"
    r"|fruit|staff|pence|yuan|yen|won|rand|baht|radii|foci|nuclei|bacteria|maxima|minima|data|taxis|menus"
)
_ADVERB = re.compile(
    r"\w*(?:wards|abouts)|always|sideways|anyways|perhaps|sometimes|tops|besides|does|thus|times|yours|ours"
)
_DESCRIBES = re.compile(r"\w{3,}(?:ly|ed|ing|er|est|ish|ward)|short|shy|max|min|minimum|maximum|extra")


def stem(word: str) -> str:
    """One spelling for a noun's singular and plural."""
    return re.sub(r"(?:ies|y|es|e|s)$", "", word.lower()) if len(word) > 3 else word.lower()


def stems_in(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[^\W\d_]+", text)}


_NUMBERS = {stem(word) for word in NUMBER_WORDS - {"a", "an", "oh", "one", "point"}}


@lru_cache(maxsize=1024)
def changes_count(word: str) -> bool:
    """A group of a fixed size, the name of a number ("2 fives"), or a misspelt word of arithmetic."""
    lower = word.lower()
    if re.fullmatch(f"(?:{GROUP})s?", lower):
        return True
    if lower.endswith("s") and stem(lower) in _NUMBERS:
        return True
    if lower in _ARITHMETIC or lower in _LOOKALIKES:
        return False
    if _LARGE_NUMBER.fullmatch(lower):
        return True
    alike = [each for each in _ARITHMETIC if each[0] == lower[0]]
    return bool(get_close_matches(lower, alike, 1, _NEAR_SPELLING))


def is_plural(word: str) -> bool:
    lower = word.lower()
    return (
        bool(_PLURAL.fullmatch(lower))
        and not _ADVERB.fullmatch(lower)
        and lower not in NOT_THINGS - {"roots"}
    )


def names_things(word: str, *, is_one: bool) -> bool:
    """By its form alone. "Overdrawn" and "reversed" are no plurals, so they are not taken for things."""
    if changes_count(word):
        return False
    return is_plural(word) or (is_one and not _DESCRIBES.fullmatch(word) and not _ADVERB.fullmatch(word))
