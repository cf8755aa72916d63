"""Whether words cast doubt on a value, and whether those after it only carry its sentence on."""

import re

from quorum.core.prose.signals import BOUND, DENIAL, FUNCTION_OF, MULTIPLE

_UNCOMMITTED = (
    r"neither|nor|either|unless|if|except|wrong|incorrect|false|no|but|besides|before|after|maybe|perhaps"
    r"|might|could|possibly|suppose|assume|exceeds?|impossible|unlikely|doubt|guess|reject\w*|extraneous"
    r"|nobody|none|nothing|mistake\w*|too"
)
_DOUBT = re.compile(
    rf"{DENIAL}|\b(?:{BOUND}|{MULTIPLE}|{_UNCOMMITTED}|{FUNCTION_OF}|(?:point|root) \d+)\b"
    r"|\bof [b-z] and *(?:$|0 x)",
    re.I,
)
_ORDINARY_USE = re.compile(
    r"\b(?:after|before|over|above|below|under) (?=(?:the|an?|it|its|he|she|they|\w+ing|\d[\d.]* \w+)\b"
    r".*\bis\b)"
    r"|\b(?:after|before) (?=\w+ \w|\w+ing\b)"
    r"|\b(?:between|under) (?=(?:the|them)\b)|\bleast common\b",
    re.IGNORECASE,
)
"""These say when or where, and set no limit: "the speed after the collision is 3 m/s"."""

COPULA = r"is|are|was|were|be|equals|becomes|['’]s"

_DETERMINER = r"(?:the|an?|his|her|its|their|our|my|each|every|all|both|this|that|these|those|them)\b"
_NEW_CLAUSE = re.compile(
    r"(?:,|,? and) (?:i|it|that|this|which|we|so|as|since|because|when|where|hope|acts|acting)\b"
    r"| (?:when|where|while|after|(?:in|for|at) (?:each|every)|at \w ?=|(?:in|at) \d)",
    re.IGNORECASE,
)
_IS_THE_ANSWER = re.compile(
    r" (?:is|are|as|(?:will|would|must) be) "
    r"(?:the \w|(?:my|our) (?:final )?answer|correct|right|needed|left)",
    re.IGNORECASE,
)
_NEW_PHRASE = re.compile(
    rf" (?:{COPULA}|will|would|can|has|have|that|which|who|to|for|of|from|by|with|on|before|than"
    rf"|this|last|\w+ (?:{_DETERMINER}|(?-i:[A-Z]\w*)))\b",
    re.IGNORECASE,
)
"""One such as "in debt" or "at best", which has no article, is an idiom and may mean anything."""


def casts_doubt(words: str) -> bool:
    """Whether words deny, limit or hedge a value, or make it an operand."""
    return bool(_DOUBT.search(words) and _DOUBT.search(_ORDINARY_USE.sub("", words)))


def begins_phrase(after: str) -> bool:
    return bool(_NEW_CLAUSE.match(after) or _NEW_PHRASE.match(after))


def carries_on(after: str, *, has_unit: bool, has_lead: bool) -> bool:
    """Whether the sentence only goes on. More is allowed after "12 apples" than after a bare 12."""
    if not after or _NEW_CLAUSE.match(after) or _IS_THE_ANSWER.match(after):
        return True
    is_about_it = re.match(rf" (?:{COPULA}|will|would|can|to)\b", after) or not has_lead
    return bool(_NEW_PHRASE.match(after)) and (has_unit or not is_about_it)
