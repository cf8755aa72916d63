"""Read an upright printed page offline.

The recogniser flattens exponents and fractions. So they are found from the geometry, rubbed out of their
line, read by themselves, and written back in at their places.
"""

import re
import string
from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np

from quorum.core.marking.boxes import Box
from quorum.core.prose.transcripts import as_fraction, as_script, joined_lines
from quorum.schemas.transcription import Transcription
from quorum.tools.pages.images.ink import Ink, Mark, box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.images.signs import signs_in
from quorum.tools.pages.images.typography import (
    Baseline,
    Line,
    baseline_beside,
    baseline_of,
    in_reading_order,
    lines_in,
    parted,
    scripts_in,
    slanted_fractions_in,
)
from quorum.tools.pages.readers.recogniser import DIGITS, Character, recognise, spelling

_MOST_LINES = 200
_LEGIBLE, _SURE = 0.6, 0.85
_DARK_INK = 130
_STRETCHES = (1.35, 1.15)
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
_FLATTENED = re.compile(r"\d\.\d+ ?[x×] ?10-?[1-9]\d?(?= [A-Za-zμΩ])")
_LOOK_ALIKES = str.maketrans({"−": "-", "–": "-", "µ": "μ", "℃": "°C", "∆": "Δ", "’": "'"})
_REPAIRS = (
    (r"- ?\^", "^-"),  # an exponent's minus that touched its base
    (r"(?<=\d) ?[xX×] ?(?=10\^)", " × "),  # 3x10^8
    (r"(?<=\d)[Oo](?=[\d.,]\d|\d|\b)|(?<![A-Za-z])O(?=\.\d)", "0"),  # 1O, O.5
    (r"(?<=\d)[lI](?=\d)|(?<![A-Za-z])[lI](?=\.?\d)", "1"),  # 2l0, l.5
    (r" (?=[.,?;](?!\d))", ""),  # a space before punctuation
    (r"° (?=[CF]\b)", "°"),  # 20° C
)


@dataclass
class LineReading:
    text: str = ""
    confidences: list[float] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)

    @property
    def confidence(self) -> float:
        return float(np.mean(self.confidences)) if self.confidences else 0.0


def read_page(pixels: Pixels) -> Transcription:
    ink = Ink.of(pixels)
    drawings, lines = ink.drawings(), lines_in(ink)
    unsure = ["Part of the page, which has too many lines."] if len(lines) > _MOST_LINES else []
    lines = sorted(lines, key=lambda line: -len(line.marks))[:_MOST_LINES]
    prose: list[Line] = []
    texts: dict[int, str] = {}
    labels, confidences, missed = [], [], False
    for line in lines:
        read = read_line(ink, line)
        by_a_drawing = any(box.holds(line.box.x, line.box.y, 3 * ink.size) for box in drawings)
        if not _is_writing(read, line):
            missed = missed or (len(line.marks) > 7 and line.box.cut(ink.shade).min() < _DARK_INK)
        elif by_a_drawing and len(line.marks) < 30 and len(re.findall("[a-z]{2,}", read.text)) < 3:
            labels.append(read.text)
        else:
            prose.append(line)
            texts[id(line)] = read.text
            unsure += read.unsure
            confidences += read.confidences
    if missed and not drawings:
        unsure.append("A line of writing.")
    rows = [" ".join(texts[id(line)] for line in row) for row in in_reading_order(prose, ink.size)]
    return Transcription(
        reader="ocr",
        text=joined_lines(rows),
        labels=labels,
        confidence=round(LineReading(confidences=confidences).confidence, 3),
        has_diagram=bool(drawings),
        unreadable=unsure,
    )


