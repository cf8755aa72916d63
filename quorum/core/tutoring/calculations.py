"""Judge a calculation: whether it is true, and whether it gets nearer the answer."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import (
    fingerprint,
    fraction_of,
    is_operand,
    is_percent,
    literal,
    numeral,
    places_of,
    terms,
    value_of,
    whole,
    written,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    Number,
    call,
    children,
    is_call,
    units_in,
    unknowns,
    unsigned,
    without_units,
)
from quorum.core.judging.asked import asked_in
from quorum.core.judging.check import check
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.tutoring.answers import (
    is_in_kilo,
    judge_main,
    mistaken,
    progress,
    shown_as_sum,
    unsure,
)
from quorum.core.tutoring.columns import is_a_column
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.linking import stated_in
from quorum.core.tutoring.naming import is_a_story, wants_money
from quorum.core.tutoring.own_methods import is_own_step
from quorum.core.tutoring.parts import common_factors, factors, size_of
from quorum.core.tutoring.quantities import finds_a_quantity, on_the_way, unit_follows
from quorum.core.tutoring.route import Route, bottoms_in
from quorum.core.tutoring.values import answers_step, uses_known_values
from quorum.core.units import DIMENSIONLESS, Unit

_ABOUT_FACTORS = re.compile(r"(?i)prime fact|common (?:factor|multiple)|\b(?:lcm|[gh]cf|gcd)\b|sqrt|√")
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
        pairs.append((without_units(left, _is_no_percent), without_units(right, _is_no_percent)))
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


def _is_no_percent(unit: Unit) -> bool:
    return not unit.is_percent


def judge_calculations(route: Route, lesson: Lesson, chain: list[Node]) -> Iterator[Judgement]:
    """In `60 - 15 = 45 - 5 = 40`, each result is the start of the next calculation."""
    if (
        len(chain) == 2
        and is_operand(chain[0])
        and not (is_operand(chain[1]) or is_call(chain[1], "remainder"))
    ):
        chain = chain[::-1]
    for at, (left, right) in enumerate(pairwise(chain), 2):
        start = right
        while at < len(chain) and is_call(start, "+", "-", "*", "/") and not is_true(left, start, route.task):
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
        return mistaken(f"{sum_} = {result} is false.", advice)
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
    is_in_wrong_unit = is_in_wrong_unit and not (_is_named(route, right) or finds_a_quantity(route, left))
    if main.category == "correct" and _may_be_chance(route, lesson, left, right):
        advice = f"{sum_} does make {result}, but I can't see how that helps here."
        return unsure(f"{said} may reach the answer by chance.", advice, result)
    if (main.category == "correct" and not is_an_option) or is_in_wrong_unit:
        return replace(main, established=(said, *main.established)) if main.established else main
    if is_in_kilo(task, right) and uses_known_values(route, left):
        return progress(said, question="Which unit is that in?")
    is_rewriting = _is_rewriting(route, left, right)
    helps = _rewrites(route, left, right) if is_rewriting else _helps(route, lesson, left, right)
    if isinstance(right, Measure) and not is_operand(left):
        helps = helps and not _is_offered_as_answer(route, right) and unit_follows(route, left, right)
        helps = helps and not _prices_a_given(route, right)
    if helps or (main.established and left == task.tree):
        return progress(said, *_steps_taken(route, lesson, left, right))
    may_be_answer = main.misconception or (isinstance(right, Measure) and not is_operand(left))
    doubt = (
        "I can't see how that helps here" if route.material.has_method else "I can't tell whether it helps"
    )
    size = result if units_in(left) else written(without_units(right, _is_no_percent))
    advice = f"{sum_} does {'equal' if is_operand(left) else 'make'} {size}, but {doubt}."
    return unsure(f"{said} is true, but not known to help.", advice, result if may_be_answer else "")


def _may_be_chance(route: Route, lesson: Lesson, left: Node, right: Node) -> bool:
    """Whether one operation on numbers at hand gives a short answer in a way that the solution does not."""
    size, is_one = size_of(right), is_call(left, "+", "-", "*", "/") and all(map(is_operand, left.args))
    if not (
        is_one and size and max(abs(size.numerator), size.denominator) < 100 and route.material.has_method
    ):
        return False
    is_at_hand = all(map(route.is_known, children(left))) and not is_operand(left)
    return is_at_hand and not (route.takes(left) or is_own_step(route, lesson, left))


def _may_be_a_pairing(route: Route, left: Node, right: Node) -> bool:
    """ "1 yogurt is 1.25" and "half is 20" say what goes with what, and not that two numbers are equal."""
    if not (is_operand(left) and is_operand(right)) or not is_a_story(route.task):
        return False
    kinds = [{unit.dimension for unit in units_in(side) if not unit.labels} for side in (left, right)]
    is_a_share = (fraction_of(left) or is_percent(left)) and (size_of(right) or 0) > 1
    return not route.shares if is_a_share else kinds[0] != kinds[1] or kinds[0] <= {DIMENSIONLESS}


def _is_offered_as_answer(route: Route, result: Measure) -> bool:
    """It has the answer's kind of unit, and is no value that the solution names."""
    key = route.task.answer
    if result.unit.currency and wants_money(route.task):
        return not any(route.is_near(size_of(result), each) for each in route.results)
    is_alike = (
        isinstance(key, Measure) and bool(key.unit.text) and key.unit.dimension == result.unit.dimension
    )
    return is_alike and not _is_named(route, result)


