"""The words that announce, qualify, deny or take back a value. Every finder of answers uses these."""

import re

from quorum.core.expressions.grammar.numerals import PART

ANSWER_WORD = (
    r"(?:final |correct )?(?:answers?|ans)\b(?: (?:to|for) (?:question|part|problem) \(?\w{1,3}\)?)?"
    r"(?: (?:is|are|would be|will be|should be|must be)\b)?"
)
REASON = r"because|cause|cuz|coz|since|as"
DENIAL = r"\b(?:not|never|cannot)\b|n['’]t\b|\b(?:do|does|did|is|was|are|ca|wo|[cw]ould|should|must)nt\b"
BOUND = r"than|least|most|between|over|under|above|below|within|up to|almost|nearly"
"""What follows one of these is a limit, and not the value."""
GREATEST = (
    r"largest|greatest|biggest|highest|longest|tallest|heaviest|fastest|oldest|max(?:im\w+)?|(?<!at )most"
)
LEAST = r"smallest|lowest|shortest|lightest|slowest|youngest|fewest|cheapest|min(?:im\w+)|(?<!at )least"
MULTIPLE = r"twice|double|triple"
FUNCTION_OF = (
    rf"(?:{PART}|reciprocal|inverse|opposite|negative|square|cube|root|power|multiple|factor"
    r"|divisor|complement|supplement|log|logarithm|sine|cosine|tangent|factorial)s? of"
)

_SIZE = rf"(?:{PART})s|tens|[a-z]*illions?|lakhs?|crores?|grand|k|(?:{PART}|point)(?![ -][a-z]{{3}})"
_OPERATION = (
    r"squared|cubed|doubled|halved|tripled|factorial|negative|to the (?:power|\w+th)|take away"
    r"|(?:(?:in|de)creased|reduced|diminished|lessened|raised|lowered|multiplied|divided|scaled|cut) by"
    r"|added to|(?:subtracted|taken) from"
)
_MULTIPLE_OF = r"times (?:as|that|this|it)|(?:lots|groups|sets) of"
_VAGUE = (
    r"ish|odd(?! [a-z])|(?:point )?something|or (?:so|more|less|fewer)|(?:below|under|over)(?! \w{4}| the)"
)
_DISTANCE = r"(?:\w+er|more|less) than|(?:short|shy) of|below|under|above|over|off|away from"
_AFTER_A_THING = rf"(?:{_DISTANCE}) (?:zero|freezing|that|this|it|\d+)|and \w+ (?:{PART}|bit|little)s?"
CHANGES_VALUE = re.compile(
    rf"[ -](?:{_SIZE}|{_OPERATION}|{_MULTIPLE_OF}|{_VAGUE})\b|(?: [a-z]+)? (?:{_AFTER_A_THING})\b", re.I
)
"""Words after a number that make it only a part of the value: "3 quarters", "2 more than that"."""

_NEW_SUBJECT = r"i|im|it|its|that|thats|this|we|you|he|she|they|the|so|is|not?|idk"
LOOSE_END = re.compile(
    rf"(?: [a-z]+)? (?:and|&|but|with) (?!(?:{_NEW_SUBJECT})\b)[a-z]+(?: [a-z]+){{0,4}} ?(?:$|[.,;!?])", re.I
)
"""A few words tacked on to a value, with no subject of their own, may be more of it: "2 and a bit"."""

_SUBJECT = r"(?:answer|result|total|solution|it|that)(?: is| was|'s| will be| would be| must be|:)"
_YIELDS = r"gets?|gives|makes|leaves|equals?|(?:comes?|came) (?:out )?to"
_ARRIVES = r"(?:land|end|stop|arriv|finish)\w*(?: up)? (?:on|at|with)"
RESULT = rf"\b(?:{_SUBJECT}|{_YIELDS}|{_ARRIVES})|="
"""What follows is put forward as a result."""

_NEAR = 40


def ends_with(words: re.Pattern[str], text: str, position: int) -> bool:
    """Whether a pattern that ends in `$` matches the few words before `position`."""
    return bool(words.search(text, max(0, position - _NEAR), position))
