"""Hold a model's copy of a message against the message. What the pupil did not write is never credited."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction

from quorum.core.exercises.proposals import value_in_prose
from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.exercises.whole_answer import goes_on, is_from_elsewhere, is_not_their_own, says_more
from quorum.core.expressions.schoolwork import is_operand, value_of
from quorum.core.expressions.tree import units_in, without_units
from quorum.core.prose.chat import after_corrections, around, is_denied, stands_whole
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.prose.spans import try_read
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.messages import Setting, sign_of, tidied
from quorum.core.units.vocabulary import WORDS
from quorum.core.working import check_document

_FORMAL = ("answer", "working", "do")
_NAMING = ("convert", "law", "method")
_DOUBTS = ("denies", "either", "hearsay")
_OTHERS = ("idea", "why", "define", "help", "yes", "no", "feeling", "chat")
_MOST_CLAIMS, _LONGEST = 6, 200
_IMPLIED = {r"squared?\b|²|doubl|twice|half|halv": 2, r"cubed?\b|³|tripl|third": 3, "quarter": 4}
_NEGATION = re.compile(
    r"\b(?:not|never|cant|dont|isnt|doesnt|wont|aint|shouldnt|wouldnt|no need|without|ignor\w+|wrong)\b"
    r"(?! (?:\w+ )?(?:sure|know|no|get|understand|certain)\b)(?! lol|\W*$)"
)
_QUESTION = re.compile(r"(?i)(?:(?:but|so|and) )?(?:why|how come|wh?at does)\b")
_COMPARING = {
    ">": r">|\b(?:big+|great|larg|high)e(?:r|st)|\bmore\b",
    "<": r"<|\b(?:small?|low|littl)e(?:r|st)|\ble[sa]s",
}
_POWERS = {r"squared\b": 2, r"cubed\b": 3}
_SPELLED = str.maketrans({"×": "*", "÷": "/", "·": "*", "²": "^2", "³": "^3", " ": "", ",": ""})


def grounded(lines: Sequence[str], message: str, setting: Setting) -> tuple[Claim, ...]:
    """The claims in a model's lines. Unless they account for the message, the pupil is asked instead."""
    text = tidied(message, setting)
    claims = [claim for line in lines[:_MOST_CLAIMS] if (claim := _claim_in(line, setting))]
    verdicts = set(re.findall(r"\b(?:yes|no|true|false)\b", text.lower())) if setting.worded else set()
    if verdicts & {claim.text.lower() or claim.kind for claim in claims}:  # whatever numbers its reason holds
        is_firm = len(verdicts) == 1 and text.lower().startswith(min(verdicts))
        return (Claim("answer", min(verdicts)) if is_firm else Claim("unsure"),)
    stated = [claim for claim in claims if claim.kind in (*_FORMAL, *_NAMING)]
    if "either" in lines and setting.several and (values := in_doubt("answer", text, setting)).text:
        return (values,)
    if any(claim.kind == "unsure" for claim in claims):
        return (in_doubt("unsure", text, setting),)
    if not stated:
        return tuple(claims) or (in_doubt("unread", text, setting),)
    if _QUESTION.match(text) and not any(claim.kind in _FORMAL and "=" in claim.text for claim in stated):
        return (Claim("why") if re.search(r"(?i)\bwhy\b|how come", text) else Claim("define", text.lower()),)
    meant = after_corrections(text)
    kept = [found for claim in stated if (found := _part_written(claim, meant, setting))]
    kept = _with_result(kept, meant)
    if not kept or not _covers(kept, meant, setting):
        return (
            _plain_answer(text, setting) or in_doubt("unsure" if _numbers(text) else "idea", text, setting),
        )
    checked = [_as_written(claim, meant, setting) for claim in kept]
    return (*checked, *_left_out(kept, meant), *(claim for claim in claims if claim not in stated))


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
    is_left_out = not set(_numbers(mentions[-1].text)) <= set(_numbers(claims[0].text))
    return [Claim("working", f"{claims[0].text} = {mentions[-1].text}")] if is_left_out else claims


def _plain_answer(text: str, setting: Setting) -> Claim | None:
    """The value, where a model saw a claim and miscopied it, and the words around it say nothing else."""
    value = in_doubt("answer", text, setting).text
    is_alone = value and set(_numbers(text)) <= set(_numbers(value)) and not _named_signs(text)
    is_all = is_alone and not goes_on(text, value) and not says_more(text, value, setting.problem)
    return Claim("answer", value) if is_all else None


