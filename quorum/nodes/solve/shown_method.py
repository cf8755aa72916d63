"""The checked lines by which a textbook does a step that is one integral, derivative or equation."""

from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.tree import Name, Node, Relation, equation, is_call, number
from quorum.core.steps import tasks
from quorum.core.steps.equations import Goal
from quorum.core.steps.notation import text
from quorum.core.steps.solutions import any_of
from quorum.core.steps.step import NoSteps
from quorum.core.steps.typesetting import typeset
from quorum.schemas.working import Piece

_SECONDS = 0.5
"""Processor time for one step's method. One that needs more is left out."""


def method_lines(task: Node, result: Node) -> list[list[Piece]]:
    """Each with its reason. There are none unless every line checks, and the last is the result."""
    lines = []
    with suppress(NoSteps, CoreError), budget(_SECONDS):
        for passage in _passages(task, result):
            for at, step in enumerate(passage.steps):
                sign = "= " if at and passage.are_equal else ""
                line, latex = sign + text(step.line), sign + typeset(step.line)
                lines.append([Piece(role="formula", text=line, latex=latex, meaning=step.reason)])
    return lines if len(lines) > 2 else []


def _passages(task: Node, result: Node) -> list[tasks.Passage]:
    if not is_call(task, "integrate", "diff", "solve") or not isinstance(letter := task.args[1], Name):
        return []
    if task.head == "integrate":
        return tasks.integrating(task, result, "")
    if task.head == "diff":
        return [tasks.differentiating(task, result)]
    stated = task.args[0] if isinstance(task.args[0], Relation) else equation(task.args[0], number(0))
    if stated.signs != ("=",):
        return []
    roots = result.args if is_call(result, "set", "[]") else (result,)
    return [tasks.solving(stated, Goal(letter.name, ""), any_of([equation(letter, each) for each in roots]))]
