"""An equation that the lines above contradict: whether it may yet be rightly meant, and what it should be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from quorum.core.algebra.roots import inversions
from quorum.core.expressions.arithmetic import Scalar, agree, rational, round_to
from quorum.core.expressions.evaluation import evaluate, from_si
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.printing import pretty, pretty_name, with_unit
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    equation,
    is_call,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.amounts import bare, outer_units
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.relations import constant_ratio, holds
from quorum.core.working.choices import among
from quorum.core.working.habits import Habit, habits_for
from quorum.core.working.independent import are_unrelated
from quorum.core.working.known import Fit, Known, Premise, fit, gives_number, letters_of, subject_of
from quorum.core.working.points import solutions_of
from quorum.core.working.slips import repaired
from quorum.core.working.values import (
    ROUNDED_INSIDE,
    differs_by_a_conversion,
    holds_unrounded,
    is_coarsely_rounded,
    is_near,
    is_result,
    numbers_in,
    shown,
    sizes_of_parts,
)

_NOT_RATIONAL = ("log", "ln", "sqrt", "abs", *TRIGONOMETRIC)
_NOT_SATISFIED = "It does not satisfy the lines above."


@dataclass(frozen=True)
class Fault:
    """None of the `alternatives` holds at the solutions that were `found` for the `premises`."""

    alternatives: Sequence[Relation]
    premises: Sequence[Premise]
    found: Fit
    known: Known
    before: Relation | None
    """The equation on the line above."""
    conditions: Sequence[Node]
    """What the question says of its letters, such as x > 0."""

    @property
    def line(self) -> Relation:
        return self.alternatives[0]

    @property
    def is_unrelated(self) -> bool:
        """Whether it looks like the next of a list of equations, none of which has been worked on."""
        first = self.premises[0].step
        if len(self.alternatives) > 1 or len(self.premises) > 1 or first.is_used or first.cue.is_assumed:
            return False
        return self.before is not None and are_unrelated(self.before, self.line)

    def excuse(self) -> str | None:
        line, wrong = self.line, self.known.wrong
        if self.found.kind == "empty":
            return "I could not solve the lines above, so I cannot test it against them."
        if len(wrong) > 1 or (wrong and len(unknowns(line)) > 1):
            return "It follows neither from the question nor from the wrong line above."
        if not self.found.solutions.is_complete and len(unknowns(line)) > 1:
            return "I could not find every solution of the lines above."
        return self._rounding() or self._other_units() or self._reference_angle()

    def _reference_angle(self) -> str | None:
        """The acute angle with the same sine, but for its sign, is found on the way to the roots."""
        line, relations = self.line, [each.relation for each in self.premises]
        if len(relations) != 1 or not gives_number(line) or unknowns(relations[0]) != unknowns(line):
            return None
        left, right = relations[0].args
        if not is_call(left, *TRIGONOMETRIC) or unknowns(right) or evaluate(right) >= 0:
            return None
        is_mirrored = fit([line], [equation(left, call("neg", right))], Options()).holds
        return "It holds only as the reference angle." if is_mirrored else None

    def _rounding(self) -> str | None:
        line, relations = self.line, [each.relation for each in self.premises]
        subject, is_measured = subject_of(line), bool(units_in(line))
        has_decimals = any(value.denominator > 1 for value in numbers_in(line))
        is_one_step = len(relations) == 1 or (
            self.before is not None and subject_of(self.before) == subject and gives_number(self.before)
        )
        for habit in habits_for([line, *relations]):
            for point in solutions_of(tuple(map(habit, relations)), unknowns(line)).points[:4]:
                if (has_decimals or is_measured) and not is_one_step and is_near(habit(line), point):
                    return "It is near what the lines above give, which rounding on the way may explain."
                if self._rounds_a_part(habit, point) and is_near(habit(line), point):
                    return ROUNDED_INSIDE
                if self.before and holds_unrounded(habit(line), habit(self.before), point):
                    return ROUNDED_INSIDE
                if not (is_measured and subject) or point[subject] * evaluate(line.args[1]) < 0:
                    continue
                if is_coarsely_rounded(point[subject], line.args[1]) and not holds(habit(line), point):
                    return "It holds only as a rounding, and none is stated."
        return None

    def _rounds_a_part(self, habit: Habit, point: Mapping[str, Scalar]) -> bool:
        """Whether a line on the way has a part of the line above rounded, as √137 has of √(2 × 9.81 × 7)."""
        if not self.before or (subject_of(self.line) and is_result(self.line.args[1])):
            return False
        sizes = sizes_of_parts(habit(self.before))
        if is_call(left := self.line.args[0], "^") and unknowns(left) <= point.keys():
            sizes.add(rational(evaluate(habit(left), point)))
        written = [
            part for part in walk(self.line) if isinstance(part, Number) and (part.places or part.value >= 10)
        ]
        return any(
            size != each.value == round_to(size, each.places or 0) for each in written for size in sizes
        )

    def _other_units(self) -> str | None:
        units = [unit for each in self.premises for unit in units_in(each.relation) if unit.text != "deg"]
        if units_in(self.line) or not units:
            return None
        left, right = (evaluate(side, self.found.solutions.points[0]) for side in self.line.args)
        if agree(left, -right):
            return "It holds only if its values are sizes, without their signs."
        sizes = [unit.factor for unit in units if unit.factor != 1]
        is_customary = not all(differs_by_a_conversion(size, Fraction(1)) for size in sizes)
        if is_customary or (sizes and differs_by_a_conversion(left, right)):
            return "It may hold in other units than those of the values given."
        return None

    def outcome(self) -> Outcome:
        if fault := self._in_the_units_of_the_page():
            return fault._corrected()
        better = None if is_result(self.line.args[1]) else self._substituted()
        return Outcome(False, "exact", _NOT_SATISFIED, None, pretty(better) if better else None)

    def _in_the_units_of_the_page(self) -> "Fault | None":
        """Values are found in SI, but the page may be working in cm. None if the line above does not show."""
        habit, relations = self.found.habit, [each.relation for each in self.premises]
        units = [unit for each in relations for unit in units_in(habit(each))]
        is_in_si = all(unit.factor == 1 or unit.is_percent or unit.text == "deg" for unit in units)
        if is_in_si or (subject_of(self.line) and isinstance(self.line.args[1], Measure)):
            return self
        if not self.before or units_in(self.line):
            return None
        habit = habit.ignoring_units()
        as_written, above = tuple(map(habit, relations)), fit([self.before], relations, Options())
        if not above.holds:
            return None
        if not above.habit.ignores_units:
            return None if fit([habit(self.before)], as_written, Options()).holds else self
        solutions = solutions_of(as_written, letters_of(self.alternatives))
        is_fixed = all(map(solutions.fixes, letters_of(self.alternatives)))
        return replace(self, found=Fit("none", solutions, habit)) if is_fixed else None

    def _corrected(self) -> Outcome:
        letters = sorted(letters_of(self.alternatives))
        if not all(map(self._values, letters)):
            return Outcome(False, "exact", _NOT_SATISFIED)
        right = ", ".join(
            " or ".join(f"{pretty_name(name)} = {self._shown(each)}" for each in self._values(name))
            for name in letters
        )
        is_answer = len(self.alternatives) > 1 or (gives_number(self.line) and is_result(self.line.args[1]))
        better = None if is_answer else self._substituted() or self._repaired()
        words = f"The lines above give {right}, but this line does not."
        if not (better or is_answer) and len(letters) > 1:  # Values are no correction to a formula.
            formulas = [each.relation for each in self.premises if unknowns(each.relation) == set(letters)]
            turned = wrongly_rearranged(formulas[0], formulas[0], self.line) if len(formulas) == 1 else None
            return Outcome(False, "exact", words, right, turned.correction if turned else None)
        correction = pretty(better) if better else right if is_answer else self._worked_out(right)
        return Outcome(False, "exact", words, right, correction)

    @property
    def _rewritten(self) -> Relation | None:
        """The line above, if this one can only be that equation in its next form."""
        letters = unknowns(self.line)
        return self.before if self.before and len(letters) == 1 and unknowns(self.before) == letters else None

    def _worked_out(self, roots: str) -> str | None:
        """The line above with its sum done, or else the `roots`, if that line has no others."""
        if not (before := self._rewritten):
            return roots
        (name,), (left, right) = unknowns(before), before.args
        is_a_sum = not (subject_of(before) or unknowns(right) or is_result(right) or outer_units(right))
        if is_a_sum and left == self.line.args[0]:
            return f"{pretty(left)} = {shown(evaluate(self.found.habit(right)))}"
        own = solutions_of((self.found.habit(before),)).values(name)
        return roots if len(own) <= len(self.found.solutions.values(name)) else None

    def _values(self, name: str) -> list[Scalar]:
        """Those that the question allows. Of a size and its negative, only the size, given a unit."""
        values, claim = self.found.solutions.values(name), self.line.args[1]
        conditions = [each for each in self.conditions if unknowns(each) == {name}]
        if conditions and not self.found.solutions.is_complete:
            return []  # The roots that were found need not be those in the range.
        values = [value for value in values if all(holds(each, {name: value}) for each in conditions)]
        is_size = (
            len(self.alternatives) == 1 and isinstance(claim, Measure) and isinstance(claim.value, Number)
        )
        is_pair = len(values) == 2 and agree(values[0], -values[1])
        return [abs(values[0])] if is_size and is_pair else values

    def _shown(self, value: Scalar) -> str:
        """In the unit that the line uses."""
        claim = self.line.args[1]
        if not (subject_of(self.line) and isinstance(claim, Measure)):
            return shown(value)
        is_in_si = claim.unit.text == "deg" or any(
            units_in(self.found.habit(each.relation)) for each in self.premises
        )
        is_in_si = is_in_si and not (claim.unit.text == "deg" and self.found.habit.in_degrees)
        return with_unit(shown(from_si(value, claim.unit) if is_in_si else value), claim.unit)

    def _substituted(self) -> Relation | None:
        """The formula on the line above, with the values that the question has for its letters."""
        stated = [*(each.relation for each in self.premises if each.is_value), *self.known.results.values()]
        values: dict[str, Node] = {min(unknowns(each)): each.args[1] for each in stated}
        missing = unknowns(self.before) - unknowns(self.line) if self.before else frozenset()
        if not (self.before and missing and missing <= values.keys()):
            return None
        is_in_si = all(unit.factor == 1 for name in missing for unit in units_in(values[name]))
        put_in = {name: bare(values[name]) if is_in_si else values[name] for name in missing}
        return equation(*(substitute(side, put_in) for side in self.before.args))

    def _repaired(self) -> Relation | None:
        points = self.found.solutions.trials[0]

        def is_right(each: Relation) -> bool:
            each = self.found.habit(each)
            is_identity = holds(each, solutions_of((), unknowns(each)).points[0])
            return not is_identity and all(holds(each, point) for point in points) and follows(each)

        def follows(each: Relation) -> bool:
            """An equation may share the question's roots, and yet not be the line above rewritten."""
            if not self._rewritten:
                return True
            before = self.found.habit(self._rewritten)
            if constant_ratio(call("-", *before.args), call("-", *each.args), unknowns(each)):
                return True
            (name,) = unknowns(each)
            old, new = (solutions_of((one,)).values(name) for one in (before, each))
            is_same = len(old) == len(new) and all(among(value, old) for value in new)
            is_undone = each.args[0] in walk(before) and is_result(each.args[1])
            return is_same and (is_undone or not contains(before, *_NOT_RATIONAL))

        def is_multiple(each: Relation) -> bool:
            gap, letters = call("-", *each.args), unknowns(each)
            others = (premise.relation for premise in self.premises if unknowns(premise.relation) == letters)
            return any(constant_ratio(call("-", *other.args), gap, letters) for other in others)

        is_in_system = len(unknowns(self.line)) > 1
        multiple = repaired(self.line, points[0], is_multiple, self.before) if is_in_system else None
        return multiple or repaired(self.line, points[0], is_right, self.before)


def wrongly_rearranged(formula: Relation, before: Relation, line: Relation) -> Outcome:
    subject, points = subject_of(line), solutions_of((formula,)).points
    right = (
        repaired(line, points[0], lambda each: all(holds(each, at) for at in points), before)
        if points
        else None
    )
    if not right and subject and (formulas := inversions(formula.args[0], formula.args[1], subject)):
        right = equation(Name(subject), formulas[0])
    words = f"It is not {pretty(formula)} rearranged."
    return Outcome(False, "sampling", words, None, pretty(right) if right else None)
