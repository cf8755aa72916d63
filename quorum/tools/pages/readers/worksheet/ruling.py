"""Lift the printed lines off a worksheet: answer lines, boxes, the rules of vertical sums, and grids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, around, merged
from quorum.tools.pages.images.backgrounds import with_badges_turned
from quorum.tools.pages.images.ink import Ink, Mark, box_of, evenly_lit, marks_in
from quorum.tools.pages.images.pixels import Pixels, scaled

_FAINTEST_STROKE = 45
"""How much darker than the paper a stroke must get somewhere."""
_FULL_INK = 0.55
"""A hairline counts as ink beside a stroke that is much darker."""
_FEWEST_DOTS = 5
_PEN_COLOUR = 0.22


@dataclass(frozen=True)
class Ruled:
    ink: Ink
    """Without the lines."""
    rules: list[Box]
    """Level lines that may carry an answer or close a sum."""
    dotted: list[Box]
    boxes: list[Box]
    """Frames that are the size of an answer."""
    drawings: list[Box]
    penned: frozenset[int]
    """The labels of the marks in coloured ink, on a page whose print is black."""
    cells: Sequence[Box] = ()
    """No line of writing runs from one of these into another."""
    badges: Sequence[Box] = ()
    """Where a few characters, such as a question's number, were white on dark."""


def unruled(pixels: Pixels, *, resize: bool = True) -> Ruled:
    rough = Ink.of(pixels, resize=resize)
    shade, badges = with_badges_turned(rough)
    shade, size = _evenly_inked(shade, rough.size), rough.size
    mask = (cv2.GaussianBlur(shade, (0, 0), 0.6) < 165).astype(np.uint8)
    level_mask, levels = _strokes(mask, size, 1.4)
    upright_mask, uprights = _strokes(np.ascontiguousarray(mask.T), size, 1.4)
    uprights = [_transposed(each) for each in uprights]
    frames = _frames(levels, uprights, size)
    sides = [each for each in (*levels, *uprights) if any(_is_side(each, frame, size) for frame in frames)]
    whole = Ink.from_shade(shade, rough.scale)
    long = [
        each
        for each in levels
        if each.width > 2.4 * size and each not in sides and not _is_written(each, levels, whole, size)
    ]
    tall = [each for each in uprights if each.height > 4 * size]
    _rub_out(shade, mask, level_mask, [*long, *(each for each in sides if each.width > each.height)])
    standing = [_transposed(each) for each in {*tall, *sides} if each.height > each.width]
    _rub_out(shade.T, mask.T, upright_mask, standing)
    for level, upright in product(long, tall):  # each would keep the other, as it does writing
        if upright.holds(upright.x, level.y, 2) and level.holds(upright.x, level.y, 2):
            Box(upright.left, level.top, upright.right, level.bottom).grown(4).cut(shade)[:] = 255
    dotted = _rub_out_dots(shade, whole, size)
    _free_bars(shade, whole, [each for each in _strokes(mask, size, 0.9)[1] if each not in long], size)
    ink = replace(Ink.from_shade(shade, rough.scale), size=size)
    ruling = 0.45 * shade.shape[1]
    rules = [each for each in (*long, *dotted) if each.width < ruling and not _meets(each, tall, size)]
    drawn = [
        m for m in whole.marks if m.box.width < 2 * size or not _is_only_ruling(m.box, ink, rules, frames)
    ]
    drawings = replace(whole, marks=drawn).drawings()
    return Ruled(ink, rules, dotted, frames, drawings, _penned(pixels, ink), badges=badges)


def _transposed(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _evenly_inked(shade: Pixels, size: float) -> Pixels:
    """Pencil becomes as dark as print, so that one threshold finds both."""
    reach = np.ones((int(size / 3) | 1,) * 2, np.uint8)
    paper = float(np.median(shade[::4, ::4]))
    depth = (paper - cv2.erode(cv2.GaussianBlur(shade, (0, 0), 0.8), reach).astype(np.float32)).clip(1)
    darkness = np.where(depth > _FAINTEST_STROKE, (paper - shade.astype(np.float32)) / depth, 0)
    return np.asarray((255 - 255 * ((darkness - 0.1) / _FULL_INK).clip(0, 1)).astype(np.uint8))


def _strokes(mask: Pixels, size: float, shortest: float) -> tuple[Pixels, list[Box]]:
    """Straight level strokes, which may still slope a little."""
    thick = cv2.dilate(mask, np.ones((2, 1), np.uint8))
    found = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, int(shortest * size) | 1), np.uint8))
    strokes = marks_in(found)[1][:2000]
    return found, [each.box for each in strokes if each.area < 0.36 * size * each.box.width]


