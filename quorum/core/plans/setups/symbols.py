"""Read symbols as physicists write them: `PV = nRT`, `hc/λ`, `Delta E`, `v₀` and `dI/dt`."""

import re
from collections.abc import Collection, Iterable

from quorum.core.expressions.functions import EVALUATORS
from quorum.core.text.notation import GREEK_NAMES, normalise

_IDENTIFIER = r"(?<![^\W\d])(?!(?<=[\d.])[eE][-+]?\d)[^\W\d]\w*"
_WITH_POWER = re.compile(rf"(?P<name>{_IDENTIFIER})(?P<power> ?\^ ?(?:\d+(?:\.\d+)?|\([^()]*\)))?")
_LONGEST_PRODUCT = 24


def tidy(text: str) -> str:
    """With each name in one spelling that is a Python identifier. Greek letters stay, to part products."""
    text = re.sub(r"[$£€](?=\.?\d)|(?<=\d),(?=\d{3}(?!\d))", "", text)  # $1,200 is 1200
    text = re.sub(r"[‹›]", "", normalise(text))
    text = re.sub(r"_\{(\w+)\}", r"_\1", text).replace("'", "_prime")
    text = re.sub(r"\blog(?= ?\()", "log10", text)  # a physicist writes ln for the other
    text = re.sub(r"\b(?:Pi|PI|(?:math|np)\.pi)\b", "pi", text)
    text = re.sub(r"(?:Δ|\b[Dd]elta(?=[ _A-Z]))[ _]?(?=[^\W\d])", "Δ", text)
    return text.translate(str.maketrans("{}[]", "()()"))


def spelt(name: str) -> str:
    """A tidy name as plans store it: `ρ_w` is `rho_w`, and `ΔT` is `Delta_T`."""
    name = re.sub(r"^Δ(?=.)", "Delta_", name)
    name = "".join(GREEK_NAMES.get(letter, letter) for letter in name)
    return re.sub(r"\W+", "_", name).strip("_")


def identifiers(text: str) -> list[str]:
    return [spelt(name) for name in re.findall(_IDENTIFIER, text)]


def with_compounds_joined(text: str, declared: Iterable[str]) -> str:
    """A value may be declared as `dI/dt` or `final speed`, which an equation must not take for a product."""
    for name in sorted(declared, key=len, reverse=True):
        if not name.isidentifier():
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", spelt(name), text)
    return text


def with_products_parted(text: str, names: Collection[str], letters: Collection[str]) -> str:
    """Spell each name out, and part one that is not in `names` if it is a run of names and `letters`."""
    factors = {*names, *letters, "pi"}

    def parted(found: re.Match[str]) -> str:
        word, power = found["name"], found["power"] or ""
        whole = spelt(word) in names or word in EVALUATORS or len(word) > _LONGEST_PRODUCT
        # `rate` is a word, though r, a and t may be variables and e a constant.
        is_wordlike = len(word) > 3 and word.isascii() and word.islower()
        pieces = None if whole else _pieces(word, {*names, "pi"} if is_wordlike else factors)
        if not pieces or len(pieces) == 1 or len(set(pieces)) < len(pieces):
            return spelt(word) + power
        return f"({'*'.join(pieces)}{power})"

    return _WITH_POWER.sub(parted, text)


def _pieces(word: str, factors: Collection[str]) -> list[str] | None:
    """The names that make up the word, the longest first at each place."""
    endings: dict[int, list[str]] = {len(word): []}
    for start in reversed(range(len(word))):
        for end in sorted(endings, reverse=True):
            piece = word[start:end]
            if not piece.startswith("_") and not piece.endswith("_") and spelt(piece) in factors:
                endings[start] = [spelt(piece), *endings[end]]
                break
    return endings.get(0)


def without_asides(text: str) -> str:
    """Words in brackets, as in `θ (in radians)`."""
    return re.sub(r" \([A-Za-z]{2,}(?: [A-Za-z']+)+\)", "", text).strip()
