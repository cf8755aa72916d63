"""Take the teacher at the terminal through the marks that need a look."""

import re
from typing import Any

from quorum.cli.gradebook_view import described
from quorum.cli.output import printable, report_error
from quorum.schemas.gradebook import Gradebook, Mark

_OUTCOMES = {"c": "correct", "i": "incorrect", "w": "wrong_form", "b": "blank"}
_PROMPT = (
    "[a]ccept, [c]orrect, [i]ncorrect, [w]rong form, [b]lank, points, [r]etype, [u]ndo, [s]kip, [l]ater: "
)
_QUERY_PROMPT = "Its number, [u]ndo, [s]kip, [l]ater: "


class MarkReviewer:
    def __init__(self) -> None:
        self._skipped: set[str] = set()

    def ask(self, book: Gradebook) -> dict[str, Any] | None:
        """A decision, or None to leave the rest for later. Queries come first, and then each question."""
        try:
            return self._about_queries(book) or self._about_marks(book)
        except (EOFError, KeyboardInterrupt):
            return None

    def _about_queries(self, book: Gradebook) -> dict[str, Any] | None:
        for query in (each for each in book.queries if each.id not in self._skipped):
            choices = {str(at): each for at, each in enumerate(query.choices, 1)}
            print(
                printable(
                    "\n".join(["", query.text, *(f"  {at}. {each.label}" for at, each in choices.items())])
                )
            )
            while (typed := input(_QUERY_PROMPT).strip().lower()) not in (*choices, "u", "s", "l"):
                report_error(f"Type a number up to {len(choices)}, or u, s or l.")
            if typed == "l":
                raise EOFError
            if typed in choices:
                return {"action": "choose", "query": query.id, "text": choices[typed].value}
            if typed == "u" and _can_undo(book):
                return {"action": "undo"}
            self._skipped.add(query.id)
        return None

    def _about_marks(self, book: Gradebook) -> dict[str, Any] | None:
        found = {mark.id: (paper.student, mark) for paper in book.papers for mark in paper.questions}
        groups = [group for question in book.questions for group in question.groups if group.needs_review]
        waiting = [group.marks for group in groups if group.marks[0] not in self._skipped]
        for at, alike in enumerate(waiting):
            student, mark = found[alike[0]]
            others = f" and {len(alike) - 1} more" if alike[1:] else ""
            place = f"{student}{others}, question {mark.number} ({book.pages[mark.page - 1].source})"
            now = (
                "is not marked" if mark.outcome == "unreadable" else f"looks {mark.outcome.replace('_', ' ')}"
            )
            print(printable(f"\n{len(waiting) - at} left. {place}\n  {described(mark)} It {now}."))
            if decision := self._decision(mark, can_undo=_can_undo(book)):
                return decision if decision["action"] == "undo" else decision | {"marks": alike}
            self._skipped.add(mark.id)
        return None

    def _decision(self, mark: Mark, *, can_undo: bool) -> dict[str, Any] | None:
        while True:
            typed = input(_PROMPT).strip().lower()
            if re.fullmatch(r"\d+(?:\.\d+)?", typed) and float(typed) <= mark.points_possible:
                return {"action": "override", "points": float(typed)}
            if typed[:1] in _OUTCOMES:
                return {"action": "override", "outcome": _OUTCOMES[typed[:1]]}
            if typed[:1] == "r" and (text := input("What did the pupil write? ").strip()):
                return {"action": "correct", "text": text[:4000]}
            if typed[:1] == "u" and can_undo:
                return {"action": "undo"}
            if typed[:1] == "l":
                raise EOFError
            if typed[:1] in ("a", "s"):
                return {"action": "approve"} if typed[:1] == "a" else None
            report_error(f"Type a, c, i, w, b, r, u, s or l, or up to {mark.points_possible:g} points.")


def _can_undo(book: Gradebook) -> bool:
    return any(not each.undone and each.action != "undo" for each in book.log)
