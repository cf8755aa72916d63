"""Find the questions on an unfilled page, and the places for their answers."""

from dataclasses import replace

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, apart
from quorum.core.marking.layout import Fragment, Role
from quorum.core.marking.places import Place, places_in
from quorum.core.marking.posing import as_printed
from quorum.schemas.sheet import MOST_REGIONS, Choice, Region
from quorum.tools.pages.images.backgrounds import without_squares
from quorum.tools.pages.images.ink import Ink, Mark, evenly_lit, marks_in
from quorum.tools.pages.images.pixels import Pixels, grey, scaled
from quorum.tools.pages.images.typography import Line
from quorum.tools.pages.readers.worksheet.fragments import Fragments
from quorum.tools.pages.readers.worksheet.ruling import unruled

_CHARACTER = 26
"""The page is scaled so that its characters are this high."""


class _Print(Fragments):
    """Nothing on a blank is a pupil's."""

    run_gap = 1.15

    def _add(self, role: Role, line: Line, text: str = "", confidence: float = 1.0) -> None:
        if role == "pupil":
            self._read(line)
        else:
            super()._add(role, line, text, confidence)

    def _holds_a_question(self, box: Box, lines: list[Line]) -> bool:
        return False

    def _slot(self, zone: Box, lines: list[Line]) -> None:
        """A line with print along it underlines that print."""
        above = [m.box for line in lines for m in line.all_marks if zone.holds(m.box.x, m.box.y)]
        is_taken = any(each.role == "slot" and each.box.holds(zone.x, zone.y) for each in self.found)
        if not is_taken and sum(box.width for box in above) < 0.35 * zone.width:
            self._add_slot(zone, Line([], []))


def regions_on(pixels: Pixels, page: int) -> list[Region]:
    shade, grids = without_squares(evenly_lit(grey(pixels)))
    scale = min(_CHARACTER / Ink.from_shade(shade, 1.0).size, 2.0)
    shade = scaled(shade, scale)
    cells, empty, drawings = _lift_frames(shade, Ink.from_shade(shade, 1.0).size)
    ruled = unruled(shade, resize=False)
    ruled = replace(ruled, boxes=[*empty, *ruled.boxes], drawings=[*ruled.drawings, *drawings], cells=cells)
    height, width = shade.shape
    grids = [Box(*(round(edge * scale) for edge in each)) for each in grids]
    # A patch of squares may be a graph, or an area to count.
    patches = [Fragment("drawing", each) for each in grids if 2 * each.width * each.height < shade.size]
    places = places_in([*_Print(ruled).found, *patches], cells, Box(0, 0, width, height), ruled.ink.size)
    return [
        _region(each, f"{page}.{at}", page, (width, height)) for at, each in enumerate(places[:MOST_REGIONS])
    ]


def _region(place: Place, name: str, page: int, extent: tuple[int, int]) -> Region:
    def area(box: Box) -> list[float]:
        left, top, right, bottom = (edge / side for edge, side in zip(box, extent * 2, strict=True))
        left, top = min(max(left, 0), 0.99), min(max(top, 0), 0.99)
        edges = left, top, min(max(right, left + 0.002), 1), min(max(bottom, top + 0.002), 1)
        return [round(edge, 4) for edge in edges]

    asked = place.asked
    return Region(
        id=name,
        page=page,
        kind=place.kind,
        number=asked.number[:12],
        box=area(place.box),
        problem=as_printed(asked.problem)[:4000],
        instruction=asked.instruction[:4000],
        unit=place.unit,
        choices=[Choice(label=e.label[:12], text=e.text[:400], box=area(e.box)) for e in place.choices[:26]],
        question_box=area(asked.box) if asked.box else None,
        problem_confidence=min(asked.problem_confidence, 1.0),
        has_diagram=asked.has_diagram,
    )


def _lift_frames(shade: Pixels, size: float) -> tuple[list[Box], list[Box], list[Box]]:
    """Rub out boxes, rings and tables. It gives every cell, the empty ones, and drawings made of cells."""
    mask = cv2.morphologyEx((shade < 200).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((2, 2)))
    labels, marks = marks_in(mask)
    bodies = [each.box for each in marks if 0.4 * size < each.box.height < 3 * size]
    bodies = [box for box in bodies if box.height > 0.6 * size or box.width < 4 * box.height]  # no dash
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[tuple[Box, Pixels]]] = {}
    for outline, (*_, parent) in zip(outlines, family[0] if outlines else (), strict=True):
        x, y, width, height = cv2.boundingRect(outline)
        if parent >= 0 and _is_cell(width, height, cv2.contourArea(outline), size):
            holes.setdefault(int(labels[outline[0, 0, 1], outline[0, 0, 0]]), []).append(
                (Box(x, y, x + width, y + height), outline)
            )
    cells, empty, drawings = list[Box](), list[Box](), list[Box]()
    for label, own in holes.items():
        frame, boxes = marks[label - 1].box, [box for box, _ in own]
        clear = [
            box for box in boxes if not any(box.holds(b.x, b.y) and b.height < box.height for b in bodies)
        ]
        if len(clear) == len(boxes) > 1 and frame.height > 3.5 * size and frame.width < 3 * frame.height:
            drawings.append(frame)
            continue
        if len(boxes) == 1 and frame.width > boxes[0].width + size:  # a letter or a drawing with a loop in it
            continue
        if len(own) == 1 and _is_in_a_word(frame, own[0][1], marks, size):
            continue
        is_one_row = len(clear) == len(boxes) and frame.height < 3.5 * size
        cells, empty = cells + boxes, empty + ([frame] if is_one_row else clear)
        band = np.zeros_like(mask)
        cv2.drawContours(band, [outline for _, outline in own], -1, (1,), round(0.6 * size))
        ruling = cv2.dilate(
            ((frame.grown(3).cut(labels) == label) * frame.grown(3).cut(band)), np.ones((5, 5))
        )
        frame.grown(3).cut(shade)[ruling > 0] = 255
    return cells, empty, drawings


def _is_in_a_word(frame: Box, hole: Pixels, marks: list[Mark], size: float) -> bool:
    """The O or Q of a large title is as big as a ring, but has another letter close up to it."""
    is_round = cv2.contourArea(hole) < 0.88 * np.prod(cv2.boundingRect(hole)[2:])
    letters = (each.box for each in marks if each.box != frame and each.box.height > 0.55 * frame.height)
    return bool(is_round) and any(
        apart(frame, box) < 0.3 * size and not frame.holds(box.x, box.y) and box.width < 0.9 * frame.width
        for box in letters
    )


def _is_cell(width: int, height: int, area: float, size: float) -> bool:
    """A rectangle, or a small ring that is rounder than a letter."""
    filled = area / max((width - 1) * (height - 1), 1)
    if min(width, height) > 1.25 * size:
        return filled > 0.88 or (filled > 0.72 and height < 3.5 * size)
    if filled > 0.93:
        return height > 0.6 * size and 0.8 < width / height < 1.25
    return filled > 0.72 and height > 0.85 * size and 0.9 < width / height < 1.11
