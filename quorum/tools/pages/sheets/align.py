"""Lay a photo over a printed page: a homography from SIFT features, then a smooth field for its curl."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from quorum.core.marking.boxes import Box
from quorum.tools.pages.images.ink import Ink, evenly_lit, paper_of
from quorum.tools.pages.images.pixels import Pixels, grey, scaled

_FEATURE_SIDE = 1000
_FEWEST_MATCHES = 12
_MOST_TRIED = 3
_CURL_REACH = 130
_SEEN = 0.13
"""The darkness at which print counts as there."""
_EDGE = 0.72
"""Where the light falls suddenly to this share, the paper ends."""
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
        self.characters = {
            m.box: (m.box.cut(ink.labels) == m.label) & (m.box.cut(self.shade) < 128)
            for m in ink.marks
            if 0.5 * size < m.box.height < 2 * size and m.box.width < 4 * size
        }
        """Each one's box, with the dark core of its strokes."""
        corners = cv2.goodFeaturesToTrack(self.shade, 600, 0.05, 18)
        self.corners = np.zeros((0, 1, 2), np.float32) if corners is None else corners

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
    """What is outside the photo, or under something dark."""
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
    points, shifts = _shifts(page, lit, move, levels=3)
    if len(points) >= _FEWEST_MATCHES:  # features gather in the text, and the corners of ruling reach further
        better = cv2.findHomography(points + shifts, points, cv2.USAC_ACCURATE, 4.0)[0]
        move = move if better is None else better @ move
    field = _curl(page, *_shifts(page, lit, move, levels=2))
    source = cv2.perspectiveTransform(field, np.linalg.inv(move))
    source = cv2.resize(source, page.extent, interpolation=cv2.INTER_LINEAR)
    pixels = cv2.remap(photo, source, None, cv2.INTER_CUBIC)
    paper = paper_of(grey(pixels))
    hidden = cv2.dilate(
        (paper < 0.3 * np.percentile(paper[::8, ::8], 80) + 1).astype(np.uint8), np.ones((9, 9))
    )
    shade = cv2.remap(lit, source, None, cv2.INTER_CUBIC, borderValue=(250,))
    darkness = darkness_of(cv2.GaussianBlur(shade, (0, 0), 0.6))
    sketch = scaled(paper, 0.25)
    edge = cv2.erode(sketch, np.ones((7, 7))) < _EDGE * cv2.dilate(sketch, np.ones((7, 7)))
    darkness[(hidden > 0) | (cv2.resize(edge.astype(np.uint8), page.extent) > 0)] = 0
    return Aligned(number, move, pixels, darkness, hidden > 0, _missing(page, darkness, hidden))


def _shifts(page: Print, photo: Pixels, move: Pixels, levels: int) -> tuple[Pixels, Pixels]:
    """Corners of the print, and how far from each the homography leaves the photo's."""
    if not len(page.corners):
        return page.corners, page.corners
    flat = cv2.warpPerspective(photo, move, page.extent, borderValue=(255,))
    pair = [_in_full_contrast(each) for each in (page.shade, flat)]
    moved, found, error = cv2.calcOpticalFlowPyrLK(
        *pair, page.corners, None, winSize=(31, 31), maxLevel=levels
    )  # type: ignore[call-overload]
    kept = found[:, 0] > 0
    kept &= error[:, 0] <= 2 * np.percentile(error[kept], 35) + 2 if kept.any() else False
    return page.corners[kept, 0], (moved - page.corners)[kept, 0]


def _curl(page: Print, points: Pixels, shifts: Pixels) -> Pixels:
    """For a coarse grid over the page, where each point is in the flattened photo."""
    width, height = page.extent
    across, down = max(width // 16, 2), max(height // 16, 2)
    xs, ys = (np.arange(across) + 0.5) * width / across - 0.5, (np.arange(down) + 0.5) * height / down - 0.5
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).astype(np.float32)
    if len(points) < _FEWEST_MATCHES:
        return grid

    def weights(at: Pixels) -> Pixels:
        squares = (at[:, :1] - points[:, 0]) ** 2 + (at[:, 1:] - points[:, 1]) ** 2
        return np.asarray((1 + squares / _CURL_REACH**2) ** -4)

    between, trust = weights(points), np.ones(len(points), np.float32)
    np.fill_diagonal(between, 0)
    for slack in (5.0, 3.0, 2.0):  # a corner that the pupil wrote over disagrees with its neighbours
        usual = (between * trust) @ shifts / (between @ trust + 1e-12)[:, None]
        trust = 1 / (1 + (np.linalg.norm(shifts - usual, axis=1) / slack) ** 4)
    near = weights(grid.reshape(-1, 2)) * trust
    return np.asarray(grid + (near @ shifts / (near.sum(axis=1, keepdims=True) + 1e-12)).reshape(grid.shape))


def _in_full_contrast(shade: Pixels) -> Pixels:
    soft = cv2.GaussianBlur(shade, (0, 0), 1.3)
    dark, paper = np.percentile(soft[::3, ::3], (0.1, 50))
    return np.asarray(
        ((soft - np.float32(dark)) * np.float32(255 / max(paper - dark, 1))).clip(0, 255), np.uint8
    )


def _missing(page: Print, darkness: Pixels, hidden: Pixels) -> list[Box]:
    missing = []
    for box, core in page.characters.items():
        if core.any() and not box.cut(hidden).any():
            seen = cv2.dilate(box.cut(darkness), np.ones((3, 3)))[core]
            if (seen < max(_SEEN, 0.33 * float(np.median(seen)))).mean() > 0.1:
                missing.append(box)
    return missing
