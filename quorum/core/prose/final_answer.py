"""Select the final answer from prose: boxed, else announced, else what the last lines or sentence give."""

import re
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.bounds.limits import MAX_LENGTH, MAX_TEXT
from quorum.core.expressions.grammar import Dialect
from quorum.core.prose.boxed import boxed_answer, has_box
from quorum.core.prose.choices import choice_letter, cleaned
from quorum.core.prose.commitment import COURTESY, REMARK, approves, require_reason, require_standing
from quorum.core.prose.leads import with_lead
from quorum.core.prose.parts import (
    as_one_list,
    is_symbol,
    labelled_parts,
    listed_parts,
    parts_by_line,
    runs_together,
    sections_of,
    with_symbol,
)
from quorum.core.prose.qualifiers import Stated, without_qualifiers
from quorum.core.prose.signals import ANSWER_WORD, DENIAL, REASON
from quorum.core.prose.spans import MATHS, sentences, try_read
from quorum.core.prose.stating import EXCLAMATION, as_a_whole, value_stated
from quorum.core.prose.surroundings import casts_doubt
from quorum.core.text.readable import without_emphasis

_ANNOUNCED = re.compile(
    rf"(?:\b{ANSWER_WORD}|####|\b(?:result|solutions?|option|choice) (?:is|are)\b)[ *]*[:=→]?[ *]*", re.I
)
_EXPLICIT = re.compile(r"answer.*(?::| is\b| are\b)", re.IGNORECASE)
_ONE_MORE = re.compile(r"\b(?:another|other|second|also) (?:answer|result|solution)", re.IGNORECASE)
_TAGGED = re.compile(r"<answer>([^<>]+)</answer>", re.IGNORECASE)
_CHOSEN = re.compile(r"\b(?:[Oo]ption|[Cc]hoice) \(?([A-E])\)?\.?$")
_CHAT_MARKER = re.compile(r"<\|\w+\|>\w*|</?(?:s|answer)>")
_CHECK_AFTER = re.compile(r"(?<=\d)[.,;]? \(?[Cc]heck: [-+*/×÷^=(). \d²³−]+[✓✔]\)?$")
"""A check by substitution, on the answer's line, that came out right."""
_REASON = rf"{REASON}(?=.*(?:=|\b(?:is|are|was|has|have|we|it)\b))(?! well)"
_CONTRAST = r"(?:,| and| \() ?not (?=[-$\d])|,? (?:rather than|instead of) "
_ASIDE = re.compile(rf"(?:,? | \()(?:{_REASON}|which(?! is not)|i\.e\.,?|that is,|(?<=\()see) |{_CONTRAST}")
_REJECTED = re.compile(
    r"(?:[,;] | \()(?:reject(?:ing)? [^,;()]+|(?:\w ?= ?)?\S+ (?:is )?(?:rejected|extraneous))\)?\.?$",
    re.IGNORECASE,
)
_THEREFORE = re.compile(r"[,;]? (?:and )?(?:so|therefore|hence|thus|giving),? | ?(?:⇒|∴|=>|\\Rightarrow\b) ?")
_REPLACED = re.compile(r"(?:,? but(?: rather)?|[,;.] [Ii]t(?: is|['’]s)) (?!not\b)(.+)")
_SUPPOSES = re.compile(
    rf"{DENIAL}|\b(?:if|whether|unless|wrong|incorrect|maybe|perhaps|might|suppose)\b", re.I
)
_ALTERNATIVE = re.compile(r"(?:or|alternatively|also|and|plus)\b", re.IGNORECASE)
_PLAIN_VALUE = re.compile(r"[$£€]?-?[\d.,]+(?:/\d+)?[^\d=+*×÷]*(?:\^\d)?")


class Denied(Unreadable):
    """The text says only what the answer is not."""

    def __init__(self, value: str) -> None:
        super().__init__("The text says only what the answer is not.")
        self.value = value


def final_answer_in(text: str, dialect: Dialect, *, several: bool = False) -> list[Stated]:
    """Each part of the final answer. The caller must still read each value whole.

    With `several`, more than one part is looked for, so the last lines of some working are all answers.
    """
    if len(text) > MAX_TEXT:
        raise TooLarge(f"I search at most {MAX_TEXT} characters for an answer.")
    return as_one_list(_selected(text, dialect, several=several))


def _selected(text: str, dialect: Dialect, *, several: bool) -> list[Stated]:
    is_boxed = has_box(text)
    if several or not is_boxed or text.count("\\boxed") > 1:
        sections = sections_of(text if is_boxed else _plain(text))
        if sections and _are_answers(sections, text):
            return _each_part(sections, dialect)
    if boxed := boxed_answer(text, several=several):
        if len(boxed) > 1:
            return list(map(without_qualifiers, boxed))
        parts = _led_by(boxed[0].lead, _from_box(replace(boxed[0], lead=""), dialect))
        return [replace(each, ends_working=boxed[0].ends_working) for each in parts]
    text = text[-MAX_LENGTH:]
    lead, announced = _announcement(text, explicit=False)
    if not announced:
        return _at_the_end(text, dialect, several=several)
    parts = _as_announced(announced, dialect)
    if not lead.rstrip(" *").endswith("####"):  # as in GSM8K, where it follows any sentence
        parts = _led_by(lead, parts)
    is_one_of_many = several and len(parts) == 1 and _ONE_MORE.search(lead[-40:])
    return _passing_over(parts, lead[-200:] if is_one_of_many else "")


