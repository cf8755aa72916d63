"""Settle each digit between what the recogniser read and what its strokes look like."""

from dataclasses import replace

import cv2
import numpy as np

from quorum.core.marking.cues import letters_in
from quorum.tools.pages.images.ink import Ink
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.readers.recogniser import DIGITS
from quorum.tools.pages.readers.worksheet.clusters import Cluster, Sign, skeleton
from quorum.tools.pages.readers.worksheet.digits import digit_chances

_UNSURE, _PLAIN = 0.6, 0.9
_POSSIBLE = 0.005


def by_strokes(ink: Ink, bodies: list[Cluster], views: list[list[Sign]], problem: str, wordy: bool) -> bool:
    """Settle each character by its shape too, and make every view say the same of it.

    It gives whether the shapes alone plainly spell the same, and so are one more view.
    """
    alike = [view for view in views if len(skeleton(view)) == sum(len(body.signs) or 1 for body in bodies)]
    at, is_plain = 0, True
    for body in bodies:
        places = range(at, at := at + (len(body.signs) or 1))
        seen = [
            [*body.signs[own : own + 1], *(skeleton(view)[place] for view in alike)]
            for own, place in enumerate(places)
        ]
        settled = _known_by_its_place(ink, body, bodies, seen[0], problem) if len(seen) == 1 else []
        if not settled:
            at_an_end = body is bodies[0] or body is bodies[-1]  # where a plus sign is likelier a crossed 7
            seen = [[replace(e, spells=True) if e.text in "+/" and at_an_end else e for e in s] for s in seen]
            may_be_digits = all(e.text.isdigit() or (e.spells and not wordy) for each in seen for e in each)
            darkness = 255 - ink.only(body.marks, body.box.grown(2))
            if may_be_digits and len(seen) == 2:
                settled, is_plain = _two_digits(darkness, seen), False
            elif may_be_digits and len(seen) == 1 and seen[0]:
                settled = [_one_digit(darkness, seen[0], shape := digit_chances(darkness))]
                is_plain &= settled[0].text == str(shape.argmax()) and bool(shape.max() > _PLAIN)
                is_plain &= body.box.width < 1.1 * body.box.height
            else:
                is_plain = False
        body.signs = settled or body.signs
        for view in alike:
            for place, sign in zip(places, settled, strict=False):
                own = skeleton(view)[place]
                view[view.index(own)] = replace(sign, x=own.x)
    return is_plain


def _known_by_its_place(
    ink: Ink, body: Cluster, bodies: list[Cluster], seen: list[Sign], problem: str
) -> list[Sign]:
    """An answer does not begin with a plus sign, and a slash stands between two characters."""
    texts = {each.text for each in seen}
    if body is bodies[0] and "x" in letters_in(problem) and texts and texts <= {"x", "+"}:
        return [Sign("x", _PLAIN, seen[0].x)]
    if texts & {"1", "/"} and _is_slash(ink, body, bodies, expected="/" in problem or "/" in texts):
        return [Sign("/", _PLAIN, seen[0].x, others=("1",))]
    return []


def _one_digit(darkness: Pixels, seen: list[Sign], shape: Pixels) -> Sign:
    """Another digit, a point or a minus that touches it goes unseen, so the ink is asked about each."""
    settled, inked = _settled(seen, shape), darkness[2:-2, 2:-2] > 100
    height, width = inked.shape
    others, sure = list(settled.others), settled.chance
    for end, around in ((inked[:, : width // 7 + 1], ".{}"), (inked[:, -(width // 7 + 1) :], "{}.")):
        levels = np.flatnonzero(end.any(axis=1)) / height
        if len(levels) and levels[0] > 0.72 and width > 0.7 * height:
            others.append(around.format(settled.text))
    if width > 0.85 * height:
        others += [each.format(settled.text) for each in ("1{}", "{}1", "-{}")]
    if width > (0.6 if settled.text == "1" else 0.85) * height and shape.max() < _PLAIN:
        pairs = sorted(_cuts(darkness), key=lambda pair: -pair[0][:-1].max() * pair[1][:-1].max())
        others += [f"{left[:-1].argmax()}{right[:-1].argmax()}" for left, right in pairs[:2]]
        sure = min(sure, _UNSURE if shape[-1] > 0.4 else 1)
    return replace(settled, chance=sure, others=tuple(others))


def _two_digits(darkness: Pixels, seen: list[list[Sign]]) -> list[Sign]:
    """They touch, and are cut apart where the shapes agree best with the recogniser."""

    def support(pair: tuple[Pixels, Pixels]) -> float:
        return float(np.prod([_odds(*each)[:-1].max() for each in zip(seen, pair, strict=True)]))

    shapes = max(_cuts(darkness), key=support)
    # The cut leaves a part of one digit on the other, so each shape counts for less.
    return [_settled(each, shape**0.6) for each, shape in zip(seen, shapes, strict=True)]


def _cuts(darkness: Pixels) -> list[tuple[Pixels, Pixels]]:
    columns = {round(share * darkness.shape[1]) for share in np.linspace(0.3, 0.7, 7)}
    return [(digit_chances(darkness[:, :x]), digit_chances(darkness[:, x:])) for x in sorted(columns)]


def _odds(seen: list[Sign], shape: Pixels) -> Pixels:
    """The recogniser is too sure of itself, so the root of its chances is taken."""
    read = np.mean([each.digits or (0.0,) * 10 for each in seen], axis=0)
    return np.asarray(np.sqrt(np.append(read, max(1 - read.sum(), 0)) + 2e-3) * shape)


def _settled(seen: list[Sign], shape: Pixels) -> Sign:
    odds = _odds(seen, shape)
    odds, first = odds / odds.sum(), seen[0]
    names = [*DIGITS, next((each.text for each in seen if each.spells), "")]
    best = int(odds.argmax() if names[-1] else odds[:-1].argmax())
    others = [name for name, chance in zip(names, odds, strict=True) if name and chance > _POSSIBLE]
    others += [each for sign in seen for each in sign.others if not each.isdigit()]
    others += ["7"] if names[best] == "4" else []  # a crossed 7 with a hook can pass for one both ways
    rivals = np.sort(odds if names[-1] else odds[:-1])
    sure = float(rivals[-1] / rivals[-2:].sum()) if odds[best] > 0.3 else float(odds[best])
    others = [each for each in dict.fromkeys([*others, first.text]) if each != names[best]]
    return replace(first, text=names[best], chance=sure, others=tuple(others), spells=best == 10)


def _is_slash(ink: Ink, body: Cluster, bodies: list[Cluster], *, expected: bool) -> bool:
    """A straight stroke between characters, which leans more than they do: much more, unless `expected`."""

    def lean(cluster: Cluster) -> tuple[float, float]:
        """And how far its ink strays from that line."""
        moments = cv2.moments(255 - ink.only(cluster.marks, cluster.box))
        slope = moments["mu11"] / (moments["mu02"] + 1)
        return -slope, (abs(moments["mu20"] - slope * moments["mu11"]) / (moments["mu02"] + 1)) ** 0.5

    if body is bodies[0] or body is bodies[-1]:
        return False
    slope, crooked = lean(body)
    others = [lean(each)[0] for each in bodies if each is not body]
    least = max(min(others) + 0.05, 0.15) if expected else max(float(np.median(others)) + 0.25, 0.35)
    return crooked < 0.2 and slope > least
