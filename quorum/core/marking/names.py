"""Pupils' names: which are the same, and which are only alike."""

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import filterfalse

LIKE_A_NAME = 0.7
_CLEAR_LEAD = 0.08
_MOST_OFFERED = 5


class Roster:
    def __init__(self, names: list[str], aliases: dict[str, str] | None = None) -> None:
        self.names, self._aliases = names, aliases or {}
        # A spreadsheet drops the zeros from the id 0012.
        uses = Counter(alias.lstrip("0") for alias in self._aliases if alias.isdecimal())
        self._by_id = {
            alias.lstrip("0"): pupil for alias, pupil in self._aliases.items() if uses[alias.lstrip("0")] == 1
        }
        self._by_words: dict[tuple[str, ...], set[str]] = {}
        for name in names:
            for words in _orders(name):
                self._by_words.setdefault(words, set()).add(name)

    def exactly(self, name: str) -> str:
        """The one pupil with this name, but for capitals, accents, and "Lee, Ann" for "Ann Lee"."""
        found = {each for words in _orders(name) for each in self._by_words.get(words, ())}
        if name in found:
            return name
        return found.pop() if len(found) == 1 else ""

    def pupil_of(self, name: str, ids: list[str]) -> tuple[str, str]:
        """Whose a row is, which its address or id decides, and any other pupil that its name belongs to."""
        named, *known = (
            self._aliases.get(each.lower().replace("’", "'")) or self._by_id.get(each.lstrip("0"), "")
            for each in (name, *ids)
        )
        pupil, other = next(filter(None, known), named or name), named or self.exactly(name)
        return pupil, other if any(known) and other != pupil else ""


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return tuple(re.findall(r"[^\W_]+", "".join(filterfalse(unicodedata.combining, letters))))


def near_names(name: str, roster: list[str]) -> list[str]:
    """Whom a misspelt name, a first name, a name with an initial or an email address may mean."""
    words = name_words(re.sub(r"@.*|\(.*", "", name))
    begun = [each for each in roster if words and _has_words(each, words)]
    begun += [each for each in roster if len(words) > 1 and _is_short_for(words, name_words(each))]
    spelt = {"".join(sorted(name_words(each))): each for each in roster}
    close = get_close_matches("".join(sorted(words)), spelt, _MOST_OFFERED, LIKE_A_NAME)
    alike = [spelt[each] for each in close if likeness(" ".join(words), spelt[each])]
    return list(dict.fromkeys(begun + alike))[:_MOST_OFFERED]


def on_roster(name: str, roster: list[str]) -> str:
    """The pupil whom some writing most likely names. It finds names on a page, and gives nobody marks."""
    if not (words := name_words(name)) or not roster:
        return ""
    scores = sorted(((likeness(name, each), each) for each in dict.fromkeys(roster)), reverse=True)
    lead = scores[0][0] - (scores[1][0] if len(scores) > 1 else 0)
    if scores[0][0] == 1 or (scores[0][0] >= LIKE_A_NAME and lead >= _CLEAR_LEAD):
        return scores[0][1]
    begun = [each for each in roster if _has_words(each, words)]
    return begun[0] if len(begun) == 1 and max(map(len, words)) > 1 else ""


def likeness(one: str, other: str) -> float:
    """Lee, Ann is Ann Lee. Pupil 1 is not Pupil 2."""
    a, b = name_words(one), name_words(other)
    digits = [re.findall(r"\d+", each) for each in (one, other)]
    if all(digits) and digits[0] != digits[1]:
        return 0.0
    orders = ((a, b), (sorted(a), sorted(b)))
    return max(SequenceMatcher(None, "".join(x), "".join(y)).ratio() for x, y in orders)


def _orders(name: str) -> set[tuple[str, ...]]:
    last, _, first = name.partition(",")
    return {name_words(name), name_words(f"{first} {last}")} - {()}


def _is_short_for(words: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Ben Ng for Benjamin Ng."""
    return all(any(each.startswith(word) for each in full) for word in words)


def _has_words(name: str, words: tuple[str, ...]) -> bool:
    """Each as a word of the name, or as an initial."""
    own = name_words(name)
    return all(word in own or any(word == each[0] for each in own) for word in words)
