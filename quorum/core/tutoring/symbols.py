"""Read a pupil's formula, and say what its letters and words can stand for, going by the library of laws."""

import re
from functools import cache

from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.tree import Node, names
from quorum.core.laws import Symbol, all_laws
from quorum.core.laws.retrieval import words_of
from quorum.core.prose.spans import try_read
from quorum.core.units import Dimension

_SHORT_FOR = {"ke": "kinetic energy", "ek": "kinetic energy"} | dict.fromkeys(
    ("pe", "gpe", "ep", "epe"), "energy"
)
_FUNCTIONS = ("sqrt", "sin", "cos", "tan", "pi", "ln", "log")
_NAME = re.compile(r"[A-Za-z]{4,}(?:[ _](?:of )?[A-Za-z]{3,})*|[^\W\d_]+(?:_\w+|[01](?!\d))?")
_SPOKEN = {
    "is equal to|is|equals": "=",
    "times(?: by)?|multiplied by|x": "*",
    "divided by|over": "/",
    "plus": "+",
    "minus": "-",
    "(?:a )?half(?! \\*)": "1/2 *",
    "(?:a )?half": "1/2",
    "squared": "^2",
    "the": "",
}


def spoken_formula(text: str) -> str:
    """ "Force is mass times acceleration" with signs. Nothing, unless every other word names a quantity."""
    text = text.lower()
    for words, sign in _SPOKEN.items():
        text = re.sub(rf"\b(?:{words})\b", sign, text)
    quantities = [each.strip() for each in re.split(r"[-+*/=^()\d.]+|change in ", text) if each.strip()]
    are_words = len(quantities) > 1 and all(
        re.fullmatch("[a-z]{4,}(?: [a-z]{4,})?", each) for each in quantities
    )
    is_whole = (
        are_words and re.search("[-+*/]", text) and text.count("=") < 2 and all(map(_is_quantity, quantities))
    )
    return " ".join(text.split()).replace(" ^", "^") if is_whole else ""


def _is_quantity(words: str) -> bool:
    """Whether the library calls something by this name, but for a word or two."""
    return any(
        len(each.meaning.split(",")[0].split()) <= len(words.split()) + 2 for each in symbols_for(words)
    )


def read_formula(text: str) -> tuple[list[Node], dict[str, str]]:
    """Its sides, and what was written for each of their names."""
    meanings: dict[str, str] = {}

    def renamed(found: re.Match[str]) -> str:
        word = found[0]
        if word.lower() in _FUNCTIONS:
            return f" {word.lower()} "
        is_run = word.isalpha() and len(word) <= 3 and word.lower() not in _SHORT_FOR
        parts = [*word] if is_run else [_SHORT_FOR.get(word.lower(), word)]
        return " ".join(meanings.setdefault(part, f" z_{len(meanings)} ") for part in parts)

    text = re.sub(" squared", "^2", text)
    text = re.sub(
        r"(?<=[\w)]) x (?=[\w(])", " * ", re.sub(r"Δ|\bdelta ?|change in ", "", text).replace("²", "^2")
    )
    text = _NAME.sub(
        renamed, re.sub(r"(?<=[a-z])2(?!\d)", "^2", text) if "1" not in text.replace("1/", "") else text
    )
    readings = [try_read(" ".join(side.split()), Dialect(letter_units=False)) for side in text.split("=")]
    sides = [reading.tree for reading in readings if reading]
    used = {name.strip(): written for written, name in meanings.items()}
    is_read = len(sides) == len(readings) and frozenset().union(*map(names, sides)) == used.keys()
    return (sides, used) if is_read else ([], {})


@cache
def symbols_for(written: str) -> list[Symbol]:
    """Those of the library that a letter in either case, or a word, can stand for."""
    every = {symbol for law in all_laws() for symbol in law.symbols}
    if len(written.partition("_")[0].rstrip("01")) == 1:
        letter = written[0].lower()
        is_symbol = re.compile(rf"(?i){re.escape(letter)}(?![a-z])").match
        # Pupils also write s for a speed, and w for a weight.
        return [each for each in every if is_symbol(each.name) or re.fullmatch(rf"{letter}\w+", each.meaning)]
    words = words_of(written.replace("_", " "))
    fitting = [each for each in every if each.name == written or (words and words <= words_of(each.meaning))]
    fewest = min((len(words_of(each.meaning)) for each in fitting), default=0)
    return [each for each in fitting if len(words_of(each.meaning)) <= fewest + 1 or each.constant]


def dimensions_for(written: str) -> set[Dimension]:
    return {symbol.dimension for symbol in symbols_for(written)}
