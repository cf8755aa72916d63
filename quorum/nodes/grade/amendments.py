"""Turn a teacher's decision into lines of the log."""

from datetime import UTC, datetime
from typing import Any

from quorum.core.bounds.errors import CoreError
from quorum.core.marking.commas import with_decimal_points
from quorum.core.marking.keys import entries_in
from quorum.core.marking.tables import plain_number
from quorum.core.text.notation import visible
from quorum.errors import InputError
from quorum.nodes.grade.changes import Changes, key_detail
from quorum.nodes.grade.collate import can_be_marked
from quorum.nodes.grade.intake import given_key
from quorum.nodes.grade.key_lines import dropped_numbers, in_force, with_line
from quorum.nodes.grade.overview import questions_of
from quorum.nodes.grade.redraw import regions_detail
from quorum.schemas.decision import LONGEST_FEEDBACK, Decision, KeyChange
from quorum.schemas.grade import GradeState, KeyEntry
from quorum.schemas.gradebook import Amendment, Gradebook, Mark, Option, Query
from quorum.schemas.tables import ColumnReading, TableReading

Line = dict[str, Any]
"""The fields of an `Amendment` that say what changed."""

_LONGEST_NAME = 200


async def amendments(decision: Decision, state: GradeState) -> list[Amendment]:
    """Raises `InputError` for a decision that does not fit this batch."""
    assert state.gradebook is not None
    changes = Changes.of(state)
    if decision.action == "remark" and decision.text.strip():
        detail = key_detail(*await given_key(decision.text))
        lines: list[Line] = [{"action": "key", "now": "a new key", "detail": detail}]
    elif decision.action == "redraw":
        detail = regions_detail(decision.regions, state.sheet)
        lines = [{"action": "redraw", "now": "the sheet's regions", "detail": detail}]
    else:
        lines = _lines(decision, state.gradebook, changes)
    step, now = changes.log[-1].step + 1 if changes.log else 1, datetime.now(UTC)
    return [Amendment(time=now, step=step, note=decision.feedback, **line) for line in lines]


def _lines(decision: Decision, book: Gradebook, changes: Changes) -> list[Line]:
    text, action = visible(decision.text), decision.action
    if action in ("edit", "reject"):
        raise InputError("A batch has no plan. Approve, correct or override its marks, or give a new key.")
    if action in ("cancel", "remark"):
        return []
    if len(text) > LONGEST_FEEDBACK:
        raise InputError(f"A correction may have at most {LONGEST_FEEDBACK:,} characters.")
    if action == "undo":
        return [_undoing(decision.step, changes.log)]
    if action == "rename":
        return [{"action": action, "was": changes.name, "now": " ".join(text.split())[:_LONGEST_NAME]}]
    if action == "choose":
        return _choosing(*_option(decision.query, text, book), book, changes)
    if action == "column":
        return [_column(decision, book, changes)]
    if action == "key_line" and decision.line:
        return [_key_line(decision.line, book, changes)]
    if action in ("leave_out", "keep"):
        if unknown := set(decision.pages) - {page.number for page in book.pages if can_be_marked(page)}:
            raise InputError(f"There is no page {min(unknown)} that can be marked.")
        return [{"action": action, "mark": str(page)} for page in decision.pages]
    if action == "correct" and not decision.marks:
        raise InputError("Say which mark to correct, as in 3:7 for question 7 on page 3.")
    if action == "correct" and decision.field == "student":
        pages = [found for name in decision.marks for found in _pages(name, book)]
        return [{"action": "student", "mark": str(page), "was": was, "now": text} for page, was in pages]
    still_open = {each.text for each in book.queries if each.outlasts_approval}
    marks = _marks(decision, book) or [m for m in book.review if still_open.isdisjoint(m.review_reasons)]
    lines = [{"mark": each.id, "cell": each.cell, **_change(decision, each, text)} for each in marks]
    for query in () if decision.marks else (each for each in book.queries if not each.outlasts_approval):
        lines += _choosing(query, query.choices[0], book, changes)
    return lines


