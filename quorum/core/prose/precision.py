"""A precision that is stated in words, as in `7700 J (2 s.f.)` and `3456 to the nearest hundred is 3500`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from quorum.core.bounds.errors import Unreadable
from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.grammar import Dialect, Reading, read
from quorum.core.expressions.grammar.numerals import scan_figures
from quorum.core.expressions.printing import terminating_figures
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    is_call,
    rewrite,
    walk,
    with_children,
)
from quorum.core.prose.spans import try_read
from quorum.core.units import Unit

_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_COUNT = rf"(?P<count>\d\d?|{'|'.join(_COUNTS)})[ ~]?"
_FIGURES = r"(?P<figures>s\.? ?f\b\.?|s\.? ?d\b\.?|sig(?:nificant|\.)? ?(?:fig(?:ure)?|digit)s?\b\.?)"
_PLACES = r"d\.? ?p\b\.?|decimal(?: place)?s?|places?(?: of decimals)?"
_ROUNDED = r"(?:when |after )?round(?:ed|ing)(?: off| (?P<direction>up|down))?"
_NEAREST = (
    r"(?:the )?nearest (?P<step>[$£€]?[\d.,]*[\d%](?: ?(?!is\b|as\b)[a-z]+)?"
    r"|(?:whole |square )?\w+(?: thousand| cent)?)"
)
_WORDS = (
    rf"(?:(?:{_ROUNDED}|correct|accurate) )?(?:to )?(?:{_COUNT}(?:{_FIGURES}|{_PLACES})|{_NEAREST})"
    r"|(?P<vague>round(?:ed|ing)(?: off| (?P<way>up|down))?|approx(?:imately|\.)?|roughly)"
)
_OPENS = r"(?P<opens>(?:\\[ ,;]|\\q?quad|[ ,~])*(?:\\(?:text|mathrm|textrm) ?\{ ?)?[ ,]*[(\[]? ?)"
_CLOSES = r"(?P<closes> ?[)\]]? ?\}?)"
_REMARK = rf"{_OPENS}(?<![\w.^])(?P<words>{_WORDS}){_CLOSES}"
_AT_THE_END = re.compile(rf"{_REMARK}(?=\.?(?:\$|\\\)|\\\])*\.?$)", re.IGNORECASE)
_BEFORE_THE_RESULT = re.compile(rf"{_REMARK},?(?= (?:is|equals|=|≈) [^=≈]*$)", re.IGNORECASE)
_ANYWHERE = re.compile(rf"(?<![\w.^])(?P<words>{_WORDS})(?![a-z])", re.IGNORECASE)
_HINT = re.compile(r"s\.? ?[fd]\b|d\.? ?p\b|sig|decimal|place|nearest|round|approx|roughly", re.IGNORECASE)
_SYNONYMS = {
    **dict.fromkeys(["whole", "whole number", "integer", "unit"], "1"),
    **dict.fromkeys(["penny", "p", "cent"], "0.01"),
    "pound": "1",
}
_DOTS = re.compile(r"(?<![\d.,])(?P<digits>\d{1,30}\.\d{1,30})(?:\.\.\.|…|\\l?dots\b)")
_LONGEST_REMARK = 80


@dataclass(frozen=True)
class Precision:
    """So many `figures`, or a multiple of `step`. With neither, the text says only that it has rounded."""

    words: str
    figures: int | None = None
    step: Fraction | None = None
    unit: Unit | None = None
    """The unit of the step, if it names one, as "the nearest cm" does."""
    direction: Literal["up", "down"] | None = None

    def is_shown_by(self, written: Number) -> bool:
        """Whether it has just these digits. The zeros that end a whole number may or may not count."""
        if written.form not in ("whole", "decimal", "scientific"):
            return False
        if self.figures:
            figures = leading_place(written.value) + (written.places or 0) + 1 if written.value else 0
            if written.places is None and written.value.denominator > 1:  # 3e-8
                return terminating_figures(written.value) == self.figures
            return figures == self.figures or (written.places is None and figures > self.figures)
        if self.step is None or self.step >= 1:
            return not self.step or written.value % self.step == 0
        return Fraction(10) ** -(written.places or 0) == self.step


CUT_OFF = Precision("cut off")
"""What the dots of `1.414…` say."""


@dataclass(frozen=True, slots=True)
class Rounded(Number):
    """A number that the text says is rounded."""

    precision: Precision = field(default=Precision("rounded"), compare=False)


def read_with_precision(text: str, dialect: Dialect) -> Reading:
    """As `read`. A stated precision is taken off the text, and the results that it is about are `Rounded`."""
    text, precision = split_precision(text)
    cut = [found for found in _DOTS.finditer(text) if not _recurs(found[0])] if "." in text else []
    for found in reversed(cut):
        text = text[: found.end("digits")] + text[found.end() :]
    reading = read(text, dialect)
    if cut:
        reading = replace(
            reading, tree=_with_dots(reading.tree, {Fraction(found["digits"]) for found in cut})
        )
    return replace(reading, tree=_marked(reading.tree, precision)) if precision else reading


def _recurs(decimal: str) -> bool:
    found = scan_figures(re.sub(r"\\l?dots", "…", decimal), 0)
    return found is not None and found[0].form == "repeating"


def _with_dots(node: Node, values: set[Fraction]) -> Node:
    """Only a whole side may be cut off. What a calculation makes of the missing digits is not known."""
    if isinstance(node, Relation) or is_call(node, "and", "or", "list"):
        return with_children(node, lambda part: _with_dots(part, values))
    if not any(isinstance(part, Number) and part.value in values for part in walk(node)):
        return node
    return _marked(node, CUT_OFF)


def rounded_like(original: Node, other: Node) -> Node:
    """Another reading of the same text, with the precision that was stated for the first."""
    if other is original:
        return other
    marked = {part.value: part for part in walk(original) if isinstance(part, Rounded)}
    return rewrite(other, lambda part: marked.get(part.value, part) if isinstance(part, Number) else part)


def split_precision(text: str) -> tuple[str, Precision | None]:
    """The text without its stated precision, and that precision."""
    if not _HINT.search(text):
        return text, None
    start = max(0, len(text) - 2 * _LONGEST_REMARK)
    match = _AT_THE_END.search(text, start) or _BEFORE_THE_RESULT.search(text, start)
    if not match or not text[: match.start()].strip(" =≈") or not (precision := _precision(match)):
        return text, None
    # A brace that the remark did not open belongs to what came before it: \text{ J (2 s.f.)}.
    brace = "}" if "}" in match["closes"] and "{" not in match["opens"] else ""
    return text[: match.start()] + brace + text[match.end() :], precision


def precisions_in(sentence: str) -> Iterator[tuple[Precision, int, int]]:
    """Every precision that a sentence states, wherever it stands, with where its words begin and end."""
    for match in _ANYWHERE.finditer(sentence) if _HINT.search(sentence) else ():
        if precision := _precision(match):
            yield precision, *match.span("words")


def _precision(match: re.Match[str]) -> Precision | None:
    words = match["words"]
    directions: dict[str, Literal["up", "down"]] = {"up": "up", "down": "down"}
    direction = directions.get((match["direction"] or match["way"] or "").lower())
    if match["vague"]:
        return Precision(words, direction=direction)
    if not re.match("to |round|when|after|correct|accurate", words, re.IGNORECASE):
        words = f"to {words}"
    if match["step"]:
        step = _step(match["step"].lower().rstrip(".,"))
        return Precision(words, None, *step, direction) if step else None
    count = int(match["count"]) if match["count"].isdigit() else _COUNTS.index(match["count"].lower())
    if match["figures"]:
        return Precision(words, figures=count, direction=direction) if count else None
    return Precision(words, step=Fraction(10) ** -count, direction=direction)


def _step(words: str) -> tuple[Fraction, Unit | None] | None:
    """What follows "the nearest": a number, a unit, or both."""
    if words in ("even", "odd", "multiple", "prime"):
        return None
    words = _SYNONYMS.get(words) or words.removeprefix("whole ")
    reading = try_read(words if re.match(r"\W?\d|ten|half", words) else f"one {words}", Dialect())
    reading = reading or try_read(f"one {words}", Dialect())  # "tenth"
    match reading.tree if reading else None:
        case Number(value=size) if size:
            return size, None
        case Measure(value=Number(value=size), unit=unit) if size:
            return size, unit
    return None


def _marked(node: Node, precision: Precision) -> Node:
    if is_call(node, "and", "or", "list"):
        return with_children(node, lambda part: _marked(part, precision))
    if isinstance(node, Relation):
        at = 0 if _is_result(node.args[0]) and not _is_result(node.args[-1]) else len(node.args) - 1
        return replace(node, args=(*node.args[:at], _marked(node.args[at], precision), *node.args[at + 1 :]))
    if isinstance(node, Number):
        return Rounded(node.value, node.places, node.form, node.lowest_terms, precision)
    if not _is_result(node):
        raise Unreadable(f"I cannot tell which number is {precision.words}.")
    if is_call(node, "±"):
        return replace(node, args=(node.args[0], _marked(node.args[1], precision)))
    return with_children(node, lambda part: _marked(part, precision))


def _is_result(node: Node) -> bool:
    """One number, perhaps with a sign and a unit."""
    if isinstance(node, Measure):
        return _is_result(node.value)
    if is_call(node, "neg") or (is_call(node, "±") and node.args[0] == Number(Fraction(0))):
        return _is_result(node.args[-1])
    return isinstance(node, Number)
