"""Read the stored rows of tables as pupils' answers, and say how each table was read."""

import re
from dataclasses import dataclass, field, replace

from quorum.core.marking import columns, keys
from quorum.core.marking.columns import Column, lines_set_aside, points_in_heading, pupil_in, read_columns
from quorum.core.marking.commas import with_decimal_points
from quorum.core.marking.cues import has_digit
from quorum.core.marking.names import Roster
from quorum.core.marking.posing import as_printed, sameness
from quorum.core.marking.tables import Rows, column_of, figure_in, is_time
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.items import Item
from quorum.nodes.grade.key_lines import Dropped
from quorum.nodes.grade.queries import Asking
from quorum.nodes.grade.table_queries import (
    about_a_second_key,
    about_points,
    about_the_columns,
    about_the_layout,
    about_the_lines,
    about_the_wording,
    called,
    role_option,
)
from quorum.nodes.grade.typed_items import asked_in, typed_items
from quorum.schemas.grade import KeyEntry, PageReading
from quorum.schemas.tables import Cells, ColumnReading, LeftOut, TableReading
from quorum.tools.models.prompt import digest

_SAMPLE = 3
_KEY_ROW = re.compile(
    r"(?i)(?:(?:answer )?key|(?:correct |right |model )?answers?|solutions?|mark scheme)(?: \(?[a-d1-4]\)?)?"
)
_POINTS_ROW = re.compile(r"(?:max(?:imum)? )?(?:marks|points)(?: available| possible)?|out of", re.I)
_SUMMARY_ROW = re.compile(
    r"(?i)(?:(?:overall|class|group) )?(?:totals?|average|mean|median|mode|highest|lowest)"
    r"(?: overall| group)?"
    rf"|{_POINTS_ROW.pattern}"
)
_NO_PUPIL = " is no pupil."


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
    adds_up: bool = False
    may_be_the_key: bool = False
    set_aside: set[str] = field(default_factory=set)
    """The numbers of the questions whose columns the teacher has had ignored."""


def typed_papers(
    readings: dict[int, PageReading], changes: Changes, asking: Asking, roster: Roster
) -> tuple[dict[int, TypedPaper], list[TableReading]]:
    tables: dict[tuple[str, ...], dict[int, Cells]] = {}
    for page, each in readings.items():
        if each.typed and each.typed.rows:
            tables.setdefault((each.typed.source, *each.typed.headings), {})[page] = each.typed
    spare = {page: each.typed for page, each in readings.items() if each.typed and each.typed.unread}
    switched_off = {each.instead_of if changes.is_kept(page) else each.source for page, each in spare.items()}
    other_ways = {each.instead_of: page for page, each in spare.items() if each.instead_of}
    papers: dict[int, TypedPaper] = {}
    shown = []
    key = [(each.number, each.problem) for each in changes.lines]
    for count, ((source, *headings), pages) in enumerate(tables.items(), 1):
        if source in switched_off:
            continue
        rows = [row for cells in pages.values() for row in cells.rows]
        read = read_columns(headings, rows, key, changes.columns[str(count)])
        read = _in_the_rosters_order(read, rows, roster)
        table = Cells(source=source, headings=headings, rows=rows)
        shown.append(_shown(str(count), table, read, changes.lines))
        own = _papers(pages, read, roster)
        is_nameless = len(own) == 1 and not any(each.name for each in own.values())
        is_chosen = any(each.source == source and each.instead_of for each in spare.values())
        doubt = (
            ""
            if is_chosen
            else about_the_layout(str(count), pages, is_nameless, other_ways.get(source), asking)
        )
        if not doubt:  # the other questions would be about a reading that may not be the one
            doubt = about_the_columns(shown[-1], read, rows, changes, asking)
            doubt = doubt or _against_the_key(shown[-1], read, rows, own, changes, asking)
        has_names = any(each.role in ("name", "first name") and column_of(each.problem) for each in read)
        unheaded = is_chosen or any(each.guessed for each in pages.values()) or not has_names
        ends = (min(own), max(own)) if unheaded and len(own) > 2 else ()
        for page, paper in own.items():
            papers[page] = replace(
                paper,
                doubt=doubt,
                may_be_the_key=page in ends,
                set_aside=lines_set_aside(read),
                items=[_in_the_keys_notation(each, changes) for each in paper.items],
            )
    return papers, shown


def _in_the_rosters_order(read: list[Column], rows: Rows, roster: Roster) -> list[Column]:
    """Where no heading says which of two names is the first, the order that finds most pupils does."""
    other = {"first name": "last name", "last name": "first name"}
    guessed = [at for at, each in enumerate(read) if each.unsure and each.role in other]
    if len(guessed) != 2:
        return read
    kept, swapped = list(read), list(read)
    for at in guessed:
        kept[at] = replace(read[at], unsure=False)
        swapped[at] = replace(kept[at], role=other[read[at].role])
    for order in (kept, swapped):
        if 2 * sum(bool(roster.exactly(pupil_in(order, row)[0])) for row in rows) > len(rows):
            return order
    return read


def sheets_left_out(readings: dict[int, PageReading], changes: Changes) -> list[LeftOut]:
    """The sheets of workbooks that are marked only if the teacher brings them back."""
    return [
        LeftOut(source=each.typed.source, reason=each.typed.unread, page=page)
        for page, each in readings.items()
        if each.typed and each.typed.unread and not each.typed.instead_of and not changes.is_kept(page)
    ]


