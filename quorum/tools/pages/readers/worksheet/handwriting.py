"""Read a pupil's answer, and say how far the reading can be trusted.

The recogniser stays confident when it drops a digit, a point or a minus sign. So the answer is read in
several views, one with its characters pulled apart, and the ink itself is asked for points, signs and gaps.
"""

import re
import string
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from quorum.core.marking.boxes import Box, around
from quorum.core.marking.cues import words_in
from quorum.core.prose.transcripts import as_fraction
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.images.signs import sign_of
from quorum.tools.pages.images.typography import Line
from quorum.tools.pages.readers.recogniser import DIGITS, chances_along, runs_in
from quorum.tools.pages.readers.worksheet.digits import digit_chances

_LOOK_ALIKES = {
    "0": "OoDC〇°", "1": "lI|i丨!", "2": "Zz乙", "3": "了", "5": "Ss", "6": "bG", "8": "B", "9": "gq",
    "-": "−–—一_~", "=": "二",
    "+": "十t", "x": "X×", ".": "·", ",": "，", "(": "（", ")": "）", "y": "Y", "/": "／",
    "<": "∠く＜",
}  # fmt: skip
_ALPHABET = "".join(
    dict.fromkeys(
        DIGITS
        + string.ascii_letters
        + " ()<>≤≥÷%£$€√π²³½¼¾:?*^'"
        + "".join(_LOOK_ALIKES)
        + "".join(_LOOK_ALIKES.values())
    )
)
_SMALL_SIGNS = " .,-'="
_CONFUSED = {"1": "7/", "7": "1", "/": "1"}
_POSSIBLE = 0.01
_UNLIKELY = 0.1
"""The weight of a letter that the problem does not use."""
_UNSURE = 0.6
_MOST_ALTERNATIVES = 24
_TRUST = {0: 0.5, 1: 0.85, 2: 1.0}
"""In a reading, by how many of the other two views agree with it."""
_REPAIRS = (
    (r"(?<![A-Za-z])([a-qs-z])(?=\d\b)", r"\1^"),  # x2 is x^2, as nobody writes it for 2x
    (r" (?=[.,/])|(?<=[./]) ", ""),  # a space beside a point or a slash
    (r" ?([=<>≤≥]) ?", r" \1 "),  # one space on each side of a relation
    (r"^ +| +$", ""),
    (r"(^|= )- ", r"\1-"),  # a space after a leading minus
    (r"(?<=\d), (?=\d{3}\b)", ","),  # 1, 000
    (r"(?<=\d) (?=\d)(?!\d*/)", ""),  # a gap in a number, unless a fraction follows it
)


@dataclass(frozen=True)
class Written:
    text: str
    legibility: float
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Sign:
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
class _Cluster:
    """Marks that stand over one another, as the strokes of one character do."""

    marks: list[Mark]
    signs: list[_Sign] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return box_of(self.marks)


def read_writing(ink: Ink, line: Line, problem: str) -> Written:
    """Only the problem's letters are used, to tell z from 2. Nothing here knows its answer."""
    parts: list[Written] = []
    marks = sorted(line.marks, key=lambda mark: mark.box.x)
    for fraction in sorted(line.fractions, key=lambda each: each.bar.box.x):
        before = [mark for mark in marks if mark.box.x < fraction.bar.box.x]
        marks = marks[len(before) :]
        parts += [_read_run(ink, before, problem)] if before else []
        top, bottom = (
            _read_run(ink, list(each), problem) for each in (fraction.numerator, fraction.denominator)
        )
        others = [(each, bottom.text) for each in top.alternatives]
        others += [(top.text, each) for each in bottom.alternatives]
        parts.append(
            Written(
                as_fraction(top.text, bottom.text),
                min(top.legibility, bottom.legibility),
                tuple(as_fraction(*each) for each in others),
            )
        )
    parts += [_read_run(ink, marks, problem)] if marks else []
    texts = [part.text for part in parts]
    changed = [
        [*texts[:at], other, *texts[at + 1 :]] for at, part in enumerate(parts) for other in part.alternatives
    ]
    text, *alternatives = (re.sub(r"^- ", "-", " ".join(each)).strip() for each in (texts, *changed))
    legibility = min((part.legibility for part in parts), default=0.0)
    return Written(text, round(legibility, 3), tuple(alternatives[:_MOST_ALTERNATIVES]))


