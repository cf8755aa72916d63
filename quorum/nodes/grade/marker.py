"""Mark one pupil's answer to one question."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Literal, NamedTuple

from quorum.core.expressions.tree import units_in
from quorum.core.marking import cues
from quorum.core.marking.answers import first_wrong_line, judge, key_fault
from quorum.core.marking.posing import core_answer, difficulty_of, posed, sameness, typeset
from quorum.core.marking.rubric import Rubric
from quorum.nodes.grade.items import PROBLEM_READ, Item
from quorum.schemas.grade import QuestionReading, Solved
from quorum.schemas.gradebook import Mark, Verification

LEGIBLE = 0.7
_READABLE = 0.4
_POWER_OF_ONE = re.compile(r"(?<![\w.^])1 ?[\^²³⁰⁴-⁹]")
_UNREADABLE = {"outcome": "unreadable"}
_QUESTION_UNREAD = "The question could not be read for sure."


class _Expected(NamedTuple):
    check: Verification
    rubric: Rubric | None = None
    source: Literal["key", "core", "model"] | None = None
    working: Sequence[str] = ()


class Marker:
    """It remembers its judgements, since a class gives the same few answers again and again."""

    def __init__(self, solved: dict[str, Solved]) -> None:
        self._solved = solved
        self._rubric, self._judge, self._core_answer = cache(Rubric), cache(judge), cache(core_answer)
        self._key_fault, self._typeset = cache(key_fault), cache(typeset)
        self._difficulty = cache(difficulty_of)

    def mark(self, item: Item) -> Mark:
        reading, problem = item.reading, item.problem
        expected = self._expected(item)
        outcome, reasons = self._outcome(item, expected)
        reasons = list(dict.fromkeys(filter(None, [*reading.doubts, *reasons])))
        is_beside_the_point = outcome["outcome"] == "correct" or _needs_no_question(item)
        sure = min(reading.legibility, 1.0 if is_beside_the_point else reading.problem_confidence)
        return Mark(
            **reading.model_dump(include={"number", "working", "reader", "legibility", "box", "answer_box"}),
            **outcome,
            id=item.id,
            page=item.page,
            cell=item.cell,
            problem=problem,
            latex=self._typeset(problem),
            difficulty=self._difficulty(problem),
            student_answer=reading.answer,
            expected_answer=expected.rubric.key if expected.rubric else None,
            expected_from=expected.source,
            expected_working=list(expected.working),
            verification=expected.check,
            points_possible=item.entry.points if item.entry else 1.0,
            confidence=round(min(sure, 0.5) if reasons else sure, 3),
            needs_review=bool(reasons),
            review_reasons=reasons,
        )

    def _expected(self, item: Item) -> _Expected:
        """From the key, else the core, else the solve graph."""
        entry, problem = item.entry, item.problem
        rules = (entry.tolerance, entry.form, entry.needs_unit) if entry else ("", None, False)
        own = "" if item.reading.has_diagram else self._core_answer(problem)
        check = Verification(method="core", result="agreed") if own else Verification()
        if entry and entry.answer:
            rubric = self._rubric(problem, entry.answer, "", *rules)
            is_misread = _needs_no_question(item) and item.reading.problem_confidence < PROBLEM_READ
            if own and not is_misread and (right := self._key_fault(rubric)):
                detail = f"The key says {entry.answer}, but {problem} works out to {right}."
                check = Verification(method="core", result="conflict", detail=detail)
            return _Expected(check, rubric, "key")
        if own:
            return _Expected(check, self._rubric(problem, own, "", *rules), "core")
        solved = self._solved.get(sameness(problem))
        if not solved or not solved.answer:
            return _Expected(Verification(detail=solved.error if solved else ""))
        rubric = self._rubric(problem, solved.answer, solved.computed, *rules)
        return _Expected(solved.verification or check, rubric, "model", solved.steps)

    def _outcome(self, item: Item, expected: _Expected) -> tuple[dict[str, Any], list[str]]:
        """The mark's fields that say how the pupil did, and the reasons to review it."""
        reading, rubric, check, reasons = item.reading, expected.rubric, expected.check, []
        if not reading.inked:
            unsure = reading.problem_confidence < PROBLEM_READ or not (rubric or _is_prose(reading.problem))
            unsure = unsure and reading.reader != "typed" and not _needs_no_question(item)
            return {"outcome": "blank"}, [_QUESTION_UNREAD] if unsure else []
        if (
            reading.reader == "typed"
            and rubric
            and cues.has_digit(rubric.key)
            and not reading.answer.strip("-–—?")
        ):
            return {"outcome": "blank"}, []
        if not reading.answer or reading.legibility < _READABLE:
            return _UNREADABLE, [] if reading.doubts else ["There is writing that could not be read."]
        if reading.legibility < LEGIBLE:
            hard = f"The writing is hard to read ({reading.legibility:.0%} sure)."
            reasons.append("It is not clear which choice is marked." if reading.choices else hard)
        if reading.reader not in ("typed", "teacher") and _POWER_OF_ONE.search(reading.answer):
            reasons.append("A power of 1 is unlikely, so it may be a number with a raised digit.")
        if not rubric:
            why = "It rests on a diagram." if reading.has_diagram else check.detail
            return _UNREADABLE, [*reasons, f"There is no expected answer; add one to the key. {why}".strip()]
        judged = self._judge(rubric, given := _meant(reading, rubric, reading.answer))
        if judged.outcome is None:
            why = f"It could not be compared with {rubric.key}. {judged.explanation}"
            return _UNREADABLE, [*reasons, why]
        found: dict[str, Any] = {"outcome": judged.outcome, "explanation": judged.explanation}
        if judged.misconception:
            found["misconception"] = judged.misconception.name
            found["explanation"] += f" {judged.misconception.description}"
        if reading.working and (wrong := first_wrong_line(item.problem, reading.working)):
            found["first_wrong_line"] = wrong[0]
            found["explanation"] += f" Line {wrong[0]} of the working is wrong: {wrong[1]}"
        if expected.source == "model" and check.result != "agreed":
            state = "is in conflict" if check.result == "conflict" else "could not be verified"
            reasons.append(f"The expected answer came from a model, and {state}. {check.detail}".strip())
        elif check.result == "conflict":
            wrong_anyway = judged.outcome == "incorrect" and not self._is_right(item.problem, given)
            if not wrong_anyway:
                reasons.append(check.detail)
        other = "" if expected.source == "key" else reading.other_problem
        reasons.append(judged.doubt)
        if (
            judged.outcome == "correct"
            and _needs_no_question(item)
            and reading.problem_confidence < PROBLEM_READ
        ):
            reasons.append(self._judge(replace(rubric, problem=""), given).doubt)
        if judged.outcome != "correct":
            reasons.append(self._misreading(item, rubric))
        elif other and self._core_answer(other) not in ("", rubric.key):
            reasons.append(f"The readers disagree: the question may be {other}.")
        return found, reasons

    def _misreading(self, item: Item, rubric: Rubric) -> str:
        """A misreading almost never gives the right answer, so only a lost mark needs this second look."""
        reading = item.reading
        for other in reading.alternatives:
            if self._judge(rubric, _meant(reading, rubric, other)).outcome == "correct":
                return f"It may say {other}, which is right."
        for other in filter(None, [item.own_problem, reading.other_problem]):
            if self._is_right(posed(other, reading.instruction), reading.answer):
                return f"The question may be {other}, and then it is right."
        offered = (self._judge(rubric, _meant(reading, rubric, each)) for each in reading.choices)
        if reading.choices and all(each.outcome == "incorrect" for each in offered):
            return "None of the choices is right, so one may have been misread."
        if reading.hard_hand and reading.reader == "ocr":
            return "Much of this pupil's writing is hard to read."
        if reading.ruled_through and reading.reader == "ocr":
            return "The lines of the squared paper may hide a stroke."
        if _needs_no_question(item):
            return ""
        understood = self._core_answer(item.problem) or _is_prose(item.problem) or reading.reader != "ocr"
        return "" if understood and reading.problem_confidence >= PROBLEM_READ else _QUESTION_UNREAD

    def _is_right(self, problem: str, answer: str) -> bool:
        own = self._core_answer(problem)
        return bool(own) and self._judge(self._rubric(problem, own), answer).outcome != "incorrect"


def _needs_no_question(item: Item) -> bool:
    """The key has the answer, and the sheet or the teacher says which writing is the pupil's.

    On a page that is read alone, only the question's reading shows where the answer starts.
    """
    is_placed = bool(item.reading.region) or item.reading.reader == "teacher"
    return is_placed and bool(item.entry and item.entry.answer)


def _meant(reading: QuestionReading, rubric: Rubric, answer: str) -> str:
    """A choice's text in place of its label, and a number with the unit that is printed after it."""
    labels = {label.lower() for label in reading.choices}
    if answer in reading.choices and rubric.key.strip("(). ").lower() not in labels:
        return reading.choices[answer] or answer
    key_has_unit = bool(rubric.task.answer and units_in(rubric.task.answer))
    return f"{answer} {reading.unit}" if reading.unit and key_has_unit and answer[-1:].isdigit() else answer


def _is_prose(problem: str) -> bool:
    return cues.is_instruction(problem) or (cues.words_in(problem) > 3 and bool(re.search(r"[?.]", problem)))
