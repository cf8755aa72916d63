"""Make one reading of a page from its readers', and note where they differ."""

from dataclasses import asdict

from quorum.core.judging.compare import compare
from quorum.core.marking.boxes import Box
from quorum.core.marking.layout import number_order
from quorum.core.marking.posing import as_printed, sameness
from quorum.core.marking.sheet import Found
from quorum.nodes.vision.readers import NAMES
from quorum.schemas.grade import QuestionReading
from quorum.schemas.gradebook import Place, SheetReader

_SURE = {"ocr": 0.9, "mathpix": 0.7, "vision model": 0.7}
"""Below this, a reading is no check on another."""


def from_found(found: Found, reader: SheetReader, extent: tuple[int, int]) -> QuestionReading:
    changes = {
        "problem": as_printed(found.problem),
        "box": place_of(found.box, extent),
        "answer_box": place_of(found.answer_box, extent),
    }
    return QuestionReading(**asdict(found) | changes, reader=reader)


def place_of(box: Box | None, extent: tuple[int, int]) -> Place | None:
    if box is None:
        return None
    return [round(min(max(edge / side, 0), 1), 4) for edge, side in zip(box, extent * 2, strict=True)]


def reconciled(readings: list[list[QuestionReading]]) -> list[QuestionReading]:
    """The first hosted reader's questions on a whole page, checked by the other's."""
    first, *others = readings
    questions = list(first)
    for other in others:
        unmatched = list(other)
        for at, each in enumerate(questions):
            same = [o for o in unmatched if each.problem and sameness(o.problem) == sameness(each.problem)]
            numbered = [o for o in same or unmatched if o.number == each.number]
            if twin := next(iter(numbered or same), None):
                unmatched.remove(twin)
                questions[at] = _checked(each, twin, same_problem=bool(same))
        taken = {each.number for each in questions}
        for each in (each for each in unmatched if _is_sure(each) and each.number not in taken):
            questions.append(_doubted(each, f"It was missed by {_name(first[0])}."))
    if len(questions) > len(first):
        questions.sort(key=lambda each: number_order(each.number))
    return questions


def with_hosted(offline: QuestionReading, crop: str, hosted: list[QuestionReading]) -> QuestionReading:
    """For the answer in one crop: the first reading that is sure stands, and the others check it."""
    own = [each for each in hosted if each.region == crop and each.answer]
    copies = [
        offline.model_copy(update=e.model_dump(include={"reader", "answer", "legibility"})) for e in own
    ]
    first, *others = sorted([*copies, offline], key=lambda each: each.legibility < min(_SURE.values()))
    for other in others:
        if other.legibility >= _SURE[other.reader] and not _same_answer(first.answer, other.answer):
            first = _doubted(first, _disagreement(first, other))
    return first.model_copy(
        update={"alternatives": [*first.alternatives, *(e.answer for e in others if e.answer)]}
    )


def _disagreement(ours: QuestionReading, theirs: QuestionReading) -> str:
    a, b = (each.answer or "a blank" for each in (ours, theirs))
    return f"The readers disagree: {_name(ours)} has {a}, and {_name(theirs)} has {b}."


def _checked(ours: QuestionReading, theirs: QuestionReading, *, same_problem: bool) -> QuestionReading:
    if ours.problem_confidence == 0:  # the first reader only saw that the numbering skips it
        return theirs
    if theirs.inked and theirs.problem_confidence and not ours.inked:
        seen = f"has {theirs.answer}" if theirs.answer else "sees ink"
        doubt = f"The readers disagree: {_name(ours)} has a blank, and {_name(theirs)} {seen}."
        return _doubted(ours, doubt, inked=True)
    if not _is_sure(theirs):
        return ours
    if not same_problem:
        return ours.model_copy(update={"other_problem": theirs.problem})
    if not _same_answer(ours.answer, theirs.answer):
        return _doubted(ours, _disagreement(ours, theirs))
    return ours


def _same_answer(one: str, other: str) -> bool:
    return one.split() == other.split() or compare(one, other).status == "equivalent"


def _is_sure(each: QuestionReading) -> bool:
    return min(each.legibility, each.problem_confidence) >= _SURE[each.reader] and not each.doubts


def _doubted(each: QuestionReading, doubt: str, **changes: bool) -> QuestionReading:
    return each.model_copy(update={"doubts": [*each.doubts, doubt], **changes})


def _name(each: QuestionReading) -> str:
    return next(name for reader, name in NAMES.items() if reader == each.reader)
