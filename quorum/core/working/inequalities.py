"""Follow an inequality in one letter. A set of numbers is known by its ends, so the ends are compared."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from quorum.core.algebra.calculus import infinite_sign
from quorum.core.expressions.arithmetic import Scalar, rational, round_to, round_to_figures
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    contains,
    equation,
    links,
    unknowns,
    walk,
)
from quorum.core.judging.intervals import intervals_of
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.relations import FLIPPED, holds
from quorum.core.working.independent import are_unrelated
from quorum.core.working.roots import LOST
from quorum.core.working.slips import repaired, slip_in_equation
from quorum.core.working.step import FOLLOWS, Step
from quorum.core.working.values import is_result, shown

NOT_REVERSED = "Did not reverse the sign when multiplying or dividing by a negative number."
REVERSED = "Reversed the sign where nothing was multiplied or divided by a negative number."

_FIGURES = 12


@dataclass(frozen=True)
class _End:
    value: Fraction
    is_lower: bool
    is_closed: bool


@dataclass(frozen=True)
class _Set:
    ends: frozenset[_End]
    is_empty: bool


def _set_of(node: Node) -> _Set:
    intervals = intervals_of(node)
    ends = {
        _End(_value(end), is_lower=not at, is_closed=each.head[at] in "[]")
        for each in intervals
        for at, end in enumerate(each.args)
        if not infinite_sign(end)
    }
    return _Set(frozenset(ends), not intervals)


def _value(node: Node) -> Fraction:
    return round_to_figures(rational(evaluate(node)), _FIGURES)


def _whole_end(end: _End) -> tuple[int, bool]:
    """The last whole number inside an end."""
    way = 1 if end.is_lower else -1
    inside = math.ceil(way * end.value) if end.is_closed else math.floor(way * end.value) + 1
    return way * inside, end.is_lower


def is_answer(node: Node) -> bool:
    """Whether the letter stands alone, as in `x > 2` and `1 < x ≤ 3`, or is left out, as in an interval."""
    relations = [part for part in walk(node) if isinstance(part, Relation)]
    return all(isinstance(side, Name) or not unknowns(side) for each in relations for side in each.args)


class Inequality:
    def __init__(self, goal: Node, step: Step) -> None:
        (self.name,) = unknowns(goal)
        self.goal, self.step, self.set = goal, step, _set_of(goal)
        self.recent, self.recent_set = goal, self.set
        self.reached: set[_End] = set()
        self.part: Step | None = None
        """The first line that took only a part of it."""
        self.equation: Step | None = None
        """An equation in its letter that no inequality has yet come after."""
        self.wrong_line: int | None = None
        self.is_firm, self.is_solved = True, is_answer(goal)

    @property
    def boundary(self) -> str:
        values = sorted({end.value for end in self.set.ends})
        return " or ".join(f"{pretty_name(self.name)} = {shown(each)}" for each in values) or "nowhere"

    def move_ends(self, values: Sequence[Scalar], wrong_line: int) -> None:
        """Later lines may follow from these wrong critical values."""
        kinds = list(product((True, False), repeat=2))
        ends = (_End(round_to_figures(rational(each), _FIGURES), *kind) for each in values for kind in kinds)
        self.recent_set, self.wrong_line = _Set(frozenset(ends), is_empty=False), wrong_line

    def has_end(self, value: Node) -> bool:
        """Whether a value is critical: the set ends there, or the sides of the inequality are equal there."""
        sides = (link for part in walk(self.goal) if isinstance(part, Relation) for link in links(part))
        point = {self.name: evaluate(value)}
        is_end = _value(value) in {end.value for end in self.set.ends}
        return is_end or any(holds(equation(left, right), point) for left, _, right in sides)

    def take(self, line: Node, step: Step) -> bool:
        """Judge a line, unless it seems to begin something else."""
        own = self._unrounded(_set_of(line), line)
        is_part = bool(own.ends) and own.ends < self.set.ends and self._may_be_part(line, own)
        if own == self.set or is_part:
            step.outcome = (
                replace(FOLLOWS, explanation="It is one part of the inequality.") if is_part else FOLLOWS
            )
            self.part = self.part or (step if is_part else None)
            self.reached |= own.ends if is_part or is_answer(line) else set()
            self.is_firm, self.wrong_line = True, None
        elif self.wrong_line and own.ends and own.ends <= self.recent_set.ends:
            step.carry(self.wrong_line)
        elif own == self.recent_set:
            step.outcome = FOLLOWS
        elif not (self.is_firm and step.cue.is_claimed) or (self.is_solved and not is_answer(line)):
            return False
        elif self._is_another(line):
            self.is_firm = False
            return False
        elif self.is_solved and self._counts_in_wholes(own):
            step.doubt("It follows only if the letter is a whole number.")
        elif not is_answer(line) and self._is_sign_of_a_factor(own):
            step.doubt("I do not follow cases that are taken by the signs of factors.")
        else:
            self._fault(line, own, step)
        self.step.is_used, self.equation = True, None
        self.recent, self.recent_set = line, own
        self.is_solved = is_answer(line) and (bool(self.wrong_line) or self.reached >= self.set.ends)
        return True

    def _is_another(self, line: Node) -> bool:
        """Whether a line looks like a second condition, under one that has not been worked on."""
        goal, is_untouched = self.goal, not (self.step.is_used or self.step.cue.is_assumed)
        if not (is_untouched and isinstance(goal, Relation) and isinstance(line, Relation)):
            return False
        return len(goal.args) == len(line.args) == 2 and are_unrelated(
            equation(*goal.args), equation(*line.args)
        )

    def _counts_in_wholes(self, own: _Set) -> bool:
        """Whether it has the same whole numbers in it as the solution, as n ≥ 7 has for n ≥ 6.25."""
        return bool(own.ends) and {_whole_end(end) for end in own.ends} == {
            _whole_end(end) for end in self.set.ends
        }

    def _may_be_part(self, line: Node, own: _Set) -> bool:
        """A part is a whole piece of the set or one of its bounds."""
        return len(own.ends) == 1 or isinstance(line, Call) or len(intervals_of(line)) == 1

    def _is_sign_of_a_factor(self, own: _Set) -> bool:
        has_factors = not contains(self.goal, "abs")
        is_single = isinstance(self.goal, Relation) and len(self.goal.signs) == 1
        values = {end.value for end in self.set.ends}
        return has_factors and is_single and {end.value for end in own.ends} < values

    def _unrounded(self, own: _Set, line: Node) -> _Set:
        """With each end that is a fair rounding of one of the goal's in place of that."""
        places = {part.value: part.places for part in walk(line) if isinstance(part, Number) and part.places}
        ends = set()
        for end in own.ends:
            count = places.get(abs(end.value))
            exact = (
                each.value for each in self.set.ends if count and round_to(each.value, count) == end.value
            )
            ends.add(replace(end, value=next(exact, end.value)))
        return _Set(frozenset(ends), own.is_empty)

    def _fault(self, line: Node, own: _Set, step: Step) -> None:
        source, wanted = (self.recent, self.recent_set) if self.wrong_line else (self.goal, self.set)
        right = _described(source, self.name)
        turned = frozenset(replace(end, is_lower=not end.is_lower) for end in own.ends)
        targets = [wanted, self.recent_set] if self.part else [wanted]
        correction = None
        if isinstance(line, Relation) and any(turned == each.ends for each in targets) and own.ends:
            flipped = replace(line, signs=tuple(FLIPPED[sign] for sign in line.signs))
            if _set_of(flipped) in targets:
                correction, step.slip = pretty(flipped), reversal(self.recent, line)
        elif isinstance(line, Relation) and len(line.signs) == 1 and len(wanted.ends) == 1:
            point = {self.name: next(iter(wanted.ends)).value}
            if better := repaired(line, point, lambda each: _set_of(each) == wanted, self.recent):
                correction = pretty(better)
            step.slip = _as_equations(self.recent, line)
        words = f"The lines above give {right}, but this line does not."
        step.outcome = Outcome(False, "exact", words, right, correction or right)
        self.wrong_line = step.line

    def close(self, *, has_reason: bool, is_plain: bool) -> None:
        if self.equation and not self.equation.is_false:
            self.equation.doubt(
                f"The solution of the inequality is {_described(self.goal, self.name)}. This is an equation."
            )
        if not self.part or self.wrong_line or has_reason or self.reached >= self.set.ends:
            return
        right = _described(self.goal, self.name)
        words = f"It is only one part of the solution, which is {right}."
        if is_plain and is_answer(self.recent):
            self.part.outcome, self.part.slip = Outcome(False, "exact", words, right, right), LOST
        else:
            self.part.doubt(words)


