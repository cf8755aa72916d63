"""Ask about a table's row that nothing shows to be a pupil's work: a total, a note, or an absence."""

import re
from collections import defaultdict
from statistics import mean

from quorum.core.judging.standards import APPROXIMATELY
from quorum.core.marking.cues import has_digit
from quorum.core.marking.papers import Bundle
from quorum.nodes.grade.queries import Asking, changing_key, option, points_in
from quorum.schemas.decision import Decision
from quorum.schemas.gradebook import Mark, Option, Paper

_A_FAIR_TRY = 3
"""With fewer questions, a pupil among the others may well have none right."""


def about_rows(papers: dict[Bundle, Paper], asking: Asking) -> dict[int, str]:
    """Gives, by page, why its marks must wait."""
    tables: dict[str, list[Bundle]] = defaultdict(list)
    for bundle in (each for each in papers if each.leaves[0].typed):
        tables[bundle.leaves[0].source.rpartition(", row ")[0]].append(bundle)
    doubts = {}
    for bundles in tables.values():
        rows = [papers[each].questions for each in bundles]
        scoring = [at for at, row in enumerate(rows) if _has_a_right_answer(row)]
        tallies = _tallies(rows)
        for at, (bundle, marks) in enumerate(zip(bundles, rows, strict=True)):
            leaf = bundle.leaves[0]
            is_known = bundle.on_roster or leaf.identity or leaf.when or leaf.confirmed or leaf.kept
            is_odd = leaf.unlike or not bundle.named or bool(re.search(r"[%:=]", leaf.name))
            is_inside = bool(scoring) and scoring[0] < at < scoring[-1]
            is_marked = any(each.outcome == "incorrect" for each in marks)
            fails = (
                is_marked and at not in scoring and len(marks) > 1 and all(map(_could_be_no_answer, marks))
            )
            stands_out = fails and bool(scoring) and (len(marks) >= _A_FAIR_TRY or not is_inside)
            if len(marks) > 1 and not any(map(_is_an_answer, marks)):
                is_empty = not any(each.student_answer for each in marks)
                is_likely = not leaf.identity and not leaf.when and (is_empty or is_odd)
                doubts[leaf.number] = _about_absence(bundle, asking, is_likely)
            elif not is_known and (stands_out or at in tallies or (is_odd and bundle.named)):
                is_likely = at not in scoring and (is_odd or at in tallies)
                doubts[leaf.number] = _about_a_stranger(bundle, marks, asking, is_likely)
    return doubts


def _has_a_right_answer(marks: list[Mark]) -> bool:
    return any(each.outcome in ("correct", "partial", "wrong_form") for each in marks)


def _could_be_no_answer(mark: Mark) -> bool:
    """A bare figure, as a total is, or words where a number is wanted, as a unit is."""
    if has_digit(answer := mark.student_answer):
        return bool(re.fullmatch(r"[-\d.,/ ]+%?|\d+ [a-z ]+\d*|[^\W\d]\D*[23]", answer))
    return not answer or has_digit(mark.expected_answer or "")


def _is_an_answer(mark: Mark) -> bool:
    """Words that could not be judged, such as "absent" or a unit, may be none."""
    is_judged = mark.outcome not in ("blank", "unreadable") or mark.overridden
    is_unjudgeable = bool(mark.student_answer) and not has_digit(mark.expected_answer or "")
    return is_judged or is_unjudgeable or has_digit(mark.student_answer)


def _tallies(rows: list[list[Mark]]) -> set[int]:
    """The first row that counts, adds or averages those above it, and all the rows after that."""
    for at in range(max(2, len(rows) - 10), len(rows)):
        own = [_figure(each) for each in rows[at]]
        if None in own or all(each.outcome == "correct" for each in rows[at]):
            continue
        above = [row for row in rows[:at] if _has_a_right_answer(row)]
        summaries = [_summaries(column) for column in zip(*above, strict=False)]
        for kind in zip(*summaries, strict=True):
            pairs = zip(own, kind, strict=False)
            if all(abs((said or 0) - value) <= APPROXIMATELY * max(abs(value), 1) for said, value in pairs):
                return set(range(at, len(rows)))
    return set()


def _summaries(column: tuple[Mark, ...]) -> list[float]:
    right = sum(each.outcome == "correct" for each in column)
    figures = [figure for each in column if (figure := _figure(each)) is not None] or [0.0]
    share = right / len(column)
    return [right, len(column) - right, share, 100 * share, sum(figures), mean(figures)]


def _figure(mark: Mark) -> float | None:
    found = re.fullmatch(r"(-?\d{1,12}(?:\.\d+)?)%?", mark.student_answer)
    return float(found[1]) if found else None


def _about_absence(bundle: Bundle, asking: Asking, is_likely: bool) -> str:
    page = bundle.leaves[0].number
    choices = [
        option("no", "No: mark the row as it is"),
        option("yes", "Yes: leave the row out", action="leave_out", pages=[page]),
    ]
    text = f"{bundle.student} has no answer at all. Was this pupil absent, or is it no pupil?"
    return asking.ask(f"empty-{page}", text, choices[::-1] if is_likely else choices, [page])


def _about_a_stranger(bundle: Bundle, marks: list[Mark], asking: Asking, is_likely: bool) -> str:
    leaf = bundle.leaves[0]
    leave_out = Decision(action="leave_out", pages=[leaf.number])
    choices = [
        option("yes", "Yes: mark the row"),
        Option(value="no", label="No: leave it out", decision=leave_out),
    ]
    choices = choices[::-1] if is_likely else choices
    if lines := points_in({each.number: each.student_answer for each in marks}):
        points = changing_key("points", "No: it gives each question's points", lines)
        choices.append(points.model_copy(update={"decision": leave_out}))
    cells = ", ".join(each.student_answer for each in marks)[:60]
    text = f"{bundle.student} ({leaf.source}) has {cells}. Is this a pupil?"
    return asking.ask(f"pupil-{leaf.number}", text, choices, [leaf.number])
