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
_FEWEST_CHARACTERS, _LONGEST_CHARACTER = 12, 45


def shared_print(first: Pixels, others: list[tuple[Pixels, Pixels]]) -> Pixels | None:
    """The blank page, or None if too few are copies of one. `others` have homographies to `first`."""
    photos = [(first, np.eye(3)), *others]
    copies, *_ = _laid(photos, Print(first))
    if not (chosen := _of_one_print(copies)):
        return None
    # One pupil's writing pulls another's into line with it, so they are laid again on what they share.
    shared = np.mean([_near(~(copies[at] < _INK), 2) for at in chosen], axis=0) > 0.7
    frame = (255 - 255 * np.nan_to_num(copies[chosen[0]]) * shared).astype(np.uint8)
    copies, colours, rim = _laid([photos[at] for at in chosen], Print(frame))
    darkness = _without_handwriting(copies, colours)
    darkness = _without_edges(darkness, rim)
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


def _laid(photos: list[tuple[Pixels, Pixels]], frame: Print) -> tuple[list[Pixels], list[Pixels], Pixels]:
    """Each one's darkness (NaN out of view) and colours at half size, and where the paper may end."""
    copies, colours, rims = [], [], []
    for photo, move in photos:
        laid = laid_over(photo, frame, move)
        copies.append(np.where(laid.hidden, np.nan, _full_strength(laid.darkness)).astype(np.float32))
        colours.append(evenly_lit(np.ascontiguousarray(coloured(laid.pixels)[::2, ::2])))
        rims.append(laid.rim | laid.hidden)
    return copies, colours, np.asarray(3 * np.sum(rims, axis=0, dtype=np.uint8) >= len(rims))


def _without_edges(darkness: Pixels, rim: Pixels) -> Pixels:
    """All copies have the paper's edge in the same place, and it can look like a line."""
    labels, marks = marks_in(darkness > _INK / 2)
    on_rim = np.bincount(labels[rim], minlength=len(marks) + 1)
    within = [mark for mark in marks if on_rim[mark.label] < 0.5 * mark.area]
    printed = box_of(within or marks) if marks else Box(0, 0, 0, 0)
    # Characters may stand at the very edge of a photo, so what is small must also be far from the rest.
    margins = {
        e: 0 if max(e.box.width, e.box.height) > _LONGEST_CHARACTER else 3 * _LONGEST_CHARACTER for e in marks
    }
    edges = [e.label for e, margin in margins.items() if not printed.holds(e.box.x, e.box.y, margin)]
    return np.asarray(darkness * ~_near(np.isin(labels, edges), 2))


def _full_strength(darkness: Pixels) -> Pixels:
    inked = darkness[darkness > 0.15]
    return np.asarray((darkness / (np.percentile(inked, 90) if len(inked) else 1)).clip(0, 1))


def _near(mask: Pixels, reach: int) -> Pixels:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2)) > 0)


def _ruling_in(mask: Pixels, shortest: int) -> Pixels:
    lines = [
        cv2.morphologyEx(cv2.dilate(mask.astype(np.uint8), np.ones(across)), cv2.MORPH_OPEN, np.ones(along))
        for across, along in (((3, 1), (1, shortest)), ((1, 3), (shortest, 1)))
    ]
    return np.asarray(np.logical_or(*lines))


def _of_one_print(copies: list[Pixels]) -> list[int]:
    """Two pages or versions of a paper share a layout. Copies of one share more, so the most sharing wins."""
    # Ruling is the same on every version, so only the characters are compared.
    strokes = [(copy > 2 * _INK) & ~_near(_ruling_in(copy > 2 * _INK, 61), 1) for copy in copies]
    anywhere = np.logical_or.reduce(strokes)
    has = np.array([each[anywhere] for each in strokes])
    covers = np.array([_near(~(copy < _INK), 1)[anywhere] for copy in copies])
    labels = [marks_in(each)[0][anywhere] for each in strokes]
    groups = []
    for a, b in combinations(range(len(copies)), 2):
        # Two pupils' writing overlaps here and there, and print does so character for character.
        is_whole = np.bincount(labels[a], covers[b]) > 0.97 * np.bincount(labels[a])
        common = has[a] & has[b] & is_whole[labels[a]]
        members = np.flatnonzero(covers[:, common].sum(axis=1) > _SAME_PRINT * common.sum()).tolist()
        groups.append((int(covers[members][:, common].all(axis=0).sum()), members))
    groups = [each for each in groups if len(each[1]) >= FEWEST_COPIES]
    most = max((shared for shared, _ in groups), default=0)
    return max((members for shared, members in groups if shared > 0.75 * most), key=len, default=[])


