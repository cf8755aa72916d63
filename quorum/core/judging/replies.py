"""Judge a model's whole reply against a key, strictly enough to train on.

`compare` takes a text's last answer. Here the reply must also offer no other, since a policy that is
rewarded for a list of guesses learns to write one.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError, TooLarge
from quorum.core.bounds.limits import MAX_LENGTH, budget, check_budget
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Measure, is_call, units_in, unknowns
from quorum.core.judging.answers import answers_in
from quorum.core.judging.check import check
from quorum.core.judging.compare import Comparison, compare, is_same
from quorum.core.judging.items import items_of
from quorum.core.judging.lettered import doubt_about_letter
from quorum.core.judging.options import Options
from quorum.core.judging.unworked import leaves_the_work, values_of
from quorum.core.prose.afterwords import without_decimal
from quorum.core.prose.asides import as_said, without_repeats
from quorum.core.prose.boxed import boxed_answer, has_box
from quorum.core.prose.choices import choice_letter, choices_in, cleaned
from quorum.core.prose.closing import Closing
from quorum.core.prose.endings import ends_in_its_working, ends_on_an_item, is_cut_off, only_repeats
from quorum.core.prose.framing import unaccounted_words
from quorum.core.prose.offers import ANNOUNCEMENT, Offers, offers_in
from quorum.core.prose.provisos import other_case, other_value, proviso_beside
from quorum.core.prose.spans import is_mathematical
from quorum.core.prose.surroundings import casts_doubt

_LONGEST_REPLY = 2_000_000
_LAST_CHARACTERS = 2 * MAX_LENGTH
"""The final answer is looked for in this much of a reply's end. Other answers are looked for in all of it."""
_MOST_OFFERS = 20
_SECONDS = 1.5
_SCALE = re.compile(r"\}(?:[ $*~]|\\[)\], ]|\\text\{)*+(hundred|thousand|\w{1,6}illion)", re.IGNORECASE)
_OBELUS = re.compile(r"÷|\\div\b")
_MEMBER = re.compile(r"(?<=\\boxed\{) ?[a-z] ?(?:\\in\b|∈) ?(?=[(\[]|\\left)")
_ENDS_A_LIST = re.compile(r"\bor\b|(?:\band|[,/])\W*(?:an?|the)?\W*$", re.IGNORECASE)


def judge_reply(key: str, reply: str, options: Options) -> Comparison:
    """`equivalent` only if the reply gives the key's answer and no other. Never raises on a string."""
    try:
        if len(reply) > _LONGEST_REPLY:
            raise TooLarge(f"I read at most {_LONGEST_REPLY:,} characters of a reply.")
        with budget(_SECONDS):
            said = as_said(reply)
            said = said if re.search(r"\\in\b|[∈<>≤≥]|\\[lg]e", key) else _MEMBER.sub("", said)
            end = without_repeats(said[-_LAST_CHARACTERS:])
            final = _final(key, end, options)
            if final.status == "wrong_form" and (exact := without_decimal(end)) != end:
                final = _final(key, exact, options)
            if final.status != "equivalent" and (value := _other_form_of(key, options)):
                by_value = _final(value, end, options)
                key, final = (value, by_value) if by_value.status == "equivalent" else (key, final)
            if final.status != "equivalent":
                return final
            if _in_another_scale(key, end, final, options):
                return replace(final, status="different", explanation="The number written is not the key's.")
            if leaves_the_work(key, final.given or "", options) or _divides_in_the_box(key, end):
                return replace(final, status="wrong_form", explanation="The answer is not worked out.")
            offers = offers_in(said, final.given or key, options.problem, _is_right(key, final, options))
            if rival := _rival(key, said, offers, final, options):
                return replace(final, status="different", explanation=f"It also offers '{rival[:80]}'.")
            if doubt := _doubt(key, said, offers, final, options):
                return replace(final, status="cannot_verify", explanation=doubt)
            return final
    except CoreError as error:
        return Comparison("cannot_verify", str(error), "none")
    except RecursionError:
        return Comparison("cannot_verify", "The answer is nested too deeply.", "none")


