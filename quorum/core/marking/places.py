"""Where the answers go on an unfilled page."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, permutations
from string import ascii_lowercase
from typing import Literal

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, apart, around
from quorum.core.marking.choices import Option, options_in
from quorum.core.marking.layout import Fragment, Region, is_level, regions_in, rows_of, skipped_numbers
from quorum.core.marking.sheet import Found, asked_in

_BARE_NUMBER = re.compile(r"(\d{1,3}|[lI|])(?: +(?![-+×÷=x*/%:] |[+×÷=]|of\b)(.*))?")
_UNIT = re.compile(r"[A-Za-zμΩ°%][\w/^²³°]{0,9}")
_SCORE = re.compile(r"(?i)(?:score|total|marks?) ?:?")
_OUT_OF = re.compile(r"(?:[/1lI|]|out of) ?\d+")
_BAR, _LEADS = "/", "<"
"""As the text of a slot: it is two boxes for a fraction, or it stands before its question."""
_PARTS = [first + second for first in ("", *ascii_lowercase) for second in ascii_lowercase]
_TALLEST_ANSWER = 4.5
"""In characters' heights. A taller box is for working."""


@dataclass(frozen=True)
class Place:
    kind: Literal["answer", "working", "fraction", "choice", "name"]
    box: Box
    asked: Found
    unit: str = ""
    choices: list[Option] = field(default_factory=list)


def places_in(fragments: list[Fragment], cells: list[Box], page: Box, size: float) -> list[Place]:
    """`cells` are the boxes and the cells of tables, whether or not anything is printed in them."""
    names, fragments = _name_fields(fragments, page, size)
    fragments = _with_labels(_with_brackets(_with_fractions(fragments, size), size), cells)
    fragments = _with_misread_labels(fragments, size)
    fragments = _with_lines_before_numbers(_without_scores(fragments, size), size)
    options = _options(fragments, size)
    chosen = {each for found in options.values() for option in found for each in option.fragments}
    rest = [each for each in fragments if each not in chosen]
    asked = asked_in(rest, size, lambda each, _: each, all_print=True)
    prints = [
        around([region.anchor.box, *(each.box for each in region.fragments if each.role != "slot")])
        for region, _ in asked
    ]
    places = []
    for (region, found), printed in zip(asked, prints, strict=True):
        found.box, space = printed, _space(printed, prints, cells, page, size)
        if choices := options.get(region.anchor):
            slots = [each.box for each in region.fragments if each.role == "slot"]
            box = around([*slots, *(each.box for each in choices)]).grown(size / 2)
            places.append(Place("choice", box, found, choices=choices))
        else:
            places += _written_places(region, found, space, size)
    owned = {each for region, _ in asked for each in region.fragments if each.role == "slot"}
    places = _with_skipped(places)
    return [*names, *places, *_unclaimed([each for each in rest if each not in owned], places, size)]


def _with_skipped(places: list[Place]) -> list[Place]:
    """A number that is skipped is put to the teacher. So is the open space that may hold its answer."""
    for number in skipped_numbers([each.asked.number for each in places]):
        before = [e for e in places if cues.leading_numbers([e.asked.number]) == [int(number) - 1]][-1]
        if before.kind == "working" and not before.asked.number.endswith("?"):
            before.asked.number, before.asked.problem_confidence = f"{before.asked.number}?", 0.0
        after = places.index(before) + 1
        missed = Place("working", before.box, Found(f"{number}?", problem_confidence=0.0))
        places = [*places[:after], missed, *places[after:]]
    return places


def _unclaimed(fragments: list[Fragment], places: list[Place], size: float) -> list[Place]:
    """An answer line or a sum that no question has is put to the teacher, so that no question is lost."""
    taken = [box for each in places for box in (each.box, each.asked.box) if box]
    worded = [each for each in fragments if cues.is_question(each.text)]
    first = min((box.top for box in (*taken, *(each.box for each in worded if not places))), default=0)
    found: list[Place] = []
    for each in sorted(fragments, key=lambda fragment: fragment.role != "slot"):
        if each.role == "slot":
            asks = each.box.bottom > first  # a higher one is in the heading
        else:
            asks = each.text.endswith("=") or _is_sum(each) or (not places and each in worded)
        if asks and not any(box.holds(each.box.x, each.box.y) for box in taken):
            box = each.box.grown(size)._replace(right=each.box.right + round(6 * size))
            asked = Found(f"?{len(found) + 1}", box=box, problem_confidence=0.0)
            found.append(Place("working", box, asked))
            taken.append(box._replace(left=box.left - round(12 * size)))
    return found


