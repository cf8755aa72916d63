"""Gather a pupil's marks into characters, and know the small signs by their shape."""

from dataclasses import dataclass, field

import numpy as np

from quorum.core.marking.boxes import Box
from quorum.tools.pages.images.ink import Mark, box_of

_SMALL_SIGNS = " .,-'="


@dataclass(frozen=True)
class Sign:
    text: str
    chance: float
    x: float
    letter: str = ""
    """What it is if it is part of a word."""
    others: tuple[str, ...] = ()
    spells: bool = False
    """It is a letter that is neither a variable nor like a digit."""
    digits: tuple[float, ...] = ()
    """The recogniser's chance for each digit."""


@dataclass
class Cluster:
    """Marks that stand over one another, as the strokes of one character do."""

    marks: list[Mark]
    signs: list[Sign] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return box_of(self.marks)


def clusters_of(marks: list[Mark]) -> list[Cluster]:
    clusters: list[Cluster] = []
    for mark in sorted(marks, key=lambda each: -each.area):
        box = mark.box
        for cluster in clusters:
            other = cluster.box
            shared = min(box.right, other.right) - max(box.left, other.left)
            beneath = (
                box.height < 0.3 * other.height
                and box.width < 0.4 * other.height
                and box.y > other.bottom - 0.25 * other.height
            )
            tucked = beneath and min(box.x - other.left, other.right - box.x) < 0.3 * other.width
            flat = all(each.width > 1.7 * each.height for each in (box, cluster.marks[0].box))
            if (
                shared > (0.1 if flat else 0.6) * min(box.width, other.width)
                and not tucked
                and not _is_slanted_past(mark, cluster)
            ):
                cluster.marks.append(mark)
                break
        else:
            clusters.append(Cluster([mark]))
    return sorted(clusters, key=lambda cluster: cluster.box.x)


def _is_slanted_past(mark: Mark, cluster: Cluster) -> bool:
    """Two full-height characters that lean over each other."""
    box, other = mark.box, cluster.box
    shared = min(box.bottom, other.bottom) - max(box.top, other.top)
    return shared > 0.65 * max(box.height, other.height) and abs(box.x - other.x) > 0.25 * box.height


def by_shape(cluster: Cluster, clusters: list[Cluster], height: float) -> Sign | None:
    """A point, a comma, a minus or an equals sign, none of which the recogniser can be trusted with."""
    box = cluster.box
    near = [c.box for c in clusters if c.box.height > 0.55 * height and c is not cluster]
    near = sorted(near, key=lambda other: abs(other.x - box.x))[:2]
    level = float(np.mean([(box.y - other.top) / other.height for other in near])) if near else 0.5
    flat = [
        m.box.width > max(1.7 * m.box.height, 0.22 * height) and m.box.height < 0.33 * height
        for m in cluster.marks
    ]
    hangs = bool(near) and level > 0.85 and box.width < 0.4 * height and 0.45 < box.height / height < 0.85
    if hangs and cluster is not clusters[0]:
        return Sign(",", 0.85, box.x, others=("1", "."))
    if all(flat) and len(flat) == 2:
        return Sign("=", 0.95, box.x)
    if all(flat) and len(flat) == 1 and (level < 0.82 or box.width > 0.4 * height):
        is_plain = 0.25 < level < 0.75 and box.width > 0.35 * height  # else it may be a stray stroke
        return Sign("-", 0.95 if 0.1 < level < 0.85 else 0.5, box.x, others=() if is_plain else ("",))
    if max(box.width, box.height) < (0.4 if level > 0.7 else 0.3) * height or (
        box.height < 0.58 * height and box.width < 0.36 * height and level > 0.8
    ):
        if level < 0.3:
            return Sign("", 0.75 if box.width < 0.15 * height else 0.6, box.x, others=("°", "-"))
        if cluster is clusters[0] and level < 0.7:
            return Sign("-", 0.8 if box.width > 1.4 * box.height else 0.5, box.x, others=("", "."))
        comma = box.height > 1.45 * box.width and box.height > 0.2 * height and level > 0.8
        return Sign(
            "," if comma else ".", 0.95 if level > 0.55 else 0.6, box.x, others=("." if comma else ",", "")
        )
    return None


def skeleton(signs: list[Sign]) -> list[Sign]:
    """Without the small signs, which are told by their shape."""
    return [sign for sign in signs if sign.text not in _SMALL_SIGNS]