def _final(key: str, said: str, options: Options) -> Comparison:
    """As `compare`, but a box is the answer whatever it is said of, and "million" always counts."""
    final = compare(key, said, options=options)
    if not has_box(said):
        return final
    if final.status == "cannot_verify":
        with suppress(CoreError, ValueError):
            (box,) = boxed_answer(said, several=True)
            is_listed = not re.search(r"\d", key) and _ENDS_A_LIST.search(box.lead)
            if box.is_bare and not (casts_doubt(box.lead) or is_listed):
                final = compare(key, f"\\boxed{{{box.value}}}", options=options)
        if final.status == "equivalent" and (doubt := doubt_about_letter(said, options.problem, is_same)):
            return replace(final, status="cannot_verify", explanation=doubt.explanation)
    scale = _SCALE.search(said, said.rfind("\\boxed")) if final.status == "equivalent" else None
    if scale and scale[1].lower() not in key.lower():
        is_unscaled = compare(key, said[: scale.start() + 1], options=options).status == "equivalent"
        if is_unscaled != bool(re.search(rf"\b(?:in|how many) {scale[1]}", options.problem, re.IGNORECASE)):
            return replace(final, status="different", explanation=f"It says '{scale[1]}' after the box.")
    return final


def _other_form_of(key: str, options: Options) -> str | None:
    """The digits of a numeral in the base that is asked for, or the value of the key's choice."""
    if numeral := re.fullmatch(r"(\d+)_\{?(\d+)\}?", key):
        is_asked = re.search(rf"\b(?:in|to) base[ -]\$?{numeral[2]}\$?[.?]?$", options.problem.strip())
        return numeral[1] if is_asked else None
    others = dict(choices_in(options.problem))
    value = others.pop(choice_letter(cleaned(key)) or "", None)
    return value if value and all(is_same(value, each) is False for each in others.values()) else None


def _divides_in_the_box(key: str, said: str) -> bool:
    """Once read, 1 ÷ 2 is the fraction 1/2."""
    with suppress(CoreError):
        results = [box.value.rpartition("=")[2] for box in boxed_answer(said, several=True)]
        return any(map(_OBELUS.search, results)) and not _OBELUS.search(key)
    return False


def _in_another_scale(key: str, said: str, final: Comparison, options: Options) -> bool:
    """Whether the reply would meet two keys with no unit, as "4 cents" meets 4 and 0.04, and this is the
    converted one. Were both rewarded, a unit after every answer would be a second guess."""
    given = [] if (final.given or "").isdecimal() else values_of(final.given or "", options)
    if len(given) != 1 or not isinstance(given[0], Measure) or any(map(units_in, values_of(key, options))):
        return False
    written = pretty(given[0].value)
    is_the_key = compare(key, written, options=replace(options, problem="", form=None)).status == "equivalent"
    return not is_the_key and _final(written, said, options).status == "equivalent"


def _is_right(key: str, final: Comparison, options: Options) -> Callable[[str], bool]:
    by_value = replace(options, form=None, require_units=False, problem="")

    def is_right(value: str) -> bool:
        return value == key or compare(final.given or key, value, options=by_value).status == "equivalent"

    return is_right


def _is_true(calculation: str) -> bool:
    return check(calculation).status == "verified_true"


