"""Turn one pupil's rows of a table into the answers that are marked."""

import re
from dataclasses import replace

from quorum.core.marking import keys
from quorum.core.marking.columns import Column, pupil_in
from quorum.core.marking.posing import as_printed
from quorum.core.marking.tables import date_advice, is_date, plain_number
from quorum.nodes.grade.items import Item, items_on
from quorum.schemas.grade import KeyEntry, QuestionReading
from quorum.schemas.tables import Cells

_OVERFLOW = "Its row has more cells than there are headings, so a comma may have split an answer: {}"


def asked_in(row: list[str], read: list[Column]) -> list[str]:
    return [cell for column, cell in zip(read, row, strict=False) if column.role in ("number", "problem")]


def typed_items(page: int, cells: Cells, read: list[Column], usual: list[list[str]]) -> list[Item]:
    """A column for each question in one row, or else a row for each.

    A row with no number takes its place among the `usual` questions, so that a skipped one moves no other.
    """
    own_questions = [asked_in(row, read) for row in cells.rows]
    are_usual = all(any(each) and each in usual for each in own_questions)
    is_mixed = len({" ".join(pupil_in(read, row)).casefold() for row in cells.rows} - {" "}) > 1
    found: list[tuple[str, dict[str, str], list[str]]] = []
    asked = [(at, each) for at, each in enumerate(read) if each.role == "question"]
    for count, row in enumerate(cells.rows, 1):
        doubts = [_OVERFLOW.format(",".join(row[len(read) - 1 :])[:80])] if row[len(read) :] else []
        filled = [(column, cell) for column, cell in zip(read, row, strict=False) if cell]
        if any(column.role == "status" and cell.lower() != "finished" for column, cell in filled):
            doubts.append("The attempt was not finished.")
        if is_mixed:
            doubts.append("This paper has rows of several pupils. Call their column name, and mark it again.")
        if not asked:
            place = usual.index(own_questions[count - 1]) + 1 if are_usual else count
            own = {column.role: cell for column, cell in reversed(filled)}
            found.append((f"{page}@row{count}", _with_number(own, place), doubts))
        for at, question in asked:
            own = {column.role: cell for column, cell in filled if column.number == question.number}
            answer = "".join(row[at : at + 1])
            if answer == "-" and cells.headings[at].startswith("Response"):  # Moodle's blank
                answer = ""
            own = {"problem": question.problem} | own | {"number": question.number, "answer": answer}
            found.append((f"{page}@{at + 1}", own, doubts))
    items = items_on(page, [_reading(own, doubts) for _, own, doubts in found])
    return [
        replace(item, cell=cell, entry=_given_key(own))
        for item, (cell, own, _) in zip(items, found, strict=True)
    ]


def _with_number(cells: dict[str, str], count: int) -> dict[str, str]:
    """A column called question holds either a number or a problem."""
    written = cells.get("number", "")
    if re.fullmatch(r"\d{1,3}[a-z]?|[a-z]|\d+\.\d+", plain_number(written)):
        return cells | {"number": plain_number(written)}
    return {"problem": written} | cells | {"number": str(count)}


def _given_key(cells: dict[str, str]) -> KeyEntry | None:
    answer = cells.get("right answer", "")[: keys.LONGEST_CELL]
    return KeyEntry(number=cells["number"], answer=answer) if answer.strip("-") else None


def _reading(cells: dict[str, str], doubts: list[str]) -> QuestionReading:
    answer, most, unread = cells.get("answer", ""), keys.LONGEST_CELL, ""
    if re.fullmatch(r"(?:[^;]+;)+", answer[:most]):  # the tick boxes of Microsoft Forms
        answer = ", ".join(answer.split(";")[:-1])
    if is_date(answer):
        unread = f"The answer is the date {answer}. {date_advice(answer)}"
    elif len(answer) > most:
        unread = f"The answer has more than {most:,} characters."
    lines = re.split(r"[\n;]", cells.get("working", "")[:most])
    return QuestionReading(
        number=cells["number"],
        reader="typed",
        problem=as_printed(cells.get("problem", "")[:most]),
        working=[line.strip() for line in lines if line.strip()],
        answer=answer[:most],
        inked=bool(answer),
        legibility=0.0 if unread else 1.0,
        doubts=list(filter(None, [*doubts, unread])),
    )
