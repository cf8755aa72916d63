"""Trace each value that a solution starts from to the problem's text or to a table."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS, find_constant
from quorum.core.expressions.materials import Entry, constant_entry, entries_for
from quorum.core.expressions.quantity import Quantity, format_quantity, read_quantity
from quorum.core.judging.standards import is_copy, is_recalled, is_roughly, same_digits, same_float
from quorum.core.plans.shapes import KnownLike
from quorum.core.prose.mentions import Mention
from quorum.core.units import DIMENSIONLESS, read_unit

Origin = Literal["stated", "implied", "constant", "recalled", "misquoted", "invented"]

_IMPLIED = (0.25, 0.333, 0.5, 1, 2, 3, 4, 6, 7, 10, 12, 24, 52, 60, 100, 365, 1000)
_LOCAL = ("standard_gravity", "standard_atmosphere", "speed_of_sound")
"""Their everyday names also fit the values on Mars, on a mountain or under water."""
_BOOKS_DIFFER = 1.25
"""By what factor books may differ on a material's value. Beyond it, a recalled value is wrong."""
_MISREAD = 2
"""Within this factor, a value from nowhere is taken for a stated one that nothing else uses."""


def quantity_of(known: KnownLike) -> Quantity:
    """Raises `CoreError` if the value or the unit cannot be read."""
    number, unit = read_quantity(known.value or ""), read_unit(known.unit)
    if not number.unit.text:
        return Quantity(number.magnitude, unit)
    return number.to(unit) if unit.text else number


def origin(known: KnownLike, mentions: Sequence[Mention]) -> Origin:
    """Where a value comes from, whatever source its author claims for it. A person's counts as stated.

    `recalled` is a looked-up value that the tables lack, so the core cannot check it.
    """
    value = quantity_of(known)
    if known.source == "person" or any(_states(mention, value) for mention in mentions):
        return "stated"
    if value.unit == read_unit("K") and any(
        e.quantity.unit.offset and e.value == value.magnitude == 0 for e in mentions
    ):
        return "invented"  # the problem's 0 °C, taken for absolute zero
    if value.magnitude == 0 or (known.source != "reference" and _goes_without_saying(value)):
        return "implied"
    shares = (each.value for each in mentions if each.value.numerator == 1 and not each.quantity.unit.text)
    if not value.unit.text and known.source == "implied" and any(1 / e == value.magnitude for e in shares):
        return "implied"  # "to one fifth" is "by a factor of 5"
    if _entry_by_name(known, value):
        return "constant"
    if _contradicted(known, value):
        return "misquoted"
    if any(_is_garbled(mention, value) for mention in mentions):
        return "invented"
    if _entry_by_value(known, value):
        return "constant"
    return "recalled" if known.source in ("constant", "reference") else "invented"


def complaint(
    known: KnownLike, mentions: Sequence[Mention], beside: Sequence[KnownLike] = ()
) -> tuple[str, str] | None:
    """The kind of fault that a value has, and a message. `beside` has the solution's other knowns."""
    source, value = origin(known, mentions), quantity_of(known)
    claim = f"{known.name} = {format_quantity(value, 6)}"
    if source == "misquoted" and (entry := _contradicted(known, value)):
        return "wrong_constant", f"{claim} is misquoted: the tables have {_describe(entry)}."
    if source not in ("invented", "recalled"):
        return None
    meant = [each for each in mentions if _is_garbled(each, value)]
    if source == "recalled" and beside:
        meant += [each for each in _unused(mentions, beside) if _is_within(each.quantity, value, _MISREAD)]
    if source == "invented":  # the figures are there, so it may be the core that has misread them
        bare = (
            each for each in mentions if not each.quantity.unit.text and (each.is_part or each.figures > 1)
        )
        meant += [each for each in bare if same_digits(abs(float(each.value)), abs(float(value.magnitude)))]
    if meant:
        return "miscopied_given", f"The problem never states {claim}. It has {meant[0].text}."
    return ("invented_given", f"The problem never states {claim}.") if source == "invented" else None


def looked_up(known: KnownLike) -> str | None:
    """The entry of the tables that bears this value out, with its source."""
    value = quantity_of(known)
    entry = _entry_by_name(known, value) or _entry_by_value(known, value)
    return f"{entry.name}, {_describe(entry)}" if entry else None


def standard_value(meaning: str, recalled: Quantity) -> Quantity:
    """The tables' value for what `meaning` names, unless the recalled one is that value rounded."""
    tabled = [entry.quantity for entry in _sure_entries(meaning, recalled)]
    if not tabled or any(_near(each, recalled, is_recalled) for each in tabled):
        return recalled
    return min(tabled, key=lambda each: abs(each.si - recalled.si))


def _describe(entry: Entry) -> str:
    return f"{format_quantity(entry.quantity, 6)} ({entry.source})"


