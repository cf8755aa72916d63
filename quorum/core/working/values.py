"""Whether two values in working are the same, allowing for the rounding that working does on the way."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import tau

from quorum.core.algebra.calculus import approximately
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import Scalar, agree, leading_place, rational, round_to
from quorum.core.expressions.evaluation import evaluate, from_si
from quorum.core.expressions.printing import has_few_figures, pretty, show
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    equation,
    is_call,
    number,
    replaced,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.judging.amounts import bare, outer_units
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.relations import holds
from quorum.core.judging.standards import APPROXIMATELY
from quorum.core.judging.statements import judge
from quorum.core.prose.precision import Rounded
from quorum.core.units.unit import DEGREE
from quorum.core.working.habits import habits_for

ROUNDED_INSIDE = "It holds only if a value in it is rounded, and no rounding is stated."


def literal_of(node: Node) -> Number | None:
    """The one number that a tree is, apart from its sign and unit."""
    inner = unsigned(node.value if isinstance(node, Measure) else node)
    return inner if isinstance(inner, Number) else None


def is_result(node: Node) -> bool:
    """Whether nothing is left to work out: a number, or a fraction that does not cancel to one."""
    inner = unsigned(node.value if isinstance(node, Measure) else node)
    if is_call(inner, "/") and (top := literal_of(inner.args[0])) and (bottom := literal_of(inner.args[1])):
        return bool(bottom.value) and (top.value / bottom.value).denominator == bottom.value
    return isinstance(inner, Number)


def as_node(value: Scalar) -> Node:
    is_short = isinstance(value, Fraction) and value.denominator < 10**12
    return number(value) if is_short else approximately(value, 30)


def holds_as_rounded(
    relation: Relation, point: Mapping[str, Scalar], exact: Collection[Fraction], options: Options
) -> bool:
    """Whether an equation holds at a point, or would but for rounding. `exact` numbers are not rounded."""
    if holds(relation, dict(point)):
        return True
    with suppress(CoreError):
        for worked, claim in (relation.args, relation.args[::-1]):
            literal = literal_of(claim)
            if literal and (isinstance(worked, Name) or _is_rounded_power(worked, literal)):
                value = evaluate(worked, point)
                if isinstance(claim, Measure):
                    value, claim = from_si(value, claim.unit), claim.value
                return _rounds_to(value, relation.signs[0], claim, options)
        return _within_rounding(call("-", *relation.args), point, exact)
    return False


def _is_rounded_power(worked: Node, claim: Number) -> bool:
    """v² = 137 may be given to three figures, as v = 137 may."""
    return is_call(worked, "^") and isinstance(worked.args[0], Name) and claim.value >= 100


def _rounds_to(value: Scalar, sign: str, claim: Node, options: Options) -> bool:
    literal = literal_of(claim)
    is_declared = isinstance(literal, Rounded) or sign == "≈" or options.sets_precision
    if literal and literal.places is None and not is_declared and has_few_figures(rational(value), 3):
        return False  # Nobody writes x = 13 for 12.5 without saying so.
    worked = call("+", as_node(value), number(0))  # A typed number would be taken for the claim.
    return bool(judge(Relation((sign,), (worked, claim)), options, []).holds)


def _within_rounding(difference: Node, point: Mapping[str, Scalar], exact: Collection[Fraction]) -> bool:
    """Whether the sides differ by no more than rounding each decimal in them could cause."""
    gap = rational(evaluate(difference, point))
    decimals = {
        part.value: part for part in walk(difference) if _may_be_rounded(part) and isinstance(part, Number)
    }
    allowed = Fraction(0)
    for value in decimals.keys() - {*exact, *(abs(each) for each in point.values())}:
        nudged = Number(value + Fraction(10) ** -(decimals[value].places or 0) / 2)
        allowed += abs(rational(evaluate(replaced(difference, decimals[value], nudged), point)) - gap)
    return abs(gap) < allowed * (1 + APPROXIMATELY) and abs(gap) != allowed


def _may_be_rounded(node: Node) -> bool:
    if not isinstance(node, Number) or node.places is None:
        return False
    return leading_place(node.value) + node.places >= 1  # It has two figures or more.


def numbers_in(*nodes: Node) -> set[Fraction]:
    return {part.value for node in nodes for part in walk(node) if isinstance(part, Number)}


def judge_values(chain: Relation, options: Options, *, is_named: bool) -> Outcome:
    """The first link of a chain with no letters. `is_named`: the chain works out a named quantity."""
    left, right = chain.args[:2]
    link = Relation(chain.signs[:1], (left, right))
    outcome = judge(link, options, [])
    if outcome.holds or link.signs[0] not in "=≈":
        return outcome
    for habit in list(habits_for([link]))[1:]:
        if not habit.ignores_units and "%" not in outcome.explanation:
            with suppress(CoreError):
                if (other := judge(habit(link), options, [])).holds:
                    return replace(other, explanation=other.explanation + habit.note)
    if outcome.holds is None:
        return outcome
    with suppress(CoreError):
        if is_call(left, "asin", "acos", "atan") and abs(rational(evaluate(bare(right)))) > tau:
            angle = f"{show(evaluate(call('/', left, Measure(number(1), DEGREE))), 6)}°"
            words = f"{pretty(left)} is {angle}, not {pretty(right)}."
            outcome = Outcome(False, "numeric", words, angle, f"{pretty(left)} ≈ {angle}")
        if excused := _excuse(link, outcome, options, is_named):
            return excused
    if len(chain.args) > 2 and (whole := judge(chain, options, [])).holds is None:
        return whole  # The sign may mean "and then", as in 3 + 4 = 7 × 2 = 14.
    return outcome


def _excuse(link: Relation, outcome: Outcome, options: Options, is_named: bool) -> Outcome | None:
    """Why a link that is false as written may be rightly meant."""
    left, right = link.args
    both_measured = outer_units(left) and outer_units(right)
    plain = link if both_measured else equation(bare(left), bare(right))
    if not literal_of(right) and _within_rounding(call("-", *plain.args), {}, sizes_of_parts(left)):
        return Outcome(True, "rounding", "The sides agree, as far as their decimals are rounded.")
    if any(holds_unrounded(each, each.args[0], {}) for each in (link, plain)):
        return unsure(f"{ROUNDED_INSIDE} {outcome.explanation}")
    is_conversion = literal_of(left) and literal_of(right)
    if both_measured and not is_conversion and judge(bare(link), options, []).holds:
        leaves = sum(isinstance(part, Number) for part in walk(left))
        powers = sum(is_call(part, "^") for part in walk(left))
        if not is_named or len(outer_units(left)) < leaves - powers:
            return unsure(f"The numbers work, but not the units. {outcome.explanation}")
    if is_named and outer_units(right) and is_coarsely_rounded(evaluate(bare(left)), right):
        return unsure(f"It holds only as a rounding, and none is stated. {outcome.explanation}")
    return None


def holds_unrounded(line: Relation, source: Node, point: Mapping[str, Scalar]) -> bool:
    """Whether it holds once a decimal is the part of `source` that rounds to it, as sin 35° does to 0.6."""
    decimals = [each for each in walk(line) if isinstance(each, Number) and each.places and each.value]
    for part in walk(source) if decimals and not is_result(line.args[1]) else ():
        with suppress(CoreError):
            if isinstance(part, Relation) or unknowns(part):
                continue
            size = abs(rational(evaluate(part)))
            rounded = [each for each in decimals if round_to(size, each.places or 0) == each.value]
            for each in () if has_few_figures(size, 6) else rounded:
                if holds(
                    equation(*(replaced(side, each, call("abs", part)) for side in line.args)), dict(point)
                ):
                    return True
    return False


def sizes_of_parts(node: Node) -> set[Fraction]:
    """The size of each part of a calculation. A decimal that is one of these has not been rounded."""
    return {abs(value) for part in walk(node) if (value := value_of(part)) is not None}


def is_coarsely_rounded(value: Scalar, claim: Node) -> bool:
    """Whether a whole number is the value to two figures or more, as 7700 is 7651.8."""
    literal = literal_of(claim)
    if not literal or isinstance(literal, Rounded) or literal.places or not value:
        return False
    size = abs(rational(value))
    return any(round_to(size, -zeros) == literal.value for zeros in range(leading_place(size)))


def is_near(relation: Relation, point: Mapping[str, Scalar]) -> bool:
    """Whether the sides are as close as earlier rounding may have left them."""
    try:
        return not unknowns(relation) - point.keys() and agree(
            evaluate(relation.args[0], point), evaluate(relation.args[1], point), APPROXIMATELY
        )
    except CoreError:
        return False


def differs_by_a_conversion(a: Scalar, b: Scalar) -> bool:
    """Whether one is the other in some metric unit, or in minutes or hours."""
    if not (a and b) or (a < 0) != (b < 0):
        return False
    ratio = abs(rational(a) / rational(b))
    scaled = (ratio / Fraction(6) ** power for power in range(-4, 5))
    return any(agree(each, Fraction(10) ** leading_place(2 * each), APPROXIMATELY) for each in scaled)


def shown(value: Scalar) -> str:
    """A short fraction as one, unless it is a short decimal too. A huge or tiny size in standard form."""
    if value and not -6 < (power := leading_place(rational(value))) < 9:
        return f"{show(rational(value) / Fraction(10) ** power, 6)} × 10^{power}"
    is_fraction = (
        isinstance(value, Fraction)
        and value.denominator < 100
        and abs(value.numerator) < 1000
        and not has_few_figures(value, 6)
    )
    return str(value) if is_fraction else show(value, 6)
