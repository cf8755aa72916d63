"""A second opinion on a handwritten digit, from the ways in which a pen can draw one.

The recogniser learnt mostly from print, and is sure that a crossed 7 is a 4 and a continental 1 a 7. This
draws each style many times with a shaky hand, and compares the directions of the strokes. The two seldom err
on the same digit.
"""

import threading
from functools import cache

import cv2
import numpy as np

from quorum.tools.pages.images.pixels import Pixels

_STYLES = {
    "0": ["40 12 06 39 68 74 51 30", "50 22 16 29 58 64 50 31", "31 04 18 49 76 72 40 11",
          "40 13 18 49 66 62 51",
          "20 03 07 29 58 74 61 41 33 35", "10 04 08 39 78 75 42 13", "40 12 07 39 67 63 40 43"],
    "1": ["40 49", "50 39", "22 50 50 59", "05 50 50 59", "07 33 50 50 55 69", "14 60 60 45 49",
          "13 40 40 49,19 79", "04 50 50 49,19 89", "23 41 50 50 39",
          "23 50 50 49,32 42", "06 40 40 38 38,29 78",
          "05 40 40 59,29 99", "30 39", "50 45 39"],
    "2": ["12 30 61 63 36 09 09 79", "11 40 62 46 19 07 26 58 89", "01 50 61 35 08 19 78",
          "10 70 70 09 09 79", "23 21 50 62 37 09 09 38 89", "21 40 52 37 19 08 27 79",
          "24 12 30 60 73 47 19 19 48 89", "34 13 21 50 73 57 29 08 38 79",
          "14 02 30 62 55 38 38 78", "23 21 40 62 56 39 18 37 69", "02 30 51 45 48 79",
          "13 11 40 72 56 28 28 69 88", "23 11 40 61 54 27 29 78"],
    "3": ["11 40 61 53 34 34 65 67 49 08", "10 60 60 34 34 65 67 39 08", "11 50 61 24 24 55 66 38 09",
          "20 50 52 34 34 75 77 49 29", "02 30 51 43 24 24 64 77 49 17", "01 40 71 53 33 33 64 56 29",
          "12 30 51 44 44 66 66 39", "13 02 20 51 44 34 34 75 78 49 27", "00 60 60 44 44 55 39",
          "02 20 41 24 24 75 77 38 19"],
    "4": ["50 06 06 86,50 59", "10 05 05 75,60 69", "30 05 16 75,53 49", "20 13 15 45 64,60 59",
          "40 15 15 64 64 59", "30 06 06 35 55 69", "50 06 06 76,54 59", "10 04 24 54 60 60 49",
          "20 05 05 65,53 59",
          "20 14 15 54 54 48 59", "20 16 17 77,55 59"],
    "5": ["70 20 20 14 14 43 65 67 49 08", "20 14 14 54 66 48 09,20 80", "80 31 23 55 57 29 08",
          "10 13 13 54 77 59 28,11 70", "30 23 45 57 39 07,31 91", "70 30 12 34 56 48 09",
          "20 24 24 54 76 58 29 07,00 70", "20 14 14 43 75 68 39 17,10 70", "20 23 45 76 76 19,10 80",
          "30 22 34 66 67 09", "30 24 24 65 67 29 08,01 81", "10 04 04 43 74 77 59,10 60",
          "21 14 14 55 57 19,22 70", "30 34 34 64 77 49 08,11 80"],
    "6": ["50 22 06 29 58 66 45 16", "60 31 14 18 49 77 54 26", "40 14 17 39 67 65 46 38",
          "61 40 12 07 39 67 45 07", "50 12 06 29 68 75 53 35 38",
          "62 50 21 05 18 49 68 56 27 19", "53 51 30 13 17 39 58 46 27", "70 31 05 18 58 75 53 14",
          "20 04 07 39 67 74 53 26 38", "30 13 07 29 68 76 44 15"],
    "7": ["00 70 70 39", "02 10 10 70 70 44 39", "10 70 70 29,15 75", "01 31 60 60 45 39,16 75",
          "10 12 32 60 60 39,16 76", "00 13 33 60 60 45 49,26 76", "03 20 20 22 42 60 60 39,15 75",
          "11 60 61 49", "20 60 60 39,05 84",
          "04 20 20 33 60 60 59,26 86", "05 11 11 33 43 60 60 55 49,16 86", "21 60 60 34 39,15 64",
          "12 30 61 55 39,16 87",
          "20 80 80 09", "13 10 10 60 60 59"],
    "8": ["61 40 11 23 56 68 39 17 35 62 61", "40 21 23 44 63 61 40,44 16 18 49 68 66 44",
          "50 21 33 56 49 18 26 70", "60 20 12 45 57 39 18 35 71",
          "71 40 01 13 66 88 49 08 25 72", "50 31 34 57 49 28 35 52 50", "20 34 68 39 08 34 60",
          "13 20 51 53 27 09 69 67 34 13", "40 21 23 44 62 40,44 25 28 49 68 65 44"],
    "9": ["61 40 11 13 34 62 61 61 59", "61 30 02 24 53 61 61 66 49 08", "60 21 13 34 61 61 39",
          "50 21 23 43 61 61 64 47 19 08", "60 30 12 33 52 52 66 58 19", "61 40 12 24 54 62 62 69",
          "51 30 12 23 42 42 65 67 39 07", "60 31 22 43 61 61 55 39 18", "30 11 13 33 51 51 65 58 29 07",
          "40 21 22 42 42 56 39 19", "50 21 13 34 53 53 66 48 18 07 27 68",
          "30 11 13 33 51 50 41 44 67 68 09", "20 02 14 43 50 40 43 67 59 19 08",
          "40 21 23 43 51 51 44 67 58 18", "50 20 02 24 53 51 41 54 77 59 18",
          "33 12 30 61 53 33 52 65 68 39 17", "60 20 02 14 54 61 61 76 69 39 28",
          "23 02 20 51 43 23 41 53 66 48 19"],
}  # fmt: skip
"""Strokes pass through points of a 10 by 10 grid, x then y from the top left. A point twice is a corner."""
_DRAWINGS = 320
_SIDE, _DIRECTIONS, _ZONES = 32, 8, 6
_WIDTH, _SHARPNESS = 1.5, 11.0
_NO_DIGIT = 0.3
"""A digit scores about 1 for itself, and 0 for the others."""
_LEARNING = threading.Lock()