def _read_run(ink: Ink, marks: list[Mark], problem: str) -> Written:
    clusters = _clusters(marks)
    tallest = max(cluster.box.height for cluster in clusters)
    height = max(
        float(np.median([c.box.height for c in clusters if c.box.height > 0.55 * tallest])), 0.6 * ink.size
    )
    small = {id(c): sign for c in clusters if (sign := _by_shape(c, clusters, height))}
    bodies = [cluster for cluster in clusters if id(cluster) not in small]
    if not bodies:
        text = "".join(sign.text for sign in small.values())
        return Written(text, 0.9 if text in ("-", "=") else 0.0)

    strip, starts = _pulled_apart(ink, clusters, height)
    apart = _signs(strip, problem, 1.1)
    characters = _skeleton(apart)
    if len(characters) == len(bodies):  # its places are rough, so their order is the better guide
        for body, sign in zip(bodies, characters, strict=True):
            body.signs.append(sign)
        apart = []
    for sign in apart:
        nearest = min(
            range(len(clusters)),
            key=lambda at: abs(starts[at] + clusters[at].box.width / 2 - sign.x) - clusters[at].box.width / 2,
        )
        if sign.text != " " and id(clusters[nearest]) not in small:
            clusters[nearest].signs.append(sign)
    for cluster in clusters:
        cluster.signs = [small[id(cluster)]] if id(cluster) in small else cluster.signs
    for body in bodies:
        if not body.signs and sign_of(ink, body.marks) == "+":
            body.signs = [_Sign("+", 0.9, 0)]
    whole = box_of(marks)
    plain = _padded(ink.only(marks, whole.grown(2)), height)
    views = [_signs(_softened(plain, height), problem, 1.0), _signs(plain, problem, 1.4)]
    _by_strokes(ink, bodies, views, wordy=words_in(problem) > 0)
    return _reconciled(clusters, bodies, views, height, problem)


def _by_strokes(ink: Ink, bodies: list[_Cluster], views: list[list[_Sign]], *, wordy: bool) -> None:
    """Settle each digit that stands alone by its shape too, and make every view say the same of it."""
    alike = [view for view in views if len(_skeleton(view)) == sum(len(body.signs) or 1 for body in bodies)]
    at = 0
    for body in bodies:
        seen = [*body.signs, *(_skeleton(view)[at] for view in alike)]
        may_be_digits = all(each.text.isdigit() or (each.spells and not wordy) for each in seen)
        if len(body.signs) < 2 and seen and may_be_digits:
            shape = digit_chances(255 - ink.only(body.marks, body.box.grown(2)))
            settled = _settled(seen, shape)
            if body.box.width > 0.85 * body.box.height:  # two digits that touch can be read as one
                sure = min(settled.chance, _UNSURE if shape[-1] > 0.5 else 1)
                others = (*settled.others, f"1{settled.text}", f"{settled.text}1")
                settled = replace(settled, chance=sure, others=others)
            if settled.text == "1" and _is_slash(ink, body, bodies):
                settled = replace(settled, text="/", others=("1",))
            body.signs = [settled]
            for view in alike:
                own = _skeleton(view)[at]
                view[view.index(own)] = replace(settled, x=own.x)
        at += len(body.signs) or 1


def _settled(seen: list[_Sign], shape: Pixels) -> _Sign:
    """The recogniser is too sure of itself, so the root of its chances is taken."""
    read = np.mean([each.digits or (0.0,) * 10 for each in seen], axis=0)
    odds = np.sqrt(np.append(read, max(1 - read.sum(), 0)) + 1e-3) * shape
    odds, first = odds / odds.sum(), seen[0]
    names = [*DIGITS, next((each.text for each in seen if each.spells), "")]
    best = int(odds.argmax() if names[-1] else odds[:-1].argmax())
    others = [name for name, chance in zip(names, odds, strict=True) if name and chance > _POSSIBLE / 2]
    others += [each for sign in seen for each in sign.others if not each.isdigit()]
    others = [each for each in dict.fromkeys([*others, first.text]) if each != names[best]]
    return replace(first, text=names[best], chance=float(odds[best]), others=tuple(others), spells=best == 10)


