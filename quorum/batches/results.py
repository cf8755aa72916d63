"""A table of problems again, with each row's result in further columns."""

import csv
import io
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from quorum.batches.tables import Row, Table
from quorum.core.bounds.child import Child
from quorum.core.bounds.failures import CannotStart, OutOfMemory, OutOfTime, Unexpected
from quorum.schemas.solution import Solution

KINDS = (".csv", ".tsv", ".xlsx", ".jsonl", ".json")
_FIELDS = ("answer", "value", "unit", "status", "note", "cost_usd", "run_id")
_WORKBOOKS = Child("quorum.batches.workbooks")
_FORMULA_OR_DATE = re.compile(r"\s*[-=+@＝＋－＠]|\d+[-/:]\d|0\d")
_CAN_CALL = re.compile(r'\s*(?:[=@＝＠](?!"[^"]*"$)|[-+＋－].*(?:[A-Za-z]{2}\(|[|!]))', re.DOTALL)
_PLAIN_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def answer_of(solution: Solution) -> str:
    if len(solution.answers) == 1:
        return solution.answers[0].text
    labelled = (
        f"({each.part}) {each.text}" if each.part else f"{each.name} = {each.text}"
        for each in solution.answers
    )
    return "; ".join(labelled)


def note_on(solution: Solution) -> str:
    """Why it failed or is in doubt, and how it was read if there was a choice."""
    return " ".join(dict.fromkeys(filter(None, [solution.error, *solution.doubts, solution.reading])))


def with_results(table: Table, solutions: Sequence[Solution], kind: str) -> bytes:
    """`kind` is one of `KINDS`."""
    own = table.columns or list(dict.fromkeys(name for row in table.rows for name in row.cells))
    names, taken = list(_FIELDS), {name.strip().casefold() for name in own}
    while taken.intersection(names):
        names = [f"quorum_{name}" for name in names]
    results = list(zip(table.rows, map(_values, solutions), strict=True))
    if kind in (".jsonl", ".json"):
        lines = [_json_line(row, dict(zip(names, values, strict=True))) for row, values in results]
        return ("\n".join(lines) + "\n" if kind == ".jsonl" else "[\n" + ",\n".join(lines) + "\n]\n").encode()
    *titles, headings = table.top or [own]
    width = len(own)
    if kind == ".xlsx" and table.workbook:
        added = {len(table.top): names} | {row.number: values for row, values in results}
        # If it is too large or too odd to be saved again, its cells go into a new one.
        with suppress(CannotStart, OutOfMemory, OutOfTime, Unexpected):
            saved: bytes = _WORKBOOKS.call(
                "extended",
                table.workbook,
                table.sheets[0],
                added,
                max(width, *map(len, table.top)) + 1,
                seconds=300,
            )
            return saved
    given: list[list[Any]] = [headings, *([row.cells.get(name) for name in own] for row in table.rows)]
    given = [[*map(_flat, cells), *[""] * (width - len(cells))] for cells in given]
    ours = [names, *(values for _, values in results)]
    if kind == ".xlsx":
        from quorum.batches.workbooks import new_workbook

        return new_workbook([*titles, *(left + right for left, right in zip(given, ours, strict=True))])
    # What came from a CSV file goes back as it was, unless a spreadsheet would run it.
    risky = _CAN_CALL if table.kind in (".csv", ".tsv") else _FORMULA_OR_DATE
    rows = [_inert(cells, risky) for cells in titles]
    rows += [
        _inert(left, risky) + _inert(right, _FORMULA_OR_DATE) for left, right in zip(given, ours, strict=True)
    ]
    delimiter = table.delimiter if kind == table.kind else "\t" if kind == ".tsv" else ","
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    if not text.getvalue().isascii():  # Excel needs the mark, and overlooks it in a file with a hint
        return text.getvalue().encode("utf-8-sig")
    return ((f"sep={delimiter}\r\n" if table.hint and kind == table.kind else "") + text.getvalue()).encode()


def _values(solution: Solution) -> list[Any]:
    one = solution.answers[0] if len(solution.answers) == 1 else None
    value, unit = (one.value, one.unit or "") if one else (None, "")
    cost = solution.usage.cost_usd
    return [answer_of(solution), value, unit, solution.status, note_on(solution), cost, solution.run_id]


def _json_line(row: Row, added: dict[str, Any]) -> str:
    """A line keeps its own text, so that a number such as 1.10 is not written another way."""
    own = row.written if row.written.startswith("{") else json.dumps(row.cells, ensure_ascii=False)
    more = json.dumps(added, ensure_ascii=False)
    return f"{own[:-1]}, {more[1:]}" if row.cells else more


def _flat(value: Any) -> Any:
    """A spreadsheet keeps only 15 digits of a number."""
    is_long = isinstance(value, int) and abs(value) >= 10**15
    return json.dumps(value, ensure_ascii=False) if is_long or isinstance(value, list | dict) else value


def _inert(cells: Sequence[Any], risky: re.Pattern[str]) -> list[Any]:
    return [
        f"'{cell}"
        if isinstance(cell, str) and risky.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
        else cell
        for cell in cells
    ]