def digit_chances(darkness: Pixels) -> Pixels:
    """Of each digit from 0 to 9, and last of anything else. The paper in the picture is 0."""
    with _LEARNING:
        examples, weights = _learnt()
    scores = (_likeness(_features(darkness)[None], examples) @ weights)[0]
    odds = np.exp(_SHARPNESS * np.append(scores, _NO_DIGIT))
    return np.asarray(odds / odds.sum())


@cache
def _learnt() -> tuple[Pixels, Pixels]:
    """Kernel ridge regression. It takes about a second."""
    chance = np.random.default_rng(0)
    drawings = [_drawn(each[at % len(each)], chance) for each in _STYLES.values() for at in range(_DRAWINGS)]
    examples = np.array([_features(each) for each in drawings])
    wanted = np.repeat(np.eye(10, dtype=np.float32), _DRAWINGS, axis=0)
    kernel = _likeness(examples, examples) + 0.05 * np.eye(len(examples), dtype=np.float32)
    return examples, np.linalg.solve(kernel, wanted)


def _likeness(some: Pixels, others: Pixels) -> Pixels:
    return np.asarray(np.exp((some @ others.T - 1) * 2 * _WIDTH))


def _drawn(style: str, chance: np.random.Generator) -> Pixels:
    canvas = np.zeros((64, 64), np.uint8)
    shake = chance.normal(0, 0.36, (10, 10, 2))
    lean = np.array([[chance.uniform(0.6, 1.25), chance.normal(0, 0.1)], [chance.normal(-0.08, 0.18), 1]])
    waist, pen = chance.uniform(0.75, 1.3), int(chance.integers(2, 7))
    for stroke in style.split(","):
        grid = np.array([divmod(int(each), 10) for each in stroke.split()])
        points = np.column_stack([grid[:, 0], 9 * (grid[:, 1] / 9) ** waist]) + shake[grid[:, 0], grid[:, 1]]
        for _ in range(2):  # cutting its corners makes a curve of it
            cuts = np.stack(
                [0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1
            )
            points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
        placed = (points - (3.5, 4.5)) @ lean * 4.4 + 32
        cv2.polylines(canvas, [placed.round().astype(np.int32)], False, (255,), pen, cv2.LINE_AA)
    return canvas


def _features(darkness: Pixels) -> Pixels:
    """How much edge faces each way in each zone, once the ink is centred, stood upright and scaled."""
    ink = cv2.GaussianBlur(np.pad(darkness, 3).astype(np.float32), (0, 0), 0.8)
    moments = cv2.moments(ink)
    mass = moments["m00"] + 1e-6
    slant = 0.7 * moments["mu11"] / (moments["mu02"] + 1e-6)
    tall = np.sqrt(moments["mu02"] / mass) + 0.1
    wide = np.sqrt(max(moments["mu20"] - slant * moments["mu11"], 0) / mass) + 0.1
    across, down = 4.2 * np.sqrt(wide * max(wide, 0.85 * tall)) / _SIDE, 4.0 * tall / _SIDE
    move = np.array([[across, slant * down, 0], [0, down, 0]])
    move[:, 2] = (moments["m10"] / mass, moments["m01"] / mass) - move[:, :2].sum(axis=1) * (_SIDE - 1) / 2
    upright = cv2.warpAffine(ink, move, (_SIDE, _SIDE), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    strength, angle = cv2.cartToPolar(cv2.Sobel(upright, -1, 1, 0), cv2.Sobel(upright, -1, 0, 1))
    turns = angle * (_DIRECTIONS / (2 * np.pi)) - np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None]
    planes = strength * (1 - np.minimum(abs(turns), _DIRECTIONS - abs(turns))).clip(0)
    found = np.sqrt(_zones() @ planes @ _zones().T).ravel()
    return np.asarray(found / (np.linalg.norm(found) + 1e-6), np.float32)


@cache
def _zones() -> Pixels:
    step = _SIDE / _ZONES
    offsets = np.arange(_SIDE) + 0.5 - (np.arange(_ZONES)[:, None] + 0.5) * step
    return np.asarray(np.exp(-((offsets / (0.5 * step)) ** 2) / 2), np.float32)
