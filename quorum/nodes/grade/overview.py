"""A gradebook seen question by question, with like answers together."""

from collections import Counter

from quorum.core.marking.layout import number_order
from quorum.core.marking.posing import sameness
from quorum.nodes.grade.marker import LEGIBLE
from quorum.schemas.gradebook import Gradebook, LikeAnswers, Mark, Paper, Question


def labelled(paper: Paper) -> dict[str, Mark]:
    """By number. Where the numbering starts again, the second 1 is `1 (2)`."""
    seen: Counter[str] = Counter()
    found = {}
    for mark in paper.questions:
        seen[mark.number] += 1
        found[mark.number if seen[mark.number] == 1 else f"{mark.number} ({seen[mark.number]})"] = mark
    return found


def questions_of(book: Gradebook) -> list[Question]:
    """Two versions of a sheet do not share their question 1."""
    found: dict[tuple[str, str], list[Mark]] = {}
    for paper in book.papers:
        for label, mark in labelled(paper).items():
            found.setdefault((label, sameness(mark.problem)), []).append(mark)
    questions = [_question(label, marks) for (label, _), marks in found.items()]
    return sorted(questions, key=lambda each: (each.label.partition(" (")[2], number_order(each.label)))


def _question(label: str, marks: list[Mark]) -> Question:
    groups: dict[object, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(_likeness(mark), []).append(mark)
    usual = max(marks, key=lambda each: each.expected_answer is not None)
    return Question(
        label=label,
        number=usual.number,
        problem=usual.problem,
        expected=usual.expected_answer,
        points=usual.points_possible,
        counts=Counter(each.standing for each in marks),
        waiting=sum(each.needs_review for each in marks),
        groups=sorted(
            map(_group, groups.values()), key=lambda each: (not each.needs_review, -len(each.marks))
        ),
    )


def _likeness(mark: Mark) -> object:
    """Writing that is in doubt is like no other, since one reading may stand for different answers."""
    is_typed = mark.reader in ("typed", "teacher")
    is_clear = mark.legibility >= LEGIBLE and (is_typed or bool(mark.student_answer))
    if mark.needs_review and not is_clear:
        return mark.id
    reasons = tuple(mark.review_reasons) if mark.needs_review else None
    answer = " ".join(mark.student_answer.split())
    return answer, mark.expected_answer, mark.standing, mark.points_awarded, reasons


def _group(marks: list[Mark]) -> LikeAnswers:
    first = marks[0]
    return LikeAnswers(
        answer=first.student_answer,
        standing=first.standing,
        points=first.points_awarded,
        needs_review=first.needs_review,
        reasons=first.review_reasons if first.needs_review else [],
        explanation=first.explanation,
        marks=[each.id for each in marks],
    )
