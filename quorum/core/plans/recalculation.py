"""Do the arithmetic of working again, carrying each corrected value forward.

A model sets a calculation up better than it works one out. So a number that it got from an earlier line is
taken as a reference to that line. Only calculations that are written out are done: none is ever supplied.
"""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quorum.core.algebra.formula import read_formula
from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.expressions import tree as trees
from quorum.core.expressions.arithmetic import as_float
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.expressions.tree import PI, Measure, Name, Node, Number, call, is_call, units_in, walk
from quorum.core.judging.standards import is_copy, routes_agree, same_float
from quorum.core.plans.sources import has_source, is_given, stating
from quorum.core.prose.boxed import boxed_answer
from quorum.core.prose.calculations import chains_of_working, plain_line
from quorum.core.prose.chains import Chain, Side
from quorum.core.prose.final_answer import announcement_in
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.units import DIMENSIONLESS, NO_UNIT, Unit

_MOST_CALCULATIONS = 60
_PLAIN_POWER = 4
"""An exponent up to this is part of a formula, even if the problem states the same number."""
_CLEARLY_NEARER = 0.3
"""In powers of ten: a factor of two."""
_SYMBOL = re.compile(
    r"(?:^|\b(?:is|so|So|are|get)|[,:]) ?(Δ?[^\W\d_][A-Z0-9]?(?:_[A-Za-z0-9]{1,12})?) ?=[^,]*$"
)
_FORMULA = re.compile(r"\d [-+*/] [A-Za-z]\b(?!')")
"""A number joined to a symbol, as in `240 / t`."""


@dataclass
class Calculation:
    name: str
    formula: str
    """In bare numbers, and the names of givens and of earlier calculations."""
    value: Quantity
    """A bare number."""
    lead: str
    claims: list[float] = field(default_factory=list)
    """What the model said that it comes to."""
    unit: Unit = NO_UNIT
    unsourced: list[float] = field(default_factory=list)

    @property
    def results(self) -> list[float]:
        """The numbers by which later lines may refer to it."""
        return self.claims or [self.value.si]

    @property
    def slipped(self) -> bool:
        return bool(self.claims) and not routes_agree(self.value.si, self.claims[0])


@dataclass(frozen=True)
class Given:
    name: str
    text: str
    """The number as the working uses it."""
    mention: Mention


@dataclass(frozen=True)
class Announced:
    """One part of the model's answer."""

    quantity: Quantity
    calculation: Calculation | None
    """The one that gave it, if that is written out."""


