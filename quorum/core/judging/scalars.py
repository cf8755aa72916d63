"""Compare two single values: numbers, quantities or expressions."""

from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import infinite_sign
from quorum.core.algebra.child import ask
from quorum.core.algebra.sampling import sample, values_at
from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import JUDGING_SECONDS
from quorum.core.expressions.arithmetic import is_real, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    PI,
    Measure,
    Node,
    Number,
    call,
    contains,
    is_call,
    number,
    rewrite,
    units_in,
    unknowns,
    walk,
    without_units,
)
from quorum.core.judging.amounts import Amount, amount, bare, exactness, is_converted, outer_units
from quorum.core.judging.asked import Asked, asked_in
from quorum.core.judging.domains import agreement, describe_point
from quorum.core.judging.items import is_plain_number
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Method, Outcome, unsure, wrong_units
from quorum.core.judging.standards import (
    FAIR_FIGURES,
    equal,
    has_fair_figures,
    is_fair_rounding,
    pupil_is_right,
    rounds_to,
    within,
)
from quorum.core.prose.things import changes_count, names_things, stem
from quorum.core.units import DIMENSIONLESS, NO_UNIT, Unit
from quorum.core.units.unit import DEGREE, LABEL

_PERIODS = frozenset({"day", "week", "month", "year"})


def match_values(expected: Node, given: Node, options: Options) -> Outcome:
    if is_plain_number(expected) and is_plain_number(given):
        return _match_amounts(amount(expected), amount(given), options)
    if infinite_sign(expected) or infinite_sign(given):
        same = infinite_sign(expected) == infinite_sign(given)
        return Outcome(same, "exact", f"{pretty(given)} is {'' if same else 'not '}{pretty(expected)}.")
    if any(unknowns(side) or contains(side, "apply") for side in (expected, given) if not _is_literal(side)):
        return _match_expressions(expected, given, options)
    if outcome := _without_converting(expected, given, options):
        return outcome
    try:
        a, b = amount(expected), amount(given)
    except TooLarge:
        if outcome := beyond_reach(expected, given):
            return outcome
        raise
    based = [side.literal is not None and side.literal.form == "based" for side in (a, b)]
    if based[0] != based[1]:
        return Outcome(False, "structure", "The numerals are in different bases.")
    units = outer_units(expected), outer_units(given)
    if units[0] and units[1]:
        return _one_rate(a, b, options) or _unlike_units(a, b) or _match_amounts(a, b, options)
    if not units[0] and not units[1]:
        outcome = _match_amounts(a, b, options)
        if (
            not outcome.holds
            and a.unit.is_percent != b.unit.is_percent
            and asked_in(options.problem).is_percent
        ):
            as_written = _match_amounts(
                amount(without_units(expected)), amount(without_units(given)), options
            )
            return as_written if as_written.holds else outcome  # Asked for a percentage, 25 is 25%.
        return outcome
    return _one_unit(a, b, options, expected_has_it=bool(units[0]))


def _is_literal(node: Node) -> bool:
    return is_plain_number(node.value if isinstance(node, Measure) else node)


def _without_converting(expected: Node, given: Node, options: Options) -> Outcome | None:
    """A unit that both sides have, or that is ignored, needs no size. Loading the sizes takes 0.3 s."""
    measured, other = (expected, given) if isinstance(expected, Measure) else (given, expected)
    if not isinstance(measured, Measure) or units_in(measured.value):
        return None
    unit = measured.unit
    if unit.labels or unit.is_percent or unit.is_angle or unit.currency:
        return None
    if measured == other and isinstance(measured.value, Number):
        return Outcome(True, "exact", f"Both are {pretty(measured)}.")
    if options.problem or options.require_units or units_in(other):
        return None
    outcome = match_values(bare(expected), bare(given), options)
    return _with_unit_ignored(outcome) if outcome.holds else outcome


def _with_unit_ignored(outcome: Outcome) -> Outcome:
    return replace(
        outcome, explanation=f"{outcome.explanation} The unit, written on one side only, is ignored."
    )


def beyond_reach(a: Node, b: Node) -> Outcome | None:
    """9^9^9 cannot be computed, but it is certainly not 81."""
    if a == b:
        return Outcome(True, "structure", "They are the same expression.")
    for huge, other in ((a, b), (b, a)):
        grows = all(
            is_call(part, "^", "*", "+", "factorial") or (isinstance(part, Number) and part.value >= 2)
            for part in walk(huge)
        )
        only_one_is_huge = grows and not is_computable(huge) and is_computable(other)
        if only_one_is_huge and abs(evaluate(other, real=False)) < 10**1000:
            words = f"{pretty(huge)} has thousands of digits or more, and {pretty(other)} does not."
            return Outcome(False, "exact", words)
    return None