def _name_fields(fragments: list[Fragment], page: Box, size: float) -> tuple[list[Place], list[Fragment]]:
    """The places for a name, and the page without its form of name, class and date."""
    fields = [each for each in fragments if cues.NAME_FIELD.search(each.text) and len(each.text.split()) < 6]
    fields = [each for each in fields if not re.match(r"(?i)name \w+ ", each.text)]  # "Name the shape"
    others = [each for each in fragments if cues.OTHER_FIELD.match(each.text) and each.box.y < page.y / 2]
    form = [e for e in fragments if any(e is f or is_level(e.box, f.box, size) for f in (*fields, *others))]
    places = []
    for each in fields:
        after = [o for o in form if o.box.left > each.box.x and is_level(o.box, each.box, size)]
        end = min((other.box.left for other in after if cues.words_in(other.text)), default=page.right)
        box = Box(each.box.right, round(each.box.top - 1.5 * size), end, round(each.box.bottom + size))
        places.append(Place("name", box, Found("")))
    return places, [each for each in fragments if each not in form]


def _with_fractions(fragments: list[Fragment], size: float) -> list[Fragment]:
    """A small box over another, with a bar between them, is one place."""
    small = [
        e for e in fragments if e.role == "slot" and max(e.box.width, e.box.height) < _TALLEST_ANSWER * size
    ]
    for top, bottom in permutations(small[:200], 2):
        whole, gap = around([top.box, bottom.box]), bottom.box.top - top.box.bottom
        is_stacked = 0.3 * size < gap < 1.5 * size and whole.width < top.box.width + size / 2
        beside = (e.text for e in fragments if e.box.grown(4 * size).holds(whole.left, whole.y))
        if is_stacked and top in fragments and any(text.endswith("=") for text in beside):
            rest = [each for each in fragments if not whole.holds(each.box.x, each.box.y)]
            fragments = [*rest, Fragment("slot", whole, _BAR, inked=False)]
    return fragments


def _with_brackets(fragments: list[Fragment], size: float) -> list[Fragment]:
    """The gap in "(    ) × 3 = 12" is a place for an answer, and that after the sign of "8 ÷  2" is not."""
    for row in rows_of(fragments, size):
        for left, right in pairwise(row):
            if (
                left.text.endswith(tuple("-+×÷"))
                and right.text[:1].isdigit()
                and right.box.left - left.box.right < 3 * size
            ):
                sure = min(left.confidence, right.confidence)
                whole = Fragment(left.role, around([left.box, right.box]), f"{left.text} {right.text}", sure)
                return _with_brackets([whole, *(e for e in fragments if e not in (left, right))], size)
            if left.text.endswith("(") and right.text.startswith(")"):
                gap = Box(left.box.right, left.box.top, right.box.left, left.box.bottom)
                parts = (
                    replace(left, text=left.text[:-1].strip()),
                    replace(right, text=right.text[1:].strip()),
                )
                rest = [each for each in fragments if each not in (left, right)]
                slot = Fragment("slot", gap, inked=False)
                return _with_brackets([*rest, slot, *(each for each in parts if each.text)], size)
    return fragments


def _with_labels(fragments: list[Fragment], cells: list[Box]) -> list[Fragment]:
    """With no label such as 3), bare numbers that count up are labels, or else each sum is a question."""
    if any(each.role == "label" and each.text[0].isdigit() for each in fragments):
        return fragments
    bare = {each: found for each in fragments if (found := _BARE_NUMBER.fullmatch(each.text))}
    bare = {e: found for e, found in bare.items() if not found[2]} or bare
    numbers = {each: int(found[1]) if found[1].isdigit() else 1 for each, found in bare.items()}
    values = sorted(numbers.values())
    counted = [each for each in values if {each - 1, each + 1} & set(values) and values.count(each) == 1]
    if len(counted) < max(3, 0.7 * len(values)):
        return [replace(e, text=f"{e.text} =") if _is_sum(e) else e for e in fragments]
    labelled = [each for each in fragments if numbers.get(each) not in counted]
    for each in (each for each in bare if numbers[each] in counted):
        box, rest = each.box, bare[each][2]
        cell = min((c for c in cells if c.holds(box.x, box.y)), key=lambda c: c.width, default=box)
        label = box._replace(left=cell.left, right=box.left + 1 if rest else box.right)
        labelled.append(Fragment("label", label, str(numbers[each])))
        labelled += [replace(each, text=rest)] if rest else []
    return labelled


def _with_misread_labels(fragments: list[Fragment], size: float) -> list[Fragment]:
    """3) can read as 3 or 39. It stands before a question, in line with the labels, which lack a 3."""
    labels = [each for each in fragments if each.role == "label" and each.text.isdigit()]
    numbers, found = {int(each.text) for each in labels}, {}
    for each, after in (row[:2] for row in rows_of(fragments, size) if len(row) > 1):
        next_up = [str(n + 1) for n in {0, *numbers} if n + 1 not in numbers]
        number = next((text for text in next_up if re.fullmatch(rf"{text}\w?", each.text)), None)
        in_line = any(abs(each.box.left - other.box.left) < size / 2 for other in labels)
        asks = cues.is_question(after.text) or cues.words_in(after.text) > 1
        if number and in_line and asks and each.role != "label":
            found[each] = Fragment("label", each.box, number)
            numbers.add(int(number))
    return [found.get(each, each) for each in fragments]


