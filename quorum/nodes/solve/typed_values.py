"""Read the value that a person types for one of a plan's givens."""

import re
from contextlib import suppress

from quorum.core.bounds.errors import CoreError, DimensionMismatch
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.units import Unit, read_unit
from quorum.nodes.solve.temperatures import CHANGE, kind_of, temperature_unit
from quorum.schemas.plan import Known


def plainly(typed: str, unit: str) -> str:
    """`0.25` for `0,25` and `4.7e3` for `4.7k`, where they can mean nothing else."""
    typed = re.sub(r"^([-+−]?(?:0(?=,)|\d+(?!,\d{3}\b))),(\d+)(?![\d,.])", r"\1.\2", typed.strip())
    # Beside kelvins, kilograms or a unit with a prefix, the k may be the unit cut short.
    if (short := re.fullmatch(r"(\d+(?:\.\d+)?) ?k", typed)) and not set(unit) & {"k", "K"}:
        with suppress(CoreError):
            if unit and read_unit(unit).factor == 1 and not temperature_unit(unit):
                return f"{short[1]}e3"
    return typed


def typed_value(typed: str, known: Known, unit: Unit) -> Quantity:
    """In `unit`, which the steps expect and a bare number is taken to be in. Raises `CoreError`."""
    typed = plainly(typed, unit.text)
    if (short := re.fullmatch(r"([\d.]+) ?k", typed)) and unit.text:
        raise DimensionMismatch(f"For thousands, write {short[1]}e3, or the k with its unit.")
    value = read_quantity(typed)
    if not value.unit.text:
        is_in_radians = unit.is_angle and re.search("pi|π", typed)
        value = Quantity(value.magnitude, read_unit("rad") if is_in_radians else unit)
    if unit.is_angle and not value.unit.is_angle:
        raise DimensionMismatch("It must be an angle.")
    if hint := degree_hint(value.unit, unit):
        raise DimensionMismatch(hint)
    if value.unit.offset and not unit.offset and value.dimension == unit.dimension:
        kind = kind_of(known.name, known.meaning, unit)
        if kind is None:
            raise DimensionMismatch("It may be a temperature or a change of one, so give it in K.")
        if kind == CHANGE:
            value = Quantity(value.magnitude, value.unit.difference)  # a rise of 20 °C is 20 K, not 293 K
    return value.to(unit)


def degree_hint(typed: Unit, expected: Unit) -> str:
    """What to say if a temperature was typed in coulombs or farads."""
    is_slip = typed.text in ("C", "F") and expected.dimension == read_unit("K").dimension
    return f"For a temperature, write °{typed.text} or deg{typed.text}." if is_slip else ""