def legibility(pixels: Pixels) -> tuple[float, int]:
    """How surely the longest lines read, and how many characters they give. It tells which way is up."""
    ink = Ink.of(pixels)
    lines = sorted((line for line in lines_in(ink) if line.marks), key=lambda line: -len(line.marks))[:3]
    starts = [sorted(line.marks, key=lambda mark: mark.box.left)[:30] for line in lines]
    read = [
        each for marks in starts for each in recognise(strip_of(ink, marks, baseline_of(marks, ink.size))[0])
    ]
    sure = [each.confidence for each in read if each.text != " "]
    return (sum(sure) / max(len(sure), 0.7 * sum(map(len, starts))) if sure else 0.0), len(sure)


def _is_writing(read: LineReading, line: Line) -> bool:
    """Specks and creases also give some characters, but seldom with confidence, and few for their number."""
    needed = _LEGIBLE if len(read.confidences) > 12 else _SURE
    accounted_for = len(read.text) > len(line.marks) / 4
    return read.confidence > needed and accounted_for and any(each.isalnum() for each in read.text)


def read_line(ink: Ink, line: Line) -> LineReading:
    read = LineReading()
    inserts: list[tuple[Box, str]] = []
    for fraction in line.fractions:
        parts = [
            read_line(ink, Line(list(marks), [])) for marks in (fraction.numerator, fraction.denominator)
        ]
        inserts.append((fraction.box, " " + as_fraction(*(_as_digits(part.text) for part in parts))))
        read.confidences += [each for part in parts for each in part.confidences]
        read.unsure += [each for part in parts for each in part.unsure]
        if not all(part.text for part in parts):
            read.unsure.append("Part of a fraction.")
    marks, characters = line.marks, []
    if line.fractions and marks and (signs := signs_in(ink, marks)):
        pieces = sorted([*((x, sign) for sign, x in signs), *((box.x, text) for box, text in inserts)])
        read.text = _tidied(" ".join(text for _, text in pieces))
        return read
    if marks:
        baseline = baseline_beside(line, ink.size)
        for slanted in slanted_fractions_in(marks, baseline):
            own = [*slanted.numerator, slanted.bar, *slanted.denominator]
            digits = [
                _read_script(ink, [mark], baseline, LineReading(), raised=False)[1:] for mark in own[::2]
            ]
            as_sign = spelling(recognise(strip_of(ink, own, baseline)[0]))
            if "%" not in as_sign and re.fullmatch("[1-9]/[2-9]", "/".join(digits)):
                inserts.append((slanted.box, " " + as_fraction(*digits)))
                marks = [mark for mark in marks if mark not in own]
    if marks:
        marks = parted(ink, marks, baseline)
        for level, run in scripts_in(marks, baseline):
            if text := _read_script(ink, run, baseline, read, raised=level == "raised"):
                inserts.append((box_of(run), text))
                marks = [mark for mark in marks if mark not in run]
        characters = _agreed(*strip_of(ink, marks, baseline), read)
    read.text = _tidied(_merged(characters, inserts, marks, ink.size))
    read.unsure += [f"{each} may have an exponent." for each in _FLATTENED.findall(read.text)]
    return read


def strip_of(ink: Ink, marks: list[Mark], baseline: Baseline) -> tuple[Pixels, int]:
    """The marks alone, levelled and with margins, and where on the page the strip begins."""
    box, capital = box_of(marks), baseline.capital
    box = Box(max(box.left - 2, 0), max(box.top - 2, 0), box.right + 2, box.bottom + 2)
    margin, above = round(0.5 * capital), 1.38 * capital
    shift = above - baseline.at(box.left) + box.top
    move = np.array([[1, 0, margin], [-baseline.slope, 1, shift]], dtype=np.float32)
    size = (box.width + 2 * margin, max(round(above + 0.52 * capital), 2))
    return cv2.warpAffine(ink.only(marks, box), move, size, borderValue=(255,)), box.left - margin


