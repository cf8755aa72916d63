"""The points at which to try an expression, so that every piece of its domain has some.

The pieces are found along lines on which one variable moves. Each new region that a line reaches is the
start of further lines, until no line finds another.
"""

import math
import random
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, pairwise

from quorum.core.algebra.breaks import alternates, edges, is_branched, stepped
from quorum.core.algebra.derivatives import derivative
from quorum.core.algebra.pieces import SHARE, between, in_order
from quorum.core.algebra.precise import GROWING
from quorum.core.algebra.simultaneous import solve_together
from quorum.core.algebra.zeros import Line
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.arithmetic import Scalar, rational, round_to_figures
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    WAVES,
    Call,
    Node,
    Number,
    call,
    children,
    contains,
    is_call,
    names,
    number,
    replaced,
    rewrite,
    unknowns,
    walk,
)

Point = Mapping[str, Fraction]

_SIZES = [Fraction(2), Fraction(1, 2), Fraction(5)]
_SCALES = [Fraction(scale) for scale in ("1/50", "1", "12", "100", "10000")]
_SHARES = (SHARE, SHARE / 3, 1 - SHARE / 5)
_ARITHMETIC = ("+", "-", "*", "/", "neg")
_OF_WHOLES = ("binomial", "perm", "gcd", "lcm", "factorial2")
_MODERATE = 30
"""Beyond this argument, a function such as exp or tanh hides what is added to it or multiplies it."""
_MOST_REGIONS = 40


class Cover:
    """The points for one tree. They are the same every time."""

    def __init__(
        self,
        node: Node,
        variables: frozenset[str],
        *,
        positive: bool = False,
        whole: frozenset[str] = frozenset(),
    ) -> None:
        self.node, self.variables, self.positive = node, sorted(variables), positive
        self._chance = random.Random(len(variables))
        self._calls = [part for part in walk(node) if isinstance(part, Call) and part.head not in _ARITHMETIC]
        self.branched = [part for part in self._calls if is_branched(part)]
        self.whole = variables & whole.union(*map(_counted_names, self._calls))
        """The variables that can only be whole numbers, as n is in (-1)ⁿ or at the top of a sum."""
        self.on_marks: list[Point] = []
        """The points given so far that lie on a kink or an end, and so in no piece."""

    @property
    def is_one_piece(self) -> bool:
        """Whether one formula holds everywhere, so that a few points speak for all."""
        return not (self.branched or self.whole)

    def points(self) -> Iterator[Point]:
        """If the pieces cannot be found, this ends by raising `Undefined`, after points at many scales."""
        if not self.variables:
            yield {}
            return
        starts = list(self._at_sizes(_SIZES[:1]))
        yield from self._moderate(starts[0])
        yield from starts
        yield from self._at_sizes(_SIZES[1:] + (_SIZES if self.positive or self.whole else []))
        if self.is_one_piece:
            return
        if self.whole:
            yield from self._whole_points(starts[0])
        if any(map(stepped, self.branched)):
            yield from self._at_sizes(_SCALES)
        try:
            yield from self._in_every_region(starts)
        except CoreError:
            yield from self._at_sizes(_SCALES + [each * k for each in self._literals()[-4:] for k in (1, 3)])
            raise Undefined("I cannot find every piece of the domain.") from None

    def _at_sizes(self, sizes: list[Fraction]) -> Iterator[Point]:
        any_signs = (1, -1, 0, 0) if len(self.variables) > 1 else (1, -1)  # With 0, each draws its own.
        for size in sizes:
            for sign in (1,) if self.positive else any_signs:
                yield {name: self._drawn(name, size, sign) for name in self.variables}

    def _drawn(self, name: str, size: Fraction, sign: int) -> Fraction:
        if name in self.whole:
            return Fraction(self._chance.randint(1, 12))
        share = Fraction(2 * self._chance.randint(200_000, 900_000) + 1, 2**20)
        return size * share * (sign or self._chance.choice((1, -1)))

    def _literals(self) -> list[Fraction]:
        return sorted({part.value for part in walk(self.node) if isinstance(part, Number) and part.value})

    def _is_free(self, node: Node) -> bool:
        """Whether it has variables, and none that a sum around it binds."""
        return bool(unknowns(node)) and unknowns(node) <= set(self.variables)

    def _moderate(self, start: Point) -> Iterator[Point]:
        """Points at the scale of the problem, such as 1/200 for tanh 200x, if the usual ones are not."""
        for part in self._calls:
            argument = part.args[-1]
            if (
                part.head not in ("^", *GROWING)
                or isinstance(argument, Number)
                or not self._is_free(argument)
            ):
                continue
            with suppress(CoreError):
                if abs(evaluate(argument, start)) < _MODERATE:
                    continue
                for name in sorted(unknowns(argument) - self.whole):
                    levels = (call("-", argument, number(level * SHARE)) for level in (-3, -1, 2, 4))
                    found = (round_to_figures(rational(x), 30) for x in Line(name, start).marks(*levels))
                    yield from ({**start, name: x} for x in found if x > 0 or not self.positive)

    def _whole_points(self, start: Point) -> Iterator[Point]:
        """Small counts, those around each number and each break, and some beyond them all."""
        literals = [math.floor(each) for each in self._literals() if each > 3]
        for name in sorted(self.whole):
            places = [*literals, *(2 * each for each in literals)]
            for inner in filter(self._is_free, (inner for part in self._calls for inner in _turning(part))):
                with suppress(CoreError):
                    places += map(
                        math.floor, map(rational, Line(name, start, around=Fraction(0)).marks(inner))
                    )
            counts = {*range(1, 13), *(place + step for place in places for step in (-1, 0, 1, 2))}
            yield from ({**start, name: Fraction(count)} for count in sorted(counts) if count > 0)
        beyond = 13 + 2 * max(literals, default=0)
        for _ in range(2):
            yield {
                **start,
                **{name: Fraction(beyond + self._chance.randint(0, 9)) for name in sorted(self.whole)},
            }

    def _in_every_region(self, starts: list[Point]) -> Iterator[Point]:
        inners = [inner for part in self.branched for inner in edges(part) if self._is_free(inner)]
        inners = list(dict.fromkeys(inners))
        moving = [name for name in self.variables if name not in self.whole]
        moving = [name for name in moving if any(name in unknowns(part) for part in self.branched)]
        if len(self.variables) == 1:
            for name in moving:
                yield from self._along(name, {}, inners, _SHARES)
            return
        inners = list(
            dict.fromkeys(filter(unknowns, (each for inner in inners for each in _with_each_choice(inner))))
        )
        landmarks = list(self._landmarks(inners, starts[0]))
        waiting, seen = deque([*starts, *landmarks]), set()
        yield from landmarks
        while waiting:
            start = waiting.popleft()
            if (region := self._region(start, inners, moving)) in seen:
                continue
            seen.add(region)
            if len(seen) > _MOST_REGIONS:
                raise Undefined("There are too many pieces.")
            for name in moving:
                for point in self._along(name, start, inners, (Fraction(self._chance.uniform(0.2, 0.8)),)):
                    yield point
                    if point not in self.on_marks:
                        waiting.append(point)

    def _along(
        self, name: str, start: Point, inners: list[Node], shares: tuple[Fraction, ...]
    ) -> Iterator[Point]:
        inners = [inner for inner in inners if name in names(inner)]
        line = Line(name, start, around=Fraction(0))
        found = self._breaks_on(line, inners)
        if line.has_repeated:  # A few periods stand for the rest only until something else changes.
            for place in Line(name, start).marks(*(rewrite(inner, _trend) for inner in inners)):
                found += self._breaks_on(Line(name, start, around=place), inners) if place else []
        marks = [x for x in in_order(found) if x > 0 or not self.positive]
        for low, high in pairwise([Fraction(0) if self.positive else None, *marks, None]):
            yield from ({**start, name: between(low, high, share)} for share in shares)
        for mark in (x for x in marks if isinstance(x, Fraction)):
            self.on_marks.append({**start, name: mark})
            yield self.on_marks[-1]

    def _breaks_on(self, line: Line, inners: list[Node]) -> list[Scalar]:
        found = line.marks(*inners)
        for part in filter(self._is_free, self.branched):
            if line.name in names(part) and (stepped(part) or is_call(part, "atan")):
                found += line.steps(part) + line.breaks(children(part)[0])
        return found

    def _region(self, point: Point, inners: list[Node], moving: list[str]) -> tuple[bool | None, ...]:
        """On which side of each break a point lies, and with few variables, in which quadrant."""
        quadrant = [point[name] > 0 for name in moving] if len(moving) <= 3 else []
        return (*quadrant, *(side_of(inner, point) for inner in inners))

    def _landmarks(self, inners: list[Node], start: Point) -> Iterator[Point]:
        """Points near where a tree is flat or two boundaries meet. A small, distant region lies by one."""
        sums = [inner for inner in inners if contains(inner, "+", "-") and not self.whole]
        pairs = ([a, b] for a, b in combinations(sums, 2) if len(unknowns(a) | unknowns(b)) == 2)
        for trees in (*([each] for each in sums if len(unknowns(each)) > 1), *islice(pairs, _MOST_REGIONS)):
            letters = sorted(unknowns(call("list", *trees)))
            with suppress(CoreError):
                system = trees if trees[1:] else [derivative(trees[0], name) for name in letters]
                for found in solve_together(system, letters):
                    near = {name: rational(x) + start[name] / 10**7 for name, x in found.items()}
                    if any(found.values()) and (min(near.values()) > 0 or not self.positive):
                        yield {**start, **near}


