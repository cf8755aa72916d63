"""The letter of a multiple-choice answer."""

import re

from quorum.core.text.notation import normalise

_CHOICE = re.compile(r"(?:(?:option|choice|letter) )?[(\[]?([A-Ea-e])[)\]]?", re.IGNORECASE)
_CHOICE_WITH_TEXT = re.compile(r"\(([A-E])\) *\S.*|([A-E])(?:\)|\.|:) +\S.*")
_SAYS_MORE = re.compile(r"(?<=[A-E])\) (?:is|was) (?!correct|right|the (?:correct |right )?answer)|, [A-E]$")
"""A claim about the choice, or another choice, and not the choice's own text."""
_CHOICE_LABEL = re.compile(
    r"(?:\(?[A-E]\) +|\(?[a-h]\) +(?=\d)|A: +|\\(?:text|mathrm)\w* ?\{ ?\([A-E]\) ?\}(?:\\? )*)(?=[-\d$\\])"
)


def cleaned(text: str) -> str:
    return " ".join(re.sub("[‹›]", " ", normalise(text)).split()).rstrip(". ")


def choice_letter(text: str) -> str | None:
    """The one letter that the text chooses, if it is a choice."""
    found = _CHOICE.fullmatch(text) or _CHOICE_WITH_TEXT.fullmatch(text)
    if not found or len(re.findall(r"\([A-E]\)|\b[A-E]\)", text)) > 1:
        return None
    return None if _SAYS_MORE.search(text, found.end(found.lastindex or 1)) else found[found.lastindex or 1]


def without_choice(text: str) -> str:
    """The value in "(B) 12 m"."""
    label = _CHOICE_LABEL.match(text)
    return text[label.end() :] if label else text
