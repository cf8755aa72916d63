"""Turn the lines that a model copied out of a message into claims, if they are true to the message."""

import re
from collections.abc import Sequence

from quorum.core.exercises.proposals import value_in_prose
from quorum.core.exercises.whole_answer import goes_on, says_more
from quorum.core.expressions.schoolwork import is_operand
from quorum.core.expressions.tree import units_in
from quorum.core.prose.chat import after_corrections
from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.spans import try_read
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.grounding import (
    FORMAL,
    NAMING,
    as_written,
    covers,
    is_in,
    left_out,
    named_signs,
    numbers_of,
)
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.messages import Setting, tidied

_DOUBTS = ("denies", "either", "hearsay")
_OTHERS = ("idea", "why", "define", "help", "yes", "no", "feeling", "chat")
_MOST_CLAIMS, _LONGEST = 6, 200
_QUESTION = re.compile(r"(?i)(?:(?:but|so|and) )?(?:why|how come|wh?at does)\b")
_TERM = r"(?:[-+*/×÷^()£$%.\d]|(?<![A-Za-z'])[A-Za-z](?![A-Za-z']))+"
_EQUATION = re.compile(rf"{_TERM}(?: ?(?:[-+*/×÷] ?{_TERM}|= ?{_TERM}))+")


def grounded(lines: Sequence[str], message: str, setting: Setting) -> tuple[Claim, ...]:
    """Unless the claims account for the message, the pupil is asked instead."""
    text = tidied(message, setting)
    claims = _claims_in(lines, setting)
    verdicts = set(re.findall(r"\b(?:yes|no|true|false)\b", text.lower())) if setting.worded else set()
    if verdicts & {claim.text.lower() or claim.kind for claim in claims}:  # whatever numbers its reason holds
        is_firm = len(verdicts) == 1 and text.lower().startswith(min(verdicts))
        return (Claim("answer", min(verdicts)) if is_firm else Claim("unsure"),)
    if any(claim.kind == "unsure" for claim in claims):
        # A model may take "not sure, 7" or "2 and 3" for a choice.
        value = _in_doubt("answer", text, setting).text if "either" in lines else ""
        is_all = value and set(numbers_of(text)) <= set(numbers_of(value))
        found = _held([Claim("answer", value)], text, setting) if is_all else ()
        return found or (_in_doubt("unsure", text, setting),)
    stated = [claim for claim in claims if claim.kind in (*FORMAL, *NAMING)]
    if not stated:
        return tuple(claims) or (_in_doubt("unread", text, setting),)
    if _QUESTION.match(text) and not any(claim.kind in FORMAL and "=" in claim.text for claim in stated):
        return (Claim("why") if re.search(r"(?i)\bwhy\b|how come", text) else Claim("define", text.lower()),)
    found = _held(stated, text, setting) or _held(_own_copy(text, setting), text, setting)
    return found or (
        _lone_value(text, setting) or _in_doubt("unsure" if numbers_of(text) else "idea", text, setting),
    )


def _claims_in(lines: Sequence[str], setting: Setting) -> list[Claim]:
    return [claim for line in lines[:_MOST_CLAIMS] if (claim := _claim_in(line, setting))]


def _held(stated: Sequence[Claim], text: str, setting: Setting) -> tuple[Claim, ...]:
    """Those claims that the message holds, or none if they leave some of it out."""
    meant = after_corrections(text)
    kept = [found for claim in stated if (found := _part_written(claim, meant, setting))]
    kept = _with_result(kept, meant)
    if not kept or not covers(kept, meant, setting):
        return ()
    return (*(as_written(claim, meant, setting) for claim in kept), *left_out(kept, meant))


def _own_copy(text: str, setting: Setting) -> list[Claim]:
    """What the message has in symbols or by name, for when a model saw a claim in it and miscopied it."""
    lines = [f"working {each}" for each in _EQUATION.findall(text) if "=" in each]
    lines += [f"method {name}" for name, (cue, _) in METHODS.items() if re.search(cue, text.lower())]
    return _claims_in(lines, setting)


def _with_result(claims: list[Claim], text: str) -> list[Claim]:
    """A model may copy "12 minus 5 so he has 7" without its 7."""
    mentions = find_quantities(text)
    if (
        len(claims) != 1
        or claims[0].kind != "working"
        or re.search("[=<>a-z]", claims[0].text)
        or not mentions
    ):
        return claims
    is_left_out = not set(numbers_of(mentions[-1].text)) <= set(numbers_of(claims[0].text))
    return [Claim("working", f"{claims[0].text} = {mentions[-1].text}")] if is_left_out else claims


def _lone_value(text: str, setting: Setting) -> Claim | None:
    """The message's only number. It is an answer if the words around it say nothing else."""
    value = _in_doubt("answer", text, setting).text
    is_alone = value and set(numbers_of(text)) <= set(numbers_of(value)) and not named_signs(text)
    if not is_alone or goes_on(text, value) or not is_in(Claim("answer", value), text, setting):
        return None
    return Claim("value" if says_more(text, value, setting.problem) else "answer", value)


def _in_doubt(kind: str, text: str, setting: Setting) -> Claim:
    """With the one value that the words may offer, which the pupil can then confirm."""
    said = value_in_prose(text, setting.dialect, several=setting.several)
    return Claim(kind, said.value if said and not said.unclear and said.value.lower() != "one" else "")


def _claim_in(line: str, setting: Setting) -> Claim | None:
    kind, _, text = " ".join(line.split())[:_LONGEST].partition(" ")
    kind = kind.lower().rstrip(":")
    if kind in _DOUBTS:
        return Claim("unsure")
    if kind in _OTHERS:
        return Claim(kind, text.lower() if kind == "define" else "")
    if kind == "method" and text not in METHODS:
        return Claim("idea")
    if kind not in (*FORMAL, *NAMING) or not text:
        return None
    text = text if kind == "do" else text.rstrip(" +-*/=") or text
    reading = try_read(text, setting.dialect)
    if kind == "answer" and not setting.dialect.variables and not (reading and units_in(reading.tree)):
        text = re.sub(r"(?<=\d) [a-z]+$", "", tidied(text, setting))  # The model took a word for a unit.
    if kind == "law" and re.search("[=*/]", text):
        kind = "working"
    elif kind == "law" and text in METHODS:
        kind = "method"
    elif kind == "working" and reading and is_operand(reading.tree):
        kind = "answer"
    elif kind == "convert":
        text = re.split(r" (?:in)?to ", text)[-1]
    elif kind == "do" or text[0] in "*/":
        text = text.translate({ord("×"): "*", ord("÷"): "/"})
        kind = "do" if text[0] in "+-*/" else "working"
    elif kind == "answer" and re.search("[=<>]", text) and not setting.several:
        kind = "working"
    return Claim(kind, tidied(text, setting) if kind in FORMAL else text)


def _part_written(claim: Claim, text: str, setting: Setting) -> Claim | None:
    """The claim, or else the claim without a label that the model gave it."""
    unlabelled = Claim(claim.kind, re.sub(r"^[A-Za-z_ ]+= ?", "", claim.text))
    found = next((each for each in (claim, unlabelled) if each.text and is_in(each, text, setting)), None)
    return _claim_in(f"{found.kind} {found.text}", setting) if found else None
