"""Find the numbers in a text, each with its unit. The grammar's numerals say how a number is written."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import MAX_TEXT
from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.numerals import NUMBER_WORDS, scan_figures, scan_words
from quorum.core.expressions.printing import terminating_figures
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import Number, without_units
from quorum.core.prose.markup import without_markup
from quorum.core.prose.numerals import other_readings
from quorum.core.prose.signals import CHANGES_VALUE
from quorum.core.prose.spans import try_read
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.core.units.parsing import scan_unit
from quorum.core.units.vocabulary import CURRENCIES


@dataclass(frozen=True)
class Mention:
    """`text` is `prose[start:end]`, and `figures` counts the significant figures written."""

    start: int
    end: int
    text: str
    quantity: Quantity
    figures: int
    is_part: bool = False
    """It is only a piece of what is written there, as the 2 is of `2:30`, `2,5` and `2^3`."""
    others: tuple[Quantity, ...] = ()
    """What else it may mean: `1,500 kg` is 1.5 kg where the comma is a decimal mark."""
    vector_unit: Unit = NO_UNIT
    """That of the vector that it is a component of, as in `(2 î - 3 ĵ) m`."""

    @property
    def readings(self) -> tuple[Quantity, ...]:
        return self.quantity, *self.others

    @property
    def value(self) -> Fraction:
        """The number, without its unit."""
        return Fraction(self.quantity.magnitude)


_EXACT = 15
"""The significant figures of a value that is not rounded."""
_START = re.compile(r"\\frac|(?<![\w.])\.\d|(?<![\w.'])\d|(?<=\dx)\d|\b[A-Za-z]+|π|√")

_SCRIPT_OR_REFERENCE = re.compile(
    r"(?:[_^] ?[({]?[-+]?|\b(?:part|question|problem|step|figure|fig\.|table|exercise|example) )$", re.I
)
_MEASURE = re.compile(r"[\d.]+ ?(?:[cmk]?m|ft|kg|met(?:re|er)s?|feet|inches)\b")
_FIRST_LABEL, _BRACKETED_LABEL = re.compile(r"\d{1,2}[.)] +[A-Z(]"), re.compile(r"(?<!\S)\(\d\) [A-Za-z]")
_PRONOUN = re.compile(r"\b(?:the|this|that|which|each|no|any|every|other|another) $", re.IGNORECASE)
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)$")

_FRACTION = r"\\frac ?(?:\{[\d. π]+\} ?\{[\d. π]+\}|\d\d)|(?<!\d/)\d+/[1-9]\d*(?![\d/^]|\.\d)"
_POWER_OF_TEN = r"10 ?\^ ?(?:[({] ?[-+]? ?\d+ ?[)}]|[-+]?\d+)"
_IRRATIONAL = r"(?:\d+(?:\.\d+)? ?)?(?:π|pi\b|√\d+|√[({]\d+[)}])(?: ?/ ?[1-9]\d*)?"
_CLOSED_FORM = re.compile(f"{_FRACTION}|{_POWER_OF_TEN}|{_IRRATIONAL}")
_OF_LIGHT_SPEED = re.compile(r"(?<=\d) ?c\b")
_PRECISION = re.compile(r" ?s\.(?:[fd]\b| [fd]\.)")
"""The "s.f." of "2 s.f." is not seconds."""
_MINUS = re.compile(r"(?:(?<![\w)}%°])(?<![\d)] )-|\b(?:minus|negative) )$")
"""After a value, a dash subtracts or makes a range."""

_JOINED_BEFORE = re.compile(r"(?<=\d[-,.:/])|(?<=±)|(?<=± )|(?<=\bpoint )(?<!the point )|(?<=\broot )")
_RANGE_OR_FRACTION = r" (?:to|over) -?\d(?! ?(?:d\.?p|s\.?f|sig|dec))"
_REMAINDER = r" ?(?:[Rr]|rem(?:ainder)?) ?\d"
_JOINED_AFTER = re.compile(rf"[-,.:/]\d|(?:[kKmM]|bn|ish)\b|\(| ?[\^±]|{_RANGE_OR_FRACTION}|{_REMAINDER}")
_BRACKETED_SUM = re.compile(r"[(\[]([^()\[\]]{0,40}\w(?: ?[-+*÷] ?| [x/] )[^()\[\]]{1,40})[)\]]")

_CHANGE = r"rise|increase|decrease|drop|change"
_CHANGE_BEFORE = re.compile(
    rf"(?:\b(?:{_CHANGE}|fall|difference|gain)(?: in(?: \w+){{1,3}})? (?:of|is|was)"
    r"|\b(?:by|rises|rose|increases|decreases|drops|falls|fell|warms|cools)|Δ ?[Tθ] ?=)"
    r"(?: about| only| another)? *$",
    re.IGNORECASE,
)
_CHANGE_AFTER = re.compile(rf"[ ›]*(?:temperature )?(?:{_CHANGE}|warmer|cooler|hotter|colder|higher|lower)\b")
_SERIES = {"from ": (" to ",), "between ": (" and ",), "s of ": (", ", " and ", ", and ", " by ")}
"""What opens a range or a list, and what may then join its numbers."""
_LONGEST_SERIES = 10
_AXIS = r" ?(?:[îĵ]|[ijk]\u0302?)"
_REST_OF_VECTOR = re.compile(
    rf"(?:{_AXIS})?(?: ?[,+−-] ?[−-]?[\d.]+(?:{_AXIS})?){{0,2}}(?P<closed>\))| ?[îĵ]"
)
_OPEN_VECTOR = re.compile(r"(?<!\w)\([-−+,.\d îĵij\u0302]*$")


def find_quantities(prose: str) -> list[Mention]:
    """Every number stated, in order. Subscripts, exponents, ordinals and labels are not numbers."""
    text, starts, ends = without_markup(prose[:MAX_TEXT])
    mentions, position = [], 0
    while match := _START.search(text, position):
        position = match.end()
        with suppress(CoreError):
            if found := _mention(text, match):
                position, start, end = found.end, starts[found.start], ends[found.end - 1]
                if prose.startswith("}", end) and prose.count("{", start, end) > prose.count("}", start, end):
                    end += 1
                mentions.append(replace(found, start=start, end=end, text=prose[start:end]))
    return [_as_component(prose, each) for each in _with_shared_units(prose, mentions)]


def numbers_in(prose: str) -> list[Fraction]:
    """The same, without their units and places."""
    return [each.value for each in find_quantities(prose)]


def numerals_in(prose: str) -> list[Fraction]:
    """Every run of figures by itself, with no sign: an exponent too, and each half of a fraction."""
    text, numerals, position = without_markup(prose[:MAX_TEXT]).text, [], 0
    while match := re.compile(r"\.?[0-9]+").search(text, position):
        position = match.end()
        with suppress(CoreError):
            if found := scan_figures(text, match.start(), compound=False):
                numerals.append(found[0].value)
                position = found[1]
    return numerals


def lone_number(cell: str) -> float | None:
    """Figures alone, with a decimal point or a decimal comma. None for 1,500, which could be either."""
    with suppress(CoreError, OverflowError):
        found = scan_figures(cell.replace(",", "."), 0, grouped=False, compound=False)
        if found and found[1] == len(cell) and not re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
            return float(found[0].value)
    return None


def _as_component(prose: str, mention: Mention) -> Mention:
    rest = None if mention.quantity.unit.parts else _REST_OF_VECTOR.match(prose, mention.end)
    opened = rest and (
        not rest["closed"] or _OPEN_VECTOR.search(prose[max(0, mention.start - 60) : mention.start])
    )
    found = _unit_after(prose, rest.end(), mention.value) if rest and opened else None
    return replace(mention, vector_unit=found[0]) if found else mention


def _with_shared_units(prose: str, mentions: list[Mention]) -> list[Mention]:
    """One unit may serve a range or a list: "from 0 to 108 km/h", "resistors of 2, 3 and 6 ohm"."""
    for first in range(len(mentions) - 1):
        opened = (joins for lead, joins in _SERIES.items() if prose.endswith(lead, 0, mentions[first].start))
        joins, series = next(opened, (" by ",)), [mentions[first]]
        for each in mentions[first + 1 : first + 1 + _LONGEST_SERIES]:
            if prose[series[-1].end : each.start] not in joins:
                break
            series.append(each)
            if each.quantity.unit.parts:
                break
        units, last = [each.quantity.unit for each in series if each.quantity.unit.parts], series[-1].quantity
        # In "from 20 m/s to 0", the unit also serves the zero. On a scale of temperature it may not.
        if len(units) == 1 and (last.unit.parts or not (last.magnitude or units[0].offset)):
            mentions[first : first + len(series)] = [
                replace(
                    each,
                    quantity=Quantity(each.quantity.magnitude, units[0]),
                    others=tuple(Quantity(other.magnitude, units[0]) for other in each.others),
                )
                for each in series
            ]
    return mentions


def _mention(text: str, match: re.Match[str]) -> Mention | None:
    """The quantity that begins at `match`, with its place in `text`."""
    start = match.start()
    before = text[max(0, start - 60) : start]
    found = _value(text, match, before)
    if not found or _is_label(text, start, before):
        return None
    readings = [found]
    for number, end, is_likelier in other_readings(text, start):
        reading = number.value, _figures(number), end
        is_sure = is_likelier and (number.form == "scientific" or _unit_after(text, end, 0))
        readings = [reading] if is_sure else [*readings, reading]
    first, *others = (_with_unit(text, start, before, *reading) for reading in readings)
    meanings = [each.quantity for each in others]
    if _OF_LIGHT_SPEED.match(text, first.end):
        meanings += [Quantity(each.magnitude, read_unit("c")) for each in (first.quantity, *meanings)]
    return replace(first, others=tuple(meanings))


def _with_unit(
    text: str, start: int, before: str, magnitude: Fraction | float, figures: int, end: int
) -> Mention:
    unit = NO_UNIT
    if before[-1:] in CURRENCIES:
        unit, start, before = Unit(((before[-1], 1),)), start - 1, before[:-1]
    if sign := _MINUS.search(before):
        magnitude, start = -magnitude, start - len(sign[0])
    if after := _unit_after(text, end, magnitude):
        if not unit.currency or after[0].parts[0][1] < 0:
            unit, end = unit * after[0], after[1]
        magnitude, unit, end = _with_smaller_unit(text, magnitude, unit, end)
    if unit.offset and (_CHANGE_BEFORE.search(before) or _CHANGE_AFTER.match(text, end)):
        unit = unit.difference
    is_joined = _JOINED_BEFORE.match(text, start) or _JOINED_AFTER.match(text, end)
    is_part = bool(is_joined or CHANGES_VALUE.match(text, end) or _is_factor(text, start, end, magnitude))
    return Mention(start, end, text[start:end], Quantity(magnitude, unit), figures, is_part)


def _is_factor(text: str, start: int, end: int, magnitude: Fraction | float) -> bool:
    """Whether a sum in brackets beside the number may multiply it. In `12 (3 × 4)` it is only the working."""
    after = _BRACKETED_SUM.match(text, end + 1) if text.startswith((" (", " ["), end) else None
    opening = text.rfind("(", 0, start) if text.endswith(") ", 0, start) else -1
    before = _BRACKETED_SUM.fullmatch(text, opening, start - 1) if opening >= 0 else None
    for found in filter(None, (after, before)):
        worked = try_read(found[1].rpartition("=")[2], Dialect())
        if worked and value_of(without_units(worked.tree)) != magnitude:
            return True
    return False


def _is_label(text: str, start: int, before: str) -> bool:
    """Whether the number only names something, as in `x_2`, `Figure 3` and `(1) Find`."""
    is_measure = before.endswith(" ") and _MEASURE.match(text, start)  # "the table 0.8 m high"
    return bool(
        (not is_measure and _SCRIPT_OR_REFERENCE.search(before))
        or (before.strip() in ("", "(") and _FIRST_LABEL.match(text, start))
        or _BRACKETED_LABEL.match(text, start - 1)
    )


def _value(text: str, match: re.Match[str], before: str) -> tuple[Fraction | float, int, int] | None:
    """The number with no sign or unit, its significant figures, and where it ends."""
    start, word = match.start(), match[0].lower()
    closed = _CLOSED_FORM.match(text, start)
    if closed and (word not in ("π", "pi") or "/" in closed[0]):
        return read_quantity(closed[0]).magnitude, _EXACT, closed.end()
    if word.isalpha():
        found = scan_words(text, start) if word in NUMBER_WORDS else None
        if not found or (word == "one" and found[0].value == 1 and _PRONOUN.search(before)):
            return None
    else:
        found = scan_figures(text, start)
        if not found or _ORDINAL.search(text, start, found[1]):
            return None
    return found[0].value, _figures(found[0]), found[1]


def _figures(number: Number) -> int:
    if number.places is not None and number.value:
        return leading_place(number.value) + number.places + 1
    if number.form == "whole":
        return leading_place(number.value) + 1
    return terminating_figures(number.value) or _EXACT


def _unit_after(text: str, end: int, magnitude: Fraction | float) -> tuple[Unit, int] | None:
    is_hyphenated = text.startswith("-", end) and text[end + 1 : end + 2].isalpha()  # "a 5-kg box"
    start = end + 1 if is_hyphenated else end
    found = scan_unit(text[: start + 120], start)
    if not found and (inverse := re.compile(r" ?/ ?(?=[A-Za-z])").match(text, end)):
        below = scan_unit(text[: end + 120], inverse.end())
        return (below[0] ** -1, below[1]) if below else None
    if not found:
        return None
    written = text[start : found[1]]
    clock = written.strip() == "pm" and magnitude in range(1, 13)
    algebra = re.fullmatch(r"[dtuS](?:\^.*)?| ?[dS]", written) or text.startswith("(", found[1])
    next_price = written.strip() == "$" and text[found[1] : found[1] + 1].isdigit()
    return None if clock or algebra or next_price or _PRECISION.match(text, start) else found


def _with_smaller_unit(
    text: str, magnitude: Fraction | float, unit: Unit, end: int
) -> tuple[Fraction | float, Unit, int]:
    """ "5 ft 3 in" and "1 hour 30 minutes" are each one quantity."""
    smaller = {"ft": "in", "h": "min", "min": "s", "lb": "oz"}.get(unit.text)
    gap = re.compile(r" (?:and )?(?=\d)").match(text, end)
    if smaller and gap and (count := scan_figures(text, gap.end())):
        found = scan_unit(text, count[1])
        if found and found[0].text == smaller:
            return magnitude * unit.factor / found[0].factor + count[0].value, found[0], found[1]
    return magnitude, unit, end
