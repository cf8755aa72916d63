"""Read a key, a roster, typed answers or any other table, from CSV, XLSX, JSON or plain lines."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.marking.columns import rows_by_pupil
from quorum.core.marking.commas import POINT_EITHER_WAY, key_numbers, with_decimal_points
from quorum.core.marking.keys import KeyTable, entries_in, key_from_lines, key_table, refuse_split_thousands
from quorum.core.marking.tables import TOP_ROWS, Rows, aliases_in, column_of, roster_from_rows
from quorum.errors import InputError
from quorum.schemas.grade import KeyEntry
from quorum.schemas.tables import Cells, LeftOut
from quorum.tools.files.blocks import WHO, Block, Layout, layouts_of, loose_blocks
from quorum.tools.files.grids import Grid, grids_in, is_numbered, lines_in, trimmed

_MOST_CELLS = 1_000_000
_MOST_CELLS_IN_A_LIST = 100_000
"""For a key or a roster. An empty cell takes little or no room in a file, so its size is no guide."""
_FOOT = 4
"""The most rows under a gap that are more likely totals than another group of pupils."""
_MOST_SPARE_ROWS = 300
"""Of the sheets that are left out. Each row counts towards a batch's pages."""
_OTHER_WAY = "It is another reading of the same cells."
_STORED_KEY = b'{"read_from": '


def key_with_cells(data: bytes, name: str) -> tuple[list[KeyEntry], Cells]:
    """The key, and the cells that it was read from."""
    with _naming(f"The key {name}".strip()):
        grids = grids_in(data, name, _MOST_CELLS_IN_A_LIST, numbered=True)
        grid = _key_sheet(grids)
        left_out = [_unread(name, each, "It holds no key.") for each in grids if each is not grid]
        cells = Cells(source=_source(name, grid, grids), left_out=left_out)
        as_cells = key_table(grid.rows)
        written = as_cells or key_from_lines([row[0] for row in grid.rows] or _lines(data, name, grids))
        table = written if data.startswith(_STORED_KEY) else _with_key_numbers(written, grid)
        cells = cells.model_copy(update={"decimal_commas": table != written})
        if as_cells:
            if grid.delimiter == ",":
                refuse_split_thousands(table)
            read = {"headings": table.headings, "roles": table.roles, "rows": table.rows}
            cells = cells.model_copy(update=read | {"ragged": grid.delimiter == "," and len(grid.widths) > 1})
        entries = entries_in(table.roles, table.rows)
        reasons = [
            _above(row) if as_cells else f"It is a title or a total: {row[0][:80]}" for row in table.above
        ]
        left_out += [LeftOut(source=cells.source, reason=why) for why in reasons]
        numbered = any(dict(zip(table.roles, row, strict=False)).get("number") for row in table.rows)
        cells = cells.model_copy(update={"left_out": left_out, "unnumbered": not numbered})
        if data.startswith(_STORED_KEY):
            try:
                cells = Cells.model_validate(json.loads(data)["read_from"])
            except ValueError:
                raise Unreadable("Its read_from is not as Quorum wrote it.") from None
        return [KeyEntry(**asdict(each)) for each in entries], cells


def key_text(entries: list[KeyEntry], cells: Cells | None = None) -> str:
    """What `key_with_cells` reads back as the same."""
    rows = [
        each.model_dump(exclude={"needs_unit"}) | {"unit": "yes" if each.needs_unit else ""}
        for each in entries
    ]
    return json.dumps({"read_from": (cells or Cells()).model_dump(), "questions": rows}) if rows else ""


def roster_with_aliases(data: bytes, name: str) -> tuple[list[str], dict[str, str]]:
    """A workbook may have a sheet for each class. An alias that could be another pupil is none."""
    with _naming(f"The roster {name}".strip()):
        grids = [each for each in grids_in(data, name, _MOST_CELLS_IN_A_LIST) if not each.hidden]
        if not grids:
            rows = ([cell.strip() for cell in re.split("[,;]", line)] for line in lines_in(data, name))
            grids = [trimmed(rows, _MOST_CELLS_IN_A_LIST)]
        headed = [each for each in grids if each.has_headings]
        names = [pupil for each in headed or grids for pupil in roster_from_rows(each.rows)]
        aliases = [pair for each in headed or grids for pair in aliases_in(each.rows)]
        uses = Counter([*(alias for alias, _ in set(aliases)), *map(str.lower, names)])
        return names, {alias: pupil for alias, pupil in aliases if pupil and uses[alias] == 1}


def read_answers(data: bytes, name: str) -> list[tuple[str, Cells]]:
    """Each pupil's rows, with where they are. The first also lists what is in no table.

    A sheet that is left out, but has a table, comes last: one entry for itself, and then its rows.
    So does the other reading of a table whose pupils may run either way.
    """
    with _naming("The table"):
        grids = grids_in(data, name, _MOST_CELLS, is_table=True) or [Grid()]
        papers: list[tuple[str, Cells]] = []
        spare: list[tuple[str, Cells]] = []
        left_out: list[LeftOut] = []
        refusals = []
        for grid in grids:
            source = _source(name, grid, grids)
            try:
                layout, *others = _answers_on(grid, grids)
            except Unreadable as error:
                refusals.append((not grid.hidden, len(grid.rows), str(error)))
                unread, found = _unread(name, grid, str(error)), _spare_table(grid, grids, source)
                if found and len(spare) + len(found) <= _MOST_SPARE_ROWS:
                    sheet = Cells(source=source, unread=unread.reason)
                    spare += [(source, sheet), *found]
                else:
                    left_out.append(unread)
                continue
            outside = [
                (number, _above(row))
                for number, row in zip(grid.numbers, grid.rows[: layout.start], strict=False)
            ]
            outside += [(number, f"It is a comment: {text[:80]}") for number, text in grid.comments]
            left_out += [LeftOut(source=f"{source}, row {number}", reason=why) for number, why in outside]
            papers += _pupils_in(layout.blocks, grid, source, layout.guessed)
            for other in others:
                label = f"{source}, read the other way"
                found = _pupils_in(other.blocks, grid, label)
                if found and len(spare) + len(found) <= _MOST_SPARE_ROWS:
                    spare += [(label, Cells(source=label, unread=_OTHER_WAY, instead_of=source)), *found]
        if not papers:
            raise Unreadable(max(refusals)[-1] if refusals else "It has no rows under its headings.")
        label, first = papers[0]
        return [(label, first.model_copy(update={"left_out": left_out})), *papers[1:], *spare]


