"""Turn the lines that a model copied out of a message into claims, if they are true to the message."""

import re
from collections.abc import Sequence
from dataclasses import replace

from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.exercises.whole_answer import is_not_their_own, says_more
from quorum.core.expressions.schoolwork import is_operand
from quorum.core.expressions.tree import units_in
from quorum.core.prose.chat import after_corrections, is_denied
from quorum.core.prose.mentions import find_quantities, numbers_in, numerals_in
from quorum.core.prose.spans import try_read
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.glossary import term_in
from quorum.core.tutoring.grounding import (
    FORMAL,
    NAMING,
    NEGATION,
    as_written,
    covers,
    is_in,
    left_out,
    numbers_of,
)
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.own_copy import is_part_of_a_method, last_word, lone_value, own_lines, value_offered
from quorum.core.tutoring.tidying import Setting, tidied
from quorum.core.units.vocabulary import WORDS

_DOUBTS = ("denies", "either", "hearsay")
_OTHERS = ("idea", "why", "define", "help", "yes", "no", "feeling", "chat")
_MOST_CLAIMS, _LONGEST = 6, 200
_QUESTION = re.compile(
    r"(?i)(?:(?:but|so|and|ok|wait|sir|miss|um+),? )*(?:why|wh?at'?s|(?:wh?at|how|which)(?: \w+)? "
    r"(?:come|is|are|do|does|did|can|would|should))\b[^,.?]*|.*\b(?:wh?at|stands? for)\W*$"
)
_BOTH = r"(?:everything |both )?(?:the )?top and (?:the )?bottom|everything|them (?:all|both)|both"
_OPERATION = re.compile(
    rf"(?i)(?:(?:do|can|i|you|u|we|just|so) )*(divide|multiply|times) (?:{_BOTH}|(the \w+)) "
    r"by ([\d.]+)(?: \D*)?\W*"
)


def grounded(lines: Sequence[str], message: str, setting: Setting) -> tuple[Claim, ...]:
    """Unless the claims account for the message, or it ends on a plain conclusion, the pupil is asked."""
    text = tidied(message, setting)
    if meant := _meant(lines, text, setting):
        return meant
    claims = _claims_in([re.sub("^meant ", "working ", line) for line in lines], setting)
    verdicts = set(re.findall(r"\b(?:yes|no|true|false)\b", text.lower())) if setting.worded else set()
    if verdicts & {claim.text.lower() or claim.kind for claim in claims}:  # whatever numbers its reason holds
        is_firm = len(verdicts) == 1 and text.lower().startswith(min(verdicts))
        return (Claim("answer", min(verdicts)) if is_firm else Claim("unsure"),)
    stated = [claim for claim in claims if claim.kind in (*FORMAL, *NAMING)]
    is_doubted = any(claim.kind == "unsure" for claim in claims)
    may_hold_more = claims == [Claim("idea")] and re.search(r"\d", text)
    if not (stated or is_doubted or may_hold_more):
        return tuple(claims) or (Claim("unread", value_offered(text, setting)),)
    if question := _question_in(text):
        return (question,)
    if is_doubted:
        return _despite_doubt(lines, text, setting) or (_in_doubt(text, setting, is_doubted=True),)
    # A model may take any value with a unit for one to convert.
    amounts = [find_quantities(line)[:1] for line in lines if re.match(r"convert \W?\d", line)]
    if not any(is_in(claim, text, setting) for claim in stated):
        stated += [Claim("answer", each.text) for amount in amounts for each in amount]
    return _read(stated, text, setting) or (_in_doubt(text, setting, is_doubted=False),)


def _meant(lines: Sequence[str], text: str, setting: Setting) -> tuple[Claim, ...]:
    """Words that a large model put in symbols. Any result has to be the pupil's own."""
    if not all(line.startswith("meant ") for line in lines):
        return ()
    said = [tidied(line[len("meant ") : _LONGEST], setting) for line in lines[:_MOST_CLAIMS]]
    results = {size for each in said for size in numbers_of(each.partition("=")[2])}
    is_a_line = bool(setting.dialect.variables) or not any(re.search(r"\d", each) for each in said)
    if not is_a_line and not results <= {*numbers_of(text), *numbers_of(setting.problem)}:
        said = [each.partition("=")[0].strip() for each in said]
    return tuple(Claim("meant", each, faithful=False) for each in said if each)


def _question_in(text: str) -> Claim | None:
    """A question claims nothing, whatever it names, unless some working follows it."""
    asked, low = _QUESTION.match(text), text.lower()
    if not asked or re.search(r"\d", text[asked.end() :]):
        return None
    if re.search(r"\bwhy\b|how come", low):
        return Claim("why")
    is_of_a_word = re.search(r"\b(?:mean|stands?)\b", low) or (term_in(low) and "how" not in low.split())
    return Claim("define", low) if is_of_a_word else Claim("help")


def _read(stated: Sequence[Claim], text: str, setting: Setting) -> tuple[Claim, ...]:
    """The model's copy, or else the code's own. Either must end where the pupil ends."""
    meant = after_corrections(text)
    own = _claims_in(own_lines(meant), setting)
    named = [claim for claim in stated if claim.kind in NAMING]
    copies = (_operation_in(meant), stated, own, [*named, *own])
    held = next(filter(None, (_held(each, meant, setting) for each in copies)), ())
    head, last = last_word(meant, setting) or ("", None)
    if last and not _ends_on(held, last):
        steps = [
            each for each in stated if each.kind != "answer" and _part_written(each, head, setting) == each
        ]
        return (*(as_written(each, head, setting) for each in steps), last, *left_out(steps, head))
    lone = lone_value(text, setting)
    is_guessed = not setting.dialect.variables and all(
        each.kind == "do" and not each.faithful for each in held
    )
    return (lone,) if lone and (is_guessed or not held) else held