def in_doubt(kind: str, text: str, setting: Setting) -> Claim:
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
    if kind not in (*_FORMAL, *_NAMING) or not text:
        return None
    text = text if kind == "do" else text.rstrip(" +-*/=") or text
    reading = try_read(text, setting.dialect)
    if kind == "answer" and not setting.dialect.variables and not (reading and units_in(reading.tree)):
        text = re.sub(r"(?<=\d) [a-z]+$", "", tidied(text, setting))  # The model took a word for a unit.
    if kind == "law" and re.search("[=*/]", text):
        kind = "working"
    elif kind == "working" and reading and is_operand(reading.tree):
        kind = "answer"
    elif kind == "convert":
        text = re.split(r" (?:in)?to ", text)[-1]
    elif kind == "do" or text[0] in "*/":
        text = text.translate({ord("×"): "*", ord("÷"): "/"})
        kind = "do" if text[0] in "+-*/" else "working"
    elif kind == "answer" and re.search("[=<>]", text) and not setting.several:
        kind = "working"
    return Claim(kind, tidied(text, setting) if kind in _FORMAL else text)


def _squeezed(text: str) -> str:
    return re.sub(r"(?<=\d)x(?=\d)", "*", text.lower().translate(_SPELLED)).replace("**", "^")


def _is_copied(claim: Claim, text: str) -> bool:
    """Sign for sign, and not a piece of something longer."""
    letters = " ?".join(re.escape(each) for each in _squeezed(claim.text))
    spaced = re.sub(r"(?<=\d) ?x ?(?=\d)", "*", text.lower().translate(_SPELLED | {32: 32}))
    return bool(re.search(rf"(?<![-+*/^=\w.])(?<![-+*/^=] ){letters}(?!\w|\.\d| ?[-+*/^=])", spaced))


def _numbers(text: str) -> list[Fraction]:
    """Each run of figures, and each number in words, with a fraction as its top and its bottom."""
    found = numerals_in(text)
    for mention in find_quantities(
        re.sub(r"(?i)\b(two|three|four|five|six|seven|eight|nine|ten)e?s\b", r", \1", text)
    ):
        if re.search("[a-z]", mention.text[:1].lower()) or re.match(
            r"\d+ \w*(?:ths|rds)|\d+ and", mention.text
        ):
            found += [Fraction(part) for part in abs(mention.value).as_integer_ratio()]
    return found + [Fraction(size) for words, size in _IMPLIED.items() if re.search(words, text.lower())]


def _part_written(claim: Claim, text: str, setting: Setting) -> Claim | None:
    """The claim, or else the claim without a label that the model gave it."""
    unlabelled = Claim(claim.kind, re.sub(r"^[A-Za-z_ ]+= ?", "", claim.text))
    found = next((each for each in (claim, unlabelled) if each.text and _is_in(each, text, setting)), None)
    return _claim_in(f"{found.kind} {found.text}", setting) if found else None


def _is_in(claim: Claim, text: str, setting: Setting) -> bool:
    """Whether the message holds the claim's numbers and words, and does not deny them."""
    low = text.lower().replace("'", "")
    if claim.kind == "answer" and not _is_offered(claim, text, setting):
        return False
    if claim.kind != "answer" and _NEGATION.search(low):
        return False
    if claim.kind == "method":
        return bool(re.search(METHODS[claim.text][0], low)) and not re.search(r"\bonly\b", low)
    if claim.kind == "convert":
        return any(
            _unit_named(word) == _unit_named(claim.text) for word in re.findall(r"[a-z][\w/^]*", low)[-4:]
        )
    if _is_copied(claim, text):
        return True
    result = claim.text.rpartition("=")[2]
    if (
        re.fullmatch(r" ?\d+ [*/] \d+", result)
        and "=" in claim.text
        and not _signs(claim) <= _named_signs(text)
    ):
        return False  # The model has gone on with the working.
    compared = {sign for sign, words in _COMPARING.items() if re.search(words, low)}
    return set(claim.text) & set("<>") in (set(), compared) and _is_spelt_in(claim, text)


def _unit_named(word: str) -> str:
    near = get_close_matches(word.lower(), WORDS, 1, 0.8) if len(word) > 4 else []
    return (WORDS[near[0]] if near else word).lower()


def _is_spelt_in(claim: Claim, text: str) -> bool:
    low = text.lower()
    own = {*_numbers(text), *(abs(each.value) for each in find_quantities(text)), Fraction(1)}
    own |= {Fraction(1, 2)} if "half" in low else set()
    own |= {Fraction(100)} if re.search("%|percent", low) else set()
    if not set(numerals_in(claim.text)) <= own:
        return False
    # A unit after a number may have been spelt out in any way.
    unmeasured = re.sub(r"(?<=\d) (?!x\b)[A-Za-z/]+|sqrt", "", claim.text)
    written = re.findall("[a-z]+", low)
    return all(_is_word_of(word, written) for word in re.findall("[a-z]+", unmeasured.lower()))


