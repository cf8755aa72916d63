"""Whether the words before and after a value leave it as the answer. What is not known to do so does not."""

import re

from quorum.core.prose.commitment import is_own_view
from quorum.core.prose.signals import BOUND, DENIAL, FUNCTION_OF, MULTIPLE

_UNCOMMITTED = (
    r"neither|nor|either|unless|if|except|wrong|incorrect|false|no|but|besides|before|after|maybe|perhaps"
    r"|might|could|possibly|suppose|assume|exceeds?|impossible|unlikely|doubt|guess|reject\w*|extraneous"
    r"|nobody|none|nothing|mistake\w*|too"
)
_DOUBT = re.compile(
    rf"{DENIAL}|\b(?:{BOUND}|{MULTIPLE}|{_UNCOMMITTED}|{FUNCTION_OF}|(?:point|root) \d+)\b", re.I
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
_COPULA = re.compile(rf"(?:\b|(?=['’]))(?:{COPULA})\b")
_AFTER_COPULA = re.compile(
    r"(?:(?:exactly|simply|only|actually|finally|really|all|both|each|also) )*"
    r"(?:(?:given by|left with|equal to|\w+ing (?:at|with))|(?:an?|the) \w+|worth|at|in|on|paid|charged)?",
    re.IGNORECASE,
)
_BEFORE_A_QUANTITY = re.compile(
    r"(?:\w+(?:ing|ed)|given|left|sold|bought|found|thrown)(?: \w+){0,4}", re.IGNORECASE
)
"""After "is", these lead to a value that has a unit: "is stretched by 2 cm", but not "is divided by 2"."""
_SECOND_OPERAND = re.compile(r"\b(?:of|between) [^\s,]+(?:, [^\s,]+)*,? (?:and|or)$")
"""As in "the maximum of t and 20"."""
_NOUN_OF = re.compile(r"(\b(?:an?|the|its|their)(?: \S+){1,3} )?of$", re.IGNORECASE)
_NAMES_A_NUMBER = re.compile(
    r"\b(?:total|sum|value|count|score|probability|mean|average|slope|gradient|ratio|remainder|magnitude) of$"
)
_YIELDS = re.compile(
    r"\b(?:ha[sd]|have|gets?|got|getting|gives?|giving|gave|makes?|made|leaves?|leaving|yields?"
    r"|obtain\w*|finds?|found|needs?|totals?|its|thats|answer|conclude|say|think"
    r"|(?:comes?|came|works?|evaluates?|simplifies|reduces"
    r"|converges|tends|sums?|adds?|amounts?|rounds?)(?: up| out)? to"
    r"|(?:arrives?|ends? up|lands?) (?:at|with|on))"
    r"(?: us| me| you| that)?$",
    re.IGNORECASE,
)
_TELLS_OF_OTHERS = re.compile(r"(?!.*\b(?i:I|we|you|let)\b)(?:[A-Z]\w+|he|she|they|it|the|each)\b.* \w+$")
"""A sentence of the problem's story, such as "She bought 12", as against one about the working."""
_LINK = r"(?: (?:for|at|in|on|by|to|with|through|after|her|him|them|us|back|up))?"
_LAST_VERB = re.compile(rf"([A-Za-z]+){_LINK}$")
_PERSON = re.compile(
    r"(?:(?i:s?he|they) |(?!(?:The|It|This|That|We|You|Now|Then|Next|Just|Please|Let|\w+ly)\b)[A-Z][a-z]+ )"
    r"(?!the\b|(?:.* )?(?:beyond|past|near|from|without|like|off|out|minus|plus|ignor\w+|exclud\w+)$)"
)
"""Whatever a person of the story does, it is no comment on the value."""
_STORY_VERB = re.compile(
    r"(?:travel|cover|mov|run|ran|fl[iye]|go|went|reach|hit|ris|rose|rais|fall|fell|drop|land|stop|accelerat"
    r"|decelerat|stretch|extend|increas|decreas|cost|pa[yi]|spen[dt]|earn|sav|charg|sell|sold|los|gain|receiv"
    r"|us|produc|suppl|tak|took|last|weigh|measur|hold|held|contain|requir|remain|do|did|exert|stor|transfer"
    r"|draw|carr|start|end|finish|arriv|meet|occur|left|given|found)(?:e|[ei]?e?s|\w?e?d|\w?ing|w)?"
)
_NO_WORD = re.compile(r"[\W\d_]*|[^ -~]+|\(?\w\)|(?i:by|at|in)")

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


def leads_to_value(before: str, *, is_announced: bool, has_unit: bool) -> bool:
    """`has_unit` says that a unit or the name of a thing follows, which an operand seldom has."""
    clause = re.split(r"[,;](?: |$)" if is_announced else r"[,;:](?: |$)", before)[-1].strip()
    if _SECOND_OPERAND.search(clause):
        return False
    if noun := _NOUN_OF.search(clause):
        return bool(noun[1]) and (has_unit or bool(_NAMES_A_NUMBER.search(clause)))
    *subject, rest = (each.strip() for each in _COPULA.split(clause))
    is_sentence = re.match(r"[A-Z]|(?:he|she|they|it|we|there) ", before)
    inner = re.fullmatch(r"(.+) (?:it|they|there)", subject[-1]) if subject else None
    if inner and not is_own_view(inner[1]):
        return False
    if subject or (is_announced and not is_sentence):
        is_measured = has_unit and subject and _BEFORE_A_QUANTITY.fullmatch(rest)
        return bool(_AFTER_COPULA.fullmatch(rest) or is_measured or (subject and _YIELDS.search(rest)))
    if _YIELDS.search(clause) or _NO_WORD.fullmatch(clause):
        return True
    return " " in clause and (has_unit or bool(_TELLS_OF_OTHERS.match(clause)))


def unknown_verb(before: str) -> str:
    """The verb that leads to a value, unless it is known to leave the value as it is."""
    clause = re.split(r"[,;:](?: |$)", before)[-1].strip()
    rest = _COPULA.split(clause)[-1].strip()
    if _NOUN_OF.search(clause) or _YIELDS.search(clause) or _NO_WORD.fullmatch(clause):
        return ""
    if _PERSON.match(clause) or _AFTER_COPULA.fullmatch(rest) or not (found := _LAST_VERB.search(rest)):
        return ""
    # Before a preposition, an object may follow the verb: "sells the bike for".
    candidates = rest.split()[-5:] if found[0] != found[1] else [found[1]]
    return "" if any(map(_STORY_VERB.fullmatch, candidates)) else found[1]


def begins_phrase(after: str) -> bool:
    return bool(_NEW_CLAUSE.match(after) or _NEW_PHRASE.match(after))


def carries_on(after: str, *, has_unit: bool, has_lead: bool) -> bool:
    """Whether the sentence only goes on. More is allowed after "12 apples" than after a bare 12."""
    if not after or _NEW_CLAUSE.match(after) or _IS_THE_ANSWER.match(after):
        return True
    is_about_it = re.match(rf" (?:{COPULA}|will|would|can|to)\b", after) or not has_lead
    return bool(_NEW_PHRASE.match(after)) and (has_unit or not is_about_it)