def _ends_on(held: Sequence[Claim], last: Claim) -> bool:
    """And not by way of an equation that the model made out of the pupil's words."""
    ends = [claim.text.rpartition("=")[2] for claim in held if claim.kind in ("answer", "working")]
    is_made_up = any(
        not each.faithful and re.search(r"\b[a-z]\b.*=|= [a-z]$", each.text) for each in held[:-1]
    )
    return bool(ends) and not is_made_up and numbers_in(ends[-1]) == numbers_in(last.text.rpartition("=")[2])


def _operation_in(text: str) -> list[Claim]:
    """ "Divide the feet by 3281", but not "divide the top by 2", which leaves the rest alone."""
    found = _OPERATION.fullmatch(text)
    if not found or "method" in ideas_in((found[2] or "").lower())[0]:
        return []
    return [Claim("do", f"{'/' if found[1].lower() == 'divide' else '*'} {found[3].rstrip('.')}")]


def _despite_doubt(lines: Sequence[str], text: str, setting: Setting) -> tuple[Claim, ...]:
    """A model may take "not sure, 7" or "8, hang on, 7" for a choice, and "they won 15" for hearsay."""
    if "hearsay" in lines:
        lone = None if re.search(r"\bg[eo]ts?\b", text) else lone_value(text, setting)
        return (lone,) if lone and lone.kind == "answer" else ()
    meant = after_corrections(text)
    value = value_offered(meant, setting) if "either" in lines else ""
    offered = {each.text for each in find_quantities(meant) if not is_denied(meant, each)}
    is_all = value and set(numbers_of(" ; ".join(offered))) <= set(numbers_of(value))
    if is_all and not says_more(meant, value, setting.problem):
        found = _held([Claim("answer", value)], meant, setting)
        # "12 - 4 no wait 5" may mend only the 4.
        return found if meant == text else tuple(replace(each, faithful=False) for each in found)
    head, last = last_word(meant, setting) or ("", None)
    return (last, *left_out([], head)) if last and re.search(r"\bso\b", meant) else ()


def _in_doubt(text: str, setting: Setting, *, is_doubted: bool) -> Claim:
    """An idea that could not be put in symbols, or else a reading in doubt, with any value to confirm."""
    value, low = value_offered(text, setting), text.lower().replace("'", "")
    is_firm = ideas_in(low)[0] and not (NEGATION.search(low) or " or " in low or is_not_their_own(low))
    if (is_firm and (not value or is_part_of_a_method(text))) or not (is_doubted or numbers_of(text)):
        return Claim("idea")
    return Claim("unsure", value)


def _claims_in(lines: Sequence[str], setting: Setting) -> list[Claim]:
    return [claim for line in lines[:_MOST_CLAIMS] if (claim := _claim_in(line, setting))]


def _held(stated: Sequence[Claim], text: str, setting: Setting) -> tuple[Claim, ...]:
    """Those claims that the message holds, or none if they leave some of it out."""
    kept = [found for claim in stated if (found := _part_written(claim, text, setting))]
    kept = _with_result(kept, text)
    if not kept or not covers(kept, text, setting):
        return ()
    copies = [as_written(claim, text, setting) for claim in kept]
    exact = [claim for claim in copies if claim.faithful]
    if exact and numerals_in(" ; ".join(claim.text for claim in exact)) == numerals_in(text) != []:
        copies = exact  # The rest is the model's own continuation.
    return (*copies, *left_out(kept, text))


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
    if len(find_quantities(setting.problem)) < 2:  # Then "5/8 is the lowest" is compared with nothing.
        text = text.rstrip(" <>") or text
    reading = try_read(text, setting.dialect)
    if kind == "answer" and not setting.dialect.variables and not (reading and units_in(reading.tree)):
        text = re.sub(r"(?<=\d) [a-z]+$", "", tidied(text, setting))  # The model took a word for a unit.
    if kind == "answer" and not reading and not setting.worded:
        text = re.sub(r"(?<=\d) (?:for|of|in) [A-Za-z ]+$", "", text)
    if kind == "law" and re.search("[=*/]", text):
        kind, text = "working", text.rpartition(", ")[2]
    elif kind == "law" and (text in WORDS or re.match(r"\d+\b", text)):
        return Claim("law")  # A unit or an amount is no law, and nothing is kept of it.
    elif kind == "law" and text in METHODS:
        kind = "method"
    elif kind == "working" and reading and is_operand(reading.tree):
        kind = "answer"
    elif kind == "convert":
        text = re.split(r" (?:in)?to ", text)[-1]
    elif kind == "do" or text[0] in "*/":
        text = text.translate({ord("×"): "*", ord("÷"): "/"})
        kind = "do" if text[0] in "+-*/" else "working"
    elif kind == "answer" and re.search("[=<>≈]", text) and not setting.several:
        kind = "working"
    return Claim(kind, tidied(text, setting) if kind in FORMAL else text)


def _part_written(claim: Claim, text: str, setting: Setting) -> Claim | None:
    """The claim, or else the claim without a label or a result that the model gave it."""
    parts = [claim.text, re.sub(r"^[A-Za-z_ ]+= ?", "", claim.text)]
    begun, _, result = claim.text.partition(" = ")
    is_added = not set(numbers_of(result)) <= set(numbers_of(text))
    if is_added and re.search(r" [-+*/] ", begun) and set(numbers_of(text)) <= set(numbers_of(begun)):
        parts.append(begun)
    candidates = (Claim(claim.kind, part) for part in parts if part)
    found = next((each for each in candidates if is_in(each, text, setting)), None)
    return _claim_in(f"{found.kind} {found.text}", setting) if found else None
