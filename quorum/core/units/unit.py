"""A unit as a product of powers. Pint is loaded only for the size of a unit that is not common."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from quorum.core.bounds.clock import off_the_clock
from quorum.core.units.common import COMMON
from quorum.core.units.dimension import (
    DIMENSIONLESS,
    Dimension,
    Parts,
    Power,
    superscript,
    whole_if_possible,
    write_parts,
)
from quorum.core.units.vocabulary import ANGLES, CORRECTED, CURRENCIES, PRETTY

LABEL = "#"
"""Marks the name of a counted thing, as in `#apple`."""

TEN = "10"
"""The symbol of a power of ten that is part of a unit."""

_PI = Fraction("3.141592653589793238462643383279502884197169399375105820974944592307816406286")
_TURNING = {"deg": _PI / 180, "arcmin": _PI / 10800, "arcsec": _PI / 648000, "revolution": 2 * _PI}
_PURE_NUMBERS = {
    **dict.fromkeys([*CURRENCIES, "rad", "dB"], Fraction(1)),
    **_TURNING,
    "%": Fraction(1, 100),
    "¢": Fraction(1, 100),
    TEN: Fraction(10),
}
_OFFSETS = {"degC": Fraction("273.15"), "degF": Fraction("459.67") * 5 / 9}
_PINT_BASES = ("mass", "length", "time", "current", "temperature", "substance", "luminosity")
_LOCK = threading.Lock()


@dataclass(frozen=True)
class Unit:
    """A unit. Its value in SI is `magnitude * factor + offset`."""

    parts: Parts = ()

    @staticmethod
    def of(parts: Iterable[tuple[str, Power]]) -> Unit:
        """Collect like symbols. Inside a compound unit, °C can only be a difference."""
        powers: dict[str, Power] = {}
        for symbol, power in parts:
            powers[symbol] = powers.get(symbol, 0) + power
        kept = [(symbol, power) for symbol, power in powers.items() if power]
        if [power for _, power in kept] != [1]:
            kept = [(f"delta_{symbol}" if symbol in _OFFSETS else symbol, power) for symbol, power in kept]
        return _shared(tuple((symbol, whole_if_possible(power)) for symbol, power in kept))

    def __mul__(self, other: Unit) -> Unit:
        return Unit.of(self.parts + other.parts)

    def __truediv__(self, other: Unit) -> Unit:
        return self * other**-1

    def __pow__(self, exponent: Power) -> Unit:
        return Unit.of((symbol, power * exponent) for symbol, power in self.parts)

    def __str__(self) -> str:
        return self.text

    @cached_property
    def text(self) -> str:
        """What Pint reads as this unit. Pint has no money or apples, so those are left out."""
        parts = [("centicount" if symbol == "¢" else symbol, power) for symbol, power in self.parts]
        kept = [part for part in parts if part[0] not in CURRENCIES and not part[0].startswith(LABEL)]
        if (tens := dict(kept).get(TEN, 0)) < 0:  # `C/10^8` would not be read back
            rest = write_parts([part for part in kept if part[0] != TEN], pretty=False)
            return f"10^{tens}*{rest}".removesuffix("*")
        return write_parts(kept, pretty=False)

    @cached_property
    def pretty(self) -> str:
        parts = [(PRETTY.get(symbol, symbol.lstrip(LABEL)), power) for symbol, power in self.parts]
        written = write_parts((part for part in parts if part[0] != TEN), pretty=True)
        tens = dict(parts).get(TEN)
        return f"×10{superscript(int(tens))} {written}".rstrip() if tens else written

    @cached_property
    def dimension(self) -> Dimension:
        dimension = DIMENSIONLESS
        for symbol, power in self.parts:
            dimension *= _definition(symbol)[1] ** power
        return dimension

    @cached_property
    def factor(self) -> Fraction:
        factor = Fraction(1)
        for symbol, power in self.parts:
            factor *= Fraction(_definition(symbol)[0] ** power)
        return factor

    @cached_property
    def offset(self) -> Fraction:
        return _OFFSETS.get(self.parts[0][0], Fraction(0)) if len(self.parts) == 1 else Fraction(0)

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset(symbol for symbol, _ in self.parts)

    @cached_property
    def is_exact(self) -> bool:
        """False when the factor stands for an irrational number, as a degree's does."""
        return all(s not in _TURNING and s != "rpm" and p.denominator == 1 for s, p in self.parts)

    @property
    def is_everyday(self) -> bool:
        """Whether every part is in our own vocabulary, rather than only in Pint's."""
        return self.symbols <= PRETTY.keys()

    @property
    def is_angle(self) -> bool:
        return len(self.parts) == 1 and self.parts[0][0] in ANGLES and self.parts[0][1] == 1

    @property
    def is_percent(self) -> bool:
        return self.parts in ((("%", 1),), (("permille", 1),))

    @cached_property
    def currency(self) -> str | None:
        return next((symbol for symbol, _ in self.parts if symbol in CURRENCIES), None)

    @cached_property
    def labels(self) -> frozenset[str]:
        """The counted things that it names."""
        return frozenset(symbol[1:] for symbol in self.symbols if symbol.startswith(LABEL))

    @property
    def difference(self) -> Unit:
        """The unit of a change in this unit: delta_degC for degC, otherwise itself."""
        return Unit(((f"delta_{self.parts[0][0]}", 1),)) if self.offset else self


@lru_cache(maxsize=2048)
def _shared(parts: Parts) -> Unit:
    """One object for each unit in use, so that its factor and dimension are worked out once."""
    return Unit(parts)


NO_UNIT = _shared(())
PERCENT = Unit((("%", 1),))
DEGREE = Unit((("deg", 1),))


def si_unit(dimension: Dimension) -> Unit:
    """The coherent SI unit of a dimension, by name (N, J, Pa) where it has one."""
    return _shared(dimension.si_parts)


def pint_symbol(name: str) -> str | None:
    """Pint's own name for a spelling that our vocabulary lacks, if it is an ordinary multiplicative unit."""
    if len(name) > 40:
        return None
    with _LOCK:
        registry = _registry()
        try:
            found = str(registry.get_name(name))
            ordinary = registry.Quantity(0, found).to_base_units().magnitude == 0
            bases = {key.strip("[]") for key in registry.get_dimensionality(found)}
        except (AttributeError, TypeError, ValueError, ArithmeticError):
            return None
    return found if found and ordinary and bases <= set(_PINT_BASES) else None


@cache
def _registry() -> Any:
    with off_the_clock():
        import pint

        return pint.UnitRegistry(non_int_type=Fraction)


@lru_cache(maxsize=2048)
def _definition(symbol: str) -> tuple[Fraction, Dimension]:
    if symbol in _PURE_NUMBERS or symbol.startswith(LABEL):
        return _PURE_NUMBERS.get(symbol, Fraction(1)), DIMENSIONLESS
    if symbol in CORRECTED:
        count, other, power = CORRECTED[symbol]
        return Fraction(count) * _definition(other)[0] ** power, _definition(other)[1] ** power
    return COMMON.get(symbol) or _from_pint(symbol)


def _from_pint(symbol: str) -> tuple[Fraction, Dimension]:
    name = f"delta_{symbol}" if symbol in _OFFSETS else symbol
    with _LOCK:
        factor, _ = _registry().get_root_units(name)
        found = _registry().get_dimensionality(name)
    powers = tuple(whole_if_possible(Fraction(found.get(f"[{base}]", 0))) for base in _PINT_BASES)
    # Pint's root unit of mass is the gram.
    return Fraction(factor) / Fraction(Fraction(1000) ** powers[0]), Dimension(powers)
