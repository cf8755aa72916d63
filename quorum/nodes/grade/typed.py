"""Read the stored rows of tables as pupils' answers, and say how each table was read."""

import re
from dataclasses import dataclass, field, replace

from quorum.core.marking import columns, keys
from quorum.core.marking.columns import Column, pupil_in, read_columns
from quorum.core.marking.names import Roster
from quorum.core.marking.posing import as_printed, sameness
from quorum.core.marking.tables import date_advice, is_date, is_time, plain_number
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.items import Item, items_on
from quorum.nodes.grade.queries import Asking
from quorum.nodes.grade.table_queries import (
    about_a_second_key,
    about_points,
    about_the_columns,
    about_the_lines,
    about_the_wording,
    called,
    role_option,
)
from quorum.schemas.grade import KeyEntry, PageReading, QuestionReading
from quorum.schemas.tables import Cells, ColumnReading, LeftOut, TableReading
from quorum.tools.models.prompt import digest

_SAMPLE = 3
_KEY_ROW = re.compile(r"(?i)(?:answer )?key|(?:correct |right |model )?answers?|solutions?|mark scheme")
_POINTS_ROW = re.compile(r"(?:max(?:imum)? )?(?:marks|points)(?: available| possible)?|out of", re.I)
_SUMMARY_ROW = re.compile(
    r"(?i)(?:(?:overall|class|group) )?(?:totals?|average|mean|median|mode|highest|lowest)"
    r"(?: overall| group)?"
    rf"|{_POINTS_ROW.pattern}"
)
_NO_PUPIL = " is no pupil."
_OVERFLOW = "Its row has more cells than there are headings, so a comma may have split an answer: {}"


@dataclass(frozen=True)
class TypedPaper:
    name: str
    identity: str
    items: list[Item]
    asked: list[tuple[str, str]]
    """The questions of its table, as `Leaf` has them."""
    no_pupil: str
    """Why the row is no pupil's, if it is not."""
    doubt: str
    """Why all its table's marks must wait."""
    when: str = ""
    unlike: bool = False
    ids: list[str] = field(default_factory=list)
    """Every address and id in its row."""


def typed_papers(
    readings: dict[int, PageReading], changes: Changes, asking: Asking, roster: Roster
) -> tuple[dict[int, TypedPaper], list[TableReading]]:
    tables: dict[tuple[str, ...], dict[int, Cells]] = {}
    for page, each in readings.items():
        if each.typed and each.typed.rows:
            tables.setdefault((each.typed.source, *each.typed.headings), {})[page] = each.typed
    switched_off = {each.source for each in sheets_left_out(readings, changes)}
    papers: dict[int, TypedPaper] = {}
    shown = []
    key = [(each.number, each.problem) for each in changes.entries]
    for count, ((source, *headings), pages) in enumerate(tables.items(), 1):
        if source in switched_off:
            continue
        rows = [row for cells in pages.values() for row in cells.rows]
        read = read_columns(headings, rows, key, changes.columns[str(count)])
        table = Cells(source=source, headings=headings, rows=rows)
        shown.append(_shown(str(count), table, read, changes.entries))
        doubt = about_the_columns(shown[-1], read, rows, changes.entries, asking)
        own = _papers(pages, read, roster)
        doubt = _against_the_key(shown[-1], read, own, changes, asking) or doubt
        papers |= {page: replace(paper, doubt=doubt) for page, paper in own.items()}
    return papers, shown


def sheets_left_out(readings: dict[int, PageReading], changes: Changes) -> list[LeftOut]:
    """The sheets of workbooks that are marked only if the teacher brings them back."""
    return [
        LeftOut(source=each.typed.source, reason=each.typed.unread, page=page)
        for page, each in readings.items()
        if each.typed and each.typed.unread and not changes.is_kept(page)
    ]


def _against_the_key(
    table: TableReading, read: list[Column], papers: dict[int, TypedPaper], changes: Changes, asking: Asking
) -> str:
    doubts = [about_the_wording(table, read, changes, asking)]
    numbers = {number for paper in papers.values() for number, _ in paper.asked}
    if numbers and not any(each.by_position for each in read):
        doubts.append(about_the_lines(table, numbers, changes, asking))
    given = set()
    for page, paper in papers.items():
        given |= {(each.reading.number, each.entry.answer) for each in paper.items if each.entry}
        if _POINTS_ROW.fullmatch(label := paper.no_pupil.removesuffix(_NO_PUPIL)) and not changes.is_kept(
            page
        ):
            row = {each.reading.number: each.reading.answer for each in paper.items}
            doubts.append(about_points(f"points-{page}", label, row, changes.entries, asking))
    doubts.append(about_a_second_key(table, {each for each in given if each[1]}, changes.entries, asking))
    return next(filter(None, doubts), "")


