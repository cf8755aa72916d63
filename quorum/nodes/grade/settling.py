"""Lay the teacher's decisions over the marks, and add them up."""

from collections.abc import Sequence
from typing import Any

from quorum.schemas.gradebook import Amendment, Gradebook, Mark, Paper
from quorum.tools.models.prompt import digest

_PASSED_OVER = "Approving all gives no zero to an answer in doubt. These are still unmarked: "


def settled(mark: Mark, log: Sequence[Amendment], basis: str) -> Mark:
    """An acceptance covers the doubts that the teacher saw. An override stands until the answer changes.

    Accepting all at once gives no zero: an answer in doubt that would get one stays unmarked.
    """
    override: Amendment | None = None
    accepted: set[str] = set()
    looked_at: set[str] = set()
    for each in log:
        if each.action == "override":
            override = each
        elif each.action == "answer" and each.now != each.was:
            override = None
        accepted |= set(each.reasons)
        looked_at |= set(() if each.in_bulk else each.reasons)
    is_sure = (accepted if mark.outcome == "correct" else looked_at).issuperset(mark.review_reasons)
    changes: dict[str, Any] = {"needs_review": not accepted.issuperset(mark.review_reasons), "basis": basis}
    outcome: str = override.now if override else mark.outcome
    if override and override.points is not None:
        changes["points_awarded"] = points = min(override.points, mark.points_possible)
        if 0 < points < mark.points_possible:
            outcome = "partial"
        elif outcome in ("partial", "unreadable"):
            outcome = "correct" if points else "incorrect"
    elif (override or is_sure) and outcome != "unreadable":
        changes["points_awarded"] = mark.points_possible if outcome == "correct" else 0.0
    if override:
        changes |= {"outcome": outcome, "overridden": True, "needs_review": False, "confidence": 1.0}
        if outcome != mark.outcome:
            changes |= {"explanation": override.note, "misconception": None}
        given, most = override.points or 0, mark.points_possible
        why = f"You gave it {given:g} points, and it is now worth {most:g}."
        if (given > most or (given and override.out_of not in (None, most))) and why not in accepted:
            changes |= {"needs_review": True, "review_reasons": [why]}
    return mark.model_copy(update=changes)


def basis_after(basis: str, log: Sequence[Amendment]) -> str:
    for each in log:
        basis = digest(basis + each.model_dump_json(exclude={"time"}))[:16]
    return basis


def with_totals(paper: Paper, questions: list[Mark]) -> Paper:
    waiting = [each for each in questions if each.points_awarded is None]
    counted = [each for each in questions if each.points_awarded is not None]
    totals = {
        "score": round(sum((each.points_awarded or 0 for each in counted), 0.0), 6),
        "out_of": round(sum((each.points_possible for each in counted), 0.0), 6),
        "unmarked": round(sum((each.points_possible for each in waiting), 0.0), 6),
    }
    return paper.model_copy(update={"questions": questions, **totals})


def with_passed_over(warnings: list[str], marks: list[Mark]) -> list[str]:
    """With one that names the marks which approving all has left unmarked."""
    left = [m.id for m in marks if m.points_awarded is None and not m.needs_review]
    others = [each for each in warnings if not each.startswith(_PASSED_OVER)]
    return [*others, f"{_PASSED_OVER}{', '.join(left)}."] if left else others


def with_marks_decided(book: Gradebook, log: list[Amendment]) -> Gradebook | None:
    """After a first override or acceptance of some marks, with no look at the others.

    None for any other decision, and while a query is open that the marks may have raised.
    """
    lines = {each.mark: each for each in log[len(book.log) :]}
    if not lines or any(each.action not in ("override", "accept") for each in lines.values()):
        return None
    touched = {
        each.id: each for each in book.marks if each.id in lines and each.basis and not each.overridden
    }
    is_simple = len(touched) == len(log) - len(book.log) and not any(each.in_bulk for each in lines.values())
    if not is_simple or not all(each.id.startswith("name-") for each in book.queries):
        return None
    now = {
        at: settled(each, [lines[at]], basis_after(each.basis, [lines[at]])) for at, each in touched.items()
    }
    papers = [
        with_totals(paper, [now.get(each.id, each) for each in paper.questions]) for paper in book.papers
    ]
    return book.model_copy(update={"papers": papers})
