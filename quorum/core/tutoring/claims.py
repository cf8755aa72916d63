"""The kinds of claim that a message can make, and how they are reported.

answer, working, do    a value; a calculation, equation or formula; an operation, as "- 2x" is
convert, law, method   a change of unit; a law by its name; one of `METHODS`
idea                   any other method, which code cannot judge
unsure                 a denial, a choice of several, or a reading in doubt, with any value to confirm
why, define, help      questions
yes, no, ok            agreement, and the like
feeling, chat, unread  nothing about the work, or nothing that was read
"""

from collections.abc import Sequence

from quorum.core.exercises.vocabulary import DOING
from quorum.core.tutoring.lesson import Claim, Features, Kind

METHODS = {
    "common denominator": (r"denom|bott?om|lc[dm]|ths\b", "+-*"),
    "add across": (r"denom|bott?om", "+-"),
    "multiply across": (r"top|numer|across", "*"),
    "flip": (r"flip|recip|upside|inver|swap|kcf|kfc", "*/"),
    "improper fractions": (r"improp|heavy", ""),
    "cancel": (r"canc|simpl|reduc|lowest", "/"),
    "expand": (r"expan|brac?k|distrib|foil|parenth|grid", "*"),
    "collect like terms": (r"term|collect|combin|group|together|side", "+-"),
    "factorise": (r"facto", ""),
    "brackets first": (r"brac?k|parenth|b[io]dmas|pemdas", ""),
    "substitute": (r"\bsub(?!tr)|plug|replac|\bput|swap", ""),
}
"""The methods that code can judge by name: what a message must mention, and the operations that each uses."""

_KINDS: dict[str, Kind] = {
    "answer": "answer",
    **dict.fromkeys(("working", "do", "convert", "law", "method"), "concept"),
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
