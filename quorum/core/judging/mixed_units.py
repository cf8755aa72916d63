"""An amount that is asked for in several units at once, as "in hours and minutes"."""

import re
from itertools import pairwise

from quorum.core.expressions.schoolwork import value_of, whole
from quorum.core.expressions.tree import Measure, unsigned
from quorum.core.judging.answers import Answer
from quorum.core.judging.asked import asked_in
from quorum.core.judging.items import is_plain_number
from quorum.core.units import Unit, read_unit
from quorum.core.units.parsing import scan_unit

_LISTED = re.compile(
    r"(?:\b(?:in|to|into|how many) |\()(?=((?:\w+, ){0,3}\w+,? (?:and|&) \w+))", re.IGNORECASE
)
_OF_AN_ANGLE = {"min": "arcmin", "s": "arcsec"}
_MARKS = {"°": ("deg",), "'": ("ft", "arcmin"), "′": ("ft", "arcmin")}
_MAY_BE_UNIT = re.compile(r"[^\W\d]+")


def units_in_parts(problem: str) -> list[Unit]:
    """Largest first. Money is not among them, since £3.20 is in pounds and pence."""
    for listed in _LISTED.findall(asked_in(problem).question):
        words = re.split(r",? (?:and|&) |, ", listed)
        units = [unit for word in words if (unit := _unit(word))]
        if len(units) < len(words) or any(unit.currency or unit.offset for unit in units):
            continue
        if units[0].is_angle:
            units = [read_unit(_OF_AN_ANGLE.get(unit.text, unit.text)) for unit in units]
        if all(a.dimension == b.dimension and a.factor > b.factor for a, b in pairwise(units)):
            return units
    return []


def is_in_parts(answer: Answer, units: list[Unit]) -> bool | None:
    """`3 h 20 min`, `3 h` and `20 min` are, and `200 min` is not. None if it cannot be told."""
    value = unsigned(answer.value) if answer.value else None
    if not isinstance(value, Measure):
        return False if value and is_plain_number(value) and whole(value) is None else None
    size, own = value_of(unsigned(value.value)), value.unit  # The parts are read as a sum, in the last unit.
    if size is None or own not in units or (own != units[-1] and size % 1):
        return False
    larger = [unit for unit in units if own.factor < unit.factor <= size * own.factor]
    if not larger:
        return True
    named = {unit.text for word in _MAY_BE_UNIT.findall(answer.text) if (unit := _unit(word))}
    named.update(symbol for mark, symbols in _MARKS.items() if mark in answer.text for symbol in symbols)
    last = re.findall(r"\d+(?:\.\d+)?", answer.text)[-1:]
    return larger[0].text in named and all(float(each) < larger[-1].factor / own.factor for each in last)


def _unit(word: str) -> Unit | None:
    found = scan_unit(word, 0)
    return found[0] if found and found[1] == len(word) and not found[0].labels else None
