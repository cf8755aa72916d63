"""Sort attempts into camps that agree, and find the likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from quorum.core.expressions.quantity import format_number
from quorum.core.judging.standards import FAIR_FIGURES, is_residue, same_computed
from quorum.nodes.quantities import as_number, quantity
from quorum.nodes.solve.agreement import agreeing_parts, partners, same_answers
from quorum.nodes.solve.attempts import are_unlike, has_values, is_sound, is_traced
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.figures import seen_as
from quorum.nodes.solve.strategy import Strategy
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value

Camp = Sequence[Attempt]
"""Attempts that agree."""


@dataclass(frozen=True)
class Panel:
    """Every attempt so far, and the rules that they are weighed by."""

    attempts: Sequence[Attempt]
    facts: Facts
    strategy: Strategy
    unmoved: frozenset[str] = frozenset()
    """The names whose values a person's edit left as they were."""
    _agreed: dict[tuple[int, int], bool] = field(default_factory=dict)
    """Comparing expressions is slow, so each pair is compared once."""

    def agree(self, first: Attempt, second: Attempt) -> bool:
        pair = id(first), id(second)
        if pair not in self._agreed:
            scale, known = _largest_term(first, second), _numbers(first, second)
            same = same_answers(first.answers, second.answers, self.facts, largest_term=scale, known=known)
            self._agreed[pair] = same and not any(self._moved(first, second))
        return self._agreed[pair]

    def agree_by_part(self, first: Attempt, second: Attempt) -> list[bool | None]:
        scale, known = _largest_term(first, second), _numbers(first, second)
        parts = agreeing_parts(first.answers, second.answers, self.facts, largest_term=scale, known=known)
        return [same and not moved for same, moved in zip(parts, self._moved(first, second), strict=True)]

    def _moved(self, first: Attempt, second: Attempt) -> list[bool]:
        """For each of the first's answers, whether a person's edit may have set it apart from the second's.

        Between other routes, so small a difference is put down to a rounded constant.
        """
        if _is_edited(first) == _is_edited(second):
            return [False] * len(first.answers)
        pairs = zip(first.answers, partners(first.answers, second.answers, self.facts), strict=True)
        scale = _largest_term(first, second)
        return [
            theirs is not None
            and (ours if _is_edited(first) else theirs).name not in self.unmoved
            and _differ_as_shown(ours, theirs, scale)
            for ours, theirs in pairs
        ]

    def camp_of(self, attempt: Attempt, among: Sequence[Attempt]) -> Camp:
        return [each for each in among if each is attempt or self.agree(attempt, each)]

    def likeliest(self, among: Sequence[Attempt]) -> Camp:
        """The camp with the most votes, and then the best attempt. It is empty if they are."""
        return max((self.camp_of(each, among) for each in among), key=self._standing, default=[])

    def support(self, camp: Camp) -> int:
        """Its votes."""
        routes = [each.route for each in camp if is_sound(each) and has_values(each)]
        votes = len(routes) if self.strategy.repeats_vote else len(set(routes))
        return votes + 1 if self.strategy.counts_twice in routes else votes

    def usable(self) -> list[Attempt]:
        """The attempts whose answers may be shown. A number that rests on made-up data is no answer."""
        answered = [each for each in self.attempts if each.answers]
        usable = [each for each in answered if is_sound(each, "givens") or self._is_backed(each)]
        grounded = [each for each in usable if _rests_on_the_problem(each)]
        agreeing = max((len(self.camp_of(each, grounded)) for each in grounded), default=0)
        if any(each.refusal for each in self.attempts) and agreeing < self.strategy.overrule_refusal:
            return []
        if not grounded and not all(is_sound(each, "givens") for each in self.attempts):
            return []
        if not any(each.can_confirm for each in usable if has_values(each)):
            # Nothing was calculated, so a number in reply to a question that asks for words is incidental.
            return [each for each in usable if not has_values(each)] or usable
        return usable

    def _is_backed(self, attempt: Attempt) -> bool:
        others = (each for each in self.attempts if are_unlike(each, attempt) and is_traced(each))
        return any(each.answers and each.can_confirm and self.agree(attempt, each) for each in others)

    def _standing(self, camp: Camp) -> tuple[object, ...]:
        favoured = any(each.route == self.strategy.counts_twice and is_traced(each) for each in camp)
        return self.support(camp), favoured, max(map(merit, camp))


def merit(attempt: Attempt) -> tuple[int, ...]:
    """Which working to show: a computed one, with a plan, that passed the most checks."""
    passed = sum(bool(check.passed) for check in attempt.checks)
    computed = has_values(attempt) and attempt.can_confirm
    standing = computed, bool(attempt.variables), is_sound(attempt), is_traced(attempt)
    return *standing, attempt.route == "argument", passed, attempt.round


def _is_edited(attempt: Attempt) -> bool:
    return bool(attempt.plan and set(attempt.plan.decided) - set(attempt.plan.only_renamed))


def _differ_as_shown(ours: Value, theirs: Value, largest_term: float) -> bool:
    if not ours.kind == theirs.kind == "number":
        return False
    own = as_number(quantity(ours))
    return not is_residue(own, largest_term) and not any(
        same_computed(own, other) or format_number(own, FAIR_FIGURES) == format_number(other, FAIR_FIGURES)
        for other in map(as_number, seen_as(ours, theirs))
    )


def _rests_on_the_problem(attempt: Attempt) -> bool:
    """A value from memory passes if the model has said what it is, as it must in a plan, or looked it up."""
    declared = attempt.route in ("formulas", "swarm") or attempt.looks_values_up
    return has_values(attempt) and attempt.can_confirm and (is_traced(attempt) or declared)


def _numbers(first: Attempt, second: Attempt) -> dict[str, Value]:
    """The values in their plans, which one may have put into an expression and the other not."""
    variables = (*first.variables, *second.variables)
    return {each.name: each.exact for each in variables if each.exact.kind == "number"}


def _largest_term(first: Attempt, second: Attempt) -> float:
    """A plan that reaches exactly zero agrees with a program's residue, judged by the size of its inputs."""
    answers, variables = (*first.answers, *second.answers), (*first.variables, *second.variables)
    if not any(answer.kind == "number" and answer.text in ("0", "0.0") for answer in answers):
        return 0.0
    return max((abs(each.value or 0) for each in variables), default=0.0)
