"""Judge an attempt at the problem's answer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from quorum.core.exercises import attempts
from quorum.core.exercises.readings import sets_unit
from quorum.core.exercises.task import Task
from quorum.core.expressions.arithmetic import round_to, round_to_figures
from quorum.core.expressions.printing import plain, terminating_figures
from quorum.core.expressions.schoolwork import fraction_of, is_operand, is_percent, value_of, written
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    children,
    contains,
    is_call,
    joined,
    units_in,
    unknowns,
    unsigned,
    walk,
    without_units,
)
from quorum.core.judging.items import items_of, labelled
from quorum.core.judging.standards import (
    FAIR_FIGURES,
    STATED_FIGURES,
    has_fair_figures,
    has_stated_figures,
    is_roughly,
    routes_agree,
)
from quorum.core.prose.mentions import find_quantities
from quorum.core.steps.shapes import as_printed
from quorum.core.tutoring.lesson import Judgement
from quorum.core.tutoring.naming import has_doubtful_unit
from quorum.core.tutoring.route import bottoms_in
from quorum.core.units import DIMENSIONLESS, NO_UNIT

TO_WORK_OUT = "we can work out "
A_PART = "is one part of the answer"

_CLOSE = Fraction(1, 5)
_WORK_IT_OUT = "That still has to be worked out."
_WHICH_UNIT = "I can't tell whether that unit fits, so check it or give just the number."
_ASKS_PRECISION = re.compile(r"(?i)\b(?:round|nearest|significant|decimal place|s\.f|d\.p)")


def progress(said: str, *settled: int, question: str = "") -> Judgement:
    reasoning = f"It is true, and of use, that {said}."
    return Judgement(
        "scaffold_progress", reasoning, "idea", established=(said,), settled=settled, question=question
    )


def to_work_out(calculation: Node) -> Judgement:
    return progress(TO_WORK_OUT + shown_as_sum(calculation), question="What does that come to?")


def unsure(reasoning: str, advice: str = "", confirm: str = "") -> Judgement:
    return Judgement("cannot_verify", reasoning, advice=advice, confirm=confirm)


def mistaken(reasoning: str, advice: str = "", misconception: str | None = None) -> Judgement:
    """A wrong step, which is no attempt at the main answer."""
    return Judgement("stuck", reasoning, "step", misconception, advice)


def judge_main(task: Task, given: str) -> Judgement:
    """An attempt at the main answer is correct, else from a known wrong rule, else close, else stuck."""
    return replace(_attempt(task, _as_a_product(task, given)), value=given)


def _as_a_product(task: Task, given: str) -> str:
    """The factors of a factorisation may be listed, as in "2, 2, 3 and 5"."""
    tree = task.read(given)
    if tree and is_call(tree, "list", "and") and task.answer and is_call(task.answer, "*", "^"):
        product = plain(joined("*", tree.args))
        return product if attempts.is_right(task, product) else given
    return given


def judge_listed_factors(task: Task, message: str) -> Judgement | None:
    """A message of nothing but the right prime factors, which could be read as a choice."""
    is_a_list = re.fullmatch(r"\d+(?:(?:,? and |, ?| )\d+)+", message.strip(" .?"))
    if not (is_a_list and task.answer and is_call(task.answer, "*", "^")):
        return None
    found = judge_main(task, " × ".join(re.findall(r"\d+", message)))
    return found if found.category == "correct" else None


def _attempt(task: Task, given: str) -> Judgement:
    status, tree = attempts.status_of(task, given), attempts.value_given(task, given)
    is_rounded = _is_rounded_otherwise(task, tree) if tree and status != "equivalent" else False
    if status == "equivalent" or is_rounded or (tree and _is_in_si(task, tree)):
        if tree and has_doubtful_unit(task, tree):
            return unsure(f"The unit of {given} may not be the one asked for.", _WHICH_UNIT)
        if not (advice := attempts.unfinished(task, given) or _undivided(task, tree)):
            said = f"the answer is {written(task.answer) if task.answer and not task.has_parts else task.key}"
            return Judgement("correct", f"{given} is the answer.", "main", established=(said,))
        return _unfinished(task, given, tree, advice)
    if part := _part_given(task, given):
        return progress(_as_a_part(part), question="What is the rest of it?")
    if tree and is_in_kilo(task, tree):
        return unsure(f"{given} may be meant in another unit.", "Give your answer with its unit.")
    if isinstance(tree, Measure) and not tree.unit.labels and _has_right_number(task, tree):
        advice = "Check your unit, and think about what this answer is measured in."
        return Judgement("close", f"{given} has the right number, but the wrong unit.", "main", advice=advice)
    if is_rounded is None:
        advice = "That may differ from my answer only by rounding, so check it, and round only at the end."
        return unsure(f"{given} may be the answer, rounded in another way.", advice)
    if tree and _is_cut_short(task, tree):
        return unsure(f"{given} is a rounding of the answer.", "Give your answer in full, with no rounding.")
    if status == "cannot_verify":
        meant = attempts.may_mean(task, given)
        advice = "Give your answer in full, with its unit if it has one." if meant else ""
        return unsure(f"{given} could not be compared with the answer.", advice)
    size = attempts.size_given(task, tree) if tree else None
    if _shows_its_sum(task) and (rule := attempts.wrong_rule(task, given)):
        return Judgement("wrong_operation", rule.description, "main", rule.name)
    if (
        tree
        and _has_letters(tree)
        and task.kind == "equation"
        and task.answer
        and not _has_letters(task.answer)
    ):
        return unsure(f"{given} may be a step on the way, and not the answer.")
    if size is not None and task.size is not None:
        gap = abs(size - task.size)
        if gap <= _CLOSE * abs(task.size):
            return Judgement("close", f"{given} is within 20% of the answer.", "main")
        if gap == 1 and size.denominator == 1:
            return Judgement("close", f"{given} is off by one.", "main")
    return Judgement("stuck", f"{given} is wrong, and no known rule gives it.", "main")


def _shows_its_sum(task: Task) -> bool:
    """A pupil never saw the brackets of a long story's method, so no rule about them explains a miss."""
    if task.kind != "story" or not task.tree:
        return True
    return all(map(is_operand, children(task.tree))) or any(map(is_percent, walk(task.tree)))


