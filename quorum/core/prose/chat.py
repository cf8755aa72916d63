"""Find the number that a chat message puts forward.

Unlike a written solution, a message may guess ("maybe 12") and correct itself ("8 no wait 7").
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quorum.core.expressions.quantity import Quantity
from quorum.core.prose.clock import Time, times_in
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.prose.signals import (
    ANSWER_WORD,
    BOUND,
    DENIAL,
    FUNCTION_OF,
    LOOSE_END,
    MULTIPLE,
    REASON,
    RESULT,
    ends_with,
)
from quorum.core.prose.things import changes_count
from quorum.core.units import NO_UNIT

_FILLER = (
    r"yes|yeah|yep|ok|okay|oh|ah|um+|uh+|hm+|so|well|maybe|probably|i think|i guess|i believe|please|sir|miss"
    r"|maam|lol|duh|obviously|wait|sorry|actually|then|i reckon|hopefully|probs?|tho(?:ugh)?"
)
_IT_IS = (
    r"is(?:n'?t)? it|it is|it'?s|is|that'?s|that is|it (?:would|will) be|i (?:got|get|said|mean|meant)|equals"
)
_GAP = r"(?:[ ,:!]|(?<! )\.|\.(?!\d))*"
"""The point of ".5" is no full stop."""
_OPENING = re.compile(
    rf"^(?:(?:{_FILLER}|{_IT_IS}|no(?=,)|about|around|(?:the |my )?{ANSWER_WORD})\b{_GAP}|[=:] *)+", re.I
)
_MAY_BE_WRONG = r"(?:(?:that'?s|it'?s|i'?m|that|it|i) )?(?:prob\w*|(?:might|may|could) ?be) wrong"
_UNSURE = rf"idk|(?:but )?(?:i'?m (?:not )?sure|not sure|i dunno|i don'?t know|{_MAY_BE_WRONG})"
_CLOSING = re.compile(
    rf"[ ,](?:{_FILLER}|{_UNSURE}|right|is the answer|is my (?:final )?answer|is that right|final answer"
    r"|is what i g[eo]t)$",
    re.I,
)
_STRAY = " ?!.,\\|"
_LONGEST_CLOSING = 40
_MOST_NUMBERS = 40
_NEXT_WORD = re.compile(r" ([A-Za-z]+)")

_LOOSE_CUE = r"answer|result|total|its|thats|is(?: it)?|are|got|be|meant?|say|said|maybe|think|guess|so"
_CUE = re.compile(
    rf"(?:{RESULT}|\b(?:{_LOOSE_CUE}|left with))(?: me| you| us| to)?"
    r"(?: about| just| only| actually| probably)?[ ,]*$",
    re.I,
)
_NAMED = re.compile(r"answer\b[\w :=]{0,10}$", re.I)
_OPERATING = (
    r"add\w*|plus|subtract\w*|away|take|takeaway|took|less|times|by|from|mov\w+|count\w*"
    r"|start\w* (?:at|with|on)|carr\w+|borrow\w*|multipl\w+|divid\w+|go|went|jump\w*"
)
_OPERATOR_BEFORE = re.compile(rf"(?:\b(?:{_OPERATING})(?: the| on| back| left| right)?|[-+*/×÷^]) *$", re.I)
_OPERATOR_AFTER = re.compile(
    r" *(?:[-+*/×÷^=]|x ?\d|(?:plus|minus|times|divided|take away)\b(?= *[-\w])(?! in\b))", re.I
)
_NOT = rf"(?:{DENIAL}|\baint)(?: be| think it'?s| think it is| equal| get)?|\bnever(?: said| got)?|≠|!="
_ALL_BUT = r"(?:any|every)(?:thing| number) but|except(?: for)?|apart from|no way it(?:'?s| is)"
_NOT_ITSELF = rf"{BOUND}|{MULTIPLE}|{FUNCTION_OF}|between .+ and|not quite"
_DENIED_BEFORE = re.compile(rf"(?:{_NOT}|\b(?:{_NOT_ITSELF}|{_ALL_BUT})) *$", re.I)
_DENIED_AFTER = re.compile(r" (?:is wrong|is not|is too|isn'?t|was wrong|can'?t be)\b", re.I)
_REASON = re.compile(rf"[ ,](?:{REASON})\b", re.I)
_NEW_CLAUSE = re.compile(rf"\b(?:{REASON}|{_OPERATING}|not|so|when|if|after|for|in|i|is)\b", re.I)
_GROUNDS = re.compile(rf"[ ,](?:{REASON}|by(?= \w+ing)|using)\b", re.I)
_PREFERRED = re.compile(
    r"(\S*\d) (?:is|was|seems|looks) (?:better|right|correct|the answer)\b"
    r"|\b(?:answer is|should be|prefer) (\S*\d)\W*$",
    re.I,
)
_SUM_IN_BRACKETS = re.compile(r"^ \([\d. ]+(?:[-+×x*÷/][\d. ]+)+\)")
_CORRECTION = re.compile(
    r"\b(?:i meant?|no wait|wait no|actually|sorry|oops|no it'?s|(?:hang|hold) on(?: no)?|scratch that"
    rf"|(?<=[\d.,] )(?:oh no|wait(?! no)))\b{_GAP}",
    re.I,
)


@dataclass(frozen=True)
class Said:
    value: str = ""
    cued: bool = False
    """It stood alone, or words such as "I get" point to it."""
    unclear: bool = False
    equation: str = ""
    """A line of working, such as 2x = 8."""


def without_hedges(text: str) -> str:
    """Without "I think it's" and "maybe?"."""
    text = _OPENING.sub("", text).rstrip(_STRAY)
    while hedge := _CLOSING.search(text, max(0, len(text) - _LONGEST_CLOSING)):
        text = text[: hedge.start()].rstrip(_STRAY)
    return text.strip()


def after_corrections(text: str) -> str:
    """The 7 of "8 no wait 7". A "sorry" with no number after it takes nothing back."""
    last = _CORRECTION.split(text)[-1]
    return last if find_quantities(last) else text


def answer_clauses(text: str, *, after_cues: bool) -> Iterator[str]:
    """The parts of a message that may be its whole answer: before a reason, after a correction or a cue."""
    clauses = (_REASON.split(text)[0], _CORRECTION.split(text)[-1])
    yield from (each for each in clauses if each != text)
    starts = [word.start() for word in re.finditer(r"(?<=[^= ]) +\S", text)] if after_cues else []
    last = next((at for at in reversed(starts) if ends_with(_CUE, text, at)), None)
    if last and not ends_with(_DENIED_BEFORE, text, last):
        yield _REASON.split(text[last:].lstrip())[0]


def around(text: str, value: str) -> tuple[str, str]:
    """What is said before a value and after it, apart from hedges, reasons and what was taken back."""
    claim = _GROUNDS.split(text)[0]
    grounds = text[len(claim) :]
    rivals = {each[1] or each[2] for each in _PREFERRED.finditer(grounds)} - {value}
    turns = rivals or " but " in without_hedges(grounds) or _CORRECTION.search(grounds)
    only_explains = value in claim and not turns
    before, _, after = (claim if only_explains else text).rpartition(value)
    before, after = _CORRECTION.split(before)[-1], _SUM_IN_BRACKETS.sub("", after)
    return _OPENING.sub("", before.lstrip(" ,.")), without_hedges(f"_{after}")[1:]


def offered_number(text: str) -> Said | None:
    """None if the message has no number at all."""
    if times := times_in(text):
        return _offered_time(text, times)
    return _offered_among(text, find_quantities(text))


def _offered_time(text: str, times: list[Time]) -> Said | None:
    """Each time is judged as a number in its place would be, and its figures are not numbers of their own."""
    mentions = [
        each for each in find_quantities(text) if not any(t.start <= each.start < t.end for t in times)
    ]
    mentions += [
        Mention(t.start, t.end, text[t.start : t.end], Quantity(t.minutes, NO_UNIT), 4) for t in times
    ]
    return _offered_among(text, sorted(mentions, key=lambda each: each.start))


def _offered_among(text: str, mentions: list[Mention]) -> Said | None:
    if not mentions:
        return None
    if len(mentions) > _MOST_NUMBERS:
        return Said(unclear=True)
    affirmed = [each for each in mentions if not is_denied(text, each)]
    offered = [each for each in affirmed if not _is_operand(text, each)]
    if not offered:
        return Said(unclear=affirmed != mentions)
    cued = [each for each in offered if ends_with(_CUE, text, each.start)]
    named = [each for each in cued if ends_with(_NAMED, text, each.start)]
    reason = len(_REASON.split(text)[0])
    cued = named or [each for each in cued if each.end <= reason] or cued
    chosen = (cued or offered)[-1]
    undecided = len({each.value for each in offered}) > 1 and (not cued or re.search(r"(?i)\bor\b", text))
    if undecided or not stands_whole(text, chosen) or _runs_on(text, chosen, mentions):
        return Said(unclear=True)
    if not text[chosen.end :].strip(" .?!") or times_in(chosen.text):
        return Said(chosen.text, cued=bool(cued))
    return Said(re.sub(r" (?:in|at|as|a|am)$", "", chosen.text), cued=bool(cued))  # "4 in each bag"


def stands_whole(text: str, mention: Mention) -> bool:
    following = _NEXT_WORD.match(text, mention.end)
    is_changed = following and changes_count(following[1])
    return not (mention.is_part or is_changed or LOOSE_END.match(text, mention.end))


def is_denied(text: str, mention: Mention) -> bool:
    return ends_with(_DENIED_BEFORE, text, mention.start) or bool(_DENIED_AFTER.match(text, mention.end))


def _is_operand(text: str, mention: Mention) -> bool:
    is_subtracted = mention.text[0] == "-" and text[: mention.start].rstrip()[-1:].isdigit()
    is_taken = mention.text.lower().startswith("take")
    follows_operator = is_taken or ends_with(_OPERATOR_BEFORE, text, mention.start)
    return is_subtracted or follows_operator or bool(_OPERATOR_AFTER.match(text, mention.end))


def _runs_on(text: str, mention: Mention, mentions: list[Mention]) -> bool:
    """Whether another number follows closely in the same phrase: "12 and 13", "2 with 1 left over"."""
    following = next((each for each in mentions if each.start >= mention.end), None)
    if not following:
        return False
    between = text[mention.end : following.start]
    return bool(re.fullmatch(r"(?: [A-Za-z]+){0,3} ", between)) and not _NEW_CLAUSE.search(between)
