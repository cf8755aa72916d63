"""Get the cells of a CSV, XLSX or JSON file, whatever they mean."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from quorum.core.bounds.errors import Unreadable
from quorum.core.bounds.limits import too_many_cells
from quorum.core.marking import cues
from quorum.core.marking.columns import labels_questions
from quorum.core.marking.keys import are_labels, is_numbered_list
from quorum.core.marking.tables import TOP_ROWS, Rows, column_of, plain_number
from quorum.core.text.notation import visible
from quorum.errors import InputError
from quorum.tools.files import parsers
from quorum.tools.files.json_tables import from_json
from quorum.tools.files.opening import TooCostly, in_child
from quorum.tools.files.text import text_of

MOST_BYTES = 5_000_000
_MOST_ROWS = 50_000
_QUESTION_NUMBER = re.compile(r"\d{1,3}[a-z]?|[a-z]")
_JSON_START = re.compile(r'\s*(?:\[\s*[\[{"]|\{\s*")')
_GARBLED = re.compile(r"[À-ÖØ-öø-ÿ]{4,}")
_ZIP = b"PK\x03\x04"


@dataclass
class Grid:
    """A file's table, or one sheet of a workbook."""

    rows: Rows = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """Where each row is in the file, from 1."""
    comments: list[tuple[int, str]] = field(default_factory=list)
    title: str = ""
    hidden: bool = False
    delimiter: str = ""
    widths: set[int] = field(default_factory=set)
    """Of the rows with several cells, counting the empty ones at their ends."""
    calculated: list[int] = field(default_factory=list)
    """The numbers of the rows that are mostly formulas over their own columns."""

    @property
    def has_headings(self) -> bool:
        return any(map(_headings_in, self.rows[:TOP_ROWS]))


def grids_in(
    data: bytes, name: str, most_cells: int, *, numbered: bool = False, is_table: bool = False
) -> list[Grid]:
    """Empty for text that is no table, unless `is_table`.

    With `numbered`, JSON's keys are questions and not pupils, and a numbered list is no table.
    """
    if data.startswith(_ZIP):
        return _from_workbook(data, name or "The file", most_cells)
    text = _text(data, name).lstrip("\ufeff ")
    if name.lower().endswith((".json", ".jsonl")) or _JSON_START.match(text):
        return [trimmed(from_json(text, name, numbered, most_cells), most_cells)]
    text = re.sub(r"^\s*sep=.\r?\n", "", text)  # Excel's hint
    return _from_csv(text, name.lower(), most_cells, numbered, is_table)


def _text(data: bytes, name: str) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old Excel or Word file, or has a password. Save it as XLSX or CSV.")
    text = text_of(data, name or "The text", MOST_BYTES)
    if (garbled := _GARBLED.search(text)) and garbled[0].encode("cp1252") in data:
        raise InputError(
            f"{name or 'The text'} is in an unusual encoding, and would be read as {garbled[0][:20]!r}. "
            "Save it as UTF-8, or give --encoding, such as cp1251."
        )
    return re.sub(r"(?m)^```\w*\s*$", "", text)  # pasted from a chat


def lines_in(data: bytes, name: str) -> list[str]:
    return [visible(line) for line in _text(data, name).splitlines()]


def _from_workbook(data: bytes, name: str, most_cells: int) -> list[Grid]:
    if len(data) > MOST_BYTES:
        raise InputError(f"{name} is too large: the limit is {MOST_BYTES:,} bytes.")
    try:
        sheets = in_child(parsers.workbook, data, name, most_cells)
    except TooCostly as error:
        raise TooCostly(f"{name} cannot be used. {error}") from None
    grids = []
    for title, hidden, rows, calculated in sheets:
        grids.append(grid := trimmed(rows, most_cells))
        grid.title, grid.hidden, grid.calculated = visible(title), hidden, calculated
    return grids or [Grid()]


