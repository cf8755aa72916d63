"""Find the tables on one sheet of answers, and give each its headings and a row for each pupil."""

from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from quorum.core.bounds.errors import Unreadable
from quorum.core.marking.columns import has_a_quantity, heading_row, labels_questions
from quorum.core.marking.cues import counts_up, has_digit
from quorum.core.marking.tables import TOP_ROWS, Rows, column_of, first_full_row, plain_number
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


@dataclass(frozen=True)
class Layout:
    """One way to read a sheet."""

    start: int
    """How many rows are above the first headings."""
    blocks: list[Block]
    guessed: bool = False


def layouts_of(grid: Grid, *, by_cells: bool = False) -> list[Layout]:
    """The likeliest first. With `by_cells`, no heading need be known. Raises `Unreadable`."""
    across, is_likely = _across(grid.rows)
    if across and not across.guessed:
        return [across]
    try:
        start = heading_row(grid.rows, by_cells=by_cells)
    except Unreadable:
        if across and is_likely and by_cells:
            return [across]
        raise
    down = Layout(start, blocks_from(start, grid), guessed=bool(across))
    return [down] if not across else [across, down] if is_likely else [down, across]


def loose_blocks(grid: Grid) -> list[Block]:
    """Where no headings are known, they are the first row with several cells, unless that has answers."""
    start = next((at for at, row in enumerate(grid.rows) if len(row) > 1), None)
    if start is None:
        return []
    if not has_a_quantity(grid.rows[start][1:]):
        return blocks_from(start, grid)
    headings = ["Name", *(f"Q{at}" for at in range(1, max(map(len, grid.rows))))]
    return [Block(headings, grid.rows[start:], grid.numbers[start:])]


def blocks_from(start: int, grid: Grid) -> list[Block]:
    whole = _with_second_headings(Block(grid.rows[start], grid.rows[start + 1 :], grid.numbers[start + 1 :]))
    return [each for part in _side_by_side(whole) for each in _one_under_another(part) if each.rows]


def _across(rows: Rows) -> tuple[Layout | None, bool]:
    """The sheet with a column for each pupil, if its headings could be names, and whether that is likely."""
    top, start = rows[:TOP_ROWS], first_full_row(rows)
    if not rows[start + 1 :] or any(column_of(cell) in WHO for row in top for cell in row):
        return None, False
    columns = list(map(list, zip_longest(*rows[start:], fillvalue="")))
    kinds = [column_of(each[0]) for each in columns]
    width = 2 if kinds[1:2] in (["question"], ["problem"]) else 1
    pupils = [
        each for each, kind in zip(columns[width:], kinds[width:], strict=True) if not kind and any(each[1:])
    ]
    names, says_so = [each[0] for each in pupils], kinds[width - 1] in ("question", "problem")
    if not any(names) or labels_questions(names) or not (says_so or not any(map(has_digit, names))):
        return None, False
    labels = [_label(cells) for cells in zip(*columns[:width], strict=True)][1:]
    figures = [each for each in columns[0][1:] if has_digit(each)]
    is_numbered = counts_up(list(map(plain_number, figures)))
    says_so = says_so or (is_numbered and all(each[0] in "Qq" for each in figures))
    # A pupil's column agrees with the answers somewhere. A column of topics or of names does not.
    keys = [each for each, kind in zip(columns, kinds, strict=True) if kind == "answer"]
    alike = [
        each
        for each in pupils
        if all(any(a and a == b for a, b in zip(each, key, strict=True)) for key in keys)
    ]
    are_answers = all(any(map(has_digit, each[1:])) for each in pupils)
    is_likely = bool(alike) and (says_so or (2 * len(figures) > len(labels) and are_answers))
    is_sure = says_so and len(alike) > 1 and (is_numbered or bool(keys))
    turned = Block(["Name", *labels], columns[width:], list(range(width + 1, len(columns) + 1)), "column")
    return Layout(start, [_filled(turned)], guessed=not is_sure), is_likely


def _label(cells: tuple[str, ...]) -> str:
    """A question's number and its wording, as one heading."""
    return f"{plain_number(cells[0])}) {cells[1]}" if all(cells) and cells[1:] else "".join(cells)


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
