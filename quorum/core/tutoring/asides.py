"""Answer a pupil's question about a step or an idea, and come back to the problem."""

from dataclasses import replace

from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import ideas_in
from quorum.core.prose.mentions import numerals_in
from quorum.core.prose.things import stems_in
from quorum.core.tutoring.asking import Next, ask_again, ask_next, uncapitalised
from quorum.core.tutoring.glossary import glossary, term_in
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Judgement, Lesson, Move, Step

_REMINDERS = ("Remember", "Once more", "Here it is again")
_UNKNOWN = "I have no definition to hand for that, so your teacher or textbook is the place to ask."
_NO_REASON = "I have no checked reason to give for that, so it is one to ask your teacher."


def answer_why(task: Task, lesson: Lesson, message: str) -> Next:
    """The reason for the step that the question names, or else for the one in hand."""
    steps = [step for step in (*lesson.steps, *lesson.material.closing) if step.why]
    in_hand = [lesson.step, *lesson.steps[: lesson.position][::-1]]
    steps.sort(key=lambda step: in_hand.index(step) if step in in_hand else len(in_hand))
    asked = _mentioned(message)
    step = max(steps, key=lambda step: len(asked & _mentioned(_about(step))), default=None)
    remarks = [step.why] if step else [lesson.step.hint] if lesson.step else []
    return lesson, replace(ask_again(task, lesson, "wonder", *remarks, _NO_REASON), free=bool(step))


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