def _without_handwriting(copies: list[Pixels], colours: list[Pixels]) -> Pixels:
    """Where all write the same answer their strokes cross here and there, but then each goes its own way."""
    seen = np.sum([~np.isnan(copy) for copy in copies], axis=0, dtype=np.uint8)
    lacking = np.sum([~_near(~(copy < _INK), 1) for copy in copies], axis=0, dtype=np.uint8)
    spare = int(len(copies) > 5)  # one copy of many may be smudged, or badly aligned
    agreed = (lacking <= spare) & (2 * seen > len(copies))
    depths = np.array([copy[agreed] for copy in copies])
    usual, exact = np.zeros(agreed.shape, np.float32), np.zeros_like(agreed)
    usual[agreed] = np.nanmedian(depths, axis=0)
    exact[agreed] = (depths < 0.4 * usual[agreed]).sum(axis=0) <= spare
    usual *= _near(exact & (usual > _INK), 2)
    # Writing that touches a line or a box is judged apart from it.
    ruling = _ruling_in(usual > _INK, 41)
    labels, marks = marks_in((usual > _INK) & ~ruling)
    count, areas = len(marks) + 1, np.bincount(labels.ravel())
    around = cv2.dilate(labels.astype(np.float32), np.ones((15, 15))).astype(np.int32)
    beyond = (around > 0) & ~_near(usual > _INK, 2)
    spills = [np.bincount(around[beyond & _joined_to(labels, copy)], minlength=count) for copy in copies]
    is_print = (np.percentile(spills, 65, axis=0) < 0.06 * areas) & ~_in_several_inks(labels, count, colours)
    lengths = np.array([0, *(max(mark.box.width, mark.box.height) for mark in marks)])
    if sure := [mark.box for mark in marks if is_print[mark.label] and lengths[mark.label] > 10]:
        length = np.median([max(box.width, box.height) for box in sure])
        is_print |= lengths > 4 * length  # a drawing, however much is written on it
        dots = [mark for mark in marks if lengths[mark.label] < 0.35 * length]
        for mark in sorted(dots, key=lambda e: e.box.x) + sorted(dots, key=lambda e: -e.box.x):  # of a line
            reach = mark.box.grown(0.6 * length).cut(labels)
            is_print[mark.label] |= bool((is_print & (lengths < 0.35 * length))[reach[reach > 0]].any())
        for mark in marks:  # all may have ringed one letter or ticked one box, which is printed elsewhere too
            if not is_print[mark.label] and (twin := _twin_in(mark.box, sure, usual)) is not None:
                np.minimum(twin, within := mark.box.grown(2).cut(usual), out=within)
                is_print[mark.label] = True
    is_print[0] = False
    return np.asarray(usual * _near(is_print[labels] | ruling, 1))


def _twin_in(box: Box, others: list[Box], darkness: Pixels) -> Pixels | None:
    """The piece of print that is most like the ink in a box and is all there, laid where it fits."""
    within, best, most = box.grown(2).cut(darkness), None, 0.7
    for other in others:
        shape = other.cut(darkness)
        fits = other.height <= within.shape[0] and other.width <= within.shape[1]
        if not fits or shape.sum() < 0.5 * within.sum():
            continue
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(within, shape, cv2.TM_CCOEFF_NORMED))
        place = Box(x, y, x + other.width, y + other.height)
        if likeness > 0.87 and max(abs(box.width - other.width), abs(box.height - other.height)) <= 2:
            return within
        is_distinct = min(other.width, other.height) > 10  # any scrap of writing holds a dash or a 1
        if is_distinct and likeness > most and (shape - place.cut(within)).clip(0).sum() < 0.15 * shape.sum():
            best, most = np.zeros_like(within), likeness
            place.cut(best)[:] = 1.2 * shape
    return best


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
