"""Judge a value against the answer, the open step, and the values on the way."""

import re
from dataclasses import replace
from fractions import Fraction

from quorum.core.exercises import attempts
from quorum.core.exercises.task import Task
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.schoolwork import fraction_of, is_operand, value_of, whole, written
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Relation,
    is_call,
    unknowns,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.items import items_of
from quorum.core.prose.ambiguity import without_counted_parts
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import judge_main, mistaken, progress, shown_as_sum, to_work_out, unsure
from quorum.core.tutoring.asking import WHAT_COMES_NEXT
from quorum.core.tutoring.lesson import Judgement, Lesson, Step
from quorum.core.tutoring.naming import (
    OF_ANY_ANSWER,
    has_doubtful_unit,
    is_said_of,
    is_said_of_the_answer,
    question_of,
)
from quorum.core.tutoring.own_methods import is_own_step
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.plans import WHICH_PAIR, judge_denominator
from quorum.core.tutoring.quantities import on_the_way
from quorum.core.tutoring.route import Route, bottoms_in, route_of
from quorum.core.tutoring.slips import is_sign_slip, is_what_was_asked, judge_other_letters, judge_unknown
from quorum.core.tutoring.substitution import judge_substituted
from quorum.core.tutoring.wording import OPERATING, statement, strangers, telling

_REDUCED = re.compile(r"(?i)^(?!.*answer).*\b(?:hal[fv]|divid|cancel)")
"""An unfinished value that comes after one of these is reported as a step."""
_WHICH_CALCULATION = "Show me the calculation that gives {}."
_UNDER_WAY = "far becomes same work out line step other answer solution root"
_ANNOUNCED = re.compile(r"(?i)\b(?:answer|final)\b")


def judge_value(task: Task, lesson: Lesson, given: str, words: str = "") -> Judgement:
    """The main answer is recognised whatever was asked. `words` are those that came with the value."""
    main, step, route = judge_main(task, given), lesson.step, route_of(task, lesson)
    if lettered := judge_other_letters(route, given):
        return lettered
    if main.category == "correct":
        if not is_said_of_the_answer(task, given, words):
            return unsure(f"{given} may be said of something other than what is asked.", confirm=given)
        may_be_a_slip = step and "-" in step.answer and is_sign_slip(task, step, given)
        if (may_be_a_slip or (lesson.question == WHICH_PAIR and "=" not in given)) and not _ANNOUNCED.search(
            words
        ):
            return unsure(f"{given} may be a wrong answer to the step.", confirm=given)
        return main
    if solved := judge_unknown(route, given, main):
        return solved
    if (
        main.category == "close"
        and main.established
        and _REDUCED.search(words.removesuffix(given))
        and words.endswith(given)
    ):
        return progress(f"it is the same as {given}", question="Can you take that any further?")
    if main.category == "close" and main.established and telling(statement(words)):
        return unsure(f"{given} may be a step on the way.", main.advice)
    # "x = 2" is no reply to a step, though it has the same solutions as the step's line.
    is_a_root = "=" in given and (task.has_parts or bool(step and step.line and task.kind == "equation"))
    is_for_step = step and not strangers(
        statement(words), step.question, step.found, step.meaning, OF_ANY_ANSWER
    )
    if step and is_for_step and answers_step(step, given, task) and not is_a_root:
        found = progress(step.found, *([] if lesson.aside else [lesson.position]))
        return replace(found, about="step")
    if step and lesson.aside:
        return mistaken(f"{given} does not answer the check question.")
    tree = attempts.value_given(task, given)
    if main.category == "scaffold_progress":
        says_more = strangers(statement(words), given, OPERATING, _UNDER_WAY)
        if says_more or "prime fact" in task.problem.lower():  # It may be offered as finished.
            return unsure(f"{given} is not finished.", "That is not the whole answer yet.")
        return replace(main, settled=tuple(_lines_reached(lesson, task, given)))
    if tree and is_call(task.answer or tree, "remainder") and _is_the_quotient(route, tree):
        return replace(judge_main(task, task.key), value=given)
    if tree and (substituted := judge_substituted(route, tree)):
        return substituted
    if tree and (common := _larger_denominator(route, step, tree)):
        return common
    is_solved = "=" in given and task.kind == "equation" and tree is not None and is_operand(tree)
    is_plain = is_said_of_the_answer(task, given, words)
    if tree is None or is_solved or _ANNOUNCED.search(words):
        return main if is_plain else unsure(f"{given} may not be meant as the answer.", confirm=given)
    if ahead := _step_ahead(route, lesson, given, tree, words):
        return ahead
    if named := _named_step(route, lesson, given, tree, words):
        return named
    is_fraction = re.fullmatch(r"-?\d+/\d+", given) and bottoms_in(task)  # even if it comes to a whole number
    if not (is_operand(tree) or is_fraction) and (begun := _calculation_to_do(route, lesson, tree, main)):
        return begun
    if step and step.kind in ("known", "general") and is_operand(tree) and size_of(tree) in task.numbers:
        return Judgement("acknowledgement", "It answers an open question, which is not marked.", "step")
    return _not_the_answer(route, lesson, given, tree, words, main)


