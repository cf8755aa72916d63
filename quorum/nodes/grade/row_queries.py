"""Ask about a table's row that nothing shows to be a pupil's work: a total, a note, or an absence."""

import re
from collections import Counter
from functools import lru_cache
from statistics import fmean

from quorum.core.judging.standards import APPROXIMATELY
from quorum.core.marking.cues import has_digit
from quorum.core.marking.papers import Bundle
from quorum.core.marking.tables import figure_in
from quorum.nodes.grade.queries import Asking, changing_key, leaving_out, option, points_in
from quorum.schemas.gradebook import Mark

_A_FAIR_TRY = 3
"""With fewer questions, a pupil among the others may well have none right."""
_FULL_NAME = (True, False, True)
"""Of several words, not in capitals, and there at all."""
_LABEL = re.compile(
    r"(?i)[%:=]|\b(?:teachers?|answers?|key|solutions?|correct|expected|example|sample|test|points|marks"
    r"|totals?|averages?|avg|mean|class|m(?:rs?|s|iss))\b"
)
"""Among first names, nothing else tells a teacher's row from that of a pupil who has all right."""


def about_rows(table: dict[Bundle, list[Mark]], asking: Asking) -> dict[int, str]:
    """Gives, by page, why its marks must wait."""
    doubts, bundles, rows = {}, list(table), list(table.values())
    scoring = [at for at, row in enumerate(rows) if _has_a_right_answer(row)]
    strangers = _strangers(bundles)
    most_are_named = 2 * sum(each.named for each in bundles) > len(bundles)
    tallies = _tallies(rows, strangers)
    for at, (bundle, marks) in enumerate(zip(bundles, rows, strict=True)):
        leaf = bundle.leaves[0]
        is_labelled = bundle.named and bool(_LABEL.search(leaf.name.partition("@")[0]))
        is_odd = (is_labelled and not _only_has_such_a_surname(leaf.name, marks)) or (
            leaf.unlike if bundle.named else most_are_named
        )
        is_inside = bool(scoring) and scoring[0] < at < scoring[-1]
        is_marked = any(each.outcome == "incorrect" for each in marks)
        fails = is_marked and at not in scoring and len(marks) > 1 and all(map(_could_be_no_answer, marks))
        has_a_full_name = " " in leaf.name and leaf.name.istitle()
        is_among_pupils = is_inside and (has_a_full_name or len(marks) < _A_FAIR_TRY)
        stands_out = fails and bool(scoring) and not is_among_pupils
        # A teacher who tries the form has an address and a time, as a pupil has.
        may_be_a_word = leaf.may_be_the_key and not leaf.identity and not leaf.when
        is_the_key = _is_the_key(marks) and (is_labelled or may_be_a_word or at in strangers)
        is_no_work = stands_out or at in tallies or is_odd or _is_the_points(marks)
        if len(marks) > 1 and not any(map(_is_an_answer, marks)):
            doubts[leaf.number] = _about_absence(bundle, asking)
        elif bundle.on_roster or leaf.confirmed or leaf.kept:
            continue
        elif is_the_key or (is_no_work and not leaf.identity and not leaf.when):
            is_likely = is_labelled or at in tallies or (is_odd and at not in scoring)
            doubts[leaf.number] = _about_a_stranger(bundle, marks, asking, is_likely)
    return doubts


def _only_has_such_a_surname(name: str, marks: list[Mark]) -> bool:
    """Tom Key, with most answers right."""
    right = sum(each.outcome == "correct" for each in marks)
    return " " in name and name.istitle() and not _LABEL.match(name) and 2 * right > len(marks)


def _strangers(bundles: list[Bundle]) -> set[int]:
    """The rows that a roster lacks, or else those at either end whose names are not shaped as most are."""
    if any(each.on_roster for each in bundles):
        return {at for at, each in enumerate(bundles) if not each.on_roster and not each.may_be}
    shapes = [(" " in each.name, each.name.isupper(), each.named) for each in bundles]
    usual, count = Counter(shapes).most_common(1)[0]
    if 2 * count <= len(shapes):
        return set()
    pupils = [at for at, shape in enumerate(shapes) if shape in (usual, _FULL_NAME)]
    return set(range(len(shapes))) - set(range(pupils[0], pupils[-1] + 1))


def _is_the_key(marks: list[Mark]) -> bool:
    """Where there is no key to compare it with, any full row may be."""
    return all(
        each.outcome == "correct" or (each.student_answer and not each.expected_answer) for each in marks
    )


