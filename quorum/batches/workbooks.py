"""Write results into a workbook. Adding to a user's own runs in a child process, as reading it does."""

import io
import warnings
from copy import copy
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE


def extended(data: bytes, title: str, added: dict[int, list[Any]], first_column: int) -> bytes:
    """The workbook with more cells in some rows of one sheet. The first of those rows is the headings'."""
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), rich_text=True)
    sheet: Any = book[title]
    first_column = max([first_column, *(each.max_col + 1 for each in sheet.merged_cells.ranges)])
    for number, values in added.items():
        for column, value in enumerate(values, first_column):
            _put(cell := sheet.cell(number, column), value)
            if number == min(added):
                cell.font = copy(sheet.cell(number, first_column - 1).font)
    return _saved(book)


def new_workbook(rows: list[list[Any]]) -> bytes:
    book = Workbook()
    for number, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            _put(book.worksheets[0].cell(number, column), value)
    return _saved(book)


def _put(cell: Any, value: Any) -> None:
    """Text never becomes a formula, a number or a date."""
    if not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
        cell.data_type, cell.number_format = "s", "@"


def _saved(book: Workbook) -> bytes:
    book.save(saved := io.BytesIO())
    return saved.getvalue()