def _frames(levels: list[Box], uprights: list[Box], size: float) -> list[Box]:
    found = []
    short = [each for each in levels if each.width < 20 * size]
    for top in short:
        for bottom in short:
            same_ends = max(abs(top.left - bottom.left), abs(top.right - bottom.right)) < 0.4 * size
            if same_ends and 1.2 * size < bottom.y - top.y < 4.5 * size:
                frame = around([top, bottom])
                closing = [each for each in uprights if _is_side(each, frame, size)]
                if len(closing) > 1 and np.ptp([each.x for each in closing]) > 0.7 * frame.width:
                    found.append(frame)
    return found


def _is_side(stroke: Box, frame: Box, size: float) -> bool:
    if not frame.holds(stroke.x, stroke.y, 2):
        return False
    if stroke.width > stroke.height:
        from_edge = min(stroke.y - frame.top, frame.bottom - stroke.y)
        return stroke.width > 0.8 * frame.width and from_edge < 0.3 * size
    from_edge = min(stroke.x - frame.left, frame.right - stroke.x)
    return 0.7 < stroke.height / frame.height < 1.2 and from_edge < 0.3 * size


def _meets(rule: Box, uprights: list[Box], size: float) -> bool:
    """A table's lines, a drawing's, or the bracket of a long division."""
    return any(each.holds(x, rule.y, 0.4 * size) for each in uprights for x in (rule.left, rule.right))


def _is_written(stroke: Box, levels: list[Box], ink: Ink, size: float) -> bool:
    """The bar of a fraction or a root, or a stroke on an answer line, is not ruling."""
    if any(
        0 < other.y - stroke.y < 1.6 * size
        and other.left - size < stroke.left
        and stroke.right < other.right + size
        and other.width > stroke.width + size / 2
        for other in levels
    ):
        return True
    near = [m.box for m in ink.glyphs if stroke.left - size / 2 < m.box.x < stroke.right + size / 2]
    near = [box for box in near if box.height > 0.45 * size and box.width < 0.9 * stroke.width]
    above = [box for box in near if 0 < stroke.y - box.y < 1.5 * size]
    below = [box for box in near if 0 < box.y - stroke.y < 1.5 * size]
    if not below:
        return False
    hooked = ink.labels[
        int(stroke.y) : int(stroke.y + size), max(int(stroke.left - size / 2), 0) : stroke.left + 1
    ]
    if not above:
        return bool((hooked == _label_of(stroke, ink)).sum() > size)
    stacked = any(1.5 * size < stroke.y - box.y < 3.8 * size for box in near)
    top, bottom = around(above), around(below)
    centred = max(abs(top.x - stroke.x), abs(bottom.x - stroke.x)) < 0.6 * size
    beside = any(
        m.box.top - size / 4 < stroke.y < m.box.bottom + size / 4
        and 0 < max(m.box.left - stroke.right, stroke.left - m.box.right) < 2 * size
        for m in ink.glyphs
    )
    return centred and stroke.width < max(top.width, bottom.width) + 2.2 * size and (beside or not stacked)


def _rub_out(shade: Pixels, mask: Pixels, strokes: Pixels, lines: list[Box]) -> None:
    """Where writing crosses or touches a line, that part of it stays."""
    for line in lines:
        band = Box(line.left - 2, line.top - 5, line.right + 2, line.bottom + 5)
        own = cv2.dilate(band.cut(strokes).copy(), np.ones((3, 5), np.uint8)).astype(bool)
        rim = cv2.dilate(own.astype(np.uint8), np.ones((3, 1), np.uint8)).astype(bool) & ~own
        touched = (rim & band.cut(mask).astype(bool)).any(axis=0)
        band.cut(shade)[(own | rim) & ~touched] = 255


