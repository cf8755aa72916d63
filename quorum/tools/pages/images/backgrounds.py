"""Take away what is printed behind the characters: squared paper, and the dark shape round a number."""

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, merged
from quorum.tools.pages.images.ink import Ink, marks_in
from quorum.tools.pages.images.pixels import Pixels

_SHORTEST_LINE = 41
"""In pixels: longer than any stroke of print at a sheet's working size."""
_FAINTEST_LINE, _AS_DARK_AS_PRINT = 14, 150
_FEWEST_SQUARES = 50
"""Fewer may be a table to fill in."""


def without_squares(shade: Pixels) -> tuple[Pixels, list[Box]]:
    """The page, and where it was squared. Print stays, and so do lines that are darker or off the grid."""
    darkness = cv2.subtract(np.full_like(shade, np.percentile(shade[::4, ::4], 75)), shade)
    smooth = cv2.GaussianBlur(darkness, (0, 0), 1.0)
    ways = (1, _SHORTEST_LINE), (_SHORTEST_LINE, 1)
    lines = [cv2.morphologyEx(smooth, cv2.MORPH_OPEN, np.ones(way)) for way in ways]
    squares = _equal_squares(np.maximum(*lines) <= _FAINTEST_LINE)
    if len(squares) < _FEWEST_SQUARES:
        return shade, []
    beside = np.zeros(shade.shape, bool)
    for box in squares:
        box.grown(2).cut(beside)[:] = True
    grid, tone = np.zeros(shade.shape, bool), 0.0
    for line in lines:
        labels = marks_in(line > _FAINTEST_LINE)[0]
        own = np.isin(labels, np.unique(labels[beside])) & (labels > 0)
        peak = cv2.dilate(line, np.ones((5, 5)))
        usual = float(np.median(peak[own]))
        grid |= cv2.dilate((own & (peak < 1.3 * usual + 10)).astype(np.uint8), np.ones((3, 3))) > 0
        tone = max(tone, float(np.percentile(cv2.dilate(darkness, np.ones((3, 3)))[own], 60)))
    kept = np.where(grid & (darkness < tone + 40), 0, darkness).astype(np.uint8)
    if tone > _AS_DARK_AS_PRINT:  # a stroke is joined up again where it crosses a line
        joined = [cv2.morphologyEx(kept, cv2.MORPH_CLOSE, np.ones(way)) for way in ((1, 7), (7, 1))]
        kept = np.minimum(np.maximum(*joined), darkness)
    patches = marks_in(cv2.dilate(beside.astype(np.uint8), np.ones((9, 9))))[1]
    return 255 - kept, merged([each.box for each in patches], squares[0].width)


def _equal_squares(paper: Pixels) -> list[Box]:
    boxes = [each.box for each in marks_in(paper)[1]]
    squares = [box for box in boxes if box.width > 8 and abs(box.width - box.height) <= 2 + box.width / 20]
    side = np.median([box.width for box in squares] or [0])
    return [box for box in squares if abs(box.width - side) <= 2 + side / 20]


def with_badges_turned(ink: Ink) -> tuple[Pixels, list[Box]]:
    """The page with white characters on a dark disc or box made dark on white, and where those were."""
    shade, size, badges = ink.shade.copy(), ink.size, []
    for mark in ink.marks:
        box = mark.box
        if not (1.2 * size < box.height < 4 * size and 0.7 * box.height < box.width < 3 * box.height):
            continue
        own = (box.cut(ink.labels) == mark.label).astype(np.uint8)
        shape = cv2.fillConvexPoly(np.zeros_like(own), cv2.convexHull(cv2.findNonZero(own)), (1,))
        inner = cv2.erode(np.pad(shape, 3), np.ones((7, 7)))[3:-3, 3:-3] > 0
        ground, within = float(np.median(box.cut(shade)[own > 0])), box.cut(shade).astype(np.float32)
        white = inner & (within > (ground + 255) / 2)
        is_closed = own[(shape > 0) & ~inner].mean() > 0.8
        has_characters = white.any(axis=1).sum() > 0.5 * size and white.sum() < 0.3 * shape.sum()
        if is_closed and has_characters and _has_thin_strokes(white, box.height):
            turned = 255 - 255 * ((within - ground) / (255 - ground)).clip(0, 1)
            box.grown(2).cut(shade)[:] = 255
            box.cut(shade)[inner] = turned[inner]
            badges.append(box)
    return shade, badges


def _has_thin_strokes(white: Pixels, height: int) -> bool:
    """The hole of a large, bold 0 or O is wide, or else is nearly as tall as the figure."""
    widest = 2 * cv2.distanceTransform(np.pad(white, 1).astype(np.uint8), cv2.DIST_L2, 3).max()
    return bool(widest < 0.22 * height and white.any(axis=1).sum() < 0.75 * height)
