"""One upright page: its name, where that is written, and its questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, around
from quorum.core.marking.layout import Fragment, is_level
from quorum.core.marking.names import on_roster
from quorum.core.marking.sheet import Found, questions_in
from quorum.tools.pages.images.ink import box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.readers.worksheet.fragments import Fragments
from quorum.tools.pages.readers.worksheet.handwriting import read_writing
from quorum.tools.pages.readers.worksheet.letters import as_a_name, read_name
from quorum.tools.pages.readers.worksheet.privacy import (
    FOOTER,
    HEADER,
    LIKE_A_NAME,
    private_boxes,
    signatures,
)
from quorum.tools.pages.readers.worksheet.ruling import Ruled, unruled

_TITLE_WORDS = re.compile(
    r"(?i)(?:\b(?:math|mathematic|quiz|test|exam|practi[cs]e|homework|decimal|algebra|number|unit|review|physic"
    r"|exercise|problem|year|grade|mixed|table|sum|part|page)|sheet|tion)s?\b"
)


@dataclass(frozen=True)
class Sheet:
    """Boxes are in the pixels of a page whose width and height are `extent`."""

    name: str
    has_name_field: bool
    questions: list[Found]
    extent: tuple[int, int]
    crops: dict[str, Pixels]
    """The ink of each written answer, by its question's place in `questions`."""


def read_sheet(pixels: Pixels, roster: Sequence[str] = ()) -> Sheet:
    ruled = unruled(pixels)
    ink, cut = ruled.ink, Fragments(ruled)
    name, fields, private = _name(ruled, cut, list(roster))

    def reread(fragment: Fragment, problem: str) -> Fragment:
        read = read_writing(ink, cut.lines[fragment], problem)
        text, others = read.text, read.alternatives
        dotted = any(fragment.box.holds(line.x, line.y) for line in ruled.dotted)
        if dotted and text.startswith("."):  # this may be one of the line's own dots
            read = replace(read, legibility=min(read.legibility, 0.5))
        if dotted and text.isdigit():  # a decimal point may be lost among the dots
            others += tuple(f"{text[:at]}.{text[at:]}" for at in range(1, len(text)))
        return replace(fragment, text=text, confidence=read.legibility, alternatives=others)

    height, width = ink.shade.shape
    names, texts = [name, *roster], {each: each.text for each in cut.found}
    for each in cut.lines:
        if each in texts and not each.text and each.box.y > FOOTER * height:
            texts[each] = _as_name(ruled, cut, each)
    signed = signatures(texts, names)
    rest = [each for each in cut.found if each not in fields and each not in signed]
    questions = questions_in(rest, ink.size, reread)
    for question in questions:
        if not question.inked and _has_ink(ruled, cut, question):
            question.inked, question.legibility = True, 0.0
        if cut.too_many:
            question.doubts.append("The page has too many lines to be read whole.")
    _distrust_a_hard_hand(questions)
    asked = [each.box for each in questions if each.box]
    private += private_boxes(texts, names, asked, Box(0, 0, width, height), ink.size)
    public = [m for m in ink.marks if not any(box.holds(m.box.x, m.box.y) for box in private)]
    crops = {}
    for at, box in enumerate(each.answer_box if each.inked else None for each in questions):
        if marks := [mark for mark in public if box and box.holds(mark.box.x, mark.box.y)]:
            crops[str(at)] = ink.only(marks, box_of(marks).grown(6))
    has_field = any(cues.NAME_FIELD.search(each.text) for each in fields)
    return Sheet(name, has_field, questions, (width, height), crops)


def _distrust_a_hard_hand(questions: list[Found]) -> None:
    """Where many answers read badly, the recogniser is also wrong about some that it is sure of."""
    written = [each for each in questions if each.answer]
    hard = sum(each.legibility < 0.75 for each in written)
    if hard > max(1, len(written) / 5):
        for each in written:
            each.hard_hand = True


def _has_ink(ruled: Ruled, cut: Fragments, question: Found) -> bool:
    """Strokes that no line of writing accounts for, on the answer line or near the problem."""
    size, box = ruled.ink.size, question.answer_box or question.box
    if box is None:
        return False
    nearby = box._replace(right=int(box.right + 5 * size), bottom=int(box.bottom + 2 * size))
    zone = question.answer_box or nearby
    read = [each.box for each in cut.found if each.inked and each.role != "drawing"]
    return question.has_diagram or any(
        zone.holds(mark.box.x, mark.box.y)
        and max(mark.box.width, mark.box.height) > 0.4 * size
        and not any(each.holds(mark.box.x, mark.box.y) for each in read)
        for mark in ruled.ink.marks
    )


def _name(ruled: Ruled, cut: Fragments, roster: list[str]) -> tuple[str, list[Fragment], list[Box]]:
    """The name, the fragments of the form that it is in, and what to hide from a hosted reader."""
    ink, size = ruled.ink, ruled.ink.size
    height, width = ink.shade.shape
    field = next((each for each in cut.found if cues.NAME_FIELD.search(each.text)), None)
    others = [
        each for each in cut.found if cues.OTHER_FIELD.match(each.text) and each.box.y < HEADER * height
    ]
    fields = [field, *others] if field else others
    form = [f for f in cut.found if any(f is one or is_level(f.box, one.box, size) for one in fields)]
    if field:
        after = sorted(
            (each for each in form if each.box.x > field.box.right and is_level(each.box, field.box, size)),
            key=lambda each: each.box.left,
        )
        end = next((each.box.left for each in after if cues.OTHER_FIELD.match(each.text)), width)
        written = [each for each in after if each.box.left < end and each.inked and each in cut.lines]
        written = [each for each in written if each.box.left - written[0].box.right < 4 * size]
        band = around([field.box, *(each.box for each in written)]).grown(size)
        band = band._replace(left=field.box.left if cues.name_in(field.text) else field.box.right, right=end)
        name = cues.name_in(" ".join([field.text, *(_as_name(ruled, cut, each) for each in written)]))
        return as_a_name(name), form, [band]
    first = min(
        (each.box.top for each in cut.found if each.role in ("label", "sum") or cues.is_question(each.text)),
        default=height,
    )
    header = [
        each
        for each in cut.found
        if each.box.bottom < min(first, HEADER * height) and each.inked and each in cut.lines
    ]
    texts = {each: each.text or _as_name(ruled, cut, each) for each in header}
    likely = [
        each
        for each, text in texts.items()
        if on_roster(text, roster) or (
            not _TITLE_WORDS.search(text) and not cues.is_instruction(text)
            and (each.role in ("pupil", "slot") or LIKE_A_NAME.fullmatch(text))
        )
    ]  # fmt: skip
    named = [text for text in texts.values() if on_roster(text, roster)]
    named += [texts[each] for each in likely if each.role != "text" and LIKE_A_NAME.fullmatch(texts[each])]
    return (named[0] if named else ""), form + likely, [each.box.grown(size / 2) for each in likely]


def _as_name(ruled: Ruled, cut: Fragments, fragment: Fragment) -> str:
    return read_name(ruled.ink, cut.lines[fragment].marks)
