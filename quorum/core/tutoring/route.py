"""What a checked solution passes through: the values that are known, and those that are of use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from math import lcm

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import has_few_figures
from quorum.core.expressions.schoolwork import (
    coefficients,
    fingerprint,
    fraction_of,
    fraction_pair,
    is_operand,
    is_percent,
    literal,
    terms,
    total,
    value_of,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    is_call,
    joined,
    number,
    substitute,
    unknowns,
    unsigned,
    walk,
    without_units,
)
from quorum.core.judging.items import labelled
from quorum.core.judging.standards import FAIR_FIGURES, routes_agree
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.prose.spans import MATHS
from quorum.core.steps.shapes import as_printed
from quorum.core.tutoring.lesson import Amount, Lesson, Material, Step
from quorum.core.tutoring.pairs import OPERATIONS, Pair, pairs_in, pieces_of, splits
from quorum.core.tutoring.parts import MOST_COMBINED, factors, reached_in, size_of

_MOST_PARTS, _LARGEST_TABLE = 60, 12


@dataclass(frozen=True)
class Route:
    task: Task
    steps: tuple[Step, ...]
    material: Material

    @cached_property
    def _spans(self) -> list[Node]:
        """The mathematics that the problem sets apart from its words."""
        read = (self.task.read(each[0].strip("$ .,")) for each in MATHS.finditer(self.task.problem))
        return [tree for tree in read if tree]

    @cached_property
    def letters(self) -> dict[str, Node]:
        """The values that the problem gives its letters, as "when x = 4" does."""
        pairs = (labelled(tree) for tree in self._spans)
        found = {
            label.name: value for label, value in pairs if isinstance(label, Name) and not unknowns(value)
        }
        for name, text in re.findall(r"\b([a-z]) ?= ?(-?[\d./]*\d)\b(?! ?[A-Za-z]+[/^])", self.task.problem):
            if self.task.kind == "arithmetic" and (value := self.task.read(text)):
                found.setdefault(name, value)
        return found if self.task.kind == "arithmetic" else {}

    @cached_property
    def posed(self) -> Node | None:
        """The problem's calculation or equation, even where the exact tier has no tree for it."""
        key = self.task.answer
        fitting = (
            tree
            for tree in self._spans
            if (isinstance(tree, Relation) and isinstance(labelled(tree)[1], Relation))
            or (key and is_call(key, "remainder") and (size_of(tree) or 0) // 1 == size_of(key.args[0]))
            or (key and None not in fingerprint(key) and fingerprint(tree) == fingerprint(key))
        )
        tree = self.task.tree or next(fitting, None)
        return as_printed(tree) if tree else None

    @cached_property
    def trees(self) -> list[Node]:
        """The problem, and each calculation or line of its solution."""
        texts = [self.material.calculation, *(each.calculation for each in self.material.useful)]
        for step in (*self.steps, *self.material.closing):
            texts += [step.calculation, step.line]
        read = (self.task.read(text) for text in dict.fromkeys(texts) if text)
        return [as_printed(tree) for tree in (self.posed, *read) if tree]

    @cached_property
    def parts(self) -> list[Node]:
        found = dict.fromkeys(part for tree in self.trees for part in walk(tree))
        return [part for part in [*found][:_MOST_PARTS] if not isinstance(part, Relation)]

    @cached_property
    def amounts(self) -> list[Amount]:
        """The values on the way that have a name."""
        found = [
            Amount(
                (step.computed or step.answer).removesuffix(step.unit), step.unit, step.symbol, step.meaning
            )
            for step in self.steps
            if step.answer and step.kind in ("convert", "calculate") and not step.options
        ]
        return [*found, *self.material.useful]

    @cached_property
    def _in_any_order(self) -> bool:
        """In a story, two factors taken out of their order may mean nothing, as days × price does."""
        return self.task.kind not in ("story", "other") or not self.material.recipe

    @cached_property
    def _on_the_way(self) -> list[Node]:
        named = (self.task.read(amount.value) for amount in self.amounts)
        lines = (tree for tree in self.trees if isinstance(tree, Relation))
        gaps = [_on_one_side(line) for line in lines if line == self.posed or _is_tidy(line)]
        in_any_order = self._in_any_order
        parts = [part for part in self.parts if in_any_order or not self._is_only_merged(part)]
        reached = (each for part in (*parts, *gaps) for each in reached_in(part, in_any_order))
        found = [*filter(None, named), *reached]
        found += [*self.key_factors, *self._multipliers()]
        found += self._at_the_solution()
        # What multiplies the letters of a term is worked out on its own.
        with_letters = [each for each in found if unknowns(each) and _is_one_term(each)]
        return [
            *found,
            *(substitute(each, dict.fromkeys(unknowns(each), number(1))) for each in with_letters),
        ]

    @cached_property
    def key_factors(self) -> list[Node]:
        """Those of an expression that is to be factorised, alone and together."""
        key = self.task.answer
        pieces = factors(key)[:MOST_COMBINED] if key and self.task.form == "factored" else []
        return [joined("*", each) for count in range(1, len(pieces)) for each in combinations(pieces, count)]

    def _multipliers(self) -> Iterator[Node]:
        """85% and 115% for a stated 15%, unless the problem is only to find that share."""
        if self.posed and self.task.kind != "story" and not contains(self.posed, "+", "-"):
            return
        for part in self.parts:
            if is_percent(part) and size_of(without_units(part)) in numerals_in(self.task.problem):
                signs = [sign for sign in "+-" if any(is_call(each, sign) for each in self.parts)] or "+-"
                yield from (call(sign, number(1), part) for sign in signs)
                yield from (call(sign, number(100), without_units(part)) for sign in signs)

    def _is_only_merged(self, part: Node) -> bool:
        """A plain product that no step has. It is met only when the steps are written as one calculation."""
        is_plain = is_call(part, "*", "/") and all(len(terms(arg)) == 1 for arg in part.args)
        whole = self.task.read(self.material.calculation)
        if not (is_plain and whole) or part == as_printed(whole):
            return False
        texts = [each.calculation for each in self.material.useful]
        texts += [each.calculation for each in (*self.steps, *self.material.closing)]
        sizes = {size_of(each) for text in texts if (tree := self.task.read(text)) for each in walk(tree)}
        return not any(self.is_near(size_of(part), size) for size in sizes)

    def _at_the_solution(self) -> Iterator[Node]:
        """What an equation's sides and brackets come to, and the pieces of a quadratic's discriminant."""
        if self.coefficients:
            a, b, c = (self.coefficients[name] for name in "abc")
            square, rest = call("^", b, number(2)), joined("*", [number(4), a, c])
            yield from (square, *reached_in(rest, in_any_order=True), call("-", square, rest))
        lines = [part for part in walk(self.posed) if isinstance(part, Relation)] if self.posed else []
        if len(lines) == 2:  # Simultaneous equations are added or subtracted.
            yield from (call(sign, lines[0].args[-1], lines[1].args[-1]) for sign in "+-")
        elif len(lines) == 1 and len(letters := unknowns(lines[0])) == 1 and self.task.size is not None:
            solution = dict.fromkeys(letters, literal(self.task.size))
            for side, other in (lines[0].args[:2], lines[0].args[1::-1]):  # 3(x + 4) = 27 leads to 27 ÷ 3.
                outside = [each for each in factors(side) if not unknowns(each)] if unknowns(side) else []
                yield from (call("/", other, each) for each in outside if is_operand(other))
            sums = (part for part in walk(lines[0]) if len(terms(part)) > 1 or part in lines[0].args)
            yield from (substitute(part, solution) for part in sums if unknowns(part))

    @cached_property
    def coefficients(self) -> dict[str, Node]:
        return quadratic_in(self.posed)

    @cached_property
    def is_physics(self) -> bool:
        return any(step.law or step.kind == "convert" for step in (*self.steps, *self.material.closing))

    @cached_property
    def least_denominator(self) -> int | None:
        """Where unlike fractions are added, subtracted or compared, or stand in an equation."""
        bottoms = set(bottoms_in(self.task))
        is_compared = self.task.size in self.task.numbers and not self.operations
        are_added = any(is_call(part, "+", "-") and fraction_pair(part) for part in self.parts)
        is_needed = are_added or is_compared or isinstance(self.posed, Relation)
        return lcm(*bottoms) if len(bottoms) > 1 and is_needed else None

    @cached_property
    def shares(self) -> list[tuple[Node, Node]]:
        """Each percentage or fraction that is taken of an amount, with that amount."""
        orders = (way for each in self.operations if each.head == "*" for way in (each.args, each.args[::-1]))
        pairs = ((unsigned(term), amount) for rate, amount in orders for term in terms(rate))
        found = [(rate, amount) for rate, amount in pairs if is_percent(rate) or fraction_of(rate)]
        return [each for each in found if size_of(without_units(each[0])) in self.task.numbers] or found

    @cached_property
    def useful(self) -> set[Fraction]:
        """Sizes on the way to the answer, in whatever order its sums and products are worked."""
        found = {abs(size) for node in self._on_the_way if (size := size_of(node))} | self.results
        for amount in self.amounts:
            if amount.unit and (tree := self.task.read(f"{amount.value} {amount.unit}")):
                found.add(abs(value_of(tree) or Fraction(0)))
        if (
            isinstance(key := self.task.answer, Measure)
            and key.unit.text
            and self.task.kind in ("other", "story")
        ):
            found.add(abs(value_of(key) or Fraction(0)))
        return found - {Fraction(0)}

    @cached_property
    def known(self) -> set[Fraction]:
        """What a calculation may start from."""
        stated = find_quantities(self.task.problem)
        found = {*numerals_in(self.task.problem), *(abs(each.value) for each in stated), *self.useful}
        found |= {abs(Fraction(each.quantity.si)) for each in stated if each.quantity.unit.parts}
        numbers = [part for part in self.parts if isinstance(part, Number)]
        found |= {part.value % 1 for part in numbers if part.form == "mixed"}
        return found | {abs(part.value) for part in numbers}

    @cached_property
    def results(self) -> set[Fraction]:
        """What a story's checked routes work out or solve for, rather than take from the problem."""
        read = (self.task.read(each.value) for each in self.material.useful)
        found = {size for tree in read if tree and (size := size_of(tree))}
        parts = self.parts if self.task.kind == "story" and not self.is_physics else ()
        numbers = (part for part in parts if isinstance(part, Number))
        return found | {part.value for part in numbers if part.value > 2} - self.task.numbers

    @cached_property
    def _expressions(self) -> set[tuple[Fraction | None, ...]]:
        with_letters = [node for node in self._on_the_way if unknowns(node)]
        return {fingerprint(each) for node in with_letters for each in (node, call("neg", node))}

    def is_useful(self, node: Node) -> bool:
        if unknowns(node):
            return (values := fingerprint(node)) in self._expressions and None not in values
        sizes = (size_of(node), value_of(node), value_of(without_units(node)))
        if sizes[0] and sizes[0] < 0 and -sizes[0] == self.task.size:
            return False  # A difference that was taken the wrong way round.
        return any(self.is_near(size, each) for size in sizes for each in self.useful)

    @cached_property
    def _pairs(self) -> set[Pair]:
        return {pair for each in self._on_the_way for pair in pairs_in(each, in_any_order=self._in_any_order)}

    def takes(self, calculation: Node) -> bool:
        """Whether it is a step of the solution. Only a value of many figures shows that by itself."""
        size = size_of(calculation)
        if size is None or not is_call(calculation, *OPERATIONS):
            return self.is_useful(calculation)
        if size < 0 and (-size == self.task.size or (self.task.kind == "story" and size not in self.results)):
            return False  # A difference that was taken the wrong way round.
        is_long = not has_few_figures(size, FAIR_FIGURES - 1) and max(size.as_integer_ratio()) >= 100
        if is_long and self.is_useful(calculation):
            return True
        inner = (each for each in map(_bare_piece, pieces_of(calculation)) if not is_operand(each))
        return not self._pairs.isdisjoint(splits(calculation)) and all(map(self.takes, inner))

    def reaches(self, node: Node) -> bool:
        """Whether it is of use with the sign that it has. A number's size may be found before its sign."""
        if not self.is_useful(node) or (size_of(node) or 0) > 0:
            return self.is_useful(node)
        lines = [*self.trees, *filter(None, (self.task.read(step.answer) for step in self.steps))]
        signed = {fingerprint(term) for line in lines for term in (line, *terms(line))}
        own, opposite = fingerprint(node), fingerprint(call("neg", node))
        return own in signed or (opposite not in signed and own in map(fingerprint, self._on_the_way))

    def is_known(self, node: Node) -> bool:
        sizes = (size_of(node), value_of(without_units(node)))
        return any(self.is_near(size, each) for size in sizes for each in self.known)

    def is_near(self, given: Fraction | None, wanted: Fraction | None) -> bool:
        """In size. A pupil may round on the way, but not what is exact and short."""
        if given is None or wanted is None:
            return False
        is_short = (wanted * 100).denominator == 1 and abs(wanted) < 10_000 and not self.material.computed
        return abs(given) == abs(wanted) or (
            not is_short and routes_agree(abs(float(given)), abs(float(wanted)))
        )

    @cached_property
    def operations(self) -> list[Call]:
        """Those on numbers alone. A fraction is a number, and not a division."""
        found = (part for part in self.parts if is_call(part, "+", "-", "*", "/") and not unknowns(part))
        is_story = self.task.kind == "story" or bool(self.material.recipe)
        return [part for part in found if isinstance(part, Call) and (is_story or not is_operand(part))]

    @cached_property
    def long_operations(self) -> list[Call]:
        """Those that a pupil may work out in pieces: the problem's own, and any that is not in the tables."""
        plain = [each for each in self.operations if all(map(is_operand, each.args))]
        if self.posed in plain:  # The lesson's steps are only one way through it.
            return [each for each in plain if each == self.posed]
        return [each for each in plain if not _is_in_the_tables(each)]


def _is_in_the_tables(step: Call) -> bool:
    small, large = sorted(abs(size_of(each) or Fraction(0)) for each in step.args)
    other = large / small if step.head == "/" and small else large
    return max(small, other) <= _LARGEST_TABLE and small.denominator == large.denominator == 1


def route_of(task: Task, lesson: Lesson) -> Route:
    return _route(task, lesson.steps, lesson.material)


_route = lru_cache(maxsize=128)(Route)


def quadratic_in(line: Node | None) -> dict[str, Node]:
    """Its a, b and c, if it is a quadratic equation."""
    if not isinstance(line, Relation) or len(unknowns(line)) != 1:
        return {}
    found = coefficients(call("-", *line.args[:2]), min(unknowns(line)), 2)
    return dict(zip("cba", map(literal, found), strict=True)) if found and found[2] else {}


def _bare_piece(piece: Node) -> Node:
    """Without the sign of a subtracted term, or the "1 over" of a divisor."""
    return piece.args[1] if is_call(piece, "/") and piece.args[0] == number(1) else unsigned(piece)


def _is_tidy(line: Relation) -> bool:
    """No operation on both sides is still to be worked out."""
    return all(sum(not unknowns(term) for term in terms(side)) < 2 for side in line.args)


def _on_one_side(line: Relation) -> Node:
    """Its terms, once all of them are on one side: the side with no letter, if there is one."""
    kept, moved = line.args[:2] if unknowns(line.args[1]) else line.args[1::-1]
    return total([*terms(kept), *(call("neg", term) for term in terms(moved))])


def _is_one_term(node: Node) -> bool:
    return len({unknowns(term) for term in terms(node)}) == 1 and not any(
        len(terms(each)) > 1 for each in factors(node) if each != node
    )


def bottoms_in(task: Task) -> list[int]:
    """The denominators of the fractions that the problem states."""
    trees = (task.read(each.text) for each in find_quantities(task.problem))
    parts = walk(as_printed(task.tree)) if task.tree else filter(None, trees)
    return [found[1] for part in parts if (found := fraction_of(part))]
