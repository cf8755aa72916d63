"""A checked method worked through, with what a lesson calls each of its values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from quorum.core.algebra.formula import read_formula
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import SIGNS, places_in, value_of, written
from quorum.core.expressions.tree import Node, is_call, names, substitute, walk
from quorum.core.judging.standards import is_copy
from quorum.core.plans.working_units import worked_in
from quorum.core.tutoring.amounts import asks_for_a_new_quantity, kind_of, operand, shown, unrounded, wording
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Amount
from quorum.core.tutoring.recipes import Line, Recipe

_FIGURES = (5, 8, 12)
"""Those that numbers are put in with: the fewest that still give the result."""


@dataclass(frozen=True)
class Numbers:
    """A line's calculation."""

    tree: Node | None
    """None for a line that is found by solving."""
    converted: dict[str, Quantity]
    """The values that are first put in other units."""
    result: Quantity
    """In the unit that it comes out in."""


class Worked:
    def __init__(self, recipe: Recipe, task: Task, others: Sequence[Recipe] = ()) -> None:
        """`others` may have words for its values. Raises `CoreError` if it cannot be worked through."""
        self.others = [each for each in others if each is not recipe]
        self.recipe, self.task, self.values = recipe, task, recipe.worked()
        self.lines = {line.name: line for line in recipe.lines}
        self.is_physics = any(line.rule or line.law for line in recipe.lines)
        self.is_measured = asks_for_a_new_quantity(task)

    @cached_property
    def meanings(self) -> dict[str, str]:
        """A model's words or a law's, which fit one value only and give away neither it nor the answer."""
        meanings: dict[str, str] = {}
        for name, line in self.lines.items():
            own = Task(self.task.problem, "" if line.is_given else shown(self.values[name]))
            before = meanings[min(line.inputs)] if line.is_conversion else ""
            by_law = [each.meanings.get(name, "") for each in self.recipe.lines]
            said = [line.meaning, before, *by_law, *self._lent(line)]
            # "Radius" says more than "length", which is only the kind of quantity.
            said.sort(key=lambda each: each == kind_of(self.values[name].unit))
            phrases = (wording(each, self.task) for each in said)
            meanings[name] = next((each for each in phrases if each and not gives_away(each, own)), "")
        results = [meanings[each.name] for each in self.recipe.lines if not each.is_conversion]
        return {
            name: each if results.count(each) < 2 or self.recipe.answers == (name,) else ""
            for name, each in meanings.items()
        }

    def _lent(self, line: Line) -> Iterator[str]:
        """What other routes call a result of a story, if no other value of either is the same."""
        value = self.values[line.name]
        if line.is_given or self.is_physics or [*self.values.values()].count(value) > 1:
            return
        for other in self.others:
            values = other.worked()
            same = [each for each in other.lines if values[each.name].magnitude == value.magnitude]
            if len(same) == 1 and not same[0].is_given:
                yield same[0].meaning

    def symbol(self, name: str) -> str:
        """None if another value has the same, as two laws may use v for two speeds."""
        letters = {each: self._letter(each) for each, line in self.lines.items() if not line.is_conversion}
        letter = self._letter(name)
        return letter if [*letters.values()].count(letter) < 2 else ""

    def _letter(self, name: str) -> str:
        by_law = (line.letters[name] for line in self.recipe.lines if name in line.meanings)
        return next(by_law, self.lines[name].symbol)

    def called(self, name: str) -> str:
        """A noun phrase, a symbol, or nothing."""
        if meaning := self.meanings[name]:
            is_proper = not self.is_physics and re.match(r"[A-Z][a-z]", meaning)
            return meaning if is_proper else f"the {meaning}"
        return (
            self.symbol(name)
            if (self.is_physics or self.is_measured) and not self.lines[name].is_given
            else ""
        )

    def sources(self, line: Line) -> str:
        """What a line is found from, if each can be named, and briefly."""
        called = [self.called(name) or self._as_given(name) for name in self.lines if name in line.inputs]
        return listed(called) if all(called) and len(listed(called)) < 110 else ""

    def _as_given(self, name: str) -> str:
        value = self.values[name]
        return shown(value, 10) if self.lines[name].is_given and value.unit.parts and self.is_physics else ""

    def numbers(self, line: Line) -> Numbers:
        result = self.values[line.name]
        if not line.formula or line.is_conversion:
            return Numbers(None, {}, result)
        formula, inputs = read_formula(line.formula).tree, {name: self.values[name] for name in line.inputs}
        converted: dict[str, Quantity] = {}
        if not self.recipe.is_bare:
            converted, result = worked_in(formula, dict(sorted(inputs.items())), result)
        for figures in _FIGURES:
            tree = substitute(
                formula, {n: self._operand(v, figures) for n, v in (inputs | converted).items()}
            )
            if is_copy(float(value_of(tree) or 0), float(result.magnitude)):
                break
        return Numbers(tree, converted, result)

    def _operand(self, value: Quantity, figures: int = _FIGURES[0]) -> Node:
        return operand(Quantity(value.magnitude) if self.recipe.is_bare else value, figures)

    def is_the_answer(self, value: Quantity) -> bool:
        """With either sign."""
        size = f"{unrounded(value).lstrip('-')} {value.unit.text}".strip()
        return is_right(self.task, size) or is_right(self.task, f"-{size}")

    def givens(self) -> tuple[Amount, ...]:
        return tuple(self._amount(line.name) for line in self.recipe.givens)

    def useful(self) -> list[Amount]:
        """The values on the way, and the parts of each calculation."""
        found: list[tuple[Quantity, Amount]] = []
        for line in (each for each in self.recipe.lines if not each.is_given):
            numbers = self.numbers(line)
            found += [(each, self._amount(name, each)) for name, each in numbers.converted.items()]
            if line.name not in self.recipe.answers:
                found.append((numbers.result, self._amount(line.name, numbers.result, numbers.tree)))
            for _, part in list(places_in(numbers.tree))[1:] if numbers.tree else ():
                if is_call(part, *SIGNS, "^") and (size := value_of(part)) is not None:
                    found.append(
                        (Quantity(size), Amount(unrounded(Quantity(size)), calculation=written(part)))
                    )
            found += [(each, Amount(unrounded(each))) for each in self._in_equations(line)]
        return [amount for value, amount in found if not self.is_the_answer(value)]

    def _in_equations(self, line: Line) -> Iterator[Quantity]:
        """What the parts of a story's equation come to, as 110 - g does for the other coins."""
        sizes = {name: Fraction(each.magnitude) for name, each in self.values.items()}
        is_plain = self.recipe.is_bare or not any(each.unit.parts for each in self.values.values())
        for tree in line.trees if line.equations and is_plain else ():
            for part in walk(tree):
                size = (
                    value_of(part, sizes) if is_call(part, *SIGNS) and names(part) <= sizes.keys() else None
                )
                if size and size not in self.task.numbers:
                    yield Quantity(size)

    def _amount(self, name: str, value: Quantity | None = None, tree: Node | None = None) -> Amount:
        value, work = value or self.values[name], written(tree) if tree else ""
        return Amount(unrounded(value), value.unit.pretty, self.symbol(name), self.meanings[name], work)

    def calculation(self) -> str:
        """The whole method on the problem's own numbers, if they need no change of unit."""
        if not self.recipe.is_explicit or len(self.recipe.answers) > 1:
            return ""
        (name,) = self.recipe.answers
        put_in = {n: operand(v) if v.unit.is_percent else self._operand(v) for n, v in self.values.items()}
        tree = substitute(self.recipe.in_givens(name), put_in)
        return written(tree) if value_of(tree) == Fraction(self.values[name].magnitude) else ""


def listed(phrases: Iterable[str]) -> str:
    *others, last = list(phrases) or [""]
    return f"{', '.join(others)} and {last}" if others else last
