"""Whether an attempt is equal to the key, whether it is finished, and which wrong rule gives it."""

import re
from dataclasses import replace
from fractions import Fraction

from quorum.core.exercises.readings import right_reading
from quorum.core.exercises.task import Task
from quorum.core.expressions.evaluation import from_si
from quorum.core.expressions.schoolwork import SIGNS, is_operand, is_percent, value_of, whole
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    is_call,
    unknowns,
    walk,
    without_units,
)
from quorum.core.judging.answers import answer_of
from quorum.core.judging.asked_forms import lacks_asked_form
from quorum.core.judging.compare import compare
from quorum.core.judging.forms import DESCRIPTIONS, is_unsolved
from quorum.core.judging.items import labelled
from quorum.core.misconceptions import Misconception, diagnose
from quorum.core.prose.qualifiers import Stated

_EQUALS = re.compile(r"[=≈]|\b(?:is|equals?|makes)\b")
_YES_OR_NO = re.compile(r"(?i)\W*(?:yes|no|true|false)\b")
_ASKS_FOR_PRIMES = re.compile(r"(?i)product of (?:its )?prime")
_ASKS_FOR_POWERS = re.compile(r"(?i)index|indices|power|exponent")


def is_right(task: Task, given: str) -> bool:
    """Equal to the key, and finished."""
    return status_of(task, given) == "equivalent" and not unfinished(task, given)


def wrong_rule(task: Task, given: str) -> Misconception | None:
    """The known wrong rule that gives exactly this answer."""
    tree = value_given(task, given)
    if not (task.tree and tree):
        return None
    if unknowns(tree):
        return diagnose(task.tree, tree)
    size = size_given(task, tree)
    if size is None or value_of(without_units(tree)) != size:
        return None
    return diagnose(task.tree, tree if is_percent(tree) else without_units(tree))


def status_of(task: Task, given: str) -> str:
    given = _chosen(task, given)
    if _divides(task, result_in(task, given)):
        return "equivalent"
    keys = [task.choices.get(task.key.upper(), task.key)]
    if task.answer and is_percent(task.answer) and "%" not in given:
        keys.append(task.key.replace("%", ""))  # asked for a percentage, "25" means 25%
    found = [compare(key, given, options=task.options).status for key in keys]
    if task.computed:
        found.append(compare(task.computed, given, options=replace(task.options, computed=True)).status)
    has_right_value = "equivalent" in found or "wrong_form" in found  # `unfinished` judges the form.
    if has_right_value:
        return "equivalent"
    is_beside_the_point = _YES_OR_NO.fullmatch(task.key) and not _YES_OR_NO.match(given)
    is_open = found[0] == "different" and (is_beside_the_point or may_mean(task, given))
    return "cannot_verify" if is_open else found[0]


def may_mean(task: Task, given: str) -> str:
    """Another plausible reading that would be right, or nothing."""
    return right_reading(task, given, value_given(task, result_in(task, given)))


def _chosen(task: Task, given: str) -> str:
    """The option that `B`, `(b)` or `B 3/4` picks. Any other answer stays as it is."""
    found = re.fullmatch(r"(?i)(?:option )?\(?([a-e])\b[).:]? ?(.*)", given)
    option = task.choices.get(found[1].upper()) if found else None
    return option if found and option and found[2] in ("", option) else given


def _divides(task: Task, given: str) -> bool:
    """7 R2 answers 37 ÷ 5."""
    tree = task.read(given)
    if not (tree and is_call(tree, "remainder") and task.tree and is_call(task.tree, "/")):
        return False
    top, bottom = map(whole, task.tree.args)
    return divmod(top, bottom) == tuple(map(whole, tree.args)) if top and bottom else False


def result_in(task: Task, given: str) -> str:
    """The 42 of `6 × 7 = 42` and of `42 = 6 × 7`. An equation that is still to be solved stays whole."""
    chain, key, texts = value_given(task, given), task.answer, _EQUALS.split(given)
    if not isinstance(chain, Relation) or not set(chain.signs) <= {"=", "≈"}:
        return given
    if key is None or isinstance(key, Relation) or task.has_parts:
        return given
    is_formula = len(chain.args) > 2 and task.kind != "equation" and not any(map(unknowns, chain.args[-2:]))
    if unknowns(chain) - unknowns(key) and not (is_formula and not unknowns(key)):  # s = d/t = 120/2 = 60
        return given
    sides = [(text.strip(), tree) for text in texts[::-1] if (tree := task.read(text)) and tree in chain.args]
    if unknowns(key):
        return sides[0][0] if sides and task.kind != "equation" else given
    sides = [side for side in sides if not unknowns(side[1])]
    return min(sides, key=lambda side: work_left(side[1]))[0] if sides else given


def value_given(task: Task, given: str) -> Node | None:
    tree = task.read(given)
    return labelled(tree)[1] if tree else None


def size_given(task: Task, tree: Node) -> Fraction | None:
    """The number given, in the key's unit."""
    key, unit = task.answer, tree.unit if isinstance(tree, Measure) else None
    if isinstance(key, Measure) and unit and unit != key.unit and not unit.labels:
        value = value_of(tree) if key.unit.dimension == unit.dimension else None
        converted = None if value is None else from_si(value, key.unit)
        return converted if isinstance(converted, Fraction) else None
    return value_of(tree if is_percent(tree) and not (key and is_percent(key)) else without_units(tree))


def work_left(node: Node) -> int:
    """How many operations on plain numbers are still to be done."""
    return sum(
        is_call(part, *SIGNS, "^", "sqrt", "factorial", "abs") and not is_operand(part) and not unknowns(part)
        for part in walk(node)
    )


def unfinished(task: Task, given: str) -> str:
    """What is left to do on an answer that has the right value."""
    given = result_in(task, given)
    tree, key = value_given(task, given), task.answer
    if tree is None or key is None or given == task.key or _divides(task, given):
        return ""
    if is_unsolved(task.read(given) or tree, task.read(task.key) or key, task.problem):
        return "It is not solved yet."
    if task.form and task.in_form(given, task.form) == "wrong_form":
        return f"The answer still has to be {DESCRIPTIONS[task.form]}."
    expected, answer = (answer_of(Stated(text), task.options.dialect) for text in (task.key, given))
    if form := lacks_asked_form(expected, answer, task.options):
        return f"The answer still has to be {form}."
    if _ASKS_FOR_PRIMES.search(task.problem) and not _ASKS_FOR_POWERS.search(task.problem):
        return ""  # Its factors are primes by now, and 2 × 2 × 2 × 3 is as good as 2³ × 3.
    if task.kind == "conversion" and isinstance(tree, Measure) and isinstance(key, Measure):
        if tree.unit == key.unit:
            return ""
        return "The answer still has to be in the unit that the problem asks for."
    is_written_so = is_percent(tree) or value_of(without_units(tree)) == task.size
    if is_percent(key) and "percent" in task.problem.lower() and not is_written_so:
        return "The answer still has to be written as a percentage."
    over_whole = is_call(tree, "/") and all(whole(arg) is not None for arg in tree.args)
    if over_whole and not repeats_problem(task, tree):
        return ""
    is_plain = isinstance(tree, Number) or (over_whole and is_operand(tree))
    echoes = repeats_problem(task, tree) and tree != key and not is_plain
    return "That still has to be worked out." if echoes or work_left(tree) > work_left(key) else ""


def repeats_problem(task: Task, tree: Node) -> bool:
    if task.tree and is_call(task.tree, "convert"):
        return value_of(without_units(tree)) in task.numbers
    return tree == task.tree