def side_of(node: Node, point: Point) -> bool | None:
    """Whether a tree is positive at a point. None where it has no value."""
    try:
        return bool(evaluate(node, point) > 0)
    except CoreError:
        return None


def _trend(node: Node) -> Node:
    """A part that repeats, replaced by what it follows in the long run."""
    if is_call(node, "floor", "ceil", "round"):
        return node.args[0]
    return number(0) if is_call(node, "mod", *WAVES) and unknowns(node) else node


def _with_each_choice(node: Node) -> Iterator[Node]:
    """A tree, and what it is where each argument of a minimum or maximum in it is the one taken."""
    yield node
    if choice := next((part for part in walk(node) if is_call(part, "min", "max")), None):
        for arg in choice.args:
            yield from _with_each_choice(replaced(node, choice, arg))


def _counted_names(node: Call) -> frozenset[str]:
    if alternates(node):
        return names(node.args[1])
    if node.head in ("sum", "product"):
        return names(node.args[2]) | names(node.args[3])
    return names(node) if node.head in _OF_WHOLES else frozenset()


def _turning(node: Call) -> Iterator[Node]:
    """Expressions at whose zeros a function of whole numbers changes its behaviour."""
    yield from edges(node)
    if node.head in ("binomial", "perm"):
        yield from (*node.args, call("-", *node.args))
    elif node.head in ("sum", "product"):
        yield call("-", *node.args[2:])
    elif inner := stepped(node):
        yield from (call("-", inner, number(level)) for level in range(3))