def _agreed(strip: Pixels, left: int, read: LineReading) -> list[Character]:
    """Confidence stays high when a digit is dropped, so a line with numbers is read again, stretched."""
    readings = [recognise(strip)]

    def numbers(reading: list[Character]) -> tuple[str, ...]:
        return tuple(_NUMBER.findall(_tidied(spelling(reading)).replace("- ", "-")))

    for stretch in _STRETCHES:
        if any(map(numbers, readings)) and len({*map(numbers, readings)}) == len(readings):
            readings.append(recognise(strip, stretch=stretch))
    agreed, votes = Counter(map(numbers, readings)).most_common(1)[0]
    best = next(reading for reading in readings if numbers(reading) == agreed)
    if votes == 1 < len(readings):
        disputed = {number for reading in readings for number in set(numbers(reading)) ^ set(agreed)}
        read.unsure.append(f"A number that may be {' or '.join(sorted(disputed))}.")
    read.unsure += [
        f"A faint {each.text}." for each in best if each.text in DIGITS and each.confidence < _LEGIBLE
    ]
    # The recogniser's doubt about these is only which way of printing one sign it is.
    read.confidences += [
        _SURE if e.text in "xX×-−–" and e.confidence < _SURE else e.confidence for e in best if e.text != " "
    ]
    return [Character(each.text, each.x + left, each.confidence) for each in best]


def _read_script(ink: Ink, run: list[Mark], line: Baseline, read: LineReading, *, raised: bool) -> str:
    """An exponent or a subscript, or nothing if it is better read with its line."""
    box = run[0].box
    if raised and len(run) == 1 and box.height < 0.62 * line.capital and box.height < 1.2 * box.width:
        hollow = ink.labels[int(box.y), int(box.x)] != run[0].label
        ring = all(ink.labels[int(box.y), x - 1 : x + 3].max() for x in (max(box.left, 1), box.right - 2))
        if hollow and ring:
            return "°"
    minus = box.width > 1.8 * box.height and len(run) > 1
    marks = run[1:] if minus else run
    whole = box_of(marks)
    strip, _ = strip_of(ink, marks, Baseline(0.0, whole.bottom, max(whole.height, 0.62 * line.capital)))
    options = [
        recognise(strip, alphabet=each) for each in (DIGITS, DIGITS + string.ascii_letters + "+-/.()πθ")
    ]
    digits, free = map(spelling, options)
    sure = min((each.confidence for each in options[0]), default=0.0)
    is_number = len(digits) >= len(free) and (sure > 0.1 or free in ("l", "I", "O", "o")) and bool(digits)
    text = digits if is_number else _as_digits(free)
    if not text:
        if raised and whole.height > 0.55 * line.capital:
            read.unsure.append("An exponent.")
        return ""
    if text.isdigit() and len(text) < sum(mark.box.height > 0.7 * whole.height for mark in marks):
        read.unsure.append(f"An exponent that may be more than {text}.")
    return as_script(f"-{text}" if minus else text, raised=raised)


def _merged(
    characters: list[Character], inserts: list[tuple[Box, str]], marks: list[Mark], size: float
) -> str:
    """Each insert goes where it stood. The gap that it left is a space only if there was one after it."""
    pieces = [(each.x, each.text) for each in characters]
    for box, text in inserts:
        following = min((mark.box.left for mark in marks if mark.box.x > box.x), default=box.right)
        before = max((mark.box.right for mark in marks if mark.box.x < box.x), default=box.left)
        pieces = [(x, t) for x, t in pieces if t != " " or not before - size / 3 < x < following + size / 3]
        word_follows = next((t for x, t in sorted(pieces) if x > box.x and t != " "), "").isalnum()
        spaced = following - box.right > 0.36 * size or (word_follows and text != "°")
        pieces.append((box.x, f"{text} " if spaced else text))
    return "".join(text for _, text in sorted(pieces, key=lambda piece: piece[0]))


def _as_digits(text: str) -> str:
    return {"l": "1", "I": "1", "|": "1", "O": "0"}.get(text, text)


def _tidied(text: str) -> str:
    text = " ".join(text.translate(_LOOK_ALIKES).replace("°%", "%").split())
    for pattern, repaired in _REPAIRS:
        text = re.sub(pattern, repaired, text)
    return text