def _from_csv(text: str, name: str, most_cells: int, is_key: bool, is_table: bool) -> list[Grid]:
    """Try each delimiter. `csv.Sniffer` would take the commas in a list such as "1,000" for delimiters."""
    grids = []
    for delimiter in "\t;,|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        grids.append(trimmed(reader, most_cells))
        grids[-1].delimiter = delimiter
    if is_key and is_numbered_list(text) and not any(_is_headed(grid.rows, is_key) for grid in grids):
        return []
    tables = [grid for grid in grids if _is_headed(grid.rows, is_key) or is_numbered(grid.rows, name)]
    if is_table and not tables:
        tables = [max(grids, key=_evenness)]
    column = grids[2].rows
    is_list = name.endswith(".csv") or any(map(_headings_in, column[:1]))
    if not tables and not (is_list and all(len(row) == 1 for row in column)):
        return []
    grid = max(tables or grids[2:3], key=lambda each: max(map(_headings_in, each.rows[:TOP_ROWS]), default=0))
    _refuse_open_quote(grid, text)
    return [grid]


def _evenness(grid: Grid) -> int:
    """How many rows have the commonest number of cells, other than one."""
    return max(Counter(len(row) for row in grid.rows if len(row) > 1).values(), default=0)


def _is_headed(rows: Rows, is_key: bool) -> bool:
    """By known headings, by those of questions, or in a key by words above the questions' numbers."""
    for at, row in enumerate(rows[:TOP_ROWS]):
        if is_key:
            heads_questions = not cues.has_digit(row[0]) and _counts_down(rows[at + 1 :])
        else:
            run_down = column_of(row[0]) == "question" and _counts_down(rows[at + 1 :])
            heads_questions = run_down or labels_questions(row[1:])
        if len(row) > 1 and (_headings_in(row) or heads_questions):
            return True
    return False


def _counts_down(rows: Rows) -> bool:
    return all(len(row) > 1 for row in rows) and cues.counts_up([plain_number(row[0]) for row in rows])


def _refuse_open_quote(grid: Grid, text: str) -> None:
    """A quotation mark that is never closed, or closed rows later, puts those rows in one cell."""
    width = max(map(len, grid.rows), default=0)
    for number, row in zip(grid.numbers, grid.rows, strict=True):
        for later in (cell.splitlines()[1:] for cell in row if "\n" in cell):
            are_rows = width > 2 and any(line.count(grid.delimiter) == width - 1 for line in later)
            if are_rows or (number == grid.numbers[-1] and text.count('"') % 2):
                raise Unreadable(
                    f'Row {number} has a quotation mark (") that is not closed, so the rows after it would '
                    "be lost. Delete the mark."
                )


def is_numbered(rows: Rows, name: str) -> bool:
    """Whether the questions' numbers run down the first column, or across the first row."""
    wide = [row for row in rows if len(row) > 1]
    if len(wide) <= len(rows) / 2:
        return False
    if len(wide) < len(rows) and all(re.fullmatch(r"\d{3}", row[-1]) for row in wide):
        return False  # the commas only separate thousands
    firsts = [plain_number(row[0]) for row in wide]
    if cues.counts_up(firsts) or (name.endswith("sv") and all(map(_QUESTION_NUMBER.fullmatch, firsts))):
        return True
    if are_labels(wide[0]):
        return True
    across = wide[0] if wide[0][0][-1:].isdigit() else wide[0][1:]  # the first cell may head the names
    return len(wide[0]) > 2 and cues.counts_up([plain_number(cell) for cell in across])


def _headings_in(row: list[str]) -> int:
    """How many cells name a column, provided that one names the answers or the pupils."""
    names = [column_of(cell) for cell in row if len(cell) < 40]
    return sum(map(bool, names)) if {"answer", "student", "first", "last", "identity"} & set(names) else 0


def trimmed(rows: Iterable[list[str]], most_cells: int) -> Grid:
    grid, size = Grid(), 0
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS:
            raise InputError(f"The table has more than {_MOST_ROWS:,} rows.")
        if len(row) > 1:
            grid.widths.add(len(row))
        while row and not row[-1]:
            row.pop()
        size += len(row)
        if size > most_cells:
            raise too_many_cells(most_cells)
        cells = [_cleaned(cell) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) == 1 and cells[0].startswith("# "):
            grid.comments.append((number, cells[0]))
        elif cells:
            grid.rows.append(cells)
            grid.numbers.append(number)
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in grid.rows), default=0)
    grid.rows = [row[margin:] for row in grid.rows]
    return grid


def _cleaned(cell: str) -> str:
    cell = "\n".join(map(visible, cell.strip().splitlines()))
    # '1/2 and ="1/2" are how people stop a spreadsheet from making a date.
    found = re.fullmatch(r'="(.*)"|[\'’]([^\']*|[-=+@].*)', cell, re.S)
    return (found[1] or found[2] or "").strip() if found else cell
