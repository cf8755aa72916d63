"""Make one reading of a page from its readers', and note where they differ."""

from dataclasses import asdict

from quorum.core.judging.compare import compare
from quorum.core.marking.boxes import Box
from quorum.core.marking.posing import as_printed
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


def _same_answer(one: str, other: str) -> bool:
    return one.split() == other.split() or compare(one, other).status == "equivalent"


def _doubted(each: QuestionReading, doubt: str) -> QuestionReading:
    return each.model_copy(update={"doubts": [*each.doubts, doubt]})


def _name(each: QuestionReading) -> str:
    return next(name for reader, name in NAMES.items() if reader == each.reader)
