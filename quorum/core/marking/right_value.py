"""Judge the form of an answer that has the key's value."""

import re
from collections.abc import Sequence
from dataclasses import replace

from quorum.core.exercises.attempts import (
    result_in,
    unfinished,
)
from quorum.core.exercises.task import Task
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    unknowns,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.forms import DESCRIPTIONS
from quorum.core.judging.items import items_of
from quorum.core.marking.rewriting import cancelled_unasked, is_form_asked, not_rewritten, takes_any_form
from quorum.core.marking.rubric import Judged, Rubric
from quorum.core.marking.shapes import (
    only_rounds_to_the_key,
)
from quorum.core.marking.unasked import in_another_form, in_another_order, is_same_primes

_ASKS_FOR_A_UNIT = re.compile(
    r"(?i)(?<!not )\b(?:with|includ\w+|state|give) (?:its |the |an? )?(?:correct )?units?\b(?! \w)"
)
_IN_TWO_UNITS = re.compile(r"(?i)\d+ ?(?!x)[a-z]+,? ?(?:and )?\d+ ?[a-z]*")
_NO_UNIT = "The number is right, but its unit is missing."


def by_its_form(rubric: Rubric, given: str, written: str) -> Judged:
    """For an answer that has the key's value. `written` is how it was before it was tidied."""
    task = rubric.task
    if not (rubric.tolerance or rubric.form) and only_rounds_to_the_key(task, given):
        doubt = f"It is exact, and the question may ask for it to be rounded to {task.key}."
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if not (task.problem or rubric.form) and in_another_form(task, given):
        doubt = f"The question is not known, and it may ask for the form of {task.key}."
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if fault := _form_fault(rubric, given):
        cancelled = "" if rubric.form else cancelled_unasked(task, given)
        if cancelled and not _form_fault(rubric, cancelled):
            doubt = "It is not in lowest terms, but the question does not ask for them."
            return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
        if not rubric.form and _IN_TWO_UNITS.fullmatch(given) and given not in task.problem:
            return Judged("wrong_form", fault, doubt=f"It is {task.key}, written in two units.")
        if rubric.form or fault == _NO_UNIT or is_form_asked(task, given):
            return Judged("wrong_form", fault)
        doubt = f"It is equal to {task.key}, and the question asks for no form."
        if task.answer and unknowns(task.answer):
            doubt = "" if takes_any_form(task, given) else doubt
            return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
        return Judged("wrong_form", fault, doubt=doubt)
    if not (task.problem or rubric.form) and "/" in task.key and _is_uncancelled(task, given):
        doubt = "The question is not known, and it may ask for lowest terms."
        return Judged("correct", f"It is equal to {task.key}.", doubt=doubt)
    if doubt := not_rewritten(task, written):
        return Judged("wrong_form", f"The value is right, but it is not written as {task.key}.", doubt=doubt)
    if not task.problem and in_another_order(task, given):
        doubt = f"The question is not known, and it may ask for the order of {task.key}."
        return Judged("correct", f"It has the members of {task.key}.", doubt=doubt)
    return Judged("correct", f"It is {task.key}.")


def _is_uncancelled(task: Task, given: str) -> bool:
    """Its result is not in lowest terms, and the key is."""
    return bool(cancelled_unasked(task, result_in(task, given))) and not cancelled_unasked(task, task.key)


def _form_fault(rubric: Rubric, given: str) -> str:
    task, result = rubric.task, result_in(rubric.task, given)
    if rubric.form and task.in_form(result, rubric.form) == "wrong_form":
        return f"The value is right, but it is not {DESCRIPTIONS[rubric.form]}."
    strict = replace(rubric.options, require_units=True, computed=True)
    needs_unit = rubric.needs_unit or _ASKS_FOR_A_UNIT.search(task.problem)
    if needs_unit and compare(task.key, given, options=strict).status == "different":
        return _NO_UNIT
    tree, key = task.read(result), task.read(task.key)
    if tree and key and _is_solved(items_of(key)) and not _is_solved(items_of(tree)):
        return "It is not solved yet."
    return (
        "" if rubric.form or (not task.problem and is_same_primes(task, given)) else unfinished(task, given)
    )


def _is_solved(items: Sequence[Node]) -> bool:
    """Each equation or inequality has a letter alone on one side."""
    relations = [each for each in items if isinstance(each, Relation)]
    return all(any(isinstance(side, Name) for side in each.args) for each in relations)
