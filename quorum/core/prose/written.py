"""The mathematics that a problem writes out among its words."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quorum.core.expressions.grammar import Dialect, doubts
from quorum.core.expressions.grammar.vocabulary import FUNCTIONS
from quorum.core.expressions.tree import Node
from quorum.core.prose.spans import MATHS, is_mathematical, sentences, try_read, words_of

_LETTERS_ARE_VARIABLES = Dialect(letter_units=False)
_STOPS = ".,;:?"
_OPERATORS = ("mod", "modulo", "plus", "minus", "times", "divided", "squared", "cubed")


@lru_cache(maxsize=64)
def mathematics_in(problem: str) -> tuple[Node, ...]:
    """Each stretch between words that the grammar reads whole, and in only one way."""
    stretches = (each for sentence in sentences(problem) for each in _stretches(sentence) if each)
    readings = (try_read(each.rstrip(_STOPS), _LETTERS_ARE_VARIABLES) for each in stretches)
    return tuple(each.tree for each in readings if each and not doubts(each))


def _stretches(sentence: str) -> Iterator[str]:
    run = ""
    for word in words_of(sentence):
        if _is_a_word(word) or (not run and re.fullmatch(r"\(?[a-h]\)", word)):
            yield run
            run = ""
            continue
        run = f"{run} {word}".strip()
        is_open = sum(map(run.count, "([{")) > sum(map(run.count, ")]}"))
        if word[-1] in _STOPS and not is_open:
            yield run
            run = ""
    yield run


def _is_a_word(word: str) -> bool:
    """One that ends a stretch. `mod` does not, or half of a congruence would be read as an equation."""
    letters = word.strip(f"{_STOPS}()").lower()
    if MATHS.search(word) or is_mathematical(word) or letters in (*FUNCTIONS, *_OPERATORS):
        return False
    return len(letters) > 1 and letters.isalpha()
