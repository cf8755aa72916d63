"""Lift a pupil's ink off the print, and tell what is crossed out."""

import cv2
import numpy as np

from quorum.core.marking.boxes import Box
from quorum.tools.pages.images.ink import Ink, Mark, marks_in
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.sheets.align import Aligned, Print, darkness_of

_RULE = 41
"""The shortest straight stroke that is taken for ruling."""
_FAINT, _FIRM = 0.09, 0.18
"""A stroke is followed while it is as dark as the first, if somewhere it is as dark as the second."""
_TRACE = 0.05
_SMALLEST, _MOST_MARKS = 9, 3000


def pupils_ink(photo: Aligned, page: Print) -> Ink:
    """Its `size` is the height of this pupil's characters."""
    printed = _expected(photo.darkness, page)
    own = ((photo.darkness - printed) / np.maximum(1 - printed, 0.45)).clip(0, 1)
    labels, marks = marks_in(own > _FAINT)
    firm = np.bincount(labels[own > _FIRM], minlength=len(marks) + 1) >= 3
    # What is left of the print lies within it, and a pupil's stroke comes out of it.
    clear = np.bincount(labels[(own > _FAINT) & (printed < 0.2)], minlength=len(marks) + 1) >= 5
    firm[0] = False
    strokes = (firm & clear)[labels].astype(np.uint8)
    own, strokes = _with_faint_signs(own, strokes, printed, page.size)
    own *= strokes
    # Where a stroke crosses the print, it is joined up again.
    joined = cv2.morphologyEx(own, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9)))
    own = np.where(printed > 0.2, np.minimum(joined, photo.darkness), own)
    darkest = cv2.dilate(own, np.ones((7, 7)))
    mask = (own > np.maximum(_FAINT, 0.36 * darkest)).astype(np.uint8)
    size = _hand_height(marks_in(mask)[1], page.size)
    _free_bars(mask, size)
    labels, marks = marks_in(mask)
    marks = sorted((each for each in marks if each.area >= _SMALLEST), key=lambda each: -each.area)
    marks = _without_dotted_lines([m for m in marks[:_MOST_MARKS] if not _is_off_a_rule(m, page, size)], size)
    # The paper's edge, or a fold, would join all the answers that it passes.
    marks = [each for each in marks if each.box.height < max(6 * size, 5 * each.box.width)]
    marks = [each for each in marks if not _is_the_papers_edge(each.box, photo, page, size)]
    depth = np.maximum(cv2.dilate(own, np.ones((21, 21))), 0.3)
    shade = (255 - 255 * own / depth).astype(np.uint8)
    return Ink(shade, labels, marks, size)


def _with_faint_signs(own: Pixels, strokes: Pixels, printed: Pixels, size: float) -> tuple[Pixels, Pixels]:
    """A minus or a point is made lightly, so beside other writing much less ink counts."""
    beside = cv2.dilate(strokes, np.ones((1, 2 * round(1.6 * size) + 1)))
    rim = cv2.dilate(strokes, np.ones((5, 5)))
    smooth = cv2.GaussianBlur(own, (0, 0), 1.0)
    least = max(_TRACE, 6 * float(smooth[::4, ::4].mean()))  # the paper's grain
    labels, marks = marks_in((smooth > least) & (rim == 0) & (printed < 0.1))
    own, strokes = own.copy(), strokes.copy()
    for mark in marks[:_MOST_MARKS]:
        box = mark.box.grown(2)
        if mark.area >= 2 * _SMALLEST and box.cut(beside).any() and box.height < size:
            trace = box.cut(labels) == mark.label
            if (peak := box.cut(smooth)[trace].max()) > 1.3 * least and box.cut(rim).mean() < 0.1:
                box.cut(own)[trace] = box.cut(smooth)[trace] * max(_FIRM / peak, 1)
                box.cut(strokes)[trace] = 1
    return own, strokes


def _is_off_a_rule(mark: Mark, page: Print, size: float) -> bool:
    """A sliver along a printed line is left where the line bends in the photo, or at either of its ends."""
    box = mark.box
    if box.height > 0.2 * size or box.width < 2.5 * box.height:
        return False
    bands = (box.grown(3)._replace(left=box.left - by, right=box.right + 20 - by) for by in (0, 10, 20))
    return any((band.cut(page.shade) < 200).any(axis=0).mean() > 0.8 for band in bands)


def _is_the_papers_edge(box: Box, photo: Aligned, page: Print, size: float) -> bool:
    is_long = max(box.width, box.height) > max(2 * size, 3 * min(box.width, box.height))
    return is_long and not page.printed.holds(box.x, box.y) and box.cut(photo.rim).mean() > 0.6


