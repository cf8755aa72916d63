"""Judge a value against the problem's answer, the open step, and the values on the way."""

import re
from dataclasses import replace
from fractions import Fraction

from quorum.core.exercises import attempts
from quorum.core.exercises.readings import sets_unit
from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import FILLER, STATING
from quorum.core.exercises.whole_answer import is_of_another_thing
from quorum.core.expressions.arithmetic import round_to
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.schoolwork import is_operand, is_percent, value_of, written
from quorum.core.expressions.tree import (
    Measure,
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
from quorum.core.judging.standards import has_fair_figures, has_stated_figures, routes_agree
from quorum.core.prose.ambiguity import without_counted_parts
from quorum.core.prose.chat import around
from quorum.core.prose.things import stems_in
from quorum.core.steps.shapes import as_printed
from quorum.core.tutoring.lesson import Judgement, Lesson, Step
from quorum.core.tutoring.route import Route, route_of, size_of
from quorum.core.units import DIMENSIONLESS

_CLOSE = Fraction(1, 5)
_ANNOUNCED = re.compile(r"(?i)\b(?:answer|final)\b")
_ASKS_PRECISION = re.compile(r"(?i)\b(?:round|nearest|significant|decimal place|s\.f|d\.p)")
_PLAIN_WORDS = stems_in(" ".join((*FILLER, *STATING, "how many much think"))) - {"left"}


def progress(said: str, *settled: int, question: str = "") -> Judgement:
    reasoning = f"It is true, and of use, that {said}."
    return Judgement(
        "scaffold_progress", reasoning, "idea", established=(said,), settled=settled, question=question
    )


def unsure(reasoning: str, advice: str = "", confirm: str = "") -> Judgement:
    return Judgement("cannot_verify", reasoning, advice=advice, confirm=confirm)


def mistaken(reasoning: str, advice: str = "", misconception: str | None = None) -> Judgement:
    """A wrong step, which is no attempt at the main answer."""
    return Judgement("stuck", reasoning, "step", misconception, advice)


def judge_value(task: Task, lesson: Lesson, given: str, words: str = "") -> Judgement:
    """The main answer is recognised whatever was asked. `words` are those that came with the value."""
    main, step, route = judge_main(task, given), lesson.step, route_of(task, lesson)
    if main.category == "correct":
        if _is_about_another_thing(task, given, words):
            return unsure(f"{given} is said of something other than what is asked.", confirm=given)
        return main
    if step and answers_step(step, given, task):
        found = progress(step.found, *([] if lesson.aside else [lesson.position]))
        return replace(found, about="step")
    if step and lesson.aside:
        return mistaken(f"{given} does not answer the check question.")
    tree = attempts.value_given(task, given)
    if tree is None or _ANNOUNCED.search(words):
        return main
    if named := _named_step(route, lesson, given, tree, words):
        return named
    if not is_operand(tree) and (begun := _calculation_to_do(route, tree, main)):
        return begun
    if step and step.kind in ("known", "general") and is_operand(tree) and size_of(tree) in task.numbers:
        return Judgement("acknowledgement", "It answers an open question, which is not marked.", "step")
    return _not_the_answer(route, step, given, tree, words, main)


def _not_the_answer(
    route: Route, step: Step | None, given: str, tree: Node, words: str, main: Judgement
) -> Judgement:
    """It is called wrong only if it can be nothing but a try at what was asked."""
    task = route.task
    if main.advice or main.category == "cannot_verify":
        return main
    if unknowns(tree) and task.size is not None:
        return unsure(f"{given} may be a step on the way, and not the answer.")
    asked, elsewhere = _overlaps(task, words)
    is_stated = is_operand(tree) and size_of(tree) in task.numbers and task.size not in task.numbers
    is_retold = is_stated and len(_words_in(words)) > asked
    if (elsewhere and not asked) or is_retold or _is_another_quantity(task, given, tree):
        if is_stated:
            return unsure(f"{given} is stated in the problem.", f"The problem does give us {given}.")
        return unsure(f"{given} may be said of something other than what is asked.", confirm=given)
    if main.misconception and (not step or not route.is_useful(tree)):
        return main
    if (step and is_stated) or (route.is_useful(tree) and not is_stated):
        advice = f"We may need {given} along the way."
        return unsure(f"{given} belongs to the working.", advice, "" if step else given)
    if step and step.answer and not step.options and step.kind != "law":
        wrong_unit = step.unit and size_of(tree) == size_of(task.read(step.answer) or tree)
        return mistaken(f"{given} does not answer the step.", "Check your unit." if wrong_unit else "")
    return main


def _words_in(text: str) -> set[str]:
    return {word for word in stems_in(text) if len(word) > 2} - _PLAIN_WORDS


def _overlaps(task: Task, words: str) -> tuple[int, int]:
    """How many of the words are in the problem's question, and how many only in the rest of it."""
    story, _, question = " ".join(task.problem.split()).rpartition(". ")
    said = _words_in(re.sub(r"(?<=\d) ?[A-Za-z]+", "", words))  # What is counted names no quantity.
    return len(said & _words_in(question)), len(said & _words_in(story) - _words_in(question))


def _is_about_another_thing(task: Task, given: str, words: str) -> bool:
    """As in "he lost 7" when 7 are left, or "2/3 is smaller" when the bigger is wanted."""
    if given not in words:
        return False
    before, after = (part.lower() for part in around(words, given))
    compares = set(re.findall(r"\b(?:\w{3,}(?:er|est)|less|least|more)\b", after)) - {"answer"}
    is_compared = task.size in task.numbers and not compares <= set(
        re.findall("[a-z]+", task.problem.lower())
    )
    return is_compared or is_of_another_thing(before, after, task.problem)


def _is_another_quantity(task: Task, given: str, tree: Node) -> bool:
    """By its unit, or by a symbol that is not the problem's unknown."""
    if isinstance(tree, Measure) and isinstance(task.answer, Measure):
        return tree.unit.dimension != task.answer.unit.dimension
    return "=" in given and task.kind not in ("equation", "system", "inequality")


def _named_step(route: Route, lesson: Lesson, given: str, tree: Node, words: str) -> Judgement | None:
    """A value on the way, if its unit, its symbol or the words beside it say which one is meant."""
    task, said = route.task, _words_in(words)
    asked = len(said & _words_in(task.problem.rpartition(". ")[2]))
    label = given.partition("=")[0].strip().lower() if "=" in given else None

    def is_named(symbol: str, meaning: str, unit: str) -> bool:
        has_own_unit = bool(unit) and isinstance(tree, Measure) and _is_another_quantity(task, given, tree)
        return has_own_unit or symbol.lower() == label or len(said & _words_in(meaning)) > asked

    value = given.rpartition("=")[2].strip()
    for position, step in enumerate(lesson.steps):
        if is_named(step.symbol, step.meaning or step.found, step.unit) and answers_step(step, value, task):
            return progress(step.found, position)
    for amount in route.material.useful:
        step = Step(answer=f"{amount.value} {amount.unit}".strip(), computed=f"{amount.value} {amount.unit}")
        if is_named(amount.symbol, amount.meaning, amount.unit) and answers_step(step, value, task):
            return progress(f"{amount.meaning or amount.symbol or 'one value that we need'} is {value}")
    return None


def _calculation_to_do(route: Route, tree: Node, main: Judgement) -> Judgement | None:
    """A calculation that is still to be worked out, or the problem in a form that is nearer its answer."""
    task, shown = route.task, written(as_printed(tree))
    if isinstance(tree, Relation) or (attempts.repeats_problem(task, tree) and task.kind != "story"):
        return None
    has_right_value = main.category == "close" and bool(main.advice)
    if unknowns(tree):
        if has_right_value:
            return progress(f"it is the same as {shown}", question="Can you take that any further?")
        return (
            progress(f"{shown} is one of the pieces")
            if route.is_useful(tree) and not main.misconception
            else None
        )
    has_right_value = has_right_value or (
        route.is_near(size_of(tree), task.size) and task.kind in ("story", "other")
    )
    if task.answer and not is_operand(task.answer):  # Working it out is not what is left to do.
        return None
    if uses_known_values(route, tree) and (has_right_value or route.is_useful(tree)):
        return progress(f"we can work out {shown}", question="What does that come to?")
    if main.misconception or has_right_value:
        return None
    return unsure(f"{shown} is not known to help.", f"I can't see yet how {shown} helps.")


def uses_known_values(route: Route, tree: Node) -> bool:
    """Whether at least half of what it works on is in the problem or on the way to its answer."""
    known = [route.is_known(each) for each in operands(tree)]
    return 2 * sum(known) >= len(known)


def operands(tree: Node) -> list[Node]:
    if (is_operand(tree) and not is_call(tree, "/")) or not hasattr(tree, "args"):
        return [tree]
    return [each for arg in tree.args for each in operands(arg)]


def answers_step(step: Step, given: str, task: Task) -> bool:
    """The top of 3/4 in eighths may be given as 6/8 or "6 eighths". Repeating the sum is no answer."""
    if step.options:
        return given.lower() == step.answer
    given = without_counted_parts(given, step.question)
    tree = task.read(given)
    tight = (written(tree) if tree else given).replace(" ", "")
    if "top" in step.question and (
        step.found.endswith(f"= {tight}") or re.fullmatch(rf"{step.answer} (?:{PART})s?", given)
    ):
        return True
    repeats_the_sum = re.search(r"\w[-+×÷]", tight) and tight in step.question.replace(" ", "")
    if not step.answer or repeats_the_sum or step.kind == "law":
        return False
    if step.kind == "convert" and isinstance(tree, Measure) and size_of(tree) in task.numbers:
        return False
    options = replace(
        task.options, problem="", variables=task.dialect.variables, computed=bool(step.computed)
    )
    return any(
        compare(each, given, options=options).status == "equivalent"
        for each in {step.answer, step.computed} - {""}
    )


def judge_main(task: Task, given: str) -> Judgement:
    """An attempt at the main answer is correct, else from a known wrong rule, else close, else stuck."""
    return replace(_attempt(task, given), value=given)


def _attempt(task: Task, given: str) -> Judgement:
    status, tree = attempts.status_of(task, given), attempts.value_given(task, given)
    if status == "equivalent" or (tree and (_is_rounded_otherwise(task, tree) or _is_in_si(task, tree))):
        if not (advice := attempts.unfinished(task, given)):
            said = f"the answer is {written(task.answer) if task.answer and not task.has_parts else task.key}"
            return Judgement("correct", f"{given} is the answer.", "main", established=(said,))
        if tree and attempts.repeats_problem(task, tree):
            return Judgement("stuck", f"{given} only repeats the problem.", "main", advice=advice)
        return Judgement("close", f"{given} has the right value, but is not finished.", "main", advice=advice)
    if isinstance(tree, Measure) and not tree.unit.labels and _has_right_number(task, tree):
        advice = "Check your unit, and think about what this answer is measured in."
        return Judgement("close", f"{given} has the right number, but the wrong unit.", "main", advice=advice)
    if status == "cannot_verify":
        meant = attempts.may_mean(task, given)
        advice = "Give your answer in full, with its unit if it has one." if meant else ""
        return unsure(f"{given} could not be compared with the answer.", advice)
    size = attempts.size_given(task, tree) if tree else None
    if rule := attempts.wrong_rule(task, given):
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
    parts = items_of(task.answer) if task.answer and task.has_parts else []
    if any(labelled(part)[1] == tree for part in parts):
        return progress(f"{given} is one part of the answer", question="What is the rest of it?")
    return Judgement("stuck", f"{given} is wrong, and no known rule gives it.", "main")


def _is_in_si(task: Task, tree: Node) -> bool:
    """A bare 38500 for 38.5 kJ, where the problem does not ask for kJ."""
    key = task.answer
    if not (isinstance(key, Measure) and key.unit.text and task.kind in ("other", "story")):
        return False
    is_physics = sum(map(bool, key.unit.dimension.powers)) > 1 and not sets_unit(task, key)
    return is_physics and not units_in(tree) and is_operand(tree) and value_of(tree) == value_of(key)


def _has_right_number(task: Task, tree: Measure) -> bool:
    bare = tree.value
    return not is_percent(tree) and (value_of(bare) == task.size or _is_rounded_otherwise(task, bare))


def _is_rounded_otherwise(task: Task, tree: Node) -> bool:
    """A key that is a rounded measurement may be met with more figures or fewer, or another value of g."""
    key, size = task.answer, attempts.size_given(task, tree)
    literal, given = (unsigned(without_units(each)) if each else None for each in (key, tree))
    if not (size and task.size and isinstance(literal, Number) and isinstance(given, Number)):
        return False
    is_measured = isinstance(key, Measure) and key.unit.dimension != DIMENSIONLESS
    is_money = isinstance(key, Measure) and not key.unit.text
    is_rounded = is_measured or (bool(literal.places) and has_fair_figures(literal) and not is_money)
    if task.kind not in ("other", "story") or not is_rounded or _ASKS_PRECISION.search(task.problem):
        return False
    if isinstance(tree, Measure) and not (
        isinstance(key, Measure) and tree.unit.dimension == key.unit.dimension
    ):
        return False
    computed = task.read(task.computed) if task.computed else None
    exact = attempts.size_given(task, computed) if computed else None
    if exact == task.size or (task.tree and value_of(task.tree) == task.size):
        return False
    has_more = round_to(size, literal.places or 0) == task.size and has_stated_figures(literal)
    places = given.places or 0
    has_fewer = is_measured and has_stated_figures(given) and round_to(exact or task.size, places) == size
    is_inexact = exact is not None or (is_measured and bool(literal.places))
    return has_more or has_fewer or (is_inexact and routes_agree(float(size), float(exact or task.size)))


def _has_letters(answer: Node) -> bool:
    """In its values, so `x = 2 or x = 3` has none."""
    return any(unknowns(labelled(part)[1]) for part in items_of(answer))
