"""Keep count of an equation's roots down the page, so that one that is lost or gained is noticed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.algebra.polynomials import long_division, plus
from quorum.core.algebra.roots import as_ratio
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import Scalar, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.schoolwork import linear, whole
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    contains,
    equation,
    is_call,
    number,
    rewrite,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.relations import holds
from quorum.core.working.choices import Choice, among
from quorum.core.working.known import Fit, subject_of
from quorum.core.working.periodic import put_back
from quorum.core.working.points import solutions_of
from quorum.core.working.step import Step
from quorum.core.working.values import holds_as_rounded, literal_of, numbers_in, shown

LOST = "Lost a solution."
GAINED = "Kept a root that does not satisfy the original equation."
BARRED = "Kept a root that the condition rules out."
_POLYNOMIAL = ("+", "-", "*", "neg")


class Roots:
    """The values of one letter that satisfy some equations, and what the working has done with them."""

    def __init__(self, name: str, equations: Sequence[Relation], found: Fit, options: Options) -> None:
        self.name, self.equations, self.options = name, equations, options
        self.habit = found.habit
        self.true = found.solutions.values(name)
        self.is_complete = found.solutions.is_complete
        self.may_gain = not all(_is_polynomial(side) for each in equations for side in each.args)
        self.is_factorised = len(equations) == 1 and not self.may_gain and not linear(equations[0])
        """It is a quadratic or the like, of which no sound step makes one with another root."""
        self.spurious = list(self._of_cases())
        """Values that sound steps, such as squaring, bring in though they are no roots."""
        self.kept: list[Scalar] = []
        self.narrowed: Step | None = None
        self.gained: tuple[Step, Scalar] | None = None
        self.answer: Step | None = None
        self.choice = Choice()
        self.has_words = False
        """A word after a value was read as what it counts, though it may be a remark."""

    def _of_cases(self) -> Iterator[Scalar]:
        for each in self.equations if len(self.equations) == 1 and self.may_gain else ():
            for case in _relaxed(self.habit(each)):
                with suppress(CoreError):
                    yield from solutions_of((case,)).values(self.name)

    def admits(self, alternatives: Sequence[Relation], *, keeps_all: bool) -> bool:
        """Whether every solution of a line is a root, or one that a sound step brings in."""
        if not keeps_all and not any(
            self._holds(each, root) or solutions_of((each,)).points
            for each in map(self.habit, alternatives)
            for root in self.true or [Fraction(0)]
        ):
            return False
        for each in map(self.habit, alternatives):
            if subject_of(each) and any(self._holds(each, root) for root in self.true + self.spurious):
                continue
            own = solutions_of((each,)).values(self.name)
            strangers = [value for value in own if not among(value, self.true + self.spurious)]
            is_rounded = self._is_rounded(each)
            is_listed = len(alternatives) > 1 and not self.is_complete and not contains(each, *TRIGONOMETRIC)
            if keeps_all and not (subject_of(each) or is_listed) and (is_rounded or not self.is_factorised):
                self.spurious += strangers if self.may_gain and not is_rounded else []
            elif strangers and not (is_rounded or self._satisfies(each, alternatives)):
                return False
            if not (own or keeps_all or len(alternatives) > 1):
                return False
        return True

    def unexplained(self, alternatives: Sequence[Relation]) -> list[Scalar]:
        """The values that a line brings in, though neither squaring nor a wider domain accounts for them."""
        first = self.habit(self.equations[0])
        if not self.is_complete or len(self.equations) > 1:
            return []
        lines = [each for each in map(self.habit, alternatives) if not subject_of(each)]
        if not all(holds(each, {self.name: root}) for each in lines for root in self.true):
            return []
        values = (value for each in lines for value in solutions_of((each,)).values(self.name))
        return [
            value
            for value in values
            if not among(value, self.true + self.spurious) and _is_defined(first, {self.name: value})
        ]

    def is_other_polynomial(self, alternatives: Sequence[Relation]) -> bool:
        """Whether a line is neither a factor nor a multiple of the equation, whatever roots they share."""
        if not self.is_factorised or unknowns(self.equations[0]) != {self.name}:
            return False
        first = self.habit(self.equations[0])
        return any(
            _is_factor(each, first, self.name) is False and _is_factor(first, each, self.name) is False
            for each in map(self.habit, alternatives)
            if not subject_of(each)
            and all(map(_is_polynomial, each.args))
            and not self._is_rounded(each)
            and all(value.denominator == 1 or value in numbers_in(first) for value in numbers_in(each))
        )

    def departs(self, above: Relation, alternatives: Sequence[Relation]) -> bool:
        """Whether a quadratic or the like, got by squaring, is followed by one with other factors."""
        line, both = alternatives[0], (above, alternatives[0])
        if len(alternatives) > 1 or not self.may_gain or contains(self.equations[0], "abs"):
            return False
        if any(linear(each) or unknowns(each) != {self.name} or self._is_rounded(each) for each in both):
            return False
        are_polynomials = all(_is_polynomial(side) for each in both for side in each.args)
        is_factor = _is_factor(line, above, self.name), _is_factor(above, line, self.name)
        return are_polynomials and is_factor == (False, False) and not subject_of(line)

    def _satisfies(self, line: Relation, written: Sequence[Relation]) -> bool:
        """A whole number that only happens to lie near a far-off root is no root."""
        match = None if self.is_complete else put_back(line, self.name, self.equations, written)
        literal = literal_of(line.args[1])
        return match == "root" or (match == "chance" and bool(literal and literal.places))

    def reason_to_doubt(self, alternatives: Sequence[Relation], strangers: Sequence[Scalar]) -> str | None:
        """For a line that was admitted, and brings in the `strangers`."""
        if self.is_other_polynomial(alternatives):
            return "It has the same real roots as the equation, but is not that equation rewritten."
        if strangers:
            return f"It brings in {self.described(strangers)}, and I see no step that would."
        matches = (put_back(each, self.name, self.equations, alternatives) for each in alternatives)
        if not self.is_complete and "chance" in matches:
            return "It is near a root beyond the first turn, but is rounded too coarsely to tell."
        return None

    def _is_rounded(self, line: Relation) -> bool:
        return any(self._holds(line, root) and not holds(line, {self.name: root}) for root in self.true)

    def _holds(self, line: Relation, root: Scalar) -> bool:
        return holds_as_rounded(line, {self.name: root}, numbers_in(*self.equations), self.options)

    def record(self, alternatives: Sequence[Relation], step: Step) -> None:
        """Note a line that was admitted."""
        lines = list(map(self.habit, alternatives))
        kept = [root for root in self.true if any(self._holds(each, root) for each in lines)]
        is_answer = all(map(subject_of, lines))
        if len(kept) < len(self.true):
            self.narrowed = self.narrowed or step
        if is_answer or len(kept) < len(self.true):
            is_repeat = bool(kept) and all(among(root, self.kept) for root in kept)
            self.kept += kept
        if is_answer:
            extra = [each for each in self.spurious if not among(each, self.true)]
            offered = [value for value in extra if any(self._holds(each, value) for each in lines)]
            if offered and not step.cue.is_rejected:
                self.gained = step, offered[0]
            elif offered or (is_repeat and self.answer):
                self.gained = None
            self.answer = step
            self.has_words |= any(unit.labels for each in alternatives for unit in units_in(each))
            known = self.true + extra
            self.choice.record([[root for root in known if self._holds(each, root)] for each in lines], step)

    def judge_choice(
        self, conditions: Sequence[Node], *, has_reason: bool, is_plain: bool, is_to_solve: bool
    ) -> None:
        """Hold the roots that the page settles on against the equation, and against its `conditions`."""
        step, values = self.choice.step, self.choice.values
        if not (step and step.outcome and step.outcome.holds and self.is_complete):
            return
        allowed = [root for root in self.true if all(holds(each, {self.name: root}) for each in conditions)]
        barred = [each for each in values if not among(each, allowed)]
        lost = [root for root in allowed if not among(root, values)]
        is_plain = is_plain and not self.has_words
        is_open = step.cue.is_rejected and not self.choice.is_deliberate
        is_all_barred = len(barred) == len(values) and bool(allowed)
        is_answered = not self.choice.is_deliberate and all(
            among(each, self.choice.questioned) for each in barred
        )
        if barred and not is_open and (is_all_barred or not is_answered):
            is_root = among(barred[0], self.true)
            broken = " and ".join(map(pretty, conditions if is_root else self.equations[:1]))
            words = f"{self.described(barred[:1])} does not satisfy {broken}."
            self._fault(step, words, BARRED if is_root else GAINED, allowed, is_plain and is_all_barred)
        elif lost and len(self.equations) == 1 and (self.choice.is_deliberate or has_reason):
            has_ground = has_reason or step.cue.is_hedged or not is_to_solve
            if conditions or not (has_ground and all(root <= 0 for root in lost) and any(values)):
                words = f"It leaves out {self.described(lost)}."
                is_final = is_to_solve and (step.cue.is_chosen or step.cue.is_conclusion) and not has_reason
                self._fault(step, words, LOST, allowed, is_plain and is_final)

    def close(self, *, has_reason: bool, is_plain: bool, is_to_solve: bool) -> None:
        """`has_reason`: the page gives a ground to drop a root. `is_plain`: all of it was understood."""
        roots = self.described(self.true)
        is_plain = is_plain and not self.has_words
        if self.gained and not has_reason:
            step, value = self.gained
            words = f"{self.described([value])} does not satisfy {pretty(self.equations[0])}."
            self._fault(step, words, GAINED, self.true, is_plain)
        lost = [root for root in self.true if not among(root, self.kept)]
        if not self.is_complete:
            if is_to_solve and self.answer and not self.answer.is_false:
                self.answer.doubt("It satisfies the equation. I cannot tell whether it is every solution.")
        elif self.narrowed and lost and not has_reason:
            # A length or a time is rightly positive, though the page may not say that it is one.
            may_be_a_size = all(root < 0 for root in lost) and not is_to_solve
            if may_be_a_size and self._is_about_sizes():
                return
            words = f"It loses {self.described(lost)}. The lines above give {roots}."
            self._fault(self.narrowed, words, LOST, self.true, is_plain and not may_be_a_size)

    def _is_about_sizes(self) -> bool:
        """It comes from a formula, or adds squares as Pythagoras does."""
        powers = [part for each in self.equations for part in walk(each) if is_call(part, "^")]
        return len(self.equations) > 1 or any(not unknowns(each) for each in powers)

    def _fault(self, step: Step, words: str, slip: str, roots: Sequence[Scalar], is_certain: bool) -> None:
        if is_certain:
            right = self.described(roots)
            step.outcome, step.slip = Outcome(False, "exact", words, right, right), slip
        else:
            step.doubt(f"{words} The problem may or may not justify that.")

    def described(self, values: Sequence[Scalar]) -> str:
        ordered = sorted(values, key=rational)
        return " or ".join(f"{pretty_name(self.name)} = {shown(each)}" for each in ordered) or "no solution"


def _is_defined(relation: Relation, point: dict[str, Scalar]) -> bool:
    with suppress(CoreError):
        evaluate(call("-", *relation.args), point)
        return True
    return False


def _is_factor(part: Relation, whole: Relation, name: str) -> bool | None:
    """Whether one polynomial equation divides another. None unless their coefficients are exact."""
    ratios = [as_ratio(call("-", *each.args), name, {}) for each in (part, whole)]
    exact = [each[0] for each in ratios if each and all(isinstance(value, Fraction) for value in each[0])]
    if len(exact) < 2:
        return None
    return not any(exact[0]) or not any(long_division(exact[1], plus(exact[0], []))[1])


def _is_polynomial(node: Node) -> bool:
    if not unknowns(node) or isinstance(node, Name):
        return True
    if is_call(node, "/"):
        return not unknowns(node.args[1]) and _is_polynomial(node.args[0])
    if is_call(node, "^"):
        return (whole(node.args[1]) or 0) > 0 and _is_polynomial(node.args[0])
    return is_call(node, *_POLYNOMIAL) and all(map(_is_polynomial, node.args))


def _relaxed(relation: Relation) -> Iterator[Relation]:
    """The equations that taking cases, squaring or clearing a denominator leads to."""
    yield from (
        equation(part.args[1], number(0))
        for part in walk(relation)
        if is_call(part, "/") and unknowns(part.args[1])
    )
    signed = list(dict.fromkeys(part for part in walk(relation) if is_call(part, "abs", "sqrt")))[:3]
    for choice in range(2 ** len(signed)):

        def rule(part: Node, choice: int = choice) -> Node:
            if part not in signed or not is_call(part, "abs", "sqrt"):
                return part
            size = part.args[0] if part.head == "abs" else part
            return call("neg", size) if choice >> signed.index(part) & 1 else size

        yield equation(*(rewrite(side, rule) for side in relation.args))
