"""A method that the solver found, as data that the core can work through with any numbers."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction

from quorum.core.algebra.formula import read_formula, read_tree
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, Number, is_call, rewrite, substitute, walk
from quorum.core.judging.standards import routes_agree, same_digits
from quorum.core.plans.sources import is_given, stating
from quorum.core.prose.mentions import find_quantities, numbers_in
from quorum.core.tutoring.amounts import shown, unrounded
from quorum.core.units import NO_UNIT, read_unit

SCHOOL_GRAVITY = (Fraction("9.8"), Fraction("9.81"), Fraction(10))
_EVERYDAY = {0.5, 2.0}
"""What "half" and "twice" stand for."""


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
        return not (self.formula or self.sources or self.equations)

    @property
    def trees(self) -> list[Node]:
        return [read_tree(text) for text in (self.formula, *self.equations) if text]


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
    is_traced: bool = True
    """Every value that it starts from is in the problem or in Quorum's tables."""

    @property
    def givens(self) -> list[Line]:
        return [line for line in self.lines if line.is_given]

    @property
    def is_explicit(self) -> bool:
        """Whether it has a formula for every step, so that it can be worked with other numbers."""
        return all(line.formula or line.is_given for line in self.lines)

    @property
    def numbers(self) -> set[float]:
        """Those that it starts from, whether they have a name or are written in a formula."""
        parts = (part for line in self.lines for tree in line.trees for part in walk(tree))
        written = [part.value for part in parts if isinstance(part, Number)]
        return {abs(float(each)) for each in (*written, *(Fraction(line.value) for line in self.givens))}

    def left_out_of(self, problem: str) -> int:
        """How many of the numbers that the problem gives in figures it does not start from."""
        stated, sizes = find_quantities(problem), self.numbers
        in_figures = (each for each in stated if any(map(str.isdigit, each.text)))
        return sum(not any(stating(size, [each]) for size in sizes) for each in in_figures)

    def has_a_leap(self, problem: str) -> bool:
        """Whether a number of its own stands in for working that is not shown.

        For "22 games, with 8 more won than lost", 7 + 8 does not say where the 7 is from.
        """
        stated = find_quantities(problem)
        own = (size for size in self.numbers - _EVERYDAY if not same_digits(size, 1))
        return self.left_out_of(problem) > 0 and not all(is_given(size, stated) for size in own)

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

    def with_percentages(self, problem: str) -> "Recipe":
        """A route may write 0.75 for "25% off". The pupil has to get there, so it becomes a line."""
        stated, lines = find_quantities(problem), list(self.lines)
        for at, rate in enumerate(each.value for each in stated if each.quantity.unit.is_percent):
            for sign, factor in (("+", 1 + rate / 100), ("-", 1 - rate / 100)):
                if factor > 0 and not stating(float(factor), stated):
                    lines = _with_factor(lines, f"rate_{at}_stated", rate, sign, factor, is_bare=self.is_bare)
        return replace(self, lines=tuple(lines))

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


def _with_factor(
    lines: list[Line], name: str, rate: Fraction, sign: str, factor: Fraction, *, is_bare: bool
) -> list[Line]:
    """With a line that works the factor out from the rate, in place of that number wherever it is used."""
    made = Line(f"{name}_{'on' if sign == '+' else 'off'}", formula=f"1 {sign} {name}")

    def named(node: Node) -> Node:
        return Name(made.name) if isinstance(node, Number) and node.value == factor else node

    changed = [
        replace(line, formula=plain(rewrite(line.trees[0], named)))
        if line.formula and any(named(part) is not part for part in walk(line.trees[0]))
        else line
        for line in lines
    ]
    first = next((at for at, line in enumerate(changed) if line is not lines[at]), None)
    if first is None:
        return lines
    given = Line(f"{name}_percent", "%", str(rate))
    as_decimal = Line(name, formula=f"{given.name}/100" if is_bare else given.name, is_conversion=True)
    before = [each for each in (given, as_decimal) if each not in lines]
    return [*changed[:first], *before, made, *changed[first:]]


@dataclass(frozen=True)
class Findings:
    """What the solver made of a problem, without having seen any key."""

    key: str = ""
    """The answer that it confirmed, if any."""
    computed: str = ""
    recipes: tuple[Recipe, ...] = ()
    """From each route that passed its own checks, whatever its answer."""
    is_by_small_model: bool = False
    """Such a model confirms a wrong answer more often than a teacher sets one."""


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
