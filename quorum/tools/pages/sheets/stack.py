"""Work out a page's print from several pupils' copies: it is what they share, stroke for stroke."""

from itertools import combinations

import cv2
import numpy as np

from quorum.core.marking.boxes import Box
from quorum.tools.pages.images.ink import Ink, box_of, evenly_lit, marks_in
from quorum.tools.pages.images.pixels import Pixels, coloured
from quorum.tools.pages.sheets.align import Print, laid_over
from quorum.tools.pages.sheets.squaring import squared

FEWEST_COPIES, MOST_COPIES = 3, 8
_INK = 0.25
_SAME_PRINT = 0.9
"""The share of what two copies have in common that a third must have too."""
_FEWEST_CHARACTERS = 12


def shared_print(first: Pixels, others: list[tuple[Pixels, Pixels]]) -> Pixels | None:
    """The blank page, or None if too few are copies of one. `others` have homographies to `first`."""
    photos = [(first, np.eye(3)), *others]
    copies, _ = _laid(photos, Print(first))
    # One pupil's writing pulls another's into line with it, so they are laid again on what they share.
    shared = np.mean([_near(~(each < _INK), 2) for each in copies], axis=0) > 0.7
    copies, colours = _laid(photos, Print((255 - 255 * np.nan_to_num(copies[0]) * shared).astype(np.uint8)))
    if not (chosen := _of_one_print(copies)):
        return None
    darkness = _without_handwriting([copies[at] for at in chosen], [colours[at] for at in chosen])
    sharpened = 2.2 * darkness - 1.4 * cv2.GaussianBlur(darkness, (0, 0), 1.5)  # or else ÷ blurs into +
    shade = (255 - 255 * sharpened.clip(0, 1)).astype(np.uint8)
    if len(Ink.from_shade(shade, 1.0).glyphs) < _FEWEST_CHARACTERS:
        return None
    page = squared(shade)
    ink = Ink.from_shade(page, 1.0)
    box, size = box_of(ink.marks), round(ink.size)
    return Box(box.left - 4 * size, box.top - 4 * size, box.right + 20 * size, box.bottom + 16 * size).cut(
        page
    )


def _laid(photos: list[tuple[Pixels, Pixels]], frame: Print) -> tuple[list[Pixels], list[Pixels]]:
    """Each one's darkness, which is NaN where it is out of view, and its colours at half size."""
    copies, colours = [], []
    for photo, move in photos:
        laid = laid_over(photo, frame, move)
        copies.append(np.where(laid.hidden, np.nan, _full_strength(laid.darkness)).astype(np.float32))
        colours.append(evenly_lit(np.ascontiguousarray(coloured(laid.pixels)[::2, ::2])))
    return copies, colours


def _full_strength(darkness: Pixels) -> Pixels:
    inked = darkness[darkness > 0.15]
    return np.asarray((darkness / (np.percentile(inked, 90) if len(inked) else 1)).clip(0, 1))


def _near(mask: Pixels, reach: int) -> Pixels:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2)) > 0)


def _of_one_print(copies: list[Pixels]) -> list[int]:
    """Two pages or versions of a paper share a layout. Copies of one share more, so the most sharing wins."""
    strokes = [copy > 2 * _INK for copy in copies]
    # Ruling is the same on every version, so only the characters are compared.
    for each in strokes:
        for shape in ((1, 61), (61, 1)):
            each &= ~_near(
                cv2.morphologyEx(_near(each, 1).astype(np.uint8), cv2.MORPH_OPEN, np.ones(shape)), 1
            )
    anywhere = np.logical_or.reduce(strokes)
    has = np.array([each[anywhere] for each in strokes])
    covers = np.array([_near(~(copy < _INK), 1)[anywhere] for copy in copies])
    groups = []
    for a, b in combinations(range(len(copies)), 2):
        common = has[a] & has[b]
        members = np.flatnonzero(covers[:, common].sum(axis=1) > _SAME_PRINT * common.sum()).tolist()
        groups.append((int(has[members].all(axis=0).sum()), members))
    groups = [each for each in groups if len(each[1]) >= FEWEST_COPIES]
    most = max((shared for shared, _ in groups), default=0)
    return max((members for shared, members in groups if shared > 0.75 * most), key=len, default=[])


