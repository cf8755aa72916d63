"""Read one pupil's copy of a sheet: its name, and the answer in each region."""

from dataclasses import dataclass, replace
from itertools import pairwise

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, apart, around
from quorum.core.marking.layout import Fragment, is_level
from quorum.core.marking.sheet import Found, final_answer
from quorum.core.prose.transcripts import as_fraction
from quorum.schemas.sheet import Region
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.images.typography import Line, fractions_in, lines_in
from quorum.tools.pages.readers.worksheet.handwriting import read_writing
from quorum.tools.pages.readers.worksheet.letters import as_a_name, read_name
from quorum.tools.pages.sheets.align import Aligned, Print
from quorum.tools.pages.sheets.choices import read_choice
from quorum.tools.pages.sheets.false_print import may_hold_writing
from quorum.tools.pages.sheets.sharing import HAND_SLACK, Place, is_speck, share, shared_out
from quorum.tools.pages.sheets.writing import in_pixels, is_crossed_out, pupils_ink

_MOST_ROWS = 8


@dataclass(frozen=True)
class Copy:
    name: str
    name_box: Box | None
    answers: list[tuple[Region, Found]]
    crops: dict[str, Pixels]
    """The pupil's ink alone, for each written answer by its region's id."""
    is_another_version: bool


def read_copy(photo: Aligned, page: Print, regions: list[Region], *, from_stack: bool) -> Copy:
    ink = pupils_ink(photo, page)
    places = shared_out(ink, regions)
    names = [each for each in places if each.region.kind == "name"]
    asked = [each for each in places if each.region.kind != "name"]
    differing = [each for each in asked if _is_printed_otherwise(each, photo, page, ink)]
    for place in asked:
        if place in differing:
            place.doubts.append("The question on this page may not be the one on the sheet.")
        if from_stack and may_hold_writing(page, place, ink.size):
            place.doubts.append(
                "Part of the answer may have been taken for print. The blank sheet would tell."
            )
        needed = box_of(place.marks).grown(ink.size) if place.marks else place.box
        if needed.cut(photo.hidden).mean() > 0.03:
            place.doubts.append("Part of the place for its answer is covered, or is outside the photo.")
    answers = [(each.region, _answer(ink, each, page)) for each in asked]
    name = " ".join(read_name(ink, each.marks) for each in names).strip()
    name_box = around([each.box for each in names]) if names else None
    written = [each for each in asked if each.marks and not each.region.choices]
    # A line that belongs to no question may be for a signature.
    written = [e for e in written if not e.touches_a_name and not e.region.number.startswith("?")]
    crops = {each.region.id: ink.only(each.marks, box_of(each.marks).grown(6)) for each in written}
    is_another = len(differing) > max(1, len(asked) / 3)
    return Copy(as_a_name(name), name_box, answers, crops, is_another)


def _is_printed_otherwise(place: Place, photo: Aligned, page: Print, ink: Ink) -> bool:
    """On another version of the sheet a character is missing, or one more is set exactly in line."""
    question, size = place.question, page.size
    if place.region.question_box is None:
        return False
    characters = [box for box in page.characters if question.holds(box.x, box.y)]
    extra = [each.box for each in ink.marks if question.holds(each.box.x, each.box.y, size / 2)]
    if place.region.kind != "working":
        extra = [box for box in extra if not place.box.holds(box.x, box.y)]
    return any(question.holds(box.x, box.y) for box in photo.missing) or any(
        max(abs(box.top - other.top), abs(box.bottom - other.bottom)) <= 2 and apart(box, other) < 2 * size
        for box in extra
        for other in characters
    )


def _answer(ink: Ink, place: Place, page: Print) -> Found:
    region, written = place.region, [*place.marks, *place.nearby]
    found = Found(
        region.number, inked=bool(written or place.doubts), doubts=list(dict.fromkeys(place.doubts))
    )
    found.answer_box = box_of(place.marks) if place.marks else place.box
    found.box = around([place.question, found.answer_box, *(mark.box for mark in written)])
    if region.kind != "working":
        found.box = around([found.box, place.box])
    if not written:
        found.legibility = 0.0 if found.inked else 1.0
    elif region.choices:
        boxes = {each.label: in_pixels(each.box, page.extent) for each in region.choices}
        found.answer, found.legibility, found.alternatives = read_choice(ink, written, boxes)
    else:
        _read_written(ink, place, found)
        found.alternatives += _hidden_by_print(found.answer, place.marks, page, ink.size)
        found.ruled_through = bool(place.marks) and _is_on_squares(box_of(place.marks), page, ink.size)
        if any(_rings_print(mark, page) for mark in place.marks):
            found.doubts.append("Something printed is ringed or written over.")
    return found