def _prices_a_given(route: Route, result: Measure) -> bool:
    """It is a sum of money, whose number the problem gives only to something else, as in "60 days"."""
    stated = [each for each in find_quantities(route.task.problem) if each.value == size_of(result)]
    return bool(result.unit.currency and stated) and not any(each.quantity.unit.currency for each in stated)


def _is_named(route: Route, result: Node) -> bool:
    """The solution has a value on the way of this size and kind of unit."""
    named = (route.task.read(f"{each.value} {each.unit}") for each in route.amounts if each.unit)
    return isinstance(result, Measure) and any(
        isinstance(each, Measure)
        and each.unit.dimension == result.unit.dimension
        and route.is_near(value_of(result), value_of(each))
        for each in named
    )


def _is_a_share(route: Route, share: Call) -> bool:
    return any(
        part.head == "*" and size_of(share.args[1]) in map(size_of, part.args) for part in route.operations
    )


def _is_rewriting(route: Route, left: Node, right: Node) -> bool:
    is_division = is_call(left, "/") and not fraction_of(right) and not bottoms_in(route.task)
    return is_operand(left) and is_operand(right) and not is_division


def _rewrites(route: Route, old: Node, new: Node) -> bool:
    """Whether a number's new form is of use: in the unit that is needed, or over a common denominator."""
    task, bottoms = route.task, bottoms_in(route.task)
    if isinstance(old, Measure) and isinstance(new, Measure) and not old.unit.is_percent:
        stated = {each.quantity.unit for each in find_quantities(task.problem)}
        wanted = {*(units_in(task.answer) if task.answer else ()), *stated}
        wanted |= {Unit.of([part]) for unit in wanted for part in unit.parts}
        is_needed = route.is_useful(new.value) or new.unit.factor == 1 or new.unit in wanted
        is_stated = old.unit in {*stated, *asked_in(task.problem).stated} or value_of(old) in {
            each.size for each in stated_in(task.problem)
        }
        if old.unit.offset:  # It may be a change of temperature.
            return route.is_useful(new.value)
        return old.unit != new.unit and is_stated and is_needed
    if isinstance(old, Measure) and not old.unit.is_percent:
        return old.unit.factor != 1 and route.is_known(old) and value_of(old) == value_of(new)
    if not (route.is_known(old) or route.is_known(new)) or written(old) == written(new):
        return False
    before, after = fraction_of(old), fraction_of(new)
    if before and after:
        is_common = len(set(bottoms)) > 1 and not any(after[1] % bottom for bottom in bottoms)
        is_product = any(each.head == "*" for each in route.operations[:1])
        return after[1] <= before[1] or (is_common and not is_product)
    # A decimal helps to compare, and where the other fractions can be decimals too.
    all_end = all(places_of(Fraction(1, bottom)) is not None for bottom in bottoms)
    return not before or not route.operations or len(bottoms) < 2 or all_end


def _helps(route: Route, lesson: Lesson, left: Node, right: Node) -> bool:
    if unknowns(left):  # Another order of the same terms is no nearer.
        return route.is_useful(left) and sorted(map(written, terms(left))) != sorted(
            map(written, terms(right))
        )
    task = route.task
    if task.kind == "factor" or route.coefficients:  # Finding the numbers that go in the brackets.
        in_brackets = set(numerals_in(written(left))) <= set(numerals_in(task.key))
        if in_brackets and abs(size_of(right) or Fraction(0)) in numerals_in(task.problem):
            return True
        if is_call(left, "/") and size_of(left.args[0]) in numerals_in(task.problem):
            return {size_of(left.args[1]), size_of(right)} <= set(numerals_in(task.key))
    if _splits_into_factors(route, left, right):
        return True
    if is_call(left, "neg") and any(left in terms(part) for part in route.operations):
        return True  # Two signs become one.
    if is_call(right, "remainder"):  # a column of a division
        return is_a_column(route, left)
    if is_call(left, "^") and isinstance(route.posed, Number) and route.posed.form == "scientific":
        power = size_of(left)
        return bool(power) and size_of(left.args[0]) == 10 and 1 <= route.posed.value / (power or 1) < 10
    is_linked = on_the_way(route, right) or (not route.material.has_method and finds_a_quantity(route, left))
    is_useful = (route.is_useful(right) and route.is_physics) or route.takes(left) or is_linked
    is_useful = is_useful and uses_known_values(route, left)
    return is_useful or is_own_step(route, lesson, without_units(left, _is_no_percent))


def _splits_into_factors(route: Route, left: Node, right: Node) -> bool:
    """Where the problem is about factors, any two factors of one of its numbers, or of a factor of one."""
    task, sizes = (
        route.task,
        [whole(each) or 0 for each in (*(factors(left) if is_call(left, "*") else children(left)), right)],
    )
    is_about_factors = _ABOUT_FACTORS.search(task.problem) or (
        route.posed and common_factors(unsigned(route.posed))
    )
    if not (is_about_factors and is_call(left, "*", "/")) or is_a_story(task):
        return False
    return min(sizes) > 1 and any(each and each % max(sizes) == 0 for each in numerals_in(task.problem))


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
