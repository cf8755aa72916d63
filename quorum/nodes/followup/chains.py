"""Work out each side of `a = F/m = 6/2 = 3 m/s²` with a solution's values, and see whether they agree."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product

from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.quantity import Quantity, format_number, quantity_of
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    is_call,
    names,
    rewrite,
    units_in,
    unsigned,
    walk,
)
from quorum.core.judging.standards import STATED_FIGURES, is_recalled, near_on_both_scales, same_float
from quorum.core.plans.notation import read_step
from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.spans import try_read
from quorum.core.units import read_unit, si_unit
from quorum.nodes.followup.lines import EQUALS, values_of
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.solution import Solution

_MOST_TRIED = 200


@dataclass(frozen=True)
class Side:
    tree: Node
    value: Quantity
    figures: int = 0
    """Those written, if it is a single number, which may then be rounded."""

    @property
    def is_bare(self) -> bool:
        """It is in numbers alone, so it says nothing of units."""
        return not self.is_symbolic and not self.value.unit.text

    @property
    def is_symbolic(self) -> bool:
        return bool(names(self.tree))

    def shows(self, other: Quantity) -> bool:
        """Whether it is the other value, but for rounding."""
        if not (self.value.unit.text and other.unit.text):
            if not self.is_bare and self.value.dimension != other.dimension:
                return False
            sizes = [other.si, float(other.magnitude)]
        elif self.value.dimension == other.dimension and near_on_both_scales(self.value, other):
            sizes = [float(other.to(self.value.unit).magnitude)]
        else:
            return False
        ours, figures = float(self.value.magnitude), max(self.figures, STATED_FIGURES)
        return any(
            is_recalled(ours, size)
            or (self.figures and format_number(size, figures) == format_number(ours, figures))
            for size in sizes
        )


class Reckoner:
    def __init__(self, solution: Solution) -> None:
        self.values, self.symbols = values_of(solution), symbols_of(solution.plan)
        self.labelled = self.values | _labelled(self.values, solution)
        """The same, with what units can be told if the working is in bare numbers."""
        letters = frozenset(each for name in self.values for each in (name, self.symbols[name].text))
        self._dialects = (Dialect(), Dialect(variables=letters), Dialect(identifiers=True))
        self.quantities = list(self.values.values())
        """The solution's values, and those of the parts of its formulas, such as mg."""
        for step in solution.plan.steps if solution.plan else ():
            with suppress(CoreError):
                parts = (each for each in walk(read_step(step.formula or "")) if isinstance(each, Call))
                self.quantities += filter(None, map(self.value_of, parts))

    def value_of(self, tree: Node, values: Mapping[str, Quantity] | None = None) -> Quantity | None:
        values = values or self.values
        meant = {each: self.symbols.name_of(each) or "" for each in names(tree)}
        if isinstance(tree, Relation) or not self.values.keys() >= set(meant.values()):
            return None
        if isinstance(tree, Name) and meant:
            return values[meant[tree.name]]
        with suppress(CoreError, RecursionError), budget():
            if not meant:
                return quantity_of(tree)
            return Formula(tree).evaluate({each: values[name] for each, name in meant.items()}).quantity
        return None

    def readings(self, text: str) -> list[Side]:
        """Those that have a value. There may be several, since the m of `2m` is a metre or a mass."""
        text = text.strip()
        if (name := self.symbols.name_of(text) if text else None) in self.values:
            return [
                Side(Name(name), each) for each in dict.fromkeys([self.values[name], self.labelled[name]])
            ]
        found = find_quantities(text)
        figures = found[0].figures if len(found) == 1 and found[0].text == text else 0
        is_plain = figures and re.fullmatch(r"[-−]?[\d.]+ .*", text)
        dialects = self._dialects[:1] if is_plain else self._dialects
        trees = [each.tree for dialect in dialects if (each := try_read(text, dialect))]
        trees = [rewrite(tree, _in_degrees) for tree in trees] + trees
        worked = [
            (tree, self.value_of(tree, each)) for tree in trees for each in (self.values, self.labelled)
        ]
        return [Side(tree, value, figures) for tree, value in dict.fromkeys(worked) if value]

    def holds(self, texts: Sequence[str]) -> bool:
        """Whether all the sides are one value, in one kind of unit."""
        choices = islice(product(*map(self.readings, texts)), _MOST_TRIED)
        return len(texts) > 1 and any(self._agree(sides) for sides in choices)

    def carries_figures(self, line: str) -> bool:
        """Whether it writes rounded numbers and ends with the solution's result, as `5.05 × 3 = 15.1` may."""
        sides = EQUALS.split(line.rstrip("."))[-2:]
        if len(EQUALS.findall(line)) > 2 or not self.holds(sides):
            return False
        return any(
            format_number(float(value.magnitude), end.figures)
            == format_number(float(end.value.magnitude), end.figures)
            for end in self.readings(sides[-1])
            for value in self.values.values()
            if end.figures
        )

    def ends_unequal(self, line: str) -> bool:
        """Whether its last two sides are of one kind and differ, as in `2 V / 4 kΩ = 0.5 A`."""
        sides = EQUALS.split(line.rstrip("."))[-2:]
        kinds = [
            {
                each.value.dimension
                for each in self.readings(side)
                if each.value.unit.text and not each.is_symbolic
            }
            for side in sides
        ]
        return len(sides) == 2 and bool(kinds[0] & kinds[1]) and not self.holds(sides)

    def _agree(self, sides: Sequence[Side]) -> bool:
        measured = [each for each in sides if not each.is_bare]
        last = (measured or sides)[-1]
        for side in sides:
            rounded = last.shows(Quantity(side.value.magnitude, last.value.unit)) if side.is_bare else False
            if not (rounded or side.shows(last.value) or last.shows(side.value)):
                return False
        if len(measured) != 1 or not last.value.unit.text:
            return True
        # As in `25 × 9.81 = 245 N`: the unit is right if it follows from the units of those numbers.
        bare = (side for side in sides if side.is_bare)
        values = (self.value_of(each) for side in bare for each in _with_units(side, self.quantities))
        return any(value and value.unit.text and last.shows(value) for value in values)


