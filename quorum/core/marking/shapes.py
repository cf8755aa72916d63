"""A comparison of values settles a mark only if the answer is the same sort of thing as the key."""

import re
from fractions import Fraction

from quorum.core.exercises.attempts import result_in, size_given, value_given
from quorum.core.exercises.proposals import value_in_prose
from quorum.core.exercises.task import Task
from quorum.core.expressions.arithmetic import round_to
from quorum.core.expressions.schoolwork import is_decimal, is_percent, places_of, value_of
from quorum.core.expressions.tree import (
    Node,
    Number,
    Relation,
    is_call,
    units_in,
    unknowns,
    unsigned,
    without_units,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.items import items_of, labelled
from quorum.core.judging.standards import has_fair_figures
from quorum.core.prose.clock import time_of, times_in
from quorum.core.prose.mentions import numbers_in

SETS_PRECISION = re.compile(r"(?i)\b(?:round|nearest|places?|figures?|d\.?p|s\.?f)\b")
_CHOICES = re.compile(r"(?i)[a-h](?:(?:\W+|\W+and )[a-h])*")


def of_another_shape(task: Task, given: str) -> str:
    """For an answer that differs from the key: why it may hold the key's answer, or mean it.

    Only an answer that is read as the key's kind of thing is plainly wrong, or one that is part of its list.
    9 r 2 holds the remainder 2, and 2, 2, 3, 5 may mean a product.
    """
    another = f"It is not the same sort of answer as {task.key}, and may hold it or mean it."
    if may_be_a_time(task):
        return "" if len(times_in(given)) == 1 else another
    key, answer = task.read(task.key), task.read(result_in(task, given))
    if not (task.answer and key) or _CHOICES.fullmatch(task.key) or given.upper() in task.choices:
        return ""
    if not answer and (said := value_in_prose(given, task.dialect, several=task.has_parts)) and said.value:
        answer = task.read(said.value)
    if not answer:
        return another
    wanted, found = members(key), members(answer)
    is_value_in_words = task.size in list(numbers_in(given)) and re.search(r"\d [a-z ]{2,} \d", given)
    if len(found) > len(wanted) or is_value_in_words:
        return f"It has more values than {task.key}, and may hold the answer or mean it."
    if len(found) < len(wanted):
        is_run_together = re.findall(r"\d+", given) == re.findall(r"\d+", task.key)
        is_a_part = is_call(key, "or") or (not is_call(key, "()") and all(each in wanted for each in found))
        if is_run_together or not is_a_part:
            return another
    return "" if set(map(_sort, found)) <= set(map(_sort, wanted)) else another


def may_be_a_time(task: Task) -> bool:
    """20:35 is read as a ratio, but only the question can show that it is one."""
    return bool(time_of(task.key)) and not re.search(r"(?i)\b(?:ratios?|simpl\w+)\b", task.problem)


def has_more_places(task: Task, given: str) -> bool:
    """As 3.1416 has for 3.14. Only the question could say that the key's rounding is required."""
    answer = value_given(task, result_in(task, given))
    if task.kind != "other" or SETS_PRECISION.search(task.problem) or not (task.answer and answer):
        return False
    key, size = unsigned(without_units(task.answer)), size_given(task, answer)
    if not (is_decimal(key) and has_fair_figures(key)) or task.is_money or size is None:
        return False
    return round_to(size, key.places or 0) == task.size


def is_cut_short(task: Task, given: str) -> bool:
    """As 33% is for 1/3, and 0.66 for 2/3."""
    answer = value_given(task, result_in(task, given))
    if not (answer and task.answer and task.size) or units_in(task.answer):
        return False
    shown = value_of(without_units(answer))
    if shown is not None and is_percent(answer):
        return abs(100 * task.size - shown) < 1 and (100 * task.size).denominator > 1
    is_endless = places_of(task.size) is None
    return is_endless and is_decimal(answer) and shown == Fraction(int(100 * task.size), 100)


def only_rounds_to_the_key(task: Task, given: str) -> bool:
    """As π does to 3.14. The rounding may be what was asked for."""
    answer = task.read(result := result_in(task, given))
    if task.computed or not (task.answer and answer):
        return False
    is_rounded = [
        any(is_decimal(unsigned(without_units(e))) for e in members(side)) for side in (task.answer, answer)
    ]
    return (
        is_rounded == [True, False] and compare(task.key, result, options=task.options).method == "rounding"
    )


def members(node: Node) -> list[Node]:
    """Without labels such as `x =`. A point's coordinates count one by one."""
    members = [labelled(each)[1] for each in items_of(labelled(node)[1])]
    return [part for each in members for part in (each.args if is_call(each, "()") else [each])]


def _sort(node: Node) -> tuple[str, int]:
    if isinstance(node, Relation):
        return ("equation" if set(node.signs) <= {"=", "≈"} else "inequality"), len(node.args)
    if is_call(node, "ratio", "remainder"):
        return node.head, len(node.args)
    if is_call(node, "-") and all(isinstance(each, Number) for each in node.args):
        return "dash", len(node.args)  # 2-30 may be a time, and 1-4 a fraction.
    return ("expression" if unknowns(node) else "number"), 1
