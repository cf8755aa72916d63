"""Ask where a table and the key do not fit together."""

from collections import Counter
from difflib import get_close_matches

from quorum.core.marking.answers import judge
from quorum.core.marking.columns import Column, lines_set_aside
from quorum.core.marking.cues import has_digit
from quorum.core.marking.posing import sameness
from quorum.core.marking.rubric import Rubric
from quorum.core.marking.tables import Rows
from quorum.nodes.grade.changes import Changes
from quorum.nodes.grade.key_lines import dropped_numbers
from quorum.nodes.grade.queries import Asking, changing_key, leaving_out, line_of, option, points_in
from quorum.schemas.decision import Decision
from quorum.schemas.grade import KeyEntry
from quorum.schemas.gradebook import Option
from quorum.schemas.tables import Cells, ColumnReading, TableReading
from quorum.tools.models.prompt import digest

_COLUMNS = "columns", "Each column is a pupil's"


def about_the_columns(
    table: TableReading, read: list[Column], rows: Rows, changes: Changes, asking: Asking
) -> str:
    """Gives why the table's marks must wait, if a column is unexplained or the key could move along them."""
    asked = [each for each in table.columns if each.role == "question"]
    by_position, doubt = bool(changes.given) and any(each.by_position for each in read), ""
    for shown in (each for each, column in zip(table.columns, read, strict=True) if column.unsure):
        roles = ["question", "ignored"] if asked else ["answer", "problem", "working"]
        roles += ["name", "first name", "last name"]
        choices = [role_option(table, shown, role) for role in dict.fromkeys([shown.role, *roles])]
        is_unexplained = shown.role == "ignored" and any(
            "".join(row[shown.index - 1 : shown.index]) for row in rows
        )
        text = f"What does the column {called(shown)} of {table.source} hold?"
        why = asking.ask(f"column-{table.id}-{shown.index}", text, choices, no_default=is_unexplained)
        doubt = why if why and (is_unexplained or (by_position and not doubt)) else doubt
    aside = lines_set_aside(read)
    if by_position and len(asked) != sum(each.number not in aside for each in changes.lines):
        doubt = doubt or _about_the_count(table, rows, aside, changes, asking)
    return doubt


def about_the_layout(
    name: str, pages: dict[int, Cells], is_nameless: bool, other: int | None, asking: Asking
) -> str:
    """Which way the pupils run. Keeping the page `other` reads the table the other way."""
    first = next(iter(pages.values()))
    if not first.guessed and not is_nameless:
        return ""
    rows = "rows", "Each row is a pupil's" if not is_nameless else "It is all one pupil's answers"
    own, opposite = (_COLUMNS, rows) if first.turned else (rows, _COLUMNS)
    choices = [option(*own), *([option(*opposite, action="keep", pages=[other])] if other else [])]
    choices.append(leaving_out("leave out", "Leave the table out", list(pages)))
    text = f"No heading of {first.source} says where the pupils' names are. How is it laid out?"
    return asking.ask(f"layout-{name}", text, choices, no_default=True)


def _about_the_count(
    table: TableReading, rows: Rows, aside: set[str], changes: Changes, asking: Asking
) -> str:
    """The change that would give the most pupils the key's answers is offered first.

    None goes against what the teacher has said of a column, and the answer outlasts edits to the key.
    """
    entries = [each for each in changes.lines if each.number not in aside]
    asked = {each.index for each in table.columns if each.role == "question"}
    role, change = (
        ("ignored", "is no question") if len(asked) > len(entries) else ("question", "is a question")
    )
    others = [each for each in table.columns if each.role in ("question", "ignored") and each.role != role]
    others = [each for each in others if each.index - 1 not in changes.columns[table.id]]
    given = {
        at: Counter(sameness("".join(row[at - 1 : at])) for row in rows)
        for at in {*asked, *(each.index for each in others)}
    }
    answers = [sameness(each.answer) for each in entries]

    def matches(columns: set[int]) -> int:
        return sum(given[at][answer] for at, answer in zip(sorted(columns), answers, strict=False))

    fit = {each.index: matches(asked ^ {each.index}) for each in others}
    others.sort(key=lambda each: (-fit[each.index], has_digit(each.heading)))
    choices = [
        role_option(table, each, role).model_copy(
            update={"value": str(each.index), "label": f"{called(each)} {change}"}
        )
        for each in others
    ]
    best, second, *_ = [*sorted(fit.values(), reverse=True), 0, 0]
    leads = best > second and best >= matches(asked) and abs(len(asked) - len(entries)) == 1
    choices.insert(1 if leads else 0, option("in order", "Take them in order, from the first"))
    counts = f"{len(asked)} columns of answers, and the key has {len(entries)}"
    text = f"{table.source} has {counts}. How do they go together?"
    name = f"count-{table.id}-{len(asked) + len(aside)}-{len(changes.given)}"
    return asking.ask(name, text, choices, no_default=not leads and best > matches(asked))