def is_computable(node: Node) -> bool:
    try:
        evaluate(node, real=False)
    except TooLarge:
        return False
    return True


def _unlike_units(a: Amount, b: Amount) -> Outcome | None:
    if a.unit == b.unit:
        return None
    things = [set(map(stem, side.unit.labels)) for side in (a, b)]
    money = [side.unit.currency for side in (a, b)]
    if things[0] != things[1] and (a.dimension != b.dimension or all(things) or not any(money)):
        is_grouped = any(map(changes_count, a.unit.labels | b.unit.labels))
        if things[0] and things[1] and not equal(a, b) and not is_grouped:
            return Outcome(False, "exact", f"{b} is not {a}.")
        return unsure(f"I cannot tell how {b.unit.pretty} relates to {a.unit.pretty}.")
    if a.dimension != b.dimension:
        return wrong_units(f"{a} is {a.dimension.describe()}, but {b} is {b.dimension.describe()}.")
    if all(money) and money[0] != money[1] and "¢" not in money:
        return wrong_units(f"{a} and {b} are in different currencies.")
    if any(money) and (a.unit.is_angle or b.unit.is_angle):
        return wrong_units(f"{b} is not {a}.")
    return None


def _one_unit(a: Amount, b: Amount, options: Options, *, expected_has_it: bool) -> Outcome:
    measured, other = (a, b) if expected_has_it else (b, a)
    if options.require_units and expected_has_it and not measured.unit.labels:
        return wrong_units(f"The unit is missing: the expected answer is {a}.")
    if other.unit.is_percent and measured.dimension != DIMENSIONLESS:
        return wrong_units(f"{b} is not {a}.")
    asked = asked_in(options.problem)
    if (unit := asked.unit_like(measured.unit)) and unit != measured.unit and not other.unit.is_percent:
        meant = amount(Measure(other.node, unit))
        outcome = match_values(*((a.node, meant.node) if expected_has_it else (meant.node, b.node)), options)
        return replace(outcome, explanation=f"{outcome.explanation} The problem asks for {unit.pretty}.")
    if not expected_has_it and (fault := _unknown_thing(b, asked) or asked.objection_to(b.unit)):
        is_same_number = _match_amounts(a, amount(bare(b.node)), options).holds
        if is_same_number or fault.holds is False or not b.unit.currency:
            return fault
    if measured.unit == DEGREE and PI in walk(other.node):  # An angle with π in it is in radians.
        return _match_amounts(a, b, options)
    outcome = _match_amounts(amount(bare(a.node)), amount(bare(b.node)), options)
    if not outcome.holds and any(map(changes_count, a.unit.labels)):
        return unsure(f"I cannot tell whether {b} counts {a.unit.pretty}.")
    is_proportion = not other.is_plain and abs(other.value) < 1  # as a sine is
    if outcome.holds and measured.unit == DEGREE and is_proportion and DEGREE not in asked.requested:
        return unsure(f"I cannot tell whether {pretty(other.node)} is an angle in degrees.")
    if outcome.holds:
        return _with_unit_ignored(outcome)
    if measured.unit.is_angle or measured.unit.currency == "¢":  # π/6 is 30°, and 0.5 is 50 cents.
        converted = _match_amounts(a, b, options)
        return converted if converted.holds else outcome
    return outcome


def _unknown_thing(given: Amount, asked: Asked) -> Outcome | None:
    """A word after the number is dropped only if it is known to name what is counted."""
    for symbol, power in given.unit.parts:
        word = symbol.removeprefix(LABEL)
        if word == symbol or power < 0 or (stem(word) in asked.stems and not changes_count(word)):
            continue
        if not names_things(word, is_one=given.magnitude == 1):
            return unsure(f"I cannot tell what '{word}' does to the number before it.")
    return None


def _one_rate(a: Amount, b: Amount, options: Options) -> Outcome | None:
    """`$18 per day` beside `$18`: the "per day" is a unit on one side only. `5 km/h` is not `5 km`."""
    for rate, other in ((a, b), (b, a)):
        if all(power > 0 for _, power in rate.unit.parts) or any(power < 0 for _, power in other.unit.parts):
            continue
        above = Unit.of(part for part in rate.unit.parts if part[1] > 0)
        below = rate.unit.symbols - above.symbols
        if not isinstance(rate.node, Measure):
            continue
        if not above.parts or above.dimension != other.dimension or (options.require_units and rate is a):
            continue
        total = Measure(rate.node.value, above)
        expected, given = (total, b.node) if rate is a else (a.node, total)
        outcome = match_values(expected, given, options)
        if outcome.holds and (above.currency or above.labels):
            fault = asked_in(options.problem).objection_to(rate.unit) if rate is b else None
            return fault or replace(
                outcome, explanation=f"{outcome.explanation} The rate is on one side only."
            )
        if outcome.holds is not False and (below <= _PERIODS or rate.unit.labels or above.currency):
            return unsure(f"I cannot tell whether {other} is meant as {rate}.")
    return None