def _entry_by_name(known: KnownLike, value: Quantity) -> Entry | None:
    entries = entries_for(known.meaning, strictly=False)
    if constant := find_constant(known.meaning) or find_constant(known.name):
        entries.append(constant_entry(constant.name))
    near = (each for each in entries if _near(each.quantity, value, is_roughly))
    return min(near, key=lambda each: abs(each.quantity.si - abs(value.si)), default=None)


def _entry_by_value(known: KnownLike, value: Quantity) -> Entry | None:
    """A constant under any name, unless it is claimed for the problem or is said to be something else."""
    if known.source == "problem" or _sure_entries(known.meaning, value):
        return None
    alike = (name for name, each in CONSTANTS.items() if _near(each.quantity, value, is_roughly))
    return next(map(constant_entry, alike), None)


def _sure_entries(meaning: str, value: Quantity) -> list[Entry]:
    """Those that the words can only mean."""
    constant = find_constant(meaning)
    if constant and constant.name in _LOCAL:
        return []
    entries = entries_for(meaning, strictly=True) or ([constant_entry(constant.name)] if constant else [])
    return [each for each in entries if each.quantity.dimension == value.dimension]


def _contradicted(known: KnownLike, value: Quantity) -> Entry | None:
    entries = _sure_entries(known.meaning, value)
    allowed = (
        each.source != "CODATA" and _is_within(each.quantity, value, _BOOKS_DIFFER) for each in entries
    )
    return entries[0] if entries and not any(allowed) else None


def _unused(mentions: Sequence[Mention], knowns: Sequence[KnownLike]) -> Iterator[Mention]:
    values = []
    for known in knowns:
        with suppress(CoreError):
            values.append(quantity_of(known))
    return (
        each for each in mentions if each.quantity.unit.text and not any(_states(each, v) for v in values)
    )


def _states(mention: Mention, value: Quantity) -> bool:
    if mention.vector_unit.text:
        return _is_copy_of(Quantity(mention.value, mention.vector_unit), value)
    return any(_is_copy_of(stated, value) for stated in mention.readings)


def _is_copy_of(stated: Quantity, value: Quantity) -> bool:
    ours, theirs = abs(float(value.magnitude)), abs(float(stated.magnitude))
    if stated.unit == value.unit:  # nothing was converted, so it can at most have been rounded
        is_rounded = any(same_float(ours, float(f"{theirs:.{places}e}")) for places in range(2, 16))
        return is_rounded and _near(stated, value, is_copy)
    if _near(stated, value, is_copy):
        return True
    # The text may give the unit elsewhere, and "20 °C" may be meant as a difference.
    is_temperature = stated.dimension == value.dimension == read_unit("K").dimension
    is_difference = "delta" in stated.unit.text + value.unit.text
    on_a_scale = is_difference and bool(stated.unit.offset) != bool(value.unit.offset)
    is_bare = not stated.unit.text or not value.unit.text
    return is_copy(ours, theirs) and (is_bare or (is_temperature and on_a_scale))


def _is_garbled(mention: Mention, value: Quantity) -> bool:
    """Whether a value is a stated one with its unit, its decimal point or the order of its figures wrong."""
    stated = mention.quantity
    if stated.dimension != value.dimension or not stated.unit.text:
        return False
    ours, theirs = abs(float(value.magnitude)), abs(float(stated.magnitude))
    if is_copy(ours, theirs):
        return True
    is_shuffled = sorted(f"{ours:g}") == sorted(f"{theirs:g}")
    is_shifted = same_digits(ours, theirs) and not same_digits(ours, 1)
    return stated.unit == value.unit and (is_shuffled or is_shifted)


def _is_within(a: Quantity, b: Quantity, factor: float) -> bool:
    is_alike = a.dimension == b.dimension and a.unit.is_angle == b.unit.is_angle
    return is_alike and abs(a.si) / factor <= abs(b.si) <= abs(a.si) * factor


def _near(a: Quantity, b: Quantity, same: Callable[[float, float], bool]) -> bool:
    """Signs are ignored: "slows at 4 m/s²" states an acceleration of -4."""
    return a.dimension == b.dimension and same(abs(a.si), abs(b.si))


def _goes_without_saying(value: Quantity) -> bool:
    """What words imply with no figure: a right angle, a half, a pair, the days in a week, π."""
    if value.dimension != DIMENSIONLESS:
        return False
    if value.unit.is_angle and is_copy(value.si / (math.pi / 2), round(value.si / (math.pi / 2))):
        return True
    if value.unit.text not in ("", "rad"):
        return not value.unit.is_angle and round(abs(value.si), 3) in _IMPLIED
    share_of_pi = abs(value.si) / math.pi
    if same_float(share_of_pi, float(Fraction(share_of_pi).limit_denominator(12))):
        return True
    is_famous = any(is_copy(value.si, each) for each in (math.pi, math.e))
    return is_famous or (not value.unit.text and round(abs(value.si), 3) in _IMPLIED)