def _step_ahead(route: Route, lesson: Lesson, given: str, tree: Node, words: str) -> Judgement | None:
    """The pair that the open step leads to, or a fraction over the new bottom. Neither is met by chance."""
    task, least = route.task, route.least_denominator
    if telling(statement(words)) or "=" in given or lesson.phase != "scaffolding":
        return None
    for at, step in enumerate(lesson.steps) if lesson.step and items_of(tree)[1:] else ():
        is_repeated = set(numerals_in(lesson.tried)) == set(numerals_in(given))  # as the roots
        if at > lesson.position and not is_repeated and answers_step(step, given, task):
            return progress(step.found, *range(at + 1))
    size, (_, bottom) = size_of(tree), fraction_of(tree) or (0, 1)
    is_over_the_new_bottom = lesson.credited and least and bottom % least == 0
    if size and is_over_the_new_bottom and size.denominator != bottom and size in task.numbers:
        taken = [at for at, step in enumerate(lesson.steps) if step.found.endswith(f"= {given}")]
        return progress(f"{size} = {given}", *taken)
    return None


def _is_the_quotient(route: Route, tree: Node) -> bool:
    """476.5 is as good as 476 R 4, unless a remainder is asked for."""
    is_free = route.posed and is_operand(tree) and "remainder" not in route.task.problem.lower()
    return bool(is_free and route.posed and value_of(tree) == value_of(route.posed))


def _lines_reached(lesson: Lesson, task: Task, given: str) -> list[int]:
    tree = task.read(given)
    return [at for at, step in enumerate(lesson.steps) if step.line and task.read(step.line) == tree]


def _larger_denominator(route: Route, step: Step | None, tree: Node) -> Judgement | None:
    """In answer to the step that asks for the least."""
    least, size = route.least_denominator, whole(tree)
    if step and least and size and step.answer == str(least) and size % least == 0:
        return judge_denominator(route, Fraction(size), is_least=True)
    return None


def _not_the_answer(
    route: Route, lesson: Lesson, given: str, tree: Node, words: str, main: Judgement
) -> Judgement:
    """It is called wrong only if it can be nothing but a try at what was asked."""
    task, step = route.task, lesson.step
    is_plain = is_said_of_the_answer(task, given, words)
    if main.category == "cannot_verify" or (main.advice and is_plain):
        return main
    has_own_letters = not unknowns(tree) <= unknowns(task.read(task.key) or tree) | task.dialect.variables
    is_estimate = isinstance(tree, Relation) and not unknowns(tree)
    if (unknowns(tree) and task.size is not None) or (has_own_letters and not task.choices) or is_estimate:
        return unsure(f"{given} may be a step on the way, and not the answer.")
    is_stated = is_operand(tree) and size_of(tree) in task.numbers and task.size not in task.numbers
    # With no checked method, even the question's own words may be about a value on the way.
    has_unknown_steps = not route.material.has_method and len(task.numbers) > 2
    is_named = bool(strangers(statement(words), given)) and (is_stated or has_unknown_steps)
    is_for_step = step and not strangers(statement(words), step.question)
    if not (is_plain or is_for_step) or is_named or _is_another_quantity(task, given, tree):
        if step and answers_step(step, given, task):
            return unsure(f"{given} may be said of something else.", "Give me just the number for this step.")
        if is_stated:
            return unsure(f"{given} is stated in the problem.", f"The problem does give us {given}.")
        if route.reaches(tree):
            return unsure(f"{given} may belong to the working.", _WHICH_CALCULATION.format(given))
        return unsure(f"{given} may be said of something other than what is asked.", confirm=given)
    may_answer_a_hint = lesson.tried not in ("", given)
    if main.misconception and not (
        route.is_useful(tree) and (step or may_answer_a_hint or task.kind == "story")
    ):
        return main
    if is_sign_slip(task, step, given):
        return mistaken(f"{given} has the wrong sign for the step.", "Check your signs.")
    if (step and is_stated) or (route.reaches(tree) and not is_stated):
        advice = _WHICH_CALCULATION.format(given) if step else ""
        return unsure(f"{given} may belong to the working.", advice, "" if step else given)
    if (
        step
        and len(items_of(tree)) > len(items_of(task.read(step.answer) or tree))
        and not main.misconception
    ):
        return unsure(f"{given} may answer another step.", "Give me just the one number for this step.")
    if lesson.unfollowed and main.category == "stuck":
        return unsure(f"{given} may come of the pupil's own method.", _WHICH_CALCULATION.format(given))
    if step and step.answer and not step.options and step.kind != "law":
        wrong_unit = step.unit and size_of(tree) == size_of(task.read(step.answer) or tree)
        return mistaken(f"{given} does not answer the step.", "Check your unit." if wrong_unit else "")
    size = size_of(tree) if is_operand(tree) else None
    is_a_rate = size is not None and size < 1 and "%" in task.problem and 100 * size in task.numbers
    is_reworded = is_a_rate or (is_stated and given not in task.problem and fraction_of(tree))  # 9/12 for 3/4
    is_open = main.category == "stuck" or lesson.question == WHAT_COMES_NEXT
    if not step and (is_reworded or (is_open and lesson.credited and size is not None)):
        return unsure(f"{given} may be the next step of the pupil's own method.", confirm=given)
    return main


