"""Read a pupil's answer, and say how far the reading can be trusted.

The recogniser stays confident when it drops a digit, a point or a minus sign. So the answer is read in
several views, one with its characters pulled apart, and the ink itself is asked for points, signs and gaps.
"""

import re
import string
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from quorum.core.marking.boxes import around
from quorum.core.marking.cues import letters_in, words_in
from quorum.core.prose.transcripts import as_fraction
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.images.signs import sign_of
from quorum.tools.pages.images.typography import Line
from quorum.tools.pages.readers.recogniser import DIGITS, chances_along, runs_in
from quorum.tools.pages.readers.worksheet.clusters import Cluster, Sign, by_shape, clusters_of, skeleton
from quorum.tools.pages.readers.worksheet.settling import by_strokes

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
_CONFUSED = {"1": "7/", "4": "7", "7": "1", "/": "1"}
_POSSIBLE = 0.01
_UNLIKELY = 0.1
"""The weight of a letter that the problem does not use."""
_MOST_ALTERNATIVES = 40
_TRUST = {0: 0.5, 1: 0.85, 2: 1.0}
"""In a reading, by how many other views agree with it."""
_GARBLED = re.compile(r"(?<![\w)])\.(?!\d)|(?<![\d.,:])0\d+(?![\d:])|[-+=]$|\+ ?\+")
"""Nobody writes a point alone, a number that begins with 0, ++, or a sign with nothing after it."""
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


def read_writing(ink: Ink, line: Line, problem: str) -> Written:
    """Only the problem's letters are used, to tell z from 2. Nothing here knows its answer."""
    parts: list[Written] = []
    marks = sorted(line.marks, key=lambda mark: mark.box.x)
    if line.fractions and all(mark.box.height < 0.35 * ink.size for mark in marks):
        # A minus sign stands level with the bar. What lies lower is left over from the answer line.
        marks = [m for m in marks if any(abs(m.box.y - f.bar.box.y) < 0.6 * ink.size for f in line.fractions)]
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
    if _GARBLED.search(text):
        legibility = min(legibility, 0.5)
    return Written(text, round(legibility, 3), tuple(alternatives[:_MOST_ALTERNATIVES]))


def _read_run(ink: Ink, marks: list[Mark], problem: str) -> Written:
    clusters = clusters_of(marks)
    tallest = max(cluster.box.height for cluster in clusters)
    height = max(
        float(np.median([c.box.height for c in clusters if c.box.height > 0.55 * tallest])), 0.6 * ink.size
    )
    small = {id(c): sign for c in clusters if (sign := by_shape(c, clusters, height))}
    bodies = [cluster for cluster in clusters if id(cluster) not in small]
    if not bodies:
        text = "".join(sign.text for sign in small.values())
        return Written(text, 0.9 if text in ("-", "=") else 0.0)

    strip, starts = _pulled_apart(ink, clusters, height)
    apart = _signs(strip, problem, 1.1)
    characters = skeleton(apart)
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
            body.signs = [Sign("+", 0.9, 0)]
    whole = box_of(marks)
    plain = _padded(ink.only(marks, whole.grown(2)), height)
    views = [_signs(_softened(plain, height), problem, 1.0), _signs(plain, problem, 1.4)]
    wordy = words_in(problem) > 1 and sum(sign.spells for sign in views[0]) > 1
    is_plain = by_strokes(ink, bodies, views, problem, wordy)
    return _reconciled(clusters, bodies, views, height, problem, is_plain=is_plain)


def _pulled_apart(ink: Ink, clusters: list[Cluster], height: float) -> tuple[Pixels, list[float]]:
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


def _signs(strip: Pixels, problem: str, stretch: float) -> list[Sign]:
    chances, names = chances_along(strip, alphabet=_ALPHABET, stretch=stretch)
    letters = letters_in(problem)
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
        signs.append(Sign(classes[at], chance, (peak + 0.5) * step, letter, tuple(likely), spells, digits))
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