def _without_scores(fragments: list[Fragment], size: float) -> list[Fragment]:
    """The gap in "Score: ____ / 20" is the teacher's."""
    for row in rows_of(fragments, size):
        for at, (word, gap) in enumerate(pairwise(row)):
            if _SCORE.fullmatch(word.text) and gap.role == "slot" and apart(word.box, gap.box) < 3 * size:
                out_of = [each for each in row[at + 2 : at + 3] if _OUT_OF.fullmatch(each.text)]
                if out_of or word.text[0] in "SsMm":  # a bare total may be the pupil's to find
                    fragments = [each for each in fragments if each not in (word, gap, *out_of)]
    return fragments


def _with_lines_before_numbers(fragments: list[Fragment], size: float) -> list[Fragment]:
    """An answer line that begins a row, before a question's number, is that question's."""
    for row in rows_of(fragments, size):
        if [each.role for each in row[:2]] == ["slot", "label"] and apart(row[0].box, row[1].box) < 4 * size:
            label = replace(row[1], box=row[1].box._replace(left=row[0].box.left))
            fragments = [*(e for e in fragments if e not in row[:2]), label, replace(row[0], text=_LEADS)]
    return fragments


def _is_sum(each: Fragment) -> bool:
    return (
        each.role == "text"
        and cues.is_calculation(each.text)
        and bool(re.search(r"\d ?[-+×÷] ?\d", each.text))
    )


def _options(fragments: list[Fragment], size: float) -> dict[Fragment, list[Option]]:
    """By the label of their question."""
    as_text = {replace(e, role="print"): e for e in fragments if e.role == "label" and e.text.isalpha()}
    rest = [each for each in fragments if each not in as_text.values()]
    found = {}
    for region in regions_in([*rest, *as_text], size)[0]:
        options = options_in(region.fragments, size)
        found[region.anchor] = [
            replace(e, fragments=[as_text.get(f, f) for f in e.fragments]) for e in options
        ]
    return found


def _space(printed: Box, prints: list[Box], cells: list[Box], page: Box, size: float) -> Box:
    """A question's cell, or the paper as far as the next column and the next question."""
    around_it = [each for each in cells if each.holds(printed.x, printed.y) and each.width >= printed.width]
    cell = min(around_it, key=lambda each: each.width * each.height, default=page)
    others = [each for each in prints if each is not printed and cell.holds(each.x, each.y)]
    if cell is not page and not others:
        return cell
    beside = [e.left for e in others if e.left > printed.right and abs(e.y - printed.y) < 12 * size]
    right = min(beside, default=cell.right) - size
    below = [e.top for e in others if e.top > printed.y and e.right > printed.left and e.left < right]
    bottom = min(below, default=min(cell.bottom, printed.bottom + 14 * size)) - size
    return Box(round(printed.left - size), round(printed.top - size), round(right), round(bottom))


def _main_slot(region: Region, found: Found, slots: list[Box], size: float) -> Box | None:
    """A question with one answer may also have a small box for its mark, or a stray line far below it."""
    problem, texts = found.problem.strip("□= "), [e for e in region.fragments if e.role != "slot"]
    if not cues.is_calculation(problem) or any(e.role == "slot" and e.text == _BAR for e in region.fragments):
        return None
    lowest = max((each.box.bottom for each in texts), default=0)
    near = [each for each in slots if each.top < lowest + 14 * size] or slots
    main, *others = sorted(near, key=lambda each: -each.width)
    return main if len(others) < 2 and all(each.width < 0.6 * main.width for each in others) else None


def _written_places(region: Region, found: Found, space: Box, size: float) -> list[Place]:
    rows = rows_of([each for each in region.fragments if each.role != "drawing"], size)
    slots = [each.box for row in rows for each in row if each.role == "slot"]
    if len(slots) == 1 and any(each.role == "slot" and each.text == _BAR for each in region.fragments):
        return [Place("fraction", slots[0], found)]
    if any(each.text == _LEADS for each in region.fragments):
        found.problem = found.problem.removeprefix("□").strip()
    if len(slots) > 1 and (main := _main_slot(region, found, slots, size)):
        slots, found.problem = [main], found.problem.strip("□= ")
    if small := [each for each in slots if each.height < _TALLEST_ANSWER * size]:
        found.has_diagram |= len(small) < len(slots) and cues.words_in(found.problem) > 2
        slots = small
    if not slots:
        return [Place("working", space, found)]
    whole = around(slots)
    if len(slots) == 1:
        after = [e.text for row in rows for e in row if e.box.left > whole.x and is_level(e.box, whole, size)]
        unit = after[0] if len(after) == 1 and _UNIT.fullmatch(after[0]) else ""
        if unit and "□" not in found.problem:
            found.problem = found.problem.removesuffix(unit).strip()
        return [Place("answer" if small else "working", whole, found, unit)]
    if whole.width < max(each.width for each in slots) + size and not any(len(row) > 1 for row in rows[1:]):
        return [Place("working", whole, found)]
    # The question's own answer is not that of each gap, so only a key can mark them.
    return [
        Place("answer", box, replace(found, number=found.number + part, problem="", problem_confidence=0.0))
        for part, box in zip(_PARTS, slots, strict=False)
    ]
