"""Hold a claim against the message that it was copied from, so that nothing invented is credited."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction

from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.exercises.whole_answer import goes_on, is_from_elsewhere, is_not_their_own
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import units_in, without_units
from quorum.core.prose.chat import around, is_denied, stands_whole
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.prose.spans import try_read
from quorum.core.tutoring.claims import METHODS
from quorum.core.tutoring.lesson import Claim
from quorum.core.tutoring.messages import sign_of
from quorum.core.tutoring.tidying import Setting
from quorum.core.tutoring.wording import OPERATING, strangers
from quorum.core.units.vocabulary import WORDS
from quorum.core.working import check_document

FORMAL = ("answer", "working", "do")
NAMING = ("convert", "law", "method")
_IMPLIED = {r"squared?\b|²|doubl|twice|half|halv": 2, r"cubed?\b|³|tripl|third": 3, "quarter": 4}
NEGATION = re.compile(
    r"\b(?:not|never|cant|dont|isnt|doesnt|wont|aint|shouldnt|wouldnt|no need|without|ignor\w+|wrong)\b"
    r"(?! (?:\w+ )?(?:sure|know|no|get|understand|certain)\b)(?! lol|\W*$)"
    r"(?!(?<=nt) (?:i|you|u|we|it(?= \w))\b)"  # "cant i cancel" suggests it
)
_COMPARING = {
    ">": r">|\b(?:big+|great|larg|high)e(?:r|st)|\bmore\b",
    "<": r"<|\b(?:small?|low|littl)e(?:r|st)|\ble[sa]s",
}
_POWERS = {r"squared\b": 2, r"cubed\b": 3}
_SPELLED = str.maketrans({"×": "*", "÷": "/", "·": "*", "²": "^2", "³": "^3", " ": "", ",": ""})


def _squeezed(text: str) -> str:
    return re.sub(r"(?<=\d)x(?=\d)", "*", text.lower().translate(_SPELLED)).replace("**", "^")


def _is_copied(claim: Claim, text: str) -> bool:
    """Sign for sign, and not a piece of something longer."""
    letters = " ?".join(re.escape(each) for each in _squeezed(claim.text))
    spaced = re.sub(r"(?<=\d) ?x ?(?=\d)|(?<=\w) x (?=\d)", "*", text.lower().translate(_SPELLED | {32: 32}))
    return bool(re.search(rf"(?<![-+*/^=\w.])(?<![-+*/^=] ){letters}(?!\w|\.\d| ?[-+*/^=])", spaced))


def numbers_of(text: str) -> list[Fraction]:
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


def is_in(claim: Claim, text: str, setting: Setting) -> bool:
    """Whether the message holds the claim's numbers and words, and does not deny them."""
    low = text.lower().replace("'", "")
    if claim.kind == "answer" and not _is_offered(claim, text, setting):
        return False
    if claim.kind != "answer" and NEGATION.search(low):
        return False
    if claim.kind == "method":
        return bool(re.search(METHODS[claim.text].cue, low))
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
        and not _signs(claim) <= named_signs(text)
    ):
        return False  # The model has gone on with the working.
    compared = {sign for sign, words in _COMPARING.items() if re.search(words, low)}
    return set(claim.text) & set("<>") in (set(), compared) and _is_spelt_in(claim, text)


def _unit_named(word: str) -> str:
    near = get_close_matches(word.lower(), WORDS, 1, 0.8) if len(word) > 4 else []
    return (WORDS[near[0]] if near else word).lower()


def _is_spelt_in(claim: Claim, text: str) -> bool:
    low = text.lower()
    own = {*numbers_of(text), *(abs(each.value) for each in find_quantities(text)), Fraction(1)}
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
        return not NEGATION.search(text.lower().replace("'", ""))
    last = mentions[-1]
    before = text[: last.start].lower().replace("'", "")
    is_taken_back = NEGATION.search(" ".join([*before.split()[-4:], "it"])) and not re.search(r"\d", before)
    is_whole = last.value == value and stands_whole(text, last)
    return is_whole and not (is_denied(text, last) or is_taken_back or is_not_their_own(before))