def _reconciled(
    clusters: list[Cluster],
    bodies: list[Cluster],
    views: list[list[Sign]],
    height: float,
    problem: str,
    *,
    is_plain: bool,
) -> Written:
    def spelled(signs: list[Sign]) -> str:
        return "".join(sign.text for sign in skeleton(signs))

    own = [sign for cluster in clusters for sign in cluster.signs]
    wordy = words_in(problem) > 0
    plain = [_text(view, wordy) for view in views]
    if wordy and re.search("[A-Za-z]{2}", plain[0]):
        return _with_words(plain, views, _text(_spaced(clusters, height), wordy))
    agreeing = [view for view in views if spelled(view) == spelled(own)]
    if (
        not (agreeing or is_plain)
        and spelled(views[0]) == spelled(views[1])
        and len(skeleton(views[0])) == len(bodies)
    ):
        for body, sign in zip(bodies, skeleton(views[0]), strict=True):  # the two plain views outvote it
            body.signs = [replace(sign, others=(*sign.others, *(each.text for each in body.signs)))]
        own, agreeing = [sign for cluster in clusters for sign in cluster.signs], views[:1]
    readings = [skeleton(each) for each in (own, *agreeing)]
    chances = [float(np.mean([sign.chance for sign in same])) for same in zip(*readings, strict=True)]
    legibility = min([*chances, *(sign.chance for sign in own if sign not in readings[0])], default=0.0)
    legibility *= _TRUST[min(len(agreeing) + is_plain, 2)]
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
    # What comes before a gap, or is all joined up, may be a first try that is crossed out.
    changed += [signs[at + 1 :] for at, sign in enumerate(signs) if sign.text == " "][:1]
    changed += [signs[len(clusters[0].signs) :]] if len(clusters[0].signs) > 1 else []
    others = dict.fromkeys([*plain, *(_text(each, False) for each in changed)])
    return Written(text, legibility, tuple(each for each in others if each and each != text))


def _fits(body: Cluster, height: float) -> bool:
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


def _spaced(clusters: list[Cluster], height: float) -> list[Sign]:
    """With a space where there is a gap, and ^ before a raised digit."""
    gaps = [right.box.left - left.box.right for left, right in pairwise(clusters)]
    signs = list(clusters[0].signs)
    for at, (left, right) in enumerate(pairwise(clusters)):
        rest = [gap for index, gap in enumerate(gaps) if index != at]
        wide = gaps[at] > 0.3 * height and gaps[at] > 1.5 * float(np.median(rest) if rest else 0.3 * height)
        raised = right.box.bottom < left.box.top + 0.42 * left.box.height and left.box.height > 0.5 * height
        follows = "".join(sign.text for cluster in clusters[at + 1 :] for sign in cluster.signs)
        if raised and follows[:1].isdigit() and signs and (signs[-1].text.isalnum() or signs[-1].text == ")"):
            signs.append(Sign("^", 1, 0, others=("",)))
        elif wide or gaps[at] > 0.6 * height:
            signs.append(Sign(" ", 1, 0, others=("", ".", ", ")))
        elif re.match(r"\d+/", follows):
            signs.append(Sign("", 1, 0, others=(" ",)))
        signs += right.signs
    return signs


def _text(signs: list[Sign], wordy: bool) -> str:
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


def _with_words(plain: list[str], views: list[list[Sign]], apart: str) -> Written:
    """An answer with words in it. Only its numbers are marked, so only they must agree between views."""

    def numbers(text: str) -> list[str]:
        return re.findall(r"-?\d+(?:[.,/]\d+)*", text)

    digits = [sign.chance for view in views for sign in view if sign.letter.isdigit()]
    sure = min(digits or [sign.chance for view in views for sign in view] or [0.0])
    agree = numbers(plain[0]) == numbers(plain[1]) == numbers(apart)
    # A gap inside a word is likelier than a missing one between two, so the fewest words come first.
    plain = sorted(plain, key=lambda text: len(text.split()))
    return Written(plain[0], sure if agree else min(sure, 0.5), tuple({plain[1], apart} - {plain[0]}))