def _free_bars(shade: Pixels, ink: Ink, strokes: list[Box], size: float) -> None:
    """Part a fraction's bar from the digits that touch it."""
    marks = {mark.label: mark for mark in ink.marks}
    for bar in strokes:
        own = marks.get(_label_of(bar, ink))
        if own is None or own.box.height < 0.7 * size or own.box.width > bar.width + size:
            continue
        reaches = (bar.top - own.box.top, own.box.bottom - bar.bottom)
        cuts = []
        for up, reach in zip((True, False), reaches, strict=True):
            if reach > 0.55 * size:
                part = own.box._replace(bottom=bar.top - 2) if up else own.box._replace(top=bar.bottom + 2)
                span = np.flatnonzero((part.cut(ink.labels) == own.label).any(axis=0))
                if not len(span) or np.ptp(span) > bar.width - 0.3 * size:
                    break
                cuts.append(bar.top - 2 if up else bar.bottom)
            elif not any(
                bar.left < m.box.x < bar.right
                and m.box.height > 0.5 * size
                and 0 < (bar.y - m.box.bottom if up else m.box.top - bar.y) < 0.7 * size
                for m in ink.glyphs
            ):
                break
        else:
            for row in cuts if len(cuts) < 2 or own.box.height > 2.2 * size else ():
                shade[max(row, 0) : row + 2, max(own.box.left - 1, 0) : own.box.right + 1] = 255


def _label_of(stroke: Box, ink: Ink) -> int:
    counts = np.bincount(stroke.cut(ink.labels).ravel())[1:]
    return int(counts.argmax()) + 1 if len(counts) else -1


def _rub_out_dots(shade: Pixels, ink: Ink, size: float) -> list[Box]:
    """Dotted and dashed lines. A decimal point that stands out from one stays."""
    dots = sorted(
        (m for m in ink.marks if m.box.height < 0.27 * size and m.box.width < 1.2 * size),
        key=lambda m: m.box.left,
    )
    runs: list[list[int]] = []
    for at, dot in enumerate(dots[:4000]):
        for run in runs[::-1][:60]:
            last = dots[run[-1]].box
            if abs(last.y - dot.box.y) < 0.1 * size and dot.box.left - last.right < 2 * size:
                run.append(at)
                break
        else:
            runs.append([at])
    lines: list[Box] = []
    for marks in ([dots[at] for at in run] for run in runs if len(run) >= _FEWEST_DOTS):
        if np.median(np.diff([each.box.left for each in marks])) > 0.8 * size + marks[0].box.width:
            continue
        usual = float(np.median([each.area for each in marks]))
        line = box_of(marks)
        reach = line._replace(left=int(line.left - 6 * size), right=int(line.right + 6 * size)).grown(1)
        own = [each.box for each in dots if reach.holds(each.box.x, each.box.y) and each.area < 1.8 * usual]
        for box in own:
            box.grown(1).cut(shade)[:] = 255
        lines = merged([*lines, around([line, *own])], size / 2)
    return lines


def _is_only_ruling(drawing: Box, ink: Ink, rules: list[Box], frames: list[Box]) -> bool:
    """A grid round the questions, or an answer that touches its line or box."""
    inside = sum(drawing.holds(each.box.x, each.box.y) for each in ink.glyphs)
    carried = any(
        drawing.holds(each.x, each.y) and each.width > 0.7 * drawing.width for each in (*rules, *frames)
    )
    return inside > 40 or (carried and drawing.height < 4.6 * ink.size)


def _penned(pixels: Pixels, ink: Ink) -> frozenset[int]:
    if pixels.ndim == 2 or not ink.marks:
        return frozenset()
    colours = scaled(evenly_lit(pixels), ink.scale)
    rows, columns = np.nonzero(ink.labels[: colours.shape[0], : colours.shape[1]])
    labels, depths = ink.labels[rows, columns], 255 - colours[rows, columns].astype(np.float32)
    sums = np.stack([np.bincount(labels, depths[:, channel], ink.labels.max() + 1) for channel in range(3)])
    tints = np.ptp(sums, axis=0) / sums.max(axis=0).clip(1)
    pens = [mark.box for mark in ink.marks if tints[mark.label] > _PEN_COLOUR]

    def is_penned(mark: Mark) -> bool:
        """A thin stroke keeps only some of its colour in a JPEG, so the strokes beside it vouch for it."""
        reach, tint = mark.box.grown(2 * ink.size), tints[mark.label]
        return bool(
            tint > _PEN_COLOUR or (tint > _PEN_COLOUR / 2.5 and any(reach.holds(b.x, b.y) for b in pens))
        )

    penned = frozenset(mark.label for mark in ink.marks if is_penned(mark))
    return penned if len(ink.marks) - len(penned) > 0.25 * len(ink.marks) else frozenset()
