"""The gradebook as CSV and XLSX. Nothing that a pupil or a teacher wrote becomes a formula or a date."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from quorum.core.text.notation import visible
from quorum.exports.classwork.key import key_used
from quorum.nodes.grade.overview import labelled
from quorum.schemas.gradebook import Gradebook

Row = list[str | float | None]

_WIDEST = 50
_FORMULA_OR_DATE = re.compile(r"[-=+@＝＋－＠]|\d+[-/]\d")


def as_csv(book: Gradebook) -> str:
    """With a byte-order mark, which Excel needs to read names that are not ASCII."""
    return _csv(_scores(book))


def key_as_csv(book: Gradebook) -> str:
    """It reads back as the same key."""
    rows: list[Row] = [["number", "problem", "answer", "points", "tolerance", "form", "unit"]]
    for line in key_used(book):
        rules = [line.tolerance, line.form, "yes" if line.needs_unit else ""]
        rows.append([line.number, line.problem, line.answer, str(line.points), *rules])
    return _csv(rows)


def _csv(rows: Iterable[Row]) -> str:
    csv.writer(text := io.StringIO()).writerows([_inert(cell) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def as_xlsx(book: Gradebook) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook, bold = Workbook(write_only=True), Font(bold=True)
    warnings: list[Row] = [
        [each] for each in ("Warning", *book.warnings, *(each.text for each in book.queries))
    ]
    left_out: list[Row] = [["Left out", "Why"]]
    left_out += [[each.source, each.reason] for each in book.left_out]
    for title, rows in (
        ("Gradebook", _scores(book)),
        ("Answers", _answers(book)),
        ("Changes", _log(book)),
        ("Warnings", warnings),
        ("Left out", left_out),
    ):
        sheet, table = workbook.create_sheet(title), list(rows)
        sheet.freeze_panes = "B2"
        for at, column in enumerate(zip(*table, strict=True), 1):
            sheet.column_dimensions[get_column_letter(at)].width = min(
                max(len(str(each or "")) for each in column) + 3, _WIDEST
            )
        for number, row in enumerate(table):
            cells = [WriteOnlyCell(sheet, visible(each) if isinstance(each, str) else each) for each in row]
            for cell in (cell for cell, each in zip(cells, row, strict=True) if isinstance(each, str)):
                cell.data_type, cell.number_format = "s", "@"
                if not number:
                    cell.font = bold
            sheet.append(cells)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


def _inert(cell: str | float | None) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:g}"
    text = visible(cell)
    return f"'{text}" if _FORMULA_OR_DATE.match(text) else text


def _scores(book: Gradebook) -> Iterator[Row]:
    labels = list(dict.fromkeys(each.label for each in book.questions))
    yield ["Student", "Score", "Out of", "Percent", "Not marked", "To review", *(f"Q{n}" for n in labels)]
    for paper in book.papers:
        own, waiting = labelled(paper), sum(each.needs_review for each in paper.questions)
        points = [own[label].points_awarded if label in own else None for label in labels]
        score = paper.score if paper.out_of or not paper.unmarked else None
        yield [paper.student, score, paper.out_of, paper.percent, paper.not_marked, waiting, *points]
    for name in book.absent:
        yield [name, *[None] * (5 + len(labels))]


def _answers(book: Gradebook) -> Iterator[Row]:
    asked: Row = ["Student", "Question", "Problem", "Answer", "Expected"]
    yield [*asked, "Outcome", "Points", "Possible", "To review", "Explanation", "Mark"]
    for paper in book.papers:
        for mark in paper.questions:
            asked = [paper.student, mark.number, mark.problem, mark.student_answer, mark.expected_answer]
            judged: Row = [mark.standing, mark.points_awarded, mark.points_possible]
            reasons = " ".join(mark.review_reasons) if mark.needs_review else ""
            yield [*asked, *judged, reasons, mark.explanation, mark.id]


def _log(book: Gradebook) -> Iterator[Row]:
    yield ["Time (UTC)", "Change", "Mark", "Was", "Now", "Points", "Note", "Step", "Undone"]
    for each in book.log:
        time = f"{each.time:%Y-%m-%d %H:%M:%S}"
        yield [
            time,
            each.action,
            each.mark,
            each.was,
            each.now,
            each.points,
            each.note,
            each.step,
            "yes" if each.undone else "",
        ]
