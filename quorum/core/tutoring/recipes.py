"""A method that the solver found, as data that the core can work through with any numbers."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction

from quorum.core.algebra.formula import read_formula
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, is_call, substitute
from quorum.core.judging.standards import routes_agree
from quorum.core.plans.sources import stating
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.tutoring.amounts import shown, unrounded
from quorum.core.units import NO_UNIT, read_unit

SCHOOL_GRAVITY = (Fraction("9.8"), Fraction("9.81"), Fraction(10))


@dataclass(frozen=True)
class Line:
    """A value that the method starts from, or one that it works out."""

    name: str
    unit: str = ""
    value: str = ""
    """Of one that it starts from, or that it finds by solving."""
    formula: str = ""
    """In the names of earlier lines. A change of unit has only the name of what is changed."""
    is_conversion: bool = False
    sources: list[str] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)
    """These two are for a line that no one formula gives: what it is found from, and by solving what."""
    symbol: str = ""
    meaning: str = ""
    """A model's words, which may say anything."""
    law: str = ""
    """The library's name for the law, or else a model's."""
    rule: str = ""
    """The law as an equation."""
    letters: dict[str, str] = field(default_factory=dict)
    """The letter of `rule` that stands for each name."""
    meanings: dict[str, str] = field(default_factory=dict)
    """What the law calls each of them."""
    zero: str = ""
    """A letter of `rule` that is zero here."""

    @property
    def inputs(self) -> frozenset[str]:
        return read_formula(self.formula).names if self.formula else frozenset(self.sources)

    @property
    def is_given(self) -> bool:
        return not self.formula and not self.sources


@dataclass(frozen=True)
class Recipe:
    lines: tuple[Line, ...]
    """Each is an answer, or is needed for one."""
    answers: tuple[str, ...]
    result: str
    """The answer as the solver shows it."""
    computed: str = ""
    """The same unrounded, if it is one number."""
    is_bare: bool = False
    """It calculates on plain numbers, which its units only label."""
    is_confirmed: bool = False
    """It reaches the answer that the solver confirmed."""
    is_seconded: bool = False
    """A route of another kind reaches the same answer."""

    @property
    def givens(self) -> list[Line]:
        return [line for line in self.lines if line.is_given]

    @property
    def is_explicit(self) -> bool:
        """Whether it has a formula for every step, so that it can be worked with other numbers."""
        return not any(line.sources for line in self.lines)

    def uses_all_of(self, problem: str) -> bool:
        """Whether it starts from every number that the problem gives in figures."""
        sizes = [abs(float(Fraction(line.value))) for line in self.givens]
        stated = (each for each in find_quantities(problem) if any(map(str.isdigit, each.text)))
        return all(any(stating(size, [each]) for size in sizes) for each in stated)

    def worked(self, changes: Mapping[str, Fraction] | None = None) -> dict[str, Quantity]:
        """Every line's value, with `changes` in place of those givens. Raises `CoreError`."""
        values: dict[str, Quantity] = {}
        for line in self.lines:
            unit = read_unit(line.unit)
            if not line.formula:
                values[line.name] = Quantity((changes or {}).get(line.name, Fraction(line.value)), unit)
            elif self.is_bare:
                plain = {name: Quantity(each.magnitude, NO_UNIT) for name, each in values.items()}
                values[line.name] = Quantity(
                    read_formula(line.formula).evaluate(plain).quantity.magnitude, unit
                )
            elif line.is_conversion:
                values[line.name] = values[line.formula].to(unit)
            else:
                values[line.name] = read_formula(line.formula).evaluate(values).quantity.to(unit)
        return values

    def with_gravity(self, strength: Fraction, problem: str) -> "Recipe | None":
        """With another of the values that schools take for g, where the problem leaves that open."""
        values, stated = self.worked(), numbers_in(problem)
        for line in self.givens if self.is_explicit else ():
            value = values[line.name]
            if value.dimension == read_unit("m/s^2").dimension and value.magnitude in set(SCHOOL_GRAVITY) - {
                strength,
                *stated,
            }:
                lines = (replace(each, value=str(strength)) if each is line else each for each in self.lines)
                other = replace(self, lines=tuple(lines))
                answers = [other.worked()[name] for name in self.answers]
                computed = "" if answers[1:] else f"{unrounded(answers[0])} {answers[0].unit.text}".strip()
                return replace(other, result=", ".join(map(shown, answers)), computed=computed)
        return None

    def with_rounding(self, confirmed: str) -> "Recipe":
        """Rounding to whole things as a line of its own. A route may leave it out: 3.125 coaches are 4."""
        last = self.lines[-1]
        if self.answers != (last.name,) or not last.formula:
            return self
        tree, size = read_formula(last.formula).tree, self.worked()[last.name].magnitude
        ends = {str(math.ceil(size)): "ceil", str(math.floor(size)): "floor"}
        if is_call(tree, "ceil", "floor") and not isinstance(tree.args[0], Name):
            head, formula, found = tree.head, plain(tree.args[0]), self
        elif confirmed in ends and not routes_agree(float(size), float(confirmed)):
            head, formula = ends[confirmed], last.formula
            found = replace(self, result=confirmed, computed=confirmed)
        else:
            return self
        before = Line(f"{last.name}_unrounded", last.unit, formula=formula)
        return replace(
            found, lines=(*self.lines[:-1], before, replace(last, formula=f"{head}({before.name})"))
        )

    def in_givens(self, name: str) -> Node:
        """One formula for a line, in the names of the givens alone."""
        trees: dict[str, Node] = {}
        units = {line.name: line.unit for line in self.lines}
        for line in self.lines:
            if line.is_conversion and units[min(line.inputs)] == "%":  # a percentage is its own value
                trees[line.name] = substitute(Name(min(line.inputs)), trees)
            elif line.formula:
                trees[line.name] = substitute(read_formula(line.formula).tree, trees)
        return trees[name]


@dataclass(frozen=True)
class Findings:
    """What the solver made of a problem, without having seen any key."""

    key: str = ""
    """The answer that it confirmed, if any."""
    computed: str = ""
    recipes: tuple[Recipe, ...] = ()
    """From each route that passed its own checks, whatever its answer."""


def as_json(recipes: Sequence[Recipe]) -> str:
    return json.dumps([asdict(each) for each in recipes], ensure_ascii=False)


def from_json(text: str) -> list[Recipe]:
    return [
        Recipe(
            **each
            | {"lines": tuple(Line(**line) for line in each["lines"]), "answers": tuple(each["answers"])}
        )
        for each in json.loads(text or "[]")
    ]
