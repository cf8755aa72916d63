"""Share out the writing on a page among its questions."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Literal

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box

Role = Literal["label", "print", "pupil", "text", "slot", "drawing", "sum"]
"""`text` may be anyone's. A `slot` is an answer line or box, and a `sum` the print of a vertical one."""

_SAME_COLUMN = 2.5
_MOST_SKIPPED = 3


@dataclass(frozen=True, eq=False)
class Fragment:
    """Some writing on one line."""

    role: Role
    box: Box
    text: str = ""
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    """Less likely readings."""
    inked: bool = True


@dataclass(eq=False)
class Region:
    number: str
    """Empty at first, if none was read."""
    anchor: Fragment
    fragments: list[Fragment] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def regions_in(fragments: list[Fragment], size: float) -> tuple[list[Region], list[Fragment]]:
    """The questions in order, and what belongs to none. `size` is the height of a character."""
    fragments = [each for each in fragments if each.role == "pupil" or not cues.is_furniture(each.text)]
    regions = _labelled(fragments, size)
    regions += _unlabelled(fragments, regions, size)
    columns = _columns(regions, size)
    loose: list[Fragment] = []
    for each in fragments:
        own = next((region for region in regions if region.anchor is each), None)
        if own and each.role == "label":
            continue
        owner = own or _owner(each, columns, fragments, size)
        (owner.fragments if owner else loose).append(each)
    return _in_order(regions, columns, size), loose


def rows_of(fragments: list[Fragment], size: float) -> list[list[Fragment]]:
    rows: list[list[Fragment]] = []
    for each in sorted(fragments, key=lambda fragment: fragment.box.y):
        if rows and any(is_level(each.box, other.box, size) for other in rows[-1]):
            rows[-1].append(each)
        else:
            rows.append([each])
    return [sorted(row, key=lambda fragment: fragment.box.left) for row in rows]


def is_level(one: Box, other: Box, size: float) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    beside = min(one.right, other.right) - max(one.left, other.left) < size
    return beside and (shared > 0.4 * min(one.height, other.height) or abs(one.y - other.y) < 0.6 * size)


def _labelled(fragments: list[Fragment], size: float) -> list[Region]:
    """A label that is out of line with the others and out of their sequence is part of someone's working."""
    labels = [each for each in fragments if each.role == "label"]
    numbers = Counter(each.text for each in labels)

    def belongs(label: Fragment) -> bool:
        aligned = any(o is not label and abs(o.box.left - label.box.left) < 1.2 * size for o in labels)
        level = any(o is not label and abs(o.box.y - label.box.y) < 0.5 * size for o in labels)
        if label.text.isupper():  # beside numbered questions, these are choices
            return all(each.isupper() for each in numbers)
        if not label.text.isdigit():
            return aligned or level or len(labels) == 1 or label.text.endswith("a")
        neighbours = {str(int(label.text) + step) for step in (-1, 1)} & numbers.keys()
        in_sequence = numbers[label.text] == 1 and bool(neighbours or label.text == "1")
        return aligned or len(labels) == 1 or in_sequence

    def number(text: str) -> str:
        """In some faces the Q of Q7 reads as 0 or 9."""
        stray = text[0] in "09" and text[1:].isdigit() and text[1:] not in numbers
        in_the_nineties = all(each.isdigit() and int(each) > 80 for each in numbers) and "91" not in numbers
        return text[1:] if stray and not in_the_nineties else text

    return [Region(number(each.text), each) for each in labels if belongs(each)]


def _unlabelled(fragments: list[Fragment], labelled: list[Region], size: float) -> list[Region]:
    """Questions with no number, or whose number was not read."""
    found = []
    for each in sorted(fragments, key=lambda fragment: fragment.box.y):
        level = [other for other in fragments if other is not each and is_level(other.box, each.box, size)]
        before = [other for other in level if each.box.left - other.box.left > 0 and other.role != "drawing"]
        gap = min((each.box.left - other.box.right for other in before), default=9 * size)
        slot_follows = any(o.role == "slot" and -size < o.box.left - each.box.right < 3 * size for o in level)
        if each.role == "sum":
            near = each.box.grown(2 * size)._replace(left=each.box.left - round(6 * size))
            asks = not any(near.holds(region.anchor.box.x, region.anchor.box.y) for region in labelled)
        elif each.role == "slot":
            after = [o for o in level if 0 < o.box.left - each.box.right < 3 * size]
            asks = not labelled and gap > 3 * size and any(re.match("[-+×÷].*=", o.text) for o in after)
        elif each.role not in ("print", "text") or cues.is_prompt(each.text) or gap < 2 * size:
            asks = False
        else:
            asks = cues.is_question(each.text) or (slot_follows and cues.has_digit(each.text))
            if labelled:  # working is full of equals signs, so only a line that stands where a number would
                in_margin = any(-1.5 * size < each.box.left - r.anchor.box.left < size for r in labelled)
                beside = [region.anchor.box for region in labelled if region.anchor in before]
                follows = any(each.box.left - label.right < 7 * size for label in beside)
                asks = asks and in_margin and not follows
                asks = asks and (slot_follows or _numbers_skip(labelled, each, size))
            elif cues.words_in(each.text) > 3:
                asks = bool(re.search(r"[\d?]", each.text)) and not _continues_prose(each, fragments, size)
        if asks:
            found.append(Region("", each))
    return found


