"""What the patterns for claims in words share. Each matches a claim in an `Outline` whole, or not at all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from quorum.core.bounds.clock import off_the_clock
from quorum.core.expressions.tree import Node
from quorum.core.prose.outlines import NUMBER, Figure, Outline
from quorum.core.prose.signals import DENIAL

Hedge = Literal["=", "≈", "<", "≤", ">", "≥"]

_TURNS = (
    r"and|but|or|nor|so|while|whereas|although|though|than|compared|versus|vs|against|if|unless|when|except"
    r"|plus|minus|times|rest|remaining|remainder|others?|more|less|fewer|extra|twice|double|which|then"
    r"|from|to|excluding|including|before|after|every|each|real|adjusted|capita"
)
WORD = rf" (?!(?:{_TURNS})\b)[a-z][a-z'-]*"
"""A word, with the space before it, that neither changes a number nor turns to another subject."""

_HEDGES: dict[str, Hedge] = {
    r"about|approximately|approx\.?|roughly|around|nearly|almost|some|close to|just (?:over|under)|~": "≈",
    r"over|above|more than": ">",
    r"under|below|less than": "<",
    r"at least": "≥",
    r"at most": "≤",
    r"exactly|only|just|precisely": "=",
}
HEDGE = rf"(?:(?P<hedge>{'|'.join(_HEDGES)}) ?)?"

_AMOUNTS_TO = (
    r"(?: is| was|'s| makes| represents| equals| gives| means| works out (?:at|to|as)| comes to"
    r"| (?:amounts|corresponds|equates) to)(?: equal to| equivalent to| the same as)?"
)
_PAUSE = r"(?:[,;:]| ?[—–]| -)"
THAT_IS = (
    rf"(?:(?:{_PAUSE}? | \()which{_AMOUNTS_TO} |(?:{_PAUSE}|\.)? (?:and |so )?(?:that|this){_AMOUNTS_TO},? "
    rf"|(?:{_PAUSE}? | \()(?:or|i\.e\.,?|equal to|equivalent to|representing|giving|making) |{_PAUSE} ?| \()"
)
"""What says a thing again in other terms: ", which is ", ". That is ", " (" or only a comma."""
END = rf"(?=$|[)!;]|[.,](?! ?{NUMBER})(?: |$)|\. | [—–] | (?:and|but|while|whereas) [a-z])"

_CHANGES_WHAT_FOLLOWS = re.compile(
    rf"(?:[^\s(\"'“‘]|[-+*/×÷^=] |{NUMBER} (?:x |to |or |of |and )?"
    rf"|\b(?:{'|'.join(list(_HEDGES)[:-1])}|than|up to|twice|double|times|plus|minus|between"
    r"|all but|another|first|ranked|came|finished|number|page|pupil) )$"
)
_NOT_ASSERTED = re.compile(rf"{DENIAL}|\b(?:chances?|probability|odds|likel\w+|whether|den(?:y|ies|ied))\b")
_UNTRUE = r"false|untrue|wrong|incorrect|impossible|an? (?:mistake|error|misprint|typo|false statement)"
_REJECTED = re.compile(
    r"\b(?:contradict\w*|absurd|nonsense|wrongly|incorrectly|mistakenly|erroneously|fails? to hold)\b|[✗✘❌]"
    rf"|(?:^|[,(:—–] ?|(?:\bis|\bwas|\bbe|['’]s)(?: \w+ly| also| of course)? )"
    rf"(?:{_UNTRUE})\b(?! (?!that|to|as|so|and)\w)"
    r"|(?:\b(?:not|never|cannot)|n['’]t)(?: be)? "
    r"(?:true|right|correct|possible|the case|hold|valid|satisfied|a (?:true|solution|root))\b"
    r"|\bno (?:real )?solutions?\b|\b(?:mistake|error) (?:is|was|of)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class WordedClaim:
    """That `claimed` is the value of `worked`. It stands at `start:end` in its line."""

    start: int
    end: int
    worked: Node
    claimed: Figure
    hedge: Hedge = "="
    is_certain: bool = True
    """False if the words may be about something else. Then the claim can be confirmed, but not refuted."""
    can_be_confirmed: bool = True
    """False if the right value may still be given the wrong name, as a pass rate for those who failed."""
    otherwise: tuple[tuple[Node, Figure, str], ...] = ()
    """What else may be meant: a value, the figure that would state it, and that reading in words."""
    slips: tuple[tuple[Node, str], ...] = ()
    """The values that known mistakes give, each with its explanation."""
    remark: str = ""
    """What the words leave out, to be said if the claim holds."""


def matches(patterns: Iterable[str], outline: Outline) -> Iterator[re.Match[str]]:
    """Those that stand alone. The patterns are long, so each is compiled only when it is first needed."""
    for pattern in patterns:
        yield from filter(_stands_alone, _compiled(pattern).finditer(outline.text))


def hedge_in(match: re.Match[str]) -> Hedge:
    words = match.groupdict().get("hedge") or "exactly"
    return next(sign for pattern, sign in _HEDGES.items() if re.fullmatch(pattern, words))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    with off_the_clock():
        return re.compile(pattern)


def is_rejected(sentence: str) -> bool:
    """Whether a sentence itself calls something untrue, as in "so 4 + 3 = 0, a contradiction"."""
    return bool(_REJECTED.search(sentence))


def _stands_alone(match: re.Match[str]) -> bool:
    """Whether nothing around a match changes its first number, denies it or only asks about it."""
    before = words_before(match)
    after = re.split(r"(?<=[.!?]) ", match.string[match.end() :])[0]
    opens_with_number = re.match(NUMBER, match[0])
    if opens_with_number and _CHANGES_WHAT_FOLLOWS.search(before):
        return False
    return not (_NOT_ASSERTED.search(before) or is_rejected(before + match[0] + after) or after.endswith("?"))


def words_before(match: re.Match[str]) -> str:
    """Those of the same sentence."""
    return re.split(r"[.!?] ", match.string[: match.start()])[-1]


def span_of(match: re.Match[str], outline: Outline) -> tuple[int, int]:
    """Where a match is in the line, with the bracket that closes it."""
    is_open = match[0].count("(") > match[0].count(")") and match.string.startswith(")", match.end())
    return outline.places[match.start()], outline.places[match.end() + 1 if is_open else match.end()]


def comparable(*figures: Figure) -> tuple[Node, ...] | None:
    """The figures as values of one kind. A unit that only some have is dropped. None if the kinds differ."""
    units = [figure.unit for figure in figures if figure.unit.parts]
    currencies = {unit.currency for unit in units} - {"¢"}
    if len({(unit.dimension, bool(unit.currency)) for unit in units}) > 1 or len(currencies) > 1:
        return None
    scaled = [bool(re.search(r"illion|thousand|\d(?:k|m|mn|bn?)$", figure.text, re.I)) for figure in figures]
    short = [not re.search(r"\d,?\d{3}", figure.text) for figure in figures]
    if any(scaled) and any(is_short and not has for is_short, has in zip(short, scaled, strict=True)):
        return None  # In "from 1.2 to 1.5 million", one word may serve both numbers.
    if len(units) == len(figures):
        return tuple(figure.node for figure in figures)
    return tuple(figure.size for figure in figures) if len(set(units)) < 2 else None