def _led_by(words: str, parts: list[Stated]) -> list[Stated]:
    return [with_lead(each, words) for each in parts]


def announcement_in(text: str, *, explicit: bool = False) -> str:
    """All that follows the last words that announce an answer. Empty if none do.

    With `explicit`, they must be "Answer:" or "the answer is". A step's "the result is" does not count.
    """
    return _announcement(text, explicit=explicit)[1]


def _announcement(text: str, *, explicit: bool) -> tuple[str, str]:
    """The text to the end of those words, and what follows them."""
    if tagged := _TAGGED.findall(text):
        text = f"The answer is {tagged[-1].strip()}"
    plain = _plain(text)
    for found in reversed(list(_ANNOUNCED.finditer(plain))):
        if plain[found.end() :].strip(" .!\n") and (not explicit or _EXPLICIT.search(found[0])):
            return plain[: found.end()], plain[found.end() :]
    return "", ""


def _plain(text: str) -> str:
    return without_emphasis(_CHAT_MARKER.sub("", text)).strip()


def _are_answers(sections: list[tuple[str, str]], text: str) -> bool:
    """Marks may also number the steps or the cases of one solution."""
    bodies = [body for _, body in sections]
    if has_box(text):
        return all(map(has_box, bodies))
    if any(_ANNOUNCED.search(body) for body in bodies):
        return all(_ANNOUNCED.search(body) for body in bodies)
    return not sections[0][0][1].isdigit() or all(_PLAIN_VALUE.fullmatch(body) for body in bodies)


def _each_part(sections: list[tuple[str, str]], dialect: Dialect) -> list[Stated]:
    parts = []
    for mark, body in sections:
        if re.fullmatch(r"[A-Za-z ]{1,30}\.?", body) and not _ANNOUNCED.search(body):
            found = [Stated(body)]
        else:
            found = final_answer_in(body, dialect)
        whole = found[0] if len(found) == 1 else Stated(body)
        parts.append(replace(whole, value=with_symbol(whole), label=mark))
    return parts


def _from_box(box: Stated, dialect: Dialect) -> list[Stated]:
    stated = without_qualifiers(box)
    if not re.search(r"\\text|\\mbox|[A-Za-z]{2} |:|\b[a-z]\)", box.value):
        return [stated]
    with suppress(Unreadable):
        if parts := _phrase(box.value, dialect):
            return parts if len(parts) > 1 or parts[0].label else [stated]
    with suppress(Unreadable):
        if not try_read(stated.value, dialect) and re.search(r"\d", stated.value):
            return [value_stated(box.value, dialect)]
    return [stated]


def _phrase(text: str, dialect: Dialect) -> list[Stated]:
    """The parts of a text that has no sentence around them. None if it is not of that kind."""
    if sections := sections_of(cleaned(text)):
        return _each_part(sections, dialect)
    parts = labelled_parts(text, dialect)
    if parts and not all(is_symbol(each.label) for each in parts):
        return parts
    whole = as_a_whole(text, dialect)
    if len(parts) > 1 and (not whole or whole.direction or runs_together(text) or ": " in text):
        return parts
    if whole:
        return [whole]
    listed = listed_parts(text, dialect) if re.search(r"[,;]| and ", text) else []
    return listed if len(listed) > 1 and all(re.search(r"\d", each.value) for each in listed) else []


def _as_announced(announced: str, dialect: Dialect) -> list[Stated]:
    first, *later = sentences(announced)
    lines = _lines(announced)
    if len(lines) > 1 and len(parts := _by_line(lines, dialect)) >= len(lines):
        return parts
    if denial := re.match(r"(?:is)?n[o']t (?!(?:more|less|greater|fewer) than)(.+)", first):
        if not (replaced := _REPLACED.search(" ".join([first, *later[:1]]))):
            raise Denied(denial[1])
        first = replaced[1]
    require_standing(first, "\n".join(later))
    answer, aside = _without_aside(first)
    parts = _phrase(answer, dialect)
    if len(parts) < 2 and (choice_letter(cleaned(answer)) or (not parts and _is_worded(answer))):
        return [Stated(answer)]
    return _passing_over(parts or [value_stated(answer, dialect)], aside)


def _without_aside(sentence: str) -> tuple[str, str]:
    """The answer, and the reason or the other form of it that follows."""
    sentence = _REJECTED.sub("", EXCLAMATION.sub("", sentence))
    found = _ASIDE.search(sentence)
    if not found or not re.search(r"\d|\b[A-E]\b|(?i:yes|no|true|false)", sentence[: found.start()]):
        return sentence, ""
    aside = sentence[found.end() :]
    if "which" in found[0] and not approves(aside):
        raise Unreadable("The text seems to take its answer back.")
    if re.search(REASON, found[0]):
        require_reason(sentence[: found.start()], aside)
    return sentence[: found.start()], aside if re.search(r"which|i\.e|that is", found[0]) else ""


