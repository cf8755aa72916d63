"""Read an XLSX workbook's cells as a spreadsheet shows them. This runs in the child of `opening`."""

import io
import re
import warnings
import zipfile
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any

from openpyxl import load_workbook

from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import MAX_COLUMNS, too_many_cells
from quorum.errors import InputError
from quorum.tools.files.rich_text import as_meant

Worksheet = tuple[str, bool, list[list[str]], list[int]]
"""Its title, whether it is hidden, its rows, and the numbers of those that sum up other rows."""

_MOST_UNPACKED = 60_000_000
_MOST_TAGS = 2_500_000
"""A cell takes about four, and parsing them is where the time goes."""
_MOST_VISITED = 5_000_000
"""Rows and cells, with the empty ones that lie before a far one and take no room in the file."""


def sheets_in(data: bytes, name: str, most_cells: int) -> list[Worksheet]:
    """Each sheet that has anything on it."""
    try:
        _refuse_large(data, name)
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data, name, most_cells)
    except (InputError, TooLarge, MemoryError):
        raise
    except Exception:  # openpyxl raises whatever its parser meets
        raise InputError(f"{name} is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.") from None


def _refuse_large(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if (
            sum(each.file_size for each in parts) > _MOST_UNPACKED
            or sum(archive.read(each).count(b"<") for each in parts) > _MOST_TAGS
        ):
            raise InputError(f"{name} is too large once it is unpacked. Save the one sheet as CSV.")


def _can_be_streamed(data: bytes) -> bool:
    """A streamed sheet loses the formatting of text that is in the sheet itself. Excel keeps none there."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return not any(b"rPr>" in archive.read(each) for each in archive.namelist() if "worksheets/" in each)


def _sheets(data: bytes, name: str, most_cells: int) -> list[Worksheet]:
    is_streamed = _can_be_streamed(data)
    books = [
        load_workbook(io.BytesIO(data), read_only=is_streamed, data_only=each, rich_text=each)
        for each in (True, False)
    ]
    sheets: list[Worksheet] = []
    cells = visited = 0
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        for sheet in (values, formulas) if is_streamed else ():
            sheet.reset_dimensions()
        rows: list[list[str]] = []
        calculated = []
        for number, (row, written) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True)):
            visited += 1 + len(written)
            if visited > _MOST_VISITED:
                raise InputError(f"{name} has cells very far apart. Copy the table to a new workbook.")
            filled = [at for at, cell in enumerate(written[:MAX_COLUMNS], 1) if cell.value is not None]
            if filled:
                cells += filled[-1]
                if cells > most_cells:
                    raise too_many_cells(most_cells)
                rows += [[] for _ in range(number - len(rows))]
                rows.append([_shown(*pair) for pair in zip(row[: filled[-1]], written, strict=False)])
                if 2 * sum(_sums_up(written[at - 1]) for at in filled) >= len(filled):
                    calculated.append(len(rows))
        if rows:
            sheets.append((values.title, values.sheet_state != "visible", rows, calculated))
    return sheets


def _sums_up(cell: Any) -> bool:
    """Whether it is a formula over a range in its own column."""
    column = cell.data_type == "f" and cell.column_letter
    return bool(column and re.search(rf"[(,]\$?{column}\$?\d+:\$?{column}\$?\d", str(cell.value)))


def _shown(cell: Any, written: Any) -> str:
    value, style = as_meant(cell), getattr(cell, "number_format", None) or ""
    if value is None:  # a formula that was never calculated
        return str(written.value or "").removeprefix("=")
    if isinstance(value, datetime) and value.time() != time():
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, time | timedelta):  # a ratio such as 3:4 becomes a time
        if isinstance(value, time):
            value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int | float):
        return str(value)
    if "%" in style:
        return f"{value * 100:.12g}%"
    if re.search(r"[?#0]/[?\d]", style):
        return str(Fraction(value).limit_denominator(10_000))
    if isinstance(value, int) and re.fullmatch("0{2,}", style):  # an id, shown with its leading zeros
        return f"{value:0{len(style)}}"
    return str(value) if isinstance(value, int) else f"{value:.15g}"