def _labelled(values: Mapping[str, Quantity], solution: Solution) -> dict[str, Quantity]:
    """A bare value has the unit of the one given or answer that is as large."""
    if not (solution.plan and solution.plan.is_bare):
        return {}
    written = [each.quantity for each in find_quantities(solution.problem)]
    written += [Quantity(a.value, read_unit(a.unit)) for a in solution.answers if a.value and a.unit]
    labelled = {}
    for name, value in values.items():
        units = {each.unit for each in written if same_float(float(each.magnitude), float(value.magnitude))}
        if len(units) == 1 and not value.unit.text:
            labelled[name] = Quantity(value.magnitude, units.pop())
    return labelled


def _in_degrees(node: Node) -> Node:
    if is_call(node, "sin", "cos", "tan") and isinstance(unsigned(node.args[0]), Number):
        return Call(node.head, (Measure(node.args[0], read_unit("deg")),))
    return node


def _with_units(side: Side, known: Sequence[Quantity]) -> Iterator[Node]:
    """Each way to give its numbers the units of known values that are as large."""

    def ways(node: Node) -> list[Node]:
        if isinstance(node, Number):
            number = Side(node, Quantity(node.value), len(str(node.value.numerator)))
            sizes = [
                Quantity(abs(float(size.magnitude)), size.unit)
                for each in known
                for size in (each, Quantity(each.si, si_unit(each.dimension)))
            ]
            units = [each.unit for each in sizes if number.shows(Quantity(each.magnitude))]
            is_pure = not units or node.value in (1, 2, 3, 4) or any(not each.text for each in units)
            measures: list[Node] = [Measure(node, unit) for unit in dict.fromkeys(units) if unit.text]
            return [*measures, node] if is_pure else measures
        if not isinstance(node, Call) or (units_in(node) and len(node.args) == 1):
            return [node]
        choices = [ways(node.args[0]), [node.args[1]]] if node.head == "^" else map(ways, node.args)
        return [Call(node.head, args, node.style) for args in islice(product(*choices), _MOST_TRIED)]

    return iter(ways(side.tree))