def _is_word_of(word: str, written: list[str]) -> bool:
    """As it was spelt, or nearly. A symbol may be part of a run of symbols, or stand for a word."""
    if len(word) > 3:
        return bool(get_close_matches(word, written, 1, 0.7))
    letters = {letter for each in written for letter in (each if len(each) <= 3 else each[0])}
    return set(word) <= letters


def _is_offered(claim: Claim, text: str, setting: Setting) -> bool:
    """A value that is denied, is only a piece of what was written, or has another sign, is not offered."""
    reading = try_read(claim.text, setting.dialect)
    value = value_of(without_units(reading.tree)) if reading else None
    mentions = [each for each in find_quantities(text) if value is not None and abs(each.value) == abs(value)]
    if not mentions:
        return not _NEGATION.search(text.lower().replace("'", ""))
    last = mentions[-1]
    before = text[: last.start].lower().replace("'", "")
    is_taken_back = _NEGATION.search(" ".join([*before.split()[-4:], "it"])) and not re.search(r"\d", before)
    is_whole = last.value == value and stands_whole(text, last)
    return is_whole and not (is_denied(text, last) or is_taken_back or is_not_their_own(before))


def _signs(claim: Claim) -> set[str]:
    if claim.kind == "method":
        return set(METHODS[claim.text][1])
    return set(_squeezed(claim.text)) & set("+-*/") if claim.kind in _FORMAL else set()


def _named_signs(text: str) -> set[str]:
    return {sign_of(idea) for idea in ideas_in(text.lower())[0]} - {""}


def _covers(claims: Sequence[Claim], text: str, setting: Setting) -> bool:
    """Whether the claims account for the message's numbers and operations, and mend none of its mistakes."""
    formal = [claim for claim in claims if claim.kind in _FORMAL]
    copy = " ; ".join(claim.text for claim in formal)
    accounted = {*_numbers(copy), *_numbers(setting.problem), Fraction(1)}
    accounted |= {Fraction(2)} if "0.5" in copy else set()
    for each in find_quantities(text):
        if is_denied(text, each) or abs(each.value) in accounted:
            accounted |= set(_numbers(each.text))
    if not set(_numbers(re.sub(r"\d(?:st|nd|rd|th)\b", "", text))) <= accounted:
        return False
    if len(claims) == 1 and claims[0].kind == "answer" and claims[0].text in text:
        before, after = (part.lower() for part in around(text, claims[0].text))
        if (
            goes_on(text, claims[0].text)
            if _named_signs(text)
            else is_from_elsewhere(before, after, setting.problem)
        ):
            return False
    if not setting.several and re.search(r"\d\S* or (?:\w+ ){0,2}-?\d", text):
        return False
    if any(re.search(words, text.lower()) and size not in _numbers(copy) for words, size in _POWERS.items()):
        return not formal
    named = _named_signs(text)
    used = {sign for claim in formal for sign in _signs(claim)}
    if named - used - {sign for claim in claims for sign in _signs(claim)} and used - named - set(
        _squeezed(text)
    ):
        return False
    false = check_document(text).first_false if re.search(r"\d", text) else None
    return not false or bool(check_document(copy).first_false)


def _left_out(claims: Sequence[Claim], text: str) -> list[Claim]:
    """Operations that the message names and the copy lacks. They can hold back praise, but earn none."""
    used = {sign for claim in claims for sign in _signs(claim)}
    return [Claim("do", sign, faithful=False) for sign in sorted(_named_signs(text) - used)]


def _as_written(claim: Claim, text: str, setting: Setting) -> Claim:
    """With the unit that the pupil gave it, and a note of whether the model could have miscopied it."""
    reading = try_read(claim.text, setting.dialect) if claim.kind == "answer" else None
    value = value_of(without_units(reading.tree)) if reading else None
    if reading and (mentions := [each for each in find_quantities(text) if each.value == value]):
        mention = mentions[-1]
        has_unit = any(not unit.labels for unit in units_in(reading.tree))
        is_spelt_out = has_unit and not mention.quantity.unit.parts and text[mention.end :].strip(" .?!")
        is_small_word = re.search(r" (?:in|at|as|a|am)$", mention.text)  # "4 in each bag"
        if is_spelt_out:
            return Claim("answer", claim.text, faithful=False)
        return Claim("answer", mention.text[: is_small_word.start()] if is_small_word else mention.text)
    in_order = numerals_in(claim.text) == numerals_in(text) and not re.search(r"\b(?:from|into|off)\b", text)
    is_plain = _signs(claim) <= _named_signs(text) and (in_order or claim.kind == "do")
    is_plain = is_plain and (claim.kind != "working" or bool(_signs(claim)))
    is_checked = claim.kind in _NAMING or claim.text[-1] in "<>"
    return Claim(claim.kind, claim.text, is_checked or is_plain or _is_copied(claim, text))
