"""Ask about a table whose cells, taken together, do not look like answers to these questions."""

from collections import defaultdict

from quorum.core.marking.papers import Bundle
from quorum.core.marking.tables import figure_in
from quorum.nodes.grade.key_queries import is_met
from quorum.nodes.grade.queries import Asking, leaving_out, option
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Mark, Option, Paper
from quorum.tools.models.prompt import digest

Table = dict[Bundle, list[Mark]]

_USUAL_POINTS = 5
"""A question may be worth this many, though the key does not say so."""
_NEARLY_ALL = 0.75
_HARDLY_ANY = 0.1
_ENOUGH_ANSWERS = 4


def tables_of(papers: dict[Bundle, Paper]) -> dict[str, Table]:
    tables: dict[str, Table] = defaultdict(dict)
    for bundle, paper in papers.items():
        if bundle.leaves[0].typed:
            tables[bundle.leaves[0].table][bundle] = paper.questions
    return tables


def about_marks_for_answers(source: str, table: Table, asking: Asking) -> str:
    """Gives why the table's marks must wait, if its cells may be marks that the teacher gave."""
    rows = {bundle: own for bundle, marks in table.items() if (own := [m for m in marks if m.student_answer])}
    cells = [each for own in rows.values() for each in own]
    if len(rows) < 2 or len(cells) < _ENOUGH_ANSWERS:
        return ""
    right, least = sum(map(is_met, cells)), _NEARLY_ALL * len(rows)
    if sum(each.leaves[0].adds_up for each in rows) >= least:
        why = "another column is their sum"
    elif 2 * right < len(cells) and sum(map(_could_be_points, rows.values())) >= least and _is_judged(cells):
        why = "they are small numbers or ticks, and few are the right answer"
    else:
        return ""
    choices = [_leaving_out("leave out", table), option("answers", "Answers: mark them")]
    by_points: dict[float, list[str]] = defaultdict(list)
    for each in cells:
        if (points := _as_points(each)) is not None:
            by_points[points].append(each.id)
    text = f"The cells of {source} look like marks, not answers: {why}. What are they?"
    if all(0 <= (_as_points(each) or 0) <= each.points_possible for each in cells):
        more = [Decision(action="override", marks=ids, points=points) for points, ids in by_points.items()]
        choices.insert(0, Option(value="marks", label="Marks: give each pupil those points", more=more))
    else:
        text += " To use them as marks, first put each question's points in the key."
    return asking.ask(f"marks-{digest(source)[:4]}", text, choices, no_default=True)


def about_nothing_right(source: str, table: Table, asking: Asking) -> str:
    """Whatever went wrong, be it another quiz's key or a misread layout, a whole class is seldom wrong."""
    cells = [each for marks in table.values() for each in marks]
    wrong = sum(each.standing == "incorrect" for each in cells)
    if len(table) < 2 or wrong < _ENOUGH_ANSWERS or sum(map(is_met, cells)) > _HARDLY_ANY * wrong:
        return ""
    text = f"Hardly any answer in {source} is right. Do the key and the columns fit it?"
    choices = [_leaving_out("no", table), option("yes", "Yes: mark it as it is")]
    return asking.ask(f"wrong-{digest(source)[:4]}", text, choices, no_default=True)


def _as_points(mark: Mark) -> float | None:
    signs = dict.fromkeys("✓✔", mark.points_possible) | dict.fromkeys("✗✘", 0.0)
    return signs.get(mark.student_answer, figure_in(mark.student_answer))


def _could_be_points(row: list[Mark]) -> bool:
    """The last may be the total of the others."""
    figures = [figure for each in row if (figure := _as_points(each)) is not None]
    if len(figures) < len(row):
        return False
    if len(figures) > 2 and figures[-1] == sum(figures[:-1]):
        figures.pop()
    pairs = zip(figures, row, strict=False)
    return all(0 <= got <= max(each.points_possible, _USUAL_POINTS) and got % 0.5 == 0 for got, each in pairs)


def _is_judged(cells: list[Mark]) -> bool:
    return any(each.expected_answer for each in cells)


def _leaving_out(value: str, table: Table) -> Option:
    return leaving_out(value, "Leave the table out", [leaf.number for each in table for leaf in each.leaves])