def _match_amounts(a: Amount, b: Amount, options: Options) -> Outcome:
    method, converted = pupil_is_right(a, b, options), is_converted(a, b)
    if method == "tolerance":
        return Outcome(True, method, f"{b} agrees with {a} {options.precision_in_words}.")
    if method == "rounding":
        exact, claim = (a, b) if b.is_plain and is_fair_rounding(a, b) else (b, a)
        return Outcome(True, method, f"{pretty(claim.node)} is {exact.shown_in(claim.unit)}, rounded.")
    if method:
        return Outcome(True, "units" if converted else method, f"Both are {a}.")
    if options.sets_precision:
        return Outcome(False, "tolerance", f"{b} does not agree with {a} {options.precision_in_words}.")
    is_measured = a.unit != NO_UNIT or not isinstance(b.value, Fraction)
    if is_measured and a.is_plain and not b.is_plain and is_fair_rounding(b, a):
        return unsure(f"{a} may be {pretty(b.node)} rounded. Set the figures or places that are enough.")
    is_part_rounded = not (a.is_plain or b.is_plain) and isinstance(a.value, Fraction) != isinstance(
        b.value, Fraction
    )
    if is_part_rounded and _agree_loosely(a.node, b.node, frozenset("x"), options):
        return unsure(f"{pretty(b.node)} and {pretty(a.node)} agree only once a part of one is rounded.")
    aside = f", which is {b.shown_in(a.unit)}," if converted and a.unit != NO_UNIT else ""
    short = b.is_decimal and not a.is_plain and b.literal and rounds_to(a, b, b.literal.places or 0)
    hint = f" A rounded decimal needs {FAIR_FIGURES} significant figures." if short else ""
    return Outcome(False, "units" if converted else exactness(a, b), f"{b}{aside} is not {a}.{hint}")


def _match_expressions(expected: Node, given: Node, options: Options) -> Outcome:
    units = [outer_units(side) for side in (expected, given)]
    if all(units) and isinstance(expected, Measure) and isinstance(given, Measure):
        if expected.unit.dimension != given.unit.dimension:
            return wrong_units(f"{given.unit.pretty} does not measure what {expected.unit.pretty} does.")
    elif units[0] and options.require_units and not units[1]:
        return wrong_units("The unit is missing.")
    elif not all(units) and not any(unit.is_angle for unit in units[0] + units[1]):
        if any(unit.labels for unit in units_in(expected) + units_in(given)):
            return unsure("I cannot tell whether that word is part of the expression.")
        expected, given = bare(expected), bare(given)
    variables = unknowns(expected) | unknowns(given)
    found = sample(expected, given, variables, positive=options.positive)
    if found.same:
        return agreement(found, expected, given, asked_in(options.problem))
    if found.same is None:
        signs = dict.fromkeys(variables, 1 if options.positive else 0)
        if found.points and ask("is_zero", call("-", expected, given), signs, seconds=JUDGING_SECONDS):
            return Outcome(True, "symbolic", "Their difference simplifies to zero.")
        return unsure("I could not try every part of the domain of both expressions.")
    if _agree_loosely(expected, given, variables, options):
        method: Method = "tolerance" if options.sets_precision else "rounding"
        return Outcome(True, method, "They agree once the numbers are rounded.")
    where = f" when {describe_point(found.witness)}" if found.witness else ""
    return Outcome(False, "sampling", f"{pretty(given)} and {pretty(expected)} differ{where}.")


def _agree_loosely(expected: Node, given: Node, variables: frozenset[str], options: Options) -> bool:
    """1.41v for √2 v: one side's only decimal must be the other's coefficient, rounded."""
    if options.sets_precision:
        found = [values for _, values in values_at((expected, given), variables, positive=options.positive)]
        return all(is_real(x) and is_real(y) for x, y in found) and all(
            within(amount(number(rational(x))), amount(number(rational(y))), options) for x, y in found
        )
    difference = call("-", expected, given)
    decimals = [part for part in walk(difference) if isinstance(part, Number) and part.places]
    if len(decimals) != 1 or not has_fair_figures(decimals[0]):
        return False
    literal = decimals[0]
    half = Fraction(10) ** -(literal.places or 0) / 2

    def gap(shift: Fraction) -> Node:
        return rewrite(difference, lambda part: Number(literal.value + shift) if part is literal else part)

    # The sides must cross somewhere between the ends of what rounds to the decimal.
    found = [values for _, values in values_at((gap(-half), gap(half)), variables, positive=options.positive)]
    return len(found) > 2 and all(
        is_real(x) and is_real(y) and rational(x) * rational(y) <= 0 for x, y in found
    )
