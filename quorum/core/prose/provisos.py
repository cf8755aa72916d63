"""Whether a reply's answer is only a bound, or only one of several cases."""

import re
from collections.abc import Callable

from quorum.core.prose.rivals import MARK, plain_sentences, values_in
from quorum.core.prose.signals import GREATEST, LEAST

_RELATION = (
    r"(?:[<>]=?|[!/]=|[≤≥≦≧⩽⩾≠≪≫∉∝∤∓]|\\not ?(?:=|\\[a-z]+)"
    r"|\\(?:n?[lg]eq?(?:q|slant)?|[lg]t|ll|gg|neq?|nless|ngtr|lesssim|gtrsim|notin|propto|mp|n?mid)(?![a-z]))"
)
_SPACE = r"(?:[\s$&*~{]|\\[()\[\],;:! ]|\\q?quad|\\displaystyle){0,20}"
_RELATION_BEFORE = re.compile(rf"({_RELATION}){_SPACE}$")
_RELATION_AFTER = re.compile(rf"(?:[ $]|\\[),; ]){{0,20}}({_RELATION})")
_NO_RELATION = re.compile(r"</?\w+>|<\|\w+\|>|[-=]>|^ *>+", re.MULTILINE)
"""Tags, arrows and the marks of a quotation."""
_CONDITION = re.compile(
    r"(?:^\W*|[,;] )(?:(?:but|and|or|so|whereas|while|however),? )?"
    r"(?:if|for|when|assuming|suppos\w+|provided|with(?:out)?|under|(?:in|ex)cluding|in (?:\w+ ){0,2}case)\b"
    r"|\b(?:if|assuming|provided)\b",
    re.IGNORECASE,
)
_CASE = re.compile(r"\b(?:Case|Method|Approach|Option|Scenario|Attempt) \w[:.)]")
"""Such a heading is read as a condition."""
_INSTEAD = re.compile(r"\W*(?:Or|Alternatively)\b")
_BOUND_WORKED_OUT = re.compile(rf"({_RELATION})[-+*/×÷^(){{}}\d. ]+={_SPACE}$")
_EXAMPLE = re.compile(
    r"(?:\bone (?:\w+ )?(?:solution|root|answer|value)(?: is)?|for (?:example|instance),?|e\.g\.,?)"
    rf"{_SPACE}(?:\w ?={_SPACE})?$",
    re.IGNORECASE,
)
_ASKS_FOR_ONE = re.compile(r"\b(?:example|(?:find|give|name|state) (?:an?|one|any))\b", re.IGNORECASE)
_STRUCK_OUT = re.compile(rf"(~~|\\(?:[bx]?cancel|sout)){_SPACE}$")
_LEFT_OPEN = re.compile(rf"{_SPACE}(\?|[❌✗✘]|, ?(?:\\[lc]?dots|\.\.\.|…))")
_CALLED_A_BOUND = re.compile(r"\b(?:[Tt]his|[Tt]hat|[Ii]t|which) is (?:only |just )?an? ((?:\w+ )?bound)\b")
_ASSIGNMENT = re.compile(r"([^\W\d][\w ]{0,30}?) ?(?:=|:| is ) ?(?:.*= ?)?(-?[\d./]*\d)(?: [a-z]+)?[.,;]?")
_NEAR = 600


def proviso_beside(before: str, after: str, question: str) -> str:
    """What makes the answer a bound, as in `x ≥ 3`, an example, or a value in doubt."""
    before, after = (_NO_RELATION.sub(" ; ", each) for each in (before[-_NEAR:], after[:_NEAR]))
    found = _RELATION_BEFORE.search(before) or _RELATION_AFTER.match(after)
    found = found or _STRUCK_OUT.search(before) or _LEFT_OPEN.match(after) or _CALLED_A_BOUND.search(after)
    if not re.search(rf"\b(?:{GREATEST}|{LEAST})\b", question, re.IGNORECASE):
        found = found or _BOUND_WORKED_OUT.search(before)
    if not _ASKS_FOR_ONE.search(question):
        found = found or _EXAMPLE.search(before)
    return found[0].strip() if found else ""


def other_case(before: str, after: str, is_right: Callable[[str], bool]) -> str:
    """If the answer stands under a condition, another result that an earlier condition has."""
    *earlier, lead = plain_sentences(_CASE.sub("If so,", before[-_NEAR:]) + MARK)
    cases = earlier[-1:] if _INSTEAD.match(lead) else []
    if _CONDITION.search(lead + plain_sentences(MARK + after[:_NEAR])[0]):
        cases += filter(_CONDITION.search, earlier + lead.split("; ")[:-1])
    for sentence in cases:
        results = [each.result for each in values_in(0, sentence) if each.result and MARK not in each.text]
        if results and not is_right(results[-1]):
            return results[-1]
    return ""


def other_value(reply: str, is_right: Callable[[str], bool]) -> str:
    """Another value that the line before the last gives to the same name, as two roots are written."""
    found = [_ASSIGNMENT.fullmatch(" ".join(each.split())) for each in plain_sentences(reply[-_NEAR:])[-2:]]
    if len(found) < 2 or not (found[0] and found[1]):
        return ""
    earlier, last = (re.sub(r"^(?:so|and|or|then) |_?\d$", "", each[1].lower()) for each in found if each)
    return found[0][2] if earlier == last and not is_right(found[0][2]) else ""