def _against_the_key(
    table: TableReading,
    read: list[Column],
    rows: Rows,
    papers: dict[int, TypedPaper],
    changes: Changes,
    asking: Asking,
) -> str:
    doubts = [about_the_wording(table, read, rows, changes, asking)]
    worth = {
        own.number: points_in_heading(each.heading, own)
        for each, own in zip(table.columns, read, strict=True)
        if own.role == "question"
    }
    label = f"The heading row of {table.source}"
    doubts.append(about_points(f"worth-{table.id}", label, worth, changes, asking))
    numbers = {number for paper in papers.values() for number, _ in paper.asked}
    if numbers and not any(each.by_position for each in read):
        doubts.append(about_the_lines(table, numbers | lines_set_aside(read), changes, asking))
    given = set()
    # Where questions are shuffled, a column is only a place, and the wording says which line it is.
    worded = {sameness(as_printed(each.problem)): each.number for each in changes.lines if each.problem}
    for page, paper in papers.items():
        given |= {
            (worded.get(sameness(each.reading.problem), each.reading.number), each.entry.answer)
            for each in paper.items
            if each.entry
        }
        if _POINTS_ROW.fullmatch(label := paper.no_pupil.removesuffix(_NO_PUPIL)) and not changes.is_kept(
            page
        ):
            row = {each.reading.number: each.reading.answer for each in paper.items}
            doubts.append(about_points(f"points-{page}", f"The row {label}", row, changes, asking))
    first = {(each.number, each.answer) for each in changes.given}
    unedited = [each for each in changes.entries if (each.number, each.answer) in first]
    doubts.append(about_a_second_key(table, {each for each in given if each[1]}, unedited, asking))
    return next(filter(None, doubts), "")


def _in_the_keys_notation(item: Item, changes: Changes) -> Item:
    """Where the teacher writes decimal commas, so do the pupils. But a key's 2,3 may be two numbers."""
    if not changes.key_table.decimal_commas:
        return item
    item = item.changed(answer=with_decimal_points([[item.reading.answer]])[0][0])
    answer = item.reading.answer
    for key in (each.answer for each in changes.entries if each.number == item.reading.number):
        halves = sorted(key.split("."))
        if (
            halves[1:]
            and "/" not in answer
            and sorted(re.findall(r"-?\d+", answer)) == halves
            and key not in answer.replace(",", ".")
        ):
            return item.doubted(f"It may be right if the key's {key.replace('.', ',')} is two numbers.")
    return item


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
    answers = {e.number: "(removed)" if isinstance(e, Dropped) else e.answer for e in reversed(entries)}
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
    usual = [asked_in(row, read) for row in fullest]
    items = {page: typed_items(page, cells, read, usual) for page, cells in pages.items()}
    strangers = {page: name for page, (name, _) in pupils.items() if not roster.exactly(name)}
    key_rows = [page for page, name in strangers.items() if _KEY_ROW.fullmatch(name)]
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
        elif (
            page + 1 in pages
            and pages[page + 1].rows[0] == pages[page].headings
            and pages[page].rows == [[label]]
            and has_digit(label)
        ):
            why = f"It is above the headings: {label[:80]}"
        key_row = _key_row_for(page, key_rows, pages, read)
        given = {
            e.place: KeyEntry(number=e.reading.number, answer=e.reading.answer)
            for e in items.get(key_row, [])
        }
        own = [replace(each, entry=each.entry or given.get(each.place)) for each in items[page]]
        when = next((cell for at in sorted(filled[page]) if is_time(cell := pages[page].rows[0][at])), "")
        unlike = pages[page].set_apart or bool(common and not common & filled[page])
        ids = [cell for each, cell in zip(read, pages[page].rows[0], strict=False) if each.role == "id"]
        papers[page] = TypedPaper(
            name, identity, own, asked, why, "", when[:60], unlike, ids, _adds_up(pages[page].rows[0], read)
        )
    return papers


def _key_row_for(page: int, key_rows: list[int], pages: dict[int, Cells], read: list[Column]) -> int:
    """Where key rows differ, the one with this row's version or class in another column. 0 if none has."""

    def cells(at: int, role: str) -> list[str]:
        row = pages[at].rows[0]
        return [
            "".join(row[index : index + 1]).lower() for index, each in enumerate(read) if each.role == role
        ]

    if len({tuple(cells(each, "question")) for each in key_rows}) > 1:
        own = cells(page, "ignored")
        fit = {
            at: sum(bool(a) and a == b for a, b in zip(cells(at, "ignored"), own, strict=True))
            for at in key_rows
        }
        key_rows = [at for at in key_rows if sum(other >= fit[at] for other in fit.values()) == 1]
    return key_rows[0] if key_rows else 0


def _adds_up(row: list[str], read: list[Column]) -> bool:
    """Whether a cell that is not marked is the sum of the answers, as a total is of marks."""
    filled = [
        (each.role, figure_in(cell.partition("/")[0].strip() if each.role == "ignored" else cell))
        for each, cell in zip(read, row, strict=False)
        if cell
    ]
    answers = [figure for role, figure in filled if role == "question"]
    return len(answers) > 1 and None not in answers and ("ignored", sum(filter(None, answers))) in filled
