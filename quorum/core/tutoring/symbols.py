"""Read a pupil's formula, and say what its letters and words can stand for, going by the library of laws."""

import re
from collections import Counter
from functools import cache

from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.tree import Node, names
from quorum.core.laws import Symbol, all_laws
from quorum.core.laws.retrieval import words_of
from quorum.core.prose.spans import try_read
from quorum.core.units import Dimension

_MEANT_BY = {
    "kinetic energy": "ke ek",
    "energy": "pe gpe ep epe",
    "wavelength": "λ lambda lamda",
    "density": "ρ rho",
    "time constant": "τ tau",
    "angle": "θ theta",
    "angular speed": "ω omega",
    "coefficient of friction": "μ mu",
}
_SHORT_FOR = {short: meaning for meaning, shorts in _MEANT_BY.items() for short in shorts.split()}
_FUNCTIONS = ("sqrt", "sin", "cos", "tan", "pi", "ln", "log")
_NAME = re.compile(r"[A-Za-z]{4,}(?:[ _](?:of )?[A-Za-z]{3,})*|[A-Za-z][012](?!\d)|[^\W\d_]+(?:_\w+)?")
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
        re.fullmatch("[a-z]{4,}(?: (?:of )?[a-z]{4,})?", each) for each in quantities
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
        parts = [_SHORT_FOR.get(each.lower(), each) for each in (word if is_run else [word])]
        return " ".join(meanings.setdefault(part, f" z_{len(meanings)} ") for part in parts)

    text = re.sub(" squared", "^2", text)
    text = re.sub(r"/ ?(\d*[A-Za-z]{2,3})\b(?! ?[\^²(])", r"/(\1)", text)  # v²/rg is over both
    text = re.sub(r"(?i)^(f ?= ?)ke$|ke(?=\^2|²)", r"\1k*e", text)  # a spring's k and extension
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
    written = _SHORT_FOR.get(written.lower(), written)
    if len(written.partition("_")[0].rstrip("012")) == 1:
        letter = written[0].lower()
        is_symbol = re.compile(rf"(?i){re.escape(letter)}(?![a-z])").match
        # Pupils also write s for a speed, and w for a weight.
        return [each for each in every if is_symbol(each.name) or re.fullmatch(rf"{letter}\w+", each.meaning)]
    words = words_of(written.replace("_", " "))
    fitting = [each for each in every if each.name == written or (words and words <= words_of(each.meaning))]
    fewest = min((len(words_of(each.meaning)) for each in fitting), default=0)
    return [each for each in fitting if len(words_of(each.meaning)) == fewest or each.constant]


@cache
def commonest_for(written: str) -> Dimension | None:
    """What it nearly always stands for, as v does for a speed."""
    own = symbols_for(written)
    exact = {each for each in own if each.name == written} or set(own)
    uses = Counter(each.dimension for law in all_laws() for each in law.symbols if each in exact)
    return uses.most_common(1)[0][0] if uses else None


def dimensions_for(written: str) -> set[Dimension]:
    return {symbol.dimension for symbol in symbols_for(written)}
