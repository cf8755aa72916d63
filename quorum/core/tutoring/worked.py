"""A checked method worked through, with what a lesson calls each of its values."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from quorum.core.algebra.formula import read_formula
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import SIGNS, places_in, value_of, written
from quorum.core.expressions.tree import Node, is_call, substitute
from quorum.core.judging.standards import is_copy
from quorum.core.plans.working_units import worked_in
from quorum.core.tutoring.amounts import operand, shown, unrounded, wording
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
    def __init__(self, recipe: Recipe, task: Task) -> None:
        """Raises `CoreError` if the method cannot be worked through."""
        self.recipe, self.task, self.values = recipe, task, recipe.worked()
        self.lines = {line.name: line for line in recipe.lines}
        self.is_physics = any(line.rule for line in recipe.lines)

    @cached_property
    def meanings(self) -> dict[str, str]:
        """A model's words or a law's, which fit one value only and give away neither it nor the answer."""
        meanings: dict[str, str] = {}
        for name, line in self.lines.items():
            own = Task(self.task.problem, "" if line.is_given else shown(self.values[name]))
            before = meanings[min(line.inputs)] if line.is_conversion else ""
            by_law = (each.meanings.get(name, "") for each in self.recipe.lines)
            phrases = (wording(each, self.task) for each in (line.meaning, before, *by_law))
            meanings[name] = next((each for each in phrases if each and not gives_away(each, own)), "")
        results = [meanings[each.name] for each in self.recipe.lines if not each.is_conversion]
        return {name: each if results.count(each) < 2 else "" for name, each in meanings.items()}

    def symbol(self, name: str) -> str:
        by_law = (line.letters[name] for line in self.recipe.lines if name in line.letters)
        return next(by_law, self.lines[name].symbol)

    def called(self, name: str) -> str:
        """A noun phrase, a symbol, or nothing."""
        if self.meanings[name]:
            return f"the {self.meanings[name]}"
        return self.symbol(name) if self.is_physics else ""

    def sources(self, line: Line) -> str:
        """What a line is found from, if each can be named, and briefly."""
        called = [self.called(name) for name in self.lines if name in line.inputs]
        return listed(called) if all(called) and len(listed(called)) < 110 else ""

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
        return [amount for value, amount in found if not self.is_the_answer(value)]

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