class Working:
    def __init__(self, text: str, problem: str, mentions: Sequence[Mention]) -> None:
        self._problem = problem
        self._mentions = mentions
        self._assumed: set[float] = set()
        self._used: set[str] = set()
        self.givens: dict[float, Given] = {}
        self.calculations: list[Calculation] = []
        self._symbols: dict[float, str] = {}
        for chain in chains_of_working(text, {each.quantity.unit.text for each in mentions}):
            if len(self.calculations) < _MOST_CALCULATIONS:
                with suppress(CoreError):
                    self._follow(chain)
        self.answer_text = announcement_in(text, explicit=True).strip() or _boxed_in(text)
        self.answers = self._answers()

    def _follow(self, chain: Chain) -> None:
        """The first arithmetic of a chain is done again. What follows is the model's account of its value."""
        current: Calculation | None = None
        worked = chain.sides[0]
        for at, side in enumerate(chain.sides):
            if side.number is None:
                # In `5 + 3 = 8 * 2 = 16`, the second side goes on from the first.
                if current and not current.claims and _begins_with(side, current.value.si):
                    current.claims.append(current.value.si)
                    current = None
                if current is None:
                    with suppress(CoreError):  # the next side may be readable
                        current, worked = self._calculate(side.tree, chain.lead), side
            elif current and not current.claims:
                self._claim(current, worked, as_float(side.number), _unit_of(side.tree))
            elif at and (converted := self._convert(chain.sides[at - 1], side)):
                current = converted
            elif current:
                current.claims.append(as_float(side.number))
            else:
                self._note(as_float(abs(side.number)), _unit_of(side.tree), chain.lead)
        # If part of the calculation may be in words, only the model's result can show that it is not.
        is_doubtful = chain.sides[0].may_be_partial or re.match(r"[A-Za-z ]+ of ", worked.text)
        if current and is_doubtful and (current.slipped or not current.claims):
            self.calculations.remove(current)

    def _note(self, number: float, unit: Unit, lead: str) -> None:
        """A value that is only stated, as in `m = 2 kg`."""
        if symbol := _SYMBOL.search(lead):
            self._symbols.setdefault(number, symbol[1])
        defines_a_unit = number == 1 and not lead.endswith("=")  # as in `1 km = 1000 m`
        if unit.text and not defines_a_unit and self._is_assumed(number, unit):
            self._assumed.add(number)

    def _is_assumed(self, number: float, unit: Unit) -> bool:
        """A plain factor needs no source, but a number with a unit does: `2` may pass, and `2 kg` may not."""
        sizes = (number, abs(Quantity(number, unit).si))
        return not (self._claiming(number) or any(is_given(size, self._mentions) for size in sizes))

    def _calculate(self, tree: Node, lead: str) -> Calculation:
        if trees.names(tree) or trees.contains(tree, *trees.BINDERS):
            raise Unreadable("It has calculus, or an e or i, which in working may be any quantity.")
        unsourced: list[float] = []
        formula = read_formula(plain(self._with_references(tree, unsourced)))
        value = formula.evaluate(self.values()).quantity
        made = Calculation(self._name_for(lead), formula.text, value, lead, unsourced=unsourced)
        self._used |= formula.names
        self.calculations.append(made)
        return made

    def _with_references(self, node: Node, unsourced: list[float], unit: Unit = NO_UNIT) -> Node:
        """Without units, and with a name in place of each number that is a given or an earlier result."""
        if isinstance(node, Number):
            return self._refer(node, unit, unsourced)
        if isinstance(node, Measure):
            bare = self._with_references(node.value, unsourced, _unit_of(node))
            return call("/", bare, Number(Fraction(100))) if node.unit.is_percent else bare
        if is_call(node, "^") and _is_plain_power(node.args[1]):
            return call("^", self._with_references(node.args[0], unsourced), node.args[1])
        own_unit = unit if is_call(node, "neg") else NO_UNIT
        bare = trees.with_children(node, lambda child: self._with_references(child, unsourced, own_unit))
        if is_call(bare, *TRIGONOMETRIC) and self._is_in_degrees(node):
            return call(bare.head, call("/", call("*", bare.args[0], PI), Number(Fraction(180))))
        return replace(bare, head="log10") if is_call(bare, "log") and len(bare.args) == 1 else bare

    def _is_in_degrees(self, angle: Node) -> bool:
        """It says so, or the problem gives it in degrees, or it is too large to be in radians."""
        if any(unit.text == "deg" for unit in units_in(angle)):
            return True
        size = _first_number(angle)
        stated = [float(each.value) for each in self._mentions if each.quantity.unit.text == "deg"]
        return PI not in walk(angle) and (size in stated or size > 2 * math.pi)

    def _claim(self, made: Calculation, worked: Side, claimed: float, unit: Unit) -> None:
        """The result may be in another unit than the arithmetic, as in `3e-6 / 120 = 25 nF`."""
        made.unit = unit
        made.claims.append(claimed)
        if not made.slipped:
            return
        from_si = 1 / float(made.unit.factor)
        scales = [from_si, _to_si(worked.tree) * from_si]
        scale = min(scales, key=lambda each: _distance(made.value.si * each, claimed))
        if _distance(made.value.si * scale, claimed) < _distance(made.value.si, claimed) - _CLEARLY_NEARER:
            self._rescale(made, "180 / pi" if made.unit.text == "deg" else f"{scale:.12g}")

    def _rescale(self, made: Calculation, scale: str) -> None:
        formula = read_formula(f"({made.formula}) * {scale}")
        made.formula, made.value = formula.text, formula.evaluate(self.values()).quantity

    def _convert(self, before: Side, after: Side) -> Calculation | None:
        """`17 cm = 0.17 m`."""
        old, new = _unit_of(before.tree), _unit_of(after.tree)
        if before.number is None or after.number is None or not old.text or not new.text:
            return None
        if old.dimension != new.dimension or old.factor == new.factor or old.offset or new.offset:
            return None
        made = self._calculate(trees.without_units(before.tree), "")
        self._rescale(made, f"{float(old.factor / new.factor):.12g}")
        made.claims, made.unit = [as_float(after.number)], new
        made.lead = f"From {old.pretty} to {new.pretty}, that is"
        return made

    def _refer(self, written: Number, unit: Unit, unsourced: list[float]) -> Node:
        """The name of the calculation or the given that a number stands for, or else the number."""
        number = as_float(written.value)
        source, stated = self._claiming(number), stating(number, self._mentions)
        # A number that is both is the result, if that has no other use and is right.
        if source and (not stated or (source.name not in self._used and not source.slipped)):
            return Name(source.name) if source.results[0] >= 0 else call("neg", Name(source.name))
        if stated:
            if number not in self.givens:
                self.givens[number] = Given(self._name_of_given(number, stated), plain(written), stated)
            return Name(self.givens[number].name)
        if unit.dimension != DIMENSIONLESS:
            is_sourced = not self._is_assumed(number, unit)
        else:
            is_sourced = number not in self._assumed and has_source(number, self._mentions)
        if not is_sourced:
            unsourced.append(number)
        return written

    def _claiming(self, number: float) -> Calculation | None:
        """The latest calculation whose result was given as this number, or as one that rounds to it."""
        for same in (same_float, is_copy):
            for made in reversed(self.calculations):
                if any(same(abs(claim), number) for claim in made.results):
                    return made
        return None

    def _name_for(self, lead: str) -> str:
        """The symbol that the model gave a result, if that is free."""
        found = _SYMBOL.search(lead)
        return found[1] if found and self._is_free(found[1]) else f"step_{len(self.calculations) + 1}"

    def _name_of_given(self, number: float, mention: Mention) -> str:
        """Its symbol in the working, or its kind of quantity, or the thing that it counts."""
        kind = mention.quantity.dimension.describe().partition(" (")[0].replace(" ", "_")
        counted = re.match(r" ([a-z]{3,15}s)\b", self._problem[mention.end :])
        word = counted[1] if counted else "percent" if mention.quantity.unit.is_percent else "number"
        word = kind if kind.isidentifier() and not kind.startswith("a_") else word
        choices = (self._symbols.get(number, word), word, *(f"{word}_{at}" for at in range(2, 1000)))
        return next(filter(self._is_free, choices))

    def _is_free(self, name: str) -> bool:
        with suppress(CoreError):
            return name != "e" and name not in self.values() and read_formula(name).names == {name}
        return False

    def values(self) -> dict[str, Quantity]:
        givens = {each.name: read_quantity(each.text) for each in self.givens.values()}
        return givens | {each.name: each.value for each in self.calculations}

    def _answers(self) -> list[Announced]:
        """The numbers of the answer that were calculated, or failing that its first."""
        line = plain_line(" ".join(self.answer_text.splitlines()))
        line = line.rpartition("=")[2] if line.count("=") == 1 else line
        mentions = find_quantities(line)
        if _FORMULA.search(line) or line.startswith("not ") or any(each.is_part for each in mentions[:1]):
            return []
        stated = [self._announced(each.quantity) for each in mentions if not each.is_part]
        calculated = {each.calculation.name: each for each in reversed(stated) if each.calculation}
        distinct = [each for each in stated if each in calculated.values()]
        return [
            each
            for at, each in enumerate(distinct)
            if not any(_restates(each.quantity, other.quantity) for other in distinct[:at])
        ] or stated[:1]

    def _announced(self, said: Quantity) -> Announced:
        for same in (same_float, routes_agree):
            for made in reversed(self.calculations):
                for claim in made.results:
                    if same(claim, as_float(said.magnitude)):
                        unit = said.unit if said.unit.text else made.unit
                        return Announced(Quantity(made.value.magnitude, unit), made)
                    if _restates(Quantity(claim, made.unit), said, same):
                        return Announced(Quantity(made.value.magnitude, made.unit), made)
        last = self.calculations[-1] if self.calculations else None
        if last and any(claim < 0 and same_float(-claim, as_float(said.magnitude)) for claim in last.results):
            return self._size_of(last, said.unit)
        return Announced(said, None)

    def _size_of(self, made: Calculation, unit: Unit) -> Announced:
        """Working that ends at -40 N often announces 40 N."""
        formula = read_formula(f"abs({made.name})")
        size = Calculation(
            self._name_for(""), formula.text, formula.evaluate(self.values()).quantity, "Its size is"
        )
        size.unit = unit if unit.text else made.unit
        self.calculations.append(size)
        return Announced(Quantity(size.value.magnitude, size.unit), size)