def _without_dotted_lines(marks: list[Mark], size: float) -> list[Mark]:
    """Nobody writes so many points in a row. They are print that the sheet has lost."""
    dots = [each for each in marks if max(each.box.width, each.box.height) < 0.22 * size]
    xs, ys = np.array([(each.box.x, each.box.y) for each in dots]).reshape(-1, 2).T
    printed = {e for e in dots if ((abs(xs - e.box.x) < 2 * size) & (abs(ys - e.box.y) < 3)).sum() > 3}
    return [each for each in marks if each not in printed]


def _free_bars(mask: Pixels, size: float) -> None:
    """Part a fraction's bar from the digits that touch it. It has a row of them above it and one below."""
    level = cv2.morphologyEx(
        cv2.dilate(mask, np.ones((3, 1))), cv2.MORPH_OPEN, np.ones((1, int(0.8 * size) | 1))
    )
    labels, strokes = marks_in(level)
    reach, side = round(1.1 * size), round(0.35 * size)
    fractions: list[Box] = []
    for bar in sorted(strokes, key=lambda each: -each.box.width):
        box = bar.box
        if bar.area > 0.35 * size * box.width or any(each.holds(box.x, box.y) for each in fractions):
            continue
        whole = Box(box.left - side, box.top - reach, box.right + side, box.bottom + reach)
        halves = whole._replace(bottom=box.top).cut(mask), whole._replace(top=box.bottom).cut(mask)
        widths, heights = ([int(half.any(axis=axis).sum()) for half in halves] for axis in (0, 1))
        if min(heights) > 0.6 * size and max(widths) < box.width + 0.1 * size:
            fractions.append(whole)
            own = (whole.cut(labels) == bar.label).astype(np.uint8)
            whole.cut(mask)[cv2.dilate(own, np.ones((3, 1))) > own] = 0


def _expected(darkness: Pixels, page: Print) -> Pixels:
    """How dark the print alone would be. Ruling is measured on the photo, so that a stroke along it shows."""
    blank = darkness_of(page.shade)
    ruling, expected = np.zeros_like(darkness), np.zeros_like(darkness)
    for shape in ((1, _RULE), (_RULE, 1)):
        lines = cv2.morphologyEx(blank, cv2.MORPH_OPEN, np.ones(shape))
        near = cv2.dilate((lines > 0.1).astype(np.uint8), np.ones((11, 11)))
        thick = cv2.dilate(darkness, np.ones((2, 2)))
        seen = cv2.morphologyEx(np.maximum(thick * 0.85, darkness), cv2.MORPH_OPEN, np.ones(shape))
        expected = np.maximum(expected, (1.15 * seen + 0.03) * near)
        ruling = np.maximum(ruling, lines)
    rest = np.where(blank > cv2.dilate(ruling, np.ones((3, 3))) + 0.12, blank, 0)
    spread = cv2.GaussianBlur(cv2.dilate(rest, np.ones((3, 3))), (0, 0), 1.4)
    return np.asarray(np.maximum(expected, 1.5 * spread).clip(0, 1))


def _hand_height(marks: list[Mark], print_size: float) -> float:
    heights = [m.box.height for m in marks if 0.7 * print_size < m.box.height < 5 * print_size]
    return float(np.median(heights)) if len(heights) > 2 else max([1.5 * print_size, *heights])


def is_crossed_out(ink: Ink, mark: Mark) -> bool:
    """A scribble, or characters with a line through them from end to end."""
    box = mark.box
    if box.height < 0.55 * ink.size or box.width < 0.9 * ink.size:
        return False
    own = (box.cut(ink.labels) == mark.label).astype(np.uint8)
    blot = cv2.distanceTransform(np.pad(own, 1), cv2.DIST_L2, 3).max() > 0.2 * ink.size
    filled = mark.area / (box.width * box.height)
    if (blot and filled > 0.45) or (filled > 0.55 and box.width > 1.3 * box.height):
        return True
    return box.width > 1.25 * max(box.height, ink.size) and _is_struck(own)


def _is_struck(own: Pixels) -> bool:
    """A straight line runs its whole width, with ink above and below it at several places."""
    height, width = own.shape
    thick, columns = cv2.dilate(own, np.ones((3, 1))), np.arange(width)
    levels = np.linspace(0.05, 0.95, 19) * (height - 1)
    lines = [np.linspace(a, b, width).round().astype(int) for a in levels for b in levels]
    best = max(lines, key=lambda rows: int(thick[rows, columns].sum()))
    offsets = np.arange(height)[:, None] - best
    sides = [(own * (way * offsets > 0.15 * height)).any(axis=0).mean() for way in (-1, 1)]
    return bool(thick[best, columns].mean() > 0.95 and min(sides) > 0.3)


def in_pixels(area: list[float], extent: tuple[int, int]) -> Box:
    return Box(*(round(edge * side) for edge, side in zip(area, extent * 2, strict=True)))
