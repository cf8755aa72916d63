"""Read a table of problems. Every cell is kept as it was written, and a bad row spoils no other."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from quorum.batches import damage
from quorum.core.bounds.errors import CoreError
from quorum.core.text.notation import visible
from quorum.errors import InputError
from quorum.nodes.solve.intake import clean_problem
from quorum.tools.files import parsers
from quorum.tools.files.grids import MOST_BYTES, lines_in
from quorum.tools.files.opening import in_child
from quorum.tools.files.text import as_utf8, bytes_of, text_of

MOST_ROWS = 10_000
_MOST_CELLS = 1_000_000
_TOP_ROWS = 10
_HEADINGS = ("problem", "problems", "problem text", "question", "questions")
"""The first of these that a table has holds its problems."""
_ONE_COLUMN = "\x1f"
"""A delimiter that no file has. Where there is only one column, a comma is part of the problem."""
_KEPT_AS_TEXT = re.compile(r"""'([-=+@\d].*)|="(.*)\"""", re.DOTALL)


@dataclass(frozen=True)
class Row:
    number: int
    """Where it is in the file, from 1."""
    cells: dict[str, Any]
    problem: str = ""
    fault: str = ""
    written: str = ""
    """The row's own text, in JSON Lines."""


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    path: str = ""
    kind: str = ".jsonl"
    """The ending of a file like it."""
    top: list[list[str]] = field(default_factory=list)
    """A grid's rows down to its headings."""
    columns: list[str] = field(default_factory=list)
    """A name for each of a grid's columns."""
    delimiter: str = ","
    hint: str = ""
    """A first line such as `sep=;`, which tells Excel the delimiter."""
    workbook: bytes = b""
    sheets: tuple[str, ...] = ()
    """Those that hold problems. Only the first is read."""


Problems = Table | str | Path | Iterable[str | Mapping[str, Any]]


def table_of(problems: Problems) -> Table:
    if isinstance(problems, Table):
        return problems
    if isinstance(problems, str | Path):
        return read_table(Path(problems))
    if isinstance(problems, Mapping | bytes) or not isinstance(problems, Iterable):
        raise InputError("Give a file, or a list of problems or of rows with a `problem`.")
    if hasattr(problems, "columns"):  # iterating over a data frame gives its headings
        raise InputError('Give the rows of a data frame, as from `to_dict("records")`.')
    return Table(_limited(_record(number, each) for number, each in enumerate(problems, 1)))


def read_table(path: Path, encoding: str | None = None) -> Table:
    data, name = bytes_of(as_utf8(path, encoding)), path.name
    if len(data) > MOST_BYTES:
        raise InputError(f"{name} is too large: the limit is {MOST_BYTES:,} bytes. Split it.")
    if data.startswith(b"PK\x03\x04"):
        table = _from_workbook(data, name)
    else:
        lines_in(data, name)  # it refuses an old Excel file, and an encoding that would be misread
        text = text_of(data, name, MOST_BYTES).lstrip("\ufeff")
        if fenced := re.fullmatch(r"\s*```\w*\r?\n(.*\n)```\s*", text, re.DOTALL):  # pasted from a chat
            text = fenced[1]
        is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson") or re.match(
            r'\s*(\[\s*)?\{\s*"', text
        )
        table = _from_json(text, name) if is_json else _from_csv(text, name)
    if not table.rows:
        raise InputError(f"{name} has no problems.")
    return replace(table, path=str(path.expanduser().resolve()))


def _limited(rows: Iterable[Row]) -> list[Row]:
    if len(kept := list(islice(rows, MOST_ROWS + 1))) > MOST_ROWS:
        raise InputError(f"A batch may have {MOST_ROWS:,} rows, and this has more. Split it.")
    return kept


def _column(headings: Iterable[str]) -> int | None:
    words = [visible(each).casefold().replace("_", " ").strip("*:# ") for each in headings]
    found = next((each for each in _HEADINGS if each in words), None)
    return None if found is None else words.index(found)


def _heading_row(rows: Sequence[list[str] | None]) -> int | None:
    """A title such as "Problems" may stand above the headings, but has no cell beside it."""
    found = {at: cells for at, cells in enumerate(rows[:_TOP_ROWS]) if cells and _column(cells) is not None}
    return max(found, key=lambda at: sum(map(bool, found[at])) > 1, default=None)


def _no_column(name: str) -> InputError:
    return InputError(f"{name} needs a column named `problem`.")


def _row(number: int, cells: dict[str, Any], problem: Any) -> Row:
    try:
        return Row(number, cells, clean_problem("" if problem is None else problem))
    except InputError as error:
        return Row(number, cells, fault=str(error))


def _record(number: int, value: object) -> Row:
    cells = (
        {str(key): each for key, each in value.items()} if isinstance(value, Mapping) else {"problem": value}
    )
    if (at := _column(cells)) is None:
        return Row(number, cells, fault="The row has no `problem`.")
    problem = list(cells.values())[at]
    if isinstance(problem, str) and (fault := damage.by_escapes(problem)):
        return Row(number, cells, fault=fault)
    return _row(number, cells, problem)


