"""A plan that was worked through, in the form that its plots need."""

from contextlib import suppress

from quorum.core.algebra.formula import Equation
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import Name, Node
from quorum.core.judging.standards import same_float
from quorum.core.plans.compute import read_relation
from quorum.core.text.readable import readable
from quorum.core.units import Unit, read_unit
from quorum.exports.plots.curves import axis_label
from quorum.nodes.solve.shown_steps import used_formula
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.shown_values import numbers_of
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Solution


class WorkedPlan:
    def __init__(self, solution: Solution, plan: Plan) -> None:
        self.solution, self.plan, self.symbols = solution, plan, symbols_of(plan)
        self.made = {each.name: each for each in solution.variables}
        self.numbers = numbers_of(solution.variables)
        self.scalars = {name: value.scalar for name, value in self.numbers.items()}
        self.meanings = {each.name: readable(each.meaning) for each in plan.knowns}
        self.meanings |= {each.name: readable(each.meaning) for each in plan.unknowns}
        self.sides: dict[str, tuple[Node, Node]] = {}
        """The equation of each step whose value came from its formula."""
        for step in plan.steps:
            made = self.made.get(step.output)
            if step.formula and made and (used_formula(made) or step.output in plan.decided):
                with suppress(CoreError):
                    found = read_relation(step.formula, step.output)
                    if isinstance(found, Equation):
                        self.sides[step.output] = found.left.tree, found.right.tree
                    else:
                        self.sides[step.output] = Name(step.output), found.tree

    def label(self, name: str, unit: Unit) -> str:
        meaning = self.meanings.get(name, "")
        return axis_label(self.symbols[name].text, unit, "" if meaning == name else meaning)

    def stated(self, name: str, value: Quantity) -> str:
        return f"{self.symbols[name].text} = {format_quantity(value)}"

    def reported(self, value: Quantity) -> tuple[Unit, str]:
        """Its unit and its text, as the answer has them."""
        for answer in self.solution.answers:
            given = Quantity(answer.value or 0.0, read_unit(answer.unit or ""))
            is_alike = given.dimension == value.dimension and bool(given.unit.parts) == bool(value.unit.parts)
            if answer.value is not None and is_alike and same_float(given.si, value.si):
                return given.unit, answer.text
        return value.unit, format_quantity(value)