def _passing_over(parts: list[Stated], words: str) -> list[Stated]:
    last = parts[-1]
    return [*parts[:-1], replace(last, passed_over=f"{words}; {last.passed_over}")] if words else parts


def _lines(text: str) -> list[str]:
    lines = (line.strip() for line in MATHS.sub(lambda maths: " ".join(maths[0].split()), text).splitlines())
    return [line for line in lines if re.search(r"\w", line) and not COURTESY.fullmatch(line)]


def _by_line(lines: list[str], dialect: Dialect) -> list[Stated]:
    """Labelled lines, or lines that are each a plain value."""
    values = [re.sub(r"^[-*•] +|[,;]$", "", line) for line in lines]
    if all(_PLAIN_VALUE.fullmatch(each) for each in values):
        parts = [as_a_whole(each, dialect) for each in values]
        return [each for each in parts if each] if all(parts) else []
    return parts_by_line(lines, dialect)


def _at_the_end(text: str, dialect: Dialect, *, several: bool) -> list[Stated]:
    plain = _CHECK_AFTER.sub("", _plain(text))
    lines = [line for line in _lines(plain) if not line.endswith(":")]
    if len(lines) > 1 and len(parts := _by_line(lines, dialect)) > 1:
        is_working = len(parts) < len(lines) or not all(_PLAIN_VALUE.fullmatch(each.value) for each in parts)
        is_listed = len(parts) == len(lines) and not any(is_symbol(each.label) for each in parts)
        is_listed &= several or not _restates(parts)
        if not is_working or (is_listed and _PLAIN_VALUE.fullmatch(parts[-1].value)):
            return parts
        if several:
            return _last_of_each(parts)
    if len(lines) == 1 and not _THEREFORE.search(lines[0]) and (parts := _phrase(lines[0], dialect)):
        return _led_by(plain.rpartition(lines[0])[0], parts)
    said = [each for each in sentences(plain) if not COURTESY.fullmatch(each) and re.search(r"\w", each)]
    while len(said) > 1 and REMARK.match(said[-1]):
        said.pop()
    *earlier, last = said or [""]
    if earlier and _ALTERNATIVE.match(last):
        raise Unreadable("The text gives several values, and does not say which is the answer.")
    parts = _in_sentence(last, text, dialect)
    is_conclusion = re.match(r"(?:So|Therefore|Thus|Hence)\b", last) and not several
    if earlier and re.fullmatch(r".*:|[A-Za-z]+", earlier[-1]):  # a heading
        parts = _led_by(f"{earlier[-1]}:", parts)
    return _passing_over(parts, "" if is_conclusion else " ".join(earlier[-3:]))


def _restates(parts: list[Stated]) -> bool:
    """Whether the last line only gives again, under the same name, what the line before it worked out."""
    worked, last = parts[-2:]
    _, equals, result = worked.value.rpartition("=")
    is_the_same = result.strip(" $£€.") == last.value.strip(" $£€.")
    return bool(equals) and is_the_same and worked.label.casefold() == last.label.casefold()


def _last_of_each(parts: list[Stated]) -> list[Stated]:
    """A later line about the same thing replaces an earlier one, but two plain values are two roots."""
    kept: list[Stated] = []
    for part in parts:
        kept = [each for each in kept if each.label != part.label or _PLAIN_VALUE.fullmatch(each.value)]
        kept.append(part)
    return kept


def _in_sentence(sentence: str, text: str, dialect: Dialect) -> list[Stated]:
    """What follows its "so" or its colon, what is in bold, the option that it names, or its only value."""
    *steps, conclusion = _THEREFORE.split(sentence)
    if steps and not any(map(_SUPPOSES.search, steps)) and re.search(r"\d", conclusion):
        sentence = conclusion
    sentence = re.sub(r"^(?:So|Therefore|Thus|Hence|Finally),? ", "", sentence)
    sentence, aside = _without_aside(sentence)
    if parts := _phrase(sentence, dialect):
        return _passing_over(parts, aside)
    lead, colon, shown = sentence.rpartition(": ")
    if colon and ":" not in lead and (parts := _phrase(shown, dialect)):
        return _led_by(lead + colon, parts)
    bold = re.findall(r"\*\*([^*\n]{1,200})\*\*", text)
    if len(bold) == 1 and bold[0] in sentence and as_a_whole(bold[0], dialect):
        before, _, after = sentence.partition(bold[0])
        # The marks say which value it is, so the others are only words.
        others = re.compile(r"[$£€]?\d[\d.,/]*")
        return [value_stated(others.sub("some", before) + bold[0] + others.sub("some", after), dialect)]
    choice = _CHOSEN.search(sentence)
    if choice and len(re.findall(r"\b[A-E]\b", sentence)) == 1:
        return _led_by(sentence[: choice.start()], [Stated(choice[1])])
    return _passing_over([value_stated(sentence, dialect)], aside)


def _is_worded(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z' ()-]{1,40}\.?", text)) and not casts_doubt(text.removeprefix("no"))