def _is_another_quantity(task: Task, given: str, tree: Node) -> bool:
    """By its unit, or by a symbol that is not the problem's unknown."""
    if isinstance(tree, Measure) and isinstance(task.answer, Measure):
        return tree.unit.dimension != task.answer.unit.dimension
    return has_doubtful_unit(task, tree) or (
        "=" in given and task.kind not in ("equation", "system", "inequality")
    )


def _named_step(route: Route, lesson: Lesson, given: str, tree: Node, words: str) -> Judgement | None:
    """A value on the way, if its unit, its symbol or the words beside it say which one is meant."""
    task, words = route.task, re.sub(r"(?i)\blc[dm]\b", "common denominator", words)
    label = given.partition("=")[0].strip().lower() if "=" in given else None
    is_bare = not telling(statement(words))
    is_asked = is_what_was_asked(route, lesson, tree) and is_bare
    if (
        items_of(tree)[1:] or items_of(task.read(given) or tree)[1:]
    ):  # Unless a pair was asked for, they are roots.
        is_asked = is_asked and lesson.question == WHICH_PAIR and not label

    def is_named(symbol: str, meaning: str, unit: str) -> bool:
        has_own_unit = bool(unit) and isinstance(tree, Measure) and _is_another_quantity(task, given, tree)
        has_its_name = is_said_of(meaning, words) and not is_said_of(question_of(task), words)
        return is_asked or has_its_name or (is_bare and (has_own_unit or symbol.lower() == label))

    value = given.rpartition("=")[2].strip()
    for position, step in enumerate(lesson.steps):
        if is_named(step.symbol, step.meaning or step.found, step.unit) and answers_step(step, value, task):
            return progress(step.found, position)
    for amount in route.material.useful:
        step = Step(answer=f"{amount.value} {amount.unit}".strip(), computed=f"{amount.value} {amount.unit}")
        if is_named(amount.symbol, amount.meaning, amount.unit) and answers_step(step, value, task):
            return progress(f"{amount.meaning or amount.symbol or 'one value that we need'} is {value}")
    if not is_operand(tree):
        return None
    is_result = is_asked and route.reaches(tree) and not route.is_near(size_of(tree), task.size)
    subject = re.search(r"([A-Za-z]+) ?(?:is |= ?)$", words.partition(value)[0])
    name = label or (subject[1] if subject else "")  # With none, "300 kg m/s" is offered as the answer.
    is_found = name.lower() not in ("", "it", "answer") and size_of(tree) not in task.numbers
    if is_result or (is_found and on_the_way(route, tree, name)):
        taken = [at for at, step in enumerate(lesson.steps) if answers_step(step, value, task)]
        return progress(f"we need {value} on the way", *taken[:1])
    return None


def _calculation_to_do(route: Route, lesson: Lesson, tree: Node, main: Judgement) -> Judgement | None:
    """A calculation that is still to be worked out, or a piece of an expression."""
    task, shown = route.task, shown_as_sum(tree)
    if isinstance(tree, Relation) or (attempts.repeats_problem(task, tree) and task.kind != "story"):
        return None
    if unknowns(tree):
        is_an_answer = lesson.step and lesson.step.answer  # It is meant for the open step.
        is_piece = route.reaches(tree) and not main.misconception and not is_an_answer
        return progress(f"{shown} is one of the pieces") if is_piece else None
    if task.has_parts or (task.answer and is_call(task.answer, "*", "^")):
        return None  # Working it out is not what is left to do.
    size = size_of(tree) or Fraction(0)
    has_right_value = route.is_near(size, task.size) and size * (task.size or 0) > 0
    has_right_value = has_right_value and task.kind in ("story", "other")
    is_useful = uses_known_values(route, tree) and (has_right_value or route.takes(tree))
    if is_useful or is_own_step(route, lesson, tree):
        return to_work_out(tree)
    if main.misconception:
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


def judge_mention(task: Task, lesson: Lesson, given: str, words: str) -> Judgement:
    """A number among words that were not understood can only be one on the way, or be asked about."""
    found = judge_value(task, lesson, given, words)
    if found.category == "scaffold_progress":
        return found
    return unsure(f"{given} is only mentioned.", confirm=given)


def judge_aim(lesson: Lesson, task: Task, message: str) -> Judgement | None:
    """ "First work out the acceleration" names a value on the way."""
    aim = re.fullmatch(r"(?i)(?!.*(?:n'?t|not)\b)(?:\w+ ){0,5}(?:find|work out|calculate) (\D+)", message)
    for step in lesson.steps if aim else ():
        is_named = aim and is_said_of(aim[1], step.meaning) and not strangers(aim[1], step.meaning, "first")
        if is_named and not is_said_of(task.question, step.meaning):
            return progress(
                f"we need the {step.meaning.removeprefix('the ')}", question="How can you work that out?"
            )
    return None
