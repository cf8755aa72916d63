"""Hold what an answer is worked out from against the problem: what is left out, and what is brought in."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import is_copy, is_roughly, same_digits
from quorum.core.plans.sources import Operand, forms_of, has_source, is_given
from quorum.core.prose.mentions import Mention, numerals_in
from quorum.core.units import NO_UNIT, Dimension, read_unit

_MOST_PAIRED = 12
_MULTIPLES = (0.25, 0.5, 2, 3, 4, 60, 1 / 60)


@dataclass(frozen=True)
class Usage:
    unused: list[Mention]
    """The problem's measurements that the answer does not depend on."""
    brought_in: list[Quantity]
    """The values that it depends on, and that have no source."""

    def replaced(self) -> Iterator[str]:
        """Either alone is common in sound work. Together they are a given that was copied wrongly."""
        for value in self.brought_in:
            alike = (each for each in self.unused if _could_replace(value, each))
            if left_out := " or ".join(format_quantity(each.quantity, 6) for each in alike):
                yield (
                    f"It computes with {format_quantity(value, 6)}, which the problem does not state, "
                    f"and never with the stated {left_out}."
                )


def usage_of(
    operands: Sequence[Operand], mentions: Sequence[Mention], accounted_for: Sequence[Quantity] = ()
) -> Usage:
    """`accounted_for` has the values that their author has named as implied, constant or looked up."""
    used: list[Mention] = []
    brought_in = []
    for operand in operands:
        value = _quantity(operand)
        stated = [each for each in mentions if _is_a_form(value, each)]
        used += stated
        if stated or not operand.needs_source or _is_known(operand, value, accounted_for):
            continue
        if pair := _made_from(value, mentions):
            used += pair
        elif value not in brought_in:
            brought_in.append(value)
    return Usage([each for each in mentions if _is_measurement(each) and each not in used], brought_in)


def _could_replace(value: Quantity, given: Mention) -> bool:
    """A bare number could, if it is of the same order of size."""
    if value.unit.text:
        return value.dimension == given.quantity.dimension
    return any(each / 10 < value.magnitude < each * 10 for each in forms_of(given))


def _quantity(operand: Operand) -> Quantity:
    try:
        return Quantity(operand.number, read_unit(operand.unit))
    except CoreError:
        return Quantity(operand.number, NO_UNIT)


def _is_measurement(mention: Mention) -> bool:
    """A bare whole number may be a label, and 0, 1 and a right angle can be used without being written."""
    value = mention.quantity
    if not any(map(str.isdigit, mention.text)) or abs(mention.value) in (0, 1):
        return False
    if value.unit.is_angle and mention.value % 90 == 0:
        return False
    if "^" in mention.text and same_digits(abs(float(mention.value)), 1):
        return False  # as in "give the answer in units of 10^-8 C"
    return bool(value.unit.text) or ("." in mention.text and not mention.is_part)


def _is_a_form(value: Quantity, mention: Mention) -> bool:
    """Whether the value is the stated one: as written, converted, or halved to a radius."""
    stated, number = mention.quantity, float(value.magnitude)
    if not value.unit.text:
        forms = forms_of(mention)
        if stated.unit.is_angle:
            forms += [abs(math.sin(stated.si)), abs(math.cos(stated.si))]
        # 10 and 100 have the same digits as any conversion factor.
        return any(is_copy(number, e) or (same_digits(number, e) and not same_digits(e, 1)) for e in forms)
    return any(_is_the_same(value, each) for each in mention.readings)


def _is_the_same(value: Quantity, stated: Quantity) -> bool:
    as_written = is_copy(float(value.magnitude), abs(float(stated.magnitude)))
    if value.dimension != stated.dimension or not stated.unit.text:
        return as_written  # the text may give the unit elsewhere
    if as_written and value.unit.offset == stated.unit.offset and value.unit.factor == stated.unit.factor:
        return True  # a temperature below zero has lost its sign
    # A rate of turning may be counted in turns or in radians.
    sizes = (abs(stated.si) * factor for factor in (1, 0.5, 2, math.tau, 1 / math.tau))
    return any(is_copy(abs(value.si), each) for each in sizes)


def _is_known(operand: Operand, value: Quantity, accounted_for: Sequence[Quantity]) -> bool:
    """Whether it is a constant, a plain factor, or one of the values that are accounted for."""
    if value.unit.text:
        tabled = (each.quantity for each in CONSTANTS.values())
        alike = (each for each in (*accounted_for, *tabled) if each.dimension == value.dimension)
        return operand.number in (0, 1) or any(is_roughly(abs(value.si), abs(each.si)) for each in alike)
    forms = (abs(form) for each in accounted_for for form in (float(each.magnitude), each.si))
    if any(same_digits(operand.number, each) or is_copy(operand.number, each) for each in forms):
        return True
    # A plain factor goes without saying in a formula, but `t = 6` is a value that needs a source.
    return (is_given if operand.name else has_source)(operand.number, ())


def _made_from(value: Quantity, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    """The givens that its author worked it out from, in one operation and without the program."""
    givens = [each for each in mentions if abs(each.value) != 1][:_MOST_PAIRED]
    for pair in combinations(givens, 2):
        first, second = (each.quantity for each in pair)
        for a, b in zip(_sizes(first), _sizes(second), strict=True):
            made = [(a * b, first.dimension * second.dimension)]
            made += (
                [(a / b, first.dimension / second.dimension), (b / a, second.dimension / first.dimension)]
                if a and b
                else []
            )
            if first.dimension == second.dimension:
                made += [(a + b, first.dimension), (a - b, first.dimension)]
            if any(_is(value, size, dimension) for size, dimension in made):
                return pair
    for given in givens:
        made_alone = [size * factor for size in _sizes(given.quantity) for factor in _MULTIPLES]
        if given.quantity.unit.is_angle:
            made_alone += [turn - float(given.value) for turn in (90, 180, 360)]
        if given.value not in (pieces := numerals_in(given.text)) and given.value > 0:  # "21 min 30 s"
            made_alone += map(float, pieces)
        if any(_is(value, each, given.quantity.dimension) for each in made_alone):
            return (given,)
    return ()


def _sizes(value: Quantity) -> tuple[float, float]:
    return float(value.magnitude), value.si


def _is(value: Quantity, size: float, dimension: Dimension) -> bool:
    fits = not value.unit.text or value.dimension == dimension
    return fits and is_copy(float(value.magnitude), abs(size))