def _without_handwriting(copies: list[Pixels], colours: list[Pixels]) -> Pixels:
    """Where all write the same answer their strokes cross here and there, but then each goes its own way."""
    lacking = np.sum([~_near(~(copy < _INK), 1) for copy in copies], axis=0, dtype=np.uint8)
    seen = np.sum([~np.isnan(copy) for copy in copies], axis=0, dtype=np.uint8)
    agreed = (lacking <= (len(copies) > 5)) & (2 * seen > len(copies))
    usual = np.zeros(agreed.shape, np.float32)
    usual[agreed] = np.nanmedian([copy[agreed] for copy in copies], axis=0)
    labels, marks = marks_in(usual > _INK)
    count, areas = len(marks) + 1, np.bincount(labels.ravel())
    around = cv2.dilate(labels.astype(np.float32), np.ones((15, 15))).astype(np.int32)
    beyond = (around > 0) & ~_near(labels > 0, 2)
    spills = [np.bincount(around[beyond & _joined_to(labels, copy)], minlength=count) for copy in copies]
    is_print = (np.percentile(spills, 65, axis=0) < 0.06 * areas) & ~_in_several_inks(labels, count, colours)
    lengths = np.array([0, *(max(mark.box.width, mark.box.height) for mark in marks)])
    if sure := [mark.box for mark in marks if is_print[mark.label] and lengths[mark.label] > 10]:
        length = np.median([max(box.width, box.height) for box in sure])
        is_print |= lengths > 4 * length  # ruling, however much is written on it
        dots = [mark for mark in marks if lengths[mark.label] < 0.35 * length]
        for mark in sorted(dots, key=lambda e: e.box.x) + sorted(dots, key=lambda e: -e.box.x):  # of a line
            reach = mark.box.grown(0.6 * length).cut(labels)
            is_print[mark.label] |= bool((is_print & (lengths < 0.35 * length))[reach[reach > 0]].any())
        for mark in marks:  # all may have ringed one letter, which is then printed elsewhere too
            is_print[mark.label] = is_print[mark.label] or any(_is_twin(mark.box, e, usual) for e in sure)
    is_print[0] = False
    return np.asarray(usual * _near(is_print[labels], 1))


def _is_twin(one: Box, other: Box, darkness: Pixels) -> bool:
    if max(abs(one.width - other.width), abs(one.height - other.height)) > 2:
        return False
    shape, within = one.cut(darkness), other.grown(4).cut(darkness)
    return bool(cv2.matchTemplate(within, shape, cv2.TM_CCOEFF_NORMED).max() > 0.87)


def _joined_to(shared: Pixels, copy: Pixels) -> Pixels:
    labels, marks = marks_in(copy > _INK)
    touches = np.bincount(labels[shared > 0], minlength=len(marks) + 1) > 0
    touches[0] = False
    return np.asarray(touches[labels])


def _in_several_inks(labels: Pixels, count: int, colours: list[Pixels]) -> Pixels:
    """For each mark, whether it is coloured on some copies and not on others."""
    rows, columns = np.nonzero(labels)
    tints = []
    for colour in colours:
        depths = 255 - colour[rows // 2, columns // 2].astype(np.float32)
        sums = np.stack([np.bincount(labels[rows, columns], depths[:, at], count) for at in range(3)])
        tints.append(np.ptp(sums, axis=0) / sums.max(axis=0).clip(1))
    return np.asarray((np.percentile(tints, 75, axis=0) > 0.25) & (np.min(tints, axis=0) < 0.12))
