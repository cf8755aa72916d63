"""What the tutor has open, and how it goes back over what has been found."""

import re
from dataclasses import replace

from quorum.core.exercises.task import Task
from quorum.core.tutoring.lesson import Lesson, Move

Next = tuple[Lesson, Move]
"""The lesson after a message, and what to say."""

_HOW_AGAIN = "Can you tell me the steps in your own words, starting with what you did first?"
_RECALLED = 2
WHAT_COMES_NEXT = "What comes next?"
ANOTHER = "Which problem would you like to try next?"


def main_question(task: Task, lesson: Lesson) -> str:
    """What is left of the problem after the steps so far."""
    return next((step.rest for step in reversed(lesson.steps[: lesson.position]) if step.rest), task.question)


def ask_again(task: Task, lesson: Lesson, tone: str, *remarks: str) -> Move:
    if lesson.step:
        return Move(tone, remarks, lesson.step.question, exact=True)
    if lesson.phase == "done":
        tone = "finished" if tone == "carry_on" else tone
        return Move(tone, (*remarks, "This problem is finished."), ANOTHER)
    return Move(tone, remarks, _HOW_AGAIN if lesson.phase == "teach_back" else main_question(task, lesson))


def ask_next(task: Task, lesson: Lesson, tone: str, *remarks: str) -> Next:
    """The next step, or the main question when there is none."""
    while lesson.position in lesson.settled:
        lesson = replace(lesson, position=lesson.position + 1)
    step = lesson.steps[lesson.position] if lesson.position < len(lesson.steps) else None
    lesson = replace(lesson, phase="scaffolding", step=step, aside=False, misses=0)
    return lesson, ask_again(task, lesson, tone, *remarks)


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}." if clause[:2].isalpha() else f"We have {clause}."


def recap(lesson: Lesson) -> str:
    """The latest findings, as a clause."""
    return ", and ".join([step.found for step in lesson.steps[: lesson.position] if step.found][-_RECALLED:])


def worked(task: Task, lesson: Lesson) -> tuple[str, ...]:
    """The method and the answer in a sentence, and a plain one to fall back on."""
    steps = (*lesson.steps, *lesson.material.closing)
    steps = tuple(step for step in steps if step.line) or steps  # Whole lines follow on from each other.
    found = [step.found for step in steps if step.found and step.kind not in ("known", "sense")]
    rest = main_question(task, replace(lesson, position=len(lesson.steps)))
    last = re.search(r"[Ww]hat is (-?[\d(][-+×÷/().\d ]*[\d)])\?", rest)
    if last and not lesson.material.closing:
        found = [*(each for each in found if "=" in each), f"{last[1]} = {task.key.lstrip('$£€')}"]
    found = [each for each in found if not re.fullmatch(r"we are \w+", each)] or found
    plain = f"The answer is {task.key}."
    method = ", then ".join(found[-4:])
    if method and not (lesson.material.closing or last or steps[-1].line):  # The steps stop short of it.
        return f"The answer is {task.key}, and on the way to it {method}.", plain
    return (sentence(f"{method}, so the answer is {task.key}"), plain) if method else (plain,)
