"""Separate the marks on a page from its paper and its lighting."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, around, merged
from quorum.tools.pages.images.pixels import Pixels, grey, scaled, within

_SKETCH = 600
"""Lighting is worked out on a copy this long."""
_GOOD_SIZES = (22, 60)
_LONGEST_ENLARGED = 5000
_MOST_MARKS = 12_000
_FAINTEST = 225


def is_light_on_dark(pixels: Pixels) -> bool:
    """Ink is the small share of pixels that is far from its surroundings."""
    small = within(grey(pixels), 2 * _SKETCH)
    return float(((small.astype(np.float32) - cv2.medianBlur(small, 51)) ** 3).mean()) > 0


def paper_of(pixels: Pixels) -> Pixels:
    """The page as it would look with nothing written on it."""
    small = cv2.GaussianBlur(within(pixels, _SKETCH), (0, 0), 0.8)
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (19, 19)))
    return cv2.resize(closed, pixels.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def evenly_lit(pixels: Pixels) -> Pixels:
    return cv2.divide(pixels, np.maximum(paper_of(pixels), 1), scale=255)


def unevenness(pixels: Pixels) -> float:
    """How much darker the darkest part of the paper is than the lightest, from 0 to 1."""
    dark, light = np.percentile(paper_of(within(grey(pixels), _SKETCH)), (3, 97))
    return float(1 - dark / max(light, 1))


@dataclass(frozen=True)
class Mark:
    """One connected patch of ink."""

    label: int
    box: Box
    area: int


def marks_in(mask: Pixels) -> tuple[Pixels, list[Mark]]:
    """Each pixel's label, which is 0 for paper, and the connected patches of a mask."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    found = enumerate(stats[1:].tolist(), start=1)
    return labels, [Mark(label, Box(x, y, x + w, y + h), area) for label, (x, y, w, h, area) in found]


def box_of(marks: Iterable[Mark]) -> Box:
    return around([mark.box for mark in marks])


@dataclass(frozen=True, eq=False)
class Ink:
    shade: Pixels
    """Dark on white, and `scale` times the size of the picture."""
    labels: Pixels
    marks: list[Mark]
    size: float
    """The usual height of a character."""
    scale: float = 1.0

    @classmethod
    def of(cls, pixels: Pixels, *, resize: bool = True) -> Self:
        shade = evenly_lit(255 - grey(pixels) if is_light_on_dark(pixels) else grey(pixels))
        ink = cls.from_shade(shade, 1.0)
        if resize and ink.marks and not _GOOD_SIZES[0] <= ink.size <= _GOOD_SIZES[1]:
            scale = min(30 / ink.size, _LONGEST_ENLARGED / max(shade.shape))
            return cls.from_shade(scaled(shade, scale), scale)
        return ink

    @classmethod
    def from_shade(cls, shade: Pixels, scale: float) -> Self:
        smooth = cv2.GaussianBlur(shade, (0, 0), 0.6)
        level = min(cv2.threshold(smooth, 0, 255, cv2.THRESH_OTSU)[0] + 20, _FAINTEST)
        labels, marks = marks_in(smooth < level)
        marks = sorted((each for each in marks if each.area > 3), key=lambda each: -each.area)[:_MOST_MARKS]
        size = _usual_height(_outside_shading(marks, max(shade.shape)))
        return cls(shade, labels, [each for each in marks if each.area > (size / 14) ** 2], size, scale)

    @property
    def glyphs(self) -> list[Mark]:
        """The marks that could be characters or parts of them."""
        return [m for m in self.marks if m.box.height < 3.2 * self.size and m.box.width < 14 * self.size]

    def drawings(self) -> list[Box]:
        """Where there are strokes too large to be writing, apart from rules, frames and the paper's edge."""
        found = [
            mark.box
            for mark in self.marks
            if min(mark.box.width, mark.box.height) > 2.6 * self.size
            and max(mark.box.width, mark.box.height) > 5 * self.size
            and not self._is_border(mark)
        ]
        return merged(found, 3 * self.size)

    def only(self, marks: list[Mark], box: Box) -> Pixels:
        """Part of the page, with all other marks rubbed out."""
        kept = np.isin(box.cut(self.labels), [mark.label for mark in marks]).astype(np.uint8)
        near = cv2.dilate(kept, np.ones((5, 5), np.uint8))
        return np.where(near, box.cut(self.shade), 255).astype(np.uint8)

    def split(self, mark: Mark, x: int) -> list[Mark]:
        """Make two marks of one, at a column of the page."""
        box, label = mark.box, int(self.labels.max()) + 1
        right = box._replace(left=x).cut(self.labels)
        right[right == mark.label] = label
        parts = []
        for each in (mark.label, label):
            own = (box.cut(self.labels) == each).astype(np.uint8)
            dx, dy, width, height = cv2.boundingRect(own)
            left, top = box.left + dx, box.top + dy
            parts.append(Mark(each, Box(left, top, left + width, top + height), int(own.sum())))
        return parts

    def _is_border(self, mark: Mark) -> bool:
        """A plain frame round some words, or whatever runs off the picture."""
        box, (height, width) = mark.box, self.labels.shape
        at_edge = min(box.left, box.top, width - box.right, height - box.bottom) < 2
        margin = int(self.size / 2)
        inside = Box(box.left + margin, box.top + margin, box.right - margin, box.bottom - margin)
        filled = (inside.cut(self.labels) == mark.label).sum() / mark.area
        written = sum(inside.holds(each.box.x, each.box.y) for each in self.glyphs)
        return written > 25 and bool(filled < 0.05 or at_edge)


def _outside_shading(marks: list[Mark], longest: int) -> list[Mark]:
    """The dots of printed shading are far more crowded than any writing, and can outnumber it."""
    cells = [(int(20 * mark.box.x / longest), int(20 * mark.box.y / longest)) for mark in marks]
    crowded = [cell for cell, count in Counter(cells).items() if count > 45]
    shaded = {(x + across, y + down) for x, y in crowded for across in (-1, 0, 1) for down in (-1, 0, 1)}
    return [mark for mark, cell in zip(marks, cells, strict=True) if cell not in shaded] or marks


def _usual_height(marks: list[Mark]) -> float:
    """Weighted by height, so that specks count for little."""
    heights = np.sort([m.box.height for m in marks if m.box.height > 4 and m.box.width < 6 * m.box.height])
    if not len(heights):
        return 20.0
    weights = np.cumsum(np.minimum(heights, 3 * np.median(heights)))
    return float(heights[np.searchsorted(weights, weights[-1] / 2)])
