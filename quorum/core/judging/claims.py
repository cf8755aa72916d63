"""Judge one link of a statement in which nothing is unknown, such as `10/3 = 3.33`."""

from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError, DimensionMismatch, TooLarge
from quorum.core.expressions.arithmetic import agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Measure, Node, call, is_call, units_in, walk
from quorum.core.judging.amounts import amount, outer_units
from quorum.core.judging.habits import leaves_a_unit_out, loose_readings, makes_percentage
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, best_of, unsure, wrong_units
from quorum.core.judging.relations import TRUE_SIGNS
from quorum.core.judging.rounding import judge_amounts, judge_numbers
from quorum.core.judging.scalars import beyond_reach, is_computable
from quorum.core.judging.standards import CALENDAR_SPREAD
from quorum.core.judging.temperatures import is_one_quantity, is_ratio_of_temperatures, judge_temperatures
from quorum.core.judging.things import renamed_things, unknown_total, unlike_things
from quorum.core.units import DIMENSIONLESS
from quorum.core.units.unit import PERCENT


def judge_claim(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    """One that holds only by a loose habit, such as `sin 30 = 0.5` for degrees, cannot be verified."""
    try:
        outcome = judge_as_written(left, sign, right, options)
    except TooLarge:
        known = beyond_reach(left, right)
        if not known:
            raise
        unequal = "<" if is_computable(left) else ">"
        return replace(known, holds=sign in TRUE_SIGNS["=" if known.holds else unequal])
    if outcome.holds is False and sign in "=≈":
        outcome = _times_hundred(left, sign, right, options) or outcome
    if outcome.holds is False and sign in "=≈":
        for a, b, habit in loose_readings(left, right):
            with suppress(CoreError):
                if (a, b) != (left, right) and judge_as_written(a, sign, b, options).holds:
                    words = f"It holds only if {habit}. As written, {outcome.explanation}"
                    return Outcome(None, "none", words, outcome.value)
        return _in_percent(left, sign, right, options) or outcome
    return outcome


def _in_percent(left: Node, sign: str, right: Node, options: Options) -> Outcome | None:
    """`100 - 60 = 50%` is put right with 40%, and not with 4000%."""
    if (
        not is_call(left, "+", "-")
        or units_in(left)
        or units_in(right) != [PERCENT]
        or abs(evaluate(left)) <= 2
    ):
        return None
    return _as_percent(left, sign, right, options, "the numbers on the left are percentages")


def _times_hundred(left: Node, sign: str, right: Node, options: Options) -> Outcome | None:
    """The verdict on `18/24 × 100 = 75%`, or None if the link is not of that kind."""
    for side, claimed in ((left, right), (right, left)):
        if makes_percentage(side, claimed):
            return _as_percent(side, sign, claimed, options, "× 100 turns the share into a percentage")
    return None


def _as_percent(side: Node, sign: str, claimed: Node, options: Options, reading: str) -> Outcome:
    """The verdict with a percent sign put on one side. The sign was not written there, so it is not shown."""
    percentage = Measure(side, PERCENT)
    outcome = judge_as_written(percentage, sign, claimed, options)
    marked, written = pretty(percentage), pretty(side)
    correction = outcome.correction and outcome.correction.replace(marked, written)
    words = outcome.explained([reading]).replace(marked, written)
    return replace(outcome, explanation=words, correction=correction)


def judge_as_written(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    """With no allowance for loose habits."""
    everything = outer_units(left) + outer_units(right)
    if not everything:
        return judge_amounts(amount(left), sign, amount(right), options)
    currencies = {unit.currency for unit in everything} - {None}
    if len(currencies) > 1 and not any(currencies == {"¢", larger} for larger in "$€£"):
        return unsure("It depends on an exchange rate.")
    if any(unit.labels for unit in everything):
        if mixed := unlike_things(left, right) or unlike_things(right, left):
            return unsure(f"It depends on {mixed}.")
        outcome = _with_units(left, sign, right, options)
        if outcome.holds is False and (unknown := unknown_total(left, right) or unknown_total(right, left)):
            return unsure(f"It depends on {unknown}.")
        renamed = renamed_things(left, right) if outcome.holds else None
        return replace(outcome, explanation=outcome.explained([renamed])) if renamed else outcome
    return _with_units(left, sign, right, options)


def _with_units(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    units = outer_units(left), outer_units(right)
    everything = units[0] + units[1]
    if any(map(is_ratio_of_temperatures, (left, right))):
        return unsure("A ratio of temperatures depends on whether they are changes, and on the scale.")
    if not all(units):
        return _unit_on_one_side(left, sign, right, options)
    if any(unit.offset for unit in everything) and not (is_one_quantity(left) and is_one_quantity(right)):
        return judge_temperatures(left, sign, right, options)
    try:
        a, b = amount(left), amount(right)
    except DimensionMismatch as error:
        sums = [part for side in (left, right) for part in walk(side) if is_call(part, "+", "-")]
        omitted = any(not outer_units(arg) for part in sums for arg in part.args)
        if omitted and judge_numbers(left, sign, right, options).holds:
            return unsure(f"The numbers work, but a unit is left out: {error}")
        return wrong_units(str(error))
    if a.dimension != b.dimension and (other := _regrouped(left)) and amount(other).dimension == b.dimension:
        a = amount(other)
    if a.dimension != b.dimension:
        kinds = a.dimension.describe(), b.dimension.describe()
        words = f"{pretty(left)} is {kinds[0]}, but {pretty(right)} is {kinds[1]}."
        if any(unit.labels for unit in everything) or (any(u.currency for u in everything) and sign != "≠"):
            numbers = judge_numbers(left, sign, right, options)
            return numbers if not (a.literal and b.literal) else unsure(f"I cannot relate the units: {words}")
        if sign in "=≈" and leaves_a_unit_out(left) and judge_numbers(left, sign, right, options).holds:
            return unsure(f"The numbers work, but a unit is wrong or left out: {words}")
        return Outcome(sign == "≠" if sign in "=≈≠" else None, "units", words)
    outcome = judge_amounts(a, sign, b, options)
    if not outcome.holds and a.literal and b.literal and a.unit.labels != b.unit.labels:
        return unsure(f"I do not know how {a.unit.pretty} relates to {b.unit.pretty}.")
    calendar = {bool(u.symbols & {"month", "year"}) for u in everything if u.dimension != DIMENSIONLESS}
    if not outcome.holds and len(calendar) == 2 and agree(a.value, b.value, CALENDAR_SPREAD):
        return unsure("It depends on the length of the month or year.")
    return outcome


def _regrouped(node: Node) -> Node | None:
    """1/2 s is half a second, or one over two seconds. The other side's unit says which."""
    if len(units_in(node)) != 1:
        return None
    if isinstance(node, Measure) and is_call(node.value, "/") and node.value.style != "bracketed":
        return call("/", node.value.args[0], Measure(node.value.args[1], node.unit))
    if is_call(node, "/") and isinstance(below := node.args[1], Measure) and below.style != "bracketed":
        return Measure(call("/", node.args[0], below.value), below.unit)
    return None


def _unit_on_one_side(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    units = outer_units(left) + outer_units(right)
    if options.require_units and any(not unit.labels for unit in units):
        try:
            if amount(left).dimension != amount(right).dimension or any(unit.currency for unit in units):
                return wrong_units("One side has a unit, and the other has none.")
        except DimensionMismatch as error:
            return wrong_units(str(error))
    ignored = judge_numbers(left, sign, right, options)
    try:
        a, b = amount(left), amount(right)
    except DimensionMismatch as error:
        return ignored if len({unit.dimension for unit in units}) == 1 else wrong_units(str(error))
    converted = judge_amounts(a, sign, b, options) if not any(unit.offset for unit in units) else ignored
    if len(set(units)) > 1 and a.dimension == b.dimension:  # The units cancel, as in 1 km / 1 m.
        return converted
    measured, plain = (left, right) if outer_units(left) else (right, left)
    if is_call(measured, "+", "-") and len({unit.factor for unit in units}) > 1:
        # In 2 weeks + 3 days = 17, the total is in one of the units.
        each = [
            judge_amounts(amount(measured), sign, amount(Measure(plain, unit)), options) for unit in units
        ]
        return best_of(each) if sign in "=≈" else unsure("It depends on the unit of the bare number.")
    if converted.holds and not ignored.holds and sign in "=≈":
        if a.dimension != b.dimension:
            return unsure("It holds only if the bare number is in SI units.")
        return converted
    return ignored