def role_option(table: TableReading, column: ColumnReading, role: str) -> Option:
    label = "Nothing to mark" if role == "ignored" else f"The {role}"
    return option(role, label, action="column", table=table.id, column=column.index, role=role)


def called(column: ColumnReading) -> str:
    return repr(column.heading[:60]) if column.heading else str(column.index)


def about_the_lines(table: TableReading, numbers: set[str], changes: Changes, asking: Asking) -> str:
    """A key may leave questions out only if it numbers its lines. It never has others that replace them."""
    entries, lines = changes.lines, {each.number for each in changes.lines}
    if not (lines - numbers and numbers - lines) and not (changes.key_table.unnumbered and lines != numbers):
        return ""
    if all(each.problem for each in changes.given):
        return ""
    choices = [option("stands", "Match them by number, from the first")]
    if changes.key_table.unnumbered and (extra := len(entries) - len(numbers)) > 0:
        moved = [line_of(later, each.number) for each, later in zip(entries, entries[extra:], strict=False)]
        moved += [{"number": each.number, "remove": True} for each in entries[-extra:]]
        title = ", ".join(each.answer for each in entries[:extra])[:60]
        choices.append(changing_key("title", f"The key starts after {title}", moved))
    asked, keyed = (", ".join(sorted(each, key=lambda n: n.zfill(4)))[:80] for each in (numbers, lines))
    text = f"{table.source} has questions {asked}, and the key has {keyed}. How do they go together?"
    name = digest(", ".join(sorted({each.number for each in changes.given}, key=lambda n: n.zfill(4)))[:80])
    return asking.ask(f"lines-{table.id}-{name[:4]}", text, choices)


def about_the_wording(
    table: TableReading, read: list[Column], rows: Rows, changes: Changes, asking: Asking
) -> str:
    """A column that has a line of the key only by its place, and is worded more like another."""
    worded = {_words(each.problem): each.number for each in changes.lines if each.problem}
    moves = {}
    for index, column in enumerate(read, 1):
        if column.by_position and column.number in worded.values():
            best = get_close_matches(_words(column.problem), worded, 1, 0.4)
            if best and worded[best[0]] != column.number:
                moves[index] = worded[best[0]]
    if not moves:
        return ""
    pairs = ", ".join(f"{read[index - 1].problem[:40]!r} with line {line}" for index, line in moves.items())
    more = [
        Decision(action="column", table=table.id, column=index, role="question", number=line)
        for index, line in moves.items()
    ]
    choices = [option("in order", "No: take them in order"), Option(value="wording", label="Yes", more=more)]
    answers = {each.number: sameness(each.answer) for each in changes.lines}
    gain = 0
    for index, line in moves.items():
        given = Counter(sameness(cell) for row in rows for cell in row[index - 1 : index] if cell)
        gain += given[answers[line]] - given[answers[read[index - 1].number]]
    text = f"The key may be in another order. Match {pairs}?"
    return asking.ask(
        f"wording-{table.id}", text, choices if gain < 0 else choices[::-1], no_default=not gain
    )


def _words(problem: str) -> str:
    return " ".join(sorted(problem.lower().strip("?.").split()))


def about_points(name: str, label: str, row: dict[str, str], changes: Changes, asking: Asking) -> str:
    """`row` has a cell for each question's number."""
    now = {each.number: each.points for each in changes.entries}
    decided = dropped_numbers(changes.lines) | changes.points_set
    lines = [each for each in points_in(row) if each["number"] not in decided]
    if all(line["points"] == now.get(line["number"], 1) for line in lines):
        return ""
    choices = [option("no", "No: leave the points as they are"), changing_key("yes", "Yes", lines)]
    if all(points == 1 for number, points in now.items() if number not in decided):
        choices.reverse()
    text = f"{label} has {', '.join(row.values())[:60]}. Are those the questions' points?"
    return asking.ask(name, text, choices)


def about_a_second_key(
    table: TableReading, given: set[tuple[str, str]], key: list[KeyEntry], asking: Asking
) -> str:
    """`given` has the right answers that the table itself holds, each with its question's number."""
    doubt = ""
    for entry in key:
        for answer in sorted(answer for number, answer in given if number == entry.number and entry.answer):
            rubric = Rubric("", entry.answer, tolerance=entry.tolerance)
            if sameness(answer) == sameness(entry.answer) or judge(rubric, answer).outcome == "correct":
                continue
            theirs = changing_key("table", answer, [{"number": entry.number, "answer": answer}])
            both = f"{table.source} has {answer} and the key has {entry.answer}"
            text = f"For question {entry.number}, {both}. Which is right?"
            name = f"keys-{table.id}-{entry.number}-{digest(entry.answer)[:4]}"
            doubt = asking.ask(name, text, [option("key", entry.answer), theirs]) or doubt
            break
    return doubt
