"""The kinds of claim that a message can make, and how they are reported.

answer, working, do    a value; a calculation, equation or formula; an operation, as "- 2x" is
convert, law, method   a change of unit; a law by its name; one of `METHODS`
meant                  the calculation that some words describe, as a large model reads them
value                  a number that is mentioned, and may be one on the way to the answer
idea                   any other method, which code cannot judge
unsure                 a denial, a choice of several, or a reading in doubt, with any value to confirm
why, define, help      questions
yes, no, ok            agreement, and the like
feeling, chat, unread  nothing about the work, or nothing that was read
"""

from collections.abc import Sequence
from typing import NamedTuple

from quorum.core.exercises.vocabulary import DOING
from quorum.core.tutoring.lesson import Claim, Features, Kind


class Method(NamedTuple):
    cue: str
    """A pattern for what a message must mention."""
    signs: str
    """The operations that it uses."""
    words: str
    """All that a message may say of it. Any other word may make it a mistaken form of the method."""


_BRACKETS = "(?:brac?k|paren)"
_SIDES = "top bottom numerator denominator"
METHODS = {
    "common denominator": Method(
        r"(?=.*(?:denom|bott?om))(?=.*(?:common|same|match|equal))|lc[dm]|to \w+ths\b",
        "+-",
        "denominator bottom number common same match equal lowest least lcd lcm multiple find before",
    ),
    "add across": Method(
        r"^(?!.*(?:common|same|keep))(?=.*(?:denom|bott?om))(?=.*(?:add|plus|subtr|take|minus))",
        "+-",
        f"{_SIDES} number add plus subtract take away minus together across straight",
    ),
    "multiply across": Method(
        r"^(?!.*(?:\bcross|keep))(?:(?=.*(?:top|numer))(?=.*(?:bott?om|denom))|(?=.*across))(?=.*(?:times|multipl))",
        "*",
        f"{_SIDES} number times multiply together across straight",
    ),
    "flip": Method(
        r"flip|recip|upside|invert|kcf|kfc",
        "*/",
        "flip reciprocal upside down over invert kcf kfc keep second last other times multiply",
    ),
    "improper fractions": Method(r"improp|top.?heavy", "", "improper top heavy mixed number"),
    "cancel": Method(
        r"cancel|simplif|reduc", "/", f"{_SIDES} cancel simplify reduce down out common factor divide before"
    ),
    "expand": Method(
        rf"expan|distrib|foil|(?:multipl|times|rid|remov|open).*{_BRACKETS}",
        "*",
        "expand distribute foil multiply times out rid remove open brackets parentheses everything each term",
    ),
    "collect like terms": Method(
        r"like term|collect|combin|(?:one|same|1) side", "+-", "like terms collect combine together same side"
    ),
    "factorise": Method(
        r"factor(?:i[sz]|ing| it| the| out)", "", f"{_SIDES} factorise out common brackets quadratic try"
    ),
    "brackets first": Method(
        rf"{_BRACKETS}.*(?:first|1st)|(?:start|first).*{_BRACKETS}|b[io]dmas|pemdas",
        "",
        "brackets parentheses bidmas bodmas pemdas says inside work out bit stuff whats",
    ),
    "substitute": Method(
        r"\bsub(?:st|\b)|plug|replac", "", "sub substitute plug replace number value letter"
    ),
}
"""The methods that code can judge by name."""

_KINDS: dict[str, Kind] = {
    "answer": "answer",
    **dict.fromkeys(("working", "do", "convert", "law", "method", "meant"), "concept"),
    "value": "concept",
    "unsure": "answer",
    **dict.fromkeys(("why", "define"), "question"),
    "help": "help",
    "idea": "concept",
    **dict.fromkeys(("yes", "no", "ok"), "acknowledgement"),
    **dict.fromkeys(("feeling", "chat", "unread"), "off_topic"),
}
"""The first of these that a message holds gives it its kind."""


def leading(claims: Sequence[Claim]) -> Claim:
    """The claim that says most about what the message is for."""
    return min(claims, key=lambda claim: list(_KINDS).index(claim.kind), default=Claim())


def features_of(claims: Sequence[Claim], confidence: float) -> Features:
    values = [claim.text for claim in claims if claim.kind == "answer"]
    keywords = [DOING[claim.text[0]] for claim in claims if claim.kind == "do"]
    keywords += [claim.text for claim in claims if claim.kind in ("law", "method", "define")]
    kind = _KINDS[leading(claims).kind]
    return Features(kind, values[-1] if values else "", tuple(keywords), confidence, tuple(claims))