def _as_equations(before: Node, line: Relation) -> str | None:
    """The slip that would take one to the other if both were equations."""
    if not isinstance(before, Relation) or before.signs != line.signs:
        return None
    return slip_in_equation(equation(*before.args), equation(*line.args))


def reversal(before: Node, line: Relation) -> str | None:
    """The slip in a line whose sign faces the wrong way."""
    if not isinstance(before, Relation) or len(before.signs) != len(line.signs):
        return None
    if not any(unknowns(old) & unknowns(new) for old, new in zip(before.args, line.args, strict=True)):
        return None
    return NOT_REVERSED if before.signs == line.signs else REVERSED


def _described(node: Node, name: str) -> str:
    letter, pieces = pretty_name(name), []
    for each in intervals_of(node):
        low, high = (None if infinite_sign(end) else _written(end) for end in each.args)
        below, above = ("≤" if bracket in "[]" else "<" for bracket in each.head)
        if low and high:
            pieces.append(f"{letter} = {low}" if low == high else f"{low} {below} {letter} {above} {high}")
        elif low or high:
            pieces.append(f"{letter} {FLIPPED[below]} {low}" if low else f"{letter} {above} {high}")
        else:
            pieces.append(f"every {letter}")
    return " or ".join(pieces) or "no solution"


def _written(end: Node) -> str:
    return pretty(end) if is_result(end) and len(pretty(end)) < _FIGURES else shown(evaluate(end))


def is_order(node: Node) -> bool:
    """Whether it is made only of inequalities."""
    relations = [part for part in walk(node) if isinstance(part, Relation)]
    return bool(relations) and all(sign in "<≤>≥∈" for each in relations for _, sign, _ in links(each))
