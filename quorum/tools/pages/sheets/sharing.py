"""Share a pupil's ink out among the regions of a sheet."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import hypot

from quorum.core.marking.boxes import Box, merged
from quorum.schemas.sheet import Region
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.typography import fractions_in
from quorum.tools.pages.sheets.writing import in_pixels

HAND_SLACK = 2.5
_NEAR = 4.0
"""In heights of the pupil's characters: how far from a question ink may be and still be its working."""


@dataclass(eq=False)
class Place:
    region: Region
    box: Box
    question: Box
    marks: list[Mark] = field(default_factory=list)
    nearby: list[Mark] = field(default_factory=list)
    """Ink that is in no region, and nearest to this one."""
    doubts: list[str] = field(default_factory=list)
    touches_a_name: bool = False


def shared_out(ink: Ink, regions: list[Region]) -> list[Place]:
    """Writing goes as a whole to the region that holds most of it, so that what strays is followed."""
    extent = ink.shade.shape[1], ink.shade.shape[0]
    places = [Place(e, in_pixels(e.box, extent), in_pixels(e.question_box or e.box, extent)) for e in regions]
    far: dict[Place, list[Mark]] = defaultdict(list)
    for group in _groups(ink) if places else ():
        held: dict[Place, list[Mark]] = defaultdict(list)
        for mark in group:
            # A small region inside a larger one, such as an answer line in a space for working, comes first.
            best = max(places, key=lambda each: (round(share(mark.box, each.box), 1), -each.box.height))
            if share(mark.box, best.box) > 0.25:
                held[best].append(mark)
        if not held:
            box = box_of(group)
            nearest = min(places, key=lambda each: min(_gap(box, each.box), 2 * _gap(box, each.question)))
            is_near = min(_gap(box, nearest.box), _gap(box, nearest.question)) < _NEAR * ink.size
            (nearest.nearby if is_near else far[nearest]).extend(group)
            continue
        loose = [mark for mark in group if not any(mark in marks for marks in held.values())]
        for mark in loose:
            min(held, key=lambda each: _gap(mark.box, box_of(held[each]))).marks.append(mark)
        for place, marks in held.items():
            place.marks += marks
            place.touches_a_name |= any(each.region.kind == "name" for each in held)
            if len(held) > 1:
                place.doubts.append("Its writing runs into the place for another answer.")
    for place, marks in far.items():  # an answer is blank only if no writing could be meant for it
        if not place.marks and place.region.kind != "name":
            place.nearby += marks
    return places


def _groups(ink: Ink) -> list[list[Mark]]:
    """Marks that follow one another along a line, or stand closely over one another as a fraction's do."""
    across, down = round(0.55 * ink.size), round(0.13 * ink.size)
    reaches = [
        Box(m.box.left - across, m.box.top - down, m.box.right + across, m.box.bottom + down)
        for m in ink.marks
    ]
    bars = [each.box.grown(1) for each in fractions_in(ink, HAND_SLACK)]
    spans = merged([*reaches, *bars], 0)
    groups = [[m for m in ink.marks if span.holds(m.box.x, m.box.y)] for span in spans]
    return [each for each in groups if each and not is_speck(each, ink)]


def is_speck(marks: list[Mark], ink: Ink) -> bool:
    return all(max(mark.box.width, mark.box.height) < 0.3 * ink.size for mark in marks)


def share(box: Box, of: Box) -> float:
    width = min(box.right, of.right) - max(box.left, of.left)
    height = min(box.bottom, of.bottom) - max(box.top, of.top)
    return max(width, 0) * max(height, 0) / max(min(box.width * box.height, of.width * of.height), 1)


def _gap(one: Box, other: Box) -> float:
    """Writing strays along its line more than across it."""
    across = max(one.left - other.right, other.left - one.right, 0)
    return hypot(across, 1.5 * max(one.top - other.bottom, other.top - one.bottom, 0))