def _boxed_in(text: str) -> str:
    with suppress(CoreError):
        return ", ".join(each.value for each in boxed_answer(text, several=False))
    return ""


def _unit_of(node: Node) -> Unit:
    """The unit of one number. Money and counted things are left out, since working drops them freely."""
    unit = next(iter(units_in(node)), NO_UNIT)
    return NO_UNIT if unit.labels or unit.currency else unit


def _first_number(node: Node) -> float:
    return next((as_float(part.value) for part in walk(node) if isinstance(part, Number)), math.nan)


def _begins_with(side: Side, value: float) -> bool:
    return side.text[0].isdigit() and same_float(_first_number(side.tree), value)


def _is_plain_power(exponent: Node) -> bool:
    return all(part.value <= _PLAIN_POWER for part in walk(exponent) if isinstance(part, Number))


def _to_si(tree: Node) -> float:
    """The factor that takes bare arithmetic to SI, from the units on its numbers: `100 km / 30 min`."""

    def in_si(part: Node) -> Node:
        if not isinstance(part, Measure):
            return part
        unit = _unit_of(part)
        return part.value if unit.dimension == DIMENSIONLESS else call("*", part.value, Number(unit.factor))

    bare = as_float(evaluate(trees.without_units(tree)))
    return as_float(evaluate(trees.rewrite(tree, in_si))) / bare if bare else 1.0


def _restates(first: Quantity, second: Quantity, same: Callable[[float, float], bool] = routes_agree) -> bool:
    """Whether they are one quantity in two units."""
    units = first.unit.text and second.unit.text and first.dimension == second.dimension
    return bool(units) and same(first.si, second.si)


def _distance(a: float, b: float) -> float:
    """In powers of ten."""
    return abs(math.log10(abs(a)) - math.log10(abs(b))) if a and b else math.inf
