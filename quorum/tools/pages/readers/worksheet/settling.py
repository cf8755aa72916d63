"""Settle each digit between what the recogniser read and what its strokes look like."""

from dataclasses import replace

import cv2
import numpy as np

from quorum.tools.pages.images.ink import Ink
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.readers.recogniser import DIGITS
from quorum.tools.pages.readers.worksheet.clusters import Cluster, Sign, skeleton
from quorum.tools.pages.readers.worksheet.digits import digit_chances

_UNSURE = 0.6
_POSSIBLE = 0.005


def by_strokes(ink: Ink, bodies: list[Cluster], views: list[list[Sign]], *, wordy: bool) -> None:
    """Settle each digit that stands alone by its shape too, and make every view say the same of it."""
    alike = [view for view in views if len(skeleton(view)) == sum(len(body.signs) or 1 for body in bodies)]
    at = 0
    for body in bodies:
        seen = [*body.signs, *(skeleton(view)[at] for view in alike)]
        at_an_end = body is bodies[0] or body is bodies[-1]  # where a plus sign is likelier a crossed 7
        seen = [replace(e, spells=True) if e.text == "+" and at_an_end else e for e in seen]
        may_be_digits = all(each.text.isdigit() or (each.spells and not wordy) for each in seen)
        if len(body.signs) < 2 and seen and may_be_digits:
            shape = digit_chances(255 - ink.only(body.marks, body.box.grown(2)))
            settled = _settled(seen, shape)
            if body.box.width > 0.85 * body.box.height:  # a 1, a point or a minus that touches it goes unseen
                sure = min(settled.chance, _UNSURE if shape[-1] > 0.5 else 1)
                touching = ("1{}", "{}1", "{}.", ".{}", "-{}")
                others = (*settled.others, *(each.format(settled.text) for each in touching))
                settled = replace(settled, chance=sure, others=others)
            if settled.text == "1" and _is_slash(ink, body, bodies):
                settled = replace(settled, text="/", others=("1",))
            body.signs = [settled]
            for view in alike:
                own = skeleton(view)[at]
                view[view.index(own)] = replace(settled, x=own.x)
        at += len(body.signs) or 1


def _settled(seen: list[Sign], shape: Pixels) -> Sign:
    """The recogniser is too sure of itself, so the root of its chances is taken."""
    read = np.mean([each.digits or (0.0,) * 10 for each in seen], axis=0)
    odds = np.sqrt(np.append(read, max(1 - read.sum(), 0)) + 1e-3) * shape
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


def _is_slash(ink: Ink, body: Cluster, bodies: list[Cluster]) -> bool:
    """A straight stroke between characters, which leans much more than they do."""

    def lean(cluster: Cluster) -> tuple[float, float]:
        """And how far its ink strays from that line."""
        moments = cv2.moments(255 - ink.only(cluster.marks, cluster.box))
        slope = moments["mu11"] / (moments["mu02"] + 1)
        return -slope, (abs(moments["mu20"] - slope * moments["mu11"]) / (moments["mu02"] + 1)) ** 0.5

    if body is bodies[0] or body is bodies[-1]:
        return False
    slope, crooked = lean(body)
    usual = float(np.median([lean(each)[0] for each in bodies if each is not body]))
    return crooked < 0.2 and slope > max(usual + 0.17, 0.25)
