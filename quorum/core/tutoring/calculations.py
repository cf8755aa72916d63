"""Judge a calculation: whether it is true, and whether it gets nearer the answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import has_few_figures, plain
from quorum.core.expressions.schoolwork import (
    fingerprint,
    fraction_of,
    is_operand,
    is_percent,
    literal,
    numeral,
    value_of,
    written,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    call,
    is_call,
    units_in,
    unknowns,
    without_units,
)
from quorum.core.judging.check import check
from quorum.core.judging.standards import FAIR_FIGURES
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import (
    is_in_kilo,
    judge_main,
    mistaken,
    progress,
    shown_as_sum,
    unsure,
)
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.naming import is_a_story
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.quantities import finds_a_quantity, unit_follows
from quorum.core.tutoring.route import Route
from quorum.core.tutoring.usefulness import (
    is_named,
    is_no_percent,
    is_of_use,
    is_offered_as_answer,
    is_rewriting,
    may_be_chance,
    prices_a_given,
    rewrites,
)
from quorum.core.tutoring.values import answers_step, uses_known_values
from quorum.core.units import DIMENSIONLESS

WRITE_IT = "Show me that with numbers and symbols."


def is_true(left: Node, right: Node, task: Task, sign: str = "=") -> bool | None:
    """Pupils leave units off their working, so the numbers alone may make it true."""
    if unknowns(left) or unknowns(right):
        values = fingerprint(left), fingerprint(right)
        return None if None in (*values[0], *values[1]) else values[0] == values[1]
    if is_call(right, "remainder"):
        return check(f"{plain(left).replace('/', '÷')} = {written(right)}").status == "verified_true"
    pairs = [(left, right)]
    if not (units_in(left) and units_in(right) and is_operand(left)):
        pairs.append((without_units(left, is_no_percent), without_units(right, is_no_percent)))
    if units_in(left) and not units_in(right) and is_operand(left) and value_of(left) == value_of(right):
        return True  # It is in SI.
    if units_in(right) and not units_in(left):
        pairs.append((left, without_units(right)))
    found = [
        check(f"{plain(a)} {sign} {plain(b)}", options=task.options).status for a, b in dict.fromkeys(pairs)
    ]
    if "verified_true" in found:
        return True
    # A measurement may be rounded to whole tens, and a result given in another unit than its working.
    is_measured = isinstance(right, Measure) and bool(right.unit.text) and not is_operand(left)
    if is_measured and (a := size_of(left)) and (b := value_of(right)) and abs(a - b) <= abs(a) / 100:
        return True
    return False if "verified_false" in found else None


def judge_calculations(route: Route, lesson: Lesson, chain: list[Node]) -> Iterator[Judgement]:
    """In `60 - 15 = 45 - 5 = 40`, each result is the start of the next calculation."""
    if (
        len(chain) == 2
        and is_operand(chain[0])
        and not (is_operand(chain[1]) or is_call(chain[1], "remainder"))
    ):
        chain = chain[::-1]
    for left, right in pairwise(chain):
        start = right
        while is_call(start, "+", "-", "*", "/") and not is_true(left, start, route.task):
            start = start.args[0]
        yield _calculation(route, lesson, left, start if is_true(left, start, route.task) else right)


def _calculation(route: Route, lesson: Lesson, left: Node, right: Node) -> Judgement:
    task, holds = route.task, is_true(left, right, route.task)
    if not holds and (fraction_of(left) or is_percent(left)) and is_operand(right):
        # "A quarter is 5" leaves out what it is a quarter of.
        shares = (call("*", left, literal(size)) for size in sorted(route.known) if size > 1)
        left = next(
            (each for each in shares if size_of(each) == size_of(right) and _is_a_share(route, each)), left
        )
        holds = is_true(left, right, task)
    result, sum_ = written(right), shown_as_sum(left)
    main = judge_main(task, result)
    if holds is None or (not holds and _may_be_a_pairing(route, left, right)):
        return unsure(f"{sum_} = {result} could not be checked.", WRITE_IT)
    if not holds:
        if task.tree and left == task.tree and main.about == "main" and main.category != "correct":
            return main
        advice = (
            f"Have another look at {sum_}."
            if not is_operand(left)
            else f"Look again at how you changed {sum_}."
        )
        return replace(mistaken(f"{sum_} = {result} is false.", advice), mending=sum_)
    if _is_rounded_needlessly(route, left, right):
        return unsure(f"{result} is a rounding.", f"Work out {sum_} exactly, with no rounding.")
    said = f"{sum_} = {result}"
    if is_call(right, "remainder"):
        said = "{} gives {} with {} left over".format(sum_.replace("/", " ÷ "), *map(written, right.args))
    if isinstance(right, Measure) and not (
        is_percent(right) or is_true(without_units(left), right.value, task)
    ):
        is_bare = not units_in(left)  # Its numbers are in SI, and its result is not.
        said = f"{sum_} = {numeral(size_of(left) or 0)}, so we have {result}" if is_bare else said
    is_an_option = task.size in task.numbers and len(task.numbers) > 1 and is_operand(left)
    is_in_wrong_unit = main.category == "close" and "unit" in main.advice and not is_operand(left)
    is_in_wrong_unit = is_in_wrong_unit and not (is_named(route, right) or finds_a_quantity(route, left))
    if main.category == "correct" and may_be_chance(route, lesson, left, right):
        advice = f"{sum_} does make {result}, but I can't see how that helps here."
        return unsure(f"{said} may reach the answer by chance.", advice, result)
    if (main.category == "correct" and not is_an_option) or is_in_wrong_unit:
        return replace(main, established=(said, *main.established)) if main.established else main
    if is_in_kilo(task, right) and uses_known_values(route, left):
        return progress(said, question="Which unit is that in?")
    is_new_form = is_rewriting(route, left, right)
    helps = rewrites(route, left, right) if is_new_form else is_of_use(route, lesson, left, right)
    if isinstance(right, Measure) and not is_new_form:
        helps = helps and not is_offered_as_answer(route, right) and unit_follows(route, left, right)
        helps = helps and not prices_a_given(route, right)
    if helps or (main.established and left == task.tree):
        return progress(said, *_steps_taken(route, lesson, left, right))
    may_be_answer = main.misconception or (isinstance(right, Measure) and not is_operand(left))
    doubt = (
        "I can't see how that helps here" if route.material.has_method else "I can't tell whether it helps"
    )
    size = result if units_in(left) else written(without_units(right, is_no_percent))
    advice = f"{sum_} does {'equal' if is_operand(left) else 'make'} {size}, but {doubt}."
    return unsure(f"{said} is true, but not known to help.", advice, result if may_be_answer else "")


def _is_rounded_needlessly(route: Route, left: Node, right: Node) -> bool:
    """As 0.38 is for 3/8, whose decimal soon ends, in a problem whose own answer is exact."""
    exact, given = size_of(left), size_of(right)
    if exact is None or given in (None, exact) or units_in(left) or units_in(right):
        return False
    return has_few_figures(exact, FAIR_FIGURES + 1) and not route.task.computed and not is_a_story(route.task)


def _may_be_a_pairing(route: Route, left: Node, right: Node) -> bool:
    """ "1 yogurt is 1.25" and "half is 20" say what goes with what, and not that two numbers are equal."""
    if not (is_operand(left) and is_operand(right)) or not is_a_story(route.task):
        return False
    kinds = [{unit.dimension for unit in units_in(side) if not unit.labels} for side in (left, right)]
    is_a_share = (fraction_of(left) or is_percent(left)) and (size_of(right) or 0) > 1
    return not route.shares if is_a_share else kinds[0] != kinds[1] or kinds[0] <= {DIMENSIONLESS}


def _is_a_share(route: Route, share: Call) -> bool:
    return any(
        part.head == "*" and size_of(share.args[1]) in map(size_of, part.args) for part in route.operations
    )


def _steps_taken(route: Route, lesson: Lesson, left: Node, right: Node) -> list[int]:
    """The steps that find its result, or a number that it goes on to use."""
    task, result = route.task, written(right)
    taken = [at for at, step in enumerate(lesson.steps) if answers_step(step, result, task)][:1]
    used = {*numerals_in(written(left)), *numerals_in(result)} - set(numerals_in(task.problem))
    found = [
        at
        for at, step in enumerate(lesson.steps)
        if not step.options and (tree := task.read(step.answer)) and size_of(tree) in used
    ]
    return [*taken, *(at for at in found if not taken or at < taken[0])]