def _is_slash(ink: Ink, body: _Cluster, bodies: list[_Cluster]) -> bool:
    """A straight stroke between characters, which leans much more than they do."""

    def lean(cluster: _Cluster) -> tuple[float, float]:
        """And how far its ink strays from that line."""
        moments = cv2.moments(255 - ink.only(cluster.marks, cluster.box))
        slope = moments["mu11"] / (moments["mu02"] + 1)
        return -slope, (abs(moments["mu20"] - slope * moments["mu11"]) / (moments["mu02"] + 1)) ** 0.5

    if body is bodies[0] or body is bodies[-1]:
        return False
    slope, crooked = lean(body)
    usual = float(np.median([lean(each)[0] for each in bodies if each is not body]))
    return crooked < 0.2 and slope > max(usual + 0.17, 0.25)


def _clusters(marks: list[Mark]) -> list[_Cluster]:
    clusters: list[_Cluster] = []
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
            clusters.append(_Cluster([mark]))
    return sorted(clusters, key=lambda cluster: cluster.box.x)


def _is_slanted_past(mark: Mark, cluster: _Cluster) -> bool:
    """Two full-height characters that lean over each other."""
    box, other = mark.box, cluster.box
    shared = min(box.bottom, other.bottom) - max(box.top, other.top)
    return shared > 0.65 * max(box.height, other.height) and abs(box.x - other.x) > 0.25 * box.height


def _by_shape(cluster: _Cluster, clusters: list[_Cluster], height: float) -> _Sign | None:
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
        return _Sign(",", 0.85, box.x, others=("1", "."))
    if all(flat) and len(flat) == 2:
        return _Sign("=", 0.95, box.x)
    if all(flat) and len(flat) == 1 and (level < 0.82 or box.width > 0.4 * height):
        return _Sign("-", 0.95 if 0.1 < level < 0.85 else 0.5, box.x, others=("",))
    if max(box.width, box.height) < (0.4 if level > 0.7 else 0.3) * height or (
        box.height < 0.58 * height and box.width < 0.36 * height and level > 0.8
    ):
        if level < 0.3:
            return _Sign("", 0.75 if box.width < 0.15 * height else 0.6, box.x, others=("°", "-"))
        if cluster is clusters[0] and level < 0.7:
            return _Sign("-", 0.8 if box.width > 1.4 * box.height else 0.5, box.x, others=("", "."))
        comma = box.height > 1.45 * box.width and box.height > 0.2 * height and level > 0.8
        return _Sign(
            "," if comma else ".", 0.95 if level > 0.55 else 0.6, box.x, others=("." if comma else ",", "")
        )
    return None


def _pulled_apart(ink: Ink, clusters: list[_Cluster], height: float) -> tuple[Pixels, list[float]]:
    whole, gap = around([cluster.box for cluster in clusters]).grown(2), round(0.3 * height)
    pieces, starts, x = [], [], round(0.5 * height)
    for cluster in clusters:
        piece = ink.only(cluster.marks, cluster.box.grown(2)._replace(top=whole.top, bottom=whole.bottom))
        pieces.append(np.pad(piece, ((0, 0), (0, gap)), constant_values=255))
        starts.append(x + 2.0)
        x += pieces[-1].shape[1]
    return _softened(_padded(np.hstack(pieces), height), height), starts


def _softened(strip: Pixels, height: float) -> Pixels:
    """The recogniser reads a thin pen better when it is a little out of focus."""
    return cv2.GaussianBlur(strip, (0, 0), 0.035 * height)


def _padded(strip: Pixels, height: float) -> Pixels:
    above = max(round((1.7 * height - strip.shape[0]) / 2), round(0.08 * height))
    return np.pad(strip, ((above, above), (round(0.5 * height),) * 2), constant_values=255)