def _is_cut_short(task: Task, tree: Node) -> bool:
    """87.61 for 87.6148, where no rounding is asked for."""
    given, size = unsigned(without_units(tree)), attempts.size_given(task, tree)
    if not (isinstance(given, Number) and given.places and has_stated_figures(given) and task.size):
        return False
    return size == round_to(task.size, given.places) and not _ASKS_PRECISION.search(task.problem)


def _undivided(task: Task, tree: Node | None) -> str:
    """18/3 is a division that is still to be done, except among fractions. So is 8p/(2pq)."""
    bare = unsigned(without_units(tree)) if tree else None
    if bare and task.answer and contains(bare, "/") and _letters(bare) > _letters(task.answer) > 0:
        return _WORK_IT_OUT if "simplif" in task.problem.lower() else ""
    is_division = bare and is_call(bare, "/") and not is_operand(bare) and not unknowns(bare)
    if bare and (pair := fraction_of(bare)) and set(pair) <= task.numbers and pair[0] > pair[1]:
        # The problem's own numbers, where the key is a measurement or a rounded quotient.
        is_division = isinstance(task.answer, Measure) or value_of(bare) != task.size
    is_number = task.answer and is_operand(task.answer)
    return _WORK_IT_OUT if is_division and is_number and not bottoms_in(task) else ""


def _letters(node: Node) -> int:
    return sum(isinstance(part, Name) for part in walk(node))


def _unfinished(task: Task, given: str, tree: Node | None, advice: str) -> Judgement:
    """The right value is never called wrong. Only a number in another form than is asked is close."""
    shown = written(as_printed(tree)) if tree else given
    is_restated = task.tree and task.kind != "story" and shown == written(as_printed(task.tree))
    is_number = tree is None or is_operand(tree)
    if is_restated or (tree and is_number and attempts.repeats_problem(task, tree)):
        return unsure(f"{given} only repeats the problem.", advice)
    if is_number:
        reasoning = f"{given} has the right value, but is not finished."
        return Judgement("close", reasoning, "main", advice=advice, established=("it has the right value",))
    if task.answer and is_operand(task.answer) and tree and not unknowns(tree):
        return to_work_out(tree)
    return progress(f"it is the same as {shown}", question="Can you take that any further?")


def shown_as_sum(node: Node) -> str:
    """A fraction that comes to a whole number was meant as a division."""
    if is_call(node, "/") and all(map(is_operand, node.args)) and not fraction_of(node):
        return " ÷ ".join(map(written, node.args))
    return written(as_printed(node))


