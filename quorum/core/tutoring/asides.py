"""Answer a pupil's question about a step or an idea, and come back to the problem."""

import re
from dataclasses import replace

from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.expressions.schoolwork import written
from quorum.core.expressions.tree import Relation
from quorum.core.prose.mentions import numerals_in
from quorum.core.prose.things import stems_in
from quorum.core.tutoring.asking import Next, ask_again, ask_next, uncapitalised
from quorum.core.tutoring.glossary import glossary, term_in
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Judgement, Lesson, Move, Step

_ABOUT_A_VERDICT = re.compile(
    r"(?i)\b(?:wrong|incorrect|(?:not|isn'?t|wasn'?t) (?:\w+ ){0,2}(?:right|correct))\b"
)
_CHECK_AGAIN = "Go through your working a line at a time, and hold each line against the problem."
_REMINDERS = ("Remember", "Once more", "Here it is again")
_UNKNOWN = "I have no definition to hand for that, so your teacher or textbook is the place to ask."
_NO_REASON = "I have no checked reason to give for that, so it is one to ask your teacher."


def answer_why(task: Task, lesson: Lesson, message: str) -> Next:
    """The reason for the step that the question names, or else for the one in hand."""
    if _ABOUT_A_VERDICT.search(message) and task.key and not (lesson.solved or lesson.taught):
        return lesson, ask_again(task, lesson, "wonder", _how_to_check(task, lesson), _CHECK_AGAIN)
    steps = [step for step in (*lesson.steps, *lesson.material.closing) if step.why]
    ahead = [
        step for at, step in enumerate(lesson.steps) if at >= lesson.position and at not in lesson.settled
    ]
    ahead.sort(key=lambda step: bool(step.options) and not step.operation)  # naming a sign explains little
    in_hand = [lesson.step, *ahead[:1], *lesson.material.closing[:1], *lesson.steps[: lesson.position][::-1]]
    steps.sort(key=lambda step: in_hand.index(step) if step in in_hand else len(in_hand))
    asked = _mentioned(message)
    step = max(steps, key=lambda step: len(asked & _mentioned(_about(step))), default=None)
    remarks = [step.why] if step else [lesson.step.hint] if lesson.step else []
    return lesson, replace(ask_again(task, lesson, "wonder", *remarks, _NO_REASON), free=bool(step))


def _how_to_check(task: Task, lesson: Lesson) -> str:
    """A way for the pupil to see for themselves that an answer is wrong."""
    if lesson.step and lesson.step.hint:
        return lesson.step.hint
    if isinstance(task.tree, Relation):
        return f"A right value makes {written(task.tree)} true, so put yours in and work out each side."
    steps = (*lesson.steps[lesson.position :], *lesson.material.closing)
    return next((step.why for step in steps if step.why and not step.options), _CHECK_AGAIN)


def _about(step: Step) -> str:
    return f"{step.kind} {step.question} {step.found} {step.law} {ideas_in(step.operation[:1])[0]}"


def _mentioned(text: str) -> set[object]:
    """Its numbers, its operations and its longer words."""
    return {
        *numerals_in(text),
        *ideas_in(text.lower())[0],
        *(word for word in stems_in(text) if len(word) > 4),
    }


def define(task: Task, lesson: Lesson, words: str) -> Next:
    """A definition, an example and a check question, none of which touches the answer."""
    entry = glossary().get(term_in(words) or "")
    if entry is None and _ABOUT_A_VERDICT.search(words):
        return answer_why(task, lesson, words)
    if entry is None or gives_away(entry.definition, task):
        return lesson, ask_again(task, lesson, "wonder", _UNKNOWN)
    start = lesson.definitions % len(entry.examples)
    for example, check in (*entry.examples[start:], *entry.examples[:start]):
        shown = f"{example} {check.question} {check.found}."
        if not task.key or not (gives_away(shown, task) or is_right(task, check.answer)):
            lesson = replace(lesson, definitions=lesson.definitions + 1)
            asked = replace(lesson, step=check, aside=True) if task.key else lesson
            again = f"{uncapitalised(entry.definition)} {example}"
            remarks = (f"{entry.definition} {example}", *(f"{lead}: {again}" for lead in _REMINDERS))
            return asked, Move("define", remarks, check.question, exact=True)
    return lesson, ask_again(task, lesson, "wonder", entry.definition)


def after_check(task: Task, lesson: Lesson, judgement: Judgement) -> Next:
    """Back to the problem, whichever way the check question went."""
    tone, remark = (
        "progress",
        f"{lesson.step.found if lesson.step else 'it does'}, so use that idea on our problem.",
    )
    if judgement.category != "scaffold_progress" and lesson.step:
        tone = "help" if judgement.about == "nothing" else "wrong"
        remark = f"For my question {lesson.step.found}, so let's take that idea back to our problem."
    lesson = replace(lesson, step=None, aside=False)
    if lesson.phase == "scaffolding":
        return ask_next(task, lesson, tone, remark)
    return lesson, ask_again(task, lesson, tone, remark)
