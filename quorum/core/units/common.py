"""The sizes of the commonest units. Pint has the rest, and loading it takes longer than most questions do."""

from fractions import Fraction

from quorum.core.units.dimension import Dimension

_Row = tuple[str, *tuple[int, ...]]
_POWERS_OF_TEN = {"G": 9, "M": 6, "k": 3, "d": -1, "c": -2, "m": -3, "u": -6, "n": -9, "": 0}

# symbol: (its size in SI, and its powers of mass, length, time, current, temperature and substance)
_METRIC: dict[str, _Row] = {
    "g": ("0.001", 1), "m": ("1", 0, 1), "s": ("1", 0, 0, 1), "A": ("1", 0, 0, 0, 1),
    "K": ("1", 0, 0, 0, 0, 1), "mol": ("1", 0, 0, 0, 0, 0, 1), "L": ("0.001", 0, 3), "Hz": ("1", 0, 0, -1),
    "N": ("1", 1, 1, -2), "J": ("1", 1, 2, -2), "W": ("1", 1, 2, -3), "Pa": ("1", 1, -1, -2),
    "C": ("1", 0, 0, 1, 1), "V": ("1", 1, 2, -3, -1), "ohm": ("1", 1, 2, -3, -2),
}  # fmt: skip
_OTHERS: dict[str, _Row] = {
    "min": ("60", 0, 0, 1), "h": ("3600", 0, 0, 1), "day": ("86400", 0, 0, 1), "in": ("0.0254", 0, 1),
    "ft": ("0.3048", 0, 1), "yd": ("0.9144", 0, 1), "mi": ("1609.344", 0, 1), "lb": ("0.45359237", 1),
}  # fmt: skip


def _defined(tens: int, size: str, *powers: int) -> tuple[Fraction, Dimension]:
    return Fraction(size) * Fraction(10) ** tens, Dimension((*powers, *[0] * (7 - len(powers))))


COMMON = {symbol: _defined(0, *row) for symbol, row in _OTHERS.items()} | {
    prefix + symbol: _defined(tens, *row)
    for symbol, row in _METRIC.items()
    for prefix, tens in _POWERS_OF_TEN.items()
}