def _from_json(text: str, name: str) -> Table:
    def loads(text: str) -> Any:
        """What JSON cannot write again, such as NaN or half a character, is read as text."""
        value = json.loads(text, parse_constant=str, parse_float=_finite)
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))

    def from_line(number: int, line: str) -> Row:
        try:
            return replace(_record(number, loads(line)), written=line)
        except (ValueError, RecursionError):
            return Row(number, {"problem": line}, fault=f"Line {number} is not valid JSON.")

    try:
        whole = loads(text)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*(\[|\{\s*\n)", text) and not name.lower().endswith((".jsonl", ".ndjson")):
            raise InputError(f"{name} is not valid JSON: {error}.") from None
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        table = Table(_limited(from_line(number, line.strip()) for number, line in lines if line.strip()))
    else:
        if isinstance(whole, dict) and isinstance(whole.get("problems"), list):
            whole = whole["problems"]
        table = replace(table_of(whole), kind=".json") if isinstance(whole, list) else table_of([whole])
    if table.rows and all(_column(row.cells) is None for row in table.rows):
        raise _no_column(name)
    return table


def _finite(number: str) -> float | str:
    return number if abs(float(number)) == float("inf") else float(number)


def _from_csv(text: str, name: str) -> Table:
    hint = found[1] if (found := re.match(r"\s*(sep=.)\r?\n", text)) else ""
    lines = io.StringIO(text.replace(hint, "", 1), newline="").readlines()
    tops = {each: [cells for _, cells in islice(_records(lines, each), _TOP_ROWS)] for each in ",\t;|"}
    headings = {each: top[at] or [] for each, top in tops.items() if (at := _heading_row(top)) is not None}
    if not headings:
        raise _no_column(name)
    delimiter = max(headings, key=lambda each: len(headings[each]))
    records = _records(lines, delimiter if len(headings[delimiter]) > 1 else _ONE_COLUMN)
    table = replace(_from_grid(list(records), name, lines, delimiter), hint=hint)
    is_tsv = delimiter == "\t" or name.lower().endswith(".tsv")
    return replace(table, kind=".tsv" if is_tsv else ".csv", delimiter="\t" if is_tsv else delimiter)


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each record's line and cells. One with a stray quotation mark has none, and swallows no other."""
    at = 0
    while at < len(lines):
        rest = (lines[each] for each in range(at, len(lines)))
        is_spaced = delimiter != "\t" and f'{delimiter} "' in lines[at]
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=is_spaced)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = None, 1
        if lines[at].strip(" \r\n"):
            yield at + 1, cells
        at += length


def _from_workbook(data: bytes, name: str) -> Table:
    try:
        sheets = in_child(parsers.workbook, data, name, _MOST_CELLS)
    except CoreError as error:
        raise InputError(f"{name} cannot be used. {error}") from None
    headed = {
        title: rows for title, hidden, rows, _ in sheets if not hidden and _heading_row(rows) is not None
    }
    if not headed:
        raise _no_column(name)
    table = _from_grid(list(enumerate(next(iter(headed.values())), 1)), name)
    return replace(table, kind=".xlsx", workbook=data, sheets=tuple(headed))


def _from_grid(
    records: list[tuple[int, Any]], name: str, lines: list[str] | None = None, delimiter: str = ""
) -> Table:
    """`lines` are those of a CSV file, where a row can have too many cells or a stray quotation mark."""
    start = _heading_row([cells for _, cells in records[:_TOP_ROWS]])
    if start is None or (column := _column(records[start][1])) is None:
        raise _no_column(name)
    headings, body = records[start][1], records[start + 1 :]
    if [visible(each).casefold() for each in headings].count(visible(headings[column]).casefold()) > 1:
        raise InputError(f"{name} has two columns named `{visible(headings[column])}`. Rename one.")
    while body and body[-1][1] is not None and not "".join(body[-1][1]).strip():
        body.pop()
    # Some programs end every row with a delimiter.
    is_padded = len(body) > 1 and all(cells and cells[len(headings) :] == [""] for _, cells in body)
    body = [(number, cells[:-1]) for number, cells in body] if is_padded else body
    names = _names(headings, max([len(headings), *(len(cells or ()) for _, cells in body)]))
    cut = {body[at][0] for at in damage.cut_rows(headings, [cells or [] for _, cells in body], column)}

    has_commas = delimiter == ";" or damage.has_decimal_commas([cells or [] for _, cells in body])

    def row(number: int, cells: list[str] | None) -> Row:
        if cells is None:
            fault = f'Line {number} has a quotation mark (") that is not closed, or has text after it.'
            return Row(number, {names[column]: (lines or [])[number - 1].rstrip("\r\n")}, fault=fault)
        by_name = dict(zip_longest(names[: max(len(headings), len(cells))], cells, fillvalue=""))
        if lines and len(cells) > len(headings):
            return Row(
                number, by_name, fault=f"Line {number} has too many cells. Put text with commas in quotes."
            )
        problem = by_name[names[column]].strip()
        if lines and number in cut and not re.search('["\t]', lines[number - 1]):
            fault = f"Line {number}'s problem may go on in the next cell. Put the whole problem in quotes."
            return Row(number, by_name, fault=fault)
        if fault := damage.by_a_spreadsheet(problem, is_workbook=not lines):
            return Row(number, by_name, fault=fault)
        if has_commas and (fault := damage.by_a_decimal_comma(problem)):
            return Row(number, by_name, fault=fault)
        as_text = _KEPT_AS_TEXT.fullmatch(problem)
        return _row(number, by_name, as_text[1] or as_text[2] if as_text else problem)

    if len(names) * len(body) > _MOST_CELLS:
        raise InputError(f"{name} has more than {_MOST_CELLS:,} cells. Split it.")
    top = [cells or [] for _, cells in records[: start + 1]]
    return Table(_limited(row(*each) for each in body), top=top, columns=names)


def _names(headings: list[str], width: int) -> list[str]:
    """A name for each column, where some headings are missing or the same."""
    names, seen = [], Counter[str]()
    for at in range(width):
        name = headings[at] if at < len(headings) and headings[at].strip() else f"column {at + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
