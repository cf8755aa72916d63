"""Tell a decimal comma from one that separates thousands."""

import re

from quorum.core.bounds.errors import Unreadable
from quorum.core.marking.tables import Rows

DECIMAL_COMMA = re.compile(r"-?(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),(?:\d\d?|\d{4,})|-?0,\d{3}")
POINT_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
_COMMA_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_WITH_A_UNIT = re.compile(r"(-?\d[\d., ]*?)( ?(?:[%°€]|[^\W\d])[^\s,;.]*)")
_LONGEST = 60


def key_numbers(cells: list[str], *, between_semicolons: bool) -> dict[str, str]:
    """The cells that have a decimal comma, each with a point. Raises `Unreadable` if one has two readings.

    One person wrote the whole key. Semicolons speak for decimal commas, and a decimal point against them.
    """
    numbers = list(map(_number_in, cells))
    has_commas = any(map(DECIMAL_COMMA.fullmatch, numbers))
    has_points = any(re.fullmatch(r"-?\d*\.\d+", c) and not POINT_EITHER_WAY.fullmatch(c) for c in numbers)
    if not between_semicolons and (has_points or not has_commas):
        return {}
    for cell in numbers:
        is_explained = has_commas and between_semicolons
        if (_COMMA_EITHER_WAY.fullmatch(cell) and not is_explained) or (
            has_commas and POINT_EITHER_WAY.fullmatch(cell)
        ):
            whole, decimal = re.sub("[.,]", "", cell), cell.replace(",", ".")
            raise Unreadable(f"{cell} may be {whole} or {decimal}. Write {whole} or {decimal}0.")
    return {cell: read for cell in cells if (read := _with_decimal_point(cell)) != cell}


def with_decimal_points(rows: Rows) -> Rows:
    """For one person's writing, where the comma may be the decimal sign. One such explains the others."""
    if not any(DECIMAL_COMMA.fullmatch(_number_in(cell)) for row in rows for cell in row):
        return rows
    return [list(map(_with_decimal_point, row)) for row in rows]


def _number_in(cell: str) -> str:
    """The 0,75 of 0,75 m. Any other cell stays whole."""
    found = _WITH_A_UNIT.fullmatch(cell) if len(cell) < _LONGEST else None
    return found[1] if found else cell


def _with_decimal_point(cell: str) -> str:
    number = _number_in(cell)
    if DECIMAL_COMMA.fullmatch(number) or _COMMA_EITHER_WAY.fullmatch(number):
        return re.sub("[. ]", "", number).replace(",", ".") + cell[len(number) :]
    return cell
