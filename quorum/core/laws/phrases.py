"""Stemmed text, and the small phrase language in which the library's wording is written."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

STOP = "."
QUANTITY = "@"
FOCUS = "#"
_GAPS = {"*": 4, "**": 14}
_VOWEL = re.compile("[aeiouy]")


@cache
def vocabulary(name: str) -> dict[str, Any]:
    """One file of the vocabulary folder."""
    return tomllib.loads((files(__package__) / "vocabulary" / f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Strip inflection only. Derivation stays, because a "conductor" is not "conduction"."""
    word = str(vocabulary("wording")["irregular"].get(word, word))
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for suffix in ("ing", "ed"):
        root = word.removesuffix(suffix)
        if root != word and len(root) > 2 and _VOWEL.search(root) and not word.endswith("eed"):
            word = root
            break
    if len(word) > 3 and word.endswith("e"):
        word = word[:-1]
    if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "se":
        word = word[:-1]
    return word


class Match(NamedTuple):
    """Where a phrase matched: the positions of its words, gaps left out."""

    positions: tuple[int, ...]

    @property
    def start(self) -> int:
        return self.positions[0]

    @property
    def end(self) -> int:
        return self.positions[-1] + 1

    @property
    def skipped(self) -> int:
        return self.end - self.start - len(self.positions)


@dataclass(frozen=True)
class _Slot:
    """One word of a phrase, and how many words may be skipped before it."""

    stems: frozenset[str]
    prefixes: tuple[str, ...]
    gap: int

    def accepts(self, word: str) -> bool:
        return word in self.stems or word.startswith(self.prefixes)


def _slots(phrase: str) -> tuple[_Slot, ...]:
    slots = []
    gap = 0
    for part in phrase.split():
        if part in _GAPS:
            gap = _GAPS[part]
            continue
        options = part.split("/")
        stems = frozenset(stem(option) for option in options if not option.endswith("~"))
        slots.append(_Slot(stems, tuple(option[:-1] for option in options if option.endswith("~")), gap))
        gap = 0
    return tuple(slots)


def _extend(
    slots: Sequence[_Slot], words: Sequence[str], found: tuple[int, ...], barriers: Collection[int]
) -> Match | None:
    if len(found) == len(slots):
        return Match(found)
    slot = slots[len(found)]
    for position in range(found[-1] + 1, min(found[-1] + 2 + slot.gap, len(words))):
        word = words[position]
        if slot.accepts(word) and (match := _extend(slots, words, (*found, position), barriers)):
            return match
        if word in (STOP, FOCUS) or position in barriers or (word == QUANTITY and slot.gap == _GAPS["*"]):
            break
    return None


class Phrases:
    """Alternative phrases, separated by commas.

    In a phrase `a/b` is either word, `ab~` any word that starts so, `*` up to four words, `**` the rest of a
    clause, `@` any quantity and `#` the quantity being labelled.
    """

    def __init__(self, source: str = "") -> None:
        self.alternatives = tuple(" ".join(part.split()) for part in source.split(",") if part.strip())
        self._phrases = tuple(_slots(phrase) for phrase in self.alternatives)

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def __repr__(self) -> str:
        return f"Phrases({', '.join(self.alternatives)!r})"

    def at(self, words: Sequence[str], position: int) -> Match | None:
        """The fullest phrase that starts at this word."""
        if position >= len(words):
            return None
        matches = (
            _extend(slots, words, (position,), ())
            for slots in self._phrases
            if slots[0].accepts(words[position])
        )
        return max(filter(None, matches), key=lambda match: len(match.positions), default=None)

    def find(self, words: Sequence[str], barriers: Collection[int] = ()) -> Iterator[Match]:
        """Every match. No gap passes the end of a sentence or one of the barriers."""
        for slots in self._phrases:
            first = slots[0]
            if not first.prefixes and first.stems.isdisjoint(words):
                continue
            for position, word in enumerate(words):
                if first.accepts(word) and (match := _extend(slots, words, (position,), barriers)):
                    yield match

    def occur(self, words: Sequence[str]) -> bool:
        return next(self.find(words), None) is not None

    def cover(self, words: Sequence[str]) -> set[str]:
        """The words that the matches account for."""
        return {words[position] for match in self.find(words) for position in match.positions} - {QUANTITY}


@cache
def asking(name: str) -> Phrases:
    """One of the lists of words by which questions are read."""
    return Phrases(vocabulary("wording")["asking"][name])
