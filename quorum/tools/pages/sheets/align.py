"""Lay a photo over a printed page: a homography from SIFT features, then a smooth field for its curl."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, around
from quorum.tools.pages.images.ink import Ink, evenly_lit, paper_of
from quorum.tools.pages.images.pixels import Pixels, grey, scaled
from quorum.tools.pages.sheets.curl import Landmarks, fitted

_FEATURE_SIDE = 1000
_FEWEST_MATCHES = 12
_MOST_TRIED = 3
_SEEN = 0.13
"""The darkness at which print counts as there."""
_EDGE, _RIM = 0.72, 0.88
"""Where the light falls suddenly to the first share the paper ends, and at the second it may."""
_BORDER = 60
_MOST_MISSING = 0.25


@dataclass(frozen=True)
class Features:
    points: Pixels
    descriptors: Pixels

    @classmethod
    def of(cls, pixels: Pixels) -> "Features":
        scale = _FEATURE_SIDE / max(pixels.shape[:2])
        sift = cv2.SIFT.create(2500, contrastThreshold=0.03)
        found, descriptors = sift.detectAndCompute(evenly_lit(scaled(grey(pixels), scale)), None)
        return cls(
            np.array([each.pt for each in found], np.float32) / scale,
            np.asarray(descriptors if found else [], np.uint8),
        )


class Print:
    """One page of a sheet, with what is worked out from it once for the whole class."""

    def __init__(self, pixels: Pixels) -> None:
        self.shade, self.extent = evenly_lit(grey(pixels)), (pixels.shape[1], pixels.shape[0])
        ink = Ink.from_shade(self.shade, 1.0)
        self.size = size = ink.size
        self.marks = [each.box for each in ink.marks]
        self.printed = around(self.marks or [Box(0, 0, *self.extent)])
        self.characters = {
            m.box: (m.box.cut(ink.labels) == m.label) & (m.box.cut(self.shade) < 128)
            for m in ink.marks
            if 0.5 * size < m.box.height < 2 * size and m.box.width < 4 * size
        }
        """Each one's box, with the dark core of its strokes."""

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.shade)

    @cached_property
    def features(self) -> Features:
        return Features.of(self.shade)


@dataclass(frozen=True)
class Aligned:
    """A photo in the frame of a printed page."""

    page: int
    """Which of the prints it is, from 0."""
    homography: Pixels
    pixels: Pixels
    darkness: Pixels
    hidden: Pixels
    """What is outside the photo, under something dark such as a blot, or where the light falls suddenly."""
    rim: Pixels
    """Where the paper's edge may be: the light steps, or the photo is about to end."""
    missing: list[Box]
    """The printed characters that are in view and are not there."""


def darkness_of(shade: Pixels) -> Pixels:
    """0 for paper, whatever its grain, and 1 for black."""
    paper = max(float(np.median(shade[::4, ::4])), 1.0)
    return np.asarray((1 - shade.astype(np.float32) / paper).clip(0, 1))


def aligned(photo: Pixels, prints: Sequence[Print], features: Features | None = None) -> Aligned | None:
    """To the page whose print it shows best. Pages of one paper can share a heading and a layout."""
    features = features or Features.of(photo)
    fits = [(fit, at) for at, each in enumerate(prints) if (fit := homography(features, each.features))]
    fits.sort(key=lambda each: -each[0][1])
    tried = [
        laid_over(photo, prints[at], move, at)
        for (move, matches), at in fits[:_MOST_TRIED]
        if 2 * matches > fits[0][0][1]
    ]

    def share_missing(each: Aligned) -> float:
        return len(each.missing) / max(len(prints[each.page].characters), 1)

    best = min(tried, key=share_missing, default=None)
    return best if best and share_missing(best) < _MOST_MISSING else None


def homography(photo: Features, page: Features) -> tuple[Pixels, int] | None:
    """From the photo to the page, and the number of features that agree with it."""
    if min(len(photo.points), len(page.points)) < _FEWEST_MATCHES:
        return None
    wanted, offered = (each.descriptors.astype(np.float32) for each in (page, photo))
    pairs = cv2.BFMatcher().knnMatch(wanted, offered, k=2)
    good = sorted((a for a, b in pairs if a.distance < 0.85 * b.distance), key=lambda each: each.distance)
    good = list({each.trainIdx: each for each in reversed(good)}.values())
    if len(good) < _FEWEST_MATCHES:
        return None
    seen, printed = photo.points[[m.trainIdx for m in good]], page.points[[m.queryIdx for m in good]]
    move, agreeing = cv2.findHomography(seen, printed, cv2.USAC_ACCURATE, 7.0, maxIters=5000)
    if move is None or agreeing.sum() < _FEWEST_MATCHES or np.linalg.det(move) == 0:
        return None
    return move, int(agreeing.sum())


def laid_over(photo: Pixels, page: Print, move: Pixels, number: int = 0) -> Aligned:
    lit = evenly_lit(grey(photo))
    source, move = fitted(page.landmarks, lit, move)
    pixels = cv2.remap(photo, source, None, cv2.INTER_CUBIC)
    paper = paper_of(grey(pixels))
    hidden = cv2.dilate(
        (paper < 0.3 * np.percentile(paper[::8, ::8], 80) + 1).astype(np.uint8), np.ones((9, 9))
    )
    shade = cv2.remap(lit, source, None, cv2.INTER_CUBIC, borderValue=(250,))
    darkness = darkness_of(cv2.GaussianBlur(shade, (0, 0), 0.6))
    sketch = scaled(paper, 0.25)
    step = cv2.erode(sketch, np.ones((7, 7))) / cv2.dilate(sketch, np.ones((7, 7))).clip(1)
    step = cv2.resize(step.astype(np.float32), page.extent)
    unseen = (hidden > 0) | (step < _EDGE)
    darkness[unseen] = 0
    inside = cv2.inRange(source, (_BORDER, _BORDER), (photo.shape[1] - _BORDER, photo.shape[0] - _BORDER))
    rim = (cv2.dilate((step < _RIM).astype(np.uint8), np.ones((21, 21))) > 0) | (inside == 0)
    return Aligned(number, move, pixels, darkness, unseen, rim, _missing(page, darkness, hidden))


def _missing(page: Print, darkness: Pixels, hidden: Pixels) -> list[Box]:
    missing = []
    for box, core in page.characters.items():
        if core.any() and not box.cut(hidden).any():
            seen = cv2.dilate(box.cut(darkness), np.ones((3, 3)))[core]
            if (seen < max(_SEEN, 0.33 * float(np.median(seen)))).mean() > 0.1:
                missing.append(box)
    return missing