def key_reading(changes: Changes, asking: Asking) -> tuple[list[TableReading], str]:
    """How the key was read, and why the marks that rest on it must wait."""
    cells, doubt = changes.key_table, ""
    if not (cells.source or cells.rows):
        return [], ""
    table = _shown("key", cells, [Column(role or "ignored") for role in cells.roles], [])
    for column in (each for each, role in zip(table.columns, cells.roles, strict=False) if not role):
        choices = [role_option(table, column, role) for role in ("ignored", *keys.ROLES[:-1])]
        text = f"What does the key's column {called(column)} hold?"
        doubt = asking.ask(f"key-{column.index}-{digest(column.heading)[:4]}", text, choices) or doubt
    return [table.model_copy(update={"kind": "key", "roles": list(keys.ROLES)})], doubt


def _shown(name: str, cells: Cells, read: list[Column], entries: list[KeyEntry]) -> TableReading:
    answers = {each.number: each.answer for each in reversed(entries)}
    shown = [
        ColumnReading(
            index=at + 1,
            heading=heading[:200],
            role=column.role,
            number="" if column.role == "ignored" else column.number,
            key=answers.get(column.number, "") if column.role == "question" else "",
            sample=[cell[:80] for row in cells.rows[:_SAMPLE] for cell in row[at : at + 1]],
        )
        for at, (heading, column) in enumerate(zip(cells.headings, read, strict=False))
    ]
    roles = list(columns.ROLES)
    return TableReading(id=name, source=cells.source, rows=len(cells.rows), columns=shown, roles=roles)


def _papers(pages: dict[int, Cells], read: list[Column], roster: Roster) -> dict[int, TypedPaper]:
    is_wide = any(each.role == "question" for each in read)
    pupils = {page: pupil_in(read, cells.rows[0]) for page, cells in pages.items()}
    fullest = max((cells.rows for cells in pages.values()), key=len)
    usual = [_asked_in(row, read) for row in fullest]
    items = {page: _items(page, cells, read, usual) for page, cells in pages.items()}
    strangers = {page: name for page, (name, _) in pupils.items() if not roster.exactly(name)}
    key_row = next((items[page] for page, name in strangers.items() if _KEY_ROW.fullmatch(name)), [])
    given = {each.place: KeyEntry(number=each.reading.number, answer=each.reading.answer) for each in key_row}
    if is_wide:
        asked = [(each.number, sameness(each.problem)) for each in read if each.role == "question"]
    else:
        asked = sorted({(each.reading.number, "") for own in items.values() for each in own})
    # A pupil's number or class, which a row of totals lacks.
    beside = [at for at, each in enumerate(read) if each.role in ("ignored", "id", "last name")]
    filled = {page: {at for at in beside if any(cells.rows[0][at : at + 1])} for page, cells in pages.items()}
    first = next((at for at, each in enumerate(read) if each.role == "question"), 0)
    common = {
        at for at in beside if at < first and 2 * sum(at in own for own in filled.values()) > len(pages)
    }
    papers = {}
    for page, (name, identity) in pupils.items():
        label = name or pages[page].rows[0][0]
        is_label = _KEY_ROW.fullmatch(name) or _SUMMARY_ROW.fullmatch(label)
        why = label + _NO_PUPIL if is_label and page in strangers else ""
        if pages[page].rows[0] == pages[page].headings:
            why = "It repeats the headings."
        own = [replace(each, entry=each.entry or given.get(each.place)) for each in items[page]]
        when = next((cell for at in sorted(filled[page]) if is_time(cell := pages[page].rows[0][at])), "")
        unlike = pages[page].set_apart or bool(common and not common & filled[page])
        ids = [cell for each, cell in zip(read, pages[page].rows[0], strict=False) if each.role == "id"]
        papers[page] = TypedPaper(name, identity, own, asked, why, "", when[:60], unlike, ids)
    return papers


def _asked_in(row: list[str], read: list[Column]) -> list[str]:
    return [cell for column, cell in zip(read, row, strict=False) if column.role in ("number", "problem")]


def _items(page: int, cells: Cells, read: list[Column], usual: list[list[str]]) -> list[Item]:
    """A column for each question in one row, or else a row for each.

    A row with no number takes its place among the `usual` questions, so that a skipped one moves no other.
    """
    own_questions = [_asked_in(row, read) for row in cells.rows]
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