def _numbers_skip(labelled: list[Region], fragment: Fragment, size: float) -> bool:
    """Whether the numbering leaves room for a question here."""
    numbered = [region for region in labelled if region.number.isdigit()]
    column = [region for region in numbered if abs(region.anchor.box.left - fragment.box.left) < 2 * size]
    taken = {region.number for region in labelled}
    above = [int(r.number) for r in column if r.anchor.box.y < fragment.box.y]
    below = [int(r.number) for r in column if r.anchor.box.y > fragment.box.y]
    if below:
        return min(below) > 1 and str(min(below) - 1) not in taken
    return bool(above) and str(max(above) + 1) not in taken and str(max(above) + 2) in taken


def _continues_prose(line: Fragment, fragments: list[Fragment], size: float) -> bool:
    return any(
        0 < line.box.y - other.box.y < 2.4 * size
        and abs(other.box.left - line.box.left) < size
        and cues.words_in(other.text) > 3
        and not other.text.endswith("?")
        and (cues.has_digit(other.text) or not other.text.endswith((".", ":")))
        for other in fragments
    )


def _columns(regions: list[Region], size: float) -> list[list[Region]]:
    columns: list[list[Region]] = []
    for each in sorted(regions, key=lambda region: region.anchor.box.left):
        if not columns or each.anchor.box.left - columns[-1][-1].anchor.box.left > _SAME_COLUMN * size:
            columns.append([])
        columns[-1].append(each)
    return [sorted(column, key=lambda region: region.anchor.box.y) for column in columns]


def _owner(each: Fragment, columns: list[list[Region]], others: list[Fragment], size: float) -> Region | None:
    """The nearest question above it, in the last column that begins before it and is still under way."""
    owner: Region | None = None
    for column in columns:
        above = [region for region in column if _begins_by(region, each, size)]
        reach = (3 if column[0].anchor.role == "sum" else 1.2) * size
        if not above or each.box.left < above[-1].anchor.box.left - reach:
            continue
        nearest = above[-1]
        if owner and owner.anchor.box.y > nearest.anchor.box.y + size:
            tops = [region.anchor.box.y for region in column]
            pitch = median(b - a for a, b in pairwise(tops)) if len(tops) > 1 else 0
            ended = nearest is column[-1] and owner.anchor.box.y - nearest.anchor.box.y > 0.8 * pitch
            wide = any(
                is_level(o.box, owner.anchor.box, size) and o.box.left < nearest.anchor.box.left < o.box.right
                for o in others
            )
            in_a_row = any(_is_before(other, nearest, size) for earlier in columns for other in earlier)
            if ended or wide or in_a_row:
                continue
        owner = nearest
    return owner


def _is_before(one: Region, other: Region, size: float) -> bool:
    """They are side by side and numbered in turn, so both end where the next row begins."""
    a, b = one.number, other.number
    if a.isdigit() and b.isdigit():
        in_turn = int(b) == int(a) + 1
    else:
        in_turn = len(a) == len(b) == 1 and ord(b) == ord(a) + 1
    return in_turn and abs(one.anchor.box.y - other.anchor.box.y) < size


def _begins_by(region: Region, each: Fragment, size: float) -> bool:
    box = region.anchor.box
    if each.role == "sum" or each.role == "drawing":
        return box.y < each.box.bottom - 0.2 * each.box.height
    return each.box.y > box.top - 0.7 * size or is_level(each.box, box, size)


def _in_order(regions: list[Region], columns: list[list[Region]], size: float) -> list[Region]:
    """Number what has no number, and give each lettered part its question's."""
    by_anchor = {region.anchor: region for region in regions}
    across = [by_anchor[each] for row in rows_of(list(by_anchor), size) for each in row]
    down = [region for column in columns for region in column]
    if not any(region.number for region in regions):
        for number, region in enumerate(across, 1):
            region.number = str(number)
        return across
    order = max((across, down), key=_steps_of_one)
    taken, last = {region.number for region in regions}, 0
    for region in order:
        if not region.number:
            region.number = str(last + 1)
            if region.number in taken:
                region.number += "?"
                region.doubts.append("Its number could not be read.")
        last = int(region.number) if region.number.isdigit() else last
    stems = [each for each in regions if each.anchor.role == "label" and each.anchor.text[0].isdigit()]
    for region in (each for each in regions if each.number.islower() and each.number.isalpha()):
        own = region.anchor.box
        before = [s for s in stems if s.anchor.box.y < own.bottom and s.anchor.box.left < own.left + size]
        if before:
            stem = max(before, key=lambda each: (round(each.anchor.box.y / (2 * size)), each.anchor.box.left))
            region.number = re.sub(r"\D", "", stem.number) + region.number
    return sorted(order, key=lambda region: number_order(region.number))


def _steps_of_one(order: list[Region]) -> int:
    numbers = [(at, int(region.number)) for at, region in enumerate(order) if region.number.isdigit()]
    return sum(b - a == j - i for (i, a), (j, b) in pairwise(numbers))


def number_order(number: str) -> tuple[tuple[int, str], ...]:
    """2 comes before 10, and 3a before 3b."""
    parts = re.findall(r"\d{1,9}|\D+", number)
    return tuple((int(part), "") if part.isdecimal() else (-1, part) for part in parts)


def skipped_numbers(numbers: list[str]) -> list[str]:
    """Those missing from the middle of a sequence."""
    gaps = (range(a + 1, b) for a, b in pairwise(sorted(cues.leading_numbers(numbers))))
    return [str(number) for gap in gaps if len(gap) <= _MOST_SKIPPED for number in gap]