def _is_the_points(marks: list[Mark]) -> bool:
    is_wrong = any(each.outcome == "incorrect" for each in marks)
    return is_wrong and len(marks) >= _A_FAIR_TRY and all(_figure(m) == m.points_possible for m in marks)


def _has_a_right_answer(marks: list[Mark]) -> bool:
    return any(each.outcome in ("correct", "partial", "wrong_form") for each in marks)


def _could_be_no_answer(mark: Mark) -> bool:
    """A bare figure, as a total is, or words where a number is wanted, as a unit is."""
    if has_digit(answer := mark.student_answer):
        return bool(re.fullmatch(r"[-\d.,/ ]+%?|\d+ [a-z ]+\d*|[^\W\d]\D*[23]", answer))
    return not answer or has_digit(mark.expected_answer or "")


def _is_an_answer(mark: Mark) -> bool:
    """Words that could not be judged, such as "absent" or a unit, may be none."""
    is_judged = mark.outcome not in ("blank", "unreadable")
    is_unjudgeable = bool(mark.student_answer) and not has_digit(mark.expected_answer or "")
    return is_judged or is_unjudgeable or has_digit(mark.student_answer)


def _tallies(rows: list[list[Mark]], strangers: set[int]) -> set[int]:
    """A top row that sums up those below, and the first to sum up those above, with all after it."""
    top = {0} if len(rows) > 2 and _sums_up(rows[0], rows[1:], 0 in strangers) else set()
    for at in range(max(2, len(rows) - 10), len(rows)):
        if _sums_up(rows[at], rows[:at], at in strangers):
            return top | set(range(at, len(rows)))
    return top


def _sums_up(row: list[Mark], others: list[list[Mark]], is_stranger: bool) -> bool:
    """Whether it counts, adds or averages their answers, or has the greatest or least of each column."""
    own = list(map(_figure, row))
    if None in own or all(each.outcome == "correct" for each in row):
        return False
    others = list(filter(_has_a_right_answer, others))
    if not is_stranger and any(list(map(_figure, each)) == own for each in others):
        return False  # one pupil may well have another's answers
    summaries = [_summaries(column) for column in zip(*others, strict=False)]
    return any(
        all(
            abs((said or 0) - value) <= APPROXIMATELY * max(abs(value), 1)
            for said, value in zip(own, kind, strict=False)
        )
        for kind in zip(*summaries, strict=True)
    )


def _summaries(column: tuple[Mark, ...]) -> list[float]:
    right = sum(each.outcome == "correct" for each in column)
    figures = [figure for each in column if (figure := _figure(each)) is not None] or [0.0]
    share = right / len(column)
    counts = [right, len(column) - right, len(column), share, 100 * share]
    return [*counts, sum(figures), fmean(figures), max(figures), min(figures)]


def _figure(mark: Mark) -> float | None:
    return _figure_of(mark.student_answer)


@lru_cache(maxsize=4096)
def _figure_of(answer: str) -> float | None:
    return figure_in(answer.removesuffix("%"))


def _about_absence(bundle: Bundle, asking: Asking) -> str:
    page = bundle.leaves[0].number
    choices = [
        leaving_out("yes", "Yes: leave the row out", [page]),
        option("no", "No: mark the row as it is"),
    ]
    text = f"{bundle.student} has no answer at all. Leave it out, as an absent pupil or no pupil?"
    return asking.ask(f"empty-{page}", text, choices[::-1] if bundle.leaves[0].when else choices, [page])


def _about_a_stranger(bundle: Bundle, marks: list[Mark], asking: Asking, is_likely: bool) -> str:
    leaf = bundle.leaves[0]
    leave_out = leaving_out("no", "No: leave it out", [leaf.number])
    choices = [option("yes", "Yes: mark the row"), leave_out]
    choices = choices[::-1] if is_likely else choices
    uses = []
    if lines := [
        {"number": each.number, "answer": each.student_answer}
        for each in marks
        if each.student_answer and not each.expected_answer
    ]:
        uses.append(changing_key("key", "No: it gives the right answers", lines))
    points = points_in({each.number: each.student_answer for each in marks})
    if points and not all(each.outcome == "correct" for each in marks):
        uses.append(changing_key("points", "No: it gives each question's points", points))
    choices += [each.model_copy(update={"decision": leave_out.decision}) for each in uses]
    cells = ", ".join(each.student_answer for each in marks)[:60]
    who = f"{bundle.student} ({leaf.source})" if bundle.named else f"{leaf.source}, with no name,"
    text = f"{who} has {cells}. Is this a pupil?"
    return asking.ask(f"pupil-{leaf.number}", text, choices, [leaf.number])