def _signs(claim: Claim) -> set[str]:
    if claim.kind == "method":
        return set(METHODS[claim.text].signs)
    return set(_squeezed(claim.text)) & set("+-*/") if claim.kind in FORMAL else set()


def named_signs(text: str) -> set[str]:
    """The "times" of "8 goes into 43 five times" only counts."""
    low = re.sub(r"(\bin ?to \S+ \w+) times\b(?! (?:by|\d))", r"\1", text.lower())
    return {sign_of(idea) for idea in ideas_in(low)[0]} - {""}


def covers(claims: Sequence[Claim], text: str, setting: Setting) -> bool:
    """Whether the claims account for the message's numbers and operations, and mend none of its mistakes."""
    formal = [claim for claim in claims if claim.kind in FORMAL]
    is_named_only = not formal and ("=" in text or left_out(claims, text))
    if is_named_only and not all(claim.kind == "convert" for claim in claims):
        return False
    copy = " ; ".join(claim.text for claim in formal)
    accounted = {*numbers_of(copy), *numbers_of(setting.problem), Fraction(1)}
    accounted |= {Fraction(2)} if "0.5" in copy else set()
    for each in find_quantities(text):
        if is_denied(text, each) or abs(each.value) in accounted:
            accounted |= set(numbers_of(each.text))
    if not set(numbers_of(re.sub(r"\d(?:st|nd|rd|th)\b", "", text))) <= accounted:
        return False
    if len(claims) == 1 and claims[0].kind == "answer" and claims[0].text in text:
        before, after = (part.lower() for part in around(text, claims[0].text))
        if (
            goes_on(text, claims[0].text)
            if named_signs(text)
            else is_from_elsewhere(before, after, setting.problem)
        ):
            return False
    if not setting.several and re.search(r"\d\S* or (?:\w+ ){0,2}-?\d", text):
        return False
    if any(
        re.search(words, text.lower()) and size not in numbers_of(copy) for words, size in _POWERS.items()
    ):
        return not formal
    named = named_signs(text)
    used = {sign for claim in formal for sign in _signs(claim)}
    if named - used - {sign for claim in claims for sign in _signs(claim)} and used - named - set(
        _squeezed(text)
    ):
        return False
    false = check_document(text).first_false if re.search(r"\d", text) else None
    return not false or bool(check_document(copy).first_false)


def left_out(claims: Sequence[Claim], text: str) -> list[Claim]:
    """Operations that the message names and the copy lacks. They can hold back praise, but earn none."""
    used = {sign for claim in claims for sign in _signs(claim)}
    return [Claim("do", sign, faithful=False) for sign in sorted(named_signs(text) - used)]


def _is_in_order(claim: Claim, text: str) -> bool:
    """Whether it has the message's numbers as they come. "Take 5 from 12" turns the first two round."""
    written = numerals_in(text)
    if re.search(r"\d (?:\w+ )?(?:from|in ?to|off)\b", text) and _signs(claim) & set("-/"):
        written[:2] = written[1::-1]
    return numerals_in(claim.text) == written


def as_written(claim: Claim, text: str, setting: Setting) -> Claim:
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
        given = mention.text[: is_small_word.start()] if is_small_word else mention.text
        return Claim("answer", given)
    is_plain = _signs(claim) <= named_signs(text) and (_is_in_order(claim, text) or claim.kind == "do")
    is_plain = is_plain and not (
        "=" in claim.text and strangers(text, OPERATING, claim.text, setting.problem)
    )
    is_plain = is_plain and (claim.kind != "working" or bool(_signs(claim)))
    is_plain = is_plain and not re.fullmatch(r"[A-Za-z ]+ [-+*/] [\d.]+", claim.text)  # it may be a plan
    is_checked = claim.kind in NAMING or claim.text[-1] in "<>"
    return Claim(claim.kind, claim.text, is_checked or is_plain or _is_copied(claim, text))
