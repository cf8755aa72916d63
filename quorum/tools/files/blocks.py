"""Find the tables on one sheet of answers, and give each its headings and a row for each pupil."""

from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from quorum.core.marking.columns import heading_row, labels_questions
from quorum.core.marking.cues import counts_up, has_digit
from quorum.core.marking.tables import TOP_ROWS, Rows, column_of, plain_number
from quorum.tools.files.grids import Grid

WHO = ("student", "first", "last", "identity")


@dataclass(frozen=True)
class Block:
    headings: list[str]
    rows: Rows
    numbers: list[int]
    """Where each row is in the file, from 1."""
    line: str = "row"
    """What the numbers count."""
    beside: str = ""
    """Which table it is, where there are several side by side."""


def blocks_in(grid: Grid) -> tuple[int, list[Block]]:
    """How many rows are above the first headings, and the tables. Raises `Unreadable`."""
    for start in range(min(len(grid.rows), TOP_ROWS)):
        if _has_pupils_across(grid.rows[start], grid.rows[start + 1 :]):
            return start, [_turned(grid.rows[start:])]
    start = heading_row(grid.rows)
    return start, blocks_from(start, grid)


def blocks_from(start: int, grid: Grid) -> list[Block]:
    whole = _with_second_headings(Block(grid.rows[start], grid.rows[start + 1 :], grid.numbers[start + 1 :]))
    return [each for part in _side_by_side(whole) for each in _one_under_another(part) if each.rows]


def _has_pupils_across(headings: list[str], rows: Rows) -> bool:
    """The questions' numbers run down the first column, and names head the others."""
    labels, kinds = [row[0] for row in rows], list(map(column_of, headings[1:]))
    if kinds.count("") < 2 or not set(kinds) <= {"", "answer", "points"} or not all(labels):
        return False
    are_questions = column_of(headings[0]) == "question" or all(each[0] in "Qq" for each in labels)
    are_names = not any(has_digit(each) or "?" in each for each in headings)
    return are_questions and are_names and counts_up(list(map(plain_number, labels)))


def _turned(rows: Rows) -> Block:
    labels, *columns = map(list, zip_longest(*rows, fillvalue=""))
    return _filled(Block(["Name", *labels[1:]], columns, list(range(2, len(columns) + 2)), "column"))


def _with_second_headings(block: Block) -> Block:
    """Under a heading that spans several columns, the next row may number the questions."""
    if not block.rows[1:] or block.rows[0][0] or not labels_questions(list(filter(None, block.rows[0]))):
        return block
    pairs = list(zip_longest(block.headings, block.rows[0], fillvalue=""))
    if all(upper for upper, lower in pairs if lower):
        return block
    return Block([lower or upper for upper, lower in pairs], block.rows[1:], block.numbers[1:])


def _side_by_side(block: Block) -> list[Block]:
    """The first heading comes again, after questions, and the pupils' names do too."""
    headings = block.headings
    starts = [at for at, each in enumerate(headings) if each == headings[0]]
    spans = list(pairwise([*starts, None]))
    parts = [headings[start:end] for start, end in spans]
    if len(parts) < 2 or not all(_names_pupils(each) and len(each) > 1 for each in parts):
        return [block]
    return [
        _filled(
            Block(
                _trimmed(part), [row[start:end] for row in block.rows], block.numbers, beside=f", table {at}"
            )
        )
        for at, (part, (start, end)) in enumerate(zip(parts, spans, strict=True), 1)
    ]


def _one_under_another(block: Block) -> list[Block]:
    """Another class may follow under headings of its own, with the questions in another order."""
    blocks = [replace(block, rows=[], numbers=[])]
    for row, number in zip(block.rows, block.numbers, strict=True):
        last = blocks[-1]
        if row != last.headings and _names_pupils(row) and labels_questions(row[1:]):
            blocks.append(replace(block, headings=row, rows=[], numbers=[]))
        else:
            last.rows.append(row)
            last.numbers.append(number)
    return blocks


def _names_pupils(row: list[str]) -> bool:
    return any(column_of(cell) in WHO for cell in row[:3])


def _filled(block: Block) -> Block:
    kept = [at for at, row in enumerate(block.rows) if any(row)]
    rows, numbers = [_trimmed(block.rows[at]) for at in kept], [block.numbers[at] for at in kept]
    return replace(block, rows=rows, numbers=numbers)


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(at for at, cell in enumerate(row, 1) if cell)]
