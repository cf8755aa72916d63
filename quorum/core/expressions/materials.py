"""Look up a value of a material, a body or a particle by the words that describe it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files

from quorum.core.expressions.constants import CONSTANTS, word_set
from quorum.core.expressions.quantity import Quantity
from quorum.core.units import read_unit

_PARTICLES = ("muon", "tau", "deuteron", "triton", "alpha particle")
_UNSPECIFIC = word_set("mean average pure typical standard approximate tabulated for metal gas planet rest")
"""Words that do not change which value is meant, as "molten" or "at 500 K" would."""


@dataclass(frozen=True)
class Entry:
    name: str
    quantity: Quantity
    source: str


def entries_for(words: str, *, strictly: bool) -> list[Entry]:
    """The entries that words such as "the density of copper" name.

    With `strictly`, no word may be left over, so "the density of the copper ore" names none.
    """
    said = word_set(words)
    named = {key: entries for key, entries in _by_words().items() if key <= said}
    if strictly:
        named = {key: entries for key, entries in named.items() if said - key <= _UNSPECIFIC}
    # Words that hold "carbon dioxide" do not mean carbon.
    fullest = (entries for key, entries in named.items() if not any(key < other for other in named))
    return list(dict.fromkeys(entry for entries in fullest for entry in entries))


def constant_entry(name: str) -> Entry:
    constant = CONSTANTS[name]
    source = "CODATA" if constant.fundamental else "usual textbook value"
    return Entry(constant.aliases[0], constant.quantity, source)


@cache
def _by_words() -> dict[frozenset[str], list[Entry]]:
    found: dict[frozenset[str], list[Entry]] = {}
    for words, entry in _entries():
        found.setdefault(word_set(words), []).append(entry)
    return found


def _entries() -> Iterator[tuple[str, Entry]]:
    from scipy import constants as codata  # slow to import

    for table in tomllib.loads((files(__package__) / "materials.toml").read_text("utf-8"))["table"]:
        names, unit = table["names"].split("; "), read_unit(table["unit"])
        for material, _, value in (each.strip().rpartition(" ") for each in table["values"].split(",")):
            entry = Entry(f"{names[0]} of {material}", Quantity(Fraction(value), unit), table["source"])
            yield from ((f"{name} {material}", entry) for name in names)
    for particle in _PARTICLES:
        mass = Quantity(codata.value(f"{particle} mass"), read_unit("kg"))
        yield f"mass {particle}", Entry(f"mass of the {particle}", mass, "CODATA")
    for constant in CONSTANTS.values():
        yield from ((words, constant_entry(constant.name)) for words in (constant.name, *constant.aliases))
