"""Whether the clause that gives a reply's answer speaks of the opposite of what is asked."""

import re
from itertools import pairwise

from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.rivals import MARK, plain_sentences
from quorum.core.prose.signals import DENIAL, GREATEST, LEAST

_UP = r"increas\w+|ris(?:es?|ing|en)|rose|gr[eo]w\w*|gain\w*|profits?|(?:goes|went|go|gone) up"
_DOWN = (
    r"decreas\w+|f[ae]ll(?:s|en|ing)?|drop\w*|declin\w+|reduc(?:tion|ed by)|loss|los(?:es?|t|ing)"
    r"|(?:goes|went|go|gone) down"
)
_MORE = r"more|greater|larger|bigger|higher|longer|taller|heavier|faster|older"
_FEWER = r"fewer|less|smaller|lower|shorter|lighter|slower|younger|cheaper"
_SIZES = ((GREATEST, LEAST), (_MORE, _FEWER), (_UP, _DOWN))
"""The question must bear one of these out, since it says which value is meant or gives its sign."""
_KINDS = (
    ("at least", "at most"),
    ("even", "odd"),
    ("positive", r"(?<!non-)negative(?= \w)"),
    ("clockwise", "(?:anti|counter)-?clockwise"),
    ("inside|interior", "outside|exterior"),
    ("upstream", "downstream"),
    ("initial", r"final(?! answer| result)"),
    ("wins?|winning|won", "los(?:es?|t|ing)"),
)
"""One of these may only describe the answer, unless the question has its opposite."""
_NEGATION = rf"\w*(?:{DENIAL})|\b(?:no|none|neither|without|except|other than)\b"
_ASKS_WITH_NEGATION = rf"{_NEGATION}|\b(?:non|un(?!it|der|til|i)|im(?=poss)|fail|left\b|remain(?!der))"
_NEW_CLAUSE = re.compile(r"[,;:] |\b(?:so|therefore|thus|hence|since|because|which)\b", re.IGNORECASE)
_REASON = re.compile(rf",? (?:since|because) (?!.*(?:,| {MARK}))")
"""It follows an answer that has no box."""
_SHORTEST_CLAUSE = 2
_NEAR = 400


def contradiction_in(before: str, after: str, question: str) -> str:
    """The word of the clause around an answer that goes against the question. Empty if there is none."""
    if not question:
        return ""
    clause = _clause(before, after)
    if (negation := _word(_NEGATION, clause)) and not re.search(_ASKS_WITH_NEGATION, question, re.IGNORECASE):
        return negation
    asked = f"{question} {_change_in(question)}"
    for pair in (*_SIZES, *_KINDS):
        for at, side in enumerate(pair):
            if not (word := _word(side, clause)) or _word(side, asked):
                continue
            is_implied = pair in _KINDS or any(_word(each[at], asked) for each in _SIZES)
            if _word(pair[1 - at], asked) or not is_implied:
                return word
    return ""


def _word(pattern: str, text: str) -> str:
    found = re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE)
    return found[0] if found else ""


def _clause(before: str, after: str) -> str:
    """A clause with no subject, such as the "is" of "The least, then, is", goes with the one before."""
    *earlier, own = plain_sentences(before[-_NEAR:] + MARK) or [""]
    if earlier and not earlier[-1].endswith((".", "!", "?")) and not re.search("[A-Za-z]{2}", own):
        own = f"{earlier[-1]} {own}"
    clauses = _NEW_CLAUSE.split(_REASON.split(own)[0])
    clause = clauses.pop()
    while clauses and len(re.findall(r"(?<!\\)\b(?!then|however)[A-Za-z]{2,}", clause)) < _SHORTEST_CLAUSE:
        if "=" in clause and not re.search(r"\b(?:is|are|by|of)\W*$", clauses[-1]):
            break  # The equation has its own subject.
        clause = f"{clauses.pop()} {clause}"
    rest = plain_sentences(MARK + after[:_NEAR])[0]
    return f"{clause} {re.split(r'[,;(]| (?:since|because|and|but) ', rest)[0]}"


def _change_in(question: str) -> str:
    """The word for the change in "from 80 to 100"."""
    found = find_quantities(question)
    for start, end in pairwise(found):
        is_a_change = question[: start.start].endswith("from ") and question[: end.start].endswith(" to ")
        if is_a_change and start.quantity.unit == end.quantity.unit:
            return "increase" if end.value > start.value else "decrease"
    return ""
