"""A class's marks, laid out for a terminal."""

from rich.table import Column
from rich.text import Text

from quorum.cli.sections import MARKS, WARNING, dollars, print_section, print_table, say
from quorum.schemas.gradebook import Gradebook, Mark, Paper, Query
from quorum.schemas.tables import TableReading

_SIGNS = {
    "correct": MARKS[True],
    "incorrect": MARKS[False],
    "partial": Text("½", "green"),
    "wrong_form": Text("~", "yellow"),
    "blank": Text("·", "dim"),
    "unmarked": Text("?", "bold blue"),
}
_MOST_LISTED = 30


def print_gradebook(book: Gradebook, *, advise: bool = True) -> None:
    if book.papers:
        say()
        score = Column("Score", justify="right", no_wrap=True)
        columns = (Column("Student", overflow="fold"), score, Column("Answers", overflow="fold"))
        print_table(columns, map(_row, book.papers))
        part = "  ½ part credit" if any(each.standing == "partial" for each in book.marks) else ""
        say(f"✓ correct{part}  ✗ incorrect  ~ wrong form  · blank  ? not marked", "dim")
    print_section("Read as", ((Text(each.id, "blue"), _reading(each)) for each in book.tables))
    print_section(
        "Left out",
        ((Text(str(each.page or ""), "blue"), f"{each.source}. {each.reason}") for each in book.left_out),
    )
    print_section("Warnings", ((WARNING, each) for each in book.warnings))
    if advise:
        print_section(
            "To answer, with --choose ID=CHOICE",
            ((Text(each.id, "blue"), _asked(each)) for each in book.queries),
        )
        _print_waiting(book)
    if book.error:
        say(f"\n{book.error}", "red")
    if advise:
        facts = f"{book.status} · {book.seconds:.1f} s · cost {dollars(book.usage.cost_usd)}"
        say(f"\nRun {book.run_id} · {facts}", "dim")
    if advise and book.resumable:
        action = "Review" if book.status == "paused" else "Continue"
        say(f"{action} it with: quorum resume {book.run_id}", "dim")


def _row(paper: Paper) -> tuple[str, str, Text]:
    signs = Text("").join(_SIGNS[each.standing] for each in paper.questions)
    return paper.student, f"{paper.score:g} / {paper.out_of:g}", signs


def _reading(table: TableReading) -> str:
    columns = [
        f"[{each.index}] {each.heading[:30]}: {each.role} {each.number}".strip()
        + (f" (key {each.key})" if each.key else "")
        for each in table.columns
    ]
    return ". ".join(filter(None, [table.source, "; ".join(columns) or "One answer a line"]))


def _asked(query: Query) -> str:
    choices = (
        each.value if each.value == each.label else f"{each.value} ({each.label})" for each in query.choices
    )
    return f"{query.text} {' | '.join(choices)}"


def _print_waiting(book: Gradebook) -> None:
    waiting = [
        (paper.student, mark) for paper in book.papers for mark in paper.questions if mark.needs_review
    ]
    rows = [(Text(mark.id, "blue"), f"{name}: {described(mark)}") for name, mark in waiting[:_MOST_LISTED]]
    if len(waiting) > _MOST_LISTED:
        rows.append((Text(""), f"and {len(waiting) - _MOST_LISTED} more"))
    print_section(f"To review: {len(waiting)} of {len(book.marks)}", rows)


def described(mark: Mark) -> str:
    unread = "is blank" if mark.outcome == "blank" else "has no reading"
    read = f"reads {mark.student_answer}" if mark.student_answer else unread
    expected = f"; expected {mark.expected_answer}" if mark.expected_answer else ""
    return f"{mark.problem or 'question ' + mark.number} {read}{expected}. {' '.join(mark.review_reasons)}"
