"""Keep the steps that are safe to ask, and those of an exact problem."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.exact.explanation import passages_of
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task, exact_answer
from quorum.core.expressions.schoolwork import numeral
from quorum.core.prose.mentions import numbers_in
from quorum.core.tutoring.algebra_steps import algebra_steps
from quorum.core.tutoring.arithmetic_steps import arithmetic_steps
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Step

Steps = tuple[Step, ...]

MOST_STEPS = 12

_LONGEST = 220
_SCHOOL = {"gcd": "HCF", "lcm": "LCM", "binomial": "C"}
_FUNCTION = re.compile(rf"\b(?:{'|'.join(_SCHOOL)})(?=\()")
_NEXT = "What do you get at the next step?"
OPEN_STEPS = (
    Step(
        "I don't have steps for this one, so let's think: what is the problem asking you to find?",
        hint="Read its last sentence again.",
        kind="general",
        why="Knowing what you are looking for helps you to choose a method.",
    ),
    Step(
        "Which facts does the problem give you to work with?",
        hint="Go through it a line at a time.",
        kind="general",
        why="The answer has to come from the facts that you are given.",
    ),
    Step(
        "Which rule or method could link those facts to what you need?",
        hint="Think of a similar problem.",
        kind="general",
        why="A rule that links what you know to what you need tells you what to work out.",
    ),
)


def general_steps(task: Task) -> Steps:
    return guarded(OPEN_STEPS, task)[0]


def exact_steps(task: Task) -> tuple[Steps, Steps]:
    """The steps before the answer, and those that reach it."""
    with suppress(CoreError, ZeroDivisionError):
        steps, closing = guarded(_linked(arithmetic_steps(task), task), task)
        if steps or not (exact := exact_answer(task.problem)):
            return steps, closing
        passages = passages_of(exact, task.problem)
        steps, closing = guarded(_linked(algebra_steps(passages), task), task)
        reason = passages[0].steps[1].reason if passages else ""
        if not steps and ". " not in reason and " " in reason.partition(",")[0]:  # "Factor" alone is no help
            steps, _ = guarded([_first_move(reason)], task)
        return steps, closing
    return (), ()


def _linked(steps: Iterable[Step], task: Task) -> Iterator[Step]:
    """A line of working needs all before it. Another step needs the choices, and the values that it names."""
    earlier: list[Step] = []
    for step in steps:
        named = {numeral(each) for each in set(numbers_in(step.question)) - task.numbers}
        needs = (
            at
            for at, each in enumerate(earlier)
            if step.line or each.line or each.options or each.answer in named
        )
        earlier.append(replace(step, needs=tuple(needs)))
        yield earlier[-1]


def _first_move(reason: str) -> Step:
    """For working whose first line already shows the answer."""
    move = reason.partition(", as ")[0]
    return Step(
        "What could you do first?",
        hint=f"{move}.",
        found=f"the way to start is this: {move[0].lower()}{move[1:]}",
        kind="transform",
        why="A single move gets most of the way here.",
    )


def guarded(steps: Iterable[Step], task: Task, last: Collection[int] = ()) -> tuple[Steps, Steps]:
    """Split into the steps that keep the answer back, and those that reach it, whose places are in `last`.

    Once a line of working shows the answer, all that follow count as reaching it. Any other step that
    shows it, by coincidence, is left out. `needs` is renumbered.
    """
    kept: dict[int, Step] = {}
    closing: list[Step] = []
    for index, step in enumerate(steps):
        step = replace(
            _in_school_words(step), needs=tuple(list(kept).index(each) for each in step.needs if each in kept)
        )
        values = () if step.options or step.kind == "law" else {step.answer, step.line} - {""}
        shows = gives_away(f"{step.found}.", task) or any(is_right(task, each) for each in values)
        is_askable = _is_safe(step.question, task)
        if index in last or (closing and not last) or (shows and step.line):
            step = replace(step, question=step.question if is_askable else _NEXT, rest="")
            closing += [safely(step, task)] if index in last or step.line else []
        elif is_askable and not shows and len(kept) < MOST_STEPS:
            kept[index] = safely(step, task)
    return tuple(kept.values()), tuple(closing)


def _in_school_words(step: Step) -> Step:
    texts = (step.question, step.hint, step.why, step.found, step.rest)
    question, hint, why, found, rest = (_FUNCTION.sub(lambda name: _SCHOOL[name[0]], each) for each in texts)
    return replace(step, question=question, hint=hint, why=why, found=found, rest=rest)


def safely(step: Step, task: Task) -> Step:
    """Without any hint, reason or further question that gives away the answer, or the step's own value."""
    own = Task(f"{task.problem} {step.question}", "" if step.options else step.answer)
    texts = {"hint": step.hint, "why": step.why}
    hint, why = (
        each if _is_safe(each, task) and not gives_away(each, own) else "" for each in texts.values()
    )
    return replace(step, hint=hint, why=why, rest=step.rest if _is_safe(step.rest, task) else "")


def _is_safe(text: str, task: Task) -> bool:
    return len(text) <= _LONGEST and not gives_away(text, task)
