"""Let a verdict on working or a method stand only if nothing else in the message could change it."""

import re
from collections.abc import Sequence

from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import unsure
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.grounding import named_signs
from quorum.core.tutoring.lesson import Claim, Judgement
from quorum.core.tutoring.wording import OPERATING, strangers
from quorum.core.units.vocabulary import WORDS

SHOW_ME = "Show me what you mean with the numbers."
_PROPOSING = "same use make change turn convert put into first next start both fractions try method way"
_OF_A_LAW = "law formula equation rule theorem"
_OF_AN_OPERATION = "work out each rid cancel undo equation number brackets"


def is_a_proposal(claim: Claim) -> bool:
    """It says what to do, and has no result or algebra that could bear out how it was read."""
    if claim.kind == "working":
        return not re.search(r"[=<>]|(?<![A-Za-z])[A-Za-z](?![A-Za-z])", claim.text)
    return claim.kind in ("do", "method", "law", "convert")


def accounted(claims: Sequence[Claim], judgement: Judgement, message: str) -> Judgement:
    """A line with a result can be checked on its own. A proposal means only what its words say."""
    if judgement.category == "cannot_verify" or judgement.about == "main":
        return judgement
    if all(map(is_a_proposal, claims)) and _says_more(claims, message):
        return unsure("Not all of its words could be followed.", SHOW_ME)
    if judgement.category == "scaffold_progress" and _goes_on(claims, message):
        advice = (
            f"We do have {judgement.established[-1]}, but I can't follow the rest, so show me with numbers."
        )
        return unsure("What follows its working could not be checked.", advice)
    return judgement


def _goes_on(claims: Sequence[Claim], message: str) -> bool:
    """Whether it draws a conclusion that was not read, as "3 × 4 = 12 so split it into 3y and 4y" does."""
    copied = [size for claim in claims for size in numerals_in(claim.text)]
    _, joint, rest = message.lower().rpartition(" so ")
    is_left_out = any(claim.kind == "do" and not claim.faithful for claim in claims) and named_signs(rest)
    has_more = len(numerals_in(message)) > len(copied) and numerals_in(rest)[-1:] not in ([], copied[-1:])
    return bool(joint and (has_more or (is_left_out and "=" not in rest)))


def _says_more(claims: Sequence[Claim], message: str) -> bool:
    message = re.sub(r"(?i)\btop and (?:the )?bott?om\b", "both", message)
    if any(claim.text == "common denominator" for claim in claims):
        message = re.sub(r"(?i) (?:and|then) (?:add|subtract|take away)(?: them| the tops)?\W*$", "", message)
    known = [_PROPOSING, *(_words_for(claim) for claim in claims)]
    copied = {size for claim in claims for size in numerals_in(claim.text)}
    if any(claim.text == "cancel" for claim in claims):  # The numbers that cancel are checked with it.
        copied |= set(numerals_in(message))
    numbers = numerals_in(re.sub(r"\d(?:st|nd|rd)\b", "", message))
    return bool(strangers(message, *known)) or not set(numbers) <= copied


def _words_for(claim: Claim) -> str:
    if claim.kind == "method":
        return METHODS[claim.text].words
    if claim.kind == "convert":
        return " ".join([*WORDS, "units"])
    if claim.kind == "law":
        return f"{claim.text} {_OF_A_LAW}"
    return f"{claim.text} {OPERATING} {_OF_AN_OPERATION}"
