"""Fix what code can fix before any reader sees a page: light on dark, shadow, skew and rotation."""

import cv2
import numpy as np

from quorum.tools.pages.images.ink import Ink, evenly_lit, is_light_on_dark, unevenness
from quorum.tools.pages.images.pixels import Pixels, within
from quorum.tools.pages.readers.ocr import legibility

_SHADOW = 0.15
_FEWEST_GLYPHS = 6
_PLAINLY_UPRIGHT = 0.97
_CLEARLY_BETTER = 0.03
_SAMPLE_SIDE = 2200


def tidied(pixels: Pixels) -> tuple[Pixels, list[str]]:
    """The page, and what was done to it."""
    done = []
    if is_light_on_dark(pixels):
        pixels = 255 - pixels
        done.append("inverted")
    if unevenness(pixels) > _SHADOW:
        pixels = evenly_lit(pixels)
        done.append("cleared of shadow")
    if skew := _skew(Ink.of(within(pixels, _SAMPLE_SIDE), resize=False)):
        pixels = _rotated(pixels, skew)
        done.append(f"straightened by {abs(skew):.1f}°")
    if turns := _quarter_turns(within(pixels, _SAMPLE_SIDE)):
        pixels = np.ascontiguousarray(np.rot90(pixels, turns))
        done.append(f"turned by {90 * turns}°")
    return pixels, done


def _skew(ink: Ink) -> float:
    """The angle, within 45°, at which the writing falls into the sharpest rows or columns."""
    glyphs = [mark.label for mark in ink.glyphs if max(mark.box.width, mark.box.height) > 0.5 * ink.size]
    if len(glyphs) < _FEWEST_GLYPHS:
        return 0.0
    rows, columns = np.nonzero(np.isin(ink.labels, glyphs))
    chance = np.random.default_rng(0)
    chosen = chance.choice(len(rows), min(len(rows), 30_000), replace=False)
    # Whole pixels would line up at 0° and 45° whatever is written.
    xs, ys = (values[chosen] + chance.random(len(chosen)) for values in (columns, rows))

    def sharpness(degrees: float) -> float:
        across = (ys * np.cos(np.radians(degrees)) - xs * np.sin(np.radians(degrees))) / (ink.size / 5)
        counts = np.bincount((across - across.min()).astype(int) + 1, minlength=3)
        return float((np.diff(np.append(counts, 0)).astype(float) ** 2).sum())

    rough = max(np.arange(-90, 90, 0.5), key=sharpness)
    best = float(max(np.arange(rough - 0.5, rough + 0.5, 0.05), key=sharpness))
    # A few labels scattered over a diagram line up at some angle by chance.
    lead = 1.2 if len(glyphs) > 60 or not ink.drawings() else 2.0
    skew = (best + 45) % 90 - 45
    if abs(skew) > 42:  # the dots of printed shading
        return 0.0
    drift = abs(np.sin(np.radians(skew))) * max(np.ptp(xs), np.ptp(ys))
    return skew if drift > ink.size / 2 and sharpness(best) > lead * max(sharpness(0), sharpness(90)) else 0.0


def _rotated(pixels: Pixels, degrees: float) -> Pixels:
    height, width = pixels.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    size = np.abs(move[:, :2]) @ (width, height)
    move[:, 2] += (size - (width, height)) / 2
    paper = np.atleast_1d(np.median(pixels[::8, ::8], axis=(0, 1))).tolist()
    return cv2.warpAffine(
        pixels, move, [int(side) for side in size], flags=cv2.INTER_CUBIC, borderValue=paper
    )


def _quarter_turns(pixels: Pixels) -> int:
    """Whichever way up reads best. RapidOCR's own classifier turns upright text over."""
    scores = {}
    for turns in (0, 2, 1, 3):
        sure, characters = legibility(np.ascontiguousarray(np.rot90(pixels, turns)))
        scores[turns] = sure * min(1.0, characters / 15)
        if scores[turns] > _PLAINLY_UPRIGHT and characters > 25 and not turns:
            return 0
    best = max(scores, key=scores.__getitem__)
    lead = _CLEARLY_BETTER if scores[best] > 0.75 else 0.25  # a page that reads badly every way proves little
    return best if scores[best] > max(scores[0] + lead, 0.45) else 0