def _doubt(key: str, said: str, offers: Offers, final: Comparison, options: Options) -> str:
    """Why a reply with the key's value and no rival may still not give it as the answer. Empty if it does."""
    if words := unaccounted_words(said, options.problem, final.given or key):
        return f"I cannot tell what '{words[:60]}' does to the boxed value."
    if offers.afterthoughts:
        return f"It brings up a new value, '{offers.afterthoughts[0][:80]}', after its answer."
    is_in_words = re.fullmatch(r"[A-Za-z ]{2,}", cleaned(key))  # "No, it is not prime" gives the key "no"
    if offers.contradiction and not is_in_words:
        return f"It says '{offers.contradiction}' of its answer, and the question does not."
    if words := proviso_beside(offers.before, offers.after, options.problem):
        return f"I cannot tell what '{words[:60]}' does to the answer."
    is_right, parts = _is_right(key, final, options), {*_parts_of(key, options)}
    if len(parts) < 3 and (other := other_case(offers.before, offers.after, is_right)):
        return f"Its answer is one case, and another gives '{other[:80]}'."
    closing = Closing(options.problem, key, final.given or key, is_right, _is_true)
    if offers.is_marked:
        words = closing.doubt(offers.before, offers.after)
        return words and f"I cannot tell what '{words[:60]}' does to the answer."
    end = said[-MAX_LENGTH:]
    if is_cut_off(end):
        return "It seems to be cut off, and states no answer."
    if len(parts) < 3 and (other := other_value(end, is_right)):
        return f"It also gives the value '{other[:80]}', and states no answer."
    if not choice_letter(cleaned(key)) and (word := closing.unasked_words(end)):
        return f"It marks no answer, and I cannot tell what '{word}' does to its last value."
    if only_repeats(end, final.given or key, options.problem):
        return "It only repeats a number of the question, and states no answer."
    if ends_in_its_working(end):
        return "It ends in its working, and states no answer."
    if ends_on_an_item(end) and len(parts) < 3:  # an answer in parts may be a list
        return "It ends on an item of a list, and states no answer."
    return ""


def _rival(key: str, said: str, offers: Offers, final: Comparison, options: Options) -> str | None:
    """Another answer that the reply offers: one that is neither the key's nor a part of it."""
    by_value = replace(options, form=None, require_units=False, problem="")
    # A lone box has been judged already, and with the words after it, such as "million".
    is_judged = len(offers.boxed) == 1 and offers.ends_on_box and has_box(said[-_LAST_CHARACTERS:])
    boxed = [] if is_judged else [each for each in offers.boxed if each != key]
    if len(boxed) + len(offers.others) > _MOST_OFFERS:
        raise TooLarge("It offers too many values to tell which is its answer.")
    if not (boxed or offers.others):
        return None
    right = list(dict.fromkeys([key, final.given or key, *_parts_of(key, options)]))

    def statuses(offer: str) -> Iterator[str]:
        for each in right:
            check_budget()
            yield compare(each, offer, options=by_value).status

    for box in boxed:
        if "equivalent" not in statuses(f"\\boxed{{{box}}}"):
            return box
    for offer in offers.others:
        if _could_answer(offer, key, options):
            found = list(statuses(offer))
            if "different" in found and "equivalent" not in found:
                return offer
    return None


def _could_answer(offer: str, key: str, options: Options) -> bool:
    """Beside a choice's letter, a number is that choice's value. Beside a number, a letter is a name."""

    def is_a_choice(text: str) -> bool:
        return bool(choice_letter(cleaned(text.removeprefix(ANNOUNCEMENT))))

    def has_letters(text: str) -> bool:
        return any(map(unknowns, values_of(text, options)))

    if is_a_choice(key) or is_a_choice(offer):
        return is_a_choice(key) and is_a_choice(offer)
    if offer.startswith(ANNOUNCEMENT):  # "The answer must be even" describes a number, and offers none.
        return any(map(is_mathematical, offer.split())) or not re.search(r"\d", key)
    if re.fullmatch(r"[A-Za-z ]{2,}", cleaned(key)) and not values_of(key, options):
        return False  # No number is a guess at a word.
    return not has_letters(offer) or has_letters(key)


def _parts_of(key: str, options: Options) -> Iterator[str]:
    for part in answers_in(key, options.dialect, "expected", several=True):
        yield part.text
        if part.tree:
            yield from map(pretty, part.tree.args if is_call(part.tree, "()") else items_of(part.tree))
