"""The kinds of claim that a message can make, and how they are reported.

answer, working, do    a value; a calculation, equation or formula; an operation, as "- 2x" is
convert, law, method   a change of unit; a law by its name; one of `METHODS`
value                  a number that is mentioned, and may be one on the way to the answer
idea                   any other method, which code cannot judge
unsure                 a denial, a choice of several, or a reading in doubt, with any value to confirm
why, define, help      questions
yes, no, ok            agreement, and the like
feeling, chat, unread  nothing about the work, or nothing that was read
"""

from collections.abc import Sequence

from quorum.core.exercises.vocabulary import DOING
from quorum.core.tutoring.lesson import Claim, Features, Kind

_BRACKETS = "(?:brac?k|paren)"
METHODS = {
    "common denominator": (
        r"(?=.*(?:denom|bott?om))(?=.*(?:common|same|match|equal))|lc[dm]|to \w+ths\b",
        "+-",
    ),
    "add across": (
        r"^(?!.*(?:common|same|keep))(?=.*(?:denom|bott?om))(?=.*(?:add|plus|subtr|take|minus))",
        "+-",
    ),
    "multiply across": (
        r"^(?!.*(?:\bcross|keep))(?:(?=.*(?:top|numer))(?=.*(?:bott?om|denom))|(?=.*across))(?=.*(?:times|multipl))",
        "*",
    ),
    "flip": (r"flip|recip|upside|invert|kcf|kfc", "*/"),
    "improper fractions": (r"improp|top.?heavy", ""),
    "cancel": (r"cancel|simplif|reduc", "/"),
    "expand": (rf"expan|distrib|foil|(?:multipl|times|rid|remov|open).*{_BRACKETS}", "*"),
    "collect like terms": (r"like term|collect|combin|(?:one|same|1) side", "+-"),
    "factorise": (r"factor(?:i[sz]|ing| it| the| out)", ""),
    "brackets first": (rf"{_BRACKETS}.*(?:first|1st)|(?:start|first).*{_BRACKETS}|b[io]dmas|pemdas", ""),
    "substitute": (r"\bsub(?:st|\b)|plug|replac", ""),
}
"""The methods that code can judge by name: what a message must mention, and the operations that each uses."""

_KINDS: dict[str, Kind] = {
    "answer": "answer",
    **dict.fromkeys(("working", "do", "convert", "law", "method"), "concept"),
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
