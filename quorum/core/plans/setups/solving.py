"""Solve a set-up with units, filling in the constants that it takes for granted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product

from quorum.core.algebra.formula import Equation
from quorum.core.algebra.systems import Solving, Underdetermined, arrange, dimension_for
from quorum.core.bounds.errors import CoreError, DimensionMismatch, Undefined, Unreadable
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import contains
from quorum.core.judging.standards import ROUGH_TOLERANCE
from quorum.core.plans.compute import compute, read_relation
from quorum.core.plans.setups.implied import constants_for
from quorum.core.plans.setups.sorting import Setup
from quorum.core.plans.setups.stated import Given, Wanted
from quorum.core.units import DIMENSIONLESS, NO_UNIT, Dimension, Unit, read_unit, si_unit
from quorum.core.units.vocabulary import TURNS

_MOST_FILLINGS = 8


@dataclass(frozen=True)
class SolvedStep:
    output: str
    formula: str
    unit: str
    inputs: tuple[str, ...]
    kind: str = "calculate"


@dataclass(frozen=True)
class Solved:
    givens: list[Given]
    steps: list[SolvedStep]
    wanted: list[Wanted]
    """Each with its unit."""
    is_bare: bool
    choices: list[str]
    """Where an equation had more than one root that could be meant, which was taken."""


def solve_setup(setup: Setup) -> Solved:
    """Raises `CoreError`: the fault of the first reading, if no choice of constants makes it work."""
    faults = []
    for filled in islice(_fillings(setup), _MOST_FILLINGS):
        try:
            return _solved(setup, setup.givens | {each.name: each for each in filled})
        except CoreError as fault:
            faults.append(fault)
    unread = [line for line in setup.unread.values() if not line.endswith("= ?")]  # that says it is not known
    if unread and isinstance(faults[0], Underdetermined):
        raise Unreadable(f"The line '{unread[0][:60]}' could not be read.")
    raise faults[0]


def _fillings(setup: Setup) -> Iterator[Sequence[Given]]:
    """Each choice of constants for the names that nothing gives, and lastly none."""
    defined = {each.left.text for each in setup.equations} | {each.name for each in setup.wanted}
    defined |= setup.unread.keys()
    open_names = {name for each in setup.equations for name in each.names} - defined - setup.givens.keys()
    # Only a unit for the answer can show that `h` was a height, and not Planck's constant.
    checkable = all(each.unit for each in setup.wanted)
    options = [
        [Given(name, each.quantity, each.aliases[0], "constant") for each in constants]
        for name in sorted(open_names)
        if (constants := constants_for(name, setup.reasoning)) and (checkable or name == "g")
    ]
    for chosen in product(*([*each, None] for each in options)):
        yield [each for each in chosen if each]


def _solved(setup: Setup, givens: dict[str, Given]) -> Solved:
    wanted = _answerable(setup)
    if stated := [each.name for each in wanted if each.name in givens]:
        raise Undefined(f"The set-up gives {stated[0]} a value, and does not work it out.")
    values = {name: each.quantity for name, each in givens.items()}
    asked = {each.name: each.unit for each in wanted}
    order = arrange(setup.equations, givens, list(asked))
    used = {name for each in order for name in each.equation.names}
    bare = setup.is_bare and not any(givens[name].quantity.unit.text for name in used & givens.keys())
    given_units = [each.unit for each in values.values()]
    steps, choices = [], []
    for solving in order:
        name, equation = solving.output, solving.equation
        unit = NO_UNIT if bare else _unit(solving, values, asked, given_units)
        relation = read_relation(equation.text, name)
        step = SolvedStep(name, relation.text, unit.text, tuple(sorted(equation.names - {name})))
        roots = [each for each in compute(step, values).values if isinstance(each, Quantity)]
        values[name] = roots[0]
        if len(positive := [each for each in roots if each.si > 0]) > 1:
            listed = " and ".join(format_quantity(each) for each in positive)
            choices.append(f"Of the roots {listed} for {name}, the smallest is meant.")
        steps.append(step)
    _require_consistent(setup.equations, values)
    with_units = [Wanted(w.name, w.unit if bare else values[w.name].unit, w.meaning) for w in wanted]
    return Solved([each for name, each in givens.items() if name in used], steps, with_units, bare, choices)


def _answerable(setup: Setup) -> list[Wanted]:
    """A further thing to find that has no unit and no equation, such as a direction, asks for words."""
    written = {name for each in setup.equations for name in each.names} | setup.givens.keys()
    for each in setup.wanted:
        if each.name not in written and (each.unit or each is setup.wanted[0]):
            raise Underdetermined(each.name, ())
    return list({each.name: each for each in setup.wanted if each.name in written}.values())


def _unit(
    solving: Solving, values: dict[str, Quantity], asked: dict[str, Unit | None], given: Sequence[Unit]
) -> Unit:
    name = solving.output
    dimension = _dimension(solving, values) or DIMENSIONLESS
    if unit := asked.get(name):
        if unit.dimension != dimension:
            raise DimensionMismatch(
                f"{solving.equation.text} gives {dimension.describe()} for {name}, "
                f"which should be {unit.dimension.describe()}."
            )
        return unit
    formula = solving.equation.isolate(name)
    if dimension == DIMENSIONLESS:
        is_angle = formula is not None and contains(formula.tree, "asin", "acos", "atan") and name in asked
        return read_unit("deg") if is_angle else NO_UNIT
    # An answer with no unit named takes the one that the givens of its kind share.
    alike = {each for each in given if each.dimension == dimension and not each.offset}
    if name in asked and len(alike) == 1:
        return read_unit(alike.pop().text)
    # Beside a rate in turns, another rate may be an angular speed, which is not in Hz.
    is_turning = dimension == read_unit("rpm").dimension and any(TURNS & set(e.symbols) for e in alike)
    return read_unit("1/s") if is_turning else si_unit(dimension)


def _dimension(solving: Solving, values: dict[str, Quantity]) -> Dimension | None:
    if formula := solving.equation.isolate(solving.output):
        with suppress(Undefined):  # the principal root may not exist
            return formula.evaluate(values).quantity.dimension
    return dimension_for(solving.equation, solving.output, {n: v.dimension for n, v in values.items()})


def _require_consistent(equations: Sequence[Equation], values: dict[str, Quantity]) -> None:
    """An equation that was not needed must not contradict those that were."""
    for each in equations:
        if each.names <= values.keys() and not each.holds(values, ROUGH_TOLERANCE):
            raise Undefined(f"The set-up contradicts itself: its values do not satisfy {each.text}.")