def _hidden_by_print(answer: str, marks: list[Mark], page: Print, size: float) -> list[str]:
    """What else a number may be where a printed line runs through it, and could hide a minus or a point."""
    if not marks or not answer[:1].isdigit():
        return []
    box = box_of(marks)
    before = Box(
        round(box.left - 0.7 * size), box.top + box.height // 5, box.left, box.bottom - box.height // 8
    )
    foot = box.grown(size)._replace(top=box.bottom - box.height // 4, bottom=box.bottom + 5)

    def is_ruled(zone: Box, share: float) -> bool:
        printed = zone.cut(page.shade) < 200
        return bool(printed.size and printed.mean(axis=1).max() > share)

    others = [f"-{answer}"] if is_ruled(before, 0.4) else []
    if is_ruled(foot, 0.2) and (digits := answer.replace(".", "")).isdigit():
        others += [digits, *(f"{digits[:at]}.{digits[at:]}" for at in range(len(digits)))]
    return others


def _is_on_squares(written: Box, page: Print, size: float) -> bool:
    """Several printed lines run each way, right through the writing and the paper round it."""
    printed = written.grown(1.5 * size).cut(page.shade) < 225
    lines = (printed.mean(axis=axis) > 0.9 for axis in (0, 1))
    return all((each[1:] & ~each[:-1]).sum() > 1 for each in lines) and bool(
        (written.grown(-0.1 * size).cut(page.shade) < 225).any()
    )


def _rings_print(mark: Mark, page: Print) -> bool:
    inner = mark.box.grown(-2)
    return any(box.height < inner.height and share(box, inner) > 0.8 for box in page.characters)


def _read_written(ink: Ink, place: Place, found: Found) -> None:
    region = place.region
    crossed = [mark for mark in (*place.marks, *place.nearby) if is_crossed_out(ink, mark)]

    def standing(marks: list[Mark]) -> list[Mark]:
        kept = [m for m in marks if not any(share(m.box, each.box.grown(3)) > 0.6 for each in crossed)]
        return [] if is_speck(kept, ink) else kept

    own, nearby = standing(place.marks), standing(place.nearby)
    if not own:
        why = "The place for the answer is empty, but something is written near it."
        found.doubts.append(why if nearby else "What was written is crossed out.")
        own, nearby = nearby, []
    rows, whole = _rows(ink, own, place.box.y if region.kind == "fraction" else None)
    if not rows or len(rows) > _MOST_ROWS:
        found.legibility = 0.0
        return
    lines = [_read_row(ink, row, region.problem) for row in rows]
    working = [_read_row(ink, row, region.problem) for row in _rows(ink, nearby)[0][:_MOST_ROWS]]
    is_beside = is_level(lines[0].box, place.question, ink.size) and cues.is_calculation(region.problem)
    answer = final_answer(lines, region.problem, is_beside)
    if region.kind == "fraction" and len(lines) == 2:
        top, bottom = lines
        pairs = [(each, bottom.text) for each in top.alternatives]
        pairs += [(top.text, each) for each in bottom.alternatives]
        text, sure = as_fraction(top.text, bottom.text), min(top.confidence, bottom.confidence)
        answer = Fragment("pupil", box_of(own), text, sure, tuple(as_fraction(*each) for each in pairs))
        lines = [answer]
    elif region.kind != "working" and len(lines) > 1:
        found.doubts.append("More than one line is written in the place for the answer.")
    if not whole:
        found.doubts.append("Some of its ink could not be read.")
    if any(_may_belong(each.box, answer.box, ink.size) for each in (*crossed, *nearby)):
        found.doubts.append("Ink that was left out, as crossed out or stray, may be part of the answer.")
    found.answer, found.legibility = answer.text, answer.confidence
    if len(lines) > 1 or working or "=" in lines[0].text[3:]:
        found.working = [each.text for each in sorted([*lines, *working], key=lambda each: each.box.y)]
    others = [*answer.alternatives, *(final_answer([each], "").text for each in (*lines, *working))]
    others += [as_fraction(a.text, b.text) for a, b in pairwise(lines) if (a.text + b.text).isdigit()]
    if any(is_level(each.box, answer.box, ink.size) for each in crossed):  # they may be digits that touch
        others += [_read_row(ink, row, region.problem).text for row in _rows(ink, place.marks)[0][-1:]]
    found.alternatives = [each for each in dict.fromkeys(others) if each and each != answer.text]


def _may_belong(piece: Box, answer: Box, size: float) -> bool:
    """It stands among the answer's characters or close up to them, or next to them and is the size of one."""
    if piece.height < 0.55 * size or not answer.top < piece.y < answer.bottom:
        return False
    is_one_character = piece.height < 2 * size and piece.width < 1.5 * piece.height
    return apart(piece, answer) < (1.0 if is_one_character else 0.3) * size


def _rows(ink: Ink, marks: list[Mark], bar: float | None = None) -> tuple[list[Line], bool]:
    """From the top down, and whether they hold every mark that matters. `bar` is a printed one's level."""
    if not marks:
        return [], True
    if bar is not None:
        halves = ([mark for mark in marks if (mark.box.y < bar) == above] for above in (True, False))
        return [Line(each, []) for each in halves if each], True
    tallest = max(mark.box.height for mark in marks)
    own = replace(ink, marks=marks, size=min(max(ink.size, 0.6 * tallest), max(tallest, 0.5 * ink.size)))
    fractions = fractions_in(own, HAND_SLACK)
    if not fractions and box_of(marks).height < 1.6 * max(tallest, ink.size):
        return [Line(marks, [])], True
    rows: list[Line] = []
    for line in sorted(lines_in(own, fractions), key=lambda each: each.box.y):
        if rows and abs(line.box.y - rows[-1].box.y) < 0.6 * own.size:
            rows[-1] = Line([*rows[-1].marks, *line.marks], [*rows[-1].fractions, *line.fractions])
        else:
            rows.append(line)
    placed = {mark for row in rows for mark in row.all_marks}
    return rows, is_speck([mark for mark in marks if mark not in placed], ink)


def _read_row(ink: Ink, row: Line, problem: str) -> Fragment:
    read = read_writing(ink, row, problem)
    return Fragment("pupil", box_of(row.all_marks), read.text, read.legibility, read.alternatives)
