"""The equations that a question has stated or found, and whether another follows from them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import Scalar
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import Name, Node, Relation, units_in, unknowns
from quorum.core.judging.options import Options
from quorum.core.working.habits import Habit, habits_for
from quorum.core.working.points import Solutions, solutions_of
from quorum.core.working.step import Step
from quorum.core.working.temperatures import as_meant, roles_in
from quorum.core.working.values import holds_as_rounded, is_result, numbers_in

_MOST_PREMISES = 24
_RANKS = ("all", "some", "open", "empty", "none")


@dataclass(eq=False)
class Premise:
    relation: Relation
    step: Step
    is_firm: bool = True
    """False once the page may have moved on. It can then confirm a line, but not make one false."""

    @property
    def subject(self) -> str | None:
        return subject_of(self.relation)

    @property
    def is_value(self) -> bool:
        return self.subject is not None and is_result(self.relation.args[1])


@dataclass(frozen=True)
class Fit:
    """At which solutions a line holds: `open` if they do not fix its letters, `empty` if there are none."""

    kind: Literal["all", "some", "none", "open", "empty"]
    solutions: Solutions
    habit: Habit

    @property
    def holds(self) -> bool:
        return self.kind in ("all", "some")


def subject_of(relation: Relation) -> str | None:
    """The v of `v = u + at`."""
    left, right = relation.args[:2]
    return left.name if isinstance(left, Name) and left.name in unknowns(left) - unknowns(right) else None


def gives_number(relation: Relation) -> bool:
    """Whether it gives a letter a number, as `x = 12/4` does."""
    return subject_of(relation) is not None and not unknowns(relation.args[1])


def letters_of(nodes: Iterable[Node]) -> frozenset[str]:
    return frozenset().union(*map(unknowns, nodes))


def fit(
    alternatives: Sequence[Relation],
    equations: Sequence[Relation],
    options: Options,
    *,
    in_degrees: bool = False,
) -> Fit:
    """The best fit under any habit. The line holds where one of its `alternatives` does.

    If it holds under none, the fit has the angles that the page has, so that a correction does too.
    """
    fits = []
    for habit in habits_for([*alternatives, *equations]):
        try:
            fits.append(_fit(list(map(habit, alternatives)), tuple(map(habit, equations)), habit, options))
        except Undefined:
            if not habit.changes:
                raise
        if fits[-1].holds:
            return fits[-1]
    usable = [each for each in fits if each.kind != "empty"] or fits
    return min(usable, key=lambda each: (_RANKS.index(each.kind), each.habit.in_degrees != in_degrees))


def _fit(
    alternatives: list[Relation], equations: tuple[Relation, ...], habit: Habit, options: Options
) -> Fit:
    letters, exact = letters_of(alternatives), numbers_in(*equations)
    solutions = solutions_of(equations, letters)
    if not solutions.trials:
        return Fit("empty", solutions, habit)
    is_fixed = all(map(solutions.fixes, letters))
    kept = [
        [any(holds_as_rounded(each, point, exact, options) for each in alternatives) for point in trial]
        for trial in solutions.trials[: 1 if is_fixed else None]
    ]
    if all(map(all, kept)):
        return Fit("all", solutions, habit)
    if all(map(any, kept)):
        return Fit("some", solutions, habit)
    return Fit("none" if is_fixed else "open", solutions, habit)


def is_consistent(equations: Sequence[Relation]) -> bool:
    with suppress(Undefined):
        return any(solutions_of(tuple(map(habit, equations))).trials for habit in habits_for(equations))
    return False


def consistent(equations: Iterable[Relation]) -> list[Relation]:
    """Each equation that the ones kept before it allow."""
    kept: list[Relation] = []
    for each in equations:
        if each not in kept and (not kept or is_consistent([*kept, each])):
            kept.append(each)
    return kept


class Known:
    def __init__(self) -> None:
        self.premises: list[Premise] = []
        self.results: dict[str, Relation] = {}
        """The value that the working has reached for each letter, as it wrote it."""
        self.wrong: list[Premise] = []
        """The false equations, which later lines may rightly follow from."""

    def about(self, letters: frozenset[str]) -> list[Premise]:
        """The premises that bear on some letters, directly or through other letters."""
        while True:
            found = [each for each in self.premises if unknowns(each.relation) & letters]
            reached = letters | letters_of(each.relation for each in found)
            if reached == letters:
                return found
            letters = reached

    def add(self, relation: Relation, step: Step) -> None:
        premise = Premise(relation, step)
        # A bare value in prose, as in "the slope at x = 1", is seldom meant to last.
        premise.is_firm = not (step.cue.is_hedged and premise.is_value and not units_in(relation))
        self.premises = [*self.premises[-_MOST_PREMISES:], premise]
        self._settle_temperatures()

    def _settle_temperatures(self) -> None:
        """A formula may come before or after the value in °C whose meaning it fixes."""
        stated = [*(each.relation for each in self.premises), *self.results.values()]
        if any(unit.offset for each in stated for unit in units_in(each)):
            roles = roles_in(stated)
            for each in self.premises:
                each.relation = as_meant(each.relation, roles)
            self.results = {name: as_meant(each, roles) for name, each in self.results.items()}

    def replace(self, relation: Relation, step: Step, *, is_new_question: bool) -> None:
        """Add a premise in place of those that it contradicts. Formulas outlast values."""
        old = self.about(unknowns(relation))
        letters = unknowns(relation) | letters_of(each.relation for each in old)
        lasting = [each for each in reversed(old) if each.subject or not is_new_question]
        lasting.sort(key=lambda each: len(unknowns(each.relation)) == 1)
        kept = consistent([relation, *(each.relation for each in lasting)])
        for each in old:
            each.is_firm = each.is_firm and not is_new_question and each.subject is not None
        self.premises = [each for each in self.premises if each not in old or each.relation in kept]
        self.results = {name: each for name, each in self.results.items() if name not in letters}
        self.wrong = [each for each in self.wrong if not unknowns(each.relation) & letters]
        self.add(relation, step)

    def other_tracks(self, letters: frozenset[str]) -> Iterator[tuple[list[Relation], int | None]]:
        """What the working has itself arrived at, by a slip or by rounding, with the premises that allow it.

        Each comes with the line of the slip, if there was one.
        """
        premises = [each.relation for each in self.about(letters)]
        letters |= letters_of(premises)
        wrong = [each for each in reversed(self.wrong) if unknowns(each.relation) & letters][:3]
        results = [each for name, each in self.results.items() if name in letters]
        slips = [each.relation for each in wrong]
        if wrong:
            yield slips[:1], wrong[0].step.line
        for anchors in ([*results, *slips], slips, slips[1:], results if wrong else []):
            for ordered in (premises, premises[::-1]) if anchors else ():
                yield consistent([*anchors, *ordered]), wrong[0].step.line if wrong else None

    def values(self, letters: frozenset[str], habit: Habit) -> dict[str, Scalar]:
        """Those of the letters that have one value."""
        found: dict[str, Scalar] = {}
        with suppress(Undefined):
            solutions = solutions_of(tuple(habit(each.relation) for each in self.about(letters)), letters)
            fixed = {name: solutions.values(name) for name in letters if solutions.fixes(name)}
            found = {name: each[0] for name, each in fixed.items() if len(each) == 1}
        for name in letters & self.results.keys():
            found[name] = evaluate(habit(self.results[name].args[1]))
        return found
