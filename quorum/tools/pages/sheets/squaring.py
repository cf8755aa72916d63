"""Make a sheet's page of a picture: upright, with level rows and plumb columns, and at the working size."""

from functools import partial
from itertools import product

import cv2
import numpy as np

from quorum.tools.pages.images.ink import Ink, evenly_lit
from quorum.tools.pages.images.pixels import Pixels, grey, scaled
from quorum.tools.pages.readers.upright import tidied

_CHARACTER, _LONGEST = 22, 2400
"""In pixels. The distances in this package suit print of this height."""
_CLEARLY_SHARPER = 1.1


def squared(pixels: Pixels) -> Pixels:
    shade = evenly_lit(grey(tidied(pixels)[0]))
    shade = _levelled(shade, by_margins=False)
    shade = np.ascontiguousarray(_levelled(np.ascontiguousarray(shade.T), by_margins=True).T)
    size = Ink.from_shade(shade, 1.0).size
    return scaled(shade, min(max(_CHARACTER / size, 0.6), 3.0, _LONGEST / max(shade.shape)))


def _levelled(shade: Pixels, *, by_margins: bool) -> Pixels:
    """Under perspective the rows slope, and each by a little more than the last.

    Columns are levelled as the rows of the transposed page. Only the starts of their lines stand in line.
    """
    ink = Ink.from_shade(shade, 1.0)
    mask, gap = (ink.labels > 0).astype(np.uint8), round(2 * ink.size)
    if by_margins:
        before = cv2.dilate(mask, np.ones((gap, gap // 2 | 1)), anchor=(gap // 4, gap - 1))
        mask[3:][before[:-3] > 0] = 0
    rows, columns = np.nonzero(mask)
    if len(ink.glyphs) < 30 or len(rows) < 100:
        return shade
    chance, (height, width) = np.random.default_rng(0), shade.shape
    chosen = chance.choice(len(rows), min(len(rows), 6000), replace=False)
    xs, ys = columns[chosen] - columns.mean(), rows[chosen] + chance.random(len(chosen)) - rows.mean()

    def sharpness(tried: tuple[float, float], step: float) -> float:
        slope, fan = tried
        levels = (ys - slope * xs) / (1 + fan * xs / height) / step
        return float((np.bincount((levels - levels.min()).astype(int)).astype(float) ** 2).sum())

    best = (0.0, 0.0)
    for reach, step in ((0.1, ink.size / 1.5), (0.012, ink.size / 6)):
        offsets = np.linspace(-reach, reach, 25)
        tries = product(best[0] + offsets, best[1] + 2 * offsets)
        best = max(tries, key=partial(sharpness, step=step))
    if sharpness(best, ink.size / 4) < _CLEARLY_SHARPER * sharpness((0, 0), ink.size / 4):
        return shade
    centre = np.array([[1, 0, columns.mean()], [0, 1, rows.mean()], [0, 0, 1]])
    move = centre @ np.array([[1, 0, 0], [-best[0], 1, 0], [best[1] / height, 0, 1]]) @ np.linalg.inv(centre)
    return cv2.warpPerspective(shade, move, (width, height), flags=cv2.INTER_CUBIC, borderValue=(255,))