def _signs(strip: Pixels, problem: str, stretch: float) -> list[_Sign]:
    chances, names = chances_along(strip, alphabet=_ALPHABET, stretch=stretch)
    letters = frozenset(re.findall(r"(?<![A-Za-z'])[b-z](?![A-Za-z])", problem))
    if re.search("[<>≤≥]", problem):
        letters |= {"<"}
    folding, classes = _folding(tuple(names), letters)
    folded, step, signs = chances @ folding, strip.shape[1] / len(chances), []
    for at, steps in runs_in(folded):
        peak = max(steps, key=lambda each: folded[each, at])
        row = folded[peak]
        likely = [
            classes[each]
            for each in np.argsort(-row)[:4]
            if each not in (0, at) and row[each] > _POSSIBLE * row[at]
        ]
        likely += [digit for digit, alike in _LOOK_ALIKES.items() if classes[at] in alike]
        likely += [each for each in _LOOK_ALIKES.get(classes[at], "") if each in letters]
        likely += _CONFUSED.get(classes[at], "")
        spells = classes[at].isalpha() and classes[at] not in letters
        letter = names[1 + int(chances[peak, 1:].argmax())]
        likely += [letter] if letter.isalpha() and letter.isascii() else []
        digits = tuple(float(row[classes.index(each)] / row[1:].sum()) for each in DIGITS)
        chance = float(row[at] / (row[1:].sum() + _UNLIKELY * max(1 - chances[peak].sum(), 0)))
        signs.append(_Sign(classes[at], chance, (peak + 0.5) * step, letter, tuple(likely), spells, digits))
    return signs


@cache
def _folding(names: tuple[str, ...], letters: frozenset[str]) -> tuple[Pixels, list[str]]:
    """A matrix that adds each look-alike's chance to its digit's, unless the problem uses that letter."""
    into = {other: main for main, others in _LOOK_ALIKES.items() for other in others if other not in letters}
    into |= {letter.upper(): letter for letter in letters}
    if "<" in letters:
        into |= dict.fromkeys("CcL", "<")
    targets = [into.get(name, name) for name in names]
    classes = list(dict.fromkeys(targets))
    weights = [
        _UNLIKELY if each in string.ascii_letters + "?*^'" and each not in letters else 1 for each in classes
    ]
    membership = np.array([[target == each for each in classes] for target in targets])
    return membership * np.array([1, *weights[1:]]), classes


def _skeleton(signs: list[_Sign]) -> list[_Sign]:
    """Without the small signs, which are told by their shape."""
    return [sign for sign in signs if sign.text not in _SMALL_SIGNS]


def _reconciled(
    clusters: list[_Cluster], bodies: list[_Cluster], views: list[list[_Sign]], height: float, problem: str
) -> Written:
    def spelled(signs: list[_Sign]) -> str:
        return "".join(sign.text for sign in _skeleton(signs))

    own = [sign for cluster in clusters for sign in cluster.signs]
    wordy = words_in(problem) > 0
    plain = [_text(view, wordy) for view in views]
    if wordy and re.search("[A-Za-z]{2}", plain[0]):
        return _with_words(plain, views, _text(_spaced(clusters, height), wordy))
    agreeing = [view for view in views if spelled(view) == spelled(own)]
    if not agreeing and spelled(views[0]) == spelled(views[1]) and len(_skeleton(views[0])) == len(bodies):
        for body, sign in zip(bodies, _skeleton(views[0]), strict=True):  # the two plain views outvote it
            body.signs = [replace(sign, others=(*sign.others, *(each.text for each in body.signs)))]
        own, agreeing = [sign for cluster in clusters for sign in cluster.signs], views[:1]
    readings = [_skeleton(each) for each in (own, *agreeing)]
    chances = [float(np.mean([sign.chance for sign in same])) for same in zip(*readings, strict=True)]
    legibility = min([*chances, *(sign.chance for sign in own if sign not in readings[0])], default=0.0)
    legibility *= _TRUST[len(agreeing)]
    specked = sum(sign.text == "." for sign in own) > 1 and not any(sign.text in ",=" for sign in own)
    if specked or any(not _fits(body, height) for body in bodies):
        legibility = min(legibility, 0.5)
    signs = _spaced(clusters, height)
    text = _text(signs, wordy)
    for mark in (".,", "-"):  # one that touches a digit is seen only by the recogniser
        seen = [sum(map(each.strip(".").count, mark)) for each in plain]
        if min(seen) > sum(map(text.count, mark)) and all(spelled(view) == spelled(own) for view in views):
            text, plain = plain[0], [text, plain[1]]
    changed = [
        [*signs[:at], replace(sign, text=other), *signs[at + 1 :]]
        for at, sign in enumerate(signs)
        for other in sign.others
    ]
    others = dict.fromkeys([*plain, *(_text(each, False) for each in changed)])
    return Written(text, legibility, tuple(each for each in others if each and each != text))