def _parts(task: Task) -> Sequence[Node]:
    return items_of(task.answer) if task.answer and task.has_parts else []


def _as_a_part(part: Node) -> str:
    return f"{written(part)} {A_PART}"


def _part_given(task: Task, given: str) -> Node | None:
    """One of several roots or unknowns. Where they have different letters, its letter has to be given."""
    tree = task.read(given) if task.has_parts else None
    if tree is None:
        return None
    label, value = labelled(tree)
    for part in _parts(task):
        own_label, own = labelled(part)
        is_same = own == value or (is_operand(value) and value_of(value) == value_of(own))
        if is_same and (label == own_label or not own_label or (not label and task.kind != "system")):
            return part
    return None


def completes(task: Task, credited: Sequence[str]) -> bool:
    """Whether every part of the answer has been given. Parts whose order may matter do not add up."""
    parts = _parts(task)
    are_named = task.kind == "equation" or all(labelled(part)[0] for part in parts)
    return bool(parts) and are_named and all(_as_a_part(part) in credited for part in parts)


def is_in_kilo(task: Task, tree: Node) -> bool:
    """A bare 360 for 360000 J, where the problem is in kW."""
    if not (isinstance(task.answer, Measure) and isinstance(tree, Number) and tree.value * 1000 == task.size):
        return False
    units = (each.quantity.unit for each in find_quantities(task.problem))
    return any(unit.factor == 1000 for unit in units) and not sets_unit(task, task.answer)


def _is_in_si(task: Task, tree: Node) -> bool:
    """A bare 38500 for 38.5 kJ, where the problem does not ask for kJ."""
    key = task.answer
    if not (isinstance(key, Measure) and key.unit.text and task.kind in ("other", "story")):
        return False
    is_physics = sum(map(bool, key.unit.dimension.powers)) > 1 and not sets_unit(task, key)
    return is_physics and not units_in(tree) and is_operand(tree) and value_of(tree) == value_of(key)


def _has_right_number(task: Task, tree: Measure) -> bool:
    bare = tree.value
    return not is_percent(tree) and (value_of(bare) == task.size or bool(_is_rounded_otherwise(task, bare)))


def _is_rounded_otherwise(task: Task, tree: Node) -> bool | None:
    """A key that is a rounded measurement may be met with more figures or fewer, or another value of g.

    None where that turns on whether the zeros of a key such as 4800 N are exact.
    """
    key, size = task.answer, attempts.size_given(task, tree)
    literal, given = (unsigned(without_units(each)) if each else None for each in (key, tree))
    if not (size and task.size and isinstance(literal, Number) and isinstance(given, Number)):
        return False
    unit = key.unit if isinstance(key, Measure) else NO_UNIT
    is_measured = unit.dimension != DIMENSIONLESS
    is_long = bool(literal.places) and has_fair_figures(literal) and not unit.currency
    if (
        task.kind not in ("other", "story")
        or not (is_measured or is_long)
        or _ASKS_PRECISION.search(task.problem)
    ):
        return False
    if isinstance(tree, Measure) and (not unit.parts or tree.unit.dimension != unit.dimension):
        return False
    computed = task.read(task.computed) if task.computed else None
    exact = attempts.size_given(task, computed) if computed else None
    if exact == task.size or (task.tree and value_of(task.tree) == task.size):
        return False
    figures, own = (terminating_figures(each) or FAIR_FIGURES for each in (task.size, size))
    has_more = round_to(size, literal.places or 0) == task.size and has_stated_figures(literal)
    has_fewer = (
        is_measured
        and has_stated_figures(given)
        and (
            round_to(exact or task.size, given.places or 0) == size
            or (own >= STATED_FIGURES and round_to_figures(exact or task.size, own) == size)
        )
    )
    is_near = any(routes_agree(float(size), float(each)) for each in (exact, task.size) if each)
    # Where the answer is a small change to a given, the change is the point.
    is_near = is_near and not any(routes_agree(float(task.size), float(each)) for each in task.numbers)
    is_inexact = exact is not None or (is_measured and (bool(literal.places) or figures >= FAIR_FIGURES))
    if has_more or has_fewer or (is_inexact and is_near):
        return True
    return None if is_measured and is_roughly(float(size), float(task.size)) else False


def _has_letters(answer: Node) -> bool:
    """In its values, so `x = 2 or x = 3` has none."""
    return any(unknowns(labelled(part)[1]) for part in items_of(answer))