def _change(decision: Decision, mark: Mark, text: str) -> Line:
    if decision.action == "approve":
        seen = {"reasons": mark.review_reasons, "in_bulk": not decision.marks}
        return {"action": "accept", "was": mark.outcome, "now": mark.outcome, **seen}
    if decision.action == "remove":
        return {"action": "remove", "was": mark.outcome}
    if decision.action == "correct":
        was = mark.problem if decision.field == "problem" else mark.student_answer
        return {"action": decision.field, "was": was, "now": text}
    points, most, outcome = decision.points, mark.points_possible, decision.outcome
    if (points or 0) > most:
        raise InputError(f"Question {mark.number} has {most:g} to give, not {points:g}.")
    if points is None and outcome == "partial":
        raise InputError("Part credit needs its points.")
    outcome = outcome or ("correct" if points == most else "partial" if points else "incorrect")
    # Full marks stay full if the question's points are changed later.
    points = None if outcome == "correct" and points == most else points
    return {"action": "override", "was": mark.outcome, "now": outcome, "points": points, "out_of": most}


def _undoing(step: int | None, log: list[Amendment]) -> Line:
    standing = [each for each in log if not each.undone]
    lines = [each for each in standing if (each.step == step if step else each.action != "undo")]
    if not lines:
        raise InputError(f"No decision {step} stands." if step else "There is nothing to undo.")
    if lines[-1].action == "key" and not lines[-1].detail:
        raise InputError("An earlier release did not keep the key that this one replaced. Give it again.")
    return {"action": "undo", "was": lines[-1].action, "now": str(lines[-1].step)}


def _option(name: str, value: str, book: Gradebook) -> tuple[Query, Option]:
    query = next((each for each in book.queries if each.id == name), None)
    if query is None:
        raise InputError(f"There is no open query {name[:60]!r}.")
    option = next((each for each in query.choices if each.value.casefold() == value.casefold()), None)
    if option is None:
        raise InputError(f"Choose from {', '.join(each.value for each in query.choices)}.")
    return query, option


def _choosing(query: Query, option: Option, book: Gradebook, changes: Changes) -> list[Line]:
    gone = dropped_numbers(changes.lines)
    offered = filter(None, [option.decision, *option.more])
    decisions = (each for each in offered if not (each.line and each.line.number in gone))
    done = [line for each in decisions for line in _lines(each, book, changes)]
    return [{"action": "choose", "mark": query.id, "was": query.text, "now": option.label}, *done]


def _column(decision: Decision, book: Gradebook, changes: Changes) -> Line:
    table = next((each for each in book.tables if each.id == decision.table), None)
    column = next((each for each in table.columns if each.index == decision.column), None) if table else None
    if not table or not column:
        raise InputError(f"There is no column {decision.column} in a table {decision.table[:20]!r}.")
    role, detail = decision.role.replace("_", " "), plain_number(decision.number)
    if role not in table.roles:
        raise InputError(f"A column cannot be {role[:30]!r}. Choose from {', '.join(table.roles)}.")
    if table.kind == "key":
        cells = changes.key_table
        roles = ["ignored" if each == role else each for each in cells.roles]
        roles[column.index - 1] = role
        try:
            entries = [KeyEntry(**vars(each)) for each in entries_in(roles, cells.rows)]
        except CoreError as error:
            raise InputError(f"The key cannot be read that way. {error}") from None
        detail = key_detail(entries, cells.model_copy(update={"roles": roles}))
    elif role == "ignored":
        detail = _line_set_aside(column, table, book, changes)
    place = f"{table.id}:{column.index}"
    return {"action": "column", "mark": place, "was": column.role, "now": role, "detail": detail}


