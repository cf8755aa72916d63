"""Tell which of the printed choices a pupil ticked, ringed or wrote down."""

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, apart, merged
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.readers.worksheet.letters import read_letter

_DOUBTFUL = 0.5


def read_choice(ink: Ink, marks: list[Mark], choices: dict[str, Box]) -> tuple[str, float, list[str]]:
    """The label, how sure it is, and the other labels that have ink on them."""
    height = min(box.height for box in choices.values())
    on: dict[str, list[Mark]] = {}
    elsewhere: list[Mark] = []
    sure = 1.0
    for span in merged([mark.box for mark in marks], 0.5 * height):
        own = [mark for mark in marks if span.holds(mark.box.x, mark.box.y)]
        distances = sorted((_distance(span, box), label) for label, box in choices.items())
        if max(span.width, span.height) < 0.4 * height:
            continue
        if apart(span, choices[distances[0][1]]) > 1.2 * height:
            elsewhere += own
            continue
        on.setdefault(distances[0][1], []).extend(own)
        if len(distances) > 1 and distances[1][0] < distances[0][0] + 0.5 * height:
            sure = _DOUBTFUL
    letter, chance = read_letter(ink, elsewhere, list(choices)) if 0 < len(elsewhere) < 4 else ("", 0.0)
    if not on:
        return letter, chance, [each for each in choices if each != letter and chance < 0.95]
    label, *others = sorted(on, key=lambda each: not _is_ring(ink, on[each]))
    if chance > _DOUBTFUL and letter != label:
        others.append(letter)
    if others or _may_reject(ink, on[label], choices[label]):
        sure = _DOUBTFUL
    return label, sure, others


def _distance(ink: Box, choice: Box) -> float:
    """From the middle of the ink to the line through the middle of a choice."""
    return float(np.hypot(max(choice.left - ink.x, ink.x - choice.right, 0), ink.y - choice.y))


def _is_ring(ink: Ink, marks: list[Mark]) -> bool:
    """It goes most of the way round a middle that it leaves clear."""
    box = box_of(marks)
    own = np.isin(box.cut(ink.labels), [mark.label for mark in marks]).astype(np.float32)
    grid = cv2.resize(own, (5, 5), interpolation=cv2.INTER_AREA)
    sides = (grid[0, 1:4], grid[4, 1:4], grid[1:4, 0], grid[1:4, 4])
    return bool(grid[2, 1:4].max() < 0.1 and sum(side.min() > 0.02 for side in sides) >= 3)


def _may_reject(ink: Ink, marks: list[Mark], choice: Box) -> bool:
    """Anything but a ring, or a small mark at the choice's start, may strike it out or be an answer."""
    box = box_of(marks)
    at_its_start = box.x < choice.left + 1.5 * choice.height and box.width < 3 * choice.height
    return not (_is_ring(ink, marks) or (at_its_start and len(marks) < 5))