def _pupils_in(
    blocks: list[Block], grid: Grid, source: str, guessed: bool = False
) -> list[tuple[str, Cells]]:
    papers = []
    for block in blocks:
        rows, numbers = block.rows, block.numbers
        if grid.delimiter == ";":  # each row by itself, since each is another pupil's writing
            rows = [with_decimal_points([row])[0] for row in rows]
        gaps = [at for at in range(1, len(rows)) if numbers[at] > numbers[at - 1] + 1]
        foot = gaps[0] if len(gaps) == 1 and len(rows) - gaps[0] <= min(gaps[0], _FOOT) else len(rows)
        for own in rows_by_pupil(block.headings, rows):
            is_calculated = block.line == "row" and numbers[own[0]] in grid.calculated
            cells = Cells(
                source=source,
                headings=block.headings,
                rows=[rows[at] for at in own],
                set_apart=len(own) == 1 and (own[0] >= foot or is_calculated),
                turned=block.line == "column",
                guessed=guessed,
            )
            papers.append((f"{source}{block.beside}, {block.line} {numbers[own[0]]}", cells))
    return papers


def _spare_table(grid: Grid, grids: list[Grid], source: str) -> list[tuple[str, Cells]]:
    try:
        blocks = layouts_of(grid)[0].blocks
    except Unreadable:
        blocks = loose_blocks(grid)
    return [] if _is_a_key(grid, grids) else _pupils_in(blocks, grid, source)


def read_rows(data: bytes, name: str) -> Rows:
    """The first sheet that has headings, or else the first."""
    with _naming(name):
        grids = [each for each in grids_in(data, name, _MOST_CELLS) if not each.hidden] or [Grid()]
        grid = next((each for each in grids if each.has_headings), grids[0])
        if grid.delimiter != ";" or (rows := with_decimal_points(grid.rows)) == grid.rows:
            return grid.rows
        # One person wrote the file, so beside a decimal comma a point separates thousands.
        return [
            [
                old.replace(".", "") if POINT_EITHER_WAY.fullmatch(old) else new
                for old, new in zip(*pair, strict=True)
            ]
            for pair in zip(grid.rows, rows, strict=True)
        ]


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except (CoreError, csv.Error) as error:
        raise InputError(f"{what} cannot be used. {error}") from None


def _source(name: str, grid: Grid, grids: list[Grid]) -> str:
    return f"{name}, sheet {grid.title}".removeprefix(", ") if len(grids) > 1 else name


def _unread(name: str, grid: Grid, why: str) -> LeftOut:
    source = f"{name}, sheet {grid.title}".removeprefix(", ")
    return LeftOut(source=source, reason="It is hidden." if grid.hidden else why)


def _above(row: list[str]) -> str:
    return f"It is above the headings: {', '.join(filter(None, row))[:80]}"


def _lines(data: bytes, name: str, grids: list[Grid]) -> list[str]:
    return [] if grids else lines_in(data, name)


def _answers_on(grid: Grid, grids: list[Grid]) -> list[Layout]:
    if grid.hidden:
        raise Unreadable("Its only table is on a hidden sheet.")
    if _is_a_key(grid, grids):
        raise Unreadable(
            "It has answers but no names, as a key has. To use it, give this file as the key too."
        )
    are_named = any(_has_heading(each, *WHO) for each in grids if each is not grid)
    layouts = layouts_of(grid, by_cells=not are_named)
    if are_named and not _has_heading(grid, *WHO) and any(e.line == "column" for e in layouts[0].blocks):
        raise Unreadable("It has a row for each question, as a summary has.")
    return layouts


def _is_a_key(grid: Grid, grids: list[Grid]) -> bool:
    others_have_names = any(_has_heading(each, *WHO) for each in grids)
    return others_have_names and _has_heading(grid, "answer") and not _has_heading(grid, *WHO)


def _has_heading(grid: Grid, *kinds: str) -> bool:
    return any(column_of(cell) in kinds for row in grid.rows[:TOP_ROWS] for cell in row)


def _key_sheet(grids: list[Grid]) -> Grid:
    shown = [each for each in grids if not each.hidden]
    keys = [each for each in shown if _has_heading(each, "answer") or is_numbered(each.rows, "")]
    keys = [each for each in keys if not _has_heading(each, *WHO)] or keys
    if len(keys) > 1:
        titles = " and ".join(repr(each.title) for each in keys[:2])
        raise Unreadable(f"The sheets {titles} could each be the key. Save the one that you want by itself.")
    return (keys or shown or [Grid()])[0]


def _with_key_numbers(table: KeyTable, grid: Grid) -> KeyTable:
    """In any format. Between semicolons, the points and tolerances count as well as the answers."""
    is_all = grid.delimiter == ";"
    cells = [
        c
        for row in table.rows
        for c, role in zip(row, table.roles, strict=False)
        if is_all or role == "answer"
    ]
    read = key_numbers(cells, between_semicolons=is_all)
    return replace(table, rows=[[read.get(cell, cell) for cell in row] for row in table.rows])