def _line_set_aside(column: ColumnReading, table: TableReading, book: Gradebook, changes: Changes) -> str:
    """The key's line that goes with an ignored column. None does if there were too many columns."""
    if column.role == "ignored":
        earlier = changes.columns[table.id].get(column.index - 1)
        return earlier.number if earlier else ""
    held = sum(each.role == "ignored" and bool(each.number) for each in changes.columns[table.id].values())
    fits = _questions_in(table) + held <= len(changes.lines) and not _is_in_question(table, book)
    return column.number if column.role == "question" and fits else ""


def _questions_in(table: TableReading) -> int:
    return sum(each.role == "question" for each in table.columns)


def _is_in_question(table: TableReading, book: Gradebook) -> bool:
    """Whether the teacher has yet to say which line goes with which of its columns."""
    return any(each.id.startswith((f"count-{table.id}-", f"lines-{table.id}-")) for each in book.queries)


def _key_line(line: KeyChange, book: Gradebook, changes: Changes) -> Line:
    """Removing a line drops its question, unless it answers a query about a key with too many lines."""
    number, entries = plain_number(line.number), changes.entries
    is_spare = any(_is_in_question(e, book) and _questions_in(e) < len(changes.lines) for e in book.tables)
    is_asked = number in {each.number for each in entries} | {each.number for each in book.marks}
    with_question = line.remove and is_asked and not is_spare
    if line.answer and changes.key_table.decimal_commas:
        line = line.model_copy(update={"answer": with_decimal_points([[line.answer]])[0][0]})
    try:
        changed = in_force(with_line(changes.lines, line, with_question=with_question))
    except ValueError as error:
        raise InputError(f"Question {number}: {error}") from None
    rules = sorted(line.model_dump(exclude={"number", "occurrence", "remove", "answer"}, exclude_none=True))
    was, now = (
        ", ".join(
            "; ".join([each.answer, *(f"{rule} {getattr(each, rule)}".removesuffix(".0") for rule in rules)])
            for each in key
            if each.number == number
        )
        for key in (entries, changed)
    )
    change = {"detail": line.model_dump_json(), "with_question": with_question}
    return {"action": "key_line", "mark": number, "was": was, "now": now, **change}


def _marks(decision: Decision, book: Gradebook) -> list[Mark]:
    by_id = {each.id: each for each in book.marks}
    names = [name.strip() if name.strip() in by_id else _mark(name, book).id for name in decision.marks]
    if decision.alike:
        groups = [group.marks for question in questions_of(book) for group in question.groups]
        names = [name for group in groups if set(group) & set(names) for name in group]
    return [by_id[name] for name in dict.fromkeys(names)]


def _mark(name: str, gradebook: Gradebook) -> Mark:
    who, _, number = (each.strip() for each in name.rpartition(":"))
    # Namesakes are told apart by something in brackets.
    papers = [each for each in gradebook.papers if each.student.casefold() == who.casefold()] or [
        each for each in gradebook.papers if each.student.casefold().startswith(f"{who.casefold()} (")
    ]
    found = [each for paper in papers for each in paper.questions if each.number == plain_number(number)]
    if not found:
        advice = "Write it as 3:7, for question 7 on page 3, or as Ann Lee:7."
        raise InputError(f"There is no mark {name[:60]!r}. {advice}")
    if len(found) > 1:
        choices = ", ".join(each.id for each in found)
        raise InputError(f"There is more than one mark {name[:60]!r}. Choose from {choices}.")
    return found[0]


def _pages(name: str, gradebook: Gradebook) -> list[tuple[int, str]]:
    """One page by its number, or a paper's pages by its name. A question's number may follow."""
    wanted = name.strip().casefold()
    pages = [(page, paper.student) for paper in gradebook.papers for page in paper.pages]
    found = [(page, student) for page, student in pages if wanted in (str(page), student.casefold())]
    if not found and ":" in name:
        if all(each.id != wanted for each in gradebook.marks):
            _mark(name, gradebook)  # It refuses a mark that does not exist.
        return _pages(name.rpartition(":")[0], gradebook)
    if not found:
        raise InputError(f"There is no page or paper {name[:60]!r}.")
    return found
