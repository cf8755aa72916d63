"""Whether a true calculation gets nearer the answer."""

import re
from fractions import Fraction

from quorum.core.expressions.schoolwork import (
    fingerprint,
    fraction_of,
    is_operand,
    places_of,
    terms,
    value_of,
    whole,
    written,
)
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    children,
    is_call,
    units_in,
    unknowns,
    unsigned,
    without_units,
)
from quorum.core.judging.asked import asked_in
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.tutoring.columns import is_a_column
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.linking import stated_in
from quorum.core.tutoring.naming import is_a_story, wants_money
from quorum.core.tutoring.own_methods import is_own_step
from quorum.core.tutoring.parts import common_factors, factors, size_of
from quorum.core.tutoring.quantities import finds_a_quantity, on_the_way
from quorum.core.tutoring.route import Route, bottoms_in
from quorum.core.tutoring.values import uses_known_values
from quorum.core.units import Unit

_ABOUT_FACTORS = re.compile(r"(?i)prime fact|common (?:factor|multiple)|\b(?:lcm|[gh]cf|gcd)\b|sqrt|√")


def is_no_percent(unit: Unit) -> bool:
    return not unit.is_percent


def may_be_chance(route: Route, lesson: Lesson, left: Node, right: Node) -> bool:
    """Whether one operation on numbers at hand gives a short answer in a way that the solution does not."""
    size, is_one = size_of(right), is_call(left, "+", "-", "*", "/") and all(map(is_operand, left.args))
    if not (
        is_one and size and max(abs(size.numerator), size.denominator) < 100 and route.material.has_method
    ):
        return False
    is_at_hand = all(map(route.is_known, children(left))) and not is_operand(left)
    return is_at_hand and not (route.takes(left) or is_own_step(route, lesson, left))


def is_offered_as_answer(route: Route, result: Measure) -> bool:
    """It has the answer's kind of unit, and is no value that the solution names."""
    key = route.task.answer
    if result.unit.currency and wants_money(route.task):
        return not any(route.is_near(size_of(result), each) for each in route.results)
    is_alike = (
        isinstance(key, Measure) and bool(key.unit.text) and key.unit.dimension == result.unit.dimension
    )
    return is_alike and not is_named(route, result)


def prices_a_given(route: Route, result: Measure) -> bool:
    """It is a sum of money, whose number the problem gives only to something else, as in "60 days"."""
    stated = [each for each in find_quantities(route.task.problem) if each.value == size_of(result)]
    return bool(result.unit.currency and stated) and not any(each.quantity.unit.currency for each in stated)


def is_named(route: Route, result: Node) -> bool:
    """The solution has a value on the way of this size and kind of unit."""
    named = (route.task.read(f"{each.value} {each.unit}") for each in route.amounts if each.unit)
    return isinstance(result, Measure) and any(
        isinstance(each, Measure)
        and each.unit.dimension == result.unit.dimension
        and route.is_near(value_of(result), value_of(each))
        for each in named
    )


def is_rewriting(route: Route, left: Node, right: Node) -> bool:
    is_division = is_call(left, "/") and not fraction_of(right) and not bottoms_in(route.task)
    return is_operand(left) and is_operand(right) and not is_division


def rewrites(route: Route, old: Node, new: Node) -> bool:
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


def is_of_use(route: Route, lesson: Lesson, left: Node, right: Node) -> bool:
    if unknowns(left):  # Another order of the same terms is no nearer.
        is_new = sorted(map(written, terms(left))) != sorted(map(written, terms(right)))
        return is_new and route.is_useful(left) and _gathers_a_line(route, left)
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
    is_linked = on_the_way(route, right) or (isinstance(right, Measure) and finds_a_quantity(route, left))
    is_useful = route.takes(left) or (route.is_physics and _is_a_step_result(route, right))
    if _is_a_guess_at_a_law(route, left, right):
        is_useful = False
    is_useful = (is_useful or is_linked) and uses_known_values(route, left)
    return is_useful or is_own_step(route, lesson, without_units(left, is_no_percent))


def _gathers_a_line(route: Route, left: Node) -> bool:
    """The terms that it adds up have to stand in one line of the solution."""
    own = {fingerprint(unsigned(term)) for term in terms(left)}
    lines = [tree for tree in route.trees if isinstance(tree, Relation)]
    found = ({fingerprint(unsigned(term)) for side in line.args for term in terms(side)} for line in lines)
    return len(own) < 2 or not lines or any(own <= each for each in found)


def _is_a_step_result(route: Route, result: Node) -> bool:
    """It is a value that the solution gives a unit, a symbol or a name."""
    named = (
        route.task.read(each.value) for each in route.amounts if each.unit or each.symbol or each.meaning
    )
    size, sizes = size_of(result) or 0, filter(None, map(size_of, filter(None, named)))
    return any(size * each > 0 and route.is_near(size_of(result), each) for each in sizes)


def _is_a_guess_at_a_law(route: Route, left: Node, right: Node) -> bool:
    """In physics, two givens put together may be a wrong law, as m × v is for a force."""
    key = route.task.answer
    is_derived = isinstance(key, Measure) and sum(map(bool, key.unit.dimension.powers)) > 1
    are_given = is_call(left, "*", "/") and {*map(size_of, left.args)} <= route.task.numbers
    return is_derived and are_given and not _is_a_step_result(route, right)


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