def _fits(body: _Cluster, height: float) -> bool:
    """Whether a patch of ink is the size of what was read in it, and not a blot or a crossing-out."""
    box, count = body.box, sum(sign.text not in ".," for sign in body.signs)
    if body.signs and not count:
        return box.height < 0.7 * height
    solid = sum(mark.area for mark in body.marks) > 0.75 * box.width * box.height and box.width > 0.5 * height
    return (
        bool(count)
        and box.width < (0.45 + count) * max(height, box.height)
        and box.height < 1.9 * height
        and not solid
    )


def _spaced(clusters: list[_Cluster], height: float) -> list[_Sign]:
    """With a space where there is a gap, and ^ before a raised digit."""
    gaps = [right.box.left - left.box.right for left, right in pairwise(clusters)]
    signs = list(clusters[0].signs)
    for at, (left, right) in enumerate(pairwise(clusters)):
        rest = [gap for index, gap in enumerate(gaps) if index != at]
        wide = gaps[at] > 0.3 * height and gaps[at] > 1.5 * float(np.median(rest) if rest else 0.3 * height)
        raised = right.box.bottom < left.box.top + 0.42 * left.box.height and left.box.height > 0.5 * height
        follows = "".join(sign.text for cluster in clusters[at + 1 :] for sign in cluster.signs)
        if raised and follows[:1].isdigit() and signs and (signs[-1].text.isalnum() or signs[-1].text == ")"):
            signs.append(_Sign("^", 1, 0, others=("",)))
        elif wide or gaps[at] > 0.6 * height:
            signs.append(_Sign(" ", 1, 0, others=("", ".", ", ")))
        elif re.match(r"\d+/", follows):
            signs.append(_Sign("", 1, 0, others=(" ",)))
        signs += right.signs
    return signs


def _text(signs: list[_Sign], wordy: bool) -> str:
    texts = [sign.text for sign in signs]
    letters = "".join(
        (sign.letter if sign.letter.isalpha() and sign.letter.isascii() else "#") for sign in signs
    )
    for word in re.finditer("[A-Za-z]{2,}", letters) if wordy else ():
        if any(sign.spells for sign in signs[word.start() : word.end()]):
            texts[word.start() : word.end()] = word[0].lower() if len(word[0]) > 2 else word[0]
    text = " ".join("".join(texts).replace("²", "^2").replace("³", "^3").split())
    # An x between digits is a times sign. In a problem with words, 3x2 at the end of a term is 3x^2.
    text = re.sub(r"(?<=\d) ?x ?(?=\d)(?!\d(?: ?[-+]|$))" if wordy else r"(?<=\d) ?x ?(?=\d)", " × ", text)
    for pattern, repaired in _REPAIRS:
        text = re.sub(pattern, repaired, text)
    return text.rstrip(".,")


def _with_words(plain: list[str], views: list[list[_Sign]], apart: str) -> Written:
    """An answer with words in it. Only its numbers are marked, so only they must agree between views."""

    def numbers(text: str) -> list[str]:
        return re.findall(r"-?\d+(?:[.,/]\d+)*", text)

    digits = [sign.chance for view in views for sign in view if sign.letter.isdigit()]
    sure = min(digits or [sign.chance for view in views for sign in view] or [0.0])
    agree = numbers(plain[0]) == numbers(plain[1]) == numbers(apart)
    # A gap inside a word is likelier than a missing one between two, so the fewest words come first.
    plain = sorted(plain, key=lambda text: len(text.split()))
    return Written(plain[0], sure if agree else min(sure, 0.5), tuple({plain[1], apart} - {plain[0]}))
