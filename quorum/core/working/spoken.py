"""A line of working that is written in words, as `7x minus 7 equals 73` is."""

import re

from quorum.core.expressions.grammar import Dialect
from quorum.core.prose.spans import try_read
from quorum.core.working.words import VOCABULARY

SPOKEN = re.compile(r"\b(?:plus|minus|times|multiplied by|divided by|squared|cubed|negative)\b")

_SIGNS = {
    r"is (?:less|smaller) than or equal to|is at most": "≤",
    r"is (?:greater|more|bigger) than or equal to|is at least": "≥",
    r"is (?:less|smaller) than": "<",
    r"is (?:greater|more|bigger) than": ">",
    r"is equal to|equals": "=",
}
_OPERANDS = frozenset({"a", "i", "one", "zero", "negative", "minus"})
_LONGEST_LEAD = 5
_LONGEST = 300


def spoken_mathematics(clause: str) -> tuple[str, str] | None:
    """The words that lead in, and the rest with signs for its relations, if the grammar reads that whole."""
    signed = clause
    for phrase, sign in _SIGNS.items():
        signed = re.sub(rf"\b(?:{phrase})\b", sign, signed)
    if len(clause) > _LONGEST or (signed == clause and not SPOKEN.search(clause)):
        return None
    words = signed.split()
    size = next((at for at, word in enumerate(words) if word.lower() not in VOCABULARY - _OPERANDS), 0)
    if [word.lower() for word in words[:3:2]] in (["find", "if"], ["find", "when"]):
        size = 3
    lead, rest = " ".join(words[:size]), " ".join(words[size:])
    if size > _LONGEST_LEAD or re.search(r"\b(?:of|by|from|to|times|half)$", lead):
        return None
    return (lead, rest) if try_read(rest.removeprefix("="), Dialect()) else None
